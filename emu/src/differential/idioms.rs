//! Compares the engines on sequences that the JIT treats as a whole, which random code would hardly ever contain.

use fourge_asm::Machine;

use super::{CODE, CODE_SIZE, NoSystem, compare, empty_program, machines, program, visible_state};
use crate::options::{Engine, Options};
use crate::process::Process;

fn machine(name: &str) -> Machine {
    machines().find(|machine| machine.name() == name).unwrap()
}

/// Runs position-independent code that ends with a trap, from its start and with many values in the registers.
fn compare_on(name: &str, text: &str) {
    let (machine, size) = (machine(name), 4 * CODE_SIZE);
    let padded = program(machine, &format!("{text}\n.space {size}"));
    let core = Process::load_for(machine, padded, &Options::default()).unwrap().core;
    let (code, empty) = (core.memory.bytes(core.state.pc, size).unwrap(), empty_program(machine));
    for seed in (0..24).filter(|_| Engine::Jit.is_available()) {
        compare(machine, &empty, seed, |_| (code.to_vec(), vec![CODE]));
    }
}

#[test]
fn words_gathered_from_bytes() {
    // The word often straddles two pages. One of its bytes may be changed halfway.
    for (top, shift) in [("lbu", "slli"), ("lb", "slli"), ("lbu", "slliw")] {
        for between in ["", "sb a5, 8(a0)", "lw a5, 0(a5)"] {
            let text = format!(
                "ori a0, a0, 0x7f8; lbu a2, 7(a0); lbu a1, 6(a0); {between}; lbu a3, 8(a0); {top} a4, 9(a0)
                 slli a2, a2, 8; or a1, a1, a2; slli a3, a3, 16; {shift} a4, a4, 24; or a4, a4, a3; or a0, a4, a1
                 lw a6, 0(a6); li a4, 0; ebreak"
            );
            compare_on("riscv64", &text);
            compare_on("riscv32", &text.replace("slliw", "slli"));
        }
    }
    compare_on(
        "hexagon",
        "{ r2 = memub(r0+r1<<#0); r0 = add(r0,r1) }; { r3 = memub(r0+#1); r4 = memub(r0+#2) }; r5 = memub(r0+#3)
         { r2 |= asl(r3,#8); r5 = asl(r5,#24) }; r5 |= asl(r4,#16); r6 = or(r5,r2); brkpt",
    );
}

#[test]
fn accesses_that_are_probed() {
    // The ranges often reach a page that is read-only or missing, at either end.
    for offsets in [[0, 8, 16, 24], [24, 2040, -2048, 8], [-8, -16, 1000, -24]] {
        let each = |offset| format!("lw t0, {offset}(a0); addw t1, t1, t0; sh t1, {offset}(a1); addi a0, a0, 4\n");
        let text = offsets.map(each).concat().repeat(4) + "lw t0, 0(a1); ebreak";
        compare_on("riscv64", &text);
        compare_on("riscv32", &text.replace("addw", "add"));
    }
}

#[test]
fn words_whose_sign_is_extended_late() {
    let step = "addw a0, a0, s5; lw t0, 0(a1); subw s5, s5, a0; lw t1, 0(a2); mulw t2, s5, a0; addw t3, t2, t2\n";
    for length in [1, 8] {
        compare_on("riscv64", &(step.repeat(length) + "bltu a3, a4, 1f; addw a0, a0, a0; 1: ebreak"));
    }
}

const PRODUCT: &str = "{ r5:4 = dfmpyfix(r1:0,r3:2); r7:6 = dfmpyfix(r3:2,r1:0) }; r9:8 = dfmpyll(r5:4,r7:6)
    r9:8 += dfmpylh(r5:4,r7:6); r9:8 += dfmpylh(r7:6,r5:4); r9:8 += dfmpyhh(r5:4,r7:6)";

#[test]
fn the_steps_of_a_product_and_of_a_quotient() {
    compare_on("hexagon", &format!("{PRODUCT}; r10 = memw(r10); r5:4 = dfadd(r9:8,r9:8); brkpt"));
    compare_on(
        "hexagon",
        "r0 = convert_w2sf(r0); r1 = convert_w2sf(r1)
         { r2,p0 = sfrecipa(r0,r1); r3 = sffixupd(r0,r1) }; { r0 = sffixupn(r0,r1); r4 = ##0x3f800000 }
         { r4 -= sfmpy(r3,r2):lib; r5 = and(r0,##0x80000000) }; r2 += sfmpy(r4,r2):lib; r5 += sfmpy(r0,r2):lib
         r0 -= sfmpy(r3,r5):lib; r5 += sfmpy(r0,r2,p0):scale; brkpt",
    );
}

#[test]
fn an_assumption_that_keeps_failing_is_given_up() {
    // The first factor is subnormal.
    let text = format!(
        "r1:0 = combine(#0,#3); r3:2 = combine(##0x7fe00000,#5); r10 = ##20000
         1: {PRODUCT}; r13:12 = dfadd(r13:12,r9:8); r10 = add(r10,#-1); p0 = cmp.eq(r10,#0); if (!p0) jump 1b
         brkpt"
    );
    let run = |engine| {
        let (machine, options) = (machine("hexagon"), Options { engine, count: true, ..Options::default() });
        let mut process = Process::load_for(machine, program(machine, &text), &options).unwrap();
        (process.run_with(&mut NoSystem), process.counts(), visible_state(&process.core))
    };
    if Engine::Jit.is_available() {
        assert_eq!(run(Engine::Jit), run(Engine::Interpreter));
    }
}
