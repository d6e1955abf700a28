//! What the shared code knows of a target. Each target's `guest` function fills in one [`Guest`].

use std::ops::Range;

use fourge_asm::{Inst, Machine, Table};

use crate::float::Rules;
use crate::memory::Memory;
use crate::state::State;
use crate::uop::{Builder, Slot, Trap, Value, Width};

/// The address after a bundle, or why there is no bundle and the address to blame. An error discards what was built.
pub type Lifted = Result<u64, (Trap, u64)>;

/// An operand of either kind, for a target whose slots are its table's registers, of which the first is always zero.
/// An operand that the row lacks is zero too.
#[inline]
pub fn plain_operand(table: &Table, inst: &Inst, index: usize) -> Value {
    match table.row(inst.opcode).operands.get(index).map(|operand| operand.kind.class) {
        Some(None) => inst.imm(index).into(),
        Some(Some(_)) if inst.reg(index).0 != 0 => Slot(inst.reg(index).0 as u8).into(),
        _ => Value::ZERO,
    }
}

/// A target, for one machine.
pub struct Guest {
    pub machine: Machine,
    /// Builds the meaning of the bundle at an address.
    pub lift: fn(&Builder, &Machine, &Memory, u64) -> Lifted,
    /// How many slots hold registers. The rest are temporaries.
    pub slots: u8,
    /// The slots that mostly hold floats, which the JIT keeps in the host's vector registers.
    pub float_slots: Range<u8>,
    /// The busiest integer slots in ordinary code, busiest first. The first ten stay in host registers across calls,
    /// and must include the stack pointer.
    pub busiest: &'static [Slot],
    pub stack_pointer: Slot,
    /// Where a call leaves its return address.
    pub link: Slot,
    /// Where calls pass their first integer arguments.
    pub arguments: &'static [Slot],
    /// Where calls return an integer.
    pub result: Slot,
    pub float_rules: Rules,
    /// The registers that users see, in the order in which gdb numbers them.
    pub registers: Vec<Register>,
    /// The feature of gdb's target description that a register belongs to.
    pub gdb_feature: fn(&str) -> &'static str,
    /// Whether users count bundles, as packets, besides instructions.
    pub has_packets: bool,
}

impl Guest {
    /// Whether its registers hold vectors. They then all do.
    pub fn has_vectors(&self) -> bool {
        matches!(self.registers[0].place, Place::Vector(_))
    }

    /// Whether a slot holds a vector.
    pub fn is_vector(&self, slot: Slot) -> bool {
        let is_scalar = (self.slots..Slot::FIRST_VECTOR_TEMPORARY).contains(&slot.0) || slot.0 >= Slot::FIRST_RESERVED;
        self.has_vectors() && !is_scalar
    }

    /// The register with this name.
    pub fn register(&self, name: &str) -> Option<Register> {
        self.registers.iter().find(|register| register.name == name).copied()
    }

    /// The width at which addresses wrap.
    pub fn address_width(&self) -> Width {
        if self.machine.is_64_bit() { Width::W64 } else { Width::W32 }
    }
}

/// A register as traces, fault reports, gdb and the library's users see it.
#[derive(Clone, Copy)]
pub struct Register {
    pub name: &'static str,
    /// The size in bytes.
    pub size: u8,
    pub place: Place,
}

/// Where a register's value is kept.
#[derive(Clone, Copy)]
pub enum Place {
    Slot(Slot),
    Vector(Slot),
    Pc,
    /// Put together from several parts of the state, as status registers are.
    Computed {
        read: fn(&State) -> u64,
        write: fn(&mut State, u64),
    },
    /// Reads as zero and ignores writes.
    Zero,
}

impl Register {
    /// The value.
    pub fn read(&self, state: &State) -> u128 {
        let value = match self.place {
            Place::Slot(slot) => state[slot].into(),
            Place::Vector(slot) => state.vectors[slot.index()],
            Place::Pc => state.pc.into(),
            Place::Computed { read, .. } => read(state).into(),
            Place::Zero => 0,
        };
        self.truncated(value)
    }

    /// Changes the value, dropping the bits that do not fit.
    pub fn write(&self, state: &mut State, value: u128) {
        let value = self.truncated(value);
        match self.place {
            Place::Slot(slot) => state[slot] = value as u64,
            Place::Vector(slot) => state.vectors[slot.index()] = value,
            Place::Pc => state.pc = value as u64,
            Place::Computed { write, .. } => write(state, value as u64),
            Place::Zero => {}
        }
    }

    fn truncated(&self, value: u128) -> u128 {
        value & u128::MAX >> (128 - 8 * u32::from(self.size))
    }
}
