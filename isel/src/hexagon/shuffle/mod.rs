//! Replaces shuffles by instructions.
//!
//! A word is made by the cheapest sequence in a table that the build script has searched. A pair is made word by word,
//! unless a short search finds instructions on whole pairs that cost less.

mod steps;

use fourge_asm::Opcode;
use fourge_asm::hexagon::{TABLE, flag, op};
use smallvec::SmallVec;

use self::steps::{ANY, COUNT, STEPS, Step};
use crate::cfg::reverse_postorder;
use crate::lir::{Builder, Node, Op, Type, Value};

/// For each way of taking four bytes from two words: how many instructions it takes, and its last step.
static CHEAPEST: [(u8, u8); COUNT] = include!(concat!(env!("OUT_DIR"), "/hexagon_shuffles.rs"));

/// Where a byte of a result comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Byte {
    Any,
    Zero,
    /// A byte of one of the inputs' four words.
    Of(u8, u8),
}

type Word = [Byte; 4];
type Pair = [Word; 2];

/// An instruction that gives a pair. Each byte comes from its first source (0 to 7) or its second, or is zero (16).
struct PairStep {
    opcode: Opcode,
    immediate: Option<i64>,
    bytes: [u8; 8],
}

fn pair_steps() -> impl Iterator<Item = PairStep> {
    let fixed = [
        (op::VZXTBH, [0, 16, 1, 16, 2, 16, 3, 16]),
        (op::VZXTHW, [0, 1, 16, 16, 2, 3, 16, 16]),
        (op::VSPLATB_WIDE, [0; 8]),
        (op::VSPLATH, [0, 1, 0, 1, 0, 1, 0, 1]),
        (op::PACKHL, [8, 9, 0, 1, 10, 11, 2, 3]),
        (op::SHUFFEB, [8, 0, 10, 2, 12, 4, 14, 6]),
        (op::SHUFFOB, [9, 1, 11, 3, 13, 5, 15, 7]),
        (op::SHUFFEH, [8, 9, 0, 1, 12, 13, 4, 5]),
        (op::SHUFFOH, [10, 11, 2, 3, 14, 15, 6, 7]),
        (op::VTRUNEHB_PAIR, [8, 10, 12, 14, 0, 2, 4, 6]),
        (op::VTRUNOHB_PAIR, [9, 11, 13, 15, 1, 3, 5, 7]),
        (op::VTRUNEWH, [8, 9, 12, 13, 0, 1, 4, 5]),
        (op::VTRUNOWH, [10, 11, 14, 15, 2, 3, 6, 7]),
    ];
    let counted = (1..8).flat_map(|count: u8| {
        let step = |opcode, scale: u8, source: &dyn Fn(u8) -> u8| PairStep {
            opcode,
            immediate: Some((scale * count).into()),
            bytes: std::array::from_fn(|place| source(place as u8)),
        };
        [
            step(op::LSR_PAIR_IMM, 8, &|place| if place + count < 8 { place + count } else { 16 }),
            step(op::ASL_PAIR_IMM, 8, &|place| place.checked_sub(count).unwrap_or(16)),
            step(op::VALIGNB_IMM, 1, &|place| (8 + count + place) % 16),
            step(op::VSPLICEB_IMM, 1, &|place| if place < count { place } else { 8 + place - count }),
        ]
    });
    fixed.into_iter().map(|(opcode, bytes)| PairStep { opcode, immediate: None, bytes }).chain(counted)
}

impl PairStep {
    /// What its two sources must be, if it can give what is wanted.
    fn operands(&self, wanted: Pair) -> Option<[Pair; 2]> {
        let mut bytes = [Byte::Any; 17];
        bytes[16] = Byte::Zero;
        for (&source, &byte) in self.bytes.iter().zip(wanted.as_flattened()).filter(|entry| *entry.1 != Byte::Any) {
            let earlier = std::mem::replace(&mut bytes[usize::from(source)], byte);
            (earlier == Byte::Any || earlier == byte).then_some(())?;
        }
        let word = |first: usize| std::array::from_fn(|place| bytes[first + place]);
        Some([[word(0), word(4)], [word(8), word(12)]])
    }

    /// Whether its sources are pairs rather than words.
    fn reads_pairs(&self) -> bool {
        TABLE.row(self.opcode).flags & flag::PAIR != 0
    }
}

/// The input words that a word needs, in order of first use.
fn words_used(wanted: Word) -> SmallVec<u8, 4> {
    let mut words = SmallVec::new();
    for byte in wanted {
        match byte {
            Byte::Of(word, _) if !words.contains(&word) => words.push(word),
            _ => {}
        }
    }
    words
}

/// The bytes that come from these two words, as the table knows them.
fn from_words(wanted: Word, words: &[u8]) -> steps::Wanted {
    wanted.map(|byte| match byte {
        Byte::Of(word, offset) => {
            (0..).zip(words).find(|entry| *entry.1 == word).map_or(ANY, |(which, _)| 4 * which + offset)
        }
        _ => ANY,
    })
}

/// The bytes of two partial results, each already in its place.
fn blend(wanted: Word, words: &[u8]) -> steps::Wanted {
    let [first, second] = [&words[..2], &words[2..]].map(|words| from_words(wanted, words));
    std::array::from_fn(|place| {
        if first[place] != ANY {
            place as u8
        } else if second[place] != ANY {
            4 + place as u8
        } else {
            ANY
        }
    })
}

fn word_cost(wanted: Word) -> u32 {
    let (words, cost) = (words_used(wanted), |bytes| u32::from(CHEAPEST[steps::index(bytes)].0));
    let parts: u32 = words.chunks(2).map(|words| cost(from_words(wanted, words))).sum();
    parts + if words.len() > 2 { cost(blend(wanted, &words)) } else { 0 } + u32::from(wanted.contains(&Byte::Zero))
}

/// The input that a pair is, if it is one.
fn whole_input(wanted: Pair) -> Option<u8> {
    let is_in_place =
        |input: u8, place: u8, byte: Byte| byte == Byte::Any || byte == Byte::Of(2 * input + place / 4, place % 4);
    (0..2).find(|&input| (0..).zip(wanted.as_flattened()).all(|(place, &byte)| is_in_place(input, place, byte)))
}

/// How many instructions on whole pairs are tried in a row.
const DEPTH: u32 = 2;

struct Lowering<'a, 'b> {
    builder: &'a mut Builder<'b>,
    inputs: [Value; 2],
    steps: &'a [PairStep],
}

impl<'a> Lowering<'a, '_> {
    /// The cost of a pair, and its last step unless it is made word by word.
    fn plan(&self, wanted: Pair, depth: u32) -> (u32, Option<(&'a PairStep, [Pair; 2])>) {
        if whole_input(wanted).is_some() {
            return (0, None);
        }
        let costs = wanted.map(word_cost);
        let is_moved = |half: usize| costs[half] == 0 && wanted[half] != [Byte::Any; 4];
        let is_zero = wanted.as_flattened().iter().all(|byte| matches!(byte, Byte::Any | Byte::Zero));
        let mut best = (if is_zero { 1 } else { costs[0] + costs[1] + u32::from(is_moved(0) || is_moved(1)) }, None);
        for step in self.steps.iter().filter(|_| depth > 0) {
            let Some(operands) = step.operands(wanted).filter(|_| best.0 > 1) else { continue };
            let cost = |operand: Pair| {
                // To beat two instructions, the operand must cost none.
                if step.reads_pairs() {
                    self.plan(operand, if best.0 > 2 { depth - 1 } else { 0 }).0
                } else {
                    word_cost(operand[0])
                }
            };
            let first = 1 + cost(operands[0]);
            let total = if first < best.0 { first + cost(operands[1]) } else { first };
            if total < best.0 {
                best = (total, Some((step, operands)));
            }
        }
        best
    }

    fn machine(&mut self, opcode: Opcode, ty: Type, registers: &[Value], immediates: &[i64]) -> Value {
        let immediates = immediates.iter().map(|&number| self.builder.constant(Type::I32, number));
        let inputs: Vec<Value> = registers.iter().copied().chain(immediates).collect();
        self.builder.machine(Op::Machine, opcode, ty, &inputs)
    }

    fn pair(&mut self, wanted: Pair, depth: u32) -> Value {
        if let Some(input) = whole_input(wanted) {
            return self.builder.op(Op::Bitcast, Type::I64, &[self.inputs[usize::from(input)]]);
        }
        let Some((step, operands)) = self.plan(wanted, depth).1 else {
            let halves = wanted.map(|word| self.word(word));
            return self.builder.op(Op::Pair, Type::I64, &halves);
        };
        let count = TABLE.row(step.opcode).operands.len() - 1 - usize::from(step.immediate.is_some());
        let make =
            |&operand: &Pair| if step.reads_pairs() { self.pair(operand, depth - 1) } else { self.word(operand[0]) };
        let sources: Vec<Value> = operands[..count].iter().map(make).collect();
        self.machine(step.opcode, Type::I64, &sources, step.immediate.as_slice())
    }

    fn input_word(&mut self, word: u8) -> Value {
        let input = self.inputs[usize::from(word / 2)];
        let ty = Type::integer(self.builder.ty(input).bits()).expect("a vector is as wide as an integer");
        let bits = self.builder.op(Op::Bitcast, ty, &[input]);
        if ty == Type::I32 {
            bits
        } else {
            self.builder.op(if word.is_multiple_of(2) { Op::Low } else { Op::High }, Type::I32, &[bits])
        }
    }

    fn word(&mut self, wanted: Word) -> Value {
        let words = words_used(wanted);
        let part = |words: &[u8]| {
            let sources = [words[0], words[words.len() - 1]].map(|word| self.input_word(word));
            self.rearrange(from_words(wanted, words), sources)
        };
        let result = match words.chunks(2).map(part).collect::<Vec<_>>()[..] {
            [first, second] => self.rearrange(blend(wanted, &words), [first, second]),
            [only] => only,
            _ if wanted.contains(&Byte::Zero) => self.builder.constant(Type::I32, 0),
            _ => return self.builder.undef(Type::I32),
        };
        if !wanted.contains(&Byte::Zero) {
            return result;
        }
        let kept = wanted.map(|byte| if let Byte::Of(..) = byte { 0xff } else { 0 });
        self.builder.and(result, i64::from(i32::from_le_bytes(kept)))
    }

    fn rearrange(&mut self, wanted: steps::Wanted, words: [Value; 2]) -> Value {
        if let Some(word) = steps::unchanged(wanted) {
            return words[word];
        }
        let step = STEPS[usize::from(CHEAPEST[steps::index(wanted)].1)];
        let [left, right] =
            step.operands(wanted).expect("the table's step suits").map(|operand| self.rearrange(operand, words));
        let join = |builder: &mut Builder, low, high| builder.op(Op::Pair, Type::I64, &[low, high]);
        let pair = match step {
            Step::Swap => return self.builder.unary(Op::ByteSwap, left),
            Step::Splat => return self.machine(op::VSPLATB, Type::I32, &[left], &[]),
            Step::RotateLeft(bytes) => return self.builder.binary(Op::RotL, left, i64::from(8 * bytes)),
            Step::Halves(low, high) => {
                let opcodes = [
                    [op::COMBINE_HALVES_L_L, op::COMBINE_HALVES_L_H],
                    [op::COMBINE_HALVES_H_L, op::COMBINE_HALVES_H_H],
                ];
                return self.machine(opcodes[usize::from(high)][usize::from(low)], Type::I32, &[right, left], &[]);
            }
            Step::Insert(length, offset) => {
                return self.machine(
                    op::INSERT_IMM,
                    Type::I32,
                    &[left, right],
                    &[length, offset].map(|bytes| i64::from(8 * bytes)),
                );
            }
            Step::Truncate(odd) => {
                let both = join(self.builder, left, right);
                return self.machine(
                    if odd == 0 { op::VTRUNEHB_NARROW } else { op::VTRUNOHB_NARROW },
                    Type::I32,
                    &[both],
                    &[],
                );
            }
            Step::Align(first) => {
                let both = join(self.builder, left, right);
                self.builder.lshr(both, i64::from(8 * first))
            }
            Step::Interleave(odd) => {
                let rest = self.builder.undef(Type::I32);
                let sources = [right, left].map(|word| join(self.builder, word, rest));
                self.machine(if odd == 0 { op::SHUFFEB } else { op::SHUFFOB }, Type::I64, &sources, &[])
            }
        };
        self.builder.op(Op::Low, Type::I32, &[pair])
    }
}

/// The words that a shuffle wants. One of a single word has nothing in the second.
fn wanted_bytes(builder: &Builder, shuffle: Node) -> Pair {
    let (mask, size) = (&builder.function.masks[shuffle.imm as usize], shuffle.ty.bytes() as u8);
    let byte = |place: usize| {
        let Some(picked) = mask.get(place).and_then(|&lane| u8::try_from(lane).ok()) else { return Byte::Any };
        let (input, offset) = (picked / size, picked % size);
        let is_zero = builder
            .function
            .wide_constant(shuffle.args[usize::from(input)])
            .is_some_and(|bits| bits >> (8 * offset) & 0xff == 0);
        if is_zero { Byte::Zero } else { Byte::Of(2 * input + offset / 4, offset % 4) }
    };
    [0, 4].map(|first| std::array::from_fn(|place| byte(first + place)))
}

/// The word whose lanes an arithmetic shift extends, once a shuffle has put them in the upper halves of wider ones.
fn sign_extension(builder: &Builder, node: Node) -> Option<(Opcode, Node, Word)> {
    let function = &*builder.function;
    let (opcode, size) = match (node.op, node.ty) {
        (Op::AShr, Type::V4I16) => (op::VSXTBH, 1),
        (Op::AShr, Type::V2I32) => (op::VSXTHW, 2),
        _ => return None,
    };
    let cast = Some(function[node.args[0]]).filter(|cast| cast.op == Op::Bitcast)?;
    let shuffle = Some(function[cast.args[0]]).filter(|shuffle| shuffle.op == Op::Shuffle)?;
    (function.as_constant(node.args[1]) == Some(8 * size as i64)).then(|| {
        let wanted = wanted_bytes(builder, shuffle);
        (
            opcode,
            shuffle,
            std::array::from_fn(|place| wanted.as_flattened()[place / size * 2 * size + size + place % size]),
        )
    })
}

/// Replaces every `Shuffle`.
pub(super) fn lower_shuffles(builder: &mut Builder) {
    if builder.function.masks.is_empty() {
        return;
    }
    let steps: Vec<PairStep> =
        pair_steps().filter(|step| TABLE.row(step.opcode).is_available(&builder.target.machine)).collect();
    let mut replacements = Vec::new();
    for block in reverse_postorder(builder.function) {
        builder.block = block;
        for value in std::mem::take(&mut builder.function.blocks[block].nodes) {
            let node = builder.function[value];
            builder.origin = builder.function.origins[value];
            let extension = sign_extension(builder, node);
            let Some(shuffle) = extension.map(|found| found.1).or(Some(node).filter(|node| node.op == Op::Shuffle))
            else {
                builder.function.blocks[block].nodes.push(value);
                continue;
            };
            let wanted = wanted_bytes(builder, shuffle);
            let mut lowering = Lowering { builder, inputs: [shuffle.args[0], shuffle.args[1]], steps: &steps };
            let bits = match extension {
                Some((opcode, _, lanes)) => {
                    let word = lowering.word(lanes);
                    lowering.machine(opcode, Type::I64, &[word], &[])
                }
                None if node.ty.bits() == 32 => lowering.word(wanted[0]),
                None => lowering.pair(wanted, DEPTH),
            };
            replacements.push((value, builder.op(Op::Bitcast, node.ty, &[bits])));
        }
    }
    replacements.into_iter().for_each(|(value, replacement)| builder.function.replace(value, replacement));
}
