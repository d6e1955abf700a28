//! Gives each piece of a group a register: a free one, one taken from lighter pieces, or none after splitting it.

use std::collections::BinaryHeap;
use std::ops::Range;

use fourge_asm::Reg;
use smallvec::SmallVec;

use super::coalesce::Groups;
use super::liveness::{Numbering, Segment, Use};
use super::occupancy::{Occupancy, words_of};
use super::region::Regions;
use crate::entity::{Table, entity};
use crate::mir::{Function, Part, VReg};
use crate::target::{Target, UnitSet};

entity!(
    /// A whole group, or an island of one.
    Piece,
    "piece"
);

/// A piece does not evict more than this many others.
const MOST_EVICTIONS: usize = 10;

pub(super) struct PieceData {
    pub group: VReg,
    pub segments: Range<usize>,
    pub uses: Range<usize>,
    pub reg: Option<Reg>,
    /// How many splits it has come from.
    pub generation: u8,
    /// What its uses would cost from memory.
    pub cost: f32,
    /// That cost for each position that it covers; infinite if it cannot be made smaller.
    weight: f32,
    /// It has already gone to the back of the queue once.
    has_waited: bool,
    /// It still hopes for a physical register that a copy names.
    has_wish: bool,
}

/// The pieces. In the end, those with a register cover every use, except the definition of a repeatable group.
#[derive(Default)]
pub(super) struct Allocation {
    pub pieces: Table<Piece, PieceData>,
    segments: Vec<Segment>,
    uses: Vec<Use>,
}

impl Allocation {
    pub fn segments(&self, piece: Piece) -> &[Segment] {
        &self.segments[self.pieces[piece].segments.clone()]
    }

    pub fn uses(&self, piece: Piece) -> &[Use] {
        &self.uses[self.pieces[piece].uses.clone()]
    }
}

pub(super) struct Assigner<'a> {
    pub function: &'a Function,
    pub target: &'a Target,
    pub numbering: &'a Numbering,
    pub groups: &'a Groups,
    pub allocation: Allocation,
    pub occupancy: Occupancy<'a>,
    pub regions: Option<Regions>,
    /// The positions of the piece in hand.
    pub words: Vec<(u32, u64)>,
    /// The callee-saved units that nothing uses yet, and that would cost a save and a restore.
    pub unopened: UnitSet,
    /// What has been spent on spills so as not to open the next of those.
    spent_on_avoiding: f32,
    /// The register that each group was last given.
    last_reg: Table<VReg, Option<Reg>>,
    queue: BinaryHeap<(u32, Piece)>,
}

/// Assigns every group. Fails with the source offset of an instruction that needs too many registers.
pub(super) fn assign(
    function: &Function,
    target: &Target,
    numbering: &Numbering,
    groups: &Groups,
) -> Result<Allocation, u32> {
    let mut assigner = Assigner {
        function,
        target,
        numbering,
        groups,
        allocation: Allocation::default(),
        occupancy: Occupancy::new(function, target, numbering),
        regions: None,
        words: Vec::new(),
        unopened: target.registers.allocatable.without(&target.registers.caller_saved),
        spent_on_avoiding: 0.0,
        last_reg: Table::filled(groups.leader.len(), None),
        queue: BinaryHeap::with_capacity(groups.leader.len()),
    };
    let (allocation, instructions) = (&mut assigner.allocation, numbering.end() as usize / 2);
    allocation.pieces.reserve(groups.leader.len());
    allocation.segments.reserve(instructions);
    allocation.uses.reserve(2 * instructions);
    for group in groups.leader.keys().filter(|&group| !groups.uses[group].is_empty()) {
        if groups.segments(group) == [numbering.everywhere()] {
            assigner.keep_in_memory(group);
            continue;
        }
        let piece = assigner.add_piece(group, groups.segments(group), &groups.uses[group], 0);
        assigner.enqueue(piece);
    }
    while let Some((_, piece)) = assigner.queue.pop() {
        assigner.place(piece)?;
    }
    Ok(assigner.allocation)
}

impl Assigner<'_> {
    /// Records a new piece.
    pub fn add_piece(&mut self, group: VReg, segments: &[Segment], uses: &[Use], generation: u8) -> Piece {
        /// Keeps short pieces from outweighing everything.
        const LENGTH_BIAS: f32 = 50.0;
        let is_repeatable = self.groups.recipes[group].is_some();
        let accesses = |used: &Use| {
            if is_repeatable { 0.6 * f32::from(used.reads) } else { f32::from(used.reads) + f32::from(used.writes) }
        };
        let cost = uses.iter().map(|used| self.numbering.extent_at(used.at).cost * accesses(used)).sum::<f32>();
        let length = segments.iter().map(|segment| segment.end - segment.start).sum::<u32>();
        let is_smallest = generation > 0
            && matches!((segments, uses), ([only], [used]) if only.start >= used.at && only.end <= used.at + 2);
        let weight = if is_smallest { f32::INFINITY } else { cost / (length as f32 + LENGTH_BIAS) };
        let has_wish = self.groups.hints[group].iter().any(|hint| !hint.other.is_virtual());
        let allocation = &mut self.allocation;
        let (first_segment, first_use) = (allocation.segments.len(), allocation.uses.len());
        allocation.segments.extend_from_slice(segments);
        allocation.uses.extend_from_slice(uses);
        let (segments, uses) = (first_segment..allocation.segments.len(), first_use..allocation.uses.len());
        allocation.pieces.add(PieceData {
            group,
            segments,
            uses,
            reg: None,
            generation,
            cost,
            weight,
            has_waited: false,
            has_wish,
        })
    }

    /// Queues a piece. Those that wish for a physical register go first, then those that cross blocks by length, then
    /// the others from the top down, which colours a block with the fewest registers. Those that have waited go last.
    pub fn enqueue(&mut self, piece: Piece) {
        const MOST: u32 = (1 << 29) - 1;
        let (data, segments) = (&self.allocation.pieces[piece], self.allocation.segments(piece));
        let length = segments.iter().map(|segment| segment.end - segment.start).sum::<u32>().min(MOST);
        let has_wish = data.has_wish;
        let priority = match self.is_local(piece) {
            _ if data.has_waited => length,
            true => 1 << 31 | u32::from(has_wish) << 30 | MOST.saturating_sub(segments[0].start),
            false => 1 << 31 | u32::from(has_wish) << 30 | 1 << 29 | length,
        };
        self.queue.push((priority, piece));
    }

    /// Whether the piece lies inside one block.
    pub fn is_local(&self, piece: Piece) -> bool {
        let segments = self.allocation.segments(piece);
        let extent = self.numbering.extent_at(segments[0].start);
        segments[0].start > extent.start && segments[segments.len() - 1].end < extent.end
    }

    /// The registers that the piece may have, best first.
    pub fn candidates(&self, piece: Piece) -> impl Iterator<Item = Reg> {
        let order = self.target.registers.order(self.groups.classes[self.allocation.pieces[piece].group]);
        order.iter().copied().filter(|&reg| !self.function.reserved.overlaps(self.target.registers.units(reg)))
    }

    pub fn is_unopened(&self, reg: Reg) -> bool {
        self.unopened.overlaps(self.target.registers.units(reg))
    }

    fn place(&mut self, piece: Piece) -> Result<(), u32> {
        words_of(self.allocation.segments(piece), &mut self.words);
        let is_free = |reg: &Reg| self.occupancy.is_free(*reg, &self.words);
        let hinted = self.hinted(piece).into_iter().map(|(reg, _)| reg).find(is_free);
        if hinted.is_none() && self.allocation.pieces[piece].has_wish {
            // Any other register that it took now might be what another piece wishes for.
            self.allocation.pieces[piece].has_wish = false;
            self.enqueue(piece);
        } else if let Some(reg) = hinted.or_else(|| self.candidates(piece).find(is_free)) {
            if !(self.is_unopened(reg) && self.avoid_opening(piece)) {
                self.give(piece, reg);
            }
        } else if let Some((reg, victims)) = self.cheapest_eviction(piece) {
            let mut words = Vec::new();
            for victim in victims {
                words_of(self.allocation.segments(victim), &mut words);
                let held = self.allocation.pieces[victim].reg.take().expect("a holder has a register");
                self.occupancy.release(held, &words, victim);
                self.enqueue(victim);
            }
            self.give(piece, reg);
        } else if self.allocation.pieces[piece].weight.is_infinite() {
            return Err(self.numbering.inst(self.function, self.allocation.uses(piece)[0].at).origin);
        } else if !std::mem::replace(&mut self.allocation.pieces[piece].has_waited, true) {
            // Splitting goes better once it is known what else needs registers.
            self.enqueue(piece);
        } else {
            self.split(piece, f32::INFINITY);
        }
        Ok(())
    }

    /// Splits the piece if that costs less than saving and restoring one more register, and says whether it did.
    fn avoid_opening(&mut self, piece: Piece) -> bool {
        const OPENING_COST: f32 = 1.5;
        if self.allocation.pieces[piece].generation > 0 || self.function.is_unoptimized {
            return false;
        }
        let spent = self.split(piece, OPENING_COST - self.spent_on_avoiding);
        self.spent_on_avoiding = spent.map_or(0.0, |spent| self.spent_on_avoiding + spent);
        spent.is_some()
    }

    /// Gives the piece a register that is free at the positions in `words`.
    pub fn give(&mut self, piece: Piece, reg: Reg) {
        self.occupancy.take(reg, &self.words, piece);
        self.unopened.remove(self.target.registers.units(reg));
        self.allocation.pieces[piece].reg = Some(reg);
        self.last_reg[self.allocation.pieces[piece].group] = Some(reg);
    }

    /// The registers that would make copies vanish, with the most saving first.
    pub fn hinted(&self, piece: Piece) -> SmallVec<(Reg, f32), 4> {
        let (group, segments) = (self.allocation.pieces[piece].group, self.allocation.segments(piece));
        let (registers, class) = (&self.target.registers, self.groups.classes[group]);
        let hints = &self.groups.hints[group];
        let first = hints.partition_point(|hint| hint.at + 1 < segments[0].start);
        let mut savings = SmallVec::<(Reg, f32), 4>::new();
        for hint in hints[first..].iter().take_while(|hint| hint.at < segments[segments.len() - 1].end) {
            let other = if hint.other.is_virtual() { self.last_reg[hint.other.virt] } else { Some(hint.other.reg) };
            let wanted =
                other.map(|other| registers.part(other, hint.other.part)).and_then(|same| match hint.own_part {
                    Part::Whole => registers.is_allocatable(class, same).then_some(same),
                    part => self.candidates(piece).find(|&pair| registers.part(pair, part) == same),
                });
            let Some(wanted) = wanted.filter(|&reg| !self.function.reserved.overlaps(registers.units(reg))) else {
                continue;
            };
            let cost = self.numbering.extent_at(hint.at).cost;
            match savings.iter_mut().find(|(reg, _)| *reg == wanted) {
                Some((_, saving)) => *saving += cost,
                None => savings.push((wanted, cost)),
            }
        }
        savings.sort_by(|first, second| second.1.total_cmp(&first.1));
        savings
    }

    /// The register whose holders are all lighter than the piece, and lightest.
    fn cheapest_eviction(&self, piece: Piece) -> Option<(Reg, SmallVec<Piece, MOST_EVICTIONS>)> {
        let mut limit = self.allocation.pieces[piece].weight;
        let mut best = None;
        for reg in self.candidates(piece) {
            let (mut victims, mut heaviest) = (SmallVec::new(), 0f32);
            let can_evict = self.occupancy.all_holders(reg, &self.words, |holder| {
                if !victims.contains(&holder) {
                    victims.push(holder);
                    heaviest = heaviest.max(self.allocation.pieces[holder].weight);
                }
                heaviest < limit && victims.len() <= MOST_EVICTIONS
            });
            if can_evict {
                (limit, best) = (heaviest, Some((reg, victims)));
            }
        }
        best
    }
}
