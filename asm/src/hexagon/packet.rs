//! Which instructions can share a packet, for the assembler and the compiler alike.
//!
//! A packet is a slice of instructions in program order. It never shows constant extenders, compounds or duplexes:
//! [`super::arrange`] chooses those. The rules are those of the Programmer's Reference Manual, 3.3.

use std::fmt;

use super::arrange::{Arrangement, arrange};
use super::{Operation, TABLE, flag, kind, operation, reg, schedule};
use crate::{Access, Effects, Inst, Machine, Reg, Row};

/// The bits of an instruction's `flags`.
pub mod mark {
    /// `##`: it has a constant extender even if its immediate would fit without.
    pub const EXTENDED: u8 = 1;
    /// `#` before a target: it never gets a constant extender.
    pub const SHORT: u8 = 2;
}

/// The bits of a packet's `flags`, which are written after its closing brace.
pub mod suffix {
    /// The packet is the last of hardware loop 0.
    pub const END_LOOP0: u8 = 1;
    /// The packet is the last of hardware loop 1.
    pub const END_LOOP1: u8 = 2;
    /// A load sees a store that is written before it.
    pub const ORDERED: u8 = 4;
    /// How they are written; the first that fits is printed.
    pub const SPELLINGS: [(&str, u8); 4] = [
        (":endloop01", END_LOOP0 | END_LOOP1),
        (":endloop0", END_LOOP0),
        (":endloop1", END_LOOP1),
        (":mem_noshuf", ORDERED),
    ];
}

/// The most words in a packet, which is also the number of slots.
pub const MAX_WORDS: usize = 4;
/// The most instructions in a packet: two compounds and a duplex.
pub const MAX_INSTRUCTIONS: usize = 6;

/// A rule that a packet breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    TooLong,
    Slots,
    Solo,
    AluOnly,
    Stores,
    Branches,
    BranchEndsLoop,
    WrittenTwice(Reg),
    WrittenByLoopEnd(Reg),
    ReadOnly(Reg),
    NoProducer(Reg),
    BadProducer(Reg),
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |reg: &Reg| TABLE.register(*reg).name;
        match self {
            Self::TooLong => write!(out, "a packet holds at most four words, constant extenders included"),
            Self::Slots => write!(out, "these instructions need more slots than they have between them"),
            Self::Solo => write!(out, "this instruction must be alone in its packet"),
            Self::AluOnly => write!(out, "this instruction shares a packet only with integer ALU32 and XTYPE ones"),
            Self::Stores => write!(out, "a new-value store or an operation on memory must be its packet's only store"),
            Self::Branches => {
                write!(out, "two branches share a packet only if both are direct and the first is a conditional jump")
            }
            Self::BranchEndsLoop => write!(out, "a packet that ends a hardware loop cannot branch"),
            Self::WrittenTwice(reg) => write!(out, "{} is written more than once in this packet", name(reg)),
            Self::WrittenByLoopEnd(reg) => {
                write!(out, "{} cannot be written in the packet that ends its loop", name(reg))
            }
            Self::ReadOnly(reg) => write!(out, "{} is read-only", name(reg)),
            Self::NoProducer(reg) => {
                write!(out, "{0}.new needs an instruction in the same packet that writes {0}", name(reg))
            }
            Self::BadProducer(reg) => {
                write!(out, "the way in which {0} is written here cannot supply {0}.new", name(reg))
            }
        }
    }
}

/// Why a packet is illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Violation {
    pub rule: Rule,
    /// A bit for each instruction to blame, by position.
    pub culprits: u8,
}

impl Rule {
    pub(super) fn broken_by<T>(self, culprits: impl IntoIterator<Item = usize>) -> Result<T, Violation> {
        Err(Violation { rule: self, culprits: culprits.into_iter().fold(0, |all, at| all | 1 << at.min(7)) })
    }
}

/// The number of words that a legal packet takes.
pub fn check(packet: &[Inst], flags: u8, machine: &Machine) -> Result<usize, Violation> {
    plan(packet, flags, machine).map(|arrangement| arrangement.words())
}

pub(super) fn plan(packet: &[Inst], flags: u8, machine: &Machine) -> Result<Arrangement, Violation> {
    if packet.len() > MAX_INSTRUCTIONS {
        return Rule::TooLong.broken_by(0..packet.len());
    }
    if packet.len() > 1 {
        check_company(packet)?;
    }
    check_branches(packet, flags)?;
    check_writes(packet, flags)?;
    check_new_operands(packet)?;
    arrange(packet, flags, machine)
}

fn rows(packet: &[Inst]) -> impl Iterator<Item = (usize, &'static Row)> + Clone {
    packet.iter().map(|inst| TABLE.row(inst.opcode)).enumerate()
}

fn check_company(packet: &[Inst]) -> Result<(), Violation> {
    for (at, row) in rows(packet) {
        let mut others = rows(packet).filter(|other| other.0 != at);
        if row.schedule == schedule::SOLO {
            return Rule::Solo.broken_by([at]);
        }
        let is_alu = |row: &Row| matches!(row.bits >> 28, 7 | 8 | 11..) && row.flags & flag::FLOAT == 0;
        if row.flags & flag::ALU_ONLY != 0
            && let Some((other, _)) = others.clone().find(|(_, other)| !is_alu(other))
        {
            return Rule::AluOnly.broken_by([at, other]);
        }
        if row.has(Effects::STORE)
            && (row.flags & flag::NEW_VALUE != 0 || row.has(Effects::LOAD))
            && let Some((other, _)) = others.find(|(_, other)| other.has(Effects::STORE))
        {
            return Rule::Stores.broken_by([at, other]);
        }
    }
    Ok(())
}

fn check_branches(packet: &[Inst], flags: u8) -> Result<(), Violation> {
    let mut branches = rows(packet).filter(|(_, row)| row.has(Effects::CONTROL));
    let Some((first, row)) = branches.next() else { return Ok(()) };
    if flags & (suffix::END_LOOP0 | suffix::END_LOOP1) != 0 {
        return Rule::BranchEndsLoop.broken_by([first]);
    }
    let is_direct = |row: &Row| row.flags & flag::NEW_VALUE == 0 && target_operand(row).is_some();
    let leads = is_direct(row) && row.has(Effects::CONDITIONAL) && !row.has(Effects::CALL);
    match (branches.next(), branches.next()) {
        (None, _) => Ok(()),
        (Some((_, second)), None) if leads && is_direct(second) => Ok(()),
        (Some((second, _)), third) => Rule::Branches.broken_by([first, second, third.map_or(first, |third| third.0)]),
    }
}

/// The operand that is an offset from the packet.
#[inline]
pub fn target_operand(row: &Row) -> Option<usize> {
    row.operands.iter().position(|operand| operand.kind.relative.is_some())
}

/// A set of registers: a bit for each of r0 to r31, then for each predicate, then for each control register.
pub type Units = u64;

/// The indivisible registers that hold `reg`. Guest and system registers count as none.
#[inline]
pub fn units(reg: Reg) -> Units {
    let bit = |unit: &Reg| match *unit {
        unit if unit <= reg::R31 => 1 << unit.0,
        unit if unit <= reg::UTIMERHI => 1 << (unit.0 - reg::P0.0 + 32),
        _ => 0,
    };
    if reg <= reg::R31 { bit(&reg) } else { TABLE.register(reg).units.iter().map(bit).sum() }
}

fn first_unit(set: Units) -> Reg {
    match set.trailing_zeros() as u16 {
        bit @ ..32 => Reg(bit),
        bit => reg::P0.offset(bit - 32),
    }
}

/// The four predicates.
pub const PREDICATE_UNITS: Units = 0xf << 32;

/// The registers that an instruction writes, named or not.
#[inline]
pub fn written(inst: &Inst) -> Units {
    let row = TABLE.row(inst.opcode);
    accessed(inst, row, Access::Read, row.writes)
}

/// The registers that an instruction reads, named or not, `.new` or not.
#[inline]
pub fn read(inst: &Inst) -> Units {
    let row = TABLE.row(inst.opcode);
    accessed(inst, row, Access::Write, row.reads)
}

#[inline]
fn accessed(inst: &Inst, row: &Row, except: Access, implicit: &[Reg]) -> Units {
    let mut all = implicit.iter().fold(0, |all, &reg| all | units(reg));
    for (at, operand) in row.operands.iter().enumerate() {
        if operand.access != except && operand.kind.class.is_some() {
            all |= units(inst.reg(at));
        }
    }
    all
}

/// The predicate that an instruction depends on, with the flags that say how it is read.
#[inline]
pub fn condition(inst: &Inst) -> Option<(Reg, u64)> {
    let flags = TABLE.row(inst.opcode).flags;
    (flags & flag::PREDICATED != 0).then(|| (inst.reg(0), flags & (flag::IF_NOT | flag::NEW_PREDICATE)))
}

fn check_writes(packet: &[Inst], flags: u8) -> Result<(), Violation> {
    let mut writes = [0; MAX_INSTRUCTIONS];
    for (at, inst) in packet.iter().enumerate() {
        writes[at] = written(inst);
        if writes[at] >> 36 != 0 {
            let writes = |reg: &Reg| writes[at] & units(*reg) != 0;
            // A write to the pair c9:8 leaves pc alone.
            if writes(&reg::PC) && !writes(&reg::USR) {
                return Rule::ReadOnly(reg::PC).broken_by([at]);
            }
            for (end, loop_registers) in
                [(suffix::END_LOOP0, [reg::SA0, reg::LC0]), (suffix::END_LOOP1, [reg::SA1, reg::LC1])]
            {
                if let Some(reg) = loop_registers.into_iter().find(writes).filter(|_| flags & end != 0) {
                    return Rule::WrittenByLoopEnd(reg).broken_by([at]);
                }
            }
        }
        for earlier in (0..at).filter(|&earlier| writes[earlier] & writes[at] != 0) {
            let (both, pair) = (writes[earlier] & writes[at], [&packet[earlier], inst]);
            let allowed = match pair.map(condition) {
                // The results of compares are ANDed.
                _ if both & !PREDICATE_UNITS == 0 => pair.into_iter().all(supplies_new_predicate),
                [Some(first), Some(second)] => first.0 != second.0 || (first.1 ^ second.1) & flag::IF_NOT != 0,
                _ => false,
            };
            if !allowed {
                return Rule::WrittenTwice(first_unit(both)).broken_by([earlier, at]);
            }
        }
    }
    Ok(())
}

fn supplies_new_predicate(inst: &Inst) -> bool {
    TABLE.row(inst.opcode).flags & flag::LATE_PREDICATE == 0 && written(inst) & PREDICATE_UNITS != PREDICATE_UNITS
}

fn check_new_operands(packet: &[Inst]) -> Result<(), Violation> {
    for (at, row) in rows(packet) {
        if row.flags & flag::NEW_PREDICATE != 0 {
            let predicate = packet[at].reg(0);
            match packet.iter().position(|other| written(other) & units(predicate) != 0) {
                None => return Rule::NoProducer(predicate).broken_by([at]),
                Some(other) if !supplies_new_predicate(&packet[other]) => {
                    return Rule::BadProducer(predicate).broken_by([at, other]);
                }
                Some(_) => {}
            }
        }
        if row.flags & flag::NEW_VALUE != 0 {
            producer(packet, at)?;
        }
    }
    Ok(())
}

/// The operand that is written `Nt.new`.
#[inline]
pub fn new_value_operand(row: &Row) -> Option<usize> {
    row.operands.iter().position(|operand| std::ptr::eq(operand.kind, &kind::NEW_VALUE))
}

/// The register that an instruction can pass to `Nt.new`: a single word that is not an updated address.
pub fn new_value(inst: &Inst) -> Option<Reg> {
    let row = TABLE.row(inst.opcode);
    let at = row.operands.iter().position(|operand| operand.access != Access::Read)?;
    let supplies = std::ptr::eq(row.operands[at].kind, &kind::GPR) && !row.has(Effects::STORE);
    (supplies && operation(inst.opcode) != Operation::Trap1).then(|| inst.reg(at))
}

/// The position of the instruction whose result the one at `consumer` reads as `Nt.new`.
pub(super) fn producer(packet: &[Inst], consumer: usize) -> Result<usize, Violation> {
    let (inst, row) = (&packet[consumer], TABLE.row(packet[consumer].opcode));
    let wanted = inst.reg(new_value_operand(row).expect("a new-value instruction has such an operand"));
    let sense = |inst| condition(inst).map(|(predicate, flags)| (predicate, flags & flag::IF_NOT));
    let mut writers = rows(packet).filter(|&(at, _)| at != consumer && written(&packet[at]) & units(wanted) != 0);
    let Some((first, _)) = writers.clone().next() else { return Rule::NoProducer(wanted).broken_by([consumer]) };
    let suits = |&(at, writer): &(usize, &Row)| {
        new_value(&packet[at]) == Some(wanted)
            && sense(&packet[at]).is_none_or(|condition| sense(inst) == Some(condition))
            && !(row.has(Effects::BRANCH) && writer.flags & flag::FLOAT != 0)
    };
    writers.find(suits).map_or_else(|| Rule::BadProducer(wanted).broken_by([consumer, first]), |found| Ok(found.0))
}
