//! The steps of a block, and the functions that run them.
//!
//! Each step names a handler, which ends by calling that of the next step (Bell, "Threaded code", 1973). An optimizing
//! compiler makes a jump of that call, and a block is short enough for the stack if it does not. Common operations have
//! handlers that are specialized from the shared evaluator; [`any`] runs the rest, and whatever those decline.

use super::Touch;
use crate::float::{Environment, FloatOp, Format};
use crate::memory::Memory;
use crate::state::State;
use crate::uop::{
    Access, Condition, Field, Helpers, Op, Slot, Trap, VectorOp, Width, evaluate, evaluate_integer, evaluate_vector,
    repeated,
};

/// Runs the rest of a block, and returns the step that ends it: one that leaves, or an access that faults.
pub type Handler = for<'a> fn(&'a [Step], &mut State, &mut Memory, &mut Run) -> &'a Step;

/// A micro-operation with no constant operands, save that its second may be `immediate` in place of [`Slot::ZERO`].
#[derive(Clone, Copy)]
pub struct Step {
    pub handler: Handler,
    pub immediate: u64,
    pub op: Op,
    pub width: Width,
    pub to: Slot,
    pub operands: [Slot; 4],
    /// For an `If`, the number of steps in its body. For a jump, the position of its target's block, or [`UNLINKED`].
    pub link: u32,
    /// The instructions and bundles that the block has begun by this step.
    pub instructions: u8,
    pub bundles: u8,
}

const _: () = assert!(size_of::<Step>() <= 32);

/// Marks a jump whose target is computed, or has not been looked up.
pub const UNLINKED: u32 = u32::MAX;

/// What handlers use besides registers and memory.
pub struct Run<'a> {
    pub helpers: &'a Helpers,
    pub address_mask: u64,
    /// Hears of each access that [`any`] makes.
    pub touch: &'a mut dyn FnMut(Touch),
    /// What [`Op::Count`] has counted in this block.
    pub counted: u64,
    /// The last bundle to have added to that, and what it was before. A trap in that bundle goes back to it.
    pub last_counting: (u8, u64),
    /// The detail of the request that ended the block, or the address to blame for its trap.
    pub detail: u64,
}

impl Step {
    /// The first two operands.
    #[inline(always)]
    fn read(&self, state: &State, is_immediate: bool) -> [u64; 2] {
        [state[self.operands[0]], if is_immediate { self.immediate } else { state[self.operands[1]] }]
    }

    #[inline(always)]
    fn read_all(&self, state: &State, is_immediate: bool) -> [u64; 4] {
        let [a, b] = self.read(state, is_immediate);
        [a, b, state[self.operands[2]], state[self.operands[3]]]
    }

    pub fn is_immediate(&self) -> bool {
        self.operands[1] == Slot::ZERO
    }

    fn form(&self) -> Form {
        (self.op, self.width, self.is_immediate())
    }

    /// Why a block that ends at this step cannot go on, unless it jumps or makes a request.
    pub fn trap(&self) -> Trap {
        match self.op {
            Op::Trap(trap) => trap,
            Op::Load(_) | Op::Vector(VectorOp::Load) => Trap::Load,
            _ => Trap::Store,
        }
    }
}

/// Runs a block from its first step.
#[inline(always)]
pub fn start<'a>(steps: &'a [Step], state: &mut State, memory: &mut Memory, run: &mut Run) -> &'a Step {
    (steps[0].handler)(steps, state, memory, run)
}

/// Repeats some code for each case of each value, with a constant of the given name for it, and runs what applies.
macro_rules! specialize {
    ({ $($code:tt)* }) => {{ $($code)* }};
    ($name:ident: $type:ty = $value:expr, [$($case:expr),*]; $($rest:tt)*) => {
        specialize!(@each $name: $type = $value, [$($case),*] ($($rest)*))
    };
    (@each $name:ident: $type:ty = $value:expr, [$($case:expr),*] $rest:tt) => {{$({
        const $name: $type = $case;
        if let $name = $value {
            specialize! $rest;
        }
    })*}};
}

/// What a handler is specialized for: an operation, its width, and whether its second operand is an immediate.
type Form = (Op, Width, bool);

/// Specializes for the forms that compilers use most, of which any two in a row share one handler.
macro_rules! specialize_common {
    ($name:ident = $step:expr; $($rest:tt)*) => {
        specialize! {
            $name: Form = $step.form(), [
                (Move, W64, false), (Move, W64, true), (Add, W64, false), (Add, W64, true), (Add, W32, true),
                (Or, W64, false), (And, W64, true), (ShiftLeft, W64, true), (ShiftRight, W64, true),
                (Load(U8), W64, true), (Load(I32), W64, true), (Load(U64), W64, true), (Load(U32), W32, true),
                (Store(U8), W64, true), (Store(U32), W64, true), (Store(U64), W64, true)
            ];
            $($rest)*
        }
    };
}

/// The quickest handler for the first of these steps. Only [`any`] reports accesses.
pub fn handler(steps: &[Step], reports_accesses: bool) -> Handler {
    let step = &steps[0];
    let specialized = match step.op {
        Op::If(condition) | Op::Compare(condition) | Op::Select(condition) => comparing(steps, condition),
        Op::Jump(_) => Some(jump as Handler),
        Op::Load(_) | Op::Store(_) if reports_accesses => None,
        _ if !reports_accesses && let Some(several) = combined(steps) => Some(several),
        Op::Load(_) | Op::Store(_) => accessing(step),
        _ => computing(step),
    };
    specialized.unwrap_or(any)
}

/// A handler for as many steps as there are forms.
macro_rules! handler_for {
    ($($form:expr),+) => {
        |mut steps, state, memory, run| {
            assert!(steps.len() > [$($form),+].len(), "a block ends with a jump");
            $(
                if run.attempt($form, &steps[0], state, memory).is_none() {
                    return any(steps, state, memory, run);
                }
                steps = &steps[1..];
            )+
            start(steps, state, memory, run)
        }
    };
}

/// A handler for four steps of one common form, as in saving registers or copying bytes, or else for two of any.
fn combined(steps: &[Step]) -> Option<Handler> {
    use {Access::*, Op::*, Width::*};
    specialize_common!(FIRST = steps[0]; {
        if steps.first_chunk::<4>().is_some_and(|four| four.iter().all(|step| step.form() == FIRST)) {
            return Some(handler_for!(FIRST, FIRST, FIRST, FIRST));
        }
        specialize_common!(SECOND = steps[1]; { return Some(handler_for!(FIRST, SECOND)); });
    });
    None
}

fn computing(step: &Step) -> Option<Handler> {
    use {Op::*, Width::*};
    specialize! {
        OP: Op = step.op, [
            Move, Add, Sub, AddShifted(1), AddShifted(2), AddShifted(3), And, Or, Xor, ShiftLeft, ShiftRight,
            ShiftRightSigned, RotateRight, Mul, Extract(Field::HIGH), Insert(Field::HIGH)
        ];
        WIDTH: Width = step.width, [W32, S32, W64];
        IS_IMMEDIATE: bool = step.is_immediate(), [false, true];
        { return Some(handler_for!((OP, WIDTH, IS_IMMEDIATE))); }
    }
    None
}

fn accessing(step: &Step) -> Option<Handler> {
    use {Access::*, Op::*, Width::*};
    specialize! {
        OP: Op = step.op, [
            Load(U8), Load(I8), Load(U16), Load(I16), Load(U32), Load(I32), Load(U64),
            Store(U8), Store(U16), Store(U32), Store(U64)
        ];
        WIDTH: Width = step.width, [W32, W64];
        { return step.is_immediate().then_some(handler_for!((OP, WIDTH, true))); }
    }
    None
}

fn comparing(steps: &[Step], condition: Condition) -> Option<Handler> {
    use {Condition::*, Width::*};
    let step = &steps[0];
    specialize! {
        CONDITION: Condition = condition, [
            Equal, NotEqual, Less, GreaterOrEqual, Greater, LessOrEqual, Below, AboveOrEqual, Above, BelowOrEqual,
            NoBits, AnyBits
        ];
        WIDTH: Width = if step.width == W64 { W64 } else { W32 }, [W32, W64];
        IS_IMMEDIATE: bool = step.is_immediate(), [false, true];
        {
            return Some(match step.op {
                Op::Compare(_) => handler_for!((Op::Compare(CONDITION), WIDTH, IS_IMMEDIATE)),
                Op::Select(_) => handler_for!((Op::Select(CONDITION), WIDTH, IS_IMMEDIATE)),
                _ if step.link == 1 && matches!(steps[1].op, Op::Jump(_)) => |steps, state, memory, run| {
                    let [test, _, _, ..] = steps else { unreachable!("a block ends with a jump") };
                    let [a, b] = test.read(state, IS_IMMEDIATE);
                    match CONDITION.holds(WIDTH, a, b) {
                        true => jump(&steps[1..], state, memory, run),
                        false => start(&steps[2..], state, memory, run),
                    }
                },
                _ => |steps, state, memory, run| {
                    let (test, rest) = (&steps[0], &steps[1..]);
                    let [a, b] = test.read(state, IS_IMMEDIATE);
                    match CONDITION.holds(WIDTH, a, b) {
                        true => start(rest, state, memory, run),
                        false => start(&rest[test.link as usize..], state, memory, run),
                    }
                },
            });
        }
    }
    None
}

#[inline(always)]
fn jump<'a>(steps: &'a [Step], state: &mut State, _: &mut Memory, run: &mut Run) -> &'a Step {
    let step = &steps[0];
    state.pc = run.address([state[step.operands[1]], step.immediate]);
    step
}

/// Runs any step that has no handler of its own.
#[inline(never)]
pub fn any<'a>(steps: &'a [Step], state: &mut State, memory: &mut Memory, run: &mut Run) -> &'a Step {
    match run.perform(&steps[0], state, memory) {
        Some(()) => start(&steps[1..], state, memory, run),
        None => &steps[0],
    }
}

impl Run<'_> {
    #[inline(always)]
    fn address(&self, [base, offset]: [u64; 2]) -> u64 {
        base.wrapping_add(offset) & self.address_mask
    }

    /// Does a step of a known form, unless it is an access that is not aligned or not allowed.
    #[inline(always)]
    fn attempt(
        &self,
        (op, width, is_immediate): Form,
        step: &Step,
        state: &mut State,
        memory: &mut Memory,
    ) -> Option<()> {
        let operands @ [a, b, c, _] = step.read_all(state, is_immediate);
        state[step.to] = match op {
            Op::Move => width.extend(b),
            Op::Load(access) => width.extend(access.extend(memory.read_aligned(self.address([a, b]), access.size())?)),
            Op::Store(access) => return memory.write_aligned(self.address([a, b]), access.size(), c),
            _ => evaluate_integer(op, width, operands)?,
        };
        Some(())
    }

    fn report_access(&mut self, address: u64, size: u8, is_store: bool) {
        self.detail = address;
        (self.touch)(Touch { address, size, is_store });
    }

    /// Does a step, and returns `None` if that ends the block. It is apart from [`any`] so as not to keep its frame.
    #[inline(never)]
    fn perform(&mut self, step: &Step, state: &mut State, memory: &mut Memory) -> Option<()> {
        let operands @ [a, b, c, _] = step.read_all(state, step.is_immediate());
        let address = self.address([a, b]);
        match step.op {
            Op::Load(access) => {
                self.report_access(address, access.size(), false);
                state[step.to] = step.width.extend(access.extend(memory.read(address, access.size())?));
            }
            Op::Store(access) => {
                self.report_access(address, access.size(), true);
                memory.write(address, access.size(), c)?;
            }
            Op::Vector(VectorOp::Load) => {
                self.report_access(address, 16, false);
                state.vectors[step.to.index()] = u128::from_le_bytes(*memory.bytes(address, 16)?.first_chunk()?);
            }
            Op::Vector(VectorOp::Store) => {
                self.report_access(address, 16, true);
                memory.write_bytes(address, &state.vectors[step.operands[2].index()].to_le_bytes())?;
            }
            Op::Vector(op) => {
                let [a, b, c, d] = step.operands.map(|slot| state.vectors[slot.index()]);
                let result = evaluate_vector(op, [a, b | repeated(step.immediate), c, d], &state.float, self.helpers);
                (state.vectors[step.to.index()], state[step.to]) = (result, result as u64);
            }
            Op::Count => {
                if self.last_counting.0 != step.bundles {
                    self.last_counting = (step.bundles, self.counted);
                }
                self.counted += b;
            }
            Op::Request(_) => {
                (state.pc, self.detail) = (a & self.address_mask, b);
                return None;
            }
            Op::Trap(_) => {
                self.detail = address;
                return None;
            }
            Op::Float(op, None) if let Some(result) = on_the_host(op, step.width, operands, &state.float) => {
                state[step.to] = result;
            }
            op => state[step.to] = evaluate(op, step.width, operands, &mut state.float, self.helpers),
        }
        Some(())
    }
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
