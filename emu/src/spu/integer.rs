//! Integer instructions that work lane by lane: constants, arithmetic, logic, comparisons and shifts.

use fourge_asm::spu::op::*;

use super::Lifter;
use crate::uop::{Lanes, Lanes::*, Value, VectorOp};

impl Lifter<'_> {
    pub(super) fn integer(&self) -> Option<()> {
        let lanes = match self.inst.opcode {
            ANDBI | ORBI | XORBI | CEQB | CEQBI | CGTB | CGTBI | CLGTB | CLGTBI => Bytes,
            ILH | AH | AHI | SFH | SFHI | ANDHI | ORHI | XORHI | CEQH | CEQHI | CGTH | CGTHI | CLGTH | CLGTHI => {
                Halfwords
            }
            SHLH | SHLHI | ROTH | ROTHI | ROTHM | ROTHMI | ROTMAH | ROTMAHI => Halfwords,
            _ => Words,
        };
        let [t, a, b, c] = [0, 1, 2, 3].map(|index| self.operand(index, lanes));
        let not = |x| self.xor(x, Words.all(-1));
        let (low, high) = (|x| self.and(x, Words.all(0xffff)), |x| self.and(x, Words.all(0xffff_0000)));
        let high_product = || self.mul(self.shift_right(Words, a, 16), self.shift_right(Words, b, 16));
        let carry_in = || self.and(t, Words.all(1));
        let result = match self.inst.opcode {
            IL | ILH | ILA => a,
            ILHU => Words.all(self.inst.imm(1) << 16),
            IOHL => self.or(t, a),

            A | AH | AI | AHI => self.add(lanes, a, b),
            SF | SFH | SFI | SFHI => self.sub(lanes, b, a),
            ADDX => self.add(Words, self.add(Words, a, b), carry_in()),
            SFX => self.add(Words, self.add(Words, not(a), b), carry_in()),
            CG => self.shift_right(Words, self.above(Words, a, not(b)), 31),
            BG => self.shift_right(Words, self.equal(Words, self.max(Words, a, b), b), 31),
            CGX => self.carry(a, b, carry_in()),
            BGX => self.carry(not(a), b, carry_in()),

            MPY | MPYI => self.mul_pairs(a, low(b)),
            MPYA => self.add(Words, self.mul_pairs(a, low(b)), c),
            MPYS => self.shift_right_signed(Words, self.mul_pairs(a, low(b)), 16),
            MPYU | MPYUI => self.mul(low(a), low(b)),
            MPYH => self.mul(high(a), b),
            MPYHH => self.mul_pairs(a, high(b)),
            MPYHHA => self.add(Words, self.mul_pairs(a, high(b)), t),
            MPYHHU => high_product(),
            MPYHHAU => self.add(Words, high_product(), t),

            AVGB => self.b.vector(VectorOp::Average, &[a, b]),
            ABSDB => self.sub(Bytes, self.max(Bytes, a, b), self.min(Bytes, a, b)),
            SUMB => self.or(self.shift_left(Words, self.sum_bytes(b), 16), self.sum_bytes(a)),
            CNTB => {
                let [upper, lower] = self.look_up_nibbles(a, |nibble| nibble.count_ones().into(), 0);
                self.add(Bytes, upper, lower)
            }
            CLZ => self.leading_zeros(a),
            XSBH => self.shift_right_signed(Halfwords, self.shift_left(Halfwords, a, 8), 8),
            XSHW => self.shift_right_signed(Words, self.shift_left(Words, a, 16), 16),
            XSWD => {
                let signs = self.shift_left(Doublewords, self.shift_right_signed(Words, a, 31), 32);
                self.or(signs, self.and(a, u32::MAX.into()))
            }

            ORI if b == Value::ZERO => a,
            AND | ANDBI | ANDHI | ANDI => self.and(a, b),
            OR | ORBI | ORHI | ORI => self.or(a, b),
            XOR | XORBI | XORHI | XORI => self.xor(a, b),
            ANDC => self.and_not(a, b),
            ORC => self.or(a, not(b)),
            NAND => not(self.and(a, b)),
            NOR => not(self.or(a, b)),
            EQV => not(self.xor(a, b)),
            SELB => self.or(self.and(b, c), self.and_not(a, c)),

            CEQB | CEQH | CEQ | CEQBI | CEQHI | CEQI => self.equal(lanes, a, b),
            CGTB | CGTH | CGT | CGTBI | CGTHI | CGTI => self.greater(lanes, a, b),
            CLGTB | CLGTH | CLGT | CLGTBI | CLGTHI | CLGTI => self.above(lanes, a, b),

            SHLH | SHL | SHLHI | SHLI => self.shift(VectorOp::ShiftLeft(lanes), a, self.count(lanes, b, 2)),
            ROTHM | ROTM | ROTHMI | ROTMI => self.shift(VectorOp::ShiftRight(lanes), a, self.negated_count(lanes, b)),
            ROTMAH | ROTMA | ROTMAHI | ROTMAI => {
                self.shift(VectorOp::ShiftRightSigned(lanes), a, self.negated_count(lanes, b))
            }
            ROTI if self.inst.imm(2) % 8 == 0 => {
                let bytes = (self.inst.imm(2) / 8) as u64;
                self.permute(a, self.constant(Bytes, |byte| byte & !3 | byte.wrapping_sub(bytes) & 3))
            }
            ROTH | ROT | ROTHI | ROTI => {
                let count = self.count(lanes, b, 1);
                let rest = self.sub(lanes, lanes.all(lanes.bits().into()), count);
                self.or(
                    self.shift(VectorOp::ShiftLeft(lanes), a, count),
                    self.shift(VectorOp::ShiftRight(lanes), a, rest),
                )
            }
            _ => return None,
        };
        self.set(result);
        Some(())
    }

    /// An unsigned comparison.
    fn above(&self, lanes: Lanes, a: Value, b: Value) -> Value {
        let sign = lanes.all(1 << (lanes.bits() - 1));
        self.greater(lanes, self.xor(a, sign), self.xor(b, sign))
    }

    /// The carry out of each sum of words.
    fn carry(&self, a: Value, b: Value, carry_in: Value) -> Value {
        let sum = self.add(Words, self.add(Words, a, b), carry_in);
        self.shift_right(Words, self.or(self.and(a, b), self.and_not(self.or(a, b), sum)), 31)
    }

    fn sum_bytes(&self, x: Value) -> Value {
        let pairs = self.add(Halfwords, self.and(x, Halfwords.all(0xff)), self.shift_right(Halfwords, x, 8));
        self.mul_pairs(pairs, Halfwords.all(1))
    }

    /// A function of the upper nibble of each byte, and the same plus `more` of the lower.
    fn look_up_nibbles(&self, x: Value, entry: impl Fn(u64) -> u64, more: u64) -> [Value; 2] {
        [(self.shift_right(Halfwords, x, 4), 0), (x, more)].map(|(nibbles, more)| {
            self.permute(self.constant(Bytes, |nibble| entry(nibble) + more), self.and(nibbles, Bytes.all(15)))
        })
    }

    /// Each nibble that is not zero proposes a count, and the least in each word wins.
    fn leading_zeros(&self, x: Value) -> Value {
        let [upper, lower] =
            self.look_up_nibbles(x, |nibble| nibble.checked_ilog2().map_or(32, |top| 3 - u64::from(top)), 4);
        let bytes = self.add(Bytes, self.min(Bytes, upper, lower), Words.all(0x0008_1018));
        let halves = self.min(Bytes, bytes, self.shift_right(Words, bytes, 16));
        self.min(Bytes, halves, self.shift_right(Words, halves, 8))
    }

    /// Counts modulo the lane's size, or modulo twice that for a shift that can clear the lane.
    fn count(&self, lanes: Lanes, counts: Value, sizes: u32) -> Value {
        self.and(counts, lanes.all((sizes * lanes.bits() - 1).into()))
    }

    fn negated_count(&self, lanes: Lanes, counts: Value) -> Value {
        self.count(lanes, self.sub(lanes, Value::ZERO, counts), 2)
    }

    /// One of the shifts by a constant, but by each lane of `counts`.
    fn shift(&self, op: VectorOp, x: Value, counts: Value) -> Value {
        use VectorOp::{ShiftLeft, ShiftRight, ShiftRightSigned, ShiftRightSignedEach};
        match (op, counts) {
            (_, Value::Constant(counts)) => self.b.vector(op, &[x, (counts & 0xff).into()]),
            (ShiftLeft(Words), _) => self.shift_left_each(Words, x, counts),
            (ShiftRight(Words), _) => self.shift_right_each(Words, x, counts),
            (ShiftRightSigned(Words), _) => self.b.vector(ShiftRightSignedEach, &[x, counts]),
            // Each halfword is shifted in the upper half of a word of its own.
            _ => {
                let on_words = match op {
                    ShiftLeft(_) => ShiftLeft(Words),
                    ShiftRight(_) => ShiftRight(Words),
                    _ => ShiftRightSigned(Words),
                };
                let upper_half = Words.all(0xffff_0000);
                let upper = self.shift(on_words, self.and(x, upper_half), self.shift_right(Words, counts, 16));
                let lower = self.shift(on_words, self.shift_left(Words, x, 16), self.and_not(counts, upper_half));
                self.or(self.and(upper, upper_half), self.shift_right(Words, lower, 16))
            }
        }
    }
}
