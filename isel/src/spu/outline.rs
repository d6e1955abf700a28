//! Shrinks a function that threatens to fill the local store, by turning its repeated sequences into subroutines.
//!
//! A call costs two missed branches, so only a huge function is touched, and only outside its loops. The subroutines
//! follow the function's last block, and are linked through the scratch register, so that they need no frame.

use fourge_asm::spu::{LOCAL_STORE_SIZE, op};
use fourge_asm::{Machine, Modifier};
use rustc_hash::FxHashMap;

use super::frame::SCRATCH;
use crate::mir::{Code, Function, Inst, Kind, Operand, Traits};

/// A function is huge if it has more instructions than this, which take a third of the local store.
const HUGE: usize = LOCAL_STORE_SIZE as usize / 3 / 4;
/// A block that runs less often than this for each call of its function is in no loop that matters.
const HOT: f32 = 2.0;
/// The lengths that are tried, the longest first.
const LENGTHS: [usize; 9] = [24, 16, 12, 8, 6, 5, 4, 3, 2];
/// A sequence that is rarer than this is better made of shorter ones.
const LEAST_USES: usize = 8;

/// Whether an instruction does the same in a subroutine. Those that name the scratch register come in unbroken runs,
/// so it is free wherever a sequence of the others is.
fn can_move(inst: &Inst) -> bool {
    let is_tied = |operand: &Operand| match operand {
        Operand::Reg(register) => register.reg == SCRATCH,
        _ => matches!(operand, Operand::Label(..) | Operand::Block(_)),
    };
    matches!(inst.kind, Kind::Row(_))
        && !inst.traits.intersects(Traits::EFFECT | Traits::CALL | Traits::TERMINATOR)
        && !inst.operands.iter().any(is_tied)
}

/// A number for each instruction that may move, the same for equal ones, with a gap after each block.
fn number(function: &Function) -> Vec<Option<u32>> {
    let (mut known, mut numbers) = (FxHashMap::default(), Vec::new());
    for data in function.order.iter().map(|&block| &function.blocks[block]) {
        for inst in &data.insts {
            let (next, may_move) = (known.len() as u32, data.frequency < HOT && can_move(inst));
            numbers.push(may_move.then(|| *known.entry((inst.kind, &inst.operands[..])).or_insert(next)));
        }
        numbers.push(None);
    }
    numbers
}

/// For each place where a call is to start, the subroutine's number and length; and how many subroutines there are.
fn choose(mut numbers: Vec<Option<u32>>) -> (Vec<Option<(usize, usize)>>, usize) {
    let (mut calls, mut count) = (vec![None; numbers.len()], 0);
    for length in LENGTHS {
        let mut places = FxHashMap::<_, Vec<usize>>::default();
        for (start, sequence) in numbers.windows(length).enumerate().filter(|entry| !entry.1.contains(&None)) {
            let starts = places.entry(sequence).or_default();
            if starts.last().is_none_or(|last| last + length <= start) {
                starts.push(start);
            }
        }
        let mut candidates: Vec<_> = places.into_values().filter(|starts| starts.len() >= LEAST_USES).collect();
        candidates.sort_unstable_by_key(|starts| (std::cmp::Reverse(starts.len()), starts[0]));
        for mut starts in candidates {
            starts.retain(|&start| !numbers[start..][..length].contains(&None));
            if starts.len() >= LEAST_USES {
                for start in starts {
                    numbers[start..][..length].fill(None);
                    calls[start] = Some((count, length));
                }
                count += 1;
            }
        }
    }
    (calls, count)
}

/// Shrinks a function that is laid out but not yet scheduled, if it is huge.
pub(super) fn shrink(function: &mut Function, machine: &Machine) {
    if function.order.iter().map(|&block| function.blocks[block].insts.len()).sum::<usize>() <= HUGE {
        return;
    }
    let (calls, count) = choose(number(function));
    let labels: Vec<u32> = (0..count).map(|_| function.new_label()).collect();
    let (mut bodies, mut calls) = (vec![Vec::new(); count], &calls[..]);
    for &block in &function.order {
        let insts = &mut function.blocks[block].insts;
        let (old, mut at) = (std::mem::take(insts), 0);
        let mut code = Code::new(machine, insts);
        while let Some(inst) = old.get(at) {
            let Some((subroutine, length)) = calls[at] else {
                code.insts.push(inst.clone());
                at += 1;
                continue;
            };
            code.emit(op::BRSL, &[SCRATCH.into(), Operand::Label(labels[subroutine], Modifier::NONE)]).origin =
                inst.origin;
            if bodies[subroutine].is_empty() {
                bodies[subroutine] = old[at..][..length].to_vec();
            }
            at += length;
        }
        calls = &calls[old.len() + 1..];
    }
    let last = *function.order.last().expect("a function has a block");
    let mut code = Code::new(machine, &mut function.blocks[last].insts);
    for (label, body) in labels.into_iter().zip(bodies) {
        code.insts.push(Inst::new(Kind::Label(label), []));
        code.insts.extend(body);
        code.emit(op::BI, &[SCRATCH.into()]);
    }
}
