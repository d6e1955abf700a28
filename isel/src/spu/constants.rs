//! Makes any constant in the fewest instructions, taking advantage of the bytes whose values do not matter.

use fourge_asm::spu::{kind, op};
use fourge_asm::{Modifier, Opcode};

use super::Pseudo;
use crate::lir::{Type, Value};
use crate::mir::{Operand, Register};
use crate::select::Selector;

/// The bytes of a register, from the most significant, as far as they matter.
pub(super) type Bytes = [Option<u8>; 16];

/// The bytes of a constant as a register holds it.
pub(super) fn bytes_of(cx: &Selector, value: Value) -> Option<Bytes> {
    let (bits, ty) = (cx.function.wide_constant(value)?, cx.ty(value));
    let (bits, size) = if ty == Type::Bool { (bits * 0xffff_ffff, 4) } else { (bits, ty.bytes() as usize) };
    Some(std::array::from_fn(|index| (index < size).then(|| (bits >> (8 * (size - 1 - index))) as u8)))
}

/// The unit of `size` bytes that `bytes` repeat, and a mask of its bits that matter.
fn repeated(bytes: &Bytes, size: usize) -> Option<(u32, u32)> {
    let (mut unit, mut known) = (0, 0);
    for (index, byte) in bytes.iter().enumerate().filter_map(|(index, byte)| Some((index, u32::from((*byte)?)))) {
        let shift = 8 * (size - 1 - index % size);
        if (unit ^ byte << shift) & known & 0xff << shift != 0 {
            return None;
        }
        (unit, known) = (unit | byte << shift, known | 0xff << shift);
    }
    Some((unit, known))
}

/// The immediate that stands for a constant, when an instruction repeats it in units of `size` bytes.
pub(super) fn short_splat(cx: &Selector, value: Value, size: usize) -> Option<i64> {
    let (unit, _) = repeated(&bytes_of(cx, value)?, size)?;
    let unused = 64 - 8 * size;
    Some(i64::from(unit) << unused >> unused).filter(|&immediate| kind::S10_IMM.fits(immediate))
}

/// The one instruction that makes `bytes`, if there is one.
fn single(bytes: &Bytes) -> Option<(Opcode, i64)> {
    let in_words = repeated(bytes, 4).and_then(|(word, known)| {
        let agrees = |candidate: u32| (candidate ^ word) & known == 0;
        let (low, high) = (word as i16, (word >> 16) as u16);
        match () {
            () if agrees(low as u32) => Some((op::IL, low.into())),
            () if agrees(word & 0x3ffff) => Some((op::ILA, word.into())),
            () if agrees(word & !0xffff) => Some((op::ILHU, high.into())),
            () => repeated(bytes, 2).map(|(half, _)| (op::ILH, half.into())),
        }
    });
    let selected = |bits: i64, byte: &Option<u8>| {
        matches!(byte, None | Some(0 | 0xff)).then(|| bits << 1 | i64::from(*byte == Some(0xff)))
    };
    in_words.or_else(|| Some((op::FSMBI, bytes.iter().try_fold(0, selected)?)))
}

fn every_word(word: i64) -> Bytes {
    std::array::from_fn(|index| Some((word as u32).to_be_bytes()[index % 4]))
}

/// The number of instructions that put a word in every lane.
pub(super) fn word_cost(word: i64) -> usize {
    if single(&every_word(word)).is_some() { 1 } else { 2 }
}

/// A register with a word in every lane.
pub(super) fn integer(cx: &mut Selector, word: i64) -> Register {
    make(cx, &every_word(word))
}

/// A register with the value of a constant.
pub(super) fn constant(cx: &mut Selector, value: Value) -> Register {
    make(cx, &bytes_of(cx, value).expect("a constant"))
}

/// A register with these bytes. A pair of instructions stays whole until the end, so that it can be repeated.
fn make(cx: &mut Selector, bytes: &Bytes) -> Register {
    match repeated(bytes, 4).filter(|_| single(bytes).is_none()) {
        Some((word, _)) => cx.pseudo(Pseudo::WORD, Type::I32, &[Operand::Imm(word.into())]),
        None => make_at_once(cx, bytes),
    }
}

/// A register with these bytes, by one instruction, which may be a load.
pub(super) fn make_at_once(cx: &mut Selector, bytes: &Bytes) -> Register {
    if let Some((opcode, immediate)) = single(bytes) {
        return cx.emit(opcode, immediate);
    }
    let symbol = cx.pooled(bytes.map(|byte| byte.unwrap_or(0)).to_vec());
    let loaded = cx.emit(op::LQR, Operand::Symbol(symbol, 0, Modifier::NONE));
    cx.reads_table();
    loaded
}
