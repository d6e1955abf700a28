//! Hexagon: the scalar instructions of V5 to V73.

mod arrange;
mod decode;
mod dialect;
mod encode;
pub(crate) mod machine;
pub mod packet;
mod parse;
mod print;
mod pseudo;
pub mod relocation;
#[cfg(test)]
mod tests;
mod variant;

pub use arrange::{extendable_operand, is_extended, slots, starts_compound};
pub use decode::{decode, packet_length};
pub use machine::feature;
pub use pseudo::expand;
pub use variant::{Variant, operation};

use crate::isa::{Bundle, Conventions, Encoded, Isa};
use crate::link::{LinkRules, ThreadPointer};
use crate::parse::Dialect;
use crate::relocation::Relocation;
use crate::{Diagnostic, Inst, Machine, Printer, Result};

include!(concat!(env!("OUT_DIR"), "/hexagon.rs"));

static CONVENTIONS: Conventions = Conventions {
    table: &TABLE,
    comment: "//",
    align_in_bytes: true,
    numbered_registers: false,
    repeats_destination: false,
    stack_pointer: reg::R29,
    return_address: reg::R31,
    relocation_prefix: "R_HEX_",
    relocations: relocation::ALL,
    find_relocation: relocation::find,
    link: LinkRules {
        entry: &["_start"],
        image_base: 0x1_0000,
        page_size: 0x1_0000,
        local_store: None,
        thread_pointer: ThreadPointer::AtEnd,
        module_offset_bias: 0,
        got_bias: 0,
        got_symbols: &["_GLOBAL_OFFSET_TABLE_"],
        small_data_bias: Some(0),
        global_pointer: "_SDA_BASE_",
    },
};

pub(crate) struct Hexagon;

impl Isa for Hexagon {
    fn conventions(&self) -> &'static Conventions {
        &CONVENTIONS
    }

    fn dialect(&self) -> Box<dyn Dialect> {
        Box::<dialect::Hexagon>::default()
    }

    fn encode(&self, machine: &Machine, insts: &[Inst], flags: u8, relaxed: u8, out: &mut Encoded) -> Result<()> {
        encode::packet(machine, insts, flags, relaxed, out)
    }

    fn pad(&self, _: &Machine, bytes: &mut [u8]) {
        encode::pad(bytes);
    }

    fn decode(&self, machine: &Machine, bytes: &[u8], bundle: &mut Bundle) -> Option<usize> {
        let mut words = [0; packet::MAX_WORDS];
        let whole = bytes.as_chunks().0;
        words.iter_mut().zip(whole).for_each(|(word, bytes)| *word = u32::from_le_bytes(*bytes));
        let count = packet_length(words.into_iter().take(whole.len()))?;
        *bundle = decode(&words[..count], machine)?;
        Some(4 * count)
    }

    fn print(&self, printer: &mut Printer<'_>, insts: &[Inst], flags: u8) {
        print::packet(printer, insts, flags);
    }

    fn unavailable(&self, machine: &Machine, row: &Row) -> Diagnostic {
        let missing = machine.family().features.iter().rfind(|feature| row.required.contains(feature.bit));
        let name = missing.map_or("", |feature| feature.name);
        let cure = if row.required.contains(feature::AUDIO) {
            format!("--features=+{name}")
        } else {
            format!("--cpu hexagon{name}")
        };
        Diagnostic::new(format!("`{}` needs the feature {name}", row.usage())).help(format!("turn it on with {cure}"))
    }

    fn data_relocation(&self, size: u8, modifier: Modifier, relative: bool) -> Option<&'static Relocation> {
        relocation::data(size, modifier, relative)
    }

    fn elf_flags(&self, machine: &Machine) -> u32 {
        machine::elf_flags(machine)
    }
}
