//! Turns the inputs of `run` into one executable, in memory.

use std::path::PathBuf;

use fourge_asm::{Machine, Result, link};

use crate::files::{Format, Input};
use crate::machine::MachineOptions;

/// The files that make up a program.
#[derive(clap::Args)]
pub struct Inputs {
    /// Assembly text, objects and archives, or one ELF executable
    #[arg(required = true, value_name = "INPUT")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    machine: MachineOptions,
}

impl Inputs {
    /// The executable, and the machine to run it on.
    pub fn executable(&self) -> Result<(Machine, Vec<u8>)> {
        let mut inputs = self.paths.iter().map(|path| self.object(Input::read(path)?)).collect::<Result<Vec<_>>>()?;
        let name = inputs[0].name.clone();
        let bytes = match &mut inputs[..] {
            [only] if link::is_executable(&only.bytes) => std::mem::take(&mut only.bytes).into_owned(),
            _ => crate::link::executable(&inputs, &link::Options::default(), true)?,
        };
        Ok((self.machine.choose_for_elf(&bytes).map_err(|error| error.in_file(&name))?, bytes))
    }

    fn object(&self, input: Input) -> Result<link::Input<'static>> {
        let input = input.expect(&[Format::Elf, Format::Archive, Format::Assembly])?;
        let bytes = match input.format {
            Format::Assembly => fourge_asm::assemble(&input.source()?, self.machine.choose()?, &Default::default())?,
            _ => input.bytes,
        };
        Ok(link::Input { name: input.name, bytes: bytes.into() })
    }
}
