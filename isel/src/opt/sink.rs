//! Moves nodes towards their uses, so that paths which do not need them skip them and registers are freed sooner.

use crate::cfg::{Block, Cfg, Dominators, Loops};
use crate::entity::Table;
use crate::lir::{Function, Nature, Op, Value};

/// Sinks nodes into the blocks that use them, and puts comparisons and loop steps last.
pub(super) fn sink_nodes(function: &mut Function) {
    let cfg = Cfg::new(function);
    if cfg.order.len() == 1 {
        return;
    }
    let dominators = Dominators::new(&cfg);
    let loops = Loops::new(&cfg, &dominators);
    // The only block that uses each value: `NONE` before any is seen, the entry once there are several.
    let mut user = Table::<Value, Block>::filled(function.nodes.len(), Block::NONE);
    let mut arrivals = Table::<Block, Vec<Value>>::filled(function.blocks.len(), Vec::new());
    let note_use =
        |user: &mut Block, block| *user = if *user == Block::NONE || *user == block { block } else { Block::ENTRY };
    for &block in cfg.order.iter().rev() {
        for &arg in function.blocks[block].edges.iter().flat_map(|edge| &edge.args) {
            note_use(&mut user[arg], block);
        }
        let mut nodes = std::mem::take(&mut function.blocks[block].nodes);
        let mut memory_changes = false;
        for value in nodes.iter_mut().rev() {
            let (node, destination) = (function[*value], user[*value]);
            let sinks = ![Block::NONE, Block::ENTRY, block].contains(&destination)
                && cfg.predecessors[destination].len() == 1
                && loops.contains(loops.of[destination], block)
                && match node.op.nature() {
                    Nature::Load => !memory_changes && !node.has_effect() && cfg.predecessors[destination] == [block],
                    _ => node.is_pure() && node.op != Op::Machine,
                };
            memory_changes |= node.has_effect() && !matches!(node.op, Op::Branch | Op::Jump);
            for &operand in function.operands(*value) {
                note_use(&mut user[operand], if sinks { destination } else { block });
            }
            if sinks {
                arrivals[destination].push(std::mem::replace(value, Value::NONE));
            }
        }
        nodes.retain(|&value| value != Value::NONE);
        function.blocks[block].nodes = nodes;
    }
    for &block in &cfg.order {
        let mut nodes = std::mem::take(&mut function.blocks[block].nodes);
        let start = nodes.iter().take_while(|&&value| function[value].op == Op::Incoming).count();
        nodes.splice(start..start, arrivals[block].iter().rev().copied());
        delay_steps(function, block, &mut nodes);
        function.blocks[block].nodes = nodes;
    }
}

/// Moves `param + step`, where it is the parameter's next value, down to its first use. The parameter is then more
/// likely to be dead by that point, so that the two can share a register.
fn delay_steps(function: &Function, block: Block, nodes: &mut [Value]) {
    /// Bounds the search in blocks that are huge.
    const MOST_STEPS: usize = 16;
    let edges = function.blocks[block].edges.iter();
    let passed = edges.flat_map(|edge| edge.args.iter().zip(&function.blocks[edge.target].params));
    let is_step = |&(&arg, param): &(&Value, &Value)| function[arg].op == Op::Add && function[arg].args.contains(param);
    for (&step, _) in passed.filter(is_step).take(MOST_STEPS) {
        let Some(from) = nodes.iter().position(|&value| value == step) else { continue };
        let rest = &nodes[from + 1..nodes.len() - 1];
        let mut passed = rest.iter().take_while(|&&value| !function.operands(value).contains(&step)).count();
        while matches!(function[nodes[from + passed + 1]].op, Op::Incoming | Op::Output) {
            passed -= 1;
        }
        nodes[from..=from + passed].rotate_left(1);
    }
}
