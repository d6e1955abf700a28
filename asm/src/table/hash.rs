//! The hash of the static name tables, which the generator shares.

/// A name as a number, blind to letter case. Names of one length, up to eight bytes, all have different ones.
#[inline]
pub fn key(name: &[u8]) -> u64 {
    match (name.first_chunk(), name.last_chunk(), name.len()) {
        (.., 0) => 0,
        (.., 9..) => long_key(name),
        (Some(&first), Some(&last), _) => {
            lowered(u64::from(u32::from_le_bytes(last)) << 32 | u64::from(u32::from_le_bytes(first)))
        }
        (.., length) => lowered(u32::from_le_bytes([name[0], name[length / 2], name[length - 1], 0]).into()),
    }
}

#[inline(never)]
fn long_key(name: &[u8]) -> u64 {
    let words = name.as_chunks().0.iter().chain(name.last_chunk());
    words.fold(0, |key: u64, &word| key.rotate_left(13).wrapping_add(lowered(u64::from_le_bytes(word))))
}

/// Eight bytes in lower case.
#[inline]
fn lowered(bytes: u64) -> u64 {
    let each = |byte: u8| u64::from_le_bytes([byte; 8]);
    let at_least = |byte: u8| (bytes & each(0x7f)) + each(0x80 - byte);
    bytes | (at_least(b'A') & !at_least(b'Z' + 1) & !bytes & each(0x80)) >> 2
}

/// Where the search for a key starts.
#[inline]
pub fn first_slot(key: u64) -> usize {
    ((key ^ key >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 44) as usize
}
