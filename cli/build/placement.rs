//! Links the binary for a quick start, since a small job takes about a millisecond.
//!
//! At a fixed address, the instruction tables need no relocation. That address is high, so that the low ones are free
//! for a guest to have as they are. The unwinder is linked in, which spares loading a library for it.

use std::env;
use std::process::{Command, Stdio};

const PLACEMENT: &str = "-Wl,--no-pie,--image-base=0x550000000000";

/// Whether the linker takes [`PLACEMENT`]; GNU ld before 2.44 does not.
fn can_place() -> Option<bool> {
    let folder = std::path::PathBuf::from(env::var_os("OUT_DIR")?);
    std::fs::write(folder.join("probe.rs"), "fn main() {}").ok()?;
    let mut rustc = Command::new(env::var_os("RUSTC")?);
    rustc.current_dir(&folder).args(["probe.rs", "--target", &env::var("TARGET").ok()?]);
    rustc.args(env::var("CARGO_ENCODED_RUSTFLAGS").ok()?.split_terminator('\x1f'));
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    Some(rustc.arg(format!("-Clink-arg={PLACEMENT}")).stderr(Stdio::null()).status().ok()?.success())
}

pub fn choose() {
    if env::var("TARGET").is_ok_and(|target| target == "x86_64-unknown-linux-gnu") && can_place() == Some(true) {
        println!("cargo::rustc-link-arg-bins={PLACEMENT}");
        println!("cargo::rustc-link-lib=static:-bundle=gcc_eh");
    }
}
