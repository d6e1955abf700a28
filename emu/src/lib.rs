//! The `emu` crate.
