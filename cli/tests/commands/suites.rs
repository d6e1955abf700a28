//! The project's regression files, its selection rules, and a short run of the fuzzer.

use crate::{fourge, root};

#[test]
fn every_regression_file_passes_at_both_levels_on_both_engines() {
    let topics = std::fs::read_dir(root().join("tests")).unwrap().map(|entry| entry.unwrap().path());
    let paths = topics.filter(|topic| !topic.ends_with("peers") && !topic.ends_with("fuzz")).chain(["examples".into()]);
    let (status, said) = fourge(&root(), ["test".into(), "--thorough".into()].into_iter().chain(paths));
    assert_eq!(status, 0, "{said}");
}

#[test]
fn every_rule_fires_and_is_right() {
    let (status, said) = fourge(&root(), ["fuzz", "--rules"]);
    assert_eq!(status, 0, "{said}");
}

#[test]
fn a_short_fuzz_finds_nothing() {
    let (status, said) = fourge(&root(), ["fuzz", "--count", "24", "--verify"]);
    assert_eq!(status, 0, "{said}");
}
