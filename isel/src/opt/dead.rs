//! Removes what nothing needs: unreachable blocks, unused nodes and parameters, and aliases.

use crate::cfg::{Block, reverse_postorder};
use crate::entity::{Entity, Lists, Table};
use crate::lir::{BlockData, Function, Op, Value};

/// The arguments that each parameter gets from `blocks`.
pub(super) fn arguments_by_param(function: &Function, blocks: &[Block]) -> Lists<Value, Value> {
    let (mut pairs, mut keys) = (Vec::with_capacity(blocks.len()), 0);
    for &block in blocks {
        for edge in &function.blocks[block].edges {
            for (&arg, &param) in edge.args.iter().zip(&function.blocks[edge.target].params) {
                pairs.push((param, arg));
                keys = keys.max(param.index() + 1);
            }
        }
    }
    Lists::grouped(keys, &pairs)
}

/// The nodes of `blocks` that must stay even if nothing uses them.
pub(super) fn effects(function: &Function, blocks: &[Block]) -> Vec<Value> {
    let mut effects = Vec::with_capacity(function.nodes.len() / 2);
    for &block in blocks {
        effects.extend(function.blocks[block].nodes.iter().filter(|&&value| function[value].has_effect()));
    }
    effects
}

/// Keeps only what an effect depends on, with every operand resolved. Returns the blocks in reverse postorder.
pub fn remove_dead_code(function: &mut Function) -> Vec<Block> {
    let order = reverse_postorder(function);
    let is_live = mark_live(function, &order);
    let mut is_reached = Table::<Block, bool>::filled(function.blocks.len(), false);
    let mut has_dead_params = false;
    for &block in &order {
        is_reached[block] = true;
        function.resolve_edges(block);
        function.blocks[block].nodes.retain(|&value| is_live[value]);
        has_dead_params |= function.blocks[block].params.iter().any(|&param| !is_live[param]);
    }
    if has_dead_params {
        remove_params(function, &order, &is_live);
    }
    for block in function.blocks.keys().filter(|&block| !is_reached[block]) {
        function.blocks[block] = BlockData { label: function.blocks[block].label, ..BlockData::default() };
    }
    function.has_aliases = false;
    order
}

fn remove_params(function: &mut Function, order: &[Block], is_live: &Table<Value, bool>) {
    for &block in order {
        for index in 0..function.blocks[block].edges.len() {
            let edge = &mut function.blocks[block].edges[index];
            let (target, mut args) = (edge.target, std::mem::take(&mut edge.args));
            let mut params = function.blocks[target].params.iter();
            args.retain(|_| params.next().is_some_and(|&param| is_live[param]));
            function.blocks[block].edges[index].args = args;
        }
    }
    for &block in order {
        function.blocks[block].params.retain(|&param| is_live[param]);
    }
}

fn mark_live(function: &mut Function, order: &[Block]) -> Table<Value, bool> {
    let arguments = arguments_by_param(function, order);
    let mut is_live = Table::filled(function.nodes.len(), false);
    let mut work = effects(function, order);
    work.iter().for_each(|&value| is_live[value] = true);
    // Resolving may make a constant, which is in no block.
    let mut is_new =
        |value: Value| is_live.get_mut(value.index()).is_some_and(|is_live| !std::mem::replace(is_live, true));
    while let Some(value) = work.pop() {
        if function[value].op == Op::Param {
            work.extend(arguments.get(value).iter().map(|&arg| function.resolve(arg)).filter(|&arg| is_new(arg)));
            continue;
        }
        function.resolve_operands(value);
        for &operand in function.operands(value) {
            if is_new(operand) {
                work.push(operand);
            }
        }
    }
    is_live
}
