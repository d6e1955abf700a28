//! Calls that take their caller's place.
//!
//! A `tail` call becomes a jump if its arguments are all in registers. A `musttail` call also reuses the stack area and
//! the copies that its caller was given, which are of the right sizes since the two have one prototype.

use fourge_asm::{Reg, Result};

use super::calls::{Delivery, Plan};
use super::passing::Piece;
use super::{Datum, Lowering};
use crate::abi::{Form, Place, Used};
use crate::ir::{self, Attributes, Callee, Parameter, Passing, Scalar, Type};
use crate::lir::{self, Op, Slot};

fn is_in_registers(piece: &Piece) -> bool {
    piece.placement.form != Form::Indirect
        && piece.placement.places.iter().all(|place| matches!(place, Place::Register(..)))
}

impl Lowering<'_> {
    /// Lowers a call whose result is the function's as a jump, if that can be done.
    pub(super) fn tail_call(&mut self, node: &ir::Node, call: &ir::Call) -> Result<bool> {
        if !matches!(call.callee, Callee::Value) {
            return Ok(false);
        }
        let is_required = node.flags.contains(ir::Flags::MUST_TAIL);
        let own = &self.source.result;
        let is_allowed = self.abi.allows_tail_calls(&self.target.machine)
            && !self.source.attributes.flags.contains(Attributes::NO_TAIL_CALLS)
            && self.frame.result_address.is_none()
            && (own.passing == Passing::Plain || own.passing == call.result.passing)
            && !self.call_attributes(node, call).contains(Attributes::RETURNS_TWICE);
        if !is_required && !is_allowed {
            return Ok(false);
        }
        let (mut plan, callee, mut arguments) = self.call_operands(node, call)?;
        if is_required {
            self.inherit_memory(&mut plan, &arguments)?;
            self.set_blocks_aside(&plan, call, &mut arguments);
        } else if plan.delivery != self.frame.plan.delivery || !plan.arguments.iter().all(is_in_registers) {
            return Ok(false);
        }
        let mut outgoing = self.prepare(&plan, callee, &arguments, Type::Void, Slot::INCOMING).outgoing;
        if is_required && self.source.variadic {
            if plan.used != self.frame.plan.used {
                return Err(self.error("a `musttail` call that forwards `...` must have its caller's parameters"));
            }
            outgoing.registers.extend(self.frame.further.iter().map(|entry| entry.0));
            outgoing.values.extend(self.frame.further.iter().map(|entry| entry.1));
        }
        self.call(Op::TailCall, &outgoing.values, lir::Call { registers: outgoing.registers, ..lir::Call::default() });
        Ok(true)
    }

    /// Gives each argument that is passed by address the memory that this function's own came in.
    fn inherit_memory(&self, plan: &mut Plan, arguments: &[Datum]) -> Result<()> {
        let own = &self.frame.plan;
        let is_own_result = match plan.delivery {
            Delivery::Block(index) => self.frame.result_address == Some(arguments[index].first()),
            _ => true,
        };
        if plan.delivery != own.delivery || !is_own_result {
            return Err(self.error("a `musttail` call must put its result where its caller's goes"));
        }
        let mut fits = plan.used.stack <= own.used.stack;
        for (index, piece) in plan.arguments.iter_mut().enumerate() {
            let suits = |given: &&Piece| {
                given.placement == piece.placement
                    && (given.item.size, given.item.align) == (piece.item.size, piece.item.align)
            };
            piece.copy = own.arguments.get(index).filter(suits).and_then(|given| given.copy);
            fits &= piece.placement.form != Form::Indirect || piece.copy.is_some();
        }
        fits.ok_or_else(|| {
            self.error("a `musttail` call whose arguments need more memory than its caller's is not supported")
        })
    }

    /// Copies the `byval` arguments that may lie where another argument is about to be written.
    fn set_blocks_aside(&mut self, plan: &Plan, call: &ir::Call, arguments: &mut [Datum]) {
        let parameters = &self.body.graph.arguments[call.arguments.range()];
        let by_value = arguments.iter_mut().zip(parameters).filter(|it| matches!(it.1.passing, Passing::ByValue(_)));
        let pieces = plan.arguments.iter().filter(|piece| matches!(piece.passing, Passing::ByValue(_)));
        for ((argument, _), Piece { item, copy, .. }) in by_value.zip(pieces) {
            if *copy != Some(argument.first()) {
                let aside = self.scratch(item.size.max(1).into(), item.align);
                self.copy_block(aside, self.best_aligned(argument.first(), item.align), item.size);
                *argument = self.pointer_datum(aside.base);
            }
        }
    }

    /// Every register that can hold an argument after `named`, since a thunk may stand for a function of any type.
    pub(super) fn further_registers(&self, named: Used) -> Vec<(Reg, lir::Type)> {
        let machine = &self.target.machine;
        let mut registers: Vec<_> =
            self.abi.unnamed_registers(machine, named).into_iter().map(|(register, ty, _)| (register, ty)).collect();
        for ty in [self.without_pointers(Type::PTR), Type::Scalar(Scalar::Double), Type::Scalar(Scalar::Float)] {
            let (mut used, item) = (named, self.describe(ty, &Parameter::plain(ty), None));
            while let Place::Register(register, ty) = self.abi.argument(machine, &mut used, &item).places[0] {
                if !registers.iter().any(|known| machine.table().overlap(known.0, register)) {
                    registers.push((register, ty));
                }
            }
        }
        registers
    }
}
