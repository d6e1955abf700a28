//! How Linux differs from one target to the next. The shared layer thinks in the kernel's generic constants, which are
//! also the host's, and each target's `linux.rs` says where its own depart from them.

use super::calls::Call;

/// One target's system-call convention, constants and structures. Registers go by their names in the guest.
pub struct Abi {
    /// The machine in `uname`.
    pub name: &'static str,
    /// `AT_HWCAP`.
    pub capabilities: u64,

    /// What is added to the numbers in `calls`, of which earlier lists win.
    pub first_call: u64,
    pub calls: [&'static [(u16, Call)]; 2],
    pub number: &'static str,
    /// Any further arguments are on the stack, after room for these.
    pub arguments: &'static [&'static str],
    pub result: &'static str,
    /// Set on failure, when the result is the positive error number. Without it, errors are negative.
    pub error_flag: Option<&'static str>,
    /// Where `pipe` returns its second descriptor.
    pub second_result: Option<&'static str>,
    /// Whether a 64-bit argument of a 32-bit guest starts at an even position.
    pub aligns_wide_arguments: bool,

    pub thread_pointer: &'static str,
    /// Whether `clone` takes the thread pointer before the address for the child's id.
    pub clones_backwards: bool,
    /// A register that must hold a function's own address when it is entered.
    pub callee: Option<&'static str>,

    /// Constants that differ, as (generic, own).
    pub errors: &'static [(i32, i32)],
    pub open_flags: &'static [(i32, i32)],
    pub signals: &'static [(i32, i32)],
    pub map_anonymous: u64,
    /// `TCGETS` and `TIOCGWINSZ`.
    pub terminal_requests: [u32; 2],
    /// `F_GETLK`, then `F_SETLK` and `F_SETLKW`, each with its 64-bit variant.
    pub lock_queries: [i32; 2],
    pub lock_commands: [i32; 4],
    /// `RLIMIT_NOFILE`.
    pub file_limit: u64,
    /// `struct stat`, or `struct stat64` where there is one.
    pub status: &'static [(StatusField, u8)],
    pub signal: SignalAbi,
}

/// A member of `struct stat`.
#[derive(Clone, Copy)]
pub enum StatusField {
    Device,
    Inode,
    Mode,
    Links,
    Owner,
    Size,
    BlockSize,
    Blocks,
    /// Of the times of access, modification and change, in that order.
    Seconds(u8),
    Nanoseconds(u8),
    /// Padding, and the number of a special device.
    Zero,
}

/// The structures of signal handling. A frame is a prefix, `siginfo_t` and `ucontext_t`.
pub struct SignalAbi {
    /// The size of `sigset_t`.
    pub set_size: u8,
    /// `SIG_BLOCK`, which `SIG_UNBLOCK` and `SIG_SETMASK` follow.
    pub block: u64,
    /// Whether the members are in IRIX's order: flags first in `sigaction`, size before flags in `stack_t`, and code
    /// before error in `siginfo_t`.
    pub irix_order: bool,
    pub frame_prefix: u64,
    /// The size of `ucontext_t`, and where in it the signal mask is.
    pub context_size: u64,
    pub mask_offset: u64,
    /// Where in it the registers are.
    pub saved: Vec<Saved>,
    /// The instructions to which a handler returns, which call `rt_sigreturn`.
    pub trampoline: [u32; 2],
}

/// Registers that follow one another both in the guest's list and in `ucontext_t`.
pub struct Saved {
    pub first: &'static str,
    pub count: u8,
    pub offset: u64,
    /// The size of each in the context.
    pub size: u8,
}

impl Saved {
    pub fn new(first: &'static str, count: u8, offset: u64, size: u8) -> Self {
        Self { first, count, offset, size }
    }
}

/// A generic constant as the target has it.
pub fn to_own(differences: &[(i32, i32)], generic: i32) -> i32 {
    differences.iter().find(|pair| pair.0 == generic).map_or(generic, |pair| pair.1)
}

/// A target's constant as the generic kernel has it.
pub fn to_generic(differences: &[(i32, i32)], own: i32) -> i32 {
    differences.iter().find(|pair| pair.1 == own).map_or(own, |pair| pair.0)
}

/// The flags of `open` that do not depend on the host.
pub mod open {
    pub const ACCESS: i32 = 3;
    pub const CREATE: i32 = 0o100;
    pub const EXCLUSIVE: i32 = 0o200;
    pub const TRUNCATE: i32 = 0o1000;
    pub const APPEND: i32 = 0o2000;
    pub const NONBLOCK: i32 = 0o4000;
    pub const DIRECTORY: i32 = 0o200000;
    pub const NO_FOLLOW: i32 = 0o400000;
    pub const CLOSE_ON_EXEC: i32 = 0o2000000;
    pub const TEMPORARY: i32 = 0o20000000;
    pub const KNOWN: [i32; 9] =
        [CREATE, EXCLUSIVE, TRUNCATE, APPEND, NONBLOCK, DIRECTORY, NO_FOLLOW, CLOSE_ON_EXEC, TEMPORARY];
}

impl Abi {
    /// What the architectures added to Linux since 2011 have in common. The caller names the registers.
    pub fn generic(word: u8) -> Self {
        use StatusField::*;
        #[rustfmt::skip]
        const fn status(long: u8) -> [(StatusField, u8); 19] {
            [
                (Device, 8), (Inode, 8), (Mode, 4), (Links, 4), (Owner, 4), (Owner, 4), (Zero, 8), (Zero, 8),
                (Size, 8), (BlockSize, 4), (Zero, 4), (Blocks, 8), (Seconds(0), long), (Nanoseconds(0), long),
                (Seconds(1), long), (Nanoseconds(1), long), (Seconds(2), long), (Nanoseconds(2), long), (Zero, 8),
            ]
        }
        Self {
            name: "",
            capabilities: 0,
            first_call: 0,
            calls: [if word == 4 { GENERIC_32 } else { &[] }, GENERIC],
            number: "",
            arguments: &[],
            result: "",
            error_flag: None,
            second_result: None,
            aligns_wide_arguments: false,
            thread_pointer: "",
            clones_backwards: false,
            callee: None,
            errors: &[],
            open_flags: &[],
            signals: &[],
            map_anonymous: 0x20,
            terminal_requests: [0x5401, 0x5413],
            lock_queries: [5, 12],
            lock_commands: [6, 7, 13, 14],
            file_limit: 7,
            status: if word == 4 { &const { status(4) } } else { &const { status(8) } },
            signal: SignalAbi {
                set_size: 8,
                block: 0,
                irix_order: false,
                frame_prefix: 0,
                context_size: 0,
                mask_offset: 0,
                saved: Vec::new(),
                trampoline: [0; 2],
            },
        }
    }
}

/// Lists calls by number, as `name=number`.
macro_rules! numbered {
    ($($call:ident = $number:literal)*) => { &[$(($number, $crate::linux::Call::$call)),*] };
}
pub(crate) use numbered;

/// From `asm-generic/unistd.h`.
const GENERIC: &[(u16, Call)] = numbered! {
    getcwd=17 dup=23 dup3=24 fcntl=25 ioctl=29 flock=32 mkdirat=34 unlinkat=35 symlinkat=36 linkat=37 renameat=38
    ftruncate=46 faccessat=48 chdir=49 fchdir=50 fchmod=52 fchmodat=53 fchownat=54 fchown=55 openat=56 close=57 pipe2=59
    getdents64=61 lseek=62 read=63 write=64 readv=65 writev=66 pread64=67 pwrite64=68 ppoll=73 readlinkat=78
    newfstatat=79 fstat=80 fsync=82 fdatasync=83 utimensat=88 exit=93 exit_group=94 set_tid_address=96 futex=98
    set_robust_list=99 nanosleep=101 setitimer=103 clock_gettime=113 clock_getres=114 clock_nanosleep=115
    sched_setaffinity=122 sched_getaffinity=123 sched_yield=124 kill=129 tkill=130 tgkill=131 sigaltstack=132
    rt_sigsuspend=133 rt_sigaction=134 rt_sigprocmask=135 rt_sigpending=136 rt_sigtimedwait=137 rt_sigreturn=139
    times=153 uname=160 getrlimit=163 setrlimit=164 getrusage=165 umask=166 prctl=167 gettimeofday=169 getpid=172
    getppid=173 getuid=174 geteuid=175 getgid=176 getegid=177 gettid=178 sysinfo=179 socket=198 socketpair=199 brk=214
    munmap=215 mremap=216 clone=220 execve=221 mmap=222 mprotect=226 msync=227 madvise=233 riscv_hwprobe=258
    cacheflush=259 wait4=260 prlimit64=261 renameat2=276 getrandom=278 membarrier=283 statx=291 rseq=293 clone3=435
    faccessat2=439
};

/// What 32-bit machines have in addition or instead.
const GENERIC_32: &[(u16, Call)] = numbered! {
    llseek=62 mmap2=222 clock_gettime64=403 clock_getres_time64=406 clock_nanosleep_time64=407 utimensat_time64=412
    ppoll_time64=414 rt_sigtimedwait_time64=421 futex_time64=422
};
