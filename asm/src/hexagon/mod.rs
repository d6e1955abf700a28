//! Hexagon.

pub(crate) mod machine;

pub use machine::feature;
