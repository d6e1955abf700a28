//! Casts: between widths, between integers and floats, and between types with the same bits.

use smallvec::SmallVec;

use super::float::{fraction_bits, is_short, rank};
use super::{Datum, Lowering};
use crate::ir::{self, Cast, FloatPredicate, Scalar, Type};
use crate::lir::{self, Op, Predicate};

const FLOAT: Type = Type::Scalar(Scalar::Float);

/// The helpers by signedness, integer width (32, 64) and float format.
#[rustfmt::skip]
const TO_INTEGER: [[[&str; 3]; 2]; 2] = [
    [["__fixunssfsi", "__fixunsdfsi", "__fixunstfsi"], ["__fixunssfdi", "__fixunsdfdi", "__fixunstfdi"]],
    [["__fixsfsi", "__fixdfsi", "__fixtfsi"], ["__fixsfdi", "__fixdfdi", "__fixtfdi"]],
];
#[rustfmt::skip]
const TO_FLOAT: [[[&str; 3]; 2]; 2] = [
    [["__floatunsisf", "__floatunsidf", "__floatunsitf"], ["__floatundisf", "__floatundidf", "__floatunditf"]],
    [["__floatsisf", "__floatsidf", "__floatsitf"], ["__floatdisf", "__floatdidf", "__floatditf"]],
];

fn exponent_bias(scalar: Scalar) -> u32 {
    (1 << (scalar.bits(0) - fraction_bits(scalar) - 2)) - 1
}

impl Lowering<'_> {
    pub(super) fn cast(&mut self, cast: Cast, flags: ir::Flags, value: &Datum, ty: Type) -> Datum {
        if cast == Cast::Bitcast {
            return self.bitcast(value, ty);
        }
        let lane = ty.lane().expect("only scalars and vectors are converted");
        let (bits, scalar) = (lane.bits(0), Type::Scalar(lane));
        // A 64-bit machine holds 32-bit values sign-extended, so that extension costs nothing there.
        let is_free = flags.contains(ir::Flags::NON_NEGATIVE) && value.width() == 32 && self.target.machine.is_64_bit();
        let is_signed = matches!(cast, Cast::SExt | Cast::SiToFp | Cast::FpToSi) || is_free;
        self.cast_chunks(value, ty, is_signed).unwrap_or_else(|| {
            self.lanewise(ty, std::slice::from_ref(value), |this, lanes| match cast {
                Cast::FpTrunc | Cast::FpExt => this.float_to_float(&lanes[0], scalar),
                Cast::FpToUi | Cast::FpToSi => this.float_to_integer(&lanes[0], bits, is_signed),
                Cast::UiToFp | Cast::SiToFp => this.integer_to_float(&lanes[0], lane, is_signed),
                _ => this.at_width(&lanes[0], bits, is_signed),
            })
        })
    }

    pub(super) fn bitcast(&mut self, value: &Datum, ty: Type) -> Datum {
        if value.ty == ty {
            return value.clone();
        }
        let is_plain = |ty: Type| ty.lane() != Some(Scalar::Int(1));
        if let (Some(from), Some(to)) = (self.shapes.chunk(value.ty), self.shapes.chunk(ty))
            && from.bits() == to.bits()
            && is_plain(value.ty)
            && is_plain(ty)
        {
            return Datum { ty, parts: value.parts.iter().map(|&chunk| self.op(Op::Bitcast, to, &[chunk])).collect() };
        }
        let bits = self.raw_bits(value);
        self.with_bits(&bits, ty)
    }

    /// The integer with the bits of a scalar or vector.
    pub(super) fn raw_bits(&mut self, value: &Datum) -> Datum {
        let bits = self.module.bits_of(value.ty);
        if value.ty.lanes().is_none() {
            return if self.ty(value.first()).is_float() {
                self.register_bits(value.first())
            } else {
                Datum { ty: Type::int(bits), parts: value.parts.clone() }
            };
        }
        let mut pieces: Vec<Datum> = match self.whole_chunk(value.ty) {
            Some(_) => value.parts.iter().map(|&chunk| self.register_bits(chunk)).collect(),
            None => self.lanes(value).iter().map(|lane| self.raw_bits(lane)).collect(),
        };
        if self.is_big_endian() {
            pieces.reverse();
        }
        self.concatenate(&pieces)
    }

    /// The scalar or vector with the bits of an integer.
    pub(super) fn with_bits(&mut self, bits: &Datum, ty: Type) -> Datum {
        let (Type::Vector(lane, _), whole) = (ty, self.whole_chunk(ty)) else {
            let (part, _) = self.shapes.uniform(ty);
            let parts = if part.is_float() {
                SmallVec::from([self.register_with_bits(bits, part)])
            } else {
                bits.parts.clone()
            };
            return Datum { ty, parts };
        };
        let width = whole.map_or(lane.bits(0), lir::Type::bits);
        let mut pieces: Vec<Datum> =
            (0..bits.width() / width).map(|index| self.bit_field(bits, index * width, width)).collect();
        if self.is_big_endian() {
            pieces.reverse();
        }
        if let Some(chunk) = whole {
            return Datum { ty, parts: pieces.iter().map(|piece| self.register_with_bits(piece, chunk)).collect() };
        }
        let lanes: Vec<Datum> = pieces.iter().map(|piece| self.with_bits(piece, Type::Scalar(lane))).collect();
        self.vector_of(ty, &lanes)
    }

    /// The integer with the bits of a register of any type.
    pub(super) fn register_bits(&mut self, register: lir::Value) -> Datum {
        let bits = self.ty(register).bits();
        let parts = match self.shapes.integer(bits) {
            (part, 1) => SmallVec::from([self.op(Op::Bitcast, part, &[register])]),
            (part, _) => [Op::Low, Op::High].into_iter().map(|op| self.op(op, part, &[register])).collect(),
        };
        Datum { ty: Type::int(bits), parts }
    }

    /// The register of type `ty` with the bits of an integer of the same width.
    pub(super) fn register_with_bits(&mut self, bits: &Datum, ty: lir::Type) -> lir::Value {
        self.op(if bits.parts.len() == 1 { Op::Bitcast } else { Op::Pair }, ty, &bits.parts)
    }

    /// The conversion, if both sides are one register and the target has it.
    fn native_conversion(&mut self, op: Op, value: &Datum, ty: Type) -> Option<Datum> {
        let is_held = |ty: Type| {
            let (part, count) = self.shapes.uniform(ty);
            count == 1 && Some(part.is_float()) == ty.lane().map(Scalar::is_float)
        };
        let part = (is_held(value.ty) && is_held(ty)).then(|| self.shapes.uniform(ty).0)?;
        Some(Datum::single(ty, self.native(op, part, &value.parts)?))
    }

    pub(super) fn float_to_float(&mut self, value: &Datum, ty: Type) -> Datum {
        use Scalar::*;
        let (from, to) = (value.lane(), ty.lane().expect("a float"));
        let op = if from.bits(0) < to.bits(0) { Op::FExtend } else { Op::FRound };
        let name = match (from, to) {
            _ if from == to => return value.clone(),
            _ if let Some(result) = self.native_conversion(op, value, ty) => return result,
            (BFloat, Float) => {
                let raised = self.shl(value.first(), 16);
                return self.with_bits(&Datum::single(Type::int(32), raised), ty);
            }
            (Half, Float) => "__extendhfsf2",
            (Half | BFloat, _) => {
                let exact = self.float_to_float(value, FLOAT);
                return self.float_to_float(&exact, ty);
            }
            (Float, Double) => "__extendsfdf2",
            (Float, Fp128) => "__extendsftf2",
            (Double, Fp128) => "__extenddftf2",
            (_, Half) => ["__truncsfhf2", "__truncdfhf2", "__trunctfhf2"][rank(from)],
            (_, BFloat) => ["__truncsfbf2", "__truncdfbf2", "__trunctfbf2"][rank(from)],
            (Double, _) => "__truncdfsf2",
            (_, Float) => "__trunctfsf2",
            _ => "__trunctfdf2",
        };
        self.helper(name, ty, std::slice::from_ref(value))
    }

    fn float_to_integer(&mut self, value: &Datum, bits: u32, is_signed: bool) -> Datum {
        if bits > 64 {
            return self.float_to_wide(value, bits);
        }
        let value = if is_short(value.lane()) { self.float_to_float(value, FLOAT) } else { value.clone() };
        let word = bits.next_multiple_of(32);
        let (ty, is_signed) = (Type::int(word), is_signed || bits < word);
        let result = self
            .native_conversion(if is_signed { Op::FToS } else { Op::FToU }, &value, ty)
            .or_else(|| (word == 32).then(|| self.native_conversion(Op::FToS, &value, Type::int(64)))?)
            .or_else(|| (!is_signed).then(|| self.unsigned_from_signed(&value, word))?)
            .unwrap_or_else(|| {
                let name = TO_INTEGER[usize::from(is_signed)][word as usize / 64][rank(value.lane())];
                self.helper(name, ty, std::slice::from_ref(&value))
            });
        self.at_width(&result, bits, false)
    }

    /// Converts with the signed instruction, after taking away the top bit's worth where it is set.
    fn unsigned_from_signed(&mut self, value: &Datum, bits: u32) -> Option<Datum> {
        let (ty, part) = (Type::int(bits), self.shapes.integer(bits).0);
        if part.bits() != bits
            || value.parts.len() != 1
            || !self.target.converts(Op::FToS, part, self.ty(value.first()))
        {
            return None;
        }
        let top = self.power_of_two(value.lane(), bits - 1);
        let is_small = self.float_test(FloatPredicate::Olt, value, &top);
        let lowered = self.float_arithmetic(Op::FSub, value, &top);
        let chosen = self.choose(is_small, value, &lowered);
        let converted = self.native_conversion(Op::FToS, &chosen, ty)?;
        let is_large = self.not(is_small);
        let top_bit = self.at_width(&Datum::truth(is_large), bits, false);
        let top_bit = self.integer_by(Op::Shl, &top_bit, bits - 1);
        Some(self.integer(Op::Xor, &converted, &top_bit))
    }

    /// 2 to the `power`, or infinity if that is too large.
    pub(super) fn power_of_two(&mut self, scalar: Scalar, power: u32) -> Datum {
        let bias = exponent_bias(scalar);
        let bits = u128::from((bias + power).min(2 * bias + 1)) << fraction_bits(scalar);
        self.scalar_constant(Type::Scalar(scalar), &[bits as u64, (bits >> 64) as u64])
    }

    /// `llvm.fptosi.sat` and `llvm.fptoui.sat`.
    pub(super) fn float_to_integer_saturating(&mut self, value: &Datum, bits: u32, is_signed: bool) -> Datum {
        let magnitude_bits = bits - u32::from(is_signed);
        let (above, zero) = (self.power_of_two(value.lane(), magnitude_bits), self.zero(value.ty));
        let lowest = if is_signed { self.with_sign(Op::FNeg, &above, &above) } else { zero };
        let mut result = self.float_to_integer(value, bits, is_signed);
        for (predicate, bound, set) in [
            (FloatPredicate::Oge, &above, 0..magnitude_bits),
            (FloatPredicate::Ole, &lowest, magnitude_bits..bits),
            (FloatPredicate::Uno, value, 0..0),
        ] {
            let (is_beyond, limit) = (self.float_test(predicate, value, bound), self.ones(bits, set));
            result = self.choose(is_beyond, &limit, &result);
        }
        result
    }

    /// Converts to an integer that no helper handles, by shifting the significand.
    fn float_to_wide(&mut self, value: &Datum, bits: u32) -> Datum {
        let (scalar, raw) = (value.lane(), self.raw_bits(value));
        let (fraction, bias, wide) = (fraction_bits(scalar), exponent_bias(scalar), bits.max(128));
        let exponent = self.bit_field(&raw, fraction, raw.width() - fraction - 1);
        let exponent = self.at_width(&exponent, 32, false);
        let pieces = [self.bit_field(&raw, 0, fraction), self.number(1, 1)];
        let significand = self.concatenate(&pieces);
        let significand = self.at_width(&significand, wide, false);
        let point = self.number(32, (bias + fraction).into());
        let (up, down) = (self.integer(Op::Sub, &exponent, &point), self.integer(Op::Sub, &point, &exponent));
        let (raised, lowered) = (self.integer(Op::Shl, &significand, &up), self.integer(Op::LShr, &significand, &down));
        let is_whole = self.test(Predicate::SGe, &exponent, &point);
        let magnitude = self.choose(is_whole, &raised, &lowered);
        let (is_fraction, zero) = (self.test_by(Predicate::SLt, &exponent, bias.into()), self.zero(magnitude.ty));
        let magnitude = self.choose(is_fraction, &zero, &magnitude);
        let signs = self.signs(&raw);
        let signs = self.at_width(&signs, wide, true);
        let result = self.negate_if(&magnitude, &signs);
        self.at_width(&result, bits, false)
    }

    fn integer_to_float(&mut self, value: &Datum, scalar: Scalar, is_signed: bool) -> Datum {
        let ty = Type::Scalar(scalar);
        if value.width() > 64 || scalar == Scalar::BFloat {
            return self.wide_to_float(value, scalar, is_signed);
        }
        if scalar == Scalar::Half {
            let exact_or_huge = self.integer_to_float(value, Scalar::Float, is_signed);
            return self.float_to_float(&exact_or_huge, ty);
        }
        let bits = value.width().next_multiple_of(32);
        let word = self.at_width(value, bits, is_signed);
        let is_signed = is_signed || value.width() < bits;
        self.native_conversion(if is_signed { Op::SToF } else { Op::UToF }, &word, ty)
            .or_else(|| {
                let wider = (bits == 32).then(|| self.at_width(&word, 64, is_signed))?;
                self.native_conversion(Op::SToF, &wider, ty)
            })
            .or_else(|| {
                (bits == 32 && scalar != Scalar::Fp128).then(|| self.word_through_double(&word, ty, is_signed))?
            })
            .unwrap_or_else(|| {
                self.helper(TO_FLOAT[usize::from(is_signed)][bits as usize / 64][rank(scalar)], ty, &[word])
            })
    }

    /// Puts a word in the fraction of 2^52, and takes 2^52 away.
    fn word_through_double(&mut self, word: &Datum, ty: Type, is_signed: bool) -> Option<Datum> {
        let double = Type::Scalar(Scalar::Double);
        if !self.shapes.uniform(double).0.is_float() {
            return None;
        }
        let offset = if is_signed { 1u32 << 31 } else { 0 };
        let pieces = [self.integer_by(Op::Xor, word, offset), self.number(32, 0x4330_0000)];
        let biased = self.concatenate(&pieces);
        let biased = self.with_bits(&biased, double);
        let bias = self.scalar_constant(double, &[0x4330_0000 << 32 | u64::from(offset)]);
        let exact = self.float_arithmetic(Op::FSub, &biased, &bias);
        Some(self.float_to_float(&exact, ty))
    }

    /// Converts an integer that no helper handles, by normalizing it and rounding to nearest, ties to even.
    fn wide_to_float(&mut self, value: &Datum, scalar: Scalar, is_signed: bool) -> Datum {
        let (bits, fraction, bias) = (scalar.bits(0), fraction_bits(scalar), exponent_bias(scalar));
        let wide = value.width().max(bits).next_multiple_of(32);
        let value = self.at_width(value, wide, is_signed);
        let magnitude = if is_signed { self.absolute(&value) } else { value.clone() };
        let zeros = self.count_bits(Op::Clz, &magnitude);
        let normal = self.integer(Op::Shl, &magnitude, &zeros);
        let dropped = wide - fraction - 1;
        let (kept, rest) = (self.bit_field(&normal, dropped, fraction + 1), self.bit_field(&normal, 0, dropped));

        // The hidden bit and a carry out of the fraction both add to the exponent.
        let odd = self.bit_field(&kept, 0, 1);
        let odd = self.at_width(&odd, dropped, false);
        let (rest, half) = (self.integer(Op::Or, &rest, &odd), self.ones(dropped, dropped - 1..dropped));
        let rounds_up = Datum::truth(self.test(Predicate::UGt, &rest, &half));
        let (top, zeros) = (self.number(32, (bias + wide - 2).into()), self.at_width(&zeros, 32, false));
        let exponent = self.integer(Op::Sub, &top, &zeros);
        let overflows = self.test_by(Predicate::SGe, &exponent, (2 * bias).into());
        let [kept, rounds_up, exponent] = [&kept, &rounds_up, &exponent].map(|term| self.at_width(term, bits, false));
        let exponent = self.integer_by(Op::Shl, &exponent, fraction);
        let rounded = self.integer(Op::Add, &kept, &rounds_up);
        let finite = self.integer(Op::Add, &rounded, &exponent);

        let (infinity, zero) = (self.ones(bits, fraction..bits - 1), self.number(bits, 0));
        let nonzero = self.choose(overflows, &infinity, &finite);
        let is_zero = self.test_by(Predicate::Eq, &magnitude, 0);
        let unsigned = self.choose(is_zero, &zero, &nonzero);
        let sign = if is_signed { self.bit_field(&value, wide - 1, 1) } else { self.number(1, 0) };
        let pieces = [self.at_width(&unsigned, bits - 1, false), sign];
        let result = self.concatenate(&pieces);
        self.with_bits(&result, Type::Scalar(scalar))
    }
}
