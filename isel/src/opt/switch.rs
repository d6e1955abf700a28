//! Lowers each `Switch` to a search tree whose leaves are comparisons, bit tests and jump tables.

use rustc_hash::FxHashMap;

use crate::cfg::{Block, reverse_postorder};
use crate::lir::{Builder, Edge, Flags, Op, PoolEntry, Predicate, Type, Value};

/// Fewer ranges than this are found faster by comparing.
const TABLE_MIN_RANGES: usize = 5;
/// A table may have this many entries for each range that it replaces.
const TABLE_MAX_SPARSENESS: u64 = 16;
/// Up to this many ranges are tested one after another.
const CHAIN_MAX_RANGES: usize = 3;

/// Lowers every switch.
pub(super) fn lower_switches(builder: &mut Builder) {
    if builder.function.switches.is_empty() {
        return;
    }
    for block in reverse_postorder(builder.function) {
        let terminator = builder.function.blocks[block].terminator();
        let node = builder.function[terminator];
        if node.op != Op::Switch {
            continue;
        }
        (builder.block, builder.origin) = (block, builder.function.origins[terminator]);
        builder.function.blocks[block].nodes.pop();
        let mut edges = std::mem::take(&mut builder.function.blocks[block].edges).into_vec();
        let ranges = ranges(&builder.function.switches[node.imm as usize], &mut edges);
        let default = builder.function.blocks[edges[0].target].nodes.first();
        let is_exhaustive = default.is_some_and(|&first| builder.function[first].op == Op::Unreachable);
        let value = builder.function.resolve(node.args[0]);
        let (ty, bits) = (builder.ty(value), builder.function.bits[value]);
        let largest = (ty.mask() >> 1) as i64;
        let bounds = if bits.is_non_negative(ty) { (0, bits.possible as i64) } else { (!largest, largest) };
        let possible: Vec<Range> =
            ranges.into_iter().filter(|range| range.high >= bounds.0 && range.low <= bounds.1).collect();
        Switch { builder, value, edges, is_exhaustive }.search(&possible, bounds);
    }
}

/// Consecutive cases that take the same edge.
#[derive(Clone, Copy)]
struct Range {
    low: i64,
    high: i64,
    /// The first edge of the switch with their target.
    edge: usize,
    weight: u32,
}

/// The cases in order, less those that go where the default goes. Gives unweighted edges equal weights.
fn ranges(cases: &[i64], edges: &mut [Edge]) -> Vec<Range> {
    let mut first_edges = FxHashMap::<Block, usize>::default();
    let mut ranges = Vec::with_capacity(cases.len());
    for (index, edge) in edges.iter_mut().enumerate() {
        edge.weight = edge.weight.max(1);
        let first = *first_edges.entry(edge.target).or_insert(index);
        if first != 0 {
            ranges.push(Range { low: cases[index - 1], high: cases[index - 1], edge: first, weight: edge.weight });
        }
    }
    ranges.sort_unstable_by_key(|range| range.low);
    ranges.dedup_by(|next, range| {
        let continues = range.edge == next.edge && range.high + 1 == next.low;
        if continues {
            (range.high, range.weight) = (next.high, range.weight.saturating_add(next.weight));
        }
        continues
    });
    ranges
}

fn weight_of(ranges: &[Range]) -> u32 {
    ranges.iter().fold(0, |sum, range| sum.saturating_add(range.weight))
}

/// The least and the greatest value that can reach a point of the search.
type Bounds = (i64, i64);

struct Switch<'a, 'b> {
    builder: &'a mut Builder<'b>,
    value: Value,
    /// The default first.
    edges: Vec<Edge>,
    /// The default is never taken.
    is_exhaustive: bool,
}

impl Switch<'_, '_> {
    fn edge(&self, index: usize, weight: u32) -> Edge {
        Edge { weight, ..self.edges[index].clone() }
    }

    /// Leaves by `edge` if `condition`, and otherwise goes on in a new block.
    fn leave_if(&mut self, condition: Value, edge: Edge, remaining_weight: u32) {
        let rest = self.builder.function.add_block();
        self.builder.branch(condition, edge, Edge { weight: remaining_weight.max(1), ..Edge::new(rest, Vec::new()) });
        self.builder.block = rest;
    }

    fn search(&mut self, ranges: &[Range], bounds: Bounds) {
        let (Some(first), Some(last)) = (ranges.first(), ranges.last()) else {
            return self.builder.jump(self.edge(0, 0));
        };
        let span = last.high.abs_diff(first.low);
        if let Some(targets) = self.bit_test_targets(ranges, span) {
            self.test_bits(ranges, bounds, &targets);
        } else if ranges.len() >= TABLE_MIN_RANGES && span < TABLE_MAX_SPARSENESS * ranges.len() as u64 {
            self.jump_through_table(ranges, bounds);
        } else if ranges.len() <= CHAIN_MAX_RANGES {
            self.compare_in_turn(ranges, bounds);
        } else {
            // Cutting at a wide gap keeps dense runs whole, and staying near the middle keeps the tree shallow.
            let middle = ranges.len() / 2;
            let gap = |&at: &usize| (ranges[at].low.abs_diff(ranges[at - 1].high).ilog2() / 4, !at.abs_diff(middle));
            let cut = ((ranges.len() / 8).max(1)..ranges.len() - ranges.len() / 8).max_by_key(gap).unwrap_or(middle);
            let (below, above) = ranges.split_at(cut);
            // The lower half comes first, as its cases' blocks do, so that later passes walk memory in order.
            let is_below = self.builder.compare(Predicate::SLt, self.value, above[0].low);
            let [lower, upper] = [(); 2].map(|()| self.builder.function.add_block());
            let edge = |block, ranges| Edge { weight: weight_of(ranges), ..Edge::new(block, Vec::new()) };
            self.builder.branch(is_below, edge(lower, below), edge(upper, above));
            self.builder.block = lower;
            self.search(below, (bounds.0, above[0].low - 1));
            self.builder.block = upper;
            self.search(above, (above[0].low, bounds.1));
        }
    }

    fn compare_in_turn(&mut self, ranges: &[Range], mut bounds: Bounds) {
        for (index, range) in ranges.iter().enumerate() {
            let rest = &ranges[index + 1..];
            let matches = match (range.low <= bounds.0, range.high >= bounds.1) {
                (true, true) => return self.builder.jump(self.edge(range.edge, 0)),
                _ if rest.is_empty() && self.is_exhaustive => return self.builder.jump(self.edge(range.edge, 0)),
                _ if range.low == range.high => self.builder.compare(Predicate::Eq, self.value, range.low),
                (true, _) => self.builder.compare(Predicate::SLe, self.value, range.high),
                (_, true) => self.builder.compare(Predicate::SGe, self.value, range.low),
                _ => {
                    let offset = self.builder.sub(self.value, range.low);
                    self.builder.compare(Predicate::ULe, offset, range.high.wrapping_sub(range.low))
                }
            };
            if range.low <= bounds.0 {
                bounds.0 = range.high + 1;
            }
            self.leave_if(
                matches,
                self.edge(range.edge, range.weight),
                weight_of(rest).saturating_add(self.edges[0].weight),
            );
        }
        self.builder.jump(self.edge(0, 0));
    }

    /// The value less `base`, as an address-sized index, once what lies outside `base..=high` has gone to the default.
    fn checked_index(&mut self, ranges: &[Range], base: i64, bounds: Bounds) -> Value {
        let high = ranges[ranges.len() - 1].high;
        let offset = self.builder.sub(self.value, base);
        if !self.is_exhaustive && (bounds.0 < base || bounds.1 > high) {
            let is_outside = self.builder.compare(Predicate::UGt, offset, high - base);
            self.leave_if(is_outside, self.edge(0, self.edges[0].weight), weight_of(ranges));
        }
        self.builder.resize(Op::SExt, self.builder.target.pointer, offset)
    }

    /// The distinct edges, if there are so few that a mask for each beats comparing.
    fn bit_test_targets(&self, ranges: &[Range], span: u64) -> Option<Vec<usize>> {
        if span >= self.builder.target.pointer.bits().into() {
            return None;
        }
        let mut targets: Vec<usize> = ranges.iter().map(|range| range.edge).collect();
        targets.sort_unstable();
        targets.dedup();
        let comparisons: usize = ranges.iter().map(|range| if range.low == range.high { 1 } else { 2 }).sum();
        (targets.len() <= 3 && comparisons > 2 * targets.len()).then_some(targets)
    }

    fn test_bits(&mut self, ranges: &[Range], bounds: Bounds, targets: &[usize]) {
        let ty = self.builder.target.pointer;
        let fits_unshifted = ranges[0].low >= 0 && ranges[ranges.len() - 1].high < ty.bits().into();
        let base = if fits_unshifted { 0 } else { ranges[0].low };
        let index = self.checked_index(ranges, base, bounds);
        let one = self.builder.constant(ty, 1);
        let bit = self.builder.shl(one, index);
        let mut remaining = weight_of(ranges);
        for &target in targets {
            let own: Vec<Range> = ranges.iter().copied().filter(|range| range.edge == target).collect();
            let mask =
                own.iter().flat_map(|range| range.low..=range.high).fold(0, |mask, case| mask | 1i64 << (case - base));
            let masked = self.builder.and(bit, mask);
            let matches = self.builder.compare(Predicate::Ne, masked, 0);
            remaining = remaining.saturating_sub(weight_of(&own));
            self.leave_if(matches, self.edge(target, weight_of(&own)), remaining.saturating_add(self.edges[0].weight));
        }
        self.builder.jump(self.edge(0, 0));
    }

    fn jump_through_table(&mut self, ranges: &[Range], bounds: Bounds) {
        // A few more entries are cheaper than a subtraction.
        let base = if (0..=4).contains(&ranges[0].low) { 0 } else { ranges[0].low };
        let index = self.checked_index(ranges, base, bounds);
        let (mut entries, mut edges) = (Vec::new(), Vec::<Edge>::new());
        let mut numbers = FxHashMap::<usize, u32>::default();
        for range in ranges {
            for (edge, end, weight) in [(0, range.low - base, 1), (range.edge, range.high - base + 1, range.weight)] {
                if end as usize > entries.len() {
                    let number = *numbers.entry(edge).or_insert_with(|| {
                        edges.push(self.edge(edge, 0));
                        edges.len() as u32 - 1
                    });
                    edges[number as usize].weight = edges[number as usize].weight.saturating_add(weight);
                    entries.resize(end as usize, number);
                }
            }
        }
        let builder = &mut *self.builder;
        let is_relative = builder.target.machine.pic;
        let symbol = builder.function.pooled(PoolEntry::JumpTable { block: builder.block, entries, is_relative });
        let table = builder.symbol_address(symbol);
        let offset = builder.shl(index, 2);
        let address = builder.add(offset, table);
        let entry = builder.load(Op::Load, Type::I32, address, 4, Flags::INVARIANT);
        let entry = builder.resize(Op::SExt, builder.target.pointer, entry);
        let destination = if is_relative { builder.add(entry, table) } else { entry };
        builder.terminate(Op::IndirectJump, &[destination], edges);
    }
}
