//! Replaces an operation, together with those that made its operands, by one that is cheaper.

use super::simplify::Simplifier;
use crate::uop::{Condition, Field, Op, Uop, Value, Width::*, evaluate_integer};

impl Uop {
    /// For an operation that gives one of two constants: its condition, and the results when that holds and when not.
    pub(super) fn choice(&self) -> Option<(Condition, [u64; 2])> {
        match (self.op, self.operands) {
            (Op::Compare(condition), _) => Some((condition, [1, 0])),
            (Op::Select(condition), [.., Value::Constant(a), Value::Constant(b)]) => Some((condition, [a, b])),
            _ => None,
        }
    }
}

impl Simplifier {
    /// A cheaper operation with the same result.
    pub(super) fn fuse(&mut self, uop: &Uop) -> Option<Uop> {
        let &Uop { op, width, to, operands: [a, b, ..] } = uop;
        let unary = |op, width, source| Some(Uop::new(op, width, to, [source]));
        if let Some(distributed) = b.constant().and_then(|right| self.distribute(uop, right)) {
            return Some(distributed);
        }
        let upper_half = || self.values.input(self.values.made_by(a, Op::Insert(Field::HIGH))?, 1);
        let lies_within = |mask: u64| self.values.ones(a) & !mask == 0;
        match (op, b.constant()) {
            (Op::And, Some(mask)) if lies_within(mask) => unary(Op::Move, width, a),
            (Op::Extract(field @ Field { position: 0, .. }), _) if lies_within(field.mask()) => {
                unary(Op::Move, width, a)
            }
            (Op::If(_) | Op::Guard(_) | Op::Select(_) | Op::Compare(_), Some(right)) => self.fuse_test(uop, right),
            (Op::ShiftRight | Op::ShiftRightSigned, Some(count)) => {
                let (source, left) = self.absorb(uop, 0, Op::ShiftLeft, |left| left <= count)?;
                let field = Field { position: (count - left) as u8, length: (width.bits() - count as u32) as u8 };
                unary(if op == Op::ShiftRight { Op::Extract(field) } else { Op::ExtractSigned(field) }, width, source)
            }
            (Op::Add, Some(more)) if a == to.into() => {
                let (source, first) = self.absorb(uop, 0, Op::Add, |_| true)?;
                Some(Uop::new(op, width, to, [source, first.wrapping_add(more).into()]))
            }
            (Op::Add, None) => (0..2).find_map(|index| {
                let (source, count) = self.absorb(uop, index, Op::ShiftLeft, |count| count <= 3)?;
                Some(Uop::new(Op::AddShifted(count as u8), width, to, [uop.operands[1 - index], source]))
            }),
            (Op::Or, None) => {
                self.fuse_rotation(uop, a, b).or_else(|| self.fuse_rotation(uop, b, a)).or_else(|| self.gather(uop))
            }
            (Op::And, Some(..0x8000_0000)) if width != W32 => Some(Uop { width: W32, ..*uop }),
            (Op::And, None) if width == W64 => self.fuse_mask(uop, a, b),
            (Op::Xor, None) if width == W64 => self.fuse_blend(uop, a, b),
            (Op::Extract(Field::LOW), _) => unary(Op::Move, W32, a),
            (Op::ExtractSigned(Field::LOW), _) if width == W64 => unary(Op::Move, S32, a),
            (Op::Extract(Field::HIGH), _) => unary(Op::Move, W32, upper_half()?),
            (Op::Extract(Field { position: position @ 32.., length }), _) => {
                unary(Op::Extract(Field { position: position - 32, length }), W32, upper_half()?)
            }
            (Op::Unbox, _) if upper_half() == Some(u32::MAX.into()) => unary(Op::Move, W32, a),
            (Op::Insert(Field::HIGH), Some(0)) => unary(Op::Move, W32, a),
            (Op::Insert(Field::HIGH), _) if a == Value::ZERO => Some(Uop::new(Op::ShiftLeft, W64, to, [b, 32.into()])),
            (Op::Load(_) | Op::Store(_), Some(offset)) => self.fuse_address(uop, offset),
            _ => None,
        }
    }

    /// The operands of the `op` with a constant that made an operand of `user`, which is about to do that itself.
    ///
    /// One that works in place, as in `slli a0, a0, 32; srli a0, a0, 32`, is removed if nothing else sees its result.
    fn absorb(&mut self, user: &Uop, index: usize, op: Op, suits: impl Fn(u64) -> bool) -> Option<(Value, u64)> {
        let value = user.operands[index];
        let made = self.values.made_by(value, op).filter(|made| made.uop.width.bits() >= user.width.bits())?;
        let constant = made.uop.operands[1].constant().filter(|&constant| suits(constant))?;
        if let Some(source) = self.values.input(made, 0) {
            return Some((source, constant));
        }
        let (position, before) = (made.position, made.inputs[0]);
        let is_in_place = [made.uop.operands[0], user.to.into()] == [value; 2] && user.operands[1 - index] != value;
        let is_unseen = !self.values.is_read_after(user.to, position) && self.last_exit <= position;
        (is_in_place && is_unseen && self.values.last_write(user.to) == Some(position)).then(|| {
            self.values.uops[position].erase();
            self.values.assign(user.to, before, position);
            (value, constant)
        })
    }

    /// Tests what a flag or mask was made from, in place of comparing it with a constant.
    fn fuse_test(&mut self, uop: &Uop, right: u64) -> Option<Uop> {
        let (Op::If(outer) | Op::Guard(outer) | Op::Select(outer) | Op::Compare(outer)) = uop.op else { return None };
        let [flag, _, c, d] = uop.operands;
        let made = self.values.made(flag)?;
        let ((inner, choices), width) = (made.uop.choice()?, made.uop.width);
        let condition = match choices.map(|left| outer.holds(uop.width, left, right)) {
            [true, false] => inner,
            [false, true] => inner.negated(),
            _ => return None,
        };
        let op = match uop.op {
            Op::If(_) => Op::If(condition),
            Op::Guard(_) => Op::Guard(condition),
            Op::Select(_) => Op::Select(condition),
            _ => Op::Compare(condition),
        };
        let [a, b] = match [0, 1].map(|index| self.values.input(made, index)) {
            [Some(a), Some(b)] => [a, b],
            // A branch is worth one copy, since a misprediction lasts until its operands are known.
            [None, Some(b)] if matches!(op, Op::If(_)) => [self.rescue(flag, 0)?, b],
            [Some(a), None] if matches!(op, Op::If(_)) => [a, self.rescue(flag, 1)?],
            _ => return None,
        };
        Some(Uop { op, width, to: uop.to, operands: [a, b, c, d] })
    }

    /// A selection by the same test as made `like`, from what `choose` makes of its two choices.
    fn select_like(&self, uop: &Uop, like: Value, choose: impl Fn([Value; 2]) -> Option<[Value; 2]>) -> Option<Uop> {
        let made = self.values.made(like).filter(|made| matches!(made.uop.op, Op::Select(_)))?;
        let [a, b, c, d] = [0, 1, 2, 3].map(|index| self.values.input(made, index));
        let [c, d] = choose([c?, d?])?;
        Some(Uop { to: uop.to, operands: [a?, b?, c, d], ..*made.uop })
    }

    /// Applies an operation with a constant to both of the constants that its operand was chosen from.
    fn distribute(&self, uop: &Uop, right: u64) -> Option<Uop> {
        let apply =
            |left: Value| evaluate_integer(uop.op, uop.width, [left.constant()?, right, 0, 0]).map(Value::Constant);
        matches!(uop.op, Op::Add | Op::And | Op::Mul | Op::ShiftRight)
            .then(|| self.select_like(uop, uop.operands[0], |[c, d]| Some([apply(c)?, apply(d)?])))?
    }

    /// `value & mask`, where the mask is all ones or all zeros.
    fn fuse_mask(&self, uop: &Uop, value: Value, mask: Value) -> Option<Uop> {
        let is_mask = |choices| choices == [u64::MAX.into(), Value::ZERO];
        self.select_like(uop, mask, |choices| is_mask(choices).then_some([value, Value::ZERO]))
    }

    /// `old ^ change`, where the change is `new ^ old` or zero.
    fn fuse_blend(&self, uop: &Uop, old: Value, change: Value) -> Option<Uop> {
        self.select_like(uop, change, |[difference, otherwise]| {
            let made = self.values.made_by(difference, Op::Xor).filter(|made| made.uop.width == W64)?;
            let is_blend = otherwise == Value::ZERO && self.values.are_equal(self.values.input(made, 1)?, old);
            is_blend.then_some([self.values.input(made, 0)?, old])
        })
    }

    fn fuse_rotation(&mut self, uop: &Uop, left: Value, right: Value) -> Option<Uop> {
        let (up, down) = (self.values.made_by(left, Op::ShiftLeft)?, self.values.made_by(right, Op::ShiftRight)?);
        let count = down.uop.operands[1].constant()?;
        // Two halves that are each extended with their sign give a result that is too.
        let width = if up.uop.width == S32 && down.uop.width == W32 && uop.width == W64 { S32 } else { uop.width };
        let is_rotation = up.uop.width.bits() == width.bits()
            && down.uop.width.bits() == width.bits()
            && up.inputs[0] == down.inputs[0]
            && up.uop.operands[1].constant()? + count == width.bits().into();
        let later = if up.position > down.position { left } else { right };
        is_rotation.then(|| Some(Uop::new(Op::RotateRight, width, uop.to, [self.rescue(later, 0)?, count.into()])))?
    }

    /// Adds in the access what was added into a temporary for it.
    fn fuse_address(&self, uop: &Uop, offset: u64) -> Option<Uop> {
        let address = uop.operands[0].slot().filter(|&slot| !self.lasting.has(slot))?;
        let sum = self.values.made(address.into()).filter(|sum| sum.uop.width == self.address_width)?;
        let (base, addend) = (self.values.input(sum, 0)?, self.values.input(sum, 1)?);
        let (offset, scale) = match (sum.uop.op, addend) {
            (Op::Add, Value::Constant(more)) => (offset.wrapping_add(more).into(), 0),
            (Op::Add, _) if offset == 0 => (addend, 0),
            (Op::AddShifted(scale), _) if offset == 0 && sum.uop.width == W32 => (addend, scale),
            _ => return None,
        };
        Some(Uop { operands: [base, offset, uop.operands[2], scale.into()], ..*uop })
    }
}
