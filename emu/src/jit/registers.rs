//! Brings operands to the registers that an operation needs them in, and results to their slots.

use iced_x86::Code;

use super::assembler::{Arg, Host, LOAD, STORE};
use super::cache::hosts;
use super::emit::Emitter;
use super::frame::{self, Frame, slot_address};
use super::liveness::NEVER;
use super::region::LONG_BLOCK;
use super::slots::SlotSet;
use crate::uop::{Slot, Uop, Value, repeated};

/// Where an operand is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    Host(Host),
    Memory(Slot),
    Constant(u64),
    /// An entry of the pool of constants.
    Pooled(u16),
}

impl Emitter<'_> {
    /// Tells the cache what lies ahead in a block that starts at `start`, and at whose start `live` matters.
    pub(super) fn look_ahead(&mut self, uops: &[Uop], start: usize, live: SlotSet) {
        let cache = &mut self.cache;
        (cache.now, cache.end) = (start as u16, (start + uops.len()) as u16);
        if uops.len() >= LONG_BLOCK {
            cache.fixed = 0;
            cache.lasting =
                hosts(u32::MAX).map(|host| u32::from(live.has(cache.contents[host.index()])) << host.0).sum();
        } else if cache.contents == cache.homes {
            return;
        }
        let mut seen = SlotSet::default();
        for (at, uop) in (cache.now..).zip(uops) {
            for slot in uop.reads() {
                if let Some(host) = cache.find(slot).filter(|_| !seen.has(slot)) {
                    cache.next_use[host.index()] = at;
                }
                seen.add(slot);
            }
            seen.add(uop.to);
            cache.last_writes[uop.to.index()] = at;
        }
    }

    /// Saves those of these slots that other blocks may see, and puts back the slots that have homes. Leaves the flags
    /// alone.
    pub(super) fn settle(&mut self, lasting: SlotSet) {
        self.extend_signs(u32::MAX);
        for host in hosts(self.cache.unsaved & self.cache.lasting & !self.cache.fixed) {
            let slot = self.cache.contents[host.index()];
            if lasting.has(slot) && self.cache.loose_home(slot).is_none() {
                self.save(host);
            }
        }
        loop {
            let cache = &self.cache;
            let is_astray = |home: &Host| cache.contents[home.index()] != cache.homes[home.index()];
            let astray = || hosts(cache.home_set & !cache.fixed).filter(is_astray);
            // A home that holds another's slot waits until that has left, unless they form a cycle.
            let is_free = |home: &Host| cache.loose_home(cache.contents[home.index()]).is_none();
            let Some(home) = astray().find(is_free).or_else(|| astray().next()) else { break };
            let slot = cache.homes[home.index()];
            self.reserve(home);
            let source = self.cache.find(slot);
            self.copy(home, source.map_or(Location::Memory(slot), Location::Host), !self.roles.narrow.has(slot));
            source.into_iter().for_each(|source| self.cache.forget(source));
            self.cache.put(home, slot);
        }
        let cache = &mut self.cache;
        (cache.fixed, cache.locked) = (cache.home_set, 0);
    }

    /// Extends the words in these registers that are waiting for it. Leaves the flags alone.
    pub(super) fn extend_signs(&mut self, registers: u32) {
        for host in hosts(self.cache.unextended & registers) {
            self.extend_into(host, host.arg(false), 4, true, true);
        }
        self.cache.unextended &= !registers;
    }

    /// Writes a register's value to its slot, unless it is there or nothing needs it.
    fn save(&mut self, host: Host) {
        if self.cache.must_save(host) {
            self.extend_signs(host.bit());
            frame::transfer_slot(self.code, self.roles, host, self.cache.contents[host.index()], true);
            self.cache.unsaved &= !host.bit();
        }
    }

    /// Empties a register and takes it for the current operation.
    pub(super) fn reserve(&mut self, host: Host) -> Host {
        self.save(host);
        self.cache.forget(host);
        self.cache.locked |= host.bit();
        host
    }

    /// Takes a register for a value of `slot`, which may be [`Slot::NONE`].
    pub(super) fn allocate(&mut self, slot: Slot, vector: bool) -> Host {
        let host = self.cache.spare_home(slot, vector).or_else(|| self.cache.victim(vector));
        self.reserve(host.expect("no operation needs more registers than the cache has"))
    }

    /// Where an operand is now.
    pub(super) fn locate(&mut self, index: usize) -> Location {
        match self.uop.operands[index] {
            Value::Constant(number) => Location::Constant(number),
            Value::Slot(slot) if let Some(pooled) = self.pooled.iter().find(|pooled| pooled.0 == slot) => {
                Location::Pooled(pooled.1)
            }
            Value::Slot(slot) => self.cache.find(slot).map_or(Location::Memory(slot), |host| {
                self.cache.locked |= host.bit();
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
                let (cache, next_use) = (&self.cache, self.note.operand_uses[index]);
                // Two registers stay in hand, for another operand and for the result.
                let is_worthwhile = next_use != NEVER
                    && cache.available(vector).count_ones() > 2
                    && cache.victim(vector).is_some_and(|host| cache.idleness(host) > (next_use - cache.now).into());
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
            self.cache.locked &= !host.bit();
        }
        let host = self.allocate(if let Location::Memory(slot) = location { slot } else { Slot::NONE }, vector);
        self.copy(host, location, true);
        if let Location::Memory(slot) = location {
            self.cache.put(host, slot);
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

    /// Moves an operand from memory to `rax`. Recent hosts hand a value that has just been stored straight to a plain
    /// load, where any other instruction waits some eight cycles for it.
    pub(super) fn unfolded(&mut self, location: Location, wide: bool) -> Location {
        match location {
            Location::Memory(_) => {
                self.copy(Host::RAX, location, wide);
                Location::Host(Host::RAX)
            }
            _ => location,
        }
    }

    /// An operand for an instruction that does not otherwise use `rax`.
    pub(super) fn source(&mut self, index: usize) -> Location {
        let location = self.operand(index);
        self.unfolded(location, self.is_wide())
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
        self.cache.find(slot).into_iter().for_each(|stale| self.cache.forget(stale));
        self.pooled.push((slot, entry));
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

    /// The register of the first operand, saved if need be, if nothing wants that value in a register again.
    fn spent_operand(&mut self, suits: impl Fn(Host) -> bool) -> Option<Host> {
        let slot = self.uop.operands[0]
            .slot()
            .filter(|&slot| self.note.operand_uses[0] == NEVER && !self.cache.goes_home(slot))?;
        let host = self.cache.find(slot).filter(|&host| self.cache.is_movable(host) && suits(host))?;
        if self.note.operand_lasts[0] {
            self.save(host);
        }
        Some(host)
    }

    /// A register to compute the result in, once all operands have been fetched. It may be that of an operand which
    /// the result replaces, or of the first operand if that is not needed again.
    pub(super) fn destination(&mut self, vector: bool) -> Host {
        let (slot, scratch) = (self.uop.to, if vector { Host::XMM15 } else { Host::RAX });
        let suits = |host: Host| host.is_vector() == vector;
        let current = self.cache.find(slot);
        if let Some(home) = current.filter(|home| self.cache.homes[home.index()] == slot) {
            return if suits(home) { home } else { scratch };
        } else if let Some(home) = self.cache.spare_home(slot, vector) {
            return self.reserve(home);
        }
        let reused = self.spent_operand(suits).or(current.filter(|&host| suits(host)));
        // An operand that has not been fetched into a register is either in memory or a constant, so none is evicted.
        reused.unwrap_or_else(|| self.cache.victim(vector).map_or(scratch, |host| self.reserve(host)))
    }

    /// Ends an operation: notes when its operands are next used, and frees the registers that it took.
    pub(super) fn retire(&mut self) {
        let cache = &mut self.cache;
        for (index, slot) in (0..4).filter_map(|index| Some((index, self.uop.operands[index].slot()?))) {
            let next_use = self.note.operand_uses[index];
            self.pooled.retain(|pooled| next_use != NEVER || slot != pooled.0);
            if let Some(host) = cache.find(slot).filter(|&host| !cache.is_fixed(host)) {
                cache.foresee(host, next_use, self.note.operand_lasts[index]);
                if cache.unsaved & host.bit() != 0 && !cache.must_save(host) {
                    cache.forget(host);
                }
            }
        }
        cache.locked = 0;
    }

    /// Ends an operation whose result is in a register from [`Self::destination`] or in a scratch register.
    pub(super) fn finish(&mut self, result: Host) {
        self.retire();
        let kept = Some(result).filter(|&result| self.cache.is_movable(result));
        kept.into_iter().for_each(|result| self.cache.forget(result));
        self.assign(Location::Host(result), kept);
    }

    /// Ends an operation whose result is its first operand, or a constant.
    pub(super) fn finish_copy(&mut self, source: Location) {
        let (cache, slot) = (&self.cache, self.uop.to);
        let stays_home =
            cache.homes.contains(&slot) && !(cache.now + 1..cache.end).contains(&cache.last_writes[slot.index()]);
        match self.spent_operand(|host| !stays_home && source == Location::Host(host)) {
            Some(host) => self.finish(host),
            None => {
                self.retire();
                self.assign(source, None);
            }
        }
    }

    /// Gives the current operation's destination a value, which may be in an empty register that it can keep.
    fn assign(&mut self, value: Location, kept: Option<Host>) {
        let (slot, note) = (self.uop.to, self.note);
        let wide = !self.roles.narrow.has(slot);
        self.compared = None;
        match self.cache.find(slot) {
            Some(home) if self.cache.is_fixed(home) => {
                self.cache.unextended &= !home.bit();
                return self.copy(home, value, wide);
            }
            Some(stale) => self.cache.forget(stale),
            None => {}
        }
        let (home, source) =
            (self.cache.loose_home(slot), if let Location::Host(host) = value { Some(host) } else { None });
        let vector = home.or(source).map_or(note.is_floating, Host::is_vector);
        let host = match kept.filter(|host| host.is_vector() == vector) {
            _ if !note.lasts && note.result_use == NEVER => return,
            Some(host) => host,
            None if note.result_use == NEVER && home.is_none() => return self.store(slot, value),
            None => {
                self.cache.locked = source.map_or(0, Host::bit);
                let host = self.allocate(slot, vector);
                self.copy(host, value, wide);
                self.cache.locked = 0;
                host
            }
        };
        self.cache.put(host, slot);
        self.cache.foresee(host, note.result_use, note.lasts);
        self.cache.unsaved |= host.bit();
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
