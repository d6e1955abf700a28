//! Recognizes an instruction that is spelled exactly as an earlier one was, so that it need not be matched again.

use super::{Cursor, Parser, scan};
use crate::Inst;

/// The words of text that a key holds.
const TEXT_WORDS: usize = 3;
/// The text, and then its length and the machine's number.
pub(super) const KEY_WORDS: usize = TEXT_WORDS + 1;

/// The most bytes of text that a key holds.
const LONGEST: usize = 8 * TEXT_WORDS;

/// A window into this keeps the first bytes of a text.
static KEEP: [[u8; LONGEST]; 2] = [[u8::MAX; LONGEST], [0; LONGEST]];

impl Parser<'_, '_> {
    /// The key of the text from `start` up to a newline or the spaces before a comment, and where that ends.
    #[inline(always)]
    fn key(&self, start: usize) -> Option<([u64; KEY_WORDS], usize)> {
        let text: &[u8; 32] = self.cursor.text.get(start..)?.first_chunk()?;
        let [low, high] = [0, 1].map(|half| text.as_chunks::<16>().0[half].into());
        let find = |byte| scan::equal(low, byte) | scan::equal(high, byte) << 16;
        let length = (find(b'\n') | find(b' ') & find(b' ') >> 1 | 1 << LONGEST).trailing_zeros() as usize;
        let word = |bytes: &[u8], index: usize| u64::from_le_bytes(bytes.as_chunks().0[index]);
        let keep = &KEEP.as_flattened()[LONGEST - length..][..LONGEST];
        let key = std::array::from_fn(|index| match index {
            ..TEXT_WORDS => word(text, index) & word(keep, index),
            _ => u64::from(self.builder.machine_number()) << 8 | length as u64,
        });
        Some((key, start + length))
    }

    /// Reads the statement at the cursor if it is an instruction that has been read before.
    #[inline]
    pub(super) fn repeated_instruction(&mut self) -> Option<Inst> {
        // A macro may have taken the mnemonic since.
        if self.state.instructions.is_empty() || self.state.macros.exist() {
            return None;
        }
        let (start, (key, end)) = (self.cursor.at, self.key(self.cursor.at)?);
        let packed = self.state.instructions.get(&key)?;
        self.cursor.at = end;
        if !self.cursor.at_end() {
            self.cursor.at = start;
            return None;
        }
        Some(Inst::unpacked(packed))
    }

    /// Remembers the instruction that has been read from `start` without the help of any symbol.
    pub(super) fn remember_instruction(&mut self, start: usize, inst: &Inst) {
        let (Some(packed), Some((key, end))) = (inst.packed(), self.key(start)) else { return };
        // Quotes and comments could make the spelling depend on what follows it.
        let is_plain =
            |bytes| b" \t\r,()-".iter().fold(scan::in_name(bytes), |all, &byte| all | scan::equal(bytes, byte));
        let mut after = Cursor { at: end, ..self.cursor };
        if scan::end_of_run(self.cursor.text, start, is_plain) >= end && after.at_end() && after.at == self.cursor.at {
            self.state.instructions.insert(key, packed);
        }
    }
}
