//! Reads inputs and writes outputs. `-` is standard input or output, and an old output is replaced only on success.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use fourge_asm::{Diagnostic, Result, Source};

/// What a file holds, as far as its first bytes and its extension tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Elf,
    Archive,
    Bitcode,
    Ir,
    C,
    Assembly,
    Unknown,
}

/// An input file in memory.
pub struct Input {
    /// What messages call it.
    pub name: String,
    pub bytes: Vec<u8>,
    pub format: Format,
}

fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

impl Input {
    pub fn read(path: &Path) -> Result<Self> {
        let name = if is_standard_stream(path) { "<stdin>".to_owned() } else { path.display().to_string() };
        let outcome = match is_standard_stream(path) {
            true => Source::read(&name, io::stdin(), 0),
            false => File::open(path).and_then(|file| Source::read(&name, &file, file.metadata()?.len())),
        };
        let bytes =
            outcome.map_err(|error| Diagnostic::new(format!("cannot read the file: {error}")).in_file(&name))?.bytes;
        let format = match (&bytes[..], path.extension().and_then(|extension| extension.to_str())) {
            ([0x7f, b'E', b'L', b'F', ..], _) => Format::Elf,
            ([b'!', b'<', b'a' | b't', ..], _) => Format::Archive,
            ([b'B', b'C', 0xc0, 0xde, ..], _) => Format::Bitcode,
            (_, Some("ll")) => Format::Ir,
            (_, Some("c")) => Format::C,
            (_, Some("s" | "S" | "asm")) => Format::Assembly,
            _ => Format::Unknown,
        };
        Ok(Self { name, bytes, format })
    }

    /// Refuses a file that is known to be of another format than `wanted`, naming what takes it.
    pub fn expect(self, wanted: &[Format]) -> Result<Self> {
        let (what, cure) = match self.format {
            format if wanted.contains(&format) => return Ok(self),
            Format::Unknown => return Ok(self),
            Format::Elf => ("an ELF file", "`fourge link`, `fourge dis` and `fourge run` take those"),
            Format::Archive => ("an archive", "`fourge link` and `fourge run` take those; `ar x` unpacks them"),
            Format::Bitcode => {
                ("LLVM bitcode", "turn it into text with llvm-dis, or give clang -S as well as -emit-llvm")
            }
            Format::Ir => ("LLVM IR", "`fourge compile` and `fourge run` take that"),
            Format::C => ("C source", "`fourge compile` and `fourge run` take that"),
            Format::Assembly => ("assembly text", "`fourge as` and `fourge run` take that"),
        };
        Err(Diagnostic::new(format!("this is {what}, which this command does not take")).help(cure).in_file(&self.name))
    }

    /// The file as text.
    pub fn into_source(self) -> Source {
        Source::new(self.name, self.bytes)
    }
}

/// Where output goes when no `-o` is given: the input's name with another extension, in the current folder.
pub fn default_output(input: &Path, extension: &str) -> PathBuf {
    if is_standard_stream(input) {
        input.into()
    } else {
        Path::new(input.file_name().unwrap_or_default()).with_extension(extension)
    }
}

/// Writes to standard output. A reader that has gone away is not an error.
pub fn print(bytes: &[u8]) -> Result<()> {
    let mut stream = io::stdout().lock();
    match stream.write_all(bytes).and_then(|()| stream.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Diagnostic::new(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes a whole file, or leaves the old one as it was.
pub fn write(path: &Path, bytes: &[u8], executable: bool) -> Result<()> {
    if is_standard_stream(path) {
        return print(bytes);
    }
    // Renaming over a device such as /dev/null would replace the device.
    let outcome = match fs::metadata(path) {
        Ok(existing) if !existing.is_file() => fs::write(path, bytes),
        _ => replace(path, bytes, executable),
    };
    outcome.map_err(|error| {
        Diagnostic::new(format!("cannot write the file: {error}")).in_file(&path.display().to_string())
    })
}

fn replace(path: &Path, bytes: &[u8], executable: bool) -> io::Result<()> {
    let mut builder = tempfile::Builder::new();
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(if executable { 0o777 } else { 0o666 }));
    let mut file = builder.tempfile_in(path.parent().unwrap_or(path))?;
    // With its blocks allocated, ext4 does not start writing the file out when it replaces another. Not all can do it.
    _ = rustix::fs::fallocate(&file, rustix::fs::FallocateFlags::empty(), 0, bytes.len() as u64);
    file.write_all(bytes)?;
    file.persist(path).map(drop).map_err(io::Error::from)
}
