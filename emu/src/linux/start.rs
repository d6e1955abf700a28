//! Starts a process as `execve` would: loads the executable and its dynamic linker, and builds the first stack.

use std::collections::{BTreeSet, VecDeque};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::rc::Rc;

use fourge_asm::{Diagnostic, Machine, Result};
use libc::{AT_BASE, AT_CLKTCK, AT_EGID, AT_ENTRY, AT_EUID, AT_EXECFN, AT_GID, AT_HWCAP, AT_NULL, AT_PAGESZ};
use libc::{AT_PHDR, AT_PHENT, AT_PHNUM, AT_RANDOM, AT_SECURE, AT_UID};

use super::{Abi, Kernel, Linux, PROCESS_ID, Reply, USER_ID, descriptors::Files, mapping::Layout, sandbox::Sandbox};
use crate::core::{Core, System};
use crate::guest::Guest;
use crate::image::{Executable, Image, damaged, over_limit};
use crate::memory::{LOWEST, PAGE, Rights, WIDE_SPACE, page_ceiling};
use crate::options::Options;

/// Where an executable that can go anywhere goes.
const MOVABLE_BASE: u64 = 0x1000_0000;

/// A core that is about to run the executable's first instruction, and its kernel.
pub fn start(guest: Guest, abi: Abi, bytes: Vec<u8>, options: &Options) -> Result<(Core, Box<dyn System>)> {
    let bytes = Rc::new(bytes);
    let program = Executable::parse(&bytes)?;
    let bias = if program.is_movable() { MOVABLE_BASE.wrapping_sub(program.span.start) } else { 0 };
    let (space_end, stack_top) =
        if guest.machine.is_64_bit() { (WIDE_SPACE, WIDE_SPACE - LOWEST) } else { (0xffff_0000, 0x7fff_0000) };
    let mut core = Core::new(guest, program.span.start.wrapping_add(bias).min(LOWEST)..space_end, options.max_memory)?;
    program.load(&mut core.memory, bias)?;
    core.images.push(Image::loaded(Rc::clone(&bytes), program.span.clone(), bias));

    let layout = Layout::new(program.span.end.wrapping_add(bias), stack_top, options.max_memory);
    if !core.memory.is_free(layout.stack.clone()) {
        return Err(damaged("a segment lies where the stack goes"));
    }
    let stack_rights = if program.has_executable_stack() { Rights::ALL } else { Rights::DATA };
    core.memory.map(layout.stack.clone(), stack_rights).map_err(|_| over_limit())?;

    let sandbox = Sandbox::new(options)?;
    let entry = program.header.e_entry.wrapping_add(bias);
    let (first_instruction, linker_bias) = match program.interpreter() {
        Some(path) => load_linker(&mut core, &sandbox, Path::new(OsStr::from_bytes(path)), &layout)?,
        None => (entry, 0),
    };
    let auxiliary = [
        (AT_PHDR, program.address_of(program.header.e_phoff).map_or(0, |address| address.wrapping_add(bias))),
        (AT_PHENT, program.header.e_phentsize.into()),
        (AT_PHNUM, program.header.e_phnum.into()),
        (AT_PAGESZ, PAGE),
        (AT_BASE, linker_bias),
        (AT_ENTRY, entry),
        (AT_UID, USER_ID),
        (AT_EUID, USER_ID),
        (AT_GID, USER_ID),
        (AT_EGID, USER_ID),
        (AT_HWCAP, abi.capabilities),
        (AT_CLKTCK, super::time::TICKS_PER_SECOND),
        (AT_SECURE, 0),
    ];
    let register = |name: &&str| core.guest.register(name).expect("the ABI names the guest's registers");
    let mut linux = Linux {
        call_registers: [abi.number].iter().chain(abi.arguments).map(register).collect(),
        abi: Rc::new(abi),
        files: Files::new(sandbox, options),
        layout,
        signals: Default::default(),
        timers: super::time::Timers::new(),
        thread: super::threads::Thread::new(PROCESS_ID, 0),
        others: VecDeque::new(),
        last_thread_id: PROCESS_ID,
        turn_end: None,
        yields: false,
        outcome: None,
        auxiliary_vector: Vec::new(),
        traces: options.trace_system_calls,
        remarks: BTreeSet::new(),
    };
    let mut kernel = Kernel { linux: &mut linux, core: &mut core };
    kernel.enter(first_instruction, 0);
    kernel.build_stack(options, &auxiliary).map_err(|_| Diagnostic::new("the arguments do not fit on the stack"))?;
    Ok((core, Box::new(linux)))
}

/// Loads the dynamic linker, and returns its entry point and its bias.
fn load_linker(core: &mut Core, sandbox: &Sandbox, path: &Path, layout: &Layout) -> Result<(u64, u64)> {
    let missing = |_| {
        Diagnostic::new(format!("this program is dynamically linked, and its loader {path:?} is not there"))
            .help("give the folder that holds the target's libraries with --sysroot, or link with -static")
    };
    let bytes = Rc::new(sandbox.reach(path, false, |folder, path| folder.read(path)).map_err(missing)?);
    if Machine::from_elf(&bytes)?.name() != core.guest.machine.name() {
        return Err(Diagnostic::new(format!("the loader {path:?} is for another machine")));
    }
    let linker = Executable::parse(&bytes)?;
    let size = page_ceiling(linker.span.end - linker.span.start);
    let bias = core.memory.find_free(size, layout.mappings_end).ok_or_else(over_limit)?.wrapping_sub(linker.span.start);
    linker.load(&mut core.memory, bias)?;
    core.images.push(Image::loaded(Rc::clone(&bytes), linker.span.clone(), bias));
    Ok((linker.header.e_entry.wrapping_add(bias), bias))
}

impl Kernel<'_> {
    /// From the top down: strings, then the auxiliary vector, the environment, the arguments and their count.
    fn build_stack(&mut self, options: &Options, auxiliary: &[(libc::c_ulong, u64)]) -> Reply<()> {
        let mut top = self.linux.layout.stack.end - 16;
        // The stack protector's seed is fixed, so that every run executes the same instructions.
        let random = top;
        self.put_bytes(random, b"\x9e\x37\x79\xb9\x7f\x4a\x7c\x15\xf3\x9c\xc0\x60\x5c\xed\xc8\x34")?;
        let mut words = vec![options.arguments.len() as u64];
        let strings = options.arguments.iter().chain(&options.environment);
        top = top.saturating_sub(strings.map(|text| text.len() as u64 + 1).sum());
        let mut next = top;
        for list in [&options.arguments, &options.environment] {
            for text in list {
                words.push(next);
                next += self.put_bytes(next, text.as_bytes())? + 1;
            }
            words.push(0);
        }
        let before_auxiliary = words.len();
        let last = [(AT_RANDOM, random), (AT_EXECFN, top), (AT_NULL, 0)];
        words.extend(auxiliary.iter().chain(&last).flat_map(|&(key, value)| [key, value]));

        let word = self.word();
        let size = |words: usize| words as u64 * u64::from(word);
        let stack = top.saturating_sub(size(words.len())) & !15;
        self.put(stack, &words.iter().map(|&value| (value, word)).collect::<Vec<_>>())?;
        let vector = self.bytes(stack + size(before_auxiliary), size(words.len() - before_auxiliary))?;
        self.linux.auxiliary_vector = vector.to_vec();
        self.core.state[self.core.guest.stack_pointer] = stack;
        Ok(())
    }
}
