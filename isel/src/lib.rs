//! The `isel` crate.
