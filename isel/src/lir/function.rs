//! A function: its nodes, its blocks, and the side tables that nodes refer to.

use std::ops::{Index, IndexMut};

use fourge_asm::{Class, Reg};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Bits, LIST, Node, Op, Type, Value};
pub use crate::cfg::Block;
use crate::cfg::Graph;
use crate::entity::{Entity, Table, entity};

entity!(
    /// A piece of the stack frame.
    Slot,
    "slot"
);
entity!(
    /// Something with an address that one function refers to.
    Symbol,
    "symbol"
);

impl Slot {
    /// The caller's stack arguments: offsets count from the stack pointer on entry, and may be negative.
    pub const INCOMING: Slot = Slot(0);
    /// The callees' stack arguments: offsets count from the stack pointer.
    pub const OUTGOING: Slot = Slot(1);
}

/// The extent of a slot. That of `Slot::INCOMING` is the part below the entry's stack pointer, where a variadic
/// function stores its register arguments; that of `Slot::OUTGOING` is the most that any call needs.
#[derive(Clone, Copy, Debug)]
pub struct SlotData {
    pub size: u64,
    pub align: u32,
}

/// What a [`Symbol`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SymbolTarget {
    /// A symbol of the module, by its number there.
    Global(u32),
    /// A function or variable of the runtime or the C library.
    Runtime(&'static str),
    /// An entry of `Function::pool`.
    Pool(u32),
}

/// A symbol, with what decides how it is addressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SymbolData {
    pub target: SymbolTarget,
    /// The definition is in the same executable or library, so position-independent code needs no GOT entry.
    pub is_local: bool,
    /// The symbol may stay undefined, with address zero.
    pub is_weak: bool,
    pub align: u32,
    /// The size of a variable that shares neither its bytes nor its padding with any other symbol, or else 0.
    pub own_size: u32,
}

impl SymbolData {
    /// A symbol that is surely defined, and of which nothing else is known.
    pub fn new(target: SymbolTarget) -> Self {
        Self { target, is_local: false, is_weak: false, align: 1, own_size: 0 }
    }
}

/// Read-only data that belongs to one function.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PoolEntry {
    /// Bytes in memory order, aligned to their length.
    Bytes(Vec<u8>),
    /// 32-bit entries, each for the successor of `block` that it numbers: its address, or its distance from the table.
    JumpTable { block: Block, entries: Vec<u32>, is_relative: bool },
}

/// The registers of a call or a return.
#[derive(Clone, Debug, Default)]
pub struct Call {
    /// One for each operand but the callee.
    pub registers: SmallVec<Reg, 8>,
    /// The callee can return a second time, as `setjmp` does.
    pub returns_twice: bool,
    /// For an `Invoke`, its entry in `Unwinding::actions`, counting from 1; 0 only cleans up.
    pub action: u32,
}

/// Where an operand of inline assembly lives.
#[derive(Clone, Copy, Debug)]
pub enum AsmPlace {
    /// Any register of the class.
    Class(&'static Class),
    /// This register.
    Fixed(Reg),
    /// The register of the output with this number.
    Tied(u32),
    /// Nowhere: it is a constant or a symbol, and is printed.
    Immediate,
    /// An address in a register, printed as a memory operand.
    Memory,
}

/// An output or input of inline assembly.
#[derive(Clone, Copy, Debug)]
pub struct AsmOperand {
    pub place: AsmPlace,
    pub ty: Type,
    /// An output that is written before the inputs are all read.
    pub is_early: bool,
}

/// A part of an assembly template.
#[derive(Clone, Debug)]
pub enum AsmPiece {
    Text(String),
    /// An operand, counting the outputs first, with its modifier letter.
    Operand(u32, Option<char>),
    /// The label of the block's edge with this number.
    Label(u32),
}

/// A statement of inline assembly.
#[derive(Clone, Debug, Default)]
pub struct InlineAsm {
    pub template: Vec<AsmPiece>,
    pub outputs: Vec<AsmOperand>,
    pub inputs: Vec<AsmOperand>,
    pub clobbers: Vec<Reg>,
}

/// What the unwinder needs to find a function's landing pads.
#[derive(Clone, Debug, Default)]
pub struct Unwinding {
    /// The module's symbol for the personality routine.
    pub personality: u32,
    /// Each landing pad's selectors, in order: a number in `types` counting from 1, 0 for a clean-up, or minus one
    /// more than a position in `filters`.
    pub actions: Vec<Vec<i32>>,
    /// The module's symbols for the caught types; `None` catches all.
    pub types: Vec<Option<u32>>,
    /// Lists of numbers in `types`, each ended by 0.
    pub filters: Vec<u32>,
}

/// A way out of a block.
#[derive(Clone, Debug)]
pub struct Edge {
    pub target: Block,
    /// How often it is taken, relative to the block's other edges; 0 if unknown.
    pub weight: u32,
    /// One for each parameter of the target.
    pub args: Vec<Value>,
}

impl Edge {
    /// An edge of unknown weight.
    pub fn new(target: Block, args: Vec<Value>) -> Self {
        Self { target, weight: 0, args }
    }
}

/// A basic block. One that the entry does not reach is ignored.
#[derive(Clone, Debug, Default)]
pub struct BlockData {
    pub params: Vec<Value>,
    /// In order; the last is the terminator.
    pub nodes: Vec<Value>,
    pub edges: SmallVec<Edge, 2>,
    /// The module's symbol that stands for this block's address.
    pub label: Option<u32>,
    /// The unwinder enters here, so only `Invoke` leads here.
    pub is_landing_pad: bool,
}

impl BlockData {
    /// The last node.
    pub fn terminator(&self) -> Value {
        *self.nodes.last().expect("a finished block has a terminator")
    }
}

/// A function. `Block::ENTRY` has no parameters and no predecessors.
#[derive(Clone, Debug)]
pub struct Function {
    pub nodes: Table<Value, Node>,
    /// Each node's byte offset in the source.
    pub origins: Table<Value, u32>,
    pub bits: Table<Value, Bits>,
    pub blocks: Table<Block, BlockData>,
    pub slots: Table<Slot, SlotData>,
    pub symbols: Table<Symbol, SymbolData>,
    pub pool: Vec<PoolEntry>,
    pub calls: Vec<Call>,
    pub asms: Vec<InlineAsm>,
    /// The case values of each `Switch`, as constants hold them.
    pub switches: Vec<Vec<i64>>,
    /// The lanes of each `Shuffle`; a negative one is undefined.
    pub masks: Vec<Vec<i16>>,
    pub unwinding: Option<Unwinding>,
    /// Exceptions may pass through, or a debugger may ask, so the frame must be described.
    pub needs_unwind_table: bool,
    /// Some operand may be an alias.
    pub has_aliases: bool,
    lists: Vec<Value>,
    wide_constants: Vec<u128>,
    floating: FxHashMap<(u16, i64), Value>,
    symbol_numbers: FxHashMap<SymbolTarget, Symbol>,
    wide_numbers: FxHashMap<u128, i64>,
    pool_numbers: FxHashMap<Vec<u8>, u32>,
}

impl Default for Function {
    fn default() -> Self {
        Self {
            nodes: Table::default(),
            origins: Table::default(),
            bits: Table::default(),
            blocks: Table::filled(1, BlockData::default()),
            slots: Table::filled(2, SlotData { size: 0, align: 1 }),
            symbols: Table::default(),
            pool: Vec::new(),
            calls: Vec::new(),
            asms: Vec::new(),
            switches: Vec::new(),
            masks: Vec::new(),
            unwinding: None,
            needs_unwind_table: false,
            has_aliases: false,
            lists: Vec::new(),
            wide_constants: Vec::new(),
            floating: FxHashMap::default(),
            symbol_numbers: FxHashMap::default(),
            wide_numbers: FxHashMap::default(),
            pool_numbers: FxHashMap::default(),
        }
    }
}

impl Function {
    /// Makes room for about this many nodes, blocks and calls.
    pub fn reserve(&mut self, nodes: usize, blocks: usize, calls: usize) {
        self.blocks.reserve(blocks + blocks / 4);
        self.calls.reserve(calls + 2);
        self.lists.reserve(4 * calls + 2);
        self.symbols.reserve(calls.min(64));
        self.symbol_numbers.reserve(calls.min(64));
        self.nodes.reserve(nodes);
        self.origins.reserve(nodes);
        self.bits.reserve(nodes);
        self.floating.reserve((nodes / 4).min(256) + nodes / 32);
    }

    /// Makes a node that is in no block yet.
    #[inline]
    pub fn add(&mut self, node: Node, origin: u32) -> Value {
        let bits = Bits::of(self, &node);
        self.bits.push(bits);
        self.origins.push(origin);
        self.nodes.add(node)
    }

    /// The one value for a floating node.
    pub fn floating(&mut self, node: Node) -> Value {
        let next = Value::new(self.nodes.len());
        let value = *self.floating.entry(node.floating_key()).or_insert(next);
        if value == next {
            self.add(node, 0);
        }
        value
    }

    /// An integer, a float's bits, or a vector with `value` in every lane.
    pub fn constant(&mut self, ty: Type, value: i64) -> Value {
        self.floating(Node::new(Op::Const, ty, &[]).with_imm(ty.normalize(value)))
    }

    /// A constant of any type from the bits of the integer that it would be cast to.
    pub fn wide(&mut self, ty: Type, bits: u128) -> Value {
        let lane_mask = u128::MAX >> (128 - ty.lane_bits());
        let first = ty.normalize(bits as i64);
        if (0..ty.lanes()).all(|lane| (bits >> (lane * ty.lane_bits()) ^ first as u128) & lane_mask == 0) {
            return self.constant(ty, first);
        }
        let number = *self.wide_numbers.entry(bits).or_insert_with(|| {
            self.wide_constants.push(bits);
            self.wide_constants.len() as i64 - 1
        });
        self.floating(Node::new(Op::WideConst, ty, &[]).with_imm(number))
    }

    /// The value of a `Const`.
    #[inline]
    pub fn as_constant(&self, value: Value) -> Option<i64> {
        let node = &self[value];
        (node.op == Op::Const).then_some(node.imm)
    }

    /// The bits of any constant, as [`Self::wide`] takes them.
    pub fn wide_constant(&self, value: Value) -> Option<u128> {
        let Node { op, ty, imm, .. } = self[value];
        match op {
            Op::WideConst => Some(self.wide_constants[imm as usize]),
            Op::Const => {
                let lane = imm as u128 & u128::MAX >> (128 - ty.lane_bits());
                Some((0..ty.lanes()).fold(0, |bits, index| bits | lane << (index * ty.lane_bits())))
            }
            _ => None,
        }
    }

    /// The function's handle for a symbol.
    pub fn symbol(&mut self, data: SymbolData) -> Symbol {
        self.symbol_with(data.target, || data)
    }

    /// As [`Self::symbol`], with a description that is only worked out for a new one.
    #[inline]
    pub fn symbol_with(&mut self, target: SymbolTarget, describe: impl FnOnce() -> SymbolData) -> Symbol {
        *self.symbol_numbers.entry(target).or_insert_with(|| self.symbols.add(describe()))
    }

    /// The handle for a function of the runtime.
    pub fn runtime_symbol(&mut self, name: &'static str) -> Symbol {
        self.symbol(SymbolData::new(SymbolTarget::Runtime(name)))
    }

    /// The symbol of read-only data.
    pub fn pooled(&mut self, entry: PoolEntry) -> Symbol {
        let next = self.pool.len() as u32;
        let (number, align) = match &entry {
            PoolEntry::Bytes(bytes) => (*self.pool_numbers.entry(bytes.clone()).or_insert(next), bytes.len() as u32),
            PoolEntry::JumpTable { .. } => (next, 4),
        };
        if number == next {
            self.pool.push(entry);
        }
        self.symbol(SymbolData { is_local: true, align, ..SymbolData::new(SymbolTarget::Pool(number)) })
    }

    /// A node whose operands are a list.
    pub fn list_node(&mut self, op: Op, ty: Type, operands: &[Value]) -> Node {
        let start = self.lists.len() as u32;
        self.lists.extend_from_slice(operands);
        Node::new(op, ty, &[Value(start), Value(operands.len() as u32)])
    }

    /// The operands of a node, without the arguments on a terminator's edges.
    #[inline(always)]
    pub fn operands(&self, value: Value) -> &[Value] {
        let node = &self.nodes[value];
        match node.op.arity() {
            LIST => &self.lists[node.args[0].index()..][..node.args[1].index()],
            count => &node.args[..count],
        }
    }

    /// As [`Self::operands`].
    #[inline]
    pub fn operands_mut(&mut self, value: Value) -> &mut [Value] {
        let node = &mut self.nodes[value];
        match node.op.arity() {
            LIST => &mut self.lists[node.args[0].index()..][..node.args[1].index()],
            count => &mut node.args[..count],
        }
    }

    /// A new, empty block.
    pub fn add_block(&mut self) -> Block {
        self.blocks.add(BlockData::default())
    }

    /// Gives `block` one more parameter.
    pub fn add_param(&mut self, block: Block, ty: Type) -> Value {
        let param = self.add(Node::new(Op::Param, ty, &[]), 0);
        self.blocks[block].params.push(param);
        param
    }

    /// Makes every use of `value` a use of `replacement`, once operands are next resolved.
    #[inline]
    pub fn replace(&mut self, value: Value, replacement: Value) {
        self.nodes[value] = Node::new(Op::Alias, self[value].ty, &[replacement]);
        self.has_aliases = true;
    }

    /// The value that `value` has been replaced by, or itself.
    #[inline]
    pub fn resolve(&self, mut value: Value) -> Value {
        while self[value].op == Op::Alias {
            value = self[value].args[0];
        }
        value
    }

    /// Resolves the operands of one node.
    #[inline(always)]
    pub fn resolve_operands(&mut self, value: Value) {
        if self.has_aliases && self.operands(value).iter().any(|&operand| self[operand].op == Op::Alias) {
            self.replace_aliases(value);
        }
    }

    fn replace_aliases(&mut self, value: Value) {
        for index in 0..self.operands(value).len() {
            let operand = self.operands(value)[index];
            if self[operand].op == Op::Alias {
                let resolved = self.resolve(operand);
                self.nodes[operand].args[0] = resolved;
                self.operands_mut(value)[index] = resolved;
            }
        }
        self.confine_count(value);
    }

    /// Rules take a constant count to be below the width, which one that has only now become constant may not be.
    fn confine_count(&mut self, value: Value) {
        let Node { op: Op::Shl | Op::LShr | Op::AShr | Op::RotL | Op::RotR, ty, args, .. } = self[value] else {
            return;
        };
        if let Some(count) = self.as_constant(args[1]) {
            self.nodes[value].args[1] = self.constant(self[args[1]].ty, count & i64::from(ty.lane_bits() - 1));
        }
    }

    /// Resolves the arguments on the edges of `block`.
    pub fn resolve_edges(&mut self, block: Block) {
        for edge in &mut self.blocks[block].edges {
            for arg in &mut edge.args {
                while self.nodes[*arg].op == Op::Alias {
                    *arg = self.nodes[*arg].args[0];
                }
            }
        }
    }

    /// Works out the known bits of `value` again, unless they came from elsewhere than its operands.
    #[inline]
    pub fn refresh_bits(&mut self, value: Value) {
        if self[value].op != Op::Incoming {
            self.bits[value] = Bits::of(self, &self[value]);
        }
    }

    /// How often `blocks` use each value, as an operand or as an argument.
    pub fn use_counts(&self, blocks: &[Block]) -> Table<Value, u32> {
        let mut counts = Table::filled(self.nodes.len(), 0);
        blocks.iter().for_each(|&block| self.visit_uses(block, |used| counts[used] += 1));
        counts
    }

    /// Shows `visit` each operand and argument in `block`.
    #[inline(always)]
    pub fn visit_uses(&self, block: Block, mut visit: impl FnMut(Value)) {
        for &value in &self.blocks[block].nodes {
            self.operands(value).iter().for_each(|&used| visit(used));
        }
        for edge in &self.blocks[block].edges {
            edge.args.iter().for_each(|&used| visit(used));
        }
    }

    /// Which of `blocks` defines each value, or `Block::NONE`.
    pub fn homes(&self, blocks: &[Block]) -> Table<Value, Block> {
        let mut homes = Table::filled(self.nodes.len(), Block::NONE);
        for &block in blocks {
            self.blocks[block].params.iter().chain(&self.blocks[block].nodes).for_each(|&value| homes[value] = block);
        }
        homes
    }

    /// Records that the terminator of `from` now ends `to`.
    pub fn move_jump_table(&mut self, from: Block, to: Block) {
        if self[self.blocks[to].terminator()].op != Op::IndirectJump {
            return;
        }
        for entry in &mut self.pool {
            match entry {
                PoolEntry::JumpTable { block, .. } if *block == from => *block = to,
                _ => {}
            }
        }
    }

    /// The address of the start of the symbol or slot that `value` points into.
    pub fn without_offset(&self, value: Value) -> Option<Value> {
        let node = self[value];
        let bare = matches!(node.op, Op::Symbol | Op::Slot).then(|| node.at(node.slot().0, 0))?;
        self.floating.get(&bare.floating_key()).copied()
    }

    /// The number of bytes that a plain load or store moves.
    pub fn access_size(&self, node: &Node) -> u32 {
        match node.op {
            Op::LoadU8 | Op::LoadS8 | Op::Store8 => 1,
            Op::LoadU16 | Op::LoadS16 | Op::Store16 => 2,
            Op::Store | Op::StoreUnaligned => self[node.args[0]].ty.bytes(),
            _ => node.ty.bytes(),
        }
    }

    /// `value` as a base plus a constant.
    #[inline]
    pub fn split_offset(&self, value: Value) -> (Value, i64) {
        let node = &self[value];
        match node.op {
            Op::Add => self.as_constant(node.args[1]).map_or((value, 0), |offset| (node.args[0], offset)),
            _ => (value, 0),
        }
    }
}

impl Index<Value> for Function {
    type Output = Node;

    #[inline]
    fn index(&self, value: Value) -> &Node {
        &self.nodes[value]
    }
}

impl IndexMut<Value> for Function {
    #[inline]
    fn index_mut(&mut self, value: Value) -> &mut Node {
        &mut self.nodes[value]
    }
}

impl Graph for Function {
    fn block_count(&self) -> usize {
        self.blocks.len()
    }

    fn successors(&self, block: Block) -> impl DoubleEndedIterator<Item = Block> {
        self.blocks[block].edges.iter().map(|edge| edge.target)
    }
}
