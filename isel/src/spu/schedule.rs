//! Orders instructions for the two pipes, by list scheduling along the longest path.
//!
//! It runs twice. Before allocation there are only true dependences, and it hides latencies. Afterwards it fits in
//! what the allocator and the frame have added, and knows which places can begin a pair that issues together.

use fourge_asm::Machine;
use fourge_asm::spu::op;
use fourge_asm::spu::pipeline::{Timing, timing};

use crate::mir::{Function, Inst, Kind, Register, Traits};

/// The most instructions that are ordered at once, which bounds both the time and the registers that it takes.
const WINDOW: usize = 64;

/// Orders the instructions of a function in SSA form.
pub(super) fn before_allocation(function: &mut Function, machine: &Machine) {
    let is_fixed = |inst: &Inst| {
        is_barrier(inst) || inst.as_copy().is_some_and(|(to, from)| !to.is_virtual() || !from.is_virtual())
    };
    for &block in &function.order {
        for run in function.blocks[block].insts.split_mut(is_fixed) {
            run.chunks_mut(WINDOW).for_each(|window| order(window, machine, None));
        }
    }
}

/// Orders the instructions of a function that is laid out.
pub(super) fn after_layout(function: &mut Function, machine: &Machine) {
    // The place in a doubleword is known from an aligned block on, up to any inline assembly.
    let mut words: Option<usize> = None;
    for &block in &function.order {
        let data = &mut function.blocks[block];
        words = if data.align >= 8 { Some(0) } else { words };
        for run in data.insts.split_inclusive_mut(is_barrier) {
            let movable = run.len() - usize::from(run.last().is_some_and(is_barrier));
            for window in run[..movable].chunks_mut(WINDOW) {
                order(window, machine, words);
                words = words.map(|words| words + window.len());
            }
            words = match run.get(movable).map(|barrier| barrier.kind) {
                Some(Kind::Asm(_)) => None,
                Some(Kind::Row(_)) => words.map(|words| words + 1),
                _ => words,
            };
        }
    }
}

fn is_barrier(inst: &Inst) -> bool {
    inst.traits.intersects(Traits::EFFECT | Traits::CALL | Traits::TERMINATOR)
        || matches!(inst.kind, Kind::Label(_) | Kind::HasFrame(_) | Kind::Asm(_))
}

fn is_same(first: &Register, second: &Register) -> bool {
    first.virt == second.virt && first.reg == second.reg
}

/// The least number of cycles from `earlier` to `later`, if their order matters.
fn distance(earlier: &Inst, latency: u8, later: &Inst) -> Option<u8> {
    let mut distance = None;
    for first in earlier.registers() {
        for second in later.registers().filter(|second| is_same(first, second)) {
            if first.role.writes() || second.role.writes() {
                distance = distance.max(Some(if first.role.writes() && second.role.reads() { latency } else { 0 }));
            }
        }
    }
    let accesses = Traits::LOAD | Traits::STORE;
    let clash = earlier.traits.intersects(accesses)
        && later.traits.intersects(accesses)
        && (earlier.traits | later.traits).contains(Traits::STORE);
    distance.or(clash.then_some(0))
}

/// A bit for each register that an instruction names, and one for memory, to rule out most dependences at once.
fn signature(inst: &Inst) -> u128 {
    let bit =
        |register: &Register| 1 << (if register.is_virtual() { register.virt.0 } else { register.reg.0.into() } % 127);
    inst.registers()
        .map(bit)
        .fold(u128::from(inst.traits.intersects(Traits::LOAD | Traits::STORE)) << 127, |all, bit| all | bit)
}

/// Orders `insts`, the first of which is `words` words into a doubleword-aligned stretch if that is known.
fn order(insts: &mut [Inst], machine: &Machine, words: Option<usize>) {
    let count = insts.len();
    if count < 3 {
        return;
    }
    let timings: Vec<Timing> = insts.iter().map(|inst| timing(inst.opcode().unwrap_or(op::ORI), machine)).collect();
    let signatures: Vec<u128> = insts.iter().map(signature).collect();
    let (mut waits_for, mut heights) = ([0u64; WINDOW], [0u32; WINDOW]);
    let (mut edges, mut ends) = (Vec::new(), [0; WINDOW + 1]);
    for earlier in (0..count).rev() {
        heights[earlier] = timings[earlier].latency.into();
        for later in (earlier + 1..count).filter(|&later| signatures[earlier] & signatures[later] != 0) {
            let Some(cycles) = distance(&insts[earlier], timings[earlier].latency, &insts[later]) else { continue };
            waits_for[later] |= 1 << earlier;
            heights[earlier] = heights[earlier].max(heights[later] + u32::from(cycles));
            edges.push((later, u32::from(cycles)));
        }
        ends[earlier] = edges.len();
    }

    let (mut remaining, mut ready_at) = (u64::MAX >> (64 - count), [0u32; WINDOW]);
    let (mut next_cycle, mut can_pair, mut sequence) = (0, false, Vec::with_capacity(count));
    while remaining != 0 {
        let issue = |index: usize| ready_at[index].max(next_cycle - u32::from(can_pair && timings[index].is_odd));
        let candidates = (0..count).filter(|&index| remaining >> index & 1 != 0 && waits_for[index] & remaining == 0);
        let is_pair_start = words.is_none_or(|words| (words + sequence.len()) % 2 == 0);
        let rank = |&index: &usize| {
            (issue(index), std::cmp::Reverse(heights[index] + u32::from(is_pair_start && !timings[index].is_odd)))
        };
        let chosen = candidates.min_by_key(rank).expect("dependences only point forwards");
        let (cycle, Timing { is_odd, stall, .. }) = (issue(chosen), timings[chosen]);
        for &(later, cycles) in &edges[ends[chosen + 1]..ends[chosen]] {
            ready_at[later] = ready_at[later].max(cycle + cycles);
        }
        (next_cycle, can_pair) = (cycle + 1 + u32::from(stall), is_pair_start && !is_odd && stall == 0);
        remaining &= !(1 << chosen);
        sequence.push(chosen);
    }
    let mut old: Vec<Option<Inst>> =
        insts.iter_mut().map(|inst| Some(std::mem::replace(inst, Inst::new(Kind::Undef, [])))).collect();
    for (inst, chosen) in insts.iter_mut().zip(sequence) {
        *inst = old[chosen].take().expect("each is chosen once");
    }
}
