//! Turns inputs of any kind into objects, and those of `run` into one executable, in memory.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use fourge_asm::{Machine, Result, Source, link};
use fourge_isel::Output;
use fourge_isel::select::Selection;

use crate::clang::Clang;
use crate::files::{Format, Input};
use crate::machine::MachineOptions;

// How text becomes code.
#[derive(clap::Args, Clone, Default)]
pub struct Translation {
    /// 0 compiles fastest; the other levels all give the same, better code [default: 2]
    #[arg(short = 'O', value_name = "LEVEL", value_parser = ["0", "1", "2", "3", "s", "z"])]
    pub level: Option<String>,
    /// Checks the compiler's own work after each stage, which is slow
    #[arg(long)]
    pub verify: bool,
    #[command(flatten)]
    pub machine: MachineOptions,
    #[command(flatten)]
    clang: Clang,
    /// What applies the selection rules while they are being tested.
    #[arg(skip)]
    pub selection: Option<Arc<Selection>>,
}

impl Translation {
    /// The compiler's options.
    pub fn options(&self, output: Output) -> fourge_isel::Options<'_> {
        let optimizes = self.level.as_deref() != Some("0");
        fourge_isel::Options {
            machine: self.machine.for_ir(),
            output,
            optimizes,
            verifies: self.verify,
            selection: self.selection.as_deref(),
        }
    }

    /// The same choices for another target.
    pub fn for_target(&self, name: &str) -> Self {
        Self { machine: MachineOptions { target: Some(name.into()), ..self.machine.clone() }, ..self.clone() }
    }

    /// The same choices, with the target and the calling convention of `machine`.
    pub fn for_machine(&self, machine: &Machine) -> Self {
        let mut translation = self.for_target(self.machine.target.as_deref().unwrap_or(machine.name()));
        if translation.machine.choose().is_ok_and(|chosen| chosen.float_abi != machine.float_abi) {
            translation.machine.abi = Some(machine.abi_name().into());
        }
        translation
    }

    /// The target and the options that differ from its defaults, as a `TARGET` line has them.
    pub fn as_words(&self) -> String {
        let MachineOptions { target, cpu, features, abi } = &self.machine;
        let options = [("", target), ("--cpu=", cpu), ("--features=", features), ("--abi=", abi), ("-O", &self.level)];
        options
            .iter()
            .filter_map(|(name, value)| Some(format!("{name}{}", value.as_ref()?)))
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// Reads IR, or C as the IR that clang makes of it.
    pub fn read_ir(&self, path: &Path) -> Result<Source> {
        self.ir(Input::read(path)?.expect(&[Format::Ir, Format::C])?)
    }

    fn ir(&self, input: Input) -> Result<Source> {
        if input.format != Format::C {
            return Ok(input.into_source());
        }
        let ir =
            self.clang.translate(input.name.as_ref(), &self.machine.choose()?, self.level.as_deref().unwrap_or("2"));
        Ok(Source::new(format!("{} (as LLVM IR)", input.name), ir.map_err(|error| error.in_file(&input.name))?))
    }

    /// Compiles IR or C.
    pub fn compile(&self, input: Input, output: Output) -> Result<Vec<u8>> {
        let mut options = self.options(output);
        if input.format == Format::C {
            // Clang's default CPU need not be ours.
            let machine = self.machine.choose()?;
            options.machine.cpu = Some(machine.cpu.name);
            options.machine.target = options.machine.target.or(Some(machine.name()));
        }
        fourge_isel::compile(&self.ir(input)?, &options)
    }

    /// An object or archive for each path. Assembly text is for the machine of the other inputs, unless one is named.
    pub fn objects(&self, paths: &[PathBuf]) -> Result<Vec<link::Input<'static>>> {
        let read = |path: &PathBuf| {
            Input::read(path)?.expect(&[Format::Elf, Format::Archive, Format::Assembly, Format::Ir, Format::C])
        };
        let compile = |input: Input| match input.format {
            Format::Ir | Format::C | Format::Unknown => {
                Ok(Input { name: input.name.clone(), format: Format::Elf, bytes: self.compile(input, Output::Object)? })
            }
            _ => Ok(input),
        };
        let inputs = paths.iter().map(|path| compile(read(path)?)).collect::<Result<Vec<_>>>()?;
        let model = inputs.iter().find(|input| input.format == Format::Elf);
        let machine = model.map_or_else(
            || self.machine.choose(),
            |model| self.machine.choose_for_elf(&model.bytes).map_err(|error| error.in_file(&model.name)),
        )?;
        let assemble = |input: Input| {
            let name = input.name.clone();
            let bytes = match input.format {
                Format::Assembly => fourge_asm::assemble(&input.into_source(), machine, &Default::default())?,
                _ => input.bytes,
            };
            Ok(link::Input { name, bytes: bytes.into() })
        };
        inputs.into_iter().map(assemble).collect()
    }
}

// The files that make up a program.
#[derive(clap::Args)]
pub struct Inputs {
    /// LLVM IR, C, assembly text, objects and archives, or one ELF executable
    #[arg(required = true, value_name = "INPUT")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub translation: Translation,
}

impl Inputs {
    /// The executable, and the machine to run it on.
    pub fn executable(&self) -> Result<(Machine, Vec<u8>)> {
        let mut inputs = self.translation.objects(&self.paths)?;
        let name = inputs[0].name.clone();
        let bytes = match &mut inputs[..] {
            [only] if link::is_executable(&only.bytes) => std::mem::take(&mut only.bytes).into_owned(),
            _ => crate::link::executable(&inputs, &link::Options::default(), true)?,
        };
        Ok((self.translation.machine.choose_for_elf(&bytes).map_err(|error| error.in_file(&name))?, bytes))
    }
}
