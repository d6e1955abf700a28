//! The Cell SPU.

pub(crate) mod machine;

pub use machine::feature;
