//! Every call, on awkward arguments, gives the program a result and leaves the emulator running.

use fourge_asm::Machine;

use super::{Abi, Call};
use crate::differential::empty_program;
use crate::memory::{PAGE, Rights};
use crate::options::Options;
use crate::random::Random;

const ZEROS: u64 = 0x100_0000;
const PATH: u64 = ZEROS + PAGE;

fn try_every_call(target: &str, abi: fn(&Machine) -> Abi) {
    let (machine, folder, mut random) =
        (Machine::from_target(target).unwrap(), tempfile::tempdir().unwrap(), Random::new(1));
    let (abi, program) = (abi(&machine), empty_program(machine));
    let values = [0, 0, 1, 2, 3, 0x22, PAGE, ZEROS, ZEROS, PATH, PATH + PAGE - 1, 1 << 31, 1 << 63, !99, !0xfff, !0];
    // Most of these values would be a long wait to `poll`.
    for &(number, call) in abi.calls.iter().copied().flatten().filter(|entry| entry.1 != Call::poll) {
        let streams = [(); 3].map(|()| Some(Default::default()));
        let options =
            Options { streams, folders: vec![folder.path().into()], max_memory: 64 << 20, ..Options::default() };
        let (mut core, mut system) = crate::targets::start(machine, program.clone(), &options).unwrap();
        for _ in 0..12 {
            core.memory.map(ZEROS..PATH + PAGE, Rights::DATA).unwrap();
            core.memory.write_bytes(PATH, folder.path().join("file").as_os_str().as_encoded_bytes()).unwrap();
            let waits =
                ["sleep", "futex", "poll", "wait", "timer"].iter().any(|part| format!("{call:?}").contains(part));
            for name in abi.arguments {
                core.set_register(
                    name,
                    Some(random.pick(&values)).filter(|&value| !waits || value != PATH).unwrap_or(0).into(),
                );
            }
            core.set_register(abi.number, (abi.first_call + u64::from(number)).into());
            if system.serve(&mut core, 0).is_some() {
                break;
            }
            assert!(core.memory.mapped().all(|range| range.end <= core.memory.space().end), "{call:?}");
        }
    }
}

#[test]
fn no_argument_upsets_a_call() {
    try_every_call("riscv32", crate::riscv::linux::abi);
    try_every_call("riscv64", crate::riscv::linux::abi);
    try_every_call("mips", crate::mips::linux::abi);
    try_every_call("mips64el", crate::mips::linux::abi);
    try_every_call("hexagon", crate::hexagon::linux::abi);
}
