//! Addresses, stack allocation, and loads, stores and copies of any type at any alignment.

use fourge_asm::Result;

use super::{Datum, Lowering, Parts};
use crate::ir::{self, Access, Scalar, Type};
use crate::lir::{self, Flags, Node, Op, Slot, Value};

/// The largest fixed part of a stack frame.
pub const MAX_FRAME_BYTES: u64 = 1 << 30;
/// The most loads or stores that a copy or fill becomes, in place of a call.
const MAX_PIECES: usize = 8;

/// Where an access goes, and how.
#[derive(Clone, Copy)]
pub(super) struct Location {
    pub base: Value,
    offset: i64,
    /// The alignment of the base.
    align: u32,
    flags: Flags,
}

impl Location {
    pub fn new(base: Value, align: u32) -> Location {
        Location { base, offset: 0, align: align.max(1), flags: Flags::empty() }
    }

    pub fn volatile(self, is_volatile: bool) -> Location {
        Location { flags: if is_volatile { Flags::VOLATILE } else { self.flags }, ..self }
    }

    pub fn plus(self, offset: impl Into<u64>) -> Location {
        Location { offset: self.offset + offset.into() as i64, ..self }
    }

    pub fn align(self) -> u32 {
        1 << (self.offset | i64::from(self.align)).trailing_zeros()
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn element_address(&mut self, node: &ir::Node, ty: Type, element: Type) -> Result<Datum> {
        let graph = &self.body.graph;
        let operands = graph.operands(node);
        let pointer = self.target.pointer;
        let mut address = self.operand(operands[0])?;
        let (mut inner, mut constant) = (element, 0u64);
        for (place, &index) in operands[1..].iter().enumerate() {
            let known = graph.bits(index);
            if place > 0 && self.module.types.is_struct(inner) {
                let (field, offset) = self.module.member_at(inner, known.expect("a field's index is constant"));
                (inner, constant) = (field, constant.wrapping_add(offset));
                continue;
            }
            if place > 0 {
                inner = self.module.member_at(inner, 0).0;
            }
            let stride = if inner == Type::int(8) { 1 } else { self.module.layout_of(inner).size };
            if let (Some(known), Some(Scalar::Int(bits @ ..=64))) = (known, graph.type_of(index).lane()) {
                let signed = (known as i64) << (64 - bits) >> (64 - bits);
                constant = constant.wrapping_add(stride.wrapping_mul(signed as u64));
                continue;
            }
            let operands = [address, self.operand(index)?];
            address = self.lanewise(ty, &operands, |this, lanes| {
                let (index, stride) = (this.in_word(&lanes[1], pointer, true), this.constant(pointer, stride as i64));
                let offset = this.multiply_low(index, stride);
                Datum::single(lanes[0].ty, this.add(lanes[0].first(), offset))
            });
        }
        Ok(self.lanewise(ty, &[address], |this, lanes| {
            Datum::single(lanes[0].ty, this.add(lanes[0].first(), constant as i64))
        }))
    }

    /// A new stack slot for a value of type `ty`.
    pub(super) fn temporary(&mut self, ty: Type) -> Location {
        let layout = self.module.layout_of(ty);
        self.scratch(layout.size, layout.align.min(self.abi.stack_alignment(&self.target.machine)))
    }

    /// A new stack slot, aligned at least as a register is.
    pub(super) fn scratch(&mut self, size: u64, align: u32) -> Location {
        let align = align.max(self.shapes.widest().bytes());
        Location::new(self.aligned_slot(size.next_multiple_of(align.into()), align), align)
    }

    /// The address of new stack space. What needs more than the stack's alignment is placed within a larger slot.
    fn aligned_slot(&mut self, size: u64, align: u32) -> Value {
        let usual = self.abi.stack_alignment(&self.target.machine);
        if align <= usual {
            return self.stack_slot(size, align);
        }
        let slot = self.stack_slot(size + u64::from(align - usual), usual);
        let raised = self.add(slot, i64::from(align - usual));
        self.and(raised, -i64::from(align))
    }

    /// Counts more bytes towards the frame's limit.
    pub(super) fn claim_frame(&mut self, size: u64) -> Result<()> {
        self.frame.size = self.frame.size.saturating_add(size);
        if self.frame.size > MAX_FRAME_BYTES {
            return Err(self.error("this function's stack frame is past the limit of 1 GiB"));
        }
        Ok(())
    }

    pub(super) fn allocate(&mut self, node: &ir::Node, element: Type, align: u32) -> Result<Datum> {
        let layout = self.module.layout_of(element);
        let align = if align == 0 { layout.align } else { align };
        let count = match self.body.graph.operands(node) {
            &[count] => self.operand(count)?,
            _ => self.number(32, 1),
        };
        if let Some(count) = self.known(&count).filter(|_| self.flow.current == 0) {
            let size = layout.size.saturating_mul(count).max(1);
            self.claim_frame(size.saturating_add(align.into()))?;
            let slot = self.aligned_slot(size, align);
            return Ok(self.pointer_datum(slot));
        }
        let pointer = self.target.pointer;
        let (count, stride) = (self.in_word(&count, pointer, false), self.constant(pointer, layout.size as i64));
        let size = self.multiply_low(count, stride);
        let outgoing = self.function.floating(Node::new(Op::OutgoingSize, pointer, &[]));
        let stack = self.stack_pointer();
        let top = self.add(stack, outgoing);
        let lowered = self.sub(top, size);
        let align = align.max(self.abi.stack_alignment(&self.target.machine));
        let address = self.and(lowered, -i64::from(align));
        let stack = self.sub(address, outgoing);
        self.append(Node::new(Op::SetStack, lir::Type::Void, &[stack]));
        Ok(self.pointer_datum(address))
    }

    /// Lowers the stack pointer to a multiple of `align`, where it can stay until the frame is removed.
    pub(super) fn align_stack(&mut self, align: u32) {
        let stack = self.stack_pointer();
        let aligned = self.and(stack, -i64::from(align));
        self.append(Node::new(Op::SetStack, lir::Type::Void, &[aligned]));
    }

    pub(super) fn stack_pointer(&mut self) -> Value {
        self.builder.append(Node::new(Op::GetStack, self.builder.target.pointer, &[]))
    }

    /// Where an instruction that accesses a `ty` goes.
    pub(super) fn location(&self, node: &ir::Node, address: &Datum, ty: Type, access: Access) -> Location {
        let align = match access.align {
            0 if access.ordering.is_some() => self.module.bits_of(ty) / 8,
            0 => self.module.layout_of(ty).align,
            align => align,
        };
        let is_volatile = node.flags.contains(ir::Flags::VOLATILE) || access.ordering.is_some();
        self.best_aligned(address.first(), align).volatile(is_volatile)
    }

    /// A location with what is known of the alignment of slots and symbols.
    pub(super) fn best_aligned(&self, address: Value, align: u32) -> Location {
        let node = &self.function[address];
        let known = match node.op {
            Op::Slot => self.function.slots[node.slot()].align,
            Op::Symbol => self.function.symbols[node.symbol()].align,
            _ => 1,
        };
        Location::new(address, align.max(1 << (known | node.offset() as u32).trailing_zeros()))
    }

    pub(super) fn load_instruction(&mut self, node: &ir::Node, ty: Type, access: Access) -> Result<Datum> {
        let [address] = self.operands(node)?;
        let location = self.location(node, &address, ty, access);
        match access.ordering {
            Some(ordering) => self.atomic_load(ty, location, ordering),
            None => Ok(self.read(ty, location)),
        }
    }

    pub(super) fn store_instruction(&mut self, node: &ir::Node, access: Access) -> Result<Datum> {
        let [value, address] = self.operands(node)?;
        let location = self.location(node, &address, value.ty, access);
        match access.ordering {
            Some(ordering) => self.atomic_store(&value, location, ordering)?,
            None => self.write(&value, location),
        }
        Ok(Datum::nothing())
    }

    pub(super) fn address(&mut self, location: Location) -> Value {
        if location.offset == 0 { location.base } else { self.add(location.base, location.offset) }
    }

    /// Whether one instruction, or the target's own sequence, moves a whole `ty`; and whether it is the aligned one.
    fn whole_access(&self, ty: lir::Type, location: Location) -> Option<bool> {
        let is_aligned = location.align() >= ty.bytes();
        (is_aligned || self.target.converts(Op::LoadUnaligned, ty, self.target.pointer)).then_some(is_aligned)
    }

    /// Loads a register, if that can be done at this alignment.
    pub(super) fn load_register(&mut self, ty: lir::Type, location: Location) -> Option<Value> {
        let op = if self.whole_access(ty, location)? { Op::Load } else { Op::LoadUnaligned };
        let address = self.address(location);
        Some(self.load(op, ty, address, location.align(), location.flags))
    }

    /// Stores a register, if that can be done at this alignment.
    pub(super) fn store_register(&mut self, value: Value, location: Location) -> Option<()> {
        let op = if self.whole_access(self.ty(value), location)? { Op::Store } else { Op::StoreUnaligned };
        let address = self.address(location);
        self.store(op, value, address, location.align(), location.flags);
        Some(())
    }

    /// The register type that holds exactly the bytes of each part of a scalar or vector, in memory order.
    fn exact_part(&self, ty: Type) -> Option<lir::Type> {
        let Type::Scalar(scalar) = ty else { return self.whole_chunk(ty) };
        let (part, count) = self.shapes.scalar(scalar);
        (count == 1 && part != lir::Type::Bool && part.bits() == scalar.bits(0)).then_some(part)
    }

    /// The size in bytes of the next piece of an integer, of which `remaining` bytes are at `location`.
    fn piece_size(&self, remaining: u32, location: Location) -> u32 {
        let fits = |ty: lir::Type| ty.bytes() <= remaining && self.whole_access(ty, location).is_some();
        let word = [self.shapes.limb, lir::Type::I32].into_iter().find(|&ty| fits(ty));
        word.map_or(if remaining >= 2 && location.align() >= 2 { 2 } else { 1 }, lir::Type::bytes)
    }

    /// Loads a value of any type.
    pub(super) fn read(&mut self, ty: Type, location: Location) -> Datum {
        if let Some(part) = self.exact_part(ty).filter(|&part| self.whole_access(part, location).is_some()) {
            let count = self.module.bits_of(ty) / part.bits();
            let load = |index: u32| self.load_register(part, location.plus(index * part.bytes()));
            return Datum { ty, parts: (0..count).filter_map(load).collect() };
        }
        match ty {
            Type::Aggregate(_) => {
                let mut parts = Parts::new();
                for (leaf, offset) in self.leaves(ty) {
                    parts.extend(self.read(leaf, location.plus(offset)).parts);
                }
                Datum { ty, parts }
            }
            Type::Vector(lane, count) if lane.bits(0) % 8 == 0 => {
                let read = |index: u32| self.read(Type::Scalar(lane), location.plus(index * lane.bits(0) / 8));
                let lanes: Vec<Datum> = (0..count.into()).map(read).collect();
                self.vector_of(ty, &lanes)
            }
            _ => {
                let bits = self.module.bits_of(ty);
                let integer = self.read_integer(bits.div_ceil(8), location);
                let integer = self.at_width(&integer, bits, false);
                self.with_bits(&integer, ty)
            }
        }
    }

    fn read_integer(&mut self, size: u32, location: Location) -> Datum {
        let mut pieces = smallvec::SmallVec::<Datum, 2>::new();
        let mut done = 0;
        while done < size {
            let at = location.plus(done);
            let length = self.piece_size(size - done, at);
            let ty = self.shapes.integer(8 * length).0;
            let piece = if length < 4 {
                let address = self.address(at);
                self.load(if length == 1 { Op::LoadU8 } else { Op::LoadU16 }, ty, address, at.align(), at.flags)
            } else {
                self.load_register(ty, at).expect("the piece suits the alignment")
            };
            pieces.push(Datum::single(Type::int(8 * length), piece));
            done += length;
        }
        if self.is_big_endian() {
            pieces.reverse();
        }
        self.concatenate(&pieces)
    }

    /// Stores a value of any type.
    pub(super) fn write(&mut self, value: &Datum, location: Location) {
        if let Some(part) = self.exact_part(value.ty).filter(|&part| self.whole_access(part, location).is_some()) {
            for (index, &register) in (0u32..).zip(&value.parts) {
                self.store_register(register, location.plus(index * part.bytes()));
            }
            return;
        }
        match value.ty {
            Type::Aggregate(_) => {
                for (leaf, offset) in self.leaf_data(value) {
                    self.write(&leaf, location.plus(offset));
                }
            }
            Type::Vector(lane, _) if lane.bits(0) % 8 == 0 => {
                for (index, value) in (0u32..).zip(self.lanes(value)) {
                    self.write(&value, location.plus(index * lane.bits(0) / 8));
                }
            }
            _ => {
                let integer = self.raw_bits(value);
                let integer = self.at_width(&integer, integer.width().next_multiple_of(8), false);
                self.write_integer(&integer, location);
            }
        }
    }

    fn write_integer(&mut self, value: &Datum, location: Location) {
        let (size, mut done) = (value.width() / 8, 0);
        while done < size {
            let at = location.plus(done);
            let length = self.piece_size(size - done, at);
            let piece = self.byte_range(value, done, length).first();
            if length < 4 {
                let address = self.address(at);
                self.store(if length == 1 { Op::Store8 } else { Op::Store16 }, piece, address, at.align(), at.flags);
            } else {
                self.store_register(piece, at);
            }
            done += length;
        }
    }

    /// The integer in `length` of the bytes that an integer has in memory, from `start` on.
    pub(super) fn byte_range(&mut self, value: &Datum, start: u32, length: u32) -> Datum {
        let low = if self.is_big_endian() { value.width() / 8 - start - length } else { start };
        self.bit_field(value, 8 * low, 8 * length)
    }

    /// The types and offsets of the few accesses that cover `size` bytes at both locations, if a few do.
    fn cover(&self, size: u64, locations: [Location; 2]) -> Option<Vec<(Type, u32)>> {
        let (widest, size) = (self.shapes.widest(), u32::try_from(size).ok()?);
        let mut pieces = Vec::new();
        let mut done = 0;
        while done < size && pieces.len() < MAX_PIECES {
            let at = locations.map(|location| location.plus(done));
            let is_wide =
                widest.is_vector() && size - done >= widest.bytes() && at.iter().all(|at| at.align() >= widest.bytes());
            let length = if is_wide {
                widest.bytes()
            } else {
                self.piece_size(size - done, at[0]).min(self.piece_size(size - done, at[1]))
            };
            pieces.push((
                if is_wide { Type::Vector(Scalar::Int(8), length as u16) } else { Type::int(8 * length) },
                done,
            ));
            done += length;
        }
        (done == size).then_some(pieces)
    }

    /// Copies `size` bytes, with the C library's function `name` unless they are few.
    pub(super) fn copy(&mut self, name: &'static str, to: Location, from: Location, size: &Datum) {
        if let Some(pieces) = self.known(size).and_then(|size| self.cover(size, [to, from])) {
            let values: Vec<Datum> = pieces.iter().map(|&(ty, offset)| self.read(ty, from.plus(offset))).collect();
            return values.iter().zip(pieces).for_each(|(value, (_, offset))| self.write(value, to.plus(offset)));
        }
        let size = self.in_word(size, self.target.pointer, false);
        // A slot's address may be computed once for the whole function, but this one moves with the stack pointer.
        let to = match self.function[to.base] {
            node if node.op == Op::Slot && node.slot() == Slot::OUTGOING => {
                Location { base: self.stack_pointer(), offset: to.offset + i64::from(node.offset()), ..to }
            }
            _ => to,
        };
        let operands = [self.address(to), self.address(from), size].map(|operand| self.pointer_datum(operand));
        self.helper(name, Type::Void, &operands);
    }

    /// Copies a known number of bytes between places that are the same or do not overlap.
    pub(super) fn copy_block(&mut self, to: Location, from: Location, size: u32) {
        if (to.base, to.offset) != (from.base, from.offset) {
            let size = self.number(32, size.into());
            self.copy("memcpy", to, from, &size);
        }
    }

    /// Fills `size` bytes.
    pub(super) fn fill(&mut self, to: Location, byte: &Datum, size: &Datum) {
        let byte = self.at_width(byte, 8, false);
        if let Some(pieces) = self.known(size).and_then(|size| self.cover(size, [to; 2])) {
            for (ty, offset) in pieces {
                let value = match ty {
                    Type::Vector(..) => self.broadcast(ty, &byte),
                    _ => {
                        let (wide, ones) = (
                            self.at_width(&byte, self.module.bits_of(ty), false),
                            self.scalar_constant(ty, &[u64::MAX / 255]),
                        );
                        self.integer(Op::Mul, &wide, &ones)
                    }
                };
                self.write(&value, to.plus(offset));
            }
            return;
        }
        let (address, size) = (self.address(to), self.in_word(size, self.target.pointer, false));
        let operands = [self.pointer_datum(address), self.at_width(&byte, 32, false), self.pointer_datum(size)];
        self.helper("memset", Type::Void, &operands);
    }
}
