//! RISC-V's relocation types, from the psABI.

use super::{TABLE, op};
use crate::relocation::Quantity::{Address, Anchor, Got, ModuleOffset, Nothing, Padding, Paired, ThreadOffset};
use crate::relocation::Range::{Any, Either, Signed};
use crate::relocation::{GotEntry, LEB128, keep, set};

crate::relocation::relocations! {
    NONE          0 Nothing,                        Zero,  0, Any,           keep;
    _32           1 Address,                        Zero,  4, Either(32, 0), set;
    _64           2 Address,                        Zero,  8, Any,           set;
    TLS_DTPREL32  8 ModuleOffset,                   Zero,  4, Any,           set;
    TLS_DTPREL64  9 ModuleOffset,                   Zero,  8, Any,           set;
    BRANCH       16 Address,                        Place, 4, Signed(13, 1), |old, value| TABLE.replace(op::BEQ, 2, old, value);
    JAL          17 Address,                        Place, 4, Signed(21, 1), |old, value| TABLE.replace(op::JAL, 1, old, value);
    CALL         18 Address,                        Place, 8, Signed(32, 0), call;
    CALL_PLT     19 Address,                        Place, 8, Signed(32, 0), call;
    GOT_HI20     20 Got(GotEntry::Address),         Place, 4, Signed(32, 0), high;
    TLS_GOT_HI20 21 Got(GotEntry::ThreadOffset),    Place, 4, Signed(32, 0), high;
    TLS_GD_HI20  22 Got(GotEntry::ModuleAndOffset), Place, 4, Signed(32, 0), high;
    PCREL_HI20   23 Anchor,                         Place, 4, Signed(32, 0), high;
    PCREL_LO12_I 24 Paired,                         Zero,  4, Any,           low_load;
    PCREL_LO12_S 25 Paired,                         Zero,  4, Any,           low_store;
    HI20         26 Address,                        Zero,  4, Either(32, 0), high;
    LO12_I       27 Address,                        Zero,  4, Any,           low_load;
    LO12_S       28 Address,                        Zero,  4, Any,           low_store;
    TPREL_HI20   29 ThreadOffset,                   Zero,  4, Signed(32, 0), high;
    TPREL_LO12_I 30 ThreadOffset,                   Zero,  4, Any,           low_load;
    TPREL_LO12_S 31 ThreadOffset,                   Zero,  4, Any,           low_store;
    TPREL_ADD    32 ThreadOffset,                   Zero,  0, Any,           keep;
    ADD8         33 Address,                        Zero,  1, Any,           u64::wrapping_add;
    ADD16        34 Address,                        Zero,  2, Any,           u64::wrapping_add;
    ADD32        35 Address,                        Zero,  4, Any,           u64::wrapping_add;
    ADD64        36 Address,                        Zero,  8, Any,           u64::wrapping_add;
    SUB8         37 Address,                        Zero,  1, Any,           u64::wrapping_sub;
    SUB16        38 Address,                        Zero,  2, Any,           u64::wrapping_sub;
    SUB32        39 Address,                        Zero,  4, Any,           u64::wrapping_sub;
    SUB64        40 Address,                        Zero,  8, Any,           u64::wrapping_sub;
    GOT32_PCREL  41 Got(GotEntry::Address),         Place, 4, Signed(32, 0), set;
    ALIGN        43 Padding,                        Zero,  0, Any,           keep;
    RVC_BRANCH   44 Address,                        Place, 2, Signed(9, 1),  |old, value| TABLE.replace(op::C_BEQZ, 1, old, value);
    RVC_JUMP     45 Address,                        Place, 2, Signed(12, 1), |old, value| TABLE.replace(op::C_J, 0, old, value);
    RELAX        51 Nothing,                        Zero,  0, Any,           keep;
    SUB6         52 Address,                        Zero,  1, Any,           |old, value| old & 0xc0 | old.wrapping_sub(value) & 0x3f;
    SET6         53 Address,                        Zero,  1, Any,           |old, value| old & 0xc0 | value & 0x3f;
    SET8         54 Address,                        Zero,  1, Any,           set;
    SET16        55 Address,                        Zero,  2, Any,           set;
    SET32        56 Address,                        Zero,  4, Any,           set;
    _32_PCREL    57 Address,                        Place, 4, Signed(32, 0), set;
    PLT32        59 Address,                        Place, 4, Signed(32, 0), set;
    SET_ULEB128  60 Address,                        Zero,  LEB128, Any,      set;
    SUB_ULEB128  61 Address,                        Zero,  LEB128, Any,      u64::wrapping_sub;
}

/// The upper part rounds to nearest, because the lower part is signed.
fn high(old: u64, value: u64) -> u64 {
    TABLE.replace(op::LUI, 1, old, value.wrapping_add(0x800) >> 12)
}

fn low_load(old: u64, value: u64) -> u64 {
    TABLE.replace(op::LW, 1, old, value)
}

fn low_store(old: u64, value: u64) -> u64 {
    TABLE.replace(op::SW, 1, old, value)
}

fn call(old: u64, value: u64) -> u64 {
    high(old & 0xffff_ffff, value) | low_load(old >> 32, value) << 32
}
