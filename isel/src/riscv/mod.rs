//! The RISC-V back end.

pub mod abi;
