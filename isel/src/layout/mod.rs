//! Puts the blocks in order and adds the jumps that the order needs.
//!
//! Blocks are joined into chains along the edges that save the most by falling through, after Pettis and Hansen,
//! "Profile Guided Code Positioning" (1990). Afterwards `Function::order` is the order in memory, and branches name
//! their targets.

mod shorten;

use crate::cfg::{Block, reverse_postorder};
use crate::entity::Table;
use crate::mir::{BlockData, Code, Exit, Function, Kind, Operand, Traits};
use crate::target::Target;

/// Against the cost of running a jump, that of taking a branch.
const TAKEN_COST: f32 = 0.3;
/// Against the entry's frequency, what a jump's size is worth.
const SIZE_COST: f32 = 0.02;
/// A chain that runs less often than this goes to the end.
const COLD_FREQUENCY: f32 = 1e-3;

/// Lays out `function`.
pub fn lay_out(function: &mut Function, target: &Target) {
    shorten::skip_empty_blocks(function);
    function.order = reverse_postorder(function);
    if !function.is_unoptimized && function.order.len() > 2 {
        shorten::improve(function, target);
        function.order = chained_order(function);
    }
    for position in 0..function.order.len() {
        let (block, next) = (function.order[position], function.order.get(position + 1).copied());
        if !function.is_unoptimized {
            copy_short_ending(function, block, next);
        }
    }
    for position in 0..function.order.len() {
        let (block, next) = (function.order[position], function.order.get(position + 1).copied());
        add_jumps(&mut function.blocks[block], next, target);
    }
}

fn chained_order(function: &Function) -> Vec<Block> {
    let mut rank = Table::<Block, usize>::filled(function.blocks.len(), 0);
    function.order.iter().enumerate().for_each(|(position, &block)| rank[block] = position);
    let mut links = Vec::with_capacity(2 * function.order.len());
    for &block in &function.order {
        let data = &function.blocks[block];
        let count = if data.exit == Exit::Branch { 2 } else { usize::from(data.fallthrough().is_some()) };
        // Were no edge to fall through, the least likely would get the jump.
        let jump = data.edges[..count].iter().fold(1.0, |least, edge| edge.probability.min(least));
        for edge in &data.edges[..count] {
            let saving = data.frequency * (jump + TAKEN_COST * edge.probability) + SIZE_COST / count as f32;
            links.push((saving * if rank[edge.target] > rank[block] { 1.0 } else { 0.99 }, block, edge.target));
        }
    }
    links.sort_by(|first, second| second.0.total_cmp(&first.0));

    let mut next = Table::<Block, Block>::filled(function.blocks.len(), Block::NONE);
    let mut is_head = Table::<Block, bool>::filled(function.blocks.len(), true);
    // For the two ends of a chain, the other end.
    let mut far_end: Table<Block, Block> = function.blocks.keys().collect();
    for (_, from, to) in links {
        if next[from] == Block::NONE && is_head[to] && far_end[from] != to {
            let (head, tail) = (far_end[from], far_end[to]);
            (next[from], is_head[to], far_end[head], far_end[tail]) = (to, false, tail, head);
        }
    }
    let chain =
        |head: Block| std::iter::successors(Some(head), |&block| Some(next[block]).filter(|&next| next != Block::NONE));
    let mut heads: Vec<Block> = function.order.iter().copied().filter(|&block| is_head[block]).collect();
    heads.sort_by_cached_key(|&head| {
        (chain(head).all(|block| function.blocks[block].frequency < COLD_FREQUENCY), rank[head])
    });
    heads.into_iter().flat_map(chain).collect()
}

/// Replaces a jump to a short block that returns or dispatches by a copy of that block.
fn copy_short_ending(function: &mut Function, block: Block, next: Option<Block>) {
    let data = &function.blocks[block];
    let Some(edge) = data.edges.first().filter(|edge| data.exit == Exit::Jump && Some(edge.target) != next) else {
        return;
    };
    let ending = &function.blocks[edge.target];
    let most = match ending.exit {
        Exit::Leave if data.frequency > 0.3 => 3,
        Exit::Leave => 1,
        // An interpreter's dispatch, which predicts better from a copy in each handler.
        Exit::Indirect
            if ending.edges.len() <= 512
                && ending.edges.iter().all(|edge| function.blocks[edge.target].label.is_some()) =>
        {
            10
        }
        _ => return,
    };
    let is_unique = |kind| matches!(kind, Kind::Asm(_) | Kind::Label(_));
    let length = ending.insts.iter().filter(|inst| !matches!(inst.kind, Kind::HasFrame(_))).take(most + 1).count();
    if length <= most && !ending.insts.iter().any(|inst| is_unique(inst.kind)) {
        let BlockData { insts, exit, edges, .. } = ending.clone();
        let data = &mut function.blocks[block];
        data.insts.extend(insts);
        (data.exit, data.edges) = (exit, edges);
    }
}

fn add_jumps(data: &mut BlockData, next: Option<Block>, target: &Target) {
    if let (Exit::Branch, Some(branch)) = (data.exit, data.insts.last_mut()) {
        let [taken, other] = [&data.edges[0], &data.edges[1]];
        let prefers_other =
            Some(taken.target) == next || Some(other.target) != next && other.probability > taken.probability;
        if prefers_other && target.backend.invert_branch(branch) {
            data.edges.swap(0, 1);
        }
        let destination = branch.operands.iter_mut().filter(|operand| **operand == Operand::Block(Block::NONE));
        destination.for_each(|operand| *operand = Operand::Block(data.edges[0].target));
    }
    if let Some(destination) =
        data.fallthrough().map(|edge| edge.target).filter(|&destination| Some(destination) != next)
    {
        target.backend.jump(&mut Code::new(&target.machine, &mut data.insts), Operand::Block(destination));
        data.insts.last_mut().expect("a jump was added").traits |= Traits::TERMINATOR;
    }
}
