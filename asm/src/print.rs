//! Instructions as text, from their rows' syntax.

use crate::table::{Piece, Table};
use crate::{Inst, Machine, Reference, Symbol};

/// Appends instructions to a string.
pub struct Printer<'a> {
    /// The machine that the text is for.
    pub machine: &'a Machine,
    /// The machine's table.
    pub table: &'static Table,
    /// The text so far.
    pub out: &'a mut String,
    name: &'a dyn Fn(Symbol, &mut String),
}

impl<'a> Printer<'a> {
    /// A printer that has `name` append the name of each symbol.
    pub fn new(machine: &'a Machine, out: &'a mut String, name: &'a dyn Fn(Symbol, &mut String)) -> Self {
        Self { machine, table: machine.table(), out, name }
    }

    /// The text of one instruction, with symbols by number.
    pub fn text(machine: &Machine, inst: &Inst) -> String {
        let mut out = String::new();
        let name = |symbol: Symbol, out: &mut String| *out += &format!(".L.{}", symbol.index());
        machine.isa().print(&mut Printer::new(machine, &mut out, &name), std::slice::from_ref(inst), 0);
        out
    }

    /// Prints instructions under their preferred aliases, separated by semicolons.
    pub fn sequence(&mut self, insts: &[Inst]) {
        for (position, inst) in insts.iter().enumerate() {
            self.out.push_str(if position == 0 { "" } else { "; " });
            self.inst(&self.table.preferred_alias(inst, self.machine).unwrap_or(*inst));
        }
    }

    /// Prints an instruction exactly as its row spells it.
    pub fn inst(&mut self, inst: &Inst) {
        self.inst_with(inst, Self::operand);
    }

    /// As [`Self::inst`], with the target's own printer of operands.
    #[inline]
    pub fn inst_with(&mut self, inst: &Inst, operand: impl Fn(&mut Self, &Inst, usize)) {
        let row = self.table.row(inst.opcode);
        let (mut optional_start, mut all_default) = (0, true);
        for piece in row.pieces() {
            match piece {
                Piece::Text(byte) => self.out.push(byte.into()),
                Piece::Operand(index) => {
                    all_default &= inst.values[index] == row.operands[index].default && !inst.is_symbolic(index);
                    operand(self, inst, index);
                }
                Piece::BeginOptional => (optional_start, all_default) = (self.out.len(), true),
                Piece::EndOptional if all_default => self.out.truncate(optional_start),
                Piece::EndOptional => {}
            }
        }
    }

    /// Prints one operand.
    pub fn operand(&mut self, inst: &Inst, index: usize) {
        let kind = self.table.row(inst.opcode).operands[index].kind;
        match inst.reference(index) {
            Some(reference) => self.reference(reference),
            None if kind.class.is_some() => self.out.push_str(self.table.register(inst.reg(index)).name),
            None => kind.print(inst.imm(index), self.out),
        }
    }

    /// Prints a symbol with its addend and modifier.
    pub fn reference(&mut self, reference: Reference) {
        let (before, after) = self.table.modifier_spelling(reference.modifier);
        self.out.push_str(before);
        (self.name)(reference.symbol, self.out);
        push_addend(reference.addend.into(), self.out);
        self.out.push_str(after);
    }
}

/// Appends `+N`, `-N` or nothing.
pub(crate) fn push_addend(addend: i64, out: &mut String) {
    if addend != 0 {
        out.push_str(if addend > 0 { "+" } else { "" });
        out.push_str(itoa::Buffer::new().format(addend));
    }
}

/// Appends bytes as a string literal.
pub(crate) fn push_quoted(bytes: &[u8], out: &mut String) {
    out.push('"');
    for &byte in bytes {
        match byte {
            b'"' | b'\\' => out.extend(['\\', byte.into()]),
            b'\n' => out.push_str("\\n"),
            b' '..=b'~' => out.push(byte.into()),
            _ => out.extend([b'\\', b'0' + (byte >> 6), b'0' + (byte >> 3 & 7), b'0' + (byte & 7)].map(char::from)),
        }
    }
    out.push('"');
}

/// Appends the name of a symbol or section, in quotes if it needs them.
pub(crate) fn push_name(name: &[u8], out: &mut String) {
    let plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.$".contains(byte);
    if name != b"."
        && name.iter().all(plain)
        && name.first().is_some_and(|first| !first.is_ascii_digit() && *first != b'$')
    {
        out.extend(name.iter().map(|&byte| char::from(byte)));
    } else {
        push_quoted(name, out);
    }
}
