//! `fourge compile`.

use std::path::PathBuf;

use fourge_asm::{Diagnostic, Result, link};
use fourge_isel::Output;

use crate::build::Translation;
use crate::files::{self, Format, Input};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  fourge compile -t mips program.ll --emit asm -o program.s")]
pub struct Arguments {
    /// Textual LLVM IR or C, or - for standard input; for an executable, also assembly text, objects and archives
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Where the result goes [default: the input's name with .o or .s, or a.out]
    #[arg(short, long)]
    output: Option<PathBuf>,
    /// What to make
    #[arg(long, value_enum, default_value_t = Emit::Obj)]
    emit: Emit,
    #[command(flatten)]
    translation: Translation,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Emit {
    /// An ELF object for each input
    Obj,
    /// Assembly text for each input
    Asm,
    /// One static executable
    Exe,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (output, extension) = match arguments.emit {
        Emit::Obj => (Output::Object, "o"),
        Emit::Asm => (Output::Text, "s"),
        Emit::Exe => {
            let objects = arguments.translation.objects(&arguments.inputs)?;
            let executable = crate::link::executable(&objects, &link::Options::default(), true)?;
            return files::write(arguments.output.as_deref().unwrap_or("a.out".as_ref()), &executable, true);
        }
    };
    if arguments.inputs.len() > 1 && arguments.output.is_some() {
        return Err(
            Diagnostic::new("-o names one file, but each input gives its own").help("leave out -o, or add --emit exe")
        );
    }
    arguments.inputs.iter().try_for_each(|path| {
        let bytes = arguments.translation.compile(Input::read(path)?.expect(&[Format::Ir, Format::C])?, output)?;
        files::write(&arguments.output.clone().unwrap_or_else(|| files::default_output(path, extension)), &bytes, false)
    })
}
