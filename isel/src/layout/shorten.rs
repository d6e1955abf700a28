//! Removes jumps and repeated code from a function whose registers are allocated.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::cfg::{Block, reverse_postorder};
use crate::entity::Table;
use crate::mir::{BlockData, Edge, Exit, Function, Inst, Kind, Traits, live_ins};
use crate::target::Target;

/// In a block that runs more often than this, speed counts for more than size.
const WARM: f32 = 0.1;

/// Sends edges past blocks that do nothing, and drops branches whose two ways then meet.
pub(super) fn skip_empty_blocks(function: &mut Function) {
    let mut onward: Table<Block, Block> = function.blocks.keys().collect();
    for &block in function.order.iter().rev() {
        let data = &function.blocks[block];
        if data.insts.is_empty() && data.exit == Exit::Jump && data.label.is_none() && !data.is_landing_pad {
            onward[block] = onward[data.edges[0].target];
        }
    }
    redirect(function, &onward);
}

fn redirect(function: &mut Function, onward: &Table<Block, Block>) {
    for &block in &function.order {
        let data = &mut function.blocks[block];
        data.edges.iter_mut().for_each(|edge| edge.target = onward[onward[edge.target]]);
        let only_branches = |inst: &Inst| !inst.registers().any(|register| register.role.writes());
        if data.exit == Exit::Branch
            && data.edges[0].target == data.edges[1].target
            && data.insts.pop_if(|inst| only_branches(inst)).is_some()
        {
            data.edges.truncate(1);
            (data.exit, data.edges[0].probability) = (Exit::Jump, 1.0);
        }
    }
}

/// Applies the improvements that take more time. Afterwards `Function::order` is the reverse postorder.
pub(super) fn improve(function: &mut Function, target: &Target) {
    merge_equal_blocks(function);
    merge_common_tails(function);
    hoist_short_arms(function, target);
    skip_empty_blocks(function);
    function.order = reverse_postorder(function);
}

fn is_same(first: &Inst, second: &Inst) -> bool {
    (first.kind, first.flags, &first.operands) == (second.kind, second.flags, &second.operands)
        && !matches!(first.kind, Kind::Label(_) | Kind::Asm(_))
}

fn hash(insts: &[Inst], exit: &BlockData) -> u64 {
    let mut hasher = FxBuildHasher.build_hasher();
    insts.iter().for_each(|inst| (inst.kind, &inst.operands[..]).hash(&mut hasher));
    exit.edges.iter().for_each(|edge| edge.target.hash(&mut hasher));
    hasher.finish()
}

/// How many edges lead to each block, and where one of them comes from.
fn ways_in(function: &Function) -> Table<Block, (u32, Block)> {
    let mut ways = Table::filled(function.blocks.len(), (0, Block::NONE));
    for &block in &function.order {
        function.blocks[block].edges.iter().for_each(|edge| ways[edge.target] = (ways[edge.target].0 + 1, block));
    }
    ways
}

/// Keeps one of each set of blocks that do the same and go to the same places.
fn merge_equal_blocks(function: &mut Function) {
    let mut onward: Table<Block, Block> = function.blocks.keys().collect();
    let mut known = FxHashMap::<u64, Block>::with_capacity_and_hasher(function.order.len(), FxBuildHasher);
    let (ways_in, mut has_merged) = (ways_in(function), false);
    // Taking away the only block that a branch can fall into would give the branch a jump as well.
    let is_only_fallthrough = |function: &Function, block: Block| {
        let (1, from) = ways_in[block] else { return false };
        let is_better = |other: &Edge| {
            other.target != block
                && ways_in[other.target].0 == 1
                && function.blocks[other.target].frequency > function.blocks[block].frequency
        };
        function.blocks[from].exit == Exit::Branch
            && function.blocks[block].frequency > WARM
            && !function.blocks[from].edges.iter().any(is_better)
    };
    for &block in function.order[1..].iter().rev() {
        function.blocks[block].edges.iter_mut().for_each(|edge| edge.target = onward[edge.target]);
        let data = &function.blocks[block];
        if data.label.is_some() || data.is_landing_pad || data.exit == Exit::Indirect {
            continue;
        }
        let kept = *known.entry(hash(&data.insts, data)).or_insert(block);
        let other = &function.blocks[kept];
        let is_equal = kept != block
            && (data.exit, data.has_frame, data.insts.len()) == (other.exit, other.has_frame, other.insts.len())
            && data.edges.iter().map(|edge| edge.target).eq(other.edges.iter().map(|edge| edge.target))
            && data.insts.iter().zip(&other.insts).all(|(first, second)| is_same(first, second));
        if is_equal && !is_only_fallthrough(function, block) {
            (onward[block], has_merged) = (kept, true);
            function.blocks[kept].frequency += function.blocks[block].frequency;
        }
    }
    if has_merged {
        redirect(function, &onward);
        function.order = reverse_postorder(function);
    }
}

/// Where blocks end alike and jump to the same place, has them jump to one copy of that ending instead.
fn merge_common_tails(function: &mut Function) {
    let mut tails: Vec<(u64, Block)> = Vec::new();
    for &block in &function.order {
        let data = &function.blocks[block];
        if data.exit == Exit::Jump && data.edges[0].target != block && !data.insts.is_empty() {
            tails.push((hash(&data.insts[data.insts.len() - 1..], data), block));
        }
    }
    tails.sort_unstable();
    for alike in tails.chunk_by(|first, second| first.0 == second.0).filter(|alike| alike.len() > 1) {
        let mut blocks: Vec<Block> = alike.iter().map(|&(_, block)| block).collect();
        // The most frequent keeps the ending, and can fall into it.
        blocks
            .sort_by(|&first, &second| function.blocks[second].frequency.total_cmp(&function.blocks[first].frequency));
        let model = &function.blocks[blocks[0]];
        let common = |data: &BlockData| {
            let pairs = data.insts.iter().rev().zip(model.insts.iter().rev());
            let count =
                pairs.take_while(|(own, other)| is_same(own, other) && !matches!(own.kind, Kind::HasFrame(_))).count();
            if data.edges[0].target == model.edges[0].target { count } else { 0 }
        };
        let lengths: Vec<usize> = blocks.iter().map(|&block| common(&function.blocks[block])).collect();
        let mut sorted = lengths.clone();
        sorted.sort_unstable_by(|first, second| second.cmp(first));
        let Some((_, length)) = sorted.into_iter().enumerate().max_by_key(|&(others, length)| others * length) else {
            continue;
        };
        if lengths[1..].iter().all(|&own| own < length) || length == 0 {
            continue;
        }
        let insts = model.insts[model.insts.len() - length..].to_vec();
        let has_frame = function.blocks[model.edges[0].target].has_frame;
        let tail =
            function.blocks.add(BlockData { insts, edges: model.edges.clone(), has_frame, ..BlockData::default() });
        function.order.push(tail);
        for (&block, _) in blocks.iter().zip(lengths).filter(|&(_, own)| own >= length) {
            let data = &mut function.blocks[block];
            data.insts.truncate(data.insts.len() - length);
            data.edges[0] = Edge { target: tail, probability: 1.0, args: Vec::new() };
            function.blocks[tail].frequency += function.blocks[block].frequency;
        }
    }
}

/// Moves an arm's only instruction above its branch, where the other way ignores its result and a jump is saved.
fn hoist_short_arms(function: &mut Function, target: &Target) {
    let (ways_in, registers) = (ways_in(function), &target.registers);
    let mut live = None;
    for position in 0..function.order.len() {
        let block = function.order[position];
        let data = &function.blocks[block];
        let (Exit::Branch, Some(branch)) = (data.exit, data.insts.last()) else { continue };
        let hoistable = |&side: &usize| {
            let [own, other] = [side, 1 - side].map(|side| data.edges[side].target);
            let arm = &function.blocks[own];
            let ([inst], Exit::Jump, 1, None) = (&arm.insts[..], arm.exit, ways_in[own].0, arm.label) else {
                return false;
            };
            let mut is_harmless = |reg| {
                let units = registers.units(reg);
                let is_own = !units.is_empty() && (data.has_frame || registers.is_caller_saved(reg));
                is_own
                    && !branch.registers().any(|used| registers.overlap(used.reg, reg))
                    && !live.get_or_insert_with(|| live_ins(function, registers))[other].overlaps(units)
            };
            arm.edges[0].target != other
                && data.edges[side].probability > 0.3
                && ways_in[arm.edges[0].target].0 > 1
                && matches!(inst.kind, Kind::Row(_))
                && inst.traits.difference(Traits::REPEATED).is_empty()
                && inst.registers().all(|register| !register.role.writes() || is_harmless(register.reg))
                && branch.registers().all(|register| !register.role.writes())
        };
        if let Some(side) = [0, 1]
            .into_iter()
            .filter(hoistable)
            .max_by(|&first, &second| data.edges[first].probability.total_cmp(&data.edges[second].probability))
        {
            let (arm, end) = (data.edges[side].target, data.body_len());
            if let Some(live) = &mut live {
                live[arm] = live[function.blocks[arm].edges[0].target];
            }
            let inst = function.blocks[arm].insts.remove(0);
            function.blocks[block].insts.insert(end, inst);
        }
    }
}
