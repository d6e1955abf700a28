//! Atomic operations: one instruction where the target has it, else a loop of a linked load and a conditional store
//! on the enclosing word, else libatomic's functions.

use fourge_asm::Result;

use super::memory::Location;
use super::{Datum, Lowering};
use crate::ir::{self, Access, Ordering, Type, Update};
use crate::lir::{self, Edge, Flags, Node, Op, Predicate, Value};

/// `__ATOMIC_SEQ_CST`.
const SEQUENTIAL: i64 = 5;

/// The names of a function of libatomic for 1, 2, 4, 8 and 16 bytes.
macro_rules! sized {
    ($name:literal) => {
        [concat!($name, 1), concat!($name, 2), concat!($name, 4), concat!($name, 8), concat!($name, 16)]
    };
}

impl Lowering<'_> {
    pub(super) fn fence(&mut self) {
        if self.target.supports(Op::Fence, lir::Type::Void) {
            self.append(Node::new(Op::Fence, lir::Type::Void, &[]));
        }
    }

    fn fence_before(&mut self, ordering: Ordering) {
        if matches!(ordering, Ordering::Release | Ordering::AcquireRelease | Ordering::Sequential) {
            self.fence();
        }
    }

    fn fence_after(&mut self, ordering: Ordering) {
        if matches!(ordering, Ordering::Acquire | Ordering::AcquireRelease | Ordering::Sequential) {
            self.fence();
        }
    }

    /// The place of an atomic value's size in the lists of [`sized`].
    fn size_rank(&self, ty: Type, location: Location) -> Result<usize> {
        let size = self.module.bits_of(ty) / 8;
        if size > 16 || location.align() < size {
            return Err(self.error("an atomic access must be naturally aligned, and of at most 16 bytes"));
        }
        Ok(size.ilog2() as usize)
    }

    /// The word through which the machine updates a `ty` atomically, if it can.
    fn linked_word(&self, ty: Type) -> Option<lir::Type> {
        let word = lir::Type::integer(self.module.bits_of(ty).max(32))?;
        self.target.converts(Op::LoadLinked, word, self.target.pointer).then_some(word)
    }

    fn is_plainly_atomic(&self, ty: Type) -> bool {
        self.module.bits_of(ty) <= self.target.pointer.bits() || self.linked_word(ty).is_some()
    }

    pub(super) fn atomic_load(&mut self, ty: Type, location: Location, ordering: Ordering) -> Result<Datum> {
        let rank = self.size_rank(ty, location)?;
        if !self.is_plainly_atomic(ty) {
            let operands = [self.pointer_datum(location.base), self.number(32, SEQUENTIAL)];
            let bits = self.helper(sized!("__atomic_load_")[rank], Type::int(8 << rank), &operands);
            return Ok(self.with_bits(&bits, ty));
        }
        self.fence_before(ordering);
        let value = self.read(ty, location);
        self.fence_after(ordering);
        Ok(value)
    }

    pub(super) fn atomic_store(&mut self, value: &Datum, location: Location, ordering: Ordering) -> Result<()> {
        let rank = self.size_rank(value.ty, location)?;
        if self.is_plainly_atomic(value.ty) {
            self.fence_before(ordering);
            self.write(value, location);
            self.fence_after(ordering);
        } else {
            let operands = [self.pointer_datum(location.base), self.raw_bits(value), self.number(32, SEQUENTIAL)];
            self.helper(sized!("__atomic_store_")[rank], Type::Void, &operands);
        }
        Ok(())
    }

    pub(super) fn compare_exchange_instruction(&mut self, node: &ir::Node, ty: Type, access: Access) -> Result<Datum> {
        let [address, expected, new] = self.operands(node)?;
        let location = self.location(node, &address, new.ty, access);
        self.size_rank(new.ty, location)?;
        let (mut old, succeeded) = self.fenced(access, |this| this.compare_exchange(location, &expected, &new));
        old.parts.push(succeeded);
        Ok(Datum { ty, parts: old.parts })
    }

    fn fenced<T>(&mut self, access: Access, operation: impl FnOnce(&mut Self) -> T) -> T {
        let ordering = access.ordering.unwrap_or(Ordering::Sequential);
        self.fence_before(ordering);
        let result = operation(self);
        self.fence_after(ordering);
        result
    }

    /// The old integer, and whether it was the expected one and so was replaced.
    fn compare_exchange(&mut self, location: Location, expected: &Datum, new: &Datum) -> (Datum, Value) {
        let Some(word) = self.linked_word(new.ty) else {
            let slot = self.temporary(new.ty);
            self.write(expected, slot);
            let order = self.number(32, SEQUENTIAL);
            let operands =
                [self.pointer_datum(location.base), self.pointer_datum(slot.base), new.clone(), order.clone(), order];
            let name = sized!("__atomic_compare_exchange_")[(new.width() / 8).ilog2() as usize];
            let succeeded = self.helper(name, Type::BOOL, &operands).first();
            return (self.read(new.ty, slot), succeeded);
        };
        let done = self.function.add_block();
        let old = self.linked_loop(word, location, new.ty, |this, old| {
            let differs = this.test(Predicate::Ne, old, expected);
            this.branch_or_continue(differs, Edge::new(done, Vec::new()));
            new.clone()
        });
        self.jump(Edge::new(done, Vec::new()));
        self.block = done;
        let succeeded = self.test(Predicate::Eq, &old, expected);
        (old, succeeded)
    }

    /// Replaces an integer by `change` of it, within its `word`, and returns the old one.
    fn linked_loop(
        &mut self,
        word: lir::Type,
        location: Location,
        ty: Type,
        change: impl FnOnce(&mut Self, &Datum) -> Datum,
    ) -> Datum {
        let bits = self.module.bits_of(ty);
        let (mut address, mut shift) = (location.base, self.constant(word, 0));
        if bits < word.bits() {
            let low = self.resize(Op::ZExt, word, address);
            let byte = self.and(low, 3);
            let byte = if self.is_big_endian() { self.xor(byte, i64::from(4 - bits / 8)) } else { byte };
            (address, shift) = (self.and(address, -4), self.shl(byte, 3));
        }
        let (header, _) = self.begin_loop(Vec::new());
        let whole = self.load(Op::LoadLinked, word, address, word.bytes(), Flags::VOLATILE);
        let old = Datum::single(ty, self.lshr(whole, shift));
        let mut new = change(self, &old).first();
        if bits < word.bits() {
            let changed = self.xor(new, old.first());
            let changed = self.zero_extend_low(changed, bits);
            let placed = self.shl(changed, shift);
            new = self.xor(whole, placed);
        }
        let stored = self.append(Node::new(Op::StoreConditional, lir::Type::Bool, &[new, address]));
        let failed = self.not(stored);
        self.branch_or_continue(failed, Edge::new(header, Vec::new()));
        old
    }

    pub(super) fn atomic_update(&mut self, node: &ir::Node, update: Update, access: Access) -> Result<Datum> {
        let [address, value] = self.operands(node)?;
        let location = self.location(node, &address, value.ty, access);
        self.size_rank(value.ty, location)?;
        let bits = self.raw_bits(&value);
        let old = match self.single_update(update, location, &bits) {
            Some(old) => old,
            None => self.fenced(access, |this| this.update_in_loop(update, location, &value)),
        };
        Ok(self.with_bits(&old, value.ty))
    }

    fn single_update(&mut self, update: Update, location: Location, value: &Datum) -> Option<Datum> {
        let op = match update {
            Update::Exchange => Op::AtomicSwap,
            Update::Add | Update::Sub => Op::AtomicAdd,
            Update::And => Op::AtomicAnd,
            Update::Or => Op::AtomicOr,
            Update::Xor => Op::AtomicXor,
            _ => return None,
        };
        let word = self.ty(value.first());
        (word.bits() == value.width() && self.target.supports(op, word)).then(|| {
            let operand = if update == Update::Sub { self.negate(value.first()) } else { value.first() };
            Datum::single(value.ty, self.append(Node::new(op, word, &[operand, location.base])))
        })
    }

    fn update_in_loop(&mut self, update: Update, location: Location, value: &Datum) -> Datum {
        let ty = Type::int(value.width());
        let change = |this: &mut Self, old: &Datum| {
            let old = this.with_bits(old, value.ty);
            let new = this.updated(update, &old, value);
            this.raw_bits(&new)
        };
        // Nothing that may be a call can come between a linked load and its store.
        if let Some(word) = self.linked_word(ty).filter(|_| value.lane().is_int()) {
            return self.linked_loop(word, location, ty, change);
        }
        let guess = self.read(ty, location);
        let (header, parts) = self.begin_loop(guess.parts.to_vec());
        let guess = Datum { ty, parts: parts.into() };
        let new = change(self, &guess);
        let (old, succeeded) = self.compare_exchange(location, &guess, &new);
        let failed = self.not(succeeded);
        self.branch_or_continue(failed, Edge::new(header, old.parts.to_vec()));
        old
    }

    fn updated(&mut self, update: Update, old: &Datum, value: &Datum) -> Datum {
        let operands = [old.clone(), value.clone()];
        match update {
            Update::Exchange => value.clone(),
            Update::Add => self.integer(Op::Add, old, value),
            Update::Sub => self.integer(Op::Sub, old, value),
            Update::And => self.integer(Op::And, old, value),
            Update::Or => self.integer(Op::Or, old, value),
            Update::Xor => self.integer(Op::Xor, old, value),
            Update::Nand => {
                let both = self.integer(Op::And, old, value);
                self.integer_by(Op::Xor, &both, -1)
            }
            Update::Max => self.extreme(Op::SMax, &operands),
            Update::Min => self.extreme(Op::SMin, &operands),
            Update::UMax => self.extreme(Op::UMax, &operands),
            Update::UMin => self.extreme(Op::UMin, &operands),
            Update::FAdd => self.float_arithmetic(Op::FAdd, old, value),
            Update::FSub => self.float_arithmetic(Op::FSub, old, value),
            Update::FMax | Update::FMaximum => self.float_extreme(Op::FMax, update == Update::FMaximum, old, value),
            Update::FMin | Update::FMinimum => self.float_extreme(Op::FMin, update == Update::FMinimum, old, value),
            Update::SubtractSaturating => self.saturating(Op::Sub, false, old, value),
            Update::SubtractIfFits => {
                let (fits, difference) = (self.test(Predicate::UGe, old, value), self.integer(Op::Sub, old, value));
                self.choose(fits, &difference, old)
            }
            Update::IncrementWrap => {
                let (wraps, zero) = (self.test(Predicate::UGe, old, value), self.zero(old.ty));
                let next = self.integer_by(Op::Add, old, 1);
                self.choose(wraps, &zero, &next)
            }
            Update::DecrementWrap => {
                let next = self.integer_by(Op::Add, old, -1);
                let wraps = self.test(Predicate::UGe, &next, value);
                self.choose(wraps, value, &next)
            }
        }
    }
}
