//! `fourge link`.

use std::path::PathBuf;

use fourge_asm::link::{self, Options};
use fourge_asm::{Machine, Result};
use fourge_isel::runtime::{Prebuilt, Runtime};

use crate::files::{self, Format, Input};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  fourge link main.o libm.a -o program")]
pub struct Arguments {
    /// Objects and archives
    #[arg(required = true)]
    inputs: Vec<PathBuf>,
    /// Where the executable goes
    #[arg(short, long, default_value = "a.out")]
    output: PathBuf,
    /// Leaves out the built-in runtime, which is otherwise the last library
    #[arg(long)]
    no_runtime: bool,
    /// The symbol at which the program starts
    #[arg(short, long, value_name = "SYMBOL")]
    entry: Option<String>,
    /// Keeps a symbol even if nothing refers to it
    #[arg(short = 'u', long, value_name = "SYMBOL")]
    keep: Vec<String>,
    /// Keeps the sections that nothing refers to
    #[arg(long)]
    no_gc_sections: bool,
    /// Leaves out debug information
    #[arg(short = 'S', long)]
    strip_debug: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let read = |path: &PathBuf| {
        let Input { name, bytes, .. } = Input::read(path)?.expect(&[Format::Elf, Format::Archive])?;
        Ok(link::Input { name, bytes: bytes.into() })
    };
    let (archives, others): (Vec<_>, Vec<_>) =
        arguments.inputs.iter().cloned().partition(|path| path.extension().is_some_and(|extension| extension == "a"));
    let inputs = others.iter().map(read).collect::<Result<Vec<_>>>()?;
    let options = Options {
        entry: arguments.entry.clone(),
        keep: arguments.keep.clone(),
        archives,
        keep_unused: arguments.no_gc_sections,
        strip_debug: arguments.strip_debug,
    };
    files::write(&arguments.output, &executable(&inputs, &options, !arguments.no_runtime)?, true)
}

/// The built-in runtime for a program made of these objects and archives.
pub fn runtime<'a>(inputs: impl Iterator<Item = &'a [u8]>) -> Runtime {
    static PREBUILT: &[Prebuilt] = include!(concat!(env!("OUT_DIR"), "/runtime.rs"));
    Runtime::new(inputs, PREBUILT)
}

/// Links, with the built-in runtime as the last library if it is wanted.
pub fn executable(inputs: &[link::Input<'_>], options: &Options, with_runtime: bool) -> Result<Vec<u8>> {
    let mut runtime = runtime(inputs.iter().map(|input| &*input.bytes).chain(options.archives.iter().map(|_| &[][..])));
    link::link(inputs, options, &mut |machine: &Machine, names: &[&[u8]]| {
        if with_runtime { runtime.supply(machine, names) } else { Ok(Vec::new()) }
    })
}
