//! Expands the choices of algebraic syntax, which write a family the way that its manual does.
//!
//! Each `{a/b/?/c}` of a row varies by itself. The first fills the bits marked `A` with the position of its
//! alternative, the second those marked `B`; `?` is not assigned. `<a>` stands for the name of the first's
//! alternative, and the names that the row's own does not ask for are appended to it. An alternative is named by its
//! letters, or by a `LABEL: ` before it.
//!
//! After `define name BODY`, `$name(text)` is `BODY` with `text` for each `@`; `@2` also turns its `_n` into `_2`.

use std::collections::BTreeMap;

use crate::Line;

const SIGNS: [(&str, &str); 7] =
    [("!", "NOT"), ("+", "ADD"), ("-", "SUB"), ("&", "AND"), ("|", "OR"), ("*", "CONJ"), (":<<1", "S1")];

/// The definitions so far.
#[derive(Default)]
pub struct Choices(BTreeMap<String, String>);

impl Choices {
    pub fn expand(&mut self, line: Line) -> Vec<Line> {
        if let Some((name, body)) = line.text.strip_prefix("define ").and_then(|rest| rest.split_once(' ')) {
            self.0.insert(format!("${name}("), body.trim().to_owned());
            return Vec::new();
        }
        let mut texts = Vec::new();
        choose(self.substitute(&line.text), b'a', &mut texts);
        texts.into_iter().map(|text| Line { place: line.place.clone(), text }).collect()
    }

    fn substitute(&self, text: &str) -> String {
        let Some((body, (before, rest))) = self.0.iter().find_map(|(call, body)| Some((body, text.split_once(call)?)))
        else {
            return text.to_owned();
        };
        let (argument, after) = rest.split_at(closing_parenthesis(rest));
        let scaled = |body: String, n| body.replace(&format!("@{n}"), &argument.replace("_n", &format!("_{n}")));
        format!("{before}{}{}", (0..4).fold(body.clone(), scaled).replace('@', argument), &after[1..])
    }
}

fn closing_parenthesis(text: &str) -> usize {
    let mut depth = 1;
    let closes = |c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0
    };
    text.find(closes).expect("balanced parentheses")
}

fn choose(text: String, letter: u8, out: &mut Vec<String>) {
    let group = text.split_once('{').and_then(|(before, rest)| Some((before, rest.split_once('}')?)));
    let Some((before, (alternatives, after))) = group.filter(|(_, (inside, _))| inside.contains('/')) else {
        return out.push(text);
    };
    let placeholder = format!("<{}>", char::from(letter));
    for (position, alternative) in alternatives.split('/').enumerate().filter(|(_, text)| *text != "?") {
        let (word, spelling) = alternative
            .split_once(": ")
            .map_or_else(|| (name_of(alternative), alternative), |(label, spelling)| (label.to_owned(), spelling));
        let row = format!("{before}{spelling}{after}");
        let mut columns: Vec<String> = row.split(" | ").map(|column| column.trim().to_owned()).collect();
        if !columns[0].contains(&placeholder) {
            columns[0] += &format!("_{placeholder}");
        }
        columns[2] = fill(&columns[2], letter.to_ascii_uppercase().into(), position);
        let unused = if word.is_empty() { format!("_{placeholder}") } else { placeholder.clone() };
        choose(columns.join(" | ").replace(&unused, &word), letter + 1, out);
    }
}

fn name_of(alternative: &str) -> String {
    match SIGNS.iter().find(|(sign, _)| *sign == alternative) {
        Some((_, name)) => (*name).to_owned(),
        None => alternative.to_uppercase().replace(|c: char| !c.is_ascii_alphanumeric(), ""),
    }
}

/// Puts `value` into the bits marked `mark`, leaving alone any reference after the pattern.
fn fill(column: &str, mark: char, value: usize) -> String {
    let (pattern, reference) = column.split_at(column.find('=').unwrap_or(column.len()));
    let mut remaining = pattern.matches(mark).count();
    let mut digit = || {
        remaining -= 1;
        if value >> remaining & 1 == 1 { '1' } else { '0' }
    };
    pattern.chars().map(|c| if c == mark { digit() } else { c }).chain(reference.chars()).collect()
}
