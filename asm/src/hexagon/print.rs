//! Packets as text.

use super::arrange::{extendable_operand, is_extended};
use super::packet::{mark, suffix};
use super::{TABLE, modifier};
use crate::table::Piece;
use crate::{Inst, Machine, Modifier, Printer, Reference, Symbol};

/// Prints a packet on one line.
pub fn packet(printer: &mut Printer<'_>, insts: &[Inst], mut flags: u8) {
    for (position, inst) in insts.iter().enumerate() {
        printer.out.push_str(if position == 0 { "{ " } else { "; " });
        instruction(printer, inst);
    }
    printer.out.push_str(if insts.is_empty() { "{ }" } else { " }" });
    for (spelling, bits) in suffix::SPELLINGS {
        if flags & bits == bits {
            flags &= !bits;
            printer.out.extend([" ", spelling]);
        }
    }
}

/// One instruction, for a message.
pub fn alone(machine: &Machine, inst: &Inst) -> String {
    let mut out = String::new();
    instruction(&mut Printer::new(machine, &mut out, &|_: Symbol, out| out.push_str("...")), inst);
    out
}

fn instruction(printer: &mut Printer<'_>, inst: &Inst) {
    let inst = &TABLE.preferred_alias(inst, printer.machine).unwrap_or(*inst);
    let row = TABLE.row(inst.opcode);
    let extended = extendable_operand(row).filter(|_| is_extended(inst));
    for piece in row.pieces() {
        match piece {
            Piece::Operand(at) => {
                let is_target = row.operands[at].kind.relative.is_some();
                let hashes = usize::from(extended == Some(at))
                    + usize::from(is_target && (extended.is_some() || inst.flags & mark::SHORT != 0));
                printer.out.push_str(&"##"[..hashes]);
                match inst.reference(at) {
                    // A suffix goes between the symbol and its addend.
                    Some(reference) if !matches!(reference.modifier, Modifier::NONE | modifier::LO | modifier::HI) => {
                        printer.reference(Reference { addend: 0, ..reference });
                        crate::print::push_addend(reference.addend.into(), printer.out);
                    }
                    _ => printer.operand(inst, at),
                }
            }
            Piece::Text(byte) => printer.out.push(byte.into()),
            Piece::BeginOptional | Piece::EndOptional => {}
        }
    }
}
