//! Matches a statement that starts with a mnemonic against the rows of that mnemonic.

use std::ops::Range;

use super::Parser;
use crate::object::Expr;
use crate::table::{Class, Kind, Piece};
use crate::{Diagnostic, Inst, Modifier, Opcode, Reg, Result, Row, Value};

/// Why a row does not match. Most are dropped when a later row does, so none is put into words early.
enum Mismatch {
    Text(u8),
    End,
    Register(&'static Class),
    Range(&'static Kind, i64),
    Name(&'static Kind),
    Modifier,
    TooSymbolic,
    Unavailable(&'static Row),
    Error(Diagnostic),
}

struct Failure {
    span: Range<usize>,
    mismatch: Mismatch,
}

impl Failure {
    /// Of all the rows, the one that got furthest is most likely the one that was meant.
    fn progress(&self) -> usize {
        if matches!(self.mismatch, Mismatch::Unavailable(_)) { usize::MAX } else { self.span.end }
    }

    fn further(self, other: Option<Self>) -> Self {
        other.filter(|other| other.progress() >= self.progress()).unwrap_or(self)
    }
}

impl Parser<'_, '_> {
    /// Reads a mnemonic and its operands, up to the end of the statement.
    pub fn instruction(&mut self) -> Result<Inst> {
        self.state.saw_symbol = false;
        let mut mnemonic = self.cursor.word();
        let span = self.cursor.at - mnemonic.len()..self.cursor.at;
        let mut opcodes = self.table.opcodes_named(mnemonic);
        // The last part of a mnemonic can be an operand, as in `amoadd.w.aq`.
        if opcodes.clone().next().is_none()
            && let Some(dot) = memchr::memrchr(b'.', mnemonic)
            && let stem = self.table.opcodes_named(&mnemonic[..dot])
            && stem.clone().any(|opcode| self.table.row(opcode).syntax.as_bytes().get(dot) == Some(&b'['))
        {
            (mnemonic, opcodes, self.cursor.at) = (&mnemonic[..dot], stem, span.start + dot);
        }

        let (start, mut failure, mut fallback) = (self.cursor.at, None, None);
        for &repeated in &[false, true][..=usize::from(self.conventions.repeats_destination)] {
            for opcode in opcodes.clone() {
                self.cursor.at = start;
                let row = self.table.row(opcode);
                let mut inst = Inst::new(opcode, &[]);
                match self.operands(&mut inst, mnemonic.len(), repeated) {
                    Ok(()) if !row.is_available(self.builder.machine()) => {
                        failure =
                            Some(Failure { span: span.clone(), mismatch: Mismatch::Unavailable(row) }.further(failure));
                    }
                    // A symbol that no relocation can put here may yet turn out to be a constant.
                    Ok(()) if inst.has_references() && !is_relocatable(row, &inst) => {
                        fallback.get_or_insert((inst, self.cursor.at));
                    }
                    Ok(()) => {
                        if !self.state.saw_symbol {
                            self.remember_instruction(span.start, &inst);
                        }
                        return Ok(inst);
                    }
                    Err(_) if repeated => {}
                    Err(new) => failure = Some(new.further(failure)),
                }
            }
        }
        match (fallback, failure) {
            (Some((inst, end)), _) => {
                self.cursor.at = end;
                Ok(inst)
            }
            (None, Some(failure)) => Err(self.explain(failure, opcodes)),
            (None, None) if mnemonic.is_empty() => Err(self.cursor.expected("a label, a directive or an instruction")),
            (None, None) => {
                let name = String::from_utf8_lossy(mnemonic);
                let error =
                    Diagnostic::new(format!("unknown {} instruction `{name}`", self.builder.machine().family().name));
                Err(error.at(span).suggest(&name.to_lowercase(), self.table.mnemonics.names()))
            }
        }
    }

    fn operands(&mut self, inst: &mut Inst, mnemonic_length: usize, repeated: bool) -> Result<(), Failure> {
        let row = self.table.row(inst.opcode);
        let mut syntax = &row.syntax.as_bytes()[mnemonic_length..];
        if let ([b' ', 0, b',', b' ', 1, rest @ ..], true) = (syntax, repeated) {
            let (Some(class), Some(_), Some(b',')) =
                (row.operands[0].kind.class, row.operands[1].kind.class, rest.first())
            else {
                return Err(self.failure(Mismatch::End));
            };
            let reg = self.register(class).ok_or_else(|| self.failure(Mismatch::Register(class)))?;
            (*inst, syntax) = (Inst::new(inst.opcode, &[reg.into(), reg.into()]), rest);
        }
        let mut passed_over = None;
        let outcome = self.pieces(row, syntax, inst, &mut passed_over);
        outcome
            .and_then(|()| if self.cursor.at_end() { Ok(()) } else { Err(self.failure(Mismatch::End)) })
            .map_err(|failure| failure.further(passed_over))
    }

    fn pieces(
        &mut self,
        row: &'static Row,
        mut syntax: &[u8],
        inst: &mut Inst,
        passed_over: &mut Option<Failure>,
    ) -> Result<(), Failure> {
        while let [first, rest @ ..] = syntax {
            syntax = rest;
            match Piece::of(*first) {
                // An address with no offset in its syntax may still be written with a zero one.
                Piece::Text(b' ') if rest.first() == Some(&b'(') => _ = self.cursor.eat(b'0'),
                Piece::Text(b' ') | Piece::EndOptional => {}
                Piece::Text(byte) if self.cursor.peek().eq_ignore_ascii_case(&byte) => self.cursor.at += 1,
                Piece::Text(byte) => return Err(self.failure(Mismatch::Text(byte))),
                Piece::Operand(index) => match row.operands[index].kind {
                    &Kind { class: Some(class), .. } => match self.register(class) {
                        Some(reg) => inst.values[index] = reg.0.into(),
                        None => return Err(self.failure(Mismatch::Register(class))),
                    },
                    _ if rest.first() == Some(&b'(') && self.at_bracketed_register() => {}
                    kind => match self.integer_operand(kind)? {
                        Value::Reference(_) if inst.references().count() == 2 => {
                            return Err(self.failure(Mismatch::TooSymbolic));
                        }
                        value => inst.set(index, value),
                    },
                },
                Piece::BeginOptional => {
                    let end = rest.iter().position(|&byte| Piece::of(byte) == Piece::EndOptional).unwrap_or(rest.len());
                    let (optional, start) = (&rest[..end], self.cursor.at);
                    syntax = &rest[end..];
                    if let Err(failure) = self.pieces(row, optional, inst, passed_over) {
                        *passed_over = Some(failure).filter(|failure| failure.span.start > start);
                        self.cursor.at = start;
                        for piece in optional.iter().map(|&byte| Piece::of(byte)) {
                            if let Piece::Operand(index) = piece {
                                inst.set(index, row.operands[index].default);
                            }
                        }
                    }
                }
            }
        }
        Ok(())
    }

    fn failure(&mut self, mismatch: Mismatch) -> Failure {
        self.cursor.peek();
        Failure { span: self.cursor.at..self.cursor.at, mismatch }
    }

    fn at_bracketed_register(&mut self) -> bool {
        let mut ahead = self.cursor;
        ahead.eat(b'(')
            && self.table.registers_named(ahead.word()).next().is_some()
            && ahead.eat(b')')
            && ahead.peek() != b'('
    }

    /// Reads a register of a class, or nothing if none is next.
    #[inline]
    pub fn register(&mut self, class: &Class) -> Option<Reg> {
        let start = self.cursor.at;
        let (name, machine) = (self.cursor.word(), self.builder.machine());
        let mut named = self.table.registers_named(name);
        let found = named.find(|&reg| class.contains(reg) && self.isa.names_register(machine, name, reg));
        found.or_else(|| self.numbered_register(class, start))
    }

    /// Goes back to `start`, and reads a register by its number if the target allows that and one is there.
    #[inline(never)]
    fn numbered_register(&mut self, class: &Class, start: usize) -> Option<Reg> {
        self.cursor.at = start;
        if self.conventions.numbered_registers {
            self.cursor.eat(b'$');
            if let Some(reg) = self.constant_as().ok().and_then(|number| class.register(number)) {
                return Some(reg);
            }
            self.cursor.at = start;
        }
        None
    }

    fn integer_operand(&mut self, kind: &'static Kind) -> Result<Value, Failure> {
        self.cursor.peek();
        let start = self.cursor.at;
        if !kind.names.is_empty() {
            match kind.value_named(self.cursor.word()) {
                Some(value) => return Ok(value.into()),
                None if kind.only_names => return Err(Failure { span: start..start, mismatch: Mismatch::Name(kind) }),
                None => self.cursor.at = start,
            }
        }
        if !kind.prefix.is_empty() && !self.cursor.eat_text(kind.prefix) {
            self.cursor.eat(b'$');
        }
        let expr = self.expression().map_err(|error| Failure {
            span: error.span().unwrap_or(start..start),
            mismatch: Mismatch::Error(error),
        })?;
        let fail = |mismatch| Err(Failure { span: start..self.cursor.at, mismatch });
        let Some(mut value) = expr.constant() else {
            if expr.modifier != Modifier::NONE && !takes(kind, expr.modifier) {
                return fail(Mismatch::Modifier);
            }
            return Ok(self.builder.reference(expr).into());
        };
        if !self.builder.machine().is_64_bit() && u32::try_from(value).is_ok() && kind.accepts((value as i32).into()) {
            value = (value as i32).into();
        }
        if !kind.accepts(value) {
            return fail(Mismatch::Range(kind, value));
        }
        Ok(i32::try_from(value).map_or_else(|_| self.builder.reference(value.into()).into(), Value::Imm))
    }

    /// An operand that is not a register, as an expression again.
    pub fn operand_expression(&self, inst: &Inst, index: usize) -> Result<Expr> {
        self.builder.simplify(inst.reference(index).map_or(inst.imm(index).into(), Expr::from))
    }

    #[cold]
    fn explain(&mut self, failure: Failure, opcodes: impl Iterator<Item = Opcode>) -> Diagnostic {
        self.cursor.at = failure.span.start;
        let machine = *self.builder.machine();
        let error = match failure.mismatch {
            Mismatch::Text(byte) => self.cursor.expected(&format!("`{}`", char::from(byte))),
            Mismatch::End => self.cursor.expected("the end of the statement"),
            Mismatch::Register(class) => {
                let name = |field: Option<Reg>| field.map_or("", |reg| self.table.register(reg).name);
                let (first, last) = (
                    name(class.by_field.iter().flatten().next().copied()),
                    name(class.by_field.last().copied().flatten()),
                );
                let what =
                    if first == last { format!("`{first}`") } else { format!("a register from `{first}` to `{last}`") };
                self.cursor.expected(&what)
            }
            Mismatch::Name(kind) => self
                .cursor
                .expected(&format!("one of {}", kind.names.iter().map(|name| name.0).collect::<Vec<_>>().join(", "))),
            Mismatch::Modifier => Diagnostic::new("this operand cannot have that relocation operator"),
            Mismatch::TooSymbolic => Diagnostic::new("at most two operands can use symbols that are defined later"),
            Mismatch::Range(kind, value) => return kind.out_of_range(value).at(failure.span),
            Mismatch::Unavailable(row) => return self.isa.unavailable(&machine, row).at(failure.span),
            Mismatch::Error(error) => return error,
        };
        let mut forms: Vec<_> = opcodes.map(|opcode| format!("`{}`", self.table.row(opcode).usage())).collect();
        forms.dedup();
        error.at(failure.span).help(format!("write {}", forms.join(" or ")))
    }
}

fn is_relocatable(row: &Row, inst: &Inst) -> bool {
    inst.references().all(|(index, reference)| takes(row.operands[index].kind, reference.modifier))
}

/// Whether a kind can hold a symbol under a modifier. A pseudo-instruction's widest kind holds anything.
fn takes(kind: &Kind, modifier: Modifier) -> bool {
    kind.relocation(modifier).is_some() || (kind.bits == 32 && modifier == Modifier::NONE)
}
