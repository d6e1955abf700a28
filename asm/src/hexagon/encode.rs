//! Encodes a packet: its words in slot order, with extenders, new-value distances, parse bits and fixups.

use smallvec::SmallVec;

use super::arrange::{Shape, Word, extendable_operand};
use super::decode::parse_bits;
use super::packet::{self, MAX_INSTRUCTIONS, MAX_WORDS, Violation, mark, suffix};
use super::{Hexagon, TABLE, feature, modifier, op, relocation};
use crate::isa::{Encoded, Fixup, Isa, Patch, Relax};
use crate::object::Expr;
use crate::{Diagnostic, Endian, Inst, Kind, Machine, Modifier, Reference, Reg, Result};

/// `relaxed` has a bit for each instruction, by position, whose target has turned out to need an extender.
pub fn packet(machine: &Machine, insts: &[Inst], flags: u8, relaxed: u8, out: &mut Encoded) -> Result<()> {
    if relaxed != 0 || insts.iter().any(|inst| TABLE.row(inst.opcode).size == 0) {
        let real = insts.iter().enumerate().map(|(at, inst)| {
            let mut inst = *inst;
            inst.flags |= (relaxed.unbounded_shr(at as u32) & 1) * mark::EXTENDED;
            super::expand(&inst)
        });
        return packet(machine, &real.collect::<Result<SmallVec<_, MAX_INSTRUCTIONS>>>()?, flags, 0, out);
    }
    if let Some(row) = insts.iter().map(|inst| TABLE.row(inst.opcode)).find(|row| !row.is_available(machine)) {
        return Err(Hexagon.unavailable(machine, row));
    }
    if flags & suffix::ORDERED != 0 && !machine.has(feature::V65) {
        return Err(Diagnostic::new("`:mem_noshuf` needs hexagonv65 or later"));
    }
    let words = packet::plan(insts, flags, machine).map_err(|violation| explain(violation, insts, machine))?;
    let (start, count) = (out.bytes.len(), words.words());
    let mut encoder = Encoder { insts, flags, words: &words.0, start, count, out };
    (0..words.0.len()).try_for_each(|at| encoder.word(at))
}

#[cold]
fn explain(violation: Violation, insts: &[Inst], machine: &Machine) -> Diagnostic {
    let culprits = insts.iter().take(8).enumerate().filter(|(at, _)| violation.culprits >> at & 1 == 1);
    let texts: Vec<_> = culprits.map(|(_, inst)| format!("`{}`", super::print::alone(machine, inst))).collect();
    Diagnostic::new(format!("illegal packet: {}", violation.rule)).note(&format!("see {}", texts.join(" and ")))
}

struct Encoder<'a> {
    insts: &'a [Inst],
    flags: u8,
    words: &'a [Word],
    /// Where the packet starts in `out`.
    start: usize,
    /// The number of words, extenders included.
    count: usize,
    out: &'a mut Encoded,
}

impl Encoder<'_> {
    fn word(&mut self, at: usize) -> Result<()> {
        let word = self.words[at];
        if word.shape == Shape::Padding {
            self.push(TABLE.row(op::NOP).bits, false);
            return Ok(());
        }
        let mut inst = self.insts[usize::from(word.owner)];
        let row = TABLE.row(inst.opcode);
        // The row whose field holds the operand that can be extended.
        let holder = if let Shape::Compound { .. } = word.shape { TABLE.row(op::COMPOUND_JUMP) } else { row };
        let field = extendable_operand(holder).map(|at| &holder.operands[at]);
        let (mut low_bits, mut lower) = (None, None);
        if let Some((at, field)) = extendable_operand(row).zip(field).filter(|_| word.extended) {
            let value = if let Some(reference) = inst.reference(at) {
                // Linkers know the immediate of a duplex only as a six-bit field.
                let kind = if let Shape::Duplex { .. } = word.shape { &super::kind::XU6 } else { field.kind };
                let [upper, low] = relocation::extended(kind, reference.modifier).ok_or_else(wrong_modifier)?;
                self.fixup(Patch::Relocation(upper), kind, reference, None);
                lower = Some((low, kind, reference));
                0
            } else {
                u64::from(inst.values[at] as u32)
            };
            self.push(relocation::upper(0, value) as u32, false);
            inst.set(at, 0);
            low_bits = Some(value);
        }
        if let Some((relocation, kind, reference)) = lower {
            self.fixup(Patch::Relocation(relocation), kind, reference, None);
        }
        for (index, reference) in inst.references() {
            let operand = field.filter(|_| row.operands[index].kind.extendable).unwrap_or(&row.operands[index]);
            let patch = match relocation::plain(inst.opcode, operand.kind, reference.modifier) {
                Some(relocation) => Patch::Relocation(relocation),
                None if reference.modifier == Modifier::NONE => Patch::Field(operand, 4),
                None => return Err(wrong_modifier()),
            };
            let can_grow = operand.kind.extendable && operand.kind.bits < 22 && inst.flags & mark::SHORT == 0;
            let relax = Relax { step: 1 << word.owner, if_unknown: true };
            self.fixup(patch, operand.kind, reference, (can_grow && self.count < MAX_WORDS).then_some(relax));
        }
        let bits = match (word.shape, extendable_operand(row).zip(field)) {
            (Shape::Compound { bits, .. }, Some((at, field))) if !inst.is_symbolic(at) => {
                field.replace(bits.into(), inst.imm(at)) as u32
            }
            (Shape::Compound { bits, .. } | Shape::Duplex { bits }, _) => bits,
            _ => {
                if let Some(operand) = packet::new_value_operand(row) {
                    inst.set(operand, Reg(2 * self.distance_to_producer(at)));
                }
                row.encode(&inst).map_err(|index| crate::isa::misfit(row, &inst, index))?
            }
        };
        let is_duplex = matches!(word.shape, Shape::Duplex { .. });
        let complete = |value| {
            relocation::lower((bits | if is_duplex { 0 } else { parse_bits::LAST }).into(), value) as u32
                & !parse_bits::MASK
        };
        self.push(low_bits.map_or(bits, complete), is_duplex);
        Ok(())
    }

    /// How many words, extenders aside, lie between a new value and its use.
    fn distance_to_producer(&self, at: usize) -> u16 {
        let producer = packet::producer(self.insts, self.words[at].owner.into()).expect("the packet is legal");
        let is_producer = |word: &Word| match word.shape {
            Shape::Compound { first, .. } => usize::from(first) == producer,
            shape => shape != Shape::Padding && usize::from(word.owner) == producer,
        };
        1 + self.words[..at].iter().rev().position(is_producer).expect("a new value is used in the lowest slot") as u16
    }

    /// Adds a fixup for the next word. Relative values count from the packet, and relocations from their word.
    fn fixup(&mut self, patch: Patch, kind: &Kind, reference: Reference, relax: Option<Relax>) {
        let offset = self.out.bytes.len();
        let is_relative = kind.relative.is_some() || reference.modifier == modifier::PCREL;
        let target = Expr::from(reference).plus(if is_relative { (offset - self.start) as i64 } else { 0 });
        self.out.fixups.push(Fixup { offset: offset as u8, patch, target, relax });
    }

    fn push(&mut self, bits: u32, is_duplex: bool) {
        let position = (self.out.bytes.len() - self.start) / 4;
        let parse = match position {
            _ if is_duplex => parse_bits::DUPLEX,
            _ if position + 1 == self.count => parse_bits::LAST,
            0 if self.flags & suffix::END_LOOP0 != 0 => parse_bits::LOOP_END,
            1 if self.flags & suffix::END_LOOP1 != 0 => parse_bits::LOOP_END,
            _ => parse_bits::MORE,
        };
        self.out.word(bits | parse, 4, Endian::Little);
    }
}

fn wrong_modifier() -> Diagnostic {
    Diagnostic::new("this operand cannot have that relocation operator")
}

/// Fills a gap with packets of `nop`, after any bytes that it takes to reach a word.
pub fn pad(bytes: &mut [u8]) {
    for (remaining, word) in bytes.rchunks_exact_mut(4).enumerate() {
        let parse = if remaining % MAX_WORDS == 0 { parse_bits::LAST } else { parse_bits::MORE };
        word.copy_from_slice(&(TABLE.row(op::NOP).bits | parse).to_le_bytes());
    }
}
