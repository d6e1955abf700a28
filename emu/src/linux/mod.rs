//! Linux in user mode, for every target that has it.
//!
//! The guest's threads take turns on the host's one. A call that must wait leaves its thread's registers alone and is
//! tried again at each of that thread's turns, so no call keeps any state but a [`Wait`](threads::Wait). The host is
//! reached only through the standard streams, the clocks, random numbers and the [`sandbox`].

pub mod abi;
mod calls;
mod descriptors;
mod information;
mod mapping;
mod paths;
mod sandbox;
mod signals;
mod start;
mod status;
mod threads;
mod time;

use std::collections::{BTreeSet, VecDeque};
use std::io;
use std::rc::Rc;

use fourge_asm::Endian;
use libc::{EACCES, EFAULT, ENAMETOOLONG, ENOSYS};

pub use calls::Call;
pub use sandbox::{Sandbox, normalized};
pub use start::start;

use crate::core::{Core, Fault, Outcome, System, say};
use crate::guest::Register;
use crate::state::State;
use abi::Abi;

const PROCESS_ID: u64 = 1000;
const USER_ID: u64 = 1000;
const LONGEST_PATH: u64 = 4096;
/// The most remarks that a program can make the emulator print.
const MOST_REMARKS: usize = 32;
/// An address that no program maps, to which called functions return.
const RETURN_ADDRESS: u64 = 0xffff_f000;

/// An error number, in the generic numbering.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Errno(pub i32);

/// Not an error: the call must be tried again.
const MUST_WAIT: Errno = Errno(-1);
/// Not an error: the call has replaced or ended the thread's registers.
const NO_RESULT: Errno = Errno(-2);

impl From<io::Error> for Errno {
    fn from(error: io::Error) -> Self {
        Self(error.raw_os_error().unwrap_or(EACCES))
    }
}

type Reply<T = u64> = Result<T, Errno>;

/// The kernel's side of one process.
#[derive(Clone)]
struct Linux {
    abi: Rc<Abi>,
    /// The registers that hold a call's number and then its arguments.
    call_registers: Vec<Register>,
    files: descriptors::Files,
    layout: mapping::Layout,
    signals: signals::Signals,
    timers: time::Timers,
    /// The running thread, whose registers are in the core.
    thread: threads::Thread,
    /// The others, in the order of their turns.
    others: VecDeque<(threads::Thread, Box<State>)>,
    last_thread_id: u64,
    /// The count at which the turn ends, once there is anything to end it for.
    turn_end: Option<u64>,
    yields: bool,
    outcome: Option<Outcome>,
    auxiliary_vector: Vec<u8>,
    traces: bool,
    remarks: BTreeSet<String>,
}

/// The kernel at work on a core. Each topic's file adds its calls.
struct Kernel<'a> {
    linux: &'a mut Linux,
    core: &'a mut Core,
}

impl System for Linux {
    fn serve(&mut self, core: &mut Core, _: u64) -> Option<Outcome> {
        let mut kernel = Kernel { linux: self, core };
        kernel.attempt_call();
        kernel.resume()
    }

    fn handle(&mut self, core: &mut Core, fault: Fault) -> Option<Outcome> {
        let mut kernel = Kernel { linux: self, core };
        if kernel.deliver_fault(fault) { kernel.resume() } else { Some(Outcome::Faulted(fault)) }
    }

    fn next_preemption(&self) -> Option<u64> {
        self.turn_end
    }

    fn preempt(&mut self, core: &mut Core) -> Option<Outcome> {
        self.yields = true;
        Kernel { linux: self, core }.resume()
    }

    fn prepare_call(&mut self, core: &mut Core, function: u64) -> u64 {
        Kernel { linux: self, core }.enter(function, RETURN_ADDRESS);
        RETURN_ADDRESS
    }

    fn is_stack_overflow(&self, core: &Core, address: u64) -> bool {
        self.layout.is_stack_overflow(core.state[core.guest.stack_pointer], address)
    }

    fn auxiliary_vector(&self) -> &[u8] {
        &self.auxiliary_vector
    }

    fn duplicate(&self) -> Box<dyn System> {
        Box::new(self.clone())
    }
}

impl Kernel<'_> {
    /// Makes the call that the running thread's registers describe, and gives it the result unless it must wait.
    fn attempt_call(&mut self) {
        let Some(call) = self.current_call() else {
            let number = self.linux.call_registers[0].read(&self.core.state);
            self.say_once(format!("system call {number} is not supported; it fails with ENOSYS"));
            return self.finish_call(Err(Errno(ENOSYS)));
        };
        let (word, stack) = (self.word(), self.core.state[self.core.guest.stack_pointer]);
        let arguments = std::array::from_fn(|index| match self.linux.call_registers.get(index + 1) {
            Some(register) => register.read(&self.core.state) as u64,
            None => self.get(stack.wrapping_add(index as u64 * u64::from(word)), word).unwrap_or(0),
        });
        let description = self.linux.traces.then(|| self.describe(call, arguments));
        let reply = self.dispatch(call, arguments);
        match (description, reply) {
            (None, _) | (_, Err(MUST_WAIT)) => {}
            (Some(text), Err(NO_RESULT)) => say(format_args!("{text}")),
            (Some(text), Err(Errno(error))) => say(format_args!("{text} = {}", io::Error::from_raw_os_error(error))),
            (Some(text), Ok(result @ ..0x10000)) => say(format_args!("{text} = {result}")),
            (Some(text), Ok(result)) => say(format_args!("{text} = {result:#x}")),
        }
        if let Some(path) = self.linux.files.sandbox.take_first_denial() {
            self.say_once(Sandbox::denial(&path));
        }
        if !matches!(reply, Err(MUST_WAIT | NO_RESULT)) {
            self.finish_call(reply);
        }
    }

    fn current_call(&self) -> Option<Call> {
        self.find_call(self.linux.call_registers[0].read(&self.core.state) as u64)
    }

    fn find_call(&self, number: u64) -> Option<Call> {
        let abi = &self.linux.abi;
        let listed = u16::try_from(number.wrapping_sub(abi.first_call)).ok()?;
        abi.calls.iter().copied().flatten().find(|entry| entry.0 == listed).map(|entry| entry.1)
    }

    fn finish_call(&mut self, reply: Reply) {
        self.linux.thread.wait = None;
        let abi = Rc::clone(&self.linux.abi);
        let result = reply.unwrap_or_else(|Errno(error)| {
            let own = abi::to_own(abi.errors, error) as u64;
            if abi.error_flag.is_some() { own } else { own.wrapping_neg() }
        });
        self.set_register(abi.result, result);
        if let Some(flag) = abi.error_flag {
            self.set_register(flag, reply.is_err().into());
        }
    }

    /// Makes the running thread call a function.
    fn enter(&mut self, function: u64, return_address: u64) {
        self.core.state.pc = function;
        self.core.state[self.core.guest.link] = return_address;
        if let Some(callee) = self.linux.abi.callee {
            self.set_register(callee, function);
        }
    }

    fn say_once(&mut self, remark: String) {
        if self.linux.remarks.len() < MOST_REMARKS && !self.linux.remarks.contains(&remark) {
            say(format_args!("fourge: {remark}"));
            self.linux.remarks.insert(remark);
        }
    }

    fn set_register(&mut self, name: &str, value: u64) {
        self.core.set_register(name, value.into()).expect("the ABI names the guest's registers");
    }

    /// The size of a pointer or a `long`.
    fn word(&self) -> u8 {
        self.core.guest.machine.pointer_bits / 8
    }

    /// An argument that is a `long`.
    fn signed(&self, argument: u64) -> i64 {
        self.core.guest.address_width().signed(argument)
    }

    /// The 64-bit argument that follows `before` narrow ones.
    fn wide_argument(&self, arguments: &[u64; 7], before: usize) -> u64 {
        let first = if self.linux.abi.aligns_wide_arguments { before.next_multiple_of(2) } else { before };
        match self.core.guest.machine.endian {
            _ if self.word() == 8 => arguments[before],
            Endian::Little => arguments[first + 1] << 32 | arguments[first],
            Endian::Big => arguments[first] << 32 | arguments[first + 1],
        }
    }

    /// An integer in guest memory.
    fn get(&self, address: u64, size: u8) -> Reply {
        self.core.memory.read(address, size).ok_or(Errno(EFAULT))
    }

    /// The members of a structure in guest memory that have these sizes and no padding.
    fn get_all<const N: usize>(&self, mut address: u64, sizes: [u8; N]) -> Reply<[u64; N]> {
        let mut values = [0; N];
        for (value, size) in values.iter_mut().zip(sizes) {
            *value = self.get(address, size)?;
            address += u64::from(size);
        }
        Ok(values)
    }

    /// Writes a structure of integers with their sizes, and returns zero for success.
    fn put(&mut self, mut address: u64, members: &[(u64, u8)]) -> Reply {
        for &(value, size) in members {
            self.core.memory.write(address, size, value).ok_or(Errno(EFAULT))?;
            address += u64::from(size);
        }
        Ok(0)
    }

    /// Like [`Self::put`], for a result that the caller may decline with a null pointer.
    fn put_if_wanted(&mut self, address: u64, members: &[(u64, u8)]) -> Reply {
        if address == 0 { Ok(0) } else { self.put(address, members) }
    }

    fn bytes(&self, address: u64, size: u64) -> Reply<&[u8]> {
        self.core.memory.bytes(address, size).ok_or(Errno(EFAULT))
    }

    fn bytes_mut(&mut self, address: u64, size: u64) -> Reply<&mut [u8]> {
        self.core.memory.bytes_mut(address, size).ok_or(Errno(EFAULT))
    }

    /// Writes bytes, and returns how many.
    fn put_bytes(&mut self, address: u64, bytes: &[u8]) -> Reply {
        self.core.memory.write_bytes(address, bytes).ok_or(Errno(EFAULT)).and(Ok(bytes.len() as u64))
    }

    fn string(&self, address: u64) -> Reply<&[u8]> {
        let error = || Errno(if self.bytes(address, LONGEST_PATH).is_ok() { ENAMETOOLONG } else { EFAULT });
        self.core.memory.string(address, LONGEST_PATH).ok_or_else(error)
    }
}

#[cfg(test)]
mod tests;
