//! Moves lanes between native vectors, for every target that has them.
//!
//! Everything here thinks in bytes, in memory order, which casts between vector types keep in both byte orders. A byte
//! is traced back through shuffles, casts and insertions to where it came from, so a chain of those becomes one
//! `Shuffle` of byte vectors, with constants folded and undefined bytes kept undefined. Targets then choose
//! instructions with the help of [`mask`].

pub mod mask;

use fourge_asm::Endian;
use smallvec::SmallVec;

use crate::lir::{Builder, Node, Op, Type, Value};

/// How many operations a byte is traced through. Each result is traced as it is made, so chains stay short.
const TRACE_DEPTH: u32 = 6;

/// Where a byte of a vector comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Byte {
    /// Any value will do.
    Undefined,
    /// It is known.
    Constant(u8),
    /// The byte of a vector at this offset in memory.
    Of(Value, u8),
}

type Bytes = SmallVec<Byte, 16>;

/// The type in which a lane of `vector` is a scalar.
pub fn scalar_type(vector: Type) -> Type {
    if vector.lane_bits() < 32 { Type::I32 } else { vector.lane() }
}

fn byte_vector(size: u32) -> Type {
    Type::vector(Type::I8, size).expect("there is a vector of bytes for every size")
}

/// The bit position of the byte at `offset` of something that is `size` bytes long.
fn shift_of(builder: &Builder, offset: u32, size: u32) -> u32 {
    8 * if builder.target.machine.endian == Endian::Big { size - 1 - offset } else { offset }
}

/// A byte of the low `size` bytes of a scalar, if it is known or comes from a vector.
fn scalar_byte(builder: &Builder, scalar: Value, offset: u32, size: u32) -> Option<Byte> {
    let node = &builder.function[scalar];
    match node.op {
        Op::Undef => Some(Byte::Undefined),
        Op::Const => Some(Byte::Constant((node.imm >> shift_of(builder, offset, size)) as u8)),
        Op::Extract if builder.ty(node.args[0]).lane_bits() == 8 * size => {
            let lane = builder.function.as_constant(node.args[1])? as u32;
            Some(Byte::Of(node.args[0], (lane * size + offset) as u8))
        }
        _ => None,
    }
}

/// The same byte one operation earlier. Shuffles and insertions are only looked through if `is_deep`.
fn step_back(builder: &Builder, byte: Byte, is_deep: bool) -> Option<Byte> {
    let Byte::Of(vector, offset) = byte else { return None };
    let (function, node) = (&*builder.function, &builder.function[vector]);
    let (size, lane_size) = (node.ty.bytes(), node.ty.lane_bits() / 8);
    let (lane, within) = (u32::from(offset) / lane_size, u32::from(offset) % lane_size);
    match node.op {
        Op::Undef => Some(Byte::Undefined),
        Op::Const | Op::WideConst => {
            Some(Byte::Constant((function.wide_constant(vector)? >> shift_of(builder, offset.into(), size)) as u8))
        }
        Op::Bitcast if builder.ty(node.args[0]).is_vector() => Some(Byte::Of(node.args[0], offset)),
        Op::Shuffle if is_deep => Some(match u32::try_from(function.masks[node.imm as usize][lane as usize]) {
            Ok(picked) => Byte::Of(
                node.args[(picked / node.ty.lanes()) as usize],
                (picked % node.ty.lanes() * lane_size + within) as u8,
            ),
            Err(_) => Byte::Undefined,
        }),
        Op::Insert if is_deep && function.as_constant(node.args[2])? != lane.into() => {
            Some(Byte::Of(node.args[0], offset))
        }
        Op::Insert if is_deep => scalar_byte(builder, node.args[1], within, lane_size),
        _ => None,
    }
}

fn trace(builder: &Builder, bytes: &[Byte], is_deep: bool) -> Bytes {
    let origin =
        |&byte: &Byte| (0..TRACE_DEPTH).try_fold(byte, |byte, _| step_back(builder, byte, is_deep).ok_or(byte));
    bytes.iter().map(|byte| origin(byte).unwrap_or_else(|last| last)).collect()
}

/// The vectors that `bytes` come from, in order of first use, and then `None` if some are constants.
fn sources(bytes: &[Byte]) -> SmallVec<Option<Value>, 4> {
    let mut sources = SmallVec::new();
    for byte in bytes {
        match *byte {
            Byte::Of(vector, _) if !sources.contains(&Some(vector)) => sources.push(Some(vector)),
            _ => {}
        }
    }
    sources.extend(bytes.iter().any(|byte| matches!(byte, Byte::Constant(_))).then_some(None));
    sources
}

/// The constant with the known ones of `bytes`. The others repeat known ones where that makes a splat.
fn constant(builder: &mut Builder, ty: Type, bytes: &[Byte]) -> Value {
    let known = |offset: usize| if let Some(&Byte::Constant(byte)) = bytes.get(offset) { Some(byte) } else { None };
    let size = ty.bytes() as usize;
    let in_phase = |offset: usize, period: usize| (offset % period..size).step_by(period).find_map(known);
    let repeats = |&period: &usize| {
        (0..size).all(|offset| known(offset).is_none_or(|byte| Some(byte) == in_phase(offset, period)))
    };
    let period = [1, 2, 4, 8].into_iter().find(repeats).unwrap_or(size);
    let placed = |offset: usize| {
        u128::from(in_phase(offset, period).unwrap_or(0)) << shift_of(builder, offset as u32, size as u32)
    };
    let bits = (0..size).map(placed).sum();
    builder.function.wide(ty, bits)
}

/// The scalar that every defined lane of `bytes` is a copy of, if it has only been put in a vector to be copied.
fn splatted(builder: &Builder, ty: Type, bytes: &[Byte]) -> Option<Value> {
    let size = ty.lane_bits() / 8;
    let mut scalars = (0u32..).zip(bytes).filter(|entry| *entry.1 != Byte::Undefined).map(|(place, byte)| {
        let &Byte::Of(vector, offset) = byte else { return None };
        let node = &builder.function[vector];
        let is_same_byte = node.ty == ty && u32::from(offset) % size == place % size;
        match node.op {
            Op::Insert
                if is_same_byte
                    && builder.function.as_constant(node.args[2]) == Some((u32::from(offset) / size).into()) =>
            {
                Some(node.args[1])
            }
            Op::Splat if is_same_byte => Some(node.args[0]),
            _ => None,
        }
    });
    let first = scalars.next()??;
    scalars.all(|scalar| scalar == Some(first)).then_some(first)
}

/// A vector as a vector of `size` bytes that begins with the same bytes.
fn resized(builder: &mut Builder, vector: Value, size: u32) -> Value {
    let (old, is_big) = (builder.ty(vector).bytes(), builder.target.machine.endian == Endian::Big);
    let half = Type::integer(8 * old.min(size)).expect("a vector is as wide as an integer");
    let value = if old < size {
        let (bits, rest) = (builder.op(Op::Bitcast, half, &[vector]), builder.undef(half));
        let whole = Type::integer(8 * size).expect("a vector is as wide as an integer");
        builder.op(Op::Pair, whole, &if is_big { [rest, bits] } else { [bits, rest] })
    } else if old > size {
        builder.op(if is_big { Op::High } else { Op::Low }, half, &[vector])
    } else {
        vector
    };
    builder.op(Op::Bitcast, byte_vector(size), &[value])
}

/// The vector of type `ty` with these bytes.
pub fn gather(builder: &mut Builder, ty: Type, bytes: &[Byte]) -> Value {
    let (deep, shallow) = (trace(builder, bytes, true), trace(builder, bytes, false));
    let mut bytes = if sources(&deep).len() <= sources(&shallow).len().max(2) { deep } else { shallow };
    if let Some(scalar) =
        splatted(builder, ty, &bytes).filter(|_| builder.target.converts(Op::Splat, ty, scalar_type(ty)))
    {
        let is_one_lane = bytes.iter().filter(|byte| **byte != Byte::Undefined).count() as u32 <= ty.lane_bits() / 8;
        if !is_one_lane {
            return builder.op(Op::Splat, ty, &[scalar]);
        }
    }
    let sources = sources(&bytes);
    let size = sources.iter().flatten().map(|&source| builder.ty(source).bytes()).fold(ty.bytes(), u32::max);
    bytes.resize(size as usize, Byte::Undefined);
    let mut result = match sources[..] {
        [] => return builder.undef(ty),
        [None] => return constant(builder, ty, &bytes),
        _ => None,
    };
    // Each further source is merged into the bytes that are in place already.
    let mut mask = vec![mask::UNDEFINED; size as usize];
    for (number, &source) in sources.iter().enumerate() {
        let base = if number == 0 { 0 } else { size as i16 };
        for (place, (lane, byte)) in mask.iter_mut().zip(&bytes).enumerate() {
            match *byte {
                Byte::Of(vector, offset) if Some(vector) == source => *lane = base + i16::from(offset),
                Byte::Constant(_) if source.is_none() => *lane = base + place as i16,
                _ => {}
            }
        }
        let input = match source {
            Some(vector) => resized(builder, vector, size),
            None => constant(builder, byte_vector(size), &bytes),
        };
        result = Some(match result {
            None if sources.len() > 1 || mask::is_identity(&mask) => input,
            _ => {
                let operands = [result.unwrap_or(input), input];
                builder.function.masks.push(mask.clone());
                let number = builder.function.masks.len() as i64 - 1;
                (0..).zip(&mut mask).filter(|entry| *entry.1 >= 0).for_each(|(place, lane)| *lane = place);
                builder.append(Node::new(Op::Shuffle, byte_vector(size), &operands).with_imm(number))
            }
        });
    }
    let result = resized(builder, result.expect("there is a source"), ty.bytes());
    cast(builder, ty, result)
}

/// A cast that does not pile up on an earlier one.
fn cast(builder: &mut Builder, ty: Type, value: Value) -> Value {
    let node = builder.function[value];
    let source = if node.op == Op::Bitcast { node.args[0] } else { value };
    builder.op(Op::Bitcast, ty, &[source])
}

/// A lane of a vector, as a scalar whose bits beyond the lane's are junk.
pub fn extract(builder: &mut Builder, vector: Value, lane: u32) -> Value {
    let ty = builder.ty(vector);
    let (size, scalar) = (ty.lane_bits() / 8, scalar_type(ty));
    let own: Bytes = (lane * size..(lane + 1) * size).map(|offset| Byte::Of(vector, offset as u8)).collect();
    let bytes = trace(builder, &own, true);
    let (mut vector, mut lane) = (vector, lane);
    match (&sources(&bytes)[..], bytes[0]) {
        ([], _) => return builder.undef(scalar),
        ([None], _) => {
            let placed = |(offset, byte): (u32, &Byte)| match *byte {
                Byte::Constant(byte) => u64::from(byte) << shift_of(builder, offset, size),
                _ => 0,
            };
            let bits: u64 = (0..).zip(&bytes).map(placed).sum();
            return builder.constant(scalar, ty.normalize(bits as i64));
        }
        (_, Byte::Of(source, start)) if u32::from(start) % size == 0 && builder.ty(source).bits() == ty.bits() => {
            if let Some(inserted) = splatted(builder, ty, &bytes) {
                return inserted;
            }
            if (start..).zip(&bytes).all(|(offset, &byte)| byte == Byte::Of(source, offset)) {
                (vector, lane) = (cast(builder, ty, source), u32::from(start) / size);
            }
        }
        _ => {}
    }
    let index = builder.constant(Type::I32, lane.into());
    builder.op(Op::Extract, scalar, &[vector, index])
}

/// A vector with one lane replaced.
pub fn insert(builder: &mut Builder, vector: Value, scalar: Value, lane: u32) -> Value {
    let ty = builder.ty(vector);
    let size = ty.lane_bits() / 8;
    let byte = |offset: u32| match offset / size == lane {
        true => scalar_byte(builder, scalar, offset % size, size),
        false => Some(Byte::Of(vector, offset as u8)),
    };
    if let Some(bytes) = (0..ty.bytes()).map(byte).collect::<Option<Bytes>>() {
        return gather(builder, ty, &bytes);
    }
    let index = builder.constant(Type::I32, lane.into());
    builder.op(Op::Insert, ty, &[vector, scalar, index])
}

/// The vector that begins with these lanes.
pub fn build(builder: &mut Builder, ty: Type, lanes: &[Value]) -> Value {
    let size = ty.lane_bits() / 8;
    let is_traced = |builder: &Builder, lane: Value| scalar_byte(builder, lane, 0, size).is_some();
    if lanes.len() > 1
        && lanes.iter().all(|&lane| lane == lanes[0])
        && !is_traced(builder, lanes[0])
        && builder.target.converts(Op::Splat, ty, scalar_type(ty))
    {
        return builder.op(Op::Splat, ty, &[lanes[0]]);
    }
    let byte = |offset: u32| {
        lanes.get((offset / size) as usize).and_then(|&lane| scalar_byte(builder, lane, offset % size, size))
    };
    let bytes: Bytes = (0..ty.bytes()).map(|offset| byte(offset).unwrap_or(Byte::Undefined)).collect();
    let mut vector = gather(builder, ty, &bytes);
    for (index, &lane) in (0..).zip(lanes) {
        if !is_traced(builder, lane) {
            vector = insert(builder, vector, lane, index);
        }
    }
    vector
}
