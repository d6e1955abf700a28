//! `fourge check`: runs each function in the IR interpreter and in compiled code, and reports any difference.

pub mod compare;
pub mod inputs;
mod reduce;
pub mod report;

use std::path::PathBuf;

use fourge_asm::{Diagnostic, Machine, Result, Source, link};
use fourge_isel::Output;
use fourge_isel::interpret::Program;
use fourge_isel::ir::{GlobalId, Module};
use rayon::prelude::*;

use self::compare::{Comparer, Difference, Verdict};
use crate::arguments::{Call, find_function};
use crate::build::Translation;
use crate::files;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  fourge check -t hexagon module.ll --against module.o")]
pub struct Arguments {
    /// Textual LLVM IR
    input: PathBuf,
    /// Checks this object or assembly text instead of fourge's code
    #[arg(long, value_name = "CODE")]
    against: Option<PathBuf>,
    /// Checks only this function
    #[arg(long = "function", value_name = "NAME")]
    functions: Vec<String>,
    /// Writes each reduced regression file to this folder
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    translation: Translation,
}

// How hard to look.
#[derive(clap::Args, Clone, Copy)]
pub struct Effort {
    /// The number of inputs for each function
    #[arg(long, value_name = "N", default_value_t = Effort::USUAL.inputs)]
    pub inputs: usize,
    /// Chooses the random inputs
    #[arg(long, value_name = "N", default_value_t = Effort::USUAL.seed)]
    pub seed: u64,
    /// The most IR instructions that `main` may run; the other functions share as many among their inputs
    #[arg(long, value_name = "N", default_value_t = Effort::USUAL.max_steps)]
    pub max_steps: u64,
}

impl Effort {
    pub const USUAL: Self = Self { inputs: 200, seed: 1, max_steps: 20_000_000 };
}

/// A module, and the code for it that is to be checked.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub source: &'a Source,
    pub translation: &'a Translation,
    /// Someone else's code, if it is not fourge's.
    pub against: &'a [link::Input<'a>],
    pub effort: Effort,
}

/// How one function fared on one machine.
pub struct Row {
    pub function: String,
    /// The number of inputs on which the two were compared and agreed.
    pub compared: usize,
    /// Why the last input that was left out was.
    pub left_out: Option<String>,
    pub finding: Option<Finding>,
}

/// A difference, with its smallest input.
pub struct Finding {
    /// The call, as a regression file has it.
    pub call: String,
    pub difference: Difference,
}

impl Job<'_> {
    /// Reads the module, and gives `work` a comparer for the functions that `choose` picks.
    pub fn with_comparer<T>(
        &self,
        choose: impl FnOnce(&Module) -> Result<Vec<GlobalId>>,
        work: impl FnOnce(&mut Comparer, &[GlobalId]) -> Result<T>,
    ) -> Result<T> {
        let run = || {
            let mut module = Module::read(&self.source.bytes)?;
            let machine = module.choose_machine(self.translation.options(Output::Object).machine)?;
            let (program, functions) = (Program::new(&module, machine)?, choose(&module)?);
            work(&mut Comparer::new(self, &module, &program, machine, &functions)?, &functions)
        };
        run().map_err(|error| error.in_source(self.source))
    }

    /// Checks the functions with these names, or all that can be called.
    pub fn check(&self, names: &[String]) -> Result<Vec<Row>> {
        let choose = |module: &Module| match names {
            [] => Ok(module
                .defined_functions()
                .map(|(id, _)| id)
                .filter(|&id| self.against.is_empty() || !module.global(id).linkage.is_local())
                .collect()),
            _ => names
                .iter()
                .map(|name| find_function(module, name).map(|found| found.0).map_err(Diagnostic::new))
                .collect(),
        };
        self.with_comparer(choose, |comparer, functions| {
            functions.iter().map(|&id| self.check_function(comparer, id)).collect()
        })
    }

    fn check_function(&self, comparer: &mut Comparer, function: GlobalId) -> Result<Row> {
        let module = comparer.module;
        let mut row =
            Row { function: module.global(function).display_name().into(), compared: 0, left_out: None, finding: None };
        let mut generator = inputs::Generator::new(
            module,
            comparer.program.body(function)?,
            function,
            self.effort.seed,
            self.against.is_empty(),
        );
        let count = if comparer.is_main(function) || generator.has_one_input() { 1 } else { self.effort.inputs };
        comparer.steps_left = self.effort.max_steps;
        for index in 0..count {
            let call = Call { function, arguments: generator.arguments(index) };
            match comparer.compare(&call, self.effort.max_steps / count.min(100) as u64)? {
                Verdict::Same => row.compared += 1,
                Verdict::LeftOut(reason) => row.left_out = Some(reason),
                Verdict::Differs(difference) => {
                    let (call, difference) = inputs::smallest(comparer, call, difference, self.effort.max_steps / 100)?;
                    row.finding = Some(Finding { call: call.show(module), difference });
                    break;
                }
            }
            if comparer.steps_left == 0 {
                break;
            }
        }
        Ok(row)
    }
}

/// The choices of machine that suit `source`: that of `translation` if it names a target, else one for each target.
pub fn suitable(source: &Source, translation: &Translation) -> Result<Vec<Translation>> {
    let try_on = |translation: Translation| {
        let mut module = Module::read(&source.bytes)?;
        module.choose_machine(translation.machine.for_ir()).map(|_| translation)
    };
    let tried: Vec<_> = match translation.machine.target {
        Some(_) => vec![try_on(translation.clone())],
        None => Machine::all().map(|machine| try_on(translation.for_target(machine.name()))).collect(),
    };
    match tried.iter().any(Result::is_ok) {
        true => Ok(tried.into_iter().flatten().collect()),
        false => tried.into_iter().collect::<Result<_>>().map_err(|error| error.in_source(source)),
    }
}

/// Returns whether everything agreed.
pub fn run(arguments: &Arguments) -> Result<bool> {
    let source = arguments.translation.read_ir(&arguments.input)?;
    let (translations, against) = match &arguments.against {
        None => (suitable(&source, &arguments.translation)?, Vec::new()),
        Some(path) => {
            let is_text = files::Input::read(path)?.format == files::Format::Assembly;
            let named = || Module::read(&source.bytes)?.choose_machine(arguments.translation.machine.for_ir());
            let translation = if is_text {
                arguments.translation.for_machine(&named().map_err(|error| error.in_source(&source))?)
            } else {
                arguments.translation.clone()
            };
            let objects = translation.objects(std::slice::from_ref(path))?;
            let machine = translation
                .machine
                .choose_for_elf(&objects[0].bytes)
                .map_err(|error| error.in_file(&objects[0].name))?;
            (vec![translation.for_machine(&machine)], objects)
        }
    };
    let jobs: Vec<Job> = translations
        .iter()
        .map(|translation| Job { source: &source, translation, against: &against, effort: arguments.effort })
        .collect();
    let columns: Vec<Result<Vec<Row>>> = jobs.par_iter().map(|job| job.check(&arguments.functions)).collect();
    // IR for one machine may use things that others refuse, which matters only if the user named one of those.
    let has_triple = Module::read(&source.bytes).is_ok_and(|module| module.triple.is_some());
    let may_skip = has_triple && columns.iter().any(Result::is_ok);
    let columns = jobs
        .iter()
        .zip(columns)
        .filter(|(_, rows)| rows.is_ok() || !may_skip)
        .map(|(job, rows)| Ok((job, rows?)))
        .collect::<Result<Vec<_>>>()?;

    let mut text = report::table(&columns);
    let mut reported = Vec::new();
    for (job, row) in columns.iter().flat_map(|(job, rows)| rows.iter().map(move |row| (job, row))) {
        if let Some(finding) = row.finding.as_ref().filter(|_| !reported.contains(&&row.function)) {
            reported.push(&row.function);
            text += &report::finding(job, &row.function, finding, arguments.save.as_deref())?;
        }
    }
    files::print(text.as_bytes())?;
    if reported.is_empty() && columns.iter().flat_map(|(_, rows)| rows).all(|row| row.compared == 0) {
        return Err(Diagnostic::new("nothing could be compared").in_file(&source.name));
    }
    Ok(reported.is_empty())
}
