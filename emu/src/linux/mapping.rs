//! The calls that change the address space.
//!
//! A file is never mapped on the host: its contents are copied in, and those of a shared mapping are copied back when
//! it is synchronized or removed, and at exit.

use std::fs::File;
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::rc::Rc;

use libc::{EACCES, EEXIST, EFAULT, EINVAL, ENODEV, ENOMEM, MADV_DONTNEED, MAP_FIXED, MAP_FIXED_NOREPLACE, MAP_SHARED};

use super::descriptors::Object;
use super::{Errno, Kernel, Reply};
use crate::image::Image;
use crate::memory::{MapError, PAGE, Rights, page_ceiling, page_floor};

const STACK_SIZE: u64 = 8 << 20;
/// The gap below the stack in which nothing is put unasked.
const STACK_GAP: u64 = 64 << 20;
/// The most libraries whose symbols are kept track of.
const MOST_IMAGES: usize = 1024;

impl From<MapError> for Errno {
    fn from(_: MapError) -> Self {
        Self(ENOMEM)
    }
}

/// Where things are in the address space.
#[derive(Clone)]
pub struct Layout {
    /// From the end of the executable to the break.
    heap: Range<u64>,
    /// Mappings go downwards from here.
    pub mappings_end: u64,
    pub stack: Range<u64>,
    shared: Vec<SharedFile>,
}

#[derive(Clone)]
struct SharedFile {
    range: Range<u64>,
    file: Rc<File>,
    offset: u64,
}

impl Layout {
    pub fn new(program_end: u64, stack_top: u64, memory_limit: u64) -> Self {
        let stack = stack_top - page_ceiling(memory_limit / 4).clamp(PAGE, STACK_SIZE)..stack_top;
        Self { heap: program_end..program_end, mappings_end: stack.start - STACK_GAP, stack, shared: Vec::new() }
    }

    /// Whether a faulting address is in the gap below the main stack, or close to any thread's stack pointer.
    pub fn is_stack_overflow(&self, stack_pointer: u64, address: u64) -> bool {
        let near = address.abs_diff(stack_pointer) < PAGE && stack_pointer >= self.heap.start;
        near || (self.mappings_end..self.stack.start).contains(&address)
    }
}

/// The pages of a range whose start must be aligned.
fn pages(address: u64, size: u64) -> Reply<Range<u64>> {
    let end = address.checked_add(page_ceiling(size)).filter(|_| address.is_multiple_of(PAGE) && size > 0);
    Ok(address..end.ok_or(Errno(EINVAL))?)
}

impl Kernel<'_> {
    pub(super) fn set_break(&mut self, wanted: u64) -> u64 {
        let (heap, memory) = (&mut self.linux.layout.heap, &mut self.core.memory);
        let (old, new) = (page_ceiling(heap.end), page_ceiling(wanted));
        let moved = wanted >= heap.start
            && match new.cmp(&old) {
                std::cmp::Ordering::Greater => memory.is_free(old..new) && memory.map(old..new, Rights::DATA).is_ok(),
                std::cmp::Ordering::Less => memory.unmap(new..old).is_ok(),
                std::cmp::Ordering::Equal => true,
            };
        if moved {
            heap.end = wanted;
        }
        heap.end
    }

    /// Maps zeros wherever there is room.
    pub(super) fn map_anywhere(&mut self, size: u64, rights: Rights) -> Reply {
        let start = self.core.memory.find_free(size, self.linux.layout.mappings_end).ok_or(Errno(ENOMEM))?;
        self.core.memory.map(start..start + size, rights)?;
        Ok(start)
    }

    pub(super) fn map(&mut self, hint: u64, size: u64, protection: u64, flags: u64, number: u64, offset: u64) -> Reply {
        let (size, rights) = (pages(offset, size).and(Ok(page_ceiling(size)))?, Rights::from_protection(protection));
        let has = |flag: i32| flags as i32 & flag != 0;
        let open = if flags & self.linux.abi.map_anonymous == 0 { Some(self.file(number)?) } else { None };
        let open = open.filter(|open| !matches!(open.object, Object::Zero));
        let file = open.as_ref().map(|open| open.host().or(Err(Errno(ENODEV)))).transpose()?;
        let writes_back = has(MAP_SHARED) && open.as_ref().is_some_and(|open| open.is_writable());
        if file.is_some() && has(MAP_SHARED) && rights.allow(Rights::WRITE) && !writes_back {
            return Err(Errno(EACCES));
        }

        let first_rights = if file.is_some() { Rights::DATA } else { rights };
        let wanted = pages(if has(MAP_FIXED | MAP_FIXED_NOREPLACE) { hint } else { page_floor(hint) }, size)?;
        let start = if has(MAP_FIXED) || self.core.memory.is_free(wanted.clone()) {
            self.forget_shared(wanted.clone());
            self.core.memory.map(wanted.clone(), first_rights)?;
            wanted.start
        } else if has(MAP_FIXED_NOREPLACE) {
            return Err(Errno(EEXIST));
        } else {
            self.map_anywhere(size, first_rights)?
        };
        let range = start..start + size;
        let Some(file) = file else {
            if rights == Rights::DATA {
                self.core.memory.expect_dense_use(range);
            }
            return Ok(start);
        };

        let (bytes, mut done) = (self.bytes_mut(start, size)?, 0);
        while let count @ 1.. = file.read_at(&mut bytes[done..], offset + done as u64)? {
            done += count;
        }
        self.core.memory.protect(range.clone(), rights)?;
        if rights.allow(Rights::EXECUTE) && self.core.images.len() < MOST_IMAGES {
            self.core.images.push(Image::mapped(Rc::clone(file), range.clone(), offset));
        }
        if writes_back {
            self.linux.layout.shared.push(SharedFile { range, file: Rc::clone(file), offset });
        }
        Ok(start)
    }

    /// Copies the writable parts of shared mappings within a range back to their files.
    pub(super) fn write_back(&self, range: Range<u64>) -> Reply {
        for SharedFile { range: mapped, file, offset } in &self.linux.layout.shared {
            let in_file = file.metadata()?.len().saturating_sub(*offset);
            let (start, end) = (mapped.start.max(range.start), mapped.end.min(range.end).min(mapped.start + in_file));
            if start < end && self.core.memory.rights(start).allow(Rights::WRITE) {
                file.write_all_at(self.bytes(start, end - start)?, offset + (start - mapped.start))?;
            }
        }
        Ok(0)
    }

    /// Writes back and then cuts out the parts of shared mappings within a range.
    fn forget_shared(&mut self, range: Range<u64>) {
        // As on Linux, removing a mapping does not report a failure to write it.
        let _ = self.write_back(range.clone());
        let parts = |shared: SharedFile| {
            let Range { start, end } = shared.range;
            let after = start.max(range.end);
            let upper = SharedFile { range: after..end, offset: shared.offset + (after - start), ..shared.clone() };
            [SharedFile { range: start..end.min(range.start), ..shared }, upper]
        };
        let shared = &mut self.linux.layout.shared;
        *shared = shared.drain(..).flat_map(parts).filter(|part| !part.range.is_empty()).collect();
    }

    pub(super) fn unmap(&mut self, address: u64, size: u64) -> Reply {
        let range = pages(address, size)?;
        self.forget_shared(range.clone());
        self.core.memory.unmap(range).or(Err(Errno(EINVAL))).and(Ok(0))
    }

    pub(super) fn remap(&mut self, address: u64, old_size: u64, new_size: u64, flags: u64) -> Reply {
        let (old, new) = (pages(address, old_size)?, pages(address, new_size)?);
        let rights = self.core.memory.rights(address);
        let is_shared = self.linux.layout.shared.iter().any(|shared| shared.range.contains(&address));
        if flags as i32 & !libc::MREMAP_MAYMOVE != 0 || is_shared && new.end > old.end {
            return Err(Errno(EINVAL));
        } else if !self.core.memory.is_mapped(old.clone()) {
            return Err(Errno(EFAULT));
        } else if new.end < old.end {
            self.unmap(new.end, old.end - new.end)?;
        } else if self.core.memory.is_free(old.end..new.end) {
            self.core.memory.map(old.end..new.end, rights)?;
        } else if new.end > old.end {
            let contents =
                self.bytes(address, old.end - address).ok().filter(|_| flags != 0).ok_or(Errno(ENOMEM))?.to_vec();
            let (size, start) = (new.end - address, self.map_anywhere(new.end - address, Rights::DATA)?);
            self.core.memory.expect_dense_use(start..start + size);
            self.put_bytes(start, &contents)?;
            self.core.memory.protect(start..start + size, rights)?;
            self.core.memory.unmap(old)?;
            return Ok(start);
        }
        Ok(address)
    }

    pub(super) fn protect(&mut self, address: u64, size: u64, protection: u64) -> Reply {
        if size > 0 {
            let range = pages(address, size)?;
            self.write_back(range.clone())?;
            self.core.memory.protect(range, Rights::from_protection(protection))?;
        }
        Ok(0)
    }

    /// `madvise`. Allocators rely on `MADV_DONTNEED` clearing memory; any other advice may be ignored.
    pub(super) fn advise(&mut self, address: u64, size: u64, advice: u64) -> Reply {
        if advice as i32 == MADV_DONTNEED && size > 0 {
            let (range, memory) = (pages(address, size)?, &mut self.core.memory);
            let is_shared = self.linux.layout.shared.iter().any(|shared| shared.range.contains(&address));
            if !is_shared && memory.first_denied(address, range.end - address, Rights::DATA).is_none() {
                memory.map(range, memory.rights(address))?;
            }
        }
        Ok(0)
    }
}
