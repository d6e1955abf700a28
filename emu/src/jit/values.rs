//! Numbers the values that a region computes, so that two operands with one number are known to be equal.
//!
//! Numbers outlast the slots that hold them: what a value was made from is still known once those operands have been
//! overwritten. All is forgotten at a label. The method is local value numbering (Cocke and Schwartz, 1970).

use super::slots::SlotSet;
use crate::uop::{Access, Field, Op, Slot, Uop, Value, Width, Width::*, evaluate_integer};

/// The first 256 stand for what each slot held at the last label.
pub type Number = u32;
/// The number of every constant operand, which the operation itself holds.
pub const CONSTANT: Number = Number::MAX;
const BUCKETS: usize = 1024;

/// What is known of one value.
#[derive(Clone, Copy)]
struct Fact {
    /// The position of the operation that first made it, if that is sure to have run, and the numbers of its operands.
    origin: Option<u32>,
    inputs: [Number; 4],
    /// The slot that got it first, and the one that got it last. Either may have been overwritten since.
    holders: [Slot; 2],
    /// The bits that may be set.
    ones: u64,
    /// The value before it whose operation has the same hash.
    same_hash: Number,
}

/// The operation that made a value.
#[derive(Clone, Copy)]
pub struct Made<'a> {
    pub uop: &'a Uop,
    pub position: usize,
    /// The numbers of its operands.
    pub inputs: [Number; 4],
}

/// The operations so far, and what each slot holds after them.
pub struct Values {
    pub uops: Vec<Uop>,
    facts: Vec<Fact>,
    numbers: [Number; 256],
    /// For each slot, one more than the position of its last write, and of its last read; zero for none.
    written: [usize; 256],
    read: [usize; 256],
    /// The position of the last label.
    label: usize,
    /// The latest value to have been made by an operation with each hash.
    by_hash: [Number; BUCKETS],
    /// The slots whose upper half is always zero.
    narrow: SlotSet,
}

impl Values {
    pub fn new(narrow: SlotSet) -> Self {
        let facts = (0..=u8::MAX).map(|slot| Fact::opaque(Slot(slot), narrow)).collect();
        let (numbers, written, read, by_hash) = ([0; _], [0; _], [0; _], [0; _]);
        Self { uops: Vec::new(), facts, numbers, written, read, label: 0, by_hash, narrow }
    }

    pub fn clear(&mut self) {
        self.uops.clear();
        self.facts.truncate(256);
        (self.written, self.read, self.by_hash, self.label) = ([0; _], [0; _], [0; _], 0);
    }

    /// Forgets all that is known.
    pub fn start_label(&mut self) {
        self.label = self.uops.len();
    }

    /// Forgets what the operations from a position on have written, since they need not have run.
    pub fn forget_since(&mut self, position: usize) {
        for at in position..self.uops.len() {
            let slot = self.uops[at].to;
            if slot != Slot::NONE {
                self.numbers[slot.index()] = self.add_opaque(slot, u64::MAX);
            }
        }
    }

    /// The number that the next new value will get.
    pub fn next_number(&self) -> Number {
        self.facts.len() as Number
    }

    fn add_fact(&mut self, fact: Fact) -> Number {
        self.facts.push(fact);
        self.next_number() - 1
    }

    /// A new value for a slot, of which nothing is known but the bits that may be set.
    pub fn add_opaque(&mut self, slot: Slot, ones: u64) -> Number {
        let fact = Fact::opaque(slot, self.narrow);
        self.add_fact(Fact { ones: fact.ones & ones, ..fact })
    }

    /// Replaces the operation that made a value by another for the same slot, whose operands have not changed since.
    pub fn remake(&mut self, number: Number, make: impl FnOnce(Slot) -> Uop) {
        let position = self.maker(number).expect("an operation made it").position;
        let uop = make(self.uops[position].to);
        self.facts[number as usize].inputs = uop.operands.map(|operand| self.number(operand));
        uop.reads().for_each(|slot| self.read[slot.index()] = self.read[slot.index()].max(position + 1));
        self.uops[position] = uop;
    }

    #[inline]
    pub fn number(&self, value: Value) -> Number {
        match value {
            Value::Constant(_) => CONSTANT,
            Value::Slot(slot) if self.written[slot.index()] > self.label => self.numbers[slot.index()],
            Value::Slot(slot) => slot.0.into(),
        }
    }

    /// Whether two operands are sure to be equal.
    pub fn are_equal(&self, a: Value, b: Value) -> bool {
        a == b || a.slot().is_some() && self.number(a) == self.number(b)
    }

    /// The slots that are known to hold a value.
    #[inline]
    pub fn holders(&self, number: Number) -> impl Iterator<Item = Slot> {
        let holders = self.facts.get(number as usize).map_or([Slot::NONE; 2], |fact| fact.holders);
        holders.into_iter().filter(move |&slot| slot != Slot::NONE && self.number(slot.into()) == number)
    }

    #[inline]
    pub fn maker(&self, number: Number) -> Option<Made<'_>> {
        let fact = self.facts.get(number as usize)?;
        let position = fact.origin? as usize;
        Some(Made { uop: &self.uops[position], position, inputs: fact.inputs })
    }

    /// The operation that made an operand, looking through copies.
    #[inline]
    pub fn made(&self, value: Value) -> Option<Made<'_>> {
        self.maker(self.number(value))
    }

    /// The same, if that is an `op`.
    #[inline]
    pub fn made_by(&self, value: Value, op: Op) -> Option<Made<'_>> {
        self.made(value).filter(|made| made.uop.op == op)
    }

    /// An operand that now has the value that one of an earlier operation's had.
    #[inline]
    pub fn input(&self, made: Made, index: usize) -> Option<Value> {
        let operand = made.uop.operands[index];
        if self.number(operand) == made.inputs[index] {
            return Some(operand);
        }
        self.holders(made.inputs[index]).next().map(Value::Slot)
    }

    /// The position of the last operation to write a slot, unless a label has come since.
    #[inline]
    pub fn last_write(&self, slot: Slot) -> Option<usize> {
        let position = self.written[slot.index()].checked_sub(1)?;
        (position >= self.label && self.uops[position].to == slot).then_some(position)
    }

    /// Whether an operation after this position reads a slot.
    pub fn is_read_after(&self, slot: Slot, position: usize) -> bool {
        self.read[slot.index()] > position + 1
    }

    /// Whether no operation from this position on reads or writes a slot.
    pub fn is_idle_from(&self, slot: Slot, position: usize) -> bool {
        self.read[slot.index()].max(self.written[slot.index()]) <= position
    }

    /// Notes that a slot has held a value since a position, without an operation here that says so.
    pub fn assign(&mut self, slot: Slot, number: Number, position: usize) {
        (self.numbers[slot.index()], self.written[slot.index()]) = (number, position + 1);
    }

    /// The bits of an operand that may be set.
    #[inline]
    pub fn ones(&self, value: Value) -> u64 {
        value.constant().unwrap_or_else(|| self.ones_of(self.number(value)))
    }

    #[inline]
    pub fn ones_of(&self, number: Number) -> u64 {
        self.facts[number as usize].ones
    }

    /// The bits of an operation's result that may be set.
    pub fn ones_after(&self, uop: &Uop) -> u64 {
        let ones = |index: usize| self.ones(uop.operands[index]);
        let up_to = |largest: Option<u64>| u64::MAX.unbounded_shr(largest.map_or(0, u64::leading_zeros));
        // Where setting a bit of an operand can only set bits of the result, the operation itself gives the answer.
        let monotone = || evaluate_integer(uop.op, uop.width, [ones(0), ones(1), 0, 0]).unwrap_or(u64::MAX);
        let unextended = match uop.op {
            Op::Move | Op::And | Op::Or | Op::Extract(_) | Op::ExtractSigned(_) | Op::Insert(_) => return monotone(),
            Op::ShiftLeft | Op::ShiftRight | Op::ShiftRightSigned if uop.operands[1].slot().is_none() => monotone(),
            Op::Xor => ones(0) | ones(1),
            Op::Add => up_to(ones(0).checked_add(ones(1))),
            Op::Compare(_) => 1,
            Op::Load(access) if !access.is_signed() => u64::MAX >> (64 - 8 * access.size()),
            Op::Select(_) => return ones(2) | ones(3),
            Op::Float(..) | Op::Vector(_) => return u64::MAX,
            _ => u64::MAX,
        };
        uop.width.extend(unextended)
    }

    /// Whether extending the lower half of a value as `width` says would leave it as it is.
    pub fn is_extended(&self, number: Number, width: Width) -> bool {
        let extends_sign = |made: Made| match made.uop.op {
            Op::Load(access) if made.uop.width == W64 => matches!(access, Access::I8 | Access::I16 | Access::I32),
            Op::Select(_) | Op::Nothing => false,
            _ => made.uop.width == S32,
        };
        self.facts.get(number as usize).is_some_and(|fact| match width {
            S32 => fact.ones < 1 << 31 || self.maker(number).is_some_and(extends_sign),
            _ => width.extend(fact.ones) == fact.ones,
        })
    }

    /// The value that a pure operation or a guard would give again, if it is one that is known.
    pub fn identify(&self, uop: &Uop) -> Option<Number> {
        let inputs = uop.operands.map(|operand| self.number(operand));
        let maker = |index: usize, op| self.maker(inputs[index]).filter(|made| made.uop.op == op);
        let half = |index: usize| Some(maker(0, Op::Insert(Field::HIGH))?.inputs[index]);
        let word = |index| half(index).filter(|&half| self.is_extended(half, W32));
        let known = match (uop.op, uop.width) {
            (Op::Move, _) if inputs[0] == CONSTANT => return None,
            (Op::Move, width) if width == W64 || self.is_extended(inputs[0], width) => Some(inputs[0]),
            (Op::Move, W32) => word(0),
            (Op::Extract(Field::HIGH), _) => word(1),
            (Op::Insert(Field::HIGH), _) => maker(1, Op::Extract(Field::HIGH))
                .map(|high| high.inputs[0])
                .filter(|&whole| inputs[0] == whole || maker(0, Op::Move).is_some_and(|low| low.inputs[0] == whole)),
            _ => None,
        };
        let is_same = |made: Made| {
            let has_same_constants = (0..4).all(|at| made.uop.operands[at].constant() == uop.operands[at].constant());
            made.inputs == inputs && (made.uop.op, made.uop.width) == (uop.op, uop.width) && has_same_constants
        };
        known.or_else(|| {
            let mut number = self.by_hash[hash(uop, inputs)];
            while !is_same(self.maker(number).filter(|made| made.position >= self.label)?) {
                number = self.facts[number as usize].same_hash;
            }
            Some(number)
        })
    }

    /// Appends an operation, whose result is a known value or a new one. [`Self::identify`] finds it if it `recurs`.
    #[inline]
    pub fn push(&mut self, uop: Uop, known: Option<Number>, recurs: bool) {
        let position = self.uops.len();
        uop.reads().for_each(|slot| self.read[slot.index()] = position + 1);
        if uop.to != Slot::NONE || recurs {
            let number = known.unwrap_or_else(|| {
                let inputs = uop.operands.map(|operand| self.number(operand));
                let (blank, number) = (Fact::opaque(uop.to, self.narrow), self.next_number());
                let same_hash =
                    if recurs { std::mem::replace(&mut self.by_hash[hash(&uop, inputs)], number) } else { 0 };
                let ones = blank.ones & self.ones_after(&uop);
                self.add_fact(Fact { origin: Some(position as u32), inputs, ones, same_hash, ..blank })
            });
            self.facts[number as usize].holders[1] = uop.to;
            self.assign(uop.to, number, position);
        }
        self.uops.push(uop);
    }
}

impl Fact {
    fn opaque(slot: Slot, narrow: SlotSet) -> Self {
        let ones = if narrow.has(slot) { u32::MAX.into() } else { u64::MAX };
        Self { origin: None, inputs: [CONSTANT; 4], holders: [slot; 2], ones, same_hash: 0 }
    }
}

#[inline]
fn hash(uop: &Uop, inputs: [Number; 4]) -> usize {
    use std::hash::BuildHasher;
    let parts = (std::mem::discriminant(&uop.op), inputs[0], uop.operands[1].constant().unwrap_or(inputs[1].into()));
    rustc_hash::FxBuildHasher.hash_one(parts) as usize % BUCKETS
}
