//! Finds where each virtual register is live.

use super::survey::{Mention, Numbering, Segment, Survey};
use crate::cfg::Block;
use crate::entity::{Lists, Run, Table};
use crate::mir::{Function, Role, VReg};

/// Exact liveness can take time that grows with the square of the function. So a walk gives up after this many blocks,
/// and its register is taken to be live everywhere and kept in memory.
const MOST_BLOCKS: usize = 1 << 14;
/// For each position, how many blocks all walks together may visit before they give up sooner, and when they then do.
const BUDGET_PER_POSITION: usize = 24;
const MOST_BLOCKS_OVER_BUDGET: usize = 32;

/// The live segments of every virtual register: in order, and never touching.
pub(super) struct Intervals {
    pub segments: Vec<Segment>,
    pub of: Table<VReg, Run>,
}

impl Intervals {
    #[inline]
    pub fn get(&self, virt: VReg) -> &[Segment] {
        &self.segments[self.of[virt].range()]
    }
}

/// Finds the intervals, by walking up from each use to the definitions that reach it.
pub(super) fn intervals(function: &Function, numbering: &Numbering, survey: &Survey) -> Intervals {
    let mentions = Lists::grouped(function.classes.len(), &survey.virtuals);
    let mut edges = Vec::with_capacity(2 * function.order.len());
    for (&from, rank) in function.order.iter().zip(0..) {
        function.blocks[from].edges.iter().for_each(|edge| edges.push((Block(numbering.rank[edge.target]), rank)));
    }
    let count = numbering.extents.len();
    let mut walk = Walk {
        numbering,
        predecessors: Lists::grouped(count, &edges),
        marks: vec![Marks { defines: VReg::NONE, live_out: VReg::NONE }; count],
        work: Vec::with_capacity(count),
        found: vec![0; count.div_ceil(64)],
        bounds: (0, 0),
        visits: 0,
    };
    let mut segments = Vec::with_capacity(2 * function.classes.len());
    let mut budget = BUDGET_PER_POSITION * numbering.end() as usize + 16 * MOST_BLOCKS;
    let interval = |virt: VReg| {
        let (start, mentions) = (segments.len(), &mentions[virt]);
        if let (Some(first), Some(last)) = (mentions.first(), mentions.last())
            && (first.role.reads() || last.at >= numbering.extent_at(first.at).end)
        {
            return walk.interval(virt, mentions, &mut budget, &mut segments);
        }
        add_segments(&mut segments, start, mentions, Segment { start: 0, end: 0 }, 0);
        Run::new(start, segments.len())
    };
    Intervals { of: function.classes.keys().map(interval).collect(), segments }
}

/// The last virtual register for which each thing was found true of a block.
#[derive(Clone, Copy)]
struct Marks {
    defines: VReg,
    live_out: VReg,
}

struct Walk<'a> {
    numbering: &'a Numbering,
    /// By rank, of ranks.
    predecessors: Lists<Block, u32>,
    marks: Vec<Marks>,
    work: Vec<u32>,
    /// A bit for each block where the current register is live or is mentioned, all clear between registers.
    found: Vec<u64>,
    /// The lowest and the highest of those blocks.
    bounds: (u32, u32),
    visits: usize,
}

impl Walk<'_> {
    /// Appends the segments of a register that is live across blocks, and takes the blocks visited from `budget`.
    fn interval(
        &mut self,
        virt: VReg,
        mut mentions: &[Mention],
        budget: &mut usize,
        segments: &mut Vec<Segment>,
    ) -> Run {
        let first = segments.len();
        let is_known =
            self.find_blocks(virt, mentions, if *budget > 0 { MOST_BLOCKS } else { MOST_BLOCKS_OVER_BUDGET });
        *budget = budget.saturating_sub(self.visits);
        for word in self.bounds.0 as usize / 64..self.bounds.1 as usize / 64 + 1 {
            for rank in ones(std::mem::take(&mut self.found[word])).map(|bit| 64 * word + bit) {
                let extent = &self.numbering.extents[rank];
                let own;
                (own, mentions) = mentions.split_at(mentions.iter().take_while(|next| next.at < extent.end).count());
                let end = if self.marks[rank].live_out == virt { extent.end } else { 0 };
                add_segments(segments, first, own, Segment { start: extent.start, end: extent.start }, end);
            }
        }
        if !is_known {
            segments.truncate(first);
            segments.push(self.numbering.everywhere());
        }
        Run::new(first, segments.len())
    }

    /// Says whether the register is live through no more than `most` blocks besides those that mention it.
    fn find_blocks(&mut self, virt: VReg, mentions: &[Mention], most: usize) -> bool {
        let (marks, found, work) = (&mut self.marks[..], &mut self.found[..], &mut self.work);
        let (mut last, mut visits) = (u32::MAX, 0);
        for &Mention { at, role } in mentions {
            let rank = self.numbering.rank_at(at);
            if std::mem::replace(&mut last, rank) != rank {
                found[rank as usize / 64] |= 1 << (rank % 64);
                visits += 1;
                if role.reads() {
                    work.push(rank);
                }
            }
            if role.writes() {
                marks[rank as usize].defines = virt;
            }
        }
        let (mut bounds, most) = ((self.numbering.rank_at(mentions[0].at), last), most + visits);
        while visits <= most
            && let Some(rank) = work.pop()
        {
            for &from in &self.predecessors[Block(rank)] {
                let marks = &mut marks[from as usize];
                if std::mem::replace(&mut marks.live_out, virt) != virt {
                    found[from as usize / 64] |= 1 << (from % 64);
                    (bounds, visits) = ((bounds.0.min(from), bounds.1.max(from)), visits + 1);
                    if marks.defines != virt {
                        work.push(from);
                    }
                }
            }
        }
        (self.bounds, self.visits) = (bounds, visits);
        work.drain(..).len() == 0
    }
}

/// The positions of the bits that are set, in order.
#[inline]
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = bits.lowest_one()?;
        bits &= bits - 1;
        Some(lowest as usize)
    })
}

/// Extends the interval that starts at `segments[first]` over one block. `open` is the empty segment at the block's
/// start, and the last value that it mentions lives at least until `end`.
#[inline(always)]
fn add_segments(segments: &mut Vec<Segment>, first: usize, mentions: &[Mention], mut open: Segment, end: u32) {
    let mut add = |segment: Segment| match segments[first..].last_mut() {
        _ if segment.start == segment.end => {}
        Some(last) if last.end >= segment.start => last.end = segment.end,
        _ => segments.push(segment),
    };
    for &Mention { at, role } in mentions {
        if !role.reads() {
            add(open);
            open.start = at + u32::from(role != Role::EarlyDef);
        }
        open.end = open.end.max(at + 1 + u32::from(role.writes()));
    }
    add(Segment { start: open.start, end: open.end.max(end) });
}
