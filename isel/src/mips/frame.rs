//! MIPS's frames, copies and stack accesses. `$at` serves for offsets that do not fit 16 bits.

use fourge_asm::mips::{TABLE, class, constant, feature, kind, op, reg};
use fourge_asm::{Class, Endian, Machine, Reg};

use super::Mips;
use crate::frame::{Frame, Frames};
use crate::mir::{Code, Inst, Operand};

/// The most that one `addiu` moves the stack pointer in either direction, keeping it aligned.
const NEAR: i64 = 32752;

impl Frames for Mips {
    fn spill_size(&self, machine: &Machine, class: &'static Class) -> u32 {
        size_of(machine, class.members[0])
    }

    fn plan_saves(&self, machine: &Machine, frame: &Frame, saves: Vec<Reg>) -> Vec<(Reg, u32)> {
        let link = (frame.makes_calls || frame.has_frame_pointer).then_some(reg::RA);
        link.into_iter().chain(saves).map(|reg| (reg, size_of(machine, reg))).collect()
    }

    fn frame_pointer_offset(&self, _: &Frame) -> i64 {
        0
    }

    fn prologue(&self, code: &mut Code, frame: &Frame) {
        let lower = lower_size(frame);
        add(code, reg::SP, reg::SP, lower - frame.size);
        for save in &frame.saves {
            self.transfer(code, false, save.reg, save.size, reg::SP, save.offset - lower);
        }
        add(code, reg::SP, reg::SP, -lower);
        if frame.has_frame_pointer {
            self.copy(code, reg::FP, reg::SP);
        }
    }

    fn epilogue(&self, code: &mut Code, frame: &Frame) {
        let lower = lower_size(frame);
        add(code, reg::SP, if frame.has_frame_pointer { reg::FP } else { reg::SP }, lower);
        for save in &frame.saves {
            self.transfer(code, true, save.reg, save.size, reg::SP, save.offset - lower);
        }
        add(code, reg::SP, reg::SP, frame.size - lower);
    }

    fn copy(&self, code: &mut Code, to: Reg, from: Reg) {
        let is_wide = code.machine.is_64_bit();
        match (class::GPR.contains(to), class::GPR.contains(from)) {
            (true, true) => code.emit(op::MOVE, &[to.into(), from.into()]),
            (true, false) if from == reg::LO => code.emit(op::MFLO, &[to.into()]),
            (false, true) if to == reg::LO => code.emit(op::MTLO, &[from.into()]),
            (true, false) => code.emit(if is_wide { op::DMFC1 } else { op::MFC1_D }, &[to.into(), from.into()]),
            (false, true) => code.emit(if is_wide { op::DMTC1 } else { op::MTC1_D }, &[from.into(), to.into()]),
            (false, false) => {
                code.emit(if size_of(code.machine, to) == 8 { op::MOV_D } else { op::MOV_S }, &[to.into(), from.into()])
            }
        };
    }

    fn pair(&self, code: &mut Code, to: Reg, low: Reg, high: Reg) {
        let &[to_low, to_high] = TABLE.register(to).units else { unreachable!("a pair has two halves") };
        let moves: &[_] = match (high == to_low, low == to_high) {
            (true, true) => &[(reg::AT, low), (to_high, high), (to_low, reg::AT)],
            (true, false) => &[(to_high, high), (to_low, low)],
            (false, _) => &[(to_low, low), (to_high, high)],
        };
        moves.iter().for_each(|&(to, from)| self.copy(code, to, from));
    }

    fn transfer(&self, code: &mut Code, is_load: bool, reg: Reg, size: u32, base: Reg, offset: i64) {
        if class::FPR_PAIR.contains(reg) && !code.machine.has(feature::MIPS2) {
            let halves = TABLE.register(reg).units.iter().zip(word_offsets(code.machine));
            return halves.for_each(|(&half, within)| self.transfer(code, is_load, half, 4, base, offset + within));
        }
        let [load, store] = match (class::GPR.contains(reg), size) {
            (true, 8) => [op::LD, op::SD],
            (true, _) => [op::LW, op::SW],
            (false, 8) => [op::LDC1, op::SDC1],
            (false, _) => [op::LWC1, op::SWC1],
        };
        let (base, offset) = near(code, base, offset);
        code.emit(if is_load { load } else { store }, &[reg.into(), Operand::Imm(offset), base.into()]);
    }

    fn address_slot(&self, code: &mut Code, mut inst: Inst, index: usize, base: Reg, offset: i64) {
        let offset_index = 3 - index;
        let (base, offset) = near(code, base, offset + inst.imm(offset_index).expect("a slot comes with an offset"));
        (inst.operands[index], inst.operands[offset_index]) = (base.into(), Operand::Imm(offset));
        code.insts.push(inst);
    }
}

/// The size of a register in memory.
fn size_of(machine: &Machine, reg: Reg) -> u32 {
    let is_wide = if class::GPR.contains(reg) {
        machine.is_64_bit()
    } else {
        machine.has(feature::FP64) || class::FPR_PAIR.contains(reg)
    };
    if is_wide { 8 } else { 4 }
}

/// The part of the frame that is made last, so that the saves are near the stack pointer while they are made.
fn lower_size(frame: &Frame) -> i64 {
    (frame.size - NEAR).max(0)
}

fn add(code: &mut Code, to: Reg, from: Reg, amount: i64) {
    let (add, add_immediate) = if code.machine.is_64_bit() { (op::DADDU, op::DADDIU) } else { (op::ADDU, op::ADDIU) };
    if !kind::SIMM16.fits(amount) {
        code.extend(constant::load(code.machine, reg::AT, amount));
        code.emit(add, &[to.into(), from.into(), reg::AT.into()]);
    } else if amount != 0 || to != from {
        code.emit(add_immediate, &[to.into(), from.into(), Operand::Imm(amount)]);
    }
}

/// A base from which a 16-bit offset reaches the same place, and that offset.
fn near(code: &mut Code, base: Reg, offset: i64) -> (Reg, i64) {
    let low = i64::from(offset as i16);
    if low == offset {
        return (base, offset);
    }
    add(code, reg::AT, base, offset - low);
    (reg::AT, low)
}

/// The offsets in memory of a double's low and high words.
pub(super) fn word_offsets(machine: &Machine) -> [i64; 2] {
    if machine.endian == Endian::Big { [4, 0] } else { [0, 4] }
}
