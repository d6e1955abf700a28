//! One operation with its operands, and what can be read from it alone.

use std::hash::{Hash, Hasher};

use super::{Nature, Op, Slot, Symbol, Type};
use crate::entity::entity;

entity!(
    /// A node, and the value that it gives.
    Value,
    "v"
);

bitflags::bitflags! {
    /// Promises and demands on one node.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Flags: u8 {
        /// The access happens exactly as written.
        const VOLATILE = 1;
        /// The division leaves no remainder.
        const EXACT = 2;
        /// The float operation need not follow IEEE.
        const FAST = 4;
        /// The memory read never changes.
        const INVARIANT = 8;
    }
}

/// An operation. Read its operands through `Function::operands`, which also knows lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    pub op: Op,
    pub ty: Type,
    pub flags: Flags,
    /// For a memory access, the logarithm of the address's alignment.
    pub align_log2: u8,
    /// The operands, padded with `Value::NONE`; for a list, its start and length.
    pub args: [Value; 3],
    /// What the operation says it is.
    pub imm: i64,
}

const _: () = assert!(size_of::<Node>() == 24);

/// Whole words at a time, which is several times quicker than field by field.
impl Hash for Node {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let [first, second, third] = self.args.map(|arg| u64::from(arg.0));
        state.write_u64(first << 32 | second);
        state.write_u64((third << 8 | self.op as u64) << 24 ^ self.imm as u64);
    }
}

impl Node {
    /// What tells a floating node from the others.
    #[inline]
    pub(super) fn floating_key(&self) -> (u16, i64) {
        (u16::from_le_bytes([self.op as u8, self.ty as u8]), self.imm)
    }

    /// A node with up to three operands and no flags.
    #[inline]
    pub fn new(op: Op, ty: Type, operands: &[Value]) -> Self {
        let arg = |index: usize| operands.get(index).copied().unwrap_or(Value::NONE);
        Self { op, ty, flags: Flags::empty(), align_log2: 0, args: [arg(0), arg(1), arg(2)], imm: 0 }
    }

    /// The same node with another immediate.
    #[inline]
    pub fn with_imm(self, imm: i64) -> Self {
        Self { imm, ..self }
    }

    /// The same node with other flags.
    #[inline]
    pub fn with_flags(self, flags: Flags) -> Self {
        Self { flags, ..self }
    }

    /// The same address node, for the entity at `index` and `offset` bytes into it.
    pub(super) fn at(self, index: u32, offset: i32) -> Self {
        self.with_imm(i64::from(index) << 32 | i64::from(offset as u32))
    }

    /// The symbol of a `Symbol` or `ThreadLocal` node.
    #[inline]
    pub fn symbol(&self) -> Symbol {
        Symbol((self.imm >> 32) as u32)
    }

    /// The slot of a `Slot` node.
    #[inline]
    pub fn slot(&self) -> Slot {
        Slot((self.imm >> 32) as u32)
    }

    /// The offset of a `Symbol`, `ThreadLocal` or `Slot` node.
    #[inline]
    pub fn offset(&self) -> i32 {
        self.imm as i32
    }

    /// Whether the node belongs to no block.
    #[inline]
    pub fn floats(&self) -> bool {
        self.op.nature() == Nature::Floating
    }

    /// Whether the node depends on its operands alone.
    #[inline]
    pub fn is_pure(&self) -> bool {
        matches!(self.op.nature(), Nature::Pure | Nature::Commutative)
    }

    /// Whether the node must stay even if nothing uses it.
    #[inline]
    pub fn has_effect(&self) -> bool {
        matches!(self.op.nature(), Nature::Effect | Nature::Terminator) || self.flags.contains(Flags::VOLATILE)
    }

    /// The position of the address among the operands of a plain load or store.
    #[inline]
    pub fn address_index(&self) -> Option<usize> {
        match self.op {
            Op::Store | Op::Store8 | Op::Store16 | Op::StoreUnaligned => Some(1),
            op if op.nature() == Nature::Load => Some(0),
            _ => None,
        }
    }
}

impl Op {
    /// The integer comparison that is true when this one is false.
    pub fn negated(self) -> Option<Op> {
        Some(match self {
            Op::Eq => Op::Ne,
            Op::Ne => Op::Eq,
            Op::SLt => Op::SGe,
            Op::SGe => Op::SLt,
            Op::ULt => Op::UGe,
            Op::UGe => Op::ULt,
            _ => return None,
        })
    }

    /// Whether this compares integers or floats.
    pub fn is_comparison(self) -> bool {
        (Op::Eq..=Op::FUnorderedEq).contains(&self)
    }

    /// Whether running this on operands that the program would not have given it can trap or take long.
    pub fn is_division(self) -> bool {
        matches!(self, Op::SDiv | Op::UDiv | Op::SRem | Op::URem | Op::FDiv | Op::FSqrt)
    }
}

impl Type {
    /// The width of one lane, or of a scalar.
    #[inline]
    pub const fn lane_bits(self) -> u32 {
        const WIDTHS: [u8; Type::ALL.len()] = {
            let (mut widths, mut index) = ([0; _], 0);
            while index < Type::ALL.len() {
                widths[index] = match Type::ALL[index].lane() {
                    Type::Void => 0,
                    Type::Bool => 1,
                    Type::I8 => 8,
                    Type::I16 => 16,
                    Type::I32 | Type::F32 => 32,
                    Type::I64 | Type::F64 => 64,
                    _ => 128,
                };
                index += 1;
            }
            widths
        };
        WIDTHS[self as usize] as u32
    }

    /// The width of the whole value.
    #[inline]
    pub const fn bits(self) -> u32 {
        self.lane_bits() * self.lanes()
    }

    /// The size in memory.
    #[inline]
    pub const fn bytes(self) -> u32 {
        self.bits().div_ceil(8)
    }

    /// Whether there are several lanes.
    #[inline]
    pub const fn is_vector(self) -> bool {
        self.lanes() > 1
    }

    /// Whether the lanes, or the scalar, are floats.
    #[inline]
    pub const fn is_float(self) -> bool {
        matches!(self.lane(), Type::F32 | Type::F64)
    }

    /// Whether this is `I32` or `I64`, the types that integer simplification works on.
    #[inline]
    pub const fn is_word(self) -> bool {
        matches!(self, Type::I32 | Type::I64)
    }

    /// The integer type of this width.
    pub fn integer(bits: u32) -> Option<Type> {
        [Type::I8, Type::I16, Type::I32, Type::I64, Type::I128].into_iter().find(|ty| ty.bits() == bits)
    }

    /// The type with these lanes.
    pub fn vector(lane: Type, lanes: u32) -> Option<Type> {
        Type::ALL.iter().copied().find(|ty| ty.lane() == lane && ty.lanes() == lanes)
    }

    /// The type of a comparison of two values of this type.
    pub fn comparison(self) -> Type {
        let lane = Type::integer(self.lane_bits()).filter(|_| self.is_vector());
        lane.and_then(|lane| Type::vector(lane, self.lanes())).unwrap_or(Type::Bool)
    }

    /// Ones in the bits of one lane, up to 64.
    #[inline]
    pub const fn mask(self) -> u64 {
        if self.lane_bits() >= 64 { u64::MAX } else { (1 << self.lane_bits()) - 1 }
    }

    /// `value` as a constant of this type holds it: cut to the lane and sign-extended, but true is 1.
    #[inline]
    pub const fn normalize(self, value: i64) -> i64 {
        match self.lane_bits() {
            0 | 1 => value & 1,
            bits @ ..64 => value << (64 - bits) >> (64 - bits),
            _ => value,
        }
    }
}
