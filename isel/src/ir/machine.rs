//! Chooses the machine for a module: options win, then the module's triple, flags and attributes, then the defaults.
//! IR made for another architecture is accepted only where it means the same on the chosen one.

use fourge_asm::{Diagnostic, Machine, Result};

use super::{Attributes, DataLayout, Module, error_at};

/// What the user asks for.
#[derive(Clone, Copy, Debug, Default)]
pub struct MachineOptions<'a> {
    /// A target name or a triple.
    pub target: Option<&'a str>,
    /// A CPU name.
    pub cpu: Option<&'a str>,
    /// A list such as `+zba,-c`.
    pub features: Option<&'a str>,
    /// An ABI name.
    pub abi: Option<&'a str>,
}

fn architecture_name(triple: &str) -> &str {
    triple.split_once('-').map_or(triple, |parts| parts.0)
}

impl Module<'_> {
    /// Chooses the machine, and gives the module that machine's data layout if it has none.
    pub fn choose_machine(&mut self, options: MachineOptions) -> Result<Machine> {
        let own = self.triple.and_then(|(triple, _)| Machine::from_target(triple).ok());
        // Where clang lacks a target, it writes that target's IR under a stand-in triple.
        let stands_in = |machine: &Machine| {
            self.triple.is_some_and(|triple| architecture_name(triple.0) == architecture_name(machine.target().triple))
        };
        let mut machine = match options.target.map(Machine::from_target).transpose()? {
            Some(asked) => own.filter(|own| own.name() == asked.name()).unwrap_or(asked),
            None => own.or_else(|| Machine::all().find(stands_in)).unwrap_or_default(),
        };
        let is_native = own.map_or(self.triple.is_none(), |own| own.architecture == machine.architecture);
        self.is_foreign = !is_native && !stands_in(&machine);

        if let Some(cpu) = options.cpu {
            machine = machine.with_cpu(cpu)?;
        } else if is_native {
            machine = self.apply_attributes(machine);
        }
        if is_native && let Some(abi) = self.flag("target-abi") {
            machine = machine.with_abi(abi).unwrap_or(machine);
        }
        machine = machine.with_features(options.features.unwrap_or_default())?;
        if let Some(abi) = options.abi {
            machine = machine.with_abi(abi)?;
        }
        machine.pic = self.flag("PIC Level").is_some_and(|level| level != "0");

        self.adopt_layout(&machine)?;
        if self.is_foreign {
            self.check_foreign(&machine)?;
        }
        Ok(machine)
    }

    /// `machine` with the CPU and the features that all the defined functions agree on.
    fn apply_attributes(&self, machine: Machine) -> Machine {
        let mut groups = self.defined_functions().map(|(_, function)| function.attributes).collect::<Vec<_>>();
        groups.retain(|group| group.cpu.is_some() || group.features.is_some());
        groups.dedup_by_key(|group| (group.cpu, group.features));
        groups.sort_by_key(|group| (group.cpu, group.features));
        groups.dedup_by_key(|group| (group.cpu, group.features));
        let machines = groups.iter().map(|group| {
            let machine = group.cpu.and_then(|cpu| machine.with_cpu(cpu).ok()).unwrap_or(machine);
            let machine = machine.with_known_features(group.features.unwrap_or_default());
            if group.flags.contains(Attributes::SOFT_FLOAT) {
                machine.with_known_features("+soft-float")
            } else {
                machine
            }
        });
        machines.reduce(|first, next| first.disable(first.features.without(next.features))).unwrap_or(machine)
    }

    fn adopt_layout(&mut self, machine: &Machine) -> Result<()> {
        let wanted = DataLayout::of(machine);
        let Some(offset) = self.layout_offset else {
            self.layout = wanted;
            return Ok(());
        };
        let describe = |layout: &DataLayout| {
            format!(
                "{}-endian with {}-bit pointers",
                if layout.big_endian { "big" } else { "little" },
                layout.pointer_bits
            )
        };
        let (ours, theirs) = (describe(&wanted), describe(&self.layout));
        if ours == theirs {
            return Ok(());
        }
        Err(remake(machine, offset, format!("this IR is {theirs}, but {} is {ours}", machine.name())))
    }

    fn check_foreign(&self, machine: &Machine) -> Result<()> {
        if let Some(&(_, offset)) = self.assembly.first() {
            return Err(self.refuse_foreign(machine, offset, "assembly"));
        }
        let Some(start) = self.globals.iter().find(|global| global.name.starts_with(b"llvm.va_start")) else {
            return Ok(());
        };
        // Without the `va_arg` instruction, the front end has expanded it for its own machine's `va_list`.
        if memchr::memmem::find(self.text, b"= va_arg ").is_none() {
            return Err(self.refuse_foreign(machine, start.offset, "va_list"));
        }
        Ok(())
    }

    /// The error for foreign IR that uses something of its own machine's.
    pub fn refuse_foreign(&self, machine: &Machine, offset: u32, what: &str) -> Diagnostic {
        let origin = self.triple.map_or("", |triple| architecture_name(triple.0));
        remake(machine, offset, format!("this IR uses {origin}'s own {what}, so it cannot run on {}", machine.name()))
    }
}

fn remake(machine: &Machine, offset: u32, message: String) -> Diagnostic {
    let triple = machine.target().triple;
    error_at(offset, message)
        .help(format!("make it again with `clang --target={triple} -S -emit-llvm`, or give fourge the C file"))
}
