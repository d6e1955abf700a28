//! Estimates the cycles that each instruction adds, from the two pipes, the latencies and the branch hints.
//!
//! The estimate depends only on the code around an instruction, so every engine gives the same total. It therefore
//! misses stalls that are carried round a loop or across a jump, and takes every hint to be early enough and right.

use fourge_asm::spu::{self, TABLE, op, pipeline};
use fourge_asm::{Access, Effects, Inst, Machine};

use crate::memory::Memory;

/// How many earlier instructions can delay one.
const WINDOW: u64 = 12;
/// How many instructions before its branch a hint can be.
const HINT_REACH: u64 = 255;

/// The cycles that the instruction at `pc` adds if it goes on to the next, and if it jumps.
pub fn cycles(machine: &Machine, memory: &Memory, pc: u64) -> [i64; 2] {
    let decode = |address| Some((address, spu::decode(memory.fetch(address, 4).ok()?, machine)?));
    let earlier = |count| (1..=count).map_while(|back| decode(pc.checked_sub(4 * back)?));
    let has = |inst: &Inst, effects| TABLE.row(inst.opcode).has(effects);
    let runs_on = |(_, inst): &(u64, Inst)| !has(inst, Effects::CONTROL) || has(inst, Effects::CONDITIONAL);
    let mut window: Vec<_> = decode(pc).into_iter().chain(earlier(WINDOW).take_while(runs_on)).collect();
    window.reverse();

    let (mut ready, mut now, mut free, mut delay, mut can_pair) = ([0; 128], 0, 1, 0, false);
    for (address, inst) in &window {
        let (row, timing) = (TABLE.row(inst.opcode), pipeline::timing(inst.opcode, machine));
        let registers = row.operands.iter().enumerate().filter(|(_, operand)| operand.kind.class.is_some());
        let except = |access| {
            registers.clone().filter(move |(_, operand)| operand.access != access).map(|(at, _)| inst.reg(at).index())
        };
        let earliest = if can_pair && timing.is_odd { now } else { free };
        let issue = except(Access::Write).map(|register| ready[register]).fold(earliest, i64::max);
        except(Access::Read).for_each(|register| ready[register] = issue + i64::from(timing.latency));
        (delay, now, free) = (issue - now, issue, issue + 1 + i64::from(timing.stall));
        can_pair = address % 8 == 0 && !timing.is_odd && timing.stall == 0;
    }

    let miss = i64::from(pipeline::BRANCH_MISS);
    let is_branch = window.last().is_some_and(|(_, inst)| has(inst, Effects::CONTROL));
    let last_hint = || earlier(HINT_REACH).find(|(_, inst)| matches!(inst.opcode, op::HBR | op::HBRA | op::HBRR));
    match is_branch && last_hint().is_some_and(|(address, hint)| address.wrapping_add_signed(hint.imm(0)) == pc) {
        true => [delay + miss, delay],
        false => [delay, delay + miss],
    }
}
