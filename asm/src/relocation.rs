//! Relocation types: how a value is computed from a symbol, checked, and put into the bytes.
//!
//! The assembler and the linker apply the same rows. Each target lists its own in its `relocation` module.

use crate::{Diagnostic, Endian, Result};

/// The size of a relocation that rewrites an unsigned LEB128 number and keeps its length.
pub const LEB128: u8 = u8::MAX;

/// One relocation type. Its value is `quantity - base`.
#[derive(Clone, Copy, Debug)]
pub struct Relocation {
    /// The name of the static, which has `_` before a leading digit.
    pub name: &'static str,
    /// `r_type`.
    pub number: u32,
    /// What is taken of the symbol and addend.
    pub quantity: Quantity,
    /// What is subtracted.
    pub base: Base,
    /// How many bytes are rewritten, or [`LEB128`].
    pub size: u8,
    /// The values that fit.
    pub range: Range,
    /// Puts a value into the old contents of those bytes.
    pub insert: fn(old: u64, value: u64) -> u64,
}

/// What a relocation takes of its symbol and addend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quantity {
    /// Nothing: the relocation is a hint.
    Nothing,
    /// Nothing: the addend counts bytes of padding, of which the linker keeps what the next power of two needs.
    Padding,
    /// The address.
    Address,
    /// The address of a function, or of the stub through which the caller must enter it.
    Callee,
    /// The address, which only the linker may fill in because another relocation depends on this one.
    Anchor,
    /// The value of the relocation at the address.
    Paired,
    /// The offset from the thread pointer.
    ThreadOffset,
    /// The offset in the module's thread-local block.
    ModuleOffset,
    /// The address of a global offset table entry.
    Got(GotEntry),
}

impl Quantity {
    /// Whether the symbol must be thread-local.
    pub fn is_thread_local(self) -> bool {
        use GotEntry::*;
        matches!(self, Self::ThreadOffset | Self::ModuleOffset | Self::Got(ThreadOffset | ModuleAndOffset | Module))
    }
}

/// What an entry of the global offset table holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GotEntry {
    /// The address.
    Address,
    /// The multiple of 64 KiB nearest to the address.
    Page,
    /// The offset from the thread pointer.
    ThreadOffset,
    /// The module's number and the offset in its thread-local block.
    ModuleAndOffset,
    /// The module's number and zero.
    Module,
}

/// What a relocation's value is relative to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    /// Nothing.
    Zero,
    /// The address of the bytes being relocated.
    Place,
    /// The address by which code reaches the global offset table.
    Got,
    /// The global pointer, by which code reaches small data.
    GlobalPointer,
}

/// The values that a relocation can hold. The second number is how many low bits must be zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Range {
    /// Any; high bits are dropped.
    Any,
    /// Signed values of this many bits.
    Signed(u8, u8),
    /// Unsigned values of this many bits.
    Unsigned(u8, u8),
    /// Signed or unsigned values of this many bits.
    Either(u8, u8),
}

impl Range {
    fn bounds(self) -> (i64, i64, i64) {
        match self {
            Self::Any => (i64::MIN, i64::MAX, 1),
            Self::Signed(bits, zeros) => (-1 << (bits - 1), (1 << (bits - 1)) - 1, 1 << zeros),
            Self::Unsigned(bits, zeros) => (0, (1 << bits) - 1, 1 << zeros),
            Self::Either(bits, zeros) => (-1 << (bits - 1), (1 << bits) - 1, 1 << zeros),
        }
    }

    /// Whether the value fits.
    #[inline]
    pub fn contains(self, value: i64) -> bool {
        let (min, max, multiple) = self.bounds();
        (min..=max).contains(&value) && value & (multiple - 1) == 0
    }

    /// The values that a datum of `size` bytes can hold.
    pub fn of_data(size: u8) -> Self {
        if size < 8 { Self::Either(8 * size, 0) } else { Self::Any }
    }

    /// Refuses a value that does not fit.
    #[inline]
    pub fn check(self, value: i64) -> Result<()> {
        if self.contains(value) { Ok(()) } else { Err(self.exceeded(value)) }
    }

    #[cold]
    fn exceeded(self, value: i64) -> Diagnostic {
        let (min, max, multiple) = self.bounds();
        let multiple_of = if multiple == 1 { String::new() } else { format!("a multiple of {multiple} ") };
        Diagnostic::new(format!("{value} is out of range: it must be {multiple_of}from {min} to {}", max & -multiple))
    }
}

impl Relocation {
    /// The name in the ABI, less the target's prefix.
    pub fn abi_name(&self) -> &'static str {
        self.name.strip_prefix('_').unwrap_or(self.name)
    }

    /// How many bytes it rewrites at least.
    pub fn least_size(&self) -> u64 {
        if self.size == LEB128 { 1 } else { self.size.into() }
    }

    /// Checks a value and puts it at the start of `bytes`.
    #[inline]
    pub fn apply(&self, bytes: &mut [u8], endian: Endian, value: i64) -> Result<()> {
        self.range.check(value)?;
        if self.size == LEB128 {
            let length = bytes.iter().take(9).position(|byte| byte & 0x80 == 0).map_or(0, |last| last + 1);
            let old = bytes[..length].iter().rev().fold(0, |old, &byte| old << 7 | u64::from(byte & 0x7f));
            let new = (self.insert)(old, value as u64);
            (0..)
                .step_by(7)
                .zip(&mut bytes[..length])
                .for_each(|(at, byte)| *byte = *byte & 0x80 | (new >> at) as u8 & 0x7f);
            return Ok(());
        }
        let Some(bytes) = bytes.get_mut(..self.size.into()) else {
            return Err(Diagnostic::new("a relocation reaches past the end of its section"));
        };
        endian.write(bytes, (self.insert)(endian.read(bytes), value as u64));
        Ok(())
    }
}

/// The `insert` of a relocation that changes nothing.
pub fn keep(old: u64, _value: u64) -> u64 {
    old
}

/// The `insert` of a relocation that is a whole datum.
pub fn set(_old: u64, value: u64) -> u64 {
    value
}

/// Replaces the bits of `old` that `mask` selects with the low bits of `value`, from the lowest up.
#[inline]
pub fn deposit(old: u64, mask: u64, mut value: u64) -> u64 {
    let (mut word, mut remaining) = (old & !mask, mask);
    while remaining != 0 {
        let at = remaining.trailing_zeros();
        let length = (remaining >> at).trailing_ones();
        let run = u64::MAX >> (64 - length);
        word |= (value & run) << at;
        remaining &= !(run << at);
        value = value.unbounded_shr(length);
    }
    word
}

/// Declares a target's relocation types: a static for each, and `find` to look one up by number.
macro_rules! relocations {
    ($($name:ident $number:literal $quantity:expr, $base:ident, $size:expr, $range:expr, $insert:expr;)*) => {
        $(
            #[doc = concat!("Relocation type ", stringify!($number), ".")]
            pub static $name: $crate::relocation::Relocation = $crate::relocation::Relocation {
                name: stringify!($name),
                number: $number,
                quantity: $quantity,
                base: $crate::relocation::Base::$base,
                size: $size,
                range: $range,
                insert: $insert,
            };
        )*

        /// Every relocation type.
        pub static ALL: &[&$crate::relocation::Relocation] = &[$(&$name),*];

        /// The relocation type with this number.
        pub fn find(number: u32) -> Option<&'static $crate::relocation::Relocation> {
            match number {
                $($number => Some(&$name),)*
                _ => None,
            }
        }
    };
}
pub(crate) use relocations;
