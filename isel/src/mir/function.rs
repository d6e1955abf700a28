//! A function's machine code.

use fourge_asm::{Access, Machine, Opcode};
use smallvec::SmallVec;

use super::{Inst, Kind, Operand, Register, Role, Traits, VReg};
use crate::cfg::{Block, Graph};
use crate::entity::Table;
use crate::lir::{InlineAsm, PoolEntry, Slot, SlotData, Symbol, SymbolData, Unwinding};
use crate::target::{RegClass, UnitSet};

/// How a block ends. Except for `Jump` and `Unreachable`, its last instruction does it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Exit {
    /// To the only edge. Layout adds the instruction if one is needed.
    #[default]
    Jump,
    /// To the first edge if the branch is taken, else to the second.
    Branch,
    /// A call that returns to the first edge and unwinds to the second, with the action that `lir::Call` gives.
    Invoke(u32),
    /// To an address in a register.
    Indirect,
    /// A return or a tail call.
    Leave,
    Unreachable,
}

/// A way out of a block.
#[derive(Clone, Debug)]
pub struct Edge {
    pub target: Block,
    pub probability: f32,
    pub args: Vec<Register>,
}

/// A basic block.
#[derive(Clone, Debug, Default)]
pub struct BlockData {
    pub params: Vec<VReg>,
    pub insts: Vec<Inst>,
    pub exit: Exit,
    pub edges: SmallVec<Edge, 2>,
    /// How often it is expected to run for each call of the function.
    pub frequency: f32,
    /// The module's symbol that stands for its address.
    pub label: Option<u32>,
    pub is_landing_pad: bool,
    /// The frame exists on entry.
    pub has_frame: bool,
    /// The alignment of its first instruction in bytes, or 0.
    pub align: u8,
}

impl BlockData {
    /// The number of instructions before the terminator, until layout.
    #[inline]
    pub fn body_len(&self) -> usize {
        self.insts.len() - usize::from(!matches!(self.exit, Exit::Jump | Exit::Unreachable))
    }

    /// The edge that control takes by running off the end.
    pub fn fallthrough(&self) -> Option<&Edge> {
        match self.exit {
            Exit::Jump | Exit::Invoke(_) => self.edges.first(),
            Exit::Branch => self.edges.get(1),
            _ => None,
        }
    }
}

/// A function. The tables from `slots` to `unwinding` are as in [`crate::lir::Function`].
#[derive(Default)]
pub struct Function {
    pub blocks: Table<Block, BlockData>,
    /// The blocks that matter: in reverse postorder, and after layout in the order of their addresses.
    pub order: Vec<Block>,
    pub classes: Table<VReg, RegClass>,
    pub slots: Table<Slot, SlotData>,
    pub symbols: Table<Symbol, SymbolData>,
    pub pool: Vec<PoolEntry>,
    pub asms: Vec<InlineAsm>,
    pub unwinding: Option<Unwinding>,
    pub needs_unwind_table: bool,
    /// Allocatable registers that this function keeps for other uses.
    pub reserved: UnitSet,
    /// The stack pointer moves, or the code asks for the frame's address.
    pub needs_frame_pointer: bool,
    /// The code reads the return address.
    pub reads_return_address: bool,
    pub calls_returns_twice: bool,
    /// Compile time matters more than the code.
    pub is_unoptimized: bool,
    /// How many numbers `Kind::Label` has used.
    pub label_count: u32,
}

impl Function {
    /// A number for a `Kind::Label`.
    pub fn new_label(&mut self) -> u32 {
        self.label_count += 1;
        self.label_count - 1
    }

    /// The instructions of the blocks in `order`.
    pub fn insts(&self) -> impl Iterator<Item = &Inst> {
        self.order.iter().flat_map(|&block| &self.blocks[block].insts)
    }

    /// Has `replace` append to a [`Code`] what replaces each instruction of the blocks in `order` that `picks` takes.
    #[inline]
    pub fn rewrite(
        &mut self,
        machine: &Machine,
        mut picks: impl FnMut(&Inst) -> bool,
        mut replace: impl FnMut(&mut Code, Inst),
    ) {
        let (mut made, mut gaps) = (Vec::new(), Vec::new());
        for &block in &self.order {
            let insts = &mut self.blocks[block].insts;
            for (index, inst) in insts.iter_mut().enumerate().filter(|(_, inst)| picks(inst)) {
                let (start, old) = (made.len(), std::mem::replace(inst, Inst::new(Kind::Undef, [])));
                replace(&mut Code { machine, insts: &mut made, origin: old.origin, rule: old.rule }, old);
                match made.len() - start {
                    1 => *inst = made.pop().expect("it has one"),
                    count => gaps.push((index, count)),
                }
            }
            if !gaps.is_empty() {
                fill_gaps(insts, &gaps, &mut made);
                gaps.clear();
            }
        }
    }

    /// As [`Self::rewrite`], for the target's pseudo-instructions.
    pub fn expand_pseudos(&mut self, machine: &Machine, replace: impl FnMut(&mut Code, Inst)) {
        self.rewrite(machine, |inst| matches!(inst.kind, Kind::Pseudo(_)), replace);
    }
}

/// Replaces the instruction at each gap's index with the next `count` of `made`.
fn fill_gaps(insts: &mut Vec<Inst>, gaps: &[(usize, usize)], made: &mut Vec<Inst>) {
    if let &[(index, _)] = gaps {
        insts.splice(index..=index, made.drain(..));
        return;
    }
    let whole = Vec::with_capacity(insts.len() + made.len());
    let (mut old, mut made, mut next) = (std::mem::replace(insts, whole).into_iter(), made.drain(..), 0);
    for &(index, count) in gaps {
        insts.extend(old.by_ref().take(index - next));
        insts.extend(made.by_ref().take(count));
        old.next();
        next = index + 1;
    }
    insts.extend(old);
}

impl Graph for Function {
    fn block_count(&self) -> usize {
        self.blocks.len()
    }

    fn successors(&self, block: Block) -> impl DoubleEndedIterator<Item = Block> {
        self.blocks[block].edges.iter().map(|edge| edge.target)
    }
}

/// A list that instructions with physical registers are appended to.
pub struct Code<'a> {
    pub machine: &'a Machine,
    pub insts: &'a mut Vec<Inst>,
    /// The origin that new instructions get.
    pub origin: u32,
    /// The rule that new instructions get.
    pub rule: u16,
}

impl<'a> Code<'a> {
    /// Appends to `insts`.
    pub fn new(machine: &'a Machine, insts: &'a mut Vec<Inst>) -> Self {
        Self { machine, insts, origin: 0, rule: Inst::NO_RULE }
    }

    /// Appends a row with all its operands, or all before those that have defaults.
    pub fn emit(&mut self, opcode: Opcode, operands: &[Operand]) -> &mut Inst {
        let row = self.machine.table().row(opcode);
        let inst =
            self.insts.push_mut(Inst { origin: self.origin, rule: self.rule, ..Inst::new(Kind::Row(opcode), []) });
        for (index, described) in row.operands.iter().enumerate() {
            inst.operands.push(match (operands.get(index), described.access) {
                (Some(Operand::Reg(register)), Access::Read) => register.with_role(Role::Use).into(),
                (Some(Operand::Reg(register)), Access::Write) => register.with_role(Role::Def).into(),
                (Some(Operand::Reg(register)), Access::Modify) => register.with_role(Role::Modify).into(),
                (other, _) => other.copied().unwrap_or(Operand::Imm(described.default.into())),
            });
        }
        inst.describe(row);
        inst
    }

    /// Appends instructions that the assembler crate made, which name no symbol.
    pub fn extend(&mut self, insts: impl IntoIterator<Item = fourge_asm::Inst>) {
        for inst in insts {
            let operands = self.machine.table().row(inst.opcode).operands.iter().enumerate();
            let operand = |(index, described): (usize, &fourge_asm::table::Operand)| match described.kind.class {
                Some(_) => inst.reg(index).into(),
                None => Operand::Imm(inst.imm(index)),
            };
            self.emit(inst.opcode, &operands.map(operand).collect::<SmallVec<Operand, 6>>());
        }
    }
}

impl Inst {
    /// Adds the traits and the unnamed operands of its row.
    #[inline]
    pub fn describe(&mut self, row: &fourge_asm::Row) {
        self.traits |= Traits::of(row);
        row.reads.iter().for_each(|&reg| self.operands.push(reg.into()));
        row.writes.iter().for_each(|&reg| self.operands.push(Register::from(reg).with_role(Role::Def).into()));
    }
}
