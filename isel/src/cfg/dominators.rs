//! The dominator tree, by the Semi-NCA algorithm of Georgiadis, "Linear-Time Algorithms for Dominators and Related
//! Problems" (2005).

use super::{Block, Cfg};
use crate::entity::{Lists, Table};

/// Which blocks lie on every path to which.
pub struct Dominators {
    /// Each block's immediate dominator; the entry's is itself.
    pub parent: Table<Block, Block>,
    /// The range of each block's subtree in a preorder of the tree.
    spans: Table<Block, (u32, u32)>,
}

impl Dominators {
    /// Analyses `cfg`.
    pub fn new(cfg: &Cfg) -> Self {
        let count = cfg.rank.len();
        let mut parent = Table::filled(count, Block::NONE);
        for (&(block, _), dominator) in cfg.preorder.iter().zip(immediate_dominators(cfg)) {
            parent[block] = cfg.preorder[dominator as usize].0;
        }
        let mut sizes = Table::<Block, u32>::filled(count, 1);
        for &block in cfg.order[1..].iter().rev() {
            sizes[parent[block]] += sizes[block];
        }
        // While children are being placed, a span's end is where the next one starts.
        let mut spans = Table::filled(count, (u32::MAX, 0));
        spans[Block::ENTRY] = (0, 1);
        for &block in &cfg.order[1..] {
            let start = spans[parent[block]].1;
            spans[parent[block]].1 += sizes[block];
            spans[block] = (start, start + 1);
        }
        Self { parent, spans }
    }

    /// Whether every path to `below` passes through `above`; a block dominates itself.
    #[inline]
    pub fn dominates(&self, above: Block, below: Block) -> bool {
        let (start, end) = self.spans[above];
        (start..end).contains(&self.spans[below].0)
    }

    /// The nearest block that dominates both.
    pub fn common(&self, mut first: Block, second: Block) -> Block {
        while !self.dominates(first, second) {
            first = self.parent[first];
        }
        first
    }

    /// For each block, the joins where its dominance ends.
    pub fn frontiers(&self, cfg: &Cfg) -> Lists<Block, Block> {
        let mut pairs = Vec::new();
        let mut last_join = Table::<Block, Block>::filled(self.parent.len(), Block::NONE);
        for &join in &cfg.order {
            for &(mut block) in &cfg.predecessors[join] {
                while block != self.parent[join] && std::mem::replace(&mut last_join[block], join) != join {
                    pairs.push((block, join));
                    block = self.parent[block];
                }
            }
        }
        Lists::grouped(self.parent.len(), &pairs)
    }

    /// The reachable blocks, each directly followed by those that it dominates.
    pub fn preorder(&self, cfg: &Cfg) -> Vec<Block> {
        let mut order = cfg.order.clone();
        for &block in &cfg.order {
            order[self.spans[block].0 as usize] = block;
        }
        order
    }
}

/// Each block's immediate dominator, both as positions in the search's preorder.
fn immediate_dominators(cfg: &Cfg) -> Vec<u32> {
    let mut number = Table::<Block, u32>::filled(cfg.rank.len(), 0);
    for (position, &(block, _)) in cfg.preorder.iter().enumerate() {
        number[block] = position as u32;
    }
    let mut dominator: Vec<u32> = cfg.preorder.iter().map(|&(_, parent)| number[parent]).collect();
    let mut ancestor = dominator.clone();
    let mut semi: Vec<u32> = (0..dominator.len() as u32).collect();
    let mut lowest = semi.clone();
    let mut path = Vec::new();
    for current in (1..dominator.len()).rev() {
        for &predecessor in &cfg.predecessors[cfg.preorder[current].0] {
            let start = number[predecessor] as usize;
            let mut at = start;
            while at > current && ancestor[at] as usize > current {
                path.push(at);
                at = ancestor[at] as usize;
            }
            while let Some(at) = path.pop() {
                let above = ancestor[at] as usize;
                lowest[at] = lowest[at].min(lowest[above]);
                ancestor[at] = ancestor[above];
            }
            semi[current] = semi[current].min(lowest[start]);
        }
        lowest[current] = semi[current];
    }
    for current in 1..dominator.len() {
        while dominator[current] > semi[current] {
            dominator[current] = dominator[dominator[current] as usize];
        }
    }
    dominator
}
