//! The x86-64 engine: translates a region of micro-operations at a time, and links the regions to one another.
//!
//! A region goes through [`region`], [`simplify`], [`probes`], [`liveness`], [`bounds`], [`zones`] and [`emit`], each a
//! pass or two over one array. The translated code never reports a fault itself: it puts the guest back at the start of
//! the bundle, and the interpreter runs that. So both engines agree on every fault and count by construction.

mod access;
mod assembler;
mod bounds;
mod cache;
mod counting;
mod emit;
mod executable;
mod float;
mod frame;
mod fuse;
mod gather;
mod integer;
mod liveness;
mod probes;
mod region;
mod registers;
mod simplify;
mod sites;
mod slots;
mod values;
mod vector;
mod zones;

use std::fs::File;
use std::io::{self, Write};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::core::{Core, Exit};
use crate::memory::Memory;
use crate::uop::{Builder, Request, Slot, Width};
use crate::watched::WatchedCode;
use assembler::Assembler;
use counting::Counting;
use emit::{Emitter, Job};
use executable::{ExecutableMemory, FAULTED};
use frame::{Frame, Routines, exit};
use liveness::Liveness;
use probes::Probes;
use region::Region;
use simplify::Simplifier;
use sites::{Deferred, Site};
use slots::Roles;
use zones::Homes;

/// How much code is kept before all of it is dropped, and how much more one region can add.
pub const CODE_CAPACITY: u32 = 32 << 20;
const LARGEST_CODE: u32 = 8 << 20;
/// How often a bundle's assumptions may fail before it is translated without them, which takes about as long.
const PATIENCE: u32 = 5000;

/// Whether this host has the instructions that translated code uses.
pub fn is_supported() -> bool {
    use std::arch::is_x86_feature_detected as has;
    has!("avx2") && has!("bmi1") && has!("bmi2") && has!("fma") && has!("lzcnt") && has!("movbe") && has!("popcnt")
}

/// What all the code in the cache was translated for.
#[derive(Clone, Copy)]
struct Settings {
    /// Whether guest addresses differ from the host's.
    uses_segment: bool,
    counting: Counting,
    counts_bundles: bool,
}

/// A jump or call to a guest address that had no code when it was emitted.
struct Link {
    /// The position after its displacement.
    end: u32,
    target: u64,
}

/// What is kept beside the code.
#[derive(Default)]
struct Tables {
    /// The position of the code for each guest address at which it can be entered with the pins in place.
    entries: FxHashMap<u64, u32>,
    /// The targets of jumps that lie inside some region.
    labels: FxHashSet<u64>,
    /// In order of position.
    sites: Vec<Site>,
    deferred: Vec<Deferred>,
    links: Vec<Link>,
    maps: Vec<Homes>,
    /// The entry of each constant in the frame's pool.
    constants: FxHashMap<u128, usize>,
}

pub struct Jit {
    memory: ExecutableMemory,
    code: Assembler,
    routines: Routines,
    /// Where regions start, and where they must stop.
    room: std::ops::Range<u32>,
    frame: Box<Frame>,
    tables: Tables,
    settings: Settings,
    roles: Roles,
    builder: Builder,
    /// How often the assumptions of the bundle at each address have failed.
    failures: FxHashMap<u64, u32>,
    region: Region,
    simplifier: Simplifier,
    probes: Probes,
    liveness: Liveness,
    /// The writable code that regions were made from.
    watched: WatchedCode,
    perf_map: Option<File>,
}

impl Jit {
    /// An engine for this core alone, which keeps up to `capacity` bytes of code.
    pub fn new(core: &Core, capacity: u32, names_code: bool) -> io::Result<Self> {
        if !is_supported() {
            return Err(io::Error::other("it needs a host with AVX2, BMI2 and FMA"));
        }
        let (guest, roles) = (&core.guest, Roles::of(&core.guest));
        let mut memory = ExecutableMemory::new((capacity + LARGEST_CODE) as usize)?;
        let (mut code, pins) = (Assembler::new(), Homes::pins(guest.busiest, &roles));
        let routines = Routines::emit(&mut code, pins, &roles);
        code.finish(|position, bytes| memory.write(position, bytes));
        let mut frame = Frame::new(&core.state);
        frame.address_limit = bounds::ACCESSED;
        frame.miss_routine = memory.address(routines.miss) as u64;
        frame.slow.vectors = roles.vectors;
        frame.forget_targets(false);
        let uses_segment = core.memory.base() != 0;
        let mut jit = Self {
            room: code.position()..capacity,
            tables: Tables { maps: vec![pins], ..Tables::default() },
            settings: Settings { uses_segment, counting: Counting::Off, counts_bundles: guest.has_packets },
            builder: Builder::new(guest),
            failures: FxHashMap::default(),
            region: Region::default(),
            simplifier: Simplifier::new(&roles),
            probes: Probes::default(),
            liveness: Liveness::default(),
            watched: WatchedCode::default(),
            perf_map: names_code
                .then(|| File::create_new(format!("/tmp/perf-{}.map", std::process::id())))
                .transpose()?,
            memory,
            code,
            routines,
            frame,
            roles,
        };
        jit.name_code(0, || "fourge routines".into());
        Ok(jit)
    }

    /// Forgets all code.
    pub fn flush(&mut self) {
        if self.code.position() > self.room.start {
            self.tables = Tables { maps: vec![self.tables.maps[zones::PINS]], ..Tables::default() };
            self.frame.forget_targets(true);
            self.frame.slow.list.clear();
            self.watched.clear();
            self.code.restart(self.room.start);
        }
    }

    /// Whether code that has been translated has since been overwritten.
    pub fn has_stale_code(&self, memory: &Memory) -> bool {
        self.watched.has_changed(memory)
    }

    /// Whether there is code to enter at an address.
    pub fn has_entry(&self, pc: u64) -> bool {
        self.tables.entries.contains_key(&pc)
    }

    /// Runs the core's thread, counting if asked to. With a budget it stops before a block that would overdraw that.
    ///
    /// Returns a request, or `None` if the interpreter must run the next bundle, which may fault or pass the budget.
    pub fn run(&mut self, core: &mut Core, counts: bool, budget: Option<u64>) -> Option<Exit> {
        let counting = match budget {
            Some(_) => Counting::Limited,
            None if counts => Counting::Totals,
            None => Counting::Off,
        };
        if (self.settings.counting, self.builder.mode()) != (counting, core.state[Slot::MODE]) {
            self.flush();
            self.builder.assume_mode(core.state[Slot::MODE]);
            self.settings.counting = counting;
        }
        let budget = budget.map_or(0, |budget| budget.min(i64::MAX as u64) as i64);
        self.frame.state.clone_from(&core.state);
        (self.frame.budget, self.frame.bundles) = ([0; _], [0; _]);
        self.frame.budget[0] = budget;
        self.frame.reset_control();
        let stop = self.run_regions(core);
        self.frame.collect_flags();
        (*core.state).clone_from(&self.frame.state);
        if counting != Counting::Off {
            let [left, bundles] =
                [self.frame.budget, self.frame.bundles].map(|tallies| tallies.into_iter().fold(0, i64::wrapping_add));
            core.counts.instructions += budget.wrapping_sub(left) as u64;
            core.counts.bundles += if self.settings.counts_bundles { bundles as u64 } else { 0 };
        }
        stop
    }

    fn run_regions(&mut self, core: &mut Core) -> Option<Exit> {
        let mut link: Option<u32> = None;
        loop {
            let pc = self.frame.state.pc;
            if self.roles.address_width == Width::W64 && self.frame.state[self.roles.stack_pointer] > bounds::ACCESSED {
                return None;
            }
            if self.code.position() > self.room.end
                || self.tables.constants.len() > frame::CONSTANTS - 2 * region::LARGEST - 1024
            {
                self.flush();
                link = None;
            }
            let position = self.tables.entries.get(&pc).copied().unwrap_or_else(|| self.translate(core, pc));
            match link.take() {
                Some(end) => self.memory.write(end - 4, &position.wrapping_sub(end).to_le_bytes()),
                None => self.frame.remember_target(pc, self.memory.address(position)),
            }
            let positions = [self.routines.enter, self.routines.leave_from_site, position];
            // SAFETY: the code was translated for this frame and this core's memory, which is borrowed mutably.
            let result = unsafe { self.memory.enter(positions, &mut self.frame, core.memory.base()) };
            let number = result as u32 as usize;
            match result >> 32 {
                exit::JUMP => {}
                exit::LINK => {
                    let Link { end, target } = self.tables.links[number];
                    (link, self.frame.state.pc) = (Some(end), target);
                }
                exit::REQUEST => return Some(Exit::Request(Request::ALL[number], self.frame.detail)),
                exit::SITE => return self.stop_at(number),
                kind => {
                    assert_eq!(kind << 32, FAULTED, "translated code leaves in one of the known ways");
                    let site = self.tables.sites.binary_search_by_key(&(number as u32), |site| site.position);
                    return self.stop_at(site.expect("only accesses to guest memory fault"));
                }
            }
        }
    }

    /// Leaves a site's bundle for the interpreter.
    fn stop_at(&mut self, site: usize) -> Option<Exit> {
        let site = &self.tables.sites[site];
        site.rebuild_state(&mut self.frame, &self.tables.maps, &self.tables.deferred, &self.roles);
        if site.is_guard {
            let failures = self.failures.entry(site.pc).or_default();
            *failures += 1;
            if *failures == PATIENCE {
                self.builder.doubt(site.pc);
                self.flush();
            }
        }
        None
    }

    /// Translates the region that starts at `pc`, and returns the position of its code.
    fn translate(&mut self, core: &Core, pc: u64) -> u32 {
        let Self { region, probes, liveness, tables, roles, settings, .. } = self;
        // Each case of a switch would copy all that follows it, so a region stops where it meets an earlier one. Code
        // that is then entered at that point is copied once, whole.
        let is_copy = tables.labels.contains(&pc);
        let is_elsewhere = |target| tables.entries.contains_key(&target) || !is_copy && tables.labels.contains(&target);
        self.builder.speculate(&self.frame.state.slots);
        region.discover(core, &mut self.builder, &mut self.watched, pc, is_elsewhere);
        tables.labels.extend(&region.targets);
        self.frame.slow.helpers.clone_from(self.builder.helpers());

        if settings.counting == Counting::Off {
            region.convert_branches(roles.registers - roles.floating);
        }
        self.simplifier.run(&mut region.uops);
        region.connect(settings.counting != Counting::Off);
        probes.place(region, roles.address_width);
        liveness.analyze(region, probes, roles, settings.counting == Counting::Limited);
        if roles.address_width == Width::W64 {
            bounds::place_checks(region, liveness, roles.stack_pointer);
        }
        let zones = &zones::assign(region, liveness, roles, &mut tables.maps);

        let position = self.code.position();
        tables.entries.insert(pc, position);
        let (settings, routines, code, frame) = (*settings, self.routines, &mut self.code, &mut *self.frame);
        Emitter::emit(Job { region, probes, liveness, zones, roles, settings, routines, code, tables, frame });
        self.code.finish(|position, bytes| self.memory.write(position, bytes));
        self.name_code(position, || {
            core.function_at(pc).map_or_else(|| format!("{pc:#x}"), |function| function.name.clone())
        });
        position
    }

    /// Tells `perf` what the code since a position is. A map that cannot be written is given up.
    fn name_code(&mut self, position: u32, name: impl FnOnce() -> String) {
        let (address, size) = (self.memory.address(position), self.code.position() - position);
        self.perf_map.take_if(|map| map.write_all(format!("{address:x} {size:x} {}\n", name()).as_bytes()).is_err());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::Rights;

    #[test]
    fn a_full_cache_is_flushed() {
        let guest = crate::riscv::guest(Default::default());
        let mut core = Core::new(guest, 0x10000..1 << 32, u64::MAX).unwrap();
        // Many times `addi a0, a0, 1; jal ra, 4`, each a region of its own, and then `ecall`.
        let words = [0x0015_0513_u32, 0x0040_00ef].repeat(500).into_iter().chain([0x73]);
        core.memory.map(0x10000..0x11000, Rights::ALL).unwrap();
        core.memory.write_bytes(0x10000, &words.flat_map(u32::to_le_bytes).collect::<Vec<_>>()).unwrap();
        core.state.pc = 0x10000;
        if is_supported() {
            let mut jit = Jit::new(&core, 8 << 10, false).unwrap();
            assert_eq!(jit.run(&mut core, false, None), Some(Exit::Request(Request::System, 0)));
            assert_eq!(core.register("a0"), Some(500));
            assert!(!jit.has_entry(0x10000));
        }
    }
}
