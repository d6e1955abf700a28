//! Gives every variable item its size.
//!
//! Each pass grows every bundle that does not reach its target, and then sums the sizes into new addresses. Bundles
//! and numbers only grow, so the passes end; since their number is bounded, the time is linear.

use super::section::{Shape, append, part};
use super::{Builder, Expr, Section, SectionId, locate};
use crate::isa::{Fixup, Patch};
use crate::relocation::{Base, Quantity, Relocation};
use crate::{Diagnostic, Result, limits};

/// After this many passes, every bundle that could still grow does so.
const CAREFUL_PASSES: usize = 32;
/// After this many, some size must depend on itself.
const MOST_PASSES: usize = 64;

pub(super) fn check_size(section: &Section, size: u64) -> Result<()> {
    let limit = if section.kind == Section::ZEROS { limits::ZERO_SECTION_BYTES } else { limits::SECTION_BYTES };
    if size > limit {
        let name = String::from_utf8_lossy(&section.name);
        return Err(Diagnostic::new(format!("the section {name} would have {size} bytes, and the limit is {limit}")));
    }
    Ok(())
}

/// Appends a LEB128 number of at least `least` bytes.
pub(super) fn push_leb128(mut value: i64, signed: bool, least: usize, out: &mut Vec<u8>) {
    for count in 1.. {
        let low = value as u8 & 0x7f;
        value = if signed { value >> 7 } else { (value as u64 >> 7) as i64 };
        let rest_is_implied = value == if signed && low & 0x40 != 0 { -1 } else { 0 };
        if rest_is_implied && count >= least {
            return out.push(low);
        }
        out.push(low | 0x80);
    }
}

impl Builder {
    pub(super) fn lay_out(&mut self) -> Result<()> {
        self.laid_out = true;
        let sections = || (0..self.sections.len() as u32).map(SectionId);
        let sections: Vec<_> = sections().filter(|id| !self.sections[id.index()].variables.is_empty()).collect();
        sections.iter().try_for_each(|&section| self.sum_sizes(section, false).map(drop))?;
        for pass in 0..MOST_PASSES {
            let mut changed = false;
            for &section in &sections {
                changed |= self.grow(section, pass >= CAREFUL_PASSES)?;
            }
            for &section in &sections {
                changed |= self.sum_sizes(section, false)?;
            }
            if !changed {
                return sections.iter().try_for_each(|&section| self.sum_sizes(section, true).map(drop));
            }
        }
        Err(Diagnostic::new("the layout does not settle: the size of a `.space` or `.org` depends on itself"))
    }

    /// Recomputes the addresses, and says whether any moved. Until they are `settled`, odd sizes are passed over.
    fn sum_sizes(&mut self, section: SectionId, settled: bool) -> Result<bool> {
        let (mut total, mut changed) = (0, false);
        for index in 0..self.sections[section.index()].variables.len() {
            let contents = &self.sections[section.index()];
            let variable = &contents.variables[index];
            let address = variable.fixed + total;
            let checked = |size: Result<i64>| {
                let size =
                    u64::try_from(size?).map_err(|_| Diagnostic::new("this would move backwards in the section"))?;
                check_size(&contents.section, address + size).map(|()| size)
            };
            let size = match variable.shape {
                Shape::Code { ref bytes, .. } => Ok(bytes.len() as u64),
                Shape::Align { alignment, most, .. } => {
                    Ok(Some(address.wrapping_neg() & (alignment - 1)).filter(|&gap| gap <= most).unwrap_or(0))
                }
                Shape::Leb128 { size, .. } => Ok(size.into()),
                Shape::Fill { count, .. } => checked(self.evaluate(count)),
                Shape::Origin { offset, .. } => {
                    checked(self.offset_in(section, offset).map(|offset| offset.wrapping_sub(address as i64)))
                }
            };
            total += size.or_else(|error| if settled { Err(locate(error, variable.origin)) } else { Ok(0) })?;
            changed |= std::mem::replace(&mut self.sections[section.index()].variables[index].total, total) != total;
        }
        let contents = &self.sections[section.index()];
        check_size(&contents.section, contents.size())?;
        Ok(changed)
    }

    pub(super) fn offset_in(&self, section: SectionId, offset: Expr) -> Result<i64> {
        let offset = self.simplify(offset)?;
        match offset.symbol.and_then(|symbol| self.place(symbol)) {
            Some((home, address)) if home == section => {
                self.evaluate(Expr { symbol: None, ..offset.plus(address as i64) })
            }
            _ => self.evaluate(offset),
        }
    }

    /// Lengthens what does not fit in the current layout, and says whether there was any.
    fn grow(&mut self, section: SectionId, everything: bool) -> Result<bool> {
        let (mut before, mut changed) = (0, false);
        for index in 0..self.sections[section.index()].variables.len() {
            let contents = &self.sections[section.index()];
            let variable = &contents.variables[index];
            let (address, origin) = (variable.fixed + before, variable.origin);
            before = variable.total;
            let shape = match variable.shape {
                Shape::Code { ref insts, flags, relaxed, ref fixups, .. } => {
                    let step = |fixup| self.step_needed(fixup, section, address, everything);
                    let next =
                        part(&contents.pool.fixups, fixups).iter().map(step).fold(relaxed, |all, step| all | step);
                    if next == relaxed {
                        continue;
                    }
                    self.encoded.bytes.clear();
                    self.encoded.fixups.clear();
                    let (machine, insts) = (&self.machines[variable.machine as usize], insts.clone());
                    self.isa
                        .encode(machine, part(&contents.pool.insts, &insts), flags, next, &mut self.encoded)
                        .map_err(|error| locate(error, origin))?;
                    let pool = &mut self.sections[section.index()].pool;
                    let (bytes, fixups) =
                        (append(&mut pool.bytes, &self.encoded.bytes), append(&mut pool.fixups, &self.encoded.fixups));
                    Shape::Code { insts, flags, relaxed: next, bytes, fixups }
                }
                Shape::Leb128 { value, signed, size } => {
                    let number = self.evaluate(value).map_err(|error| locate(error, origin))?;
                    self.encoded.bytes.clear();
                    push_leb128(number, signed, size.into(), &mut self.encoded.bytes);
                    if self.encoded.bytes.len() == size.into() {
                        continue;
                    }
                    Shape::Leb128 { value, signed, size: self.encoded.bytes.len() as u8 }
                }
                _ => continue,
            };
            self.sections[section.index()].variables[index].shape = shape;
            changed = true;
        }
        Ok(changed)
    }

    fn step_needed(&self, fixup: &Fixup, section: SectionId, bundle: u64, everything: bool) -> u8 {
        let (Some(relax), Ok(target)) = (fixup.relax, self.simplify(fixup.target)) else { return 0 };
        let fits = match fixup.patch {
            Patch::Relocation(relocation) => {
                let value = self.known_value(relocation, target, section, bundle + u64::from(fixup.offset));
                value.map(|value| relocation.range.contains(value))
            }
            Patch::Field(operand, _) => target.constant().map(|value| operand.kind.accepts(value)),
            Patch::Data(_) => Some(true),
        };
        if fits.map_or(relax.if_unknown, |fits| !fits || everything) { relax.step } else { 0 }
    }

    /// The value of a relocation of a simplified target, if the linker could not change it.
    #[inline(always)]
    pub(super) fn known_value(
        &self,
        relocation: &Relocation,
        target: Expr,
        section: SectionId,
        offset: u64,
    ) -> Option<i64> {
        if !matches!(relocation.quantity, Quantity::Address | Quantity::Callee) || target.minus.is_some() {
            return None;
        }
        match (relocation.base, target.symbol) {
            (Base::Zero, None) => Some(target.addend),
            (Base::Place, Some(symbol)) if !self.is_replaceable(symbol) => {
                let (home, address) = self.place(symbol)?;
                (home == section).then(|| (address.wrapping_sub(offset) as i64).wrapping_add(target.addend))
            }
            _ => None,
        }
    }
}
