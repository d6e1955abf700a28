//! Writes the assigned registers into the code, with the loads and stores at the shores of the islands.
//!
//! Operands keep their virtual register beside the physical one, for the checker.

use fourge_asm::Reg;

use super::assign::{Allocation, Piece};
use super::coalesce::{Groups, is_inner_copy};
use super::split::uses_within;
use super::survey::Numbering;
use crate::entity::Table;
use crate::lir::{Slot, SlotData};
use crate::mir::{Function, Inst, Kind, Operand, Register, Role, Traits, VReg};
use crate::target::Target;

/// A load or a store to insert.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Transfer {
    /// It goes before the instruction at this position.
    gap: u32,
    /// Stores go first, because a load may be about to reuse their register.
    is_load: bool,
    piece: Piece,
}

/// Applies `allocation` to `function`.
pub(super) fn rewrite(
    function: &mut Function,
    target: &Target,
    numbering: &Numbering,
    groups: &Groups,
    allocation: &Allocation,
) {
    let islands = allocation.pieces.entries().filter(|(_, data)| data.generation > 0 && data.reg.is_some());
    let mut islands: Vec<(VReg, Piece)> = islands.map(|(piece, data)| (data.group, piece)).collect();
    islands.sort_unstable();
    let (mut transfers, mut split_groups) = (Vec::new(), Vec::new());
    for pieces in islands.chunk_by(|first, second| first.0 == second.0) {
        add_transfers(numbering, groups, allocation, pieces, &mut transfers);
        split_groups.push(pieces[0].0);
    }
    transfers.sort_unstable();
    let slots = assign_slots(function, target, groups, &split_groups);
    set_registers(function, target, numbering, groups, allocation);

    let made: Vec<Inst> = transfers
        .iter()
        .map(|transfer| transfer_inst(function, numbering, groups, allocation, &slots, transfer))
        .collect();
    let mut made = transfers.iter().map(|transfer| transfer.gap).zip(made).peekable();
    for extent in &numbering.extents {
        if made.peek().is_none_or(|&(gap, _)| gap >= extent.end) {
            continue;
        }
        let insts = &mut function.blocks[extent.block].insts;
        let mut old = std::mem::replace(insts, Vec::with_capacity(insts.len() + 4)).into_iter();
        for at in (extent.start + 2..extent.end).step_by(2) {
            insts.extend(std::iter::from_fn(|| made.next_if(|&(gap, _)| gap == at)).map(|(_, inst)| inst));
            insts.extend(old.next());
        }
    }
    assert!(made.next().is_none(), "every load and store lies in a gap of a block");
}

/// Adds the loads of one group, and its stores: where its islands end or after its definitions, whichever is cheaper.
fn add_transfers(
    numbering: &Numbering,
    groups: &Groups,
    allocation: &Allocation,
    pieces: &[(VReg, Piece)],
    transfers: &mut Vec<Transfer>,
) {
    let group = pieces[0].0;
    let whole = groups.segments(group);
    let around = |position: u32| whole[whole.partition_point(|segment| segment.end <= position)];
    let (mut at_shores, mut at_definitions) = (Vec::new(), Vec::new());
    for &(_, piece) in pieces {
        let uses = allocation.uses(piece);
        let store = |gap: u32| Transfer { gap, is_load: false, piece };
        let is_written = uses.iter().any(|used| used.writes);
        at_definitions.extend(uses.iter().filter(|used| used.writes).map(|used| store(used.at + 2)));
        for &segment in allocation.segments(piece) {
            let (first, last) = (numbering.extent_at(segment.start), numbering.extent_at(segment.end - 1));
            let is_overwritten =
                || uses_within(uses, segment).first().is_some_and(|used| used.at == segment.start && !used.reads);
            if segment.start != first.start && around(segment.start).start < segment.start && !is_overwritten() {
                transfers.push(Transfer { gap: segment.start, is_load: true, piece });
            }
            if is_written && segment.end != last.end && around(segment.end - 1).end > segment.end {
                let in_last_block = uses_within(uses, segment).iter().rev().take_while(|used| used.at > last.start);
                let after_write = in_last_block.filter(|used| used.writes).map(|used| used.at + 2).next();
                at_shores.extend(after_write.or((segment.start <= last.start).then_some(last.start + 2)).map(store));
            }
        }
    }
    if groups.recipes[group].is_none() {
        let cost = |stores: &[Transfer]| stores.iter().map(|store| numbering.extent_at(store.gap).cost).sum::<f32>();
        transfers.extend(if cost(&at_definitions) < cost(&at_shores) { at_definitions } else { at_shores });
    }
}

/// Gives each split group a slot, which it shares with groups that end before it starts.
fn assign_slots(function: &mut Function, target: &Target, groups: &Groups, split_groups: &[VReg]) -> Table<VReg, Slot> {
    let mut slots = Table::filled(groups.leader.len(), Slot::NONE);
    let mut by_start: Vec<VReg> =
        split_groups.iter().copied().filter(|&group| groups.recipes[group].is_none()).collect();
    by_start.sort_by_key(|&group| groups.segments(group)[0].start);
    let mut in_use = std::collections::BTreeSet::<(u32, u32, Slot)>::new();
    for group in by_start {
        let (size, segments) = (
            target.backend.spill_size(&target.machine, target.registers.class(groups.classes[group])),
            groups.segments(group),
        );
        let ended = in_use.range((size, 0, Slot(0))..(size, segments[0].start, Slot(0))).next().copied();
        // After a second return, code may read a slot that the graph says is dead.
        slots[group] = match ended.filter(|_| !function.calls_returns_twice) {
            Some(ended) => in_use.take(&ended).map_or(Slot::NONE, |(_, _, slot)| slot),
            None => function.slots.add(SlotData { size: size.into(), align: size }),
        };
        in_use.insert((size, segments[segments.len() - 1].end, slots[group]));
    }
    slots
}

/// Fills in the operands. A copy within a group, and a definition that no island holds, get no register.
fn set_registers(
    function: &mut Function,
    target: &Target,
    numbering: &Numbering,
    groups: &Groups,
    allocation: &Allocation,
) {
    let mut whole = Table::<VReg, Reg>::filled(groups.leader.len(), Register::UNASSIGNED);
    for (piece, data) in allocation.pieces.entries() {
        let Some(reg) = data.reg else { continue };
        if data.generation == 0 {
            whole[data.group] = reg;
            continue;
        }
        for used in allocation.uses(piece) {
            let extent = numbering.extent_at(used.at);
            let inst = &mut function.blocks[extent.block].insts[(used.at - extent.start) as usize / 2 - 1];
            for register in inst
                .registers_mut()
                .filter(|register| register.is_virtual() && groups.leader[register.virt] == data.group)
            {
                register.reg = target.registers.part(reg, register.part);
            }
        }
    }
    for extent in &numbering.extents {
        for inst in &mut function.blocks[extent.block].insts {
            let mut vanishes = is_inner_copy(&groups.leader, inst);
            for register in inst.registers_mut().filter(|register| register.reg == Register::UNASSIGNED) {
                match whole[groups.leader[register.virt]] {
                    Register::UNASSIGNED => vanishes = true,
                    reg => register.reg = target.registers.part(reg, register.part),
                }
            }
            inst.traits.set(Traits::VANISHED, vanishes);
        }
    }
}

fn transfer_inst(
    function: &Function,
    numbering: &Numbering,
    groups: &Groups,
    allocation: &Allocation,
    slots: &Table<VReg, Slot>,
    transfer: &Transfer,
) -> Inst {
    let piece = &allocation.pieces[transfer.piece];
    let reg: Reg = piece.reg.expect("an island has a register");
    let slot = Operand::Slot(slots[piece.group]);
    match groups.recipes[piece.group] {
        Some(at) => {
            let mut repeated = numbering.inst(function, at).clone();
            repeated.register_mut(0).reg = reg;
            repeated.traits = repeated.traits.difference(Traits::VANISHED) | Traits::REPEATED;
            repeated
        }
        None if transfer.is_load => Inst::new(Kind::Reload, [Register::from(reg).with_role(Role::Def).into(), slot]),
        None => Inst::new(Kind::Spill, [reg.into(), slot]),
    }
}
