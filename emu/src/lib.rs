//! User-mode emulators for Cell SPU, Hexagon, MIPS and RISC-V.

mod core;
mod debug;
#[cfg(test)]
mod differential;
mod engines;
pub mod float;
pub mod guest;
mod image;
mod interpreter;
#[cfg_attr(not(all(feature = "jit", target_arch = "x86_64")), path = "no_jit.rs")]
mod jit;
mod linux;
mod memory;
mod options;
mod process;
#[cfg(test)]
mod random;
mod state;
mod stream;
mod targets;
pub mod uop;
mod watched;

mod hexagon;
mod mips;
mod riscv;
mod spu;

pub use crate::core::{Core, Counts, Fault, Outcome};
pub use debug::{Function, Profile, Trace};
pub use interpreter::Touch;
pub use memory::{MapError, Memory, Rights};
pub use options::{Buffer, Engine, Options};
pub use process::{Hooks, Process, Progress, Snapshot, Stride};
pub use state::State;
pub use uop::{Flow, Trap};
