//! Keeps the fixed costs of a process small, since many jobs take about a millisecond.

/// Has the C library's heap keep what it is given, and gives it one huge page near its start.
///
/// By default the heap returns large blocks to the kernel, only to fault them in again. Allocators with a page for each
/// size class avoid that, but make the kernel zero megabytes for a small job. More huge pages would cost more than they
/// save in a virtual machine that hands its free ones back to the host.
#[cfg(target_env = "gnu")]
pub fn prepare_heap() {
    const GROWTH: i32 = 16 << 20;
    /// The most that glibc accepts.
    const LARGEST_IN_HEAP: i32 = 32 << 20;
    const HUGE_PAGE: usize = 2 << 20;
    /// The smallest jobs fit in this, whose pages cost less to fault in than a huge one does to zero.
    const ON_SMALL_PAGES: usize = 192 << 10;
    // SAFETY: the block is never used, `sbrk(0)` only reads the break, and advice changes no contents. If any call
    // fails, the heap works as it would have.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGEST_IN_HEAP);
        libc::mallopt(libc::M_TRIM_THRESHOLD, i32::MAX);
        libc::mallopt(libc::M_TOP_PAD, GROWTH);
        // A block that nothing touches takes the heap up to just below a huge page.
        let end = libc::sbrk(0);
        let huge = end.map_addr(|end| (end + ON_SMALL_PAGES).next_multiple_of(HUGE_PAGE) + HUGE_PAGE);
        std::hint::black_box(libc::malloc(huge.addr() - end.addr() - ON_SMALL_PAGES / 2));
        libc::madvise(huge, HUGE_PAGE, libc::MADV_HUGEPAGE);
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
