"""A C++ program runs on LLVM's libc++abi and libunwind, when fourge has compiled, assembled and linked all three."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from tools import CACHE, FOURGE, HERE, Target, Verdict, cached, call, clang, emulator, expect, folder, libc, pick, tally

ZIG = CACHE / "ziglang/lib"
SOURCES = {
    "libunwind": "libunwind.cpp UnwindLevel1.c UnwindRegistersRestore.S UnwindRegistersSave.S",
    "libcxxabi": "abort_message.cpp cxa_aux_runtime.cpp cxa_default_handlers.cpp cxa_exception.cpp cxa_guard.cpp "
    "cxa_exception_storage.cpp cxa_handlers.cpp cxa_personality.cpp cxa_thread_atexit.cpp cxa_virtual.cpp "
    "fallback_malloc.cpp private_typeinfo.cpp stdlib_exception.cpp stdlib_new_delete.cpp stdlib_typeinfo.cpp",
}
# Zig gives libc++'s configuration as flags.
CONFIGURATION = (
    "ABI_NAMESPACE=__1 ABI_VERSION=1 HAS_MONOTONIC_CLOCK HAS_MUSL_LIBC HAS_THREADS HAS_WIDE_CHARACTERS "
    "HARDENING_MODE=_LIBCPP_HARDENING_MODE_NONE ASSERTION_SEMANTIC_DEFAULT=_LIBCPP_ASSERTION_SEMANTIC_IGNORE"
)
HEADERS = [
    *(f"-I{ZIG / name}/include" for name in ("libunwind", "libcxxabi", "libcxx")),
    *(f"-D_LIBCPP_{setting}" for setting in CONFIGURATION.split()),
]
LIBRARY_FLAGS = [
    *("-O2", "-funwind-tables", "-DNDEBUG", f"-I{ZIG}/libcxx/src", "-DLIBCXXABI_SILENT_TERMINATE"),
    *("-D_LIBUNWIND_IS_NATIVE_ONLY", "-D_LIBCXXABI_BUILDING_LIBRARY", "-D_LIBCPP_BUILDING_LIBRARY"),
]
CASES = ["-O0 -g", "-O2", "-O2 -g -fPIC -ffunction-sections"]
OUTPUT = b"""2 123 4 5 6 7 8 9 1000000fa 5.25 1.25
~variadic room room ~dynamic 123
text
50.5 4Both 1
thread 11 ~counter 11 15 0
terminate
"""


def library_object(target: Target, source: Path) -> Path:
    home, is_assembly = folder("cplusplus", target.name), source.suffix == ".S"
    language = {".S": ["-E", "-P"], ".c": ["-fexceptions"], ".cpp": ["-std=c++23"]}[source.suffix]
    text = cached(
        home / (source.stem + (".s" if is_assembly else ".ll")),
        lambda path: clang(target, source, path, *HEADERS, *LIBRARY_FLAGS, *language),
    )
    call(FOURGE, "as" if is_assembly else "compile", "-t", target.name, text, "-o", text.with_suffix(".o"))
    return text.with_suffix(".o")


def check(target: Target, library: list[Path], flags: str) -> None:
    home = folder("cplusplus", target.name, flags.replace(" ", ""))
    ir = clang(target, HERE / "suites/cplusplus.cpp", home / "a.ll", *HEADERS, *flags.split())
    call(FOURGE, "compile", flags.split()[0], ir, "-o", home / "a.o")
    call(FOURGE, "link", "--no-runtime", home / "a.o", *library, *libc(target), "-o", home / "a")
    expect(OUTPUT, *emulator(target), home / "a")
    expect(OUTPUT, FOURGE, "run", home / "a")


def run(args: Any) -> Iterator[Verdict]:
    sources = [ZIG / name / "src" / file for name, files in SOURCES.items() for file in files.split()]
    for target in filter(lambda target: target.linux, args.targets):
        library = [library_object(target, source) for source in sources]
        yield tally(target.name, pick(CASES, args), partial(check, target, library))
