//! Builds the programs that the tests run.

use fourge_asm::{Machine, Source, link};
use fourge_emu::{Engine, Options, Process};

/// Every engine that this build has and that needs no warming up.
pub fn engines() -> impl Iterator<Item = Engine> {
    [Engine::Interpreter, Engine::Jit].into_iter().filter(|engine| engine.is_available())
}

/// An executable whose entry point is the start of this assembly text.
pub fn build(machine: Machine, text: &str) -> Vec<u8> {
    let source = Source::new("test.s", format!(".globl _start\n_start:\n{text}\n"));
    let object = fourge_asm::assemble(&source, machine, &Default::default()).unwrap_or_else(|error| panic!("{error}"));
    let options = link::Options { entry: Some("_start".into()), keep_unused: true, ..Default::default() };
    let inputs = [link::Input { name: "test.o".into(), bytes: object.into() }];
    link::link(&inputs, &options, &mut |_, _| Ok(Vec::new())).unwrap_or_else(|error| panic!("{error}"))
}

/// A process that is about to run this assembly text.
pub fn load(target: &str, text: &str, options: &Options) -> Process {
    Process::load(build(Machine::from_target(target).unwrap(), text), options).unwrap()
}
