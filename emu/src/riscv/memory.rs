//! Loads, stores and the A extension. Threads switch only between instructions, so every instruction is atomic.

use fourge_asm::riscv::op::*;

use super::Lifter;
use crate::uop::{Access, Access::*, Condition, Condition::*, Slot, Value, Width::*};

impl Lifter<'_> {
    pub(super) fn memory(&self) -> Option<()> {
        let b = self.b;
        let load = |width, access| b.load(width, access, self.operand(2), self.inst.imm(1));
        let store = |access| b.store(access, self.operand(2), self.inst.imm(1), self.operand(0));
        match self.inst.opcode {
            LB => self.set(0, load(self.xlen, I8)),
            LH => self.set(0, load(self.xlen, I16)),
            LW => self.set(0, load(self.xlen, I32)),
            LBU => self.set(0, load(self.xlen, U8)),
            LHU => self.set(0, load(self.xlen, U16)),
            LWU => self.set(0, load(self.xlen, U32)),
            LD | FLD => self.set(0, load(W64, U64)),
            FLW => self.set_float(W32, load(W32, U32)),
            SB => store(U8),
            SH => store(U16),
            SW | FSW => store(U32),
            SD | FSD => store(U64),
            LR_W => self.load_reserved(I32),
            LR_D => self.load_reserved(U64),
            SC_W => self.store_conditional(I32),
            SC_D => self.store_conditional(U64),
            AMOSWAP_W | AMOADD_W | AMOXOR_W | AMOAND_W | AMOOR_W => self.read_modify_write(I32),
            AMOMIN_W | AMOMAX_W | AMOMINU_W | AMOMAXU_W => self.read_modify_write(I32),
            AMOSWAP_D | AMOADD_D | AMOXOR_D | AMOAND_D | AMOOR_D => self.read_modify_write(U64),
            AMOMIN_D | AMOMAX_D | AMOMINU_D | AMOMAXU_D => self.read_modify_write(U64),
            FENCE | FENCE_TSO => {}
            _ => return None,
        }
        Some(())
    }

    fn load_reserved(&self, access: Access) {
        let (b, address) = (self.b, self.operand(2));
        b.require_aligned(access, address);
        let value = b.load(self.xlen, access, address, 0);
        b.set(Slot::RESERVATION, address);
        self.set(1, value);
    }

    fn store_conditional(&self, access: Access) {
        let (b, address) = (self.b, self.operand(3));
        b.require_aligned(access, address);
        let reserved = Equal.of(self.xlen, address, Slot::RESERVATION);
        b.when(reserved, || b.store(access, address, 0, self.operand(2)));
        self.set(1, b.compare(!reserved));
        b.set(Slot::RESERVATION, 0);
    }

    fn read_modify_write(&self, access: Access) {
        let (b, operand, address) = (self.b, self.operand(2), self.operand(3));
        let width = if access == U64 { W64 } else { W32 };
        b.require_aligned(access, address);
        let old = b.load(self.xlen, access, address, 0);
        let keep_if = |condition: Condition| -> Value { b.select(condition.of(width, old, operand), old, operand) };
        let new = match self.inst.opcode {
            AMOADD_W | AMOADD_D => b.add(width, old, operand),
            AMOXOR_W | AMOXOR_D => b.xor(width, old, operand),
            AMOAND_W | AMOAND_D => b.and(width, old, operand),
            AMOOR_W | AMOOR_D => b.or(width, old, operand),
            AMOMIN_W | AMOMIN_D => keep_if(Less),
            AMOMAX_W | AMOMAX_D => keep_if(Greater),
            AMOMINU_W | AMOMINU_D => keep_if(Below),
            AMOMAXU_W | AMOMAXU_D => keep_if(Above),
            _ => operand,
        };
        b.store(access, address, 0, new);
        self.set(1, old);
    }
}
