//! A loaded program: the loop that runs it, and what the library's users can do with it.

use std::ops::{ControlFlow, Range};

use fourge_asm::{Machine, Result};

use crate::core::{Core, Counts, Exit, Fault, Outcome, System};
use crate::engines::Engines;
use crate::interpreter::Touch;
use crate::memory::{PAGE, Rights};
use crate::options::Options;
use crate::state::State;
use crate::uop::{Flow, Request, Slot};

/// A program with its memory, threads and open files.
pub struct Process {
    /// The registers and memory, which may be changed between runs.
    pub core: Core,
    pub(crate) system: Box<dyn System>,
    engines: Engines,
    limit: Option<u64>,
    /// Where the function that [`Self::call`] has started returns to.
    return_address: Option<u64>,
}

/// How often [`Hooks::before`] and [`Hooks::after`] are called. Either way the interpreter runs the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    /// Around each instruction; a packet, or a branch with its delay slot, counts as one.
    Instruction,
    /// Around each straight run of instructions, which ends at a taken jump or sooner.
    Run,
}

/// What has just been run.
#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    /// The address at which it started.
    pub from: u64,
    /// The kind of jump that ended it.
    pub flow: Flow,
    /// The memory that it accessed, if the stride is one instruction.
    pub touched: &'a [Touch],
}

/// Callbacks during a run. Breaking ends the run with [`Outcome::Interrupted`].
pub trait Hooks {
    /// How often to call `before` and `after`; `None` for never.
    fn stride(&self) -> Option<Stride> {
        None
    }

    /// Called before instructions run.
    fn before(&mut self, _core: &mut Core) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// Called after instructions have run, and any system call at their end has been served.
    fn after(&mut self, _core: &mut Core, _progress: Progress<'_>) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// Called at each system call. Returning `true` says that the hook has served it.
    fn system_call(&mut self, _core: &mut Core) -> bool {
        false
    }
}

impl Hooks for () {}

/// The registers, memory and threads of a process at one moment.
pub struct Snapshot {
    state: Box<State>,
    counts: Counts,
    system: Box<dyn System>,
    mapped: Vec<Range<u64>>,
    /// The address, rights and contents of each page that has rights. A page of zeros has no contents.
    pages: Vec<(u64, Rights, Vec<u8>)>,
}

impl Process {
    /// Loads an ELF executable for the machine that it names.
    pub fn load(executable: Vec<u8>, options: &Options) -> Result<Self> {
        Self::load_for(Machine::from_elf(&executable)?, executable, options)
    }

    /// Loads an ELF executable for a machine that may have another CPU or other features than the file says.
    pub fn load_for(machine: Machine, executable: Vec<u8>, options: &Options) -> Result<Self> {
        let (core, system) = crate::targets::start(machine, executable, options)?;
        let engines = Engines::new(&core, options)?;
        Ok(Self { core, system, engines, limit: options.max_instructions, return_address: None })
    }

    /// How much has been run. It is exact if [`Options::count`] was set.
    pub fn counts(&self) -> Counts {
        self.core.counts
    }

    /// The counts that users of this target care for, with their names.
    pub fn statistics(&self) -> Vec<(&'static str, u64)> {
        let Counts { instructions, bundles } = self.core.counts;
        let packets = self.core.guest.has_packets.then_some(("packets", bundles));
        let cycles = Some(("estimated cycles", self.core.state[Slot::CYCLES])).filter(|cycles| cycles.1 > 0);
        [("instructions", instructions)].into_iter().chain(packets).chain(cycles).collect()
    }

    /// Runs the program to its end.
    pub fn run(&mut self) -> Outcome {
        self.run_with(&mut ())
    }

    /// Runs one instruction, packet, or branch with its delay slot. Returns the outcome if that ends the program.
    pub fn step(&mut self) -> Option<Outcome> {
        self.run_for(1, &mut ())
    }

    /// Runs the program until it ends or a hook breaks.
    pub fn run_with(&mut self, hooks: &mut dyn Hooks) -> Outcome {
        let mut touched = Vec::new();
        loop {
            if let Some(outcome) = self.advance(hooks, None, &mut touched) {
                return outcome;
            }
        }
    }

    /// Runs the program until it has run this many more instructions, and returns the outcome if it stops sooner.
    pub fn run_for(&mut self, instructions: u64, hooks: &mut dyn Hooks) -> Option<Outcome> {
        let (end, mut touched) = (self.core.counts.instructions.saturating_add(instructions), Vec::new());
        while self.core.counts.instructions < end {
            if let Some(outcome) = self.advance(hooks, Some(end), &mut touched) {
                return Some(outcome);
            }
        }
        None
    }

    fn advance(&mut self, hooks: &mut dyn Hooks, end: Option<u64>, touched: &mut Vec<Touch>) -> Option<Outcome> {
        let stride = hooks.stride();
        let is_due = |count: Option<u64>| count.is_some_and(|count| self.core.counts.instructions >= count);
        if is_due(self.limit) {
            return Some(Outcome::LimitReached);
        } else if is_due(self.system.next_preemption()) {
            return self.system.preempt(&mut self.core);
        } else if stride.is_some() && hooks.before(&mut self.core).is_break() {
            return Some(Outcome::Interrupted);
        }
        self.engines.refresh(&mut self.core);
        let (from, core) = (self.core.state.pc, &mut self.core);
        let deadline = self.limit.into_iter().chain(self.system.next_preemption()).chain(end).min();
        touched.clear();
        let exit = match stride {
            None => self.engines.run(core, deadline),
            Some(Stride::Run) => self.engines.interpreter.run_block(core, deadline.unwrap_or(u64::MAX)),
            Some(Stride::Instruction) => self.engines.interpreter.step(core, |touch| touched.push(touch)),
        };
        let (outcome, flow) = match exit {
            Exit::Paused(flow) => (None, flow),
            Exit::Request(Request::System, detail) if !hooks.system_call(core) => {
                (self.system.serve(core, detail), Flow::Plain)
            }
            Exit::Request(request, _) => {
                core.code_fenced |= request == Request::SynchronizeCode;
                (None, Flow::Plain)
            }
            Exit::Trap(..) if Some(core.state.pc) == self.return_address => (Some(Outcome::Interrupted), Flow::Return),
            Exit::Trap(trap, address) => {
                (self.system.handle(core, Fault { trap, pc: core.state.pc, address }), Flow::Plain)
            }
        };
        let stops = stride.is_some() && hooks.after(core, Progress { from, flow, touched }).is_break();
        outcome.or(stops.then_some(Outcome::Interrupted))
    }

    /// Calls a function with integer arguments that fit the argument registers, and returns its integer result.
    ///
    /// Afterwards the registers are as they were, unless the program ended instead, when the outcome is returned.
    pub fn call(&mut self, function: u64, arguments: &[u64]) -> std::result::Result<u64, Outcome> {
        self.call_with(function, arguments, &mut ())
    }

    /// As [`Self::call`], under hooks.
    pub fn call_with(
        &mut self,
        function: u64,
        arguments: &[u64],
        hooks: &mut dyn Hooks,
    ) -> std::result::Result<u64, Outcome> {
        let guest = &self.core.guest;
        let (registers, result, width) = (guest.arguments, guest.result, guest.address_width());
        if arguments.len() > registers.len() {
            return Err(Outcome::Stuck(format!("a call can have at most {} arguments", registers.len())));
        }
        let before = self.core.state.clone();
        self.return_address = Some(self.system.prepare_call(&mut self.core, function));
        for (&slot, &argument) in registers.iter().zip(arguments) {
            self.system.set_integer(&mut self.core.state, slot, width.extend(argument));
        }
        let outcome = self.run_with(hooks);
        if self.return_address.take() != Some(self.core.state.pc) {
            return Err(outcome);
        }
        let after = std::mem::replace(&mut self.core.state, before);
        Ok(self.system.integer(&after, result))
    }

    /// Records the process as it is now. Open files are shared with the snapshot, not copied.
    pub fn snapshot(&self) -> Snapshot {
        let memory = &self.core.memory;
        let page = |address| {
            let bytes = memory.bytes(address, PAGE)?;
            let contents = if bytes.iter().any(|&byte| byte != 0) { bytes.to_vec() } else { Vec::new() };
            Some((address, memory.rights(address), contents))
        };
        Snapshot {
            state: self.core.state.clone(),
            counts: self.core.counts,
            system: self.system.duplicate(),
            mapped: memory.mapped().collect(),
            pages: memory.mapped().flat_map(|range| range.step_by(PAGE as usize)).filter_map(page).collect(),
        }
    }

    /// Goes back to a snapshot of this process.
    pub fn restore(&mut self, snapshot: &Snapshot) -> std::result::Result<(), crate::MapError> {
        let memory = &mut self.core.memory;
        memory.unmap(memory.space())?;
        snapshot.mapped.iter().try_for_each(|range| memory.map(range.clone(), Rights::NONE))?;
        for run in snapshot.pages.chunk_by(|page, next| page.0 + PAGE == next.0 && page.1 == next.1) {
            let range = run[0].0..run[0].0 + PAGE * run.len() as u64;
            memory.protect(range.clone(), Rights::DATA)?;
            for (address, _, contents) in run {
                memory.write_bytes(*address, contents).expect("the page was just made writable");
            }
            memory.protect(range, run[0].1)?;
        }
        self.core.state.clone_from(&snapshot.state);
        self.core.counts = snapshot.counts;
        self.system = snapshot.system.duplicate();
        Ok(())
    }
}
