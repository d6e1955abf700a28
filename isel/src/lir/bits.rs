//! What is known about the bits of an integer, worked out forwards from its operands.

use super::{Function, Node, Op, Type, Value};

/// Facts about a `Bool`, `I32` or `I64`. Nothing is known about other types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits {
    /// The bits that can be one, within the type's width.
    pub possible: u64,
    /// How many of the highest bits are all the same; at least 1.
    pub sign_copies: u8,
}

impl Bits {
    /// Any value of the type.
    #[inline]
    pub fn unknown(ty: Type) -> Self {
        Self { possible: if ty.is_vector() { u64::MAX } else { ty.mask() }, sign_copies: 1 }
    }

    /// The extension of a value with `bits` bits.
    pub fn extended(ty: Type, bits: u32, is_signed: bool) -> Self {
        match is_signed {
            _ if !ty.is_word() || bits >= ty.bits() => Self::unknown(ty),
            true => Self::new(ty, u64::MAX, ty.bits() - bits + 1),
            false => Self::new(ty, (1 << bits) - 1, 1),
        }
    }

    /// What holds for a value that is either this or `other`.
    #[inline]
    pub fn either(self, other: Self) -> Self {
        Self { possible: self.possible | other.possible, sign_copies: self.sign_copies.min(other.sign_copies) }
    }

    /// Whether the highest bit of `ty` is zero.
    #[inline]
    pub fn is_non_negative(self, ty: Type) -> bool {
        ty.is_word() && self.possible >> (ty.bits() - 1) == 0
    }

    #[inline]
    fn new(ty: Type, possible: u64, sign_copies: u32) -> Self {
        let possible = possible & ty.mask();
        let leading_zeros = possible.leading_zeros() - (64 - ty.lane_bits());
        Self { possible, sign_copies: sign_copies.max(leading_zeros).max(1).min(ty.lane_bits()) as u8 }
    }

    /// The facts about `node`, given those in `function` about its operands.
    #[inline(always)]
    pub fn of(function: &Function, node: &Node) -> Self {
        match node.op {
            Op::Load | Op::Incoming | Op::Param => Self::unknown(node.ty),
            _ if node.ty.is_word() => Self::of_word(function, node),
            _ => Self::unknown(node.ty),
        }
    }

    fn of_word(function: &Function, node: &Node) -> Self {
        let (ty, width) = (node.ty, node.ty.lane_bits());
        let facts = |value: Value| function.bits[value];
        let possible = |index: usize| facts(node.args[index]).possible;
        let signs = |index: usize| u32::from(facts(node.args[index]).sign_copies);
        let amount = || function.as_constant(node.args[1]).map(|amount| amount as u32 & (width - 1));
        let operand_type = || function[node.args[0]].ty;
        let aligned = |align: u32| !u64::from(align - 1) | node.offset() as u64;
        let (possible, sign_copies) = match node.op {
            Op::Const => (node.imm as u64, (node.imm ^ node.imm >> 63).leading_zeros() - (64 - width)),
            Op::Symbol => (aligned(function.symbols[node.symbol()].align.max(1)), 1),
            Op::Slot => (aligned(function.slots[node.slot()].align.max(1)), 1),
            Op::Alias => return facts(node.args[0]),
            Op::And => (possible(0) & possible(1), signs(0).min(signs(1))),
            Op::Or | Op::Xor | Op::SMin | Op::SMax | Op::UMax => {
                return facts(node.args[0]).either(facts(node.args[1]));
            }
            Op::UMin => (up_to(possible(0).min(possible(1))) & (possible(0) | possible(1)), signs(0).min(signs(1))),
            Op::Select => return facts(node.args[1]).either(facts(node.args[2])),
            Op::Add if possible(0) & possible(1) == 0 => (possible(0) | possible(1), signs(0).min(signs(1))),
            Op::Add => {
                let largest = possible(0).saturating_add(possible(1));
                (up_to(largest) & from_lowest(possible(0) | possible(1)), signs(0).min(signs(1)) - 1)
            }
            Op::Sub => (from_lowest(possible(0) | possible(1)), signs(0).min(signs(1)) - 1),
            Op::Mul => {
                let zeros = possible(0).trailing_zeros() + possible(1).trailing_zeros();
                let low = u64::MAX.checked_shl(zeros).unwrap_or(0);
                (up_to(possible(0).saturating_mul(possible(1))) & low, (signs(0) + signs(1)).saturating_sub(width + 1))
            }
            Op::MulHighU => (up_to(((u128::from(possible(0)) * u128::from(possible(1))) >> width) as u64), 1),
            Op::UDiv => (up_to(possible(0)), 1),
            Op::URem => (up_to(possible(0).min(possible(1))), 1),
            Op::Shl => match amount() {
                Some(amount) => (possible(0) << amount, signs(0).saturating_sub(amount)),
                None => (from_lowest(possible(0)), 1),
            },
            Op::LShr => (amount().map_or(up_to(possible(0)), |amount| possible(0) >> amount), 1),
            Op::AShr => match amount() {
                Some(amount) => ((ty.normalize(possible(0) as i64) >> amount) as u64, signs(0) + amount),
                None => (up_to(possible(0)), signs(0)),
            },
            Op::Clz | Op::Ctz | Op::Popcount => (u64::from(2 * width - 1), 1),
            Op::ByteSwap => (possible(0).swap_bytes() >> (64 - width), 1),
            Op::ZExt => (possible(0), 1),
            Op::SExt if operand_type() == Type::Bool => (u64::MAX, width),
            Op::SExt => (operand_type().normalize(possible(0) as i64) as u64, signs(0) + 32),
            Op::Trunc | Op::Low if operand_type() == Type::I64 => (possible(0), signs(0).saturating_sub(32)),
            Op::High if operand_type() == Type::I64 => (possible(0) >> 32, signs(0)),
            Op::Pair if ty == Type::I64 => (possible(0) | possible(1) << 32, signs(1)),
            Op::LoadU8 => return Self::extended(ty, 8, false),
            Op::LoadS8 => return Self::extended(ty, 8, true),
            Op::LoadU16 => return Self::extended(ty, 16, false),
            Op::LoadS16 => return Self::extended(ty, 16, true),
            _ => return Self::unknown(ty),
        };
        Self::new(ty, possible, sign_copies)
    }
}

/// Ones from the highest one of `value` down.
#[inline]
pub(crate) fn up_to(value: u64) -> u64 {
    u64::MAX.checked_shr(value.leading_zeros()).unwrap_or(0)
}

/// Ones from the lowest one of `value` up.
#[inline]
pub(crate) fn from_lowest(value: u64) -> u64 {
    value | value.wrapping_neg()
}
