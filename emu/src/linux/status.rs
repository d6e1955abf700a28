//! What `stat` and its kin say about a file.

use cap_std::fs::{Metadata, MetadataExt};
use libc::{S_IFCHR, S_IFDIR, S_IFIFO, S_IFMT, S_IFREG};

use super::abi::StatusField;
use super::descriptors::{Object, OpenFile};
use super::{Kernel, Reply, USER_ID};
use crate::memory::PAGE;
use crate::stream::Stream;

/// The facts about a file that the guest may know. It owns every file that it can see.
#[derive(Clone, Default)]
pub struct Status {
    device: u64,
    inode: u64,
    pub mode: u32,
    links: u64,
    size: u64,
    blocks: u64,
    /// Seconds and nanoseconds of access, modification and change.
    times: [(i64, i64); 3],
}

impl Status {
    pub const FOLDER: u32 = S_IFDIR | 0o555;
    pub const DEVICE: u32 = S_IFCHR | 0o666;

    /// Of something that the host does not have.
    pub fn invented(mode: u32) -> Self {
        Self { mode, links: 1, ..Self::default() }
    }

    pub fn of(metadata: &Metadata) -> Self {
        Self {
            device: metadata.dev(),
            inode: metadata.ino(),
            mode: metadata.mode(),
            links: metadata.nlink(),
            size: metadata.size(),
            blocks: metadata.blocks(),
            times: [
                (metadata.atime(), metadata.atime_nsec()),
                (metadata.mtime(), metadata.mtime_nsec()),
                (metadata.ctime(), metadata.ctime_nsec()),
            ],
        }
    }

    pub fn is_regular(&self) -> bool {
        self.mode & S_IFMT == S_IFREG
    }

    pub fn is_folder(&self) -> bool {
        self.mode & S_IFMT == S_IFDIR
    }

    fn field(&self, field: StatusField) -> u64 {
        match field {
            StatusField::Device => self.device,
            StatusField::Inode => self.inode,
            StatusField::Mode => self.mode.into(),
            StatusField::Links => self.links,
            StatusField::Owner => USER_ID,
            StatusField::Size => self.size,
            StatusField::BlockSize => PAGE,
            StatusField::Blocks => self.blocks,
            StatusField::Seconds(which) => self.times[usize::from(which)].0 as u64,
            StatusField::Nanoseconds(which) => self.times[usize::from(which)].1 as u64,
            StatusField::Zero => 0,
        }
    }
}

impl OpenFile {
    pub(super) fn status(&self) -> Reply<Status> {
        Ok(match &self.object {
            Object::Stream(Stream::Host(file)) => Status::of(&Metadata::from_file(file)?),
            Object::Folder(folder) => folder.status.clone(),
            Object::Stream(Stream::Buffer(_)) | Object::Pipe(_) => Status::invented(S_IFIFO | 0o600),
            Object::Null | Object::Zero | Object::Random => Status::invented(Status::DEVICE),
        })
    }
}

impl Kernel<'_> {
    fn put_fields(&mut self, address: u64, status: &Status, layout: &[(StatusField, u8)]) -> Reply {
        self.put(address, &layout.iter().map(|&(field, size)| (status.field(field), size)).collect::<Vec<_>>())
    }

    pub(super) fn put_status(&mut self, address: u64, status: &Status) -> Reply {
        self.put_fields(address, status, self.linux.abi.status)
    }

    /// Writes `struct statx`, which is the same on every target.
    pub(super) fn put_extended_status(&mut self, address: u64, status: &Status) -> Reply {
        use StatusField::*;
        #[rustfmt::skip]
        const AFTER_MASK: [(StatusField, u8); 22] = [
            (BlockSize, 4), (Zero, 8), (Links, 4), (Owner, 4), (Owner, 4), (Mode, 2), (Zero, 2), (Inode, 8), (Size, 8),
            (Blocks, 8), (Zero, 8), (Seconds(0), 8), (Nanoseconds(0), 4), (Zero, 4), (Zero, 8), (Zero, 8),
            (Seconds(2), 8), (Nanoseconds(2), 4), (Zero, 4), (Seconds(1), 8), (Nanoseconds(1), 4), (Zero, 4),
        ];
        const BASIC_STATISTICS: u64 = 0x7ff;
        self.bytes_mut(address, 256)?.fill(0);
        self.put(address, &[(BASIC_STATISTICS, 4)])?;
        self.put_fields(address + 4, status, &AFTER_MASK)?;
        self.put(address + 136, &[(libc::major(status.device).into(), 4), (libc::minor(status.device).into(), 4)])
    }
}
