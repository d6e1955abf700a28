"""Every MIPS CPU, byte order and floating-point mode: executables on the built-in runtime run alike in QEMU and in fourge."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from tools import CACHE, FOURGE, HERE, Verdict, call, expect, folder, pick, tally

# target, CPU, features, QEMU's CPU
MACHINES = [
    ("mips", "mips1", "", "24Kf"),
    ("mipsel", "mips2", "", "24Kf"),
    ("mips", "mips4", "", "24Kf"),
    ("mipsel", "mips32", "+fpxx", "24Kf"),
    ("mipsel", "mips32r2", "+fp64", "24Kf"),
    ("mips", "mips32r2", "+soft-float", "24Kf"),
    ("mips", "mips32r6", "", "mips32r6-generic"),
    ("mipsel", "mips32r6", "", "mips32r6-generic"),
    ("mips64", "mips3", "", "MIPS64R2-generic"),
    ("mips64el", "mips4", "+sym32", "MIPS64R2-generic"),
    ("mips64", "mips64", "+soft-float", "MIPS64R2-generic"),
    ("mips64", "mips64r2", "", "MIPS64R2-generic"),
    ("mips64", "mips64r6", "", "I6400"),
    ("mips64el", "mips64r6", "", "I6400"),
]


def check(machine: tuple[str, str, str, str], case: Path) -> None:
    target, cpu, features, model = machine
    exe, output = folder("mips_machines", target + cpu + features) / case.stem, case.with_suffix(".out").read_bytes()
    for level in ("-O0", "-O2"):
        options = ["-t", target, f"--cpu={cpu}", f"--features={features}", level]
        call(FOURGE, "compile", *options, "--verify", "--emit", "exe", case, "-o", exe)
        expect(output, CACHE / f"qemu-10/qemu-{target}", "-cpu", model, exe)
        expect(output, FOURGE, "run", exe)


def run(args: Any) -> Iterator[Verdict]:
    cases = pick(sorted((args.inputs or HERE / "cases").glob("*.ll")), args)
    for machine in MACHINES:
        yield tally(" ".join(filter(None, machine[:3])), cases, partial(check, machine))
