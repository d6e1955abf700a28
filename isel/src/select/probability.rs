//! Guesses how likely each edge is, by the heuristics of Ball and Larus, "Branch Prediction for Free" (1993).

use crate::cfg::{Block, Cfg, Loops};
use crate::entity::Table;
use crate::lir::{Function, Op};
use crate::mir;

/// Against 1 for any other edge, the weight of one that can only end in a trap or an exception.
const COLD: f32 = 1e-4;
/// Against 1 for an edge that stays in its loop, the weight of one that leaves.
const LEAVES_LOOP: f32 = 1.0 / 15.0;
/// Against 1 for the other edge, the weight of one taken when two values are equal or one is negative.
const UNUSUAL: f32 = 0.6;

pub(super) struct Estimator<'a> {
    loops: Option<&'a Loops>,
    is_cold: Table<Block, bool>,
}

impl<'a> Estimator<'a> {
    pub fn new(function: &Function, cfg: &Cfg, loops: Option<&'a Loops>) -> Self {
        let mut is_cold = Table::filled(function.blocks.len(), false);
        for &block in cfg.order.iter().rev() {
            let data = &function.blocks[block];
            is_cold[block] = data.is_landing_pad
                || function[data.terminator()].op == Op::Unreachable
                || !data.edges.is_empty() && data.edges.iter().all(|edge| is_cold[edge.target]);
        }
        Self { loops, is_cold }
    }

    /// Sets the probability in each of `selected`, which stand for the edges of `block`.
    pub fn estimate(&self, function: &Function, block: Block, selected: &mut [mir::Edge]) {
        let edges = &function.blocks[block].edges;
        let leaves_loop = |target| self.loops.is_some_and(|loops| !loops.contains(loops.of[block], target));
        // Equal weights on a switch's cases say no more than how many cases an edge has.
        let is_measured = edges.iter().any(|edge| edge.weight > 256);
        let unusual = if edges.iter().any(|edge| edge.weight != 0 || leaves_loop(edge.target)) {
            None
        } else {
            unusual_edge(function, block)
        };
        let weights = edges.iter().enumerate().map(|(index, edge)| {
            edge.weight.max(1) as f32
                * match () {
                    () if is_measured => 1.0,
                    () if self.is_cold[edge.target] => COLD,
                    () if leaves_loop(edge.target) => LEAVES_LOOP,
                    () if unusual == Some(index) => UNUSUAL,
                    () => 1.0,
                }
        });
        selected.iter_mut().zip(weights).for_each(|(edge, weight)| edge.probability = weight);
        let total: f32 = selected.iter().map(|edge| edge.probability).sum();
        selected.iter_mut().for_each(|edge| edge.probability /= total);
    }
}

fn unusual_edge(function: &Function, block: Block) -> Option<usize> {
    let branch = &function[function.blocks[block].terminator()];
    let test = (branch.op == Op::Branch).then(|| &function[branch.args[0]]).filter(|test| test.op.is_comparison())?;
    let (left, constant) = (&function[test.args[0]], function.as_constant(test.args[1]));
    let tests_flag =
        left.op == Op::And && function.as_constant(left.args[1]).is_some_and(|mask| mask.count_ones() == 1);
    match (test.op, constant) {
        _ if tests_flag => None,
        (Op::Eq, Some(0 | -1)) | (Op::SLt, Some(0 | 1)) | (Op::FEq | Op::FUnordered, _) => Some(0),
        (Op::Ne, Some(0 | -1)) | (Op::SGe, Some(0 | 1)) => Some(1),
        _ => None,
    }
}
