//! The SPU's target, CPUs and features.

use crate::machine::{Abi, Cpu, Family, Target};
use crate::{Endian, Features};

/// The options.
pub mod feature {
    crate::machine::features! {
        POWERXCELL   "powerxcell"   [] "the PowerXCell 8i's double-precision comparisons";
        NATIVE_FLOAT "native-float" [] "the hardware's own floating-point results instead of IEEE's";
    }
}

pub static FAMILY: Family = Family {
    name: "SPU",
    elf_machine: 23,
    targets: &[Target { name: "spu", triple: "sparc-unknown-elf", endian: Endian::Big, pointer_bits: 32, cpu: "cell" }],
    cpus: &[Cpu { name: "cell", features: Features::NONE }, Cpu { name: "powerxcell", features: feature::POWERXCELL }],
    features: feature::ALL,
    abis: &[Abi { name: "spu", pointer_bits: 32, float: None }],
    settle: |_| {},
    read_elf: |machine, _| Ok(machine),
};
