//! Builds the static hash tables from names to rows and to registers.

use std::collections::BTreeMap;

use crate::declarations::Declarations;
use crate::hash;
use crate::rows::Row;

/// What a row is looked up by: its mnemonic or, in algebraic syntax, its skeleton.
///
/// A skeleton is the syntax without spaces, with `%` for each register operand and nothing for an integer one.
pub fn key(row: &Row, declarations: &Declarations) -> String {
    if !declarations.algebraic {
        return row.syntax.split([' ', '[']).next().unwrap_or_default().to_owned();
    }
    let spell = |c: char| match row.operands.get(c as usize) {
        Some(operand) => declarations.operands[operand.name].is_register.then_some('%'),
        None => (c != ' ').then_some(c),
    };
    row.syntax.chars().filter_map(spell).collect()
}

/// The Rust expression for an `Index` of these names and values.
pub fn build(entries: impl Iterator<Item = (String, usize)>) -> String {
    let mut grouped: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (name, value) in entries {
        grouped.entry(name.to_lowercase()).or_default().push(value);
    }
    let (mut text, mut values) = (String::new(), Vec::new());
    let mut slots = vec![(0, 0, 0, 0, 0); (2 * grouped.len() + 1).next_power_of_two()];
    for (name, group) in grouped {
        let key = hash::key(name.as_bytes());
        let probes = (hash::first_slot(key)..).map(|slot| slot % slots.len());
        let free = probes.take(slots.len()).find(|&slot| slots[slot].3 == 0).expect("a half-empty table");
        slots[free] = (text.len(), values.len(), name.len(), group.len(), key);
        text += &name;
        values.extend(group);
    }
    format!("Index {{ text: {text:?}, slots: &{slots:?}, values: &{values:?} }}")
}
