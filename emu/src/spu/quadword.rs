//! Instructions that move bits between lanes: shuffles, whole-register shifts, masks and gathers.

use fourge_asm::spu::op::*;

use super::Lifter;
use crate::uop::{Lanes, Lanes::*, Value, VectorOp};

/// The lowest byte of the preferred slot, counted from the least significant.
const PREFERRED_BYTE: u64 = 12;
/// A byte of a permutation that gives zero.
const NOTHING: u64 = 0x80;

impl Lifter<'_> {
    pub(super) fn quadword(&self) -> Option<()> {
        let [a, b, c] = [1, 2, 3].map(|index| self.operand(index, Words));
        let (negated, in_bytes) = (|x| self.sub(Words, Value::ZERO, x), |x| self.shift_right(Words, x, 3));
        let result = match self.inst.opcode {
            SHUFB => self.shuffle(a, b, c),
            SHLQBY | SHLQBYI => self.bytes_left(a, b),
            SHLQBYBI => self.bytes_left(a, in_bytes(b)),
            ROTQBY | ROTQBYI => self.bytes_round(a, b),
            ROTQBYBI => self.bytes_round(a, in_bytes(b)),
            ROTQMBY | ROTQMBYI => self.bytes_right(a, negated(b)),
            ROTQMBYBI => self.bytes_right(a, negated(in_bytes(b))),
            SHLQBI | SHLQBII => self.bits_left(a, self.bytes_left(a, Words.all(8)), b),
            ROTQBI | ROTQBII => self.bits_left(a, self.bytes_round(a, Words.all(8)), b),
            ROTQMBI | ROTQMBII => {
                let [count, rest] = self.bit_counts(negated(b));
                let carried = self.shift_left_each(Doublewords, self.bytes_right(a, Words.all(8)), rest);
                self.or(self.shift_right_each(Doublewords, a, count), carried)
            }

            FSMBI => self.constant(Bytes, |byte| (self.inst.imm(1) as u64 >> byte & 1) * 0xff),
            FSMB => self.spread_bits(Bytes, self.permute(a, self.constant(Bytes, |byte| PREFERRED_BYTE + byte / 8))),
            FSMH => self.spread_bits(Halfwords, self.preferred_byte(a)),
            FSM => self.spread_bits(Words, self.preferred_byte(a)),
            ORX => self.or_across(a),
            GB => self.or_across(self.shift_left_each(
                Words,
                self.and(a, Words.all(1)),
                self.constant(Words, |word| word),
            )),
            GBH => self
                .or_across(self.mul_pairs(self.and(a, Halfwords.all(1)), self.constant(Halfwords, |half| 1 << half))),
            GBB => {
                // The product has the low bit of each of a word's bytes in its top byte.
                let nibbles = self.shift_right(Words, self.mul(self.and(a, Bytes.all(1)), Words.all(0x0102_0408)), 24);
                self.or_across(self.shift_left_each(Words, nibbles, self.constant(Words, |word| 4 * word)))
            }

            CBD | CBX => self.insertion_control(Bytes, 0x03, a, b),
            CHD | CHX => self.insertion_control(Halfwords, 0x0203, a, b),
            CWD | CWX => self.insertion_control(Words, 0x0001_0203, a, b),
            CDD | CDX => self.insertion_control(Doublewords, 0x0001_0203_0405_0607, a, b),
            _ => return None,
        };
        self.set(result);
        Some(())
    }

    fn shuffle(&self, a: Value, b: Value, control: Value) -> Value {
        let from_the_other_end = self.xor(control, Bytes.all(15));
        let mut picked = self.permute(a, from_the_other_end);
        if a != b {
            let picks_b = self.shift_left(Halfwords, control, 3);
            picked = self.b.vector(VectorOp::Blend, &[picked, self.permute(b, from_the_other_end), picks_b]);
        }
        let specials = self.constant(Bytes, |nibble| match nibble {
            0xc | 0xd => 0xff,
            0xe | 0xf => 0x80,
            _ => 0,
        });
        self.or(picked, self.permute(specials, self.and(self.shift_right(Halfwords, control, 4), Bytes.all(15))))
    }

    /// The low byte of the preferred slot, in every byte.
    fn preferred_byte(&self, x: Value) -> Value {
        self.permute(x, Bytes.all(PREFERRED_BYTE as i64))
    }

    fn byte_count(&self, x: Value) -> Value {
        self.and(self.preferred_byte(x), Bytes.all(31))
    }

    fn bytes_left(&self, x: Value, count: Value) -> Value {
        self.permute(x, self.sub(Bytes, self.constant(Bytes, |byte| byte), self.byte_count(count)))
    }

    fn bytes_right(&self, x: Value, count: Value) -> Value {
        self.permute(x, self.add(Bytes, self.constant(Bytes, |byte| NOTHING - 16 + byte), self.byte_count(count)))
    }

    fn bytes_round(&self, x: Value, count: Value) -> Value {
        let sources = self.sub(Bytes, self.constant(Bytes, |byte| byte), self.preferred_byte(count));
        self.permute(x, self.and(sources, Bytes.all(15)))
    }

    /// In each doubleword, the preferred slot modulo 8, and 64 less that.
    fn bit_counts(&self, x: Value) -> [Value; 2] {
        let count = self.and(self.preferred_byte(x), 7.into());
        [count, self.sub(Doublewords, 64.into(), count)]
    }

    /// Shifts each doubleword left, filling it from the top of the same one of `below`.
    fn bits_left(&self, x: Value, below: Value, count: Value) -> Value {
        let [count, rest] = self.bit_counts(count);
        self.or(self.shift_left_each(Doublewords, x, count), self.shift_right_each(Doublewords, below, rest))
    }

    /// All ones in each lane that has the bit of its own number, modulo 8.
    fn spread_bits(&self, lanes: Lanes, x: Value) -> Value {
        let bits = self.constant(lanes, |lane| 1 << (lane % 8));
        self.equal(lanes, self.and(x, bits), bits)
    }

    /// The four words combined in the preferred slot.
    fn or_across(&self, x: Value) -> Value {
        let halves = self.or(x, self.bytes_round(x, Words.all(8)));
        let all = self.or(halves, self.shift_left(Doublewords, halves, 32));
        self.and(all, self.constant(Words, |word| if word == 3 { u64::MAX } else { 0 }))
    }

    /// The shuffle that keeps its second operand, except for the lane at an address, which gets the preferred `bytes`.
    fn insertion_control(&self, lanes: Lanes, bytes: i64, base: Value, offset: Value) -> Value {
        let aligned = 16 - u64::from(lanes.bits() / 8);
        let sum = if base == Value::ZERO { offset } else { self.add(Words, offset, base) };
        let address = self.and(self.preferred_byte(sum), Bytes.all(aligned as i64));
        let is_chosen = self.equal(Bytes, address, self.constant(Bytes, |byte| (15 - byte) & aligned));
        self.b.vector(VectorOp::Blend, &[self.constant(Bytes, |byte| 0x1f - byte), lanes.all(bytes), is_chosen])
    }
}
