//! Leaves SSA form, by turning block arguments and tied operands into copies.

use crate::cfg::{Block, Cfg};
use crate::entity::Table;
use crate::mir::{BlockData, Edge, Exit, Function, Inst, Kind, Operand, Register, Role, VReg};
use crate::target::Target;

/// Splits critical edges and inserts the copies. Afterwards `Function::order` lists the reachable blocks.
pub(super) fn leave_ssa(function: &mut Function, target: &Target) {
    split_critical_edges(function);
    let cfg = Cfg::new(function);
    for &block in &cfg.order {
        lower_params(function, block, &cfg.predecessors[block]);
    }
    function.order = cfg.order;
    for index in 0..function.order.len() {
        untie(function, function.order[index]);
    }
    repeat_copied_constants(function, target);
}

/// Gives each edge from a fork to a join a block of its own, where the edge's address is not fixed.
fn split_critical_edges(function: &mut Function) {
    let cfg = Cfg::new(function);
    for &block in &cfg.order {
        let count = function.blocks[block].edges.len();
        for index in 0..if count > 1 { count } else { 0 } {
            let data = &function.blocks[block];
            let (edge, destination) = (&data.edges[index], &function.blocks[data.edges[index].target]);
            let is_fixed = destination.is_landing_pad || data.exit == Exit::Indirect && destination.label.is_some();
            if is_fixed || cfg.predecessors[edge.target].len() == 1 {
                continue;
            }
            let (frequency, probability) = (data.frequency * edge.probability, edge.probability);
            let between = function.blocks.add(BlockData { frequency, ..BlockData::default() });
            let into = Edge { target: between, probability, args: Vec::new() };
            let onward = std::mem::replace(&mut function.blocks[block].edges[index], into);
            function.blocks[between].edges.push(Edge { probability: 1.0, ..onward });
        }
    }
}

/// Copies the arguments to the parameters of `block`: directly where that cannot overwrite a value still needed, and
/// otherwise through a new register (Sreedhar's method I).
fn lower_params(function: &mut Function, block: Block, predecessors: &[Block]) {
    let params = std::mem::take(&mut function.blocks[block].params);
    if params.is_empty() {
        return;
    }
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
    function.blocks[block].insts.splice(0..0, entry_copies);
    for &from in predecessors {
        let data = &mut function.blocks[from];
        let edge = data.edges.iter_mut().find(|edge| edge.target == block && !edge.args.is_empty());
        let args = edge.map(|edge| std::mem::take(&mut edge.args)).unwrap_or_default();
        let end = data.body_len();
        data.insts.splice(end..end, destinations.iter().zip(args).map(|(&to, arg)| Inst::copy(to.into(), arg)));
    }
}

/// Turns `d = op(tied s)` into `d = s; op(modifies d)`.
fn untie(function: &mut Function, block: Block) {
    let is_tied = |register: &Register| matches!(register.role, Role::Tied(_));
    if !function.blocks[block].insts.iter().any(|inst| inst.registers().any(is_tied)) {
        return;
    }
    let insts = &mut function.blocks[block].insts;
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

/// Makes a cheap constant where it is wanted instead of copying it there, and drops it if that was its only use.
fn repeat_copied_constants(function: &mut Function, target: &Target) {
    let mut constants = Table::<VReg, Option<(Block, u32)>>::filled(function.classes.len(), None);
    let mut occurrences = Table::<VReg, u32>::filled(function.classes.len(), 0);
    let (mut writes, mut copies) = (occurrences.clone(), Vec::new());
    for &block in &function.order {
        for (index, inst) in function.blocks[block].insts.iter().enumerate() {
            let mut virtual_count = 0;
            copies.extend((inst.kind == Kind::Copy).then_some((block, index)));
            for register in inst.virtual_registers() {
                virtual_count += 1;
                occurrences[register.virt] += 1;
                writes[register.virt] += u32::from(register.role.writes());
            }
            if virtual_count == 1
                && inst.is_repeatable(target)
                && (inst.kind == Kind::Undef || target.backend.is_cheap(inst))
            {
                constants[inst.register(0).virt] = Some((block, index as u32));
            }
        }
    }
    for (block, index) in copies {
        let Some((to, from)) = function.blocks[block].insts[index].as_copy() else { continue };
        let Some((home, at)) = from.whole_virtual().filter(|&from| writes[from] == 1).and_then(|from| constants[from])
        else {
            continue;
        };
        let class = function.classes[from.virt];
        if to
            .whole_virtual()
            .map_or_else(|| target.registers.contains(class, to.reg), |to| function.classes[to] == class)
        {
            let mut constant = function.blocks[home].insts[at as usize].clone();
            *constant.register_mut(0) = to;
            function.blocks[block].insts[index] = constant;
            occurrences[from.virt] -= 1;
        }
    }
    let unused = constants.iter().zip(occurrences.iter()).filter_map(|(&place, &count)| place.filter(|_| count == 1));
    let mut unused: Vec<(Block, u32)> = unused.collect();
    unused.sort_unstable();
    for places in unused.chunk_by(|first, second| first.0 == second.0) {
        let (mut doomed, mut positions) = (places.iter().map(|place| place.1).peekable(), 0..);
        function.blocks[places[0].0].insts.retain(|_| positions.next().and_then(|at| doomed.next_if_eq(&at)).is_none());
    }
}
