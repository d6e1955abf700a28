//! Prints what a builder is given as GNU assembly text.

use std::fmt::Write;

use super::symbol::Definition;
use super::{Binding, Builder, Cfi, Expr, Location, Section, SectionId, SymbolKind, Visibility};
use crate::print::{push_addend, push_name, push_quoted};
use crate::relocation::Relocation;
use crate::{Inst, Printer, Symbol};

/// How many bytes go in one `.ascii`.
const BYTES_PER_LINE: usize = 64;

/// One call on a builder.
pub(super) enum Item<'a> {
    Section(SectionId),
    Definition(Symbol),
    Size(Symbol, Expr),
    Bundle(&'a [Inst], u8),
    Bytes(&'a [u8]),
    Value(Expr, u8),
    Relocation(Expr, &'static Relocation, Expr),
    Leb128(Expr, bool),
    Fill(Expr, u8),
    Align(u64, Option<u8>, u64),
    Cfi(&'a Cfi),
    File(u32, &'a [u8], &'a [u8]),
    Location(Location),
    Verbatim(&'a [u8]),
    End,
}

impl Builder {
    /// Prints an item if text is wanted, and says whether it is.
    #[inline]
    pub(super) fn print(&mut self, item: Item<'_>) -> bool {
        self.is_text() && self.append_text(item)
    }

    #[inline(never)]
    fn append_text(&mut self, item: Item<'_>) -> bool {
        let Some(mut text) = self.text.take() else { return false };
        self.print_item(item, &mut text).expect("a string takes any text");
        self.text = Some(text);
        true
    }

    /// Copies source text into the output if text is wanted, and says whether it is.
    pub(crate) fn print_verbatim(&mut self, source: &[u8]) -> bool {
        self.print(Item::Verbatim(source))
    }

    fn print_item(&self, item: Item<'_>, out: &mut String) -> std::fmt::Result {
        let conventions = self.isa.conventions();
        match item {
            Item::Section(id) => self.print_section(&self.sections[id.index()].section, out),
            Item::Definition(symbol) => {
                self.print_attributes(symbol, out)?;
                let name = self.name(symbol);
                match *self.definition(symbol) {
                    Definition::Equal(ref value) => writeln!(out, "\t.set {name}, {}", self.spell(**value)),
                    Definition::Common { size, alignment } => writeln!(out, "\t.comm {name}, {size}, {alignment}"),
                    _ => writeln!(out, "{name}:"),
                }
            }
            Item::Size(symbol, size) => writeln!(out, "\t.size {}, {}", self.name(symbol), self.spell(size)),
            Item::Bundle(insts, flags) => {
                out.push('\t');
                let name = |symbol, out: &mut String| self.push_name(symbol, out);
                self.isa.print(&mut Printer::new(&self.machine, out, &name), insts, flags);
                writeln!(out)
            }
            Item::Bytes(bytes) => {
                bytes.chunks(BYTES_PER_LINE).try_for_each(|line| writeln!(out, "\t.ascii {}", quoted(line)))
            }
            Item::Value(value, size) => match conventions.table.modifier_spelling(value.modifier) {
                // Some modifiers of data are spelled as directives: `.gpword x`.
                (directive, _) if directive.starts_with('.') => {
                    writeln!(out, "\t{}", self.spell(value).replacen(':', " ", 1))
                }
                _ if size == 1 => writeln!(out, "\t.byte {}", self.spell(value)),
                _ => writeln!(out, "\t.{size}byte {}", self.spell(value)),
            },
            Item::Relocation(place, relocation, target) => {
                writeln!(
                    out,
                    "\t.reloc {}, {}{}, {}",
                    self.spell(place),
                    conventions.relocation_prefix,
                    relocation.abi_name(),
                    self.spell(target)
                )
            }
            Item::Leb128(value, signed) => {
                writeln!(out, "\t.{}leb128 {}", if signed { 's' } else { 'u' }, self.spell(value))
            }
            Item::Fill(count, 0) => writeln!(out, "\t.zero {}", self.spell(count)),
            Item::Fill(count, byte) => writeln!(out, "\t.space {}, {byte}", self.spell(count)),
            Item::Align(alignment, None, u64::MAX) => writeln!(out, "\t.p2align {}", alignment.ilog2()),
            Item::Align(alignment, fill, most) => {
                let fill = fill.map(|byte| byte.to_string()).unwrap_or_default();
                writeln!(out, "\t.p2align {}, {fill}, {}", alignment.ilog2(), most.min(alignment))
            }
            Item::Cfi(cfi) => writeln!(out, "\t.cfi_{}", cfi.spell(|symbol| self.name(symbol))),
            Item::File(number, directory, name) => {
                writeln!(out, "\t.file {number} {} {}", quoted(directory), quoted(name))
            }
            Item::Location(Location { file, line, column, is_statement, prologue_end }) => {
                let prologue_end = if prologue_end { " prologue_end" } else { "" };
                writeln!(out, "\t.loc {file} {line} {column}{prologue_end} is_stmt {}", u8::from(is_statement))
            }
            Item::Verbatim(source) => {
                let [before, after] = self.isa.inline_brackets();
                write!(out, "{before}\t{}\n{after}", String::from_utf8_lossy(source.trim_ascii()))
            }
            Item::End => {
                let symbols = (0..self.symbols.len()).map(Symbol::from_index);
                symbols
                    .filter(|&symbol| !self.is_defined(symbol))
                    .try_for_each(|symbol| self.print_attributes(symbol, out))?;
                if self.machine.linux { self.print_section(&Section::named(".note.GNU-stack"), out) } else { Ok(()) }
            }
        }
    }

    fn print_section(&self, section: &Section, out: &mut String) -> std::fmt::Result {
        out.push_str("\t.section ");
        push_name(&section.name, out);
        let letters = Section::FLAG_LETTERS.iter().filter(|(_, flag)| section.has(*flag));
        write!(out, ",\"{}\",@", letters.map(|&(letter, _)| char::from(letter)).collect::<String>())?;
        match Section::KIND_NAMES.iter().find(|(_, kind)| *kind == section.kind) {
            Some((name, _)) => out.push_str(name),
            None => write!(out, "{:#x}", section.kind)?,
        }
        if section.has(Section::MERGE) {
            write!(out, ",{}", section.entry_size)?;
        }
        if let Some(signature) = section.group {
            write!(out, ",{},comdat", self.name(signature))?;
        }
        if let Some(number) = section.unique {
            write!(out, ",unique,{number}")?;
        }
        writeln!(out)
    }

    fn print_attributes(&self, symbol: Symbol, out: &mut String) -> std::fmt::Result {
        let attributes = self.attributes(symbol);
        let binding = match attributes.binding {
            Binding::Local => None,
            Binding::Global => Some("globl"),
            Binding::Weak => Some("weak"),
        };
        let visibility = match attributes.visibility {
            Visibility::Default => None,
            Visibility::Internal => Some("internal"),
            Visibility::Hidden => Some("hidden"),
            Visibility::Protected => Some("protected"),
        };
        for directive in binding.into_iter().chain(visibility) {
            writeln!(out, "\t.{directive} {}", self.name(symbol))?;
        }
        let kind = match attributes.kind {
            SymbolKind::None => return Ok(()),
            SymbolKind::Object => "object",
            SymbolKind::Function => "function",
            SymbolKind::ThreadLocal => "tls_object",
            SymbolKind::Indirect => "gnu_indirect_function",
        };
        writeln!(out, "\t.type {}, @{kind}", self.name(symbol))
    }

    fn push_name(&self, symbol: Symbol, out: &mut String) {
        match self.spelling(symbol) {
            Some(name) => push_name(name, out),
            None => out.extend([".L.", itoa::Buffer::new().format(symbol.index())]),
        }
    }

    /// A symbol as assembly text writes it.
    pub fn name(&self, symbol: Symbol) -> String {
        self.spell(symbol.into())
    }

    fn spell(&self, expr: Expr) -> String {
        let (before, after) = self.machine.table().modifier_spelling(expr.modifier);
        let mut text = before.to_owned();
        match expr.symbol {
            Some(symbol) => self.push_name(symbol, &mut text),
            None => text += itoa::Buffer::new().format(expr.addend),
        }
        if let Some(minus) = expr.minus {
            text.push('-');
            self.push_name(minus, &mut text);
        }
        push_addend(expr.symbol.map_or(0, |_| expr.addend), &mut text);
        text + after
    }
}

fn quoted(bytes: &[u8]) -> String {
    let mut text = String::new();
    push_quoted(bytes, &mut text);
    text
}
