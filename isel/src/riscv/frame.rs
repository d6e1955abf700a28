//! RISC-V's frames, copies and stack accesses.
//!
//! `ra` is never allocated. A frame too large for 12-bit offsets always saves it, so that it can serve as scratch.

use fourge_asm::riscv::{class, constant, feature, kind, op, reg};
use fourge_asm::{Class, FloatAbi, Machine, Opcode, Reg};

use super::Riscv;
use crate::frame::{Frame, Frames};
use crate::mir::{Code, Inst, Operand};

/// The most that one `addi` moves the stack pointer in either direction, keeping it aligned.
const NEAR: i64 = 2032;

impl Frames for Riscv {
    fn spill_size(&self, machine: &Machine, class: &'static Class) -> u32 {
        let is_wide = if class.contains(reg::A0) { machine.is_64_bit() } else { machine.has(feature::D) };
        if is_wide { 8 } else { 4 }
    }

    fn plan_saves(&self, machine: &Machine, frame: &Frame, saves: Vec<Reg>) -> Vec<(Reg, u32)> {
        let float_size = if machine.float_abi == FloatAbi::Double { 8 } else { 4 };
        let is_far = frame.reach + 8 * (saves.len() as i64 + 2) > NEAR;
        let link = (frame.makes_calls || frame.has_frame_pointer || is_far).then_some(reg::RA);
        let size = |reg| if class::GPR.contains(reg) { machine.pointer_size() as u32 } else { float_size };
        link.into_iter().chain(saves).map(|reg| (reg, size(reg))).collect()
    }

    fn frame_pointer_offset(&self, frame: &Frame) -> i64 {
        frame.size - frame.argument_area
    }

    fn prologue(&self, code: &mut Code, frame: &Frame) {
        let lower = frame.size - upper_size(frame);
        add(code, reg::SP, reg::SP, -upper_size(frame));
        for save in &frame.saves {
            self.transfer(code, false, save.reg, save.size, reg::SP, save.offset - lower);
        }
        if frame.has_frame_pointer {
            add(code, reg::S0, reg::SP, upper_size(frame) - frame.argument_area);
        }
        add(code, reg::SP, reg::SP, -lower);
    }

    fn epilogue(&self, code: &mut Code, frame: &Frame) {
        let lower = frame.size - upper_size(frame);
        match frame.has_frame_pointer {
            true => add(code, reg::SP, reg::S0, frame.argument_area - upper_size(frame)),
            false => add(code, reg::SP, reg::SP, lower),
        }
        for save in &frame.saves {
            self.transfer(code, true, save.reg, save.size, reg::SP, save.offset - lower);
        }
        add(code, reg::SP, reg::SP, upper_size(frame));
    }

    fn copy(&self, code: &mut Code, to: Reg, from: Reg) {
        let (has_doubles, is_wide) = (code.machine.has(feature::D), code.machine.is_64_bit());
        let opcode = match (class::GPR.contains(to), class::GPR.contains(from)) {
            (true, true) if from == reg::ZERO => return add(code, to, from, 0),
            (true, true) => op::MV,
            (false, false) => {
                if has_doubles {
                    op::FMV_D
                } else {
                    op::FMV_S
                }
            }
            (true, false) => {
                if has_doubles && is_wide {
                    op::FMV_X_D
                } else {
                    op::FMV_X_W
                }
            }
            (false, true) => {
                if has_doubles && is_wide {
                    op::FMV_D_X
                } else {
                    op::FMV_W_X
                }
            }
        };
        code.emit(opcode, &[to.into(), from.into()]);
    }

    fn transfer(&self, code: &mut Code, is_load: bool, reg: Reg, size: u32, base: Reg, offset: i64) {
        let [load, store]: [Opcode; 2] = match (class::GPR.contains(reg), size) {
            (true, 8) => [op::LD, op::SD],
            (true, _) => [op::LW, op::SW],
            (false, 8) => [op::FLD, op::FSD],
            (false, _) => [op::FLW, op::FSW],
        };
        let (base, offset) = near(code, base, offset);
        code.emit(if is_load { load } else { store }, &[reg.into(), Operand::Imm(offset), base.into()]);
    }

    fn address_slot(&self, code: &mut Code, mut inst: Inst, index: usize, base: Reg, offset: i64) {
        // `addi` has its offset after the base; loads and stores have theirs before.
        let offset_index = if index == 1 { 2 } else { 1 };
        let (base, offset) = near(code, base, offset + inst.imm(offset_index).expect("a slot comes with an offset"));
        (inst.operands[index], inst.operands[offset_index]) = (base.into(), Operand::Imm(offset));
        code.insts.push(inst);
    }
}

/// The part of the frame that is made first, so that the saves are near the stack pointer.
fn upper_size(frame: &Frame) -> i64 {
    /// The reach of a compressed store.
    const SHORT: i64 = 496;
    if frame.size <= NEAR { frame.size } else { SHORT }
}

fn add(code: &mut Code, to: Reg, from: Reg, amount: i64) {
    if !kind::SIMM12.fits(amount) {
        code.extend(constant::load(code.machine, reg::RA, amount));
        code.emit(op::ADD, &[to.into(), from.into(), reg::RA.into()]);
    } else if amount != 0 || to != from {
        code.emit(op::ADDI, &[to.into(), from.into(), Operand::Imm(amount)]);
    }
}

/// A base from which a 12-bit offset reaches the same place, and that offset.
fn near(code: &mut Code, base: Reg, offset: i64) -> (Reg, i64) {
    let low = offset << 52 >> 52;
    if low == offset {
        return (base, offset);
    }
    add(code, reg::RA, base, offset - low);
    (reg::RA, low)
}
