//! The `fourge` command: reads the command line, runs one command, and reports its errors.

mod assemble;
mod build;
mod clang;
mod compile;
mod disassemble;
mod files;
mod link;
mod machine;
mod run;
mod targets;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use fourge_asm::{Diagnostic, Result};

/// Compiles LLVM IR for Cell SPU, Hexagon, MIPS and RISC-V, then assembles, links and runs it.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Builds what needs building in memory, and runs it
    Run {
        #[command(flatten)]
        inputs: build::Inputs,
        #[command(flatten)]
        emulator: run::EmulatorOptions,
    },
    Compile(compile::Arguments),
    As(assemble::Arguments),
    Link(link::Arguments),
    Dis(disassemble::Arguments),
    Targets(targets::Arguments),
}

/// The exit status for wrong input.
const WRONG_INPUT: u8 = 1;

fn main() -> ExitCode {
    match Arguments::parse().command {
        Command::Run { inputs, emulator } => {
            let status =
                inputs.executable().and_then(|(machine, bytes)| emulator.run(&inputs.paths[0], machine, bytes));
            status.map_or_else(|error| fail(&error, run::OWN_ERROR), ExitCode::from)
        }
        Command::Compile(arguments) => finish(compile::run(&arguments)),
        Command::As(arguments) => finish(assemble::run(&arguments)),
        Command::Link(arguments) => finish(link::run(&arguments)),
        Command::Dis(arguments) => finish(disassemble::run(&arguments)),
        Command::Targets(arguments) => finish(targets::run(&arguments)),
    }
}

fn finish(outcome: Result<()>) -> ExitCode {
    outcome.map_or_else(|error| fail(&error, WRONG_INPUT), |()| ExitCode::SUCCESS)
}

/// Prints an error and gives the status to exit with.
fn fail(error: &Diagnostic, status: u8) -> ExitCode {
    let mut stream = io::stderr().lock();
    let report = error.render(stream.is_terminal());
    // With standard error closed, the status is all that can be said.
    _ = writeln!(stream, "{report}");
    ExitCode::from(status)
}
