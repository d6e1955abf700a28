//! Errors as users see them: the place, the cause, the source line with a caret, and the cure.
//!
//! A diagnostic is made with a byte span where the fault is found. Whoever knows the file then calls
//! [`Diagnostic::in_source`], after which the diagnostic stands alone and can be rendered.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::Source;

/// How many bytes of a long line are shown on each side of the caret.
const CONTEXT: usize = 60;
/// How many characters of a message are shown; names in it come from the input and can be huge.
const MESSAGE_LENGTH: usize = 2000;

/// The result of anything that wrong input can make fail.
pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// An error in the user's input, and any others that were found with it.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    message: String,
    help: Option<String>,
    span: Option<Range<usize>>,
    file: Option<String>,
    excerpt: Option<Excerpt>,
    /// The errors that are reported after this one.
    others: Vec<Diagnostic>,
}

#[derive(Clone, Debug)]
struct Excerpt {
    line: usize,
    column: usize,
    text: String,
    caret: Range<usize>,
}

impl Diagnostic {
    /// An error with a cause and nothing else.
    #[cold]
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            message: message.into(),
            help: None,
            span: None,
            file: None,
            excerpt: None,
            others: Vec::new(),
        }))
    }

    /// Points at a range of bytes, unless the error already points somewhere.
    #[must_use]
    pub fn at(mut self, span: Range<usize>) -> Self {
        self.0.span.get_or_insert(span);
        self
    }

    /// Points at other bytes than before.
    #[must_use]
    pub fn moved_to(mut self, span: Range<usize>) -> Self {
        self.0.span = Some(span);
        self
    }

    /// Fails with the first errors of a list, unless it is empty.
    pub fn all(errors: impl IntoIterator<Item = Self>) -> Result<()> {
        let mut errors = errors.into_iter().take(crate::limits::ERRORS);
        let Some(mut first) = errors.next() else { return Ok(()) };
        first.0.others.extend(errors);
        Err(first)
    }

    /// Changes this error and each of those that come with it.
    #[must_use]
    pub fn map(mut self, change: impl Fn(Self) -> Self) -> Self {
        let others = std::mem::take(&mut self.0.others).into_iter().map(&change).collect();
        self = change(self);
        self.0.others = others;
        self
    }

    /// Adds a remark to the cause.
    #[must_use]
    pub fn note(mut self, note: &str) -> Self {
        self.0.message = format!("{} ({note})", self.0.message);
        self
    }

    /// Adds the cure.
    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Offers the candidate nearest to the misspelled `name` as the cure, if one is near enough.
    #[must_use]
    pub fn suggest<S: AsRef<str>>(self, name: &str, candidates: impl IntoIterator<Item = S>) -> Self {
        match nearest_name(name, candidates) {
            Some(nearest) => self.help(format!("did you mean `{}`?", nearest.as_ref())),
            None => self,
        }
    }

    /// Names the file, unless one is named already.
    #[must_use]
    pub fn in_file(self, name: &str) -> Self {
        self.map(|mut error| {
            error.0.file.get_or_insert_with(|| name.to_owned());
            error
        })
    }

    /// Names the file and keeps the line that the span points at, unless a file is named already.
    #[must_use]
    pub fn in_source(self, source: &Source) -> Self {
        self.map(|mut error| {
            if error.0.file.is_none() {
                error.0.excerpt = error.0.span.clone().map(|span| Excerpt::new(source, span));
            }
            error.in_file(&source.name)
        })
    }

    /// The cause alone.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The bytes that the error points at.
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.span.clone()
    }

    /// The whole report, without a final newline.
    pub fn render(&self, colour: bool) -> String {
        let Details { message, help, file, excerpt, .. } = &*self.0;
        let place = match (file, excerpt) {
            (Some(file), Some(Excerpt { line, column, .. })) => format!("{file}:{line}:{column}: "),
            (Some(file), None) => format!("{file}: "),
            (None, _) => String::new(),
        };
        let message: String = message.chars().take(MESSAGE_LENGTH).collect();
        let mut group = Group::with_title(Level::ERROR.primary_title(message));
        if let Some(Excerpt { line, text, caret, .. }) = excerpt {
            let caret = AnnotationKind::Primary.span(caret.clone());
            group = group.element(Snippet::source(text).line_start(*line).annotation(caret));
        }
        if let Some(help) = help {
            group = group.element(Level::HELP.message(printable(help.as_bytes())));
        }
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        let first = printable(place.as_bytes()) + &renderer.render(&[group]);
        self.0.others.iter().fold(first, |report, other| report + "\n" + &other.render(colour))
    }
}

impl Excerpt {
    fn new(source: &Source, span: Range<usize>) -> Self {
        let bytes = &source.bytes;
        // An error at the end of the file belongs to its last line of text.
        let start = span.start.min(bytes.trim_ascii_end().len());
        let line_start = memchr::memrchr(b'\n', &bytes[..start]).map_or(0, |at| at + 1);
        let line_end = memchr::memchr2(b'\n', b'\r', &bytes[start..]).map_or(bytes.len(), |at| start + at);
        let end = span.end.clamp(start, line_end.min(start + CONTEXT));
        let (shown_start, shown_end) = (line_start.max(start.saturating_sub(CONTEXT)), line_end.min(end + CONTEXT));
        let ellipsis = |clipped: bool| if clipped { "..." } else { "" };

        let mut text = ellipsis(shown_start > line_start).to_owned() + &printable(&bytes[shown_start..start]);
        let caret_start = text.len();
        text += &printable(&bytes[start..end]);
        let caret = caret_start..text.len();
        text += &printable(&bytes[end..shown_end]);
        text += ellipsis(shown_end < line_end);
        let column = 1 + String::from_utf8_lossy(&bytes[line_start..start]).chars().count();
        Self { line: source.line_of(start), column, text, caret }
    }
}

/// The user's bytes as text that cannot command a terminal.
fn printable(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace(|c: char| c.is_control() && !matches!(c, '\t' | '\n'), "\u{fffd}")
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.render(false))
    }
}

impl std::error::Error for Diagnostic {}

/// The candidate that `name` is most likely a misspelling of.
pub fn nearest_name<S: AsRef<str>>(name: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let most = name.len().div_ceil(3).min(3);
    candidates
        .into_iter()
        .filter(|candidate| name.len() <= 256 && candidate.as_ref().len().abs_diff(name.len()) <= most)
        .map(|candidate| (strsim::osa_distance(name, candidate.as_ref()), candidate))
        .filter(|(distance, _)| (1..=most).contains(distance))
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_place_comes_before_the_cause_and_the_cure_last() {
        let source = Source::new("a.s", "nop\r\n  ad x\r\n");
        let report = Diagnostic::new("unknown `ad`").at(7..9).suggest("ad", ["sub", "add"]).in_source(&source);
        let expected = "a.s:2:3: error: unknown `ad`\n  |\n2 |   ad x\n  |   ^^\n  |\n  = help: did you mean `add`?";
        assert_eq!(report.to_string(), expected);
    }

    #[test]
    fn a_huge_line_is_clipped() {
        let source = Source::new("a.s", "x".repeat(100_000));
        let report = Diagnostic::new("deep").at(50_000..100_000).in_source(&source).to_string();
        assert!(report.starts_with("a.s:1:50001: ") && report.len() < 600);
    }
}
