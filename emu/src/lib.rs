//! User-mode emulators for Cell SPU, Hexagon, MIPS and RISC-V.
//!
//! A [`Process`] loads an ELF executable and runs it in a sandbox, on an interpreter or an x86-64 JIT. Both engines
//! give the same registers, memory, floating-point flags, faults and counts.
//!
//! # Calling a function
//! ```
//! # fn build(text: &str) -> fourge_asm::Result<Vec<u8>> {
//! #     use fourge_asm::{Machine, Source, assemble, link};
//! #     let bytes = assemble(&Source::new("sum.s", text), Machine::default(), &Default::default())?.into();
//! #     link::link(&[link::Input { name: "sum.o".into(), bytes }], &Default::default(), &mut |_, _| Ok(Vec::new()))
//! # }
//! use fourge_emu::{Options, Outcome, Process, Rights};
//!
//! let executable = build(".globl _start, sum
//!     _start: li a7, 93; ecall
//!     sum:    lw a2, 0(a0); add a0, a2, a1; ret")?;
//! let mut process = Process::load(executable, &Options::default())?;
//!
//! // Map a page, and pass its address.
//! process.core.memory.map(0x100000..0x101000, Rights::DATA).unwrap();
//! process.core.memory.write(0x100000, 4, 40).unwrap();
//! let sum = process.core.symbol("sum").unwrap();
//! assert_eq!(process.call(sum, &[0x100000, 2]), Ok(42));
//!
//! // Set a register, step, run to the end, and go back.
//! let start = process.snapshot();
//! process.core.set_register("a0", 7).unwrap();
//! assert_eq!(process.step(), None);
//! assert_eq!(process.core.register("a7"), Some(93));
//! assert_eq!(process.run(), Outcome::Exited(7));
//! process.restore(&start).unwrap();
//! assert_eq!(process.run(), Outcome::Exited(0));
//! # Ok::<(), fourge_asm::Diagnostic>(())
//! ```
//!
//! # Hooks
//! ```
//! # fn build(text: &str) -> fourge_asm::Result<Vec<u8>> {
//! #     use fourge_asm::{Machine, Source, assemble, link};
//! #     let bytes = assemble(&Source::new("ask.s", text), Machine::default(), &Default::default())?.into();
//! #     link::link(&[link::Input { name: "ask.o".into(), bytes }], &Default::default(), &mut |_, _| Ok(Vec::new()))
//! # }
//! use std::ops::ControlFlow;
//! use fourge_emu::{Core, Hooks, Options, Outcome, Process, Stride};
//!
//! /// Lists the instructions, and serves a system call of its own.
//! struct Oracle(Vec<String>);
//!
//! impl Hooks for Oracle {
//!     fn stride(&self) -> Option<Stride> {
//!         Some(Stride::Instruction)
//!     }
//!
//!     fn before(&mut self, core: &mut Core) -> ControlFlow<()> {
//!         self.0.push(core.disassemble(core.state.pc));
//!         ControlFlow::Continue(())
//!     }
//!
//!     fn system_call(&mut self, core: &mut Core) -> bool {
//!         core.register("a7") == Some(999) && core.set_register("a0", 42).is_some()
//!     }
//! }
//!
//! let executable = build(".globl _start\n_start: li a7, 999; ecall; li a7, 93; ecall")?;
//! let mut oracle = Oracle(Vec::new());
//! assert_eq!(Process::load(executable, &Options::default())?.run_with(&mut oracle), Outcome::Exited(42));
//! assert_eq!(oracle.0[1], "ecall");
//! # Ok::<(), fourge_asm::Diagnostic>(())
//! ```

mod core;
mod debug;
#[cfg(test)]
mod differential;
mod engines;
mod float;
mod guest;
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
mod uop;
mod watched;

mod hexagon;
mod mips;
mod riscv;
mod spu;

pub use crate::core::{Core, Counts, Fault, Outcome};
pub use debug::{Function, Profile, Trace};
pub use guest::{Guest, Place, Register};
pub use interpreter::Touch;
pub use memory::{MapError, Memory, Rights};
pub use options::{Buffer, Engine, Options};
pub use process::{Hooks, Process, Progress, Snapshot, Stride};
pub use state::State;
pub use uop::{Flow, Trap};
