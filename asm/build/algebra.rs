//! What algebraic syntax says about a row beyond its operands: its operation, and its relatives.

use std::collections::{BTreeMap, BTreeSet};

use crate::declarations::Declarations;
use crate::rows::Row;

/// The Rust items for the `Operation` of each row and for each declared relation.
pub fn items(rows: &[Row], declarations: &Declarations) -> String {
    let operations: Vec<String> = rows.iter().map(|row| operation(meaning(rows, row))).collect();
    let variants: String = operations.iter().collect::<BTreeSet<_>>().iter().map(|name| format!("{name}, ")).collect();
    let list: String = operations.iter().map(|name| format!("Operation::{name}, ")).collect();
    let mut out = format!(
        "/// The words of a row's syntax, less its condition and suffixes: `Rd = add(Rs,mpyi(..))` is `AddMpyi`.\n\
         #[derive(Clone, Copy, Debug, PartialEq, Eq)]\n#[allow(missing_docs)]\npub enum Operation {{ {variants}}}\n\
         static OPERATIONS: [Operation; {}] = [{list}];\n",
        rows.len()
    );
    let shapes: Vec<String> = rows.iter().map(|row| shape(row, declarations)).collect();
    let real = shapes.iter().enumerate().filter(|&(number, _)| rows[number].size > 0 && rows[number].decoder == "main");
    let by_shape: BTreeMap<&str, usize> = real.rev().map(|(number, shape)| (shape.as_str(), number)).collect();
    for &(name, from, to) in &declarations.relations {
        let relative = |shape: &String| {
            let found = shape.contains(from).then(|| by_shape.get(shape.replacen(from, to, 1).as_str())).flatten();
            found.map_or(u16::MAX.into(), |&number| number)
        };
        let relatives: Vec<usize> = shapes.iter().map(relative).collect();
        out += &format!("static {}: [u16; {}] = {relatives:?};\n", name.to_uppercase(), rows.len());
    }
    out
}

fn meaning<'a>(rows: &'a [Row<'a>], row: &'a Row<'a>) -> &'a Row<'a> {
    row.forms.first().map_or(row, |form| &rows[form.base])
}

fn operation(row: &Row) -> String {
    let syntax = [("!=", " ne "), (">=", " ge "), ("==", " eq "), ("<=", " le ")]
        .iter()
        .fold(row.syntax.replace(":circ", ""), |syntax, (sign, word)| syntax.replace(sign, word));
    let in_word = |c: char| c.is_ascii_alphanumeric() || "_.:".contains(c);
    let words = syntax.split(|c| !in_word(c)).filter_map(|word| word.split(':').next());
    let words = words.filter(|word| word.starts_with(char::is_lowercase) && *word != "if");
    let capitalized = |part: &str| part[..1].to_uppercase() + &part[1..];
    let name: String = words.flat_map(|word| word.split(['_', '.'])).map(capitalized).collect();
    if name.is_empty() { "Transfer".to_owned() } else { name }
}

/// The syntax between `^` and `$` without spaces, with a letter of its class for each register and no field of an integer.
fn shape(row: &Row, declarations: &Declarations) -> String {
    let spell = |c: char| match row.operands.get(c as usize) {
        Some(operand) if declarations.operands[operand.name].is_register => {
            let class = &operand.name[..1];
            class.repeat(operand.name.len() - 1)
        }
        Some(operand) if operand.segments.is_empty() => operand.name.to_owned(),
        Some(_) => String::new(),
        None => c.to_string().replace(' ', ""),
    };
    format!("^{}$", row.syntax.chars().map(spell).collect::<String>())
}
