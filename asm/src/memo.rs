//! Remembers the results of recent work, since most instructions of a program are repeats of earlier ones.

/// How many results go by before any is kept, so that a small job touches no more memory than it would have.
const PATIENCE: usize = 256;
/// The most entries. More would miss the host's caches as often as they would save work.
const MOST_ENTRIES: usize = 1 << 13;

/// A direct-mapped cache from keys of `WORDS` words to small values. It grows with its use.
#[derive(Default)]
pub struct Memo<const WORDS: usize, V> {
    /// A byte of each entry's hash, or zero for no entry, so that few failed searches have to fetch an entry.
    tags: Vec<u8>,
    entries: Vec<([u64; WORDS], V)>,
    insertions: usize,
}

impl<const WORDS: usize, V: Copy + Default> Memo<WORDS, V> {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.tags.is_empty()
    }

    /// The index and the tag of a key.
    #[inline]
    fn place(&self, key: &[u64; WORDS]) -> (usize, u8) {
        let sum = key.iter().fold(0u64, |sum, word| sum.rotate_left(11).wrapping_add(*word));
        let product = u128::from(sum) * 0x9e37_79b9_7f4a_7c15;
        let hash = (product >> 64) as u64 ^ product as u64;
        (hash as usize & self.tags.len().wrapping_sub(1), (hash >> 56) as u8 | 1)
    }

    #[inline]
    pub fn get(&self, key: &[u64; WORDS]) -> Option<V> {
        let (index, tag) = self.place(key);
        let (found, value) = (*self.tags.get(index)? == tag).then(|| &self.entries[index])?;
        found.iter().zip(key).all(|(found, wanted)| found == wanted).then_some(*value)
    }

    #[inline]
    pub fn insert(&mut self, key: [u64; WORDS], value: V) {
        self.insertions += 1;
        if self.insertions >= PATIENCE.max(self.tags.len() / 2) && self.tags.len() < MOST_ENTRIES {
            self.grow();
        }
        let (index, tag) = self.place(&key);
        if !self.is_empty() {
            (self.tags[index], self.entries[index]) = (tag, (key, value));
        }
    }

    /// Starts afresh with more room. What matters soon comes back.
    #[cold]
    fn grow(&mut self) {
        let count = MOST_ENTRIES.min(8 * self.insertions.next_power_of_two());
        (self.tags, self.entries) = (vec![0; count], vec![([0; WORDS], V::default()); count]);
    }
}
