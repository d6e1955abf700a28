//! One instruction's row, and how its operands go into and come out of a word.

use super::{Kind, Reg};
use crate::{Features, Inst, Machine};

/// An index into a table's rows. The constants are in each target's `op` module.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Opcode(pub u16);

impl Opcode {
    /// The position in the table.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A scheduling class. The constants are in each target's `schedule` module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Schedule(pub u8);

/// What an instruction does besides reading and writing registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effects(u16);

impl Effects {
    /// Reads memory.
    pub const LOAD: Self = Self(1);
    /// Writes memory.
    pub const STORE: Self = Self(1 << 1);
    /// Jumps, and does not come back. Without `CONDITIONAL` it never falls through.
    pub const BRANCH: Self = Self(1 << 2);
    /// Takes effect only if a condition holds.
    pub const CONDITIONAL: Self = Self(1 << 3);
    /// Jumps and saves a return address.
    pub const CALL: Self = Self(1 << 4);
    /// Returns from a function.
    pub const RETURN: Self = Self(1 << 5);
    /// Orders memory accesses.
    pub const BARRIER: Self = Self(1 << 6);
    /// Does something that the row does not describe, so it is never removed or reordered.
    pub const SIDE_EFFECT: Self = Self(1 << 7);
    /// The next instruction runs before the jump lands.
    pub const DELAY_SLOT: Self = Self(1 << 8);
    /// Any change of the flow of control.
    pub const CONTROL: Self = Self::of(&[Self::BRANCH, Self::CALL, Self::RETURN]);

    /// The union of several sets.
    pub const fn of(sets: &[Self]) -> Self {
        match sets {
            [] => Self(0),
            [first, rest @ ..] => Self(first.0 | Self::of(rest).0),
        }
    }
}

/// How an instruction uses a register operand. Integers count as read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Only read.
    Read,
    /// Only written.
    Write,
    /// Read and then written: a result tied to an input.
    Modify,
}

/// One operand of a row.
#[derive(Debug)]
pub struct Operand {
    /// What it can be.
    pub kind: &'static Kind,
    /// How it is used.
    pub access: Access,
    /// The field, as runs of bits: the lowest bit in the word, the lowest bit in the field, and the length.
    pub segments: &'static [(u8, u8, u8)],
    /// The value when the syntax lets it be left out.
    pub default: i32,
    /// An earlier operand that is added to this one before it is encoded.
    pub plus: Option<u8>,
}

impl Operand {
    /// Spreads a field over its bits of a word.
    #[inline]
    pub fn scatter(&self, field: u32) -> u32 {
        self.segments.iter().fold(0, |word, &(at, from, length)| word | (field >> from & low_bits(length)) << at)
    }

    /// Replaces the field in a word with as much of an integer as it holds.
    #[inline]
    pub fn replace(&self, word: u64, value: i64) -> u64 {
        word & !u64::from(self.scatter(u32::MAX)) | u64::from(self.scatter(self.kind.field(value)))
    }

    /// Collects the field from a word. Of two copies, the first counts.
    #[inline]
    pub fn gather(&self, word: u32) -> u32 {
        let put = |field: u32, &(at, from, length): &(u8, u8, u8)| {
            field & !(low_bits(length) << from) | (word >> at & low_bits(length)) << from
        };
        self.segments.iter().rfold(0, put)
    }
}

#[inline]
fn low_bits(count: u8) -> u32 {
    u32::MAX >> (32 - count)
}

/// A part of a row's syntax.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// A character of fixed text.
    Text(u8),
    /// The operand with this index.
    Operand(usize),
    /// The start of a part that is left out when its operand has the default value.
    BeginOptional,
    /// The end of that part.
    EndOptional,
}

impl Piece {
    /// The piece that a byte of [`Row::syntax`] stands for.
    #[inline]
    pub fn of(byte: u8) -> Self {
        match byte {
            ..b' ' => Self::Operand(byte.into()),
            b'[' => Self::BeginOptional,
            b']' => Self::EndOptional,
            _ => Self::Text(byte),
        }
    }
}

/// Everything about one instruction, alias or pseudo-instruction.
#[derive(Debug)]
pub struct Row {
    /// The name in the table, which is the mnemonic unless the table gives another.
    pub name: &'static str,
    /// The text, one [`Piece`] to a byte.
    pub syntax: &'static str,
    /// The operands, in the order in which the syntax first names them.
    pub operands: &'static [Operand],
    /// The length in bytes; zero for an alias or a pseudo-instruction.
    pub size: u8,
    /// The values of the fixed bits.
    pub bits: u32,
    /// Which bits are fixed.
    pub mask: u32,
    /// The features that must all be on.
    pub required: Features,
    /// The features that must all be off.
    pub forbidden: Features,
    /// What it does besides reading and writing registers.
    pub effects: Effects,
    /// The target's own attributes; see its `flag` module.
    pub flags: u64,
    /// The scheduling class.
    pub schedule: Schedule,
    /// The registers that it reads without naming them.
    pub reads: &'static [Reg],
    /// The registers that it writes without naming them.
    pub writes: &'static [Reg],
    /// For an alias or a short encoding, the row that it stands for.
    pub meaning: Option<&'static Form>,
    /// The short encodings and preferred aliases that can stand for this row.
    pub shorthands: &'static [Form],
}

impl Row {
    /// Whether the machine has the instruction.
    #[inline]
    pub fn is_available(&self, machine: &Machine) -> bool {
        machine.has(self.required) && !machine.features.intersects(self.forbidden)
    }

    /// Whether it has any of these effects.
    #[inline]
    pub fn has(&self, effects: Effects) -> bool {
        self.effects.0 & effects.0 != 0
    }

    /// The first word of the syntax.
    pub fn mnemonic(&self) -> &'static str {
        self.syntax.split([' ', '[']).next().unwrap_or_default()
    }

    /// The syntax for a user to read, with each operand named by its kind.
    pub fn usage(&self) -> String {
        let spell = |byte| match Piece::of(byte) {
            Piece::Operand(index) => self.operands[index].kind.name.to_owned(),
            _ => char::from(byte).into(),
        };
        self.syntax.bytes().map(spell).collect()
    }

    /// The syntax, piece by piece.
    #[inline]
    pub fn pieces(&self) -> impl Iterator<Item = Piece> + Clone + use<> {
        self.syntax.bytes().map(Piece::of)
    }

    /// The word for `inst`, with zeros in the fields of symbolic operands, or the index of an operand that does not fit.
    #[inline]
    pub fn encode(&self, inst: &Inst) -> Result<u32, usize> {
        let mut word = self.bits;
        for (index, operand) in self.operands.iter().enumerate() {
            if inst.is_symbolic(index) {
                continue;
            }
            let mut field = operand.kind.encode(inst.values[index]).ok_or(index)?;
            if let Some(other) = operand.plus {
                let sum = inst.imm(index) + inst.imm(other.into());
                field = Some(operand.kind.field(sum)).filter(|&field| operand.kind.value(field) == sum).ok_or(index)?;
            }
            word |= operand.scatter(field);
        }
        Ok(word)
    }

    /// The operands in a word that has this row's fixed bits, if they are all valid.
    #[inline]
    pub fn decode(&self, opcode: Opcode, word: u32, machine: &Machine) -> Option<Inst> {
        let mut inst = Inst::new(opcode, &[]);
        for (index, operand) in self.operands.iter().enumerate() {
            let (kind, field) = (operand.kind, operand.gather(word));
            inst.values[index] = match kind.class {
                Some(class) if operand.segments.is_empty() => class.members[0].0.into(),
                Some(class) => class.register(field)?.0.into(),
                None => {
                    let value = kind.value(field) - operand.plus.map_or(0, |other| inst.imm(other.into()));
                    let valid = if operand.plus.is_some() { kind.accepts(value) } else { kind.is_valid(value) };
                    let valid = valid && !(kind.bit_index && value >= machine.pointer_bits.into());
                    valid.then_some(value as i32)?
                }
            };
        }
        Some(inst)
    }
}

/// Where an operand of a real row comes from in a row that stands for it.
#[derive(Clone, Copy, Debug)]
pub enum Argument {
    /// The operand with this index.
    Operand(u8),
    /// Always this value.
    Fixed(i32),
}

/// The link between a real row and one that stands for it.
#[derive(Debug)]
pub struct Form {
    /// The row at the other end of the link.
    pub opcode: Opcode,
    /// One for each operand of the real row.
    pub arguments: &'static [Argument],
}

impl Form {
    #[inline]
    pub(super) fn expand(&self, short: &Inst) -> Inst {
        let mut inst = Inst::new(self.opcode, &[]);
        inst.flags = short.flags;
        for (index, argument) in self.arguments.iter().enumerate() {
            match *argument {
                Argument::Operand(from) => inst.copy_operand(index, short, from.into()),
                Argument::Fixed(value) => inst.values[index] = value,
            }
        }
        inst
    }

    /// The instruction of `row`, this form's own, that stands for `inst`, if there is one.
    #[inline]
    pub(crate) fn contract(&self, row: &Row, inst: &Inst) -> Option<Inst> {
        self.suits(row, inst).then(|| self.shorten(inst))
    }

    #[inline]
    pub(super) fn suits(&self, row: &Row, inst: &Inst) -> bool {
        let (mut seen, mut values) = (0u8, [0; Inst::MAX_OPERANDS]);
        for (index, argument) in self.arguments.iter().enumerate() {
            let value = inst.values[index];
            let suits = match *argument {
                Argument::Fixed(fixed) => value == fixed && !inst.is_symbolic(index),
                Argument::Operand(to) if seen & 1 << to != 0 => value == values[usize::from(to)],
                Argument::Operand(to) => {
                    (seen, values[usize::from(to)]) = (seen | 1 << to, value);
                    let kind = row.operands[usize::from(to)].kind;
                    match (kind.class, inst.reference(index)) {
                        (Some(class), _) => class.contains(Reg(value as u16)),
                        (None, Some(reference)) => kind.relocation(reference.modifier).is_some(),
                        (None, None) => kind.fits(value.into()),
                    }
                }
            };
            if !suits {
                return false;
            }
        }
        true
    }

    #[inline]
    pub(super) fn shorten(&self, inst: &Inst) -> Inst {
        let mut short = Inst::new(self.opcode, &[]);
        short.flags = inst.flags;
        for (index, argument) in self.arguments.iter().enumerate() {
            if let Argument::Operand(to) = *argument {
                short.copy_operand(to.into(), inst, index);
            }
        }
        short
    }
}
