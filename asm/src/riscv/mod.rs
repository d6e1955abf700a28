//! RISC-V.

pub(crate) mod machine;

pub use machine::feature;
