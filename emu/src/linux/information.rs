//! What a program can learn about its system. None of it is the host's, apart from the random numbers.

use std::fs::File;
use std::io::Read;

use super::{Kernel, Reply, descriptors::MOST_FILES};

impl Kernel<'_> {
    /// `uname`.
    pub(super) fn system_name(&mut self, address: u64) -> Reply {
        const FIELD: usize = 65;
        let names = ["Linux", "fourge", "6.6.0", "#1", self.linux.abi.name, "(none)"];
        let bytes = self.bytes_mut(address, (FIELD * names.len()) as u64)?;
        bytes.fill(0);
        for (field, name) in bytes.chunks_mut(FIELD).zip(names) {
            field[..name.len()].copy_from_slice(name.as_bytes());
        }
        Ok(0)
    }

    /// `sysinfo`: the uptime, and the limit on memory as both total and free, in pages.
    pub(super) fn system_information(&mut self, address: u64) -> Reply {
        use crate::memory::PAGE;
        let (word, pages) = (self.word(), self.core.memory.limit().min(1 << 40) / PAGE);
        let longs =
            [self.linux.timers.uptime().as_secs(), 0, 0, 0, pages, pages, 0, 0, 0, 0].map(|value| (value, word));
        self.put(address, &[&longs[..], &[(1, 2), (0, word - 2), (0, word), (0, word), (PAGE, 4)]].concat())
    }

    /// `getrlimit`, with limits of `size` bytes.
    pub(super) fn resource_limit(&mut self, resource: u64, address: u64, size: u8) -> Reply {
        let limit = match resource as u32 {
            libc::RLIMIT_STACK => self.linux.layout.stack.end - self.linux.layout.stack.start,
            _ if resource == self.linux.abi.file_limit => MOST_FILES,
            _ => u64::MAX,
        };
        self.put_if_wanted(address, &[(limit, size); 2])
    }

    pub(super) fn random_bytes(&mut self, address: u64, size: u64) -> Reply {
        Ok(File::open("/dev/urandom")?.read(self.bytes_mut(address, size.min(1 << 20))?)? as u64)
    }
}
