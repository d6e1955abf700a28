"""Every SPU instruction that computes, on awkward values, leaves the registers, status and memory that spuref leaves."""

import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from instructions import peer_assembler, sample
from tools import CACHE, FOURGE, Failed, Skipped, Target, Verdict, call, emulator, folder, pick, tally

TRIALS = 250
# Left out: what stops or jumps, the channels, and absolute stores, which would overwrite the program.
LEFT_OUT = r"^(?:b[ir]|iret|h(?:eq|gt|lgt|br)|stop|rdch|wrch|rchcnt|syscall|[ls]t?qa|fscr)"
WORDS = [0, 1, 2, 7, 15, 16, 31, 32, 63, 0x7F, 0x80, 0xFF, 0x7FFF, 0x8000, 0xFFFF, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF]
WORDS += [0xFFFFFFE1, 0x3F800000, 0xBF800001, 0x33800000, 0x4F000000, 0x7F7FFFFF, 0x7F800000, 0x00800000, 0x007FFFFF]
WORDS += [0x3FF00000, 0xBFF80000, 0x7FEFFFFF, 0x00100000, 0x000FFFFF, 0x7FF00000, 0x7FF80000, 0x47EFFFFF, 0x38100000]

PROGRAM = """
.globl _start
_start: ila $80, inputs
    ila $81, outputs
    il $82, {trials}
1:  lqd $3, 0($80); lqd $4, 16($80); lqd $5, 32($80); lqd $6, 48($80); lqd $7, 64($80)
    {body}
    stqd $3, 0($81); stqd $7, 16($81)
    ai $80, $80, 80; ai $81, $81, 32; ai $82, $82, -1
    brnz $82, 1b
    stop 0x2101
    .long request + (27 << 24)
    stop 0x2000
.data
.balign 16
request: .long 1, 0, 0, 0, outputs, 0, 0, 0, {trials} * 32, 0, 0, 0
inputs: .long {inputs}
outputs: .space {trials} * 32
.space 8192
scratch: .space 16384
"""


def body(text: str, status: bool) -> str:
    """The instruction on registers 3 to 6, with what makes its effect show in registers 3 and 7."""
    numbers = iter(range(3, 7))
    text = re.sub(r"\$\d+", lambda _: f"${next(numbers)}", text)
    if re.match(r"[ls]t?q[dx]", text):
        start = "andi $4, $4, 255; andi $5, $5, 255; ila $8, scratch; a $4, $4, $8; stqd $6, 0($4); stqx $6, $4, $5"
        return "; ".join([start, text, re.sub(r"^..?q(.) ..", r"lq\1 $7", text)])
    return f"fscrwr $7; {text}; fscrrd $7" if status else text


def compare(target: Target, args: Any) -> Verdict:
    texts = [text for samples in sample(target, args.seed).values() for text in list(samples.values())[:4]]
    texts = sorted({text for text in texts if not re.search(LEFT_OUT, text)})

    def build(text: str, status: bool) -> Path:
        rng, home = random.Random(text), folder("spu_semantics")
        words = (rng.choice(WORDS) if rng.random() < 0.7 else rng.getrandbits(32) for _ in range(TRIALS * 20))
        source, obj, exe = (home / f"{texts.index(text)}{suffix}" for suffix in (".s", ".o", ".elf"))
        source.write_text(PROGRAM.format(trials=TRIALS, body=body(text, status), inputs=", ".join(map(str, words))))
        try:
            call(*peer_assembler(target, source, obj))
        except Failed:
            raise Skipped from None  # objdump prints fields that the manual leaves undefined, and gas refuses them
        call(CACHE / "spu/bin/spu-elf-ld", obj, "-o", exe)
        return exe

    def check(text: str) -> None:
        # A program that never touches the status register takes the emulator's fast paths.
        for status in (False, True) if re.match(r"d?f(?!sm)|c\w?flt", text) else (False,):
            exe = build(text, status)
            wanted = call(*emulator(target), exe).stdout
            for engine in ("interpreter", "jit"):
                got = call(FOURGE, "run", "--cpu", "powerxcell", "--engine", engine, exe).stdout
                if got != wanted:
                    at = next(at for at in range(0, len(wanted), 32) if got[at : at + 32] != wanted[at : at + 32])
                    states = (output[at : at + 32].hex(" ", 4) for output in (got, wanted))
                    raise Failed(f"trial {at // 32} of {exe} on the {engine}: {' and not '.join(states)}")

    return tally(target.name, pick(texts, args), check)


def run(args: Any) -> Iterator[Verdict]:
    return (compare(target, args) for target in args.targets if not target.linux)
