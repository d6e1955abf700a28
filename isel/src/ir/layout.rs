//! The data layout string, and the sizes, alignments and field offsets that follow from it.

use fourge_asm::{Endian, Machine};

use super::Module;
use super::types::{AggregateId, Members, Scalar, Type};

/// The parts of a `target datalayout` string that place data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataLayout {
    /// Whether the most significant byte comes first.
    pub big_endian: bool,
    /// The width of a pointer.
    pub pointer_bits: u32,
    pointer_align: u32,
    aggregate_align: u32,
    /// A kind (`i`, `f` or `v`), a width in bits and an alignment in bytes. Later entries win.
    alignments: Vec<(char, u32, u32)>,
    /// What those entries say of integers of 1, 2, 4, 8 and 16 bytes.
    integer_aligns: [u32; 5],
}

impl Default for DataLayout {
    fn default() -> DataLayout {
        let alignments = vec![('i', 1, 1), ('i', 8, 1), ('i', 16, 2), ('i', 32, 4), ('i', 64, 4)];
        let integer_aligns = [1, 2, 4, 4, 4];
        DataLayout {
            big_endian: false,
            pointer_bits: 64,
            pointer_align: 8,
            aggregate_align: 1,
            alignments,
            integer_aligns,
        }
    }
}

impl DataLayout {
    /// The layout for a module that gives none.
    pub(super) fn of(machine: &Machine) -> DataLayout {
        let mut layout = DataLayout::default();
        layout.big_endian = machine.endian == Endian::Big;
        layout.pointer_bits = machine.pointer_bits.into();
        layout.pointer_align = layout.pointer_bits / 8;
        layout.alignments.extend([('i', 64, 8), ('i', 128, 2 * layout.pointer_align)]);
        layout.settled()
    }

    /// Reads a layout string. The error is the item that is malformed.
    pub fn parse(text: &str) -> Result<DataLayout, &str> {
        let mut layout = DataLayout::default();
        for item in text.split('-') {
            let mut letters = item.chars();
            let Some(kind) = letters.next() else { continue };
            let mut fields = letters.as_str().split(':');
            let first = fields.next().unwrap_or_default();
            let mut next = || fields.next().and_then(|field| field.parse::<u16>().ok()).map(u32::from).ok_or(item);
            let bytes = |bits: u32| Some((bits / 8).max(1)).filter(|bytes| bytes.is_power_of_two()).ok_or(item);
            match kind {
                'e' | 'E' => layout.big_endian = kind == 'E',
                'p' if matches!(first, "" | "0") => {
                    layout.pointer_bits = next()?;
                    layout.pointer_align = bytes(next()?)?;
                }
                'a' => layout.aggregate_align = bytes(next()?)?,
                'i' | 'f' | 'v' => layout.alignments.push((kind, first.parse().or(Err(item))?, bytes(next()?)?)),
                _ => {}
            }
        }
        Ok(layout.settled())
    }

    fn settled(self) -> DataLayout {
        DataLayout { integer_aligns: [8, 16, 32, 64, 128].map(|bits| self.align('i', bits)), ..self }
    }

    fn align(&self, kind: char, bits: u32) -> u32 {
        let entries = self.alignments.iter().rev().filter(|entry| entry.0 == kind);
        if kind == 'i' {
            let closest = entries.min_by_key(|entry| (entry.1 < bits, entry.1.abs_diff(bits)));
            return closest.map_or(1, |entry| entry.2);
        }
        entries.clone().find(|entry| entry.1 == bits).map_or(bits.div_ceil(8).next_power_of_two(), |entry| entry.2)
    }
}

/// How a type lies in memory. Sizes saturate, so an absurd type is merely too large for any section or frame.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The distance between elements of an array, padding included.
    pub size: u64,
    /// The alignment that the ABI requires.
    pub align: u32,
}

pub(super) struct AggregateLayout {
    whole: Layout,
    field_offsets: Box<[u64]>,
}

/// `align` is a power of two.
fn round_up(size: u64, align: u32) -> u64 {
    size.checked_add(u64::from(align - 1)).map_or(u64::MAX, |raised| raised & !u64::from(align - 1))
}

impl Module<'_> {
    /// The width of a scalar or vector; 0 for other types.
    pub fn bits_of(&self, ty: Type) -> u32 {
        ty.lane().map_or(0, |lane| lane.bits(self.layout.pointer_bits) * ty.lanes().unwrap_or(1))
    }

    /// The size and alignment of `ty`.
    pub fn layout_of(&self, ty: Type) -> Layout {
        let bits = self.bits_of(ty);
        let align = match ty {
            Type::Aggregate(id) => return self.aggregate_layout(id).whole,
            Type::Scalar(Scalar::Ptr) => self.layout.pointer_align,
            Type::Scalar(Scalar::Int(8 | 16 | 32 | 64 | 128)) => self.layout.integer_aligns[bits.ilog2() as usize - 3],
            Type::Scalar(Scalar::Int(_)) => self.layout.align('i', bits),
            Type::Scalar(_) => self.layout.align('f', bits),
            Type::Vector(..) => self.layout.align('v', bits),
            _ => 1,
        };
        Layout { size: round_up(bits.div_ceil(8).into(), align), align }
    }

    /// The type and byte offset of a member, which must exist, of an aggregate.
    pub fn member_at(&self, ty: Type, index: u64) -> (Type, u64) {
        let member = self.types.member(ty, index).expect("the verifier checks member indices");
        match ty {
            Type::Aggregate(id) if self.types.is_struct(ty) => {
                (member, self.aggregate_layout(id).field_offsets[index as usize])
            }
            _ => (member, self.layout_of(member).size.wrapping_mul(index)),
        }
    }

    fn aggregate_layout(&self, id: AggregateId) -> &AggregateLayout {
        let aggregate = self.types.get(id);
        aggregate.layout.get_or_init(|| match aggregate.members.get() {
            None => AggregateLayout { whole: Layout { size: 0, align: 1 }, field_offsets: Box::default() },
            Some(&Members::Array { element, length }) => {
                let Layout { size, align } = self.layout_of(element);
                let whole = Layout { size: size.saturating_mul(length), align };
                AggregateLayout { whole, field_offsets: Box::default() }
            }
            Some(Members::Struct { fields, packed }) => {
                let mut whole = Layout { size: 0, align: if *packed { 1 } else { self.layout.aggregate_align } };
                let place = |&field: &Type| {
                    let field = self.layout_of(field);
                    let align = if *packed { 1 } else { field.align };
                    let offset = round_up(whole.size, align);
                    whole = Layout { size: offset.saturating_add(field.size), align: whole.align.max(align) };
                    offset
                };
                let field_offsets = fields.iter().map(place).collect();
                whole.size = round_up(whole.size, whole.align);
                AggregateLayout { whole, field_offsets }
            }
        })
    }
}
