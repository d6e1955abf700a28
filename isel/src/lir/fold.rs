//! Evaluates integer operations on constants.

use super::{Op, Type};

/// The result of `op` on constants of type `ty`, before normalizing; `None` if it has none that is defined.
pub(super) fn binary(op: Op, ty: Type, left: i64, right: i64) -> Option<i64> {
    let width = ty.lane_bits();
    let (unsigned_left, unsigned_right) = (left as u64 & ty.mask(), right as u64 & ty.mask());
    let amount = (unsigned_right % u64::from(width)) as u32;
    let rotate_left = |amount: u32| unsigned_left << amount | unsigned_left >> ((width - amount) % width);
    Some(match op {
        Op::Add => left.wrapping_add(right),
        Op::Sub => left.wrapping_sub(right),
        Op::Mul => left.wrapping_mul(right),
        Op::MulHighS => ((i128::from(left) * i128::from(right)) >> width) as i64,
        Op::MulHighU => ((u128::from(unsigned_left) * u128::from(unsigned_right)) >> width) as i64,
        Op::SDiv => left.checked_div(right)?,
        Op::SRem => left.checked_rem(right)?,
        Op::UDiv => unsigned_left.checked_div(unsigned_right)? as i64,
        Op::URem => unsigned_left.checked_rem(unsigned_right)? as i64,
        Op::And => left & right,
        Op::Or => left | right,
        Op::Xor => left ^ right,
        Op::Shl => left << amount,
        Op::LShr => (unsigned_left >> amount) as i64,
        Op::AShr => left >> amount,
        Op::RotL => rotate_left(amount) as i64,
        Op::RotR => rotate_left((width - amount) % width) as i64,
        Op::SMin => left.min(right),
        Op::SMax => left.max(right),
        Op::UMin => unsigned_left.min(unsigned_right) as i64,
        Op::UMax => unsigned_left.max(unsigned_right) as i64,
        _ => return None,
    })
}

/// The result of an integer comparison of constants; sign extension keeps their unsigned order.
pub(super) fn compare(op: Op, left: i64, right: i64) -> bool {
    match op {
        Op::Eq => left == right,
        Op::Ne => left != right,
        Op::SLt => left < right,
        Op::SGe => left >= right,
        Op::ULt => (left as u64) < right as u64,
        _ => left as u64 >= right as u64,
    }
}

/// The result of `op` on a scalar constant of type `from`, before normalizing.
pub(super) fn unary(op: Op, from: Type, to: Type, value: i64) -> Option<i64> {
    let (width, unsigned) = (from.bits(), value as u64 & from.mask());
    Some(match op {
        Op::Abs => value.wrapping_abs(),
        Op::Clz => (unsigned.leading_zeros() - (64 - width)).into(),
        Op::Ctz => unsigned.trailing_zeros().min(width).into(),
        Op::Popcount => unsigned.count_ones().into(),
        Op::ByteSwap => (unsigned.swap_bytes() >> (64 - width)) as i64,
        Op::BitReverse => (unsigned.reverse_bits() >> (64 - width)) as i64,
        Op::ZExt if to.bits() <= 64 => unsigned as i64,
        Op::SExt if from == Type::Bool => -value,
        Op::SExt | Op::Trunc | Op::Low | Op::Splat => value,
        Op::High => value >> (width / 2),
        Op::FNeg => value ^ 1 << (width - 1),
        Op::FAbs => value & (from.mask() >> 1) as i64,
        _ => return None,
    })
}
