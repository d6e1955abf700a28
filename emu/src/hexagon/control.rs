//! Jumps, calls, hardware loops and traps.

use fourge_asm::hexagon::Operation::*;
use fourge_asm::hexagon::packet::suffix;
use fourge_asm::hexagon::{flag, reg};

use super::integer::TRUE;
use super::packet::{Instruction, Packet};
use super::registers::{LOOP_DELAY, LR, slot};
use crate::uop::Condition::{self, Above, AnyBits, Equal, Greater, GreaterOrEqual, LessOrEqual, NotEqual};
use crate::uop::Width::W32;
use crate::uop::{Request, Trap, Value};

/// Where control goes once the packet's results are written.
#[derive(Clone, Copy)]
pub(super) enum Exit {
    Jump(Value),
    Call(Value),
    Return(Value),
    Request(Request),
}

impl Packet<'_> {
    pub(super) fn control(&mut self, i: &Instruction) -> Option<()> {
        let b = self.b;
        // What an exit reads must outlast the commits.
        let operand = |at| b.copy(self.operand(i, at));
        let relative = |at| Value::from((self.pc as u32).wrapping_add_signed(i.inst.values[at]));
        let compare_and_jump = |condition: Condition, right| {
            let test = condition.of(W32, operand(0), right);
            (Some(if i.has(flag::IF_NOT) { !test } else { test }), Exit::Jump(relative(2)))
        };
        let exit = match i.operation {
            Jump => (self.condition, Exit::Jump(relative(i.first))),
            Jumpr | Jumprh if i.inst.reg(i.first) == reg::R31 => (self.condition, Exit::Return(operand(i.first))),
            Jumpr | Jumprh => (self.condition, Exit::Jump(operand(i.first))),
            Call => (self.condition, Exit::Call(relative(i.first))),
            Callr | Callrh => (self.condition, Exit::Call(operand(i.first))),
            CmpEqJump | EqJump => compare_and_jump(Equal, operand(1)),
            CmpGtJump => compare_and_jump(Greater, operand(1)),
            CmpGtuJump => compare_and_jump(Above, operand(1)),
            TstbitJump => compare_and_jump(AnyBits, 1.into()),
            NeJump => compare_and_jump(NotEqual, Value::ZERO),
            GeJump => compare_and_jump(GreaterOrEqual, Value::ZERO),
            LeJump => compare_and_jump(LessOrEqual, Value::ZERO),
            Trap0 if i.inst.imm(0) == 1 => (None, Exit::Request(Request::System)),
            Isync => (None, Exit::Request(Request::SynchronizeCode)),
            _ => return self.without_exit(i),
        };
        if let Exit::Call(_) = exit.1 {
            // A call that follows a taken jump does not happen.
            let link = match self.exits.first() {
                Some(&(Some(taken), _)) => b.select(taken, LR, self.next),
                _ => self.next.into(),
            };
            self.write_slot(LR, link);
        }
        self.exits.push(exit);
        Some(())
    }

    fn without_exit(&mut self, i: &Instruction) -> Option<()> {
        match i.operation {
            Loop0 => self.start_loop(i, Some(0)),
            Sp1loop0 => self.start_loop(i, Some(1)),
            Sp2loop0 => self.start_loop(i, Some(2)),
            Sp3loop0 => self.start_loop(i, Some(3)),
            Loop1 => self.start_loop(i, None),
            Brkpt | Trap0 => self.b.trap(Trap::Breakpoint),
            Barrier | Syncht | Release | Pause | Unpause | Hintjr | Trace => {}
            Dcfetch | Dccleana | Dcinva | Dccleaninva | Icinva | L2fetch => {}
            _ => return None,
        }
        Some(())
    }

    /// Sets up loop 1, or loop 0 with the number of iterations for which p3 stays false.
    fn start_loop(&mut self, i: &Instruction, delay: Option<u8>) {
        let first = i.row.operands.len() - 2;
        let [start, count] = if delay.is_some() { [reg::SA0, reg::LC0] } else { [reg::SA1, reg::LC1] };
        self.write(start, (self.pc as u32).wrapping_add_signed(i.inst.values[first]).into());
        self.write(count, self.operand(i, first + 1));
        if let Some(delay) = delay {
            self.write_slot(LOOP_DELAY, delay);
        }
        if first > 0 {
            self.write(reg::P3, Value::ZERO);
        }
    }

    /// Ends the packet, whose results have all been written.
    pub(super) fn leave(&self, flags: u8) {
        let b = self.b;
        for &(condition, exit) in &self.exits {
            let go = || match exit {
                Exit::Jump(target) => b.jump(target),
                Exit::Call(target) => b.jump_call(target, self.next),
                Exit::Return(target) => b.jump_return(target),
                Exit::Request(request) => b.request(request, self.next, 0),
            };
            match condition {
                Some(test) => b.when(test, go),
                None => return go(),
            }
        }
        if flags & suffix::END_LOOP0 != 0 {
            b.rarely(NotEqual.of(W32, LOOP_DELAY, 0), || {
                b.set(slot(reg::P3), b.select(Equal.of(W32, LOOP_DELAY, 1), TRUE, slot(reg::P3)));
                b.set(LOOP_DELAY, b.sub(W32, LOOP_DELAY, 1));
            });
        }
        for (end, start, count) in [(suffix::END_LOOP0, reg::SA0, reg::LC0), (suffix::END_LOOP1, reg::SA1, reg::LC1)] {
            let (start, count) = (slot(start), slot(count));
            if flags & end != 0 {
                b.when(Above.of(W32, count, 1), || {
                    b.set(count, b.sub(W32, count, 1));
                    b.jump_guessing(start, start);
                });
            }
        }
    }
}
