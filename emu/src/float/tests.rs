//! Values against the host's arithmetic, and flags and directed rounding against cases worked from the standard.

use super::{FloatOp::*, *};
use crate::random::Random;

fn run(op: FloatOp, format: Format, rounding: Rounding, operands: [u64; 3]) -> (u64, u8) {
    let mut environment = Environment::new(Rules::STANDARD);
    (environment.apply(op, format, rounding, operands), environment.flags)
}

macro_rules! agrees_with_the_host {
    ($name:ident, $float:ty, $format:expr) => {
        #[test]
        fn $name() {
            let mut random = Random::new(1);
            for _ in 0..20_000 {
                let operands = [(); 3].map(|()| random.awkward_float($format));
                let [a, b, c] = operands.map(|bits| <$float>::from_bits(bits as _));
                let cases = [
                    (Add, a + b),
                    (Sub, a - b),
                    (Mul, a * b),
                    (Div, a / b),
                    (Sqrt, a.sqrt()),
                    (MulAdd, a.mul_add(b, c)),
                    (NegatedMulSub, (-a).mul_add(b, -c)),
                    (RoundToIntegral, a.round_ties_even()),
                    (FromInteger(Integer::I64), operands[0] as i64 as $float),
                ];
                for (op, wanted) in cases {
                    let got = <$float>::from_bits(run(op, $format, Rounding::NearestEven, operands).0 as _);
                    assert!(
                        got.to_bits() == wanted.to_bits() || got.is_nan() && wanted.is_nan(),
                        "{op:?} {operands:x?}"
                    );
                }
                if !a.is_nan() {
                    let truncated = run(ToInteger(Integer::I64), $format, Rounding::TowardZero, operands).0;
                    assert_eq!(truncated as i64, a as i64);
                }
            }
        }
    };
}
agrees_with_the_host!(singles_agree_with_the_host, f32, Format::SINGLE);
agrees_with_the_host!(doubles_agree_with_the_host, f64, Format::DOUBLE);

#[test]
fn flags_and_directed_rounding() {
    use {Rounding::*, flag::*};
    let (one, three, half, largest) = (0x3f80_0000, 0x4040_0000, 0x3f00_0000, 0x7f7f_ffff);
    let cases = [
        (Div, Up, [one, three, 0], (0x3eaa_aaab, INEXACT)),
        (Div, Down, [one, three, 0], (0x3eaa_aaaa, INEXACT)),
        (Div, Up, [one, 0, 0], (0x7f80_0000, DIVISION_BY_ZERO)),
        (Sub, Down, [one, one, 0], (0x8000_0000, 0)),
        (Add, TowardZero, [largest, largest, 0], (largest, OVERFLOW | INEXACT)),
        (Mul, NearestEven, [1, half, 0], (0, UNDERFLOW | INEXACT)),
        (Mul, NearestAway, [1, half, 0], (1, UNDERFLOW | INEXACT)),
        (Mul, NearestEven, [2, half, 0], (1, 0)),
        (MulAdd, NearestEven, [0x7f80_0000, 0, 0x7fc0_0000], (0x7fc0_0000, INVALID)),
        (Min, NearestEven, [0x7fa0_0000, one, 0], (one, INVALID)),
        (ToInteger(Integer::U32), TowardZero, [half | 1 << 31, 0, 0], (0, INEXACT)),
        (ToInteger(Integer::U32), Down, [half | 1 << 31, 0, 0], (0, INVALID)),
    ];
    for (op, rounding, operands, wanted) in cases {
        assert_eq!(run(op, Format::SINGLE, rounding, operands), wanted, "{op:?} {rounding:?} {operands:x?}");
    }
}

#[test]
fn tininess_is_judged_as_the_rules_say() {
    for (tiny_before_rounding, wanted) in [(false, flag::INEXACT), (true, flag::INEXACT | flag::UNDERFLOW)] {
        let mut environment = Environment::new(Rules { tiny_before_rounding, ..Rules::STANDARD });
        let product = environment.apply(Mul, Format::SINGLE, Rounding::NearestEven, [0x007f_ffff, 0x3f80_0001, 0]);
        assert_eq!((product, environment.flags), (0x0080_0000, wanted));
    }
}
