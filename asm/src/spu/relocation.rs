//! The SPU's relocation types, from its ABI.

use super::{TABLE, op};
use crate::relocation::Quantity::{Address, Nothing};
use crate::relocation::Range::{Any, Either, Signed, Unsigned};
use crate::relocation::{keep, set};

// Relative addresses wrap round the local store, so sixteen bits reach all of it.
crate::relocation::relocations! {
    NONE       0 Nothing, Zero,  0, Any,             keep;
    ADDR10     1 Address, Zero,  4, Signed(14, 4),   |old, value| TABLE.replace(op::LQD, 1, old, value);
    ADDR16     2 Address, Zero,  4, Either(18, 0),   |old, value| TABLE.replace(op::LQA, 1, old, value);
    ADDR16_HI  3 Address, Zero,  4, Any,             |old, value| halfword(old, value >> 16);
    ADDR16_LO  4 Address, Zero,  4, Any,             halfword;
    ADDR18     5 Address, Zero,  4, Unsigned(18, 0), |old, value| TABLE.replace(op::ILA, 1, old, value);
    ADDR32     6 Address, Zero,  4, Any,             set;
    REL16      7 Address, Place, 4, Any,             |old, value| TABLE.replace(op::LQR, 1, old, value);
    ADDR7      8 Address, Zero,  4, Any,             |old, value| TABLE.replace(op::CBD, 1, old, value);
    REL9       9 Address, Place, 4, Signed(11, 2),   |old, value| TABLE.replace(op::HBRR, 0, old, value);
    REL9I     10 Address, Place, 4, Signed(11, 2),   |old, value| TABLE.replace(op::HBR, 0, old, value);
    ADDR10I   11 Address, Zero,  4, Signed(10, 0),   |old, value| TABLE.replace(op::AI, 2, old, value);
    ADDR16I   12 Address, Zero,  4, Signed(16, 0),   halfword;
    REL32     13 Address, Place, 4, Any,             set;
    ADDR16X   14 Address, Zero,  4, Either(16, 0),   halfword;
    PPU32     15 Address, Zero,  4, Any,             set;
    PPU64     16 Address, Zero,  8, Any,             set;
    ADD_PIC   17 Nothing, Zero,  0, Any,             keep;
}

fn halfword(old: u64, value: u64) -> u64 {
    TABLE.replace(op::ILH, 1, old, value)
}
