//! What the shared assembler, disassembler and linker ask of a target.
//!
//! The unit of encoding, layout and printing is the [`Bundle`]: a Hexagon packet, and elsewhere one instruction.

use smallvec::SmallVec;

use crate::link::{LinkRules, Record, RecordContext};
use crate::object::{Expr, Section};
use crate::parse::Dialect;
use crate::relocation::Relocation;
use crate::table::{Operand, Row, Table};
use crate::{Architecture, Diagnostic, Endian, Inst, Machine, Modifier, Printer, Reg, Result};

impl Machine {
    /// The target's side of the assembler and linker.
    #[inline]
    pub fn isa(&self) -> &'static dyn Isa {
        match self.architecture {
            Architecture::Riscv => &crate::riscv::Riscv,
            Architecture::Mips => &crate::mips::Mips,
            Architecture::Hexagon => &crate::hexagon::Hexagon,
            Architecture::Spu => &crate::spu::Spu,
        }
    }

    /// The target's rows and registers.
    #[inline]
    pub fn table(&self) -> &'static Table {
        self.isa().conventions().table
    }
}

/// Instructions that are laid out as one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bundle {
    /// The instructions, in source order.
    pub insts: SmallVec<Inst, 4>,
    /// Bits whose meaning is the target's.
    pub flags: u8,
}

/// The fixed facts of a target's assembly language and object files.
pub struct Conventions {
    /// The rows and registers.
    pub table: &'static Table,
    /// What starts a comment that runs to the end of the line. `//` always does.
    pub comment: &'static str,
    /// Whether `.align` counts bytes rather than low address bits.
    pub align_in_bytes: bool,
    /// Whether a register can be written as an expression that gives its number.
    pub numbered_registers: bool,
    /// Whether a first source that is also the destination can be left out.
    pub repeats_destination: bool,
    /// The stack pointer, from which a frame is described at a function's entry.
    pub stack_pointer: Reg,
    /// The register that holds the return address at a function's entry.
    pub return_address: Reg,
    /// What the names of relocation types start with.
    pub relocation_prefix: &'static str,
    /// Every relocation type.
    pub relocations: &'static [&'static Relocation],
    /// Finds a relocation type by number.
    pub find_relocation: fn(u32) -> Option<&'static Relocation>,
    /// How executables are laid out.
    pub link: LinkRules,
}

/// One instruction set's behaviour. The defaults suit fixed 32-bit words that are each described by one row.
pub trait Isa: Sync {
    /// The fixed facts.
    fn conventions(&self) -> &'static Conventions;

    /// A reader for the target's own statements and directives.
    fn dialect(&self) -> Box<dyn Dialect>;

    /// Appends a bundle's bytes and fixups. `relaxed` has the [`Relax::step`] bits of the steps taken so far.
    fn encode(&self, machine: &Machine, insts: &[Inst], flags: u8, relaxed: u8, out: &mut Encoded) -> Result<()>;

    /// Fills a gap in code with instructions that do nothing. The bytes arrive as zeros.
    fn pad(&self, machine: &Machine, bytes: &mut [u8]);

    /// The alignment that instructions need.
    fn code_alignment(&self, _machine: &Machine) -> u64 {
        4
    }

    /// Reads the bundle at the start of `bytes` into the empty `bundle`, and returns its length.
    fn decode(&self, machine: &Machine, bytes: &[u8], bundle: &mut Bundle) -> Option<usize> {
        let word = machine.endian.read(bytes.get(..4)?) as u32;
        bundle.insts.push(self.conventions().table.decoder.decode(word, machine)?);
        Some(4)
    }

    /// Prints a bundle on one line, with no indentation or newline.
    fn print(&self, printer: &mut Printer<'_>, insts: &[Inst], _flags: u8) {
        printer.sequence(insts);
    }

    /// Prints the directives that take the assembler to `machine`, from `previous` or from the start of a file.
    fn print_machine(&self, _previous: Option<&Machine>, _machine: &Machine, _out: &mut String) {}

    /// The lines before and after inline assembly in text, which give it the default modes and keep its own to it.
    fn inline_brackets(&self) -> [&'static str; 2] {
        ["", ""]
    }

    /// Whether `name`, which the table gives to `reg`, means it on this machine.
    fn names_register(&self, _machine: &Machine, _name: &[u8], _reg: Reg) -> bool {
        true
    }

    /// The error for an instruction that the machine lacks.
    fn unavailable(&self, machine: &Machine, row: &Row) -> Diagnostic {
        let names = |features: crate::Features| {
            let listed = machine.family().features.iter().filter(|feature| features.contains(feature.bit));
            listed.map(|feature| feature.name).collect::<Vec<_>>()
        };
        match names(row.required.without(machine.features)).as_slice() {
            [] => Diagnostic::new(format!("`{}` does not exist with {}", row.name, names(row.forbidden).join(" or "))),
            missing => Diagnostic::new(format!("`{}` needs the feature {}", row.name, missing.join(" and ")))
                .help(format!("turn it on with --features=+{}", missing.join(",+"))),
        }
    }

    /// The relocation for a datum of `size` bytes, which is `relative` to its own address or not.
    fn data_relocation(&self, size: u8, modifier: Modifier, relative: bool) -> Option<&'static Relocation>;

    /// The relocations that add one address to a datum and subtract another, if the target has such.
    fn difference_relocations(&self, _size: u8) -> Option<[&'static Relocation; 2]> {
        None
    }

    /// `e_flags` for a file of this machine's code.
    fn elf_flags(&self, _machine: &Machine) -> u32 {
        0
    }

    /// The sections that describe the machine in an object or executable.
    fn elf_notes(&self, _machine: &Machine) -> Vec<(Section, Vec<u8>)> {
        Vec::new()
    }

    /// Whether relocation records hold their addends, rather than leaving them in the bytes.
    fn explicit_addends(&self, _machine: &Machine) -> bool {
        true
    }

    /// Puts a section's relocations into the form and order that the ABI wants in a file.
    fn store_relocations(&self, _machine: &Machine, _records: &mut Vec<Record>, _bytes: &mut [u8]) {}

    /// Makes each relocation read from a file stand alone, with its whole addend.
    fn load_relocations(&self, _machine: &Machine, _records: &mut [Record], _context: &RecordContext<'_>) {}

    /// A record's symbol and type, given the high and low parts of its `r_info`.
    fn split_relocation_info(&self, _machine: &Machine, high: u32, low: u32) -> (u32, u32) {
        (high, low)
    }

    /// The machine of a program that has objects of both these, which are for the same target.
    fn merge_machines(&self, so_far: &Machine, next: &Machine) -> Result<Machine> {
        if so_far.float_abi != next.float_abi {
            let (this, others) = (next.abi_name(), so_far.abi_name());
            return Err(Diagnostic::new(format!("this object has the ABI {this}, and the others {others}"))
                .help(format!("build it with --abi {others}")));
        }
        Ok(so_far.joined(next))
    }

    /// The code through which position-dependent callers enter a position-independent function, if they need any.
    fn stub(&self, _machine: &Machine, _function: u64) -> Vec<u8> {
        Vec::new()
    }
}

/// The bytes of a bundle and what remains to be filled in.
#[derive(Default)]
pub struct Encoded {
    /// The bytes.
    pub bytes: Vec<u8>,
    /// The places that wait for a symbol.
    pub fixups: Vec<Fixup>,
}

/// A place in a bundle that waits for a symbol.
#[derive(Clone, Copy, Debug)]
pub struct Fixup {
    /// Where in the bundle its word starts.
    pub offset: u8,
    /// How the value goes in.
    pub patch: Patch,
    /// The value. Without a symbol, a [`Paired`](crate::relocation::Quantity::Paired) one means the bundle's start.
    pub target: Expr,
    /// What to do if the value does not fit.
    pub relax: Option<Relax>,
}

/// How a value goes into the bytes.
#[derive(Clone, Copy, Debug)]
pub enum Patch {
    /// By a relocation, which is left to the linker if need be.
    Relocation(&'static Relocation),
    /// Into an operand's field in a word of this size. The value must be a constant by the end of assembly.
    Field(&'static Operand, u8),
    /// As an integer of this size.
    Data(u8),
}

/// A step to a longer encoding of a bundle.
#[derive(Clone, Copy, Debug)]
pub struct Relax {
    /// The bits that [`Isa::encode`] is then given, besides those that it had.
    pub step: u8,
    /// Whether the step is also taken when only the linker will know the value.
    pub if_unknown: bool,
}

impl Encoded {
    /// Appends a word of `size` bytes.
    #[inline]
    pub fn word(&mut self, word: u32, size: u8, endian: Endian) {
        let end = self.bytes.len() + usize::from(size);
        match endian {
            Endian::Little => self.bytes.extend_from_slice(&word.to_le_bytes()),
            Endian::Big => self.bytes.extend_from_slice(&(word << (32 - 8 * size)).to_be_bytes()),
        }
        self.bytes.truncate(end);
    }

    /// Adds a fixup for the word that is appended next.
    #[inline]
    pub fn fixup(&mut self, relocation: &'static Relocation, target: Expr, relax: Option<Relax>) {
        self.fixups.push(Fixup { offset: self.bytes.len() as u8, patch: Patch::Relocation(relocation), target, relax });
    }

    /// Appends an instruction of a real row, with a fixup for each reference.
    #[inline]
    pub fn inst(&mut self, machine: &Machine, row: &'static Row, inst: &Inst, relax: Option<Relax>) -> Result<()> {
        if !row.is_available(machine) {
            return Err(machine.isa().unavailable(machine, row));
        }
        let word = row.encode(inst).map_err(|index| misfit(row, inst, index))?;
        if inst.has_references() {
            self.add_fixups(row, inst, relax);
        }
        self.word(word, row.size, machine.endian);
        Ok(())
    }

    fn add_fixups(&mut self, row: &'static Row, inst: &Inst, relax: Option<Relax>) {
        for (index, reference) in inst.references() {
            let (operand, mut target) = (&row.operands[index], Expr::from(reference));
            target.addend -= i64::from(operand.kind.relative.unwrap_or(0));
            let patch = match operand.kind.relocation(reference.modifier) {
                Some(relocation) => Patch::Relocation(relocation),
                None => Patch::Field(operand, row.size),
            };
            self.fixups.push(Fixup { offset: self.bytes.len() as u8, patch, target, relax });
        }
    }
}

#[cold]
pub(crate) fn misfit(row: &Row, inst: &Inst, index: usize) -> Diagnostic {
    let Operand { kind, plus, .. } = row.operands[index];
    match (kind.class, plus) {
        (Some(class), _) => {
            Diagnostic::new(format!("operand {} of `{}` must be in {}", index + 1, row.name, class.name))
        }
        (_, Some(_)) if kind.accepts(inst.imm(index)) => Diagnostic::new("the position plus the size is out of range"),
        _ => kind.out_of_range(inst.imm(index)),
    }
}
