//! Sets of slots, and the sets that say what each of a guest's slots is for.

use std::ops::{BitAnd, BitOr, Sub};

use fourge_asm::Endian;

use crate::guest::{Guest, Place};
use crate::uop::{Slot, Width};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SlotSet([u64; 4]);

impl SlotSet {
    pub const ALL: Self = Self([u64::MAX; 4]);

    #[inline]
    pub fn has(&self, slot: Slot) -> bool {
        self.0[slot.index() / 64] >> (slot.0 % 64) & 1 != 0
    }

    #[inline]
    pub fn add(&mut self, slot: Slot) {
        self.0[slot.index() / 64] |= 1 << (slot.0 % 64);
    }

    /// Removes a slot, and says whether it was there.
    #[inline]
    pub fn take(&mut self, slot: Slot) -> bool {
        let had = self.has(slot);
        self.0[slot.index() / 64] &= !(1 << (slot.0 % 64));
        had
    }

    pub fn iter(self) -> impl Iterator<Item = Slot> {
        let in_word = |(word, bits): (u8, u64)| {
            let remaining = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
            remaining.take_while(|&bits| bits != 0).map(move |bits| Slot(word * 64 + bits.trailing_zeros() as u8))
        };
        (0..).zip(self.0).flat_map(in_word)
    }
}

impl FromIterator<Slot> for SlotSet {
    fn from_iter<I: IntoIterator<Item = Slot>>(slots: I) -> Self {
        let mut set = Self::default();
        slots.into_iter().for_each(|slot| set.add(slot));
        set
    }
}

macro_rules! set_operator {
    ($name:ident $method:ident |$a:ident, $b:ident| $word:expr) => {
        impl $name for SlotSet {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|index| {
                    let ($a, $b) = (self.0[index], other.0[index]);
                    $word
                }))
            }
        }
    };
}
set_operator!(BitOr bitor |a, b| a | b);
set_operator!(BitAnd bitand |a, b| a & b);
set_operator!(Sub sub |a, b| a & !b);

/// What the translator knows of a guest's slots.
pub struct Roles {
    /// Those that are worth a host register if they are busy.
    pub registers: SlotSet,
    /// Those that must be right wherever a region can be left. The rest are temporaries.
    pub lasting: SlotSet,
    /// Those that hold 128 bits.
    pub vectors: SlotSet,
    /// Those that belong in the host's vector registers: the vectors and the guest's float registers.
    pub floating: SlotSet,
    /// Those whose upper half is always zero. They are loaded and stored as 32 bits.
    pub narrow: SlotSet,
    pub address_width: Width,
    pub endian: Endian,
    pub stack_pointer: Slot,
}

impl Roles {
    pub fn of(guest: &Guest) -> Self {
        let registers = (0..guest.slots).map(Slot).chain([Slot::CYCLES, Slot::RESERVATION, Slot::MODE]).collect();
        let vectors = (0..=u8::MAX).map(Slot).filter(|&slot| guest.is_vector(slot)).collect();
        let floating = guest.float_slots.clone().map(Slot).collect::<SlotSet>() | vectors;
        let narrow = guest.registers.iter().filter_map(|register| match register.place {
            Place::Slot(slot) if register.size == 4 => Some(slot),
            _ => None,
        });
        let lasting = Slot::LAST_FLOAT.into_iter().collect::<SlotSet>() | registers;
        let narrow = narrow.collect::<SlotSet>() - floating;
        Self {
            registers,
            lasting,
            vectors,
            floating,
            narrow,
            address_width: guest.address_width(),
            endian: guest.machine.endian,
            stack_pointer: guest.stack_pointer,
        }
    }
}
