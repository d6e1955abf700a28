//! The MIPS back end.
//!
//! `$at` and `$ra` are never allocated, and neither are HI, LO and the condition codes: the rules that write those
//! read them at once.

mod abi;
mod delay;
mod frame;
mod pic;
mod select;

use fourge_asm::mips::{TABLE, class, constant, feature, modifier, op, opposite, reg};
use fourge_asm::{Class, Machine, Reg};

use crate::abi::Abi;
use crate::frame::{Frame, Frames};
use crate::lir::Type;
use crate::mir::{Code, Exit, Function, Inst, Kind, Operand, Traits};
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
    /// Says that the function must start by finding the global offset table.
    const FIND_TABLE: u16 = 3;
}

/// The back end for every MIPS CPU, with o32 and n64.
pub struct Mips;

impl Backend for Mips {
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
        // Without `mthc1`, only memory joins two words in a way that suits both widths of float register.
        let machine = if machine.has(feature::MIPS32R2) { machine } else { machine.disable(feature::FPXX) };
        // An absolute 64-bit address takes six instructions, so like other compilers we use the table.
        Machine { pic: machine.pic || machine.is_64_bit() && !machine.has(feature::SYM32), ..machine }
    }

    fn registers(&self, machine: &Machine) -> RegisterPlan {
        use reg::*;
        let run = |first: Reg, count| (0..count).map(move |index| first.offset(index));
        let mut callee_saved: Vec<Reg> = run(S0, 8).chain([FP]).collect();
        let mut order: Vec<Reg> = run(V0, 14).chain(run(T8, 2)).chain(callee_saved.clone()).collect();
        if !machine.has(feature::SOFT_FLOAT) {
            let has_odd = !machine.features.intersects(feature::NOODDSPREG | feature::FPXX);
            let singles = || run(F0, 32).step_by(if has_odd { 1 } else { 2 });
            let preserved: Vec<Reg> = match (machine.is_64_bit(), machine.has(feature::FP64)) {
                (true, _) => run(F24, 8).collect(),
                (false, true) => run(F20, 12).step_by(2).collect(),
                (false, false) => run(D10, 6).collect(),
            };
            let is_preserved = |reg: &Reg| preserved.iter().any(|&other| machine.table().overlap(*reg, other));
            let all = || singles().chain(run(D0, if machine.has(feature::FP64) { 0 } else { 16 }));
            order.extend(all().filter(|reg| !is_preserved(reg)).chain(all().filter(is_preserved)));
            callee_saved.extend(preserved.iter().filter(|reg| order.contains(reg)));
        }
        RegisterPlan {
            classes: vec![&class::GPR, &class::FPR, &class::FPR_PAIR],
            order,
            callee_saved,
            constant: &[ZERO, GP],
            stack_pointer: SP,
            frame_pointer: FP,
            stack_alignment: self.abi().stack_alignment(machine),
            linkage_size: 0,
        }
    }

    fn lacks(&self, machine: &Machine, ty: Type) -> bool {
        ty == Type::I64 && !machine.is_64_bit() || ty.is_float() && machine.has(feature::SOFT_FLOAT)
    }

    fn class_of(&self, machine: &Machine, ty: Type) -> &'static Class {
        match ty {
            Type::F64 => self.operand_class(machine, &class::FPR_DOUBLE),
            Type::F32 => &class::FPR,
            _ => &class::GPR,
        }
    }

    fn operand_class(&self, machine: &Machine, class: &'static Class) -> &'static Class {
        match class.contains(reg::D0) {
            true if machine.has(feature::FP64) => &class::FPR,
            true => &class::FPR_PAIR,
            false if class.contains(reg::F0) => &class::FPR,
            false => &class::GPR,
        }
    }

    fn before_allocation(&self, function: &mut Function, target: &Target) {
        if target.machine.pic {
            pic::give_table_a_register(function, target);
        }
        if !function.is_unoptimized {
            share_fixed_results(function);
        }
    }

    fn is_cheap(&self, inst: &Inst) -> bool {
        matches!(inst.opcode(), Some(op::ADDIU | op::DADDIU | op::ORI | op::LUI | op::MTC1))
    }

    fn jump(&self, code: &mut Code, destination: Operand) {
        code.emit(op::B, &[destination]);
    }

    fn invert_branch(&self, inst: &mut Inst) -> bool {
        inst.opcode().and_then(opposite).map(|opposite| inst.kind = Kind::Row(opposite)).is_some()
    }

    fn finish(&self, function: &mut Function, target: &Target, frame: &Frame) {
        let mut uses_table = false;
        function.expand_pseudos(&target.machine, |code, inst| match (inst.kind, &inst.operands[..]) {
            (Kind::Pseudo(Pseudo::INTEGER), &[Operand::Reg(to), Operand::Imm(value)]) => {
                code.extend(constant::load(code.machine, to.reg, value))
            }
            (Kind::Pseudo(Pseudo::ADDRESS), &[to, Operand::Symbol(symbol, offset, _)]) => {
                code.emit(op::LUI, &[to, Operand::Symbol(symbol, offset, modifier::HI)]);
                code.emit(op::ADDIU, &[to, to, Operand::Symbol(symbol, offset, modifier::LO)]);
            }
            (Kind::Pseudo(Pseudo::RETURN_ADDRESS), &[Operand::Reg(to)]) => {
                let (base, offset) = frame.address(target, frame.saves[0].offset);
                self.transfer(code, true, to.reg, frame.saves[0].size, base, offset);
            }
            (Kind::Pseudo(Pseudo::FIND_TABLE), _) => uses_table = true,
            _ => code.insts.push(inst),
        });
        if uses_table {
            pic::find_table(function, target);
        }
        if !function.is_unoptimized {
            shorten_returns(function);
        }
        delay::fill_slots(function, target);
        delay::avoid_hazards(function, target);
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
            (Some('z'), Operand::Imm(0)) => "$0".into(),
            (Some('X'), Operand::Imm(value)) => format!("{value:#x}"),
            (Some('x'), Operand::Imm(value)) => format!("{:#x}", value & 0xffff),
            (Some('m'), Operand::Imm(value)) => value.wrapping_sub(1).to_string(),
            (None | Some('z' | 'c' | 'd'), _) => text,
            _ => return None,
        })
    }
}

/// Drops a multiplication, division or comparison whose result is still in HI and LO, or in the condition code.
fn share_fixed_results(function: &mut Function) {
    const FIXED: [Reg; 2] = [reg::LO, reg::FCC0];
    for &block in &function.order {
        let mut latest: [Option<Inst>; 2] = [None, None];
        function.blocks[block].insts.retain(|inst| {
            if inst.traits.intersects(Traits::CALL) || matches!(inst.kind, Kind::Asm(_)) {
                latest = [None, None];
            }
            let written = inst
                .registers()
                .filter(|register| register.role.writes())
                .find_map(|register| FIXED.iter().position(|&reg| reg == register.reg));
            let Some(earlier) = written.map(|which| latest[which].replace(inst.clone())) else { return true };
            let accumulates = inst.registers().any(|register| register.role.reads() && register.reg == reg::LO);
            !earlier.is_some_and(|earlier| {
                inst.opcode().is_some()
                    && !accumulates
                    && (earlier.kind, &earlier.operands) == (inst.kind, &inst.operands)
            })
        });
    }
}

fn is_move(inst: &Inst) -> bool {
    matches!(inst.opcode(), Some(op::MOVE | op::MOV_S | op::MOV_D))
}

/// Where a returning block copies a value twice in a row, as the arm of a select does, copies it once.
fn shorten_returns(function: &mut Function) {
    for &block in &function.order {
        let data = &mut function.blocks[block];
        let [.., first, second, leave] = &mut data.insts[..] else { continue };
        if data.exit == Exit::Leave
            && !data.has_frame
            && is_move(first)
            && first.kind == second.kind
            && first.register(0).reg == second.register(1).reg
        {
            let through = first.register(0).reg;
            if leave.registers().all(|register| !TABLE.overlap(register.reg, through)) {
                second.operands[1] = first.operands[1];
                data.insts.remove(data.insts.len() - 3);
            }
        }
    }
}
