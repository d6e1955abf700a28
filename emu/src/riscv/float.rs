//! The F and D extensions. A single in a register is NaN-boxed: the upper half is all ones.

use fourge_asm::riscv::{TABLE, op::*};

use super::Lifter;
use super::registers::FIRST_RARE_FRM;
use crate::float::{Class, Environment, FloatOp, FloatOp::*, Format, Integer::*, Rounding, relation::*};
use crate::uop::{Value, Width, Width::*};

const DYNAMIC: i64 = 7;

impl Lifter<'_> {
    pub(super) fn float(&self) -> Option<()> {
        let b = self.b;
        // Bit 25 is the low bit of `fmt`, which in `fcvt.s.d` and `fcvt.d.s` describes the result.
        let width = if TABLE.row(self.inst.opcode).bits >> 25 & 1 == 0 { W32 } else { W64 };
        let (sign, source) = (Format::of(width).sign(), |index| self.float_operand(width, index));
        let with_sign = |from| b.or(width, b.and_not(width, source(1), sign), b.and(width, from, sign));
        let same_sources = self.slot(1) == self.slot(2);
        let compute = |op| b.float(op, width, &[source(1), source(2)]);
        let to_integer = |integer| self.rounded(ToInteger(integer), width, &[source(1)]);
        let from_integer = |integer| self.rounded(FromInteger(integer), width, &[self.operand(1)]);
        let result = match self.inst.opcode {
            FADD_S | FADD_D => self.rounded(Add, width, &[1, 2].map(source))?,
            FSUB_S | FSUB_D => self.rounded(Sub, width, &[1, 2].map(source))?,
            FMUL_S | FMUL_D => self.rounded(Mul, width, &[1, 2].map(source))?,
            FDIV_S | FDIV_D => self.rounded(Div, width, &[1, 2].map(source))?,
            FSQRT_S | FSQRT_D => self.rounded(Sqrt, width, &[source(1)])?,
            FMADD_S | FMADD_D => self.rounded(MulAdd, width, &[1, 2, 3].map(source))?,
            FMSUB_S | FMSUB_D => self.rounded(MulSub, width, &[1, 2, 3].map(source))?,
            FNMSUB_S | FNMSUB_D => self.rounded(NegatedMulAdd, width, &[1, 2, 3].map(source))?,
            FNMADD_S | FNMADD_D => self.rounded(NegatedMulSub, width, &[1, 2, 3].map(source))?,
            FMIN_S | FMIN_D => compute(Min),
            FMAX_S | FMAX_D => compute(Max),
            FSGNJ_S | FSGNJ_D if same_sources => source(1),
            FSGNJN_S | FSGNJN_D if same_sources => b.xor(width, source(1), sign),
            FSGNJX_S | FSGNJX_D if same_sources => b.and_not(width, source(1), sign),
            FSGNJ_S | FSGNJ_D => with_sign(source(2)),
            FSGNJN_S | FSGNJN_D => with_sign(b.xor(width, source(2), sign)),
            FSGNJX_S | FSGNJX_D => b.xor(width, source(1), b.and(width, source(2), sign)),
            FCVT_S_D => self.rounded(Convert, W64, &[self.float_operand(W64, 1)])?,
            FCVT_D_S => self.rounded(Convert, W32, &[self.float_operand(W32, 1)])?,
            FCVT_S_W | FCVT_D_W => from_integer(I32)?,
            FCVT_S_WU | FCVT_D_WU => from_integer(U32)?,
            FCVT_S_L | FCVT_D_L => from_integer(I64)?,
            FCVT_S_LU | FCVT_D_LU => from_integer(U64)?,
            FMV_W_X | FMV_D_X => self.operand(1),
            opcode => {
                let integer = match opcode {
                    FEQ_S | FEQ_D => compute(Compare(EQUAL)),
                    FLT_S | FLT_D => compute(CompareSignaling(LESS)),
                    FLE_S | FLE_D => compute(CompareSignaling(LESS | EQUAL)),
                    FCLASS_S | FCLASS_D => b.call(classify, &[source(1), width.bits().into()]),
                    FCVT_W_S | FCVT_W_D => b.extend(self.word(), to_integer(I32)?),
                    FCVT_WU_S | FCVT_WU_D => b.extend(self.word(), to_integer(U32)?),
                    FCVT_L_S | FCVT_L_D => to_integer(I64)?,
                    FCVT_LU_S | FCVT_LU_D => to_integer(U64)?,
                    FMV_X_W => b.extend(self.word(), self.slot(1)),
                    FMV_X_D => self.operand(1),
                    _ => return None,
                };
                self.set(0, integer);
                return Some(());
            }
        };
        self.set_float(width, result);
        Some(())
    }

    /// An operation in the rounding mode of the operand after its sources. `None` if `frm` is needed and invalid.
    fn rounded(&self, op: FloatOp, width: Width, operands: &[Value]) -> Option<Value> {
        let rounding = match self.inst.imm(operands.len() + 1) {
            DYNAMIC if self.b.mode() > FIRST_RARE_FRM => return None,
            DYNAMIC => None,
            fixed => Some(Rounding::from_number(fixed as u64)),
        };
        Some(self.b.float_rounded(op, width, rounding, operands))
    }

    fn float_operand(&self, width: Width, index: usize) -> Value {
        if width == W32 { self.b.unbox(self.slot(index)) } else { self.slot(index).into() }
    }

    pub(super) fn set_float(&self, width: Width, value: Value) {
        self.set(0, if width == W32 { self.b.pair(u32::MAX, value) } else { value });
    }
}

fn classify(environment: &mut Environment, [value, bits, ..]: [u64; 4]) -> u64 {
    let format = if bits == 64 { Format::DOUBLE } else { Format::SINGLE };
    let positive = match format.class(value) {
        Class::Nan => return if environment.is_signaling(format, value) { 1 << 8 } else { 1 << 9 },
        Class::Zero => 4,
        Class::Subnormal => 5,
        Class::Normal => 6,
        Class::Infinite => 7,
    };
    1 << if format.is_negative(value) { 7 - positive } else { positive }
}
