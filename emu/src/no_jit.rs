//! Stands in for the JIT in builds and on hosts that have none: it can never be started.

use std::io;

use crate::core::Core;
use crate::memory::Memory;

pub const CODE_CAPACITY: u32 = 0;

pub fn is_supported() -> bool {
    false
}

pub enum Jit {}

impl Jit {
    pub fn new(_: &Core, _: u32, _: bool) -> io::Result<Self> {
        Err(io::Error::other("it needs the cargo feature `jit` and an x86-64 host"))
    }

    pub fn flush(&mut self) {
        match *self {}
    }

    pub fn has_stale_code(&self, _: &Memory) -> bool {
        match *self {}
    }

    pub fn has_entry(&self, _: u64) -> bool {
        match *self {}
    }

    pub fn run(&mut self, _: &mut Core, _: bool, _: Option<u64>) -> Option<crate::core::Exit> {
        match *self {}
    }
}
