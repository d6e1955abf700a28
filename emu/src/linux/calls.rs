//! The system calls that are known, and which method serves each.

use std::fmt::Write;

use libc::{AT_FDCWD, AT_REMOVEDIR, AT_SYMLINK_NOFOLLOW, EINVAL, ENOSYS, EPERM};

use super::abi::open;
use super::{Errno, Kernel, NO_RESULT, PROCESS_ID, Reply, USER_ID};
use crate::core::Outcome;

/// Declares each call with its arguments as `--strace` shows them: `d` decimal, `x` hexadecimal, `s` a path.
macro_rules! calls {
    ($($name:ident $arguments:literal)*) => {
        /// A system call, by the kernel's name. The 64-bit file variants of 32-bit machines go by the plain names.
        #[allow(non_camel_case_types)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Call { $($name),* }

        impl Call {
            fn arguments(self) -> &'static str {
                match self { $(Self::$name => $arguments),* }
            }
        }
    };
}

calls! {
    read "dxd" write "dxd" readv "dxd" writev "dxd" pread64 "dxdd" pwrite64 "dxdd" lseek "ddd" llseek "dddxd" close "d"
    dup "d" dup2 "dd" dup3 "ddx" fcntl "ddx" ioctl "dxx" pipe "" pipe2 "xx" fsync "d" fdatasync "d" flock "dd"
    ftruncate "dd" ftruncate32 "dd" poll "xdd" ppoll "xdxx" ppoll_time64 "xdxx" getdents64 "dxd"
    open "sxx" openat "dsxx" stat "sx" lstat "sx" fstat "dx" newfstatat "dsxx" statx "dsxxx" access "sd"
    faccessat "dsd" faccessat2 "dsdx" readlink "sxd" readlinkat "dsxd" mkdir "sx" mkdirat "dsx" rmdir "s" unlink "s"
    unlinkat "dsx" rename "ss" renameat "dsds" renameat2 "dsdsx" link "ss" linkat "dsdsx" symlink "ss" symlinkat "sds"
    chmod "sx" fchmod "dx" fchmodat "dsx" fchown "ddd" fchownat "dsddx" utimensat "dsxx" utimensat_time64 "dsxx"
    getcwd "xd" chdir "s" fchdir "d" umask "x"
    brk "x" mmap "xdxxdx" mmap2 "xdxxdx" munmap "xd" mremap "xddxx" mprotect "xdx" madvise "xdd" msync "xdx"
    cacheflush "xdx" membarrier "dx"
    clock_gettime "dx" clock_gettime64 "dx" clock_getres "dx" clock_getres_time64 "dx" gettimeofday "xx" nanosleep "xx"
    clock_nanosleep "dxxx" clock_nanosleep_time64 "dxxx" times "x" getrusage "dx" alarm "d" setitimer "dxx"
    rt_sigaction "dxx" rt_sigprocmask "dxx" rt_sigpending "x" rt_sigsuspend "x" rt_sigtimedwait "xxx"
    rt_sigtimedwait_time64 "xxx" rt_sigreturn "" sigaltstack "xx" pause "" kill "dd" tkill "dd" tgkill "ddd"
    clone "xxxxx" clone3 "xd" exit "d" exit_group "d" futex "xxdxxx" futex_time64 "xxdxxx" set_tid_address "x"
    set_thread_area "x" set_robust_list "xd" rseq "xdxx" sched_yield "" sched_getaffinity "ddx" sched_setaffinity "ddx"
    getpid "" getppid "" gettid "" getuid "" geteuid "" getgid "" getegid "" uname "x" sysinfo "x" getrlimit "dx"
    setrlimit "dx" prlimit64 "ddxx" getrandom "xdx" prctl "dx" riscv_hwprobe "xddxx"
    fork "" execve "sxx" wait4 "dxx" socket "ddd" socketpair "dddx" syscall "d"
}

impl Kernel<'_> {
    pub(super) fn dispatch(&mut self, call: Call, arguments: [u64; 7]) -> Reply {
        use Call::*;
        let [a, b, c, d, e, f, _] = arguments;
        let (here, word) = (AT_FDCWD as u64, self.word());
        // The size of `time_t`.
        let time = match call {
            clock_gettime64 | clock_getres_time64 | clock_nanosleep_time64 | utimensat_time64 => 8,
            ppoll_time64 | rt_sigtimedwait_time64 | futex_time64 => 8,
            _ => word,
        };
        match call {
            read => self.read(a, b, c),
            write => self.write(a, &[(b, c)]),
            readv => self.read_scattered(a, b, c),
            writev => self.write(a, &self.io_vectors(b, c)?),
            pread64 => self.read_at(a, b, c, self.wide_argument(&arguments, 3)),
            pwrite64 => self.write_at(a, b, c, self.wide_argument(&arguments, 3)),
            lseek => self.seek(a, self.signed(b), c),
            llseek => self.seek(a, (b << 32 | c) as i64, e).and_then(|position| self.put(d, &[(position, 8)])),
            close => self.close(a),
            dup => self.duplicate(a, 0, false),
            dup2 => self.duplicate_onto(a, b, 0),
            dup3 if a == b => Err(Errno(EINVAL)),
            dup3 => self.duplicate_onto(a, b, c),
            fcntl => self.control(a, b, c),
            ioctl => self.control_terminal(a, b, c),
            pipe => self.pipe_in_registers(),
            pipe2 => self.make_pipe(b).and_then(|ends| self.put(a, &ends.map(|end| (end, 4)))),
            fsync | fdatasync => self.synchronize(a),
            // No other process shares the guest's view, and all files are its own.
            flock | fchown => self.file(a).and(Ok(0)),
            ftruncate => self.truncate(a, self.wide_argument(&arguments, 1)),
            ftruncate32 => self.truncate(a, self.signed(b) as u64),
            poll => self.poll(a, b, u64::try_from(c as i32).ok().map(std::time::Duration::from_millis)),
            ppoll | ppoll_time64 => self.poll(a, b, self.duration(c, time)?),
            getdents64 => self.list_folder(a, b, c),

            open => self.open(here, a, b, c),
            openat => self.open(a, b, c, d),
            stat => self.put_status(b, &self.status_at(here, a, 0)?),
            lstat => self.put_status(b, &self.status_at(here, a, AT_SYMLINK_NOFOLLOW as u64)?),
            fstat => self.put_status(b, &self.file(a)?.status()?),
            newfstatat => self.put_status(c, &self.status_at(a, b, d)?),
            statx => self.put_extended_status(e, &self.status_at(a, b, c)?),
            access => self.access(here, a, b),
            faccessat | faccessat2 => self.access(a, b, c),
            fchownat => self.status_at(a, b, e).and(Ok(0)),
            readlink => self.read_link(here, a, b, c),
            readlinkat => self.read_link(a, b, c, d),
            mkdir => self.make_folder(here, a, b),
            mkdirat => self.make_folder(a, b, c),
            rmdir => self.remove(here, a, AT_REMOVEDIR as u64),
            unlink => self.remove(here, a, 0),
            unlinkat => self.remove(a, b, c),
            rename => self.rename([(here, a), (here, b)]),
            renameat2 if e != 0 => Err(Errno(EINVAL)),
            renameat | renameat2 => self.rename([(a, b), (c, d)]),
            link => self.link([(here, a), (here, b)]),
            linkat => self.link([(a, b), (c, d)]),
            symlink => self.link_symbolically(a, here, b),
            symlinkat => self.link_symbolically(a, b, c),
            chmod => self.change_mode(here, a, b),
            fchmodat => self.change_mode(a, b, c),
            fchmod => self.change_file_mode(a, b),
            utimensat | utimensat_time64 => self.change_times(a, b, c, time),
            getcwd => self.current_folder(a, b),
            chdir => self.change_folder(self.path(here, a)?),
            fchdir => self.change_folder(self.folder_path(a)?),
            umask => Ok(std::mem::replace(&mut self.linux.files.creation_mask, a as u32 & 0o777).into()),

            brk => Ok(self.set_break(a)),
            mmap => self.map(a, b, c, d, e, f),
            mmap2 => self.map(a, b, c, d, e, f << 12),
            munmap => self.unmap(a, b),
            mremap => self.remap(a, b, c, d),
            mprotect => self.protect(a, b, c),
            madvise => self.advise(a, b, c),
            msync => self.write_back(a..a.saturating_add(b)),
            cacheflush => {
                self.core.code_fenced = true;
                Ok(0)
            }

            clock_gettime | clock_gettime64 => self.put_time(b, self.clock(a)?, time),
            clock_getres | clock_getres_time64 => self.clock_resolution(a, b, time),
            gettimeofday => self.time_of_day(a),
            nanosleep => self.sleep(self.duration(a, time)?, b, time),
            clock_nanosleep | clock_nanosleep_time64 => {
                let absolute = b & 1 != 0;
                self.sleep(self.timeout(c, time, absolute.then_some(a))?, if absolute { 0 } else { d }, time)
            }
            times => self.process_times(a),
            getrusage => self.resource_usage(b),
            alarm => Ok(self.alarm(a)),
            setitimer => self.set_timer(a, b, c),

            rt_sigaction => self.set_action(a, b, c),
            rt_sigprocmask => self.set_mask(a, b, c),
            rt_sigpending => self.put_signals(a, self.pending_signals()),
            rt_sigsuspend => self.suspend(a),
            rt_sigtimedwait | rt_sigtimedwait_time64 => self.wait_for_signal(a, b, self.duration(c, time)?),
            rt_sigreturn => self.return_from_signal(),
            sigaltstack => self.set_alternate_stack(a, b),
            pause => self.wait(None, Ok(0)),
            kill => self.signal_process(a, b),
            tkill => self.signal_thread(a, b),
            tgkill => self.signal_thread(b, c),

            clone if self.linux.abi.clones_backwards => self.spawn(a, b, c, e, d),
            clone => self.spawn(a, b, c, d, e),
            exit => self.exit_thread(a as u8),
            exit_group => {
                self.linux.outcome = Some(Outcome::Exited(a as u8));
                Err(NO_RESULT)
            }
            futex | futex_time64 => self.futex(arguments, time),
            set_tid_address => {
                self.linux.thread.clear_on_exit = a;
                Ok(self.linux.thread.id)
            }
            set_thread_area => {
                self.set_register(self.linux.abi.thread_pointer, a);
                Ok(0)
            }
            sched_yield => {
                self.linux.yields = true;
                Ok(0)
            }
            sched_getaffinity if b < word.into() => Err(Errno(EINVAL)),
            sched_getaffinity => self.put(c, &[(1, word)]).and(Ok(word.into())),
            // With one thread running at a time, and no limits but the emulator's, these have nothing to do.
            set_robust_list | sched_setaffinity | setrlimit | membarrier => Ok(0),

            getpid => Ok(PROCESS_ID),
            getppid => Ok(1),
            gettid => Ok(self.linux.thread.id),
            getuid | geteuid | getgid | getegid => Ok(USER_ID),
            uname => self.system_name(a),
            sysinfo => self.system_information(a),
            getrlimit => self.resource_limit(a, b, word),
            prlimit64 => self.resource_limit(b, d, 8),
            getrandom => self.random_bytes(a, b),
            prctl => Err(Errno(EINVAL)),
            // C libraries try these, and do without.
            clone3 | rseq | riscv_hwprobe => Err(Errno(ENOSYS)),
            wait4 => Err(Errno(libc::ECHILD)),
            fork | execve => self.refuse("start another process"),
            socket | socketpair => self.refuse("open a socket"),
            syscall => match self.find_call(a) {
                Some(syscall) | None => Err(Errno(ENOSYS)),
                Some(call) => self.dispatch(call, [b, c, d, e, f, arguments[6], 0]),
            },
        }
    }

    /// Denies something that the sandbox never grants.
    pub(super) fn refuse(&mut self, action: &str) -> Reply {
        self.say_once(format!("the program tried to {action}, which the sandbox does not allow"));
        Err(Errno(EPERM))
    }

    /// A call as `--strace` shows it.
    pub(super) fn describe(&self, call: Call, arguments: [u64; 7]) -> String {
        let mut text = format!("{call:?}(");
        for (index, (kind, argument)) in call.arguments().chars().zip(arguments).enumerate() {
            text.push_str(if index == 0 { "" } else { ", " });
            let _ = match (kind, self.string(argument)) {
                ('s', Ok(path)) => write!(text, "\"{}\"", path.escape_ascii()),
                ('d', _) => write!(text, "{}", self.signed(argument)),
                _ => write!(text, "{argument:#x}"),
            };
        }
        text + ")"
    }

    /// The flags of `open` in generic terms.
    pub(super) fn open_flags(&self, own: u64) -> i32 {
        let is_set = |&flag: &i32| own as i32 & super::abi::to_own(self.linux.abi.open_flags, flag) != 0;
        open::KNOWN.into_iter().filter(is_set).sum::<i32>() | own as i32 & open::ACCESS
    }
}
