//! Reads ELF objects and executables for the linker and the disassembler.
//!
//! Headers and symbols are read at once, and checked so that their indices can be trusted; relocations on demand.

use goblin::container::Ctx;
use goblin::elf::section_header::{self as elf, SectionHeader};
use goblin::elf::{Elf, RelocSection, Symtab, header};

use crate::elf::{Home, SymbolEntry};
use crate::link::{Record, RecordContext};
use crate::machine::ElfFacts;
use crate::{Diagnostic, Endian, Machine, Result};

pub(crate) struct ElfFile<'a> {
    pub machine: Machine,
    pub is_object: bool,
    pub sections: Vec<InputSection<'a>>,
    pub symbols: Vec<SymbolEntry<'a>>,
    facts: ElfFacts<'a>,
    context: Ctx,
}

pub(crate) struct InputSection<'a> {
    pub name: &'a [u8],
    pub header: SectionHeader,
    pub bytes: &'a [u8],
    /// The section that holds this one's relocations.
    relocations: Option<usize>,
}

pub(crate) fn damaged(why: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(format!("the ELF file is damaged: {why}"))
}

fn string(table: &[u8], offset: usize) -> &[u8] {
    let rest = table.get(offset..).unwrap_or_default();
    &rest[..memchr::memchr(0, rest).unwrap_or(rest.len())]
}

impl Machine {
    /// The machine that an ELF object or executable was made for.
    pub fn from_elf(bytes: &[u8]) -> Result<Self> {
        ElfFile::read_headers(bytes).map(|file| file.machine)
    }
}

impl<'a> ElfFile<'a> {
    fn read_headers(bytes: &'a [u8]) -> Result<Self> {
        if !bytes.starts_with(header::ELFMAG) {
            return Err(Diagnostic::new("this is not an ELF file"));
        }
        let header = Elf::parse_header(bytes).map_err(damaged)?;
        let context = Ctx::new(header.container().map_err(damaged)?, header.endianness().map_err(damaged)?);
        let endian = if context.is_little_endian() { Endian::Little } else { Endian::Big };
        let wanted = (header.e_machine, endian, if context.is_big() { 64 } else { 32 });
        let suits = |machine: &Machine| (machine.family().elf_machine, machine.endian, machine.pointer_bits) == wanted;
        let Some(machine) = Machine::all().find(suits) else {
            let name = header::machine_to_str(header.e_machine);
            return Err(Diagnostic::new(format!("this is a {}-bit ELF file for another machine: {name}", wanted.2))
                .help("`fourge targets` lists the supported machines; build the file again for one of them"));
        };

        let headers =
            SectionHeader::parse(bytes, header.e_shoff as usize, header.e_shnum.into(), context).map_err(damaged)?;
        let contents = |header: &SectionHeader| match header.file_range().filter(|_| header.sh_type != elf::SHT_NULL) {
            Some(range) => bytes.get(range).ok_or_else(|| damaged("a section reaches past its end")),
            None => Ok(&[][..]),
        };
        let names = match u32::from(header.e_shstrndx) {
            elf::SHN_XINDEX => headers.first().map_or(0, |first| first.sh_link),
            index => index,
        };
        let names = headers.get(names as usize).map_or(Ok(&[][..]), contents)?;
        let section = |header: SectionHeader| {
            Ok(InputSection {
                name: string(names, header.sh_name),
                bytes: contents(&header)?,
                header,
                relocations: None,
            })
        };
        let sections = headers.into_iter().map(section).collect::<Result<Vec<_>>>()?;
        let special = sections.iter().filter(|section| section.header.sh_type >= elf::SHT_LOPROC);
        let facts = ElfFacts {
            flags: header.e_flags,
            sections: special.map(|section| (section.header.sh_type, section.bytes)).collect(),
        };
        let machine = (machine.family().read_elf)(machine, &facts)?;
        Ok(Self { machine, is_object: header.e_type == header::ET_REL, sections, symbols: Vec::new(), facts, context })
    }

    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        let mut file = Self::read_headers(bytes)?;
        for index in 0..file.sections.len() {
            let SectionHeader { sh_type, sh_info, .. } = file.sections[index].header;
            if let (elf::SHT_REL | elf::SHT_RELA, Some(target), true) =
                (sh_type, file.sections.get_mut(sh_info as usize), file.is_object)
            {
                target.relocations = Some(index);
            }
        }
        let of_type = |wanted| file.sections.iter().find(|section| section.header.sh_type == wanted);
        let Some(table) = of_type(elf::SHT_SYMTAB).or_else(|| of_type(elf::SHT_DYNSYM)) else { return Ok(file) };
        let names = file.sections.get(table.header.sh_link as usize).map_or(&[][..], |section| section.bytes);
        let large_indices = of_type(elf::SHT_SYMTAB_SHNDX).map_or(&[][..], |section| section.bytes);
        let count = table.bytes.len() / goblin::elf::Sym::size(file.context.container);
        let mut symbols = Vec::with_capacity(count);
        for (index, symbol) in Symtab::parse(table.bytes, 0, count, file.context).map_err(damaged)?.iter().enumerate() {
            let home = match symbol.st_shndx as u32 {
                elf::SHN_UNDEF => Home::Undefined,
                elf::SHN_ABS => Home::Absolute,
                // The processor-specific indices are all kinds of small common data.
                elf::SHN_COMMON | elf::SHN_LOPROC..=elf::SHN_HIPROC => Home::Common,
                elf::SHN_XINDEX => Home::Section(
                    large_indices
                        .get(4 * index..4 * index + 4)
                        .map_or(u32::MAX, |word| file.machine.endian.read(word) as u32),
                ),
                section => Home::Section(section),
            };
            let mut name = string(names, symbol.st_name);
            if let Home::Section(section) = home {
                let section =
                    file.sections.get(section as usize).ok_or_else(|| damaged("a symbol is in no section"))?;
                name = if symbol.st_type() == goblin::elf::sym::STT_SECTION { section.name } else { name };
            }
            symbols.push(SymbolEntry {
                name,
                info: symbol.st_info,
                other: symbol.st_other,
                home,
                value: symbol.st_value,
                size: symbol.st_size,
            });
        }
        file.symbols = symbols;
        Ok(file)
    }

    /// A section's relocations, in the order of their offsets, each with its whole addend.
    pub fn records(&self, section: usize) -> Result<Vec<Record>> {
        let (section, isa) = (&self.sections[section], self.machine.isa());
        let Some(table) = section.relocations.map(|index| &self.sections[index]) else { return Ok(Vec::new()) };
        let explicit = table.header.sh_type == elf::SHT_RELA;
        let entries =
            RelocSection::parse(table.bytes, 0, table.bytes.len(), explicit, self.context).map_err(damaged)?;
        let mut records = Vec::with_capacity(entries.len());
        for entry in entries.iter() {
            let (symbol, number) = isa.split_relocation_info(&self.machine, entry.r_sym as u32, entry.r_type);
            let Some(relocation) = (isa.conventions().find_relocation)(number) else {
                let name = String::from_utf8_lossy(section.name);
                return Err(Diagnostic::new(format!("the relocation type {number} in {name} is not supported")));
            };
            let local =
                self.symbols.get(symbol as usize).ok_or_else(|| damaged("a relocation has no symbol"))?.is_local();
            if entry.r_offset.saturating_add(relocation.least_size()) > section.bytes.len() as u64 {
                return Err(damaged("a relocation is outside its section"));
            }
            records.push(Record {
                offset: entry.r_offset,
                relocation,
                symbol,
                local,
                addend: entry.r_addend.unwrap_or(0),
            });
        }
        let name = |symbol: u32| self.symbols[symbol as usize].name;
        isa.load_relocations(
            &self.machine,
            &mut records,
            &RecordContext { bytes: section.bytes, explicit, facts: &self.facts, name: &name },
        );
        records.sort_by_key(|record| record.offset);
        Ok(records)
    }
}
