//! Vectors of any lane count and type: chunk by chunk where the target has the operation, else lane by lane.
//! All movement of lanes between native chunks goes through [`crate::shuffle`].

use fourge_asm::Result;
use smallvec::SmallVec;

use super::{Datum, Lowering, Parts};
use crate::ir::{self, Scalar, Type};
use crate::lir::{self, Op, Predicate, Value};
use crate::shuffle::{self, Byte};

/// Up to this many lanes, a variable index becomes selections rather than a trip through memory.
const SELECTED_LANES: u32 = 4;

fn lane_count(ty: Type) -> u32 {
    ty.lanes().unwrap_or(1)
}

impl Lowering<'_> {
    /// The chunk type of a vector whose chunks hold exactly its bits.
    pub(super) fn whole_chunk(&self, ty: Type) -> Option<lir::Type> {
        self.shapes
            .chunk(ty)
            .filter(|chunk| ty.lane() != Some(Scalar::Int(1)) && lane_count(ty).is_multiple_of(chunk.lanes()))
    }

    /// One lane of a vector. A scalar is every one of its own lanes.
    pub(super) fn lane_at(&mut self, vector: &Datum, index: u32) -> Datum {
        let Type::Vector(lane, _) = vector.ty else { return vector.clone() };
        let ty = Type::Scalar(lane);
        let Some(chunk) = self.shapes.chunk(vector.ty) else {
            let count = self.shapes.scalar(lane).1;
            return Datum { ty, parts: vector.parts[index as usize * count..][..count].into() };
        };
        let value = shuffle::extract(self, vector.parts[(index / chunk.lanes()) as usize], index % chunk.lanes());
        if lane == Scalar::Int(1) { self.truncated(&[value], 1) } else { Datum::single(ty, value) }
    }

    pub(super) fn lanes(&mut self, vector: &Datum) -> Vec<Datum> {
        (0..lane_count(vector.ty)).map(|index| self.lane_at(vector, index)).collect()
    }

    /// A lane's value as a chunk takes it.
    fn for_chunk(&mut self, lane: &Datum, chunk: lir::Type) -> Value {
        if lane.ty == Type::BOOL && self.function[lane.first()].op != Op::Undef {
            self.op(Op::SExt, shuffle::scalar_type(chunk), &lane.parts)
        } else {
            lane.first()
        }
    }

    /// The vector with these lanes.
    pub(super) fn vector_of(&mut self, ty: Type, lanes: &[Datum]) -> Datum {
        let Some(chunk) = self.shapes.chunk(ty) else {
            return Datum { ty, parts: lanes.iter().flat_map(|lane| lane.parts.iter().copied()).collect() };
        };
        let build = |lanes: &[Datum]| {
            let values: SmallVec<Value, 16> = lanes.iter().map(|lane| self.for_chunk(lane, chunk)).collect();
            shuffle::build(self, chunk, &values)
        };
        Datum { ty, parts: lanes.chunks(chunk.lanes() as usize).map(build).collect() }
    }

    /// A scalar, in every lane if `ty` has lanes.
    pub(super) fn broadcast(&mut self, ty: Type, scalar: &Datum) -> Datum {
        ty.lanes().map_or_else(|| scalar.clone(), |count| self.vector_of(ty, &vec![scalar.clone(); count as usize]))
    }

    /// The value of type `ty` whose lanes `compute` makes from those of `operands`.
    #[inline]
    pub(super) fn lanewise(
        &mut self,
        ty: Type,
        operands: &[Datum],
        mut compute: impl FnMut(&mut Self, &[Datum]) -> Datum,
    ) -> Datum {
        let Some(count) = ty.lanes() else { return compute(self, operands) };
        let lane = |index: u32| {
            let lanes: SmallVec<Datum, 3> = operands.iter().map(|operand| self.lane_at(operand, index)).collect();
            compute(self, &lanes)
        };
        let lanes: Vec<Datum> = (0..count).map(lane).collect();
        self.vector_of(ty, &lanes)
    }

    /// `op` on each chunk of vectors of one type, if the target has it.
    #[inline]
    pub(super) fn chunkwise(&mut self, op: Op, operands: &[Datum]) -> Option<Datum> {
        let ty = operands[0].ty;
        let chunk = self.shapes.chunk(ty)?;
        if ty.lane() == Some(Scalar::Int(1)) && !matches!(op, Op::And | Op::Or | Op::Xor) {
            return None;
        }
        // Constants fold lane by lane.
        let mut parts = operands.iter().flat_map(|operand| &operand.parts);
        if !chunk.is_float() && parts.all(|&part| self.function.wide_constant(part).is_some()) {
            return None;
        }
        let apply = |index: usize| {
            let chunks: Parts = operands.iter().map(|operand| operand.parts[index]).collect();
            self.native(op, chunk, &chunks)
        };
        Some(Datum { ty, parts: (0..operands[0].parts.len()).map(apply).collect::<Option<_>>()? })
    }

    /// The mask that `compare` gives chunk by chunk, if it can.
    #[inline]
    pub(super) fn compare_chunks(
        &mut self,
        [left, right]: &[Datum; 2],
        mut compare: impl FnMut(&mut Self, Value, Value) -> Option<Value>,
    ) -> Option<Datum> {
        let ty = left.ty.with_lane(Scalar::Int(1));
        let (_, mask) = (self.shapes.chunk(left.ty)?, self.shapes.chunk(ty)?);
        let masks = left.parts.iter().zip(&right.parts).map(|(&left, &right)| compare(self, left, right));
        let masks: Parts = masks.collect::<Option<_>>()?;
        Some(Datum { ty, parts: self.resize_mask(&masks, lane_count(ty), mask) })
    }

    /// An integer comparison of chunks, from equality and the two `less than`s.
    pub(super) fn compare_vectors(&mut self, predicate: Predicate, left: Value, right: Value) -> Option<Value> {
        use Predicate::*;
        let op = match predicate {
            Eq | Ne => Op::Eq,
            SLt | SLe | SGt | SGe => Op::SLt,
            _ => Op::ULt,
        };
        let operands = if matches!(predicate, SGt | SLe | UGt | ULe) { [right, left] } else { [left, right] };
        let mask = self.native(op, self.ty(left), &operands)?;
        Some(if matches!(predicate, Ne | SLe | SGe | ULe | UGe) { self.not(mask) } else { mask })
    }

    /// Chunks of type `chunk` for `count` lanes, whose bytes `source` gives by lane and by place in the lane.
    fn gather(&mut self, chunk: lir::Type, count: u32, mut source: impl FnMut(u32, u32) -> Byte) -> Parts {
        let size = chunk.lane_bits() / 8;
        let make = |first: u32| {
            let lanes = (0..chunk.bytes()).map(|byte| (first + byte / size, byte % size));
            let bytes: SmallVec<Byte, 16> =
                lanes.map(|(lane, byte)| if lane < count { source(lane, byte) } else { Byte::Undefined }).collect();
            shuffle::gather(self, chunk, &bytes)
        };
        (0..count).step_by(chunk.lanes() as usize).map(make).collect()
    }

    /// A mask of `count` lanes with lanes of another width.
    fn resize_mask(&mut self, masks: &[Value], count: u32, to: lir::Type) -> Parts {
        let from = self.ty(masks[0]);
        if from == to {
            return masks.into();
        }
        self.gather(to, count, |lane, byte| byte_of(masks, from, lane, byte % (from.lane_bits() / 8)))
    }

    /// A conversion of a vector in native chunks, if it can be done on those.
    #[inline]
    pub(super) fn cast_chunks(&mut self, value: &Datum, ty: Type, is_signed: bool) -> Option<Datum> {
        let (from, to, count) = (self.shapes.chunk(value.ty)?, self.shapes.chunk(ty)?, lane_count(ty));
        let parts = match (value.lane(), ty.lane()?) {
            (_, Scalar::Int(1)) => return None,
            (Scalar::Int(1), Scalar::Int(_)) => {
                let masks = self.resize_mask(&value.parts, count, to);
                masks.iter().map(|&mask| if is_signed { mask } else { self.and(mask, 1) }).collect()
            }
            (Scalar::Int(_), Scalar::Int(_)) => self.resize_lanes(value, from, to, is_signed)?,
            _ if from.lanes() != to.lanes() || value.lane() == Scalar::Int(1) || from.is_float() == to.is_float() => {
                return None;
            }
            _ => {
                let ops = if from.is_float() { [Op::FToU, Op::FToS] } else { [Op::UToF, Op::SToF] };
                value
                    .parts
                    .iter()
                    .map(|&chunk| self.native(ops[usize::from(is_signed)], to, &[chunk]))
                    .collect::<Option<_>>()?
            }
        };
        Some(Datum { ty, parts })
    }

    /// Truncates or extends lanes by a shuffle. A sign extension shuffles each lane upwards and shifts it down.
    fn resize_lanes(&mut self, value: &Datum, from: lir::Type, to: lir::Type, is_signed: bool) -> Option<Parts> {
        let (old, new, is_big) = (from.lane_bits() / 8, to.lane_bits() / 8, self.is_big_endian());
        let raised = if is_signed { new.saturating_sub(old) } else { 0 };
        if raised > 0 && !self.target.supports(Op::AShr, to) {
            return None;
        }
        let chunks = self.gather(to, lane_count(value.ty), |lane, byte| {
            match (if is_big { new - 1 - byte } else { byte }).checked_sub(raised) {
                None => Byte::Undefined,
                Some(weight) if weight >= old => Byte::Constant(0),
                Some(weight) => byte_of(&value.parts, from, lane, if is_big { old - 1 - weight } else { weight }),
            }
        });
        Some(chunks.iter().map(|&chunk| self.ashr(chunk, i64::from(8 * raised))).collect())
    }

    /// The `select` instruction.
    pub(super) fn selection(&mut self, condition: &Datum, yes: &Datum, no: &Datum) -> Datum {
        if condition.ty == Type::BOOL {
            return self.choose(condition.first(), yes, no);
        }
        if let (Some(_), Some(chunk)) = (self.shapes.chunk(condition.ty), self.shapes.chunk(yes.ty)) {
            let bits = chunk.comparison();
            let masks = self.resize_mask(&condition.parts, lane_count(yes.ty), bits);
            let blend = |(index, &mask): (usize, &Value)| {
                let [yes, no] = [yes, no].map(|arm| self.op(Op::Bitcast, bits, &[arm.parts[index]]));
                let differences = self.xor(yes, no);
                let taken = self.and(differences, mask);
                let blended = self.xor(taken, no);
                self.op(Op::Bitcast, chunk, &[blended])
            };
            return Datum { ty: yes.ty, parts: masks.iter().enumerate().map(blend).collect() };
        }
        let operands = [condition.clone(), yes.clone(), no.clone()];
        self.lanewise(yes.ty, &operands, |this, lanes| this.choose(lanes[0].first(), &lanes[1], &lanes[2]))
    }

    pub(super) fn shuffle_instruction(&mut self, node: &ir::Node) -> Result<Datum> {
        let graph = &self.body.graph;
        let [left, right] = self.operands(node)?;
        let mask = graph.operands(node)[2];
        let lanes: Vec<Option<u64>> = match graph.node(mask) {
            members if members.op == ir::Op::Members => {
                graph.operands(members).iter().map(|&lane| graph.bits(lane)).collect()
            }
            _ => vec![graph.bits(mask); lane_count(node.ty) as usize],
        };
        Ok(self.shuffle(&left, &right, &lanes.into_iter().map(|lane| lane.map(|lane| lane as u32)).collect::<Vec<_>>()))
    }

    /// The lanes of `left` and then `right` that `mask` picks.
    pub(super) fn shuffle(&mut self, left: &Datum, right: &Datum, mask: &[Option<u32>]) -> Datum {
        let (count, ty) = (lane_count(left.ty), Type::Vector(left.lane(), mask.len() as u16));
        let source =
            |lane: u32| mask[lane as usize].map(|picked| (if picked < count { left } else { right }, picked % count));
        if let (Some(from), Some(to)) = (self.shapes.chunk(left.ty), self.shapes.chunk(ty)) {
            let parts = self.gather(to, mask.len() as u32, |lane, byte| {
                let byte = byte % (from.lane_bits() / 8);
                source(lane).map_or(Byte::Undefined, |(vector, lane)| byte_of(&vector.parts, from, lane, byte))
            });
            return Datum { ty, parts };
        }
        let pick = |lane: u32| match source(lane) {
            Some((vector, lane)) => self.lane_at(vector, lane),
            None => self.undefined(Type::Scalar(left.lane())),
        };
        let lanes: Vec<Datum> = (0..mask.len() as u32).map(pick).collect();
        self.vector_of(ty, &lanes)
    }

    /// A copy of a vector in memory, and the place of a lane in it, where that is the way to reach the lane.
    fn spill_for_index(&mut self, vector: &Datum, index: &Datum) -> Option<[super::memory::Location; 2]> {
        let (count, size) = (lane_count(vector.ty), vector.width() / 8);
        if count <= SELECTED_LANES && self.shapes.chunk(vector.ty).is_none()
            || vector.width() < 8
            || !vector.width().is_power_of_two()
        {
            return None;
        }
        let whole = self.scratch(u64::from(count.next_power_of_two() * size), size.min(16));
        self.write(vector, whole);
        // An index out of range gives poison, but must not reach other memory.
        let index = self.in_word(index, self.target.pointer, false);
        let index = self.and(index, i64::from(count.next_power_of_two() - 1));
        let offset = self.shl(index, i64::from(size.ilog2()));
        Some([whole, super::memory::Location::new(self.add(whole.base, offset), size.min(16))])
    }

    pub(super) fn extract_element(&mut self, vector: &Datum, index: &Datum) -> Datum {
        let (count, ty) = (lane_count(vector.ty), Type::Scalar(vector.lane()));
        if let Some(index) = self.known(index) {
            return if index < count.into() { self.lane_at(vector, index as u32) } else { self.undefined(ty) };
        }
        if let Some([_, lane]) = self.spill_for_index(vector, index) {
            return self.read(ty, lane);
        }
        let index = self.in_word(index, lir::Type::I32, false);
        let first = self.lane_at(vector, 0);
        (1..count).fold(first, |others, place| {
            let (is_picked, lane) = (self.compare(Predicate::Eq, index, i64::from(place)), self.lane_at(vector, place));
            self.choose(is_picked, &lane, &others)
        })
    }

    pub(super) fn insert_element(&mut self, mut vector: Datum, lane: &Datum, index: &Datum) -> Datum {
        let count = lane_count(vector.ty);
        match (self.known(index).map(|index| u32::try_from(index).unwrap_or(count)), self.shapes.chunk(vector.ty)) {
            (Some(index), _) if index >= count => {}
            (Some(index), Some(chunk)) => {
                let (value, part) = (self.for_chunk(lane, chunk), &mut vector.parts[(index / chunk.lanes()) as usize]);
                *part = shuffle::insert(self, *part, value, index % chunk.lanes());
            }
            (Some(index), None) => {
                vector.parts[index as usize * lane.parts.len()..][..lane.parts.len()].copy_from_slice(&lane.parts)
            }
            (None, _) if let Some([whole, place]) = self.spill_for_index(&vector, index) => {
                self.write(lane, place);
                return self.read(vector.ty, whole);
            }
            (None, _) => {
                let index = self.in_word(index, lir::Type::I32, false);
                let mut places = 0i64..;
                return self.lanewise(vector.ty, &[vector], |this, old| {
                    let is_picked = this.compare(Predicate::Eq, index, places.next().expect("the range has no end"));
                    this.choose(is_picked, lane, &old[0])
                });
            }
        }
        vector
    }
}

/// A byte of a lane of the vector that is in `chunks` of type `chunk`.
fn byte_of(chunks: &[Value], chunk: lir::Type, lane: u32, byte: u32) -> Byte {
    Byte::Of(chunks[(lane / chunk.lanes()) as usize], (lane % chunk.lanes() * (chunk.lane_bits() / 8) + byte) as u8)
}
