//! Micro-operations: what every target's instructions mean, and all that the interpreter and the JIT know of them.
//!
//! A target lifts one *bundle* at a time (an instruction, a Hexagon packet, a MIPS branch with its delay slot) through
//! a [`Builder`]. The result is three-address code over [`Slot`]s, which name guest registers and temporaries alike.
//!
//! A bundle must be restartable: a fault abandons it, and an engine may run it again from its start. So before its
//! last operation that can fault, it changes nothing that it also reads.

mod builder;
mod evaluate;
mod tidy;
mod vector;

pub use builder::Builder;
pub use evaluate::{evaluate, evaluate_integer};
pub use vector::{Lanes, VectorHelper, VectorOp, evaluate_vector, repeated};

use crate::float::{Environment, FloatOp, Rounding};

/// A guest register or a temporary, which holds either 64 bits or a vector.
///
/// A target numbers its registers from zero. Temporaries follow, and the last few slots are the engines' own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(pub u8);

impl Slot {
    /// For a guest that has vectors, the temporaries from here on hold those.
    pub const FIRST_VECTOR_TEMPORARY: u8 = 180;
    /// The first slot that is neither a target's register nor a temporary.
    pub const FIRST_RESERVED: u8 = 239;
    /// Where the JIT keeps values that it wants again after their slots have been overwritten.
    pub const SPARES: [Self; 4] = [Self(239), Self(240), Self(241), Self(242)];
    /// The cycles that the guest would have taken so far, if its meanings estimate them.
    pub const CYCLES: Self = Self(243);
    /// Where the interpreter puts an operation's constant operands.
    pub const CONSTANTS: [Self; 4] = [Self(244), Self(245), Self(246), Self(247)];
    /// Always zero; only the interpreter reads it.
    pub const ZERO: Self = Self(248);
    /// The last floating-point operation and its operands, where [`crate::float::Rules::records_last`] asks for it.
    pub const LAST_FLOAT: [Self; 4] = [Self(249), Self(250), Self(251), Self(252)];
    /// The address of a load-reserved, or zero. Switching threads clears it.
    pub const RESERVATION: Self = Self(253);
    /// Zero, unless the guest is in a rare state that changes what instructions mean. See [`Builder::set_mode`].
    pub const MODE: Self = Self(254);
    /// The destination of operations that have no result.
    pub const NONE: Self = Self(255);

    /// The position in a table with an entry for each slot.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// An operand. A slot is read when the operation runs, so use [`Builder::copy`] to keep a register's old value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// A register or temporary.
    Slot(Slot),
    /// A number.
    Constant(u64),
}

impl Value {
    /// The number zero, which also fills unused operands.
    pub const ZERO: Self = Self::Constant(0);

    /// The number, if this is one.
    #[inline]
    pub fn constant(self) -> Option<u64> {
        match self {
            Self::Constant(number) => Some(number),
            Self::Slot(_) => None,
        }
    }

    /// The slot, if this is one.
    #[inline]
    pub fn slot(self) -> Option<Slot> {
        match self {
            Self::Slot(slot) => Some(slot),
            Self::Constant(_) => None,
        }
    }
}

impl From<Slot> for Value {
    fn from(slot: Slot) -> Self {
        Self::Slot(slot)
    }
}

macro_rules! value_from_integers {
    ($($integer:ty)*) => {$(
        impl From<$integer> for Value {
            fn from(number: $integer) -> Self {
                Self::Constant(number as u64)
            }
        }
    )*};
}
value_from_integers!(u8 u32 u64 i32 i64);

/// How much of its operands an operation reads, and how it fills the result's 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    /// Reads 32 bits and extends the result with zeros. For floats, single precision.
    W32,
    /// Reads 32 bits and extends the result with its sign.
    S32,
    /// Reads and writes 64 bits. For floats, double precision.
    W64,
}

impl Width {
    /// The number of bits read.
    #[inline]
    pub fn bits(self) -> u32 {
        if self == Self::W64 { 64 } else { 32 }
    }

    /// A result of this width as a slot holds it.
    #[inline]
    pub fn extend(self, result: u64) -> u64 {
        match self {
            Self::W32 => u64::from(result as u32),
            Self::S32 => result as i32 as u64,
            Self::W64 => result,
        }
    }

    /// An operand of this width as an unsigned number.
    #[inline]
    pub fn unsigned(self, operand: u64) -> u64 {
        if self == Self::W64 { operand } else { u64::from(operand as u32) }
    }

    /// An operand of this width as a signed number.
    #[inline]
    pub fn signed(self, operand: u64) -> i64 {
        if self == Self::W64 { operand as i64 } else { i64::from(operand as i32) }
    }
}

/// A relation between two integers. `Below` and `Above` are unsigned, `Less` and `Greater` signed.
///
/// They come in pairs, of which the second is the negation of the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Equal,
    NotEqual,
    Less,
    GreaterOrEqual,
    Greater,
    LessOrEqual,
    Below,
    AboveOrEqual,
    Above,
    BelowOrEqual,
    /// `a & b == 0`
    NoBits,
    /// `a & b != 0`
    AnyBits,
}

impl Condition {
    /// The condition that holds exactly when this one does not.
    #[must_use]
    pub fn negated(self) -> Self {
        use Condition::*;
        match self {
            Equal => NotEqual,
            NotEqual => Equal,
            Less => GreaterOrEqual,
            GreaterOrEqual => Less,
            Greater => LessOrEqual,
            LessOrEqual => Greater,
            Below => AboveOrEqual,
            AboveOrEqual => Below,
            Above => BelowOrEqual,
            BelowOrEqual => Above,
            NoBits => AnyBits,
            AnyBits => NoBits,
        }
    }

    /// The same relation with its operands exchanged.
    #[must_use]
    pub fn swapped(self) -> Self {
        use Condition::*;
        match self {
            Less => Greater,
            Greater => Less,
            GreaterOrEqual => LessOrEqual,
            LessOrEqual => GreaterOrEqual,
            Below => Above,
            Above => Below,
            AboveOrEqual => BelowOrEqual,
            BelowOrEqual => AboveOrEqual,
            Equal | NotEqual | NoBits | AnyBits => self,
        }
    }
}

/// A comparison that has not been made yet: it reads its operands where it is used.
#[derive(Clone, Copy, Debug)]
pub struct Test {
    pub condition: Condition,
    pub width: Width,
    pub left: Value,
    pub right: Value,
}

impl Condition {
    /// This relation between two operands.
    pub fn of(self, width: Width, left: impl Into<Value>, right: impl Into<Value>) -> Test {
        Test { condition: self, width, left: left.into(), right: right.into() }
    }
}

impl std::ops::Not for Test {
    type Output = Self;

    fn not(self) -> Self {
        Self { condition: self.condition.negated(), ..self }
    }
}

/// The size of a memory access, and how a load extends it to the operation's width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    U8,
    I8,
    U16,
    I16,
    U32,
    I32,
    U64,
}

impl Access {
    /// The size in bytes.
    #[inline]
    pub fn size(self) -> u8 {
        match self {
            Self::U8 | Self::I8 => 1,
            Self::U16 | Self::I16 => 2,
            Self::U32 | Self::I32 => 4,
            Self::U64 => 8,
        }
    }

    /// Whether a load copies the sign.
    #[inline]
    pub fn is_signed(self) -> bool {
        matches!(self, Self::I8 | Self::I16 | Self::I32)
    }

    /// What a load makes of the unsigned number that it has read.
    #[inline]
    pub fn extend(self, loaded: u64) -> u64 {
        let unused = 64 - 8 * self.size();
        if self.is_signed() { ((loaded << unused) as i64 >> unused) as u64 } else { loaded }
    }
}

/// A run of bits within a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    /// The lowest bit.
    pub position: u8,
    /// At least one; the field ends within the operation's width.
    pub length: u8,
}

impl Field {
    /// The two halves of 64 bits.
    pub const LOW: Self = Self { position: 0, length: 32 };
    pub const HIGH: Self = Self { position: 32, length: 32 };

    /// Ones in the field's bits.
    #[inline]
    pub fn mask(self) -> u64 {
        u64::MAX >> (64 - self.length) << self.position
    }
}

/// What a jump is for. Only prediction and backtraces depend on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Plain,
    /// The second operand is the constant address that the callee should return to.
    Call,
    Return,
}

/// Why an instruction cannot complete.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trap {
    IllegalInstruction,
    Breakpoint,
    IntegerOverflow,
    DivisionByZero,
    FloatException,
    /// The operand is the address, as for the rest.
    Misaligned,
    Fetch,
    Load,
    Store,
}

/// What a completed bundle asks of the emulator before the guest goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// A system call, or whatever else the target's system serves.
    System,
    /// Stores so far must be seen by instruction fetch.
    SynchronizeCode,
    /// [`Slot::MODE`] has changed.
    NewMode,
}

impl Request {
    /// Every request, by its number.
    pub const ALL: [Self; 3] = [Self::System, Self::SynchronizeCode, Self::NewMode];
}

/// A rare or intricate operation as a function of four operands. It may read the rounding mode and raise flags.
/// Under the JIT the host's mode and flags are the guest's too, so it computes with the host's floats only with care.
pub type Helper = fn(&mut Environment, [u64; 4]) -> u64;

/// A function of one byte.
pub type Table = [u32; 256];

/// The functions that operations call, by number.
#[derive(Clone, Default)]
pub struct Helpers {
    pub scalar: Vec<Helper>,
    pub vector: Vec<VectorHelper>,
    pub tables: Vec<&'static Table>,
}

/// An operation. `a`, `b`, `c` and `d` are the operands in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    /// Removed by a pass.
    Nothing,
    /// Starts the bundle at address `a`, and counts `b` instructions.
    Begin,
    /// Counts `b` more instructions in this bundle.
    Count,

    Move,
    Add,
    Sub,
    /// `a + (b << n)`, for `n` up to 3.
    AddShifted(u8),
    And,
    /// `a & !b`
    AndNot,
    Or,
    Xor,
    /// Shifts and rotations take their count modulo the width.
    ShiftLeft,
    ShiftRight,
    ShiftRightSigned,
    RotateRight,
    Mul,
    MulHigh,
    MulHighSigned,
    /// Division by zero gives all ones with remainder `a`; overflow gives `a` with remainder zero.
    Div,
    DivSigned,
    Rem,
    RemSigned,
    /// These two give the width for zero.
    LeadingZeros,
    TrailingZeros,
    CountOnes,
    SwapBytes,
    Extract(Field),
    ExtractSigned(Field),
    /// `a` with the field replaced by the low bits of `b`.
    Insert(Field),
    /// One or zero.
    Compare(Condition),
    /// All 64 bits of `c` if the condition holds for `a` and `b`, else of `d`.
    Select(Condition),
    /// The entry for the low byte of `a` in the table with this number in the builder.
    Lookup(u8),
    /// The single in `a` if the upper half is all ones, else the default NaN.
    Unbox,

    /// `None` rounds as [`Op::SetRounding`] last said.
    Float(FloatOp, Option<Rounding>),
    /// The helper with this number in the builder.
    Call(u16),
    /// The sticky flags.
    Flags,
    /// Not zero only if rounding is to nearest and the inexact flag is raised. It may be zero even then.
    RoundsFreely,
    /// The flags that the operation recorded in `d` raises on `a`, `b` and `c`.
    LastFlags,
    SetFlags,
    SetRounding,

    Vector(VectorOp),
    /// An operation on the integer lanes of two scalars.
    Packed(VectorOp),

    /// From `a + b`, which wraps at the pointer width. Within the JIT, `b` is first shifted left by the constant `d`.
    Load(Access),
    /// `c` to `a + b`.
    Store(Access),

    /// Runs on to the matching [`Op::EndIf`] only if the condition holds for `a` and `b`.
    /// If `c` is not zero, that is rare.
    If(Condition),
    EndIf,
    /// Unless the condition holds for `a` and `b`, abandons the bundle to the interpreter. See [`Builder::assume`].
    Guard(Condition),
    /// Ends the bundle and goes on at `a`.
    Jump(Flow),
    /// Ends the bundle and, once the request with detail `b` is served, goes on at `a`.
    Request(Request),
    /// Abandons the bundle.
    Trap(Trap),
}

impl Op {
    /// Whether the result depends on the operands alone, and nothing else happens.
    #[inline]
    pub fn is_pure(self) -> bool {
        match self {
            Self::Nothing | Self::Begin | Self::Count | Self::If(_) | Self::EndIf => false,
            Self::Float(..)
            | Self::Call(_)
            | Self::RoundsFreely
            | Self::LastFlags
            | Self::Vector(VectorOp::Load | VectorOp::Store) => false,
            _ => !self.uses_environment() && !self.observes_registers(),
        }
    }

    /// Whether it reads or writes the sticky flags or the rounding mode as such.
    #[inline]
    pub fn uses_environment(self) -> bool {
        matches!(self, Self::Flags | Self::SetFlags | Self::SetRounding)
    }

    /// Whether control never reaches the next operation.
    #[inline]
    pub fn leaves(self) -> bool {
        matches!(self, Self::Jump(_) | Self::Request(_) | Self::Trap(_))
    }

    /// Whether control may leave the bundle here, so that every guest register must be up to date.
    #[inline]
    pub fn observes_registers(self) -> bool {
        self.leaves() || matches!(self, Self::Load(_) | Self::Store(_) | Self::Guard(_))
    }
}

/// One micro-operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Uop {
    pub op: Op,
    pub width: Width,
    /// Where the result goes, or [`Slot::NONE`].
    pub to: Slot,
    pub operands: [Value; 4],
}

const _: () = assert!(size_of::<Uop>() == 72);

impl Uop {
    /// An operation with up to four operands.
    #[inline]
    pub fn new<const N: usize>(op: Op, width: Width, to: Slot, given: [Value; N]) -> Self {
        Self::with(op, width, to, &given)
    }

    /// Like [`Self::new`], for a number of operands that varies.
    #[inline]
    pub fn with(op: Op, width: Width, to: Slot, given: &[Value]) -> Self {
        let mut operands = [Value::ZERO; 4];
        operands[..given.len()].copy_from_slice(given);
        Self { op, width, to, operands }
    }

    /// The slots that it reads.
    #[inline]
    pub fn reads(&self) -> impl Iterator<Item = Slot> + '_ {
        self.operands.iter().filter_map(|operand| operand.slot())
    }

    /// Whether it reads this slot.
    #[inline]
    pub fn uses(&self, slot: Slot) -> bool {
        self.operands.contains(&Value::Slot(slot))
    }

    /// Removes it.
    #[inline]
    pub fn erase(&mut self) {
        *self = Self::new(Op::Nothing, Width::W64, Slot::NONE, []);
    }
}
