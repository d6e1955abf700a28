//! The Cell SPU: what each instruction means, and the processor beside it that serves its requests.
//!
//! A register is one 128-bit integer whose most significant byte is the manual's byte 0, so the preferred slot is the
//! top word. The micro-operations count lanes from the other end.

mod control;
mod dma;
mod float;
pub mod host;
mod integer;
mod memory;
mod printf;
mod quadword;
mod registers;
mod status;
mod timing;

use fourge_asm::spu::{self, LOCAL_STORE_SIZE, TABLE, feature, flag};
use fourge_asm::{Inst, Machine};

use crate::float::Rules;
use crate::guest::{Guest, Lifted};
use crate::memory::Memory;
use crate::uop::{Builder, Lanes, Slot, Trap, Value, VectorOp, Width};
use registers::{ARGUMENTS, BUSIEST, LINK, SLOTS, SP, mode};

/// Every address wraps within the local store.
const ADDRESS_MASK: u64 = LOCAL_STORE_SIZE - 1;
const FLOAT_RULES: Rules = Rules { flushes_operands: true, ..Rules::STANDARD };

/// The description of an SPU.
pub fn guest(machine: Machine) -> Guest {
    Guest {
        machine,
        lift,
        slots: SLOTS,
        float_slots: 0..0,
        busiest: &BUSIEST,
        stack_pointer: SP,
        link: LINK,
        arguments: &ARGUMENTS,
        result: ARGUMENTS[0],
        float_rules: FLOAT_RULES,
        registers: registers::visible(),
        gdb_feature: |_| "fourge.spu.core",
        has_packets: false,
    }
}

fn lift(b: &Builder, machine: &Machine, memory: &Memory, pc: u64) -> Lifted {
    let (word, illegal) = (memory.fetch(pc, 4)?, (Trap::IllegalInstruction, pc));
    let exists = |inst: &Inst| TABLE.row(inst.opcode).flags & flag::POWERXCELL == 0 || machine.has(feature::POWERXCELL);
    let inst = spu::decode(word, machine).filter(exists).ok_or(illegal)?;
    let cycles = if b.mode() & mode::ESTIMATES_CYCLES == 0 { [0; 2] } else { timing::cycles(machine, memory, pc) };
    let lifter = Lifter { b, inst, word, pc, next: (pc + 4) & ADDRESS_MASK, cycles };
    let known = lifter.integer().or_else(|| lifter.quadword()).or_else(|| lifter.memory());
    known.or_else(|| lifter.control()).or_else(|| lifter.float()).ok_or(illegal)?;
    lifter.spend(false);
    Ok(lifter.next)
}

/// One instruction on its way to micro-operations. Each topic's method returns `None` for what it does not know.
struct Lifter<'a> {
    b: &'a Builder,
    inst: Inst,
    word: u32,
    pc: u64,
    next: u64,
    /// The cycles that it takes if it goes on to the next instruction, and if it jumps.
    cycles: [i64; 2],
}

macro_rules! vector_operations {
    ($($name:ident $op:ident),*; $($lane_name:ident $lane_op:ident),*) => {
        $(fn $name(&self, a: Value, b: Value) -> Value {
            self.b.vector(VectorOp::$op, &[a, b])
        })*
        $(fn $lane_name(&self, lanes: Lanes, a: Value, b: impl Into<Value>) -> Value {
            self.b.vector(VectorOp::$lane_op(lanes), &[a, b.into()])
        })*
    };
}

impl Lifter<'_> {
    vector_operations! {
        and And, and_not AndNot, or Or, xor Xor, permute Permute, mul Mul, mul_pairs MulPairs;
        add Add, sub Sub, equal Equal, greater Greater, max Max, min Min, shift_left ShiftLeft, shift_right ShiftRight,
        shift_right_signed ShiftRightSigned, shift_left_each ShiftLeftEach, shift_right_each ShiftRightEach
    }

    /// An operand: a register, or an immediate in every lane.
    fn operand(&self, index: usize, lanes: Lanes) -> Value {
        match TABLE.row(self.inst.opcode).operands.get(index).map(|operand| operand.kind.class) {
            None => Value::ZERO,
            Some(None) => lanes.all(self.inst.imm(index)),
            Some(Some(_)) => Slot(self.inst.reg(index).0 as u8).into(),
        }
    }

    /// The word in an operand's preferred slot, as a scalar.
    fn preferred(&self, index: usize) -> Value {
        self.b.vector(VectorOp::TopWord, &[self.operand(index, Lanes::Words)])
    }

    /// Writes the first operand.
    fn set(&self, value: Value) {
        self.b.set(Slot(self.inst.reg(0).0 as u8), value);
    }

    /// The vector whose lanes, from the least significant, are a function of their numbers.
    fn constant(&self, lanes: Lanes, lane: impl Fn(u64) -> u64) -> Value {
        let placed =
            |number: u32| u128::from(lane(number.into()) & u64::MAX >> (64 - lanes.bits())) << (number * lanes.bits());
        self.b.vector_constant((0..128 / lanes.bits()).map(placed).sum())
    }

    /// Adds to the estimate of cycles, once the instruction is sure to complete.
    fn spend(&self, jumps: bool) {
        let cycles = self.cycles[usize::from(jumps)];
        if cycles != 0 {
            self.b.set(Slot::CYCLES, self.b.add(Width::W64, Slot::CYCLES, cycles));
        }
    }
}
