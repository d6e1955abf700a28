//! Leaves SSA form, by turning block arguments and tied operands into copies.

use crate::cfg::{Block, Cfg};
use crate::entity::Table;
use crate::mir::{BlockData, Edge, Exit, Function, Inst, Kind, Operand, Register, Role, VReg};
use crate::target::Target;

/// Splits critical edges and inserts the copies. Afterwards `Function::order` lists the reachable blocks.
pub(super) fn leave_ssa(function: &mut Function, target: &Target) {
    let has_split = split_critical_edges(function);
    if has_split || function.blocks.iter().any(|data| !data.params.is_empty()) {
        let cfg = Cfg::new(function);
        for &block in &cfg.order {
            if !function.blocks[block].params.is_empty() {
                lower_params(function, block, &cfg.predecessors[block]);
            }
        }
        function.order = cfg.order;
    }
    for &block in &function.order {
        untie(&mut function.blocks[block].insts);
    }
    if !function.is_unoptimized {
        repeat_copied_constants(function, target, Census::take(function));
    }
}

/// Gives each edge from a fork to a join a block of its own, where the edge's address is not fixed. Unoptimized code
/// has no islands across blocks, and needs that only for the copies of arguments. Says whether it made any.
fn split_critical_edges(function: &mut Function) -> bool {
    let block_count = function.blocks.len();
    let mut ways_in = Table::<Block, u32>::filled(function.blocks.len(), 0);
    for &block in &function.order {
        function.blocks[block].edges.iter().for_each(|edge| ways_in[edge.target] += 1);
    }
    for &block in &function.order {
        let count = function.blocks[block].edges.len();
        for index in 0..if count > 1 { count } else { 0 } {
            let data = &function.blocks[block];
            let (edge, destination) = (&data.edges[index], &function.blocks[data.edges[index].target]);
            let is_fixed = destination.is_landing_pad || data.exit == Exit::Indirect && destination.label.is_some();
            if is_fixed || ways_in[edge.target] == 1 || function.is_unoptimized && edge.args.is_empty() {
                continue;
            }
            let (frequency, probability) = (data.frequency * edge.probability, edge.probability);
            let between = function.blocks.add(BlockData { frequency, ..BlockData::default() });
            let into = Edge { target: between, probability, args: Vec::new() };
            let onward = std::mem::replace(&mut function.blocks[block].edges[index], into);
            function.blocks[between].edges.push(Edge { probability: 1.0, ..onward });
        }
    }
    function.blocks.len() > block_count
}

/// Copies the arguments to the parameters of `block`: directly where that cannot overwrite a value still needed, and
/// otherwise through a new register (Sreedhar's method I).
fn lower_params(function: &mut Function, block: Block, predecessors: &[Block]) {
    let params = std::mem::take(&mut function.blocks[block].params);
    let mut sorted: Vec<(VReg, usize)> = params.iter().copied().zip(0..).collect();
    sorted.sort_unstable();
    let mut destinations = params.clone();
    let mut needs_buffer = vec![predecessors.iter().any(|&from| function.blocks[from].edges.len() > 1); params.len()];
    for &from in predecessors {
        for (index, arg) in function.blocks[from].edges[0].args.iter().enumerate() {
            match sorted.binary_search_by_key(&arg.virt, |&(param, _)| param).map(|at| sorted[at].1) {
                Ok(earlier) if earlier < index => needs_buffer[earlier] = true,
                _ => {}
            }
        }
    }
    let mut entry_copies = Vec::new();
    for (destination, _) in destinations.iter_mut().zip(needs_buffer).filter(|&(_, needs_buffer)| needs_buffer) {
        let buffer = function.classes.add(function.classes[*destination]);
        entry_copies.push(Inst::copy(std::mem::replace(destination, buffer).into(), buffer.into()));
    }
    if !entry_copies.is_empty() {
        function.blocks[block].insts.splice(0..0, entry_copies);
    }
    for &from in predecessors {
        let data = &mut function.blocks[from];
        let edge = data.edges.iter_mut().find(|edge| edge.target == block && !edge.args.is_empty());
        let args = edge.map(|edge| std::mem::take(&mut edge.args)).unwrap_or_default();
        let end = data.body_len();
        let terminator = (end < data.insts.len()).then(|| data.insts.remove(end));
        data.insts.reserve_exact(args.len() + 1);
        data.insts.extend(destinations.iter().zip(args).map(|(&to, arg)| Inst::copy(to.into(), arg)));
        data.insts.extend(terminator);
    }
}

/// Turns `d = op(tied s)` into `d = s; op(modifies d)`.
fn untie(insts: &mut Vec<Inst>) {
    let is_tied =
        |inst: &Inst| matches!(inst.operands.last(), Some(Operand::Reg(Register { role: Role::Tied(_), .. })));
    if !insts.iter().any(is_tied) {
        return;
    }
    for mut inst in std::mem::take(insts) {
        while let Some(&Operand::Reg(source @ Register { role: Role::Tied(index), .. })) = inst.operands.last() {
            inst.operands.pop();
            let result = inst.register_mut(index.into());
            insts.push(Inst::copy(*result, source));
            result.role = Role::Modify;
        }
        insts.push(inst);
    }
}

/// How a virtual register is mentioned.
#[derive(Clone, Copy, Default)]
struct Tally {
    occurrences: u32,
    writes: u32,
    /// Where the last instruction that writes it is.
    definition: (u32, u32),
}

/// The tally of each virtual register, and where the copies are.
struct Census {
    tallies: Table<VReg, Tally>,
    copies: Vec<(Block, u32)>,
}

impl Census {
    fn take(function: &Function) -> Self {
        let count = function.classes.len();
        let mut census = Self { tallies: Table::filled(count, Tally::default()), copies: Vec::with_capacity(count) };
        for &block in &function.order {
            for (inst, index) in function.blocks[block].insts.iter().zip(0..) {
                if inst.kind == Kind::Copy {
                    census.copies.push((block, index));
                }
                for register in inst.virtual_registers() {
                    let tally = &mut census.tallies[register.virt];
                    tally.occurrences += 1;
                    if register.role.writes() {
                        (tally.writes, tally.definition) = (tally.writes + 1, (block.0, index));
                    }
                }
            }
        }
        census
    }
}

/// Makes a cheap constant where it is wanted instead of copying it there, and drops it if that was its only use.
fn repeat_copied_constants(function: &mut Function, target: &Target, Census { mut tallies, copies }: Census) {
    let mut unused = Vec::new();
    for (block, index) in copies {
        let Some((to, from)) = function.blocks[block].insts[index as usize].as_copy() else { continue };
        let Some(tally) = from.whole_virtual().map(|from| &mut tallies[from]).filter(|tally| tally.writes == 1) else {
            continue;
        };
        let (home, at) = (Block(tally.definition.0), tally.definition.1);
        let source = &function.blocks[home].insts[at as usize];
        if !(source.is_repeatable(target) && (source.kind == Kind::Undef || target.backend.is_cheap(source))) {
            continue;
        }
        let class = function.classes[from.virt];
        if to
            .whole_virtual()
            .map_or_else(|| target.registers.contains(class, to.reg), |to| function.classes[to] == class)
        {
            let mut constant = source.clone();
            *constant.register_mut(0) = to;
            function.blocks[block].insts[index as usize] = constant;
            tally.occurrences -= 1;
            if tally.occurrences == 1 {
                unused.push((home, at));
            }
        }
    }
    unused.sort_unstable();
    for places in unused.chunk_by(|first, second| first.0 == second.0) {
        let (mut doomed, mut positions) = (places.iter().map(|place| place.1).peekable(), 0..);
        function.blocks[places[0].0].insts.retain(|_| positions.next().and_then(|at| doomed.next_if_eq(&at)).is_none());
    }
}
