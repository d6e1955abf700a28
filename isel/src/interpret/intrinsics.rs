//! The intrinsics that are more than an operation on each lane, and the dispatch to those that are not.

use smallvec::SmallVec;

use super::datum::{Datum, Lane, lanewise};
use super::operate::lane_type;
use super::{Interpreter, Result, Stop, Symbol, float, integer, unsupported};
use crate::ir::{Binary, Flags, Intrinsic, Module, Node, Parameter, Reduction, Scalar, Type};

impl Interpreter<'_, '_> {
    /// Runs an intrinsic, and returns its value unless it has become a call.
    pub(super) fn intrinsic(
        &mut self,
        unit: usize,
        intrinsic: Intrinsic,
        node: &Node,
        described: &[Parameter],
        inputs: Vec<Datum>,
    ) -> Result<Option<Datum>> {
        use Intrinsic::*;
        let module = self.program.unit(unit);
        let pointer_size = u64::from(module.layout.pointer_bits / 8);
        let lane = |index: usize| inputs[index].lane();
        let done = |()| Datum::VOID;
        let result = match intrinsic {
            Hint | LifetimeStart | LifetimeEnd | VaEnd | ClearCache => Datum::VOID,
            Identity => inputs[0].clone(),
            InvariantStart | IsConstant => Lane::default().into(),
            ObjectSize => Lane::wrapped((lane(1).low() as i64 - 1).into(), module.bits_of(node.ty)).into(),
            ReturnAddress | FrameAddress => Lane::any(module.layout.pointer_bits).into(),
            Trap | DebugTrap => return Err(Stop::Abort),
            MemCopy | MemMove | MemSet => self
                .library_call(if intrinsic == MemSet { b"memset" } else { b"memmove" }, &inputs)
                .map(|_| Datum::VOID)?,
            StackSave => Lane::from(self.memory.stack_top).into(),
            StackRestore => {
                self.memory.release_stack(lane(0).low());
                Datum::VOID
            }
            LoadRelative => {
                let distance = self.load(unit, &lane(0).offset(lane(1).low()), Type::int(32))?;
                Lane::wrapped(lane(0).number(64, false) + distance.lane().number(32, true), module.layout.pointer_bits)
                    .into()
            }
            VaStart => {
                let start = Datum::from(self.frame().further_arguments.clone());
                (0..self.program.list_length)
                    .try_for_each(|index| {
                        self.store(unit, &lane(0).offset(u64::from(index) * pointer_size), Type::PTR, &start)
                    })
                    .map(done)?
            }
            VaCopy => self.copy(lane(0), lane(1), u64::from(self.program.list_length) * pointer_size).map(done)?,
            MaskedLoad | MaskedGather | MaskedStore | MaskedScatter => {
                self.masked_access(unit, intrinsic, node, described, &inputs)?
            }
            _ => match arithmetic(module, intrinsic, node, described, &inputs)? {
                Some(result) => result,
                None => return self.call_runtime(unit, intrinsic, described, inputs),
            },
        };
        Ok(Some(result))
    }

    fn masked_access(
        &mut self,
        unit: usize,
        intrinsic: Intrinsic,
        node: &Node,
        described: &[Parameter],
        inputs: &[Datum],
    ) -> Result<Datum> {
        let is_store = matches!(intrinsic, Intrinsic::MaskedStore | Intrinsic::MaskedScatter);
        let (ty, addresses, mask) =
            if is_store { (described[0].ty, &inputs[1], &inputs[2]) } else { (node.ty, &inputs[0], &inputs[1]) };
        let (scalar, width) = lane_type(self.program.unit(unit), ty);
        let lanes = lanewise(ty, |at| {
            let address = addresses.lane_at(at).offset(if addresses.members().is_empty() {
                at as u64 * u64::from(width / 8)
            } else {
                0
            });
            match (self.decided(mask.lane_at(at), "the mask")? != 0, is_store) {
                (true, true) => {
                    self.store(unit, &address, Type::Scalar(scalar), &inputs[0].members()[at]).map(|()| Lane::default())
                }
                (true, false) => Ok(self.load(unit, &address, Type::Scalar(scalar))?.lane().clone()),
                (false, _) => Ok(inputs[2].lane_at(at).clone()),
            }
        })?;
        Ok(if is_store { Datum::VOID } else { lanes })
    }

    /// Calls the C function that a scalar intrinsic stands for.
    fn call_runtime(
        &mut self,
        unit: usize,
        intrinsic: Intrinsic,
        described: &[Parameter],
        inputs: Vec<Datum>,
    ) -> Result<Option<Datum>> {
        let precision = [Scalar::Float, Scalar::Double]
            .iter()
            .position(|&scalar| described.first().is_some_and(|first| first.ty == Type::Scalar(scalar)));
        let name = match (intrinsic, precision) {
            (Intrinsic::Library(index), Some(precision)) => Intrinsic::LIBRARY[index as usize].0[precision],
            (Intrinsic::PowI, Some(precision)) => ["__powisf2", "__powidf2"][precision],
            _ => return unsupported(format!("the intrinsic {intrinsic:?} on this type")),
        };
        match self.program.runtime.find(name.as_bytes()) {
            Some(id) => self.enter(Symbol { unit: 1, id }, unit, described, inputs),
            None => unsupported(format!("a call to the undefined function `@{name}`")),
        }
    }
}

/// The value of an intrinsic that only computes, if it is one that is known here.
fn arithmetic(
    module: &Module,
    intrinsic: Intrinsic,
    node: &Node,
    described: &[Parameter],
    inputs: &[Datum],
) -> Result<Option<Datum>> {
    use Intrinsic::*;
    let Some(main) = described.first().map(|first| first.ty).filter(|ty| ty.lane().is_some()) else { return Ok(None) };
    let (scalar, width) = lane_type(module, main);
    let on_lanes = |intrinsic, result_width, lanes: &[&Lane]| match scalar.is_float() {
        true => float::intrinsic(intrinsic, node.flags, scalar, result_width, lanes),
        false => Ok(integer::intrinsic(intrinsic, width, result_width, lanes)),
    };
    let lanes = |at: usize| inputs.iter().map(|input| input.lane_at(at)).collect::<SmallVec<&Lane, 3>>();
    Ok(Some(match intrinsic {
        VectorReverse => Datum::Members(inputs[0].members().iter().rev().cloned().collect()),
        SAddOverflow | UAddOverflow | SSubOverflow | USubOverflow | SMulOverflow | UMulOverflow => {
            let kind = integer::overflowing(intrinsic).expect("it detects overflow");
            let result =
                lanewise(main, |at| integer::binary(kind.0, Flags::empty(), width, lanes(at)[0], lanes(at)[1]))?;
            Datum::Members(vec![
                result,
                lanewise::<Stop>(main, |at| Ok(integer::overflows(kind, width, lanes(at)[0], lanes(at)[1])))?,
            ])
        }
        ReduceFAdd | ReduceFMul => {
            let op = if intrinsic == ReduceFAdd { Binary::FAdd } else { Binary::FMul };
            inputs[1]
                .members()
                .iter()
                .try_fold(inputs[0].lane().clone(), |so_far, next| {
                    float::binary(op, node.flags, scalar, &so_far, next.lane())
                })?
                .into()
        }
        Reduce(reduction) => {
            let combine = |so_far: Lane, next: &Datum| match reduction_step(reduction) {
                Ok(op) => integer::binary(op, Flags::empty(), width, &so_far, next.lane()),
                Err(step) => on_lanes(step, width, &[&so_far, next.lane()]).map(Option::unwrap_or_default),
            };
            inputs[0].members()[1..].iter().try_fold(inputs[0].lane().clone(), combine)?.into()
        }
        _ if node.ty.lane().is_none() => return Ok(None),
        _ => {
            let result_width = lane_type(module, node.ty).1;
            match lanewise(node.ty, |at| on_lanes(intrinsic, result_width, &lanes(at)).map_err(Some)?.ok_or(None)) {
                Ok(result) => result,
                Err(stop) => return stop.map_or(Ok(None), Err),
            }
        }
    }))
}

/// The operator, or else the intrinsic, that combines two lanes.
fn reduction_step(reduction: Reduction) -> std::result::Result<Binary, Intrinsic> {
    match reduction {
        Reduction::Add => Ok(Binary::Add),
        Reduction::Mul => Ok(Binary::Mul),
        Reduction::And => Ok(Binary::And),
        Reduction::Or => Ok(Binary::Or),
        Reduction::Xor => Ok(Binary::Xor),
        Reduction::SMax => Err(Intrinsic::SMax),
        Reduction::SMin => Err(Intrinsic::SMin),
        Reduction::UMax => Err(Intrinsic::UMax),
        Reduction::UMin => Err(Intrinsic::UMin),
        Reduction::FMax => Err(Intrinsic::MaxNum),
        Reduction::FMin => Err(Intrinsic::MinNum),
        Reduction::FMaximum => Err(Intrinsic::Maximum),
        Reduction::FMinimum => Err(Intrinsic::Minimum),
    }
}
