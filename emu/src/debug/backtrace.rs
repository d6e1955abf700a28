//! Finds a thread's callers without unwind tables or frame pointers, on any target.
//!
//! A function's micro-operations are followed from its first instruction, with each register known only in terms of
//! what the registers held on entry. That shows how far the stack pointer has moved and where the return address is.

use rustc_hash::FxHashMap;

use crate::core::Core;
use crate::uop::{Builder, Field, Flow, Op, Slot, Uop, Value};

/// The most frames that are found.
const DEEPEST: usize = 64;
/// How far into a function it is followed.
const LONGEST_FUNCTION: u64 = 256 << 10;

#[derive(Clone, Copy, PartialEq)]
enum Known {
    Nothing,
    Constant(u64),
    /// What a register held on entry, plus a constant.
    Entry(Slot, u64),
    /// What two 32-bit registers held on entry, the low one first.
    Pair(Slot, Slot),
}

/// What is known at one point of a function.
#[derive(Clone)]
struct Frame {
    slots: Box<[Known; 256]>,
    /// Registers whose values on entry have been stored, each with its offset from the stack pointer on entry.
    saved: Vec<(Slot, u64)>,
}

impl Frame {
    fn value(&self, operand: Value) -> Known {
        match operand {
            Value::Slot(slot) => self.slots[slot.index()],
            Value::Constant(number) => Known::Constant(number),
        }
    }

    fn apply(&mut self, uop: &Uop, core: &Core) {
        use Known::*;
        let [a, b, c, _] = uop.operands.map(|operand| self.value(operand));
        self.slots[uop.to.index()] = match (uop.op, a, b) {
            (Op::Move, ..) => a,
            (Op::Add, Entry(slot, offset), Constant(more)) => Entry(slot, offset.wrapping_add(more)),
            (Op::Sub, Entry(slot, offset), Constant(less)) => Entry(slot, offset.wrapping_sub(less)),
            (Op::Insert(Field { position: 32, .. }), Entry(low, 0), Entry(high, 0)) => Pair(low, high),
            // A return address may be scrambled with a key, which programs leave at zero.
            (Op::Xor, Entry(slot, 0), _) if slot == core.guest.link => a,
            (Op::Store(access), Entry(base, offset), Constant(more)) if base == core.guest.stack_pointer => {
                let at = offset.wrapping_add(more);
                match c {
                    Entry(slot, 0) if access.size() == core.guest.machine.pointer_bits / 8 => self.save(slot, at),
                    Pair(low, high) => {
                        [(low, at), (high, at.wrapping_add(4))].into_iter().for_each(|(slot, at)| self.save(slot, at))
                    }
                    _ => {}
                }
                Nothing
            }
            (op, Constant(a), Constant(b)) if op.is_pure() => {
                crate::uop::evaluate_integer(op, uop.width, [a, b, 0, 0]).map_or(Nothing, Constant)
            }
            _ => Nothing,
        };
    }

    fn save(&mut self, slot: Slot, offset: u64) {
        if self.saved.iter().all(|saved| saved.0 != slot) {
            self.saved.push((slot, offset));
        }
    }
}

impl Core {
    /// The program counter, and then the return address of each call in progress that can be found.
    pub(crate) fn backtrace(&self) -> Vec<u64> {
        let (mut addresses, mut slots) = (vec![self.state.pc], self.state.slots);
        let mut frames = FxHashMap::default();
        while addresses.len() < DEEPEST {
            let (pc, is_return) = (addresses[addresses.len() - 1], addresses.len() > 1);
            let frame = frames.entry((pc, is_return)).or_insert_with(|| self.frame_at(pc, is_return));
            let caller = frame.as_ref().and_then(|frame| self.unwind(frame, &mut slots));
            let Some(caller) = caller.filter(|&caller| self.memory.code(caller, 1).is_ok()) else { break };
            addresses.push(caller);
        }
        addresses
    }

    fn frame_at(&self, pc: u64, is_return: bool) -> Option<Frame> {
        let slots = Box::new(std::array::from_fn(|slot| Known::Entry(Slot(slot as u8), 0)));
        let mut frame = Frame { slots, saved: Vec::new() };
        // A call to a function that never returns may be the last instruction of its caller.
        let Some(function) = self.function_at(pc.wrapping_sub(is_return.into())) else {
            // After a wild jump, the link register is the best guess.
            return (!is_return && self.memory.code(pc, 1).is_err()).then_some(frame);
        };
        let (mut at, mut builder) = (function.span.start, Builder::new(&self.guest));
        // Code that follows a return is reached by a branch: a known one, or else presumably one like the last.
        let (mut at_targets, mut at_last_branch) = (FxHashMap::default(), frame.clone());
        while at < pc && pc - at < LONGEST_FUNCTION {
            let (uops, next) = self.meaning(&mut builder, at);
            let (mut before_ifs, mut falls_through) = (Vec::new(), true);
            for uop in &uops {
                match uop.op {
                    Op::If(_) => before_ifs.push(frame.clone()),
                    Op::EndIf => frame = before_ifs.pop()?,
                    Op::Jump(Flow::Call) => {}
                    Op::Jump(flow) => {
                        if flow == Flow::Plain && !frame.saved.is_empty() {
                            at_last_branch.clone_from(&frame);
                        }
                        if let Some(target) = uop.operands[0].constant().filter(|target| (at..=pc).contains(target)) {
                            at_targets.entry(target).or_insert_with(|| frame.clone());
                        }
                        falls_through &= !before_ifs.is_empty();
                    }
                    _ => frame.apply(uop, self),
                }
            }
            at = next.max(at + 2);
            let at_target = at_targets.remove(&at);
            if !falls_through {
                frame = at_target.unwrap_or_else(|| at_last_branch.clone());
            }
        }
        Some(frame)
    }

    /// Puts the registers back as they were on entry, as far as is known, and returns the return address.
    fn unwind(&self, frame: &Frame, slots: &mut [u64; 256]) -> Option<u64> {
        let (guest, width) = (&self.guest, self.guest.address_width());
        let on_entry = |wanted: Slot| {
            let holders = std::iter::once(wanted.0).chain((0..guest.slots).rev()).map(usize::from);
            holders.into_iter().find_map(|holder| match frame.slots[holder] {
                Known::Entry(slot, offset) if slot == wanted => Some(width.extend(slots[holder].wrapping_sub(offset))),
                _ => None,
            })
        };
        let (stack, mut link) = (on_entry(guest.stack_pointer)?, on_entry(guest.link));
        for &(slot, offset) in &frame.saved {
            let value = self.memory.read(width.extend(stack.wrapping_add(offset)), guest.machine.pointer_bits / 8)?;
            slots[slot.index()] = value;
            link = if slot == guest.link { Some(value) } else { link };
        }
        (slots[guest.stack_pointer.index()], slots[guest.link.index()]) = (stack, 0);
        link
    }
}
