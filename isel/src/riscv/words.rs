//! On RV64, drops the sign extension of results whose upper half nothing reads.
//!
//! A `sext.w` then becomes a copy, and a W instruction its plain form, which compresses more often.

use fourge_asm::Opcode;
use fourge_asm::riscv::op;

use crate::entity::{Lists, Table};
use crate::mir::{Function, Inst, Kind, Operand, Register, VReg};

/// What an instruction needs of the upper half of an input.
enum Need {
    Never,
    /// Only to make the upper half of its result.
    ForResult,
    Always,
}

fn need(inst: &Inst, index: usize) -> Need {
    let Some(opcode) = inst.opcode() else { return Need::Always };
    match opcode {
        op::ADDW | op::ADDIW | op::SUBW | op::MULW | op::DIVW | op::DIVUW | op::REMW | op::REMUW => Need::Never,
        op::SLLW | op::SRLW | op::SRAW | op::SLLIW | op::SRLIW | op::SRAIW | op::ROLW | op::RORW | op::RORIW => {
            Need::Never
        }
        op::SEXT_B | op::SEXT_H | op::ZEXT_H | op::SLLI_UW | op::CLZW | op::CTZW | op::CPOPW | op::FMV_W_X => {
            Need::Never
        }
        op::FCVT_S_W | op::FCVT_S_WU | op::FCVT_D_W | op::FCVT_D_WU => Need::Never,
        op::SB | op::SH | op::SW if index == 0 => Need::Never,
        op::ADD_UW | op::SH1ADD_UW | op::SH2ADD_UW | op::SH3ADD_UW if index == 1 => Need::Never,
        op::SLL | op::SRL | op::SRA if index == 2 => Need::Never,
        op::SLLI if inst.imm(2) >= Some(32) => Need::Never,
        op::ANDI if inst.imm(2) >= Some(0) => Need::Never,
        op::ADD | op::ADDI | op::SUB | op::MUL | op::SLL | op::SLLI | op::SH1ADD | op::SH2ADD | op::SH3ADD => {
            Need::ForResult
        }
        op::AND | op::ANDI | op::OR | op::ORI | op::XOR | op::XORI | op::ANDN | op::ORN | op::XNOR => Need::ForResult,
        _ => Need::Always,
    }
}

fn plain_form(opcode: Opcode) -> Option<Opcode> {
    [(op::ADDW, op::ADD), (op::ADDIW, op::ADDI), (op::SLLIW, op::SLLI)]
        .into_iter()
        .find_map(|(word, plain)| (word == opcode).then_some(plain))
}

/// Rewrites the instructions. The function is in SSA form.
pub(super) fn drop_extensions(function: &mut Function) {
    if !function.insts().any(|inst| inst.opcode().and_then(plain_form).is_some()) {
        return;
    }
    let count = function.classes.len();
    let (mut work, mut sources) = (Vec::<VReg>::with_capacity(2 * count), Vec::<(VReg, VReg)>::with_capacity(count));
    for data in function.order.iter().map(|&block| &function.blocks[block]) {
        for inst in &data.insts {
            for (index, operand) in inst.operands.iter().enumerate() {
                let Operand::Reg(input) = operand else { continue };
                if !input.is_virtual() || !input.role.reads() {
                    continue;
                }
                match need(inst, index) {
                    Need::Never => {}
                    Need::ForResult => sources.push((inst.register(0).virt, input.virt)),
                    Need::Always => work.push(input.virt),
                }
            }
        }
        for edge in &data.edges {
            let passed = edge.args.iter().zip(&function.blocks[edge.target].params);
            sources.extend(passed.filter(|(arg, _)| arg.is_virtual()).map(|(arg, &param)| (param, arg.virt)));
        }
    }
    let sources = Lists::grouped(function.classes.len(), &sources);
    let mut is_read_whole = Table::<VReg, bool>::filled(function.classes.len(), false);
    while let Some(virt) = work.pop() {
        if !std::mem::replace(&mut is_read_whole[virt], true) {
            work.extend(&sources[virt]);
        }
    }
    let mut renames: Table<VReg, VReg> = function.classes.keys().collect();
    let rename = |renames: &Table<VReg, VReg>, register: &mut Register| {
        if register.is_virtual() {
            register.virt = renames[register.virt];
        }
    };
    for &block in &function.order {
        function.blocks[block].insts.retain_mut(|inst| {
            inst.registers_mut().for_each(|register| rename(&renames, register));
            let Some(plain) = inst.opcode().and_then(plain_form).filter(|_| !is_read_whole[inst.register(0).virt])
            else {
                return true;
            };
            inst.kind = Kind::Row(plain);
            let is_copy = plain == op::ADDI && inst.imm(2) == Some(0) && inst.register(1).is_virtual();
            if is_copy {
                renames[inst.register(0).virt] = inst.register(1).virt;
            }
            !is_copy
        });
        function.blocks[block].edges.iter_mut().flat_map(|edge| &mut edge.args).for_each(|arg| rename(&renames, arg));
    }
}
