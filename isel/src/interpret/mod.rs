//! The IR interpreter: the reference against which compiled code is checked.
//!
//! It shares nothing with the legalizer or the rules: integers are unbounded numbers cut to their width, and floats
//! come from a separate library. It tracks poison, bits that may be anything, and which object a pointer is into, so
//! it can tell when a run is undefined, and when its result is only one of several that are allowed.
//!
//! Calls to the C library run the built-in runtime's own IR, apart from the few functions in `library`.

mod datum;
mod execute;
mod float;
mod integer;
mod intrinsics;
mod library;
mod memory;
mod operate;
mod text;

use std::cell::OnceCell;

pub use datum::{Datum, Lane, State};
use fourge_asm::{Diagnostic, Machine};
pub use memory::Byte;
use rustc_hash::FxHashMap;

use crate::ir::{Body, Definition, GlobalId, Module, Op, Value};
use crate::target::Target;

/// Why a run ended early.
#[derive(Debug)]
pub enum Stop {
    /// The behaviour is undefined, for the reason given.
    Undefined(String),
    /// The interpreter cannot do this.
    Unsupported(String),
    /// A function's body is wrong.
    Invalid(Diagnostic),
    /// The program exited.
    Exit(u8),
    /// The program aborted or trapped.
    Abort,
    /// The steps ran out.
    Limit,
}

type Result<T> = std::result::Result<T, Stop>;

fn undefined<T>(reason: impl Into<String>) -> Result<T> {
    Err(Stop::Undefined(reason.into()))
}

fn unsupported<T>(what: impl Into<String>) -> Result<T> {
    Err(Stop::Unsupported(what.into()))
}

/// A global of the user's module (unit 0) or of the runtime (unit 1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Symbol {
    unit: usize,
    id: GlobalId,
}

/// A module with the runtime, and the bodies that have been read. Any number of runs can share it.
pub struct Program<'a> {
    module: &'a Module<'a>,
    runtime: Module<'a>,
    bodies: [Vec<OnceCell<Body<'a>>>; 2],
    /// The number of pointers in a `va_list`.
    list_length: u32,
}

impl<'a> Program<'a> {
    /// A program of `module`, for which `machine` has been chosen.
    pub fn new(module: &'a Module<'a>, machine: Machine) -> fourge_asm::Result<Self> {
        let target = Target::new(machine);
        let (abi, runtime) = (target.backend.abi(), crate::runtime::portable_module(&target)?);
        let bodies = [module, &runtime].map(|unit| unit.globals.iter().map(|_| OnceCell::new()).collect());
        Ok(Self { module, runtime, bodies, list_length: abi.list_length(&machine) })
    }

    fn unit(&self, unit: usize) -> &Module<'a> {
        if unit == 0 { self.module } else { &self.runtime }
    }

    /// The body of a function of the user's module.
    pub fn body(&self, id: GlobalId) -> fourge_asm::Result<&Body<'a>> {
        self.body_of(Symbol { unit: 0, id })
    }

    fn body_of(&self, Symbol { unit, id }: Symbol) -> fourge_asm::Result<&Body<'a>> {
        let (cell, module) = (&self.bodies[unit][id.0 as usize], self.unit(unit));
        if cell.get().is_none() {
            _ = cell.set(module.body(module.global(id).function().expect("only a function has a body"))?);
        }
        Ok(cell.get().expect("it has just been set"))
    }

    /// The definition that a name stands for: the user's if there is one, else the runtime's, else the declaration.
    fn resolve(&self, symbol: Symbol) -> Symbol {
        let global = self.unit(symbol.unit).global(symbol.id);
        let defined_in = |unit: usize| {
            let found = self.unit(unit).find(&global.name).map(|id| (id, self.unit(unit).global(id)));
            found
                .filter(|(_, other)| other.is_defined() && !other.linkage.is_local())
                .map(|(id, _)| Symbol { unit, id })
        };
        if global.is_defined() { symbol } else { defined_in(0).or_else(|| defined_in(1)).unwrap_or(symbol) }
    }
}

/// Something that is given the number of a stream and bytes for it.
pub type Output<'a> = Box<dyn FnMut(u64, &[u8]) + 'a>;

/// The state of one run.
pub struct Interpreter<'p, 'a> {
    program: &'p Program<'a>,
    memory: memory::Memory,
    frames: Vec<execute::Frame<'p, 'a>>,
    addresses: FxHashMap<Symbol, Lane>,
    functions: FxHashMap<u64, Symbol>,
    /// Variables that have an address but not yet their contents.
    uninitialized: Vec<(Symbol, Value)>,
    library: library::State,
    /// Where the user's globals go, for those that must be where compiled code has them.
    pub placed: FxHashMap<GlobalId, u64>,
    /// How many more instructions may run.
    pub steps_left: u64,
    /// The run has depended on bits that may be anything, so another run could rightly differ.
    pub is_indeterminate: bool,
    /// The offset in the user's module of the instruction that ran last.
    pub position: u32,
    /// What is left to read from standard input.
    pub input: Box<dyn std::io::Read + 'p>,
    /// Takes what the program writes.
    pub output: Output<'p>,
}

impl<'p, 'a> Interpreter<'p, 'a> {
    /// A run that has not started. Runs with another `variant` put the stack, the heap and the functions elsewhere.
    pub fn new(program: &'p Program<'a>, variant: u8) -> Self {
        Self {
            program,
            memory: memory::Memory::new(variant),
            frames: Vec::new(),
            addresses: FxHashMap::default(),
            functions: FxHashMap::default(),
            uninitialized: Vec::new(),
            library: library::State::default(),
            placed: FxHashMap::default(),
            steps_left: u64::MAX,
            is_indeterminate: false,
            position: 0,
            input: Box::new(std::io::empty()),
            output: Box::new(|_, _| {}),
        }
    }

    /// Calls a function of the user's module.
    pub fn call(&mut self, id: GlobalId, arguments: Vec<Datum>) -> Result<Datum> {
        self.run(Symbol { unit: 0, id }, arguments)
    }

    /// Runs the module's constructors.
    pub fn construct(&mut self) -> Result<()> {
        self.listed_functions("llvm.global_ctors")?
            .into_iter()
            .try_for_each(|function| self.run(function, Vec::new()).map(drop))
    }

    /// Runs the program from its constructors to its destructors, and returns the exit status.
    pub fn run_main(&mut self, arguments: &[Vec<u8>]) -> Result<u8> {
        let Some(main) = self.program.module.find(b"main").filter(|&id| self.program.module.global(id).is_defined())
        else {
            return unsupported("a module without `@main`");
        };
        let size = u64::from(self.program.module.layout.pointer_bits / 8);
        let list = self.memory.allocate(None, vec![Byte::ZERO; (arguments.len() + 1) * size as usize], 16);
        for (argument, index) in arguments.iter().zip(0..) {
            let string = self.add_buffer(None, &[argument, &[0][..]].concat());
            self.store(0, &list.offset(index * size), crate::ir::Type::PTR, &string.into())?;
        }
        let environment = list.offset(arguments.len() as u64 * size);
        let arguments = vec![Lane::from(arguments.len() as u64).into(), list.into(), environment.into()];
        let status = match self.construct().and_then(|()| self.call(main, arguments)) {
            Ok(Datum::Lane(status)) => self.decided(&status.truncated(8), "the exit status")? as u8,
            Ok(_) => 0,
            Err(Stop::Exit(status)) if self.library.is_exiting => status,
            Err(Stop::Exit(status)) => return Ok(status),
            Err(other) => return Err(other),
        };
        while let Some((handler, argument)) = self.library.exit_handlers.pop() {
            self.run(handler, vec![argument])?;
        }
        self.listed_functions("llvm.global_dtors")?
            .into_iter()
            .rev()
            .try_for_each(|function| self.run(function, Vec::new()).map(drop))?;
        Ok(status)
    }

    /// The functions in a list of constructors or destructors, by priority.
    fn listed_functions(&mut self, name: &str) -> Result<Vec<Symbol>> {
        let module = self.program.module;
        let Some(&Definition::Variable { initializer: Some(list), .. }) =
            module.find(name.as_bytes()).map(|id| &module.global(id).definition)
        else {
            return Ok(Vec::new());
        };
        let list = self.constant(0, &module.constants, list)?;
        let mut entries: Vec<(u64, u64)> = list
            .members()
            .iter()
            .map(|entry| (entry.members()[0].lane().low(), entry.members()[1].lane().low()))
            .collect();
        entries.sort_by_key(|&(priority, _)| priority);
        Ok(entries.iter().filter_map(|(_, address)| self.functions.get(address).copied()).collect())
    }

    /// Makes an object with these contents, and returns its address.
    pub fn add_buffer(&mut self, address: Option<u64>, contents: &[u8]) -> Lane {
        self.memory.allocate(address, contents.iter().map(|&value| Byte { value, ..Byte::ZERO }).collect(), 16)
    }

    /// The contents of the object at this address.
    pub fn contents(&self, address: &Lane) -> &[Byte] {
        self.memory.contents(address)
    }

    /// The contents of one of the user's variables, if the run has used it.
    pub fn variable(&self, id: GlobalId) -> Option<&[Byte]> {
        self.addresses.get(&Symbol { unit: 0, id }).map(|address| self.contents(address))
    }

    /// The address of a global, which is given one when it is first asked for.
    fn address_of(&mut self, symbol: Symbol) -> Result<Lane> {
        if let Some(address) = self.addresses.get(&symbol) {
            return Ok(address.clone());
        }
        let (definition, module) = (self.program.resolve(symbol), self.program.unit(symbol.unit));
        let global = module.global(symbol.id);
        let placed = self.placed.get(&symbol.id).copied().filter(|_| symbol.unit == 0);
        let address = match global.definition {
            _ if definition != symbol => self.address_of(definition)?,
            _ if !global.is_defined() && global.linkage.is_weak() => Lane::from(0),
            Definition::Alias(aliased) => self.constant(symbol.unit, &module.constants, aliased)?.lane().clone(),
            Definition::Variable { ty, initializer: Some(initializer), .. } => {
                let layout = module.layout_of(ty);
                self.uninitialized.push((symbol, initializer));
                self.memory.allocate(
                    placed,
                    memory::bytes(Byte::ZERO, layout.size)?,
                    global.align.max(layout.align).max(16),
                )
            }
            Definition::Function(_) => {
                let address = self.memory.allocate(placed, Vec::new(), global.align.max(16));
                self.functions.insert(address.low(), symbol);
                address
            }
            _ => return unsupported(format!("the undefined variable `@{}`", global.display_name())),
        };
        self.addresses.insert(symbol, address.clone());
        Ok(address)
    }

    /// Gives new variables their contents. Doing this apart from `address_of` keeps long chains from recursing.
    fn initialize_variables(&mut self) -> Result<()> {
        while let Some((symbol, initializer)) = self.uninitialized.pop() {
            let address = self.addresses[&symbol].clone();
            self.store_constant(symbol.unit, &address, initializer)?;
            if let Definition::Variable { constant: true, .. } =
                self.program.unit(symbol.unit).global(symbol.id).definition
            {
                self.memory.make_constant(&address);
            }
        }
        Ok(())
    }

    fn store_constant(&mut self, unit: usize, address: &Lane, value: Value) -> Result<()> {
        let module = self.program.unit(unit);
        let node = module.constants.node(value);
        match node.op {
            Op::Zero => Ok(()),
            Op::Members if node.ty.lanes().is_none() => {
                (module.constants.operands(node).iter().zip(0..)).try_for_each(|(&member, index)| {
                    self.store_constant(unit, &address.offset(module.member_at(node.ty, index).1), member)
                })
            }
            _ => self
                .constant(unit, &module.constants, value)
                .and_then(|datum| self.store(unit, address, node.ty, &datum)),
        }
    }

    /// The low bits of a value that `what` cannot do without.
    fn decided(&mut self, lane: &Lane, what: &str) -> Result<u64> {
        self.is_indeterminate |= !lane.is_known();
        if lane.state == State::Poison { undefined(format!("{what} is poison")) } else { Ok(lane.low()) }
    }
}
