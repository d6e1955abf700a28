//! The `asm` crate.
