//! Symbols, and the expressions that are made of them.

use super::Builder;
use super::names::Name;
use super::section::{Position, SectionId};
use crate::{Diagnostic, Modifier, Reference, Result, Symbol, limits};

/// Who else can see a symbol. The values are ELF's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Binding {
    /// This object alone, unless it is never defined.
    #[default]
    Local = 0,
    /// Every object.
    Global = 1,
    /// Every object, and a global definition wins over it.
    Weak = 2,
}

/// Whether a symbol can be seen and replaced from other shared objects. The values are ELF's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Visibility {
    /// Seen and replaceable.
    #[default]
    Default = 0,
    /// Hidden, and never called from outside.
    Internal = 1,
    /// Not seen.
    Hidden = 2,
    /// Seen but not replaceable.
    Protected = 3,
}

/// What a symbol names. The values are ELF's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SymbolKind {
    /// Not stated.
    #[default]
    None = 0,
    /// Data.
    Object = 1,
    /// Code.
    Function = 2,
    /// Thread-local data.
    ThreadLocal = 6,
    /// A function that returns the function to use.
    Indirect = 10,
}

/// What the symbol table says of a named symbol besides its value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Attributes {
    /// Who else can see it.
    pub binding: Binding,
    /// Whether shared objects can.
    pub visibility: Visibility,
    /// What it names.
    pub kind: SymbolKind,
}

/// `modifier(symbol - minus + addend)`, where any part can be absent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Expr {
    /// The symbol that is added.
    pub symbol: Option<Symbol>,
    /// The symbol that is subtracted.
    pub minus: Option<Symbol>,
    /// The constant.
    pub addend: i64,
    /// What is done to the sum.
    pub modifier: Modifier,
}

impl Expr {
    /// The distance from `start` to `end`.
    pub fn difference(end: Symbol, start: Symbol) -> Self {
        Self { minus: Some(start), ..end.into() }
    }

    /// The value, if it is a plain number.
    #[inline]
    pub fn constant(&self) -> Option<i64> {
        (self.symbol.is_none() && self.minus.is_none() && self.modifier == Modifier::NONE).then_some(self.addend)
    }

    /// This plus a constant.
    #[must_use]
    pub fn plus(self, addend: i64) -> Self {
        Self { addend: self.addend.wrapping_add(addend), ..self }
    }

    /// This under a modifier.
    #[must_use]
    pub fn with(self, modifier: Modifier) -> Self {
        Self { modifier, ..self }
    }

    fn negated(self) -> Self {
        Self { symbol: self.minus, minus: self.symbol, addend: self.addend.wrapping_neg(), ..self }
    }

    /// The sum, if it has at most one symbol of each sign.
    fn sum(self, other: Self) -> Option<Self> {
        let either = |a: Option<Symbol>, b| if a.is_some() && Option::is_some(&b) { None } else { Some(a.or(b)) };
        Some(Self {
            symbol: either(self.symbol, other.symbol)?,
            minus: either(self.minus, other.minus)?,
            addend: self.addend.wrapping_add(other.addend),
            modifier: if self.modifier == Modifier::NONE { other.modifier } else { self.modifier },
        })
    }
}

impl From<i64> for Expr {
    fn from(addend: i64) -> Self {
        Self { addend, ..Self::default() }
    }
}

impl From<Symbol> for Expr {
    fn from(symbol: Symbol) -> Self {
        Self { symbol: Some(symbol), ..Self::default() }
    }
}

impl From<Reference> for Expr {
    fn from(Reference { symbol, addend, modifier }: Reference) -> Self {
        Self { symbol: Some(symbol), minus: None, addend: addend.into(), modifier }
    }
}

/// A binary operator of GNU expressions.
#[derive(Debug)]
pub(crate) struct Operator {
    pub spelling: &'static str,
    pub precedence: u8,
    /// `None` for a division by zero.
    pub apply: fn(i64, i64) -> Option<i64>,
}

impl Operator {
    /// The result, if it can be written as one [`Expr`].
    pub fn combine(&self, left: Expr, right: Expr) -> Result<Option<Expr>> {
        if let (Some(left), Some(right)) = (left.constant(), right.constant()) {
            return (self.apply)(left, right)
                .map(|value| Some(value.into()))
                .ok_or_else(|| Diagnostic::new("division by zero"));
        }
        Ok(match self.spelling {
            "+" => left.sum(right),
            "-" => left.sum(right.negated()),
            _ => None,
        })
    }
}

#[derive(Clone, Debug, Default)]
pub(super) enum Definition {
    #[default]
    Undefined,
    Label(SectionId, Position),
    Equal(Box<Expr>),
    /// An operation that must wait for layout or for later definitions.
    Deferred(&'static Operator, Box<[Expr; 2]>),
    Common {
        size: u64,
        alignment: u64,
    },
}

#[derive(Default)]
pub(super) struct Entry {
    pub definition: Definition,
    pub name: Option<Name>,
    /// The default, unless it has a name.
    pub attributes: Attributes,
}

const _: () = assert!(size_of::<Entry>() == 32);

/// How many symbols one evaluation may look through, which bounds the work when definitions share parts.
const EVALUATION_STEPS: usize = 50 * limits::EXPRESSION_DEPTH;

impl Builder {
    #[inline]
    pub(super) fn definition(&self, symbol: Symbol) -> &Definition {
        &self.symbols[symbol.index()].definition
    }

    #[inline]
    pub(super) fn spelling(&self, symbol: Symbol) -> Option<&[u8]> {
        self.symbols[symbol.index()].name.map(|name| self.names.spelling(name))
    }

    /// The name, for messages.
    pub(super) fn describe(&self, symbol: Symbol) -> String {
        self.spelling(symbol).map_or("a local label".into(), |name| format!("`{}`", String::from_utf8_lossy(name)))
    }

    /// Whether another object's definition can take the place of this one.
    #[inline]
    pub(super) fn is_replaceable(&self, symbol: Symbol) -> bool {
        let Attributes { binding, visibility, kind } = self.attributes(symbol);
        let exported = binding == Binding::Global && visibility == Visibility::Default;
        binding == Binding::Weak || kind == SymbolKind::Indirect || (exported && self.machine.pic)
    }

    /// Replaces symbols by what they are defined as, and distances that are known by numbers.
    #[inline]
    pub fn simplify(&self, expr: Expr) -> Result<Expr> {
        let is_plain = |symbol| matches!(self.definition(symbol), Definition::Undefined | Definition::Label(..));
        if expr.minus.is_none() && expr.symbol.is_none_or(is_plain) {
            return Ok(expr);
        }
        self.simplify_within(expr, 0, &mut 0)
    }

    fn simplify_within(&self, expr: Expr, depth: usize, steps: &mut usize) -> Result<Expr> {
        *steps += 1;
        if depth > limits::EXPRESSION_DEPTH || *steps > EVALUATION_STEPS {
            let limit = limits::EXPRESSION_DEPTH;
            return Err(Diagnostic::new(format!(
                "a symbol is defined by itself, or by symbols nested more than {limit} deep"
            )));
        }
        let mut substitute = |symbol: Option<Symbol>| -> Result<Expr> {
            let Some(symbol) = symbol else { return Ok(Expr::default()) };
            let value = match self.definition(symbol) {
                Definition::Equal(value) => Some(self.simplify_within(**value, depth + 1, steps)?),
                Definition::Deferred(operator, operands) => operator.combine(
                    self.simplify_within(operands[0], depth + 1, steps)?,
                    self.simplify_within(operands[1], depth + 1, steps)?,
                )?,
                _ => None,
            };
            // Other objects know an alias by its own name, and may define it themselves.
            let stays = |value: &Expr| value.symbol.is_some() && self.attributes(symbol).binding != Binding::Local;
            Ok(value.filter(|value| !stays(value)).unwrap_or(symbol.into()))
        };
        let (added, subtracted) = (substitute(expr.symbol)?, substitute(expr.minus)?);
        let rest = Expr { symbol: None, minus: None, ..expr };
        let mut sum = rest.sum(added).and_then(|sum| sum.sum(subtracted.negated())).unwrap_or(expr);
        if let (Some(end), Some(start)) = (sum.symbol, sum.minus)
            && let Some(distance) = self.distance(end, start)
        {
            sum = Expr { symbol: None, minus: None, ..sum.plus(distance) };
        }
        Ok(sum)
    }

    fn distance(&self, end: Symbol, start: Symbol) -> Option<i64> {
        let (end_section, end, end_addend) = self.position(end)?;
        let (section, start, start_addend) = self.position(start)?;
        let contents = &self.sections[section.index()];
        let known = section == end_section && (self.laid_out || end.variables == start.variables);
        let distance = || contents.address(end).wrapping_sub(contents.address(start)) as i64;
        known.then(|| distance().wrapping_add(end_addend).wrapping_sub(start_addend))
    }

    /// The label that a symbol is, or is an alias of, and the alias's offset from it.
    #[inline]
    fn position(&self, mut symbol: Symbol) -> Option<(SectionId, Position, i64)> {
        let mut offset = 0i64;
        for _ in 0..limits::EXPRESSION_DEPTH {
            match *self.definition(symbol) {
                Definition::Label(section, position) => return Some((section, position, offset)),
                Definition::Equal(ref value)
                    if let Expr { symbol: Some(next), minus: None, addend, modifier: Modifier::NONE } = **value =>
                {
                    (symbol, offset) = (next, offset.wrapping_add(addend));
                }
                _ => break,
            }
        }
        None
    }

    /// A symbol's section and its offset there in the current layout.
    #[inline]
    pub(super) fn place(&self, symbol: Symbol) -> Option<(SectionId, u64)> {
        let (section, position, offset) = self.position(symbol)?;
        Some((section, self.sections[section.index()].address(position).wrapping_add_signed(offset)))
    }

    /// The value of an expression that must be a number by now.
    pub fn evaluate(&self, expr: Expr) -> Result<i64> {
        let expr = self.simplify(expr)?;
        expr.constant().ok_or_else(|| match expr.symbol.or(expr.minus) {
            Some(symbol) if self.spelling(symbol).is_some() && !self.is_defined(symbol) => {
                Diagnostic::new(format!("a constant is needed here, and {} is not defined", self.describe(symbol)))
            }
            _ => Diagnostic::new("a constant is needed here, not an address"),
        })
    }

    /// Applies an operator now if that can be done, and otherwise makes a symbol that stands for the result.
    pub(crate) fn combine(&mut self, operator: &'static Operator, left: Expr, right: Expr) -> Result<Expr> {
        if let Some(result) = operator.combine(left, right)? {
            return self.simplify(result);
        }
        let symbol = self.label();
        self.symbols[symbol.index()].definition = Definition::Deferred(operator, Box::new([left, right]));
        Ok(symbol.into())
    }

    /// An expression as an instruction's operand.
    #[inline]
    pub fn reference(&mut self, expr: Expr) -> Reference {
        if let (Some(symbol), None, Ok(addend)) = (expr.symbol, expr.minus, i32::try_from(expr.addend)) {
            return Reference { symbol, addend, modifier: expr.modifier };
        }
        let symbol = self.label();
        self.equate(symbol, expr.with(Modifier::NONE)).expect("a new label is undefined");
        Reference { symbol, addend: 0, modifier: expr.modifier }
    }
}
