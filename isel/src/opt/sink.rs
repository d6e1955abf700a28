//! Moves nodes towards their uses, so that paths which do not need them skip them and registers are freed sooner.

use smallvec::SmallVec;

use crate::cfg::{Block, Structure};
use crate::entity::Table;
use crate::lir::{Function, Nature, Op, Value};

/// Sinks nodes into the blocks that use them, and orders them so that fewer copies are needed.
pub fn sink_nodes(function: &mut Function, Structure { cfg, loops, .. }: &Structure) {
    if cfg.order.len() == 1 {
        return delay_successors(function, Block::ENTRY);
    }
    // The only block that uses each value: `NONE` before any is seen, the entry once there are several.
    let mut user = Table::<Value, Block>::filled(function.nodes.len(), Block::NONE);
    let mut arrivals = Table::<Block, Vec<Value>>::filled(function.blocks.len(), Vec::new());
    let note_use =
        |user: &mut Block, block| *user = if *user == Block::NONE || *user == block { block } else { Block::ENTRY };
    for &block in cfg.order.iter().rev() {
        for edge in &function.blocks[block].edges {
            edge.args.iter().for_each(|&arg| note_use(&mut user[arg], block));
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
        if !arrivals[block].is_empty() {
            let is_incoming = |value: &&Value| function[**value].op == Op::Incoming;
            let start = function.blocks[block].nodes.iter().take_while(is_incoming).count();
            function.blocks[block].nodes.splice(start..start, arrivals[block].iter().rev().copied());
        }
        pass_tested_value(function, block);
        delay_successors(function, block);
    }
}

/// Delays each value that is to take over another's register until that other has been used for the last time: a
/// parameter's next value, and a result that goes where an argument came.
fn delay_successors(function: &mut Function, block: Block) {
    /// Bounds the search in blocks that are huge.
    const MOST_PAIRS: usize = 16;
    let terminator = function.blocks[block].terminator();
    if function[terminator].op != Op::Return && function.blocks[block].edges.iter().all(|edge| edge.args.is_empty()) {
        return;
    }
    let mut nodes = std::mem::take(&mut function.blocks[block].nodes);
    let passed = function.blocks[block]
        .edges
        .iter()
        .flat_map(|edge| edge.args.iter().copied().zip(function.blocks[edge.target].params.iter().copied()));
    let registers = if function[terminator].op == Op::Return {
        &function.calls[function[terminator].imm as usize].registers[..]
    } else {
        &[]
    };
    let arrivals = || nodes.iter().copied().take_while(|&value| function[value].op == Op::Incoming);
    let returned = function.operands(terminator).iter().zip(registers);
    let returned = returned
        .filter_map(|(&result, reg)| Some((result, arrivals().find(|&value| function[value].imm == reg.0.into())?)));
    let pairs: SmallVec<(Value, Value), 4> = passed
        .chain(returned)
        .filter(|&(new, _)| function[new].is_pure() && function[new].op != Op::Machine)
        .take(MOST_PAIRS)
        .collect();
    for (new, old) in pairs {
        let Some(from) = nodes.iter().position(|&value| value == new) else { continue };
        let uses = |value: Value, used: Value| function.operands(value).contains(&used);
        let free = nodes[from + 1..nodes.len() - 1].iter().take_while(|&&value| !uses(value, new)).count();
        let Some(last) = nodes[from + 1..=from + free].iter().rposition(|&value| uses(value, old)) else { continue };
        let results = nodes[from + last + 2..]
            .iter()
            .take_while(|&&value| matches!(function[value].op, Op::Incoming | Op::Output))
            .count();
        nodes[from..=from + last + 1 + results].rotate_left(1);
    }
    function.blocks[block].nodes = nodes;
}

/// On the edge where a value has been found equal to a constant, passes the value instead, which may already be in
/// the right register.
fn pass_tested_value(function: &mut Function, block: Block) {
    let branch = function[function.blocks[block].terminator()];
    let Some(test) =
        (branch.op == Op::Branch).then(|| function[branch.args[0]]).filter(|test| matches!(test.op, Op::Eq | Op::Ne))
    else {
        return;
    };
    let [value, constant, _] = test.args;
    if function[constant].op == Op::Const {
        let args = &mut function.blocks[block].edges[usize::from(test.op == Op::Ne)].args;
        args.iter_mut().filter(|arg| **arg == constant).take(1).for_each(|arg| *arg = value);
    }
}
