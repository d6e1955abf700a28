//! Fixed-point, vector, complex and polynomial multiplies, and the rest of complex arithmetic, as pure functions.

use fourge_asm::hexagon::{Operation, flag};

use super::lanes::{B, H, Inputs, Lane, UB, UH, UW, W};

/// The result of such an instruction, or `None` if the instruction is of another kind.
#[inline]
pub(super) fn evaluate(i: &Inputs) -> Option<u64> {
    use Operation::*;
    let (a, b) = (i.a, i.b);
    let product = |left: Lane, right: Lane, n| left.of(a, n) * right.of(b, n);
    let dot = |left, right, first, count| (first..first + count).map(|n| product(left, right, n)).sum::<i64>();
    let by_half = |half: Lane, odd, n| i.scale(W.of(a, n) * half.of(b, 2 * n + odd));
    let fractional = |half, odd| i.accumulate_lanes(W, |n| (by_half(half, odd, n) + i.rounding(16)) >> 16);
    let total = |sum: i64| i.accumulate(i.old as i64, sum) as u64;
    let complex = |n| complex_product(i, H, H, n).map(|part| part as i64);
    Some(match i.operation {
        Mpy => fixed_point(i),
        Pmpyw => i.old ^ carryless(a, b),
        Vpmpyh => i.old ^ H.fill(|n| H.of(carryless(UH.of(a, n % 2) as u64, UH.of(b, n % 2) as u64), n / 2)),

        Vmpybu => i.accumulate_lanes(H, |n| product(UB, UB, n)),
        Vmpybsu => i.accumulate_lanes(H, |n| product(B, UB, n)),
        Vdmpybsu => i.accumulate_lanes(H, |n| dot(B, UB, 2 * n, 2)),
        Vrmpybu => i.accumulate_lanes(W, |n| dot(UB, UB, 4 * n, 4)),
        Vrmpybsu => i.accumulate_lanes(W, |n| dot(B, UB, 4 * n, 4)),
        Vmpyh => two_products(i, |n| product(H, H, n)),
        Vmpyhsu => two_products(i, |n| product(H, UH, n)),
        Vmpyeh => two_products(i, |n| product(H, H, 2 * n)),
        Vdmpy => two_products(i, |n| dot(H, H, 2 * n, 2)),
        Vrmpyh => total(dot(H, H, 0, 4)),
        Vmpyweh => fractional(H, 0),
        Vmpywoh => fractional(H, 1),
        Vmpyweuh => fractional(UH, 0),
        Vmpywouh => fractional(UH, 1),
        Vrmpyweh => total(by_half(H, 0, 0) + by_half(H, 0, 1)),
        Vrmpywoh => total(by_half(H, 1, 0) + by_half(H, 1, 1)),

        Cmpy => two_products(i, |part| complex(0)[part as usize]),
        Cmpyr => total(complex(0)[REAL]),
        Cmpyi => total(complex(0)[IMAGINARY]),
        Vcmpyr => two_products(i, |n| complex(n)[REAL]),
        Vcmpyi => two_products(i, |n| complex(n)[IMAGINARY]),
        Vrcmpyr => total(complex(0)[REAL] + complex(1)[REAL]),
        Vrcmpyi => total(complex(0)[IMAGINARY] + complex(1)[IMAGINARY]),
        Cmpyrwh => long_product(i, H, REAL),
        Cmpyiwh => long_product(i, H, IMAGINARY),
        Cmpyrw => long_product(i, W, REAL),
        Cmpyiw => long_product(i, W, IMAGINARY),
        Vrcmpys => {
            let scalars = UW.of(b, u32::from(i.has(flag::HI))) as u64;
            two_products(i, |part| H.of(a, part) * H.of(scalars, 0) + H.of(a, part + 2) * H.of(scalars, 1))
        }
        Vconj => negate_halves(i, 0b1010),
        Vcnegh => negate_halves(i, b),
        Vrcnegh => total((0..4).map(|n| if b >> n & 1 == 1 { -H.of(a, n) } else { H.of(a, n) }).sum()),
        Vcrotate => H.fill(|n| i.saturate(H, rotated(H, a, b, n / 2)[n as usize % 2])),
        Vrcrotate => {
            i.accumulate_lanes(W, |part| (0..4).map(|n| rotated(B, a, b >> (8 * i.c), n)[part as usize]).sum())
        }
        Vxaddsubh => cross(i, H, 1),
        Vxsubaddh => cross(i, H, -1),
        Vxaddsubw => cross(i, W, 1),
        Vxsubaddw => cross(i, W, -1),
        _ => return None,
    })
}

const REAL: usize = 0;
const IMAGINARY: usize = 1;

/// `mpy` that rounds or saturates. Sources written `.h` or `.l` arrive as that half, sign-extended to a word.
fn fixed_point(i: &Inputs) -> u64 {
    let product = W.of(i.a, 0) * W.of(i.b, 0);
    let term = if i.has(flag::SECOND_HIGH | flag::SECOND_LOW) {
        (i.scale(product) + i.rounding(16)) >> if i.has(flag::FIRST_HIGH | flag::FIRST_LOW) { 0 } else { 16 }
    } else {
        (product + i.rounding(32)) >> if i.has(flag::DOUBLE) { 31 } else { 32 }
    };
    let old = if i.has(flag::WIDE) { i.old as i64 } else { W.of(i.old, 0) };
    i.limit(W, i.accumulate(old, term)) as u64
}

fn carryless(a: u64, b: u64) -> u64 {
    (0..32).filter(|bit| b >> bit & 1 == 1).fold(0, |sum, bit| sum ^ a << bit)
}

/// Two scaled products: accumulated as the words of a pair, or rounded to the halves of a word.
#[inline]
fn two_products(i: &Inputs, product: impl Fn(u32) -> i64) -> u64 {
    if i.has(flag::WIDE) {
        i.accumulate_lanes(W, |n| i.scale(product(n)))
    } else {
        H.pack(2, |n| i.saturate(W, i.scale(product(n)) + 0x8000) >> 16)
    }
}

/// The real and imaginary parts of the product of the sources' complex numbers `n`.
#[inline]
fn complex_product(i: &Inputs, left: Lane, right: Lane, n: u32) -> [i128; 2] {
    let [a, b] = [0, 1].map(|part| i128::from(left.of(i.a, 2 * n + part)));
    let [c, d] = [0, 1].map(|part| i128::from(right.of(i.b, 2 * n + part)));
    let d = if i.has(flag::CONJUGATE) { -d } else { d };
    [a * c - b * d, a * d + b * c]
}

/// One part of a complex product whose first source is two words: accumulated whole, or as a fraction in a word.
fn long_product(i: &Inputs, right: Lane, part: usize) -> u64 {
    let product = complex_product(i, W, right, 0)[part];
    if i.has(flag::WIDE) {
        return i.old.wrapping_add(product as u64);
    }
    let dropped = right.bits - 1;
    i.saturate(W, ((product + i128::from(i.rounding(dropped))) >> dropped) as i64) as u64
}

fn negate_halves(i: &Inputs, which: u64) -> u64 {
    H.fill(|n| i.saturate(H, if which >> n & 1 == 1 { -H.of(i.a, n) } else { H.of(i.a, n) }))
}

/// Complex number `n` of `vector`, turned as its two bits of `turns` say.
fn rotated(lane: Lane, vector: u64, turns: u64, n: u32) -> [i64; 2] {
    let (real, imaginary) = (lane.of(vector, 2 * n), lane.of(vector, 2 * n + 1));
    match turns >> (2 * n) & 3 {
        0 => [real, imaginary],
        1 => [imaginary, -real],
        2 => [-imaginary, real],
        _ => [-real, -imaginary],
    }
}

/// Adds to each lane its neighbour in the second source, times `sign` in even lanes and its opposite in odd ones.
fn cross(i: &Inputs, lane: Lane, sign: i64) -> u64 {
    lane.fill(|n| {
        let sum = lane.of(i.a, n) + lane.of(i.b, n ^ 1) * if n % 2 == 0 { sign } else { -sign };
        i.saturate(lane, if i.has(flag::RND) { (sum + 1) >> 1 } else { sum })
    })
}
