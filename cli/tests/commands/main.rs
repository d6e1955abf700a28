//! Tests of the `fourge` binary, as users run it.

mod checking;
mod manual;
mod suites;

use std::path::{Path, PathBuf};
use std::process::Command;

/// The top of the workspace.
fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// Runs fourge in `folder`, and returns its exit status and all that it printed.
fn fourge<S: AsRef<std::ffi::OsStr>>(folder: &Path, arguments: impl IntoIterator<Item = S>) -> (i32, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_fourge")).current_dir(folder).args(arguments).output().unwrap();
    (output.status.code().unwrap_or(-1), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into())
}
