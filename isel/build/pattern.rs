//! The left side of a rule.

use crate::op::{Nature, Op};
use crate::types::Type;

/// A tree of operations to look for.
#[derive(Clone, PartialEq)]
pub struct Pattern {
    /// What the result calls the value or constant. A name used twice means the same both times.
    pub name: Option<String>,
    /// The types that it may have; any if empty.
    pub types: Vec<Type>,
    pub shape: Shape,
}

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
