//! The static linker.

use crate::relocation::Relocation;

/// One relocation in a file.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    /// Where in its section it applies.
    pub offset: u64,
    /// Its type.
    pub relocation: &'static Relocation,
    /// The index in the file's symbol table.
    pub symbol: u32,
    /// Whether that symbol is local.
    pub local: bool,
    /// What is added to the symbol.
    pub addend: i64,
}

/// How a target's executables are laid out.
pub struct LinkRules {
    /// The names of the entry point, the usual one first.
    pub entry: &'static [&'static str],
    /// The address of the first byte of the file.
    pub image_base: u64,
    /// The size of a page. With a local store there are none.
    pub page_size: u64,
    /// The size of the one memory that everything must fit in, if the machine is built that way.
    pub local_store: Option<u64>,
    /// Where the thread pointer is.
    pub thread_pointer: ThreadPointer,
    /// How far into a module's thread-local block its offsets count from.
    pub module_offset_bias: u64,
    /// How far into the global offset table the address is by which code reaches it.
    pub got_bias: u64,
    /// The names of that address.
    pub got_symbols: &'static [&'static str],
    /// How far into the small data the global pointer is, or `None` if it is the address of the table.
    pub small_data_bias: Option<u64>,
    /// The name of the global pointer.
    pub global_pointer: &'static str,
}

/// Where the thread pointer is in relation to the executable's thread-local block.
pub enum ThreadPointer {
    /// This far past its start.
    FromStart(u64),
    /// At its aligned end.
    AtEnd,
}
