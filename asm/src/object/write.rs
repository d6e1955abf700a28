//! Turns laid-out sections into an ELF object: fills in what is known, and makes relocations of the rest.

use goblin::elf::sym::STT_SECTION;
use rustc_hash::FxHashMap;

use super::layout::push_leb128;
use super::section::{Shape, part};
use super::symbol::Definition;
use super::{Binding, Builder, Expr, Section, SectionId, SymbolKind, locate, only_zeros};
use crate::elf::{File, Home, SymbolEntry, is_label_name};
use crate::isa::Patch;
use crate::link::Record;
use crate::relocation::{GotEntry, Quantity, Range, Relocation};
use crate::{Diagnostic, Modifier, Result, Symbol};

/// A section's final bytes. Its records refer to *targets*: the builder's symbols, then its sections.
struct Finished {
    id: SectionId,
    bytes: Vec<u8>,
    records: Vec<Record>,
}

#[derive(Clone, Copy, Default)]
struct Use {
    referenced: bool,
    thread_local: bool,
}

/// The target of a relocation that has no symbol.
const NO_TARGET: u32 = u32::MAX;

impl Builder {
    pub(super) fn write_object(mut self) -> Result<Vec<u8>> {
        let machine = self.machines[0];
        for (section, bytes) in self.isa.elf_notes(&machine) {
            self.current = self.section(section);
            if self.contents().bytes.is_empty() {
                self.contents_mut().alignment = self.contents().section.natural_alignment();
                self.bytes(&bytes);
            }
        }
        // Without this, linkers take the object to need an executable stack.
        if machine.linux {
            self.section(Section::named(".note.GNU-stack"));
        }
        let mut errors = Vec::new();
        let mut finished: Vec<_> =
            (0..self.sections.len() as u32).map(|id| self.finish_section(SectionId(id), &mut errors)).collect();
        Diagnostic::all(errors)?;

        // Groups come before their members, and each section's relocations directly after it.
        let mut groups: Vec<(Symbol, Vec<u32>)> = Vec::new();
        let mut group_numbers = FxHashMap::default();
        for signature in self.sections.iter().filter_map(|contents| contents.section.group) {
            group_numbers.entry(signature).or_insert_with(|| {
                groups.push((signature, Vec::new()));
                groups.len() - 1
            });
        }
        let mut uses = vec![Use::default(); self.symbols.len() + self.sections.len()];
        let (mut numbers, mut next) = (Vec::new(), groups.len() as u32 + 1);
        for (contents, Finished { records, .. }) in self.sections.iter().zip(&finished) {
            let taken = next..next + 1 + u32::from(!records.is_empty());
            if let Some(signature) = contents.section.group {
                groups[group_numbers[&signature]].1.extend(taken.clone());
                uses[signature.index()].referenced = true;
            }
            numbers.push(next);
            next = taken.end;
            for record in records.iter().filter(|record| record.symbol != NO_TARGET) {
                let usage = &mut uses[record.symbol as usize];
                usage.referenced = true;
                usage.thread_local |= record.relocation.quantity.is_thread_local();
            }
        }

        let mut file = File::new(&machine);
        let indices = self.write_symbols(&mut file, &uses, &numbers)?;
        for (signature, members) in &groups {
            file.add_group(indices[signature.index()], members);
        }
        for (contents, Finished { bytes, records, .. }) in self.sections.iter().zip(&mut finished) {
            for record in records.iter_mut() {
                record.symbol = indices.get(record.symbol as usize).copied().unwrap_or(0);
            }
            self.isa.store_relocations(&machine, records, bytes);
            file.add(
                &contents.section.name,
                File::header(&contents.section, contents.alignment, contents.size()),
                bytes,
            );
            if !records.is_empty() {
                file.add_relocations(&contents.section, records);
            }
        }
        Ok(file.finish(None, &[]))
    }

    fn finish_section(&self, id: SectionId, errors: &mut Vec<Diagnostic>) -> Finished {
        let contents = &self.sections[id.index()];
        let mut out = Finished { id, bytes: Vec::new(), records: Vec::new() };
        if contents.section.kind == Section::ZEROS {
            if contents.bytes.iter().any(|&byte| byte != 0)
                || !contents.pending.is_empty()
                || !contents.pool.insts.is_empty()
            {
                errors.push(only_zeros(&contents.section));
            }
            return out;
        }
        out.bytes.reserve_exact(contents.size() as usize);
        let mut resolve = |out: &mut Finished, offset, patch, target, origin| {
            if let Err(error) = self.resolve(out, offset, patch, target) {
                errors.push(locate(error, origin));
            }
        };
        let mut copied = 0;
        for variable in &contents.variables {
            out.bytes.extend_from_slice(&contents.bytes[copied..variable.fixed as usize]);
            copied = variable.fixed as usize;
            let (start, end) = (out.bytes.len(), copied + variable.total as usize);
            match variable.shape {
                Shape::Code { ref bytes, ref fixups, .. } => {
                    out.bytes.extend_from_slice(part(&contents.pool.bytes, bytes));
                    for fixup in part(&contents.pool.fixups, fixups) {
                        resolve(
                            &mut out,
                            start as u64 + u64::from(fixup.offset),
                            fixup.patch,
                            fixup.target,
                            variable.origin,
                        );
                    }
                }
                Shape::Align { fill, .. } => {
                    out.bytes.resize(end, fill.unwrap_or(0));
                    if fill.is_none() && contents.section.has(Section::EXECUTE) {
                        self.isa.pad(&self.machines[variable.machine as usize], &mut out.bytes[start..]);
                    }
                }
                Shape::Leb128 { value, signed, size } => {
                    push_leb128(
                        self.evaluate(value).expect("layout evaluated it"),
                        signed,
                        size.into(),
                        &mut out.bytes,
                    );
                }
                Shape::Fill { byte, .. } | Shape::Origin { byte, .. } => out.bytes.resize(end, byte),
            }
        }
        out.bytes.extend_from_slice(&contents.bytes[copied..]);
        for pending in &contents.pending {
            resolve(&mut out, contents.address(pending.position), pending.patch, pending.target, pending.origin);
        }
        for &(place, relocation, target, origin) in &contents.explicit {
            let added = self.offset_in(id, place).and_then(|offset| {
                if offset < 0 || offset as u64 + relocation.least_size() > contents.size() {
                    return Err(Diagnostic::new("the relocation is outside its section"));
                }
                self.relocate(&mut out, offset as u64, relocation, self.simplify(target)?)
            });
            errors.extend(added.err().map(|error| locate(error, origin)));
        }
        out.records.sort_by_key(|record| record.offset);
        out
    }

    fn resolve(&self, out: &mut Finished, offset: u64, patch: Patch, target: Expr) -> Result<()> {
        let (target, endian, bytes) = (self.simplify(target)?, self.machine.endian, &mut out.bytes[offset as usize..]);
        match patch {
            Patch::Relocation(relocation) => match self.known_value(relocation, target, out.id, offset) {
                Some(value) => relocation.apply(bytes, endian, value),
                None => self.relocate(out, offset, relocation, target),
            },
            Patch::Field(operand, size) => {
                let (value, bytes) = (self.evaluate(target)?, &mut bytes[..size.into()]);
                if !operand.kind.accepts(value) {
                    return Err(operand.kind.out_of_range(value));
                }
                endian.write(bytes, operand.replace(endian.read(bytes), value));
                Ok(())
            }
            Patch::Data(size) => match target.constant() {
                Some(value) => {
                    Range::of_data(size).check(value)?;
                    endian.write(&mut bytes[..size.into()], value as u64);
                    Ok(())
                }
                None => self.relocate_data(out, offset, size, target),
            },
        }
    }

    fn relocate_data(&self, out: &mut Finished, offset: u64, size: u8, target: Expr) -> Result<()> {
        let added = Expr { minus: None, ..target };
        let Some(minus) = target.minus else {
            return match self.isa.data_relocation(size, target.modifier, false) {
                Some(relocation) => self.relocate(out, offset, relocation, target),
                None => self
                    .evaluate(target)
                    .map(drop)
                    .map_err(|error| error.help(format!("no relocation puts this in {size} bytes"))),
            };
        };
        if let Some((_, address)) = self.place(minus).filter(|(home, _)| *home == out.id)
            && let Some(relocation) = self.isa.data_relocation(size, target.modifier, true)
        {
            return self.relocate(out, offset, relocation, added.plus(offset.wrapping_sub(address) as i64));
        }
        match self.isa.difference_relocations(size) {
            Some([add, subtract]) if target.modifier == Modifier::NONE => {
                self.relocate(out, offset, add, added)?;
                self.relocate(out, offset, subtract, minus.into())
            }
            _ => Err(self.unsubtractable(minus)),
        }
    }

    fn unsubtractable(&self, minus: Symbol) -> Diagnostic {
        Diagnostic::new(format!(
            "{} cannot be subtracted here: it is undefined or in another section",
            self.describe(minus)
        ))
    }

    fn relocate(&self, out: &mut Finished, offset: u64, relocation: &'static Relocation, target: Expr) -> Result<()> {
        if let Some(minus) = target.minus {
            return Err(self.unsubtractable(minus));
        }
        let mut record = Record { offset, relocation, symbol: NO_TARGET, local: true, addend: target.addend };
        if let Some(symbol) = target.symbol {
            let place = self.place(symbol);
            if matches!(self.definition(symbol), Definition::Deferred(..)) {
                return Err(Diagnostic::new(
                    "an address can only have a constant added to it or be subtracted from another",
                ));
            }
            if place.is_none() && self.is_temporary(symbol) {
                return Err(Diagnostic::new(format!("{} is not defined", self.describe(symbol))));
            }
            record.symbol = symbol.index() as u32;
            record.local = place.is_some() && self.attributes(symbol).binding == Binding::Local;
            // Where only the address matters, a label need not be in the symbol table.
            let by_address = matches!(
                relocation.quantity,
                Quantity::Address | Quantity::Callee | Quantity::Anchor | Quantity::Got(GotEntry::Page)
            );
            if let Some((home, address)) = place.filter(|_| by_address && self.is_temporary(symbol))
                && !self.sections[home.index()].section.has(Section::MERGE)
            {
                record.symbol = (self.symbols.len() + home.index()) as u32;
                record.addend = record.addend.wrapping_add(address as i64);
            }
        }
        out.records.push(record);
        Ok(())
    }

    fn is_temporary(&self, symbol: Symbol) -> bool {
        self.attributes(symbol).binding == Binding::Local && self.spelling(symbol).is_none_or(is_label_name)
    }

    /// Writes the symbol table, and returns each target's index in it.
    fn write_symbols(&self, file: &mut File, uses: &[Use], section_numbers: &[u32]) -> Result<Vec<u32>> {
        let mut entries = Vec::new();
        for (index, &number) in section_numbers.iter().enumerate() {
            if uses[self.symbols.len() + index].referenced {
                let entry = SymbolEntry {
                    name: b"",
                    info: STT_SECTION,
                    other: 0,
                    home: Home::Section(number),
                    value: 0,
                    size: 0,
                };
                entries.push((self.symbols.len() + index, entry));
            }
        }
        for (index, &usage) in uses[..self.symbols.len()].iter().enumerate() {
            let symbol = Symbol::from_index(index);
            let stands_alone = || {
                !self.is_temporary(symbol)
                    && (self.is_defined(symbol) || self.attributes(symbol).binding != Binding::Local)
            };
            if usage.referenced || stands_alone() {
                entries.extend(self.symbol_entry(symbol, usage, section_numbers)?.map(|entry| (index, entry)));
            }
        }
        entries.sort_by_key(|(_, entry)| !entry.is_local());
        let mut indices = vec![0; uses.len()];
        for ((target, entry), index) in entries.iter().zip(1..) {
            file.add_symbol(entry);
            indices[*target] = index;
        }
        Ok(indices)
    }

    fn symbol_entry(&self, symbol: Symbol, usage: Use, section_numbers: &[u32]) -> Result<Option<SymbolEntry<'_>>> {
        let (name, mut attributes) = (self.symbols[symbol.index()].name, self.attributes(symbol));
        let in_symbol =
            |error: Diagnostic| Diagnostic::new(format!("in {}: {}", self.describe(symbol), error.message()));
        let stated_size = name.and_then(|name| self.names[name].size.as_deref());
        let mut size = stated_size.map_or(Ok(0), |&size| self.evaluate(size)).map_err(in_symbol)? as u64;
        let mut thread_local = usage.thread_local;
        let (home, value) = match (self.place(symbol), self.definition(symbol)) {
            (Some((section, address)), _) => {
                thread_local = self.sections[section.index()].section.has(Section::THREAD_LOCAL);
                (Home::Section(section_numbers[section.index()]), address)
            }
            (None, Definition::Undefined) => (Home::Undefined, 0),
            (None, &Definition::Common { size: common_size, alignment }) => {
                (size, attributes.kind) = (common_size, SymbolKind::Object);
                (Home::Common, alignment)
            }
            (None, _) => match self.evaluate(symbol.into()) {
                Ok(value) => (Home::Absolute, value as u64),
                // A private name for another object's symbol has done its job.
                Err(_) if attributes.binding == Binding::Local => return Ok(None),
                Err(error) => return Err(in_symbol(error)),
            },
        };
        if matches!(home, Home::Undefined | Home::Common) && attributes.binding == Binding::Local {
            attributes.binding = Binding::Global;
        }
        let kind = if thread_local { SymbolKind::ThreadLocal } else { attributes.kind };
        let (name, info) = (self.spelling(symbol).unwrap_or(b".L0 "), (attributes.binding as u8) << 4 | kind as u8);
        Ok(Some(SymbolEntry { name, info, other: attributes.visibility as u8, home, value, size }))
    }
}
