//! The first steps of single-precision division and square root, which Newton-Raphson iterations finish.
//!
//! Operands at the ends of the range are scaled inwards, and a predicate carries the power of two that undoes it.
//! Special operands are replaced by ones for which the iterations give the right answer. An estimate comes back in
//! the low word, with that predicate above it.

use crate::float::Class::{Infinite, Zero};
use crate::float::{Environment, Finite, Format, flag};
use crate::uop::Table;

const SINGLE: Format = Format::SINGLE;
pub(super) const ONE: u64 = 0x3f80_0000;

/// The fraction of a reciprocal's estimate, by bits 16 to 23 of the denominator, of which the last does not matter.
/// The hardware has the reciprocals of the middles of 128 intervals, rounded but for two of them.
pub(super) static RECIPROCALS: Table = {
    let (mut table, mut index) = ([0; _], 0);
    while index < table.len() {
        let interval = index as u32 % 128;
        let rounded = ((1 << 18) / (257 + 2 * interval)).div_ceil(2) - 256;
        table[index] = (rounded + (interval == 112) as u32 - (interval == 127) as u32) << 15 | 1;
        index += 1;
    }
    table
};

fn scaled(environment: &mut Environment, value: u64, power: i32) -> u64 {
    if power == 0 {
        return value;
    }
    let number = SINGLE.unpack(value);
    environment.round(SINGLE, environment.rounding, Finite { exponent: number.exponent + power, ..number })
}

fn assemble(negative: bool, exponent: i32, fraction: u64, correction: i8) -> u64 {
    SINGLE.signed(negative, (exponent as u64 & 0xff) << 23 | fraction) | u64::from(correction as u8) << 32
}

/// The numerator, the denominator, and the estimate of its reciprocal.
fn prepare_division(environment: &mut Environment, numerator: u64, denominator: u64) -> [u64; 3] {
    if let Some(nan) = environment.propagate_nan(SINGLE, &[numerator, denominator]) {
        return [nan; 3];
    }
    let quotient = |magnitude| [SINGLE.signed(SINGLE.is_negative(numerator ^ denominator), magnitude), ONE, ONE];
    match (SINGLE.class(numerator), SINGLE.class(denominator)) {
        (Infinite, Infinite) | (Zero, Zero) => return [environment.invalid(SINGLE); 3],
        (Infinite, _) => return quotient(SINGLE.infinity()),
        (_, Zero) => {
            environment.flags |= flag::DIVISION_BY_ZERO;
            return quotient(SINGLE.infinity());
        }
        (Zero, _) | (_, Infinite) => return quotient(0),
        _ => {}
    }
    let [above, below] = [SINGLE.biased_exponent(numerator), SINGLE.biased_exponent(denominator)];
    let powers = match (above - below + SINGLE.bias(), above, below) {
        (..=23, ..) => [64, -64],
        (231.., ..) => [-32, 32],
        (_, ..=25, _) => [64, 64],
        (.., ..=1) => [32, 32],
        (.., 253..) => [-32, -32],
        _ => [0, 0],
    };
    let [numerator, denominator] =
        [scaled(environment, numerator, powers[0]), scaled(environment, denominator, powers[1])];
    let fraction = RECIPROCALS[usize::from((denominator >> 16) as u8)].into();
    let exponent = 2 * SINGLE.bias() - 1 - SINGLE.biased_exponent(denominator).max(1);
    [
        numerator,
        denominator,
        assemble(SINGLE.is_negative(denominator), exponent, fraction, (powers[1] - powers[0]) as i8),
    ]
}

/// The radicand, and the estimate of its reciprocal square root.
fn prepare_root(environment: &mut Environment, radicand: u64) -> [u64; 2] {
    match (environment.propagate_nan(SINGLE, &[radicand]), SINGLE.class(radicand)) {
        (Some(nan), _) => return [nan; 2],
        (_, Zero) => return [radicand, ONE],
        _ if SINGLE.is_negative(radicand) => return [environment.invalid(SINGLE); 2],
        (_, Infinite) => return [SINGLE.signed(true, radicand); 2],
        _ => {}
    }
    let power = if SINGLE.biased_exponent(radicand) <= 24 { 64 } else { 0 };
    let radicand = scaled(environment, radicand, power);
    // There are 64 intervals for each parity of the exponent.
    let middle = (129 + 2 * (radicand >> 17 & 0x3f)) << (!radicand >> 23 & 1);
    let fraction = ((1 << 27) / middle).isqrt().div_ceil(2) - 256;
    let exponent = SINGLE.bias() - 1 - ((SINGLE.biased_exponent(radicand) - SINGLE.bias()) >> 1);
    [radicand, assemble(false, exponent, fraction << 15, (-power / 2) as i8)]
}

/// `sffixupn`
pub(super) fn fix_numerator(environment: &mut Environment, [numerator, denominator, ..]: [u64; 4]) -> u64 {
    prepare_division(environment, numerator, denominator)[0]
}

/// `sffixupd`
pub(super) fn fix_denominator(environment: &mut Environment, [numerator, denominator, ..]: [u64; 4]) -> u64 {
    prepare_division(environment, numerator, denominator)[1]
}

/// `sfrecipa`
pub(super) fn reciprocal(environment: &mut Environment, [numerator, denominator, ..]: [u64; 4]) -> u64 {
    prepare_division(environment, numerator, denominator)[2]
}

/// `sffixupr`
pub(super) fn fix_radicand(environment: &mut Environment, [radicand, ..]: [u64; 4]) -> u64 {
    prepare_root(environment, radicand)[0]
}

/// `sfinvsqrta`
pub(super) fn reciprocal_root(environment: &mut Environment, [radicand, ..]: [u64; 4]) -> u64 {
    prepare_root(environment, radicand)[1]
}
