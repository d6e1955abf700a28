//! Encodes RISC-V instructions: expands pseudo-instructions, compresses, and relaxes branches.

use super::{TABLE, feature, op, reg, relocation};
use crate::isa::{Encoded, Relax};
use crate::object::Expr;
use crate::relocation::Relocation;
use crate::{Diagnostic, Inst, Machine, Opcode, Reg, Result, inst};

/// A compressed branch becomes a full one.
const UNCOMPRESS: Relax = Relax { step: 1, if_unknown: true };
/// A conditional branch becomes its opposite over a `jal`; a `jal` that stands for a call becomes two instructions.
const LENGTHEN: Relax = Relax { step: 2, if_unknown: true };

#[inline]
pub fn instruction(machine: &Machine, inst: &Inst, relaxed: u8, out: &mut Encoded) -> Result<()> {
    let row = TABLE.row(inst.opcode);
    match (row.size, row.meaning) {
        (0, Some(_)) => real(machine, &TABLE.expand(inst), relaxed, None, out),
        (0, None) => pseudo(machine, inst, relaxed, out),
        (2, _) if inst.has_references() => real(machine, &TABLE.expand(inst), relaxed, None, out),
        _ => real(machine, inst, relaxed, None, out),
    }
}

#[inline]
fn real(machine: &Machine, inst: &Inst, relaxed: u8, mut relax: Option<Relax>, out: &mut Encoded) -> Result<()> {
    let row = TABLE.row(inst.opcode);
    if !machine.is_64_bit()
        && let Some(index) =
            (0..row.operands.len()).find(|&index| row.operands[index].kind.bit_index && inst.imm(index) > 31)
    {
        return Err(Diagnostic::new(format!("{} is out of range: the operand must be from 0 to 31", inst.imm(index))));
    }
    if relaxed & UNCOMPRESS.step == 0
        && machine.has(feature::C)
        && let Some(short) = TABLE.compress(inst, machine).filter(|_| row.is_available(machine))
    {
        return out.inst(machine, TABLE.row(short.opcode), &short, Some(UNCOMPRESS));
    }
    if let (Some(opposite), Some(target)) = (opposite(inst.opcode), inst.reference(2)) {
        if relaxed & LENGTHEN.step != 0 {
            let mut skip = inst!(opposite, inst.reg(0), inst.reg(1), 6);
            if TABLE.compress(&skip, machine).is_none() {
                skip.set(2, 8);
            }
            real(machine, &skip, 0, None, out)?;
            return real(machine, &inst!(op::JAL, reg::ZERO, target), UNCOMPRESS.step, None, out);
        }
        relax = Some(LENGTHEN);
    }
    out.inst(machine, row, inst, relax)
}

/// The conditional branch that is taken when this one is not.
pub fn opposite(opcode: Opcode) -> Option<Opcode> {
    Some(match opcode {
        op::BEQ => op::BNE,
        op::BNE => op::BEQ,
        op::BLT => op::BGE,
        op::BGE => op::BLT,
        op::BLTU => op::BGEU,
        op::BGEU => op::BLTU,
        _ => return None,
    })
}

fn pseudo(machine: &Machine, inst: &Inst, relaxed: u8, out: &mut Encoded) -> Result<()> {
    let load_pointer = if machine.is_64_bit() { op::LD } else { op::LW };
    let (first, third) = (inst.reg(0), inst.reg(2));
    let mut call = |link, scratch, callee| call(machine, inst, callee, [link, scratch], relaxed, out);
    let (high, scratch, second) = match inst.opcode {
        op::CALL => return call(reg::RA, reg::RA, 0),
        op::CALL_LINK => return call(first, first, 1),
        op::TAIL => return call(reg::ZERO, reg::T1, 0),
        op::JUMP => return call(reg::ZERO, inst.reg(1), 0),
        op::ADD_TPREL => {
            out.fixup(&relocation::TPREL_ADD, target(inst, 3)?, None);
            return full(machine, inst!(op::ADD, first, inst.reg(1), third), out);
        }
        op::LA if machine.pic => (&relocation::GOT_HI20, first, load_pointer),
        op::LA | op::LLA => (&relocation::PCREL_HI20, first, op::ADDI),
        op::LGA => (&relocation::GOT_HI20, first, load_pointer),
        op::LA_TLS_IE => (&relocation::TLS_GOT_HI20, first, load_pointer),
        op::LA_TLS_GD => (&relocation::TLS_GD_HI20, first, op::ADDI),
        _ => {
            let row = TABLE.row(inst.opcode);
            let Some(access) = TABLE.opcodes_named(row.mnemonic().as_bytes()).find(|&other| TABLE.row(other).size == 4)
            else {
                return Err(Diagnostic::new(format!("`{}` can only be used in assembly text", row.mnemonic())));
            };
            (&relocation::PCREL_HI20, if row.operands.len() == 3 { third } else { first }, access)
        }
    };
    out.fixup(high, target(inst, 1)?, None);
    full(machine, inst!(op::AUIPC, scratch, 0), out)?;
    out.fixup(low_relocation(second), Expr::default(), None);
    full(
        machine,
        if second == op::ADDI { inst!(second, first, scratch, 0) } else { inst!(second, first, 0, scratch) },
        out,
    )
}

fn low_relocation(opcode: Opcode) -> &'static Relocation {
    let takes = |operand: &crate::table::Operand| operand.kind.relocation(super::modifier::PCREL_LO);
    TABLE.row(opcode).operands.iter().find_map(takes).expect("the instruction has a 12-bit offset")
}

fn call(
    machine: &Machine,
    inst: &Inst,
    callee: usize,
    [link, scratch]: [Reg; 2],
    relaxed: u8,
    out: &mut Encoded,
) -> Result<()> {
    if machine.has(feature::RELAX) && relaxed & LENGTHEN.step == 0 && inst.is_symbolic(callee) {
        return real(machine, &inst!(op::JAL, link, inst.integer_or_reference(callee)), relaxed, Some(LENGTHEN), out);
    }
    out.fixup(&relocation::CALL_PLT, inst.reference(callee).map_or(inst.imm(callee).into(), Expr::from), None);
    full(machine, inst!(op::AUIPC, scratch, 0), out)?;
    full(machine, inst!(op::JALR, link, 0, scratch), out)
}

fn target(inst: &Inst, index: usize) -> Result<Expr> {
    inst.reference(index)
        .map(Expr::from)
        .ok_or_else(|| Diagnostic::new("expected a symbol, or an offset and a register in brackets"))
}

/// Appends an instruction that must keep its four bytes.
fn full(machine: &Machine, inst: Inst, out: &mut Encoded) -> Result<()> {
    out.inst(machine, TABLE.row(inst.opcode), &inst, None)
}
