//! Matches patterns against assembly text, as FileCheck does. Any run of blanks matches any other.

use std::collections::HashMap;
use std::ops::Range;

use fourge_asm::{Diagnostic, Result};
use regex_lite::{Regex, escape};

use super::directives::{Directive, Place};

/// How many lines of the text a failure shows.
const CONTEXT_LINES: usize = 12;

fn with_single_blanks(text: &str) -> String {
    text.split([' ', '\t']).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

struct Matcher {
    text: String,
    variables: HashMap<String, String>,
}

/// Checks that `patterns` match `text`.
pub fn check(patterns: &[&Directive], text: &str) -> Result<()> {
    let text = text.lines().map(|line| with_single_blanks(line) + "\n").collect();
    let mut matcher = Matcher { text, variables: HashMap::new() };
    // Labels are found first, and the patterns between two of them match only there.
    let mut start = 0;
    for group in patterns.split_inclusive(|pattern| pattern.place == Place::Label) {
        let (label, body) = group
            .split_last()
            .filter(|(last, _)| last.place == Place::Label)
            .map_or((None, group), |(last, body)| (Some(last), body));
        let whole = matcher.text.len();
        let found = label.map_or(Ok(whole..whole), |label| matcher.require(label, start..whole))?;
        matcher.check_region(body, start..found.start)?;
        start = found.end;
    }
    Ok(())
}

impl Matcher {
    fn check_region(&mut self, patterns: &[&Directive], Range { mut start, end }: Range<usize>) -> Result<()> {
        let mut forbidden: &[&Directive] = &[];
        for group in patterns
            .chunk_by(|first, second| first.place == second.place && matches!(first.place, Place::Dag | Place::Not))
        {
            let found = match group[0].place {
                Place::Not => {
                    forbidden = group;
                    continue;
                }
                Place::Dag => self.in_any_order(group, start..end)?,
                Place::Same => self.require(group[0], start..self.line_end(start).min(end))?,
                Place::Next => {
                    let next = (self.line_end(start) + 1).min(end);
                    self.require(group[0], next..self.line_end(next).min(end))?
                }
                _ => self.require(group[0], start..end)?,
            };
            self.forbid(std::mem::take(&mut forbidden), start..found.start)?;
            start = found.end;
        }
        self.forbid(forbidden, start..end)
    }

    fn line_end(&self, from: usize) -> usize {
        self.text[from..].find('\n').map_or(self.text.len(), |length| from + length)
    }

    fn in_any_order(&mut self, patterns: &[&Directive], within: Range<usize>) -> Result<Range<usize>> {
        let mut taken: Vec<Range<usize>> = Vec::new();
        for pattern in patterns {
            let mut found = self.require(pattern, within.clone())?;
            while let Some(earlier) =
                taken.iter().find(|earlier| earlier.start < found.end && found.start < earlier.end)
            {
                found = self.require(pattern, earlier.end..within.end)?;
            }
            taken.push(found);
        }
        Ok(taken.into_iter().reduce(|all, next| all.start.min(next.start)..all.end.max(next.end)).unwrap_or(within))
    }

    fn forbid(&mut self, patterns: &[&Directive], within: Range<usize>) -> Result<()> {
        for pattern in patterns {
            if let Some(found) = self.find(pattern, within.clone())? {
                return Err(self.failure(pattern, "is in the assembly", found.start));
            }
        }
        Ok(())
    }

    fn require(&mut self, pattern: &Directive, within: Range<usize>) -> Result<Range<usize>> {
        let fault = match pattern.place {
            Place::Next => "is not on the next line",
            Place::Same => "is not on the same line",
            _ => "is not in the assembly",
        };
        self.find(pattern, within.clone())?.ok_or_else(|| self.failure(pattern, fault, within.start))
    }

    fn failure(&self, pattern: &Directive, fault: &str, at: usize) -> Diagnostic {
        let start = self.text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let is_shown = |line: &&str| !line.starts_with('.') || line.ends_with(':');
        let lines: String = self.text[start..]
            .lines()
            .filter(is_shown)
            .take(CONTEXT_LINES)
            .map(|line| format!("\n    {line}"))
            .collect();
        pattern.error(format!("`{}` {fault}", pattern.text.trim())).help(format!("the assembly from there on:{lines}"))
    }

    /// The first match within the range. Defines the pattern's variables.
    fn find(&mut self, pattern: &Directive, Range { mut start, end }: Range<usize>) -> Result<Option<Range<usize>>> {
        let literal = with_single_blanks(&pattern.text);
        if literal.is_empty() {
            return Err(pattern.error("the pattern is empty"));
        }
        if !literal.contains("{{") && !literal.contains("[[") {
            return Ok(self.text[start..end].find(&literal).map(|at| start + at..start + at + literal.len()));
        }
        let (regex, names) = self.compile(&literal).map_err(|message| pattern.error(message))?;
        while let Some(found) = regex.captures_at(&self.text[..end], start) {
            let value = |index: usize| found.name(&format!("v{index}")).map_or("", |value| value.as_str());
            let whole = found.get(0).expect("a match has a whole").range();
            if (0..names.len()).all(|index| {
                names.iter().position(|name| *name == names[index]).is_some_and(|first| value(first) == value(index))
            }) {
                self.variables
                    .extend(names.iter().enumerate().map(|(index, name)| (name.clone(), value(index).into())));
                return Ok(Some(whole));
            }
            start = self.text.ceil_char_boundary(whole.start + 1);
        }
        Ok(None)
    }

    /// The regular expression, and the variable of each of its groups `v0`, `v1` and so on.
    fn compile(&self, mut text: &str) -> Result<(Regex, Vec<String>), String> {
        let (mut regex, mut defined) = (String::from("(?m)"), Vec::<(&str, &str)>::new());
        while let Some(at) = [text.find("{{"), text.find("[[")].into_iter().flatten().min() {
            regex += &escape(&text[..at]);
            let (closer, rest) = (if text[at..].starts_with("{{") { "}}" } else { "]]" }, &text[at + 2..]);
            let first = rest.find(closer).ok_or(format!("expected `{closer}`"))?;
            // In `[0-9]]]`, the last two close the variable.
            let length = first + rest[first + 2..].bytes().take_while(|&byte| byte == closer.as_bytes()[0]).count();
            let inner = &rest[..length];
            text = &rest[length + 2..];
            let definition = inner.split_once(':').or_else(|| defined.iter().find(|(name, _)| *name == inner).copied());
            match definition {
                _ if closer == "}}" => regex += &format!("(?:{inner})"),
                Some((name, expression)) => {
                    regex += &format!("(?P<v{}>{expression})", defined.len());
                    defined.push((name, expression));
                }
                None => {
                    regex += &escape(self.variables.get(inner).ok_or(format!("the variable `{inner}` is not defined"))?)
                }
            }
        }
        let regex = Regex::new(&(regex + &escape(text)))
            .map_err(|error| format!("the regular expression is wrong: {error}"))?;
        Ok((regex, defined.into_iter().map(|(name, _)| name.into()).collect()))
    }
}
