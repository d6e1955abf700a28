//! Compiler from textual LLVM IR to Cell SPU, Hexagon, MIPS and RISC-V.

pub mod abi;
pub mod cfg;
mod compile;
pub mod data;
pub mod emit;
pub mod entity;
mod explain;
pub mod frame;
pub mod interpret;
pub mod ir;
pub mod layout;
pub mod legalize;
pub mod lir;
pub mod mir;
pub mod opt;
mod pipeline;
pub mod regalloc;
pub mod runtime;
pub mod select;
pub mod shuffle;
pub mod target;

mod hexagon;
mod mips;
mod riscv;
mod spu;

pub use compile::{Options, Output, compile, compile_globals};
pub use explain::{ExplainedLine, Explanation, explain};
