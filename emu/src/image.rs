//! An ELF executable or library: its segments, for loading, and its contents, for symbols when something goes wrong.

use std::cell::OnceCell;
use std::fs::File;
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::rc::Rc;

use fourge_asm::{Diagnostic, Result};
use goblin::container::Ctx;
use goblin::elf::program_header::{PT_GNU_STACK, PT_INTERP, PT_LOAD};
use goblin::elf::{Elf, Header, ProgramHeader, header};

use crate::debug::Symbols;
use crate::memory::{MapError, Memory, Rights, page_ceiling, page_floor};

/// The largest library whose symbols are read.
const LARGEST_LIBRARY: u64 = 1 << 30;

/// The error for a file that contradicts itself.
pub fn damaged(cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(format!("the ELF file is damaged: {cause}"))
}

/// The headers of a file that can be run.
pub struct Executable<'a> {
    bytes: &'a [u8],
    pub header: Header,
    headers: Vec<ProgramHeader>,
    /// The pages that its segments cover, before any bias.
    pub span: Range<u64>,
}

impl<'a> Executable<'a> {
    /// Reads the headers, and checks that every segment lies within the file.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let header = Elf::parse_header(bytes).map_err(damaged)?;
        if !matches!(header.e_type, header::ET_EXEC | header::ET_DYN) {
            return Err(Diagnostic::new("this ELF file is not an executable").help("link it first with `fourge link`"));
        }
        let context = Ctx::new(header.container().map_err(damaged)?, header.endianness().map_err(damaged)?);
        let headers =
            ProgramHeader::parse(bytes, header.e_phoff as usize, header.e_phnum.into(), context).map_err(damaged)?;
        let mut executable = Self { bytes, header, headers, span: 0..0 };
        let mut span: Option<Range<u64>> = None;
        for segment in executable.segments() {
            let end = segment.p_vaddr.checked_add(segment.p_memsz);
            let (Some(end), Some(_), true) = (end, executable.contents(segment), segment.p_filesz <= segment.p_memsz)
            else {
                return Err(damaged(format!("the segment at {:#x} reaches past the end", segment.p_vaddr)));
            };
            let pages = page_floor(segment.p_vaddr)..page_ceiling(end);
            span = Some(span.map_or(pages.clone(), |span| span.start.min(pages.start)..span.end.max(pages.end)));
        }
        executable.span = span.ok_or_else(|| damaged("it has nothing to load"))?;
        Ok(executable)
    }

    /// The segments that take up memory.
    pub fn segments(&self) -> impl Iterator<Item = &ProgramHeader> {
        self.headers.iter().filter(|header| header.p_type == PT_LOAD && header.p_memsz > 0)
    }

    /// What the file holds of a segment.
    pub fn contents(&self, segment: &ProgramHeader) -> Option<&'a [u8]> {
        match segment.p_filesz {
            0 => Some(&[]),
            size => self.bytes.get(segment.p_offset as usize..)?.get(..size as usize),
        }
    }

    /// Whether it can be loaded anywhere.
    pub fn is_movable(&self) -> bool {
        self.header.e_type == header::ET_DYN
    }

    /// The path of its dynamic linker.
    pub fn interpreter(&self) -> Option<&'a [u8]> {
        let path = self.contents(self.headers.iter().find(|header| header.p_type == PT_INTERP)?)?;
        path.split(|&byte| byte == 0).next()
    }

    /// Whether it may run code on its stack.
    pub fn has_executable_stack(&self) -> bool {
        self.headers.iter().find(|header| header.p_type == PT_GNU_STACK).is_none_or(ProgramHeader::is_executable)
    }

    /// The address that a position in the file is loaded at, before any bias.
    pub fn address_of(&self, offset: u64) -> Option<u64> {
        let holds = |segment: &&ProgramHeader| offset.wrapping_sub(segment.p_offset) < segment.p_filesz;
        self.segments().find(holds).map(|segment| segment.p_vaddr + (offset - segment.p_offset))
    }

    /// Copies the segments into memory, `bias` bytes above their own addresses.
    pub fn load(&self, memory: &mut Memory, bias: u64) -> Result<()> {
        // A page that two segments share has the rights of both.
        let mut previous = (0..0, Rights::NONE);
        for segment in self.segments() {
            let start = segment.p_vaddr.wrapping_add(bias);
            let pages = page_floor(start)..page_ceiling(start.saturating_add(segment.p_memsz));
            let refused = |error| match error {
                MapError::BadRange => damaged(format!("the segment at {start:#x} is outside the address space")),
                MapError::OverLimit => over_limit(),
            };
            if pages.start + crate::memory::PAGE < previous.0.end {
                return Err(damaged("its segments overlap or are out of order"));
            }
            let fresh = pages.start.max(previous.0.end)..pages.end;
            if !fresh.is_empty() {
                memory.map(fresh.clone(), Rights::DATA).map_err(refused)?;
            }
            memory.protect(pages.clone(), Rights::DATA).map_err(refused)?;
            memory.expect_dense_use(pages.clone());
            memory.write_bytes(start, self.contents(segment).unwrap_or_default()).ok_or_else(over_limit)?;
            let protection = u64::from(segment.is_write()) << 1 | u64::from(segment.is_executable()) << 2;
            let mut rights = Rights::from_protection(protection | 1);
            memory.protect(pages.clone(), rights).map_err(refused)?;
            if fresh.start > pages.start {
                memory.protect(pages.start..fresh.start, rights | previous.1).map_err(refused)?;
                rights = if fresh.is_empty() { rights | previous.1 } else { rights };
            }
            previous = (pages, rights);
        }
        Ok(())
    }
}

/// The error for a program that cannot even start within its memory.
pub fn over_limit() -> Diagnostic {
    Diagnostic::new("the program is larger than the limit on its memory").help("raise the limit with --memory")
}

/// A file whose code is in memory. Nothing is read from it until a name is needed.
#[derive(Clone)]
pub struct Image {
    source: Source,
    /// The addresses that it may cover.
    pub span: Range<u64>,
    symbols: OnceCell<Option<Rc<Symbols>>>,
}

#[derive(Clone)]
enum Source {
    /// The whole file, and the bias at which it is loaded.
    Loaded(Rc<Vec<u8>>, u64),
    /// A file, and the position in it that is mapped at the start of the span.
    Mapped(Rc<File>, u64),
}

impl Image {
    /// A file that the loader has placed.
    pub fn loaded(bytes: Rc<Vec<u8>>, span: Range<u64>, bias: u64) -> Self {
        let span = span.start.wrapping_add(bias)..span.end.wrapping_add(bias);
        Self { source: Source::Loaded(bytes, bias), span, symbols: OnceCell::new() }
    }

    /// A file that the program has mapped for execution, from `offset` on.
    pub fn mapped(file: Rc<File>, span: Range<u64>, offset: u64) -> Self {
        Self { source: Source::Mapped(file, offset), span, symbols: OnceCell::new() }
    }

    /// Its symbols and debugging information, unless the file is damaged.
    pub fn symbols(&self) -> Option<&Symbols> {
        let read = || match &self.source {
            Source::Loaded(bytes, bias) => Symbols::read(Rc::clone(bytes), *bias),
            Source::Mapped(file, offset) => {
                let mut bytes = vec![0; file.metadata().ok()?.len().min(LARGEST_LIBRARY) as usize];
                file.read_exact_at(&mut bytes, 0).ok()?;
                let first = Executable::parse(&bytes).ok()?.segments().find(|segment| segment.is_executable())?.clone();
                let bias =
                    self.span.start.wrapping_sub(*offset).wrapping_add(first.p_offset).wrapping_sub(first.p_vaddr);
                Symbols::read(Rc::new(bytes), bias)
            }
        };
        self.symbols.get_or_init(|| read().map(Rc::new)).as_deref()
    }
}
