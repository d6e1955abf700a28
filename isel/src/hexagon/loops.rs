//! Turns counted loops into hardware loops.
//!
//! A loop's set-up and its end carry the loop's number in place of its start, which is known only after layout. The
//! hardware runs a count of zero once, so a loop is changed only where its count is known to be exact and above zero.

use fourge_asm::Opcode;
use fourge_asm::hexagon::{kind, op};
use rustc_hash::FxHashMap;

use super::Pseudo;
use crate::cfg::{Block, Cfg, Dominators, Loop, Loops};
use crate::entity::{Entity, Table};
use crate::lir::{self, Builder, Edge, Op, Type, Value};
use crate::mir::{self, Inst, Kind, Operand, Register};
use crate::select::{Selector, TAKEN};

/// The instructions that set up the inner and the outer loop, from a register and from a constant.
const SET_UP: [[Opcode; 2]; 2] = [[op::LOOP0, op::LOOP0_IMM], [op::LOOP1, op::LOOP1_IMM]];
/// How many dominators are searched for the test that guards a loop.
const GUARD_DEPTH: usize = 8;

/// What a loop holds, inner loops included.
#[derive(Clone, Copy, Default)]
struct Contents {
    /// How many levels of hardware loop it needs for itself; a call may use both.
    levels: usize,
    exits: usize,
}

/// A loop that goes on while `counter + offset` stands in a relation to `bound`.
struct Counted {
    entering: Block,
    latch: Block,
    counter: Value,
    start: Value,
    step: i64,
    offset: i64,
    relation: Op,
    bound: Value,
}

struct Analysis {
    cfg: Cfg,
    dominators: Dominators,
    loops: Loops,
    homes: Table<Value, Block>,
}

/// Makes hardware loops of the innermost two levels of counted loops.
pub(super) fn form_hardware_loops(builder: &mut Builder) {
    let cfg = Cfg::new(builder.function);
    if cfg.order.iter().all(|&block| cfg.predecessors[block].iter().all(|&from| cfg.rank[from] < cfg.rank[block])) {
        return;
    }
    crate::opt::remove_dead_code(builder.function);
    let dominators = Dominators::new(&cfg);
    let analysis =
        Analysis { loops: Loops::new(&cfg, &dominators), homes: builder.function.homes(&cfg.order), cfg, dominators };
    let mut contents = analysis.contents(builder.function);
    let mut inner_first: Vec<Loop> = analysis.loops.loops.keys().collect();
    inner_first.sort_unstable_by_key(|&each| std::cmp::Reverse(analysis.cfg.rank[analysis.loops.loops[each].header]));
    let mut chosen = Vec::new();
    for each in inner_first {
        let Contents { mut levels, exits } = contents[each];
        let counted = analysis.counted(builder.function, each).filter(|_| levels < SET_UP.len());
        if let Some(counted) = counted.filter(|counted| analysis.is_exact(builder.function, counted, exits)) {
            chosen.push((each, levels, counted));
            levels += 1;
        }
        if let Some(parent) = contents.get_mut(analysis.loops.loops[each].parent.index()) {
            parent.levels = parent.levels.max(levels);
        }
    }
    for (each, level, counted) in chosen {
        convert(builder, each.index() as i64, analysis.loops.loops[each].header, level, &counted);
    }
}

impl Analysis {
    fn contents(&self, function: &lir::Function) -> Table<Loop, Contents> {
        let mut contents = Table::<Loop, Contents>::filled(self.loops.loops.len(), Contents::default());
        for &block in self.cfg.order.iter().filter(|&&block| self.loops.of[block] != Loop::NONE) {
            let (data, own) = (&function.blocks[block], self.loops.of[block]);
            if data.nodes.iter().any(|&value| matches!(function[value].op, Op::Call | Op::Invoke | Op::Asm)) {
                contents[own].levels = SET_UP.len();
            }
            for edge in &data.edges {
                let around = std::iter::successors(Some(own), |&each| {
                    Some(self.loops.loops[each].parent).filter(|&parent| parent != Loop::NONE)
                });
                around
                    .take_while(|&each| !self.loops.contains(each, edge.target))
                    .for_each(|each| contents[each].exits += 1);
            }
        }
        contents
    }

    fn counted(&self, function: &lir::Function, each: Loop) -> Option<Counted> {
        let (header, entering) = (self.loops.loops[each].header, self.loops.entering_block(&self.cfg, each)?);
        let &[first, second] = &self.cfg.predecessors[header] else { return None };
        let latch = if first == entering { second } else { first };
        let [entry, end] = [entering, latch].map(|block| function[function.blocks[block].terminator()]);
        let leaves = |edge: &Edge| !self.loops.contains(each, edge.target);
        let exit = function.blocks[latch].edges.iter().position(leaves)?;
        (matches!(entry.op, Op::Jump | Op::Branch) && end.op == Op::Branch && self.loops.of[latch] == each)
            .then_some(())?;
        let test = function[end.args[0]];
        let relation = if exit == 0 { test.op.negated()? } else { test.op.negated()?.negated()? };
        let argument = |from: Block, index: usize| {
            function.blocks[from].edges.iter().find(|edge| edge.target == header).map(|edge| edge.args[index])
        };
        let sides = [[0, 1], [1, 0]].into_iter().take(if relation == Op::Ne { 2 } else { 1 });
        sides.map(|side| side.map(|at| test.args[at])).find_map(|[tested, bound]| {
            let (counter, offset) = function.split_offset(tested);
            let index = function.blocks[header].params.iter().position(|&param| param == counter)?;
            let (stepped, step) = function.split_offset(argument(latch, index)?);
            let is_invariant = function[bound].floats() || !self.loops.contains(each, self.homes[bound]);
            let suits =
                stepped == counter && step.unsigned_abs().is_power_of_two() && function[counter].ty == Type::I32;
            (suits && is_invariant).then_some(Counted {
                entering,
                latch,
                counter,
                start: argument(entering, index)?,
                step,
                offset,
                relation,
                bound,
            })
        })
    }

    /// Whether [`trip_count`] is right for every value that the loop can start with.
    fn is_exact(&self, function: &lir::Function, counted: &Counted, exits: usize) -> bool {
        let &Counted { start, step, offset, relation, bound, .. } = counted;
        let is_known =
            |relation, left, right| offset == step && self.is_known(function, counted, relation, [left, right]);
        let is_multiple = |value: Value| function.bits[value].possible & (step.unsigned_abs() - 1) == 0;
        // A pointer that is used on every trip cannot go round the address space, so the only exit must be reached.
        let must_arrive = || exits == 1 && step.unsigned_abs() <= 4096 && is_address(function, counted);
        match relation {
            Op::Ne if step.abs() > 1 => is_multiple(start) && is_multiple(bound) && offset % step == 0 || must_arrive(),
            Op::Ne => {
                let ordered = |less| is_known(less, start, bound) || is_known(less, bound, start);
                is_known(Op::Ne, start, bound) || ordered(Op::SLt) || ordered(Op::ULt) || must_arrive()
            }
            Op::SLt | Op::ULt => step > 0 && is_known(relation, start, bound) && (step == 1 || must_arrive()),
            _ => false,
        }
    }

    /// Whether `Ne`, `SLt` or `ULt` holds between two values whenever the loop is entered.
    fn is_known(&self, function: &lir::Function, counted: &Counted, relation: Op, values: [Value; 2]) -> bool {
        let order = |constant: i64| if relation == Op::ULt { i64::from(constant as u32) } else { constant };
        let constants = values.map(|value| function.as_constant(value).map(order));
        if let [Some(left), Some(right)] = constants {
            return left < right || relation == Op::Ne && left != right;
        }
        let implies = |op: Op, [left, right, _]: [Value; 3]| {
            let limit = function.as_constant(right).map(order);
            let at_least = constants[0].zip(limit).is_some_and(|(low, limit)| left == values[1] && low < limit);
            let at_most = constants[1].zip(limit).is_some_and(|(high, limit)| left == values[0] && limit <= high);
            match op {
                Op::Ne if relation == Op::Ne => [left, right] == values || [right, left] == values,
                Op::Ne => relation == Op::ULt && constants[0] == Some(0) && [right, left] == values,
                _ if op == relation => [left, right] == values || at_most,
                _ => relation != Op::Ne && op.negated() == Some(relation) && at_least,
            }
        };
        let header = self.loops.loops[self.loops.of[counted.latch]].header;
        let dominated = std::iter::successors(Some((counted.entering, header)), |&(above, _)| {
            Some((self.dominators.parent[above], above))
        });
        dominated.take(GUARD_DEPTH).any(|(above, below)| {
            let (data, branch) = (&function.blocks[above], function[function.blocks[above].terminator()]);
            let is_only_way = below == header || self.cfg.predecessors[below] == [above];
            let test = (branch.op == Op::Branch && is_only_way).then(|| function[branch.args[0]]);
            let holds = |op: Op| if data.edges[0].target == below { op.negated()?.negated() } else { op.negated() };
            test.is_some_and(|test| holds(test.op).is_some_and(|op| implies(op, test.args)))
        })
    }
}

/// Whether the latch reads or writes memory at a constant distance from the counter.
fn is_address(function: &lir::Function, counted: &Counted) -> bool {
    let addresses = function.blocks[counted.latch]
        .nodes
        .iter()
        .filter_map(|&value| Some(function[value].args[function[value].address_index()?]));
    addresses.map(|address| function.split_offset(address).0).any(|base| base == counted.counter)
}

fn trip_count(builder: &mut Builder, counted: &Counted) -> Value {
    let first = builder.add(counted.start, counted.offset - counted.step);
    let distance = if counted.step > 0 { builder.sub(counted.bound, first) } else { builder.sub(first, counted.bound) };
    if counted.step.abs() == 1 {
        return distance;
    }
    let before_last = builder.add(distance, -1);
    let steps = builder.lshr(before_last, i64::from(counted.step.trailing_zeros()));
    builder.add(steps, 1)
}

fn convert(builder: &mut Builder, number: i64, header: Block, level: usize, counted: &Counted) {
    // The set-up gets a block of its own, since the one before may end another loop.
    builder.block = builder.function.add_block();
    builder.origin = builder.function.origins[builder.function.blocks[counted.latch].terminator()];
    let entry = builder.function.blocks[counted.entering]
        .edges
        .iter_mut()
        .find(|edge| edge.target == header)
        .expect("it leads to the header");
    let arguments = std::mem::take(&mut entry.args);
    entry.target = builder.block;
    let (number, count) = (builder.constant(Type::I32, number), trip_count(builder, counted));
    let is_small = builder.function.as_constant(count).is_some_and(|count| kind::U10.fits(count));
    builder.machine(Op::MachineEffect, SET_UP[level][usize::from(is_small)], Type::Void, &[number, count]);
    builder.jump(Edge::new(header, arguments));

    // The condition is a node that only `end_loop` reads, and that is never selected itself.
    builder.block = counted.latch;
    let branch = builder.function.blocks[counted.latch].nodes.pop().expect("the latch has a branch");
    builder.function[branch].args[0] = builder.machine(Op::Machine, SET_UP[level][0], Type::Bool, &[number]);
    let latch = &mut builder.function.blocks[counted.latch];
    latch.nodes.push(branch);
    latch.edges.sort_by_key(|edge| edge.target != header);
}

fn level_of(opcode: Opcode) -> Option<usize> {
    SET_UP.iter().position(|forms| forms.contains(&opcode))
}

/// Selects a branch, if it ends a hardware loop.
pub(super) fn end_loop(cx: &mut Selector, condition: Value) -> Option<Register> {
    let level = level_of(Opcode(cx.shared(condition, Op::Machine)?.imm as u16))?;
    let number = cx.immediate(cx.function.operands(condition)[0]);
    Some(cx.push(Inst::new(Kind::Pseudo(Pseudo::END_LOOP), [number, Operand::Imm(level as i64), TAKEN])))
}

/// Whether the instruction sets up a hardware loop.
pub(super) fn is_set_up(inst: &Inst) -> bool {
    inst.opcode().and_then(level_of).is_some()
}

/// Gives each set-up the block that its loop's end goes back to, and drops those whose end has gone.
pub(super) fn name_starts(function: &mut mir::Function) {
    let ends = function.insts().filter(|inst| inst.kind == Kind::Pseudo(Pseudo::END_LOOP));
    let starts: FxHashMap<Operand, Operand> = ends.map(|end| (end.operands[0], end.operands[2])).collect();
    for &block in &function.order {
        let name = |inst: &mut Inst| starts.get(&inst.operands[0]).map(|&start| inst.operands[0] = start).is_some();
        function.blocks[block].insts.retain_mut(|inst| !is_set_up(inst) || name(inst));
    }
}
