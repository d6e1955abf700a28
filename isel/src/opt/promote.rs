//! Turns stack slots into values, by Cytron et al., "Efficiently Computing Static Single Assignment Form" (1991).
//!
//! A slot qualifies if it is only ever loaded and stored, in pieces that do not partly overlap. Each piece becomes
//! a variable of its own, which also takes apart structures and integers wider than a register.

use crate::cfg::{Block, Cfg, Dominators};
use crate::entity::{Lists, Table, entity};
use crate::lir::{Builder, Flags, Function, Node, Op, Slot, Type, Value};

entity!(
    /// A piece of a slot.
    Variable,
    "variable"
);

/// Promotes the slots that qualify, and says whether there were any.
pub(super) fn promote_slots(builder: &mut Builder) -> bool {
    if builder.function.slots.len() <= 2 {
        return false;
    }
    let cfg = Cfg::new(builder.function);
    let variables = Variables::find(builder, &cfg);
    if variables.types.is_empty() {
        return false;
    }
    let dominators = Dominators::new(&cfg);
    let joins = place_params(builder.function, &cfg, &dominators, &variables);
    rename(builder, &cfg, &dominators, &variables, &joins);
    true
}

struct Variables {
    /// The variable at each `Slot` node's address.
    at: Table<Value, Variable>,
    types: Table<Variable, Type>,
}

impl Variables {
    fn find(builder: &Builder, cfg: &Cfg) -> Self {
        let function = &*builder.function;
        let mut escapes = Table::<Slot, bool>::filled(function.slots.len(), false);
        (escapes[Slot::INCOMING], escapes[Slot::OUTGOING]) = (true, true);
        let mut accesses = Vec::new();
        for data in cfg.order.iter().map(|&block| &function.blocks[block]) {
            let operands = data.nodes.iter().flat_map(|&user| {
                let operands = function.operands(user).iter().enumerate();
                operands.map(move |(index, &operand)| (operand, Some((&function[user], index))))
            });
            for (operand, user) in operands.chain(data.edges.iter().flat_map(|edge| &edge.args).map(|&arg| (arg, None)))
            {
                let address = &function[operand];
                match user {
                    _ if address.op != Op::Slot => {}
                    Some((access, index))
                        if access.address_index() == Some(index) && !access.flags.contains(Flags::VOLATILE) =>
                    {
                        let moved = if index == 0 { access.ty } else { function[access.args[0]].ty };
                        let start = i64::from(address.offset());
                        accesses.push((
                            address.slot(),
                            start,
                            start + i64::from(function.access_size(access)),
                            moved,
                            operand,
                        ));
                    }
                    _ => escapes[address.slot()] = true,
                }
            }
        }
        accesses.retain(|access| !escapes[access.0]);
        accesses.sort_unstable();
        accesses.dedup();

        let mut variables = Self { at: Table::filled(function.nodes.len(), Variable::NONE), types: Table::default() };
        let casts = |to: Type, from: Type| to.bits() == from.bits() && builder.target.converts(Op::Bitcast, to, from);
        for slot in accesses.chunk_by(|first, second| first.0 == second.0) {
            let pieces = || slot.chunk_by(|first, second| (first.1, first.2) == (second.1, second.2));
            let is_disjoint = pieces().zip(pieces().skip(1)).all(|(first, second)| first[0].2 <= second[0].1);
            let agrees = |piece: &[(_, _, _, Type, _)]| {
                piece[1..].iter().all(|other| casts(piece[0].3, other.3) && casts(other.3, piece[0].3))
            };
            if is_disjoint && pieces().all(agrees) {
                for piece in pieces() {
                    variables.at[piece[0].4] = variables.types.add(piece[0].3);
                }
            }
        }
        variables
    }

    /// The variable that `node` loads or stores.
    fn accessed_by(&self, node: &Node) -> Option<Variable> {
        let address = node.args[node.address_index()?];
        self.at.get(address.0 as usize).copied().filter(|&variable| variable != Variable::NONE)
    }
}

/// Adds a parameter wherever a variable's stores meet, and returns the variables of each block's new parameters.
fn place_params(
    function: &mut Function,
    cfg: &Cfg,
    dominators: &Dominators,
    variables: &Variables,
) -> Lists<Block, Variable> {
    let mut last_store = Table::<Variable, Block>::filled(variables.types.len(), Block::NONE);
    let mut crosses_blocks = Table::<Variable, bool>::filled(variables.types.len(), false);
    let mut stores = Vec::new();
    for &block in &cfg.order {
        for node in function.blocks[block].nodes.iter().map(|&value| &function[value]) {
            match variables.accessed_by(node) {
                Some(variable) if last_store[variable] == block => {}
                Some(variable) if node.ty == Type::Void => {
                    last_store[variable] = block;
                    stores.push((variable, block));
                }
                Some(variable) => crosses_blocks[variable] = true,
                None => {}
            }
        }
    }
    let stores = Lists::grouped(variables.types.len(), &stores);
    let frontiers = dominators.frontiers(cfg);
    let mut last_param = Table::<Block, Variable>::filled(function.blocks.len(), Variable::NONE);
    let (mut joins, mut work) = (Vec::new(), Vec::new());
    for variable in variables.types.keys().filter(|&variable| crosses_blocks[variable]) {
        work.extend_from_slice(&stores[variable]);
        while let Some(block) = work.pop() {
            for &join in &frontiers[block] {
                if std::mem::replace(&mut last_param[join], variable) != variable {
                    function.add_param(join, variables.types[variable]);
                    joins.push((join, variable));
                    work.push(join);
                }
            }
        }
    }
    Lists::grouped(function.blocks.len(), &joins)
}

fn rename(
    builder: &mut Builder,
    cfg: &Cfg,
    dominators: &Dominators,
    variables: &Variables,
    joins: &Lists<Block, Variable>,
) {
    let mut current: Table<Variable, Value> = variables.types.iter().map(|&ty| builder.undef(ty)).collect();
    let mut overwritten: Vec<(Block, Variable, Value)> = Vec::new();
    for block in dominators.preorder(cfg) {
        while let Some((_, variable, old)) = overwritten.pop_if(|(home, ..)| !dominators.dominates(*home, block)) {
            current[variable] = old;
        }
        let mut assign = |current: &mut Table<Variable, Value>, variable, value| {
            overwritten.push((block, variable, std::mem::replace(&mut current[variable], value)));
        };
        for (&variable, &param) in joins[block].iter().rev().zip(builder.function.blocks[block].params.iter().rev()) {
            assign(&mut current, variable, param);
        }
        builder.block = block;
        for value in std::mem::take(&mut builder.function.blocks[block].nodes) {
            builder.function.resolve_operands(value);
            builder.origin = builder.function.origins[value];
            let node = builder.function[value];
            match variables.accessed_by(&node) {
                None => builder.function.blocks[block].nodes.push(value),
                Some(variable) if node.ty == Type::Void => {
                    let stored = builder.op(Op::Bitcast, variables.types[variable], &node.args[..1]);
                    assign(&mut current, variable, stored);
                }
                Some(variable) => {
                    let loaded = as_loaded(builder, &node, current[variable]);
                    builder.function.replace(value, loaded);
                }
            }
        }
        for edge in &mut builder.function.blocks[block].edges {
            edge.args.extend(joins[edge.target].iter().map(|&variable| current[variable]));
        }
    }
}

/// What `load` gives when its variable holds `value`.
fn as_loaded(builder: &mut Builder, load: &Node, value: Value) -> Value {
    let bits = 8 * builder.function.access_size(load);
    match load.op {
        Op::LoadU8 | Op::LoadU16 => builder.zero_extend_low(value, bits),
        Op::LoadS8 | Op::LoadS16 => builder.sign_extend_low(value, bits),
        _ => builder.op(Op::Bitcast, load.ty, &[value]),
    }
}
