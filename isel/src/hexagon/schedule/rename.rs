//! Gives short-lived values other registers where the allocator's choice would hold them back.
//!
//! The allocator reuses a register as soon as it is free, which orders instructions that have nothing in common.

use fourge_asm::Reg;
use fourge_asm::hexagon::packet::{self, Units};
use fourge_asm::hexagon::{class, reg};

use super::CALLER_SAVED;
use super::graph::Item;
use crate::mir::{Operand, Register, Role};

/// How far back an earlier use of a register is likely to matter.
const WINDOW: usize = 8;

/// Renames within one segment.
pub(super) fn rename(items: &mut [Item]) {
    for at in 1..items.len() {
        let item = &items[at];
        let defined = item
            .inst
            .operands
            .iter()
            .position(|operand| matches!(operand, Operand::Reg(register) if register.role == Role::Def));
        let Some(index) = defined.filter(|_| !item.is_gone && !item.is_control()) else { continue };
        let (old, recent) = (item.inst.register(index).reg, &items[at.saturating_sub(WINDOW)..at]);
        let units = packet::units(old);
        let busy = |items: &[Item]| items.iter().fold(0, |all, item| all | item.reads | item.writes | item.passes);
        let is_wanted_by_branch = recent.iter().any(|earlier| earlier.passes & units != 0);
        // A value that is made from the register's old one waits for that anyway.
        if units & !CALLER_SAVED != 0 || busy(recent) & units == 0 || item.reads & units != 0 && !is_wanted_by_branch {
            continue;
        }
        let Some(end) = last_use(items, at, old) else { continue };
        let taken = items[at..=end].iter().fold(busy(&items[at..=end]), |all, item| all | item.live);
        let free = |avoided: Units| candidates(old).iter().copied().find(|&new| packet::units(new) & avoided == 0);
        let Some(new) = free(taken | busy(recent)) else { continue };
        items[at].inst.register_mut(index).reg = new;
        for (position, item) in (at..).zip(&mut items[at..=end]) {
            let reads_value = |register: &&mut Register| position > at && register.reg == old && register.role.reads();
            item.inst.registers_mut().filter(reads_value).for_each(|register| register.reg = new);
            item.live |= if position < end { packet::units(new) } else { 0 };
            item.describe();
        }
    }
}

/// The registers that can stand in for this one. Compounds reach only p0 and p1.
fn candidates(old: Reg) -> &'static [Reg] {
    match old {
        _ if class::PAIR.contains(old) => &class::PAIR.members[..8],
        reg::P0 | reg::P1 => class::PREDICATE_SHORT.members,
        _ if class::PREDICATE.contains(old) => class::PREDICATE.members,
        _ => &class::GPR.members[..16],
    }
}

/// Where the value that is defined at `start` dies, if that is in the segment and every use names its register whole.
fn last_use(items: &[Item], start: usize, register: Reg) -> Option<usize> {
    let units = packet::units(register);
    for (at, item) in items.iter().enumerate().skip(start + 1).filter(|(_, item)| !item.is_gone) {
        let mut mentions =
            item.inst.registers().filter(|other| other.role.reads() && packet::units(other.reg) & units != 0);
        (item.passes & units == 0 && mentions.all(|other| other.reg == register)).then_some(())?;
        let is_kept = item.inst.registers().any(|other| other.reg == register && other.role == Role::Modify)
            || item.writes & units == 0;
        if item.live & units == 0 || !is_kept && item.writes & units == units {
            return Some(at);
        }
        is_kept.then_some(())?;
    }
    None
}
