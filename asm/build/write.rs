//! Writes a target's declarations and rows as Rust.

use std::collections::{BTreeMap, BTreeSet};

use crate::declarations::Declarations;
use crate::rows::Row;
use crate::{algebra, constant, decoder, index};

pub fn module(declarations: &Declarations, rows: &[Row]) -> String {
    let mut out = "#[allow(unused_imports)]\nuse crate::{Features, Modifier, table::*};\n".to_owned();
    write_registers(&mut out, declarations);
    write_constants(&mut out, declarations, rows);
    write_rows(&mut out, declarations, rows);
    if declarations.algebraic {
        out += &algebra::items(rows, declarations);
    }

    let mnemonics = index::build(rows.iter().enumerate().map(|(number, row)| (index::key(row, declarations), number)));
    let registers = declarations.registers.iter().enumerate();
    let names = index::build(
        registers.flat_map(|(number, register)| register.names.iter().map(move |&name| (name.to_owned(), number))),
    );
    let modifiers: Vec<_> =
        declarations.modifiers.iter().filter_map(|(_, spelling)| spelling.split_once('*')).collect();
    out += &format!(
        "/// Every row and register.\npub static TABLE: Table = Table {{\n    rows: &ROWS,\n    registers: &REGISTERS,\n    \
         modifiers: &{modifiers:?},\n    decoder: &decoder::MAIN,\n    mnemonics: {mnemonics},\n    register_names: {names},\n}};\n"
    );
    out
}

fn write_module(out: &mut String, name: &str, about: &str, items: impl Iterator<Item = String>) {
    *out += &format!("/// {about}\n#[allow(unused_imports, missing_docs)]\npub mod {name} {{\n    use super::*;\n");
    out.extend(items.map(|item| format!("    pub {item}\n")));
    *out += "}\n";
}

fn list<T>(items: impl IntoIterator<Item = T>, spell: impl Fn(T) -> String) -> String {
    items.into_iter().map(spell).collect::<Vec<_>>().join(", ")
}

fn registers(numbers: &[usize]) -> String {
    format!("&[{}]", list(numbers, |number| format!("Reg({number})")))
}

fn write_registers(out: &mut String, declarations: &Declarations) {
    let all = &declarations.registers;
    *out += &format!("static REGISTERS: [Register; {}] = [\n", all.len());
    for register in all {
        let (name, number, dwarf, units) =
            (register.names[0], register.number, register.dwarf, registers(&register.units));
        *out += &format!("    Register {{ name: {name:?}, number: {number}, dwarf: {dwarf:?}, units: {units} }},\n");
    }
    *out += "];\n";
    let constants =
        all.iter().enumerate().map(|(number, register)| format!("const {}: Reg = Reg({number});", register.constant));
    write_module(out, "reg", "The registers.", constants);

    let classes = declarations.classes.iter().map(|class| {
        let members: Vec<_> = class.members.iter().map(|member| member.0).collect();
        let mut fields = vec![u8::MAX as usize; members.iter().max().map_or(0, |last| last + 1)];
        let mut by_field = vec!["None".to_owned(); class.members.iter().map(|member| member.1 + 1).max().unwrap_or(0)];
        for &(register, field) in class.members.iter().rev() {
            fields[register] = field;
            by_field[field] = format!("Some(Reg({register}))");
        }
        format!(
            "static {}: Class = Class {{ name: {:?}, members: {}, fields: &{fields:?}, by_field: &[{}] }};",
            constant(class.name),
            class.name,
            registers(&members),
            by_field.join(", ")
        )
    });
    write_module(out, "class", "The register classes.", classes);
}

fn write_constants(out: &mut String, declarations: &Declarations, rows: &[Row]) {
    let modifiers = declarations.modifiers.iter().zip(1..);
    let modifiers =
        modifiers.map(|((name, _), number)| format!("const {}: Modifier = Modifier({number});", constant(name)));
    write_module(out, "modifier", "The relocation operators.", modifiers);

    let kinds = declarations.kinds.iter();
    let kinds = kinds.map(|kind| format!("static {}: Kind = {}; // {}", constant(kind.name), kind.value, kind.place));
    write_module(out, "kind", "The operand kinds.", kinds);

    let flags = declarations.flags.iter().enumerate();
    let flags = flags.map(|(bit, name)| format!("const {}: u64 = 1 << {bit};", constant(name)));
    write_module(out, "flag", "The bits of a row's `flags`.", flags);

    let classes: BTreeSet<_> = rows.iter().map(|row| constant(row.schedule)).collect();
    let classes =
        classes.iter().enumerate().map(|(number, name)| format!("const {name}: Schedule = Schedule({number});"));
    write_module(out, "schedule", "The scheduling classes.", classes);

    let opcodes = rows.iter().enumerate().filter(|(_, row)| row.has_constant);
    let opcodes = opcodes.map(|(number, row)| format!("const {}: Opcode = Opcode({number});", constant(&row.name)));
    write_module(out, "op", "The opcodes.", opcodes);

    let names: BTreeSet<_> = rows.iter().map(|row| row.decoder).collect();
    let decoders =
        names.iter().map(|name| format!("static {}: Decoder = {};", constant(name), decoder::build(rows, name)));
    write_module(out, "decoder", "The decoders.", decoders);
}

fn operands(row: &Row, declarations: &Declarations) -> String {
    list(&row.operands, |operand| {
        let declared = &declarations.operands[operand.name];
        format!(
            "Operand {{ kind: &kind::{}, access: Access::{}, segments: &{:?}, default: {}, plus: {:?} }}",
            constant(declared.kind),
            declared.access,
            operand.segments,
            declared.default,
            declared.plus.and_then(|name| row.operand(name)),
        )
    })
}

fn write_rows(out: &mut String, declarations: &Declarations, rows: &[Row]) {
    let form = |opcode: usize, arguments: &[String]| {
        format!("Form {{ opcode: Opcode({opcode}), arguments: &[{}] }}", arguments.join(", "))
    };
    let mut shorthands = vec![Vec::new(); rows.len()];
    for (number, row) in rows
        .iter()
        .enumerate()
        .filter(|(_, row)| (row.size > 0 && !row.attributes.explicit) || row.attributes.preferred)
    {
        for reference in &row.forms {
            shorthands[reference.base].push(form(number, &reference.arguments));
        }
    }
    let features = |names: &[String]| match names {
        [] => "Features::NONE".to_owned(),
        _ => format!(
            "Features({})",
            names
                .iter()
                .map(|name| format!("feature::{name}.0"))
                .collect::<BTreeSet<_>>()
                .into_iter()
                .collect::<Vec<_>>()
                .join(" | ")
        ),
    };

    // Rows share their operand lists, which keeps the data and its load-time relocations small.
    let mut operand_lists = BTreeMap::new();
    *out += &format!("static ROWS: [Row; {}] = [\n", rows.len());
    for (row, shorthands) in rows.iter().zip(shorthands) {
        let next = operand_lists.len();
        let list_number = *operand_lists.entry((row.operands.len(), operands(row, declarations))).or_insert(next);
        let attributes = &row.attributes;
        let meaning = row
            .forms
            .first()
            .map_or("None".to_owned(), |first| format!("Some(&{})", form(first.base, &first.arguments)));
        *out += &format!(
            "    // {}\n    Row {{ name: {:?}, syntax: {:?}, operands: &OPERANDS_{list_number}, size: {}, bits: {:#x}, mask: {:#x}, \
             required: {}, forbidden: {}, effects: Effects::of(&[{}]), flags: {:#x}, schedule: schedule::{}, reads: {}, \
             writes: {}, meaning: {meaning}, shorthands: &[{}] }},\n",
            row.line.place,
            row.name,
            row.syntax,
            row.size,
            row.bits,
            row.mask,
            features(&attributes.required),
            features(&attributes.forbidden),
            list(&attributes.effects, |name| format!("Effects::{name}")),
            attributes.flags,
            constant(row.schedule),
            registers(&attributes.reads),
            registers(&attributes.writes),
            shorthands.join(", "),
        );
    }
    *out += "];\n";
    for ((count, operands), number) in operand_lists {
        *out += &format!("static OPERANDS_{number}: [Operand; {count}] = [{operands}];\n");
    }
}
