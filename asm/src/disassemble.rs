//! Prints the code in an ELF file.

use std::fmt::Write;

use goblin::elf::sym::{STT_FILE, STT_SECTION};

use crate::elf::{Home, SymbolEntry};
use crate::isa::Bundle;
use crate::print::push_addend;
use crate::read::ElfFile;
use crate::{Machine, Printer, Result, Section, Symbol};

/// The width of the column of encodings, which holds one word.
const ENCODING_WIDTH: usize = 10;

/// How much is printed besides the instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Addresses, encodings, symbols and relocations.
    Listing,
    /// Nothing: the text assembles back.
    Plain,
}

/// Disassembles every code section of an object or executable.
pub fn disassemble(bytes: &[u8], machine: &Machine, style: Style) -> Result<String> {
    let file = ElfFile::read(bytes)?;
    let is_shown =
        |symbol: &&SymbolEntry<'_>| !symbol.is_marker() && !matches!(symbol.info & 0xf, STT_SECTION | STT_FILE);
    let mut labels: Vec<_> = file
        .symbols
        .iter()
        .filter(is_shown)
        .filter_map(|symbol| match symbol.home {
            Home::Section(section) => {
                Some(Label { section: section as usize, address: symbol.value, name: symbol.name })
            }
            _ => None,
        })
        .collect();
    labels.sort_by_key(|label| (label.section, label.address));

    let mut out = String::new();
    for (index, section) in file.sections.iter().enumerate() {
        if section.header.sh_flags & Section::EXECUTE != 0 && !section.bytes.is_empty() {
            let labels = &labels[labels.partition_point(|label| label.section < index)
                ..labels.partition_point(|label| label.section <= index)];
            out.reserve(section.bytes.len() * 12);
            Listing { file: &file, machine, style, labels, out: &mut out }.section(index)?;
        }
    }
    Ok(out)
}

/// The text of the bundle at the start of `bytes`, which are at `address`, and its length.
pub fn disassemble_bundle(machine: &Machine, bytes: &[u8], address: u64) -> Option<(String, usize)> {
    let mut out = String::new();
    let size = print_bundle(machine, bytes, &mut out, &|offset, out| {
        _ = write!(out, "{:#x}", address.wrapping_add_signed(offset))
    })?;
    Some((out, size))
}

/// Appends a bundle, having `target` print each branch's offset. Returns the bundle's length.
fn print_bundle(machine: &Machine, bytes: &[u8], out: &mut String, target: &dyn Fn(i64, &mut String)) -> Option<usize> {
    let (mut bundle, mut offsets) = (Bundle::default(), smallvec::SmallVec::<i64, 4>::new());
    let size = machine.isa().decode(machine, bytes, &mut bundle)?;
    for inst in &mut bundle.insts {
        for (index, operand) in machine.table().row(inst.opcode).operands.iter().enumerate() {
            if let Some(origin) = operand.kind.relative {
                offsets.push(inst.imm(index) + i64::from(origin));
                inst.set(index, Symbol::from_index(offsets.len() - 1));
            }
        }
    }
    let name = |symbol: Symbol, out: &mut String| target(offsets[symbol.index()], out);
    machine.isa().print(&mut Printer::new(machine, out, &name), &bundle.insts, bundle.flags);
    Some(size)
}

struct Label<'a> {
    section: usize,
    address: u64,
    name: &'a [u8],
}

struct Listing<'a> {
    file: &'a ElfFile<'a>,
    machine: &'a Machine,
    style: Style,
    /// Those of the current section, by address.
    labels: &'a [Label<'a>],
    out: &'a mut String,
}

impl Listing<'_> {
    fn section(&mut self, index: usize) -> Result<()> {
        let (section, is_listing) = (&self.file.sections[index], self.style == Style::Listing);
        let records = if is_listing { self.file.records(index)? } else { Vec::new() };
        let (mut records, mut labels) =
            (records.iter().peekable(), self.labels.iter().filter(|_| is_listing).peekable());
        if is_listing {
            self.out.push_str(if self.out.is_empty() { "section " } else { "\nsection " });
            push_text(section.name, self.out);
            self.out.push('\n');
        }
        let (mut offset, mut text) = (0, String::new());
        while offset < section.bytes.len() {
            let (address, rest) = (section.header.sh_addr.wrapping_add(offset as u64), &section.bytes[offset..]);
            while let Some(label) = labels.next_if(|label| label.address <= address) {
                self.out.push('\n');
                push_text(label.name, self.out);
                self.out.push_str(":\n");
            }
            text.clear();
            let size =
                print_bundle(self.machine, rest, &mut text, &|distance, out| self.target(address, distance, out));
            let size = size.unwrap_or_else(|| self.data(rest, &mut text));
            if is_listing {
                self.columns(address, &rest[..size]);
            }
            self.out.extend([&text, "\n"]);
            offset += size;
            while let Some(record) = records.next_if(|record| record.offset < offset as u64) {
                let prefix = self.machine.isa().conventions().relocation_prefix;
                self.out.extend(["                      ", prefix, record.relocation.abi_name(), " "]);
                push_text(self.file.symbols[record.symbol as usize].name, self.out);
                push_addend(record.addend, self.out);
                self.out.push('\n');
            }
        }
        Ok(())
    }

    /// Prints what is no instruction as data, and returns its length.
    fn data(&self, rest: &[u8], text: &mut String) -> usize {
        let size = Some(self.machine.isa().code_alignment(self.machine) as usize)
            .filter(|&size| size <= rest.len())
            .unwrap_or(1);
        let directive = if size == 1 { ".byte".to_owned() } else { format!(".{size}byte") };
        *text = format!("{directive} {:#x}", self.machine.endian.read(&rest[..size]));
        size
    }

    fn columns(&mut self, address: u64, bytes: &[u8]) {
        push_hex(address, 8, ' ', self.out);
        self.out.push_str(":  ");
        let end = self.out.len() + ENCODING_WIDTH;
        for word in bytes.chunks(4) {
            push_hex(self.machine.endian.read(word), 2 * word.len() as u32, '0', self.out);
            self.out.push(' ');
        }
        self.out.extend(std::iter::repeat_n(' ', end.saturating_sub(self.out.len()).max(1)));
    }

    fn target(&self, from: u64, distance: i64, out: &mut String) {
        if self.style == Style::Plain {
            out.push('.');
            return push_addend(distance, out);
        }
        let address = from.wrapping_add_signed(distance);
        out.push_str("0x");
        push_hex(address, 1, '0', out);
        if let Some(label) = self.labels[..self.labels.partition_point(|label| label.address <= address)].last() {
            out.push_str(" <");
            push_text(label.name, out);
            if address > label.address {
                out.push_str("+0x");
                push_hex(address - label.address, 1, '0', out);
            }
            out.push('>');
        }
    }
}

fn push_hex(value: u64, width: u32, fill: char, out: &mut String) {
    let digits = value.max(1).ilog2() / 4 + 1;
    out.extend((digits..width).map(|_| fill));
    out.extend((0..digits).rev().map(|digit| char::from(b"0123456789abcdef"[(value >> (4 * digit) & 15) as usize])));
}

/// Appends a name from the file, without the control characters that it could hold.
fn push_text(name: &[u8], out: &mut String) {
    out.extend(
        String::from_utf8_lossy(name).chars().map(|c| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c }),
    );
}
