//! Runs random code on both engines, and compares registers, memory and counts wherever it stops, at faults too.

mod idioms;

use fourge_asm::{Effects, Machine, Source, link};

use crate::core::{Core, Outcome};
use crate::float::Format;
use crate::guest::Place;
use crate::memory::{PAGE, Rights};
use crate::options::{Engine, Options};
use crate::process::{Hooks, Process};
use crate::random::Random;

const CODE: u64 = 0x3_0000;
const CODE_SIZE: u64 = 512;
/// Two writable pages, and then one that is read-only.
const DATA: u64 = 0x2_0000;

/// System calls would only end the program.
struct NoSystem;

impl Hooks for NoSystem {
    fn system_call(&mut self, _: &mut Core) -> bool {
        true
    }
}

/// The default machine of each target with every feature that adds instructions, and those that differ most from it.
fn machines() -> impl Iterator<Item = Machine> {
    let extended =
        Machine::all().map(|machine| machine.with_known_features("+zba,+zbb,+zbs,+zicond,+xtheadbb,+powerxcell"));
    extended.chain(Machine::all().flat_map(|machine| machine.with_cpu(&format!("mips{}r6", machine.pointer_bits))))
}

pub fn empty_program(machine: Machine) -> Vec<u8> {
    program(machine, ".4byte 0")
}

fn program(machine: Machine, text: &str) -> Vec<u8> {
    let source = Source::new("program.s", format!(".globl _start\n_start: {text}\n"));
    let bytes = fourge_asm::assemble(&source, machine, &Default::default()).unwrap().into();
    let options = link::Options { entry: Some("_start".into()), ..Default::default() };
    link::link(&[link::Input { name: "program.o".into(), bytes }], &options, &mut |_, _| Ok(Vec::new())).unwrap()
}

/// Machine code, and where its bundles start.
type Code = (Vec<u8>, Vec<u64>);

/// Instructions from the table's rows. Few bits are set in their fields, so that they share registers and jump nearby.
fn random_code(machine: Machine, random: &mut Random) -> Code {
    let rows: Vec<_> = machine
        .isa()
        .conventions()
        .table
        .rows
        .iter()
        .filter(|row| row.size > 0 && row.is_available(&machine))
        .collect();
    // A small alphabet makes the pairs that the JIT fuses likely.
    let alphabet: Vec<_> = (0..random.pick(&[6, 20, 200])).map(|_| random.pick(&rows)).collect();
    let (mut code, mut starts, sparse) = (Vec::new(), Vec::new(), random.bits() | random.bits());
    for _ in 0..CODE_SIZE {
        let (pc, mut bundle) = (CODE + code.len() as u64, Vec::new());
        for _ in 0..4 {
            let row = if random.bits().is_multiple_of(8) { random.pick(&rows) } else { random.pick(&alphabet) };
            let mut word = u64::from(row.bits) | (random.bits() & random.bits() & sparse) & !u64::from(row.mask);
            for operand in
                row.operands.iter().filter(|operand| operand.kind.relative.is_some() && row.has(Effects::CONTROL))
            {
                word = operand.replace(word, 4 * (random.bits() % 24) as i64 - 48);
            }
            let start = bundle.len();
            bundle.resize(start + usize::from(row.size), 0);
            machine.endian.write(&mut bundle[start..], word);
        }
        let Some((text, size)) = fourge_asm::disassemble_bundle(&machine, &bundle, pc) else { continue };
        let reads_clock = ["cycle", "time", "instret", "rdhwr"].iter().any(|name| text.contains(name));
        // A packet that breaks the rules on accesses or on traps may do anything when it faults.
        let is_harmless = text.matches("mem").count() < 2 && !text.contains("brkpt") && !text.contains("trap0");
        let is_legal =
            || is_harmless || fourge_asm::assemble(&Source::new("", &*text), machine, &Default::default()).is_ok();
        if !reads_clock && (code.len() + size) as u64 <= CODE_SIZE && is_legal() {
            starts.push(pc);
            code.extend_from_slice(&bundle[..size]);
        }
    }
    (code, starts)
}

fn random_value(random: &mut Random, starts: &[u64]) -> u64 {
    let single = random.awkward_float(Format::SINGLE);
    match random.bits() % 10 {
        0..=3 => DATA + 8 * (random.bits() % (3 * PAGE / 8)),
        4 => random.pick(starts),
        5 => random.pick(&[
            0,
            1,
            31,
            32,
            64,
            u64::MAX,
            1 << 31,
            1 << 63,
            0xffff_ffff_8000_0000,
            DATA + (1 << 32),
            1 << 46,
        ]),
        6 => random.awkward_float(Format::DOUBLE),
        7 => single | u64::MAX << 32,
        8 => single as i32 as u64,
        _ => random.bits(),
    }
}

fn randomize_registers(core: &mut Core, random: &mut Random, starts: &[u64]) {
    for register in
        core.guest.registers.iter().filter(|register| matches!(register.place, Place::Slot(_) | Place::Vector(_)))
    {
        register.write(
            &mut core.state,
            u128::from(random_value(random, starts)) << 64 | u128::from(random_value(random, starts)),
        );
    }
    core.state.pc = random.pick(starts);
}

/// A process with some code and random data, and where its bundles start.
fn random_process(
    machine: Machine,
    program: &[u8],
    options: &Options,
    seed: u64,
    code: impl Fn(&mut Random) -> Code,
) -> (Process, Vec<u64>) {
    let (mut process, mut random) = (Process::load_for(machine, program.to_vec(), options).unwrap(), Random::new(seed));
    let (memory, (code, starts)) = (&mut process.core.memory, code(&mut random));
    // A local store is all there already.
    if memory.rights(0) != Rights::ALL {
        memory.map(DATA..DATA + 2 * PAGE, Rights::DATA).unwrap();
        memory.map(DATA + 2 * PAGE..DATA + 3 * PAGE, Rights::READ).unwrap();
        memory.map(CODE..CODE + PAGE, Rights::READ | Rights::EXECUTE).unwrap();
    }
    memory.patch(CODE, &code).unwrap();
    for address in (DATA..DATA + 2 * PAGE).step_by(8) {
        memory.write(address, 8, random_value(&mut random, &starts)).unwrap();
    }
    (process, starts)
}

fn visible_state(core: &Core) -> Vec<(&'static str, u128)> {
    core.guest.registers.iter().map(|register| (register.name, register.read(&core.state))).collect()
}

fn compare(machine: Machine, program: &[u8], seed: u64, code: impl Fn(&mut Random) -> Code) {
    // Without counts the JIT's code differs, and cannot be stopped: it then runs only what is known to fault.
    let counts = seed.is_multiple_of(2);
    let start = |engine| {
        random_process(machine, program, &Options { engine, count: counts, ..Options::default() }, seed, &code)
    };
    let ((mut reference, starts), (mut jit, _), mut random) =
        (start(Engine::Interpreter), start(Engine::Jit), Random::new(!seed));
    // The estimate of cycles also depends on what precedes the code.
    let code = reference.core.memory.bytes(CODE - PAGE, 2 * PAGE).map(<[u8]>::to_vec);
    for round in 0..40 {
        randomize_registers(&mut reference.core, &mut random, &starts);
        jit.core.state.clone_from(&reference.core.state);
        let (entry, instructions) = (jit.core.state.pc, 1 + random.bits() % 300);
        let wanted = reference.run_for(instructions, &mut NoSystem);
        let memory = &reference.core.memory;
        // Code that changes itself without a fence may do anything.
        if memory.bytes(CODE - PAGE, 2 * PAGE) != code.as_deref()
            || !(CODE..CODE + PAGE).contains(&reference.core.state.pc) && memory.rights(0) == Rights::ALL
        {
            return;
        }
        let got = match wanted {
            Some(Outcome::Faulted(_)) if !counts => Some(jit.run_with(&mut NoSystem)),
            _ => jit.run_for(instructions, &mut NoSystem),
        };
        let listing = || starts.iter().map(|&pc| format!("{pc:#x} {}\n", jit.core.disassemble(pc))).collect::<String>();
        let place = || {
            format!(
                "{} {}, seed {seed}, round {round}, from {entry:#x} to {wanted:x?}\n{}",
                machine.name(),
                machine.cpu.name,
                listing()
            )
        };
        assert_eq!(got, wanted, "{}", place());
        for (got, wanted) in visible_state(&jit.core).into_iter().zip(visible_state(&reference.core)) {
            assert!(got == wanted, "{got:x?} and not {wanted:x?} on {}", place());
        }
        assert!(jit.core.memory.bytes(DATA, 2 * PAGE) == memory.bytes(DATA, 2 * PAGE), "memory differs on {}", place());
        if counts {
            assert_eq!(jit.statistics(), reference.statistics(), "{}", place());
        }
    }
}

#[test]
fn the_engines_agree_on_random_code() {
    let seeds = std::env::var("FOURGE_SEEDS").map_or(16, |seeds| seeds.parse().unwrap());
    for machine in machines().filter(|_| Engine::Jit.is_available()) {
        let program = empty_program(machine);
        (0..seeds).for_each(|seed| compare(machine, &program, seed, |random| random_code(machine, random)));
    }
}

#[test]
fn a_stop_just_after_a_halt_that_does_not_fire_keeps_its_cycles() {
    let machine = machines().find(|machine| machine.name() == "spu").unwrap();
    if Engine::Jit.is_available() {
        compare(machine, &empty_program(machine), 172, |random| random_code(machine, random));
    }
}

#[test]
fn random_bytes_end_within_their_limit() {
    for (machine, engine) in machines().flat_map(|machine| [(machine, Engine::Interpreter), (machine, Engine::Jit)]) {
        let streams = [(); 3].map(|()| Some(Default::default()));
        let options = Options { engine, max_instructions: Some(2000), streams, ..Options::default() };
        let program = empty_program(machine);
        for seed in (0..4).filter(|_| engine.is_available()) {
            let ((mut process, starts), mut random) = (
                random_process(machine, &program, &options, seed, |random| random_code(machine, random)),
                Random::new(seed),
            );
            let bytes: Vec<_> = (0..PAGE).map(|_| random.bits() as u8).collect();
            process.core.memory.patch(CODE, &bytes).unwrap();
            for _ in 0..40 {
                randomize_registers(&mut process.core, &mut random, &starts);
                let outcome = process.run();
                assert!(process.counts().instructions < 2000 + 16, "{outcome:?}");
                assert!(matches!(outcome, Outcome::Exited(_)) || process.report(&outcome).is_some(), "{outcome:?}");
            }
        }
    }
}
