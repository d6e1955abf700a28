//! The portable engine, and the reference for the JIT: runs micro-operations one at a time.
//!
//! Bundles are lifted once into blocks, which run straight on until a jump is taken. Every access is checked against
//! the guest's page rights. The interpreter also takes over from the JIT for a bundle that is about to fault.

use rustc_hash::FxHashMap;

use crate::core::{Core, Exit};
use crate::float::{Environment, FloatOp, Format};
use crate::guest::Guest;
use crate::state::State;
use crate::uop::{
    Access, Builder, Condition, Flow, Helpers, Op, Slot, Trap, Uop, Value, VectorOp, Width, evaluate, evaluate_integer,
    evaluate_vector, repeated,
};
use crate::watched::WatchedCode;

/// The most bundles in a block.
const BLOCK_BUNDLES: u8 = 48;
/// The most steps kept before all are dropped.
const CAPACITY: usize = 1 << 20;
const RECENT: usize = 1024;

/// A micro-operation with no constant operands, save that its second is `slots[b] + immediate`.
#[derive(Clone, Copy)]
struct Step {
    op: Op,
    width: Width,
    to: Slot,
    operands: [Slot; 4],
    /// How many steps an `If` skips.
    skip: u16,
    /// The instructions and bundles that the block has begun by this step.
    instructions: u16,
    bundles: u8,
    immediate: u64,
}

const _: () = assert!(size_of::<Step>() == 24);

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Key {
    pc: u64,
    mode: u64,
    /// The most bundles that the block may hold.
    bundles: u8,
}

#[derive(Clone, Copy, Default)]
struct Block {
    first_step: u32,
    first_bundle: u32,
    /// The most instructions that it runs.
    instructions: u32,
}

/// Where a fault in a bundle leaves the guest.
struct Bundle {
    pc: u64,
    instructions_before: u16,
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
    uops: Vec<Uop>,
    steps: Vec<Step>,
    bundles: Vec<Bundle>,
    blocks: FxHashMap<Key, Block>,
    recent: Vec<(Key, Block)>,
    /// The writable code that blocks were made from.
    pub watched: WatchedCode,
}

impl Interpreter {
    pub fn new(guest: &Guest) -> Self {
        Self {
            builder: Builder::new(guest),
            uops: Vec::new(),
            steps: Vec::new(),
            bundles: Vec::new(),
            blocks: FxHashMap::default(),
            recent: vec![Default::default(); RECENT],
            watched: WatchedCode::default(),
        }
    }

    /// Forgets all code.
    pub fn flush(&mut self) {
        self.steps.clear();
        self.bundles.clear();
        self.blocks.clear();
        self.recent.fill(Default::default());
        self.watched.clear();
    }

    /// Runs bundles until one traps or makes a request, or `deadline` instructions have been counted.
    pub fn run(&mut self, core: &mut Core, deadline: u64) -> Exit {
        while core.counts.instructions < deadline {
            match self.run_block(core, deadline) {
                Exit::Paused(_) => {}
                exit => return exit,
            }
        }
        Exit::Paused(Flow::Plain)
    }

    /// Runs up to the next taken jump at most, starting no bundle but the first at or after the deadline.
    #[inline(always)]
    pub fn run_block(&mut self, core: &mut Core, deadline: u64) -> Exit {
        let mut block = self.block(core, BLOCK_BUNDLES);
        if core.counts.instructions + u64::from(block.instructions) > deadline {
            block = self.block(core, 1);
        }
        self.execute(core, block, |_| {})
    }

    /// Runs one bundle, and reports the memory that it accesses.
    pub fn step(&mut self, core: &mut Core, touch: impl FnMut(Touch)) -> Exit {
        let block = self.block(core, 1);
        self.execute(core, block, touch)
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
        let (first_step, first_bundle) = (self.steps.len(), self.bundles.len());
        let (mut pc, mut bundles, mut instructions, mut conditional_instructions) = (key.pc, 0, 0, 0);
        let mut open_ifs = Vec::new();
        let mut falls_through = true;
        self.builder.assume_mode(key.mode);
        while falls_through && bundles < key.bundles {
            self.uops.clear();
            let next = self.builder.lift(&core.guest, &core.memory, pc, &mut self.uops);
            self.watched.add(&core.memory, pc, next);
            for uop in &self.uops {
                let count = || uop.operands[1].constant().expect("counts are constants") as u16;
                match uop.op {
                    Op::Begin => {
                        self.bundles.push(Bundle { pc, instructions_before: instructions });
                        (bundles, instructions) = (bundles + 1, instructions + count());
                    }
                    Op::EndIf => {
                        let start: usize = open_ifs.pop().expect("the builder pairs these");
                        self.steps[start].skip = (self.steps.len() - start - 1) as u16;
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
        let instructions = u32::from(instructions + conditional_instructions);
        let block = Block { first_step: first_step as u32, first_bundle: first_bundle as u32, instructions };
        self.blocks.insert(key, block);
        block
    }

    #[inline(always)]
    fn execute(&mut self, core: &mut Core, block: Block, mut touch: impl FnMut(Touch)) -> Exit {
        let (address_mask, helpers) = (core.guest.address_width().extend(u64::MAX), self.builder.helpers());
        let Core { state, memory, counts, .. } = core;
        let mut steps = self.steps[block.first_step as usize..].iter();
        // The bundle in which `Count` last ran, and what it added there.
        let mut counted = (0, 0);
        let (step, trap, address) = loop {
            let step = steps.next().expect("a block ends with a jump");
            let (a, b) = (state[step.operands[0]], state[step.operands[1]].wrapping_add(step.immediate));
            let address = a.wrapping_add(b) & address_mask;
            // Naming the operation in each arm leaves the compiler one jump table and no second dispatch.
            macro_rules! integer {
                ($op:expr) => {
                    evaluate_integer($op, step.width, [a, b, 0, 0]).unwrap_or_default()
                };
            }
            macro_rules! load {
                ($stored:ty) => {{
                    let size = size_of::<$stored>() as u8;
                    touch(Touch { address, size, is_store: false });
                    let Some(value) = memory.read(address, size) else { break (step, Trap::Load, address) };
                    step.width.extend(value as $stored as u64)
                }};
            }
            macro_rules! store {
                ($size:literal) => {{
                    touch(Touch { address, size: $size, is_store: true });
                    let Some(()) = memory.write(address, $size, state[step.operands[2]]) else {
                        break (step, Trap::Store, address);
                    };
                    continue;
                }};
            }
            let result = match step.op {
                Op::Move => step.width.extend(b),
                Op::Add => integer!(Op::Add),
                Op::Sub => integer!(Op::Sub),
                Op::And => integer!(Op::And),
                Op::Or => integer!(Op::Or),
                Op::Xor => integer!(Op::Xor),
                Op::ShiftLeft => integer!(Op::ShiftLeft),
                Op::ShiftRight => integer!(Op::ShiftRight),
                Op::ShiftRightSigned => integer!(Op::ShiftRightSigned),
                Op::Mul => integer!(Op::Mul),
                Op::Compare(condition) => integer!(Op::Compare(condition)),
                Op::Extract(field) => integer!(Op::Extract(field)),
                Op::Insert(field) => integer!(Op::Insert(field)),
                Op::Load(Access::U8) => load!(u8),
                Op::Load(Access::I8) => load!(i8),
                Op::Load(Access::U16) => load!(u16),
                Op::Load(Access::I16) => load!(i16),
                Op::Load(Access::U32) => load!(u32),
                Op::Load(Access::I32) => load!(i32),
                Op::Load(Access::U64) => load!(u64),
                Op::Store(Access::U8 | Access::I8) => store!(1),
                Op::Store(Access::U16 | Access::I16) => store!(2),
                Op::Store(Access::U32 | Access::I32) => store!(4),
                Op::Store(Access::U64) => store!(8),
                Op::If(condition) => {
                    if !Condition::holds(condition, step.width, a, b) && step.skip > 0 {
                        steps.nth(usize::from(step.skip) - 1);
                    }
                    continue;
                }
                Op::Count => {
                    counts.instructions += b;
                    counted = (step.bundles, if counted.0 == step.bundles { counted.1 + b } else { b });
                    continue;
                }
                Op::Jump(_) | Op::Request(_) => {
                    counts.instructions += u64::from(step.instructions);
                    counts.bundles += u64::from(step.bundles);
                    let (target, exit) = match step.op {
                        Op::Request(request) => (a, Exit::Request(request, b)),
                        Op::Jump(flow) => (b, Exit::Paused(flow)),
                        _ => unreachable!("matched above"),
                    };
                    state.pc = target & address_mask;
                    return exit;
                }
                Op::Vector(VectorOp::Load) => {
                    touch(Touch { address, size: 16, is_store: false });
                    let Some(bytes) = memory.bytes(address, 16) else { break (step, Trap::Load, address) };
                    state.vectors[step.to.index()] = u128::from_le_bytes(bytes.try_into().expect("sixteen bytes"));
                    continue;
                }
                Op::Vector(VectorOp::Store) => {
                    touch(Touch { address, size: 16, is_store: true });
                    let bytes = state.vectors[step.operands[2].index()].to_le_bytes();
                    let Some(()) = memory.write_bytes(address, &bytes) else { break (step, Trap::Store, address) };
                    continue;
                }
                Op::Vector(op) => step_vector(op, step, state, helpers),
                Op::Trap(trap) => break (step, trap, a & address_mask),
                op => {
                    let operands = [a, b, state[step.operands[2]], state[step.operands[3]]];
                    evaluate_rarer(op, step.width, operands, &mut state.float, helpers)
                }
            };
            state[step.to] = result;
        };
        let bundle = &self.bundles[block.first_bundle as usize + usize::from(step.bundles) - 1];
        state.pc = bundle.pc;
        counts.instructions += u64::from(bundle.instructions_before);
        counts.instructions -= if counted.0 == step.bundles { counted.1 } else { 0 };
        counts.bundles += u64::from(step.bundles - 1);
        Exit::Trap(trap, address)
    }
}

/// Appends the steps for one micro-operation.
fn lower(uop: &Uop, instructions: u16, bundles: u8, steps: &mut Vec<Step>) {
    let blank =
        |op, width, to| Step { op, width, to, operands: [Slot::ZERO; 4], skip: 0, instructions, bundles, immediate: 0 };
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

/// Runs a vector operation, and returns its result as a scalar.
#[inline(never)]
fn step_vector(op: VectorOp, step: &Step, state: &mut State, helpers: &Helpers) -> u64 {
    let read = |index: usize| state.vectors[step.operands[index].index()];
    let operands = [read(0), read(1) | repeated(step.immediate), read(2), read(3)];
    let result = evaluate_vector(op, operands, &state.float, helpers);
    state.vectors[step.to.index()] = result;
    result as u64
}

#[inline(never)]
fn evaluate_rarer(op: Op, width: Width, operands: [u64; 4], float: &mut Environment, helpers: &Helpers) -> u64 {
    if let Op::Float(op, None) = op
        && let Some(result) = on_the_host(op, width, operands, float)
    {
        return result;
    }
    evaluate(op, width, operands, float, helpers)
}

/// The host's result, in the usual case that it is right and there is no new flag to raise.
fn on_the_host(op: FloatOp, width: Width, [a, b, ..]: [u64; 4], float: &Environment) -> Option<u64> {
    macro_rules! compute {
        ($float:ty) => {{
            let (a, b) = (<$float>::from_bits(a as _), <$float>::from_bits(b as _));
            let result = match op {
                FloatOp::Add => a + b,
                FloatOp::Sub => a - b,
                FloatOp::Mul => a * b,
                FloatOp::Div => a / b,
                FloatOp::Sqrt => a.sqrt(),
                _ => return None,
            };
            result.to_bits().into()
        }};
    }
    let (format, result) = (Format::of(width), if width == Width::W64 { compute!(f64) } else { compute!(f32) });
    let ordinary = (format.smallest_normal() + 1..format.infinity()).contains(&format.magnitude(result));
    (ordinary && float.rounds_freely()).then_some(result)
}
