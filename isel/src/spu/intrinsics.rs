//! `llvm.spu.si.NAME`, for every instruction of the table that neither branches nor takes a label, and the C
//! declarations of the same as `si_NAME`.

use fourge_asm::spu::{TABLE, op};
use fourge_asm::table::Operand;
use fourge_asm::{Access, Effects, Opcode, Row};

use crate::lir::{Builder, Op, Type, Value};

/// The shifts that have an immediate form, each with the type of its counts and how many of them it reads.
const SHIFTS: [(Opcode, Opcode, Type, u32); 14] = [
    (op::SHL, op::SHLI, Type::I32, 4),
    (op::ROT, op::ROTI, Type::I32, 4),
    (op::ROTM, op::ROTMI, Type::I32, 4),
    (op::ROTMA, op::ROTMAI, Type::I32, 4),
    (op::SHLH, op::SHLHI, Type::I16, 8),
    (op::ROTH, op::ROTHI, Type::I16, 8),
    (op::ROTHM, op::ROTHMI, Type::I16, 8),
    (op::ROTMAH, op::ROTMAHI, Type::I16, 8),
    (op::SHLQBI, op::SHLQBII, Type::I32, 1),
    (op::SHLQBY, op::SHLQBYI, Type::I32, 1),
    (op::ROTQBI, op::ROTQBII, Type::I32, 1),
    (op::ROTQBY, op::ROTQBYI, Type::I32, 1),
    (op::ROTQMBI, op::ROTQMBII, Type::I32, 1),
    (op::ROTQMBY, op::ROTQMBYI, Type::I32, 1),
];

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
    if let Some((opcode, count)) = with_constant_count(builder, opcode, &operands) {
        let count = builder.constant(Type::I32, count);
        return Ok(builder.machine(Op::Machine, opcode, result, &[operands[0], count]));
    }
    let is_pure = has_result(row) && row.effects == Effects::default();
    Ok(builder.machine(if is_pure { Op::Machine } else { Op::MachineEffect }, opcode, result, &operands))
}

/// The immediate form of a shift or rotation, and its count, if that is constant and within the form's range.
fn with_constant_count(builder: &Builder, opcode: Opcode, operands: &[Value]) -> Option<(Opcode, i64)> {
    let (_, immediate, lane, read) = *SHIFTS.iter().find(|shift| shift.0 == opcode)?;
    let (bits, width) = (builder.function.wide_constant(operands[1])?, lane.bits());
    let count = |index: u32| lane.normalize((bits >> (128 - width * (index + 1))) as i64);
    let fits = TABLE.row(immediate).operands[2].kind.fits(count(0));
    (fits && builder.ty(operands[1]).bits() == 128 && (1..read).all(|index| count(index) == count(0)))
        .then_some((immediate, count(0)))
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
