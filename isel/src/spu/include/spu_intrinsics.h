/* The SPU's C language extensions: `si_*`, one for each instruction, and the generic `spu_*` forms.
 *
 * Integer operations are written as C's own vector operations, so the compiler picks their immediate forms. Float
 * operations are the bare instructions, whose results are not IEEE's. */
#pragma once
#include <spu_instructions.h>

#define __vector __attribute__((vector_size(16)))

typedef __vector unsigned char vec_uchar16;
typedef __vector signed char vec_char16;
typedef __vector unsigned short vec_ushort8;
typedef __vector short vec_short8;
typedef __vector unsigned vec_uint4;
typedef __vector int vec_int4;
typedef __vector unsigned long long vec_ullong2;
typedef __vector long long vec_llong2;
typedef __vector float vec_float4;
typedef __vector double vec_double2;

enum {
    SPU_RdEventStat, SPU_WrEventMask, SPU_WrEventAck, SPU_RdSigNotify1, SPU_RdSigNotify2, SPU_WrDec = 7, SPU_RdDec,
    MFC_WrMSSyncReq, SPU_RdEventMask = 11, MFC_RdTagMask, SPU_RdMachStat, SPU_WrSRR0, SPU_RdSRR0, MFC_LSA, MFC_EAH,
    MFC_EAL, MFC_Size, MFC_TagID, MFC_Cmd, MFC_WrTagMask, MFC_WrTagUpdate, MFC_RdTagStat, MFC_RdListStallStat,
    MFC_WrListStallAck, MFC_RdAtomicStat, SPU_WrOutMbox, SPU_RdInMbox, SPU_WrOutIntrMbox
};

#define __SPU_INLINE static inline __attribute__((always_inline, unused))
#define __SPU_GENERIC __SPU_INLINE __attribute__((overloadable))
#define __SPU_LANES(V) (sizeof(V) / sizeof((V){0}[0]))

/* Each row: the vector, its lane, the unsigned vector of the same shape, and the name in `si_from_*`. */
#define __SPU_BYTES(X) X(vec_uchar16, unsigned char, vec_uchar16, uchar) X(vec_char16, signed char, vec_uchar16, char)
#define __SPU_HALVES(X) X(vec_ushort8, unsigned short, vec_ushort8, ushort) X(vec_short8, short, vec_ushort8, short)
#define __SPU_WORDS(X) X(vec_uint4, unsigned, vec_uint4, uint) X(vec_int4, int, vec_uint4, int)
#define __SPU_INTEGERS(X) __SPU_BYTES(X) __SPU_HALVES(X) __SPU_WORDS(X) \
    X(vec_ullong2, unsigned long long, vec_ullong2, ullong) X(vec_llong2, long long, vec_ullong2, llong)
#define __SPU_ALL(X) __SPU_INTEGERS(X) X(vec_float4, float, vec_uint4, float) X(vec_double2, double, vec_ullong2, double)

/* Instructions as generic functions of one, two and three operands. */
#define __SPU_1(name, si, R, A) __SPU_GENERIC R spu_##name(A a) { return (R)si_##si((qword)a); }
#define __SPU_2(name, si, R, A) __SPU_GENERIC R spu_##name(A a, A b) { return (R)si_##si((qword)a, (qword)b); }
#define __SPU_3(name, si, R, A) \
    __SPU_GENERIC R spu_##name(A a, A b, R c) { return (R)si_##si((qword)a, (qword)b, (qword)c); }

#define __SPU_SCALARS(V, T, U, name)                                                                         \
    __SPU_GENERIC T spu_extract(V a, int lane) { return a[lane & (__SPU_LANES(V) - 1)]; }                    \
    __SPU_GENERIC V spu_insert(T a, V b, int lane) { return b[lane & (__SPU_LANES(V) - 1)] = a, b; }         \
    __SPU_GENERIC V spu_promote(T a, int lane) { V b; return b[lane & (__SPU_LANES(V) - 1)] = a, b; }        \
    __SPU_GENERIC V spu_splats(T a) { return a - (V){0}; }                                                   \
    __SPU_INLINE qword si_from_##name(T a) { return (qword)spu_promote(a, sizeof a < 4 ? 4 / sizeof a - 1 : 0); } \
    __SPU_INLINE T si_to_##name(qword a) { return ((V)a)[sizeof(T) < 4 ? 4 / sizeof(T) - 1 : 0]; }
__SPU_ALL(__SPU_SCALARS)
__SPU_GENERIC vec_uchar16 spu_splats(char a) { return spu_splats((unsigned char)a); }
#define si_from_ptr(pointer) si_from_uint((unsigned)(pointer))
#define si_to_ptr(a) ((void *)si_to_uint(a))

#define __SPU_QUAD(V, name, si) __SPU_GENERIC V spu_##name(V a, int count) { return (V)si_##si((qword)a, si_from_int(count)); }
#define __SPU_LOGIC(V, U, name, expression) \
    __SPU_GENERIC V spu_##name(V x, V y) { U a = (U)x, b = (U)y; return (V)(expression); }
#define __SPU_BITS(V, T, U, _)                                                                               \
    __SPU_LOGIC(V, U, and, a & b) __SPU_LOGIC(V, U, or, a | b) __SPU_LOGIC(V, U, xor, a ^ b)                 \
    __SPU_LOGIC(V, U, andc, a & ~b) __SPU_LOGIC(V, U, orc, a | ~b) __SPU_LOGIC(V, U, nand, ~(a & b))         \
    __SPU_LOGIC(V, U, nor, ~(a | b)) __SPU_LOGIC(V, U, eqv, ~(a ^ b))                                        \
    __SPU_GENERIC V spu_sel(V a, V b, U mask) { return (V)si_selb((qword)a, (qword)b, (qword)mask); }        \
    __SPU_GENERIC V spu_shuffle(V a, V b, vec_uchar16 c) { return (V)si_shufb((qword)a, (qword)b, (qword)c); } \
    __SPU_QUAD(V, slqw, shlqbi) __SPU_QUAD(V, slqwbyte, shlqby) __SPU_QUAD(V, slqwbytebc, shlqbybi)          \
    __SPU_QUAD(V, rlqw, rotqbi) __SPU_QUAD(V, rlqwbyte, rotqby) __SPU_QUAD(V, rlqwbytebc, rotqbybi)          \
    __SPU_QUAD(V, rlmaskqw, rotqmbi) __SPU_QUAD(V, rlmaskqwbyte, rotqmby) __SPU_QUAD(V, rlmaskqwbytebc, rotqmbybi)
__SPU_ALL(__SPU_BITS)

#define __SPU_ARITHMETIC(V, T, U, _)                                                                         \
    __SPU_LOGIC(V, U, add, a + b) __SPU_LOGIC(V, U, sub, a - b)                                              \
    __SPU_GENERIC V spu_add(V a, T b) { return spu_add(a, spu_splats(b)); }                                  \
    __SPU_GENERIC V spu_sub(T a, V b) { return spu_sub(spu_splats(a), b); }                                  \
    __SPU_GENERIC V spu_and(V a, T b) { return a & b; }                                                      \
    __SPU_GENERIC V spu_or(V a, T b) { return a | b; }                                                       \
    __SPU_GENERIC V spu_xor(V a, T b) { return a ^ b; }                                                      \
    __SPU_GENERIC U spu_cmpeq(V a, V b) { return (U)(a == b); }                                              \
    __SPU_GENERIC U spu_cmpeq(V a, T b) { return (U)(a == b); }                                              \
    __SPU_GENERIC U spu_cmpgt(V a, V b) { return (U)(a > b); }                                               \
    __SPU_GENERIC U spu_cmpgt(V a, T b) { return (U)(a > b); }
__SPU_INTEGERS(__SPU_ARITHMETIC)

/* Unlike C's, these shifts are defined for every count. */
#define __SPU_SHIFT(V, C, L, name, si)                                                          \
    __SPU_GENERIC V spu_##name(V a, C counts) { return (V)si_##si((qword)a, (qword)counts); }   \
    __SPU_GENERIC V spu_##name(V a, int count) { return spu_##name(a, spu_splats((L)count)); }
#define __SPU_WORD_SHIFTS(V, T, U, _)                                                           \
    __SPU_SHIFT(V, U, unsigned, sl, shl) __SPU_SHIFT(V, vec_int4, int, rl, rot)                 \
    __SPU_SHIFT(V, vec_int4, int, rlmask, rotm) __SPU_SHIFT(V, vec_int4, int, rlmaska, rotma)   \
    __SPU_3(addx, addx, V, V) __SPU_2(genc, cg, V, V) __SPU_3(gencx, cgx, V, V) __SPU_1(orx, orx, V, V) \
    __SPU_GENERIC V spu_subx(V a, V b, V c) { return (V)si_sfx((qword)b, (qword)a, (qword)c); } \
    __SPU_GENERIC V spu_genb(V a, V b) { return (V)si_bg((qword)b, (qword)a); }                 \
    __SPU_GENERIC V spu_genbx(V a, V b, V c) { return (V)si_bgx((qword)b, (qword)a, (qword)c); } \
    __SPU_1(cntlz, clz, U, V) __SPU_1(gather, gb, vec_uint4, V)
#define __SPU_HALF_SHIFTS(V, T, U, _)                                                           \
    __SPU_SHIFT(V, U, unsigned short, sl, shlh) __SPU_SHIFT(V, vec_short8, short, rl, roth)     \
    __SPU_SHIFT(V, vec_short8, short, rlmask, rothm) __SPU_SHIFT(V, vec_short8, short, rlmaska, rotmah) \
    __SPU_1(gather, gbh, vec_uint4, V)
#define __SPU_BYTE_COUNTS(V, T, U, _) __SPU_1(cntb, cntb, U, V) __SPU_1(gather, gbb, vec_uint4, V)
__SPU_WORDS(__SPU_WORD_SHIFTS)
__SPU_HALVES(__SPU_HALF_SHIFTS)
__SPU_BYTES(__SPU_BYTE_COUNTS)

__SPU_2(absd, absdb, vec_uchar16, vec_uchar16)
__SPU_2(avg, avgb, vec_uchar16, vec_uchar16)
__SPU_2(sumb, sumb, vec_ushort8, vec_uchar16)
__SPU_2(mule, mpyhh, vec_int4, vec_short8)
__SPU_2(mule, mpyhhu, vec_uint4, vec_ushort8)
__SPU_2(mulo, mpy, vec_int4, vec_short8)
__SPU_2(mulo, mpyu, vec_uint4, vec_ushort8)
__SPU_2(mulh, mpyh, vec_int4, vec_short8)
__SPU_2(mulsr, mpys, vec_int4, vec_short8)
__SPU_3(madd, mpya, vec_int4, vec_short8)
__SPU_3(mhhadd, mpyhha, vec_int4, vec_short8)
__SPU_3(mhhadd, mpyhhau, vec_uint4, vec_ushort8)
__SPU_1(extend, xsbh, vec_short8, vec_char16)
__SPU_1(extend, xshw, vec_int4, vec_short8)
__SPU_1(extend, xswd, vec_llong2, vec_int4)
__SPU_INLINE vec_uchar16 spu_maskb(unsigned bits) { return (vec_uchar16)si_fsmb(si_from_uint(bits)); }
__SPU_INLINE vec_ushort8 spu_maskh(unsigned bits) { return (vec_ushort8)si_fsmh(si_from_uint(bits)); }
__SPU_INLINE vec_uint4 spu_maskw(unsigned bits) { return (vec_uint4)si_fsm(si_from_uint(bits)); }

#define __SPU_FLOATS(V, d)                                                                      \
    __SPU_2(add, d##fa, V, V) __SPU_2(sub, d##fs, V, V) __SPU_2(mul, d##fm, V, V)               \
    __SPU_3(madd, d##fma, V, V) __SPU_3(msub, d##fms, V, V) __SPU_3(nmsub, d##fnms, V, V)
__SPU_FLOATS(vec_float4, )
__SPU_FLOATS(vec_double2, d)
__SPU_3(nmadd, dfnma, vec_double2, vec_double2)
__SPU_2(cmpeq, fceq, vec_uint4, vec_float4)
__SPU_2(cmpgt, fcgt, vec_uint4, vec_float4)
__SPU_2(cmpabseq, fcmeq, vec_uint4, vec_float4)
__SPU_2(cmpabsgt, fcmgt, vec_uint4, vec_float4)
__SPU_GENERIC vec_ullong2 spu_cmpeq(vec_double2 a, vec_double2 b) { return (vec_ullong2)(a == b); }
__SPU_GENERIC vec_ullong2 spu_cmpgt(vec_double2 a, vec_double2 b) { return (vec_ullong2)(a > b); }
__SPU_1(cntlz, clz, vec_uint4, vec_float4)
__SPU_1(gather, gb, vec_uint4, vec_float4)
__SPU_1(extend, fesd, vec_double2, vec_float4)
__SPU_1(roundtf, frds, vec_float4, vec_double2)
__SPU_INLINE vec_float4 spu_re(vec_float4 a) { return (vec_float4)si_fi((qword)a, si_frest((qword)a)); }
__SPU_INLINE vec_float4 spu_rsqrte(vec_float4 a) { return (vec_float4)si_fi((qword)a, si_frsqest((qword)a)); }

/* The rest have operands that must be constants. */
#define spu_convts(a, scale) ((vec_int4)si_cflts((qword)(a), scale))
#define spu_convtu(a, scale) ((vec_uint4)si_cfltu((qword)(a), scale))
#define spu_convtf(a, scale) \
    ((vec_float4)_Generic((a), vec_int4: si_csflt((qword)(a), scale), vec_uint4: si_cuflt((qword)(a), scale)))
#define spu_readch(channel) si_to_uint(si_rdch(channel))
#define spu_readchqw(channel) ((vec_uint4)si_rdch(channel))
#define spu_readchcnt(channel) si_to_uint(si_rchcnt(channel))
#define spu_writech(channel, value) si_wrch(channel, si_from_uint(value))
#define spu_writechqw(channel, value) si_wrch(channel, (qword)(value))
#define spu_mffpscr() ((vec_uint4)si_fscrrd())
#define spu_mtfpscr(a) si_fscrwr((qword)(a), (qword)(a))
#define spu_hcmpeq(a, b) si_heq(si_from_int(0), si_from_int(a), si_from_int(b))
#define spu_hcmpgt(a, b) si_hgt(si_from_int(0), si_from_int(a), si_from_int(b))
#define spu_stop si_stop
#define spu_sync si_sync
#define spu_sync_c si_syncc
#define spu_dsync si_dsync

__SPU_INLINE void spu_mfcdma32(volatile void *local, unsigned low, unsigned size, unsigned tag, unsigned command) {
    spu_writech(MFC_LSA, (unsigned)local), spu_writech(MFC_EAL, low), spu_writech(MFC_Size, size);
    spu_writech(MFC_TagID, tag), spu_writech(MFC_Cmd, command);
}

__SPU_INLINE void spu_mfcdma64(volatile void *local, unsigned high, unsigned low, unsigned size, unsigned tag, unsigned command) {
    spu_writech(MFC_EAH, high), spu_mfcdma32(local, low, size, tag, command);
}

__SPU_INLINE unsigned spu_mfcstat(unsigned update) { return spu_writech(MFC_WrTagUpdate, update), spu_readch(MFC_RdTagStat); }
