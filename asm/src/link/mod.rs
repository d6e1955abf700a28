//! The static linker.
//!
//! It resolves symbols, fetching archive members as they are needed; marks the sections that the entry point reaches;
//! places them; and applies their relocations. The order of archives on the command line does not matter.

mod frames;
mod layout;
mod mark;
mod relocate;
mod resolve;

use std::borrow::Cow;
use std::fs::File;
use std::path::PathBuf;

use object::read::ReadCache;
use rustc_hash::{FxHashMap, FxHashSet};
use typed_arena::Arena;

use crate::machine::ElfFacts;
use crate::read::ElfFile;
use crate::relocation::Relocation;
use crate::{Diagnostic, Machine, Result};

/// An object or archive in memory.
#[derive(Clone, Debug)]
pub struct Input<'a> {
    /// What messages call it.
    pub name: String,
    /// The file's contents.
    pub bytes: Cow<'a, [u8]>,
}

/// What the command line can change about a link.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The entry point's name, if not the target's usual one.
    pub entry: Option<String>,
    /// Symbols that must be in the result even if nothing refers to them.
    pub keep: Vec<String>,
    /// Archives on disk, of which only the members that are needed are read. They come after those in memory.
    pub archives: Vec<PathBuf>,
    /// Whether sections that nothing refers to are kept.
    pub keep_unused: bool,
    /// Whether debug information is left out.
    pub strip_debug: bool,
}

/// The last library. Given the machine and names that reachable code uses and nothing defines, it returns objects
/// that define those it knows. It is asked again about new names until there are none.
pub type Library<'a> = dyn FnMut(&Machine, &[&[u8]]) -> Result<Vec<Cow<'static, [u8]>>> + 'a;

/// Links objects and archives into a static executable.
pub fn link(inputs: &[Input<'_>], options: &Options, library: &mut Library<'_>) -> Result<Vec<u8>> {
    let (supplied, opened) = (Arena::new(), Arena::new());
    let mut linker = Linker::default();
    for input in inputs {
        linker.add_input(input).map_err(|error| error.in_file(&input.name))?;
    }
    for path in &options.archives {
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| Diagnostic::new(format!("cannot read the file: {error}")));
        file.and_then(|file| linker.add_archive(&name, &*opened.alloc(ReadCache::new(file))))
            .map_err(|error| error.in_file(&name))?;
    }
    if linker.objects.is_empty() {
        return Err(
            Diagnostic::new("there is no object file to link").help("an archive only supplies what an object needs")
        );
    }
    let entry = linker.mark_roots(options)?;
    loop {
        let missing = linker.mark(options)?;
        let names: Vec<_> = missing.iter().map(|&global| linker.globals[global as usize].name).collect();
        let objects = if names.is_empty() { Vec::new() } else { library(&linker.machine, &names)? };
        if objects.is_empty() {
            break;
        }
        for object in objects {
            linker.add_object("the built-in runtime".into(), supplied.alloc(object))?;
        }
        missing.iter().for_each(|&global| linker.mark_global(global));
    }
    linker.check_defined()?;
    linker.write(entry, options)
}

/// Whether a file is ELF and has already been linked.
pub fn is_executable(bytes: &[u8]) -> bool {
    goblin::elf::Elf::parse_header(bytes).is_ok_and(|header| header.e_type != goblin::elf::header::ET_REL)
}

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

/// What a target may need to make sense of a section's relocations.
pub struct RecordContext<'a> {
    /// The section's contents.
    pub bytes: &'a [u8],
    /// Whether the records hold their addends.
    pub explicit: bool,
    /// The file's flags and processor-specific sections.
    pub facts: &'a ElfFacts<'a>,
    /// The name of a symbol, by index.
    pub name: &'a dyn Fn(u32) -> &'a [u8],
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

/// An object's number and an index into its sections or symbols.
type Place = (u32, u32);

#[derive(Default)]
struct Linker<'a> {
    /// What all the objects' machines come to together.
    machine: Machine,
    objects: Vec<Object<'a>>,
    archives: Vec<resolve::Archive<'a>>,
    globals: Vec<Global<'a>>,
    globals_by_name: FxHashMap<&'a [u8], u32>,
    /// The signatures of the section groups that have been taken.
    groups: FxHashSet<&'a [u8]>,
    /// Archive members that are needed and not yet read: the archive's number and the member's offset.
    wanted: Vec<(u32, u64)>,
    /// Sections that are live, and whose relocations have not been followed yet.
    unvisited: Vec<Place>,
    /// How many objects have had the sections marked that are always kept.
    rooted: usize,
    /// Globals that were reached and found undefined since the library was last asked.
    missing: Vec<u32>,
}

struct Object<'a> {
    name: String,
    file: ElfFile<'a>,
    /// One for each section of the file, then one for each of its common symbols.
    sections: Vec<Piece<'a>>,
    /// For each symbol, its index among the globals. Those of local symbols are unused.
    globals: Vec<u32>,
    frames: Option<frames::Frames>,
}

/// An input section's part in the link.
#[derive(Default)]
struct Piece<'a> {
    state: State,
    name: &'a [u8],
    kind: u32,
    flags: u64,
    alignment: u64,
    size: u64,
    bytes: Cow<'a, [u8]>,
    records: Vec<Record>,
    /// Where padding was removed, by offset in the file's section, with the total removed up to there.
    removed: Vec<(u64, u64)>,
    address: u64,
    /// An index into the layout's sections.
    output: u32,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Unreached,
    Live,
    /// Of a kind that is never copied, or in a group that another object supplies.
    Dropped,
}

struct Global<'a> {
    name: &'a [u8],
    definition: Definition,
    /// Whether some reference is not weak.
    required: bool,
    /// Whether something live refers to it.
    reached: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Definition {
    Undefined,
    /// In a member that has not been read: the archive's number and the member's offset.
    Archived(u32, u64),
    /// By a symbol of an object.
    Symbol(Place),
    /// By the linker, once the layout is known.
    Provided(u64),
}

fn text(name: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(name)
}
