//! Which register units are taken at which positions, and by whom.
//!
//! Positions are bits, 64 to a word, and the words of all units for the same positions lie together. Trying every
//! register for a short interval then reads one or two cache lines' worth of words.

use fourge_asm::Reg;

use super::assign::Piece;
use super::survey::{Mention, Numbering, Segment, Survey};
use crate::mir::{Function, Role};
use crate::target::{Registers, Target, UnitSet};

/// Some positions, as the number of each word that has any and its bits.
pub(super) type Words = [(u32, u64)];

/// Replaces `words` with the positions of `segments`.
pub(super) fn words_of(segments: &[Segment], words: &mut Vec<(u32, u64)>) {
    words.clear();
    for &segment in segments {
        for_words(segment, |word, bits| match words.last_mut() {
            Some(last) if last.0 == word => last.1 |= bits,
            _ => words.push((word, bits)),
        });
    }
}

/// Gives `visit` each word of a segment in order, with the segment's bits in it.
#[inline(always)]
fn for_words(Segment { start, end }: Segment, mut visit: impl FnMut(u32, u64)) {
    let (mut bits, last) = (u64::MAX << (start % 64), (end - 1) / 64);
    for word in start / 64..last {
        visit(word, std::mem::replace(&mut bits, u64::MAX));
    }
    visit(last, bits & u64::MAX >> (end.wrapping_neg() % 64));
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
    /// The occupancy with only the physical registers that `function` names or reserves, and those that its calls
    /// destroy.
    pub fn new(function: &Function, target: &'a Target, numbering: &Numbering, survey: &Survey) -> Self {
        let registers = &target.registers;
        let size = numbering.end().div_ceil(64) as usize * registers.unit_count;
        let mut fixed = vec![0; size];
        let mut fix = |unit: usize, segment| {
            for_words(segment, |word, bits| fixed[word as usize * registers.unit_count + unit] |= bits);
        };
        let (mut written_at, mut later_calls, mut last_call) = ([0; UnitSet::CAPACITY], &numbering.calls[..], 0);
        for &(reg, Mention { at, role }) in &survey.physicals {
            while let [call, rest @ ..] = later_calls
                && *call < at
            {
                (last_call, later_calls) = (call + 1, rest);
            }
            for unit in registers.units(reg) {
                let start = if role.reads() {
                    let destroyed = if registers.is_caller_saved(reg) { last_call } else { 0 };
                    written_at[unit].max(destroyed).max(numbering.extent_at(at).start)
                } else {
                    at + u32::from(role != Role::EarlyDef)
                };
                let end = at + 1 + u32::from(role.writes());
                fix(unit, Segment { start: start.min(end - 1), end });
                written_at[unit] = end - 1;
            }
        }
        for &at in &survey.destructions {
            registers.allocatable.iter().for_each(|unit| fix(unit, Segment { start: at + 1, end: at + 2 }));
        }
        function.reserved.iter().for_each(|unit| fix(unit, numbering.everywhere()));
        let mut calls = vec![0; numbering.end().div_ceil(64) as usize];
        numbering.calls.iter().for_each(|&at| calls[at as usize / 64] |= 2 << (at % 64));
        for (row, calls) in fixed.chunks_exact_mut(registers.unit_count).zip(calls).filter(|(_, calls)| *calls != 0) {
            registers.caller_saved.iter().for_each(|unit| row[unit] |= calls);
        }
        let mut holders = Vec::with_capacity(numbering.end() as usize / 2);
        holders.push(Holder { bits: 0, piece: Piece::NONE, next: 0 });
        Self { registers, taken: fixed.clone(), fixed, heads: vec![0; size], holders }
    }

    /// Whether `holds` is true of each unit of `reg` in each of `words`, given as a cell's index and the bits wanted.
    #[inline(always)]
    fn all_cells(registers: &Registers, reg: Reg, words: &Words, mut holds: impl FnMut(usize, u64) -> bool) -> bool {
        let stride = registers.unit_count;
        registers.units(reg).all(|unit| words.iter().all(|&(word, bits)| holds(word as usize * stride + unit, bits)))
    }

    #[inline(always)]
    fn for_cells(registers: &Registers, reg: Reg, words: &Words, mut visit: impl FnMut(usize, u64)) {
        Self::all_cells(registers, reg, words, |cell, bits| {
            visit(cell, bits);
            true
        });
    }

    #[inline]
    pub fn is_free(&self, reg: Reg, words: &Words) -> bool {
        Self::all_cells(self.registers, reg, words, |cell, bits| self.taken[cell] & bits == 0)
    }

    /// How many of the words have a conflict, for each unit: a quick measure of how busy it is.
    pub fn busy_words(&self, words: &Words) -> [u32; UnitSet::CAPACITY] {
        let (mut counts, stride) = ([0; UnitSet::CAPACITY], self.registers.unit_count);
        for &(word, bits) in words {
            for (count, taken) in counts.iter_mut().zip(&self.taken[word as usize * stride..][..stride]) {
                *count += u32::from(taken & bits != 0);
            }
        }
        counts
    }

    /// Those of the positions in `words` where `reg` is taken.
    pub fn conflicts(&self, reg: Reg, words: &Words) -> impl Iterator<Item = (u32, u64)> {
        let units = self.registers.units(reg);
        words.iter().filter_map(move |&(word, bits)| {
            let row = &self.taken[word as usize * self.registers.unit_count..];
            let found = row[units.clone()].iter().fold(0, |found, taken| found | taken) & bits;
            (found != 0).then_some((word, found))
        })
    }

    /// Shows `accepts` the pieces in the way, perhaps repeatedly. True if it accepts all and nothing fixed is there.
    #[inline]
    pub fn all_holders(&self, reg: Reg, words: &Words, mut accepts: impl FnMut(Piece) -> bool) -> bool {
        Self::all_cells(self.registers, reg, words, |cell, bits| {
            let links = std::iter::successors(Some(self.heads[cell]), |&link| Some(self.holders[link as usize].next));
            let holders = links.take_while(|&link| link != 0).map(|link| &self.holders[link as usize]);
            self.taken[cell] & bits == 0
                || self.fixed[cell] & bits == 0
                    && holders.filter(|holder| holder.bits & bits != 0).all(|holder| accepts(holder.piece))
        })
    }

    #[inline]
    pub fn take(&mut self, reg: Reg, words: &Words, piece: Piece) {
        Self::for_cells(self.registers, reg, words, |cell, bits| {
            self.taken[cell] |= bits;
            let next = std::mem::replace(&mut self.heads[cell], self.holders.len() as u32);
            self.holders.push(Holder { bits, piece, next });
        });
    }

    pub fn release(&mut self, reg: Reg, words: &Words, piece: Piece) {
        Self::for_cells(self.registers, reg, words, |cell, bits| {
            self.taken[cell] &= !bits;
            let (mut before, mut link) = (None, self.heads[cell] as usize);
            while self.holders[link].piece != piece {
                (before, link) = (Some(link), self.holders[link].next as usize);
            }
            let next = self.holders[link].next;
            *before.map_or(&mut self.heads[cell], |before| &mut self.holders[before].next) = next;
        });
    }
}
