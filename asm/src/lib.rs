//! Assembler, disassembler and static linker for Cell SPU, Hexagon, MIPS and RISC-V.

mod diagnostic;
mod disassemble;
mod elf;
mod inst;
pub mod isa;
pub mod limits;
pub mod link;
pub mod machine;
mod memo;
pub mod object;
pub mod parse;
mod print;
mod read;
pub mod relocation;
mod source;
pub mod table;

pub mod hexagon;
pub mod mips;
pub mod riscv;
pub mod spu;

pub use diagnostic::{Diagnostic, Result, nearest_name};
pub use disassemble::{Style, disassemble, disassemble_bundle};
pub use inst::{Inst, Modifier, Reference, Symbol, Value};
pub use machine::{Architecture, Endian, Features, FloatAbi, Machine};
pub use object::{Builder, Expr, Section};
pub use parse::assemble;
pub use print::Printer;
pub use source::Source;
pub use table::{Access, Class, Effects, Kind, Opcode, Reg, Row, Table};
