//! `fourge test`: runs regression files, in parallel and in one process.

mod bless;
mod directives;
mod execute;
mod junit;
mod matcher;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use fourge_asm::{Diagnostic, Result};
use indicatif::ProgressBar;
use rayon::prelude::*;

pub use self::directives::parse_target;
use crate::files::{self, Input};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  fourge test regressions --filter shift")]
pub struct Arguments {
    /// Files, and folders to search for .ll and .s files
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Runs only the files whose path has this in it
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Runs only the Ith of N equal shares of the files, counting from 1
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(usize, usize)>,
    /// Rewrites the expectations that fail from what happens now
    #[arg(long)]
    bless: bool,
    /// Writes the results in JUnit's format
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Runs the code at -O0 too, on both engines, and with the compiler checking its own work
    #[arg(long)]
    thorough: bool,
}

fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    let parsed = text.split_once('/').and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
    parsed.filter(|(index, count)| (1..=*count).contains(index)).ok_or("expected I/N, with I from 1 to N")
}

/// How one file fared.
struct Report {
    path: PathBuf,
    time: Duration,
    failures: Vec<Diagnostic>,
}

/// Returns whether every file passed.
pub fn run(arguments: &Arguments) -> Result<bool> {
    let mut paths = Vec::new();
    for root in &arguments.paths {
        for entry in walkdir::WalkDir::new(root).follow_links(true).sort_by_file_name() {
            let entry = entry.map_err(|error| Diagnostic::new(error.to_string()))?;
            let is_test = entry.depth() == 0
                || entry.path().extension().is_some_and(|extension| extension == "ll" || extension == "s");
            paths.extend((is_test && !entry.file_type().is_dir()).then(|| entry.into_path()));
        }
    }
    paths.retain(|path| arguments.filter.as_ref().is_none_or(|filter| path.to_string_lossy().contains(filter)));
    if paths.is_empty() {
        return Err(Diagnostic::new("there are no regression files to run"));
    }
    let (index, count) = arguments.shard.unwrap_or((1, 1));
    let paths: Vec<PathBuf> = paths.into_iter().skip(index - 1).step_by(count).collect();

    let progress = ProgressBar::new(paths.len() as u64);
    let run = |path: PathBuf| {
        let start = Instant::now();
        let failures = run_file(&path, arguments).unwrap_or_else(|error| vec![error]);
        progress.inc(1);
        Report { path, time: start.elapsed(), failures }
    };
    let reports: Vec<Report> = paths.into_par_iter().with_max_len(1).map(run).collect();
    progress.finish_and_clear();

    if let Some(path) = &arguments.junit {
        files::write(path, junit::document(&reports).as_bytes(), false)?;
    }
    let colour = std::io::IsTerminal::is_terminal(&std::io::stdout());
    let failures: String =
        reports.iter().flat_map(|report| &report.failures).map(|failure| failure.render(colour) + "\n").collect();
    let failed = reports.iter().filter(|report| !report.failures.is_empty()).count();
    files::print(format!("{failures}{} passed, {failed} failed\n", reports.len() - failed).as_bytes())?;
    Ok(failed == 0)
}

fn run_file(path: &Path, arguments: &Arguments) -> Result<Vec<Diagnostic>> {
    let input = Input::read(path)?.expect(&[files::Format::Ir, files::Format::Assembly])?;
    let (is_assembly, mut source) = (input.format == files::Format::Assembly, input.into_source());
    let mut failures = execute::failures(&source, is_assembly, arguments.thorough)?;
    if let Some(blessed) = arguments.bless.then(|| bless::rewritten(&source.bytes, &failures)).flatten() {
        files::write(path, &blessed, false)?;
        source.bytes = blessed;
        failures = execute::failures(&source, is_assembly, arguments.thorough)?;
    }
    let mut seen = Vec::new();
    // One fault in a file mostly shows on every target.
    failures
        .retain(|failure| (!seen.contains(&failure.error.span())).then(|| seen.push(failure.error.span())).is_some());
    Ok(failures.into_iter().map(|failure| failure.error.in_source(&source)).collect())
}
