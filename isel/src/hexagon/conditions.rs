//! Turns conditions into predicates.
//!
//! The machine compares only for `==`, `>` and unsigned `>`, so the other relations exchange their operands, move
//! their constant by one, or leave it to the user of the predicate to take the opposite sense. A comparison is made
//! again wherever it is used, because there are only four predicates.

use fourge_asm::Opcode;
use fourge_asm::hexagon::{kind, op};

use super::select::{exact_log, high};
use crate::lir::{Node, Op, Type, Value};
use crate::mir::{Operand, Register};
use crate::select::{Argument, Selector, TAKEN};

/// A compare instruction that has not been emitted yet.
struct Compare {
    opcode: Opcode,
    operands: (Argument, Argument),
    /// The condition holds when the instruction gives false.
    is_opposite: bool,
}

fn compare(cx: &mut Selector, node: Node) -> Compare {
    let [left, right, _] = node.args;
    let (is_signed, is_less) = (matches!(node.op, Op::SLt | Op::SGe), matches!(node.op, Op::SLt | Op::ULt));
    let number = |value: i64| Argument::Operand(Operand::Imm(value));
    let (is_pair, constant) = (cx.ty(left) == Type::I64, cx.constant(right));
    let [x, y] = [left, right].map(Argument::Value);
    if matches!(node.op, Op::Eq | Op::Ne) {
        let masked = cx.shared(left, Op::And).filter(|_| !is_pair).map(|and| (and.args, cx.constant(and.args[1])));
        let (opcode, operands, holds_if_equal) = match (masked, constant) {
            _ if is_pair => (op::CMP_EQ_PAIR, (x, y), true),
            (Some(([value, ..], Some(0xff))), Some(byte)) => {
                (op::CMPB_EQ_IMM, (Argument::Value(value), number(byte)), true)
            }
            (Some(([value, ..], Some(mask))), Some(0)) if let Some(bit) = exact_log(mask) => {
                (op::TSTBIT_IMM, (Argument::Value(value), number(bit)), false)
            }
            (Some(([value, ..], Some(mask))), Some(0)) if kind::U6.fits(mask) => {
                (op::BITSCLR_IMM, (Argument::Value(value), number(mask)), true)
            }
            (Some(([value, mask, _], _)), Some(0)) if cx.is_sole(left) => {
                (op::BITSCLR, (Argument::Value(value), Argument::Value(mask)), true)
            }
            (_, Some(_)) => (op::CMP_EQ_IMM, (x, y), true),
            _ => (op::CMP_EQ, (x, y), true),
        };
        return Compare { opcode, operands, is_opposite: holds_if_equal != (node.op == Op::Eq) };
    }
    // x < c is not x > c - 1. The simplifier has folded the comparisons whose constant could overflow here.
    let (opcode, operands, is_opposite) = match (constant, is_pair) {
        (Some(0), true) if is_signed => {
            (op::CMP_GT_IMM, (Argument::Operand(high(cx, left).into()), number(-1)), is_less)
        }
        (_, true) => (if is_signed { op::CMP_GT_PAIR } else { op::CMP_GTU_PAIR }, (y, x), !is_less),
        (Some(bound), _) => (
            if is_signed { op::CMP_GT_IMM } else { op::CMP_GTU_IMM },
            (x, number(Type::I32.normalize(bound - 1))),
            is_less,
        ),
        (None, _) => (if is_signed { op::CMP_GT } else { op::CMP_GTU }, (y, x), !is_less),
    };
    Compare { opcode, operands, is_opposite }
}

/// A predicate for a condition, and whether it is the opposite one.
fn test(cx: &mut Selector, condition: Value) -> (Register, bool) {
    let node = cx.function[condition];
    if node.op.negated().is_some() {
        let compare = compare(cx, node);
        (cx.emit(compare.opcode, compare.operands), compare.is_opposite)
    } else if node.op == Op::Xor && cx.constant(node.args[1]) == Some(1) {
        (cx.register(node.args[0]), true)
    } else {
        (cx.register(condition), false)
    }
}

/// The predicate that is true when a comparison holds.
pub(super) fn predicate(cx: &mut Selector, condition: Value) -> Register {
    let Compare { opcode, operands, is_opposite } = compare(cx, cx.function[condition]);
    let opposite = match opcode {
        _ if !is_opposite => opcode,
        op::CMP_EQ => op::CMP_EQ_NOT,
        op::CMP_GT => op::CMP_GT_NOT,
        op::CMP_GTU => op::CMP_GTU_NOT,
        op::CMP_EQ_IMM => op::CMP_EQ_IMM_NOT,
        op::CMP_GT_IMM => op::CMP_GT_IMM_NOT,
        op::CMP_GTU_IMM => op::CMP_GTU_IMM_NOT,
        op::TSTBIT_IMM => op::TSTBIT_IMM_NOT,
        op::BITSCLR => op::BITSCLR_NOT,
        op::BITSCLR_IMM => op::BITSCLR_IMM_NOT,
        _ => {
            let plain = cx.emit(opcode, operands);
            return cx.emit(op::NOT_PRED, plain);
        }
    };
    cx.emit(opposite, operands)
}

pub(super) fn branch(cx: &mut Selector, condition: Value) -> Register {
    let (predicate, is_opposite) = test(cx, condition);
    cx.emit(if is_opposite { op::JUMP_IF_NOT_NT } else { op::JUMP_IF_NT }, (predicate, TAKEN))
}

/// The predicate, and the choices for when it is true and false.
fn sides<T>(cx: &mut Selector, condition: Value, yes: T, no: T) -> (Register, T, T) {
    let (predicate, is_opposite) = test(cx, condition);
    if is_opposite { (predicate, no, yes) } else { (predicate, yes, no) }
}

/// One of two small constants.
pub(super) fn either(cx: &mut Selector, condition: Value, yes: i64, no: i64) -> Register {
    let operands = sides(cx, condition, yes, no);
    cx.emit(op::MUX_IMM_IMM, operands)
}

pub(super) fn select_word(cx: &mut Selector, condition: Value, yes: Value, no: Value) -> Register {
    let (predicate, yes, no) = sides(cx, condition, yes, no);
    let opcode = match [yes, no].map(|arm| cx.constant(arm).filter(|_| !cx.ty(arm).is_vector())) {
        [Some(_), Some(no)] if kind::S8.fits(no) => op::MUX_IMM_IMM,
        [_, Some(_)] => op::MUX_REG_IMM,
        [Some(_), _] => op::MUX_IMM_REG,
        _ => op::MUX,
    };
    cx.emit(opcode, (predicate, yes, no))
}

pub(super) fn select_pair(cx: &mut Selector, condition: Value, yes: Value, no: Value) -> Register {
    let (predicate, yes, no) = sides(cx, condition, yes, no);
    cx.emit(op::VMUX, (predicate, yes, no))
}
