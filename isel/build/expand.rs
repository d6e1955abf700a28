//! Reads rule files into plain rules, one to a line, by carrying out `include`, `let`, `for` and `when`.

use std::path::Path;

/// One rule's text.
#[derive(Clone)]
pub struct Line {
    /// File and line number.
    pub place: String,
    pub text: String,
    /// The Rust conditions on `machine` of the `when` blocks around it.
    pub conditions: Vec<String>,
}

/// The rules of `name.rules` in `folder`, in order.
pub fn read(folder: &Path, name: &str) -> Result<Vec<Line>, String> {
    let mut rules = Vec::new();
    expand(&lines(folder, name)?, &mut Vec::new(), &mut Vec::new(), &mut rules)?;
    Ok(rules)
}

/// The lines without comments, with continuations joined and files included.
fn lines(folder: &Path, name: &str) -> Result<Vec<Line>, String> {
    let path = folder.join(name).with_extension("rules");
    let text = std::fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))?;
    let mut found: Vec<Line> = Vec::new();
    for (line, number) in text.lines().zip(1..) {
        let text = line.split("//").next().unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ");
        match (text.split_once(' '), found.last_mut()) {
            _ if text.is_empty() => {}
            (Some(("include", name)), _) => found.extend(lines(folder, name)?),
            (Some((first, _)), Some(last)) if ["if", "&&", "=>"].contains(&first) || first.starts_with('(') => {
                last.text += &format!(" {text}");
            }
            _ => found.push(Line { place: format!("{}:{number}", path.display()), text, conditions: Vec::new() }),
        }
    }
    Ok(found)
}

fn expand(
    mut lines: &[Line],
    bindings: &mut Vec<(String, String)>,
    conditions: &mut Vec<String>,
    rules: &mut Vec<Line>,
) -> Result<(), String> {
    let outer_bindings = bindings.len();
    while let [line, rest @ ..] = lines {
        lines = rest;
        let at = |cause: &str| format!("{}: {cause}", line.place);
        let text = substitute(&line.text, bindings).map_err(|cause| at(&cause))?;
        let Some(head) = text.strip_suffix(" {") else {
            match text.strip_prefix("let ").and_then(|rest| rest.split_once(" = ")) {
                Some((name, value)) => bindings.push((name.into(), value.into())),
                None => rules.push(Line { place: line.place.clone(), text, conditions: conditions.clone() }),
            }
            continue;
        };
        let length = block_length(rest).ok_or_else(|| at("this block has no end"))?;
        let body = &rest[..length];
        lines = &rest[length + 1..];
        if let Some(condition) = head.strip_prefix("when ") {
            conditions.push(condition.into());
            expand(body, bindings, conditions, rules)?;
            conditions.pop();
            continue;
        }
        let (names, rows) = head
            .strip_prefix("for ")
            .and_then(|rest| rest.split_once(" in "))
            .ok_or_else(|| at("expected `when` or `for ... in`"))?;
        let names: Vec<&str> = names.split(' ').collect();
        let values: Vec<&str> = rows.split([' ', '(', ')']).filter(|word| !word.is_empty()).collect();
        if !values.len().is_multiple_of(names.len()) {
            return Err(at("each row needs one word for each name"));
        }
        for row in values.chunks(names.len()) {
            bindings.extend(
                names
                    .iter()
                    .zip(row)
                    .map(|(&name, &value)| (name.into(), if value == "_" { "" } else { value }.into())),
            );
            expand(body, bindings, conditions, rules)?;
            bindings.truncate(bindings.len() - names.len());
        }
    }
    bindings.truncate(outer_bindings);
    Ok(())
}

fn block_length(lines: &[Line]) -> Option<usize> {
    let mut depth = 1;
    lines.iter().position(|line| {
        depth += i32::from(line.text.ends_with(" {")) - i32::from(line.text == "}");
        depth == 0
    })
}

/// Replaces each `$name` by the innermost of the longest names that fit.
fn substitute(text: &str, bindings: &[(String, String)]) -> Result<String, String> {
    let mut pieces = text.split('$');
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let fitting = bindings.iter().filter(|(name, _)| piece.starts_with(name)).max_by_key(|(name, _)| name.len());
        let (name, value) = fitting.ok_or_else(|| format!("nothing is bound for `${piece}`"))?;
        result += value;
        result += &piece[name.len()..];
    }
    Ok(result)
}
