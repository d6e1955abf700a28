//! What rules may give an instruction as operands, and give back as their result.

use fourge_asm::Reg;
use smallvec::SmallVec;

use super::Selector;
use crate::lir::Value;
use crate::mir::{Operand, Register};

/// One input of an instruction.
#[derive(Clone, Copy)]
pub enum Argument {
    /// In a register, or as itself if the row wants a number and it is a constant or a symbol.
    Value(Value),
    Operand(Operand),
}

/// Any number of inputs: a value, a number, a register or an operand, or a tuple of these.
pub trait Arguments {
    /// Appends them in order.
    fn append_to(self, list: &mut SmallVec<Argument, 8>);
}

macro_rules! single_arguments {
    ($($ty:ty => $convert:expr,)*) => {$(
        impl Arguments for $ty {
            #[inline]
            fn append_to(self, list: &mut SmallVec<Argument, 8>) {
                list.push($convert(self));
            }
        }
    )*};
}

single_arguments! {
    Argument => std::convert::identity,
    Value => Argument::Value,
    Operand => Argument::Operand,
    Register => |register: Register| Argument::Operand(register.into()),
    Reg => |reg: Reg| Argument::Operand(reg.into()),
    i64 => |value| Argument::Operand(Operand::Imm(value)),
}

macro_rules! tuple_arguments {
    ($(($($name:ident $index:tt),*),)*) => {$(
        impl<$($name: Arguments),*> Arguments for ($($name,)*) {
            #[inline]
            fn append_to(self, _list: &mut SmallVec<Argument, 8>) {
                $(self.$index.append_to(_list);)*
            }
        }
    )*};
}

tuple_arguments! {
    (),
    (A 0),
    (A 0, B 1),
    (A 0, B 1, C 2),
    (A 0, B 1, C 2, D 3),
    (A 0, B 1, C 2, D 3, E 4),
    (A 0, B 1, C 2, D 3, E 4, F 5),
}

impl Arguments for &[Value] {
    fn append_to(self, list: &mut SmallVec<Argument, 8>) {
        list.extend(self.iter().map(|&value| Argument::Value(value)));
    }
}

/// Something that is in a register, or can be put in one.
pub trait Outcome {
    /// The register.
    fn into_register(self, selector: &mut Selector) -> Register;
}

impl Outcome for Register {
    #[inline]
    fn into_register(self, _: &mut Selector) -> Register {
        self
    }
}

impl Outcome for Reg {
    #[inline]
    fn into_register(self, _: &mut Selector) -> Register {
        self.into()
    }
}

impl Outcome for Value {
    #[inline]
    fn into_register(self, selector: &mut Selector) -> Register {
        selector.register(self)
    }
}

impl Outcome for () {
    #[inline]
    fn into_register(self, _: &mut Selector) -> Register {
        Register::NONE
    }
}
