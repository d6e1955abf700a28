//! Loads and stores. Like Linux, we let ordinary ones have any alignment.

use fourge_asm::Endian;
use fourge_asm::mips::op::*;

use super::Lifter;
use crate::uop::{Access, Access::*, Condition::*, Slot, Value, Width, Width::*};

impl Lifter<'_> {
    pub(super) fn memory(&self) -> Option<()> {
        let (b, full) = (self.b, self.full);
        let (offset, base) = (self.operand(1), self.operand(2));
        let load = |width, access| b.load(width, access, base, offset);
        let store = |access, value| b.store(access, base, offset, value);
        let address = || b.add(full, base, offset);
        let relative = |access, from: u64| b.load(full, access, from.wrapping_add_signed(self.inst.imm(1)), 0);
        match self.inst.opcode {
            LB => self.set(0, load(full, I8)),
            LH => self.set(0, load(full, I16)),
            LW => self.set(0, load(full, I32)),
            LBU => self.set(0, load(full, U8)),
            LHU => self.set(0, load(full, U16)),
            LWU => self.set(0, load(full, U32)),
            LD => self.set(0, load(W64, U64)),
            LWPC => self.set(0, relative(I32, self.pc)),
            LWUPC => self.set(0, relative(U32, self.pc)),
            LDPC => self.set(0, relative(U64, self.pc & !7)),
            SB => store(U8, self.operand(0)),
            SH => store(U16, self.operand(0)),
            SW => store(U32, self.operand(0)),
            SD => store(U64, self.operand(0)),
            LWC1 | LWXC1 => self.set_float(0, W32, load(W32, U32)),
            LDC1 | LDXC1 => self.set_float(0, W64, load(W64, U64)),
            SWC1 | SWXC1 => store(U32, self.float_operand(0, W32)),
            SDC1 | SDXC1 => store(U64, self.float_operand(0, W64)),
            LUXC1 => self.set_float(0, W64, b.load(W64, U64, b.and(full, address(), -8), 0)),
            SUXC1 => b.store(U64, b.and(full, address(), -8), 0, self.float_operand(0, W64)),
            LWL | LWR | SWL | SWR => self.partial(self.word, U32, address()),
            LDL | LDR | SDL | SDR => self.partial(W64, U64, address()),
            LL | LL_R6 => self.load_linked(I32, address()),
            LLD | LLD_R6 => self.load_linked(U64, address()),
            SC | SC_R6 => self.store_conditional(I32, address()),
            SCD | SCD_R6 => self.store_conditional(U64, address()),
            SYNC | PREF | PREF_R6 | PREFX => {}
            _ => return None,
        }
        Some(())
    }

    /// Moves the bytes between an address and one end of the aligned word that holds it. A left instruction moves
    /// the register's top bytes, and a right one its bottom bytes.
    fn partial(&self, width: Width, access: Access, address: Value) {
        let (b, opcode, register) = (self.b, self.inst.opcode, self.operand(0));
        let (last, is_left) = (i64::from(access.size()) - 1, matches!(opcode, LWL | LDL | SWL | SDL));
        let aligned = b.and(self.full, address, !last);
        let skipped = if is_left == (self.machine.endian == Endian::Big) { address } else { b.not(W32, address) };
        let bits = b.shift_left(W32, b.and(W32, skipped, last), 3);
        let is_load = matches!(opcode, LWL | LWR | LDL | LDR);
        let shift = |value: Value| {
            if is_left == is_load { b.shift_left(width, value, bits) } else { b.shift_right(width, value, bits) }
        };
        let merge = |into, from| b.or(width, b.and_not(width, into, shift((-1).into())), shift(from));
        let word = b.load(width, access, aligned, 0);
        if is_load { self.set(0, merge(register, word)) } else { b.store(access, aligned, 0, merge(word, register)) }
    }

    /// Builds a left and a right instruction that stand side by side as the one access that they add up to.
    pub(super) fn fuse_unaligned(&self) -> Option<()> {
        const PAIRS: [([fourge_asm::Opcode; 2], Access); 4] =
            [([LWL, LWR], I32), ([LDL, LDR], U64), ([SWL, SWR], U32), ([SDL, SDR], U64)];
        let &([left, right], access) =
            PAIRS.iter().find(|(pair, _)| pair.contains(&self.inst.opcode)).filter(|_| self.b.may_fuse())?;
        let (first, second) = (self.inst, Lifter::new(self.b, self.machine, self.memory, self.pc + 4, None).ok()?.inst);
        let (low, high) = if (first.opcode == left) == (self.machine.endian == Endian::Big) {
            (first, second)
        } else {
            (second, first)
        };
        let is_load = matches!(left, LWL | LDL);
        let is_pair = second.opcode == if first.opcode == left { right } else { left }
            && (first.reg(0), first.reg(2)) == (second.reg(0), second.reg(2))
            && high.imm(1) - low.imm(1) == i64::from(access.size()) - 1
            && !(is_load && first.reg(0) == first.reg(2));
        is_pair.then(|| {
            self.b.count(1);
            match is_load {
                true => self.set(0, self.b.load(self.full, access, self.operand(2), low.imm(1))),
                false => self.b.store(access, self.operand(2), low.imm(1), self.operand(0)),
            }
        })
    }

    fn load_linked(&self, access: Access, address: Value) {
        self.b.require_aligned(access, address);
        let value = self.b.load(self.full, access, address, 0);
        self.b.set(Slot::RESERVATION, address);
        self.set(0, value);
    }

    fn store_conditional(&self, access: Access, address: Value) {
        let b = self.b;
        b.require_aligned(access, address);
        let reserved = Equal.of(self.full, address, Slot::RESERVATION);
        b.when(reserved, || b.store(access, address, 0, self.operand(0)));
        self.set(0, b.compare(reserved));
        b.set(Slot::RESERVATION, 0);
    }
}
