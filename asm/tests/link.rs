//! Symbol resolution, garbage collection and the linker's messages; and damaged input of every kind.

mod common;

use common::{assemble, machine, section};
use fourge_asm::link::{Input, Options, link};
use fourge_asm::{Machine, Result, Style, disassemble};

fn link_objects(objects: &[Vec<u8>], library: Option<&str>) -> Result<Vec<u8>> {
    let inputs: Vec<_> = objects
        .iter()
        .zip(1..)
        .map(|(bytes, number)| Input { name: format!("{number}.o"), bytes: bytes.into() })
        .collect();
    let mut library = library;
    link(&inputs, &Options::default(), &mut |machine: &Machine, _: &[&[u8]]| {
        library.take().into_iter().map(|text| Ok(assemble(*machine, text)?.into())).collect()
    })
}

fn link_texts(target: &str, texts: &[&str], library: Option<&str>) -> Result<Vec<u8>> {
    link_objects(&texts.iter().map(|text| assemble(machine(target), text).unwrap()).collect::<Vec<_>>(), library)
}

const START: &str = ".globl _start\n_start: lla a0, x\n";

fn definition(prefix: &str, byte: u8) -> String {
    format!("{prefix} x\nx: .byte {byte}\n")
}

#[test]
fn each_name_gets_the_right_definition() {
    let (weak, strong) = (definition(".data\n.weak", 1), definition(".data\n.globl", 2));
    let grouped = |byte| definition(".section .data.x,\"awG\",@progbits,x,comdat\n.globl", byte);
    for (others, library, bytes) in [
        ([&weak[..], &strong], None, &[2][..]),
        ([".comm x, 4", &strong], None, &[2]),
        ([&grouped(3), &grouped(4)], None, &[3]),
        (["", ""], Some(&strong[..]), &[2]),
        ([&weak, ".section .data.unused\n.word missing"], Some(&strong), &[1]),
    ] {
        let executable = link_texts("riscv64", &[START, others[0], others[1]], library).unwrap();
        assert_eq!(section(&executable, ".data"), bytes, "{others:?}");
    }
}

#[test]
fn constructors_are_ordered_and_padding_is_trimmed() {
    let arrays =
        ".section .init_array\n.word 3\n.section .init_array.200\n.word 2\n.section .init_array.00100\n.word 1\n";
    let padded = ".text\n.globl _start\n_start: nop; nop\n.reloc ., R_RISCV_ALIGN, 6\nnop; nop; nop\nret";
    let executable = link_texts("riscv32", &[arrays, padded], None).unwrap();
    assert_eq!(section(&executable, ".init_array"), [1, 0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0]);
    assert_eq!(section(&executable, ".text")[8..], [0x82, 0x80]);
}

#[test]
fn the_symbols_that_the_linker_provides_have_table_entries_of_their_own() {
    let text = ".globl _start\n_start: lga a0, __ehdr_start; lga a0, _etext; lga a0, _end; lga a0, __ehdr_start";
    let table = section(&link_texts("riscv32", &[text], None).unwrap(), ".got");
    assert_eq!((table.len(), &table[..4]), (12, &0x1_0000_u32.to_le_bytes()[..]));
}

#[test]
fn errors_name_the_symbol_and_the_object() {
    let (strong, function) =
        (definition(".globl", 0), ".globl _start\n.type _start, @function\n_start: call mian\n.size _start, 8");
    for (target, texts, parts) in [
        (
            "riscv64",
            &[function, ".globl main\nmain:"][..],
            &["1.o", "undefined symbol `mian`", "`_start`", "did you mean `main`"][..],
        ),
        ("riscv64", &[START, &strong, &strong], &["3.o", "`x` is already defined in 2.o"]),
        (
            "riscv64",
            &[".globl _start\n_start: jal x", ".space 1 << 21\n.globl x\nx:"],
            &["cannot reach `x` with R_RISCV_JAL"],
        ),
        ("spu", &[".globl _start\n_start: ila $3, big\n.lcomm big, 300000"], &["local store", "300000  big in 1.o"]),
    ] {
        let report = link_texts(target, texts, None).unwrap_err().to_string();
        parts.iter().for_each(|part| assert!(report.contains(part), "no `{part}` in\n{report}"));
    }
    let mixed = ["riscv64", "mips"].map(|target| assemble(machine(target), "nop").unwrap());
    assert!(link_objects(&mixed, None).unwrap_err().message().contains("this object is for mips"));
}

const PROGRAMS: [(&str, &str); 4] = [
    ("riscv64", include_str!("../../tests/assembler/sections_riscv.s")),
    ("mips", include_str!("../../tests/assembler/pic_o32.s")),
    ("mips64el", include_str!("../../tests/assembler/pic_n64.s")),
    ("spu", include_str!("../../tests/peers/cases/hello.spu.s")),
];

/// Each outcome is an object or a message; the test is that there is one.
#[test]
fn damaged_text_and_objects_never_panic() {
    let mut random = fastrand::Rng::with_seed(std::env::var("FUZZ_SEED").map_or(3, |seed| seed.parse().unwrap()));
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(300, |rounds| rounds.parse().unwrap());
    let pieces = [
        "-9223372036854775808",
        "0x7fffffff",
        "0xffffffffffffffff",
        "-1",
        "0",
        ".",
        "\"",
        "'",
        "\\",
        "(",
        ",",
        "1f",
        "\n",
        "é",
        "%",
        "@",
        "/*",
    ];
    let mut refused = 0;
    for (target, text) in PROGRAMS {
        let (machine, text) = (machine(target), &text.replace(".space 1 << 17", ""));
        let object = assemble(machine, text).unwrap();
        link_objects(std::slice::from_ref(&object), None).unwrap();
        let words: Vec<&str> = text.split_inclusive([' ', '\n', '\t', '(', ',']).collect();
        for _ in 0..rounds {
            let (mut changed, mut bytes) = (words.clone(), object.clone());
            for _ in 0..random.usize(1..4) {
                let piece = if random.bool() {
                    pieces[random.usize(..pieces.len())]
                } else {
                    words[random.usize(..words.len())]
                };
                changed[random.usize(..words.len())] = piece;
                let at = random.usize(..bytes.len());
                bytes[at] = [0, 1, 0x7f, 0x80, 0xff, random.u8(..)][random.usize(..6)];
            }
            let text = &changed[..if random.u8(..8) == 0 { random.usize(..changed.len()) } else { changed.len() }];
            let linked = assemble(machine, &text.concat()).and_then(|object| link_objects(&[object], None));
            let outcomes =
                [linked.err(), disassemble(&bytes, &machine, Style::Listing).err(), link_objects(&[bytes], None).err()];
            refused += outcomes.iter().flatten().filter(|error| error.to_string().contains("error: ")).count();
        }
    }
    assert!(refused > rounds);
}
