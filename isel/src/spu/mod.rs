//! The Cell SPU's back end.

mod abi;
mod constants;
mod floats;
mod frame;
mod hints;
mod intrinsics;
mod memory;
mod outline;
mod remarks;
mod schedule;
mod select;
mod shuffles;
mod stores;
mod words;

use fourge_asm::spu::{class, op, reg};
use fourge_asm::{Class, Machine};

use crate::abi::Abi;
use crate::frame::{Frame, Frames};
use crate::lir::{Builder, Type};
use crate::mir::{Code, Function, Inst, Kind, Operand};
use crate::select::Rules;
use crate::target::{Backend, RegisterPlan, Target};

/// The numbers of the pseudo-instructions.
struct Pseudo;

impl Pseudo {
    /// A word in every lane, which takes two instructions.
    const WORD: u16 = 0;
    /// The return address, from where the caller's frame holds it.
    const RETURN_ADDRESS: u16 = 1;
    /// The control that inserts a scalar of some size at a known place. It names no register, so that it can be shared.
    const INSERTION: u16 = 2;
}

/// The back end for the Cell's and the PowerXCell's SPU.
pub struct Spu;

impl Backend for Spu {
    fn abi(&self) -> &'static dyn Abi {
        &abi::Conventions
    }

    fn rules(&self) -> &'static Rules {
        &select::RULES
    }

    fn runtime_stubs(&self) -> &'static str {
        include_str!("runtime.s")
    }

    fn headers(&self) -> Vec<(&'static str, String)> {
        vec![
            ("spu_instructions.h", intrinsics::header()),
            ("spu_intrinsics.h", include_str!("include/spu_intrinsics.h").into()),
            ("spu_mfcio.h", include_str!("include/spu_mfcio.h").into()),
        ]
    }

    /// Clang has no SPU, so it compiles for SPARC, whose sizes, byte order and whole vectors are the same.
    #[rustfmt::skip]
    fn clang_flags(&self) -> &'static [&'static str] {
        &[
            "-funsigned-char", "-Xclang", "-mlong-double-64", "-flax-vector-conversions=none",
            "-Usparc", "-U__sparc", "-U__sparc__", "-U__sparcv8", "-U__sparcv8__",
            "-D__SPU__", "-Dvector=__attribute__((vector_size(16)))",
        ]
    }

    /// A program has the local store to itself, and is loaded where it was linked.
    fn settle(&self, machine: Machine) -> Machine {
        Machine { pic: false, ..machine }
    }

    fn registers(&self, _: &Machine) -> RegisterPlan {
        RegisterPlan {
            classes: vec![&class::GPR],
            order: (3..128)
                .chain([2])
                .map(|number| reg::R0.offset(number))
                .filter(|&reg| reg != frame::SCRATCH)
                .collect(),
            callee_saved: (0..48).map(|index| reg::R80.offset(index)).collect(),
            constant: &[],
            stack_pointer: reg::R1,
            frame_pointer: frame::FRAME_POINTER,
            stack_alignment: 16,
            linkage_size: abi::LINKAGE_SIZE,
        }
    }

    fn class_of(&self, _: &Machine, _: Type) -> &'static Class {
        &class::GPR
    }

    /// A branch costs far more than the logic that it would save.
    fn splits_conditions(&self) -> bool {
        false
    }

    /// Gives every slot quadwords of its own, which selection relies on. The back chain makes unwind tables needless.
    fn before_selection(&self, builder: &mut Builder, optimizes: bool) {
        if optimizes {
            words::narrow(builder);
            stores::remove_overwritten(builder.function);
        }
        builder.function.slots.iter_mut().for_each(|slot| slot.align = 16);
        builder.function.needs_unwind_table = false;
    }

    fn before_allocation(&self, function: &mut Function, target: &Target) {
        if !function.is_unoptimized {
            schedule::before_allocation(function, &target.machine);
        }
    }

    fn is_cheap(&self, inst: &Inst) -> bool {
        matches!(inst.opcode(), Some(op::IL | op::ILA | op::ILH | op::ILHU | op::FSMBI | op::AI))
            || inst.kind == Kind::Pseudo(Pseudo::INSERTION)
    }

    fn jump(&self, code: &mut Code, destination: Operand) {
        code.emit(op::BR, &[destination]);
    }

    fn invert_branch(&self, inst: &mut Inst) -> bool {
        let opposites = [(op::BRZ, op::BRNZ), (op::BRNZ, op::BRZ), (op::BRHZ, op::BRHNZ), (op::BRHNZ, op::BRHZ)];
        opposites
            .into_iter()
            .find(|pair| Some(pair.0) == inst.opcode())
            .map(|pair| inst.kind = Kind::Row(pair.1))
            .is_some()
    }

    fn remarks(&self, machine: &Machine, block: &[fourge_asm::Inst], before: usize) -> Vec<String> {
        remarks::of_block(machine, block, before)
    }

    fn finish(&self, function: &mut Function, target: &Target, frame: &Frame) {
        function.expand_pseudos(&target.machine, |code, inst| match (inst.kind, &inst.operands[..]) {
            (Kind::Pseudo(Pseudo::WORD), &[Operand::Reg(to), Operand::Imm(word)]) => frame::word(code, to.reg, word),
            (Kind::Pseudo(Pseudo::INSERTION), &[Operand::Reg(to), Operand::Imm(size), offset]) => {
                // The stack pointer serves as any multiple of 16.
                code.emit(memory::insertion_opcode(size as u32), &[to.reg.into(), offset, reg::R1.into()]);
            }
            (Kind::Pseudo(Pseudo::RETURN_ADDRESS), &[Operand::Reg(to)]) => {
                let (base, offset) = frame.address(target, frame.size + frame::LINK_OFFSET);
                self.transfer(code, true, to.reg, frame::REGISTER_SIZE, base, offset);
            }
            _ => code.insts.push(inst),
        });
        if !function.is_unoptimized {
            hints::add(function, &target.machine);
        }
        outline::shrink(function, &target.machine);
        if !function.is_unoptimized {
            schedule::after_layout(function, &target.machine);
        }
    }
}
