//! Rewrites the expectations of a regression file from what happens now.

use std::ops::Range;

use fourge_asm::Source;

use super::directives::{Directive, Place};
use super::execute::Failure;

type Edits = Vec<(Range<usize>, String)>;

/// The text with the failures mended, if any can be. Where targets disagree, the first wins and the others still fail.
pub fn rewritten(text: &[u8], failures: &[Failure]) -> Option<Vec<u8>> {
    let mut edits: Vec<_> = failures.iter().flat_map(|failure| &failure.mending).collect();
    edits.sort_by_key(|(range, _)| range.start);
    edits.dedup_by_key(|(range, _)| range.start);
    let (mut result, mut done) = (Vec::new(), 0);
    for (range, replacement) in &edits {
        result.extend([&text[done..range.start], replacement.as_bytes()].concat());
        done = range.end;
    }
    (!edits.is_empty()).then(|| [&result, &text[done..]].concat())
}

/// The edits that put `new` where the first of `old` is, in the same kind of comment, and delete all of `old`.
pub fn replace_all(source: &Source, old: &[&Directive], new: impl Iterator<Item = String>) -> Edits {
    let Directive { line, span, .. } = old[0];
    let [leader, ending] =
        [line.start..span.start, span.end..line.end].map(|range| String::from_utf8_lossy(&source.bytes[range]));
    let ending = if ending.contains('\r') { "\r\n" } else { "\n" };
    let mut edits: Edits = old.iter().map(|directive| (directive.line.clone(), String::new())).collect();
    edits[0].1 = new.map(|text| format!("{leader}{}{ending}", text.trim_end())).collect();
    edits
}

/// The edits that make `old`, which all have one prefix, pin the code exactly: each function that they have a label
/// for in its place, or with no labels, the whole of it.
pub fn patterns(source: &Source, old: &[&Directive], assembly: &str) -> Edits {
    let is_label = |line: &&str| line.ends_with(':');
    let lines: Vec<&str> = assembly.lines().map(str::trim).collect();
    let pin = |group: &[&Directive]| {
        let label = (group[0].place == Place::Label).then(|| group[0].text.trim());
        let start =
            lines.iter().position(|line| is_label(line) && label.is_none_or(|label| line.starts_with(label)))?;
        let length =
            label.and(lines[start..].iter().position(|line| line.starts_with(".size"))).unwrap_or(lines.len() - start);
        let mut is_adjacent = false;
        let pinned = lines[start..start + length].iter().filter_map(|line| {
            let is_code = !line.starts_with('.');
            let suffix = if is_label(line) {
                "-LABEL"
            } else if is_adjacent {
                "-NEXT"
            } else {
                ""
            };
            is_adjacent = is_code;
            let words = line.split(' ').map(|word| if word.starts_with(".L.") { "{{\\.L[.0-9]+}}" } else { word });
            is_code.then(|| format!("{}{suffix}: {}", group[0].word, words.collect::<Vec<_>>().join(" ")))
        });
        Some(replace_all(source, group, pinned))
    };
    old.chunk_by(|_, next| next.place != Place::Label).filter_map(pin).flatten().collect()
}
