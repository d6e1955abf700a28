//! The operations whose selection is the same on every target, apart from the rules that they apply.

use fourge_asm::{Opcode, Reg};
use smallvec::SmallVec;

use super::Selector;
use crate::lir::{AsmPlace, Node, Op, Value};
use crate::mir::{Inst, Kind, Operand, Register, Role, Traits};

impl Selector<'_> {
    /// Selects a node of a block.
    pub(super) fn select_node(&mut self, value: Value) {
        let node = self.function[value];
        self.output.needs_frame_pointer |= matches!(node.op, Op::SetStack | Op::FrameAddress);
        self.output.reads_return_address |= node.op == Op::ReturnAddress;
        let result = match node.op {
            Op::Jump | Op::Unreachable => return,
            Op::Output => {
                self.register(node.args[0]);
                return;
            }
            Op::Incoming => self.copied(node.ty, Reg(node.imm as u16)),
            Op::GetStack => self.copied(node.ty, self.target.registers.plan.stack_pointer),
            Op::SetStack => self.fixed(self.target.registers.plan.stack_pointer, node.args[0]),
            Op::Call | Op::Invoke | Op::TailCall | Op::Return => return self.select_call(value, node),
            Op::Asm => return self.select_asm(value, node),
            Op::Machine | Op::MachineEffect => self.select_machine(value, node),
            _ => self.apply_rules(value, node),
        };
        self.define(value, result);
    }

    /// Has the rules emit the transfer of control, and puts the arguments in place just before their last instruction.
    fn select_call(&mut self, value: Value, node: Node) {
        let call = std::mem::take(&mut self.function.calls[node.imm as usize]);
        let first = usize::from(node.op != Op::Return);
        let mut arguments = SmallVec::<Option<Register>, 8>::new();
        for index in 0..call.registers.len() {
            // Making an address may take a call of its own, so only numbers can wait.
            let argument = self.function.operands(value)[first + index];
            arguments.push((self.function[argument].op != Op::Const).then(|| self.register(argument)));
        }
        self.apply_rules(value, Node { op: if node.op == Op::Invoke { Op::Call } else { node.op }, ..node });
        let Some(mut transfer) = self.pending.pop() else { return };
        transfer.operands.reserve(arguments.len());
        for (index, (&reg, &argument)) in call.registers.iter().zip(&arguments).enumerate() {
            match argument {
                Some(argument) => _ = self.fixed(reg, argument),
                None => self.make_in(reg, self.function.operands(value)[first + index]),
            }
            transfer.operands.push(reg.into());
        }
        transfer.traits.set(Traits::CALL, matches!(node.op, Op::Call | Op::Invoke));
        transfer.traits.set(Traits::DESTROYS_ALL, call.returns_twice);
        self.output.calls_returns_twice |= call.returns_twice;
        self.pending.push(transfer);
    }

    /// Puts a constant in a physical register, with no copy if one cheap instruction makes it.
    fn make_in(&mut self, reg: Reg, constant: Value) {
        let (start, target) = (self.pending.len(), self.target);
        let made = self.register(constant);
        match &mut self.pending[start..] {
            [only]
                if only.is_repeatable(target)
                    && target.backend.is_cheap(only)
                    && made
                        .whole_virtual()
                        .is_some_and(|virt| target.registers.contains(self.output.classes[virt], reg)) =>
            {
                *only.register_mut(0) = Register::from(reg).with_role(Role::Def);
            }
            _ => _ = self.fixed(reg, made),
        }
    }

    fn select_machine(&mut self, value: Value, node: Node) -> Register {
        let inputs: SmallVec<Value, 6> = self.function.operands(value).into();
        let result = self.emit(Opcode(node.imm as u16), &inputs[..]);
        if node.op == Op::MachineEffect && !self.last().traits.intersects(Traits::LOAD | Traits::STORE) {
            self.last().traits |= Traits::EFFECT;
        }
        let results: SmallVec<Register, 2> =
            self.last().virtual_registers().filter(|register| register.role.writes()).copied().collect();
        for (output, index) in self.outputs() {
            self.define(output, results[index]);
        }
        result
    }

    fn select_asm(&mut self, value: Value, node: Node) {
        let asm = self.function.asms[node.imm as usize].clone();
        let mut inst = Inst::new(Kind::Asm(node.imm as u32), []);
        inst.traits = Traits::EFFECT | Traits::LOAD | Traits::STORE;
        for output in &asm.outputs {
            let register = match output.place {
                AsmPlace::Class(class) => {
                    self.new_register(self.target.backend.operand_class(&self.target.machine, class))
                }
                AsmPlace::Fixed(reg) => reg.into(),
                _ => self.new_register_for(output.ty),
            };
            inst.operands.push(register.with_role(if output.is_early { Role::EarlyDef } else { Role::Def }).into());
        }
        let mut tied: Vec<Operand> = Vec::new();
        for (index, input) in asm.inputs.iter().enumerate() {
            let operand = self.function.operands(value)[index];
            let operand = match input.place {
                AsmPlace::Immediate => self.immediate(operand),
                AsmPlace::Fixed(reg) => self.fixed(reg, operand).into(),
                AsmPlace::Tied(output) if !inst.register(output as usize).is_virtual() => {
                    self.fixed(inst.register(output as usize).reg, operand).into()
                }
                AsmPlace::Tied(output) => {
                    tied.push(self.register(operand).with_role(Role::Tied(output as u8)).into());
                    Operand::Imm(0)
                }
                AsmPlace::Class(class) => {
                    let (from, to) = (
                        self.register(operand),
                        self.new_register(self.target.backend.operand_class(&self.target.machine, class)),
                    );
                    self.push(Inst::copy(to, from)).into()
                }
                AsmPlace::Memory => self.copied(input.ty, operand).into(),
            };
            inst.operands.push(operand);
        }
        inst.operands
            .extend(asm.clobbers.iter().map(|&reg| Operand::from(Register::from(reg).with_role(Role::EarlyDef))));
        inst.operands.extend(tied);
        let results: Vec<Register> = (0..asm.outputs.len()).map(|index| inst.register(index)).collect();
        self.push(inst);
        for (output, index) in self.outputs() {
            let result = self.copied(self.ty(output), results[index]);
            self.define(output, result);
        }
    }
}
