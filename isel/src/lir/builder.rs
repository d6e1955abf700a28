//! Appends nodes to a function, simplifying each on the way in.
//!
//! Simplification only makes operations that the target supports, besides those that every target has on its word
//! types: `Add`, `Sub`, `And`, `Or`, `Xor`, shifts, integer comparisons, extensions and `Select`.

use fourge_asm::{Machine, Reg};

use super::{Bits, Block, Call, Edge, Flags, Function, InlineAsm, Node, Op, Slot, SlotData, Symbol, Type, Value};

/// What a machine can do, as its selection rules say.
#[derive(Clone, Copy)]
pub struct Capabilities {
    pub machine: Machine,
    /// The type of an address.
    pub pointer: Type,
    /// Whether a rule selects an operation with this result type and first operand type, whatever the operands.
    pub has_rule: fn(&Machine, Op, Type, Type) -> bool,
    /// A bit for each type that no register of this machine holds, although a rule may name it.
    pub lacking_types: u32,
}

impl Capabilities {
    /// Whether the machine has `op` with operands and result of type `ty`.
    #[inline]
    pub fn supports(&self, op: Op, ty: Type) -> bool {
        self.converts(op, ty, ty)
    }

    /// Whether the machine has `op` with this result type (`Void` for a store) and first operand type.
    #[inline]
    pub fn converts(&self, op: Op, result: Type, operand: Type) -> bool {
        self.lacking_types & (1 << result as u32 | 1 << operand as u32) == 0
            && (self.has_rule)(&self.machine, op, result, operand)
    }
}

/// How [`Builder::compare`] compares integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Predicate {
    Eq,
    Ne,
    SLt,
    SLe,
    SGt,
    SGe,
    ULt,
    ULe,
    UGt,
    UGe,
}

/// A position at the end of a block.
pub struct Builder<'a> {
    pub function: &'a mut Function,
    pub target: &'a Capabilities,
    /// Where nodes are appended.
    pub block: Block,
    /// The source offset that new nodes get.
    pub origin: u32,
}

/// Declares a method for each operation whose two operands have the result's type.
macro_rules! binary_methods {
    ($($method:ident $op:ident,)*) => {$(
        #[doc = concat!("[`Op::", stringify!($op), "`] of a value and a value or constant.")]
        #[inline]
        pub fn $method(&mut self, left: Value, right: impl Operand) -> Value {
            self.binary(Op::$op, left, right)
        }
    )*};
}

/// A value, or an integer that becomes a constant of the type wanted.
pub trait Operand {
    /// The operand as a value of type `ty`.
    fn into_value(self, function: &mut Function, ty: Type) -> Value;
}

impl Operand for Value {
    #[inline]
    fn into_value(self, _: &mut Function, _: Type) -> Value {
        self
    }
}

impl Operand for i64 {
    #[inline]
    fn into_value(self, function: &mut Function, ty: Type) -> Value {
        function.constant(ty, self)
    }
}

impl<'a> Builder<'a> {
    /// A builder at the end of the entry block.
    pub fn new(function: &'a mut Function, target: &'a Capabilities) -> Self {
        Self { function, target, block: Block::ENTRY, origin: 0 }
    }

    /// The type of `value`.
    #[inline]
    pub fn ty(&self, value: Value) -> Type {
        self.function[value].ty
    }

    /// The value of `node`, which is appended unless something simpler gives the same.
    #[inline]
    pub fn node(&mut self, mut node: Node) -> Value {
        self.simplified(&mut node).unwrap_or_else(|| self.append(node))
    }

    /// Appends `node` as it is.
    #[inline]
    pub fn append(&mut self, node: Node) -> Value {
        let value = self.function.add(node, self.origin);
        self.function.blocks[self.block].nodes.push(value);
        value
    }

    /// An operation with up to three operands.
    #[inline]
    pub fn op(&mut self, op: Op, ty: Type, operands: &[Value]) -> Value {
        self.node(Node::new(op, ty, operands))
    }

    /// An operation whose operand has the result's type.
    pub fn unary(&mut self, op: Op, operand: Value) -> Value {
        self.op(op, self.ty(operand), &[operand])
    }

    /// An operation whose two operands have the result's type.
    #[inline]
    pub fn binary(&mut self, op: Op, left: Value, right: impl Operand) -> Value {
        let ty = self.ty(left);
        let right = right.into_value(self.function, ty);
        self.op(op, ty, &[left, right])
    }

    binary_methods! { add Add, sub Sub, mul Mul, and And, or Or, xor Xor, shl Shl, lshr LShr, ashr AShr, }

    /// The complement of an integer or a `Bool`.
    pub fn not(&mut self, value: Value) -> Value {
        self.xor(value, -1)
    }

    /// Zero minus `value`.
    pub fn negate(&mut self, value: Value) -> Value {
        let zero = self.constant(self.ty(value), 0);
        self.sub(zero, value)
    }

    /// The low `bits` bits of `value`, zero-extended within its type.
    pub fn zero_extend_low(&mut self, value: Value, bits: u32) -> Value {
        self.and(value, (u64::MAX >> (64 - bits)) as i64)
    }

    /// The low `bits` bits of `value`, sign-extended within its type.
    pub fn sign_extend_low(&mut self, value: Value, bits: u32) -> Value {
        let rest = i64::from(self.ty(value).lane_bits() - bits);
        if self.function.bits[value].sign_copies > rest as u8 {
            return value;
        }
        let high = self.shl(value, rest);
        self.ashr(high, rest)
    }

    /// An integer or `Bool` as the integer type `ty`: truncated, or widened with `extension`.
    pub fn resize(&mut self, extension: Op, ty: Type, value: Value) -> Value {
        match ty.bits().cmp(&self.ty(value).bits()) {
            std::cmp::Ordering::Less => self.op(Op::Trunc, ty, &[value]),
            std::cmp::Ordering::Equal => value,
            std::cmp::Ordering::Greater => self.op(extension, ty, &[value]),
        }
    }

    /// An integer comparison.
    pub fn compare(&mut self, predicate: Predicate, left: Value, right: impl Operand) -> Value {
        let right = right.into_value(self.function, self.ty(left));
        let (op, operands) = match predicate {
            Predicate::Eq => (Op::Eq, [left, right]),
            Predicate::Ne => (Op::Ne, [left, right]),
            Predicate::SLt => (Op::SLt, [left, right]),
            Predicate::SLe => (Op::SGe, [right, left]),
            Predicate::SGt => (Op::SLt, [right, left]),
            Predicate::SGe => (Op::SGe, [left, right]),
            Predicate::ULt => (Op::ULt, [left, right]),
            Predicate::ULe => (Op::UGe, [right, left]),
            Predicate::UGt => (Op::ULt, [right, left]),
            Predicate::UGe => (Op::UGe, [left, right]),
        };
        self.op(op, self.ty(left).comparison(), &operands)
    }

    /// `yes` if `condition`, else `no`.
    pub fn select(&mut self, condition: Value, yes: Value, no: Value) -> Value {
        self.op(Op::Select, self.ty(yes), &[condition, yes, no])
    }

    /// An integer, a float's bits, or a vector with `value` in every lane.
    #[inline]
    pub fn constant(&mut self, ty: Type, value: i64) -> Value {
        self.function.constant(ty, value)
    }

    /// Any value of the type.
    pub fn undef(&mut self, ty: Type) -> Value {
        self.function.floating(Node::new(Op::Undef, ty, &[]))
    }

    /// The address of a symbol.
    pub fn symbol_address(&mut self, symbol: Symbol) -> Value {
        self.function.floating(Node::new(Op::Symbol, self.target.pointer, &[]).at(symbol.0, 0))
    }

    /// The address of this thread's copy of a symbol.
    pub fn thread_local_address(&mut self, symbol: Symbol) -> Value {
        self.function.floating(Node::new(Op::ThreadLocal, self.target.pointer, &[]).at(symbol.0, 0))
    }

    /// The address `offset` bytes into a slot.
    pub fn slot_address(&mut self, slot: Slot, offset: i32) -> Value {
        self.function.floating(Node::new(Op::Slot, self.target.pointer, &[]).at(slot.0, offset))
    }

    /// The address of a new slot.
    pub fn stack_slot(&mut self, size: u64, align: u32) -> Value {
        let slot = self.function.slots.add(SlotData { size, align });
        self.slot_address(slot, 0)
    }

    /// One of the load operations, from an address with this alignment.
    pub fn load(&mut self, op: Op, ty: Type, address: Value, align: u32, flags: Flags) -> Value {
        self.append(Node { align_log2: align.trailing_zeros() as u8, flags, ..Node::new(op, ty, &[address]) })
    }

    /// One of the store operations, to an address with this alignment.
    pub fn store(&mut self, op: Op, value: Value, address: Value, align: u32, flags: Flags) {
        self.append(Node {
            align_log2: align.trailing_zeros() as u8,
            flags,
            ..Node::new(op, Type::Void, &[value, address])
        });
    }

    /// What the entry, a landing pad or the last call left in `register`. Take all such values before anything else.
    pub fn incoming(&mut self, ty: Type, register: Reg) -> Value {
        self.append(Node::new(Op::Incoming, ty, &[]).with_imm(register.0.into()))
    }

    /// Records the ABI's promise that an incoming value is the extension of its low `bits` bits.
    pub fn assume_extended(&mut self, incoming: Value, bits: u32, is_signed: bool) {
        self.function.bits[incoming] = Bits::extended(self.ty(incoming), bits, is_signed);
    }

    /// A `Call`, `Invoke` or `TailCall` of `operands[0]`, or a `Return` of all the operands.
    pub fn call(&mut self, op: Op, operands: &[Value], call: Call) -> Value {
        let node = self.function.list_node(op, Type::Void, operands).with_imm(self.function.calls.len() as i64);
        self.function.calls.push(call);
        self.append(node)
    }

    /// Inline assembly, whose results are read with [`Self::output`].
    pub fn inline_asm(&mut self, inputs: &[Value], asm: InlineAsm) -> Value {
        let node = self.function.list_node(Op::Asm, Type::Void, inputs).with_imm(self.function.asms.len() as i64);
        self.function.asms.push(asm);
        self.append(node)
    }

    /// A `Machine` or `MachineEffect` operation, whose value is the instruction's first result.
    pub fn machine(&mut self, op: Op, opcode: fourge_asm::Opcode, ty: Type, inputs: &[Value]) -> Value {
        let node = self.function.list_node(op, ty, inputs).with_imm(opcode.0.into());
        self.append(node)
    }

    /// Result number `index` of the assembly or machine operation just appended.
    pub fn output(&mut self, ty: Type, producer: Value, index: u32) -> Value {
        self.append(Node::new(Op::Output, ty, &[producer]).with_imm(index.into()))
    }

    /// Ends the block with a terminator that takes at most one operand.
    pub fn terminate(&mut self, op: Op, operands: &[Value], edges: impl IntoIterator<Item = Edge>) -> Value {
        let own = &mut self.function.blocks[self.block].edges;
        own.clear();
        edges.into_iter().for_each(|edge| own.push(edge));
        self.append(Node::new(op, Type::Void, operands))
    }

    /// Ends the block with a jump.
    pub fn jump(&mut self, edge: Edge) {
        self.terminate(Op::Jump, &[], [edge]);
    }

    /// Ends the block with a two-way branch.
    pub fn branch(&mut self, condition: Value, yes: Edge, no: Edge) {
        self.terminate(Op::Branch, &[condition], [yes, no]);
    }

    /// Ends the block with a switch on an `I32` or `I64`, whose cases all differ.
    pub fn switch(&mut self, value: Value, default: Edge, cases: Vec<(i64, Edge)>) {
        let ty = self.ty(value);
        let values = cases.iter().map(|(case, _)| ty.normalize(*case)).collect();
        let edges = std::iter::once(default).chain(cases.into_iter().map(|(_, edge)| edge));
        let switch = self.terminate(Op::Switch, &[value], edges);
        self.function[switch].imm = self.function.switches.len() as i64;
        self.function.switches.push(values);
    }
}
