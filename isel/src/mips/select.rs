//! The functions that MIPS's rules call.

use fourge_asm::mips::{TABLE, constant, feature, kind, modifier, op, reg};
use fourge_asm::{Endian, Modifier, Opcode};

use super::Pseudo;
use super::frame::word_offsets;
use crate::lir::{Op, Symbol, Type, Value};
use crate::mir::{Inst, Kind, Operand, Part, Register, Role, Traits};
use crate::select::{Outcome, Selector};

include!(concat!(env!("OUT_DIR"), "/mips.rs"));

/// The number of instructions that a constant takes.
fn cost(cx: &Selector, value: i64) -> usize {
    if value == 0 { 0 } else { constant::load(&cx.target.machine, reg::V0, value).len() }
}

/// A constant. One of several instructions stays whole until the end, so that it can be repeated instead of spilled.
fn integer(cx: &mut Selector, value: i64) -> Register {
    match value {
        0 => reg::ZERO.into(),
        _ if kind::SIMM16.fits(value) => cx.emit(op::ADDIU, (reg::ZERO, value)),
        _ if kind::UIMM16.fits(value) => cx.emit(op::ORI, (reg::ZERO, value)),
        _ if value == i64::from(value as i32 & !0xffff) => cx.emit(op::LUI, value >> 16 & 0xffff),
        _ => cx.pseudo(Pseudo::INTEGER, Type::I32, &[Operand::Imm(value)]),
    }
}

/// The position and size of the ones in a constant of type `ty`, if they are all together.
fn run_of_ones(ty: Type, constant: i64) -> Option<(i64, i64)> {
    let bits = constant as u64 & u64::MAX >> (64 - ty.bits());
    let (position, size) = (bits.trailing_zeros(), bits.count_ones());
    (bits != 0 && position + size == 64 - bits.leading_zeros()).then_some((position.into(), size.into()))
}

/// The size of a mask of low bits.
fn low_mask(ty: Type, constant: i64) -> Option<i64> {
    run_of_ones(ty, constant).filter(|&(position, _)| position == 0).map(|(_, size)| size)
}

/// The value whose low bits `field` has at a position, if it has nothing outside `size` bits there.
fn inserted(cx: &Selector, field: Value, position: i64, size: i64) -> Option<Value> {
    let ty = cx.ty(field);
    let (whole, ones) = (u64::MAX >> (64 - ty.bits()), u64::MAX >> (64 - size));
    let unmasked = |value: Value, mask: u64| match cx.function[value] {
        node if node.op == Op::And && cx.constant(node.args[1]).is_some_and(|kept| kept as u64 & mask == mask) => {
            node.args[0]
        }
        _ => value,
    };
    let shifted = unmasked(field, ones << position);
    let source = match cx.function[shifted] {
        _ if position == 0 => shifted,
        node if node.op == Op::Shl && cx.constant(node.args[1]) == Some(position) => unmasked(node.args[0], ones),
        _ => return None,
    };
    (cx.bits(field).possible & whole & !(ones << position) == 0).then_some(source)
}

/// A shift count, less what only changes the bits that the shift ignores.
fn count(cx: &mut Selector, amount: Value) -> Register {
    let read = i64::from(cx.ty(amount).bits()) - 1;
    let mut bare = amount;
    loop {
        let node = cx.function[bare];
        bare = match node.op {
            Op::And if cx.constant(node.args[1]).is_some_and(|mask| mask & read == read) => node.args[0],
            Op::ZExt if cx.ty(node.args[0]) == Type::I32 => node.args[0],
            _ => return cx.register(bare),
        };
    }
}

/// The high word of a two-word sum with a product: that of the product, the addend's, and the carry from the low words.
fn accumulated_product(cx: &mut Selector, left: Value, right: Value) -> Option<Register> {
    let orders = [(left, right), (right, left)]
        .into_iter()
        .filter_map(|(pair, last)| Some((cx.sole(pair, Op::Add)?.args, last)));
    let orders = orders.flat_map(|([a, b, _], c)| [[a, b, c], [b, a, c], [a, c, b], [b, c, a], [c, a, b], [c, b, a]]);
    let parts = |[product, carry, high]: [Value; 3]| {
        let product = cx.sole(product, Op::MulHighS).or_else(|| cx.sole(product, Op::MulHighU))?;
        let wraps = cx.sole(cx.sole(carry, Op::ZExt)?.args[0], Op::ULt)?;
        let ([x, y, _], [a, b, _]) = (product.args, cx.shared(wraps.args[0], Op::Add)?.args);
        let is_product =
            |term| cx.shared(term, Op::Mul).is_some_and(|low| low.args[..2] == [x, y] || low.args[..2] == [y, x]);
        let (_, low) =
            [(a, b), (b, a)].into_iter().find(|&(term, _)| is_product(term) && [a, b].contains(&wraps.args[1]))?;
        Some((if product.op == Op::MulHighS { op::MADD } else { op::MADDU }, [high, low, x, y]))
    };
    let (opcode, values) = orders.filter_map(parts).next()?;
    let [high, low, x, y] = values.map(|value| cx.register(value));
    cx.emit(op::MTHI, high);
    cx.emit(op::MTLO, low);
    cx.emit(opcode, (x, y));
    Some(cx.emit(op::MFHI, ()))
}

/// Something that is zero when the two are equal.
fn difference(cx: &mut Selector, left: Value, right: Value) -> Register {
    match cx.constant(right) {
        Some(0) => cx.register(left),
        Some(constant) if kind::UIMM16.fits(constant) => cx.emit(op::XORI, (left, constant)),
        Some(constant) if kind::SIMM16.fits(constant.wrapping_neg()) => {
            cx.emit(add_immediate(cx.ty(left)), (left, -constant))
        }
        _ => cx.emit(op::XOR, (left, right)),
    }
}

/// One if `left` is less than `right`, else zero; `set` is `slt` or `sltu`.
fn less(cx: &mut Selector, set: Opcode, left: Value, right: Value) -> Register {
    match cx.constant(right).filter(|&constant| kind::SIMM16.fits(constant)) {
        Some(constant) => cx.emit(if set == op::SLT { op::SLTI } else { op::SLTIU }, (left, constant)),
        None => cx.emit(set, (left, right)),
    }
}

/// Whether `x < constant` is cheaper as the opposite of `constant - 1 < x`.
fn is_cheaper_below(cx: &Selector, constant: i64) -> bool {
    !kind::SIMM16.fits(constant)
        && constant != constant.wrapping_neg()
        && constant != i32::MIN.into()
        && cost(cx, constant - 1) < cost(cx, constant)
}

/// Whether a constant is a power of two that no immediate holds.
fn is_large_power(constant: i64) -> bool {
    constant > i16::MAX.into() && constant.count_ones() == 1
}

/// Something that is zero when `value` is below a power of two.
fn bits_from(cx: &mut Selector, value: Value, power: i64) -> Register {
    if let Some(load) = cx.sole(value, Op::Load).filter(|load| load.ty == Type::I32 && power == 1 << 16) {
        let place = top_bytes(cx, load.args[0], 16);
        return cx.emit(op::LHU, place);
    }
    cx.emit(if cx.ty(value) == Type::I64 { op::DSRL_ANY } else { op::SRL }, (value, i64::from(power.ilog2())))
}

/// Whether a condition is a comparison that is false when `left` equals `right`.
fn excludes_equality(cx: &Selector, condition: Value, left: Value, right: Value) -> bool {
    let node = cx.function[condition];
    let [first, second, _] = node.args;
    match node.op {
        Op::SLt | Op::ULt | Op::Ne => [first, second] == [left, right] || [second, first] == [left, right],
        // `x > c` is held as `x >= c + 1`.
        Op::SGe | Op::UGe => {
            first == left
                && cx
                    .constant(right)
                    .is_some_and(|c| cx.constant(second) == c.checked_add(1) && (c != -1 || node.op == Op::SGe))
        }
        _ => false,
    }
}

/// Compares two floats into the condition code, and returns that.
fn compare(cx: &mut Selector, opcode: Opcode, left: Value, right: Value) -> Register {
    let (code, left, right) = (Register::from(reg::FCC0), cx.register(left), cx.register(right));
    cx.push(Inst::new(Kind::Row(opcode), [code.with_role(Role::Def).into(), left.into(), right.into()]));
    code
}

/// The condition code as a number, on a CPU that cannot move on it.
fn condition_code(cx: &mut Selector) -> Register {
    let status = cx.emit(op::CFC1, 31);
    cx.last().operands.push(reg::FCC0.into());
    let shifted = cx.emit(op::SRL, (status, 23));
    cx.emit(op::ANDI, (shifted, 1))
}

fn add_immediate(ty: Type) -> Opcode {
    if ty == Type::I64 { op::DADDIU } else { op::ADDIU }
}

fn add_pointers(cx: &mut Selector, left: impl Outcome, right: impl Outcome) -> Register {
    let inputs = (left.into_register(cx), right.into_register(cx));
    cx.emit(if cx.target.machine.is_64_bit() { op::DADDU } else { op::ADDU }, inputs)
}

fn add_offset(cx: &mut Selector, base: Register, offset: i64) -> Register {
    match offset {
        0 => base,
        _ if kind::SIMM16.fits(offset) => cx.emit(add_immediate(cx.target.capabilities.pointer), (base, offset)),
        _ => {
            let offset = integer(cx, offset);
            add_pointers(cx, base, offset)
        }
    }
}

fn slot_address(cx: &mut Selector, slot: Value) -> Register {
    let node = cx.function[slot];
    cx.emit(add_immediate(node.ty), (Operand::Slot(node.slot()), i64::from(node.offset())))
}

/// What the global offset table holds for a symbol.
fn from_table(cx: &mut Selector, symbol: Symbol, modifier: Modifier) -> Register {
    let table = match cx.target.machine.pic {
        true => reg::GP.into(),
        false => {
            let pointer = cx.function.runtime_symbol("__gnu_local_gp");
            cx.pseudo(Pseudo::ADDRESS, Type::I32, &[Operand::Symbol(pointer, 0, Modifier::NONE)])
        }
    };
    let entry = cx.emit(
        if cx.target.machine.is_64_bit() { op::LD } else { op::LW },
        (Operand::Symbol(symbol, 0, modifier), table),
    );
    cx.reads_table();
    entry
}

fn symbol_address(cx: &mut Selector, address: Value) -> Register {
    let (node, operand) = (cx.function[address], cx.immediate(address));
    if !cx.target.machine.pic {
        return cx.pseudo(Pseudo::ADDRESS, node.ty, &[operand]);
    }
    let entry = from_table(cx, node.symbol(), modifier::GOT_DISP);
    add_offset(cx, entry, node.offset().into())
}

fn thread_address(cx: &mut Selector, address: Value) -> Register {
    /// The hardware register that holds the thread pointer. Kernels that emulate it are quickest with `$3`.
    const USER_LOCAL: i64 = 29;
    let (node, pointer) = (cx.function[address], Register::from(reg::V1));
    let mut read = Inst::new(
        Kind::Row(op::RDHWR),
        [pointer.with_role(Role::Def).into(), Operand::Imm(USER_LOCAL), Operand::Imm(0)],
    );
    read.describe(TABLE.row(op::RDHWR));
    cx.push(read);
    let pointer = cx.copied(node.ty, pointer);
    if cx.target.machine.pic || !cx.function.symbols[node.symbol()].is_local {
        let offset = from_table(cx, node.symbol(), modifier::GOT_TPREL);
        let start = add_pointers(cx, pointer, offset);
        return add_offset(cx, start, node.offset().into());
    }
    let with = |modifier| Operand::Symbol(node.symbol(), 0, modifier);
    let high = cx.emit(op::LUI, with(modifier::TPREL_HI));
    let offset = cx.emit(op::ADDIU, (high, with(modifier::TPREL_LO)));
    let start = add_pointers(cx, pointer, offset);
    add_offset(cx, start, node.offset().into())
}

/// The offset and base of an access to a symbol. Offsets within its alignment share their upper part.
fn symbol_access(cx: &mut Selector, symbol: Symbol, offset: i32) -> (Operand, Register) {
    if cx.target.machine.pic {
        let (entry, low) = (from_table(cx, symbol, modifier::GOT_DISP), i64::from(offset as i16));
        return (Operand::Imm(low), add_offset(cx, entry, i64::from(offset) - low));
    }
    let shared = offset & -(cx.function.symbols[symbol].align.clamp(1, 0x8000) as i32);
    (Operand::Symbol(symbol, offset, modifier::LO), cx.emit(op::LUI, Operand::Symbol(symbol, shared, modifier::HI)))
}

/// The offset and base of an access `within` bytes past an address.
fn address_within(cx: &mut Selector, address: Value, within: i64) -> (Operand, Operand) {
    let node = cx.function[address];
    let (base, offset) = cx.function.split_offset(address);
    let (offset, symbol_offset) =
        (offset.wrapping_add(within), |node: crate::lir::Node| node.offset().wrapping_add(within as i32));
    let low = i64::from(offset as i16);
    let (offset, base) = match node.op {
        Op::Slot => return (Operand::Imm(i64::from(node.offset()) + within), Operand::Slot(node.slot())),
        Op::Symbol => symbol_access(cx, node.symbol(), symbol_offset(node)),
        Op::Add if cx.function[node.args[1]].op == Op::Symbol && !cx.target.machine.pic && cx.is_sole(address) => {
            let symbol = cx.function[node.args[1]];
            let (offset, high) = symbol_access(cx, symbol.symbol(), symbol_offset(symbol));
            (offset, add_pointers(cx, high, node.args[0]))
        }
        _ if offset == low => (Operand::Imm(offset), cx.register(base)),
        _ if cost(cx, offset.wrapping_sub(low)) == 1 => {
            let high = integer(cx, offset.wrapping_sub(low));
            (Operand::Imm(low), add_pointers(cx, base, high))
        }
        _ => (Operand::Imm(within), cx.register(address)),
    };
    (offset, base.into())
}

/// The offset and base of a load or store.
fn address(cx: &mut Selector, address: Value) -> (Operand, Operand) {
    address_within(cx, address, 0)
}

/// The place of the bytes of a word from bit `from` up.
fn top_bytes(cx: &mut Selector, address: Value, from: i64) -> (Operand, Operand) {
    address_within(cx, address, if cx.target.machine.endian == Endian::Big { 0 } else { from / 8 })
}

/// The place of the most significant byte of a value of `size` bytes, and that of the least.
fn ends(cx: &mut Selector, address: Value, size: i64) -> [(Operand, Operand); 2] {
    let offsets = if cx.target.machine.endian == Endian::Big { [0, size - 1] } else { [size - 1, 0] };
    offsets.map(|within| address_within(cx, address, within))
}

fn load_unaligned(cx: &mut Selector, [left, right]: [Opcode; 2], address: Value, size: i64) -> Register {
    let ([top, bottom], anything) = (ends(cx, address, size), cx.new_register_for(Type::I32));
    let anything = cx.push(Inst::new(Kind::Undef, [anything.into()]));
    let part = cx.emit(left, (anything, top));
    cx.emit(right, (part, bottom))
}

fn store_unaligned(cx: &mut Selector, [left, right]: [Opcode; 2], value: Value, address: Value, size: i64) {
    let ([top, bottom], value) = (ends(cx, address, size), cx.register(value));
    cx.emit(left, (value, top));
    cx.emit(right, (value, bottom));
}

/// A double from memory as two words, for MIPS I.
fn load_words(cx: &mut Selector, address: Value) -> Register {
    let [low, high] = word_offsets(&cx.target.machine).map(|within| {
        let place = address_within(cx, address, within);
        cx.emit(op::LWC1, place)
    });
    cx.pair(Type::F64, low, high)
}

fn store_words(cx: &mut Selector, value: Value, address: Value) {
    for (part, within) in [Part::Low, Part::High].into_iter().zip(word_offsets(&cx.target.machine)) {
        let (half, place) = (cx.half(part, value), address_within(cx, address, within));
        cx.emit(op::SWC1, (half, place));
    }
}

/// A double from its two words in integer registers.
fn join_words(cx: &mut Selector, low: impl Outcome, high: impl Outcome) -> Register {
    let (low, high) = (low.into_register(cx), high.into_register(cx));
    if cx.has(op::MTHC1) {
        let partial = cx.emit(op::MTC1_D, low);
        return cx.emit(op::MTHC1, (high, partial));
    }
    let (low, high) = (cx.emit(op::MTC1, low), cx.emit(op::MTC1, high));
    cx.pair(Type::F64, low, high)
}

fn load_pooled(cx: &mut Selector, load: Opcode, constant: Value) -> Register {
    let symbol = cx.pooled_constant(constant);
    let place = symbol_access(cx, symbol, 0);
    let result = cx.emit(load, place);
    cx.reads_table();
    result
}

/// `jr`, which the assembler spells as each CPU needs.
fn jump(cx: &mut Selector, destination: impl Outcome) {
    let destination = destination.into_register(cx);
    cx.emit(op::JR, destination);
}

fn return_address(cx: &mut Selector) -> Register {
    let result = cx.pseudo(Pseudo::RETURN_ADDRESS, Type::I32, &[]);
    cx.last().traits |= Traits::LOAD;
    result
}
