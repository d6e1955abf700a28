//! Prints a function for people who work on the compiler.

use std::fmt::{Display, Formatter, Result};

use super::{Function, Op, Value};
use crate::cfg::reverse_postorder;

impl Function {
    fn operand_text(&self, value: Value) -> String {
        let node = &self[value];
        match node.op {
            Op::Const => node.imm.to_string(),
            Op::WideConst => format!("{:#x}", self.wide_constant(value).unwrap_or_default()),
            Op::Symbol | Op::ThreadLocal => format!("{:?}{:+}", self.symbols[node.symbol()].target, node.offset()),
            Op::Slot => format!("{:?}{:+}", node.slot(), node.offset()),
            op if node.floats() => op.name().to_owned(),
            _ => format!("{value:?}"),
        }
    }

    fn list_text(&self, values: &[Value]) -> String {
        values.iter().map(|&value| self.operand_text(value)).collect::<Vec<_>>().join(", ")
    }
}

impl Display for Function {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        for block in reverse_postorder(self) {
            let data = &self.blocks[block];
            writeln!(f, "{block:?}({}):", self.list_text(&data.params))?;
            for &value in &data.nodes {
                let node = &self[value];
                let operands = self.list_text(self.operands(value));
                write!(f, "  {value:?} = {}.{}({operands})", node.op.name(), node.ty.name())?;
                if node.imm != 0 { writeln!(f, " #{}", node.imm)? } else { writeln!(f)? }
            }
            for edge in &data.edges {
                writeln!(f, "    -> {:?}({})", edge.target, self.list_text(&edge.args))?;
            }
        }
        Ok(())
    }
}
