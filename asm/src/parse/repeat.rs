//! Recognizes an instruction that is spelled exactly as an earlier one was, so that it need not be matched again.

use super::{Cursor, Parser, is_name_byte};
use crate::Inst;

/// The words of text that a key holds.
const TEXT_WORDS: usize = 3;
/// The text, and then its length and the machine's number.
pub(super) const KEY_WORDS: usize = TEXT_WORDS + 1;

/// The top bit of the lowest byte of `word` that is zero, and perhaps bits above it.
#[inline]
fn zero_bytes(word: u64) -> u64 {
    word.wrapping_sub(u64::from_le_bytes([1; 8])) & !word & u64::from_le_bytes([0x80; 8])
}

/// The text up to a newline or the spaces before a comment, padded with zeros, and its length.
#[inline]
fn spelling(text: &[u8; 8 * TEXT_WORDS + 1]) -> ([u64; KEY_WORDS], usize) {
    let [newlines, spaces] = [b'\n', b' '].map(|byte| u64::from_le_bytes([byte; 8]));
    let word_at = |at: usize| u64::from_le_bytes(*text[at..].first_chunk().expect("the text is long enough"));
    let (mut key, mut length, mut unfinished) = ([0; KEY_WORDS], 0, u64::MAX);
    for (index, kept) in key[..TEXT_WORDS].iter_mut().enumerate() {
        let (word, next) = (word_at(8 * index), word_at(8 * index + 1));
        let ends = zero_bytes(word ^ newlines) | zero_bytes((word ^ spaces) | (next ^ spaces));
        let before_end = (ends.isolate_lowest_one() >> 7).wrapping_sub(1) & unfinished;
        *kept = word & before_end;
        length += before_end.trailing_ones() as usize / 8;
        unfinished = (before_end as i64 >> 63) as u64;
    }
    (key, length)
}

impl Parser<'_, '_> {
    /// The key of the statement at `start`, and where the statement should then end.
    #[inline]
    fn key(&self, start: usize) -> Option<([u64; KEY_WORDS], usize)> {
        let (mut key, length) = spelling(self.cursor.text.get(start..)?.first_chunk()?);
        key[TEXT_WORDS] = u64::from(self.builder.machine_number()) << 8 | length as u64;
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
            |&byte: &u8| is_name_byte(byte) || matches!(byte, b' ' | b'\t' | b'\r' | b',' | b'(' | b')' | b'-');
        let mut after = Cursor { at: end, ..self.cursor };
        if self.cursor.text[start..end].iter().all(is_plain) && after.at_end() && after.at == self.cursor.at {
            self.state.instructions.insert(key, packed);
        }
    }
}
