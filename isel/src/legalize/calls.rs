//! Parameters, calls, returns and variadic arguments. Both sides of a call follow the same [`Plan`].

use fourge_asm::{Reg, Result};
use smallvec::SmallVec;

use super::memory::Location;
use super::passing::{Outgoing, Piece, Pieces};
use super::{Datum, Lowering};
use crate::abi::{Form, Kind, Place, Placement, Used};
use crate::ir::{self, Attributes, Callee, Parameter, Passing, Type};
use crate::lir::{self, Edge, Op, Slot, Value};

/// Where the arguments and results of one signature go.
#[derive(Default)]
pub(super) struct Plan {
    pub arguments: Pieces,
    results: Pieces,
    pub delivery: Delivery,
    pub used: Used,
}

/// How the result gets to the caller.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Delivery {
    /// In the registers of `Plan::results`.
    #[default]
    Registers,
    /// Through memory whose address is a hidden first argument.
    Hidden,
    /// The memory of this `sret` parameter goes in registers, and the parameter is not passed.
    Block(usize),
}

/// What is known of the function that is being lowered.
#[derive(Default)]
pub(super) struct Frame {
    pub plan: Plan,
    /// Where the result goes, if that is in memory.
    pub result_address: Option<Value>,
    /// The registers after those of the parameters, with their values on entry, if a call forwards them.
    pub further: Vec<(Reg, Value)>,
    /// The bytes of the slots that the program asks for.
    pub size: u64,
}

/// A call whose arguments are in place.
pub(super) struct Prepared {
    pub outgoing: Outgoing,
    /// Where the result goes, if that is in memory.
    home: Option<Location>,
}

fn result_parameter(parameters: &[Parameter]) -> Option<(usize, Type)> {
    parameters.iter().enumerate().find_map(|(index, parameter)| match parameter.passing {
        Passing::Result(ty) => Some((index, ty)),
        _ => None,
    })
}

impl<'a> Lowering<'a> {
    fn plan(&self, parameters: &[Parameter], named: Option<u32>, result: &Parameter) -> Plan {
        let (machine, pointer) = (&self.target.machine, self.without_pointers(Type::PTR));
        let mut used = Used::default();
        let mut place_result = |ty: Type, parameter: &Parameter, block: Option<Type>| {
            let item = self.describe(ty, parameter, block);
            let placement = self.abi.result(machine, &mut used, &item)?;
            Some(Piece { ty, passing: parameter.passing, item, placement, copy: None })
        };
        let (results, delivery) = match result_parameter(parameters).filter(|_| result.ty == Type::Void) {
            Some((index, ty)) => match place_result(pointer, &parameters[index], Some(ty)) {
                Some(piece) => (SmallVec::from([piece]), Delivery::Block(index)),
                None => (Pieces::new(), Delivery::Registers),
            },
            None => match self.passed_types(result.ty).into_iter().map(|ty| place_result(ty, result, None)).collect() {
                Some(results) => (results, Delivery::Registers),
                None => (Pieces::new(), Delivery::Hidden),
            },
        };

        let mut plan = Plan { arguments: Pieces::new(), results, delivery, used: self.abi.reserved(machine) };
        let mut place = |ty: Type, parameter: &Parameter, is_named: bool| {
            let block = if let Passing::ByValue(block) = parameter.passing { Some(block) } else { None };
            let mut item = self.describe(ty, parameter, block);
            (item.is_named, item.in_variadic) = (is_named, named.is_some());
            let placement = match parameter.passing {
                Passing::Nest => Placement::at(Place::Register(self.abi.static_chain(), self.target.pointer)),
                _ => self.abi.argument(machine, &mut plan.used, &item),
            };
            plan.arguments.push(Piece { ty, passing: parameter.passing, item, placement, copy: None });
        };
        if delivery == Delivery::Hidden {
            place(pointer, &Parameter::plain(pointer), true);
        }
        for (index, parameter) in parameters.iter().enumerate().filter(|entry| delivery != Delivery::Block(entry.0)) {
            let is_named = named.is_none_or(|named| index < named as usize);
            self.passed_types(parameter.ty).into_iter().for_each(|ty| place(ty, parameter, is_named));
        }
        plan
    }

    fn check_signature(&mut self, parameters: &[Parameter], result: &Parameter) -> Result<()> {
        for parameter in parameters.iter().chain([result]) {
            self.checked(parameter.ty)?;
            if let Passing::ByValue(ty) | Passing::Result(ty) = parameter.passing {
                self.claim_frame(self.module.layout_of(ty).size)?;
            }
        }
        Ok(())
    }

    pub(super) fn receive_parameters(&mut self) -> Result<()> {
        let ir::Function { parameters, result, variadic, .. } = self.source;
        self.check_signature(parameters, result)?;
        let mut plan = self.plan(parameters, variadic.then_some(parameters.len() as u32), result);
        let mut registers = self.take_registers(&plan.arguments).into_iter();
        let must_jump = |node: &ir::Node| node.flags.contains(ir::Flags::MUST_TAIL);
        if *variadic && self.body.graph.instructions.iter().any(must_jump) {
            let further = self.further_registers(plan.used).into_iter();
            self.frame.further = further.map(|(register, ty)| (register, self.incoming(ty, register))).collect();
        }
        let starts_list = |node: &ir::Node| matches!(node.op, ir::Op::Intrinsic(ir::Intrinsic::VaStart, _));
        if *variadic && self.body.graph.instructions.iter().any(starts_list) {
            self.store_unnamed_registers(plan.used);
        }
        let pieces: SmallVec<Datum, 4> =
            plan.arguments.iter_mut().map(|piece| self.receive_parameter(piece, &mut registers)).collect();
        let mut pieces = pieces.into_iter();
        if plan.delivery == Delivery::Hidden {
            self.frame.result_address = pieces.next().map(|address| address.first());
        }
        for (index, parameter) in parameters.iter().enumerate() {
            let value = match &plan.results[..] {
                [block] if plan.delivery == Delivery::Block(index) => {
                    let home = self.scratch(block.placement.size().max(1).into(), block.item.align);
                    self.pointer_datum(home.base)
                }
                _ => self.put_together(parameter.ty, &mut pieces),
            };
            if matches!(parameter.passing, Passing::Result(_)) && result.ty == Type::Void {
                self.frame.result_address = Some(value.first());
            }
            self.define(index, &value.parts);
        }
        self.frame.plan = plan;
        Ok(())
    }

    fn store_unnamed_registers(&mut self, named: Used) {
        let unnamed = self.abi.unnamed_registers(&self.target.machine, named);
        let values: Vec<Value> = unnamed.iter().map(|&(register, ty, _)| self.incoming(ty, register)).collect();
        for (value, &(_, ty, offset)) in values.into_iter().zip(&unnamed) {
            let address = self.slot_address(Slot::INCOMING, offset);
            self.store(Op::Store, value, address, ty.bytes(), lir::Flags::empty());
            let below = &mut self.function.slots[Slot::INCOMING].size;
            *below = (*below).max(u64::try_from(-offset).unwrap_or(0));
        }
    }

    pub(super) fn return_value(&mut self, value: &Datum) {
        let plan = std::mem::take(&mut self.frame.plan);
        let mut outgoing = Outgoing::default();
        let mut pieces = SmallVec::new();
        match (plan.delivery, self.frame.result_address) {
            (Delivery::Block(_), Some(address)) => pieces.push(self.pointer_datum(address)),
            (_, Some(address)) => {
                if plan.delivery == Delivery::Hidden {
                    let align = self.module.layout_of(value.ty).align.min(self.target.pointer.bytes());
                    self.write(value, Location::new(address, align));
                }
                if self.abi.returns_result_address() {
                    let address = self.pointer_datum(address);
                    let returned = self.plan(&[], None, &Parameter::plain(address.ty));
                    self.send(&returned.results[0], &address, Slot::OUTGOING, &mut outgoing);
                }
            }
            (_, None) => self.take_apart(value, &mut pieces),
        }
        for (piece, value) in plan.results.iter().zip(&pieces) {
            self.send(piece, value, Slot::OUTGOING, &mut outgoing);
        }
        self.call(Op::Return, &outgoing.values, lir::Call { registers: outgoing.registers, ..lir::Call::default() });
        self.frame.plan = plan;
    }

    pub(super) fn prepare(
        &mut self,
        plan: &Plan,
        callee: Value,
        arguments: &[Datum],
        result: Type,
        slot: Slot,
    ) -> Prepared {
        let mut pieces = SmallVec::new();
        let home = match plan.delivery {
            Delivery::Registers => None,
            Delivery::Block(index) => Some(self.best_aligned(arguments[index].first(), plan.results[0].item.align)),
            Delivery::Hidden => {
                // A tail call is handed the place of its caller's result.
                let own = self.frame.result_address.filter(|_| slot == Slot::INCOMING);
                let home = own.map_or_else(|| self.temporary(result), |address| Location::new(address, 1));
                pieces.push(self.pointer_datum(home.base));
                Some(home)
            }
        };
        for (_, argument) in arguments.iter().enumerate().filter(|entry| plan.delivery != Delivery::Block(entry.0)) {
            self.take_apart(argument, &mut pieces);
        }
        // A callee may look for an argument at an address that is aligned further than the stack is.
        if slot == Slot::OUTGOING && plan.used.alignment > self.abi.stack_alignment(&self.target.machine) {
            self.align_stack(plan.used.alignment);
        }
        // Blocks go first: copying one may be a call of its own, which may use the reserved part of the stack area.
        let mut outgoing = Outgoing { values: SmallVec::from([callee]), ..Outgoing::default() };
        for is_block in [true, false] {
            for (piece, value) in plan.arguments.iter().zip(&pieces) {
                if (piece.item.kind == Kind::Block) == is_block {
                    self.send(piece, value, slot, &mut outgoing);
                }
            }
        }
        Prepared { outgoing, home }
    }

    /// Emits a `Call` or an `Invoke`.
    fn emit_call(&mut self, op: Op, plan: &Plan, outgoing: Outgoing, call: lir::Call) {
        let area = &mut self.function.slots[Slot::OUTGOING].size;
        *area = (*area).max(plan.used.stack.into());
        self.call(op, &outgoing.values, lir::Call { registers: outgoing.registers, ..call });
    }

    fn receive_result(&mut self, plan: &Plan, ty: Type, home: Option<Location>) -> Datum {
        if let (Delivery::Hidden, Some(home)) = (plan.delivery, home) {
            return self.read(ty, home);
        }
        let mut registers = self.take_registers(&plan.results).into_iter();
        let pieces: SmallVec<Datum, 2> =
            plan.results.iter().map(|piece| self.receive(piece, &mut registers, home)).collect();
        self.put_together(ty, &mut pieces.into_iter())
    }

    /// Calls a function of the runtime or the C library. Its 32-bit integers are C's `int`.
    pub(super) fn helper(&mut self, name: &'static str, result: Type, arguments: &[Datum]) -> Datum {
        let parameter = |ty: Type| {
            let passing = if ty == Type::int(32) { Passing::SignExtended } else { Passing::ZeroExtended };
            Parameter { passing, ..Parameter::plain(ty) }
        };
        let parameters: SmallVec<Parameter, 4> = arguments.iter().map(|argument| parameter(argument.ty)).collect();
        let plan = self.plan(&parameters, None, &parameter(result));
        let symbol = self.function.runtime_symbol(name);
        let callee = self.symbol_address(symbol);
        let Prepared { outgoing, home } = self.prepare(&plan, callee, arguments, result, Slot::OUTGOING);
        self.emit_call(Op::Call, &plan, outgoing, lir::Call::default());
        self.receive_result(&plan, result, home)
    }

    /// The plan, the callee and the arguments of a call to a value.
    pub(super) fn call_operands(
        &mut self,
        node: &ir::Node,
        call: &ir::Call,
    ) -> Result<(Plan, Value, SmallVec<Datum, 4>)> {
        let graph = &self.body.graph;
        let parameters = &graph.arguments[call.arguments.range()];
        self.check_signature(parameters, &call.result)?;
        let operands = graph.operands(node)[..=parameters.len()].iter();
        let mut arguments = operands.map(|&operand| self.operand(operand)).collect::<Result<SmallVec<_, _>>>()?;
        let callee: Datum = arguments.pop().expect("the callee follows the arguments");
        Ok((self.plan(parameters, call.named, &call.result), callee.first(), arguments))
    }

    /// The attributes of a call and of the function that it names.
    pub(super) fn call_attributes(&self, node: &ir::Node, call: &ir::Call) -> Attributes {
        let graph = &self.body.graph;
        let function = match graph.node(graph.operands(node)[call.arguments.range().len()]).op {
            ir::Op::Global(id) => self.module.global(id).function(),
            _ => None,
        };
        call.attributes | function.map_or(Attributes::empty(), |function| function.attributes.flags)
    }

    /// A `call`, or the part of an `invoke` or `callbr` up to its normal edge.
    pub(super) fn call_instruction(&mut self, node: &'a ir::Node, ty: Type, call: &ir::Call) -> Result<Datum> {
        match &call.callee {
            Callee::Assembly { text, constraints } => return self.assembly(node, ty, call, text, constraints),
            Callee::OtherIntrinsic(name) => return self.target_intrinsic(node, ty, call, name),
            Callee::Value => {}
        }
        let (plan, callee, arguments) = self.call_operands(node, call)?;
        let Prepared { outgoing, home } = self.prepare(&plan, callee, &arguments, ty, Slot::OUTGOING);
        let returns_twice = self.call_attributes(node, call).contains(Attributes::RETURNS_TWICE);
        if call.unwinds {
            let (pad, action) = self.landing_pad(node)?;
            self.emit_call(Op::Invoke, &plan, outgoing, lir::Call { returns_twice, action, ..lir::Call::default() });
            let (from, normal) = (self.block, self.function.add_block());
            self.function.blocks[from].edges = [normal, pad].map(|target| Edge::new(target, Vec::new())).into();
            self.block = normal;
        } else {
            self.emit_call(Op::Call, &plan, outgoing, lir::Call { returns_twice, ..lir::Call::default() });
        }
        Ok(self.receive_result(&plan, ty, home))
    }

    fn target_intrinsic(&mut self, node: &ir::Node, ty: Type, call: &ir::Call, name: &[u8]) -> Result<Datum> {
        let name = String::from_utf8_lossy(name);
        if self.module.is_foreign && name.starts_with("llvm.x86.") | name.starts_with("llvm.aarch64.") {
            return Err(self.module.refuse_foreign(&self.target.machine, self.origin, &format!("intrinsic `{name}`")));
        }
        let refuse = |this: &Self, cause: &str| this.error(format!("the intrinsic `{name}` {cause}"));
        let is_register =
            |this: &Self, ty: Type| ty.lane().is_some() && this.shapes.uniform(this.without_pointers(ty)).1 == 1;
        let operands = &self.body.graph.operands(node)[..call.arguments.range().len()];
        let types = operands.iter().map(|&operand| self.body.graph.type_of(operand));
        if !types.chain((ty != Type::Void).then_some(ty)).all(|ty| is_register(self, ty)) {
            return Err(refuse(self, "is not supported"));
        }
        let inputs = operands.iter().map(|&operand| Ok(self.operand(operand)?.first())).collect::<Result<Vec<_>>>()?;
        let result = if ty == Type::Void { lir::Type::Void } else { self.shapes.uniform(ty).0 };
        match self.abi.intrinsic(&mut self.builder, &name["llvm.".len()..], &inputs, result) {
            Ok(_) if ty == Type::Void => Ok(Datum::nothing()),
            Ok(value) => Ok(Datum::single(ty, value)),
            Err(cause) => Err(refuse(self, &cause)),
        }
    }

    pub(super) fn start_variadic(&mut self, list: Value) -> Result<()> {
        if !self.source.variadic {
            return Err(self.error("`llvm.va_start` is only for variadic functions"));
        }
        let word = self.target.pointer.bytes();
        for (index, pointer) in (0u32..).zip(self.abi.start_list(&mut self.builder, self.frame.plan.used)) {
            self.store_register(pointer, Location::new(list, word).plus(index * word));
        }
        Ok(())
    }

    /// The `va_arg` instruction.
    pub(super) fn next_variadic(&mut self, list: Value, ty: Type) -> Datum {
        let mut pieces = Vec::new();
        for ty in self.passed_types(ty) {
            let piece = self.plan(&[Parameter::plain(ty)], Some(0), &Parameter::plain(Type::Void)).arguments.remove(0);
            let (size, word) = (piece.placement.size(), self.target.pointer.bytes());
            let align = if piece.placement.form == Form::Indirect { word } else { piece.item.align };
            let location = Location::new(
                self.abi.next_argument(&mut self.builder, list, size, align),
                align.clamp(word, 2 * word),
            );
            pieces.push(if piece.placement.form == Form::Direct && size == piece.item.size {
                self.read(ty, location)
            } else {
                let image = self.read(Type::int(8 * size), location);
                self.value_in_image(&piece, &image)
            });
        }
        self.put_together(ty, &mut pieces.into_iter())
    }
}
