/* DMA, mailboxes, signals, events and the decrementer. */
#pragma once
#include <spu_intrinsics.h>
#include <stdint.h>

enum { MFC_MIN_DMA_SIZE = 16, MFC_MAX_DMA_SIZE = 16384, MFC_MAX_DMA_LIST_SIZE = 16384 };
enum { MFC_TAG_UPDATE_IMMEDIATE, MFC_TAG_UPDATE_ANY, MFC_TAG_UPDATE_ALL };

typedef struct mfc_list_element {
    uint64_t notify : 1, reserved : 16, size : 15, eal : 32;
} mfc_list_element_t;

#define mfc_ea2h(address) ((uint32_t)((uint64_t)(address) >> 32))
#define mfc_ea2l(address) ((uint32_t)(address))
#define mfc_hl2ea(high, low) ((uint64_t)(high) << 32 | (uint32_t)(low))
#define mfc_ceil128(value) (((value) + 127) & ~127)
#define MFC_CMD_WORD(transfer_class, replacement_class, command) ((transfer_class) << 24 | (replacement_class) << 16 | (command))

/* A command moves `size` bytes; its list form takes the low addresses and the sizes from `size` bytes of elements. */
#define __MFC_COMMANDS(name, NAME, order, ORDER, code)                                                                \
    enum { MFC_##NAME##ORDER##_CMD = code, MFC_##NAME##L##ORDER##_CMD = code + 4 };                                   \
    __SPU_INLINE void mfc_##name##order(volatile void *local, uint64_t address, uint32_t size, uint32_t tag,          \
                                        uint32_t transfer_class, uint32_t replacement_class) {                        \
        spu_mfcdma64(local, mfc_ea2h(address), mfc_ea2l(address), size, tag,                                          \
                     MFC_CMD_WORD(transfer_class, replacement_class, code));                                          \
    }                                                                                                                 \
    __SPU_INLINE void mfc_##name##l##order(volatile void *local, uint64_t address, const volatile void *list,         \
                                           uint32_t size, uint32_t tag, uint32_t transfer_class,                      \
                                           uint32_t replacement_class) {                                              \
        spu_mfcdma64(local, mfc_ea2h(address), (uint32_t)list, size, tag,                                             \
                     MFC_CMD_WORD(transfer_class, replacement_class, code + 4));                                      \
    }
__MFC_COMMANDS(put, PUT, , , 0x20)
__MFC_COMMANDS(put, PUT, b, B, 0x21)
__MFC_COMMANDS(put, PUT, f, F, 0x22)
__MFC_COMMANDS(get, GET, , , 0x40)
__MFC_COMMANDS(get, GET, b, B, 0x41)
__MFC_COMMANDS(get, GET, f, F, 0x42)

#define mfc_stat_cmd_queue() spu_readchcnt(MFC_Cmd)
#define mfc_write_tag_mask(mask) spu_writech(MFC_WrTagMask, mask)
#define mfc_read_tag_mask() spu_readch(MFC_RdTagMask)
#define mfc_write_tag_update(update) spu_writech(MFC_WrTagUpdate, update)
#define mfc_write_tag_update_immediate() mfc_write_tag_update(MFC_TAG_UPDATE_IMMEDIATE)
#define mfc_write_tag_update_any() mfc_write_tag_update(MFC_TAG_UPDATE_ANY)
#define mfc_write_tag_update_all() mfc_write_tag_update(MFC_TAG_UPDATE_ALL)
#define mfc_stat_tag_update() spu_readchcnt(MFC_WrTagUpdate)
#define mfc_read_tag_status() spu_readch(MFC_RdTagStat)
#define mfc_read_tag_status_immediate() spu_mfcstat(MFC_TAG_UPDATE_IMMEDIATE)
#define mfc_read_tag_status_any() spu_mfcstat(MFC_TAG_UPDATE_ANY)
#define mfc_read_tag_status_all() spu_mfcstat(MFC_TAG_UPDATE_ALL)
#define mfc_stat_tag_status() spu_readchcnt(MFC_RdTagStat)
#define mfc_read_list_stall_status() spu_readch(MFC_RdListStallStat)
#define mfc_stat_list_stall_status() spu_readchcnt(MFC_RdListStallStat)
#define mfc_write_list_stall_ack(tag) spu_writech(MFC_WrListStallAck, tag)

#define spu_read_in_mbox() spu_readch(SPU_RdInMbox)
#define spu_stat_in_mbox() spu_readchcnt(SPU_RdInMbox)
#define spu_write_out_mbox(value) spu_writech(SPU_WrOutMbox, value)
#define spu_stat_out_mbox() spu_readchcnt(SPU_WrOutMbox)
#define spu_write_out_intr_mbox(value) spu_writech(SPU_WrOutIntrMbox, value)
#define spu_stat_out_intr_mbox() spu_readchcnt(SPU_WrOutIntrMbox)
#define spu_read_signal1() spu_readch(SPU_RdSigNotify1)
#define spu_stat_signal1() spu_readchcnt(SPU_RdSigNotify1)
#define spu_read_signal2() spu_readch(SPU_RdSigNotify2)
#define spu_stat_signal2() spu_readchcnt(SPU_RdSigNotify2)
#define spu_read_decrementer() spu_readch(SPU_RdDec)
#define spu_write_decrementer(count) spu_writech(SPU_WrDec, count)
#define spu_read_event_status() spu_readch(SPU_RdEventStat)
#define spu_stat_event_status() spu_readchcnt(SPU_RdEventStat)
#define spu_read_event_mask() spu_readch(SPU_RdEventMask)
#define spu_write_event_mask(mask) spu_writech(SPU_WrEventMask, mask)
#define spu_write_event_ack(events) spu_writech(SPU_WrEventAck, events)
#define spu_read_machine_status() spu_readch(SPU_RdMachStat)
