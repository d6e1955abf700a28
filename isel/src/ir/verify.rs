//! Checks what the reader cannot while it reads: the types that each operator demands, that definitions dominate
//! their uses, and that phis agree with the edges. Whatever passes can be lowered or interpreted without a panic.

use std::cell::LazyCell;

use fourge_asm::Diagnostic;

use super::read::Cursor;
use super::{
    Body, Callee, Cast, Function, Graph, Intrinsic, Module, Node, Op, Passing, Result, Scalar, Type, Update, Value,
    error_at,
};
use crate::cfg::{Block, Cfg, Dominators};

/// Checks the constants of `graph`.
pub(super) fn constants(module: &Module, graph: &Graph) -> Result<()> {
    let checker = Checker { module, graph, result: Type::Void };
    let is_leaf = |node: &&Node| matches!(node.op, Op::Bits(_) | Op::Zero | Op::Global(_));
    graph.constants.iter().filter(|node| !is_leaf(node)).try_for_each(|node| checker.node(node))
}

/// Checks a function's body.
pub(super) fn body(module: &Module, function: &Function, body: &Body, cfg: &Cfg) -> Result<()> {
    constants(module, &body.graph)?;
    let checker = Checker { module, graph: &body.graph, result: function.result.ty };
    body.graph.instructions.iter().try_for_each(|node| checker.node(node))?;
    for (node, parameter) in body.graph.instructions.iter().zip(&function.parameters) {
        if !is_passable(parameter.ty, parameter.passing) {
            return Err(error_at(node.offset, "this parameter's attributes do not suit its type"));
        }
    }
    edges(body)?;
    dominance(module, body, cfg)
}

struct Checker<'m, 'a> {
    module: &'m Module<'a>,
    graph: &'m Graph<'a>,
    result: Type,
}

fn is_int(ty: Type) -> bool {
    ty.lane().is_some_and(Scalar::is_int)
}

fn is_scalar_int(ty: Type) -> bool {
    matches!(ty, Type::Scalar(Scalar::Int(_)))
}

fn is_float(ty: Type) -> bool {
    ty.lane().is_some_and(Scalar::is_float)
}

fn is_pointer(ty: Type) -> bool {
    ty.lane() == Some(Scalar::Ptr)
}

fn is_passable(ty: Type, passing: Passing) -> bool {
    ty == Type::PTR || matches!(passing, Passing::Plain | Passing::SignExtended | Passing::ZeroExtended)
}

/// `i1` with the lane count of `ty`.
fn mask(ty: Type) -> Type {
    ty.with_lane(Scalar::Int(1))
}

impl Checker<'_, '_> {
    #[inline]
    fn node(&self, node: &Node) -> Result<()> {
        let operands = self.graph.operands(node);
        let operand = |index: usize| operands.get(index).map_or(Type::Void, |&value| self.graph.type_of(value));
        let (ty, count, first) = (node.ty, operands.len(), operand(0));
        let (valid, demand) = match node.op {
            Op::Bits(_) | Op::WideBits(_) | Op::Zero | Op::Undef | Op::Poison | Op::Global(_) => return Ok(()),
            Op::BlockAddress(_) | Op::Metadata | Op::Phi | Op::Fence(_) | Op::Jump | Op::Unreachable => return Ok(()),
            Op::ExtractValue(_) | Op::InsertValue(_) => return Ok(()),
            Op::Parameter | Op::Freeze => (ty.is_data(), "a type with a size"),
            Op::Bytes(run) => {
                let types = &self.module.types;
                let bytes = !types.is_struct(ty) && types.member(ty, 0) == Some(Type::int(8));
                (bytes && types.member_count(ty) == run.range().len() as u64, "as many bytes as the type has")
            }
            Op::Members => {
                let types = &self.module.types;
                let fit = (0..count).all(|index| types.member(ty, index as u64) == Some(operand(index)));
                (fit && types.member_count(ty) == count as u64, "the members that the type has")
            }
            Op::Splat => (ty.lane().map(Type::Scalar) == Some(first), "a value of the lane type"),
            Op::Binary(binary) => {
                let alike = count == 2 && first == ty && operand(1) == ty;
                if binary.is_float() {
                    (alike && is_float(ty), "two floats")
                } else {
                    (alike && is_int(ty), "two integers")
                }
            }
            Op::FNeg => (count == 1 && first == ty && is_float(ty), "a float"),
            Op::Cast(cast) => {
                (count == 1 && self.is_valid_cast(cast, first, ty), "types that this cast converts between")
            }
            Op::ICmp(_) | Op::FCmp(_) => {
                let suits =
                    if let Op::FCmp(_) = node.op { is_float(first) } else { is_int(first) || is_pointer(first) };
                (count == 2 && suits && operand(1) == first && ty == mask(first), "two values that it can compare")
            }
            Op::Select => {
                let alike = count == 3 && ty.is_data() && operand(1) == ty && operand(2) == ty;
                (alike && (first == Type::BOOL || first == mask(ty)), "an i1 condition and two values of one type")
            }
            Op::GetElementPtr(element) => {
                (self.is_valid_address(element, operands, ty), "a pointer, and indices that its element type has")
            }
            Op::ExtractElement => {
                let fits = first.lanes().is_some() && first.lane().map(Type::Scalar) == Some(ty);
                (count == 2 && fits && is_scalar_int(operand(1)), "a vector and an index")
            }
            Op::InsertElement => {
                let fits = first == ty && ty.lanes().is_some() && ty.lane().map(Type::Scalar) == Some(operand(1));
                (count == 3 && fits && is_scalar_int(operand(2)), "a vector, a value of its lane type and an index")
            }
            Op::ShuffleVector => {
                let alike = count == 3 && operand(1) == first && first.lane() == ty.lane() && ty.lanes().is_some();
                let fits = |lanes| operand(2) == ty.with_lane(Scalar::Int(32)) && self.is_mask(operands[2], 2 * lanes);
                (alike && first.lanes().is_some_and(fits), "two vectors of one type and a constant mask of their lanes")
            }
            Op::Alloca(..) => (count == 0 || is_scalar_int(first), "an integer count"),
            Op::Load(access) => (
                first == Type::PTR && (access.ordering.is_none() || self.is_atomic(ty)),
                "a pointer to what it can load",
            ),
            Op::Store(access) => {
                let storable = first.is_data() && (access.ordering.is_none() || self.is_atomic(first));
                (storable && operand(1) == Type::PTR, "a value that it can store and a pointer")
            }
            Op::AtomicRmw(update, _) => {
                use Update::*;
                let suits = match update {
                    Exchange => true,
                    FAdd | FSub | FMax | FMin | FMaximum | FMinimum => is_float(ty),
                    _ => is_int(ty),
                };
                (first == Type::PTR && suits && self.is_atomic(ty), "a pointer and a scalar that suits the operation")
            }
            Op::CmpXchg(_) => {
                let alike = operand(1) == operand(2) && self.is_atomic(operand(1)) && !is_float(operand(1));
                (first == Type::PTR && alike, "a pointer and two integers or pointers")
            }
            Op::VaArg | Op::IndirectBr => (first == Type::PTR, "a pointer"),
            Op::Call(index) => {
                let call = &self.graph.calls[index as usize];
                let intrinsic = matches!(call.callee, Callee::OtherIntrinsic(_));
                let mut arguments = self.graph.arguments[call.arguments.range()].iter();
                let passable = arguments.all(|it| it.ty.is_data() && is_passable(it.ty, it.passing));
                (intrinsic || passable && (ty.is_data() || ty == Type::Void), "arguments that suit their attributes")
            }
            Op::Intrinsic(intrinsic, _) => (self.fits_shape(intrinsic, ty, operands), "this intrinsic's signature"),
            Op::LandingPad | Op::Resume => {
                let exception = if node.op == Op::Resume { first } else { ty };
                let member = |index| self.module.types.member(exception, index);
                let members = [member(0), member(1), member(2)];
                (members == [Some(Type::PTR), Some(Type::int(32)), None], "the type { ptr, i32 }")
            }
            Op::Ret if first != self.result => {
                let (found, wanted) = (self.module.types.show(first), self.module.types.show(self.result));
                return Err(error_at(node.offset, format!("this returns {found}, but the function returns {wanted}")));
            }
            Op::Ret => (first.is_data() || count == 0, "a type with a size"),
            Op::Branch(_) => (first == Type::BOOL, "an i1 condition"),
            Op::Switch => {
                let is_case = |&case: &Value| {
                    self.graph.type_of(case) == first
                        && matches!(self.graph.node(case).op, Op::Bits(_) | Op::WideBits(_))
                };
                let valid = is_scalar_int(first) && operands[2..].iter().step_by(2).all(is_case);
                (valid, "an integer, and constants of its type")
            }
        };
        if valid { Ok(()) } else { Err(self.wrong_types(node, demand)) }
    }

    #[cold]
    fn wrong_types(&self, node: &Node, demand: &str) -> Diagnostic {
        let (types, operands) = (&self.module.types, self.graph.operands(node).iter().take(6));
        let found: Vec<String> = operands.map(|&operand| types.show(self.graph.type_of(operand))).collect();
        let message = format!("wrong types: ({}) to {}", found.join(", "), types.show(node.ty));
        error_at(node.offset, message).help(format!("this needs {demand}"))
    }

    fn is_atomic(&self, ty: Type) -> bool {
        let bits = self.module.bits_of(ty);
        matches!(ty, Type::Scalar(_)) && bits >= 8 && bits.is_power_of_two()
    }

    fn is_valid_cast(&self, cast: Cast, from: Type, to: Type) -> bool {
        let (from_bits, to_bits) = (self.module.bits_of(from), self.module.bits_of(to));
        if cast == Cast::Bitcast {
            return from_bits == to_bits && from_bits != 0 && is_pointer(from) == is_pointer(to);
        }
        from.lanes() == to.lanes()
            && match cast {
                Cast::Trunc => is_int(from) && is_int(to) && from_bits > to_bits,
                Cast::ZExt | Cast::SExt => is_int(from) && is_int(to) && from_bits < to_bits,
                Cast::FpTrunc => is_float(from) && is_float(to) && from_bits > to_bits,
                Cast::FpExt => is_float(from) && is_float(to) && from_bits < to_bits,
                Cast::FpToUi | Cast::FpToSi => is_float(from) && is_int(to),
                Cast::UiToFp | Cast::SiToFp => is_int(from) && is_float(to),
                Cast::PtrToInt | Cast::PtrToAddr => is_pointer(from) && is_int(to),
                Cast::IntToPtr => is_int(from) && is_pointer(to),
                Cast::Bitcast | Cast::AddrSpaceCast => is_pointer(from) && is_pointer(to),
            }
    }

    fn is_valid_address(&self, mut element: Type, operands: &[Value], result: Type) -> bool {
        let suits = |value: Value, kind: fn(Type) -> bool| {
            let ty = self.graph.type_of(value);
            kind(ty) && (ty.lanes().is_none() || ty.lanes() == result.lanes())
        };
        let [base, indices @ ..] = operands else { return false };
        if !(is_pointer(result) && suits(*base, is_pointer) && indices.iter().all(|&index| suits(index, is_int))) {
            return false;
        }
        let types = &self.module.types;
        indices.iter().skip(1).all(|&index| {
            let index = if types.is_struct(element) { self.graph.bits(index) } else { Some(0) };
            index.and_then(|index| types.member(element, index)).map(|member| element = member).is_some()
        })
    }

    fn is_mask(&self, value: Value, limit: u32) -> bool {
        let node = self.graph.node(value);
        match node.op {
            Op::Zero | Op::Undef | Op::Poison => true,
            Op::Bits(lane) => lane < limit.into(),
            Op::Members | Op::Splat => self.graph.operands(node).iter().all(|&lane| self.is_mask(lane, limit)),
            _ => false,
        }
    }

    fn fits_shape(&self, intrinsic: Intrinsic, result: Type, arguments: &[Value]) -> bool {
        let shape = intrinsic.shape();
        let letters = shape.trim_end_matches('*').as_bytes();
        let count = arguments.len() + 1;
        if count < letters.len() || count > letters.len() && !shape.ends_with('*') {
            return false;
        }
        let type_at = |place: usize| if place == 0 { result } else { self.graph.type_of(arguments[place - 1]) };
        let main = letters.iter().position(|letter| b"IFT".contains(letter)).map_or(Type::Void, type_at);
        let types = &self.module.types;
        let is_pair = |ty: Type, second: &dyn Fn(Type) -> bool| {
            types.member_count(ty) == 2 && types.member(ty, 0) == Some(main) && types.member(ty, 1).is_some_and(second)
        };
        let special = match intrinsic {
            Intrinsic::ByteSwap => main.lane().is_some_and(|lane| lane.bits(0) % 16 == 0),
            Intrinsic::PointerMask => is_pointer(main),
            Intrinsic::Frexp => is_pair(result, &|exponent| is_int(exponent) && exponent.lanes() == main.lanes()),
            Intrinsic::Modf | Intrinsic::SinCos => is_pair(result, &|second| second == main),
            _ => true,
        };
        special
            && letters.iter().enumerate().all(|(place, letter)| {
                let ty = type_at(place);
                match letter {
                    b'I' => ty == main && is_int(ty),
                    b'F' => ty == main && is_float(ty),
                    b'T' => ty == main && ty.lane().is_some(),
                    b'i' => is_int(ty) && ty.lanes() == main.lanes(),
                    b'l' => main.lane().map(Type::Scalar) == Some(ty),
                    b'm' => ty == mask(main),
                    b'O' => is_pair(ty, &|flag| flag == mask(main)),
                    b'n' => is_scalar_int(ty),
                    b'k' => is_scalar_int(ty) && self.graph.bits(arguments[place - 1]).is_some(),
                    b'p' => ty == Type::PTR,
                    b'q' => ty == main.with_lane(Scalar::Ptr),
                    b'v' => ty == Type::Void,
                    _ => ty.is_data(),
                }
            })
    }
}

/// Checks that phis come first and name exactly their block's predecessors, and that only unwinding reaches a
/// landing pad.
fn edges(body: &Body) -> Result<()> {
    let graph = &body.graph;
    let nodes = |block: usize| &graph.instructions[body.blocks[block].instructions.range()];
    let label = |block: usize| String::from_utf8_lossy(&body.blocks[block].name);
    let is_pad: Vec<bool> = (0..body.blocks.len())
        .map(|block| nodes(block).iter().find(|node| node.op != Op::Phi).is_some_and(|node| node.op == Op::LandingPad))
        .collect();
    let mut incoming = Vec::new();
    for from in 0..body.blocks.len() as u32 {
        let last = body.terminator(from);
        let unwinds = matches!(last.op, Op::Call(index) if graph.calls[index as usize].unwinds);
        for (place, to) in body.successors(from).enumerate() {
            if to == 0 {
                return Err(error_at(last.offset, "nothing may branch to the entry block"));
            }
            if is_pad[to as usize] != (unwinds && place == 1) {
                let message = "a block begins with `landingpad` exactly when it is reached by unwinding";
                return Err(error_at(last.offset, message));
            }
            if nodes(to as usize)[0].op == Op::Phi {
                incoming.push((to, from));
            }
        }
    }
    incoming.sort_unstable();
    incoming.dedup();

    // For each block, the last block that it was seen to precede and the last phi that named it.
    let mut marks = vec![(usize::MAX, u32::MAX); body.blocks.len()];
    let mut rest = incoming.as_slice();
    for block in 0..body.blocks.len() {
        let predecessors;
        (predecessors, rest) = rest.split_at(rest.iter().take_while(|edge| edge.0 as usize == block).count());
        for &(_, from) in predecessors {
            marks[from as usize].0 = block;
        }
        let (phis, others) = nodes(block).split_at(nodes(block).iter().take_while(|node| node.op == Op::Phi).count());
        if let Some(late) = others[1..].iter().find(|node| matches!(node.op, Op::Phi | Op::LandingPad)) {
            return Err(error_at(late.offset, "this must come before the other instructions of its block"));
        }
        for phi in phis {
            for from in graph.operands(phi).iter().skip(1).step_by(2).map(|from| from.index()) {
                if marks[from].0 != block {
                    return Err(error_at(phi.offset, format!("`%{}` does not branch to this block", label(from))));
                }
                marks[from].1 = phi.offset;
            }
            if let Some(&(_, from)) = predecessors.iter().find(|edge| marks[edge.1 as usize].1 != phi.offset) {
                return Err(error_at(phi.offset, format!("this phi has no value for `%{}`", label(from as usize))));
            }
        }
    }
    Ok(())
}

fn dominance(module: &Module, body: &Body, cfg: &Cfg) -> Result<()> {
    let (graph, dominators) = (&body.graph, LazyCell::new(|| Dominators::new(cfg)));
    let dominates = |above: u32, below: u32| {
        above == 0 || cfg.reaches(Block(above)) && dominators.dominates(Block(above), Block(below))
    };
    let mut homes = vec![0; graph.instructions.len()];
    for (index, block) in (0..).zip(&body.blocks) {
        homes[block.instructions.range()].fill(index);
    }
    for &Block(block) in &cfg.order {
        let own = body.blocks[block as usize].instructions.range();
        for user in own.clone() {
            let node = &graph.instructions[user];
            let operands = graph.operands(node);
            for (place, &value) in operands.iter().enumerate() {
                let is_phi = node.op == Op::Phi;
                if value.is_constant() || value.is_block() || !is_phi && (own.start..user).contains(&value.index()) {
                    continue;
                }
                let (home, definition) = (homes[value.index()], graph.node(value));
                let from = if is_phi { operands[place + 1].index() as u32 } else { block };
                let available = if !cfg.reaches(Block(from)) {
                    true
                } else if graph.is_terminator(definition) {
                    // The result of an `invoke` exists only along its normal edge.
                    let mut edges = body.successors(home);
                    if is_phi && from == home {
                        edges.next() == Some(block)
                    } else {
                        edges.next().is_some_and(|normal| dominates(normal, from))
                            && from != home
                            && dominates(home, from)
                    }
                } else if home == from {
                    is_phi || value.index() < user
                } else {
                    dominates(home, from)
                };
                if !available {
                    let name = Cursor::new(module.text, definition.offset).name_after(b'%').unwrap_or_default();
                    let message =
                        format!("`%{}` is used where it may not be defined yet", String::from_utf8_lossy(&name));
                    return Err(error_at(node.offset, message).help("a definition must dominate its uses"));
                }
            }
        }
    }
    Ok(())
}
