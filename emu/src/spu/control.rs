//! Branches, halts, and the instructions that the host serves. No event ever interrupts the program.

use fourge_asm::spu::op::*;

use super::registers::{INTERRUPTS, LINK, SRR0};
use super::{ADDRESS_MASK, Lifter};
use crate::uop::{Condition, Condition::*, Flow, Lanes::Words, Request, Test, Trap, Value, VectorOp, Width::W32};

/// The bits of an indirect branch that enable and disable interrupts.
const ENABLES: u32 = 1 << 18;
const DISABLES: u32 = 1 << 19;

impl Lifter<'_> {
    pub(super) fn control(&self) -> Option<()> {
        let b = self.b;
        let relative = |index| Value::from(self.pc.wrapping_add_signed(self.inst.imm(index)));
        let test = || {
            let bits = if matches!(self.inst.opcode, BRHZ | BRHNZ | BIHZ | BIHNZ) { 0xffff } else { u32::MAX };
            let condition = if matches!(self.inst.opcode, BRZ | BRHZ | BIZ | BIHZ) { NoBits } else { AnyBits };
            condition.of(W32, self.preferred(0), bits)
        };
        let halt_if = |condition: Condition| {
            let halts: Test = condition.of(W32, self.preferred(1), self.preferred(2));
            b.when(halts, || b.trap(Trap::Breakpoint));
        };
        let indirect = |index| {
            let flow = if self.operand(index, Words) == LINK.into() { Flow::Return } else { Flow::Plain };
            self.leave_indirectly(self.preferred(index), flow);
        };
        match self.inst.opcode {
            BR => self.leave(relative(0), Flow::Plain),
            BRA => self.leave(self.inst.imm(0).into(), Flow::Plain),
            BRSL => self.leave(relative(1), Flow::Call),
            BRASL => self.leave(self.inst.imm(1).into(), Flow::Call),
            BRZ | BRNZ | BRHZ | BRHNZ => b.when(test(), || self.leave(relative(1), Flow::Plain)),
            BI => indirect(0),
            BIZ | BINZ | BIHZ | BIHNZ => b.when(test(), || indirect(1)),
            BISL => self.leave_indirectly(self.preferred(1), Flow::Call),
            BISLED => self.link(),
            IRET => self.leave_indirectly(b.vector(VectorOp::TopWord, &[SRR0.into()]), Flow::Plain),

            HEQ | HEQI => halt_if(Equal),
            HGT | HGTI => halt_if(Greater),
            HLGT | HLGTI => halt_if(Above),
            // Running into cleared memory comes to this.
            STOP if self.inst.imm(0) == 0 => b.trap(Trap::IllegalInstruction),
            STOP if self.inst.imm(0) == 0x3fff => b.trap(Trap::Breakpoint),
            STOPD => b.trap(Trap::Breakpoint),
            STOP | RDCH | RCHCNT | WRCH => self.request(Request::System),
            SYNC | SYNCC => self.request(Request::SynchronizeCode),
            // The Cell has no special-purpose registers.
            MFSPR => self.set(Value::ZERO),
            MTSPR | NOP | LNOP | DSYNC | HBR | HBRP | HBRA | HBRR => {}
            _ => return None,
        }
        Some(())
    }

    fn request(&self, request: Request) {
        self.spend(false);
        self.b.request(request, self.next, self.word);
    }

    fn link(&self) {
        self.set(self.b.vector_constant(u128::from(self.next) << 96));
    }

    fn leave_indirectly(&self, target: Value, flow: Flow) {
        if self.word & (ENABLES | DISABLES) != 0 {
            self.b.set(INTERRUPTS, Words.all((self.word & DISABLES == 0).into()));
        }
        self.leave(target, flow);
    }

    fn leave(&self, target: Value, flow: Flow) {
        let target = self.b.and(W32, target, ADDRESS_MASK & !3);
        self.spend(true);
        match flow {
            Flow::Plain => self.b.jump(target),
            Flow::Return => self.b.jump_return(target),
            Flow::Call => {
                self.link();
                self.b.jump_call(target, self.next);
            }
        }
    }
}
