//! A short way for the commonest instructions, where every value fills one integer register and so needs no taking
//! apart. Each gives the nodes that the general way would, and leaves to it whatever is unusual.

use fourge_asm::Result;
use smallvec::SmallVec;

use super::Lowering;
use super::integer::lir_predicate;
use crate::abi::{Form, Item, Place, Placement, Used};
use crate::ir::{self, Access, Attributes, Binary, Callee, Parameter, Passing, Scalar, Type};
use crate::lir::{self, Op, Slot, Value};

impl<'a> Lowering<'a> {
    /// The type of the one register that a value of type `ty` fills, if it is an integer or a pointer that does.
    #[inline(always)]
    fn word_type(&self, ty: Type) -> Option<lir::Type> {
        match ty {
            Type::PTR => Some(self.target.pointer),
            Type::Scalar(Scalar::Int(32)) => Some(lir::Type::I32),
            Type::Scalar(Scalar::Int(64)) if self.shapes.limb == lir::Type::I64 => Some(lir::Type::I64),
            _ => None,
        }
    }

    /// The only part of an operand that has one.
    #[inline(always)]
    pub(super) fn part(&mut self, value: ir::Value) -> Result<Value> {
        if value.is_constant() {
            self.constant_part(value)
        } else {
            Ok(self.parts[self.extents[value.index()].0 as usize])
        }
    }

    fn constant_part(&mut self, value: ir::Value) -> Result<Value> {
        let node = self.body.graph.node(value);
        Ok(match (node.op, self.word_type(node.ty)) {
            (ir::Op::Bits(bits), Some(ty)) => self.constant(ty, bits as i64),
            (ir::Op::Zero, Some(ty)) => self.constant(ty, 0),
            (ir::Op::Global(id), _) => self.global_address(id),
            _ => self.constant_datum(node)?.first(),
        })
    }

    /// The load and the store that move a `ty` in one aligned access, and the type of its register.
    #[inline(always)]
    fn plain_access(&self, node: &ir::Node, ty: Type, access: Access) -> Option<(Op, Op, lir::Type)> {
        let (size, moves) = match ty {
            Type::Scalar(Scalar::Int(8)) => (1, (Op::LoadU8, Op::Store8, lir::Type::I32)),
            Type::Scalar(Scalar::Int(16)) => (2, (Op::LoadU16, Op::Store16, lir::Type::I32)),
            _ => self.word_type(ty).map(|word| (word.bytes(), (Op::Load, Op::Store, word)))?,
        };
        (access.ordering.is_none() && access.align >= size && !node.flags.contains(ir::Flags::VOLATILE))
            .then_some(moves)
    }

    /// Lowers an instruction if it is one of the usual ones, and gives its only part, or `Value::NONE` if it has none.
    #[inline(always)]
    pub(super) fn lower_directly(&mut self, node: &'a ir::Node) -> Result<Option<Value>> {
        let graph = &self.body.graph;
        Ok(Some(match (node.op, graph.operands(node)) {
            (ir::Op::Load(access), &[address]) if let Some((op, _, ty)) = self.plain_access(node, node.ty, access) => {
                let address = self.part(address)?;
                let align = self.best_aligned(address, access.align).align();
                self.load(op, ty, address, align, lir::Flags::empty())
            }
            (ir::Op::Store(access), &[value, address])
                if let Some((_, op, _)) = self.plain_access(node, graph.type_of(value), access) =>
            {
                let (value, address) = (self.part(value)?, self.part(address)?);
                let align = self.best_aligned(address, access.align).align();
                self.store(op, value, address, align, lir::Flags::empty());
                Value::NONE
            }
            (ir::Op::Select, &[condition, yes, no]) if self.word_type(node.ty).is_some() => {
                let (condition, yes, no) = (self.part(condition)?, self.part(yes)?, self.part(no)?);
                self.select(condition, yes, no)
            }
            (ir::Op::GetElementPtr(Type::Scalar(Scalar::Int(8))), &[base, offset])
                if node.ty == Type::PTR && self.word_type(graph.type_of(offset)) == Some(self.target.pointer) =>
            {
                let (base, offset) = (self.part(base)?, self.part(offset)?);
                self.add(base, offset)
            }
            (ir::Op::ICmp(predicate), &[left, right]) if self.word_type(graph.type_of(left)).is_some() => {
                let (left, right) = (self.part(left)?, self.part(right)?);
                self.compare(lir_predicate(predicate), left, right)
            }
            (ir::Op::Binary(binary), &[left, right])
                if let (Some(op), Some(_)) = (word_operation(binary, node.flags), self.word_type(node.ty)) =>
            {
                let (left, right) = (self.part(left)?, self.part(right)?);
                self.binary(op, left, right)
            }
            (ir::Op::Call(index), _) => return self.call_directly(node, &graph.calls[index as usize]),
            _ => return Ok(None),
        }))
    }

    /// The register that holds a word as it is, and the type that it then has, if that is where `place` puts it.
    #[inline(always)]
    fn word_register(
        &self,
        parameter: &Parameter,
        place: impl FnOnce(Item) -> Option<Placement>,
    ) -> Option<(fourge_asm::Reg, lir::Type)> {
        let ty = self.word_type(parameter.ty)?;
        if !matches!(parameter.passing, Passing::Plain | Passing::SignExtended) || parameter.in_register {
            return None;
        }
        let placement = place(Item::word(ty.bytes()))?;
        match (placement.form, &placement.places[..]) {
            (Form::Direct, &[Place::Register(register, held)]) if held.is_word() && held >= ty => {
                Some((register, if parameter.passing == Passing::Plain { held } else { ty }))
            }
            _ => None,
        }
    }

    /// A call whose arguments and result each go in a register.
    fn call_directly(&mut self, node: &'a ir::Node, call: &ir::Call) -> Result<Option<Value>> {
        let (graph, machine, abi) = (&self.body.graph, &self.target.machine, self.abi);
        let (Callee::Value, false) = (&call.callee, call.unwinds) else { return Ok(None) };
        let result = self.word_register(&call.result, |item| abi.result(machine, &mut Used::default(), &item));
        if result.is_none() && call.result.ty != Type::Void {
            return Ok(None);
        }
        let (parameters, mut used) = (&graph.arguments[call.arguments.range()], abi.reserved(machine));
        let returns_twice = self.call_attributes(node, call).contains(Attributes::RETURNS_TWICE);
        let mut lowered = lir::Call { returns_twice, ..lir::Call::default() };
        for (parameter, index) in parameters.iter().zip(0..) {
            let (is_named, in_variadic) = (call.named.is_none_or(|named| index < named), call.named.is_some());
            let place = |item| Some(abi.argument(machine, &mut used, &Item { is_named, in_variadic, ..item }));
            let Some((register, _)) = self.word_register(parameter, place) else { return Ok(None) };
            lowered.registers.push(register);
        }
        let (operands, mut values) = (graph.operands(node), SmallVec::<Value, 9>::inline([Value::NONE]));
        for &operand in &operands[..parameters.len()] {
            values.push(self.part(operand)?);
        }
        values[0] = self.part(operands[parameters.len()])?;
        let area = &mut self.function.slots[Slot::OUTGOING].size;
        *area = (*area).max(used.stack.into());
        self.call(Op::Call, &values, lowered);
        let (Some((register, held)), Some(ty)) = (result, self.word_type(node.ty)) else {
            return Ok(Some(Value::NONE));
        };
        let value = self.incoming(held, register);
        Ok(Some(self.resize(Op::SExt, ty, value)))
    }
}

/// The operation, if every target has it on words.
#[inline(always)]
fn word_operation(binary: Binary, flags: ir::Flags) -> Option<Op> {
    Some(match binary {
        Binary::Or if !flags.contains(ir::Flags::DISJOINT) => Op::Or,
        Binary::Add | Binary::Or => Op::Add,
        Binary::Sub => Op::Sub,
        Binary::And => Op::And,
        Binary::Xor => Op::Xor,
        Binary::Shl => Op::Shl,
        Binary::LShr => Op::LShr,
        Binary::AShr => Op::AShr,
        _ => return None,
    })
}
