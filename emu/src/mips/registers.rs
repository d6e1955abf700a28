//! MIPS's slots: the integer and float registers, HI, LO and the condition codes as the instruction table numbers
//! them, then the rest of FCSR and the thread pointer.
//!
//! With 32-bit float registers, an odd one is the upper half of the even one's slot.

use fourge_asm::mips::{feature, reg};
use fourge_asm::{Machine, Reg};

use crate::float::{Record, Rounding};
use crate::guest::{Place, Register};
use crate::state::State;
use crate::uop::Slot;

pub const fn slot(reg: Reg) -> Slot {
    Slot(reg.0 as u8)
}

pub const ZERO: Slot = slot(reg::ZERO);
pub const V0: Slot = slot(reg::V0);
pub const SP: Slot = slot(reg::SP);
pub const RA: Slot = slot(reg::RA);
pub const F0: u8 = slot(reg::F0).0;
pub const HI: Slot = slot(reg::HI);
pub const LO: Slot = slot(reg::LO);
/// The first of the eight condition codes, each zero or one.
pub const FCC0: u8 = slot(reg::FCC0).0;
/// The bits of FCSR in [`CONTROL_BITS`].
pub const CONTROL: Slot = Slot(FCC0 + 8);
pub const THREAD_POINTER: Slot = Slot(CONTROL.0 + 1);
pub const SLOTS: u8 = THREAD_POINTER.0 + 1;

macro_rules! slots {
    ($($name:ident)*) => { [$(slot(reg::$name)),*] };
}
pub const ARGUMENTS: [Slot; 8] = slots!(A0 A1 A2 A3 T0 T1 T2 T3);
pub const BUSIEST: [Slot; 10] = slots!(V0 AT SP A0 V1 A1 S0 A2 S1 S2);

/// Where FCSR's three runs of five exception bits start.
pub const FLAGS_AT: u8 = 2;
pub const ENABLES_AT: u8 = 7;
pub const CAUSE_AT: u8 = 12;
pub const FLUSH_TO_ZERO: u64 = 1 << 24;
/// The bits of FCSR that change what instructions mean, and are kept in [`Slot::MODE`] too.
pub const MODE_BITS: u64 = 0x1f << ENABLES_AT | FLUSH_TO_ZERO;
/// Those and the rounding mode.
pub const CONTROL_BITS: u64 = MODE_BITS | 3;
/// Where each condition code is in FCSR.
pub const CONDITION_BITS: [u8; 8] = [23, 25, 26, 27, 28, 29, 30, 31];

macro_rules! numbered {
    ($($number:literal)*) => {
        const INTEGER_NAMES: [&str; 32] = [$(concat!("r", $number)),*];
        const FLOAT_NAMES: [&str; 32] = [$(concat!("f", $number)),*];
        const HALVES: [Place; 32] = [$(Place::Computed { read: half::<$number>, write: set_half::<$number> }),*];
    };
}
numbered!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31);

/// The registers in gdb's order.
pub fn visible(machine: &Machine) -> Vec<Register> {
    let size = machine.pointer_size() as u8;
    let register = |name, place| Register { name, size, place };
    let integer = |number: u8| {
        register(INTEGER_NAMES[usize::from(number)], if number == 0 { Place::Zero } else { Place::Slot(Slot(number)) })
    };
    let float = |number: u8| match machine.has(feature::FP64) {
        true => Register { size: 8, ..register(FLOAT_NAMES[usize::from(number)], Place::Slot(Slot(F0 + number))) },
        false => register(FLOAT_NAMES[usize::from(number)], HALVES[usize::from(number)]),
    };
    let mut registers: Vec<_> = (0..32).map(integer).collect();
    registers.extend([
        register("status", Place::Zero),
        register("lo", Place::Slot(LO)),
        register("hi", Place::Slot(HI)),
    ]);
    registers.extend([register("badvaddr", Place::Zero), register("cause", Place::Zero), register("pc", Place::Pc)]);
    registers.extend((0..32).map(float));
    registers.extend([register("fcsr", Place::Computed { read: fcsr, write: set_fcsr }), register("fir", Place::Zero)]);
    registers.push(register("ulr", Place::Slot(THREAD_POINTER)));
    registers
}

fn half<const NUMBER: u8>(state: &State) -> u64 {
    state[Slot(F0 + (NUMBER & !1))] >> (32 * (NUMBER & 1)) & 0xffff_ffff
}

fn set_half<const NUMBER: u8>(state: &mut State, value: u64) {
    let (pair, shift) = (&mut state[Slot(F0 + (NUMBER & !1))], 32 * (NUMBER & 1));
    *pair = *pair & !(0xffff_ffff << shift) | value << shift;
}

fn fcsr(state: &State) -> u64 {
    let [a, b, c, record] = Slot::LAST_FLOAT.map(|slot| state[slot]);
    let cause = Record::flags(record, &state.float, [a, b, c]);
    let conditions = (FCC0..).zip(CONDITION_BITS).fold(0, |bits, (code, at)| bits | state[Slot(code)] << at);
    state[CONTROL] | conditions | u64::from(state.float.flags) << FLAGS_AT | u64::from(cause) << CAUSE_AT
}

fn set_fcsr(state: &mut State, value: u64) {
    (FCC0..).zip(CONDITION_BITS).for_each(|(code, at)| state[Slot(code)] = value >> at & 1);
    (state[CONTROL], state[Slot::MODE]) = (value & CONTROL_BITS, value & MODE_BITS);
    state[Slot::LAST_FLOAT[3]] = value >> CAUSE_AT & 0x1f;
    state.float.flags = (value >> FLAGS_AT) as u8 & 0x1f;
    state.float.rounding = Rounding::from_number(value & 3 ^ value >> 1 & 1);
}
