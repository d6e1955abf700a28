//! Reads a packet's words back into instructions, taking apart extenders, compounds and duplexes.

use smallvec::SmallVec;

use super::arrange::{DUPLEX_CLASSES, extendable_operand};
use super::packet::{MAX_INSTRUCTIONS, MAX_WORDS, mark, new_value, new_value_operand, suffix};
use super::{TABLE, class, decoder, feature, flag, kind, op};
use crate::isa::Bundle;
use crate::table::{Decoder, Operand};
use crate::{Effects, Inst, Machine, Row};

/// The parse bits of a word, and their values.
pub(super) mod parse_bits {
    pub const MASK: u32 = 0xc000;
    pub const DUPLEX: u32 = 0;
    pub const MORE: u32 = 0x4000;
    pub const LOOP_END: u32 = 0x8000;
    pub const LAST: u32 = 0xc000;
}

/// Where a constant extender keeps the upper 26 bits of its value.
pub(super) const EXTENDER_FIELD: u32 = 0x0fff_3fff;

/// The number of words in the packet that starts with these, if it ends among them.
#[inline]
pub fn packet_length(words: impl Iterator<Item = u32>) -> Option<usize> {
    let ends = |word: u32| matches!(word & parse_bits::MASK, parse_bits::DUPLEX | parse_bits::LAST);
    words.take(MAX_WORDS).position(ends).map(|last| last + 1)
}

/// The instructions in the words of one packet, from the highest slot down, if the machine has them all.
/// Targets are offsets from the packet.
pub fn decode(words: &[u32], machine: &Machine) -> Option<Bundle> {
    let mut packet = SmallVec::<Inst, 4>::new();
    let mut extender = None;
    // The instruction of each word that a later `Nt.new` can count back to.
    let mut producers = SmallVec::<usize, MAX_WORDS>::new();
    for &word in words {
        let is_duplex = word & parse_bits::MASK == parse_bits::DUPLEX;
        if !is_duplex && word >> 28 == 0 {
            if extender.replace((word >> 16 << 14 | word & 0x3fff) << 6).is_some() {
                return None;
            }
            continue;
        }
        producers.push(packet.len());
        let extender = extender.take();
        let part = |decoder, bits, extender| decode_part(decoder, bits, extender, machine);
        if is_duplex {
            let [low, high] = DUPLEX_CLASSES.get((word >> 29 << 1 | word >> 13 & 1) as usize)?.map(group_decoder);
            packet.extend([part(high, word >> 16 & 0x1fff, extender)?, part(low, word & 0x1fff, None)?]);
        } else if word >> 28 == 1 {
            packet
                .extend([part(&decoder::COMPOUND_FIRST, word, None)?, part(&decoder::COMPOUND_JUMP, word, extender)?]);
        } else {
            let mut inst = part(&decoder::MAIN, word, extender)?;
            if let Some(at) = new_value_operand(TABLE.row(inst.opcode)) {
                let field = inst.reg(at).index();
                let back = producers.iter().rev().nth(field / 2).filter(|_| field % 2 == 0 && field > 0)?;
                inst.set(at, new_value(&packet[*back])?);
            }
            packet.push(inst);
        }
    }
    let ends_loop = |at: usize| words.get(at).is_some_and(|word| word & parse_bits::MASK == parse_bits::LOOP_END);
    let has = |inst: &Inst, effects| TABLE.row(inst.opcode).has(effects);
    let after_store = packet.iter().skip_while(|inst| !has(inst, Effects::STORE)).skip(1);
    let ordered = after_store.into_iter().any(|inst| has(inst, Effects::LOAD)) && machine.has(feature::V65);
    let suffixes = [(ends_loop(0), suffix::END_LOOP0), (ends_loop(1), suffix::END_LOOP1), (ordered, suffix::ORDERED)];
    let flags = suffixes.iter().map(|&(holds, suffix)| u8::from(holds) * suffix).sum();
    (extender.is_none() && packet.len() <= MAX_INSTRUCTIONS).then_some(Bundle { insts: packet, flags })
}

fn group_decoder(group: u64) -> &'static Decoder {
    match group {
        flag::GROUP_A => &decoder::GROUP_A,
        flag::GROUP_L1 => &decoder::GROUP_L1,
        flag::GROUP_L2 => &decoder::GROUP_L2,
        flag::GROUP_S1 => &decoder::GROUP_S1,
        _ => &decoder::GROUP_S2,
    }
}

fn decode_part(decoder: &Decoder, word: u32, extender: Option<u32>, machine: &Machine) -> Option<Inst> {
    // Absolute and gp-relative addresses have the same bits, and differ in having an extender.
    let suits = |row: &Row| match extender {
        Some(_) => extendable_operand(row).is_some(),
        None => row.flags & flag::EXTENDED == 0,
    };
    let (opcode, row) = decoder.matching(word).find(|(_, row)| row.is_available(machine) && suits(row))?;
    let is_pair = |operand: &Operand| std::ptr::eq(operand.kind, &kind::PAIR);
    let odd_pairs =
        row.operands.iter().enumerate().filter(|(_, operand)| is_pair(operand) && operand.gather(word) % 2 == 1);
    let mut inst =
        row.decode(opcode, odd_pairs.clone().fold(word, |word, (_, pair)| word & !pair.scatter(1)), machine)?;
    for (at, pair) in odd_pairs {
        inst.set(at, class::ODD_PAIR.register(pair.gather(word))?);
    }
    if let Some((upper, at)) = extender.zip(extendable_operand(row)) {
        inst.values[at] = (upper | row.operands[at].gather(word) & 0x3f) as i32;
        inst.flags = mark::EXTENDED;
    }
    Some(TABLE.expand(&inst))
}

/// The bits of `word` that hold the low part of an extended operand.
pub(super) fn extended_field(word: u32) -> u32 {
    let field = |row: &Row| Some(row.operands[extendable_operand(row)?].scatter(u32::MAX));
    let in_decoder = |decoder: &Decoder, word| decoder.matching(word).find_map(|(_, row)| field(row)).unwrap_or(0);
    match word >> 28 {
        _ if word & parse_bits::MASK == parse_bits::DUPLEX => in_decoder(&decoder::GROUP_A, word >> 16 & 0x1fff) << 16,
        1 => field(TABLE.row(op::COMPOUND_JUMP)).unwrap_or(0),
        _ => in_decoder(&decoder::MAIN, word),
    }
}
