//! Loads and stores, which move aligned quadwords within the local store and never fault.

use fourge_asm::spu::op::*;

use super::{ADDRESS_MASK, Lifter};
use crate::uop::{Lanes::*, VectorOp, Width::W32};

impl Lifter<'_> {
    pub(super) fn memory(&self) -> Option<()> {
        let b = self.b;
        let address = match self.inst.opcode {
            LQD | STQD | LQX | STQX => b.add(W32, self.preferred(1), self.preferred(2)),
            LQA | STQA => self.inst.imm(1).into(),
            LQR | STQR => self.pc.wrapping_add_signed(self.inst.imm(1)).into(),
            _ => return None,
        };
        let address = b.and(W32, address, ADDRESS_MASK & !15);
        let reversed = |x| self.permute(x, self.constant(Bytes, |byte| 15 - byte));
        match self.inst.opcode {
            LQD | LQX | LQA | LQR => self.set(reversed(b.vector(VectorOp::Load, &[address]))),
            _ => b.store_vector(address, reversed(self.operand(0, Words))),
        }
        Some(())
    }
}
