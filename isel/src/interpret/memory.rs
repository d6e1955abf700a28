//! The interpreter's memory: separate objects, whose bytes remember what is unknown about them.

use std::collections::BTreeMap;

use dashu_int::UBig;
use rustc_hash::FxHashMap;

use super::datum::{Datum, Lane, State, lanewise, regrouped};
use super::{Interpreter, Result, undefined, unsupported};
use crate::ir::{Module, Type};

/// The largest object, in bytes.
const MAX_OBJECT_BYTES: u64 = 1 << 26;

/// One byte of memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Byte {
    pub value: u8,
    /// The bits that may be anything.
    pub unknown: u8,
    pub state: State,
    /// The object that it is part of a pointer into; for a part of some NaN, its `nan_tag`.
    pub(super) tag: u32,
}

impl Byte {
    /// A known zero.
    pub const ZERO: Self = Self { value: 0, unknown: 0, state: State::Plain, tag: 0 };
    pub(super) const UNKNOWN: Self = Self { unknown: 0xff, ..Self::ZERO };

    /// A known byte.
    pub fn known(value: u8) -> Self {
        Self { value, ..Self::ZERO }
    }

    /// Whether compiled code may have `actual` here.
    pub fn allows(&self, actual: u8) -> bool {
        self.state == State::Poison || (self.value ^ actual) & !self.unknown == 0
    }
}

pub(super) fn bytes(fill: Byte, count: u64) -> Result<Vec<Byte>> {
    match count <= MAX_OBJECT_BYTES {
        true => Ok(vec![fill; count as usize]),
        false => unsupported(format!("an object of {count} bytes (the limit is {MAX_OBJECT_BYTES})")),
    }
}

struct Object {
    start: u64,
    bytes: Vec<Byte>,
    is_constant: bool,
}

pub(super) struct Memory {
    objects: FxHashMap<u32, Object>,
    by_address: BTreeMap<u64, u32>,
    made: u32,
    /// Where the next object goes that has no address of its own, and the next on the stack.
    pub heap_top: u64,
    pub stack_top: u64,
    /// Where the blocks whose addresses are taken are said to be.
    pub label_base: u64,
}

impl Memory {
    pub fn new(variant: u8) -> Self {
        let shift = u64::from(variant) * 0x0135_79b0;
        Self {
            objects: FxHashMap::default(),
            by_address: BTreeMap::new(),
            made: 0,
            heap_top: 0x2000_0000 + shift,
            stack_top: 0x6000_0000 - 3 * shift,
            label_base: 0x1000_0000 + shift,
        }
    }

    /// Makes an object at `address`, or on the heap.
    pub fn allocate(&mut self, address: Option<u64>, bytes: Vec<Byte>, align: u32) -> Lane {
        let start = address.unwrap_or_else(|| take(&mut self.heap_top, bytes.len(), align));
        self.made += 1;
        self.objects.insert(self.made, Object { start, bytes, is_constant: false });
        self.by_address.insert(start, self.made);
        Lane { object: self.made, ..start.into() }
    }

    pub fn allocate_on_stack(&mut self, bytes: Vec<Byte>, align: u32) -> Lane {
        let start = take(&mut self.stack_top, bytes.len(), align);
        self.allocate(Some(start), bytes, align)
    }

    /// Frees the objects on the stack from `mark` up.
    pub fn release_stack(&mut self, mark: u64) {
        while let Some((&start, _)) = self.by_address.range(mark..self.stack_top.max(mark)).next() {
            self.free(start);
        }
        self.stack_top = mark;
    }

    /// Frees the object that starts at `start`, and returns its contents.
    pub fn free(&mut self, start: u64) -> Option<Vec<Byte>> {
        self.objects.remove(&self.by_address.remove(&start)?).map(|object| object.bytes)
    }

    pub fn make_constant(&mut self, address: &Lane) {
        self.objects.entry(address.object).and_modify(|object| object.is_constant = true);
    }

    pub fn contents(&self, address: &Lane) -> &[Byte] {
        self.objects.get(&address.object).map_or(&[], |object| &object.bytes)
    }

    /// Whether the pointer is within its object or just past it. One that has no object may be anywhere.
    pub fn is_in_bounds(&self, pointer: &Lane) -> bool {
        self.objects
            .get(&pointer.object)
            .is_none_or(|object| pointer.low().wrapping_sub(object.start) <= object.bytes.len() as u64)
    }

    /// The `size` bytes at `pointer`, which must have the alignment `align`.
    pub fn access(&mut self, pointer: &Lane, size: u64, align: u32, writes: bool) -> Result<&mut [Byte]> {
        let address = pointer.low();
        if size == 0 {
            return Ok(&mut []);
        }
        if !pointer.is_known() {
            return undefined("memory is accessed through a pointer that is poison or undefined");
        }
        let number = if pointer.object == 0 {
            self.by_address.range(..=address).next_back().map(|(_, &number)| number)
        } else {
            Some(pointer.object)
        };
        let object = number.and_then(|number| self.objects.get_mut(&number));
        let within = |object: &&mut Object| {
            address
                .checked_sub(object.start)
                .and_then(|at| at.checked_add(size))
                .is_some_and(|end| end <= object.bytes.len() as u64)
        };
        match object.filter(within) {
            None => undefined(format!(
                "{size} bytes at {address:#x} are outside any live object that the pointer may reach"
            )),
            Some(_) if !address.is_multiple_of(align.into()) => {
                undefined(format!("{address:#x} is not aligned to {align} bytes"))
            }
            Some(object) if writes && object.is_constant => undefined("a constant is written"),
            Some(object) => Ok(&mut object.bytes[(address - object.start) as usize..][..size as usize]),
        }
    }
}

/// Marks byte `index`, from the least significant, of a NaN: the halves of two NaNs do not make a third.
fn nan_tag(width: u32, index: usize) -> u32 {
    width << 8 | index as u32
}

/// Takes room for an object, with a gap after it so that a pointer just past it is into no other.
fn take(top: &mut u64, size: usize, align: u32) -> u64 {
    let start = top.next_multiple_of(align.into());
    *top = start + size as u64 + 16;
    start
}

/// The number of bytes that a load or store of `ty` touches.
pub(super) fn stored_size(module: &Module, ty: Type) -> u64 {
    if ty.lane().is_some() { module.bits_of(ty).div_ceil(8).into() } else { module.layout_of(ty).size }
}

/// Where each member of `ty` lies, unless it is a scalar or has lanes that are not whole bytes.
fn member_places<'m>(module: &'m Module, ty: Type) -> Option<impl Iterator<Item = (Type, usize)> + 'm> {
    let lane_bits = ty.lane().map(|lane| module.bits_of(Type::Scalar(lane)));
    let place = move |index: u64| match ty {
        Type::Vector(lane, _) => (Type::Scalar(lane), index * u64::from(lane_bits.unwrap_or(0) / 8)),
        _ => module.member_at(ty, index),
    };
    let has_members = !matches!(ty, Type::Scalar(_)) && lane_bits.is_none_or(|bits| bits.is_multiple_of(8));
    has_members.then(|| (0..module.types.member_count(ty)).map(place).map(|(ty, offset)| (ty, offset as usize)))
}

impl Datum {
    /// Writes the value at the start of `bytes`, as a store does. Padding is left alone.
    pub fn write(&self, module: &Module, ty: Type, bytes: &mut [Byte]) {
        if let Some(places) = member_places(module, ty) {
            return places
                .zip(self.members())
                .for_each(|((ty, offset), member)| member.write(module, ty, &mut bytes[offset..]));
        }
        let (width, is_big_endian) = (module.bits_of(ty), module.layout.big_endian);
        let whole = match self {
            Self::Lane(lane) => lane.clone(),
            Self::Members(lanes) => regrouped(
                &lanes.iter().map(Datum::lane).collect::<Vec<_>>(),
                width / lanes.len() as u32,
                width,
                is_big_endian,
            )
            .remove(0),
        };
        let (bytes, padding) = (&mut bytes[..width.div_ceil(8) as usize], UBig::from(0xffu8) << width as usize);
        let (values, unknowns) = (whole.bits.to_le_bytes(), (&whole.unknown | padding).to_le_bytes());

        for (index, byte) in bytes.iter_mut().enumerate() {
            *byte = Byte {
                value: values.get(index).copied().unwrap_or(0),
                unknown: unknowns[index],
                state: whole.state,
                tag: if whole.state == State::AnyNan { nan_tag(width, index) } else { whole.object },
            };
        }
        if is_big_endian {
            bytes.reverse();
        }
    }

    /// The value at the start of `bytes`, as a load gives it.
    pub fn read(module: &Module, ty: Type, bytes: &[Byte]) -> Self {
        if let Some(places) = member_places(module, ty) {
            return Self::Members(places.map(|(ty, offset)| Self::read(module, ty, &bytes[offset..])).collect());
        }
        let (width, is_big_endian) = (module.bits_of(ty), module.layout.big_endian);
        let bytes = &bytes[..width.div_ceil(8) as usize];
        let number = |part: fn(&Byte) -> u8| {
            let parts: smallvec::SmallVec<u8, 16> = bytes.iter().map(part).collect();
            if is_big_endian { UBig::from_be_bytes(&parts) } else { UBig::from_le_bytes(&parts) }
        };
        let mut whole =
            Lane { bits: number(|byte| byte.value), unknown: number(|byte| byte.unknown), ..Lane::default() }
                .truncated(width);
        let is_uniform = bytes.iter().all(|byte| (byte.state, byte.tag) == (bytes[0].state, bytes[0].tag));
        let is_one_nan = || {
            bytes.iter().enumerate().all(|(index, byte)| {
                let place = if is_big_endian { bytes.len() - 1 - index } else { index };
                (byte.state, byte.tag) == (State::AnyNan, nan_tag(width, place))
            })
        };
        match bytes[0].state {
            _ if bytes.iter().any(|byte| byte.state == State::Poison) => whole = Lane::poison(),
            State::AnyNan if is_one_nan() => whole.state = State::AnyNan,
            State::Plain if is_uniform && ty == Type::PTR => whole.object = bytes[0].tag,
            _ => {}
        }
        let lanes = regrouped(&[&whole], width, width / ty.lanes().unwrap_or(1), is_big_endian);
        let Ok(datum) = lanewise::<std::convert::Infallible>(ty, |index| Ok(lanes[index].clone()));
        datum
    }
}

impl Interpreter<'_, '_> {
    /// Loads a value of a type of the given unit, from an address with any alignment.
    pub(super) fn load(&mut self, unit: usize, address: &Lane, ty: Type) -> Result<Datum> {
        let module = self.program.unit(unit);
        Ok(Datum::read(module, ty, self.memory.access(address, stored_size(module, ty), 1, false)?))
    }

    /// Stores a value of a type of the given unit, at an address with any alignment.
    pub(super) fn store(&mut self, unit: usize, address: &Lane, ty: Type, datum: &Datum) -> Result<()> {
        let module = self.program.unit(unit);
        let bytes = self.memory.access(address, stored_size(module, ty), 1, true)?;
        bytes.fill(Byte::UNKNOWN);
        datum.write(module, ty, bytes);
        Ok(())
    }

    /// Copies bytes as `memmove` does.
    pub(super) fn copy(&mut self, to: &Lane, from: &Lane, size: u64) -> Result<()> {
        let bytes = self.memory.access(from, size, 1, false)?.to_vec();
        self.memory.access(to, size, 1, true)?.copy_from_slice(&bytes);
        Ok(())
    }
}
