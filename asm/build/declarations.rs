//! Reads the lines that rows refer to: registers, classes, modifiers, operand kinds, operands and flags.

use std::collections::BTreeMap;

use crate::{Line, constant};

/// The words that start a declaration, in the order in which they are read.
pub const KEYWORDS: [&str; 10] =
    ["syntax", "flags", "when", "relation", "register", "class", "modifier", "name", "kind", "operand"];

#[derive(Default)]
pub struct Declarations<'a> {
    pub registers: Vec<Register<'a>>,
    pub classes: Vec<Class<'a>>,
    /// Each modifier's name and spelling.
    pub modifiers: Vec<(&'a str, &'a str)>,
    /// Names that text may use for a kind's values: the kind, the name and the value.
    other_names: Vec<(&'a str, &'a str, i64)>,
    pub kinds: Vec<Kind<'a>>,
    pub operands: BTreeMap<&'a str, Operand<'a>>,
    pub flags: Vec<&'a str>,
    /// Whether rows are indexed by their whole syntax rather than by a mnemonic.
    pub algebraic: bool,
    /// Pieces of syntax, with the attributes of every row that has them.
    pub implications: Vec<(&'a str, Vec<&'a str>)>,
    /// Each relation's name, and the change of syntax that leads from a row to its relative.
    pub relations: Vec<(&'a str, &'a str, &'a str)>,
}

pub struct Register<'a> {
    /// The printed name, then the other accepted ones.
    pub names: Vec<&'a str>,
    pub constant: String,
    pub number: usize,
    pub dwarf: Option<i64>,
    pub units: Vec<usize>,
}

pub struct Class<'a> {
    pub name: &'a str,
    /// Each register's index and its value in a field.
    pub members: Vec<(usize, usize)>,
}

pub struct Kind<'a> {
    pub name: &'a str,
    pub place: &'a str,
    pub is_register: bool,
    /// The Rust expression.
    pub value: String,
}

pub struct Operand<'a> {
    pub kind: &'a str,
    pub is_register: bool,
    pub access: &'static str,
    /// A letter of the row's pattern, or bit ranges.
    pub field: Vec<&'a str>,
    pub default: i64,
    pub plus: Option<&'a str>,
}

pub fn read(lines: &[Line]) -> Declarations<'_> {
    let mut all = Declarations::default();
    for keyword in KEYWORDS {
        for line in lines.iter().filter(|line| line.text.starts_with(keyword) && !line.text.contains(" | ")) {
            match line.text.split_whitespace().collect::<Vec<_>>()[..] {
                ["syntax", "algebraic"] => all.algebraic = true,
                ["flags", ref names @ ..] => all.flags.extend(names),
                ["when", text, ref attributes @ ..] => all.implications.push((text, attributes.to_vec())),
                ["relation", name, from, to] => all.relations.push((name, from, to)),
                ["register", name, number, ref options @ ..] => all.read_register(line, name, number, options),
                ["class", name, ref members @ ..] => all.read_class(line, name, members),
                ["modifier", name, spelling] => all.modifiers.push((name, spelling)),
                ["name", kind, name, sum] => {
                    all.other_names.push((kind, name, sum.split('+').map(|term| line.integer(term)).sum()))
                }
                ["kind", name, sign, bits, ref options @ ..] => all.read_kind(line, name, sign, bits, options),
                ["operand", name, kind, ref options @ ..] => all.read_operand(line, name, kind, options),
                _ => line.fail("malformed declaration"),
            }
        }
    }
    all
}

fn option(word: &str) -> (&str, &str) {
    word.split_once('=').unwrap_or((word, ""))
}

impl<'a> Declarations<'a> {
    /// The attributes that follow from a row's syntax. Pieces omit the spaces of ` = ` and `if (`; a piece does not end within a word.
    pub fn implied(&self, syntax: &str) -> Vec<&'a str> {
        let syntax = syntax.replace(" = ", "=").replace("if (", "if(");
        let occurs = |text: &str| {
            let cuts_word =
                |at| text.ends_with(char::is_alphanumeric) && syntax[at..].starts_with(char::is_alphanumeric);
            syntax.match_indices(text).any(|(at, _)| !cuts_word(at + text.len()))
        };
        self.implications.iter().filter(|(text, _)| occurs(text)).flat_map(|(_, words)| words).copied().collect()
    }

    pub fn find_register(&self, name: &str) -> Option<usize> {
        let wanted = constant(name);
        let by_constant = self.registers.iter().position(|register| register.constant == wanted);
        by_constant.or_else(|| self.registers.iter().position(|register| register.names.contains(&name)))
    }

    pub fn register(&self, line: &Line, name: &str) -> usize {
        self.find_register(name).unwrap_or_else(|| line.fail(format!("unknown register `{name}`")))
    }

    /// A register's index or an integer.
    pub fn value(&self, line: &Line, text: &str) -> i64 {
        if text.starts_with(|c: char| c.is_ascii_digit() || c == '-') {
            line.integer(text)
        } else {
            self.register(line, text) as i64
        }
    }

    fn read_register(&mut self, line: &Line, name: &'a str, number: &str, options: &[&'a str]) {
        let (number, units) = (line.integer(number) as usize, vec![self.registers.len()]);
        let mut register = Register { names: vec![name], constant: constant(name), number, dwarf: None, units };
        for word in options {
            match option(word) {
                ("also", names) => register.names.extend(names.split(',').filter(|name| !name.is_empty())),
                ("constant", name) => register.constant = constant(name),
                ("dwarf", number) => register.dwarf = Some(line.integer(number)),
                ("parts", names) => {
                    let units = |name| self.registers[self.register(line, name)].units.clone();
                    register.units = names.split(',').flat_map(units).collect();
                }
                _ => line.fail(format!("unknown option `{word}`")),
            }
        }
        self.registers.push(register);
    }

    fn read_class(&mut self, line: &'a Line, name: &'a str, words: &[&str]) {
        let registers = words.iter().filter(|&&word| word != "indexed").flat_map(|word| {
            let (first, last) = word.split_once("..").unwrap_or((word, word));
            self.register(line, first)..=self.register(line, last)
        });
        let indexed = words.contains(&"indexed");
        let member =
            |(position, index): (usize, usize)| (index, if indexed { position } else { self.registers[index].number });
        self.classes.push(Class { name, members: registers.enumerate().map(member).collect() });
        let value = format!("Kind {{ name: {name:?}, class: Some(&class::{}), ..Kind::PLAIN }}", constant(name));
        self.kinds.push(Kind { name, place: &line.place, is_register: true, value });
    }

    fn read_kind(&mut self, line: &'a Line, name: &'a str, sign: &str, bits: &str, options: &[&str]) {
        let bits = line.integer(bits);
        let (low, high) = match sign {
            "signed" => (-1i64 << (bits - 1), (1i64 << (bits - 1)) - 1),
            "unsigned" => (0, (1 << bits) - 1),
            _ => line.fail("a kind is `signed` or `unsigned`"),
        };
        let range = |text: &str| {
            let (min, max) = text.split_once("..").unwrap_or_else(|| line.fail("a range is `min..max`"));
            (line.integer(min), line.integer(max))
        };
        let (mut scale, mut bias, mut stated, mut accepted) = (1, 0, None, None);
        let mut fields = format!("name: {name:?}, bits: {bits}, signed: {}, ", sign == "signed");
        for word in options {
            match option(word) {
                ("scale", value) => scale = line.integer(value),
                ("bias", value) => bias = line.integer(value),
                ("range", value) => stated = Some(range(value)),
                ("accepts", value) => accepted = Some(range(value)),
                (flag @ ("negated" | "nonzero" | "hex" | "extendable" | "bit_index"), "") => {
                    fields += &format!("{flag}: true, ")
                }
                ("prefix", text) => fields += &format!("prefix: {text:?}, "),
                ("modulo", bits) => fields += &format!("modulo: {bits}, "),
                ("relative", origin) => fields += &format!("relative: Some({}), ", origin.parse().unwrap_or(0)),
                (key @ ("names" | "only"), list) => {
                    let named = |item: &str| {
                        let (name, value) = item.split_once(':').unwrap_or_else(|| line.fail("a name is `name:value`"));
                        format!("({name:?}, {value}), ")
                    };
                    let names: String = list.split(',').map(named).collect();
                    fields += &format!("names: &[{names}], only_names: {}, ", key == "only");
                }
                ("relocations", list) => {
                    let pair = |item: &str| match item.split_once(':') {
                        Some((modifier, name)) => format!("(modifier::{}, &relocation::{name}), ", constant(modifier)),
                        None => format!("(Modifier::NONE, &relocation::{item}), "),
                    };
                    fields += &format!("relocations: &[{}], ", list.split(',').map(pair).collect::<String>());
                }
                _ => line.fail(format!("unknown option `{word}`")),
            }
        }
        let others = self.other_names.iter().filter(|other| other.0 == name);
        fields += &format!(
            "other_names: {:?}, ",
            others.map(|(_, name, value)| format!("{name}:{value} ")).collect::<String>()
        );
        let (low, high) = if options.contains(&"negated") { (-high, -low) } else { (low, high) };
        let (min, max) = stated.unwrap_or((low * scale + bias, high * scale + bias));
        let (accepted, shift) = (accepted.unwrap_or((min, max)), scale.trailing_zeros());
        let value = format!(
            "Kind {{ {fields}min: {min}, max: {max}, accepted: {accepted:?}, shift: {shift}, bias: {bias}, ..Kind::PLAIN }}"
        );
        self.kinds.push(Kind { name, place: &line.place, is_register: false, value });
    }

    fn read_operand(&mut self, line: &Line, name: &'a str, kind: &'a str, options: &[&'a str]) {
        let found = self.kinds.iter().find(|found| found.name == kind);
        let is_register = found.unwrap_or_else(|| line.fail(format!("unknown kind `{kind}`"))).is_register;
        let mut operand = Operand { kind, is_register, access: "Read", field: Vec::new(), default: 0, plus: None };
        for word in options {
            match option(word) {
                ("write", "") => operand.access = "Write",
                ("modify", "") => operand.access = "Modify",
                ("default", value) => operand.default = self.value(line, value),
                ("plus", other) => operand.plus = Some(other),
                (field, "") => operand.field.push(field),
                _ => line.fail(format!("unknown option `{word}`")),
            }
        }
        if self.operands.insert(name, operand).is_some() {
            line.fail(format!("the operand `{name}` is declared twice"));
        }
    }
}
