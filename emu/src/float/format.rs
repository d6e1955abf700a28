//! The binary32 and binary64 encodings, and exact arithmetic on the numbers that they stand for.

use crate::uop::Width;

/// A binary interchange format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    pub exponent_bits: u32,
    pub fraction_bits: u32,
}

/// What kind of value a bit pattern is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Zero,
    Subnormal,
    Normal,
    Infinite,
    Nan,
}

impl Format {
    pub const SINGLE: Self = Self { exponent_bits: 8, fraction_bits: 23 };
    pub const DOUBLE: Self = Self { exponent_bits: 11, fraction_bits: 52 };

    /// The format that operations of this width work in.
    #[inline]
    pub fn of(width: Width) -> Self {
        if width == Width::W64 { Self::DOUBLE } else { Self::SINGLE }
    }

    /// The sign bit.
    #[inline]
    pub fn sign(self) -> u64 {
        1 << (self.exponent_bits + self.fraction_bits)
    }

    /// Positive infinity, which is also the mask of the exponent field.
    #[inline]
    pub fn infinity(self) -> u64 {
        self.sign() - self.smallest_normal()
    }

    /// The smallest positive normal number, which is also the weight of the hidden bit.
    #[inline]
    pub fn smallest_normal(self) -> u64 {
        1 << self.fraction_bits
    }

    /// The exponent field of 1.0.
    #[inline]
    pub fn bias(self) -> i32 {
        (1 << (self.exponent_bits - 1)) - 1
    }

    /// The exponent field.
    #[inline]
    pub fn biased_exponent(self, bits: u64) -> i32 {
        (self.magnitude(bits) >> self.fraction_bits) as i32
    }

    /// The exponent and fraction fields, which order as the absolute values do.
    #[inline]
    pub fn magnitude(self, bits: u64) -> u64 {
        bits & (self.sign() - 1)
    }

    /// Whether the sign bit is set.
    #[inline]
    pub fn is_negative(self, bits: u64) -> bool {
        bits & self.sign() != 0
    }

    /// A magnitude with a sign.
    #[inline]
    pub fn signed(self, negative: bool, magnitude: u64) -> u64 {
        if negative { self.sign() | magnitude } else { magnitude }
    }

    /// What kind of value it is.
    #[inline]
    pub fn class(self, bits: u64) -> Class {
        match self.magnitude(bits) {
            0 => Class::Zero,
            magnitude if magnitude < self.smallest_normal() => Class::Subnormal,
            magnitude if magnitude < self.infinity() => Class::Normal,
            magnitude if magnitude == self.infinity() => Class::Infinite,
            _ => Class::Nan,
        }
    }

    /// The number that it stands for, taking the largest exponent for an ordinary one.
    #[inline]
    pub fn unpack(self, bits: u64) -> Finite {
        let biased = self.biased_exponent(bits);
        let hidden = if biased == 0 { 0 } else { self.smallest_normal() };
        Finite {
            negative: self.is_negative(bits),
            exponent: biased.max(1) - self.bias() - self.fraction_bits as i32,
            significand: u128::from(bits & (self.smallest_normal() - 1) | hidden),
        }
    }
}

/// The number `significand * 2^exponent`, with a sign.
///
/// An inexact result keeps at least 60 bits and sets the lowest if any were lost, which is all that rounding needs.
#[derive(Clone, Copy, Debug)]
pub struct Finite {
    pub negative: bool,
    pub exponent: i32,
    pub significand: u128,
}

impl Finite {
    /// An integer.
    #[inline]
    pub fn from_integer(value: i128) -> Self {
        Self { negative: value < 0, exponent: 0, significand: value.unsigned_abs() }
    }

    /// The same number with its highest one at bit `top`, which must be no lower than it is.
    #[inline]
    #[must_use]
    pub fn normalized(self, top: u32) -> Self {
        let shift = self.significand.leading_zeros() - (127 - top);
        Self { exponent: self.exponent - shift as i32, significand: self.significand << shift, ..self }
    }

    /// The exact product of two unpacked floats.
    #[inline]
    #[must_use]
    pub fn times(self, other: Self) -> Self {
        Self {
            negative: self.negative != other.negative,
            exponent: self.exponent + other.exponent,
            significand: self.significand * other.significand,
        }
    }

    /// The sum of two numbers of up to 120 bits. The sign of a zero sum is the caller's to choose.
    #[inline]
    #[must_use]
    pub fn plus(self, other: Self) -> Self {
        if self.significand == 0 || other.significand == 0 {
            return if self.significand == 0 { other } else { self };
        }
        let (coarse, fine) = if self.exponent >= other.exponent { (self, other) } else { (other, self) };
        let distance = (coarse.exponent - fine.exponent) as u32;
        if distance + 2 <= coarse.significand.leading_zeros() {
            let signed =
                |number: Self, shift| (number.significand << shift) as i128 * if number.negative { -1 } else { 1 };
            return Self {
                exponent: fine.exponent,
                ..Self::from_integer(signed(coarse, distance) + signed(fine, 0_u32))
            };
        }
        let (a, b) = (self.normalized(125), other.normalized(125));
        let (large, small) = if (a.exponent, a.significand) >= (b.exponent, b.significand) { (a, b) } else { (b, a) };
        let shift = (large.exponent - small.exponent).min(127);
        let aligned = small.significand >> shift | u128::from(small.significand & ((1 << shift) - 1) != 0);
        let significand =
            if large.negative == small.negative { large.significand + aligned } else { large.significand - aligned };
        Self { significand, ..large }
    }

    /// The quotient of two unpacked floats that are not zero.
    #[inline]
    #[must_use]
    pub fn over(self, divisor: Self) -> Self {
        let (a, b) = (self.normalized(125), divisor.normalized(63));
        Self {
            negative: a.negative != b.negative,
            exponent: a.exponent - b.exponent,
            significand: (a.significand / b.significand) | u128::from(a.significand % b.significand != 0),
        }
    }

    /// The square root of a positive number.
    #[inline]
    #[must_use]
    pub fn sqrt(self) -> Self {
        let scaled = self.normalized(124);
        let scaled = if scaled.exponent & 1 == 0 { scaled } else { self.normalized(125) };
        let root = scaled.significand.isqrt();
        Self {
            exponent: scaled.exponent / 2,
            significand: root | u128::from(root * root != scaled.significand),
            ..self
        }
    }
}
