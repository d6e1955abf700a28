//! Proves that accesses cannot fault, by trying the ends of their range beforehand.
//!
//! Wherever a fault can happen every guest register must be at hand, which in a long block costs a store for most
//! results. But accesses that share a base and span no more than a page touch only the pages of the outermost two. So
//! those are probed along with the first access, and the others become plain operations. A probe that faults is
//! harmless: the interpreter then runs the block up to the access that is to blame.

use std::ops::Range;

use super::bounds::SMALL_OFFSET;
use super::region::{LONG_BLOCK, Region};
use crate::memory::PAGE;
use crate::uop::{Op, Slot, Uop, Value, Width};

/// How many accesses each probe must prove to be worth its time.
const WORTHWHILE: usize = 3;

/// An access, or one that is tried without effect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Probe {
    /// From the address of the first access with the same base.
    pub offset: i64,
    pub size: u8,
    pub is_store: bool,
}

/// The accesses in a block whose addresses differ by constants, with their positions.
type Group = Vec<(usize, Probe)>;

#[derive(Default)]
pub struct Probes {
    /// For each micro-operation, whether it is an access that cannot fault.
    pub is_proven: Vec<bool>,
    /// The probes, in order of the position of the access that they go with.
    probes: Vec<(usize, Probe)>,
}

impl Probes {
    pub fn place(&mut self, region: &Region, address_width: Width) {
        self.is_proven.clear();
        self.is_proven.resize(region.uops.len(), false);
        self.probes.clear();
        for block in region.blocks.iter().filter(|block| block.uops.len() >= LONG_BLOCK) {
            for group in find_groups(&region.uops, block.uops.clone(), address_width) {
                self.prove(&group);
            }
        }
    }

    /// What is to be tried just before the access at a position.
    pub fn before(&self, position: usize) -> impl Iterator<Item = Probe> {
        let later = &self.probes[self.probes.partition_point(|probe| probe.0 < position)..];
        later.iter().take_while(move |probe| probe.0 == position).map(|probe| probe.1)
    }

    fn prove(&mut self, group: &Group) {
        let (position, first) = group[0];
        // What can be written can be read, so the stores go first.
        let mut writable = 0..0;
        for is_store in [true, false] {
            let accesses = || group.iter().map(|access| access.1).filter(|access| access.is_store == is_store);
            let ends = [accesses().min_by_key(|low| low.offset), accesses().max_by_key(|high| high.bytes().end)];
            let [Some(low), Some(high)] = ends else { continue };
            let span = low.offset..high.bytes().end;
            let needed = [low, high].into_iter().filter(|&end| end != first && !end.is_within(&writable));
            let is_worthwhile = span.end.max(0) - span.start.min(0) <= PAGE as i64
                && accesses().count() > WORTHWHILE * needed.clone().count();
            self.probes.extend(needed.filter(|_| is_worthwhile).map(|probe| (position, probe)));
            for &(at, access) in group[1..].iter().filter(|access| access.1.is_store == is_store) {
                self.is_proven[at] = is_worthwhile || access.is_within(&writable);
            }
            if is_worthwhile {
                writable = span;
            }
        }
    }
}

impl Probe {
    fn bytes(self) -> Range<i64> {
        self.offset..self.offset + i64::from(self.size)
    }

    fn is_within(self, range: &Range<i64>) -> bool {
        range.start <= self.offset && self.bytes().end <= range.end
    }
}

/// The groups of a block, in the order of their first accesses.
fn find_groups(uops: &[Uop], block: Range<usize>, address_width: Width) -> Vec<Group> {
    let small = |value: Value| {
        value
            .constant()
            .map(|number| address_width.signed(number))
            .filter(|number| number.unsigned_abs() <= SMALL_OFFSET)
    };
    let mut groups: Vec<Group> = Vec::new();
    // For each slot that holds a known address: its group, and how far it is from that group's first access.
    let mut places: [Option<(usize, i64)>; 256] = [None; _];
    for at in block {
        let Uop { op, width, to, operands: [base, offset, ..] } = uops[at];
        let mut result = None;
        match (op, base.slot().zip(small(offset))) {
            (Op::Load(access) | Op::Store(access), Some((base, offset))) => {
                let (group, distance) = *places[base.index()].get_or_insert_with(|| {
                    groups.push(Group::new());
                    (groups.len() - 1, -offset)
                });
                let is_store = matches!(op, Op::Store(_));
                groups[group].push((at, Probe { offset: distance + offset, size: access.size(), is_store }));
            }
            (Op::Move | Op::Add, Some((base, more)))
                if width == address_width || op == Op::Move && width == Width::W64 =>
            {
                result = places[base.index()].map(|(group, distance)| (group, distance + more));
            }
            _ => {}
        }
        if to != Slot::NONE {
            places[to.index()] = result;
        }
    }
    groups
}
