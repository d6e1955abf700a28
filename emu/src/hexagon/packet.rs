//! Lifts a packet, whose instructions all read their sources before any result is written.
//!
//! Results wait in temporaries. Each is committed as soon as nothing later in the packet can fault or wants the old
//! value, and the instructions are taken in the order that makes this soonest, so most results need no copy.

use fourge_asm::hexagon::packet::{self, MAX_INSTRUCTIONS, PREDICATE_UNITS, Units};
use fourge_asm::hexagon::{Operation, TABLE, flag, operation, reg};
use fourge_asm::table::Piece;
use fourge_asm::{Access, Effects, Inst, Reg, Row};
use smallvec::SmallVec;

use super::control::Exit;
use super::registers::{LOOP_DELAY, LOOP_DELAY_AT, ROUNDING_AT, SLOTS, USR, USR_STORED, reorder_flags, slot};
use crate::uop::Condition::AnyBits;
use crate::uop::Width::W32;
use crate::uop::{Builder, Slot, Test, Value};

/// One instruction, with what its row says.
pub(super) struct Instruction<'a> {
    pub inst: &'a Inst,
    pub row: &'static Row,
    pub operation: Operation,
    /// The first operand after any `if (Pu)`.
    pub first: usize,
}

impl Instruction<'_> {
    pub fn has(&self, flags: u64) -> bool {
        self.row.flags & flags != 0
    }

    /// The registers whose values from before the packet it needs.
    fn old_reads(&self) -> Units {
        let mut reads = packet::read(self.inst);
        if self.has(flag::NEW_PREDICATE) {
            reads &= !packet::units(self.inst.reg(0));
        }
        reads
    }
}

/// A packet while it is lifted.
pub(super) struct Packet<'a> {
    pub b: &'a Builder,
    pub pc: u64,
    pub next: u64,
    /// Where control goes, in order of priority.
    pub exits: SmallVec<(Option<Test>, Exit), 2>,
    /// The condition of the instruction being lifted.
    pub condition: Option<Test>,
    pending: SmallVec<(Slot, Value), 12>,
    /// The registers that must not change until more instructions have been lifted.
    held: Units,
}

impl<'a> Packet<'a> {
    pub fn new(b: &'a Builder, pc: u64, next: u64) -> Self {
        Self { b, pc, next, exits: SmallVec::new(), condition: None, pending: SmallVec::new(), held: 0 }
    }

    /// Builds the packet's meaning, unless an instruction is not for user mode.
    pub fn lift<'i>(mut self, insts: &'i [Inst], flags: u8) -> Option<()> {
        self.b.count(insts.len() as u32 - 1);
        let describe = |inst: &'i Inst| {
            let (row, operation) = (TABLE.row(inst.opcode), operation(inst.opcode));
            Instruction { inst, row, operation, first: usize::from(row.flags & flag::PREDICATED != 0) }
        };
        let mut remaining: SmallVec<_, MAX_INSTRUCTIONS> = insts
            .iter()
            .map(describe)
            .map(|i| Waiting { reads: i.old_reads(), writes: packet::written(i.inst), i })
            .collect();
        if self.b.may_assume() {
            remaining.iter().filter(|other| other.i.has(flag::FLOAT)).for_each(|other| self.assume_usual(&other.i));
        }
        while !remaining.is_empty() {
            let Waiting { i, .. } = remaining.remove(choose(&remaining));
            self.held = remaining
                .iter()
                .fold(0, |all, other| all | if other.can_fault() { !0 } else { other.reads | other.writes });
            self.condition = i.has(flag::PREDICATED).then(|| self.predicate_test(&i));
            self.instruction(&i)?;
            self.condition = None;
            let (b, held) = (self.b, self.held);
            self.pending.retain(|&(slot, value)| {
                let waits = held >> slot.0 & 1 == 1;
                if !waits {
                    b.set(slot, value);
                }
                waits
            });
        }
        self.leave(flags);
        Some(())
    }

    fn instruction(&mut self, i: &Instruction) -> Option<()> {
        if i.has(flag::PRIVILEGED) {
            return None;
        } else if i.row.has(Effects::LOAD) || i.row.has(Effects::STORE) {
            return self.memory(i);
        } else if i.row.has(Effects::CONTROL) || i.row.has(Effects::SIDE_EFFECT) && i.operation != Operation::Transfer {
            return self.control(i);
        } else if i.has(flag::FLOAT) {
            self.float(i);
        } else if i.operation != Operation::Nop {
            self.integer(i);
        }
        Some(())
    }

    fn predicate_test(&self, i: &Instruction) -> Test {
        let predicate = slot(i.inst.reg(0));
        let value = if i.has(flag::NEW_PREDICATE) { self.latest(predicate) } else { predicate.into() };
        // A branch tests it after the commits.
        let test = AnyBits.of(W32, if i.row.has(Effects::CONTROL) { self.b.copy(value) } else { value }, 1);
        if i.has(flag::IF_NOT) { !test } else { test }
    }

    /// A register's value with the packet's results so far.
    pub fn latest(&self, slot: Slot) -> Value {
        self.pending.iter().find(|pending| pending.0 == slot).map_or(slot.into(), |pending| pending.1)
    }

    /// Whether the instruction being lifted may write a register as its last act.
    pub fn is_free(&self, slot: Slot) -> bool {
        self.held >> slot.0 & 1 == 0 && self.latest(slot) == slot.into()
    }

    /// A register's value from before the packet. It must be used before the instruction's lifting ends.
    pub fn read(&self, reg: Reg) -> Value {
        let b = self.b;
        match (reg, TABLE.register(reg).units) {
            (reg::PC, _) => self.pc.into(),
            (reg::USR, _) => {
                let flags = b.call(reorder_flags, &[b.flags()]);
                b.or(W32, b.add_shifted(W32, USR, LOOP_DELAY, LOOP_DELAY_AT), flags)
            }
            (reg::C5_4, _) => b.pair(self.read(reg::C5), self.read(reg::PREDICATES)),
            (reg::PREDICATES, parts) => {
                parts.iter().rev().fold(Value::ZERO, |all, &part| b.add_shifted(W32, slot(part), all, 8))
            }
            (_, &[low, high]) => b.pair(self.read(high), self.read(low)),
            _ => slot(reg).into(),
        }
    }

    /// An operand's value, zero-extended if it is a word.
    pub fn operand(&self, i: &Instruction, at: usize) -> Value {
        match i.row.operands[at].kind.class {
            Some(_) if i.has(flag::NEW_VALUE) && packet::new_value_operand(i.row) == Some(at) => {
                self.latest(slot(i.inst.reg(at)))
            }
            Some(_) => self.read(i.inst.reg(at)),
            None => (i.inst.values[at] as u32).into(),
        }
    }

    /// The operands to the right of `=`, in the order of the syntax. Those that are not there are zero.
    pub fn sources(&self, i: &Instruction) -> [Value; 4] {
        let right = i.row.pieces().skip_while(|&piece| piece != Piece::Text(b'='));
        let mut operands = right.filter_map(|piece| if let Piece::Operand(at) = piece { Some(at) } else { None });
        std::array::from_fn(|_| operands.next().map_or(Value::ZERO, |at| self.operand(i, at)))
    }

    /// The destination's value from before the packet if the instruction reads it, else zero.
    pub fn old(&self, i: &Instruction) -> Value {
        if i.row.operands[i.first].access == Access::Modify { self.operand(i, i.first) } else { Value::ZERO }
    }

    /// Writes a word, which must be zero-extended, if the instruction's condition holds.
    pub fn write_slot(&mut self, slot: Slot, value: impl Into<Value>) {
        let (b, value) = (self.b, value.into());
        let earlier = self.pending.iter().position(|pending| pending.0 == slot);
        let value = match (self.condition, earlier) {
            (Some(test), _) => b.select(test, value, self.latest(slot)),
            // Several results for one predicate are ANDed.
            (None, Some(_)) if PREDICATE_UNITS >> slot.0 & 1 == 1 => b.and(W32, self.latest(slot), value),
            (None, _) if value.slot().is_some_and(|from| from.0 < SLOTS) => b.copy(value),
            (None, _) => value,
        };
        match earlier {
            Some(at) => self.pending[at].1 = value,
            None => self.pending.push((slot, value)),
        }
    }

    /// Writes any register. A word must be zero-extended, and a predicate have eight bits.
    pub fn write(&mut self, reg: Reg, value: Value) {
        let b = self.b;
        match (reg, TABLE.register(reg).units) {
            (reg::PC | reg::UPCYCLELO | reg::UPCYCLEHI | reg::UTIMERLO | reg::UTIMERHI, _) => {}
            (reg::GP, _) => self.write_slot(slot(reg), b.and(W32, value, !0x3f)),
            (reg::USR, _) => {
                b.set_flags(b.call(reorder_flags, &[value]));
                b.set_rounding(b.extract(W32, value, ROUNDING_AT, 2));
                self.write_slot(LOOP_DELAY, b.extract(W32, value, LOOP_DELAY_AT, 2));
                self.write_slot(USR, b.and(W32, value, USR_STORED));
            }
            (reg::C5_4, _) => self.write_halves([reg::PREDICATES, reg::C5], [b.low(value), b.high(value)]),
            (reg::PREDICATES, parts) => {
                (0..).zip(parts).for_each(|(n, &part)| self.write_slot(slot(part), b.extract(W32, value, 8 * n, 8)));
            }
            (_, &[low, high]) => self.write_halves([low, high], [b.low(value), b.high(value)]),
            _ => self.write_slot(slot(reg), value),
        }
    }

    /// Writes the low and the high half of a pair.
    pub fn write_halves(&mut self, halves: [Reg; 2], values: [Value; 2]) {
        halves.into_iter().zip(values).for_each(|(half, value)| self.write(half, value));
    }
}

/// The low and the high half of a pair of general registers.
pub(super) fn halves(pair: Reg) -> [Reg; 2] {
    let units = TABLE.register(pair).units;
    [units[0], units[1]]
}

/// An instruction that has yet to be lifted.
struct Waiting<'a> {
    i: Instruction<'a>,
    reads: Units,
    writes: Units,
}

impl Waiting<'_> {
    fn can_fault(&self) -> bool {
        self.i.row.has(Effects::LOAD) || self.i.row.has(Effects::STORE)
    }

    /// The registers that it reads as `.new`.
    fn awaits(&self) -> Units {
        let new_value = self.i.has(flag::NEW_VALUE).then(|| packet::new_value_operand(self.i.row)).flatten();
        let operands = new_value.into_iter().chain(self.i.has(flag::NEW_PREDICATE).then_some(0));
        operands.fold(0, |all, at| all | packet::units(self.i.inst.reg(at)))
    }
}

/// The position of the instruction to lift next. Accesses to memory come first, and keep their order.
fn choose(remaining: &[Waiting]) -> usize {
    let others = |at: usize| remaining.iter().enumerate().filter(move |other| other.0 != at);
    let is_unread = |&at: &usize| others(at).all(|(_, other)| other.reads & remaining[at].writes == 0);
    let first_access = remaining.iter().position(Waiting::can_fault);
    let mut chosen = first_access.or_else(|| (0..remaining.len()).find(is_unread)).unwrap_or(0);
    // A new value can come from an instruction that itself waits for a new predicate.
    for _ in 0..2 {
        let awaited = remaining[chosen].awaits();
        chosen = others(chosen).find(|(_, other)| other.writes & awaited != 0).map_or(chosen, |found| found.0);
    }
    chosen
}
