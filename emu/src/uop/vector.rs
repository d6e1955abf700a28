//! Micro-operations on 128-bit vectors, and their values. Lane 0 is the least significant.
//!
//! They are the few that vector hardware has in common, so that each is about one host instruction. A constant operand
//! stands for its 64 bits twice over.

use super::Helpers;
use crate::float::{Environment, FloatOp, Format, Rounding, truncating};

/// A rare or intricate vector operation, as a pure function.
pub type VectorHelper = fn([u128; 4]) -> u128;

/// The size of a vector's lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lanes {
    Bytes = 8,
    Halfwords = 16,
    Words = 32,
    Doublewords = 64,
}

impl Lanes {
    /// The bits in a lane.
    pub fn bits(self) -> u32 {
        self as u32
    }

    /// The constant operand with this value in every lane.
    pub fn all(self, value: i64) -> super::Value {
        let ones = u64::MAX >> (64 - self.bits());
        ((value as u64 & ones) * (u64::MAX / ones)).into()
    }

    /// Applies a function to each pair of lanes, which it gets extended with zeros.
    #[inline(always)]
    pub fn map(self, a: u128, b: u128, f: impl Fn(u64, u64) -> u64) -> u128 {
        macro_rules! lanes_of {
            ($lane:ty) => {{
                let (mut a, b) = (a.to_le_bytes(), b.to_le_bytes());
                for (a, &b) in a.as_chunks_mut().0.iter_mut().zip(b.as_chunks().0) {
                    *a =
                        (f(<$lane>::from_le_bytes(*a).into(), <$lane>::from_le_bytes(b).into()) as $lane).to_le_bytes();
                }
                u128::from_le_bytes(a)
            }};
        }
        match self {
            Self::Bytes => lanes_of!(u8),
            Self::Halfwords => lanes_of!(u16),
            Self::Words => lanes_of!(u32),
            Self::Doublewords => lanes_of!(u64),
        }
    }

    /// A lane's value as a signed number.
    #[inline(always)]
    pub fn signed(self, lane: u64) -> i64 {
        (lane << (64 - self.bits())) as i64 >> (64 - self.bits())
    }
}

/// An operation on vectors `a`, `b` and `c`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VectorOp {
    Move,
    /// The constant whose upper half is `a` and whose lower half is `b`.
    Halves,
    /// The most significant word, as a scalar.
    TopWord,
    And,
    /// `a & !b`
    AndNot,
    Or,
    Xor,
    Add(Lanes),
    Sub(Lanes),
    /// All ones or zero.
    Equal(Lanes),
    Greater(Lanes),
    /// Unsigned, on lanes of up to 32 bits.
    Max(Lanes),
    Min(Lanes),
    /// By the constant `b`, on lanes of 16 bits or more. A count of the lane's size or more shifts everything out.
    ShiftLeft(Lanes),
    ShiftRight(Lanes),
    /// On halfwords or words.
    ShiftRightSigned(Lanes),
    /// Likewise, by each lane of `b`, on lanes of 32 bits or more.
    ShiftLeftEach(Lanes),
    ShiftRightEach(Lanes),
    /// On words.
    ShiftRightSignedEach,
    /// The low half of each product of words.
    Mul,
    /// In each word, the sum of the two signed products of halfwords.
    MulPairs,
    /// Of unsigned bytes, rounded up.
    Average,
    /// For each byte of `b`, zero if its top bit is set, else the byte of `a` that its low four bits name.
    Permute,
    /// Each byte from `b` where that of `c` has its top bit set, else from `a`.
    Blend,
    /// On doubles, to nearest and without flags: sums, products, and their fused forms that do not negate the product.
    Doubles(FloatOp),
    /// From the single in the upper half of each doubleword, and to it with the lower half cleared. As `Doubles`.
    Widen,
    Narrow,
    /// On words, in [`truncating`] arithmetic.
    Singles(FloatOp),
    /// The helper with this number in the builder.
    Call(u8),
    /// From the scalar address `a + b`, least significant byte first. The address must be mapped.
    Load,
    /// `c` to there.
    Store,
}

/// The vector that a constant operand stands for.
pub fn repeated(number: u64) -> u128 {
    u128::from(number) << 64 | u128::from(number)
}

/// The result of an operation from integer vectors to an integer vector, or `None` for any other.
#[inline]
pub fn evaluate_integer_vector(op: VectorOp, [a, b, c]: [u128; 3]) -> Option<u128> {
    use {Lanes::*, VectorOp::*};
    let mask = |holds: bool| u64::from(holds).wrapping_neg();
    let left = |lane: u64, count: u64| if count < 64 { lane << count } else { 0 };
    let right = |lane: u64, count: u64| if count < 64 { lane >> count } else { 0 };
    let signed_right = |lanes: Lanes, lane, count: u64| (lanes.signed(lane) >> count.min(63)) as u64;
    Some(match op {
        Move => a,
        Halves => a << 64 | u128::from(b as u64),
        And => a & b,
        AndNot => a & !b,
        Or => a | b,
        Xor => a ^ b,
        Add(lanes) => lanes.map(a, b, u64::wrapping_add),
        Sub(lanes) => lanes.map(a, b, u64::wrapping_sub),
        Equal(lanes) => lanes.map(a, b, |a, b| mask(a == b)),
        Greater(lanes) => lanes.map(a, b, |a, b| mask(lanes.signed(a) > lanes.signed(b))),
        Max(lanes) => lanes.map(a, b, u64::max),
        Min(lanes) => lanes.map(a, b, u64::min),
        ShiftLeft(lanes) => lanes.map(a, 0, |a, _| left(a, b as u64)),
        ShiftRight(lanes) => lanes.map(a, 0, |a, _| right(a, b as u64)),
        ShiftRightSigned(lanes) => lanes.map(a, 0, |a, _| signed_right(lanes, a, b as u64)),
        ShiftLeftEach(lanes) => lanes.map(a, b, left),
        ShiftRightEach(lanes) => lanes.map(a, b, right),
        ShiftRightSignedEach => Words.map(a, b, |a, b| signed_right(Words, a, b)),
        Mul => Words.map(a, b, u64::wrapping_mul),
        MulPairs => {
            let product = |a, b| Halfwords.signed(a) * Halfwords.signed(b);
            Words.map(a, b, |a, b| (product(a, b) + product(a >> 16, b >> 16)) as u64)
        }
        Average => Bytes.map(a, b, |a, b| (a + b).div_ceil(2)),
        Permute => {
            Bytes.map(b, 0, |index, _| if index < 0x80 { a.to_le_bytes()[index as usize % 16].into() } else { 0 })
        }
        Blend => a ^ (a ^ b) & Bytes.map(c, 0, |choice, _| mask(choice >= 0x80)),
        _ => return None,
    })
}

/// The result of any vector operation that does not touch memory.
#[inline]
pub fn evaluate_vector(op: VectorOp, operands: [u128; 4], float: &Environment, helpers: &Helpers) -> u128 {
    use {Lanes::*, VectorOp::*};
    let [a, b, c, _] = operands;
    let quietly =
        |op, format, operands| Environment::apply(&mut { *float }, op, format, Rounding::NearestEven, operands);
    match op {
        TopWord => a >> 96,
        Doubles(op) => {
            let lane = |shift: u32| {
                u128::from(quietly(op, Format::DOUBLE, [a, b, c].map(|lanes| (lanes >> shift) as u64))) << shift
            };
            lane(64) | lane(0)
        }
        Widen => Doublewords.map(a, 0, |a, _| quietly(FloatOp::Convert, Format::SINGLE, [a >> 32, 0, 0])),
        Narrow => Doublewords.map(a, 0, |a, _| quietly(FloatOp::Convert, Format::DOUBLE, [a, 0, 0]) << 32),
        Singles(op) => {
            let lane = |shift: u32| {
                u128::from(truncating::apply(op, [a, b, c].map(|lanes| (lanes >> shift) as u32)).0) << shift
            };
            lane(96) | lane(64) | lane(32) | lane(0)
        }
        Call(number) => helpers.vector[usize::from(number)](operands),
        _ => evaluate_integer_vector(op, [a, b, c]).expect("the engines access memory themselves"),
    }
}
