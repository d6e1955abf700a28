//! Explains why a program stopped.

use std::fmt::Write;

use crate::core::{Fault, Outcome};
use crate::guest::Place;
use crate::memory::Rights;
use crate::process::Process;
use crate::uop::{Builder, Trap};

impl Process {
    /// What went wrong and where, with a backtrace. There is nothing to say if the program exited by itself.
    pub fn report(&self, outcome: &Outcome) -> Option<String> {
        let core = &self.core;
        let cause = match outcome {
            Outcome::Exited(_) | Outcome::Interrupted => return None,
            // As in a shell, a reader that has seen enough is no error, and nor is a debugger that has.
            Outcome::Killed(signal) if matches!(i32::from(*signal), libc::SIGPIPE | libc::SIGKILL) => return None,
            Outcome::Killed(signal) if i32::from(*signal) == libc::SIGABRT => "the program aborted".into(),
            Outcome::Killed(signal) => format!("the program was ended by signal {signal}"),
            Outcome::LimitReached => format!("reached the limit on instructions, after {}", core.counts.instructions),
            Outcome::Stuck(cause) => cause.clone(),
            Outcome::Faulted(fault) => self.cause(fault),
        };
        let pc = core.state.pc;
        let mut text = format!("{cause} in {}\n", core.name_of(pc));
        if matches!(outcome, Outcome::Faulted(fault) if fault.trap != Trap::Fetch) {
            let _ = writeln!(text, "  {pc:#x}: {}", core.disassemble(pc));
            let uops = core.meaning(&mut Builder::new(&core.guest), pc).0;
            let is_read = |slot| uops.iter().any(|uop| uop.uses(slot));
            for register in &core.guest.registers {
                if matches!(register.place, Place::Slot(slot) | Place::Vector(slot) if is_read(slot)) {
                    let _ = writeln!(text, "    {} = {:#x}", register.name, register.read(&core.state));
                }
            }
        }
        text.push_str("backtrace:");
        let (addresses, mut depth) = (self.system.backtrace(core), 0);
        for repeats in addresses.chunk_by(|a, b| a == b) {
            // A return address belongs to the line of the call before it.
            let (address, within) = (repeats[0], repeats[0].wrapping_sub((depth > 0).into()));
            let name = core.function_at(within).map_or("?", |function| &function.name);
            let _ = write!(text, "\n  #{depth} {address:#x} {name}");
            if let Some(line) = core.symbols_at(within).and_then(|symbols| symbols.line_of(within)) {
                let _ = write!(text, " at {line}");
            }
            if repeats.len() > 1 {
                let _ = write!(text, " ({} times or more)", repeats.len());
            }
            depth += repeats.len();
        }
        Some(text)
    }

    fn cause(&self, &Fault { trap, address, .. }: &Fault) -> String {
        let (action, lack) = match trap {
            Trap::IllegalInstruction => return "illegal instruction".into(),
            Trap::Breakpoint => return "breakpoint or trap instruction".into(),
            Trap::IntegerOverflow => return "integer overflow".into(),
            Trap::DivisionByZero => return "integer division by zero".into(),
            Trap::FloatException => return "floating-point exception".into(),
            Trap::Misaligned => return format!("bus error: misaligned address {address:#x}"),
            Trap::Fetch => ("jump to", "not executable"),
            Trap::Load => ("load from", "not readable"),
            Trap::Store => ("store to", "read-only"),
        };
        let kind = match trap != Trap::Fetch && self.system.is_stack_overflow(&self.core, address) {
            true => "stack overflow",
            false => "segmentation fault",
        };
        let lack = if self.core.memory.rights(address) == Rights::NONE { "not mapped" } else { lack };
        format!("{kind}: {action} {address:#x} ({lack})")
    }
}
