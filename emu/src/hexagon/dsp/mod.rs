//! The intricate integer instructions, as pure functions that both engines call.

mod lanes;
mod multiply;
mod scalar;
mod vector;

use std::cell::Cell;

use fourge_asm::Opcode;
use fourge_asm::hexagon::{TABLE, operation};

use self::lanes::Inputs;
use crate::float::{Environment, flag};

/// The last operand of [`result`] and [`predicate`]: the opcode, and above it the third source, which is never a pair.
pub(super) const THIRD_SOURCE_SHIFT: u8 = 32;

fn inputs(old: u64, a: u64, b: u64, rest: u64) -> Inputs {
    let opcode = Opcode(rest as u16);
    let (flags, c) = (TABLE.row(opcode).flags, rest >> THIRD_SOURCE_SHIFT);
    Inputs { operation: operation(opcode), flags, old, a, b, c, overflow: Cell::new(false) }
}

/// An instruction's first result. A word may come back with any upper half.
pub(super) fn result(environment: &mut Environment, [old, a, b, rest]: [u64; 4]) -> u64 {
    let inputs = inputs(old, a, b, rest);
    let result =
        vector::evaluate(&inputs).or_else(|| multiply::evaluate(&inputs)).or_else(|| scalar::evaluate(&inputs));
    environment.flags |= if inputs.overflow.get() { flag::SATURATED } else { 0 };
    result.expect("every integer operation has a meaning")
}

/// The predicate that an instruction writes beside its first result.
pub(super) fn predicate(_: &mut Environment, [old, a, b, rest]: [u64; 4]) -> u64 {
    scalar::evaluate_predicate(&inputs(old, a, b, rest))
}
