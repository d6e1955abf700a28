//! The options that choose a machine, which every command shares.

use fourge_asm::{Diagnostic, Machine, Result};

// What the command line says about the machine. It wins over what a file says.
#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Machine")]
pub struct MachineOptions {
    /// riscv32, riscv64, mips, mipsel, mips64, mips64el, hexagon, spu, or a triple
    #[arg(short, long)]
    pub target: Option<String>,
    /// The processor, by LLVM's name
    #[arg(long)]
    pub cpu: Option<String>,
    /// Features to turn on and off, such as +zba,-c
    #[arg(long, allow_hyphen_values = true)]
    pub features: Option<String>,
    /// The calling convention, such as lp64d
    #[arg(long)]
    pub abi: Option<String>,
}

impl MachineOptions {
    /// The machine for an input that does not name one.
    pub fn choose(&self) -> Result<Machine> {
        self.refine(self.target.as_deref().map_or(Ok(Machine::default()), Machine::from_target)?)
    }

    /// The same choices, as the compiler takes them.
    pub fn for_ir(&self) -> fourge_isel::ir::MachineOptions<'_> {
        let [target, cpu, features, abi] = [&self.target, &self.cpu, &self.features, &self.abi].map(Option::as_deref);
        fourge_isel::ir::MachineOptions { target, cpu, features, abi }
    }

    /// The machine for an ELF file.
    pub fn choose_for_elf(&self, bytes: &[u8]) -> Result<Machine> {
        let machine = Machine::from_elf(bytes)?;
        match self.target.as_deref().map(Machine::from_target).transpose()? {
            Some(asked) if asked.name() != machine.name() => {
                Err(Diagnostic::new(format!("this file is for {}, not for {}", machine.name(), asked.name()))
                    .help("leave out --target"))
            }
            _ => self.refine(machine),
        }
    }

    fn refine(&self, machine: Machine) -> Result<Machine> {
        let machine = self.cpu.as_deref().map_or(Ok(machine), |cpu| machine.with_cpu(cpu))?;
        let machine = machine.with_features(self.features.as_deref().unwrap_or_default())?;
        self.abi.as_deref().map_or(Ok(machine), |abi| machine.with_abi(abi))
    }
}
