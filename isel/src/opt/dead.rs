//! Removes what nothing needs: unreachable blocks, unused nodes and parameters, and aliases.

use crate::cfg::{Block, reverse_postorder};
use crate::entity::{Entity, Lists, Table};
use crate::lir::{BlockData, Function, Op, Value};

/// The arguments that each parameter gets from `blocks`.
pub(super) fn arguments_by_param(function: &Function, blocks: &[Block]) -> Lists<Value, Value> {
    let edges = blocks.iter().flat_map(|&block| &function.blocks[block].edges);
    let pairs =
        edges.flat_map(|edge| function.blocks[edge.target].params.iter().copied().zip(edge.args.iter().copied()));
    Lists::grouped(function.nodes.len(), &pairs.collect::<Vec<_>>())
}

/// Keeps only what an effect depends on, with every operand resolved.
pub fn remove_dead_code(function: &mut Function) {
    let order = reverse_postorder(function);
    let is_live = mark_live(function, &order);
    let mut is_reached = Table::<Block, bool>::filled(function.blocks.len(), false);
    for &block in &order {
        is_reached[block] = true;
        function.resolve_edges(block);
        function.blocks[block].nodes.retain(|&value| is_live[value]);
        for index in 0..function.blocks[block].edges.len() {
            let edge = &mut function.blocks[block].edges[index];
            let (target, mut args) = (edge.target, std::mem::take(&mut edge.args));
            let mut params = function.blocks[target].params.iter();
            args.retain(|_| params.next().is_some_and(|&param| is_live[param]));
            function.blocks[block].edges[index].args = args;
        }
    }
    for block in function.blocks.keys() {
        let data = &mut function.blocks[block];
        if is_reached[block] {
            data.params.retain(|&param| is_live[param]);
        } else {
            *data = BlockData { label: data.label, ..BlockData::default() };
        }
    }
}

fn mark_live(function: &mut Function, order: &[Block]) -> Table<Value, bool> {
    let arguments = arguments_by_param(function, order);
    let mut is_live = Table::filled(function.nodes.len(), false);
    let nodes = order.iter().flat_map(|&block| &function.blocks[block].nodes);
    let mut work: Vec<Value> = nodes.copied().filter(|&value| function[value].has_effect()).collect();
    work.iter().for_each(|&value| is_live[value] = true);
    while let Some(value) = work.pop() {
        function.resolve_operands(value);
        let inputs = if function[value].op == Op::Param { &arguments[value] } else { function.operands(value) };
        for &input in inputs {
            let input = function.resolve(input);
            // Resolving may have made a constant, which is in no block.
            if is_live.get_mut(input.index()).is_some_and(|is_live| !std::mem::replace(is_live, true)) {
                work.push(input);
            }
        }
    }
    is_live
}
