//! Sections, and their contents before layout.
//!
//! Contents are one run of fixed bytes with *variables* standing between them: the few items whose size depends on
//! addresses. Layout therefore visits only the variables, and a label is a position among both.

use std::ops::{Add, Range};

use goblin::elf::section_header as elf;

use super::Expr;
use crate::isa::{Fixup, Patch};
use crate::relocation::Relocation;
use crate::{Inst, Symbol};

/// A section of one builder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SectionId(pub(super) u32);

impl SectionId {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// What identifies a section and goes into its header.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    /// The name.
    pub name: Vec<u8>,
    /// `sh_type`.
    pub kind: u32,
    /// `sh_flags`.
    pub flags: u64,
    /// The size of an entry, in a section whose entries the linker may merge.
    pub entry_size: u64,
    /// The signature of the COMDAT group that it belongs to.
    pub group: Option<Symbol>,
    /// Tells apart sections that are otherwise alike.
    pub unique: Option<u32>,
}

impl Section {
    /// The flag for writable memory.
    pub const WRITE: u64 = elf::SHF_WRITE as u64;
    /// The flag for sections that are loaded.
    pub const ALLOC: u64 = elf::SHF_ALLOC as u64;
    /// The flag for code.
    pub const EXECUTE: u64 = elf::SHF_EXECINSTR as u64;
    /// The flag for entries that the linker may merge.
    pub const MERGE: u64 = elf::SHF_MERGE as u64;
    /// The flag for entries that are strings.
    pub const STRINGS: u64 = elf::SHF_STRINGS as u64;
    /// The flag for members of a group, which the builder sets.
    pub const GROUP: u64 = elf::SHF_GROUP as u64;
    /// The flag for thread-local data.
    pub const THREAD_LOCAL: u64 = elf::SHF_TLS as u64;
    /// The flag for sections that the linker must keep.
    pub const RETAIN: u64 = 1 << 21;
    /// The flag for sections that the linker leaves out.
    pub const EXCLUDE: u64 = 1 << 31;
    /// The kind of a section with contents.
    pub const CONTENTS: u32 = elf::SHT_PROGBITS;
    /// The kind of a section of zeros.
    pub const ZEROS: u32 = elf::SHT_NOBITS;

    /// The letters of the flags in a `.section` directive.
    pub(crate) const FLAG_LETTERS: [(u8, u64); 10] = [
        (b'a', Self::ALLOC),
        (b'w', Self::WRITE),
        (b'x', Self::EXECUTE),
        (b'M', Self::MERGE),
        (b'S', Self::STRINGS),
        (b'T', Self::THREAD_LOCAL),
        (b'G', Self::GROUP),
        (b'R', Self::RETAIN),
        (b'e', Self::EXCLUDE),
        (b's', 1 << 28),
    ];

    /// The names of the kinds in a `.section` directive.
    pub(crate) const KIND_NAMES: [(&str, u32); 6] = [
        ("progbits", Self::CONTENTS),
        ("nobits", Self::ZEROS),
        ("note", elf::SHT_NOTE),
        ("init_array", elf::SHT_INIT_ARRAY),
        ("fini_array", elf::SHT_FINI_ARRAY),
        ("preinit_array", elf::SHT_PREINIT_ARRAY),
    ];

    /// The section with the kind and flags that its name implies, as for `.text.f`, `.bss` or `.init_array.00100`.
    pub fn named(name: impl Into<Vec<u8>>) -> Self {
        const DATA: u64 = Section::ALLOC | Section::WRITE;
        let name = name.into();
        let family = name.strip_prefix(b".").and_then(|name| name.split(|&byte| byte == b'.').next());
        let (kind, flags) = match family.unwrap_or_default() {
            b"text" | b"init" | b"fini" => (Self::CONTENTS, Self::ALLOC | Self::EXECUTE),
            b"rodata" | b"srodata" | b"eh_frame" | b"gcc_except_table" => (Self::CONTENTS, Self::ALLOC),
            b"data" | b"sdata" | b"ctors" | b"dtors" | b"got" => (Self::CONTENTS, DATA),
            b"bss" | b"sbss" => (Self::ZEROS, DATA),
            b"tdata" => (Self::CONTENTS, DATA | Self::THREAD_LOCAL),
            b"tbss" => (Self::ZEROS, DATA | Self::THREAD_LOCAL),
            b"init_array" => (elf::SHT_INIT_ARRAY, DATA),
            b"fini_array" => (elf::SHT_FINI_ARRAY, DATA),
            b"preinit_array" => (elf::SHT_PREINIT_ARRAY, DATA),
            b"note" if name != b".note.GNU-stack" => (elf::SHT_NOTE, 0),
            _ => (Self::CONTENTS, 0),
        };
        Self { name, kind, flags, entry_size: 0, group: None, unique: None }
    }

    /// The alignment of a table of entries of this section's size.
    pub(crate) fn natural_alignment(&self) -> u64 {
        1 << self.entry_size.max(1).trailing_zeros().min(3)
    }

    /// Whether it has all of these flags.
    pub fn has(&self, flags: u64) -> bool {
        self.flags & flags == flags
    }
}

/// A point in a section: how many fixed bytes and how many variables come before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Position {
    pub fixed: u64,
    pub variables: u32,
}

impl Add for Position {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { fixed: self.fixed + other.fixed, variables: self.variables + other.variables }
    }
}

/// A place among the fixed bytes that waits for a value.
pub(super) struct Pending {
    pub position: Position,
    pub patch: Patch,
    pub target: Expr,
    pub origin: u32,
}

pub(super) struct Variable {
    /// The fixed bytes before it.
    pub fixed: u64,
    /// Its size and that of all the variables before it, in the current layout.
    pub total: u64,
    pub origin: u32,
    /// An index into the builder's machines.
    pub machine: u32,
    pub shape: Shape,
}

pub(super) enum Shape {
    /// A bundle that may need a longer encoding. The ranges are in the section's [`Pool`].
    Code {
        insts: Range<u32>,
        flags: u8,
        relaxed: u8,
        bytes: Range<u32>,
        fixups: Range<u32>,
    },
    /// Padding up to a multiple, unless it takes more than `most` bytes. Code is padded with instructions by default.
    Align {
        alignment: u64,
        most: u64,
        fill: Option<u8>,
    },
    /// A LEB128 number. It never shrinks, so that layout ends.
    Leb128 {
        value: Expr,
        signed: bool,
        size: u8,
    },
    Fill {
        count: Expr,
        byte: u8,
    },
    /// Padding up to an offset in the section.
    Origin {
        offset: Expr,
        byte: u8,
    },
}

/// The instructions and current encodings of a section's variable bundles.
#[derive(Default)]
pub(super) struct Pool {
    pub insts: Vec<Inst>,
    pub bytes: Vec<u8>,
    pub fixups: Vec<Fixup>,
}

/// Appends items and returns where they went.
pub(super) fn append<T: Clone>(pool: &mut Vec<T>, items: &[T]) -> Range<u32> {
    match items {
        // The usual case needs no call.
        [item] => pool.push(item.clone()),
        _ => pool.extend_from_slice(items),
    }
    (pool.len() - items.len()) as u32..pool.len() as u32
}

pub(super) fn part<'a, T>(pool: &'a [T], range: &Range<u32>) -> &'a [T] {
    &pool[range.start as usize..range.end as usize]
}

pub(super) struct Contents {
    pub section: Section,
    /// The section that this is a subsection of.
    pub part_of: Option<SectionId>,
    pub alignment: u64,
    pub bytes: Vec<u8>,
    /// The fixed bytes of a section of zeros, which are only counted.
    pub zeros: u64,
    pub pending: Vec<Pending>,
    /// Relocations that were asked for by name: the place, type, target and origin.
    pub explicit: Vec<(Expr, &'static Relocation, Expr, u32)>,
    pub variables: Vec<Variable>,
    pub pool: Pool,
}

impl Contents {
    pub fn new(section: Section) -> Self {
        let (bytes, pending, explicit, variables) = Default::default();
        Self {
            section,
            part_of: None,
            alignment: 1,
            bytes,
            zeros: 0,
            pending,
            explicit,
            variables,
            pool: Pool::default(),
        }
    }

    #[inline]
    pub fn end(&self) -> Position {
        Position { fixed: self.bytes.len() as u64 + self.zeros, variables: self.variables.len() as u32 }
    }

    /// The offset of a position in the current layout.
    #[inline]
    pub fn address(&self, position: Position) -> u64 {
        position.fixed + position.variables.checked_sub(1).map_or(0, |last| self.variables[last as usize].total)
    }

    pub fn size(&self) -> u64 {
        self.address(self.end())
    }
}
