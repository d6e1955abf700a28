//! Branch hints. The SPU assumes that no branch is taken, unless the last hint named it, and soon enough.
//!
//! Each jump, call, return and likely branch is hinted from as far back as the code surely leads to it. A loop with
//! no other such branch is hinted once, before it begins.

use fourge_asm::spu::op;
use fourge_asm::{Machine, Modifier};

use crate::mir::{BlockData, Code, Function, Inst, Kind, Operand};

/// A hint that is nearer to its branch than this many instructions does not help.
const NEAREST: usize = 8;
/// Comfortably within the 255 instructions that a hint can name.
const FARTHEST: usize = 200;
/// A branch that is taken more often than this is hinted.
const LIKELY: f32 = 0.6;
/// Code that runs less often than this for each call of its function is not worth the space.
const RARE: f32 = 0.1;

/// Where a transfer of control that is expected to happen goes.
fn destination(inst: &Inst, block: &BlockData) -> Option<Operand> {
    match inst.opcode()? {
        op::BR | op::BI => Some(inst.operands[0]),
        op::BRSL | op::BISL => Some(inst.operands[1]),
        op::BRZ | op::BRNZ | op::BRHZ | op::BRHNZ => {
            let taken = block.edges.iter().find(|edge| Operand::Block(edge.target) == inst.operands[1])?;
            (taken.probability > LIKELY).then_some(inst.operands[1])
        }
        _ => None,
    }
}

/// Adds the hints to a function that is laid out, and aligns its loops for dual issue.
pub(super) fn add(function: &mut Function, machine: &Machine) {
    // From the end, so that what is inserted moves nothing that is still to be visited but within one block.
    let (mut position, mut index) = (function.order.len(), 0);
    loop {
        if index == 0 {
            let Some(earlier) = position.checked_sub(1) else { return };
            (position, index) = (earlier, function.blocks[function.order[earlier]].insts.len());
            continue;
        }
        index -= 1;
        let data = &function.blocks[function.order[position]];
        let Some(target) = destination(&data.insts[index], data).filter(|_| data.frequency >= RARE) else { continue };
        let Some(place) = earliest_place(function, position, index, target) else { continue };
        let label = function.new_label();
        function.blocks[function.order[position]].insts.insert(index, Inst::new(Kind::Label(label), []));
        let mut hint = Vec::new();
        let opcode = if matches!(target, Operand::Reg(_)) { op::HBR } else { op::HBRR };
        Code::new(machine, &mut hint).emit(opcode, &[Operand::Label(label, Modifier::NONE), target]);
        function.blocks[function.order[place.0]].insts.splice(place.1..place.1, hint);
        (position, index) = place;
    }
}

/// The position in the layout and the index in that block where the hint for a branch goes, if it is worth having.
fn earliest_place(
    function: &mut Function,
    mut position: usize,
    mut index: usize,
    target: Operand,
) -> Option<(usize, usize)> {
    let frequency = function.blocks[function.order[position]].frequency;
    let mut distance = 0;
    loop {
        let block = function.order[position];
        let data = &function.blocks[block];
        let ends_reach = |inst: &Inst| {
            let sets_target = inst
                .registers()
                .any(|set| set.role.writes() && matches!(target, Operand::Reg(read) if read.reg == set.reg));
            sets_target || matches!(inst.kind, Kind::Asm(_)) || destination(inst, data).is_some()
        };
        let passed =
            data.insts[..index].iter().rev().take(FARTHEST - distance).take_while(|inst| !ends_reach(inst)).count();
        (index, distance) = (index - passed, distance + passed);
        let before = position
            .checked_sub(1)
            .filter(|_| index == 0 && distance < FARTHEST)
            .map(|earlier| &function.blocks[function.order[earlier]]);
        let leads_here = |before: &&BlockData| {
            before
                .insts
                .last()
                .is_none_or(|last| destination(last, before).is_none() && last.opcode() != Some(op::STOP))
        };
        match before.filter(leads_here) {
            Some(before) if target == Operand::Block(block) => {
                let is_branch = |inst: &&Inst| inst.operands.iter().any(|operand| matches!(operand, Operand::Block(_)));
                let place =
                    (position - 1, before.insts.len() - before.insts.iter().rev().take_while(is_branch).count());
                function.blocks[block].align = 8;
                return Some(place);
            }
            Some(before) if (0.7 * frequency..2.5 * frequency).contains(&before.frequency) => {
                (position, index, distance) = (position - 1, before.insts.len(), distance + 1);
            }
            _ => return (distance >= NEAREST).then_some((position, index)),
        }
    }
}
