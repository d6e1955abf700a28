//! RISC-V's targets, CPUs, extensions and ABIs, and how ELF files name them.

use crate::machine::{Abi, Cpu, ElfFacts, Family, Target};
use crate::object::Section;
use crate::{Endian, Features, FloatAbi, Machine, Result};
use feature::*;

/// The extensions.
pub mod feature {
    crate::machine::features! {
        RV64     "64bit"    []       "64-bit registers; follows the target";
        ZICSR    "zicsr"    []       "control and status registers";
        ZIFENCEI "zifencei" []       "instruction-fetch fence";
        M        "m"        []       "multiplication and division";
        A        "a"        []       "atomic operations";
        F        "f"        [ZICSR]  "single-precision floats";
        D        "d"        [F]      "double-precision floats";
        C        "c"        []       "compressed instructions";
        ZBA      "zba"      []       "address generation";
        ZBB      "zbb"      []       "basic bit manipulation";
        ZBS      "zbs"      []       "single-bit operations";
        ZICOND   "zicond"   []       "conditional zeroing";
        XTHEADBB "xtheadbb" []       "T-Head bit manipulation";
        RELAX    "relax"    []       "calls shortened to `jal` where the callee is near";
    }
}

const GC: Features = Features::of(&[M, A, D, C, ZIFENCEI]);

pub static FAMILY: Family = Family {
    name: "RISC-V",
    elf_machine: 243,
    targets: &[
        Target {
            name: "riscv64",
            triple: "riscv64-linux-musl",
            endian: Endian::Little,
            pointer_bits: 64,
            cpu: "generic-rv64",
        },
        Target {
            name: "riscv32",
            triple: "riscv32-linux-musl",
            endian: Endian::Little,
            pointer_bits: 32,
            cpu: "generic-rv32",
        },
    ],
    cpus: &[
        Cpu { name: "generic-rv32", features: GC },
        Cpu { name: "generic-rv64", features: GC },
        Cpu { name: "sifive-e31", features: Features::of(&[M, A, C, ZICSR, ZIFENCEI]) },
        Cpu { name: "sifive-e76", features: Features::of(&[M, A, F, C, ZIFENCEI]) },
        Cpu { name: "sifive-u54", features: GC },
        Cpu { name: "sifive-u74", features: GC },
    ],
    features: ALL,
    abis: &[
        Abi { name: "ilp32", pointer_bits: 32, float: Some(FloatAbi::Soft) },
        Abi { name: "ilp32f", pointer_bits: 32, float: Some(FloatAbi::Single) },
        Abi { name: "ilp32d", pointer_bits: 32, float: Some(FloatAbi::Double) },
        Abi { name: "lp64", pointer_bits: 64, float: Some(FloatAbi::Soft) },
        Abi { name: "lp64f", pointer_bits: 64, float: Some(FloatAbi::Single) },
        Abi { name: "lp64d", pointer_bits: 64, float: Some(FloatAbi::Double) },
    ],
    settle,
    read_elf,
};

fn settle(machine: &mut Machine) {
    machine.features = if machine.is_64_bit() { machine.features | RV64 } else { machine.features.without(RV64) };
    let widest = match (machine.has(D), machine.has(F)) {
        (true, _) => FloatAbi::Double,
        (false, true) => FloatAbi::Single,
        (false, false) => FloatAbi::Soft,
    };
    machine.float_abi = machine.float_abi.min(widest);
}

const SHT_RISCV_ATTRIBUTES: u32 = 0x7000_0003;

fn read_elf(mut machine: Machine, elf: &ElfFacts<'_>) -> Result<Machine> {
    let attributes = elf.section(SHT_RISCV_ATTRIBUTES).unwrap_or_default();
    // Tag_RISCV_arch, then the start of its string.
    if let Some(at) = memchr::memmem::find(attributes, b"\x05rv") {
        let string = attributes[at + 1..].split(|&byte| byte == 0).next().unwrap_or_default();
        machine = with_isa_string(machine, &String::from_utf8_lossy(string));
    }
    machine.float_abi = match elf.flags >> 1 & 3 {
        0 => FloatAbi::Soft,
        1 => FloatAbi::Single,
        _ => FloatAbi::Double,
    };
    Ok(machine)
}

/// The machine with just the known extensions of a string such as `rv64imac_zba1p0`.
pub(super) fn with_isa_string(machine: Machine, string: &str) -> Machine {
    let mut found = Machine { features: Features(machine.features.0 & RELAX.0), ..machine };
    for part in string.get(4..).unwrap_or_default().split('_') {
        if part.starts_with(['z', 's', 'x']) {
            found = found.with_known_features(part.split(|c: char| c.is_ascii_digit()).next().unwrap_or(part));
            continue;
        }
        for letter in part.matches(char::is_alphabetic) {
            found = found.with_known_features(match letter {
                "g" => "m,a,d,zifencei",
                "b" => "zba,zbb,zbs",
                _ => letter,
            });
        }
    }
    Machine { float_abi: machine.float_abi, ..found }.enable(Features::NONE)
}

/// The machine's extensions in the canonical order, with their versions: `rv64i2p1_m2p0_...`.
pub(super) fn isa_string(machine: &Machine) -> String {
    const EXTENSIONS: [(Features, &str); 12] = [
        (M, "m2p0"),
        (A, "a2p1"),
        (F, "f2p2"),
        (D, "d2p2"),
        (C, "c2p0"),
        (ZICOND, "zicond1p0"),
        (ZICSR, "zicsr2p0"),
        (ZIFENCEI, "zifencei2p0"),
        (ZBA, "zba1p0"),
        (ZBB, "zbb1p0"),
        (ZBS, "zbs1p0"),
        (XTHEADBB, "xtheadbb1p0"),
    ];
    let present = EXTENSIONS.iter().filter(|(feature, _)| machine.has(*feature));
    present.fold(format!("rv{}i2p1", machine.pointer_bits), |string, (_, name)| string + "_" + name)
}

/// The section that gives the stack alignment and the extensions.
pub(super) fn attributes(machine: &Machine) -> (Section, Vec<u8>) {
    let mut writer = object::write::elf::AttributesWriter::new(object::Endianness::Little);
    writer.start_subsection(b"riscv");
    writer.start_subsubsection(object::elf::Tag_File);
    writer.write_attribute_tag(4);
    writer.write_attribute_integer(16);
    writer.write_attribute_tag(5);
    writer.write_attribute_string(isa_string(machine).as_bytes());
    writer.end_subsubsection();
    writer.end_subsection();
    (Section { kind: SHT_RISCV_ATTRIBUTES, ..Section::named(".riscv.attributes") }, writer.data())
}
