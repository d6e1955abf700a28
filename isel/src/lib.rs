//! Compiler from textual LLVM IR to Cell SPU, Hexagon, MIPS and RISC-V.

pub mod abi;
pub mod cfg;
pub mod data;
pub mod entity;
pub mod ir;
pub mod legalize;
pub mod lir;
pub mod opt;
pub mod shuffle;

pub mod riscv;
