//! Float arithmetic and comparisons: the target's instructions where it has them, else the runtime's helpers.
//! `half` and `bfloat` are computed in `float`, which is wide enough for the second rounding to be harmless.

use super::{Datum, Lowering};
use crate::ir::{self, FloatPredicate, LibraryNames, Scalar, Type};
use crate::lir::{Op, Predicate, Value};

const FLOAT: Type = Type::Scalar(Scalar::Float);

pub(super) fn is_short(scalar: Scalar) -> bool {
    matches!(scalar, Scalar::Half | Scalar::BFloat)
}

/// The place of a format in lists of helpers for `float`, `double` and `fp128`.
pub(super) fn rank(scalar: Scalar) -> usize {
    scalar.bits(0) as usize / 64
}

/// The number of stored fraction bits.
pub(super) fn fraction_bits(scalar: Scalar) -> u32 {
    match scalar {
        Scalar::BFloat => 7,
        Scalar::Half => 10,
        Scalar::Float => 23,
        Scalar::Double => 52,
        _ => 112,
    }
}

macro_rules! helpers {
    ($name:literal $count:literal) => {
        [concat!("__", $name, "sf", $count), concat!("__", $name, "df", $count), concat!("__", $name, "tf", $count)]
    };
}

impl Lowering<'_> {
    /// Runs `compute` with short floats widened to `wide`, and gives a result of type `ty`.
    fn widened(
        &mut self,
        wide: Type,
        ty: Type,
        operands: &[Datum],
        compute: impl FnOnce(&mut Self, Type, &[Datum]) -> Datum,
    ) -> Datum {
        if !is_short(operands[0].lane()) {
            return compute(self, ty, operands);
        }
        let widen = |operand: &Datum| {
            if is_short(operand.lane()) { self.float_to_float(operand, wide) } else { operand.clone() }
        };
        let operands: Vec<Datum> = operands.iter().map(widen).collect();
        if !ty.lane().is_some_and(is_short) {
            return compute(self, ty, &operands);
        }
        let result = compute(self, wide, &operands);
        self.float_to_float(&result, ty)
    }

    /// `FAdd`, `FSub`, `FMul` or `FDiv`.
    pub(super) fn float_arithmetic(&mut self, op: Op, left: &Datum, right: &Datum) -> Datum {
        self.native_datum(op, &[left, right]).unwrap_or_else(|| {
            self.widened(FLOAT, left.ty, &[left.clone(), right.clone()], |this, ty, operands| {
                let names = match op {
                    Op::FAdd => helpers!("add" 3),
                    Op::FSub => helpers!("sub" 3),
                    Op::FMul => helpers!("mul" 3),
                    _ => helpers!("div" 3),
                };
                let native = if ty == left.ty { None } else { this.native_datum(op, &[&operands[0], &operands[1]]) };
                native.unwrap_or_else(|| this.helper(names[rank(operands[0].lane())], ty, operands))
            })
        })
    }

    /// A call to one of the C library's families of functions.
    pub(super) fn library(&mut self, names: &LibraryNames, ty: Type, operands: &[Datum]) -> Datum {
        self.widened(FLOAT, ty, operands, |this, ty, operands| {
            let rank = rank(operands[0].lane());
            let is_suffixed = rank == 2 && !this.abi.has_quad_long_double(&this.target.machine);
            this.helper(names[rank + usize::from(is_suffixed)], ty, operands)
        })
    }

    pub(super) fn square_root(&mut self, value: &Datum) -> Datum {
        self.widened(FLOAT, value.ty, std::slice::from_ref(value), |this, ty, operands| {
            let native = this.native_datum(Op::FSqrt, &[&operands[0]]);
            native.unwrap_or_else(|| this.library(&ir::library_names!("sqrt"), ty, operands))
        })
    }

    /// `a * b + c`, rounded once if `is_fused` or if that is no slower.
    pub(super) fn multiply_add(&mut self, is_fused: bool, operands: &[Datum]) -> Datum {
        if let Some(result) = self.native_datum(Op::Fma, &[&operands[0], &operands[1], &operands[2]]) {
            return result;
        }
        if is_fused {
            let call = |this: &mut Self, ty, operands: &[Datum]| this.library(&ir::library_names!("fma"), ty, operands);
            return self.widened(Type::Scalar(Scalar::Double), operands[0].ty, operands, call);
        }
        let product = self.float_arithmetic(Op::FMul, &operands[0], &operands[1]);
        self.float_arithmetic(Op::FAdd, &product, &operands[2])
    }

    pub(super) fn integer_power(&mut self, base: &Datum, exponent: &Datum) -> Datum {
        let operands = [base.clone(), self.at_width(exponent, 32, true)];
        self.widened(FLOAT, base.ty, &operands, |this, ty, operands| {
            this.helper(helpers!("powi" 2)[rank(operands[0].lane())], ty, operands)
        })
    }

    /// A library function that returns one result and stores another of type `second`; or, given `stores_both`, two.
    pub(super) fn library_pair(
        &mut self,
        names: &LibraryNames,
        value: &Datum,
        second: Type,
        stores_both: bool,
    ) -> [Datum; 2] {
        let wide = |ty: Type| if ty.lane().is_some_and(is_short) { FLOAT } else { ty };
        let stored = if second.lane().is_some_and(Scalar::is_int) { Type::int(32) } else { wide(second) };
        let slots = [(); 2].map(|()| self.temporary(stored));
        let mut operands = vec![self.float_to_float(value, wide(value.ty))];
        operands.extend(slots[usize::from(!stores_both)..].iter().map(|slot| self.pointer_datum(slot.base)));
        let returned = self.library(names, if stores_both { Type::Void } else { operands[0].ty }, &operands);
        let first = if stores_both { self.read(stored, slots[0]) } else { returned };
        let other = self.read(stored, slots[1]);
        let other = match second.lane() {
            Some(Scalar::Int(bits)) => self.at_width(&other, bits.into(), true),
            _ => self.float_to_float(&other, second),
        };
        [self.float_to_float(&first, value.ty), other]
    }

    /// `FNeg`, `FAbs` or `FCopySign` of scalars or vectors. These only touch the sign bit, even of a NaN.
    pub(super) fn with_sign(&mut self, op: Op, value: &Datum, sign: &Datum) -> Datum {
        let operands = [value.clone(), sign.clone()];
        let operands = &operands[..op.arity()];
        if let Some(result) = self.chunkwise(op, operands) {
            return result;
        }
        if value.ty.lanes().is_some() && self.shapes.chunk(value.ty).is_none() {
            return self
                .lanewise(value.ty, operands, |this, lanes| this.with_sign(op, &lanes[0], &lanes[lanes.len() - 1]));
        }
        if let Some(result) = self.native_datum(op, &[value, sign][..op.arity()]) {
            return result;
        }
        let bits = value.width();
        let ty = value.ty.with_lane(Scalar::Int(bits as u16));
        let masked = |this: &mut Self, binary, value: &Datum, set| {
            let (value, mask) = (this.bitcast(value, ty), this.ones(bits, set));
            let mask = this.broadcast(ty, &mask);
            this.arithmetic(binary, ir::Flags::empty(), &[value, mask])
        };
        let mut result = match op {
            Op::FNeg => masked(self, ir::Binary::Xor, value, bits - 1..bits),
            _ => masked(self, ir::Binary::And, value, 0..bits - 1),
        };
        if op == Op::FCopySign {
            let sign = masked(self, ir::Binary::And, sign, bits - 1..bits);
            result = self.arithmetic(ir::Binary::Or, ir::Flags::empty(), &[result, sign]);
        }
        self.bitcast(&result, value.ty)
    }

    /// An `fcmp` of scalars or vectors.
    pub(super) fn float_comparison(&mut self, predicate: FloatPredicate, operands: &[Datum; 2]) -> Datum {
        let ty = operands[0].ty;
        let native = self.compare_chunks(operands, |this, left, right| {
            let (mask, operands) = (this.ty(left).comparison(), [left, right].map(|chunk| Datum::single(ty, chunk)));
            this.compose_predicate(predicate, mask, &operands, |this, op, left, right| {
                this.native(op, mask, &[left.first(), right.first()])
            })
        });
        native.unwrap_or_else(|| {
            self.lanewise(ty.with_lane(Scalar::Int(1)), operands, |this, lanes| {
                Datum::truth(this.float_test(predicate, &lanes[0], &lanes[1]))
            })
        })
    }

    /// Compares two floats.
    pub(super) fn float_test(&mut self, predicate: FloatPredicate, left: &Datum, right: &Datum) -> Value {
        let widen = |operand: &Datum| {
            if is_short(operand.lane()) { self.float_to_float(operand, FLOAT) } else { operand.clone() }
        };
        let operands = [left, right].map(widen);
        let truth = crate::lir::Type::Bool;
        let is_held = self.ty(operands[0].first()).is_float();
        let native = |this: &mut Self, op, left: &Datum, right: &Datum| {
            is_held.then(|| this.native(op, truth, &[left.first(), right.first()]))?
        };
        let helper = |this: &mut Self, op, left: &Datum, right: &Datum| {
            let (names, predicate) = match op {
                Op::FEq => (helpers!("eq" 2), Predicate::Eq),
                Op::FLt => (helpers!("lt" 2), Predicate::SLt),
                Op::FLe => (helpers!("le" 2), Predicate::SLe),
                Op::FUnordered => (helpers!("unord" 2), Predicate::Ne),
                _ => return None,
            };
            let order = this.helper(names[rank(left.lane())], Type::int(32), &[left.clone(), right.clone()]);
            Some(this.compare(predicate, order.first(), 0))
        };
        let holds = self.compose_predicate(predicate, truth, &operands, native);
        holds.or_else(|| self.compose_predicate(predicate, truth, &operands, helper)).expect("the helpers suffice")
    }

    /// Makes any predicate from those that `basic` offers, if they include `FEq` and `FLt`.
    fn compose_predicate(
        &mut self,
        predicate: FloatPredicate,
        ty: crate::lir::Type,
        [left, right]: &[Datum; 2],
        basic: impl Fn(&mut Self, Op, &Datum, &Datum) -> Option<Value>,
    ) -> Option<Value> {
        use FloatPredicate::*;
        let either = |this: &mut Self, first: (Op, &Datum, &Datum), second: (Op, &Datum, &Datum)| {
            let (first, second) = (basic(this, first.0, first.1, first.2)?, basic(this, second.0, second.1, second.2)?);
            Some(this.or(first, second))
        };
        let (low, high) = if matches!(predicate, Ogt | Oge | Ule | Ult) { (right, left) } else { (left, right) };
        let (value, is_negated) = match predicate {
            False | True => (self.constant(ty, 0), predicate == True),
            Oeq | Une => (basic(self, Op::FEq, low, high)?, predicate == Une),
            Olt | Ogt | Uge | Ule => (basic(self, Op::FLt, low, high)?, matches!(predicate, Uge | Ule)),
            Ole | Oge | Ugt | Ult => {
                let value = basic(self, Op::FLe, low, high)
                    .or_else(|| either(self, (Op::FLt, low, high), (Op::FEq, low, high)));
                (value?, matches!(predicate, Ugt | Ult))
            }
            One | Ueq => match basic(self, Op::FUnorderedEq, low, high) {
                Some(value) => (value, predicate == One),
                None => (either(self, (Op::FLt, low, high), (Op::FLt, high, low))?, predicate == Ueq),
            },
            Ord | Uno => match basic(self, Op::FUnordered, low, high) {
                Some(value) => (value, predicate == Ord),
                None => {
                    let (first, second) = (basic(self, Op::FEq, low, low)?, basic(self, Op::FEq, high, high)?);
                    (self.and(first, second), predicate == Uno)
                }
            },
        };
        Some(if is_negated { self.not(value) } else { value })
    }

    /// `FMin` or `FMax`, which give a NaN operand only if `keeps_nan`. Minus zero is below plus zero.
    pub(super) fn float_extreme(&mut self, op: Op, keeps_nan: bool, left: &Datum, right: &Datum) -> Datum {
        if !keeps_nan && let Some(result) = self.native_datum(op, &[left, right]) {
            return result;
        }
        let wins = self.float_test(if op == Op::FMin { FloatPredicate::Olt } else { FloatPredicate::Ogt }, left, right);
        let suspect = if keeps_nan { left } else { right };
        let is_nan = self.float_test(FloatPredicate::Uno, suspect, suspect);
        let ties = self.float_test(FloatPredicate::Oeq, left, right);
        let bits = self.raw_bits(left);
        let has_sign = self.test_by(if op == Op::FMin { Predicate::SLt } else { Predicate::SGe }, &bits, 0);
        let wins_tie = self.and(ties, has_sign);
        let wins = self.or(wins, wins_tie);
        let is_left = self.or(wins, is_nan);
        self.choose(is_left, left, right)
    }

    /// `llvm.is.fpclass`.
    pub(super) fn is_in_classes(&mut self, value: &Datum, classes: u64) -> Value {
        let (bits, fraction) = (value.width(), fraction_bits(value.lane()));
        let value = self.raw_bits(value);
        // The magnitudes at which zeros, subnormals, normals, infinities, signalling NaNs and quiet NaNs begin.
        let infinity = ((1u128 << (bits - 1 - fraction)) - 1) << fraction;
        let starts = [0, 1, 1 << fraction, infinity, infinity + 1, infinity | 1 << (fraction - 1), 1 << (bits - 1)];
        let wanted = |places: [u32; 6]| places.map(|place| classes >> place & 1 != 0);
        let (positive, negative) = (wanted([6, 7, 8, 9, 0, 1]), wanted([5, 4, 3, 2, 0, 1]));
        let mask = self.ones(bits, 0..bits - 1);
        let magnitude = self.integer(Op::And, &value, &mask);
        let sides = match positive == negative {
            true => vec![(&magnitude, positive, 0)],
            false => vec![(&value, positive, 0), (&value, negative, starts[6])],
        };
        let mut holds = self.constant(crate::lir::Type::Bool, 0);
        for (value, wanted, sign) in sides {
            let mut first = 0;
            for run in wanted.chunk_by(|left, right| left == right) {
                let (start, end) = (starts[first], starts[first + run.len()]);
                first += run.len();
                if run[0] {
                    let number = |bound: u128| self.scalar_constant(value.ty, &[bound as u64, (bound >> 64) as u64]);
                    let [start, length] = [sign + start, end - start].map(number);
                    let offset = self.integer(Op::Sub, value, &start);
                    let is_inside = self.test(Predicate::ULt, &offset, &length);
                    holds = self.or(holds, is_inside);
                }
            }
        }
        holds
    }
}
