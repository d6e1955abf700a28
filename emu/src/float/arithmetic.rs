//! The operations of IEEE 754: special operands first, then an exact result, then one rounding.

use std::cmp::Ordering;

use super::{
    Class, Environment, Finite, FloatOp, Format, Integer, InvalidInteger, Propagation, Rounding, flag, relation,
};

/// A significand rounded after dropping its lowest `dropped` bits, at least one, and whether that changed its value.
#[inline]
fn round_off(significand: u64, dropped: i32, negative: bool, rounding: Rounding) -> (u64, bool) {
    let (kept, lost) = match dropped {
        ..64 => (significand >> dropped, significand << (64 - dropped)),
        64 => (0, significand),
        _ => (0, u64::from(significand != 0)),
    };
    const HALF: u64 = 1 << 63;
    let away = match rounding {
        Rounding::NearestEven => lost | kept & 1 > HALF,
        Rounding::NearestAway => lost >= HALF,
        Rounding::TowardZero => false,
        Rounding::Down => lost != 0 && negative,
        Rounding::Up => lost != 0 && !negative,
    };
    (kept + u64::from(away), lost != 0)
}

/// The magnitude of the integer that an unpacked float rounds to, or 2^64 or more, and whether the two differ.
fn round_to_integer(number: Finite, rounding: Rounding) -> (u128, bool) {
    if number.exponent >= 0 {
        return (number.significand << number.exponent.min(64), false);
    }
    let (magnitude, inexact) = round_off(number.significand as u64, -number.exponent, number.negative, rounding);
    (magnitude.into(), inexact)
}

impl Environment {
    /// The result of an operation, whose flags are raised here.
    pub fn apply(&mut self, op: FloatOp, format: Format, rounding: Rounding, operands: [u64; 3]) -> u64 {
        let is_flushed = |bits| self.rules.flushes_operands && format.class(bits) == Class::Subnormal;
        let read = |bits: u64| bits & format.sign() | if is_flushed(bits) { 0 } else { format.magnitude(bits) };
        let [a, b, c] = [read(operands[0]), read(operands[1]), read(operands[2])];
        // A NaN keeps its sign when an operation negates its operand.
        let negated = |bits| if format.class(bits) == Class::Nan { bits } else { bits ^ format.sign() };
        match op {
            FloatOp::Add => self.add(format, rounding, a, b),
            FloatOp::Sub => self.add(format, rounding, a, negated(b)),
            FloatOp::Mul => self.mul(format, rounding, a, b),
            FloatOp::Div => self.div(format, rounding, a, b),
            FloatOp::Sqrt => self.sqrt(format, rounding, a),
            FloatOp::MulAdd => self.mul_add(format, rounding, [a, b, c], 0),
            FloatOp::MulSub => self.mul_add(format, rounding, [a, b, negated(c)], 0),
            FloatOp::NegatedMulAdd => self.mul_add(format, rounding, [negated(a), b, c], 0),
            FloatOp::NegatedMulSub => self.mul_add(format, rounding, [negated(a), b, negated(c)], 0),
            FloatOp::MulThenAdd | FloatOp::MulThenSub => {
                let product = self.mul(format, rounding, a, b);
                self.add(format, rounding, product, if op == FloatOp::MulThenAdd { c } else { negated(c) })
            }
            FloatOp::Min => self.extreme(format, a, b, Ordering::Less),
            FloatOp::Max => self.extreme(format, a, b, Ordering::Greater),
            FloatOp::Convert => self.convert(format, rounding, a),
            FloatOp::RoundToIntegral => self.round_to_integral(format, rounding, a),
            FloatOp::Compare(relations) => u64::from(self.compare(format, a, b, false) & relations != 0),
            FloatOp::CompareSignaling(relations) => u64::from(self.compare(format, a, b, true) & relations != 0),
            FloatOp::ToInteger(integer) => self.convert_to_integer(format, rounding, a, integer),
            FloatOp::FromInteger(integer) => {
                let value = match integer {
                    Integer::I32 => i128::from(operands[0] as i32),
                    Integer::U32 => i128::from(operands[0] as u32),
                    Integer::I64 => i128::from(operands[0] as i64),
                    Integer::U64 => i128::from(operands[0]),
                };
                self.round(format, rounding, Finite::from_integer(value))
            }
        }
    }

    /// The NaN that invalid operations give.
    pub fn default_nan(&self, format: Format) -> u64 {
        if format == Format::SINGLE { self.rules.default_single_nan.into() } else { self.rules.default_double_nan }
    }

    /// Whether this is a signaling NaN.
    pub fn is_signaling(&self, format: Format, bits: u64) -> bool {
        format.class(bits) == Class::Nan && (bits & format.smallest_normal() >> 1 == 0) == self.rules.top_bit_is_quiet
    }

    /// Raises the invalid flag and gives the default NaN.
    pub fn invalid(&mut self, format: Format) -> u64 {
        self.flags |= flag::INVALID;
        self.default_nan(format)
    }

    /// The result of an operation if any of these operands is a NaN.
    #[inline]
    pub fn propagate_nan(&mut self, format: Format, operands: &[u64]) -> Option<u64> {
        let first = operands.iter().find(|&&bits| format.class(bits) == Class::Nan)?;
        let signaling = operands.iter().find(|&&bits| self.is_signaling(format, bits));
        if signaling.is_some() {
            self.flags |= flag::INVALID;
        }
        Some(match self.rules.propagation {
            Propagation::Default => self.default_nan(format),
            Propagation::SignalingFirst => signaling.unwrap_or(first) | format.smallest_normal() >> 1,
        })
    }

    /// The float that a number rounds to.
    #[inline(always)]
    pub fn round(&mut self, format: Format, rounding: Rounding, number: Finite) -> u64 {
        if number.significand == 0 {
            return format.signed(number.negative, 0);
        }
        let zeros = number.significand.leading_zeros();
        let (shifted, top, lowest) =
            (number.significand << zeros, number.exponent + 127 - zeros as i32, 1 - format.bias());
        let sticky = (shifted >> 64) as u64 | u64::from(shifted as u64 != 0);
        let rounded =
            |below: i32| round_off(sticky, 63 - format.fraction_bits as i32 + below, number.negative, rounding);
        let (significand, inexact) = rounded((lowest - top).max(0));
        self.flags |= if inexact { flag::INEXACT } else { 0 };
        let carries = || rounded(0).0 >> (format.fraction_bits + 1) != 0;
        if top < lowest && inexact && (self.rules.tiny_before_rounding || top + 1 < lowest || !carries()) {
            self.flags |= flag::UNDERFLOW;
        }
        // The hidden bit adds one to the exponent field, and a carry out of the significand adds another.
        let magnitude =
            (((top.clamp(lowest, format.bias() + 1) - lowest) as u64) << format.fraction_bits) + significand;
        if magnitude < format.infinity() {
            return format.signed(number.negative, magnitude);
        }
        self.flags |= flag::OVERFLOW | flag::INEXACT;
        let stays_finite = match rounding {
            Rounding::NearestEven | Rounding::NearestAway => false,
            Rounding::TowardZero => true,
            Rounding::Down => !number.negative,
            Rounding::Up => number.negative,
        };
        format.signed(number.negative, format.infinity() - u64::from(stays_finite))
    }

    #[inline(always)]
    fn round_sum(&mut self, format: Format, rounding: Rounding, a: Finite, b: Finite, scale: i32) -> u64 {
        let mut sum = a.plus(b);
        if sum.significand == 0 && a.negative != b.negative {
            sum.negative = rounding == Rounding::Down;
        }
        sum.exponent += scale;
        self.round(format, rounding, sum)
    }

    fn add(&mut self, format: Format, rounding: Rounding, a: u64, b: u64) -> u64 {
        self.propagate_nan(format, &[a, b]).unwrap_or_else(|| match (format.class(a), format.class(b)) {
            (Class::Infinite, Class::Infinite) if a != b => self.invalid(format),
            (Class::Infinite, _) => a,
            (_, Class::Infinite) => b,
            _ => self.round_sum(format, rounding, format.unpack(a), format.unpack(b), 0),
        })
    }

    fn mul(&mut self, format: Format, rounding: Rounding, a: u64, b: u64) -> u64 {
        self.propagate_nan(format, &[a, b]).unwrap_or_else(|| match (format.class(a), format.class(b)) {
            (Class::Infinite, Class::Zero) | (Class::Zero, Class::Infinite) => self.invalid(format),
            (Class::Infinite, _) | (_, Class::Infinite) => format.signed(format.is_negative(a ^ b), format.infinity()),
            _ => self.round(format, rounding, format.unpack(a).times(format.unpack(b))),
        })
    }

    fn div(&mut self, format: Format, rounding: Rounding, a: u64, b: u64) -> u64 {
        let negative = format.is_negative(a ^ b);
        self.propagate_nan(format, &[a, b]).unwrap_or_else(|| match (format.class(a), format.class(b)) {
            (Class::Infinite, Class::Infinite) | (Class::Zero, Class::Zero) => self.invalid(format),
            (Class::Infinite, _) => format.signed(negative, format.infinity()),
            (Class::Zero, _) | (_, Class::Infinite) => format.signed(negative, 0),
            (_, Class::Zero) => {
                self.flags |= flag::DIVISION_BY_ZERO;
                format.signed(negative, format.infinity())
            }
            _ => self.round(format, rounding, format.unpack(a).over(format.unpack(b))),
        })
    }

    fn sqrt(&mut self, format: Format, rounding: Rounding, a: u64) -> u64 {
        self.propagate_nan(format, &[a]).unwrap_or_else(|| match format.class(a) {
            Class::Zero => a,
            _ if format.is_negative(a) => self.invalid(format),
            Class::Infinite => a,
            _ => self.round(format, rounding, format.unpack(a).sqrt()),
        })
    }

    /// `(a * b + c) * 2^scale`, rounded once.
    #[inline]
    pub fn mul_add(&mut self, format: Format, rounding: Rounding, [a, b, c]: [u64; 3], scale: i32) -> u64 {
        if format.magnitude(a).max(format.magnitude(b)).max(format.magnitude(c)) < format.infinity() {
            return self.round_sum(format, rounding, format.unpack(a).times(format.unpack(b)), format.unpack(c), scale);
        }
        let factors = [format.class(a), format.class(b)];
        let infinite = factors.contains(&Class::Infinite);
        let nan = self.propagate_nan(format, &[c, a, b]);
        if infinite && factors.contains(&Class::Zero) {
            return nan.unwrap_or(self.invalid(format));
        }
        nan.unwrap_or_else(|| match format.class(c) {
            Class::Infinite if infinite && format.is_negative(a ^ b ^ c) => self.invalid(format),
            Class::Infinite => c,
            _ => format.signed(format.is_negative(a ^ b), format.infinity()),
        })
    }

    /// The [`relation`] in which `a` stands to `b`.
    pub fn compare(&mut self, format: Format, a: u64, b: u64, signaling: bool) -> u8 {
        if self.propagate_nan(format, &[a, b]).is_some() {
            self.flags |= if signaling { flag::INVALID } else { 0 };
            return relation::UNORDERED;
        }
        match total_order(format, a, b) {
            _ if format.magnitude(a | b) == 0 => relation::EQUAL,
            Ordering::Equal => relation::EQUAL,
            Ordering::Less => relation::LESS,
            Ordering::Greater => relation::GREATER,
        }
    }

    fn extreme(&mut self, format: Format, a: u64, b: u64, wanted: Ordering) -> u64 {
        match self.propagate_nan(format, &[a, b]) {
            Some(nan) => [a, b].into_iter().find(|&bits| format.class(bits) != Class::Nan).unwrap_or(nan),
            None if total_order(format, a, b) == wanted => a,
            None => b,
        }
    }

    fn convert(&mut self, from: Format, rounding: Rounding, a: u64) -> u64 {
        let to = if from == Format::SINGLE { Format::DOUBLE } else { Format::SINGLE };
        let infinity = to.signed(from.is_negative(a), to.infinity());
        match self.propagate_nan(from, &[a]) {
            Some(_) if self.rules.propagation == Propagation::Default => self.default_nan(to),
            Some(nan) => infinity | nan << (64 - from.fraction_bits) >> (64 - to.fraction_bits),
            None if from.class(a) == Class::Infinite => infinity,
            None => self.round(to, rounding, from.unpack(a)),
        }
    }

    fn round_to_integral(&mut self, format: Format, rounding: Rounding, a: u64) -> u64 {
        let number = format.unpack(a);
        if number.exponent >= 0 {
            return self.propagate_nan(format, &[a]).unwrap_or(a);
        }
        let (significand, inexact) = round_to_integer(number, rounding);
        self.flags |= if inexact { flag::INEXACT } else { 0 };
        self.round(format, rounding, Finite { exponent: 0, significand, ..number })
    }

    fn convert_to_integer(&mut self, format: Format, rounding: Rounding, a: u64, integer: Integer) -> u64 {
        let all_ones = if integer.is_wide() { u64::MAX } else { u32::MAX.into() };
        let largest = i128::from(all_ones >> u32::from(integer.is_signed()));
        let smallest = if integer.is_signed() { -largest - 1 } else { 0 };
        let number = format.unpack(a);
        // Infinities and NaNs have the largest exponent, so they are out of range.
        let (magnitude, inexact) = round_to_integer(number, rounding);
        let value = if number.negative { -(magnitude as i128) } else { magnitude as i128 };
        if (smallest..=largest).contains(&value) {
            self.flags |= if inexact { flag::INEXACT } else { 0 };
            return value as u64 & all_ones;
        }
        self.flags |= flag::INVALID;
        let result = match (self.rules.invalid_integer, format.class(a)) {
            (InvalidInteger::Largest, _) | (InvalidInteger::NearestOrLargest, Class::Nan) => largest,
            (InvalidInteger::NearestOrZero, Class::Nan) => 0,
            (InvalidInteger::NearestOrAllOnes, Class::Nan) => -1,
            _ => value.clamp(smallest, largest),
        };
        result as u64 & all_ones
    }
}

/// Orders two numbers, with -0 below +0.
fn total_order(format: Format, a: u64, b: u64) -> Ordering {
    let key = |bits| if format.is_negative(bits) { !(format.magnitude(bits) as i64) } else { bits as i64 };
    key(a).cmp(&key(b))
}
