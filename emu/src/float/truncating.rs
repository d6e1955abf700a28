//! Single precision as graphics and signal processors have it: exact results are truncated, the largest exponent is an
//! ordinary one, and there are no infinities, NaNs, subnormal numbers or negative zero results.

use super::{Finite, FloatOp, Format};

const FORMAT: Format = Format::SINGLE;
const ONE: u32 = 0x3f80_0000;
const SIGN: u32 = 1 << 31;

/// What an operation has to report.
pub mod flag {
    /// An operand or the result is outside IEEE's range, so IEEE arithmetic would have differed.
    pub const DIFFERS: u8 = 1;
    pub const UNDERFLOW: u8 = 2;
    pub const OVERFLOW: u8 = 4;
}

/// The number that an operand stands for, and its flags.
pub fn unpack(bits: u32) -> (Finite, u8) {
    let number = FORMAT.unpack(bits.into());
    match FORMAT.biased_exponent(bits.into()) {
        0 => (Finite { significand: 0, ..number }, if number.significand == 0 { 0 } else { flag::DIFFERS }),
        255 => (number, flag::DIFFERS),
        _ => (number, 0),
    }
}

/// The single that a number is truncated to, and its flags.
pub fn pack(number: Finite) -> (u32, u8) {
    let Some(top) = number.significand.checked_ilog2() else { return (0, 0) };
    let sign = if number.negative { SIGN } else { 0 };
    let fraction = (number.significand << (127 - top) << 1 >> (128 - FORMAT.fraction_bits)) as u32;
    match number.exponent + top as i32 + FORMAT.bias() {
        ..=0 => (0, flag::UNDERFLOW | flag::DIFFERS),
        256.. => (sign | !SIGN, flag::OVERFLOW | flag::DIFFERS),
        biased => {
            (sign | (biased as u32) << FORMAT.fraction_bits | fraction, if biased == 255 { flag::DIFFERS } else { 0 })
        }
    }
}

/// A sum, a product or one of their fused forms, and its flags.
pub fn apply(op: FloatOp, [a, b, c]: [u32; 3]) -> (u32, u8) {
    let operands = match op {
        FloatOp::Add => [a, ONE, b],
        FloatOp::Sub => [a, ONE, b ^ SIGN],
        FloatOp::Mul => [a, b, 0],
        FloatOp::MulAdd => [a, b, c],
        FloatOp::MulSub => [a, b, c ^ SIGN],
        FloatOp::NegatedMulAdd => [a ^ SIGN, b, c],
        _ => unreachable!("truncating arithmetic has no {op:?}"),
    };
    let [a, b, c] = operands.map(unpack);
    let (result, flags) = pack(a.0.times(b.0).plus(c.0));
    (result, flags | a.1 | b.1 | c.1)
}
