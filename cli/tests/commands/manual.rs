//! Runs the commands that the manual shows in `sh` blocks.

use std::fs;

use crate::{fourge, root};

#[test]
fn every_command_in_the_manual_works() {
    let pages = ["docs", "docs/targets"].into_iter().flat_map(|folder| fs::read_dir(root().join(folder)).unwrap());
    let pages = pages.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|end| end == "md"));
    let mut count = 0;
    for page in pages.chain([root().join("README.md")]) {
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(root().join("examples"), folder.path().join("examples")).unwrap();
        let text = fs::read_to_string(&page).unwrap();
        let lines = text.split("```sh\n").skip(1).flat_map(|block| block.split("```").next().unwrap().lines());
        let commands =
            lines.filter_map(|line| line.strip_prefix("fourge ").or(line.strip_prefix("cargo run --release -- ")));
        // C needs clang, which `cargo test` does not.
        for command in commands.filter(|command| !command.split(' ').any(|word| word.ends_with(".c"))) {
            let (status, said) = fourge(folder.path(), command.split(" #").next().unwrap().split_whitespace());
            assert_eq!(status, 0, "{}: fourge {command}\n{said}", page.display());
            count += 1;
        }
    }
    assert!(count > 10);
}

#[test]
fn the_help_of_each_command_has_its_summary_and_an_example() {
    let (_, overview) = fourge(&root(), ["--help"]);
    let commands = overview.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.starts_with("  help"));
    for (name, summary) in commands.map(|line| line.trim().split_once(' ').unwrap()) {
        let (_, help) = fourge(&root(), [name, "--help"]);
        assert!(help.starts_with(summary.trim()) && help.contains("Example"), "{help}");
    }
}
