//! Turns a packet's instructions into words in slot order: compounds, duplexes, extenders and padding.
//!
//! Where the manual leaves a choice, the choice is llvm-mc's, so that both give the same bytes.

use smallvec::SmallVec;

use super::packet::{MAX_WORDS, Rule, Violation, mark, suffix};
use super::{TABLE, feature, flag, op, schedule};
use crate::{Effects, Inst, Machine, Row};

/// The groups of a duplex's slot 0 and slot 1 halves, by the duplex's class.
pub(super) const DUPLEX_CLASSES: [[u64; 2]; 15] = {
    use flag::{GROUP_A as A, GROUP_L1 as L1, GROUP_L2 as L2, GROUP_S1 as S1, GROUP_S2 as S2};
    [
        [L1, L1],
        [L2, L1],
        [L2, L2],
        [A, A],
        [L1, A],
        [L2, A],
        [S1, A],
        [S2, A],
        [S1, L1],
        [S1, L2],
        [S1, S1],
        [S2, S1],
        [S2, L1],
        [S2, L2],
        [S2, S2],
    ]
};
const GROUPS: u64 = flag::GROUP_A | flag::GROUP_L1 | flag::GROUP_L2 | flag::GROUP_S1 | flag::GROUP_S2;

/// How a word holds its instructions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Plain,
    Padding,
    /// The owner is the jump. The bits are the whole word but for the jump's target.
    Compound {
        bits: u32,
        first: u8,
    },
    /// The owner is in slot 1. The bits are the whole word but for an extended immediate.
    Duplex {
        bits: u32,
    },
}

/// A word of a packet, with the constant extender before it if it has one.
#[derive(Clone, Copy)]
pub(super) struct Word {
    /// The position of the instruction that the extender would apply to.
    pub owner: u8,
    pub shape: Shape,
    pub extended: bool,
    /// A bit for each slot that can run it.
    slots: u8,
}

/// A packet's words, from the highest slot down.
#[derive(Clone)]
pub(super) struct Arrangement(pub SmallVec<Word, 8>);

impl Arrangement {
    pub fn words(&self) -> usize {
        self.0.iter().map(|word| 1 + usize::from(word.extended)).sum()
    }
}

/// The operand that a constant extender can widen.
#[inline]
pub fn extendable_operand(row: &Row) -> Option<usize> {
    row.operands.iter().position(|operand| operand.kind.extendable)
}

/// Whether the instruction takes a constant extender. A symbolic target has one only once it is marked.
#[inline]
pub fn is_extended(inst: &Inst) -> bool {
    let row = TABLE.row(inst.opcode);
    extendable_operand(row).is_some_and(|at| {
        let kind = row.operands[at].kind;
        let needed = if inst.is_symbolic(at) { kind.relative.is_none() } else { !kind.fits(inst.imm(at)) };
        needed || inst.flags & mark::EXTENDED != 0 || row.flags & flag::EXTENDED != 0
    })
}

/// The slots that can run a row, as bits.
#[inline]
pub fn slots(row: &Row, machine: &Machine) -> u8 {
    match row.schedule {
        schedule::JUMP if !machine.has(feature::V60) => 0b1100,
        schedule::S0 => 0b0001,
        schedule::S01 => 0b0011,
        schedule::S2 => 0b0100,
        schedule::S3 => 0b1000,
        schedule::S23 | schedule::S32 => 0b1100,
        _ => 0b1111,
    }
}

pub(super) fn arrange(packet: &[Inst], flags: u8, machine: &Machine) -> Result<Arrangement, Violation> {
    let arranger = Arranger { packet, flags };
    let plain = |(at, inst): (usize, &Inst)| Word {
        owner: at as u8,
        shape: Shape::Plain,
        extended: is_extended(inst),
        slots: slots(TABLE.row(inst.opcode), machine),
    };
    let mut words = Arrangement(packet.iter().enumerate().map(plain).collect());
    if packet.len() > 1 {
        arranger.form_compounds(&mut words);
        let ordered = arranger.order(&words);
        words = match arranger.form_duplex(ordered.as_ref().unwrap_or(&words)).or(ordered) {
            Some(words) => words,
            None if words.0.len() > MAX_WORDS => return Rule::TooLong.broken_by(0..packet.len()),
            None => return Rule::Slots.broken_by(0..packet.len()),
        };
    }
    // Loop ends are written in the parse bits of the first two words, and the last word's end the packet.
    let least = if flags & suffix::END_LOOP1 != 0 { 3 } else { 1 + usize::from(flags & suffix::END_LOOP0 != 0) };
    if words.words() < least {
        let padding = Word { owner: 0, shape: Shape::Padding, extended: false, slots: 0b1111 };
        words.0.extend(std::iter::repeat_n(padding, least - words.words()));
        words = arranger.order(&words).map_or_else(|| Rule::Slots.broken_by(0..packet.len()), Ok)?;
    }
    if words.words() > MAX_WORDS { Rule::TooLong.broken_by(0..packet.len()) } else { Ok(words) }
}

struct Arranger<'a> {
    packet: &'a [Inst],
    flags: u8,
}

/// The packed encodings of `inst` that have one of `flags`, each with its row.
fn packed(inst: &Inst, flags: u64) -> impl Iterator<Item = (&'static Row, Inst)> {
    let forms = TABLE.row(inst.opcode).shorthands.iter().map(|form| (form, TABLE.row(form.opcode)));
    forms
        .filter(move |(_, row)| row.flags & flags != 0)
        .filter_map(|(form, row)| Some((row, form.contract(row, inst)?)))
}

/// Whether the instruction can be the first half of a compound.
pub fn starts_compound(inst: &Inst) -> bool {
    !TABLE.row(inst.opcode).has(Effects::BRANCH) && !is_extended(inst) && packed(inst, flag::COMPOUND).next().is_some()
}

/// `inst` with zero for the operand that an extender or a relocation will fill.
fn without_extendable(inst: &Inst) -> Inst {
    let mut inst = *inst;
    if let Some(at) = extendable_operand(TABLE.row(inst.opcode)) {
        inst.set(at, 0);
    }
    inst
}

impl Arranger<'_> {
    fn inst(&self, word: &Word) -> &Inst {
        &self.packet[usize::from(word.owner)]
    }

    fn row(&self, word: &Word) -> &'static Row {
        TABLE.row(if word.shape == Shape::Padding { op::NOP } else { self.inst(word).opcode })
    }

    fn form_compounds(&self, words: &mut Arrangement) {
        let mut at = 0;
        while let Some(&jump) = words.0.get(at) {
            at += 1;
            if jump.shape != Shape::Plain || !self.row(&jump).has(Effects::BRANCH) {
                continue;
            }
            let mut partners =
                words.0.iter().enumerate().filter(|(_, word)| word.shape == Shape::Plain && !word.extended);
            let Some((first, bits)) = partners.find_map(|(first, word)| Some((first, self.compound(word, &jump)?)))
            else {
                continue;
            };
            let mut joined = words.clone();
            joined.0[at - 1].shape = Shape::Compound { bits, first: words.0[first].owner };
            if !self.row(&jump).has(Effects::CONDITIONAL) {
                joined.0[at - 1].slots = 0b1100;
            }
            joined.0.remove(first);
            if self.order(&joined).is_some() || self.order(words).is_none() {
                (*words, at) = (joined, 0);
            }
        }
    }

    fn compound(&self, first: &Word, jump: &Word) -> Option<u32> {
        let (first, jump) = (self.inst(first), self.inst(jump));
        let (row, short) = packed(first, flag::COMPOUND).find(|(row, _)| !row.has(Effects::BRANCH))?;
        let anywhere = without_extendable(jump);
        let agrees = |other: &Row| (row.bits ^ other.bits) & row.mask & other.mask == 0;
        let (jump_row, short_jump) = packed(&anywhere, flag::COMPOUND).find(|(other, _)| agrees(other))?;
        let target = extendable_operand(jump_row)?;
        let reaches =
            jump.is_symbolic(target) || is_extended(jump) || jump_row.operands[target].kind.fits(jump.imm(target));
        let same_predicate = target == 0 || first.reg(0) == jump.reg(0);
        (reaches && same_predicate).then(|| Some(row.encode(&short).ok()? | jump_row.encode(&short_jump).ok()?))?
    }

    /// Joins the two words of `ordered` that are furthest apart, if the result can issue.
    fn form_duplex(&self, ordered: &Arrangement) -> Option<Arrangement> {
        let (mut candidates, mut position) = (SmallVec::<_, 8>::new(), 0);
        for word in &ordered.0 {
            position += 1 + usize::from(word.extended);
            candidates.extend(self.sub_instruction(word).map(|(row, bits)| (position, word, row, bits)));
        }
        if candidates.len() < 2 {
            return None;
        }
        let mut pairs = SmallVec::<_, 16>::new();
        for (at, first) in candidates.iter().enumerate() {
            pairs.extend(candidates[at + 1..].iter().map(|second| (first, second)));
        }
        pairs.sort_unstable_by_key(|(first, second)| (second.0 - first.0, first.0));
        pairs.into_iter().rev().find_map(|(first, second)| {
            let keeps_order =
                first.2.has(Effects::STORE) && second.2.has(Effects::STORE) || self.flags & suffix::ORDERED != 0;
            let mut orders = [(first, second), (second, first)].into_iter().take(if keeps_order { 1 } else { 2 });
            let (high, low, class) = orders.find_map(|(high, low)| {
                let class = DUPLEX_CLASSES
                    .iter()
                    .position(|groups| *groups == [low.2, high.2].map(|row| row.flags & GROUPS))?;
                // Within a group, the smaller opcode goes in slot 1. Returns and allocframe run only in slot 0.
                let sorted = keeps_order || (low.2.flags ^ high.2.flags) & GROUPS != 0 || low.2.bits >= high.2.bits;
                let runs_in_slot1 = !high.2.has(Effects::CONTROL) && self.inst(high.1).opcode != op::ALLOCFRAME;
                (sorted && runs_in_slot1 && !low.1.extended).then_some((high, low, class as u32))
            })?;
            let bits = class >> 1 << 29 | (class & 1) << 13 | high.3 << 16 | low.3;
            let mut joined = ordered.clone();
            joined.0.retain(|word| word.owner != low.1.owner);
            let word = joined.0.iter_mut().find(|word| word.owner == high.1.owner)?;
            (word.shape, word.slots) = (Shape::Duplex { bits }, 0b0001);
            self.order(&joined)
        })
    }

    fn sub_instruction(&self, word: &Word) -> Option<(&'static Row, u32)> {
        if word.shape != Shape::Plain {
            return None;
        }
        let cleared = word.extended.then(|| without_extendable(self.inst(word)));
        let suits = |row: &Row| !word.extended || extendable_operand(row).is_some();
        let (row, short) = packed(cleared.as_ref().unwrap_or(self.inst(word)), GROUPS).find(|(row, _)| suits(row))?;
        Some((row, row.encode(&short).ok()?))
    }

    /// The words from the highest slot down, if each can have a slot.
    fn order(&self, words: &Arrangement) -> Option<Arrangement> {
        if words.0.len() > MAX_WORDS {
            return None;
        }
        let mut pinned = words.clone();
        self.pin_memory(&mut pinned.0);
        self.pin_branches(&mut pinned.0)?;
        let words = &mut pinned.0[..];
        words.sort_by_key(|word| word.slots.count_ones());
        // Each slot goes to the word that can least use a lower one.
        let mut placed = 0;
        for slot in (0..4).rev() {
            let weight = |word: &Word| {
                u32::from(word.slots >> slot & 1) * ((255 - word.slots.count_ones()) << word.slots.trailing_zeros())
            };
            if words[placed..].iter().any(|word| weight(word) != 0) {
                words[placed..].sort_by_key(|word| std::cmp::Reverse(weight(word)));
                placed += 1;
            }
        }
        Some(pinned)
    }

    fn pin_memory(&self, words: &mut [Word]) {
        let count = |effects| words.iter().filter(|word| self.is_single(word, effects)).count();
        let (loads, stores) = (count(Effects::LOAD), count(Effects::STORE));
        let store_in_slot0 = words.iter().any(|word| word.slots == 1 && self.is_single(word, Effects::STORE));
        let slot0_is_taken = words.iter().any(|word| word.slots == 1);
        let in_order = self.flags & suffix::ORDERED != 0 && loads > 0 && loads + stores > 1;
        let alu_in_slot1 = words.iter().any(|word| self.row(word).flags & flag::ALU_IN_SLOT1 != 0);
        let mut next = 0b10;
        for word in words {
            let stores_here = self.is_single(word, Effects::STORE);
            if alu_in_slot1 && self.row(word).schedule != schedule::S0123 {
                word.slots &= !0b10;
            }
            if !stores_here && !self.is_single(word, Effects::LOAD) {
                continue;
            }
            if loads + stores == 1 && !slot0_is_taken
                || stores_here && stores == 1 && !in_order && (loads == 0 || !slot0_is_taken)
            {
                word.slots &= 0b01;
            } else if in_order || stores_here && !store_in_slot0 {
                word.slots &= next;
                next >>= 1;
            }
        }
    }

    fn is_single(&self, word: &Word, effects: Effects) -> bool {
        word.shape == Shape::Plain && self.row(word).has(effects)
    }

    /// Keeps two branches in program order, or else gives slot 3 to the one word that prefers it.
    fn pin_branches(&self, words: &mut [Word]) -> Option<()> {
        let positions = |wanted: &dyn Fn(&Row) -> bool| -> SmallVec<usize, MAX_WORDS> {
            (0..words.len()).filter(|&at| wanted(self.row(&words[at]))).collect()
        };
        let mut branches = positions(&|row| row.has(Effects::CONTROL));
        branches.sort_unstable_by_key(|&at| words[at].owner);
        let eager = positions(&|row| row.schedule == schedule::S32);
        let has_duplex = words.iter().any(|word| matches!(word.shape, Shape::Duplex { .. }));
        let mut pin = |pins: &[(usize, u8)]| {
            let mut trial = SmallVec::<Word, MAX_WORDS>::from(&*words);
            pins.iter().for_each(|&(at, slot)| trial[at].slots &= slot);
            can_issue(&trial).then(|| words.copy_from_slice(&trial))
        };
        match (&branches[..], &eager[..]) {
            (&[first, second], _) => {
                let choices = [(8, 4), (8, 2), (8, 1), (4, 2), (4, 1), (2, 1)];
                choices.into_iter().find_map(|(high, low)| pin(&[(first, high), (second, low)]))
            }
            (_, &[only]) if !has_duplex => pin(&[(only, 8)]).or_else(|| pin(&[])),
            _ => pin(&[]),
        }
    }
}

/// Whether each word can have a slot of its own. A duplex takes slots 0 and 1.
fn can_issue(words: &[Word]) -> bool {
    // A bit for each set of slots that the words so far can occupy.
    let mut reachable: u16 = 1;
    for word in words {
        let take = |slot: usize, sets: u16| (sets & [0x5555, 0x3333, 0x0f0f, 0x00ff][slot]) << (1 << slot);
        reachable = match word.shape {
            Shape::Duplex { .. } => take(0, take(1, reachable)),
            _ => (0..4).filter(|slot| word.slots >> slot & 1 == 1).fold(0, |all, slot| all | take(slot, reachable)),
        };
    }
    reachable != 0
}
