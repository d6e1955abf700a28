//! Calls single IR functions in compiled code.
//!
//! The module gets a caller for each function, which loads the arguments from one array and stores the result there.
//! So values cross in the module's own data layout, and nothing here knows a calling convention.

use std::fmt::Write;
use std::ops::ControlFlow;

use fourge_asm::{Builder, Diagnostic, Machine, Reg, Result, Source, link};
use fourge_emu::Register;
use fourge_emu::{Buffer, Core, Hooks, Outcome, Process, Stride};
use fourge_isel::interpret::{Byte, Datum, Interpreter, Lane};
use fourge_isel::ir::{Definition, GlobalId, Module, Parameter, Passing, Type};
use fourge_isel::target::Target;
use fourge_isel::{Options, compile_globals};

use crate::arguments::Argument;

/// The least size of the memory behind a pointer argument.
const BUFFER_SIZE: u64 = 512;
/// Room for each argument starts at a multiple of this.
const ALIGNMENT: u64 = 128;

/// A name as IR text spells it.
pub fn quoted(name: &[u8]) -> String {
    let spell = |&byte: &u8| {
        if byte.is_ascii_graphic() && !b"\"\\".contains(&byte) {
            char::from(byte).into()
        } else {
            format!("\\{byte:02X}")
        }
    };
    format!("\"{}\"", name.iter().map(spell).collect::<String>())
}

/// The size of the memory behind a pointer parameter.
pub fn buffer_size(module: &Module, parameter: &Parameter) -> u64 {
    match parameter.passing {
        Passing::ByValue(ty) | Passing::Result(ty) => module.layout_of(ty).size.max(BUFFER_SIZE),
        _ => BUFFER_SIZE,
    }
}

/// Where a function's values lie in the array; its result is at the start.
struct Places {
    /// For each parameter, the offset of its value and of the memory behind it.
    parameters: Vec<(u64, u64)>,
    end: u64,
}

impl Places {
    fn of(module: &Module, id: GlobalId) -> Self {
        let function = module.global(id).function().expect("only functions are called");
        let mut end = if function.result.ty == Type::Void { 0 } else { module.layout_of(function.result.ty).size };
        let mut take = |size: u64| {
            let start = (end + 1).next_multiple_of(ALIGNMENT);
            end = start + size;
            start
        };
        let places = |parameter: &Parameter| {
            (
                take(module.layout_of(parameter.ty).size),
                take(if parameter.ty == Type::PTR { buffer_size(module, parameter) } else { 0 }),
            )
        };
        Self { parameters: function.parameters.iter().map(places).collect(), end }
    }
}

fn attributes(module: &Module, parameter: &Parameter) -> String {
    let mut text = match parameter.passing {
        Passing::SignExtended => "signext ".into(),
        Passing::ZeroExtended => "zeroext ".into(),
        Passing::ByValue(ty) => format!("byval({}) ", module.types.show(ty)),
        Passing::Result(ty) => format!("sret({}) ", module.types.show(ty)),
        Passing::Nest => "nest ".into(),
        _ => String::new(),
    };
    text += if parameter.in_register { "inreg " } else { "" };
    text + &if parameter.align > 0 { format!("align {} ", parameter.align) } else { String::new() }
}

/// The IR of the callers, the array, and a list of the addresses of `listed`.
fn harness_text(
    module: &Module,
    functions: &[GlobalId],
    listed: &[GlobalId],
) -> std::result::Result<String, std::fmt::Error> {
    let size = functions.iter().map(|&id| Places::of(module, id).end).max().unwrap_or(0);
    let addresses: Vec<String> = listed.iter().map(|&id| format!("ptr @{}", quoted(&module.global(id).name))).collect();
    let mut text = format!("\n@fourge.values = global [{} x i8] zeroinitializer, align {ALIGNMENT}\n", size + 1);
    writeln!(text, "@fourge.addresses = global [{} x ptr] [{}]", addresses.len(), addresses.join(", "))?;
    if module.find(b"main").is_none() {
        text += "define i32 @main() nounwind {\n  ret i32 0\n}\n";
    }
    for &id in functions {
        let function = module.global(id).function().expect("only functions are called");
        writeln!(text, "define void @fourge.call.{}() nounwind {{", id.0)?;
        let (mut arguments, mut types) = (Vec::new(), Vec::new());
        for (parameter, (at, _)) in function.parameters.iter().zip(Places::of(module, id).parameters) {
            let ty = module.types.show(parameter.ty);
            writeln!(
                text,
                "  %at{at} = getelementptr i8, ptr @fourge.values, i32 {at}\n  %value{at} = load {ty}, ptr %at{at}"
            )?;
            arguments.push(format!("{ty} {}%value{at}", attributes(module, parameter)));
            types.push(ty);
        }
        types.extend(function.variadic.then(|| "...".into()));
        let result = module.types.show(function.result.ty);
        let call = format!(
            "call {}{result} ({}) @{}({})",
            attributes(module, &function.result),
            types.join(", "),
            quoted(&module.global(id).name),
            arguments.join(", ")
        );
        match function.result.ty {
            Type::Void => writeln!(text, "  {call}\n  ret void\n}}")?,
            _ => writeln!(text, "  %result = {call}\n  store {result} %result, ptr @fourge.values\n  ret void\n}}")?,
        }
    }
    Ok(text)
}

/// Links, with the runtime, and with zeros for whatever else `module` declares and nothing defines.
pub fn link_loosely(module: &Module, inputs: &[link::Input], keep: Vec<String>) -> Result<Vec<u8>> {
    let mut runtime = crate::link::runtime(inputs.iter().map(|input| &*input.bytes));
    link::link(
        inputs,
        &link::Options { keep, ..link::Options::default() },
        &mut |machine: &Machine, names: &[&[u8]]| {
            let is_declared = |name: &&&[u8]| {
                module
                    .find(name)
                    .map(|id| module.global(id))
                    .is_some_and(|global| !global.is_defined() && !global.linkage.is_weak())
            };
            let supplied = runtime.supply(machine, names)?;
            if !supplied.is_empty() || !names.iter().any(|name| is_declared(&name)) {
                return Ok(supplied);
            }
            let mut builder = Builder::new(*machine);
            for name in names.iter().filter(is_declared) {
                let symbol = builder.symbol(name);
                builder.common(symbol, 64, 16)?;
            }
            Ok(vec![builder.finish()?.into()])
        },
    )
}

/// What a call did.
pub struct Effects {
    /// The result, or how the program ended and the report of that.
    pub result: std::result::Result<Datum, (Outcome, String)>,
    pub output: Vec<u8>,
    /// A callee-saved register that the function did not preserve.
    pub clobbered: Option<&'static str>,
}

/// A module's compiled code in a process that has reached `main`.
pub struct Subject<'m> {
    module: &'m Module<'m>,
    target: Target,
    executable: Vec<u8>,
    settings: fourge_emu::Options,
    pub process: Process,
    values: u64,
    /// The address of each global whose address can be had.
    pub addresses: Vec<(GlobalId, u64)>,
    /// The variables among those, each with its first contents.
    pub variables: Vec<(GlobalId, u64, Vec<u8>)>,
    /// The last call did not return, so the process must be made again.
    is_spent: bool,
}

impl<'m> Subject<'m> {
    /// Compiles `module`, which was read from `source`, with callers for `functions`. With `foreign` objects, those are
    /// called in place of the module's own code. `others` are linked in either case.
    pub fn new(
        (source, module, machine): (&Source, &'m Module<'m>, Machine),
        functions: &[GlobalId],
        options: &Options,
        (others, is_foreign): (&[link::Input], bool),
        settings: fourge_emu::Options,
    ) -> Result<Self> {
        let is_listed = |id: &GlobalId| {
            let global = module.global(*id);
            global.is_defined()
                && global.thread_model.is_none()
                && !global.name.starts_with(b"llvm.")
                && !(is_foreign && global.linkage.is_local())
        };
        let listed: Vec<GlobalId> = module.order.iter().copied().filter(is_listed).collect();
        let harness = harness_text(module, functions, &listed).expect("a string can be written");
        let text = Source::new(&source.name, [&source.bytes, harness.as_bytes()].concat());
        let target = Target::new(machine);
        let compile = || {
            let mut whole = Module::read(&text.bytes)?;
            whole.choose_machine(options.machine)?;
            let own = whole.order.iter().copied().filter(|id| !is_foreign || id.0 as usize >= module.globals.len());
            compile_globals(&whole, &own.collect::<Vec<_>>(), &target, options)
        };
        let object =
            link::Input { name: source.name.clone(), bytes: compile().map_err(|error| error.in_source(&text))?.into() };
        let borrowed =
            others.iter().map(|input| link::Input { name: input.name.clone(), bytes: (&*input.bytes).into() });
        let keep = functions
            .iter()
            .map(|id| format!("fourge.call.{}", id.0))
            .chain(["fourge.values".into(), "fourge.addresses".into()]);
        let executable =
            link_loosely(module, &[object].into_iter().chain(borrowed).collect::<Vec<_>>(), keep.collect())?;

        let process = start(machine, &executable, &settings)?;
        let (core, size) = (&process.core, machine.pointer_size() as u8);
        let [values, list] =
            ["fourge.values", "fourge.addresses"].map(|name| core.symbol(name).expect("the linker keeps it"));
        let address =
            |index: u64| core.memory.read(list + index * u64::from(size), size).expect("the list is in memory");
        let addresses: Vec<(GlobalId, u64)> =
            listed.into_iter().zip(0..).map(|(id, index)| (id, address(index))).collect();
        let variables = addresses.iter().filter_map(|&(id, address)| match module.global(id).definition {
            Definition::Variable { ty, constant: false, .. } => {
                Some((id, address, core.memory.bytes(address, module.layout_of(ty).size)?.to_vec()))
            }
            _ => None,
        });
        Ok(Self {
            module,
            target,
            executable,
            settings,
            variables: variables.collect(),
            process,
            values,
            addresses,
            is_spent: false,
        })
    }

    /// The address of the memory behind a pointer argument.
    pub fn buffer_address(&self, id: GlobalId, index: usize) -> u64 {
        self.values + Places::of(self.module, id).parameters[index].1
    }

    /// The bytes at an address that is known to be mapped.
    pub fn bytes(&self, address: u64, size: usize) -> &[u8] {
        self.process.core.memory.bytes(address, size as u64).expect("the program has not unmapped its own data")
    }

    /// Calls a function, with the variables as they were at first. `watches` checks the callee-saved registers too.
    pub fn call(&mut self, id: GlobalId, arguments: &[Argument], watches: bool) -> Result<Effects> {
        if std::mem::take(&mut self.is_spent) {
            self.process = start(self.target.machine, &self.executable, &self.settings)?;
        }
        let (module, places) = (self.module, Places::of(self.module, id));
        let function = module.global(id).function().expect("only functions are called");
        let mut image = vec![Byte::ZERO; places.end as usize];
        for ((parameter, argument), (at, behind)) in function.parameters.iter().zip(arguments).zip(places.parameters) {
            match argument {
                Argument::Value(datum) => datum.write(module, parameter.ty, &mut image[at as usize..]),
                Argument::Buffer(bytes) => {
                    Datum::from(Lane::from(self.values + behind)).write(module, Type::PTR, &mut image[at as usize..]);
                    image[behind as usize..]
                        .iter_mut()
                        .zip(bytes)
                        .for_each(|(byte, &value)| *byte = Byte::known(value));
                }
            }
        }
        let image: Vec<u8> = image.iter().map(|byte| byte.value).collect();
        let core = &mut self.process.core;
        for (address, bytes) in
            self.variables.iter().map(|(_, address, bytes)| (*address, bytes)).chain([(self.values, &image)])
        {
            core.memory.write_bytes(address, bytes);
        }
        core.counts = Default::default();
        let caller = core.symbol(&format!("fourge.call.{}", id.0)).expect("the function has a caller");
        let callee =
            self.addresses.iter().find(|(listed, _)| *listed == id).filter(|_| watches).map(|&(_, address)| address);
        let mut watcher = SavedRegisters::new(core, &self.target, callee);
        let result = match self.process.call_with(caller, &[], &mut watcher) {
            Ok(_) if function.result.ty == Type::Void => Ok(Datum::VOID),
            Ok(_) => {
                let bytes = self.bytes(self.values, module.layout_of(function.result.ty).size as usize);
                Ok(Datum::read(module, function.result.ty, &bytes.iter().copied().map(Byte::known).collect::<Vec<_>>()))
            }
            Err(outcome) => {
                self.is_spent = true;
                let report = self
                    .process
                    .report(&outcome)
                    .unwrap_or_else(|| format!("the program exited with {}", outcome.status()));
                Err((outcome, report))
            }
        };
        Ok(Effects {
            result,
            output: self.settings.streams[1].as_ref().map(Buffer::take).unwrap_or_default(),
            clobbered: watcher.clobbered,
        })
    }
}

/// The arguments for the interpreter. Buffers go where `address` says, and are returned too.
pub fn interpreter_arguments(
    interpreter: &mut Interpreter,
    module: &Module,
    id: GlobalId,
    arguments: &[Argument],
    address: impl Fn(usize) -> Option<u64>,
) -> Vec<Datum> {
    let parameters = &module.global(id).function().expect("only functions are called").parameters;
    let datum = |(index, (parameter, argument)): (usize, (&Parameter, &Argument))| match argument {
        Argument::Value(datum) => datum.clone(),
        Argument::Buffer(bytes) => {
            let mut contents = bytes.clone();
            contents.resize(buffer_size(module, parameter) as usize, 0);
            interpreter.add_buffer(address(index), &contents).into()
        }
    };
    parameters.iter().zip(arguments).enumerate().map(datum).collect()
}

/// Settings under which a program reads nothing, writes to buffers and cannot run for ever.
pub fn captured(engine: fourge_emu::Engine, max_instructions: u64) -> fourge_emu::Options {
    let streams = [(); 3].map(|()| Some(Buffer::default()));
    fourge_emu::Options {
        engine,
        streams,
        arguments: vec!["program".into()],
        max_instructions: Some(max_instructions),
        ..Default::default()
    }
}

fn start(machine: Machine, executable: &[u8], settings: &fourge_emu::Options) -> Result<Process> {
    struct Until(Option<u64>);
    impl Hooks for Until {
        fn stride(&self) -> Option<Stride> {
            Some(Stride::Run)
        }

        fn before(&mut self, core: &mut Core) -> ControlFlow<()> {
            if Some(core.state.pc) == self.0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }
    }
    let mut process = Process::load_for(machine, executable.to_vec(), settings)?;
    match process.run_with(&mut Until(process.core.symbol("main"))) {
        Outcome::Interrupted => Ok(process),
        outcome => Err(Diagnostic::new(format!(
            "the program ended before `main`: {}",
            process.report(&outcome).unwrap_or_default()
        ))),
    }
}

/// Sees whether one function preserves the registers that it must.
struct SavedRegisters {
    callee: Option<u64>,
    registers: Vec<(Register, u128)>,
    link_and_stack: [Register; 2],
    /// While the function runs: where it returns to, and the stack pointer that it was given.
    entered: Option<(u64, u64)>,
    clobbered: Option<&'static str>,
}

impl SavedRegisters {
    fn new(core: &mut Core, target: &Target, callee: Option<u64>) -> Self {
        let saved = target.registers.plan.callee_saved.iter().filter(|_| callee.is_some());
        let emulated = |&reg: &Reg| {
            // The emulator has gdb's names, which may lack the assembler's dollar sign or go by number.
            let fourge_asm::table::Register { name, number, .. } = *target.table.register(reg);
            let names = [name, name.trim_start_matches('$'), &format!("r{number}")];
            let found = names.iter().find_map(|name| core.guest.register(name));
            found.unwrap_or_else(|| panic!("the emulator has the register {name}"))
        };
        let conventions = target.machine.isa().conventions();
        let link_and_stack = [conventions.return_address, conventions.stack_pointer].each_ref().map(emulated);
        // The convention may preserve less of a register than the emulator keeps.
        let sizes =
            target.backend.plan_saves(&target.machine, &Default::default(), target.registers.plan.callee_saved.clone());
        let preserved = |unit: &Reg| {
            let (register, size) =
                (emulated(unit), sizes.iter().find(|(reg, _)| reg == unit).map(|&(_, size)| size as u8));
            Register { size: register.size.min(size.unwrap_or(u8::MAX)), ..register }
        };
        let registers: Vec<_> =
            saved.flat_map(|&reg| target.table.register(reg).units).map(preserved).zip(1..).collect();
        for (register, number) in &registers {
            register.write(&mut core.state, number * 0x0101_0101_0101_0101_0101_0101_0001_0101);
        }
        Self { callee, registers, link_and_stack, entered: None, clobbered: None }
    }
}

impl Hooks for SavedRegisters {
    fn stride(&self) -> Option<Stride> {
        self.callee.map(|_| Stride::Run)
    }

    fn before(&mut self, core: &mut Core) -> ControlFlow<()> {
        // An address is in the top word of a register that is wider than addresses can be.
        let address =
            |register: &Register| (register.read(&core.state) >> if register.size > 8 { 96 } else { 0 }) as u64;
        let (pc, [link, stack]) = (core.state.pc, self.link_and_stack.each_ref().map(address));
        match self.entered {
            None if Some(pc) == self.callee => {
                self.registers.iter_mut().for_each(|(register, value)| *value = register.read(&core.state));
                self.entered = Some((link, stack));
            }
            Some((link, given)) if pc == link => {
                let changed = self.registers.iter().find(|(register, value)| register.read(&core.state) != *value);
                self.clobbered =
                    changed.map(|(register, _)| register.name).or((stack != given).then_some("the stack pointer"));
                (self.callee, self.entered) = (Some(u64::MAX), None);
            }
            _ => {}
        }
        ControlFlow::Continue(())
    }
}
