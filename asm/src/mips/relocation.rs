//! MIPS's relocation types, and the two ways in which files hold them.
//!
//! o32 keeps addends in the instructions, so a high half's is only complete with that of the next low half. n64
//! records hold three types that apply in turn; the few combinations in use are rows of their own here.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{TABLE, op};
use crate::Machine;
use crate::link::{Record, RecordContext};
use crate::relocation::Quantity::{Address, Callee, Got, ModuleOffset, Nothing, ThreadOffset};
use crate::relocation::Range::{Any, Either, Signed, Unsigned};
use crate::relocation::{Base, GotEntry, Relocation, keep, set};

crate::relocation::relocations! {
    NONE                    0 Nothing,                        Zero,          0, Any,             keep;
    _16                     1 Address,                        Zero,          2, Either(16, 0),   set;
    _32                     2 Address,                        Zero,          4, Either(32, 0),   set;
    _26                     4 Callee,                         Zero,          4, Unsigned(28, 2), |old, value| TABLE.replace(op::J, 0, old, value);
    HI16                    5 Address,                        Zero,          4, Any,             high;
    LO16                    6 Address,                        Zero,          4, Any,             low;
    GPREL16                 7 Address,                        GlobalPointer, 4, Signed(16, 0),   low;
    LITERAL                 8 Address,                        GlobalPointer, 4, Signed(16, 0),   low;
    GOT16                   9 Got(GotEntry::Page),            Got,           4, Signed(16, 0),   low;
    PC16                   10 Address,                        Place,         4, Signed(18, 2),   |old, value| low(old, value >> 2);
    CALL16                 11 Got(GotEntry::Address),         Got,           4, Signed(16, 0),   low;
    GPREL32                12 Address,                        GlobalPointer, 4, Any,             set;
    _64                    18 Address,                        Zero,          8, Any,             set;
    GOT_DISP               19 Got(GotEntry::Address),         Got,           4, Signed(16, 0),   low;
    GOT_PAGE               20 Got(GotEntry::Page),            Got,           4, Signed(16, 0),   low;
    GOT_OFST               21 Address,                        Zero,          4, Any,             low;
    GOT_HI16               22 Got(GotEntry::Address),         Got,           4, Any,             high;
    GOT_LO16               23 Got(GotEntry::Address),         Got,           4, Any,             low;
    HIGHER                 28 Address,                        Zero,          4, Any,             |old, value| high(old, value.wrapping_add(0x8000) >> 16);
    HIGHEST                29 Address,                        Zero,          4, Any,             |old, value| high(old, value.wrapping_add(0x8000_8000) >> 32);
    CALL_HI16              30 Got(GotEntry::Address),         Got,           4, Any,             high;
    CALL_LO16              31 Got(GotEntry::Address),         Got,           4, Any,             low;
    JALR                   37 Nothing,                        Zero,          0, Any,             keep;
    TLS_DTPREL32           39 ModuleOffset,                   Zero,          4, Any,             set;
    TLS_DTPREL64           41 ModuleOffset,                   Zero,          8, Any,             set;
    TLS_GD                 42 Got(GotEntry::ModuleAndOffset), Got,           4, Signed(16, 0),   low;
    TLS_LDM                43 Got(GotEntry::Module),          Got,           4, Signed(16, 0),   low;
    TLS_DTPREL_HI16        44 ModuleOffset,                   Zero,          4, Any,             high;
    TLS_DTPREL_LO16        45 ModuleOffset,                   Zero,          4, Any,             low;
    TLS_GOTTPREL           46 Got(GotEntry::ThreadOffset),    Got,           4, Signed(16, 0),   low;
    TLS_TPREL32            47 ThreadOffset,                   Zero,          4, Any,             set;
    TLS_TPREL64            48 ThreadOffset,                   Zero,          8, Any,             set;
    TLS_TPREL_HI16         49 ThreadOffset,                   Zero,          4, Any,             high;
    TLS_TPREL_LO16         50 ThreadOffset,                   Zero,          4, Any,             low;
    PC21_S2                60 Address,                        Place,         4, Signed(23, 2),   |old, value| TABLE.replace(op::BEQZC, 1, old, value);
    PC26_S2                61 Callee,                         Place,         4, Signed(28, 2),   |old, value| TABLE.replace(op::BC, 0, old, value);
    PC19_S2                63 Address,                        Place,         4, Signed(21, 2),   |old, value| TABLE.replace(op::LWPC, 1, old, value);
    PCHI16                 64 Address,                        Place,         4, Any,             high;
    PCLO16                 65 Address,                        Place,         4, Any,             low;
    PC32                  248 Address,                        Place,         4, Signed(32, 0),   set;
    GPREL32_64         0x120c Address,                        GlobalPointer, 8, Any,             set;
    PC32_64            0x12f8 Address,                        Place,         8, Any,             set;
    GPREL16_SUB_HI16 0x5_1807 Address,                        GlobalPointer, 4, Signed(32, 0),   |old, value| high(old, value.wrapping_neg());
    GPREL16_SUB_LO16 0x6_1807 Address,                        GlobalPointer, 4, Any,             |old, value| low(old, value.wrapping_neg());
}

const SHT_MIPS_REGINFO: u32 = 0x7000_0006;
const SHT_MIPS_OPTIONS: u32 = 0x7000_000d;

fn low(old: u64, value: u64) -> u64 {
    TABLE.replace(op::ORI, 2, old, value)
}

/// The upper half rounds to nearest, because the lower half is signed.
fn high(old: u64, value: u64) -> u64 {
    low(old, value.wrapping_add(0x8000) >> 16)
}

/// For a high half, the type of the low half that completes its addend.
fn partner(record: &Record) -> Option<u32> {
    match record.relocation.number {
        number if number == HI16.number || (number == GOT16.number && record.local) => Some(LO16.number),
        number if number == PCHI16.number => Some(PCLO16.number),
        _ => None,
    }
}

fn is_low_half(record: &Record) -> bool {
    [LO16.number, PCLO16.number].contains(&record.relocation.number)
}

/// Moves the addends into the bytes, and each high half to just before a low half that completes it.
///
/// One `%hi` can serve the `%lo` of every field of an aligned variable, and so have none with its own addend. It is
/// then completed by the next above it, which is one of those fields.
pub(super) fn store(machine: &Machine, records: &mut Vec<Record>, bytes: &mut [u8]) {
    let lows = || records.iter().enumerate().filter(|(_, record)| is_low_half(record));
    let exact: FxHashMap<_, _> =
        lows().map(|(index, low)| ((low.relocation.number, low.symbol, low.addend), index)).collect();
    let ordered = LazyCell::new(|| {
        BTreeMap::from_iter(lows().map(|(index, low)| ((low.relocation.number, low.symbol, low.addend as u16), index)))
    });
    let complete = |number, &Record { symbol, addend, .. }: &Record| {
        let first_from = |least| ordered.range((number, symbol, least)..=(number, symbol, u16::MAX)).next();
        exact.get(&(number, symbol, addend)).or_else(|| Some(first_from(addend as u16).or_else(|| first_from(0))?.1))
    };
    let place = |(index, record): (usize, &Record)| {
        let low = partner(record).and_then(|number| complete(number, record));
        let rest = record.addend.wrapping_sub(low.map_or(0, |&low| (records[low].addend as i16).into()));
        let insert = if partner(record).is_some() { high } else { record.relocation.insert };
        let bytes = &mut bytes[record.offset as usize..][..record.relocation.size.into()];
        machine.endian.write(bytes, insert(machine.endian.read(bytes), rest as u64));
        (low.map_or(2 * index + 1, |low| 2 * low), *record)
    };
    let mut placed: Vec<_> = records.iter().enumerate().map(place).collect();
    placed.sort_by_key(|(place, _)| *place);
    *records = placed.into_iter().map(|(_, record)| record).collect();
}

/// Gives each record its whole addend, and the type that says what it means for its symbol.
pub(super) fn load(machine: &Machine, records: &mut [Record], context: &RecordContext<'_>) {
    // A partial link leaves local offsets relative to a global pointer of its own choosing.
    let options = context.facts.section(SHT_MIPS_OPTIONS).and_then(|options| options.get(32..40));
    let old_global_pointer = options
        .or_else(|| context.facts.section(SHT_MIPS_REGINFO)?.get(20..24))
        .map_or(0, |bytes| machine.endian.read(bytes));
    let mut next_low = FxHashMap::default();
    for record in records.iter_mut().rev() {
        let number = record.relocation.number;
        if !context.explicit {
            let contents =
                machine.endian.read(&context.bytes[record.offset as usize..][..record.relocation.size.into()]);
            record.addend = match partner(record) {
                Some(low) => i64::from((contents << 16) as i32) + next_low.get(&(low, record.symbol)).unwrap_or(&0),
                None => implicit_addend(record.relocation, contents),
            };
            if is_low_half(record) {
                next_low.insert((number, record.symbol), record.addend);
            }
        }
        if record.local && record.relocation.base == Base::GlobalPointer {
            record.addend = record.addend.wrapping_add_unsigned(old_global_pointer);
        } else if number == GOT16.number && !record.local {
            record.relocation = &GLOBAL_GOT16;
        } else if (number == HI16.number || number == LO16.number) && (context.name)(record.symbol) == b"_gp_disp" {
            record.relocation = if number == HI16.number { &DISPLACEMENT_HI16 } else { &DISPLACEMENT_LO16 };
        }
    }
}

/// A global symbol has an entry of its own, where local ones share that of their page.
static GLOBAL_GOT16: Relocation = Relocation { quantity: Got(GotEntry::Address), ..GOT16 };
/// `_gp_disp` is the distance to the global pointer from the `lui` that starts a function.
static DISPLACEMENT_HI16: Relocation = Relocation { base: Base::Place, ..HI16 };
static DISPLACEMENT_LO16: Relocation =
    Relocation { base: Base::Place, insert: |old, value| low(old, value.wrapping_add(4)), ..LO16 };

/// The addend that a relocation's field holds alone.
fn implicit_addend(relocation: &Relocation, contents: u64) -> i64 {
    let (width, shift) = match relocation.range {
        _ if relocation.size == 0 => return 0,
        Signed(bits, zeros) | Unsigned(bits, zeros) | Either(bits, zeros) => (bits - zeros, zeros),
        Any if relocation.name.ends_with("HI16") => (16, 16),
        Any if relocation.name.ends_with("16") || relocation.number == GOT_OFST.number => (16, 0),
        Any => (8 * relocation.size, 0),
    };
    ((contents << (64 - width)) as i64 >> (64 - width)) << shift
}
