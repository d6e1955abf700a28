//! Instructions as values: what the compiler, the parser and the decoder produce.

use std::num::NonZeroU32;

use crate::table::{Opcode, Reg};

/// A symbol or label of one [`Builder`](crate::Builder).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(NonZeroU32);

impl Symbol {
    /// The symbol at this position in its builder.
    #[inline]
    pub const fn from_index(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    /// The position in its builder.
    #[inline]
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    /// The symbol `count` places later, as within a run of labels.
    #[inline]
    #[must_use]
    pub const fn offset(self, count: usize) -> Self {
        Self::from_index(self.index() + count)
    }
}

/// A relocation operator such as `%hi` or `@GOT`. The constants are in each target's `modifier` module.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Modifier(pub u8);

impl Modifier {
    /// The plain address.
    pub const NONE: Self = Self(0);
}

/// An operand whose value is not known until layout or linking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Reference {
    /// The symbol.
    pub symbol: Symbol,
    /// What is added to its address.
    pub addend: i32,
    /// What is then done to the sum.
    pub modifier: Modifier,
}

/// One operand's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// A register.
    Reg(Reg),
    /// An integer, as assembly text writes it: scaled and sign-extended. A branch's is its offset in bytes.
    Imm(i32),
    /// A symbol's address, or something made from it.
    Reference(Reference),
}

impl From<Reg> for Value {
    fn from(reg: Reg) -> Self {
        Self::Reg(reg)
    }
}

impl From<i32> for Value {
    fn from(value: i32) -> Self {
        Self::Imm(value)
    }
}

impl From<Reference> for Value {
    fn from(reference: Reference) -> Self {
        Self::Reference(reference)
    }
}

impl From<Symbol> for Value {
    fn from(symbol: Symbol) -> Self {
        Self::Reference(Reference { symbol, addend: 0, modifier: Modifier::NONE })
    }
}

/// Makes an [`Inst`] from an opcode and its operands in row order: `inst!(op::ADDI, reg::A0, reg::A1, 5)`.
#[macro_export]
macro_rules! inst {
    ($opcode:expr $(, $operand:expr)* $(,)?) => {
        $crate::Inst::new($opcode, &[$($crate::Value::from($operand)),*])
    };
}

/// An opcode and its operands, in the order of the row's operands. The row says which are registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Inst {
    /// The row.
    pub opcode: Opcode,
    /// Bits whose meaning is the target's.
    pub flags: u8,
    /// Each operand's register index, integer or addend.
    pub values: [i32; Self::MAX_OPERANDS],
    /// A bit for each operand that is a reference.
    symbolic: u8,
    references: [Option<Slot>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Slot {
    symbol: Symbol,
    operand: u8,
    modifier: Modifier,
}

const _: () = assert!(size_of::<Inst>() == 44);

impl Inst {
    /// The most operands that a row has. At most two of an instruction's are references.
    pub const MAX_OPERANDS: usize = 6;

    /// An instruction with these first operands, and zeros for the rest.
    #[inline]
    pub fn new(opcode: Opcode, operands: &[Value]) -> Self {
        let mut inst = Self { opcode, ..Self::default() };
        for (index, &value) in operands.iter().enumerate() {
            inst.set(index, value);
        }
        inst
    }

    /// The instruction as one word, if it has no more than three small operands.
    #[inline]
    pub(crate) fn packed(&self) -> Option<u64> {
        let [first, second, third, rest @ ..] = self.values;
        let excess = |value: i32| value ^ i32::from(value as i16);
        let others = rest.iter().fold(i32::from(self.flags | self.symbolic), |all, value| all | value);
        let word = [third, second, first].iter().fold(0, |word, &value| (word | u64::from(value as u16)) << 16);
        (others | excess(first) | excess(second) | excess(third) == 0).then_some(word | u64::from(self.opcode.0))
    }

    /// The opposite of [`Self::packed`].
    #[inline]
    pub(crate) fn unpacked(word: u64) -> Self {
        let values = std::array::from_fn(|index| (word.unbounded_shr(16 + 16 * index as u32) as i16).into());
        Self { opcode: Opcode(word as u16), values, ..Self::default() }
    }

    /// A register operand.
    #[inline]
    pub fn reg(&self, index: usize) -> Reg {
        Reg(self.values[index] as u16)
    }

    /// An integer operand.
    #[inline]
    pub fn imm(&self, index: usize) -> i64 {
        self.values[index].into()
    }

    /// The operand, if it is a reference.
    #[inline]
    pub fn reference(&self, index: usize) -> Option<Reference> {
        if !self.is_symbolic(index) {
            return None;
        }
        let slot = self.references.iter().flatten().find(|slot| usize::from(slot.operand) == index)?;
        Some(Reference { symbol: slot.symbol, addend: self.values[index], modifier: slot.modifier })
    }

    /// An operand that is not a register.
    #[inline]
    pub fn integer_or_reference(&self, index: usize) -> Value {
        self.reference(index).map_or(Value::Imm(self.values[index]), Value::Reference)
    }

    /// Whether the operand is a reference.
    #[inline]
    pub fn is_symbolic(&self, index: usize) -> bool {
        self.symbolic >> index & 1 != 0
    }

    /// Whether any operand is a reference.
    #[inline]
    pub fn has_references(&self) -> bool {
        self.symbolic != 0
    }

    /// The operands that are references, with their indices.
    #[inline]
    pub fn references(&self) -> impl Iterator<Item = (usize, Reference)> + '_ {
        self.references.iter().flatten().map(|&Slot { symbol, operand, modifier }| {
            (operand.into(), Reference { symbol, addend: self.values[usize::from(operand)], modifier })
        })
    }

    /// Replaces the symbol of every reference, as when a function's own labels become the builder's.
    #[inline]
    pub fn map_symbols(&mut self, mut map: impl FnMut(Symbol) -> Symbol) {
        self.references.iter_mut().flatten().for_each(|slot| slot.symbol = map(slot.symbol));
    }

    /// Replaces an operand.
    #[inline(always)]
    pub fn set(&mut self, index: usize, value: impl Into<Value>) {
        if self.is_symbolic(index) {
            self.forget_reference(index);
        }
        self.values[index] = match value.into() {
            Value::Reg(reg) => reg.0.into(),
            Value::Imm(value) => value,
            Value::Reference(Reference { symbol, addend, modifier }) => {
                self.add_reference(Slot { symbol, operand: index as u8, modifier });
                addend
            }
        };
    }

    fn forget_reference(&mut self, index: usize) {
        self.symbolic &= !(1 << index);
        for slot in &mut self.references {
            slot.take_if(|slot| usize::from(slot.operand) == index);
        }
    }

    fn add_reference(&mut self, slot: Slot) {
        self.symbolic |= 1 << slot.operand;
        *self.references.iter_mut().find(|slot| slot.is_none()).expect("at most two references") = Some(slot);
    }

    /// Replaces an operand with one of another instruction, whatever it is.
    #[inline]
    pub fn copy_operand(&mut self, index: usize, other: &Self, other_index: usize) {
        self.set(index, other.integer_or_reference(other_index));
    }
}
