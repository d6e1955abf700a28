//! Loads, stores, operations on memory and stack frames.

use fourge_asm::hexagon::Operation::*;
use fourge_asm::hexagon::{flag, reg};
use fourge_asm::{Access as Use, Effects};

use super::control::Exit;
use super::integer::{TRUE, accumulate};
use super::packet::{Instruction, Packet, halves};
use super::registers::{FP, FRAME_KEY, LR, SP, slot};
use crate::float::Environment;
use crate::uop::Access::{self, I8, I16, U8, U16, U32, U64};
use crate::uop::Condition::Equal;
use crate::uop::Width::{W32, W64};
use crate::uop::{Slot, Value};

/// A base and an offset.
type Address = [Value; 2];

impl Packet<'_> {
    pub(super) fn memory(&mut self, i: &Instruction) -> Option<()> {
        match i.operation {
            Allocframe => self.allocate_frame(i),
            Deallocframe | DeallocReturn => self.deallocate_frame(i),
            Dczeroa => {
                let line = self.b.and(W32, self.operand(i, 0), !31);
                (0..4).for_each(|n| self.b.store(U64, line, 8 * n, 0));
            }
            _ => self.access(i)?,
        }
        Some(())
    }

    fn access(&mut self, i: &Instruction) -> Option<()> {
        let (b, last) = (self.b, i.row.operands.len() - 1);
        let access = match i.operation {
            Memb => I8,
            Memub | MembFifo | MembClrbit | MembSetbit => U8,
            Memh => I16,
            Memuh | MemhFifo | MemhClrbit | MemhSetbit => U16,
            Membh | Memubh if !i.has(flag::WIDE) => U16,
            Memw | MemwClrbit | MemwSetbit | MemwLocked | MemwAq | MemwRl | Membh | Memubh => U32,
            Memd | MemdLocked | MemdAq | MemdRl => U64,
            _ => return None,
        };
        let is_locked = matches!(i.operation, MemwLocked | MemdLocked);
        if !i.row.has(Effects::STORE) {
            let address = self.address(i, i.first + 1..last + 1, access);
            self.load(i, access, address);
            if is_locked {
                b.set(Slot::RESERVATION, address[0]);
            }
        } else if i.row.has(Effects::LOAD) {
            self.modify(i, access);
        } else if is_locked {
            let address = self.operand(i, 0);
            let holds = Equal.of(W32, Slot::RESERVATION, address);
            b.when(holds, || self.store(i, access, [address, Value::ZERO]));
            self.write(i.inst.reg(1), b.select(holds, TRUE, 0));
            b.set(Slot::RESERVATION, 0);
        } else {
            let address = self.address(i, i.first..last, access);
            self.if_enabled(|| self.store(i, access, address));
        }
        Some(())
    }

    fn if_enabled(&self, body: impl FnOnce()) {
        match self.condition {
            Some(test) => self.b.when(test, body),
            None => body(),
        }
    }

    /// The address that these operands give. Writes the register that the mode updates.
    fn address(&mut self, i: &Instruction, operands: std::ops::Range<usize>, access: Access) -> Address {
        let (b, first) = (self.b, operands.start);
        if i.row.operands[first].access == Use::Write {
            let address = self.operand(i, first + 1);
            self.write(i.inst.reg(first), address);
            return [address, Value::ZERO];
        }
        let [x, y, z] = [0, 1, 2].map(|n| if n < operands.len() { self.operand(i, first + n) } else { Value::ZERO });
        if i.has(flag::POST_INCREMENT) {
            let next = if i.has(flag::CIRCULAR) {
                let modifier = i.inst.reg(operands.end - 1);
                let start = slot(if modifier == reg::M0 { reg::CS0 } else { reg::CS1 });
                let step = y.constant().map_or_else(|| self.modifier_step(y, access), Value::from);
                b.call(advance_in_circle, &[x, step, self.read(modifier), start.into()])
            } else {
                b.add(W32, x, y)
            };
            self.write(i.inst.reg(first), next);
            return [if i.has(flag::REVERSED) { b.call(reverse_low_half, &[x]) } else { x }, Value::ZERO];
        }
        match (y.constant(), z.constant()) {
            _ if operands.len() < 3 => [x, y],
            (Some(shift), _) => [b.shift_left(W32, x, shift), z],
            (None, shift) => [b.add_shifted(W32, x, y, shift.unwrap_or(0) as u8), Value::ZERO],
        }
    }

    /// The increment `I` that a modifier register holds, in bytes.
    fn modifier_step(&self, modifier: Value, access: Access) -> Value {
        let b = self.b;
        let step = b.add_shifted(W32, b.extract(W32, modifier, 17, 7), b.extract_signed(W32, modifier, 28, 4), 7);
        b.mul(W32, step, access.size())
    }

    /// The low and the high half of a doubleword.
    fn load_pair(&self, [base, offset]: Address) -> [Value; 2] {
        let whole = self.b.load(W64, U64, base, offset);
        [self.b.low(whole), self.b.high(whole)]
    }

    /// Writes registers with what `load` gives, which runs only if the instruction's condition holds.
    fn load_into<const N: usize>(&mut self, slots: [Slot; N], load: impl FnOnce(&Self) -> [Value; N]) -> [Value; N] {
        let (b, Some(test)) = (self.b, self.condition.take()) else {
            let values = load(self);
            slots.into_iter().zip(values).for_each(|(slot, value)| self.write_slot(slot, value));
            return values;
        };
        let places = slots.map(|slot| if self.is_free(slot) { slot } else { b.variable(self.latest(slot)) });
        b.when(test, || places.into_iter().zip(load(self)).for_each(|(place, value)| b.set(place, value)));
        slots
            .into_iter()
            .zip(places)
            .filter(|(slot, place)| slot != place)
            .for_each(|(slot, place)| self.write_slot(slot, place));
        self.condition = Some(test);
        places.map(Value::from)
    }

    fn load(&mut self, i: &Instruction, access: Access, address @ [base, offset]: Address) {
        let (b, destination) = (self.b, i.inst.reg(i.first));
        let bits = 8 * access.size();
        match i.operation {
            MembFifo | MemhFifo => {
                let older = b.shift_right(W64, self.read(destination), bits);
                self.write(destination, b.insert(W64, older, b.load(W32, access, base, offset), 64 - bits, bits));
            }
            Membh | Memubh => {
                let bytes = b.load(W32, access, base, offset);
                let byte = |n| {
                    if i.operation == Membh {
                        b.extract_signed(W32, bytes, 8 * n, 8)
                    } else {
                        b.extract(W32, bytes, 8 * n, 8)
                    }
                };
                self.write(
                    destination,
                    (0..access.size()).fold(Value::ZERO, |all, n| b.insert(W64, all, byte(n), 16 * n, 16)),
                );
            }
            _ if access == U64 => _ = self.load_into(halves(destination).map(slot), |this| this.load_pair(address)),
            _ => _ = self.load_into([slot(destination)], |_| [b.load(W32, access, base, offset)]),
        }
    }

    fn store(&self, i: &Instruction, access: Access, [base, offset]: Address) {
        let (b, value) = (self.b, self.operand(i, i.row.operands.len() - 1));
        b.store(access, base, offset, if i.has(flag::SECOND_HIGH) { b.shift_right(W32, value, 16) } else { value });
    }

    fn modify(&self, i: &Instruction, access: Access) {
        let (b, [base, offset, value]) = (self.b, [0, 1, 2].map(|at| self.operand(i, at)));
        let old = b.load(W32, access, base, offset);
        let new = match i.operation {
            MembSetbit | MemhSetbit | MemwSetbit => b.or(W32, old, b.shift_left(W32, 1, value)),
            MembClrbit | MemhClrbit | MemwClrbit => b.and_not(W32, old, b.shift_left(W32, 1, value)),
            _ => accumulate(b, i, W32, old, value),
        };
        b.store(access, base, offset, new);
    }

    /// The return address is kept scrambled with the frame key.
    fn allocate_frame(&mut self, i: &Instruction) {
        let b = self.b;
        let frame = b.sub(W32, self.operand(i, 0), 8);
        b.store(U64, frame, 0, b.pair(b.xor(W32, LR, FRAME_KEY), FP));
        self.write_slot(FP, frame);
        self.write(i.inst.reg(0), b.sub(W32, frame, self.operand(i, 1)));
    }

    fn deallocate_frame(&mut self, i: &Instruction) {
        let (b, frame) = (self.b, self.operand(i, i.first + 1));
        self.write_slot(SP, b.add(W32, frame, 8));
        let [_, link] = self.load_into(halves(i.inst.reg(i.first)).map(slot), |this| {
            let [outer, link] = this.load_pair([frame, Value::ZERO]);
            [outer, b.xor(W32, link, FRAME_KEY)]
        });
        if i.operation == DeallocReturn {
            self.exits.push((self.condition, Exit::Return(link)));
        }
    }
}

fn reverse_low_half(_: &mut Environment, [address, ..]: [u64; 4]) -> u64 {
    address & !0xffff | u64::from((address as u16).reverse_bits())
}

/// A buffer starts at `start`, unless the modifier's K field, or a length below four, makes it aligned instead.
fn advance_in_circle(_: &mut Environment, [address, step, modifier, start]: [u64; 4]) -> u64 {
    let (address, length, k) = (address as u32, modifier as u32 & 0x1_ffff, modifier >> 24 & 15);
    let aligned = address & !0 << (k + 2);
    let (start, end) = if k == 0 && length >= 4 {
        (start as u32, length.wrapping_add(start as u32))
    } else {
        (aligned, aligned | length)
    };
    match address.wrapping_add(step as u32) {
        next if next >= end => next.wrapping_sub(length).into(),
        next if next < start => next.wrapping_add(length).into(),
        next => next.into(),
    }
}
