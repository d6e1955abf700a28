//! Directives, expressions, macros, relaxation and error messages.

mod common;

use common::{assemble, machine, section};

fn data(text: &str) -> Vec<u8> {
    let object = assemble(machine("riscv32"), &format!(".data\n{text}")).unwrap_or_else(|error| panic!("{error}"));
    section(&object, ".data")
}

fn code(description: &str, text: &str) -> Vec<u8> {
    section(&assemble(machine(description), text).unwrap_or_else(|error| panic!("{text}\n{error}")), ".text")
}

#[test]
fn directives_give_their_bytes() {
    let cases: &[(&str, &[u8])] = &[
        (".byte 1, -1, 'a', '\\n'; .half 0x1234", &[1, 255, 97, 10, 0x34, 0x12]),
        (".ascii \"a\\\"\\101\\x42\" \"c\"; .asciz \"#;\"", b"a\"ABc#;\0"),
        (".float 1.5", &[0, 0, 0xc0, 0x3f]),
        (".byte 1 /* a\nb */ + 2 // c", &[3]),
        (".byte 1\n.balign 4, 9\n.byte 2\n.p2align 3, 7, 2\n.byte 3", &[1, 9, 9, 9, 2, 3]),
        (".fill 2, 2, 0x0102; .space 2, 5; .org 8, 6", &[2, 1, 2, 1, 5, 5, 6, 6]),
        (".uleb128 300; .sleb128 -129", &[0xac, 2, 0xff, 0x7e]),
        ("a: .uleb128 b - a + 126\n.byte 0\nb:", &[0x81, 1, 0]),
        (".space later, 1\n.equ later, 3", &[1, 1, 1]),
        (".set n, 1; .byte n; n = n + 1; .byte n", &[1, 2]),
        (".byte (2f - 1f) * 3\n1: .byte 0, 0\n2:", &[6, 0, 0]),
        (".byte 1\n.pushsection .other\n.byte 2\n.popsection\n.byte 3", &[1, 3]),
        (".data 2; .byte 4; .subsection 1; .byte 2; .previous; .byte 5; .data; .byte 1", &[1, 2, 4, 5]),
        (".pushsection .data, 1\na: .balign 4, 9\nb: .byte b - a\n.popsection\n.byte 1, b - .", &[1, 3, 9, 9, 2]),
        (".rept 2\n.irp v, 4, 5\n.byte \\v\n.endr\n.endr", &[4, 5, 4, 5]),
        (".irpc c, 12\n.byte \\c\n.endr", &[1, 2]),
        (".if 0\n.byte 1\n.if 1\n.byte 2\n.endif\n.elseif 2 > 1\n.byte 3\n.else\n.byte 4\n.endif", &[3]),
        (".ifdef x\n.byte 1\n.endif\nx:\n.ifdef x\n.byte 2\n.endif\n.ifnc a, b\n.byte 3\n.endif", &[2, 3]),
        (
            ".macro m a, b=7, rest:vararg\n.byte \\a, \\b\n.ifnb \\rest\n.byte \\rest\n.endif\n.endm\nM 1\nm 1 + 1, 3, 4, 5\nm b=8, a=9",
            &[1, 7, 2, 3, 4, 5, 9, 8],
        ),
        (".macro down n\n.if \\n == 0\n.exitm\n.endif\n.byte \\n\ndown (\\n-1)\n.endm\ndown 3", &[3, 2, 1]),
        (".macro m p\n\\p\\()_\\@: .byte \\@\n.endm\nm x\nm x", &[0, 1]),
    ];
    for (text, bytes) in cases {
        assert_eq!(data(text), *bytes, "{text}");
    }
}

#[test]
fn errors_give_the_place_the_cause_and_the_cure() {
    for (description, text, parts) in [
        ("riscv64", "nop\naddd a0, a0, a0", &["test.s:2:1", "`addd`", "did you mean `add"][..]),
        ("riscv64", "addi a0, a0, 2048", &["test.s:1:14", "-2048 to 2047"]),
        ("riscv32", "slli a0, a0, 32", &["test.s:1", "0 to 31"]),
        ("riscv64", "andn a0, a0, a0", &["zbb", "--features=+zbb"]),
        ("riscv64", "lw a0, 4(fa0)", &["test.s:1:10", "a register"]),
        ("riscv64", "j .Lnowhere", &["test.s:1", "`.Lnowhere` is not defined"]),
        ("riscv64", "j 1f", &["no label `1:` follows"]),
        ("riscv64", "a:\na:\n.byte 256", &["test.s:2", "already defined", "test.s:3:7", "255"]),
        ("riscv64", ".set a, b\n.set b, a\n.word a", &["defined by itself"]),
        ("riscv64", ".bss\n.word 1", &["only zeros"]),
        ("riscv64", ".space 1 << 31", &["limit"]),
        ("riscv64", ".if 1\nnop", &["no `.endif`"]),
        ("riscv64", ".macro m r\nmv \\r, a0\n.endm\nm q", &["test.s:4:1", "in the expansion `mv q, a0`"]),
        ("riscv64", ".cfi_startproc\nnop", &["no `.cfi_endproc`"]),
        ("mips mips1", "seb $2, $3", &["mips1 does not have `seb`", "mips32r2"]),
        ("mips", ".set noat\nlw $2, 0x12345($2)", &["test.s:2", "`$at`"]),
        ("mips", "add.d $f1, $f2, $f4", &["even register"]),
        ("spu", "lqd $3, 8($4)", &["multiple of 16 from -8192 to 8176"]),
        ("spu", "hbrr far, far\n.space 2000\nfar: nop", &["test.s:1", "-1024 to 1020"]),
    ] {
        let report = assemble(machine(description), text).expect_err(text).to_string();
        let mut rest = &report[..];
        for part in parts {
            rest = rest.split_once(part).unwrap_or_else(|| panic!("no `{part}` in\n{report}")).1;
        }
    }
    let deep = format!(".byte {}1", "(".repeat(100_000));
    assert!(assemble(machine("spu"), &deep).unwrap_err().message().contains("limit"));
}

#[test]
fn branches_take_the_shortest_form_that_reaches() {
    for (gap, size) in [(252, 2), (254, 4), (4090, 4), (4092, 6)] {
        assert_eq!(code("riscv64", &format!("beqz a0, 1f\n.space {gap}\n1:")).len() - gap, size, "{gap}");
    }
    assert_eq!(code("riscv64", ".option relax\ncall f\nf: ret").len(), 6);
    assert_eq!(code("riscv64", "call f\nf: ret").len(), 10);
    for (gap, size) in [(131_064, 8), (131_068, 16)] {
        assert_eq!(code("mips", &format!("bnez $2, 1f\n.space {gap}\n1:")).len() - gap, size, "{gap}");
    }
}

#[test]
fn subsections_follow_each_other_by_number() {
    let written = ".file 1 \"a.c\"; .text 1; .loc 1 9; 1: beqz a0, 2f; j 3f; .section .other; .text
        .loc 1 1; bnez a0, 1b; .subsection 7; 2: .space 300; j 2b; .previous; 3: ret";
    let meant = ".file 1 \"a.c\"; .loc 1 1; bnez a0, 1f; 3: ret; .loc 1 9; 1: beqz a0, 2f; j 3b; 2: .space 300; j 2b";
    let [written, meant] = [written, meant].map(|text| assemble(machine("riscv64"), text).unwrap());
    for name in [".text", ".debug_line"] {
        assert_eq!(section(&written, name), section(&meant, name));
    }
}

#[test]
fn repeated_lines_follow_changes_of_meaning() {
    let many = "addi a0, a0, 1\naddi a0, a0, n\n".repeat(500);
    let changes = [".option norvc", ".set n, 2", ".macro addi a, b, c\nnop\n.endm"];
    for (change, after) in changes.into_iter().zip([&[0x0015_0513_u32; 2][..], &[0x0509_0505], &[0x0001_0001]]) {
        let bytes = code("riscv64", &format!(".set n, 1\n{many}{change}\n{many}"));
        let after: Vec<u8> = after.iter().flat_map(|word| word.to_le_bytes()).collect();
        assert_eq!(bytes[2000..], after.repeat(500), "{change}");
    }
}

#[test]
fn mips_macros_and_modes_expand_as_in_gnu_as() {
    for (description, written, meant) in [
        ("mips", "addu $2, $3", "addu $2, $2, $3"),
        ("mips", "subu $2, $3, 8", "addiu $2, $3, -8"),
        ("mips", "lw $2, 0x18000($3)", "lui $2, 2; addu $2, $2, $3; lw $2, -0x8000($2)"),
        ("mips", "1: ble $2, $3, 1b", "1: slt $1, $3, $2; beqz $1, 1b; nop"),
        ("mips", "ulw $2, 4($3)", "lwl $2, 4($3); lwr $2, 7($3)"),
        ("mipsel", "ulw $2, 4($3)", "lwl $2, 7($3); lwr $2, 4($3)"),
        ("mips", "ld $2, 8($2)", "lw $3, 12($2); lw $2, 8($2)"),
        ("mips64", "move $t0, $a4; dsrl $2, $2, 33", "move $12, $8; dsrl32 $2, $2, 1"),
        ("mips mips1", "lw $2, 0($3); addu $4, $2, $2", "lw $2, 0($3); nop; addu $4, $2, $2"),
        ("mips mips2", "mflo $2; mult $3, $4", "mflo $2; nop; nop; mult $3, $4"),
        ("mips mips3", "1: c.eq.s $f0, $f2; bc1t 1b", "1: c.eq.s $f0, $f2; nop; bc1t 1b; nop"),
        ("mips mips32r6", "1: beqzc $2, 1b; bc 1b", "1: beqzc $2, 1b; nop; bc 1b"),
        ("mips", ".byte 1\nx: .word . - x", ".byte 1, 0, 0, 0, 0, 0, 0, 0"),
    ] {
        assert_eq!(code(description, written), code(description, &format!(".set noreorder\n{meant}")), "{written}");
    }
}

/// The bytes are llvm-mc 22's.
#[test]
fn custom_and_optional_instructions_have_their_encodings() {
    for (description, text, word) in [
        ("riscv64", ".insn r OP, 0, 1, a0, a1, a2", 0x02c5_8533_u32),
        ("riscv64", ".insn i LOAD, 2, a0, 4(a1)", 0x0045_a503),
        ("riscv64", ".insn s 0x23, 2, a0, -4(a1)", 0xfea5_ae23),
        ("riscv64 generic +xtheadbb", "th.extu a0, a1, 7, 3", 0x1c35_b50b),
        ("riscv64 generic +zicond", "czero.nez a0, a1, a2", 0x0ec5_f533),
        ("riscv64", "amoadd.w.aqrl a0, a1, (a2)", 0x06b6_252f),
        ("mipsel mips32r6", "cmp.ult.d $f1, $f2, $f3", 0x46a3_1045),
    ] {
        assert_eq!(code(description, text), word.to_le_bytes(), "{text}");
    }
}
