//! Orders instructions for the two pipes, by list scheduling along the longest path.
//!
//! It runs twice. Before allocation there are only true dependences, and it hides latencies. Afterwards it fits in
//! what the allocator and the frame have added, and knows which places can begin a pair that issues together.

use fourge_asm::Machine;
use fourge_asm::spu::pipeline::{Timing, timing};
use fourge_asm::spu::{TABLE, op};

use crate::mir::{Function, Inst, Kind, Register, Traits};

/// The most instructions that are ordered at once, which bounds both the time and the registers that it takes.
const WINDOW: usize = 64;

/// Orders the instructions of a function in SSA form.
pub(super) fn before_allocation(function: &mut Function, machine: &Machine) {
    let is_fixed = |inst: &Inst| {
        is_barrier(inst) || inst.as_copy().is_some_and(|(to, from)| !to.is_virtual() || !from.is_virtual())
    };
    let mut scheduler = Scheduler::new(machine);
    for &block in &function.order {
        for run in function.blocks[block].insts.split_mut(is_fixed) {
            run.chunks_mut(WINDOW).for_each(|window| scheduler.order(window, None));
        }
    }
}

/// Orders the instructions of a function that is laid out.
pub(super) fn after_layout(function: &mut Function, machine: &Machine) {
    // The place in a doubleword is known from an aligned block on, up to any inline assembly.
    let mut words: Option<usize> = None;
    let mut scheduler = Scheduler::new(machine);
    for &block in &function.order {
        let data = &mut function.blocks[block];
        words = if data.align >= 8 { Some(0) } else { words };
        for run in data.insts.split_inclusive_mut(is_barrier) {
            let movable = run.len() - usize::from(run.last().is_some_and(is_barrier));
            for window in run[..movable].chunks_mut(WINDOW) {
                scheduler.order(window, words);
                words = words.map(|words| words + window.len());
            }
            words = match run.get(movable).map(|barrier| barrier.kind) {
                Some(Kind::Asm(_)) => None,
                Some(Kind::Row(_)) => words.map(|words| words + 1),
                _ => words,
            };
        }
    }
}

fn is_barrier(inst: &Inst) -> bool {
    inst.traits.intersects(Traits::EFFECT | Traits::CALL | Traits::TERMINATOR)
        || matches!(inst.kind, Kind::Label(_) | Kind::HasFrame(_) | Kind::Asm(_))
}

/// The members of a set of a window's instructions.
fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = set.lowest_one()?;
        set &= set - 1;
        Some(index as usize)
    })
}

/// The instructions of a window that have touched one register, or memory.
#[derive(Clone, Copy, Default)]
struct Touches {
    last_writer: u64,
    readers_since: u64,
}

impl Touches {
    /// Adds an instruction, and returns those that it must follow.
    fn add(&mut self, inst: u64, writes: bool) -> u64 {
        if !writes {
            self.readers_since |= inst;
            return self.last_writer;
        }
        let old = std::mem::replace(self, Self { last_writer: inst, readers_since: 0 });
        old.last_writer | old.readers_since
    }
}

/// One instruction of a window.
#[derive(Clone, Copy)]
struct Node {
    timing: Timing,
    /// Those that must come before it, and after it.
    earlier: u64,
    later: u64,
    /// Those that use its result.
    users: u64,
    /// The cycles from its issue to the end of the longest path.
    height: u32,
    ready_at: u32,
}

impl Node {
    /// The least number of cycles to a later instruction.
    fn distance(&self, later: usize) -> u32 {
        u32::from(self.timing.latency) * (self.users >> later & 1) as u32
    }
}

struct Scheduler<'a> {
    machine: &'a Machine,
    /// By [`place`]; empty sets between windows.
    registers: Vec<Touches>,
    nodes: Vec<Node>,
}

/// Numbers the physical registers, and after them the virtual ones.
fn place(register: &Register) -> usize {
    if register.is_virtual() { TABLE.registers.len() + register.virt.0 as usize } else { register.reg.index() }
}

impl<'a> Scheduler<'a> {
    fn new(machine: &'a Machine) -> Self {
        Self { machine, registers: Vec::new(), nodes: Vec::with_capacity(WINDOW) }
    }

    fn touches(&mut self, register: &Register) -> &mut Touches {
        let place = place(register);
        if place >= self.registers.len() {
            self.registers.resize(2 * place + 1, Touches::default());
        }
        &mut self.registers[place]
    }

    fn find_dependences(&mut self, insts: &[Inst]) {
        self.nodes.clear();
        let mut memory = Touches::default();
        for (index, inst) in insts.iter().enumerate() {
            let (own, mut earlier, mut sources) = (1 << index, 0, 0);
            // Results come first among the operands, but are written last.
            for register in inst.registers().filter(|register| register.role.reads()) {
                sources |= self.touches(register).add(own, false);
            }
            for register in inst.registers().filter(|register| register.role.writes()) {
                earlier |= self.touches(register).add(own, true);
            }
            if inst.traits.intersects(Traits::LOAD | Traits::STORE) {
                earlier |= memory.add(own, inst.traits.contains(Traits::STORE));
            }
            let earlier = (earlier | sources) & !own;
            for other in members(earlier) {
                self.nodes[other].later |= own;
                self.nodes[other].users |= (sources >> other & 1) << index;
            }
            let timing = timing(inst.opcode().unwrap_or(op::ORI), self.machine);
            self.nodes.push(Node { timing, earlier, later: 0, users: 0, height: 0, ready_at: 0 });
        }
        for (index, inst) in insts.iter().enumerate().rev() {
            inst.registers().for_each(|register| self.registers[place(register)] = Touches::default());
            let node = &self.nodes[index];
            let paths = members(node.later).map(|later| node.distance(later) + self.nodes[later].height);
            self.nodes[index].height = paths.fold(node.timing.latency.into(), u32::max);
        }
    }

    /// Orders `insts`, the first of which is `words` words into a doubleword-aligned stretch if that is known.
    fn order(&mut self, insts: &mut [Inst], words: Option<usize>) {
        if insts.len() < 3 {
            return;
        }
        self.find_dependences(insts);
        let nodes = &mut self.nodes[..];
        let mut candidates = nodes.iter().rfold(0, |set, node| set << 1 | u64::from(node.earlier == 0));
        let (mut next_cycle, mut can_pair, mut positions) = (0, false, [0u8; WINDOW]);
        for position in 0..insts.len() {
            let is_pair_start = words.is_none_or(|words| (words + position) % 2 == 0);
            let issue = |node: &Node| node.ready_at.max(next_cycle - u32::from(can_pair && node.timing.is_odd));
            // The soonest, then the highest, then the first; as one number, to be compared without branches.
            let rank = |index: usize| {
                let height = nodes[index].height + u32::from(is_pair_start && !nodes[index].timing.is_odd);
                u64::from(issue(&nodes[index])) << 40 | u64::from(!height) << 8 | index as u64
            };
            let chosen = usize::from(members(candidates).map(rank).fold(u64::MAX, u64::min) as u8);
            let node = nodes[chosen];
            let (cycle, Timing { is_odd, stall, .. }) = (issue(&node), node.timing);
            candidates &= !(1 << chosen);
            for later in members(node.later) {
                let next = &mut nodes[later];
                next.ready_at = next.ready_at.max(cycle + node.distance(later));
                next.earlier &= !(1 << chosen);
                candidates |= u64::from(next.earlier == 0) << later;
            }
            (next_cycle, can_pair) = (cycle + 1 + u32::from(stall), is_pair_start && !is_odd && stall == 0);
            positions[chosen] = position as u8;
        }
        for index in 0..insts.len() {
            while let position = usize::from(positions[index])
                && position != index
            {
                insts.swap(index, position);
                positions.swap(index, position);
            }
        }
    }
}
