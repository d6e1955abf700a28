//! What the shared passes ask of a target, in the order in which they ask.

mod registers;

use fourge_asm::{Architecture, Class, Machine};
pub use registers::{RegClass, RegisterPlan, Registers, UnitSet};

use crate::abi::Abi;
use crate::frame::{Frame, Frames};
use crate::lir::{Builder, Capabilities, Type};
use crate::mir::{Code, Function, Inst, Operand};
use crate::select::Rules;

/// The back end for a machine.
pub(crate) fn backend(architecture: Architecture) -> &'static dyn Backend {
    match architecture {
        Architecture::Riscv => &crate::riscv::Riscv,
        Architecture::Mips => &crate::mips::Mips,
        Architecture::Hexagon => &crate::hexagon::Hexagon,
        Architecture::Spu => &crate::spu::Spu,
    }
}

/// A machine with its back end.
pub struct Target {
    pub machine: Machine,
    pub backend: &'static dyn Backend,
    pub table: &'static fourge_asm::Table,
    pub capabilities: Capabilities,
    pub registers: Registers,
}

impl Target {
    /// The target for `machine`.
    pub fn new(machine: Machine) -> Self {
        let backend = backend(machine.architecture);
        let machine = backend.settle(machine);
        let pointer = if machine.is_64_bit() { Type::I64 } else { Type::I32 };
        let lacking_types =
            Type::ALL.iter().filter(|&&ty| backend.lacks(&machine, ty)).fold(0, |bits, &ty| bits | 1 << ty as u32);
        let capabilities = Capabilities { machine, pointer, has_rule: backend.rules().has_rule, lacking_types };
        Self { machine, backend, table: machine.table(), capabilities, registers: Registers::new(&machine, backend) }
    }
}

/// One target's part of the compiler.
pub trait Backend: Frames + Sync {
    /// The calling convention, and the rest of what the legalizer asks.
    fn abi(&self) -> &'static dyn Abi;

    /// The selection rules.
    fn rules(&self) -> &'static Rules;

    /// The target's `runtime.s`: see [`crate::runtime`].
    fn runtime_stubs(&self) -> &'static str;

    /// What clang needs to be told besides the triple and the float ABI.
    fn clang_flags(&self) -> &'static [&'static str] {
        &[]
    }

    /// The target's own C headers, by name.
    fn headers(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// The machine with the features that compiled code always has.
    fn settle(&self, machine: Machine) -> Machine {
        machine
    }

    /// The registers, and how they may be used.
    fn registers(&self, machine: &Machine) -> RegisterPlan;

    /// Whether no register holds the type on this machine, so that the rules which name it do not count.
    fn lacks(&self, _machine: &Machine, _ty: Type) -> bool {
        false
    }

    /// The class that holds a value of type `ty`.
    fn class_of(&self, machine: &Machine, ty: Type) -> &'static Class;

    /// The one of `RegisterPlan::classes` that an operand of class `class` takes on this machine.
    fn operand_class(&self, _machine: &Machine, class: &'static Class) -> &'static Class {
        class
    }

    /// Whether values of the class should be made again rather than kept for long.
    fn is_scarce(&self, _class: &'static Class) -> bool {
        false
    }

    /// Whether a branch on `a and b` is better as two branches.
    fn splits_conditions(&self) -> bool {
        true
    }

    /// Rewrites the low-level IR after it is optimized. Dead nodes and aliases are cleared away afterwards.
    fn before_selection(&self, _builder: &mut Builder, _optimizes: bool) {}

    /// Improves the code in SSA form, or adds what it needs; `Function::order` must stay right.
    fn before_allocation(&self, _function: &mut Function, _target: &Target) {}

    /// Whether a repeatable instruction costs no more than a copy.
    fn is_cheap(&self, inst: &Inst) -> bool;

    /// Improves the code once it has its frame, while blocks are still in no particular place.
    fn before_layout(&self, _function: &mut Function, _target: &Target) {}

    /// Jumps to a block.
    fn jump(&self, code: &mut Code, destination: Operand);

    /// Makes a conditional branch take the other way, and says whether it could.
    fn invert_branch(&self, inst: &mut Inst) -> bool;

    /// Last changes to the code once it is laid out: pseudo-instructions, scheduling, delay slots, bundles.
    fn finish(&self, function: &mut Function, target: &Target, frame: &Frame);

    /// What `explain` says of each instruction of a block that follows `before` others in its function.
    fn remarks(&self, _machine: &Machine, _block: &[fourge_asm::Inst], _before: usize) -> Vec<String> {
        Vec::new()
    }

    /// The text of an operand of inline assembly. `text` is its register, number or symbol, plainly written.
    fn asm_operand(
        &self,
        _machine: &Machine,
        _operand: Operand,
        text: String,
        is_memory: bool,
        modifier: Option<char>,
    ) -> Option<String> {
        modifier.is_none().then(|| if is_memory { format!("0({text})") } else { text })
    }
}
