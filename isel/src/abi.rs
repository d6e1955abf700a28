//! What the legalizer asks of a target: where arguments and results go, how variadic functions find theirs, and what
//! inline assembly and the target's own intrinsics mean.
//!
//! The legalizer takes aggregates apart and shows the target one [`Item`] at a time, in order. The target answers with
//! [`Place`]s that hold the item's bytes in memory order; all moving, extending and copying is then shared code.

use fourge_asm::{Class, Machine, Reg};
use smallvec::SmallVec;

use crate::lir::{Builder, Flags, Node, Op, Slot, Type, Value};

/// What kind of thing is passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An integer or a pointer.
    Integer,
    /// A float of any width.
    Float,
    /// A whole vector, unless [`Abi::passes_lanes`].
    Vector,
    /// The memory behind a `byval` argument, or behind an `sret` one when asked as a result.
    Block,
}

/// One argument or result, or one member of one that is an aggregate.
#[derive(Clone, Copy, Debug)]
pub struct Item {
    pub kind: Kind,
    /// The size in bytes, without padding.
    pub size: u32,
    pub align: u32,
    /// It is not one of the further arguments of a variadic function.
    pub is_named: bool,
    /// The function is variadic.
    pub in_variadic: bool,
    /// It is a block that holds just a float, as some front ends pass `long double`.
    pub is_boxed_float: bool,
    /// It has the `inreg` attribute.
    pub in_register: bool,
}

impl Item {
    /// A named integer or pointer that is aligned to its size.
    pub fn word(size: u32) -> Self {
        let kind = Kind::Integer;
        Self { kind, size, align: size, is_named: true, in_variadic: false, is_boxed_float: false, in_register: false }
    }
}

/// Where the next bytes of an item go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// As many bytes as the type has.
    Register(Reg, Type),
    /// `size` bytes, `offset` from the stack pointer at the call.
    Stack { offset: u32, size: u32 },
}

impl Place {
    /// How many bytes it holds.
    pub fn size(self) -> u32 {
        match self {
            Place::Register(_, ty) => ty.bytes(),
            Place::Stack { size, .. } => size,
        }
    }
}

/// How an item relates to its places, which may be larger than it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    /// A scalar is extended to fill them, as its attributes say; a vector or block is followed by padding.
    #[default]
    Direct,
    /// A scalar is in their most significant bits.
    Upper,
    /// A scalar is extended with ones.
    Boxed,
    /// They hold the address of a copy.
    Indirect,
}

/// Where an item goes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    pub form: Form,
    pub places: SmallVec<Place, 2>,
}

impl Placement {
    /// The whole item in one place.
    pub fn at(place: Place) -> Self {
        Self { form: Form::Direct, places: SmallVec::from([place]) }
    }

    /// The same places, used in another way.
    #[must_use]
    pub fn in_form(self, form: Form) -> Self {
        Self { form, ..self }
    }

    /// How many bytes the places hold.
    pub fn size(&self) -> u32 {
        self.places.iter().map(|place| place.size()).sum()
    }
}

/// What the earlier items have taken. The register counts mean whatever the target likes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Used {
    pub integers: u32,
    pub floats: u32,
    /// The end of the stack area that the caller must provide.
    pub stack: u32,
    /// The greatest alignment of anything in that area.
    pub alignment: u32,
}

impl Used {
    /// Takes the next `size` bytes of the stack that have this alignment.
    pub fn take_stack(&mut self, size: u32, align: u32) -> Place {
        let offset = self.stack.next_multiple_of(align);
        (self.stack, self.alignment) = (offset + size, self.alignment.max(align));
        Place::Stack { offset, size }
    }
}

/// What a letter in the constraints of inline assembly asks for.
#[derive(Clone, Copy, Debug)]
pub enum Constraint {
    /// A register of the class.
    Class(&'static Class),
    /// This register.
    Fixed(Reg),
    /// A constant in this range.
    Range(i64, i64),
    /// An address.
    Memory,
}

/// A target's conventions.
pub trait Abi: Sync {
    /// The alignment of the stack pointer.
    fn stack_alignment(&self, _machine: &Machine) -> u32 {
        16
    }

    /// What is taken before the first argument.
    fn reserved(&self, _machine: &Machine) -> Used {
        Used::default()
    }

    /// Places the next argument.
    fn argument(&self, machine: &Machine, used: &mut Used, item: &Item) -> Placement;

    /// Places the next result in registers. If any does not fit, all go through a hidden first argument.
    fn result(&self, machine: &Machine, used: &mut Used, item: &Item) -> Option<Placement>;

    /// Whether a vector is passed as that many scalars.
    fn passes_lanes(&self) -> bool {
        false
    }

    /// Whether a function that is given its result's address also returns it.
    fn returns_result_address(&self) -> bool {
        false
    }

    /// Whether a call may reuse its caller's frame where it is not required to.
    fn allows_tail_calls(&self, _machine: &Machine) -> bool {
        true
    }

    /// Whether `long double` is `fp128`, which decides the names of the library's functions for it.
    fn has_quad_long_double(&self, _machine: &Machine) -> bool {
        false
    }

    /// The alignment that makes a variable cheapest to reach, which it is given and padded to where nothing forbids that.
    fn variable_alignment(&self) -> u32 {
        1
    }

    /// Whether there can be several threads. If not, thread-local variables are ordinary ones.
    fn has_threads(&self) -> bool {
        true
    }

    /// The register for a `nest` argument.
    fn static_chain(&self) -> Reg;

    /// Where a landing pad finds the exception and its selector.
    fn exception_registers(&self) -> [Reg; 2];

    /// The registers that may hold further arguments after `named`, each with its type and the offset from the
    /// entry's stack pointer at which a variadic function stores it.
    fn unnamed_registers(&self, machine: &Machine, named: Used) -> Vec<(Reg, Type, i32)>;

    /// The number of pointers in a `va_list`.
    fn list_length(&self, _machine: &Machine) -> u32 {
        1
    }

    /// The pointers that `va_start` stores. By default, the address of the first stored register or stack argument.
    fn start_list(&self, builder: &mut Builder, named: Used) -> SmallVec<Value, 3> {
        let machine = builder.target.machine;
        let on_stack = named.stack.next_multiple_of(machine.pointer_size() as u32) as i32;
        let first = self.unnamed_registers(&machine, named).first().map_or(on_stack, |register| register.2);
        SmallVec::from([builder.slot_address(Slot::INCOMING, first)])
    }

    /// Steps the `va_list` at `list` over an argument of `size` bytes, and returns the argument's address.
    fn next_argument(&self, builder: &mut Builder, list: Value, size: u32, align: u32) -> Value {
        let pointer = builder.target.pointer;
        let mut address = builder.load(Op::Load, pointer, list, pointer.bytes(), Flags::empty());
        if align > pointer.bytes() {
            let raised = builder.add(address, i64::from(2 * pointer.bytes() - 1));
            address = builder.and(raised, -i64::from(2 * pointer.bytes()));
        }
        let next = builder.add(address, i64::from(size.next_multiple_of(pointer.bytes())));
        builder.store(Op::Store, next, list, pointer.bytes(), Flags::empty());
        let is_big_endian = builder.target.machine.endian == fourge_asm::Endian::Big;
        builder.add(address, i64::from(if is_big_endian { pointer.bytes().saturating_sub(size) } else { 0 }))
    }

    /// The meaning of a constraint, for an operand of type `ty`. Those that all targets share are not asked about.
    fn constraint(&self, machine: &Machine, code: &str, ty: Type) -> Option<Constraint>;

    /// The register that a constraint names in braces.
    fn register(&self, machine: &Machine, name: &str) -> Option<Reg>;

    /// The target's own sequence for an operation that its rules lack, in place of the portable one.
    fn expand(&self, _builder: &mut Builder, _node: &Node) -> Option<Value> {
        None
    }

    /// Emits a call to the target's own intrinsic, whose name is given without `llvm.`. The error is a message.
    fn intrinsic(
        &self,
        _builder: &mut Builder,
        _name: &str,
        _inputs: &[Value],
        _result: Type,
    ) -> Result<Value, String> {
        Err("is not supported".into())
    }
}
