//! `fourge fuzz --rules`: tests every selection rule by running it.
//!
//! The first rounds give each rule constants at, just inside and just outside the limits of its operand kinds, on every
//! machine. Later rounds try other operands for the rules that have not fired yet. What no pattern can ask for, such as
//! calls and atomic operations, is in `rules.ll`. Any module in which a new rule fires is checked.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use fastrand::Rng;
use fourge_asm::{Architecture, Machine, Result, Source};
use fourge_isel::ir::Module;
use fourge_isel::select::pattern::{Pattern, Shape};
use fourge_isel::select::{Rule, Selector};
use fourge_isel::target::Target;
use rayon::prelude::*;

use super::patterns::{BOUNDARY_ROUNDS, Case, PRELUDE};
use crate::build::Translation;
use crate::check::{Effort, Job, report};

/// Each boundary comes once, so it gets this many draws of types to make a valid function.
const BOUNDARY_ATTEMPTS: usize = 12;
const ROUNDS: usize = 1500;
/// Keeps a module within the SPU's local store.
const FUNCTIONS_PER_MODULE: usize = 60;
const INPUTS: usize = 24;
const WRITTEN_CASES: &str = include_str!("rules.ll");

/// What the test found.
#[derive(Default)]
pub struct Outcome {
    pub fired: usize,
    /// The reports of differences, and the rules that never fired.
    pub faults: Vec<String>,
}

/// Tests the rules of each architecture among `machines` whose names `is_wanted`.
pub fn test(machines: &[Translation], seed: u64, is_wanted: impl Fn(&Rule) -> bool + Sync) -> Result<Outcome> {
    let machines = machines
        .iter()
        .map(|translation| Ok((translation, translation.machine.choose()?)))
        .collect::<Result<Vec<_>>>()?;
    let test = |architecture: &Architecture| {
        let mut own: Vec<_> =
            machines.iter().copied().filter(|(_, machine)| machine.architecture == *architecture).collect();
        own.dedup_by_key(|(_, machine)| *machine);
        own.first().map_or(Ok(Outcome::default()), |&(_, machine)| Tester::new(machine, seed).run(&own, &is_wanted))
    };
    let outcomes = Architecture::ALL.par_iter().map(test).collect::<Result<Vec<_>>>()?;
    Ok(Outcome {
        fired: outcomes.iter().map(|outcome| outcome.fired).sum(),
        faults: outcomes.into_iter().flat_map(|outcome| outcome.faults).collect(),
    })
}

fn names_a_kind(pattern: &Pattern) -> bool {
    matches!(pattern.shape, Shape::Constant(Some(_))) || pattern.operands().iter().any(names_a_kind)
}

struct Tester {
    rules: &'static [Rule],
    random: Rng,
    fired: BTreeSet<usize>,
    faults: Vec<String>,
}

impl Tester {
    fn new(machine: Machine, seed: u64) -> Self {
        Self {
            rules: Target::new(machine).backend.rules().table,
            random: Rng::with_seed(seed),
            fired: BTreeSet::new(),
            faults: Vec::new(),
        }
    }

    fn run(mut self, machines: &[(&Translation, Machine)], is_wanted: impl Fn(&Rule) -> bool) -> Result<Outcome> {
        let wanted = self.rules.iter().enumerate().filter(|(_, rule)| is_wanted(rule));
        let patterns: Vec<(usize, Pattern)> = wanted.map(|(number, rule)| (number, rule.pattern())).collect();
        for (translation, machine) in machines {
            let position_independent =
                format!("{WRITTEN_CASES}!llvm.module.flags = !{{!0}}\n!0 = !{{i32 8, !\"PIC Level\", i32 2}}\n");
            for text in [WRITTEN_CASES.into()].into_iter().chain(machine.linux.then_some(position_independent)) {
                self.try_module(translation, text, false)?;
            }
        }
        for round in 0..ROUNDS {
            let is_boundary = round < BOUNDARY_ROUNDS;
            let has_limits = |pattern: &Pattern| round == 0 || is_boundary && names_a_kind(pattern);
            for (translation, machine) in if is_boundary { machines } else { &machines[round % machines.len()..][..1] }
            {
                let pending =
                    patterns.iter().filter(|(number, pattern)| has_limits(pattern) || !self.fired.contains(number));
                for chunk in pending.collect::<Vec<_>>().chunks(FUNCTIONS_PER_MODULE) {
                    let text = self.module(chunk, machine, round);
                    self.try_module(translation, text, is_boundary)?;
                }
            }
        }
        let silent =
            patterns.iter().filter(|(number, _)| !self.fired.contains(number)).map(|&(number, _)| &self.rules[number]);
        self.faults.extend(silent.map(|rule| format!("{}: `{}` never fired: {}\n", rule.place, rule.name, rule.text)));
        Ok(Outcome { fired: self.fired.len(), faults: self.faults })
    }

    /// A valid function for each of the patterns that has one this time.
    fn module(&mut self, patterns: &[&(usize, Pattern)], machine: &Machine, round: usize) -> String {
        let (mut text, mut declarations) = (String::from(PRELUDE), BTreeSet::new());
        let attempts = if round < BOUNDARY_ROUNDS { BOUNDARY_ATTEMPTS } else { 1 };
        for (number, pattern) in patterns {
            let name = self.rules[*number].name;
            if let Some((function, needed)) = (0..attempts).find_map(|_| self.function(name, pattern, machine, round)) {
                text += &function;
                declarations.extend(needed);
            }
        }
        text + &declarations.into_iter().collect::<String>()
    }

    /// A function for the pattern and the declarations that it needs, unless the types drawn make it invalid.
    fn function(
        &mut self,
        name: &str,
        pattern: &Pattern,
        machine: &Machine,
        round: usize,
    ) -> Option<(String, BTreeSet<String>)> {
        let mut case = Case::new(&mut self.random, machine, round);
        let function = case.function(name, pattern)?;
        let needed: BTreeSet<String> = case.declarations.into_iter().collect();
        let alone = format!("{PRELUDE}{function}{}", needed.iter().cloned().collect::<String>());
        let is_valid = Module::read(alone.as_bytes())
            .is_ok_and(|module| module.defined_functions().all(|(_, function)| module.body(function).is_ok()));
        is_valid.then_some((function, needed))
    }

    /// Compiles a module, and checks it if it must be or if it makes a new rule fire.
    fn try_module(&mut self, translation: &Translation, text: String, must_check: bool) -> Result<()> {
        let (source, fired) = (Source::new("rules.ll", text), Arc::new(Mutex::new(BTreeSet::new())));
        let (record, inner) = (fired.clone(), translation.selection.clone());
        let mut watched = translation.clone();
        watched.selection = Some(Arc::new(move |cx: &mut Selector, value, node| {
            let selected = match &inner {
                Some(inner) => inner(cx, value, node),
                None => (cx.target.backend.rules().select)(cx, value, node),
            };
            record
                .lock()
                .expect("recording does not panic")
                .extend(selected.as_ref().map(|selected| usize::from(selected.rule)));
            selected
        }));
        fourge_isel::compile(&source, &watched.options(Default::default()))?;
        let count = self.fired.len();
        self.fired.extend(fired.lock().expect("recording does not panic").iter());
        if must_check || self.fired.len() > count {
            let job = Job {
                source: &source,
                translation,
                against: &[],
                effort: Effort { inputs: INPUTS, max_steps: 100_000, ..Effort::USUAL },
            };
            if let Some(row) =
                job.check(&[])?.iter().find(|row| row.finding.is_some()).filter(|_| self.faults.len() < 3)
            {
                self.faults.extend(
                    row.finding
                        .as_ref()
                        .map(|finding| report::finding(&job, &row.function, finding, None))
                        .transpose()?,
                );
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use fourge_asm::riscv::op;
    use fourge_isel::lir::{Node, Op, Type, Value};
    use fourge_isel::mir::{Inst, Register};

    use super::*;

    /// The faults that testing the RV64 rule `name` finds when `planted` is tried before the real rules.
    fn faults_with(name: &str, planted: fn(&mut Selector, Node) -> Option<Register>) -> Vec<String> {
        let mut machine = Translation::default().for_target("riscv64");
        machine.selection = Some(Arc::new(move |cx: &mut Selector, value: Value, node| match planted(cx, node) {
            Some(result) => Some(cx.selected(Inst::NO_RULE, result)),
            None => (cx.target.backend.rules().select)(cx, value, node),
        }));
        let faults = test(&[machine], 1, |rule| rule.name == name).unwrap().faults;
        faults.into_iter().filter(|fault| fault.contains(&format!("@{name}("))).collect()
    }

    #[test]
    fn a_range_one_bit_too_wide_is_caught() {
        let faults = faults_with("slt_immediate", |cx, node| {
            let constant = (node.op == Op::SLt)
                .then(|| cx.constant(node.args[1]))?
                .filter(|&constant| (2048..4096).contains(&constant))?;
            Some(cx.emit(op::SLTI, (node.args[0], constant << 52 >> 52)))
        });
        assert!(faults[0].contains("2048"), "{faults:?}");
    }

    #[test]
    fn swapped_operands_are_caught() {
        let faults = faults_with("sub_w", |cx, node| {
            (node.op == Op::Sub && node.ty == Type::I32).then(|| cx.emit(op::SUBW, (node.args[1], node.args[0])))
        });
        assert!(!faults.is_empty());
    }

    #[test]
    fn a_wrong_signedness_is_caught() {
        let faults =
            faults_with("ult", |cx, node| (node.op == Op::ULt).then(|| cx.emit(op::SLT, (node.args[0], node.args[1]))));
        assert!(!faults.is_empty());
    }

    #[test]
    fn right_rules_are_not_blamed() {
        assert_eq!(faults_with("ult", |_, _| None), Vec::<String>::new());
    }
}
