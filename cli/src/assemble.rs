//! `fourge as`.

use std::path::PathBuf;

use fourge_asm::Result;
use fourge_asm::parse::Options;

use crate::files::{self, Format, Input};
use crate::machine::MachineOptions;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  fourge as -t mips start.s -o start.o")]
pub struct Arguments {
    /// The assembly text, or - for standard input
    input: PathBuf,
    /// Where the object goes [default: the input's name with .o]
    #[arg(short, long)]
    output: Option<PathBuf>,
    /// A folder in which .include and .incbin look
    #[arg(short = 'I', value_name = "FOLDER")]
    include: Vec<PathBuf>,
    /// Defines a symbol before the first line
    #[arg(long, value_name = "NAME=VALUE", value_parser = definition)]
    defsym: Vec<(String, i64)>,
    #[command(flatten)]
    machine: MachineOptions,
}

fn definition(text: &str) -> Result<(String, i64), String> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    let value = value.strip_prefix("0x").map_or_else(|| value.parse(), |digits| i64::from_str_radix(digits, 16));
    Ok((name.to_owned(), value.map_err(|error| error.to_string())?))
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let machine = arguments.machine.choose()?;
    let source = Input::read(&arguments.input)?.expect(&[Format::Assembly])?.into_source();
    let options = Options { include_folders: arguments.include.clone(), definitions: arguments.defsym.clone() };
    let object = fourge_asm::assemble(&source, machine, &options)?;
    files::write(
        &arguments.output.clone().unwrap_or_else(|| files::default_output(&arguments.input, "o")),
        &object,
        false,
    )
}
