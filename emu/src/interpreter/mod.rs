//! The portable engine, and the reference for the JIT: runs micro-operations one at a time.
//!
//! Bundles are lifted once into blocks, which run straight on until a jump is taken, and a direct jump is linked to
//! the block that it leads to. Every access is checked against the guest's page rights. The interpreter also takes over
//! from the JIT for a bundle that is about to fault.

mod steps;

use rustc_hash::FxHashMap;

use crate::core::{Core, Exit};
use crate::guest::Guest;
use crate::uop::{Builder, Flow, Op, Slot, Uop, Value, VectorOp, Width};
use crate::watched::WatchedCode;
use steps::{Run, Step, UNLINKED};

/// The most bundles in a block, and a bound on the instructions in those.
const BLOCK_BUNDLES: u8 = 32;
const BLOCK_INSTRUCTIONS: u64 = u8::MAX as u64;
/// The most steps kept before all are dropped.
const CAPACITY: usize = 1 << 20;
const RECENT: usize = 1024;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Key {
    pc: u64,
    mode: u64,
    /// The most bundles that the block may hold. A block of one reports its accesses.
    bundles: u8,
}

#[derive(Clone, Copy, Default)]
struct Block {
    first_step: u32,
    /// The most instructions that it runs.
    instructions: u32,
}

/// Where a fault in a bundle leaves the guest.
struct Bundle {
    first_step: u32,
    pc: u64,
    instructions_before: u8,
}

/// A memory access, for watchpoints.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub address: u64,
    pub size: u8,
    pub is_store: bool,
}

pub struct Interpreter {
    builder: Builder,
    address_mask: u64,
    uops: Vec<Uop>,
    steps: Vec<Step>,
    bundles: Vec<Bundle>,
    blocks: FxHashMap<Key, Block>,
    recent: Box<[(Key, Block); RECENT]>,
    /// The position of the direct jump that ended the last run, which the next block is to be linked to.
    unlinked: Option<usize>,
    /// The writable code that blocks were made from.
    pub watched: WatchedCode,
}

impl Interpreter {
    pub fn new(guest: &Guest) -> Self {
        Self {
            builder: Builder::new(guest),
            address_mask: guest.address_width().extend(u64::MAX),
            uops: Vec::new(),
            steps: Vec::new(),
            bundles: Vec::new(),
            blocks: FxHashMap::default(),
            recent: Box::new([Default::default(); RECENT]),
            unlinked: None,
            watched: WatchedCode::default(),
        }
    }

    /// Forgets all code.
    pub fn flush(&mut self) {
        self.steps.clear();
        self.bundles.clear();
        self.blocks.clear();
        self.recent.fill(Default::default());
        self.unlinked = None;
        self.watched.clear();
    }

    /// Runs bundles until one traps or makes a request, or `deadline` instructions have been counted.
    pub fn run(&mut self, core: &mut Core, deadline: u64) -> Exit {
        self.unlinked = None;
        while core.counts.instructions < deadline {
            let block = self.block(core, BLOCK_BUNDLES);
            if let Some(jump) = self.unlinked.take() {
                self.steps[jump].link = block.first_step;
            }
            let block = self.shorten(core, block, deadline);
            match self.execute(core, block, deadline.saturating_sub(BLOCK_INSTRUCTIONS), &mut |_| {}) {
                Exit::Paused(_) => {}
                exit => return exit,
            }
        }
        Exit::Paused(Flow::Plain)
    }

    /// Runs up to the next taken jump at most, starting no bundle but the first at or after the deadline.
    pub fn run_block(&mut self, core: &mut Core, deadline: u64) -> Exit {
        let block = self.block(core, BLOCK_BUNDLES);
        let block = self.shorten(core, block, deadline);
        self.execute(core, block, 0, &mut |_| {})
    }

    /// The next block, or just its first bundle if it could pass the deadline.
    #[inline(always)]
    fn shorten(&mut self, core: &Core, block: Block, deadline: u64) -> Block {
        if core.counts.instructions + u64::from(block.instructions) > deadline { self.block(core, 1) } else { block }
    }

    /// Runs one bundle, and reports the memory that it accesses.
    pub fn step(&mut self, core: &mut Core, mut touch: impl FnMut(Touch)) -> Exit {
        let block = self.block(core, 1);
        self.execute(core, block, 0, &mut touch)
    }

    #[inline(always)]
    fn block(&mut self, core: &Core, bundles: u8) -> Block {
        let key = Key { pc: core.state.pc, mode: core.state[Slot::MODE], bundles };
        let entry = (key.pc >> 1) as usize % RECENT;
        if self.recent[entry].0 != key {
            self.recent[entry] = (key, self.blocks.get(&key).copied().unwrap_or_else(|| self.translate(core, key)));
        }
        self.recent[entry].1
    }

    #[cold]
    fn translate(&mut self, core: &Core, key: Key) -> Block {
        if self.steps.len() > CAPACITY {
            self.flush();
        }
        let first_step = self.steps.len();
        let (mut pc, mut bundles, mut instructions, mut conditional_instructions) = (key.pc, 0, 0, 0);
        let mut open_ifs = Vec::new();
        let mut falls_through = true;
        self.builder.assume_mode(key.mode);
        while falls_through && bundles < key.bundles {
            self.uops.clear();
            let next = self.builder.lift(&core.guest, &core.memory, pc, &mut self.uops);
            self.watched.add(&core.memory, pc, next);
            for uop in &self.uops {
                let count = || uop.operands[1].constant().expect("counts are constants") as u8;
                match uop.op {
                    Op::Begin => {
                        self.bundles.push(Bundle {
                            first_step: self.steps.len() as u32,
                            pc,
                            instructions_before: instructions,
                        });
                        (bundles, instructions) = (bundles + 1, instructions + count());
                    }
                    Op::EndIf => {
                        let start: usize = open_ifs.pop().expect("the builder pairs these");
                        self.steps[start].link = (self.steps.len() - start - 1) as u32;
                    }
                    Op::Move if core.guest.is_vector(uop.to) => {
                        lower(&Uop { op: Op::Vector(VectorOp::Move), ..*uop }, instructions, bundles, &mut self.steps);
                    }
                    op => {
                        lower(uop, instructions, bundles, &mut self.steps);
                        match op {
                            Op::If(_) => open_ifs.push(self.steps.len() - 1),
                            Op::Count => conditional_instructions += count(),
                            _ => falls_through &= !(op.leaves() && open_ifs.is_empty()),
                        }
                    }
                }
            }
            pc = next;
        }
        let end = Uop::new(Op::Jump(Flow::Plain), Width::W64, Slot::NONE, [pc.into()]);
        lower(&end, instructions, bundles, &mut self.steps);
        for at in first_step..self.steps.len() {
            self.steps[at].handler = steps::handler(&self.steps[at..], key.bundles == 1);
        }
        let instructions = u32::from(instructions + conditional_instructions);
        let block = Block { first_step: first_step as u32, instructions };
        self.blocks.insert(key, block);
        block
    }

    /// Runs a block, and those that links lead to while fewer instructions than `linked_until` have been counted.
    #[inline(always)]
    fn execute(&mut self, core: &mut Core, block: Block, linked_until: u64, touch: &mut dyn FnMut(Touch)) -> Exit {
        let Core { state, memory, counts, .. } = core;
        let (helpers, address_mask) = (self.builder.helpers(), self.address_mask);
        let mut run = Run { helpers, address_mask, touch, counted: 0, last_counting: (0, 0), detail: 0 };
        let mut first_step = block.first_step;
        loop {
            let last = steps::start(&self.steps[first_step as usize..], state, memory, &mut run);
            let position = || self.steps.element_offset(last).expect("a block ends at one of its steps");
            if !matches!(last.op, Op::Jump(_) | Op::Request(_)) {
                let bundle =
                    &self.bundles[self.bundles.partition_point(|bundle| bundle.first_step as usize <= position()) - 1];
                let counted = if run.last_counting.0 == last.bundles { run.last_counting.1 } else { run.counted };
                state.pc = bundle.pc;
                counts.instructions += u64::from(bundle.instructions_before) + counted;
                counts.bundles += u64::from(last.bundles - 1);
                return Exit::Trap(last.trap(), run.detail);
            }
            counts.instructions += u64::from(last.instructions) + run.counted;
            counts.bundles += u64::from(last.bundles);
            if last.link == UNLINKED || counts.instructions >= linked_until {
                return match last.op {
                    Op::Jump(flow) => {
                        self.unlinked = last.is_immediate().then(position);
                        Exit::Paused(flow)
                    }
                    Op::Request(request) => Exit::Request(request, run.detail),
                    _ => unreachable!("the rest are traps"),
                };
            }
            (first_step, run.counted, run.last_counting.0) = (last.link, 0, 0);
        }
    }
}

/// Appends the steps for one micro-operation.
fn lower(uop: &Uop, instructions: u8, bundles: u8, steps: &mut Vec<Step>) {
    let blank = |op, width, to| Step {
        handler: steps::any,
        op,
        width,
        to,
        operands: [Slot::ZERO; 4],
        link: UNLINKED,
        instructions,
        bundles,
        immediate: 0,
    };
    let mut step = blank(uop.op, uop.width, uop.to);
    // The one operand of a move or jump is often a constant, so it goes second.
    let operands = match uop.op {
        Op::Move | Op::Jump(_) => [Value::ZERO, uop.operands[0], Value::ZERO, Value::ZERO],
        _ => uop.operands,
    };
    for (index, operand) in operands.into_iter().enumerate() {
        match operand {
            Value::Slot(slot) => step.operands[index] = slot,
            Value::ZERO => {}
            Value::Constant(number) if index == 1 => step.immediate = number,
            Value::Constant(immediate) => {
                step.operands[index] = Slot::CONSTANTS[index];
                let is_vector = matches!(uop.op, Op::Vector(_));
                let op = if is_vector { Op::Vector(VectorOp::Or) } else { Op::Move };
                steps.push(Step { immediate, ..blank(op, Width::W64, Slot::CONSTANTS[index]) });
            }
        }
    }
    steps.push(step);
}
