//! `llvm.spu.si.NAME`, for every instruction of the table that neither branches nor takes a label, and the C
//! declarations of the same as `si_NAME`.

use fourge_asm::spu::TABLE;
use fourge_asm::table::Operand;
use fourge_asm::{Access, Effects, Row};

use crate::lir::{Builder, Op, Type, Value};

fn is_intrinsic(row: &Row) -> bool {
    row.size != 0 && !row.has(Effects::CONTROL) && row.operands.iter().all(|operand| operand.kind.relative.is_none())
}

/// The operands that are arguments, in the row's order, each with its place among the arguments. By the language
/// extensions' convention, an accumulator comes last, except in `iohl`, and an address's base before its offset.
fn inputs(row: &Row) -> Vec<(&Operand, usize)> {
    let read: Vec<&Operand> = row.operands.iter().filter(|operand| operand.access != Access::Write).collect();
    let mut order: Vec<usize> = (0..read.len()).collect();
    if read.len() == 3 && read[0].access == Access::Modify {
        order.rotate_right(1);
    } else if row.syntax.contains('(') {
        order.swap(read.len() - 2, read.len() - 1);
    }
    read.into_iter().zip(order).collect()
}

pub(super) fn lower(builder: &mut Builder, name: &str, arguments: &[Value], result: Type) -> Result<Value, String> {
    let mnemonic = name.strip_prefix("spu.si.").unwrap_or_default();
    let opcode = TABLE.opcodes_named(mnemonic.as_bytes()).find(|&opcode| is_intrinsic(TABLE.row(opcode)));
    let (opcode, row) = opcode.map(|opcode| (opcode, TABLE.row(opcode))).ok_or("is not supported")?;
    if !row.is_available(&builder.target.machine) {
        return Err("needs `--cpu powerxcell`".into());
    }
    let inputs = inputs(row);
    if inputs.len() != arguments.len() || (result == Type::Void) == has_result(row) {
        return Err(format!("has the type `{}`", declaration(row)));
    }
    let checked = |(operand, place): (&Operand, usize)| {
        let (kind, argument) = (operand.kind, arguments[place]);
        if kind.class.is_some() || builder.function.as_constant(argument).is_some_and(|constant| kind.accepts(constant))
        {
            return Ok(argument);
        }
        Err(format!("needs a constant from {} to {} as argument {}", kind.min, kind.max, place + 1))
    };
    let operands = inputs.into_iter().map(checked).collect::<Result<Vec<_>, _>>()?;
    let is_pure = has_result(row) && row.effects == Effects::default();
    Ok(builder.machine(if is_pure { Op::Machine } else { Op::MachineEffect }, opcode, result, &operands))
}

fn has_result(row: &Row) -> bool {
    row.operands.iter().any(|operand| operand.access != Access::Read)
}

fn declaration(row: &Row) -> String {
    let mut inputs = inputs(row);
    inputs.sort_by_key(|input| input.1);
    let types: Vec<&str> =
        inputs.iter().map(|input| if input.0.kind.class.is_some() { "qword" } else { "int" }).collect();
    let parameters = if types.is_empty() { "void".into() } else { types.join(", ") };
    format!("{} si_{}({parameters})", if has_result(row) { "qword" } else { "void" }, row.mnemonic())
}

/// The text of `spu_instructions.h`.
pub(super) fn header() -> String {
    let declare = |row: &Row| format!("{} __asm__(\"llvm.spu.si.{}\");\n", declaration(row), row.mnemonic());
    let declarations: String = TABLE.rows.iter().filter(|row| is_intrinsic(row)).map(declare).collect();
    format!("#pragma once\ntypedef signed char qword __attribute__((vector_size(16)));\n{declarations}")
}
