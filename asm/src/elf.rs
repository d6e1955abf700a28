//! Lays the parts of an ELF file end to end, for both the assembler and the linker.

use ::object::write::elf::{Encoder, FileHeader, FileHeaderLayout, ProgramHeader, Rel, SectionHeader, Sym};
use ::object::{Endianness, elf};

use crate::link::Record;
use crate::object::Section;
use crate::{Endian, Machine};

/// Where a symbol is defined.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Home {
    Undefined,
    Absolute,
    Common,
    Section(u32),
}

/// One entry of the symbol table.
#[derive(Clone, Copy)]
pub struct SymbolEntry<'a> {
    pub name: &'a [u8],
    /// `st_info`.
    pub info: u8,
    /// `st_other`.
    pub other: u8,
    pub home: Home,
    pub value: u64,
    pub size: u64,
}

impl SymbolEntry<'_> {
    pub fn is_local(&self) -> bool {
        self.info >> 4 == 0
    }

    /// Whether it is only there for a tool: an assembler's label, or a mark between code and data.
    pub fn is_marker(&self) -> bool {
        self.is_local() && (self.name.is_empty() || is_label_name(self.name))
    }
}

/// Whether a local symbol with this name is an assembler's label, which people need not see.
pub fn is_label_name(name: &[u8]) -> bool {
    name.starts_with(b".L") || name.starts_with(b"$")
}

/// An ELF file being written. Sections are numbered from 1 in the order in which they are added.
pub struct File {
    /// The file so far, which starts with room for the headers.
    pub bytes: Vec<u8>,
    machine: Machine,
    encoder: Encoder<Endianness>,
    headers: Vec<SectionHeader>,
    section_names: Vec<u8>,
    symbols: Vec<u8>,
    symbol_names: Vec<u8>,
    /// Each symbol's section, for files with more sections than a symbol entry can number.
    symbol_sections: Vec<u32>,
    local_symbols: u32,
}

impl File {
    pub fn new(machine: &Machine) -> Self {
        let endian = if machine.endian == Endian::Big { Endianness::Big } else { Endianness::Little };
        let encoder = Encoder::new(endian, machine.is_64_bit(), elf::Machine(machine.family().elf_machine));
        Self {
            bytes: vec![0; encoder.file_header_size() as usize],
            machine: *machine,
            encoder,
            headers: Vec::new(),
            section_names: vec![0],
            symbols: vec![0; encoder.sym_size() as usize],
            symbol_names: vec![0],
            symbol_sections: vec![0],
            local_symbols: 1,
        }
    }

    /// The bytes before the first section, given the number of segments.
    pub fn headers_size(&self, segments: usize) -> u64 {
        self.encoder.file_header_size() + segments as u64 * self.encoder.program_header_size()
    }

    /// The header for a section, still without a place.
    pub fn header(section: &Section, alignment: u64, size: u64) -> SectionHeader {
        SectionHeader {
            sh_type: elf::SectionType(section.kind),
            sh_flags: elf::SectionFlags(section.flags),
            sh_entsize: section.entry_size,
            sh_addralign: alignment,
            sh_size: size,
            ..SectionHeader::default()
        }
    }

    /// Adds a section whose contents are in place, or that has none.
    pub fn add_placed(&mut self, name: &[u8], header: SectionHeader) -> u32 {
        self.headers.push(SectionHeader { sh_name: push_string(&mut self.section_names, name), ..header });
        self.headers.len() as u32
    }

    /// Adds a section and appends its contents.
    pub fn add(&mut self, name: &[u8], mut header: SectionHeader, contents: &[u8]) -> u32 {
        self.align(header.sh_addralign.clamp(1, 16));
        header.sh_offset = self.bytes.len() as u64;
        header.sh_size = header.sh_size.max(contents.len() as u64);
        self.bytes.extend_from_slice(contents);
        self.add_placed(name, header)
    }

    /// Adds a section group.
    pub fn add_group(&mut self, signature: u32, members: &[u32]) {
        let header = SectionHeader { sh_info: signature, ..self.encoder.comdat_section_header() };
        let contents = self.words([1].iter().chain(members));
        self.add(b".group", header, &contents);
    }

    /// Adds the relocations of the section that was added last.
    pub fn add_relocations(&mut self, section: &Section, records: &[Record]) {
        let explicit = self.machine.isa().explicit_addends(&self.machine);
        let mut contents = Vec::with_capacity(records.len() * self.encoder.rel_size(explicit) as usize);
        for record in records {
            let r_type = elf::RelocationType(record.relocation.number);
            let entry = Rel { r_offset: record.offset, r_sym: record.symbol, r_type, r_addend: record.addend };
            self.encoder.relocation(&mut contents, explicit, &entry);
        }
        let mut header = self.encoder.relocation_section_header(explicit);
        header.sh_info = self.headers.len() as u32;
        header.sh_flags.0 |= section.flags & Section::GROUP;
        self.add(&[if explicit { &b".rela"[..] } else { b".rel" }, &section.name].concat(), header, &contents);
    }

    /// Adds a symbol. Local ones must come first.
    pub fn add_symbol(&mut self, entry: &SymbolEntry<'_>) {
        let (section, st_shndx) = match entry.home {
            Home::Undefined => (None, elf::SHN_UNDEF),
            Home::Absolute => (None, elf::SHN_ABS),
            Home::Common => (None, elf::SHN_COMMON),
            Home::Section(index) => (Some(index), elf::SHN_UNDEF),
        };
        let symbol = Sym {
            section,
            st_name: push_string(&mut self.symbol_names, entry.name),
            st_info: elf::SymbolInfo(entry.info),
            st_other: elf::SymbolOther(entry.other),
            st_shndx,
            st_value: entry.value,
            st_size: entry.size,
        };
        self.symbol_sections.push(self.encoder.symbol(&mut self.symbols, &symbol).unwrap_or(0));
        self.local_symbols += u32::from(entry.is_local());
    }

    /// Completes an object or, given an entry point, an executable.
    pub fn finish(mut self, entry: Option<u64>, segments: &[ProgramHeader]) -> Vec<u8> {
        let (encoder, symbol_table) = (self.encoder, self.headers.len() as u32 + 1);
        for header in &mut self.headers {
            if [elf::SHT_REL, elf::SHT_RELA, elf::SHT_GROUP].contains(&header.sh_type) {
                header.sh_link = symbol_table;
            }
        }
        let (symbols, names) = (std::mem::take(&mut self.symbols), std::mem::take(&mut self.symbol_names));
        self.add(b".symtab", encoder.symtab_section_header(symbol_table + 1, self.local_symbols), &symbols);
        self.add(b".strtab", encoder.strtab_section_header(), &names);
        if self.symbol_sections.iter().any(|&section| section != 0) {
            let contents = self.words(&self.symbol_sections);
            self.add(b".symtab_shndx", encoder.symtab_shndx_section_header(symbol_table), &contents);
        }
        let names = [&self.section_names[..], b".shstrtab\0"].concat();
        let shstrtab_index = self.add(b".shstrtab", encoder.strtab_section_header(), &names);

        self.align(8);
        let layout = FileHeaderLayout {
            e_phoff: if segments.is_empty() { 0 } else { encoder.file_header_size() },
            segment_num: segments.len() as u32,
            e_shoff: self.bytes.len() as u64,
            section_num: shstrtab_index + 1,
            shstrtab_index,
        };
        encoder.null_section_header(&mut self.bytes, &layout);
        self.headers.iter().for_each(|header| encoder.section_header(&mut self.bytes, header));

        let header = FileHeader {
            os_abi: elf::OsAbi(0),
            abi_version: 0,
            e_type: if entry.is_some() { elf::ET_EXEC } else { elf::ET_REL },
            e_machine: elf::Machine(self.machine.family().elf_machine),
            e_entry: entry.unwrap_or(0),
            e_flags: elf::FileFlags(self.machine.isa().elf_flags(&self.machine)),
        };
        let mut start = &mut self.bytes[..];
        encoder.file_header(&mut start, &header, &layout).expect("there are section headers");
        segments.iter().for_each(|segment| encoder.program_header(&mut start, segment));
        self.bytes
    }

    fn align(&mut self, alignment: u64) {
        self.bytes.resize(self.bytes.len().next_multiple_of(alignment as usize), 0);
    }

    fn words<'a>(&self, words: impl IntoIterator<Item = &'a u32>) -> Vec<u8> {
        let big = self.machine.endian == Endian::Big;
        words.into_iter().flat_map(|word| if big { word.to_be_bytes() } else { word.to_le_bytes() }).collect()
    }
}

fn push_string(table: &mut Vec<u8>, string: &[u8]) -> u32 {
    if string.is_empty() {
        return 0;
    }
    let offset = table.len();
    table.extend_from_slice(string);
    table.push(0);
    offset as u32
}
