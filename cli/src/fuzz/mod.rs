//! `fourge fuzz`: generates modules, and checks each on a changing choice of machines.

mod expressions;
mod generate;
mod patterns;
mod rules;
mod types;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use fourge_asm::{Result, Source};
use indicatif::ProgressBar;
use rayon::prelude::*;

use crate::build::Translation;
use crate::check::{Effort, Job, report};
use crate::files;

/// The machines that differ in the code that they get, as `TARGET` lines name them.
const MACHINES: &str = include_str!("machines.txt");
/// How many machines each module is checked on.
const MACHINES_PER_MODULE: usize = 4;
/// How many inputs each function gets.
const INPUTS: usize = 12;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  fourge fuzz -t spu --seconds 60 --save findings")]
pub struct Arguments {
    /// The number of the first module
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many modules to check [default: 100, or with --seconds, no limit]
    #[arg(long, value_name = "N")]
    count: Option<u64>,
    /// Starts no module after this long
    #[arg(long, value_name = "N")]
    seconds: Option<u64>,
    /// Stops after this many findings
    #[arg(long, value_name = "N", default_value_t = 3)]
    max_findings: usize,
    /// Writes each reduced regression file to this folder
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
    /// Tests each selection rule on IR made from its pattern, instead of random modules
    #[arg(long, conflicts_with_all = ["count", "seconds", "print"])]
    rules: bool,
    /// Prints the first module instead of checking anything
    #[arg(long)]
    print: bool,
    #[command(flatten)]
    translation: Translation,
}

/// Every kind of machine.
pub fn machines() -> impl Iterator<Item = Translation> {
    let lines = MACHINES.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| crate::regression::parse_target(line).expect("the list of machines is right").0)
}

/// Returns whether nothing was found.
pub fn run(arguments: &Arguments) -> Result<bool> {
    if arguments.print {
        return files::print(generate::module(arguments.seed).as_bytes()).map(|()| true);
    }
    let asked = &arguments.translation;
    let machines: Vec<Translation> =
        match (&asked.machine.target, asked.machine.cpu.is_some() || asked.machine.features.is_some()) {
            (_, true) => vec![asked.for_target(asked.machine.choose()?.name())],
            (Some(_), _) => {
                let name = asked.machine.choose()?.name();
                machines().filter(|machine| machine.machine.target.as_deref() == Some(name)).collect()
            }
            (None, _) => machines().collect(),
        };
    if arguments.rules {
        let rules::Outcome { fired, faults } = rules::test(&machines, arguments.seed, |_| true)?;
        files::print(format!("{}{fired} rules fired, {} faults\n", faults.concat(), faults.len()).as_bytes())?;
        return Ok(faults.is_empty());
    }
    let count = arguments.count.unwrap_or(if arguments.seconds.is_some() { u64::MAX } else { 100 });
    let (start, progress) =
        (Instant::now(), if count == u64::MAX { ProgressBar::new_spinner() } else { ProgressBar::new(count) });
    let has_time = || arguments.seconds.is_none_or(|seconds| start.elapsed() < Duration::from_secs(seconds));
    let (mut done, mut compared, mut findings) = (0, 0, 0);
    while done < count && findings < arguments.max_findings && has_time() {
        let batch = (count - done).min(4 * rayon::current_num_threads() as u64);
        let seeds = (done..done + batch).into_par_iter().map(|number| arguments.seed.wrapping_add(number));
        for (inputs, finding) in
            seeds.map(|seed| check_module(arguments, &machines, seed)).collect::<Result<Vec<_>>>()?
        {
            compared += inputs;
            findings += usize::from(finding.is_some());
            progress.suspend(|| files::print(finding.unwrap_or_default().as_bytes()))?;
        }
        done += batch;
        progress.inc(batch);
    }
    progress.finish_and_clear();
    files::print(
        format!("{done} modules from seed {}, {compared} inputs compared, {findings} findings\n", arguments.seed)
            .as_bytes(),
    )?;
    Ok(findings == 0)
}

/// The number of inputs compared, and the report of the first finding.
fn check_module(arguments: &Arguments, machines: &[Translation], seed: u64) -> Result<(usize, Option<String>)> {
    let source = Source::new(format!("fuzz-{seed}.ll"), generate::module(seed));
    let mut random = fastrand::Rng::with_seed(seed);
    let mut compared = 0;
    for mut translation in random.choose_multiple(machines.iter().cloned(), MACHINES_PER_MODULE) {
        translation.level = arguments.translation.level.clone().or_else(|| (random.u8(..4) == 0).then(|| "0".into()));
        translation.verify = arguments.translation.verify;
        let job = Job {
            source: &source,
            translation: &translation,
            against: &[],
            effort: Effort { inputs: INPUTS, seed, ..Effort::USUAL },
        };
        let rows = match job.check(&[]) {
            Ok(rows) => rows,
            Err(error) => {
                return Ok((
                    compared,
                    Some(format!("\nModule {seed} is refused on {}:\n{error}\n", translation.as_words())),
                ));
            }
        };
        for row in rows {
            compared += row.compared;
            if let Some(finding) = &row.finding {
                return Ok((
                    compared,
                    Some(format!(
                        "\nModule {seed}:{}",
                        report::finding(&job, &row.function, finding, arguments.save.as_deref())?
                    )),
                ));
            }
        }
    }
    Ok((compared, None))
}
