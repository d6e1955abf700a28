//! The types and constants that generated IR has.

use std::fmt;

use fastrand::Rng;
use fourge_isel::ir::Scalar;

use crate::check::inputs::{exponent_bits, float_boundaries, integer_boundaries};

/// A scalar, or with more than one lane, a vector.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Type {
    pub lane: Scalar,
    pub lanes: u32,
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.lanes == 1 { self.lane.fmt(out) } else { write!(out, "<{} x {}>", self.lanes, self.lane) }
    }
}

/// One of `choices`, which must not be empty.
pub fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

impl Type {
    pub const fn int(width: u16) -> Self {
        Self { lane: Scalar::Int(width), lanes: 1 }
    }

    /// Mostly the types that programs mostly have.
    pub fn random(random: &mut Rng) -> Self {
        let lane = match random.u8(..20) {
            0..13 => Scalar::Int(pick(random, &[8, 16, 32, 32, 32, 64, 64])),
            13..16 => Scalar::Int(pick(random, &[1, 1, 3, 7, 12, 24, 31, 33, 48, 63, 65, 96, 128, 128, 130])),
            _ => pick(
                random,
                &[
                    Scalar::Float,
                    Scalar::Float,
                    Scalar::Float,
                    Scalar::Double,
                    Scalar::Double,
                    Scalar::Double,
                    Scalar::Half,
                    Scalar::Fp128,
                ],
            ),
        };
        let width = lane.bits(0);
        let fills = |bits: u32| (bits / width).clamp(2, 16);
        let lanes = if width <= 64 && random.u8(..5) == 0 {
            pick(random, &[2, 3, 4, fills(32), fills(64), fills(128), fills(128)])
        } else {
            1
        };
        Self { lane, lanes }
    }

    pub fn width(self) -> u32 {
        self.lane.bits(0)
    }

    pub fn bits(self) -> u32 {
        self.width() * self.lanes
    }

    pub fn with_lane(self, lane: Scalar) -> Self {
        Self { lane, ..self }
    }

    /// What an intrinsic's name ends with for this type.
    pub fn suffix(self) -> String {
        format!(
            "{}{}{}",
            if self.lanes > 1 { format!("v{}", self.lanes) } else { String::new() },
            if self.lane.is_int() { 'i' } else { 'f' },
            self.width()
        )
    }

    /// A constant with these bits in every lane.
    pub fn splat(self, bits: i128) -> String {
        self.constant_of(|| bits)
    }

    fn constant_of(self, mut bits: impl FnMut() -> i128) -> String {
        let mut lane = || {
            let (bits, unused) = (bits(), 128u32.saturating_sub(self.width()));
            match self.lane {
                Scalar::Half => format!("0xH{:04X}", bits as u16),
                // A float is written as a double, which a NaN's payload would not survive.
                Scalar::Float => format!(
                    "{:#018X}",
                    f64::from(Some(f32::from_bits(bits as u32)).filter(|float| !float.is_nan()).unwrap_or(f32::NAN))
                        .to_bits()
                ),
                Scalar::Double => format!("{:#018X}", bits as u64),
                Scalar::Fp128 => format!("0xL{:016X}{:016X}", bits as u64, (bits >> 64) as u64),
                _ => (bits << unused >> unused).to_string(),
            }
        };
        match self.lanes {
            1 => lane(),
            count => {
                format!("<{}>", (0..count).map(|_| format!("{} {}", self.lane, lane())).collect::<Vec<_>>().join(", "))
            }
        }
    }

    /// A constant, most often one at the edge of what some instruction takes.
    pub fn constant(self, random: &mut Rng) -> String {
        let (width, is_splat) = (self.width().min(128), random.bool());
        let mut bits = || match (exponent_bits(self.lane), random.u8(..6)) {
            (Some(exponent), _) => pick(random, &float_boundaries(width, exponent).collect::<Vec<_>>()),
            (_, 0) => pick(random, &integer_boundaries(width).collect::<Vec<_>>()),
            (_, 1) => random.i128(-9..40),
            (_, 2) => (pick(random, &[1i128, -1]) << random.u32(..width)).wrapping_add(random.i128(-1..=1)),
            (_, 3) => {
                ((1i128 << random.u32(..width)).wrapping_sub(1) << random.u32(..width)) ^ pick(random, &[0, 0, -1])
            }
            (_, 4) => random.i128(-5000..5000) << random.u32(..width),
            _ => random.i128(..) >> random.u32(..128),
        };
        if is_splat { self.splat(bits()) } else { self.constant_of(bits) }
    }
}
