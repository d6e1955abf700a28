//! The RISC-V back end.

mod abi;
mod fields;
mod frame;
mod select;
mod words;

use fourge_asm::riscv::{class, constant, feature, modifier, op, opposite, reg};
use fourge_asm::{Class, FloatAbi, Machine, Reg};

use crate::abi::Abi;
use crate::frame::{Frame, Frames};
use crate::lir::Type;
use crate::mir::{Code, Function, Inst, Kind, Operand};
use crate::select::Rules;
use crate::target::{Backend, RegisterPlan, Target};

/// The numbers of the pseudo-instructions.
struct Pseudo;

impl Pseudo {
    /// A constant that takes several instructions.
    const INTEGER: u16 = 0;
    /// A symbol's absolute address.
    const ADDRESS: u16 = 1;
    /// The return address, from where the frame holds it.
    const RETURN_ADDRESS: u16 = 2;
}

/// The back end for RV32 and RV64.
pub struct Riscv;

impl Backend for Riscv {
    fn abi(&self) -> &'static dyn Abi {
        &abi::Conventions
    }

    fn rules(&self) -> &'static Rules {
        &select::RULES
    }

    fn runtime_stubs(&self) -> &'static str {
        include_str!("runtime.s")
    }

    fn settle(&self, machine: Machine) -> Machine {
        machine.enable(feature::RELAX)
    }

    fn registers(&self, machine: &Machine) -> RegisterPlan {
        use reg::*;
        let run = |first: Reg, count| (0..count).map(move |index| first.offset(index));
        // Compressed instructions reach a0 to a5, s0 and s1.
        let mut order: Vec<Reg> =
            [run(A0, 8), run(T1, 2), run(T3, 4), run(T0, 1), run(S0, 2), run(S2, 10)].into_iter().flatten().collect();
        let mut callee_saved: Vec<Reg> = run(S0, 2).chain(run(S2, 10)).collect();
        if machine.has(feature::F) {
            order.extend(run(FA0, 8).chain(run(FT0, 8)).chain(run(FT8, 4)));
            // A call that preserves only half of a register preserves nothing that the allocator can use.
            if machine.float_abi != FloatAbi::Single || !machine.has(feature::D) {
                order.extend(run(FS0, 2).chain(run(FS2, 10)));
            }
            if machine.float_abi != FloatAbi::Soft {
                callee_saved.extend(run(FS0, 2).chain(run(FS2, 10)));
            }
        }
        RegisterPlan {
            classes: vec![&class::GPR, &class::FPR],
            order,
            callee_saved,
            constant: &[ZERO, TP],
            stack_pointer: SP,
            frame_pointer: S0,
            stack_alignment: 16,
            linkage_size: 0,
        }
    }

    fn lacks(&self, machine: &Machine, ty: Type) -> bool {
        ty == Type::I64 && !machine.is_64_bit()
    }

    fn class_of(&self, _: &Machine, ty: Type) -> &'static Class {
        if ty.is_float() { &class::FPR } else { &class::GPR }
    }

    fn before_allocation(&self, function: &mut Function, target: &Target) {
        if target.machine.is_64_bit() && !function.is_unoptimized {
            words::drop_extensions(function);
        }
    }

    fn is_cheap(&self, inst: &Inst) -> bool {
        matches!(inst.opcode(), Some(op::ADDI | op::LUI | op::FMV_W_X | op::FCVT_D_W))
    }

    fn jump(&self, code: &mut Code, destination: Operand) {
        code.emit(op::J, &[destination]);
    }

    fn invert_branch(&self, inst: &mut Inst) -> bool {
        inst.opcode().and_then(opposite).map(|opposite| inst.kind = Kind::Row(opposite)).is_some()
    }

    fn finish(&self, function: &mut Function, target: &Target, frame: &Frame) {
        function.expand_pseudos(&target.machine, |code, inst| match (inst.kind, &inst.operands[..]) {
            (Kind::Pseudo(Pseudo::INTEGER), &[Operand::Reg(to), Operand::Imm(value)]) => {
                code.extend(constant::load(code.machine, to.reg, value))
            }
            (Kind::Pseudo(Pseudo::ADDRESS), &[to, Operand::Symbol(symbol, offset, _)]) => {
                code.emit(op::LUI, &[to, Operand::Symbol(symbol, offset, modifier::HI)]);
                code.emit(op::ADDI, &[to, to, Operand::Symbol(symbol, offset, modifier::LO)]);
            }
            (Kind::Pseudo(Pseudo::RETURN_ADDRESS), &[Operand::Reg(to)]) => {
                let (base, offset) = frame.address(target, frame.saves[0].offset);
                self.transfer(code, true, to.reg, frame.saves[0].size, base, offset);
            }
            _ => code.insts.push(inst),
        });
    }

    fn asm_operand(
        &self,
        _: &Machine,
        operand: Operand,
        text: String,
        is_memory: bool,
        modifier: Option<char>,
    ) -> Option<String> {
        Some(match (modifier, operand) {
            (None, _) if is_memory => format!("0({text})"),
            (Some('z'), Operand::Imm(0)) => "zero".into(),
            (Some('i'), Operand::Reg(_)) => String::new(),
            (Some('i'), _) => "i".into(),
            (None | Some('z' | 'c'), _) => text,
            _ => return None,
        })
    }
}
