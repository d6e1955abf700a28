//! The functions that the SPU's rules call.

use fourge_asm::spu::{TABLE, kind, op, reg};
use fourge_asm::{Modifier, Opcode};

use super::Pseudo;
use super::constants::{constant, integer, short_splat, word_cost};
use super::memory::{is_within_store, load, load_narrow, load_unaligned, store, store_unaligned};
use super::shuffles::{
    carries, lane_control, merge_bytes, pair, reverse_bytes, rotate_bytes, shuffle, slot_distance, splat, spread_high,
};
use crate::lir::{Flags, Node, Op, Type, Value};
use crate::mir::{Inst, Kind, Operand, Register, Role, Traits};
use crate::select::Selector;

include!(concat!(env!("OUT_DIR"), "/spu.rs"));

/// Whether the hardware's own result will do for a float operation.
fn is_bare(node: Node) -> bool {
    node.flags.contains(Flags::FAST)
}

fn is_unsigned_half(cx: &Selector, value: Value) -> bool {
    cx.constant(value)
        .map_or(cx.ty(value).is_word() && cx.bits(value).possible <= 0xffff, |constant| u16::try_from(constant).is_ok())
}

fn is_signed_half(cx: &Selector, value: Value) -> bool {
    cx.constant(value)
        .map_or(cx.ty(value).is_word() && cx.bits(value).sign_copies > 16, |constant| i16::try_from(constant).is_ok())
}

fn slot_address(cx: &mut Selector, slot: Value) -> Register {
    let node = cx.function[slot];
    cx.emit(op::AI, (Operand::Slot(node.slot()), i64::from(node.offset())))
}

fn symbol_address(cx: &mut Selector, address: Value) -> Register {
    let node = cx.function[address];
    let folded = if is_within_store(node.offset()) { node.offset() } else { 0 };
    let start = cx.emit(op::ILA, Operand::Symbol(node.symbol(), folded, Modifier::NONE));
    match i64::from(node.offset() - folded) {
        0 => start,
        rest if kind::S10_IMM.fits(rest) => cx.emit(op::AI, (start, rest)),
        rest => {
            let rest = integer(cx, rest);
            cx.emit(op::A, (start, rest))
        }
    }
}

fn return_address(cx: &mut Selector) -> Register {
    let result = cx.pseudo(Pseudo::RETURN_ADDRESS, Type::I32, &[]);
    cx.last().traits |= Traits::LOAD;
    result
}

/// A call, which leaves its return address in the link register.
fn link(cx: &mut Selector, opcode: Opcode, callee: Operand) {
    let mut inst = Inst::new(Kind::Row(opcode), [Register::from(reg::R0).with_role(Role::Def).into(), callee]);
    inst.describe(TABLE.row(opcode));
    cx.push(inst);
}

fn equal(cx: &mut Selector, left: Value, right: Value) -> Register {
    match cx.constant(right).filter(|&constant| kind::S10_IMM.fits(constant)) {
        Some(constant) => cx.emit(op::CEQI, (left, constant)),
        None => cx.emit(op::CEQ, (left, right)),
    }
}

/// The opposite of a comparison of words, where that is the shorter of the two to compute.
fn opposite_test(cx: &mut Selector, comparison: Value) -> Option<Register> {
    let Node { op, args: [left, right, _], .. } = cx.function[comparison];
    let is_signed = matches!(op, Op::SLt | Op::SGe);
    match (op, cx.constant(right)) {
        (Op::Ne, _) => Some(equal(cx, left, right)),
        (Op::SGe | Op::UGe, None) => Some(cx.emit(if is_signed { op::CGT } else { op::CLGT }, (right, left))),
        (Op::SLt | Op::ULt, Some(limit)) if kind::S10_IMM.fits(limit - 1) => {
            Some(cx.emit(if is_signed { op::CGTI } else { op::CLGTI }, (left, limit - 1)))
        }
        _ => None,
    }
}

/// In each doubleword's high word, whether both of its words are true.
fn both_words(cx: &mut Selector, words: Register) -> Register {
    let low = cx.emit(op::SHLQBYI, (words, 4));
    cx.emit(op::AND, (words, low))
}

/// In each doubleword's high word, whether `left` is above `right`, given whether its high word is.
fn double_greater(cx: &mut Selector, high: Register, left: Value, right: Value) -> Register {
    let (left, right) = (cx.register(left), cx.register(right));
    let (ties, above) = (cx.emit(op::CEQ, (left, right)), cx.emit(op::CLGT, (left, right)));
    let low = cx.emit(op::SHLQBYI, (above, 4));
    cx.emit(op::SELB, (high, low, ties))
}

/// The low word of a shift's count, in the preferred slot.
fn low_word(cx: &mut Selector, count: Value) -> Register {
    let node = cx.function[count];
    match node.op {
        Op::ZExt if cx.ty(node.args[0]) == Type::I32 => cx.register(node.args[0]),
        _ => cx.emit(op::SHLQBYI, (count, i64::from(node.ty.bytes() - 4))),
    }
}

/// A quadword shifted by a constant: the bits with `by_bits`, then the bytes with `by_bytes`.
fn quad_shift(cx: &mut Selector, value: Register, count: i64, [by_bits, by_bytes]: [Opcode; 2]) -> Register {
    let value = if count % 8 == 0 { value } else { cx.emit(by_bits, (value, count % 8)) };
    if count / 8 == 0 { value } else { cx.emit(by_bytes, (value, count / 8)) }
}

fn quad_left(cx: &mut Selector, value: Register, count: Value) -> Register {
    if let Some(count) = cx.constant(count) {
        return quad_shift(cx, value, count, [op::SHLQBII, op::SHLQBYI]);
    }
    let count = low_word(cx, count);
    let bits = cx.emit(op::SHLQBI, (value, count));
    cx.emit(op::SHLQBYBI, (bits, count))
}

fn quad_right(cx: &mut Selector, value: Register, count: Value) -> Register {
    if let Some(count) = cx.constant(count) {
        return quad_shift(cx, value, -count, [op::ROTQMBII, op::ROTQMBYI]);
    }
    let count = low_word(cx, count);
    let (for_bits, for_bytes) = (cx.emit(op::SFI, (count, 0)), cx.emit(op::SFI, (count, 7)));
    let bits = cx.emit(op::ROTQMBI, (value, for_bits));
    cx.emit(op::ROTQMBYBI, (bits, for_bytes))
}

/// Copies of a scalar's sign in every bit.
fn signs(cx: &mut Selector, value: Value) -> Register {
    let word = cx.emit(op::ROTMAI, (value, -31));
    cx.emit(op::FSM, word)
}

/// A negative value is complemented before and after, so that ones come in.
fn signed_quad_right(cx: &mut Selector, value: Value, count: Value) -> Register {
    let signs = signs(cx, value);
    let positive = cx.emit(op::XOR, (value, signs));
    let shifted = quad_right(cx, positive, count);
    cx.emit(op::XOR, (shifted, signs))
}

fn double_leading_zeros(cx: &mut Selector, value: Value) -> Register {
    let counts = cx.emit(op::CLZ, value);
    let (is_empty, low) = (cx.emit(op::CEQI, (counts, 32)), cx.emit(op::SHLQBYI, (counts, 4)));
    let more = cx.emit(op::AND, (is_empty, low));
    let total = cx.emit(op::A, (counts, more));
    cx.emit(op::ROTQMBYI, (total, -4))
}

fn word_population(cx: &mut Selector, value: Value) -> Register {
    let bytes = cx.emit(op::CNTB, value);
    let sums = cx.emit(op::SUMB, (bytes, bytes));
    cx.emit(op::ANDI, (sums, 255))
}

/// The high word of an unsigned product, from the four products of halves.
fn high_product(cx: &mut Selector, left: Value, right: Value) -> Register {
    let high_half = |cx: &mut Selector, value: Register| cx.emit(op::ROTMI, (value, -16));
    let (left, right) = (cx.register(left), cx.register(right));
    let (left_high, right_high) = (high_half(cx, left), high_half(cx, right));
    let (lowest, highest) = (cx.emit(op::MPYU, (left, right)), cx.emit(op::MPYHHU, (left, right)));
    let (first, second) = (cx.emit(op::MPYU, (left_high, right)), cx.emit(op::MPYU, (left, right_high)));
    let carried = high_half(cx, lowest);
    let first = cx.emit(op::A, (first, carried));
    // The sum of the two middle products needs 33 bits.
    let (middle, carry) = (cx.emit(op::A, (first, second)), cx.emit(op::CG, (first, second)));
    let (middle, carry) = (high_half(cx, middle), cx.emit(op::SHLI, (carry, 16)));
    let upper = cx.emit(op::A, (highest, carry));
    cx.emit(op::A, (upper, middle))
}
