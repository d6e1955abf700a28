//! Records the places from which translated code can hand a bundle to the interpreter, and rebuilds the state there.

use super::counting::Amount;
use super::frame::Frame;
use super::slots::Roles;
use super::zones::Homes;
use crate::uop::{Uop, Value, evaluate_integer};

/// A place where a fault, a trap, a guard or an exhausted budget can stop the code.
pub struct Site {
    pub position: u32,
    /// Which of the maps says what the registers hold there.
    pub map: u32,
    /// The registers whose words have yet to be extended with their sign.
    pub unextended: u32,
    /// The address of its bundle.
    pub pc: u64,
    /// By how much the frame's counts are ahead of the start of that bundle.
    pub excess: Amount,
    /// Which of the deferred operations come before it in its block.
    pub deferred: std::ops::Range<u32>,
    /// The position of its micro-operation in the region.
    pub at: u16,
    pub is_guard: bool,
}

/// An operation that is left out of the code, since only sites see its result.
#[derive(Clone, Copy)]
pub struct Deferred {
    pub uop: Uop,
    /// The position of the last micro-operation at which it is needed, up to which its operands are kept.
    pub until: u16,
}

impl Site {
    /// Puts the state back to the start of the bundle, from the host's registers as the code left them.
    pub fn rebuild_state(&self, frame: &mut Frame, maps: &[Homes], deferred: &[Deferred], roles: &Roles) {
        let (homes, state) = (maps[self.map as usize], &mut frame.state);
        for (host, slot) in homes.iter().filter(|home| homes.is_dirty(home.0)) {
            match frame.hosts[host.index()] {
                vector if roles.vectors.has(slot) => state.vectors[slot.index()] = vector,
                word if roles.narrow.has(slot) => state[slot] = (word as u32).into(),
                word if self.unextended & host.bit() != 0 => state[slot] = word as i32 as u64,
                scalar => state[slot] = scalar as u64,
            }
        }
        let earlier = &deferred[self.deferred.start as usize..self.deferred.end as usize];
        for Deferred { uop, .. } in earlier.iter().filter(|deferred| deferred.until >= self.at) {
            let operands = uop.operands.map(|operand| match operand {
                Value::Slot(slot) => state[slot],
                Value::Constant(number) => number,
            });
            state[uop.to] =
                evaluate_integer(uop.op, uop.width, operands).expect("only integer operations are deferred");
        }
        state.pc = self.pc;
        frame.budget[0] = frame.budget[0].wrapping_add(self.excess.instructions.into());
        frame.bundles[0] = frame.bundles[0].wrapping_sub(self.excess.bundles.into());
    }
}
