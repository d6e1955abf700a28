//! The function names and source lines of one ELF file. Names are made safe to print.

use std::ops::Range;
use std::rc::Rc;

use addr2line::gimli::{self, EndianSlice, RunTimeEndian};
use goblin::elf::section_header::SHF_COMPRESSED;
use goblin::elf::sym::{STB_LOCAL, STT_FUNC, STT_NOTYPE};
use goblin::elf::{Elf, Sym};

/// A function, or a label in code that has no better name.
#[derive(Clone, Debug)]
pub struct Function {
    /// Its symbol.
    pub name: String,
    /// Its addresses.
    pub span: Range<u64>,
}

pub struct Symbols {
    bytes: Rc<Vec<u8>>,
    bias: u64,
    /// In order of address, without overlaps.
    functions: Vec<Function>,
}

/// Text from a file that may be hostile, with its control characters spelled out.
fn printable(text: &str) -> String {
    text.chars().flat_map(|c| if c.is_control() { c.escape_default().collect() } else { vec![c] }).collect()
}

/// The defined symbols of both tables.
fn defined<'a>(elf: &'a Elf<'_>) -> impl Iterator<Item = (&'a str, Sym)> {
    let tables = [(&elf.syms, &elf.strtab), (&elf.dynsyms, &elf.dynstrtab)];
    let named =
        tables.into_iter().flat_map(|(table, names)| table.iter().map(|symbol| (names.get_at(symbol.st_name), symbol)));
    named.filter_map(|(name, symbol)| Some((name.filter(|name| !name.is_empty() && symbol.st_shndx != 0)?, symbol)))
}

impl Symbols {
    /// Reads a file that is loaded `bias` bytes above its own addresses.
    pub fn read(bytes: Rc<Vec<u8>>, bias: u64) -> Option<Self> {
        let elf = Elf::parse(&bytes).ok()?;
        let mut found: Vec<_> = defined(&elf)
            .filter(|(name, symbol)| matches!(symbol.st_type(), STT_FUNC | STT_NOTYPE) && !name.starts_with(['$', '.']))
            .filter_map(|(name, symbol)| {
                let section = elf.section_headers.get(symbol.st_shndx).filter(|section| section.is_executable())?;
                Some((name, symbol, section.sh_addr.saturating_add(section.sh_size)))
            })
            .collect();
        // Of the names for one address, prefer one with a size, then a global one, then the plainest.
        found.sort_by_key(|&(name, symbol, _)| {
            (symbol.st_value, symbol.st_size == 0, symbol.st_bind() == STB_LOCAL, name.len(), name)
        });
        let (mut functions, mut covered) = (Vec::<Function>::new(), 0);
        for (name, symbol, section_end) in found {
            let start = symbol.st_value;
            if start >= covered {
                let end = if symbol.st_size == 0 { section_end } else { start.saturating_add(symbol.st_size) };
                let span = start.wrapping_add(bias)..end.wrapping_add(bias);
                if let Some(previous) = functions.last_mut() {
                    previous.span.end = previous.span.end.min(span.start);
                }
                functions.push(Function { name: printable(name), span });
                covered = start.saturating_add(symbol.st_size.max(1));
            }
        }
        drop(elf);
        Some(Self { bytes, bias, functions })
    }

    pub fn function_at(&self, address: u64) -> Option<&Function> {
        let after = self.functions.partition_point(|function| function.span.start <= address);
        self.functions[..after].last().filter(|function| function.span.contains(&address))
    }

    pub fn address_of(&self, name: &str) -> Option<u64> {
        let elf = Elf::parse(&self.bytes).ok()?;
        defined(&elf).find(|symbol| symbol.0 == name).map(|symbol| symbol.1.st_value.wrapping_add(self.bias))
    }

    /// The place in the source, as `file:line`, that an address was compiled from.
    pub fn line_of(&self, address: u64) -> Option<String> {
        let elf = Elf::parse(&self.bytes).ok()?;
        let endian = if elf.little_endian { RunTimeEndian::Little } else { RunTimeEndian::Big };
        let contents = |name| {
            let section =
                elf.section_headers.iter().find(|section| elf.shdr_strtab.get_at(section.sh_name) == Some(name))?;
            self.bytes.get(section.file_range().filter(|_| section.sh_flags as u32 & SHF_COMPRESSED == 0)?)
        };
        let load =
            |id: gimli::SectionId| Ok::<_, ()>(EndianSlice::new(contents(id.name()).unwrap_or_default(), endian));
        let context = addr2line::Context::from_dwarf(gimli::Dwarf::load(load).ok()?).ok()?;
        let location = context.find_location(address.wrapping_sub(self.bias)).ok()??;
        Some(format!("{}:{}", printable(location.file?), location.line?))
    }
}
