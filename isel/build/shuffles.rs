//! Finds the cheapest instructions for every way of taking four bytes from two words on Hexagon.

#[path = "../src/hexagon/shuffle/steps.rs"]
mod steps;

use steps::{COUNT, STEPS, Step, Wanted, index, unchanged};

/// The Rust array that gives, by index, the cost in instructions and the position of the last step.
pub fn table() -> String {
    let all = (0..COUNT).map(|number| std::array::from_fn(|place| (number / 9usize.pow(place as u32) % 9) as u8));
    let mut best: Vec<(u8, u8)> =
        all.clone().map(|wanted: Wanted| (if unchanged(wanted).is_some() { 0 } else { 99 }, 0)).collect();
    let ways = |wanted| {
        (0..)
            .zip(STEPS)
            .filter_map(move |(number, step)| Some((index(wanted), number, step.operands(wanted)?.map(index))))
    };
    let ways: Vec<(usize, u8, [usize; 2])> = all.flat_map(ways).collect();
    // Bellman and Ford's relaxation, over trees of steps.
    let mut is_improving = true;
    while std::mem::take(&mut is_improving) {
        for &(result, number, [left, right]) in &ways {
            // These steps first need their words in pairs.
            let needs_pair =
                matches!(STEPS[usize::from(number)], Step::Truncate(_) | Step::Align(_) | Step::Interleave(_));
            let cost = 1 + u8::from(needs_pair) + best[left].0 + best[right].0;
            if cost < best[result].0 {
                (best[result], is_improving) = ((cost, number), true);
            }
        }
    }
    format!("{best:?}")
}
