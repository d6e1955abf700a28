//! Registers and register classes.

/// A register: an index into its table's register list. The constants are in each target's `reg` module.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Reg(pub u16);

impl Reg {
    /// The position in the register list.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The register `count` places later in the list.
    #[inline]
    #[must_use]
    pub const fn offset(self, count: u16) -> Self {
        Self(self.0 + count)
    }
}

/// The facts about one register.
#[derive(Debug)]
pub struct Register {
    /// How it is printed.
    pub name: &'static str,
    /// Its number in the manual.
    pub number: u8,
    /// Its number in unwind tables and debug information.
    pub dwarf: Option<u16>,
    /// The indivisible registers that hold it: itself, or the halves of a pair with the low one first.
    pub units: &'static [Reg],
}

/// The registers that an operand can name, and how a field names each.
#[derive(Debug)]
pub struct Class {
    /// The name in the table.
    pub name: &'static str,
    /// The registers, in the order that the table gives.
    pub members: &'static [Reg],
    pub(crate) fields: &'static [u8],
    pub(crate) by_field: &'static [Option<Reg>],
}

impl Class {
    /// Whether the register is a member.
    #[inline]
    pub fn contains(&self, reg: Reg) -> bool {
        self.field(reg).is_some()
    }

    /// The field value that names a member.
    #[inline]
    pub fn field(&self, reg: Reg) -> Option<u32> {
        self.fields.get(reg.index()).filter(|&&field| field != u8::MAX).map(|&field| field.into())
    }

    /// The member that a field value names.
    #[inline]
    pub fn register(&self, field: u32) -> Option<Reg> {
        *self.by_field.get(field as usize)?
    }
}
