//! What the tests share.

use fourge_asm::{Machine, Result, Source};
use goblin::elf::Elf;

/// The machine for `target [cpu [features]]`.
pub fn machine(description: &str) -> Machine {
    let mut words = description.split(' ');
    let machine = Machine::from_target(words.next().unwrap()).unwrap();
    let machine = words.next().map_or(machine, |cpu| machine.with_cpu(cpu).unwrap());
    machine.with_features(words.next().unwrap_or_default()).unwrap()
}

pub fn assemble(machine: Machine, text: &str) -> Result<Vec<u8>> {
    fourge_asm::assemble(&Source::new("test.s", text), machine, &Default::default())
}

/// The contents of a section of an ELF file.
pub fn section(file: &[u8], name: &str) -> Vec<u8> {
    let elf = Elf::parse(file).unwrap();
    let found = elf.section_headers.iter().find(|header| elf.shdr_strtab.get_at(header.sh_name) == Some(name));
    found.and_then(|header| header.file_range()).map_or(Vec::new(), |range| file[range].to_vec())
}
