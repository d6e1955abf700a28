//! Division by a constant as multiplication and shifts, after Granlund and Montgomery, "Division by Invariant
//! Integers using Multiplication" (1994).

use super::{Builder, Flags, Node, Op, Predicate, Type, Value};

/// The smallest `(multiplier, shift)` with which `x * multiplier >> (width + shift)` is `x / divisor` for every
/// `x` of `precision` bits. The multiplier can need one bit more than `width`.
fn magic(divisor: u64, width: u32, precision: u32) -> (u128, u32) {
    let divisor = u128::from(divisor);
    let mut shift = 0;
    loop {
        let multiplier = (u128::MAX >> (128 - width - shift)) / divisor + 1;
        let error = multiplier.wrapping_mul(divisor).wrapping_sub(1u128.checked_shl(width + shift).unwrap_or(0));
        if error <= 1 << (width + shift - precision) {
            return (multiplier, shift);
        }
        shift += 1;
    }
}

/// The number that gives 1 when multiplied by `odd`, modulo 2 to the 64.
fn inverse(odd: i64) -> i64 {
    (0..5).fold(odd, |guess, _| guess.wrapping_mul(2i64.wrapping_sub(odd.wrapping_mul(guess))))
}

impl Builder<'_> {
    /// A division or remainder by the constant `divisor`, where the target has something cheaper.
    pub(super) fn divide_by_constant(&mut self, node: &Node, divisor: i64) -> Option<Value> {
        let (ty, dividend) = (node.ty, node.args[0]);
        let is_signed = matches!(node.op, Op::SDiv | Op::SRem)
            && !(divisor > 0 && self.function.bits[dividend].is_non_negative(ty));
        let is_remainder = matches!(node.op, Op::SRem | Op::URem);
        let magnitude = if is_signed { divisor.unsigned_abs() } else { divisor as u64 & ty.mask() };
        if magnitude == 0 || !magnitude.is_power_of_two() && !self.target.supports(Op::Mul, ty) {
            return None;
        }
        if is_remainder && !is_signed && magnitude.is_power_of_two() {
            return Some(self.and(dividend, divisor.wrapping_sub(1)));
        }
        let quotient = if node.flags.contains(Flags::EXACT) && !is_remainder {
            let zeros = magnitude.trailing_zeros();
            let shifted = self.binary(if is_signed { Op::AShr } else { Op::LShr }, dividend, i64::from(zeros));
            self.mul(shifted, inverse((magnitude >> zeros) as i64))
        } else if is_signed {
            self.signed_quotient(dividend, magnitude)?
        } else {
            self.unsigned_quotient(dividend, magnitude)?
        };
        Some(if is_remainder {
            let product = self.mul(quotient, magnitude as i64);
            self.sub(dividend, product)
        } else if is_signed && divisor < 0 {
            self.negate(quotient)
        } else {
            quotient
        })
    }

    fn unsigned_quotient(&mut self, dividend: Value, divisor: u64) -> Option<Value> {
        let ty = self.ty(dividend);
        let width = ty.bits();
        if divisor.is_power_of_two() {
            return Some(self.lshr(dividend, i64::from(divisor.trailing_zeros())));
        }
        if divisor >> (width - 1) != 0 {
            let reaches = self.compare(Predicate::UGe, dividend, divisor as i64);
            return Some(self.op(Op::ZExt, ty, &[reaches]));
        }
        let precision = (64 - self.function.bits[dividend].possible.leading_zeros()).max(1);
        let (multiplier, shift) = magic(divisor, width, precision);
        if multiplier >> width == 0 {
            return self.multiply_high(Op::MulHighU, dividend, multiplier as i64, shift);
        }
        if divisor.is_multiple_of(2) {
            let zeros = divisor.trailing_zeros();
            let (multiplier, shift) = magic(divisor >> zeros, width, width - zeros);
            let shifted = self.lshr(dividend, i64::from(zeros));
            return self.multiply_high(Op::MulHighU, shifted, multiplier as i64, shift);
        }
        // The multiplier's top bit is worth one dividend, added by halves so that nothing overflows.
        let high = self.multiply_high(Op::MulHighU, dividend, multiplier as i64, 0)?;
        let difference = self.sub(dividend, high);
        let half = self.lshr(difference, 1);
        let sum = self.add(half, high);
        Some(self.lshr(sum, i64::from(shift - 1)))
    }

    fn signed_quotient(&mut self, dividend: Value, divisor: u64) -> Option<Value> {
        let width = i64::from(self.ty(dividend).bits());
        if divisor == 1 {
            return Some(dividend);
        }
        if divisor.is_power_of_two() {
            let zeros = i64::from(divisor.trailing_zeros());
            let signs = self.ashr(dividend, if zeros == 1 { 0 } else { width - 1 });
            let rounding = self.lshr(signs, width - zeros);
            let biased = self.add(dividend, rounding);
            return Some(self.ashr(biased, zeros));
        }
        let (multiplier, shift) = magic(divisor, width as u32, width as u32 - 1);
        let floor = if multiplier >> (width - 1) == 0 {
            self.multiply_high(Op::MulHighS, dividend, multiplier as i64, shift)?
        } else {
            let high = self.multiply_high(Op::MulHighS, dividend, multiplier as i64, 0)?;
            let sum = self.add(high, dividend);
            self.ashr(sum, i64::from(shift))
        };
        let is_negative = self.lshr(floor, width - 1);
        Some(self.add(floor, is_negative))
    }

    /// The high half of a product, shifted right.
    fn multiply_high(&mut self, op: Op, value: Value, multiplier: i64, shift: u32) -> Option<Value> {
        let ty = self.ty(value);
        let (extension, shift_op) = if op == Op::MulHighS { (Op::SExt, Op::AShr) } else { (Op::ZExt, Op::LShr) };
        if self.target.supports(op, ty) {
            let high = self.binary(op, value, multiplier);
            return Some(self.binary(shift_op, high, i64::from(shift)));
        }
        if ty != Type::I32 || !self.target.supports(Op::Mul, Type::I64) {
            return None;
        }
        let multiplier = self.constant(ty, multiplier);
        let [value, multiplier] = [value, multiplier].map(|factor| self.op(extension, Type::I64, &[factor]));
        let product = self.mul(value, multiplier);
        let high = self.binary(shift_op, product, i64::from(32 + shift));
        Some(self.op(Op::Trunc, ty, &[high]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn multipliers_divide_every_byte() {
        for divisor in 3..128u64 {
            let (multiplier, shift) = magic(divisor, 8, 8);
            for dividend in 0..256u128 {
                assert_eq!((dividend * multiplier) >> (8 + shift), dividend / u128::from(divisor));
            }
        }
    }

    #[test]
    fn inverses_undo_odd_factors() {
        for odd in [1, 3, 7, 12345, i64::MAX] {
            assert_eq!(inverse(odd).wrapping_mul(odd), 1);
        }
    }
}
