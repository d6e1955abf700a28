//! The low-level IR, between the legalizer and selection.
//!
//! It is SSA with block parameters, over types that fit the target's registers, with the calling convention already
//! applied. A node is its own result. Constants and addresses float outside the blocks and are unique per function.
//! Nodes are made through a [`Builder`], which keeps them in the canonical forms that the selection rules expect.

mod bits;
mod builder;
mod divide;
mod fold;
mod function;
mod node;
mod op;
mod print;
mod simplify;
mod types;
mod verify;

pub use bits::Bits;
pub(crate) use bits::{from_lowest, up_to};
pub use builder::{Builder, Capabilities, Predicate};
pub use function::{
    AsmOperand, AsmPiece, AsmPlace, Block, BlockData, Call, Edge, Function, InlineAsm, PoolEntry, Slot, SlotData,
    Symbol, SymbolData, SymbolTarget, Unwinding,
};
pub use node::{Flags, Node, Value};
pub use op::{LIST, Nature, Op};
pub use types::Type;
