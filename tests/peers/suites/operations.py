"""Every operator and intrinsic, on usual and odd types, computes what clang's native build of the same IR does."""

import hashlib
import random
import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import permutations, product
from pathlib import Path
from typing import Any

from tools import FOURGE, Failed, Target, Verdict, cached, call, folder, pick, tally

CASES_PER_MODULE = 16
VALUES = 23
INTEGERS = ["i1", "i3", "i8", "i16", "i24", "i32", "i33", "i48", "i64", "i65", "i96", "i128", "i200", "i608"]
INTEGER_VECTORS = ["<4 x i1>", "<3 x i5>", "<4 x i8>", "<16 x i8>", "<4 x i16>", "<8 x i16>", "<2 x i32>", "<6 x i32>"]
INTEGER_VECTORS += ["<2 x i64>"]
FLOATS = {"half": (5, 10), "float": (8, 23), "double": (11, 52), "fp128": (15, 112)}
FLOAT_VECTORS = ["<4 x float>", "<3 x double>"]


@dataclass(frozen=True)
class Case:
    """`body` makes `%r` from `%a`, `%b` and `%c`. In it, T is their type, R the result's, and M is T with i1 lanes."""

    operand: str
    result: str
    body: str


@dataclass(frozen=True)
class Module:
    name: str
    cases: list[Case]


def shape(t: str) -> tuple[int, str]:
    vector = re.fullmatch(r"<(\d+) x (\w+)>", t)
    return (int(vector[1]), vector[2]) if vector else (0, t)


def with_lane(t: str, lane: str) -> str:
    return f"<{shape(t)[0]} x {lane}>" if shape(t)[0] else lane


def width(t: str) -> int:
    lane = shape(t)[1]
    return sum(FLOATS[lane]) + 1 if lane in FLOATS else int(lane[1:])


def every(t: str, value: object) -> str:
    return f"splat ({shape(t)[1]} {value})" if shape(t)[0] else str(value)


def integer_cases(t: str) -> Iterator[Case]:
    bits, mask = width(t), with_lane(t, "i1")
    count = f"%n = urem T %b, {every(t, bits)}; " if bits > 1 else "%n = and T %b, zeroinitializer; "
    divisor = f"%n = lshr T %b, {every(t, 1)}; %d = or T %n, {every(t, 1)}; %e = sub T {every(t, -1)}, %d; "
    bodies = [f"%r = {op} T %a, %b" for op in ("add", "sub", "mul", "xor")]
    bodies += [f"{count}%r = {op} T %a, %n" for op in ("shl", "lshr", "ashr")]
    bodies += [f"%r = {op} T %a, {every(t, bits * 2 // 3)}" for op in ("shl", "lshr", "ashr")]
    bodies += [f"%r = call T @llvm.{op}(T %a, T %b)" for op in ("smin", "umax", "uadd.sat", "usub.sat")]
    bodies += [f"%r = call T @llvm.{op}(T %a, i1 false)" for op in ("abs", "ctlz", "cttz")]
    bodies += [f"%r = call T @llvm.{op}(T %a)" for op in ("ctpop", "bitreverse", *["bswap"] * (bits % 16 == 0))]
    bodies += ["%m = icmp ugt T %a, %b; %r = select M %m, T %c, T %a"]
    if bits > 1:
        bodies += [f"{divisor}%r = {op} T %a, %{by}" for op, by in zip(("udiv", "urem", "sdiv", "srem"), "deed")]
        bodies += [f"%r = {op} T %a, {every(t, 3)}" for op in ("udiv", "srem")]
        bodies += [f"%r = call T @llvm.{op}(T %a, T %b)" for op in ("sadd.sat", "ssub.sat", "scmp", "ucmp")]
        bodies += [f"{count}%r = call T @llvm.{op}(T %a, T %n)" for op in ("sshl.sat", "ushl.sat")]
    if 1 < bits <= 128:  # clang cannot compile wider ones
        bodies += [f"%r = call T @llvm.{op}(T %a, T %{low}, T %c)" for op, low in product(("fshl", "fshr"), "ab")]
    yield from (Case(t, t, body) for body in bodies)
    for predicate in ("eq", "sle", "sgt", "ult", "uge"):
        yield Case(t, mask, f"%r = icmp {predicate} T %a, %b")
    for op in map("".join, product("su", ("add", "sub", "mul"))):
        yield Case(
            t, mask, f"%p = call {{T, M}} @llvm.{op}.with.overflow(T %a, T %b); %r = extractvalue {{T, M}} %p, 1"
        )
    widest = 128 if shape(t)[0] else 100  # clang miscompiles <6 x i100>
    for other in (with_lane(t, f"i{to}") for to in (1, 8, 16, 32, 64, widest) if to != bits):
        for op in ("zext", "sext") if width(other) > bits else ("trunc",):
            yield Case(t, other, f"%r = {op} T %a to R")
    for op, to in product(("sitofp", "uitofp"), ("float",) if shape(t)[0] else FLOATS if bits < 200 else ("double",)):
        yield Case(t, with_lane(t, to), f"%r = {op} T %a to R")


def float_cases(t: str) -> Iterator[Case]:
    bodies = [f"%r = {op} T %a, %b" for op in ("fadd", "fsub", "fmul", "fdiv", "frem")] + ["%r = fneg T %a"]
    bodies += [f"%r = call T @llvm.{op}(T %a)" for op in ("sqrt", "fabs", "floor", "ceil", "trunc", "round", "rint")]
    bodies += [f"%r = call T @llvm.{op}(T %a, T %b)" for op in ("minimum", "maximum") if t != "fp128"]
    # The sign of a NaN, and which zero is the smaller, are not defined.
    bodies += [f"%x = call T @llvm.{op}(T %a, T %b); %r = fadd T %x, zeroinitializer" for op in ("minnum", "maxnum")]
    bodies += ["%r = call T @llvm.copysign(T %a, T %b)"]
    bodies += ["%r = call T @llvm.fma(T %a, T %b, T %c)"] * (t != "half")
    yield from (Case(t, t, body) for body in bodies)
    for predicate in ["oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une", "uno"]:
        yield Case(t, with_lane(t, "i1"), f"%r = fcmp {predicate} T %a, %b")
    for classes in (3, 0x60, 0x90, 0x1F8, 0x204, 0x20A, 0x3C):
        yield Case(t, with_lane(t, "i1"), f"%r = call R @llvm.is.fpclass(T %a, i32 {classes})")
    for op, bits in product(("fptosi", "fptoui"), (8, 32, 64, 128)):
        yield Case(t, with_lane(t, f"i{bits}"), f"%r = call R @llvm.{op}.sat(T %a)")
    for other in (with_lane(t, lane) for lane in FLOATS if lane != shape(t)[1]):
        yield Case(t, other, f"%r = {'fpext' if width(other) > width(t) else 'fptrunc'} T %a to R")


def vector_cases(t: str) -> Iterator[Case]:
    count, lane = shape(t)
    index = f"%l = extractelement T %b, i32 1; %w = zext {lane} %l to i70; %i = urem i70 %w, {count}; "
    yield Case(t, lane, f"{index}%r = extractelement T %a, i70 %i")
    yield Case(t, t, f"{index}%r = insertelement T %a, {lane} %l, i70 %i")
    yield from (Case(t, lane, f"%r = call R @llvm.vector.reduce.{op}(T %a)") for op in ("add", "mul", "or", "smax"))
    if width(t) % 8 == 0:
        place = "%p = alloca T; %m = icmp ult T %a, %b; store T %c, ptr %p; "
        yield Case(t, t, f"{place}%r = call T @llvm.masked.load(ptr align 1 %p, M %m, T %a)")
        yield Case(t, t, f"{place}call void @llvm.masked.store(T %a, ptr align 1 %p, M %m); %r = load T, ptr %p")


def memory_cases(t: str) -> Iterator[Case]:
    for offset in (1, 14):
        yield Case(
            t,
            t,
            f"%s = alloca [128 x i8], align 16; %p = getelementptr i8, ptr %s, i32 {offset}; "
            "store volatile T %a, ptr %p, align 1; %r = load volatile T, ptr %p, align 1",
        )
    if t in ("i8", "i16", "i32", "i64"):
        place = "%s = alloca [2 x T], align 8; %p = getelementptr T, ptr %s, i32 1; store T %a, ptr %p; "
        total = (
            "; %n = load atomic T, ptr %p seq_cst, align "
            + str(width(t) // 8)
            + "; %m = mul T %n, 3; %r = add T %m, %o"
        )
        for op in ("xchg", "sub", "nand", "max", "umin", "uinc_wrap", "udec_wrap"):
            yield Case(t, t, f"{place}%o = atomicrmw {op} ptr %p, T %b seq_cst{total}")
        yield Case(
            t, t, f"{place}%x = cmpxchg ptr %p, T %b, T %c acq_rel acquire; %o = extractvalue {{T, i1}} %x, 0{total}"
        )


def cast_cases() -> Iterator[Case]:
    """Casts that move bits between lanes, undone in a way that does not depend on the byte order."""
    for first, second in permutations(["<16 x i8>", "<4 x i32>", "i128", "<2 x i64>", "<8 x i16>"], 2):
        yield Case(
            first,
            first,
            "%x = bitcast T %a to X; %y = xor X %x, ONES; %r = bitcast X %y to T".replace("X", second).replace(
                "ONES", every(second, -1)
            ),
        )
    yield Case(
        "<16 x i8>", "i16", "%m = icmp slt T %a, %b; %x = bitcast M %m to i16; %r = call i16 @llvm.ctpop(i16 %x)"
    )


def modules() -> Iterator[Module]:
    groups = {"casts": list(cast_cases())}
    for t in INTEGERS + INTEGER_VECTORS:
        groups[t] = [*integer_cases(t), *memory_cases(t), *(vector_cases(t) if shape(t)[0] else [])]
    for t in [*FLOATS, *FLOAT_VECTORS]:
        groups[t] = [*float_cases(t), *memory_cases(t)]
    for name, cases in groups.items():
        step = 4 if name == "i608" else CASES_PER_MODULE
        yield from (Module(f"{name} {at}", cases[at : at + step]) for at in range(0, len(cases), step))


def float_text(t: str, bits: int) -> str:
    if t == "float":
        bits = struct.unpack("<Q", struct.pack("<d", struct.unpack("<f", struct.pack("<I", bits))[0]))[0]
    return {"half": f"0xH{bits:04X}", "fp128": f"0xL{bits % 2**64:016X}{bits >> 64:016X}"}.get(t, f"0x{bits:016X}")


def scalars(t: str, rng: random.Random) -> list[str]:
    bits = width(t)
    top = 1 << (bits - 1)
    if t not in FLOATS:
        values = [0, 1, -1, 2, top, top - 1, top + 1, 2**31, 2**32 - 1, 2**32, 2**63, 2**64 - 1]
        values += [
            rng.getrandbits(rng.choice([bits, rng.randint(1, bits)])) * rng.choice([1, -1]) for _ in range(VALUES)
        ]
        return [str((value + top) % (2 * top) - top) for value in values[:VALUES]]
    unit = 1 << FLOATS[t][1]
    infinity, one = top - unit, top // 2 - unit
    values = [0, top, 1, top + unit - 1, unit, one, top + one - unit, one + unit + unit // 4, infinity - 1, infinity]
    values += [top + infinity, infinity + unit // 2]
    values += [
        rng.choice([0, top]) + min(one + rng.randint(-9, 70) * unit, infinity - unit) + rng.randrange(unit)
        for _ in range(VALUES)
    ]
    return [float_text(t, value) for value in values[:VALUES]]


def table(t: str, rng: random.Random) -> str:
    count, lane = shape(t)
    values = scalars(lane, rng)
    if count:
        values = ["<" + ", ".join(f"{lane} {rng.choice(values)}" for _ in range(count)) + ">" for _ in values]
    return f'@"values {t}" = constant [{VALUES} x {t}] [' + ", ".join(f"{t} {value}" for value in values) + "]"


def absorber(t: str) -> list[str]:
    """A function that mixes a value into the hash. All NaNs count as one."""
    (count, lane), bits = shape(t), width(t)
    if count:
        body = [
            f'%l{i} = extractelement {t} %v, i32 {i}; call void @"absorb {lane}"({lane} %l{i})' for i in range(count)
        ]
    elif t in FLOATS:
        body = [f"%b = bitcast {t} %v to i{bits}; %n = fcmp uno {t} %v, %v; %c = select i1 %n, i{bits} -1, i{bits} %b"]
        body += [f'call void @"absorb i{bits}"(i{bits} %c)']
    else:
        body = [f"%w = zext {t} %v to i{bits + 64}"]
        body += [
            f"%s{at} = lshr i{bits + 64} %w, {at}; %t{at} = trunc i{bits + 64} %s{at} to i32; call void @mix(i32 %t{at})"
            for at in range(0, bits, 32)
        ]
    return [f'define void @"absorb {t}"({t} %v) noinline {{', *body, "ret void", "}"]


DRIVER = f"""
@hash = global i32 0
@format = constant [4 x i8] c"%x\\0A\\00"
declare i32 @printf(ptr, ...)
define void @mix(i32 %v) noinline {{
%old = load i32, ptr @hash; %sum = xor i32 %old, %v; %big = mul i32 %sum, 16777619; %high = lshr i32 %big, 13
%new = xor i32 %big, %high; store i32 %new, ptr @hash; ret void
}}
define void @report(ptr %try) {{
store i32 1, ptr @hash; br label %loop
loop:
%n = phi i32 [0, %0], [%next, %loop]; %i = udiv i32 %n, {VALUES}; %j = urem i32 %n, {VALUES}
%spread = mul i32 %n, 7; %sum = add i32 %spread, %i; %k = urem i32 %sum, {VALUES}
call void %try(i32 %i, i32 %j, i32 %k)
%next = add i32 %n, 1; %more = icmp ult i32 %next, {VALUES * VALUES}; br i1 %more, label %loop, label %done
done:
%hash = load i32, ptr @hash; call i32 (ptr, ...) @printf(ptr @format, i32 %hash); ret void
}}"""


def text(cases: list[Case]) -> str:
    lines = [DRIVER, *(table(t, random.Random(1)) for t in sorted({case.operand for case in cases}))]
    results = {t for case in cases for t in (case.result, shape(case.result)[1], f"i{width(case.result)}")}
    lines += [line for t in sorted(results) for line in absorber(t)]
    for index, case in enumerate(cases):
        t, result = case.operand, case.result
        types = {"T": t, "R": result, "M": with_lane(t, "i1")}
        body = re.sub(r"\b[TRM]\b", lambda letter, types=types: types[letter[0]], case.body)
        lines += [f"define {result} @f{index}({t} %a, {t} %b, {t} %c) noinline {{", body, f"ret {result} %r", "}"]
        lines += [f"define void @try{index}(i32 %ia, i32 %ib, i32 %ic) {{"]
        lines += [f'%p{x} = getelementptr {t}, ptr @"values {t}", i32 %i{x}; %{x} = load {t}, ptr %p{x}' for x in "abc"]
        lines += [
            f"%r = call {result} @f{index}({t} %a, {t} %b, {t} %c)",
            f'call void @"absorb {result}"({result} %r)',
            "ret void",
            "}",
        ]
    lines += [
        "define i32 @main() {",
        *(f"call void @report(ptr @try{index})" for index in range(len(cases))),
        "ret i32 0",
        "}",
    ]
    return "\n".join(lines).replace("; ", "\n") + "\n"


def check(target: Target, module: Module) -> None:
    source = text(module.cases)
    name = hashlib.sha1(source.encode()).hexdigest()[:12]
    ir = cached(folder("operations") / f"{name}.ll", lambda out: out.write_text(source))

    def native(record: Path) -> None:
        call("clang-22", "-w", "-O0", "-mllvm", "-fast-isel=0", ir, "-lm", "-o", record)
        record.write_bytes(call(record).stdout)

    wanted = cached(ir.with_suffix(".out"), native).read_bytes().split()
    for level in ("-O0", "-O2"):
        printed = call(FOURGE, "run", "-t", target.name, "--verify", level, ir, timeout=60).stdout.split()
        if wrong := [
            case.body for case, ours, theirs in zip(module.cases, printed, wanted, strict=True) if ours != theirs
        ]:
            raise Failed(f"wrong results at {level} in {ir}: {' | '.join(wrong)}")


def run(args: Any) -> Iterator[Verdict]:
    for target in args.targets:
        yield tally(target.name, pick(modules(), args), partial(check, target))
