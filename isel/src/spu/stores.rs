//! Removes the stores to variables that a later store in the block overwrites before anything can read them.
//!
//! Front ends give up on this in long blocks, which is where the local store runs out.

use smallvec::SmallVec;

use crate::lir::{Flags, Function, Nature, Node, Op, Symbol, Value};

/// How many overwritten places are remembered at once.
const MOST_PLACES: usize = 8;

/// The variable that an access surely stays within.
fn variable_of(function: &Function, access: &Node) -> Option<Symbol> {
    let address = &function[access.args[access.address_index()?]];
    let (start, furthest) = match address.op {
        Op::Add => (&function[address.args[1]], function.bits[address.args[0]].possible),
        _ => (address, 0),
    };
    let offset = u64::try_from(start.offset()).ok().filter(|_| start.op == Op::Symbol)?;
    let end = offset + furthest + u64::from(function.access_size(access));
    (end <= function.symbols[start.symbol()].own_size.into()).then(|| start.symbol())
}

/// Removes such stores from every block.
pub(super) fn remove_overwritten(function: &mut Function) {
    let mut overwritten = SmallVec::<(Symbol, Value, u32), MOST_PLACES>::new();
    for block in function.blocks.keys() {
        let mut nodes = std::mem::take(&mut function.blocks[block].nodes);
        nodes.reverse();
        nodes.retain(|&value| {
            let node = &function[value];
            if node.op.nature() == Nature::Load {
                let read = variable_of(function, node);
                overwritten.retain(|place| read.is_some_and(|read| read != place.0));
            } else if node.address_index().is_some() && !node.flags.contains(Flags::VOLATILE) {
                let Some(variable) = variable_of(function, node) else { return true };
                let place = (variable, node.args[1], function.access_size(node));
                if overwritten.contains(&place) {
                    return false;
                }
                if overwritten.len() == MOST_PLACES {
                    overwritten.remove(0);
                }
                overwritten.push(place);
            } else if !node.is_pure() {
                overwritten.clear();
            }
            true
        });
        nodes.reverse();
        function.blocks[block].nodes = nodes;
    }
}
