//! Packets beside the words that llvm-mc 22 gives for them, and illegal packets beside their complaints.

use crate::parse::Options;
use crate::{Machine, Result, Source, assemble};

fn words(text: &str) -> Result<Vec<u32>> {
    let object = assemble(&Source::new("packet.s", text), Machine::from_target("hexagon")?, &Options::default())?;
    let elf = goblin::elf::Elf::parse(&object).expect("a valid object");
    let code = elf.section_headers.iter().find(|section| section.is_executable()).expect("a section of code");
    let bytes = &object[code.file_range().expect("contents")];
    Ok(bytes.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word)).collect())
}

#[test]
fn packets_get_llvm_words_and_disassemble_back() {
    let machine = Machine::from_target("hexagon").unwrap();
    let cases: &[(&str, &[u32])] = &[
        ("R0 = ADD(SP, #8)", &[0xb01d_c100]),
        ("r0 = add(r1,#40000)", &[0x0000_4271, 0xb001_c000]),
        ("r0 = memw(r1+##4)", &[0x0000_4000, 0x9181_c080]),
        ("r0 = memw(r1)", &[0x9181_c000]),
        ("r1:0 = r5:4", &[0xf505_c400]),
        ("p0 = cmp.ge(r1,#5)", &[0x7541_c080]),
        ("r0 = mpyi(r1,#-3)", &[0xe081_c060]),
        ("{ r0 = r1; r2 = memw(r3+#4) }", &[0x5010_0132]),
        ("{ r0 = ##70000; jumpr r31 }", &[0x0000_4445, 0x4b00_3fc0]),
        (
            "{ memw(r0+#0) = r1; memb(r2+#1) = r3; r9 = asl(r9,#2); r8 = mpyi(r8,r8) }",
            &[0xed08_4808, 0x8c09_4249, 0xa001_1123],
        ),
        (
            "{ r9 = add(r9,#1); r8 = ##70000; memw(r0+#0) = r9.new }",
            &[0xb009_4029, 0x0000_4445, 0x7800_4608, 0xa1a0_d400],
        ),
        ("{ memw(r8+#0) = r1; r2 = memw(r9+#0) }:mem_noshuf", &[0xa188_4100, 0x9189_c002]),
        ("{ r8 = memw(r9++#4) }:endloop0", &[0x7f00_8000, 0x9b89_c028]),
        ("{ r0 = #1; r1 = #2 }:endloop01", &[0x7f00_8000, 0x7f00_8000, 0x2810_2821]),
        ("{ p0 = cmp.eq(r8,r9); if (p0.new) r8 = #1; if (!p0.new) r8 = #2 }", &[0xf208_4900, 0x7e00_6028, 0x7e80_e048]),
    ];
    for &(text, expected) in cases {
        assert_eq!(words(text).unwrap(), expected, "{text}");
        let bytes: Vec<u8> = expected.iter().flat_map(|word| word.to_le_bytes()).collect();
        let (printed, _) = crate::disassemble_bundle(&machine, &bytes, 0).unwrap();
        assert_eq!(words(&printed).unwrap(), expected, "{printed}");
    }
}

#[test]
fn short_jumps_reach_the_linkage_table_with_an_extender() {
    for text in ["{ r1 = #12; jump f@PLT }", "if (p0) jump f@PLT"] {
        assert_eq!(words(text).unwrap(), words(&text.replace("f@PLT", "##f")).unwrap(), "{text}");
    }
}

#[test]
fn illegal_packets_name_the_rule_and_the_instructions() {
    for (text, complaint) in [
        (
            "{ r1:0 = #0; r1 = #2 }",
            "r1 is written more than once in this packet (see `r1:0 = combine(#0,#0)` and `r1 = #2`)",
        ),
        ("{ if (p0) r1 = #1; if (p0) r1 = #2 }", "r1 is written more than once"),
        ("{ r1 = ##1; r2 = ##2; r9 = r8 }", "at most four words"),
        ("{ r1 = asl(r1,#1); r2 = asl(r2,#1); r3 = asl(r3,#1) }", "more slots"),
        ("{ trap0(#1); r1 = #0 }", "must be alone"),
        ("{ r1 = memw_locked(r0); r2 = memw(r3) }", "only with integer ALU32 and XTYPE"),
        ("{ memw(r0) += #1; memw(r1) = r2 }", "only store"),
        ("{ jump 0; if (p0) jump 0 }", "the first is a conditional jump"),
        ("{ jump 0 }:endloop0", "cannot branch"),
        ("{ lc0 = r1 }:endloop0", "lc0 cannot be written"),
        ("pc = r0", "pc is read-only"),
        ("if (p1.new) r1 = #0", "p1.new needs an instruction"),
        ("{ r1:0 = #1; memw(r2) = r0.new }", "cannot supply r0.new"),
        ("{ if (p0) r1 = #1; memw(r2) = r1.new }", "cannot supply r1.new"),
        ("r0 = asl(r1,#32)", "from 0 to 31"),
        ("r0 = asl(r1,##3)", "cannot have a constant extender"),
        ("v0 = vmem(r0+#0)", "HVX"),
        ("r0 = memw_aq(r1)", "needs the feature v68"),
        ("{ r0 = #1", "has no `}`"),
    ] {
        let error = words(text).unwrap_err();
        assert!(error.message().contains(complaint), "{text}: {}", error.message());
    }
}
