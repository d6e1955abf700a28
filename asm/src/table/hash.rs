//! The hash of the static name tables, which the generator shares.

/// FNV-1a, blind to letter case.
#[inline]
pub fn hash(name: &[u8]) -> usize {
    let hash =
        name.iter().fold(0x811c_9dc5_u32, |hash, &byte| (hash ^ u32::from(byte | 0x20)).wrapping_mul(0x0100_0193));
    (hash >> 12 ^ hash & 0xfff) as usize
}
