//! Integers of any width: changes of width, sums, logic, shifts, comparisons and selection.

use smallvec::SmallVec;

use super::{Datum, Lowering, Parts};
use crate::ir::{IntPredicate, Scalar, Type};
use crate::lir::{self, Node, Op, Predicate, Value};

fn extension(is_signed: bool) -> Op {
    if is_signed { Op::SExt } else { Op::ZExt }
}

pub(super) fn lir_predicate(predicate: IntPredicate) -> Predicate {
    match predicate {
        IntPredicate::Eq => Predicate::Eq,
        IntPredicate::Ne => Predicate::Ne,
        IntPredicate::Ugt => Predicate::UGt,
        IntPredicate::Uge => Predicate::UGe,
        IntPredicate::Ult => Predicate::ULt,
        IntPredicate::Ule => Predicate::ULe,
        IntPredicate::Sgt => Predicate::SGt,
        IntPredicate::Sge => Predicate::SGe,
        IntPredicate::Slt => Predicate::SLt,
        IntPredicate::Sle => Predicate::SLe,
    }
}

impl Lowering<'_> {
    /// The limbs of an integer, with its extension in place of the junk. An `i1` becomes an `I32`.
    pub(super) fn clean(&mut self, value: &Datum, is_signed: bool) -> Parts {
        let mut limbs = value.parts.clone();
        let top = limbs.last_mut().expect("an integer has a limb");
        let ty = self.ty(*top);
        *top = match value.width() % ty.bits() {
            _ if ty == lir::Type::Bool => self.op(extension(is_signed), lir::Type::I32, &[*top]),
            0 => *top,
            used if is_signed => self.sign_extend_low(*top, used),
            used => self.zero_extend_low(*top, used),
        };
        limbs
    }

    /// The limb that continues clean `limbs` upwards.
    fn filler(&mut self, limbs: &[Value], is_signed: bool) -> Value {
        let top = limbs[limbs.len() - 1];
        let ty = self.ty(top);
        if is_signed { self.ashr(top, i64::from(ty.bits() - 1)) } else { self.constant(ty, 0) }
    }

    /// The integer of this width in the low bits of `limbs`, which must be enough.
    pub(super) fn truncated(&mut self, limbs: &[Value], bits: u32) -> Datum {
        let (part, count) = self.shapes.integer(bits);
        let parts = if part == lir::Type::Bool {
            let low = self.and(limbs[0], 1);
            SmallVec::from([self.compare(Predicate::Ne, low, 0)])
        } else {
            limbs[..count].iter().map(|&limb| self.resize(Op::ZExt, part, limb)).collect()
        };
        Datum { ty: Type::int(bits), parts }
    }

    /// An integer truncated or extended to another width.
    pub(super) fn at_width(&mut self, value: &Datum, bits: u32, is_signed: bool) -> Datum {
        if bits == value.width() {
            return value.clone();
        }
        if bits < value.width() {
            return self.truncated(&value.parts, bits);
        }
        let (part, count) = self.shapes.integer(bits);
        let mut parts = if value.width() == 1 { value.parts.clone() } else { self.clean(value, is_signed) };
        parts[0] = self.resize(extension(is_signed), part, parts[0]);
        if parts.len() < count {
            let filler = self.filler(&parts, is_signed);
            parts.resize(count, filler);
        }
        Datum { ty: Type::int(bits), parts }
    }

    /// An integer as one part of type `ty`.
    pub(super) fn in_word(&mut self, value: &Datum, ty: lir::Type, is_signed: bool) -> Value {
        self.at_width(value, ty.bits(), is_signed).first()
    }

    /// The limb's worth of bits from `position` up, where `limbs` have zeros below them and `filler` above.
    fn window(&mut self, limbs: &[Value], filler: Value, position: i64) -> Value {
        let ty = self.ty(limbs[0]);
        let width = i64::from(ty.bits());
        let (index, shift) = (position.div_euclid(width), position.rem_euclid(width));
        let zero = self.constant(ty, 0);
        let limb =
            |index: i64| usize::try_from(index).map_or(zero, |index| limbs.get(index).copied().unwrap_or(filler));
        if shift == 0 || index >= limbs.len() as i64 {
            return limb(index);
        }
        if index + 1 == limbs.len() as i64 && filler != zero {
            return self.ashr(limb(index), shift);
        }
        let low = self.lshr(limb(index), shift);
        let high = self.shl(limb(index + 1), width - shift);
        self.or(low, high)
    }

    /// The `bits` bits of an integer from `start` up.
    pub(super) fn bit_field(&mut self, value: &Datum, start: u32, bits: u32) -> Datum {
        if value.width() == 1 {
            return value.clone();
        }
        let ty = self.ty(value.first());
        let zero = self.constant(ty, 0);
        let positions = (start..start + bits).step_by(ty.bits() as usize);
        let limb = |position: u32| match position % ty.bits() + (start + bits - position) <= ty.bits() {
            true => self.lshr(value.parts[(position / ty.bits()) as usize], i64::from(position % ty.bits())),
            false => self.window(&value.parts, zero, position.into()),
        };
        let limbs: Parts = positions.map(limb).collect();
        self.truncated(&limbs, bits)
    }

    /// The integer made of `pieces`, least significant first.
    pub(super) fn concatenate(&mut self, pieces: &[Datum]) -> Datum {
        if let [only] = pieces {
            return only.clone();
        }
        let bits = pieces.iter().map(Datum::width).sum();
        let (ty, count) = self.shapes.integer(bits);
        if let [low, high] = pieces
            && (low.width(), high.width(), ty) == (32, 32, lir::Type::I64)
            && let Some(pair) = self.native(Op::Pair, ty, &[low.first(), high.first()])
        {
            return Datum::single(Type::int(bits), pair);
        }
        let mut parts: Parts = std::iter::repeat_n(self.constant(ty, 0), count).collect();
        let mut start = 0;
        for piece in pieces {
            let (index, shift) = ((start / ty.bits()) as usize, start % ty.bits());
            // A piece that was cut from a limb is masked there, rather than narrowed and widened again.
            let mut piece = piece.clone();
            if let Node { op: Op::Trunc, args: [whole, ..], .. } = self.function[piece.first()]
                && self.ty(whole) == ty
                && self.target.machine.is_64_bit()
            {
                piece.parts[0] = whole;
            }
            let mut limbs = self.clean(&piece, false);
            limbs[0] = self.resize(Op::ZExt, ty, limbs[0]);
            let zero = self.constant(ty, 0);
            for step in 0..(shift + piece.width()).div_ceil(ty.bits()) {
                let placed = self.window(&limbs, zero, i64::from(step * ty.bits()) - i64::from(shift));
                parts[index + step as usize] = self.or(parts[index + step as usize], placed);
            }
            start += piece.width();
        }
        Datum { ty: Type::int(bits), parts }
    }

    /// A sum, difference, product, shift or logical operation.
    pub(super) fn integer(&mut self, op: Op, left: &Datum, right: &Datum) -> Datum {
        let parts = match op {
            Op::Add | Op::Sub if left.width() == 1 => SmallVec::from([self.xor(left.first(), right.first())]),
            Op::Mul if left.width() == 1 => SmallVec::from([self.and(left.first(), right.first())]),
            Op::And | Op::Or | Op::Xor => {
                left.parts.iter().zip(&right.parts).map(|(&left, &right)| self.binary(op, left, right)).collect()
            }
            Op::Add | Op::Sub => self.carry_chain(op, &left.parts, &right.parts),
            Op::Mul => self.multiply(&left.parts, &right.parts),
            _ => return self.shift(op, left, right),
        };
        Datum { ty: left.ty, parts }
    }

    /// As [`Self::integer`], with a constant on the right.
    pub(super) fn integer_by(&mut self, op: Op, left: &Datum, right: impl Into<i64>) -> Datum {
        let bits = if matches!(op, Op::Shl | Op::LShr | Op::AShr) { 32 } else { left.width() };
        let right = self.number(bits, right.into());
        self.integer(op, left, &right)
    }

    /// The sum or difference of limbs.
    pub(super) fn carry_chain(&mut self, op: Op, left: &[Value], right: &[Value]) -> Parts {
        let mut limbs = Parts::new();
        let mut carry = None;
        for (&first, &second) in left.iter().zip(right) {
            let partial = self.binary(op, first, second);
            let whole = carry.map_or(partial, |carry: Value| self.binary(op, partial, carry));
            limbs.push(whole);
            if limbs.len() < left.len() {
                let mut wraps = |before: Value, operand: Value, after: Value| match op {
                    Op::Add if self.function.as_constant(operand) == Some(1) => self.compare(Predicate::Eq, after, 0),
                    Op::Add => self.compare(Predicate::ULt, after, before),
                    _ => self.compare(Predicate::ULt, before, operand),
                };
                let mut wrapped = wraps(first, second, partial);
                if let Some(carry) = carry {
                    let again = wraps(partial, carry, whole);
                    wrapped = self.or(wrapped, again);
                }
                let ty = self.ty(first);
                carry = Some(self.op(Op::ZExt, ty, &[wrapped]));
            }
        }
        limbs
    }

    /// A shift by an integer of any width.
    fn shift(&mut self, op: Op, value: &Datum, amount: &Datum) -> Datum {
        if value.width() == 1 {
            return value.clone();
        }
        let limbs = if op == Op::Shl { value.parts.clone() } else { self.clean(value, op == Op::AShr) };
        let ty = self.ty(limbs[0]);
        let amount = self.in_word(amount, ty, false);
        let parts = match (&limbs[..], self.function.as_constant(amount)) {
            (&[only], _) => SmallVec::from([self.binary(op, only, amount)]),
            (&[low, high], Some(count)) if let Some(shifted) = self.on_pair(op, low, high, count) => shifted,
            (_, Some(count)) => {
                let count = count.clamp(0, value.width().into());
                let (filler, start) = (self.filler(&limbs, op == Op::AShr), if op == Op::Shl { -count } else { count });
                let positions = (0..limbs.len() as i64).map(|index| start + index * i64::from(ty.bits()));
                positions.map(|position| self.window(&limbs, filler, position)).collect()
            }
            (_, None) => self.shift_limbs(op, limbs, amount),
        };
        Datum { ty: value.ty, parts }
    }

    /// An operation with a constant on two limbs, where one register holds both.
    fn on_pair(&mut self, op: Op, low: Value, high: Value, constant: i64) -> Option<Parts> {
        let half = self.ty(low);
        let whole = lir::Type::integer(2 * half.bits()).filter(|&whole| self.target.supports(op, whole))?;
        let pair = self.op(Op::Pair, whole, &[low, high]);
        let result = self.binary(op, pair, constant);
        Some([Op::Low, Op::High].into_iter().map(|op| self.op(op, half, &[result])).collect())
    }

    /// Shifts within the limbs by the amount's low bits, then moves whole limbs by each of its other bits.
    fn shift_limbs(&mut self, op: Op, mut limbs: Parts, amount: Value) -> Parts {
        let width = i64::from(self.ty(amount).bits());
        let filler = self.filler(&limbs, op == Op::AShr);
        // A left shift is the mirror image of a right shift.
        let (along, against) = if op == Op::Shl { (Op::Shl, Op::LShr) } else { (Op::LShr, Op::Shl) };
        if op == Op::Shl {
            limbs.reverse();
        }
        let small = self.and(amount, width - 1);
        let rest = self.xor(small, width - 1);
        for index in 0..limbs.len() {
            limbs[index] = match limbs.get(index + 1) {
                None => self.binary(op, limbs[index], small),
                Some(&next) => {
                    let kept = self.binary(along, limbs[index], small);
                    let once = self.binary(against, next, 1);
                    let entering = self.binary(against, once, rest);
                    self.or(kept, entering)
                }
            };
        }
        for step in (0..limbs.len().next_power_of_two().ilog2()).map(|power| 1 << power) {
            let bit = self.and(amount, step as i64 * width);
            let moves = self.compare(Predicate::Ne, bit, 0);
            for index in 0..limbs.len() {
                limbs[index] = self.select(moves, limbs.get(index + step).copied().unwrap_or(filler), limbs[index]);
            }
        }
        if op == Op::Shl {
            limbs.reverse();
        }
        limbs
    }

    /// An `icmp` of scalars or vectors.
    pub(super) fn integer_comparison(&mut self, predicate: IntPredicate, operands: &[Datum; 2]) -> Datum {
        let predicate = lir_predicate(predicate);
        self.compare_chunks(operands, |this, left, right| this.compare_vectors(predicate, left, right)).unwrap_or_else(
            || {
                self.lanewise(operands[0].ty.with_lane(Scalar::Int(1)), operands, |this, lanes| {
                    Datum::truth(this.test(predicate, &lanes[0], &lanes[1]))
                })
            },
        )
    }

    /// Compares two integers.
    pub(super) fn test(&mut self, predicate: Predicate, left: &Datum, right: &Datum) -> Value {
        use Predicate::*;
        // Sign extension keeps the unsigned order too, so it serves where it has been done already.
        let junk = self.ty(left.first()).bits().saturating_sub(left.width());
        let is_extended = |datum: &Datum| u32::from(self.function.bits[datum.first()].sign_copies) > junk;
        let is_signed =
            matches!(predicate, SLt | SLe | SGt | SGe) || junk > 0 && is_extended(left) && is_extended(right);
        let (left, right) = (self.clean(left, is_signed), self.clean(right, is_signed));
        if left.len() == 1 {
            return self.compare(predicate, left[0], right[0]);
        }
        let lower = match predicate {
            Eq | Ne => {
                let mut difference = self.xor(left[0], right[0]);
                for (&left, &right) in left.iter().zip(&right).skip(1) {
                    let more = self.xor(left, right);
                    difference = self.or(difference, more);
                }
                return self.compare(predicate, difference, 0);
            }
            // With a constant, `<` has the shorter forms.
            SLe | ULe if let Some(low) = self.function.as_constant(right[0]).filter(|&low| low != -1) => {
                let (ty, mut raised) = (Type::int(left.len() as u32 * self.shapes.limb.bits()), right);
                let limb = self.shapes.limb;
                raised[0] = self.constant(limb, limb.normalize(low.wrapping_add(1)));
                let strict = if predicate == SLe { SLt } else { ULt };
                return self.test(strict, &Datum { ty, parts: left }, &Datum { ty, parts: raised });
            }
            SLe | SGe | ULe | UGe => {
                let opposite = match predicate {
                    SLe => SGt,
                    SGe => SLt,
                    ULe => UGt,
                    _ => ULt,
                };
                let ty = Type::int(left.len() as u32 * self.shapes.limb.bits());
                let fails = self.test(opposite, &Datum { ty, parts: left }, &Datum { ty, parts: right });
                return self.not(fails);
            }
            SLt | ULt => ULt,
            SGt | UGt => UGt,
        };
        if let Some(high_bits) = self.bits_beyond(predicate, &left, &right) {
            return self.compare(if predicate == ULt { Eq } else { Ne }, high_bits, 0);
        }
        let mut holds = self.compare(lower, left[0], right[0]);
        for index in 1..left.len() {
            let decides =
                self.compare(if index + 1 == left.len() { predicate } else { lower }, left[index], right[index]);
            let ties = self.compare(Eq, left[index], right[index]);
            let below = self.and(ties, holds);
            holds = self.or(decides, below);
        }
        holds
    }

    /// For `left < 2^n` and `left > 2^n - 1`, something that is zero when no bit of `left` from the nth up is set.
    fn bits_beyond(&mut self, predicate: Predicate, left: &[Value], right: &[Value]) -> Option<Value> {
        let width = self.ty(left[0]).bits();
        let limb = |&value: &Value| self.function.as_constant(value).map(|bits| bits as u64 & u64::MAX >> (64 - width));
        let bound = right
            .iter()
            .rev()
            .try_fold(0u128, |bound, value| Some(bound.checked_mul(1 << width)? | u128::from(limb(value)?)))?;
        let power = match predicate {
            Predicate::ULt => bound,
            Predicate::UGt => bound.checked_add(1)?,
            _ => return None,
        };
        let (index, shift) = ((power.trailing_zeros() / width) as usize, power.trailing_zeros() % width);
        let &lowest = left.get(index).filter(|_| power.is_power_of_two())?;
        let lowest = self.lshr(lowest, i64::from(shift));
        Some(left[index + 1..].iter().fold(lowest, |bits, &limb| self.or(bits, limb)))
    }

    /// Compares an integer with a constant.
    pub(super) fn test_by(&mut self, predicate: Predicate, left: &Datum, right: i64) -> Value {
        let right = self.number(left.width(), right);
        self.test(predicate, left, &right)
    }

    /// One of two values of any type.
    pub(super) fn choose(&mut self, condition: Value, yes: &Datum, no: &Datum) -> Datum {
        let parts = yes.parts.iter().zip(&no.parts).map(|(&yes, &no)| self.select(condition, yes, no)).collect();
        Datum { ty: yes.ty, parts }
    }

    /// A minimum or maximum of scalars or vectors.
    pub(super) fn extreme(&mut self, op: Op, operands: &[Datum; 2]) -> Datum {
        let [left, right] = operands;
        let predicate = match op {
            Op::SMin => IntPredicate::Slt,
            Op::SMax => IntPredicate::Sgt,
            Op::UMin => IntPredicate::Ult,
            _ => IntPredicate::Ugt,
        };
        if self.shapes.is_one_word(left.ty) && self.target.supports(op, self.ty(left.first())) {
            let [first, second] = [left, right].map(|value| self.clean(value, matches!(op, Op::SMin | Op::SMax))[0]);
            return Datum::single(left.ty, self.binary(op, first, second));
        }
        self.chunkwise(op, operands).unwrap_or_else(|| {
            let is_left = self.integer_comparison(predicate, operands);
            self.selection(&is_left, left, right)
        })
    }

    /// Minus `value` if `signs` is all ones, or `value` if it is zero.
    pub(super) fn negate_if(&mut self, value: &Datum, signs: &Datum) -> Datum {
        let flipped = self.integer(Op::Xor, value, signs);
        self.integer(Op::Sub, &flipped, signs)
    }

    /// Copies of an integer's sign bit.
    pub(super) fn signs(&mut self, value: &Datum) -> Datum {
        self.integer_by(Op::AShr, value, value.width() - 1)
    }

    pub(super) fn absolute(&mut self, value: &Datum) -> Datum {
        self.native_datum(Op::Abs, &[value]).unwrap_or_else(|| {
            let signs = self.signs(value);
            self.negate_if(value, &signs)
        })
    }

    /// A sum, difference or product, and whether it overflowed.
    pub(super) fn with_overflow(&mut self, op: Op, is_signed: bool, left: &Datum, right: &Datum) -> (Datum, Value) {
        let bits = left.width();
        let is_narrow = bits < 32 || bits == 32 && is_signed && self.target.machine.is_64_bit();
        if op == Op::Mul || is_narrow {
            let wide = if op == Op::Mul { (2 * bits).max(32) } else { (bits + 1).next_multiple_of(32) };
            let [left, right] = [left, right].map(|operand| self.at_width(operand, wide, is_signed));
            let exact = self.integer(op, &left, &right);
            let result = self.at_width(&exact, bits, false);
            let kept = self.at_width(&result, wide, is_signed);
            return (result, self.test(Predicate::Ne, &exact, &kept));
        }
        let result = self.integer(op, left, right);
        let overflowed = match (op, is_signed) {
            (Op::Add, false) => self.test(Predicate::ULt, &result, left),
            (_, false) => self.test(Predicate::ULt, left, right),
            (_, true) => {
                let fell = self.test(Predicate::SLt, &result, left);
                let should_fall = self.test_by(if op == Op::Add { Predicate::SLt } else { Predicate::SGt }, right, 0);
                self.xor(fell, should_fall)
            }
        };
        (result, overflowed)
    }

    /// A sum, difference or left shift that stops at the ends of the range.
    pub(super) fn saturating(&mut self, op: Op, is_signed: bool, left: &Datum, right: &Datum) -> Datum {
        let bits = left.width();
        let (result, overflowed) = if op == Op::Shl {
            let result = self.integer(op, left, right);
            let back = self.integer(if is_signed { Op::AShr } else { Op::LShr }, &result, right);
            (result, self.test(Predicate::Ne, &back, left))
        } else {
            self.with_overflow(op, is_signed, left, right)
        };
        let limit = if is_signed {
            let (signs, largest) = (self.signs(left), self.ones(bits, 0..bits - 1));
            self.integer(Op::Xor, &signs, &largest)
        } else {
            self.number(bits, if op == Op::Sub { 0 } else { -1 })
        };
        self.choose(overflowed, &limit, &result)
    }
}
