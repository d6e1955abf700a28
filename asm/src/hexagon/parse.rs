//! Reads one instruction in algebraic syntax.
//!
//! The text is scanned once, into its operands and a skeleton that has `%` for each register and `#` for each
//! immediate. The table's index gives the few rows with that skeleton, and the operands choose among them.

use std::ops::Range;

use smallvec::SmallVec;

use super::packet::mark;
use super::{Hexagon, TABLE, flag, kind, modifier, op, reg};
use crate::isa::Isa;
use crate::object::Expr;
use crate::parse::{Cursor, Parser};
use crate::table::Piece;
use crate::{Diagnostic, Inst, Kind, Modifier, Opcode, Reg, Result, Row};

/// The longest skeleton that is read, which is longer than any row's.
const LONGEST: usize = 64;

enum Given {
    Register(Reg),
    /// With the number of `#` before it.
    Integer(Expr, u8),
}

struct Operand {
    given: Given,
    span: Range<usize>,
}

/// How well an operand suits a row, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Exact,
    Extended,
    /// A symbol where no extender can go.
    Deferred,
    OutOfRange,
    WrongRegister,
}

#[derive(Default)]
pub struct Scanner {
    skeleton: SmallVec<u8, LONGEST>,
    operands: SmallVec<Operand, 8>,
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// Reads a register's name, which may have a colon in it.
#[inline]
pub fn register(cursor: &mut Cursor<'_>) -> Option<Reg> {
    let mut ahead = *cursor;
    let name = ahead.take_while(is_word_byte);
    if ahead.byte(0) == b':' && is_word_byte(ahead.byte(1)) {
        let mut pair = ahead;
        pair.at += 1;
        pair.take_while(is_word_byte);
        if let Some(reg) = TABLE.registers_named(&pair.text[ahead.at - name.len()..pair.at]).next() {
            *cursor = pair;
            return Some(reg);
        }
    }
    let reg = match *name {
        [b'r', units @ b'0'..=b'9'] => reg::R0.offset((units - b'0').into()),
        [b'r', tens @ b'1'..=b'2', units @ b'0'..=b'9'] => reg::R0.offset((10 * (tens - b'0') + units - b'0').into()),
        [b'p', number @ b'0'..=b'3'] => reg::P0.offset((number - b'0').into()),
        _ if ahead.byte(0) == b'(' || matches!(name, b"if" | b"cmp" | b"jump" | b"call") => return None,
        _ => TABLE.registers_named(name).next()?,
    };
    *cursor = ahead;
    Some(reg)
}

impl Scanner {
    /// Reads an instruction, up to the `}`, `;` or end of line after it. It may be an alias or a pseudo-instruction.
    pub fn instruction(&mut self, parser: &mut Parser<'_, '_>) -> Result<Inst> {
        self.skeleton.clear();
        self.operands.clear();
        let start = parser.cursor.at;
        self.scan(parser)?;
        let span = start
            ..start + parser.cursor.text[start..parser.cursor.at.min(parser.cursor.text.len())].trim_ascii_end().len();
        let machine = parser.builder.machine();
        let rows = TABLE.opcodes_named(&self.skeleton).map(|opcode| (opcode, TABLE.row(opcode)));
        let whole_words = rows.filter(|(_, row)| row.size != 2 && row.flags & flag::COMPOUND == 0);
        let ranked = whole_words.map(|(opcode, row)| (self.worst_fit(row), opcode, row));
        let rank = |&((fit, _), _, row): &((Fit, usize), Opcode, &Row)| (fit, !row.is_available(machine));
        let first_exact = ranked.clone().find(|candidate| rank(candidate) == (Fit::Exact, false));
        match first_exact.or_else(|| ranked.min_by_key(rank)) {
            None => Err(self.unknown(&parser.cursor.text[span.clone()]).at(span)),
            Some(((Fit::OutOfRange | Fit::WrongRegister, at), _, row)) => Err(self.misfit(row, at)),
            Some((_, _, row)) if !row.is_available(machine) => Err(Hexagon.unavailable(machine, row).at(span)),
            Some((_, opcode, row)) => self.build(opcode, row, parser).map_err(|error| error.at(span)),
        }
    }

    fn scan(&mut self, parser: &mut Parser<'_, '_>) -> Result<()> {
        let mut last_word: &[u8] = b"";
        while self.skeleton.len() < LONGEST {
            let (byte, start) = (parser.cursor.peek(), parser.cursor.at);
            match byte {
                b'\n' | b';' | b'}' => break,
                b'#' => {
                    self.skeleton.push(b'#');
                    self.integer(parser)?;
                }
                _ if is_word_byte(byte) => {
                    if !matches!(self.skeleton.last(), Some(b':' | b'.'))
                        && let Some(reg) = register(&mut parser.cursor)
                    {
                        self.skeleton.push(b'%');
                        self.operands.push(Operand { given: Given::Register(reg), span: start..parser.cursor.at });
                    } else {
                        last_word = parser.cursor.take_while(is_word_byte);
                        self.word(last_word, parser)?;
                    }
                }
                _ => {
                    if byte == b')' {
                        self.complete_address(last_word, start);
                    }
                    self.skeleton.push(byte);
                    parser.cursor.at += 1;
                }
            }
        }
        Ok(())
    }

    /// Adds a word, and the hint and the target that follow it if it is a branch or a loop.
    fn word(&mut self, word: &[u8], parser: &mut Parser<'_, '_>) -> Result<()> {
        let is_conditional = !self.skeleton.is_empty();
        self.skeleton.extend(word.iter().take(LONGEST).map(u8::to_ascii_lowercase));
        match &self.skeleton[self.skeleton.len() - word.len().min(LONGEST)..] {
            name @ (b"jump" | b"jumpr") => {
                let is_direct = name == b"jump";
                if parser.cursor.eat(b':') {
                    self.skeleton.push(b':');
                    self.skeleton.extend(parser.cursor.take_while(is_word_byte).iter().copied().take(LONGEST));
                } else if is_conditional {
                    self.skeleton.extend(b":nt");
                }
                if is_direct { self.integer(parser) } else { Ok(()) }
            }
            b"call" => self.integer(parser),
            [.., b'l', b'o', b'o', b'p', b'0' | b'1'] if parser.cursor.eat(b'(') => {
                self.skeleton.push(b'(');
                self.integer(parser)
            }
            _ => Ok(()),
        }
    }

    /// Supplies the zero that `memw(Rs)` and `memw(Rs+Rt)` leave out.
    fn complete_address(&mut self, word: &[u8], at: usize) {
        let missing: &[u8] = match self.skeleton[..] {
            [.., b'(', b'%'] => b"+#",
            [.., b'(', b'%', b'+', b'%'] => b"<<#",
            _ => return,
        };
        let starts_with =
            |prefix: &[u8]| word.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix));
        let is_plain = !word.contains(&b'_') || starts_with(b"memb_f") || starts_with(b"memh_f");
        if starts_with(b"mem") && is_plain || starts_with(b"dcfetch") {
            self.skeleton.extend(missing);
            self.operands.push(Operand { given: Given::Integer(Expr::default(), 1), span: at..at + 1 });
        }
    }

    fn integer(&mut self, parser: &mut Parser<'_, '_>) -> Result<()> {
        parser.cursor.peek();
        let start = parser.cursor.at;
        let hashes = u8::from(parser.cursor.eat(b'#')) + u8::from(parser.cursor.eat(b'#'));
        let halves = [("lo(", modifier::LO, 0), ("hi(", modifier::HI, 16)];
        let could_be_half = parser.cursor.peek().is_ascii_alphabetic();
        let half = halves.into_iter().find(|half| could_be_half && parser.cursor.eat_text(half.0));
        let mut value = parser.expression()?;
        // Either stands for the function that finds a thread's variable.
        if matches!(value.modifier, modifier::GD_PLT | modifier::LD_PLT) {
            value = Expr::from(parser.builder.symbol(b"__tls_get_addr")).with(modifier::PLT);
        }
        if let Some((_, modifier, shift)) = half {
            parser.cursor.expect(b')')?;
            value = match value.constant() {
                Some(number) => (number >> shift & 0xffff).into(),
                None if value.modifier == Modifier::NONE => value.with(modifier),
                None => value,
            };
        }
        self.operands.push(Operand { given: Given::Integer(value, hashes), span: start..parser.cursor.at });
        Ok(())
    }

    /// Each given operand, with its index in the row.
    #[inline]
    fn matched(&self, row: &Row) -> impl Iterator<Item = (usize, &Operand)> {
        let mut pieces = row.pieces();
        let mut next_index =
            move || pieces.find_map(|piece| if let Piece::Operand(at) = piece { Some(at) } else { None });
        // Only a row that names an operand twice has fewer than it is given.
        let is_in_order = row.operands.len() == self.operands.len();
        self.operands
            .iter()
            .enumerate()
            .map(move |(position, operand)| (if is_in_order { position } else { next_index().unwrap_or(0) }, operand))
    }

    /// The worst fit of an operand, and that operand's position in the text.
    fn worst_fit(&self, row: &Row) -> (Fit, usize) {
        let mut registers = [None; Inst::MAX_OPERANDS];
        let mut worst = (Fit::Exact, 0);
        for (position, (at, operand)) in self.matched(row).enumerate() {
            let fit = match (&operand.given, row.operands[at].kind) {
                (&Given::Register(reg), Kind { class: Some(class), .. })
                    if class.contains(reg) && *registers[at].get_or_insert(reg) == reg =>
                {
                    Fit::Exact
                }
                (&Given::Integer(value, hashes), kind @ Kind { class: None, .. }) => integer_fit(kind, value, hashes),
                _ => Fit::WrongRegister,
            };
            if fit > worst.0 {
                worst = (fit, position);
            }
        }
        worst
    }

    fn build(&self, opcode: Opcode, row: &Row, parser: &mut Parser<'_, '_>) -> Result<Inst> {
        let mut inst = Inst::new(opcode, &[]);
        for (at, operand) in self.matched(row) {
            match operand.given {
                Given::Register(reg) => inst.values[at] = reg.0.into(),
                Given::Integer(value, _) if matches!(opcode, op::CONST32 | op::CONST64) => {
                    return super::dialect::pool_load(&inst, value, parser.builder);
                }
                Given::Integer(value, hashes) => {
                    match value.constant() {
                        Some(number) => inst.values[at] = number as i32,
                        None if inst.references().count() == 2 => {
                            return Err(Diagnostic::new("at most two operands can use symbols"));
                        }
                        None => inst.set(at, parser.builder.reference(value)),
                    }
                    inst.flags |= match hashes {
                        2 => mark::EXTENDED,
                        1 if row.operands[at].kind.relative.is_some() => mark::SHORT,
                        _ => 0,
                    };
                }
            }
        }
        Ok(inst)
    }

    #[cold]
    fn misfit(&self, row: &Row, position: usize) -> Diagnostic {
        let (at, operand) = self.matched(row).nth(position).expect("the operand was matched");
        let kind = row.operands[at].kind;
        let error = match (&operand.given, kind.class) {
            (Given::Integer(_, 2), None) if !kind.extendable => {
                Diagnostic::new("this operand cannot have a constant extender")
            }
            (Given::Integer(value, _), None) if kind.extendable => {
                Diagnostic::new(format!("{} is out of range: the operand must fit 32 bits", value.addend))
            }
            (Given::Integer(value, _), None) => kind.out_of_range(value.addend),
            (Given::Register(reg), Some(class)) if class.contains(*reg) => {
                Diagnostic::new("this must be the register that is written")
            }
            _ => Diagnostic::new("this register is of the wrong kind").help(format!("write `{}`", row.usage())),
        };
        error.at(operand.span.clone())
    }

    #[cold]
    fn unknown(&self, text: &[u8]) -> Diagnostic {
        let text = String::from_utf8_lossy(text).to_lowercase();
        let is_vector = |word: &str| {
            word == "vmem"
                || word == "vmemu"
                || word.strip_prefix(['v', 'q']).is_some_and(|rest| rest.parse::<u8>().is_ok())
        };
        if text.split(|c: char| !c.is_ascii_alphanumeric()).any(is_vector) {
            return Diagnostic::new("HVX instructions are not supported");
        }
        let error = Diagnostic::new(format!("unknown Hexagon instruction `{text:.80}`"));
        let nearest = crate::nearest_name(&String::from_utf8_lossy(&self.skeleton), TABLE.mnemonics.names());
        match nearest.and_then(|skeleton| TABLE.opcodes_named(skeleton.as_bytes()).next()) {
            Some(opcode) => error.help(format!("the nearest is `{}`", TABLE.row(opcode).usage())),
            None => error,
        }
    }
}

fn integer_fit(kind: &Kind, value: Expr, hashes: u8) -> Fit {
    let word = value.constant().map(|number| (-1 << 31..1 << 32).contains(&number).then_some(number as i32));
    match word {
        _ if std::ptr::eq(kind, &kind::LITERAL) => Fit::Exact,
        Some(None) => Fit::OutOfRange,
        _ if hashes == 2 && (kind.extendable || kind.bits == 32) => Fit::Exact,
        _ if hashes == 2 => Fit::OutOfRange,
        Some(Some(number)) if kind.accepts(number.into()) => Fit::Exact,
        _ if kind.extendable => Fit::Extended,
        Some(_) => Fit::OutOfRange,
        None => Fit::Deferred,
    }
}
