//! Runs the project's regression files, which are in `tests` at the top of the workspace.

use std::path::Path;
use std::process::Command;

#[test]
fn every_regression_file_passes_at_both_levels_on_both_engines() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let topics = std::fs::read_dir(root.join("tests")).unwrap().map(|entry| entry.unwrap().path());
    let mut command = Command::new(env!("CARGO_BIN_EXE_fourge"));
    command
        .args(["test", "--thorough"])
        .args(["primes.ll", "clamp.ll", "no_std.ll"].map(|name| root.join("examples").join(name)))
        .args(topics.filter(|topic| !topic.ends_with("peers")));
    let output = command.output().unwrap();
    assert!(
        output.status.success(),
        "{}{}",
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr)
    );
}
