//! Any bytes are refused with a message, or are loaded and run for a while in the sandbox.

#![no_main]

use fourge_emu::{Options, Process};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let streams = [(); 3].map(|()| Some(Default::default()));
    let options = Options { max_instructions: Some(2000), max_memory: 64 << 20, streams, ..Options::default() };
    if let Ok(mut process) = Process::load(bytes.to_vec(), &options) {
        let outcome = process.run();
        _ = process.report(&outcome);
    }
});
