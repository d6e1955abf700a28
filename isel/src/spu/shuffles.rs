//! Moves bytes within and between registers: by nothing, by one rotation or shift, or by one `shufb`.

use fourge_asm::spu::op;

use super::constants::{Bytes, bytes_of, make_at_once};
use super::memory::insertion_control;
use crate::lir::{Type, Value};
use crate::mir::Register;
use crate::select::Selector;
use crate::shuffle::mask::{self, Pattern};

/// The byte of a control that gives zero.
const ZERO: u8 = 0x80;

/// Rotates left.
pub(super) fn rotate_bytes(cx: &mut Selector, value: Register, count: i64) -> Register {
    if count % 16 == 0 { value } else { cx.emit(op::ROTQBYI, (value, count & 15)) }
}

/// How many bytes a lane lies beyond the preferred slot of its scalar.
pub(super) fn slot_distance(vector: Type, lane: i64) -> i64 {
    let size = i64::from(vector.lane_bits() / 8);
    lane * size - (4 - size).max(0)
}

pub(super) fn lane_control(cx: &mut Selector, vector: Value, lane: i64) -> Register {
    let size = cx.ty(vector).lane_bits() / 8;
    insertion_control(cx, size, lane * i64::from(size), None)
}

/// A `shufb` whose first `count` bytes are those that `pick` gives.
fn picked(cx: &mut Selector, inputs: [Register; 2], count: u32, pick: impl Fn(u8) -> u8) -> Register {
    let control = make_at_once(cx, &std::array::from_fn(|index| (index < count as usize).then(|| pick(index as u8))));
    cx.emit(op::SHUFB, (inputs[0], inputs[1], control))
}

pub(super) fn splat(cx: &mut Selector, root: Value, scalar: Value) -> Register {
    let (size, scalar) = ((cx.ty(root).lane_bits() / 8) as u8, cx.register(scalar));
    picked(cx, [scalar; 2], 16, |byte| 4u8.saturating_sub(size) + byte % size)
}

pub(super) fn reverse_bytes(cx: &mut Selector, value: Value) -> Register {
    let (size, value) = (cx.ty(value).bytes(), cx.register(value));
    picked(cx, [value; 2], size, |byte| size as u8 - 1 - byte)
}

pub(super) fn pair(cx: &mut Selector, low: Value, high: Value) -> Register {
    let (half, inputs) = (cx.ty(low).bytes() as u8, [cx.register(high), cx.register(low)]);
    picked(cx, inputs, 2 * u32::from(half), |byte| byte / half * 16 + byte % half)
}

/// Moves what each doubleword's low word gives to its high word, and gives the low word what `nothing` picks.
pub(super) fn carries(cx: &mut Selector, generated: Register, nothing: u8) -> Register {
    picked(cx, [generated; 2], 16, |byte| if byte % 8 < 4 { byte + 4 } else { nothing })
}

/// Copies each doubleword's high word to its low word.
pub(super) fn spread_high(cx: &mut Selector, value: Register) -> Register {
    picked(cx, [value; 2], 16, |byte| byte & !4)
}

/// Takes each halfword's high byte from `high`, and its low byte from `low`.
pub(super) fn merge_bytes(cx: &mut Selector, high: Register, low: Register) -> Register {
    let mask = cx.emit(op::ILH, 0xff00);
    cx.emit(op::SELB, (low, high, mask))
}

/// The control that makes a byte without reading any input, if there is one.
fn control_for(byte: u8) -> Option<u8> {
    [(0, ZERO), (0xff, 0xc0), (0x80, 0xe0)].into_iter().find(|entry| entry.0 == byte).map(|entry| entry.1)
}

pub(super) fn shuffle(cx: &mut Selector, root: Value) -> Register {
    let node = cx.function[root];
    let (lanes, [first, second, _]) = (cx.function.masks[node.imm as usize].clone(), node.args);
    let made = |lane: i16| control_for(bytes_of(cx, node.args[lane as usize / 16])?[lane as usize % 16]?);
    let control: Bytes =
        std::array::from_fn(|index| (lanes[index] >= 0).then(|| made(lanes[index]).unwrap_or(lanes[index] as u8)));
    let follows = |expected: &dyn Fn(i64) -> i64| {
        (0..).zip(control).all(|(place, byte)| {
            byte.is_none_or(|byte| byte == u8::try_from(expected(place)).ok().filter(|&from| from < 16).unwrap_or(ZERO))
        })
    };
    if let Some(count) = (1..16).find(|count| follows(&|place| place + count)) {
        return cx.emit(op::SHLQBYI, (first, count));
    }
    if let Some(count) = (1..16).find(|count| follows(&|place| place - count)) {
        return cx.emit(op::ROTQMBYI, (first, -count));
    }
    let reads_second = control.iter().flatten().any(|byte| (16..32).contains(byte));
    let first = cx.register(first);
    let second = if reads_second { cx.register(second) } else { first };
    match mask::recognize(&lanes, 16) {
        Some(Pattern::Rotation(count)) => rotate_bytes(cx, first, count.into()),
        Some(Pattern::Blend) if control.iter().flatten().all(|&byte| byte < 32) => {
            let from_second = make_at_once(cx, &control.map(|byte| byte.map(|byte| if byte < 16 { 0 } else { 0xff })));
            cx.emit(op::SELB, (first, second, from_second))
        }
        _ => {
            let control = make_at_once(cx, &control);
            cx.emit(op::SHUFB, (first, second, control))
        }
    }
}
