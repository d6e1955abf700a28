//! Products, quotients and remainders of any width. The code grows linearly with the width: long operands get loops.

use smallvec::SmallVec;

use super::{Datum, Lowering, Parts};
use crate::ir::Type;
use crate::lir::{self, Edge, Flags, Node, Op, Predicate, Value};

/// The most limbs that are multiplied without a loop.
const UNROLLED_LIMBS: usize = 8;

impl Lowering<'_> {
    /// The low limbs of a product.
    pub(super) fn multiply(&mut self, left: &[Value], right: &[Value]) -> Parts {
        let ty = self.ty(left[0]);
        if let ([left], [right]) = (left, right) {
            return SmallVec::from([self.multiply_low(*left, *right)]);
        }
        if self.is_sign_extension(left)
            && self.is_sign_extension(right)
            && let Some(high) = self.native(Op::MulHighS, ty, &[left[0], right[0]])
        {
            return SmallVec::from([self.multiply_low(left[0], right[0]), high]);
        }
        let zero = self.constant(ty, 0);
        let count = left.len();
        if count <= UNROLLED_LIMBS {
            let mut product = self.multiply_by_limb(left, right[0]);
            for index in 1..count {
                let row = self.multiply_by_limb(&left[..count - index], right[index]);
                let sum = self.carry_chain(Op::Add, &product[index..], &row);
                product[index..].copy_from_slice(&sum);
            }
            return product;
        }
        // Horner's rule, from the most significant limb of `right` down.
        let start: Parts = right.iter().copied().chain(std::iter::repeat_n(zero, count)).collect();
        let end = self.repeat(count as u32, &start, |this, state| {
            let raised =
                |limbs: &[Value]| std::iter::once(zero).chain(limbs[..count - 1].iter().copied()).collect::<Parts>();
            let row = this.multiply_by_limb(left, state[count - 1]);
            let product = this.carry_chain(Op::Add, &raised(&state[count..]), &row);
            raised(state).into_iter().chain(product).collect()
        });
        Parts::from(&end[count..])
    }

    /// Runs `step` on a state `count` times, which is at least once, in a loop.
    fn repeat(&mut self, count: u32, start: &[Value], step: impl FnOnce(&mut Self, &[Value]) -> Parts) -> Parts {
        let mut start = start.to_vec();
        start.push(self.constant(lir::Type::I32, count.into()));
        let (header, mut state) = self.begin_loop(start);
        let remaining = state.pop().expect("the counter is last");
        let next = step(self, &state);
        let remaining = self.add(remaining, -1);
        let again = self.compare(Predicate::Ne, remaining, 0);
        self.branch_or_continue(again, Edge::new(header, next.iter().copied().chain([remaining]).collect()));
        next
    }

    fn is_sign_extension(&self, limbs: &[Value]) -> bool {
        let &[low, high] = limbs else { return false };
        let (node, constant) = (&self.function[high], |value| self.function.as_constant(value));
        node.op == Op::AShr && node.args[0] == low && constant(node.args[1]) == Some(i64::from(node.ty.bits() - 1))
            || constant(low).is_some_and(|low| constant(high) == Some(low >> 63))
    }

    fn multiply_by_limb(&mut self, limbs: &[Value], factor: Value) -> Parts {
        let lows: Parts = limbs.iter().map(|&limb| self.multiply_low(limb, factor)).collect();
        let highs: Parts = limbs[..limbs.len() - 1].iter().map(|&limb| self.multiply_high(limb, factor)).collect();
        std::iter::once(lows[0]).chain(self.carry_chain(Op::Add, &lows[1..], &highs)).collect()
    }

    pub(super) fn multiply_low(&mut self, left: Value, right: Value) -> Value {
        let ty = self.ty(left);
        if self.target.supports(Op::Mul, ty) {
            return self.mul(left, right);
        }
        let is_trivial = |value| {
            self.function.as_constant(value).is_some_and(|factor| (factor as u64 & ty.mask()).count_ones() <= 1)
        };
        if is_trivial(left) || is_trivial(right) {
            return self.mul(left, right);
        }
        if let Some(product) = self.native(Op::Mul, ty, &[left, right]) {
            return product;
        }
        let data = [left, right].map(|factor| Datum::single(Type::int(ty.bits()), factor));
        let word = self.target.pointer;
        if ty.bits() > word.bits() {
            let [left, right] = data.map(|factor| [0, 32].map(|start| self.bit_field(&factor, start, 32).first()));
            let halves = self.multiply(&left, &right);
            return self.concatenate(&[0, 1].map(|index| Datum::single(Type::int(32), halves[index]))).first();
        }
        let data = data.map(|factor| self.at_width(&factor, word.bits(), true));
        let product = self.helper(if word == lir::Type::I64 { "__muldi3" } else { "__mulsi3" }, data[0].ty, &data);
        self.in_word(&product, ty, false)
    }

    /// The high half of an unsigned product.
    fn multiply_high(&mut self, left: Value, right: Value) -> Value {
        let ty = self.ty(left);
        if let Some(high) = self.native(Op::MulHighU, ty, &[left, right]) {
            return high;
        }
        // From half-width pieces, as in Warren, "Hacker's Delight", section 8-2.
        let half = ty.bits() / 2;
        let split = |this: &mut Self, value| (this.zero_extend_low(value, half), this.lshr(value, i64::from(half)));
        let product_plus = |this: &mut Self, left, right, addend: Value| {
            let product = this.multiply_low(left, right);
            this.add(product, addend)
        };
        let ((left_low, left_high), (right_low, right_high)) = (split(self, left), split(self, right));
        let lowest = self.multiply_low(left_low, right_low);
        let (_, carried) = split(self, lowest);
        let first = product_plus(self, left_high, right_low, carried);
        let (first_low, first_high) = split(self, first);
        let second = product_plus(self, left_low, right_high, first_low);
        let (_, second_high) = split(self, second);
        let highest = product_plus(self, left_high, right_high, first_high);
        self.add(highest, second_high)
    }

    /// A quotient or remainder.
    pub(super) fn divide(&mut self, op: Op, is_exact: bool, left: &Datum, right: &Datum) -> Datum {
        let (bits, is_signed) = (left.width(), matches!(op, Op::SDiv | Op::SRem));
        if bits <= self.shapes.limb.bits() {
            let operands = [left, right].map(|operand| self.clean(operand, is_signed)[0]);
            let ty = self.ty(operands[0]);
            let mut node =
                Node::new(op, ty, &operands).with_flags(if is_exact { Flags::EXACT } else { Flags::empty() });
            if let Some(result) = self.simplified(&mut node).or_else(|| self.native(op, ty, &operands)) {
                return self.truncated(&[result], bits);
            }
        } else if let Some(divisor) = self.known(right).filter(|divisor| divisor.is_power_of_two())
            && (op == Op::UDiv || op == Op::SDiv && is_exact && divisor.ilog2() + 1 < bits)
        {
            return self.integer_by(if is_signed { Op::AShr } else { Op::LShr }, left, divisor.ilog2());
        }
        let word = self.target.pointer.bits();
        let wide = bits.next_multiple_of(word);
        let operands = [left, right].map(|operand| self.at_width(operand, wide, is_signed));
        let names = match op {
            Op::SDiv => ["__divsi3", "__divdi3", "__divti3"],
            Op::UDiv => ["__udivsi3", "__udivdi3", "__udivti3"],
            Op::SRem => ["__modsi3", "__moddi3", "__modti3"],
            _ => ["__umodsi3", "__umoddi3", "__umodti3"],
        };
        let result = match wide <= 2 * word {
            true => self.helper(names[wide as usize / 64], Type::int(wide), &operands),
            false => self.long_division(op, &operands),
        };
        self.at_width(&result, bits, false)
    }

    /// Restoring division, a bit at a time.
    fn long_division(&mut self, op: Op, operands: &[Datum; 2]) -> Datum {
        let [dividend, divisor] = operands;
        if let Op::SDiv | Op::SRem = op {
            let magnitudes = [dividend, divisor].map(|operand| self.absolute(operand));
            let result = self.long_division(if op == Op::SDiv { Op::UDiv } else { Op::URem }, &magnitudes);
            let decider = if op == Op::SDiv { self.integer(Op::Xor, dividend, divisor) } else { dividend.clone() };
            let signs = self.signs(&decider);
            return self.negate_if(&result, &signs);
        }
        let (ty, bits, count) = (dividend.ty, dividend.width(), dividend.parts.len());
        let halves = |state: &[Value]| [&state[..count], &state[count..]].map(|half| Datum { ty, parts: half.into() });
        let start: Parts = dividend.parts.iter().copied().chain(self.zero(ty).parts).collect();
        let end = self.repeat(bits, &start, |this, state| {
            let [quotient, remainder] = halves(state);
            let entering = this.integer_by(Op::LShr, &quotient, bits - 1);
            let [quotient, doubled] = [&quotient, &remainder].map(|half| this.integer_by(Op::Shl, half, 1));
            let remainder = this.integer(Op::Or, &doubled, &entering);
            let fits = this.test(Predicate::UGe, &remainder, divisor);
            let reduced = this.integer(Op::Sub, &remainder, divisor);
            let bit = this.at_width(&Datum::truth(fits), bits, false);
            let quotient = this.integer(Op::Or, &quotient, &bit);
            quotient.parts.into_iter().chain(this.choose(fits, &reduced, &remainder).parts).collect()
        });
        let [quotient, remainder] = halves(&end);
        if op == Op::UDiv { quotient } else { remainder }
    }
}
