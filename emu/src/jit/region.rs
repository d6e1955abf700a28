//! Finds the code that is translated in one go, and divides it into blocks.
//!
//! A region is whatever direct jumps and returning calls reach from its entry: usually one function. Its
//! micro-operations are kept in one array, roughly in the guest's order, and blocks are ranges of that array.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::slots::SlotSet;
use crate::core::Core;
use crate::uop::{Builder, Condition, Flow, Op, Slot, Uop, Value, Width};
use crate::watched::WatchedCode;

/// No more bundles are lifted once a region has this many micro-operations.
pub const LARGEST: usize = 12_000;

/// A block with this many micro-operations is worth more care: it probes its accesses, and lends out the homes.
pub const LONG_BLOCK: usize = 40;
/// How many blocks are searched for what makes a check needless.
const FARTHEST_SETTING: usize = 200;

pub type BlockId = usize;

/// Micro-operations of which only the last can transfer control, other than by a fault.
#[derive(Clone, Default)]
pub struct Block {
    pub uops: Range<usize>,
    /// After an `If`, the blocks for true and for false. After a call, the first is where it returns.
    pub successors: [Option<BlockId>; 2],
    /// The bundle that the block starts in the middle of, if it does, and the instructions that that has counted.
    pub bundle: (u64, u16),
    pub is_rare: bool,
}

impl Block {
    pub fn successors(&self) -> impl Iterator<Item = BlockId> + use<> {
        self.successors.into_iter().flatten()
    }
}

#[derive(Default)]
pub struct Region {
    pub uops: Vec<Uop>,
    /// The entry is the first.
    pub blocks: Vec<Block>,
    /// The reachable blocks, each before its successors except along the back edges of loops.
    pub order: Vec<BlockId>,
    /// Every edge between reachable blocks as (to, from), sorted, and where each block's start.
    edges: Vec<(BlockId, BlockId)>,
    first_edge: Vec<usize>,
    /// The position of each lifted bundle's `Begin`, by address. Once there are blocks, each label's block.
    bundles: FxHashMap<u64, usize>,
    /// The addresses that jumps lead to.
    pub targets: Vec<u64>,
    pending: BinaryHeap<Reverse<u64>>,
}

impl Uop {
    /// Whether this `Begin` can be reached other than from the bundle before it. Its third operand counts the ways.
    pub(super) fn is_label(&self) -> bool {
        self.op == Op::Begin && self.operands[2] != Value::ZERO
    }

    /// The position of the `EndIf` for the `If` that these operations start with.
    pub(super) fn end_of_if(uops: &[Self]) -> usize {
        let mut depth = 0;
        let closes = |uop: &Self| {
            depth += i32::from(matches!(uop.op, Op::If(_))) - i32::from(uop.op == Op::EndIf);
            depth == 0
        };
        uops.iter().position(closes).expect("the builder pairs these")
    }

    /// An operand that is always a constant.
    pub(super) fn number(&self, index: usize) -> u64 {
        self.operands[index].constant().expect("this operand is always a constant")
    }
}

/// Whether an operation starts what is rarely done because a slot does not hold a constant.
fn is_check(uop: &Uop) -> bool {
    uop.op == Op::If(Condition::NotEqual)
        && matches!(uop.operands, [Value::Slot(_), Value::Constant(_), Value::Constant(1), _])
}

impl Region {
    /// Lifts the code that `entry` reaches, without following jumps to addresses that `is_elsewhere`.
    pub fn discover(
        &mut self,
        core: &Core,
        builder: &mut Builder,
        watched: &mut WatchedCode,
        entry: u64,
        is_elsewhere: impl Fn(u64) -> bool,
    ) {
        self.uops.clear();
        self.bundles.clear();
        self.targets.clear();
        self.targets.push(entry);
        self.pending.push(Reverse(entry));
        while let Some(Reverse(mut pc)) = self.pending.pop() {
            let mut falls_through = false;
            while self.uops.len() < LARGEST && !self.bundles.contains_key(&pc) {
                let start = self.uops.len();
                self.bundles.insert(pc, start);
                let next = builder.lift(&core.guest, &core.memory, pc, &mut self.uops);
                watched.add(&core.memory, pc, next);
                let goes_on;
                (falls_through, goes_on) = self.note_jumps(start, &is_elsewhere);
                pc = next;
                if !goes_on {
                    break;
                }
            }
            if falls_through {
                self.targets.push(pc);
                self.uops.push(Uop::new(Op::Jump(Flow::Plain), Width::W64, Slot::NONE, [pc.into()]));
            }
        }
        for target in &self.targets {
            if let Some(&begin) = self.bundles.get(target) {
                self.uops[begin].operands[2] = (self.uops[begin].number(2) + 1).into();
            }
        }
    }

    /// Queues what the last bundle jumps to, and says whether it can run into the next and whether that comes next.
    fn note_jumps(&mut self, start: usize, is_elsewhere: impl Fn(u64) -> bool) -> (bool, bool) {
        let mut depth = 0;
        for at in start..self.uops.len() {
            let uop = &self.uops[at];
            match (uop.op, uop.operands[0]) {
                (Op::If(_), _) => depth += 1,
                (Op::EndIf, _) => depth -= 1,
                (Op::Jump(Flow::Plain), Value::Constant(target)) if !is_elsewhere(target) => {
                    self.targets.push(target);
                    self.pending.push(Reverse(target));
                }
                (Op::Jump(Flow::Call), _) => {
                    self.targets.push(uop.number(1));
                    self.pending.push(Reverse(uop.number(1)));
                }
                _ => {}
            }
            if depth == 0 && uop.op.leaves() {
                let op = uop.op;
                self.uops.truncate(at + 1);
                return (false, op == Op::Jump(Flow::Call));
            }
        }
        (true, true)
    }

    /// Turns each branch over one simple instruction into a selection, which cannot be mispredicted. It is how a
    /// machine without conditional moves writes one. The instruction is then not counted exactly.
    pub fn convert_branches(&mut self, integers: SlotSet) {
        // No bundle that the JIT lifts uses this slot.
        const RESULT: Slot = Slot::CONSTANTS[0];
        for at in 0..self.uops.len() {
            let [test, jump, end, skipped, work, join, ..] = &mut self.uops[at..] else { break };
            let Op::If(condition) = test.op else { continue };
            let is_skip = [jump.op, end.op, skipped.op, join.op]
                == [Op::Jump(Flow::Plain), Op::EndIf, Op::Begin, Op::Begin]
                && jump.operands[0] == join.operands[0]
                && join.is_label()
                && !skipped.is_label();
            let is_simple = matches!(work.op, Op::Move | Op::Add | Op::Sub | Op::And | Op::Or | Op::Xor);
            if is_skip && is_simple && integers.has(work.to) {
                let ([left, right, ..], to) = (test.operands, std::mem::replace(&mut work.to, RESULT));
                *skipped = *work;
                *work = Uop::new(Op::Select(condition), test.width, to, [left, right, to.into(), RESULT.into()]);
                [test, jump, end].into_iter().for_each(Uop::erase);
                join.operands[2] = (join.number(2) - 1).into();
            }
        }
    }

    /// Divides the micro-operations into blocks, and turns the jumps between those into edges.
    pub fn connect(&mut self, counts: bool) {
        self.divide();
        self.link();
        if self.uops.iter().any(is_check) {
            self.sort();
            self.remove_checks();
            self.divide();
            self.link();
        }
        for block in self.blocks.iter().filter(|block| block.successors[0].is_some()) {
            let last = &mut self.uops[block.uops.end - 1];
            if last.op == Op::Jump(Flow::Plain) {
                last.erase();
            }
        }
        self.skip_empty_blocks(counts);
        self.sort();
    }

    /// Gives an edge to each jump, and each return from a call, that leads to a label.
    fn link(&mut self) {
        for block in &mut self.blocks {
            let target = match self.uops[block.uops.end - 1] {
                Uop { op: Op::Jump(Flow::Plain), operands: [Value::Constant(target), ..], .. } => target,
                Uop { op: Op::Jump(Flow::Call), operands: [_, Value::Constant(target), ..], .. } => target,
                _ => continue,
            };
            // A jump whose target was only found by folding constants may lead to the middle of a block.
            block.successors[0] = self.bundles.get(&target).copied();
        }
    }

    /// Removes each check that cannot fail, such as that a hardware loop still starts where it was set up to.
    fn remove_checks(&mut self) {
        for position in 0..self.order.len() {
            let id = self.order[position];
            let last = self.blocks[id].uops.end - 1;
            if is_check(&self.uops[last]) {
                let check = last..last + Uop::end_of_if(&self.uops[last..]) + 1;
                if self.always_passes(id, &check) {
                    self.uops[check].iter_mut().for_each(Uop::erase);
                }
            }
        }
    }

    /// Whether every path to the check that ends a block, other than through its own body, sets what it looks for.
    fn always_passes(&self, id: BlockId, check: &Range<usize>) -> bool {
        let [tested, wanted, ..] = self.uops[check.start].operands;
        let (mut found, mut done) = (vec![id], 0);
        while let Some(&id) = found.get(done) {
            done += 1;
            match self.uops[self.blocks[id].uops.clone()].iter().rfind(|uop| tested == uop.to.into()) {
                _ if found.len() > FARTHEST_SETTING || self.ending(id) == Op::Jump(Flow::Call) => return false,
                Some(write) if (write.op, write.width, write.operands[0]) == (Op::Move, Width::W64, wanted) => {}
                None if id != 0 => {
                    for from in self.predecessors(id) {
                        let start = self.blocks[from].uops.start;
                        if !(check.start + 1..check.end - 1).contains(&start) && !found.contains(&from) {
                            found.push(from);
                        }
                    }
                }
                _ => return false,
            }
        }
        true
    }

    fn divide(&mut self) {
        self.blocks.clear();
        self.bundles.clear();
        let (mut current, mut open_ifs) = (Block::default(), Vec::new());
        let (mut bundle, mut is_rare) = ((0, 0), false);
        for (at, uop) in self.uops.iter().enumerate() {
            if (uop.is_label() || uop.op == Op::EndIf) && current.uops.start < at {
                let next = Block { uops: at..at, bundle, is_rare, ..Block::default() };
                current.successors[0] = Some(self.blocks.len() + 1);
                self.blocks.push(std::mem::replace(&mut current, next));
            }
            current.uops.end = at + 1;
            match uop.op {
                Op::Begin => {
                    bundle = (uop.number(0), uop.number(1) as u16);
                    if uop.is_label() {
                        self.bundles.insert(bundle.0, self.blocks.len());
                    }
                }
                Op::Count => bundle.1 += uop.number(1) as u16,
                Op::If(_) => {
                    open_ifs.push((self.blocks.len(), bundle, is_rare));
                    is_rare |= uop.operands[2] != Value::ZERO;
                    current.successors[0] = Some(self.blocks.len() + 1);
                }
                Op::EndIf => {
                    let test;
                    (test, bundle, is_rare) = open_ifs.pop().expect("the builder pairs these");
                    self.blocks[test].successors[1] = Some(self.blocks.len());
                    (current.bundle, current.is_rare) = (bundle, is_rare);
                }
                Op::Trap(_) | Op::Request(_) => current.is_rare |= !open_ifs.is_empty(),
                _ => {}
            }
            if uop.op.leaves() || matches!(uop.op, Op::If(_)) {
                let next = Block { uops: at + 1..at + 1, bundle, is_rare, ..Block::default() };
                self.blocks.push(std::mem::replace(&mut current, next));
            }
        }
    }

    /// The micro-operations of a block that turn into code.
    pub fn work(&self, id: BlockId, counts: bool) -> impl Iterator<Item = &Uop> {
        let is_work = move |uop: &&Uop| match uop.op {
            Op::Begin | Op::Count => counts,
            op => !matches!(op, Op::Nothing | Op::EndIf),
        };
        self.uops[self.blocks[id].uops.clone()].iter().filter(is_work)
    }

    fn skip_empty_blocks(&mut self, counts: bool) {
        for id in 0..self.blocks.len() {
            for edge in 0..2 {
                // Empty blocks can form a cycle.
                for _ in 0..4 {
                    let Some(next) = self.blocks[id].successors[edge] else { break };
                    if self.work(next, counts).next().is_some() {
                        break;
                    }
                    self.blocks[id].successors[edge] = self.blocks[next].successors[0];
                }
            }
        }
    }

    /// Finds the reachable blocks in reverse postorder, and their predecessors.
    fn sort(&mut self) {
        self.order.clear();
        self.edges.clear();
        let (mut seen, mut path) = (vec![false; self.blocks.len()], vec![(0, 0)]);
        seen[0] = true;
        while let Some((id, edge)) = path.pop() {
            let Some(&successor) = self.blocks[id].successors.get(edge) else {
                self.order.push(id);
                continue;
            };
            path.push((id, edge + 1));
            if let Some(next) = successor {
                self.edges.push((next, id));
                if !std::mem::replace(&mut seen[next], true) {
                    path.push((next, 0));
                }
            }
        }
        self.order.reverse();
        self.edges.sort_unstable();
        self.first_edge.clear();
        for (at, &(to, _)) in self.edges.iter().enumerate() {
            self.first_edge.resize(to + 1, at);
        }
        self.first_edge.resize(self.blocks.len() + 1, self.edges.len());
    }

    /// The blocks with an edge to this one, once for each edge.
    pub fn predecessors(&self, id: BlockId) -> impl ExactSizeIterator<Item = BlockId> + '_ {
        self.edges[self.first_edge[id]..self.first_edge[id + 1]].iter().map(|edge| edge.1)
    }

    /// The last operation of a block.
    pub fn ending(&self, id: BlockId) -> Op {
        self.uops[self.blocks[id].uops.end - 1].op
    }
}
