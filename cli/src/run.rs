//! `fourge run`: the emulator's options, and running one executable with them.

use std::ffi::OsString;
use std::io::{BufWriter, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use fourge_asm::{Diagnostic, Machine, Result};
use fourge_emu::{Buffer, Engine, Options, Outcome, Process, Profile, Trace};

/// The exit status when fourge itself cannot run the program.
pub const OWN_ERROR: u8 = 125;

/// What runs the program.
#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum EngineName {
    /// The fastest: the interpreter for short programs, then the JIT
    #[default]
    Auto,
    /// The interpreter alone
    Interpreter,
    /// Translate everything to machine code on first use
    Jit,
    /// Interpret the IR itself, and stop at undefined behaviour
    Ir,
}

/// Where gdb is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Debugger {
    Port(u16),
    StandardStreams,
}

// The options of `run` that concern the emulator.
#[derive(Args, Default)]
#[command(next_help_heading = "Running")]
pub struct EmulatorOptions {
    /// What runs the program
    #[arg(long, value_enum, default_value_t)]
    pub engine: EngineName,
    /// Afterwards, print how many instructions were run
    #[arg(long)]
    stats: bool,
    /// Print each instruction with what it changed, optionally only those of one function
    #[arg(long, value_name = "FUNCTION", num_args = 0..=1, require_equals = true, group = "watcher")]
    trace: Option<Option<String>>,
    /// Afterwards, print the instructions run by each function; with a file, also write folded stacks to it
    #[arg(long, value_name = "FILE", num_args = 0..=1, require_equals = true, group = "watcher")]
    profile: Option<Option<PathBuf>>,
    /// Wait for gdb on this port of 127.0.0.1, or speak to it on the standard streams
    #[arg(long, value_name = "PORT|stdio", value_parser = parse_debugger, group = "watcher")]
    gdb: Option<Debugger>,
    /// Print each system call
    #[arg(long)]
    strace: bool,
    /// Name the JIT's code for `perf`, in /tmp/perf-PID.map
    #[arg(long)]
    perf_map: bool,
    /// Stop with status 124 after this many instructions
    #[arg(long, value_name = "N")]
    max_instructions: Option<u64>,
    /// The most memory that the program may map, such as 64M [default: 4G]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory: Option<u64>,
    /// Let the program read and write this folder, at the same path
    #[arg(long = "dir", value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// Give the program an environment variable
    #[arg(long = "env", value_name = "NAME=VALUE", value_parser = parse_variable)]
    environment: Vec<OsString>,
    /// Let the program read this folder as its root, for shared libraries
    #[arg(long, value_name = "DIR")]
    sysroot: Option<PathBuf>,
    /// Fill the main memory that an SPU's DMA reaches from this file
    #[arg(long, value_name = "FILE")]
    main_memory: Option<PathBuf>,
    /// Afterwards, write that main memory to this file
    #[arg(long, value_name = "FILE")]
    save_main_memory: Option<PathBuf>,
    /// Put a word in an SPU's inbound mailbox
    #[arg(long, value_name = "WORD", value_parser = parse_word)]
    mailbox: Vec<u32>,
    /// The program's arguments
    #[arg(last = true, value_name = "ARG")]
    pub arguments: Vec<OsString>,
}

fn parse_size(text: &str) -> std::result::Result<u64, String> {
    let (digits, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let unit = unit.to_ascii_uppercase();
    let power = ["", "K", "M", "G"].iter().position(|&known| known == unit.trim_end_matches(['I', 'B']));
    let size = || digits.parse::<u64>().ok()?.checked_mul(1 << (10 * power?));
    size().ok_or_else(|| "expected a number of bytes, which K, M or G may follow".into())
}

fn parse_debugger(text: &str) -> std::result::Result<Debugger, &'static str> {
    match text {
        "stdio" => Ok(Debugger::StandardStreams),
        _ => text.parse().map(Debugger::Port).or(Err("expected a port number or `stdio`")),
    }
}

fn parse_variable(text: &str) -> std::result::Result<OsString, &'static str> {
    if text.contains('=') { Ok(text.into()) } else { Err("expected NAME=VALUE") }
}

fn parse_word(text: &str) -> std::result::Result<u32, std::num::ParseIntError> {
    text.strip_prefix("0x").map_or_else(|| text.parse(), |digits| u32::from_str_radix(digits, 16))
}

fn cannot(action: &str, path: &Path, error: std::io::Error) -> Diagnostic {
    Diagnostic::new(format!("cannot {action} {}: {error}", path.display()))
}

/// Writes a line to standard error. If that is closed, nobody is left to tell.
fn tell(text: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{text}");
}

fn serve(debugger: Debugger, process: &mut Process) -> std::io::Result<Outcome> {
    let Debugger::Port(port) = debugger else { return process.serve_gdb(std::io::stdin(), std::io::stdout()) };
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    tell(format_args!("fourge: waiting for gdb: target remote {}", listener.local_addr()?));
    let (stream, _) = listener.accept()?;
    drop(listener);
    stream.set_nodelay(true)?;
    process.serve_gdb(stream.try_clone()?, stream)
}

impl EmulatorOptions {
    /// The emulator's settings for a program with this name.
    pub fn settings(&self, name: &Path) -> Result<Options> {
        let main_memory =
            self.main_memory.as_ref().map(|path| std::fs::read(path).map_err(|error| cannot("read", path, error)));
        let defaults = Options::default();
        Ok(Options {
            engine: match self.engine {
                EngineName::Auto | EngineName::Ir => Engine::Auto,
                EngineName::Interpreter => Engine::Interpreter,
                EngineName::Jit => Engine::Jit,
            },
            count: self.stats,
            max_instructions: self.max_instructions,
            max_memory: self.memory.unwrap_or(defaults.max_memory),
            arguments: std::iter::once(name.into()).chain(self.arguments.iter().cloned()).collect(),
            environment: self.environment.clone(),
            folders: self.folders.clone(),
            sysroot: self.sysroot.clone(),
            host_streams_are_taken: self.gdb == Some(Debugger::StandardStreams),
            trace_system_calls: self.strace,
            perf_map: self.perf_map,
            main_memory: Buffer::new(main_memory.transpose()?.unwrap_or_default()),
            mailbox: self.mailbox.clone(),
            ..defaults
        })
    }

    /// Runs an executable, reports how it ended, and returns the exit status.
    pub fn run(&self, name: &Path, machine: Machine, executable: Vec<u8>) -> Result<u8> {
        let settings = self.settings(name)?;
        let mut process = Process::load_for(machine, executable, &settings)?;
        let outcome = self.watch(&mut process)?;
        if let Some(report) = process.report(&outcome) {
            tell(format_args!("fourge: {report}"));
        }
        self.print_statistics(&process);
        if let Some(path) = &self.save_main_memory {
            std::fs::write(path, settings.main_memory.take()).map_err(|error| cannot("write", path, error))?;
        }
        // The host frees everything at exit sooner than destructors would.
        std::mem::forget(process);
        Ok(outcome.status())
    }

    /// Prints the counts, if they were asked for.
    pub fn print_statistics(&self, process: &Process) {
        if self.stats {
            process.statistics().iter().for_each(|(name, count)| tell(format_args!("{name}: {count}")));
        }
    }

    /// Runs the program under whatever was asked to watch it.
    fn watch(&self, process: &mut Process) -> Result<Outcome> {
        if let Some(debugger) = self.gdb {
            return serve(debugger, process).map_err(|error| Diagnostic::new(format!("cannot serve gdb: {error}")));
        } else if let Some(function) = &self.trace {
            let find = |name: &String| {
                let function = process.core.symbol(name).and_then(|address| process.core.function_at(address));
                let missing = || Diagnostic::new(format!("there is no function `{name}` to trace"));
                function.map(|function| function.span.clone()).ok_or_else(missing)
            };
            let span = function.as_ref().map_or(Ok(0..u64::MAX), find)?;
            return Ok(process.run_with(&mut Trace::new(BufWriter::new(std::io::stderr()), span)));
        }
        let Some(stacks) = &self.profile else { return Ok(process.run()) };
        let mut profile = Profile::default();
        let outcome = process.run_with(&mut profile);
        tell(profile.table());
        if let Some(path) = stacks {
            std::fs::write(path, profile.folded_stacks()).map_err(|error| cannot("write", path, error))?;
        }
        Ok(outcome)
    }
}
