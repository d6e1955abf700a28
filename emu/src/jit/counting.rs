//! Counts instructions and bundles in translated code.
//!
//! The code runs in debt: what it has run is added to the frame only where paths with different debts meet, and where
//! it leaves the region. So the edges of a spanning tree cost nothing (Knuth and Stevenson, 1973). Against a limit, each
//! block instead pays for its bundles beforehand, and hands over to the interpreter if it cannot.

use std::ops::{Add, Sub};

use super::assembler::{ADD, Flags, SUB, Transfer};
use super::emit::Emitter;
use super::frame::{TALLIES, member};
use super::region::BlockId;
use crate::uop::{Op, Uop};

/// What translated code does about counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Counting {
    Off,
    /// It keeps the totals.
    Totals,
    /// It also stops before a block that would overdraw its budget.
    Limited,
}

/// An amount of both.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Amount {
    pub instructions: i32,
    pub bundles: i32,
}

impl Add for Amount {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { instructions: self.instructions + other.instructions, bundles: self.bundles + other.bundles }
    }
}

impl Sub for Amount {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { instructions: self.instructions - other.instructions, bundles: self.bundles - other.bundles }
    }
}

impl Amount {
    /// What a `Begin` or a `Count` counts.
    fn of(uop: &Uop) -> Self {
        Self { instructions: uop.number(1) as i32, bundles: (uop.op == Op::Begin).into() }
    }
}

/// Where the counts stand while a region is emitted.
pub struct Account {
    /// What has been run and not yet added to the frame.
    debt: Amount,
    /// What the current bundle has counted.
    bundle: Amount,
    /// Whether the current block has yet to pay beforehand.
    must_prepay: bool,
    /// The debt with which each block starts, once an edge to it has been emitted.
    debts: Vec<Option<Amount>>,
    payments: usize,
}

impl Account {
    pub fn new(blocks: usize) -> Self {
        let nothing = Amount::default();
        Self { debt: nothing, bundle: nothing, must_prepay: false, debts: vec![None; blocks], payments: 0 }
    }

    /// Starts a block, in a bundle that has counted this many instructions if it starts in the middle of one.
    pub fn start_block(&mut self, id: BlockId, instructions: u16) {
        self.debt = *self.debts[id].get_or_insert_default();
        (self.bundle, self.must_prepay) = (Amount { instructions: instructions.into(), bundles: 1 }, true);
    }

    /// By how much the frame's counts are ahead of the start of the current bundle.
    pub fn excess(&self) -> Amount {
        self.bundle - self.debt
    }
}

impl Emitter<'_> {
    /// Counts the `Begin` or `Count` with which the rest of a block starts.
    pub(super) fn count(&mut self, rest: &[Uop]) {
        if self.settings.counting == Counting::Off {
            return;
        }
        if rest[0].op == Op::Begin {
            self.account.bundle = Amount::default();
            if self.settings.counting == Counting::Limited && std::mem::take(&mut self.account.must_prepay) {
                let begins = rest.iter().filter(|uop| uop.op == Op::Begin);
                self.pay(begins.map(Amount::of).fold(self.account.debt, Amount::add));
                self.leave_from_here(Transfer::When(Flags::SIGN));
            }
        }
        let (account, amount) = (&mut self.account, Amount::of(&rest[0]));
        (account.bundle, account.debt) = (account.bundle + amount, account.debt + amount);
    }

    /// Pays so as to leave the debt that a block starts with, or none for what is outside. May change the flags.
    pub(super) fn pay_for(&mut self, block: Option<BlockId>) {
        let debt = self.account.debt;
        let left = match block.filter(|_| self.settings.counting == Counting::Totals) {
            Some(id) => *self.account.debts[id].get_or_insert(debt),
            None => Amount::default(),
        };
        if debt != left {
            self.pay(debt - left);
        }
    }

    fn pay(&mut self, amount: Amount) {
        // Without a limit the payments go to different words in turn, so that none waits for the one before.
        self.account.payments += usize::from(self.settings.counting == Counting::Totals);
        let tally = 8 * (self.account.payments % TALLIES) as i32;
        if self.settings.counts_bundles {
            self.code.arithmetic(&ADD, true, member!(bundles).plus(tally).into(), amount.bundles);
        }
        self.code.arithmetic(&SUB, true, member!(budget).plus(tally).into(), amount.instructions);
        self.account.debt = self.account.debt - amount;
    }
}
