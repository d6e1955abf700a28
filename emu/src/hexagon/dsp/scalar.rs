//! Saturating and rounding arithmetic and the rarer bit operations, as pure functions.

use fourge_asm::hexagon::{Operation, flag};

use super::lanes::{B, H, Inputs, UB, UH, UW, W, ones, shift_count, shift_left};
use super::vector;

/// The first result of such an instruction, or `None` if the instruction is of another kind.
#[inline]
pub(super) fn evaluate(i: &Inputs) -> Option<u64> {
    use Operation::*;
    let (a, b) = (i.a, i.b);
    let bits = if i.has(flag::PAIR) { 64 } else { 32 };
    let signed = |value: u64| i128::from((value << (64 - bits)) as i64 >> (64 - bits));
    let saturate = |value: i128| i.clamp(value, -1 << (bits - 1), (1 << (bits - 1)) - 1) as u64;
    let word = W.of(a, 0);
    Some(match i.operation {
        Add | Sub if i.has(flag::FIRST_HIGH | flag::FIRST_LOW) => {
            let sum = i.limit(H, if i.operation == Add { word + W.of(b, 0) } else { word - W.of(b, 0) });
            (if i.has(flag::SHIFT16) { sum << 16 } else { H.of(sum as u64, 0) }) as u64
        }
        Add | Sub if i.has(flag::CARRY) => add_with_carry(i) as u64,
        Add => saturate(signed(a) + signed(b)),
        Sub => saturate(signed(a) - signed(b)),
        Neg => saturate(-signed(a)),
        Abs => saturate(signed(a).abs()),
        Asr if i.has(flag::RND) => (((signed(a) >> b) + 1) >> 1) as u64,
        Asr => saturate(shift_left(signed(a), -shift_count(b))),
        Asl => saturate(shift_left(signed(a), shift_count(b))),
        Sat => i.saturate(W, a as i64) as u64,
        Satb => i.saturate(B, word) as u64,
        Satub => i.saturate(UB, word) as u64,
        Sath => i.saturate(H, word) as u64,
        Satuh => i.saturate(UH, word) as u64,
        Clip => word.clamp(-1 << b, ones(b as u32) as i64) as u64,
        Round if i.has(flag::PAIR) => saturate(signed(a) + (1 << 31)) >> 32,
        Round => (i.limit(W, word + (1 << (b % 32) >> 1)) >> (b % 32)) as u64,
        Cround => round_to_even(signed(a), b as u32 % bits) as u64,
        Modwrap if word < 0 => a + b,
        Modwrap => a.checked_sub(b).unwrap_or(a),

        Normamt if a == 0 => 0,
        Normamt => leading_sign_bits(a, bits) - 1,
        Brev => a.reverse_bits() >> (64 - bits),
        Parity => parity(a & b),
        Lfs => a >> 1 | parity(a & b) << 63,
        Interleave => (0..64).fold(0, |sum, n| sum | (a >> (n / 2 + n % 2 * 32) & 1) << n),
        Deinterleave => (0..64).fold(0, |sum, n| sum | (a >> n & 1) << (n / 2 + n % 2 * 32)),
        Bitsplit => a >> (b % 32) << 32 | a & ones(b as u32 % 32),
        Mask if !i.has(flag::WIDE) => ones(a as u32) << b,
        Extractu => extract(a, field(b)),
        Extract => {
            let top = 1 << field(b).0 >> 1;
            (extract(a, field(b)) ^ top).wrapping_sub(top)
        }
        Insert => match field(b) {
            (_, ..0) => 0,
            (width, offset) => insert(i.old, a, width, offset as u32),
        },
        Tableidxb => table_index(i, 0),
        Tableidxh => table_index(i, 1),
        Tableidxw => table_index(i, 2),
        Tableidxd => table_index(i, 3),
        Decbin => decode_bin(a, b).0,

        Vitpack => a & 0x55 | b & 0xaa,
        Fastcorner9 => {
            let circle = (a << 8 | b) * 0x1_0001;
            truth((0..9).fold(circle, |run, step| run & circle >> step) != 0)
        }
        Boundscheck => truth((UW.of(b, 0)..UW.of(b, 1)).contains(&UW.of(a, u32::from(i.has(flag::HI))))),
        Tlbmatch => {
            let page_bits = 2 * (a as u32).trailing_zeros().min(6);
            truth(a >> 63 == 1 && ((a >> 32 ^ b) & 0x07ff_ffff) >> page_bits == 0)
        }
        _ => return None,
    })
}

/// The predicate that an integer instruction writes beside its first result.
pub(super) fn evaluate_predicate(i: &Inputs) -> u64 {
    match i.operation {
        Operation::Vacsh => vector::survivor_choices(i),
        Operation::Vminub => vector::compare(i, UB, i64::gt),
        Operation::Decbin => decode_bin(i.a, i.b).1,
        _ => truth(add_with_carry(i) >> 64 != 0),
    }
}

fn truth(holds: bool) -> u64 {
    0xff * u64::from(holds)
}

fn parity(value: u64) -> u64 {
    u64::from(value.count_ones() % 2)
}

fn add_with_carry(i: &Inputs) -> u128 {
    let addend = if i.operation == Operation::Add { i.b } else { !i.b };
    u128::from(i.a) + u128::from(addend) + u128::from(i.c & 1)
}

fn round_to_even(value: i128, dropped: u32) -> i128 {
    if dropped == 0 { value } else { (value + (1 << (dropped - 1)) - 1 + (value >> dropped & 1)) >> dropped }
}

fn leading_sign_bits(value: u64, bits: u32) -> u64 {
    let top = value << (64 - bits);
    top.leading_zeros().max(top.leading_ones()).min(bits).into()
}

/// The width and the offset that a pair describes.
fn field(pair: u64) -> (u32, i32) {
    ((pair >> 32) as u32 % 64, shift_count(pair))
}

fn extract(value: u64, (width, offset): (u32, i32)) -> u64 {
    shift_left(value.into(), -offset) as u64 & ones(width)
}

fn insert(into: u64, value: u64, width: u32, offset: u32) -> u64 {
    into & !(ones(width) << offset) | (value & ones(width)) << offset
}

/// Puts a field of the source into the old value as an index of entries of `1 << scale` bytes.
fn table_index(i: &Inputs, scale: u32) -> u64 {
    let width = i.b as u32;
    insert(i.old, extract(i.a, (width, i.c as i32 + scale as i32)), width, scale)
}

/// One step of H.264's arithmetic decoder (ITU-T H.264, 9.3.3.2.1): the next state, and the bin.
fn decode_bin(interval: u64, context: u64) -> (u64, u64) {
    let (state, likely) = ((context >> 32) as usize % 64, context >> 40 & 1);
    let [range, offset] = [0, 32].map(|half| ((interval >> half) as u32) << (context % 32));
    let unlikely_range = u32::from(UNLIKELY_RANGE[range as usize >> 29 & 3][state]) << 23;
    let likely_range = (range & 0xff80_0000).wrapping_sub(unlikely_range);
    let pack = |state: u64, likely: u64, range: u32, offset: u32| {
        state | likely << 8 | u64::from(range) | u64::from(offset) << 32
    };
    if offset < likely_range {
        (pack(state as u64 + u64::from(state < 62), likely, likely_range, offset), likely)
    } else {
        let next = AFTER_UNLIKELY[state].into();
        (pack(next, likely ^ u64::from(state == 0), unlikely_range, offset - likely_range), likely ^ 1)
    }
}

/// The standard's rangeTabLPS, by quarter of the range and then by state.
const UNLIKELY_RANGE: [[u8; 64]; 4] = [
    [
        128, 128, 128, 123, 116, 111, 105, 100, 95, 90, 85, 81, 77, 73, 69, 66, 62, 59, 56, 53, 51, 48, 46, 43, 41, 39,
        37, 35, 33, 32, 30, 29, 27, 26, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 14, 13, 12, 12, 11, 11, 10, 10, 9,
        9, 8, 8, 7, 7, 7, 6, 6, 6, 2,
    ],
    [
        176, 167, 158, 150, 142, 135, 128, 122, 116, 110, 104, 99, 94, 89, 85, 80, 76, 72, 69, 65, 62, 59, 56, 53, 50,
        48, 45, 43, 41, 39, 37, 35, 33, 31, 30, 28, 27, 26, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 14, 13, 12, 12,
        11, 11, 10, 9, 9, 9, 8, 8, 7, 7, 2,
    ],
    [
        208, 197, 187, 178, 169, 160, 152, 144, 137, 130, 123, 117, 111, 105, 100, 95, 90, 86, 81, 77, 73, 69, 66, 63,
        59, 56, 54, 51, 48, 46, 43, 41, 39, 37, 35, 33, 32, 30, 29, 27, 26, 25, 23, 22, 21, 20, 19, 18, 17, 16, 15, 15,
        14, 13, 12, 12, 11, 11, 10, 10, 9, 9, 8, 2,
    ],
    [
        240, 227, 216, 205, 195, 185, 175, 166, 158, 150, 142, 135, 128, 122, 116, 110, 104, 99, 94, 89, 85, 80, 76,
        72, 69, 65, 62, 59, 56, 53, 50, 48, 45, 43, 41, 39, 37, 35, 33, 31, 30, 28, 27, 25, 24, 23, 22, 21, 20, 19, 18,
        17, 16, 15, 14, 14, 13, 12, 12, 11, 11, 10, 9, 2,
    ],
];

/// The standard's transIdxLPS.
const AFTER_UNLIKELY: [u8; 64] = [
    0, 0, 1, 2, 2, 4, 4, 5, 6, 7, 8, 9, 9, 11, 11, 12, 13, 13, 15, 15, 16, 16, 18, 18, 19, 19, 21, 21, 22, 22, 23, 24,
    24, 25, 26, 26, 27, 27, 28, 29, 29, 30, 30, 30, 31, 32, 32, 33, 33, 33, 34, 34, 35, 35, 35, 36, 36, 36, 37, 37, 37,
    38, 38, 63,
];
