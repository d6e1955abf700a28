//! Encodes MIPS instructions: chooses among related rows, checks what rows cannot say, and relaxes branches.
//!
//! A relaxed branch ends in a jump whose delay slot is the one that followed the branch, so the two need no bundle.

use super::{TABLE, class, feature, flag, op, reg, relocation, schedule};
use crate::isa::{Encoded, Relax};
use crate::object::Expr;
use crate::{Class, Diagnostic, Inst, Machine, Opcode, Reference, Result, inst};

/// A branch that does not reach becomes its opposite over a jump. The linker checks those to other sections.
const LENGTHEN: Relax = Relax { step: 1, if_unknown: false };

#[inline]
pub fn instruction(machine: &Machine, inst: &Inst, relaxed: u8, out: &mut Encoded) -> Result<()> {
    let (row, mut inst) = (TABLE.row(inst.opcode), TABLE.resolve_alias(inst));
    if matches!(row.schedule, schedule::ALU | schedule::LOAD | schedule::STORE) && is_plain(&inst) {
        return out.inst(machine, TABLE.row(inst.opcode), &inst, None);
    }
    inst = checked(machine, inst)?;
    let row = TABLE.row(inst.opcode);
    let reference = inst.references().next();
    match (opposite(inst.opcode), reference) {
        (Some(opposite), Some((index, target))) if relaxed != 0 => {
            inst.opcode = opposite;
            long_branch(machine, inst, index, target, out)
        }
        (opposite, _) => out.inst(machine, row, &inst, opposite.map(|_| LENGTHEN)),
    }
}

/// Whether an instruction that is no jump needs nothing of [`checked`].
#[inline]
fn is_plain(inst: &Inst) -> bool {
    let row = TABLE.row(inst.opcode);
    // These two bits of the major opcode are set in all that takes a double or a bit field.
    row.size > 0 && row.bits >> 26 & 0o21 != 0o21
}

/// The conditional branch that is taken when this one is not.
pub fn opposite(opcode: Opcode) -> Option<Opcode> {
    macro_rules! pairs {
        ($($a:ident $b:ident),*) => {
            match opcode { $(op::$a => Some(op::$b), op::$b => Some(op::$a),)* _ => None }
        };
    }
    pairs!(BEQ BNE, BEQZ BNEZ, BLEZ BGTZ, BLTZ BGEZ, BC1F BC1T, BC1EQZ BC1NEZ, BEQZC BNEZC, BLEZC BGTZC, BGEZC BLTZC, BEQC BNEC, BGEC BLTC, BGEUC BLTUC)
}

/// Whether the register numbers of a `constrained` row select it, and not another with the same bits.
pub(super) fn selects(inst: &Inst) -> bool {
    match inst.opcode {
        op::BEQC | op::BNEC => inst.reg(0) < inst.reg(1),
        op::BOVC | op::BNVC => inst.reg(0) >= inst.reg(1),
        op::BGEC | op::BLTC | op::BGEUC | op::BLTUC => inst.reg(0) != inst.reg(1),
        _ => true,
    }
}

/// The real instruction for `inst`, if its operands agree with each other and with the machine.
#[inline]
pub(super) fn checked(machine: &Machine, mut inst: Inst) -> Result<Inst> {
    let (position, size) = (inst.values[2], inst.values[3]);
    let mut shift = |near, far| {
        inst.values[2] &= 31;
        if position < 32 { near } else { far }
    };
    inst.opcode = match inst.opcode {
        op::DSLL_ANY => shift(op::DSLL, op::DSLL32),
        op::DSRL_ANY => shift(op::DSRL, op::DSRL32),
        op::DSRA_ANY => shift(op::DSRA, op::DSRA32),
        op::DROTR_ANY => shift(op::DROTR, op::DROTR32),
        op::DEXT_ANY if position >= 32 => op::DEXTU,
        op::DEXT_ANY => [op::DEXT, op::DEXTM][usize::from(size > 32)],
        op::DINS_ANY | op::DINS if position >= 32 => op::DINSU,
        op::DINS_ANY | op::DINS => [op::DINS, op::DINSM][usize::from(position + size > 32)],
        op::JR | op::JR_HB if machine.has(feature::MIPS32R6) => {
            return Ok(inst!(if inst.opcode == op::JR { op::JALR } else { op::JALR_HB }, reg::ZERO, inst.reg(0)));
        }
        opcode => opcode,
    };
    if matches!(inst.opcode, op::DEXTM | op::DEXTU) && position + size > 64 {
        return Err(Diagnostic::new("the position plus the size must be at most 64"));
    }
    let row = TABLE.row(inst.opcode);
    let is_of =
        |class: &Class, index: usize| row.operands[index].kind.class.is_some_and(|found| std::ptr::eq(found, class));
    if row.flags & flag::CONSTRAINED != 0 && !selects(&inst) {
        inst.values.swap(0, 1);
        if !selects(&inst) {
            return Err(Diagnostic::new(format!("`{}` needs two different registers", row.name)));
        }
    }
    if !machine.has(feature::MIPS4_32)
        && (0..row.operands.len()).any(|index| is_of(&class::FCC, index) && inst.reg(index) != reg::FCC0)
    {
        return Err(Diagnostic::new(format!("{} has only the condition code `$fcc0`", machine.cpu.name)));
    }
    if machine.has(feature::FP64)
        || matches!(inst.opcode, op::MFC1_D | op::MTC1_D)
        || row.required.intersects(feature::MIPS3_32R2 | feature::MIPS5_32R2)
    {
        return Ok(inst);
    }
    if matches!(inst.opcode, op::LDC1 | op::SDC1) && class::FPR.contains(inst.reg(0)) {
        // Either half names the pair.
        inst.values[0] &= !1;
        return Ok(inst);
    }
    let is_odd_double = |index| is_of(&class::FPR_DOUBLE, index) && TABLE.register(inst.reg(index)).number % 2 == 1;
    if (0..row.operands.len()).any(is_odd_double) {
        return Err(Diagnostic::new("a double must be in an even register")
            .help("or use 64-bit registers, with --features=+fp64"));
    }
    Ok(inst)
}

fn long_branch(machine: &Machine, mut skip: Inst, index: usize, target: Reference, out: &mut Encoded) -> Result<()> {
    let emit = |out: &mut Encoded, inst: Inst| {
        let inst = checked(machine, TABLE.resolve_alias(&inst))?;
        out.inst(machine, TABLE.row(inst.opcode), &inst, None)
    };
    let is_compact = TABLE.row(skip.opcode).flags & flag::COMPACT != 0;
    if skip.opcode != op::BNE || skip.reg(0) != skip.reg(1) {
        skip.set(index, if machine.pic && !is_compact { 40 } else { 8 });
        emit(out, skip)?;
        emit(out, inst!(op::NOP))?;
    }
    if is_compact || !machine.pic {
        return emit(out, inst!(if is_compact { op::BC } else { op::J }, target));
    }
    // Only a call tells position-independent code where it is, so the return address must be put aside.
    let [add_immediate, add, load, store] = if machine.is_64_bit() {
        [op::DADDIU, op::DADDU, op::LD, op::SD]
    } else {
        [op::ADDIU, op::ADDU, op::LW, op::SW]
    };
    emit(out, inst!(add_immediate, reg::SP, reg::SP, -16))?;
    emit(out, inst!(store, reg::RA, 0, reg::SP))?;
    emit(out, inst!(op::BAL, 4))?;
    out.fixup(&relocation::PCHI16, Expr::from(target).plus(-4), None);
    emit(out, inst!(op::LUI, reg::AT, 0))?;
    out.fixup(&relocation::PCLO16, target.into(), None);
    emit(out, inst!(add_immediate, reg::AT, reg::AT, 0))?;
    emit(out, inst!(add, reg::AT, reg::AT, reg::RA))?;
    emit(out, inst!(load, reg::RA, 0, reg::SP))?;
    emit(out, inst!(add_immediate, reg::SP, reg::SP, 16))?;
    emit(out, inst!(op::JR, reg::AT))
}
