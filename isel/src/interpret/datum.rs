//! The interpreter's values.

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};

use crate::ir::{Module, Type};

/// What is special about a scalar or a byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum State {
    /// Nothing.
    #[default]
    Plain,
    /// It is poison.
    Poison,
    /// It is some NaN; all its bits are unknown.
    AnyNan,
}

/// A scalar, or one lane of a vector.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lane {
    /// Its bits. Where they are unknown, one possibility.
    pub bits: UBig,
    /// The bits that may be anything.
    pub unknown: UBig,
    pub state: State,
    /// For a pointer, the number of the object that it is into, or 0 if only its address says.
    pub object: u32,
}

/// Ones in the low `width` bits.
pub(super) fn ones(width: u32) -> UBig {
    (UBig::ONE << width as usize) - UBig::ONE
}

impl Lane {
    /// Poison.
    pub fn poison() -> Self {
        Self { state: State::Poison, ..Self::default() }
    }

    /// Any value of this width.
    pub fn any(width: u32) -> Self {
        Self { unknown: ones(width), ..Self::default() }
    }

    /// A number, modulo two to the `width`.
    pub fn wrapped(number: IBig, width: u32) -> Self {
        Self::from(number & ones(width))
    }

    /// The low `width` bits of these words, the least significant first.
    pub fn from_words(words: &[u64], width: u32) -> Self {
        Self::from(words.iter().rev().fold(UBig::ZERO, |bits, &word| bits << 64 | word) & ones(width))
    }

    /// Some values whose bits are a smaller number, the smallest first.
    pub fn smaller(&self) -> impl Iterator<Item = Self> {
        let length = self.bits.bit_len();
        let cleared = (0..length).rev().map(|bit| &self.bits & !(IBig::ONE << bit));
        let candidates =
            [UBig::ZERO, UBig::ONE, &self.bits >> (length / 2), &self.bits >> 1].into_iter().chain(cleared);
        candidates.filter(|bits| *bits < self.bits).map(Self::from)
    }

    /// Whether every bit is known.
    pub fn is_known(&self) -> bool {
        self.unknown.is_zero() && self.state == State::Plain
    }

    /// The low 64 bits.
    pub fn low(&self) -> u64 {
        &self.bits & u64::MAX
    }

    /// The bits as a signed or unsigned number.
    pub fn number(&self, width: u32, is_signed: bool) -> IBig {
        let is_negative = is_signed && self.bits.bit(width as usize - 1);
        IBig::from(self.bits.clone()) - (IBig::from(u8::from(is_negative)) << width as usize)
    }

    /// The low `width` bits.
    pub(super) fn truncated(&self, width: u32) -> Self {
        self.moved(|bits| bits & ones(width))
    }

    /// The result of something that only moves bits around, or adds zeros.
    pub(super) fn moved(&self, change: impl Fn(&UBig) -> UBig) -> Self {
        let state = if self.state == State::Poison { State::Poison } else { State::Plain };
        Self { bits: change(&self.bits), unknown: change(&self.unknown), state, object: 0 }
    }

    /// A pointer further into the same object.
    pub(super) fn offset(&self, bytes: u64) -> Self {
        Self { bits: &self.bits + bytes, ..self.clone() }
    }

    /// What an operation gives when it computes `result` from these `inputs`, of which some may be poison or unknown.
    pub(super) fn tainted(result: Option<Lane>, width: u32, inputs: &[&Lane]) -> Self {
        match result {
            _ if inputs.iter().any(|input| input.state == State::Poison) => Self::poison(),
            _ if !inputs.iter().all(|input| input.is_known()) => {
                Self { bits: result.unwrap_or_default().bits, ..Self::any(width) }
            }
            result => result.unwrap_or_else(Self::poison),
        }
    }
}

impl From<UBig> for Lane {
    fn from(bits: UBig) -> Self {
        Self { bits, ..Self::default() }
    }
}

impl From<u64> for Lane {
    fn from(bits: u64) -> Self {
        UBig::from(bits).into()
    }
}

/// A value of any type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Datum {
    /// A scalar.
    Lane(Lane),
    /// The lanes of a vector, or the members of an aggregate; `void` has none.
    Members(Vec<Datum>),
}

impl From<Lane> for Datum {
    fn from(lane: Lane) -> Self {
        Self::Lane(lane)
    }
}

impl Datum {
    /// What a `void` function gives.
    pub const VOID: Self = Self::Members(Vec::new());

    /// A value of type `ty`, each of whose scalars `make` gives from its type.
    pub fn filled(module: &Module, ty: Type, make: &mut impl FnMut(Type) -> Lane) -> Self {
        match ty {
            Type::Scalar(_) => make(ty).into(),
            _ => Self::Members(member_types(module, ty).map(|member| Self::filled(module, member, make)).collect()),
        }
    }

    /// The scalar that this is.
    pub fn lane(&self) -> &Lane {
        self.lane_at(0)
    }

    /// A lane of a vector; a scalar stands for all lanes.
    pub(super) fn lane_at(&self, index: usize) -> &Lane {
        match self {
            Self::Lane(lane) => lane,
            Self::Members(lanes) => lanes[index].lane_at(0),
        }
    }

    /// The members; a scalar has none.
    pub fn members(&self) -> &[Datum] {
        if let Self::Members(members) = self { members } else { &[] }
    }

    /// Whether any of it has known bits, or is known to be a NaN.
    pub fn says_anything(&self, module: &Module, ty: Type) -> bool {
        match self {
            Self::Lane(lane) => {
                lane.state == State::AnyNan || lane.state == State::Plain && lane.unknown != ones(module.bits_of(ty))
            }
            Self::Members(members) => {
                members.iter().zip(member_types(module, ty)).any(|(member, ty)| member.says_anything(module, ty))
            }
        }
    }

    /// Whether `actual`, whose bits are all known, is one of the values that this allows.
    pub fn allows(&self, actual: &Datum, module: &Module, ty: Type) -> bool {
        match (self, ty) {
            (Self::Lane(lane), Type::Scalar(scalar)) => match lane.state {
                State::Poison => true,
                State::AnyNan if scalar.is_float() => super::float::is_nan(scalar, actual.lane()),
                _ => (&lane.bits ^ &actual.lane().bits) | &lane.unknown == lane.unknown,
            },
            _ => (self.members().iter().zip(actual.members()).zip(member_types(module, ty)))
                .all(|((own, actual), ty)| own.allows(actual, module, ty)),
        }
    }
}

/// The types of the lanes or members of `ty`.
pub(super) fn member_types<'m>(module: &'m Module, ty: Type) -> impl Iterator<Item = Type> + 'm {
    (0..module.types.member_count(ty)).filter_map(move |index| module.types.member(ty, index))
}

/// The scalar, or the vector, of type `ty` whose lanes `make` gives.
pub(super) fn lanewise<E>(ty: Type, mut make: impl FnMut(usize) -> Result<Lane, E>) -> Result<Datum, E> {
    match ty.lanes() {
        None => make(0).map(Datum::from),
        Some(count) => {
            (0..count as usize).map(|index| make(index).map(Datum::from)).collect::<Result<_, _>>().map(Datum::Members)
        }
    }
}

/// The same bits in lanes of another width. In a big-endian module, the first lane is the most significant.
pub(super) fn regrouped(lanes: &[&Lane], from: u32, to: u32, is_big_endian: bool) -> Vec<Lane> {
    let (from, to) = (from as usize, to as usize);
    let source = |index: usize| lanes[if is_big_endian { lanes.len() - 1 - index } else { index }];
    let lane = |start: usize| {
        let sources = start / from..(start + to).div_ceil(from).min(lanes.len());
        let gather = |part: fn(&Lane) -> &UBig| {
            let whole = sources.clone().rev().fold(UBig::ZERO, |whole, index| whole << from | part(source(index)));
            whole >> (start % from) & ones(to as u32)
        };
        match sources.clone().any(|index| source(index).state == State::Poison) {
            _ if from == to => source(start / from).clone(),
            true => Lane::poison(),
            false => Lane { bits: gather(|lane| &lane.bits), unknown: gather(|lane| &lane.unknown), ..Lane::default() },
        }
    };
    let mut result: Vec<Lane> = (0..from * lanes.len()).step_by(to).map(lane).collect();
    if is_big_endian {
        result.reverse();
    }
    result
}
