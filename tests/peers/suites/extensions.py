"""Optional extensions and other CPUs: llvm-mc assembles our disassembly of random words to the bytes that we do."""

import random
import re
import subprocess
from collections.abc import Iterator
from typing import Any

from instructions import code, header
from tools import FOURGE, TARGETS, Failed, Verdict, call, folder, llvm_mc, pick, tally

RISCV = "+zba,+zbb,+zbs,+zicond,+xtheadbb"
# target, CPU, features
MACHINES = {
    "riscv64 extensions": ("riscv64", "generic-rv64", RISCV),
    "riscv32 extensions": ("riscv32", "generic-rv32", RISCV),
    "mips1": ("mips", "mips1", ""),
    "mips32r6": ("mips", "mips32r6", ""),
    "mips4": ("mips64el", "mips4", ""),
    "mips64r6": ("mips64el", "mips64r6", ""),
}
WORDS = 60000
# Data, and what llvm-mc 22 lacks or takes for a macro. Branches are left to the whole-program suites.
LEFT_OUT = r"^\.|[ ,]\.([-+]\d+)?$|^(?:j|prefx|rfe|nal|tlbr|wait|d?m[ft]c[02]|[ls][wd]c2|rdhwr|cmp\.s?(?:or|u?ne))"


def words(rng: random.Random, family: str) -> Iterator[int]:
    for _ in range(WORDS):
        word = rng.getrandbits(32)
        for field in (25, 20, 15) if family == "riscv" else (21, 16, 11, 6):
            if rng.random() < 0.4:
                word = word & ~(31 << field) | rng.choice((0, 0, 1, 2, 3, 16, 17, 20, 21)) << field
        if family == "riscv":
            yield word & ~0x7F | rng.choice((0x0B, 0x13, 0x1B, 0x33, 0x3B))
        else:
            yield word & 0x3FFFFFF | rng.choice((0, 0, 1, 17, 17, 31, rng.getrandbits(6))) << 26


def check(seed: int, name: str) -> None:
    target_name, cpu, features = MACHINES[name]
    target, source = TARGETS[target_name], folder("extensions") / f"{name.replace(' ', '-')}.s"
    ours, theirs, machine = source.with_suffix(".o"), source.with_suffix(".peer.o"), [f"--cpu={cpu}", f"--features={features}"]
    source.write_text("".join(f".4byte {word}\n" for word in words(random.Random(seed), target.family)))
    call(FOURGE, "as", "-t", target.name, *machine, source, "-o", ours)
    lines = [line for line in call(FOURGE, "dis", "--plain", ours).stdout.decode().splitlines() if not re.search(LEFT_OUT, line)]
    peer = [word for word in llvm_mc(target) if not str(word).startswith("-mcpu")]
    peer += [f"-mcpu={cpu}", f"-mattr={features}", "-filetype=obj", source, "-o", theirs]
    source.write_text(header(target) + "".join(f"{line}\n" for line in lines))
    said = subprocess.run([str(word) for word in peer], capture_output=True, check=False).stderr.decode()
    refused = {int(number) - 1 - header(target).count("\n") for number in re.findall(r"\.s:(\d+):\d+: error", said)}
    kept = [line for number, line in enumerate(lines) if number not in refused]
    if unknown := {line.split()[0] for line in lines} - {line.split()[0] for line in kept}:
        raise Failed(f"llvm-mc refuses every {', '.join(sorted(unknown))}")
    source.write_text(header(target) + "".join(f"{line}\n" for line in kept))
    call(FOURGE, "as", "-t", target.name, *machine, source, "-o", ours)
    call(*peer)
    if code(ours) != code(theirs):
        raise Failed(f"other bytes than llvm-mc's: {source}")


def run(args: Any) -> Iterator[Verdict]:
    names = {target.name for target in args.targets}
    if cases := pick([name for name, machine in MACHINES.items() if machine[0] in names], args):
        yield tally("machines", cases, lambda name: check(args.seed, name))
