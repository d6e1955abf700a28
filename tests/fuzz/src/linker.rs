//! Any bytes are linked and disassembled, or refused with a message.

#![no_main]

use fourge_asm::link::{Input, Options, link};
use fourge_asm::{Machine, Style, disassemble};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let options =
        Options { entry: Some("main".into()), keep_unused: bytes.len().is_multiple_of(2), ..Options::default() };
    let inputs = [Input { name: "fuzz.o".into(), bytes: bytes.into() }];
    _ = link(&inputs, &options, &mut |_, _| Ok(Vec::new())).map_err(|error| error.render(false));
    _ = Machine::from_elf(bytes).and_then(|machine| disassemble(bytes, &machine, Style::Listing));
});
