//! Macros, repetition, conditions and included files.
//!
//! Each expansion is read by a parser of its own, nested to a bounded depth. All of them draw on one budget of
//! bytes, and a repetition is checked against it before its first round.

use std::borrow::Cow;
use std::fs::File;
use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Cursor, Dialect, Origin, Parser, is_name_byte};
use crate::{Diagnostic, Result, Source, limits};

#[derive(Default)]
pub(super) struct Macros {
    /// By name in lower case.
    defined: FxHashMap<Vec<u8>, Rc<Macro>>,
    /// The value of `\@`.
    calls: u64,
    expanded_bytes: u64,
    /// The rounds still to come of the repetitions that are under way, multiplied together.
    rounds: u64,
    pub open_conditions: usize,
    /// Whether `.exitm` is leaving a macro.
    pub exiting: bool,
}

impl Macros {
    pub fn exist(&self) -> bool {
        !self.defined.is_empty()
    }
}

struct Macro {
    parameters: Vec<Parameter>,
    body: Vec<u8>,
}

struct Parameter {
    name: Vec<u8>,
    default: Vec<u8>,
    required: bool,
    takes_the_rest: bool,
}

/// The directives that open and close a kind of block.
struct Block {
    opens: fn(&[u8]) -> bool,
    closer: &'static str,
}

const MACRO: Block = Block { opens: |name| name == b".macro", closer: ".endm" };
const REPETITION: Block = Block { opens: |name| matches!(name, b".rept" | b".irp" | b".irpc"), closer: ".endr" };
const CONDITION: Block = Block { opens: |name| name.starts_with(b".if"), closer: ".endif" };

impl<'a> Parser<'a, '_> {
    pub(super) fn macro_directive(&mut self, name: &str, start: usize, dialect: &mut dyn Dialect) -> Result<bool> {
        match name {
            "macro" => self.define_macro()?,
            "purgem" => _ = self.state.macros.defined.remove(&self.cursor.name()?.to_ascii_lowercase()),
            "exitm" if self.depth > 0 => self.state.macros.exiting = true,
            "rept" => self.repeat(dialect)?,
            "irp" | "irpc" => self.repeat_over(name == "irpc", start, dialect)?,
            "include" => self.include(dialect)?,
            "else" | "elseif" | "endif" if self.state.macros.open_conditions > 0 => {
                self.state.macros.open_conditions -= 1;
                if name != "endif" {
                    self.block(&CONDITION, &[])?;
                }
            }
            "else" | "elseif" | "endif" | "endm" | "endr" | "exitm" => {
                return Err(Diagnostic::new(format!("`.{name}` is outside the block that it belongs to")));
            }
            _ => return name.strip_prefix("if").map_or(Ok(false), |test| self.conditional(test)),
        }
        Ok(true)
    }

    /// Passes over a block up to its closer or one of `dividers`. Returns what it passed over and what ended it.
    fn block(&mut self, block: &Block, dividers: &[&str]) -> Result<(Range<usize>, Vec<u8>)> {
        self.cursor.skip_statement();
        let (start, mut depth) = (self.cursor.at.min(self.cursor.text.len()), 0);
        while self.cursor.at < self.cursor.text.len() {
            self.cursor.at += 1;
            let mut word = self.cursor.word();
            while self.cursor.eat(b':') {
                word = self.cursor.word();
            }
            if word.starts_with(b".") {
                let name = word.to_ascii_lowercase();
                let closes = name == block.closer.as_bytes();
                if depth == 0 && (closes || dividers.iter().any(|divider| name == divider.as_bytes())) {
                    let end = self.cursor.text[..self.cursor.at].trim_ascii_end().len() - word.len();
                    return Ok((start..end.max(start), name));
                }
                depth += i32::from((block.opens)(&name)) - i32::from(closes);
            }
            self.cursor.skip_statement();
        }
        Err(Diagnostic::new(format!("this block has no `{}`", block.closer)))
    }

    /// Reads `.if` and kin, and moves to the first branch that is taken.
    fn conditional(&mut self, test: &str) -> Result<bool> {
        let Some(outcome) = self.condition(test).transpose() else { return Ok(false) };
        // After a wrong condition, the first branch is read so that the `.endif` finds its `.if`.
        let mut taken = *outcome.as_ref().unwrap_or(&true);
        while !taken {
            match &self.block(&CONDITION, &[".else", ".elseif"])?.1[..] {
                b".else" => taken = true,
                b".elseif" => taken = self.constant()? != 0,
                _ => return Ok(true),
            }
        }
        self.state.macros.open_conditions += 1;
        outcome.map(|_| true)
    }

    fn condition(&mut self, test: &str) -> Result<Option<bool>> {
        Ok(Some(match test {
            "" | "ne" => self.constant()? != 0,
            "eq" => self.constant()? == 0,
            "lt" => self.constant()? < 0,
            "le" => self.constant()? <= 0,
            "gt" => self.constant()? > 0,
            "ge" => self.constant()? >= 0,
            "def" | "ndef" | "notdef" => {
                let symbol = self.builder.find_symbol(&self.cursor.name()?);
                symbol.is_some_and(|symbol| self.builder.is_defined(symbol)) == (test == "def")
            }
            "b" | "nb" => rest_of_statement(&mut self.cursor).is_empty() == (test == "b"),
            "c" | "nc" | "eqs" | "nes" => {
                let first = argument(&mut self.cursor);
                self.cursor.expect(b',')?;
                (first == argument(&mut self.cursor)) == matches!(test, "c" | "eqs")
            }
            _ => return Ok(None),
        }))
    }

    /// `.macro name [parameter [:req | :vararg] [= default]]...`
    fn define_macro(&mut self) -> Result<()> {
        let name = self.cursor.name()?.to_ascii_lowercase();
        let mut parameters = Vec::new();
        while {
            self.cursor.eat(b',');
            !self.cursor.at_end()
        } {
            let name = self.cursor.name()?.into_owned();
            let qualifier = if self.cursor.eat(b':') { self.cursor.word() } else { b"" };
            let default = if self.cursor.eat(b'=') { argument(&mut self.cursor).to_vec() } else { Vec::new() };
            parameters.push(Parameter {
                name,
                default,
                required: qualifier == b"req",
                takes_the_rest: qualifier == b"vararg",
            });
        }
        let body = self.cursor.text[self.block(&MACRO, &[])?.0].to_vec();
        match self.state.macros.defined.insert(name.clone(), Rc::new(Macro { parameters, body })) {
            Some(_) => {
                Err(Diagnostic::new(format!("the macro `{}` is already defined", String::from_utf8_lossy(&name))))
            }
            None => Ok(()),
        }
    }

    /// Expands the macro with this name, and says whether there is one.
    #[inline]
    pub(super) fn call_macro(&mut self, name: &[u8], start: usize, dialect: &mut dyn Dialect) -> Result<bool> {
        let lowered = if name.iter().any(u8::is_ascii_uppercase) {
            name.to_ascii_lowercase().into()
        } else {
            Cow::Borrowed(name)
        };
        let Some(definition) = self.state.macros.defined.get(&*lowered).cloned() else { return Ok(false) };
        let bindings = self.arguments(&definition.parameters)?;
        self.expand(&definition.body, &bindings, start..start + name.len(), dialect)?;
        self.state.macros.exiting = false;
        Ok(true)
    }

    fn arguments<'m>(&mut self, parameters: &'m [Parameter]) -> Result<Vec<(&'m [u8], &'m [u8])>>
    where
        'a: 'm,
    {
        let mut bindings: Vec<_> =
            parameters.iter().map(|parameter| (&parameter.name[..], &parameter.default[..])).collect();
        let mut next = 0;
        while !self.cursor.at_end() {
            let mut ahead = self.cursor;
            let word = ahead.word();
            if let Some(named) = parameters.iter().position(|parameter| parameter.name == word)
                && ahead.eat(b'=')
                && ahead.byte(0) != b'='
            {
                (self.cursor, next) = (ahead, named);
            }
            let parameter = parameters.get(next).ok_or_else(|| self.cursor.expected("no more arguments"))?;
            let value =
                if parameter.takes_the_rest { rest_of_statement(&mut self.cursor) } else { argument(&mut self.cursor) };
            if !value.is_empty() {
                bindings[next].1 = value;
            }
            next += 1;
            self.cursor.eat(b',');
        }
        match parameters.iter().zip(&bindings).find(|(parameter, (_, value))| parameter.required && value.is_empty()) {
            Some((missing, _)) => {
                Err(Diagnostic::new(format!("the argument `{}` is required", String::from_utf8_lossy(&missing.name))))
            }
            None => Ok(bindings),
        }
    }

    /// Reads `body` with each `\name` replaced by its value.
    fn expand(
        &mut self,
        body: &[u8],
        bindings: &[(&[u8], &[u8])],
        call: Range<usize>,
        dialect: &mut dyn Dialect,
    ) -> Result<()> {
        let (mut text, mut rest) = (Vec::with_capacity(body.len()), body);
        let count = self.state.macros.calls.to_string();
        self.state.macros.calls += 1;
        while let Some(backslash) = memchr::memchr(b'\\', rest) {
            text.extend_from_slice(&rest[..backslash]);
            rest = &rest[backslash + 1..];
            let length = rest.iter().take_while(|&&byte| is_name_byte(byte)).count();
            let bound =
                |name: &[u8]| bindings.iter().find(|binding| binding.0 == name).map(|binding| (name.len(), binding.1));
            let before_dot = rest[..length].split(|&byte| byte == b'.').next().unwrap_or_default();
            let (used, value) = match rest {
                [b'(', b')', ..] => (2, &b""[..]),
                [b'@', ..] => (1, count.as_bytes()),
                _ => bound(&rest[..length]).or_else(|| bound(before_dot)).unwrap_or((0, b"\\")),
            };
            self.check_budget((text.len() + value.len()) as u64)?;
            text.extend_from_slice(value);
            rest = &rest[used..];
        }
        text.extend_from_slice(rest);
        self.read_nested(&text, 0, Origin::Expansion(self.place(call)), dialect)
    }

    /// `.rept count`
    fn repeat(&mut self, dialect: &mut dyn Dialect) -> Result<()> {
        let count = self.constant_as::<u64>();
        let (body, count) = (self.block(&REPETITION, &[])?.0, count?);
        let (outer, errors) = (self.state.macros.rounds, self.state.errors.len());
        // Bodies that nest directly would each pass alone, and only use up the budget slowly.
        let rounds = count.saturating_mul(outer.max(1));
        self.check_budget(count.saturating_mul(body.len() as u64 + 1).max(rounds / 16))?;
        let text = self.cursor.text;
        let mut outcome = Ok(());
        for remaining in (1..=count).rev() {
            self.state.macros.rounds = remaining.saturating_mul(outer.max(1));
            outcome = self.read_nested(&text[..body.end], body.start, self.origin.clone(), dialect);
            if outcome.is_err() || self.state.errors.len() > errors || self.state.stopped || self.state.macros.exiting {
                break;
            }
        }
        self.state.macros.rounds = outer;
        outcome
    }

    /// `.irp name, value...` and `.irpc name, characters`
    fn repeat_over(&mut self, characters: bool, start: usize, dialect: &mut dyn Dialect) -> Result<()> {
        let (name, mut values) = (self.cursor.name()?, Vec::new());
        while values.is_empty() || !self.cursor.at_end() {
            self.cursor.eat(b',');
            values.push(argument(&mut self.cursor));
        }
        if characters {
            values = values.iter().flat_map(|value| value.chunks(1)).collect();
        }
        let body = &self.cursor.text[self.block(&REPETITION, &[])?.0];
        values.into_iter().try_for_each(|value| self.expand(body, &[(&name, value)], start..start + 4, dialect))
    }

    /// Reads a file's name and opens the file. Returns its path and size too.
    pub(super) fn open_file(&mut self) -> Result<(String, File, u64)> {
        let span = self.cursor.next_span();
        let name = String::from_utf8_lossy(&self.cursor.string()?).into_owned();
        let including = Path::new(&self.state.file_at(self.place(span.clone()).start).1.name).parent();
        let folders = [Path::new("")]
            .into_iter()
            .chain(including)
            .chain(self.state.options.include_folders.iter().map(AsRef::as_ref));
        let Some(path) = folders.map(|folder| folder.join(&name)).find(|path| path.is_file()) else {
            return Err(Diagnostic::new(format!("cannot find the file {name}"))
                .at(span)
                .help("name its folder with -I"));
        };
        let opened = File::open(&path).and_then(|file| Ok((file.metadata()?.len(), file)));
        let (size, file) = opened.map_err(|error| Diagnostic::new(format!("cannot read {name}: {error}")).at(span))?;
        Ok((path.display().to_string(), file, size))
    }

    fn include(&mut self, dialect: &mut dyn Dialect) -> Result<()> {
        let (path, file, size) = self.open_file()?;
        self.check_budget(size)?;
        let source = Rc::new(
            Source::read(&path, file, size).map_err(|error| Diagnostic::new(format!("cannot read {path}: {error}")))?,
        );
        let (last_start, last) = self.state.file_at(usize::MAX);
        let start = last_start + last.bytes.len() + 2;
        self.state.included.push((start, source.clone()));
        self.read_nested(&source.bytes, 0, Origin::File(start), dialect)
    }

    fn check_budget(&mut self, bytes: u64) -> Result<()> {
        if self.state.macros.expanded_bytes.saturating_add(bytes) > limits::EXPANSION_BYTES {
            self.state.stopped = true;
            let limit = limits::EXPANSION_BYTES;
            return Err(Diagnostic::new(format!(
                "macros and repetitions expand to more than the limit of {limit} bytes"
            )));
        }
        Ok(())
    }

    fn read_nested(&mut self, text: &[u8], at: usize, origin: Origin, dialect: &mut dyn Dialect) -> Result<()> {
        if self.depth == limits::MACRO_DEPTH {
            self.state.stopped = true;
            let limit = limits::MACRO_DEPTH;
            return Err(Diagnostic::new(format!(
                "macros, repetitions and included files nest deeper than the limit of {limit}"
            )));
        }
        let bytes = (text.len() - at) as u64 + 1;
        self.check_budget(bytes)?;
        self.state.macros.expanded_bytes += bytes;
        let Parser { table, conventions, isa, .. } = *self;
        let cursor = Cursor::new(text, at, self.cursor.hash_comments);
        Parser {
            cursor,
            builder: self.builder,
            table,
            conventions,
            isa,
            state: self.state,
            origin,
            depth: self.depth + 1,
        }
        .statements(dialect);
        Ok(())
    }
}

fn rest_of_statement<'a>(cursor: &mut Cursor<'a>) -> &'a [u8] {
    cursor.peek();
    let (start, mut end) = (cursor.at, cursor.at);
    while !cursor.at_end() {
        skip_token(cursor);
        end = cursor.at;
    }
    cursor.text.get(start..end).unwrap_or_default()
}

/// Reads one argument of a macro. It ends at a comma, or at a space between two operands, outside brackets.
fn argument<'a>(cursor: &mut Cursor<'a>) -> &'a [u8] {
    let is_operator = |byte: u8| b"+-*/%&|^<>=!~".contains(&byte);
    cursor.peek();
    let (start, mut end, mut depth) = (cursor.at, cursor.at, 0);
    while !cursor.at_end() {
        let (next, spaced) = (cursor.byte(0), cursor.at > end);
        if depth <= 0 && (next == b',' || (spaced && !is_operator(next) && !is_operator(cursor.text[end - 1]))) {
            break;
        }
        depth += i32::from(next == b'(') - i32::from(next == b')');
        skip_token(cursor);
        end = cursor.at;
    }
    match cursor.text.get(start..end).unwrap_or_default() {
        [b'"', inside @ .., b'"'] => inside,
        whole => whole,
    }
}

fn skip_token(cursor: &mut Cursor<'_>) {
    if cursor.byte(0) != b'"' || cursor.string().is_err() {
        cursor.at += 1;
    }
}
