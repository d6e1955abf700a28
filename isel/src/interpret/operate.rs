//! The operations that only compute, which constant expressions and instructions share.

use dashu_int::IBig;
use smallvec::SmallVec;

use super::datum::{Datum, Lane, State, lanewise, regrouped};
use super::{Interpreter, Result, Symbol, float, integer, unsupported};
use crate::ir::{Cast, Flags, Graph, Module, Node, Op, Scalar, Type, Value};

/// The most scalars in one value.
const MAX_SCALARS: u64 = 1 << 24;

/// The lane type of a scalar or vector, and its width.
pub(super) fn lane_type(module: &Module, ty: Type) -> (Scalar, u32) {
    let lane = ty.lane().expect("the verifier allows only scalars and vectors here");
    (lane, lane.bits(module.layout.pointer_bits))
}

impl<'p, 'a> Interpreter<'p, 'a> {
    /// The value of a constant of `graph`, which belongs to `unit`.
    pub(super) fn constant(&mut self, unit: usize, graph: &Graph<'a>, value: Value) -> Result<Datum> {
        let (module, node) = (self.program.unit(unit), graph.node(value));
        if matches!(node.ty, Type::Aggregate(_)) && module.layout_of(node.ty).size > MAX_SCALARS {
            return unsupported("so large a value");
        }
        Ok(match node.op {
            Op::Bits(bits) => Lane::from(bits).into(),
            Op::WideBits(run) => Lane::from_words(&graph.words[run.range()], module.bits_of(node.ty)).into(),
            Op::Zero => Datum::filled(module, node.ty, &mut |_| Lane::default()),
            Op::Undef => Datum::filled(module, node.ty, &mut |ty| Lane::any(module.bits_of(ty))),
            Op::Poison => Datum::filled(module, node.ty, &mut |_| Lane::poison()),
            Op::Bytes(run) => Datum::Members(
                graph.bytes[run.range()].iter().map(|&byte| Lane::from(u64::from(byte)).into()).collect(),
            ),
            Op::Global(id) => self.address_of(Symbol { unit, id })?.into(),
            Op::BlockAddress(index) => {
                let number = module.block_symbol(&graph.block_addresses[index as usize]);
                Lane::from(self.memory.label_base + 4 * u64::from(number.unwrap_or(0))).into()
            }
            Op::Metadata => Datum::VOID,
            _ => {
                let operands = graph
                    .operands(node)
                    .iter()
                    .map(|&operand| self.constant(unit, graph, operand))
                    .collect::<Result<SmallVec<_, 3>>>()?;
                self.operate(module, graph, node, &operands)?
            }
        })
    }

    /// The result of an operation that touches no memory.
    pub(super) fn operate(&mut self, module: &Module, graph: &Graph, node: &Node, operands: &[Datum]) -> Result<Datum> {
        let operand_type = |index: usize| graph.type_of(graph.operands(node)[index]);
        let lane = |operand: usize, index: usize| operands[operand].lane_at(index);
        let (ty, flags) = (node.ty, node.flags);
        let position = |operand: usize| {
            Some(lane(operand, 0))
                .filter(|index| index.is_known() && index.bits < operands[0].members().len().into())
                .map(|index| index.low() as usize)
        };
        match node.op {
            Op::Members => Ok(Datum::Members(operands.to_vec())),
            Op::Splat => lanewise(ty, |_| Ok(lane(0, 0).clone())),
            Op::Binary(op) if op.is_float() => {
                lanewise(ty, |at| float::binary(op, flags, lane_type(module, ty).0, lane(0, at), lane(1, at)))
            }
            Op::Binary(op) => {
                lanewise(ty, |at| integer::binary(op, flags, lane_type(module, ty).1, lane(0, at), lane(1, at)))
            }
            Op::FNeg => lanewise(ty, |at| {
                Ok(float::with_sign(lane(0, at), lane_type(module, ty).1, |sign| Lane {
                    bits: sign.bits ^ 1u8,
                    ..sign
                }))
            }),
            Op::Freeze => Ok(frozen(module, ty, &operands[0])),
            Op::Cast(Cast::Bitcast | Cast::AddrSpaceCast) => {
                let lanes: Vec<&Lane> =
                    (0..operand_type(0).lanes().unwrap_or(1) as usize).map(|at| lane(0, at)).collect();
                let lanes = regrouped(
                    &lanes,
                    lane_type(module, operand_type(0)).1,
                    lane_type(module, ty).1,
                    module.layout.big_endian,
                );
                lanewise(ty, |at| Ok(lanes[at].clone()))
            }
            Op::Cast(cast) => lanewise(ty, |at| {
                convert(cast, flags, lane(0, at), lane_type(module, operand_type(0)), lane_type(module, ty))
            }),
            Op::ICmp(predicate) => lanewise(ty, |at| {
                Ok(integer::compare(predicate, flags, lane_type(module, operand_type(0)).1, lane(0, at), lane(1, at)))
            }),
            Op::FCmp(predicate) => lanewise(ty, |at| {
                float::compare(predicate, flags, lane_type(module, operand_type(0)).0, lane(0, at), lane(1, at))
            }),
            Op::Select => Ok(selected(&operands[0], &operands[1], &operands[2])),
            Op::GetElementPtr(element) => lanewise(ty, |at| {
                let indices =
                    (1..operands.len()).map(|index| (lane(index, at), lane_type(module, operand_type(index)).1));
                Ok(self.element_address(module, flags, element, lane(0, at), indices))
            }),
            Op::ExtractElement => Ok(position(1).map_or(Lane::poison(), |at| lane(0, at).clone()).into()),
            Op::InsertElement => lanewise(ty, |at| {
                Ok(position(2).map_or(Lane::poison(), |chosen| lane(usize::from(at == chosen), at).clone()))
            }),
            Op::ShuffleVector => lanewise(ty, |at| {
                let (chosen, count) = (lane(2, at), operands[0].members().len());
                Ok(if chosen.is_known() {
                    lane(chosen.low() as usize / count, chosen.low() as usize % count).clone()
                } else {
                    Lane::poison()
                })
            }),
            Op::ExtractValue(path) => Ok(graph.words[path.range()]
                .iter()
                .fold(&operands[0], |outer, &index| &outer.members()[index as usize])
                .clone()),
            Op::InsertValue(path) => {
                Ok(with_member(operands[0].clone(), &graph.words[path.range()], operands[1].clone()))
            }
            other => unsupported(format!("the operation {other:?}")),
        }
    }

    fn element_address<'l>(
        &self,
        module: &Module,
        flags: Flags,
        element: Type,
        base: &'l Lane,
        indices: impl Iterator<Item = (&'l Lane, u32)>,
    ) -> Lane {
        let width = module.layout.pointer_bits;
        let (mut inputs, mut offset, mut within) = (SmallVec::<&Lane, 4>::from([base]), IBig::ZERO, None);
        for (index, index_width) in indices {
            inputs.push(index);
            let member = match within {
                Some(outer) if module.types.is_struct(outer) => {
                    let (member, at) = module.member_at(outer, index.low());
                    (offset, within) = (offset + at, Some(member));
                    continue;
                }
                Some(outer) => module.types.member(outer, 0).expect("the verifier has checked the indices"),
                None => element,
            };
            let steps = Lane::wrapped(index.number(index_width, true), width).number(width, true);
            (offset, within) = (offset + steps * module.layout_of(member).size, Some(member));
        }
        let exact = base.number(width, false) + &offset;
        let address = Lane { object: base.object, ..Lane::wrapped(exact.clone(), width) };
        let strays = !(offset.is_zero() || self.memory.is_in_bounds(base) && self.memory.is_in_bounds(&address));
        let wraps = !integer::fits(&exact, width, false);
        let is_poison = flags.contains(Flags::IN_BOUNDS) && (strays || wraps)
            || flags.contains(Flags::NO_UNSIGNED_WRAP) && offset < IBig::ZERO;
        Lane::tainted((!is_poison).then_some(address), width, &inputs)
    }
}

fn convert(
    cast: Cast,
    flags: Flags,
    lane: &Lane,
    (from, from_width): (Scalar, u32),
    (to, to_width): (Scalar, u32),
) -> Result<Lane> {
    match cast {
        Cast::FpTrunc | Cast::FpExt => float::convert(lane, from, to),
        Cast::FpToUi | Cast::FpToSi => float::to_integer(lane, from, to_width, cast == Cast::FpToSi, false),
        Cast::UiToFp | Cast::SiToFp => float::from_integer(
            &integer::resize(lane, flags & Flags::NON_NEGATIVE, from_width, from_width, false),
            from_width,
            cast == Cast::SiToFp,
            to,
        ),
        _ => Ok(integer::resize(lane, flags, from_width, to_width, cast == Cast::SExt)),
    }
}

fn frozen(module: &Module, ty: Type, datum: &Datum) -> Datum {
    match datum {
        Datum::Lane(lane) if lane.state == State::Poison => Lane::any(module.bits_of(ty)).into(),
        Datum::Lane(_) => datum.clone(),
        Datum::Members(members) => Datum::Members(
            members
                .iter()
                .zip(super::datum::member_types(module, ty))
                .map(|(member, ty)| frozen(module, ty, member))
                .collect(),
        ),
    }
}

fn selected(condition: &Datum, yes: &Datum, no: &Datum) -> Datum {
    let member = |(index, (yes, no))| selected(condition.members().get(index).unwrap_or(condition), yes, no);
    match yes {
        Datum::Lane(yes) => integer::select(condition.lane(), yes, no.lane()).into(),
        Datum::Members(yes) => Datum::Members(yes.iter().zip(no.members()).enumerate().map(member).collect()),
    }
}

fn with_member(outer: Datum, path: &[u64], member: Datum) -> Datum {
    let (Datum::Members(mut members), [index, rest @ ..]) = (outer, path) else { return member };
    let old = std::mem::replace(&mut members[*index as usize], Datum::VOID);
    members[*index as usize] = with_member(old, rest, member);
    Datum::Members(members)
}
