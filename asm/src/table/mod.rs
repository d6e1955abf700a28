//! The static description of an instruction set, generated from the target's `tables` folder.
//!
//! One [`Row`] states an instruction's syntax, bits, operands, features, effects and scheduling class. The encoder,
//! decoder, parser, printer and register allocator all read it, and nothing restates it.

mod hash;
mod index;
mod kind;
mod register;
mod row;

pub use index::{Decoder, Index};
pub use kind::Kind;
pub use register::{Class, Reg, Register};
pub use row::{Access, Argument, Effects, Form, Opcode, Operand, Piece, Row, Schedule};

use crate::{Inst, Machine, Modifier};

/// One architecture's rows and registers.
pub struct Table {
    /// The rows, indexed by [`Opcode`].
    pub rows: &'static [Row],
    /// The registers, indexed by [`Reg`].
    pub registers: &'static [Register],
    /// What is written before and after an expression, for each modifier after [`Modifier::NONE`].
    pub modifiers: &'static [(&'static str, &'static str)],
    /// The decoder of whole instruction words.
    pub decoder: &'static Decoder,
    /// Opcodes by mnemonic.
    pub mnemonics: Index,
    /// Registers by name. Registers of different classes can share one.
    pub register_names: Index,
}

impl Table {
    /// The row of an opcode.
    #[inline]
    pub fn row(&self, opcode: Opcode) -> &'static Row {
        &self.rows[opcode.index()]
    }

    /// The facts about a register.
    #[inline]
    pub fn register(&self, reg: Reg) -> &'static Register {
        &self.registers[reg.index()]
    }

    /// The opcodes with this mnemonic, in table order.
    #[inline]
    pub fn opcodes_named(&self, mnemonic: &[u8]) -> impl Iterator<Item = Opcode> + Clone + use<> {
        self.mnemonics.get(mnemonic).iter().map(|&number| Opcode(number))
    }

    /// The registers with this name, in table order.
    #[inline(always)]
    pub fn registers_named(&self, name: &[u8]) -> impl Iterator<Item = Reg> + use<> {
        self.register_names.get(name).iter().map(|&number| Reg(number))
    }

    /// Whether two registers share storage.
    pub fn overlap(&self, a: Reg, b: Reg) -> bool {
        self.register(a).units.iter().any(|unit| self.register(b).units.contains(unit))
    }

    /// What is written before and after an expression with this modifier.
    pub fn modifier_spelling(&self, modifier: Modifier) -> (&'static str, &'static str) {
        usize::from(modifier.0).checked_sub(1).map_or(("", ""), |index| self.modifiers[index])
    }

    /// The instruction that an alias or a short encoding stands for. Any other is returned as it is.
    #[inline]
    pub fn expand(&self, inst: &Inst) -> Inst {
        self.row(inst.opcode).meaning.map_or(*inst, |form| form.expand(inst))
    }

    /// The instruction that an alias stands for. Any other is returned as it is.
    #[inline]
    pub fn resolve_alias(&self, inst: &Inst) -> Inst {
        if self.row(inst.opcode).size == 0 { self.expand(inst) } else { *inst }
    }

    /// Fills the field that a row has for one of its operands, as a relocation does.
    #[inline]
    pub fn replace(&self, opcode: Opcode, operand: usize, word: u64, value: u64) -> u64 {
        self.row(opcode).operands[operand].replace(word, value as i64)
    }

    /// The first shorter encoding on this machine that can replace `inst`.
    #[inline]
    pub fn compress(&self, inst: &Inst, machine: &Machine) -> Option<Inst> {
        self.contract(inst, machine, true)
    }

    /// The alias under which `inst` is best printed.
    pub fn preferred_alias(&self, inst: &Inst, machine: &Machine) -> Option<Inst> {
        self.contract(inst, machine, false)
    }

    #[inline]
    fn contract(&self, inst: &Inst, machine: &Machine, encoded: bool) -> Option<Inst> {
        let suits = |form: &&Form| {
            let row = self.row(form.opcode);
            (row.size > 0) == encoded && form.suits(row, inst) && row.is_available(machine)
        };
        self.row(inst.opcode).shorthands.iter().find(suits).map(|form| form.shorten(inst))
    }
}
