//! The directives that every target has, and those for sections and symbols among them.

use super::{Dialect, Parser};
use crate::object::{Attributes, Binding, Section, SectionId, SymbolKind, Visibility};
use crate::{Diagnostic, Result, Symbol};

/// The longest name of a directive.
const LONGEST_NAME: usize = 32;

/// The names that a misspelled directive is compared with.
const COMMON_NAMES: &str = "align ascii asciz balign bss byte comm data double dword else endif endm endr equ file \
    fill float global globl half hidden if ifdef ifndef incbin include int irp lcomm loc local long macro option org \
    p2align popsection previous pushsection quad rept section set short size skip space string subsection text type weak word zero";

impl Parser<'_, '_> {
    /// Reads the rest of a directive that starts at `start`.
    pub(super) fn directive(&mut self, spelled: &[u8], start: usize, dialect: &mut dyn Dialect) -> Result<()> {
        let mut buffer = [0; LONGEST_NAME];
        let lowered = &mut buffer[..spelled.len().min(LONGEST_NAME)];
        lowered.copy_from_slice(&spelled[..lowered.len()]);
        lowered.make_ascii_lowercase();
        let name = str::from_utf8(lowered).unwrap_or_default();
        let known = dialect.directive(name, self)?
            || self.data_directive(name)?
            || self.debug_directive(name)?
            || self.object_directive(name)?
            || self.macro_directive(name, start, dialect)?;
        if !known {
            let error = Diagnostic::new(format!("unknown directive `.{}`", String::from_utf8_lossy(spelled)));
            return Err(error.suggest(&format!(".{name}"), COMMON_NAMES.split(' ').map(|name| format!(".{name}"))));
        }
        if self.state.stopped { Ok(()) } else { self.cursor.end() }
    }

    fn object_directive(&mut self, name: &str) -> Result<bool> {
        match name {
            "text" | "data" | "bss" | "rodata" => {
                let section = self.builder.section(Section::named(format!(".{name}")));
                self.enter_subsection(section)?;
            }
            "subsection" => self.enter_subsection(self.builder.current_section())?,
            "section" => self.section_directive()?,
            "pushsection" => {
                self.state.section_stack.push((self.builder.current_section(), self.state.previous_section));
                self.section_directive()?;
            }
            "popsection" => {
                let pushed = self.state.section_stack.pop();
                let (current, previous) =
                    pushed.ok_or_else(|| Diagnostic::new("there is no `.pushsection` to undo"))?;
                self.builder.switch_to(current);
                self.state.previous_section = previous;
            }
            "previous" => self.enter(self.state.previous_section.unwrap_or(self.builder.current_section())),

            // A weak symbol is already global.
            "globl" | "global" => self
                .mark(|old| old.binding = if old.binding == Binding::Weak { Binding::Weak } else { Binding::Global })?,
            "weak" => self.mark(|old| old.binding = Binding::Weak)?,
            "hidden" => self.mark(|old| old.visibility = Visibility::Hidden)?,
            "protected" => self.mark(|old| old.visibility = Visibility::Protected)?,
            "internal" => self.mark(|old| old.visibility = Visibility::Internal)?,
            "local" => self.list(|parser| parser.symbol().map(|symbol| _ = parser.state.locals.insert(symbol)))?,
            "type" => self.type_directive()?,
            "size" => {
                let symbol = self.symbol()?;
                self.cursor.expect(b',')?;
                let size = self.expression()?;
                self.builder.set_size(symbol, size);
            }
            "comm" | "common" | "lcomm" => self.common_directive(name == "lcomm")?,
            "set" | "equ" | "equiv" | "eqv" | "weakref" => {
                let symbol = self.cursor.name()?;
                self.cursor.expect(b',')?;
                if name == "set" || name == "equ" {
                    return self.assignment(&symbol).map(|()| true);
                }
                let (symbol, value) = (self.builder.symbol(&symbol), self.expression()?);
                if let Some(target) =
                    value.symbol.filter(|&target| name == "weakref" && !self.builder.is_defined(target))
                {
                    self.update(target, |old| old.binding = Binding::Weak);
                }
                self.builder.equate(symbol, value)?;
            }
            "reloc" => self.reloc_directive()?,

            "error" | "err" | "abort" => {
                let message = if self.cursor.at_end() {
                    b"the source asks for an error".to_vec()
                } else {
                    self.cursor.string()?
                };
                return Err(Diagnostic::new(String::from_utf8_lossy(&message)));
            }
            "end" => self.state.stopped = true,
            // These say nothing that an object needs.
            "ident" | "extern" | "addrsig" | "addrsig_sym" | "cg_profile" | "gnu_attribute" | "warning" | "print"
            | "title" | "sbttl" | "list" | "nolist" | "eject" | "psize" | "func" | "endfunc" | "version" => {
                self.cursor.skip_statement()
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Continues in a section, as `.section` does.
    pub fn switch_to(&mut self, section: Section) {
        let id = self.builder.section(section);
        self.enter(id);
    }

    fn enter(&mut self, section: SectionId) {
        self.state.previous_section = Some(self.builder.current_section());
        self.builder.switch_to(section);
    }

    /// Continues in the subsection whose number is next, by default the first.
    fn enter_subsection(&mut self, section: SectionId) -> Result<()> {
        let number = if self.cursor.at_end() { 0 } else { self.constant_as()? };
        let subsection = self.builder.subsection(section, number);
        self.enter(subsection);
        Ok(())
    }

    /// `.section name [, subsection] [, "flags" [, @kind [, entry size] [, symbol] [, group [, comdat]] [, unique, N]]]`
    fn section_directive(&mut self) -> Result<()> {
        let name = match self.cursor.peek() {
            b'"' => self.cursor.string()?,
            b'\n' | b';' | b',' => return Err(self.cursor.expected("a section's name")),
            _ => self.cursor.take_while(|byte| !byte.is_ascii_whitespace() && !b",;#".contains(&byte)).to_vec(),
        };
        let mut section = Section::named(name);
        let (mut has_flags, mut number) = (self.cursor.eat(b','), 0);
        if has_flags && self.cursor.peek().is_ascii_digit() {
            (number, has_flags) = (self.constant_as()?, self.cursor.eat(b','));
        }
        if has_flags {
            let span = self.cursor.next_span();
            let letters = self.cursor.string()?;
            for &letter in letters.iter().filter(|letter| !b"o?".contains(letter)) {
                let flag = Section::FLAG_LETTERS.iter().find(|(known, _)| *known == letter);
                section.flags |= flag
                    .ok_or_else(|| {
                        Diagnostic::new(format!("unknown section flag `{}`", letter.escape_ascii())).at(span.clone())
                    })?
                    .1;
            }
            if self.cursor.eat(b',') {
                section.kind = self.section_kind()?;
            }
            if section.has(Section::MERGE) {
                self.cursor.expect(b',')?;
                section.entry_size = self.constant_as()?;
            }
            if letters.contains(&b'o') {
                self.cursor.expect(b',').and_then(|()| self.cursor.name())?;
            }
            if section.has(Section::GROUP) {
                section.group = Some(self.cursor.expect(b',').and_then(|()| self.symbol())?);
            }
            while self.cursor.eat(b',') {
                if self.cursor.eat_text("unique") {
                    section.unique = Some(self.cursor.expect(b',').and_then(|()| self.constant_as())?);
                } else if !self.cursor.eat_text("comdat") {
                    return Err(self.cursor.expected("`comdat` or `unique`"));
                }
            }
        }
        let section = self.builder.section(section);
        let subsection = self.builder.subsection(section, number);
        self.enter(subsection);
        Ok(())
    }

    fn section_kind(&mut self) -> Result<u32> {
        _ = self.cursor.eat(b'@') || self.cursor.eat(b'%');
        if self.cursor.peek().is_ascii_digit() {
            return self.constant_as();
        }
        let found = Section::KIND_NAMES.iter().find(|(name, _)| self.cursor.eat_text(name));
        found.map(|&(_, kind)| kind).ok_or_else(|| self.cursor.expected("a section type such as `@progbits`"))
    }

    /// Changes a symbol's attributes.
    pub fn update(&mut self, symbol: Symbol, change: impl FnOnce(&mut Attributes)) {
        let mut attributes = self.builder.attributes(symbol);
        change(&mut attributes);
        self.builder.set_attributes(symbol, attributes);
    }

    fn mark(&mut self, change: fn(&mut Attributes)) -> Result<()> {
        self.list(|parser| parser.symbol().map(|symbol| parser.update(symbol, change)))
    }

    fn type_directive(&mut self) -> Result<()> {
        let symbol = self.symbol()?;
        self.cursor.eat(b',');
        _ = self.cursor.eat(b'@') || self.cursor.eat(b'%');
        let before = self.cursor;
        let kind = match &*self.cursor.name()? {
            b"function" | b"STT_FUNC" => SymbolKind::Function,
            b"object" | b"STT_OBJECT" | b"common" => SymbolKind::Object,
            b"tls_object" | b"STT_TLS" => SymbolKind::ThreadLocal,
            b"gnu_indirect_function" | b"STT_GNU_IFUNC" => SymbolKind::Indirect,
            b"notype" | b"STT_NOTYPE" => SymbolKind::None,
            b"gnu_unique_object" => {
                self.update(symbol, |old| old.binding = Binding::Weak);
                SymbolKind::Object
            }
            _ => return Err({ before }.expected("a symbol type such as `@function` or `@object`")),
        };
        self.update(symbol, |old| old.kind = kind);
        Ok(())
    }

    /// `.comm name, size [, alignment [, access size]]`
    fn common_directive(&mut self, local: bool) -> Result<()> {
        let symbol = self.symbol()?;
        self.cursor.expect(b',')?;
        let size: u64 = self.constant_as()?;
        let alignment =
            if self.cursor.eat(b',') { self.constant_as::<u64>()?.max(1) } else { size.min(16).next_power_of_two() };
        if self.cursor.eat(b',') {
            self.constant()?;
        }
        if !local && !self.state.locals.contains(&symbol) {
            return self.builder.common(symbol, size, alignment);
        }
        let (current, zeros) = (self.builder.current_section(), self.builder.section(Section::named(".bss")));
        self.update(symbol, |old| old.kind = SymbolKind::Object);
        self.builder.set_size(symbol, (size as i64).into());
        self.builder.switch_to(zeros);
        let placed = self
            .builder
            .align(alignment)
            .and_then(|()| self.builder.define(symbol))
            .and_then(|()| self.builder.zeros(size));
        self.builder.switch_to(current);
        placed
    }

    /// `.reloc place, type [, target]`
    fn reloc_directive(&mut self) -> Result<()> {
        let place = self.expression()?;
        self.cursor.expect(b',')?;
        let (span, name) = (self.cursor.next_span(), String::from_utf8_lossy(self.cursor.word()));
        let short = name.strip_prefix(self.conventions.relocation_prefix).or(name.strip_prefix("BFD_RELOC_"));
        let found = self.conventions.relocations.iter().find(|relocation| Some(relocation.abi_name()) == short);
        let relocation = found.ok_or_else(|| Diagnostic::new(format!("unknown relocation type `{name}`")).at(span))?;
        let target = if self.cursor.eat(b',') { self.expression()? } else { 0.into() };
        self.builder.relocation(place, relocation, target);
        Ok(())
    }
}
