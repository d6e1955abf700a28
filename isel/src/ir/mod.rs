//! LLVM IR: its types, modules and function bodies, with a reader for the textual form and a verifier.
//!
//! [`Module::read`] reads everything outside the function bodies and only notes where each body lies.
//! [`Module::body`] reads and verifies one body through a shared reference, so bodies can be read in parallel and an
//! unused one costs nothing. Everything keeps its byte offset in the text, for messages and for `explain`.

mod body;
mod debug;
mod intrinsic;
mod layout;
mod machine;
mod module;
mod read;
mod types;
mod verify;

use fourge_asm::{Diagnostic, Result};

pub use body::*;
pub use debug::SourceLine;
pub(crate) use intrinsic::library_names;
pub use intrinsic::{Intrinsic, LibraryNames, Reduction};
pub use layout::{DataLayout, Layout};
pub use machine::MachineOptions;
pub use module::*;
pub use types::{AggregateId, Scalar, Type, Types};

/// The deepest nesting of types and of constants.
pub const MAX_NESTING: u32 = 256;
/// The widest integer type, in bits.
pub const MAX_INTEGER_BITS: u32 = 16384;
/// The most lanes in a vector.
pub const MAX_LANES: u32 = 16384;

/// An error at a byte offset of the module's text.
#[cold]
pub fn error_at(offset: u32, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(message).at(offset as usize..offset as usize + 1)
}
