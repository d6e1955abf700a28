//! What rules see and do. In a rule, the selector is called `cx`.

use fourge_asm::{Access, Class, Modifier, Opcode, Reg};
use smallvec::SmallVec;

use super::{Argument, Arguments, Outcome, Selected, Selection};
use crate::cfg::Block;
use crate::entity::{Entity, Table};
use crate::lir::{self, Bits, Flags, Nature, Node, Op, PoolEntry, Symbol, Type, Value};
use crate::mir::{self, BlockData, Inst, Kind, Operand, Part, Register, Role, Traits, VReg};
use crate::target::Target;

/// Marks a virtual register's number as that of a node whose register is not known yet.
const AWAITED: u32 = 1 << 31;

/// What selection knows of a node.
#[derive(Clone, Copy)]
struct Facts {
    block: Block,
    /// The number of effects before it.
    epoch: u32,
    is_wanted: bool,
    result: Register,
}

/// The state of one function's selection.
pub struct Selector<'a> {
    pub function: &'a mut lir::Function,
    pub target: &'a Target,
    pub output: mir::Function,
    /// The instructions of the block in hand: those of the later nodes in reverse, then those of this one in order.
    pub(super) pending: Vec<Inst>,
    uses: Table<Value, u32>,
    facts: Table<Value, Facts>,
    block: Block,
    root: Value,
    pub(super) selection: Option<&'a Selection>,
    scratch: Option<lir::Slot>,
    pub(super) unselectable: Option<(Node, u32)>,
}

/// What patterns and guards ask.
impl Selector<'_> {
    /// The value of a constant, or of every lane of one.
    #[inline]
    pub fn constant(&self, value: Value) -> Option<i64> {
        self.function.as_constant(value)
    }

    /// The type of a value.
    #[inline]
    pub fn ty(&self, value: Value) -> Type {
        self.function[value].ty
    }

    /// What is known of a value's bits.
    #[inline]
    pub fn bits(&self, value: Value) -> Bits {
        self.function.bits[value]
    }

    /// Whether the machine has an instruction.
    #[inline]
    pub fn has(&self, opcode: Opcode) -> bool {
        self.target.table.row(opcode).is_available(&self.target.machine)
    }

    /// Whether the value has one use, in the block in hand, so that folding it there makes it vanish.
    #[inline]
    pub fn is_sole(&self, value: Value) -> bool {
        self.facts.get(value.index()).is_some_and(|facts| facts.block == self.block && self.uses[value] == 1)
    }

    /// The node, if it is an `op` that folding would make vanish. A load qualifies only if no effect comes between.
    #[inline]
    pub fn sole(&self, value: Value, op: Op) -> Option<Node> {
        let node = self.function[value];
        let can_move = || {
            op.nature() != Nature::Load || !node.has_effect() && self.facts[value].epoch == self.facts[self.root].epoch
        };
        (node.op == op && (node.floats() || self.is_sole(value) && can_move())).then_some(node)
    }

    /// The node, if it is an `op`, which must be pure or floating.
    #[inline]
    pub fn shared(&self, value: Value, op: Op) -> Option<Node> {
        Some(self.function[value]).filter(|node| node.op == op)
    }
}

/// What results do.
impl Selector<'_> {
    /// The register that holds a value. A constant or an address is made on the spot.
    #[inline]
    pub fn register(&mut self, value: Value) -> Register {
        if self.function[value].floats() {
            return self.apply_rules(value, self.function[value]);
        }
        self.facts[value].is_wanted = true;
        VReg(AWAITED | value.0).into()
    }

    /// A new register that holds a constant.
    pub fn integer(&mut self, ty: Type, value: i64) -> Register {
        let constant = self.function.constant(ty, value);
        self.register(constant)
    }

    /// The symbol of read-only bytes.
    pub fn pooled(&mut self, bytes: Vec<u8>) -> Symbol {
        self.function.pooled(PoolEntry::Bytes(bytes))
    }

    /// The symbol of a read-only copy of a constant.
    pub fn pooled_constant(&mut self, value: Value) -> Symbol {
        let bits = self.function.wide_constant(value).expect("a constant");
        let mut bytes = bits.to_le_bytes()[..self.ty(value).bytes() as usize].to_vec();
        if self.target.machine.endian == fourge_asm::Endian::Big {
            bytes.reverse();
        }
        self.pooled(bytes)
    }

    /// A 16-byte slot through which any rule may move a value between register files.
    pub fn scratch_slot(&mut self) -> Operand {
        let align = self.target.registers.plan.stack_alignment;
        Operand::Slot(*self.scratch.get_or_insert_with(|| self.function.slots.add(lir::SlotData { size: 16, align })))
    }

    /// A new virtual register, in the role of a result.
    #[inline]
    pub fn new_register(&mut self, class: &'static Class) -> Register {
        Register::from(self.output.classes.add(self.target.registers.class_number(class))).with_role(Role::Def)
    }

    /// A new virtual register for a value of type `ty`, in the role of a result.
    #[inline]
    pub fn new_register_for(&mut self, ty: Type) -> Register {
        self.new_register(self.target.backend.class_of(&self.target.machine, ty))
    }

    /// Appends an instruction, and returns its first result. `inputs` has what it reads, in the row's order, as far as
    /// those with defaults; each operand that it writes gets a new register.
    #[inline]
    pub fn emit(&mut self, opcode: Opcode, inputs: impl Arguments) -> Register {
        let mut list = SmallVec::new();
        inputs.append_to(&mut list);
        self.emit_list(opcode, &list)
    }

    fn emit_list(&mut self, opcode: Opcode, inputs: &[Argument]) -> Register {
        let row = self.target.table.row(opcode);
        let mut inst = Inst::new(Kind::Row(opcode), []);
        let (mut tied, mut result) = (SmallVec::<Operand, 2>::new(), Register::NONE);
        let mut inputs = inputs.iter();
        for described in row.operands {
            let input = if described.access == Access::Write { None } else { inputs.next() };
            let operand = match (input, described.kind.class) {
                (None, _) => Operand::Imm(described.default.into()),
                (Some(&Argument::Operand(operand)), _) => operand,
                (Some(&Argument::Value(value)), Some(_)) => self.register(value).into(),
                (Some(&Argument::Value(value)), None) => self.immediate(value),
            };
            let Some(class) = described.kind.class.filter(|_| described.access != Access::Read) else {
                inst.operands.push(operand);
                continue;
            };
            if let (Access::Modify, Operand::Reg(old)) = (described.access, operand) {
                tied.push(old.with_role(Role::Tied(inst.operands.len() as u8)).into());
            }
            let written = self.new_register(self.target.backend.operand_class(&self.target.machine, class));
            result = if result.is_virtual() { result } else { written.with_role(Role::Use) };
            inst.operands.push(written.into());
        }
        inst.describe(row);
        tied.iter().for_each(|&operand| inst.operands.push(operand));
        inst.origin = self.function.origins[self.root];
        self.pending.push(inst);
        result
    }

    /// A constant or a symbol as an operand.
    pub fn immediate(&mut self, value: Value) -> Operand {
        let node = self.function[value];
        match node.op {
            Op::Symbol => Operand::Symbol(node.symbol(), node.offset(), Modifier::NONE),
            Op::Const => Operand::Imm(node.imm),
            _ => {
                self.refuse(node);
                Operand::Imm(0)
            }
        }
    }

    /// Appends any instruction, and returns its first result.
    #[inline(always)]
    pub fn push(&mut self, inst: Inst) -> Register {
        let result = inst.virtual_registers().find(|register| register.role.writes()).copied();
        self.pending.push(Inst { origin: self.function.origins[self.root], ..inst });
        result.map_or(Register::NONE, |result| result.with_role(Role::Use))
    }

    /// The instruction that was appended last.
    pub fn last(&mut self) -> &mut Inst {
        self.pending.last_mut().expect("an instruction has been appended")
    }

    /// Appends one of the target's pseudo-instructions, with one result of type `ty`.
    pub fn pseudo(&mut self, number: u16, ty: Type, inputs: &[Operand]) -> Register {
        let result = self.new_register_for(ty);
        self.push(Inst::new(Kind::Pseudo(number), [result.into()].into_iter().chain(inputs.iter().copied())))
    }

    /// Records that the last instruction loads from memory that never changes.
    pub fn reads_table(&mut self) {
        let last = self.last();
        last.traits = last.traits.difference(Traits::LOAD) | Traits::READS_TABLE;
    }

    /// Copies a value to a physical register, and returns that.
    #[inline]
    pub fn fixed(&mut self, reg: Reg, value: impl Outcome) -> Register {
        let from = value.into_register(self);
        self.push(Inst::copy(reg.into(), from));
        reg.into()
    }

    /// Copies a value to a new register for the type `ty`.
    pub fn copied(&mut self, ty: Type, value: impl Outcome) -> Register {
        let (from, to) = (value.into_register(self), self.new_register_for(ty));
        self.push(Inst::copy(to, from))
    }

    /// One half of a value in a register pair.
    pub fn half(&mut self, part: Part, value: impl Outcome) -> Register {
        Register { part, ..value.into_register(self) }
    }

    /// A register pair for the type `ty`, from its halves.
    pub fn pair(&mut self, ty: Type, low: impl Outcome, high: impl Outcome) -> Register {
        let [low, high, to] = [low.into_register(self), high.into_register(self), self.new_register_for(ty)];
        self.push(Inst::new(Kind::Pair, [to.into(), low.into(), high.into()]))
    }

    /// Ends a rule.
    #[inline]
    pub fn selected(&mut self, rule: u16, outcome: impl Outcome) -> Selected {
        Selected { rule, result: outcome.into_register(self).with_role(Role::Use) }
    }
}

/// About how many instructions a block will have, with its copies, its jump and its epilogue.
fn likely_length(function: &lir::Function, block: Block) -> usize {
    let data = &function.blocks[block];
    let length = |&value: &Value| match function[value].op {
        Op::Call | Op::Invoke | Op::TailCall => function.operands(value).len(),
        Op::Return => 5,
        _ => 1,
    };
    data.nodes.iter().map(length).sum::<usize>() + data.edges.first().map_or(0, |edge| edge.args.len()) + 1
}

/// What the driver does.
impl<'a> Selector<'a> {
    pub(super) fn new(function: &'a mut lir::Function, target: &'a Target, order: &[Block]) -> Self {
        let unseen = Facts { block: Block::NONE, epoch: 0, is_wanted: false, result: Register::NONE };
        let mut selector = Self {
            uses: function.use_counts(order),
            facts: Table::filled(function.nodes.len(), unseen),
            output: mir::Function {
                blocks: function
                    .blocks
                    .iter()
                    .map(|data| BlockData { label: data.label, ..Default::default() })
                    .collect(),
                classes: Table::with_capacity(function.nodes.len()),
                ..Default::default()
            },
            function,
            target,
            pending: Vec::with_capacity(32),
            block: Block::ENTRY,
            root: Value(0),
            selection: None,
            scratch: None,
            unselectable: None,
        };
        let mut epoch = 0;
        for &block in order {
            // Lists that are allocated in order are quicker to walk once they outgrow the caches.
            selector.output.blocks[block].insts.reserve_exact(likely_length(selector.function, block));
            for &value in &selector.function.blocks[block].nodes {
                let is_wanted = selector.function[value].has_effect();
                selector.facts[value] = Facts { block, epoch, is_wanted, ..unseen };
                epoch += u32::from(is_wanted);
            }
            for index in 0..selector.function.blocks[block].params.len() {
                let param = selector.function.blocks[block].params[index];
                let register = selector.new_register_for(selector.ty(param));
                selector.define(param, register);
                selector.output.blocks[block].params.push(register.virt);
            }
        }
        selector
    }

    pub(super) fn begin(&mut self, block: Block, root: Value) {
        (self.block, self.root) = (block, root);
    }

    pub(super) fn is_wanted(&self, value: Value) -> bool {
        self.facts[value].is_wanted
    }

    pub(super) fn define(&mut self, value: Value, result: Register) {
        self.facts[value].result = result;
    }

    /// The nodes that take the results of the node in hand, each with the number of its result.
    pub(super) fn outputs(&self) -> Vec<(Value, usize)> {
        let is_output =
            |value: &Value| self.function[*value].op == Op::Output && self.function[*value].args[0] == self.root;
        let following = (self.root.0 + 1..self.facts.len() as u32)
            .map(Value)
            .take_while(|value| is_output(value) || self.function[*value].floats());
        following.filter(is_output).map(|value| (value, self.function[value].imm as usize)).collect()
    }

    fn refuse(&mut self, node: Node) {
        self.unselectable = Some((node, self.function.origins[self.root]));
    }

    /// Applies the target's rules to `node`, which stands for `value`, and returns the result.
    pub(super) fn apply_rules(&mut self, value: Value, node: Node) -> Register {
        let first = self.pending.len();
        if node.op == Op::Undef {
            let result = self.new_register_for(node.ty);
            return self.push(Inst::new(Kind::Undef, [result.into()]));
        }
        if node.op == Op::OutgoingSize {
            let plan = &self.target.registers.plan;
            let size = self.function.slots[lir::Slot::OUTGOING].size.max(plan.linkage_size.into());
            return self.integer(node.ty, size.next_multiple_of(plan.stack_alignment.into()) as i64);
        }
        let selected = match self.selection {
            Some(selection) => selection(self, value, node),
            None => (self.target.backend.rules().select)(self, value, node),
        };
        let Some(Selected { rule, result }) = selected else {
            self.refuse(node);
            return Register::NONE;
        };
        for inst in self.pending[first..].iter_mut().filter(|inst| inst.rule == Inst::NO_RULE) {
            inst.rule = rule;
            if node.flags.contains(Flags::VOLATILE) && inst.traits.intersects(Traits::LOAD | Traits::STORE) {
                inst.traits |= Traits::EFFECT;
            } else if node.flags.contains(Flags::INVARIANT) && inst.traits.contains(Traits::LOAD) {
                inst.traits = inst.traits.difference(Traits::LOAD) | Traits::READS_TABLE;
            }
        }
        match result.is_virtual() || result == Register::NONE || self.target.registers.is_constant(result.reg) {
            true => result,
            false => self.copied(node.ty, result),
        }
    }

    /// Replaces the nodes in operands by their registers, and makes each register suit its operands' classes.
    pub(super) fn finish(mut self, order: &[Block]) -> mir::Function {
        let (mut blocks, mut copies) = (std::mem::take(&mut self.output.blocks), Vec::new());
        for &block in order {
            for &value in &self.function.blocks[block].nodes {
                self.facts[value].result = self.resolved(self.facts[value].result);
            }
            let data = &mut blocks[block];
            for (index, inst) in data.insts.iter_mut().enumerate() {
                self.settle_inputs(inst, |copy| copies.push((index, copy)));
            }
            while let Some((index, copy)) = copies.pop() {
                data.insts.insert(index, copy);
            }
            for edge in &mut data.edges {
                edge.args.iter_mut().for_each(|arg| *arg = self.resolved(*arg).with_role(Role::Use));
            }
        }
        mir::Function { blocks, ..self.output }
    }

    #[inline]
    fn resolved(&self, register: Register) -> Register {
        match register.is_virtual() && register.virt.0 & AWAITED != 0 {
            true => register.replaced_by(self.facts[Value(register.virt.0 & !AWAITED)].result),
            false => register,
        }
    }

    /// Resolves each input, and narrows its class to what its operand takes or has it copied to that class.
    #[inline(always)]
    fn settle_inputs(&mut self, inst: &mut Inst, mut add_copy: impl FnMut(Inst)) {
        let target = self.target;
        let named = inst.opcode().map_or(&[][..], |opcode| target.table.row(opcode).operands);
        for (index, operand) in inst.operands.iter_mut().enumerate() {
            let Operand::Reg(register) = operand else { continue };
            if register.role == Role::Def || !register.is_virtual() {
                continue;
            }
            *register = self.resolved(*register);
            let read = named.get(index).filter(|described| described.access == Access::Read);
            let (Some(class), Some(virt)) = (read.and_then(|read| read.kind.class), register.whole_virtual()) else {
                continue;
            };
            if std::ptr::eq(target.registers.class(self.output.classes[virt]), class) {
                continue;
            }
            let wanted = target.registers.class_number(target.backend.operand_class(&target.machine, class));
            match target.registers.narrower(self.output.classes[virt], wanted) {
                Some(narrower) => self.output.classes[virt] = narrower,
                None => {
                    let copy = Register::from(self.output.classes.add(wanted));
                    add_copy(Inst::copy(copy, std::mem::replace(register, copy)));
                }
            }
        }
    }
}
