//! Parses one rule: `name: pattern [if guard] => result`.

use crate::expand::Line;
use crate::op::{LIST, Op};
use crate::pattern::{Pattern, Shape};
use crate::types::Type;

pub struct Rule {
    pub name: String,
    pub place: String,
    pub text: String,
    pub pattern: Pattern,
    /// Rust conditions on the machine: those of `when` blocks, and that it has each instruction of the result.
    pub conditions: Vec<String>,
    /// A Rust condition, which may bind names with `let`.
    pub guard: Option<String>,
    /// Done in order; the last gives the value.
    pub steps: Vec<Expression>,
}

pub enum Expression {
    /// A name from the pattern or the guard, a number, a register, or Rust in braces.
    Rust(String),
    Instruction(String, Vec<Expression>),
    /// A Rust function of the selector and the arguments. One that `may_decline` returns an `Option`.
    Call {
        function: String,
        may_decline: bool,
        arguments: Vec<Expression>,
    },
}

impl Rule {
    /// Whether the rule fires whenever the machine and the pattern allow.
    pub fn is_unconditional(&self) -> bool {
        self.guard.is_none() && !matches!(self.steps[..], [Expression::Call { may_decline: true, .. }])
    }

    /// Whether this rule fires wherever `later` could.
    pub fn hides(&self, later: &Rule) -> bool {
        self.is_unconditional()
            && self.pattern.op() == later.pattern.op()
            && self.conditions.iter().all(|condition| later.conditions.contains(condition))
            && self.pattern.covers(&later.pattern)
    }
}

pub fn rule(line: &Line) -> Result<Rule, String> {
    let (name, rest) = line.text.split_once(": ").ok_or("expected `name: pattern => result`")?;
    let (left, result) = rest.split_once(" => ").ok_or("expected `=>`")?;
    let (pattern, guard) =
        left.split_once(" if ").map_or((left, None), |(pattern, guard)| (pattern, Some(guard.to_owned())));
    let mut parser = Parser { rest: pattern, conditions: line.conditions.clone() };
    let pattern = parser.pattern()?;
    parser.end()?;
    parser.rest = result;
    let mut steps = vec![parser.expression()?];
    while parser.eat(";") {
        steps.push(parser.expression()?);
    }
    parser.end()?;
    Ok(Rule {
        name: name.into(),
        place: line.place.clone(),
        text: rest.into(),
        pattern,
        conditions: parser.conditions,
        guard,
        steps,
    })
}

struct Parser<'a> {
    rest: &'a str,
    conditions: Vec<String>,
}

impl Parser<'_> {
    fn eat(&mut self, text: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    fn end(&self) -> Result<(), String> {
        if self.rest.trim().is_empty() { Ok(()) } else { Err(format!("unexpected `{}`", self.rest)) }
    }

    fn word(&mut self) -> Result<String, String> {
        self.rest = self.rest.trim_start();
        let length =
            self.rest.find(|next: char| !(next.is_alphanumeric() || "_-".contains(next))).unwrap_or(self.rest.len());
        let word;
        (word, self.rest) = self.rest.split_at(length);
        if word.is_empty() { Err(format!("expected a name at `{}`", self.rest)) } else { Ok(word.into()) }
    }

    /// The items up to the closing parenthesis.
    fn list<T>(&mut self, item: fn(&mut Self) -> Result<T, String>) -> Result<Vec<T>, String> {
        let mut items = Vec::new();
        while !self.eat(")") {
            if !items.is_empty() && !self.eat(",") {
                return Err(format!("expected `,` or `)` at `{}`", self.rest));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn types(&mut self) -> Result<Vec<Type>, String> {
        let mut types = Vec::new();
        while self.eat(if types.is_empty() { "." } else { "|" }) {
            let name = self.word()?;
            types.push(*Type::ALL.iter().find(|ty| ty.name() == name).ok_or(format!("unknown type `{name}`"))?);
        }
        Ok(types)
    }

    fn pattern(&mut self) -> Result<Pattern, String> {
        let (is_constant, is_shared) = (self.eat("#"), self.eat("*"));
        let word = self.word()?;
        if self.eat("@") {
            return Ok(Pattern { name: Some(word), ..self.pattern()? });
        }
        let kind = if is_constant && self.eat(":") { Some(self.word()?.to_uppercase()) } else { None };
        let types = self.types()?;
        let literal = word.strip_prefix("0x").map_or(word.parse().ok(), |digits| i64::from_str_radix(digits, 16).ok());
        let shape = if self.eat("(") {
            let op = *Op::ALL.iter().find(|op| op.name() == word).ok_or(format!("unknown operation `{word}`"))?;
            let operands = self.list(Self::pattern)?;
            if op.arity() != LIST && op.arity() != operands.len() {
                return Err(format!("`{word}` takes {} operands", op.arity()));
            }
            Shape::Operation { op, is_shared, operands }
        } else {
            literal.map_or(if is_constant { Shape::Constant(kind) } else { Shape::Any }, Shape::Literal)
        };
        let name = (matches!(shape, Shape::Any | Shape::Constant(_)) && word != "_").then_some(word);
        Ok(Pattern { name, types, shape })
    }

    fn expression(&mut self) -> Result<Expression, String> {
        if self.eat("{") {
            let (rust, rest) = self.rest.split_once('}').ok_or("expected `}`")?;
            self.rest = rest;
            return Ok(Expression::Rust(rust.trim().into()));
        }
        if self.eat("%") {
            return Ok(Expression::Rust(format!("reg::{}", self.word()?.to_uppercase())));
        }
        let word = self.word()?;
        let may_decline = self.eat("?");
        if !self.eat("(") {
            return Ok(Expression::Rust(word));
        }
        let arguments = self.list(Self::expression)?;
        if word.starts_with(char::is_lowercase) {
            return Ok(Expression::Call { function: word, may_decline, arguments });
        }
        let condition = format!("TABLE.row(op::{word}).is_available(machine)");
        if !self.conditions.contains(&condition) {
            self.conditions.push(condition);
        }
        Ok(Expression::Instruction(word, arguments))
    }
}
