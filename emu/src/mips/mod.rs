//! MIPS: what each instruction means in user mode. A bundle is an instruction, or a jump with its delay slot.

mod control;
mod float;
mod integer;
pub mod linux;
mod memory;
mod registers;

use fourge_asm::mips::{self, TABLE, feature};
use fourge_asm::{Effects, Features, Inst, Machine};

use crate::float::{InvalidInteger, Propagation, Rules};
use crate::guest::{Guest, Lifted, plain_operand};
use crate::memory::Memory;
use crate::uop::{Builder, Slot, Test, Trap, Value, Width};
use registers::{ARGUMENTS, BUSIEST, F0, RA, SLOTS, SP, V0};

/// The description of a MIPS machine.
pub fn guest(machine: Machine) -> Guest {
    // A file names the earliest CPU that it needs, and may test for more at run time. Only Release 6 took any away.
    let latest = if machine.is_64_bit() { feature::MIPS64R2 } else { feature::MIPS32R2 };
    let wide_only =
        Features::of(&[feature::MIPS3, feature::MIPS4, feature::MIPS64, feature::MIPS64R2, feature::MIPS64R6]);
    let machine = machine.disable(if machine.is_64_bit() { Features::NONE } else { wide_only }).enable(latest);
    let legacy = Rules {
        default_single_nan: 0x7fbf_ffff,
        default_double_nan: 0x7ff7_ffff_ffff_ffff,
        top_bit_is_quiet: false,
        invalid_integer: InvalidInteger::Largest,
        ..Rules::STANDARD
    };
    let modern = Rules {
        propagation: Propagation::SignalingFirst,
        invalid_integer: InvalidInteger::NearestOrZero,
        ..Rules::STANDARD
    };
    Guest {
        machine,
        lift,
        slots: SLOTS,
        float_slots: F0..F0 + 32,
        busiest: &BUSIEST,
        stack_pointer: SP,
        link: RA,
        arguments: &ARGUMENTS[..if machine.is_64_bit() { 8 } else { 4 }],
        result: V0,
        float_rules: Rules { records_last: true, ..if machine.has(feature::NAN2008) { modern } else { legacy } },
        registers: registers::visible(&machine),
        gdb_feature: |name| match name {
            "status" | "badvaddr" | "cause" => "org.gnu.gdb.mips.cp0",
            "ulr" => "fourge.mips.thread",
            _ if name.starts_with('f') => "org.gnu.gdb.mips.fpu",
            _ => "org.gnu.gdb.mips.cpu",
        },
        has_packets: false,
    }
}

fn lift(b: &Builder, machine: &Machine, memory: &Memory, pc: u64) -> Lifted {
    if pc & 3 != 0 {
        return Err((Trap::Misaligned, pc));
    }
    let lifter = Lifter::new(b, machine, memory, pc, None)?;
    if TABLE.row(lifter.inst.opcode).has(Effects::CONTROL) {
        return lifter.transfer();
    }
    match lifter.fuse_unaligned() {
        Some(()) => Ok(pc + 8),
        None => lifter.operation().map(|()| pc + 4),
    }
}

/// One instruction on its way to micro-operations. Each topic's method returns `None` for what it does not know.
struct Lifter<'a> {
    b: &'a Builder,
    machine: &'a Machine,
    memory: &'a Memory,
    inst: Inst,
    /// The width of the registers.
    full: Width,
    /// The width of an operation that gives a 32-bit result.
    word: Width,
    pc: u64,
    /// In a delay slot, whether the jump is taken and where it goes.
    pending: Option<(Test, Value)>,
}

impl<'a> Lifter<'a> {
    fn new(
        b: &'a Builder,
        machine: &'a Machine,
        memory: &'a Memory,
        pc: u64,
        pending: Option<(Test, Value)>,
    ) -> Result<Self, (Trap, u64)> {
        let inst = mips::decode(memory.fetch(pc, 4)?, machine).ok_or((Trap::IllegalInstruction, pc))?;
        let (full, word) = if machine.is_64_bit() { (Width::W64, Width::S32) } else { (Width::W32, Width::W32) };
        Ok(Self { b, machine, memory, inst, full, word, pc, pending })
    }

    /// Builds an instruction that is not a jump.
    fn operation(&self) -> Result<(), (Trap, u64)> {
        let known = self.integer().or_else(|| self.memory()).or_else(|| self.system()).or_else(|| self.float());
        known.ok_or((Trap::IllegalInstruction, self.pc))
    }

    /// The address of the instruction that runs next.
    fn next(&self) -> Value {
        self.pending.map_or((self.pc + 4).into(), |(taken, target)| self.b.select(taken, target, self.pc + 4))
    }

    /// The slot of a register operand.
    fn slot(&self, index: usize) -> Slot {
        registers::slot(self.inst.reg(index))
    }

    /// An operand, whether it is a register or an immediate.
    fn operand(&self, index: usize) -> Value {
        plain_operand(&TABLE, &self.inst, index)
    }

    /// Writes an integer register operand.
    fn set(&self, index: usize, value: impl Into<Value>) {
        if self.slot(index) != registers::ZERO {
            self.b.set(self.slot(index), value);
        }
    }
}
