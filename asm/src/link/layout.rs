//! Gathers the live sections into output sections, and gives each an address and a place in the file.
//!
//! The order is: headers and read-only data, code, writable data, zeros, then what is not loaded. Sections with the
//! same permissions share a segment, and no two segments share a page of memory.

use std::cmp::Reverse;

use goblin::elf::program_header as segment;
use goblin::elf::section_header as elf;
use object::elf::{ProgramFlags, ProgramType};
use object::write::elf::ProgramHeader;
use rustc_hash::FxHashMap;

use super::{Definition, Linker, Piece, Place, State, ThreadPointer, text};
use crate::elf::File;
use crate::relocation::Quantity;
use crate::{Diagnostic, Machine, Result, Section, limits};

/// The sections that gather all those whose names continue theirs after a dot.
const FAMILIES: [&[u8]; 16] = [
    b".text",
    b".rodata",
    b".srodata",
    b".data.rel.ro",
    b".data",
    b".sdata",
    b".sbss",
    b".bss",
    b".tdata",
    b".tbss",
    b".init_array",
    b".fini_array",
    b".preinit_array",
    b".ctors",
    b".dtors",
    b".gcc_except_table",
];
/// The segment that points at a processor's description of the machine.
const PT_MACHINE_NOTE: u32 = segment::PT_LOPROC + 3;
/// What a local store must have left for the stack.
const LEAST_STACK: u64 = 256;

pub(super) struct Output {
    pub section: Section,
    pub alignment: u64,
    pub pieces: Vec<Place>,
    pub address: u64,
    pub offset: u64,
    pub size: u64,
}

#[derive(Default)]
pub(super) struct Layout {
    pub outputs: Vec<Output>,
    pub segments: Vec<ProgramHeader>,
    pub file_size: u64,
    /// The address by which code reaches the global offset table.
    pub got_base: u64,
    pub global_pointer: u64,
    pub thread_block: u64,
    /// Where the thread pointer would be if the thread-local block were used where it is loaded.
    pub thread_pointer: u64,
}

/// A symbol that the linker defines when no object does.
pub(super) enum Provided<'a> {
    ImageBase,
    Start(&'a [u8]),
    End(&'a [u8]),
    /// The end of the last section that has a flag, and contents if that is asked for.
    EndOfLast(u64, bool),
    GotBase,
    GlobalPointer,
    Value(u64),
}

pub(super) fn provided<'a>(machine: &Machine, name: &'a [u8]) -> Option<Provided<'a>> {
    let rules = &machine.isa().conventions().link;
    Some(match name {
        b"__ehdr_start" | b"__executable_start" | b"__dso_handle" => Provided::ImageBase,
        b"__preinit_array_start" => Provided::Start(b".preinit_array"),
        b"__preinit_array_end" => Provided::End(b".preinit_array"),
        b"__init_array_start" => Provided::Start(b".init_array"),
        b"__init_array_end" => Provided::End(b".init_array"),
        b"__fini_array_start" => Provided::Start(b".fini_array"),
        b"__fini_array_end" => Provided::End(b".fini_array"),
        b"_etext" | b"__etext" | b"etext" => Provided::EndOfLast(Section::EXECUTE, true),
        b"_edata" | b"edata" | b"__bss_start" => Provided::EndOfLast(Section::ALLOC, true),
        b"_end" | b"end" => Provided::EndOfLast(Section::ALLOC, false),
        b"__stack" => Provided::Value(rules.local_store? - 16),
        _ if rules.got_symbols.iter().any(|known| known.as_bytes() == name) => Provided::GotBase,
        _ if rules.global_pointer.as_bytes() == name => Provided::GlobalPointer,
        _ => {
            return name
                .strip_prefix(b"__start_")
                .map(Provided::Start)
                .or(name.strip_prefix(b"__stop_").map(Provided::End));
        }
    })
}

impl Output {
    fn permissions(&self) -> u32 {
        let flag = |section, segment| if self.section.has(section) { segment } else { 0 };
        segment::PF_R | flag(Section::WRITE, segment::PF_W) | flag(Section::EXECUTE, segment::PF_X)
    }

    fn is_zeros(&self) -> bool {
        self.section.kind == Section::ZEROS
    }

    /// Thread-local zeros describe each thread's block, and take no room in the image.
    fn memory_size(&self) -> u64 {
        if self.is_zeros() && self.section.has(Section::THREAD_LOCAL) { 0 } else { self.size }
    }

    fn rank(&self) -> (bool, u32, u8) {
        // Small data goes beside the table, where the global pointer reaches it.
        let within_segment = match &self.section.name[..] {
            _ if self.section.has(Section::THREAD_LOCAL) => u8::from(self.is_zeros()),
            b".got" => 3,
            b".sdata" => 4,
            b".sbss" => 5,
            _ if self.is_zeros() => 6,
            _ => 2,
        };
        (!self.section.has(Section::ALLOC), self.permissions(), within_segment)
    }

    fn segment(&self, kind: u32) -> ProgramHeader {
        ProgramHeader {
            p_type: ProgramType(kind),
            p_flags: ProgramFlags(self.permissions()),
            p_offset: self.offset,
            p_vaddr: self.address,
            p_paddr: self.address,
            p_filesz: if self.is_zeros() { 0 } else { self.size },
            p_memsz: self.size,
            p_align: self.alignment,
        }
    }

    /// Makes a segment reach to the end of this section.
    fn extend(&self, segment: &mut ProgramHeader, memory_size: u64) {
        segment.p_memsz = segment.p_memsz.max(self.address + memory_size - segment.p_vaddr);
        if !self.is_zeros() {
            segment.p_filesz = segment.p_memsz;
        }
    }
}

impl Piece<'_> {
    /// The address of what was at an offset in the file's section.
    pub(super) fn address_of(&self, offset: u64) -> u64 {
        let removed = self.removed[..self.removed.partition_point(|&(at, _)| at <= offset)].last();
        self.address.wrapping_add(offset - removed.map_or(0, |&(_, total)| total))
    }

    /// Cuts the padding that an assembler left for the linker down to what the alignment needs.
    fn trim_padding(&mut self, machine: &Machine) {
        if self.records.iter().all(|record| record.relocation.quantity != Quantity::Padding) {
            return;
        }
        let (mut bytes, mut copied) = (Vec::with_capacity(self.bytes.len()), 0);
        for record in self.records.iter().filter(|record| record.relocation.quantity == Quantity::Padding) {
            let (start, length) = (record.offset as usize, record.addend as usize);
            let Some(before) = self.bytes.get(copied..start).filter(|_| length <= self.bytes.len() - start) else {
                continue;
            };
            bytes.extend_from_slice(before);
            let (alignment, unpadded) = ((length + 1).next_power_of_two(), bytes.len());
            bytes.resize(unpadded.next_multiple_of(alignment).min(unpadded + length), 0);
            machine.isa().pad(machine, &mut bytes[unpadded..]);
            copied = start + length;
            self.alignment = self.alignment.max(alignment as u64);
            self.removed.push((copied as u64, (copied - bytes.len()) as u64));
        }
        bytes.extend_from_slice(&self.bytes[copied..]);
        (self.size, self.bytes) = (bytes.len() as u64, bytes.into());
    }

    /// Constructors run in the order of the number that ends their section's name, and those without one last.
    fn priority(&self) -> u32 {
        let last = self.name.rsplit(|&byte| byte == b'.').next().unwrap_or_default();
        text(last).parse().unwrap_or(u32::MAX)
    }
}

impl<'a> Linker<'a> {
    pub(super) fn piece(&self, (object, section): Place) -> &Piece<'a> {
        &self.objects[object as usize].sections[section as usize]
    }

    /// Lays out the live sections, and room for those that the linker makes: their headers, alignments and sizes.
    pub(super) fn lay_out(&mut self, file: &File, made: Vec<(Section, u64, u64)>) -> Result<Layout> {
        let mut layout = Layout { outputs: self.gather(made), ..Layout::default() };
        layout.outputs.sort_by_key(Output::rank);
        self.place(file, &mut layout);
        layout.add_other_segments(&self.machine);
        self.check_size(&layout)?;

        let rules = &self.machine.isa().conventions().link;
        let got = layout.find(b".got").expect("there is always a table").address;
        layout.got_base = got + rules.got_bias;
        let small_data = layout.find(b".sdata").or(layout.find(b".sbss")).map_or(got, |output| output.address);
        layout.global_pointer = rules.small_data_bias.map_or(layout.got_base, |bias| small_data + bias);
        for global in self
            .globals
            .iter_mut()
            .filter(|global| global.reached && !matches!(global.definition, Definition::Symbol(_)))
        {
            if let Some(provided) = provided(&self.machine, global.name) {
                global.definition = Definition::Provided(layout.value_of(provided, rules.image_base));
            }
        }
        Ok(layout)
    }

    fn gather(&mut self, made: Vec<(Section, u64, u64)>) -> Vec<Output> {
        let output =
            |section, alignment, size| Output { section, alignment, pieces: Vec::new(), address: 0, offset: 0, size };
        let mut outputs: Vec<_> =
            made.into_iter().map(|(section, alignment, size)| output(section, alignment, size)).collect();
        let mut by_name = FxHashMap::default();
        for (number, object) in (0..).zip(&mut self.objects) {
            for (index, piece) in (0..).zip(&mut object.sections).filter(|(_, piece)| piece.state == State::Live) {
                piece.trim_padding(&self.machine);
                let is_family = |family: &&[u8]| matches!(piece.name.strip_prefix(*family), Some([] | [b'.', ..]));
                let name = FAMILIES.into_iter().find(is_family).unwrap_or(piece.name);
                let flags = piece.flags & (Section::ALLOC | Section::WRITE | Section::EXECUTE | Section::THREAD_LOCAL);
                let position = *by_name.entry((name, flags & Section::THREAD_LOCAL)).or_insert_with(|| {
                    outputs.push(output(Section { kind: piece.kind, flags, ..Section::named(name) }, 1, 0));
                    outputs.len() - 1
                });
                let output = &mut outputs[position];
                // A thread's block starts as a copy of the writable segment's start.
                output.section.flags |= flags | if flags & Section::THREAD_LOCAL != 0 { Section::WRITE } else { 0 };
                output.section.kind = if output.is_zeros() { piece.kind } else { output.section.kind };
                output.alignment = output.alignment.max(piece.alignment);
                output.pieces.push((number, index));
            }
        }
        // The thread-local block as a whole must be as aligned as its most aligned part.
        let thread_local = |output: &&mut Output| output.section.has(Section::THREAD_LOCAL);
        let alignment = outputs.iter_mut().filter(thread_local).map(|output| output.alignment).max().unwrap_or(1);
        outputs.iter_mut().filter(thread_local).for_each(|output| output.alignment = alignment);
        for output in
            outputs.iter_mut().filter(|output| matches!(output.section.kind, elf::SHT_INIT_ARRAY | elf::SHT_FINI_ARRAY))
        {
            output.pieces.sort_by_key(|&place| self.piece(place).priority());
        }
        outputs
    }

    /// Gives out addresses and file offsets, and makes the loaded segments.
    fn place(&mut self, file: &File, layout: &mut Layout) {
        let rules = &self.machine.isa().conventions().link;
        // At most four kinds of permission, the thread-local block, the frame index, the machine note and the stack.
        let headers = file.headers_size(8);
        let start = Output {
            section: Section::named(""),
            alignment: rules.page_size,
            pieces: Vec::new(),
            address: rules.image_base,
            offset: 0,
            size: headers,
        };
        let mut segment = start.segment(segment::PT_LOAD);
        let mut offset = headers;
        for (number, output) in (0..).zip(&mut layout.outputs) {
            let mut end = segment.p_vaddr + segment.p_memsz;
            let is_loaded = output.section.has(Section::ALLOC);
            let starts_segment = is_loaded && output.permissions() != segment.p_flags.0;
            if starts_segment {
                end = end.next_multiple_of(rules.page_size) + offset % rules.page_size;
            }
            output.address = if is_loaded { end.next_multiple_of(output.alignment) } else { 0 };
            output.offset = match (is_loaded, starts_segment) {
                (false, _) => offset,
                (true, true) => offset + (output.address - end) % rules.page_size,
                (true, false) => segment.p_offset + output.address - segment.p_vaddr,
            };
            for &(object, section) in &output.pieces {
                let piece = &mut self.objects[object as usize].sections[section as usize];
                (piece.address, piece.output) =
                    (output.address + output.size.next_multiple_of(piece.alignment), number);
                output.size = (piece.address + piece.size - output.address).min(limits::ZERO_SECTION_BYTES + 1);
            }
            if output.section.name == super::frames::FRAMES {
                output.size += 4;
            }
            if starts_segment {
                let next = ProgramHeader { p_align: rules.page_size, p_memsz: 0, ..output.segment(segment::PT_LOAD) };
                layout.segments.push(std::mem::replace(&mut segment, next));
            }
            if is_loaded {
                output.extend(&mut segment, output.memory_size());
            }
            offset = if output.is_zeros() { offset.max(segment.p_offset) } else { output.offset + output.size };
        }
        layout.segments.push(segment);
        layout.segments.retain(|segment| segment.p_memsz > 0);
        layout.file_size = offset;
    }

    fn check_size(&self, layout: &Layout) -> Result<()> {
        let end = layout.value_of(Provided::EndOfLast(Section::ALLOC, false), 0);
        let (limit, what) = match self.machine.isa().conventions().link.local_store {
            Some(size) => {
                (size - LEAST_STACK, format!("the {} KiB local store, which also holds the stack", size >> 10))
            }
            None if self.machine.is_64_bit() => {
                (limits::ZERO_SECTION_BYTES, format!("the limit of {} bytes", limits::ZERO_SECTION_BYTES))
            }
            None => (1 << 31, "the 2 GiB that a 32-bit program has".to_owned()),
        };
        if end <= limit && layout.file_size <= 2 * limits::SECTION_BYTES {
            return Ok(());
        }
        let mut parts = Vec::new();
        for &place in
            layout.outputs.iter().filter(|output| output.section.has(Section::ALLOC)).flat_map(|output| &output.pieces)
        {
            let (object, piece) = (&self.objects[place.0 as usize], self.piece(place));
            let symbols = object
                .file
                .symbols
                .iter()
                .filter(|symbol| symbol.home == crate::elf::Home::Section(place.1) && symbol.size > 0);
            let before = parts.len();
            parts.extend(symbols.map(|symbol| (Reverse(symbol.size), symbol.name, &object.name)));
            if parts.len() == before {
                parts.push((Reverse(piece.size), piece.name, &object.name));
            }
        }
        parts.sort_unstable();
        let listed: String = parts
            .iter()
            .take(8)
            .map(|(size, name, object)| format!("\n{:>10}  {} in {object}", size.0, text(name)))
            .collect();
        let cause = match end <= limit {
            true => format!(
                "the executable would have {} bytes, and the limit is {}",
                layout.file_size,
                2 * limits::SECTION_BYTES
            ),
            false => format!("the program needs {end} bytes, and does not fit {what}"),
        };
        Err(Diagnostic::new(cause).help(format!("its largest parts, in bytes, are:{listed}")))
    }
}

impl Layout {
    pub fn find(&self, name: &[u8]) -> Option<&Output> {
        self.outputs.iter().find(|output| output.section.name == name)
    }

    fn value_of(&self, provided: Provided<'_>, image_base: u64) -> u64 {
        match provided {
            Provided::ImageBase => image_base,
            Provided::Start(name) => self.find(name).map_or(image_base, |output| output.address),
            Provided::End(name) => self.find(name).map_or(image_base, |output| output.address + output.size),
            Provided::EndOfLast(flag, contents) => {
                let suitable =
                    self.outputs.iter().filter(|output| output.section.has(flag) && !(contents && output.is_zeros()));
                suitable.map(|output| output.address + output.memory_size()).max().unwrap_or(image_base)
            }
            Provided::GotBase => self.got_base,
            Provided::GlobalPointer => self.global_pointer,
            Provided::Value(value) => value,
        }
    }

    fn add_other_segments(&mut self, machine: &Machine) {
        let mut thread_local =
            self.outputs.iter().filter(|output| output.section.has(Section::THREAD_LOCAL | Section::ALLOC));
        if let Some(first) = thread_local.next() {
            let mut block = first.segment(segment::PT_TLS);
            thread_local.for_each(|output| output.extend(&mut block, output.size));
            self.thread_block = block.p_vaddr;
            self.thread_pointer = match machine.isa().conventions().link.thread_pointer {
                ThreadPointer::FromStart(distance) => block.p_vaddr + distance,
                ThreadPointer::AtEnd => block.p_vaddr + block.p_memsz.next_multiple_of(block.p_align),
            };
            self.segments.push(block);
        }
        let index = self.find(b".eh_frame_hdr").map(|output| output.segment(segment::PT_GNU_EH_FRAME));
        let note = self
            .outputs
            .iter()
            .find(|output| output.section.kind >= elf::SHT_LOPROC && output.section.has(Section::ALLOC));
        self.segments.extend(index.into_iter().chain(note.map(|output| output.segment(PT_MACHINE_NOTE))));
        if machine.linux {
            let (p_type, p_flags) = (ProgramType(segment::PT_GNU_STACK), ProgramFlags(segment::PF_R | segment::PF_W));
            self.segments.push(ProgramHeader {
                p_type,
                p_flags,
                p_offset: 0,
                p_vaddr: 0,
                p_paddr: 0,
                p_filesz: 0,
                p_memsz: 0,
                p_align: 0,
            });
        }
    }
}
