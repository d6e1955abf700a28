//! Machine instructions and their operands.

use std::hash::{Hash, Hasher};

use fourge_asm::{Effects, Modifier, Opcode, Reg, Row};
use smallvec::SmallVec;

use crate::cfg::Block;
use crate::entity::entity;
use crate::lir::{Slot, Symbol};
use crate::target::Target;

entity!(
    /// A virtual register.
    VReg,
    "%"
);

/// What an instruction does with a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Use,
    Def,
    /// Written before the uses are all read.
    EarlyDef,
    /// Read as the old value of the operand with this index. These come last, and exist only in SSA form.
    Tied(u8),
    /// Read and written; what a tied pair becomes.
    Modify,
}

impl Role {
    /// Whether the old value matters.
    #[inline]
    pub fn reads(self) -> bool {
        !matches!(self, Role::Def | Role::EarlyDef)
    }

    /// Whether it gets a new value.
    #[inline]
    pub fn writes(self) -> bool {
        !matches!(self, Role::Use | Role::Tied(_))
    }
}

/// How much of a register pair is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Whole,
    Low,
    High,
}

/// A register operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Register {
    /// `VReg::NONE` for a physical register.
    pub virt: VReg,
    /// For a virtual register, what it is given: the part, not the whole.
    pub reg: Reg,
    pub role: Role,
    pub part: Part,
}

impl Register {
    /// The `reg` of a virtual register before allocation.
    pub const UNASSIGNED: Reg = Reg(u16::MAX);
    /// The result of something that has none.
    pub const NONE: Self = Self { virt: VReg::NONE, reg: Self::UNASSIGNED, role: Role::Use, part: Part::Whole };

    /// Whether it is, or was, a virtual register.
    #[inline]
    pub fn is_virtual(&self) -> bool {
        self.virt != VReg::NONE
    }

    /// The virtual register, if this is all of one.
    #[inline]
    pub fn whole_virtual(&self) -> Option<VReg> {
        (self.is_virtual() && self.part == Part::Whole).then_some(self.virt)
    }

    /// The same register in another role.
    #[inline]
    #[must_use]
    pub fn with_role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    /// This operand, reading `replacement` in place of its virtual register.
    #[inline]
    #[must_use]
    pub fn replaced_by(self, replacement: Register) -> Self {
        Self {
            role: self.role,
            part: if self.part == Part::Whole { replacement.part } else { self.part },
            ..replacement
        }
    }
}

impl From<VReg> for Register {
    fn from(virt: VReg) -> Self {
        Self { virt, ..Self::NONE }
    }
}

impl From<Reg> for Register {
    fn from(reg: Reg) -> Self {
        Self { reg, ..Self::NONE }
    }
}

/// An operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Reg(Register),
    Imm(i64),
    /// A block's address. `Block::NONE` is the target of the first edge, until layout fills it in.
    Block(Block),
    /// In place of a base register: the start of a stack slot, until the frame is laid out.
    Slot(Slot),
    /// A symbol's address plus a constant, under a relocation operator.
    Symbol(Symbol, i32, Modifier),
    /// The address of the `Kind::Label` with this number, under a relocation operator.
    Label(u32, Modifier),
}

impl Operand {
    /// A tag that is never 0 and a word, which together tell an input from all others.
    #[inline]
    pub fn packed(&self) -> (u16, u64) {
        let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
        match *self {
            Self::Reg(Register { virt, reg, role, part }) => {
                let role = if let Role::Tied(index) = role { u16::from(index) + 1 } else { 0 };
                (1 | role << 8, pair(virt.0, (part as u32) << 16 | u32::from(reg.0)))
            }
            Self::Imm(value) => (2, value as u64),
            Self::Block(block) => (3, block.0.into()),
            Self::Slot(slot) => (4, slot.0.into()),
            Self::Symbol(symbol, addend, modifier) => (5 | u16::from(modifier.0) << 8, pair(symbol.0, addend as u32)),
            Self::Label(number, modifier) => (6 | u16::from(modifier.0) << 8, number.into()),
        }
    }
}

/// One word for each operand, which is several times quicker than one for each field.
impl Hash for Operand {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.packed().1);
    }
}

impl<T: Into<Register>> From<T> for Operand {
    fn from(register: T) -> Self {
        Self::Reg(register.into())
    }
}

/// What an instruction is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Row(Opcode),
    /// One of the target's own, which it replaces in `Backend::finish` at the latest.
    Pseudo(u16),
    /// Destination, source.
    Copy,
    /// Destination, low half, high half.
    Pair,
    /// Gives its operand any value.
    Undef,
    /// Register, slot.
    Spill,
    /// Register, slot.
    Reload,
    /// The inline assembly with this number: outputs, inputs, then clobbers.
    Asm(u32),
    /// Names its place, with a number from `Function::new_label`.
    Label(u32),
    /// From here on the frame exists, or does not: for the unwind table.
    HasFrame(bool),
}

bitflags::bitflags! {
    /// What passes must know about an instruction.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Traits: u16 {
        /// Reads memory that can change.
        const LOAD = 1;
        const STORE = 1 << 1;
        /// Is never removed, or reordered with another such or with a memory access.
        const EFFECT = 1 << 2;
        /// Destroys the caller-saved registers.
        const CALL = 1 << 3;
        /// With `CALL`: destroys the other registers too.
        const DESTROYS_ALL = 1 << 4;
        /// Ends its block.
        const TERMINATOR = 1 << 5;
        /// Reads memory that never changes, at an address that need not be valid on other paths.
        const READS_TABLE = 1 << 6;
        /// The next instruction is in the same bundle.
        const JOINS_NEXT = 1 << 7;
        /// The allocator has made it needless.
        const VANISHED = 1 << 8;
        /// The allocator has repeated it in place of a load.
        const REPEATED = 1 << 9;
    }
}

impl Traits {
    /// The traits that a row's effects imply.
    #[inline]
    pub fn of(row: &Row) -> Self {
        let mut traits = Self::empty();
        traits.set(Self::LOAD, row.has(Effects::LOAD));
        traits.set(Self::STORE, row.has(Effects::STORE));
        traits.set(Self::CALL, row.has(Effects::CALL));
        traits.set(Self::EFFECT, row.has(Effects::of(&[Effects::CONTROL, Effects::BARRIER, Effects::SIDE_EFFECT])));
        traits
    }
}

/// An instruction.
#[derive(Clone, Debug)]
pub struct Inst {
    pub kind: Kind,
    pub traits: Traits,
    /// The target's flags for the instruction, as the assembler takes them.
    pub flags: u8,
    /// On the last instruction of a bundle, the target's flags for the bundle.
    pub bundle_flags: u8,
    /// The number of the rule that made it, or `NO_RULE`.
    pub rule: u16,
    /// The source offset of the IR that it came from, or 0.
    pub origin: u32,
    pub operands: SmallVec<Operand, 4>,
}

impl Inst {
    /// The `rule` of an instruction that no rule made.
    pub const NO_RULE: u16 = u16::MAX;

    /// An instruction with no traits.
    #[inline]
    pub fn new(kind: Kind, given: impl IntoIterator<Item = Operand>) -> Self {
        // Unlike `collect`, this is compiled in line.
        let mut operands = SmallVec::new();
        given.into_iter().for_each(|operand| operands.push(operand));
        Self { kind, traits: Traits::empty(), flags: 0, bundle_flags: 0, rule: Self::NO_RULE, origin: 0, operands }
    }

    /// A copy between registers.
    #[inline]
    pub fn copy(to: Register, from: Register) -> Self {
        let operands = [to.with_role(Role::Def).into(), from.with_role(Role::Use).into()];
        Self { operands: SmallVec::inline(operands), ..Self::new(Kind::Copy, []) }
    }

    /// The destination and source of a copy.
    #[inline]
    pub fn as_copy(&self) -> Option<(Register, Register)> {
        (self.kind == Kind::Copy).then(|| (self.register(0), self.register(1)))
    }

    /// The row, if it is one.
    #[inline]
    pub fn opcode(&self) -> Option<Opcode> {
        if let Kind::Row(opcode) = self.kind { Some(opcode) } else { None }
    }

    /// An operand that is known to be a register.
    #[inline]
    pub fn register(&self, index: usize) -> Register {
        let Operand::Reg(register) = self.operands[index] else {
            unreachable!("operand {index} of {self:?} is a register")
        };
        register
    }

    /// As [`Self::register`].
    #[inline]
    pub fn register_mut(&mut self, index: usize) -> &mut Register {
        let Operand::Reg(register) = &mut self.operands[index] else { unreachable!("operand {index} is a register") };
        register
    }

    /// The operand, if it is an integer.
    #[inline]
    pub fn imm(&self, index: usize) -> Option<i64> {
        if let Some(&Operand::Imm(value)) = self.operands.get(index) { Some(value) } else { None }
    }

    /// The register operands.
    #[inline]
    pub fn registers(&self) -> impl Iterator<Item = &Register> {
        self.operands
            .iter()
            .filter_map(|operand| if let Operand::Reg(register) = operand { Some(register) } else { None })
    }

    /// As [`Self::registers`].
    #[inline]
    pub fn registers_mut(&mut self) -> impl Iterator<Item = &mut Register> {
        self.operands
            .iter_mut()
            .filter_map(|operand| if let Operand::Reg(register) = operand { Some(register) } else { None })
    }

    /// The operands that are virtual registers.
    #[inline]
    pub fn virtual_registers(&self) -> impl Iterator<Item = &Register> {
        self.registers().filter(|register| register.is_virtual())
    }

    /// Whether it does nothing but define its first operand, a virtual register, from values that never change.
    #[inline]
    pub fn is_pure(&self, target: &Target) -> bool {
        self.defines_from(|register| register.is_virtual() || target.registers.is_constant(register.reg))
    }

    /// Whether it does nothing but define its first operand, a virtual register, and reads only what `accepts` takes.
    #[inline]
    fn defines_from(&self, accepts: impl Fn(&Register) -> bool) -> bool {
        let is_accepted = |operand: &Operand| match operand {
            Operand::Reg(register) => !register.role.writes() && accepts(register),
            _ => true,
        };
        !self.traits.intersects(Traits::LOAD | Traits::STORE | Traits::EFFECT | Traits::CALL)
            && matches!(&self.operands[..], [Operand::Reg(first), inputs @ ..]
                if first.role == Role::Def && first.is_virtual() && inputs.iter().all(is_accepted))
    }

    /// Whether it gives the same value wherever it is put.
    #[inline]
    pub fn is_repeatable(&self, target: &Target) -> bool {
        self.defines_from(|register| !register.is_virtual() && target.registers.is_constant(register.reg))
    }
}
