//! Folds constants, forwards copies and reuses values, in one pass over a region before it is divided into blocks.
//!
//! An operation stays in place whatever is learned from it: if nothing needs it afterwards, the liveness pass removes
//! it. The idioms that become one operation are in [`super::fuse`] and [`super::gather`].

use fourge_asm::Endian;

use super::gather::ByteLoad;
use super::slots::{Roles, SlotSet};
use super::values::{Number, Values};
use crate::uop::{Condition, Field, Op, Slot, Uop, Value, VectorOp, Width, Width::*};

pub struct Simplifier {
    pub(super) values: Values,
    pub(super) lasting: SlotSet,
    floating: SlotSet,
    vectors: SlotSet,
    pub(super) address_width: Width,
    /// The position at which the current block starts.
    pub(super) block: usize,
    /// One more than the position of the last operation at which control could leave.
    pub(super) last_exit: usize,
    /// The position of each open `If`, and what to do where it ends.
    open_ifs: Vec<(usize, Option<Uop>)>,
    /// The operations that fill spare slots, each with the position before which it goes.
    insertions: Vec<(usize, Uop)>,
    endian: Endian,
    /// The loads of bytes so far, if words may be gathered from them, and the number of stores.
    pub(super) byte_loads: Vec<ByteLoad>,
    pub(super) stores: usize,
}

impl Simplifier {
    pub fn new(roles: &Roles) -> Self {
        Self {
            values: Values::new(roles.narrow),
            lasting: roles.lasting,
            floating: roles.floating,
            vectors: roles.vectors,
            address_width: roles.address_width,
            block: 0,
            last_exit: 0,
            open_ifs: Vec::new(),
            insertions: Vec::new(),
            endian: roles.endian,
            byte_loads: Vec::new(),
            stores: 0,
        }
    }

    pub fn run(&mut self, uops: &mut Vec<Uop>) {
        self.values.clear();
        self.byte_loads.clear();
        (self.block, self.last_exit) = (0, 0);
        let mut follows_if = false;
        for at in 0..uops.len() {
            let (uop, position) = (uops[at], self.values.uops.len());
            match uop.op {
                Op::Nothing => {}
                Op::Begin | Op::Count => {
                    if uop.is_label() {
                        self.values.start_label();
                        self.block = position;
                    }
                    // The budget is checked at a block's first bundle, which need not be at its start.
                    if uop.op == Op::Begin && std::mem::take(&mut follows_if) {
                        self.last_exit = position + 1;
                    }
                    self.values.uops.push(uop);
                }
                Op::If(_) => self.start_if(&mut uops[at..]),
                Op::EndIf => {
                    let (start, otherwise) = self.open_ifs.pop().expect("the builder pairs these");
                    self.values.forget_since(start);
                    self.values.uops.push(uop);
                    (self.block, follows_if) = (position, true);
                    otherwise.into_iter().for_each(|uop| self.add(uop));
                }
                _ => {
                    let improved = self.improve(uop);
                    self.add(improved);
                }
            }
        }
        uops.clear();
        self.insertions.sort_by_key(|insertion| insertion.0);
        let mut insertions = self.insertions.drain(..).peekable();
        for (position, uop) in self.values.uops.iter().enumerate() {
            while let Some((_, inserted)) = insertions.next_if(|insertion| insertion.0 == position) {
                uops.push(inserted);
            }
            if uop.op != Op::Nothing {
                uops.push(*uop);
            }
        }
    }

    /// Takes the `If` that `rest` starts with. One whose outcome is known goes, with its body if that never runs.
    fn start_if(&mut self, rest: &mut [Uop]) {
        let (uop, end) = (self.improve(rest[0]), Uop::end_of_if(rest));
        let Op::If(condition) = uop.op else { unreachable!("an `If` is only ever improved into another") };
        if let Some(holds) = self.outcome(condition, &uop) {
            rest[if holds { end } else { 0 }..=end].iter_mut().for_each(Uop::erase);
            return;
        }
        let flag = self.unread_flag(&rest[0], &uop).filter(|_| rest[end - 1].op.leaves());
        let [taken, otherwise] =
            [0, 1].map(|side| flag.map(|(slot, values)| Uop::new(Op::Move, W64, slot, [values[side].into()])));
        taken.into_iter().for_each(|uop| self.add(uop));
        self.open_ifs.push((self.values.uops.len(), otherwise));
        self.add(uop);
        self.block = self.values.uops.len();
    }

    /// The register that an `If` tested before it was fused, if nothing else has read it, with its value when the body
    /// runs and when it does not. Setting it to those on either side is cheaper than computing it.
    fn unread_flag(&self, original: &Uop, fused: &Uop) -> Option<(Slot, [u64; 2])> {
        let (Op::If(condition), [tested, Value::Constant(right), Value::ZERO, _]) = (original.op, original.operands)
        else {
            return None;
        };
        let (number, made) = (self.values.number(tested), self.values.made(tested)?);
        let (_, mut choices) = made.uop.choice()?;
        let slot = self.values.holders(number).find(|&slot| self.lasting.has(slot) && !self.floating.has(slot))?;
        if !condition.holds(original.width, choices[0], right) {
            choices.reverse();
        }
        let is_fused = fused.reads().all(|operand| self.values.number(operand.into()) != number);
        (is_fused && made.position >= self.block && !self.values.is_read_after(slot, made.position))
            .then_some((slot, choices))
    }

    /// Whether the condition of an `If` or a guard holds, if that is known.
    fn outcome(&self, condition: Condition, uop: &Uop) -> Option<bool> {
        match uop.operands {
            [Value::Constant(a), Value::Constant(b), ..] => Some(condition.holds(uop.width, a, b)),
            [a, b, ..] => (condition == Condition::Equal && self.values.are_equal(a, b)).then_some(true),
        }
    }

    /// Appends an operation, or a copy in its place if its result is at hand.
    fn add(&mut self, mut uop: Uop) {
        let recurs = match uop.op {
            Op::Guard(condition) if self.outcome(condition, &uop) == Some(true) => return,
            Op::Guard(_) => self.open_ifs.is_empty(),
            op => op.is_pure() && !self.vectors.has(uop.to),
        };
        let known = if recurs || uop.op == Op::Move { self.values.identify(&uop) } else { None };
        if let Some(number) = known {
            if uop.to == Slot::NONE || self.values.number(uop.to.into()) == number {
                return;
            } else if let Some(source) = self.reusable(&uop, number) {
                uop = Uop::new(Op::Move, W64, uop.to, [source]);
            }
        }
        if self.endian == Endian::Little {
            self.byte_loads.extend(self.describe_byte_load(uop));
            self.stores += usize::from(matches!(uop.op, Op::Store(_) | Op::Vector(VectorOp::Store)));
        }
        self.values.push(uop, known, recurs);
        if uop.op.observes_registers() || matches!(uop.op, Op::If(_)) {
            self.last_exit = self.values.uops.len();
        }
    }

    /// Where an operation's result is already, if copying it is better than computing it again.
    fn reusable(&self, uop: &Uop, number: Number) -> Option<Value> {
        if uop.op == Op::Move && self.values.number(uop.operands[0]) == number {
            return Some(uop.operands[0]);
        }
        let is_near = |slot| self.values.last_write(slot).is_some_and(|position| position >= self.block);
        let is_worthwhile = |&slot: &Slot| match uop.op {
            // Halves that were joined in an earlier block, perhaps a loop, may not have had to be.
            Op::Insert(_) => is_near(slot) || self.values.made_by(slot.into(), uop.op).is_none(),
            Op::Mul | Op::Unbox | Op::Vector(VectorOp::TopWord) => true,
            Op::Move | Op::Extract(Field::HIGH) if self.lasting.has(slot) => {
                !self.lasting.has(uop.to) || self.values.made_by(uop.operands[0], Op::Insert(Field::HIGH)).is_some()
            }
            _ => !self.lasting.has(uop.to) && !self.lasting.has(slot) && is_near(slot),
        };
        self.values.holders(number).find(is_worthwhile).map(Value::Slot)
    }

    /// An operand with the value that one of an earlier operation's had. If that has been overwritten, a copy is made
    /// before it is.
    pub(super) fn rescue(&mut self, result: Value, index: usize) -> Option<Value> {
        let made = self.values.made(result)?;
        if let Some(input) = self.values.input(made, index) {
            return Some(input);
        }
        let (position, number, operand) = (made.position, made.inputs[index], made.uop.operands[index]);
        let spare = self.spare_from(position).filter(|_| position >= self.block)?;
        self.insert_before(position, Uop::new(Op::Move, W64, spare, [operand]), number);
        Some(spare.into())
    }

    /// A spare slot that nothing uses from a position on.
    pub(super) fn spare_from(&self, position: usize) -> Option<Slot> {
        Slot::SPARES.into_iter().find(|&spare| self.values.is_idle_from(spare, position))
    }

    /// Puts an operation that gives a spare slot a value before an earlier one.
    pub(super) fn insert_before(&mut self, position: usize, uop: Uop, number: Number) {
        self.insertions.push((position, uop));
        self.values.assign(uop.to, number, position);
    }

    fn improve(&mut self, mut uop: Uop) -> Uop {
        for index in 0..4 {
            if let Some(source) = self.original(&uop, index) {
                uop.operands[index] = source;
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
        // A result that is known to be positive has no sign to extend.
        if uop.width == S32 && uop.op.is_pure() && self.values.ones_after(&uop) < 1 << 31 {
            uop.width = W32;
        }
        uop
    }

    /// What an operand is a copy of, if that is better to read.
    #[inline]
    fn original(&self, uop: &Uop, index: usize) -> Option<Value> {
        let slot = uop.operands[index].slot()?;
        if let Some(made) = self.values.made_by(slot.into(), Op::Move)
            && let Value::Constant(number) = made.uop.operands[0]
        {
            return Some(made.uop.width.extend(number).into());
        }
        let copy = Some(&self.values.uops[self.values.last_write(slot)?]).filter(|copy| copy.op == Op::Move)?;
        let source = copy.operands[0].slot()?;
        let is_same = match copy.width {
            W64 => self.values.are_equal(source.into(), slot.into()),
            _ => {
                let is_its_source = |made: super::values::Made| made.inputs[0] == self.values.number(source.into());
                !uop.reads_upper_half(index) && self.values.made_by(slot.into(), Op::Move).is_some_and(is_its_source)
            }
        };
        // Reading a temporary in place of a register keeps two values alive for one, which pays only if the temporary
        // is in the right kind of host register and the register is not.
        let is_float = |uop: &Uop| matches!(uop.op, Op::Float(..));
        let is_worthwhile = match [slot, source].map(|slot| self.lasting.has(slot)) {
            [false, _] => true,
            [true, true] => self.floating.has(source) == self.floating.has(slot),
            [true, false] => {
                let is_from_float = self.values.made(source.into()).is_some_and(|made| is_float(made.uop));
                is_from_float && is_float(uop) && !self.floating.has(slot)
            }
        };
        (is_same && is_worthwhile).then_some(source.into())
    }

    /// Another value with the same lower half, from which this one was put together.
    #[inline]
    fn low_half(&self, value: Value) -> Option<Value> {
        let is_temporary = |part: &Value| part.slot().is_none_or(|slot: Slot| !self.lasting.has(slot));
        let made = self.values.made(value)?;
        let part = match made.uop.op {
            Op::Insert(Field::HIGH) => self.values.input(made, 0),
            Op::Insert(Field::LOW) => self.values.input(made, 1),
            _ => None,
        };
        part.filter(|part| is_temporary(&value) || is_temporary(part))
    }
}
