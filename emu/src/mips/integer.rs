//! Integer computation. On MIPS64 a 32-bit operation gives a sign-extended result.

use fourge_asm::mips::op::*;

use super::Lifter;
use super::registers::{HI, LO};
use crate::float::Environment;
use crate::uop::{Condition::*, Trap, Value, Width, Width::*};

impl Lifter<'_> {
    pub(super) fn integer(&self) -> Option<()> {
        let (b, full, word) = (self.b, self.full, self.word);
        let (old, x, y) = (self.operand(0), self.operand(1), self.operand(2));
        let (position, size) = (self.inst.values[2] as u8, self.inst.values[3] as u8);
        let upper = |index: usize| i64::from(self.inst.values[index] << 16);
        let result = match self.inst.opcode {
            LUI => full.extend(upper(1) as u64).into(),
            ADDU | ADDIU => b.add(word, x, y),
            SUBU => b.sub(word, x, y),
            DADDU | DADDIU => b.add(W64, x, y),
            DSUBU => b.sub(W64, x, y),
            ADD | ADDI => self.add_checked(word, x, y),
            DADD | DADDI => self.add_checked(W64, x, y),
            SUB => self.sub_checked(word, x, y),
            DSUB => self.sub_checked(W64, x, y),
            AND | ANDI => b.and(full, x, y),
            OR | ORI => b.or(full, x, y),
            XOR | XORI => b.xor(full, x, y),
            NOR => b.not(full, b.or(full, x, y)),
            SLT | SLTI => b.compare(Less.of(full, x, y)),
            SLTU | SLTIU => b.compare(Below.of(full, x, y)),
            MOVZ => b.select(Equal.of(full, y, 0), x, old),
            MOVN => b.select(NotEqual.of(full, y, 0), x, old),
            MOVF => b.select(Equal.of(W32, y, 0), x, old),
            MOVT => b.select(NotEqual.of(W32, y, 0), x, old),
            SELEQZ => b.select(Equal.of(full, y, 0), x, 0),
            SELNEZ => b.select(NotEqual.of(full, y, 0), x, 0),

            SLL | SLLV => b.shift_left(word, x, y),
            SRL | SRLV => b.shift_right(word, x, y),
            SRA | SRAV => b.shift_right_signed(word, x, y),
            ROTR | ROTRV => b.rotate_right(word, x, y),
            DSLL | DSLLV => b.shift_left(W64, x, y),
            DSRL | DSRLV => b.shift_right(W64, x, y),
            DSRA | DSRAV => b.shift_right_signed(W64, x, y),
            DROTR | DROTRV => b.rotate_right(W64, x, y),
            DSLL32 => b.shift_left(W64, x, position + 32),
            DSRL32 => b.shift_right(W64, x, position + 32),
            DSRA32 => b.shift_right_signed(W64, x, position + 32),
            DROTR32 => b.rotate_right(W64, x, position + 32),

            CLZ | CLZ_R6 => b.leading_zeros(W32, x),
            CLO | CLO_R6 => b.leading_zeros(W32, b.not(W32, x)),
            DCLZ | DCLZ_R6 => b.leading_zeros(W64, x),
            DCLO | DCLO_R6 => b.leading_zeros(W64, b.not(W64, x)),
            SEB => b.extract_signed(full, x, 0, 8),
            SEH => b.extract_signed(full, x, 0, 16),
            EXT if position + size <= 32 => b.extract(word, x, position, size),
            DEXT | DEXTM | DEXTU if position + size <= 64 => b.extract(W64, x, position, size),
            INS => b.insert(word, old, x, position, size),
            DINS | DINSM | DINSU => b.insert(W64, old, x, position, size),
            WSBH => b.rotate_right(word, b.swap_bytes(W32, x), 16),
            DSBH => self.swap_neighbours(x, 8, 0x00ff_00ff_00ff_00ff),
            DSHD => b.rotate_right(W64, self.swap_neighbours(x, 16, 0x0000_ffff_0000_ffff), 32),
            BITSWAP => b.extend(word, b.call(reverse_bits_of_bytes, &[x])),
            DBITSWAP => b.call(reverse_bits_of_bytes, &[x]),
            ALIGN | DALIGN if size == 0 => b.extend(if self.inst.opcode == ALIGN { word } else { W64 }, y),
            ALIGN => b.or(word, b.shift_left(W32, y, 8 * size), b.shift_right(W32, x, 32 - 8 * size)),
            DALIGN => b.or(W64, b.shift_left(W64, y, 8 * size), b.shift_right(W64, x, 64 - 8 * size)),

            LSA => b.add_shifted(word, y, x, size),
            DLSA => b.add_shifted(W64, y, x, size),
            AUI => b.add(word, x, upper(2)),
            DAUI => b.add(W64, x, upper(2)),
            DAHI => b.add(W64, old, upper(1) << 16),
            DATI => b.add(W64, old, upper(1) << 32),
            ADDIUPC => full.extend(self.pc.wrapping_add_signed(self.inst.imm(1))).into(),
            AUIPC => full.extend(self.pc.wrapping_add_signed(upper(1))).into(),
            ALUIPC => full.extend(self.pc.wrapping_add_signed(upper(1)) & !0xffff).into(),

            MFHI => HI.into(),
            MFLO => LO.into(),
            MUL | MUL_R6 | MULU_R6 => b.mul(word, x, y),
            MUH => b.mul_high_signed(word, x, y),
            MUHU => b.mul_high(word, x, y),
            DMUL_R6 | DMULU_R6 => b.mul(W64, x, y),
            DMUH => b.mul_high_signed(W64, x, y),
            DMUHU => b.mul_high(W64, x, y),
            DIV_R6 | DIVU_R6 => self.divide(word, self.inst.opcode == DIV_R6, x, y)[1],
            MOD | MODU => self.divide(word, self.inst.opcode == MOD, x, y)[0],
            DDIV_R6 | DDIVU_R6 => self.divide(W64, self.inst.opcode == DDIV_R6, x, y)[1],
            DMOD | DMODU => self.divide(W64, self.inst.opcode == DMOD, x, y)[0],
            _ => return self.accumulator(old, x),
        };
        self.set(0, result);
        Some(())
    }

    /// The instructions that write HI and LO.
    fn accumulator(&self, x: Value, y: Value) -> Option<()> {
        let (b, word, opcode) = (self.b, self.word, self.inst.opcode);
        let product = |width| b.mul(W64, b.extend(width, x), b.extend(width, y));
        let halves = |value| [b.extend(word, b.high(value)), b.extend(word, value)];
        let [high, low] = match opcode {
            MTHI => [x, LO.into()],
            MTLO => [HI.into(), x],
            MULT => halves(product(S32)),
            MULTU => halves(product(W32)),
            MADD => halves(b.add(W64, b.pair(HI, LO), product(S32))),
            MADDU => halves(b.add(W64, b.pair(HI, LO), product(W32))),
            MSUB => halves(b.sub(W64, b.pair(HI, LO), product(S32))),
            MSUBU => halves(b.sub(W64, b.pair(HI, LO), product(W32))),
            DMULT => [b.mul_high_signed(W64, x, y), b.mul(W64, x, y)],
            DMULTU => [b.mul_high(W64, x, y), b.mul(W64, x, y)],
            DIV | DIVU => self.divide(word, opcode == DIV, x, y),
            DDIV | DDIVU => self.divide(W64, opcode == DDIV, x, y),
            _ => return None,
        };
        b.set(HI, high);
        b.set(LO, low);
        Some(())
    }

    /// The remainder and the quotient. The manual leaves division by zero open; QEMU divides by one instead.
    fn divide(&self, width: Width, signed: bool, x: Value, y: Value) -> [Value; 2] {
        let b = self.b;
        let divisor = b.select(Equal.of(width, y, 0), 1, y);
        let quotient = if signed { b.div_signed(width, x, divisor) } else { b.div(width, x, divisor) };
        [b.sub(width, x, b.mul(width, quotient, divisor)), quotient]
    }

    fn add_checked(&self, width: Width, x: Value, y: Value) -> Value {
        let sum = self.b.add(width, x, y);
        self.trap_on_overflow(width, [x, y], sum);
        sum
    }

    fn sub_checked(&self, width: Width, x: Value, y: Value) -> Value {
        let difference = self.b.sub(width, x, y);
        self.trap_on_overflow(width, [difference, y], x);
        difference
    }

    /// A sum has overflowed if its sign is that of neither term.
    fn trap_on_overflow(&self, width: Width, [x, y]: [Value; 2], sum: Value) {
        let b = self.b;
        b.when(Less.of(width, b.and(width, b.xor(width, x, sum), b.xor(width, y, sum)), 0), || {
            b.trap(Trap::IntegerOverflow)
        });
    }

    /// Exchanges each field that `lower` selects with the one above it.
    fn swap_neighbours(&self, value: Value, bits: u8, lower: u64) -> Value {
        let b = self.b;
        b.or(W64, b.shift_left(W64, b.and(W64, value, lower), bits), b.and(W64, b.shift_right(W64, value, bits), lower))
    }
}

fn reverse_bits_of_bytes(_: &mut Environment, [value, ..]: [u64; 4]) -> u64 {
    value.reverse_bits().swap_bytes()
}
