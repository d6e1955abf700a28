//! Hexagon's frames, copies and stack accesses.
//!
//! A function that calls has `allocframe` save r31:30. Other registers are saved in pairs. Constant extenders reach
//! any offset, and r28, which is never allocated, carries what cannot be stored directly.

use fourge_asm::hexagon::{TABLE, class, kind, op, reg};
use fourge_asm::{Class, Machine, Reg};

use super::Hexagon;
use super::schedule::PRIVATE;
use crate::frame::{Frame, Frames};
use crate::mir::{Code, Inst, Kind, Operand};

const SP: Reg = reg::R29;
const FP: Reg = reg::R30;
const SCRATCH: Reg = reg::R28;
/// The frame pointer and the return address.
const RECORD: Reg = reg::D15;

impl Frames for Hexagon {
    fn spill_size(&self, _: &Machine, class: &'static Class) -> u32 {
        if class.contains(reg::D0) { 8 } else { 4 }
    }

    fn plan_saves(&self, _: &Machine, frame: &Frame, saves: Vec<Reg>) -> Vec<(Reg, u32)> {
        let record = (frame.makes_calls || frame.has_frame_pointer).then_some(RECORD);
        let mut pairs: Vec<Reg> =
            record.into_iter().chain(saves.iter().map(|word| reg::D0.offset(word.0 / 2))).collect();
        pairs.dedup();
        pairs.into_iter().map(|pair| (pair, 8)).collect()
    }

    fn frame_pointer_offset(&self, frame: &Frame) -> i64 {
        frame.size - frame.argument_area - 8
    }

    fn prologue(&self, code: &mut Code, frame: &Frame) {
        if has_record(frame) {
            let size = self.frame_pointer_offset(frame);
            let allocated = if kind::U11_3.fits(size) { size } else { 0 };
            move_stack(code, -frame.argument_area);
            code.emit(op::ALLOCFRAME, &[SP.into(), Operand::Imm(allocated)]).flags = PRIVATE;
            move_stack(code, allocated - size);
        } else {
            move_stack(code, -frame.size);
        }
        transfer_saves(code, frame, false);
    }

    fn epilogue(&self, code: &mut Code, frame: &Frame) {
        transfer_saves(code, frame, true);
        if has_record(frame) {
            code.emit(op::DEALLOCFRAME, &[RECORD.into(), FP.into()]).flags = PRIVATE;
        }
        move_stack(code, if has_record(frame) { frame.argument_area } else { frame.size });
    }

    fn copy(&self, code: &mut Code, to: Reg, from: Reg) {
        match ([to, from].map(|reg| class::PREDICATE.contains(reg)), TABLE.register(from).units) {
            _ if to == from => return,
            ([true, true], _) => code.emit(op::OR_PRED, &[to.into(), from.into(), from.into()]),
            ([true, false], _) => code.emit(op::TO_PREDICATE, &[to.into(), from.into()]),
            ([false, true], _) => code.emit(op::FROM_PREDICATE, &[to.into(), from.into()]),
            (_, &[low, high]) => code.emit(op::COMBINE, &[to.into(), high.into(), low.into()]),
            _ => code.emit(op::COPY, &[to.into(), from.into()]),
        };
    }

    fn pair(&self, code: &mut Code, to: Reg, low: Reg, high: Reg) {
        code.emit(op::COMBINE, &[to.into(), high.into(), low.into()]);
    }

    fn transfer(&self, code: &mut Code, is_load: bool, reg: Reg, _: u32, base: Reg, offset: i64) {
        let carrier = if class::PREDICATE.contains(reg) { SCRATCH } else { reg };
        let [load, store] =
            if class::PAIR.contains(reg) { [op::LOAD_D, op::STORE_D] } else { [op::LOAD_W, op::STORE_W] };
        if is_load {
            code.emit(load, &[carrier.into(), base.into(), Operand::Imm(offset)]).flags = PRIVATE;
            self.copy(code, reg, carrier);
        } else {
            self.copy(code, carrier, reg);
            code.emit(store, &[base.into(), Operand::Imm(offset), carrier.into()]).flags = PRIVATE;
        }
    }

    fn address_slot(&self, code: &mut Code, mut inst: Inst, index: usize, base: Reg, offset: i64) {
        let offset = offset + inst.imm(index + 1).expect("a slot comes with an offset");
        let opcode = inst.opcode().expect("only rows take slots");
        let field = TABLE.row(opcode).operands[index + 1].kind;
        (inst.operands[index], inst.operands[index + 1]) = (base.into(), Operand::Imm(offset));
        // The store of a constant keeps its extender for the constant.
        if !field.extendable && !field.fits(offset) {
            code.emit(op::CONSTANT, &[SCRATCH.into(), inst.operands[2]]);
            inst.kind = Kind::Row([op::STORE_B, op::STORE_H, op::STORE_W][usize::from(field.shift)]);
            inst.operands[2] = SCRATCH.into();
        }
        code.insts.push(inst);
    }
}

fn has_record(frame: &Frame) -> bool {
    frame.saves.first().is_some_and(|save| save.reg == RECORD)
}

fn move_stack(code: &mut Code, amount: i64) {
    if amount != 0 {
        code.emit(op::ADD_IMM, &[SP.into(), SP.into(), Operand::Imm(amount)]);
    }
}

fn transfer_saves(code: &mut Code, frame: &Frame, is_load: bool) {
    let (base, origin) =
        if is_load && frame.has_frame_pointer { (FP, Hexagon.frame_pointer_offset(frame)) } else { (SP, 0) };
    for save in frame.saves.iter().filter(|save| save.reg != RECORD) {
        Hexagon.transfer(code, is_load, save.reg, save.size, base, save.offset - origin);
    }
}
