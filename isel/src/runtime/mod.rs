//! The built-in runtime: start-up code, arithmetic helpers and a small C library, as the linker's last library.
//!
//! Most of it is portable IR, made from the C in `runtime/`; each target adds a few stubs in its `runtime.s`, which
//! take precedence. Only the functions that a program reaches are read and compiled. A standard name that the runtime
//! itself uses goes back through the linker, so a program's own definition of it wins.

use fourge_asm::{FloatAbi, Machine, Result};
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
const QUAD_SUFFIX: &[u8] = b"f128";

const HEADERS: &[(&str, &str)] = &[
    ("assert.h", include_str!("../../runtime/include/assert.h")),
    ("ctype.h", include_str!("../../runtime/include/ctype.h")),
    ("errno.h", include_str!("../../runtime/include/errno.h")),
    ("math.h", include_str!("../../runtime/include/math.h")),
    ("setjmp.h", include_str!("../../runtime/include/setjmp.h")),
    ("stdio.h", include_str!("../../runtime/include/stdio.h")),
    ("stdlib.h", include_str!("../../runtime/include/stdlib.h")),
    ("string.h", include_str!("../../runtime/include/string.h")),
    ("unistd.h", include_str!("../../runtime/include/unistd.h")),
];

/// What clang needs in order to compile C for a machine and the runtime.
pub struct CEnvironment {
    pub flags: Vec<String>,
    /// The name and the text of each header.
    pub headers: Vec<(&'static str, String)>,
}

impl CEnvironment {
    /// The environment for `machine`.
    pub fn of(machine: Machine) -> Result<Self> {
        let backend = Target::new(machine)?.backend;
        let usual =
            ["-nostdlibinc", "-fno-pic", "-fno-math-errno", "-fno-stack-protector", "-fno-asynchronous-unwind-tables"];
        let mut flags = vec![format!("--target={}", machine.target().triple), "-Wno-option-ignored".into()];
        flags.extend(usual.iter().chain(backend.clang_flags()).map(|&flag| flag.to_owned()));
        if machine.family().abis.iter().any(|abi| abi.float.is_some()) {
            flags.push(format!("-mabi={}", machine.abi_name()));
        } else if machine.float_abi == FloatAbi::Soft {
            flags.push("-msoft-float".into());
        }
        let headers = HEADERS.iter().map(|&(name, text)| (name, text.to_owned())).chain(backend.headers());
        Ok(Self { flags, headers: headers.collect() })
    }
}

/// The runtime during one link.
pub struct Runtime {
    formats_floats: bool,
    has_supplied_stubs: bool,
    /// Made when something is first asked for.
    linking: Option<Linking>,
}

struct Linking {
    target: Target,
    module: Module<'static>,
    /// Which of the module's globals earlier objects define.
    supplied: Vec<bool>,
}

impl Runtime {
    /// The runtime for a program made of these objects and archives.
    pub fn new<'a>(mut inputs: impl Iterator<Item = &'a [u8]>) -> Self {
        let promises = |bytes: &[u8]| {
            bytes.starts_with(b"\x7fELF") && memmem::rfind(bytes, NO_VARIADIC_FLOATS.as_bytes()).is_some()
        };
        Self { formats_floats: !inputs.all(promises), linking: None, has_supplied_stubs: false }
    }

    /// An object that defines those of `names` that the runtime has, if there are any.
    pub fn supply(&mut self, machine: &Machine, names: &[&[u8]]) -> Result<Option<Vec<u8>>> {
        let Linking { target, module, supplied } = match &mut self.linking {
            Some(linking) => linking,
            empty => empty.insert(Linking::begin(*machine, self.formats_floats)?),
        };
        let stubs = target.backend.runtime_stubs();
        let is_stub = |name: &[u8]| memmem::find(stubs.as_bytes(), &[b"\nstub ", name, b"\n"].concat()).is_some();
        let find = |name: &[u8]| {
            let in_text = name.strip_suffix(QUAD_SUFFIX).map_or(name.to_vec(), |stem| [stem, b"l"].concat());
            module.find(&in_text).filter(|&id| *module.global(id).name == *name)
        };
        let wanted = names.iter().filter(|name| !is_stub(name)).filter_map(|name| find(name)).collect();
        let selection = reached(module, wanted, supplied);
        let wants_stubs = !self.has_supplied_stubs && names.iter().any(|name| is_stub(name));
        if selection.is_empty() && !wants_stubs {
            return Ok(None);
        }
        self.has_supplied_stubs |= wants_stubs;
        module.assembly = Vec::from_iter(wants_stubs.then(|| ((stub_prelude(machine) + stubs).into_bytes().into(), 0)));
        compile_globals(module, &selection, target, &Options::default()).map(Some)
    }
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
pub(crate) fn portable_module(target: &Target, formats_floats: bool) -> Result<Module<'static>> {
    let machine = target.machine;
    let mut module = Module::read(if machine.is_64_bit() { PORTABLE_64 } else { PORTABLE_32 })?;
    module.choose_machine(MachineOptions { target: Some(machine.name()), ..MachineOptions::default() })?;
    let has_quad = target.backend.abi().has_quad_long_double(&machine);
    for global in module.globals.iter_mut().filter(|global| !has_quad && takes_long_double(global)) {
        global.name = [&global.name[..global.name.len() - 1], QUAD_SUFFIX].concat().into();
    }
    for (is_kept, name, substitute) in [
        (formats_floats, "__fourge_format_float", "__fourge_format_no_float"),
        (has_quad, "__fourge_next_long_double", "__fourge_next_double"),
    ] {
        let [id, substitute] = [name, substitute].map(|name| module.find(name.as_bytes()).expect("the runtime has it"));
        if !is_kept {
            let function = module.global(substitute).function().expect("it is a function").clone();
            module.globals[id.0 as usize].definition = Definition::Function(function);
        }
    }
    Ok(module)
}

impl Linking {
    fn begin(machine: Machine, formats_floats: bool) -> Result<Self> {
        let target = Target::new(machine)?;
        let module = portable_module(&target, formats_floats)?;
        Ok(Self { target, supplied: vec![false; module.globals.len()], module })
    }
}

/// Whether a function is one of `<math.h>`'s for a `long double` of 128 bits.
fn takes_long_double(global: &Global) -> bool {
    let first = global.function().and_then(|function| function.parameters.first());
    !global.name.starts_with(b"__") && first.is_some_and(|first| first.ty == Type::Scalar(Scalar::Fp128))
}

/// The definitions among `wanted`, and the runtime's private ones that those lead to.
fn reached(module: &Module, mut wanted: Vec<GlobalId>, supplied: &mut [bool]) -> Vec<GlobalId> {
    let mut selection = Vec::new();
    while let Some(id) = wanted.pop() {
        let global = module.global(id);
        if !global.is_defined() || selection.contains(&id) || supplied[id.0 as usize] {
            continue;
        }
        supplied[id.0 as usize] = !global.linkage.is_local();
        selection.push(id);
        let is_private =
            |id: &GlobalId| module.global(*id).linkage.is_local() || module.global(*id).name.starts_with(b"__fourge_");
        match &global.definition {
            Definition::Function(function) => {
                let body = function.body.clone().unwrap_or_default();
                let mentions = module.text[body.start as usize..body.end as usize].split(|&byte| byte == b'@').skip(1);
                let names = mentions.filter_map(|text| text.split(|byte| b" (),\n".contains(byte)).next());
                wanted.extend(names.filter_map(|name| module.find(name)).filter(is_private));
            }
            &Definition::Variable { initializer: Some(value), .. } => {
                if let Op::Global(pointee) = module.constants.node(value).op {
                    wanted.push(pointee);
                }
            }
            _ => {}
        }
    }
    selection
}
