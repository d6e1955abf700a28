//! MIPS's targets, CPUs, features and ABIs, and how ELF files name them.

use crate::machine::{Abi, Cpu, ElfFacts, Family, Target};
use crate::object::Section;
use crate::{Diagnostic, Endian, Features, FloatAbi, Machine, Result};
use feature::*;

/// The levels of the instruction set, and the floating-point modes.
pub mod feature {
    crate::machine::features! {
        MIPS2      "mips2"      []                           "MIPS II";
        MIPS3_32   "mips3_32"   [MIPS2]                      "what MIPS III and MIPS32 share";
        MIPS4_32   "mips4_32"   [MIPS3_32]                   "what MIPS IV and MIPS32 share: conditional moves";
        MIPS3_32R2 "mips3_32r2" [MIPS3_32]                   "what MIPS III and MIPS32 Release 2 share";
        MIPS4_32R2 "mips4_32r2" [MIPS4_32 MIPS3_32R2]        "what MIPS IV and MIPS32 Release 2 share";
        MIPS5_32R2 "mips5_32r2" [MIPS4_32R2]                 "what MIPS64 and MIPS32 Release 2 share";
        MIPS3      "mips3"      [MIPS3_32R2]                 "MIPS III: 64-bit registers";
        MIPS4      "mips4"      [MIPS3 MIPS4_32R2]           "MIPS IV";
        MIPS32     "mips32"     [MIPS4_32]                   "MIPS32";
        MIPS32R2   "mips32r2"   [MIPS32 MIPS5_32R2]          "MIPS32 Release 2";
        MIPS64     "mips64"     [MIPS4 MIPS32 MIPS5_32R2]    "MIPS64";
        MIPS64R2   "mips64r2"   [MIPS64 MIPS32R2]            "MIPS64 Release 2";
        FP64       "fp64"       []                           "64-bit floating-point registers";
        FPXX       "fpxx"       []                           "code that runs with either width of floating-point register";
        NAN2008    "nan2008"    []                           "the NaN encoding of IEEE 754-2008";
        MIPS32R6   "mips32r6"   [MIPS32R2 FP64 NAN2008]      "MIPS32 Release 6";
        MIPS64R6   "mips64r6"   [MIPS64R2 MIPS32R6]          "MIPS64 Release 6";
        NOODDSPREG "nooddspreg" []                           "no single-precision values in odd registers";
        SOFT_FLOAT "soft-float" []                           "no floating-point unit";
        SYM32      "sym32"      []                           "symbols have 32-bit addresses, even with n64";
        NOABICALLS "noabicalls" []                           "objects not marked as following the PIC calling sequence";
    }
}

pub static FAMILY: Family = Family {
    name: "MIPS",
    elf_machine: 8,
    targets: &[
        Target { name: "mips", triple: "mips-linux-musl", endian: Endian::Big, pointer_bits: 32, cpu: "mips32r2" },
        Target {
            name: "mipsel",
            triple: "mipsel-linux-musl",
            endian: Endian::Little,
            pointer_bits: 32,
            cpu: "mips32r2",
        },
        Target { name: "mips64", triple: "mips64-linux-musl", endian: Endian::Big, pointer_bits: 64, cpu: "mips64r2" },
        Target {
            name: "mips64el",
            triple: "mips64el-linux-musl",
            endian: Endian::Little,
            pointer_bits: 64,
            cpu: "mips64r2",
        },
    ],
    cpus: &[
        Cpu { name: "mips1", features: Features::NONE },
        Cpu { name: "mips2", features: MIPS2 },
        Cpu { name: "mips3", features: MIPS3 },
        Cpu { name: "mips4", features: MIPS4 },
        Cpu { name: "mips32", features: MIPS32 },
        Cpu { name: "mips32r2", features: MIPS32R2 },
        Cpu { name: "mips32r6", features: MIPS32R6 },
        Cpu { name: "mips64", features: MIPS64 },
        Cpu { name: "mips64r2", features: MIPS64R2 },
        Cpu { name: "mips64r6", features: MIPS64R6 },
    ],
    features: ALL,
    abis: &[Abi { name: "o32", pointer_bits: 32, float: None }, Abi { name: "n64", pointer_bits: 64, float: None }],
    settle,
    read_elf,
};

fn settle(machine: &mut Machine) {
    if machine.is_64_bit() {
        machine.features |= Features::of(&[MIPS2, MIPS3_32, MIPS3_32R2, MIPS3, FP64]);
    }
    if machine.has(FP64) {
        machine.features = machine.features.without(FPXX);
    }
    machine.float_abi = if machine.has(SOFT_FLOAT) { FloatAbi::Soft } else { FloatAbi::Double };
}

const SHT_MIPS_ABIFLAGS: u32 = 0x7000_002a;
const EF_MIPS_NOREORDER: u32 = 1;
const EF_MIPS_PIC: u32 = 2;
const EF_MIPS_CPIC: u32 = 4;
const EF_MIPS_32BITMODE: u32 = 0x100;
const EF_MIPS_ABI_O32: u32 = 0x1000;
const EF_MIPS_FP64: u32 = 0x200;
const EF_MIPS_NAN2008: u32 = 0x400;
const EF_MIPS_ABI2: u32 = 0x20;
const EF_MIPS_COMPRESSED: u32 = 0x0600_0000;

/// The CPU for each value of the top four bits of `e_flags`.
const ELF_CPUS: [&str; 11] =
    ["mips1", "mips2", "mips3", "mips4", "mips4", "mips32", "mips64", "mips32r2", "mips64r2", "mips32r6", "mips64r6"];

fn read_elf(machine: Machine, elf: &ElfFacts<'_>) -> Result<Machine> {
    if elf.flags & EF_MIPS_ABI2 != 0 {
        return Err(Diagnostic::new("the n32 ABI is not supported").help("build with -mabi=32 or -mabi=64"));
    }
    if elf.flags & EF_MIPS_COMPRESSED != 0 {
        return Err(Diagnostic::new("MIPS16 and microMIPS code is not supported"));
    }
    let flag = |bit: u32, feature: Features| if elf.flags & bit == 0 { Features::NONE } else { feature };
    let float_mode = match elf.section(SHT_MIPS_ABIFLAGS).and_then(|flags| flags.get(7)) {
        Some(3) => SOFT_FLOAT,
        Some(5) => FPXX,
        Some(6) => FP64,
        Some(7) => FP64 | NOODDSPREG,
        _ => Features::NONE,
    };
    let machine = machine.with_cpu(ELF_CPUS.get(elf.flags as usize >> 28).unwrap_or(&"generic"))?;
    let machine = Machine { pic: elf.flags & EF_MIPS_PIC != 0, ..machine };
    Ok(machine.enable(float_mode | flag(EF_MIPS_FP64, FP64) | flag(EF_MIPS_NAN2008, NAN2008)))
}

/// The latest level of the instruction set that the machine has all of: its place in [`ELF_CPUS`], its number and its release.
fn level(machine: &Machine) -> (usize, u8, u8) {
    const LEVELS: [(Features, (usize, u8, u8)); 9] = [
        (MIPS64R6, (10, 64, 6)),
        (MIPS32R6, (9, 32, 6)),
        (Features::of(&[MIPS32R2, MIPS3]), (8, 64, 2)),
        (MIPS32R2, (7, 32, 2)),
        (Features::of(&[MIPS32, MIPS3]), (6, 64, 1)),
        (MIPS32, (5, 32, 1)),
        (MIPS4, (3, 4, 0)),
        (MIPS3, (2, 3, 0)),
        (MIPS2, (1, 2, 0)),
    ];
    LEVELS.iter().find(|(features, _)| machine.has(*features)).map_or((0, 1, 0), |(_, level)| *level)
}

/// The name of that level.
pub(super) fn level_name(machine: &Machine) -> &'static str {
    ELF_CPUS[level(machine).0]
}

pub(super) fn elf_flags(machine: &Machine) -> u32 {
    let (flag, is_o32) = (|is_set: bool, bit: u32| if is_set { bit } else { 0 }, !machine.is_64_bit());
    (level(machine).0 as u32) << 28
        | EF_MIPS_NOREORDER
        | flag(machine.pic, EF_MIPS_PIC)
        | flag(machine.pic || !machine.has(NOABICALLS), EF_MIPS_CPIC)
        | flag(is_o32, EF_MIPS_ABI_O32)
        | flag(is_o32 && machine.has(MIPS3), EF_MIPS_32BITMODE)
        | flag(is_o32 && machine.has(FP64), EF_MIPS_FP64)
        | flag(machine.has(NAN2008), EF_MIPS_NAN2008)
}

/// The section that gives the level of the instruction set, the sizes of the registers and the floating-point mode.
pub(super) fn abi_flags(machine: &Machine) -> (Section, Vec<u8>) {
    let (float_mode, float_size) = match (machine.has(FP64), machine.has(NOODDSPREG)) {
        _ if machine.has(SOFT_FLOAT) => (3, 0),
        _ if machine.is_64_bit() => (1, 2),
        (true, false) => (6, 2),
        (true, true) => (7, 2),
        (false, _) => (if machine.has(FPXX) { 5 } else { 1 }, 1),
    };
    let (_, level, release) = level(machine);
    let mut bytes = vec![0, 0, level, release, 1 + u8::from(machine.is_64_bit()), float_size, 0, float_mode];
    let uses_odd_singles = !machine.features.intersects(NOODDSPREG | FPXX);
    for word in [0, 0, uses_odd_singles.into(), 0] {
        machine.endian.append(&mut bytes, word, 4);
    }
    (
        Section { kind: SHT_MIPS_ABIFLAGS, flags: Section::ALLOC, entry_size: 24, ..Section::named(".MIPS.abiflags") },
        bytes,
    )
}

pub(super) fn merge(so_far: &Machine, next: &Machine) -> Result<Machine> {
    let differ = |feature: Features| so_far.has(feature) != next.has(feature);
    let either_is_flexible = so_far.has(FPXX) || next.has(FPXX) || so_far.has(SOFT_FLOAT);
    let conflicts = [
        (differ(MIPS32R6), "Release 6, whose encodings differ"),
        (differ(NAN2008), "the NaN encoding"),
        (differ(SOFT_FLOAT), "soft or hard float"),
        (differ(FP64) && !either_is_flexible, "the width of the floating-point registers"),
    ];
    if let Some((_, what)) = conflicts.iter().find(|(conflict, _)| *conflict) {
        return Err(Diagnostic::new(format!("this object and the others disagree on {what}"))
            .help("build them all with the same --cpu and --features"));
    }
    // Code for either width takes on that of the code beside it.
    let joined = so_far.joined(next);
    Ok(if differ(FPXX) { joined.disable(FPXX) } else { joined })
}
