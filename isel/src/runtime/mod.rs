//! The built-in runtime: start-up code, arithmetic helpers and a small C library, as the linker's last library.
//!
//! Most of it is portable IR, made from the C in `runtime/`; each target adds a few stubs in its `runtime.s`, which
//! take precedence. As in an archive, each public name is a member of its own, so a program gets only what it reaches,
//! and its own definition of a name wins. A member is compiled when the linker asks for it, unless that has been done
//! ahead of time.

mod headers;

use std::borrow::Cow;
use std::collections::BTreeSet;

use fourge_asm::{Builder, Machine, Result};
pub use headers::CEnvironment;
use memchr::memmem;

use crate::ir::{Definition, Global, GlobalId, MachineOptions, Module, Op, Scalar, Type};
use crate::target::Target;
use crate::{Options, compile_globals};

const PORTABLE_32: &[u8] = include_bytes!("../../runtime/runtime32.ll");
const PORTABLE_64: &[u8] = include_bytes!("../../runtime/runtime64.ll");

/// The name of an empty section by which an object promises that it passes no float to any variadic function.
/// If all objects do, `printf` is left without its float conversions.
pub(crate) const NO_VARIADIC_FLOATS: &str = ".fourge.no_variadic_floats";

/// Where `long double` is narrower, the functions for 128-bit floats end with this instead of `l`.
const QUAD_SUFFIX: &str = "f128";

/// One member of the runtime, compiled for a target's default machine when fourge is built. See [`prebuild`].
pub struct Prebuilt {
    pub target: &'static str,
    pub member: &'static str,
    pub object: &'static [u8],
}

/// The member that holds all the stubs, and the one that defines [`FORMAT_FLOAT`] as doing nothing.
const STUBS: &str = "stubs.s";
const NO_FLOATS: &str = "no floats";
const FORMAT_FLOAT: &str = "__fourge_format_float";

/// What small programs use, and would spend longer compiling than they take to run.
const COMMON: &str = "__fourge_start abort printf puts putchar malloc calloc realloc free memcpy memmove memset memcmp \
    strlen strcmp __divsi3 __udivsi3 __modsi3 __umodsi3 __divdi3 __udivdi3 __moddi3 __umoddi3";

/// The runtime during one link.
pub struct Runtime {
    formats_floats: bool,
    prebuilt: &'static [Prebuilt],
    /// Made when something first has to be compiled.
    source: Option<Source>,
}

impl Runtime {
    /// The runtime for a program made of these objects and archives. What is not `prebuilt` is compiled on demand.
    pub fn new<'a>(mut inputs: impl Iterator<Item = &'a [u8]>, prebuilt: &'static [Prebuilt]) -> Self {
        let promises = |bytes: &[u8]| {
            bytes.starts_with(b"\x7fELF") && memmem::rfind(bytes, NO_VARIADIC_FLOATS.as_bytes()).is_some()
        };
        Self { formats_floats: !inputs.all(promises), prebuilt, source: None }
    }

    /// Objects that define those of `names` that the runtime has.
    pub fn supply(&mut self, machine: &Machine, names: &[&[u8]]) -> Result<Vec<Cow<'static, [u8]>>> {
        let stubs = crate::target::backend(machine.architecture).runtime_stubs();
        let member = |name| match name {
            FORMAT_FLOAT if !self.formats_floats => NO_FLOATS,
            _ if stubs.contains(&format!("\nstub {name}\n")) => STUBS,
            _ => name,
        };
        let members: BTreeSet<&str> = names.iter().filter_map(|name| str::from_utf8(name).ok()).map(member).collect();
        let own = self.prebuilt.iter().filter(|prebuilt| prebuilt.target == machine.name());
        let suits = own
            .clone()
            .next()
            .is_some_and(|first| Machine::from_elf(first.object).is_ok_and(|built| built == *machine));
        let mut objects = Vec::new();
        for member in members {
            if let Some(prebuilt) = own.clone().find(|prebuilt| suits && prebuilt.member == member) {
                objects.push(prebuilt.object.into());
                continue;
            }
            let source = match &mut self.source {
                Some(source) => source,
                empty => empty.insert(Source::read(*machine)?),
            };
            objects.extend(source.compile(member)?.map(Cow::Owned));
        }
        Ok(objects)
    }
}

/// The name and the object of each member that is worth having ready for a target's default machine.
pub fn prebuild(target: Machine) -> Result<Vec<(String, Vec<u8>)>> {
    // The linker knows only as much of a machine as an object records.
    let mut source = Source::read(Machine::from_elf(&Builder::new(target).finish()?)?)?;
    let common = COMMON.split_whitespace().filter_map(|name| source.find(name)).collect();
    let globals = reached(&source.module, common, |_| true).into_iter().map(|id| source.module.global(id));
    let public = globals.filter(|global| !global.linkage.is_local()).map(|global| global.display_name().to_string());
    let members: Vec<String> = [STUBS, NO_FLOATS].map(String::from).into_iter().chain(public).collect();
    let compile = |member: String| Ok(source.compile(&member)?.map(|object| (member, object)));
    members.into_iter().map(compile).filter_map(Result::transpose).collect()
}

/// The runtime's IR, for one machine.
struct Source {
    target: Target,
    module: Module<'static>,
}

impl Source {
    fn read(machine: Machine) -> Result<Self> {
        let target = Target::new(machine);
        Ok(Self { module: portable_module(&target)?, target })
    }

    fn find(&self, name: &str) -> Option<GlobalId> {
        let in_text = name.strip_suffix(QUAD_SUFFIX).map_or(name.to_owned(), |stem| format!("{stem}l"));
        let is_public =
            |global: &Global| *global.name == *name.as_bytes() && global.is_defined() && !global.linkage.is_local();
        self.module.find(in_text.as_bytes()).filter(|&id| is_public(self.module.global(id)))
    }

    /// The object for a member, if there is such a one.
    fn compile(&mut self, member: &str) -> Result<Option<Vec<u8>>> {
        let Self { target, module } = self;
        if member == STUBS {
            let text = stub_prelude(&target.machine) + target.backend.runtime_stubs();
            module.assembly = vec![(text.into_bytes().into(), 0)];
            let object = compile_globals(module, &[], target, &Options::default());
            module.assembly.clear();
            return object.map(Some);
        } else if member == NO_FLOATS {
            let (id, original) = substitute(module, FORMAT_FLOAT, "__fourge_format_no_float");
            let object = self.compile(FORMAT_FLOAT);
            self.module.globals[id.0 as usize].definition = original;
            return object;
        }
        let Some(id) = self.find(member) else { return Ok(None) };
        let globals = reached(&self.module, vec![id], |global| global.linkage.is_local());
        compile_globals(&self.module, &globals, &self.target, &Options::default()).map(Some)
    }
}

/// Gives a function the definition of another, and returns it with the one that it had.
fn substitute<'a>(module: &mut Module<'a>, name: &str, other: &str) -> (GlobalId, Definition<'a>) {
    let [id, other] = [name, other].map(|name| module.find(name.as_bytes()).expect("the runtime has it"));
    let function = module.global(other).function().expect("it is a function").clone();
    (id, std::mem::replace(&mut module.globals[id.0 as usize].definition, Definition::Function(function)))
}

/// What a `runtime.s` may use: three facts about the machine, and `stub NAME`, which begins a function.
fn stub_prelude(machine: &Machine) -> String {
    let (pointer_size, float_size, pic) =
        (machine.pointer_size(), 4 * machine.float_abi as u32, u32::from(machine.pic));
    format!(
        ".set .Lpointer_size, {pointer_size}\n.set .Lfloat_size, {float_size}\n.set .Lpic, {pic}\n\
         .macro stub name\n.section .text.\\name,\"ax\",@progbits\n.weak \\name\n.type \\name,@function\n.p2align 3\n\\name:\n.endm\n"
    )
}

/// The portable part of the runtime, for a target.
pub(crate) fn portable_module(target: &Target) -> Result<Module<'static>> {
    let machine = target.machine;
    let mut module = Module::read(if machine.is_64_bit() { PORTABLE_64 } else { PORTABLE_32 })?;
    module.choose_machine(MachineOptions { target: Some(machine.name()), ..MachineOptions::default() })?;
    let has_quad = target.backend.abi().has_quad_long_double(&machine);
    for global in module.globals.iter_mut().filter(|global| !has_quad && takes_long_double(global)) {
        global.name = [&global.name[..global.name.len() - 1], QUAD_SUFFIX.as_bytes()].concat().into();
    }
    if !has_quad {
        substitute(&mut module, "__fourge_next_long_double", "__fourge_next_double");
    }
    Ok(module)
}

/// Whether a function is one of `<math.h>`'s for a `long double` of 128 bits.
fn takes_long_double(global: &Global) -> bool {
    let first = global.function().and_then(|function| function.parameters.first());
    !global.name.starts_with(b"__") && first.is_some_and(|first| first.ty == Type::Scalar(Scalar::Fp128))
}

/// The definitions among `wanted`, and those that they lead to through globals that `is_followed`.
fn reached(module: &Module, mut wanted: Vec<GlobalId>, is_followed: impl Fn(&Global) -> bool) -> Vec<GlobalId> {
    let mut selection = Vec::new();
    while let Some(id) = wanted.pop() {
        let global = module.global(id);
        if !global.is_defined() || selection.contains(&id) {
            continue;
        }
        selection.push(id);
        let is_followed = |id: &GlobalId| is_followed(module.global(*id));
        match &global.definition {
            Definition::Function(function) => {
                let body = function.body.clone().unwrap_or_default();
                let mentions = module.text[body.start as usize..body.end as usize].split(|&byte| byte == b'@').skip(1);
                let names = mentions.filter_map(|text| text.split(|byte| b" (),\n".contains(byte)).next());
                wanted.extend(names.filter_map(|name| module.find(name)).filter(is_followed));
            }
            &Definition::Variable { initializer: Some(value), .. } => {
                if let Op::Global(pointee) = module.constants.node(value).op {
                    wanted.extend(Some(pointee).filter(is_followed));
                }
            }
            _ => {}
        }
    }
    selection
}
