//! Floating point, in the general registers. The steps of division and square root are in [`super::estimate`].

use fourge_asm::hexagon::Operation::*;
use fourge_asm::hexagon::flag;

use super::estimate;
use super::integer::TRUE;
use super::packet::{Instruction, Packet};
use crate::float::Integer::{I32, I64, U32, U64};
use crate::float::relation::{EQUAL, GREATER, UNORDERED};
use crate::float::{self, Class, Environment, Finite, FloatOp, Format, Integer, Rounding};
use crate::uop::Condition::{Below, NotEqual};
use crate::uop::Width::{W32, W64};
use crate::uop::{Value, Width};

const SINGLE: Format = Format::SINGLE;
const DOUBLE: Format = Format::DOUBLE;

impl Packet<'_> {
    pub(super) fn float(&mut self, i: &Instruction) {
        let (b, old, [x, y, z, _]) = (self.b, self.old(i), self.sources(i));
        if b.may_assume() && self.usual_float(i, old, [x, y]).is_some() {
            return;
        }
        let width = if i.has(flag::PAIR) { W64 } else { W32 };
        let format = Format::of(width);
        let binary = |op| self.arithmetic(op, width, &[x, y]);
        let compare = |relations| b.mul(W32, b.float(FloatOp::Compare(relations), width, &[x, y]), TRUE);
        let from = |integer| b.float(FloatOp::FromInteger(integer), if i.has(flag::WIDE) { W64 } else { W32 }, &[x]);
        let to = |integer: Integer| {
            // The sign is checked before rounding, so every negative number is as invalid as minus infinity.
            let negative = Below.of(width, b.sub(width, x, format.sign() + 1), format.infinity());
            let x = if integer.is_signed() { x } else { b.select(negative, format.sign() | format.infinity(), x) };
            b.float_rounded(FloatOp::ToInteger(integer), width, i.has(flag::CHOP).then_some(Rounding::TowardZero), &[x])
        };
        let make = |format: Format| {
            let magnitude = b.shift_left(W64, b.add(W64, x, (format.bias() - 6) << 6), format.fraction_bits - 6);
            b.or(W64, magnitude, format.signed(i.has(flag::NEGATIVE), 0))
        };
        let result = match i.operation {
            Sfadd | Dfadd => binary(FloatOp::Add),
            Sfsub | Dfsub => binary(FloatOp::Sub),
            Sfmin | Dfmin => binary(FloatOp::Min),
            Sfmax | Dfmax => binary(FloatOp::Max),
            Sfmpy if i.has(flag::SCALE) => b.call(multiply_add_scaled, &[x, y, old, z]),
            Sfmpy if i.has(flag::LIB) => {
                b.call(multiply_add_quietly, &[b.xor(W32, x, SINGLE.signed(i.has(flag::SUB_FROM), 0)), y, old])
            }
            Sfmpy if i.has(flag::ADD_TO) => self.arithmetic(FloatOp::MulAdd, W32, &[x, y, old]),
            Sfmpy if i.has(flag::SUB_FROM) => self.arithmetic(FloatOp::NegatedMulAdd, W32, &[x, y, old]),
            Sfmpy => binary(FloatOp::Mul),
            SfcmpEq | DfcmpEq => compare(EQUAL),
            SfcmpGt | DfcmpGt => compare(GREATER),
            SfcmpGe | DfcmpGe => compare(GREATER | EQUAL),
            SfcmpUo | DfcmpUo => compare(UNORDERED),
            Sfclass | Dfclass => self.classify(width, x, i.inst.imm(2)),
            Sfmake => make(SINGLE),
            Dfmake => make(DOUBLE),

            ConvertSf2df | ConvertDf2sf => b.float(FloatOp::Convert, width, &[x]),
            ConvertW2sf | ConvertW2df => from(I32),
            ConvertUw2sf | ConvertUw2df => from(U32),
            ConvertD2sf | ConvertD2df => from(I64),
            ConvertUd2sf | ConvertUd2df => from(U64),
            ConvertSf2w | ConvertDf2w => to(I32),
            ConvertSf2uw | ConvertDf2uw => to(U32),
            ConvertSf2d | ConvertDf2d => to(I64),
            ConvertSf2ud | ConvertDf2ud => to(U64),

            // A product of doubles is four partial products, of which the last rounds.
            Dfmpyfix => b.call(normalize_factor, &[x, y]),
            Dfmpyll => self.low_product(x, y),
            Dfmpylh => self.add_cross_product(old, x, y),
            Dfmpyhh => b.call(finish_product, &[x, y, old]),

            Sffixupn => b.call(estimate::fix_numerator, &[x, y]),
            Sffixupd => b.call(estimate::fix_denominator, &[x, y]),
            Sffixupr => b.call(estimate::fix_radicand, &[x]),
            _ => {
                let both = b.call(
                    if i.operation == Sfrecipa { estimate::reciprocal } else { estimate::reciprocal_root },
                    &[x, y],
                );
                self.write(i.inst.reg(1), b.high(both));
                b.low(both)
            }
        };
        self.write(i.inst.reg(0), result);
    }

    /// An operation whose result is a float. That stays in a temporary too, where the next such operation finds it
    /// without a detour through the host's integer registers.
    pub(super) fn arithmetic(&self, op: FloatOp, width: Width, operands: &[Value]) -> Value {
        self.b.extend(width, self.b.float(op, width, operands))
    }

    /// Whether a value is in one of the classes whose bits are set. Each class is a range of magnitudes.
    fn classify(&self, width: Width, value: Value, classes: i64) -> Value {
        let (b, format) = (self.b, Format::of(width));
        let (normal, infinity, magnitude) =
            (format.smallest_normal(), format.infinity(), b.and_not(width, value, format.sign()));
        let ranges = [0..1, normal..infinity, 1..normal, infinity..infinity + 1, infinity + 1..format.sign()];
        (0..).zip(ranges).filter(|(bit, _)| classes >> bit & 1 == 1).fold(Value::ZERO, |others, (_, range)| {
            b.select(Below.of(width, b.sub(width, magnitude, range.start), range.end - range.start), TRUE, others)
        })
    }

    /// `dfmpyll`: the upper half of the product of the lower halves, above a sticky bit.
    pub(super) fn low_product(&self, x: Value, y: Value) -> Value {
        let b = self.b;
        let product = b.mul(W64, b.low(x), b.low(y));
        b.add_shifted(W64, b.compare(NotEqual.of(W32, product, 0)), b.high(product), 1)
    }

    /// `dfmpylh`: adds the product of one factor's lower half and the rest of the other's significand.
    pub(super) fn add_cross_product(&self, sum: Value, x: Value, y: Value) -> Value {
        let b = self.b;
        b.add_shifted(W64, sum, b.mul(W64, b.low(x), b.or(W32, b.extract(W64, y, 32, 20), 1 << 20)), 1)
    }
}

/// `(a * b + c) * 2^scale`, but a zero product leaves `c` as it is, sign and all.
#[inline(always)]
fn multiply_add(environment: &mut Environment, rounding: Rounding, [a, b, c]: [u64; 3], scale: i32) -> u64 {
    let is = |value, class| SINGLE.class(value) == class;
    let is_finite = |value| SINGLE.magnitude(value) < SINGLE.infinity();
    let zero_product = (is(a, Class::Zero) || is(b, Class::Zero)) && is_finite(a) && is_finite(b);
    if zero_product && is(c, Class::Zero) { c } else { environment.mul_add(SINGLE, rounding, [a, b, c], scale) }
}

fn multiply_add_scaled(environment: &mut Environment, [a, b, c, scale]: [u64; 4]) -> u64 {
    multiply_add(environment, environment.rounding, [a, b, c], (scale as i8).into())
}

/// `:lib` rounds to nearest, raises nothing, stops short of infinity, and takes infinity from itself to give zero.
fn multiply_add_quietly(environment: &mut Environment, [a, b, c, ..]: [u64; 4]) -> u64 {
    let mut scratch = Environment { flags: 0, ..*environment };
    let result = multiply_add(&mut scratch, Rounding::NearestEven, [a, b, c], 0);
    let is_ordinary = |value| !matches!(SINGLE.class(value), Class::Zero | Class::Nan);
    if scratch.flags & float::flag::INVALID != 0 && [a, b, c].into_iter().all(is_ordinary) {
        return 0;
    }
    result - u64::from(scratch.flags & float::flag::OVERFLOW != 0)
}

/// Moves a factor of 2^52 from a large factor to a subnormal one. This gives the new `a`.
fn normalize_factor(environment: &mut Environment, [a, b, ..]: [u64; 4]) -> u64 {
    let lends = |large, tiny| {
        DOUBLE.class(tiny) == Class::Subnormal
            && DOUBLE.class(large) == Class::Normal
            && DOUBLE.biased_exponent(large) >= 512
    };
    let number = DOUBLE.unpack(a);
    match 52 * (i32::from(lends(b, a)) - i32::from(lends(a, b))) {
        0 => a,
        scale => {
            environment.round(DOUBLE, environment.rounding, Finite { exponent: number.exponent + scale, ..number })
        }
    }
}

/// Adds the product of the upper halves to the lower partial products, whose lowest bit is sticky, and rounds.
fn finish_product(environment: &mut Environment, [a, b, partial, ..]: [u64; 4]) -> u64 {
    let (rounding, classes) = (environment.rounding, [DOUBLE.class(a), DOUBLE.class(b)]);
    if classes.iter().any(|class| !matches!(class, Class::Normal | Class::Subnormal)) {
        return environment.apply(FloatOp::Mul, DOUBLE, rounding, [a, b, 0]);
    }
    let (x, y) = (DOUBLE.unpack(a), DOUBLE.unpack(b));
    let upper = (x.significand >> 32) as u64 * (y.significand >> 32) as u64;
    let significand = (u128::from(upper) << 33) + u128::from(partial);
    let negative = x.negative != y.negative;
    // A factor that is still subnormal makes the product an inexact zero.
    let product = match classes {
        [Class::Normal, Class::Normal] => Finite { negative, exponent: x.exponent + y.exponent + 31, significand },
        _ => Finite { negative, exponent: -4096, significand: 1 },
    };
    environment.round(DOUBLE, rounding, product)
}
