//! The natural loops and their nesting. A cycle with several entries is not a loop.

use super::{Block, Cfg, Dominators};
use crate::entity::{Table, entity};

entity!(
    /// A loop. An inner one has a lower number than those around it.
    Loop,
    "loop"
);

/// One loop.
#[derive(Clone, Copy, Debug)]
pub struct LoopData {
    /// The block that dominates the others.
    pub header: Block,
    /// The loop around this one, or `Loop::NONE`.
    pub parent: Loop,
    /// Whether no loop lies inside.
    pub is_innermost: bool,
    /// The range of this loop's subtree in a preorder of the loop forest.
    span: (u32, u32),
}

/// The loops of a function.
pub struct Loops {
    pub loops: Table<Loop, LoopData>,
    /// The innermost loop of each block, or `Loop::NONE`.
    pub of: Table<Block, Loop>,
}

impl Loops {
    /// Analyses `cfg`.
    pub fn new(cfg: &Cfg, dominators: &Dominators) -> Self {
        let mut loops = Table::<Loop, LoopData>::default();
        let mut of = Table::filled(cfg.rank.len(), Loop::NONE);
        // Shortcuts from each loop towards the outermost one found around it so far.
        let mut outer = Table::<Loop, Loop>::default();
        let mut work = Vec::new();
        for &header in cfg.order.iter().rev().take_while(|_| cfg.has_cycles) {
            work.extend(cfg.predecessors[header].iter().filter(|&&latch| dominators.dominates(header, latch)));
            if work.is_empty() {
                continue;
            }
            let current = loops.add(LoopData { header, parent: Loop::NONE, is_innermost: true, span: (0, 1) });
            outer.push(current);
            of[header] = current;
            while let Some(block) = work.pop() {
                let mut inner = of[block];
                if inner == Loop::NONE {
                    of[block] = current;
                    work.extend(&cfg.predecessors[block]);
                    continue;
                }
                while outer[inner] != inner {
                    outer[inner] = outer[outer[inner]];
                    inner = outer[inner];
                }
                if inner != current {
                    outer[inner] = current;
                    loops[inner].parent = current;
                    loops[current].is_innermost = false;
                    loops[current].span.1 += loops[inner].span.1;
                    work.extend(&cfg.predecessors[loops[inner].header]);
                }
            }
        }
        let mut next_root = 0;
        for current in loops.keys().rev() {
            let LoopData { parent, span: (_, size), .. } = loops[current];
            let next = if parent == Loop::NONE { &mut next_root } else { &mut loops[parent].span.1 };
            let start = std::mem::replace(next, *next + size);
            loops[current].span = (start, start + 1);
        }
        Self { loops, of }
    }

    /// Whether `block` is in the loop, at any depth. `Loop::NONE` stands for the whole function.
    #[inline]
    pub fn contains(&self, outer: Loop, block: Block) -> bool {
        outer == Loop::NONE
            || self.of[block] != Loop::NONE && {
                let (start, end) = self.loops[outer].span;
                (start..end).contains(&self.loops[self.of[block]].span.0)
            }
    }

    /// Whether `block` starts a loop.
    #[inline]
    pub fn is_header(&self, block: Block) -> bool {
        self.of[block] != Loop::NONE && self.loops[self.of[block]].header == block
    }

    /// The only block outside the loop that leads into it, if there is just one such edge.
    pub fn entering_block(&self, cfg: &Cfg, entered: Loop) -> Option<Block> {
        let mut outside =
            cfg.predecessors[self.loops[entered].header].iter().filter(|&&from| !self.contains(entered, from));
        outside.next().copied().filter(|_| outside.next().is_none())
    }
}
