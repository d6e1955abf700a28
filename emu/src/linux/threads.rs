//! Threads, their turns, and futexes. A turn is a fixed number of instructions, so every run interleaves alike.

use std::time::{Duration, Instant};

use libc::{CLONE_CHILD_CLEARTID, CLONE_CHILD_SETTID, CLONE_PARENT_SETTID, CLONE_SETTLS, CLONE_THREAD, CLONE_VM};
use libc::{EAGAIN, ENOSYS, ETIMEDOUT};

use super::signals::{AlternateStack, SignalSet};
use super::{Errno, Kernel, MUST_WAIT, NO_RESULT, Reply};
use crate::core::Outcome;
use crate::uop::Slot;

/// The instructions in a turn.
const TURN: u64 = 200_000;
const MOST_THREADS: usize = 4096;

/// What the kernel keeps of a thread besides its registers.
#[derive(Clone)]
pub struct Thread {
    pub id: u64,
    pub blocked_signals: SignalSet,
    pub pending_signals: SignalSet,
    /// The mask to go back to after the handler that ends `sigsuspend`.
    pub suspended_mask: Option<SignalSet>,
    pub alternate_stack: AlternateStack,
    /// The address of a futex that is cleared and woken when the thread ends.
    pub clear_on_exit: u64,
    /// Present while it is in a call that could not finish yet.
    pub wait: Option<Wait>,
}

/// What a waiting call remembers between attempts.
#[derive(Clone, Default)]
pub struct Wait {
    pub deadline: Option<Instant>,
    /// The address and the bits of the futex that it waits on.
    futex: Option<(u64, u32)>,
    woken: bool,
}

impl Thread {
    pub fn new(id: u64, blocked_signals: SignalSet) -> Self {
        Self {
            id,
            blocked_signals,
            pending_signals: 0,
            suspended_mask: None,
            alternate_stack: AlternateStack::default(),
            clear_on_exit: 0,
            wait: None,
        }
    }
}

impl Kernel<'_> {
    /// Makes the current call wait, or gives `expired` once `timeout` has passed since its first attempt.
    pub(super) fn wait(&mut self, timeout: Option<Duration>, expired: Reply) -> Reply {
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let wait = self.linux.thread.wait.get_or_insert(Wait { deadline, ..Wait::default() });
        if wait.deadline.is_some_and(|deadline| deadline <= Instant::now()) { expired } else { Err(MUST_WAIT) }
    }

    /// Makes turns end from now on.
    pub(super) fn start_turn(&mut self) {
        self.linux.turn_end = Some(self.core.counts.instructions + TURN);
    }

    /// Finds a thread that can run and delivers its signals, or says how the process has ended.
    pub(super) fn resume(&mut self) -> Option<Outcome> {
        if std::mem::take(&mut self.linux.yields) {
            self.switch();
        }
        let mut waiting = 0;
        while self.linux.outcome.is_none() {
            self.run_timer();
            if self.linux.thread.wait.is_some() {
                self.attempt_call();
            }
            self.deliver_signals();
            if self.linux.thread.wait.is_none() {
                break;
            }
            waiting += 1;
            if waiting > self.linux.others.len() {
                self.idle();
                waiting = 0;
            }
            self.switch();
        }
        let outcome = self.linux.outcome.take()?;
        let _ = self.write_back(0..u64::MAX);
        Some(outcome)
    }

    /// Sleeps until the first time at which anything can change.
    fn idle(&mut self) {
        let threads = self.linux.others.iter().map(|other| &other.0).chain([&self.linux.thread]);
        let deadlines = threads.filter_map(|thread| thread.wait.as_ref()?.deadline);
        match deadlines.chain(self.linux.timers.next_alarm()).min() {
            Some(deadline) => std::thread::sleep(deadline.saturating_duration_since(Instant::now())),
            None => {
                let cause = "deadlock: every thread waits for something that only another could do";
                self.linux.outcome.get_or_insert(Outcome::Stuck(cause.into()));
            }
        }
    }

    /// Gives the next thread its turn.
    fn switch(&mut self) {
        if let Some((mut thread, mut state)) = self.linux.others.pop_front() {
            std::mem::swap(&mut thread, &mut self.linux.thread);
            std::mem::swap(&mut state, &mut self.core.state);
            self.linux.others.push_back((thread, state));
            self.core.state[Slot::RESERVATION] = 0;
        }
        if self.linux.turn_end.is_some() {
            self.start_turn();
        }
    }

    /// `clone`, for threads only.
    pub(super) fn spawn(
        &mut self,
        flags: u64,
        stack: u64,
        parent_id: u64,
        child_id: u64,
        thread_pointer: u64,
    ) -> Reply {
        let has = |wanted: i32| flags as i32 & wanted == wanted;
        if !has(CLONE_VM | CLONE_THREAD) {
            return self.refuse("start another process");
        } else if self.linux.others.len() + 1 >= MOST_THREADS {
            return Err(Errno(EAGAIN));
        }
        self.linux.last_thread_id += 1;
        let mut child = Thread::new(self.linux.last_thread_id, self.linux.thread.blocked_signals);
        for (flag, address) in [(CLONE_PARENT_SETTID, parent_id), (CLONE_CHILD_SETTID, child_id)] {
            self.put_if_wanted(if has(flag) { address } else { 0 }, &[(child.id, 4)])?;
        }
        child.clear_on_exit = if has(CLONE_CHILD_CLEARTID) { child_id } else { 0 };

        let parent = self.core.state.clone();
        self.finish_call(Ok(0));
        if stack != 0 {
            self.core.state[self.core.guest.stack_pointer] = stack;
        }
        if has(CLONE_SETTLS) {
            self.set_register(self.linux.abi.thread_pointer, thread_pointer);
        }
        self.linux.others.push_back((child, std::mem::replace(&mut self.core.state, parent)));
        self.start_turn();
        Ok(self.linux.last_thread_id)
    }

    pub(super) fn exit_thread(&mut self, status: u8) -> Reply {
        if self.linux.others.is_empty() {
            self.linux.outcome = Some(Outcome::Exited(status));
            return Err(NO_RESULT);
        }
        let futex = self.linux.thread.clear_on_exit;
        if self.put(futex, &[(0, 4)]).is_ok() {
            self.wake(futex, u32::MAX, 1, None);
        }
        self.switch();
        self.linux.others.pop_back();
        Err(NO_RESULT)
    }

    /// Wakes up to `most` waiters, or moves them to another futex, and says how many.
    fn wake(&mut self, address: u64, bits: u32, most: u64, move_to: Option<u64>) -> u64 {
        let matches = |wait: &&mut Wait| wait.futex.is_some_and(|futex| futex.0 == address && futex.1 & bits != 0);
        let waits = self.linux.others.iter_mut().filter_map(|other| other.0.wait.as_mut()).filter(matches);
        let mut count = 0;
        for wait in waits.take(most as u32 as usize) {
            (wait.futex, wait.woken) = (move_to.map(|address| (address, u32::MAX)), move_to.is_none());
            count += 1;
        }
        count
    }

    /// `futex`. The fourth argument is the address of a time with `time_size` bytes of seconds, or a count.
    pub(super) fn futex(
        &mut self,
        [address, operation, value, fourth, other, last, _]: [u64; 7],
        time_size: u8,
    ) -> Reply {
        use libc::{FUTEX_CMP_REQUEUE, FUTEX_REQUEUE, FUTEX_WAIT, FUTEX_WAIT_BITSET, FUTEX_WAKE, FUTEX_WAKE_BITSET};
        let command = operation as i32 & libc::FUTEX_CMD_MASK;
        let has_bits = matches!(command, FUTEX_WAIT_BITSET | FUTEX_WAKE_BITSET);
        let bits = if has_bits { last as u32 } else { u32::MAX };
        match command {
            FUTEX_WAIT | FUTEX_WAIT_BITSET => match &self.linux.thread.wait {
                Some(wait) if wait.woken => Ok(0),
                Some(_) => self.wait(None, Err(Errno(ETIMEDOUT))),
                None if self.get(address, 4)? as u32 != value as u32 => Err(Errno(EAGAIN)),
                None => {
                    let real = operation as i32 & libc::FUTEX_CLOCK_REALTIME != 0;
                    let clock = if real { libc::CLOCK_REALTIME } else { libc::CLOCK_MONOTONIC };
                    let timeout = self.timeout(fourth, time_size, has_bits.then_some(clock as u64))?;
                    let reply = self.wait(timeout, Err(Errno(ETIMEDOUT)));
                    self.linux.thread.wait.get_or_insert_default().futex = Some((address, bits));
                    reply
                }
            },
            FUTEX_WAKE | FUTEX_WAKE_BITSET => Ok(self.wake(address, bits, value, None)),
            FUTEX_CMP_REQUEUE if self.get(address, 4)? as u32 != last as u32 => Err(Errno(EAGAIN)),
            FUTEX_REQUEUE | FUTEX_CMP_REQUEUE => {
                Ok(self.wake(address, bits, value, None) + self.wake(address, bits, fourth, Some(other)))
            }
            _ => Err(Errno(ENOSYS)),
        }
    }
}
