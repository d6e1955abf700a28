//! Jumps and branches with their delay slots, traps, and calls on the system.

use fourge_asm::Effects;
use fourge_asm::mips::{TABLE, flag, op::*};

use super::Lifter;
use super::registers::{RA, THREAD_POINTER, ZERO};
use crate::guest::Lifted;
use crate::uop::{Condition, Condition::*, Request, Test, Trap, Value, Width::*};

/// The codes by which a trap instruction tells Linux its reason.
const OVERFLOW_CODE: i64 = 6;
const DIVISION_BY_ZERO_CODE: i64 = 7;
/// What `synci` covers.
const CACHE_LINE: u64 = 32;

impl Lifter<'_> {
    /// Builds a jump and its delay slot. The jump reads its registers first, and the slot sees its link.
    pub(super) fn transfer(&self) -> Lifted {
        let (b, row) = (self.b, TABLE.row(self.inst.opcode));
        let (taken, target) = (self.condition(), self.target());
        let has_slot = row.has(Effects::DELAY_SLOT);
        let after = self.pc + if has_slot { 8 } else { 4 };
        let link = match self.inst.opcode {
            JALR | JALR_HB => self.slot(0),
            _ if row.has(Effects::CALL) => RA,
            _ => ZERO,
        };
        let slot = has_slot
            .then(|| Lifter::new(b, self.machine, self.memory, self.pc + 4, Some((taken, target))))
            .transpose()?;
        let run_slot = || {
            slot.as_ref().map_or(Ok(()), |slot| {
                b.count(1);
                slot.operation()
            })
        };
        if link != ZERO {
            b.set(link, self.full.extend(after));
        }
        let is_likely = row.flags & flag::LIKELY != 0;
        let mut outcome = if is_likely { Ok(()) } else { run_slot() };
        b.when(taken, || {
            if is_likely {
                outcome = run_slot();
            }
            let through_link = matches!(self.inst.opcode, JR | JR_HB | JALR | JALR_HB | JIC)
                && (0..2).any(|index| self.operand(index) == RA.into());
            match link {
                ZERO if through_link => b.jump_return(target),
                // A call to the next instruction only reads the program counter.
                RA if target != after.into() => b.jump_call(target, after),
                _ => b.jump(target),
            }
        });
        outcome.map(|()| after)
    }

    fn condition(&self) -> Test {
        let (b, opcode) = (self.b, self.inst.opcode);
        let (x, y) = (b.copy(self.operand(0)), b.copy(self.operand(1)));
        let (between, against_zero) = (
            |condition: Condition| condition.of(self.full, x, y),
            |condition: Condition| condition.of(self.full, x, 0),
        );
        match opcode {
            BEQ | BEQL if self.operand(0) == self.operand(1) => Equal.of(W32, 0, 0),
            BEQ | BEQL | BEQC => between(Equal),
            BNE | BNEL | BNEC => between(NotEqual),
            BLTC => between(Less),
            BGEC => between(GreaterOrEqual),
            BLTUC => between(Below),
            BGEUC => between(AboveOrEqual),
            BEQZC | BEQZALC | BC1F | BC1FL => against_zero(Equal),
            BNEZC | BNEZALC | BC1T | BC1TL => against_zero(NotEqual),
            BLEZ | BLEZL | BLEZC | BLEZALC => against_zero(LessOrEqual),
            BGTZ | BGTZL | BGTZC | BGTZALC => against_zero(Greater),
            BLTZ | BLTZL | BLTZAL | BLTZALL | BLTZC | BLTZALC => against_zero(Less),
            BGEZ | BGEZL | BGEZAL | BGEZALL | BGEZC | BGEZALC => against_zero(GreaterOrEqual),
            BC1EQZ => NoBits.of(W32, x, 1),
            BC1NEZ => AnyBits.of(W32, x, 1),
            BOVC | BNVC => {
                // An operand that is not a sign-extended word counts as an overflow too.
                let sum = b.add(W64, b.extend(S32, x), b.extend(S32, y));
                let excess = |width, value| b.xor(width, value, b.extend(S32, value));
                let any = b.or(W64, excess(W64, sum), b.or(W64, excess(self.full, x), excess(self.full, y)));
                if opcode == BOVC { NotEqual } else { Equal }.of(W64, any, 0)
            }
            NAL => NotEqual.of(W32, 0, 0),
            _ => Equal.of(W32, 0, 0),
        }
    }

    fn target(&self) -> Value {
        let last = TABLE.row(self.inst.opcode).operands.len().saturating_sub(1);
        match self.inst.opcode {
            J | JAL => ((self.pc + 4) & !0x0fff_ffff | self.inst.imm(0) as u64).into(),
            JR | JR_HB | JALR | JALR_HB => self.b.copy(self.operand(last)),
            JIC | JIALC => self.b.add(self.full, self.operand(0), self.operand(1)),
            _ => (self.pc + 4).wrapping_add_signed(self.inst.imm(last)).into(),
        }
    }

    pub(super) fn system(&self) -> Option<()> {
        let b = self.b;
        let trap = |code| match code {
            OVERFLOW_CODE => b.trap(Trap::IntegerOverflow),
            DIVISION_BY_ZERO_CODE => b.trap(Trap::DivisionByZero),
            _ => b.trap(Trap::Breakpoint),
        };
        let trap_if = |condition: Condition| {
            b.when(condition.of(self.full, self.operand(0), self.operand(1)), || trap(self.inst.imm(2)))
        };
        match self.inst.opcode {
            SYSCALL => b.request(Request::System, self.next(), 0),
            SYNCI => b.request(Request::SynchronizeCode, self.next(), 0),
            BREAK => trap(self.inst.imm(0) | self.inst.imm(1)),
            SDBBP | SDBBP_R6 => b.trap(Trap::Breakpoint),
            TEQ | TEQI => trap_if(Equal),
            TNE | TNEI => trap_if(NotEqual),
            TLT | TLTI => trap_if(Less),
            TGE | TGEI => trap_if(GreaterOrEqual),
            TLTU | TLTIU => trap_if(Below),
            TGEU | TGEIU => trap_if(AboveOrEqual),
            RDHWR => match self.inst.imm(1) {
                // The CPU's number and the cycle counter, which stands still as under QEMU.
                0 | 2 => self.set(0, 0),
                1 => self.set(0, CACHE_LINE),
                3 => self.set(0, 2),
                29 => self.set(0, THREAD_POINTER),
                _ => return None,
            },
            _ => return None,
        }
        Some(())
    }
}
