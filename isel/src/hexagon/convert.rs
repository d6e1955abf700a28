//! If-conversion: replaces a branch around short arms by predicated instructions, once registers are allocated.

use fourge_asm::hexagon::packet::{self, Units};
use fourge_asm::hexagon::{TABLE, Variant, flag, is_extended, op};
use fourge_asm::{Opcode, Reg};

use super::schedule::{Liveness, encodable, is_speculable};
use crate::cfg::{Block, Cfg, reverse_postorder};
use crate::entity::Table;
use crate::mir::{Edge, Exit, Function, Inst, Kind, Operand, Role, Traits};
use crate::target::Target;

/// The most instructions in the arms of one branch: about what a packet has room for.
const MOST_INSTRUCTIONS: usize = 5;
/// An arm that runs less often than this must fit one packet.
const RARE: f32 = 0.3;

/// A predicate, and whether it must be false.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Condition {
    pub predicate: Reg,
    pub is_negated: bool,
}

impl Condition {
    /// The condition of a predicated instruction.
    pub fn of(inst: &Inst) -> Option<Self> {
        let flags = TABLE.row(inst.opcode()?).flags;
        (flags & flag::PREDICATED != 0)
            .then(|| Self { predicate: inst.register(0).reg, is_negated: flags & flag::IF_NOT != 0 })
    }

    pub fn opposite(self) -> Self {
        Self { is_negated: !self.is_negated, ..self }
    }

    /// The instruction under this condition, if it has such a form that is no longer.
    pub fn apply(self, inst: &Inst) -> Option<Inst> {
        let (opcode, zero): (Opcode, &[Operand]) = match inst.opcode()? {
            op::COPY => (op::ADD_IMM_IF, &[Operand::Imm(0)]),
            op::AND_IMM if inst.imm(2) == Some(0xff) => (op::ZXTB_IF, &[]),
            opcode => (Variant::Predicated.of(opcode)?, &[]),
        };
        let opcode = if self.is_negated { Variant::Negated.of(opcode)? } else { opcode };
        let count = TABLE.row(opcode).operands.len() - 1 - zero.len();
        let operands = [self.predicate.into()].into_iter().chain(inst.operands[..count].iter().chain(zero).copied());
        let mut predicated = Inst { kind: Kind::Row(opcode), operands: operands.collect(), ..*inst };
        predicated
            .registers_mut()
            .filter(|register| register.role.writes())
            .for_each(|register| register.role = Role::Modify);
        let (old, new) = (encodable(inst), encodable(&predicated));
        let fits = |(at, operand): (usize, &fourge_asm::table::Operand)| {
            operand.kind.class.is_some() || operand.kind.extendable || operand.kind.fits(new.imm(at))
        };
        let is_plain = !inst.traits.intersects(Traits::CALL | Traits::TERMINATOR)
            && new.references().all(|(_, symbol)| symbol.modifier == Default::default());
        (is_plain && TABLE.row(opcode).operands.iter().enumerate().all(fits) && is_extended(&new) <= is_extended(&old))
            .then_some(predicated)
    }
}

/// Converts triangles and diamonds, inner ones first.
pub(super) fn convert_branches(function: &mut Function, target: &Target) {
    let cfg = Cfg::new(function);
    let liveness = Liveness::new(function, target, 0);
    let mut entries: Table<Block, usize> = function.blocks.keys().map(|block| cfg.predecessors[block].len()).collect();
    for &block in cfg.order.iter().rev() {
        let data = &function.blocks[block];
        let Some(condition) = data.insts.last().filter(|_| data.exit == Exit::Branch).and_then(Condition::of) else {
            continue;
        };
        let onward = [0, 1].map(|side| {
            let (arm, own) = (data.edges[side].target, &function.blocks[data.edges[side].target]);
            (entries[arm] == 1 && own.exit == Exit::Jump && own.label.is_none() && arm != block)
                .then(|| own.edges[0].target)
        });
        let targets = [0, 1].map(|side| data.edges[side].target);
        let (join, sides): (_, &[usize]) = match onward {
            [Some(first), Some(second)] if first == second => (first, &[0, 1]),
            [Some(first), _] if first == targets[1] => (first, &[0]),
            [_, Some(second)] if second == targets[0] => (second, &[1]),
            _ => continue,
        };
        let arm = |&side: &usize| {
            let wanted_elsewhere = liveness.on_entry(function, targets[1 - side]) | liveness.on_entry(function, join);
            let condition = if side == 0 { condition } else { condition.opposite() };
            predicated_arm(
                &function.blocks[targets[side]].insts,
                condition,
                wanted_elsewhere,
                data.edges[side].probability,
            )
        };
        let arms = sides.iter().map(arm).collect::<Option<Vec<_>>>().map(|arms| arms.concat());
        let Some(insts) = arms.filter(|insts| insts.len() <= MOST_INSTRUCTIONS) else { continue };
        entries[join] -= 1;
        let data = &mut function.blocks[block];
        data.insts.pop();
        data.insts.extend(insts);
        (data.exit, data.edges) =
            (Exit::Jump, [Edge { target: join, probability: 1.0, args: Vec::new() }].into_iter().collect());
    }
    function.order = reverse_postorder(function);
}

/// An arm's instructions as they can run on both ways: predicated, or as they are if nothing else wants their results.
fn predicated_arm(
    insts: &[Inst],
    condition: Condition,
    wanted_elsewhere: Units,
    probability: f32,
) -> Option<Vec<Inst>> {
    // The registers that are written in the arm's first packet, and in its second.
    let mut results: [Units; 2] = [0; 2];
    let convert = |inst: &Inst| {
        let plain = inst.opcode().map(|_| encodable(inst))?;
        let (reads, writes) = (packet::read(&plain), packet::written(&plain));
        let depth = results.iter().rposition(|&written| written & reads != 0).map_or(0, |packet| packet + 1);
        *results[..if probability < RARE { 1 } else { 2 }].get_mut(depth)? |= writes;
        (writes & packet::units(condition.predicate) == 0).then_some(())?;
        if is_speculable(inst) && writes & wanted_elsewhere == 0 { Some(inst.clone()) } else { condition.apply(inst) }
    };
    (insts.len() <= MOST_INSTRUCTIONS).then(|| insts.iter().map(convert).collect())?
}
