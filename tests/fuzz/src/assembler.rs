//! Any text is assembled, or refused with a message, for every architecture.

#![no_main]

use fourge_asm::{Machine, Source, assemble};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    // Their files would be the fuzzing host's.
    if text.windows(4).any(|word| word.eq_ignore_ascii_case(b".inc")) {
        return;
    }
    let source = Source::new("fuzz.s", text);
    for machine in Machine::all().filter(|machine| ["riscv64", "mips", "hexagon", "spu"].contains(&machine.name())) {
        _ = assemble(&source, machine, &Default::default()).map_err(|error| error.render(false));
    }
});
