//! Checks the invariants that passes rely on.

use super::{Block, Function, Nature, Op, Type, Value};
use crate::cfg::{Cfg, Dominators};
use crate::entity::Table;

impl Function {
    /// The first broken invariant, if there is one.
    pub fn verify(&self) -> Result<(), String> {
        let cfg = Cfg::new(self);
        let dominators = Dominators::new(&cfg);
        let mut homes = Table::<Value, Block>::filled(self.nodes.len(), Block::NONE);
        for &block in &cfg.order {
            let data = &self.blocks[block];
            let check_use = |homes: &Table<Value, Block>, value: Value| {
                let value = self.resolve(value);
                let is_defined = homes[value] != Block::NONE && dominators.dominates(homes[value], block);
                (self[value].floats() || is_defined)
                    .then_some(())
                    .ok_or_else(|| format!("{value:?} does not reach {block:?}"))
            };
            data.params.iter().for_each(|&param| homes[param] = block);
            for (index, &value) in data.nodes.iter().enumerate() {
                self.operands(value).iter().try_for_each(|&operand| check_use(&homes, operand))?;
                if (self[value].op.nature() == Nature::Terminator) != (index + 1 == data.nodes.len()) {
                    return Err(format!("{block:?} does not end with its only terminator"));
                }
                if !self.is_well_typed(value) {
                    return Err(format!("the operands of {value:?} have the wrong types"));
                }
                homes[value] = block;
            }
            if data.nodes.is_empty() {
                return Err(format!("{block:?} is empty"));
            }
            for edge in &data.edges {
                edge.args.iter().try_for_each(|&arg| check_use(&homes, arg))?;
                let types = |values: &[Value]| values.iter().map(|&value| self[value].ty).collect::<Vec<_>>();
                if types(&edge.args) != types(&self.blocks[edge.target].params) {
                    return Err(format!("the arguments of {block:?} do not match {:?}", edge.target));
                }
            }
        }
        Ok(())
    }

    fn is_well_typed(&self, value: Value) -> bool {
        let node = &self[value];
        let operand = |index: usize| self[node.args[index]].ty;
        match node.op {
            op if op.is_comparison() => operand(0) == operand(1) && node.ty == operand(0).comparison(),
            Op::Select => operand(0) == Type::Bool && operand(1) == node.ty && operand(2) == node.ty,
            Op::Branch => operand(0) == Type::Bool,
            Op::ZExt | Op::SExt => operand(0).bits() < node.ty.bits(),
            Op::Trunc => operand(0).bits() > node.ty.bits() && node.ty != Type::Bool,
            Op::Bitcast => operand(0).bits() == node.ty.bits(),
            op if (Op::Alias..=Op::FMax).contains(&op) => (0..op.arity()).all(|index| operand(index) == node.ty),
            _ => true,
        }
    }
}
