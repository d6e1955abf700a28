//! Keeps the fixed costs of a process small, since many jobs take about a millisecond.

/// Has the C library's heap keep what it is given. By default it returns large blocks, only to fault them in again.
///
/// Allocators with a page for each size class would make the kernel zero megabytes for a small job. Huge pages save a
/// large job up to a tenth, but double the time of any job in a virtual machine that hands free ones back to its host.
#[cfg(target_env = "gnu")]
pub fn prepare_heap() {
    const GROWTH: i32 = 16 << 20;
    /// The most that glibc accepts.
    const LARGEST_IN_HEAP: i32 = 32 << 20;
    // SAFETY: these only set thresholds, and no other thread exists yet.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGEST_IN_HEAP);
        libc::mallopt(libc::M_TRIM_THRESHOLD, i32::MAX);
        libc::mallopt(libc::M_TOP_PAD, GROWTH);
    }
}

/// Other C libraries have no such settings.
#[cfg(not(target_env = "gnu"))]
pub fn prepare_heap() {}

/// Serves the progress bars' one call to the C maths library, whose loading would add a tenth to a small job.
// SAFETY: this is the function that the name stands for in C, with its signature.
#[unsafe(no_mangle)]
extern "C" fn pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}
