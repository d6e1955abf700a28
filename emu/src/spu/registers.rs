//! The SPU's slots: its 128 registers, and then the little other state that instructions see.

use fourge_asm::Reg;
use fourge_asm::spu::TABLE;

use crate::guest::{Place, Register};
use crate::uop::Slot;

pub const LINK: Slot = Slot(0);
pub const SP: Slot = Slot(1);
pub const FPSCR: Slot = Slot(128);
/// In the preferred slot: where `iret` goes, and whether interrupts are enabled.
pub const SRR0: Slot = Slot(129);
pub const INTERRUPTS: Slot = Slot(130);
pub const SLOTS: u8 = 131;

pub const ARGUMENTS: [Slot; 8] = [Slot(3), Slot(4), Slot(5), Slot(6), Slot(7), Slot(8), Slot(9), Slot(10)];
pub const BUSIEST: [Slot; 6] = [Slot(3), Slot(4), Slot(5), SP, Slot(6), Slot(7)];

/// The bits of [`Slot::MODE`]. Once set, they stay.
pub mod mode {
    /// The program uses FPSCR, so arithmetic keeps its flags and obeys its rounding modes.
    pub const TRACKS_STATUS: u64 = 1 << 32;
    pub const ESTIMATES_CYCLES: u64 = 1 << 33;
}

/// The registers in gdb's order.
pub fn visible() -> Vec<Register> {
    let vector = |name, slot| Register { name, size: 16, place: Place::Vector(slot) };
    let general = (0..128).map(|number| vector(TABLE.register(Reg(number.into())).name, Slot(number)));
    general.chain([Register { name: "pc", size: 4, place: Place::Pc }, vector("fpscr", FPSCR)]).collect()
}
