//! The registers of one guest thread.

use std::ops::{Index, IndexMut};

use crate::float::{Environment, Rules};
use crate::uop::Slot;

/// Everything that a thread's instructions read and write, apart from memory.
#[derive(Clone)]
#[repr(C, align(16))]
pub struct State {
    /// Each slot as scalar operations see it. The registers of a 32-bit guest are extended with zeros.
    pub slots: [u64; 256],
    /// Each slot as vector operations see it.
    pub vectors: [u128; 256],
    /// The address of the next bundle.
    pub pc: u64,
    pub float: Environment,
}

impl State {
    /// All zeros.
    pub fn new(rules: Rules) -> Self {
        Self { slots: [0; 256], vectors: [0; 256], pc: 0, float: Environment::new(rules) }
    }
}

impl Index<Slot> for State {
    type Output = u64;

    #[inline]
    fn index(&self, slot: Slot) -> &u64 {
        &self.slots[slot.index()]
    }
}

impl IndexMut<Slot> for State {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut u64 {
        &mut self.slots[slot.index()]
    }
}
