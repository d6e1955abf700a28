//! Machine code, from selection until it is handed to the assembler.
//!
//! An instruction is a row of the target's table, with operands in the row's order and then any that the row does not
//! name. The code is in SSA form, with block parameters, until registers are allocated.

mod frequency;
mod function;
mod hoist;
mod inst;
mod live;
mod print;

pub use frequency::estimate_frequencies;
pub use function::{BlockData, Code, Edge, Exit, Function};
pub use hoist::merge_and_hoist;
pub use inst::{Inst, Kind, Operand, Part, Register, Role, Traits, VReg};
pub use live::{live_ins, step_back};
