//! Splits a branch on `a and b` or `a or b` into two, for machines whose branches do the comparing.

use super::number::simplify_terminator;
use crate::cfg::Block;
use crate::lir::{Builder, Edge, Node, Op, Type};

/// Splits the branches of the blocks in `work`, and says whether there were any.
pub(super) fn split_conditions(builder: &mut Builder, mut work: Vec<Block>) -> bool {
    let joins_conditions = |node: &Node| node.ty == Type::Bool && matches!(node.op, Op::And | Op::Or | Op::Xor);
    if !builder.function.nodes.iter().any(joins_conditions) {
        return false;
    }
    let uses = builder.function.use_counts(&work);
    let mut changed = false;
    while let Some(block) = work.pop() {
        let function = &mut *builder.function;
        let terminator = function.blocks[block].terminator();
        if function[terminator].op != Op::Branch {
            continue;
        }
        function.resolve_operands(terminator);
        simplify_terminator(function, block);
        let condition = function[terminator].args[0];
        if function[terminator].op != Op::Branch
            || uses[condition] != 1
            || !matches!(function[condition].op, Op::And | Op::Or)
        {
            continue;
        }
        let [first, second, _] = function[condition].args;
        let undecided = usize::from(function[condition].op == Op::Or);
        let rest = function.add_block();
        let edges = function.blocks[block].edges.clone();
        function[terminator].args[0] = first;
        function.blocks[block].edges[undecided] =
            Edge { weight: edges[undecided].weight, ..Edge::new(rest, Vec::new()) };
        (builder.block, builder.origin) = (rest, function.origins[terminator]);
        builder.terminate(Op::Branch, &[second], edges);
        work.extend([block, rest]);
        changed = true;
    }
    changed
}
