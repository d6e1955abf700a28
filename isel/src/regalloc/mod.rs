//! Register allocation: takes machine code in SSA form, and leaves a physical register in every operand.
//!
//! The allocator works on live intervals, in the manner of LLVM's greedy one, with a simpler kind of splitting.
//!
//! 1. `prepare` leaves SSA: block arguments and tied operands become copies.
//! 2. `survey` numbers the instructions, and `liveness` finds where each virtual register is live.
//! 3. `coalesce` merges the two sides of each copy that do not interfere, most frequent copies first.
//! 4. `assign` takes intervals from a queue, long ones first. An interval gets a free register, or evicts intervals
//!    that are used less densely.
//! 5. An interval that can do neither moves its home to the stack, or to nowhere if its one defining instruction can
//!    be repeated. `split` then gives it *islands*: stretches in which it is also in a register. An island is a region
//!    of the graph where one register happens to be free, or a run of uses in a block, or at last one instruction.
//!    Islands go back in the queue, and can be evicted and split in their turn.
//! 6. `rewrite` loads at the start of each island and stores before its end.
//!
//! All the edges out of a block, or into one, agree on whether a value is on an island. So every load and store lies
//! inside a block, no edge needs repair, and no move between registers is ever added.
//!
//! `check` proves the result right without trusting any of this.

mod assign;
mod check;
mod coalesce;
mod liveness;
mod occupancy;
mod prepare;
mod region;
mod rewrite;
mod split;
mod survey;

use fourge_asm::{Diagnostic, Result};

use crate::mir::Function;
use crate::target::Target;

/// Allocates registers. Afterwards the function has `Spill` and `Reload` instructions, and no block parameters.
pub fn allocate(function: &mut Function, target: &Target, verifies: bool) -> Result<()> {
    prepare::leave_ssa(function, target);
    let (numbering, survey) = survey::survey(function);
    let intervals = liveness::intervals(function, &numbering, &survey);
    let groups = coalesce::coalesce(function, target, &numbering, &survey, intervals);
    let allocation = assign::assign(function, target, &numbering, &survey, &groups).map_err(|origin| {
        Diagnostic::new("this needs more registers at once than the machine has")
            .at(origin as usize..origin as usize + 1)
    })?;
    rewrite::rewrite(function, target, &numbering, &groups, &allocation);
    if verifies && let Err(fault) = check::check(function, target) {
        panic!("the register allocation is wrong: {fault}\n{}", function.listing(target));
    }
    Ok(())
}
