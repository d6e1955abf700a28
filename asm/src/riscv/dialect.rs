//! RISC-V's own statements: `li`, `.option`, `.attribute` and `.insn`.

use super::machine::{isa_string, with_isa_string};
use super::{TABLE, class, constant, feature, modifier, op, reg};
use crate::parse::{Dialect, Parser};
use crate::{Diagnostic, FloatAbi, Inst, Machine, Result};

#[derive(Default)]
pub struct Riscv {
    pushed: Vec<Machine>,
}

impl Dialect for Riscv {
    fn instruction(&mut self, inst: &Inst, parser: &mut Parser<'_, '_>) -> Result<()> {
        if !matches!(inst.opcode, op::LI_WIDE | op::LA | op::LLA) {
            return parser.builder.instruction(inst);
        }
        let (value, machine) = (parser.operand_expression(inst, 1)?, *parser.builder.machine());
        match value.constant() {
            Some(value) if !machine.is_64_bit() && !(-1 << 31..1 << 32).contains(&value) => {
                Err(Diagnostic::new(format!("{value} is out of range: the operand must fit 32 bits")))
            }
            Some(value) => {
                constant::load(&machine, inst.reg(0), value).try_for_each(|step| parser.builder.instruction(&step))
            }
            // A constant that is defined later must fit one instruction.
            None if inst.opcode == op::LI_WIDE => parser.builder.instruction(&crate::inst!(
                op::ADDI,
                inst.reg(0),
                reg::ZERO,
                inst.integer_or_reference(1)
            )),
            None => parser.builder.instruction(inst),
        }
    }

    fn directive(&mut self, name: &str, parser: &mut Parser<'_, '_>) -> Result<bool> {
        match name {
            "option" => self.option(parser)?,
            "attribute" => attribute(parser)?,
            "insn" => custom_instruction(parser)?,
            "dtprelword" => parser.integers(4, modifier::DTPREL)?,
            "dtpreldword" => parser.integers(8, modifier::DTPREL)?,
            "variant_cc" => parser.cursor.skip_statement(),
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl Riscv {
    fn option(&mut self, parser: &mut Parser<'_, '_>) -> Result<()> {
        let (mut machine, mut before) = (*parser.builder.machine(), parser.cursor);
        match parser.cursor.word() {
            b"push" => self.pushed.push(machine),
            b"pop" => {
                machine = self.pushed.pop().ok_or_else(|| Diagnostic::new("there is no `.option push` to undo"))?
            }
            b"rvc" => machine = machine.enable(feature::C),
            b"norvc" | b"exact" => machine = machine.disable(feature::C),
            b"relax" => machine = machine.enable(feature::RELAX),
            b"norelax" => machine = machine.disable(feature::RELAX),
            b"pic" => machine.pic = true,
            b"nopic" => machine.pic = false,
            b"noexact" | b"csr" => parser.cursor.skip_statement(),
            b"arch" => {
                while parser.cursor.eat(b',') {
                    let item = String::from_utf8_lossy(
                        parser.cursor.take_while(|byte| byte.is_ascii_alphanumeric() || b"+-_".contains(&byte)),
                    );
                    machine = if item.starts_with("rv") {
                        with_isa_string(machine, &item)
                    } else {
                        machine.with_known_features(&item)
                    };
                }
            }
            _ => return Err(before.expected("push, pop, arch, rvc, norvc, relax, norelax, pic or nopic")),
        }
        parser.builder.set_machine(machine);
        // The header must allow for compressed instructions anywhere in the file.
        if machine.has(feature::C) {
            parser.builder.file_machine().features |= feature::C;
        }
        Ok(())
    }
}

/// `.attribute tag, value`. Only the extensions matter; the other attributes are always written the same.
fn attribute(parser: &mut Parser<'_, '_>) -> Result<()> {
    let tag = parser.cursor.word();
    parser.cursor.expect(b',')?;
    if !matches!(tag, b"5" | b"arch" | b"Tag_RISCV_arch") {
        parser.cursor.skip_statement();
        return Ok(());
    }
    let (machine, string) =
        (*parser.builder.machine(), String::from_utf8_lossy(&parser.cursor.string()?).to_lowercase());
    if !string.starts_with(&format!("rv{}", machine.pointer_bits)) {
        let help = format!("assemble it with -t riscv{}", 96 - machine.pointer_bits);
        return Err(Diagnostic::new(format!("this file is for {string}, not for {}", machine.name())).help(help));
    }
    let machine = with_isa_string(machine, &string);
    parser.builder.set_machine(machine);
    *parser.builder.file_machine() = machine;
    Ok(())
}

/// Prints the directives that [`Riscv`] reads back as `machine`.
pub fn print_options(previous: Option<&Machine>, machine: &Machine, out: &mut String) {
    *out += &match previous {
        None => format!("\t.attribute arch, \"{}\"\n", isa_string(machine)),
        Some(_) => format!("\t.option arch, {}\n", isa_string(machine)),
    };
    for (name, is_on) in
        [("pic", (|machine| machine.pic) as fn(&Machine) -> bool), ("relax", |machine| machine.has(feature::RELAX))]
    {
        if is_on(machine) != previous.is_some_and(is_on) {
            *out += &format!("\t.option {}{name}\n", if is_on(machine) { "" } else { "no" });
        }
    }
    if previous.is_none() && machine.float_abi != FloatAbi::Double && machine.has(feature::F) {
        *out += &format!("\t# Assemble with --abi {}\n", machine.abi_name());
    }
}

/// The names of the major opcodes, from 0b0000011 up in steps of four.
const MAJOR_OPCODES: [&str; 31] = [
    "LOAD",
    "LOAD_FP",
    "CUSTOM_0",
    "MISC_MEM",
    "OP_IMM",
    "AUIPC",
    "OP_IMM_32",
    "-",
    "STORE",
    "STORE_FP",
    "CUSTOM_1",
    "AMO",
    "OP",
    "LUI",
    "OP_32",
    "-",
    "MADD",
    "MSUB",
    "NMSUB",
    "NMADD",
    "OP_FP",
    "OP_V",
    "CUSTOM_2",
    "-",
    "BRANCH",
    "JALR",
    "-",
    "JAL",
    "SYSTEM",
    "OP_VE",
    "CUSTOM_3",
];

/// `.insn [length,] word` and `.insn format opcode, fields..., operands...`
fn custom_instruction(parser: &mut Parser<'_, '_>) -> Result<()> {
    let before = parser.cursor;
    // A row of the same format, the position and width of each fixed field after the opcode, and the operands.
    let (model, fields, operands): (_, &[(u32, u32)], _) = match parser.cursor.word() {
        b"r" => (op::ADD, &[(12, 3), (25, 7)], "r,r,r"),
        b"r4" => (op::FMADD_S, &[(12, 3), (25, 2)], "r,r,r,r"),
        b"i" if memchr::memchr(b'(', line(parser)).is_some_and(|at| !line(parser)[..at].contains(&b'%')) => {
            (op::LW, &[(12, 3)], "r,i(r)")
        }
        b"i" => (op::ADDI, &[(12, 3)], "r,r,i"),
        b"s" => (op::SW, &[(12, 3)], "r,i(r)"),
        b"b" | b"sb" => (op::BEQ, &[(12, 3)], "r,r,i"),
        b"u" => (op::LUI, &[], "r,i"),
        b"j" | b"uj" => (op::JAL, &[], "r,i"),
        _ => {
            parser.cursor = before;
            let first = parser.constant()?;
            let (size, word) = if parser.cursor.eat(b',') {
                (first, parser.constant()?)
            } else {
                (if first & 3 == 3 { 4 } else { 2 }, first)
            };
            if !matches!(size, 2 | 4 | 6 | 8) || (word as u64).unbounded_shr(8 * size as u32) != 0 {
                return Err(Diagnostic::new(format!("{word:#x} is not an instruction of {size} bytes")));
            }
            parser.builder.integer(word as u64, size as u8);
            return Ok(());
        }
    };
    let mut ahead = parser.cursor;
    let name = ahead.word();
    let mut bits = match MAJOR_OPCODES.iter().position(|known| known.as_bytes() == name) {
        Some(position) => {
            parser.cursor = ahead;
            4 * position as u32 + 3
        }
        None => field(parser, 7)?,
    };
    for &(at, width) in fields {
        bits |= parser.cursor.expect(b',').and_then(|()| field(parser, width))? << at;
    }
    parser.cursor.expect(b',')?;
    let (row, mut inst, mut index) = (TABLE.row(model), Inst::new(model, &[]), 0);
    for piece in operands.bytes() {
        match (piece, row.operands.get(index).and_then(|operand| operand.kind.class)) {
            (b'r', Some(wanted)) => {
                let given = parser.register(&class::GPR).or_else(|| parser.register(&class::FPR));
                let same_number = given.and_then(|given| wanted.register(TABLE.register(given).number.into()));
                inst.set(index, same_number.ok_or_else(|| parser.cursor.expected("a register"))?);
            }
            (b'i', _) => match parser.expression()? {
                value if value.constant().is_some() => {
                    inst.set(index, value.addend.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
                }
                value => inst.set(index, parser.builder.reference(value)),
            },
            _ => {
                parser.cursor.expect(piece)?;
                continue;
            }
        }
        index += 1;
    }
    let word = row.encode(&inst).map_err(|index| row.operands[index].kind.out_of_range(inst.imm(index)))?;
    for (index, reference) in inst.references() {
        let relocation = row.operands[index].kind.relocation(reference.modifier);
        let relocation =
            relocation.ok_or_else(|| Diagnostic::new("this operand must be a constant that is already defined"))?;
        let here = parser.builder.here();
        parser.builder.relocation(here.into(), relocation, reference.into());
    }
    parser.builder.integer((word & !row.mask | bits).into(), 4);
    Ok(())
}

fn line<'a>(parser: &Parser<'a, '_>) -> &'a [u8] {
    let mut end = parser.cursor;
    end.skip_statement();
    let statement = parser.cursor.text.get(parser.cursor.at..end.at).unwrap_or_default();
    statement.split(|&byte| byte == b'#').next().unwrap_or_default()
}

fn field(parser: &mut Parser<'_, '_>, width: u32) -> Result<u32> {
    let (span, value, range) =
        (parser.cursor.next_span(), parser.constant()?, crate::relocation::Range::Unsigned(width as u8, 0));
    range.check(value).map(|()| value as u32).map_err(|error| error.at(span))
}
