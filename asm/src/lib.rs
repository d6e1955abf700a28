//! Assembler, disassembler and static linker for Cell SPU, Hexagon, MIPS and RISC-V.

mod diagnostic;
pub mod machine;
mod source;

pub mod hexagon;
pub mod mips;
pub mod riscv;
pub mod spu;

pub use diagnostic::{Diagnostic, Result, nearest_name};
pub use machine::{Architecture, Endian, Features, FloatAbi, Machine};
pub use source::Source;
