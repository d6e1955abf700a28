//! The machine that the engines run and that a system serves, and the ways in which each hands control back.

use std::fmt;
use std::ops::Range;

use fourge_asm::Diagnostic;

use crate::guest::Guest;
use crate::image::Image;
use crate::memory::Memory;
use crate::state::State;
use crate::uop::{Flow, Request, Slot, Trap};

/// One processor with its memory.
pub struct Core {
    pub guest: Guest,
    /// The running thread.
    pub state: Box<State>,
    pub memory: Memory,
    pub counts: Counts,
    /// The executable, and then the libraries that have been mapped.
    pub images: Vec<Image>,
    /// Whether the program has said that it has changed code, since the engines last looked.
    pub code_fenced: bool,
}

impl Core {
    /// The value of the register that has this name, as in traces and in gdb.
    pub fn register(&self, name: &str) -> Option<u128> {
        Some(self.guest.register(name)?.read(&self.state))
    }

    /// Changes a register, if there is one of this name.
    pub fn set_register(&mut self, name: &str, value: u128) -> Option<()> {
        self.guest.register(name).map(|register| register.write(&mut self.state, value))
    }

    /// A core with nothing in its memory, of which `limit` bytes within `space` can be mapped.
    pub fn new(guest: Guest, space: Range<u64>, limit: u64) -> fourge_asm::Result<Self> {
        let memory = Memory::new(space, guest.machine.endian, limit)
            .map_err(|error| Diagnostic::new(format!("cannot reserve the program's address space: {error}")))?;
        let state = Box::new(State::new(guest.float_rules));
        Ok(Self { guest, state, memory, counts: Counts::default(), images: Vec::new(), code_fenced: false })
    }
}

/// How much has been run. An instruction that faults is not counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Instructions.
    pub instructions: u64,
    /// Bundles, which on Hexagon are packets.
    pub bundles: u64,
}

/// Why an engine has stopped. The state is that between two bundles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// It has run as much as it was asked to, ending with this kind of jump.
    Paused(Flow),
    /// The last bundle made this request, with this detail.
    Request(Request, u64),
    /// The next bundle cannot complete; the number is the address to blame, if there is one.
    Trap(Trap, u64),
}

/// An instruction that could not complete.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The cause.
    pub trap: Trap,
    /// The address of the instruction, or of its packet or branch.
    pub pc: u64,
    /// The address that it could not access, if that is the cause.
    pub address: u64,
}

impl Fault {
    /// The signal that Linux would send, in the host's numbering.
    pub fn signal(&self) -> u8 {
        let signal = match self.trap {
            Trap::IllegalInstruction => libc::SIGILL,
            Trap::Breakpoint => libc::SIGTRAP,
            Trap::IntegerOverflow | Trap::DivisionByZero | Trap::FloatException => libc::SIGFPE,
            Trap::Misaligned => libc::SIGBUS,
            Trap::Fetch | Trap::Load | Trap::Store => libc::SIGSEGV,
        };
        signal as u8
    }
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The program exited with this status.
    Exited(u8),
    /// It faulted, and has no handler.
    Faulted(Fault),
    /// It sent itself a fatal signal, as `abort` does. The number is the host's.
    Killed(u8),
    /// It reached the limit on instructions.
    LimitReached,
    /// It waits for something that can never happen, or asks for something that is not there. The text says what.
    Stuck(String),
    /// A hook stopped it, and it can go on.
    Interrupted,
}

impl Outcome {
    /// The exit status that stands for it.
    pub fn status(&self) -> u8 {
        match self {
            Self::Exited(status) => *status,
            Self::Faulted(fault) => 128 + fault.signal(),
            Self::Killed(signal) => 128 + signal.min(&127),
            Self::LimitReached | Self::Interrupted => 124,
            Self::Stuck(_) => 125,
        }
    }
}

/// What the program runs on: Linux, or the processor beside an SPU. Each method returns the outcome if the run is over.
pub trait System {
    /// Serves a [`Request::System`].
    fn serve(&mut self, core: &mut Core, detail: u64) -> Option<Outcome>;

    /// Lets the program handle a fault.
    fn handle(&mut self, _core: &mut Core, fault: Fault) -> Option<Outcome> {
        Some(Outcome::Faulted(fault))
    }

    /// The instruction count at which it next wants [`Self::preempt`] called, if it needs instructions counted at all.
    fn next_preemption(&self) -> Option<u64>;

    /// Runs timers and lets another thread have a turn.
    fn preempt(&mut self, _core: &mut Core) -> Option<Outcome> {
        None
    }

    /// Sets up a call to a function, and returns its return address, at which the guest faults.
    fn prepare_call(&mut self, core: &mut Core, function: u64) -> u64;

    /// The integer that the calling convention keeps in a register.
    fn integer(&self, state: &State, slot: Slot) -> u64 {
        state[slot]
    }

    /// Puts an integer in a register as the calling convention does.
    fn set_integer(&self, state: &mut State, slot: Slot, value: u64) {
        state[slot] = value;
    }

    /// The program counter, and then the return addresses of the calls in progress.
    fn backtrace(&self, core: &Core) -> Vec<u64> {
        core.backtrace()
    }

    /// Whether an access to this address that faults means that the stack is full.
    fn is_stack_overflow(&self, _core: &Core, _address: u64) -> bool {
        false
    }

    /// The auxiliary vector, from which gdb learns where the program is loaded.
    fn auxiliary_vector(&self) -> &[u8] {
        &[]
    }

    /// A copy for a snapshot. Open files stay shared.
    fn duplicate(&self) -> Box<dyn System>;
}

/// Writes one line on the emulator's own behalf to standard error, which may be closed.
pub fn say(line: fmt::Arguments<'_>) {
    use std::io::Write;
    let _ = std::io::stderr().write_all(format!("{line}\n").as_bytes());
}
