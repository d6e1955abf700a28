//! `check`, `test`, `explain` and the IR interpreter on small files.

use std::fs;

use tempfile::TempDir;

use crate::fourge;

const BELOW: &str =
    "define i32 @below(i32 signext %a) {\n  %c = icmp slt i32 %a, 2047\n  %r = zext i1 %c to i32\n  ret i32 %r\n}\n";

/// Runs a command in a new folder that has these files.
fn run(files: &[(&str, &str)], command: &str) -> (i32, String, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let (status, said) = fourge(folder.path(), command.split(' '));
    (status, said, folder)
}

fn against(code: &str) -> (i32, String, TempDir) {
    run(
        &[("a.ll", BELOW), ("a.s", &format!(".globl below\nbelow: {code}\nret\n"))],
        "check a.ll --against a.s --save found",
    )
}

fn test(directives: &str, options: &str) -> (i32, String, TempDir) {
    run(&[("a.ll", &format!("{directives}{BELOW}"))], &format!("test a.ll{options}"))
}

#[test]
fn check_finds_the_boundary_and_saves_a_file_that_right_code_passes() {
    assert_eq!(against("slti a0, a0, 2047").0, 0);
    let (status, said, folder) = against("slti a0, a0, 2046");
    assert!(status == 1 && said.contains("@below(2046) differs"), "{said}");
    assert_eq!(fourge(folder.path(), ["test", "found"]), (0, "1 passed, 0 failed\n".into()));
}

#[test]
fn check_sees_a_callee_saved_register_change() {
    let (status, said, _) = against("li s3, 0; slti a0, a0, 2047");
    assert!(status == 1 && said.contains("callee-saved register s3"), "{said}");
}

#[test]
fn a_function_that_is_always_undefined_is_unchecked() {
    let text = format!("{BELOW}define i32 @never(i32 %a) {{\n  %r = udiv i32 %a, 0\n  ret i32 %r\n}}\n");
    let (status, said, _) = run(&[("a.ll", &text)], "check -t mips a.ll");
    assert!(status == 0 && said.contains("@never is unchecked: undefined on line 7"), "{said}");
}

#[test]
fn the_interpreter_locates_undefined_behaviour() {
    let text = "define i8 @f(i32 %i) {\n  %a = alloca [4 x i8]\n  %p = getelementptr i8, ptr %a, i32 %i\n  store i8 7, ptr %p\n  ret i8 7\n}\n";
    assert_eq!(run(&[("a.ll", text)], "run a.ll --engine ir --call f 3").1, "7\n");
    let (status, said, _) = run(&[("a.ll", text)], "run a.ll --engine ir --call f 4");
    assert!(status == 125 && said.contains("a.ll:4:3") && said.contains("undefined behaviour"), "{said}");
}

#[test]
fn patterns_match_as_filecheck_does() {
    for (patterns, passes) in [
        ("CHECK: slti [[R:a[0-9]]], [[R]], {{[0-9]+}}\n; CHECK-NEXT: ret", true),
        ("CHECK: slti\n; CHECK-SAME: 2047", true),
        ("CHECK-DAG: ret\n; CHECK-DAG: slti", true),
        ("CHECK: ret\n; CHECK: slti", false),
        ("CHECK-LABEL: below:\n; CHECK-NOT: slti\n; CHECK: ret", false),
        ("CHECK: slti\n; CHECK-NEXT : ret", false),
        ("CHECK: slti\n; MIPS: slti", false),
    ] {
        let (status, said, _) = test(&format!("; TARGET: riscv64\n; {patterns}\n"), "");
        assert_eq!(status == 0, passes, "{patterns}\n{said}");
    }
}

#[test]
fn blessing_rewrites_values_and_patterns() {
    let (status, said, folder) =
        test("; TARGET: riscv64\n; CALL: @below(2047) = 1\n; CHECK-LABEL: below:\n; CHECK: mul\n", " --bless");
    let text = fs::read_to_string(folder.path().join("a.ll")).unwrap();
    assert!(
        status == 0 && text.contains("@below(2047) = 0\n") && text.contains("slti a0, a0, 2047\n; CHECK-NEXT: ret\n"),
        "{said}{text}"
    );
    assert!(text.ends_with(BELOW));
}

#[test]
fn users_text_stays_text_in_reports_and_pages() {
    let (status, _, folder) = test("; CHECK: <b>&\n", " --junit out.xml");
    let report = fs::read_to_string(folder.path().join("out.xml")).unwrap();
    assert!(status == 1 && report.contains("&lt;b&gt;&amp;") && !report.contains("<b>"), "{report}");

    let (status, _, folder) =
        run(&[("a.ll", &BELOW.replace("@below", "@\"<img src=x>\""))], "explain a.ll --html out.html");
    let page = fs::read_to_string(folder.path().join("out.html")).unwrap();
    assert!(status == 0 && page.contains("&lt;img src=x&gt;") && !page.contains("<img"));
}

#[test]
fn a_function_larger_than_the_local_store_is_shrunk_to_fit() {
    // The slot is beyond the reach of an offset, so the register that links subroutines is also used for reaching it.
    let mut text =
        "; TARGET: spu\n; AGREE: @f(7)\ndefine i32 @f(i32 %x0) {\n%frame = alloca [9000 x i8], align 16\n".to_owned();
    text += "%far = getelementptr i8, ptr %frame, i32 8992\n";
    for step in 0..23_000 {
        let (next, count) = (step + 1, step % 5 + 1);
        text += &format!("%a{step} = lshr i32 %x{step}, {count}\n%b{step} = xor i32 %a{step}, %x{step}\n");
        text += &format!("%x{next} = add i32 %b{step}, 77\n");
        if step % 100 == 0 {
            text += &format!("store volatile i32 %b{step}, ptr %far\n");
        }
    }
    let (status, said, _) = run(&[("a.ll", &(text + "ret i32 %x23000\n}\n"))], "test a.ll");
    assert_eq!(status, 0, "{said}");
}
