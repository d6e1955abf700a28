//! Any text is refused with a message, or is read as IR and compiled. Its length chooses the target.

#![no_main]

use fourge_asm::{Machine, Source};
use fourge_isel::{Options, compile};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let mut options = Options::default();
    options.machine.target = Machine::all().nth(text.len() % Machine::all().count()).map(|machine| machine.name());
    _ = compile(&Source::new("fuzz.ll", text), &options).map_err(|error| error.render(false));
});
