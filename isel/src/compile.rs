//! Runs the whole compiler: a module's text in, an object or assembly text out.

use fourge_asm::object::Location;
use fourge_asm::{Builder, Result, Source, Symbol};

use crate::cfg::{Cfg, Structure};
use crate::data::Writer;
use crate::emit::{Finished, Surroundings};
use crate::ir::{GlobalId, MachineOptions, MetadataId, Module, SourceLine};
use crate::target::Target;
use crate::{frame, layout, legalize, lir, mir, opt, pipeline, regalloc, select};

/// What to make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Output {
    /// An ELF object.
    #[default]
    Object,
    /// Assembly text.
    Text,
}

/// How to compile.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// What overrides the module's own choice of machine.
    pub machine: MachineOptions<'a>,
    pub output: Output,
    /// Whether to spend time on better code.
    pub optimizes: bool,
    /// Whether to check the compiler's own invariants after each stage, which is slow.
    pub verifies: bool,
    /// What applies the selection rules, if not the target itself.
    pub selection: Option<&'a select::Selection>,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self {
            machine: MachineOptions::default(),
            output: Output::Object,
            optimizes: true,
            verifies: false,
            selection: None,
        }
    }
}

/// Compiles a module.
pub fn compile(source: &Source, options: &Options) -> Result<Vec<u8>> {
    let compile = || {
        let mut module = Module::read(&source.bytes)?;
        let target = Target::new(module.choose_machine(options.machine)?);
        compile_globals(&module, &module.order, &target, options)
    };
    compile().map_err(|error| error.in_source(source))
}

/// Compiles some of the functions and variables of `module`.
pub fn compile_globals(module: &Module, globals: &[GlobalId], target: &Target, options: &Options) -> Result<Vec<u8>> {
    let has_body = |id: &GlobalId| module.global(*id).function().is_some() && module.global(*id).is_defined();
    let functions: Vec<GlobalId> = globals.iter().copied().filter(has_body).collect();
    let compile = |index: usize| compile_function(module, functions[index], target, options, false);
    let size = |&id: &GlobalId| {
        module.global(id).function().and_then(|function| function.body.as_ref()).map_or(0, |body| body.len())
    };
    let sizes: Vec<usize> = functions.iter().map(size).collect();

    let mut object =
        if options.output == Output::Object { Builder::new(target.machine) } else { Builder::for_text(target.machine) };
    let builder = &mut object;
    let data = Writer::new(module, target.backend.abi());

    let mut writer = ModuleWriter { module, data, lines: Vec::new(), last_line: None, files: Vec::new() };
    writer.data.assembly(builder)?;
    let alignment = target.machine.isa().code_alignment(&target.machine) as u32;
    pipeline::in_order(&sizes, compile, |index, compiled| {
        let id = functions[index];
        let finished;
        (finished, writer.lines) = compiled?;
        writer.last_line = None;
        builder.set_origin(module.global(id).offset as usize);
        let name = writer.data.begin_function(builder, id, alignment)?;
        writer.location(builder, module.global(id).offset)?.map_or(Ok(()), |location| builder.location(location))?;
        let names = finished.write_code(builder, target, name, &mut writer)?;
        writer.data.end_function(builder, id)?;
        finished.write_data(builder, &names, &mut writer)
    })?;
    writer.data.variables(builder, globals)?;
    object.finish()
}

/// Source lines by the offset of their IR, in order.
type Lines = Vec<(u32, SourceLine)>;

/// Compiles one function. Origins are kept if it has source lines, or `keeps_origins`.
pub(crate) fn compile_function(
    module: &Module,
    id: GlobalId,
    target: &Target,
    options: &Options,
    keeps_origins: bool,
) -> Result<(Finished, Lines)> {
    let source = module.global(id).function().expect("only functions are compiled");

    let body = module.body(source)?;
    let mut function = legalize::legalize(module, id, &body, &target.capabilities, target.backend.abi())?;
    let places = body.graph.instructions.iter().map(|node| (node.offset, node.location));
    let places = [(module.global(id).offset, source.location)].into_iter().chain(places);
    let lines: Lines = places.filter_map(|(offset, location)| Some((offset, module.source_line(location?)?))).collect();
    drop(body);

    let verify = |function: &lir::Function, stage: &str| {
        if options.verifies
            && let Err(fault) = function.verify()
        {
            panic!("after {stage} of {}, {fault}\n{function}", module.global(id).display_name());
        }
    };
    verify(&function, "legalization");
    (if options.optimizes { opt::optimize } else { opt::lower_only })(&mut function, &target.capabilities);
    verify(&function, "optimization");
    target.backend.before_selection(&mut lir::Builder::new(&mut function, &target.capabilities), options.optimizes);
    opt::finish(&mut function, &target.capabilities, options.optimizes, target.backend.splits_conditions());
    verify(&function, "preparation");

    let cfg = Cfg::new(&function);
    let mut function = if options.optimizes {
        let structure = Structure::of(cfg);
        opt::sink_nodes(&mut function, &structure);
        verify(&function, "sinking");
        let mut function = select::select(function, &structure.cfg, Some(&structure.loops), target, options)?;
        mir::merge_and_hoist(&mut function, target, structure);
        function
    } else {
        select::select(function, &cfg, None, target, options)?
    };
    target.backend.before_allocation(&mut function, target);
    regalloc::allocate(&mut function, target, options.verifies)?;
    let frame = frame::build(&mut function, target);
    target.backend.before_layout(&mut function, target);
    layout::lay_out(&mut function, target);
    target.backend.finish(&mut function, target, &frame);

    Ok((Finished::new(function, target, &frame, keeps_origins || !lines.is_empty()), lines))
}

struct ModuleWriter<'a> {
    module: &'a Module<'a>,
    data: Writer<'a>,
    /// Those of the function in hand.
    lines: Lines,
    last_line: Option<SourceLine>,
    /// The source files that the builder has been told of, from number 1.
    files: Vec<MetadataId>,
}

impl Surroundings for ModuleWriter<'_> {
    fn symbol(&mut self, builder: &mut Builder, number: u32) -> Symbol {
        self.data.symbol(builder, number)
    }

    fn location(&mut self, builder: &mut Builder, origin: u32) -> Result<Option<Location>> {
        let Ok(index) = self.lines.binary_search_by_key(&origin, |&(offset, _)| offset) else { return Ok(None) };
        let place = self.lines[index].1;
        let previous = self.last_line.replace(place);
        if previous == Some(place) {
            return Ok(None);
        }
        let number = self.files.iter().position(|&file| file == place.file).unwrap_or(self.files.len());
        if number == self.files.len() {
            self.files.push(place.file);
            let [directory, name] = self.module.source_file(place.file);
            builder.source_file(number as u32 + 1, &directory, &name)?;
        }
        let is_statement = previous.is_none_or(|previous| previous.line != place.line);
        Ok(Some(Location {
            file: number as u32 + 1,
            line: place.line,
            column: place.column,
            is_statement,
            prologue_end: false,
        }))
    }
}
