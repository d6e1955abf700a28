//! The Hexagon back end.

mod abi;
mod conditions;
mod convert;
mod frame;
mod intrinsics;
mod loops;
mod schedule;
mod select;
mod shuffle;

use fourge_asm::hexagon::{TABLE, Variant, class, op, reg};
use fourge_asm::{Class, Machine, Reg};

use crate::abi::Abi;
use crate::frame::Frame;
use crate::lir::{Builder, SymbolTarget, Type};
use crate::mir::{Code, Function, Inst, Kind, Operand};
use crate::select::Rules;
use crate::target::{Backend, RegisterPlan, Target};

/// The numbers of the pseudo-instructions.
struct Pseudo;

impl Pseudo {
    /// A constant predicate.
    const TRUTH: u16 = 0;
    /// A constant pair whose halves both need an extender.
    const PAIR: u16 = 1;
    /// The branch that ends a hardware loop: the loop's number in the function, its level, and its start.
    const END_LOOP: u16 = 2;
}

/// The arithmetic helpers that Hexagon's libraries have tuned versions of.
const HELPERS: [(&str, &str); 12] = [
    ("__divsi3", "__hexagon_divsi3"),
    ("__udivsi3", "__hexagon_udivsi3"),
    ("__modsi3", "__hexagon_modsi3"),
    ("__umodsi3", "__hexagon_umodsi3"),
    ("__divdi3", "__hexagon_divdi3"),
    ("__udivdi3", "__hexagon_udivdi3"),
    ("__moddi3", "__hexagon_moddi3"),
    ("__umoddi3", "__hexagon_umoddi3"),
    ("__adddf3", "__hexagon_adddf3"),
    ("__subdf3", "__hexagon_subdf3"),
    ("__muldf3", "__hexagon_muldf3"),
    ("__divdf3", "__hexagon_divdf3"),
];

/// The back end for V5 to V73.
pub struct Hexagon;

impl Backend for Hexagon {
    fn abi(&self) -> &'static dyn Abi {
        &abi::Conventions
    }

    fn rules(&self) -> &'static Rules {
        &select::RULES
    }

    fn runtime_stubs(&self) -> &'static str {
        include_str!("runtime.s")
    }

    fn registers(&self, _: &Machine) -> RegisterPlan {
        use reg::*;
        let run = |first: Reg, count| (0..count).map(move |index| first.offset(index));
        RegisterPlan {
            classes: vec![&class::GPR, &class::PAIR, &class::PREDICATE],
            order: run(R0, 28).chain(run(D0, 14)).chain(run(P0, 4)).collect(),
            callee_saved: run(R16, 12).collect(),
            constant: &[PC, UGP],
            stack_pointer: R29,
            frame_pointer: R30,
            stack_alignment: 8,
            linkage_size: 0,
        }
    }

    fn class_of(&self, _: &Machine, ty: Type) -> &'static Class {
        match ty.bits() {
            1 => &class::PREDICATE,
            64 => &class::PAIR,
            _ => &class::GPR,
        }
    }

    fn is_scarce(&self, class: &'static Class) -> bool {
        std::ptr::eq(class, &class::PREDICATE)
    }

    fn before_selection(&self, builder: &mut Builder, optimizes: bool) {
        for symbol in builder.function.symbols.iter_mut() {
            if let Some(&(_, tuned)) = HELPERS.iter().find(|helper| symbol.target == SymbolTarget::Runtime(helper.0)) {
                symbol.target = SymbolTarget::Runtime(tuned);
            }
        }
        shuffle::lower_shuffles(builder);
        if optimizes {
            loops::form_hardware_loops(builder);
        }
    }

    fn is_cheap(&self, inst: &Inst) -> bool {
        matches!(inst.opcode(), Some(op::CONSTANT | op::COMBINE_IMM_IMM | op::ADD_IMM))
            || inst.kind == Kind::Pseudo(Pseudo::TRUTH)
    }

    fn before_layout(&self, function: &mut Function, target: &Target) {
        let stands_for_others = |inst: &Inst| match inst.kind {
            Kind::Row(opcode) => TABLE.row(opcode).size == 0,
            kind => matches!(kind, Kind::Pseudo(_)),
        };
        function.rewrite(&target.machine, stands_for_others, expand);
        if !function.is_unoptimized {
            convert::convert_branches(function, target);
        }
    }

    fn jump(&self, code: &mut Code, destination: Operand) {
        code.emit(op::JUMP, &[destination]);
    }

    fn invert_branch(&self, inst: &mut Inst) -> bool {
        let opposite = match inst.opcode() {
            Some(op::JUMP_IF_NOT_NT) => Some(op::JUMP_IF_NT),
            opcode => opcode.and_then(|opcode| Variant::Negated.of(opcode)),
        };
        opposite.map(|opposite| inst.kind = Kind::Row(opposite)).is_some()
    }

    fn finish(&self, function: &mut Function, target: &Target, frame: &Frame) {
        loops::name_starts(function);
        schedule::form_packets(function, target, frame);
    }

    fn asm_operand(
        &self,
        _: &Machine,
        operand: Operand,
        text: String,
        is_memory: bool,
        modifier: Option<char>,
    ) -> Option<String> {
        let half =
            |pair: Reg, which: usize| Some(TABLE.register(*TABLE.register(pair).units.get(which)?).name.to_owned());
        match (modifier, operand) {
            (None, _) if is_memory => Some(format!("{text}+#0")),
            (Some('L'), Operand::Reg(pair)) => half(pair.reg, 0),
            (Some('H'), Operand::Reg(pair)) => half(pair.reg, 1),
            (Some('I'), Operand::Reg(_)) => Some(String::new()),
            (Some('I'), _) => Some("i".into()),
            (None | Some('c'), _) => Some(text),
            _ => None,
        }
    }
}

/// Replaces what is not a real row, but for the ends of loops.
fn expand(code: &mut Code, inst: Inst) {
    match (inst.kind, &inst.operands[..]) {
        (Kind::Pseudo(Pseudo::TRUTH), &[to, Operand::Imm(is_true)]) => {
            code.emit(if is_true == 0 { op::AND_PRED_NOT } else { op::OR_PRED_NOT }, &[to; 3]);
        }
        (Kind::Pseudo(Pseudo::PAIR), &[Operand::Reg(to), low, high]) => {
            for (&half, value) in TABLE.register(to.reg).units.iter().zip([low, high]) {
                code.emit(op::CONSTANT, &[half.into(), value]);
            }
        }
        (Kind::Row(_), _) => {
            let real = fourge_asm::hexagon::expand(&schedule::encodable(&inst));
            code.extend([real.expect("an intrinsic's immediates are constants")]);
        }
        _ => code.insts.push(inst),
    }
}
