//! The Linux layer as a program sees it: the sandbox, faults and their reports, signals, threads and limits.

mod common;

use std::path::Path;

use common::{engines, load};
use fourge_emu::{Buffer, Fault, Options, Outcome, Profile, Trace, Trap};

const EXIT: &str = "li a7, 93; ecall";

/// What opening a path for writing gives: zero, or the error's number.
fn open(path: &Path, options: &Options) -> u8 {
    let text = format!(
        "li a0, -100; lla a1, path; li a2, 0101; li a3, 0644; li a7, 56; ecall
        neg a0, a0; bgez a0, 1f; li a0, 0; 1: {EXIT}
        .data; path: .asciz {path:?}"
    );
    load("riscv64", &text, options).run().status()
}

#[test]
fn only_granted_folders_can_be_reached() {
    let home = tempfile::tempdir().unwrap();
    let (granted, denied) = (home.path().join("granted"), libc::EACCES as u8);
    std::fs::create_dir(&granted).unwrap();
    std::os::unix::fs::symlink("..", granted.join("up")).unwrap();
    std::os::unix::fs::symlink(home.path().join("outside"), granted.join("link")).unwrap();
    assert_eq!(open(&granted.join("file"), &Options::default()), denied);

    let options = Options { folders: vec![granted.clone()], ..Options::default() };
    assert_eq!(open(&granted.join("file"), &options), 0);
    for path in ["../outside", "up/outside", "link"] {
        assert_eq!(open(&granted.join(path), &options), denied, "{path}");
    }
    assert!(granted.join("file").exists() && !home.path().join("outside").exists());

    let options = Options { sysroot: Some(granted), ..Options::default() };
    assert_eq!(open(Path::new("/file"), &options), libc::EROFS as u8);
}

#[test]
fn addresses_beyond_the_guests_are_faults() {
    for (engine, address) in
        engines().flat_map(|engine| [0, 1 << 35, 1 << 38, 0x7fff_ffff_f000, u64::MAX].map(|at| (engine, at)))
    {
        let options = Options { engine, count: true, ..Options::default() };
        let mut process = load("riscv64", "1: addi t0, t0, 1; sb t0, 0(a0); j 1b", &options);
        process.core.set_register("a0", address.into());
        let pc = process.core.state.pc + 2;
        assert_eq!(process.run(), Outcome::Faulted(Fault { trap: Trap::Store, pc, address }));
        assert_eq!((process.core.register("t0"), process.counts().instructions), (Some(1), 1));

        let mut process =
            load("riscv64", &format!("li a0, 1; li a2, 8; li a7, 64; ecall; neg a0, a0; {EXIT}"), &options);
        process.core.set_register("a1", address.into());
        assert_eq!(process.run(), Outcome::Exited(libc::EFAULT as u8));
    }
}

#[test]
fn a_report_has_the_instruction_its_registers_and_the_callers() {
    let text = "call outer
        outer: addi sp, sp, -16; sd ra, 8(sp); call inner
        inner: li a1, 16; lw a0, 4(a1)";
    let mut process = load("riscv64", text, &Options::default());
    let outcome = process.run();
    let report = process.report(&outcome).unwrap();
    assert!(report.starts_with("segmentation fault: load from 0x14 (not mapped) in inner+0x2\n"), "{report}");
    assert!(report.contains("lw a0, 4(a1)\n    a1 = 0x10\n"), "{report}");
    let callers: Vec<_> =
        report.lines().filter(|line| line.contains('#')).filter_map(|line| line.split(' ').next_back()).collect();
    assert_eq!(callers, ["inner", "outer", "_start"]);
}

#[test]
fn limits_hold_on_every_engine() {
    for engine in engines() {
        let options = Options { engine, max_instructions: Some(1001), max_memory: 16 << 20, ..Options::default() };
        let mut process = load("riscv64", "1: addi t0, t0, 1; nop; j 1b", &options);
        assert_eq!((process.run(), process.counts().instructions), (Outcome::LimitReached, 1001));
        let map = format!("li a1, 1 << 24; li a2, 3; li a3, 0x22; li a4, -1; li a7, 222; ecall; neg a0, a0; {EXIT}");
        assert_eq!(load("riscv64", &map, &options).run(), Outcome::Exited(libc::ENOMEM as u8));

        let mut process =
            load("riscv64", "1: addi sp, sp, -64; sd ra, 0(sp); call 1b", &Options { engine, ..Options::default() });
        let outcome = process.run();
        assert!(process.report(&outcome).unwrap().starts_with("stack overflow"));
    }
}

#[test]
fn a_handler_can_mend_a_fault() {
    // The handler points the saved `a0` at the count of arguments, and the load is tried again.
    let text = format!(
        "li a0, 11; lla a1, action; li a3, 8; li a7, 134; ecall; mv s1, sp
        lw a0, 0(a0); {EXIT}
        handler: sd s1, 176 + 80(a2); ret
        .data; action: .quad handler, 4, 0"
    );
    for engine in engines() {
        assert_eq!(load("riscv64", &text, &Options { engine, ..Options::default() }).run(), Outcome::Exited(1));
    }
}

#[test]
fn threads_take_the_same_turns_on_every_engine() {
    // The parent counts until the child, which shares its stack, sets a flag.
    let text = format!(
        "sw zero, 0(sp); li a0, 0x10900; li a7, 220; ecall; beqz a0, child
        1: addi s0, s0, 1; lw t0, 0(sp); beqz t0, 1b; li a0, 0; {EXIT}
        child: sw a7, 0(sp); {EXIT}"
    );
    let run = |engine| {
        let mut process = load("riscv64", &text, &Options { engine, count: true, ..Options::default() });
        (process.run(), process.core.register("s0"), process.counts().instructions)
    };
    let runs: Vec<_> = engines().map(run).collect();
    assert!(runs.iter().all(|run| run.0 == Outcome::Exited(0) && *run == runs[0]), "{runs:?}");

    let wait = "sw zero, 0(sp); mv a0, sp; li a7, 98; ecall";
    assert!(
        matches!(load("riscv64", wait, &Options::default()).run(), Outcome::Stuck(cause) if cause.contains("deadlock"))
    );
}

#[test]
fn standard_streams_can_be_buffers() {
    let echo = format!("mv a1, sp; li a2, 8; li a7, 63; ecall; mv a2, a0; li a0, 1; li a7, 64; ecall; {EXIT}");
    let output = Buffer::default();
    let streams = [Some(Buffer::new(b"hello".into())), Some(output.clone()), None];
    assert_eq!(load("riscv64", &echo, &Options { streams, ..Options::default() }).run(), Outcome::Exited(5));
    assert_eq!(output.take(), b"hello");
}

#[test]
fn traces_and_profiles_show_what_ran() {
    let text = format!("jal twice; jal twice; {EXIT}\ntwice: addi a0, a0, 2; ret");
    let (mut profile, mut trace) = (Profile::default(), Vec::new());
    load("riscv64", &text, &Options::default()).run_with(&mut profile);
    assert_eq!(profile.folded_stacks(), "_start 4\n_start;twice 4\n");

    load("riscv64", &text, &Options::default()).run_with(&mut Trace::new(&mut trace, 0..u64::MAX));
    let lines: Vec<_> = str::from_utf8(&trace).unwrap().lines().collect();
    assert!(lines.len() == 8 && lines[4].contains("addi a0, a0, 2") && lines[4].ends_with(" a0=0x4"), "{lines:#?}");
}

#[test]
fn a_damaged_executable_is_refused_or_runs_within_its_limits() {
    let whole = common::build(Default::default(), EXIT);
    assert!(fourge_emu::Process::load(whole[..100].to_vec(), &Options::default()).is_err());
    let options = Options { max_instructions: Some(100), max_memory: 64 << 20, ..Options::default() };
    for (at, byte) in (0..256).flat_map(|at| [(at, 0x7f), (at, 0xff)]) {
        let mut damaged = whole.clone();
        damaged[at] = byte;
        if let Ok(mut process) = fourge_emu::Process::load(damaged, &options) {
            let outcome = process.run();
            assert_eq!(process.report(&outcome).is_none(), matches!(outcome, Outcome::Exited(_)));
        }
    }
}
