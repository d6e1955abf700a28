//! Keeps track of which slot is in which host register while a block is emitted, and chooses what to evict.
//!
//! At the edges of a block, each slot with a home in the zone is there, and the other registers hold clean copies. In
//! between, results are written back only when their register is needed, which goes to the value whose next use is
//! farthest (Belady, 1966). A long block treats even the homes so. Each place that can fault records what is where.

use super::assembler::Host;
use super::liveness::NEVER;
use super::zones::Homes;
use crate::uop::Slot;

/// The registers that are not scratch, the stack pointer or the frame pointer.
const INTEGER_POOL: u32 = 0x0000_ffce;
const VECTOR_POOL: u32 = 0x3fff_0000;
/// The idleness of a register whose value is not wanted in a register again.
pub const SPARE: u32 = 1 << 20;

/// The slot in each host register.
pub type Contents = [Slot; Host::COUNT];

/// The registers whose bits are set.
pub fn hosts(mut set: u32) -> impl Iterator<Item = Host> {
    std::iter::from_fn(move || {
        let host = (set != 0).then(|| Host(set.trailing_zeros() as u8))?;
        set &= set - 1;
        Some(host)
    })
}

pub struct Cache {
    pub contents: Contents,
    places: [Host; 256],
    /// The zone's map, which must hold again at the end of the block.
    pub homes: Contents,
    /// The registers that are homes, and those of them that must hold their slots now.
    pub home_set: u32,
    pub fixed: u32,
    /// The position at which each value is next read in this block.
    pub next_use: [u16; Host::COUNT],
    /// The values that are not in memory.
    pub unsaved: u32,
    /// The words that have yet to be extended with their sign, which no later operation of the block needs.
    pub unextended: u32,
    /// The values that a fault or another block may yet see.
    pub lasting: u32,
    /// The registers that the current operation has taken.
    pub locked: u32,
    /// The positions of the current operation and of the block's end.
    pub now: u16,
    pub end: u16,
    /// The position of each slot's last write in this block, if it lies within it.
    pub last_writes: [u16; 256],
}

impl Cache {
    pub fn new() -> Self {
        Self {
            contents: [Slot::NONE; _],
            places: [Host::RAX; _],
            homes: [Slot::NONE; _],
            home_set: 0,
            fixed: 0,
            next_use: [NEVER; _],
            unsaved: 0,
            unextended: 0,
            lasting: 0,
            locked: 0,
            now: 0,
            end: 0,
            last_writes: [0; _],
        }
    }

    /// Takes the state at an edge.
    pub fn reset(&mut self, homes: &Homes, contents: Contents) {
        self.home_set = (0..).zip(homes.slots).fold(0, |all, (host, slot)| all | u32::from(slot != Slot::NONE) << host);
        (0..).zip(contents).for_each(|(host, slot)| self.places[slot.index()] = Host(host));
        (self.contents, self.homes, self.next_use) = (contents, homes.slots, [NEVER; _]);
        (self.fixed, self.unsaved, self.lasting, self.locked) = (self.home_set, homes.dirty, u32::MAX, 0);
        self.unextended = 0;
    }

    #[inline]
    pub fn find(&self, slot: Slot) -> Option<Host> {
        // The place where the slot was last put is its place still if nothing has replaced it there.
        Some(self.places[slot.index()]).filter(|host| self.contents[host.index()] == slot)
    }

    /// Notes that a register holds a copy of what is in a slot's memory.
    pub fn put(&mut self, host: Host, slot: Slot) {
        (self.contents[host.index()], self.places[slot.index()]) = (slot, host);
    }

    /// Notes what is still to come for the value in a register.
    pub fn foresee(&mut self, host: Host, next_use: u16, lasts: bool) {
        self.next_use[host.index()] = next_use;
        self.lasting = self.lasting & !host.bit() | u32::from(lasts) << host.0;
    }

    pub fn forget(&mut self, host: Host) {
        (self.contents[host.index()], self.next_use[host.index()]) = (Slot::NONE, NEVER);
        self.unsaved &= !host.bit();
        self.unextended &= !host.bit();
    }

    pub fn is_fixed(&self, host: Host) -> bool {
        self.fixed & host.bit() != 0
    }

    /// Whether a register can be given any value.
    pub fn is_movable(&self, host: Host) -> bool {
        (INTEGER_POOL | VECTOR_POOL) & !self.fixed & host.bit() != 0
    }

    /// Whether a value would be lost with its register.
    pub fn must_save(&self, host: Host) -> bool {
        self.unsaved & host.bit() != 0 && (self.lasting & host.bit() != 0 || self.next_use[host.index()] != NEVER)
    }

    /// A slot's home, if it need not be there now.
    pub fn loose_home(&self, slot: Slot) -> Option<Host> {
        let position = || self.homes.iter().position(|&owner| owner == slot).map(|host| Host(host as u8));
        (self.fixed != self.home_set && slot != Slot::NONE).then(position)?
    }

    fn is_rewritten(&self, slot: Slot) -> bool {
        (self.now..self.end).contains(&self.last_writes[slot.index()])
    }

    /// Whether a slot's present value is the one that goes to a home at the end of the block.
    pub fn goes_home(&self, slot: Slot) -> bool {
        self.loose_home(slot).is_some() && !self.is_rewritten(slot)
    }

    /// How long a register would be free for each load or store that emptying it adds.
    pub fn idleness(&self, host: Host) -> u32 {
        let (slot, next_use) = (self.contents[host.index()], self.next_use[host.index()]);
        // Of two spare registers, the one that is nobody's home is better.
        let spare = SPARE + u32::from(self.home_set & host.bit() == 0);
        if slot == Slot::NONE {
            return spare + 4;
        }
        let goes_home = self.goes_home(slot);
        let is_due = self.lasting & host.bit() != 0 && !goes_home && !self.is_rewritten(slot);
        let store = u32::from(self.must_save(host) && !is_due);
        match next_use {
            NEVER if goes_home => u32::from(self.end - self.now) / (2 + store),
            NEVER => spare + 2 * (1 - store),
            _ => u32::from(next_use - self.now) / (1 + store),
        }
    }

    /// The registers of one kind that the current operation can still take.
    pub fn available(&self, vector: bool) -> u32 {
        (if vector { VECTOR_POOL } else { INTEGER_POOL }) & !(self.fixed | self.locked)
    }

    /// The register that will be missed least.
    pub fn victim(&self, vector: bool) -> Option<Host> {
        hosts(self.available(vector)).max_by_key(|&host| self.idleness(host))
    }

    /// A slot's home, if that is spare and of the right kind.
    pub fn spare_home(&self, slot: Slot, vector: bool) -> Option<Host> {
        self.loose_home(slot).filter(|&home| self.available(vector) & home.bit() != 0 && self.idleness(home) >= SPARE)
    }
}
