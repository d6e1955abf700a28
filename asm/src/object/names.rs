//! The names of symbols, kept end to end in one buffer.

use std::hash::BuildHasher;
use std::num::NonZeroU32;
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::Expr;
use crate::Symbol;

/// One name of a builder.
#[derive(Clone, Copy)]
pub(super) struct Name(NonZeroU32);

/// What goes with a name, even when it is given to another symbol.
pub(super) struct Named {
    spelling: Range<usize>,
    pub symbol: Symbol,
    pub size: Option<Box<Expr>>,
}

#[derive(Default)]
pub(super) struct Names {
    text: Vec<u8>,
    entries: Vec<Named>,
    /// Each name with its hash, so that growing reads no text.
    index: HashTable<(Name, u32)>,
}

fn hash(spelling: &[u8]) -> u32 {
    FxBuildHasher.hash_one(spelling) as u32
}

/// The table uses both the lowest and the highest bits.
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Names {
    pub fn reserve(&mut self, count: usize) {
        self.entries.reserve(count);
        self.index.reserve(count, |entry| widened(entry.1));
    }

    #[inline]
    pub fn find(&self, spelling: &[u8]) -> Option<Name> {
        let hash = hash(spelling);
        self.index
            .find(widened(hash), |&(name, found)| found == hash && self.spelling(name) == spelling)
            .map(|entry| entry.0)
    }

    /// Adds a name that is new.
    pub fn add(&mut self, spelling: &[u8], symbol: Symbol) -> Name {
        let (name, hash) = (Name(NonZeroU32::MIN.saturating_add(self.entries.len() as u32)), hash(spelling));
        self.entries.push(Named { spelling: self.text.len()..self.text.len() + spelling.len(), symbol, size: None });
        self.text.extend_from_slice(spelling);
        self.index.insert_unique(widened(hash), (name, hash), |entry| widened(entry.1));
        name
    }

    #[inline]
    pub fn spelling(&self, name: Name) -> &[u8] {
        &self.text[self[name].spelling.clone()]
    }
}

impl std::ops::Index<Name> for Names {
    type Output = Named;

    #[inline]
    fn index(&self, name: Name) -> &Named {
        &self.entries[name.0.get() as usize - 1]
    }
}

impl std::ops::IndexMut<Name> for Names {
    fn index_mut(&mut self, name: Name) -> &mut Named {
        &mut self.entries[name.0.get() as usize - 1]
    }
}
