//! `fourge targets`.

use fourge_asm::machine::Family;
use fourge_asm::{Architecture, Endian, Machine, Result};

use crate::files;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  fourge targets mips")]
pub struct Arguments {
    /// Lists only this target's architecture
    target: Option<String>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let only = arguments.target.as_deref().map(Machine::from_target).transpose()?;
    let listed =
        Architecture::ALL.into_iter().filter(|&architecture| only.is_none_or(|only| only.architecture == architecture));
    files::print(listed.map(describe).collect::<Vec<_>>().join("\n").as_bytes())
}

fn describe(architecture: Architecture) -> String {
    let Family { name, cpus, abis, features, .. } = architecture.family();
    let mut text = format!("{name}\n  Targets:\n");
    for machine in Machine::all().filter(|machine| machine.architecture == architecture) {
        let order = if machine.endian == Endian::Big { "big" } else { "little" };
        let (name, bits, cpu, abi) = (machine.name(), machine.pointer_bits, machine.cpu.name, machine.abi_name());
        text += &format!("    {name:14}{bits}-bit, {order}-endian; by default {cpu} with the {abi} ABI\n");
    }
    text += &format!("  CPUs: {}\n", cpus.iter().map(|cpu| cpu.name).collect::<Vec<_>>().join(", "));
    text += &format!("  ABIs: {}\n  Features:\n", abis.iter().map(|abi| abi.name).collect::<Vec<_>>().join(", "));
    text.extend(features.iter().map(|feature| format!("    {:14}{}\n", feature.name, feature.description)));
    text
}
