//! Loads a word at once where the guest puts it together from its bytes, as compilers do when it may not be aligned.
//!
//! The word is loaded just before the first of the bytes. Those, and the partial results, then become pure functions of
//! it, which are dropped or deferred like any other. If the wider load faults, the interpreter finds the byte to blame.

use smallvec::SmallVec;

use super::simplify::Simplifier;
use super::values::{CONSTANT, Made, Number};
use crate::uop::{Access, Field, Op, Slot, Uop, Value, Width::*};

/// A load of one byte.
#[derive(Clone, Copy)]
pub struct ByteLoad {
    uop: Uop,
    position: usize,
    result: Number,
    /// The address is the sum of these values and the offset.
    terms: [Number; 2],
    offset: u64,
    /// How many stores came before it.
    stores: usize,
}

/// What a value is put together from.
#[derive(Default)]
struct Parts {
    /// Each load, with how far its result is shifted left.
    bytes: SmallVec<(ByteLoad, u64), 4>,
    /// The partial results that are shifted no further.
    partial: SmallVec<Number, 8>,
    /// How many `Or`s have been followed. Four bytes take two besides the last.
    joins: u8,
}

impl Simplifier {
    /// Describes the operation that is about to be appended, if it loads a byte.
    pub(super) fn describe_byte_load(&self, uop: Uop) -> Option<ByteLoad> {
        let (Op::Load(Access::U8 | Access::I8), [base, offset, _, Value::ZERO]) = (uop.op, uop.operands) else {
            return None;
        };
        let sum = self.values.made_by(base, Op::Add).filter(|sum| sum.uop.width == self.address_width);
        let (terms, offset) = match (sum, offset) {
            (Some(Made { uop: sum, inputs: [a, b, ..], .. }), Value::Constant(offset)) if a != CONSTANT => {
                ([a, b], offset.wrapping_add(sum.operands[1].constant().unwrap_or(0)))
            }
            _ => {
                ([self.values.number(base.slot()?.into()), self.values.number(offset)], offset.constant().unwrap_or(0))
            }
        };
        let (position, result) = (self.values.uops.len(), self.values.next_number());
        Some(ByteLoad { uop, position, result, terms, offset, stores: self.stores })
    }

    /// If an `Or` completes a word from its four bytes, makes all its parts come from one load, and itself too.
    pub(super) fn gather(&mut self, uop: &Uop) -> Option<Uop> {
        let mut parts = Parts::default();
        for operand in &uop.operands[..2] {
            self.find_parts(self.values.number(*operand), 0, &mut parts)?;
        }
        parts.bytes.sort_by_key(|byte| byte.1);
        let (lowest, first) =
            (parts.bytes[0].0, parts.bytes.iter().map(|byte| byte.0).min_by_key(|load| load.position)?);
        let is_in_place = |(index, &(load, shift)): (u64, &(ByteLoad, u64))| {
            (load.terms, load.offset, load.stores) == (lowest.terms, lowest.offset.wrapping_add(index), lowest.stores)
                && shift == 8 * index
                && (index == 3 || load.uop.op == Op::Load(Access::U8))
        };
        if parts.bytes.len() != 4 || !(0..).zip(&parts.bytes).all(is_in_place) {
            return None;
        }
        let offset = match first.uop.operands[1] {
            Value::Constant(offset) => offset.wrapping_add(lowest.offset).wrapping_sub(first.offset).into(),
            index => (first.offset == lowest.offset).then_some(index)?,
        };
        let word = self.spare_from(first.position)?;

        // Each partial result has the word's bits wherever it can have any, and copies of the word's sign above.
        let masked = |to: Slot, ones: u64| {
            let mut part = Uop::new(Op::And, if ones >> 32 == 0 { W32 } else { W64 }, to, [word.into(), ones.into()]);
            part.simplify();
            part
        };
        let ones = self.values.ones_after(uop);
        let is_signed = parts.partial.iter().fold(ones, |all, &part| all | self.values.ones_of(part)) >> 32 != 0;
        let (access, width) = if is_signed { (Access::I32, W64) } else { (Access::U32, W32) };
        let load = Uop::new(Op::Load(access), width, word, [first.uop.operands[0], offset]);
        let number = self.values.add_opaque(word, width.extend(u64::MAX));
        self.insert_before(first.position, load, number);
        for part in parts.partial {
            let ones = self.values.ones_of(part);
            self.values.remake(part, |to| masked(to, ones));
        }
        for (load, shift) in parts.bytes {
            let field = Field { position: shift as u8, length: 8 };
            let op = if load.uop.op == Op::Load(Access::I8) { Op::ExtractSigned(field) } else { Op::Extract(field) };
            self.values.remake(load.result, |to| Uop::new(op, load.uop.width, to, [word.into()]));
        }
        Some(masked(uop.to, ones))
    }

    /// Follows a value back to loads of bytes, through nothing but `Or` and shifts to the left.
    fn find_parts(&self, number: Number, shift: u64, parts: &mut Parts) -> Option<()> {
        if let Ok(index) = self.byte_loads.binary_search_by_key(&number, |load| load.result) {
            parts.bytes.push((self.byte_loads[index], shift));
            return (parts.bytes.len() <= 4 && self.byte_loads[index].position >= self.block).then_some(());
        }
        let made = self.values.maker(number).filter(|made| made.position >= self.block)?;
        parts.partial.extend((shift == 0).then_some(number));
        match (made.uop.op, made.uop.operands[1]) {
            (Op::Or, _) if parts.joins < 2 => {
                parts.joins += 1;
                made.inputs[..2].iter().try_for_each(|&input| self.find_parts(input, shift, parts))
            }
            (Op::ShiftLeft, Value::Constant(count)) if shift < 24 => {
                self.find_parts(made.inputs[0], shift + count, parts)
            }
            _ => None,
        }
    }
}
