//! The hash of the static name tables, which the generator shares.

/// A name as a number, blind to letter case. Names of up to eight bytes all have different ones.
#[inline]
pub fn key(name: &[u8]) -> u64 {
    name.iter().fold(0, |key: u64, byte| key.rotate_left(8) ^ u64::from(byte.to_ascii_lowercase()))
}

/// Where the search for a key starts.
#[inline]
pub fn first_slot(key: u64) -> usize {
    ((key ^ key >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 44) as usize
}
