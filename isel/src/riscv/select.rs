//! The functions that RISC-V's rules call.

use fourge_asm::Modifier;
use fourge_asm::riscv::{TABLE, constant, kind, modifier, op, reg};

use super::Pseudo;
use super::fields::{chain, field, scaled_sum, zero_test};
use crate::lir::{Op, Symbol, Type, Value};
use crate::mir::{Operand, Register, Role, Traits};
use crate::select::Selector;

include!(concat!(env!("OUT_DIR"), "/riscv.rs"));

/// The number of instructions that a constant takes.
pub(super) fn constant_cost(cx: &Selector, value: i64) -> usize {
    if value == 0 { 0 } else { constant::load(&cx.target.machine, reg::A0, value).len() }
}

/// A constant. One of several instructions stays whole until the end, so that it can be repeated instead of spilled.
fn integer(cx: &mut Selector, value: i64) -> Register {
    /// A constant that takes more instructions than this is loaded.
    const MOST_CONSTANT_STEPS: usize = 5;
    let low = i64::from(value as i32);
    let is_doubled = value == low.wrapping_add(low << 32);
    match value {
        0 => reg::ZERO.into(),
        _ if kind::SIMM12.fits(value) => cx.emit(op::ADDI, (reg::ZERO, value)),
        _ if value == i64::from(value as i32 & !0xfff) => cx.emit(op::LUI, value >> 12 & 0xfffff),
        _ if is_doubled && constant_cost(cx, value) > 4 => {
            let low = integer(cx, low);
            let high = cx.emit(op::SLLI, (low, 32));
            cx.emit(op::ADD, (low, high))
        }
        _ if value != low && constant_cost(cx, value) > MOST_CONSTANT_STEPS => {
            let constant = cx.function.constant(Type::I64, value);
            let address = pooled_address(cx, constant);
            cx.emit(op::LD, address);
            reads_table(cx)
        }
        _ => cx.pseudo(Pseudo::INTEGER, Type::I32, &[Operand::Imm(value)]),
    }
}

fn bit_index(single_bit: i64) -> i64 {
    single_bit.trailing_zeros().into()
}

/// Whether the value's type is as wide as a register.
pub(super) fn is_full_width(cx: &Selector, value: Value) -> bool {
    cx.ty(value) == cx.target.capabilities.pointer
}

/// Whether `(x << amount) op constant` is better as `(x op (constant >> amount)) << amount`.
fn fits_before_shift(op: Op, constant: i64, amount: i64) -> bool {
    !kind::SIMM12.fits(constant)
        && kind::SIMM12.fits(constant >> amount)
        && (op == Op::And || constant.trailing_zeros() >= amount as u32)
}

/// A shift count, less what only changes the bits that the shift ignores.
fn count(cx: &mut Selector, amount: Value) -> Register {
    let (node, read) = (cx.function[amount], i64::from(cx.ty(amount).bits()) - 1);
    let bare = match node.op {
        Op::And if cx.constant(node.args[1]).is_some_and(|mask| mask & read == read) => node.args[0],
        Op::Add if cx.constant(node.args[1]).is_some_and(|addend| addend & read == 0) => node.args[0],
        Op::ZExt if cx.ty(node.args[0]) == Type::I32 => node.args[0],
        Op::Sub if cx.is_sole(amount) && cx.constant(node.args[0]).is_some_and(|minuend| minuend & read == 0) => {
            return cx.emit(op::SUB, (reg::ZERO, node.args[1]));
        }
        _ => amount,
    };
    cx.register(bare)
}

/// Something that is zero when the two are equal.
fn difference(cx: &mut Selector, left: Value, right: Value) -> Register {
    match cx.constant(right) {
        Some(0) => zero_test(cx, left),
        Some(constant) if kind::SIMM12.fits(constant.wrapping_neg()) => cx.emit(op::ADDI, (left, -constant)),
        _ => cx.emit(op::XOR, (left, right)),
    }
}

/// A product as a shift and a sum, where that is no longer than making the constant and multiplying.
fn constant_product(cx: &mut Selector, root: Value, value: Value, factor: i64) -> Option<Register> {
    let (shift, add, sub) =
        if is_full_width(cx, root) { (op::SLLI, op::ADD, op::SUB) } else { (op::SLLIW, op::ADDW, op::SUBW) };
    let zeros = i64::from(factor.trailing_zeros());
    let scaled =
        [(3, op::SH1ADD), (5, op::SH2ADD), (9, op::SH3ADD)].into_iter().find(|&(odd, _)| factor >> zeros == odd);
    if let Some((_, opcode)) = scaled.filter(|_| cx.has(op::SH1ADD)) {
        let sum = cx.emit(opcode, (value, value));
        return Some(if zeros == 0 && is_full_width(cx, root) { sum } else { cx.emit(shift, (sum, zeros)) });
    }
    let mut shifted = |power: i64| {
        (power > 0 && power.count_ones() == 1 && bit_index(power) < cx.ty(root).bits().into())
            .then(|| cx.emit(op::SLLI, (value, bit_index(power))))
    };
    if let Some(high) = shifted(factor.wrapping_sub(1)) {
        Some(cx.emit(add, (high, value)))
    } else if let Some(high) = shifted(factor.wrapping_add(1)) {
        Some(cx.emit(sub, (high, value)))
    } else {
        shifted(1i64.wrapping_sub(factor)).map(|high| cx.emit(sub, (value, high)))
    }
}

/// The low bits of a value times a constant, as the high half of a product in which both are shifted up.
fn masked_product(cx: &mut Selector, root: Value, value: Value, mask: i64, factor: i64) -> Option<Register> {
    let (width, kept) = (cx.ty(root).bits(), mask.trailing_ones());
    let raised = cx.ty(root).normalize(factor.checked_shl(kept)?);
    let is_exact = mask > 0 && mask.count_ones() == kept && factor > 0 && factor.ilog2() + kept < width;
    let is_cheaper = || {
        !kind::SIMM12.fits(mask)
            && constant_cost(cx, raised) <= constant_cost(cx, factor) + usize::from(!cx.has(op::TH_EXTU))
    };
    let has_shorter = || {
        cx.has(op::SH1ADD)
            || [-1, 1].iter().any(|&step| (factor + step).count_ones() == 1) && constant_cost(cx, raised) > 1
    };
    (is_full_width(cx, root) && cx.has(op::MULHU) && is_exact && is_cheaper() && !has_shorter()).then(|| {
        let (high, raised) = (cx.emit(op::SLLI, (value, i64::from(width - kept))), integer(cx, raised));
        cx.emit(op::MULHU, (high, raised))
    })
}

fn slot_address(cx: &mut Selector, slot: Value) -> Register {
    let node = cx.function[slot];
    cx.emit(op::ADDI, (Operand::Slot(node.slot()), i64::from(node.offset())))
}

fn symbol_address(cx: &mut Selector, address: Value) -> Register {
    let node = cx.function[address];
    let (symbol, operand) = (cx.function.symbols[node.symbol()], cx.immediate(address));
    if !cx.target.machine.pic {
        cx.pseudo(Pseudo::ADDRESS, node.ty, &[operand])
    } else if symbol.is_local && !symbol.is_weak {
        cx.emit(op::LLA, operand)
    } else {
        from_table(cx, op::LGA, address)
    }
}

/// What the GOT holds for a symbol, plus the offset of `address`.
fn from_table(cx: &mut Selector, load: fourge_asm::Opcode, address: Value) -> Register {
    let node = cx.function[address];
    let entry = cx.emit(load, Operand::Symbol(node.symbol(), 0, Modifier::NONE));
    cx.reads_table();
    match i64::from(node.offset()) {
        0 => entry,
        offset if kind::SIMM12.fits(offset) => cx.emit(op::ADDI, (entry, offset)),
        offset => {
            let offset = integer(cx, offset);
            cx.emit(op::ADD, (entry, offset))
        }
    }
}

fn thread_address(cx: &mut Selector, address: Value) -> Register {
    let node = cx.function[address];
    if cx.target.machine.pic || !cx.function.symbols[node.symbol()].is_local {
        let offset = from_table(cx, op::LA_TLS_IE, address);
        return cx.emit(op::ADD, (offset, reg::TP));
    }
    let with = |modifier| Operand::Symbol(node.symbol(), node.offset(), modifier);
    let high = cx.emit(op::LUI, with(modifier::TPREL_HI));
    let base = cx.emit(op::ADD_TPREL, (high, reg::TP, with(modifier::TPREL_ADD)));
    cx.emit(op::ADDI, (base, with(modifier::TPREL_LO)))
}

/// The offset and base of an access to a symbol. Offsets within its alignment share their upper part.
fn symbol_access(cx: &mut Selector, symbol: Symbol, offset: i32) -> (Operand, Register) {
    let shared = offset & -(cx.function.symbols[symbol].align.clamp(1, 2048) as i32);
    (Operand::Symbol(symbol, offset, modifier::LO), cx.emit(op::LUI, Operand::Symbol(symbol, shared, modifier::HI)))
}

fn pooled_address(cx: &mut Selector, constant: Value) -> (Operand, Register) {
    let symbol = cx.pooled_constant(constant);
    match cx.target.machine.pic {
        true => (Operand::Imm(0), cx.emit(op::LLA, Operand::Symbol(symbol, 0, Modifier::NONE))),
        false => symbol_access(cx, symbol, 0),
    }
}

fn reads_table(cx: &mut Selector) -> Register {
    cx.reads_table();
    cx.last().register(0).with_role(Role::Use)
}

/// The offset and base of a load or store.
fn address(cx: &mut Selector, address: Value) -> (Operand, Operand) {
    let node = cx.function[address];
    let is_absolute = |cx: &Selector, value: Value| cx.function[value].op == Op::Symbol && !cx.target.machine.pic;
    let (base, offset) = cx.function.split_offset(address);
    let low = offset << 52 >> 52;
    let (offset, base) = match node.op {
        Op::Slot => return (Operand::Imm(node.offset().into()), Operand::Slot(node.slot())),
        Op::Symbol if is_absolute(cx, address) => symbol_access(cx, node.symbol(), node.offset()),
        Op::Add if is_absolute(cx, node.args[1]) && cx.is_sole(address) && !cx.has(op::SH1ADD) => {
            let symbol = cx.function[node.args[1]];
            let (offset, high) = symbol_access(cx, symbol.symbol(), symbol.offset());
            (offset, cx.emit(op::ADD, (high, node.args[0])))
        }
        _ if offset == low => (Operand::Imm(offset), cx.register(base)),
        _ if constant_cost(cx, offset.wrapping_sub(low)) == 1 => {
            let high = integer(cx, offset.wrapping_sub(low));
            (Operand::Imm(low), cx.emit(op::ADD, (base, high)))
        }
        _ => (Operand::Imm(0), cx.register(address)),
    };
    (offset, base.into())
}

fn return_address(cx: &mut Selector) -> Register {
    let result = cx.pseudo(Pseudo::RETURN_ADDRESS, Type::I32, &[]);
    cx.last().traits |= Traits::LOAD;
    result
}
