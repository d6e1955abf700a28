//! C to LLVM IR, by the installed clang, against the built-in runtime's headers.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use fourge_asm::{Diagnostic, Machine, Result};
use fourge_isel::runtime;

/// The versions of clang whose IR is read.
const VERSIONS: std::ops::RangeInclusive<u32> = 14..=22;

// What is passed on to clang.
#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "C")]
pub struct Clang {
    /// Looks for headers in a folder
    #[arg(short = 'I', value_name = "DIR")]
    include: Vec<PathBuf>,
    /// Defines a macro
    #[arg(short = 'D', value_name = "NAME[=VALUE]")]
    define: Vec<String>,
    /// Keeps source lines, for fault reports and debuggers
    #[arg(short = 'g')]
    debug: bool,
    /// The clang to run [default: the newest of clang-22 to clang-14, or clang]
    #[arg(long = "clang", value_name = "PROGRAM")]
    program: Option<PathBuf>,
}

impl Clang {
    /// The IR for a C file. Clang's own messages go straight to standard error.
    pub fn translate(&self, path: &Path, machine: &Machine, level: &str) -> Result<Vec<u8>> {
        let failed = |error| Diagnostic::new(format!("cannot run clang: {error}"));
        let environment = runtime::CEnvironment::of(*machine);
        let headers = tempfile::tempdir().map_err(failed)?;
        for (name, text) in &environment.headers {
            std::fs::write(headers.path().join(name), text).map_err(failed)?;
        }
        let usual = VERSIONS.rev().map(|version| format!("clang-{version}").into()).chain(["clang".into()]);
        for program in self.program.clone().map_or_else(|| usual.collect(), |program| vec![program]) {
            let mut command = Command::new(program);
            command.args(&environment.flags).arg(format!("-O{level}")).arg("-isystem").arg(headers.path());
            command.args(self.include.iter().flat_map(|folder| ["-I".as_ref(), folder.as_os_str()]));
            command.args(self.define.iter().flat_map(|definition| ["-D", definition]));
            command.args(self.debug.then_some("-gline-tables-only"));
            // Clang would take a leading `-` or `@` for something other than a file.
            let is_plain = path.as_os_str().as_encoded_bytes().first().is_some_and(|first| !b"-@".contains(first));
            command.args(["-S", "-emit-llvm", "-o", "-"]).arg(if is_plain {
                path.into()
            } else {
                Path::new(".").join(path)
            });
            return match command.stderr(Stdio::inherit()).output() {
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                Err(error) => Err(failed(error)),
                Ok(output) if output.status.success() => Ok(output.stdout),
                Ok(_) => Err(Diagnostic::new("clang could not compile this file")),
            };
        }
        Err(Diagnostic::new("C files need clang, which was not found")
            .help("install it (`apt install clang`, `brew install llvm`, or from https://releases.llvm.org), or name it with --clang"))
    }
}
