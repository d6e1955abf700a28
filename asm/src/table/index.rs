//! The generated look-up structures: from a name to rows or registers, and from a word to its row.

use super::{Opcode, Row, hash};
use crate::{Inst, Machine};

/// A static hash table from names, in any letter case, to lists of numbers.
pub struct Index {
    pub(crate) text: &'static str,
    /// Where the name starts in `text`, where the list starts in `values`, their lengths, and the key.
    pub(crate) slots: &'static [(u32, u16, u8, u8, u64)],
    pub(crate) values: &'static [u16],
}

impl Index {
    /// The numbers under a name; none if it is unknown.
    #[inline(always)]
    pub fn get(&self, name: &[u8]) -> &'static [u16] {
        let key = hash::key(name);
        let mut slot = hash::first_slot(key);
        loop {
            let (text, first, length, count, found) = self.slots[slot & (self.slots.len() - 1)];
            if count == 0 || (found == key && name.len() == length.into() && (length <= 8 || self.has_at(text, name))) {
                return &self.values[first.into()..][..count.into()];
            }
            slot += 1;
        }
    }

    #[inline(never)]
    fn has_at(&self, start: u32, name: &[u8]) -> bool {
        let found = &self.text.as_bytes()[start as usize..][..name.len()];
        found == name || found.eq_ignore_ascii_case(name)
    }

    /// Every name.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        let text = self.text;
        self.slots.iter().filter(|slot| slot.3 > 0).map(move |slot| &text[slot.0 as usize..][..slot.2.into()])
    }
}

/// A decision tree over the bits of an instruction word.
pub struct Decoder {
    pub(crate) rows: &'static [Row],
    /// The shift, width and first child of an inner node; the count, zero and first candidate of a leaf.
    pub(crate) nodes: &'static [(u8, u8, u16)],
    pub(crate) candidates: &'static [u16],
}

impl Decoder {
    /// The instruction in the low bits of `word`, if the machine has one. Its row gives its size.
    #[inline]
    pub fn decode(&self, word: u32, machine: &Machine) -> Option<Inst> {
        self.matching(word)
            .find_map(|(opcode, row)| row.is_available(machine).then(|| row.decode(opcode, word, machine))?)
    }

    /// The rows whose fixed bits are those of `word`, the most specific first, whatever features they need.
    #[inline]
    pub fn matching(&self, word: u32) -> impl Iterator<Item = (Opcode, &'static Row)> + use<> {
        let (mut shift, mut width, mut first) = self.nodes[0];
        while width != 0 {
            (shift, width, first) = self.nodes[usize::from(first) + (word >> shift & ((1 << width) - 1)) as usize];
        }
        let rows = self.rows;
        let candidates = self.candidates[first.into()..][..shift.into()].iter();
        candidates
            .map(move |&row| (Opcode(row), &rows[usize::from(row)]))
            .filter(move |(_, row)| word & row.mask == row.bits)
    }
}
