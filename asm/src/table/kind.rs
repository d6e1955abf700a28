//! Operand kinds. A kind owns an operand's range, scale, relocations and spelling.

use std::fmt::Write;

use super::{Class, Reg};
use crate::relocation::Relocation;
use crate::{Diagnostic, Modifier};

/// What an operand can be: a register of one class, or an integer. Each target's `kind` module holds them.
///
/// An integer's value is its field, sign-extended if `signed`, negated if `negated`, shifted left, plus the bias.
#[derive(Debug)]
pub struct Kind {
    /// The name in the table.
    pub name: &'static str,
    /// The class, for a register.
    pub class: Option<&'static Class>,
    /// The least value.
    pub min: i64,
    /// The greatest value.
    pub max: i64,
    /// The range that assembly text may use, which can hold other spellings of the same fields.
    pub accepted: (i64, i64),
    /// The width of the field.
    pub bits: u8,
    /// The base-two logarithm of the scale.
    pub shift: u8,
    /// What is added after scaling.
    pub bias: i32,
    /// If not zero, values are written modulo two to this power, while `min` and `max` stay signed.
    pub modulo: u8,
    /// Whether the field is sign-extended.
    pub signed: bool,
    /// Whether the field holds minus the value.
    pub negated: bool,
    /// Whether zero is excluded.
    pub nonzero: bool,
    /// Whether the value must be below the machine's pointer width.
    pub bit_index: bool,
    /// Whether it is printed in hexadecimal.
    pub hex: bool,
    /// Whether a prefix word can widen it to 32 bits.
    pub extendable: bool,
    /// For a branch offset, how far past the instruction's own address it counts from.
    pub relative: Option<u8>,
    /// What is written before the number, as in `$ch21`.
    pub prefix: &'static str,
    /// Names for some of the values.
    pub names: &'static [(&'static str, i32)],
    /// More names, which are read but never printed, as `name:value` separated by spaces.
    pub other_names: &'static str,
    /// Whether the named values are the only ones.
    pub only_names: bool,
    /// The relocation for a symbol under each modifier that the operand allows.
    pub relocations: &'static [(Modifier, &'static Relocation)],
}

impl Kind {
    pub(crate) const PLAIN: Self = Self {
        name: "",
        class: None,
        min: 0,
        max: 0,
        accepted: (0, 0),
        bits: 0,
        shift: 0,
        bias: 0,
        modulo: 0,
        signed: false,
        negated: false,
        nonzero: false,
        bit_index: false,
        hex: false,
        extendable: false,
        relative: None,
        prefix: "",
        names: &[],
        other_names: "",
        only_names: false,
        relocations: &[],
    };

    /// Whether an integer operand of this kind can have exactly this value.
    #[inline]
    pub fn fits(&self, value: i64) -> bool {
        self.within(value, (self.min, self.max))
    }

    /// Whether assembly text may give this value.
    #[inline]
    pub fn accepts(&self, value: i64) -> bool {
        self.within(value, self.accepted)
    }

    #[inline]
    fn within(&self, mut value: i64, (min, max): (i64, i64)) -> bool {
        if self.modulo != 0 {
            if value >> self.modulo != 0 {
                return false;
            }
            value = sign_extend(value, self.modulo);
        }
        (min..=max).contains(&value)
            && (value - i64::from(self.bias)) & ((1 << self.shift) - 1) == 0
            && self.is_valid(value)
    }

    /// Whether a value that came out of a field is one that the hardware runs, even if text may not give it.
    #[inline]
    pub fn is_valid(&self, value: i64) -> bool {
        !(self.nonzero && value == 0) && (!self.only_names || self.name_of(value).is_some())
    }

    /// The field for a value as an [`Inst`](crate::Inst) holds it, if the kind accepts it.
    #[inline]
    pub fn encode(&self, value: i32) -> Option<u32> {
        match self.class {
            Some(class) => class.field(Reg(value as u16)),
            None => self.accepts(value.into()).then(|| self.field(value.into())),
        }
    }

    /// The field for an integer, with no check.
    #[inline]
    pub fn field(&self, value: i64) -> u32 {
        let scaled = (value - i64::from(self.bias)) >> self.shift;
        (if self.negated { -scaled } else { scaled } & ((1 << self.bits) - 1)) as u32
    }

    /// The integer that a field holds, with no check.
    #[inline]
    pub fn value(&self, field: u32) -> i64 {
        let value = if self.signed { sign_extend(field.into(), self.bits) } else { field.into() };
        let value = (if self.negated { -value } else { value } << self.shift) + i64::from(self.bias);
        if self.modulo == 0 { value } else { value & ((1 << self.modulo) - 1) }
    }

    /// The relocation for a symbol under this modifier.
    #[inline]
    pub fn relocation(&self, modifier: Modifier) -> Option<&'static Relocation> {
        self.relocations.iter().find(|(found, _)| *found == modifier).map(|(_, relocation)| *relocation)
    }

    /// The value with this name.
    pub fn value_named(&self, name: &[u8]) -> Option<i32> {
        let others = self.other_names.split(' ').filter_map(|other| other.split_once(':'));
        let mut all =
            self.names.iter().copied().chain(others.filter_map(|(other, value)| Some((other, value.parse().ok()?))));
        all.find(|(found, _)| name.eq_ignore_ascii_case(found.as_bytes())).map(|(_, value)| value)
    }

    fn name_of(&self, value: i64) -> Option<&'static str> {
        self.names.iter().find(|(_, found)| i64::from(*found) == value).map(|(name, _)| *name)
    }

    /// Appends the text of an integer operand.
    pub fn print(&self, value: i64, out: &mut String) {
        match self.name_of(value) {
            Some(name) => out.push_str(name),
            None if self.hex && value > 9 => _ = write!(out, "{value:#x}"),
            None => out.extend([self.prefix, itoa::Buffer::new().format(value)]),
        }
    }

    /// The error for an integer that the kind does not accept.
    #[cold]
    pub fn out_of_range(&self, value: i64) -> Diagnostic {
        let (min, max) = self.accepted;
        let range = match self.modulo {
            0 => format!("from {min} to {max}"),
            bits => format!("from 0 to {max} or from {:#x} to {:#x}", min + (1 << bits), (1i64 << bits) - 1),
        };
        let allowed = match self.shift {
            _ if self.only_names => {
                format!("one of {}", self.names.iter().map(|name| name.0).collect::<Vec<_>>().join(", "))
            }
            0 => range,
            shift => format!("a multiple of {} {range}", 1 << shift),
        };
        let nonzero = if self.nonzero { ", and not 0" } else { "" };
        Diagnostic::new(format!("{value} is out of range: the operand must be {allowed}{nonzero}"))
    }
}

#[inline]
fn sign_extend(value: i64, bits: u8) -> i64 {
    value << (64 - bits) >> (64 - bits)
}
