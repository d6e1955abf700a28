//! Source lines: collects `.file` and `.loc` and writes them as `.debug_line` (DWARF 5, section 6.2).
//!
//! The files keep the numbers that they were given, because a compiler's own debug information refers to them.

use std::collections::BTreeMap;

use gimli::constants as dwarf;

use super::text::Item;
use super::{Builder, Expr, Section, SectionId};
use crate::{Diagnostic, Result, Symbol};

/// The most that a file's number can be.
const MOST_FILES: u32 = 1 << 20;
const LINE_BASE: i64 = -5;
const LINE_RANGE: i64 = 14;
/// How many operands each standard opcode has.
const OPERAND_COUNTS: [u8; 12] = [0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1];
const OPCODE_BASE: i64 = OPERAND_COUNTS.len() as i64 + 1;

/// A place in a source file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    /// The number given to [`Builder::source_file`].
    pub file: u32,
    /// The line, from 1.
    pub line: u32,
    /// The column, from 1; zero if unknown.
    pub column: u32,
    /// Whether a debugger should stop here for the line.
    pub is_statement: bool,
    /// Whether a function's body starts here.
    pub prologue_end: bool,
}

#[derive(Default)]
pub(super) struct Lines {
    /// Each file's directory and name.
    files: BTreeMap<u32, (Vec<u8>, Vec<u8>)>,
    rows: Vec<(Symbol, Location)>,
}

impl Builder {
    /// Gives a source file a number. Numbers start at 1, except that DWARF 5 has the main file at 0.
    pub fn source_file(&mut self, number: u32, directory: &[u8], name: &[u8]) -> Result<()> {
        if number > MOST_FILES {
            return Err(Diagnostic::new(format!("a file's number is at most {MOST_FILES}")));
        }
        self.print(Item::File(number, directory, name));
        self.lines.files.insert(number, (directory.to_vec(), name.to_vec()));
        Ok(())
    }

    /// Says where the code from the current position on comes from.
    pub fn location(&mut self, location: Location) -> Result<()> {
        if !self.lines.files.contains_key(&location.file) {
            return Err(Diagnostic::new(format!("no `.file` has given the number {}", location.file)));
        }
        if !self.print(Item::Location(location)) {
            let position = self.here();
            self.lines.rows.push((position, location));
        }
        Ok(())
    }

    pub(super) fn write_lines(&mut self) -> Result<()> {
        let Lines { files, rows } = std::mem::take(&mut self.lines);
        let Some((&last_file, _)) = files.last_key_value() else { return Ok(()) };
        let described = self.sections.iter().any(|contents| contents.section.name == b".debug_info");
        let place = |label| self.place(label).expect("a row has a label");
        let mut rows: Vec<_> = rows.into_iter().map(|(label, location)| (place(label).0, label, location)).collect();
        rows.sort_by_key(|row| place(row.1));
        let mut sequences = Vec::new();
        for sequence in rows.chunk_by(|a, b| a.0 == b.0) {
            self.current = sequence[0].0;
            sequences.push((sequence, self.here()));
        }

        self.current = self.section(Section::named(".debug_line"));
        if !self.contents().bytes.is_empty() {
            return Ok(());
        }
        let (table, header_end, end) = (self.here(), self.label(), self.label());
        self.write_length(end);
        self.integer(5, 2);
        self.bytes(&[self.machine.pointer_size() as u8, 0]);
        self.write_length(header_end);
        self.bytes(&[1, 1, 1, LINE_BASE as u8, LINE_RANGE as u8, OPCODE_BASE as u8]);
        self.bytes(&OPERAND_COUNTS);

        // One directory, the main file's; other files that have their own carry it in their names.
        let (main_directory, main_name) = files.values().next().expect("there is a file");
        let path_format = [1, dwarf::DW_LNCT_path.0 as u8, dwarf::DW_FORM_string.0 as u8];
        self.bytes(&[&path_format[..], &[1], main_directory, &[0], &path_format].concat());
        self.leb128((i64::from(last_file) + 1).into(), false);
        for number in 0..=last_file {
            match files.get(&number) {
                Some((directory, name)) if directory.is_empty() || name.starts_with(b"/") => self.bytes(name),
                Some((directory, name)) => self.bytes(&[directory, &b"/"[..], name].concat()),
                None => self.bytes(main_name),
            }
            self.bytes(&[0]);
        }
        self.define(header_end)?;
        for &(sequence, end) in &sequences {
            self.write_sequence(sequence, end)?;
        }
        self.define(end)?;
        if !described {
            let ranges: Vec<_> = sequences.iter().map(|&(sequence, end)| (sequence[0].1, end)).collect();
            self.write_unit(table, main_directory, main_name, &ranges)?;
        }
        Ok(())
    }

    fn write_length(&mut self, end: Symbol) {
        let start = self.here();
        self.value(Expr::difference(end, start).plus(-4), 4);
    }

    fn line_opcode(&mut self, opcode: dwarf::DwLns, operand: i64) {
        self.bytes(&[opcode.0]);
        self.leb128(operand.into(), opcode == dwarf::DW_LNS_advance_line);
    }

    fn write_sequence(&mut self, rows: &[(SectionId, Symbol, Location)], end: Symbol) -> Result<()> {
        let pointer_size = self.machine.pointer_size() as u8;
        self.bytes(&[0, 1 + pointer_size, dwarf::DW_LNE_set_address.0]);
        self.value(rows[0].1.into(), pointer_size);
        let mut reached =
            (rows[0].1, Location { file: 1, line: 1, column: 0, is_statement: true, prologue_end: false });
        for &(_, position, location) in rows {
            let (last_position, last) = std::mem::replace(&mut reached, (position, location));
            if location.file != last.file {
                self.line_opcode(dwarf::DW_LNS_set_file, location.file.into());
            }
            if location.column != last.column {
                self.line_opcode(dwarf::DW_LNS_set_column, location.column.into());
            }
            if location.is_statement != last.is_statement {
                self.bytes(&[dwarf::DW_LNS_negate_stmt.0]);
            }
            if location.prologue_end {
                self.bytes(&[dwarf::DW_LNS_set_prologue_end.0]);
            }
            let mut lines = i64::from(location.line) - i64::from(last.line);
            if !(LINE_BASE..LINE_BASE + LINE_RANGE).contains(&lines) {
                self.line_opcode(dwarf::DW_LNS_advance_line, std::mem::take(&mut lines));
            }
            let mut bytes = self.evaluate(Expr::difference(position, last_position))?;
            if OPCODE_BASE + (bytes + 1) * LINE_RANGE > 256 {
                self.line_opcode(dwarf::DW_LNS_advance_pc, std::mem::take(&mut bytes));
            }
            self.bytes(&[(OPCODE_BASE + lines - LINE_BASE + bytes * LINE_RANGE) as u8]);
        }
        self.line_opcode(dwarf::DW_LNS_advance_pc, self.evaluate(Expr::difference(end, reached.0))?);
        self.bytes(&[0, 1, dwarf::DW_LNE_end_sequence.0]);
        Ok(())
    }

    /// Writes the compilation unit through which debuggers find a line table.
    fn write_unit(&mut self, table: Symbol, directory: &[u8], name: &[u8], ranges: &[(Symbol, Symbol)]) -> Result<()> {
        let pointer_size = self.machine.pointer_size() as u8;
        self.current = self.section(Section::named(".debug_ranges"));
        let range_list = self.here();
        ranges
            .iter()
            .flat_map(|&(start, end)| [start, end])
            .for_each(|address| self.value(address.into(), pointer_size));
        self.zeros(2 * u64::from(pointer_size))?;

        self.current = self.section(Section::named(".debug_abbrev"));
        let abbreviations = self.here();
        self.bytes(&[1, dwarf::DW_TAG_compile_unit.0 as u8, 0]);
        for (attribute, form) in [
            (dwarf::DW_AT_stmt_list, dwarf::DW_FORM_sec_offset),
            (dwarf::DW_AT_ranges, dwarf::DW_FORM_sec_offset),
            (dwarf::DW_AT_low_pc, dwarf::DW_FORM_addr),
            (dwarf::DW_AT_name, dwarf::DW_FORM_string),
            (dwarf::DW_AT_comp_dir, dwarf::DW_FORM_string),
        ] {
            self.bytes(&[attribute.0 as u8, form.0 as u8]);
        }
        self.bytes(&[0; 3]);

        self.current = self.section(Section::named(".debug_info"));
        let end = self.label();
        self.write_length(end);
        self.integer(4, 2);
        self.value(abbreviations.into(), 4);
        self.bytes(&[pointer_size, 1]);
        self.value(table.into(), 4);
        self.value(range_list.into(), 4);
        self.integer(0, pointer_size);
        self.bytes(&[name, &[0], directory, &[0]].concat());
        self.define(end)
    }
}
