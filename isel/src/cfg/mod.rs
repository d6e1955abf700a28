//! Analyses of control flow, for any representation that can list a block's successors.

mod dominators;
mod loops;

pub use dominators::Dominators;
pub use loops::{Loop, Loops};

use crate::entity::{Lists, Table, entity};

entity!(
    /// A basic block.
    Block,
    "block"
);

impl Block {
    /// Where a function starts.
    pub const ENTRY: Block = Block(0);
}

/// Something with blocks and edges.
pub trait Graph {
    /// One more than the highest block number.
    fn block_count(&self) -> usize;
    /// The targets of the edges out of `block`.
    fn successors(&self, block: Block) -> impl DoubleEndedIterator<Item = Block>;
}

/// The blocks that the entry reaches, each before its successors except along back edges.
pub fn reverse_postorder(graph: &impl Graph) -> Vec<Block> {
    depth_first(graph, |_, _| {})
}

/// Searches from the entry, tells `enter` of each block and its parent, and returns the reverse postorder.
fn depth_first(graph: &impl Graph, mut enter: impl FnMut(Block, Block)) -> Vec<Block> {
    let mut is_seen = Table::<Block, bool>::filled(graph.block_count(), false);
    let mut order = Vec::with_capacity(graph.block_count());
    let mut stack = Vec::with_capacity(graph.block_count());
    let (mut block, mut successors) = (Block::ENTRY, graph.successors(Block::ENTRY));
    is_seen[block] = true;
    enter(block, block);
    loop {
        // Taking the last successor first puts the first one first in the result.
        if let Some(next) = successors.rfind(|&successor| !is_seen[successor]) {
            is_seen[next] = true;
            enter(next, block);
            stack.push((block, successors));
            (block, successors) = (next, graph.successors(next));
        } else {
            order.push(block);
            let Some(parent) = stack.pop() else { break };
            (block, successors) = parent;
        }
    }
    order.reverse();
    order
}

/// The reachable part of a graph.
pub struct Cfg {
    /// The reverse postorder.
    pub order: Vec<Block>,
    /// Each block's position in `order`; `u32::MAX` if it is unreachable.
    pub rank: Table<Block, u32>,
    /// The source of each edge into a block, in `order`.
    pub predecessors: Lists<Block, Block>,
    /// Whether some edge goes back against `order`.
    pub has_cycles: bool,
    /// The blocks in the order that the search entered them, each with its parent.
    preorder: Vec<(Block, Block)>,
}

impl Cfg {
    /// Analyses `graph`.
    pub fn new(graph: &impl Graph) -> Self {
        let mut preorder = Vec::with_capacity(graph.block_count());
        let order = depth_first(graph, |block, parent| preorder.push((block, parent)));
        let mut rank = Table::filled(graph.block_count(), u32::MAX);
        let (mut edges, mut has_cycles) = (Vec::with_capacity(2 * order.len()), false);
        for (&block, position) in order.iter().zip(0..) {
            rank[block] = position;
            for successor in graph.successors(block) {
                has_cycles |= rank[successor] <= position;
                edges.push((successor, block));
            }
        }
        Self { order, rank, predecessors: Lists::grouped(graph.block_count(), &edges), has_cycles, preorder }
    }

    /// Whether the entry reaches `block`.
    pub fn reaches(&self, block: Block) -> bool {
        self.rank[block] != u32::MAX
    }
}

/// A graph with its dominators and loops, for passes to share while none of them changes an edge.
pub struct Structure {
    pub cfg: Cfg,
    pub dominators: Dominators,
    pub loops: Loops,
}

impl Structure {
    /// Analyses `cfg`.
    pub fn of(cfg: Cfg) -> Self {
        let dominators = Dominators::new(&cfg);
        Self { loops: Loops::new(&cfg, &dominators), cfg, dominators }
    }
}
