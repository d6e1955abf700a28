//! Turns each target's instruction tables into static Rust data.
//!
//! Takes `src/TARGET/tables/*.table` and produces `$OUT_DIR/TARGET.rs`. `docs/tables.md` describes the format.

mod algebra;
mod braces;
mod choices;
mod declarations;
mod decoder;
#[path = "../src/table/hash.rs"]
mod hash;
mod index;
mod rows;
mod write;

use std::path::{Path, PathBuf};
use std::{env, fs, process};

const TARGETS: &[&str] = &["hexagon", "mips", "riscv", "spu"];

/// A line of a table, after brace expansion.
pub struct Line {
    /// The file and line number.
    pub place: String,
    pub text: String,
}

impl Line {
    /// Stops the build.
    pub fn fail(&self, message: impl AsRef<str>) -> ! {
        eprintln!("{}: error: {}\n    {}", self.place, message.as_ref(), self.text);
        process::exit(1)
    }

    pub fn integer(&self, text: &str) -> i64 {
        let value = text.strip_prefix("0x").map_or_else(|| text.parse(), |digits| i64::from_str_radix(digits, 16));
        value.unwrap_or_else(|_| self.fail(format!("`{text}` is not an integer")))
    }
}

/// The Rust constant for a name in a table.
pub fn constant(name: &str) -> String {
    name.trim_start_matches('$').to_uppercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}

fn read_lines(folder: &Path) -> Vec<Line> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).expect("a folder of tables").flatten().map(|file| file.path()).collect();
    paths.sort();
    let (mut lines, mut choices) = (Vec::new(), choices::Choices::default());
    for path in paths.iter().filter(|path| path.extension().is_some_and(|extension| extension == "table")) {
        // Attributes and decoders chosen in one file do not reach the next.
        lines.extend(["with", "decoder main"].map(|text| Line { place: String::new(), text: text.to_owned() }));
        for (index, text) in fs::read_to_string(path).expect("a readable table").lines().enumerate() {
            let text = text.split("//").next().unwrap_or(text).trim();
            if !text.is_empty() {
                let line = Line { place: format!("{}:{}", path.display(), index + 1), text: text.to_owned() };
                lines.extend(choices.expand(line).iter().flat_map(braces::expand));
            }
        }
    }
    lines
}

fn main() {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    for target in TARGETS {
        let folder = Path::new("src").join(target).join("tables");
        println!("cargo::rerun-if-changed={}", folder.display());
        let lines = read_lines(&folder);
        let declarations = declarations::read(&lines);
        let rows = rows::read(&lines, &declarations);
        fs::write(out.join(format!("{target}.rs")), write::module(&declarations, &rows)).expect("a writable OUT_DIR");
    }
}
