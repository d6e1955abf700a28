//! The directives for unwind tables and source lines.

use super::Parser;
use crate::Result;
use crate::object::{Cfi, Location};

/// The pointer encoding that says there is no pointer.
const OMITTED: u8 = gimli::DW_EH_PE_omit.0;

impl Parser<'_, '_> {
    pub(super) fn debug_directive(&mut self, name: &str) -> Result<bool> {
        match name {
            "file" => self.file_directive()?,
            "loc" => self.loc_directive()?,
            _ => return name.strip_prefix("cfi_").map_or(Ok(false), |name| self.cfi_directive(name)),
        }
        Ok(true)
    }

    /// `.file [number] ["directory"] "name" [md5 sum] [source "text"]`
    fn file_directive(&mut self) -> Result<()> {
        if self.cursor.peek() != b'"' {
            let (number, first) = (self.constant_as()?, self.cursor.string()?);
            let (directory, name) =
                if self.cursor.peek() == b'"' { (first, self.cursor.string()?) } else { (Vec::new(), first) };
            self.builder.source_file(number, &directory, &name)?;
        }
        self.cursor.skip_statement();
        Ok(())
    }

    /// `.loc file line [column] [option]...`
    fn loc_directive(&mut self) -> Result<()> {
        let (file, line) = (self.constant_as()?, self.constant_as()?);
        let column = if self.cursor.peek().is_ascii_digit() { self.constant_as()? } else { 0 };
        let mut prologue_end = false;
        while !self.cursor.at_end() {
            let mut before = self.cursor;
            match self.cursor.word() {
                b"prologue_end" => prologue_end = true,
                b"is_stmt" => self.state.is_statement = self.constant()? != 0,
                b"basic_block" | b"epilogue_begin" => {}
                b"discriminator" | b"isa" => _ = self.constant()?,
                // Views tell apart the rows at one address. Debuggers do without them, so all are numbered zero.
                b"view" => {
                    if let Some(view) = self.expression()?.symbol {
                        self.builder.equate(view, 0.into())?;
                    }
                }
                _ => return Err(before.expected("an option of `.loc`")),
            }
        }
        self.builder.location(Location { file, line, column, is_statement: self.state.is_statement, prologue_end })
    }

    fn cfi_directive(&mut self, name: &str) -> Result<bool> {
        let step = match name {
            "startproc" => {
                self.cursor.eat_text("simple");
                Cfi::Start
            }
            "endproc" => Cfi::End,
            "def_cfa" => Cfi::Frame(self.dwarf_register()?, self.constant()?),
            "def_cfa_register" => Cfi::FrameRegister(self.dwarf_register()?),
            "def_cfa_offset" => Cfi::FrameOffset(self.constant()?),
            "adjust_cfa_offset" => Cfi::AdjustFrameOffset(self.constant()?),
            "offset" => Cfi::Saved(self.dwarf_register()?, self.constant()?),
            "rel_offset" => Cfi::SavedRelative(self.dwarf_register()?, self.constant()?),
            "register" => Cfi::InRegister(self.dwarf_register()?, self.dwarf_register()?),
            "restore" => Cfi::Restored(self.dwarf_register()?),
            "same_value" => Cfi::Unchanged(self.dwarf_register()?),
            "undefined" => Cfi::Undefined(self.dwarf_register()?),
            "return_column" => Cfi::ReturnColumn(self.dwarf_register()?),
            "remember_state" => Cfi::Remember,
            "restore_state" => Cfi::Recall,
            "signal_frame" => Cfi::SignalFrame,
            "escape" => {
                let mut bytes = Vec::new();
                self.list(|parser| parser.constant_as().map(|byte| bytes.push(byte)))?;
                Cfi::Escape(bytes)
            }
            "personality" | "lsda" => {
                let encoding = self.constant_as()?;
                if encoding == OMITTED {
                    return Ok(true);
                }
                let symbol = self.cursor.expect(b',').and_then(|()| self.symbol())?;
                if name == "lsda" { Cfi::Lsda(encoding, symbol) } else { Cfi::Personality(encoding, symbol) }
            }
            // Debuggers read `.eh_frame` too, so it is the only table written.
            "sections" => {
                self.cursor.skip_statement();
                return Ok(true);
            }
            _ => return Ok(false),
        };
        self.builder.cfi(step).map(|()| true)
    }

    /// Reads a register by name or number, and the comma after it.
    fn dwarf_register(&mut self) -> Result<u16> {
        let number = if self.cursor.peek().is_ascii_digit() {
            self.constant_as()?
        } else {
            let (mut before, name) = (self.cursor, self.cursor.word());
            let mut named = self
                .table
                .registers_named(name)
                .filter(|&reg| self.isa.names_register(self.builder.machine(), name, reg));
            let number = named.find_map(|reg| self.table.register(reg).dwarf);
            number.ok_or_else(|| before.expected("a register or its DWARF number"))?
        };
        self.cursor.eat(b',');
        Ok(number)
    }
}
