//! Which register units are taken at which positions, and by whom.
//!
//! Positions are bits, 64 to a word, and the words of all units for the same positions lie together. Trying every
//! register for a short interval then reads one or two cache lines' worth of words.

use fourge_asm::Reg;

use super::assign::Piece;
use super::liveness::{Numbering, Segment};
use crate::mir::{Function, Role, Traits};
use crate::target::{Registers, Target};

/// Some positions, as the number of each word that has any and its bits.
pub(super) type Words = [(u32, u64)];

/// Replaces `words` with the positions of `segments`.
pub(super) fn words_of(segments: &[Segment], words: &mut Vec<(u32, u64)>) {
    words.clear();
    for (word, bits) in segments.iter().flat_map(|&segment| split(segment)) {
        match words.last_mut() {
            Some(last) if last.0 == word => last.1 |= bits,
            _ => words.push((word, bits)),
        }
    }
}

#[inline]
fn split(Segment { start, end }: Segment) -> impl DoubleEndedIterator<Item = (u32, u64)> {
    let (first, last) = (start / 64, (end - 1) / 64);
    (first..last + 1).map(move |word| {
        let from_start = if word == first { u64::MAX << (start % 64) } else { u64::MAX };
        let to_end = if word == last { u64::MAX >> (63 - (end - 1) % 64) } else { u64::MAX };
        (word, from_start & to_end)
    })
}

/// A link in the list of the pieces that hold one unit in one word.
#[derive(Clone, Copy)]
struct Holder {
    bits: u64,
    piece: Piece,
    next: u32,
}

pub(super) struct Occupancy<'a> {
    registers: &'a Registers,
    taken: Vec<u64>,
    /// The part of `taken` that the code itself names, which cannot be evicted.
    fixed: Vec<u64>,
    /// Positions in `holders`, whose first entry stands for the end of a list.
    heads: Vec<u32>,
    holders: Vec<Holder>,
}

impl<'a> Occupancy<'a> {
    /// The occupancy with only the physical registers that `function` names, and those that its calls destroy.
    pub fn new(function: &Function, target: &'a Target, numbering: &Numbering) -> Self {
        let registers = &target.registers;
        let size = numbering.end().div_ceil(64) as usize * registers.unit_count;
        let mut fixed = vec![0; size];
        let mut fix = |unit: usize, segment| {
            split(segment).for_each(|(word, bits)| fixed[word as usize * registers.unit_count + unit] |= bits)
        };
        let (mut written_at, mut last_call) = (vec![0; registers.unit_count], 0);
        let mut calls = vec![0; numbering.end().div_ceil(64) as usize];
        for (at, inst) in numbering.insts(function) {
            let physical = || inst.registers().filter(|register| !register.is_virtual());
            for register in physical().filter(|register| register.role.reads()) {
                let destroyed = if registers.is_caller_saved(register.reg) { last_call } else { 0 };
                for unit in registers.units(register.reg) {
                    let written = std::mem::replace(&mut written_at[unit], at).max(destroyed);
                    fix(unit, Segment { start: written.max(numbering.extent_at(at).start), end: at + 1 });
                }
            }
            for register in physical().filter(|register| register.role.writes()) {
                for unit in registers.units(register.reg) {
                    fix(unit, Segment { start: at + u32::from(register.role != Role::EarlyDef), end: at + 2 });
                    written_at[unit] = at + 1;
                }
            }
            if inst.traits.contains(Traits::CALL) {
                last_call = at + 1;
                calls[last_call as usize / 64] |= 1 << (last_call % 64);
            }
            if inst.traits.contains(Traits::DESTROYS_ALL) {
                registers.allocatable.iter().for_each(|unit| fix(unit, Segment { start: at + 1, end: at + 2 }));
            }
        }
        for (row, calls) in fixed.chunks_exact_mut(registers.unit_count).zip(calls).filter(|(_, calls)| *calls != 0) {
            registers.caller_saved.iter().for_each(|unit| row[unit] |= calls);
        }
        let mut holders = Vec::with_capacity(numbering.end() as usize / 2);
        holders.push(Holder { bits: 0, piece: Piece::NONE, next: 0 });
        Self { registers, taken: fixed.clone(), fixed, heads: vec![0; size], holders }
    }

    #[inline]
    fn cells<'w>(&self, reg: Reg, words: &'w Words) -> impl Iterator<Item = (usize, u64)> + use<'w> {
        let stride = self.registers.unit_count;
        self.registers
            .units(reg)
            .flat_map(move |unit| words.iter().map(move |&(word, bits)| (word as usize * stride + unit, bits)))
    }

    #[inline]
    pub fn is_free(&self, reg: Reg, words: &Words) -> bool {
        self.cells(reg, words).all(|(cell, bits)| self.taken[cell] & bits == 0)
    }

    /// How many of the words have a conflict: a quick measure of how busy the register is.
    pub fn busy_words(&self, reg: Reg, words: &Words) -> u32 {
        self.cells(reg, words).map(|(cell, bits)| u32::from(self.taken[cell] & bits != 0)).sum()
    }

    /// From the first to the last position within `segment` where `reg` is taken.
    #[inline]
    pub fn conflict(&self, reg: Reg, segment: Segment) -> Option<Segment> {
        let units = self.registers.units(reg);
        let taken = |(word, bits): (u32, u64)| {
            let row = word as usize * self.registers.unit_count;
            let found = self.taken[row..][units.clone()].iter().fold(0, |found, taken| found | taken) & bits;
            (found != 0).then_some((64 * word, found))
        };
        let mut words = split(segment);
        let first = words.find_map(taken)?;
        let last = words.rev().find_map(taken).unwrap_or(first);
        Some(Segment { start: first.0 + first.1.trailing_zeros(), end: last.0 + 64 - last.1.leading_zeros() })
    }

    /// Shows `accepts` the pieces in the way, perhaps repeatedly. True if it accepts all and nothing fixed is there.
    pub fn all_holders(&self, reg: Reg, words: &Words, mut accepts: impl FnMut(Piece) -> bool) -> bool {
        self.cells(reg, words).all(|(cell, bits)| self.fixed[cell] & bits == 0)
            && self.cells(reg, words).filter(|&(cell, bits)| self.taken[cell] & bits != 0).all(|(cell, bits)| {
                let links =
                    std::iter::successors(Some(self.heads[cell]), |&link| Some(self.holders[link as usize].next));
                let holders = links.take_while(|&link| link != 0).map(|link| &self.holders[link as usize]);
                holders.filter(|holder| holder.bits & bits != 0).all(|holder| accepts(holder.piece))
            })
    }

    pub fn take(&mut self, reg: Reg, words: &Words, piece: Piece) {
        for (cell, bits) in self.cells(reg, words) {
            self.taken[cell] |= bits;
            let next = std::mem::replace(&mut self.heads[cell], self.holders.len() as u32);
            self.holders.push(Holder { bits, piece, next });
        }
    }

    pub fn release(&mut self, reg: Reg, words: &Words, piece: Piece) {
        for (cell, bits) in self.cells(reg, words) {
            self.taken[cell] &= !bits;
            let (mut before, mut link) = (None, self.heads[cell] as usize);
            while self.holders[link].piece != piece {
                (before, link) = (Some(link), self.holders[link].next as usize);
            }
            let next = self.holders[link].next;
            *before.map_or(&mut self.heads[cell], |before| &mut self.holders[before].next) = next;
        }
    }
}
