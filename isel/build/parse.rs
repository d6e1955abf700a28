//! Parses one rule: `name: pattern [if guard] => result`.

use crate::expand::Line;
use crate::pattern::{Parser, Pattern};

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
    let (mut parser, mut conditions) = (Parser { rest: pattern }, line.conditions.clone());
    let pattern = parser.pattern()?;
    parser.end()?;
    parser.rest = result;
    let mut steps = vec![expression(&mut parser, &mut conditions)?];
    while parser.eat(";") {
        steps.push(expression(&mut parser, &mut conditions)?);
    }
    parser.end()?;
    Ok(Rule { name: name.into(), place: line.place.clone(), text: rest.into(), pattern, conditions, guard, steps })
}

fn expression(parser: &mut Parser, conditions: &mut Vec<String>) -> Result<Expression, String> {
    if parser.eat("{") {
        let (rust, rest) = parser.rest.split_once('}').ok_or("expected `}`")?;
        parser.rest = rest;
        return Ok(Expression::Rust(rust.trim().into()));
    }
    if parser.eat("%") {
        return Ok(Expression::Rust(format!("reg::{}", parser.word()?.to_uppercase())));
    }
    let word = parser.word()?;
    let may_decline = parser.eat("?");
    if !parser.eat("(") {
        return Ok(Expression::Rust(word));
    }
    let arguments = parser.list(|parser| expression(parser, conditions))?;
    if word.starts_with(char::is_lowercase) {
        return Ok(Expression::Call { function: word, may_decline, arguments });
    }
    let condition = format!("TABLE.row(op::{word}).is_available(machine)");
    if !conditions.contains(&condition) {
        conditions.push(condition);
    }
    Ok(Expression::Instruction(word, arguments))
}
