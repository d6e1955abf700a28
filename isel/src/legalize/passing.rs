//! Moves single arguments and results into and out of the places that the target's ABI gives them.

use fourge_asm::Reg;
use smallvec::SmallVec;

use super::memory::Location;
use super::{Datum, Lowering, Parts};
use crate::abi::{Form, Item, Kind, Place, Placement};
use crate::ir::{Parameter, Passing, Scalar, Type};
use crate::lir::{self, Slot, Value};

/// A scalar, vector or block of memory that is passed, and where.
pub(super) struct Piece {
    /// For a block, the type of the pointer to it.
    pub ty: Type,
    pub passing: Passing,
    pub item: Item,
    pub placement: Placement,
    /// The memory that a parameter is in, if it is a block or came by address. A tail call's argument goes there.
    pub copy: Option<Value>,
}

pub(super) type Pieces = SmallVec<Piece, 4>;

/// The values and registers of a call or return that is being put together.
#[derive(Default)]
pub(super) struct Outgoing {
    pub values: SmallVec<Value, 9>,
    pub registers: SmallVec<Reg, 8>,
}

impl Lowering<'_> {
    /// The types that a value of type `ty` is passed as.
    pub(super) fn passed_types(&self, ty: Type) -> SmallVec<Type, 2> {
        let mut types = SmallVec::new();
        for (leaf, _) in self.leaves(ty) {
            match leaf {
                Type::Vector(lane, count) if self.abi.passes_lanes() => {
                    types.extend((0..count).map(|_| Type::Scalar(lane)))
                }
                _ => types.push(leaf),
            }
        }
        types
    }

    /// A value taken apart into its [`Self::passed_types`].
    pub(super) fn take_apart(&mut self, value: &Datum, into: &mut SmallVec<Datum, 4>) {
        for (leaf, _) in self.leaf_data(value) {
            match leaf.ty {
                Type::Vector(..) if self.abi.passes_lanes() => into.extend(self.lanes(&leaf)),
                _ => into.push(leaf),
            }
        }
    }

    /// The inverse of [`Self::take_apart`].
    pub(super) fn put_together(&mut self, ty: Type, from: &mut impl Iterator<Item = Datum>) -> Datum {
        let mut parts = Parts::new();
        for (leaf, _) in self.leaves(ty) {
            parts.extend(match leaf {
                Type::Vector(_, count) if self.abi.passes_lanes() => {
                    self.vector_of(leaf, &from.take(count.into()).collect::<Vec<_>>()).parts
                }
                _ => from.next().expect("a datum for each passed type").parts,
            });
        }
        Datum { ty, parts }
    }

    /// A scalar or vector of a parameter, or else the memory that it points to, as the ABI sees it.
    pub(super) fn describe(&self, ty: Type, parameter: &Parameter, block: Option<Type>) -> Item {
        let layout = self.module.layout_of(block.unwrap_or(ty));
        let (kind, size, align) = match ty {
            _ if block.is_some() => {
                (Kind::Block, layout.size as u32, if parameter.align == 0 { layout.align } else { parameter.align })
            }
            Type::Vector(..) => (Kind::Vector, self.module.bits_of(ty).div_ceil(8), layout.align),
            Type::Scalar(Scalar::Int(bits)) => (Kind::Integer, u32::from(bits).div_ceil(8), layout.align),
            _ => (Kind::Float, self.module.bits_of(ty) / 8, layout.align),
        };
        let is_boxed_float = matches!(block, Some(Type::Scalar(scalar)) if scalar.is_float());
        Item {
            kind,
            size,
            align,
            is_boxed_float,
            is_named: true,
            in_variadic: false,
            in_register: parameter.in_register,
        }
    }

    pub(super) fn stack_location(&mut self, slot: Slot, offset: i32) -> Location {
        let align = 1 << (offset as u32 | self.abi.stack_alignment(&self.target.machine)).trailing_zeros();
        Location::new(self.slot_address(slot, offset), align)
    }

    /// Whether the places are registers, each of which holds one of the value's parts as it is.
    fn is_direct(&self, piece: &Piece) -> bool {
        let (part, count) = self.shapes.uniform(piece.ty);
        let holds = |place: &Place| match *place {
            Place::Register(_, ty) if part.is_vector() => {
                ty.bits() == part.bits() && piece.ty.lane() != Some(Scalar::Int(1))
            }
            Place::Register(_, ty) => count == 1 && ty == part && ty.bytes() == piece.item.size,
            Place::Stack { .. } => false,
        };
        piece.placement.places.len() == count && piece.placement.places.iter().all(holds)
    }

    /// The offset of a float that has a place on the stack of just its size.
    fn float_on_stack(piece: &Piece) -> Option<i32> {
        match piece.placement.places[..] {
            [Place::Stack { offset, size }] if size == piece.item.size && piece.item.kind == Kind::Float => {
                Some(offset as i32)
            }
            _ => None,
        }
    }

    /// Whether a narrow integer fills a 64-bit register when held as an `I32`, which is always sign-extended.
    fn fills_wide_register(piece: &Piece) -> bool {
        matches!(piece.placement.places[..], [Place::Register(_, lir::Type::I64)])
            && piece.placement.form == Form::Direct
            && piece.item.kind == Kind::Integer
            && piece.ty.lane().is_some_and(|lane| lane.bits(0) < 32 + u32::from(piece.passing != Passing::ZeroExtended))
    }

    /// Stores what goes on the stack, in `slot`, and adds what goes in registers to `outgoing`.
    pub(super) fn send(&mut self, piece: &Piece, value: &Datum, slot: Slot, outgoing: &mut Outgoing) {
        let Piece { item, placement, .. } = piece;
        let is_signed = piece.passing == Passing::SignExtended;
        let registers = placement.places.iter().filter_map(|place| match *place {
            Place::Register(register, _) => Some(register),
            Place::Stack { .. } => None,
        });
        outgoing.registers.extend(registers);
        let image = match placement.form {
            Form::Indirect => {
                let copy = match piece.copy {
                    Some(address) => self.lent_copy(address, item),
                    None => self.scratch(item.size.into(), item.align),
                };
                match item.kind {
                    Kind::Block => self.copy_block(copy, self.best_aligned(value.first(), item.align), item.size),
                    _ => self.write(value, copy),
                }
                self.pointer_datum(copy.base)
            }
            _ if item.kind == Kind::Block => return self.send_block(piece, value.first(), slot, outgoing),
            Form::Direct if let Some(offset) = Self::float_on_stack(piece) => {
                let location = self.stack_location(slot, offset);
                return self.write(value, location);
            }
            Form::Direct if self.is_direct(piece) => return outgoing.values.extend(&value.parts),
            Form::Direct if Self::fills_wide_register(piece) => {
                let is_raw = piece.passing == Passing::Plain && value.width() > 1;
                return outgoing.values.push(if is_raw { value.first() } else { self.clean(value, is_signed)[0] });
            }
            form => {
                let (bits, whole) = (self.raw_bits(value), 8 * placement.size());
                let spare = whole - bits.width();
                let is_upper = form == Form::Upper || item.kind == Kind::Vector && self.is_big_endian();
                let extended = self.at_width(&bits, whole, is_signed);
                match form {
                    _ if is_upper => self.integer_by(lir::Op::Shl, &extended, spare - spare % 8),
                    Form::Boxed => {
                        let ones = self.ones(whole, bits.width()..whole);
                        self.integer(lir::Op::Or, &extended, &ones)
                    }
                    _ => extended,
                }
            }
        };
        let mut start = 0;
        for &place in &placement.places {
            let bytes = self.byte_range(&image, start, place.size());
            match place {
                Place::Register(_, ty) => outgoing.values.push(self.register_with_bits(&bytes, ty)),
                Place::Stack { offset, .. } => {
                    let location = self.stack_location(slot, offset as i32);
                    self.write(&bytes, location);
                }
            }
            start += place.size();
        }
    }

    fn send_block(&mut self, piece: &Piece, address: Value, slot: Slot, outgoing: &mut Outgoing) {
        let (from, size) = (self.best_aligned(address, piece.item.align), piece.item.size);
        let mut start = 0;
        for &place in &piece.placement.places {
            let length = place.size().min(size.saturating_sub(start));
            match place {
                Place::Register(_, ty) => {
                    let whole = (length == ty.bytes()).then(|| self.load_register(ty, from.plus(start))).flatten();
                    outgoing.values.push(whole.unwrap_or_else(|| {
                        // Reading past the block's end could fault.
                        let copy = self.scratch(ty.bytes().into(), ty.bytes());
                        self.copy_block(copy, from.plus(start), length);
                        self.load_register(ty, copy).expect("the copy is aligned")
                    }));
                }
                Place::Stack { offset, .. } => {
                    let to = self.stack_location(slot, offset as i32);
                    self.copy_block(to, from.plus(start), length);
                }
            }
            start += place.size();
        }
    }

    /// Reads the registers of `pieces`, which must be done before anything else is.
    pub(super) fn take_registers(&mut self, pieces: &[Piece]) -> SmallVec<Value, 8> {
        let mut values = SmallVec::new();
        for piece in pieces {
            let is_extended = matches!(piece.passing, Passing::SignExtended | Passing::ZeroExtended);
            let is_extended = is_extended && piece.item.kind == Kind::Integer && piece.placement.form == Form::Direct;
            for &place in &piece.placement.places {
                let Place::Register(register, ty) = place else { continue };
                let ty = match piece.item.kind {
                    Kind::Integer if is_extended && Self::fills_wide_register(piece) => lir::Type::I32,
                    Kind::Vector if piece.placement.form == Form::Direct && self.is_direct(piece) => {
                        self.shapes.uniform(piece.ty).0
                    }
                    _ => ty,
                };
                let (value, bits) = (self.incoming(ty, register), self.module.bits_of(piece.ty));
                if is_extended && bits < ty.bits() && ty.is_word() {
                    self.assume_extended(value, bits, piece.passing == Passing::SignExtended);
                }
                values.push(value);
            }
        }
        values
    }

    /// The value of a piece that is not passed by address, from the stack and the next of the values that
    /// [`Self::take_registers`] gave. A block is put at `home` if that is given.
    pub(super) fn receive(
        &mut self,
        piece: &Piece,
        registers: &mut impl Iterator<Item = Value>,
        home: Option<Location>,
    ) -> Datum {
        let Piece { item, placement, .. } = piece;
        if item.kind == Kind::Block {
            return self.receive_block(piece, registers, home);
        }
        if let Some(offset) = Self::float_on_stack(piece) {
            let location = self.stack_location(Slot::INCOMING, offset);
            return self.read(piece.ty, location);
        }
        if self.is_direct(piece) {
            return Datum { ty: piece.ty, parts: registers.take(placement.places.len()).collect() };
        }
        let image = self.receive_image(placement, registers);
        self.value_in_image(piece, &image)
    }

    /// Receives a piece of a parameter, and notes what memory it is in.
    pub(super) fn receive_parameter(
        &mut self,
        piece: &mut Piece,
        registers: &mut impl Iterator<Item = Value>,
    ) -> Datum {
        if piece.placement.form == Form::Indirect {
            let address = self.receive_image(&piece.placement, registers);
            piece.copy = Some(address.first());
            return self.value_in_image(piece, &address);
        }
        let value = self.receive(piece, registers, None);
        piece.copy = (piece.item.kind == Kind::Block).then(|| value.first());
        value
    }

    /// The integer that the places hold.
    fn receive_image(&mut self, placement: &Placement, registers: &mut impl Iterator<Item = Value>) -> Datum {
        let mut images: SmallVec<Datum, 2> = SmallVec::new();
        for &place in &placement.places {
            images.push(match place {
                Place::Register(..) => self.register_bits(registers.next().expect("a value for each register")),
                Place::Stack { offset, size } => {
                    let location = self.stack_location(Slot::INCOMING, offset as i32);
                    self.read(Type::int(8 * size), location)
                }
            });
        }
        if self.is_big_endian() {
            images.reverse();
        }
        self.concatenate(&images)
    }

    /// A copy of an item that the caller has made. Other compilers align one no further than a word.
    fn lent_copy(&self, address: Value, item: &Item) -> Location {
        Location::new(address, item.align.min(self.target.pointer.bytes()))
    }

    /// The value of a piece, from the integer that its places hold.
    pub(super) fn value_in_image(&mut self, piece: &Piece, image: &Datum) -> Datum {
        let Piece { item, placement, .. } = piece;
        let is_upper = placement.form == Form::Upper || item.kind == Kind::Vector && self.is_big_endian();
        match placement.form {
            Form::Indirect if item.kind == Kind::Block => image.clone(),
            Form::Indirect => self.read(piece.ty, self.lent_copy(image.first(), item)),
            _ => {
                let start = if is_upper { image.width() - 8 * item.size } else { 0 };
                let bits = self.bit_field(image, start, self.module.bits_of(piece.ty));
                self.with_bits(&bits, piece.ty)
            }
        }
    }

    fn receive_block(
        &mut self,
        piece: &Piece,
        registers: &mut impl Iterator<Item = Value>,
        home: Option<Location>,
    ) -> Datum {
        let Piece { item, placement, .. } = piece;
        if let [Place::Stack { offset, .. }] = placement.places[..]
            && let location = self.stack_location(Slot::INCOMING, offset as i32)
            && location.align() >= item.align
        {
            return self.pointer_datum(location.base);
        }
        let whole = self.scratch(placement.size().max(1).into(), item.align);
        let mut start = 0;
        for &place in &placement.places {
            match place {
                Place::Register(..) => {
                    self.store_register(registers.next().expect("a value for each register"), whole.plus(start));
                }
                Place::Stack { offset, size } => {
                    let from = self.stack_location(Slot::INCOMING, offset as i32);
                    self.copy_block(whole.plus(start), from, size);
                }
            }
            start += place.size();
        }
        if let Some(home) = home {
            self.copy_block(home, whole, item.size);
        }
        self.pointer_datum(whole.base)
    }
}
