"""The speed of `link`, `dis` and `test` against their peers, and what counting and interpreting cost. On riscv64."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from tools import FOURGE, TARGETS, Verdict, call, folder, libc, link, llc, race
from workloads import Program, programs

TARGET = TARGETS["riscv64"]
TOOL_GOAL = 2.0
TEST_GOAL = 10.0
TEST_FILES = 1000
STATS_GOAL = 1.15
INTERPRETER_GOAL = 30.0
REGRESSION = """; CHECK-LABEL: mix:
; CALL: @mix(3, 4) = {result}
define i32 @mix(i32 %a, i32 %b) {{
  %product = mul i32 %a, %b
  %sum = add i32 %product, {number}
  ret i32 %sum
}}
"""


def link_and_dis(program: Program) -> Verdict:
    obj, exe, out = program.peer_object(TARGET), program.peer_executable(TARGET), program.path(TARGET.name, ".timed")
    times = race(
        partial(call, FOURGE, "link", "--no-runtime", obj, *libc(TARGET), "-o", out),
        partial(link, TARGET, obj, out),
        partial(call, FOURGE, "dis", exe),
        partial(call, "llvm-objdump-22", "-d", exe),
    )
    linking, listing = times[1] / times[0], times[3] / times[2]
    return Verdict(min(linking, listing) >= TOOL_GOAL, f"{program.name} link {linking:.1f} dis {listing:.1f}")


def regression_files() -> Verdict:
    files = [folder("tool_speed") / f"{number}.ll" for number in range(TEST_FILES)]
    for number, path in enumerate(files):
        path.write_text(REGRESSION.format(number=number, result=12 + number))

    def peers() -> None:
        for path in files:
            text = call(*llc(TARGET, path, Path("-"), "-filetype=asm")).stdout
            call("FileCheck-22", path, stdin=text)

    ours, theirs = race(partial(call, FOURGE, "test", *files), peers, rounds=1)
    return Verdict(theirs / ours >= TEST_GOAL, f"test {theirs / ours:.1f}")


def engines(program: Program) -> Verdict:
    run = partial(call, FOURGE, "run", program.peer_executable(TARGET))
    native, plain, counted = race(partial(call, program.native()), run, partial(run, "--stats"))
    [interpreted] = race(partial(run, "--engine", "interpreter"), rounds=1)
    holds = counted / plain <= STATS_GOAL and interpreted / native <= INTERPRETER_GOAL
    return Verdict(holds, f"{program.name} stats {counted / plain:.2f} interpreter {interpreted / native:.0f}")


def run(args: Any) -> Iterator[Verdict]:
    yield from map(link_and_dis, programs(TARGET, args))
    yield regression_files()
    yield from map(engines, programs(TARGET, args))
