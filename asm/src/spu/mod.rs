//! The Cell's Synergistic Processor Unit.

pub(crate) mod machine;
pub mod pipeline;
mod print;
pub mod relocation;

pub use machine::feature;

use crate::isa::{Conventions, Encoded, Isa};
use crate::link::{LinkRules, ThreadPointer};
use crate::parse::Dialect;
use crate::relocation::Relocation;
use crate::{Inst, Machine, Printer, Result};

include!(concat!(env!("OUT_DIR"), "/spu.rs"));

/// The size of the one memory that holds code, data and stack.
pub const LOCAL_STORE_SIZE: u64 = 256 << 10;

/// The instruction in a word, with any request to switch interrupts left out.
#[inline]
pub fn decode(word: u32, machine: &Machine) -> Option<Inst> {
    TABLE.decoder.decode(word, machine).map(|inst| TABLE.expand(&inst))
}

static CONVENTIONS: Conventions = Conventions {
    table: &TABLE,
    comment: "#",
    align_in_bytes: false,
    numbered_registers: true,
    repeats_destination: false,
    stack_pointer: reg::R1,
    return_address: reg::R0,
    relocation_prefix: "R_SPU_",
    relocations: relocation::ALL,
    find_relocation: relocation::find,
    link: LinkRules {
        entry: &["_start"],
        // The file's headers come first, so that nothing else has the null address.
        image_base: 0,
        page_size: 128,
        local_store: Some(LOCAL_STORE_SIZE),
        thread_pointer: ThreadPointer::FromStart(0),
        module_offset_bias: 0,
        got_bias: 0,
        got_symbols: &[],
        small_data_bias: None,
        global_pointer: "_GLOBAL_OFFSET_TABLE_",
    },
};

pub(crate) struct Spu;

/// The SPU has no statements or directives of its own.
impl Dialect for Spu {}

impl Isa for Spu {
    fn conventions(&self) -> &'static Conventions {
        &CONVENTIONS
    }

    fn dialect(&self) -> Box<dyn Dialect> {
        Box::new(Self)
    }

    fn encode(&self, machine: &Machine, insts: &[Inst], _: u8, _: u8, out: &mut Encoded) -> Result<()> {
        insts
            .iter()
            .map(|inst| TABLE.resolve_alias(inst))
            .try_for_each(|inst| out.inst(machine, TABLE.row(inst.opcode), &inst, None))
    }

    /// Padding ends at an aligned address, so counting from its end gives each pipe its own kind of no-op.
    fn pad(&self, _: &Machine, bytes: &mut [u8]) {
        for (word, opcode) in bytes.rchunks_exact_mut(4).zip([op::LNOP, op::NOP].into_iter().cycle()) {
            word.copy_from_slice(&TABLE.row(opcode).bits.to_be_bytes());
        }
    }

    fn print(&self, printer: &mut Printer<'_>, insts: &[Inst], _: u8) {
        for (position, inst) in insts.iter().enumerate() {
            printer.out.push_str(if position == 0 { "" } else { "; " });
            printer.inst_with(&TABLE.preferred_alias(inst, printer.machine).unwrap_or(*inst), print::operand);
        }
    }

    fn data_relocation(&self, size: u8, modifier: Modifier, relative: bool) -> Option<&'static Relocation> {
        Some(match (size, modifier, relative) {
            (4, Modifier::NONE, false) => &relocation::ADDR32,
            (4, Modifier::NONE, true) => &relocation::REL32,
            (4, modifier::PPU, false) => &relocation::PPU32,
            (8, modifier::PPU, false) => &relocation::PPU64,
            _ => return None,
        })
    }
}
