//! What a row does, and the rows that do the same under other conditions.

use super::{FORWARDED, HINTED, NEGATED, NEW_PREDICATE, OPERATIONS, Operation, PREDICATED, STEPPING};
use crate::Opcode;

/// The operation that a row's syntax names; its flags hold the rest of its meaning.
#[inline]
pub fn operation(opcode: Opcode) -> Operation {
    OPERATIONS[opcode.index()]
}

/// A way in which one row differs from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    /// `if (Pu)` in front, which makes the predicate the first operand. Immediates are often narrower.
    Predicated,
    /// `if (!` for `if (`.
    Negated,
    /// `Pu.new` for `Pu`.
    NewPredicate,
    /// A store of `Nt.new` for one of `Rt`.
    Forwarded,
    /// `:t` for `:nt`.
    Hinted,
    /// `(Rx++#s4)` for `(Rs+#s11)`.
    Stepping,
}

impl Variant {
    /// The row that differs from `opcode` in this way, if there is one.
    #[inline]
    pub fn of(self, opcode: Opcode) -> Option<Opcode> {
        let relatives = match self {
            Self::Predicated => &PREDICATED,
            Self::Negated => &NEGATED,
            Self::NewPredicate => &NEW_PREDICATE,
            Self::Forwarded => &FORWARDED,
            Self::Hinted => &HINTED,
            Self::Stepping => &STEPPING,
        };
        Some(relatives[opcode.index()]).filter(|&number| number != u16::MAX).map(Opcode)
    }
}
