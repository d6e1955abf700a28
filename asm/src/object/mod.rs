//! Builds an ELF object, or assembly text that assembles to the same object.
//!
//! The text assembler and the compiler make the same calls on a [`Builder`]. Instructions are encoded as they arrive;
//! [`Builder::finish`] then relaxes branches, fills in what is known, and leaves the rest as relocations.

mod code;
mod layout;
mod lines;
mod names;
mod section;
mod subsection;
mod symbol;
mod text;
mod unwind;
mod write;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

pub use lines::Location;
pub use section::{Section, SectionId};
pub(crate) use symbol::Operator;
pub use symbol::{Attributes, Binding, Expr, SymbolKind, Visibility};
pub use unwind::Cfi;

use crate::isa::{Encoded, Isa, Patch};
use crate::memo::Memo;
use crate::relocation::Relocation;
use crate::{Diagnostic, Machine, Result, Symbol, limits};
use names::Names;
use section::{Contents, Pending, Shape, Variable};
use symbol::{Definition, Entry};
use text::Item;

/// Stands for no place in any source.
const NO_ORIGIN: u32 = u32::MAX;

/// The most instructions that room is made for in advance.
const MOST_EXPECTED: usize = 1 << 21;

/// A section's name, group and unique number.
type SectionKey = (Vec<u8>, Option<Symbol>, Option<u32>);

/// An object in the making. It starts in `.text`.
pub struct Builder {
    isa: &'static dyn Isa,
    machine: Machine,
    /// The machine of the whole file, then each one that has been current.
    machines: Vec<Machine>,
    /// Where the current one is among those.
    machine_number: u32,
    symbols: Vec<Entry>,
    names: Names,
    sections: Vec<Contents>,
    sections_by_name: FxHashMap<SectionKey, SectionId>,
    subsections: BTreeMap<(SectionId, u32), SectionId>,
    current: SectionId,
    origin: u32,
    encoded: Encoded,
    /// By packed instruction and machine number.
    encodings: Memo<2, code::Encoding>,
    frames: unwind::Frames,
    lines: lines::Lines,
    laid_out: bool,
    /// The text so far, when text is wanted instead of an object.
    text: Option<String>,
}

impl Builder {
    /// A builder of an ELF object.
    pub fn new(machine: Machine) -> Self {
        let mut builder = Self {
            isa: machine.isa(),
            machine,
            machines: vec![machine; 2],
            machine_number: 1,
            symbols: Vec::new(),
            names: Names::default(),
            sections: Vec::new(),
            sections_by_name: FxHashMap::default(),
            subsections: BTreeMap::new(),
            current: SectionId(0),
            origin: NO_ORIGIN,
            encoded: Encoded::default(),
            encodings: Memo::default(),
            frames: unwind::Frames::default(),
            lines: lines::Lines::default(),
            laid_out: false,
            text: None,
        };
        builder.section(Section::named(".text"));
        builder
    }

    /// A builder of assembly text.
    pub fn for_text(machine: Machine) -> Self {
        let mut text = String::new();
        machine.isa().print_machine(None, &machine, &mut text);
        Self { text: Some(text + "\t.text\n"), ..Self::new(machine) }
    }

    /// Makes room for about this many instructions in `.text`, and for what usually comes with them.
    pub fn expect_instructions(&mut self, count: usize) {
        // Growing step by step would touch twice the memory. Room that stays unused is never touched.
        let (count, code) = (count.min(MOST_EXPECTED), &mut self.sections[0]);
        let (labels, branches) = (count / 3, count / 4);
        code.bytes.reserve(5 * count);
        code.pending.reserve(count / 8);
        code.variables.reserve(branches);
        code.pool.insts.reserve(branches);
        code.pool.fixups.reserve(branches);
        self.symbols.reserve(labels);
        self.names.reserve(labels / 2);
    }

    /// Whether the result is text.
    #[inline]
    pub fn is_text(&self) -> bool {
        self.text.is_some()
    }

    /// The machine that instructions are now encoded for.
    #[inline]
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// Changes the CPU, features or position independence for the instructions that follow.
    pub fn set_machine(&mut self, machine: Machine) {
        if machine != self.machine {
            if let Some(text) = &mut self.text {
                self.isa.print_machine(Some(&self.machine), &machine, text);
            }
            self.machine = machine;
            // Files go back and forth among a few machines, so a short search finds nearly every match.
            let mut recent = (1..self.machines.len()).rev().take(16);
            self.machine_number = recent.find(|&number| self.machines[number] == machine).unwrap_or_else(|| {
                self.machines.push(machine);
                self.machines.len() - 1
            }) as u32;
        }
    }

    /// A number above zero that no other machine has in this builder.
    #[inline]
    pub(crate) fn machine_number(&self) -> u32 {
        self.machine_number
    }

    /// The machine that the file's header and attributes will name.
    pub fn file_machine(&mut self) -> &mut Machine {
        &mut self.machines[0]
    }

    /// Sets the source offset that errors found later, in what is added from now on, will point at.
    #[inline]
    pub fn set_origin(&mut self, offset: usize) {
        self.origin = u32::try_from(offset).unwrap_or(NO_ORIGIN);
    }

    /// The symbol with this name. Names that start with `.L` stay out of the symbol table.
    pub fn symbol(&mut self, name: &[u8]) -> Symbol {
        self.find_symbol(name).unwrap_or_else(|| {
            let symbol = self.label();
            self.symbols[symbol.index()].name = Some(self.names.add(name, symbol));
            symbol
        })
    }

    /// The symbol with this name, if it has been mentioned.
    #[inline]
    pub fn find_symbol(&self, name: &[u8]) -> Option<Symbol> {
        self.names.find(name).map(|name| self.names[name].symbol)
    }

    /// A new label without a name.
    #[inline]
    pub fn label(&mut self) -> Symbol {
        self.labels(1)
    }

    /// The first of `count` new labels; [`Symbol::offset`] gives the others.
    #[inline]
    pub fn labels(&mut self, count: usize) -> Symbol {
        let first = self.symbols.len();
        self.symbols.resize_with(first + count, Entry::default);
        Symbol::from_index(first)
    }

    /// A new label at the current position.
    pub fn here(&mut self) -> Symbol {
        let label = self.label();
        self.define(label).expect("a new label is undefined");
        label
    }

    /// A symbol's binding, visibility and kind.
    #[inline]
    pub fn attributes(&self, symbol: Symbol) -> Attributes {
        self.symbols[symbol.index()].attributes
    }

    /// Sets a named symbol's binding, visibility and kind. For text, this must come before its definition.
    pub fn set_attributes(&mut self, symbol: Symbol, attributes: Attributes) {
        if let entry @ Entry { name: Some(_), .. } = &mut self.symbols[symbol.index()] {
            entry.attributes = attributes;
        }
    }

    /// Whether a symbol has a definition yet.
    #[inline]
    pub fn is_defined(&self, symbol: Symbol) -> bool {
        !matches!(self.definition(symbol), Definition::Undefined)
    }

    #[inline]
    fn set_definition(&mut self, symbol: Symbol, definition: Definition) -> Result<()> {
        if self.is_defined(symbol) {
            return Err(Diagnostic::new(format!("{} is already defined", self.describe(symbol))));
        }
        self.symbols[symbol.index()].definition = definition;
        self.print(Item::Definition(symbol));
        Ok(())
    }

    /// Defines a symbol as the current position.
    #[inline]
    pub fn define(&mut self, symbol: Symbol) -> Result<()> {
        self.set_definition(symbol, Definition::Label(self.current, self.contents().end()))
    }

    /// Moves a label to the current position.
    pub(crate) fn move_here(&mut self, label: Symbol) {
        self.symbols[label.index()].definition = Definition::Label(self.current, self.contents().end());
    }

    /// Defines a symbol as a constant or as an alias.
    pub fn equate(&mut self, symbol: Symbol, value: Expr) -> Result<()> {
        self.set_definition(symbol, Definition::Equal(value.into()))
    }

    /// Gives a name a new value. What has used the old one keeps it.
    pub(crate) fn assign(&mut self, name: &[u8], value: Expr) -> Result<()> {
        let symbol = self.symbol(name);
        if let Entry { definition: Definition::Equal(_), name, attributes } = &mut self.symbols[symbol.index()]
            && let Some(name) = name.take()
        {
            let (attributes, successor) = (std::mem::take(attributes), self.label());
            self.symbols[successor.index()] = Entry { name: Some(name), attributes, ..Entry::default() };
            self.names[name].symbol = successor;
            return self.equate(successor, value);
        }
        self.equate(symbol, value)
    }

    /// Defines a symbol as zeroed data that the linker places, and shares with others of its name.
    pub fn common(&mut self, symbol: Symbol, size: u64, alignment: u64) -> Result<()> {
        self.set_definition(symbol, Definition::Common { size, alignment })
    }

    /// Sets the size that the symbol table gives for a symbol.
    pub fn set_size(&mut self, symbol: Symbol, size: Expr) {
        if let Some(name) = self.symbols[symbol.index()].name {
            self.names[name].size = Some(size.into());
            self.print(Item::Size(symbol, size));
        }
    }

    /// Sets a symbol's size to reach from it to the current position.
    pub fn end_symbol(&mut self, symbol: Symbol) {
        let end = self.here();
        self.set_size(symbol, Expr::difference(end, symbol));
    }

    /// The section with this name, group and unique number. The first mention decides its kind and flags.
    pub fn section(&mut self, mut section: Section) -> SectionId {
        let next = SectionId(self.sections.len() as u32);
        let id = *self.sections_by_name.entry((section.name.clone(), section.group, section.unique)).or_insert(next);
        if id == next {
            section.flags = section.flags & !Section::GROUP | section.group.map_or(0, |_| Section::GROUP);
            self.sections.push(Contents::new(section));
        }
        id
    }

    /// The section that is being added to.
    pub fn current_section(&self) -> SectionId {
        self.current
    }

    /// The name, group and header of a section.
    pub fn describe_section(&self, section: SectionId) -> &Section {
        &self.sections[section.index()].section
    }

    /// Continues at the end of another section.
    pub fn switch_to(&mut self, section: SectionId) {
        if std::mem::replace(&mut self.current, section) != section {
            self.print(Item::Section(section));
        }
    }

    #[inline]
    fn contents(&self) -> &Contents {
        &self.sections[self.current.index()]
    }

    #[inline]
    fn contents_mut(&mut self) -> &mut Contents {
        &mut self.sections[self.current.index()]
    }

    fn push_variable(&mut self, shape: Shape) {
        let (origin, machine, contents) = (self.origin, self.machine_number, self.contents_mut());
        contents.variables.push(Variable { fixed: contents.end().fixed, total: 0, origin, machine, shape });
    }

    /// Adds bytes.
    pub fn bytes(&mut self, bytes: &[u8]) {
        if !self.print(Item::Bytes(bytes)) {
            self.contents_mut().bytes.extend_from_slice(bytes);
        }
    }

    /// Adds the low `size` bytes of an integer, in the machine's byte order.
    pub fn integer(&mut self, value: u64, size: u8) {
        let kept = value & u64::MAX.unbounded_shr(64 - 8 * u32::from(size));
        if !self.print(Item::Value((kept as i64).into(), size)) {
            self.machine.endian.append(&mut self.contents_mut().bytes, value, size.into());
        }
    }

    /// Adds a datum of 1, 2, 4 or 8 bytes that holds an address or a distance.
    pub fn value(&mut self, value: Expr, size: u8) {
        if !self.print(Item::Value(value, size)) {
            let (origin, contents) = (self.origin, self.contents_mut());
            contents.pending.push(Pending {
                position: contents.end(),
                patch: Patch::Data(size),
                target: value,
                origin,
            });
            self.integer(0, size);
        }
    }

    /// Adds a relocation at a place in the current section, and no bytes.
    pub fn relocation(&mut self, place: Expr, relocation: &'static Relocation, target: Expr) {
        if !self.print(Item::Relocation(place, relocation, target)) {
            let origin = self.origin;
            self.contents_mut().explicit.push((place, relocation, target, origin));
        }
    }

    /// Adds a constant or a distance within one section as a LEB128 number.
    pub fn leb128(&mut self, value: Expr, signed: bool) {
        match value.constant() {
            _ if self.print(Item::Leb128(value, signed)) => {}
            Some(constant) => layout::push_leb128(constant, signed, 1, &mut self.contents_mut().bytes),
            None => self.push_variable(Shape::Leb128 { value, signed, size: 1 }),
        }
    }

    /// Adds zero bytes.
    pub fn zeros(&mut self, count: u64) -> Result<()> {
        self.fill((count as i64).into(), 0)
    }

    /// Adds copies of a byte.
    pub fn fill(&mut self, count: Expr, byte: u8) -> Result<()> {
        match count.constant() {
            _ if self.print(Item::Fill(count, byte)) => {}
            _ if byte != 0 && self.contents().section.kind == Section::ZEROS => {
                return Err(only_zeros(&self.contents().section));
            }
            Some(count) => {
                let count = self.reserve(count)?;
                let contents = self.contents_mut();
                if contents.section.kind == Section::ZEROS {
                    contents.zeros += count;
                } else {
                    contents.bytes.resize(contents.bytes.len() + count as usize, byte);
                }
            }
            None => self.push_variable(Shape::Fill { count, byte }),
        }
        Ok(())
    }

    /// Checks that the current section can grow by `count` bytes.
    pub(crate) fn reserve(&self, count: i64) -> Result<u64> {
        let count = u64::try_from(count).map_err(|_| Diagnostic::new(format!("the size {count} is negative")))?;
        layout::check_size(&self.contents().section, self.contents().end().fixed + count)?;
        Ok(count)
    }

    /// Adds copies of a byte up to an offset in the current section.
    pub(crate) fn advance_to(&mut self, offset: Expr, byte: u8) {
        self.push_variable(Shape::Origin { offset, byte });
    }

    /// Pads to a multiple of `alignment` bytes, with instructions in code and zeros elsewhere.
    pub fn align(&mut self, alignment: u64) -> Result<()> {
        self.align_with(alignment, None, u64::MAX)
    }

    /// Pads to a multiple of `alignment` bytes, unless that takes more than `most`.
    pub fn align_with(&mut self, alignment: u64, fill: Option<u8>, most: u64) -> Result<()> {
        if !alignment.is_power_of_two() || alignment > limits::ALIGNMENT {
            let limit = limits::ALIGNMENT;
            return Err(Diagnostic::new(format!(
                "the alignment {alignment} must be a power of two, and at most {limit}"
            )));
        }
        if alignment == 1 || self.print(Item::Align(alignment, fill, most)) {
            return Ok(());
        }
        let contents = self.contents_mut();
        contents.alignment = contents.alignment.max(alignment);
        let gap = contents.end().fixed.wrapping_neg() & (alignment - 1);
        let is_offset_known = contents.variables.is_empty() && contents.part_of.is_none();
        if !is_offset_known || (gap > 0 && contents.section.has(Section::EXECUTE)) {
            self.push_variable(Shape::Align { alignment, most, fill });
        } else if gap <= most {
            self.fill((gap as i64).into(), fill.unwrap_or(0))?;
        }
        Ok(())
    }

    /// The object's bytes, or the text.
    pub fn finish(mut self) -> Result<Vec<u8>> {
        if self.is_text() {
            self.print(Item::End);
            return Ok(self.text.unwrap_or_default().into_bytes());
        }
        self.join_subsections();
        self.lay_out()?;
        self.origin = NO_ORIGIN;
        self.write_frames()?;
        self.write_lines()?;
        self.write_object()
    }
}

/// Points an error at the source offset that an item came from.
fn locate(error: Diagnostic, origin: u32) -> Diagnostic {
    if origin == NO_ORIGIN { error } else { error.at(origin as usize..origin as usize + 1) }
}

fn only_zeros(section: &Section) -> Diagnostic {
    Diagnostic::new(format!("the section {} can hold only zeros", String::from_utf8_lossy(&section.name)))
}
