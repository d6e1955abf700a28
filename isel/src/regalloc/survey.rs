//! Numbers the instructions, and lists in one pass what they do with registers, so that the steps before `rewrite`
//! need not read the code again.
//!
//! An instruction has two positions: it reads at the even one and writes at the odd one after it. Loads and stores go
//! in just before an even position. Each block has an empty instruction at either end, so that there is room for them.

use fourge_asm::Reg;

use crate::cfg::Block;
use crate::entity::Table;
use crate::mir::{Function, Inst, Kind, Operand, Role, Traits, VReg};

/// The positions from `start` up to but not including `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Segment {
    pub start: u32,
    pub end: u32,
}

/// What one instruction does with one virtual register.
#[derive(Clone, Copy, Debug)]
pub(super) struct Use {
    /// The instruction's even position.
    pub at: u32,
    pub reads: bool,
    pub writes: bool,
}

impl Use {
    /// The position from which the instruction is done with the register.
    #[inline]
    pub fn end(&self) -> u32 {
        self.at + 1 + u32::from(self.writes)
    }
}

/// A block's place in the numbering.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub block: Block,
    pub start: u32,
    /// The position of the terminator, or of the closing empty instruction: the last before which code can go.
    pub last_gap: u32,
    pub end: u32,
    /// What an instruction here costs: mostly its frequency, and a little for its size.
    pub cost: f32,
}

/// Positions for the blocks in `Function::order`, which are called by their rank in it.
pub(super) struct Numbering {
    pub extents: Vec<Extent>,
    pub rank: Table<Block, u32>,
    /// The rank of the block of each instruction.
    ranks: Vec<u32>,
    /// The positions of the calls, in order.
    pub calls: Vec<u32>,
}

impl Numbering {
    /// Against the entry's frequency of 1, what it costs to make the code one instruction longer.
    pub const SIZE_COST: f32 = 0.06;

    /// The position after the last.
    pub fn end(&self) -> u32 {
        2 * self.ranks.len() as u32
    }

    /// The segment of a register whose liveness is not known. No other starts at the very beginning.
    pub fn everywhere(&self) -> Segment {
        Segment { start: 0, end: self.end() }
    }

    #[inline]
    pub fn rank_at(&self, position: u32) -> u32 {
        self.ranks[position as usize / 2]
    }

    #[inline]
    pub fn extent_at(&self, position: u32) -> &Extent {
        &self.extents[self.rank_at(position) as usize]
    }

    /// Whether a value must survive a call to get from one use to the next.
    pub fn has_call_between(&self, [first, second]: [Use; 2]) -> bool {
        self.calls.get(self.calls.partition_point(|&at| at < first.at)).is_some_and(|&at| at < second.at)
    }

    /// The instruction at a position.
    #[inline]
    pub fn inst<'a>(&self, function: &'a Function, position: u32) -> &'a Inst {
        let extent = self.extent_at(position);
        &function.blocks[extent.block].insts[(position - extent.start) as usize / 2 - 1]
    }
}

/// One operand's role, with the even position of its instruction.
#[derive(Clone, Copy)]
pub(super) struct Mention {
    pub at: u32,
    pub role: Role,
}

/// What the code does with registers. Each list is in order of position, with an instruction's reads before its writes.
pub(super) struct Survey<'a> {
    pub virtuals: Vec<(VReg, Mention)>,
    pub physicals: Vec<(Reg, Mention)>,
    /// Each `Copy` and `Pair`.
    pub moves: Vec<(u32, &'a Inst)>,
    /// The calls that destroy every register.
    pub destructions: Vec<u32>,
}

/// Numbers and surveys the blocks in `Function::order`.
pub(super) fn survey(function: &Function) -> (Numbering, Survey<'_>) {
    let count = function.order.iter().map(|&block| function.blocks[block].insts.len() + 2).sum();
    let mut numbering = Numbering {
        extents: Vec::with_capacity(function.order.len()),
        rank: Table::filled(function.blocks.len(), 0),
        ranks: vec![0; count],
        calls: Vec::with_capacity(count / 4),
    };
    let mut survey = Survey {
        virtuals: Vec::with_capacity(2 * count),
        physicals: Vec::with_capacity(count),
        moves: Vec::with_capacity(count / 2),
        destructions: Vec::new(),
    };
    let mut start = 0;
    for (&block, rank) in function.order.iter().zip(0..) {
        let data = &function.blocks[block];
        let (last_gap, end) = (start + 2 + 2 * data.body_len() as u32, start + 4 + 2 * data.insts.len() as u32);
        // Code in a block that would otherwise vanish brings a jump with it.
        let cost = (data.frequency + Numbering::SIZE_COST) * if data.insts.is_empty() { 1.5 } else { 1.0 };
        numbering.extents.push(Extent { block, start, last_gap, end, cost });
        numbering.rank[block] = rank;
        numbering.ranks[start as usize / 2..end as usize / 2].fill(rank);
        for (index, inst) in data.insts.iter().enumerate() {
            let at = start + 2 + 2 * index as u32;
            survey.add(inst, at);
            if inst.traits.contains(Traits::CALL) {
                numbering.calls.push(at);
            }
        }
        start = end;
    }
    (numbering, survey)
}

impl<'a> Survey<'a> {
    #[inline]
    fn add(&mut self, inst: &'a Inst, at: u32) {
        // Results come first among the operands, so going backwards seldom leaves anything to reorder.
        for operand in inst.operands.iter().rev() {
            let Operand::Reg(register) = operand else { continue };
            let mention = Mention { at, role: register.role };
            match register.is_virtual() {
                true => push_reads_first(&mut self.virtuals, register.virt, mention),
                false => push_reads_first(&mut self.physicals, register.reg, mention),
            }
        }
        if matches!(inst.kind, Kind::Copy | Kind::Pair) {
            self.moves.push((at, inst));
        }
        if inst.traits.contains(Traits::DESTROYS_ALL) {
            self.destructions.push(at);
        }
    }
}

#[inline(always)]
fn push_reads_first<T>(list: &mut Vec<(T, Mention)>, register: T, mention: Mention) {
    let is_write_here = |(_, other): &(T, Mention)| other.at == mention.at && !other.role.reads();
    if mention.role.reads() && list.last().is_some_and(is_write_here) {
        list.insert(
            list.len() - list.iter().rev().take_while(|other| is_write_here(other)).count(),
            (register, mention),
        );
    } else {
        list.push((register, mention));
    }
}
