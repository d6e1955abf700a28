//! Reads the instruction rows: `[NAME |] syntax | bits | scheduling class | attributes`.
//!
//! In place of bits a row may say `pseudo`, or `= ROW operands` to be an alias; bits followed by `= ROW operands`
//! make a shorter encoding of that row. Rows that refer to a row inherit its features and class, and its
//! effects unless they state their own.

use std::collections::BTreeMap;

use crate::declarations::{Declarations, KEYWORDS};
use crate::{Line, constant};

const EFFECTS: [&str; 9] =
    ["load", "store", "branch", "conditional", "call", "return", "barrier", "side_effect", "delay_slot"];
const MAX_OPERANDS: usize = 6;

pub struct Row<'a> {
    pub line: &'a Line,
    pub name: String,
    /// False for an alias whose mnemonic already names another row.
    pub has_constant: bool,
    /// The syntax, with each operand replaced by the character whose code is its index.
    pub syntax: String,
    pub operands: Vec<Operand<'a>>,
    pub size: usize,
    pub bits: u32,
    pub mask: u32,
    pub decoder: &'a str,
    pub schedule: &'a str,
    pub attributes: Attributes,
    /// The row that this one stands for, then any others that it can replace.
    pub forms: Vec<Form>,
}

pub struct Operand<'a> {
    pub name: &'a str,
    /// Each run of bits: its lowest bit in the word, its lowest bit in the field, and its length.
    pub segments: Vec<(u32, u32, u32)>,
}

#[derive(Clone, Default)]
pub struct Attributes {
    pub required: Vec<String>,
    pub forbidden: Vec<String>,
    pub effects: Vec<String>,
    pub flags: u64,
    pub reads: Vec<usize>,
    pub writes: Vec<usize>,
    pub overlaps: bool,
    pub preferred: bool,
    pub explicit: bool,
}

pub struct Form {
    pub base: usize,
    /// Rust expressions of type `Argument`.
    pub arguments: Vec<String>,
}

pub fn read<'a>(lines: &'a [Line], declarations: &Declarations<'a>) -> Vec<Row<'a>> {
    let (mut rows, mut references) = (Vec::new(), Vec::new());
    let (mut common, mut decoder) = ("", "");
    for line in lines {
        if !line.text.contains(" | ") {
            match line.text.split_once(' ').unwrap_or((&line.text, "")) {
                ("with", attributes) => common = attributes,
                ("decoder", name) => decoder = name,
                (keyword, _) if KEYWORDS.contains(&keyword) => {}
                _ => line.fail("neither a declaration nor a row"),
            }
            continue;
        }
        let mut columns = line.text.trim_end_matches(" |").split(" | ").map(str::trim).peekable();
        let is_name = |text: &&str| {
            text.starts_with(char::is_uppercase) && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        let name = columns.next_if(is_name);
        let (Some(syntax), Some(bits)) = (columns.next(), columns.next()) else {
            line.fail("a row needs syntax and bits")
        };
        let (pattern, reference) = bits.split_once('=').unwrap_or((bits, ""));
        let schedule =
            if reference.is_empty() { columns.next().unwrap_or_else(|| line.fail("no scheduling class")) } else { "" };
        let words = common.split_whitespace().chain(columns.flat_map(str::split_whitespace));
        let words = words.chain(declarations.implied(syntax));
        let mut row = Row {
            line,
            name: name.or(syntax.split([' ', '[']).next()).unwrap_or_default().to_owned(),
            has_constant: true,
            syntax: String::new(),
            operands: Vec::new(),
            size: 0,
            bits: 0,
            mask: 0,
            decoder,
            schedule,
            attributes: read_attributes(line, words, declarations),
            forms: Vec::new(),
        };
        row.read_syntax(syntax, declarations);
        if !matches!(pattern.trim(), "" | "pseudo") {
            row.read_pattern(pattern, declarations);
        }
        rows.push(row);
        references.push(reference);
    }
    resolve_references(&mut rows, &references, declarations);
    rows
}

fn read_attributes<'a>(line: &Line, words: impl Iterator<Item = &'a str>, declarations: &Declarations) -> Attributes {
    let mut attributes = Attributes::default();
    let registers = |list: &str| list.split(',').map(|name| declarations.register(line, name)).collect::<Vec<_>>();
    for word in words {
        if let Some(feature) = word.strip_prefix('+') {
            attributes.required.push(constant(feature));
        } else if let Some(feature) = word.strip_prefix('-') {
            attributes.forbidden.push(constant(feature));
        } else if let Some(list) = word.strip_prefix("reads=") {
            attributes.reads.extend(registers(list));
        } else if let Some(list) = word.strip_prefix("writes=") {
            attributes.writes.extend(registers(list));
        } else if let Some(bit) = declarations.flags.iter().position(|&flag| flag == word) {
            attributes.flags |= 1 << bit;
        } else {
            match word {
                "overlaps" => attributes.overlaps = true,
                "explicit" => attributes.explicit = true,
                "preferred" => attributes.preferred = true,
                _ if EFFECTS.contains(&word) => attributes.effects.push(constant(word)),
                _ => line.fail(format!("unknown attribute `{word}`")),
            }
        }
    }
    attributes
}

impl<'a> Row<'a> {
    fn read_syntax(&mut self, syntax: &'a str, declarations: &Declarations) {
        let mut rest = syntax;
        if !declarations.algebraic {
            let (mnemonic, operands) = syntax.split_at(syntax.find([' ', '[']).unwrap_or(syntax.len()));
            self.syntax += mnemonic;
            rest = operands;
        }
        while let Some(first) = rest.chars().next() {
            let length = rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(rest.len());
            let (word, after) = rest.split_at(length.max(first.len_utf8()));
            if declarations.operands.contains_key(word) {
                let index = self.operand(word).unwrap_or_else(|| {
                    self.operands.push(Operand { name: word, segments: Vec::new() });
                    self.operands.len() - 1
                });
                self.syntax.push(char::from(index as u8));
            } else if word != " " || !self.syntax.ends_with(' ') {
                self.syntax += word;
            }
            rest = after;
        }
        if self.operands.len() > MAX_OPERANDS {
            self.line.fail(format!("a row has at most {MAX_OPERANDS} operands"));
        }
    }

    pub fn operand(&self, name: &str) -> Option<usize> {
        self.operands.iter().position(|operand| operand.name == name)
    }

    fn read_pattern(&mut self, pattern: &str, declarations: &Declarations) {
        let line = self.line;
        let symbols: Vec<char> = pattern.chars().rev().filter(|&c| c != ' ').collect();
        if symbols.len() > 32 {
            line.fail(format!("the pattern has {} bits", symbols.len()));
        }
        let positions = |wanted: char| {
            (0..symbols.len() as u32).rev().filter(|&bit| symbols[bit as usize] == wanted).collect::<Vec<_>>()
        };
        let mask_of = |bits: &[u32]| bits.iter().fold(0u32, |mask, bit| mask | 1 << bit);
        self.size = symbols.len().div_ceil(8);
        self.bits = mask_of(&positions('1'));
        self.mask = self.bits | mask_of(&positions('0'));
        let mut covered = self.mask | mask_of(&positions('-'));
        for operand in &mut self.operands {
            // Copies of a field, as in MIPS's `clz`, are joined by `&`.
            for copy in declarations.operands[operand.name].field.split(|&word| word == "&") {
                let bits: Vec<u32> = copy
                    .iter()
                    .flat_map(|word| match word.chars().next() {
                        Some(letter) if letter.is_alphabetic() => positions(letter),
                        _ => {
                            let (high, low) = word.split_once(':').unwrap_or((word, word));
                            (line.integer(low) as u32..=line.integer(high) as u32).rev().collect()
                        }
                    })
                    .collect();
                if covered & mask_of(&bits) != 0 || bits.is_empty() != copy.is_empty() {
                    line.fail(format!("the field of `{}` is missing or overlaps other bits", operand.name));
                }
                covered |= mask_of(&bits);
                let mut below = bits.len() as u32;
                for run in bits.chunk_by(|high, low| *high == low + 1) {
                    below -= run.len() as u32;
                    operand.segments.push((run[run.len() - 1], below, run.len() as u32));
                }
            }
        }
        if u64::from(covered) != (1 << symbols.len()) - 1 {
            line.fail("some bits are neither fixed, ignored nor part of an operand");
        }
    }
}

fn resolve_references(rows: &mut [Row], references: &[&str], declarations: &Declarations) {
    let mut by_name = BTreeMap::new();
    let is_alias = |row: &Row, index: usize| row.size == 0 && !references[index].is_empty();
    let mut order: Vec<usize> = (0..rows.len()).collect();
    order.sort_by_key(|&index| is_alias(&rows[index], index));
    for index in order {
        let first = *by_name.entry(constant(&rows[index].name)).or_insert(index);
        if first != index && !is_alias(&rows[index], index) {
            rows[index]
                .line
                .fail(format!("this name is taken at {}; put another before the syntax", rows[first].line.place));
        }
        rows[index].has_constant = first == index;
    }
    for (index, reference) in references.iter().enumerate().filter(|(_, reference)| !reference.is_empty()) {
        let line = rows[index].line;
        for text in reference.split(';') {
            let mut words = text.split([' ', ',', '(', ')']).filter(|word| !word.is_empty());
            let name = words.next().unwrap_or_default();
            let &base = by_name.get(&constant(name)).unwrap_or_else(|| line.fail(format!("no row is named `{name}`")));
            let argument = |word| match rows[index].operand(word) {
                Some(operand) => format!("Argument::Operand({operand})"),
                None => format!("Argument::Fixed({})", declarations.value(line, word)),
            };
            let arguments: Vec<_> = words.map(argument).collect();
            if arguments.len() != rows[base].operands.len() || is_alias(&rows[base], base) {
                line.fail(format!("`{name}` must be a real row, given its {} operands", rows[base].operands.len()));
            }
            rows[index].forms.push(Form { base, arguments });
        }
        let base = &rows[rows[index].forms[0].base];
        let (schedule, inherited) = (base.schedule, base.attributes.clone());
        let row = &mut rows[index];
        row.schedule = schedule;
        row.attributes.required.extend(inherited.required);
        row.attributes.forbidden.extend(inherited.forbidden);
        if row.attributes.effects.is_empty() {
            row.attributes.effects = inherited.effects;
        }
        row.attributes.reads.extend(inherited.reads);
        row.attributes.writes.extend(inherited.writes);
        row.attributes.flags |= inherited.flags;
    }
}
