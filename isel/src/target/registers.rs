//! The allocator's view of a machine's registers.

use std::ops::Range;

use fourge_asm::{Class, Machine, Reg};

use super::Backend;
use crate::mir::Part;

/// How a target lets its registers be used.
pub struct RegisterPlan {
    /// The classes that virtual registers can have.
    pub classes: Vec<&'static Class>,
    /// The allocatable registers and pairs, best first.
    pub order: Vec<Reg>,
    /// Those of them that a call preserves.
    pub callee_saved: Vec<Reg>,
    /// Registers whose value never changes within a function.
    pub constant: &'static [Reg],
    pub stack_pointer: Reg,
    /// Kept from the allocator in the functions that need it.
    pub frame_pointer: Reg,
    /// The alignment of the stack pointer.
    pub stack_alignment: u32,
    /// The bytes at the stack pointer that belong to callees, in every frame.
    pub linkage_size: u32,
}

/// A class that virtual registers can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegClass(u8);

/// A set of units: the indivisible parts of the allocatable registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UnitSet(u128);

impl UnitSet {
    /// How many units there can be.
    pub const CAPACITY: usize = 128;

    #[inline]
    fn of(units: Range<usize>) -> u128 {
        u128::from((1u32 << (units.end - units.start)) - 1) << units.start
    }

    /// Whether any of the units is in the set.
    #[inline]
    pub fn overlaps(&self, units: Range<usize>) -> bool {
        self.0 & Self::of(units) != 0
    }

    /// Whether any unit is in both sets.
    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Adds the units.
    #[inline]
    pub fn insert(&mut self, units: Range<usize>) {
        self.0 |= Self::of(units);
    }

    /// Removes the units.
    #[inline]
    pub fn remove(&mut self, units: Range<usize>) {
        self.0 &= !Self::of(units);
    }

    /// The units in either set.
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The units in both sets.
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
        Self(self.0 & other.0)
    }

    /// The units that `other` lacks.
    #[must_use]
    pub fn without(&self, other: &Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The units, in order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = usize> + use<> {
        let sets = std::iter::successors(Some(self.0), |&rest| Some(rest & rest.wrapping_sub(1)));
        sets.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
    }
}

/// A [`RegisterPlan`] with tables for quick answers.
pub struct Registers {
    pub plan: RegisterPlan,
    pub unit_count: usize,
    pub allocatable: UnitSet,
    pub caller_saved: UnitSet,
    table: &'static fourge_asm::Table,
    /// The first unit and the count of each register; none for one that is never allocated.
    units: Vec<(u8, u8)>,
    /// The same as sets.
    sets: Vec<UnitSet>,
    orders: Vec<Vec<Reg>>,
    /// For each class, whether each register is in its order.
    allowed: Vec<Vec<bool>>,
}

impl Registers {
    pub(super) fn new(machine: &Machine, backend: &dyn Backend) -> Self {
        let (plan, table) = (backend.registers(machine), machine.table());
        let mut leaves: Vec<Reg> = plan.order.iter().flat_map(|&reg| table.register(reg).units).copied().collect();
        leaves.sort_unstable();
        leaves.dedup();
        let units = table.registers.iter().map(|register| {
            let numbers = || register.units.iter().filter_map(|leaf| leaves.binary_search(leaf).ok());
            (numbers().min().unwrap_or(0) as u8, numbers().count() as u8)
        });
        let order = |class: &&Class| plan.order.iter().copied().filter(|&reg| class.contains(reg)).collect();
        let orders: Vec<Vec<Reg>> = plan.classes.iter().map(order).collect();
        let allowed = orders.iter().map(|order| {
            let mut allowed = vec![false; table.registers.len()];
            order.iter().for_each(|reg| allowed[reg.index()] = true);
            allowed
        });
        let all = UnitSet((0..leaves.len()).fold(0, |set, unit| set | 1 << unit));
        let units: Vec<(u8, u8)> = units.collect();
        let set = |&(first, count): &(u8, u8)| UnitSet(UnitSet::of(first.into()..usize::from(first + count)));
        let mut registers = Self {
            sets: units.iter().map(set).collect(),
            units,
            allowed: allowed.collect(),
            orders,
            unit_count: leaves.len(),
            allocatable: all,
            caller_saved: all,
            table,
            plan,
        };
        for &reg in &registers.plan.callee_saved {
            let units = registers.units(reg);
            registers.caller_saved.remove(units);
        }
        registers
    }

    /// The units of a register; none if it is never allocated.
    #[inline]
    pub fn units(&self, reg: Reg) -> Range<usize> {
        let (first, count) = self.units[reg.index()];
        first.into()..usize::from(first) + usize::from(count)
    }

    /// As [`Self::units`].
    #[inline]
    pub fn unit_set(&self, reg: Reg) -> UnitSet {
        self.sets[reg.index()]
    }

    /// Whether two registers share storage.
    pub fn overlap(&self, first: Reg, second: Reg) -> bool {
        self.table.overlap(first, second)
    }

    /// A half of a pair, or the register itself.
    #[inline]
    pub fn part(&self, reg: Reg, part: Part) -> Reg {
        match part {
            Part::Low if let &[low, _] = self.table.register(reg).units => low,
            Part::High if let &[_, high] = self.table.register(reg).units => high,
            _ => reg,
        }
    }

    /// Whether a call destroys any of the register.
    #[inline]
    pub fn is_caller_saved(&self, reg: Reg) -> bool {
        self.caller_saved.meets(&self.unit_set(reg))
    }

    /// Whether the register's value never changes within a function.
    #[inline]
    pub fn is_constant(&self, reg: Reg) -> bool {
        self.plan.constant.contains(&reg)
    }

    /// The number of one of the plan's classes.
    #[inline]
    pub fn class_number(&self, class: &'static Class) -> RegClass {
        let position = self.plan.classes.iter().position(|&listed| std::ptr::eq(listed, class));
        RegClass(position.unwrap_or_else(|| unreachable!("the register plan lists the class {}", class.name)) as u8)
    }

    /// The class with this number.
    #[inline]
    pub fn class(&self, class: RegClass) -> &'static Class {
        self.plan.classes[usize::from(class.0)]
    }

    /// Whether the register is in the class.
    #[inline]
    pub fn contains(&self, class: RegClass, reg: Reg) -> bool {
        self.class(class).contains(reg)
    }

    /// Whether the allocator may give the register to a value of the class.
    #[inline]
    pub fn is_allocatable(&self, class: RegClass, reg: Reg) -> bool {
        self.allowed[usize::from(class.0)][reg.index()]
    }

    /// The allocatable registers of a class, best first.
    #[inline]
    pub fn order(&self, class: RegClass) -> &[Reg] {
        &self.orders[usize::from(class.0)]
    }

    /// The one of two classes that lies within the other.
    #[inline]
    pub fn narrower(&self, first: RegClass, second: RegClass) -> Option<RegClass> {
        if first == second {
            return Some(first);
        }
        let is_within = |inner, outer| self.order(inner).iter().all(|&reg| self.contains(outer, reg));
        [(first, second), (second, first)]
            .into_iter()
            .find(|&(inner, outer)| is_within(inner, outer))
            .map(|(inner, _)| inner)
    }
}
