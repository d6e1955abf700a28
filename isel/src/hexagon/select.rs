//! The functions that Hexagon's rules call.

use fourge_asm::hexagon::{TABLE, feature, kind, modifier, op, reg};
use fourge_asm::{Modifier, Opcode};

use super::Pseudo;
use super::conditions::{branch, either, predicate, select_pair, select_word};
use super::loops::end_loop;
use crate::lir::{Node, Op, Symbol, Type, Value};
use crate::mir::{Operand, Part, Register, Role, Traits};
use crate::select::{Outcome, Selector};

include!(concat!(env!("OUT_DIR"), "/hexagon.rs"));

fn width(node: Node) -> i64 {
    node.ty.bits().into()
}

/// The length of a mask of the lowest bits.
fn low_ones(mask: i64) -> Option<i64> {
    (mask > 0 && mask & mask.wrapping_add(1) == 0).then(|| mask.trailing_ones().into())
}

pub(super) fn exact_log(word: i64) -> Option<i64> {
    (word as u32).is_power_of_two().then(|| word.trailing_zeros().into())
}

/// The value whose low bits `placed` has in exactly the run of ones `field`, with that run's length and position.
fn inserted(cx: &Selector, placed: Value, field: i64) -> Option<(Value, i64, i64)> {
    let field = i64::from(field as u32);
    let position = i64::from(field.trailing_zeros() % 32);
    let length = low_ones(field >> position).filter(|_| cx.bits(placed).possible & !field as u64 == 0)?;
    let unmasked = |value: Value, wanted: i64| {
        let and = cx
            .shared(value, Op::And)
            .filter(|and| cx.constant(and.args[1]).is_some_and(|mask| mask & wanted == wanted));
        and.map_or(value, |and| and.args[0])
    };
    let mut source = unmasked(placed, field);
    if position > 0 {
        source = cx.shared(source, Op::Shl).filter(|shift| cx.constant(shift.args[1]) == Some(position))?.args[0];
    }
    cx.constant(source).is_none().then(|| (unmasked(source, field >> position), length, position))
}

/// Whether a value can be an immediate with a constant extender.
fn is_constant(cx: &Selector, value: Value) -> bool {
    let op = cx.function[value].op;
    op == Op::Const || op == Op::Symbol && !cx.target.machine.pic
}

/// Whether an instruction can probably overwrite the value without a copy being made.
fn is_accumulator(cx: &Selector, value: Value) -> bool {
    cx.is_sole(value) || cx.function[value].op == Op::Param
}

fn truth(cx: &mut Selector, is_true: i64) -> Register {
    cx.pseudo(Pseudo::TRUTH, Type::Bool, &[Operand::Imm(is_true)])
}

/// Any constant. One of two instructions stays whole until the end, so that it can be repeated instead of spilled.
fn constant(cx: &mut Selector, value: Value) -> Register {
    let bits = cx.function.wide_constant(value).expect("a constant") as i64;
    let [low, high] = [bits as i32, (bits >> 32) as i32].map(i64::from);
    match cx.ty(value).bits() {
        32 => cx.emit(op::CONSTANT, low),
        _ if kind::S8.fits(low) => cx.emit(op::COMBINE_IMM_IMM, (high, low)),
        _ if kind::S8.fits(high) => cx.emit(op::COMBINE_IMM_LONG, (high, low)),
        _ => cx.pseudo(Pseudo::PAIR, Type::I64, &[Operand::Imm(low), Operand::Imm(high)]),
    }
}

/// A value, or a register that a rule has made.
pub(super) trait Source: Outcome + Copy {
    /// One half, without making the pair where it is only an extension or a constant.
    fn half(self, cx: &mut Selector, part: Part) -> Register;
}

impl Source for Register {
    fn half(self, cx: &mut Selector, part: Part) -> Register {
        cx.half(part, self)
    }
}

impl Source for Value {
    fn half(self, cx: &mut Selector, part: Part) -> Register {
        let node = cx.function[self];
        match (node.op, cx.function.wide_constant(self)) {
            (_, Some(bits)) => cx.integer(Type::I32, (bits >> if part == Part::High { 32 } else { 0 }) as i64),
            (Op::Pair, _) => cx.register(node.args[usize::from(part == Part::High)]),
            (Op::ZExt | Op::SExt, _) if part == Part::Low && cx.ty(node.args[0]) == Type::I32 => {
                cx.register(node.args[0])
            }
            (Op::LShr | Op::AShr, _)
                if part == Part::Low && node.ty == Type::I64 && cx.constant(node.args[1]) == Some(32) =>
            {
                node.args[0].half(cx, Part::High)
            }
            _ => cx.half(part, self),
        }
    }
}

pub(super) fn low(cx: &mut Selector, pair: impl Source) -> Register {
    pair.half(cx, Part::Low)
}

pub(super) fn high(cx: &mut Selector, pair: impl Source) -> Register {
    pair.half(cx, Part::High)
}

fn pair(cx: &mut Selector, low: impl Outcome, high: impl Outcome) -> Register {
    cx.pair(Type::I64, low, high)
}

fn undefined(cx: &mut Selector, ty: Type) -> Register {
    let value = cx.function.floating(Node::new(Op::Undef, ty, &[]));
    cx.register(value)
}

fn undefined_pair(cx: &mut Selector) -> Register {
    undefined(cx, Type::I64)
}

/// A pair with the word in its low half.
fn widen(cx: &mut Selector, word: Value) -> Register {
    let rest = undefined(cx, Type::I32);
    pair(cx, word, rest)
}

/// The word that holds a shift's count.
fn count(cx: &mut Selector, amount: Value) -> Register {
    if cx.ty(amount) == Type::I64 { low(cx, amount) } else { cx.register(amount) }
}

/// The low half of a product of pairs.
fn product(cx: &mut Selector, left: Value, right: Value) -> Register {
    let lows = [low(cx, left), low(cx, right)];
    let whole = cx.emit(op::MPYU_WIDE, (lows[0], lows[1]));
    let mut upper = high(cx, whole);
    for (factor, other) in [(left, lows[1]), (right, lows[0])] {
        if cx.bits(factor).possible >> 32 != 0 {
            let factor = high(cx, factor);
            upper = cx.emit(op::MPYI_ADD, (upper, factor, other));
        }
    }
    let lower = low(cx, whole);
    pair(cx, lower, upper)
}

/// Four partial products, after each factor has been made normal.
fn double_product(cx: &mut Selector, left: Value, right: Value) -> Register {
    let [a, b] = [(left, right), (right, left)].map(|factors| cx.emit(op::DFMPYFIX, factors));
    let lowest = cx.emit(op::DFMPYLL, (a, b));
    let steps = [(op::DFMPYLH_ADD, a, b), (op::DFMPYLH_ADD, b, a), (op::DFMPYHH_ADD, a, b)];
    steps.into_iter().fold(lowest, |sum, (opcode, a, b)| cx.emit(opcode, (sum, a, b)))
}

/// Newton-Raphson division, which the instructions' helpers make correctly rounded for every operand.
fn quotient(cx: &mut Selector, dividend: Value, divisor: Value) -> Register {
    let (add, sub) = (op::SFMPY_ADD_LIB, op::SFMPY_SUB_LIB);
    let estimate = cx.emit(op::SFRECIPA, (dividend, divisor));
    let scale = cx.last().register(1).with_role(Role::Use);
    let [n, d] = [op::SFFIXUPN, op::SFFIXUPD].map(|opcode| cx.emit(opcode, (dividend, divisor)));
    let refine = |cx: &mut Selector, reciprocal: Register| {
        let one = cx.integer(Type::I32, 1f32.to_bits().into());
        let error = cx.emit(sub, (one, d, reciprocal));
        cx.emit(add, (reciprocal, error, reciprocal))
    };
    let rough = refine(cx, estimate);
    let signed_zero = cx.emit(op::AND_IMM, (n, i64::from(i32::MIN)));
    let first = cx.emit(add, (signed_zero, n, rough));
    let reciprocal = refine(cx, rough);
    let remainder = cx.emit(sub, (n, d, first));
    let second = cx.emit(add, (first, remainder, reciprocal));
    let remainder = cx.emit(sub, (n, d, second));
    cx.emit(op::SFMPY_ADD_SCALE, (second, remainder, reciprocal, scale))
}

/// The word of a vector that holds a lane, and the lane's position in it.
fn lane_word(cx: &mut Selector, vector: Value, lane: i64) -> (Register, i64) {
    let position = lane * i64::from(cx.ty(vector).lane_bits());
    let word = match (cx.ty(vector).bits(), position) {
        (32, _) => cx.register(vector),
        (_, ..32) => low(cx, vector),
        _ => high(cx, vector),
    };
    (word, position % 32)
}

fn extract_lane(cx: &mut Selector, vector: Value, lane: i64) -> Register {
    match lane_word(cx, vector, lane) {
        (word, 0) => word,
        (word, position) => cx.emit(op::LSR_IMM, (word, position)),
    }
}

fn insert_lane(cx: &mut Selector, vector: Value, scalar: Value, lane: i64) -> Register {
    let (ty, bits) = (cx.ty(vector), i64::from(cx.ty(vector).lane_bits()));
    let is_first = lane == 0 && cx.function[vector].op == Op::Undef;
    let changed = if bits == 32 || is_first {
        cx.register(scalar)
    } else {
        match lane_word(cx, vector, lane) {
            (word, 0) if bits == 16 => cx.emit(op::COMBINE_HALVES_H_L, (word, scalar)),
            (word, _) if bits == 16 => cx.emit(op::COMBINE_HALVES_L_L, (scalar, word)),
            (word, position) => cx.emit(op::INSERT_IMM, (word, scalar, bits, position)),
        }
    };
    match (ty.bits(), lane * bits) {
        (32, _) => changed,
        (_, ..32) => {
            let kept = high(cx, vector);
            pair(cx, changed, kept)
        }
        _ => {
            let kept = low(cx, vector);
            pair(cx, kept, changed)
        }
    }
}

/// Shifts halfwords each by its own count: the whole vector once for each lane, of which that lane is kept.
fn shift_halves(cx: &mut Selector, shift: Opcode, vector: Value, counts: Value, lanes: i64) -> Register {
    let source = if lanes == 2 { widen(cx, vector) } else { cx.register(vector) };
    let word = |cx: &mut Selector, part, first| {
        let [lower, upper] = [first, first + 1].map(|lane| {
            let count = extract_lane(cx, counts, lane);
            let shifted = cx.emit(shift, (source, count));
            cx.half(part, shifted)
        });
        cx.emit(op::COMBINE_HALVES_H_L, (upper, lower))
    };
    let lower = word(cx, Part::Low, 0);
    if lanes == 2 {
        return lower;
    }
    let upper = word(cx, Part::High, 2);
    pair(cx, lower, upper)
}

fn relative(cx: &mut Selector, symbol: Symbol, offset: i32) -> Register {
    cx.emit(op::ADD_PC, (reg::PC, Operand::Symbol(symbol, offset, modifier::PCREL)))
}

/// What the GOT holds for a symbol, plus the offset of `address`.
fn from_table(cx: &mut Selector, entry: Modifier, address: Value) -> Register {
    let node = cx.function[address];
    let operand = Operand::Symbol(node.symbol(), 0, entry);
    let loaded = if entry == modifier::IE {
        cx.emit(op::LOAD_W_ABSOLUTE, operand)
    } else {
        let table = cx.function.runtime_symbol("_GLOBAL_OFFSET_TABLE_");
        let table = relative(cx, table, 0);
        cx.emit(op::LOAD_W, (table, operand))
    };
    cx.reads_table();
    if node.offset() == 0 { loaded } else { cx.emit(op::ADD_IMM, (loaded, i64::from(node.offset()))) }
}

fn symbol_address(cx: &mut Selector, address: Value) -> Register {
    let node = cx.function[address];
    let symbol = cx.function.symbols[node.symbol()];
    if symbol.is_local && !symbol.is_weak {
        relative(cx, node.symbol(), node.offset())
    } else {
        from_table(cx, modifier::GOT, address)
    }
}

fn thread_address(cx: &mut Selector, address: Value) -> Register {
    let (node, pic) = (cx.function[address], cx.target.machine.pic);
    let thread = cx.emit(op::FROM_CONTROL, reg::UGP);
    cx.last().traits = Traits::empty();
    if !pic && cx.function.symbols[node.symbol()].is_local {
        return cx.emit(op::ADD_IMM, (thread, Operand::Symbol(node.symbol(), node.offset(), modifier::TPREL)));
    }
    let offset = from_table(cx, if pic { modifier::IE_GOT } else { modifier::IE }, address);
    cx.emit(op::ADD, (thread, offset))
}

fn callee(cx: &mut Selector, address: Value) -> Operand {
    let node = cx.function[address];
    let is_distant = cx.target.machine.pic && !cx.function.symbols[node.symbol()].is_local;
    Operand::Symbol(node.symbol(), node.offset(), if is_distant { modifier::PLT } else { Modifier::NONE })
}

/// The base and offset of a load or store.
fn address(cx: &mut Selector, address: Value) -> (Operand, i64) {
    let node = cx.function[address];
    if node.op == Op::Slot {
        return (Operand::Slot(node.slot()), node.offset().into());
    }
    let (base, offset) = cx.function.split_offset(address);
    (cx.register(base).into(), offset)
}

/// A doubleword from its two words, or from the aligned doublewords that hold its first and its last byte.
fn load_unaligned(cx: &mut Selector, load: Node, place: Value) -> Register {
    let (base, offset) = address(cx, place);
    if load.align_log2 >= 2 {
        let [lower, upper] = [offset, offset + 4].map(|offset| cx.emit(op::LOAD_W, (base, offset)));
        return pair(cx, lower, upper);
    }
    let (first, last) = (cx.register(place), cx.emit(op::ADD_IMM, (base, offset + 7)));
    let [lower, upper] = [first, last].map(|byte| {
        let aligned = cx.emit(op::AND_IMM, (byte, -8));
        cx.emit(op::LOAD_D, (aligned, 0))
    });
    let shift = cx.emit(op::TO_PREDICATE, first);
    cx.emit(op::VALIGNB, (upper, lower, shift))
}

/// Stores a doubleword in the largest pieces that its alignment allows.
fn store_unaligned(cx: &mut Selector, store: Node, value: Value, place: Value) {
    let (base, start) = address(cx, place);
    for (part, offset) in [(Part::Low, start), (Part::High, start + 4)] {
        let word = value.half(cx, part);
        match store.align_log2 {
            0 => (0..4).for_each(|byte| {
                let shifted = match byte {
                    0 => word,
                    2 => cx.emit(op::ASRH, word),
                    _ => cx.emit(op::LSR_IMM, (word, 8 * byte)),
                };
                cx.emit(op::STORE_B, (base, offset + byte, shifted));
            }),
            1 => [(op::STORE_H, 0), (op::STORE_HIGH, 2)]
                .into_iter()
                .for_each(|(opcode, half)| _ = cx.emit(opcode, (base, offset + half, word))),
            _ => _ = cx.emit(op::STORE_W, (base, offset, word)),
        }
    }
}

/// Whether an operation on memory can do the work of this store, its value and the load in that.
fn can_modify(cx: &Selector, store: Node) -> bool {
    store.flags.is_empty() && cx.function[store.args[1]].op != Op::Symbol
}

fn stored_bits(store: Node) -> i64 {
    match store.op {
        Op::Store8 => 0xff,
        Op::Store16 => 0xffff,
        _ => 0xffff_ffff,
    }
}

/// The store of a constant, if its offset is small and its address needs no other mode.
fn store_immediate(cx: &mut Selector, opcode: Opcode, value: i64, place: Value) -> Option<Register> {
    let (node, (base, offset)) = (cx.function[place], cx.function.split_offset(place));
    let offset_kind = TABLE.row(opcode).operands[1].kind;
    let has_better_mode = node.op == Op::Symbol || node.op == Op::Add && base == place;
    (offset_kind.fits(if node.op == Op::Slot { node.offset().into() } else { offset }) && !has_better_mode).then(|| {
        let unused = 64 - (8 << offset_kind.shift);
        let address = address(cx, place);
        cx.emit(opcode, (address, value << unused >> unused))
    })
}
