//! Signals: actions, masks, and the frames that handlers run on. Numbers are the target's own unless said otherwise.
//!
//! Signals come only from the program itself: its faults, its timer, and what it sends. They do not queue.

use std::rc::Rc;
use std::time::Duration;

use libc::{EAGAIN, EINTR, EINVAL, ESRCH, SA_NODEFER, SA_ONSTACK, SA_RESETHAND, SA_RESTART, SIGKILL, SIGSEGV, SIGSTOP};

use super::abi::{to_generic, to_own};
use super::{Errno, Kernel, MUST_WAIT, NO_RESULT, PROCESS_ID, Reply, USER_ID};
use crate::core::{Fault, Outcome};
use crate::guest::Register;
use crate::memory::{PAGE, Rights};
use crate::uop::{Slot, Trap};

/// Bit `n - 1` stands for signal `n`.
pub type SignalSet = u128;

const DEFAULT: u64 = 0;
const IGNORE: u64 = 1;
const INFORMATION_SIZE: u64 = 128;
/// The size of the instruction that makes a system call, on every target.
const CALL_SIZE: u64 = 4;
/// `si_code` for a signal sent to one thread.
const SENT_TO_THREAD: i32 = -6;

#[derive(Clone, Copy, Default)]
struct Action {
    handler: u64,
    flags: u64,
    mask: SignalSet,
}

/// What the threads of a process share.
#[derive(Clone, Default)]
pub struct Signals {
    /// By number, as far as any has been set.
    actions: Vec<Action>,
    pending: SignalSet,
    /// The address of the code that handlers return to, once one has run.
    trampoline: Option<u64>,
}

#[derive(Clone, Copy, Default)]
pub struct AlternateStack {
    start: u64,
    size: u64,
}

impl AlternateStack {
    fn holds(self, address: u64) -> bool {
        address.wrapping_sub(self.start) < self.size
    }
}

fn set_of(signal: i32) -> SignalSet {
    1 << (signal - 1)
}

impl Kernel<'_> {
    fn own_signal(&self, generic: i32) -> i32 {
        to_own(self.linux.abi.signals, generic)
    }

    fn valid_signal(&self, number: u64) -> Reply<i32> {
        let valid = (1..=8 * i32::from(self.linux.abi.signal.set_size)).contains(&(number as i32));
        if valid { Ok(number as i32) } else { Err(Errno(EINVAL)) }
    }

    fn unblockable(&self) -> SignalSet {
        set_of(self.own_signal(SIGKILL)) | set_of(self.own_signal(SIGSTOP))
    }

    fn action(&self, signal: i32) -> Action {
        self.linux.signals.actions.get(signal as usize).copied().unwrap_or_default()
    }

    /// Reads a set, which is an array of words with the lowest signals first.
    fn get_signals(&self, address: u64) -> Reply<SignalSet> {
        let word = self.word();
        (0..self.linux.abi.signal.set_size).step_by(word.into()).try_fold(0, |set, offset| {
            Ok(set | SignalSet::from(self.get(address.wrapping_add(offset.into()), word)?) << (8 * offset))
        })
    }

    pub(super) fn put_signals(&mut self, address: u64, set: SignalSet) -> Reply {
        let (word, size) = (self.word(), self.linux.abi.signal.set_size);
        let words: Vec<_> = (0..size).step_by(word.into()).map(|offset| ((set >> (8 * offset)) as u64, word)).collect();
        self.put(address, &words)
    }

    pub(super) fn pending_signals(&self) -> SignalSet {
        self.linux.signals.pending | self.linux.thread.pending_signals
    }

    pub(super) fn set_action(&mut self, number: u64, new: u64, old: u64) -> Reply {
        let (signal, word) = (self.valid_signal(number)?, self.word());
        let before = self.action(signal);
        let offset = |words| words * u64::from(word);
        let (handler_at, flags_at, flags_size) =
            if self.linux.abi.signal.irix_order { (1, 0, 4) } else { (0, 1, word) };
        if new != 0 {
            if set_of(signal) & self.unblockable() != 0 {
                return Err(Errno(EINVAL));
            }
            self.get(new, 1)?;
            let action = Action {
                handler: self.get(new + offset(handler_at), word)?,
                flags: self.get(new + offset(flags_at), flags_size)?,
                mask: self.get_signals(new + offset(2))?,
            };
            let actions = &mut self.linux.signals.actions;
            actions.resize(actions.len().max(signal as usize + 1), Action::default());
            actions[signal as usize] = action;
        }
        if old != 0 {
            self.get(old, 1)?;
            self.put(old + offset(handler_at), &[(before.handler, word)])?;
            self.put(old + offset(flags_at), &[(before.flags, flags_size)])?;
            self.put_signals(old + offset(2), before.mask)?;
        }
        Ok(0)
    }

    fn block_signals(&mut self, set: SignalSet) {
        self.linux.thread.blocked_signals = set & !self.unblockable();
    }

    pub(super) fn set_mask(&mut self, how: u64, new: u64, old: u64) -> Reply {
        let before = self.linux.thread.blocked_signals;
        if new != 0 {
            let set = self.get_signals(new)?;
            match u64::from(how as u32).wrapping_sub(self.linux.abi.signal.block) {
                0 => self.block_signals(before | set),
                1 => self.block_signals(before & !set),
                2 => self.block_signals(set),
                _ => return Err(Errno(EINVAL)),
            }
        }
        if old == 0 { Ok(0) } else { self.put_signals(old, before) }
    }

    pub(super) fn suspend(&mut self, mask: u64) -> Reply {
        if self.linux.thread.wait.is_none() {
            let mask = self.get_signals(mask)?;
            self.linux.thread.suspended_mask = Some(self.linux.thread.blocked_signals);
            self.block_signals(mask);
        }
        self.wait(None, Err(MUST_WAIT))
    }

    /// Removes and returns the lowest pending signal of a set.
    fn take_signal(&mut self, set: SignalSet) -> Option<i32> {
        let sources = [&mut self.linux.thread.pending_signals, &mut self.linux.signals.pending];
        let pending = sources.into_iter().find(|pending| **pending & set != 0)?;
        let signal = (*pending & set).trailing_zeros() as i32 + 1;
        *pending &= !set_of(signal);
        Some(signal)
    }

    pub(super) fn wait_for_signal(&mut self, set: u64, information: u64, timeout: Option<Duration>) -> Reply {
        let Some(signal) = self.take_signal(self.get_signals(set)?) else {
            return self.wait(timeout, Err(Errno(EAGAIN)));
        };
        if information != 0 {
            self.put_information(information, signal, None)?;
        }
        Ok(signal as u64)
    }

    /// The members of `stack_t` for the running thread.
    fn describe_alternate_stack(&self) -> Vec<(u64, u8)> {
        let (stack, word) = (self.linux.thread.alternate_stack, self.word());
        let in_use = stack.holds(self.core.state[self.core.guest.stack_pointer]);
        let flags = [(if stack.size == 0 { libc::SS_DISABLE as u64 } else { in_use.into() }, 4), (0, word - 4)];
        match self.linux.abi.signal.irix_order {
            true => [&[(stack.start, word), (stack.size, word)][..], &flags].concat(),
            false => [&[(stack.start, word)][..], &flags, &[(stack.size, word)]].concat(),
        }
    }

    pub(super) fn set_alternate_stack(&mut self, new: u64, old: u64) -> Reply {
        let (before, word) = (self.describe_alternate_stack(), self.word());
        if new != 0 {
            let (size_at, flags_at) = if self.linux.abi.signal.irix_order { (1, 2) } else { (2, 1) };
            let (start, member) = (self.get(new, word)?, |index: u64| new + index * u64::from(word));
            let disables = self.get(member(flags_at), 4)? as i32 & libc::SS_DISABLE != 0;
            let size = if disables { 0 } else { self.get(member(size_at), word)? };
            self.linux.thread.alternate_stack = AlternateStack { start, size };
        }
        self.put_if_wanted(old, &before)
    }

    /// Sends the process a signal, given by its generic number.
    pub(super) fn raise(&mut self, generic: i32) {
        self.linux.signals.pending |= set_of(self.own_signal(generic));
    }

    /// The set that `kill` sends: empty for signal zero, which only asks whether the receiver exists.
    fn sent_set(&self, number: u64) -> Reply<SignalSet> {
        if number as i32 == 0 { Ok(0) } else { self.valid_signal(number).map(set_of) }
    }

    pub(super) fn signal_process(&mut self, process: u64, number: u64) -> Reply {
        if !matches!((process as i32).unsigned_abs().into(), 0 | PROCESS_ID) {
            return Err(Errno(ESRCH));
        }
        self.linux.signals.pending |= self.sent_set(number)?;
        Ok(0)
    }

    pub(super) fn signal_thread(&mut self, id: u64, number: u64) -> Reply {
        let set = self.sent_set(number)?;
        let mut threads = self.linux.others.iter_mut().map(|other| &mut other.0).chain([&mut self.linux.thread]);
        threads.find(|thread| thread.id == u64::from(id as u32)).ok_or(Errno(ESRCH))?.pending_signals |= set;
        Ok(0)
    }

    /// Acts on each pending signal that the running thread does not block.
    pub(super) fn deliver_signals(&mut self) {
        use libc::{SIGCHLD, SIGCONT, SIGTSTP, SIGTTIN, SIGTTOU, SIGURG, SIGWINCH};
        while let Some(signal) = self.take_signal(!self.linux.thread.blocked_signals) {
            let action = self.action(signal);
            let fatal = match (action.handler, to_generic(self.linux.abi.signals, signal)) {
                // Nothing could continue a stopped process, so it does not stop.
                (DEFAULT, SIGCHLD | SIGCONT | SIGURG | SIGWINCH | SIGSTOP | SIGTSTP | SIGTTIN | SIGTTOU) => None,
                (DEFAULT, generic) => Some(generic),
                (IGNORE, _) => None,
                _ => {
                    self.interrupt_call(action);
                    self.push_frame(signal, None).err().and(Some(SIGSEGV))
                }
            };
            if let Some(generic) = fatal {
                self.linux.outcome.get_or_insert(Outcome::Killed(generic as u8));
            }
        }
    }

    /// Ends the call that the thread waits in, if any, with an error or so that it is made again after the handler.
    fn interrupt_call(&mut self, action: Action) {
        let Some(wait) = self.linux.thread.wait.take() else { return };
        let waits_for_signal = matches!(self.current_call(), Some(super::Call::pause | super::Call::rt_sigsuspend));
        if action.flags as i32 & SA_RESTART != 0 && wait.deadline.is_none() && !waits_for_signal {
            self.core.state.pc -= CALL_SIZE;
        } else {
            self.finish_call(Err(Errno(EINTR)));
        }
    }

    /// Starts the handler for a fault, if there is one that can run.
    pub(super) fn deliver_fault(&mut self, fault: Fault) -> bool {
        let signal = self.own_signal(fault.signal().into());
        let blocked = self.linux.thread.blocked_signals & set_of(signal) != 0;
        !blocked && self.action(signal).handler > IGNORE && self.push_frame(signal, Some(fault)).is_ok()
    }

    /// Writes `siginfo_t`.
    fn put_information(&mut self, address: u64, signal: i32, fault: Option<Fault>) -> Reply {
        let word = self.word();
        let (code, details) = match fault {
            None => (SENT_TO_THREAD, [(PROCESS_ID, 4), (USER_ID, 4)]),
            Some(Fault { trap, pc, address }) => {
                let (code, address) = match trap {
                    Trap::Fetch | Trap::Load | Trap::Store => {
                        (1 + i32::from(self.core.memory.is_mapped(address..address.saturating_add(1))), address)
                    }
                    Trap::Misaligned => (1, address),
                    Trap::IllegalInstruction | Trap::Breakpoint | Trap::DivisionByZero => (1, pc),
                    Trap::IntegerOverflow => (2, pc),
                    Trap::FloatException => (7, pc),
                };
                (code, [(address, word), (0, 4)])
            }
        };
        let [second, third] = if self.linux.abi.signal.irix_order { [code as u64, 0] } else { [0, code as u64] };
        self.bytes_mut(address, INFORMATION_SIZE)?.fill(0);
        self.put(address, &[(signal as u64, 4), (second, 4), (third, 4), (0, word - 4), details[0], details[1]])
    }

    /// Each register that a context at this address holds, with its address and size there.
    fn saved_registers(&self, context: u64) -> Vec<(Register, u64, u8)> {
        let registers = &self.core.guest.registers;
        let runs = self.linux.abi.signal.saved.iter().flat_map(|saved| {
            let run = registers.iter().skip_while(|register| register.name != saved.first).take(saved.count.into());
            run.zip((context + saved.offset..).step_by(saved.size.into()))
                .map(|(register, at)| (*register, at, saved.size))
        });
        runs.collect()
    }

    fn trampoline(&mut self) -> Reply {
        if let Some(address) = self.linux.signals.trampoline {
            return Ok(address);
        }
        let address = self.map_anywhere(PAGE, Rights::DATA)?;
        self.put(address, &self.linux.abi.signal.trampoline.map(|word| (word.into(), 4)))?;
        self.core.memory.protect(address..address + PAGE, Rights::READ | Rights::EXECUTE)?;
        Ok(*self.linux.signals.trampoline.insert(address))
    }

    fn push_frame(&mut self, signal: i32, fault: Option<Fault>) -> Reply<()> {
        let (abi, action, word) = (Rc::clone(&self.linux.abi), self.action(signal), self.word());
        let has = |flag: i32| action.flags as i32 & flag != 0;
        let (stack_pointer, alternate) = (self.core.guest.stack_pointer, self.linux.thread.alternate_stack);
        let top = match self.core.state[stack_pointer] {
            top if has(SA_ONSTACK) && alternate.size > 0 && !alternate.holds(top) => {
                alternate.start.wrapping_add(alternate.size)
            }
            top => top,
        };
        let size = abi.signal.frame_prefix + INFORMATION_SIZE + abi.signal.context_size;
        let frame = top.wrapping_sub(size) & !15;
        self.bytes_mut(frame, size)?.fill(0);
        let information = frame + abi.signal.frame_prefix;
        let context = information + INFORMATION_SIZE;

        self.put_information(information, signal, fault)?;
        self.put(context + 2 * u64::from(word), &self.describe_alternate_stack())?;
        let blocked = self.linux.thread.blocked_signals;
        let restored = self.linux.thread.suspended_mask.take().unwrap_or(blocked);
        self.put_signals(context + abi.signal.mask_offset, restored)?;
        for (register, address, size) in self.saved_registers(context) {
            self.put(address, &[(register.read(&self.core.state) as u64, size)])?;
        }

        let trampoline = self.trampoline()?;
        self.enter(action.handler, trampoline);
        self.core.state[stack_pointer] = frame;
        self.core.state[Slot::RESERVATION] = 0;
        for (&slot, value) in self.core.guest.arguments.iter().zip([signal as u64, information, context]) {
            self.core.state[slot] = value;
        }
        self.block_signals(blocked | action.mask | if has(SA_NODEFER) { 0 } else { set_of(signal) });
        if has(SA_RESETHAND) {
            self.linux.signals.actions[signal as usize] = Action::default();
        }
        Ok(())
    }

    pub(super) fn return_from_signal(&mut self) -> Reply {
        if self.pop_frame().is_err() {
            self.linux.outcome = Some(Outcome::Killed(SIGSEGV as u8));
        }
        Err(NO_RESULT)
    }

    fn pop_frame(&mut self) -> Reply<()> {
        let (abi, frame) = (&self.linux.abi.signal, self.core.state[self.core.guest.stack_pointer]);
        let context = frame.wrapping_add(abi.frame_prefix + INFORMATION_SIZE);
        self.bytes(context, abi.context_size)?;
        self.block_signals(self.get_signals(context + abi.mask_offset)?);
        for (register, address, size) in self.saved_registers(context) {
            let value = self.get(address, size)?;
            register.write(&mut self.core.state, value.into());
        }
        Ok(())
    }
}
