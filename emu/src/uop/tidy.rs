//! Takes one bundle as the builder made it, and computes results straight into the registers that they are moved to.
//!
//! Meanings compute into temporaries and then commit, which is easy to get right. This pass removes the commit wherever
//! no other operation of the bundle, and no fault, could tell. It relies on each temporary being assigned before it is
//! read, and leaves alone those that are assigned twice.

use super::{Op, Slot, Uop, Value, Width};

/// Tidies the bundle, leaving [`Op::Nothing`] in place of what goes.
pub fn tidy(bundle: &mut [Uop], is_temporary: impl Fn(Slot) -> bool) {
    for at in (0..bundle.len()).rev() {
        let uop = &bundle[at];
        if is_temporary(uop.to) && uop.op.is_pure() && !bundle[at + 1..].iter().any(|later| later.uses(uop.to)) {
            bundle[at].erase();
        }
    }
    for at in 0..bundle.len() {
        let Uop { op: Op::Move, width: Width::W64, to, operands: [Value::Slot(from), ..] } = bundle[at] else {
            continue;
        };
        let assigned = |slot| bundle.iter().filter(|uop| uop.to == slot).count();
        if from == to || is_temporary(to) && assigned(to) == 1 && read_original(&mut bundle[at + 1..], to, from) {
            bundle[at].erase();
        } else if is_temporary(from) && bundle.iter().filter(|uop| uop.to == from).count() == 1 {
            let definition = bundle.iter().position(|uop| uop.to == from).expect("counted above");
            if !commit_early(&mut bundle[definition..], at - definition) {
                compute_late(&mut bundle[definition..], at - definition);
            }
        }
    }
}

/// Makes the readers of `copy` read `original`, if that keeps its value for all of them.
fn read_original(rest: &mut [Uop], copy: Slot, original: Slot) -> bool {
    let last_use = rest.iter().rposition(|uop| uop.uses(copy)).unwrap_or(0);
    let unchanged = rest[..last_use].iter().all(|uop| uop.to != original);
    if unchanged {
        for operand in rest.iter_mut().flat_map(|uop| &mut uop.operands).filter(|operand| **operand == copy.into()) {
            *operand = original.into();
        }
    }
    unchanged
}

/// Lets the first operation write the register that the move at `commit` writes.
fn commit_early(uops: &mut [Uop], commit: usize) -> bool {
    let (temporary, register) = (uops[0].to, uops[commit].to);
    let notices = |uop: &Uop| {
        uop.uses(register)
            || uop.to == register
            || uop.op.observes_registers()
            || matches!(uop.op, Op::If(_) | Op::EndIf)
    };
    if uops[1..commit].iter().any(notices) || !read_original(&mut uops[commit + 1..], temporary, register) {
        return false;
    }
    read_original(&mut uops[1..commit], temporary, register);
    uops[0].to = register;
    uops[commit].erase();
    true
}

/// Moves the first operation down to take the place of the move at `commit`, which must be its only reader.
fn compute_late(uops: &mut [Uop], commit: usize) {
    let definition = uops[0];
    let only_reader = uops.iter().filter(|uop| uop.uses(definition.to)).count() == 1;
    if definition.op.is_pure() && only_reader && !uops[1..commit].iter().any(|uop| definition.uses(uop.to)) {
        uops[commit] = Uop { to: uops[commit].to, ..definition };
        uops[0].erase();
    }
}
