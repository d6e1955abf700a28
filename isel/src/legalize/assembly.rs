//! Inline assembly: its constraints and its template, as LLVM's language reference describes them.

use fourge_asm::Result;

use super::{Datum, Lowering, Parts};
use crate::abi::Constraint;
use crate::ir::{self, Type};
use crate::lir::{self, AsmOperand, AsmPiece, AsmPlace, InlineAsm, Op, Value};

/// What `$n` in a template refers to.
#[derive(Clone, Copy)]
enum Operand {
    Output(u32),
    Input(u32),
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
    pub(super) fn assembly(&mut self, node: &'a ir::Node, ty: Type, call: &ir::Call, text: &[u8], constraints: &[u8]) -> Result<Datum> {
        let (text, constraints) = (String::from_utf8_lossy(text), String::from_utf8_lossy(constraints));
        if self.module.is_foreign && !text.trim().is_empty() {
            return Err(self.module.refuse_foreign(&self.target.machine, self.origin, "assembly"));
        }
        let operands = self.body.graph.operands(node);
        let (arguments, blocks) = operands.split_at(call.arguments.range().len());
        if blocks.len() > 1 && !call.unwinds {
            return Err(self.error("`callbr` (`asm goto`) is not supported"));
        }
        let (mut arguments, mut results) = (arguments.iter(), self.leaves(ty).into_iter());
        let mismatch = |this: &Self| this.error("the constraints do not match this assembly's operands and results");
        let (mut asm, mut inputs, mut numbered) = (InlineAsm::default(), Vec::new(), Vec::new());
        for constraint in constraints.split(',').filter(|constraint| !constraint.is_empty()) {
            if let Some(name) = constraint.strip_prefix('~') {
                asm.clobbers.extend(self.abi.register(&self.target.machine, name.trim_matches(['{', '}'])));
                continue;
            }
            let code = constraint.trim_start_matches(['=', '&', '*', '%']);
            let has = |modifier: char| constraint[..constraint.len() - code.len()].contains(modifier);
            let is_early = has('&');
            if has('=') && !has('*') {
                let (ty, _) = results.next().ok_or_else(|| mismatch(self))?;
                let (place, part) = self.register_place(code, ty)?;
                numbered.push(Operand::Output(asm.outputs.len() as u32));
                asm.outputs.push(AsmOperand { place, ty: part, is_early });
                continue;
            }
            let mut value = self.operand(*arguments.next().ok_or_else(|| mismatch(self))?)?;
            let is_memory = |code: &str| matches!(code, "m" | "o" | "X" | "g") || matches!(self.meaning(code, self.target.pointer), Some(Constraint::Memory));
            let (place, part) = if has('*') && codes(code).any(is_memory) {
                (AsmPlace::Memory, self.target.pointer)
            } else if has('*') {
                return Err(self.error(format!("the constraint `{constraint}` is not supported")));
            } else if let Ok(tied) = code.parse::<usize>() {
                match numbered.get(tied) {
                    Some(&Operand::Output(output)) => (AsmPlace::Tied(output), asm.outputs[output as usize].ty),
                    _ => return Err(mismatch(self)),
                }
            } else if self.is_immediate(code, &value) {
                (AsmPlace::Immediate, self.ty(value.first()))
            } else if codes(code).all(is_memory) && code != "X" {
                let copy = self.temporary(value.ty);
                self.write(&value, copy);
                value = self.pointer_datum(copy.base);
                (AsmPlace::Memory, self.target.pointer)
            } else {
                self.register_place(code, value.ty)?
            };
            numbered.push(Operand::Input(asm.inputs.len() as u32));
            asm.inputs.push(AsmOperand { place, ty: part, is_early });
            inputs.push(self.in_register(&value, part));
        }
        if arguments.next().is_some() || results.next().is_some() {
            return Err(mismatch(self));
        }
        let first_input = asm.outputs.len() as u32;
        let numbers = numbered.iter().map(|operand| match *operand {
            Operand::Output(number) => number,
            Operand::Input(number) => first_input + number,
        });
        asm.template = self.template(&text, &numbers.collect::<Vec<_>>())?;
        let types: Vec<lir::Type> = asm.outputs.iter().map(|output| output.ty).collect();
        let statement = self.inline_asm(&inputs, asm);
        let registers: Vec<Value> = (0..).zip(types).map(|(index, part)| self.output(part, statement, index)).collect();
        let mut parts = Parts::new();
        for (register, (ty, _)) in registers.into_iter().zip(self.leaves(ty)) {
            let bits = self.register_bits(register);
            let bits = self.to_width(&bits, self.module.bits_of(ty), false);
            parts.extend(if self.shapes.uniform(ty) == (self.ty(register), 1) { Parts::from_slice(&[register]) } else { self.with_bits(&bits, ty).parts });
        }
        Ok(Datum { ty, parts })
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

    /// The register that a constraint gives a value of type `ty`, and the type that it holds the value as.
    fn register_place(&self, code: &str, ty: Type) -> Result<(AsmPlace, lir::Type)> {
        let own = ty.lane().map(|_| self.shapes.uniform(ty)).filter(|shape| shape.1 == 1 && shape.0 != lir::Type::Bool);
        let as_bits = ty.lane().map(|_| self.shapes.integer(self.module.bits_of(ty).max(2))).filter(|shape| shape.1 == 1);
        let choices = own.into_iter().chain(as_bits).flat_map(|(part, _)| codes(code).map(move |code| (code, part)));
        let mut places = choices.filter_map(|(code, part)| match self.meaning(code, part)? {
            Constraint::Class(class) => Some((AsmPlace::Class(class), part)),
            Constraint::Fixed(register) => Some((AsmPlace::Fixed(register), part)),
            _ => None,
        });
        places.next().ok_or_else(|| {
            self.error(format!("the constraint `{code}` does not suit this operand of type {}", self.module.types.show(ty)))
        })
    }

    /// A scalar or vector as a register of type `ty`.
    fn in_register(&mut self, value: &Datum, ty: lir::Type) -> Value {
        if value.parts.len() == 1 && self.ty(value.first()) == ty {
            return value.first();
        }
        let bits = self.to_bits(value);
        let bits = self.to_width(&bits, ty.bits(), false);
        self.register_with_bits(&bits, ty)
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
