//! Integer and predicate instructions. What compilers use is built in line, and the rest calls [`super::dsp`].

use fourge_asm::hexagon::Operation::{self, *};
use fourge_asm::hexagon::{flag, op, reg};

use super::dsp::{self, THIRD_SOURCE_SHIFT};
use super::packet::{Instruction, Packet, halves};
use crate::uop::Condition::{self, Above, AnyBits, Below, Equal, Greater, Less, NoBits};
use crate::uop::Lanes::{Bytes, Halfwords};
use crate::uop::Width::{S32, W32, W64};
use crate::uop::{Builder, Lanes, Test, Value, VectorOp, Width};

/// A predicate's eight bits.
pub(super) const TRUE: u32 = 0xff;

impl Packet<'_> {
    pub(super) fn integer(&mut self, i: &Instruction) {
        let (b, destination) = (self.b, i.inst.reg(i.first));
        let (old, mut sources) = (self.old(i), self.sources(i));
        if i.operation == Combine && i.has(flag::WIDE) {
            return self.write_halves(halves(destination), [sources[1], sources[0]]);
        }
        let halves = [(flag::FIRST_LOW, flag::FIRST_HIGH), (flag::SECOND_LOW, flag::SECOND_HIGH)];
        for (source, (_, high)) in sources.iter_mut().zip(halves).filter(|(_, (low, high))| i.has(low | high)) {
            let extract =
                if matches!(i.operation, Mpyu | Combine) { Builder::extract } else { Builder::extract_signed };
            *source = extract(b, W32, *source, if i.has(high) { 16 } else { 0 }, 16);
        }
        let is_predicate = (reg::P0..=reg::P3).contains(&destination);
        let width = if i.has(flag::WIDE | flag::PAIR) { W64 } else { W32 };
        let meaning = Meaning { b, i, width, old, sources };
        let result = match meaning.test() {
            Some(test) => {
                b.select(if i.has(flag::INVERTED) { !test } else { test }, if is_predicate { TRUE } else { 1 }, 0)
            }
            None if is_predicate && i.operation == Transfer => b.extract(W32, sources[0], 0, 8),
            None => meaning
                .in_line()
                .map_or_else(|| self.out_of_line(&meaning), |value| accumulate(b, i, width, old, value)),
        };
        self.write(destination, result);
    }

    fn out_of_line(&mut self, meaning: &Meaning) -> Value {
        let (b, i, [x, y, z, _]) = (self.b, meaning.i, meaning.sources);
        let [x, y, z] = match i.operation {
            // A field is described by a pair of its width and its offset.
            Extract | Extractu | Insert if i.has(flag::IMMEDIATE) => [x, b.pair(y, z), Value::ZERO],
            _ => [x, y, z],
        };
        let operands = [meaning.old, x, y, b.add_shifted(W64, u32::from(i.inst.opcode.0), z, THIRD_SOURCE_SHIFT)];
        let second_result = match i.inst.opcode {
            op::VACSH | op::VMINUB_COMPARE => Some(i.inst.reg(1)),
            op::ADD_PAIR_CARRY | op::SUB_PAIR_CARRY => Some(i.inst.reg(3)),
            op::DECBIN => Some(reg::P0),
            _ => None,
        };
        if let Some(predicate) = second_result {
            self.write(predicate, b.call(dsp::predicate, &operands));
        }
        let result = b.call(dsp::result, &operands);
        b.xor(if i.has(flag::WIDE) { W64 } else { W32 }, result, if i.has(flag::INVERTED) { TRUE } else { 0 })
    }
}

/// An instruction with the values that it reads.
struct Meaning<'a> {
    b: &'a Builder,
    i: &'a Instruction<'a>,
    /// `W64` if its first source or its result is a pair.
    width: Width,
    old: Value,
    sources: [Value; 4],
}

impl Meaning<'_> {
    /// The test that a scalar compare makes.
    fn test(&self) -> Option<Test> {
        let (b, width, [x, y, ..]) = (self.b, self.width, self.sources);
        // An immediate is compared whole with the narrow register.
        let narrow = |extract: fn(&Builder, Width, Value, u8, u8) -> Value, condition: Condition, bits| {
            condition.of(
                W32,
                extract(b, W32, x, 0, bits),
                if y.constant().is_some() { y } else { extract(b, W32, y, 0, bits) },
            )
        };
        let (signed, unsigned) = (Builder::extract_signed, Builder::extract);
        Some(match self.i.operation {
            CmpEq => Equal.of(width, x, y),
            CmpGt => Greater.of(width, x, y),
            CmpGtu => Above.of(width, x, y),
            CmpbEq => narrow(unsigned, Equal, 8),
            CmpbGt => narrow(signed, Greater, 8),
            CmpbGtu => narrow(unsigned, Above, 8),
            CmphEq => narrow(signed, Equal, 16),
            CmphGt => narrow(signed, Greater, 16),
            CmphGtu => narrow(unsigned, Above, 16),
            Tstbit => AnyBits.of(W32, x, self.shift(Lsl, 1.into(), y)),
            Bitsclr => NoBits.of(W32, x, y),
            Bitsset => NoBits.of(W32, b.not(W32, x), y),
            Any8 => AnyBits.of(W32, x, TRUE),
            All8 => Equal.of(W32, x, TRUE),
            _ => return None,
        })
    }

    /// The value to the right of the assignment sign, if it takes only a few micro-operations.
    fn in_line(&self) -> Option<Value> {
        let (b, i, width, [x, y, z, _]) = (self.b, self.i, self.width, self.sources);
        let halves = flag::FIRST_LOW | flag::FIRST_HIGH;
        if i.has(flag::SAT | flag::RND | flag::CARRY) || i.has(flag::RAW) && i.operation != Add {
            return None;
        }
        // Only predicate logic complements the last source of three, and predicates have eight bits.
        let is_logic = i.row.bits >> 28 == 6;
        let not = |value| if is_logic { b.xor(W32, value, TRUE) } else { b.not(width, value) };
        let last = |value| if i.has(flag::COMPLEMENT) { not(value) } else { value };
        let field = || Some((z.constant()? as u8, y.constant().filter(|&length| length > 0)? as u8));
        let clipped = || field().map(|(position, length)| (position, length.min(width.bits() as u8 - position)));
        Some(match i.operation {
            Transfer if i.inst.opcode == op::SET_LOW => b.insert(W32, self.old, x, 0, 16),
            Transfer if i.inst.opcode == op::SET_HIGH => b.insert(W32, self.old, x, 16, 16),
            Transfer => x,
            Mux => b.select(AnyBits.of(W32, x, 1), y, z),
            Combine => b.add_shifted(W32, y, x, 16),
            Sxtb => b.extract_signed(W32, x, 0, 8),
            Sxth => b.extract_signed(W32, x, 0, 16),
            Sxtw => b.extend(S32, x),
            Zxtb => b.extract(W32, x, 0, 8),
            Zxth => b.extract(W32, x, 0, 16),
            Aslh => b.shift_left(W32, x, 16),
            Asrh => b.shift_right_signed(W32, x, 16),

            Add if i.has(flag::RAW) => b.add(W64, y, b.extend(S32, if i.has(flag::HI) { b.high(x) } else { x })),
            Add | Sub if i.has(halves) => {
                let sum = if i.operation == Add { b.add(W32, x, y) } else { b.sub(W32, x, y) };
                if i.has(flag::SHIFT16) { b.shift_left(W32, sum, 16) } else { b.extract_signed(W32, sum, 0, 16) }
            }
            Add => b.add(width, x, y),
            Sub => b.sub(width, x, y),
            AddAdd => b.add(W32, x, b.add(W32, y, z)),
            AddSub => b.add(W32, x, b.sub(W32, y, z)),
            Addasl => b.add_shifted(W32, x, y, z.constant()? as u8),
            Neg => b.negate(width, x),
            Abs => b.select(Less.of(width, x, 0), b.negate(width, x), x),
            Min => b.select(Less.of(width, x, y), x, y),
            Minu => b.select(Below.of(width, x, y), x, y),
            Max => b.select(Greater.of(width, x, y), x, y),
            Maxu => b.select(Above.of(width, x, y), x, y),

            // Halves are kept apart, and these need not join them.
            Not | And | Or | Xor if width == W64 => {
                let half = |x, y| Meaning { width: W32, sources: [x, y, z, z], ..*self }.in_line();
                b.pair(half(b.high(x), b.high(y))?, half(x, y)?)
            }
            Not => not(x),
            And => b.and(width, x, last(y)),
            Or => b.or(width, x, last(y)),
            Xor => b.xor(width, x, y),
            AndAnd => b.and(W32, x, b.and(W32, y, last(z))),
            AndOr => b.and(W32, x, b.or(W32, y, last(z))),
            OrAnd => b.or(W32, x, b.and(W32, y, last(z))),
            OrOr => b.or(W32, x, b.or(W32, y, last(z))),

            Asl | Asr | Lsl | Lsr => self.shift(i.operation, x, y),
            Rol => b.rotate_right(width, x, b.negate(W32, y)),
            AddAsl => b.add(W32, x, self.shift(Asl, y, z)),
            AddLsr => b.add(W32, x, self.shift(Lsr, y, z)),
            SubAsl => b.sub(W32, x, self.shift(Asl, y, z)),
            SubLsr => b.sub(W32, x, self.shift(Lsr, y, z)),
            AndAsl => b.and(W32, x, self.shift(Asl, y, z)),
            AndLsr => b.and(W32, x, self.shift(Lsr, y, z)),
            OrAsl => b.or(W32, x, self.shift(Asl, y, z)),
            OrLsr => b.or(W32, x, self.shift(Lsr, y, z)),

            Setbit => b.or(W32, x, self.shift(Lsl, 1.into(), y)),
            Clrbit => b.and_not(W32, x, self.shift(Lsl, 1.into(), y)),
            Togglebit => b.xor(W32, x, self.shift(Lsl, 1.into(), y)),
            Extractu => clipped().map(|(position, length)| b.extract(width, x, position, length))?,
            Extract if clipped() == field() => {
                field().map(|(position, length)| b.extract_signed(width, x, position, length))?
            }
            Insert => clipped().map(|(position, length)| b.insert(width, self.old, x, position, length))?,
            Bitsplit => y.constant().map(|at| b.pair(b.shift_right(W32, x, at), b.and(W32, x, (1u64 << at) - 1)))?,
            Cl0 => b.leading_zeros(width, x),
            Cl1 => b.leading_zeros(width, not(x)),
            Ct0 => b.trailing_zeros(width, x),
            Ct1 => b.trailing_zeros(width, not(x)),
            Clb | AddClb => b.add(W32, b.leading_zeros(width, b.xor(width, x, b.shift_right_signed(width, x, 63))), y),
            Popcount => b.count_ones(W64, x),
            Swiz => b.swap_bytes(W32, x),

            Mpyi if i.has(flag::MINUS) => b.mul(W32, x, b.negate(W32, y)),
            Mpyi => b.mul(W32, x, y),
            AddMpyi => b.add(W32, x, b.mul(W32, y, z)),
            Mpy | Mpyu if i.has(flag::WIDE | halves) => {
                let widen = |word| if i.operation == Mpy { b.extend(S32, word) } else { word };
                b.shift_left(width, b.mul(width, widen(x), widen(y)), u8::from(i.has(flag::DOUBLE)))
            }
            Mpy if !i.has(flag::DOUBLE) => b.mul_high_signed(W32, x, y),
            Mpyu => b.mul_high(W32, x, y),
            Mpysu => b.high(b.mul(W64, b.extend(S32, x), y)),

            Vaddub => b.packed(VectorOp::Add(Bytes), x, y),
            Vaddh => b.packed(VectorOp::Add(Halfwords), x, y),
            Vaddw => b.pair(b.add(W32, b.high(x), b.high(y)), b.add(W32, x, y)),
            Vsubub => b.packed(VectorOp::Sub(Bytes), x, y),
            Vsubh => b.packed(VectorOp::Sub(Halfwords), x, y),
            Vsubw => b.pair(b.sub(W32, b.high(x), b.high(y)), b.sub(W32, x, y)),
            Vmux => {
                let bits = b.and(W64, b.mul(W64, x, lowest_bits(8)), 0x8040_2010_0804_0201_u64);
                self.blend(y, z, self.spread(b.add(W64, bits, 0x7f * lowest_bits(8)), 8))
            }
            Vmaxub | Vminub if i.inst.opcode != op::VMINUB_COMPARE => {
                self.extreme_lanes(Bytes, false, i.operation == Vmaxub)
            }
            Vmaxb | Vminb => self.extreme_lanes(Bytes, true, i.operation == Vmaxb),
            Vmaxuh | Vminuh => self.extreme_lanes(Halfwords, false, i.operation == Vmaxuh),
            Vmaxh | Vminh => self.extreme_lanes(Halfwords, true, i.operation == Vmaxh),
            Vaslw | Vlsrw | Vasrw if i.has(flag::WIDE) && y.constant().is_some() => {
                let operation =
                    [(Vaslw, Asl), (Vlsrw, Lsr)].iter().find(|pair| pair.0 == i.operation).map_or(Asr, |pair| pair.1);
                let words = Meaning { width: W32, ..*self };
                b.pair(words.shift(operation, b.high(x), y), words.shift(operation, x, y))
            }
            Vsplatb => b.mul(width, b.extract(W32, x, 0, 8), lowest_bits(8)),
            Vsplath => b.mul(width, b.extract(W32, x, 0, 16), lowest_bits(16)),
            _ => return None,
        })
    }

    /// A register counts by its low seven bits, signed: from -64, which shifts the other way, to 63.
    fn shift(&self, operation: Operation, value: Value, count: Value) -> Value {
        let b = self.b;
        let right = if matches!(operation, Asl | Asr) { Builder::shift_right_signed } else { Builder::shift_right };
        let left: fn(&Builder, Width, Value, Value) -> Value = Builder::shift_left;
        let [forward, backward] = if matches!(operation, Asl | Lsl) { [left, right] } else { [right, left] };
        if count.constant().is_some() {
            return forward(b, self.width, value, count);
        }
        let result = b.variable(forward(b, self.width, value, count));
        b.rarely(AnyBits.of(W32, count, 0x80 - self.width.bits()), || {
            let wide = if self.width == W32 && matches!(operation, Asl | Asr) { b.extend(S32, value) } else { value };
            let reversed = backward(b, W64, backward(b, W64, wide, b.not(W32, count)), 1.into());
            b.set(
                result,
                b.extend(self.width, b.select(AnyBits.of(W32, count, 0x40), reversed, forward(b, W64, wide, count))),
            );
        });
        result.into()
    }

    /// All ones in each lane of a pair whose top bit is set.
    fn spread(&self, value: Value, bits: u32) -> Value {
        self.b.mul(W64, self.b.and(W64, self.b.shift_right(W64, value, bits - 1), lowest_bits(bits)), (1 << bits) - 1)
    }

    /// The bits of `chosen` where the mask has ones, and elsewhere those of `otherwise`.
    fn blend(&self, chosen: Value, otherwise: Value, mask: Value) -> Value {
        self.b.xor(W64, otherwise, self.b.and(W64, self.b.xor(W64, chosen, otherwise), mask))
    }

    /// The larger or the smaller of each two lanes. Flipping their signs turns the signed order into the unsigned.
    fn extreme_lanes(&self, lanes: Lanes, signed: bool, larger: bool) -> Value {
        let (b, [x, y, ..]) = (self.b, self.sources);
        let flip = |value| if signed { b.xor(W64, value, lanes.all(1 << (lanes.bits() - 1))) } else { value };
        flip(b.packed(if larger { VectorOp::Max(lanes) } else { VectorOp::Min(lanes) }, flip(x), flip(y)))
    }
}

/// What `+=` and its kin make of the old value and the new.
pub(super) fn accumulate(b: &Builder, i: &Instruction, width: Width, old: Value, value: Value) -> Value {
    match i.row.flags & (flag::ADD_TO | flag::SUB_FROM | flag::AND_WITH | flag::OR_WITH | flag::XOR_WITH) {
        flag::ADD_TO => b.add(width, old, value),
        flag::SUB_FROM => b.sub(width, old, value),
        flag::AND_WITH => b.and(width, old, value),
        flag::OR_WITH => b.or(width, old, value),
        flag::XOR_WITH => b.xor(width, old, value),
        _ => value,
    }
}

/// The lowest bit of every lane.
fn lowest_bits(lane_bits: u32) -> u64 {
    u64::MAX / ((1 << lane_bits) - 1)
}
