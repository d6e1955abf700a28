//! Emits integer operations. Each fetches its operands, picks a destination, computes, and finishes.

use iced_x86::Code::{self, *};

use super::assembler::{ADD, AND, Address, Arg, Arithmetic, CMP, Flags, Host, LEA, LOAD, OR, SUB, Sized, TEST, XOR};
use super::emit::Emitter;
use super::liveness::NEVER;
use super::registers::Location;
use crate::uop::{Condition, Field, Op, Slot, Value, Width};

const SHIFT_LEFT: Sized = Sized(Shl_rm32_imm8, Shl_rm64_imm8);
const SHIFT_RIGHT: Sized = Sized(Shr_rm32_imm8, Shr_rm64_imm8);
const SHIFT_RIGHT_SIGNED: Sized = Sized(Sar_rm32_imm8, Sar_rm64_imm8);
const ROTATE: Sized = Sized(VEX_Rorx_r32_rm32_imm8, VEX_Rorx_r64_rm64_imm8);

/// Two operands, whether they have 64 bits, and whether they were tested for common bits rather than subtracted.
pub type Comparison = (Value, Value, bool, bool);

/// A constant as an instruction of this width can hold it.
fn immediate(location: Location, wide: bool) -> Option<i32> {
    let Location::Constant(number) = location else { return None };
    if wide { i32::try_from(number as i64).ok() } else { Some(number as i32) }
}

impl Emitter<'_> {
    pub(super) fn is_wide(&self) -> bool {
        self.uop.width == Width::W64
    }

    pub(super) fn integer(&mut self) {
        let wide = self.is_wide();
        let result = match self.uop.op {
            Op::Move => return self.move_integer(),
            Op::Add => self.add(0),
            Op::AddShifted(scale) => self.add(scale),
            Op::Sub => self.binary(&SUB, false),
            Op::And => match self.uop.operands[1].constant().map(|mask| self.uop.width.unsigned(mask)) {
                Some(mask @ (0xff | 0xffff | 0xffff_ffff)) => {
                    self.extract(Field { position: 0, length: mask.count_ones() as u8 })
                }
                _ => self.binary(&AND, true),
            },
            Op::Or => self.binary(&OR, true),
            Op::Xor => self.binary(&XOR, true),
            Op::AndNot => {
                let (inverted, other) = (self.register(1), self.source(0));
                let (other, result) = (self.arg(other, wide), self.destination(false));
                let code = Sized(VEX_Andn_r32_r32_rm32, VEX_Andn_r64_r64_rm64).of(wide);
                self.code.emit(code, [result.arg(wide), inverted.arg(wide), other]);
                result
            }
            Op::ShiftLeft => self.shift(SHIFT_LEFT, Sized(VEX_Shlx_r32_rm32_r32, VEX_Shlx_r64_rm64_r64)),
            Op::ShiftRight => self.shift(SHIFT_RIGHT, Sized(VEX_Shrx_r32_rm32_r32, VEX_Shrx_r64_rm64_r64)),
            Op::ShiftRightSigned => self.shift(SHIFT_RIGHT_SIGNED, Sized(VEX_Sarx_r32_rm32_r32, VEX_Sarx_r64_rm64_r64)),
            Op::RotateRight => self.rotate(),
            Op::Mul => self.multiply(),
            Op::MulHigh => self.multiply_high(Sized(Mul_rm32, Mul_rm64)),
            Op::MulHighSigned => self.multiply_high(Sized(Imul_rm32, Imul_rm64)),
            Op::Div | Op::Rem | Op::DivSigned | Op::RemSigned => self.divide(),
            Op::LeadingZeros => self.unary(Sized(Lzcnt_r32_rm32, Lzcnt_r64_rm64)),
            Op::TrailingZeros => self.unary(Sized(Tzcnt_r32_rm32, Tzcnt_r64_rm64)),
            Op::CountOnes => self.unary(Sized(Popcnt_r32_rm32, Popcnt_r64_rm64)),
            Op::SwapBytes => {
                let result = self.unary(LOAD);
                self.code.emit(Sized(Bswap_r32, Bswap_r64).of(wide), [result.arg(wide)]);
                result
            }
            Op::Extract(field) => self.extract(field),
            Op::ExtractSigned(field) => self.extract_signed(field),
            Op::Insert(field) => self.insert(field),
            Op::Lookup(number) => {
                let (table, result) =
                    (self.frame.slow.helpers.tables[usize::from(number)], self.widen(1, false, false));
                let base = if result == Host::RAX { self.allocate(Slot::NONE, false) } else { Host::RAX };
                self.code.constant(base, table.as_ptr().expose_provenance() as u64);
                self.code.emit(LOAD.0, [result.arg(false), Address::indexed(base, result, 2, 0).into()]);
                result
            }
            Op::Compare(condition) => {
                let flags = self.compare(condition);
                let result = self.destination(false);
                self.set_if(flags, result);
                return self.finish_comparison(condition, result);
            }
            Op::Select(condition) => {
                let result = self.select(condition);
                return self.finish_comparison(condition, result);
            }
            op => unreachable!("{op:?} is not an integer operation"),
        };
        self.finish_word(result);
    }

    /// Ends an operation whose result may have to be extended with its sign. That waits if the next readers can.
    fn finish_word(&mut self, result: Host) {
        let (note, extends) = (self.note, self.uop.width == Width::S32 && self.note.needs_upper_half);
        let can_wait = note.result_use != NEVER && !note.is_read_whole && !note.is_floating;
        if extends && !can_wait {
            self.extend_into(result, result.arg(false), 4, true, true);
        }
        self.finish(result);
        if extends && can_wait {
            self.cache.unextended |= self.cache.find(self.uop.to).expect("a result with a use has a register").bit();
        }
    }

    fn move_integer(&mut self) {
        let (source, width) = (self.locate(0), self.uop.width);
        match source {
            Location::Constant(number) => return self.finish_copy(Location::Constant(width.extend(number))),
            _ if width == Width::W64 => return self.finish_copy(source),
            Location::Host(host) if !host.is_vector() && !self.note.needs_upper_half => {
                return self.finish_copy(source);
            }
            _ => {}
        }
        let result = match source {
            Location::Host(host) if host.is_vector() && width == Width::W32 => {
                let result = self.destination(false);
                self.code.emit(VEX_Vmovd_rm32_xmm, [result.arg(false), host.whole()]);
                result
            }
            _ => self.widen(4, width == Width::S32, true),
        };
        self.finish(result);
    }

    /// The low bytes of the first operand, extended with zeros, or with their sign to 32 or 64 bits.
    fn widen(&mut self, bytes: u8, signed: bool, wide: bool) -> Host {
        let source = match self.source(0) {
            Location::Host(host) => Arg::Register(host.sized(bytes)),
            source => self.arg(source, false),
        };
        let result = self.destination(false);
        self.extend_into(result, source, bytes, signed, wide);
        result
    }

    /// Loads a register from an operand of this many bytes.
    pub(super) fn extend_into(&mut self, target: Host, source: Arg, bytes: u8, signed: bool, wide: bool) {
        let (code, wide): (Code, bool) = match (bytes, signed) {
            (1, false) => (Movzx_r32_rm8, false),
            (2, false) => (Movzx_r32_rm16, false),
            (1, true) => (Sized(Movsx_r32_rm8, Movsx_r64_rm8).of(wide), wide),
            (2, true) => (Sized(Movsx_r32_rm16, Movsx_r64_rm16).of(wide), wide),
            (4, true) if wide => (Movsxd_r64_rm32, true),
            _ => (LOAD.of(bytes == 8), bytes == 8),
        };
        self.code.emit(code, [target.arg(wide), source]);
    }

    fn unary(&mut self, code: Sized) -> Host {
        let (wide, source) = (self.is_wide(), self.source(0));
        let (source, result) = (self.arg(source, wide), self.destination(false));
        self.code.emit(code.of(wide), [result.arg(wide), source]);
        result
    }

    /// Combines a value into a register.
    pub(super) fn apply(&mut self, forms: &Arithmetic, wide: bool, target: Host, value: Location) {
        match immediate(value, wide) {
            Some(value) => self.code.arithmetic(forms, wide, target.arg(wide), value),
            None => {
                let value = self.arg(value, wide);
                self.code.emit(forms.from_memory.of(wide), [target.arg(wide), value]);
            }
        }
    }

    /// A register that holds one operand and may be overwritten with the result, and the other operand.
    fn accumulator(&mut self, mut a: Location, mut b: Location, commutes: bool) -> (Host, Location) {
        let mut result = self.destination(false);
        if b == Location::Host(result) && a != b {
            if commutes { std::mem::swap(&mut a, &mut b) } else { result = Host::RAX }
        } else if commutes && matches!((a, b), (Location::Host(a), Location::Memory(_)) if a != result) {
            std::mem::swap(&mut a, &mut b);
        }
        self.copy(result, a, self.is_wide());
        (result, if result == Host::RAX { b } else { self.unfolded(b, self.is_wide()) })
    }

    fn binary(&mut self, forms: &Arithmetic, commutes: bool) -> Host {
        let (a, b) = (self.operand(0), self.operand(1));
        let (result, b) = self.accumulator(a, b, commutes);
        self.apply(forms, self.is_wide(), result, b);
        result
    }

    fn add(&mut self, scale: u8) -> Host {
        let wide = self.is_wide();
        let b = if scale == 0 { self.operand(1) } else { Location::Host(self.register(1)) };
        let a = self.operand(0);
        let sum = match (a, b, immediate(a, wide), immediate(b, wide)) {
            (Location::Host(a), Location::Host(b), ..) => Address::indexed(a, b, scale, 0),
            (Location::Host(a), _, _, Some(offset)) => Address::new(a, offset),
            (_, Location::Host(b), Some(offset), _) => Address { base: None, ..Address::indexed(b, b, scale, offset) },
            (_, Location::Host(b), ..) if scale > 0 => {
                self.copy(Host::RAX, a, wide);
                Address::indexed(Host::RAX, b, scale, 0)
            }
            _ => {
                let (result, b) = self.accumulator(a, b, true);
                self.apply(&ADD, wide, result, b);
                return result;
            }
        };
        let result = self.destination(false);
        match scale == 0 && a == Location::Host(result) {
            true => self.apply(&ADD, wide, result, b),
            false => self.code.emit(LEA.of(wide), [result.arg(wide), sum.into()]),
        }
        result
    }

    /// The first operand in a register that may be overwritten with the result.
    fn in_place(&mut self) -> Host {
        let source = self.operand(0);
        let result = self.destination(false);
        self.copy(result, source, self.is_wide());
        result
    }

    fn shift(&mut self, by_constant: Sized, by_register: Sized) -> Host {
        let wide = self.is_wide();
        if let Some(count) = self.uop.operands[1].constant() {
            let result = self.in_place();
            self.code.emit(by_constant.of(wide), [result.arg(wide), Arg::byte(count as u8)]);
            return result;
        }
        let (count, source) = (self.register(1), self.source(0));
        let (source, result) = (self.arg(source, wide), self.destination(false));
        self.code.emit(by_register.of(wide), [result.arg(wide), source, count.arg(wide)]);
        result
    }

    fn rotate_by(&mut self, count: u8) -> Host {
        let (wide, source) = (self.is_wide(), self.source(0));
        let (source, result) = (self.arg(source, wide), self.destination(false));
        self.code.emit(ROTATE.of(wide), [result.arg(wide), source, Arg::byte(count)]);
        result
    }

    fn rotate(&mut self) -> Host {
        if let Some(count) = self.uop.operands[1].constant() {
            return self.rotate_by(count as u8);
        }
        let wide = self.is_wide();
        for (index, target) in [self.reserve(Host::RCX), Host::RAX].into_iter().rev().enumerate() {
            let source = self.locate(index);
            self.copy(target, source, wide);
        }
        self.code
            .emit(Sized(Ror_rm32_CL, Ror_rm64_CL).of(wide), [Host::RAX.arg(wide), Arg::Register(Host::RCX.sized(1))]);
        Host::RAX
    }

    fn multiply(&mut self) -> Host {
        let (wide, a, b) = (self.is_wide(), self.operand(0), self.operand(1));
        if let Some(factor) = immediate(b, wide) {
            let a = self.unfolded(a, wide);
            let (a, result) = (self.arg(a, wide), self.destination(false));
            let code = Sized(Imul_r32_rm32_imm32, Imul_r64_rm64_imm32).of(wide);
            self.code.emit(code, [result.arg(wide), a, Arg::word(factor, wide)]);
            return result;
        }
        let (result, b) = self.accumulator(a, b, true);
        let b = self.arg(b, wide);
        self.code.emit(Sized(Imul_r32_rm32, Imul_r64_rm64).of(wide), [result.arg(wide), b]);
        result
    }

    fn multiply_high(&mut self, code: Sized) -> Host {
        let (wide, result) = (self.is_wide(), self.reserve(Host::RDX));
        let (a, b) = (self.locate(0), self.operand(1));
        self.copy(Host::RAX, a, wide);
        let b = self.arg(b, wide);
        self.code.emit(code.of(wide), [b]);
        result
    }

    fn divide(&mut self) -> Host {
        let (wide, signed) = (self.is_wide(), matches!(self.uop.op, Op::DivSigned | Op::RemSigned));
        let (rax, rdx) = (Host::RAX.arg(wide), self.reserve(Host::RDX).arg(wide));
        let result = if matches!(self.uop.op, Op::Div | Op::DivSigned) { Host::RAX } else { Host::RDX };
        let (divisor, dividend) = (self.register(1), self.locate(0));
        // The host traps on a divisor of zero, and may on a signed one of minus one.
        self.code.emit(LEA.of(wide), [rax, Address::new(divisor, signed.into()).into()]);
        self.code.arithmetic(&CMP, wide, rax, signed.into());
        let done = self.slowly_when(!Flags::ABOVE, &[dividend, Location::Host(divisor)], result);
        self.copy(Host::RAX, dividend, wide);
        if signed {
            self.code.emit(Sized(Cdq, Cqo).of(wide), []);
            self.code.emit(Sized(Idiv_rm32, Idiv_rm64).of(wide), [divisor.arg(wide)]);
        } else {
            self.code.emit(XOR.from_memory.of(wide), [rdx, rdx]);
            self.code.emit(Sized(Div_rm32, Div_rm64).of(wide), [divisor.arg(wide)]);
        }
        self.code.place(done);
        result
    }

    fn extract(&mut self, Field { position, length }: Field) -> Host {
        let wide = self.is_wide();
        if position == 0 && matches!(length, 8 | 16 | 32) {
            return self.widen(length / 8, false, wide);
        }
        if (Field { position, length }) == Field::HIGH
            && let Location::Host(source @ Host(16..)) = self.locate(0)
        {
            let result = self.destination(false);
            self.code.emit(VEX_Vpextrd_rm32_xmm_imm8, [result.arg(false), source.whole(), Arg::byte(1)]);
            return result;
        }
        if u32::from(position + length) == self.uop.width.bits() && position > 0 {
            let result = self.in_place();
            self.code.emit(SHIFT_RIGHT.of(wide), [result.arg(wide), Arg::byte(position)]);
            return result;
        }
        let result = if position == 0 { self.in_place() } else { self.rotate_by(position) };
        self.apply(&AND, length > 32, result, Location::Constant(u64::MAX >> (64 - length)));
        result
    }

    fn extract_signed(&mut self, Field { position, length }: Field) -> Host {
        let (wide, bits) = (self.is_wide(), self.uop.width.bits() as u8);
        if position == 0 && matches!(length, 8 | 16 | 32) {
            return self.widen(length / 8, true, wide);
        }
        let result = self.rotate_by((position + length) % bits);
        self.code.emit(SHIFT_RIGHT_SIGNED.of(wide), [result.arg(wide), Arg::byte(bits - length)]);
        result
    }

    fn insert(&mut self, field: Field) -> Host {
        let (wide, a, b) = (self.is_wide(), self.operand(0), self.locate(1));
        if field == Field::HIGH {
            let is_word =
                |index: usize| self.uop.operands[index].slot().is_some_and(|slot| self.roles.narrow.has(slot));
            if let Location::Host(low) = a
                && let Location::Host(high @ Host(..16)) = b
                && is_word(0)
                && is_word(1)
            {
                let result = self.destination(false);
                let work = if result == low { Host::RAX } else { result };
                self.code.emit(ROTATE.1, [work.whole(), high.whole(), Arg::byte(32)]);
                self.apply(&OR, true, result, Location::Host(if result == low { work } else { low }));
                return result;
            }
            let (low, result) = (self.arg(a, false), self.destination(false));
            self.code.emit(LOAD.0, [Host::RAX.arg(false), low]);
            let result = if result == Host::RAX { self.allocate(Slot::NONE, false) } else { result };
            self.copy(result, b, true);
            self.code.emit(SHIFT_LEFT.1, [result.whole(), Arg::byte(32)]);
            self.apply(&OR, true, result, Location::Host(Host::RAX));
            return result;
        }
        match b {
            Location::Constant(number) => self.copy(Host::RAX, Location::Constant(number << field.position), wide),
            Location::Host(host) if !host.is_vector() && field.position > 0 => {
                let count = Arg::byte(self.uop.width.bits() as u8 - field.position);
                self.code.emit(ROTATE.of(wide), [Host::RAX.arg(wide), host.arg(wide), count]);
            }
            _ => {
                self.copy(Host::RAX, b, wide);
                if field.position > 0 {
                    self.code.emit(SHIFT_LEFT.of(wide), [Host::RAX.arg(wide), Arg::byte(field.position)]);
                }
            }
        }
        // Flipping the bits that differ within the field leaves the rest alone.
        self.apply(&XOR, wide, Host::RAX, a);
        self.apply(&AND, wide, Host::RAX, Location::Constant(field.mask()));
        let (result, flips) = self.accumulator(a, Location::Host(Host::RAX), true);
        self.apply(&XOR, wide, result, flips);
        result
    }

    fn comparison(&self, condition: Condition) -> Comparison {
        let [a, b, ..] = self.uop.operands;
        (a, b, self.is_wide(), matches!(condition, Condition::NoBits | Condition::AnyBits))
    }

    /// Ends an operation that has left the flags as its comparison set them, for a branch on the same one to use.
    fn finish_comparison(&mut self, condition: Condition, result: Host) {
        self.finish(result);
        let is_intact = !self.uop.operands[..2].contains(&self.uop.to.into());
        self.compared = is_intact.then(|| (self.comparison(condition), self.code.position()));
    }

    /// Compares the first two operands, and returns what then says that the condition holds.
    pub(super) fn compare(&mut self, condition: Condition) -> Flags {
        let (_, _, wide, tests_bits) = self.comparison(condition);
        if self.compared == Some((self.comparison(condition), self.code.position())) {
            return Flags::of(condition);
        }
        let (b, a) = (self.operand(1), self.operand(0));
        let (a, b) = match (a, immediate(b, wide)) {
            (Location::Host(_), _) => (a, self.unfolded(b, wide)),
            (Location::Memory(_), Some(_)) => (self.unfolded(a, wide), b),
            _ => {
                self.copy(Host::RAX, a, wide);
                (Location::Host(Host::RAX), b)
            }
        };
        let left = self.arg(a, wide);
        match (a, immediate(b, wide), tests_bits) {
            (Location::Host(_), Some(-1), true) => self.code.emit(TEST.of(wide), [left, left]),
            (_, Some(mask), true) => {
                self.code.emit(Sized(Test_rm32_imm32, Test_rm64_imm32).of(wide), [left, Arg::word(mask, wide)])
            }
            (Location::Host(_), Some(0), false) => self.code.emit(TEST.of(wide), [left, left]),
            (_, Some(value), false) => self.code.arithmetic(&CMP, wide, left, value),
            (_, None, _) => {
                let right = self.arg(b, wide);
                let (code, operands) =
                    if tests_bits { (TEST, [right, left]) } else { (CMP.from_memory, [left, right]) };
                self.code.emit(code.of(wide), operands);
            }
        }
        Flags::of(condition)
    }

    /// Puts one or zero in a register.
    pub(super) fn set_if(&mut self, flags: Flags, target: Host) {
        let byte = Arg::Register(Host::RAX.sized(1));
        self.code.emit(flags.set(), [byte]);
        self.code.emit(Movzx_r32_rm8, [target.arg(false), byte]);
    }

    fn select(&mut self, condition: Condition) -> Host {
        let mut flags = self.compare(condition);
        self.cache.locked = 0;
        let (mut chosen, mut otherwise) = (self.operand(2), self.operand(3));
        let result = self.destination(false);
        // A conditional move cannot take an immediate, and needs the other value to be in place.
        if chosen == Location::Host(result)
            || matches!(chosen, Location::Constant(_)) && otherwise != Location::Host(result)
        {
            (flags, chosen, otherwise) = (!flags, otherwise, chosen);
        }
        self.copy(result, otherwise, true);
        let chosen = self.arg(chosen, true);
        self.code.emit(flags.conditional_move(), [result.whole(), chosen]);
        result
    }
}
