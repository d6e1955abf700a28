//! Compiler from textual LLVM IR to Cell SPU, Hexagon, MIPS and RISC-V.

pub mod cfg;
pub mod entity;
mod graph;
pub mod ir;
pub mod lir;
pub mod opt;
