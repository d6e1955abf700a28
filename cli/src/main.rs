//! The `fourge` command.

mod run;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use fourge_asm::{Diagnostic, Machine};

#[derive(Parser)]
enum Command {
    /// Run an ELF executable
    Run {
        input: PathBuf,
        #[command(flatten)]
        emulator: run::EmulatorOptions,
    },
}

fn main() -> ExitCode {
    let Command::Run { input, emulator } = Command::parse();
    let bytes = std::fs::read(&input).map_err(|error| Diagnostic::new(error.to_string()));
    let status = bytes.and_then(|bytes| emulator.run(&input, Machine::from_elf(&bytes)?, bytes));
    ExitCode::from(status.unwrap_or_else(|error| {
        eprintln!("{}: {error}", input.display());
        run::OWN_ERROR
    }))
}
