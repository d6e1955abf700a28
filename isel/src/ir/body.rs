//! Function bodies, and the graph of nodes that holds both their instructions and all constants.
//!
//! A constant expression is a node with the operator of the instruction of the same name, so whatever evaluates
//! instructions also evaluates those.

pub use crate::entity::Run;

use bitflags::bitflags;

use super::{Attributes, GlobalId, Intrinsic, MetadataId, Name, Parameter, Type};
use crate::cfg;

/// Declares an enum whose variants are spelled as single words in the text.
macro_rules! keywords {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $word:literal),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $(#[doc = concat!("`", $word, "`")] $variant),*
        }

        impl $name {
            /// The variant that `word` spells.
            pub fn from_word(word: &[u8]) -> Option<$name> {
                $(if word == $word.as_bytes() { return Some($name::$variant); })*
                None
            }

            /// The spelling.
            pub fn word(self) -> &'static str {
                match self { $($name::$variant => $word),* }
            }
        }
    };
}
pub(super) use keywords;

keywords! {
    /// An operator on two integers or two floats.
    Binary {
        Add = "add", Sub = "sub", Mul = "mul", UDiv = "udiv", SDiv = "sdiv", URem = "urem", SRem = "srem",
        And = "and", Or = "or", Xor = "xor", Shl = "shl", LShr = "lshr", AShr = "ashr",
        FAdd = "fadd", FSub = "fsub", FMul = "fmul", FDiv = "fdiv", FRem = "frem",
    }
}

impl Binary {
    /// Whether the operands are floats.
    pub fn is_float(self) -> bool {
        matches!(self, Binary::FAdd | Binary::FSub | Binary::FMul | Binary::FDiv | Binary::FRem)
    }
}

keywords! {
    /// A conversion.
    Cast {
        Trunc = "trunc", ZExt = "zext", SExt = "sext", FpTrunc = "fptrunc", FpExt = "fpext",
        FpToUi = "fptoui", FpToSi = "fptosi", UiToFp = "uitofp", SiToFp = "sitofp",
        PtrToInt = "ptrtoint", PtrToAddr = "ptrtoaddr", IntToPtr = "inttoptr",
        Bitcast = "bitcast", AddrSpaceCast = "addrspacecast",
    }
}

keywords! {
    /// An integer comparison.
    IntPredicate {
        Eq = "eq", Ne = "ne", Ugt = "ugt", Uge = "uge", Ult = "ult", Ule = "ule",
        Sgt = "sgt", Sge = "sge", Slt = "slt", Sle = "sle",
    }
}

keywords! {
    /// A float comparison. As a number, bits 0 to 3 say whether it holds for equal, greater, less and unordered.
    FloatPredicate {
        False = "false", Oeq = "oeq", Ogt = "ogt", Oge = "oge", Olt = "olt", Ole = "ole", One = "one", Ord = "ord",
        Uno = "uno", Ueq = "ueq", Ugt = "ugt", Uge = "uge", Ult = "ult", Ule = "ule", Une = "une", True = "true",
    }
}

keywords! {
    /// The memory ordering of an atomic operation.
    Ordering {
        Unordered = "unordered", Monotonic = "monotonic", Acquire = "acquire", Release = "release",
        AcquireRelease = "acq_rel", Sequential = "seq_cst",
    }
}

keywords! {
    /// What an `atomicrmw` does.
    Update {
        Exchange = "xchg", Add = "add", Sub = "sub", And = "and", Nand = "nand", Or = "or", Xor = "xor",
        Max = "max", Min = "min", UMax = "umax", UMin = "umin",
        FAdd = "fadd", FSub = "fsub", FMax = "fmax", FMin = "fmin", FMaximum = "fmaximum", FMinimum = "fminimum",
        IncrementWrap = "uinc_wrap", DecrementWrap = "udec_wrap",
        SubtractIfFits = "usub_cond", SubtractSaturating = "usub_sat",
    }
}

bitflags! {
    /// The keywords that qualify an instruction.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u32 {
        /// `nuw`
        const NO_UNSIGNED_WRAP = 1;
        /// `nsw`, `nusw`
        const NO_SIGNED_WRAP = 1 << 1;
        /// `exact`
        const EXACT = 1 << 2;
        /// `disjoint`
        const DISJOINT = 1 << 3;
        /// `nneg`
        const NON_NEGATIVE = 1 << 4;
        /// `samesign`
        const SAME_SIGN = 1 << 5;
        /// `inbounds`
        const IN_BOUNDS = 1 << 6;
        /// `volatile`
        const VOLATILE = 1 << 7;
        /// `nnan`
        const NO_NANS = 1 << 8;
        /// `ninf`
        const NO_INFINITIES = 1 << 9;
        /// `nsz`
        const NO_SIGNED_ZEROS = 1 << 10;
        /// `arcp`
        const RECIPROCAL = 1 << 11;
        /// `contract`
        const CONTRACT = 1 << 12;
        /// `afn`
        const APPROXIMATE = 1 << 13;
        /// `reassoc`
        const REASSOCIATE = 1 << 14;
        /// `fast`
        const FAST = 0x7f << 8;
        /// `tail`
        const TAIL = 1 << 15;
        /// `musttail`
        const MUST_TAIL = 1 << 16;
        /// `cleanup`
        const CLEANUP = 1 << 17;
        /// `syncscope("singlethread")`
        const SINGLE_THREAD = 1 << 18;
        /// `sideeffect`
        const SIDE_EFFECT = 1 << 19;
    }
}

/// An operand: a parameter or instruction, a constant, or a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value(u32);

impl Value {
    const CONSTANT: u32 = 1 << 30;
    const BLOCK: u32 = 1 << 31;
    /// Stands for a name until its definition is read.
    pub(super) const PENDING: Value = Value(u32::MAX);

    /// The parameter or instruction at this place in [`Graph::instructions`].
    pub fn instruction(index: usize) -> Value {
        Value(index as u32)
    }

    pub(super) fn constant(index: usize) -> Value {
        Value(index as u32 | Value::CONSTANT)
    }

    pub(super) fn block(index: usize) -> Value {
        Value(index as u32 | Value::BLOCK)
    }

    /// Whether this indexes [`Graph::constants`].
    pub fn is_constant(self) -> bool {
        self.0 & Value::CONSTANT != 0
    }

    /// Whether this indexes [`Body::blocks`].
    pub fn is_block(self) -> bool {
        self.0 & Value::BLOCK != 0
    }

    /// The place in the list of its kind.
    pub fn index(self) -> usize {
        (self.0 & (Value::CONSTANT - 1)) as usize
    }
}

/// The details of an access to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    /// The alignment in bytes, or 0 for that of the type.
    pub align: u32,
    /// The ordering, if the access is atomic.
    pub ordering: Option<Ordering>,
}

/// What a node does. Each variant lists its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    /// A parameter; its index is the node's.
    Parameter,
    /// The bits, zero-extended, of an integer or float constant of at most 64 bits.
    Bits(u64),
    /// The bits of a wider constant, in [`Graph::words`], least significant first.
    WideBits(Run),
    /// `zeroinitializer`, `null` or `none`.
    Zero,
    /// `undef`.
    Undef,
    /// `poison`.
    Poison,
    /// `c"..."`, in [`Graph::bytes`].
    Bytes(Run),
    /// A constant array, structure or vector: its members.
    Members,
    /// A constant vector: the value of every lane.
    Splat,
    /// The address of a global.
    Global(GlobalId),
    /// The address of a block, as an index into [`Graph::block_addresses`].
    BlockAddress(u32),
    /// A metadata argument.
    Metadata,

    /// Left, right.
    Binary(Binary),
    /// The value.
    FNeg,
    /// The value.
    Freeze,
    /// The value.
    Cast(Cast),
    /// Left, right.
    ICmp(IntPredicate),
    /// Left, right.
    FCmp(FloatPredicate),
    /// Condition, value if true, value if false.
    Select,
    /// Pairs of a value and the block that it comes from.
    Phi,
    /// Base, indices into the given type.
    GetElementPtr(Type),
    /// Vector, index.
    ExtractElement,
    /// Vector, lane value, index.
    InsertElement,
    /// Left, right, constant mask.
    ShuffleVector,
    /// Aggregate. The indices are in [`Graph::words`].
    ExtractValue(Run),
    /// Aggregate, member value. The indices are in [`Graph::words`].
    InsertValue(Run),

    /// The element count, if there is one. Holds the element type and the alignment, or 0 for the type's.
    Alloca(Type, u32),
    /// Address.
    Load(Access),
    /// Value, address.
    Store(Access),
    /// Address, value.
    AtomicRmw(Update, Access),
    /// Address, expected value, new value. The ordering covers success and failure.
    CmpXchg(Access),
    /// No operands.
    Fence(Ordering),
    /// The address of the `va_list`.
    VaArg,

    /// An index into [`Graph::calls`]. Arguments, then the callee if it is a value, then the blocks of an `invoke`
    /// (normal, unwind) or a `callbr` (fall-through, others).
    Call(u32),
    /// Arguments. Their attributes are in [`Graph::arguments`].
    Intrinsic(Intrinsic, Run),
    /// Clauses: a pointer is a `catch`, an array a `filter`.
    LandingPad,

    /// The result, if there is one.
    Ret,
    /// The block.
    Jump,
    /// Condition, block if true, block if false. Holds the `!prof` node.
    Branch(Option<MetadataId>),
    /// Value, default block, then pairs of a constant and a block.
    Switch,
    /// Address, possible blocks.
    IndirectBr,
    /// The exception.
    Resume,
    /// No operands.
    Unreachable,
}

/// A parameter, instruction or constant.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// What it does.
    pub op: Op,
    /// The type of its result.
    pub ty: Type,
    /// Its qualifiers.
    pub flags: Flags,
    /// Where its text begins.
    pub offset: u32,
    /// Its `!dbg` node.
    pub location: Option<MetadataId>,
    pub(super) operands: Run,
}

const _: () = assert!(size_of::<Node>() <= 48);

/// What a call calls.
#[derive(Clone, Debug)]
pub enum Callee<'a> {
    /// The operand after the arguments.
    Value,
    /// An `llvm.*` function that is not an [`Intrinsic`]: a target's own, or one that cannot be compiled.
    OtherIntrinsic(Name<'a>),
    /// Inline assembly.
    Assembly {
        /// The template.
        text: Name<'a>,
        /// The constraint string.
        constraints: Name<'a>,
    },
}

/// The details of a `call`, `invoke` or `callbr`.
#[derive(Clone, Debug)]
pub struct Call<'a> {
    /// What is called.
    pub callee: Callee<'a>,
    /// The arguments' types and attributes, in [`Graph::arguments`].
    pub arguments: Run,
    /// The result's type and attributes.
    pub result: Parameter,
    /// The number of named parameters, if the callee is variadic.
    pub named: Option<u32>,
    /// The call site's own function attributes.
    pub attributes: Attributes,
    /// Whether this is an `invoke`.
    pub unwinds: bool,
}

/// Nodes and the lists that they point into.
#[derive(Default)]
pub struct Graph<'a> {
    /// The parameters, then the instructions in the order of the text.
    pub instructions: Vec<Node>,
    /// Constants, each after its operands and each used once.
    pub constants: Vec<Node>,
    pub(super) operands: Vec<Value>,
    /// Wide constants and member indices.
    pub words: Vec<u64>,
    /// String constants.
    pub bytes: Vec<u8>,
    /// The details of calls.
    pub calls: Vec<Call<'a>>,
    /// The arguments of calls.
    pub arguments: Vec<Parameter>,
    /// The function and the label of each `blockaddress`.
    pub block_addresses: Vec<(GlobalId, Name<'a>)>,
}

impl Graph<'_> {
    /// The node of a value that is not a block.
    pub fn node(&self, value: Value) -> &Node {
        if value.is_constant() { &self.constants[value.index()] } else { &self.instructions[value.index()] }
    }

    /// The type of any value.
    pub fn type_of(&self, value: Value) -> Type {
        if value.is_block() { Type::Label } else { self.node(value).ty }
    }

    /// The operands of a node of this graph.
    pub fn operands(&self, node: &Node) -> &[Value] {
        &self.operands[node.operands.range()]
    }

    /// The bits of a scalar constant that fits in 64, or of every lane of a splat of one.
    pub fn bits(&self, value: Value) -> Option<u64> {
        let node = self.node(value);
        match node.op {
            Op::Bits(bits) => Some(bits),
            Op::Zero => Some(0),
            Op::WideBits(run) => match self.words[run.range()] {
                [low, ref high @ ..] if high.iter().all(|&word| word == 0) => Some(low),
                _ => None,
            },
            Op::Splat => self.bits(self.operands(node)[0]),
            _ => None,
        }
    }

    /// Whether `node` ends a block.
    pub fn is_terminator(&self, node: &Node) -> bool {
        match node.op {
            Op::Ret | Op::Jump | Op::Branch(_) | Op::Switch | Op::IndirectBr | Op::Resume | Op::Unreachable => true,
            Op::Call(_) => self.operands(node).last().is_some_and(|last| last.is_block()),
            _ => false,
        }
    }
}

/// A basic block.
#[derive(Clone, Debug)]
pub struct Block<'a> {
    /// Its label, or its number if it has none.
    pub name: Name<'a>,
    /// Its instructions; the last is the terminator.
    pub instructions: Run,
}

/// A verified function body.
pub struct Body<'a> {
    /// Its parameters, instructions and constants.
    pub graph: Graph<'a>,
    /// Its blocks in the order of the text; the first is the entry.
    pub blocks: Vec<Block<'a>>,
    /// The blocks that the entry reaches, in reverse postorder.
    pub order: Vec<u32>,
}

impl cfg::Graph for Body<'_> {
    fn block_count(&self) -> usize {
        self.blocks.len()
    }

    fn successors(&self, block: cfg::Block) -> impl DoubleEndedIterator<Item = cfg::Block> {
        self.successors(block.0).map(cfg::Block)
    }
}

impl Body<'_> {
    /// The last instruction of a block.
    pub fn terminator(&self, block: u32) -> &Node {
        &self.graph.instructions[self.blocks[block as usize].instructions.end as usize - 1]
    }

    /// The blocks that a block leads to, once for each edge.
    pub fn successors(&self, block: u32) -> impl DoubleEndedIterator<Item = u32> {
        let operands = self.graph.operands(self.terminator(block));
        operands.iter().filter(|operand| operand.is_block()).map(|operand| operand.index() as u32)
    }
}
