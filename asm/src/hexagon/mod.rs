//! Hexagon.

pub(crate) mod machine;

mod variant;

pub use machine::feature;
pub use variant::{Variant, operation};

include!(concat!(env!("OUT_DIR"), "/hexagon.rs"));
