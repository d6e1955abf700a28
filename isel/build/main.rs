//! Turns each target's selection rules into a matcher and a table. docs/extending.md describes the language.

mod expand;
mod parse;
mod shuffles;
mod write;

#[path = "../src/lir/op.rs"]
mod op;
#[expect(dead_code, reason = "the compiler uses the rest")]
#[path = "../src/lir/types.rs"]
mod types;

#[path = "../src/select/pattern.rs"]
mod pattern;

/// What `pattern` needs of the compiler's module of this name.
mod lir {
    pub use crate::op::{LIST, Nature, Op};
    pub use crate::types::Type;
}

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use parse::Rule;

const TARGETS: [&str; 4] = ["hexagon", "mips", "riscv", "spu"];

fn main() -> ExitCode {
    match TARGETS.into_iter().try_for_each(generate).and_then(|()| save("hexagon_shuffles", shuffles::table())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            println!("cargo::error={message}");
            ExitCode::FAILURE
        }
    }
}

fn generate(target: &str) -> Result<(), String> {
    let folder = Path::new("src").join(target).join("rules");
    println!("cargo::rerun-if-changed={}", folder.display());
    let lines = expand::read(&folder, "main")?;
    let rules = lines.iter().map(|line| parse::rule(line).map_err(|cause| format!("{}: {cause}", line.place)));
    let rules = rules.collect::<Result<Vec<_>, _>>()?;
    check(&rules)?;
    save(target, write::module(&rules))
}

fn save(name: &str, rust: String) -> Result<(), String> {
    let out = PathBuf::from(std::env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?).join(format!("{name}.rs"));
    std::fs::write(out, rust).map_err(|error| error.to_string())
}

/// Refuses two rules with one name, and a rule that an earlier one always beats.
fn check(rules: &[Rule]) -> Result<(), String> {
    for (index, later) in rules.iter().enumerate() {
        for earlier in &rules[..index] {
            let fault = match () {
                () if earlier.name == later.name => "has the same name as",
                () if earlier.hides(later) => "can never fire because of",
                () => continue,
            };
            return Err(format!("{}: `{}` {fault} `{}` at {}", later.place, later.name, earlier.name, earlier.place));
        }
    }
    Ok(())
}
