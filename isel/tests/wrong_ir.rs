//! Wrong and unsupported IR gets a located message, and damaged IR never gets a panic.

use fourge_asm::Source;
use fourge_isel::{Options, compile};

fn message(text: &str) -> String {
    compile(&Source::new("a.ll", text), &Options::default()).expect_err(text).to_string()
}

#[test]
fn each_fault_is_named_where_it_is() {
    let in_body = [
        ("%x = ad i32 1, 2", "2:6: error: `ad` is not an instruction"),
        ("%x = add i32 %y, 1", "2:14: error: `%y` is not defined"),
        ("%x = add i64 %a, 1", "2:14: error: `%a` has type i32, but is used as i64"),
        ("%x = add i32 %x, 1", "2:1: error: `%x` is used where it may not be defined yet"),
        ("%a = add i32 1, 1", "2:1: error: `%a` is defined twice"),
        ("%x = fadd i32 %a, %a", "2:1: error: wrong types: (i32, i32) to i32"),
        ("%x = fadd float 0x3FB999999999999A, 0.5", "2:17: error: `0x3FB999999999999A` is not a value of type float"),
        ("%x = call i32 @llvm.ctpop.i32(i64 1)", "2:1: error: wrong types"),
        ("call void @llvm.nothing()", "2:1: error: the intrinsic `llvm.nothing` is not supported"),
        ("%x = load x86_fp80, ptr null", "2:1: error: values of type x86_fp80 are not supported"),
        ("%x = load [99999 x i8], ptr null", "2:1: error: a value of type [99999 x i8] is past the limit"),
        ("%x = alloca [9999999999999 x i64]", "2:1: error: this function's stack frame is past the limit"),
        ("%x = load <vscale x 2 x i8>, ptr null", "2:12: error: scalable vectors"),
        ("br label %b\nb: %x = phi i32 [1, %b]", "3:4: error: `%b` does not branch to this block"),
        ("switch i8 0, label %b [i8 1, label %b i8 1, label %b]\nb:", "2:42: error: this case is in the switch twice"),
        ("musttail call void @f(i32 1)\nfence seq_cst", "2:1: error: a `musttail` call must be followed by the return"),
        ("musttail call tailcc void @f(i999 1)", "2:1: error: a `musttail` call whose arguments need more memory"),
        ("call void asm \"$1\", \"r\"(i32 %a)", "2:1: error: `$1` is not an operand"),
    ];
    for (line, wanted) in in_body {
        let said = message(&format!("define void @f(i32 %a) {{\n{line}\nret void\n}}"));
        assert!(said.starts_with(&format!("a.ll:{wanted}")), "{line}: {said}");
    }
    let at_top = [
        ("%t = type { %t }", "1:1: error: this is nested too deeply"),
        ("@g = global ptr @h", "1:17: error: `@h` is not defined"),
        ("@g = global [2 x i8] c\"abc\"", "1:22: error: wrong types"),
        ("target datalayout = \"E-p:32:32\"", "1:21: error: this IR is big-endian with 32-bit pointers"),
        ("target triple = \"x86_64-linux\"\nmodule asm \"ret\"", "2:1: error: this IR uses x86_64's own assembly"),
    ];
    for (text, wanted) in at_top {
        let said = message(text);
        assert!(said.starts_with(&format!("a.ll:{wanted}")), "{text}: {said}");
    }
}

#[test]
fn exchanging_words_gives_code_or_a_message() {
    let mut state = 1u64;
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % limit
    };
    let (mut compiled, mut refused) = (0, 0);
    for name in ["calls", "floats", "integers", "typed_pointers", "vectors"] {
        let text = std::fs::read_to_string(format!("../tests/ir/{name}.ll")).expect("the test file");
        let words: Vec<&str> = text.split_inclusive([' ', '\n', '(', ',']).collect();
        for round in 0..150 {
            let (from, to) = (words[below(words.len())], words[below(words.len())]);
            let mut changed = words.clone();
            let place = below(words.len());
            match round % 2 {
                0 => changed[place] = to,
                _ => changed.iter_mut().filter(|word| **word == from).for_each(|word| *word = to),
            }
            let mut options = Options::default();
            options.machine.target = Some(["riscv64", "spu", "mips", "hexagon"][below(4)]);
            match compile(&Source::new("a.ll", changed.concat()), &options) {
                Ok(_) => compiled += 1,
                Err(_) => refused += 1,
            }
        }
    }
    assert!(compiled > 0 && refused > 0);
}
