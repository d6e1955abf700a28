//! Passes over the low-level IR. Front ends have done the large optimizations; these clean up after the legalizer,
//! make unoptimized input decent, and shape the code for selection.

mod branches;
mod dead;
mod demand;
mod flow;
mod gather;
mod induction;
mod number;
mod params;
mod promote;
mod selects;
mod sink;
mod switch;

pub use dead::remove_dead_code;

use crate::lir::{Builder, Capabilities, Function};

/// Improves `function`. Afterwards it has no `Switch`.
pub fn optimize(function: &mut Function, target: &Capabilities) {
    let builder = &mut Builder::new(function, target);
    if promote::promote_slots(builder) {
        params::refine_params(builder.function);
        number::number_values(builder);
    }
    switch::lower_switches(builder);
    demand::narrow_to_demand(builder);
    params::refine_params(builder.function);
    number::number_values(builder);
    flow::simplify_flow(builder.function);
    remove_dead_code(builder.function);
    if gather::regather_bits(builder) {
        remove_dead_code(builder.function);
    }
    induction::reduce_strength(builder);
}

/// Does the least that selection needs, in place of [`optimize`].
pub fn lower_only(function: &mut Function, target: &Capabilities) {
    switch::lower_switches(&mut Builder::new(function, target));
}

/// Gives `function` its final shape for selection: no dead code, no alias, and no `Select` that the target lacks.
pub fn finish(function: &mut Function, target: &Capabilities, options: Finish) {
    let builder = &mut Builder::new(function, target);
    remove_dead_code(builder.function);
    let mut changed = selects::expand_selects(builder);
    if options.splits_conditions {
        changed |= branches::split_conditions(builder);
    }
    if changed {
        remove_dead_code(builder.function);
    }
    if options.sinks {
        sink::sink_nodes(builder.function);
    }
}

/// The optional parts of [`finish`].
#[derive(Clone, Copy)]
pub struct Finish {
    /// A branch on `a and b` becomes two branches.
    pub splits_conditions: bool,
    /// Nodes move towards their uses.
    pub sinks: bool,
}
