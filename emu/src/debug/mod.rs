//! Shows what a program does: names for addresses, fault reports with backtraces, traces and profiles.

mod backtrace;
mod gdb;
mod profile;
mod report;
mod symbols;
mod trace;

pub use profile::Profile;
pub use symbols::{Function, Symbols};
pub use trace::Trace;

use crate::core::Core;
use crate::memory::Rights;
use crate::uop::{Builder, Uop};
use crate::watched::LONGEST_BUNDLE;

impl Core {
    /// The address of a symbol of the executable or of a library.
    pub fn symbol(&self, name: &str) -> Option<u64> {
        self.images.iter().find_map(|image| image.symbols()?.address_of(name))
    }

    /// The symbols of the file whose code is at an address.
    fn symbols_at(&self, address: u64) -> Option<&Symbols> {
        self.images.iter().rev().find(|image| image.span.contains(&address))?.symbols()
    }

    /// The function that holds an address.
    pub fn function_at(&self, address: u64) -> Option<&Function> {
        self.symbols_at(address)?.function_at(address)
    }

    /// An address as a function and an offset, such as `main+0x1c`.
    pub fn name_of(&self, address: u64) -> String {
        match self.function_at(address) {
            Some(function) if function.span.start == address => function.name.clone(),
            Some(function) => format!("{}+{:#x}", function.name, address - function.span.start),
            None => "?".into(),
        }
    }

    /// The micro-operations of the bundle at an address, and the address after it.
    fn meaning(&self, builder: &mut Builder, pc: u64) -> (Vec<Uop>, u64) {
        let mut uops = Vec::new();
        let next = builder.lift(&self.guest, &self.memory, pc, &mut uops);
        (uops, next)
    }

    /// The text of the instruction or packet at an address, or of a branch and its delay slot.
    pub fn disassemble(&self, pc: u64) -> String {
        let next = self.meaning(&mut Builder::new(&self.guest), pc).1;
        let (mut texts, mut at) = (Vec::new(), pc);
        loop {
            let readable =
                self.memory.first_denied(at, LONGEST_BUNDLE, Rights::READ).map_or(LONGEST_BUNDLE, |end| end - at);
            let bytes = self.memory.bytes(at, readable).unwrap_or_default();
            let undecoded = || (format!(".4byte {:#010x}", self.memory.read(at, 4).unwrap_or(0)), 4);
            let (text, size) = fourge_asm::disassemble_bundle(&self.guest.machine, bytes, at).unwrap_or_else(undecoded);
            texts.push(text.replace('\t', " "));
            at = at.saturating_add(size as u64);
            if at >= next {
                return texts.join("; ");
            }
        }
    }
}
