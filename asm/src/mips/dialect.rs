//! MIPS's own directives, and the modes that they set.

use super::machine::level_name;
use super::macros::Expander;
use super::{Hazards, class, feature, modifier, op, reg};
use crate::object::{Expr, Section, SymbolKind};
use crate::parse::{Dialect, Parser};
use crate::{Diagnostic, Features, Inst, Machine, Reg, Result, Symbol, inst};

/// What `.set push` saves, besides the machine.
#[derive(Clone, Copy)]
pub struct Modes {
    /// Whether the assembler supplies delay slots and the `nop`s that hazards need.
    pub reorder: bool,
    /// The register that macros may use.
    pub temporary: Option<Reg>,
}

impl Default for Modes {
    fn default() -> Self {
        Self { reorder: true, temporary: Some(reg::AT) }
    }
}

/// Where `.cpsetup` put the caller's global pointer.
#[derive(Clone, Copy)]
enum Saved {
    Register(Reg),
    Stack(i64),
}

#[derive(Default)]
pub struct Mips {
    pub modes: Modes,
    pub hazards: Hazards,
    /// The stack offset from which the global pointer is reloaded after each call.
    pub restore_offset: Option<i64>,
    has_code: bool,
    pushed: Vec<(Modes, Machine)>,
    saved: Option<Saved>,
    function: Option<Symbol>,
    /// Whether `.align 0` has stopped data from aligning itself.
    packed: bool,
}

impl Dialect for Mips {
    fn statement(&mut self, parser: &mut Parser<'_, '_>) -> Result<()> {
        if parser.cursor.rest().get(..3).is_some_and(|start| start.eq_ignore_ascii_case(b"li.")) {
            return Expander::new(self, parser).load_float();
        }
        let inst = parser.instruction()?;
        self.instruction(&inst, parser)
    }

    fn instruction(&mut self, inst: &Inst, parser: &mut Parser<'_, '_>) -> Result<()> {
        self.has_code = true;
        Expander::new(self, parser).statement(inst)
    }

    fn directive(&mut self, name: &str, parser: &mut Parser<'_, '_>) -> Result<bool> {
        match name {
            "set" => return self.set(parser),
            "module" => {
                let machine = option(*parser.builder.machine(), parser)?;
                set_everywhere(parser, machine);
            }
            "nan" => {
                let (machine, is_new) = (*parser.builder.machine(), parser.cursor.word() == b"2008");
                set_everywhere(
                    parser,
                    if is_new { machine.enable(feature::NAN2008) } else { machine.disable(feature::NAN2008) },
                );
            }
            "abicalls" | "option" => {
                let pic = name == "abicalls" || parser.cursor.word() == b"pic2";
                set_everywhere(parser, Machine { pic, ..*parser.builder.machine() });
            }
            "ent" => {
                let function = parser.symbol()?;
                parser.update(function, |old| old.kind = SymbolKind::Function);
                parser.cursor.skip_statement();
                (self.function, self.restore_offset) = (Some(function), None);
            }
            "end" => {
                parser.cursor.skip_statement();
                if let Some(function) = self.function.take().filter(|&function| parser.builder.is_defined(function)) {
                    parser.builder.end_symbol(function);
                }
            }
            "frame" | "mask" | "fmask" | "insn" | "aent" | "livereg" => parser.cursor.skip_statement(),
            "cpload" | "cprestore" | "cpsetup" | "cpreturn" | "cpadd" => self.global_pointer(name, parser)?,
            "rdata" => parser.switch_to(Section::named(".rodata")),
            "sdata" | "sbss" => parser.switch_to(Section::named(format!(".{name}"))),
            "gpword" => parser.integers(4, modifier::GP_WORD)?,
            "gpdword" => parser.integers(8, modifier::GP_DWORD)?,
            "dtprelword" => parser.integers(4, modifier::DTP_WORD)?,
            "dtpreldword" => parser.integers(8, modifier::DTP_DWORD)?,
            _ => {
                match name {
                    "align" => self.packed = { parser.cursor }.word() == b"0",
                    "text" | "data" | "section" => self.packed = false,
                    "half" | "hword" | "short" if !self.packed => parser.align_with_labels(2)?,
                    "word" | "int" | "long" | "float" if !self.packed => parser.align_with_labels(4)?,
                    "dword" | "quad" | "double" if !self.packed => parser.align_with_labels(8)?,
                    _ => {}
                }
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn finish(&mut self, parser: &mut Parser<'_, '_>) -> Result<()> {
        if parser.is_inline() { Expander::new(self, parser).settle(None) } else { Ok(()) }
    }
}

fn set_everywhere(parser: &mut Parser<'_, '_>, machine: Machine) {
    parser.builder.set_machine(machine);
    *parser.builder.file_machine() = machine;
}

impl Mips {
    /// Reads `.set option`, and says no to `.set name, value`.
    fn set(&mut self, parser: &mut Parser<'_, '_>) -> Result<bool> {
        let (start, mut machine) = (parser.cursor, *parser.builder.machine());
        let word = parser.cursor.word();
        if word.is_empty() || parser.cursor.peek() == b',' {
            parser.cursor = start;
            return Ok(false);
        }
        match word {
            b"reorder" => self.modes.reorder = true,
            b"noreorder" => {
                Expander::new(self, parser).settle(None)?;
                self.modes.reorder = false;
            }
            b"at" => self.modes.temporary = Some(if parser.cursor.eat(b'=') { register(parser)? } else { reg::AT }),
            b"macro" | b"nomacro" | b"nomips16" | b"nomicromips" => {}
            b"noat" => self.modes.temporary = None,
            b"push" => self.pushed.push((self.modes, machine)),
            b"pop" => {
                Expander::new(self, parser).settle(None)?;
                (self.modes, machine) =
                    self.pushed.pop().ok_or_else(|| Diagnostic::new("there is no `.set push` to undo"))?
            }
            b"mips0" => machine = Machine { pic: machine.pic, ..*parser.builder.file_machine() },
            _ => {
                parser.cursor = start;
                machine = option(machine, parser)?;
                // llvm-mc has no `.module` for the CPU, so one that is set before any code is the file's.
                if self.pushed.is_empty() && !self.has_code && !parser.is_inline() {
                    *parser.builder.file_machine() = machine;
                }
            }
        }
        parser.builder.set_machine(machine);
        Ok(true)
    }

    /// The directives that set up, save and restore the global pointer. Only position-independent code needs them.
    fn global_pointer(&mut self, name: &str, parser: &mut Parser<'_, '_>) -> Result<()> {
        let machine = *parser.builder.machine();
        if !machine.pic || (name != "cpadd" && machine.is_64_bit() != matches!(name, "cpsetup" | "cpreturn")) {
            parser.cursor.skip_statement();
            return Ok(());
        }
        let (entry, function, [high, low]) = match name {
            "cpload" => (register(parser)?, parser.builder.symbol(b"_gp_disp"), [modifier::HI, modifier::LO]),
            "cpsetup" => {
                let entry = register(parser)?;
                parser.cursor.expect(b',')?;
                let saved = parser
                    .register(&class::GPR)
                    .map_or_else(|| parser.constant().map(Saved::Stack), |reg| Ok(Saved::Register(reg)))?;
                parser.cursor.expect(b',')?;
                let function = parser.expression()?;
                match *self.saved.insert(saved) {
                    Saved::Register(holder) => Expander::new(self, parser).emit(inst!(op::MOVE, holder, reg::GP))?,
                    Saved::Stack(offset) => {
                        Expander::new(self, parser).access("sd", reg::GP, offset.into(), reg::SP)?
                    }
                }
                (entry, parser.builder.reference(function).symbol, [modifier::GP_HI, modifier::GP_LO])
            }
            "cpreturn" => {
                return match self.saved.ok_or_else(|| Diagnostic::new("there is no `.cpsetup` to undo"))? {
                    Saved::Register(holder) => Expander::new(self, parser).emit(inst!(op::MOVE, reg::GP, holder)),
                    Saved::Stack(offset) => Expander::new(self, parser).access("ld", reg::GP, offset.into(), reg::SP),
                };
            }
            "cprestore" => {
                let offset = *self.restore_offset.insert(parser.constant()?);
                return Expander::new(self, parser).access("sw", reg::GP, offset.into(), reg::SP);
            }
            _ => {
                let offset = register(parser)?;
                return Expander::new(self, parser).add_pointers(offset, offset, reg::GP);
            }
        };
        let mut expander = Expander::new(self, parser);
        let (high, low) = (expander.part(Expr::from(function), high), expander.part(Expr::from(function), low));
        expander.emit(inst!(op::LUI, reg::GP, high))?;
        expander.emit(inst!(op::ADDIU, reg::GP, reg::GP, low))?;
        expander.add_pointers(reg::GP, reg::GP, entry)
    }
}

fn register(parser: &mut Parser<'_, '_>) -> Result<Reg> {
    parser.register(&class::GPR).ok_or_else(|| parser.cursor.expected("a register"))
}

/// The features that are not part of a CPU, and stay when it changes.
const MODES: Features = Features::of(&[
    feature::FP64,
    feature::FPXX,
    feature::NAN2008,
    feature::NOODDSPREG,
    feature::SOFT_FLOAT,
    feature::SYM32,
    feature::NOABICALLS,
]);

/// Reads an option that `.set` and `.module` share.
fn option(machine: Machine, parser: &mut Parser<'_, '_>) -> Result<Machine> {
    let (span, word) = (parser.cursor.next_span(), String::from_utf8_lossy(parser.cursor.word()));
    let value = if parser.cursor.eat(b'=') { String::from_utf8_lossy(parser.cursor.word()) } else { word.clone() };
    let flexible = Machine { features: machine.features.without(feature::FP64 | feature::FPXX), ..machine };
    Ok(match (&*word, &*value) {
        ("fp", "32") => flexible.enable(Features::NONE),
        ("fp", "xx") => flexible.enable(feature::FPXX),
        ("fp", "64") => flexible.enable(feature::FP64),
        ("oddspreg", _) => machine.disable(feature::NOODDSPREG),
        ("nooddspreg", _) => machine.enable(feature::NOODDSPREG),
        ("hardfloat", _) => machine.disable(feature::SOFT_FLOAT),
        ("softfloat", _) => machine.enable(feature::SOFT_FLOAT),
        ("nosym32", _) => machine.disable(feature::SYM32),
        ("sym32", _) => machine.enable(feature::SYM32),
        ("mips16" | "micromips" | "msa" | "dsp" | "dspr2" | "mt", _) => {
            return Err(Diagnostic::new(format!("the {word} extension is not supported")).at(span));
        }
        // Releases 3 and 5 add nothing that a user's program sees.
        (_, cpu) if word == "arch" || cpu.starts_with("mips") => {
            let cpu = cpu.replace("r3", "r2").replace("r5", "r2");
            machine.with_cpu(&cpu).map_err(|error| error.at(span))?.enable(Features(machine.features.0 & MODES.0))
        }
        ("volatile" | "move" | "bopt" | "doublefloat" | "gp", _) => machine,
        _ if word.starts_with("no") => machine,
        _ => return Err(Diagnostic::new(format!("unknown option `{word}`")).at(span)),
    })
}

/// Prints the directives that [`Mips`] reads back as `machine`.
pub fn print_options(previous: Option<&Machine>, machine: &Machine, out: &mut String) {
    let directive = if previous.is_some() { ".set" } else { ".module" };
    let choose = |feature, on, off| if machine.has(feature) { on } else { off };
    let float_width = choose(feature::FP64, "fp=64", choose(feature::FPXX, "fp=xx", "fp=32"));
    let odd_singles = choose(feature::NOODDSPREG, "nooddspreg", choose(feature::FPXX, "nooddspreg", "oddspreg"));
    for option in [float_width, odd_singles, choose(feature::SOFT_FLOAT, "softfloat", "hardfloat")] {
        *out += &format!("\t{directive} {option}\n");
    }
    *out += &format!("\t.set {}\n", level_name(machine));
    if previous.is_none() {
        *out += &format!("\t.nan {}\n", choose(feature::NAN2008, "2008", "legacy"));
        *out += if machine.pic { "\t.abicalls\n" } else { "\t.abicalls\n\t.option pic0\n" };
        *out += "\t.set noreorder\n\t.set noat\n";
    }
}
