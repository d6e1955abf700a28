//! Rust without its standard library. no_std.ll is made from this, on any 64-bit little-endian host, by:
//!
//!     rustc --edition 2024 -O -C panic=abort -C relocation-model=static --emit llvm-ir no_std.rs
//!
//! `fourge run no_std.ll` runs it on riscv64, and `fourge run -t mips64el no_std.ll` on MIPS.
#![no_std]
#![no_main]

use core::ffi::{c_char, c_int};
use core::hint::black_box;

unsafe extern "C" {
    fn printf(format: *const c_char, ...) -> c_int;
    safe fn abort() -> !;
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    abort()
}

/// The Fibonacci numbers that fit in 128 bits.
fn fibonacci() -> impl Iterator<Item = u128> {
    core::iter::successors(Some(black_box((0u128, 1u128))), |&(a, b)| Some((b, a.checked_add(b)?))).map(|pair| pair.1)
}

#[unsafe(no_mangle)]
extern "C" fn main() -> c_int {
    let (count, largest) = fibonacci().fold((0u32, 0), |(count, _), number| (count + 1, number));
    let digits = core::iter::successors(Some(largest), |rest| (*rest >= 10).then(|| rest / 10));
    let sum: u32 = digits.map(|rest| (rest % 10) as u32).sum();
    // SAFETY: the format ends with a zero and takes two unsigned integers.
    unsafe {
        printf(c"%u Fibonacci numbers fit in 128 bits; the last one's digits add up to %u\n".as_ptr(), count, sum)
    };
    0
}
