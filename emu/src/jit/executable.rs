//! Memory for machine code, which is never writable and executable at the same address, and the way into it.
//!
//! Translated code accesses guest memory unchecked. When that faults, the signal handler here sends the thread to the
//! same exit that the code takes when it knows that it cannot go on.

use std::cell::Cell;
use std::ffi::c_void;
use std::io;
use std::sync::OnceLock;

use super::frame::Frame;

/// Set in the number that the handler passes to the exit, which is then a position in the code.
pub const FAULTED: u64 = 1 << 32;

/// Two views of the same pages. They are anonymous, since `perf` looks up names only for such memory.
pub struct ExecutableMemory {
    writable: View,
    executable: View,
}

struct View {
    start: *mut c_void,
    size: usize,
}

impl Drop for View {
    fn drop(&mut self) {
        // SAFETY: the mapping is this value's own, and no code in it is running.
        unsafe { libc::munmap(self.start, self.size) };
    }
}

thread_local! {
    /// While this thread runs translated code: its start, its size, and the address of the exit for faults.
    static RUNNING: Cell<(usize, usize, usize)> = const { Cell::new((0, 0, 0)) };
    /// The base of this thread's `gs` segment, which nothing else on x86-64 Linux uses.
    static SEGMENT_BASE: Cell<usize> = const { Cell::new(0) };
}

/// The action that faults had before, which those from elsewhere still get.
static EARLIER_ACTION: OnceLock<libc::sigaction> = OnceLock::new();

impl ExecutableMemory {
    pub fn new(size: usize) -> io::Result<Self> {
        let mapped = |address: *mut c_void| {
            if address == libc::MAP_FAILED { Err(io::Error::last_os_error()) } else { Ok(address) }
        };
        let (rights, flags) =
            (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_SHARED | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE);
        // SAFETY: the host chooses where both views go. Remapping no bytes of a shared mapping makes a second view.
        let memory = unsafe {
            let writable = View { start: mapped(libc::mmap(std::ptr::null_mut(), size, rights, flags, -1, 0))?, size };
            let executable = View { start: mapped(libc::mremap(writable.start, 0, size, libc::MREMAP_MAYMOVE))?, size };
            if libc::mprotect(executable.start, size, libc::PROT_READ | libc::PROT_EXEC) != 0 {
                return Err(io::Error::last_os_error());
            }
            Self { writable, executable }
        };
        EARLIER_ACTION.get_or_init(install_handler);
        Ok(memory)
    }

    pub fn write(&mut self, position: u32, bytes: &[u8]) {
        // SAFETY: the view is this value's own, and the other view is never read as a slice.
        let all = unsafe { std::slice::from_raw_parts_mut(self.writable.start.cast(), self.writable.size) };
        all[position as usize..][..bytes.len()].copy_from_slice(bytes);
    }

    /// The address at which a position is executed.
    pub fn address(&self, position: u32) -> usize {
        self.executable.start.expose_provenance() + position as usize
    }

    /// Runs the function at `entry` on a frame and the address of `target`, and returns its result.
    ///
    /// # Safety
    /// The code must be what the translator made for this frame and for guest memory at `memory_base`, and nothing may
    /// hold a slice of that memory.
    pub unsafe fn enter(&self, [entry, fault_exit, target]: [u32; 3], frame: &mut Frame, memory_base: usize) -> u64 {
        const ARCH_SET_GS: libc::c_long = 0x1001;
        if memory_base != 0 && SEGMENT_BASE.replace(memory_base) != memory_base {
            // SAFETY: this changes only what `gs` means on this thread.
            let result = unsafe { libc::syscall(libc::SYS_arch_prctl, ARCH_SET_GS, memory_base) };
            assert_eq!(result, 0, "the host lets a thread set its segment base");
        }
        // SAFETY: the caller vouches for the code, whose entry keeps to the C calling convention.
        let function: extern "sysv64" fn(&mut Frame, usize) -> u64 =
            unsafe { std::mem::transmute(self.address(entry)) };
        RUNNING.set((self.address(0), self.executable.size, self.address(fault_exit)));
        let result = function(frame, self.address(target));
        RUNNING.set((0, 0, 0));
        result
    }
}

fn install_handler() -> libc::sigaction {
    // SAFETY: all zeros is a valid `sigaction`, and the handler has the signature that `SA_SIGINFO` calls for.
    unsafe {
        let (mut action, mut earlier): (libc::sigaction, libc::sigaction) = std::mem::zeroed();
        action.sa_sigaction = handle_fault as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
        libc::sigaction(libc::SIGSEGV, &action, &mut earlier);
        earlier
    }
}

extern "C" fn handle_fault(signal: i32, _: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: the kernel passes the interrupted context, which only this handler can see.
    let registers = unsafe { &mut (*context.cast::<libc::ucontext_t>()).uc_mcontext.gregs };
    let (start, size, exit) = RUNNING.get();
    let position = (registers[libc::REG_RIP as usize] as usize).wrapping_sub(start);
    if position < size {
        registers[libc::REG_RAX as usize] = (position as u64 | FAULTED) as i64;
        registers[libc::REG_RIP as usize] = exit as i64;
    } else if let Some(earlier) = EARLIER_ACTION.get() {
        // SAFETY: this action was in force before. It gets the fault when the instruction is tried again.
        unsafe { libc::sigaction(signal, earlier, std::ptr::null_mut()) };
    }
}
