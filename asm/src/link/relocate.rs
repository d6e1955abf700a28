//! Writes the executable: copies the sections, applies their relocations, and makes the table and stubs they need.
//!
//! Before layout the relocations are only counted, which bounds the size of the global offset table. Its entries are
//! given out by value as relocations are applied, so equal ones are shared and those in use lie at its start.

use goblin::elf::sym::{STT_FILE, STT_FUNC, STT_SECTION, STT_TLS};
use rustc_hash::{FxHashMap, FxHashSet};

use super::frames::{self, FRAMES};
use super::layout::Layout;
use super::{Definition, Linker, Options, Place, Record, State, text};
use crate::elf::{File, Home, SymbolEntry};
use crate::relocation::{Base, GotEntry, Quantity};
use crate::{Diagnostic, Result, Section, limits};

/// The number of the executable among the modules that have thread-local data.
const MAIN_MODULE: u64 = 1;

/// What a relocation's symbol turns out to be.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Target {
    Symbol(Place),
    Value(u64),
    /// A weak reference that nothing defines.
    Null,
}

/// The parts that the linker makes up as it applies relocations.
#[derive(Default)]
struct Made {
    got: Vec<u8>,
    got_offsets: FxHashMap<(u64, Option<u64>), u64>,
    /// For each function that some caller must enter through a stub, the stub's offset.
    stubs: FxHashMap<Place, u64>,
    got_address: u64,
    stubs_address: u64,
}

impl Linker<'_> {
    pub(super) fn write(&mut self, entry: u32, options: &Options) -> Result<Vec<u8>> {
        let (machine, isa) = (self.machine, self.machine.isa());
        let (mut file, mut made) = (File::new(&machine), Made::default());
        let (got_size, stubbed) = self.count_needs(&mut made);
        self.add_descriptions(options)?;
        let functions =
            self.objects.iter().flat_map(|object| &object.frames).map(|frames| frames.functions.len()).sum();
        let stub_size = isa.stub(&machine, 0).len() as u64;

        let mut contents = isa.elf_notes(&machine);
        let mut wanted: Vec<_> = contents
            .iter()
            .map(|(section, bytes)| (section.clone(), section.natural_alignment(), bytes.len() as u64))
            .collect();
        let (got, stubs) = (Section::named(".got"), Section::named(".text.stubs"));
        let index = Section { flags: Section::ALLOC, ..Section::named(".eh_frame_hdr") };
        wanted.push((got.clone(), 16, got_size));
        wanted.extend((!stubbed.is_empty()).then(|| (stubs.clone(), 16, stub_size * stubbed.len() as u64)));
        wanted.extend((functions > 0).then(|| (index.clone(), 4, frames::index_size(functions))));
        let layout = self.lay_out(&file, wanted)?;
        let address = |section: &Section| layout.find(&section.name).map_or(0, |output| output.address);
        (made.got_address, made.stubs_address) = (address(&got), address(&stubs));

        file.bytes.resize(layout.file_size as usize, 0);
        self.copy_sections(&layout, &mut made, &mut file.bytes)?;
        let frame_index =
            frames::index(machine.endian, address(&index), address(&Section::named(FRAMES)), self.frame_addresses());
        let stub_code = stubbed
            .iter()
            .flat_map(|&callee| isa.stub(&machine, self.address(Target::Symbol(callee)).unwrap_or(0)))
            .collect();
        contents.extend([(got, made.got), (stubs, stub_code), (index, frame_index)]);
        for output in &layout.outputs {
            if let Some((_, bytes)) =
                contents.iter().find(|(section, _)| *section == output.section && output.pieces.is_empty())
            {
                file.bytes[output.offset as usize..][..bytes.len()].copy_from_slice(bytes);
            }
            let mut header = File::header(&output.section, output.alignment, output.size);
            (header.sh_addr, header.sh_offset) = (output.address, output.offset);
            file.add_placed(&output.section.name, header);
        }
        self.write_symbols(&layout, &mut file);
        Ok(file.finish(Some(self.address(self.global_target(entry)).unwrap_or(0)), &layout.segments))
    }

    /// Makes the unwind tables and debug information of the live code live too.
    fn add_descriptions(&mut self, options: &Options) -> Result<()> {
        for object in &mut self.objects {
            let is_used = object.sections.iter().any(|piece| piece.state == State::Live);
            object.keep_live_frames();
            for (index, piece) in object.sections.iter_mut().enumerate().filter(|_| is_used && !options.strip_debug) {
                if piece.state == State::Unreached && piece.flags & Section::ALLOC == 0 {
                    (piece.state, piece.records) =
                        (State::Live, object.file.records(index).map_err(|error| error.in_file(&object.name))?);
                }
            }
        }
        Ok(())
    }

    /// The most bytes that the global offset table can need, and the functions that need stubs.
    fn count_needs(&self, made: &mut Made) -> (u64, Vec<Place>) {
        let (mut entries, mut stubbed, mut words) = (FxHashSet::default(), Vec::new(), 0);
        for (number, object) in (0..).zip(&self.objects) {
            for record in object.sections.iter().flat_map(|piece| &piece.records) {
                // Not its target, since the symbols that the linker provides have no values yet.
                let identity = match record.local {
                    true => (Some(number), record.symbol),
                    false => (None, object.globals[record.symbol as usize]),
                };
                match record.relocation.quantity {
                    Quantity::Got(entry) if entries.insert((entry, identity, record.addend)) => {
                        words += if matches!(entry, GotEntry::ModuleAndOffset | GotEntry::Module) { 2 } else { 1 };
                    }
                    Quantity::Callee => {
                        if let Some(callee) = self.needs_stub(number, record) {
                            made.stubs.entry(callee).or_insert_with(|| {
                                stubbed.push(callee);
                                (stubbed.len() as u64 - 1) * self.machine.isa().stub(&self.machine, 0).len() as u64
                            });
                        }
                    }
                    _ => {}
                }
            }
        }
        (words * self.machine.pointer_size() as u64, stubbed)
    }

    /// The callee, if it is position-independent and the caller is not.
    fn needs_stub(&self, caller: u32, record: &Record) -> Option<Place> {
        let Target::Symbol(callee) = self.target(caller, record) else { return None };
        let is_pic = |object: u32| self.objects[object as usize].file.machine.pic;
        (is_pic(callee.0) && !is_pic(caller) && self.symbol(callee).info & 0xf == STT_FUNC).then_some(callee)
    }

    #[inline]
    fn target(&self, object: u32, record: &Record) -> Target {
        if record.local {
            return Target::Symbol((object, record.symbol));
        }
        self.global_target(self.objects[object as usize].globals[record.symbol as usize])
    }

    #[inline]
    fn global_target(&self, global: u32) -> Target {
        match self.globals[global as usize].definition {
            Definition::Symbol(place) => Target::Symbol(place),
            Definition::Provided(value) => Target::Value(value),
            Definition::Undefined | Definition::Archived(..) => Target::Null,
        }
    }

    /// The address, unless it is in a section that was left out.
    #[inline]
    fn address(&self, target: Target) -> Option<u64> {
        match target {
            Target::Symbol(place) => match *self.symbol(place) {
                SymbolEntry { home: Home::Section(section), value, .. } => {
                    let piece = self.piece((place.0, section));
                    (piece.state == State::Live).then(|| piece.address_of(value))
                }
                SymbolEntry { value, .. } => Some(value),
            },
            Target::Value(value) => Some(value),
            Target::Null => Some(0),
        }
    }

    fn copy_sections(&self, layout: &Layout, made: &mut Made, file: &mut [u8]) -> Result<()> {
        let mut errors = Vec::new();
        for output in layout.outputs.iter().filter(|output| output.section.kind != Section::ZEROS) {
            let (bytes, mut end) = (&mut file[output.offset as usize..][..output.size as usize], 0);
            for &place in &output.pieces {
                let piece = self.piece(place);
                let start = (piece.address - output.address) as usize;
                // `.init` and `.fini` run from one object's part into the next.
                if output.section.has(Section::EXECUTE) {
                    self.machine.isa().pad(&self.machine, &mut bytes[end..start]);
                }
                end = start + piece.bytes.len();
                bytes[start..end].copy_from_slice(&piece.bytes);
                for record in piece
                    .records
                    .iter()
                    .filter(|record| !matches!(record.relocation.quantity, Quantity::Nothing | Quantity::Padding))
                {
                    let at = ((piece.address_of(record.offset) - output.address) as usize).min(end);
                    let value = self.value(place, record, layout, made);
                    if let Err(error) =
                        value.and_then(|value| record.relocation.apply(&mut bytes[at..end], self.machine.endian, value))
                        && errors.len() < limits::ERRORS
                    {
                        errors.push(self.explain(&error, place, record));
                    }
                }
            }
        }
        Diagnostic::all(errors)
    }

    #[cold]
    fn explain(&self, error: &Diagnostic, place: Place, record: &Record) -> Diagnostic {
        let (prefix, relocation) = (self.machine.isa().conventions().relocation_prefix, record.relocation);
        let name = text(self.symbol((place.0, record.symbol)).name);
        let error = Diagnostic::new(format!(
            "cannot reach `{name}` with {prefix}{}: {}",
            relocation.abi_name(),
            error.message()
        ));
        let error = match relocation.base {
            Base::GlobalPointer => error.help("the symbol is not in the small data; compile this object with -G0"),
            Base::Got => error.help("the global offset table is too large; compile with -fno-pic"),
            Base::Zero | Base::Place => error,
        };
        self.blame(error, place, record.offset)
    }

    #[inline]
    fn value(&self, place: Place, record: &Record, layout: &Layout, made: &mut Made) -> Result<i64> {
        let (piece, relocation, target) = (self.piece(place), record.relocation, self.target(place.0, record));
        let Some(symbol) = self.address(target) else {
            // Descriptions of code that was left out point nowhere. In lists of ranges, zero would end the list.
            return match piece.name {
                b".debug_ranges" | b".debug_loc" => Ok(1),
                _ if piece.flags & Section::ALLOC == 0 || piece.name.starts_with(b".gcc_except_table") => Ok(0),
                _ => Err(Diagnostic::new("it is in a section that was left out")),
            };
        };
        let rules = &self.machine.isa().conventions().link;
        // A relative reference to an entry of the table adds to the entry's address, not to what it holds.
        let outside = if matches!((relocation.quantity, relocation.base), (Quantity::Got(_), Base::Place)) {
            record.addend
        } else {
            0
        };
        let address = symbol.wrapping_add_signed(record.addend - outside);
        let thread_offset = if target == Target::Null { 0 } else { address.wrapping_sub(layout.thread_pointer) };
        let module_offset = address.wrapping_sub(layout.thread_block + rules.module_offset_bias);
        let quantity = match relocation.quantity {
            Quantity::Nothing | Quantity::Padding | Quantity::Address | Quantity::Anchor => address,
            Quantity::Callee => match self.needs_stub(place.0, record).and_then(|callee| made.stubs.get(&callee)) {
                Some(offset) => made.stubs_address + offset,
                None => address,
            },
            Quantity::Paired => return self.paired_value(place, record, layout, made),
            Quantity::ThreadOffset => thread_offset,
            Quantity::ModuleOffset => module_offset,
            Quantity::Got(_) if piece.flags & Section::ALLOC == 0 || piece.name == FRAMES => {
                return Err(Diagnostic::new("this section cannot use the global offset table"));
            }
            Quantity::Got(entry) => {
                let words = match entry {
                    GotEntry::Address => (address, None),
                    GotEntry::Page => (address.wrapping_add(0x8000) & !0xffff, None),
                    GotEntry::ThreadOffset => (thread_offset, None),
                    GotEntry::ModuleAndOffset => (MAIN_MODULE, Some(module_offset)),
                    GotEntry::Module => (MAIN_MODULE, Some(0)),
                };
                let offset = *made.got_offsets.entry(words).or_insert_with(|| {
                    let offset = made.got.len() as u64;
                    for word in [words.0].into_iter().chain(words.1) {
                        self.machine.endian.append(&mut made.got, word, self.machine.pointer_size());
                    }
                    offset
                });
                (made.got_address + offset).wrapping_add_signed(outside)
            }
        };
        let base = match relocation.base {
            Base::Zero => 0,
            Base::Place => piece.address_of(record.offset),
            Base::Got => layout.got_base,
            Base::GlobalPointer => layout.global_pointer,
        };
        let value = quantity.wrapping_sub(base) as i64;
        let value = if self.machine.is_64_bit() { value } else { (value as i32).into() };
        // A branch to a weak function that is absent is never taken, however far off address zero is.
        Ok(if target == Target::Null && !relocation.range.contains(value) { 0 } else { value })
    }

    /// The value of the relocation at the label that this one names.
    fn paired_value(&self, place: Place, record: &Record, layout: &Layout, made: &mut Made) -> Result<i64> {
        let (label, records) = (self.symbol((place.0, record.symbol)), &self.piece(place).records);
        let at_label = records[records.partition_point(|other| other.offset < label.value)..]
            .iter()
            .take_while(|other| other.offset == label.value);
        let mut partners =
            at_label.filter(|other| other.relocation.base == Base::Place && label.home == Home::Section(place.1));
        let partner = partners
            .next()
            .ok_or_else(|| Diagnostic::new("there is no relocation for the upper part at that label"))?;
        self.value(place, partner, layout, made)
    }

    /// The address of each function that has an unwind entry, and that of the entry.
    fn frame_addresses(&self) -> Vec<(u64, u64)> {
        let mut addresses = Vec::new();
        for (number, object) in (0..).zip(&self.objects) {
            let Some(frames) = &object.frames else { continue };
            addresses.extend(frames.functions.iter().map(|(offset, record)| {
                let function = self.address(Target::Symbol((number, record.symbol))).unwrap_or(0);
                (function.wrapping_add_signed(record.addend), object.sections[frames.section].address + offset)
            }));
        }
        addresses
    }

    fn write_symbols(&self, layout: &Layout, file: &mut File) {
        let add = |file: &mut File, place: Place| {
            let (mut entry, Some(address)) = (*self.symbol(place), self.address(Target::Symbol(place))) else { return };
            if let Home::Section(section) = entry.home {
                let piece = self.piece((place.0, section));
                entry.size = piece.address_of(entry.value.saturating_add(entry.size)).wrapping_sub(address);
                entry.home = Home::Section(piece.output + 1);
            }
            entry.value = address.wrapping_sub(if entry.info & 0xf == STT_TLS { layout.thread_block } else { 0 });
            file.add_symbol(&entry);
        };
        for (number, object) in (0..).zip(&self.objects) {
            for (index, symbol) in (0..).zip(&object.file.symbols) {
                if symbol.is_local() && !symbol.is_marker() && !matches!(symbol.info & 0xf, STT_SECTION | STT_FILE) {
                    add(file, (number, index));
                }
            }
        }
        for global in &self.globals {
            match global.definition {
                Definition::Symbol(place) => add(file, place),
                Definition::Provided(value) => {
                    file.add_symbol(&SymbolEntry {
                        name: global.name,
                        info: 1 << 4,
                        other: 0,
                        home: Home::Absolute,
                        value,
                        size: 0,
                    });
                }
                Definition::Undefined | Definition::Archived(..) => {}
            }
        }
    }
}
