//! Finds the directives in a regression file's comments.

use std::ops::Range;

use clap::Parser;
use fourge_asm::{Diagnostic, Machine, Result};

use crate::build::Translation;

/// Words in capitals before a colon that are only remarks.
const REMARKS: [&str; 6] = ["COM", "NOTE", "TODO", "FIXME", "SPDX-LICENSE-IDENTIFIER", "RUN"];
const KEYWORDS: [&str; 5] = ["TARGET", "CALL", "AGREE", "STDOUT", "EXIT"];
/// The prefix that all targets share.
const SHARED_PREFIX: &str = "CHECK";

/// Where a pattern must match.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Anywhere,
    Next,
    Same,
    Not,
    Dag,
    Label,
}

const SUFFIXES: [(&str, Place); 6] = [
    ("-NEXT", Place::Next),
    ("-SAME", Place::Same),
    ("-NOT", Place::Not),
    ("-DAG", Place::Dag),
    ("-LABEL", Place::Label),
    ("", Place::Anywhere),
];

/// One comment of the form `WORD: text`.
#[derive(Clone)]
pub struct Directive {
    /// The keyword, or the prefix of a pattern.
    pub word: String,
    pub place: Place,
    pub text: String,
    /// From the word to the end of the text.
    pub span: Range<usize>,
    /// The line, with its end.
    pub line: Range<usize>,
}

impl Directive {
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(self.span.clone())
    }

    pub fn is_pattern(&self) -> bool {
        !KEYWORDS.contains(&&*self.word)
    }
}

/// The words of a `TARGET` line.
#[derive(Parser)]
#[command(name = "TARGET:", no_binary_name = true, disable_help_flag = true)]
struct TargetLine {
    name: String,
    #[arg(long, value_delimiter = ',')]
    prefix: Vec<String>,
    #[command(flatten)]
    translation: Translation,
}

/// The machine and the prefixes that the words of a `TARGET` line name. The error is a message.
pub fn parse_target(words: &str) -> Result<(Translation, Vec<String>), String> {
    let first_line = |error: clap::Error| error.to_string().lines().next().unwrap_or_default().replace("error: ", "");
    let line = TargetLine::try_parse_from(words.split_whitespace()).map_err(first_line)?;
    Ok((line.translation.for_target(&line.name), line.prefix))
}

/// A machine that a file is run on.
pub struct Instance {
    pub translation: Translation,
    /// The prefixes of the patterns that apply.
    pub prefixes: Vec<String>,
}

impl Instance {
    pub fn new(translation: Translation, mut prefixes: Vec<String>) -> Result<Self> {
        if prefixes.is_empty() {
            prefixes
                .push(translation.machine.choose().as_ref().map(Machine::name).map_err(Clone::clone)?.to_uppercase());
        }
        prefixes.push(SHARED_PREFIX.into());
        Ok(Self { translation, prefixes })
    }

    pub fn of(directive: &Directive) -> Result<Self> {
        let (translation, prefixes) = parse_target(&directive.text).map_err(|message| directive.error(message))?;
        Self::new(translation, prefixes).map_err(|error| error.moved_to(directive.span.clone()))
    }
}

/// The directives, in order.
pub fn find(text: &[u8]) -> Result<Vec<Directive>> {
    let mut found = Vec::new();
    let mut end = 0;
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        let start = end;
        end = start + line.len();
        let is_leader = |byte: &u8| b";#/".contains(byte);
        let comment = line.trim_ascii_start();
        let leader = comment.iter().take_while(|byte| is_leader(byte)).count();
        let rest = comment[leader..].trim_ascii_start();
        let length = rest.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte)).count();
        let (word, after) = (String::from_utf8_lossy(&rest[..length]), rest[length..].trim_ascii_start());
        let (stem, place) = SUFFIXES
            .iter()
            .find_map(|&(suffix, place)| Some((word.strip_suffix(suffix)?, place)))
            .expect("the last suffix is empty");
        let is_capitals = word.starts_with(|first: char| first.is_ascii_uppercase()) && word == word.to_uppercase();
        if leader == 0 || !is_capitals || REMARKS.contains(&stem) {
            continue;
        }
        let span = end - rest.len()..end - rest.len() + rest.trim_ascii_end().len();
        let is_known = place != Place::Anywhere || stem == SHARED_PREFIX || KEYWORDS.contains(&stem);
        match (&rest[length..], after.first()) {
            ([b':', text @ ..], _) => {
                let text = String::from_utf8_lossy(text.strip_prefix(b" ").unwrap_or(text))
                    .trim_end_matches(['\r', '\n'])
                    .to_owned();
                let (word, place) = if KEYWORDS.contains(&stem) { (&*word, Place::Anywhere) } else { (stem, place) };
                found.push(Directive { word: word.into(), place, text, span, line: start..end });
            }
            (_, next) if is_known || next == Some(&b':') => {
                return Err(Diagnostic::new(format!("expected a colon directly after `{word}`")).at(span));
            }
            _ => {}
        }
    }
    Ok(found)
}

/// Refuses a pattern whose prefix no instance has, which is what a misspelled directive looks like.
pub fn check_prefixes(directives: &[Directive], instances: &[Instance]) -> Result<()> {
    let prefixes = || instances.iter().flat_map(|instance| &instance.prefixes).map(String::as_str);
    let Some(stray) = directives
        .iter()
        .find(|directive| directive.is_pattern() && !prefixes().any(|prefix| prefix == directive.word))
    else {
        return Ok(());
    };
    let spellings = prefixes().flat_map(|prefix| SUFFIXES.map(|(suffix, _)| format!("{prefix}{suffix}")));
    Err(stray
        .error(format!("`{}` is neither a directive nor the prefix of a target that this file runs on", stray.word))
        .suggest(&stray.word, spellings.chain(KEYWORDS.map(String::from))))
}
