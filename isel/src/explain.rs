//! Says which IR and which rule each instruction came from.

use fourge_asm::{Diagnostic, Result, Source};
use goblin::elf::Elf;

use crate::compile::{Options, Output, compile_function, compile_globals};
use crate::ir::Module;
use crate::target::Target;

/// One function's code.
pub struct Explanation {
    pub name: String,
    /// Its size in the object; 0 if it is private, and so has no symbol there.
    pub bytes: u64,
    pub lines: Vec<ExplainedLine>,
}

/// A label, an instruction, or one instruction of a packet.
#[derive(Default)]
pub struct ExplainedLine {
    /// As in assembly text.
    pub text: String,
    /// 1 for an instruction, 0 for anything else.
    pub instructions: usize,
    /// The line of the IR that it came from, counting from 1.
    pub ir_line: Option<usize>,
    /// The name of the rule that made it; empty if none did.
    pub rule: &'static str,
    /// What the target says of it, such as its pipe and the cycles that it waits.
    pub remark: String,
}

/// Compiles a module, and explains each of its functions.
pub fn explain(source: &Source, options: &Options) -> Result<Vec<Explanation>> {
    let explain = || {
        let mut module = Module::read(&source.bytes)?;
        let target = Target::new(module.choose_machine(options.machine)?);
        let object = compile_globals(&module, &module.order, &target, &Options { output: Output::Object, ..*options })?;
        let object = Elf::parse(&object).map_err(|error| Diagnostic::new(error.to_string()))?;
        let sizes: rustc_hash::FxHashMap<_, _> =
            object.syms.iter().map(|symbol| (object.strtab.get_at(symbol.st_name), symbol.st_size)).collect();
        let line_ends: Vec<usize> = memchr::memchr_iter(b'\n', &source.bytes).collect();
        let line_of = |origin: u32| (origin != 0).then(|| line_ends.partition_point(|&end| end < origin as usize) + 1);
        let function = |id| {
            let (name, (finished, _)) =
                (module.global(id).display_name(), compile_function(&module, id, &target, options, true)?);
            Ok(Explanation {
                bytes: sizes.get(&Some(&*name)).copied().unwrap_or(0),
                lines: finished.explain(&module, &target, line_of),
                name: name.into(),
            })
        };
        module.defined_functions().map(|(id, _)| function(id)).collect::<Result<_>>()
    };
    explain().map_err(|error| error.in_source(source))
}
