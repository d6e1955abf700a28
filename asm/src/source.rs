//! A named text input, as bytes that the lexers can work on.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// The contents of a text file. A byte order mark has been honoured and removed; all other bytes are as they were.
#[derive(Clone, Debug)]
pub struct Source {
    /// What messages call the file.
    pub name: String,
    /// The text, which need not be valid UTF-8.
    pub bytes: Vec<u8>,
}

impl Source {
    /// Wraps text that is already in memory.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }

    /// Reads a file of about `size` bytes as someone saved it. One without a byte order mark comes through unchanged.
    pub fn read(name: impl Into<String>, mut reader: impl Read, size: u64) -> io::Result<Self> {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(size as usize)?;
        reader.read_to_end(&mut bytes)?;
        if let [0xef | 0xfe | 0xff, ..] = bytes[..] {
            let marked = std::mem::take(&mut bytes);
            DecodeReaderBytesBuilder::new()
                .utf8_passthru(true)
                .strip_bom(true)
                .build(&*marked)
                .read_to_end(&mut bytes)?;
        }
        Ok(Self::new(name, bytes))
    }

    /// The line that holds the byte at `offset`, counted from 1.
    pub fn line_of(&self, offset: usize) -> usize {
        1 + memchr::memchr_iter(b'\n', &self.bytes[..offset.min(self.bytes.len())]).count()
    }
}
