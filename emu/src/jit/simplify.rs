//! Folds constants, forwards copies and fuses idioms, in one pass over a region before it is divided into blocks.
//!
//! All that is known of a slot is which operation last wrote it, since the last label. That operation stays in place
//! whatever is learned from it: if nothing needs it afterwards, the liveness pass removes it.

use super::slots::Roles;
use crate::uop::{Access, Condition, Field, Op, Slot, Uop, Value, Width, Width::*, evaluate_integer};

const LOW: Field = Field { position: 0, length: 32 };
const HIGH: Field = Field { position: 32, length: 32 };

struct Simplifier<'a> {
    uops: &'a mut [Uop],
    roles: &'a Roles,
    /// For each slot, one more than the position of its last write, and of its last read; zero for none.
    written: [usize; 256],
    read: [usize; 256],
    /// Whether that write was under an `If` that has ended.
    uncertain: [bool; 256],
    /// The position of the last label, before which nothing is known.
    label: usize,
    /// One more than the position of the last operation at which control could leave.
    last_exit: usize,
}

pub fn simplify(uops: &mut [Uop], roles: &Roles) {
    let (written, read, uncertain) = ([0; 256], [0; 256], [false; 256]);
    Simplifier { uops, roles, written, read, uncertain, label: 0, last_exit: 0 }.run();
}

impl Simplifier<'_> {
    fn run(&mut self) {
        let (mut open_ifs, mut follows_if) = (Vec::new(), false);
        for at in 0..self.uops.len() {
            match self.uops[at].op {
                Op::Begin if self.uops[at].is_label() => self.label = at,
                // The budget is checked at a block's first bundle, which need not be at its start.
                Op::Begin if std::mem::take(&mut follows_if) => self.last_exit = at + 1,
                Op::Nothing | Op::Begin | Op::Count => {}
                Op::EndIf => {
                    follows_if = true;
                    let start = open_ifs.pop().expect("the builder pairs these");
                    self.uops[start..at].iter().for_each(|uop| self.uncertain[uop.to.index()] = true);
                }
                _ => {
                    self.improve(at);
                    if matches!(self.uops[at].op, Op::If(_)) && !self.decide(at) {
                        open_ifs.push(at);
                    }
                    self.record(at);
                }
            }
        }
    }

    fn record(&mut self, at: usize) {
        let uop = &self.uops[at];
        uop.reads().for_each(|slot| self.read[slot.index()] = at + 1);
        (self.written[uop.to.index()], self.uncertain[uop.to.index()]) = (at + 1, false);
        if uop.op.observes_registers() || matches!(uop.op, Op::If(_)) {
            self.last_exit = at + 1;
        }
    }

    /// Removes an `If` whose outcome is known, with its body if that never runs.
    fn decide(&mut self, at: usize) -> bool {
        let Uop { op: Op::If(condition), width, operands: [Value::Constant(a), Value::Constant(b), ..], .. } =
            self.uops[at]
        else {
            return false;
        };
        let mut depth = 0;
        let closes = |uop: &Uop| {
            depth += i32::from(matches!(uop.op, Op::If(_))) - i32::from(uop.op == Op::EndIf);
            depth == 0
        };
        let end = at + self.uops[at..].iter().position(closes).expect("the builder pairs these");
        if !condition.holds(width, a, b) {
            self.uops[at..end].iter_mut().for_each(Uop::erase);
        }
        self.uops[at].erase();
        self.uops[end].erase();
        true
    }

    /// The position of the operation whose result a value is.
    #[inline]
    fn origin(&self, value: Value) -> Option<usize> {
        let slot = value.slot()?.index();
        (self.written[slot] > self.label && !self.uncertain[slot]).then(|| self.written[slot] - 1)
    }

    /// Whether an operand of the operation at `origin` still has the value that it had there.
    #[inline]
    fn is_unchanged(&self, operand: Value, origin: usize) -> bool {
        operand.slot().is_none_or(|slot| self.written[slot.index()] <= origin)
    }

    /// The operation whose result a value is, if running it again now would give the same.
    #[inline]
    fn definition(&self, value: Value) -> Option<&Uop> {
        let origin = self.origin(value)?;
        let uop = &self.uops[origin];
        uop.operands.iter().all(|&operand| self.is_unchanged(operand, origin)).then_some(uop)
    }

    /// One operand of the operation whose result a value is, if that is an `op` and the operand is unchanged.
    fn operand_of(&self, value: Value, op: Op, index: usize) -> Option<Value> {
        let origin = self.origin(value).filter(|&origin| self.uops[origin].op == op)?;
        Some(self.uops[origin].operands[index]).filter(|&operand| self.is_unchanged(operand, origin))
    }

    /// The operands of the `op` with a constant that made an operand of `user`, which is about to do that itself.
    ///
    /// One that works in place, as in `slli a0, a0, 32; srli a0, a0, 32`, is removed if nothing else sees its result.
    fn absorb(&mut self, user: &Uop, index: usize, op: Op, suits: impl Fn(u64) -> bool) -> Option<(Value, u64)> {
        let (value, origin) = (user.operands[index], self.origin(user.operands[index])?);
        let made = &self.uops[origin];
        let (source, constant) = (made.operands[0], made.operands[1].constant()?);
        if made.op != op || made.width.bits() < user.width.bits() || !suits(constant) {
            return None;
        }
        if !self.is_unchanged(source, origin) {
            let is_unseen = self.read[made.to.index()] <= origin + 1 && self.last_exit <= origin;
            if source != value || made.to != user.to || !is_unseen || user.operands[1 - index] == value {
                return None;
            }
            self.uops[origin].erase();
        }
        Some((source, constant))
    }

    fn improve(&mut self, at: usize) {
        let mut uop = self.uops[at];
        for index in 0..4 {
            let value = uop.operands[index];
            if let Some(&Uop { op: Op::Move, width, to, operands: [source, ..] }) = self.definition(value) {
                // Reading a temporary in place of a register would keep two values alive for one.
                let shortens =
                    !self.roles.lasting.has(to) || source.slot().is_none_or(|from| self.roles.lasting.has(from));
                let same_kind =
                    source.slot().is_none_or(|from| self.roles.floating.has(from) == self.roles.floating.has(to));
                let is_worthwhile = shortens && (same_kind || !self.roles.lasting.has(to));
                if is_worthwhile && (width == W64 || !uop.reads_upper_half(index)) {
                    uop.operands[index] = source;
                }
            }
        }
        for index in 0..2 {
            if let Some(part) = self.low_half(uop.operands[index]).filter(|_| !uop.reads_upper_half(index)) {
                uop.operands[index] = part;
            }
        }
        uop.simplify();
        if let Some(mut fused) = self.fuse(&uop) {
            fused.simplify();
            uop = self.fuse(&fused).unwrap_or(fused);
        }
        if uop.op == Op::Move && uop.width == W64 && uop.operands[0] == uop.to.into() {
            uop.erase();
        }
        self.uops[at] = uop;
    }

    /// A cheaper operation with the same result.
    fn fuse(&mut self, uop: &Uop) -> Option<Uop> {
        let &Uop { op, width, to, operands: [a, b, ..] } = uop;
        let unary = |op, width, source| Some(Uop::new(op, width, to, [source]));
        if let Some(distributed) = b.constant().and_then(|right| self.distribute(uop, right)) {
            return Some(distributed);
        }
        match (op, b.constant()) {
            (Op::If(_) | Op::Select(_) | Op::Compare(_), Some(right)) => self.fuse_test(uop, right),
            (Op::ShiftRight | Op::ShiftRightSigned, Some(count)) => {
                let Some((source, left)) = self.absorb(uop, 0, Op::ShiftLeft, |left| left <= count) else {
                    // Zeros shifted in leave no sign to extend.
                    return (op == Op::ShiftRight && width == S32).then_some(Uop { width: W32, ..*uop });
                };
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
            (Op::Or, None) => self.fuse_rotation(uop, a, b).or_else(|| self.fuse_rotation(uop, b, a)),
            (Op::And, Some(..0x8000_0000)) if width != W32 => Some(Uop { width: W32, ..*uop }),
            (Op::Extract(LOW), _) => unary(Op::Move, W32, a),
            (Op::ExtractSigned(LOW), _) if width == W64 => unary(Op::Move, S32, a),
            (Op::Extract(HIGH), _) => unary(Op::Move, W32, self.operand_of(a, Op::Insert(HIGH), 1)?),
            (Op::Extract(Field { position: position @ 32.., length }), _) => unary(
                Op::Extract(Field { position: position - 32, length }),
                W32,
                self.operand_of(a, Op::Insert(HIGH), 1)?,
            ),
            (Op::Move, _) if width != W64 && self.is_extended(a, width) => unary(Op::Move, W64, a),
            (Op::Unbox, _) if self.operand_of(a, Op::Insert(HIGH), 1) == Some(u32::MAX.into()) => {
                unary(Op::Move, W32, a)
            }
            (Op::Insert(HIGH), Some(0)) => unary(Op::Move, W32, a),
            (Op::Insert(HIGH), _) if a == Value::ZERO => Some(Uop::new(Op::ShiftLeft, W64, to, [b, 32.into()])),
            (Op::Insert(HIGH), _) => {
                let whole = self.operand_of(b, Op::Extract(HIGH), 0)?;
                (a == whole || self.operand_of(a, Op::Move, 0) == Some(whole)).then(|| unary(Op::Move, W64, whole))?
            }
            (Op::Load(_) | Op::Store(_), Some(offset)) => self.fuse_address(uop, offset),
            (Op::Vector(_), _) => self.fuse_vector(uop),
            _ => None,
        }
    }

    /// Tests what a flag or mask was made from, in place of comparing it with a constant.
    fn fuse_test(&self, uop: &Uop, right: u64) -> Option<Uop> {
        let (Op::If(outer) | Op::Select(outer) | Op::Compare(outer)) = uop.op else { return None };
        let made = self.definition(uop.operands[0])?;
        let (inner, when_true, when_false) = match made.op {
            Op::Compare(inner) => (inner, 1, 0),
            Op::Select(inner) => (inner, made.operands[2].constant()?, made.operands[3].constant()?),
            _ => return None,
        };
        let condition: Condition = match [when_true, when_false].map(|left| outer.holds(uop.width, left, right)) {
            [true, false] => inner,
            [false, true] => inner.negated(),
            _ => return None,
        };
        let op = match uop.op {
            Op::If(_) => Op::If(condition),
            Op::Select(_) => Op::Select(condition),
            _ => Op::Compare(condition),
        };
        let operands = [made.operands[0], made.operands[1], uop.operands[2], uop.operands[3]];
        Some(Uop { op, width: made.width, to: uop.to, operands })
    }

    /// Applies an operation with a constant to both of the constants that its operand was chosen from.
    fn distribute(&self, uop: &Uop, right: u64) -> Option<Uop> {
        let is_arithmetic = matches!(uop.op, Op::Add | Op::And | Op::Mul | Op::ShiftRight);
        let choice =
            self.definition(uop.operands[0]).filter(|made| is_arithmetic && matches!(made.op, Op::Select(_)))?;
        let apply =
            |left: Value| evaluate_integer(uop.op, uop.width, [left.constant()?, right, 0, 0]).map(Value::Constant);
        let [a, b, c, d] = choice.operands;
        Some(Uop { to: uop.to, operands: [a, b, apply(c)?, apply(d)?], ..*choice })
    }

    fn fuse_rotation(&self, uop: &Uop, left: Value, right: Value) -> Option<Uop> {
        let (left, right) = (self.definition(left)?, self.definition(right)?);
        let same = (left.op, right.op) == (Op::ShiftLeft, Op::ShiftRight)
            && (left.width, right.width) == (uop.width, uop.width)
            && left.operands[0] == right.operands[0]
            && left.operands[1].constant()? + right.operands[1].constant()? == uop.width.bits().into();
        same.then_some(Uop { op: Op::RotateRight, to: uop.to, ..*right })
    }

    /// Adds in the access what was added into a temporary for it.
    fn fuse_address(&self, uop: &Uop, offset: u64) -> Option<Uop> {
        let sum = self.definition(uop.operands[0]).filter(|sum| !self.roles.lasting.has(sum.to))?;
        let [base, addend, ..] = sum.operands;
        let (offset, scale) = match (sum.op, addend) {
            _ if sum.width != self.roles.address_width => return None,
            (Op::Add, Value::Constant(more)) => (offset.wrapping_add(more).into(), 0),
            (Op::Add, _) if offset == 0 => (addend, 0),
            (Op::AddShifted(scale), _) if offset == 0 && sum.width == W32 => (addend, scale),
            _ => return None,
        };
        Some(Uop { operands: [base, offset, uop.operands[2], scale.into()], ..*uop })
    }

    /// Takes a lane from a temporary that it has been taken into before.
    fn fuse_vector(&self, uop: &Uop) -> Option<Uop> {
        use crate::uop::VectorOp::TopWord;
        if uop.op != Op::Vector(TopWord) {
            return None;
        }
        let (vector, slot) = (uop.operands[0], uop.operands[0].slot()?);
        let earlier = || {
            let (start, end) = (self.label.max(self.written[slot.index()]), self.read[slot.index()]);
            let mut recent = (start.max(end.saturating_sub(64))..end).rev();
            let is_same = |&at: &usize| self.uops[at].op == uop.op && self.uops[at].operands[0] == vector;
            recent
                .find(is_same)
                .filter(|&at| self.origin(self.uops[at].to.into()) == Some(at))
                .map(|at| self.uops[at].to.into())
        };
        Some(Uop::new(Op::Move, W32, uop.to, [earlier()?]))
    }

    /// Another value with the same lower half, from which this one was put together.
    fn low_half(&self, value: Value) -> Option<Value> {
        let is_temporary = |part: &Value| part.slot().is_none_or(|slot: Slot| !self.roles.lasting.has(slot));
        let part = self.operand_of(value, Op::Insert(HIGH), 0).or_else(|| self.operand_of(value, Op::Insert(LOW), 1));
        part.filter(|part| is_temporary(&value) || is_temporary(part))
    }

    /// Whether extending the lower half of a value as `width` says would leave it as it is.
    fn is_extended(&self, value: Value, width: Width) -> bool {
        let Some(made) = self.origin(value).map(|origin| &self.uops[origin]) else {
            return width == W32 && value.slot().is_some_and(|slot| self.roles.narrow.has(slot));
        };
        match (made.op, made.operands[1]) {
            (Op::Compare(_) | Op::Load(Access::U8 | Access::U16), _) | (Op::And, Value::Constant(..0x8000_0000)) => {
                true
            }
            (Op::ShiftRight, Value::Constant(1..)) if made.width == W32 => true,
            (Op::Extract(field), _) if field.length < 32 => true,
            (Op::Load(access), _) if made.width == W64 => access.is_signed() && width == S32,
            (Op::Select(_) | Op::Float(..) | Op::Vector(_) | Op::Nothing, _) => false,
            _ => made.width == width,
        }
    }
}
