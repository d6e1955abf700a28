//! MIPS I to Release 6, with the ABIs o32 and n64.

pub mod constant;
mod dialect;
mod encode;
mod hazard;
pub(crate) mod machine;
mod macros;
pub mod relocation;

pub use encode::opposite;
pub use hazard::Hazards;
pub use machine::feature;

use crate::isa::{Bundle, Conventions, Encoded, Isa};
use crate::link::{LinkRules, Record, RecordContext, ThreadPointer};
use crate::object::Section;
use crate::parse::Dialect;
use crate::relocation::Relocation;
use crate::{Diagnostic, Endian, Inst, Machine, Result, inst};

include!(concat!(env!("OUT_DIR"), "/mips.rs"));

/// The instruction in a word.
#[inline]
pub fn decode(word: u32, machine: &Machine) -> Option<Inst> {
    TABLE.decoder.matching(word).filter(|(_, row)| row.is_available(machine)).find_map(|(opcode, row)| {
        let inst = row.decode(opcode, word, machine)?;
        (row.flags & flag::CONSTRAINED == 0 || (encode::selects(&inst) && row.encode(&inst) == Ok(word)))
            .then_some(inst)
    })
}

static CONVENTIONS: Conventions = Conventions {
    table: &TABLE,
    comment: "#",
    align_in_bytes: false,
    numbered_registers: false,
    repeats_destination: true,
    stack_pointer: reg::SP,
    return_address: reg::RA,
    relocation_prefix: "R_MIPS_",
    relocations: relocation::ALL,
    find_relocation: relocation::find,
    link: LinkRules {
        entry: &["__start", "_start"],
        image_base: 0x40_0000,
        page_size: 0x1_0000,
        local_store: None,
        thread_pointer: ThreadPointer::FromStart(0x7000),
        module_offset_bias: 0x8000,
        got_bias: 0x7ff0,
        got_symbols: &["_gp_disp", "__gnu_local_gp"],
        small_data_bias: None,
        global_pointer: "_gp",
    },
};

pub(crate) struct Mips;

impl Isa for Mips {
    fn conventions(&self) -> &'static Conventions {
        &CONVENTIONS
    }

    fn dialect(&self) -> Box<dyn Dialect> {
        Box::<dialect::Mips>::default()
    }

    fn encode(&self, machine: &Machine, insts: &[Inst], _: u8, relaxed: u8, out: &mut Encoded) -> Result<()> {
        insts.iter().try_for_each(|inst| encode::instruction(machine, inst, relaxed, out))
    }

    /// A word of zeros is `nop`.
    fn pad(&self, _: &Machine, _: &mut [u8]) {}

    fn decode(&self, machine: &Machine, bytes: &[u8], bundle: &mut Bundle) -> Option<usize> {
        let inst = decode(machine.endian.read(bytes.get(..4)?) as u32, machine)?;
        bundle.insts.push(encode::checked(machine, inst).ok()?);
        Some(4)
    }

    fn print_machine(&self, previous: Option<&Machine>, machine: &Machine, out: &mut String) {
        dialect::print_options(previous, machine, out);
    }

    fn inline_brackets(&self) -> [&'static str; 2] {
        ["\t.set push\n\t.set reorder\n\t.set at\n", "\t.set pop\n"]
    }

    /// n64 gives `$8` to `$11` to arguments, and moves their names `$t0` to `$t3` up by four.
    #[inline]
    fn names_register(&self, machine: &Machine, name: &[u8], reg: Reg) -> bool {
        match name {
            [_, b't', b'0'..=b'3'] => (reg >= reg::T4) == machine.is_64_bit(),
            [_, b'a', b'4'..=b'7'] => machine.is_64_bit(),
            _ => true,
        }
    }

    fn unavailable(&self, machine: &Machine, row: &Row) -> Diagnostic {
        let has_it = |cpu: &&str| {
            Machine { pointer_bits: 32, ..*machine }.with_cpu(cpu).is_ok_and(|machine| row.is_available(&machine))
        };
        let cpus: Vec<_> = machine.family().cpus.iter().map(|cpu| cpu.name).filter(has_it).collect();
        Diagnostic::new(format!("{} does not have `{}`", machine.cpu.name, row.mnemonic()))
            .help(format!("choose a CPU that does with --cpu: {}", cpus.join(", ")))
    }

    fn data_relocation(&self, size: u8, modifier: Modifier, relative: bool) -> Option<&'static Relocation> {
        Some(match (size, modifier, relative) {
            (2, Modifier::NONE, false) => &relocation::_16,
            (4, Modifier::NONE, false) => &relocation::_32,
            (8, Modifier::NONE, false) => &relocation::_64,
            (4, Modifier::NONE, true) => &relocation::PC32,
            (8, Modifier::NONE, true) => &relocation::PC32_64,
            (4, modifier::GP_WORD, false) => &relocation::GPREL32,
            (8, modifier::GP_DWORD, false) => &relocation::GPREL32_64,
            (4, modifier::DTP_WORD, false) => &relocation::TLS_DTPREL32,
            (8, modifier::DTP_DWORD, false) => &relocation::TLS_DTPREL64,
            _ => return None,
        })
    }

    fn elf_flags(&self, machine: &Machine) -> u32 {
        machine::elf_flags(machine)
    }

    fn elf_notes(&self, machine: &Machine) -> Vec<(Section, Vec<u8>)> {
        vec![machine::abi_flags(machine)]
    }

    fn explicit_addends(&self, machine: &Machine) -> bool {
        machine.is_64_bit()
    }

    fn store_relocations(&self, machine: &Machine, records: &mut Vec<Record>, bytes: &mut [u8]) {
        if !machine.is_64_bit() {
            relocation::store(machine, records, bytes);
        }
    }

    fn load_relocations(&self, machine: &Machine, records: &mut [Record], context: &RecordContext<'_>) {
        relocation::load(machine, records, context);
    }

    /// n64's `r_info` is a word and four bytes, which read backwards as one little-endian number.
    fn split_relocation_info(&self, machine: &Machine, high: u32, low: u32) -> (u32, u32) {
        if machine.is_64_bit() && machine.endian == Endian::Little { (low, high.swap_bytes()) } else { (high, low) }
    }

    fn merge_machines(&self, so_far: &Machine, next: &Machine) -> Result<Machine> {
        machine::merge(so_far, next)
    }

    /// Position-independent code finds its data from its own address in `$25`.
    fn stub(&self, machine: &Machine, function: u64) -> Vec<u8> {
        let (address, mut out) = (function as i32, Encoded::default());
        let (upper, lower) = (address >> 16 & 0x7fff, address & 0xffff);
        for inst in [
            inst!(op::LUI, reg::T9, upper),
            inst!(op::J, address & 0x0fff_fffc),
            inst!(op::ORI, reg::T9, reg::T9, lower),
        ] {
            encode::instruction(machine, &inst, 0, &mut out).expect("every CPU has these, and the operands are masked");
        }
        out.bytes
    }
}
