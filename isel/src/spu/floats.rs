//! IEEE results from a machine whose floats are not IEEE.
//!
//! Its doubles are right but for reading denormal operands as zeros, so an operation on them is guarded by a test that
//! sends such operands to the runtime's soft float. Singles are computed as doubles, which is exact after the second
//! rounding. Comparisons are made on the bits. Operations that may be inexact become the bare instructions instead.

use fourge_asm::Opcode;
use fourge_asm::spu::{feature, op, reg};
use smallvec::SmallVec;

use crate::lir::{Builder, Call, Edge, Flags, Node, Op, Predicate, Type, Value};

/// The weights of a guard's rare and usual edges.
const WEIGHTS: [u32; 2] = [1, 2000];

/// The sequence for a float operation, unless the portable one is as good.
pub(super) fn expand(builder: &mut Builder, node: &Node) -> Option<Value> {
    let (operands, machine) = (node.args.get(..node.op.arity())?, builder.target.machine);
    let source = builder.ty(*operands.first()?);
    let is_loose = node.flags.contains(Flags::FAST) || machine.has(feature::NATIVE_FLOAT);
    let is_single = source.lane() == Type::F32;
    match node.op {
        _ if !source.is_float() && !node.ty.is_float() => None,
        Op::FAdd | Op::FSub | Op::FMul | Op::Fma | Op::FExtend if is_loose => {
            Some(bare(builder, node.op, node.ty, operands))
        }
        Op::FEq | Op::FLt if is_loose && (is_single || machine.has(feature::POWERXCELL)) => {
            Some(bare(builder, node.op, node.ty, operands))
        }
        Op::SToF | Op::UToF if is_loose && node.ty.lane() == Type::F32 && source.lane() == Type::I32 => {
            let (opcode, scale) =
                (if node.op == Op::SToF { op::CSFLT } else { op::CUFLT }, builder.constant(Type::I32, 0));
            Some(builder.machine(Op::Machine, opcode, node.ty, &[operands[0], scale]))
        }
        Op::FDiv if is_loose && is_single => Some(single_quotient(builder, operands[0], operands[1])),
        Op::FSqrt if is_loose && is_single => Some(single_root(builder, operands[0])),
        Op::FLe if is_loose && is_single => {
            let above = bare(builder, Op::FLt, node.ty, &[operands[1], operands[0]]);
            Some(builder.not(above))
        }
        Op::FEq | Op::FLt | Op::FLe | Op::FUnordered if source != Type::V2F64 => {
            Some(compare(builder, node.op, operands))
        }
        _ if source.is_vector() => None,
        Op::FAdd | Op::FSub | Op::FMul | Op::FDiv | Op::FSqrt | Op::FExtend => {
            Some(exact(builder, node.op, node.ty, operands))
        }
        _ => None,
    }
}

fn bare(builder: &mut Builder, op: Op, ty: Type, operands: &[Value]) -> Value {
    builder.node(Node::new(op, ty, operands).with_flags(Flags::FAST))
}

fn instruction(builder: &mut Builder, opcode: Opcode, operands: &[Value]) -> Value {
    builder.machine(Op::Machine, opcode, builder.ty(operands[0]), operands)
}

fn number(builder: &mut Builder, ty: Type, value: f64) -> Value {
    builder.constant(ty, if ty.lane() == Type::F32 { (value as f32).to_bits().into() } else { value.to_bits() as i64 })
}

/// The word of a scalar that has its sign and exponent.
fn high_word(builder: &mut Builder, value: Value) -> Value {
    builder.op(if builder.ty(value) == Type::F32 { Op::Bitcast } else { Op::High }, Type::I32, &[value])
}

/// A scalar operation, by the hardware for ordinary operands and by the runtime for the rest.
fn exact(builder: &mut Builder, op: Op, ty: Type, operands: &[Value]) -> Value {
    let is_single = builder.ty(operands[0]) == Type::F32;
    let is_iterated = matches!(op, Op::FDiv | Op::FSqrt);
    let mut is_rare = builder.constant(Type::Bool, 0);
    for &operand in operands {
        // Iterations start from an estimate in single precision, so they need exponents well within its range.
        let (least, span): (i64, i64) = match (is_iterated, is_single) {
            (true, true) => (27 << 23, 200 << 23),
            (true, false) => (923 << 20, 200 << 20),
            (false, true) => (1 << 23, 0),
            (false, false) => (1 << 20, 0),
        };
        let word = high_word(builder, operand);
        let size = if op == Op::FSqrt { word } else { builder.and(word, 0x7fff_ffff) };
        let is_outside = if is_iterated {
            let above_least = builder.sub(size, least);
            builder.compare(Predicate::UGe, above_least, span)
        } else {
            builder.compare(Predicate::ULt, size, least)
        };
        let is_zero = builder.function.as_constant(operand) == Some(0) && !is_iterated;
        is_rare = if is_zero { is_rare } else { builder.or(is_rare, is_outside) };
    }
    let names = match op {
        Op::FAdd => ["__adddf3", "__addsf3"],
        Op::FSub => ["__subdf3", "__subsf3"],
        Op::FMul => ["__muldf3", "__mulsf3"],
        Op::FDiv => ["__divdf3", "__divsf3"],
        Op::FSqrt => ["sqrt", "sqrtf"],
        _ => ["__extendsfdf2"; 2],
    };
    let [rare, usual, join] = [(); 3].map(|()| builder.function.add_block());
    let [yes, no] = [0, 1].map(|side| Edge { weight: WEIGHTS[side], ..Edge::new([rare, usual][side], Vec::new()) });
    builder.branch(is_rare, yes, no);

    builder.block = rare;
    let soft = call(builder, names[usize::from(is_single)], ty, operands);
    builder.jump(Edge::new(join, vec![soft]));

    builder.block = usual;
    let widen = |&operand: &Value| if is_single { bare(builder, Op::FExtend, Type::F64, &[operand]) } else { operand };
    let wide: SmallVec<Value, 2> = operands.iter().map(widen).collect();
    let result = match op {
        Op::FDiv => double_quotient(builder, wide[0], wide[1]),
        Op::FSqrt => double_root(builder, wide[0]),
        Op::FExtend => wide[0],
        _ => bare(builder, op, Type::F64, &wide),
    };
    let result = if ty == Type::F32 { builder.op(Op::FRound, ty, &[result]) } else { result };
    builder.jump(Edge::new(join, vec![result]));
    builder.block = join;
    builder.function.add_param(join, ty)
}

fn call(builder: &mut Builder, name: &'static str, ty: Type, arguments: &[Value]) -> Value {
    let symbol = builder.function.runtime_symbol(name);
    let operands: SmallVec<Value, 3> =
        [builder.symbol_address(symbol)].into_iter().chain(arguments.iter().copied()).collect();
    let registers = (0..arguments.len() as u16).map(|index| reg::R3.offset(index)).collect();
    builder.call(Op::Call, &operands, Call { registers, ..Call::default() });
    builder.incoming(ty, reg::R3)
}

/// About 12 bits of the reciprocal of a single, given `FREST`, or of its square root's, given `FRSQEST`.
fn estimate(builder: &mut Builder, opcode: Opcode, value: Value) -> Value {
    let coarse = instruction(builder, opcode, &[value]);
    instruction(builder, op::FI, &[value, coarse])
}

fn double_estimate(builder: &mut Builder, opcode: Opcode, value: Value) -> Value {
    let single = builder.op(Op::FRound, Type::F32, &[value]);
    let estimate = estimate(builder, opcode, single);
    bare(builder, Op::FExtend, Type::F64, &[estimate])
}

/// `from - left * right`, rounded once.
fn residual(builder: &mut Builder, from: Value, left: Value, right: Value) -> Value {
    match builder.ty(from).lane() {
        Type::F32 => instruction(builder, op::FNMS, &[left, right, from]),
        _ => instruction(builder, op::DFNMS, &[from, left, right]),
    }
}

/// `base + left * right`.
fn corrected(builder: &mut Builder, base: Value, left: Value, right: Value) -> Value {
    bare(builder, Op::Fma, builder.ty(base), &[left, right, base])
}

/// The neighbour of a double, away from zero for a `step` of 1 and towards it for -1.
fn neighbour(builder: &mut Builder, value: Value, step: i64) -> Value {
    let bits = builder.op(Op::Bitcast, Type::I64, &[value]);
    let stepped = builder.add(bits, step);
    builder.op(Op::Bitcast, Type::F64, &[stepped])
}

fn magnitude_bits(builder: &mut Builder, value: Value) -> Value {
    let bits = builder.op(Op::Bitcast, Type::I64, &[value]);
    builder.and(bits, i64::MAX)
}

/// Newton's iteration gives a quotient within an ulp. Its exact residual, and its neighbour's, then show which is nearer.
fn double_quotient(builder: &mut Builder, dividend: Value, divisor: Value) -> Value {
    let (one, mut reciprocal) = (number(builder, Type::F64, 1.0), double_estimate(builder, op::FREST, divisor));
    for _ in 0..2 {
        let error = residual(builder, one, divisor, reciprocal);
        reciprocal = corrected(builder, reciprocal, error, reciprocal);
    }
    let rough = bare(builder, Op::FMul, Type::F64, &[dividend, reciprocal]);
    let rest = residual(builder, dividend, divisor, rough);
    let close = corrected(builder, rough, rest, reciprocal);

    let rest = residual(builder, dividend, divisor, close);
    let [rest_sign, dividend_sign] = [rest, dividend].map(|value| high_word(builder, value));
    let signs = builder.xor(rest_sign, dividend_sign);
    let is_too_large = builder.compare(Predicate::SLt, signs, 0);
    let step = builder.op(Op::SExt, Type::I64, &[is_too_large]);
    let (step, bits) = (builder.or(step, 1), builder.op(Op::Bitcast, Type::I64, &[close]));
    let other = builder.add(bits, step);
    let other = builder.op(Op::Bitcast, Type::F64, &[other]);
    let other_rest = residual(builder, dividend, divisor, other);
    let [own_miss, other_miss] = [rest, other_rest].map(|rest| magnitude_bits(builder, rest));
    let is_nearer = builder.compare(Predicate::ULt, other_miss, own_miss);
    builder.select(is_nearer, other, close)
}

/// Goldschmidt's iteration gives a root within an ulp. By Tuckerman's test, `g` is the nearest one exactly when the
/// square lies above `g` times its lower neighbour and not above `g` times its upper one.
fn double_root(builder: &mut Builder, square: Value) -> Value {
    let (half, estimate) = (number(builder, Type::F64, 0.5), double_estimate(builder, op::FRSQEST, square));
    let [mut root, mut half_inverse] =
        [square, half].map(|factor| bare(builder, Op::FMul, Type::F64, &[factor, estimate]));
    for _ in 0..2 {
        let error = residual(builder, half, root, half_inverse);
        [root, half_inverse] = [root, half_inverse].map(|value| corrected(builder, value, value, error));
    }
    let rest = residual(builder, square, root, root);
    let close = corrected(builder, root, rest, half_inverse);
    [-1, 1].into_iter().fold(close, |nearest, step| {
        let other = neighbour(builder, close, step);
        let rest = residual(builder, square, close, other);
        let sign = high_word(builder, rest);
        let is_nearer = builder.compare(if step < 0 { Predicate::SLe } else { Predicate::SGt }, sign, 0);
        builder.select(is_nearer, other, nearest)
    })
}

/// A quotient of singles, to an ulp or so.
fn single_quotient(builder: &mut Builder, dividend: Value, divisor: Value) -> Value {
    let reciprocal = estimate(builder, op::FREST, divisor);
    let rough = bare(builder, Op::FMul, builder.ty(dividend), &[dividend, reciprocal]);
    let rest = residual(builder, dividend, divisor, rough);
    corrected(builder, rough, rest, reciprocal)
}

/// A square root of singles, to an ulp or so.
fn single_root(builder: &mut Builder, square: Value) -> Value {
    let ty = builder.ty(square);
    let ([half, one], inverse) =
        ([0.5, 1.0].map(|value| number(builder, ty, value)), estimate(builder, op::FRSQEST, square));
    let rough = bare(builder, Op::FMul, ty, &[square, inverse]);
    let (error, halved) = (residual(builder, one, inverse, rough), bare(builder, Op::FMul, ty, &[rough, half]));
    corrected(builder, rough, error, halved)
}

/// Compares as integers, after turning sign and magnitude into two's complement.
fn compare(builder: &mut Builder, op: Op, operands: &[Value]) -> Value {
    let float = builder.ty(operands[0]);
    let ty = if float.is_vector() { float.comparison() } else { Type::integer(float.bits()).expect("a float's width") };
    let infinity =
        if float.lane() == Type::F32 { f32::INFINITY.to_bits().into() } else { f64::INFINITY.to_bits() as i64 };
    let [(left, left_nan), (right, right_nan)] = [operands[0], operands[1]].map(|operand| {
        let bits = builder.op(Op::Bitcast, ty, &[operand]);
        let (magnitude, signs) =
            (builder.and(bits, (ty.mask() >> 1) as i64), builder.ashr(bits, i64::from(ty.lane_bits() - 1)));
        let flipped = builder.xor(magnitude, signs);
        (builder.sub(flipped, signs), builder.compare(Predicate::SGt, magnitude, infinity))
    });
    let is_unordered = builder.or(left_nan, right_nan);
    let holds = match op {
        Op::FUnordered => return is_unordered,
        Op::FEq => builder.compare(Predicate::Eq, left, right),
        Op::FLt => builder.compare(Predicate::SLt, left, right),
        _ => {
            let is_above = builder.compare(Predicate::SGt, left, right);
            builder.not(is_above)
        }
    };
    let is_ordered = builder.not(is_unordered);
    builder.and(holds, is_ordered)
}
