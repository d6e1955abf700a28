//! The types that fit a register of some machine. The rule generator reads this file too.

/// Declares [`Type`] from rows of variant, name, lane type and lane count.
macro_rules! types {
    ($($(#[$doc:meta])* $variant:ident $name:literal $lane:ident $lanes:literal,)*) => {
        /// The type of a value. Pointers are integers.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Type {
            $($(#[$doc])* $variant,)*
        }

        impl Type {
            /// Every type.
            pub const ALL: &[Type] = &[$(Type::$variant,)*];

            /// The name in rules and listings.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Type::$variant => $name,)*
                }
            }

            /// The type of one lane; a scalar is its own lane.
            #[inline]
            pub const fn lane(self) -> Type {
                match self {
                    $(Type::$variant => Type::$lane,)*
                }
            }

            /// The number of lanes; 1 for a scalar.
            #[inline]
            pub const fn lanes(self) -> u32 {
                match self {
                    $(Type::$variant => $lanes,)*
                }
            }
        }
    };
}

types! {
    /// No value.
    Void  "void"  Void 1,
    /// A condition, held in whatever form the target's rules choose.
    Bool  "bool"  Bool 1,
    /// Only a lane type: narrow scalars live in `I32`.
    I8    "i8"    I8   1,
    /// Only a lane type: narrow scalars live in `I32`.
    I16   "i16"   I16  1,
    /// On 64-bit machines the register always holds the sign extension.
    I32   "i32"   I32  1,
    I64   "i64"   I64  1,
    I128  "i128"  I128 1,
    F32   "f32"   F32  1,
    F64   "f64"   F64  1,
    V4I8  "v4i8"  I8   4,
    V2I16 "v2i16" I16  2,
    V8I8  "v8i8"  I8   8,
    V4I16 "v4i16" I16  4,
    V2I32 "v2i32" I32  2,
    V16I8 "v16i8" I8   16,
    V8I16 "v8i16" I16  8,
    V4I32 "v4i32" I32  4,
    V2I64 "v2i64" I64  2,
    V4F32 "v4f32" F32  4,
    V2F64 "v2f64" F64  2,
}
