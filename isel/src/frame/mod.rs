//! Lays out the stack frame, and replaces what stood in for it: slots, spills and copies.
//!
//! ```text
//!   the caller's arguments     <- the stack pointer on entry
//!   stored register arguments
//!   saved registers
//!   slots, the smallest lowest
//!   arguments for callees      <- the stack pointer, less any dynamic allocations
//! ```

mod sink;
mod wrap;

use fourge_asm::{Class, Machine, Reg};

use crate::entity::Table;
use crate::lir::Slot;
use crate::mir::{Code, Function, Inst, Kind, Operand, Part, Traits, VReg};
use crate::target::{Target, UnitSet};

/// A register that the frame holds for the caller.
#[derive(Clone, Copy, Debug)]
pub struct Save {
    pub reg: Reg,
    pub size: u32,
    /// From the stack pointer once the frame is made.
    pub offset: i64,
}

/// The layout of one frame.
#[derive(Default)]
pub struct Frame {
    /// How far the stack pointer moves; 0 if there is no frame.
    pub size: i64,
    /// The bytes at the top where a variadic function stores its register arguments.
    pub argument_area: i64,
    /// The greatest offset that the code can need, but for the saved registers.
    pub reach: i64,
    /// From the top down.
    pub saves: Vec<Save>,
    /// The return address does not stay in its register, or the code wants it from the frame.
    pub makes_calls: bool,
    pub has_frame_pointer: bool,
    offsets: Table<Slot, i64>,
}

/// How a target makes its frames, and moves registers within them and between one another.
pub trait Frames {
    /// The size and alignment of a register of the class in memory.
    fn spill_size(&self, machine: &Machine, class: &'static Class) -> u32;

    /// Adds to `saves`, the callee-saved registers that the code changes, what else the frame holds, and puts them
    /// in order from the top of the frame down, each with its size. `frame` is complete but for its saves and size.
    fn plan_saves(&self, machine: &Machine, frame: &Frame, saves: Vec<Reg>) -> Vec<(Reg, u32)>;

    /// How far above the stack pointer the prologue leaves the frame pointer.
    fn frame_pointer_offset(&self, frame: &Frame) -> i64;

    /// Makes the frame.
    fn prologue(&self, code: &mut Code, frame: &Frame);

    /// Removes the frame.
    fn epilogue(&self, code: &mut Code, frame: &Frame);

    /// Copies between two different registers of any classes.
    fn copy(&self, code: &mut Code, to: Reg, from: Reg);

    /// Sets a pair from two registers, either of which may be a half of it.
    fn pair(&self, _code: &mut Code, _to: Reg, _low: Reg, _high: Reg) {
        unreachable!("only a target with pairs selects `Kind::Pair`")
    }

    /// Loads or stores a register of `size` bytes, at any offset from `base`.
    fn transfer(&self, code: &mut Code, is_load: bool, reg: Reg, size: u32, base: Reg, offset: i64);

    /// Appends `inst`, whose operand `index` is a slot that starts at any offset from `base`.
    fn address_slot(&self, code: &mut Code, inst: Inst, index: usize, base: Reg, offset: i64);
}

/// Makes the frame of a function whose registers are allocated, and leaves only real instructions, the target's
/// pseudo-instructions, labels and inline assembly.
pub fn build(function: &mut Function, target: &Target) -> Frame {
    let needs = tidy(function, target);
    let frame = Frame::plan(function, target, needs);
    let region = (frame.size > 0).then(|| wrap::framed_region(function, target));
    let slots = std::mem::take(&mut function.slots);
    let stands_in = |inst: &Inst| {
        matches!(inst.kind, Kind::Copy | Kind::Pair)
            || inst.operands.iter().any(|operand| matches!(operand, Operand::Slot(_)))
    };
    function.rewrite(&target.machine, stands_in, |code, inst| {
        frame.lower(code, inst, target, |slot| slots[slot].size as u32)
    });
    function.slots = slots;
    if let Some(region) = region {
        wrap::insert_prologue_and_epilogues(function, target, &frame, &region);
    }
    frame
}

/// What the code asks of its frame.
struct Needs {
    is_used: Table<Slot, bool>,
    written: UnitSet,
    makes_calls: bool,
}

/// Drops the instructions that allocation has made needless and the names of virtual registers, and surveys the rest.
fn tidy(function: &mut Function, target: &Target) -> Needs {
    let is_used = Table::filled(function.slots.len(), false);
    let mut needs = Needs { is_used, written: UnitSet::default(), makes_calls: function.reads_return_address };
    for &block in &function.order {
        function.blocks[block].insts.retain_mut(|inst| {
            let is_idle_copy = inst.as_copy().is_some_and(|(to, from)| to.reg == from.reg);
            if inst.traits.contains(Traits::VANISHED) || inst.kind == Kind::Undef || is_idle_copy {
                return false;
            }
            needs.makes_calls |= acts_as_call(inst, target);
            for operand in &mut inst.operands {
                match operand {
                    Operand::Slot(slot) => needs.is_used[*slot] = true,
                    Operand::Reg(register) => {
                        (register.virt, register.part) = (VReg::NONE, Part::Whole);
                        if register.role.writes() {
                            needs.written = needs.written.union(&target.registers.unit_set(register.reg));
                        }
                    }
                    _ => {}
                }
            }
            true
        });
    }
    needs
}

impl Frame {
    fn plan(function: &Function, target: &Target, Needs { is_used, written, makes_calls }: Needs) -> Self {
        let (registers, plan) = (&target.registers, &target.registers.plan);
        let mut frame = Frame {
            has_frame_pointer: function.needs_frame_pointer,
            makes_calls,
            offsets: Table::filled(function.slots.len(), 0),
            ..Frame::default()
        };
        let mut locals: Vec<Slot> = function.slots.keys().skip(2).filter(|&slot| is_used[slot]).collect();
        locals.sort_by_key(|&slot| function.slots[slot].size);
        let mut end = function.slots[Slot::OUTGOING].size.max(plan.linkage_size.into());
        if frame.has_frame_pointer {
            end = end.next_multiple_of(plan.stack_alignment.into());
        }
        for &slot in &locals {
            let data = function.slots[slot];
            let start = end.next_multiple_of(data.align.into());
            (frame.offsets[slot], end) = (start as i64, start + data.size);
        }
        frame.argument_area = function.slots[Slot::INCOMING].size.next_multiple_of(plan.stack_alignment.into()) as i64;
        let uses_incoming = |inst: &&Inst| inst.operands.contains(&Operand::Slot(Slot::INCOMING));
        let incoming = function.insts().take_while(|_| is_used[Slot::INCOMING]).filter(uses_incoming);
        let offsets = incoming.flat_map(|inst| (0..inst.operands.len()).filter_map(|index| inst.imm(index)));
        frame.reach = end as i64 + frame.argument_area + offsets.max().unwrap_or(0).max(0);

        let changed = plan
            .callee_saved
            .iter()
            .copied()
            .filter(|&reg| written.union(&function.reserved).meets(&registers.unit_set(reg)));
        let mut depth = frame.argument_area as u64;
        for (reg, size) in target.backend.plan_saves(&target.machine, &frame, changed.collect()) {
            depth = (depth + u64::from(size)).next_multiple_of(size.into());
            frame.saves.push(Save { reg, size, offset: -(depth as i64) });
        }
        if depth > 0 || !locals.is_empty() || frame.makes_calls || is_used[Slot::OUTGOING] {
            frame.size = (depth + end).max(1).next_multiple_of(plan.stack_alignment.into()) as i64;
        }
        frame.saves.iter_mut().for_each(|save| save.offset += frame.size);
        frame.offsets[Slot::INCOMING] = frame.size;
        frame
    }

    /// The register and offset that reach the place `offset` bytes above the stack pointer that the prologue left.
    pub fn address(&self, target: &Target, offset: i64) -> (Reg, i64) {
        let plan = &target.registers.plan;
        match self.has_frame_pointer {
            true => (plan.frame_pointer, offset - target.backend.frame_pointer_offset(self)),
            false => (plan.stack_pointer, offset),
        }
    }

    fn lower(&self, code: &mut Code, inst: Inst, target: &Target, size_of: impl Fn(Slot) -> u32) {
        let slot = inst.operands.iter().enumerate().find_map(|(index, operand)| match *operand {
            Operand::Slot(Slot::OUTGOING) => Some((index, Slot::OUTGOING, (target.registers.plan.stack_pointer, 0))),
            Operand::Slot(slot) => Some((index, slot, self.address(target, self.offsets[slot]))),
            _ => None,
        });
        let reg = |index| inst.register(index).reg;
        match (inst.kind, slot) {
            (Kind::Copy, _) => target.backend.copy(code, reg(0), reg(1)),
            (Kind::Pair, _) => match *target.table.register(reg(0)).units {
                [low, high] if (low, high) == (reg(1), reg(2)) => {}
                [low, high] if low == reg(1) => target.backend.copy(code, high, reg(2)),
                [low, high] if high == reg(2) => target.backend.copy(code, low, reg(1)),
                _ => target.backend.pair(code, reg(0), reg(1), reg(2)),
            },
            (Kind::Spill | Kind::Reload, Some((_, slot, (base, offset)))) => {
                target.backend.transfer(code, inst.kind == Kind::Reload, reg(0), size_of(slot), base, offset);
            }
            (_, Some((index, _, (base, offset)))) => target.backend.address_slot(code, inst, index, base, offset),
            (_, None) => unreachable!("{inst:?} stands in for nothing"),
        }
    }
}

/// Whether the instruction can change the register that holds the return address.
#[inline]
fn acts_as_call(inst: &Inst, target: &Target) -> bool {
    let changes_link = || {
        inst.registers()
            .any(|register| register.role.writes() && register.reg == target.machine.isa().conventions().return_address)
    };
    inst.traits.contains(Traits::CALL) || matches!(inst.kind, Kind::Asm(_)) && changes_link()
}
