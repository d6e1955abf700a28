//! List scheduling of one segment, a packet at a time.
//!
//! An instruction can share a packet with one whose result it reads in four ways: as a `.new` predicate, as a
//! new-value store or jump, by reading the source of a copy instead, or by moving its offset as far as its base moves.

use fourge_asm::hexagon::packet::{self, MAX_INSTRUCTIONS, Units, mark, suffix};
use fourge_asm::hexagon::{TABLE, Variant, feature, flag, is_extended, kind, op, slots, starts_compound};
use fourge_asm::{Effects, Machine, Opcode};
use smallvec::SmallVec;

use super::super::convert::Condition;
use super::graph::{Item, Set, Waits, find_waits, members};
use super::{SEGMENT, encodable};
use crate::mir::{Inst, Kind, Operand, Role, Traits};

/// An instruction in the form that its packet gives it.
struct Member {
    at: usize,
    inst: Inst,
}

/// The packet that is being filled.
#[derive(Default)]
struct Packet {
    /// In program order.
    members: SmallVec<Member, MAX_INSTRUCTIONS>,
    /// The members as the assembler sees them.
    encodable: SmallVec<fourge_asm::Inst, MAX_INSTRUCTIONS>,
    set: Set,
    flags: u8,
}

struct Packer<'a> {
    items: &'a [Item],
    machine: &'a Machine,
    waits: [Waits; SEGMENT],
    /// For a compare whose predicate only the next branch reads, that branch.
    partners: [Option<u8>; SEGMENT],
    done: Set,
    packet: Packet,
}

/// Appends the segment's instructions as packets.
pub(super) fn pack(items: &mut [Item], machine: &Machine, out: &mut Vec<Inst>) {
    if let [only @ Item { is_gone: false, is_likely: false, .. }] = items {
        return out.push(only.inst.clone());
    }
    let mut packer = Packer {
        items,
        machine,
        waits: [Waits::default(); SEGMENT],
        partners: [None; SEGMENT],
        done: 0,
        packet: Packet::default(),
    };
    find_waits(items, &mut packer.waits);
    let mut order = packer.priorities();
    while !order.is_empty() {
        let mut refused: Set = 0;
        while let Some(at) = order.iter().map(|&at| usize::from(at)).find(|&at| packer.is_ready(at, refused)) {
            refused |= Set::from(!packer.place(at)) << at;
        }
        let packet = std::mem::take(&mut packer.packet);
        assert!(packet.set != 0, "an instruction that waits for nothing fits an empty packet");
        packer.done |= packet.set;
        order.retain(|at| packet.set >> *at & 1 == 0);
        out.extend(
            packet
                .members
                .into_iter()
                .map(|member| Inst { traits: member.inst.traits | Traits::JOINS_NEXT, ..member.inst }),
        );
        let last = out.last_mut().expect("the packet is not empty");
        (last.traits, last.bundle_flags) = (last.traits - Traits::JOINS_NEXT, packet.flags);
    }
}

impl Packer<'_> {
    /// The instructions, most urgent first: by block, and then by the packets that must follow each. Finds partners.
    fn priorities(&mut self) -> SmallVec<u8, SEGMENT> {
        let (mut heights, mut successors) = ([0u8; SEGMENT], [0 as Set; SEGMENT]);
        let present = || (0..self.items.len()).filter(|&at| !self.items[at].is_gone);
        for at in present().rev() {
            let waits = self.waits[at];
            for earlier in members(waits.all()) {
                let is_condition = self.items[earlier].writes & packet::PREDICATE_UNITS != 0
                    && self.items[at].row().flags & flag::PREDICATED != 0;
                let gap = waits.before >> earlier & 1 == 1 || waits.producers >> earlier & 1 == 1 && !is_condition;
                heights[earlier] = heights[earlier].max(heights[at] + u8::from(gap));
                successors[earlier] |= 1 << at;
            }
        }
        for branch in
            present().filter(|&at| matches!(self.items[at].inst.opcode(), Some(op::JUMP_IF_NT | op::JUMP_IF_NOT_NT)))
        {
            let item = &self.items[branch];
            let is_last_use = (item.live | item.passes) & item.reads == 0;
            let compare = members(self.waits[branch].producers).last().filter(|&compare| {
                is_last_use
                    && self.items[compare + 1..branch]
                        .iter()
                        .all(|between| between.reads & item.reads == 0 && !between.is_control())
            });
            compare.inspect(|&compare| self.partners[compare] = Some(branch as u8));
        }
        let mut block = 0;
        let mut keys = [(0, 0, 0); SEGMENT];
        for at in present() {
            let freedom = slots(self.items[at].row(), self.machine).count_ones();
            keys[at] = (block, u8::MAX - heights[at], freedom);
            block += u8::from(self.items[at].is_control());
        }
        let mut order: SmallVec<u8, SEGMENT> = present().map(|at| at as u8).collect();
        order.sort_by_key(|&at| keys[usize::from(at)]);
        // A compare that nothing else waits for stays with its branch, if the two are one word.
        for compare in present() {
            let Some(branch) = self.partners[compare].map(usize::from) else { continue };
            if successors[compare] & ((1 << branch) - 1) == 0 && makes_compound(&self.items[compare].inst) {
                self.waits[compare].no_later |= self.waits[branch].all() & !(1 << compare) & !self.waits[branch].guards;
            }
        }
        order
    }

    fn is_ready(&self, at: usize, refused: Set) -> bool {
        let (waits, placed) = (&self.waits[at], self.done | self.packet.set);
        (placed | refused) >> at & 1 == 0 && waits.all() & !placed == 0 && waits.before & self.packet.set == 0
    }

    /// Adds an instruction to the packet, if it can go there in some form.
    fn place(&mut self, at: usize) -> bool {
        let has_room = self.packet.members.len() < MAX_INSTRUCTIONS;
        has_room
            && (self.adapted(at).is_some_and(|(inst, flags)| self.add(at, inst, flags))
                || self.place_new_value_jump(at))
    }

    fn add(&mut self, at: usize, mut inst: Inst, flags: u8) -> bool {
        let hinted = inst.opcode().filter(|_| self.items[at].is_likely).and_then(|opcode| Variant::Hinted.of(opcode));
        if let Some(opcode) = hinted.filter(|&opcode| TABLE.row(opcode).is_available(self.machine)) {
            inst.kind = Kind::Row(opcode);
        }
        // A copy of a copy can turn out to be a copy of a register to itself.
        if inst.opcode() == Some(op::COPY)
            && inst.register(0).reg == inst.register(1).reg
            && !self.packet.members.is_empty()
        {
            self.packet.set |= 1 << at;
            return true;
        }
        let mut plain = encodable(&inst);
        // A target that may be out of reach needs room for an extender. A compound's reach is the shortest.
        if let Some(target) =
            packet::target_operand(TABLE.row(plain.opcode)).filter(|_| !inst.traits.contains(Traits::CALL))
        {
            let is_loop = !TABLE.row(plain.opcode).has(Effects::BRANCH);
            let reach = TABLE.row(plain.opcode).operands[target].kind.max;
            let may_be_compound = self.packet.members.iter().any(|member| makes_compound(&member.inst));
            let distance =
                if let Operand::Block(_) = inst.operands[target] { self.items[at].distance } else { kind::XR15_2.max };
            plain.flags |=
                mark::EXTENDED * u8::from(is_loop || distance > if may_be_compound { kind::XR9_2.max } else { reach });
        }
        let position = self.packet.members.partition_point(|member| member.at < at);
        self.packet.encodable.insert(position, plain);
        let is_legal = self.packet.members.is_empty()
            || packet::check(&self.packet.encodable, self.packet.flags | flags, self.machine).is_ok();
        if is_legal {
            self.packet.members.insert(position, Member { at, inst });
            self.packet.set |= 1 << at;
            self.packet.flags |= flags;
        } else {
            self.packet.encodable.remove(position);
        }
        is_legal
    }

    fn members(&self, set: Set) -> impl Iterator<Item = &Member> + Clone {
        self.packet.members.iter().filter(move |member| set >> member.at & 1 == 1)
    }

    /// The instruction as it must be to go in the packet, and the flags that the packet then needs.
    fn adapted(&self, at: usize) -> Option<(Inst, u8)> {
        let (item, waits) = (&self.items[at], &self.waits[at]);
        let mut inst = item.inst.clone();
        for producer in self.members(waits.producers) {
            self.bypass(item, &mut inst, producer)?;
        }
        if let Some(branch) = self.members(waits.guards).next().filter(|_| !item.is_control()) {
            (self.members(waits.guards).count() == 1).then_some(())?;
            inst = Condition::of(&branch.inst)?.opposite().apply(&inst)?;
            if TABLE.row(branch.inst.opcode()?).flags & flag::NEW_PREDICATE != 0 {
                vary(&mut inst, Variant::NewPredicate)?;
            }
        }
        let mut flags = 0;
        if waits.stores & self.packet.set != 0 {
            (self.machine.has(feature::V65) && !item.inst.traits.contains(Traits::STORE) && !item.is_control())
                .then_some(())?;
            flags = suffix::ORDERED;
        }
        Some((inst, flags))
    }

    /// Changes `inst`, which is a form of `item`, so that it need not wait for a producer in the packet.
    fn bypass(&self, item: &Item, inst: &mut Inst, producer: &Member) -> Option<()> {
        let source = &self.items[producer.at];
        let is_result = |operand: &Operand| matches!(operand, Operand::Reg(register) if register.role.reads() && packet::units(register.reg) & source.writes != 0);
        let row = item.row();
        let readers: SmallVec<usize, 4> =
            (0..row.operands.len()).filter(|&at| is_result(&item.inst.operands[at])).collect();
        let named: Units =
            readers.iter().map(|&at| packet::units(item.inst.register(at).reg)).fold(0, |all, units| all | units);
        (source.writes & item.reads & !named == 0).then_some(())?;
        for at in readers {
            let register = item.inst.register(at);
            let is_unconditional = Condition::of(&producer.inst).is_none();
            if at == 0 && row.flags & flag::PREDICATED != 0 {
                vary(inst, Variant::NewPredicate)?;
            } else if register.role != Role::Use {
                return None;
            } else if producer.inst.opcode() == Some(op::COPY) && register.reg == producer.inst.register(0).reg {
                inst.register_mut(at).reg = producer.inst.register(1).reg;
            } else if let Some((_, amount)) = source
                .step()
                .filter(|step| is_unconditional && step.0 == register.reg && item.base_operand() == Some(at))
            {
                let was_extended = is_extended(&encodable(inst));
                let offset = item.inst.imm(at + 1)? + amount;
                inst.operands[at + 1] = Operand::Imm(offset);
                (row.operands[at + 1].kind.fits(offset) || was_extended && row.operands[at + 1].kind.extendable)
                    .then_some(())?;
            } else if row.has(Effects::STORE) && at + 1 == row.operands.len() {
                vary(inst, Variant::Forwarded)?;
            } else {
                return None;
            }
        }
        Some(())
    }

    /// Joins a compare that reads a result of this packet with its branch.
    fn place_new_value_jump(&mut self, compare: usize) -> bool {
        let Some(branch) = self.partners[compare].map(usize::from) else { return false };
        let (item, jump) = (&self.items[compare], &self.items[branch]);
        let placed = self.done | self.packet.set | 1 << compare;
        let is_ready = self.waits[branch].all() & !placed == 0 && self.waits[branch].before & self.packet.set == 0;
        let fresh =
            self.members(self.waits[compare].producers).fold(0, |all, producer| all | self.items[producer.at].writes);
        let is_new = |at: usize| matches!(item.inst.operands[at], Operand::Reg(register) if packet::units(register.reg) & fresh != 0);
        let form = (is_ready && item.inst.operands.len() == 3)
            .then(|| new_value_jump(&item.inst, [is_new(1), is_new(2)]))
            .flatten();
        let negated = |opcode| {
            if jump.inst.opcode() == Some(op::JUMP_IF_NOT_NT) { Variant::Negated.of(opcode) } else { Some(opcode) }
        };
        let Some(opcode) = form.and_then(negated) else { return false };
        let operands = [item.inst.operands[1], item.inst.operands[2], jump.inst.operands[1]].into_iter().collect();
        let is_added = self.add(branch, Inst { kind: Kind::Row(opcode), operands, ..jump.inst }, 0);
        self.packet.set |= Set::from(is_added) << compare;
        is_added
    }
}

fn vary(inst: &mut Inst, variant: Variant) -> Option<()> {
    variant.of(inst.opcode()?).map(|opcode| inst.kind = Kind::Row(opcode))
}

/// The jump that makes this compare, given which of its two sources is new.
fn new_value_jump(compare: &Inst, is_new: [bool; 2]) -> Option<Opcode> {
    Some(match (compare.opcode()?, is_new, compare.imm(2)) {
        (op::CMP_EQ, [true, false], _) => op::JUMP_EQ_NT,
        (op::CMP_GT, [true, false], _) => op::JUMP_GT_NT,
        (op::CMP_GTU, [true, false], _) => op::JUMP_GTU_NT,
        (op::CMP_GT, [false, true], _) => op::JUMP_LT_NT,
        (op::CMP_GTU, [false, true], _) => op::JUMP_LTU_NT,
        (op::CMP_EQ_IMM, [true, _], Some(-1)) => op::JUMP_EQ_MINUS_ONE_NT,
        (op::CMP_GT_IMM, [true, _], Some(-1)) => op::JUMP_GT_MINUS_ONE_NT,
        (op::CMP_EQ_IMM, [true, _], Some(0..32)) => op::JUMP_EQ_IMM_NT,
        (op::CMP_GT_IMM, [true, _], Some(0..32)) => op::JUMP_GT_IMM_NT,
        (op::CMP_GTU_IMM, [true, _], Some(0..32)) => op::JUMP_GTU_IMM_NT,
        (op::TSTBIT_IMM, [true, _], Some(0)) => op::JUMP_TSTBIT_NT,
        _ => return None,
    })
}

/// Whether the instruction can be the first half of a compound.
fn makes_compound(inst: &Inst) -> bool {
    starts_compound(&encodable(inst))
}
