//! The calls that name files. Each takes a folder's descriptor and the address of a path, as the `at` calls do.

use std::cell::Cell;
use std::ffi::OsStr;
use std::fs::{File, FileTimes};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::fs::PermissionsExt as _;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, SystemTime};

use cap_std::fs::{DirBuilder, DirBuilderExt, Metadata, MetadataExt, Permissions, PermissionsExt};
use libc::{
    AT_EMPTY_PATH, AT_FDCWD, AT_REMOVEDIR, AT_SYMLINK_NOFOLLOW, EACCES, EINVAL, ENOENT, ENOTDIR, EPERM, ERANGE,
};

use super::abi::open;
use super::descriptors::{Folder, Object, OpenFile};
use super::sandbox::{Sandbox, normalized};
use super::{Errno, Kernel, Reply, status::Status};
use crate::stream::Stream;

/// The mode bits that a guest may set: never set-user-id and its kin.
const PERMISSIONS: u32 = 0o777;

/// The devices that every program may use.
fn device(path: &Path) -> Option<Object> {
    match path.to_str()? {
        "/dev/null" => Some(Object::Null),
        "/dev/zero" => Some(Object::Zero),
        "/dev/random" | "/dev/urandom" => Some(Object::Random),
        _ => None,
    }
}

impl Kernel<'_> {
    fn sandbox(&self) -> &Sandbox {
        &self.linux.files.sandbox
    }

    /// The absolute path that a call names.
    pub(super) fn path(&self, folder: u64, address: u64) -> Reply<PathBuf> {
        let path = Path::new(OsStr::from_bytes(self.string(address)?));
        match folder as i32 {
            _ if path.as_os_str().is_empty() => Err(Errno(ENOENT)),
            _ if path.is_absolute() => Ok(normalized(path)),
            AT_FDCWD => Ok(normalized(&self.linux.files.current_folder.join(path))),
            _ => Ok(normalized(&self.folder_path(folder)?.join(path))),
        }
    }

    fn creation_mode(&self, mode: u64) -> u32 {
        mode as u32 & PERMISSIONS & !self.linux.files.creation_mask
    }

    pub(super) fn open(&mut self, folder: u64, address: u64, flags: u64, mode: u64) -> Reply {
        let (path, flags) = (self.path(folder, address)?, self.open_flags(flags));
        let closes_on_exec = flags & open::CLOSE_ON_EXEC != 0;
        if let Some(number) =
            ["/dev/stdin", "/dev/stdout", "/dev/stderr"].iter().position(|name| path == Path::new(name))
        {
            return self.duplicate(number as u64, 0, closes_on_exec);
        }
        let is_own = self.sandbox().is_writable(&path);
        let object = device(&path).map_or_else(|| self.open_on_host(path, flags, mode), Ok)?;
        self.linux.files.add(Rc::new(OpenFile { is_own, ..OpenFile::new(object, flags) }), 0, closes_on_exec)
    }

    fn open_on_host(&self, path: PathBuf, flags: i32, mode: u64) -> Reply<Object> {
        let file = self.sandbox().open(&path, flags, self.creation_mode(mode))?;
        let status = Status::of(&Metadata::from_file(&file)?);
        Ok(match status.is_folder() {
            true => Object::Folder(Folder { path, status, entries: Default::default(), position: Cell::new(0) }),
            false => Object::Stream(Stream::Host(Rc::new(file))),
        })
    }

    /// The name, inode and type of each entry of a folder, in an order that does not depend on the host.
    pub(super) fn entries(&self, path: &Path) -> Reply<Vec<(Vec<u8>, u64, u8)>> {
        let mut entries = vec![(b".".to_vec(), 1, libc::DT_DIR), (b"..".to_vec(), 1, libc::DT_DIR)];
        for entry in self.sandbox().reach(path, false, |folder, path| folder.read_dir(path))? {
            let entry = entry?;
            if let Ok(metadata) = entry.metadata() {
                entries.push((entry.file_name().into_vec(), metadata.ino(), (metadata.mode() >> 12) as u8));
            }
        }
        entries[2..].sort();
        Ok(entries)
    }

    fn status(&self, path: &Path, follows: bool) -> Reply<Status> {
        match device(path) {
            Some(_) => Ok(Status::invented(Status::DEVICE)),
            None if self.sandbox().is_on_the_way(path) => Ok(Status::invented(Status::FOLDER)),
            None => self.sandbox().reach(path, false, |folder, path| {
                Ok(Status::of(&if follows { folder.metadata(path)? } else { folder.symlink_metadata(path)? }))
            }),
        }
    }

    pub(super) fn status_at(&self, folder: u64, address: u64, flags: u64) -> Reply<Status> {
        if flags as i32 & AT_EMPTY_PATH != 0 && (address == 0 || self.string(address)?.is_empty()) {
            return self.file(folder)?.status();
        }
        self.status(&self.path(folder, address)?, flags as i32 & AT_SYMLINK_NOFOLLOW == 0)
    }

    pub(super) fn access(&self, folder: u64, address: u64, wanted: u64) -> Reply {
        let path = self.path(folder, address)?;
        let mut allowed = self.status(&path, true)?.mode >> 6;
        if !self.sandbox().is_writable(&path) && device(&path).is_none() {
            allowed &= !libc::W_OK as u32;
        }
        if wanted as u32 & 7 & !allowed == 0 { Ok(0) } else { Err(Errno(EACCES)) }
    }

    pub(super) fn read_link(&mut self, folder: u64, address: u64, into: u64, room: u64) -> Reply {
        let path = self.path(folder, address)?;
        if self.sandbox().is_on_the_way(&path) {
            return Err(Errno(EINVAL));
        }
        let target = self.sandbox().reach(&path, false, |folder, path| folder.read_link_contents(path))?;
        let target = target.as_os_str().as_bytes();
        self.put_bytes(into, &target[..target.len().min(room as usize)])
    }

    fn change(
        &self,
        folder: u64,
        address: u64,
        action: impl FnOnce(&cap_std::fs::Dir, &Path) -> std::io::Result<()>,
    ) -> Reply {
        self.sandbox().reach(&self.path(folder, address)?, true, action).and(Ok(0))
    }

    pub(super) fn make_folder(&self, folder: u64, address: u64, mode: u64) -> Reply {
        if self.sandbox().is_on_the_way(&self.path(folder, address)?) {
            return Err(Errno(libc::EEXIST));
        }
        self.change(folder, address, |folder, path| {
            folder.create_dir_with(path, DirBuilder::new().mode(self.creation_mode(mode)))
        })
    }

    pub(super) fn remove(&self, folder: u64, address: u64, flags: u64) -> Reply {
        let is_folder = flags as i32 & AT_REMOVEDIR != 0;
        self.change(
            folder,
            address,
            |folder, path| if is_folder { folder.remove_dir(path) } else { folder.remove_file(path) },
        )
    }

    /// Does something to two paths, both of which must be writable.
    fn change_both(
        &self,
        [from, to]: [(u64, u64); 2],
        action: impl FnOnce(&cap_std::fs::Dir, &Path, &cap_std::fs::Dir, &Path) -> std::io::Result<()>,
    ) -> Reply {
        self.sandbox().reach(&self.path(from.0, from.1)?, true, |from_folder, from| {
            Ok(self.change(to.0, to.1, |to_folder, to| action(from_folder, from, to_folder, to)))
        })?
    }

    pub(super) fn rename(&self, paths: [(u64, u64); 2]) -> Reply {
        self.change_both(paths, |folder, from, to_folder, to| folder.rename(from, to_folder, to))
    }

    pub(super) fn link(&self, paths: [(u64, u64); 2]) -> Reply {
        self.change_both(paths, |folder, from, to_folder, to| folder.hard_link(from, to_folder, to))
    }

    pub(super) fn link_symbolically(&self, target: u64, folder: u64, address: u64) -> Reply {
        let target = OsStr::from_bytes(self.string(target)?);
        self.change(folder, address, |folder, path| folder.symlink(target, path))
    }

    pub(super) fn change_mode(&self, folder: u64, address: u64, mode: u64) -> Reply {
        let permissions = Permissions::from_mode(mode as u32 & PERMISSIONS);
        self.change(folder, address, |folder, path| folder.set_permissions(path, permissions))
    }

    fn own_file(&self, number: u64) -> Reply<Rc<File>> {
        let file = self.file(number)?;
        if file.is_own { file.host().cloned() } else { Err(Errno(EPERM)) }
    }

    pub(super) fn change_file_mode(&self, number: u64, mode: u64) -> Reply {
        self.own_file(number)?.set_permissions(std::fs::Permissions::from_mode(mode as u32 & PERMISSIONS))?;
        Ok(0)
    }

    /// `utimensat`, whose times have `size` bytes of seconds.
    pub(super) fn change_times(&self, folder: u64, address: u64, times: u64, size: u8) -> Reply {
        let read = |index: u64| -> Reply<Option<SystemTime>> {
            let [seconds, nanoseconds] = match times {
                0 => [0, libc::UTIME_NOW as u64],
                _ => self.get_all(times.wrapping_add(index * 2 * u64::from(size)), [size; 2])?,
            };
            Ok(match i64::from(nanoseconds as u32) {
                libc::UTIME_OMIT => None,
                libc::UTIME_NOW => Some(SystemTime::now()),
                nanoseconds => {
                    SystemTime::UNIX_EPOCH.checked_add(Duration::new(seconds & i64::MAX as u64, nanoseconds as u32))
                }
            })
        };
        let new = read(0)?.map_or(FileTimes::new(), |time| FileTimes::new().set_accessed(time));
        let new = read(1)?.map_or(new, |time| new.set_modified(time));
        match address {
            0 => Ok(self.own_file(folder)?.set_times(new).and(Ok(0))?),
            _ => self.change(folder, address, |folder, path| folder.open(path)?.into_std().set_times(new)),
        }
    }

    pub(super) fn current_folder(&mut self, into: u64, room: u64) -> Reply {
        let path = [self.linux.files.current_folder.as_os_str().as_bytes(), b"\0"].concat();
        if path.len() as u64 > room { Err(Errno(ERANGE)) } else { self.put_bytes(into, &path) }
    }

    pub(super) fn change_folder(&mut self, path: PathBuf) -> Reply {
        if !self.status(&path, true)?.is_folder() {
            return Err(Errno(ENOTDIR));
        }
        self.linux.files.current_folder = path;
        Ok(0)
    }
}
