//! Where Hexagon's registers are kept.
//!
//! A register's slot is its bit in a set of [`Units`](fourge_asm::hexagon::packet::Units). Pairs and `p3:0` are kept
//! as their parts; USR's flags and rounding mode are in the float environment, and its loop configuration apart.

use fourge_asm::Reg;
use fourge_asm::hexagon::{TABLE, class, reg};

use crate::float::{Environment, Rounding};
use crate::guest::{Place, Register};
use crate::state::State;
use crate::uop::Slot;

/// The slot of an indivisible general, predicate or control register.
pub(super) const fn slot(reg: Reg) -> Slot {
    Slot(if reg.0 <= reg::R31.0 { reg.0 } else { reg.0 - reg::P0.0 + 32 } as u8)
}

pub(super) const SP: Slot = slot(reg::R29);
pub(super) const FP: Slot = slot(reg::R30);
pub(super) const LR: Slot = slot(reg::R31);
pub(super) const USR: Slot = slot(reg::USR);
pub(super) const FRAME_KEY: Slot = slot(reg::FRAMEKEY);
/// USR's LPCFG field: how many more ends of loop 0 it takes to set p3.
pub(super) const LOOP_DELAY: Slot = Slot(slot(reg::UTIMERHI).0 + 1);
pub(super) const SLOTS: u8 = LOOP_DELAY.0 + 1;
pub(super) static ARGUMENTS: [Slot; 6] = [Slot(0), Slot(1), Slot(2), Slot(3), Slot(4), Slot(5)];
pub(super) static BUSIEST: [Slot; 14] = [
    Slot(0),
    Slot(1),
    Slot(2),
    Slot(3),
    Slot(4),
    SP,
    Slot(16),
    Slot(5),
    Slot(17),
    slot(reg::P0),
    Slot(18),
    Slot(6),
    Slot(19),
    Slot(7),
];

pub(super) const LOOP_DELAY_AT: u8 = 8;
pub(super) const ROUNDING_AT: u8 = 22;
/// The bits of USR that its own slot holds: not the flags, the loop configuration or those that ignore writes.
pub(super) const USR_STORED: u32 = !(0x3f | 0x300 | 0xc130_00c0);

/// USR's six flags from the environment's, or back: each order is the other reversed.
pub(super) fn reorder_flags(_: &mut Environment, [flags, ..]: [u64; 4]) -> u64 {
    flags.reverse_bits() >> 58
}

fn read_usr(state: &State) -> u64 {
    state[USR] | state[LOOP_DELAY] << LOOP_DELAY_AT | u64::from(state.float.flags.reverse_bits() >> 2)
}

fn write_usr(state: &mut State, value: u64) {
    state[USR] = value & u64::from(USR_STORED);
    state[LOOP_DELAY] = value >> LOOP_DELAY_AT & 3;
    state.float.flags = (value as u8).reverse_bits() >> 2;
    state.float.rounding = Rounding::from_number(value >> ROUNDING_AT & 3);
}

fn predicates() -> impl Iterator<Item = (Slot, u16)> {
    (0..4).map(|n| (slot(reg::P0.offset(n)), 8 * n))
}

/// The general and control registers, in gdb's order.
pub(super) fn visible() -> Vec<Register> {
    let describe = |&reg: &Reg| {
        let place = match reg {
            reg::PC => Place::Pc,
            reg::USR => Place::Computed { read: read_usr, write: write_usr },
            reg::PREDICATES => Place::Computed {
                read: |state| predicates().map(|(slot, at)| state[slot] << at).sum(),
                write: |state, value| predicates().for_each(|(slot, at)| state[slot] = value >> at & 0xff),
            },
            _ => Place::Slot(slot(reg)),
        };
        Register { name: if reg == reg::PREDICATES { "p3_0" } else { TABLE.register(reg).name }, size: 4, place }
    };
    let reserved = ["c20", "c21", "c22", "c23", "c24", "c25", "c26", "c27", "c28", "c29"];
    let reserved = reserved.map(|name| Register { name, size: 4, place: Place::Zero });
    let (control, timers) = class::CONTROL.members.split_at(20);
    class::GPR.members.iter().chain(control).map(describe).chain(reserved).chain(timers.iter().map(describe)).collect()
}
