//! Emits a region: its blocks in the guest's order, the edges between them, and its ways out.
//!
//! Whatever is rare goes after the blocks as a stub. Code that cannot go on (a fault, a trap, an exhausted budget)
//! leaves from a [`Site`], which says how to rebuild the state at the start of the bundle for the interpreter.

use iced_x86::Code;

use super::assembler::{Assembler, CMP, Flags, Host, LOAD, Label, Transfer};
use super::cache::{Cache, Contents};
use super::counting::{Account, Counting};
use super::frame::{self, Frame, Routines, SlowOperation, exit, member};
use super::integer::Comparison;
use super::liveness::{Liveness, Note};
use super::probes::Probes;
use super::region::{BlockId, Region};
use super::registers::Location;
use super::sites::{Deferred, Site};
use super::slots::{Roles, SlotSet};
use super::zones::{Homes, PINS, ZoneId};
use super::{Link, Settings, Tables};
use crate::uop::{Condition, Flow, Op, Slot, Uop, Value, Width};

/// Code that is emitted after the blocks.
enum Stub {
    /// Changes the map on the way to a block.
    Edge(ZoneId, BlockId),
    Link(usize),
    Site(usize),
    /// Does a slow operation and goes back.
    Slow(usize, Label),
    /// Calls the routine at a position and goes back.
    Routine(u32, Label),
}

/// What a region is emitted from, and into.
pub struct Job<'a> {
    pub region: &'a Region,
    pub probes: &'a Probes,
    pub liveness: &'a Liveness,
    pub zones: &'a [ZoneId],
    pub roles: &'a Roles,
    pub settings: Settings,
    pub routines: Routines,
    pub code: &'a mut Assembler,
    pub tables: &'a mut Tables,
    pub frame: &'a mut Frame,
}

pub struct Emitter<'a> {
    region: &'a Region,
    pub(super) probes: &'a Probes,
    liveness: &'a Liveness,
    zones: &'a [ZoneId],
    pub(super) roles: &'a Roles,
    pub(super) settings: Settings,
    pub(super) routines: Routines,
    pub(super) code: &'a mut Assembler,
    pub(super) tables: &'a mut Tables,
    pub(super) frame: &'a mut Frame,

    labels: Vec<Label>,
    /// For each block, how many of its edges have been emitted and what all of those leave in registers.
    arrivals: Vec<(usize, Contents)>,
    /// For each block that has been emitted, what it expects in registers.
    expected: Vec<Option<Contents>>,
    stubs: Vec<(Label, Stub)>,
    zone: ZoneId,
    pub(super) cache: Cache,
    /// The temporaries that stand for entries of the pool, and need no register of their own.
    pub(super) pooled: Vec<(Slot, u16)>,
    /// The operation being emitted.
    pub(super) uop: &'a Uop,
    pub(super) note: &'a Note,
    /// The comparison whose outcome is in the flags, as of a position in the code.
    pub(super) compared: Option<(Comparison, u32)>,
    /// The address of its bundle.
    pc: u64,
    pub(super) account: Account,
    /// The deferred operations that are still to come in the block, and where its earlier ones start in the tables.
    deferred: &'a [(u16, Deferred)],
    first_deferred: u32,
}

impl<'a> Emitter<'a> {
    pub fn emit(job: Job<'a>) {
        let Job { region, probes, liveness, zones, roles, settings, routines, code, tables, frame } = job;
        let pins = &tables.maps[PINS];
        let mut emitter = Self {
            labels: region.blocks.iter().map(|_| code.label()).collect(),
            arrivals: vec![(0, pins.slots); region.blocks.len()],
            expected: vec![None; region.blocks.len()],
            stubs: Vec::new(),
            zone: PINS,
            cache: Cache::new(),
            pooled: Vec::new(),
            uop: &region.uops[0],
            note: &liveness.notes[0],
            compared: None,
            pc: 0,
            account: Account::new(region.blocks.len()),
            deferred: &[],
            first_deferred: 0,
            region,
            probes,
            liveness,
            zones,
            roles,
            settings,
            routines,
            code,
            tables,
            frame,
        };
        let mut layout = region.order.clone();
        layout.sort_unstable_by_key(|&id| (id != 0, emitter.bare_exit(id).is_some(), region.blocks[id].is_rare, id));
        emitter.enter_zone(PINS);
        emitter.go_to(0, Some(0));
        for (position, &id) in layout.iter().enumerate() {
            emitter.block(id, layout.get(position + 1).copied());
        }
        for (label, stub) in std::mem::take(&mut emitter.stubs) {
            emitter.code.place(label);
            emitter.stub(stub);
        }
    }

    /// The address that a block jumps to outside the region, if that is all it does.
    fn bare_exit(&self, id: BlockId) -> Option<u64> {
        let last = self.region.blocks[id].uops.end - 1;
        if self.region.ending(id) != Op::Jump(Flow::Plain) || self.liveness.notes[last].checks_address {
            return None;
        }
        let first = self.region.work(id, self.settings.counting != Counting::Off).next()?;
        first.operands[0].constant().filter(|_| first.op == Op::Jump(Flow::Plain))
    }

    fn block(&mut self, id: BlockId, next: Option<BlockId>) {
        let (block, (edges, contents)) = (&self.region.blocks[id], self.arrivals[id]);
        if edges == 0 && self.bare_exit(id).is_some() {
            return;
        }
        self.zone = self.zones[id];
        let homes = &self.tables.maps[self.zone];
        // A rare edge that is still to come can afford to refill the cache.
        let usual_edges = self.region.predecessors(id).filter(|&from| !self.region.blocks[from].is_rare).count();
        let is_known = edges > 0 && edges >= usual_edges + usize::from(id == 0);
        self.cache.reset(homes, if is_known { contents } else { homes.slots });
        self.look_ahead(&self.region.uops[block.uops.clone()], block.uops.start, self.liveness.live_in[id]);
        self.pooled.clear();
        self.compared = None;
        self.expected[id] = Some(self.cache.contents);
        self.code.place(self.labels[id]);
        self.pc = block.bundle.0;
        self.account.start_block(id, block.bundle.1);
        let deferred = &self.liveness.deferred;
        self.deferred = &deferred[deferred.partition_point(|deferred| usize::from(deferred.0) < block.uops.start)..];
        self.first_deferred = self.tables.deferred.len() as u32;
        let lasting = self.liveness.live_out(self.region, id) | self.roles.lasting;
        for at in block.uops.clone() {
            (self.uop, self.note) = (&self.region.uops[at], &self.liveness.notes[at]);
            self.cache.now = at as u16;
            if matches!(self.uop.op, Op::Jump(_) | Op::Request(_)) {
                self.pay_for(None);
                self.settle(lasting);
            }
            match self.uop.op {
                Op::Nothing | Op::EndIf => {}
                Op::Begin => {
                    self.pc = self.uop.number(0);
                    self.count(&self.region.uops[at..block.uops.end]);
                }
                Op::Count => self.count(&self.region.uops[at..block.uops.end]),
                Op::If(condition) => {
                    let edges = block.successors.map(|next| next.expect("an `If` has two edges"));
                    return self.branch(condition, edges, next, lasting);
                }
                Op::Guard(condition) => {
                    let flags = self.compare(condition);
                    self.leave_from_here(Transfer::When(!flags));
                    self.retire();
                }
                Op::Jump(flow) => return self.jump(flow, block.successors[0], next),
                Op::Request(request) => {
                    self.store_member(member!(state.pc), 0);
                    self.store_member(member!(detail), 1);
                    self.change_zone(PINS, None);
                    self.code.constant(Host::RAX, exit::REQUEST << 32 | request as u64);
                    return self.code.transfer_to(Transfer::Jump, self.routines.leave);
                }
                Op::Trap(_) => return self.leave_from_here(Transfer::Jump),
                Op::Load(_) | Op::Store(_) => self.access(),
                Op::Float(op, rounding) => self.float(op, rounding),
                Op::Unbox => self.unbox(),
                Op::Vector(op) | Op::Packed(op) => self.vector(op),
                Op::Call(number) => self.call_helper(number),
                Op::RoundsFreely => {
                    let result = self.destination(false);
                    self.code.emit(LOAD.0, [result.arg(false), member!(rounds_freely).into()]);
                    self.finish(result);
                }
                Op::Flags | Op::LastFlags | Op::SetFlags | Op::SetRounding => self.evaluate_slowly(),
                Op::Move if self.roles.vectors.has(self.uop.to) => {
                    let source = self.locate(0);
                    self.finish_copy(source);
                }
                _ if self.note.is_floating && self.uop.can_float() => self.float_bits(),
                _ => self.integer(),
            }
        }
        self.settle(lasting);
        self.go_to(block.successors[0].expect("a block that does not leave has a successor"), next);
    }

    /// Records that the next instruction may fault, and returns the number of that site.
    pub(super) fn site(&mut self) -> usize {
        let (cache, maps) = (&self.cache, &mut self.tables.maps);
        let mut map = self.zone as u32;
        if cache.fixed != cache.home_set || cache.unsaved & !cache.fixed != 0 {
            map = maps.len() as u32;
            maps.push(Homes { slots: cache.contents, dirty: cache.unsaved });
        }
        let (at, deferred) = (cache.now, &mut self.tables.deferred);
        let count = self.deferred.iter().take_while(|deferred| deferred.0 < at).count();
        deferred.extend(self.deferred.split_off(..count).into_iter().flatten().map(|deferred| deferred.1));
        self.tables.sites.push(Site {
            position: self.code.position(),
            map,
            unextended: cache.unextended,
            pc: self.pc,
            excess: self.account.excess(),
            deferred: self.first_deferred..deferred.len() as u32,
            at,
            is_guard: matches!(self.uop.op, Op::Guard(_)),
        });
        self.tables.sites.len() - 1
    }

    /// Hands the current bundle to the interpreter.
    pub(super) fn leave_from_here(&mut self, kind: Transfer) {
        let site = self.site();
        self.transfer_to_stub(kind, Stub::Site(site));
    }

    fn transfer_to_stub(&mut self, kind: Transfer, stub: Stub) {
        let label = self.code.label();
        self.code.transfer(kind, label);
        self.stubs.push((label, stub));
    }

    /// Calls a shared routine if the flags say so.
    pub(super) fn call_when(&mut self, flags: Flags, routine: u32) {
        let back = self.code.label();
        self.transfer_to_stub(Transfer::When(flags), Stub::Routine(routine, back));
        self.code.place(back);
    }

    fn stub(&mut self, stub: Stub) {
        let mut numbered = |number: usize, kind, routine| {
            self.code.constant(Host::RAX, number as u64);
            self.code.transfer_to(kind, routine);
        };
        match stub {
            Stub::Link(number) => numbered(number, Transfer::Jump, self.routines.leave_by_link),
            Stub::Site(number) => numbered(number, Transfer::Jump, self.routines.leave_from_site),
            Stub::Slow(number, back) => {
                numbered(number, Transfer::Call, self.routines.slow);
                self.code.transfer(Transfer::Jump, back);
            }
            Stub::Routine(routine, back) => {
                self.code.transfer_to(Transfer::Call, routine);
                self.code.transfer(Transfer::Jump, back);
            }
            Stub::Edge(from, to) => {
                self.enter_zone(from);
                self.change_zone(self.zones[to], Some(to));
                self.refill(to);
                self.code.transfer(Transfer::Jump, self.labels[to]);
            }
        }
    }

    fn slow_operation(&mut self, operands: &[Location], result: Host) -> usize {
        let mut all = [Location::Constant(0); 4];
        all[..operands.len()].copy_from_slice(operands);
        let list = &mut self.frame.slow.list;
        list.push(SlowOperation { op: self.uop.op, width: self.uop.width, operands: all, result });
        list.len() - 1
    }

    /// If the flags say so, has the shared evaluator put the result in a register. Returns where to go on after that.
    pub(super) fn slowly_when(&mut self, flags: Flags, operands: &[Location], result: Host) -> Label {
        let (number, back) = (self.slow_operation(operands, result), self.code.label());
        self.transfer_to_stub(Transfer::When(flags), Stub::Slow(number, back));
        back
    }

    fn call_helper(&mut self, number: u16) {
        for index in 0..4 {
            self.store_member(frame::in_frame(std::mem::offset_of!(Frame, arguments) + 8 * index), index);
        }
        let holds_vectors = self.cache.contents[Host::COUNT / 2..].iter().any(|&slot| slot != Slot::NONE);
        self.code.constant(Host::RAX, number.into());
        self.code.transfer_to(Transfer::Call, self.routines.call_helper[usize::from(holds_vectors)]);
        self.finish(Host::RAX);
    }

    /// Leaves the current operation to the shared evaluator.
    pub(super) fn evaluate_slowly(&mut self) {
        let operands = [0, 1, 2, 3].map(|index| self.locate(index));
        let result = if self.note.is_floating { Host::XMM15 } else { Host::RAX };
        let (number, uses_control) = (self.slow_operation(&operands, result), self.uop.op.uses_environment());
        if uses_control {
            self.code.emit(Code::VEX_Vstmxcsr_m32, [member!(control).into()]);
        }
        self.code.constant(Host::RAX, number as u64);
        self.code.transfer_to(Transfer::Call, self.routines.slow);
        if uses_control {
            self.code.emit(Code::VEX_Vldmxcsr_m32, [member!(control).into()]);
        }
        if self.uop.to == Slot::NONE { self.retire() } else { self.finish(result) }
    }

    /// Puts another zone's map in place, for a block or for what is outside. Changes neither flags nor `rax`.
    fn change_zone(&mut self, zone: ZoneId, block: Option<BlockId>) {
        if zone == self.zone {
            return;
        }
        let (old, new) = (self.tables.maps[self.zone], self.tables.maps[zone]);
        let is_live = |slot| block.is_none_or(|id| self.liveness.live_in[id].has(slot));
        for (host, slot) in old.iter().filter(|&(host, slot)| old.is_dirty(host) && is_live(slot)) {
            if new.slots[host.index()] != slot || !new.is_dirty(host) {
                frame::transfer_slot(self.code, self.roles, host, slot, true);
            }
        }
        for (host, slot) in new.iter().filter(|&(host, slot)| old.slots[host.index()] != slot && is_live(slot)) {
            frame::transfer_slot(self.code, self.roles, host, slot, false);
        }
        self.enter_zone(zone);
    }

    /// Takes it that the registers hold a zone's map and nothing else.
    fn enter_zone(&mut self, zone: ZoneId) {
        self.zone = zone;
        self.cache.reset(&self.tables.maps[zone], self.tables.maps[zone].slots);
    }

    /// What a block that has been emitted expects in the cache and is not there now.
    fn missing(&self, id: BlockId) -> impl Iterator<Item = (Host, Slot)> + use<> {
        let (expected, contents) =
            (self.expected[id].filter(|expected| *expected != self.cache.contents), self.cache.contents);
        let hosts = expected.into_iter().flat_map(|expected| (0..).map(Host).zip(expected));
        hosts.filter(move |&(host, slot)| slot != Slot::NONE && contents[host.index()] != slot)
    }

    fn refill(&mut self, id: BlockId) {
        for (host, slot) in self.missing(id) {
            frame::transfer_slot(self.code, self.roles, host, slot, false);
        }
    }

    /// Notes an edge to a block, along which registers have these contents.
    fn arrive(&mut self, id: BlockId, contents: Contents) {
        let (edges, common) = &mut self.arrivals[id];
        *common = std::array::from_fn(|host| {
            if *edges == 0 || common[host] == contents[host] { contents[host] } else { Slot::NONE }
        });
        *edges += 1;
    }

    fn go_to(&mut self, id: BlockId, next: Option<BlockId>) {
        self.pay_for(self.bare_exit(id).is_none().then_some(id));
        if let Some(target) = self.bare_exit(id) {
            self.change_zone(PINS, None);
            return self.link(Transfer::Jump, target);
        }
        self.change_zone(self.zones[id], Some(id));
        self.refill(id);
        self.arrive(id, self.cache.contents);
        if next != Some(id) {
            self.code.transfer(Transfer::Jump, self.labels[id]);
        }
    }

    fn branch(&mut self, condition: Condition, [yes, no]: [BlockId; 2], next: Option<BlockId>, lasting: SlotSet) {
        // Where neither block comes next, the conditional jump is the one back, which is the likelier.
        let inverts = next == Some(yes) || next != Some(no) && self.expected[no].is_some();
        let (taken, other) = if inverts { (no, yes) } else { (yes, no) };
        self.pay_for(self.bare_exit(taken).is_none().then_some(taken));
        // The host runs a comparison and a jump as one if nothing comes between.
        self.extend_signs(u32::MAX);
        let flags = self.compare(condition);
        self.retire();
        self.settle(lasting);
        let (kind, zone) = (Transfer::When(if inverts { !flags } else { flags }), self.zones[taken]);
        match self.bare_exit(taken) {
            Some(target) if self.zone == PINS => self.link(kind, target),
            _ if zone == self.zone && self.missing(taken).next().is_none() => {
                self.arrive(taken, self.cache.contents);
                self.code.transfer(kind, self.labels[taken]);
            }
            _ => {
                self.arrive(taken, self.tables.maps[zone].slots);
                self.transfer_to_stub(kind, Stub::Edge(self.zone, taken));
            }
        }
        self.go_to(other, next);
    }

    /// Goes to a guest address outside the region: straight there if it has code, else by a stub until it has.
    fn link(&mut self, kind: Transfer, target: u64) {
        if let Some(&position) = self.tables.entries.get(&target) {
            return self.code.transfer_to(kind, position);
        }
        self.transfer_to_stub(kind, Stub::Link(self.tables.links.len()));
        self.tables.links.push(Link { end: self.code.position(), target });
    }

    fn jump(&mut self, flow: Flow, after_call: Option<BlockId>, next: Option<BlockId>) {
        let (wide, target) = (self.uop.width == Width::W64, self.uop.operands[0]);
        let direct = target.constant().filter(|_| flow != Flow::Return).map(|target| self.uop.width.extend(target));
        if direct.is_none() || self.note.checks_address {
            let location = self.operand(0);
            self.copy(Host::RAX, location, wide);
        }
        self.change_zone(PINS, None);
        if self.note.checks_address {
            let stack_pointer = self.cache.find(self.roles.stack_pointer).expect("the stack pointer is pinned");
            self.code.emit(CMP.from_memory.1, [stack_pointer.whole(), member!(address_limit).into()]);
            self.code.transfer_to(Transfer::When(Flags::ABOVE), self.routines.leave_to);
        }
        if flow == Flow::Call {
            self.code.emit(CMP.from_memory.1, [Host::RSP.whole(), member!(stack_limit).into()]);
            self.call_when(Flags::BELOW, self.routines.clear_stack);
        }
        match (flow, direct) {
            (Flow::Return, _) => self.code.emit(Code::Retnq, []),
            (Flow::Plain, Some(target)) => self.link(Transfer::Jump, target),
            (Flow::Call, Some(target)) => self.link(Transfer::Call, target),
            (Flow::Plain, None) => {
                let found = frame::probe(self.code);
                self.code.transfer_to(Transfer::When(!Flags::EQUAL), self.routines.miss);
                self.code.emit(Code::Jmp_rm64, [found.into()]);
            }
            (Flow::Call, None) => {
                let found = frame::probe(self.code);
                self.code.emit(LOAD.1, [Host::RDX.whole(), found.into()]);
                self.code.emit((!Flags::EQUAL).conditional_move(), [Host::RDX.whole(), member!(miss_routine).into()]);
                self.code.emit(Code::Call_rm64, [Host::RDX.whole()]);
            }
        }
        if let (Flow::Call, Value::Constant(expected)) = (flow, self.uop.operands[1]) {
            self.after_call(expected, after_call, next);
        }
    }

    /// A return comes here with its target in `rax`, which is nearly always the address after the call.
    fn after_call(&mut self, expected: u64, block: Option<BlockId>, next: Option<BlockId>) {
        let Some(block) = block else { return self.code.transfer_to(Transfer::Jump, self.routines.dispatch) };
        self.apply(&CMP, self.uop.width == Width::W64, Host::RAX, Location::Constant(expected));
        self.code.transfer_to(Transfer::When(!Flags::EQUAL), self.routines.dispatch);
        self.tables.entries.entry(expected).or_insert(self.code.position());
        self.enter_zone(PINS);
        self.go_to(block, next);
    }
}
