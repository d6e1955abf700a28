//! File descriptors, and the calls that work on them.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::fs::File;
use std::io::{IsTerminal, Read, Seek, SeekFrom};
use std::os::unix::fs::FileExt;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use libc::{EAGAIN, EBADF, EINVAL, EISDIR, EMFILE, ENOTDIR, ENOTTY, EPIPE, ESPIPE, O_RDONLY, O_WRONLY};

use super::abi::{open, to_own};
use super::{Errno, Kernel, Reply, sandbox::Sandbox};
use crate::options::Options;
use crate::stream::Stream;

/// One more than the highest descriptor.
pub const MOST_FILES: u64 = 1024;
const PIPE_CAPACITY: usize = 64 << 10;
/// The most that one `writev` gathers.
const LARGEST_GATHER: u64 = 1 << 20;

/// What a descriptor refers to.
pub enum Object {
    Stream(Stream),
    Folder(Folder),
    /// One end of a pipe. The other is open while it too holds the queue.
    Pipe(Rc<RefCell<VecDeque<u8>>>),
    Null,
    Zero,
    Random,
}

pub struct Folder {
    pub path: PathBuf,
    pub status: super::status::Status,
    /// The name, inode and type of each entry when it was opened or last rewound.
    pub entries: RefCell<Vec<(Vec<u8>, u64, u8)>>,
    pub position: Cell<usize>,
}

/// An open file description, which duplicated descriptors share.
pub struct OpenFile {
    pub object: Object,
    pub flags: Cell<i32>,
    /// Whether its mode and times may be changed.
    pub is_own: bool,
}

impl OpenFile {
    pub fn new(object: Object, flags: i32) -> Self {
        Self { object, flags: Cell::new(flags), is_own: false }
    }

    /// The host's file, for what only real files can do.
    pub fn host(&self) -> Reply<&Rc<File>> {
        match &self.object {
            Object::Stream(Stream::Host(file)) => Ok(file),
            Object::Folder(_) => Err(Errno(EISDIR)),
            _ => Err(Errno(ESPIPE)),
        }
    }

    pub fn is_writable(&self) -> bool {
        self.flags.get() & open::ACCESS != O_RDONLY
    }
}

#[derive(Clone)]
struct Descriptor {
    file: Rc<OpenFile>,
    closes_on_exec: bool,
}

/// A process's view of files.
#[derive(Clone)]
pub struct Files {
    pub sandbox: Rc<Sandbox>,
    pub current_folder: PathBuf,
    pub creation_mask: u32,
    descriptors: Vec<Option<Descriptor>>,
}

impl Files {
    pub fn new(sandbox: Sandbox, options: &Options) -> Self {
        let describe = |(stream, access): (Option<Stream>, i32)| {
            Some(Descriptor { file: Rc::new(OpenFile::new(Object::Stream(stream?), access)), closes_on_exec: false })
        };
        let descriptors =
            Stream::standard(options).into_iter().zip([O_RDONLY, O_WRONLY, O_WRONLY]).map(describe).collect();
        Self { current_folder: sandbox.start.clone(), sandbox: Rc::new(sandbox), creation_mask: 0o022, descriptors }
    }

    /// Gives a file the lowest free descriptor from `lowest` up.
    pub fn add(&mut self, file: Rc<OpenFile>, lowest: u64, closes_on_exec: bool) -> Reply {
        let is_free = |&number: &u64| self.descriptors.get(number as usize).is_none_or(Option::is_none);
        let number = (lowest..MOST_FILES).find(is_free).ok_or(Errno(EMFILE))?;
        self.descriptors.resize(self.descriptors.len().max(number as usize + 1), None);
        self.descriptors[number as usize] = Some(Descriptor { file, closes_on_exec });
        Ok(number)
    }

    fn descriptor(&mut self, number: u64) -> Reply<&mut Option<Descriptor>> {
        self.descriptors.get_mut(number as u32 as usize).filter(|entry| entry.is_some()).ok_or(Errno(EBADF))
    }
}

impl Kernel<'_> {
    pub(super) fn file(&self, number: u64) -> Reply<Rc<OpenFile>> {
        let descriptor = self.linux.files.descriptors.get(number as u32 as usize).and_then(Option::as_ref);
        descriptor.map(|descriptor| Rc::clone(&descriptor.file)).ok_or(Errno(EBADF))
    }

    fn wait_for(&mut self, file: &OpenFile) -> Reply {
        if file.flags.get() & open::NONBLOCK == 0 { self.wait(None, Ok(0)) } else { Err(Errno(EAGAIN)) }
    }

    pub(super) fn read(&mut self, number: u64, address: u64, size: u64) -> Reply {
        let file = self.file(number)?;
        let into = self.bytes_mut(address, size)?;
        let size = match &file.object {
            _ if file.flags.get() & open::ACCESS == O_WRONLY => return Err(Errno(EBADF)),
            Object::Stream(stream) => stream.read(into)?,
            Object::Folder(_) => return Err(Errno(EISDIR)),
            Object::Pipe(queue) if queue.borrow().is_empty() && Rc::strong_count(queue) > 1 && size > 0 => {
                return self.wait_for(&file);
            }
            Object::Pipe(queue) => {
                let mut queue = queue.borrow_mut();
                queue.make_contiguous();
                queue.read(into)?
            }
            Object::Null => 0,
            Object::Zero => std::io::repeat(0).read(into)?,
            Object::Random => return self.random_bytes(address, size),
        };
        Ok(size as u64)
    }

    /// The address and size in each `struct iovec` of an array.
    pub(super) fn io_vectors(&self, address: u64, count: u64) -> Reply<Vec<(u64, u64)>> {
        if count > 1024 {
            return Err(Errno(EINVAL));
        }
        let word = self.word();
        let vector = |index| self.get_all(address.wrapping_add(index * 2 * u64::from(word)), [word; 2]).map(Into::into);
        (0..count).map(vector).collect()
    }

    pub(super) fn read_scattered(&mut self, number: u64, vectors: u64, count: u64) -> Reply {
        let file = self.file(number)?;
        // A second read from anything but a regular file could wait, with data already in hand.
        let never_waits = file.status()?.is_regular();
        let mut total = 0;
        for (address, size) in self.io_vectors(vectors, count)?.into_iter().filter(|vector| vector.1 > 0) {
            let done = self.read(number, address, size)?;
            total += done;
            if done < size || !never_waits {
                break;
            }
        }
        Ok(total)
    }

    /// Writes the bytes of several ranges at once.
    pub(super) fn write(&mut self, number: u64, ranges: &[(u64, u64)]) -> Reply {
        let file = self.file(number)?;
        let mut gathered = Vec::new();
        let bytes = match *ranges {
            [(address, size)] => self.bytes(address, size)?,
            _ => {
                for &(address, size) in ranges {
                    gathered.extend_from_slice(self.bytes(address, size.min(LARGEST_GATHER - gathered.len() as u64))?);
                }
                &gathered
            }
        };
        let written = match &file.object {
            _ if !file.is_writable() => Err(Errno(EBADF)),
            Object::Stream(stream) => stream.write(bytes).map_err(Errno::from),
            Object::Pipe(queue) if Rc::strong_count(queue) == 1 => Err(Errno(EPIPE)),
            Object::Pipe(queue) if queue.borrow().len() >= PIPE_CAPACITY => return self.wait_for(&file),
            Object::Pipe(queue) => {
                let part = &bytes[..bytes.len().min(PIPE_CAPACITY)];
                queue.borrow_mut().extend(part);
                Ok(part.len())
            }
            Object::Folder(_) | Object::Null | Object::Zero | Object::Random => Ok(bytes.len()),
        };
        if written == Err(Errno(EPIPE)) {
            self.raise(libc::SIGPIPE);
        }
        Ok(written? as u64)
    }

    pub(super) fn read_at(&mut self, number: u64, address: u64, size: u64, offset: u64) -> Reply {
        Ok(self.file(number)?.host()?.read_at(self.bytes_mut(address, size)?, offset)? as u64)
    }

    pub(super) fn write_at(&mut self, number: u64, address: u64, size: u64, offset: u64) -> Reply {
        Ok(self.writable_file(number)?.write_at(self.bytes(address, size)?, offset)? as u64)
    }

    fn writable_file(&self, number: u64) -> Reply<Rc<File>> {
        let file = self.file(number)?;
        if file.is_writable() { file.host().cloned() } else { Err(Errno(EBADF)) }
    }

    pub(super) fn seek(&mut self, number: u64, offset: i64, whence: u64) -> Reply {
        let position = match whence as i32 {
            libc::SEEK_SET => SeekFrom::Start(offset as u64),
            libc::SEEK_CUR => SeekFrom::Current(offset),
            libc::SEEK_END => SeekFrom::End(offset),
            _ => return Err(Errno(EINVAL)),
        };
        let file = self.file(number)?;
        match (&file.object, position) {
            (Object::Folder(folder), SeekFrom::Start(entry)) => {
                folder.position.set(entry as usize);
                Ok(entry)
            }
            (Object::Folder(folder), _) => Ok(folder.position.get() as u64),
            (Object::Null | Object::Zero | Object::Random, _) => Ok(0),
            _ => Ok((&**file.host()?).seek(position)?),
        }
    }

    pub(super) fn truncate(&mut self, number: u64, size: u64) -> Reply {
        self.writable_file(number)?.set_len(size)?;
        Ok(0)
    }

    pub(super) fn synchronize(&mut self, number: u64) -> Reply {
        if let Ok(file) = self.file(number)?.host() {
            file.sync_all()?;
        }
        Ok(0)
    }

    pub(super) fn close(&mut self, number: u64) -> Reply {
        *self.linux.files.descriptor(number)? = None;
        Ok(0)
    }

    pub(super) fn duplicate(&mut self, number: u64, lowest: u64, closes_on_exec: bool) -> Reply {
        let file = self.file(number)?;
        self.linux.files.add(file, lowest, closes_on_exec)
    }

    pub(super) fn duplicate_onto(&mut self, number: u64, target: u64, flags: u64) -> Reply {
        let (file, target) = (self.file(number)?, u64::from(target as u32));
        if target >= MOST_FILES {
            return Err(Errno(EBADF));
        }
        let _ = self.close(target);
        self.linux.files.add(file, target, self.open_flags(flags) & open::CLOSE_ON_EXEC != 0)
    }

    /// `fcntl`.
    pub(super) fn control(&mut self, number: u64, command: u64, argument: u64) -> Reply {
        const CHANGEABLE: i32 = open::NONBLOCK;
        let file = self.file(number)?;
        let descriptor = self.linux.files.descriptor(number)?.as_mut().expect("it is open");
        match command as i32 {
            libc::F_DUPFD => return self.duplicate(number, argument, false),
            libc::F_DUPFD_CLOEXEC => return self.duplicate(number, argument, true),
            libc::F_GETFD => return Ok(descriptor.closes_on_exec.into()),
            libc::F_SETFD => descriptor.closes_on_exec = argument & 1 != 0,
            libc::F_GETFL => {
                let kept = [open::APPEND, open::NONBLOCK].into_iter().filter(|flag| file.flags.get() & flag != 0);
                let own: i32 = kept.map(|flag| to_own(self.linux.abi.open_flags, flag)).sum();
                return Ok((own | file.flags.get() & open::ACCESS) as u64);
            }
            libc::F_SETFL => file.flags.set(file.flags.get() & !CHANGEABLE | self.open_flags(argument) & CHANGEABLE),
            // A lone process never meets a lock.
            query if self.linux.abi.lock_queries.contains(&query) => {
                return self.put(argument, &[(libc::F_UNLCK as u64, 2)]);
            }
            lock if self.linux.abi.lock_commands.contains(&lock) => {}
            _ => return Err(Errno(EINVAL)),
        }
        Ok(0)
    }

    /// `ioctl`: enough for a program to tell a terminal from a file.
    pub(super) fn control_terminal(&mut self, number: u64, request: u64, address: u64) -> Reply {
        let is_terminal = self.file(number)?.host().is_ok_and(|file| file.is_terminal());
        match self.linux.abi.terminal_requests.iter().position(|&known| is_terminal && known == request as u32) {
            Some(0) => self.put(address, &[(0, 4); 9]),
            Some(_) => self.put(address, &[(24, 2), (80, 2), (0, 4)]),
            None => Err(Errno(ENOTTY)),
        }
    }

    pub(super) fn make_pipe(&mut self, flags: u64) -> Reply<[u64; 2]> {
        let (queue, flags) = (Rc::default(), self.open_flags(flags) & !open::ACCESS);
        let mut end = |access| {
            let file = OpenFile::new(Object::Pipe(Rc::clone(&queue)), flags | access);
            self.linux.files.add(Rc::new(file), 0, flags & open::CLOSE_ON_EXEC != 0)
        };
        Ok([end(O_RDONLY)?, end(O_WRONLY)?])
    }

    pub(super) fn pipe_in_registers(&mut self) -> Reply {
        let [reader, writer] = self.make_pipe(0)?;
        self.set_register(self.linux.abi.second_result.ok_or(Errno(EINVAL))?, writer);
        Ok(reader)
    }

    /// Only pipes are ever unready: a read from the host waits there instead.
    pub(super) fn poll(&mut self, entries: u64, count: u64, timeout: Option<Duration>) -> Reply {
        use libc::{POLLERR, POLLHUP, POLLIN, POLLNVAL, POLLOUT};
        if count > MOST_FILES {
            return Err(Errno(EINVAL));
        }
        let mut ready = 0;
        for entry in (0..count).map(|index| entries.wrapping_add(8 * index)) {
            let [number, wanted] = self.get_all(entry, [4, 2])?;
            let events = match self.file(number).as_deref() {
                _ if (number as i32) < 0 => 0,
                Err(_) => POLLNVAL,
                Ok(file @ OpenFile { object: Object::Pipe(queue), .. }) => {
                    let (length, alone) = (queue.borrow().len(), Rc::strong_count(queue) == 1);
                    let (event, holds, closed) = match file.is_writable() {
                        true => (POLLOUT, length < PIPE_CAPACITY, POLLERR),
                        false => (POLLIN, length > 0, POLLHUP),
                    };
                    (wanted as i16 & (event * i16::from(holds))) | (closed * i16::from(alone))
                }
                Ok(_) => wanted as i16 & (POLLIN | POLLOUT),
            };
            self.put(entry + 6, &[(events as u64, 2)])?;
            ready += u64::from(events != 0);
        }
        if ready > 0 { Ok(ready) } else { self.wait(timeout, Ok(0)) }
    }

    pub(super) fn folder_path(&self, number: u64) -> Reply<PathBuf> {
        match &self.file(number)?.object {
            Object::Folder(folder) => Ok(folder.path.clone()),
            _ => Err(Errno(ENOTDIR)),
        }
    }

    /// `getdents64`.
    pub(super) fn list_folder(&mut self, number: u64, address: u64, room: u64) -> Reply {
        const HEADER: u64 = 19;
        let file = self.file(number)?;
        let Object::Folder(folder) = &file.object else { return Err(Errno(ENOTDIR)) };
        if folder.position.get() == 0 {
            folder.entries.replace(self.entries(&folder.path)?);
        }
        let mut used = 0;
        for (name, inode, kind) in folder.entries.borrow().iter().skip(folder.position.get()) {
            let (at, size) = (address.wrapping_add(used), (HEADER + name.len() as u64 + 1).next_multiple_of(8));
            if used + size > room {
                return if used == 0 { Err(Errno(EINVAL)) } else { Ok(used) };
            }
            self.bytes_mut(at, size)?.fill(0);
            folder.position.set(folder.position.get() + 1);
            self.put(at, &[(*inode, 8), (folder.position.get() as u64, 8), (size, 2), (u64::from(*kind), 1)])?;
            self.put_bytes(at + HEADER, name)?;
            used += size;
        }
        Ok(used)
    }
}
