//! The bits of floating-point literals, in the spellings of LLVM 23 and in those of earlier releases.

use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single, X87DoubleExtended};
use rustc_apfloat::ppc::DoubleDouble;
use rustc_apfloat::{Float, Round};

use crate::ir::Scalar;

/// The time that rounding takes grows with the square of the number of digits.
const LONGEST_LITERAL: usize = 1 << 15;

pub(super) fn hexadecimal(digits: &[u8]) -> Option<u128> {
    u128::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
}

/// The bits of a double in a narrower format, if that holds it exactly.
fn narrow(double: u64, exponent_bits: u32, fraction_bits: u32) -> Option<u64> {
    let (exponent, fraction) = ((double >> 52 & 0x7ff) as i32, double & ((1 << 52) - 1));
    let infinite = (1 << exponent_bits) - 1;
    let rebiased = exponent - 1023 + infinite / 2;
    let dropped = 52 - fraction_bits;
    let (exponent, fraction, dropped) = match exponent {
        0x7ff => (infinite, fraction, dropped),
        0 => (0, fraction, 63),
        _ if rebiased >= infinite => return None,
        _ if rebiased <= 0 => (0, fraction | 1 << 52, (dropped + (1 - rebiased) as u32).min(63)),
        _ => (rebiased, fraction, dropped),
    };
    let sign_and_exponent = (double >> 63) << exponent_bits | exponent as u64;
    (fraction.trailing_zeros() >= dropped).then_some(sign_and_exponent << fraction_bits | fraction >> dropped)
}

/// The bits of a literal. `payload` is what a NaN has in parentheses.
pub(super) fn literal(word: &[u8], payload: Option<u128>, ty: Scalar) -> Option<u128> {
    match (word, ty) {
        ([b'f', b'0', b'x', digits @ ..], _) => hexadecimal(digits).filter(|_| 4 * digits.len() as u32 == ty.bits(0)),
        ([b'0', b'x', digits @ ..], _) if !digits.contains(&b'.') => prefixed(digits, ty),
        (_, Scalar::Half) => rounded::<Half>(word, payload),
        (_, Scalar::BFloat) => rounded::<BFloat>(word, payload),
        (_, Scalar::Float) => rounded::<Single>(word, payload),
        (_, Scalar::Double) => rounded::<Double>(word, payload),
        (_, Scalar::Fp128) => rounded::<Quad>(word, payload),
        (_, Scalar::X86Fp80) => rounded::<X87DoubleExtended>(word, payload),
        _ => rounded::<DoubleDouble>(word, payload),
    }
}

/// A number, an infinity or a NaN, as the nearest value of a format.
fn rounded<F: Float>(word: &[u8], payload: Option<u128>) -> Option<u128> {
    let magnitude = match (&word[1..], payload) {
        (b"inf", None) => F::INFINITY,
        (b"qnan", None) | (b"nan", Some(_)) => F::qnan(payload),
        (b"snan", Some(1..)) => F::snan(payload),
        _ => {
            let text = str::from_utf8(word).ok().filter(|text| payload.is_none() && text.len() <= LONGEST_LITERAL)?;
            return Some(F::from_str_r(text, Round::NearestTiesToEven).ok()?.value.to_bits());
        }
    };
    let sign = word[0];
    matches!(sign, b'+' | b'-').then(|| if sign == b'-' { -magnitude } else { magnitude }.to_bits())
}

/// What follows a bare `0x`: a letter for the format and its bits, or else the bits of an equal double.
fn prefixed(digits: &[u8], ty: Scalar) -> Option<u128> {
    let double = match (digits, ty) {
        ([b'H', digits @ ..], Scalar::Half) | ([b'R', digits @ ..], Scalar::BFloat) => {
            return hexadecimal(digits).filter(|&bits| bits <= 0xffff);
        }
        ([b'K', digits @ ..], Scalar::X86Fp80) => return hexadecimal(digits),
        ([b'L', digits @ ..], Scalar::Fp128) | ([b'M', digits @ ..], Scalar::PpcFp128) => {
            return Some(hexadecimal(digits)?.rotate_left(64));
        }
        _ => u64::try_from(hexadecimal(digits)?).ok()?,
    };
    match ty {
        Scalar::Double => Some(double),
        Scalar::Float => narrow(double, 8, 23),
        Scalar::Half => narrow(double, 5, 10),
        Scalar::BFloat => narrow(double, 8, 7),
        _ => (double == 0).then_some(0),
    }
    .map(u128::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_gives_its_bits() {
        for (word, payload, ty, bits) in [
            ("1.000000e-01", None, Scalar::Float, Some(0x3dcc_cccd)),
            ("1.000000e-01", None, Scalar::Double, Some(0x3fb9_9999_9999_999a)),
            ("-2.5", None, Scalar::Fp128, Some(0xc000_4000 << 96)),
            ("0x3FB99999A0000000", None, Scalar::Float, Some(0x3dcc_cccd)),
            ("0x3FB999999999999A", None, Scalar::Float, None),
            ("-0x1.8p1", None, Scalar::Half, Some(0xc200)),
            ("f0x3C00", None, Scalar::Half, Some(0x3c00)),
            ("f0x3C00", None, Scalar::Float, None),
            ("-inf", None, Scalar::Float, Some(0xff80_0000)),
            ("+qnan", None, Scalar::BFloat, Some(0x7fc0)),
            ("-nan", Some(0xabc), Scalar::Float, Some(0xffc0_0abc)),
            ("+snan", Some(1), Scalar::Float, Some(0x7f80_0001)),
            ("+snan", None, Scalar::Float, None),
        ] {
            assert_eq!(literal(word.as_bytes(), payload, ty), bits, "{word}");
        }
    }
}
