//! Linux on MIPS, for the o32 and n64 ABIs. Much of it follows IRIX rather than the generic kernel.

use fourge_asm::Machine;

use crate::linux::Call;
use crate::linux::abi::{Abi, Saved, SignalAbi, StatusField, StatusField::*, numbered, open};

/// The interface on this machine.
pub fn abi(machine: &Machine) -> Abi {
    let wide = machine.is_64_bit();
    let (first_call, calls) = if wide { (5000, N64) } else { (4000, O32) };
    let signal_return = calls.iter().find(|call| call.1 == Call::rt_sigreturn).expect("it is listed").0;
    // Where `struct sigcontext` is in `ucontext_t`, its size, and where each run of registers is in it.
    let (context, size, [pc, integers, floats, status, hi, lo]) =
        if wide { (40, 600, [576, 0, 256, 584, 512, 544]) } else { (24, 592, [8, 16, 272, 532, 552, 560]) };
    let saved = |first, count, offset: u64, size| Saved::new(first, count, context + offset, size);
    Abi {
        name: if wide { "mips64" } else { "mips" },
        capabilities: 0,
        first_call,
        calls: [calls, &[]],
        number: "r2",
        arguments: &["r4", "r5", "r6", "r7", "r8", "r9", "r10"][..if wide { 7 } else { 4 }],
        result: "r2",
        error_flag: Some("r7"),
        second_result: Some("r3"),
        aligns_wide_arguments: true,
        thread_pointer: "ulr",
        clones_backwards: true,
        callee: Some("r25"),
        errors: &ERRORS,
        open_flags: &OPEN_FLAGS,
        signals: &SIGNALS,
        map_anonymous: 0x800,
        terminal_requests: [0x540d, 0x4008_7468],
        lock_queries: [14, 33],
        lock_commands: [6, 7, 34, 35],
        file_limit: 5,
        status: &STATUS,
        signal: SignalAbi {
            set_size: 16,
            block: 1,
            irix_order: true,
            frame_prefix: 24,
            context_size: context + size + 16,
            mask_offset: context + size,
            saved: vec![
                saved("pc", 1, pc, 8),
                saved("r0", 32, integers, 8),
                saved("f0", 32, floats, 8),
                saved("fcsr", 1, status, 4),
                saved("hi", 1, hi, 8),
                saved("lo", 1, lo, 8),
            ],
            // li $2, rt_sigreturn; syscall
            trampoline: [0x2402_0000 + first_call as u32 + u32::from(signal_return), 0x0000_000c],
        },
    }
}

/// From `asm/unistd_o32.h`.
const O32: &[(u16, Call)] = numbered! {
    syscall=0 exit=1 fork=2 read=3 write=4 open=5 close=6 link=9 unlink=10 execve=11 chdir=12 chmod=15 lseek=19
    getpid=20 getuid=24 alarm=27 pause=29 access=33 kill=37 rename=38 mkdir=39 rmdir=40 dup=41 pipe=42 times=43 brk=45
    getgid=47 geteuid=49 getegid=50 ioctl=54 fcntl=55 umask=60 dup2=63 getppid=64 setrlimit=75 getrlimit=76 getrusage=77
    gettimeofday=78 symlink=83 readlink=85 mmap=90 munmap=91 ftruncate32=93 fchmod=94 fchown=95 setitimer=104 wait4=114
    sysinfo=116 fsync=118 clone=120 uname=122 mprotect=125 fchdir=133 llseek=140 flock=143 msync=144 readv=145
    writev=146 cacheflush=147 fdatasync=152 sched_yield=162 nanosleep=166 mremap=167 socket=183 socketpair=184 poll=188
    prctl=192 rt_sigreturn=193 rt_sigaction=194 rt_sigprocmask=195 rt_sigpending=196 rt_sigtimedwait=197
    rt_sigsuspend=199 pread64=200 pwrite64=201 getcwd=203 sigaltstack=206 mmap2=210 ftruncate=212 stat=213 lstat=214
    fstat=215 madvise=218 getdents64=219 fcntl=220 gettid=222 tkill=236 futex=238 sched_setaffinity=239
    sched_getaffinity=240 exit_group=246 set_tid_address=252 clock_gettime=263 clock_getres=264 clock_nanosleep=265
    tgkill=266 set_thread_area=283 openat=288 mkdirat=289 fchownat=291 newfstatat=293 unlinkat=294 renameat=295
    linkat=296 symlinkat=297 readlinkat=298 fchmodat=299 faccessat=300 ppoll=302 set_robust_list=309 utimensat=316
    dup3=327 pipe2=328 prlimit64=338 renameat2=351 getrandom=353 membarrier=358 statx=366 rseq=367 clock_gettime64=403
    clock_getres_time64=406 clock_nanosleep_time64=407 utimensat_time64=412 ppoll_time64=414 rt_sigtimedwait_time64=421
    futex_time64=422 clone3=435 faccessat2=439
};

/// From `asm/unistd_n64.h`.
const N64: &[(u16, Call)] = numbered! {
    read=0 write=1 open=2 close=3 stat=4 fstat=5 lstat=6 poll=7 lseek=8 mmap=9 mprotect=10 munmap=11 brk=12
    rt_sigaction=13 rt_sigprocmask=14 ioctl=15 pread64=16 pwrite64=17 readv=18 writev=19 access=20 pipe=21
    sched_yield=23 mremap=24 msync=25 madvise=27 dup=31 dup2=32 pause=33 nanosleep=34 setitimer=36 alarm=37 getpid=38
    socket=40 socketpair=52 clone=55 fork=56 execve=57 exit=58 wait4=59 kill=60 uname=61 fcntl=70 flock=71 fsync=72
    fdatasync=73 ftruncate=75 getcwd=77 chdir=78 fchdir=79 rename=80 mkdir=81 rmdir=82 link=84 unlink=85 symlink=86
    readlink=87 chmod=88 fchmod=89 fchown=91 umask=93 gettimeofday=94 getrlimit=95 getrusage=96 sysinfo=97 times=98
    getuid=100 getgid=102 geteuid=105 getegid=106 getppid=108 rt_sigpending=125 rt_sigtimedwait=126 rt_sigsuspend=128
    sigaltstack=129 prctl=153 setrlimit=155 gettid=178 tkill=192 futex=194 sched_setaffinity=195 sched_getaffinity=196
    cacheflush=197 exit_group=205 rt_sigreturn=211 set_tid_address=212 clock_gettime=222 clock_getres=223
    clock_nanosleep=224 tgkill=225 set_thread_area=242 openat=247 mkdirat=248 fchownat=250 newfstatat=252 unlinkat=253
    renameat=254 linkat=255 symlinkat=256 readlinkat=257 fchmodat=258 faccessat=259 ppoll=261 set_robust_list=268
    utimensat=275 dup3=286 pipe2=287 prlimit64=297 getdents64=308 renameat2=311 getrandom=313 membarrier=318 statx=326
    rseq=327 clone3=435 faccessat2=439
};

/// Those above 34 that a call can give.
#[rustfmt::skip]
const ERRORS: [(i32, i32); 13] = [
    (libc::EDEADLK, 45), (libc::ENAMETOOLONG, 78), (libc::ENOLCK, 46), (libc::ENOSYS, 89), (libc::ENOTEMPTY, 93),
    (libc::ELOOP, 90), (libc::ENODATA, 61), (libc::EOVERFLOW, 79), (libc::EILSEQ, 88), (libc::EOPNOTSUPP, 122),
    (libc::ETIMEDOUT, 145), (libc::ESTALE, 151), (libc::EDQUOT, 1133),
];

const OPEN_FLAGS: [(i32, i32); 5] = [
    (open::APPEND, 0x8),
    (open::NONBLOCK, 0x80),
    (open::CREATE, 0x100),
    (open::TRUNCATE, 0x200),
    (open::EXCLUSIVE, 0x400),
];

/// `SIGEMT`, which only MIPS has, stands in for `SIGSTKFLT`, which it lacks.
#[rustfmt::skip]
const SIGNALS: [(i32, i32); 19] = [
    (libc::SIGSTKFLT, 7), (libc::SIGBUS, 10), (libc::SIGSYS, 12), (libc::SIGUSR1, 16), (libc::SIGUSR2, 17),
    (libc::SIGCHLD, 18), (libc::SIGPWR, 19), (libc::SIGWINCH, 20), (libc::SIGURG, 21), (libc::SIGIO, 22),
    (libc::SIGSTOP, 23), (libc::SIGTSTP, 24), (libc::SIGCONT, 25), (libc::SIGTTIN, 26), (libc::SIGTTOU, 27),
    (libc::SIGVTALRM, 28), (libc::SIGPROF, 29), (libc::SIGXCPU, 30), (libc::SIGXFSZ, 31),
];

/// o32's `struct stat64` and n64's `struct stat` are laid out alike.
#[rustfmt::skip]
const STATUS: [(StatusField, u8); 20] = [
    (Device, 4), (Zero, 4), (Zero, 8), (Inode, 8), (Mode, 4), (Links, 4), (Owner, 4), (Owner, 4), (Zero, 8), (Zero, 8),
    (Size, 8), (Seconds(0), 4), (Nanoseconds(0), 4), (Seconds(1), 4), (Nanoseconds(1), 4), (Seconds(2), 4),
    (Nanoseconds(2), 4), (BlockSize, 4), (Zero, 4), (Blocks, 8),
];
