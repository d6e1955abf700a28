//! Integer computation: I, M, Zba, Zbb, Zbs, Zicond and XTheadBb.

use fourge_asm::riscv::op::*;

use super::Lifter;
use crate::uop::{Condition::*, Value, Width::*};

impl Lifter<'_> {
    pub(super) fn integer(&self) -> Option<()> {
        let (b, xlen) = (self.b, self.xlen);
        let (x, y) = (self.operand(1), self.operand(2));
        let upper = i64::from(self.inst.values[1] << 12) as u64;
        let bit = || b.shift_left(xlen, 1, y);
        let result = match self.inst.opcode {
            LUI => xlen.extend(upper).into(),
            AUIPC => xlen.extend(self.pc.wrapping_add(upper)).into(),
            ADD | ADDI => b.add(xlen, x, y),
            SUB => b.sub(xlen, x, y),
            AND | ANDI => b.and(xlen, x, y),
            OR | ORI => b.or(xlen, x, y),
            XOR | XORI => b.xor(xlen, x, y),
            SLT | SLTI => b.compare(Less.of(xlen, x, y)),
            SLTU | SLTIU => b.compare(Below.of(xlen, x, y)),
            SLL | SLLI => b.shift_left(xlen, x, y),
            SRL | SRLI => b.shift_right(xlen, x, y),
            SRA | SRAI => b.shift_right_signed(xlen, x, y),
            ADDW | ADDIW => b.add(S32, x, y),
            SUBW => b.sub(S32, x, y),
            SLLW | SLLIW => b.shift_left(S32, x, y),
            SRLW | SRLIW => b.shift_right(S32, x, y),
            SRAW | SRAIW => b.shift_right_signed(S32, x, y),

            MUL => b.mul(xlen, x, y),
            MULH => b.mul_high_signed(xlen, x, y),
            MULHU => b.mul_high(xlen, x, y),
            // Read as unsigned, a negative `x` is 2^XLEN too large.
            MULHSU => b.sub(xlen, b.mul_high(xlen, x, y), b.select(Less.of(xlen, x, 0), y, 0)),
            DIV => b.div_signed(xlen, x, y),
            DIVU => b.div(xlen, x, y),
            REM => b.rem_signed(xlen, x, y),
            REMU => b.rem(xlen, x, y),
            MULW => b.mul(S32, x, y),
            DIVW => b.div_signed(S32, x, y),
            DIVUW => b.div(S32, x, y),
            REMW => b.rem_signed(S32, x, y),
            REMUW => b.rem(S32, x, y),

            SH1ADD => b.add_shifted(xlen, y, x, 1),
            SH2ADD => b.add_shifted(xlen, y, x, 2),
            SH3ADD => b.add_shifted(xlen, y, x, 3),
            ADD_UW => b.add(W64, y, b.low(x)),
            SH1ADD_UW => b.add_shifted(W64, y, b.low(x), 1),
            SH2ADD_UW => b.add_shifted(W64, y, b.low(x), 2),
            SH3ADD_UW => b.add_shifted(W64, y, b.low(x), 3),
            SLLI_UW => b.shift_left(W64, b.low(x), y),

            ANDN => b.and_not(xlen, x, y),
            ORN => b.or(xlen, x, b.not(xlen, y)),
            XNOR => b.not(xlen, b.xor(xlen, x, y)),
            MIN => b.select(Less.of(xlen, x, y), x, y),
            MINU => b.select(Below.of(xlen, x, y), x, y),
            MAX => b.select(Greater.of(xlen, x, y), x, y),
            MAXU => b.select(Above.of(xlen, x, y), x, y),
            ROL => b.rotate_right(xlen, x, b.negate(W32, y)),
            ROLW => b.rotate_right(S32, x, b.negate(W32, y)),
            ROR | RORI | TH_SRRI => b.rotate_right(xlen, x, y),
            RORW | RORIW | TH_SRRIW => b.rotate_right(S32, x, y),
            CLZ | TH_FF1 => b.leading_zeros(xlen, x),
            CTZ => b.trailing_zeros(xlen, x),
            CPOP => b.count_ones(xlen, x),
            CLZW => b.leading_zeros(W32, x),
            CTZW => b.trailing_zeros(W32, x),
            CPOPW => b.count_ones(W32, x),
            SEXT_B => b.extract_signed(xlen, x, 0, 8),
            SEXT_H => b.extract_signed(xlen, x, 0, 16),
            ZEXT_H | ZEXT_H_RV32 => b.extract(xlen, x, 0, 16),
            ORC_B => self.nonzero_bytes(x),
            REV8 | REV8_RV32 | TH_REV => b.swap_bytes(xlen, x),

            BCLR | BCLRI => b.and_not(xlen, x, bit()),
            BINV | BINVI => b.xor(xlen, x, bit()),
            BSET | BSETI => b.or(xlen, x, bit()),
            BEXT | BEXTI => b.and(W32, b.shift_right(xlen, x, y), 1),

            CZERO_EQZ => b.select(Equal.of(xlen, y, 0), 0, x),
            CZERO_NEZ => b.select(NotEqual.of(xlen, y, 0), 0, x),

            TH_EXT | TH_EXTU => {
                let (msb, lsb) = (self.inst.imm(2) as u8, self.inst.imm(3) as u8);
                match msb.checked_sub(lsb) {
                    Some(span) if self.inst.opcode == TH_EXT => b.extract_signed(xlen, x, lsb, span + 1),
                    Some(span) => b.extract(xlen, x, lsb, span + 1),
                    // The manual leaves a reversed field undefined; QEMU leaves the register alone.
                    None => return Some(()),
                }
            }
            TH_TSTNBZ => b.not(xlen, self.nonzero_bytes(x)),
            TH_FF0 => b.leading_zeros(xlen, b.not(xlen, x)),
            TH_REVW => b.swap_bytes(S32, x),
            _ => return None,
        };
        self.set(0, result);
        Some(())
    }

    /// All ones in each byte of `x` that is not zero.
    fn nonzero_bytes(&self, x: Value) -> Value {
        let (b, xlen, low_bits) = (self.b, self.xlen, 0x7f7f_7f7f_7f7f_7f7f_u64);
        let carried = b.or(xlen, b.add(xlen, b.and(xlen, x, low_bits), low_bits), x);
        b.mul(xlen, b.shift_right(xlen, b.and_not(xlen, carried, low_bits), 7), 0xff)
    }
}
