//! Hexagon's relocation types, from its ABI. Those that end in `_X` fill a constant extender or the word after one.

use super::decode::{EXTENDER_FIELD, extended_field};
use super::packet::target_operand;
use super::{TABLE, decoder, flag, modifier, op};
use crate::relocation::Quantity::{Address, Callee, Got, ModuleOffset, Nothing, ThreadOffset};
use crate::relocation::Range::{Any, Either, Signed, Unsigned};
use crate::relocation::{GotEntry, Relocation, deposit};
use crate::table::Operand;
use crate::{Kind, Modifier, Opcode};

crate::relocation::relocations! {
    NONE            0 Nothing,                        Zero,          0, Any,             |old, _| old;
    B22_PCREL       1 Address,                        Place,         4, Signed(24, 2),   |old, value| target(op::JUMP, old, value);
    B15_PCREL       2 Address,                        Place,         4, Signed(17, 2),   |old, value| target(op::CALL_IF, old, value);
    B7_PCREL        3 Address,                        Place,         4, Signed(9, 2),    |old, value| target(op::LOOP0, old, value);
    LO16            4 Address,                        Zero,          4, Any,             low_half;
    HI16            5 Address,                        Zero,          4, Any,             high_half;
    _32             6 Address,                        Zero,          4, Either(32, 0),   set;
    _16             7 Address,                        Zero,          2, Either(16, 0),   set;
    _8              8 Address,                        Zero,          1, Either(8, 0),    set;
    GPREL16_0       9 Address,                        GlobalPointer, 4, Unsigned(16, 0), small_data;
    GPREL16_1      10 Address,                        GlobalPointer, 4, Unsigned(17, 1), small_data;
    GPREL16_2      11 Address,                        GlobalPointer, 4, Unsigned(18, 2), small_data;
    GPREL16_3      12 Address,                        GlobalPointer, 4, Unsigned(19, 3), small_data;
    B13_PCREL      14 Address,                        Place,         4, Signed(15, 2),   |old, value| target(op::JUMP_SIGN_EQ_T, old, value);
    B9_PCREL       15 Address,                        Place,         4, Signed(11, 2),   |old, value| target(op::COMPOUND_JUMP, old, value);
    B32_PCREL_X    16 Address,                        Place,         4, Any,             upper;
    _32_6_X        17 Address,                        Zero,          4, Any,             upper;
    B22_PCREL_X    18 Address,                        Place,         4, Any,             lower;
    B15_PCREL_X    19 Address,                        Place,         4, Any,             lower;
    B13_PCREL_X    20 Address,                        Place,         4, Any,             lower;
    B9_PCREL_X     21 Address,                        Place,         4, Any,             lower;
    B7_PCREL_X     22 Address,                        Place,         4, Any,             lower;
    _16_X          23 Address,                        Zero,          4, Any,             lower;
    _12_X          24 Address,                        Zero,          4, Any,             lower;
    _11_X          25 Address,                        Zero,          4, Any,             lower;
    _10_X          26 Address,                        Zero,          4, Any,             lower;
    _9_X           27 Address,                        Zero,          4, Any,             lower;
    _8_X           28 Address,                        Zero,          4, Any,             lower;
    _7_X           29 Address,                        Zero,          4, Any,             lower;
    _6_X           30 Address,                        Zero,          4, Any,             lower;
    _32_PCREL      31 Address,                        Place,         4, Any,             set;
    PLT_B22_PCREL  36 Callee,                         Place,         4, Signed(24, 2),   |old, value| target(op::JUMP, old, value);
    GOTREL_LO16    37 Address,                        Got,           4, Any,             low_half;
    GOTREL_HI16    38 Address,                        Got,           4, Any,             high_half;
    GOTREL_32      39 Address,                        Got,           4, Any,             set;
    GOT_LO16       40 Got(GotEntry::Address),         Got,           4, Any,             low_half;
    GOT_HI16       41 Got(GotEntry::Address),         Got,           4, Any,             high_half;
    GOT_32         42 Got(GotEntry::Address),         Got,           4, Any,             set;
    DTPREL_LO16    45 ModuleOffset,                   Zero,          4, Any,             low_half;
    DTPREL_HI16    46 ModuleOffset,                   Zero,          4, Any,             high_half;
    DTPREL_32      47 ModuleOffset,                   Zero,          4, Any,             set;
    GD_GOT_LO16    50 Got(GotEntry::ModuleAndOffset), Got,           4, Any,             low_half;
    GD_GOT_HI16    51 Got(GotEntry::ModuleAndOffset), Got,           4, Any,             high_half;
    GD_GOT_32      52 Got(GotEntry::ModuleAndOffset), Got,           4, Any,             set;
    IE_LO16        54 Got(GotEntry::ThreadOffset),    Zero,          4, Any,             low_half;
    IE_HI16        55 Got(GotEntry::ThreadOffset),    Zero,          4, Any,             high_half;
    IE_32          56 Got(GotEntry::ThreadOffset),    Zero,          4, Any,             set;
    IE_GOT_LO16    57 Got(GotEntry::ThreadOffset),    Got,           4, Any,             low_half;
    IE_GOT_HI16    58 Got(GotEntry::ThreadOffset),    Got,           4, Any,             high_half;
    IE_GOT_32      59 Got(GotEntry::ThreadOffset),    Got,           4, Any,             set;
    TPREL_LO16     61 ThreadOffset,                   Zero,          4, Any,             low_half;
    TPREL_HI16     62 ThreadOffset,                   Zero,          4, Any,             high_half;
    TPREL_32       63 ThreadOffset,                   Zero,          4, Any,             set;
    _6_PCREL_X     65 Address,                        Place,         4, Any,             lower;
    GOTREL_32_6_X  66 Address,                        Got,           4, Any,             upper;
    GOTREL_16_X    67 Address,                        Got,           4, Any,             lower;
    GOTREL_11_X    68 Address,                        Got,           4, Any,             lower;
    GOT_32_6_X     69 Got(GotEntry::Address),         Got,           4, Any,             upper;
    GOT_16_X       70 Got(GotEntry::Address),         Got,           4, Any,             lower;
    GOT_11_X       71 Got(GotEntry::Address),         Got,           4, Any,             lower;
    DTPREL_32_6_X  72 ModuleOffset,                   Zero,          4, Any,             upper;
    DTPREL_16_X    73 ModuleOffset,                   Zero,          4, Any,             lower;
    DTPREL_11_X    74 ModuleOffset,                   Zero,          4, Any,             lower;
    GD_GOT_32_6_X  75 Got(GotEntry::ModuleAndOffset), Got,           4, Any,             upper;
    GD_GOT_16_X    76 Got(GotEntry::ModuleAndOffset), Got,           4, Any,             lower;
    GD_GOT_11_X    77 Got(GotEntry::ModuleAndOffset), Got,           4, Any,             lower;
    IE_32_6_X      78 Got(GotEntry::ThreadOffset),    Zero,          4, Any,             upper;
    IE_16_X        79 Got(GotEntry::ThreadOffset),    Zero,          4, Any,             lower;
    IE_GOT_32_6_X  80 Got(GotEntry::ThreadOffset),    Got,           4, Any,             upper;
    IE_GOT_16_X    81 Got(GotEntry::ThreadOffset),    Got,           4, Any,             lower;
    IE_GOT_11_X    82 Got(GotEntry::ThreadOffset),    Got,           4, Any,             lower;
    TPREL_32_6_X   83 ThreadOffset,                   Zero,          4, Any,             upper;
    TPREL_16_X     84 ThreadOffset,                   Zero,          4, Any,             lower;
    TPREL_11_X     85 ThreadOffset,                   Zero,          4, Any,             lower;
    LD_GOT_LO16    87 Got(GotEntry::Module),          Got,           4, Any,             low_half;
    LD_GOT_HI16    88 Got(GotEntry::Module),          Got,           4, Any,             high_half;
    LD_GOT_32      89 Got(GotEntry::Module),          Got,           4, Any,             set;
    LD_GOT_32_6_X  91 Got(GotEntry::Module),          Got,           4, Any,             upper;
    LD_GOT_16_X    92 Got(GotEntry::Module),          Got,           4, Any,             lower;
    LD_GOT_11_X    93 Got(GotEntry::Module),          Got,           4, Any,             lower;
}

fn set(_: u64, value: u64) -> u64 {
    value
}

/// Fills the field in which this row, and every row with as wide a one, has its target.
fn target(opcode: Opcode, old: u64, value: u64) -> u64 {
    let row = TABLE.row(opcode);
    target_operand(row).map_or(old, |at| row.operands[at].replace(old, value as i64))
}

fn low_half(old: u64, value: u64) -> u64 {
    TABLE.row(op::SET_LOW).operands[1].replace(old, value as i64)
}

fn high_half(old: u64, value: u64) -> u64 {
    low_half(old, value >> 16)
}

fn small_data(old: u64, value: u64) -> u64 {
    let operands = decoder::MAIN
        .matching(old as u32)
        .filter(|(_, row)| row.flags & flag::EXTENDED == 0)
        .flat_map(|(_, row)| row.operands);
    operands
        .filter(|operand| operand.kind.class.is_none())
        .fold(old, |word, offset: &Operand| offset.replace(word, value as i64))
}

pub(super) fn upper(old: u64, value: u64) -> u64 {
    deposit(old, EXTENDER_FIELD.into(), value >> 6)
}

pub(super) fn lower(old: u64, value: u64) -> u64 {
    deposit(old, extended_field(old as u32).into(), value & 0x3f)
}

/// The relocations of a constant extender, and of the field of this kind that it extends.
pub(super) fn extended(kind: &Kind, modifier: Modifier) -> Option<[&'static Relocation; 2]> {
    let [upper, long, short] = match modifier {
        Modifier::NONE | modifier::PLT if kind.relative.is_some() => {
            let widths = [(22, &B22_PCREL_X), (15, &B15_PCREL_X), (9, &B9_PCREL_X), (7, &B7_PCREL_X)];
            return Some([&B32_PCREL_X, widths.iter().find(|width| width.0 == kind.bits)?.1]);
        }
        _ if kind.relative.is_some() => return None,
        Modifier::NONE => {
            let widths = [&_6_X, &_7_X, &_8_X, &_9_X, &_10_X, &_11_X, &_12_X];
            return Some([&_32_6_X, widths.get(usize::from(kind.bits) - 6).unwrap_or(&&_16_X)]);
        }
        modifier::PCREL => return Some([&B32_PCREL_X, &_6_PCREL_X]),
        modifier::GOT => [&GOT_32_6_X, &GOT_16_X, &GOT_11_X],
        modifier::GOTREL => [&GOTREL_32_6_X, &GOTREL_16_X, &GOTREL_11_X],
        modifier::TPREL => [&TPREL_32_6_X, &TPREL_16_X, &TPREL_11_X],
        modifier::DTPREL => [&DTPREL_32_6_X, &DTPREL_16_X, &DTPREL_11_X],
        modifier::IE => [&IE_32_6_X, &IE_16_X, &IE_16_X],
        modifier::IE_GOT => [&IE_GOT_32_6_X, &IE_GOT_16_X, &IE_GOT_11_X],
        modifier::GD_GOT => [&GD_GOT_32_6_X, &GD_GOT_16_X, &GD_GOT_11_X],
        modifier::LD_GOT => [&LD_GOT_32_6_X, &LD_GOT_16_X, &LD_GOT_11_X],
        _ => return None,
    };
    Some([upper, if kind.bits > 11 { long } else { short }])
}

/// The relocation of an operand that has no constant extender, if it has one of its own.
pub(super) fn plain(opcode: Opcode, kind: &Kind, modifier: Modifier) -> Option<&'static Relocation> {
    if matches!(opcode, op::SET_LOW | op::SET_HIGH) {
        let halves = match modifier {
            modifier::LO => [&LO16; 2],
            modifier::HI => [&HI16; 2],
            Modifier::NONE => [&LO16, &HI16],
            modifier::GOT => [&GOT_LO16, &GOT_HI16],
            modifier::GOTREL => [&GOTREL_LO16, &GOTREL_HI16],
            modifier::TPREL => [&TPREL_LO16, &TPREL_HI16],
            modifier::DTPREL => [&DTPREL_LO16, &DTPREL_HI16],
            modifier::IE => [&IE_LO16, &IE_HI16],
            modifier::IE_GOT => [&IE_GOT_LO16, &IE_GOT_HI16],
            modifier::GD_GOT => [&GD_GOT_LO16, &GD_GOT_HI16],
            modifier::LD_GOT => [&LD_GOT_LO16, &LD_GOT_HI16],
            _ => return None,
        };
        return Some(halves[usize::from(opcode == op::SET_HIGH)]);
    }
    Some(match (modifier, kind.relative.is_some(), kind.bits) {
        (Modifier::NONE, true, 22) => &B22_PCREL,
        // These have no relocation of their own for `@PLT`, and are extended unless the target is in their section.
        (Modifier::NONE | modifier::PLT, true, 15) => &B15_PCREL,
        (Modifier::NONE | modifier::PLT, true, 9) => &B9_PCREL,
        (Modifier::NONE, true, 13) => &B13_PCREL,
        (Modifier::NONE, true, 7) => &B7_PCREL,
        (modifier::PLT, true, 22) => &PLT_B22_PCREL,
        (Modifier::NONE, false, 16) => [&GPREL16_0, &GPREL16_1, &GPREL16_2, &GPREL16_3][usize::from(kind.shift)],
        _ => return None,
    })
}

/// The relocation of a datum.
pub(super) fn data(size: u8, modifier: Modifier, relative: bool) -> Option<&'static Relocation> {
    Some(match (size, modifier, relative) {
        (1, Modifier::NONE, false) => &_8,
        (2, Modifier::NONE, false) => &_16,
        (4, Modifier::NONE, false) => &_32,
        (4, Modifier::NONE, true) | (4, modifier::PCREL, false) => &_32_PCREL,
        (4, modifier::GOT, false) => &GOT_32,
        (4, modifier::GOTREL, false) => &GOTREL_32,
        (4, modifier::TPREL, false) => &TPREL_32,
        (4, modifier::DTPREL, false) => &DTPREL_32,
        (4, modifier::IE, false) => &IE_32,
        (4, modifier::IE_GOT, false) => &IE_GOT_32,
        (4, modifier::GD_GOT, false) => &GD_GOT_32,
        (4, modifier::LD_GOT, false) => &LD_GOT_32,
        _ => return None,
    })
}
