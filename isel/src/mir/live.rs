//! Which allocatable registers are live where, once registers are allocated.
//!
//! Other registers have no units, so a pass must treat them as always live. So must it the callee-saved registers
//! outside the frame.

use super::{Function, Inst, Traits};
use crate::cfg::Block;
use crate::entity::Table;
use crate::target::{Registers, UnitSet};

/// The units that an instruction reads, and those whose old values it destroys.
#[inline]
fn read_and_destroyed(inst: &Inst, registers: &Registers) -> (UnitSet, UnitSet) {
    let mut read = UnitSet::default();
    let mut destroyed = if inst.traits.contains(Traits::CALL) { registers.caller_saved } else { UnitSet::default() };
    for register in inst.registers() {
        match register.role.reads() {
            true => read = read.union(&registers.unit_set(register.reg)),
            false => destroyed = destroyed.union(&registers.unit_set(register.reg)),
        }
    }
    (read, destroyed)
}

/// Turns the units that are live after `inst` into those that are live before it.
#[inline]
pub fn step_back(live: &mut UnitSet, inst: &Inst, registers: &Registers) {
    let (read, destroyed) = read_and_destroyed(inst, registers);
    *live = live.without(&destroyed).union(&read);
}

/// The units that are live on entry to each block in `Function::order`.
pub fn live_ins(function: &Function, registers: &Registers) -> Table<Block, UnitSet> {
    let mut live = Table::filled(function.blocks.len(), UnitSet::default());
    let mut surviving = live.clone();
    let mut edges = Vec::with_capacity(2 * function.order.len());
    for &block in &function.order {
        let (mut wanted, mut kept) = (UnitSet::default(), registers.allocatable);
        for inst in function.blocks[block].insts.iter().rev() {
            let (read, destroyed) = read_and_destroyed(inst, registers);
            (wanted, kept) = (wanted.without(&destroyed).union(&read), kept.without(&destroyed));
        }
        (live[block], surviving[block]) = (wanted, kept);
        function.blocks[block].edges.iter().for_each(|edge| edges.push((edge.target, block)));
    }
    let predecessors = crate::entity::Lists::grouped(function.blocks.len(), &edges);
    let mut work = function.order.clone();
    while let Some(block) = work.pop() {
        for &from in &predecessors[block] {
            let wider = live[from].union(&live[block].intersection(&surviving[from]));
            if std::mem::replace(&mut live[from], wider) != wider {
                work.push(from);
            }
        }
    }
    live
}
