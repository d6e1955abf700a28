//! Position-independent code's pointer to the global offset table.
//!
//! Rules name `$gp`, as a constant. It then becomes a virtual register, so the real `$gp` is never touched: nothing
//! restores it after calls, and calls load their target from an entry that is bound when the program is loaded.

use fourge_asm::mips::{class, modifier, op, reg};

use super::Pseudo;
use crate::cfg::Block;
use crate::lir::{SymbolData, SymbolTarget};
use crate::mir::{Code, Function, Inst, Kind, Operand, Register, Traits};
use crate::target::Target;

/// Where the function's first instructions leave the pointer.
const AT_ENTRY: fourge_asm::Reg = reg::V1;

pub(super) fn give_table_a_register(function: &mut Function, target: &Target) {
    let mut table = None;
    for &block in &function.order {
        let rows = function.blocks[block].insts.iter_mut().filter(|inst| inst.opcode().is_some());
        for register in rows.flat_map(Inst::registers_mut).filter(|register| register.reg == reg::GP) {
            *register = *table.get_or_insert_with(|| {
                Register::from(function.classes.add(target.registers.class_number(&class::GPR)))
            });
        }
    }
    if let Some(table) = table {
        let marker = Inst { traits: Traits::EFFECT, ..Inst::new(Kind::Pseudo(Pseudo::FIND_TABLE), []) };
        function.blocks[Block::ENTRY].insts.splice(0..0, [Inst::copy(table, AT_ENTRY.into()), marker]);
    }
}

/// Starts the function by adding the table's distance to the function's own address, which callers put in `$25`.
pub(super) fn find_table(function: &mut Function, target: &Target) {
    let (mut start, pointer) = (Vec::new(), Operand::from(AT_ENTRY));
    let (high, low, add) = if target.machine.is_64_bit() {
        let entry = function.new_label();
        start.push(Inst::new(Kind::Label(entry), []));
        (Operand::Label(entry, modifier::GP_HI), Operand::Label(entry, modifier::GP_LO), op::DADDU)
    } else {
        let distance = function.symbols.add(SymbolData::new(SymbolTarget::Runtime("_gp_disp")));
        (Operand::Symbol(distance, 0, modifier::HI), Operand::Symbol(distance, 0, modifier::LO), op::ADDU)
    };
    let mut code = Code::new(&target.machine, &mut start);
    // `_gp_disp` is relative to the first of these, and the second must follow it.
    code.emit(op::LUI, &[pointer, high]).traits |= Traits::EFFECT;
    code.emit(op::ADDIU, &[pointer, pointer, low]).traits |= Traits::EFFECT;
    code.emit(add, &[pointer, pointer, reg::T9.into()]);
    function.blocks[Block::ENTRY].insts.splice(0..0, start);
}
