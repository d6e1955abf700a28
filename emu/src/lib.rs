//! User-mode emulators for Cell SPU, Hexagon, MIPS and RISC-V.

pub mod float;
pub mod guest;
pub mod memory;
#[cfg(test)]
mod random;
pub mod state;
pub mod uop;
