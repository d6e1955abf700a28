//! Linux on RISC-V: the generic interface.

use fourge_asm::Machine;
use fourge_asm::riscv::feature;

use crate::linux::abi::{Abi, Saved, SignalAbi};

/// The size of `union __riscv_fp_state`.
const FLOAT_STATE: u64 = 528;

/// The interface on this machine.
pub fn abi(machine: &Machine) -> Abi {
    let word = machine.pointer_bits / 8;
    let generic = Abi::generic(word);
    let letters = [(b'M', feature::M), (b'A', feature::A), (b'F', feature::F), (b'D', feature::D), (b'C', feature::C)];
    let present = letters.into_iter().filter(|letter| machine.has(letter.1)).map(|letter| letter.0).chain(*b"I");
    // The mask is padded to 128 bytes, and the registers after it are aligned.
    let mask_offset = 5 * u64::from(word);
    let integers = (mask_offset + 128).next_multiple_of(16);
    let floats = integers + 32 * u64::from(word);
    Abi {
        name: machine.name(),
        capabilities: present.map(|letter| 1 << (letter - b'A')).sum(),
        number: "a7",
        arguments: &["a0", "a1", "a2", "a3", "a4", "a5", "a6"],
        result: "a0",
        thread_pointer: "tp",
        clones_backwards: true,
        signal: SignalAbi {
            context_size: floats + FLOAT_STATE,
            mask_offset,
            saved: vec![
                Saved::new("pc", 1, integers, word),
                Saved::new("ra", 31, integers + u64::from(word), word),
                Saved::new("ft0", 32, floats, 8),
                Saved::new("fcsr", 1, floats + 256, 4),
            ],
            // li a7, 139; ecall
            trampoline: [0x08b0_0893, 0x0000_0073],
            ..generic.signal
        },
        ..generic
    }
}
