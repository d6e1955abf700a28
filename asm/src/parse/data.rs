//! The directives that add data and padding.

use super::Parser;
use crate::relocation::Range;
use crate::{Diagnostic, Modifier, Result};

impl Parser<'_, '_> {
    pub(super) fn data_directive(&mut self, name: &str) -> Result<bool> {
        match name {
            "byte" => self.integers(1, Modifier::NONE)?,
            "half" | "hword" | "short" | "2byte" => self.integers(2, Modifier::NONE)?,
            "word" | "long" | "int" | "4byte" => self.integers(4, Modifier::NONE)?,
            "quad" | "dword" | "8byte" => self.integers(8, Modifier::NONE)?,
            "float" | "single" => self.list(|parser| parser.float(|value: f32| value.to_bits().into(), 4))?,
            "double" => self.list(|parser| parser.float(f64::to_bits, 8))?,
            "uleb128" | "sleb128" => {
                self.list(|parser| parser.expression().map(|value| parser.builder.leb128(value, name == "sleb128")))?
            }
            "ascii" | "asciz" | "asciiz" | "string" => self.list(|parser| parser.strings(name != "ascii"))?,
            "zero" | "space" | "skip" => {
                let (count, byte) = (self.expression()?, self.optional_constant()?);
                self.builder.fill(count, byte.unwrap_or(0) as u8)?;
            }
            "org" => {
                let (offset, byte) = (self.expression()?, self.optional_constant()?);
                self.builder.advance_to(offset, byte.unwrap_or(0) as u8);
            }
            "fill" => self.fill_directive()?,
            "align" => self.align_directive(self.conventions.align_in_bytes)?,
            "balign" | "balignw" | "balignl" => self.align_directive(true)?,
            "p2align" | "p2alignw" | "p2alignl" => self.align_directive(false)?,
            "incbin" => self.incbin_directive()?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Reads a list of expressions as data of `size` bytes, under `modifier` if there is one.
    pub fn integers(&mut self, size: u8, modifier: Modifier) -> Result<()> {
        self.list(|parser| {
            parser.cursor.peek();
            let start = parser.cursor.at;
            let value = parser.expression()?;
            let value = if modifier == Modifier::NONE { value } else { value.with(modifier) };
            match value.constant() {
                Some(constant) => {
                    Range::of_data(size).check(constant).map_err(|error| error.at(start..parser.cursor.at))?;
                    parser.builder.integer(constant as u64, size);
                }
                None => parser.builder.value(value, size),
            }
            Ok(())
        })
    }

    /// Reads a floating-point number.
    pub fn float_literal<T: std::str::FromStr>(&mut self) -> Result<T> {
        let mut before = self.cursor;
        let text = self.cursor.take_while(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte));
        let digits = match text {
            [b'0', b'f' | b'd' | b'F' | b'D', digits @ ..] => digits,
            _ => text,
        };
        String::from_utf8_lossy(digits).parse().map_err(|_| before.expected("a decimal floating-point number"))
    }

    fn float<T: std::str::FromStr>(&mut self, bits: fn(T) -> u64, size: u8) -> Result<()> {
        self.float_literal().map(|value| self.builder.integer(bits(value), size))
    }

    /// Reads strings that stand side by side as one.
    fn strings(&mut self, terminated: bool) -> Result<()> {
        loop {
            self.builder.bytes(&self.cursor.string()?);
            if self.cursor.peek() != b'"' {
                self.builder.bytes(&[0][..terminated.into()]);
                return Ok(());
            }
        }
    }

    /// Reads a comma and a constant, either of which may be missing.
    fn optional_constant(&mut self) -> Result<Option<i64>> {
        if self.cursor.eat(b',') && self.cursor.peek() != b',' && !self.cursor.at_end() {
            self.constant().map(Some)
        } else {
            Ok(None)
        }
    }

    /// `.fill count [, size [, value]]`
    fn fill_directive(&mut self) -> Result<()> {
        let count = self.expression()?;
        let (size, value) =
            (self.optional_constant()?.unwrap_or(1).clamp(0, 8), self.optional_constant()?.unwrap_or(0));
        if size == 1 {
            return self.builder.fill(count, value as u8);
        }
        let count = self.builder.evaluate(count)?;
        if value == 0 || size == 0 {
            return self.builder.fill(count.saturating_mul(size).into(), 0);
        }
        self.builder.reserve(count.saturating_mul(size))?;
        // As in GNU as, only the low four bytes of the value are used.
        (0..count).for_each(|_| self.builder.integer(u64::from(value as u32), size as u8));
        Ok(())
    }

    /// `.align amount [, fill [, most]]`
    fn align_directive(&mut self, in_bytes: bool) -> Result<()> {
        let amount: u64 = self.constant_as()?;
        let (fill, most) = (self.optional_constant()?, self.optional_constant()?);
        let alignment = if in_bytes { amount.max(1) } else { 1 << amount.min(63) };
        self.builder.align_with(
            alignment,
            fill.map(|byte| byte as u8),
            most.filter(|&most| most > 0).map_or(u64::MAX, |most| most as u64),
        )
    }

    /// `.incbin "file" [, skip [, count]]`
    fn incbin_directive(&mut self) -> Result<()> {
        let (path, file, size) = self.open_file()?;
        self.builder.reserve(size as i64)?;
        let mut bytes = Vec::new();
        std::io::Read::read_to_end(&mut std::io::Read::take(file, size), &mut bytes)
            .map_err(|error| Diagnostic::new(format!("cannot read {path}: {error}")))?;
        let (skip, count) = (self.optional_constant()?.unwrap_or(0), self.optional_constant()?);
        let wanted =
            bytes.get(skip as usize..).and_then(|rest| count.map_or(Some(rest), |count| rest.get(..count as usize)));
        self.builder.bytes(wanted.ok_or_else(|| Diagnostic::new(format!("{path} has only {size} bytes")))?);
        Ok(())
    }
}
