//! Finds the shortest instructions for a chain of constant shifts, masks and extensions.
//!
//! Every such chain, and every instruction that could implement it, moves one field of its source. So a few likely
//! sequences are tried on fields, and the first that gives the chain's field is right by construction.

use fourge_asm::Opcode;
use fourge_asm::riscv::{kind, op};
use smallvec::SmallVec;

use super::select::{constant_cost, is_full_width};
use crate::lir::{Bits, Op, Type, Value};
use crate::mir::Register;
use crate::select::Selector;

/// The longest chain that is looked at.
const MOST_LINKS: usize = 5;

/// A register whose bits from `at` are `length` bits of the source from `from`, then copies of the last of those up
/// to `top`, and otherwise zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Field {
    from: i64,
    length: i64,
    at: i64,
    top: i64,
}

impl Field {
    const ZERO: Self = Self { from: 0, length: 0, at: 0, top: 0 };

    /// Only the bits from `low` up to `high`.
    fn keep(self, low: i64, high: i64) -> Self {
        let (at, top) = (self.at.max(low), self.top.min(high));
        let cut = (at - self.at).min(self.length - 1);
        if at < top {
            Self { from: self.from + cut, length: (self.length - cut).min(top - at), at, top }
        } else {
            Self::ZERO
        }
    }

    /// Shifted left, or right by a negative amount, within `width` bits.
    fn shift(self, amount: i64, width: i64) -> Self {
        Self { at: self.at + amount, top: self.top + amount, ..self }.keep(0, width)
    }

    /// The low `bits` bits, sign-extended to `width`.
    fn extend(self, bits: i64, width: i64) -> Self {
        let low = self.keep(0, bits);
        if low.top == bits { Self { top: width, ..low } } else { low }
    }

    /// How far left the source's bits have moved.
    fn movement(self) -> i64 {
        self.at - self.from
    }
}

/// One instruction: its opcode, its immediate if it has one, and for `th.ext` the lowest bit.
#[derive(Clone, Copy)]
struct Step(Opcode, i64, i64);

type Plan = SmallVec<Step, 3>;

/// A field that is wanted from a source.
struct Goal {
    source: Value,
    /// The source itself, given what is known of its bits.
    start: Field,
    field: Field,
    width: i64,
    /// The number of instructions that the chain would take one operation at a time.
    cost: usize,
}

fn mask(low: i64, high: i64, width: i64) -> i64 {
    if high == width { -1 << low } else { (-1 << low) & !(-1 << high) }
}

/// The range of the ones in `bits`, if they are all together.
fn run_of_ones(bits: u64) -> Option<(i64, i64)> {
    let (low, high) = (bits.trailing_zeros(), 64 - bits.leading_zeros());
    (bits != 0 && bits.count_ones() == high - low).then_some((low.into(), high.into()))
}

impl Step {
    /// What the instruction makes of `field`, if its operands are in range.
    fn apply(self, field: Field, width: i64) -> Option<Field> {
        let Step(opcode, amount, lowest) = self;
        let within = |bits: i64| (0..bits).contains(&amount);
        Some(match opcode {
            op::SLLI if within(width) => field.shift(amount, width),
            op::SRLI if within(width) => field.shift(-amount, width),
            op::SRAI if within(width) => field.shift(-amount, width).extend(width - amount, width),
            op::SLLIW if within(32) => field.shift(amount, 32).extend(32, width),
            op::SRLIW if within(32) => field.keep(0, 32).shift(-amount, width).extend(32, width),
            op::SRAIW if within(32) => field.keep(0, 32).shift(-amount, width).extend(32 - amount, width),
            op::SLLI_UW if within(width) => field.keep(0, 32).shift(amount, width),
            op::ADDIW => field.extend(32, width),
            op::ANDI if kind::SIMM12.fits(amount) => {
                run_of_ones(amount as u64).map(|(low, high)| field.keep(low, high))?
            }
            op::BEXTI if within(width) => field.shift(-amount, 1),
            op::BCLRI => field.keep(0, amount),
            op::SEXT_B => field.extend(8, width),
            op::SEXT_H => field.extend(16, width),
            op::ZEXT_H | op::ZEXT_H_RV32 => field.keep(0, 16),
            op::TH_EXTU | op::TH_EXT if within(width) && (0..=amount).contains(&lowest) => {
                let low = field.shift(-lowest, amount + 1 - lowest);
                if opcode == op::TH_EXT { low.extend(amount + 1 - lowest, width) } else { low }
            }
            _ => return None,
        })
    }

    fn emit(self, cx: &mut Selector, input: Register) -> Register {
        cx.emit(self.0, (input, self.1, self.2))
    }
}

impl Goal {
    /// The chains that end in `root`, from the shortest to the longest.
    fn chains(cx: &Selector, root: Value) -> SmallVec<Goal, MOST_LINKS> {
        let width = i64::from(cx.target.machine.pointer_bits);
        let (mut links, mut goals) = (SmallVec::<(Step, Option<Step>), MOST_LINKS>::new(), SmallVec::new());
        let (mut value, mut cost, mut is_sole) = (root, 0, true);
        while links.len() < MOST_LINKS
            && let Some((steps, link_cost)) = link(cx, value, width)
        {
            links.push(steps);
            cost += if is_sole { link_cost } else { 0 };
            value = cx.function[value].args[0];
            is_sole &= cx.is_sole(value);
            let start = known_field(cx.bits(value), cx.ty(value), width);
            let mut steps = links.iter().rev().flat_map(|&(first, second)| [Some(first), second]).flatten();
            let field = steps.try_fold(start, |field, step| match step {
                Step(op::ANDI, low, high) => Some(field.keep(low, high)),
                _ => step.apply(field, width),
            });
            goals.extend(field.map(|field| Goal { source: value, start, field, width, cost }));
        }
        goals
    }

    /// The instructions that could finish the job from `now`.
    fn last_steps(&self, now: Field) -> [Step; 16] {
        let (Field { at, top, length, .. }, left) = (self.field, self.field.movement() - now.movement());
        [
            Step(op::SLLI, left, 0),
            Step(op::SRLI, -left, 0),
            Step(op::SRAI, -left, 0),
            Step(op::ANDI, mask(at, top, self.width), 0),
            Step(op::ADDIW, 0, 0),
            Step(op::SLLIW, left, 0),
            Step(op::SRLIW, -left, 0),
            Step(op::SRAIW, -left, 0),
            Step(op::SLLI_UW, left, 0),
            Step(op::SEXT_B, 0, 0),
            Step(op::SEXT_H, 0, 0),
            Step(if self.width == 64 { op::ZEXT_H } else { op::ZEXT_H_RV32 }, 0, 0),
            Step(op::BEXTI, -left, 0),
            Step(op::BCLRI, self.width - 1, 0),
            Step(op::TH_EXTU, top - 1 - left, -left),
            Step(op::TH_EXT, at + length - 1 - left, -left),
        ]
    }

    /// The instructions that could start it: those that clear one side of the field, or put it in place.
    fn first_steps(&self) -> impl Iterator<Item = Step> + use<> {
        let (Field { from, length, at, top }, width) = (self.field, self.width);
        let (end, fill) = (from + length, top - at - length);
        let unshifted = Goal { field: self.field.shift(-at, width), ..*self };
        let own = [
            Step(op::SLLI, width - end, 0),
            Step(op::SLLI, at - from, 0),
            Step(op::SRLI, from - at, 0),
            Step(op::SRAI, from - at, 0),
            Step(op::SRAI, fill, 0),
            Step(op::ANDI, mask(from, end, width), 0),
            Step(op::SRLIW, from - at, 0),
            Step(op::SRAIW, from - at, 0),
            Step(op::SRAIW, fill, 0),
            Step(op::SLLIW, at - from, 0),
            Step(op::SLLIW, 32 - end, 0),
            Step(op::SEXT_B, 0, 0),
            Step(op::SEXT_H, 0, 0),
            Step(op::SRLI, from, 0),
        ];
        own.into_iter().chain(unshifted.last_steps(self.start))
    }

    fn finish_from(&self, cx: &Selector, now: Field) -> Option<Step> {
        self.last_steps(now).into_iter().find(|step| step.apply(now, self.width) == Some(self.field) && cx.has(step.0))
    }

    /// The fewest steps, if there are no more than `most`.
    fn plan(&self, cx: &Selector, most: usize) -> Option<Plan> {
        if self.field == self.start {
            return Some(Plan::new());
        }
        if let Some(only) = self.finish_from(cx, self.start).filter(|_| most >= 1) {
            return Some(SmallVec::from([only]));
        }
        let mut firsts = self.first_steps().take_while(|_| most >= 2).filter(|step| cx.has(step.0));
        let pair = firsts.find_map(|first| {
            Some(SmallVec::from([first, self.finish_from(cx, first.apply(self.start, self.width)?)?]))
        });
        pair.or_else(|| {
            let unshifted = Goal { field: self.field.shift(-self.field.at, self.width), ..*self };
            let mut plan = (most >= 3 && self.field.at > 0).then(|| unshifted.plan(cx, 2))??;
            plan.push(Step(op::SLLI, self.field.at, 0));
            Some(plan)
        })
    }

    fn emit(&self, cx: &mut Selector, plan: &[Step]) -> Register {
        let source = cx.register(self.source);
        plan.iter().fold(source, |input, step| step.emit(cx, input))
    }
}

/// A register that holds a value with these known bits, as a field of itself.
fn known_field(bits: Bits, ty: Type, width: i64) -> Field {
    let from = i64::from(bits.possible.trailing_zeros());
    let (end, top) = match i64::from(64 - bits.possible.leading_zeros()) {
        0 => return Field::ZERO,
        end if bits.is_non_negative(ty) => (end, end),
        _ => (i64::from(ty.bits() + 1 - u32::from(bits.sign_copies)), width),
    };
    Field { from: 0, length: end, at: 0, top }.keep(from.min(end - 1), width)
}

/// What `value` does to its first operand, and the instructions that this takes. Here `andi` has a range of bits.
fn link(cx: &Selector, value: Value, width: i64) -> Option<((Step, Option<Step>), usize)> {
    let node = cx.function[value];
    let shift = |full, narrow| {
        Some(((Step(if is_full_width(cx, value) { full } else { narrow }, cx.constant(node.args[1])?, 0), None), 1))
    };
    match node.op {
        _ if !node.ty.is_word() || node.op.arity() == 0 => None,
        Op::Shl => shift(op::SLLI, op::SLLIW),
        Op::LShr => shift(op::SRLI, op::SRLIW),
        Op::AShr => shift(op::SRAI, op::SRAIW),
        Op::And => {
            let constant = cx.constant(node.args[1])?;
            let (low, high) = run_of_ones(constant as u64)
                .or_else(|| run_of_ones(constant as u64 & cx.bits(node.args[0]).possible))?;
            let extension = (!is_full_width(cx, value)).then_some(Step(op::ADDIW, 0, 0));
            Some((
                (Step(op::ANDI, low, high.min(width)), extension),
                if kind::SIMM12.fits(constant) { 1 } else { 1 + constant_cost(cx, constant) },
            ))
        }
        Op::ZExt if cx.ty(node.args[0]) == Type::I32 && cx.sole(node.args[0], Op::Load).is_none() => {
            Some(((Step(op::ANDI, 0, 32), None), 2))
        }
        Op::SExt if cx.ty(node.args[0]) == Type::I32 => Some(((Step(op::SLLI, 0, 0), None), 0)),
        Op::Trunc => {
            let folds = [Op::Add, Op::Sub, Op::Mul].into_iter().any(|op| cx.sole(node.args[0], op).is_some());
            (!folds).then_some(((Step(op::ADDIW, 0, 0), None), 1))
        }
        _ => None,
    }
}

/// The chain and plan that save the most, unless all lose. The longest chain wins a tie, since its links may then
/// lose all their users.
fn best_plan(cx: &Selector, root: Value) -> Option<(Goal, Plan)> {
    let planned = Goal::chains(cx, root).into_iter().filter_map(|goal| Some((goal.plan(cx, goal.cost)?, goal)));
    let best = planned.rev().min_by_key(|(plan, goal)| plan.len() as isize - goal.cost as isize);
    best.map(|(plan, goal)| (goal, plan))
}

/// The value of a chain whose last link is a shift or a sign extension.
pub(super) fn chain(cx: &mut Selector, root: Value) -> Register {
    let (node, width) = (cx.function[root], cx.target.machine.pointer_bits.into());
    // A lone shift of a whole register is as short as can be.
    let is_lone = node.op != Op::SExt && is_full_width(cx, root) && link(cx, node.args[0], width).is_none();
    (if is_lone { None } else { field(cx, root) }).unwrap_or_else(|| {
        let ((step, _), _) = link(cx, root, width).expect("it is a link");
        let input = cx.register(node.args[0]);
        step.emit(cx, input)
    })
}

/// The value of a chain, unless its last link is better done alone.
pub(super) fn field(cx: &mut Selector, root: Value) -> Option<Register> {
    let (goal, plan) = best_plan(cx, root)?;
    Some(if goal.field == Field::ZERO { cx.integer(cx.ty(root), 0) } else { goal.emit(cx, &plan) })
}

/// Something that is zero when `value` is, with a field left wherever one instruction puts it.
pub(super) fn zero_test(cx: &mut Selector, value: Value) -> Register {
    let goals = if cx.is_sole(value) { Goal::chains(cx, value) } else { SmallVec::new() };
    for goal in goals.into_iter().rev().filter(|goal| goal.cost > 1 && goal.field != Field::ZERO) {
        let (Field { from, length, .. }, width) = (goal.field, goal.width);
        let steps = [
            Step(op::ANDI, mask(from, from + length, width), 0),
            Step(op::SLLI, width - from - length, 0),
            Step(op::SRLI, from, 0),
            Step(op::SRLIW, from, 0),
        ];
        let isolates = |step: &Step| {
            cx.has(step.0)
                && step.apply(goal.start, width).is_some_and(|left| (left.from, left.length) == (from, length))
        };
        if let Some(step) = steps.into_iter().find(isolates) {
            return goal.emit(cx, &[step]);
        }
    }
    cx.register(value)
}

/// A sum in which `sh1add` or a relative does the last step of one side's chain.
pub(super) fn scaled_sum(cx: &mut Selector, root: Value) -> Option<Register> {
    const FORMS: [(Opcode, Step); 7] = [
        (op::SH1ADD, Step(op::SLLI, 1, 0)),
        (op::SH2ADD, Step(op::SLLI, 2, 0)),
        (op::SH3ADD, Step(op::SLLI, 3, 0)),
        (op::ADD_UW, Step(op::SLLI_UW, 0, 0)),
        (op::SH1ADD_UW, Step(op::SLLI_UW, 1, 0)),
        (op::SH2ADD_UW, Step(op::SLLI_UW, 2, 0)),
        (op::SH3ADD_UW, Step(op::SLLI_UW, 3, 0)),
    ];
    let [left, right, _] = cx.function[root].args;
    if !cx.has(op::SH1ADD) || cx.constant(right).is_some() {
        return None;
    }
    let mut best: Option<(usize, Opcode, Goal, Plan, Value)> = None;
    for (index, other) in [(left, right), (right, left)] {
        let alone = best_plan(cx, index).map_or(0, |(goal, plan)| goal.cost - plan.len());
        for goal in Goal::chains(cx, index) {
            let spare = if cx.is_sole(index) { goal.cost.saturating_sub(alone) } else { 1 };
            for (opcode, last) in FORMS.into_iter().filter(|form| cx.has(form.0) && goal.field.at >= form.1.1) {
                let exact = goal.field.shift(-last.1, goal.width);
                // The bits that the last step drops may be anything, so the source's own can stay there.
                let with_more = goal.start.keep(goal.field.from, goal.width).shift(exact.movement(), goal.width);
                for field in
                    [exact, with_more].into_iter().filter(|&field| last.apply(field, goal.width) == Some(goal.field))
                {
                    let before = Goal { field, ..goal };
                    let Some(plan) = before.plan(cx, spare.saturating_sub(1)).filter(|plan| plan.len() < spare) else {
                        continue;
                    };
                    if best.as_ref().is_none_or(|best| spare - plan.len() > best.0) {
                        best = Some((spare - plan.len(), opcode, before, plan, other));
                    }
                }
            }
        }
    }
    let (saving, opcode, goal, plan, other) = best?;
    let needs_extension = !is_full_width(cx, root);
    (saving > usize::from(needs_extension)).then(|| {
        let index = goal.emit(cx, &plan);
        let sum = cx.emit(opcode, (index, other));
        if needs_extension { cx.emit(op::ADDIW, (sum, 0)) } else { sum }
    })
}
