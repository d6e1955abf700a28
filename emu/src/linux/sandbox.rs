//! The only way from a guest's path to the host's files.
//!
//! A path is made absolute and loses its `.` and `..` as text. If it then starts with a granted folder, the rest is
//! resolved beneath that folder's handle by `cap-std`, which follows no link out of it. Any other path is looked up in
//! the read-only system root, or denied.

use std::cell::RefCell;
use std::fs::File;
use std::io;
use std::path::{Component, Path, PathBuf};

use cap_std::fs::{Dir, OpenOptions, OpenOptionsExt};
use fourge_asm::{Diagnostic, Result};
use libc::{EACCES, EROFS};

use super::{Errno, Reply, abi::open};
use crate::options::Options;

/// What C libraries look for unasked. Missing these is no reason to mention `--dir`.
const PROBED: [&str; 7] = ["/etc/ld", "/etc/localtime", "/lib", "/usr/lib", "/usr/local/lib", "/proc/", "/sys/"];

struct Grant {
    /// Where the guest sees it.
    path: PathBuf,
    folder: Dir,
    writable: bool,
}

pub struct Sandbox {
    /// The deepest first.
    grants: Vec<Grant>,
    /// The folder that the guest starts in: the host's own if it can reach any, else the root.
    pub start: PathBuf,
    /// The first path that was denied, and whether that has been reported.
    denial: RefCell<Option<(PathBuf, bool)>>,
}

/// An absolute path without `.` and `..`.
pub fn normalized(path: &Path) -> PathBuf {
    let mut normal = PathBuf::from("/");
    for component in path.components() {
        match component {
            Component::Normal(name) => normal.push(name),
            Component::ParentDir => drop(normal.pop()),
            _ => {}
        }
    }
    normal
}

impl Sandbox {
    pub fn new(options: &Options) -> Result<Self> {
        let unusable = |path: &Path, error| Diagnostic::new(format!("cannot open the folder {path:?}: {error}"));
        let start = match options.folders.is_empty() {
            true => PathBuf::from("/"),
            false => std::env::current_dir().map_err(|error| unusable(Path::new("."), error))?,
        };
        let folders = options.folders.iter().map(|path| (path, normalized(&start.join(path)), true));
        let root =
            options.sysroot.iter().flat_map(|path| [path, Path::new("/")].map(|at| (path, normalized(at), false)));
        let mut grants = Vec::new();
        for (host, path, writable) in folders.chain(root) {
            let folder = Dir::open_ambient_dir(host, cap_std::ambient_authority());
            grants.push(Grant { path, folder: folder.map_err(|error| unusable(host, error))?, writable });
        }
        grants.sort_by_key(|grant| std::cmp::Reverse(grant.path.components().count()));
        Ok(Self { grants, start, denial: RefCell::default() })
    }

    /// Does something to a normalized path, which `action` is given as a folder and a path beneath it.
    pub fn reach<T>(&self, path: &Path, changes: bool, action: impl FnOnce(&Dir, &Path) -> io::Result<T>) -> Reply<T> {
        let deny = |error| {
            if !PROBED.iter().any(|probed| path.as_os_str().as_encoded_bytes().starts_with(probed.as_bytes())) {
                self.denial.borrow_mut().get_or_insert_with(|| (path.to_owned(), false));
            }
            error
        };
        let Some((grant, rest)) = self.find(path) else { return Err(deny(Errno(EACCES))) };
        if changes && !grant.writable {
            return Err(deny(Errno(EROFS)));
        }
        let rest = if rest.as_os_str().is_empty() { Path::new(".") } else { rest };
        // An error with no number is `cap-std` refusing to leave the folder.
        action(&grant.folder, rest).map_err(|error| match error.raw_os_error() {
            Some(_) if grant.writable => error.into(),
            _ => deny(error.into()),
        })
    }

    /// Opens a normalized path with the generic flags of `open`.
    pub fn open(&self, path: &Path, flags: i32, mode: u32) -> Reply<File> {
        if flags & open::TEMPORARY != 0 {
            return Err(Errno(libc::EOPNOTSUPP));
        }
        let passed = [
            (open::CREATE, libc::O_CREAT),
            (open::EXCLUSIVE, libc::O_EXCL),
            (open::TRUNCATE, libc::O_TRUNC),
            (open::APPEND, libc::O_APPEND),
            (open::DIRECTORY, libc::O_DIRECTORY),
            (open::NO_FOLLOW, libc::O_NOFOLLOW),
        ];
        let host_flags =
            passed.iter().filter(|pair| flags & pair.0 != 0).fold(libc::O_NOCTTY, |all, pair| all | pair.1);
        let (access, mut options) = (flags & open::ACCESS, OpenOptions::new());
        options.read(access != libc::O_WRONLY).write(access != libc::O_RDONLY);
        options.custom_flags(host_flags).mode(mode);
        let changes = flags & (open::ACCESS | open::CREATE | open::TRUNCATE) != 0;
        Ok(self.reach(path, changes, |folder, path| folder.open_with(path, &options))?.into_std())
    }

    fn find<'a>(&self, path: &'a Path) -> Option<(&Grant, &'a Path)> {
        self.grants.iter().find_map(|grant| Some((grant, path.strip_prefix(&grant.path).ok()?)))
    }

    /// Whether the guest may change what is at this path.
    pub fn is_writable(&self, path: &Path) -> bool {
        self.find(path).is_some_and(|(grant, _)| grant.writable)
    }

    /// Whether the path only leads towards a grant or the starting folder. It then passes for an empty folder.
    pub fn is_on_the_way(&self, path: &Path) -> bool {
        let leads = self.start.starts_with(path) || self.grants.iter().any(|grant| grant.path.starts_with(path));
        leads && !self.is_writable(path)
    }

    /// What the user is told about a denied path.
    pub fn denial(path: &Path) -> String {
        format!("the program was denied {path:?}; grant a folder with --dir")
    }

    /// The first path that was denied, the first time that this is asked afterwards.
    pub fn take_first_denial(&self) -> Option<PathBuf> {
        let mut denial = self.denial.borrow_mut();
        let (path, reported) = denial.as_mut()?;
        (!std::mem::replace(reported, true)).then(|| path.clone())
    }
}
