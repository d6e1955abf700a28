//! Turns one function's IR into [`lir`](crate::lir), whose types all fit the target's registers.
//!
//! Every IR value becomes a [`Datum`]: a list of parts whose types follow from the IR type alone (see [`shape`]).
//! An operation that the target's rules lack is expanded into ones that they have, or becomes a call to the helper
//! of libgcc's name. Blocks are lowered in reverse postorder, so a value's parts exist before its uses, and
//! unreachable blocks are never looked at.

mod assembly;
mod atomic;
mod bits;
mod calls;
mod constants;
mod control;
mod convert;
mod direct;
mod float;
mod integer;
mod intrinsics;
mod memory;
mod multiply;
mod passing;
mod shape;
mod tail_calls;
mod vector;

use std::ops::{Deref, DerefMut};

use fourge_asm::{Diagnostic, Endian, Result};
use smallvec::SmallVec;

use crate::abi::Abi;
use crate::ir::{self, Attributes, Binary, Body, GlobalId, Module, Scalar, Type, error_at};
use crate::lir::{self, Builder, Capabilities, Flags, Node, Op, Value};

pub use memory::MAX_FRAME_BYTES;
pub use shape::MAX_VALUE_BYTES;

/// Lowers the function `id`, whose body has been read. A global's symbol has the global's number, and a block's has
/// the number that [`Module::block_symbol`] gives.
pub fn legalize(
    module: &Module,
    id: GlobalId,
    body: &Body,
    target: &Capabilities,
    abi: &dyn Abi,
) -> Result<lir::Function> {
    let global = module.global(id);
    let source = global.function().expect("only a function has a body");
    if source.attributes.flags.contains(Attributes::INTERRUPT) {
        return Err(error_at(global.offset, "the `interrupt` attribute is not supported"));
    }
    let mut function = lir::Function::default();
    let flags = source.attributes.flags;
    function.needs_unwind_table = flags.contains(Attributes::UNWIND_TABLE) || !flags.contains(Attributes::NO_UNWIND);
    let count = body.graph.instructions.len();
    function.reserve(2 * count, body.blocks.len(), body.graph.calls.len());
    let mut lowering = Lowering {
        builder: Builder::new(&mut function, target),
        module,
        source,
        body,
        abi,
        shapes: shape::Shapes::of(target),
        parts: Vec::with_capacity(count),
        extents: vec![(0, 0); count],
        float_flags: Flags::empty(),
        flow: control::Flow::default(),
        frame: calls::Frame::default(),
    };
    lowering.origin = global.offset;
    lowering.receive_parameters()?;
    lowering.lower_blocks(id)?;
    Ok(function)
}

type Parts = SmallVec<Value, 4>;

/// A lowered value. Pointers have become integers.
#[derive(Clone, Debug)]
struct Datum {
    ty: Type,
    parts: Parts,
}

impl Datum {
    fn single(ty: Type, part: Value) -> Datum {
        Datum { ty, parts: SmallVec::inline([part]) }
    }

    fn truth(condition: Value) -> Datum {
        Datum::single(Type::BOOL, condition)
    }

    fn nothing() -> Datum {
        Datum { ty: Type::Void, parts: Parts::new() }
    }

    /// The type of a scalar, or of a vector's lanes.
    fn lane(&self) -> Scalar {
        self.ty.lane().expect("the verifier allows only scalars and vectors here")
    }

    /// The width of a scalar, or of a vector's lanes.
    fn width(&self) -> u32 {
        self.lane().bits(0)
    }

    /// The only part, or the least significant.
    fn first(&self) -> Value {
        self.parts[0]
    }
}

/// The state of one function's lowering. It derefs to its builder.
struct Lowering<'a> {
    builder: Builder<'a>,
    module: &'a Module<'a>,
    source: &'a ir::Function<'a>,
    body: &'a Body<'a>,
    abi: &'a dyn Abi,
    shapes: shape::Shapes,
    /// The parts of all instructions lowered so far, and where each instruction's are.
    parts: Vec<Value>,
    extents: Vec<(u32, u32)>,
    /// The flags for the float operations of the current instruction.
    float_flags: Flags,
    flow: control::Flow,
    frame: calls::Frame,
}

impl<'a> Deref for Lowering<'a> {
    type Target = Builder<'a>;

    fn deref(&self) -> &Builder<'a> {
        &self.builder
    }
}

impl DerefMut for Lowering<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.builder
    }
}

impl<'a> Lowering<'a> {
    fn error(&self, message: impl Into<String>) -> Diagnostic {
        error_at(self.origin, message)
    }

    fn is_big_endian(&self) -> bool {
        self.target.machine.endian == Endian::Big
    }

    fn pointer_datum(&self, address: Value) -> Datum {
        Datum::single(Type::int(self.target.pointer.bits()), address)
    }

    #[inline]
    fn define(&mut self, index: usize, parts: &[Value]) {
        let start = self.parts.len() as u32;
        parts.iter().for_each(|&part| self.parts.push(part));
        self.extents[index] = (start, self.parts.len() as u32);
    }

    fn operand(&mut self, value: ir::Value) -> Result<Datum> {
        let node = self.body.graph.node(value);
        if value.is_constant() {
            return self.constant_datum(node);
        }
        let (start, end) = self.extents[value.index()];
        let ty = self.without_pointers(node.ty);
        Ok(match self.parts[start as usize..end as usize] {
            [only] => Datum::single(ty, only),
            ref parts => Datum { ty, parts: parts.into() },
        })
    }

    fn operands<const COUNT: usize>(&mut self, node: &ir::Node) -> Result<[Datum; COUNT]> {
        let mut data = std::array::from_fn(|_| Datum::nothing());
        for (datum, &value) in data.iter_mut().zip(self.body.graph.operands(node)) {
            *datum = self.operand(value)?;
        }
        Ok(data)
    }

    /// The operation, if the target has a rule or a sequence of its own for it.
    fn native(&mut self, op: Op, ty: lir::Type, operands: &[Value]) -> Option<Value> {
        let first = self.ty(operands[0]);
        let flags = if ty.is_float() || first.is_float() { self.float_flags } else { Flags::empty() };
        let node = Node::new(op, ty, operands).with_flags(flags);
        if self.target.converts(op, ty, first) {
            Some(self.node(node))
        } else {
            self.abi.expand(&mut self.builder, &node)
        }
    }

    /// As [`Self::native`], on data that are each one whole register and have the result's type.
    fn native_datum(&mut self, op: Op, operands: &[&Datum]) -> Option<Datum> {
        let first = operands[0];
        let ty = self.ty(first.first());
        if first.parts.len() != 1 || ty.bits() != first.width() || ty.is_float() != first.lane().is_float() {
            return None;
        }
        let values: Parts = operands.iter().map(|operand| operand.first()).collect();
        Some(Datum::single(first.ty, self.native(op, ty, &values)?))
    }

    /// Lowers an instruction other than a phi or a terminator, or a constant expression.
    fn evaluate(&mut self, node: &'a ir::Node) -> Result<Datum> {
        let ty = self.checked(node.ty)?;
        let is_loose = node.flags.intersects(ir::Flags::APPROXIMATE | ir::Flags::REASSOCIATE);
        let float_flags = if is_loose { Flags::FAST } else { Flags::empty() };
        Ok(match node.op {
            ir::Op::Load(access) => self.load_instruction(node, ty, access)?,
            ir::Op::Store(access) => self.store_instruction(node, access)?,
            ir::Op::GetElementPtr(element) => self.element_address(node, ty, element)?,
            ir::Op::Binary(binary) => {
                let operands = self.operands::<2>(node)?;
                self.float_flags = float_flags;
                // Sums select and fold better than disjunctions.
                let is_sum = node.flags.contains(ir::Flags::DISJOINT) && self.shapes.is_one_word(ty);
                self.arithmetic(if is_sum { Binary::Add } else { binary }, node.flags, &operands)
            }
            ir::Op::ICmp(predicate) => {
                let operands = self.operands(node)?;
                self.integer_comparison(predicate, &operands)
            }
            ir::Op::FCmp(predicate) => {
                let operands = self.operands(node)?;
                self.float_flags = float_flags;
                self.float_comparison(predicate, &operands)
            }
            ir::Op::Cast(cast) => {
                let [value] = self.operands(node)?;
                self.float_flags = float_flags;
                self.cast(cast, node.flags, &value, ty)
            }
            ir::Op::Select => {
                let [condition, yes, no] = self.operands(node)?;
                self.selection(&condition, &yes, &no)
            }
            ir::Op::FNeg => {
                let [value] = self.operands(node)?;
                self.with_sign(Op::FNeg, &value, &value)
            }
            ir::Op::Freeze => {
                let [mut value] = self.operands(node)?;
                for part in &mut value.parts {
                    let Node { op, ty, .. } = self.function[*part];
                    *part = if op == Op::Undef { self.constant(ty, 0) } else { *part };
                }
                value
            }
            ir::Op::ExtractValue(indices) => {
                let [aggregate] = self.operands(node)?;
                let range = self.member_parts(aggregate.ty, &self.body.graph.words[indices.range()]);
                Datum { ty, parts: Parts::from(&aggregate.parts[range]) }
            }
            ir::Op::InsertValue(indices) => {
                let [mut aggregate, member] = self.operands(node)?;
                let range = self.member_parts(aggregate.ty, &self.body.graph.words[indices.range()]);
                aggregate.parts[range].copy_from_slice(&member.parts);
                aggregate
            }
            ir::Op::ExtractElement => {
                let [vector, index] = self.operands(node)?;
                self.extract_element(&vector, &index)
            }
            ir::Op::InsertElement => {
                let [vector, lane, index] = self.operands(node)?;
                self.insert_element(vector, &lane, &index)
            }
            ir::Op::ShuffleVector => self.shuffle_instruction(node)?,
            ir::Op::Alloca(element, align) => self.allocate(node, element, align)?,
            ir::Op::AtomicRmw(update, access) => self.atomic_update(node, update, access)?,
            ir::Op::CmpXchg(access) => self.compare_exchange_instruction(node, ty, access)?,
            ir::Op::Fence(_) => {
                self.fence();
                Datum::nothing()
            }
            ir::Op::VaArg => {
                let [list] = self.operands(node)?;
                self.next_variadic(list.first(), ty)
            }
            ir::Op::Call(index) => self.call_instruction(node, ty, &self.body.graph.calls[index as usize])?,
            ir::Op::Intrinsic(intrinsic, arguments) => {
                self.float_flags = float_flags;
                self.intrinsic(node, ty, intrinsic, &self.body.graph.arguments[arguments.range()])?
            }
            op => unreachable!("{op:?} is not evaluated"),
        })
    }

    /// A binary operator on scalars or vectors.
    fn arithmetic(&mut self, binary: Binary, flags: ir::Flags, operands: &[Datum; 2]) -> Datum {
        let op = match binary {
            Binary::Add => Op::Add,
            Binary::Sub => Op::Sub,
            Binary::Mul => Op::Mul,
            Binary::UDiv => Op::UDiv,
            Binary::SDiv => Op::SDiv,
            Binary::URem => Op::URem,
            Binary::SRem => Op::SRem,
            Binary::And => Op::And,
            Binary::Or => Op::Or,
            Binary::Xor => Op::Xor,
            Binary::Shl => Op::Shl,
            Binary::LShr => Op::LShr,
            Binary::AShr => Op::AShr,
            Binary::FAdd => Op::FAdd,
            Binary::FSub => Op::FSub,
            Binary::FMul => Op::FMul,
            Binary::FDiv => Op::FDiv,
            Binary::FRem => {
                let names = &ir::library_names!("fmod");
                return self.lanewise(operands[0].ty, operands, |this, lanes| this.library(names, lanes[0].ty, lanes));
            }
        };
        self.chunkwise(op, operands).unwrap_or_else(|| {
            self.lanewise(operands[0].ty, operands, |this, lanes| match op {
                _ if binary.is_float() => this.float_arithmetic(op, &lanes[0], &lanes[1]),
                Op::SDiv | Op::UDiv | Op::SRem | Op::URem => {
                    this.divide(op, flags.contains(ir::Flags::EXACT), &lanes[0], &lanes[1])
                }
                _ => this.integer(op, &lanes[0], &lanes[1]),
            })
        })
    }
}
