//! Shares the work between the interpreter and the JIT, and keeps the code that both have translated fresh.

use crate::core::{Core, Exit};
use crate::interpreter::Interpreter;
use crate::options::{Engine, Options};

/// Whether this build, on this host, can translate to machine code.
pub fn has_jit() -> bool {
    false
}

pub struct Engines {
    pub interpreter: Interpreter,
    code_version: u64,
}

impl Engines {
    pub fn new(core: &Core, _: &Options) -> Self {
        let _ = Engine::Auto;
        Self { interpreter: Interpreter::new(&core.guest), code_version: core.memory.code_version() }
    }

    /// Drops translations of code that has changed.
    pub fn refresh(&mut self, core: &mut Core) {
        let remapped = std::mem::replace(&mut self.code_version, core.memory.code_version()) != self.code_version;
        let fenced = std::mem::take(&mut core.code_fenced);
        if remapped || fenced && self.interpreter.watched.has_changed(&core.memory) {
            self.interpreter.flush();
        }
    }

    /// Runs until a bundle traps or makes a request, or the deadline's instructions have been counted.
    pub fn run(&mut self, core: &mut Core, deadline: Option<u64>) -> Exit {
        self.interpreter.run(core, deadline.unwrap_or(u64::MAX))
    }
}
