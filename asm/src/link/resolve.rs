//! Reads the inputs and decides which definition each global name gets.

use goblin::elf::section_header as elf;
use goblin::elf::sym::{STB_WEAK, STT_GNU_IFUNC};
use object::read::ReadRef;
use object::read::archive::{ArchiveFile, ArchiveOffset};
use rustc_hash::FxHashSet;

use super::{Definition, Global, Input, Linker, Object, Piece, Place, State, text};
use crate::elf::{Home, SymbolEntry};
use crate::read::{ElfFile, InputSection, damaged};
use crate::{Diagnostic, Result, Section, limits};

/// A member's name and contents.
type Member<'a> = (&'a [u8], &'a [u8]);

pub(super) struct Archive<'a> {
    name: String,
    member_at: Box<dyn Fn(u64) -> object::read::Result<Member<'a>> + 'a>,
    /// The offsets of the members that have been read.
    taken: FxHashSet<u64>,
}

fn damaged_archive(why: object::read::Error) -> Diagnostic {
    Diagnostic::new(format!("the archive is damaged: {why}"))
}

/// Which of two definitions wins.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Strength {
    Weak,
    /// The larger of two common blocks serves for both.
    Common(u64),
    Strong,
}

impl<'a> Linker<'a> {
    pub(super) fn add_input(&mut self, input: &'a Input<'_>) -> Result<()> {
        match input.bytes.starts_with(b"!<") {
            true => self.add_archive(&input.name, &*input.bytes),
            false => self.add_object(input.name.clone(), &input.bytes),
        }
    }

    pub(super) fn add_archive(&mut self, name: &str, contents: impl ReadRef<'a> + 'a) -> Result<()> {
        let (number, file) = (self.archives.len() as u32, ArchiveFile::parse(contents).map_err(damaged_archive)?);
        if file.is_thin() {
            return Err(Diagnostic::new("thin archives are not supported").help("make it again without ar's T option"));
        }
        let index = file.symbols().map_err(damaged_archive)?;
        if index.is_none() && file.members().next().is_some() {
            return Err(Diagnostic::new("the archive has no index of symbols").help("run ranlib on it"));
        }
        let member_at = move |offset| {
            file.member(ArchiveOffset(offset)).and_then(|member| Ok((member.name(), member.data(contents)?)))
        };
        self.archives.push(Archive {
            name: name.to_owned(),
            member_at: Box::new(member_at),
            taken: FxHashSet::default(),
        });
        for symbol in index.into_iter().flatten() {
            let symbol = symbol.map_err(damaged_archive)?;
            let global = self.global(symbol.name());
            if self.globals[global as usize].definition == Definition::Undefined {
                self.globals[global as usize].definition = Definition::Archived(number, symbol.offset().0);
                if self.globals[global as usize].required {
                    self.require(global);
                }
            }
        }
        self.fetch_wanted()
    }

    pub(super) fn global(&mut self, name: &'a [u8]) -> u32 {
        *self.globals_by_name.entry(name).or_insert_with(|| {
            self.globals.push(Global { name, definition: Definition::Undefined, required: false, reached: false });
            self.globals.len() as u32 - 1
        })
    }

    /// Notes a reference that is not weak, which fetches an archive's definition.
    pub(super) fn require(&mut self, global: u32) {
        self.globals[global as usize].required = true;
        if let Definition::Archived(archive, offset) = self.globals[global as usize].definition
            && self.archives[archive as usize].taken.insert(offset)
        {
            self.wanted.push((archive, offset));
        }
    }

    pub(super) fn fetch_wanted(&mut self) -> Result<()> {
        while let Some((archive, offset)) = self.wanted.pop() {
            let Archive { name, member_at, .. } = &self.archives[archive as usize];
            let (member, bytes) = member_at(offset).map_err(|error| damaged_archive(error).in_file(name))?;
            self.read_object(format!("{name}({})", text(member)), bytes)?;
        }
        Ok(())
    }

    pub(super) fn add_object(&mut self, name: String, bytes: &'a [u8]) -> Result<()> {
        self.read_object(name, bytes).and_then(|()| self.fetch_wanted())
    }

    fn read_object(&mut self, name: String, bytes: &'a [u8]) -> Result<()> {
        let object = ElfFile::read(bytes)
            .and_then(|file| self.prepare(name.clone(), file))
            .map_err(|error| error.in_file(&name))?;
        let number = self.objects.len() as u32;
        self.objects.push(object);
        let errors: Vec<_> = (0..self.objects[number as usize].globals.len() as u32)
            .filter_map(|index| self.add_symbol((number, index)).err())
            .collect();
        Diagnostic::all(errors).map_err(|errors| errors.in_file(&name))
    }

    fn prepare(&mut self, name: String, mut file: ElfFile<'a>) -> Result<Object<'a>> {
        if !file.is_object {
            return Err(Diagnostic::new(
                "this is an executable or a shared library, and only objects and archives can be linked",
            ));
        }
        self.machine = match self.objects.first() {
            None => file.machine,
            Some(first) if first.file.machine.name() != file.machine.name() => {
                let (this, other) = (file.machine.name(), first.file.machine.name());
                return Err(Diagnostic::new(format!("this object is for {this}, but {} is for {other}", first.name)));
            }
            Some(first) => self
                .machine
                .isa()
                .merge_machines(&self.machine, &file.machine)
                .map_err(|error| error.note(&format!("the first object is {}", first.name)))?,
        };
        let mut sections = file.sections.iter().map(piece).collect::<Result<Vec<_>>>()?;
        // One compressed part makes the rest of the debug information useless.
        if sections.iter().any(|piece| piece.flags & u64::from(elf::SHF_COMPRESSED) != 0) {
            sections
                .iter_mut()
                .filter(|piece| piece.flags & Section::ALLOC == 0)
                .for_each(|piece| piece.state = State::Dropped);
        }
        for group in file.sections.iter().filter(|section| section.header.sh_type == elf::SHT_GROUP) {
            let signature =
                file.symbols.get(group.header.sh_info as usize).ok_or_else(|| damaged("a group has no signature"))?;
            let mut words = group.bytes.as_chunks::<4>().0.iter().map(|word| file.machine.endian.read(word) as usize);
            if words.next() == Some(1) && !self.groups.insert(signature.name) {
                for member in words {
                    sections.get_mut(member).ok_or_else(|| damaged("a group's member is no section"))?.state =
                        State::Dropped;
                }
            }
        }
        for symbol in file.symbols.iter_mut().filter(|symbol| matches!(symbol.home, Home::Common)) {
            let (alignment, flags) =
                (checked_alignment(std::mem::take(&mut symbol.value))?, Section::ALLOC | Section::WRITE);
            symbol.home = Home::Section(sections.len() as u32);
            sections.push(Piece {
                name: b".bss",
                kind: Section::ZEROS,
                flags,
                alignment,
                size: checked_size(symbol.size)?,
                ..Piece::default()
            });
        }
        Ok(Object { name, globals: vec![0; file.symbols.len()], file, sections, frames: None })
    }

    pub(super) fn symbol(&self, (object, index): Place) -> &SymbolEntry<'a> {
        &self.objects[object as usize].file.symbols[index as usize]
    }

    /// How strong a symbol's definition is, if it is one.
    fn strength(&self, place: Place) -> Option<Strength> {
        let (object, symbol) = (&self.objects[place.0 as usize], self.symbol(place));
        match symbol.home {
            Home::Undefined => None,
            Home::Section(section) if object.sections[section as usize].state == State::Dropped => None,
            Home::Section(section) if section as usize >= object.file.sections.len() => {
                Some(Strength::Common(symbol.size))
            }
            _ if symbol.info >> 4 == goblin::elf::sym::STB_GLOBAL => Some(Strength::Strong),
            _ => Some(Strength::Weak),
        }
    }

    fn add_symbol(&mut self, place: Place) -> Result<()> {
        let &SymbolEntry { name, info, .. } = self.symbol(place);
        if info & 0xf == STT_GNU_IFUNC {
            return Err(Diagnostic::new(format!("`{}` is an indirect function, which is not supported", text(name))));
        }
        if self.symbol(place).is_local() {
            return Ok(());
        }
        let global = self.global(name);
        self.objects[place.0 as usize].globals[place.1 as usize] = global;
        match (self.strength(place), self.globals[global as usize].definition) {
            (None, _) if info >> 4 == STB_WEAK => {}
            (None, _) => self.require(global),
            (Some(Strength::Strong), Definition::Symbol(other)) if self.strength(other) == Some(Strength::Strong) => {
                let other = &self.objects[other.0 as usize].name;
                return Err(Diagnostic::new(format!("`{}` is already defined in {other}", text(name))));
            }
            (strength, Definition::Symbol(other)) if strength <= self.strength(other) => {}
            _ => {
                self.globals[global as usize].definition = Definition::Symbol(place);
                // The library's definition can replace one that marking has already been through.
                if std::mem::take(&mut self.globals[global as usize].reached) {
                    self.mark_global(global);
                }
            }
        }
        Ok(())
    }
}

fn checked_alignment(alignment: u64) -> Result<u64> {
    let is_valid = |alignment: &u64| alignment.is_power_of_two() && *alignment <= limits::ALIGNMENT;
    let invalid = || {
        Diagnostic::new(format!("the alignment {alignment} must be a power of two, and at most {}", limits::ALIGNMENT))
    };
    Some(alignment.max(1)).filter(is_valid).ok_or_else(invalid)
}

fn checked_size(size: u64) -> Result<u64> {
    let too_large =
        || Diagnostic::new(format!("a section has {size} bytes, and the limit is {}", limits::ZERO_SECTION_BYTES));
    Some(size).filter(|&size| size <= limits::ZERO_SECTION_BYTES).ok_or_else(too_large)
}

fn piece<'a>(section: &InputSection<'a>) -> Result<Piece<'a>> {
    let (header, name) = (&section.header, section.name);
    let is_copied = match header.sh_flags & Section::ALLOC {
        0 => name.starts_with(b".debug_") && header.sh_type != Section::ZEROS,
        _ => Section::KIND_NAMES.iter().any(|&(_, kind)| kind == header.sh_type),
    };
    if !is_copied || header.sh_flags & Section::EXCLUDE != 0 {
        return Ok(Piece { name, state: State::Dropped, ..Piece::default() });
    }
    Ok(Piece {
        name,
        kind: header.sh_type,
        flags: header.sh_flags,
        alignment: checked_alignment(header.sh_addralign)?,
        size: checked_size(header.sh_size)?,
        bytes: section.bytes.into(),
        ..Piece::default()
    })
}
