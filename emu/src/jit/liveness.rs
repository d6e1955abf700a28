//! Works out, backwards, which results are needed and how, and removes the operations that nothing needs.
//!
//! Faults are exact, so every guest register counts as read wherever one can happen. But an integer operation whose
//! result only faults can see is *deferred*: its operands are kept instead, and it is done if one happens.

use super::probes::Probes;
use super::region::{BlockId, Region};
use super::sites::Deferred;
use super::slots::{Roles, SlotSet};
use crate::float::FloatOp;
use crate::uop::{Field, Op, Slot, Uop, Width, evaluate_integer};

/// The position of a use that does not come within the block.
pub const NEVER: u16 = u16::MAX;

/// What the later passes know of one micro-operation.
#[derive(Clone, Copy, Default)]
pub struct Note {
    /// The position at which each operand's value, and the result, is next read in this block.
    pub operand_uses: [u16; 4],
    pub result_use: u16,
    /// Whether the result must be in its slot's place, because a fault or another block may see it.
    pub lasts: bool,
    /// The same of each operand's value, after this operation.
    pub operand_lasts: [bool; 4],
    /// Whether anything needs the upper half of the result, and whether an operation in this block does.
    pub needs_upper_half: bool,
    pub is_read_whole: bool,
    /// Whether the result belongs in a vector register.
    pub is_floating: bool,
    /// Whether it is an access that cannot fault.
    pub is_proven: bool,
    /// Whether an access must make sure that its address is within reach, or a jump that the stack pointer is.
    pub checks_address: bool,
}

impl Uop {
    /// Whether the upper half of an operand can matter.
    pub(super) fn reads_upper_half(&self, index: usize) -> bool {
        let wide = self.width == Width::W64;
        match self.op {
            Op::Load(_) | Op::Call(_) | Op::LastFlags | Op::Vector(_) => true,
            Op::Store(access) => index != 2 || access.size() == 8,
            Op::Select(_) => index >= 2 || wide,
            Op::Float(FloatOp::FromInteger(integer), _) => integer.is_wide(),
            Op::Extract(field) | Op::ExtractSigned(field) => field.position + field.length > 32,
            Op::Insert(field) if index == 1 => field.length > 32,
            Op::Insert(Field::HIGH) => false,
            Op::ShiftLeft | Op::ShiftRight | Op::ShiftRightSigned | Op::RotateRight => wide && index == 0,
            _ => wide,
        }
    }

    /// Whether the host's vector instructions can do this to a scalar.
    pub(super) fn can_float(&self) -> bool {
        match self.op {
            Op::Move | Op::And | Op::AndNot | Op::Or | Op::Xor => self.width != Width::S32,
            Op::Load(access) => {
                access.size() == 8 || access.size() == 4 && !(access.is_signed() && self.width == Width::W64)
            }
            Op::Insert(Field::LOW | Field::HIGH) | Op::Extract(Field::HIGH) => self.width == Width::W64,
            _ => false,
        }
    }
}

#[derive(Default)]
pub struct Liveness {
    pub notes: Vec<Note>,
    /// The slots whose values matter at the start of each block.
    pub live_in: Vec<SlotSet>,
    /// What each block writes.
    pub writes: Vec<SlotSet>,
    /// The deferred operations with their positions, in order. Nothing is left in their places.
    pub deferred: Vec<(u16, Deferred)>,
}

/// What lies ahead of an operation in its block. An entry for a slot means something only while a set says so.
struct Future {
    /// The position at which each slot is next read, next written by the code, and last needed by what is deferred.
    uses: [u16; 256],
    writes: [u16; 256],
    needs: [u16; 256],
    /// The positions at which a fault can happen, last first.
    sites: Vec<u16>,
    /// How many of those come after each slot's next write, deferred or not.
    later_sites: [u16; 256],
}

/// Whether every guest register must be right at an operation.
#[inline]
fn observes(uop: &Uop, note: &Note, stops_at_begin: bool) -> bool {
    uop.op.observes_registers() && !note.is_proven || stops_at_begin && uop.op == Op::Begin
}

impl Liveness {
    /// With `stops`, the first bundle of every block is also a place where execution can stop.
    pub fn analyze(&mut self, region: &mut Region, probes: &Probes, roles: &Roles, stops: bool) {
        self.notes.clear();
        self.notes.extend(probes.is_proven.iter().map(|&is_proven| Note { is_proven, ..Note::default() }));
        for sets in [&mut self.live_in, &mut self.writes] {
            sets.clear();
            sets.resize(region.blocks.len(), SlotSet::default());
        }
        for &id in &region.order {
            let (reads, writes, mut stops) = (&mut self.live_in[id], &mut self.writes[id], stops);
            let range = region.blocks[id].uops.clone();
            for (uop, note) in region.uops[range.clone()].iter().zip(&self.notes[range]) {
                if observes(uop, note, stops) {
                    *reads = *reads | (roles.lasting - *writes);
                }
                stops &= uop.op != Op::Begin;
                uop.reads().filter(|&slot| !writes.has(slot)).for_each(|slot| reads.add(slot));
                writes.add(uop.to);
            }
        }
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &id in region.order.iter().rev() {
                let live = self.live_in[id] | (self.live_out(region, id) - self.writes[id]);
                changed |= std::mem::replace(&mut self.live_in[id], live) != live;
            }
        }
        self.deferred.clear();
        let mut future = Future { uses: [0; _], writes: [0; _], needs: [0; _], sites: Vec::new(), later_sites: [0; _] };
        for position in 0..region.order.len() {
            self.annotate(region, region.order[position], roles, stops, &mut future);
        }
        self.deferred.sort_unstable_by_key(|deferred| deferred.0);
    }

    /// The slots whose values matter at the end of a block.
    pub fn live_out(&self, region: &Region, id: BlockId) -> SlotSet {
        region.blocks[id].successors().fold(SlotSet::default(), |live, next| live | self.live_in[next])
    }

    fn annotate(&mut self, region: &mut Region, id: BlockId, roles: &Roles, stops: bool, future: &mut Future) {
        let range = region.blocks[id].uops.clone();
        let first_begin = range.clone().find(|&at| stops && region.uops[at].op == Op::Begin);
        let mut lasting = self.live_out(region, id);
        // What must be right where the block ends.
        let mut left = if region.ending(id).leaves() { lasting | roles.lasting } else { lasting };
        // What later operations of the block read: at all, beyond the lower half, and as floats.
        let [mut used, mut whole, mut floating] = [SlotSet::default(); 3];
        // What later operations write: at all, and in the code; and what deferred ones read.
        let [mut replaced, mut written, mut needed] = [SlotSet::default(); 3];
        future.sites.clear();
        for at in range.rev() {
            let (uop, note) = (&mut region.uops[at], &mut self.notes[at]);
            if uop.to != Slot::NONE {
                let to = uop.to.index();
                note.lasts = lasting.take(uop.to);
                note.result_use = if used.take(uop.to) { future.uses[to] } else { NEVER };
                note.is_read_whole = whole.take(uop.to) | roles.narrow.has(uop.to);
                note.needs_upper_half = note.is_read_whole | note.lasts;
                let is_read_as_float = floating.take(uop.to) && !roles.lasting.has(uop.to);
                note.is_floating = is_read_as_float || roles.floating.has(uop.to);
                let later_sites = if replaced.has(uop.to) { future.later_sites[to] } else { 0 };
                let last_site = future.sites.get(usize::from(later_sites)).filter(|_| roles.lasting.has(uop.to));
                let until = last_site.copied().max(needed.take(uop.to).then(|| future.needs[to]));
                future.later_sites[to] = future.sites.len() as u16;
                replaced.add(uop.to);
                if !left.take(uop.to) && note.result_use == NEVER && uop.op.is_pure() {
                    let Some(until) = until else {
                        uop.erase();
                        continue;
                    };
                    let is_kept = |slot: Slot| !written.has(slot) || future.writes[slot.index()] >= until;
                    if uop.reads().chain([uop.to]).all(|slot| is_kept(slot) && !roles.vectors.has(slot))
                        && evaluate_integer(uop.op, uop.width, [0; 4]).is_some()
                    {
                        let deferred = Deferred { uop: *uop, until };
                        uop.erase();
                        for slot in deferred.uop.reads() {
                            let need = &mut future.needs[slot.index()];
                            *need = if needed.has(slot) { until.max(*need) } else { until };
                            needed.add(slot);
                            lasting.add(slot);
                            if used.has(slot) {
                                self.keep(region, slot, future.uses[slot.index()], until);
                            }
                        }
                        self.deferred.push((at as u16, deferred));
                        continue;
                    }
                }
                future.writes[to] = at as u16;
                written.add(uop.to);
                let carries_only_upwards =
                    matches!(uop.op, Op::Move | Op::Add | Op::Sub | Op::And | Op::AndNot | Op::Or | Op::Xor | Op::Mul);
                if !note.needs_upper_half && carries_only_upwards && !roles.vectors.has(uop.to) {
                    uop.width = Width::W32;
                }
            }
            note.operand_lasts = uop.operands.map(|operand| operand.slot().is_some_and(|slot| lasting.has(slot)));
            if observes(uop, note, Some(at) == first_begin) {
                lasting = lasting | roles.lasting;
                future.sites.push(at as u16);
            }
            note.operand_uses = uop.operands.map(|operand| match operand.slot() {
                Some(slot) if used.has(slot) => future.uses[slot.index()],
                _ => NEVER,
            });
            for (index, slot) in (0..4).filter_map(|index| Some((index, uop.operands[index].slot()?))) {
                used.add(slot);
                future.uses[slot.index()] = at as u16;
                if uop.reads_upper_half(index) || roles.vectors.has(slot) {
                    whole.add(slot);
                }
                let reads_floats = match uop.op {
                    Op::Float(op, _) => !matches!(op, FloatOp::FromInteger(_)),
                    Op::Load(_) => false,
                    _ => note.is_floating && uop.can_float(),
                };
                if reads_floats {
                    floating.add(slot);
                }
            }
        }
    }

    /// Makes the value in a slot outlast its uses from one position up to another.
    fn keep(&mut self, region: &Region, slot: Slot, mut at: u16, until: u16) {
        while at <= until {
            let (uop, note) = (&region.uops[usize::from(at)], &mut self.notes[usize::from(at)]);
            for index in (0..4).filter(|&index| uop.operands[index] == slot.into()) {
                (note.operand_lasts[index], at) = (true, note.operand_uses[index]);
            }
        }
    }
}
