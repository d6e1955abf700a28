//! Merges virtual registers that copies connect into groups, each of which is allocated as one.

use std::ops::Range;

use super::liveness::{Intervals, Numbering, Segment, Use};
use crate::entity::{Entity, Lists, Table};
use crate::mir::{Function, Inst, Kind, Part, Register, VReg};
use crate::target::{RegClass, Target};

/// A wish that one part of a group's register be the same as another register.
#[derive(Clone, Copy)]
pub(super) struct Hint {
    pub own_part: Part,
    /// Physical, or a part of a group's leader.
    pub other: Register,
    /// The position of the copy that it would save.
    pub at: u32,
}

/// The groups, each known by its leader.
pub(super) struct Groups {
    pub leader: Table<VReg, VReg>,
    pub classes: Table<VReg, RegClass>,
    intervals: Intervals,
    /// One for each instruction, leaving out copies within the group.
    pub uses: Lists<VReg, Use>,
    pub hints: Lists<VReg, Hint>,
    /// The position of the only instruction that writes the group, if it can be repeated anywhere.
    pub recipes: Table<VReg, Option<u32>>,
}

impl Groups {
    /// Where the group is live; nowhere for a register that is not a leader.
    pub fn segments(&self, group: VReg) -> &[Segment] {
        &self.intervals.segments[self.intervals.of[group].clone()]
    }
}

/// Whether `inst` copies a group to itself.
#[inline]
pub(super) fn is_inner_copy(leader: &Table<VReg, VReg>, inst: &Inst) -> bool {
    whole_copy(inst).is_some_and(|(to, from)| leader[to] == leader[from])
}

#[inline]
fn whole_copy(inst: &Inst) -> Option<(VReg, VReg)> {
    let (to, from) = inst.as_copy()?;
    Some((to.whole_virtual()?, from.whole_virtual()?))
}

/// Forms the groups.
pub(super) fn coalesce(function: &Function, target: &Target, numbering: &Numbering, intervals: Intervals) -> Groups {
    let copies =
        numbering.insts(function).filter_map(|(at, inst)| Some((numbering.extent_at(at).cost, whole_copy(inst)?)));
    let mut copies: Vec<_> = copies.collect();
    copies.sort_by(|first, second| second.0.total_cmp(&first.0));

    let count = function.classes.len();
    let mut merger = Merger { leader: function.classes.keys().collect(), grown: Table::filled(count, None), intervals };
    let mut classes = function.classes.clone();
    for (_, (to, from)) in copies {
        let (to, from) = (merger.find(to), merger.find(from));
        if let Some(class) = target.registers.narrower(classes[to], classes[from]).filter(|_| to != from)
            && let Some(leader) = merger.merge(to, from)
        {
            classes[leader] = class;
        }
    }
    let (leader, intervals) = merger.finish();

    let (mut uses, mut hints) = (Vec::<(VReg, Use)>::with_capacity(numbering.end() as usize), Vec::new());
    let mut recipes = Table::filled(count, None);
    let mut is_written = Table::<VReg, bool>::filled(count, false);
    for (at, inst) in numbering.insts(function).filter(|(_, inst)| !is_inner_copy(&leader, inst)) {
        let first = uses.len();
        for register in inst.virtual_registers() {
            let (group, reads, writes) = (leader[register.virt], register.role.reads(), register.role.writes());
            match uses[first..].iter_mut().find(|(earlier, _)| *earlier == group) {
                Some((_, earlier)) => {
                    *earlier = Use { at, reads: earlier.reads | reads, writes: earlier.writes | writes }
                }
                None => uses.push((group, Use { at, reads, writes })),
            }
            if writes {
                let is_first = !std::mem::replace(&mut is_written[group], true);
                recipes[group] = (is_first && inst.is_repeatable(target)).then_some(at);
            }
        }
        add_hints(inst, at, &leader, &mut hints);
    }
    Groups {
        leader,
        classes,
        intervals,
        uses: Lists::grouped(count, &uses),
        hints: Lists::grouped(count, &hints),
        recipes,
    }
}

fn add_hints(inst: &Inst, at: u32, leader: &Table<VReg, VReg>, hints: &mut Vec<(VReg, Hint)>) {
    let mut relate = |part: Part, source: usize| {
        let led = |register: Register| {
            if register.is_virtual() { Register { virt: leader[register.virt], ..register } } else { register }
        };
        let (to, from) = (led(Register { part, ..inst.register(0) }), led(inst.register(source)));
        let sides = [(to, from), (from, to)].into_iter().filter(|(own, _)| own.is_virtual());
        hints.extend(sides.map(|(own, other)| (own.virt, Hint { own_part: own.part, other, at })));
    };
    match inst.kind {
        Kind::Copy => relate(Part::Whole, 1),
        Kind::Pair => {
            relate(Part::Low, 1);
            relate(Part::High, 2);
        }
        _ => {}
    }
}

/// The segments of a group of several registers, in two sorted runs so that adding a few to many stays cheap.
#[derive(Clone)]
struct Grown {
    settled: Vec<Segment>,
    recent: Vec<Segment>,
}

impl Grown {
    fn settle(&mut self) {
        self.settled.append(&mut self.recent);
        self.settled.sort();
    }
}

struct Merger {
    leader: Table<VReg, VReg>,
    grown: Table<VReg, Option<Box<Grown>>>,
    intervals: Intervals,
}

impl Merger {
    fn find(&mut self, mut virt: VReg) -> VReg {
        while self.leader[virt] != virt {
            self.leader[virt] = self.leader[self.leader[virt]];
            virt = self.leader[virt];
        }
        virt
    }

    fn runs(&self, group: VReg) -> [&[Segment]; 2] {
        match &self.grown[group] {
            Some(grown) => [&grown.settled, &grown.recent],
            None => [&self.intervals.segments[self.intervals.of[group].clone()], &[]],
        }
    }

    /// Merges two groups unless they interfere, and returns the leader.
    fn merge(&mut self, first: VReg, second: VReg) -> Option<VReg> {
        let size = |group| self.runs(group).iter().map(|run| run.len()).sum::<usize>();
        let (small, large) = if size(first) < size(second) { (first, second) } else { (second, first) };
        let overlaps = |segment: &Segment| {
            let next = |run: &[Segment]| run.get(run.partition_point(|other| other.end <= segment.start)).copied();
            self.runs(large).into_iter().filter_map(next).any(|other| other.start < segment.end)
        };
        if self.runs(small).into_iter().flatten().any(overlaps) {
            return None;
        }
        let mut grown = self.grown[large]
            .take()
            .unwrap_or_else(|| Box::new(Grown { settled: self.runs(large)[0].to_vec(), recent: Vec::new() }));
        grown.recent.extend(self.runs(small).into_iter().flatten());
        grown.recent.sort();
        if grown.recent.len().pow(2) > grown.settled.len() {
            grown.settle();
        }
        (self.grown[large], self.grown[small], self.leader[small]) = (Some(grown), None, large);
        self.intervals.of[small] = Range::default();
        Some(large)
    }

    fn finish(mut self) -> (Table<VReg, VReg>, Intervals) {
        for index in 0..self.leader.len() {
            let virt = VReg::new(index);
            self.leader[virt] = self.find(virt);
            if let Some(mut grown) = self.grown[virt].take() {
                grown.settle();
                grown.settled.dedup_by(|next, last| (last.end == next.start).then(|| last.end = next.end).is_some());
                let first = self.intervals.segments.len();
                self.intervals.segments.append(&mut grown.settled);
                self.intervals.of[virt] = first..self.intervals.segments.len();
            }
        }
        (self.leader, self.intervals)
    }
}
