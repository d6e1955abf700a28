//! Linux on Hexagon: the generic interface.

use fourge_asm::Machine;

use crate::linux::abi::{Abi, Saved, SignalAbi};

/// Where `struct user_regs_struct` is in `ucontext_t`, and its size.
const REGISTERS: u64 = 24;
const REGISTERS_SIZE: u64 = 48 * 4;

/// The interface on this machine.
pub fn abi(machine: &Machine) -> Abi {
    let generic = Abi::generic(4);
    let saved = |first, count, word: u64| Saved::new(first, count, REGISTERS + 4 * word, 4);
    Abi {
        name: machine.name(),
        number: "r6",
        arguments: &["r0", "r1", "r2", "r3", "r4", "r5"],
        result: "r0",
        aligns_wide_arguments: true,
        thread_pointer: "ugp",
        signal: SignalAbi {
            context_size: REGISTERS + REGISTERS_SIZE + 8,
            mask_offset: REGISTERS + REGISTERS_SIZE,
            saved: vec![
                saved("r0", 32, 0),
                saved("sa0", 4, 32),
                saved("m0", 3, 36),
                saved("p3_0", 1, 39),
                saved("gp", 1, 40),
                saved("ugp", 1, 41),
                saved("pc", 1, 42),
                saved("cs0", 2, 45),
            ],
            // { r6 = #139 } { trap0(#1) }
            trampoline: [0x7800_d166, 0x5400_c004],
            ..generic.signal
        },
        ..generic
    }
}
