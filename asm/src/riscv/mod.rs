//! RISC-V: RV32 and RV64 with the extensions in [`feature`].

pub mod constant;
mod dialect;
mod encode;
pub(crate) mod machine;
pub mod relocation;

pub use encode::opposite;
pub use machine::feature;

use crate::isa::{Bundle, Conventions, Encoded, Isa};
use crate::link::{LinkRules, ThreadPointer};
use crate::object::Section;
use crate::parse::Dialect;
use crate::relocation::Relocation;
use crate::{FloatAbi, Inst, Machine, Result};

include!(concat!(env!("OUT_DIR"), "/riscv.rs"));

/// The instruction in the low bits of `word`, expanded if it is compressed, and its length in bytes.
#[inline]
pub fn decode(word: u32, machine: &Machine) -> Option<(Inst, u8)> {
    let inst = TABLE.decoder.decode(word, machine)?;
    Some((TABLE.expand(&inst), TABLE.row(inst.opcode).size))
}

static CONVENTIONS: Conventions = Conventions {
    table: &TABLE,
    comment: "#",
    align_in_bytes: false,
    numbered_registers: false,
    repeats_destination: false,
    stack_pointer: reg::SP,
    return_address: reg::RA,
    relocation_prefix: "R_RISCV_",
    relocations: relocation::ALL,
    find_relocation: relocation::find,
    link: LinkRules {
        entry: &["_start"],
        image_base: 0x1_0000,
        page_size: 0x1000,
        local_store: None,
        thread_pointer: ThreadPointer::FromStart(0),
        module_offset_bias: 0x800,
        got_bias: 0,
        got_symbols: &["_GLOBAL_OFFSET_TABLE_"],
        small_data_bias: Some(0x800),
        global_pointer: "__global_pointer$",
    },
};

pub(crate) struct Riscv;

impl Isa for Riscv {
    fn conventions(&self) -> &'static Conventions {
        &CONVENTIONS
    }

    fn dialect(&self) -> Box<dyn Dialect> {
        Box::<dialect::Riscv>::default()
    }

    fn encode(&self, machine: &Machine, insts: &[Inst], _: u8, relaxed: u8, out: &mut Encoded) -> Result<()> {
        insts.iter().try_for_each(|inst| encode::instruction(machine, inst, relaxed, out))
    }

    fn pad(&self, _: &Machine, bytes: &mut [u8]) {
        let (odd, words) = bytes.split_at_mut(bytes.len() % 4);
        if let [.., low, _] = odd {
            *low = TABLE.row(op::C_NOP).bits as u8;
        }
        words.iter_mut().step_by(4).for_each(|low| *low = TABLE.row(op::ADDI).bits as u8);
    }

    fn code_alignment(&self, machine: &Machine) -> u64 {
        if machine.has(feature::C) { 2 } else { 4 }
    }

    fn decode(&self, machine: &Machine, bytes: &[u8], bundle: &mut Bundle) -> Option<usize> {
        let inst = TABLE.decoder.decode(machine.endian.read(&bytes[..bytes.len().min(4)]) as u32, machine)?;
        // A compressed instruction keeps its own name only if its expansion would not assemble back to it.
        let expanded = TABLE.expand(&inst);
        bundle.insts.push(if TABLE.compress(&expanded, machine) == Some(inst) { expanded } else { inst });
        Some(TABLE.row(inst.opcode).size.into()).filter(|&size| size <= bytes.len())
    }

    fn print_machine(&self, previous: Option<&Machine>, machine: &Machine, out: &mut String) {
        dialect::print_options(previous, machine, out);
    }

    fn inline_brackets(&self) -> [&'static str; 2] {
        ["\t.option push\n", "\t.option pop\n"]
    }

    fn data_relocation(&self, size: u8, modifier: Modifier, relative: bool) -> Option<&'static Relocation> {
        Some(match (size, modifier, relative) {
            (4, Modifier::NONE, false) => &relocation::_32,
            (8, Modifier::NONE, false) => &relocation::_64,
            (4, Modifier::NONE, true) => &relocation::_32_PCREL,
            (4, modifier::PLT, true) => &relocation::PLT32,
            (4, modifier::DTPREL, false) => &relocation::TLS_DTPREL32,
            (8, modifier::DTPREL, false) => &relocation::TLS_DTPREL64,
            _ => return None,
        })
    }

    fn difference_relocations(&self, size: u8) -> Option<[&'static Relocation; 2]> {
        use relocation::*;
        [[&ADD8, &SUB8], [&ADD16, &SUB16], [&ADD32, &SUB32], [&ADD64, &SUB64]]
            .into_iter()
            .find(|[add, _]| add.size == size)
    }

    fn elf_flags(&self, machine: &Machine) -> u32 {
        let float_abi = match machine.float_abi {
            FloatAbi::Soft => 0,
            FloatAbi::Single => 2,
            FloatAbi::Double => 4,
        };
        float_abi | u32::from(machine.has(feature::C))
    }

    fn elf_notes(&self, machine: &Machine) -> Vec<(Section, Vec<u8>)> {
        vec![machine::attributes(machine)]
    }
}
