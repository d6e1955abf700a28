//! RISC-V: RV32 and RV64 with the extensions in [`feature`].

pub(crate) mod machine;
pub mod relocation;

pub use machine::feature;

use crate::{Inst, Machine};

include!(concat!(env!("OUT_DIR"), "/riscv.rs"));

/// The instruction in the low bits of `word`, expanded if it is compressed, and its length in bytes.
#[inline]
pub fn decode(word: u32, machine: &Machine) -> Option<(Inst, u8)> {
    let inst = TABLE.decoder.decode(word, machine)?;
    Some((TABLE.expand(&inst), TABLE.row(inst.opcode).size))
}
