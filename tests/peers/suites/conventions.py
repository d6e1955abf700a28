"""Functions with random signatures get their arguments and give their results, from llc's code to fourge's and back."""

import random
import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from tools import FOURGE, Failed, Skipped, Target, Verdict, call, folder, libc, llc, pick, tally, triple

COUNT = 150
INTEGERS = [f"i{bits}" for bits in (1, 8, 16, 24, 32, 32, 32, 48, 64, 64, 65, 128, 256)]
SCALARS = [*INTEGERS, "half", "float", "float", "double", "double", "fp128"]
VECTORS = ["<4 x i8>", "<8 x i8>", "<2 x i16>", "<4 x i16>", "<2 x i32>", "<4 x i32>", "<2 x i64>", "<16 x i8>"]
# What C's promotions leave.
UNNAMED = ["i32", "i64", "double"]


@dataclass
class Value:
    type: str
    # Each scalar or vector in it, with its constant.
    leaves: list[tuple[str, str]]
    attribute: str = ""

    def constant(self) -> str:
        return "{" + ", ".join(map(" ".join, self.leaves)) + "}" if self.type[0] == "{" else self.leaves[0][1]

    def check(self, name: str, number: int) -> Iterator[str]:
        """Instructions that print `number` unless `name` has this value."""
        for index, (type_, constant) in enumerate(self.leaves):
            leaf = f"{name}.{index}" if self.type[0] == "{" else name
            if leaf != name:
                yield f"{leaf} = extractvalue {self.type} {name}, {index}"
            # Through memory, so that no comparison needs a library.
            yield f"store volatile {type_} {leaf}, ptr @found"
            yield f"store volatile {type_} {constant}, ptr @wanted"
            yield f"call void @compare(i32 {number})"


def constant(rng: random.Random, type_: str) -> str:
    if vector := re.fullmatch(r"<(\d+) x (\w+)>", type_):
        return "<" + ", ".join(f"{vector[2]} {constant(rng, vector[2])}" for _ in range(int(vector[1]))) + ">"
    if type_[0] == "i":
        return str(rng.getrandbits(int(type_[1:])))
    if type_ == "fp128":
        return f"0xL{rng.getrandbits(64):016X}{rng.getrandbits(62):016X}"
    return "0x" + struct.pack(">d", rng.uniform(1, 2) if type_ == "double" else rng.randint(1, 2000) / 8).hex()


def value(rng: random.Random, choices: list[str], is_named: bool = True) -> Value:
    if is_named and rng.random() < 0.25:
        members = rng.choices(choices, k=rng.randint(1, 4))
        return Value("{" + ", ".join(members) + "}", [(member, constant(rng, member)) for member in members])
    type_ = rng.choice(choices)
    attribute = rng.choice(["", "signext", "zeroext"]) if is_named and type_ in ("i8", "i16", "i32") else ""
    return Value(type_, [(type_, constant(rng, type_))], attribute)


def modules(target: Target, seed: int) -> tuple[str, str]:
    """A caller and its callee."""
    rng = random.Random(seed)
    # Front ends turn RISC-V's vectors into integers or addresses, and llc's way with the rest is no part of the ABI.
    choices = SCALARS + VECTORS * (seed % 3 == 0 and target.family != "riscv")
    result, named = value(rng, choices), [value(rng, choices) for _ in range(rng.randint(1, 12))]
    # n64 returns such a structure in memory, and front ends see to that.
    while target.name == "mips64el" and "fp128" in result.type and len(result.leaves) > 1:
        result = value(rng, choices)
    # llc has no `va_arg` for Hexagon's Linux, where clang expands it.
    is_variadic = seed % 5 == 0 and target.name != "hexagon"
    unnamed = [value(rng, UNNAMED, is_named=False) for _ in range(6 * is_variadic)]
    dots, returns = ", ..." * is_variadic, f"{result.attribute} {result.type}"
    heading = (
        f'target triple = "{triple(target)}"\n'
        "@found = external global [32 x i8], align 32\n@wanted = external global [32 x i8], align 32\n"
        "declare void @compare(i32)\n"
    )
    parameters = ", ".join(f"{each.type} {each.attribute} %p{index}" for index, each in enumerate(named)) + dots
    callee = [f"define {returns} @callee({parameters}) {{", "%list = alloca ptr"]
    if is_variadic:
        callee.append("call void @llvm.va_start(ptr %list)")
    callee += (f"%p{index} = va_arg ptr %list, {each.type}" for index, each in enumerate(unnamed, len(named)))
    callee += (line for index, each in enumerate(named + unnamed) for line in each.check(f"%p{index}", index))
    callee += [f"ret {result.type} {result.constant()}", "}"]
    arguments = ", ".join(f"{each.type} {each.attribute} {each.constant()}" for each in named + unnamed)
    caller = [
        f"declare {returns} @callee({parameters})",
        "define i32 @main() {",
        f"%result = call {returns} ({', '.join(each.type for each in named)}{dots}) @callee({arguments})",
        *result.check("%result", -1),
        "ret i32 0\n}",
    ]
    return heading + "\n".join(caller), heading + "\n".join(callee)


COMPARE = r"""
@found = global [32 x i8] zeroinitializer, align 32
@wanted = global [32 x i8] zeroinitializer, align 32
@format = constant [4 x i8] c"%d \00"
declare i32 @printf(ptr, ...)
define void @compare(i32 %number) {
  %found = load i256, ptr @found
  %wanted = load i256, ptr @wanted
  store i256 0, ptr @found
  store i256 0, ptr @wanted
  %same = icmp eq i256 %found, %wanted
  br i1 %same, label %done, label %differs
differs:
  call i32 (ptr, ...) @printf(ptr @format, i32 %number)
  br label %done
done:
  ret void
}
"""


def check(target: Target, seed: int) -> None:
    home = folder("conventions", target.name, str(seed))
    for name, text in zip(("caller", "callee"), modules(target, seed)):
        (ir := home / f"{name}.ll").write_text(text)
        call(FOURGE, "compile", "-t", target.name, ir, "-o", home / f"{name}.fourge.o")
        try:
            call(*llc(target, ir, home / f"{name}.llc.o"))
        except Failed:
            raise Skipped from None

    def differences(caller: str, callee: str) -> str:
        objects = [home / f"caller.{caller}.o", home / f"callee.{callee}.o", home.parent / "compare.o"]
        call(FOURGE, "link", "--no-runtime", *objects, *libc(target), "-o", home / "program")
        return call(FOURGE, "run", home / "program").stdout.decode()

    if differences("llc", "llc"):
        raise Skipped
    for caller, callee in (("llc", "fourge"), ("fourge", "llc")):
        if wrong := differences(caller, callee):
            raise Failed(f"from {caller} to {callee}, arguments {wrong}differ (-1 is the result): see {home}")


def run(args: Any) -> Iterator[Verdict]:
    for target in filter(lambda target: target.linux, args.targets):
        (compare := folder("conventions", target.name) / "compare.ll").write_text(COMPARE)
        call(FOURGE, "compile", "-t", target.name, compare, "-o", compare.with_suffix(".o"))
        seeds = range(args.seed * 1000, args.seed * 1000 + COUNT)
        yield tally(target.name, pick(seeds, args), partial(check, target))
