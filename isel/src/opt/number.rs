//! Value numbering: simplifies every node again, and reuses an equal one that dominates it.
//!
//! Loads take part through a version of memory, which changes at every effect and at every join.

use rustc_hash::FxHashMap;

use crate::cfg::{Block, Cfg, Dominators};
use crate::entity::Table;
use crate::lir::{Builder, Flags, Function, Nature, Node, Op, Type, Value};

/// Simplifies and merges nodes, and turns branches on constants into jumps.
pub(super) fn number_values(builder: &mut Builder, cfg: &Cfg) {
    let dominators = Dominators::new(cfg);
    let known = FxHashMap::with_capacity_and_hasher(builder.function.nodes.len() / 2, Default::default());
    let mut numbering = Numbering { dominators: &dominators, known, memory: 0, versions: 0 };
    let mut memory_at_end = Table::<Block, i64>::filled(cfg.rank.len(), 0);
    let mut nodes = Vec::new();
    for block in dominators.preorder(cfg) {
        match cfg.predecessors[block] {
            [only] => numbering.memory = memory_at_end[only],
            _ => numbering.change_memory(),
        }
        builder.block = block;
        nodes.clone_from(&builder.function.blocks[block].nodes);
        builder.function.blocks[block].nodes.clear();
        for &value in &nodes {
            let first_new = builder.function.blocks[block].nodes.len();
            resimplify(builder, value);
            for index in first_new..builder.function.blocks[block].nodes.len() {
                let value = builder.function.blocks[block].nodes[index];
                if index > first_new {
                    builder.function.resolve_operands(value);
                }
                numbering.merge(builder.function, block, value);
            }
        }
        simplify_terminator(builder.function, block);
        memory_at_end[block] = numbering.memory;
    }
}

/// Appends `value` to the builder's block, or the nodes that replace it.
#[inline(always)]
fn resimplify(builder: &mut Builder, value: Value) {
    builder.function.resolve_operands(value);
    if builder.function[value].is_pure() {
        builder.origin = builder.function.origins[value];
        let mut node = builder.function[value];
        if let Some(simpler) = builder.simplified(&mut node) {
            return builder.function.replace(value, simpler);
        }
        builder.function[value].args = node.args;
    }
    builder.function.refresh_bits(value);
    builder.function.blocks[builder.block].nodes.push(value);
}

struct Numbering<'a> {
    dominators: &'a Dominators,
    known: FxHashMap<Node, (Value, Block)>,
    memory: i64,
    versions: i64,
}

impl Numbering<'_> {
    fn change_memory(&mut self) {
        self.versions += 1;
        self.memory = self.versions;
    }

    #[inline(always)]
    fn merge(&mut self, function: &mut Function, block: Block, value: Value) {
        let node = function[value];
        let key = match node.op.nature() {
            _ if node.has_effect() => return self.record_effect(function, block, &node),
            Nature::Load if node.flags.contains(Flags::INVARIANT) => node,
            Nature::Load => self.load_key(node.op, node.ty, node.args[0]),
            Nature::Pure | Nature::Commutative => node,
            _ => return,
        };
        let (earlier, home) = self.known.entry(key).or_insert((value, block));
        if !self.dominators.dominates(*home, block) {
            (*earlier, *home) = (value, block);
        } else if *earlier != value {
            function.replace(value, *earlier);
        }
    }

    fn load_key(&self, op: Op, ty: Type, address: Value) -> Node {
        Node::new(op, ty, &[address]).with_imm(self.memory)
    }

    fn record_effect(&mut self, function: &Function, block: Block, node: &Node) {
        if !matches!(node.op, Op::Jump | Op::Branch | Op::Switch) {
            self.change_memory();
        }
        if let (Op::Store, false, [stored, address, _]) = (node.op, node.flags.contains(Flags::VOLATILE), node.args) {
            self.known.insert(self.load_key(Op::Load, function[stored].ty, address), (stored, block));
        }
    }
}

/// Drops the negation of a branch's condition, and the edges that a constant rules out.
pub(super) fn simplify_terminator(function: &mut Function, block: Block) {
    let terminator = function.blocks[block].terminator();
    let Node { op, args: [operand, ..], imm, .. } = function[terminator];
    if !matches!(op, Op::Branch | Op::Switch) {
        return;
    }
    let inner = function[operand];
    let taken = match (op, function.as_constant(operand)) {
        (Op::Branch, Some(constant)) => usize::from(constant == 0),
        (_, Some(constant)) => {
            function.switches[imm as usize].iter().position(|&case| case == constant).map_or(0, |at| at + 1)
        }
        (Op::Branch, None) if inner.op == Op::Xor && function.as_constant(inner.args[1]) == Some(1) => {
            function[terminator].args[0] = inner.args[0];
            return function.blocks[block].edges.swap(0, 1);
        }
        _ => return,
    };
    function[terminator] = Node::new(Op::Jump, Type::Void, &[]);
    function.blocks[block].edges.swap(0, taken);
    function.blocks[block].edges.truncate(1);
}
