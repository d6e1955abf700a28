//! The sequences that a CPU does not interlock, for the assembler and the compiler alike.

use super::{TABLE, feature, flag, reg, schedule};
use crate::{Access, Effects, Inst, Machine, Reg, Row};

/// The last two instructions in program order, the later one first.
#[derive(Clone, Copy, Default)]
pub struct Hazards([Option<Inst>; 2]);

impl Hazards {
    /// Whether the machine has any such sequences.
    pub fn exist(machine: &Machine) -> bool {
        !machine.has(feature::MIPS4_32) || machine.has(feature::MIPS32R6)
    }

    /// Whether an instruction can take part in one, other than by reading a result that comes late.
    pub fn involve(machine: &Machine, inst: &Inst) -> bool {
        let row = TABLE.row(inst.opcode);
        !machine.has(feature::MIPS4_32)
            && (is_late(machine, row) || row.schedule == schedule::FROM_HILO || writes_hilo(row))
    }

    /// Notes the next instruction.
    pub fn push(&mut self, inst: &Inst) {
        self.0 = [Some(TABLE.resolve_alias(inst)), self.0[0]];
    }

    /// Whether a `nop` must come before `next`. Without one, whether it must before anything at all.
    pub fn need_nop(&self, machine: &Machine, next: Option<&Inst>) -> bool {
        let (next, Some(last)) = (next.map(|next| TABLE.resolve_alias(next)), &self.0[0]) else { return false };
        let row = TABLE.row(last.opcode);
        if row.flags & flag::FORBIDDEN_SLOT != 0 {
            return next.is_none_or(|next| TABLE.row(next.opcode).has(Effects::CONTROL));
        }
        if machine.has(feature::MIPS4_32) {
            return false;
        }
        // A multiplication that starts within two instructions can overtake a read of HI or LO.
        let reads_hilo = self.0.iter().flatten().any(|inst| TABLE.row(inst.opcode).schedule == schedule::FROM_HILO);
        if reads_hilo && next.is_none_or(|next| writes_hilo(TABLE.row(next.opcode))) {
            return true;
        }
        // `cfc1` reads the condition code without naming it.
        if row.schedule == schedule::COMPARE && next.is_some_and(|next| next.opcode == super::op::CFC1) {
            return true;
        }
        let result = registers(last, Access::Read).next().filter(|_| is_late(machine, row));
        result.is_some_and(|result| {
            next.is_none_or(|next| registers(&next, Access::Write).any(|source| overlap(source, result)))
        })
    }
}

/// Whether the next instruction still sees the old value of the result.
fn is_late(machine: &Machine, row: &Row) -> bool {
    matches!(row.schedule, schedule::TRANSFER | schedule::COMPARE)
        || (row.has(Effects::LOAD) && !machine.has(feature::MIPS2))
}

fn writes_hilo(row: &Row) -> bool {
    row.writes.iter().any(|&reg| reg == reg::HI || reg == reg::LO)
}

/// The register operands whose access is other than `except`.
fn registers(inst: &Inst, except: Access) -> impl Iterator<Item = Reg> {
    let operands = TABLE.row(inst.opcode).operands.iter().enumerate();
    operands
        .filter(move |(_, operand)| operand.kind.class.is_some() && operand.access != except)
        .map(|(index, _)| inst.reg(index))
}

/// Text names a double by its even half, so the two halves count as one.
fn overlap(a: Reg, b: Reg) -> bool {
    let pair = |reg| super::class::FPR_DOUBLE.field(reg).map(|number| number / 2);
    a == b || pair(a).is_some_and(|number| pair(b) == Some(number))
}
