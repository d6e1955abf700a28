//! The target-independent intrinsics.

use fourge_asm::Result;

use super::memory::Location;
use super::{Datum, Lowering};
use crate::ir::{self, Binary, Intrinsic, Parameter, Reduction, Scalar, Type, library_names};
use crate::lir::{self, Edge, Node, Op, Predicate};

impl<'a> Lowering<'a> {
    pub(super) fn intrinsic(
        &mut self,
        node: &'a ir::Node,
        ty: Type,
        intrinsic: Intrinsic,
        arguments: &[Parameter],
    ) -> Result<Datum> {
        use Intrinsic::*;
        let (operands, pointer) = (self.body.graph.operands(node), self.target.pointer);
        match intrinsic {
            Hint | LifetimeStart | LifetimeEnd | VaEnd => return Ok(Datum::nothing()),
            InvariantStart => return Ok(self.zero(ty)),
            Identity => return self.operand(operands[0]),
            TypeId => {
                let selector = self.selector(operands[0])?;
                return Ok(self.number(self.module.bits_of(ty), selector.into()));
            }
            _ => {}
        }
        let data = operands.iter().take(4).map(|&operand| self.operand(operand)).collect::<Result<Vec<_>>>()?;
        let location = |this: &Self, index: usize| {
            this.best_aligned(data[index].first(), arguments[index].align).volatile(this.known(&data[3]) != Some(0))
        };
        match intrinsic {
            MemCopy | MemMove => {
                let name = if intrinsic == MemCopy { "memcpy" } else { "memmove" };
                self.copy(name, location(self, 0), location(self, 1), &data[2]);
            }
            MemSet => self.fill(location(self, 0), &data[1], &data[2]),
            VaStart => self.start_variadic(data[0].first())?,
            VaCopy => {
                let [to, from] = [0, 1].map(|index| Location::new(data[index].first(), pointer.bytes()));
                self.copy_block(to, from, self.abi.list_length(&self.target.machine) * pointer.bytes());
            }
            Trap | DebugTrap => drop(self.append(Node::new(Op::Trap, lir::Type::Void, &[]))),
            StackRestore => drop(self.append(Node::new(Op::SetStack, lir::Type::Void, &data[0].parts))),
            ClearCache => drop(self.helper("__clear_cache", Type::Void, &data)),
            MaskedStore | MaskedScatter => {
                drop(self.masked(Some(&data[0]), &data[1], &data[2], &data[0], arguments[1].align))
            }
            MaskedLoad | MaskedGather => {
                return Ok(self.masked(None, &data[0], &data[1], &data[2], arguments[0].align));
            }
            StackSave => return Ok(Datum::single(ty, self.stack_pointer())),
            ReturnAddress | FrameAddress if self.known(&data[0]) != Some(0) => return Ok(self.zero(ty)),
            ReturnAddress | FrameAddress => {
                let op = if intrinsic == ReturnAddress { Op::ReturnAddress } else { Op::FrameAddress };
                return Ok(Datum::single(ty, self.append(Node::new(op, pointer, &[]))));
            }
            _ => return Ok(self.pure_intrinsic(ty, intrinsic, operands, &data)),
        }
        Ok(Datum::nothing())
    }

    fn pure_intrinsic(&mut self, ty: Type, intrinsic: Intrinsic, operands: &[ir::Value], data: &[Datum]) -> Datum {
        use Intrinsic::*;
        let pair = || [data[0].clone(), data[1].clone()];
        let native = match intrinsic {
            Abs => Some((Op::Abs, 1)),
            CountOnes => Some((Op::Popcount, 1)),
            LeadingZeros => Some((Op::Clz, 1)),
            Sqrt => Some((Op::FSqrt, 1)),
            Fma | MulAdd => Some((Op::Fma, 3)),
            _ => None,
        };
        if let Some(result) = native.and_then(|(op, count)| self.chunkwise(op, &data[..count])) {
            return result;
        }
        match intrinsic {
            IsConstant => self.number(self.module.bits_of(ty), operands[0].is_constant().into()),
            ObjectSize => self.number(self.module.bits_of(ty), if self.known(&data[1]) == Some(0) { -1 } else { 0 }),
            LoadRelative => {
                let (base, pointer) = (data[0].first(), self.target.pointer);
                let offset = self.in_word(&data[1], pointer, true);
                let entry = Location::new(self.add(base, offset), 4);
                let distance = self.read(Type::int(32), entry);
                let distance = self.in_word(&distance, pointer, true);
                Datum::single(ty, self.add(base, distance))
            }
            SMax => self.extreme(Op::SMax, &pair()),
            SMin => self.extreme(Op::SMin, &pair()),
            UMax => self.extreme(Op::UMax, &pair()),
            UMin => self.extreme(Op::UMin, &pair()),
            FAbs => self.with_sign(Op::FAbs, &data[0], &data[0]),
            CopySign => self.with_sign(Op::FCopySign, &data[0], &data[1]),
            FunnelLeft
                if data[0].parts == data[1].parts
                    && let Some(rotated) = self.chunkwise(Op::RotL, &data[1..]) =>
            {
                rotated
            }
            MulAdd if ty.lanes().is_some() => {
                let product = self.arithmetic(Binary::FMul, ir::Flags::empty(), &pair());
                self.arithmetic(Binary::FAdd, ir::Flags::empty(), &[product, data[2].clone()])
            }
            Reduce(reduction) => self.reduce(reduction, &data[0]),
            ReduceFAdd | ReduceFMul => {
                let op = if intrinsic == ReduceFAdd { Op::FAdd } else { Op::FMul };
                self.lanes(&data[1]).iter().fold(data[0].clone(), |total, lane| self.float_arithmetic(op, &total, lane))
            }
            VectorReverse => match ty.lanes() {
                Some(count) => self.shuffle(&data[0], &data[0], &(0..count).rev().map(Some).collect::<Vec<_>>()),
                None => data[0].clone(),
            },
            _ if ty.lane().is_none() => self.paired_intrinsic(ty, intrinsic, data),
            _ => {
                let result = Type::Scalar(ty.lane().expect("a scalar or vector"));
                self.lanewise(ty, data, |this, lanes| this.scalar_intrinsic(result, intrinsic, lanes))
            }
        }
    }

    fn scalar_intrinsic(&mut self, ty: Type, intrinsic: Intrinsic, data: &[Datum]) -> Datum {
        use Intrinsic::*;
        let (first, bits) = (&data[0], self.module.bits_of(ty));
        match intrinsic {
            Abs => self.absolute(first),
            ByteSwap => self.reverse(Op::ByteSwap, first),
            BitReverse => self.reverse(Op::BitReverse, first),
            CountOnes => self.count_bits(Op::Popcount, first),
            LeadingZeros => self.count_bits(Op::Clz, first),
            TrailingZeros => self.count_bits(Op::Ctz, first),
            FunnelLeft => self.funnel(Op::RotL, first, &data[1], &data[2]),
            FunnelRight => self.funnel(Op::RotR, first, &data[1], &data[2]),
            SAddSaturate | UAddSaturate => self.saturating(Op::Add, intrinsic == SAddSaturate, first, &data[1]),
            SSubSaturate | USubSaturate => self.saturating(Op::Sub, intrinsic == SSubSaturate, first, &data[1]),
            SShlSaturate | UShlSaturate => self.saturating(Op::Shl, intrinsic == SShlSaturate, first, &data[1]),
            SCmp | UCmp => {
                let predicates =
                    if intrinsic == SCmp { [Predicate::SGt, Predicate::SLt] } else { [Predicate::UGt, Predicate::ULt] };
                let [above, below] = predicates.map(|predicate| {
                    let holds = Datum::truth(self.test(predicate, first, &data[1]));
                    self.at_width(&holds, bits, false)
                });
                self.integer(Op::Sub, &above, &below)
            }
            PointerMask => {
                let mask = self.at_width(&data[1], bits, false);
                self.integer(Op::And, first, &mask)
            }
            Sqrt => self.square_root(first),
            Fma | MulAdd => self.multiply_add(intrinsic == Fma, data),
            MinNum | Minimum => self.float_extreme(Op::FMin, intrinsic == Minimum, first, &data[1]),
            MaxNum | Maximum => self.float_extreme(Op::FMax, intrinsic == Maximum, first, &data[1]),
            Canonicalize => {
                let one = self.power_of_two(first.lane(), 0);
                self.float_arithmetic(Op::FMul, first, &one)
            }
            IsFpClass => {
                let classes = self.known(&data[1]).expect("the verifier wants a constant");
                Datum::truth(self.is_in_classes(first, classes))
            }
            FpToSiSaturate | FpToUiSaturate => {
                self.float_to_integer_saturating(first, bits, intrinsic == FpToSiSaturate)
            }
            PowI => self.integer_power(first, &data[1]),
            Library(index) => {
                let (names, _) = &Intrinsic::LIBRARY[index as usize];
                let int =
                    |datum: &Datum| if datum.lane().is_int() { self.at_width(datum, 32, true) } else { datum.clone() };
                let operands: Vec<Datum> = data.iter().map(int).collect();
                if !ty.lane().is_some_and(Scalar::is_int) {
                    return self.library(names, ty, &operands);
                }
                let returned = if names[1].starts_with("ll") { 64 } else { self.target.pointer.bits() };
                let result = self.library(names, Type::int(returned), &operands);
                self.at_width(&result, bits, true)
            }
            _ => unreachable!("{intrinsic:?} is not lowered lane by lane"),
        }
    }

    /// An intrinsic with two results.
    fn paired_intrinsic(&mut self, ty: Type, intrinsic: Intrinsic, data: &[Datum]) -> Datum {
        use Intrinsic::*;
        let members = [0, 1].map(|index| self.module.member_at(ty, index).0);
        let second = Type::Scalar(members[1].lane().expect("the verifier wants scalars or vectors"));
        let mut seconds = Vec::new();
        let first = self.lanewise(members[0], data, |this, lanes| {
            let mut overflowing = |op: Op, is_signed: bool| {
                let (result, overflowed) = this.with_overflow(op, is_signed, &lanes[0], &lanes[1]);
                [result, Datum::truth(overflowed)]
            };
            let [first, other] = match intrinsic {
                SAddOverflow | UAddOverflow => overflowing(Op::Add, intrinsic == SAddOverflow),
                SSubOverflow | USubOverflow => overflowing(Op::Sub, intrinsic == SSubOverflow),
                SMulOverflow | UMulOverflow => overflowing(Op::Mul, intrinsic == SMulOverflow),
                Frexp => this.library_pair(&library_names!("frexp"), &lanes[0], second, false),
                Modf => this.library_pair(&library_names!("modf"), &lanes[0], second, false),
                _ => this.library_pair(&library_names!("sincos"), &lanes[0], second, true),
            };
            seconds.push(other);
            first
        });
        let second =
            if members[1].lanes().is_some() { self.vector_of(members[1], &seconds) } else { seconds.remove(0) };
        Datum { ty, parts: first.parts.into_iter().chain(second.parts).collect() }
    }

    /// Combines the halves of a vector for as long as they are native, then the lanes.
    fn reduce(&mut self, reduction: Reduction, vector: &Datum) -> Datum {
        let combine = |this: &mut Self, operands: [Datum; 2]| match reduction {
            Reduction::Add => this.arithmetic(Binary::Add, ir::Flags::empty(), &operands),
            Reduction::Mul => this.arithmetic(Binary::Mul, ir::Flags::empty(), &operands),
            Reduction::And => this.arithmetic(Binary::And, ir::Flags::empty(), &operands),
            Reduction::Or => this.arithmetic(Binary::Or, ir::Flags::empty(), &operands),
            Reduction::Xor => this.arithmetic(Binary::Xor, ir::Flags::empty(), &operands),
            Reduction::SMax => this.extreme(Op::SMax, &operands),
            Reduction::SMin => this.extreme(Op::SMin, &operands),
            Reduction::UMax => this.extreme(Op::UMax, &operands),
            Reduction::UMin => this.extreme(Op::UMin, &operands),
            Reduction::FMax | Reduction::FMaximum => {
                this.float_extreme(Op::FMax, reduction == Reduction::FMaximum, &operands[0], &operands[1])
            }
            Reduction::FMin | Reduction::FMinimum => {
                this.float_extreme(Op::FMin, reduction == Reduction::FMinimum, &operands[0], &operands[1])
            }
        };
        let mut vector = vector.clone();
        while let Type::Vector(Scalar::Int(2..), count @ 4..) = vector.ty
            && count % 2 == 0
            && self.shapes.chunk(vector.ty).is_some()
        {
            let half = u32::from(count / 2);
            let halves = [0..half, half..2 * half]
                .map(|lanes| self.shuffle(&vector, &vector, &lanes.map(Some).collect::<Vec<_>>()));
            vector = combine(self, halves);
        }
        self.lanes(&vector).into_iter().reduce(|total, lane| combine(self, [total, lane])).expect("a vector has a lane")
    }

    /// Stores the lanes of `stored` that `mask` selects; or, without it, loads those lanes over `others`.
    fn masked(&mut self, stored: Option<&Datum>, address: &Datum, mask: &Datum, others: &Datum, align: u32) -> Datum {
        let (lane, size) = (Type::Scalar(others.lane()), others.width().div_ceil(8));
        let conditions = self.lanes(mask);
        let is_undefined = |this: &Self, condition: &Datum| this.function[condition.first()].op == Op::Undef;
        if address.ty.lanes().is_none() && conditions.iter().all(|condition| self.known(condition) == Some(1)) {
            let location = Location::new(address.first(), align);
            return match stored {
                Some(value) => {
                    self.write(value, location);
                    Datum::nothing()
                }
                None => self.read(others.ty, location),
            };
        }
        let mut lanes = self.lanes(others);
        for (index, (value, condition)) in (0u32..).zip(lanes.iter_mut().zip(&conditions)) {
            if self.known(condition) == Some(0) || is_undefined(self, condition) {
                continue;
            }
            let join = self.known(condition).is_none().then(|| self.function.add_block());
            if let Some(join) = join {
                let is_off = self.not(condition.first());
                self.branch_or_continue(is_off, Edge::new(join, value.parts.to_vec()));
            }
            let location = match address.ty.lanes() {
                Some(_) => Location::new(self.lane_at(address, index).first(), align),
                None => Location::new(address.first(), align).plus(index * size),
            };
            match stored {
                Some(_) => self.write(value, location),
                None => *value = self.read(lane, location),
            }
            if let Some(join) = join {
                self.jump(Edge::new(join, value.parts.to_vec()));
                self.block = join;
                *value = self.make_parts(lane, |this, part| this.function.add_param(join, part));
            }
        }
        if others.ty.lanes().is_some() { self.vector_of(others.ty, &lanes) } else { lanes.remove(0) }
    }
}
