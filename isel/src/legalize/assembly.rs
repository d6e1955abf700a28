//! Inline assembly: its constraints and its template, as LLVM's language reference describes them.

use fourge_asm::{Diagnostic, Result};

use super::memory::Location;
use super::{Datum, Lowering, Parts};
use crate::abi::Constraint;
use crate::ir::{self, Passing, Type};
use crate::lir::{self, AsmOperand, AsmPiece, AsmPlace, InlineAsm, Op, Value};

/// What `$n` in a template refers to. A value wider than a register has a run of them, and this is the first.
#[derive(Clone, Copy)]
enum Operand {
    Output(u32),
    Input(u32),
}

/// Registers for a value: where each lives, its type, and how many there are.
#[derive(Clone, Copy)]
struct Registers(AsmPlace, lir::Type, usize);

/// A statement whose constraints are being read.
#[derive(Default)]
struct Statement {
    asm: InlineAsm,
    inputs: Vec<Value>,
    numbered: Vec<(Operand, Registers)>,
    /// The type of each output, its number of registers, and where it is stored unless it is a result.
    outputs: Vec<(Type, usize, Option<Value>)>,
}

impl Statement {
    fn add_output(&mut self, ty: Type, registers: Registers, is_early: bool, home: Option<Value>) {
        let Registers(place, part, count) = registers;
        self.numbered.push((Operand::Output(self.asm.outputs.len() as u32), registers));
        self.asm.outputs.extend(std::iter::repeat_n(AsmOperand { place, ty: part, is_early }, count));
        self.outputs.push((ty, count, home));
    }

    fn add_input(&mut self, registers: Registers, values: &[Value]) {
        self.numbered.push((Operand::Input(self.asm.inputs.len() as u32), registers));
        for (index, &value) in (0..).zip(values) {
            let place =
                if let AsmPlace::Tied(first) = registers.0 { AsmPlace::Tied(first + index) } else { registers.0 };
            self.asm.inputs.push(AsmOperand { place, ty: registers.1, is_early: false });
            self.inputs.push(value);
        }
    }
}

/// The alternatives in a constraint without its modifiers: letters, `^` and two letters, or a register in braces.
fn codes(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_start_matches('|');
        let length = match text.chars().next()? {
            '{' => text.find('}').map_or(text.len(), |end| end + 1),
            '^' => text.char_indices().nth(3).map_or(text.len(), |entry| entry.0),
            '0'..='9' => text.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(text.len()),
            letter => letter.len_utf8(),
        };
        let code;
        (code, text) = text.split_at(length);
        Some(code.trim_start_matches('^'))
    })
}

impl<'a> Lowering<'a> {
    pub(super) fn assembly(
        &mut self,
        node: &'a ir::Node,
        ty: Type,
        call: &ir::Call,
        text: &[u8],
        constraints: &[u8],
    ) -> Result<Datum> {
        let (text, constraints) = (String::from_utf8_lossy(text), String::from_utf8_lossy(constraints));
        if self.module.is_foreign && !text.trim().is_empty() {
            return Err(self.module.refuse_foreign(&self.target.machine, self.origin, "assembly"));
        }
        let operands = self.body.graph.operands(node);
        let (arguments, blocks) = operands.split_at(call.arguments.range().len());
        if blocks.len() > 1 && !call.unwinds {
            return Err(self.error("`callbr` (`asm goto`) is not supported"));
        }
        let mut arguments = arguments.iter().zip(&self.body.graph.arguments[call.arguments.range()]);
        let mut results = self.leaves(ty).into_iter();
        let mut statement = Statement::default();
        for constraint in constraints.split(',').filter(|constraint| !constraint.is_empty()) {
            if let Some(name) = constraint.strip_prefix('~') {
                statement.asm.clobbers.extend(self.abi.register(&self.target.machine, name.trim_matches(['{', '}'])));
                continue;
            }
            let code = constraint.trim_start_matches(['=', '&', '*', '%']);
            let has = |modifier: char| constraint[..constraint.len() - code.len()].contains(modifier);
            if has('=') && !has('*') {
                let (ty, _) = results.next().ok_or_else(|| self.mismatch())?;
                statement.add_output(ty, self.registers_for(code, ty)?, has('&'), None);
                continue;
            }
            let (&argument, parameter) = arguments.next().ok_or_else(|| self.mismatch())?;
            let value = self.operand(argument)?;
            match parameter.passing {
                Passing::Element(ty)
                    if has('=')
                        && let Ok(registers) = self.registers_for(code, self.checked(ty)?) =>
                {
                    statement.add_output(self.without_pointers(ty), registers, has('&'), Some(value.first()));
                }
                _ if !has('*') => self.assembly_input(&mut statement, code, &value)?,
                _ if parameter.ty == Type::PTR && codes(code).any(|code| self.allows_memory(code)) => {
                    statement.add_input(Registers(AsmPlace::Memory, self.target.pointer, 1), &value.parts);
                }
                _ => return Err(self.error(format!("the constraint `{constraint}` is not supported"))),
            }
        }
        if arguments.next().is_some() || results.next().is_some() {
            return Err(self.mismatch());
        }
        Ok(Datum { ty, parts: self.emit_statement(statement, &text)? })
    }

    fn mismatch(&self) -> Diagnostic {
        self.error("the constraints do not match this assembly's operands and results")
    }

    fn allows_memory(&self, code: &str) -> bool {
        matches!(code, "m" | "o" | "X" | "g")
            || matches!(self.meaning(code, self.target.pointer), Some(Constraint::Memory))
    }

    fn assembly_input(&mut self, statement: &mut Statement, code: &str, value: &Datum) -> Result<()> {
        let registers = match code.parse::<usize>().map(|tied| statement.numbered.get(tied)) {
            _ if value.ty.lane().is_none() => return Err(self.mismatch()),
            Ok(Some(&(Operand::Output(first), Registers(_, ty, count)))) => Registers(AsmPlace::Tied(first), ty, count),
            Ok(_) => return Err(self.mismatch()),
            Err(_) if self.is_immediate(code, value) => Registers(AsmPlace::Immediate, self.ty(value.first()), 1),
            Err(_) => match self.registers_for(code, value.ty) {
                Err(_) if codes(code).any(|code| self.allows_memory(code)) => {
                    let copy = self.temporary(value.ty);
                    self.write(value, copy);
                    statement.add_input(Registers(AsmPlace::Memory, self.target.pointer, 1), &[copy.base]);
                    return Ok(());
                }
                registers => registers?,
            },
        };
        let Registers(_, ty, count) = registers;
        let values = if self.shapes.uniform(value.ty) == (ty, count) {
            value.parts.clone()
        } else {
            let bits = self.raw_bits(value);
            let bits = self.at_width(&bits, ty.bits() * count as u32, false);
            if count == 1 { Parts::from([self.register_with_bits(&bits, ty)]) } else { bits.parts }
        };
        statement.add_input(registers, &values);
        Ok(())
    }

    /// Emits a statement, stores its indirect outputs, and returns the others.
    fn emit_statement(
        &mut self,
        Statement { mut asm, inputs, numbered, outputs }: Statement,
        text: &str,
    ) -> Result<Parts> {
        let numbers = numbered.iter().map(|operand| match operand.0 {
            Operand::Output(number) => number,
            Operand::Input(number) => asm.outputs.len() as u32 + number,
        });
        asm.template = self.template(text, &numbers.collect::<Vec<_>>())?;
        let types: Vec<lir::Type> = asm.outputs.iter().map(|output| output.ty).collect();
        let producer = self.inline_asm(&inputs, asm);
        let registers: Vec<Value> = (0..).zip(types).map(|(index, part)| self.output(part, producer, index)).collect();
        let (mut registers, mut results) = (registers.into_iter(), Parts::new());
        for (ty, count, home) in outputs {
            let mut value = Datum { ty, parts: registers.by_ref().take(count).collect() };
            if self.shapes.uniform(ty) != (self.ty(value.first()), count) {
                let bits = self.truncated(&value.parts, self.module.bits_of(ty));
                value = self.with_bits(&bits, ty);
            }
            match home {
                Some(address) => self.write(&value, Location::new(address, self.module.layout_of(ty).align)),
                None => results.extend(value.parts),
            }
        }
        Ok(results)
    }

    fn meaning(&self, code: &str, ty: lir::Type) -> Option<Constraint> {
        let machine = &self.target.machine;
        match code.strip_prefix('{') {
            Some(name) => self.abi.register(machine, name.trim_end_matches('}')).map(Constraint::Fixed),
            None => self.abi.constraint(machine, if matches!(code, "X" | "g" | "p") { "r" } else { code }, ty),
        }
    }

    fn is_immediate(&self, code: &str, value: &Datum) -> bool {
        let [part] = value.parts[..] else { return false };
        let (number, is_symbol) = (self.function.as_constant(part), self.function[part].op == Op::Symbol);
        !self.ty(part).is_float()
            && codes(code).any(|code| match (code, self.meaning(code, self.ty(part))) {
                ("i" | "s" | "X", _) if is_symbol => true,
                ("i" | "n" | "X", _) => number.is_some(),
                (_, Some(Constraint::Range(low, high))) => number.is_some_and(|number| (low..=high).contains(&number)),
                _ => false,
            })
    }

    /// The registers that a constraint gives a value: as it is held anyway if they suit that, else as an integer.
    fn registers_for(&self, code: &str, ty: Type) -> Result<Registers> {
        let own = ty.lane().map(|_| self.shapes.uniform(ty)).filter(|shape| shape.1 == 1 && shape.0 != lir::Type::Bool);
        let as_bits =
            ty.lane().map(|_| self.shapes.integer(self.module.bits_of(ty).max(2))).filter(|shape| shape.1 <= 4);
        let choices = own.into_iter().chain(as_bits).flat_map(|shape| codes(code).map(move |code| (code, shape)));
        let mut suitable = choices.filter_map(|(code, (part, count))| match self.meaning(code, part)? {
            Constraint::Class(class) => Some(Registers(AsmPlace::Class(class), part, count)),
            Constraint::Fixed(register) if count == 1 => Some(Registers(AsmPlace::Fixed(register), part, count)),
            _ => None,
        });
        suitable.next().ok_or_else(|| {
            self.error(format!(
                "the constraint `{code}` does not suit this operand of type {}",
                self.module.types.show(ty)
            ))
        })
    }

    /// Splits a template at `$0`, `${0}` and `${0:z}`, where `numbers` has the operand that each number means.
    fn template(&self, mut text: &str, numbers: &[u32]) -> Result<Vec<AsmPiece>> {
        let mut pieces = Vec::new();
        while let Some((before, after)) = text.split_once('$') {
            pieces.push(AsmPiece::Text(before.to_owned()));
            let reference;
            (reference, text) = match after.strip_prefix('{').and_then(|braced| braced.split_once('}')) {
                Some(split) => split,
                None if after.starts_with(['$', '(', ')', '|']) => after.split_at(1),
                None => after.split_at(after.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(after.len())),
            };
            let (number, modifier) = reference.split_once(':').unwrap_or((reference, ""));
            pieces.push(match (number, modifier) {
                ("$" | "|", _) => AsmPiece::Text(number.to_owned()),
                ("(", _) => AsmPiece::Text("{".to_owned()),
                (")", _) => AsmPiece::Text("}".to_owned()),
                ("", "uid") => AsmPiece::Text(self.origin.to_string()),
                _ => match number.parse().ok().and_then(|number: usize| numbers.get(number)) {
                    Some(&operand) => AsmPiece::Operand(operand, modifier.chars().next()),
                    None => return Err(self.error(format!("`${reference}` is not an operand of this assembly"))),
                },
            });
        }
        pieces.push(AsmPiece::Text(text.to_owned()));
        Ok(pieces)
    }
}
