//! Cancels the shifts and masks that take apart what others have just put together, as happens with unaligned accesses
//! and with integers wider than a register.
//!
//! A tree of `or`, masks and constant shifts is a set of pieces, each some bits of a source moved by some distance.
//! Where only part of the tree is wanted, or pieces of one source join up, it is made again from fewer pieces.

use smallvec::SmallVec;

use crate::cfg::Block;
use crate::entity::Table;
use crate::lir::{Builder, Function, Node, Op, Type, Value};

const MOST_PIECES: usize = 3;
/// How many nodes one search may visit.
const MOST_VISITS: u32 = 24;

/// The bits `mask` of `source` shifted left by `distance`, or right if that is negative.
#[derive(Clone, Copy)]
struct Piece {
    source: Value,
    distance: i32,
    mask: u64,
}

fn shifted(bits: u64, distance: i32) -> u64 {
    if distance < 0 { bits.unbounded_shr(distance.unsigned_abs()) } else { bits.unbounded_shl(distance as u32) }
}

/// Rebuilds the trees that get cheaper, and says whether there were any. The function has no aliases on entry.
pub(super) fn regather_bits(builder: &mut Builder, order: &[Block]) -> bool {
    if !builder.function.nodes.iter().any(|node| is_join(builder.function, node)) {
        return false;
    }
    // How many users of each value would keep it alive even if every shift and mask of it were rebuilt.
    let mut holders = builder.function.use_counts(order);
    let mut has_join = Table::<Value, bool>::filled(builder.function.nodes.len(), false);
    let function = &*builder.function;
    for &value in order.iter().flat_map(|&block| &function.blocks[block].nodes) {
        let node = &function[value];
        if is_step(function, node) || wanted_by(node).is_some() {
            holders[node.args[0]] -= 1;
            has_join[value] = has_join[node.args[0]];
        } else if is_join(function, node) {
            node.args[..2].iter().for_each(|&side| holders[side] -= 1);
            has_join[value] = true;
        }
    }
    let mut changed = false;
    for &block in order {
        if !builder.function.blocks[block].nodes.iter().any(|&value| has_join[value]) {
            continue;
        }
        builder.block = block;
        for value in std::mem::take(&mut builder.function.blocks[block].nodes) {
            builder.function.resolve_operands(value);
            builder.origin = builder.function.origins[value];
            let node = builder.function[value];
            let (root, wanted) = wanted_by(&node).map_or((value, node.ty.mask()), |wanted| (node.args[0], wanted));
            if let Some(cheaper) = has_join[value].then(|| rebuilt(builder, root, wanted, &holders)).flatten() {
                changed = true;
                match root == value {
                    true => builder.function.replace(value, cheaper),
                    false => builder.function[value].args[0] = cheaper,
                }
            }
            builder.function.blocks[block].nodes.push(value);
        }
    }
    changed
}

/// The bits of its value that a narrow store keeps.
fn wanted_by(node: &Node) -> Option<u64> {
    match node.op {
        Op::Store8 => Some(0xff),
        Op::Store16 => Some(0xffff),
        _ => None,
    }
}

/// Whether the node only masks or moves the bits of its first operand.
fn is_step(function: &Function, node: &Node) -> bool {
    node.ty.is_word()
        && match node.op {
            Op::And | Op::Shl | Op::LShr | Op::AShr => function.as_constant(node.args[1]).is_some(),
            Op::ZExt | Op::SExt | Op::Trunc => function[node.args[0]].ty.is_word(),
            _ => false,
        }
}

fn is_join(function: &Function, node: &Node) -> bool {
    let are_apart = || function.bits[node.args[0]].possible & function.bits[node.args[1]].possible == 0;
    node.ty.is_word() && (node.op == Op::Or || node.op == Op::Add && are_apart()) && !function[node.args[1]].floats()
}

struct Search<'a> {
    function: &'a Function,
    holders: &'a Table<Value, u32>,
    pieces: SmallVec<Piece, { MOST_PIECES + 1 }>,
    /// The operations that would go if the tree were rebuilt.
    saved: u32,
    visits: u32,
}

impl Search<'_> {
    /// Adds the pieces of the `wanted` bits of `value`, which the root has `distance` further left.
    fn visit(&mut self, value: Value, wanted: u64, distance: i32, goes: bool) -> Option<()> {
        let (node, wanted) = (&self.function[value], wanted & self.function.bits[value].possible);
        let goes_too =
            |operand: Value| goes && self.holders.get(operand.0 as usize).is_none_or(|&holders| holders == 0);
        self.visits = self.visits.checked_sub(1)?;
        if wanted == 0 {
            return Some(());
        }
        let [left, right, _] = node.args;
        if is_join(self.function, node) {
            let goes_too = [left, right].map(goes_too);
            self.saved += u32::from(goes);
            return self
                .visit(left, wanted, distance, goes_too[0])
                .and_then(|()| self.visit(right, wanted, distance, goes_too[1]));
        }
        let constant = || self.function[right].imm;
        let inner = match node.op {
            _ if !is_step(self.function, node) => None,
            Op::And => Some((wanted & constant() as u64, 0)),
            Op::Shl => Some((wanted >> constant(), constant() as i32)),
            Op::AShr if wanted & !(node.ty.mask() >> constant()) != 0 => None,
            Op::LShr | Op::AShr => Some((wanted << constant(), -constant() as i32)),
            Op::SExt if wanted >> 32 != 0 => None,
            _ => Some((wanted, 0)),
        };
        if let Some((wanted, more)) = inner {
            let goes_too = goes_too(left);
            self.saved += u32::from(goes && node.op.arity() == 2);
            return self.visit(left, wanted, distance + more, goes_too);
        }
        match self.pieces.iter_mut().find(|piece| (piece.source, piece.distance) == (value, distance)) {
            Some(piece) => piece.mask |= shifted(wanted, distance),
            None => self.pieces.push(Piece { source: value, distance, mask: shifted(wanted, distance) }),
        }
        (self.pieces.len() <= MOST_PIECES).then_some(())
    }
}

/// A value with the same `wanted` bits as `root`, if one can be had for fewer operations.
fn rebuilt(builder: &mut Builder, root: Value, wanted: u64, holders: &Table<Value, u32>) -> Option<Value> {
    let (function, ty) = (&*builder.function, builder.ty(root));
    let goes = wanted == ty.mask() || holders.get(root.0 as usize) == Some(&0);
    let mut search = Search { function, holders, pieces: SmallVec::new(), saved: 0, visits: MOST_VISITS };
    search.visit(root, wanted, 0, goes)?;
    let Search { pieces, saved, .. } = search;
    let needs_mask =
        |piece: &Piece| shifted(function.bits[piece.source].possible, piece.distance) & wanted & !piece.mask != 0;
    let changes_type = |piece: &Piece| function[piece.source].ty != ty;
    let cost = |piece: &Piece| {
        1 + u32::from(piece.distance != 0) + u32::from(needs_mask(piece)) + u32::from(changes_type(piece))
    };
    if pieces.iter().map(cost).sum::<u32>() > saved || pieces.iter().any(|piece| piece.source == root) {
        return None;
    }
    let masks: SmallVec<bool, MOST_PIECES> = pieces.iter().map(needs_mask).collect();
    let zero = builder.constant(ty, 0);
    Some(pieces.into_iter().zip(masks).fold(zero, |sum, (Piece { source, distance, mask }, needs_mask)| {
        let widened = if ty == Type::I64 { builder.resize(Op::ZExt, ty, source) } else { source };
        let moved = builder.binary(if distance < 0 { Op::LShr } else { Op::Shl }, widened, i64::from(distance.abs()));
        let moved = builder.resize(Op::ZExt, ty, moved);
        let piece = if needs_mask { builder.and(moved, mask as i64) } else { moved };
        builder.or(sum, piece)
    }))
}
