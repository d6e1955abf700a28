//! Hexagon: the scalar instructions of V5 to V73 in user mode.
//!
//! A row's operation and flags say what it means, so meanings are written by operation and serve all its forms.

mod control;
mod dsp;
mod estimate;
mod float;
mod integer;
pub mod linux;
mod memory;
mod packet;
mod registers;
mod usual;

use fourge_asm::Machine;
use fourge_asm::hexagon::{decode, packet::MAX_WORDS, packet_length};

use crate::float::{InvalidInteger, Rules};
use crate::guest::{Guest, Lifted};
use crate::memory::Memory;
use crate::uop::{Builder, Trap};
use packet::Packet;
use registers::{ARGUMENTS, BUSIEST, LR, SLOTS, SP};

/// The description of a Hexagon machine.
pub fn guest(machine: Machine) -> Guest {
    Guest {
        machine,
        lift,
        slots: SLOTS,
        float_slots: 0..0,
        busiest: &BUSIEST,
        stack_pointer: SP,
        link: LR,
        arguments: &ARGUMENTS,
        result: ARGUMENTS[0],
        float_rules: Rules {
            default_single_nan: u32::MAX,
            default_double_nan: u64::MAX,
            tiny_before_rounding: true,
            invalid_integer: InvalidInteger::NearestOrAllOnes,
            ..Rules::STANDARD
        },
        registers: registers::visible(),
        gdb_feature: |_| "org.gnu.gdb.hexagon.core",
        has_packets: true,
    }
}

fn lift(b: &Builder, machine: &Machine, memory: &Memory, pc: u64) -> Lifted {
    if !pc.is_multiple_of(4) {
        return Err((Trap::Misaligned, pc));
    }
    let illegal = (Trap::IllegalInstruction, pc);
    let mut words = [0; MAX_WORDS];
    for count in 1..=MAX_WORDS {
        words[count - 1] = memory.fetch(pc + 4 * (count as u64 - 1), 4)?;
        if packet_length(words[..count].iter().copied()).is_some() {
            let (bundle, next) = (decode(&words[..count], machine).ok_or(illegal)?, pc + 4 * count as u64);
            Packet::new(b, pc, next).lift(&bundle.insts, bundle.flags).ok_or(illegal)?;
            return Ok(next);
        }
    }
    Err(illegal)
}
