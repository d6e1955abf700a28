//! Fills packets, once the code is laid out.
//!
//! A *trace* is a run of blocks that control enters only at the top. It is cut into *segments* at calls and wherever
//! it grows too long, and each segment is scheduled as a whole: instructions rise above a branch if that is harmless,
//! or join its packet under the opposite condition. The assembler's rules decide what a packet can hold.

mod graph;
mod pack;
mod rename;
mod step;

use fourge_asm::hexagon::packet::{self, Units, suffix};
use fourge_asm::hexagon::{TABLE, is_extended, op, reg};
use fourge_asm::{Reference, Symbol, Value};

use super::Pseudo;
use crate::cfg::{Block, Cfg};
use crate::entity::Table;
use crate::frame::Frame;
use crate::mir::{Code, Exit, Function, Inst, Kind, Operand, Traits, live_ins};
use crate::target::Target;
use graph::Item;

/// A flag on a load or store: it is of a saved or spilled register, which no pointer reaches.
pub(super) const PRIVATE: u8 = 0x80;
/// The most instructions in a segment, so that a set of them is one word.
const SEGMENT: usize = 64;
/// What a call may destroy: r0 to r15, and the predicates.
const CALLER_SAVED: Units = 0xffff | packet::PREDICATE_UNITS;
/// The bytes that are allowed for a statement of inline assembly, whose size is unknown.
const ASSEMBLY_SIZE: i64 = 1 << 16;

/// The instruction as the assembler would take it, but for which symbol it names.
pub(super) fn encodable(inst: &Inst) -> fourge_asm::Inst {
    let opcode = inst.opcode().expect("only rows are encoded");
    let mut made = fourge_asm::Inst::new(opcode, &[]);
    for (index, &operand) in inst.operands[..TABLE.row(opcode).operands.len()].iter().enumerate() {
        let symbol = |modifier| Value::from(Reference { symbol: Symbol::from_index(0), addend: 0, modifier });
        match operand {
            Operand::Reg(register) => made.values[index] = register.reg.0.into(),
            Operand::Imm(value) => made.values[index] = value as i32,
            Operand::Symbol(_, _, modifier) => made.set(index, symbol(modifier)),
            _ => made.set(index, symbol(Default::default())),
        }
    }
    made
}

/// Whether an instruction can run where the program would not have run it, if its results go unused.
pub(super) fn is_speculable(inst: &Inst) -> bool {
    let reads_stack = || matches!(inst.operands[..], [_, Operand::Reg(base), Operand::Imm(_)] if base.reg == reg::R29);
    !inst.traits.intersects(Traits::STORE | Traits::EFFECT | Traits::CALL)
        && (!inst.traits.intersects(Traits::LOAD | Traits::READS_TABLE) || reads_stack())
}

/// The registers that blocks need on entry.
pub(super) struct Liveness {
    live: Table<Block, Units>,
    /// The callee-saved registers that the frame holds.
    saved: Units,
}

impl Liveness {
    pub fn new(function: &Function, target: &Target, saved: Units) -> Self {
        // The allocator's units are r0 to r27 and then the predicates.
        let unit = |number: usize| 1 << if number < 28 { number } else { number + 4 };
        let live =
            live_ins(function, &target.registers).iter().map(|set| set.iter().map(unit).sum::<Units>()).collect();
        Self { live, saved }
    }

    /// What is not allocated is always live, and so is what the function has not saved.
    pub fn on_entry(&self, function: &Function, block: Block) -> Units {
        let usable = CALLER_SAVED | if function.blocks[block].has_frame { self.saved } else { 0 };
        self.live[block] | !usable
    }
}

/// Schedules the function, and marks its bundles.
pub(super) fn form_packets(function: &mut Function, target: &Target, frame: &Frame) {
    let saved = frame.saves.iter().map(|save| packet::units(save.reg)).sum::<Units>() & 0x0fff_0000;
    let keeps_frame_marks = function.needs_unwind_table || function.unwinding.is_some();
    for &block in &function.order {
        join_returns(&mut function.blocks[block].insts, keeps_frame_marks);
    }
    if function.is_unoptimized {
        return;
    }
    let (cfg, liveness, addresses) =
        (Cfg::new(function), Liveness::new(function, target, saved), greatest_addresses(function));
    let order = function.order.clone();
    let continues = |&before: &Block, &block: &Block| {
        let [previous, data] = [before, block].map(|block| &function.blocks[block]);
        let falls_through = previous.fallthrough().is_some_and(|edge| edge.target == block);
        let is_plain = |exit| !matches!(exit, Exit::Invoke(_));
        let has_same_frame = !keeps_frame_marks || previous.has_frame == data.has_frame;
        falls_through
            && cfg.predecessors[block].len() == 1
            && data.label.is_none()
            && is_plain(previous.exit)
            && is_plain(data.exit)
            && has_same_frame
    };
    let traces: Vec<&[Block]> = order.chunk_by(continues).collect();
    let mut items = Vec::new();
    for trace in traces {
        let (first, last) = (trace[0], trace[trace.len() - 1]);
        let distance =
            |to: Block| (addresses[to].0 - addresses[first].0).abs().max((addresses[to].0 - addresses[last].1).abs());
        for &block in trace {
            for inst in std::mem::take(&mut function.blocks[block].insts) {
                let destination = inst
                    .operands
                    .iter()
                    .find_map(|operand| if let Operand::Block(to) = *operand { Some(to) } else { None });
                let wanted = destination
                    .filter(|_| inst.traits.contains(Traits::TERMINATOR))
                    .map_or(0, |to| liveness.on_entry(function, to));
                let is_likely = function.blocks[block]
                    .edges
                    .iter()
                    .take(2)
                    .any(|edge| Some(edge.target) == destination && edge.probability > 0.5);
                items.push(Item { is_likely, ..Item::new(inst, wanted, destination.map_or(0, distance)) });
            }
        }
        let data = &function.blocks[last];
        let at_end =
            data.edges.iter().fold(!CALLER_SAVED, |live, edge| live | liveness.on_entry(function, edge.target));
        graph::find_live(&mut items, at_end);
        let mut insts = Vec::with_capacity(items.len() + 1);
        schedule_trace(&mut items, target, &mut insts);
        items.clear();
        function.blocks[first].insts = insts;
    }
}

/// Makes one instruction of `deallocframe` and the return after it, and drops the marks that nothing will read.
fn join_returns(insts: &mut Vec<Inst>, keeps_frame_marks: bool) {
    let is_mark = |inst: &Inst| matches!(inst.kind, Kind::HasFrame(_));
    if let [.., leave, mark, last] = &mut insts[..]
        && (leave.opcode(), last.opcode()) == (Some(op::DEALLOCFRAME), Some(op::JUMPR))
        && is_mark(mark)
        && last.register(0).reg == reg::R31
    {
        leave.operands.extend(last.operands.drain(1..));
        (leave.kind, leave.traits) = (Kind::Row(op::DEALLOC_RETURN), leave.traits | last.traits);
        insts.truncate(insts.len() - 2);
    }
    insts.retain(|inst| keeps_frame_marks || !is_mark(inst));
}

/// For each block, addresses for its start and end that make every distance at least the final one.
fn greatest_addresses(function: &Function) -> Table<Block, (i64, i64)> {
    let size = |inst: &Inst| match inst.kind {
        Kind::Row(opcode) => {
            let may_extend = packet::target_operand(TABLE.row(opcode)).is_some() && !inst.traits.contains(Traits::CALL);
            if may_extend || is_extended(&encodable(inst)) { 8 } else { 4 }
        }
        Kind::Pseudo(_) => 12,
        Kind::Asm(_) => ASSEMBLY_SIZE,
        _ => 0,
    };
    let (mut addresses, mut next) = (Table::filled(function.blocks.len(), (0, 0)), 0);
    for &block in &function.order {
        let start = next + i64::from(function.blocks[block].align);
        next = start + function.blocks[block].insts.iter().map(size).sum::<i64>();
        addresses[block] = (start, next);
    }
    addresses
}

fn schedule_trace(mut items: &mut [Item], target: &Target, out: &mut Vec<Inst>) {
    while let Some(first) = items.first() {
        let rows = items.iter().take(SEGMENT).take_while(|item| item.inst.opcode().is_some());
        let length =
            rows.clone().position(|item| item.inst.traits.contains(Traits::CALL)).map_or(rows.count(), |call| call + 1);
        if length > 0 {
            step::form_post_increments(&mut items[..length]);
            rename::rename(&mut items[..length]);
            pack::pack(&mut items[..length], &target.machine, out);
        } else if first.inst.kind == Kind::Pseudo(Pseudo::END_LOOP) {
            end_loop(&first.inst, target, out);
        } else {
            out.push(first.inst.clone());
        }
        items = &mut items[length.max(1)..];
    }
}

/// Marks the last packet as the end of a hardware loop, or a new one if that cannot be.
fn end_loop(end: &Inst, target: &Target, out: &mut Vec<Inst>) {
    let flags = if end.imm(1) == Some(0) { suffix::END_LOOP0 } else { suffix::END_LOOP1 };
    let last = out.split_inclusive(|inst| !inst.traits.contains(Traits::JOINS_NEXT)).next_back().unwrap_or_default();
    let insts: Option<Vec<_>> = last.iter().map(|inst| inst.opcode().map(|_| encodable(inst))).collect();
    let accepts =
        |(insts, inst): (Vec<_>, &Inst)| packet::check(&insts, inst.bundle_flags | flags, &target.machine).is_ok();
    if !insts.zip(last.last()).is_some_and(accepts) {
        Code::new(&target.machine, out).emit(op::NOP, &[]);
    }
    out.last_mut().expect("there is a packet").bundle_flags |= flags;
}
