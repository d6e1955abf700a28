//! Types. Scalars and vectors are plain values; arrays and structures are interned in a table that the threads
//! reading a module's bodies share, so equal types are always equal values.

use std::fmt;
use std::sync::{Mutex, OnceLock};

use rustc_hash::FxHashMap;

use super::MAX_NESTING;
use super::layout::AggregateLayout;

/// A type that can be a vector's lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    /// An integer of this many bits.
    Int(u16),
    /// IEEE binary16.
    Half,
    /// The upper half of a binary32.
    BFloat,
    /// IEEE binary32.
    Float,
    /// IEEE binary64.
    Double,
    /// IEEE binary128.
    Fp128,
    /// The x87's 80-bit format.
    X86Fp80,
    /// PowerPC's pair of doubles.
    PpcFp128,
    /// A pointer, typed or opaque.
    Ptr,
}

impl Scalar {
    /// Whether this is an integer type.
    pub fn is_int(self) -> bool {
        matches!(self, Scalar::Int(_))
    }

    /// Whether this is a floating-point type.
    pub fn is_float(self) -> bool {
        !matches!(self, Scalar::Int(_) | Scalar::Ptr)
    }

    /// The width, given that of pointers.
    pub fn bits(self, pointer_bits: u32) -> u32 {
        match self {
            Scalar::Int(bits) => bits.into(),
            Scalar::Half | Scalar::BFloat => 16,
            Scalar::Float => 32,
            Scalar::Double => 64,
            Scalar::X86Fp80 => 80,
            Scalar::Fp128 | Scalar::PpcFp128 => 128,
            Scalar::Ptr => pointer_bits,
        }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Scalar::Int(bits) => return write!(out, "i{bits}"),
            Scalar::Half => "half",
            Scalar::BFloat => "bfloat",
            Scalar::Float => "float",
            Scalar::Double => "double",
            Scalar::Fp128 => "fp128",
            Scalar::X86Fp80 => "x86_fp80",
            Scalar::PpcFp128 => "ppc_fp128",
            Scalar::Ptr => "ptr",
        })
    }
}

/// An array or structure type in [`Types`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AggregateId(u32);

/// Any type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// No value.
    Void,
    /// An integer, float or pointer.
    Scalar(Scalar),
    /// A lane type and a lane count.
    Vector(Scalar, u16),
    /// An array or a structure.
    Aggregate(AggregateId),
    /// A function. Calls and declarations carry the details.
    Function,
    /// A basic block.
    Label,
    /// A metadata argument of an intrinsic.
    Metadata,
    /// A token.
    Token,
}

const _: () = assert!(size_of::<Type>() == 8);

impl Type {
    /// `i1`.
    pub const BOOL: Type = Type::int(1);
    /// `ptr`.
    pub const PTR: Type = Type::Scalar(Scalar::Ptr);

    /// The integer type of this many bits.
    pub const fn int(bits: u32) -> Type {
        Type::Scalar(Scalar::Int(bits as u16))
    }

    /// A scalar itself, or a vector's lane type.
    pub fn lane(self) -> Option<Scalar> {
        match self {
            Type::Scalar(lane) | Type::Vector(lane, _) => Some(lane),
            _ => None,
        }
    }

    /// A vector's lane count.
    pub fn lanes(self) -> Option<u32> {
        match self {
            Type::Vector(_, lanes) => Some(lanes.into()),
            _ => None,
        }
    }

    /// A vector of as many `lane`s as this one has, or else `lane` itself.
    pub fn with_lane(self, lane: Scalar) -> Type {
        match self {
            Type::Vector(_, lanes) => Type::Vector(lane, lanes),
            _ => Type::Scalar(lane),
        }
    }

    /// Whether values of this type can be in memory.
    pub fn is_data(self) -> bool {
        matches!(self, Type::Scalar(_) | Type::Vector(..) | Type::Aggregate(_))
    }
}

/// What an aggregate holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Members {
    Array { element: Type, length: u64 },
    Struct { fields: Box<[Type]>, packed: bool },
}

#[derive(Default)]
pub(super) struct Aggregate {
    name: Option<Box<str>>,
    /// Unset for an opaque structure.
    pub members: OnceLock<Members>,
    depth: OnceLock<u32>,
    pub layout: OnceLock<AggregateLayout>,
}

/// The arrays and structures of one module.
#[derive(Default)]
pub struct Types {
    aggregates: boxcar::Vec<Aggregate>,
    literals: Mutex<FxHashMap<Members, AggregateId>>,
}

impl Types {
    pub(super) fn get(&self, id: AggregateId) -> &Aggregate {
        &self.aggregates[id.0 as usize]
    }

    pub(super) fn literal(&self, members: Members) -> Type {
        let mut literals = self.literals.lock().expect("interning a type does not panic");
        Type::Aggregate(*literals.entry(members).or_insert_with_key(|members| {
            let aggregate = Aggregate { members: members.clone().into(), ..Aggregate::default() };
            AggregateId(self.aggregates.push(aggregate) as u32)
        }))
    }

    /// A new named structure, opaque until it is given members.
    pub(super) fn named(&self, name: &str) -> AggregateId {
        AggregateId(self.aggregates.push(Aggregate { name: Some(name.into()), ..Aggregate::default() }) as u32)
    }

    /// The literal structure with these fields.
    pub fn structure(&self, fields: &[Type]) -> Type {
        self.literal(Members::Struct { fields: fields.into(), packed: false })
    }

    pub(super) fn members(&self, ty: Type) -> Option<&Members> {
        match ty {
            Type::Aggregate(id) => self.get(id).members.get(),
            _ => None,
        }
    }

    /// Whether `ty` is a structure with a body.
    pub fn is_struct(&self, ty: Type) -> bool {
        matches!(self.members(ty), Some(Members::Struct { .. }))
    }

    /// The number of an aggregate's members or of a vector's lanes; 0 for other types.
    pub fn member_count(&self, ty: Type) -> u64 {
        match self.members(ty) {
            Some(Members::Array { length, .. }) => *length,
            Some(Members::Struct { fields, .. }) => fields.len() as u64,
            None => ty.lanes().unwrap_or(0).into(),
        }
    }

    /// The type of a structure's field, or of any element of an array or vector.
    pub fn member(&self, ty: Type, index: u64) -> Option<Type> {
        match (self.members(ty), ty) {
            (Some(Members::Array { element, .. }), _) => Some(*element),
            (Some(Members::Struct { fields, .. }), _) => fields.get(index as usize).copied(),
            (None, Type::Vector(lane, _)) => Some(Type::Scalar(lane)),
            (None, _) => None,
        }
    }

    /// How many aggregates nest in `ty`; `None` past the limit, which includes structures that contain themselves.
    pub(super) fn depth(&self, ty: Type, outer: u32) -> Option<u32> {
        let Type::Aggregate(id) = ty else { return Some(0) };
        let aggregate = self.get(id);
        let depth = match aggregate.depth.get() {
            Some(&depth) => depth,
            None if outer >= MAX_NESTING => return None,
            None => {
                let inner = match aggregate.members.get() {
                    Some(Members::Array { element, .. }) => std::slice::from_ref(element),
                    Some(Members::Struct { fields, .. }) => fields,
                    None => &[],
                };
                let deepest = inner.iter().try_fold(0, |most, &ty| Some(self.depth(ty, outer + 1)?.max(most)))?;
                *aggregate.depth.get_or_init(|| deepest + 1)
            }
        };
        (outer + depth <= MAX_NESTING).then_some(depth)
    }

    /// `ty` as LLVM writes it.
    pub fn show(&self, ty: Type) -> String {
        let aggregate = match ty {
            Type::Void => return "void".into(),
            Type::Scalar(scalar) => return scalar.to_string(),
            Type::Vector(lane, lanes) => return format!("<{lanes} x {lane}>"),
            Type::Function => return "a function type".into(),
            Type::Label => return "label".into(),
            Type::Metadata => return "metadata".into(),
            Type::Token => return "token".into(),
            Type::Aggregate(id) => self.get(id),
        };
        match (&aggregate.name, aggregate.members.get()) {
            (Some(name), _) => format!("%{name}"),
            (None, Some(Members::Array { element, length })) => format!("[{length} x {}]", self.show(*element)),
            (None, Some(Members::Struct { fields, packed })) => {
                let fields = fields.iter().map(|&field| self.show(field)).collect::<Vec<_>>().join(", ");
                if *packed { format!("<{{ {fields} }}>") } else { format!("{{ {fields} }}") }
            }
            (None, None) => unreachable!("only named structures are opaque"),
        }
    }
}
