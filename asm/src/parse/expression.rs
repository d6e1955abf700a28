//! Reads expressions, with the operators and precedence of GNU as.

use super::Parser;
use super::cursor::is_name_byte;
use crate::object::{Expr, Operator};
use crate::{Diagnostic, Modifier, Result, limits};

const fn operator(spelling: &'static str, precedence: u8, apply: fn(i64, i64) -> Option<i64>) -> Operator {
    Operator { spelling, precedence, apply }
}

static SUBTRACT: Operator = operator("-", 4, |a, b| Some(a.wrapping_sub(b)));
static EXCLUSIVE_OR: Operator = operator("^", 5, |a, b| Some(a ^ b));
static EQUAL: Operator = operator("==", 3, |a, b| Some(-i64::from(a == b)));

/// Longer spellings come first. A true comparison gives -1.
static OPERATORS: [&Operator; 20] = [
    &operator("||", 1, |a, b| Some((a != 0 || b != 0).into())),
    &operator("&&", 2, |a, b| Some((a != 0 && b != 0).into())),
    &EQUAL,
    &operator("!=", 3, |a, b| Some(-i64::from(a != b))),
    &operator("<>", 3, |a, b| Some(-i64::from(a != b))),
    &operator("<=", 3, |a, b| Some(-i64::from(a <= b))),
    &operator(">=", 3, |a, b| Some(-i64::from(a >= b))),
    &operator("<<", 6, |a, b| Some(a.unbounded_shl(b.try_into().unwrap_or(64)))),
    &operator(">>", 6, |a, b| Some((a as u64).unbounded_shr(b.try_into().unwrap_or(64)) as i64)),
    &operator("<", 3, |a, b| Some(-i64::from(a < b))),
    &operator(">", 3, |a, b| Some(-i64::from(a > b))),
    &operator("+", 4, |a, b| Some(a.wrapping_add(b))),
    &SUBTRACT,
    &operator("|", 5, |a, b| Some(a | b)),
    &operator("&", 5, |a, b| Some(a & b)),
    &EXCLUSIVE_OR,
    &operator("!", 5, |a, b| Some(a | !b)),
    &operator("*", 6, |a, b| Some(a.wrapping_mul(b))),
    &operator("/", 6, |a, b| (b != 0).then(|| a.wrapping_div(b))),
    &operator("%", 6, |a, b| (b != 0).then(|| a.wrapping_rem(b))),
];

#[inline]
fn ends_expression(byte: u8) -> bool {
    matches!(byte, b',' | b'\n' | b'(' | b')')
}

impl Parser<'_, '_> {
    /// Reads an expression. It ends before an operator that is followed by `=` or `#`, as in `#4 += r1` or `r1<<#2`.
    #[inline]
    pub fn expression(&mut self) -> Result<Expr> {
        self.lone_decimal().map_or_else(|| self.binary(0, 0), |value| Ok(value.into()))
    }

    /// Reads a decimal integer that is plainly a whole expression, as most are.
    #[inline]
    fn lone_decimal(&mut self) -> Option<i64> {
        /// So many digits cannot overflow.
        const MOST_DIGITS: usize = 18;
        let sign = usize::from(self.cursor.peek() == b'-');
        let (mut value, mut end) = (0, sign);
        while let digit @ b'0'..=b'9' = self.cursor.byte(end)
            && end < MOST_DIGITS
        {
            (value, end) = (10 * value + i64::from(digit - b'0'), end + 1);
        }
        let is_octal = self.cursor.byte(sign) == b'0' && end > sign + 1;
        if end == sign || is_octal || !ends_expression(self.cursor.byte(end)) {
            return None;
        }
        self.cursor.at += end;
        Some(if sign == 0 { value } else { -value })
    }

    /// Reads an expression whose value must be known by now.
    pub fn constant(&mut self) -> Result<i64> {
        self.cursor.peek();
        let start = self.cursor.at;
        let expr = self.expression()?;
        self.builder.evaluate(expr).map_err(|error| error.at(start..self.cursor.at))
    }

    /// Reads a constant that must fit an integer type.
    pub fn constant_as<T: TryFrom<i64>>(&mut self) -> Result<T> {
        let (mut before, value) = (self.cursor, self.constant()?);
        T::try_from(value).map_err(|_| Diagnostic::new(format!("{value} is out of range here")).at(before.next_span()))
    }

    fn binary(&mut self, above: u8, depth: usize) -> Result<Expr> {
        let mut left = self.unary(depth)?;
        loop {
            match self.cursor.peek() {
                byte if ends_expression(byte) => return Ok(left),
                b'@' if above == 0 => left.modifier = self.modifier_suffix()?,
                _ => {
                    let (at, rest) = (self.cursor.at, self.cursor.rest());
                    let is_next = |spelling: &[u8]| spelling[0] == self.cursor.byte(0) && rest.starts_with(spelling);
                    let found = OPERATORS.iter().find(|operator| is_next(operator.spelling.as_bytes()));
                    let Some(operator) = found.filter(|operator| operator.precedence > above) else { return Ok(left) };
                    self.cursor.at += operator.spelling.len();
                    if matches!(self.cursor.peek(), b'=' | b'#') {
                        self.cursor.at = at;
                        return Ok(left);
                    }
                    let right = self.binary(operator.precedence, depth + 1)?;
                    left = self.builder.combine(operator, left, right).map_err(|error| error.at(at..at + 1))?;
                }
            }
        }
    }

    fn unary(&mut self, depth: usize) -> Result<Expr> {
        let first = self.cursor.peek();
        if depth > limits::EXPRESSION_DEPTH {
            let message = format!("the expression nests deeper than the limit of {}", limits::EXPRESSION_DEPTH);
            return Err(Diagnostic::new(message).at(self.cursor.next_span()));
        }
        match first {
            b'0'..=b'9' => self.number(),
            b'-' | b'+' | b'~' | b'!' => {
                self.cursor.at += 1;
                let operand = self.unary(depth + 1)?;
                match first {
                    b'-' => self.builder.combine(&SUBTRACT, 0.into(), operand),
                    b'~' => self.builder.combine(&EXCLUSIVE_OR, operand, (-1).into()),
                    b'!' => {
                        let is_zero = self.builder.combine(&EQUAL, operand, 0.into())?;
                        self.builder.combine(&SUBTRACT, 0.into(), is_zero)
                    }
                    _ => Ok(operand),
                }
            }
            b'(' => {
                self.cursor.at += 1;
                let inner = self.binary(0, depth + 1)?;
                self.cursor.expect(b')').map(|()| inner)
            }
            b'\'' if self.cursor.byte(1) != b'\n' => {
                self.cursor.at += 1;
                let character = self.cursor.character();
                self.cursor.at += usize::from(self.cursor.byte(0) == b'\'');
                Ok(i64::from(character).into())
            }
            b'%' => self.modifier_call(depth),
            b'.' if !is_name_byte(self.cursor.byte(1)) => {
                self.cursor.at += 1;
                self.state.saw_symbol = true;
                Ok(self.builder.here().into())
            }
            _ if first == b'"' || is_name_byte(first) => {
                let start = self.cursor.at;
                let name = if first == b'"' { &self.cursor.string()? } else { self.cursor.word() };
                let span = start..self.cursor.at;
                if first == b'$' && self.table.registers_named(name).next().is_some() {
                    return Err(Diagnostic::new("expected an expression, found a register").at(span));
                }
                self.state.saw_symbol = true;
                let symbol = self.builder.symbol(name);
                self.builder.simplify(symbol.into()).map_err(|error| error.at(span))
            }
            _ => Err(self.cursor.expected("an expression")),
        }
    }

    /// Reads an integer, or a reference to a numeric label.
    fn number(&mut self) -> Result<Expr> {
        let start = self.cursor.at;
        let word = self.cursor.take_while(|byte| byte.is_ascii_alphanumeric());
        let span = start..self.cursor.at;
        if let [digits @ .., direction @ (b'f' | b'b')] = word
            && let Some(number) = integer(digits, 10)
        {
            return self.numeric_label(number, *direction == b'f').map(Expr::from).map_err(|error| error.at(span));
        }
        // The C preprocessor leaves suffixes such as `UL` on shared constants.
        let suffix = word.iter().rev().take_while(|&byte| matches!(byte | 0x20, b'u' | b'l')).count();
        let value = match &word[..word.len() - suffix] {
            [b'0', b'x' | b'X', digits @ ..] => integer(digits, 16),
            [b'0', b'b' | b'B', digits @ ..] => integer(digits, 2),
            digits @ [b'0', ..] => integer(digits, 8),
            digits => integer(digits, 10),
        };
        let wrong =
            || Diagnostic::new(format!("`{}` is not an integer of at most 64 bits", String::from_utf8_lossy(word)));
        value.map(|value| (value as i64).into()).ok_or_else(|| wrong().at(span))
    }

    /// The modifier with the longest spelling that starts here.
    fn find_modifier(&mut self, before: bool) -> Result<(Modifier, &'static str)> {
        let cursor = self.cursor;
        let spellings = self.table.modifiers.iter().zip(1..).filter_map(|(&(prefix, suffix), number)| {
            (prefix.is_empty() != before).then_some((Modifier(number), if before { prefix } else { suffix }, suffix))
        });
        let mut longest = None;
        for spelling @ (_, opening, _) in spellings.clone() {
            let mut ahead = cursor;
            // The second byte rules out nearly all.
            if opening.as_bytes()[1].eq_ignore_ascii_case(&cursor.byte(1))
                && ahead.eat_text(opening)
                && (before || !is_name_byte(ahead.byte(0)))
                && longest.is_none_or(|(_, other, _): (_, &str, _)| other.len() <= opening.len())
            {
                longest = Some(spelling);
            }
        }
        let Some((modifier, opening, closing)) = longest else {
            self.cursor.at += 1;
            let name = format!("{}{}", char::from(cursor.byte(0)), String::from_utf8_lossy(self.cursor.word()));
            let known = spellings.map(|(_, opening, _)| opening.trim_end_matches('('));
            let error = Diagnostic::new(format!("unknown relocation operator `{name}`"));
            return Err(error.at(cursor.at..self.cursor.at).suggest(&name, known));
        };
        self.cursor.at += opening.len();
        Ok((modifier, closing))
    }

    fn modifier_suffix(&mut self) -> Result<Modifier> {
        self.find_modifier(false).map(|(modifier, _)| modifier)
    }

    fn modifier_call(&mut self, depth: usize) -> Result<Expr> {
        let (modifier, closing) = self.find_modifier(true)?;
        let (mut before, inner) = (self.cursor, self.binary(0, depth + 1)?);
        if inner.modifier != Modifier::NONE {
            return Err(Diagnostic::new("these relocation operators cannot be combined").at(before.next_span()));
        }
        closing.bytes().try_for_each(|bracket| self.cursor.expect(bracket))?;
        Ok(inner.with(modifier))
    }
}

#[inline]
pub(super) fn integer(digits: &[u8], radix: u32) -> Option<u64> {
    let append = |value: u64, &digit: &u8| {
        value.checked_mul(radix.into())?.checked_add(char::from(digit).to_digit(radix)?.into())
    };
    digits.first().and_then(|_| digits.iter().try_fold(0, append))
}
