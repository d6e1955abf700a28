//! RISC-V's slots: the 32 integer registers, the 32 float registers as the instruction table numbers them, then `frm`.

use fourge_asm::riscv::{TABLE, feature, reg};
use fourge_asm::{Machine, Reg};

use crate::float::Rounding;
use crate::guest::{Place, Register};
use crate::state::State;
use crate::uop::Slot;

const fn slot(reg: Reg) -> Slot {
    Slot(reg.0 as u8)
}

pub const ZERO: Slot = slot(reg::ZERO);
pub const RA: Slot = slot(reg::RA);
pub const SP: Slot = slot(reg::SP);
/// The alternate link register.
pub const T0: Slot = slot(reg::T0);
pub const A0: Slot = slot(reg::A0);
pub const F0: u8 = slot(reg::FT0).0;
pub const FRM: Slot = Slot(64);
pub const SLOTS: u8 = 65;

macro_rules! slots {
    ($($name:ident)*) => { [$(slot(reg::$name)),*] };
}
pub const ARGUMENTS: [Slot; 8] = slots!(A0 A1 A2 A3 A4 A5 A6 A7);
pub const BUSIEST: [Slot; 10] = slots!(A0 A1 SP A2 S0 A3 S1 A4 A5 S2);

/// The rounding modes from this one up are rare or invalid, and are kept in [`Slot::MODE`].
pub const FIRST_RARE_FRM: u64 = Rounding::NearestAway as u64;

/// The registers in gdb's order.
pub fn visible(machine: &Machine) -> Vec<Register> {
    let size = machine.pointer_size() as u8;
    let named = |number: u8, size| Register {
        name: TABLE.register(Reg(number.into())).name,
        size,
        place: if number == ZERO.0 { Place::Zero } else { Place::Slot(Slot(number)) },
    };
    let mut registers: Vec<_> = (0..32).map(|number| named(number, size)).collect();
    registers.push(Register { name: "pc", size, place: Place::Pc });
    if machine.has(feature::F) {
        registers.extend((F0..F0 + 32).map(|number| named(number, 8)));
        registers.push(Register { name: "fcsr", size: 4, place: Place::Computed { read: fcsr, write: set_fcsr } });
    }
    registers
}

fn fcsr(state: &State) -> u64 {
    state[FRM] << 5 | u64::from(state.float.flags)
}

fn set_fcsr(state: &mut State, value: u64) {
    let frm = value >> 5 & 7;
    state[FRM] = frm;
    state[Slot::MODE] = if frm >= FIRST_RARE_FRM { frm } else { 0 };
    state.float.rounding = Rounding::from_number(frm);
    state.float.flags = value as u8 & 0x1f;
}
