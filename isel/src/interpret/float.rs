//! Float operations, on `rustc_apfloat`. A NaN that an operation makes may be any NaN.

use std::cmp::Ordering;

use dashu_int::{IBig, UBig};
use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single};
use rustc_apfloat::{Float, FloatConvert, Round, Status};

use super::datum::{Lane, State, ones};
use super::integer::{fits, limits};
use super::{Result, unsupported};
use crate::ir::{Binary, Flags, FloatPredicate, Intrinsic, Scalar};

/// Evaluates `$body` with `$format` naming the library's type for a scalar type.
macro_rules! in_format {
    ($scalar:expr, $format:ident => $body:expr) => {
        in_format!($scalar, $format => $body; Half Half, BFloat BFloat, Float Single, Double Double, Fp128 Quad)
    };
    ($scalar:expr, $format:ident => $body:expr; $($variant:ident $library:ident),*) => {
        match $scalar {
            $(Scalar::$variant => {
                type $format = $library;
                Ok($body)
            })*
            other => unsupported(format!("arithmetic on {other}")),
        }
    };
}

fn value<F: Float>(lane: &Lane) -> F {
    if lane.state == State::AnyNan { F::NAN } else { F::from_bits(u128::try_from(&lane.bits).unwrap_or(0)) }
}

fn lane_of<F: Float>(value: F) -> Lane {
    let bits = UBig::from(value.to_bits());
    if value.is_nan() {
        Lane { bits, unknown: ones(F::BITS as u32), state: State::AnyNan, object: 0 }
    } else {
        bits.into()
    }
}

/// As [`Lane::tainted`], for an operation to which one NaN is as good as another.
fn tainted(result: Option<Lane>, width: u32, inputs: &[&Lane]) -> Lane {
    Lane::tainted(
        result,
        width,
        &inputs.iter().copied().filter(|input| input.state != State::AnyNan).collect::<Vec<_>>(),
    )
}

/// The lane for `result`, which is `None` where the language allows several, given what the fast-math flags allow.
fn finished<F: Float>(result: Option<F>, flags: Flags, inputs: &[&Lane]) -> Lane {
    let values = || inputs.iter().map(|input| value::<F>(input)).chain(result);
    let breaks_promise = flags.contains(Flags::NO_NANS) && values().any(F::is_nan)
        || flags.contains(Flags::NO_INFINITIES) && values().any(F::is_infinite);
    let may_differ = flags.intersects(Flags::FAST.difference(Flags::NO_NANS | Flags::NO_INFINITIES));
    let lane = result.map(lane_of).unwrap_or_default();
    let lane =
        if may_differ || result.is_none() { Lane { bits: lane.bits, ..Lane::any(F::BITS as u32) } } else { lane };
    tainted((!breaks_promise).then_some(lane), F::BITS as u32, inputs)
}

pub(super) fn is_nan(scalar: Scalar, lane: &Lane) -> bool {
    in_format!(scalar, F => value::<F>(lane).is_nan()).unwrap_or(false)
}

pub(super) fn binary(op: Binary, flags: Flags, scalar: Scalar, left: &Lane, right: &Lane) -> Result<Lane> {
    in_format!(scalar, F => {
        let (first, second) = (value::<F>(left), value::<F>(right));
        let result = match op {
            Binary::FAdd => first + second,
            Binary::FSub => first - second,
            Binary::FMul => first * second,
            Binary::FDiv => first / second,
            _ => first.c_fmod(second),
        };
        finished(Some(result.value), flags, &[left, right])
    })
}

pub(super) fn compare(
    predicate: FloatPredicate,
    flags: Flags,
    scalar: Scalar,
    left: &Lane,
    right: &Lane,
) -> Result<Lane> {
    in_format!(scalar, F => {
        let bit = match value::<F>(left).partial_cmp(&value(right)) {
            Some(Ordering::Equal) => 0,
            Some(Ordering::Greater) => 1,
            Some(Ordering::Less) => 2,
            None => 3,
        };
        let keeps_promises = finished(Some(F::ZERO), flags, &[left, right]).state != State::Poison;
        tainted(keeps_promises.then(|| (predicate as u64 >> bit & 1).into()), 1, &[left, right])
    })
}

/// `magnitude` with the sign that `sign` makes from the old one.
pub(super) fn with_sign(magnitude: &Lane, width: u32, sign: impl Fn(Lane) -> Lane) -> Lane {
    let top = width as usize - 1;
    let (low, sign) = (magnitude.truncated(width - 1), sign(magnitude.moved(|bits| bits >> top)));
    match (magnitude.state, sign.state) {
        (State::Poison, _) | (_, State::Poison) => Lane::poison(),
        (State::AnyNan, _) => magnitude.clone(),
        _ => Lane { bits: low.bits | sign.bits << top, unknown: low.unknown | sign.unknown << top, ..Lane::default() },
    }
}

pub(super) fn convert(lane: &Lane, from: Scalar, to: Scalar) -> Result<Lane> {
    let quad: Quad = in_format!(from, F => value::<F>(lane).convert(&mut false).value)?;
    in_format!(to, F => tainted(Some(lane_of::<F>(quad.convert(&mut false).value)), F::BITS as u32, &[lane]))
}

pub(super) fn from_integer(lane: &Lane, width: u32, is_signed: bool, to: Scalar) -> Result<Lane> {
    use dashu_int::ops::{BitTest, UnsignedAbs};
    let number = lane.number(width, is_signed);
    let (is_negative, magnitude) = (number < IBig::ZERO, number.unsigned_abs());
    // Bits far below those that are kept only matter by not all being zero.
    let dropped = magnitude.bit_len().saturating_sub(128);
    let kept = u128::try_from(&magnitude >> dropped).unwrap_or(0)
        | u128::from(magnitude.trailing_zeros().is_some_and(|zeros| zeros < dropped));
    in_format!(to, F => {
        let result = F::from_u128(kept).value.scalbn(dropped as i32);
        Lane::tainted(Some(lane_of(if is_negative { -result } else { result })), F::BITS as u32, &[lane])
    })
}

/// A finite float rounded to an integer.
fn integral<F: Float>(float: F, round: Round) -> Option<IBig> {
    let whole = float.round_to_integral(round).value;
    let dropped = if whole.is_finite_non_zero() { (whole.ilogb() - 120).max(0) } else { 0 };
    whole.is_finite().then(|| IBig::from(whole.scalbn(-dropped).to_i128(128).value) << dropped as usize)
}

pub(super) fn to_integer(lane: &Lane, from: Scalar, width: u32, is_signed: bool, saturates: bool) -> Result<Lane> {
    let (least, greatest) = limits(width, is_signed);
    let number = in_format!(from, F => {
        let float = value::<F>(lane);
        match integral(float, Round::TowardZero) {
            number if !saturates => number.filter(|number| fits(number, width, is_signed)),
            Some(number) => Some(number.clamp(least, greatest)),
            None if float.is_nan() => Some(IBig::ZERO),
            None => Some(if float.is_negative() { least } else { greatest }),
        }
    })?;
    Ok(tainted(number.map(|number| Lane::wrapped(number, width)), width, &[lane]))
}

/// The correctly rounded root, from the integer root of a significand with bits to spare.
fn square_root<F: Float>(float: F) -> F {
    use dashu_int::ops::SquareRootRem;
    if !float.is_finite_non_zero() || float.is_negative() {
        return if float.is_negative() && !float.is_zero() { F::NAN } else { float };
    }
    let exponent = float.ilogb();
    let precision = F::PRECISION as i32;
    let significand = float.scalbn(-exponent).to_bits() & ((1 << (precision - 1)) - 1) | 1 << (precision - 1);
    let spare = precision + 5 + (exponent & 1);
    let (root, remainder) = (UBig::from(significand) << spare as usize).sqrt_rem();
    let root = u128::try_from(root).unwrap_or(0) | u128::from(!remainder.is_zero());
    F::from_u128(root).value.scalbn((exponent - (precision - 1) - spare) / 2)
}

fn extreme<F: Float>(intrinsic: Intrinsic, first: F, second: F) -> Option<F> {
    let wants_less = matches!(intrinsic, Intrinsic::MinNum | Intrinsic::Minimum);
    let ignores_nan = matches!(intrinsic, Intrinsic::MinNum | Intrinsic::MaxNum);
    match first.partial_cmp(&second) {
        None if !ignores_nan => Some(F::NAN),
        None if first.is_signaling() || second.is_signaling() => None,
        None => Some(if first.is_nan() { second } else { first }),
        Some(Ordering::Equal) if first.is_negative() != second.is_negative() => {
            (!ignores_nan).then(|| if wants_less { -F::ZERO } else { F::ZERO })
        }
        Some(order) => Some(if order.is_lt() == wants_less { first } else { second }),
    }
}

/// The bit of `llvm.is.fpclass`'s mask that stands for the float.
fn class<F: Float>(float: F) -> u32 {
    let size =
        [float.is_zero(), float.is_denormal(), float.is_finite(), true].iter().position(|&is| is).unwrap_or(0) as u32;
    match () {
        () if float.is_nan() => u32::from(!float.is_signaling()),
        () if float.is_negative() => 5 - size,
        () => 6 + size,
    }
}

fn rounding(name: &str) -> Option<Round> {
    Some(match name {
        "floor" => Round::TowardNegative,
        "ceil" => Round::TowardPositive,
        "trunc" => Round::TowardZero,
        "round" | "lround" | "llround" => Round::NearestTiesToAway,
        "roundeven" | "rint" | "nearbyint" | "lrint" | "llrint" => Round::NearestTiesToEven,
        _ => return None,
    })
}

/// An intrinsic on floats, whose result has `result_width` bits; `None` if it is not one that is known here.
pub(super) fn intrinsic(
    intrinsic: Intrinsic,
    flags: Flags,
    scalar: Scalar,
    result_width: u32,
    inputs: &[&Lane],
) -> Result<Option<Lane>> {
    use Intrinsic::*;
    if let FpToSiSaturate | FpToUiSaturate = intrinsic {
        return to_integer(inputs[0], scalar, result_width, intrinsic == FpToSiSaturate, true).map(Some);
    }
    in_format!(scalar, F => {
        let input = |index: usize| value::<F>(inputs[index]);
        let result = match intrinsic {
            FAbs => return Ok(Some(with_sign(inputs[0], result_width, |_| Lane::default()))),
            CopySign => return Ok(Some(with_sign(inputs[0], result_width, |_| inputs[1].moved(|bits| bits >> (F::BITS - 1))))),
            IsFpClass => {
                let mask = inputs[1].low();
                let depends_on_payload = inputs[0].state == State::AnyNan && matches!(mask & 3, 1 | 2);
                return Ok(Some(if depends_on_payload { Lane::any(1) } else { tainted(Some((mask >> class(input(0)) & 1).into()), 1, inputs) }));
            }
            Sqrt => Some(square_root(input(0))),
            Canonicalize => Some(input(0)),
            Fma => Some(input(0).mul_add(input(1), input(2)).value),
            MulAdd => {
                let (fused, apart) = (input(0).mul_add(input(1), input(2)).value, ((input(0) * input(1)).value + input(2)).value);
                (lane_of(fused) == lane_of(apart) || fused.is_nan() && apart.is_nan()).then_some(fused)
            }
            MinNum | MaxNum | Minimum | Maximum => extreme(intrinsic, input(0), input(1)),
            Library(index) => match (Intrinsic::LIBRARY[index as usize], rounding(Intrinsic::LIBRARY[index as usize].0[1])) {
                ((_, "FF"), Some(round)) => Some(input(0).round_to_integral(round).value),
                (_, Some(round)) => {
                    let number = integral(input(0), round).filter(|number| fits(number, result_width, true));
                    return Ok(Some(tainted(Some(number.map_or_else(|| Lane::any(result_width), |number| Lane::wrapped(number, result_width))), result_width, inputs)));
                }
                _ => return Ok(None),
            },
            _ => return Ok(None),
        };
        Some(finished(result, flags, inputs))
    })
}

/// The float that `text` spells, in decimal or in C's hexadecimal, or as `inf` or `nan`.
pub(super) fn parse(scalar: Scalar, text: &str) -> Option<Lane> {
    let parsed = in_format!(scalar, F => F::from_str_r(text, Round::NearestTiesToEven).ok().filter(|parsed| !parsed.status.contains(Status::OVERFLOW)).map(|parsed| lane_of(parsed.value)));
    parsed.ok().flatten()
}

/// The shortest decimal text that reads back as the same float.
pub(super) fn show(scalar: Scalar, lane: &Lane) -> String {
    match scalar {
        _ if is_nan(scalar, lane) => "nan".into(),
        Scalar::Float => format!("{:?}", f32::from_bits(lane.low() as u32)),
        Scalar::Double => format!("{:?}", f64::from_bits(lane.low())),
        _ => in_format!(scalar, F => value::<F>(lane).to_string().to_lowercase())
            .unwrap_or_else(|_| format!("{:#x}", lane.bits)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn roots_match_the_host() {
        for bits in (1..u64::MAX / 2).step_by(usize::MAX / 4001).chain([1, 2, 0x4010_0000_0000_0000]) {
            let (root, wanted) = (square_root(Double::from_bits(bits.into())), f64::from_bits(bits).sqrt());
            assert!(root.to_bits() == wanted.to_bits().into() || wanted.is_nan(), "{bits:#x}");
        }
    }
}
