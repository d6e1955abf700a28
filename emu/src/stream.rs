//! Something that a guest reads or writes in sequence: a file of the host's, or a buffer in its place.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::rc::Rc;

use crate::options::{Buffer, Options};

/// The most that a program may write to a buffer.
const LARGEST_BUFFER: usize = 256 << 20;

#[derive(Clone)]
pub enum Stream {
    Host(Rc<File>),
    Buffer(Buffer),
}

impl Stream {
    /// Standard input, output and error, less any that the host has closed.
    pub fn standard(options: &Options) -> [Option<Self>; 3] {
        let open = |buffer: &Option<Buffer>, host: BorrowedFd<'_>| match buffer {
            Some(buffer) => Some(Self::Buffer(buffer.clone())),
            None => Some(Self::Host(Rc::new(host.try_clone_to_owned().ok()?.into()))),
        };
        let [input, output, error] = &options.streams;
        if options.host_streams_are_taken {
            let nothing = Self::Buffer(input.clone().unwrap_or_default());
            return [Some(nothing), open(output, io::stderr().as_fd()), open(error, io::stderr().as_fd())];
        }
        [open(input, io::stdin().as_fd()), open(output, io::stdout().as_fd()), open(error, io::stderr().as_fd())]
    }

    pub fn read(&self, into: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Host(file) => (&**file).read(into),
            Self::Buffer(Buffer(bytes)) => {
                let size = bytes.borrow().as_slice().read(into)?;
                bytes.borrow_mut().drain(..size);
                Ok(size)
            }
        }
    }

    pub fn write_all(&self, from: &[u8]) -> io::Result<()> {
        match self {
            Self::Host(file) => (&**file).write_all(from),
            Self::Buffer(_) => self.write(from).map(drop),
        }
    }

    pub fn write(&self, from: &[u8]) -> io::Result<usize> {
        match self {
            Self::Host(file) => (&**file).write(from),
            Self::Buffer(Buffer(bytes)) if bytes.borrow().len() + from.len() > LARGEST_BUFFER => {
                Err(io::Error::from_raw_os_error(libc::ENOSPC))
            }
            Self::Buffer(Buffer(bytes)) => bytes.borrow_mut().write(from),
        }
    }
}
