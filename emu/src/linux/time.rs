//! Clocks, sleeping and the interval timer. Processor time is the time since the program started.

use std::time::{Duration, Instant, SystemTime};

use libc::{CLOCK_REALTIME, CLOCK_REALTIME_COARSE, EFAULT, EINVAL, ITIMER_REAL};

use super::{Errno, Kernel, MUST_WAIT, Reply};

pub const TICKS_PER_SECOND: u64 = 100;

#[derive(Clone)]
pub struct Timers {
    start: Instant,
    /// When `SIGALRM` is next due, and the time from one to the next.
    alarm: Option<(Instant, Duration)>,
}

impl Timers {
    pub fn new() -> Self {
        Self { start: Instant::now(), alarm: None }
    }

    pub fn next_alarm(&self) -> Option<Instant> {
        self.alarm.map(|alarm| alarm.0)
    }

    pub fn uptime(&self) -> Duration {
        self.start.elapsed()
    }
}

/// The members of `struct timeval`.
fn in_microseconds(time: Duration, word: u8) -> [(u64, u8); 2] {
    [(time.as_secs(), word), (time.subsec_micros().into(), word)]
}

impl Kernel<'_> {
    pub(super) fn clock(&self, id: u64) -> Reply<Duration> {
        match id as i32 {
            CLOCK_REALTIME | CLOCK_REALTIME_COARSE => Ok(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()),
            // Negative ids are the processor time of a process or thread.
            ..=libc::CLOCK_BOOTTIME => Ok(self.linux.timers.uptime()),
            _ => Err(Errno(EINVAL)),
        }
    }

    /// A `struct timespec` whose members have `size` bytes, or `None` for a null pointer.
    pub(super) fn duration(&self, address: u64, size: u8) -> Reply<Option<Duration>> {
        if address == 0 {
            return Ok(None);
        }
        let [seconds, nanoseconds] = self.get_all(address, [size; 2])?;
        // A 32-bit machine leaves the upper half of the nanoseconds as padding.
        let nanoseconds = self.core.guest.address_width().unsigned(nanoseconds);
        let valid = nanoseconds < 1_000_000_000 && seconds >> (8 * size - 1) == 0;
        if valid { Ok(Some(Duration::new(seconds, nanoseconds as u32))) } else { Err(Errno(EINVAL)) }
    }

    /// How long it is until a time, which is relative unless a clock is given.
    pub(super) fn timeout(&self, address: u64, size: u8, clock: Option<u64>) -> Reply<Option<Duration>> {
        let now = clock.map_or(Ok(Duration::ZERO), |id| self.clock(id))?;
        Ok(self.duration(address, size)?.map(|time| time.saturating_sub(now)))
    }

    pub(super) fn put_time(&mut self, address: u64, time: Duration, size: u8) -> Reply {
        self.put(address, &[(time.as_secs(), size), (time.subsec_nanos().into(), size)])
    }

    pub(super) fn clock_resolution(&mut self, id: u64, address: u64, size: u8) -> Reply {
        self.clock(id)?;
        self.put_if_wanted(address, &[(0, size), (1, size)])
    }

    pub(super) fn time_of_day(&mut self, address: u64) -> Reply {
        self.put_if_wanted(address, &in_microseconds(self.clock(CLOCK_REALTIME as u64)?, self.word()))
    }

    /// Sleeps. A signal may end any attempt, so each writes the time that remains.
    pub(super) fn sleep(&mut self, time: Option<Duration>, remaining: u64, size: u8) -> Reply {
        let reply = self.wait(Some(time.ok_or(Errno(EFAULT))?), Ok(0));
        let deadline = self.linux.thread.wait.as_ref().and_then(|wait| wait.deadline);
        if let (Err(MUST_WAIT), Some(deadline), 1..) = (reply, deadline, remaining) {
            self.put_time(remaining, deadline.saturating_duration_since(Instant::now()), size)?;
        }
        reply
    }

    pub(super) fn process_times(&mut self, address: u64) -> Reply {
        let (ticks, word) = (self.linux.timers.uptime().as_millis() as u64 * TICKS_PER_SECOND / 1000, self.word());
        self.put_if_wanted(address, &[(ticks, word), (0, word), (0, word), (0, word)]).and(Ok(ticks))
    }

    pub(super) fn resource_usage(&mut self, address: u64) -> Reply {
        self.put(address, &[(0, self.word()); 18])?;
        self.put(address, &in_microseconds(self.linux.timers.uptime(), self.word()))
    }

    /// Sets the timer, and returns what was left of it and its interval.
    fn replace_timer(&mut self, first: Duration, interval: Duration) -> [Duration; 2] {
        let now = Instant::now();
        let new = now.checked_add(first).filter(|_| !first.is_zero()).map(|due| (due, interval));
        if new.is_some() {
            self.start_turn();
        }
        let old = std::mem::replace(&mut self.linux.timers.alarm, new);
        old.map_or(Default::default(), |(due, interval)| [due.saturating_duration_since(now), interval])
    }

    pub(super) fn alarm(&mut self, seconds: u64) -> u64 {
        let [left, _] = self.replace_timer(Duration::from_secs((seconds as u32).into()), Duration::ZERO);
        left.as_secs() + u64::from(left.subsec_nanos() > 0)
    }

    pub(super) fn set_timer(&mut self, which: u64, new: u64, old: u64) -> Reply {
        if which as i32 != ITIMER_REAL {
            return Err(Errno(EINVAL));
        }
        let (word, time) =
            (self.word(), |seconds, micro| Duration::from_secs(seconds).saturating_add(Duration::from_micros(micro)));
        let [interval_seconds, interval_micro, seconds, micro] = self.get_all(new, [word; 4])?;
        let [left, interval] = self.replace_timer(time(seconds, micro), time(interval_seconds, interval_micro));
        self.put_if_wanted(old, &[in_microseconds(interval, word), in_microseconds(left, word)].concat())
    }

    /// Sends `SIGALRM` if it is due.
    pub(super) fn run_timer(&mut self) {
        if let Some((_, interval)) = self.linux.timers.alarm.filter(|alarm| alarm.0 <= Instant::now()) {
            self.replace_timer(interval, interval);
            self.raise(libc::SIGALRM);
        }
    }
}
