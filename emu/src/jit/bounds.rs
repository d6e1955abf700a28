//! Decides which accesses of a 64-bit guest must check their address.
//!
//! An access within [`REACH`] of zero can only touch the guest's memory or fault, so it needs no check. A register that
//! has served as a base without faulting is known to be near the address space, and stays within reach while small
//! numbers are added to it. Within a block each slot has a bound on its magnitude; between blocks only one bit is kept.
//!
//! Between regions the stack pointer is always near: a jump that cannot be sure of that checks it.

use super::liveness::Liveness;
use super::region::{BlockId, Region};
use super::slots::SlotSet;
use crate::memory::{REACH, WIDE_SPACE};
use crate::uop::{Access, Flow, Op, Slot, Uop, Value, Width};

/// The largest offset with which a successful access says anything about its base.
pub const SMALL_OFFSET: u64 = 1 << 20;
/// The magnitude of a base after a successful access, which is also the largest that a check lets through.
pub const ACCESSED: u64 = WIDE_SPACE + SMALL_OFFSET;
/// The magnitude that a slot's bit stands for between blocks.
pub const NEAR: u64 = 2 * WIDE_SPACE;
const UNKNOWN: u64 = u64::MAX;

struct Magnitudes {
    /// The slots that were near when the block began.
    near: SlotSet,
    /// The slots that have an entry in `bounds`.
    touched: SlotSet,
    bounds: [u64; 256],
}

impl Magnitudes {
    fn of(&self, value: Value) -> u64 {
        match value {
            Value::Constant(number) => (number as i64).unsigned_abs(),
            Value::Slot(slot) if self.touched.has(slot) => self.bounds[slot.index()],
            Value::Slot(slot) if self.near.has(slot) => NEAR,
            Value::Slot(_) => UNKNOWN,
        }
    }

    fn set(&mut self, slot: Slot, bound: u64) {
        self.touched.add(slot);
        self.bounds[slot.index()] = bound;
    }

    fn result(&self, uop: &Uop) -> u64 {
        let [a, b, c, d] = uop.operands;
        let shifted = |value, count: u64| self.of(value).saturating_mul(1_u64 << count);
        match (uop.op, b.constant()) {
            (Op::Select(_), _) => self.of(c).max(self.of(d)),
            (Op::Load(Access::U64) | Op::Float(..) | Op::Call(_), _) => UNKNOWN,
            (Op::Load(access), _) if uop.width == Width::W64 => 1 << (8 * access.size()),
            (Op::Compare(_), _) => 1,
            (Op::And, Some(mask @ ..NEAR)) => mask,
            (Op::Extract(field) | Op::ExtractSigned(field), _) if field.length < 32 => 1 << field.length,
            _ if uop.width != Width::W64 => 1 << 32,
            (Op::Move, _) => self.of(a),
            (Op::Add | Op::Sub, _) => self.of(a).saturating_add(self.of(b)),
            (Op::AddShifted(count), _) => self.of(a).saturating_add(shifted(b, count.into())),
            (Op::ShiftLeft, Some(count)) => shifted(a, count),
            (Op::ShiftRight, Some(count)) => u64::MAX >> count,
            _ => UNKNOWN,
        }
    }

    /// Follows a block from a start at which `near` holds, and reports each access that needs a check.
    fn follow(&mut self, region: &Region, id: BlockId, near: SlotSet, mut check: impl FnMut(usize)) {
        (self.near, self.touched) = (near, SlotSet::default());
        for at in region.blocks[id].uops.clone() {
            let uop = &region.uops[at];
            if let Op::Load(_) | Op::Store(_) = uop.op {
                let [base, offset, ..] = uop.operands;
                if self.of(base).saturating_add(self.of(offset)) > REACH - SMALL_OFFSET {
                    check(at);
                }
                if let Some(slot) = base.slot().filter(|_| self.of(offset) <= SMALL_OFFSET) {
                    self.set(slot, self.of(base).min(ACCESSED));
                }
            }
            if uop.to != Slot::NONE {
                self.set(uop.to, self.result(uop));
            }
        }
    }
}

/// Marks the accesses that need a check.
pub fn place_checks(region: &Region, liveness: &mut Liveness, stack_pointer: Slot) {
    let between_regions: SlotSet = [stack_pointer].into_iter().collect();
    let mut magnitudes = Magnitudes { near: SlotSet::default(), touched: SlotSet::default(), bounds: [0; 256] };
    // What each block makes near whatever came before it.
    let mut made_near = vec![SlotSet::default(); region.blocks.len()];
    for &id in &region.order {
        magnitudes.follow(region, id, SlotSet::default(), |_| {});
        made_near[id] = magnitudes.touched.iter().filter(|slot| magnitudes.bounds[slot.index()] <= NEAR).collect();
    }
    let mut near = vec![SlotSet::ALL; region.blocks.len()];
    near[0] = between_regions;
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for &id in &region.order {
            let after = match region.ending(id) {
                Op::Jump(Flow::Call) => between_regions,
                _ => (near[id] - liveness.writes[id]) | made_near[id],
            };
            for next in region.blocks[id].successors() {
                let both = near[next] & after;
                changed |= std::mem::replace(&mut near[next], both) != both;
            }
        }
    }
    for &id in &region.order {
        magnitudes.follow(region, id, near[id], |at| liveness.notes[at].checks_address = true);
        if matches!(region.ending(id), Op::Jump(_)) && magnitudes.of(stack_pointer.into()) > NEAR {
            liveness.notes[region.blocks[id].uops.end - 1].checks_address = true;
        }
    }
}
