//! Emits scalar floating-point operations on the host's own unit, whose rounding mode and sticky flags are the guest's.
//!
//! The host differs from a guest only in NaNs, in conversions that are out of range, and in when a result counts as
//! tiny. Each operation tests for those and has the soft float do it again; what the host has raised by then is a
//! subset of the right flags.

use iced_x86::Code::{self, *};

use super::assembler::{AND, Arg, CMP, Flags, Host, Sized, TEST};
use super::emit::Emitter;
use super::registers::Location;
use crate::float::{FloatOp, Format, Integer, Rounding, relation};
use crate::uop::{Field, Op, Value, Width, repeated};

const ADD: Sized = Sized(VEX_Vaddss_xmm_xmm_xmmm32, VEX_Vaddsd_xmm_xmm_xmmm64);
const SUB: Sized = Sized(VEX_Vsubss_xmm_xmm_xmmm32, VEX_Vsubsd_xmm_xmm_xmmm64);
const MUL: Sized = Sized(VEX_Vmulss_xmm_xmm_xmmm32, VEX_Vmulsd_xmm_xmm_xmmm64);
const DIV: Sized = Sized(VEX_Vdivss_xmm_xmm_xmmm32, VEX_Vdivsd_xmm_xmm_xmmm64);
const COMPARE: Sized = Sized(VEX_Vucomiss_xmm_xmmm32, VEX_Vucomisd_xmm_xmmm64);
const ROUND: Sized = Sized(VEX_Vroundss_xmm_xmm_xmmm32_imm8, VEX_Vroundsd_xmm_xmm_xmmm64_imm8);
const AND_BITS: Code = VEX_Vandps_xmm_xmm_xmmm128;
const OR_BITS: Code = VEX_Vorps_xmm_xmm_xmmm128;
const UPPER_HALF: u64 = 0xffff_ffff << 32;

/// The immediate of `vroundsd`.
fn round_mode(rounding: Option<Rounding>) -> Option<Arg> {
    let mode = match rounding {
        Some(Rounding::NearestEven) => 0,
        Some(Rounding::Down) => 1,
        Some(Rounding::Up) => 2,
        Some(Rounding::TowardZero) => 3,
        Some(Rounding::NearestAway) => return None,
        None => 4,
    };
    Some(Arg::byte(mode))
}

impl Emitter<'_> {
    pub(super) fn float(&mut self, op: FloatOp, rounding: Option<Rounding>) {
        let is_exact = match op {
            FloatOp::FromInteger(integer) => self.is_wide() && !integer.is_wide(),
            _ => op == FloatOp::Convert && !self.is_wide(),
        };
        match (op, round_mode(rounding)) {
            (FloatOp::Compare(relations) | FloatOp::CompareSignaling(relations), _) => self.compare_floats(relations),
            (FloatOp::ToInteger(integer), Some(mode)) => self.convert_to_integer(integer, rounding, mode),
            _ if rounding.is_some() && !is_exact => self.evaluate_slowly(),
            (FloatOp::FromInteger(integer), _) => self.convert_from_integer(integer),
            (FloatOp::Min, _) => self.extreme(Sized(VEX_Vminss_xmm_xmm_xmmm32, VEX_Vminsd_xmm_xmm_xmmm64), OR_BITS),
            (FloatOp::Max, _) => self.extreme(Sized(VEX_Vmaxss_xmm_xmm_xmmm32, VEX_Vmaxsd_xmm_xmm_xmmm64), AND_BITS),
            _ => self.arithmetic(op),
        }
    }

    /// Ends an operation whose result is a single or a double.
    fn finish_float(&mut self, result: Host, is_double: bool) {
        if !is_double && self.note.needs_upper_half {
            self.code.emit(
                VEX_Vinsertps_xmm_xmm_xmmm32_imm8,
                [result.whole(), result.whole(), result.whole(), Arg::byte(0b1110)],
            );
        }
        self.finish(result);
    }

    fn arithmetic(&mut self, op: FloatOp) {
        let (wide, first) = (self.is_wide(), self.force(0, true));
        let operands = [Location::Host(first), self.fetch(1, true), self.fetch(2, true)];
        let result = self.destination(true);
        // The slow path needs the operands as they were.
        let work = if operands.contains(&Location::Host(result)) { Host::XMM15 } else { result };
        let (out, a) = (work.whole(), first.whole());
        let [b, c] = [1, 2].map(|index| self.arg(operands[index], wide));
        let fused = match op {
            FloatOp::MulAdd => Some(Sized(VEX_Vfmadd231ss_xmm_xmm_xmmm32, VEX_Vfmadd231sd_xmm_xmm_xmmm64)),
            FloatOp::MulSub => Some(Sized(VEX_Vfmsub231ss_xmm_xmm_xmmm32, VEX_Vfmsub231sd_xmm_xmm_xmmm64)),
            FloatOp::NegatedMulAdd => Some(Sized(VEX_Vfnmadd231ss_xmm_xmm_xmmm32, VEX_Vfnmadd231sd_xmm_xmm_xmmm64)),
            FloatOp::NegatedMulSub => Some(Sized(VEX_Vfnmsub231ss_xmm_xmm_xmmm32, VEX_Vfnmsub231sd_xmm_xmm_xmmm64)),
            _ => None,
        };
        match (op, fused) {
            (_, Some(code)) => {
                self.copy(work, operands[2], true);
                self.code.emit(code.of(wide), [out, a, b]);
            }
            (FloatOp::Add, _) => self.code.emit(ADD.of(wide), [out, a, b]),
            (FloatOp::Sub, _) => self.code.emit(SUB.of(wide), [out, a, b]),
            (FloatOp::Mul, _) => self.code.emit(MUL.of(wide), [out, a, b]),
            (FloatOp::Div, _) => self.code.emit(DIV.of(wide), [out, a, b]),
            (FloatOp::MulThenAdd | FloatOp::MulThenSub, _) => {
                self.code.emit(MUL.of(wide), [out, a, b]);
                self.code.emit(if op == FloatOp::MulThenAdd { ADD } else { SUB }.of(wide), [out, out, c]);
            }
            (FloatOp::Sqrt, _) => {
                self.code.emit(Sized(VEX_Vsqrtss_xmm_xmm_xmmm32, VEX_Vsqrtsd_xmm_xmm_xmmm64).of(wide), [out, a, a])
            }
            (FloatOp::RoundToIntegral, _) => self.code.emit(ROUND.of(wide), [out, a, a, Arg::byte(4)]),
            _ => {
                self.code.emit(Sized(VEX_Vcvtss2sd_xmm_xmm_xmmm32, VEX_Vcvtsd2ss_xmm_xmm_xmmm64).of(wide), [out, a, a])
            }
        }
        let is_double = wide != (op == FloatOp::Convert);
        // Judging tininess before rounding differs only when the result rounds up to the smallest normal number.
        let flags = if self.frame.state.float.rules.tiny_before_rounding && !matches!(op, FloatOp::Add | FloatOp::Sub) {
            let format = if is_double { Format::DOUBLE } else { Format::SINGLE };
            let [magnitude, smallest] =
                [format.sign() - 1, format.smallest_normal()].map(|bits| self.pooled(bits.into()));
            self.code.emit(AND_BITS, [Host::XMM14.whole(), out, magnitude]);
            self.code.emit(COMPARE.of(is_double), [Host::XMM14.whole(), smallest]);
            Flags::EQUAL
        } else {
            self.code.emit(COMPARE.of(is_double), [out, out]);
            Flags::UNORDERED
        };
        let done = self.slowly_when(flags, &operands, work);
        self.code.place(done);
        self.copy(result, Location::Host(work), true);
        self.finish_float(result, is_double);
    }

    /// The host's minimum and maximum give the second of two zeros, so both orders are tried and their signs combined.
    fn extreme(&mut self, code: Sized, combine: Code) {
        let (wide, operands) = (self.is_wide(), [0, 1].map(|index| self.force(index, true)));
        let (result, [a, b]) = (self.destination(true), operands.map(Host::whole));
        self.code.emit(COMPARE.of(wide), [a, b]);
        let done = self.slowly_when(Flags::UNORDERED, &operands.map(Location::Host), result);
        self.code.emit(code.of(wide), [Host::XMM14.whole(), a, b]);
        self.code.emit(code.of(wide), [result.whole(), b, a]);
        self.code.emit(combine, [result.whole(), result.whole(), Host::XMM14.whole()]);
        self.code.place(done);
        self.finish_float(result, wide);
    }

    fn compare_floats(&mut self, relations: u8) {
        use relation::{EQUAL, GREATER, LESS, UNORDERED};
        let (wide, a, b) = (self.is_wide(), self.force(0, true), self.fetch(1, true));
        let (right, result) = (self.arg(b, wide), self.destination(false));
        self.code.emit(COMPARE.of(wide), [a.whole(), right]);
        let done = self.slowly_when(Flags::UNORDERED, &[Location::Host(a), b], result);
        let ordered = relations & !UNORDERED;
        let choices = [(0, Flags::UNORDERED), (LESS, Flags::BELOW), (EQUAL, Flags::EQUAL), (GREATER, Flags::ABOVE)];
        let flags = choices.into_iter().find_map(|(one, flags)| match ordered ^ one {
            0 => Some(flags),
            rest => (rest == LESS | EQUAL | GREATER).then_some(!flags),
        });
        self.set_if(flags.expect("a set of three has at most one member or lacks at most one"), result);
        self.code.place(done);
        self.finish(result);
    }

    fn convert_to_integer(&mut self, integer: Integer, rounding: Option<Rounding>, mode: Arg) {
        let (wide, format, source) = (self.is_wide(), Format::of(self.uop.width), self.force(0, true));
        let result = self.destination(false);
        // Below half the range, no rounding can overflow. A negative number is out of the unsigned range.
        let exponent = format.bias() as u64 + if integer.is_wide() { 62 } else { 30 + u64::from(!integer.is_signed()) };
        self.copy(Host::RAX, Location::Host(source), true);
        if integer.is_signed() {
            self.apply(&AND, wide, Host::RAX, Location::Constant(format.sign() - 1));
        }
        self.apply(
            &CMP,
            wide,
            Host::RAX,
            Location::Constant(((exponent + 1) << format.fraction_bits) - (1 << (format.fraction_bits - 20))),
        );
        let done = self.slowly_when(!Flags::BELOW, &[Location::Host(source)], result);
        let mut rounded = source.whole();
        if rounding != Some(Rounding::TowardZero) {
            rounded = Host::XMM15.whole();
            self.code.emit(ROUND.of(wide), [rounded, source.whole(), source.whole(), mode]);
        }
        let (code, is_long) = match integer {
            Integer::I32 => (Sized(VEX_Vcvttss2si_r32_xmmm32, VEX_Vcvttsd2si_r32_xmmm64), false),
            _ => (Sized(VEX_Vcvttss2si_r64_xmmm32, VEX_Vcvttsd2si_r64_xmmm64), true),
        };
        self.code.emit(code.of(wide), [result.arg(is_long), rounded]);
        self.code.place(done);
        self.finish(result);
    }

    fn convert_from_integer(&mut self, integer: Integer) {
        let (wide, mut source, result) = (self.is_wide(), self.register(0), self.destination(true));
        let mut done = None;
        if integer == Integer::U64 {
            self.code.emit(TEST.1, [source.whole(); 2]);
            done = Some(self.slowly_when(Flags::SIGN, &[Location::Host(source)], result));
        } else if integer == Integer::U32 {
            self.copy(Host::RAX, Location::Host(source), false);
            source = Host::RAX;
        }
        let code = match integer {
            Integer::I32 => Sized(VEX_Vcvtsi2ss_xmm_xmm_rm32, VEX_Vcvtsi2sd_xmm_xmm_rm32),
            _ => Sized(VEX_Vcvtsi2ss_xmm_xmm_rm64, VEX_Vcvtsi2sd_xmm_xmm_rm64),
        };
        self.copy(Host::XMM14, Location::Constant(0), true);
        self.code.emit(code.of(wide), [result.whole(), Host::XMM14.whole(), source.arg(integer != Integer::I32)]);
        done.into_iter().for_each(|done| self.code.place(done));
        self.finish(result);
    }

    pub(super) fn unbox(&mut self) {
        let (source, result, mask) = (self.force(0, true), self.destination(true), self.pooled(UPPER_HALF.into()));
        self.code.emit(VEX_Vptest_xmm_xmmm128, [source.whole(), mask]);
        let done = self.slowly_when(!Flags::BELOW, &[Location::Host(source)], result);
        self.copy(result, Location::Host(source), true);
        self.code.place(done);
        self.finish_float(result, false);
    }

    /// An integer operation on a value that belongs in a vector register, such as a move or a change of sign.
    pub(super) fn float_bits(&mut self) {
        let is_whole = self.uop.width == Width::W64;
        if self.uop.op == Op::Move && (is_whole || !self.note.needs_upper_half) {
            return match self.locate(0) {
                Location::Host(host) if !host.is_vector() => {
                    let result = self.destination(true);
                    self.copy(result, Location::Host(host), true);
                    self.finish(result);
                }
                source => self.finish_copy(source),
            };
        }
        let first = self.force(0, true);
        let (a, b) = match self.uop.operands[1] {
            Value::Constant(number) if self.uop.op != Op::Insert(Field::HIGH) => {
                (first.whole(), self.pooled(repeated(number)))
            }
            Value::Constant(0xffff_ffff) => (first.whole(), self.pooled(UPPER_HALF.into())),
            _ => (first.whole(), self.force(1, true).whole()),
        };
        let result = self.destination(true);
        let out = result.whole();
        match self.uop.op {
            Op::Move => self.copy(result, Location::Host(first), true),
            Op::And => self.code.emit(AND_BITS, [out, a, b]),
            Op::AndNot => self.code.emit(VEX_Vandnps_xmm_xmm_xmmm128, [out, b, a]),
            Op::Or => self.code.emit(OR_BITS, [out, a, b]),
            Op::Xor => self.code.emit(VEX_Vxorps_xmm_xmm_xmmm128, [out, a, b]),
            Op::Extract(_) => self.code.emit(VEX_Vpsrlq_xmm_xmm_imm8, [out, a, Arg::byte(32)]),
            Op::Insert(Field { position: 0, .. }) => {
                self.code.emit(VEX_Vblendps_xmm_xmm_xmmm128_imm8, [out, a, b, Arg::byte(1)])
            }
            _ if matches!(b, Arg::Memory(_)) => self.code.emit(OR_BITS, [out, a, b]),
            _ => self.code.emit(VEX_Vunpcklps_xmm_xmm_xmmm128, [out, a, b]),
        }
        self.finish_float(result, is_whole);
    }
}
