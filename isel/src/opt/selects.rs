//! Replaces each `Select` that the target lacks: by arithmetic where that is short, else by a branch that all the
//! neighbouring selects on the same condition share.

use crate::cfg::reverse_postorder;
use crate::lir::{Builder, Edge, Node, Op, Type, Value};

/// How many nodes ahead another select on the same condition is looked for.
const WINDOW: usize = 24;

/// Expands the selects, and says whether there were any.
pub(super) fn expand_selects(builder: &mut Builder) -> bool {
    let target = builder.target;
    let is_lacking = |node: &Node| node.op == Op::Select && !target.converts(Op::Select, node.ty, Type::Bool);
    if !builder.function.nodes.iter().any(is_lacking) {
        return false;
    }
    for block in reverse_postorder(builder.function) {
        if !builder.function.blocks[block].nodes.iter().any(|&value| is_lacking(&builder.function[value])) {
            continue;
        }
        builder.block = block;
        let mut pending = std::mem::take(&mut builder.function.blocks[block].nodes);
        let edges = std::mem::take(&mut builder.function.blocks[block].edges);
        pending.reverse();
        while let Some(value) = pending.pop() {
            builder.function.resolve_operands(value);
            builder.origin = builder.function.origins[value];
            let node = builder.function[value];
            if !is_lacking(&node) {
                builder.function.blocks[builder.block].nodes.push(value);
                continue;
            }
            let group = take_group(builder, value, &mut pending, is_lacking);
            match (group.len() == 1).then(|| as_arithmetic(builder, &node)).flatten() {
                Some(result) => builder.function.replace(value, result),
                None => branch_around(builder, &group),
            }
        }
        builder.function.blocks[builder.block].edges = edges;
        builder.function.move_jump_table(block, builder.block);
    }
    true
}

/// Takes from `pending` the selects that can share a branch with `first`, and appends the nodes between them.
fn take_group(
    builder: &mut Builder,
    first: Value,
    pending: &mut Vec<Value>,
    is_lacking: impl Fn(&Node) -> bool,
) -> Vec<Value> {
    let function = &mut *builder.function;
    let condition = function[first].args[0];
    let mut group = vec![first];
    let mut taken = 0;
    for (seen, &value) in pending.iter().rev().take(WINDOW).enumerate() {
        function.resolve_operands(value);
        let node = &function[value];
        if is_lacking(node) && node.args[0] == condition {
            group.push(value);
            taken = seen + 1;
        } else if !node.is_pure()
            || is_lacking(node)
            || function.operands(value).iter().any(|operand| group.contains(operand))
        {
            break;
        }
    }
    let between = pending.drain(pending.len() - taken..).rev().filter(|value| !group.contains(value));
    function.blocks[builder.block].nodes.extend(between);
    group
}

fn branch_around(builder: &mut Builder, group: &[Value]) {
    let join = builder.function.add_block();
    let [yes, no] = [1, 2].map(|arm| {
        let mut args: Vec<Value> = Vec::new();
        for &select in group {
            let chosen = builder.function[select].args[arm];
            args.push(group.iter().position(|&earlier| earlier == chosen).map_or(chosen, |at| args[at]));
        }
        Edge::new(join, args)
    });
    builder.branch(builder.function[group[0]].args[0], yes, no);
    for &select in group {
        builder.function[select] = Node::new(Op::Param, builder.ty(select), &[]);
    }
    builder.function.blocks[join].params = group.to_vec();
    builder.block = join;
}

/// The select as one operation on its condition's 0 or 1.
fn as_arithmetic(builder: &mut Builder, select: &Node) -> Option<Value> {
    let (ty, [condition, yes, no]) = (select.ty, select.args);
    if !ty.is_word() {
        return None;
    }
    let (is_negated, extension, op, other) = match (builder.function.as_constant(yes), builder.function.as_constant(no))
    {
        (Some(first), Some(second)) if first == second.wrapping_add(1) => (false, Op::ZExt, Op::Add, no),
        (Some(first), Some(second)) if second == first.wrapping_add(1) => (true, Op::ZExt, Op::Add, yes),
        (Some(first), Some(0)) if first.count_ones() == 1 => (false, Op::ZExt, Op::Mul, yes),
        (Some(0), Some(second)) if second.count_ones() == 1 => (true, Op::ZExt, Op::Mul, no),
        _ => return None,
    };
    let condition = if is_negated { builder.not(condition) } else { condition };
    let number = builder.op(extension, ty, &[condition]);
    Some(builder.binary(op, number, other))
}
