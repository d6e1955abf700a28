//! Proves that every operand finds its value in its register, by running the allocated code on symbols.
//!
//! The state says which virtual registers each place holds; at a join, only what all paths agree on remains. Nothing
//! here looks at intervals or groups.

use std::collections::BTreeSet;

use fourge_asm::Reg;

use crate::cfg::Block;
use crate::entity::Table;
use crate::lir::Slot;
use crate::mir::{Function, Inst, Kind, Operand, Part, Traits, VReg};
use crate::target::Target;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Register(Reg),
    Slot(Slot),
    /// The value that this register's definition gives whenever it is repeated.
    Recipe(VReg),
}

#[derive(Clone, Default, PartialEq)]
struct State {
    by_place: BTreeSet<(Place, VReg)>,
    by_value: BTreeSet<(VReg, Place)>,
}

impl State {
    fn values(&self, place: Place) -> Vec<VReg> {
        self.by_place.range((place, VReg(0))..=(place, VReg::NONE)).map(|&(_, virt)| virt).collect()
    }

    fn places(&self, virt: VReg) -> Vec<Place> {
        self.by_value
            .range((virt, Place::Register(Reg(0)))..=(virt, Place::Recipe(VReg::NONE)))
            .map(|&(_, place)| place)
            .collect()
    }

    fn add(&mut self, place: Place, virt: VReg) {
        self.by_place.insert((place, virt));
        self.by_value.insert((virt, place));
    }

    fn remove(&mut self, place: Place, virt: VReg) {
        self.by_place.remove(&(place, virt));
        self.by_value.remove(&(virt, place));
    }

    fn redefine(&mut self, virt: VReg, places: Vec<Place>) {
        self.places(virt).into_iter().for_each(|place| self.remove(place, virt));
        places.into_iter().for_each(|place| self.add(place, virt));
    }

    fn overwrite(&mut self, place: Place, values: Vec<VReg>) {
        self.values(place).into_iter().for_each(|virt| self.remove(place, virt));
        values.into_iter().for_each(|virt| self.add(place, virt));
    }

    fn held_registers(&self) -> Vec<Reg> {
        let mut held = Vec::new();
        let mut from = (Place::Register(Reg(0)), VReg(0));
        while let Some(&(Place::Register(reg), _)) = self.by_place.range(from..).next() {
            held.push(reg);
            from = (Place::Register(reg), VReg::NONE);
        }
        held
    }

    fn destroy(&mut self, is_destroyed: impl Fn(Reg) -> bool) {
        for reg in self.held_registers().into_iter().filter(|&reg| is_destroyed(reg)) {
            self.overwrite(Place::Register(reg), Vec::new());
        }
    }

    /// Keeps what `other` has too, and says whether anything went.
    fn meet(&mut self, other: &State) -> bool {
        let count = self.by_place.len();
        self.by_place.retain(|entry| other.by_place.contains(entry));
        self.by_value.retain(|entry| other.by_value.contains(entry));
        self.by_place.len() != count
    }
}

/// Checks the function, and describes the first operand that would get a wrong value.
pub(super) fn check(function: &Function, target: &Target) -> Result<(), String> {
    let mut rank = Table::<Block, usize>::filled(function.blocks.len(), 0);
    function.order.iter().enumerate().for_each(|(position, &block)| rank[block] = position);
    let mut entries = Table::<Block, Option<State>>::filled(function.blocks.len(), None);
    entries[Block::ENTRY] = Some(State::default());
    let mut work = BTreeSet::from([0]);
    while let Some(position) = work.pop_first() {
        let block = function.order[position];
        let mut state = entries[block].clone().unwrap_or_default();
        for (index, inst) in function.blocks[block].insts.iter().enumerate() {
            step(&mut state, inst, target)
                .map_err(|virt| format!("instruction {index} of {block:?} does not find {virt:?}"))?;
        }
        for edge in &function.blocks[block].edges {
            let changed = match &mut entries[edge.target] {
                Some(entry) => entry.meet(&state),
                unvisited => unvisited.replace(state.clone()).is_none(),
            };
            work.extend(changed.then_some(rank[edge.target]));
        }
    }
    Ok(())
}

fn step(state: &mut State, inst: &Inst, target: &Target) -> Result<(), VReg> {
    let registers = &target.registers;
    let write = |state: &mut State, reg: Reg, values: Vec<VReg>| {
        state.destroy(|other| registers.overlap(reg, other));
        state.overwrite(Place::Register(reg), values);
    };
    match (inst.kind, inst.operands.as_slice()) {
        (Kind::Spill, &[Operand::Reg(from), Operand::Slot(slot)]) => {
            state.overwrite(Place::Slot(slot), state.values(Place::Register(from.reg)))
        }
        (Kind::Reload, &[Operand::Reg(to), Operand::Slot(slot)]) => {
            write(state, to.reg, state.values(Place::Slot(slot)))
        }
        (Kind::Copy, &[Operand::Reg(to), Operand::Reg(from)])
            if inst.traits.contains(Traits::VANISHED) && from.is_virtual() =>
        {
            state.redefine(to.virt, state.places(from.virt));
        }
        (_, &[Operand::Reg(to), ..]) if inst.traits.contains(Traits::REPEATED) => {
            write(state, to.reg, state.values(Place::Recipe(to.virt)))
        }
        (_, &[Operand::Reg(to), ..]) if inst.traits.contains(Traits::VANISHED) => {
            state.redefine(to.virt, vec![Place::Recipe(to.virt)])
        }
        _ => {
            for used in inst.virtual_registers().filter(|register| register.role.reads()) {
                let holds = |place: &Place| match *place {
                    Place::Register(reg) => registers.part(reg, used.part) == used.reg,
                    _ => false,
                };
                if !state.places(used.virt).iter().any(holds) {
                    return Err(used.virt);
                }
            }
            if inst.traits.contains(Traits::CALL) {
                state.destroy(|reg| inst.traits.contains(Traits::DESTROYS_ALL) || registers.is_caller_saved(reg));
            }
            for defined in inst.registers().filter(|register| register.role.writes()) {
                write(state, defined.reg, Vec::new());
                if defined.is_virtual() && defined.part == Part::Whole {
                    let recipe = inst.is_repeatable(target).then_some(Place::Recipe(defined.virt));
                    state.redefine(defined.virt, recipe.into_iter().chain([Place::Register(defined.reg)]).collect());
                }
            }
        }
    }
    Ok(())
}
