//! The value of each scalar micro-operation. Constant folding, the interpreter and the JIT's slow paths all ask here.

use super::{Condition, Helpers, Op, Uop, Value, VectorOp, Width, evaluate_vector};
use crate::float::{Environment, Format, Record, Rounding};

impl Condition {
    /// Whether the relation holds.
    #[inline(always)]
    pub fn holds(self, width: Width, a: u64, b: u64) -> bool {
        use Condition::*;
        let (signed, unsigned) = (width.signed(a).cmp(&width.signed(b)), width.unsigned(a).cmp(&width.unsigned(b)));
        match self {
            Equal => unsigned.is_eq(),
            NotEqual => unsigned.is_ne(),
            Less => signed.is_lt(),
            GreaterOrEqual => signed.is_ge(),
            Greater => signed.is_gt(),
            LessOrEqual => signed.is_le(),
            Below => unsigned.is_lt(),
            AboveOrEqual => unsigned.is_ge(),
            Above => unsigned.is_gt(),
            BelowOrEqual => unsigned.is_le(),
            NoBits => width.unsigned(a & b) == 0,
            AnyBits => width.unsigned(a & b) != 0,
        }
    }
}

/// The result of an integer operation, or `None` for any other.
#[inline(always)]
pub fn evaluate_integer(op: Op, width: Width, [a, b, c, d]: [u64; 4]) -> Option<u64> {
    let bits = width.bits();
    let count = b as u32 & (bits - 1);
    let result = match op {
        Op::Move => a,
        Op::Add => a.wrapping_add(b),
        Op::Sub => a.wrapping_sub(b),
        Op::AddShifted(shift) => a.wrapping_add(b << shift),
        Op::And => a & b,
        Op::AndNot => a & !b,
        Op::Or => a | b,
        Op::Xor => a ^ b,
        Op::ShiftLeft => a << count,
        Op::ShiftRight => width.unsigned(a) >> count,
        Op::ShiftRightSigned => (width.signed(a) >> count) as u64,
        Op::RotateRight => width.unsigned(a) >> count | a << (count.wrapping_neg() & (bits - 1)),
        Op::Mul => a.wrapping_mul(b),
        Op::MulHigh => ((u128::from(width.unsigned(a)) * u128::from(width.unsigned(b))) >> bits) as u64,
        Op::MulHighSigned => ((i128::from(width.signed(a)) * i128::from(width.signed(b))) >> bits) as u64,
        Op::Div => width.unsigned(a).checked_div(width.unsigned(b)).unwrap_or(u64::MAX),
        Op::Rem => width.unsigned(a).checked_rem(width.unsigned(b)).unwrap_or(a),
        Op::DivSigned if width.signed(b) == 0 => u64::MAX,
        Op::DivSigned => width.signed(a).wrapping_div(width.signed(b)) as u64,
        Op::RemSigned if width.signed(b) == 0 => a,
        Op::RemSigned => width.signed(a).wrapping_rem(width.signed(b)) as u64,
        Op::LeadingZeros => u64::from(width.unsigned(a).leading_zeros() - (64 - bits)),
        Op::TrailingZeros => u64::from(a.trailing_zeros().min(bits)),
        Op::CountOnes => u64::from(width.unsigned(a).count_ones()),
        Op::SwapBytes => a.swap_bytes() >> (64 - bits),
        Op::Extract(field) => (a & field.mask()) >> field.position,
        Op::ExtractSigned(field) => ((a << (64 - field.position - field.length)) as i64 >> (64 - field.length)) as u64,
        Op::Insert(field) => a & !field.mask() | b << field.position & field.mask(),
        Op::Compare(condition) => u64::from(condition.holds(width, a, b)),
        Op::Select(condition) => return Some(if condition.holds(width, a, b) { c } else { d }),
        _ => return None,
    };
    Some(width.extend(result))
}

/// The result of any scalar operation that touches neither memory nor control; zero if it has none.
pub fn evaluate(op: Op, width: Width, operands: [u64; 4], float: &mut Environment, helpers: &Helpers) -> u64 {
    let [a, b, c, d] = operands;
    match op {
        Op::Unbox if a >> 32 == u64::from(u32::MAX) => u64::from(a as u32),
        Op::Unbox => float.default_nan(Format::SINGLE),
        Op::Float(op, rounding) => float.apply(op, Format::of(width), rounding.unwrap_or(float.rounding), [a, b, c]),
        Op::Call(number) => helpers.scalar[usize::from(number)](float, operands),
        Op::Lookup(number) => helpers.tables[usize::from(number)][usize::from(a as u8)].into(),
        Op::Packed(op) => evaluate_vector(op, operands.map(u128::from), float, helpers) as u64,
        Op::Flags => u64::from(float.flags),
        Op::RoundsFreely => float.rounds_freely().into(),
        Op::LastFlags => u64::from(Record::flags(d, float, [a, b, c])),
        Op::SetFlags => {
            float.flags = a as u8;
            0
        }
        Op::SetRounding => {
            float.rounding = Rounding::from_number(a);
            0
        }
        _ => evaluate_integer(op, width, operands).expect("the engines run memory and control operations themselves"),
    }
}

impl Uop {
    /// The operand or constant that the result is sure to equal, in all 64 bits.
    #[inline]
    pub fn folded(&self) -> Option<Value> {
        let [a, b, c, d] = self.operands;
        let (left, right) = (a.constant(), b.constant());
        if let (Some(left), Some(right)) = (left, right) {
            return match self.op {
                Op::Select(condition) => Some(if condition.holds(self.width, left, right) { c } else { d }),
                Op::Vector(VectorOp::TopWord) => Some((left >> 32).into()),
                op => evaluate_integer(op, self.width, [left, right, 0, 0]).map(Value::Constant),
            };
        }
        match self.op {
            Op::And | Op::Mul if left == Some(0) || right == Some(0) => Some(Value::ZERO),
            Op::Move if self.width == Width::W64 => Some(a),
            _ => None,
        }
    }

    /// Puts it in its simplest form, with a constant operand second where the order is free.
    #[inline]
    pub fn simplify(&mut self) {
        if let Some(value) = self.folded() {
            *self = Self::new(Op::Move, Width::W64, self.to, [value]);
            return;
        }
        if self.operands[0].constant().is_some() {
            let swapped = match self.op {
                Op::Add | Op::And | Op::Or | Op::Xor | Op::Mul | Op::MulHigh | Op::MulHighSigned => self.op,
                Op::Compare(condition) => Op::Compare(condition.swapped()),
                Op::Select(condition) => Op::Select(condition.swapped()),
                Op::If(condition) => Op::If(condition.swapped()),
                Op::Guard(condition) => Op::Guard(condition.swapped()),
                _ => return,
            };
            self.op = swapped;
            self.operands.swap(0, 1);
        }
        let Some(right) = self.operands[1].constant() else { return };
        let unchanged = match self.op {
            Op::Sub => {
                (self.op, self.operands[1]) = (Op::Add, right.wrapping_neg().into());
                right == 0
            }
            Op::AddShifted(shift) => {
                (self.op, self.operands[1]) = (Op::Add, (right << shift).into());
                right == 0
            }
            Op::AndNot => {
                (self.op, self.operands[1]) = (Op::And, (!right).into());
                right == 0
            }
            Op::Add | Op::Or | Op::Xor => right == 0,
            Op::ShiftLeft | Op::ShiftRight | Op::ShiftRightSigned | Op::RotateRight => {
                let count = right % u64::from(self.width.bits());
                self.operands[1] = count.into();
                count == 0
            }
            Op::And => self.width.signed(right) == -1,
            _ => false,
        };
        if unchanged {
            *self = Self::new(Op::Move, self.width, self.to, [self.operands[0]]);
        }
    }
}
