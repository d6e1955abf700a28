//! The SPU's two pipes, for the compiler's scheduler and the emulator's estimate of cycles.
//!
//! Issue is in order. Two instructions issue together if the first is for the even pipe and at an address divisible by
//! 8, the second is for the odd pipe, and both have their operands.

use super::{TABLE, feature, schedule};
use crate::{Machine, Opcode};

/// The cycles lost when a branch goes the way that was not expected: without a hint, when it is taken.
pub const BRANCH_MISS: u8 = 18;

/// How an instruction goes through its pipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    /// Whether it uses the odd pipe.
    pub is_odd: bool,
    /// The cycles from its issue until its result can be used.
    pub latency: u8,
    /// The cycles after its issue in which nothing else can issue.
    pub stall: u8,
}

/// The timing of an instruction on a machine.
pub fn timing(opcode: Opcode, machine: &Machine) -> Timing {
    let (is_odd, latency, stall) = match TABLE.row(opcode).schedule {
        schedule::SIMPLE | schedule::EVEN_NOP => (false, 2, 0),
        schedule::SHIFT | schedule::BYTES => (false, 4, 0),
        schedule::SINGLE => (false, 6, 0),
        schedule::MULTIPLY => (false, 7, 0),
        schedule::DOUBLE if machine.has(feature::POWERXCELL) => (false, 9, 0),
        schedule::DOUBLE => (false, 13, 6),
        schedule::LOAD | schedule::STORE | schedule::CHANNEL => (true, 6, 0),
        _ => (true, 4, 0),
    };
    Timing { is_odd, latency, stall }
}
