//! Which parts hold a value of each IR type.
//!
//! | IR type | Parts |
//! |---|---|
//! | `i1` | a `Bool` |
//! | other integers | an `I32`, or limbs of the widest legal integer, least significant first; the bits above the width are junk |
//! | floats | an `F32` or `F64` if the machine holds those, else the integer with the same bits |
//! | vectors | chunks of a native vector type, the last perhaps partly used, or else the parts of each lane |
//! | aggregates | the parts of each member |
//!
//! A native `<N x i1>` is a mask: each lane is all ones or all zeros, and is as wide as `N` lanes can be in one chunk.

use std::ops::Range;

use fourge_asm::Result;
use smallvec::SmallVec;

use super::{Datum, Lowering, Parts};
use crate::ir::{Scalar, Type};
use crate::lir::{self, Capabilities, Op};

/// The largest value that can be an operand or result, rather than stay in memory.
pub const MAX_VALUE_BYTES: u64 = 1 << 16;

/// The register types of one machine.
pub(super) struct Shapes {
    /// The widest integer that it adds.
    pub limb: lir::Type,
    holds_float: bool,
    holds_double: bool,
    /// The native vector types, narrowest first, each with whether it can be a mask.
    vectors: SmallVec<(lir::Type, bool), 6>,
}

impl Shapes {
    pub fn of(target: &Capabilities) -> Shapes {
        let holds = |ty| target.converts(Op::Load, ty, target.pointer);
        let vectors = lir::Type::ALL.iter().copied().filter(|&ty| ty.is_vector() && holds(ty));
        Shapes {
            limb: if target.supports(Op::Add, lir::Type::I64) { lir::Type::I64 } else { lir::Type::I32 },
            holds_float: holds(lir::Type::F32),
            holds_double: holds(lir::Type::F64),
            vectors: vectors.map(|ty| (ty, !ty.is_float() && target.supports(Op::Eq, ty))).collect(),
        }
    }

    /// The type and number of the parts of an integer.
    #[inline]
    pub fn integer(&self, bits: u32) -> (lir::Type, usize) {
        match bits {
            1 => (lir::Type::Bool, 1),
            ..=32 => (lir::Type::I32, 1),
            _ => (self.limb, bits.div_ceil(if self.limb == lir::Type::I64 { 64 } else { 32 }) as usize),
        }
    }

    /// The type and number of the parts of a scalar that is not a pointer.
    #[inline]
    pub fn scalar(&self, scalar: Scalar) -> (lir::Type, usize) {
        match scalar {
            Scalar::Float if self.holds_float => (lir::Type::F32, 1),
            Scalar::Double if self.holds_double => (lir::Type::F64, 1),
            _ => self.integer(scalar.bits(0)),
        }
    }

    /// Whether `ty` is an integer held in one `I32` or `I64`.
    pub fn is_one_word(&self, ty: Type) -> bool {
        matches!(ty, Type::Scalar(Scalar::Int(bits)) if (2..=self.limb.bits()).contains(&bits.into()))
    }

    /// The native vector type whose chunks hold `ty`, if it is a vector that has one.
    #[inline]
    pub fn chunk(&self, ty: Type) -> Option<lir::Type> {
        let Type::Vector(lane, lanes @ 2..) = ty else { return None };
        let suits = |&&(chunk, is_mask): &&(lir::Type, bool)| match lane {
            Scalar::Int(1) => is_mask,
            Scalar::Int(bits) => !chunk.is_float() && chunk.lane_bits() == bits.into(),
            Scalar::Float | Scalar::Double => chunk.is_float() && chunk.lane_bits() == lane.bits(0),
            _ => false,
        };
        let candidates = self.vectors.iter().filter(suits).map(|entry| entry.0);
        candidates.min_by_key(|chunk| (chunk.lanes() < lanes.into(), chunk.lanes().abs_diff(lanes.into())))
    }

    /// The type and number of the parts of a scalar or vector.
    #[inline]
    pub fn uniform(&self, ty: Type) -> (lir::Type, usize) {
        let lanes = ty.lanes().unwrap_or(1);
        if let Some(chunk) = self.chunk(ty) {
            return (chunk, lanes.div_ceil(chunk.lanes()) as usize);
        }
        let (part, count) = self.scalar(ty.lane().expect("only aggregates have parts of several types"));
        (part, count * lanes as usize)
    }

    /// The widest type that one load or store moves.
    pub fn widest(&self) -> lir::Type {
        self.vectors.iter().map(|entry| entry.0).find(|ty| ty.bits() > self.limb.bits()).unwrap_or(self.limb)
    }
}

/// A scalar or vector within a value, and its offset in memory.
pub(super) type Leaves = SmallVec<(Type, u64), 2>;

impl Lowering<'_> {
    #[inline]
    pub(super) fn without_pointers(&self, ty: Type) -> Type {
        match ty.lane() {
            Some(Scalar::Ptr) => ty.with_lane(Scalar::Int(self.target.pointer.bits() as u16)),
            _ => ty,
        }
    }

    /// `ty` without pointers, if its values can be compiled.
    #[inline]
    pub(super) fn checked(&self, ty: Type) -> Result<Type> {
        if !matches!(ty, Type::Void | Type::Scalar(Scalar::Int(_) | Scalar::Ptr | Scalar::Float | Scalar::Double)) {
            self.check_unusual(ty)?;
        }
        Ok(self.without_pointers(ty))
    }

    fn check_unusual(&self, ty: Type) -> Result<()> {
        let name = |ty| self.module.types.show(ty);
        if self.module.layout_of(ty).size > MAX_VALUE_BYTES {
            let message = format!("a value of type {} is past the limit of {MAX_VALUE_BYTES} bytes", name(ty));
            return Err(self.error(message).help("keep it in memory, and copy it with `llvm.memcpy`"));
        }
        let is_refused = |ty: Type| matches!(ty.lane(), None | Some(Scalar::X86Fp80 | Scalar::PpcFp128));
        match self.leaves(ty).iter().find(|leaf| is_refused(leaf.0)) {
            Some(&(refused, _)) => Err(self.error(format!("values of type {} are not supported", name(refused)))),
            None => Ok(()),
        }
    }

    /// The scalars and vectors that make up `ty`, in order.
    #[inline]
    pub(super) fn leaves(&self, ty: Type) -> Leaves {
        if ty.lane().is_some() {
            return Leaves::inline([(self.without_pointers(ty), 0)]);
        }
        let mut leaves = Leaves::new();
        self.collect_leaves(ty, 0, &mut leaves);
        leaves
    }

    fn collect_leaves(&self, ty: Type, offset: u64, leaves: &mut Leaves) {
        match ty {
            Type::Void => {}
            Type::Aggregate(_) if self.module.layout_of(ty).size == 0 => {}
            Type::Aggregate(_) => {
                for index in 0..self.module.types.member_count(ty) {
                    let (member, inner) = self.module.member_at(ty, index);
                    self.collect_leaves(member, offset + inner, leaves);
                }
            }
            _ => leaves.push((self.without_pointers(ty), offset)),
        }
    }

    /// The leaves of a value, with their offsets.
    pub(super) fn leaf_data(&self, datum: &Datum) -> SmallVec<(Datum, u64), 1> {
        if datum.ty.lane().is_some() {
            return SmallVec::inline([(datum.clone(), 0)]);
        }
        let mut parts = datum.parts.iter().copied();
        let take =
            |(ty, offset)| (Datum { ty, parts: parts.by_ref().take(self.shapes.uniform(ty).1).collect() }, offset);
        self.leaves(datum.ty).into_iter().map(take).collect()
    }

    /// A value of type `ty`, each of whose parts comes from `make`.
    pub(super) fn make_parts(&mut self, ty: Type, mut make: impl FnMut(&mut Self, lir::Type) -> lir::Value) -> Datum {
        let mut parts = Parts::new();
        for (leaf, _) in self.leaves(ty) {
            let (part, count) = self.shapes.uniform(leaf);
            (0..count).for_each(|_| parts.push(make(self, part)));
        }
        Datum { ty, parts }
    }

    pub(super) fn zero(&mut self, ty: Type) -> Datum {
        self.make_parts(ty, |this, part| this.constant(part, 0))
    }

    pub(super) fn undefined(&mut self, ty: Type) -> Datum {
        self.make_parts(ty, |this, part| this.undef(part))
    }

    fn part_count(&self, ty: Type) -> usize {
        self.leaves(ty).iter().map(|leaf| self.shapes.uniform(leaf.0).1).sum()
    }

    /// Which parts of an aggregate hold the member that `indices` lead to.
    pub(super) fn member_parts(&self, mut ty: Type, indices: &[u64]) -> Range<usize> {
        let mut start = 0;
        for &index in indices {
            let member = |index| self.module.member_at(ty, index).0;
            start += match self.module.types.is_struct(ty) {
                true => (0..index).map(|earlier| self.part_count(member(earlier))).sum(),
                false => self.part_count(member(0)) * index as usize,
            };
            ty = member(index);
        }
        start..start + self.part_count(ty)
    }
}
