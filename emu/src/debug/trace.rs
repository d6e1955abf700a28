//! Prints each instruction with the registers and memory that it changed.

use std::io::Write;
use std::ops::{ControlFlow, Range};

use rustc_hash::FxHashMap;

use crate::core::Core;
use crate::guest::Place;
use crate::process::{Hooks, Progress, Stride};

/// [`Hooks`] that write a line for each instruction.
pub struct Trace<W> {
    output: W,
    /// The addresses that are traced.
    span: Range<u64>,
    before: Vec<u128>,
    /// The start of the line for each address, until code may have changed.
    texts: FxHashMap<u64, String>,
    code_version: u64,
}

impl<W: Write> Trace<W> {
    /// Traces the instructions within `span`.
    pub fn new(output: W, span: Range<u64>) -> Self {
        Self { output, span, before: Vec::new(), texts: FxHashMap::default(), code_version: 0 }
    }

    fn write_line(&mut self, core: &Core, progress: Progress<'_>) -> std::io::Result<()> {
        let pc = progress.from;
        self.output.write_all(self.texts[&pc].as_bytes())?;
        for (register, &before) in core.guest.registers.iter().zip(&self.before) {
            let value = register.read(&core.state);
            if value != before && !matches!(register.place, Place::Pc) {
                write!(self.output, " {}={value:#x}", register.name)?;
            }
        }
        for touch in progress.touched.iter().filter(|touch| touch.is_store) {
            write!(self.output, " [{:#x}]=", touch.address)?;
            let bytes = core.memory.bytes(touch.address, touch.size.into()).unwrap_or_default();
            bytes.iter().try_for_each(|byte| write!(self.output, "{byte:02x}"))?;
        }
        writeln!(self.output)
    }
}

impl<W: Write> Hooks for Trace<W> {
    fn stride(&self) -> Option<Stride> {
        Some(Stride::Instruction)
    }

    fn before(&mut self, core: &mut Core) -> ControlFlow<()> {
        let pc = core.state.pc;
        if std::mem::replace(&mut self.code_version, core.memory.code_version()) != self.code_version
            || core.code_fenced
        {
            self.texts.clear();
        }
        if self.span.contains(&pc) {
            self.texts
                .entry(pc)
                .or_insert_with(|| format!("{pc:#x} {:<24} {:<32}", core.name_of(pc), core.disassemble(pc)));
            self.before.clear();
            self.before.extend(core.guest.registers.iter().map(|register| register.read(&core.state)));
        }
        ControlFlow::Continue(())
    }

    fn after(&mut self, core: &mut Core, progress: Progress<'_>) -> ControlFlow<()> {
        match self.span.contains(&progress.from) && self.write_line(core, progress).is_err() {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }

    fn system_call(&mut self, _: &mut Core) -> bool {
        // What the program writes should come after the instructions that led to it. A failure shows at the next line.
        let _ = self.output.flush();
        false
    }
}
