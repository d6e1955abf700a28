//! `fourge dis`.

use std::path::PathBuf;

use fourge_asm::{Result, Style};

use crate::files::{self, Format, Input};
use crate::machine::MachineOptions;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  fourge dis main.o")]
pub struct Arguments {
    /// The ELF file, or - for standard input
    input: PathBuf,
    /// Prints only the instructions, as text that assembles back
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    machine: MachineOptions,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let input = Input::read(&arguments.input)?.expect(&[Format::Elf])?;
    let style = if arguments.plain { Style::Plain } else { Style::Listing };
    let text = arguments
        .machine
        .choose_for_elf(&input.bytes)
        .and_then(|machine| fourge_asm::disassemble(&input.bytes, &machine, style));
    files::print(text.map_err(|error| error.in_file(&input.name))?.as_bytes())
}
