//! The inputs of an instruction that a pure function computes, and the lane arithmetic that those functions share.

use std::cell::Cell;

use fourge_asm::hexagon::{Operation, flag};

/// The width and signedness of a lane.
#[derive(Clone, Copy)]
pub(super) struct Lane {
    pub bits: u32,
    signed: bool,
}

pub(super) const B: Lane = Lane { bits: 8, signed: true };
pub(super) const UB: Lane = Lane { bits: 8, signed: false };
pub(super) const H: Lane = Lane { bits: 16, signed: true };
pub(super) const UH: Lane = Lane { bits: 16, signed: false };
pub(super) const W: Lane = Lane { bits: 32, signed: true };
pub(super) const UW: Lane = Lane { bits: 32, signed: false };

impl Lane {
    /// Lane `index` of `vector`.
    #[inline]
    pub fn of(self, vector: u64, index: u32) -> i64 {
        let top = vector >> (index * self.bits) << (64 - self.bits);
        if self.signed { top as i64 >> (64 - self.bits) } else { (top >> (64 - self.bits)) as i64 }
    }

    /// How many fill a pair.
    #[inline]
    pub fn count(self) -> u32 {
        64 / self.bits
    }

    /// The vector whose first `count` lanes are the low bits of `lane(index)`.
    #[inline]
    pub fn pack(self, count: u32, lane: impl Fn(u32) -> i64) -> u64 {
        (0..count).fold(0, |vector, index| vector | (lane(index) as u64 & ones(self.bits)) << (index * self.bits))
    }

    /// As [`Lane::pack`], for a whole pair.
    #[inline]
    pub fn fill(self, lane: impl Fn(u32) -> i64) -> u64 {
        self.pack(self.count(), lane)
    }
}

/// The low `count` bits, for a count below 64.
#[inline]
pub(super) fn ones(count: u32) -> u64 {
    (1 << count) - 1
}

/// The signed seven bits by which a register counts a shift.
#[inline]
pub(super) fn shift_count(register: u64) -> i32 {
    (register as i32) << 25 >> 25
}

/// Shifts left by `count`, or right by its magnitude.
#[inline]
pub(super) fn shift_left(value: i128, count: i32) -> i128 {
    if count < 0 { value >> -count } else { value << count }
}

/// An instruction with the values that it reads. Words are zero-extended.
pub(super) struct Inputs {
    pub operation: Operation,
    /// The row's flags.
    pub flags: u64,
    /// The destination's old value if the instruction reads it, else zero.
    pub old: u64,
    /// The other sources, in the order of the syntax.
    pub a: u64,
    pub b: u64,
    pub c: u64,
    /// Set when a result saturates.
    pub overflow: Cell<bool>,
}

impl Inputs {
    #[inline]
    pub fn has(&self, flags: u64) -> bool {
        self.flags & flags != 0
    }

    /// `value` within `least..=most`, noting an overflow if it was not.
    #[inline]
    pub fn clamp<T: Ord + Copy>(&self, value: T, least: T, most: T) -> T {
        let result = value.clamp(least, most);
        self.overflow.set(self.overflow.get() | (result != value));
        result
    }

    /// `value` within the range of `lane`.
    #[inline]
    pub fn saturate(&self, lane: Lane, value: i64) -> i64 {
        let most = ones(lane.bits - u32::from(lane.signed)) as i64;
        self.clamp(value, if lane.signed { !most } else { 0 }, most)
    }

    /// `value`, saturated if the instruction says `:sat`.
    #[inline]
    pub fn limit(&self, lane: Lane, value: i64) -> i64 {
        if self.has(flag::SAT) { self.saturate(lane, value) } else { value }
    }

    /// `value`, doubled if the instruction says `:<<1`.
    #[inline]
    pub fn scale(&self, value: i64) -> i64 {
        value << u32::from(self.has(flag::DOUBLE))
    }

    /// Half of the last place that is kept when `bits` are dropped, if the instruction says `:rnd`.
    #[inline]
    pub fn rounding(&self, bits: u32) -> i64 {
        i64::from(self.has(flag::RND)) << (bits - 1)
    }

    /// `value` added to `old`, or taken from it if the instruction says `-=`.
    #[inline]
    pub fn accumulate(&self, old: i64, value: i64) -> i64 {
        if self.has(flag::SUB_FROM) { old.wrapping_sub(value) } else { old.wrapping_add(value) }
    }

    /// `combine` of each lane of the first two sources, saturated as the instruction says.
    #[inline]
    pub fn zip(&self, lane: Lane, combine: impl Fn(i64, i64) -> i64) -> u64 {
        lane.fill(|index| self.limit(lane, combine(lane.of(self.a, index), lane.of(self.b, index))))
    }

    /// Each lane of the destination with `term(index)` accumulated, saturated as the instruction says.
    #[inline]
    pub fn accumulate_lanes(&self, lane: Lane, term: impl Fn(u32) -> i64) -> u64 {
        lane.fill(|index| self.limit(lane, self.accumulate(lane.of(self.old, index), term(index))))
    }
}
