//! Measures runs of bytes sixteen at a time, which saves the host from guessing where each run ends.

use wide::u8x16;

/// A bit for each byte that is `byte`.
#[inline(always)]
pub fn equal(bytes: u8x16, byte: u8) -> u32 {
    bytes.simd_eq(u8x16::splat(byte)).to_bitmask()
}

/// A bit for each byte that can be part of a name.
#[inline(always)]
pub fn in_name(bytes: u8x16) -> u32 {
    let within = |bytes: u8x16, first: u8, last: u8| (bytes - u8x16::splat(first)).simd_le(u8x16::splat(last - first));
    let is = |byte: u8| bytes.simd_eq(u8x16::splat(byte));
    let is_letter = within(bytes | u8x16::splat(b'a' - b'A'), b'a', b'z');
    (is_letter | within(bytes, b'0', b'9') | is(b'_') | is(b'.') | is(b'$')).to_bitmask() | bytes.to_bitmask()
}

/// Where the run from `at` ends, of bytes that `test` gives a bit. It must give none to a newline.
#[inline(always)]
pub fn end_of_run(text: &[u8], at: usize, test: impl Fn(u8x16) -> u32) -> usize {
    match text.get(at..).and_then(|rest| rest.first_chunk()).map(|&chunk| count(chunk, &test)) {
        Some(count @ ..16) => at + count,
        _ => end_of_long_run(text, at, test),
    }
}

#[inline(never)]
fn end_of_long_run(text: &[u8], at: usize, test: impl Fn(u8x16) -> u32) -> usize {
    let (chunks, last) = text.get(at..).unwrap_or_default().as_chunks();
    // The text ends as if with newlines.
    let padded = || std::array::from_fn(|index| last.get(index).copied().unwrap_or(b'\n'));
    let mut counts = chunks.iter().map(|&chunk| count(chunk, &test)).enumerate();
    let (index, count) = counts.find(|entry| entry.1 < 16).unwrap_or_else(|| (chunks.len(), count(padded(), &test)));
    at + 16 * index + count
}

#[inline(always)]
fn count(chunk: [u8; 16], test: impl Fn(u8x16) -> u32) -> usize {
    (test(chunk.into()) as u16).trailing_ones() as usize
}

#[test]
fn names_have_the_same_bytes_however_they_are_read() {
    for byte in 0..=u8::MAX {
        assert_eq!(end_of_run(&[byte; 20], 1, in_name), if super::is_name_byte(byte) { 20 } else { 1 });
    }
}
