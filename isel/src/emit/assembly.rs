//! Fills in the operands of inline assembly, and hands it to the assembler.

use fourge_asm::{Builder, Result, Source};

use super::{Names, error_at};
use crate::entity::Entity;
use crate::lir::{AsmPiece, AsmPlace};
use crate::mir::{Function, Inst, Kind, Operand};
use crate::target::Target;

/// Assembles `inst`, which is inline assembly.
pub(super) fn write(
    builder: &mut Builder,
    target: &Target,
    function: &Function,
    inst: &Inst,
    names: &Names,
) -> Result<()> {
    let Kind::Asm(number) = inst.kind else { unreachable!("only inline assembly comes here") };
    let asm = &function.asms[number as usize];
    let mut text = String::new();
    for piece in &asm.template {
        let (mut index, modifier) = match piece {
            AsmPiece::Text(literal) => {
                text += literal;
                continue;
            }
            AsmPiece::Operand(index, modifier) => (*index as usize, *modifier),
            AsmPiece::Label(_) => return Err(error_at(inst, "a jump out of inline assembly is not supported".into())),
        };
        let place = index.checked_sub(asm.outputs.len()).map(|input| asm.inputs[input].place);
        if let Some(AsmPlace::Tied(output)) = place {
            index = output as usize;
        }
        let plain = match inst.operands[index] {
            Operand::Reg(register) => target.table.register(register.reg).name.to_owned(),
            Operand::Symbol(symbol, 0, _) => builder.name(names.symbols[symbol.index()]),
            Operand::Symbol(symbol, addend, _) => format!("{}{addend:+}", builder.name(names.symbols[symbol.index()])),
            _ => inst.imm(index).unwrap_or_default().to_string(),
        };
        let is_memory = matches!(place, Some(AsmPlace::Memory));
        let written = target.backend.asm_operand(&target.machine, inst.operands[index], plain, is_memory, modifier);
        text += &written.ok_or_else(|| {
            error_at(inst, format!("the operand modifier `{}` is not supported", modifier.unwrap_or_default()))
        })?;
    }
    builder.set_origin(inst.origin as usize);
    builder.assemble(&Source::new("<inline assembly>", text))
}
