//! Keeps track of which slot is in which host register while a block is emitted.
//!
//! A slot with a home in the block's zone is always there. The other registers are a cache for the rest, refilled by
//! farthest next use. A result that a fault or another block could see is written through to memory at once, so the
//! cache is clean at every such point: edges need no stores, and a fault needs only the zone's map.

use iced_x86::Code;

use super::assembler::{Arg, Host, LOAD, STORE};
use super::emit::Emitter;
use super::frame::{self, Frame, slot_address};
use super::liveness::NEVER;
use super::zones::Homes;
use crate::uop::{Slot, Value, repeated};

/// The registers that are not scratch, the stack pointer or the frame pointer.
const INTEGER_POOL: u32 = 0x0000_ffce;
const VECTOR_POOL: u32 = 0x3fff_0000;

/// Where an operand is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    Host(Host),
    Memory(Slot),
    Constant(u64),
    /// An entry of the pool of constants.
    Pooled(u16),
}

/// The slot in each host register.
pub type Contents = [Slot; Host::COUNT];

pub struct Registers {
    pub contents: Contents,
    places: [Host; 256],
    /// The temporaries that stand for entries of the pool, and need no register of their own.
    pooled: Vec<(Slot, u16)>,
    /// The position at which each cached value is next read in this block.
    next_use: [u16; Host::COUNT],
    homes: u32,
    /// The cached values that are not in memory.
    unsaved: u32,
    /// The registers that the current operation has taken.
    pub locked: u32,
}

impl Registers {
    /// The state at the start of a block.
    pub fn new(homes: &Homes, contents: Contents) -> Self {
        let homes = (0..).zip(homes.slots).fold(0, |all, (host, slot)| all | u32::from(slot != Slot::NONE) << host);
        let mut places = [Host::RAX; 256];
        (0..).zip(contents).for_each(|(host, slot)| places[slot.index()] = Host(host));
        Self { contents, places, pooled: Vec::new(), next_use: [NEVER; Host::COUNT], homes, unsaved: 0, locked: 0 }
    }

    #[inline]
    pub fn find(&self, slot: Slot) -> Option<Host> {
        // The place where the slot was last put is its place still if nothing has replaced it there.
        Some(self.places[slot.index()]).filter(|host| self.contents[host.index()] == slot)
    }

    fn put(&mut self, host: Host, slot: Slot) {
        (self.contents[host.index()], self.places[slot.index()]) = (slot, host);
    }

    fn is_home(&self, host: Host) -> bool {
        self.homes & host.bit() != 0
    }

    fn home(&self, slot: Slot) -> Option<Host> {
        self.find(slot).filter(|&host| self.is_home(host))
    }

    fn forget(&mut self, host: Host) {
        (self.contents[host.index()], self.next_use[host.index()]) = (Slot::NONE, NEVER);
        self.unsaved &= !host.bit();
    }

    /// The cache register that will be missed least.
    fn victim(&self, vector: bool) -> Option<Host> {
        let mut candidates = if vector { VECTOR_POOL } else { INTEGER_POOL } & !(self.homes | self.locked);
        let hosts = std::iter::from_fn(|| {
            let host = (candidates != 0).then(|| Host(candidates.trailing_zeros() as u8))?;
            candidates &= !host.bit();
            Some(host)
        });
        hosts.max_by_key(|host| (self.next_use[host.index()], self.contents[host.index()] == Slot::NONE))
    }
}

impl Emitter<'_> {
    /// Empties a cache register and takes it for the current operation.
    pub(super) fn reserve(&mut self, host: Host) -> Host {
        if self.registers.unsaved & host.bit() != 0 {
            frame::transfer_slot(self.code, self.roles, host, self.registers.contents[host.index()], true);
        }
        self.registers.forget(host);
        self.registers.locked |= host.bit();
        host
    }

    pub(super) fn allocate(&mut self, vector: bool) -> Host {
        self.reserve(self.registers.victim(vector).expect("no operation needs more registers than the cache has"))
    }

    /// Where an operand is now.
    pub(super) fn locate(&mut self, index: usize) -> Location {
        match self.uop.operands[index] {
            Value::Constant(number) => Location::Constant(number),
            Value::Slot(slot) if let Some(pooled) = self.registers.pooled.iter().find(|pooled| pooled.0 == slot) => {
                Location::Pooled(pooled.1)
            }
            Value::Slot(slot) => self.registers.find(slot).map_or(Location::Memory(slot), |host| {
                self.registers.locked |= host.bit();
                Location::Host(host)
            }),
        }
    }

    /// An operand as a general register, as memory or as a constant.
    pub(super) fn operand(&mut self, index: usize) -> Location {
        self.fetch(index, false)
    }

    /// An operand in a general register.
    pub(super) fn register(&mut self, index: usize) -> Host {
        self.force(index, false)
    }

    /// An operand in a register of one kind, or in memory if it is not worth a register, or as a constant.
    pub(super) fn fetch(&mut self, index: usize, vector: bool) -> Location {
        match self.locate(index) {
            Location::Host(host) if host.is_vector() != vector => Location::Host(self.force(index, vector)),
            Location::Memory(slot) => {
                let next_use = |host: Host| self.registers.next_use[host.index()];
                // Two registers stay in hand, for another operand and for the result.
                let has_room = vector || (self.registers.locked & INTEGER_POOL & !self.registers.homes) == 0;
                let is_worthwhile =
                    has_room && self.registers.victim(vector).map(next_use) > Some(self.note.operand_uses[index]);
                let is_too_narrow = self.roles.narrow.has(slot) && self.uop.reads_upper_half(index);
                if is_worthwhile || is_too_narrow {
                    Location::Host(self.force(index, vector))
                } else {
                    Location::Memory(slot)
                }
            }
            location => location,
        }
    }

    /// An operand in a register of one kind.
    pub(super) fn force(&mut self, index: usize, vector: bool) -> Host {
        let location = self.locate(index);
        if let Location::Host(host) = location {
            if host.is_vector() == vector {
                return host;
            }
            self.registers.locked &= !host.bit();
        }
        let host = self.allocate(vector);
        self.copy(host, location, true);
        if let Location::Memory(slot) = location {
            self.registers.put(host, slot);
        }
        host
    }

    /// A location as an instruction's operand. A constant is read from the pool.
    pub(super) fn arg(&mut self, location: Location, wide: bool) -> Arg {
        match location {
            Location::Host(host) => host.arg(wide),
            Location::Memory(slot) => slot_address(slot, self.roles).into(),
            Location::Constant(number) => self.pooled(repeated(number)),
            Location::Pooled(entry) => {
                frame::in_frame(std::mem::offset_of!(Frame, constants) + 16 * usize::from(entry)).into()
            }
        }
    }

    /// A constant in memory.
    pub(super) fn pooled(&mut self, value: u128) -> Arg {
        let entry = self.pool(value);
        self.arg(Location::Pooled(entry), true)
    }

    /// Ends an operation whose result is a constant vector.
    pub(super) fn finish_constant(&mut self, value: u128) {
        let (entry, slot) = (self.pool(value), self.uop.to);
        if self.note.lasts || self.roles.lasting.has(slot) {
            return self.assign(Location::Pooled(entry), None);
        }
        self.registers.find(slot).into_iter().for_each(|stale| self.registers.forget(stale));
        self.registers.pooled.push((slot, entry));
    }

    fn pool(&mut self, value: u128) -> u16 {
        let next = self.tables.constants.len();
        let entry = *self.tables.constants.entry(value).or_insert(next);
        self.frame.constants[entry] = value;
        entry as u16
    }

    /// Copies a value into a register, leaving the flags alone. Unless `wide`, its upper half may be dropped.
    pub(super) fn copy(&mut self, target: Host, source: Location, wide: bool) {
        match source {
            Location::Host(host) if host == target => {}
            Location::Host(host) => {
                let (code, wide) = match (target.is_vector(), host.is_vector()) {
                    (false, false) => (LOAD.of(wide), wide),
                    (true, true) => (Code::VEX_Vmovdqa_xmm_xmmm128, true),
                    (true, false) => (Code::VEX_Vmovq_xmm_rm64, true),
                    (false, true) => (Code::VEX_Vmovq_rm64_xmm, true),
                };
                self.code.emit(code, [target.arg(wide), host.arg(wide)]);
            }
            Location::Memory(slot) => frame::transfer_slot(self.code, self.roles, target, slot, false),
            Location::Constant(0) if target.is_vector() => {
                self.code.emit(Code::VEX_Vpxor_xmm_xmm_xmmm128, [target.whole(); 3])
            }
            Location::Constant(number) if !target.is_vector() => {
                self.code.constant(target, if wide { number } else { (number as u32).into() })
            }
            Location::Constant(_) | Location::Pooled(_) => {
                let constant = self.arg(source, true);
                self.code.emit(Code::VEX_Vmovdqa_xmm_xmmm128, [target.whole(), constant]);
            }
        }
    }

    /// A register to compute the result in, once all operands have been fetched. It may be that of an operand which
    /// the result replaces, or of the first operand if that is not needed again.
    pub(super) fn destination(&mut self, vector: bool) -> Host {
        let (registers, scratch) = (&self.registers, if vector { Host::XMM15 } else { Host::RAX });
        let suits = |host: &Host| host.is_vector() == vector;
        let first = self.uop.operands[0].slot().and_then(|slot| registers.find(slot));
        let dying = first.filter(|&host| !registers.is_home(host) && self.note.operand_uses[0] == NEVER).filter(suits);
        if let Some(home) = registers.home(self.uop.to) {
            return Some(home).filter(suits).unwrap_or(scratch);
        }
        let reused = dying.or(registers.find(self.uop.to).filter(suits));
        // An operand that has not been fetched into a register is either in memory or a constant, so none is evicted.
        reused.unwrap_or_else(|| self.registers.victim(vector).map_or(scratch, |host| self.reserve(host)))
    }

    /// Ends an operation: notes when its operands are next used, and frees the registers that it took.
    pub(super) fn retire(&mut self) {
        let registers = &mut self.registers;
        for (operand, next_use) in self.uop.operands.into_iter().zip(self.note.operand_uses) {
            registers.pooled.retain(|pooled| next_use != NEVER || operand != pooled.0.into());
            if let Some(host) =
                operand.slot().and_then(|slot| registers.find(slot)).filter(|&host| !registers.is_home(host))
            {
                registers.next_use[host.index()] = next_use;
                if next_use == NEVER && registers.unsaved & host.bit() != 0 {
                    registers.forget(host);
                }
            }
        }
        registers.locked = 0;
    }

    /// Ends an operation whose result is in a register from [`Self::destination`] or in a scratch register.
    pub(super) fn finish(&mut self, result: Host) {
        self.retire();
        if !self.registers.is_home(result) {
            self.registers.forget(result);
        }
        let is_cache = (INTEGER_POOL | VECTOR_POOL) & !self.registers.homes & result.bit() != 0;
        self.assign(Location::Host(result), is_cache.then_some(result));
    }

    /// Ends an operation whose result is a value that exists already.
    pub(super) fn finish_copy(&mut self, source: Location) {
        let is_spent = |&host: &Host| !self.registers.is_home(host) && self.note.operand_uses[0] == NEVER;
        match source {
            Location::Host(host) if is_spent(&host) => self.finish(host),
            _ => {
                self.retire();
                self.assign(source, None);
            }
        }
    }

    /// Gives the current operation's destination a value, which may be in a cache register that it can keep.
    fn assign(&mut self, value: Location, mut kept: Option<Host>) {
        let (slot, note) = (self.uop.to, self.note);
        self.compared = None;
        match self.registers.find(slot) {
            Some(home) if self.registers.is_home(home) => return self.copy(home, value, !self.roles.narrow.has(slot)),
            Some(stale) => self.registers.forget(stale),
            None => {}
        }
        if kept.is_none() && note.result_use != NEVER {
            let vector = if let Location::Host(host) = value { host.is_vector() } else { note.is_floating };
            self.registers.locked = if let Location::Host(host) = value { host.bit() } else { 0 };
            let host = self.allocate(vector);
            self.copy(host, value, true);
            self.registers.locked = 0;
            kept = Some(host);
        }
        if note.lasts {
            self.store(slot, kept.map_or(value, Location::Host));
        }
        if let Some(host) = kept.filter(|_| note.lasts || note.result_use != NEVER) {
            self.registers.put(host, slot);
            self.registers.next_use[host.index()] = note.result_use;
            self.registers.unsaved |= if note.lasts { 0 } else { host.bit() };
        }
    }

    fn store(&mut self, slot: Slot, value: Location) {
        let (wide, vector) = (!self.roles.narrow.has(slot), self.roles.vectors.has(slot));
        let host = match value {
            Location::Host(host) => host,
            Location::Constant(number) if !vector && (!wide || i32::try_from(number as i64).is_ok()) => {
                let code = if wide { Code::Mov_rm64_imm32 } else { Code::Mov_rm32_imm32 };
                return self.code.emit(code, [slot_address(slot, self.roles).into(), Arg::word(number as i32, wide)]);
            }
            _ => {
                let scratch = if vector { Host::XMM15 } else { Host::RAX };
                self.copy(scratch, value, true);
                scratch
            }
        };
        frame::transfer_slot(self.code, self.roles, host, slot, true);
    }

    /// Writes an operand to a member of the frame.
    pub(super) fn store_member(&mut self, member: super::assembler::Address, index: usize) {
        let value = self.locate(index);
        let host = if let Location::Host(host @ Host(..16)) = value { host } else { Host::RAX };
        self.copy(host, value, true);
        self.code.emit(STORE.1, [member.into(), host.whole()]);
    }
}
