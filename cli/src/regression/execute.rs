//! Carries out one regression file's directives on each of its targets.

use std::ops::Range;

use fourge_asm::{Diagnostic, Machine, Result, Source, Style, link};
use fourge_emu::{Buffer, Engine, Process};
use fourge_isel::Output;
use fourge_isel::interpret::Datum;
use fourge_isel::ir::{Module, Type};

use super::directives::{self, Directive, Instance};
use super::{bless, matcher};
use crate::arguments::Call;
use crate::build::Translation;
use crate::check::compare::Verdict;
use crate::check::{Effort, Job, report, suitable};
use crate::harness::{Subject, captured};

/// A test that runs longer is taken to hang.
const MAX_INSTRUCTIONS: u64 = 2_000_000_000;

/// An expectation that did not hold.
pub struct Failure {
    pub error: Diagnostic,
    /// The edits to the file after which it would.
    pub mending: Vec<(Range<usize>, String)>,
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self { error, mending: Vec::new() }
    }
}

/// What does not hold in a file. The error is for a file that cannot be run at all.
pub fn failures(source: &Source, is_assembly: bool, is_thorough: bool) -> Result<Vec<Failure>> {
    let plan = || {
        let directives = directives::find(&source.bytes)?;
        let mut instances = directives
            .iter()
            .filter(|directive| directive.word == "TARGET")
            .map(Instance::of)
            .collect::<Result<Vec<_>>>()?;
        if instances.is_empty() {
            let every =
                || Ok(Machine::all().map(|machine| Translation::default().for_target(machine.name())).collect());
            let translations = if is_assembly { every() } else { suitable(source, &Translation::default()) }?;
            instances = translations
                .into_iter()
                .map(|translation| Instance::new(translation, Vec::new()))
                .collect::<Result<_>>()?;
        }
        directives::check_prefixes(&directives, &instances)?;
        match directives.iter().any(|directive| directive.word != "TARGET") {
            true => Ok((directives, instances)),
            false => {
                Err(Diagnostic::new("this file checks nothing").help("add a CALL, AGREE, STDOUT, EXIT or CHECK line"))
            }
        }
    };
    let (directives, instances) = plan().map_err(|error| error.in_source(source))?;
    let mut failures = Vec::new();
    for instance in &instances {
        let mut run = Run {
            source,
            is_assembly,
            directives: &directives,
            translation: instance.translation.clone(),
            failures: Vec::new(),
        };
        run.translation.verify |= is_thorough;
        let outcome = run.match_patterns(instance, &instances).and_then(|()| run.execute(is_thorough));
        run.failures.extend(outcome.err().map(Failure::from));
        let note = format!("on {}", run.translation.as_words());
        failures
            .extend(run.failures.into_iter().map(|failure| Failure { error: failure.error.note(&note), ..failure }));
    }
    Ok(failures)
}

/// One file on one target.
struct Run<'a> {
    source: &'a Source,
    is_assembly: bool,
    directives: &'a [Directive],
    translation: Translation,
    failures: Vec<Failure>,
}

impl<'a> Run<'a> {
    fn named(&self, word: &str) -> Vec<&'a Directive> {
        self.directives.iter().filter(|directive| directive.word == word).collect()
    }

    fn object(&self) -> Result<Vec<u8>> {
        match self.is_assembly {
            true => fourge_asm::assemble(self.source, self.translation.machine.choose()?, &Default::default()),
            false => fourge_isel::compile(self.source, &self.translation.options(Output::Object)),
        }
    }

    fn match_patterns(&mut self, instance: &Instance, all: &[Instance]) -> Result<()> {
        let patterns: Vec<&Directive> =
            self.directives.iter().filter(|directive| instance.prefixes.contains(&directive.word)).collect();
        if patterns.is_empty() {
            return self.object().map(drop);
        }
        let text = match self.is_assembly {
            true => fourge_asm::disassemble(&self.object()?, &self.translation.machine.choose()?, Style::Listing)?,
            false => {
                String::from_utf8_lossy(&fourge_isel::compile(self.source, &self.translation.options(Output::Text))?)
                    .into()
            }
        };
        if let Err(error) = matcher::check(&patterns, &text) {
            let is_own = |pattern: &&Directive| {
                pattern.word == patterns[0].word
                    && all.iter().filter(|other| other.prefixes.contains(&pattern.word)).count() == 1
            };
            let mending = if patterns.iter().all(is_own) && !self.is_assembly {
                bless::patterns(self.source, &patterns, &text)
            } else {
                Vec::new()
            };
            self.failures.push(Failure { error, mending });
        }
        Ok(())
    }

    fn execute(&mut self, is_thorough: bool) -> Result<()> {
        let engines: Vec<Engine> =
            if is_thorough { vec![Engine::Interpreter, Engine::Jit] } else { vec![Engine::Auto] };
        let tries_both_levels = is_thorough && !self.is_assembly && self.translation.level.is_none();
        for level in std::iter::once(self.translation.level.clone()).chain(tries_both_levels.then(|| Some("0".into())))
        {
            self.translation.level = level;
            for &engine in engines.iter().filter(|engine| engine.is_available()) {
                self.run_program(engine)?;
                self.run_calls(engine)?;
            }
            self.named("AGREE").into_iter().try_for_each(|directive| self.compare_with_interpreter(directive))?;
            if !self.failures.is_empty() {
                break;
            }
        }
        Ok(())
    }

    fn run_program(&mut self, engine: Engine) -> Result<()> {
        let (lines, exits) = (self.named("STDOUT"), self.named("EXIT"));
        let Some(&first) = lines.first().or(exits.first()) else { return Ok(()) };
        let object = link::Input { name: self.source.name.clone(), bytes: self.object()?.into() };
        let executable = crate::link::executable(&[object], &link::Options::default(), true)?;
        let settings = captured(engine, MAX_INSTRUCTIONS);
        let mut process =
            Process::load_for(self.translation.machine.choose_for_elf(&executable)?, executable, &settings)?;
        let outcome = process.run();

        let expected = exits.first().map_or(Ok(0), |exit| {
            exit.text.trim().parse::<u8>().map_err(|_| exit.error("expected an exit status from 0 to 255"))
        })?;
        if outcome.status() != expected {
            let error = exits
                .first()
                .unwrap_or(&first)
                .error(format!("the exit status is {}, not {expected}", outcome.status()));
            let mending = exits.first().map(|exit| (exit.span.clone(), format!("EXIT: {}", outcome.status())));
            self.failures.push(Failure {
                error: process.report(&outcome).into_iter().fold(error, Diagnostic::help),
                mending: mending.into_iter().collect(),
            });
        }
        let output = settings.streams[1].as_ref().map(Buffer::take).unwrap_or_default();
        let output = String::from_utf8_lossy(&output);
        let actual: Vec<&str> = output.lines().collect();
        let differs = |&index: &usize| {
            lines.get(index).map(|line| line.text.trim_end()) != actual.get(index).map(|line| line.trim_end())
        };
        if let Some(index) = (0..lines.len().max(actual.len())).find(differs).filter(|_| !lines.is_empty()) {
            let message = actual.get(index).map_or("the output ends before this line".into(), |line| {
                format!("line {} of the output is {line:?}", index + 1)
            });
            let mending = bless::replace_all(self.source, &lines, actual.iter().map(|line| format!("STDOUT: {line}")));
            self.failures.push(Failure { error: lines[index.min(lines.len() - 1)].error(message), mending });
        }
        Ok(())
    }

    fn run_calls(&mut self, engine: Engine) -> Result<()> {
        let directives = self.named("CALL");
        let Some(first) = directives.first() else { return Ok(()) };
        if self.is_assembly {
            return Err(first.error("CALL needs the types that IR has").help("use EXIT or STDOUT in assembly text"));
        }
        let (mut module, options) = (Module::read(&self.source.bytes)?, self.translation.options(Output::Object));
        let machine = module.choose_machine(options.machine)?;
        let calls = directives
            .iter()
            .map(|directive| parse_call(&module, &directive.text).map_err(|message| directive.error(message)))
            .collect::<Result<Vec<_>>>()?;
        let mut functions: Vec<_> = calls.iter().map(|(call, _)| call.function).collect();
        functions.sort_unstable();
        functions.dedup();
        let mut subject = Subject::new(
            (self.source, &module, machine),
            &functions,
            &options,
            (&[], false),
            captured(engine, MAX_INSTRUCTIONS),
        )?;
        for (directive, (call, expected)) in directives.into_iter().zip(calls) {
            let ty = call.result_type(&module);
            match subject.call(call.function, &call.arguments, false)?.result {
                Ok(actual) if expected.as_ref().is_some_and(|expected| expected.allows(&actual, &module, ty)) => {}
                Ok(actual) => {
                    let actual = actual.show(&module, ty);
                    let mending = vec![(directive.span.clone(), format!("CALL: {} = {actual}", call.show(&module)))];
                    self.failures.push(Failure { error: directive.error(format!("the result is {actual}")), mending });
                }
                Err((_, report)) => self.failures.push(directive.error("the call did not return").help(report).into()),
            }
        }
        Ok(())
    }

    fn compare_with_interpreter(&mut self, directive: &Directive) -> Result<()> {
        let effort = Effort { inputs: Effort::USUAL.inputs / 4, ..Effort::USUAL };
        let job = Job { source: self.source, translation: &self.translation, against: &[], effort };
        let verdicts = if directive.text.contains('(') {
            vec![(directive.text.trim().to_owned(), report::recheck(&job, directive.text.trim())?)]
        } else {
            let names: Vec<String> =
                directive.text.split([' ', ',']).filter(|name| !name.is_empty()).map(String::from).collect();
            let verdict = |row: crate::check::Row| match (row.finding, row.compared) {
                (Some(finding), _) => (finding.call, Verdict::Differs(finding.difference)),
                (None, 0) => (format!("@{}", row.function), Verdict::LeftOut(row.left_out.unwrap_or_default())),
                _ => (row.function, Verdict::Same),
            };
            job.check(&names)?.into_iter().map(verdict).collect()
        };
        let faults = verdicts.into_iter().filter_map(|(call, verdict)| match verdict {
            Verdict::Same => None,
            Verdict::LeftOut(reason) => Some(format!("{call} cannot be compared: {reason}")),
            Verdict::Differs(found) => Some(format!(
                "for {call}, {} is {}, and the interpreter says {}",
                found.what, found.actual, found.expected
            )),
        });
        self.failures.extend(faults.map(|fault| directive.error(fault).into()));
        Ok(())
    }
}

/// A call and its expected result, which is `None` if one is needed and is left for `--bless` to fill in.
fn parse_call(module: &Module, mut text: &str) -> Result<(Call, Option<Datum>), String> {
    let call = Call::parse(module, &mut text)?;
    let ty = call.result_type(module);
    let Some(mut rest) = text.trim().strip_prefix('=').filter(|_| ty != Type::Void) else {
        return if text.trim().is_empty() {
            Ok((call, (ty == Type::Void).then_some(Datum::VOID)))
        } else {
            Err(format!("unexpected `{}`", text.trim()))
        };
    };
    let expected = Datum::parse(module, ty, &mut rest)?;
    if rest.trim().is_empty() { Ok((call, Some(expected))) } else { Err(format!("unexpected `{}`", rest.trim())) }
}
