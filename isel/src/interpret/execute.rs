//! Runs instructions: control flow, calls and memory. Frames are on a list of their own, so recursion is no danger.

use smallvec::SmallVec;

use super::datum::{Datum, Lane};
use super::memory::{Byte, bytes, stored_size};
use super::operate::lane_type;
use super::{Interpreter, Result, Stop, Symbol, float, integer, undefined, unsupported};
use crate::ir::{
    Access, Binary, Body, Callee, Flags, IntPredicate, Intrinsic, Module, Node, Op, Parameter, Passing, Type, Update,
    Value,
};

/// The deepest recursion.
const MAX_FRAMES: usize = 1 << 18;

/// A call in progress.
pub(super) struct Frame<'p, 'a> {
    function: Symbol,
    body: &'p Body<'a>,
    values: Vec<Datum>,
    pub place: Place,
    /// The top of the stack before the call.
    stack_mark: u64,
    /// Where the further arguments of a variadic function are.
    pub further_arguments: Lane,
}

/// An instruction of a function.
#[derive(Clone, Copy)]
pub(super) struct Place {
    block: u32,
    instruction: usize,
}

type Operands = SmallVec<Datum, 3>;

impl<'p, 'a> Interpreter<'p, 'a> {
    /// Calls a function and runs until it returns.
    pub(super) fn run(&mut self, function: Symbol, arguments: Vec<Datum>) -> Result<Datum> {
        self.frames.clear();
        let parameters = self
            .program
            .unit(function.unit)
            .global(function.id)
            .function()
            .map_or(&[][..], |function| &function.parameters);
        let mut result = self.enter(function, function.unit, parameters, arguments)?;
        while !self.frames.is_empty() {
            self.steps_left = self.steps_left.checked_sub(1).ok_or(Stop::Limit)?;
            result = match result {
                Some(result) => self.finish_instruction(result).map(|()| None)?,
                None => self.step()?,
            };
        }
        Ok(result.unwrap_or(Datum::VOID))
    }

    pub(super) fn frame(&mut self) -> &mut Frame<'p, 'a> {
        self.frames.last_mut().expect("a function is running")
    }

    fn value(&mut self, value: Value) -> Result<Datum> {
        let frame = self.frame();
        if !value.is_constant() {
            return Ok(frame.values[value.index()].clone());
        }
        let (unit, body) = (frame.function.unit, frame.body);
        let datum = self.constant(unit, &body.graph, value)?;
        self.initialize_variables().map(|()| datum)
    }

    /// Starts a call, whose arguments are described by `described` of the unit `caller`. A function that is not
    /// interpreted gives its result at once.
    pub(super) fn enter(
        &mut self,
        function: Symbol,
        caller: usize,
        described: &[Parameter],
        mut arguments: Vec<Datum>,
    ) -> Result<Option<Datum>> {
        let global = self.program.unit(function.unit).global(function.id);
        if (function.unit == 1 || !global.is_defined())
            && let Some(result) = self.library_call(&global.name, &arguments)?
        {
            return Ok(Some(result));
        }
        let Some(signature) = global.function().filter(|signature| signature.body.is_some()) else {
            return unsupported(format!("a call to the undefined function `@{}`", global.display_name()));
        };
        if self.frames.len() == MAX_FRAMES {
            return Err(Stop::Limit);
        }
        let (module, stack_mark) = (self.program.unit(caller), self.memory.stack_top);
        let named = signature.parameters.len();
        let differs =
            |(own, given): (&Parameter, &Parameter)| own.ty != given.ty && own.ty.lane().or(given.ty.lane()).is_some();
        if arguments.len() < named || signature.parameters.iter().zip(described).any(differs) {
            return undefined(format!("`@{}` is called with the wrong arguments", global.display_name()));
        }
        for (argument, parameter) in arguments.iter_mut().zip(described) {
            if let Passing::ByValue(ty) = parameter.passing {
                let layout = module.layout_of(ty);
                let copy = self
                    .memory
                    .allocate_on_stack(bytes(Byte::UNKNOWN, layout.size)?, layout.align.max(parameter.align));
                self.copy(&copy, argument.lane(), layout.size)?;
                *argument = copy.into();
            }
        }
        let further = arguments.split_off(named);
        let further_arguments = if signature.variadic {
            self.lay_out_arguments(caller, &described[named.min(described.len())..], &further)?
        } else {
            Lane::default()
        };
        let body = self.program.body_of(function).map_err(Stop::Invalid)?;
        arguments.resize(body.graph.instructions.len(), Datum::VOID);
        let place = Place { block: 0, instruction: body.blocks[0].instructions.range().start };
        self.frames.push(Frame { function, body, values: arguments, place, stack_mark, further_arguments });
        Ok(None)
    }

    /// Puts variadic arguments in memory as RISC-V, MIPS and Hexagon do, since their front ends read them from there.
    fn lay_out_arguments(&mut self, unit: usize, described: &[Parameter], arguments: &[Datum]) -> Result<Lane> {
        let module = self.program.unit(unit);
        let mut area = Vec::new();
        for (parameter, argument) in described.iter().zip(arguments) {
            let (start, ty, end) = argument_slot(module, parameter.ty, area.len() as u64);
            area.resize(end as usize, Byte::UNKNOWN);
            match (ty == parameter.ty, parameter.passing) {
                (_, Passing::ByValue(_)) if !module.is_foreign => {
                    return unsupported("a variadic argument that is `byval`");
                }
                (true, _) => argument.write(module, ty, &mut area[start as usize..]),
                (false, passing) => {
                    let widened = integer::resize(
                        argument.lane(),
                        Flags::empty(),
                        module.bits_of(parameter.ty),
                        module.bits_of(ty),
                        passing != Passing::ZeroExtended,
                    );
                    Datum::from(widened).write(module, ty, &mut area[start as usize..]);
                }
            }
        }
        Ok(self.memory.allocate_on_stack(area, 16))
    }

    /// Gives the current instruction its value, and goes on to the next.
    fn finish_instruction(&mut self, result: Datum) -> Result<()> {
        let frame = self.frame();
        let (graph, index) = (&frame.body.graph, frame.place.instruction);
        let node = &graph.instructions[index];
        if matches!(result, Datum::Lane(_)) != matches!(node.ty, Type::Scalar(_)) && node.ty != Type::Void {
            return undefined("a function returns another type than its caller expects");
        }
        frame.values[index] = result;
        frame.place.instruction += 1;
        graph.operands(node).iter().find(|operand| operand.is_block()).map_or(Ok(()), |&normal| self.jump(normal))
    }

    fn jump(&mut self, destination: Value) -> Result<()> {
        let frame = self.frame();
        let (graph, from, range) =
            (&frame.body.graph, frame.place.block, frame.body.blocks[destination.index()].instructions.range());
        let incoming = |phi: &Node| {
            graph
                .operands(phi)
                .chunks(2)
                .find(|pair| pair[1].index() == from as usize)
                .expect("the verifier has checked the phis")[0]
        };
        let phis = graph.instructions[range.clone()].iter().take_while(|node| matches!(node.op, Op::Phi));
        let values = phis.map(|phi| self.value(incoming(phi))).collect::<Result<Operands>>()?;
        let frame = self.frame();
        frame.place = Place { block: destination.index() as u32, instruction: range.start + values.len() };
        frame.values[range].iter_mut().zip(values).for_each(|(phi, value)| *phi = value);
        Ok(())
    }

    /// Runs one instruction, and returns the value of the instruction that is then current, if it has one now.
    fn step(&mut self) -> Result<Option<Datum>> {
        let frame = self.frame();
        let (Symbol { unit, id }, body, index) = (frame.function, frame.body, frame.place.instruction);
        let (module, graph) = (self.program.unit(unit), &body.graph);
        let (node, list) = (&graph.instructions[index], graph.operands(&graph.instructions[index]));
        if unit == 0 {
            self.position = node.offset;
        }
        let evaluated = if matches!(node.op, Op::Switch) { &list[..1] } else { list };
        let operands = evaluated
            .iter()
            .filter(|operand| !operand.is_block())
            .map(|&operand| self.value(operand))
            .collect::<Result<Operands>>()?;
        let destination = match node.op {
            Op::Jump => list[0],
            Op::Branch(_) => list[2 - self.decided(operands[0].lane(), "the condition")? as usize],
            Op::Switch => {
                self.decided(operands[0].lane(), "the condition")?;
                let mut cases = list[2..].chunks(2);
                let is_taken = |case: &&[Value]| {
                    self.value(case[0]).is_ok_and(|value| value.lane().bits == operands[0].lane().bits)
                };
                cases.find(is_taken).map_or(list[1], |case| case[1])
            }
            Op::IndirectBr => {
                let address = self.decided(operands[0].lane(), "the address")?;
                let label = module
                    .block_symbols_of(id)
                    .find(|&(number, _)| self.memory.label_base + 4 * u64::from(number) == address);
                let is_named =
                    |block: &&Value| label.is_some_and(|(_, name)| *body.blocks[block.index()].name == *name);
                *list[1..]
                    .iter()
                    .find(is_named)
                    .ok_or(Stop::Undefined("the address is not one of the listed blocks".into()))?
            }
            Op::Unreachable => return undefined("`unreachable` is reached"),
            Op::Ret => {
                let mark = self.frames.pop().expect("a function is running").stack_mark;
                self.memory.release_stack(mark);
                return Ok(Some(operands.into_iter().next().unwrap_or(Datum::VOID)));
            }
            Op::Call(call) => {
                let (call, mut arguments) = (&graph.calls[call as usize], operands.into_vec());
                let callee = match &call.callee {
                    Callee::Value => arguments.pop().expect("the callee is an operand"),
                    Callee::OtherIntrinsic(name) => {
                        return unsupported(format!("the intrinsic `{}`", String::from_utf8_lossy(name)));
                    }
                    Callee::Assembly { text, .. } if text.is_empty() && node.ty == Type::Void => {
                        return Ok(Some(Datum::VOID));
                    }
                    Callee::Assembly { .. } => return unsupported("inline assembly"),
                };
                let function = self.function_at(callee.lane())?;
                let further_arguments = self.frame().further_arguments.clone();
                let result = self.enter(function, unit, &graph.arguments[call.arguments.range()], arguments)?;
                if node.flags.contains(Flags::MUST_TAIL) {
                    self.frame().further_arguments = further_arguments;
                }
                return Ok(result);
            }
            Op::Intrinsic(intrinsic, described) => {
                return self.intrinsic(unit, intrinsic, node, &graph.arguments[described.range()], operands.into_vec());
            }
            _ => return self.compute(unit, body, node, &operands).map(Some),
        };
        self.jump(destination).map(|()| None)
    }

    pub(super) fn function_at(&mut self, pointer: &Lane) -> Result<Symbol> {
        let address = self.decided(pointer, "the callee")?;
        self.functions
            .get(&address)
            .copied()
            .ok_or_else(|| Stop::Undefined(format!("{address:#x} is called, and is no function")))
    }

    /// Runs an instruction that stays within its block.
    fn compute(&mut self, unit: usize, body: &Body, node: &Node, operands: &[Datum]) -> Result<Datum> {
        let (module, graph) = (self.program.unit(unit), &body.graph);
        let operand_type = |index: usize| graph.type_of(graph.operands(node)[index]);
        let check = |interpreter: &mut Self, address: &Datum, ty: Type, access: Access| {
            let align = if access.align == 0 { module.layout_of(ty).align } else { access.align };
            interpreter.memory.access(address.lane(), stored_size(module, ty), align, false).map(drop)
        };
        match node.op {
            Op::Alloca(ty, align) => {
                let (layout, count) = (
                    module.layout_of(ty),
                    operands.first().map_or(Ok(1), |count| self.decided(count.lane(), "the size"))?,
                );
                Ok(self
                    .memory
                    .allocate_on_stack(
                        bytes(Byte::UNKNOWN, layout.size.saturating_mul(count))?,
                        align.max(layout.align),
                    )
                    .into())
            }
            Op::Load(access) => {
                check(self, &operands[0], node.ty, access).and_then(|()| self.load(unit, operands[0].lane(), node.ty))
            }
            Op::Store(access) => {
                check(self, &operands[1], operand_type(0), access)?;
                self.store(unit, operands[1].lane(), operand_type(0), &operands[0]).map(|()| Datum::VOID)
            }
            Op::Fence(_) => Ok(Datum::VOID),
            Op::AtomicRmw(update, access) => {
                check(self, &operands[0], node.ty, access)?;
                let old = self.load(unit, operands[0].lane(), node.ty)?;
                let new = super::datum::lanewise(node.ty, |at| {
                    updated(module, update, node.ty, old.lane_at(at), operands[1].lane_at(at))
                })?;
                self.store(unit, operands[0].lane(), node.ty, &new).map(|()| old)
            }
            Op::CmpXchg(access) => {
                let ty = operand_type(1);
                check(self, &operands[0], ty, access)?;
                let old = self.load(unit, operands[0].lane(), ty)?;
                let matches = integer::compare(
                    IntPredicate::Eq,
                    Flags::empty(),
                    module.bits_of(ty),
                    old.lane(),
                    operands[1].lane(),
                );
                if self.decided(&matches, "the comparison")? != 0 {
                    self.store(unit, operands[0].lane(), ty, &operands[2])?;
                }
                Ok(Datum::Members(vec![old, matches.into()]))
            }
            Op::VaArg => {
                let cursor = operands[0]
                    .lane()
                    .offset(u64::from((self.program.list_length - 1) * module.layout.pointer_bits / 8));
                let next = self.load(unit, &cursor, Type::PTR)?.lane().clone();
                let (start, ty, end) = argument_slot(module, node.ty, next.low());
                self.store(unit, &cursor, Type::PTR, &next.offset(end - next.low()).into())?;
                let argument = self.load(unit, &next.offset(start - next.low()), ty)?;
                Ok(if ty == node.ty { argument } else { argument.lane().truncated(module.bits_of(node.ty)).into() })
            }
            Op::LandingPad | Op::Resume => unsupported("an exception"),
            _ => self.operate(module, graph, node, operands),
        }
    }
}

/// Where a variadic argument starts if the last ended at `after`, the type that it is widened to, and where it ends.
fn argument_slot(module: &Module, ty: Type, after: u64) -> (u64, Type, u64) {
    let (pointer_bits, layout) = (module.layout.pointer_bits, module.layout_of(ty));
    let slot = u64::from(pointer_bits / 8);
    let is_narrow = matches!(ty, Type::Scalar(scalar) if scalar.is_int()) && layout.size < slot;
    let start = after.next_multiple_of(if u64::from(layout.align) > slot { 2 * slot } else { slot });
    (start, if is_narrow { Type::int(pointer_bits) } else { ty }, start + layout.size.next_multiple_of(slot))
}

/// What `atomicrmw` stores.
fn updated(module: &Module, update: Update, ty: Type, old: &Lane, operand: &Lane) -> Result<Lane> {
    let (scalar, width) = lane_type(module, ty);
    let binary = |op, left: &Lane, right: &Lane| integer::binary(op, Flags::empty(), width, left, right);
    let compare =
        |predicate, left: &Lane, right: &Lane| integer::compare(predicate, Flags::empty(), width, left, right);
    let on_integers = |intrinsic| {
        Ok(integer::intrinsic(intrinsic, width, width, &[old, operand]).expect("it is an integer intrinsic"))
    };
    let on_floats = |intrinsic| {
        float::intrinsic(intrinsic, Flags::empty(), scalar, width, &[old, operand]).map(Option::unwrap_or_default)
    };
    let (zero, one) = (Lane::default(), Lane::from(1));
    match update {
        Update::Exchange => Ok(operand.clone()),
        Update::Add => binary(Binary::Add, old, operand),
        Update::Sub => binary(Binary::Sub, old, operand),
        Update::And => binary(Binary::And, old, operand),
        Update::Nand => binary(Binary::Xor, &binary(Binary::And, old, operand)?, &super::datum::ones(width).into()),
        Update::Or => binary(Binary::Or, old, operand),
        Update::Xor => binary(Binary::Xor, old, operand),
        Update::Max => on_integers(Intrinsic::SMax),
        Update::Min => on_integers(Intrinsic::SMin),
        Update::UMax => on_integers(Intrinsic::UMax),
        Update::UMin => on_integers(Intrinsic::UMin),
        Update::SubtractSaturating => on_integers(Intrinsic::USubSaturate),
        Update::FAdd => float::binary(Binary::FAdd, Flags::empty(), scalar, old, operand),
        Update::FSub => float::binary(Binary::FSub, Flags::empty(), scalar, old, operand),
        Update::FMax => on_floats(Intrinsic::MaxNum),
        Update::FMin => on_floats(Intrinsic::MinNum),
        Update::FMaximum => on_floats(Intrinsic::Maximum),
        Update::FMinimum => on_floats(Intrinsic::Minimum),
        Update::IncrementWrap => {
            Ok(integer::select(&compare(IntPredicate::Uge, old, operand), &zero, &binary(Binary::Add, old, &one)?))
        }
        Update::DecrementWrap => {
            let less = binary(Binary::Sub, old, &one)?;
            Ok(integer::select(&compare(IntPredicate::Uge, &less, operand), operand, &less))
        }
        Update::SubtractIfFits => {
            Ok(integer::select(&compare(IntPredicate::Uge, old, operand), &binary(Binary::Sub, old, operand)?, old))
        }
    }
}
