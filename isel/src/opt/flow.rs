//! Straightens control flow: edges skip blocks that only pass control on, and chains of blocks become one.

use crate::cfg::{Block, Cfg, reverse_postorder};
use crate::entity::Table;
use crate::lir::{Edge, Function, Op, Value};

/// Threads edges and merges blocks.
pub(super) fn simplify_flow(function: &mut Function) {
    thread_edges(function);
    merge_chains(function);
}

/// Sends an edge straight on where its target only jumps, or only branches on a parameter that the edge fixes.
fn thread_edges(function: &mut Function) {
    let order = reverse_postorder(function);
    let mut is_used_elsewhere = Table::<Value, bool>::filled(function.nodes.len(), false);
    let mut homes = Table::<Value, Block>::filled(function.nodes.len(), Block::NONE);
    for &block in &order {
        function.resolve_edges(block);
        function.blocks[block].params.iter().for_each(|&param| homes[param] = block);
    }
    let only_branches = |&block: &Block| {
        let data = &function.blocks[block];
        matches!(data.nodes[..], [only] if function[only].op == Op::Branch) && !data.params.is_empty()
    };
    if order.iter().any(only_branches) {
        for &block in &order {
            function.visit_uses(block, |used| {
                let used = function.resolve(used);
                is_used_elsewhere[used] |= homes[used] != block;
            });
        }
    }
    for &block in order.iter().rev() {
        if !matches!(function[function.blocks[block].terminator()].op, Op::Jump | Op::Branch) {
            continue;
        }
        for index in 0..function.blocks[block].edges.len() {
            if let Some(edge) = onward(function, &function.blocks[block].edges[index], &is_used_elsewhere) {
                edge.args.iter().for_each(|&arg| is_used_elsewhere[arg] |= homes[arg] != block);
                function.blocks[block].edges[index] = edge;
            }
        }
    }
}

fn onward(function: &Function, edge: &Edge, is_used_elsewhere: &Table<Value, bool>) -> Option<Edge> {
    let through = &function.blocks[edge.target];
    let &[terminator] = through.nodes.as_slice() else { return None };
    if through.params.iter().any(|&param| is_used_elsewhere[param]) {
        return None;
    }
    let substitute =
        |value: Value| through.params.iter().position(|&param| param == value).map_or(value, |at| edge.args[at]);
    let next = match function[terminator].op {
        // Passing a block that has no parameters would copy its arguments' moves onto every edge.
        Op::Jump if through.params.is_empty() && !through.edges[0].args.is_empty() => return None,
        Op::Jump if through.params.is_empty() => &through.edges[0],
        Op::Branch => &through.edges[usize::from(function.as_constant(substitute(function[terminator].args[0]))? == 0)],
        _ => return None,
    };
    Some(Edge {
        target: next.target,
        weight: edge.weight,
        args: next.args.iter().map(|&arg| substitute(arg)).collect(),
    })
}

fn merge_chains(function: &mut Function) {
    let cfg = Cfg::new(function);
    for &block in &cfg.order {
        while let [Edge { target, .. }] = function.blocks[block].edges[..]
            && function[function.blocks[block].terminator()].op == Op::Jump
            && cfg.predecessors[target].len() == 1
            && function.blocks[target].label.is_none()
        {
            let next = std::mem::take(&mut function.blocks[target]);
            let edge = std::mem::replace(&mut function.blocks[block].edges, next.edges).remove(0);
            for (&param, &arg) in next.params.iter().zip(&edge.args) {
                function.replace(param, arg);
            }
            function.blocks[block].nodes.pop();
            function.blocks[block].nodes.extend(next.nodes);
            function.move_jump_table(target, block);
        }
    }
}
