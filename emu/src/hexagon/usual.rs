//! The steps of double multiplication and of division as the JIT lifts them: for the operands that they usually have.
//!
//! Each meaning here has an assumption under which it equals the general one in [`super::float`]. Where a product's
//! steps all lie in one block, the JIT proves that the partial sum is as assumed, and only the last step is left.

use fourge_asm::hexagon::Operation::*;
use fourge_asm::hexagon::flag;

use super::estimate::{ONE, RECIPROCALS};
use super::packet::{Instruction, Packet};
use crate::float::{FloatOp, Format};
use crate::uop::Condition::{AboveOrEqual, Below, Equal, NoBits, NotEqual};
use crate::uop::Value;
use crate::uop::Width::{W32, W64};

const SIGN: u32 = 1 << 31;
/// The magnitudes of singles from 2^-40 to 2^40, whose products and quotients are far from both ends of the range.
const MODERATE: std::ops::Range<u32> = (127 - 40) << 23..(127 + 40) << 23;

impl Packet<'_> {
    /// Makes the assumptions that [`Self::usual_float`] needs. They are about registers from before the packet.
    pub(super) fn assume_usual(&self, i: &Instruction) {
        let (b, old, [x, y, scale, _]) = (self.b, self.old(i), self.sources(i));
        match i.operation {
            Dfmpyfix | Dfmpyhh => {
                for factor in [x, y] {
                    // Without its sign and less one, zero is the largest number and the subnormals are the smallest.
                    let smallest_normal = 2 * Format::DOUBLE.smallest_normal() - 1;
                    b.assume(AboveOrEqual.of(W64, b.add_shifted(W64, -1, factor, 1), smallest_normal));
                }
                if i.operation == Dfmpyhh {
                    let partial = self.add_cross_product(self.add_cross_product(self.low_product(x, y), x, y), y, x);
                    b.assume(Equal.of(W64, old, partial));
                }
            }
            Sfmpy if i.has(flag::LIB | flag::SCALE) => {
                b.assume(b.rounds_freely());
                b.assume(Equal.of(W32, scale, 0));
                let [x, y] = [x, y].map(|factor| self.assume_moderate_or_zero(factor));
                b.assume(Below.of(W32, b.add(W32, old, old), 2 * Format::SINGLE.infinity()));
                // A zero product must leave minus zero as it is.
                let smaller = b.select(Below.of(W32, x, y), x, y);
                b.assume(NotEqual.of(W32, b.or(W32, smaller, b.xor(W32, old, SIGN)), 0));
            }
            Sfrecipa | Sffixupn | Sffixupd => {
                self.assume_moderate_or_zero(x);
                b.assume(NotEqual.of(W32, self.assume_moderate_or_zero(y), 0));
            }
            _ => {}
        }
    }

    /// Returns twice the magnitude.
    fn assume_moderate_or_zero(&self, value: Value) -> Value {
        let (b, twice) = (self.b, self.b.add(W32, value, value));
        b.assume(Below.of(W32, twice, 2 * MODERATE.end));
        b.assume(AboveOrEqual.of(W32, b.sub(W32, twice, 1), 2 * MODERATE.start - 1));
        twice
    }

    /// Builds an instruction that has a simpler meaning for usual operands.
    pub(super) fn usual_float(&mut self, i: &Instruction, old: Value, [x, y]: [Value; 2]) -> Option<()> {
        let (b, is_zero) = (self.b, NoBits.of(W32, x, !SIGN));
        let result = match i.operation {
            Dfmpyfix => b.copy(x),
            Dfmpyhh => b.float(FloatOp::Mul, W64, &[x, y]),
            Sfmpy if i.has(flag::LIB | flag::SCALE) => {
                let op = if i.has(flag::SUB_FROM) { FloatOp::NegatedMulAdd } else { FloatOp::MulAdd };
                self.arithmetic(op, W32, &[x, y, old])
            }
            Sffixupn => b.select(is_zero, b.xor(W32, x, b.and(W32, y, SIGN)), x),
            Sffixupd => b.select(is_zero, ONE, y),
            Sfrecipa => {
                self.write(i.inst.reg(1), Value::ZERO);
                b.select(is_zero, ONE, self.reciprocal_estimate(y))
            }
            _ => return None,
        };
        self.write(i.inst.reg(0), result);
        Some(())
    }

    /// What `sfrecipa` gives for a denominator that needs no scaling.
    fn reciprocal_estimate(&self, denominator: Value) -> Value {
        let b = self.b;
        // The sign survives being subtracted.
        let exponent = b.sub(W32, (2 * Format::SINGLE.bias() - 1) << 23, b.and(W32, denominator, 0x1ff_u32 << 23));
        b.add(W32, exponent, b.look_up(&RECIPROCALS, b.shift_right(W32, denominator, 16)))
    }
}
