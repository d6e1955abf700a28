//! Bit counts, reversals and funnel shifts of any width. The word-sized expansions follow Warren, "Hacker's Delight".

use super::{Datum, Lowering, Parts};
use crate::ir::Type;
use crate::lir::{Op, Predicate, Value};

/// Ones in the low `step` bits of every `2 * step`.
fn alternating(step: u32) -> i64 {
    (u64::MAX / ((1 << step) + 1)) as i64
}

impl Lowering<'_> {
    /// `Popcount`, `Clz` or `Ctz`.
    pub(super) fn count_bits(&mut self, op: Op, value: &Datum) -> Datum {
        let bits = value.width();
        let mut limbs = self.clean(value, false);
        let (ty, last) = (self.ty(limbs[0]), limbs.len() - 1);
        let (width, junk) = (i64::from(ty.bits()), limbs.len() as u32 * ty.bits() - bits);
        if op == Op::Ctz && junk != 0 {
            limbs[last] = self.or(limbs[last], 1 << (ty.bits() - junk));
        }
        if op == Op::Ctz {
            limbs.reverse();
        }
        let mut count = self.count_word(op, limbs[0]);
        for &limb in &limbs[1..] {
            let own = self.count_word(op, limb);
            count = if op == Op::Popcount {
                self.add(count, own)
            } else {
                let (is_empty, further) = (self.compare(Predicate::Eq, limb, 0), self.add(count, width));
                self.select(is_empty, further, own)
            };
        }
        if op == Op::Clz {
            count = self.sub(count, i64::from(junk));
        }
        self.at_width(&Datum::single(Type::int(ty.bits()), count), bits, false)
    }

    fn count_word(&mut self, op: Op, mut value: Value) -> Value {
        let ty = self.ty(value);
        if let Some(count) = self.native(op, ty, &[value]) {
            return count;
        }
        let steps = (0..ty.bits().ilog2()).map(|power| 1i64 << power);
        match op {
            Op::Ctz => {
                let (lowered, inverted) = (self.add(value, -1), self.not(value));
                let trailing = self.and(lowered, inverted);
                if self.target.supports(Op::Popcount, ty) || !self.target.supports(Op::Clz, ty) {
                    return self.count_word(Op::Popcount, trailing);
                }
                let (width, others) = (self.constant(ty, ty.bits().into()), self.unary(Op::Clz, trailing));
                self.sub(width, others)
            }
            Op::Clz => {
                for step in steps {
                    let shifted = self.lshr(value, step);
                    value = self.or(value, shifted);
                }
                let leading = self.not(value);
                self.count_word(Op::Popcount, leading)
            }
            _ => {
                let odd = self.lshr(value, 1);
                let odd = self.and(odd, alternating(1));
                let pairs = self.sub(value, odd);
                let upper = self.lshr(pairs, 2);
                let [lower, upper] = [pairs, upper].map(|half| self.and(half, alternating(2)));
                let nibbles = self.add(lower, upper);
                let upper = self.lshr(nibbles, 4);
                let sums = self.add(nibbles, upper);
                let mut bytes = self.and(sums, alternating(4));
                if self.target.supports(Op::Mul, ty) {
                    let total = self.mul(bytes, 0x0101_0101_0101_0101);
                    return self.lshr(total, i64::from(ty.bits() - 8));
                }
                for step in steps.skip(3) {
                    let upper = self.lshr(bytes, step);
                    bytes = self.add(bytes, upper);
                }
                self.and(bytes, 0x7f)
            }
        }
    }

    /// `ByteSwap` or `BitReverse`.
    pub(super) fn reverse(&mut self, op: Op, value: &Datum) -> Datum {
        let (bits, ty) = (value.width(), self.ty(value.first()));
        if bits == 1 {
            return value.clone();
        }
        if bits == 16 && op == Op::ByteSwap && !self.target.supports(op, ty) {
            let eight = self.number(16, 8);
            return self.funnel(Op::RotL, value, value, &eight);
        }
        let parts: Parts = value.parts.iter().rev().map(|&limb| self.reverse_word(op, limb)).collect();
        let whole = parts.len() as u32 * ty.bits();
        let reversed = self.integer_by(Op::LShr, &Datum { ty: Type::int(whole), parts }, whole - bits);
        self.at_width(&reversed, bits, false)
    }

    fn reverse_word(&mut self, op: Op, mut value: Value) -> Value {
        let ty = self.ty(value);
        if let Some(reversed) = self.native(op, ty, &[value]) {
            return reversed;
        }
        let mut powers = 3..ty.bits().ilog2();
        if op == Op::BitReverse {
            (value, powers) = (self.reverse_word(Op::ByteSwap, value), 0..3);
        }
        for step in powers.map(|power| 1 << power) {
            let mask = if 2 * step == ty.bits() { -1 } else { alternating(step) };
            let (lower, upper) = (self.and(value, mask), self.lshr(value, i64::from(step)));
            let (raised, lowered) = (self.shl(lower, i64::from(step)), self.and(upper, mask));
            value = self.or(raised, lowered);
        }
        value
    }

    /// `fshl`, given `RotL`, or `fshr`, given `RotR`.
    pub(super) fn funnel(&mut self, op: Op, high: &Datum, low: &Datum, amount: &Datum) -> Datum {
        let bits = high.width();
        let (shift, back, kept, entering) =
            if op == Op::RotL { (Op::Shl, Op::LShr, high, low) } else { (Op::LShr, Op::Shl, low, high) };
        if high.parts == low.parts && bits >= 32 {
            if let Some(rotated) = self.native_datum(op, &[high, amount]) {
                return rotated;
            }
            let zero = self.zero(amount.ty);
            let opposite = self.integer(Op::Sub, &zero, amount);
            if let Some(rotated) =
                self.native_datum(if op == Op::RotL { Op::RotR } else { Op::RotL }, &[high, &opposite])
            {
                return rotated;
            }
        }
        let known = self.known(amount).map(|amount| (amount % u64::from(bits)) as u32);
        let (first, second) = match known {
            _ if bits == 1 => return kept.clone(),
            Some(0) => return kept.clone(),
            Some(count) => (self.integer_by(shift, kept, count), self.integer_by(back, entering, bits - count)),
            None => {
                let count = if bits.is_power_of_two() {
                    self.integer_by(Op::And, amount, bits - 1)
                } else {
                    let width = self.number(bits, bits.into());
                    self.divide(Op::URem, false, amount, &width)
                };
                // In two steps, since a count of zero would otherwise shift by the whole width.
                let rest = if bits.is_power_of_two() {
                    self.integer_by(Op::Xor, &count, bits - 1)
                } else {
                    let most = self.number(bits, i64::from(bits - 1));
                    self.integer(Op::Sub, &most, &count)
                };
                let once = self.integer_by(back, entering, 1);
                (self.integer(shift, kept, &count), self.integer(back, &once, &rest))
            }
        };
        self.integer(Op::Or, &first, &second)
    }
}
