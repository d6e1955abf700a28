//! The `isel` crate.

mod graph;
pub mod ir;
