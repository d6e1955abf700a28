//! The limits on input. Each is well above real use, and input past one is refused at once.

/// The bytes in one section that has contents.
pub const SECTION_BYTES: u64 = 1 << 30;
/// The bytes in one section of zeros, such as `.bss`.
pub const ZERO_SECTION_BYTES: u64 = 1 << 40;
/// The alignment of a section, in bytes.
pub const ALIGNMENT: u64 = 1 << 24;
/// The nesting of brackets and operators in an expression, and of symbols defined by other symbols.
pub const EXPRESSION_DEPTH: usize = 200;
/// The nesting of macros, repetitions and included files.
pub const MACRO_DEPTH: usize = 100;
/// The bytes that all macros, repetitions and included files of one input expand to.
pub const EXPANSION_BYTES: u64 = 1 << 28;
/// The errors reported for one input.
pub const ERRORS: usize = 20;
