//! Floating point. Singles truncate and are not IEEE's; doubles are, but read subnormal operands as zero.
//!
//! Hardly any program uses FPSCR. Until one does, arithmetic runs on the host's vector unit and keeps no flags.

use fourge_asm::spu::op::*;

use super::registers::{FPSCR, mode};
use super::{FLOAT_RULES, Lifter, status};
use crate::float::Format;
use crate::uop::{Lanes::*, Value, VectorOp, VectorOp::*};

impl Lifter<'_> {
    pub(super) fn float(&self) -> Option<()> {
        let (opcode, [t, a, b, c]) = (self.inst.opcode, [0, 1, 2, 3].map(|index| self.operand(index, Words)));
        let magnitude = |x| self.and(x, Words.all(0x7fff_ffff));
        let result = match opcode {
            FCEQ => self.equal(Words, self.rank(a), self.rank(b)),
            FCGT => self.greater(Words, self.rank(a), self.rank(b)),
            FCMEQ => self.equal(Words, self.rank(magnitude(a)), self.rank(magnitude(b))),
            FCMGT => self.greater(Words, self.rank(magnitude(a)), self.rank(magnitude(b))),
            FSCRRD | FSCRWR => {
                match opcode {
                    FSCRRD => self.set(FPSCR.into()),
                    _ => self.b.set(FPSCR, self.and(a, self.b.vector_constant(status::WRITABLE))),
                }
                self.b.set_mode(self.b.mode() | mode::TRACKS_STATUS, self.next);
                return Some(());
            }
            FA | FS | FM | FMA | FMS | FNMS => self.arithmetic(Some(Singles(status::operation(opcode))), [a, b, c]),
            DFA | DFS | DFM => self.arithmetic(Some(Doubles(status::operation(opcode))), [a, b, c]),
            DFMA | DFMS => self.arithmetic(Some(Doubles(status::operation(opcode))), [a, b, t]),
            DFNMA | DFNMS => {
                let sum = self.arithmetic(Some(Doubles(status::operation(opcode))), [a, b, t]);
                let is_nan = self.equal(Doublewords, sum, FLOAT_RULES.default_double_nan);
                self.xor(sum, self.and_not(Value::from(Format::DOUBLE.sign()), is_nan))
            }
            FESD => self.arithmetic(Some(Widen), [a, b, c]),
            FRDS => self.arithmetic(Some(Narrow), [a, b, c]),
            FREST | FRSQEST | FI | CFLTS | CFLTU | CSFLT | CUFLT => self.arithmetic(None, [a, b, c]),
            DFCEQ | DFCMEQ | DFCGT | DFCMGT | DFTSV => self.arithmetic(None, [a, b, c]),
            _ => return None,
        };
        self.set(result);
        Some(())
    }

    /// Signed integers that are ordered as the singles are.
    fn rank(&self, x: Value) -> Value {
        let is_zero = self.equal(Words, self.and(x, Words.all(Format::SINGLE.infinity() as i64)), Value::ZERO);
        let (magnitude, sign) =
            (self.and_not(self.and(x, Words.all(0x7fff_ffff)), is_zero), self.shift_right_signed(Words, x, 31));
        self.sub(Words, self.xor(magnitude, sign), sign)
    }

    /// The instruction's result: by `quick` if there is such a way and FPSCR does not matter.
    fn arithmetic(&self, quick: Option<VectorOp>, [a, b, c]: [Value; 3]) -> Value {
        let tracks = self.b.mode() & mode::TRACKS_STATUS != 0;
        if let Some(op) = quick.filter(|_| !tracks) {
            return self.b.vector(op, &[a, b, c]);
        }
        let operands = [a, b, c, self.or(FPSCR.into(), (u64::from(self.inst.opcode.0) << status::OPCODE_AT).into())];
        if tracks {
            self.b.set(FPSCR, self.b.call_vector(|operands| status::execute(operands).1, &operands));
        }
        self.b.call_vector(|operands| status::execute(operands).0, &operands)
    }
}
