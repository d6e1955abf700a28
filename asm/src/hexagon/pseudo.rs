//! Turns aliases and pseudo-instructions into real rows.

use super::packet::mark;
use super::{TABLE, class, kind, op};
use crate::{Diagnostic, Inst, Opcode, Reg, Result, Value, inst};

/// The real instruction that `inst` stands for, which is itself if it is real.
#[inline]
pub fn expand(inst: &Inst) -> Result<Inst> {
    let row = TABLE.row(inst.opcode);
    if row.size > 0 || row.meaning.is_some() {
        return Ok(TABLE.expand(inst));
    }
    let mut real = pseudo(inst)?;
    real.flags = inst.flags;
    Ok(real)
}

fn pseudo(inst: &Inst) -> Result<Inst> {
    let (first, second, third) = (inst.reg(0), inst.reg(1), inst.reg(2));
    let constant = |at| match inst.integer_or_reference(at) {
        Value::Imm(value) => Ok(value),
        _ => Err(Diagnostic::new("this operand must be a constant that is already defined")),
    };
    let is_short = |at, fits: bool| fits && !inst.is_symbolic(at) && inst.flags & mark::EXTENDED == 0;
    // The raw forms take the pair around a register, and say which half is meant.
    let raw = |at, forms: [Opcode; 2]| {
        let (mut real, number) = (*inst, inst.reg(at).0);
        real.opcode = forms[usize::from(number % 2)];
        real.set(at, class::PAIR.members[usize::from(number / 2)]);
        real
    };
    let copy_pair = || inst!(op::COMBINE, first, half(second, 1), half(second, 0));
    let rounding_shift =
        |raw, none: Inst| Ok(if constant(2)? == 0 { none } else { inst!(raw, first, second, constant(2)? - 1) });
    let table_index = |raw, scale| Ok(inst!(raw, first, second, constant(2)?, constant(3)? - scale));
    let copy_pair_if = |opcode| inst!(opcode, first, second, half(third, 1), half(third, 0));
    Ok(match inst.opcode {
        op::COPY_PAIR => copy_pair(),
        op::COPY_PAIR_IF => copy_pair_if(op::COMBINE_IF),
        op::COPY_PAIR_IF_NEW => copy_pair_if(op::COMBINE_IF_NEW),
        op::COPY_PAIR_IF_NOT => copy_pair_if(op::COMBINE_IF_NOT),
        op::COPY_PAIR_IF_NOT_NEW => copy_pair_if(op::COMBINE_IF_NOT_NEW),
        op::CONSTANT_PAIR => {
            let form = if is_short(1, kind::S8.fits(inst.imm(1))) { op::COMBINE_IMM_IMM } else { op::COMBINE_IMM_LONG };
            inst!(form, first, constant(1).map_or(0, |value| value >> 31), inst.integer_or_reference(1))
        }
        op::MPYI_SIGNED if is_short(2, (-255..0).contains(&inst.imm(2))) => {
            inst!(op::MPYI_IMM_NEGATED, first, second, -constant(2)?)
        }
        op::MPYI_SIGNED => inst!(op::MPYI_IMM, first, second, inst.integer_or_reference(2)),
        op::CMP_GE_IMM if constant(2)? == i32::MIN => inst!(op::CMP_EQ, first, second, second),
        op::CMP_GE_IMM => inst!(op::CMP_GT_IMM, first, second, constant(2)? - 1),
        op::CMP_GEU_IMM if constant(2)? == 0 => inst!(op::CMP_EQ, first, second, second),
        op::CMP_GEU_IMM => inst!(op::CMP_GTU_IMM, first, second, constant(2)?.wrapping_sub(1)),
        op::ADD_WORD => raw(1, [op::ADD_PAIR_RAW_LO, op::ADD_PAIR_RAW_HI]),
        op::BOUNDSCHECK => raw(1, [op::BOUNDSCHECK_RAW_LO, op::BOUNDSCHECK_RAW_HI]),
        op::VRCMPYS => raw(2, [op::VRCMPYS_PAIR_S1_SAT_RAW_LO, op::VRCMPYS_PAIR_S1_SAT_RAW_HI]),
        op::VRCMPYS_ADD => raw(2, [op::VRCMPYS_PAIR_ADD_S1_SAT_RAW_LO, op::VRCMPYS_PAIR_ADD_S1_SAT_RAW_HI]),
        op::VRCMPYS_NARROW => raw(2, [op::VRCMPYS_NARROW_S1_RND_SAT_RAW_LO, op::VRCMPYS_NARROW_S1_RND_SAT_RAW_HI]),
        op::ASRRND => rounding_shift(op::ASR_IMM_RND, inst!(op::COPY, first, second))?,
        op::ASRRND_PAIR => rounding_shift(op::ASR_PAIR_IMM_RND, copy_pair())?,
        op::VASRH_RND => rounding_shift(op::VASRH_IMM_RAW, copy_pair())?,
        op::VASRHUB_RND => rounding_shift(op::VASRHUB_IMM_RAW, inst!(op::VSATHUB_NARROW, first, second))?,
        op::TABLEIDXB => table_index(op::TABLEIDXB_RAW, 0)?,
        op::TABLEIDXH => table_index(op::TABLEIDXH_RAW, 1)?,
        op::TABLEIDXW => table_index(op::TABLEIDXW_RAW, 2)?,
        op::TABLEIDXD => table_index(op::TABLEIDXD_RAW, 3)?,
        _ => return Err(Diagnostic::new("CONST32 and CONST64 can only be used in assembly text")),
    })
}

fn half(pair: Reg, which: usize) -> Reg {
    TABLE.register(pair).units[which]
}
