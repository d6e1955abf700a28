#!/usr/bin/env python3
"""Compiles runtime.c to runtime32.ll and runtime64.ll, which suit every target with pointers of that width.

RISC-V's triples are used because they pass scalars whole and have a 128-bit long double. The IR is then optimized for
no machine in particular, once in each byte order, and the results must agree.
"""

import difflib
import os
import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
CLANG = os.environ.get("CLANG", "clang-22")
OPT = os.environ.get("OPT", "opt-22")
FLAGS = (
    "-std=gnu23 -Os -S -emit-llvm -o - -ffreestanding -nostdlibinc -Iinclude -fno-pic -funsigned-char -fwrapv "
    "-fno-strict-aliasing -fno-jump-tables -ffp-contract=off "
    "-Xclang -fexperimental-max-bitint-width=256 "
    "-fno-asynchronous-unwind-tables -mno-implicit-float -Wall -Werror -Xclang -disable-llvm-passes"
)
# What only serves the optimizer, or names the machine.
NOISE = [
    r"^(;|!|target |source_filename|attributes |declare [^@]*@(llvm\.|va_arg_)).*\n",
    r" +;.*$",
    r", ![a-z.]+ !\d+",
    r" #\d+",
    r" (noundef|nonnull|noalias|nocapture|readonly|readnone|writeonly|returned|local_unnamed_addr|fastcc|weak)\b",
    r" (captures|range|dereferenceable|nofpclass)\([^)]*\)",
    r" initializes\((\([^)]*\)(, )?)*\)",
    r"^  (tail )?call void @llvm\.(lifetime|assume).*\n",
]


def output(*command: str, given: str = "") -> str:
    return subprocess.run(command, cwd=HERE, check=True, input=given, stdout=subprocess.PIPE, text=True).stdout


def portable(bits: int, order: str) -> str:
    text = output(CLANG, f"--target=riscv{bits}-unknown-elf", *FLAGS.split(), "runtime.c")
    text = re.sub(
        r"^target triple.*", "", text.replace('datalayout = "e', f'datalayout = "{order}'), flags=re.MULTILINE
    )
    text = output(OPT, "-S", "-Os", "-disable-loop-unrolling", "-vectorize-loops=0", "-vectorize-slp=0", given=text)
    for pattern in NOISE:
        text = re.sub(pattern, "", text, flags=re.MULTILINE)
    text = re.sub(r"(?:tail )?call (?:signext )?(\w+) @va_arg_\w+\((.*)\)", r"va_arg \2, \1", text)
    text = re.sub(r"^(define .*\)(?: unnamed_addr)?) \{$", r"\1 nounwind {", text, flags=re.MULTILINE)
    return re.sub(r"\n\n+", "\n", text).lstrip()


def main() -> None:
    for bits in (32, 64):
        little, big = portable(bits, "e"), portable(bits, "E")
        if little != big:
            changes = "\n".join(difflib.unified_diff(little.splitlines(), big.splitlines(), lineterm=""))
            sys.exit(f"{changes}\nthe {bits}-bit runtime depends on the byte order")
        if re.search(r"^@.* internal (unnamed_addr )?global ", little, re.MULTILINE):
            sys.exit("a variable that changes is static")
        (HERE / f"runtime{bits}.ll").write_text(f"; Made from runtime.c by generate.py. Do not edit.\n{little}")


if __name__ == "__main__":
    main()
