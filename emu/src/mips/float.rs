//! The floating-point unit and its control registers.

use fourge_asm::mips::{TABLE, feature, op::*};

use super::Lifter;
use super::registers::*;
use crate::float::{Class, Environment, FloatOp, FloatOp::*, Format, Integer::*, Rounding};
use crate::uop::{Condition::*, Slot, Test, Trap, Value, Width, Width::*};

/// The numbers of the control registers: what the unit is, three views of parts of FCSR, and FCSR.
const FIR: i64 = 0;
const FCCR: i64 = 25;
const FEXR: i64 = 26;
const FENR: i64 = 28;
const FCSR: i64 = 31;
/// Singles, doubles, words, longs and 64-bit registers.
const CAPABILITIES: u32 = 0x0073_0000;
const FEXR_BITS: u64 = 0x1f << CAUSE_AT | 0x1f << FLAGS_AT;
const FENR_BITS: u64 = 0x1f << ENABLES_AT | 3;
/// The bits of FCSR that say NaNs, `abs` and `neg` follow IEEE 754-2008.
const MODERN_BITS: u64 = 3 << 18;

impl Lifter<'_> {
    pub(super) fn float(&self) -> Option<()> {
        let (b, opcode, bits) = (self.b, self.inst.opcode, TABLE.row(self.inst.opcode).bits);
        // The low bit of `fmt` tells doubles and longs from singles and words. The four-register formats have it last.
        let width = if bits >> if bits >> 26 == 0b01_0011 { 0 } else { 21 } & 1 == 0 { W32 } else { W64 };
        let (format, source) = (Format::of(width), |index| self.float_operand(index, width));
        let compute = |op, indices: &[usize]| {
            self.compute(op, width, None, &indices.iter().map(|&index| source(index)).collect::<Vec<_>>())
        };
        let one = Value::from((format.bias() as u64) * format.smallest_normal());
        let move_if = |test: Test| b.select(test, source(1), source(0));
        let extreme = |greatest: bool, by_magnitude: bool| {
            let choice = u64::from(width == W64) | u64::from(greatest) << 1 | u64::from(by_magnitude) << 2;
            compute(Compare(0), &[1, 2]);
            b.call(choose_extreme, &[source(1), source(2), choice.into()])
        };
        let result = match opcode {
            ADD_S | ADD_D => compute(Add, &[1, 2]),
            SUB_S | SUB_D => compute(Sub, &[1, 2]),
            MUL_S | MUL_D => compute(Mul, &[1, 2]),
            DIV_S | DIV_D => compute(Div, &[1, 2]),
            SQRT_S | SQRT_D => compute(Sqrt, &[1]),
            RECIP_S | RECIP_D => self.compute(Div, width, None, &[one, source(1)]),
            RSQRT_S | RSQRT_D => {
                let (root, first_cause) = (compute(Sqrt, &[1]), b.last_flags());
                let result = self.compute(Div, width, None, &[one, root]);
                b.set_last_flags(b.or(W32, first_cause, b.last_flags()));
                result
            }
            MADD_S | MADD_D => compute(MulThenAdd, &[2, 3, 1]),
            MSUB_S | MSUB_D => compute(MulThenSub, &[2, 3, 1]),
            NMADD_S | NMADD_D => b.xor(width, compute(MulThenAdd, &[2, 3, 1]), format.sign()),
            NMSUB_S | NMSUB_D => b.xor(width, compute(MulThenSub, &[2, 3, 1]), format.sign()),
            MADDF_S | MADDF_D => compute(MulAdd, &[1, 2, 0]),
            MSUBF_S | MSUBF_D => compute(NegatedMulAdd, &[1, 2, 0]),
            RINT_S | RINT_D => compute(RoundToIntegral, &[1]),
            MIN_S | MIN_D => extreme(false, false),
            MAX_S | MAX_D => extreme(true, false),
            MINA_S | MINA_D => extreme(false, true),
            MAXA_S | MAXA_D => extreme(true, true),
            CLASS_S | CLASS_D => b.call(classify, &[source(1), width.bits().into()]),
            MOV_S | MOV_D => source(1),
            ABS_S | ABS_D => b.and_not(width, source(1), format.sign()),
            NEG_S | NEG_D => b.xor(width, source(1), format.sign()),
            MOVF_S | MOVF_D | MOVZ_S | MOVZ_D => move_if(Equal.of(self.full, self.operand(2), 0)),
            MOVT_S | MOVT_D | MOVN_S | MOVN_D => move_if(NotEqual.of(self.full, self.operand(2), 0)),
            SEL_S | SEL_D => b.select(AnyBits.of(W32, source(0), 1), source(2), source(1)),
            SELEQZ_S | SELEQZ_D => b.select(NoBits.of(W32, source(2), 1), source(1), 0),
            SELNEZ_S | SELNEZ_D => b.select(AnyBits.of(W32, source(2), 1), source(1), 0),
            C_COND_S | C_COND_D | CMP_COND_S | CMP_COND_D => {
                let condition = self.inst.imm(0) as u8;
                let relations = condition & 7 ^ if condition & 16 == 0 { 0 } else { 15 };
                let holds =
                    compute(if condition & 8 == 0 { Compare(relations) } else { CompareSignaling(relations) }, &[2, 3]);
                if matches!(opcode, C_COND_S | C_COND_D) {
                    self.set(1, holds)
                } else {
                    self.set_float(1, width, b.negate(width, holds))
                }
                return Some(());
            }
            _ => return self.conversion(width, bits).or_else(|| self.transfer_float()),
        };
        self.set_float(0, width, result);
        Some(())
    }

    fn conversion(&self, from: Width, bits: u32) -> Option<()> {
        let fixed =
            Some([Rounding::NearestEven, Rounding::TowardZero, Rounding::Up, Rounding::Down][bits as usize & 3]);
        let (op, format, to, rounding) = match self.inst.opcode {
            CVT_S_D => (Convert, from, W32, None),
            CVT_D_S => (Convert, from, W64, None),
            CVT_S_W | CVT_S_L => (FromInteger(if from == W64 { I64 } else { I32 }), W32, W32, None),
            CVT_D_W | CVT_D_L => (FromInteger(if from == W64 { I64 } else { I32 }), W64, W64, None),
            CVT_W_S | CVT_W_D => (ToInteger(I32), from, W32, None),
            CVT_L_S | CVT_L_D => (ToInteger(I64), from, W64, None),
            ROUND_W_S | ROUND_W_D | TRUNC_W_S | TRUNC_W_D | CEIL_W_S | CEIL_W_D | FLOOR_W_S | FLOOR_W_D => {
                (ToInteger(I32), from, W32, fixed)
            }
            ROUND_L_S | ROUND_L_D | TRUNC_L_S | TRUNC_L_D | CEIL_L_S | CEIL_L_D | FLOOR_L_S | FLOOR_L_D => {
                (ToInteger(I64), from, W64, fixed)
            }
            _ => return None,
        };
        self.set_float(0, to, self.compute(op, format, rounding, &[self.float_operand(1, from)]));
        Some(())
    }

    /// An operation, with the traps and the flushing of tiny results that FCSR may have turned on.
    fn compute(&self, op: FloatOp, width: Width, rounding: Option<Rounding>, operands: &[Value]) -> Value {
        let (b, mode) = (self.b, self.b.mode());
        let result = b.float_rounded(op, width, rounding, operands);
        if let enabled @ 1.. = mode >> ENABLES_AT & 0x1f {
            b.when(AnyBits.of(W32, b.last_flags(), enabled), || b.trap(Trap::FloatException));
        }
        if mode & FLUSH_TO_ZERO == 0 || matches!(op, Compare(_) | CompareSignaling(_) | ToInteger(_)) {
            return result;
        }
        let width = if (op == Convert) == (width == W64) { W32 } else { W64 };
        b.select(
            NoBits.of(width, result, Format::of(width).infinity()),
            b.and(width, result, Format::of(width).sign()),
            result,
        )
    }

    /// The slot of a float operand, and whether a single is its upper half.
    fn float_place(&self, index: usize) -> (Slot, bool) {
        let Slot(number) = self.slot(index);
        if self.machine.has(feature::FP64) { (Slot(number), false) } else { (Slot(number & !1), number & 1 != 0) }
    }

    pub(super) fn float_operand(&self, index: usize, width: Width) -> Value {
        match self.float_place(index) {
            (slot, true) if width == W32 => self.b.high(slot),
            (slot, _) => slot.into(),
        }
    }

    /// Writing a single leaves the rest of its slot as it was.
    pub(super) fn set_float(&self, index: usize, width: Width, value: Value) {
        let (slot, is_upper) = self.float_place(index);
        self.b.set(
            slot,
            if width == W32 { self.b.insert(W64, slot, value, if is_upper { 32 } else { 0 }, 32) } else { value },
        );
    }

    fn transfer_float(&self) -> Option<()> {
        let (b, integer) = (self.b, self.operand(0));
        match self.inst.opcode {
            CVT_S_PL | CVT_S_PU => {
                let pair = self.float_operand(1, W64);
                self.set_float(0, W32, if self.inst.opcode == CVT_S_PU { b.high(pair) } else { pair });
                b.set_last_flags(0);
            }
            MFC1 => self.set(0, b.extend(self.word, self.float_operand(1, W32))),
            MFHC1 => self.set(0, b.extend(self.word, b.high(self.float_operand(1, W64)))),
            DMFC1 => self.set(0, self.float_operand(1, W64)),
            MTC1 => self.set_float(1, W32, integer),
            MTHC1 => self.set_float(1, W64, b.pair(integer, self.float_operand(1, W64))),
            DMTC1 => self.set_float(1, W64, integer),
            CFC1 => self.set(0, b.extend(self.word, self.read_control(self.inst.imm(1)))),
            CTC1 => self.write_control(self.inst.imm(1), integer),
            _ => return None,
        }
        Some(())
    }

    fn read_control(&self, number: i64) -> Value {
        let b = self.b;
        let codes = |start: Value, bits: [u8; 8]| {
            (FCC0..).zip(bits).fold(start, |value, (code, at)| b.insert(W32, value, Slot(code), at, 1))
        };
        let exceptions =
            || b.or(W32, b.shift_left(W32, b.flags(), FLAGS_AT), b.shift_left(W32, b.last_flags(), CAUSE_AT));
        let modern = if self.machine.has(feature::NAN2008) { MODERN_BITS } else { 0 };
        match number {
            FIR => CAPABILITIES.into(),
            FCCR => codes(Value::ZERO, [0, 1, 2, 3, 4, 5, 6, 7]),
            FEXR => exceptions(),
            FENR => b.insert(W32, b.and(W32, CONTROL, FENR_BITS), b.shift_right(W32, CONTROL, 24), 2, 1),
            _ => codes(b.or(W32, b.or(W32, CONTROL, modern), exceptions()), CONDITION_BITS),
        }
    }

    fn write_control(&self, number: i64, value: Value) {
        let b = self.b;
        let set_codes = |bits: [u8; 8]| {
            for (code, at) in (FCC0..).zip(bits).filter(|_| !self.machine.has(feature::MIPS32R6)) {
                b.set(Slot(code), b.extract(W32, value, at, 1));
            }
        };
        let (exceptions, control) = match number {
            FCCR => return set_codes([0, 1, 2, 3, 4, 5, 6, 7]),
            FEXR => (b.and(W32, value, FEXR_BITS), b.copy(CONTROL)),
            FENR => (
                self.read_control(FEXR),
                b.insert(W32, b.and(W32, value, FENR_BITS), b.shift_right(W32, value, 2), 24, 1),
            ),
            FCSR => {
                set_codes(CONDITION_BITS);
                (value, b.and(W32, value, CONTROL_BITS))
            }
            _ => return,
        };
        let cause = b.extract(W32, exceptions, CAUSE_AT, 5);
        b.when(AnyBits.of(W32, cause, b.shift_right(W32, control, ENABLES_AT)), || b.trap(Trap::FloatException));
        b.set(CONTROL, control);
        b.set_flags(b.extract(W32, exceptions, FLAGS_AT, 5));
        b.set_last_flags(cause);
        // MIPS numbers rounding up before rounding down.
        b.set_rounding(b.xor(W32, b.and(W32, control, 3), b.extract(W32, control, 1, 1)));
        b.set_mode(b.and(W32, control, MODE_BITS), self.next());
    }
}

/// `minNum` and its kin from IEEE 754-2008: a quiet NaN loses to a number, and a signaling one wins.
fn choose_extreme(environment: &mut Environment, [a, b, choice, _]: [u64; 4]) -> u64 {
    let (format, mask) = if choice & 1 == 0 { (Format::SINGLE, 0xffff_ffff) } else { (Format::DOUBLE, u64::MAX) };
    let (a, b) = (a & mask, b & mask);
    let is_quiet = |value| format.class(value) == Class::Nan && !environment.is_signaling(format, value);
    match (format.class(a), format.class(b)) {
        (Class::Nan, other) if is_quiet(a) && other != Class::Nan => return b,
        (other, Class::Nan) if is_quiet(b) && other != Class::Nan => return a,
        _ => {}
    }
    let rank = |value: u64| {
        let magnitude = format.magnitude(value) as i64;
        (if choice & 4 == 0 { 0 } else { magnitude }, if format.is_negative(value) { !magnitude } else { magnitude })
    };
    environment.propagate_nan(format, &[a, b]).unwrap_or(if (rank(a) > rank(b)) == (choice & 2 != 0) { a } else { b })
}

fn classify(environment: &mut Environment, [value, bits, ..]: [u64; 4]) -> u64 {
    let (format, value) = if bits == 64 { (Format::DOUBLE, value) } else { (Format::SINGLE, value & 0xffff_ffff) };
    let negative = match format.class(value) {
        Class::Nan => return if environment.is_signaling(format, value) { 1 } else { 2 },
        Class::Infinite => 2,
        Class::Normal => 3,
        Class::Subnormal => 4,
        Class::Zero => 5,
    };
    1 << if format.is_negative(value) { negative } else { negative + 4 }
}
