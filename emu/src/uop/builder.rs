//! The calls in which instructions' meanings are written.
//!
//! Each call appends micro-operations and returns its result in a fresh temporary, or as a constant if it can be
//! folded. Calls take `&self`, so they nest: `b.set(rd, b.add(W32, rs1, b.shift_left(W32, rs2, 2)))`. Temporaries and
//! copies cost nothing where they are not needed, since every bundle is tidied when it ends.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::vector::{evaluate_integer_vector, repeated};
use super::{
    Access, Condition, Field, Flow, Helper, Helpers, Op, Request, Slot, Table, Test, Trap, Uop, Value, VectorHelper,
    VectorOp, Width, tidy::tidy,
};
use crate::float::{self, FloatOp, Format, Rounding};
use crate::guest::Guest;
use crate::memory::Memory;

/// Collects the micro-operations of one or more bundles.
pub struct Builder {
    uops: RefCell<Vec<Uop>>,
    helpers: RefCell<Helpers>,
    first_temporary: u8,
    scalars: Temporaries,
    vectors: Temporaries,
    address_width: Width,
    /// The temporaries of this bundle that hold constant vectors.
    vector_constants: RefCell<Vec<(Value, u128)>>,
    records_last_float: bool,
    mode: u64,
    /// For the JIT, the value that each slot probably has.
    guesses: Option<RefCell<Box<[u64; 256]>>>,
    /// The bundles whose assumptions have proved wrong, and whether the current one may make any.
    doubted: FxHashSet<u64>,
    may_assume: bool,
}

/// Slots that are handed out in rotation, so that the JIT can reuse what an earlier bundle left in one.
struct Temporaries {
    slots: Range<u8>,
    next: Cell<u8>,
    /// How many the current bundle has taken.
    taken: Cell<usize>,
}

impl Temporaries {
    fn new(slots: Range<u8>) -> Self {
        Self { next: Cell::new(slots.start), slots, taken: Cell::new(0) }
    }

    fn take(&self) -> Slot {
        assert!(self.taken.replace(self.taken.get() + 1) < self.slots.len(), "a bundle has too many temporaries");
        let slot = self.next.get();
        self.next.set(if slot + 1 == self.slots.end { self.slots.start } else { slot + 1 });
        Slot(slot)
    }
}

macro_rules! binary_operations {
    ($($name:ident $op:ident $doc:literal;)*) => {$(
        #[doc = $doc]
        pub fn $name(&self, width: Width, a: impl Into<Value>, b: impl Into<Value>) -> Value {
            self.compute(Op::$op, width, [a.into(), b.into()])
        }
    )*};
}

macro_rules! unary_operations {
    ($($name:ident $op:ident $doc:literal;)*) => {$(
        #[doc = $doc]
        pub fn $name(&self, width: Width, a: impl Into<Value>) -> Value {
            self.compute(Op::$op, width, [a.into()])
        }
    )*};
}

/// For the engines.
impl Builder {
    /// A builder for this guest's code.
    pub fn new(guest: &Guest) -> Self {
        let first_vector = if guest.has_vectors() { Slot::FIRST_VECTOR_TEMPORARY } else { Slot::FIRST_RESERVED };
        Self {
            uops: RefCell::default(),
            helpers: RefCell::default(),
            first_temporary: guest.slots,
            scalars: Temporaries::new(guest.slots..first_vector),
            vectors: Temporaries::new(first_vector..Slot::FIRST_RESERVED),
            address_width: guest.address_width(),
            records_last_float: guest.float_rules.records_last,
            vector_constants: RefCell::default(),
            mode: 0,
            guesses: None,
            doubted: FxHashSet::default(),
            may_assume: false,
        }
    }

    /// Lifts what follows for this value of [`Slot::MODE`].
    pub fn assume_mode(&mut self, mode: u64) {
        self.mode = mode;
    }

    /// Lets what follows be fused, and guess that the slots have these values.
    pub fn speculate(&mut self, slots: &[u64; 256]) {
        **self.guesses.get_or_insert_with(|| RefCell::new(Box::new([0; 256]))).get_mut() = *slots;
    }

    /// Makes the bundle at `pc` assume nothing from now on.
    pub fn doubt(&mut self, pc: u64) {
        self.doubted.insert(pc);
    }

    /// Appends the bundle at `pc` to `uops`, and returns the address after it.
    pub fn lift(&mut self, guest: &Guest, memory: &Memory, pc: u64, uops: &mut Vec<Uop>) -> u64 {
        let start = uops.len();
        std::mem::swap(uops, self.uops.get_mut());
        self.may_assume = self.may_fuse() && !self.doubted.contains(&pc);
        self.scalars.taken.set(0);
        self.vectors.taken.set(0);
        self.vector_constants.get_mut().clear();
        self.effect(Op::Begin, Width::W64, [pc.into(), 1.into()]);
        let next = (guest.lift)(self, &guest.machine, memory, pc).unwrap_or_else(|(trap, address)| {
            self.uops.borrow_mut().truncate(start + 1);
            self.trap_at(trap, address);
            pc
        });
        std::mem::swap(uops, self.uops.get_mut());
        tidy(&mut uops[start + 1..], |slot| self.is_temporary(slot));
        let mut kept = start;
        for at in start..uops.len() {
            if uops[at].op != Op::Nothing {
                uops[kept] = uops[at];
                kept += 1;
            }
        }
        uops.truncate(kept);
        self.address_width.extend(next)
    }

    /// The functions that [`Op::Call`] numbers.
    pub fn helpers(&mut self) -> &Helpers {
        self.helpers.get_mut()
    }

    fn is_temporary(&self, slot: Slot) -> bool {
        (self.first_temporary..Slot::FIRST_RESERVED).contains(&slot.0)
    }

    fn effect<const N: usize>(&self, op: Op, width: Width, operands: [Value; N]) {
        self.uops.borrow_mut().push(Uop::new(op, width, Slot::NONE, operands));
    }

    fn compute<const N: usize>(&self, op: Op, width: Width, operands: [Value; N]) -> Value {
        self.append(Uop::new(op, width, Slot::NONE, operands))
    }

    fn append(&self, mut uop: Uop) -> Value {
        uop.simplify();
        if let (Op::Move, constant @ Value::Constant(_)) = (uop.op, uop.operands[0]) {
            return constant;
        }
        let is_vector = matches!(uop.op, Op::Vector(op) if op != VectorOp::TopWord);
        uop.to = if is_vector { &self.vectors } else { &self.scalars }.take();
        self.uops.borrow_mut().push(uop);
        uop.to.into()
    }
}

/// Registers and integers. A result never aliases a register: it keeps its value to the end of the bundle.
impl Builder {
    /// Writes all 64 bits of a register or variable.
    pub fn set(&self, slot: Slot, value: impl Into<Value>) {
        let value = value.into();
        if let (Some(guesses), Value::Constant(number)) = (&self.guesses, value) {
            guesses.borrow_mut()[slot.index()] = number;
        }
        self.uops.borrow_mut().push(Uop::new(Op::Move, Width::W64, slot, [value]));
    }

    /// The value as it is now, whatever is written later.
    pub fn copy(&self, value: impl Into<Value>) -> Value {
        self.extend(Width::W64, value)
    }

    /// A temporary that [`Self::set`] may write again, for a result that comes out of [`Self::when`].
    pub fn variable(&self, initial: impl Into<Value>) -> Slot {
        let slot = self.scalars.take();
        self.set(slot, initial);
        slot
    }

    binary_operations! {
        add Add "`a + b`";
        sub Sub "`a - b`";
        and And "`a & b`";
        and_not AndNot "`a & !b`";
        or Or "`a | b`";
        xor Xor "`a ^ b`";
        shift_left ShiftLeft "`a << b`, with the count modulo the width.";
        shift_right ShiftRight "`a >> b`, shifting in zeros, with the count modulo the width.";
        shift_right_signed ShiftRightSigned "`a >> b`, shifting in the sign, with the count modulo the width.";
        rotate_right RotateRight "`a` rotated right by `b`.";
        mul Mul "The low half of the product.";
        mul_high MulHigh "The high half of the unsigned product.";
        mul_high_signed MulHighSigned "The high half of the signed product.";
        div Div "The unsigned quotient; all ones if `b` is zero.";
        div_signed DivSigned "The signed quotient; all ones if `b` is zero, and `a` on overflow.";
        rem Rem "The unsigned remainder; `a` if `b` is zero.";
        rem_signed RemSigned "The signed remainder; `a` if `b` is zero, and zero on overflow.";
    }

    unary_operations! {
        extend Move "The low 32 bits extended as the width says.";
        leading_zeros LeadingZeros "The number of zeros above the highest one.";
        trailing_zeros TrailingZeros "The number of zeros below the lowest one.";
        count_ones CountOnes "The number of ones.";
        swap_bytes SwapBytes "The bytes in reverse order.";
    }

    /// `!a`
    pub fn not(&self, width: Width, a: impl Into<Value>) -> Value {
        self.xor(width, a, -1)
    }

    /// `-a`
    pub fn negate(&self, width: Width, a: impl Into<Value>) -> Value {
        self.sub(width, 0, a)
    }

    /// `a + (b << shift)`, for a shift within the width.
    pub fn add_shifted(&self, width: Width, a: impl Into<Value>, b: impl Into<Value>, shift: u8) -> Value {
        match shift {
            0 => self.add(width, a, b),
            1..=3 => self.compute(Op::AddShifted(shift), width, [a.into(), b.into()]),
            _ => self.add(width, a, self.shift_left(width, b, shift)),
        }
    }

    /// `length` bits from `position` up, extended with zeros. The field is not empty and lies within the width.
    pub fn extract(&self, width: Width, a: impl Into<Value>, position: u8, length: u8) -> Value {
        self.compute(Op::Extract(field(width, position, length)), width, [a.into()])
    }

    /// Like [`Self::extract`], but extended to the width with the field's sign.
    pub fn extract_signed(&self, width: Width, a: impl Into<Value>, position: u8, length: u8) -> Value {
        self.compute(Op::ExtractSigned(field(width, position, length)), width, [a.into()])
    }

    /// `a` with `length` bits from `position` up replaced by the low bits of `b`.
    pub fn insert(&self, width: Width, a: impl Into<Value>, b: impl Into<Value>, position: u8, length: u8) -> Value {
        self.compute(Op::Insert(field(width, position, length)), width, [a.into(), b.into()])
    }

    /// 64 bits from the low halves of two values.
    pub fn pair(&self, high: impl Into<Value>, low: impl Into<Value>) -> Value {
        self.insert(Width::W64, low, high, 32, 32)
    }

    /// The upper 32 bits, extended with zeros.
    pub fn high(&self, a: impl Into<Value>) -> Value {
        self.extract(Width::W64, a, 32, 32)
    }

    /// The lower 32 bits, extended with zeros.
    pub fn low(&self, a: impl Into<Value>) -> Value {
        self.extend(Width::W32, a)
    }

    /// One if the test holds, else zero.
    pub fn compare(&self, test: Test) -> Value {
        self.compute(Op::Compare(test.condition), test.width, [test.left, test.right])
    }

    /// All 64 bits of one value or the other. Use it with constants for a mask: the JIT sees through that to the test.
    pub fn select(&self, test: Test, then: impl Into<Value>, otherwise: impl Into<Value>) -> Value {
        self.compute(Op::Select(test.condition), test.width, [test.left, test.right, then.into(), otherwise.into()])
    }

    /// A sum, difference, minimum or maximum in each lane of 64 bits.
    pub fn packed(&self, op: VectorOp, a: impl Into<Value>, b: impl Into<Value>) -> Value {
        self.compute(Op::Packed(op), Width::W64, [a.into(), b.into()])
    }

    /// The result of a helper function. The call is made even if the result is not used, since it may raise flags.
    pub fn call(&self, helper: Helper, operands: &[Value]) -> Value {
        let number = enlist(&mut self.helpers.borrow_mut().scalar, helper, std::ptr::fn_addr_eq);
        self.append(Uop::with(Op::Call(number as u16), Width::W64, Slot::NONE, operands))
    }

    /// The entry for the low byte of `index`.
    pub fn look_up(&self, table: &'static Table, index: impl Into<Value>) -> Value {
        let number = enlist(&mut self.helpers.borrow_mut().tables, table, |a, b| std::ptr::eq(a, b));
        self.compute(Op::Lookup(number as u8), Width::W32, [index.into()])
    }
}

/// The position of an item in a list, to which it is added if it is new.
fn enlist<T: Copy>(list: &mut Vec<T>, item: T, is_same: impl Fn(T, T) -> bool) -> usize {
    list.iter().position(|&known| is_same(known, item)).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

fn field(width: Width, position: u8, length: u8) -> Field {
    assert!(length > 0 && u32::from(position + length) <= width.bits(), "a field lies within its operation's width");
    Field { position, length }
}

/// Floating point. Values are bit patterns in ordinary slots; signs are changed with `and`, `or` and `xor`.
impl Builder {
    /// An IEEE operation on singles (`W32`) or doubles (`W64`) in the current rounding mode, raising its flags.
    pub fn float(&self, op: FloatOp, width: Width, operands: &[Value]) -> Value {
        self.float_rounded(op, width, None, operands)
    }

    /// Like [`Self::float`], but in the given rounding mode if there is one.
    pub fn float_rounded(&self, op: FloatOp, width: Width, rounding: Option<Rounding>, operands: &[Value]) -> Value {
        if self.records_last_float {
            self.set(Slot::LAST_FLOAT[3], float::Record::operation(op, Format::of(width), rounding));
            for (slot, &operand) in Slot::LAST_FLOAT.into_iter().zip(operands) {
                self.set(slot, operand);
            }
        }
        self.append(Uop::with(Op::Float(op, rounding), width, Slot::NONE, operands))
    }

    /// The single in a NaN-boxed register, or the default NaN if the upper half is not all ones.
    pub fn unbox(&self, register: impl Into<Value>) -> Value {
        self.compute(Op::Unbox, Width::W64, [register.into()])
    }

    /// The sticky flags, as the bits of [`float::flag`].
    pub fn flags(&self) -> Value {
        self.compute(Op::Flags, Width::W64, [])
    }

    /// A test that holds only if rounding is to nearest and the inexact flag is raised. It may fail even then.
    pub fn rounds_freely(&self) -> Test {
        Condition::NotEqual.of(Width::W32, self.compute(Op::RoundsFreely, Width::W32, []), 0)
    }

    /// Replaces the sticky flags.
    pub fn set_flags(&self, flags: impl Into<Value>) {
        self.effect(Op::SetFlags, Width::W64, [flags.into()]);
    }

    /// Changes the current rounding mode to a [`Rounding`] by number. `NearestAway` needs a [`Self::set_mode`] too.
    pub fn set_rounding(&self, rounding: impl Into<Value>) {
        self.effect(Op::SetRounding, Width::W64, [rounding.into()]);
    }

    /// The flags that the last [`Self::float`] raised, where the guest's rules record it.
    pub fn last_flags(&self) -> Value {
        let [a, b, c, record] = Slot::LAST_FLOAT.map(Value::Slot);
        self.compute(Op::LastFlags, Width::W64, [a, b, c, record])
    }

    /// Makes [`Self::last_flags`] give these flags until the next operation. Call it when the rounding mode changes.
    pub fn set_last_flags(&self, flags: impl Into<Value>) {
        self.set(Slot::LAST_FLOAT[3], self.extract(Width::W32, flags, 0, 8));
    }
}

/// Vectors, for guests whose registers hold them. [`Builder::set`] writes those too.
impl Builder {
    /// Any operation that gives a result.
    pub fn vector(&self, op: VectorOp, operands: &[Value]) -> Value {
        let uop = Uop::with(Op::Vector(op), Width::W64, Slot::NONE, operands);
        let known = |operand: Value| match operand {
            Value::Constant(number) => Some(repeated(number)),
            Value::Slot(_) => {
                self.vector_constants.borrow().iter().find(|known| known.0 == operand).map(|known| known.1)
            }
        };
        let folded =
            || evaluate_integer_vector(op, [known(uop.operands[0])?, known(uop.operands[1])?, known(uop.operands[2])?]);
        folded().map_or_else(|| self.append(uop), |value| self.vector_constant(value))
    }

    /// An operand with this value.
    pub fn vector_constant(&self, value: u128) -> Value {
        let [high, low] = [value >> 64, value].map(|half| Value::from(half as u64));
        if high == low {
            return low;
        }
        let constant = self.compute(Op::Vector(VectorOp::Halves), Width::W64, [high, low]);
        self.vector_constants.borrow_mut().push((constant, value));
        constant
    }

    /// The result of a helper function.
    pub fn call_vector(&self, helper: VectorHelper, operands: &[Value]) -> Value {
        let number = enlist(&mut self.helpers.borrow_mut().vector, helper, std::ptr::fn_addr_eq);
        self.vector(VectorOp::Call(number as u8), operands)
    }

    /// Writes a vector, least significant byte first, to an address that is mapped.
    pub fn store_vector(&self, address: Value, value: Value) {
        self.effect(Op::Vector(VectorOp::Store), Width::W64, [address, Value::ZERO, value]);
    }
}

/// Memory, in the guest's byte order and at any alignment.
impl Builder {
    /// The value at `base + offset`, extended to `width` as `access` says.
    pub fn load(&self, width: Width, access: Access, base: impl Into<Value>, offset: impl Into<Value>) -> Value {
        self.compute(Op::Load(access), width, [base.into(), offset.into()])
    }

    /// Writes the low bytes of `value` at `base + offset`.
    pub fn store(&self, access: Access, base: impl Into<Value>, offset: impl Into<Value>, value: impl Into<Value>) {
        self.effect(Op::Store(access), Width::W64, [base.into(), offset.into(), value.into()]);
    }

    /// Traps unless the address suits the access.
    pub fn require_aligned(&self, access: Access, address: impl Into<Value>) {
        let address = address.into();
        let misaligned = Condition::AnyBits.of(Width::W32, address, access.size() - 1);
        self.when(misaligned, || self.trap_at(Trap::Misaligned, address));
    }
}

/// Control. A bundle that reaches its end goes on at the address that its lifter returned.
impl Builder {
    /// Runs what `body` builds only if the test holds. Results leave it through registers or [`Self::variable`]s.
    pub fn when(&self, test: Test, body: impl FnOnce()) {
        self.conditionally(test, false, body);
    }

    /// Like [`Self::when`], for a test that hardly ever holds.
    pub fn rarely(&self, test: Test, body: impl FnOnce()) {
        self.conditionally(test, true, body);
    }

    fn conditionally(&self, test: Test, is_rare: bool, body: impl FnOnce()) {
        if let (Value::Constant(left), Value::Constant(right)) = (test.left, test.right) {
            if test.condition.holds(test.width, left, right) {
                body();
            }
            return;
        }
        let mut start =
            Uop::new(Op::If(test.condition), test.width, Slot::NONE, [test.left, test.right, u8::from(is_rare).into()]);
        start.simplify();
        self.uops.borrow_mut().push(start);
        body();
        self.effect(Op::EndIf, Width::W64, []);
    }

    /// Ends the bundle and goes on at `target`, which wraps at the pointer width.
    pub fn jump(&self, target: impl Into<Value>) {
        self.transfer(Flow::Plain, target.into(), 0);
    }

    /// Jumps if the test holds.
    pub fn branch(&self, test: Test, target: impl Into<Value>) {
        self.when(test, || self.jump(target));
    }

    /// A jump from which control should come back at `return_address`. Writing the link register is up to the caller.
    pub fn jump_call(&self, target: impl Into<Value>, return_address: u64) {
        self.transfer(Flow::Call, target.into(), self.address_width.extend(return_address));
    }

    /// A jump that probably matches the latest [`Self::jump_call`].
    pub fn jump_return(&self, target: impl Into<Value>) {
        self.transfer(Flow::Return, target.into(), 0);
    }

    /// A jump to `target`, which is probably the constant last written to `register`, such as a loop's start.
    pub fn jump_guessing(&self, target: impl Into<Value>, register: Slot) {
        let target = target.into();
        if let Some(guesses) = &self.guesses {
            let guess = guesses.borrow()[register.index()];
            self.rarely(Condition::NotEqual.of(self.address_width, target, guess), || self.jump(target));
            self.jump(guess);
        } else {
            self.jump(target);
        }
    }

    fn transfer(&self, flow: Flow, target: Value, return_address: u64) {
        let target = target.constant().map_or(target, |address| self.address_width.extend(address).into());
        self.effect(Op::Jump(flow), self.address_width, [target, return_address.into()]);
    }

    /// Ends the bundle with a request, which `detail` may refine. The guest then goes on at `next`.
    pub fn request(&self, request: Request, next: impl Into<Value>, detail: impl Into<Value>) {
        self.effect(Op::Request(request), self.address_width, [next.into(), detail.into()]);
    }

    /// Abandons the bundle.
    pub fn trap(&self, trap: Trap) {
        self.trap_at(trap, 0);
    }

    /// Abandons the bundle because of an address.
    pub fn trap_at(&self, trap: Trap, address: impl Into<Value>) {
        self.effect(Op::Trap(trap), self.address_width, [address.into()]);
    }

    /// Counts `more` instructions if control gets here. Every bundle starts by counting one.
    pub fn count(&self, more: u32) {
        let mut uops = self.uops.borrow_mut();
        let divides = |uop: &&mut Uop| matches!(uop.op, Op::Begin | Op::If(_) | Op::EndIf);
        match uops.iter_mut().rev().find(divides) {
            Some(Uop { op: Op::Begin, operands: [_, Value::Constant(count), ..], .. }) => *count += u64::from(more),
            _ => uops.push(Uop::new(Op::Count, Width::W64, Slot::NONE, [Value::ZERO, more.into()])),
        }
    }

    /// The value of [`Slot::MODE`] that this code is for.
    pub fn mode(&self) -> u64 {
        self.mode
    }

    /// Sets [`Slot::MODE`], and if that changes it, ends the bundle and lifts the code at `next` afresh.
    ///
    /// The lower half is for rare states that come and go, such as enabled floating-point traps: while it is not zero,
    /// the interpreter runs. The upper half is for states that last, since the JIT starts afresh when it changes.
    pub fn set_mode(&self, mode: impl Into<Value>, next: impl Into<Value>) {
        let mode = mode.into();
        self.when(Condition::NotEqual.of(Width::W64, mode, self.mode), || {
            self.set(Slot::MODE, mode);
            self.request(Request::NewMode, next, 0);
        });
    }

    /// Whether an idiom of several instructions, such as `lwl` and `lwr`, may be lifted as one bundle.
    ///
    /// Only the JIT allows it. If such a bundle faults, the interpreter runs its instructions again one by one.
    pub fn may_fuse(&self) -> bool {
        self.guesses.is_some()
    }

    /// Whether this bundle may call [`Self::assume`]. If not, it must be right for all operands.
    pub fn may_assume(&self) -> bool {
        self.may_assume
    }

    /// Lets the rest of the bundle take it that a test holds. If it does not, the interpreter runs the bundle, so this
    /// must come before the bundle changes anything. A bundle whose assumptions often fail is lifted again without.
    pub fn assume(&self, test: Test) {
        assert!(self.may_assume, "only the JIT can abandon a bundle to the interpreter");
        self.effect(Op::Guard(test.condition), test.width, [test.left, test.right]);
    }
}
