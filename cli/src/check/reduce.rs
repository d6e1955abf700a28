//! Makes a module smaller for as long as something stays true of it.
//!
//! It works on lines of text, and leaves it to the reader to refuse the edits that make no sense. Deleting lines
//! follows Zeller and Hildebrandt, "Simplifying and Isolating Failure-Inducing Input" (2002).

use std::ops::Range;

use fourge_isel::ir::{Module, Op, Type};

/// How many candidates may be compiled.
const MOST_TRIALS: usize = 3000;

struct Reducer<F> {
    lines: Vec<String>,
    holds: F,
    trials: usize,
}

/// A part of `text` of which `holds` is still true.
pub fn reduce(text: &str, holds: impl FnMut(&str) -> bool) -> String {
    let is_needed = |line: &&str| !line.trim().is_empty() && !line.trim_start().starts_with(';');
    let mut reducer =
        Reducer { lines: text.lines().filter(is_needed).map(String::from).collect(), holds, trials: MOST_TRIALS };
    loop {
        let size = reducer.text().len();
        reducer.delete_functions();
        reducer.delete_lines();
        reducer.cut_data_flow();
        if reducer.text().len() >= size {
            reducer.delete_lines();
            return reducer.text();
        }
    }
}

fn is_valid(text: &str) -> bool {
    Module::read(text.as_bytes())
        .is_ok_and(|module| module.defined_functions().all(|(_, function)| module.body(function).is_ok()))
}

impl<F: FnMut(&str) -> bool> Reducer<F> {
    fn text(&self) -> String {
        self.lines.iter().flat_map(|line| [line, "\n"]).collect()
    }

    /// Keeps the edit if the property survives it, and says whether it did.
    fn try_replacing(&mut self, range: Range<usize>, new: &[String]) -> bool {
        let old: Vec<String> = self.lines.splice(range.clone(), new.iter().cloned()).collect();
        let text = self.text();
        let is_kept = self.trials > 0 && is_valid(&text) && {
            self.trials -= 1;
            (self.holds)(&text)
        };
        if !is_kept {
            self.lines.splice(range.start..range.start + new.len(), old);
        }
        is_kept
    }

    fn delete_functions(&mut self) {
        for start in (0..self.lines.len()).rev() {
            let length = || self.lines[start..].iter().position(|line| line.starts_with('}'));
            if let Some(length) = self.lines[start].starts_with("define").then(length).flatten() {
                self.try_replacing(start..start + length + 1, &[]);
            }
        }
    }

    /// Goes from the end, so that a value's uses are gone by the time its definition is tried.
    fn delete_lines(&mut self) {
        for size in [64, 16, 4, 2, 1] {
            let mut end = self.lines.len();
            while end >= size {
                let is_deleted = self.try_replacing(end - size..end, &[]);
                end -= if is_deleted { size } else { size.div_ceil(4) };
            }
        }
    }

    /// Replaces each instruction's result by an operand or by zero, and returns earlier values.
    fn cut_data_flow(&mut self) {
        let text = self.text();
        let Ok(module) = Module::read(text.as_bytes()) else { return };
        let starts: Vec<usize> = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        for body in module.defined_functions().filter_map(|(_, function)| module.body(function).ok()) {
            for node in body
                .graph
                .instructions
                .iter()
                .rev()
                .filter(|node| node.ty != Type::Void && !matches!(node.op, Op::Parameter))
            {
                let index = starts.partition_point(|&start| start <= node.offset as usize) - 1;
                let line = self.lines[index].clone();
                let Some((name, rest)) = line.trim().split_once(" = ") else { continue };
                let operands = rest.split([' ', ',', '(', ')', '[', ']']).filter(|word| word.starts_with('%'));
                let zero =
                    if matches!(node.ty, Type::Scalar(scalar) if scalar.is_int()) { "0" } else { "zeroinitializer" };
                let end = index + self.lines[index..].iter().position(|line| line.starts_with('}')).unwrap_or(0);
                let start = self.lines[..index]
                    .iter()
                    .rposition(|line| line.starts_with("define"))
                    .map_or(index, |header| header + 1);
                for replacement in std::iter::once(zero).chain(operands) {
                    let edit = |(at, line): (usize, &String)| {
                        if at == index { String::new() } else { renamed(line, name, replacement) }
                    };
                    let edited: Vec<String> = (start..).zip(&self.lines[start..end]).map(edit).collect();
                    if self.try_replacing(start..end, &edited) {
                        break;
                    }
                }
            }
        }
        self.lines.retain(|line| !line.is_empty());
    }
}

fn renamed(line: &str, name: &str, replacement: &str) -> String {
    let is_separator = |next: char| " ,()[]".contains(next);
    let rename = |piece: &str| match piece.strip_prefix(name).filter(|rest| rest.chars().all(is_separator)) {
        Some(rest) => format!("{replacement}{rest}"),
        None => piece.to_owned(),
    };
    line.split_inclusive(is_separator).map(rename).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn keeps_only_what_matters() {
        let text = "define i32 @other() {\n  ret i32 1\n}\n\
                    define i32 @f(i32 %a) {\n  %b = add i32 %a, 1\n  %c = mul i32 %b, %b\n  %d = xor i32 %c, 5\n  ret i32 %d\n}\n";
        let reduced = super::reduce(text, |text| text.contains("mul") && text.contains("ret i32 %"));
        assert_eq!(reduced, "define i32 @f(i32 %a) {\n  %c = mul i32 0, 0\n  ret i32 %c\n}\n");
    }
}
