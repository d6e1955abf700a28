//! Jumps, branches, calls on the system, and the control and status registers.

use std::time::SystemTime;

use fourge_asm::riscv::op::*;

use super::Lifter;
use super::registers::{FIRST_RARE_FRM, FRM, RA, T0, ZERO};
use crate::float::Environment;
use crate::uop::{Condition, Condition::*, Request, Trap, Value, Width::*};

const FFLAGS: i64 = 1;
const FRM_CSR: i64 = 2;
const FCSR: i64 = 3;

impl Lifter<'_> {
    pub(super) fn control(&self) -> Option<()> {
        let b = self.b;
        let relative = |index| self.pc.wrapping_add_signed(self.inst.imm(index));
        let branch =
            |condition: Condition| b.branch(condition.of(self.xlen, self.operand(0), self.operand(1)), relative(2));
        match self.inst.opcode {
            BEQ => branch(Equal),
            BNE => branch(NotEqual),
            BLT => branch(Less),
            BGE => branch(GreaterOrEqual),
            BLTU => branch(Below),
            BGEU => branch(AboveOrEqual),
            JAL => self.jump_and_link(relative(1).into(), false),
            JALR => {
                let target = b.and(self.xlen, b.add(self.xlen, self.operand(2), self.inst.imm(1)), -2);
                self.jump_and_link(target, matches!(self.slot(2), RA | T0));
            }
            ECALL => b.request(Request::System, self.next, 0),
            EBREAK => b.trap(Trap::Breakpoint),
            FENCE_I => b.request(Request::SynchronizeCode, self.next, 0),
            CSRRW | CSRRS | CSRRC | CSRRWI | CSRRSI | CSRRCI => self.access_csr()?,
            _ => return None,
        }
        Some(())
    }

    fn jump_and_link(&self, target: Value, through_link: bool) {
        self.set(0, self.xlen.extend(self.next));
        match self.slot(0) {
            RA | T0 => self.b.jump_call(target, self.next),
            ZERO if through_link => self.b.jump_return(target),
            _ => self.b.jump(target),
        }
    }

    fn access_csr(&self) -> Option<()> {
        let (b, csr, source) = (self.b, self.inst.imm(1), self.operand(2));
        let writes = matches!(self.inst.opcode, CSRRW | CSRRWI) || source != Value::ZERO;
        let old = match csr {
            FFLAGS => b.flags(),
            FRM_CSR => b.copy(FRM),
            FCSR => b.insert(W32, b.flags(), FRM, 5, 3),
            // `cycle`, `time` and `instret` all read the clock, as under QEMU.
            0xc00..=0xc02 if !writes => b.extend(self.xlen, b.call(nanoseconds, &[])),
            0xc80..=0xc82 if !writes && self.xlen == W32 => b.high(b.call(nanoseconds, &[])),
            _ => return None,
        };
        let new = match self.inst.opcode {
            CSRRS | CSRRSI => b.or(W32, old, source),
            CSRRC | CSRRCI => b.and_not(W32, old, source),
            _ => b.copy(source),
        };
        self.set(0, old);
        if writes && csr != FRM_CSR {
            b.set_flags(b.extract(W32, new, 0, 5));
        }
        if writes && csr != FFLAGS {
            b.set(FRM, b.extract(W32, new, if csr == FCSR { 5 } else { 0 }, 3));
            b.set_rounding(FRM);
            b.set_mode(b.select(Below.of(W32, FRM, FIRST_RARE_FRM), 0, FRM), self.next);
        }
        Some(())
    }
}

fn nanoseconds(_: &mut Environment, _: [u64; 4]) -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64
}
