//! Plans an island across blocks, in a register that is free for only part of an interval.
//!
//! A *junction* is a set of block exits and entries that edges connect; a value is in the register at all of them or
//! at none. Every junction from which a use can be reached starts in the register, and leaves it if that costs no
//! more, until none does. Ties go to memory, which moves loads down to the uses that need them.

use std::ops::Range;

use super::survey::{Extent, Numbering, Segment, Use};
use crate::entity::{Lists, Table, entity};
use crate::mir::Function;

entity!(
    /// A junction that the interval in hand passes through.
    Node,
    "node"
);

/// The cost of a store and of a load, in a block of cost 1.
pub(super) type Prices = (f32, f32);

/// The part of a segment that lies in one block.
pub(super) struct Span {
    pub segment: Segment,
    pub uses: Range<usize>,
    rank: u32,
}

impl Span {
    /// Cuts `segments` at the ends of blocks. `uses` may have others besides theirs.
    pub fn of(numbering: &Numbering, segments: &[Segment], uses: &[Use]) -> Vec<Span> {
        let ranks = |segment: &Segment| numbering.rank_at(segment.start)..numbering.rank_at(segment.end - 1) + 1;
        let mut spans = Vec::with_capacity(segments.iter().map(|segment| ranks(segment).len()).sum());
        let mut next = 0;
        for whole in segments {
            next += uses[next..].iter().take_while(|used| used.end() <= whole.start).count();
            for rank in ranks(whole) {
                let extent = &numbering.extents[rank as usize];
                let segment = Segment { start: whole.start.max(extent.start), end: whole.end.min(extent.end) };
                let first = next;
                next += uses[first..].iter().take_while(|used| used.at < segment.end).count();
                spans.push(Span { segment, uses: first..next, rank });
            }
        }
        spans
    }

    /// What the span costs if it is in memory at both ends.
    pub fn cost_from_memory(&self, numbering: &Numbering, uses: &[Use], prices: Prices) -> f32 {
        numbering.extents[self.rank as usize].cost * accesses(&uses[self.uses.clone()], prices)
    }
}

/// The price of one island around a run of uses.
#[inline]
fn accesses(uses: &[Use], (store, load): Prices) -> f32 {
    let stores = uses.iter().any(|used| used.writes) && store > 0.0;
    f32::from(stores) + if uses.first().is_some_and(|used| used.reads) { load } else { 0.0 }
}

/// The nodes at a span's entry and exit; `MEMORY` where it does not reach that end of its block.
type Ends = [Node; 2];

/// A node at which the value is never in the register.
const MEMORY: Node = Node(0);

/// What one span offers in the register under trial.
#[derive(Clone, Copy)]
struct Choice {
    /// By whether the value is in the register at the entry, then at the exit.
    costs: [[f32; 2]; 2],
    /// Where the island ends if it comes in and does not run through, and where it starts if it only goes out.
    head_end: u32,
    tail_start: u32,
    is_clear: bool,
    /// A use comes before any conflict.
    uses_entry: bool,
}

pub(super) struct Regions {
    /// The junctions at the entry and exit of each block, by rank.
    junctions: Vec<[u32; 2]>,
    nodes: Vec<Node>,
}

impl Regions {
    pub fn new(function: &Function, numbering: &Numbering) -> Self {
        let mut parent: Vec<usize> = (0..2 * numbering.extents.len()).collect();
        let find = |parent: &mut Vec<usize>, mut at: usize| {
            while parent[at] != at {
                parent[at] = parent[parent[at]];
                at = parent[at];
            }
            at
        };
        for (rank, extent) in numbering.extents.iter().enumerate() {
            for edge in &function.blocks[extent.block].edges {
                let entry = find(&mut parent, 2 * numbering.rank[edge.target] as usize);
                let exit = find(&mut parent, 2 * rank + 1);
                parent[entry] = exit;
            }
        }
        let junctions = (0..numbering.extents.len())
            .map(|rank| [0, 1].map(|end| find(&mut parent, 2 * rank + end) as u32))
            .collect();
        Self { junctions, nodes: vec![Node::NONE; parent.len()] }
    }

    /// The problem of one interval, for any register.
    pub fn problem<'a>(
        &mut self,
        numbering: &'a Numbering,
        spans: &'a [Span],
        uses: &'a [Use],
        prices: Prices,
    ) -> Problem<'a> {
        let mut touched = Table::<Node, usize>::with_capacity(2 * spans.len() + 1);
        touched.push(0);
        let mut meetings = Vec::with_capacity(2 * spans.len());
        let (mut ends, mut choices) = (Vec::with_capacity(spans.len()), Vec::with_capacity(spans.len()));
        for (span, index) in spans.iter().zip(0..) {
            let extent = &numbering.extents[span.rank as usize];
            let mut node = |end: usize, reaches: bool| {
                if !reaches {
                    return MEMORY;
                }
                let junction = self.junctions[span.rank as usize][end] as usize;
                if self.nodes[junction] == Node::NONE {
                    self.nodes[junction] = touched.add(junction);
                }
                meetings.push((self.nodes[junction], index));
                self.nodes[junction]
            };
            ends.push([node(0, span.segment.start == extent.start), node(1, span.segment.end == extent.end)]);
            choices.push(choice(extent, span.segment, &uses[span.uses.clone()], None, prices));
        }
        touched.iter().for_each(|&junction| self.nodes[junction] = Node::NONE);
        Problem {
            numbering,
            spans,
            uses,
            prices,
            ends,
            choices,
            blocked: Vec::with_capacity(spans.len()),
            meetings: Lists::grouped(touched.len(), &meetings),
            nodes: touched.len(),
        }
    }
}

/// The spans of one interval, and how junctions connect them.
pub(super) struct Problem<'a> {
    numbering: &'a Numbering,
    spans: &'a [Span],
    uses: &'a [Use],
    prices: Prices,
    ends: Vec<Ends>,
    choices: Vec<Choice>,
    /// The spans in which the register under trial is taken, each with what it offers in a free one.
    blocked: Vec<(usize, Choice)>,
    /// The spans that end at each node.
    meetings: Lists<Node, u32>,
    nodes: usize,
}

impl Problem<'_> {
    /// The island in a register that is taken at `conflicts`, and the cost of the whole interval with it, if that is
    /// below `limit`.
    pub fn plan(&mut self, conflicts: impl Iterator<Item = (u32, u64)>, limit: f32) -> Option<(Vec<Segment>, f32)> {
        self.block_spans(conflicts);
        let in_register = self.solve();
        let offers =
            || self.choices.iter().zip(&self.ends).map(|(choice, ends)| (choice, ends.map(|node| in_register[node])));
        let cost = offers().map(|(choice, [enters, leaves])| choice.cost(enters, leaves)).sum::<f32>();
        if cost >= limit {
            return None;
        }
        let mut island = Vec::<Segment>::with_capacity(self.spans.len());
        let mut add = |start: u32, end: u32| match island.last_mut() {
            Some(last) if last.end == start => last.end = end,
            _ => island.push(Segment { start, end }),
        };
        for ((choice, [enters, leaves]), &Span { segment: Segment { start, end }, .. }) in offers().zip(self.spans) {
            if enters && leaves && choice.is_clear {
                add(start, end);
                continue;
            }
            if enters {
                add(start, choice.head_end);
            }
            if leaves {
                add(choice.tail_start, end);
            }
        }
        (!island.is_empty()).then_some((island, cost))
    }

    /// Makes the choices those of a register that is taken at `conflicts`, which all lie in spans.
    fn block_spans(&mut self, mut conflicts: impl Iterator<Item = (u32, u64)>) {
        self.blocked.drain(..).for_each(|(index, clear)| self.choices[index] = clear);
        let (mut index, mut next) = (0, conflicts.next());
        while let Some((word, bits)) = next {
            let start = 64 * word + bits.trailing_zeros();
            index += self.spans[index..].iter().take_while(|span| span.segment.end <= start).count();
            let (span, mut conflict) = (&self.spans[index], Segment { start, end: start });
            while let Some((word, bits)) = next {
                let beyond = bits & u64::MAX.unbounded_shl(span.segment.end.saturating_sub(64 * word));
                if bits != beyond {
                    conflict.end = 64 * word + 64 - (bits & !beyond).leading_zeros();
                }
                if beyond != 0 {
                    next = Some((word, beyond));
                    break;
                }
                next = conflicts.next();
            }
            let (extent, uses) = (&self.numbering.extents[span.rank as usize], &self.uses[span.uses.clone()]);
            let offered = choice(extent, span.segment, uses, Some(conflict), self.prices);
            self.blocked.push((index, std::mem::replace(&mut self.choices[index], offered)));
        }
    }

    /// Whether the value is in the register at each node.
    fn solve(&self) -> Table<Node, bool> {
        let at = |node: Node| {
            self.meetings[node].iter().map(|&index| (&self.choices[index as usize], self.ends[index as usize]))
        };
        let mut in_register = Table::<Node, bool>::filled(self.nodes, false);
        let (mut work, mut reached) = (Vec::with_capacity(self.nodes), Vec::with_capacity(2 * self.nodes));
        work.extend(
            self.choices.iter().zip(&self.ends).filter(|(choice, _)| choice.uses_entry).map(|(_, ends)| ends[0]),
        );
        while let Some(node) = work.pop() {
            if node != MEMORY && !std::mem::replace(&mut in_register[node], true) {
                reached.push(node);
                for (choice, [entry, exit]) in at(node) {
                    if choice.is_clear && exit == node {
                        work.push(entry);
                    }
                }
            }
        }
        let (mut is_queued, mut next) = (in_register.clone(), 0);
        while let Some(&node) = reached.get(next) {
            (is_queued[node], next) = (false, next + 1);
            let (mut in_memory, mut as_it_is) = (0.0, 0.0);
            for (choice, [entry, exit]) in at(node) {
                let (enters, leaves) = (in_register[entry], in_register[exit]);
                as_it_is += choice.cost(enters, leaves);
                in_memory += choice.cost(enters & (entry != node), leaves & (exit != node));
            }
            if in_memory <= 1.001 * as_it_is {
                in_register[node] = false;
                for (_, ends) in at(node) {
                    for other in ends {
                        if in_register[other] && !std::mem::replace(&mut is_queued[other], true) {
                            reached.push(other);
                        }
                    }
                }
            }
        }
        in_register
    }
}

impl Choice {
    #[inline]
    fn cost(&self, enters: bool, leaves: bool) -> f32 {
        self.costs[usize::from(enters)][usize::from(leaves)]
    }
}

/// What `span` offers in a register that is taken from the start to the end of `conflict`.
#[inline(always)]
fn choice(extent: &Extent, span: Segment, uses: &[Use], conflict: Option<Segment>, prices: Prices) -> Choice {
    // Most spans only pass through their block, and a copy of the work for them alone folds down to very little.
    match uses {
        [] => choice_among(extent, span, &[], conflict, prices),
        _ => choice_among(extent, span, uses, conflict, prices),
    }
}

#[inline(always)]
fn choice_among(extent: &Extent, span: Segment, uses: &[Use], conflict: Option<Segment>, prices: Prices) -> Choice {
    let (Segment { start, end }, (store, load)) = (span, prices);
    let (blocked_from, blocked_to) = conflict.map_or((end, start), |conflict| (conflict.start, conflict.end));
    let head = &uses[..uses.partition_point(|used| used.end() <= blocked_from)];
    let tail = &uses[uses.partition_point(|used| used.at.max(start) < blocked_to)..];
    let head_end = head.last().map_or(start + 2, Use::end).min(end);
    let tail_start = tail.first().map_or(extent.last_gap, |used| used.at).max(start);

    // The value must reach memory if it outlives the head, and come from there unless the tail defines it.
    let outlives_head = end == extent.end || head.len() < uses.len();
    let head_cost = if head_end > blocked_from {
        f32::INFINITY
    } else if outlives_head {
        store
    } else {
        0.0
    };
    let tail_cost = if tail_start < blocked_to || tail_start > extent.last_gap {
        f32::INFINITY
    } else if tail.first().is_none_or(|used| used.reads) {
        load
    } else {
        0.0
    };
    let through = match conflict {
        None => 0.0,
        Some(_) => head_cost + accesses(&uses[head.len()..uses.len() - tail.len()], prices) + tail_cost,
    };
    let mut costs = [
        [accesses(uses, prices), accesses(&uses[..uses.len() - tail.len()], prices) + tail_cost],
        [head_cost + accesses(&uses[head.len()..], prices), through],
    ];
    costs.as_flattened_mut().iter_mut().for_each(|price| *price *= extent.cost);
    Choice { costs, head_end, tail_start, is_clear: conflict.is_none(), uses_entry: !head.is_empty() }
}
