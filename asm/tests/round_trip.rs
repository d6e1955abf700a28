//! Every row of the mnemonic targets, with seeded operands, goes through the decoder, printer, parser and encoder.

mod common;

use common::{assemble, machine, section};
use fourge_asm::{Style, disassemble};

const MACHINES: [&str; 8] = [
    "riscv64 generic +zba,+zbb,+zbs,+zicond,+xtheadbb",
    "riscv32 generic +zba,+zbb,+zbs,+zicond,+xtheadbb",
    "mips mips1",
    "mipsel mips32r2 +fp64",
    "mips mips32r6",
    "mips64el mips64r2",
    "mips64 mips64r6",
    "spu",
];
const SAMPLES: usize = 4;

#[test]
fn every_row_prints_as_text_that_assembles_back() {
    let mut random = fastrand::Rng::with_seed(1);
    for description in MACHINES {
        let machine = machine(description);
        let header = if description.starts_with("mips") { ".set noreorder\n.set noat\n" } else { "" };
        let mut words = String::new();
        for row in machine.table().rows.iter().filter(|row| row.size > 0 && row.is_available(&machine)) {
            let candidates = std::iter::repeat_with(|| random.u32(..)).take(4000).filter_map(|noise| {
                let fields = row.operands.iter().fold(0, |fields, operand| fields | operand.scatter(u32::MAX));
                let word = row.bits | noise & fields;
                let mut bytes = vec![0; row.size.into()];
                machine.endian.write(&mut bytes, word.into());
                let mut bundle = fourge_asm::isa::Bundle::default();
                machine.isa().decode(&machine, &bytes, &mut bundle)?;
                // The decoder also takes fields that the hardware runs and text may not give.
                machine.table().row(bundle.insts[0].opcode).encode(&bundle.insts[0]).ok().map(|_| word)
            });
            let found: Vec<_> = candidates.take(SAMPLES).collect();
            assert!(!found.is_empty(), "{description}: no word of {} decodes", row.name);
            words.extend(found.iter().map(|word| format!(".{}byte {word}\n", row.size)));
        }
        let first = disassemble(&assemble(machine, &words).unwrap(), &machine, Style::Plain).unwrap();
        let object =
            assemble(machine, &format!("{header}{first}")).unwrap_or_else(|error| panic!("{description}: {error}"));
        let second = disassemble(&object, &machine, Style::Plain).unwrap();
        assert!(!second.contains("byte "), "{description}: some text is no instruction");
        // RISC-V compresses what it can, and may then print a commuted form.
        if !description.starts_with("riscv") {
            first.lines().zip(second.lines()).for_each(|(first, second)| assert_eq!(first, second, "{description}"));
        }
        let again = assemble(machine, &format!("{header}{second}")).unwrap();
        assert_eq!(section(&object, ".text"), section(&again, ".text"), "{description}");
        assert_eq!(first.lines().count(), second.lines().count(), "{description}");
    }
}
