//! Guest memory: one flat reservation of the host's address space, and the rights to each of its pages.
//!
//! Guest address `a` is host address `base + a`. The host's page protection always matches the guest's rights, so that
//! translated code can access memory unchecked; everything else goes through the checked methods here. The reservation
//! reaches [`REACH`] to either side of a 64-bit guest's zero, and the JIT makes sure that no access goes further.

use std::collections::BTreeMap;
use std::io;
use std::ops::{BitOr, Range};

use fourge_asm::Endian;
use memmap2::MmapMut;

use crate::uop::Trap;

/// The size of a page.
pub const PAGE: u64 = 4096;
/// The size of a 64-bit guest's address space.
pub const WIDE_SPACE: u64 = 1 << 35;
/// How far from zero a 64-bit guest's unchecked accesses may stray.
pub const REACH: u64 = 1 << 38;
/// The lowest address that Linux lets a process map.
pub const LOWEST: u64 = 0x10000;
/// Mappings of this size ask the host for huge pages.
const HUGE: u64 = 4 << 20;

/// What the guest may do with a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rights(u8);

impl Rights {
    pub const NONE: Self = Self(0);
    pub const READ: Self = Self(1);
    pub const WRITE: Self = Self(2);
    pub const EXECUTE: Self = Self(4);
    pub const DATA: Self = Self(3);
    pub const ALL: Self = Self(7);

    /// The rights that `mmap`'s protection argument asks for. As on most hardware, any right includes reading.
    pub fn from_protection(bits: u64) -> Self {
        Self(bits as u8 & 7 | u8::from(bits & 7 != 0))
    }

    /// Whether all of `other` is allowed.
    #[inline]
    pub fn allow(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    fn for_host(self) -> i32 {
        match self {
            Self::NONE => libc::PROT_NONE,
            _ if self.allow(Self::WRITE) => libc::PROT_READ | libc::PROT_WRITE,
            _ => libc::PROT_READ,
        }
    }
}

impl BitOr for Rights {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Why pages could not be mapped or protected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapError {
    /// The range is not in the address space, or is not all mapped.
    BadRange,
    /// The limit on guest memory, or the host's own, would be passed.
    OverLimit,
}

/// A guest's address space.
pub struct Memory {
    base: usize,
    reservation: Range<usize>,
    /// The addresses that can be mapped.
    space: Range<u64>,
    /// A byte of [`Rights`] for each page.
    pages: MmapMut,
    /// The end of each run of mapped pages, by its start. Runs neither overlap nor touch.
    runs: BTreeMap<u64, u64>,
    /// How many bytes have any rights, and how many may.
    used: u64,
    limit: u64,
    endian: Endian,
    /// Counts the changes to executable pages, after which translations are stale.
    code_version: u64,
}

/// The start of the page that holds an address.
pub fn page_floor(address: u64) -> u64 {
    address & !(PAGE - 1)
}

/// The first page boundary at or after an address, or the last one if there is none.
pub fn page_ceiling(address: u64) -> u64 {
    page_floor(address.saturating_add(PAGE - 1))
}

fn reserve(address: usize, size: usize, placement: i32) -> io::Result<usize> {
    let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE | placement;
    // SAFETY: the placement either lets the host choose, or refuses to replace anything, or (in `unmap`) replaces
    // part of a reservation to which the caller holds the only reference.
    let mapped = unsafe { libc::mmap(address as *mut _, size, libc::PROT_NONE, flags, -1, 0) };
    if mapped == libc::MAP_FAILED {
        return Err(io::Error::last_os_error());
    }
    // Valgrind, and Linux before 4.17, take an address that must not be replaced as a mere hint.
    if placement != 0 && mapped.addr() != address {
        // SAFETY: the mapping has just been made, and nothing refers to it.
        unsafe { libc::munmap(mapped, size) };
        return Err(io::ErrorKind::AddrInUse.into());
    }
    Ok(mapped.expose_provenance())
}

impl Memory {
    /// An empty address space in which `space` can be mapped, up to `limit` bytes of it.
    pub fn new(space: Range<u64>, endian: Endian, limit: u64) -> io::Result<Self> {
        let (below, above) = if space.end > 1 << 32 { (REACH as usize, REACH as usize) } else { (0, 1 << 33) };
        // One guest at a time can have its addresses be the host's own, which spares translated code an addition.
        // Below such a guest lie only the pages that nobody may map, and then the kernel.
        let lowest = LOWEST as usize;
        let (base, reservation) = match space.start >= LOWEST {
            true if reserve(lowest, above - lowest, libc::MAP_FIXED_NOREPLACE).is_ok() => (0, lowest..above),
            _ => {
                let start = reserve(0, below + above, 0)?;
                (start + below, start..start + below + above)
            }
        };
        let pages = MmapMut::map_anon((space.end / PAGE) as usize)?;
        Ok(Self { base, reservation, space, pages, runs: BTreeMap::new(), used: 0, limit, endian, code_version: 0 })
    }

    /// The host address of guest address zero.
    pub fn base(&self) -> usize {
        self.base
    }

    /// The addresses that can be mapped.
    pub fn space(&self) -> Range<u64> {
        self.space.clone()
    }

    /// How many bytes may have rights at once.
    pub fn limit(&self) -> u64 {
        self.limit
    }

    /// A number that changes whenever executable pages are replaced or lose that right.
    pub fn code_version(&self) -> u64 {
        self.code_version
    }

    /// What the guest may do at an address.
    #[inline]
    pub fn rights(&self, address: u64) -> Rights {
        let page = (address / PAGE) as usize;
        if page < self.pages.len() { Rights(self.pages[page]) } else { Rights::NONE }
    }

    /// The runs of mapped pages, in order.
    pub fn mapped(&self) -> impl Iterator<Item = Range<u64>> + '_ {
        self.runs.iter().map(|(&start, &end)| start..end)
    }

    /// Whether every page of the range is mapped, with whatever rights.
    pub fn is_mapped(&self, range: Range<u64>) -> bool {
        self.runs.range(..=range.start).next_back().is_some_and(|(_, &end)| range.end <= end)
    }

    /// Whether the range could be mapped without replacing anything.
    pub fn is_free(&self, range: Range<u64>) -> bool {
        self.holds(&range) && self.runs.range(..range.end).next_back().is_none_or(|(_, &end)| end <= range.start)
    }

    /// The highest address at which `size` bytes are free and end no later than `below`.
    pub fn find_free(&self, size: u64, below: u64) -> Option<u64> {
        let mut end = below;
        for (&start, &run_end) in self.runs.range(..below).rev() {
            if end.saturating_sub(run_end) >= size {
                break;
            }
            end = start;
        }
        end.checked_sub(size).filter(|&start| start >= self.space.start)
    }

    fn holds(&self, range: &Range<u64>) -> bool {
        let aligned = (range.start | range.end).is_multiple_of(PAGE);
        aligned && self.space.start <= range.start && range.start < range.end && range.end <= self.space.end
    }

    /// Replaces whole pages with zeros that have these rights.
    pub fn map(&mut self, range: Range<u64>, rights: Rights) -> Result<(), MapError> {
        self.unmap(range.clone())?;
        self.set_rights(range.clone(), rights)?;
        let before = self.runs.range(..range.start).next_back().filter(|(_, end)| **end == range.start);
        let start = before.map_or(range.start, |(&start, _)| start);
        let end = self.runs.remove(&range.end).unwrap_or(range.end);
        self.runs.insert(start, end);
        Ok(())
    }

    /// Asks the host to back a large range that will be densely used with huge pages. It may decline.
    pub fn expect_dense_use(&mut self, range: Range<u64>) {
        if self.holds(&range) && range.end - range.start >= HUGE {
            let size = (range.end - range.start) as usize;
            // SAFETY: the range is in the reservation, and this advice changes no contents.
            unsafe { libc::madvise(self.host(range.start).cast(), size, libc::MADV_HUGEPAGE) };
        }
    }

    /// Removes whole pages, whether or not they are mapped.
    pub fn unmap(&mut self, range: Range<u64>) -> Result<(), MapError> {
        if !self.holds(&range) {
            return Err(MapError::BadRange);
        }
        while let Some((&start, &end)) = self.runs.range(..range.end).next_back().filter(|(_, end)| **end > range.start)
        {
            let gone = start.max(range.start)..end.min(range.end);
            reserve(self.base + gone.start as usize, (gone.end - gone.start) as usize, libc::MAP_FIXED)
                .map_err(|_| MapError::OverLimit)?;
            self.record_rights(gone.clone(), Rights::NONE);
            self.runs.remove(&start);
            self.runs.extend([(start, gone.start), (gone.end, end)].into_iter().filter(|(start, end)| start < end));
        }
        Ok(())
    }

    /// Changes the rights to whole pages that are mapped.
    pub fn protect(&mut self, range: Range<u64>, rights: Rights) -> Result<(), MapError> {
        if !self.holds(&range) || !self.is_mapped(range.clone()) {
            return Err(MapError::BadRange);
        }
        self.set_rights(range, rights)
    }

    fn set_rights(&mut self, range: Range<u64>, rights: Rights) -> Result<(), MapError> {
        let size = range.end - range.start;
        if rights != Rights::NONE && self.used - self.used_in(&range) + size > self.limit {
            return Err(MapError::OverLimit);
        }
        // SAFETY: the range is in the reservation, and `&mut self` means that no slice of it is borrowed.
        if unsafe { libc::mprotect(self.host(range.start).cast(), size as usize, rights.for_host()) } != 0 {
            // The host may have changed some of the pages, so trust none of them.
            self.record_rights(range, Rights::NONE);
            return Err(MapError::OverLimit);
        }
        self.record_rights(range, rights);
        Ok(())
    }

    fn used_in(&self, range: &Range<u64>) -> u64 {
        self.pages[page_numbers(range)].iter().filter(|&&rights| rights != 0).count() as u64 * PAGE
    }

    fn record_rights(&mut self, range: Range<u64>, rights: Rights) {
        self.used -= self.used_in(&range);
        self.used += if rights == Rights::NONE { 0 } else { range.end - range.start };
        let pages = &mut self.pages[page_numbers(&range)];
        let before = Rights(pages.iter().fold(0, |all, rights| all | rights));
        self.code_version += u64::from((before | rights).allow(Rights::EXECUTE));
        pages.fill(rights.0);
    }

    #[inline]
    fn host(&self, address: u64) -> *mut u8 {
        std::ptr::with_exposed_provenance_mut(self.base + address as usize)
    }

    /// The first address of the `size` bytes from `address` that lacks these rights.
    #[inline(always)]
    pub fn first_denied(&self, address: u64, size: u64, rights: Rights) -> Option<u64> {
        if size <= PAGE - address % PAGE {
            return (size > 0 && !self.rights(address).allow(rights)).then_some(address);
        }
        self.first_denied_across_pages(address, size, rights)
    }

    #[inline(never)]
    fn first_denied_across_pages(&self, address: u64, size: u64, rights: Rights) -> Option<u64> {
        let mut at = address;
        while at - address < size {
            if !self.rights(at).allow(rights) {
                return Some(at);
            }
            at = page_floor(at) + PAGE;
        }
        None
    }

    /// Bytes that the guest may read.
    #[inline(always)]
    pub fn bytes(&self, address: u64, size: u64) -> Option<&[u8]> {
        if size == 0 {
            return Some(&[]);
        }
        // SAFETY: readable pages are readable on the host, and only a holder of `&mut self` changes them.
        let bytes = || unsafe { std::slice::from_raw_parts(self.host(address), size as usize) };
        self.first_denied(address, size, Rights::READ).is_none().then(bytes)
    }

    /// Bytes that the guest may write.
    #[inline(always)]
    pub fn bytes_mut(&mut self, address: u64, size: u64) -> Option<&mut [u8]> {
        if size == 0 {
            return Some(&mut []);
        }
        // SAFETY: writable pages are writable on the host, and the slice borrows all of `self`.
        let bytes = || unsafe { std::slice::from_raw_parts_mut(self.host(address), size as usize) };
        self.first_denied(address, size, Rights::WRITE).is_none().then(bytes)
    }

    /// Copies bytes to where the guest may write.
    #[inline(always)]
    pub fn write_bytes(&mut self, address: u64, bytes: &[u8]) -> Option<()> {
        self.bytes_mut(address, bytes.len() as u64).map(|target| target.copy_from_slice(bytes))
    }

    /// Copies bytes to mapped pages whatever their rights, as a debugger does.
    pub fn patch(&mut self, address: u64, bytes: &[u8]) -> Option<()> {
        let pages = page_floor(address)..page_ceiling(address.checked_add(bytes.len() as u64)?);
        if bytes.is_empty() || !self.is_mapped(pages.clone()) {
            return bytes.is_empty().then_some(());
        }
        let before: Vec<_> = pages.clone().step_by(PAGE as usize).map(|page| (page, self.rights(page))).collect();
        self.protect(pages, Rights::DATA).ok()?;
        self.write_bytes(address, bytes)?;
        before.into_iter().try_for_each(|(page, rights)| self.protect(page..page + PAGE, rights)).ok()
    }

    /// An unsigned integer of up to eight bytes, in the guest's byte order.
    #[inline(always)]
    pub fn read(&self, address: u64, size: u8) -> Option<u64> {
        let mut all = [0; 8];
        all[..size.into()].copy_from_slice(self.bytes(address, size.into())?);
        Some(self.reordered(u64::from_le_bytes(all), size))
    }

    /// Writes the low `size` bytes of an integer in the guest's byte order.
    #[inline(always)]
    pub fn write(&mut self, address: u64, size: u8, value: u64) -> Option<()> {
        self.write_bytes(address, &self.reordered(value, size).to_le_bytes()[..size.into()])
    }

    /// As [`Self::read`], but it also fails at an address that is not aligned, which spares it a loop over pages.
    #[inline(always)]
    pub fn read_aligned(&self, address: u64, size: u8) -> Option<u64> {
        (address.is_multiple_of(size.into()) && self.rights(address).allow(Rights::READ)).then(|| {
            let mut all = [0; 8];
            // SAFETY: the bytes lie in one page, which is readable on the host too.
            all[..size.into()].copy_from_slice(unsafe { std::slice::from_raw_parts(self.host(address), size.into()) });
            self.reordered(u64::from_le_bytes(all), size)
        })
    }

    /// The same for [`Self::write`].
    #[inline(always)]
    pub fn write_aligned(&mut self, address: u64, size: u8, value: u64) -> Option<()> {
        (address.is_multiple_of(size.into()) && self.rights(address).allow(Rights::WRITE)).then(|| {
            // SAFETY: the bytes lie in one page, which is writable on the host too, and `&mut self` borrows it.
            let bytes = unsafe { std::slice::from_raw_parts_mut(self.host(address), size.into()) };
            bytes.copy_from_slice(&self.reordered(value, size).to_le_bytes()[..size.into()]);
        })
    }

    /// Turns the low bytes of an integer from little-endian order to the guest's, or back.
    #[inline(always)]
    fn reordered(&self, value: u64, size: u8) -> u64 {
        if self.endian == Endian::Big { value.swap_bytes().unbounded_shr(64 - 8 * u32::from(size)) } else { value }
    }

    /// The bytes before the next zero, if there is one within `limit` bytes.
    pub fn string(&self, address: u64, limit: u64) -> Option<&[u8]> {
        let readable = self.first_denied(address, limit, Rights::READ).map_or(limit, |denied| denied - address);
        let bytes = self.bytes(address, readable)?;
        Some(&bytes[..bytes.iter().position(|&byte| byte == 0)?])
    }

    /// Bytes that the guest may execute, or the fault that fetching them is.
    #[inline]
    pub fn code(&self, address: u64, size: u64) -> Result<&[u8], (Trap, u64)> {
        match self.first_denied(address, size, Rights::READ | Rights::EXECUTE) {
            Some(denied) => Err((Trap::Fetch, denied)),
            None => self.bytes(address, size).ok_or((Trap::Fetch, address)),
        }
    }

    /// An instruction word of up to four bytes, in the guest's byte order.
    #[inline]
    pub fn fetch(&self, address: u64, size: u8) -> Result<u32, (Trap, u64)> {
        self.code(address, size.into()).map(|bytes| self.endian.read(bytes) as u32)
    }
}

fn page_numbers(range: &Range<u64>) -> Range<usize> {
    (range.start / PAGE) as usize..(range.end / PAGE) as usize
}

impl Drop for Memory {
    fn drop(&mut self) {
        // SAFETY: the reservation is this value's own, and no slice of it outlives the value.
        unsafe { libc::munmap(self.reservation.start as *mut _, self.reservation.len()) };
    }
}
