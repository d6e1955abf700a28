//! Reads GNU assembly text into a [`Builder`].
//!
//! There is one pass and no token stream. Labels, assignments, directives and macros are read here; instructions and
//! the target's own directives go to its [`Dialect`]. After an error, reading goes on with the next statement.

mod cursor;
mod data;
mod debug;
mod directive;
mod expression;
mod instruction;
mod macros;
mod repeat;
mod scan;

use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

pub use cursor::{Cursor, is_name_byte};

use crate::isa::{Conventions, Isa};
use crate::memo::Memo;
use crate::object::{Builder, SectionId};
use crate::{Diagnostic, Inst, Machine, Result, Source, Symbol, Table, limits};

/// A target's own part of the assembly language, with whatever state it keeps between statements.
pub trait Dialect {
    /// Reads a statement that is not a label, an assignment, a directive or a macro.
    fn statement(&mut self, parser: &mut Parser<'_, '_>) -> Result<()> {
        let inst = parser.instruction()?;
        self.instruction(&inst, parser)
    }

    /// Adds what [`Parser::instruction`] has read. A statement that repeats an earlier one comes straight here.
    fn instruction(&mut self, inst: &Inst, parser: &mut Parser<'_, '_>) -> Result<()> {
        parser.builder.instruction(inst)
    }

    /// Reads the operands of a directive, and says whether it knows the name, which is in lower case and has no dot.
    /// The dialect is asked first. If it says no, it must leave the cursor where it was.
    fn directive(&mut self, _name: &str, _parser: &mut Parser<'_, '_>) -> Result<bool> {
        Ok(false)
    }

    /// Whether the statement at the cursor is an instruction although it starts like a label or an assignment.
    fn claims(&self, _cursor: Cursor<'_>) -> bool {
        false
    }

    /// Called at the end of the input.
    fn finish(&mut self, _parser: &mut Parser<'_, '_>) -> Result<()> {
        Ok(())
    }
}

/// What the command line can add to a source file.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Where `.include` and `.incbin` look, after the current folder and the including file's.
    pub include_folders: Vec<PathBuf>,
    /// Symbols that are defined before the first line.
    pub definitions: Vec<(String, i64)>,
}

/// About how many bytes of a compiler's text there are to each instruction.
const USUAL_INSTRUCTION_LENGTH: usize = 32;

/// Assembles a source file to an ELF object.
pub fn assemble(source: &Source, machine: Machine, options: &Options) -> Result<Vec<u8>> {
    let mut builder = Builder::new(machine);
    builder.expect_instructions(source.bytes.len() / USUAL_INSTRUCTION_LENGTH);
    for (name, value) in &options.definitions {
        builder.assign(name.as_bytes(), (*value).into())?;
    }
    let mut state = State::new(source, options);
    state.read(&mut builder, Origin::File(0), machine.isa().dialect());
    let errors = Diagnostic::all(std::mem::take(&mut state.errors));
    errors.and_then(|()| builder.finish()).map_err(|errors| errors.map(|error| state.locate(error)))
}

impl Builder {
    /// Adds inline assembly. Errors found now quote it; those found at the end point at the builder's origin.
    pub fn assemble(&mut self, source: &Source) -> Result<()> {
        if self.print_verbatim(&source.bytes) {
            return Ok(());
        }
        let (options, machine) = (Options::default(), *self.machine());
        let mut state = State::new(source, &options);
        state.inline = true;
        state.read(self, Origin::File(0), machine.isa().dialect());
        self.set_machine(machine);
        Diagnostic::all(std::mem::take(&mut state.errors)).map_err(|errors| errors.map(|error| state.locate(error)))
    }
}

/// What lasts from one statement to the next. All files share one range of offsets, the main file first.
struct State<'s> {
    main: &'s Source,
    options: &'s Options,
    /// Each included file, with the offset at which it starts.
    included: Vec<(usize, Rc<Source>)>,
    inline: bool,
    errors: Vec<Diagnostic>,
    macros: macros::Macros,
    numeric_labels: FxHashMap<u64, NumericLabel>,
    /// The symbols named in `.local`, for which `.comm` makes room itself.
    locals: FxHashSet<Symbol>,
    /// The labels since the last statement of another kind.
    recent_labels: Vec<Symbol>,
    previous_section: Option<SectionId>,
    section_stack: Vec<(SectionId, Option<SectionId>)>,
    is_statement: bool,
    /// Packed instructions by their spelling.
    instructions: Memo<{ repeat::KEY_WORDS }, u64>,
    /// Whether an expression has used a symbol since this was last cleared.
    saw_symbol: bool,
    /// Whether the rest of the input is to be ignored.
    stopped: bool,
}

/// The labels that have one number.
#[derive(Default)]
struct NumericLabel {
    last: Option<Symbol>,
    /// The one that is awaited, and where it was first referred to.
    next: Option<(Symbol, usize)>,
}

/// Where a piece of text came from.
#[derive(Clone)]
enum Origin {
    /// A file that starts at this offset.
    File(usize),
    /// The expansion of the statement at this place in a file.
    Expansion(Range<usize>),
}

impl<'s> State<'s> {
    fn new(main: &'s Source, options: &'s Options) -> Self {
        Self {
            main,
            options,
            included: Vec::new(),
            inline: false,
            errors: Vec::new(),
            macros: macros::Macros::default(),
            numeric_labels: FxHashMap::default(),
            locals: FxHashSet::default(),
            recent_labels: Vec::new(),
            previous_section: None,
            section_stack: Vec::new(),
            is_statement: true,
            instructions: Memo::default(),
            saw_symbol: false,
            stopped: false,
        }
    }

    fn read(&mut self, builder: &mut Builder, origin: Origin, mut dialect: Box<dyn Dialect>) {
        let (text, isa) = (&self.main.bytes, builder.machine().isa());
        let conventions = isa.conventions();
        let cursor = Cursor::new(text, 0, conventions.comment == "#");
        let mut parser =
            Parser { cursor, builder, table: conventions.table, conventions, isa, state: self, origin, depth: 0 };
        parser.statements(&mut *dialect);
        if !parser.state.stopped || parser.state.errors.is_empty() {
            parser.cursor.at = text.len();
            if let Err(error) = dialect.finish(&mut parser) {
                parser.report(error, text.len());
            }
            let awaited = self.numeric_labels.iter().filter_map(|(number, labels)| Some((labels.next?.1, number)));
            if let Some((at, number)) = awaited.min() {
                self.errors
                    .push(Diagnostic::new(format!("no label `{number}:` follows this `{number}f`")).at(at..at + 1));
            }
        }
    }

    /// The file that holds an offset, and the offset at which it starts.
    fn file_at(&self, offset: usize) -> (usize, &Source) {
        let included = self.included[..self.included.partition_point(|(start, _)| *start <= offset)].last();
        included.map_or((0, self.main), |(start, source)| (*start, source))
    }

    fn locate(&self, error: Diagnostic) -> Diagnostic {
        let Some(span) = error.span() else { return error.in_source(self.main) };
        let (start, source) = self.file_at(span.start);
        error.moved_to(span.start - start..span.end - start).in_source(source)
    }
}

/// The reader of one piece of text: a file, or the expansion of a macro.
pub struct Parser<'a, 's> {
    /// The position in the text. Errors point at offsets in this text.
    pub cursor: Cursor<'a>,
    /// What statements add to.
    pub builder: &'a mut Builder,
    /// The target's table.
    pub table: &'static Table,
    conventions: &'static Conventions,
    isa: &'static dyn Isa,
    state: &'a mut State<'s>,
    origin: Origin,
    depth: usize,
}

impl Parser<'_, '_> {
    /// Whether the text is a compiler's inline assembly rather than a file.
    pub fn is_inline(&self) -> bool {
        self.state.inline
    }

    fn statements(&mut self, dialect: &mut dyn Dialect) {
        let conditions = self.state.macros.open_conditions;
        while self.cursor.at < self.cursor.text.len() && !self.state.stopped && !self.state.macros.exiting {
            self.cursor.at += usize::from(self.cursor.byte(0) == b'\n');
            match self.cursor.peek() {
                b'\n' | b';' => self.cursor.at += 1,
                b'#' => self.cursor.skip_line(),
                _ => {
                    let start = self.cursor.at;
                    if !self.state.inline {
                        self.builder.set_origin(self.place(start..start).start);
                    }
                    let labels = self.state.recent_labels.len();
                    let outcome = self.statement(dialect);
                    if self.state.recent_labels.len() == labels {
                        self.state.recent_labels.clear();
                    }
                    if let Err(error) = outcome {
                        self.report(error, start);
                        self.cursor.at = self.cursor.at.max(start + 1);
                        self.cursor.skip_statement();
                    }
                }
            }
        }
        let unclosed = std::mem::replace(&mut self.state.macros.open_conditions, conditions) > conditions;
        if unclosed && !self.state.stopped && !self.state.macros.exiting {
            self.report(Diagnostic::new("an `.if` has no `.endif`"), self.cursor.text.len());
        }
    }

    /// Where a span of this text is in the files.
    fn place(&self, span: Range<usize>) -> Range<usize> {
        match &self.origin {
            Origin::File(start) => start + span.start..start + span.end,
            Origin::Expansion(place) => place.clone(),
        }
    }

    fn report(&mut self, mut error: Diagnostic, statement: usize) {
        let mut cursor = Cursor { at: statement, ..self.cursor };
        let span = error.span().unwrap_or_else(|| cursor.next_span());
        if matches!(self.origin, Origin::Expansion(_)) {
            cursor.skip_statement();
            let expanded =
                String::from_utf8_lossy(cursor.text[statement..cursor.at.min(cursor.text.len())].trim_ascii());
            error = error.note(&format!("in the expansion `{expanded:.200}`"));
        }
        self.state.errors.push(error.moved_to(self.place(span)));
        self.state.stopped |= self.state.errors.len() >= limits::ERRORS;
    }

    fn statement(&mut self, dialect: &mut dyn Dialect) -> Result<()> {
        let (start, first) = (self.cursor.at, self.cursor.byte(0));
        if first != b'.'
            && let Some(inst) = self.repeated_instruction()
        {
            return dialect.instruction(&inst, self);
        }
        let name = if first == b'"' { &self.cursor.string()? } else { self.cursor.word() };
        if !name.is_empty() {
            match self.cursor.peek() {
                b':' | b'=' if dialect.claims(Cursor { at: start, ..self.cursor }) => {}
                b':' => {
                    self.cursor.at += 1;
                    return self.label(name);
                }
                b'=' if self.cursor.byte(1) != b'=' => {
                    self.cursor.at += 1;
                    return self.assignment(name).and_then(|()| self.cursor.end());
                }
                _ if self.state.macros.exist() && self.call_macro(name, start, dialect)? => return Ok(()),
                _ if name.starts_with(b".") => return self.directive(&name[1..], start, dialect),
                _ => {}
            }
        }
        self.cursor.at = start;
        dialect.statement(self)
    }

    fn label(&mut self, name: &[u8]) -> Result<()> {
        let symbol = match expression::integer(name, 10) {
            Some(number) => {
                let NumericLabel { last, next } = self.state.numeric_labels.entry(number).or_default();
                *last.insert(next.take().map_or_else(|| self.builder.label(), |(label, _)| label))
            }
            None => self.builder.symbol(name),
        };
        self.state.recent_labels.push(symbol);
        self.builder.define(symbol)
    }

    /// Aligns what comes next, together with the labels that stand just before it.
    pub fn align_with_labels(&mut self, alignment: u64) -> Result<()> {
        self.builder.align(alignment)?;
        self.state.recent_labels.drain(..).for_each(|label| self.builder.move_here(label));
        Ok(())
    }

    fn numeric_label(&mut self, number: u64, forward: bool) -> Result<Symbol> {
        self.state.saw_symbol = true;
        let place = self.place(self.cursor.at - 1..self.cursor.at).start;
        let NumericLabel { last, next } = self.state.numeric_labels.entry(number).or_default();
        if forward {
            return Ok(next.get_or_insert_with(|| (self.builder.label(), place)).0);
        }
        last.ok_or_else(|| Diagnostic::new(format!("no label `{number}:` comes before this `{number}b`")))
    }

    /// Reads the value that a name is given.
    fn assignment(&mut self, name: &[u8]) -> Result<()> {
        let value = self.expression()?;
        if name == b"." {
            self.builder.advance_to(value, 0);
            return Ok(());
        }
        self.builder.assign(name, value)
    }

    /// Reads one or more items separated by commas, or none.
    pub fn list(&mut self, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        let mut more = !self.cursor.at_end();
        while more {
            item(self)?;
            more = self.cursor.eat(b',');
        }
        Ok(())
    }

    /// Reads a symbol's name.
    pub fn symbol(&mut self) -> Result<Symbol> {
        self.cursor.name().map(|name| self.builder.symbol(&name))
    }
}
