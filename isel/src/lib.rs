//! Compiler from textual LLVM IR to Cell SPU, Hexagon, MIPS and RISC-V.
//!
//! ```
//! use fourge_asm::Source;
//! use fourge_isel::{Options, Output, compile};
//!
//! let source = Source::new("twice.ll", "define i32 @twice(i32 %x) {\n  %r = shl i32 %x, 1\n  ret i32 %r\n}\n");
//! let mut options = Options { output: Output::Text, ..Options::default() };
//! options.machine.target = Some("spu");
//! let text = String::from_utf8(compile(&source, &options)?).unwrap();
//! assert!(text.contains("shli"), "{text}");
//! # Ok::<(), fourge_asm::Diagnostic>(())
//! ```
//!
//! A function goes through [`ir`], [`legalize`], [`opt`], [`select`], [`regalloc`], [`frame`], [`layout`] and
//! [`emit`], in that order. [`interpret`] runs IR without any of them.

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
