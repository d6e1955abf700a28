//! Finds the sections that the program can reach, and the names that they need and nothing defines.

use goblin::elf::section_header as elf;
use goblin::elf::sym::STT_FUNC;

use super::frames::{FRAMES, Frames};
use super::{Definition, Linker, Options, Piece, Place, State, layout, text};
use crate::elf::Home;
use crate::{Diagnostic, Result, Section, limits};

/// Whether a section takes effect without any reference to it.
fn is_root(piece: &Piece<'_>) -> bool {
    let family = piece.name.split(|&byte| byte == b'.').nth(1);
    piece.flags & Section::RETAIN != 0
        || matches!(piece.kind, elf::SHT_INIT_ARRAY | elf::SHT_FINI_ARRAY | elf::SHT_PREINIT_ARRAY | elf::SHT_NOTE)
        // A name without a dot is reached through `__start_NAME`.
        || matches!(family, None | Some(b"init" | b"fini" | b"ctors" | b"dtors" | b"init_array" | b"fini_array"))
}

impl<'a> Linker<'a> {
    /// Marks the entry point and the symbols that must be kept. Returns the entry point.
    pub(super) fn mark_roots(&mut self, options: &'a Options) -> Result<u32> {
        let usual = self.machine.isa().conventions().link.entry;
        let is_known = |name: &&&str| {
            let global = self.globals_by_name.get(name.as_bytes());
            global.is_some_and(|&global| self.globals[global as usize].definition != Definition::Undefined)
        };
        let entry = options.entry.as_deref().or(usual.iter().find(is_known).copied()).unwrap_or(usual[0]);
        let roots: Vec<_> = [entry]
            .into_iter()
            .chain(options.keep.iter().map(String::as_str))
            .map(|name| self.global(name.as_bytes()))
            .collect();
        roots.iter().for_each(|&global| self.require(global));
        self.fetch_wanted()?;
        roots.iter().for_each(|&global| self.mark_global(global));
        Ok(roots[0])
    }

    pub(super) fn mark_global(&mut self, index: u32) {
        let global = &mut self.globals[index as usize];
        if std::mem::replace(&mut global.reached, true) {
            return;
        }
        match global.definition {
            Definition::Symbol(place) => self.mark_home(place),
            _ if global.required && layout::provided(&self.machine, global.name).is_none() => self.missing.push(index),
            _ => {}
        }
    }

    fn mark_symbol(&mut self, place: Place) {
        if self.symbol(place).is_local() {
            self.mark_home(place);
        } else {
            self.mark_global(self.objects[place.0 as usize].globals[place.1 as usize]);
        }
    }

    fn mark_home(&mut self, symbol: Place) {
        if let Home::Section(section) = self.symbol(symbol).home {
            self.mark_section((symbol.0, section));
        }
    }

    fn mark_section(&mut self, (object, section): Place) {
        let piece = &mut self.objects[object as usize].sections[section as usize];
        if piece.state == State::Unreached && piece.flags & Section::ALLOC != 0 && piece.name != FRAMES {
            piece.state = State::Live;
            self.unvisited.push((object, section));
        }
    }

    /// Follows every reference from what is live. Returns the undefined globals that this newly reaches.
    pub(super) fn mark(&mut self, options: &Options) -> Result<Vec<u32>> {
        for number in std::mem::replace(&mut self.rooted, self.objects.len())..self.objects.len() {
            let object = &mut self.objects[number];
            object.frames =
                Frames::read(&object.file, &object.sections).map_err(|error| error.in_file(&object.name))?;
            for section in 0..object.sections.len() {
                if options.keep_unused || is_root(&self.objects[number].sections[section]) {
                    self.mark_section((number as u32, section as u32));
                }
            }
        }
        while let Some((number, section)) = self.unvisited.pop() {
            let object = &self.objects[number as usize];
            if section as usize >= object.file.sections.len() {
                continue;
            }
            let records = object.file.records(section as usize).map_err(|error| error.in_file(&object.name))?;
            let unwinding: Vec<_> = object.frames.iter().flat_map(|frames| frames.symbols_needed_by(section)).collect();
            for symbol in records.iter().map(|record| record.symbol).chain(unwinding) {
                self.mark_symbol((number, symbol));
            }
            self.objects[number as usize].sections[section as usize].records = records;
        }
        Ok(std::mem::take(&mut self.missing))
    }

    pub(super) fn check_defined(&self) -> Result<()> {
        let is_defined = |global: &&super::Global<'_>| matches!(global.definition, Definition::Symbol(_));
        let undefined = (0..).zip(&self.globals).filter(|(_, global)| {
            global.reached
                && global.required
                && !is_defined(global)
                && layout::provided(&self.machine, global.name).is_none()
        });
        Diagnostic::all(undefined.take(limits::ERRORS).map(|(index, global)| {
            let (name, defined) =
                (text(global.name), self.globals.iter().filter(is_defined).map(|global| text(global.name)));
            let error = match self.first_use(index) {
                Some((place, offset)) => {
                    self.blame(Diagnostic::new(format!("undefined symbol `{name}`")), place, offset)
                }
                None => Diagnostic::new(format!("undefined symbol `{name}`"))
                    .help(format!("define it, and export it with `.globl {name}`")),
            };
            error.suggest(&name, defined)
        }))
    }

    fn first_use(&self, global: u32) -> Option<(Place, u64)> {
        (0..).zip(&self.objects).find_map(|(number, object)| {
            (0..).zip(&object.sections).find_map(|(section, piece)| {
                let record = piece
                    .records
                    .iter()
                    .find(|record| !record.local && object.globals[record.symbol as usize] == global)?;
                Some(((number, section), record.offset))
            })
        })
    }

    /// Names the object, and the function or section, in which something is wrong.
    pub(super) fn blame(&self, error: Diagnostic, (object, section): Place, offset: u64) -> Diagnostic {
        let object = &self.objects[object as usize];
        let function = object.file.symbols.iter().find(|symbol| {
            symbol.info & 0xf == STT_FUNC
                && symbol.home == Home::Section(section)
                && offset.wrapping_sub(symbol.value) < symbol.size
        });
        let place = match function {
            Some(function) => format!("used in `{}`", text(function.name)),
            None => format!("used at {}+{offset:#x}", text(object.sections[section as usize].name)),
        };
        error.note(&place).in_file(&object.name)
    }
}
