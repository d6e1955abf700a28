//! Loop strength reduction: an address that is linear in a loop counter gets a counter of its own, and the old
//! counter goes if the exit test can be moved to a new one.
//!
//! Only loops with one way in and one way back are changed. The function has no aliases or dead code on entry.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::cfg::{Block, Cfg, Dominators, Loop, Loops, Structure};
use crate::entity::{Lists, Table};
use crate::lir::{Builder, Function, Node, Op, Value};

/// More new counters than this in one loop cost more in registers than they save.
const MOST_COUNTERS: usize = 8;
/// A constant up to this size stays in the access as its offset.
const NEAR: u64 = 2000;

/// Reduces every loop that gains by it.
pub(super) fn reduce_strength(builder: &mut Builder) {
    if builder.function.blocks.iter().all(|data| data.params.is_empty()) {
        return;
    }
    let cfg = Cfg::new(builder.function);
    if !cfg.has_cycles {
        return;
    }
    let Structure { cfg, dominators, loops } = Structure::of(cfg);
    let members = cfg.order.iter().map(|&block| (loops.of[block], block)).filter(|&(owner, _)| owner != Loop::NONE);
    let members = Lists::grouped(loops.loops.len(), &members.collect::<Vec<_>>());
    let homes = builder.function.homes(&cfg.order);
    let uses = builder.function.use_counts(&cfg.order);
    for (current, data) in loops.loops.entries() {
        let (Some(entering), &[first, second]) = (loops.entering_block(&cfg, current), &cfg.predecessors[data.header])
        else {
            continue;
        };
        let latch = if first == entering { second } else { first };
        let is_plain = |block: Block| {
            matches!(builder.function[builder.function.blocks[block].terminator()].op, Op::Jump | Op::Branch)
        };
        if !is_plain(entering) || !is_plain(latch) || loops.of[latch] != current {
            continue;
        }
        let shape = Shape {
            current,
            header: data.header,
            entering,
            latch,
            blocks: &members[current],
            loops: &loops,
            dominators: &dominators,
            homes: &homes,
            uses: &uses,
        };
        for counter in shape.counters(builder.function) {
            shape.reduce(builder, &counter);
        }
    }
}

/// A parameter of the header that grows by a constant on each trip.
struct Counter {
    param: Value,
    start: Value,
    step: i64,
}

/// `counter * scale + sum of (invariant * factor) + offset`.
#[derive(Clone, PartialEq)]
struct Linear {
    scale: i64,
    terms: SmallVec<(Value, i64), 2>,
    offset: i64,
}

impl Linear {
    fn times(mut self, factor: i64) -> Self {
        self.terms.iter_mut().for_each(|term| term.1 = term.1.wrapping_mul(factor));
        Self { scale: self.scale.wrapping_mul(factor), terms: self.terms, offset: self.offset.wrapping_mul(factor) }
    }

    fn plus(mut self, other: Self) -> Option<Self> {
        self.terms.extend(other.terms);
        self.terms.sort_unstable();
        let (scale, offset) = (self.scale.wrapping_add(other.scale), self.offset.wrapping_add(other.offset));
        (self.terms.len() <= 4).then_some(Self { scale, terms: self.terms, offset })
    }

    /// Appends the form's value for a given value of the counter.
    fn at(&self, builder: &mut Builder, counter: Value) -> Value {
        let mut sum = builder.mul(counter, self.scale);
        for &(invariant, factor) in &self.terms {
            let term = builder.mul(invariant, factor);
            sum = builder.add(sum, term);
        }
        builder.add(sum, self.offset)
    }
}

/// Accesses whose addresses differ by small constants, and so can share a counter.
struct Group {
    form: Linear,
    /// Each access with its block, and its distance from `form`.
    accesses: Vec<(Value, Block, i64)>,
    runs_every_trip: bool,
}

struct Shape<'a> {
    current: Loop,
    header: Block,
    entering: Block,
    latch: Block,
    /// The blocks that are in no inner loop.
    blocks: &'a [Block],
    loops: &'a Loops,
    dominators: &'a Dominators,
    homes: &'a Table<Value, Block>,
    uses: &'a Table<Value, u32>,
}

impl Shape<'_> {
    fn edge_index(&self, function: &Function, from: Block) -> usize {
        function.blocks[from].edges.iter().position(|edge| edge.target == self.header).expect("it leads to the header")
    }

    fn counters(&self, function: &Function) -> Vec<Counter> {
        let args = |from| &function.blocks[from].edges[self.edge_index(function, from)].args;
        let params = function.blocks[self.header].params.iter().zip(args(self.entering)).zip(args(self.latch));
        let counters = params.filter_map(|((&param, &start), &next)| {
            let (base, step) = function.split_offset(next);
            (base == param && step != 0 && function[param].ty.is_word()).then_some(Counter { param, start, step })
        });
        counters.take(MOST_COUNTERS).collect()
    }

    fn is_invariant(&self, function: &Function, value: Value) -> bool {
        let home = self.homes.get(value.0 as usize);
        function[value].floats() || home.is_some_and(|&home| !self.loops.contains(self.current, home))
    }

    /// The linear forms of the loop's values, with or without the counter in them.
    fn forms(&self, function: &Function, counter: &Counter) -> FxHashMap<Value, Linear> {
        let mut forms = FxHashMap::default();
        forms.insert(counter.param, Linear { scale: 1, terms: SmallVec::new(), offset: 0 });
        for &value in self.blocks.iter().flat_map(|&block| &function.blocks[block].nodes) {
            let Node { op, ty, args: [left, right, _], .. } = function[value];
            if ty != function[counter.param].ty || !matches!(op, Op::Add | Op::Sub | Op::Mul | Op::Shl) {
                continue;
            }
            let form_of = |operand: Value| match function.as_constant(operand) {
                Some(offset) => Some(Linear { scale: 0, terms: SmallVec::new(), offset }),
                None if self.is_invariant(function, operand) => {
                    Some(Linear { scale: 0, terms: [(operand, 1)].into_iter().collect(), offset: 0 })
                }
                None => forms.get(&operand).cloned(),
            };
            let form = form_of(left).and_then(|form| match op {
                Op::Add => form.plus(form_of(right)?),
                Op::Sub => form.plus(form_of(right)?.times(-1)),
                Op::Mul => Some(form.times(function.as_constant(right)?)),
                _ => Some(form.times(1 << function.as_constant(right)?)),
            });
            forms.extend(form.map(|form| (value, form)));
        }
        forms
    }

    fn groups(&self, function: &Function, forms: &FxHashMap<Value, Linear>) -> Vec<Group> {
        let mut groups: Vec<Group> = Vec::new();
        for &block in self.blocks {
            for &access in &function.blocks[block].nodes {
                let node = &function[access];
                let Some(form) = node.address_index().and_then(|index| forms.get(&node.args[index])) else { continue };
                if form.scale == 0 {
                    continue;
                }
                let form = with_bare_symbols(function, form);
                let is_near = |group: &Group| {
                    (group.form.scale, &group.form.terms) == (form.scale, &form.terms)
                        && group.form.offset.abs_diff(form.offset) < NEAR
                };
                let index = groups.iter().position(is_near).unwrap_or(groups.len());
                if index == groups.len() {
                    if index == MOST_COUNTERS {
                        return Vec::new();
                    }
                    groups.push(Group { form: form.clone(), accesses: Vec::new(), runs_every_trip: false });
                }
                let group = &mut groups[index];
                group.accesses.push((access, block, form.offset.wrapping_sub(group.form.offset)));
                group.runs_every_trip |= self.dominators.dominates(block, self.latch);
            }
        }
        groups
    }

    /// The latch's comparison for equality, with its linear side's form and its invariant side.
    fn exit_test(&self, function: &Function, forms: &FxHashMap<Value, Linear>) -> Option<(Value, i64, Value)> {
        let branch = &function[function.blocks[self.latch].terminator()];
        let test = (branch.op == Op::Branch).then_some(branch.args[0])?;
        let Node { op: Op::Eq | Op::Ne, args: [left, right, _], .. } = function[test] else { return None };
        let (varying, limit) = if self.is_invariant(function, right) { (left, right) } else { (right, left) };
        let form = forms.get(&varying).filter(|form| form.scale == 1 && form.terms.is_empty())?;
        let is_own = self.uses.get(test.0 as usize) == Some(&1);
        (is_own && self.is_invariant(function, limit)).then_some((test, form.offset, limit))
    }

    /// Whether the counter serves nothing but addresses, its own step and the exit test.
    fn is_removable(&self, function: &Function, forms: &FxHashMap<Value, Linear>, groups: &[Group]) -> bool {
        let varies = |value: &Value| forms.get(value).is_some_and(|form| form.scale != 0);
        let varying = || forms.keys().filter(|value| varies(value));
        let all_uses: u32 =
            varying().map(|value| self.uses.get(value.0 as usize).copied().unwrap_or(u32::MAX >> 16)).sum();
        let inner_uses: usize =
            varying().map(|&value| function.operands(value).iter().filter(|used| varies(used)).count()).sum();
        all_uses as usize == inner_uses + groups.iter().map(|group| group.accesses.len()).sum::<usize>() + 2
    }

    /// Whether `counter * scale` reaches its limit only when the counter does, although the product can wrap.
    fn scales_exactly(&self, function: &Function, counter: &Counter, group: &Group, limit: Value) -> bool {
        let lost_bits = group.form.scale.trailing_zeros();
        let is_small = |value: Value| u32::from(function.bits[value].sign_copies) > lost_bits + 2;
        // A loop that cannot end early would touch all of memory before a wrapped product matched.
        let runs_to_limit = || {
            let stays = |&block: &Block| {
                function.blocks[block].edges.iter().all(|edge| self.loops.of[edge.target] == self.current)
            };
            let is_call = |&value: &Value| matches!(function[value].op, Op::Call | Op::Asm | Op::Trap);
            self.blocks.iter().all(|block| {
                (*block == self.latch || stays(block)) && !function.blocks[*block].nodes.iter().any(is_call)
            })
        };
        lost_bits == 0 || is_small(limit) && is_small(counter.start) || group.runs_every_trip && runs_to_limit()
    }

    fn reduce(&self, builder: &mut Builder, counter: &Counter) {
        let function = &*builder.function;
        let forms = self.forms(function, counter);
        let mut groups = self.groups(function, &forms);
        let needs_multiply = |form: &Linear| {
            form.terms
                .iter()
                .map(|term| term.1)
                .chain([form.scale])
                .any(|factor| factor != -1 && factor.count_ones() != 1)
        };
        if groups.iter().any(|group| needs_multiply(&group.form))
            && !builder.target.supports(Op::Mul, function[counter.param].ty)
        {
            return;
        }
        let exit = self.exit_test(function, &forms).filter(|_| self.is_removable(function, &forms, &groups));
        let rarely_run = groups.iter().filter(|group| !group.runs_every_trip).count();
        let tested = exit.filter(|_| rarely_run <= 1).and_then(|(_, _, limit)| {
            groups.iter().position(|group| self.scales_exactly(function, counter, group, limit))
        });
        if tested.is_none() {
            groups.retain(|group| {
                group.runs_every_trip
                    && (group.form.scale != 1
                        || group.form.terms.len() > 1
                        || group.accesses.len() > 1 && !group.form.terms.is_empty())
            });
        }
        for (index, group) in groups.iter().enumerate() {
            let next = self.add_counter(builder, counter, group);
            if let Some((test, offset, limit)) = exit.filter(|_| tested == Some(index)) {
                let end = before_terminator(builder, self.entering, |builder| {
                    let last = builder.add(limit, counter.step.wrapping_sub(offset));
                    group.form.at(builder, last)
                });
                let node = builder.function[test];
                let test = before_terminator(builder, self.latch, |builder| builder.op(node.op, node.ty, &[next, end]));
                let branch = builder.function.blocks[self.latch].terminator();
                builder.function[branch].args[0] = test;
            }
        }
    }

    /// Gives `group` a parameter that holds its address, and returns that parameter's next value.
    fn add_counter(&self, builder: &mut Builder, counter: &Counter, group: &Group) -> Value {
        let param = builder.function.add_param(self.header, builder.ty(counter.param));
        let start = before_terminator(builder, self.entering, |builder| group.form.at(builder, counter.start));
        let next = before_terminator(builder, self.latch, |builder| {
            builder.add(param, counter.step.wrapping_mul(group.form.scale))
        });
        for (from, arg) in [(self.entering, start), (self.latch, next)] {
            let edge = self.edge_index(builder.function, from);
            builder.function.blocks[from].edges[edge].args.push(arg);
        }
        for accesses in group.accesses.chunk_by(|first, second| first.1 == second.1) {
            builder.block = accesses[0].1;
            let mut accesses = accesses.iter().peekable();
            for value in std::mem::take(&mut builder.function.blocks[builder.block].nodes) {
                if let Some(&(_, _, distance)) = accesses.next_if(|access| access.0 == value) {
                    let index = builder.function[value].address_index().expect("it is an access");
                    builder.origin = builder.function.origins[value];
                    builder.function[value].args[index] = builder.add(param, distance);
                }
                builder.function.blocks[builder.block].nodes.push(value);
            }
        }
        next
    }
}

/// The form with the offsets of its symbols and slots moved into its constant, so that neighbours compare equal.
fn with_bare_symbols(function: &Function, form: &Linear) -> Linear {
    let mut form = form.clone();
    for term in &mut form.terms {
        if let Some(bare) = function.without_offset(term.0) {
            form.offset = form.offset.wrapping_add(term.1.wrapping_mul(function[term.0].offset().into()));
            term.0 = bare;
        }
    }
    form
}

fn before_terminator(builder: &mut Builder, block: Block, build: impl FnOnce(&mut Builder) -> Value) -> Value {
    let terminator = builder.function.blocks[block].nodes.pop().expect("a block has a terminator");
    (builder.block, builder.origin) = (block, builder.function.origins[terminator]);
    let value = build(builder);
    builder.function.blocks[block].nodes.push(terminator);
    value
}
