//! IEEE 754 binary arithmetic in software, exact to the bit and the flag, with each target's choices in its [`Rules`].
//!
//! Values are bit patterns. Only integer arithmetic is used, so results do not depend on the host's rounding mode,
//! which the JIT changes.

mod arithmetic;
mod format;
#[cfg(test)]
mod tests;
pub mod truncating;

pub use format::{Class, Finite, Format};

/// The sticky exception flags.
pub mod flag {
    pub const INEXACT: u8 = 1;
    pub const UNDERFLOW: u8 = 2;
    pub const OVERFLOW: u8 = 4;
    pub const DIVISION_BY_ZERO: u8 = 8;
    pub const INVALID: u8 = 16;
    /// Not IEEE's: for helpers of targets whose integer operations saturate.
    pub const SATURATED: u8 = 32;
}

/// The outcomes of a comparison, as bits that [`FloatOp::Compare`] combines.
pub mod relation {
    pub const UNORDERED: u8 = 1;
    pub const EQUAL: u8 = 2;
    pub const LESS: u8 = 4;
    pub const GREATER: u8 = 8;
}

/// A rounding direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    NearestEven = 0,
    TowardZero = 1,
    Down = 2,
    Up = 3,
    NearestAway = 4,
}

impl Rounding {
    /// The mode with this number; the default for a number that has none.
    pub fn from_number(number: u64) -> Self {
        match number {
            1 => Self::TowardZero,
            2 => Self::Down,
            3 => Self::Up,
            4 => Self::NearestAway,
            _ => Self::NearestEven,
        }
    }
}

/// An integer type that floats convert to and from. A 32-bit result is extended with zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Integer {
    I32,
    U32,
    I64,
    U64,
}

impl Integer {
    /// Whether it has 64 bits.
    pub fn is_wide(self) -> bool {
        matches!(self, Self::I64 | Self::U64)
    }

    /// Whether it has negative values.
    pub fn is_signed(self) -> bool {
        matches!(self, Self::I32 | Self::I64)
    }
}

/// An operation on operands `a`, `b` and `c`. A single is read from the low half of its operand and extended with
/// zeros as a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatOp {
    Add,
    Sub,
    Mul,
    Div,
    Sqrt,
    /// `a * b + c`, rounded once.
    MulAdd,
    /// `a * b - c`, rounded once.
    MulSub,
    /// `-(a * b) + c`, rounded once.
    NegatedMulAdd,
    /// `-(a * b) - c`, rounded once.
    NegatedMulSub,
    /// `a * b + c`, rounded twice.
    MulThenAdd,
    /// `a * b - c`, rounded twice.
    MulThenSub,
    /// `minimumNumber` of IEEE 754-2019: a NaN loses to a number, and -0 is less than +0.
    Min,
    /// `maximumNumber`.
    Max,
    /// To the other precision.
    Convert,
    /// To an integral value in the same format.
    RoundToIntegral,
    /// One if the operands are in one of these [`relation`]s, else zero. Only signaling NaNs are invalid.
    Compare(u8),
    /// Like `Compare`, but every NaN is invalid.
    CompareSignaling(u8),
    ToInteger(Integer),
    FromInteger(Integer),
}

/// Which NaN an operation on NaNs gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Propagation {
    /// Always the default NaN.
    Default,
    /// The first signaling operand made quiet, else the first quiet one. A fused addend comes first.
    SignalingFirst,
}

/// What a conversion to an integer gives when it is invalid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InvalidInteger {
    /// The largest integer, whatever the operand.
    Largest,
    /// The nearest integer, and the largest for a NaN.
    NearestOrLargest,
    /// The nearest integer, and zero for a NaN.
    NearestOrZero,
    /// The nearest integer, and all ones for a NaN.
    NearestOrAllOnes,
}

/// The choices that IEEE 754 leaves to a machine.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub default_single_nan: u32,
    pub default_double_nan: u64,
    /// Whether a NaN whose top fraction bit is set is quiet, as everywhere but on early MIPS.
    pub top_bit_is_quiet: bool,
    pub propagation: Propagation,
    /// Whether underflow is judged on the exact result rather than on the rounded one.
    pub tiny_before_rounding: bool,
    pub invalid_integer: InvalidInteger,
    /// Whether a subnormal operand is read as a zero of the same sign.
    pub flushes_operands: bool,
    /// Whether the guest can read the flags of the last operation alone. That operation is then kept as a [`Record`].
    pub records_last: bool,
}

impl Rules {
    /// What the standard recommends, with positive default NaNs that have no payload.
    pub const STANDARD: Self = Self {
        default_single_nan: 0x7fc0_0000,
        default_double_nan: 0x7ff8 << 48,
        top_bit_is_quiet: true,
        propagation: Propagation::Default,
        tiny_before_rounding: false,
        invalid_integer: InvalidInteger::NearestOrLargest,
        flushes_operands: false,
        records_last: false,
    };
}

/// A thread's floating-point state.
#[derive(Clone, Copy, Debug)]
pub struct Environment {
    /// The [`flag`]s raised so far.
    pub flags: u8,
    /// The current rounding mode.
    pub rounding: Rounding,
    pub rules: Rules,
}

impl Environment {
    /// Whether rounding is to nearest and the inexact flag is raised, so that the host's own arithmetic gives any
    /// ordinary result and can raise nothing new.
    #[inline]
    pub fn rounds_freely(&self) -> bool {
        self.flags & flag::INEXACT != 0 && self.rounding == Rounding::NearestEven
    }

    /// No flags, and rounding to nearest.
    pub fn new(rules: Rules) -> Self {
        Self { flags: 0, rounding: Rounding::NearestEven, rules }
    }
}

/// An operation as a number, so that its flags can be worked out later, in the rare case that the guest asks.
///
/// A number below 256 stands for those flags themselves.
pub struct Record;

impl Record {
    fn operations() -> impl Iterator<Item = FloatOp> {
        use FloatOp::*;
        let integers = [Integer::I32, Integer::U32, Integer::I64, Integer::U64];
        [Add, Sub, Mul, Div, Sqrt, MulAdd, MulSub, NegatedMulAdd, NegatedMulSub, MulThenAdd, MulThenSub, Min, Max]
            .into_iter()
            .chain([Convert, RoundToIntegral, Compare(0), CompareSignaling(0)])
            .chain(integers.map(ToInteger))
            .chain(integers.map(FromInteger))
    }

    /// The record of an operation.
    pub fn operation(op: FloatOp, format: Format, rounding: Option<Rounding>) -> u64 {
        let op = match op {
            FloatOp::Compare(_) => FloatOp::Compare(0),
            FloatOp::CompareSignaling(_) => FloatOp::CompareSignaling(0),
            _ => op,
        };
        let number = Self::operations().position(|listed| listed == op).expect("every operation is listed") as u64;
        (number + 1) << 8 | u64::from(format == Format::DOUBLE) << 3 | rounding.map_or(7, |rounding| rounding as u64)
    }

    /// The flags that a recorded operation raises.
    pub fn flags(record: u64, environment: &Environment, operands: [u64; 3]) -> u8 {
        let Some(op) = (record as usize >> 8).checked_sub(1).and_then(|number| Self::operations().nth(number)) else {
            return record as u8;
        };
        let format = if record & 8 == 0 { Format::SINGLE } else { Format::DOUBLE };
        let rounding = if record & 7 == 7 { environment.rounding } else { Rounding::from_number(record & 7) };
        let mut trial = Environment { flags: 0, ..*environment };
        trial.apply(op, format, rounding, operands);
        trial.flags
    }
}
