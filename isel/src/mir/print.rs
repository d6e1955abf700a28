//! Prints machine code for people who work on the compiler.

use super::{Function, Inst, Kind, Operand, Part, Register};
use crate::target::Target;

fn register_text(register: &Register, target: &Target) -> String {
    let mut text = String::from(if register.role.writes() { "=" } else { "" });
    if register.is_virtual() {
        text += &format!("{:?}", register.virt);
    }
    if register.part != Part::Whole {
        text += &format!(".{:?}", register.part);
    }
    if register.reg != Register::UNASSIGNED {
        text += &format!("${}", target.table.register(register.reg).name);
    }
    text
}

fn inst_text(inst: &Inst, target: &Target) -> String {
    let name = match inst.kind {
        Kind::Row(opcode) => target.table.row(opcode).name.to_owned(),
        other => format!("{other:?}"),
    };
    let operands = inst.operands.iter().map(|operand| match operand {
        Operand::Reg(register) => register_text(register, target),
        Operand::Imm(value) => value.to_string(),
        other => format!("{other:?}"),
    });
    format!("  {name} {}\n", operands.collect::<Vec<_>>().join(", "))
}

impl Function {
    /// The blocks in `order`, as text.
    pub fn listing(&self, target: &Target) -> String {
        let mut text = String::new();
        for &block in &self.order {
            let data = &self.blocks[block];
            text += &format!("{block:?}{:?}: frequency {}\n", data.params, data.frequency);
            text.extend(data.insts.iter().map(|inst| inst_text(inst, target)));
            for edge in &data.edges {
                let args: Vec<String> = edge.args.iter().map(|arg| register_text(arg, target)).collect();
                text += &format!("    -> {:?}({})\n", edge.target, args.join(", "));
            }
        }
        text
    }
}
