//! Estimates how often each block runs, after Wu and Larus, "Static Branch Frequency and Program Profile Analysis"
//! (1994).

use super::Function;
use crate::cfg::{Block, Cfg};
use crate::entity::Table;

/// Each sweep settles one more level of loop nesting.
const SWEEPS: usize = 4;
/// No loop is expected to go round more often than this allows.
const MOST_REPEAT_PROBABILITY: f32 = 0.97;
const MOST_FREQUENCY: f32 = 1e12;

/// Sets the frequencies from the probabilities of the edges.
pub fn estimate_frequencies(function: &mut Function, cfg: &Cfg) {
    let mut repeats = Table::<Block, f32>::filled(function.blocks.len(), 0.0);
    let (mut arriving, mut returning) = (repeats.clone(), repeats.clone());
    for _ in 0..SWEEPS {
        arriving[Block::ENTRY] = 1.0;
        let mut has_loops = false;
        for &block in &cfg.order {
            let data = &mut function.blocks[block];
            data.frequency =
                (std::mem::take(&mut arriving[block]) / (1.0 - repeats[block])).clamp(1e-9, MOST_FREQUENCY);
            for edge in &data.edges {
                let goes_back = cfg.rank[edge.target] <= cfg.rank[block];
                (if goes_back { &mut returning } else { &mut arriving })[edge.target] +=
                    data.frequency * edge.probability;
                has_loops |= goes_back;
            }
        }
        if !has_loops {
            break;
        }
        for &block in &cfg.order {
            repeats[block] =
                (std::mem::take(&mut returning[block]) / function.blocks[block].frequency).min(MOST_REPEAT_PROBABILITY);
        }
    }
}
