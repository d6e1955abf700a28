//! Shares the work between the interpreter and the JIT, and keeps the code that both have translated fresh.

use fourge_asm::{Diagnostic, Result};

use crate::core::{Core, Exit};
use crate::interpreter::Interpreter;
use crate::jit::{self, Jit};
use crate::options::{Engine, Options};
use crate::uop::{Flow, Slot};

/// How many instructions are interpreted before the JIT, which takes as long to start, is worth having.
const WARM_UP: u64 = 60_000;
/// How many bundles the interpreter runs in search of translated code before new code is translated.
const SEARCH: usize = 200;

pub struct Engines {
    pub interpreter: Interpreter,
    jit: Option<Jit>,
    /// The count of instructions at which the JIT is to be started.
    jit_start: u64,
    counts: bool,
    names_code: bool,
    code_version: u64,
    /// Whether the interpreter ran last, so that the thread may be in the middle of a translated block.
    is_adrift: bool,
}

impl Engines {
    pub fn new(core: &Core, options: &Options) -> Result<Self> {
        let unavailable = |cause| Diagnostic::new(format!("the JIT is not available: {cause}"));
        let jit = (options.engine == Engine::Jit).then(|| Jit::new(core, jit::CODE_CAPACITY, options.perf_map));
        Ok(Self {
            interpreter: Interpreter::new(&core.guest),
            jit: jit.transpose().map_err(unavailable)?,
            jit_start: if options.engine == Engine::Auto { WARM_UP } else { u64::MAX },
            counts: options.count,
            names_code: options.perf_map,
            code_version: core.memory.code_version(),
            is_adrift: false,
        })
    }

    /// Drops translations of code that has changed.
    pub fn refresh(&mut self, core: &mut Core) {
        let remapped = std::mem::replace(&mut self.code_version, core.memory.code_version()) != self.code_version;
        let fenced = std::mem::take(&mut core.code_fenced);
        if remapped || fenced && self.interpreter.watched.has_changed(&core.memory) {
            self.interpreter.flush();
        }
        if let Some(jit) = self.jit.as_mut().filter(|jit| remapped || fenced && jit.has_stale_code(&core.memory)) {
            jit.flush();
        }
    }

    /// Runs until a bundle traps or makes a request, or pauses, at the latest when the deadline has been counted.
    pub fn run(&mut self, core: &mut Core, deadline: Option<u64>) -> Exit {
        let end = deadline.unwrap_or(u64::MAX);
        if core.counts.instructions >= self.jit_start {
            // A host that cannot have a JIT goes on with the interpreter.
            (self.jit, self.jit_start) = (Jit::new(core, jit::CODE_CAPACITY, self.names_code).ok(), u64::MAX);
        }
        let Some(jit) = self.jit.as_mut().filter(|_| core.state[Slot::MODE] as u32 == 0) else {
            return self.interpreter.run(core, end.min(self.jit_start));
        };
        let budget = deadline.map(|end| end - core.counts.instructions);
        if !self.is_adrift
            && let Some(request) = jit.run(core, self.counts, budget)
        {
            return request;
        }
        // Translating from wherever a turn happens to end would copy every loop once for each of its instructions.
        for _ in 0..SEARCH {
            self.is_adrift = core.counts.instructions >= end;
            if self.is_adrift {
                return Exit::Paused(Flow::Plain);
            }
            match self.interpreter.step(core, |_| {}) {
                Exit::Paused(_) if !jit.has_entry(core.state.pc) => {}
                exit => return exit,
            }
        }
        Exit::Paused(Flow::Plain)
    }
}
