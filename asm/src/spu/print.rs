//! The SPU's operand printers, one for each kind.
//!
//! Each prints the value that the hardware will use, whichever of the accepted spellings the instruction was given.

use super::{TABLE, kind, modifier};
use crate::{Inst, Kind, Printer, Reference};

/// Declares each kind's printer, and `operand`, which chooses among them.
macro_rules! printers {
    ($($kind:ident $printer:ident $style:ident;)*) => {
        $(fn $printer(value: i64, out: &mut String) {
            $style(&kind::$kind, value, out);
        })*

        pub(super) fn operand(printer: &mut Printer<'_>, inst: &Inst, index: usize) {
            match (inst.reference(index), TABLE.row(inst.opcode).operands[index].kind) {
                (Some(reference), _) => print_symbol(printer, reference),
                $((None, found) if std::ptr::eq(found, &kind::$kind) => $printer(inst.imm(index), printer.out),)*
                (None, _) => printer.operand(inst, index),
            }
        }
    };
}

printers! {
    S7_IMM           print_s7_imm_operand        as_field;
    U7_IMM           print_u7_imm_operand        as_field;
    S10_IMM          print_s10_imm_operand       as_field;
    S16_IMM          print_s16_imm_operand       as_field;
    U16_IMM          print_u16_imm_operand       as_field;
    U18_IMM          print_u18_imm_operand       as_field;
    ROT_NEG7_IMM     print_rot_neg7_imm_operand  as_field;
    ROTH_NEG7_IMM    print_roth_neg7_imm_operand as_field;
    SHUFFLE_OFFSET   print_shuffle_offset        as_field;
    D_FORM_OFFSET    print_d_form_offset         as_field;
    A_FORM_ADDRESS   print_a_form_address        as_field;
    RELATIVE_ADDRESS print_relative_address      from_here;
    BRANCH_TARGET    print_branch_target         from_here;
    CALL_TARGET      print_call_target           from_here;
    HINTED_BRANCH    print_hinted_branch         from_here;
    HINTED_INDIRECT  print_hinted_indirect       from_here;
}

/// What the field holds of a value. One that the kind refuses stays as it is, so that the assembler refuses it too.
fn held(kind: &Kind, value: i64) -> i64 {
    if kind.accepts(value) { kind.value(kind.field(value)) } else { value }
}

fn as_field(kind: &Kind, value: i64, out: &mut String) {
    kind.print(held(kind, value), out);
}

fn from_here(kind: &Kind, value: i64, out: &mut String) {
    out.push('.');
    crate::print::push_addend(held(kind, value), out);
}

/// A symbol's high half, low half or address in the local store. GNU as wants the operator before the addend.
fn print_symbol(printer: &mut Printer<'_>, reference: Reference) {
    if matches!(reference.modifier, modifier::HIGH | modifier::LOW) {
        printer.reference(Reference { addend: 0, ..reference });
        crate::print::push_addend(reference.addend.into(), printer.out);
    } else {
        printer.reference(reference);
    }
}
