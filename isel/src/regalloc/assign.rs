//! Gives each piece of a group a register: a free one, one taken from lighter pieces, or none after splitting it.

use std::collections::BinaryHeap;

use fourge_asm::Reg;
use smallvec::SmallVec;

use super::coalesce::Groups;
use super::occupancy::{Occupancy, words_of};
use super::region::Regions;
use super::survey::{Numbering, Segment, Survey, Use};
use crate::entity::{Run, Table, entity};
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
    segments: Run,
    uses: Run,
    /// How many positions it covers.
    length: u32,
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
pub(super) struct Allocation {
    pub pieces: Table<Piece, PieceData>,
    segments: Vec<Segment>,
    uses: Vec<Use>,
}

impl Allocation {
    #[inline]
    pub fn segments(&self, piece: Piece) -> &[Segment] {
        &self.segments[self.pieces[piece].segments.range()]
    }

    #[inline]
    pub fn uses(&self, piece: Piece) -> &[Use] {
        &self.uses[self.pieces[piece].uses.range()]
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
    queue: Queue,
}

/// The pieces that await a register, each as its priority above its number.
struct Queue {
    /// Those that were there from the start, in order. Sorting them once is quicker than a heap.
    first: Vec<u64>,
    later: BinaryHeap<u64>,
}

impl Queue {
    fn pop(&mut self) -> Option<Piece> {
        let next = if self.first.last() > self.later.peek() { self.first.pop() } else { self.later.pop() };
        next.map(|entry| Piece(entry as u32))
    }
}

/// Assigns every group. Fails with the source offset of an instruction that needs too many registers.
pub(super) fn assign(
    function: &Function,
    target: &Target,
    numbering: &Numbering,
    survey: &Survey,
    groups: &Groups,
) -> Result<Allocation, u32> {
    let mut assigner = Assigner {
        function,
        target,
        numbering,
        groups,
        allocation: Allocation {
            pieces: Table::with_capacity(groups.leader.len()),
            segments: with_room(&groups.intervals.segments),
            uses: with_room(groups.uses.values()),
        },
        occupancy: Occupancy::new(function, target, numbering, survey),
        regions: None,
        words: Vec::with_capacity(numbering.end().div_ceil(64) as usize),
        unopened: target.registers.allocatable.without(&target.registers.caller_saved),
        spent_on_avoiding: 0.0,
        last_reg: Table::filled(groups.leader.len(), None),
        queue: Queue { first: Vec::with_capacity(groups.leader.len()), later: BinaryHeap::new() },
    };
    for group in groups.leader.keys().filter(|&group| !groups.uses[group].is_empty()) {
        if groups.segments(group) == [numbering.everywhere()] {
            assigner.keep_in_memory(group);
            continue;
        }
        let piece = assigner.record_piece(group, groups.intervals.of[group], groups.uses.run(group), 0);
        let entry = assigner.queue_entry(piece);
        assigner.queue.first.push(entry);
    }
    assigner.queue.first.sort_unstable();
    while let Some(piece) = assigner.queue.pop() {
        assigner.place(piece)?;
    }
    Ok(assigner.allocation)
}

/// A copy of the groups' own list, to which islands will add.
fn with_room<T: Copy>(items: &[T]) -> Vec<T> {
    let mut list = Vec::with_capacity(items.len() + items.len() / 2);
    list.extend_from_slice(items);
    list
}

impl Assigner<'_> {
    /// Records a new island.
    pub fn add_piece(&mut self, group: VReg, segments: &[Segment], uses: &[Use], generation: u8) -> Piece {
        let (segments, uses) =
            (Run::append(&mut self.allocation.segments, segments), Run::append(&mut self.allocation.uses, uses));
        self.record_piece(group, segments, uses, generation)
    }

    fn record_piece(&mut self, group: VReg, segment_run: Run, use_run: Run, generation: u8) -> Piece {
        /// Keeps short pieces from outweighing everything.
        const LENGTH_BIAS: f32 = 50.0;
        let (segments, uses) = (&self.allocation.segments[segment_run.range()], &self.allocation.uses[use_run.range()]);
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
        self.allocation.pieces.add(PieceData {
            group,
            segments: segment_run,
            uses: use_run,
            length,
            reg: None,
            generation,
            cost,
            weight,
            has_waited: false,
            has_wish,
        })
    }

    pub fn enqueue(&mut self, piece: Piece) {
        let entry = self.queue_entry(piece);
        self.queue.later.push(entry);
    }

    /// Those that wish for a physical register go first, then those that cross blocks by length, then
    /// the others from the top down, which colours a block with the fewest registers. Those that have waited go last.
    #[inline]
    fn queue_entry(&self, piece: Piece) -> u64 {
        const MOST: u32 = (1 << 29) - 1;
        let (data, segments) = (&self.allocation.pieces[piece], self.allocation.segments(piece));
        let (length, has_wish) = (data.length.min(MOST), data.has_wish);
        let priority = match self.is_local(piece) {
            _ if data.has_waited => length,
            true => 1 << 31 | u32::from(has_wish) << 30 | MOST.saturating_sub(segments[0].start),
            false => 1 << 31 | u32::from(has_wish) << 30 | 1 << 29 | length,
        };
        u64::from(priority) << 32 | u64::from(piece.0)
    }

    /// Whether the piece lies inside one block.
    pub fn is_local(&self, piece: Piece) -> bool {
        let segments = self.allocation.segments(piece);
        let extent = self.numbering.extent_at(segments[0].start);
        segments[0].start > extent.start && segments[segments.len() - 1].end < extent.end
    }

    /// The registers that the piece may have, best first.
    pub fn candidates(&self, piece: Piece) -> impl Iterator<Item = Reg> {
        self.target.registers.order(self.groups.classes[self.allocation.pieces[piece].group]).iter().copied()
    }

    pub fn is_unopened(&self, reg: Reg) -> bool {
        self.unopened.meets(&self.target.registers.unit_set(reg))
    }

    fn place(&mut self, piece: Piece) -> Result<(), u32> {
        words_of(self.allocation.segments(piece), &mut self.words);
        let is_free = |reg: &Reg| self.occupancy.is_free(*reg, &self.words);
        let hinted = self.best_hint(piece, is_free);
        if hinted.is_none() && self.allocation.pieces[piece].has_wish {
            // Any other register that it took now might be what another piece wishes for.
            self.allocation.pieces[piece].has_wish = false;
            self.enqueue(piece);
        } else if let Some(reg) = hinted.or_else(|| self.candidates(piece).find(is_free)) {
            if !(self.is_unopened(reg) && self.avoid_opening(piece)) {
                self.give(piece, reg);
            }
        } else if let Some((reg, victims)) = self.cheapest_eviction(piece) {
            let mut words = Vec::with_capacity(self.words.capacity());
            for victim in victims {
                words_of(self.allocation.segments(victim), &mut words);
                let held = self.allocation.pieces[victim].reg.take().expect("a holder has a register");
                self.occupancy.release(held, &words, victim);
                self.enqueue(victim);
            }
            self.give(piece, reg);
        } else if self.allocation.pieces[piece].weight.is_infinite() {
            return Err(self.numbering.inst(self.function, self.allocation.uses(piece)[0].at).origin);
        } else if !self.function.is_unoptimized
            && !std::mem::replace(&mut self.allocation.pieces[piece].has_waited, true)
        {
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
        /// A longer function tends to open every register anyway, and the search costs most there.
        const MOST_POSITIONS: u32 = 1000;
        let is_worth_trying = !self.function.is_unoptimized && self.numbering.end() <= MOST_POSITIONS;
        if self.allocation.pieces[piece].generation > 0 || !is_worth_trying {
            return false;
        }
        let spent = self.split(piece, OPENING_COST - self.spent_on_avoiding);
        self.spent_on_avoiding = spent.map_or(0.0, |spent| self.spent_on_avoiding + spent);
        spent.is_some()
    }

    /// Gives the piece a register that is free at the positions in `words`.
    pub fn give(&mut self, piece: Piece, reg: Reg) {
        self.occupancy.take(reg, &self.words, piece);
        self.unopened = self.unopened.without(&self.target.registers.unit_set(reg));
        self.allocation.pieces[piece].reg = Some(reg);
        self.last_reg[self.allocation.pieces[piece].group] = Some(reg);
    }

    /// Of the registers that `suits` takes, the one that would make the most copies vanish.
    #[inline]
    pub fn best_hint(&self, piece: Piece, suits: impl Fn(&Reg) -> bool) -> Option<Reg> {
        let (group, segments) = (self.allocation.pieces[piece].group, self.allocation.segments(piece));
        let (registers, class) = (&self.target.registers, self.groups.classes[group]);
        let hints = &self.groups.hints[group];
        if hints.is_empty() {
            return None;
        }
        let first = hints.partition_point(|hint| hint.at + 1 < segments[0].start);
        let mut savings = SmallVec::<(Reg, f32), 4>::new();
        for hint in hints[first..].iter().take_while(|hint| hint.at < segments[segments.len() - 1].end) {
            let other = if hint.other.is_virtual() { self.last_reg[hint.other.virt] } else { Some(hint.other.reg) };
            let wanted =
                other.map(|other| registers.part(other, hint.other.part)).and_then(|same| match hint.own_part {
                    Part::Whole => registers.is_allocatable(class, same).then_some(same),
                    part => self.candidates(piece).find(|&pair| registers.part(pair, part) == same),
                });
            let Some(wanted) = wanted else { continue };
            let cost = self.numbering.extent_at(hint.at).cost;
            match savings.iter_mut().find(|(reg, _)| *reg == wanted) {
                Some((_, saving)) => *saving += cost,
                None => savings.push((wanted, cost)),
            }
        }
        let mut best = (None, 0.0);
        for &(reg, saving) in &savings {
            if saving > best.1 && suits(&reg) {
                best = (Some(reg), saving);
            }
        }
        best.0
    }

    /// The register whose holders are all lighter than the piece, and lightest; in unoptimized code, the first.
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
                if self.function.is_unoptimized {
                    break;
                }
            }
        }
        best
    }
}
