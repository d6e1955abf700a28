//! Hexagon's target, CPUs and features, and how ELF files name them.

use crate::machine::{Abi, Cpu, ElfFacts, Family, Target};
use crate::{Endian, Machine, Result};
use feature::*;

/// The versions of the instruction set.
pub mod feature {
    crate::machine::features! {
        V5  "v5"  []    "the instructions of V5";
        V55 "v55" [V5]  "the instructions of V55";
        V60 "v60" [V55] "the instructions of V60";
        V62 "v62" [V60] "the instructions of V62";
        V65 "v65" [V62] "the instructions of V65";
        V66 "v66" [V65] "the instructions of V66";
        V67 "v67" [V66] "the instructions of V67";
        V68 "v68" [V67] "the instructions of V68";
        V69 "v69" [V68] "the instructions of V69";
        V71 "v71" [V69] "the instructions of V71";
        V73 "v73" [V71] "the instructions of V73";
        AUDIO "audio" [V67] "the audio instructions of the tiny cores";
    }
}

pub static FAMILY: Family = Family {
    name: "Hexagon",
    elf_machine: 164,
    targets: &[Target {
        name: "hexagon",
        triple: "hexagon-linux-musl",
        endian: Endian::Little,
        pointer_bits: 32,
        cpu: "hexagonv67",
    }],
    cpus: &[
        Cpu { name: "hexagonv5", features: V5 },
        Cpu { name: "hexagonv55", features: V55 },
        Cpu { name: "hexagonv60", features: V60 },
        Cpu { name: "hexagonv62", features: V62 },
        Cpu { name: "hexagonv65", features: V65 },
        Cpu { name: "hexagonv66", features: V66 },
        Cpu { name: "hexagonv67", features: V67 },
        Cpu { name: "hexagonv68", features: V68 },
        Cpu { name: "hexagonv69", features: V69 },
        Cpu { name: "hexagonv71", features: V71 },
        Cpu { name: "hexagonv73", features: V73 },
    ],
    features: ALL,
    abis: &[Abi { name: "hexagon", pointer_bits: 32, float: None }],
    settle: |_| {},
    read_elf,
};

fn read_elf(machine: Machine, elf: &ElfFacts<'_>) -> Result<Machine> {
    match elf.flags & 0xff {
        4 => machine.with_cpu("hexagonv5"),
        5 => machine.with_cpu("hexagonv55"),
        version => machine.with_cpu(&format!("hexagonv{version:x}")),
    }
}

/// `e_flags` names the newest version that the machine has.
pub fn elf_flags(machine: &Machine) -> u32 {
    let versions = [
        (V73, 0x73),
        (V71, 0x71),
        (V69, 0x69),
        (V68, 0x68),
        (V67, 0x67),
        (V66, 0x66),
        (V65, 0x65),
        (V62, 0x62),
        (V60, 0x60),
        (V55, 5),
    ];
    versions.into_iter().find(|&(version, _)| machine.has(version)).map_or(4, |(_, flags)| flags)
}
