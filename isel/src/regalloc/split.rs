//! Replaces a piece that gets no register with islands.

use fourge_asm::Reg;

use super::assign::{Assigner, Piece};
use super::occupancy::words_of;
use super::region::{Regions, Span};
use super::survey::{Segment, Use};
use crate::mir::VReg;

/// An island that has come from this many splits is only cut within blocks.
const LAST_REGION_GENERATION: u8 = 3;
/// How many regions one split can make.
const MOST_REGIONS: usize = 4;

impl Assigner<'_> {
    /// Splits the piece if the loads and stores that this needs cost less than `budget`, and returns their cost.
    pub fn split(&mut self, piece: Piece, budget: f32) -> Option<f32> {
        let (group, generation) = (self.allocation.pieces[piece].group, self.allocation.pieces[piece].generation + 1);
        let uses = self.allocation.uses(piece).to_vec();
        if self.is_local(piece) {
            let cost = self.allocation.pieces[piece].cost;
            return (cost < budget).then(|| {
                for segment in self.allocation.segments(piece).to_vec() {
                    self.cut_between_uses(group, generation, uses_within(&uses, segment));
                }
                cost
            });
        }
        if self.function.is_unoptimized {
            for segment in self.allocation.segments(piece).to_vec() {
                self.add_islands(group, generation, uses_within(&uses, segment), |[first, second]| {
                    self.numbering.rank_at(first.at) != self.numbering.rank_at(second.at)
                        || self.numbering.has_call_between([first, second])
                });
            }
            return Some(self.allocation.pieces[piece].cost);
        }
        let mut spans = Span::of(self.numbering, self.allocation.segments(piece), &uses);
        let seeks_regions = generation <= LAST_REGION_GENERATION;
        let mut best = if seeks_regions { self.best_region(piece, &spans, &uses) } else { None };
        let cost = best.as_ref().map_or_else(|| self.cost_without_region(group, &spans, &uses), |best| best.2);
        if cost >= budget {
            return None;
        }
        for _ in 0..MOST_REGIONS {
            let Some((reg, island, _)) = best else { break };
            let island_uses: Vec<Use> =
                island.iter().flat_map(|&segment| uses_within(&uses, segment)).copied().collect();
            let new = self.add_piece(group, &island, &island_uses, generation);
            words_of(&island, &mut self.words);
            self.give(new, reg);
            let rest = subtract(&spans, &island);
            spans = Span::of(self.numbering, &rest, &uses);
            words_of(&rest, &mut self.words);
            best = self.best_region(piece, &spans, &uses);
        }
        for span in spans {
            let uses = &uses[span.uses];
            self.add_islands(group, generation, uses, |pair| self.numbering.has_call_between(pair));
        }
        Some(cost)
    }

    /// Gives each use of a whole group an island of its own.
    pub fn keep_in_memory(&mut self, group: VReg) {
        self.add_islands(group, 1, &self.groups.uses[group], |_| true);
    }

    /// What it costs to store and load a group, for each time that a block runs.
    fn prices(&self, group: VReg, uses: &[Use]) -> (f32, f32) {
        match uses.iter().filter(|used| used.writes).count() {
            _ if self.groups.recipes[group].is_some() => (0.0, 0.8),
            // One store after the definition can serve every island.
            0 | 1 => (0.2, 1.0),
            _ => (1.0, 1.0),
        }
    }

    fn cost_without_region(&self, group: VReg, spans: &[Span], uses: &[Use]) -> f32 {
        let prices = self.prices(group, uses);
        spans
            .iter()
            .filter(|span| !span.uses.is_empty())
            .map(|span| span.cost_from_memory(self.numbering, uses, prices))
            .sum()
    }

    /// The register and the island in it that leave the least cost, if that is less than with none.
    fn best_region(&mut self, piece: Piece, spans: &[Span], uses: &[Use]) -> Option<(Reg, Vec<Segment>, f32)> {
        if spans.iter().filter(|span| !span.uses.is_empty()).count() < 2 {
            return None;
        }
        let group = self.allocation.pieces[piece].group;
        // The least busy register that calls preserve, and the least busy that they destroy.
        let mut least_busy: [Option<(u32, Reg)>; 2] = [None; 2];
        let busy_words = self.occupancy.busy_words(&self.words);
        for reg in self.candidates(piece).filter(|&reg| !self.is_unopened(reg)) {
            let best = &mut least_busy[usize::from(self.target.registers.is_caller_saved(reg))];
            let load = busy_words[self.target.registers.units(reg)].iter().sum();
            if best.is_none_or(|(least, _)| load <= least) {
                *best = Some((load, reg));
            }
        }
        let hinted = self.best_hint(piece, |_| true).filter(|&reg| !self.is_unopened(reg));
        let others = least_busy.into_iter().flatten().map(|(_, reg)| reg).filter(|&reg| Some(reg) != hinted);
        let candidates = hinted.into_iter().chain(others);

        let (prices, mut limit) = (self.prices(group, uses), 0.95 * self.cost_without_region(group, spans, uses));
        let regions = self.regions.get_or_insert_with(|| Regions::new(self.function, self.numbering));
        let (mut problem, mut best) = (regions.problem(self.numbering, spans, uses, prices), None);
        for reg in candidates {
            if let Some((island, cost)) = problem.plan(self.occupancy.conflicts(reg, &self.words), limit) {
                (limit, best) = (cost, Some((reg, island, cost)));
            }
        }
        best
    }

    /// Cuts a run of uses in one block at its calls, or failing those at its longer gaps.
    fn cut_between_uses(&mut self, group: VReg, generation: u8, uses: &[Use]) {
        if uses.windows(2).any(|pair| self.numbering.has_call_between([pair[0], pair[1]])) {
            self.add_islands(group, generation, uses, |pair| self.numbering.has_call_between(pair));
        } else if let [first, .., last] = uses {
            let average = (last.at - first.at) / (uses.len() as u32 - 1);
            self.add_islands(group, generation, uses, |[first, second]| second.at - first.at >= average);
        } else {
            self.add_islands(group, generation, uses, |_| true);
        }
    }

    /// Queues an island for each run of `uses`, which lie in one segment. No run may leave its block.
    fn add_islands(&mut self, group: VReg, generation: u8, mut uses: &[Use], is_cut: impl Fn([Use; 2]) -> bool) {
        let whole = self.groups.segments(group);
        while let [first, ..] = uses {
            let count = 1 + uses.windows(2).take_while(|pair| pair[1].reads && !is_cut([pair[0], pair[1]])).count();
            let run;
            (run, uses) = uses.split_at(count);
            if self.groups.recipes[group].is_some() && !run.iter().any(|used| used.reads) {
                continue;
            }
            let last = run[count - 1];
            let is_live_before = whole[whole.partition_point(|segment| segment.end <= first.at)].start <= first.at;
            let start = first.at + u32::from(!is_live_before);
            let piece = self.add_piece(group, &[Segment { start, end: last.end() }], run, generation);
            self.enqueue(piece);
        }
    }
}

/// The uses of the instructions that `segment` touches.
pub(super) fn uses_within(uses: &[Use], segment: Segment) -> &[Use] {
    let first = uses.partition_point(|used| used.end() <= segment.start);
    &uses[first..first + uses[first..].partition_point(|used| used.at < segment.end)]
}

/// The parts of `spans` outside `island`.
fn subtract(spans: &[Span], mut island: &[Segment]) -> Vec<Segment> {
    let mut rest = Vec::with_capacity(spans.len());
    for Segment { mut start, end } in spans.iter().map(|span| span.segment) {
        while let [next, later @ ..] = island
            && next.start < end
        {
            rest.extend((start < next.start).then_some(Segment { start, end: next.start }));
            start = start.max(next.end);
            if next.end > end {
                break;
            }
            island = later;
        }
        rest.extend((start < end).then_some(Segment { start, end }));
    }
    rest
}
