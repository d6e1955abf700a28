//! Fills delay slots, and keeps apart the instructions that a CPU does not interlock.
//!
//! A slot takes, in order of preference: an instruction from before the jump that nothing in between depends on; the
//! first instruction of a successor, if running it on the other path does no harm; or a `nop`. On Release 6 a jump
//! that would get a `nop` becomes a compact one.

use fourge_asm::mips::{Hazards, TABLE, feature, op, reg};
use fourge_asm::{Effects, Machine, Opcode, Reg};

use super::is_move;
use crate::cfg::Block;
use crate::entity::Table;
use crate::mir::{self, Code, Exit, Function, Inst, Kind, Operand, Traits};
use crate::target::{Target, UnitSet};

/// How many instructions before a jump are looked at.
const WINDOW: usize = 10;
const MEMORY: Traits = Traits::LOAD.union(Traits::STORE).union(Traits::READS_TABLE);

fn has(inst: &Inst, effects: Effects) -> bool {
    inst.opcode().is_some_and(|opcode| TABLE.row(opcode).has(effects))
}

fn nop() -> Inst {
    Inst::new(Kind::Row(op::NOP), [])
}

/// A set of any registers, by their smallest parts.
#[derive(Clone, Copy, Default)]
struct Touched {
    read: u128,
    written: u128,
}

impl Touched {
    fn bits(reg: Reg) -> u128 {
        TABLE.register(reg).units.iter().fold(0, |bits, unit| bits | 1 << unit.index())
    }

    fn by(operands: &[Operand]) -> Self {
        let mut touched = Self::default();
        for operand in operands {
            if let Operand::Reg(register) = operand {
                touched.read |= if register.role.reads() { Self::bits(register.reg) } else { 0 };
                touched.written |= if register.role.writes() { Self::bits(register.reg) } else { 0 };
            }
        }
        touched
    }

    fn conflicts_with(self, other: Self) -> bool {
        self.written & (other.read | other.written) != 0 || self.read & other.written != 0
    }
}

/// Whether an instruction can be in a slot at all.
fn suits_slot(inst: &Inst, machine: &Machine) -> bool {
    // A branch that the assembler lengthens uses `$at` before its slot.
    let is_plain = inst.opcode().is_some()
        && !inst.traits.contains(Traits::EFFECT)
        && inst.registers().all(|register| register.reg != reg::AT);
    is_plain && (!Hazards::exist(machine) || !Hazards::involve(machine, &assembled(inst)))
}

/// The opcode and registers of a row, as the assembler takes them.
fn assembled(inst: &Inst) -> fourge_asm::Inst {
    let mut made = fourge_asm::Inst::new(inst.opcode().unwrap_or(op::NOP), &[]);
    for (index, operand) in inst.operands.iter().enumerate().take(TABLE.row(made.opcode).operands.len()) {
        if let Operand::Reg(register) = operand {
            made.set(index, register.reg);
        }
    }
    made
}

/// Gives every jump that has a delay slot the instruction to go in it.
pub(super) fn fill_slots(function: &mut Function, target: &Target) {
    // Liveness is found first: once a slot is filled, a call would seem to destroy what the slot reads or writes.
    let successors = (!function.is_unoptimized).then(|| Successors::new(function, target));
    let (mut empty, mut missing) = (Vec::new(), Vec::new());
    for &block in &function.order {
        let insts = &mut function.blocks[block].insts;
        let mut settled = 0;
        missing.clear();
        for index in 0..insts.len() {
            let jump = &insts[index];
            if !has(jump, Effects::DELAY_SLOT) {
                continue;
            }
            if let Some(found) = find_earlier(&insts[settled..index], jump, &target.machine) {
                let moved = &mut insts[settled + found..=index];
                moved.rotate_left(1);
                // The frame lasts until the slot has run.
                if let Some(marker) = moved.iter().position(|inst| inst.kind == Kind::HasFrame(false)) {
                    moved[marker..].rotate_left(1);
                }
            } else {
                if jump.traits.contains(Traits::TERMINATOR) && !has(jump, Effects::CALL) {
                    empty.push(block);
                }
                missing.push(index + 1);
            }
            settled = index + 1;
        }
        insert_nops(insts, &missing);
    }
    if let Some(mut successors) = successors.filter(|_| !empty.is_empty()) {
        empty.dedup();
        successors.fill(function, &empty);
    }
    if target.machine.has(feature::MIPS32R6) {
        for &block in &function.order {
            compact(&mut function.blocks[block].insts, &target.machine);
        }
    }
}

/// Puts a `nop` before each of these places, which are in order.
fn insert_nops(insts: &mut Vec<Inst>, places: &[usize]) {
    let mut end = insts.len();
    insts.resize_with(end + places.len(), nop);
    for (earlier, &place) in places.iter().enumerate().rev() {
        (place..end).rev().for_each(|index| insts.swap(index, index + earlier + 1));
        end = place;
    }
}

/// The index of an instruction among those `before` a jump that can move into its slot.
fn find_earlier(before: &[Inst], jump: &Inst, machine: &Machine) -> Option<usize> {
    // Arguments and results are read after the slot, so only the jump's own operands count.
    before.last()?;
    let mut passed = Touched::by(&jump.operands[..TABLE.row(jump.opcode()?).operands.len()]);
    passed.written |= if has(jump, Effects::CALL) { Touched::bits(reg::RA) } else { 0 };
    let mut traits = Traits::empty();
    for (index, inst) in before.iter().enumerate().rev().take(WINDOW) {
        match inst.kind {
            Kind::HasFrame(false) => continue,
            Kind::Row(_) if !inst.traits.contains(Traits::EFFECT) => {}
            _ => return None,
        }
        let touched = Touched::by(&inst.operands);
        // Memory below the stack pointer may be overwritten at any time, so no access moves past a change of it.
        let is_ordered = inst.traits.intersects(MEMORY)
            && (traits.contains(Traits::STORE) || passed.written & Touched::bits(reg::SP) != 0)
            || (inst.traits.contains(Traits::STORE) || touched.written & Touched::bits(reg::SP) != 0)
                && traits.intersects(MEMORY);
        if !is_ordered && !touched.conflicts_with(passed) && suits_slot(inst, machine) {
            return Some(index);
        }
        (passed.read, passed.written, traits) =
            (passed.read | touched.read, passed.written | touched.written, traits | inst.traits);
    }
    None
}

/// What taking instructions from the starts of successors needs to know.
struct Successors<'a> {
    target: &'a Target,
    live: Table<Block, UnitSet>,
    ways_in: Table<Block, u32>,
}

impl<'a> Successors<'a> {
    fn new(function: &Function, target: &'a Target) -> Self {
        let mut ways_in = Table::filled(function.blocks.len(), 0);
        for data in function.order.iter().map(|&block| &function.blocks[block]) {
            data.edges.iter().for_each(|edge| ways_in[edge.target] += if data.exit == Exit::Indirect { 2 } else { 1 });
        }
        for &block in &function.order {
            ways_in[block] += u32::from(block == Block::ENTRY || function.blocks[block].label.is_some());
        }
        Self { target, live: mir::live_ins(function, &target.registers), ways_in }
    }

    fn fill(&mut self, function: &mut Function, blocks: &[Block]) {
        for &block in blocks {
            let mut index = function.blocks[block].insts.len();
            // At most a branch and a jump end a block, each with its slot.
            for _ in 0..2 {
                let data = &function.blocks[block];
                let Some(found) =
                    index.checked_sub(2).filter(|&found| data.insts[found].traits.contains(Traits::TERMINATOR))
                else {
                    break;
                };
                let length = data.insts.len();
                if data.insts[found + 1].opcode() == Some(op::NOP) && has(&data.insts[found], Effects::BRANCH) {
                    self.fill_one(function, block, found);
                }
                index = found + function.blocks[block].insts.len() - length;
            }
        }
        for position in 2..function.order.len() {
            let [block, first, second] = [2, 1, 0].map(|back| function.order[position - back]);
            if self.ways_in[first] == 1 && self.ways_in[second] == 1 {
                share_return(function, [block, first, second]);
            }
        }
    }

    fn fill_one(&mut self, function: &mut Function, block: Block, index: usize) {
        let data = &function.blocks[block];
        let Some(operand) = data.insts[index].operands.iter().position(|operand| matches!(operand, Operand::Block(_)))
        else {
            return;
        };
        let Operand::Block(taken) = data.insts[index].operands[operand] else { return };
        let choices = if has(&data.insts[index], Effects::CONDITIONAL) {
            let (other, is_likely) = (data.edges[1].target, data.edges[0].probability >= data.edges[1].probability);
            // After a jump that has taken the other block's first instruction, that block's liveness is out of date.
            if index + 2 < data.insts.len() && data.insts[index + 3].opcode() != Some(op::NOP) {
                return;
            }
            let both = [Some((taken, Some(other))), Some((other, Some(taken)))];
            if is_likely { both } else { [both[1], both[0]] }
        } else {
            [Some((taken, None)), None]
        };
        for (from, other) in choices.into_iter().flatten() {
            let source = &function.blocks[from];
            let Some(first) =
                source.insts.first().filter(|first| self.may_run_early(function, block, first, other)).cloned()
            else {
                continue;
            };
            if source.has_frame != function.blocks[block].has_frame && other.is_some() {
                continue;
            }
            if self.ways_in[from] == 1 && from != block {
                function.blocks[from].insts.remove(0);
                first
                    .registers()
                    .for_each(|register| self.live[from].insert(self.target.registers.units(register.reg)));
                function.blocks[block].insts[index + 1] = first;
                return;
            }
            if from == taken {
                // Others come this way too, so the instruction is copied, and the jump lands just after it.
                function.blocks[block].insts[index + 1] = first;
                let label = match function.blocks[from].insts.get(1).map(|second| second.kind) {
                    Some(Kind::Label(label)) => label,
                    _ => function.new_label(),
                };
                function.blocks[block].insts[index].operands[operand] =
                    Operand::Label(label, fourge_asm::Modifier::NONE);
                if function.blocks[from].insts.get(1).is_none_or(|second| second.kind != Kind::Label(label)) {
                    function.blocks[from].insts.insert(1, Inst::new(Kind::Label(label), []));
                }
                return;
            }
        }
    }

    /// Whether a successor's first instruction can run in the slot, even when control goes on to `other` instead.
    fn may_run_early(&self, function: &Function, block: Block, inst: &Inst, other: Option<Block>) -> bool {
        let registers = &self.target.registers;
        let is_harmless = |reg: Reg| match other {
            Some(other) => {
                registers.is_caller_saved(reg) && !self.live[other].overlaps(registers.units(reg))
                    || self.is_dead_saved(function, block, other, reg)
            }
            None => reg != reg::SP,
        };
        suits_slot(inst, &self.target.machine)
            && (other.is_none()
                || !inst.traits.intersects(MEMORY)
                    && inst.registers().all(|register| !fourge_asm::mips::class::FPR_DOUBLE.contains(register.reg)))
            && inst.registers().filter(|register| register.role.writes()).all(|register| is_harmless(register.reg))
    }

    /// Whether a callee-saved register holds nothing of use in `other`: the frame has the caller's value.
    fn is_dead_saved(&self, function: &Function, block: Block, other: Block, reg: Reg) -> bool {
        let units = self.target.registers.units(reg);
        !units.is_empty()
            && reg != reg::FP
            && function.blocks[block].has_frame
            && function.blocks[other].has_frame
            && !function.blocks[block].insts.iter().any(|inst| matches!(inst.kind, Kind::HasFrame(_)))
            && !self.live[other].overlaps(units)
    }
}

/// Where a branch with an empty slot chooses between two returns that each copy a result, and these follow it in
/// memory, the slot takes the second copy, and the first falls through to the second return.
fn share_return(function: &mut Function, [block, first, second]: [Block; 3]) {
    let copy_of = |block: Block| match &function.blocks[block].insts[..] {
        [leave, copy] if leave.opcode() == Some(op::JR) && leave.register(0).reg == reg::RA && is_move(copy) => {
            Some(copy)
        }
        _ => None,
    };
    let ([.., branch, slot], Some(near), Some(far)) =
        (&function.blocks[block].insts[..], copy_of(first), copy_of(second))
    else {
        return;
    };
    let is_choice = has(branch, Effects::CONDITIONAL)
        && branch.operands.contains(&Operand::Block(second))
        && slot.opcode() == Some(op::NOP);
    if is_choice && near.operands[0] == far.operands[0] && !TABLE.overlap(near.register(1).reg, far.register(0).reg) {
        function.blocks[first].insts.remove(0);
        let far = std::mem::replace(&mut function.blocks[second].insts[1], nop());
        *function.blocks[block].insts.last_mut().expect("it has a slot") = far;
    }
}

/// Replaces each jump whose slot holds a `nop` by its compact form, where it has one.
fn compact(insts: &mut Vec<Inst>, machine: &Machine) {
    let mut old = std::mem::take(insts).into_iter().peekable();
    while let Some(inst) = old.next() {
        let is_empty = has(&inst, Effects::DELAY_SLOT) && old.peek().is_some_and(|slot| slot.opcode() == Some(op::NOP));
        match is_empty.then(|| compact_form(&inst)).flatten() {
            Some((opcode, operands)) => {
                Code { origin: inst.origin, rule: inst.rule, ..Code::new(machine, insts) }
                    .emit(opcode, &operands)
                    .traits |= inst.traits;
                old.next();
            }
            None => insts.push(inst),
        }
    }
}

fn compact_form(inst: &Inst) -> Option<(Opcode, Vec<Operand>)> {
    let named = &inst.operands[..TABLE.row(inst.opcode()?).operands.len()];
    let nonzero: Vec<Operand> = named.iter().copied().filter(|operand| *operand != reg::ZERO.into()).collect();
    let opcode = match (inst.opcode()?, nonzero.len()) {
        (op::B | op::J, _) => op::BC,
        (op::JAL, _) => op::BALC,
        (op::JR, _) => op::JRC,
        (op::JALR_CALL, _) => op::JALRC,
        (op::BEQ, 2) => op::BEQZC,
        (op::BNE, 2) => op::BNEZC,
        (op::BEQ, 3) if named[0] != named[1] => op::BEQC,
        (op::BNE, 3) if named[0] != named[1] => op::BNEC,
        (op::BLEZ, 2) => op::BLEZC,
        (op::BGTZ, 2) => op::BGTZC,
        (op::BLTZ, 2) => op::BLTZC,
        (op::BGEZ, 2) => op::BGEZC,
        _ => return None,
    };
    Some((opcode, if matches!(opcode, op::JRC | op::JALRC) { named.to_vec() } else { nonzero }))
}

/// Adds the `nop`s that the CPU needs. No instruction in a slot takes part in a hazard, so memory order is enough.
pub(super) fn avoid_hazards(function: &mut Function, target: &Target) {
    if !Hazards::exist(&target.machine) {
        return;
    }
    let mut hazards = Hazards::default();
    function.rewrite(
        &target.machine,
        |_| true,
        |code, inst| {
            if matches!(inst.kind, Kind::Row(_) | Kind::Asm(_)) {
                let next = inst.opcode().map(|_| assembled(&inst));
                while hazards.need_nop(code.machine, next.as_ref()) {
                    hazards.push(&assembled(code.emit(op::NOP, &[])));
                }
                hazards.push(&assembled(&inst));
            }
            code.insts.push(inst);
        },
    );
}
