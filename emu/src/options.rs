//! What a program is given, what it may reach, and how it is run.

use std::cell::RefCell;
use std::ffi::OsString;
use std::path::PathBuf;
use std::rc::Rc;

/// Which engine runs the program. All give the same results and counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    /// The interpreter at first, which starts sooner, and then the JIT if this host has one.
    #[default]
    Auto,
    /// The interpreter alone.
    Interpreter,
    /// The JIT from the first instruction.
    Jit,
}

impl Engine {
    /// Whether this build, on this host, has the engine.
    pub fn is_available(self) -> bool {
        self != Self::Jit || crate::jit::is_supported()
    }
}

/// Bytes in memory that stand for a standard stream or for the main memory beside an SPU. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct Buffer(pub(crate) Rc<RefCell<Vec<u8>>>);

impl Buffer {
    /// A buffer that holds these bytes.
    pub fn new(bytes: Vec<u8>) -> Self {
        Self(Rc::new(RefCell::new(bytes)))
    }

    /// Removes and returns what it holds.
    pub fn take(&self) -> Vec<u8> {
        self.0.take()
    }
}

/// The settings of one run. By default the program has its arguments and the host's standard streams, and nothing else.
#[derive(Clone, Debug)]
pub struct Options {
    /// The engine.
    pub engine: Engine,
    /// Whether [`Process::counts`](crate::Process::counts) must be kept, which costs the JIT a little.
    pub count: bool,
    /// No bundle starts once this many instructions have run.
    pub max_instructions: Option<u64>,
    /// The most memory that the program may map, in bytes.
    pub max_memory: u64,
    /// The program's name and then its arguments.
    pub arguments: Vec<OsString>,
    /// Its environment, as `NAME=VALUE`.
    pub environment: Vec<OsString>,
    /// The folders that it may read and write, each at its own path.
    pub folders: Vec<PathBuf>,
    /// A folder that it may read, which appears as its root and holds its shared libraries.
    pub sysroot: Option<PathBuf>,
    /// Buffers to use in place of standard input, output and error.
    pub streams: [Option<Buffer>; 3],
    /// Whether the host's standard input and output are taken, as by gdb. The program then writes to standard error.
    pub host_streams_are_taken: bool,
    /// Whether to print each system call on standard error.
    pub trace_system_calls: bool,
    /// Whether the JIT names its code in `/tmp/perf-PID.map`, for `perf`.
    pub perf_map: bool,
    /// The main memory that an SPU's DMA reaches, from address zero.
    pub main_memory: Buffer,
    /// The words waiting in an SPU's inbound mailbox.
    pub mailbox: Vec<u32>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            engine: Engine::Auto,
            count: false,
            max_instructions: None,
            max_memory: 4 << 30,
            arguments: vec!["program".into()],
            environment: Vec::new(),
            folders: Vec::new(),
            sysroot: None,
            streams: Default::default(),
            host_streams_are_taken: false,
            trace_system_calls: false,
            perf_map: false,
            main_memory: Buffer::default(),
            mailbox: Vec::new(),
        }
    }
}
