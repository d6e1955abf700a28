//! The left side of a rule, and its syntax. The rule generator reads this file too.

use crate::lir::{LIST, Nature, Op, Type};

/// A tree of operations to look for.
#[derive(Clone, PartialEq)]
pub struct Pattern {
    /// What the result calls the value or constant. A name used twice means the same both times.
    pub name: Option<String>,
    /// The types that it may have; any if empty.
    pub types: Vec<Type>,
    pub shape: Shape,
}

/// What a pattern asks of a value.
#[derive(Clone, PartialEq)]
pub enum Shape {
    Any,
    /// A constant that fits the operand kind, if one is named.
    Constant(Option<String>),
    Literal(i64),
    /// `is_shared` lets it have other users, and lie in another block.
    Operation {
        op: Op,
        is_shared: bool,
        operands: Vec<Pattern>,
    },
}

impl Pattern {
    /// The operation at the root.
    pub fn op(&self) -> Op {
        match self.shape {
            Shape::Operation { op, .. } => op,
            _ => Op::Const,
        }
    }

    /// The patterns of its operands.
    pub fn operands(&self) -> &[Pattern] {
        match &self.shape {
            Shape::Operation { operands, .. } => operands,
            _ => &[],
        }
    }

    fn is_constant(&self) -> bool {
        matches!(self.shape, Shape::Constant(_) | Shape::Literal(_))
    }

    /// Whether it matches its operation whatever the operands are.
    pub fn is_general(&self) -> bool {
        let names: Vec<_> = self.operands().iter().filter_map(|operand| operand.name.as_ref()).collect();
        let are_distinct = names.iter().enumerate().all(|(index, name)| !names[..index].contains(name));
        matches!(self.shape, Shape::Operation { .. } | Shape::Constant(None))
            && are_distinct
            && self.operands().iter().all(|operand| operand.shape == Shape::Any)
    }

    /// Whether it surely matches all that `other` does.
    pub fn covers(&self, other: &Pattern) -> bool {
        let covers_types =
            self.types.is_empty() || !other.types.is_empty() && other.types.iter().all(|ty| self.types.contains(ty));
        let covers_operands = || self.operands().iter().zip(other.operands()).all(|(own, other)| own.covers(other));
        self == other
            || covers_types && self.is_general() && self.op() == other.op() && covers_operands()
            || covers_types && self.shape == Shape::Any
    }

    /// The pattern, and its forms with commuting operands exchanged. Constants stay on the right, where they always are.
    pub fn variants(&self) -> Vec<Pattern> {
        let Shape::Operation { op, is_shared, operands } = &self.shape else { return vec![self.clone()] };
        let mut lists = vec![Vec::new()];
        for operand in operands {
            let extend = |list: &Vec<Pattern>| {
                operand.variants().into_iter().map(|variant| [list.clone(), vec![variant]].concat()).collect::<Vec<_>>()
            };
            lists = lists.iter().flat_map(extend).collect();
        }
        if op.nature() == Nature::Commutative
            && !operands[1].is_constant()
            && operands[..2].iter().any(|operand| operand.shape != Shape::Any)
        {
            let mut exchanged = lists.clone();
            exchanged.iter_mut().for_each(|list| list.swap(0, 1));
            lists.extend(exchanged);
        }
        lists
            .into_iter()
            .map(|operands| Pattern {
                shape: Shape::Operation { op: *op, is_shared: *is_shared, operands },
                ..self.clone()
            })
            .collect()
    }
}

/// A place in the text of a rule. Errors are messages.
pub struct Parser<'a> {
    pub rest: &'a str,
}

impl Parser<'_> {
    /// Passes `text` if it comes next.
    pub fn eat(&mut self, text: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    /// Expects that nothing is left.
    pub fn end(&self) -> Result<(), String> {
        if self.rest.trim().is_empty() { Ok(()) } else { Err(format!("unexpected `{}`", self.rest)) }
    }

    /// A name or a number.
    pub fn word(&mut self) -> Result<String, String> {
        self.rest = self.rest.trim_start();
        let length =
            self.rest.find(|next: char| !(next.is_alphanumeric() || "_-".contains(next))).unwrap_or(self.rest.len());
        let word;
        (word, self.rest) = self.rest.split_at(length);
        if word.is_empty() { Err(format!("expected a name at `{}`", self.rest)) } else { Ok(word.into()) }
    }

    /// The items up to the closing parenthesis.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T, String>) -> Result<Vec<T>, String> {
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

    /// A pattern.
    pub fn pattern(&mut self) -> Result<Pattern, String> {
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
}
