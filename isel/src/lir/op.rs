//! The operations of the low-level IR. The rule generator reads this file too.

/// What moving, merging or removing an operation must respect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nature {
    /// Has no operands and belongs to no block: selection makes it where it is needed.
    Floating,
    /// Depends on its operands alone.
    Pure,
    /// Pure, and its first two operands may be exchanged.
    Commutative,
    /// Stays where it is, but goes when unused.
    Pinned,
    /// Reads memory; goes when unused, unless volatile.
    Load,
    /// Changes memory or the world.
    Effect,
    /// Ends a block.
    Terminator,
}

/// The operand count of an operation that takes a list.
pub const LIST: usize = 255;

/// Declares [`Op`] from rows of variant, name, operand count and nature.
macro_rules! operations {
    ($($(#[$doc:meta])* $variant:ident $name:literal $arity:tt $nature:ident,)*) => {
        /// An operation. Unless noted, operands have the result's type, and vectors work lane by lane.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Op {
            $($(#[$doc])* $variant,)*
        }

        impl Op {
            /// Every operation.
            pub const ALL: &[Op] = &[$(Op::$variant,)*];

            /// The name in rules and listings.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Op::$variant => $name,)*
                }
            }

            /// The number of operands, or [`LIST`].
            #[inline]
            pub const fn arity(self) -> usize {
                const ARITIES: &[u8] = &[$($arity as u8,)*];
                ARITIES[self as usize] as usize
            }

            /// How the operation may be moved.
            #[inline]
            pub const fn nature(self) -> Nature {
                const NATURES: &[Nature] = &[$(Nature::$nature,)*];
                NATURES[self as usize]
            }
        }
    };
}

operations! {
    /// The immediate: an integer sign-extended from its width (true is 1), a float's bits likewise, or every lane.
    Const            "const"             0    Floating,
    /// A vector with differing lanes, or a wide integer: see `Function::wide_constant`.
    WideConst        "wide_const"        0    Floating,
    Undef            "undef"             0    Floating,
    /// The address of a symbol, plus an offset.
    Symbol           "symbol"            0    Floating,
    /// The address of this thread's copy of a symbol, plus an offset.
    ThreadLocal      "thread_local"      0    Floating,
    /// The address of a stack slot, plus an offset.
    Slot             "slot"              0    Floating,

    /// A parameter of a block.
    Param            "param"             0    Pinned,
    /// What the entry, a landing pad or the call just before left in the register that the immediate names.
    Incoming         "incoming"          0    Pinned,
    /// The result that the immediate numbers, of the `Asm` or `Machine` operation just before.
    Output           "output"            1    Pinned,
    /// Its operand. Passes leave this in place of a value that they replace.
    Alias            "alias"             1    Pure,

    Add              "add"               2    Commutative,
    Sub              "sub"               2    Pure,
    Mul              "mul"               2    Commutative,
    MulHighS         "mulhs"             2    Commutative,
    MulHighU         "mulhu"             2    Commutative,
    SDiv             "sdiv"              2    Pure,
    UDiv             "udiv"              2    Pure,
    SRem             "srem"              2    Pure,
    URem             "urem"              2    Pure,
    And              "and"               2    Commutative,
    Or               "or"                2    Commutative,
    Xor              "xor"               2    Commutative,
    /// A shift by the width or more gives any value.
    Shl              "shl"               2    Pure,
    LShr             "lshr"              2    Pure,
    AShr             "ashr"              2    Pure,
    /// Rotations take their count modulo the width.
    RotL             "rotl"              2    Pure,
    RotR             "rotr"              2    Pure,
    SMin             "smin"              2    Commutative,
    SMax             "smax"              2    Commutative,
    UMin             "umin"              2    Commutative,
    UMax             "umax"              2    Commutative,
    Abs              "abs"               1    Pure,
    /// Counting the zeros of zero gives the width.
    Clz              "clz"               1    Pure,
    Ctz              "ctz"               1    Pure,
    Popcount         "popcount"          1    Pure,
    ByteSwap         "bswap"             1    Pure,
    BitReverse       "bitreverse"        1    Pure,

    /// Comparisons give `Bool` for scalars and lane masks for vectors. A scalar constant is always on the right.
    Eq               "eq"                2    Commutative,
    Ne               "ne"                2    Commutative,
    SLt              "slt"               2    Pure,
    SGe              "sge"               2    Pure,
    ULt              "ult"               2    Pure,
    UGe              "uge"               2    Pure,
    /// Ordered and equal. The other float predicates are these five, exchanged or negated.
    FEq              "feq"               2    Commutative,
    FLt              "flt"               2    Pure,
    FLe              "fle"               2    Pure,
    FUnordered       "funo"              2    Commutative,
    FUnorderedEq     "fueq"              2    Commutative,
    /// `Bool`, then the value if true, then the value if false. A target without a rule gets branches.
    Select           "select"            3    Pure,

    FAdd             "fadd"              2    Commutative,
    FSub             "fsub"              2    Pure,
    FMul             "fmul"              2    Commutative,
    FDiv             "fdiv"              2    Pure,
    /// a * b + c, rounded once.
    Fma              "fma"               3    Commutative,
    FSqrt            "fsqrt"             1    Pure,
    FNeg             "fneg"              1    Pure,
    FAbs             "fabs"              1    Pure,
    FCopySign        "fcopysign"         2    Pure,
    /// The smaller, or the one that is a number.
    FMin             "fmin"              2    Commutative,
    FMax             "fmax"              2    Commutative,

    /// From `Bool` or a narrower integer.
    ZExt             "zext"              1    Pure,
    SExt             "sext"              1    Pure,
    /// To a narrower integer, never to `Bool`.
    Trunc            "trunc"             1    Pure,
    Bitcast          "bitcast"           1    Pure,
    /// A value of twice the width from its low and its high half, which are integers.
    Pair             "pair"              2    Pure,
    /// The low half of a value's bits.
    Low              "low"               1    Pure,
    High             "high"              1    Pure,
    FExtend          "fext"              1    Pure,
    FRound           "fround"            1    Pure,
    /// Truncating; out of range gives any value.
    FToS             "ftos"              1    Pure,
    FToU             "ftou"              1    Pure,
    SToF             "stof"              1    Pure,
    UToF             "utof"              1    Pure,

    /// A scalar in every lane.
    Splat            "splat"             1    Pure,
    /// Vector, then index. A narrow lane comes back in an `I32` whose other bits are anything.
    Extract          "extract"           2    Pure,
    /// Vector, scalar, index.
    Insert           "insert"            3    Pure,
    /// Lanes of two vectors, by the mask that the immediate numbers in `Function::masks`.
    Shuffle          "shuffle"           2    Pure,

    /// The whole type, from an address.
    Load             "load"              1    Load,
    LoadU8           "load_u8"           1    Load,
    LoadS8           "load_s8"           1    Load,
    LoadU16          "load_u16"          1    Load,
    LoadS16          "load_s16"          1    Load,
    /// For targets that have a better way than bytes and shifts.
    LoadUnaligned    "load_unaligned"    1    Load,
    /// Value, then address.
    Store            "store"             2    Effect,
    Store8           "store8"            2    Effect,
    Store16          "store16"           2    Effect,
    StoreUnaligned   "store_unaligned"   2    Effect,
    Fence            "fence"             0    Effect,
    LoadLinked       "load_linked"       1    Effect,
    /// Value, then address; true if it stored.
    StoreConditional "store_conditional" 2    Effect,
    /// Value, then address; gives the old value, and is sequentially consistent.
    AtomicSwap       "atomic_swap"       2    Effect,
    AtomicAdd        "atomic_add"        2    Effect,
    AtomicAnd        "atomic_and"        2    Effect,
    AtomicOr         "atomic_or"         2    Effect,
    AtomicXor        "atomic_xor"        2    Effect,

    /// The stack pointer. Space from dynamic allocation starts at the function's `Outgoing` slot's end.
    GetStack         "get_stack"         0    Effect,
    SetStack         "set_stack"         1    Effect,
    /// The size of the area for outgoing arguments, which dynamic allocations must lie above.
    OutgoingSize     "outgoing_size"     0    Floating,
    FrameAddress     "frame_address"     0    Pinned,
    ReturnAddress    "return_address"    0    Pinned,
    Trap             "trap"              0    Effect,

    /// The callee, then the register arguments; the immediate numbers its `Call`.
    Call             "call"              LIST Effect,
    /// The inputs of the `InlineAsm` that the immediate numbers.
    Asm              "asm"               LIST Effect,
    /// The instruction whose opcode is the immediate, with its input operands in row order.
    Machine          "machine"           LIST Pure,
    /// As `Machine`, for an instruction that touches memory or machine state.
    MachineEffect    "machine_effect"    LIST Effect,

    /// To the only edge.
    Jump             "jump"              0    Terminator,
    /// To the first edge if true, else to the second.
    Branch           "branch"            1    Terminator,
    /// To the edge after the matching case of the list that the immediate numbers; the first edge is the default.
    Switch           "switch"            1    Terminator,
    /// To an address, which is that of one of the edges' targets.
    IndirectJump     "indirect_jump"     1    Terminator,
    /// As `Call`. The first edge leads to a block of its own that takes the results, the second to a landing pad.
    Invoke           "invoke"            LIST Terminator,
    /// As `Call`, after the frame is gone.
    TailCall         "tail_call"         LIST Terminator,
    /// The results; the immediate numbers a `Call` that has their registers.
    Return           "return"            LIST Terminator,
    Unreachable      "unreachable"       0    Terminator,
}
