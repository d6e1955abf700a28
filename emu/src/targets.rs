//! The registry: each architecture's guest, and the system that it starts on.

use fourge_asm::{Architecture, Machine, Result};

use crate::core::{Core, System};
use crate::options::Options;
use crate::{hexagon, linux, mips, riscv, spu};

/// A core with the program loaded, and its system.
pub fn start(machine: Machine, executable: Vec<u8>, options: &Options) -> Result<(Core, Box<dyn System>)> {
    match machine.architecture {
        Architecture::Hexagon => {
            linux::start(hexagon::guest(machine), hexagon::linux::abi(&machine), executable, options)
        }
        Architecture::Mips => linux::start(mips::guest(machine), mips::linux::abi(&machine), executable, options),
        Architecture::Riscv => linux::start(riscv::guest(machine), riscv::linux::abi(&machine), executable, options),
        Architecture::Spu => spu::host::start(spu::guest(machine), executable, options),
    }
}
