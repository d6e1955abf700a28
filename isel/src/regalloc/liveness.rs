//! Numbers the instructions, and finds where each virtual register is live.
//!
//! An instruction has two positions: it reads at the even one and writes at the odd one after it. Loads and stores go
//! in just before an even position. Each block has an empty instruction at either end, so that there is room for them.

use std::ops::Range;

use crate::cfg::Block;
use crate::entity::{Lists, Table};
use crate::mir::{Function, Inst, Role, Traits, VReg};

/// The positions from `start` up to but not including `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Segment {
    pub start: u32,
    pub end: u32,
}

/// What one instruction does with one virtual register.
#[derive(Clone, Copy, Debug)]
pub(super) struct Use {
    /// The instruction's even position.
    pub at: u32,
    pub reads: bool,
    pub writes: bool,
}

impl Use {
    /// The position from which the instruction is done with the register.
    #[inline]
    pub fn end(&self) -> u32 {
        self.at + 1 + u32::from(self.writes)
    }
}

/// A block's place in the numbering.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub block: Block,
    pub start: u32,
    /// The position of the terminator, or of the closing empty instruction: the last before which code can go.
    pub last_gap: u32,
    pub end: u32,
    /// What an instruction here costs: mostly its frequency, and a little for its size.
    pub cost: f32,
}

/// Positions for the blocks in `Function::order`, which are called by their rank in it.
pub(super) struct Numbering {
    pub extents: Vec<Extent>,
    pub rank: Table<Block, u32>,
    /// The rank of the block of each instruction.
    ranks: Vec<u32>,
    /// The positions of the calls, in order.
    calls: Vec<u32>,
}

impl Numbering {
    /// Against the entry's frequency of 1, what it costs to make the code one instruction longer.
    pub const SIZE_COST: f32 = 0.06;

    pub fn new(function: &Function) -> Self {
        let mut numbering = Self {
            extents: Vec::with_capacity(function.order.len()),
            rank: Table::filled(function.blocks.len(), 0),
            ranks: Vec::with_capacity(function.order.iter().map(|&block| function.blocks[block].insts.len() + 2).sum()),
            calls: Vec::new(),
        };
        for (&block, rank) in function.order.iter().zip(0..) {
            let data = &function.blocks[block];
            let start = numbering.end();
            numbering.rank[block] = rank;
            numbering.ranks.extend(std::iter::repeat_n(rank, data.insts.len() + 2));
            // Code in a block that would otherwise vanish brings a jump with it.
            let cost = (data.frequency + Self::SIZE_COST) * if data.insts.is_empty() { 1.5 } else { 1.0 };
            let last_gap = start + 2 + 2 * data.body_len() as u32;
            numbering.extents.push(Extent { block, start, last_gap, end: numbering.end(), cost });
        }
        let calls = numbering.insts(function).filter(|(_, inst)| inst.traits.contains(Traits::CALL));
        Self { calls: calls.map(|(at, _)| at).collect(), ..numbering }
    }

    /// The position after the last.
    pub fn end(&self) -> u32 {
        2 * self.ranks.len() as u32
    }

    /// The segment of a register whose liveness is not known. No other starts at the very beginning.
    pub fn everywhere(&self) -> Segment {
        Segment { start: 0, end: self.end() }
    }

    #[inline]
    pub fn rank_at(&self, position: u32) -> u32 {
        self.ranks[position as usize / 2]
    }

    #[inline]
    pub fn extent_at(&self, position: u32) -> &Extent {
        &self.extents[self.rank_at(position) as usize]
    }

    /// Whether a value must survive a call to get from one use to the next.
    pub fn has_call_between(&self, [first, second]: [Use; 2]) -> bool {
        self.calls.get(self.calls.partition_point(|&at| at < first.at)).is_some_and(|&at| at < second.at)
    }

    /// The instruction at a position.
    pub fn inst<'a>(&self, function: &'a Function, position: u32) -> &'a Inst {
        let extent = self.extent_at(position);
        &function.blocks[extent.block].insts[(position - extent.start) as usize / 2 - 1]
    }

    /// Every instruction with its even position.
    pub fn insts<'a>(&'a self, function: &'a Function) -> impl Iterator<Item = (u32, &'a Inst)> {
        self.extents.iter().flat_map(|extent| (extent.start + 2..).step_by(2).zip(&function.blocks[extent.block].insts))
    }
}

/// Exact liveness can take time that grows with the square of the function. So a walk gives up after this many blocks,
/// and its register is taken to be live everywhere and kept in memory.
const MOST_BLOCKS: usize = 1 << 14;
/// For each position, how many blocks all walks together may visit before they give up sooner, and when they then do.
const BUDGET_PER_POSITION: usize = 24;
const MOST_BLOCKS_OVER_BUDGET: usize = 32;

/// The live segments of every virtual register: in order, and never touching.
pub(super) struct Intervals {
    pub segments: Vec<Segment>,
    pub of: Table<VReg, Range<usize>>,
}

/// Finds the intervals, by walking up from each use to the definitions that reach it.
pub(super) fn intervals(function: &Function, numbering: &Numbering) -> Intervals {
    let mut occurrences = Vec::with_capacity(numbering.end() as usize);
    for (at, inst) in numbering.insts(function) {
        let reads = inst.virtual_registers().filter(|register| register.role.reads());
        occurrences.extend(reads.map(|register| (register.virt, (at, register.role))));
        let writes = inst.virtual_registers().filter(|register| !register.role.reads());
        occurrences.extend(writes.map(|register| (register.virt, (at, register.role))));
    }
    let occurrences = Lists::grouped(function.classes.len(), &occurrences);
    let edges = function
        .order
        .iter()
        .flat_map(|&from| function.blocks[from].edges.iter().map(move |edge| (edge.target, numbering.rank[from])));
    let mut walk = Walk {
        numbering,
        predecessors: Lists::grouped(function.blocks.len(), &edges.collect::<Vec<_>>()),
        marks: vec![Marks { defines: VReg::NONE, live_out: VReg::NONE }; numbering.extents.len()],
        ranks: Vec::new(),
        work: Vec::new(),
        bits: vec![0; numbering.extents.len().div_ceil(64)],
    };
    let mut intervals = Intervals { segments: Vec::with_capacity(2 * function.classes.len()), of: Table::default() };
    let mut budget = BUDGET_PER_POSITION * numbering.end() as usize + 16 * MOST_BLOCKS;
    for virt in function.classes.keys() {
        let first = intervals.segments.len();
        match walk.find_blocks(virt, &occurrences[virt], if budget > 0 { MOST_BLOCKS } else { MOST_BLOCKS_OVER_BUDGET })
        {
            true => walk.add_segments(virt, &occurrences[virt], &mut intervals.segments),
            false => intervals.segments.push(numbering.everywhere()),
        }
        budget = budget.saturating_sub(walk.ranks.len());
        intervals.of.push(first..intervals.segments.len());
    }
    intervals
}

/// The last virtual register for which each thing was found true of a block.
#[derive(Clone, Copy)]
struct Marks {
    defines: VReg,
    live_out: VReg,
}

struct Walk<'a> {
    numbering: &'a Numbering,
    predecessors: Lists<Block, u32>,
    marks: Vec<Marks>,
    /// The blocks where the current register is live or occurs.
    ranks: Vec<u32>,
    work: Vec<u32>,
    /// A bit for each block, all clear between uses.
    bits: Vec<u64>,
}

impl Walk<'_> {
    /// Says whether the register is live through no more than `most` blocks.
    fn find_blocks(&mut self, virt: VReg, occurrences: &[(u32, Role)], most: usize) -> bool {
        self.ranks.clear();
        for &(at, role) in occurrences {
            let rank = self.numbering.rank_at(at);
            if self.ranks.last() != Some(&rank) {
                self.ranks.push(rank);
                self.work.extend(role.reads().then_some(rank));
            }
            if role.writes() {
                self.marks[rank as usize].defines = virt;
            }
        }
        if self.work.is_empty() {
            return true;
        }
        let most = most + self.ranks.len();
        while let Some(rank) = self.work.pop() {
            if self.ranks.len() > most {
                self.work.clear();
                return false;
            }
            for &from in &self.predecessors[self.numbering.extents[rank as usize].block] {
                let marks = &mut self.marks[from as usize];
                if std::mem::replace(&mut marks.live_out, virt) != virt {
                    self.ranks.push(from);
                    self.work.extend((marks.defines != virt).then_some(from));
                }
            }
        }
        self.sort_ranks();
        true
    }

    /// Puts `ranks` in order, once each. Where they are dense, setting bits and reading them back is the quicker way.
    fn sort_ranks(&mut self) {
        if self.ranks.len() < 16.max(self.bits.len() / 4) {
            self.ranks.sort_unstable();
            return self.ranks.dedup();
        }
        self.ranks.drain(..).for_each(|rank| self.bits[rank as usize / 64] |= 1 << (rank % 64));
        for (first, bits) in (0..).step_by(64).zip(&mut self.bits) {
            while *bits != 0 {
                self.ranks.push(first + bits.trailing_zeros());
                *bits &= *bits - 1;
            }
        }
    }

    fn add_segments(&self, virt: VReg, mut occurrences: &[(u32, Role)], segments: &mut Vec<Segment>) {
        let first = segments.len();
        let mut add = |segment: Segment| match segments[first..].last_mut() {
            _ if segment.start == segment.end => {}
            Some(last) if last.end >= segment.start => last.end = segment.end,
            _ => segments.push(segment),
        };
        for &rank in &self.ranks {
            let extent = &self.numbering.extents[rank as usize];
            let mut open = Segment { start: extent.start, end: extent.start };
            while let [(at, role), rest @ ..] = occurrences
                && *at < extent.end
            {
                if !role.reads() {
                    add(open);
                    open.start = at + u32::from(*role != Role::EarlyDef);
                }
                open.end = open.end.max(at + 1 + u32::from(role.writes()));
                occurrences = rest;
            }
            if self.marks[rank as usize].live_out == virt {
                open.end = extent.end;
            }
            add(open);
        }
    }
}
