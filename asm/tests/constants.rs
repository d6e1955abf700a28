//! The sequences for constants give the constant, and are as short as llc 22's on values that need a trick.

use fourge_asm::{Inst, Machine, mips, riscv};

fn run(machine: &Machine, steps: impl Iterator<Item = Inst>) -> i64 {
    steps.fold(0i64, |value, inst| {
        let (row, word) = (machine.table().row(inst.opcode), |value: i64| i64::from(value as i32));
        let immediate = inst.imm(row.operands.len() - 1);
        let result = match row.mnemonic() {
            "lui" => word(immediate << if machine.name().starts_with("mips") { 16 } else { 12 }),
            "addi" | "daddiu" => value.wrapping_add(immediate),
            "addiw" | "addiu" => word(value.wrapping_add(immediate)),
            "ori" => value | immediate,
            "xori" => value ^ immediate,
            "slli" | "dsll" => value << immediate,
            "srli" | "dsrl" => (value as u64 >> immediate) as i64,
            "slli.uw" => (value & 0xffff_ffff) << immediate,
            "add.uw" => value & 0xffff_ffff,
            "sh1add" => value.wrapping_mul(3),
            "sh2add" => value.wrapping_mul(5),
            "sh3add" => value.wrapping_mul(9),
            "bseti" => value | 1 << immediate,
            "bclri" => value & !(1 << immediate),
            "rori" | "th.srri" => value.rotate_right(immediate as u32),
            other => panic!("unexpected {other}"),
        };
        assert!(row.is_available(machine) && row.encode(&inst).is_ok(), "{inst:?}");
        if machine.is_64_bit() { result } else { word(result) }
    })
}

fn steps(machine: &Machine, value: i64) -> Vec<Inst> {
    match machine.name().starts_with("mips") {
        true => mips::constant::load(machine, mips::reg::V0, value).collect(),
        false => riscv::constant::load(machine, riscv::reg::A0, value).collect(),
    }
}

fn machine(target: &str, features: &str) -> Machine {
    Machine::from_target(target).unwrap().with_features(features).unwrap()
}

#[test]
fn every_sequence_gives_its_constant() {
    let mut random = fastrand::Rng::with_seed(2);
    let machines = [
        ("riscv32", "+zbs"),
        ("riscv64", ""),
        ("riscv64", "+zba,+zbb,+zbs"),
        ("riscv64", "+xtheadbb"),
        ("mips", ""),
        ("mips64", ""),
    ];
    for machine in machines.map(|(target, features)| machine(target, features)) {
        for _ in 0..3000 {
            let run_of_bits = (random.i64(..) >> random.u32(..64)) << random.u32(..64);
            let value = run_of_bits.wrapping_add([0, 0, -1, 0x7ff, 0x800, 0x8000][random.usize(..6)])
                ^ -i64::from(random.bool());
            let wanted = if machine.is_64_bit() { value } else { (value as i32).into() };
            assert_eq!(run(&machine, steps(&machine, value).into_iter()), wanted, "{value:#x} on {machine:?}");
        }
    }
}

#[test]
fn tricks_shorten_sequences() {
    for (target, features, value, length) in [
        ("riscv64", "", 0xffff_ffff, 2),
        ("riscv64", "", i64::MIN, 2),
        ("riscv64", "", i64::MAX, 2),
        ("riscv64", "", 0x7fff_ffff, 2),
        ("riscv64", "+zbs", 1 << 40, 1),
        ("riscv64", "+zbb", !(0x12 << 50), 2),
        ("mips64", "", 0xffff_ffff, 2),
        ("mips64", "", 0x1234_0000_0000, 2),
        ("mips", "", 0xffff, 1),
    ] {
        assert_eq!(steps(&machine(target, features), value).len(), length, "{value:#x} on {target} {features}");
    }
}
