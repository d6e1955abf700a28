//! The `fourge` command: reads the command line, runs one command, and reports its errors.

mod arguments;
mod assemble;
mod build;
mod call;
mod check;
mod clang;
mod compile;
mod disassemble;
mod explain;
mod files;
mod fuzz;
mod harness;
mod link;
mod machine;
mod markup;
mod regression;
mod run;
mod startup;
mod targets;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use fourge_asm::{Diagnostic, Result};

/// Compiles LLVM IR for Cell SPU, Hexagon, MIPS and RISC-V, then assembles, links and runs it.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

// Only the chosen command's options are built. A doc comment on a struct of options would then replace its summary.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Builds what needs building in memory, and runs it
    #[command(
        after_help = "Examples:\n  fourge run -t mips program.ll -- an argument\n  fourge run library.ll --call gcd 1071 462"
    )]
    Run {
        #[command(flatten)]
        inputs: build::Inputs,
        /// Calls one IR function and prints its result; no `main` is needed
        #[arg(long, num_args = 1.., value_names = ["NAME", "ARG"], allow_negative_numbers = true, conflicts_with = "watcher")]
        call: Vec<String>,
        #[command(flatten)]
        emulator: run::EmulatorOptions,
    },
    /// Compiles LLVM IR to an ELF object, assembly text or a static executable
    Compile(compile::Arguments),
    /// Assembles GNU-syntax assembly to an ELF object
    As(assemble::Arguments),
    /// Links objects and archives into a static executable
    Link(link::Arguments),
    /// Disassembles an object or executable, with its symbols and relocations
    Dis(disassemble::Arguments),
    /// Runs every function in the IR interpreter and on the targets, and reports any difference
    Check(check::Arguments),
    /// Runs regression files
    Test(regression::Arguments),
    /// Shows each instruction beside the IR and the rule that it came from
    Explain(explain::Arguments),
    /// Generates IR and checks it
    Fuzz(fuzz::Arguments),
    /// Lists targets, CPUs, ABIs and features
    Targets(targets::Arguments),
    /// Prints a script with which a shell completes fourge's commands and options
    #[command(after_help = "Example:\n  source <(fourge completions bash)")]
    Completions { shell: clap_complete::Shell },
    /// Prints the man page
    #[command(after_help = "Example:\n  fourge manual | man -l -")]
    Manual,
}

/// The exit status for wrong input, or a failed check.
const WRONG_INPUT: u8 = 1;

fn main() -> ExitCode {
    startup::prepare_heap();
    match Arguments::parse().command {
        Command::Run { inputs, call, emulator } => {
            let status = match call.is_empty() && emulator.engine != run::EngineName::Ir {
                true => inputs.executable().and_then(|(machine, bytes)| emulator.run(&inputs.paths[0], machine, bytes)),
                false => call::run(&inputs, &call, &emulator),
            };
            status.map_or_else(|error| fail(&error, run::OWN_ERROR), ExitCode::from)
        }
        Command::Compile(arguments) => finish(compile::run(&arguments)),
        Command::As(arguments) => finish(assemble::run(&arguments)),
        Command::Link(arguments) => finish(link::run(&arguments)),
        Command::Dis(arguments) => finish(disassemble::run(&arguments)),
        Command::Check(arguments) => judge(check::run(&arguments)),
        Command::Test(arguments) => judge(regression::run(&arguments)),
        Command::Explain(arguments) => finish(explain::run(&arguments)),
        Command::Fuzz(arguments) => judge(fuzz::run(&arguments)),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "fourge", &mut script);
            finish(files::print(&script))
        }
        Command::Manual => {
            let mut page = Vec::new();
            clap_mangen::Man::new(Arguments::command()).render(&mut page).expect("memory can be written");
            finish(files::print(&page))
        }
        Command::Targets(arguments) => finish(targets::run(&arguments)),
    }
}

fn finish(outcome: Result<()>) -> ExitCode {
    judge(outcome.map(|()| true))
}

fn judge(passed: Result<bool>) -> ExitCode {
    passed.map_or_else(|error| fail(&error, WRONG_INPUT), |passed| ExitCode::from(if passed { 0 } else { WRONG_INPUT }))
}

/// Prints an error and gives the status to exit with.
fn fail(error: &Diagnostic, status: u8) -> ExitCode {
    let mut stream = io::stderr().lock();
    let report = error.render(stream.is_terminal());
    // With standard error closed, the status is all that can be said.
    _ = writeln!(stream, "{report}");
    ExitCode::from(status)
}
