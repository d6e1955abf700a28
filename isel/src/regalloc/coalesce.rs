//! Merges virtual registers that copies connect into groups, each of which is allocated as one.

use super::liveness::Intervals;
use super::survey::{Mention, Numbering, Segment, Survey, Use};
use crate::entity::{Entity, Lists, Run, Table};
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
    pub intervals: Intervals,
    /// One for each instruction, leaving out copies within the group.
    pub uses: Lists<VReg, Use>,
    pub hints: Lists<VReg, Hint>,
    /// The position of the only instruction that writes the group, if it can be repeated anywhere.
    pub recipes: Table<VReg, Option<u32>>,
}

impl Groups {
    /// Where the group is live; nowhere for a register that is not a leader.
    #[inline]
    pub fn segments(&self, group: VReg) -> &[Segment] {
        self.intervals.get(group)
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
pub(super) fn coalesce(
    function: &Function,
    target: &Target,
    numbering: &Numbering,
    survey: &Survey,
    intervals: Intervals,
) -> Groups {
    let mut copies = Vec::with_capacity(survey.moves.len());
    copies
        .extend(survey.moves.iter().filter_map(|&(at, inst)| Some((whole_copy(inst)?, numbering.extent_at(at).cost))));
    copies.sort_by(|first, second| second.1.total_cmp(&first.1));

    let count = function.classes.len();
    let mut merger = Merger { leader: function.classes.keys().collect(), grown: Table::filled(count, None), intervals };
    let mut classes = function.classes.clone();
    for ((to, from), _) in copies {
        let (to, from) = (merger.find(to), merger.find(from));
        if let Some(class) = target.registers.narrower(classes[to], classes[from]).filter(|_| to != from)
            && let Some(leader) = merger.merge(to, from)
        {
            classes[leader] = class;
        }
    }
    let (leader, intervals) = merger.finish();

    let mut hints = Vec::with_capacity(2 * survey.moves.len());
    let mut is_inner = vec![false; numbering.end() as usize / 2];
    for &(at, inst) in &survey.moves {
        match is_inner_copy(&leader, inst) {
            true => is_inner[at as usize / 2] = true,
            false => add_hints(inst, at, &leader, &mut hints),
        }
    }
    let mut uses = Vec::<(VReg, Use)>::with_capacity(survey.virtuals.len());
    let mut latest = Table::<VReg, u32>::filled(count, u32::MAX);
    for &(virt, Mention { at, role }) in
        survey.virtuals.iter().filter(|(_, mention)| !is_inner[mention.at as usize / 2])
    {
        let (group, reads, writes) = (leader[virt], role.reads(), role.writes());
        match uses.get_mut(latest[group] as usize).filter(|(_, earlier)| earlier.at == at) {
            Some((_, earlier)) => *earlier = Use { at, reads: earlier.reads | reads, writes: earlier.writes | writes },
            None => {
                latest[group] = uses.len() as u32;
                uses.push((group, Use { at, reads, writes }));
            }
        }
    }
    let uses = Lists::grouped(count, &uses);
    let recipe = |group: VReg| {
        let mut writes = uses[group].iter().filter(|used| used.writes).map(|used| used.at);
        writes.next().filter(|&at| numbering.inst(function, at).is_repeatable(target) && writes.next().is_none())
    };
    Groups {
        recipes: leader.keys().map(recipe).collect(),
        leader,
        classes,
        intervals,
        uses,
        hints: Lists::grouped(count, &hints),
    }
}

fn add_hints(inst: &Inst, at: u32, leader: &Table<VReg, VReg>, hints: &mut Vec<(VReg, Hint)>) {
    let mut relate = |part: Part, source: usize| {
        let led = |register: Register| {
            if register.is_virtual() { Register { virt: leader[register.virt], ..register } } else { register }
        };
        let (to, from) = (led(Register { part, ..inst.register(0) }), led(inst.register(source)));
        for (own, other) in [(to, from), (from, to)] {
            if own.is_virtual() {
                hints.push((own.virt, Hint { own_part: own.part, other, at }));
            }
        }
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
        if !self.recent.is_empty() {
            self.settled.append(&mut self.recent);
            self.settled.sort();
        }
    }
}

/// Makes one of each run of touching segments from `start` on.
fn join_touching(segments: &mut Vec<Segment>, start: usize) {
    let mut last = start;
    for index in start + 1..segments.len() {
        if segments[last].end == segments[index].start {
            segments[last].end = segments[index].end;
        } else {
            last += 1;
            segments[last] = segments[index];
        }
    }
    segments.truncate(last + 1);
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
            None => [self.intervals.get(group), &[]],
        }
    }

    /// Merges two groups unless they interfere, and returns the leader.
    fn merge(&mut self, first: VReg, second: VReg) -> Option<VReg> {
        /// Up to this many segments, a merged group's are simply written out again.
        const MOST_COPIED: usize = 20;
        let sizes = [first, second].map(|group| self.runs(group).iter().map(|run| run.len()).sum::<usize>());
        let (small, large) = if sizes[0] < sizes[1] { (first, second) } else { (second, first) };
        let overlaps = |segment: &Segment| {
            let next = |run: &[Segment]| run.get(run.partition_point(|other| other.end <= segment.start)).copied();
            self.runs(large).into_iter().filter_map(next).any(|other| other.start < segment.end)
        };
        if self.runs(small).into_iter().flatten().any(overlaps) {
            return None;
        }
        self.leader[small] = large;
        if sizes[0] + sizes[1] <= MOST_COPIED && self.grown[small].is_none() && self.grown[large].is_none() {
            let (start, Intervals { segments, of }) = (self.intervals.segments.len(), &mut self.intervals);
            [large, small].into_iter().for_each(|group| segments.extend_from_within(of[group].range()));
            segments[start..].sort_unstable();
            join_touching(segments, start);
            (of[large], of[small]) = (Run::new(start, segments.len()), Run::default());
            return Some(large);
        }
        let mut grown = self.grown[large]
            .take()
            .unwrap_or_else(|| Box::new(Grown { settled: self.runs(large)[0].to_vec(), recent: Vec::new() }));
        grown.recent.extend(self.runs(small).into_iter().flatten());
        grown.recent.sort();
        if grown.recent.len().pow(2) > grown.settled.len() {
            grown.settle();
        }
        (self.grown[large], self.grown[small]) = (Some(grown), None);
        self.intervals.of[small] = Run::default();
        Some(large)
    }

    fn finish(mut self) -> (Table<VReg, VReg>, Intervals) {
        for index in 0..self.leader.len() {
            let virt = VReg::new(index);
            self.leader[virt] = self.find(virt);
            if let Some(mut grown) = self.grown[virt].take() {
                grown.settle();
                let first = self.intervals.segments.len();
                self.intervals.segments.append(&mut grown.settled);
                join_touching(&mut self.intervals.segments, first);
                self.intervals.of[virt] = Run::new(first, self.intervals.segments.len());
            }
        }
        (self.leader, self.intervals)
    }
}
