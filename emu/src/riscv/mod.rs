//! RISC-V: what each instruction means in user mode.

mod control;
mod float;
mod integer;
pub mod linux;
mod memory;
mod registers;

use fourge_asm::{Inst, Machine, riscv};

use crate::float::Rules;
use crate::guest::{Guest, Lifted, plain_operand};
use crate::memory::Memory;
use crate::uop::{Builder, Slot, Trap, Value, Width};
use registers::{A0, ARGUMENTS, BUSIEST, F0, RA, SLOTS, SP};

/// The description of a RISC-V machine.
pub fn guest(machine: Machine) -> Guest {
    Guest {
        machine,
        lift,
        slots: SLOTS,
        float_slots: F0..F0 + 32,
        busiest: &BUSIEST,
        stack_pointer: SP,
        link: RA,
        arguments: &ARGUMENTS,
        result: A0,
        float_rules: Rules::STANDARD,
        registers: registers::visible(&machine),
        gdb_feature: |name| if name.starts_with('f') { "org.gnu.gdb.riscv.fpu" } else { "org.gnu.gdb.riscv.cpu" },
        has_packets: false,
    }
}

fn lift(b: &Builder, machine: &Machine, memory: &Memory, pc: u64) -> Lifted {
    if pc & 1 != 0 {
        return Err((Trap::Misaligned, pc));
    }
    // A compressed instruction may be the last thing in its page.
    let word = memory.fetch(pc, 4).or_else(|fault| memory.fetch(pc, 2).ok().filter(|low| low & 3 != 3).ok_or(fault))?;
    let illegal = (Trap::IllegalInstruction, pc);
    let (inst, size) = riscv::decode(word, machine).ok_or(illegal)?;
    let xlen = if machine.is_64_bit() { Width::W64 } else { Width::W32 };
    let lifter = Lifter { b, inst, xlen, pc, next: pc + u64::from(size) };
    let known = lifter.integer().or_else(|| lifter.memory()).or_else(|| lifter.control()).or_else(|| lifter.float());
    known.map(|()| lifter.next).ok_or(illegal)
}

/// One instruction on its way to micro-operations. Each topic's method returns `None` for what it does not know.
struct Lifter<'a> {
    b: &'a Builder,
    inst: Inst,
    xlen: Width,
    pc: u64,
    next: u64,
}

impl Lifter<'_> {
    /// The slot of a register operand.
    fn slot(&self, index: usize) -> Slot {
        Slot(self.inst.reg(index).0 as u8)
    }

    /// An operand, whether it is a register or an immediate.
    fn operand(&self, index: usize) -> Value {
        plain_operand(&riscv::TABLE, &self.inst, index)
    }

    /// Writes a register operand.
    fn set(&self, index: usize, value: impl Into<Value>) {
        if self.slot(index) != registers::ZERO {
            self.b.set(self.slot(index), value);
        }
    }

    /// The width of an operation that gives a 32-bit result.
    fn word(&self) -> Width {
        if self.xlen == Width::W64 { Width::S32 } else { Width::W32 }
    }
}
