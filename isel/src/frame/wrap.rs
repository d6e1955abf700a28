//! Shrink-wrapping: makes the frame only on the paths that need one.
//!
//! The frame exists in the blocks that one block dominates. That block is on no cycle, so the frame is made at most
//! once, and every way out of those blocks removes it.

use super::{Frame, acts_as_call};
use crate::cfg::{Block, Cfg, Dominators};
use crate::entity::Table;
use crate::mir::{BlockData, Code, Edge, Exit, Function, Inst, Kind, Operand};
use crate::target::Target;

/// Each edge that leaves the frame for another block takes a copy of the epilogue.
const MOST_EXITS: usize = 2;
/// How far up the dominator tree a better place is looked for.
const MOST_ATTEMPTS: usize = 8;

/// Where the frame exists.
pub(super) struct Region {
    start: Block,
    contains: Table<Block, bool>,
}

/// Whether the instruction can only run while the frame exists.
fn needs_frame(inst: &Inst, target: &Target) -> bool {
    let registers = &target.registers;
    let preserved = registers.allocatable.without(&registers.caller_saved);
    acts_as_call(inst, target)
        || matches!(inst.kind, Kind::Asm(_))
        || inst.operands.iter().any(|operand| match operand {
            Operand::Reg(register) => {
                register.reg == registers.plan.stack_pointer || preserved.meets(&registers.unit_set(register.reg))
            }
            other => matches!(other, Operand::Slot(_)),
        })
}

/// The smallest region that has every block that needs the frame.
pub(super) fn framed_region(function: &mut Function, target: &Target) -> Region {
    let whole = Region { start: Block::ENTRY, contains: Table::filled(function.blocks.len(), true) };
    if function.is_unoptimized
        || function.needs_frame_pointer
        || function.reads_return_address
        || function.calls_returns_twice
    {
        return whole;
    }
    let is_needy =
        |function: &Function, block: Block| function.blocks[block].insts.iter().any(|inst| needs_frame(inst, target));
    let entry = &function.blocks[Block::ENTRY];
    if entry.insts.iter().any(|inst| acts_as_call(inst, target)) {
        return whole;
    }
    let cfg = Cfg::new(function);
    super::sink::sink_saved_copies(function, target, &cfg, |inst| needs_frame(inst, target));
    if is_needy(function, Block::ENTRY) {
        return whole;
    }
    let dominators = Dominators::new(&cfg);
    let needy = cfg.order.iter().copied().filter(|&block| is_needy(function, block));
    let lowest = needy.reduce(|first, second| dominators.common(first, second));
    let starts = std::iter::successors(lowest, |&block| Some(dominators.parent[block]));
    let region = |start: Block| {
        let contains: Table<Block, bool> =
            function.blocks.keys().map(|block| dominators.dominates(start, block)).collect();
        let inside = cfg.order.iter().filter(|&&block| contains[block]).map(|&block| &function.blocks[block]);
        let mut exits: Vec<(Block, bool)> = inside
            .flat_map(|data| {
                data.edges
                    .iter()
                    .filter(|edge| !contains[edge.target])
                    .map(|edge| (edge.target, matches!(data.exit, Exit::Jump | Exit::Branch)))
            })
            .collect();
        exits.sort_unstable();
        exits.dedup();
        let suits = exits.len() <= MOST_EXITS && exits.iter().all(|exit| exit.1) && !is_on_cycle(function, start);
        (suits && function.blocks[start].frequency < 0.95).then_some(Region { start, contains })
    };
    starts.take_while(|&start| start != Block::ENTRY).take(MOST_ATTEMPTS).find_map(region).unwrap_or(whole)
}

fn is_on_cycle(function: &Function, start: Block) -> bool {
    let mut is_reached = Table::<Block, bool>::filled(function.blocks.len(), false);
    let mut work = vec![start];
    while let Some(block) = work.pop() {
        let successors = function.blocks[block].edges.iter().map(|edge| edge.target);
        work.extend(successors.filter(|&next| !std::mem::replace(&mut is_reached[next], true)));
    }
    is_reached[start]
}

/// Makes the frame at the start of the region, and removes it on every way out.
pub(super) fn insert_prologue_and_epilogues(function: &mut Function, target: &Target, frame: &Frame, region: &Region) {
    let [mut prologue, mut epilogue] = [(); 2].map(|()| Vec::with_capacity(frame.saves.len() + 4));
    target.backend.prologue(&mut Code::new(&target.machine, &mut prologue), frame);
    target.backend.epilogue(&mut Code::new(&target.machine, &mut epilogue), frame);
    prologue.push(Inst::new(Kind::HasFrame(true), []));
    epilogue.push(Inst::new(Kind::HasFrame(false), []));
    function.blocks[region.start].insts.splice(0..0, prologue);

    let mut exits: Vec<(Block, Block)> = Vec::new();
    for position in 0..function.order.len() {
        let block = function.order[position];
        if !region.contains[block] {
            continue;
        }
        let data = &mut function.blocks[block];
        data.has_frame = block != region.start;
        if data.exit == Exit::Leave {
            let end = data.body_len();
            data.insts.reserve_exact(epilogue.len());
            data.insts.splice(end..end, epilogue.iter().cloned());
        }
        for index in 0..function.blocks[block].edges.len() {
            let Edge { target: outside, probability, .. } = function.blocks[block].edges[index];
            if region.contains[outside] {
                continue;
            }
            let known = exits.iter().find(|exit| exit.0 == outside).map(|exit| exit.1);
            let exit = known.unwrap_or_else(|| {
                let edges = [Edge { target: outside, probability: 1.0, args: Vec::new() }].into_iter().collect();
                let exit = function.blocks.add(BlockData {
                    insts: epilogue.clone(),
                    edges,
                    has_frame: true,
                    ..BlockData::default()
                });
                exits.push((outside, exit));
                function.order.push(exit);
                exit
            });
            function.blocks[exit].frequency += function.blocks[block].frequency * probability;
            function.blocks[block].edges[index].target = exit;
        }
    }
}
