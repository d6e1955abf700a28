//! Blocks, phis, terminators and landing pads. An IR block begins a lir block, and may go on into new ones.

use fourge_asm::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Datum, Lowering};
use crate::ir::{self, Cast, GlobalId, Intrinsic, Type, error_at};
use crate::lir::{self, Block, Edge, Op, Predicate, Unwinding, Value};

/// What the lowering of edges needs.
#[derive(Default)]
pub(super) struct Flow {
    /// The IR block that is being lowered.
    pub current: u32,
    /// What each IR block becomes. They are numbered in the order of their visits, for the sake of the host's caches.
    blocks: Vec<Block>,
    /// Every operand of a phi, in order: the block that it comes from, the phi's block, the phi, the value.
    incoming: Vec<(u32, u32, u32, ir::Value)>,
    /// The number of each landing pad's action.
    actions: FxHashMap<u32, u32>,
    /// The selector of each caught type.
    selectors: FxHashMap<Option<u32>, u32>,
}

impl<'a> Lowering<'a> {
    fn nodes_of(&self, block: u32) -> impl Iterator<Item = (usize, &'a ir::Node)> + use<'a> {
        let (graph, range) = (&self.body.graph, self.body.blocks[block as usize].instructions.range());
        range.clone().zip(&graph.instructions[range])
    }

    fn first_after_phis(&self, block: u32) -> &'a ir::Node {
        self.nodes_of(block).map(|entry| entry.1).find(|node| node.op != ir::Op::Phi).expect("a block has a terminator")
    }

    pub(super) fn lower_blocks(&mut self, id: GlobalId) -> Result<()> {
        // The parameters have been received without making any block.
        let order = &self.body.order;
        self.flow.blocks = vec![Block::NONE; self.body.blocks.len()];
        self.flow.blocks[0] = Block::ENTRY;
        for block in order.iter().map(|&block| block as usize).chain(0..self.body.blocks.len()) {
            if self.flow.blocks[block] == Block::NONE {
                self.flow.blocks[block] = self.function.add_block();
            }
        }
        order.iter().try_for_each(|&block| self.declare_phis(block))?;
        self.flow.incoming.sort_unstable_by_key(|entry| (entry.0, entry.1, entry.2));
        self.flow.incoming.dedup_by_key(|entry| (entry.0, entry.2));
        self.label_blocks(id)?;
        for &block in order {
            (self.flow.current, self.block) = (block, self.flow.blocks[block as usize]);
            self.lower_block(block)?;
        }
        Ok(())
    }

    fn declare_phis(&mut self, block: u32) -> Result<()> {
        for (index, node) in self.nodes_of(block) {
            self.origin = node.offset;
            if !matches!(node.op, ir::Op::Phi | ir::Op::LandingPad) {
                break;
            }
            // A landing pad's exception and selector are its block's last parameters.
            let ty = self.checked(node.ty)?;
            let lowered = self.flow.blocks[block as usize];
            let value = self.make_parts(ty, |this, part| this.function.add_param(lowered, part));
            self.define(index, &value.parts);
            if node.op == ir::Op::Phi {
                let pairs = self.body.graph.operands(node).chunks(2);
                self.flow.incoming.extend(pairs.map(|pair| (pair[1].index() as u32, block, index as u32, pair[0])));
            }
        }
        Ok(())
    }

    fn label_blocks(&mut self, id: GlobalId) -> Result<()> {
        let mut wanted: FxHashMap<&[u8], u32> =
            self.module.block_symbols_of(id).map(|(number, name)| (name, number)).collect();
        if !wanted.is_empty() {
            for (&lowered, block) in self.flow.blocks.iter().zip(&self.body.blocks) {
                self.builder.function.blocks[lowered].label = wanted.remove(&*block.name);
            }
        }
        match wanted.keys().min() {
            Some(name) => {
                let message =
                    format!("a `blockaddress` names `%{}`, which is not a block of this function", name.escape_ascii());
                Err(error_at(self.module.global(id).offset, message))
            }
            None => Ok(()),
        }
    }

    fn lower_block(&mut self, block: u32) -> Result<()> {
        let range = self.body.blocks[block as usize].instructions.range();
        let last = range.end - 1;
        self.builder.function.blocks[self.builder.block].nodes.reserve(range.len() * 3 / 2);
        for (index, node) in self.nodes_of(block) {
            self.origin = node.offset;
            match node.op {
                ir::Op::Phi | ir::Op::LandingPad => {}
                ir::Op::Call(call)
                    if node.flags.contains(ir::Flags::TAIL)
                        && self.is_returned(index, last)
                        && self.tail_call(node, &self.body.graph.calls[call as usize])? =>
                {
                    // Blocks that only this one leads to still expect a value.
                    let ty = self.without_pointers(node.ty);
                    let value = self.undefined(ty);
                    self.define(index, &value.parts);
                    break;
                }
                ir::Op::Call(_) if node.flags.contains(ir::Flags::MUST_TAIL) && !self.is_returned(index, last) => {
                    return Err(self.error("a `musttail` call must be followed by the return of its result"));
                }
                _ if index == last => self.terminator(index, node)?,
                _ => match self.lower_directly(node)? {
                    Some(Value::NONE) => {}
                    Some(part) => self.define(index, &[part]),
                    None => {
                        let value = self.evaluate(node)?;
                        self.define(index, &value.parts);
                    }
                },
            }
        }
        Ok(())
    }

    /// Whether nothing happens after the call at `index` but the return of its value, or of nothing.
    fn is_returned(&self, index: usize, last: usize) -> bool {
        let graph = &self.body.graph;
        let is_idle =
            |node: &ir::Node| matches!(node.op, ir::Op::Intrinsic(Intrinsic::LifetimeEnd | Intrinsic::Hint, _));
        // Typed pointers may need a cast between the two.
        let index = match &graph.instructions[index + 1..last] {
            [cast @ ir::Node { op: ir::Op::Cast(_), ty: Type::PTR, .. }]
                if graph.instructions[index].ty == Type::PTR
                    && graph.operands(cast) == [ir::Value::instruction(index)] =>
            {
                index + 1
            }
            _ => index,
        };
        if !graph.instructions[index + 1..last].iter().all(is_idle) {
            return false;
        }
        let (call, end) = (ir::Value::instruction(index), &graph.instructions[last]);
        match end.op {
            ir::Op::Ret => graph.operands(end).iter().all(|&value| value == call),
            ir::Op::Jump => {
                let target = graph.operands(end)[0].index() as u32;
                let is_call = |value: &ir::Value| {
                    *value == call
                        || self
                            .phi_operands(target)
                            .iter()
                            .any(|entry| ir::Value::instruction(entry.2 as usize) == *value && entry.3 == call)
                };
                let next =
                    self.nodes_of(target).map(|entry| entry.1).find(|node| node.op != ir::Op::Phi && !is_idle(node));
                next.is_some_and(|next| next.op == ir::Op::Ret && graph.operands(next).iter().all(is_call))
            }
            _ => false,
        }
    }

    fn phi_range(&self, target: u32) -> std::ops::Range<usize> {
        let (incoming, edge) = (&self.flow.incoming, (self.flow.current, target));
        let start = incoming.partition_point(|entry| (entry.0, entry.1) < edge);
        start..start + incoming[start..].iter().take_while(|entry| (entry.0, entry.1) == edge).count()
    }

    fn phi_operands(&self, target: u32) -> &[(u32, u32, u32, ir::Value)] {
        &self.flow.incoming[self.phi_range(target)]
    }

    /// The edge from the current IR block to `target`.
    pub(super) fn edge(&mut self, target: ir::Value) -> Result<Edge> {
        let target = target.index() as u32;
        let count = self.function.blocks[self.flow.blocks[target as usize]].params.len();
        let mut args = Vec::with_capacity(count);
        if count > 0 {
            for place in self.phi_range(target) {
                self.operand(self.flow.incoming[place].3)?.parts.iter().for_each(|&part| args.push(part));
            }
        }
        Ok(Edge::new(self.flow.blocks[target as usize], args))
    }

    /// Leaves along `edge` if `condition` holds, and else goes on in a new block.
    pub(super) fn branch_or_continue(&mut self, condition: Value, edge: Edge) {
        let next = self.function.add_block();
        self.branch(condition, edge, Edge::new(next, Vec::new()));
        self.block = next;
    }

    /// Goes on in a new block that can be jumped back to. Returns it and its parameters, which begin as `start`.
    pub(super) fn begin_loop(&mut self, start: Vec<Value>) -> (Block, Vec<Value>) {
        let header = self.function.add_block();
        let params = start
            .iter()
            .map(|&value| self.builder.function.add_param(header, self.builder.function[value].ty))
            .collect();
        self.jump(Edge::new(header, start));
        self.block = header;
        (header, params)
    }

    fn terminator(&mut self, index: usize, node: &'a ir::Node) -> Result<()> {
        let operands = self.body.graph.operands(node);
        match node.op {
            ir::Op::Jump => {
                let edge = self.edge(operands[0])?;
                self.jump(edge);
            }
            ir::Op::Branch(weights) => {
                let condition = self.part(operands[0])?;
                let mut edges = [self.edge(operands[1])?, self.edge(operands[2])?];
                if let Some(weights) = weights.and_then(|id| self.module.branch_weights(id)) {
                    for (edge, weight) in edges.iter_mut().zip(weights) {
                        edge.weight = weight.clamp(1, u64::from(u32::MAX / 2)) as u32;
                    }
                }
                self.terminate(Op::Branch, &[condition], edges);
            }
            ir::Op::Ret => {
                let [value] = self.operands(node)?;
                self.return_value(&value);
            }
            ir::Op::Switch => self.switch_instruction(operands)?,
            ir::Op::IndirectBr if operands.len() > 1 => {
                let address = self.operand(operands[0])?.first();
                let mut seen = FxHashSet::default();
                let targets = operands[1..].iter().filter(|&&target| seen.insert(target));
                let edges = targets.map(|&target| self.edge(target)).collect::<Result<Vec<_>>>()?;
                self.terminate(Op::IndirectJump, &[address], edges);
            }
            ir::Op::Call(_) => {
                let value = self.evaluate(node)?;
                self.define(index, &value.parts);
                let edge =
                    self.edge(*operands.iter().find(|operand| operand.is_block()).expect("it is a terminator"))?;
                self.jump(edge);
            }
            _ => {
                if node.op == ir::Op::Resume {
                    let exception = self.operand(operands[0])?.first();
                    self.helper("_Unwind_Resume", Type::Void, &[self.pointer_datum(exception)]);
                }
                self.terminate(Op::Unreachable, &[], []);
            }
        }
        Ok(())
    }

    fn switch_instruction(&mut self, operands: &[ir::Value]) -> Result<()> {
        let (value, default) = (self.operand(operands[0])?, self.edge(operands[1])?);
        let limbs = self.clean(&value, false);
        // The cases, grouped by all but their lowest limb.
        let mut groups: Vec<(Datum, Vec<(i64, Edge)>)> = Vec::new();
        let (mut numbers, mut seen) = (FxHashMap::default(), FxHashSet::default());
        let upper = |limbs: &[Value], bits: u32| Datum {
            ty: Type::int(bits * (limbs.len() as u32 - 1)),
            parts: limbs[1..].into(),
        };
        let limb_bits = self.ty(limbs[0]).bits();
        for pair in operands[2..].chunks(2) {
            let case = self.operand(pair[0])?;
            let case = self.clean(&case, false);
            let group = *numbers.entry(upper(&case, limb_bits).parts).or_insert_with(|| {
                groups.push((upper(&case, limb_bits), Vec::new()));
                groups.len() - 1
            });
            if !seen.insert((group, case[0])) {
                return Err(error_at(self.body.graph.node(pair[0]).offset, "this case is in the switch twice"));
            }
            groups[group].1.push((self.function[case[0]].imm, self.edge(pair[1])?));
        }
        for (high, cases) in groups {
            if limbs.len() == 1 {
                self.switch(limbs[0], default, cases);
                return Ok(());
            }
            let (differs, next) =
                (self.test(Predicate::Ne, &upper(&limbs, limb_bits), &high), self.function.add_block());
            self.branch_or_continue(differs, Edge::new(next, Vec::new()));
            self.switch(limbs[0], default.clone(), cases);
            self.block = next;
        }
        self.jump(default);
        Ok(())
    }

    /// A block in which the unwinder can enter the landing pad of an `invoke`, and the number of the pad's action.
    pub(super) fn landing_pad(&mut self, invoke: &ir::Node) -> Result<(Block, u32)> {
        let target = *self.body.graph.operands(invoke).last().expect("an invoke has blocks");
        let action = self.action(target.index() as u32)?;
        let (resumed, pad) = (self.block, self.function.add_block());
        self.block = pad;
        self.function.blocks[pad].is_landing_pad = true;
        let pointer = self.target.pointer;
        let [exception, selector] = self.abi.exception_registers().map(|register| self.incoming(pointer, register));
        let mut edge = self.edge(target)?;
        edge.args.extend([exception, self.resize(Op::SExt, lir::Type::I32, selector)]);
        self.jump(edge);
        self.block = resumed;
        Ok((pad, action))
    }

    fn unwinding(&mut self) -> Result<&mut Unwinding> {
        if self.function.unwinding.is_none() {
            let named = self.source.personality.and_then(|routine| named_global(&self.module.constants, routine));
            let personality = named.filter(|_| self.target.machine.linux).ok_or_else(|| {
                self.error("exceptions need a Linux target, and a function with a `personality`")
                    .help("compile C++ with `-fno-exceptions`, and Rust with `-C panic=abort`")
            })?;
            self.function.unwinding = Some(Unwinding { personality, ..Unwinding::default() });
            self.function.needs_unwind_table = true;
        }
        Ok(self.function.unwinding.as_mut().expect("it has just been set"))
    }

    /// The selector that the personality routine gives for a type's `catch`.
    pub(super) fn selector(&mut self, type_info: ir::Value) -> Result<u32> {
        let symbol = named_global(&self.body.graph, type_info);
        if let Some(&selector) = self.flow.selectors.get(&symbol) {
            return Ok(selector);
        }
        let types = &mut self.unwinding()?.types;
        types.push(symbol);
        let selector = types.len() as u32;
        self.flow.selectors.insert(symbol, selector);
        Ok(selector)
    }

    fn action(&mut self, block: u32) -> Result<u32> {
        self.unwinding()?;
        let (graph, pad) = (&self.body.graph, self.first_after_phis(block));
        if graph.operands(pad).is_empty() {
            return Ok(0);
        }
        if let Some(&action) = self.flow.actions.get(&block) {
            return Ok(action);
        }
        let mut selectors = Vec::new();
        for &clause in graph.operands(pad) {
            selectors.push(if graph.type_of(clause) == Type::PTR {
                self.selector(clause)? as i32
            } else {
                let allowed = graph.operands(graph.node(clause)).iter().map(|&allowed| self.selector(allowed));
                let allowed = allowed.chain([Ok(0)]).collect::<Result<Vec<u32>>>()?;
                let filters = &mut self.unwinding()?.filters;
                let start = filters.len() as i32;
                filters.extend(allowed);
                -1 - start
            });
        }
        selectors.extend(pad.flags.contains(ir::Flags::CLEANUP).then_some(0));
        let actions = &mut self.unwinding()?.actions;
        actions.push(selectors);
        let action = actions.len() as u32;
        self.flow.actions.insert(block, action);
        Ok(action)
    }
}

/// The number of the global that a constant is the address of, under any casts.
fn named_global(graph: &ir::Graph, value: ir::Value) -> Option<u32> {
    let node = graph.node(value);
    match node.op {
        ir::Op::Global(id) => Some(id.0),
        ir::Op::Cast(Cast::Bitcast) if value.is_constant() => named_global(graph, graph.operands(node)[0]),
        _ => None,
    }
}
