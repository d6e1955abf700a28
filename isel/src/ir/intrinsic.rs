//! The target-independent intrinsics: one row each, with its name and the shape of its signature.
//!
//! A shape is the result, then the arguments, one letter each:
//!
//! | Letter | Type |
//! |---|---|
//! | `I`, `F`, `T` | the call's main type: integers, floats or anything, as a scalar or a vector |
//! | `i` | any integer type with the main type's lane count |
//! | `l`, `m` | the main type's lane; `i1` with the main type's lane count |
//! | `O` | a structure of the main type and `m` |
//! | `n`, `k`, `p`, `v` | a scalar integer; a constant one; a pointer; `void` |
//! | `q` | pointers with the main type's lane count |
//! | `_`, `*` | any one type; any further arguments |

use super::body::keywords;

keywords! {
    /// What `llvm.vector.reduce.*` combines lanes with, besides the float sums and products.
    Reduction {
        Add = "add", Mul = "mul", And = "and", Or = "or", Xor = "xor",
        SMax = "smax", SMin = "smin", UMax = "umax", UMin = "umin",
        FMax = "fmax", FMin = "fmin", FMaximum = "fmaximum", FMinimum = "fminimum",
    }
}

/// The names of a function of the C library for `float`, `double`, `long double` and `_Float128`.
pub type LibraryNames = [&'static str; 4];

/// The [`LibraryNames`] that go with the name for `double`.
macro_rules! library_names {
    ($name:literal) => {
        [concat!($name, "f"), $name, concat!($name, "l"), concat!($name, "f128")]
    };
}
pub(crate) use library_names;

macro_rules! intrinsics {
    ($($variant:ident $shape:literal $($name:literal)|+;)*) => {
        /// An `llvm.*` function that every target has.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Intrinsic {
            $(#[doc = concat!($("`llvm.", $name, "` "),+)] $variant,)*
            /// `llvm.vector.reduce.*`
            Reduce(Reduction),
            /// A function of the C library, as an index into [`Intrinsic::LIBRARY`].
            Library(u8),
        }

        impl Intrinsic {
            fn from_stem(stem: &str) -> Option<Intrinsic> {
                match stem {
                    $($($name)|+ => Some(Intrinsic::$variant),)*
                    _ => match stem.strip_prefix("vector.reduce.") {
                        Some(name) => Reduction::from_word(name.as_bytes()).map(Intrinsic::Reduce),
                        None => (0..).zip(Self::LIBRARY).find(|row| row.1.0[1] == stem).map(|row| Self::Library(row.0)),
                    },
                }
            }

            /// The shape of the signature.
            pub(super) fn shape(self) -> &'static str {
                use Reduction::{FMax, FMaximum, FMin, FMinimum};
                match self {
                    $(Intrinsic::$variant => $shape,)*
                    Intrinsic::Reduce(FMax | FMin | FMaximum | FMinimum) => "lF",
                    Intrinsic::Reduce(_) => "lI",
                    Intrinsic::Library(index) => Intrinsic::LIBRARY[index as usize].1,
                }
            }
        }
    };
}

intrinsics! {
    Hint             "v*"    "dbg.value" | "dbg.declare" | "dbg.assign" | "dbg.label" | "dbg.addr" | "assume"
                             | "experimental.noalias.scope.decl" | "donothing" | "sideeffect" | "invariant.end"
                             | "prefetch" | "var.annotation" | "fake.use" | "pseudoprobe" | "codeview.annotation";
    LifetimeStart    "v*"    "lifetime.start";
    LifetimeEnd      "v*"    "lifetime.end";
    InvariantStart   "p*"    "invariant.start";
    Identity         "TT*"   "expect" | "expect.with.probability" | "launder.invariant.group" | "strip.invariant.group"
                             | "annotation" | "ptr.annotation" | "ssa.copy" | "arithmetic.fence"
                             | "threadlocal.address";
    IsConstant       "n_"    "is.constant";
    ObjectSize       "npk*"  "objectsize";
    Trap             "v*"    "trap" | "ubsantrap";
    DebugTrap        "v"     "debugtrap";

    MemCopy          "vppnk" "memcpy" | "memcpy.inline";
    MemMove          "vppnk" "memmove";
    MemSet           "vpnnk" "memset" | "memset.inline";
    LoadRelative     "ppn"   "load.relative";
    PointerMask      "TTi"   "ptrmask";
    StackSave        "p"     "stacksave";
    StackRestore     "vp"    "stackrestore";
    ReturnAddress    "pk"    "returnaddress";
    FrameAddress     "pk"    "frameaddress";
    ClearCache       "vpp"   "clear_cache";
    VaStart          "vp"    "va_start";
    VaEnd            "vp"    "va_end";
    VaCopy           "vpp"   "va_copy";
    TypeId           "np"    "eh.typeid.for";

    Abs              "IIk"   "abs";
    SMax             "III"   "smax";
    SMin             "III"   "smin";
    UMax             "III"   "umax";
    UMin             "III"   "umin";
    SCmp             "iII"   "scmp";
    UCmp             "iII"   "ucmp";
    ByteSwap         "II"    "bswap";
    BitReverse       "II"    "bitreverse";
    CountOnes        "II"    "ctpop";
    LeadingZeros     "IIk"   "ctlz";
    TrailingZeros    "IIk"   "cttz";
    FunnelLeft       "IIII"  "fshl";
    FunnelRight      "IIII"  "fshr";
    SAddOverflow     "OII"   "sadd.with.overflow";
    UAddOverflow     "OII"   "uadd.with.overflow";
    SSubOverflow     "OII"   "ssub.with.overflow";
    USubOverflow     "OII"   "usub.with.overflow";
    SMulOverflow     "OII"   "smul.with.overflow";
    UMulOverflow     "OII"   "umul.with.overflow";
    SAddSaturate     "III"   "sadd.sat";
    UAddSaturate     "III"   "uadd.sat";
    SSubSaturate     "III"   "ssub.sat";
    USubSaturate     "III"   "usub.sat";
    SShlSaturate     "III"   "sshl.sat";
    UShlSaturate     "III"   "ushl.sat";

    FAbs             "FF"    "fabs";
    CopySign         "FFF"   "copysign";
    Sqrt             "FF"    "sqrt";
    Fma              "FFFF"  "fma";
    MulAdd           "FFFF"  "fmuladd";
    MinNum           "FFF"   "minnum" | "minimumnum";
    MaxNum           "FFF"   "maxnum" | "maximumnum";
    Minimum          "FFF"   "minimum";
    Maximum          "FFF"   "maximum";
    Canonicalize     "FF"    "canonicalize";
    IsFpClass        "mFk"   "is.fpclass";
    FpToSiSaturate   "iF"    "fptosi.sat";
    FpToUiSaturate   "iF"    "fptoui.sat";
    PowI             "FFn"   "powi";
    Frexp            "_F"    "frexp";
    Modf             "_F"    "modf";
    SinCos           "_F"    "sincos";

    ReduceFAdd       "llF"   "vector.reduce.fadd";
    ReduceFMul       "llF"   "vector.reduce.fmul";
    VectorReverse    "TT"    "vector.reverse" | "experimental.vector.reverse";
    MaskedLoad       "TpmT"  "masked.load";
    MaskedStore      "vTpm"  "masked.store";
    MaskedGather     "TqmT"  "masked.gather";
    MaskedScatter    "vTqm"  "masked.scatter";
}

impl Intrinsic {
    /// The intrinsics that are the C library's functions of the same names, with their shapes.
    pub const LIBRARY: &[(LibraryNames, &str)] = &[
        (library_names!("floor"), "FF"),
        (library_names!("ceil"), "FF"),
        (library_names!("trunc"), "FF"),
        (library_names!("round"), "FF"),
        (library_names!("roundeven"), "FF"),
        (library_names!("rint"), "FF"),
        (library_names!("nearbyint"), "FF"),
        (library_names!("lround"), "iF"),
        (library_names!("llround"), "iF"),
        (library_names!("lrint"), "iF"),
        (library_names!("llrint"), "iF"),
        (library_names!("ldexp"), "FFi"),
        (library_names!("pow"), "FFF"),
        (library_names!("exp"), "FF"),
        (library_names!("exp2"), "FF"),
        (library_names!("exp10"), "FF"),
        (library_names!("log"), "FF"),
        (library_names!("log2"), "FF"),
        (library_names!("log10"), "FF"),
        (library_names!("sin"), "FF"),
        (library_names!("cos"), "FF"),
        (library_names!("tan"), "FF"),
        (library_names!("asin"), "FF"),
        (library_names!("acos"), "FF"),
        (library_names!("atan"), "FF"),
        (library_names!("atan2"), "FFF"),
        (library_names!("sinh"), "FF"),
        (library_names!("cosh"), "FF"),
        (library_names!("tanh"), "FF"),
    ];

    /// The intrinsic that a name without its `llvm.` stands for, whatever types it ends with.
    pub(super) fn from_name(name: &[u8]) -> Option<Intrinsic> {
        let mut stem = str::from_utf8(name).ok()?;
        while let Some((shorter, suffix)) = stem.rsplit_once('.')
            && is_type_suffix(suffix)
        {
            stem = shorter;
        }
        Intrinsic::from_stem(stem)
    }
}

fn is_type_suffix(suffix: &str) -> bool {
    matches!(suffix.as_bytes(), [b'i' | b'f' | b'p' | b'v', b'0'..=b'9', ..] | b"bf16" | b"ppcf128")
}
