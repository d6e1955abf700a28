//! Folds the step of a pointer into a load or store through it.

use fourge_asm::Reg;
use fourge_asm::hexagon::packet::{self, Units};
use fourge_asm::hexagon::{TABLE, Variant, reg};

use super::super::convert::Condition;
use super::graph::Item;
use crate::mir::{Kind, Operand, Role};

/// Makes each access at offset zero take over a later step of its base. Accesses between the two move their offsets.
pub(super) fn form_post_increments(items: &mut [Item]) {
    for at in 0..items.len() {
        if let Some((base, amount)) = items[at].step().filter(|step| step.0 != reg::R29 && !items[at].is_gone) {
            items[at].is_gone = fold(&mut items[..at], base, amount).is_some();
        }
    }
}

fn fold(earlier: &mut [Item], base: Reg, amount: i64) -> Option<()> {
    let units: Units = packet::units(base);
    let touches = |item: &Item| !item.is_gone && (item.reads | item.writes | item.passes) & units != 0;
    // The position of the offset, if the register is nothing but the base.
    let offset_of = |item: &Item| {
        let uses = item.inst.registers().filter(|register| packet::units(register.reg) & units != 0).count();
        item.base_operand().filter(|&at| item.inst.register(at).reg == base && uses == 1).map(|at| at + 1)
    };
    for at in (0..earlier.len()).rev().filter(|&at| touches(&earlier[at]) || earlier[at].is_control()) {
        let (item, offset) = (&earlier[at], offset_of(&earlier[at])?);
        let stepping = Variant::Stepping
            .of(item.inst.opcode()?)
            .filter(|_| item.inst.imm(offset) == Some(0) && Condition::of(&item.inst).is_none());
        if let Some(opcode) = stepping.filter(|&opcode| TABLE.row(opcode).operands[offset].kind.fits(amount)) {
            let (access, later) = earlier[at..].split_first_mut()?;
            (access.inst.kind, access.inst.operands[offset]) = (Kind::Row(opcode), Operand::Imm(amount));
            access.inst.register_mut(offset - 1).role = Role::Modify;
            access.describe();
            for item in later.iter_mut().filter(|item| touches(item)) {
                let offset = offset_of(item)?;
                item.inst.operands[offset] = Operand::Imm(item.inst.imm(offset)? - amount);
            }
            return Some(());
        }
        item.row().operands[offset].kind.fits(item.inst.imm(offset)? - amount).then_some(())?;
    }
    None
}
