//! Plans an island across blocks, in a register that is free for only part of an interval.
//!
//! A *junction* is a set of block exits and entries that edges connect; a value is in the register at all of them or
//! at none. Every junction from which a use can be reached starts in the register, and leaves it if that costs no
//! more, until none does. Ties go to memory, which moves loads down to the uses that need them.

use std::ops::Range;

use super::liveness::{Numbering, Segment, Use};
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
}

impl Span {
    /// Cuts `segments` at the ends of blocks. `uses` may have others besides theirs.
    pub fn of(numbering: &Numbering, segments: &[Segment], uses: &[Use]) -> Vec<Span> {
        let mut spans = Vec::with_capacity(4 * segments.len());
        let mut next = 0;
        for &Segment { mut start, end } in segments {
            while start < end {
                let segment = Segment { start, end: end.min(numbering.extent_at(start).end) };
                let first = next + uses[next..].iter().take_while(|used| used.end() <= start).count();
                next = first + uses[first..].iter().take_while(|used| used.at < segment.end).count();
                spans.push(Span { segment, uses: first..next });
                start = segment.end;
            }
        }
        spans
    }

    /// What the span costs if it is in memory at both ends.
    pub fn cost_from_memory(&self, numbering: &Numbering, uses: &[Use], prices: Prices) -> f32 {
        numbering.extent_at(self.segment.start).cost * accesses(&uses[self.uses.clone()], prices)
    }
}

/// The price of one island around a run of uses.
fn accesses(uses: &[Use], (store, load): Prices) -> f32 {
    let stores = uses.iter().any(|used| used.writes) && store > 0.0;
    f32::from(stores) + if uses.first().is_some_and(|used| used.reads) { load } else { 0.0 }
}

/// What one span offers in the register under trial.
#[derive(Clone, Copy)]
struct Choice {
    /// `Node::NONE` where the span does not reach that end of its block.
    entry: Node,
    exit: Node,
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
    junctions: Vec<[usize; 2]>,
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
        let junctions: Vec<[usize; 2]> =
            (0..numbering.extents.len()).map(|rank| [0, 1].map(|end| find(&mut parent, 2 * rank + end))).collect();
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
        let mut touched = Table::<Node, usize>::default();
        touched.reserve(spans.len() + 1);
        let (mut ends, mut clear) = (Vec::with_capacity(2 * spans.len()), Vec::with_capacity(spans.len()));
        for (span, index) in spans.iter().zip(0..) {
            let (rank, extent) = (numbering.rank_at(span.segment.start), numbering.extent_at(span.segment.start));
            let mut node = |end: usize, reaches: bool| {
                let junction = self.junctions[rank as usize][end];
                if !reaches {
                    return Node::NONE;
                }
                if self.nodes[junction] == Node::NONE {
                    self.nodes[junction] = touched.add(junction);
                }
                ends.push((self.nodes[junction], index));
                self.nodes[junction]
            };
            let (entry, exit) = (node(0, span.segment.start == extent.start), node(1, span.segment.end == extent.end));
            clear.push(Choice { entry, exit, ..choice(numbering, span, &uses[span.uses.clone()], None, prices) });
        }
        touched.iter().for_each(|&junction| self.nodes[junction] = Node::NONE);
        Problem {
            numbering,
            spans,
            uses,
            prices,
            clear,
            ends: Lists::grouped(touched.len(), &ends),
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
    /// What each span offers in a register that is free throughout it.
    clear: Vec<Choice>,
    /// The spans that end at each node.
    ends: Lists<Node, u32>,
    nodes: usize,
}

impl Problem<'_> {
    /// The island in one register, and the cost of the whole interval with it. `conflict` says where that is taken.
    pub fn plan(&self, conflict: impl Fn(Segment) -> Option<Segment>) -> (Vec<Segment>, f32) {
        let (spans, mut choices) = (self.spans, self.clear.clone());
        for (span, offered) in spans.iter().zip(&mut choices) {
            if let Some(conflict) = conflict(span.segment) {
                let blocked = choice(self.numbering, span, &self.uses[span.uses.clone()], Some(conflict), self.prices);
                *offered = Choice { entry: offered.entry, exit: offered.exit, ..blocked };
            }
        }
        let in_register = solve(&choices, &self.ends, self.nodes);

        let (mut island, mut cost) = (Vec::<Segment>::new(), 0.0);
        let mut add = |start: u32, end: u32| match island.last_mut() {
            Some(last) if last.end == start => last.end = end,
            _ => island.push(Segment { start, end }),
        };
        for (choice, &Span { segment: Segment { start, end }, .. }) in choices.iter().zip(spans) {
            let holds = |node: Node| node != Node::NONE && in_register[node];
            let (enters, leaves) = (holds(choice.entry), holds(choice.exit));
            cost += choice.costs[usize::from(enters)][usize::from(leaves)];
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
        (island, cost)
    }
}

fn choice(numbering: &Numbering, span: &Span, uses: &[Use], conflict: Option<Segment>, prices: Prices) -> Choice {
    let (extent, Segment { start, end }, (store, load)) =
        (numbering.extent_at(span.segment.start), span.segment, prices);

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
    Choice {
        entry: Node::NONE,
        exit: Node::NONE,
        costs,
        head_end,
        tail_start,
        is_clear: conflict.is_none(),
        uses_entry: !head.is_empty(),
    }
}

/// Whether the value is in the register at each node.
fn solve(choices: &[Choice], ends: &Lists<Node, u32>, count: usize) -> Table<Node, bool> {
    let at = |node: Node| ends[node].iter().map(|&index| &choices[index as usize]);
    let mut in_register = Table::<Node, bool>::filled(count, false);
    let mut work: Vec<Node> = choices.iter().filter(|choice| choice.uses_entry).map(|choice| choice.entry).collect();
    let mut reached = Vec::with_capacity(count);
    while let Some(node) = work.pop() {
        if node != Node::NONE && !std::mem::replace(&mut in_register[node], true) {
            reached.push(node);
            work.extend(at(node).filter(|choice| choice.is_clear && choice.exit == node).map(|choice| choice.entry));
        }
    }
    let mut is_queued = in_register.clone();
    let mut work = std::collections::VecDeque::from(reached);
    while let Some(node) = work.pop_front() {
        is_queued[node] = false;
        let (mut in_memory, mut as_it_is) = (0.0, 0.0);
        for choice in at(node) {
            let holds = |end: Node| end != Node::NONE && in_register[end];
            let (enters, leaves) = (holds(choice.entry), holds(choice.exit));
            as_it_is += choice.costs[usize::from(enters)][usize::from(leaves)];
            in_memory +=
                choice.costs[usize::from(enters && choice.entry != node)][usize::from(leaves && choice.exit != node)];
        }
        if in_memory <= 1.001 * as_it_is {
            in_register[node] = false;
            let neighbours =
                at(node).flat_map(|choice| [choice.entry, choice.exit]).filter(|&other| other != Node::NONE);
            work.extend(
                neighbours.filter(|&other| in_register[other] && !std::mem::replace(&mut is_queued[other], true)),
            );
        }
    }
    in_register
}
