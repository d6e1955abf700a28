//! Chooses a function's inputs: boundary values first, then seeded random ones. Also makes a failing input smaller.

use fastrand::Rng;
use fourge_asm::Result;
use fourge_isel::interpret::{Datum, Lane};
use fourge_isel::ir::{Body, GlobalId, Module, Op, Parameter, Passing, Scalar, Type};

use super::compare::{Comparer, Difference, Verdict};
use crate::arguments::{Argument, Call};
use crate::harness::buffer_size;

/// How many smaller inputs are tried.
const MOST_SHRINKS: usize = 2000;

/// Integers at which things change, in the low `width` bits of each.
pub fn integer_boundaries(width: u32) -> impl Iterator<Item = i128> + Clone {
    let around = |bit: u32| [-1, 0, 1].map(|step| (1i128 << bit).wrapping_add(step));
    let powers = [width - 1, width / 2, 7, 8, 15, 16, 31, 32].into_iter().filter(move |&bit| bit < width.min(128));
    [0, 1, -1, 2, -2, 3, width.into(), i128::from(width) - 1, i128::from(width) + 1]
        .into_iter()
        .chain(powers.flat_map(around))
}

/// The bits of floats at which things change, of a format with `exponent` bits of exponent.
pub fn float_boundaries(width: u32, exponent: u32) -> impl Iterator<Item = i128> + Clone {
    let fraction = width - 1 - exponent;
    let (top, bias, half) = ((1i128 << exponent) - 1, (1i128 << (exponent - 1)) - 1, 1i128 << (fraction - 1));
    let powers = [0, 1, -1, 7, 15, 23, 24, 31, 32, 52, 63, 64]
        .into_iter()
        .map(move |power| (bias + power).min(top - 1) << fraction);
    let special = [
        0,
        top << fraction | half,
        top << fraction,
        1,
        1 << fraction,
        (1 << fraction) - 1,
        (top << fraction) - 1,
        bias << fraction | half,
        (bias + 1) << fraction | half >> 1,
    ];
    special
        .into_iter()
        .chain(powers.flat_map(|bits| [bits, bits - 1]))
        .flat_map(move |bits| [bits, bits | 1 << (width - 1)])
}

/// The number of bits in a float type's exponent.
pub fn exponent_bits(scalar: Scalar) -> Option<u32> {
    match scalar {
        Scalar::Half => Some(5),
        Scalar::Float | Scalar::BFloat => Some(8),
        Scalar::Double => Some(11),
        Scalar::Fp128 => Some(15),
        _ => None,
    }
}

pub struct Generator<'m> {
    module: &'m Module<'m>,
    parameters: &'m [Parameter],
    random: Rng,
    /// The function's own constants, each with its neighbours, and whether it is a float of some type.
    constants: Vec<(Option<Scalar>, i128)>,
    allows_null: bool,
}

impl<'m> Generator<'m> {
    /// Other compilers act on promises that a pointer is not null, which the reader drops, hence `allows_null`.
    pub fn new(module: &'m Module<'m>, body: &Body, function: GlobalId, seed: u64, allows_null: bool) -> Self {
        let mut constants = Vec::new();
        for node in &body.graph.constants {
            if let (Op::Bits(bits), Type::Scalar(scalar)) = (node.op, node.ty) {
                let unused = 128 - module.bits_of(node.ty).min(128);
                let signed = i128::from(bits) << unused >> unused;
                constants.extend([0, -1, 1].map(|step| (scalar.is_float().then_some(scalar), signed + step)));
            }
        }
        constants.sort_unstable_by_key(|constant| constant.1);
        constants.dedup();
        let parameters = module.global(function).function().map_or(&[][..], |function| &function.parameters);
        Self { module, parameters, random: Rng::with_seed(seed), constants, allows_null }
    }

    pub fn has_one_input(&self) -> bool {
        self.parameters.is_empty()
    }

    /// The input with this number. In the even ones, each parameter in turn goes through all its boundary values.
    pub fn arguments(&mut self, number: usize) -> Vec<Argument> {
        let (module, parameters, count) = (self.module, self.parameters, self.parameters.len());
        let argument = |(index, parameter): (usize, &Parameter)| {
            let may_be_null = self.allows_null && parameter.passing == Passing::Plain;
            if parameter.ty == Type::PTR && !(may_be_null && self.random.u8(..16) == 0) {
                return Argument::Buffer(self.buffer(buffer_size(module, parameter) as usize));
            }
            let turn = (number.is_multiple_of(2) && number / 2 % count == index).then_some(number / 2 / count);
            Argument::Value(Datum::filled(module, parameter.ty, &mut |ty| self.lane(ty, turn)))
        };
        parameters.iter().enumerate().map(argument).collect()
    }

    fn buffer(&mut self, size: usize) -> Vec<u8> {
        let style = self.random.u8(..4);
        let byte = |_| match style {
            0 => [0, 0, 0, 1, 0x7f, 0x80, 0xff, 0xff][self.random.usize(..8)],
            1 if self.random.u8(..8) == 0 => 0,
            _ => self.random.u8(..),
        };
        (0..size).map(byte).collect()
    }

    fn lane(&mut self, ty: Type, turn: Option<usize>) -> Lane {
        let (Type::Scalar(scalar), width) = (ty, self.module.bits_of(ty)) else { unreachable!("a lane is a scalar") };
        if scalar == Scalar::Ptr {
            return Lane::default();
        }
        let own = self
            .constants
            .iter()
            .filter(|constant| constant.0 == scalar.is_float().then_some(scalar))
            .map(|constant| constant.1);
        let boundaries: Vec<i128> = match exponent_bits(scalar) {
            Some(exponent) => own.chain(float_boundaries(width, exponent)).collect(),
            None => own.chain(integer_boundaries(width)).collect(),
        };
        let random = &mut self.random;
        let words = |random: &mut Rng| (0..width.div_ceil(64)).map(|_| random.u64(..)).collect::<Vec<_>>();
        let number = match (turn.and_then(|turn| boundaries.get(turn)), random.u8(..8), exponent_bits(scalar)) {
            (Some(&boundary), ..) => boundary,
            (_, 0..3, _) => boundaries[random.usize(..boundaries.len())],
            (_, 3..6, Some(exponent)) => {
                let fraction = width - 1 - exponent;
                let (power, digits) = (
                    (1i128 << (exponent - 1)) + random.i128(-6..12),
                    random.i128(..) & ((1 << fraction) - 1) & -1 << random.u32(..fraction),
                );
                i128::from(random.bool()) << (width - 1) | power << fraction | digits
            }
            (_, 3..5, None) => random.i128(-4..40),
            (_, 5, None) => random.i128(..) >> random.u32(..128),
            _ => return Lane::from_words(&words(random), width),
        };
        Lane::wrapped(number.into(), width)
    }
}

/// Simpler forms of a value, simplest first.
fn simpler_values(datum: &Datum) -> Vec<Datum> {
    let Datum::Lane(lane) = datum else {
        let with = |index: usize, member: Datum| {
            Datum::Members([&datum.members()[..index], &[member], &datum.members()[index + 1..]].concat())
        };
        return (0..datum.members().len())
            .flat_map(|index| {
                simpler_values(&datum.members()[index]).into_iter().map(move |member| with(index, member))
            })
            .collect();
    };
    lane.smaller().map(Datum::from).collect()
}

fn simpler_arguments(argument: &Argument) -> Vec<Argument> {
    match argument {
        Argument::Value(datum) => simpler_values(datum).into_iter().map(Argument::Value).collect(),
        Argument::Buffer(bytes) => {
            let sizes =
                std::iter::successors(Some(bytes.len().next_power_of_two()), |&size| (size > 1).then_some(size / 2));
            let runs = sizes
                .flat_map(|size| (0..bytes.len()).step_by(size).map(move |start| start..bytes.len().min(start + size)));
            let cleared = |run: std::ops::Range<usize>| {
                Argument::Buffer([&bytes[..run.start], &vec![0; run.len()], &bytes[run.end..]].concat())
            };
            runs.filter(|run| bytes[run.clone()].iter().any(|&byte| byte != 0)).take(64).map(cleared).collect()
        }
    }
}

/// The simplest input near `call` on which there is still a difference.
pub fn smallest(
    comparer: &mut Comparer,
    mut call: Call,
    mut difference: Difference,
    steps: u64,
) -> Result<(Call, Difference)> {
    let mut tries = if comparer.is_main(call.function) { 0 } else { MOST_SHRINKS };
    'improved: while tries > 0 {
        for index in 0..call.arguments.len() {
            for argument in simpler_arguments(&call.arguments[index]).into_iter().take(tries) {
                let mut candidate = call.clone();
                candidate.arguments[index] = argument;
                tries -= 1;
                if let Verdict::Differs(found) = comparer.compare(&candidate, steps)? {
                    (call, difference) = (candidate, found);
                    continue 'improved;
                }
            }
        }
        break;
    }
    Ok((call, difference))
}
