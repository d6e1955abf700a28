//! Notices that code has changed under an engine's translations.
//!
//! All four architectures make a program say so, with a fence or a system call, before it runs code that it has
//! stored. So stores are never checked: an engine keeps a copy of the writable code that it has translated, and
//! compares that with memory at each fence.

use std::ops::Range;

use crate::memory::{Memory, Rights};

/// The longest bundle, which is also how much is kept of one that cannot be decoded.
pub const LONGEST_BUNDLE: u64 = 16;

#[derive(Default)]
pub struct WatchedCode {
    ranges: Vec<Range<u64>>,
    /// The contents of the ranges, one after another.
    bytes: Vec<u8>,
}

impl WatchedCode {
    /// Notes that the bundle at `pc`, which `next` follows, has been translated.
    #[inline]
    pub fn add(&mut self, memory: &Memory, pc: u64, next: u64) {
        let size = if next > pc { next - pc } else { LONGEST_BUNDLE };
        if !(memory.rights(pc) | memory.rights(pc.wrapping_add(size - 1))).allow(Rights::WRITE) {
            return;
        }
        let end = memory.first_denied(pc, size, Rights::READ).unwrap_or(pc + size);
        self.bytes.extend_from_slice(memory.bytes(pc, end - pc).unwrap_or_default());
        match self.ranges.last_mut() {
            Some(last) if last.end == pc => last.end = end,
            _ => self.ranges.push(pc..end),
        }
    }

    /// Whether memory no longer holds what was translated.
    pub fn has_changed(&self, memory: &Memory) -> bool {
        let mut rest = &self.bytes[..];
        self.ranges.iter().any(|range| {
            let size = range.end - range.start;
            memory.bytes(range.start, size) != rest.split_off(..size as usize)
        })
    }

    pub fn clear(&mut self) {
        self.ranges.clear();
        self.bytes.clear();
    }
}
