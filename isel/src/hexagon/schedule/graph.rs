//! What the instructions of a segment do, and which must wait for which.

use fourge_asm::hexagon::packet::{self, Units};
use fourge_asm::hexagon::{TABLE, flag, op, reg};
use fourge_asm::{Effects, Reg, Row};

use super::super::convert::Condition;
use super::super::loops::is_set_up;
use super::{CALLER_SAVED, PRIVATE, SEGMENT, is_speculable};
use crate::mir::{Inst, Operand, Traits};

/// A set of the instructions of one segment, by position.
pub(super) type Set = u64;

/// The members of a set, in order.
#[inline]
pub(super) fn members(set: Set) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(set), |&rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

/// An instruction of a trace.
pub(super) struct Item {
    pub inst: Inst,
    /// What it reads itself.
    pub reads: Units,
    pub writes: Units,
    /// What is read once it has passed control on: arguments, results, and what its destination needs.
    pub passes: Units,
    /// What is live after it, if it does not branch.
    pub live: Units,
    /// The most bytes that can lie between it and its destination.
    pub distance: i64,
    /// It is a branch that is usually taken.
    pub is_likely: bool,
    /// Another instruction has taken over its work, or nothing needs that.
    pub is_gone: bool,
}

impl Item {
    pub fn new(inst: Inst, wanted_at_destination: Units, distance: i64) -> Self {
        let mut item = Self {
            inst,
            reads: 0,
            writes: 0,
            passes: wanted_at_destination,
            live: 0,
            distance,
            is_likely: false,
            is_gone: false,
        };
        item.describe();
        item
    }

    /// Brings the sets of registers up to date with the instruction.
    pub fn describe(&mut self) {
        let is_control = self.is_control();
        let named = self.inst.opcode().map_or(usize::MAX, |opcode| TABLE.row(opcode).operands.len());
        (self.reads, self.writes) = (0, 0);
        for (at, operand) in self.inst.operands.iter().enumerate() {
            let Operand::Reg(register) = operand else { continue };
            let units = packet::units(register.reg);
            self.writes |= if register.role.writes() { units } else { 0 };
            *(if at >= named && is_control { &mut self.passes } else { &mut self.reads }) |=
                if register.role.reads() { units } else { 0 };
        }
    }

    pub fn row(&self) -> &'static Row {
        TABLE.row(self.inst.opcode().unwrap_or(op::NOP))
    }

    pub fn is_control(&self) -> bool {
        self.row().has(Effects::CONTROL)
    }

    /// The position of the base, if it loads or stores at a constant offset from one.
    pub fn base_operand(&self) -> Option<usize> {
        let (row, first) = (self.row(), usize::from(self.row().flags & flag::PREDICATED != 0));
        let at = first + usize::from(!row.has(Effects::STORE));
        let is_plain = self.accesses_memory()
            && row.flags & (flag::POST_INCREMENT | flag::EXTENDED) == 0
            && self.inst.opcode() != Some(op::ALLOCFRAME);
        (is_plain && matches!(self.inst.operands.get(at..at + 2), Some([Operand::Reg(_), Operand::Imm(_)])))
            .then_some(at)
    }

    fn accesses_memory(&self) -> bool {
        self.inst.traits.intersects(Traits::LOAD | Traits::STORE | Traits::READS_TABLE)
    }

    /// The register that it moves by a constant, and how far.
    pub fn step(&self) -> Option<(Reg, i64)> {
        match (self.inst.opcode()?, &self.inst.operands[..]) {
            (op::ADD_IMM, &[Operand::Reg(to), Operand::Reg(from), Operand::Imm(amount)]) if to.reg == from.reg => {
                Some((to.reg, amount))
            }
            (op::ALLOCFRAME, &[_, Operand::Imm(size), ..]) => Some((reg::R29, -8 - size)),
            _ => None,
        }
    }
}

/// Sets what is live after each item of a trace, and drops the items whose results are not.
pub(super) fn find_live(items: &mut [Item], mut live: Units) {
    for item in items.iter_mut().rev() {
        item.live = live;
        item.is_gone =
            item.writes & live == 0 && item.writes != 0 && item.inst.opcode().is_some() && is_speculable(&item.inst);
        if item.is_gone {
            continue;
        }
        let destroyed = if item.inst.traits.contains(Traits::CALL) { CALLER_SAVED } else { 0 };
        live = live & !(item.writes | destroyed) | item.reads | item.passes | !CALLER_SAVED;
    }
}

/// What an instruction waits for.
#[derive(Clone, Copy, Default)]
pub(super) struct Waits {
    /// These must be in earlier packets.
    pub before: Set,
    /// These must be in no later packet.
    pub no_later: Set,
    /// These write what it reads.
    pub producers: Set,
    /// These are branches that it must not run ahead of.
    pub guards: Set,
    /// These are stores whose bytes it may load.
    pub stores: Set,
}

impl Waits {
    pub fn all(&self) -> Set {
        self.before | self.no_later | self.producers | self.guards | self.stores
    }
}

/// The bytes that an access touches, as far as is known.
#[derive(Clone, Copy)]
enum Bytes {
    Unknown,
    /// From a register as the instruction at some position left it, or from a symbol.
    At {
        base: Operand,
        written_at: usize,
        offset: i64,
        size: i64,
    },
}

fn bytes(items: &[Item], at: usize) -> Bytes {
    let item = &items[at];
    let scaled = item.row().operands.iter().find(|operand| operand.kind.class.is_none());
    let size = scaled.map_or(8, |offset| 1 << offset.kind.shift);
    if let Some(index) = item.base_operand() {
        let (base, offset) = (item.inst.register(index).reg, item.inst.imm(index + 1).unwrap_or(0));
        let written_at =
            items[..at].iter().rposition(|earlier| earlier.writes & packet::units(base) != 0).unwrap_or(SEGMENT);
        return Bytes::At { base: base.into(), written_at, offset, size };
    }
    let is_absolute = item.reads == 0 || item.inst.traits.contains(Traits::STORE) && item.inst.operands.len() == 2;
    let symbol = item.inst.operands.iter().find_map(|operand| match *operand {
        Operand::Symbol(symbol, offset, modifier) if is_absolute => {
            Some((Operand::Symbol(symbol, 0, modifier), offset))
        }
        _ => None,
    });
    symbol.map_or(Bytes::Unknown, |(base, offset)| Bytes::At { base, written_at: 0, offset: offset.into(), size })
}

fn may_overlap(first: (&Item, Bytes), second: (&Item, Bytes)) -> bool {
    let is_private = |item: &Item| item.inst.flags & PRIVATE != 0;
    let is_frame =
        |item: &Item| matches!(item.inst.opcode(), Some(op::ALLOCFRAME | op::DEALLOCFRAME | op::DEALLOC_RETURN));
    match (first.1, second.1) {
        _ if is_private(first.0) != is_private(second.0) || is_frame(first.0) != is_frame(second.0) => false,
        (
            Bytes::At { base, written_at, offset, size },
            Bytes::At { base: other, written_at: other_at, offset: start, size: length },
        ) => (base, written_at) != (other, other_at) || offset < start + length && start < offset + size,
        _ => true,
    }
}

/// Finds what each instruction of a segment waits for.
pub(super) fn find_waits(items: &[Item], waits: &mut [Waits; SEGMENT]) {
    let mut places = [Bytes::Unknown; SEGMENT];
    let (mut accesses, mut branches, mut barriers): (Set, Set, Set) = (0, 0, 0);
    let stack = packet::units(reg::R29);
    for (at, item) in items.iter().enumerate().filter(|(_, item)| !item.is_gone) {
        let (own, traits, condition) = (&mut waits[at], item.inst.traits, Condition::of(&item.inst));
        *own = Waits { before: barriers, ..Waits::default() };
        let is_barrier =
            traits.contains(Traits::EFFECT) && !item.is_control() && !is_set_up(&item.inst) && !item.accesses_memory();
        let present = items[..at].iter().enumerate().filter(|(_, earlier)| !earlier.is_gone);
        let touched = item.reads | item.writes | item.passes;
        for (other, earlier) in present {
            let bit: Set = 1 << other;
            own.no_later |= if item.is_control() { bit } else { 0 };
            own.before |= if is_barrier { bit } else { 0 };
            if (earlier.reads | earlier.writes) & touched == 0 {
                continue;
            }
            // Two arms of one branch can write a register in the same packet.
            let is_other_arm = condition.is_some_and(|condition| {
                let predicate = packet::units(condition.predicate);
                Condition::of(&earlier.inst) == Some(condition.opposite())
                    && items[other..at].iter().all(|between| between.writes & predicate == 0)
            });
            if !is_other_arm {
                own.before |= if earlier.writes & item.writes != 0 { bit } else { 0 };
                own.producers |= if earlier.writes & item.reads != 0 { bit } else { 0 };
                own.no_later |= if earlier.reads & item.writes != 0 { bit } else { 0 };
            }
        }
        own.guards = if is_speculable(&item.inst) {
            members(branches).filter(|&branch| items[branch].passes & item.writes != 0).map(|branch| 1 << branch).sum()
        } else {
            branches
        };
        // Nothing may reach into the frame once it is gone.
        own.no_later |= if item.writes & stack != 0 { accesses } else { 0 };
        if traits.intersects(Traits::LOAD | Traits::STORE) {
            places[at] = bytes(items, at);
            for other in members(accesses) {
                let (earlier, bit) = (items[other].inst.traits, 1 << other);
                if (earlier & traits).contains(Traits::EFFECT) && !item.is_control() {
                    own.before |= bit;
                } else if (earlier | traits).contains(Traits::STORE)
                    && may_overlap((&items[other], places[other]), (item, places[at]))
                {
                    *(if earlier.contains(Traits::STORE) && traits.contains(Traits::LOAD) {
                        &mut own.stores
                    } else {
                        &mut own.no_later
                    }) |= bit;
                }
            }
            accesses |= 1 << at;
        }
        branches |= Set::from(item.is_control()) << at;
        barriers |= Set::from(is_barrier) << at;
    }
}
