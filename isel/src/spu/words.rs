//! Computes in words what is only wanted as words.
//!
//! A constant shift of a doubleword takes up to six instructions, and widening or narrowing takes one more, where a
//! shift of a word takes one. So where all users of a doubleword take just a word or two from it, as with bit fields,
//! those words are made from words of its operands, and the doubleword is left dead.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::cfg::{Block, reverse_postorder};
use crate::entity::Table;
use crate::lir::{Builder, Function, Node, Op, Type, Value};

/// What is wanted of a value: a bit for each position, from 0 to 32, at which a word starts, and [`WHOLE`].
type Wanted = u64;
const WHOLE: Wanted = 1 << 63;

/// The 32 bits of a value from `position` up. Zeros lie below the value, and above it too unless `is_signed`.
#[derive(Clone, Copy)]
struct Window {
    value: Value,
    position: i64,
    is_signed: bool,
}

impl Window {
    fn new(value: Value, position: i64) -> Self {
        Self { value, position, is_signed: false }
    }

    /// The position of the nearest word that lies within the value.
    fn nearest(self, function: &Function) -> i64 {
        self.position.clamp(0, i64::from(function[self.value].ty.bits()) - 32)
    }

    fn is_zero(self, function: &Function) -> bool {
        let possible = i128::from(function[self.value].ty.normalize(function.bits[self.value].possible as i64));
        let extended = if self.is_signed { possible } else { function.bits[self.value].possible.into() };
        (extended << 32 >> (self.position + 32).clamp(0, 127)) as u32 == 0 || self.position <= -32
    }
}

/// Windows of a node's operands, and the operation that joins them.
type Recipe = (Op, SmallVec<Window, 2>);

/// How far a shift by a constant moves its operand to the right.
fn distance(function: &Function, node: &Node) -> Option<i64> {
    match node.op {
        Op::Shl => function.as_constant(node.args[1]).map(|count| -count),
        Op::LShr | Op::AShr => function.as_constant(node.args[1]),
        _ => None,
    }
}

/// How the word at `position` of a node can be had for no more than the node costs.
fn recipe(function: &Function, node: &Node, position: i64) -> Option<Recipe> {
    let [first, second, _] = node.args;
    let only = |position, is_signed| Some((Op::Or, SmallVec::from([Window { value: first, position, is_signed }])));
    let of_pair = |pair: &Node, position, is_signed| {
        let high = Window { value: pair.args[1], position: position - i64::from(pair.ty.bits() / 2), is_signed };
        Some((Op::Or, SmallVec::from([Window::new(pair.args[0], position), high])))
    };
    match (node.op, node.ty) {
        (Op::Trunc, Type::I32) if function[first].ty == Type::I64 => only(0, false),
        (Op::High, Type::I32) => only(32, false),
        (Op::ZExt | Op::SExt, Type::I64) if function[first].ty == Type::I32 => only(position, node.op == Op::SExt),
        (Op::Pair, Type::I64) => of_pair(node, position, false),
        (Op::Low | Op::High, Type::I64) => {
            let shift = &function[first];
            let position = position + distance(function, shift)? + if node.op == Op::High { 64 } else { 0 };
            let pair = Some(&function[shift.args[0]]).filter(|pair| (pair.op, pair.ty) == (Op::Pair, Type::I128))?;
            of_pair(pair, position, shift.op == Op::AShr)
        }
        (Op::And | Op::Or | Op::Xor, Type::I64) => {
            let gains = |side: Value| {
                let side = &function[side];
                matches!(side.op, Op::Const | Op::ZExt | Op::SExt) || distance(function, side).is_some()
            };
            let sides = [first, second].map(|side| Window::new(side, position));
            (gains(first) || gains(second)).then(|| (node.op, SmallVec::from(sides)))
        }
        (_, Type::I64) => only(position + distance(function, node)?, node.op == Op::AShr),
        _ => None,
    }
}

fn positions(wanted: Wanted) -> impl Iterator<Item = i64> {
    let rests = std::iter::successors(Some(wanted), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros().into())
}

/// Replaces the doublewords that qualify, which are left for the removal of dead code.
pub(super) fn narrow(builder: &mut Builder) {
    let order = reverse_postorder(builder.function);
    let narrowed = choose(builder.function, &order);
    let mut words = FxHashMap::default();
    for block in order {
        if builder.function.blocks[block].nodes.iter().all(|&value| narrowed[value] == 0) {
            continue;
        }
        builder.block = block;
        for value in std::mem::take(&mut builder.function.blocks[block].nodes) {
            builder.origin = builder.function.origins[value];
            let node = builder.function[value];
            for position in positions(narrowed[value]) {
                let (op, windows) = recipe(builder.function, &node, position).expect("it was chosen for its recipe");
                let sides: SmallVec<Value, 2> = windows.iter().map(|&window| word(builder, &words, window)).collect();
                let joined = sides.into_iter().reduce(|left, right| builder.binary(op, left, right));
                let joined = joined.expect("a recipe has a window");
                match node.ty {
                    Type::I32 => builder.function.replace(value, joined),
                    _ => drop(words.insert((value, position), joined)),
                }
            }
            builder.function.blocks[block].nodes.push(value);
        }
    }
}

/// The words to make in place of each node; none for a node that stays.
fn choose(function: &mut Function, order: &[Block]) -> Table<Value, Wanted> {
    for &block in order {
        function.resolve_edges(block);
        for index in 0..function.blocks[block].nodes.len() {
            function.resolve_operands(function.blocks[block].nodes[index]);
        }
    }
    let mut wanted = Table::<Value, Wanted>::filled(function.nodes.len(), 0);
    for data in order.iter().rev().map(|&block| &function.blocks[block]) {
        data.edges.iter().flat_map(|edge| &edge.args).for_each(|&arg| wanted[arg] = WHOLE);
        for &value in data.nodes.iter().rev() {
            let node = &function[value];
            if wanted[value] == 0 && !node.has_effect() {
                continue;
            }
            let words = if node.ty == Type::I32 { 1 } else { wanted[value] };
            let is_narrowed = words & WHOLE == 0
                && (1..=2).contains(&words.count_ones())
                && recipe(function, node, words.trailing_zeros().into()).is_some();
            wanted[value] = if is_narrowed { words } else { 0 };
            if !is_narrowed {
                function.operands(value).iter().for_each(|&operand| wanted[operand] = WHOLE);
                continue;
            }
            let recipes = positions(words).filter_map(|position| recipe(function, node, position));
            for window in recipes.flat_map(|recipe| recipe.1).filter(|window| !window.is_zero(function)) {
                wanted[window.value] |= 1 << window.nearest(function);
            }
        }
    }
    wanted
}

/// The value of a window, given the `words` that stand for narrowed values.
fn word(builder: &mut Builder, words: &FxHashMap<(Value, i64), Value>, window: Window) -> Value {
    if window.is_zero(builder.function) {
        return builder.constant(Type::I32, 0);
    }
    let (value, nearest) = (builder.function.resolve(window.value), window.nearest(builder.function));
    let inside = match words.get(&(value, nearest)) {
        Some(&word) => word,
        None if nearest == 32 => builder.op(Op::High, Type::I32, &[value]),
        None => {
            let lowered = builder.lshr(value, nearest);
            builder.resize(Op::ZExt, Type::I32, lowered)
        }
    };
    match window.position - nearest {
        below @ ..0 => builder.shl(inside, -below),
        above if window.is_signed => builder.ashr(inside, above.min(31)),
        above => builder.lshr(inside, above),
    }
}
