//! The SPU's frames and stack accesses.
//!
//! A frame begins with the back chain, and the link register is saved in the caller's. Registers are saved and restored
//! while the stack pointer is the caller's, within the 2000 bytes below it that the ABI keeps safe. `$75` is never
//! allocated, and holds offsets that are too large for an instruction.

use fourge_asm::spu::{kind, op, reg};
use fourge_asm::{Class, Machine, Reg};

use super::Spu;
use crate::frame::{Frame, Frames};
use crate::mir::{Code, Inst, Operand};

/// Where a callee saves the link register, from its caller's stack pointer.
pub(super) const LINK_OFFSET: i64 = 16;
pub(super) const FRAME_POINTER: Reg = reg::R127;
pub(super) const SCRATCH: Reg = reg::R75;
pub(super) const REGISTER_SIZE: u32 = 16;

impl Frames for Spu {
    fn spill_size(&self, _: &Machine, _: &'static Class) -> u32 {
        REGISTER_SIZE
    }

    fn plan_saves(&self, _: &Machine, _: &Frame, saves: Vec<Reg>) -> Vec<(Reg, u32)> {
        saves.into_iter().map(|reg| (reg, REGISTER_SIZE)).collect()
    }

    fn frame_pointer_offset(&self, frame: &Frame) -> i64 {
        frame.size
    }

    fn prologue(&self, code: &mut Code, frame: &Frame) {
        saves(code, frame, false);
        self.transfer(code, false, reg::R1, REGISTER_SIZE, reg::R1, -frame.size);
        if frame.has_frame_pointer {
            add(code, FRAME_POINTER, reg::R1, 0);
        }
        add(code, reg::R1, reg::R1, -frame.size);
    }

    fn epilogue(&self, code: &mut Code, frame: &Frame) {
        match frame.has_frame_pointer {
            true => add(code, reg::R1, FRAME_POINTER, 0),
            false => add(code, reg::R1, reg::R1, frame.size),
        }
        saves(code, frame, true);
    }

    /// When dynamic allocation moves the stack pointer, the back chain, which is the frame pointer, moves with it.
    fn copy(&self, code: &mut Code, to: Reg, from: Reg) {
        if to == reg::R1 {
            self.transfer(code, false, FRAME_POINTER, REGISTER_SIZE, from, 0);
        }
        code.emit(op::ORI, &[to.into(), from.into(), Operand::Imm(0)]);
    }

    fn transfer(&self, code: &mut Code, is_load: bool, reg: Reg, _: u32, base: Reg, offset: i64) {
        if kind::D_FORM_OFFSET.fits(offset) {
            code.emit(if is_load { op::LQD } else { op::STQD }, &[reg.into(), Operand::Imm(offset), base.into()]);
        } else {
            word(code, SCRATCH, offset);
            code.emit(if is_load { op::LQX } else { op::STQX }, &[reg.into(), base.into(), SCRATCH.into()]);
        }
    }

    fn address_slot(&self, code: &mut Code, inst: Inst, index: usize, base: Reg, offset: i64) {
        // `ai` has its offset after the base; loads and stores have theirs before.
        let offset = offset + inst.imm(if index == 1 { 2 } else { 1 }).expect("a slot comes with an offset");
        match inst.opcode() {
            Some(op::AI) => add(code, inst.register(0).reg, base, offset),
            opcode => self.transfer(code, opcode == Some(op::LQD), inst.register(0).reg, REGISTER_SIZE, base, offset),
        }
        code.insts.last_mut().expect("it has just been appended").traits = inst.traits;
    }
}

fn saves(code: &mut Code, frame: &Frame, is_load: bool) {
    if frame.makes_calls {
        Spu.transfer(code, is_load, reg::R0, REGISTER_SIZE, reg::R1, LINK_OFFSET);
    }
    for save in &frame.saves {
        Spu.transfer(code, is_load, save.reg, save.size, reg::R1, save.offset - frame.size);
    }
}

/// Puts a word in every lane.
pub(super) fn word(code: &mut Code, to: Reg, value: i64) {
    if kind::S16_IMM.fits(value) {
        code.emit(op::IL, &[to.into(), Operand::Imm(value)]);
    } else {
        code.emit(op::ILHU, &[to.into(), Operand::Imm(value >> 16 & 0xffff)]);
        code.emit(op::IOHL, &[to.into(), Operand::Imm(value & 0xffff)]);
    }
}

fn add(code: &mut Code, to: Reg, from: Reg, amount: i64) {
    if kind::S10_IMM.fits(amount) {
        code.emit(op::AI, &[to.into(), from.into(), Operand::Imm(amount)]);
    } else {
        word(code, SCRATCH, amount);
        code.emit(op::A, &[to.into(), from.into(), SCRATCH.into()]);
    }
}
