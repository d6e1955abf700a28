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
pub use sink::sink_nodes;

use crate::cfg::{Cfg, reverse_postorder};
use crate::lir::{Builder, Capabilities, Function};

/// Improves `function`. Afterwards it has no `Switch`.
pub fn optimize(function: &mut Function, target: &Capabilities) {
    let builder = &mut Builder::new(function, target);
    if promote::promote_slots(builder) {
        let cfg = Cfg::new(builder.function);
        params::refine_params(builder.function, &cfg.order);
        number::number_values(builder, &cfg);
    }
    switch::lower_switches(builder);
    let cfg = Cfg::new(builder.function);
    demand::narrow_to_demand(builder, &cfg.order);
    params::refine_params(builder.function, &cfg.order);
    number::number_values(builder, &cfg);
    flow::simplify_flow(builder.function);
    let order = remove_dead_code(builder.function);
    if gather::regather_bits(builder, &order) {
        remove_dead_code(builder.function);
    }
    induction::reduce_strength(builder);
}

/// Does the least that selection needs, in place of [`optimize`].
pub fn lower_only(function: &mut Function, target: &Capabilities) {
    switch::lower_switches(&mut Builder::new(function, target));
}

/// Gives `function` its final shape for selection: no alias, and no `Select` that the target lacks. If it `optimizes`,
/// no dead code either, and with `splits_conditions` a branch on `a and b` becomes two branches.
pub fn finish(function: &mut Function, target: &Capabilities, optimizes: bool, splits_conditions: bool) {
    let builder = &mut Builder::new(function, target);
    // Selection passes over what is dead, but counts its uses and so folds less.
    let tidy = |function: &mut Function| (optimizes || function.has_aliases).then(|| remove_dead_code(function));
    let order = tidy(builder.function);
    let mut changed = selects::expand_selects(builder);
    if optimizes && splits_conditions {
        let order = order.filter(|_| !changed).unwrap_or_else(|| reverse_postorder(builder.function));
        changed |= branches::split_conditions(builder, order);
    }
    if changed {
        tidy(builder.function);
    }
}
