//! Reads the tokens of assembly text straight from its bytes.

use std::borrow::Cow;
use std::ops::Range;

use super::scan;
use crate::{Diagnostic, Result};

/// A position in assembly text. Every method that reads a token first passes over spaces and block comments.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    /// The text.
    pub text: &'a [u8],
    /// The offset of the next byte.
    pub at: usize,
    /// Whether `#` starts a comment anywhere, and not only at the start of a statement.
    pub(super) hash_comments: bool,
}

static NAME_BYTES: [bool; 256] = {
    let (mut table, mut byte) = ([true; 256], 0u8);
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$');
        byte += 1;
    }
    table
};

/// Whether a byte can be part of a name.
#[inline]
pub fn is_name_byte(byte: u8) -> bool {
    NAME_BYTES[usize::from(byte)]
}

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a [u8], at: usize, hash_comments: bool) -> Self {
        Self { text, at, hash_comments }
    }

    /// The byte `ahead` places on, without passing over anything. The text ends as if with newlines.
    #[inline]
    pub fn byte(&self, ahead: usize) -> u8 {
        self.text.get(self.at + ahead).copied().unwrap_or(b'\n')
    }

    /// The text from here on.
    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        self.text.get(self.at..).unwrap_or_default()
    }

    /// The first byte of the next token; a newline at a comment that runs to the end of the line.
    #[inline(always)]
    pub fn peek(&mut self) -> u8 {
        let starts_token = |byte: u8| !matches!(byte, b' ' | b'\t' | b'\r' | b'\x0c' | b'#' | b'/');
        let first = self.byte(0);
        if starts_token(first) {
            return first;
        }
        let second = self.byte(1);
        if matches!(first, b' ' | b'\t') && starts_token(second) {
            self.at += 1;
            return second;
        }
        self.peek_further()
    }

    #[inline(never)]
    fn peek_further(&mut self) -> u8 {
        loop {
            // Compilers line up their comments with spaces.
            self.at = scan::end_of_run(self.text, self.at, |bytes| scan::equal(bytes, b' '));
            match self.byte(0) {
                b'\r' if self.byte(1) != b'\n' => return b'\n',
                b' ' | b'\t' | b'\r' | b'\x0c' => self.at += 1,
                b'#' if self.hash_comments => self.skip_line(),
                b'/' if self.skip_slash_comment() => {}
                byte => return byte,
            }
        }
    }

    fn skip_slash_comment(&mut self) -> bool {
        match self.byte(1) {
            b'/' => self.skip_line(),
            b'*' => self.at += memchr::memmem::find(&self.rest()[2..], b"*/").map_or(self.rest().len(), |end| end + 4),
            _ => return false,
        }
        true
    }

    /// Moves to the newline that ends this line.
    pub fn skip_line(&mut self) {
        self.at =
            scan::end_of_run(self.text, self.at, |bytes| !(scan::equal(bytes, b'\n') | scan::equal(bytes, b'\r')));
    }

    /// Moves to the end of this statement.
    pub fn skip_statement(&mut self) {
        while !self.at_end() {
            match self.byte(0) {
                b'"' if self.string().is_ok() => {}
                b'"' => self.skip_line(),
                b'\'' if self.byte(1) != b'\n' => self.at += 2,
                _ => self.at += 1,
            }
        }
    }

    /// Whether the statement ends here.
    #[inline]
    pub fn at_end(&mut self) -> bool {
        matches!(self.peek(), b'\n' | b';')
    }

    /// Checks that the statement ends here.
    #[inline]
    pub fn end(&mut self) -> Result<()> {
        if self.at_end() { Ok(()) } else { Err(self.expected("the end of the statement")) }
    }

    /// Passes over this byte if it is next.
    #[inline]
    pub fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        if found {
            self.at += 1;
        }
        found
    }

    /// Passes over this text, in any letter case, if it is next.
    pub fn eat_text(&mut self, text: &str) -> bool {
        self.peek();
        let found = self.rest().get(..text.len()).is_some_and(|next| next.eq_ignore_ascii_case(text.as_bytes()));
        self.at += if found { text.len() } else { 0 };
        found
    }

    /// Passes over this byte, which must be next.
    #[inline]
    pub fn expect(&mut self, byte: u8) -> Result<()> {
        if self.eat(byte) { Ok(()) } else { Err(self.expected(&format!("`{}`", char::from(byte)))) }
    }

    /// Reads the bytes that satisfy a test.
    #[inline]
    pub fn take_while(&mut self, test: impl Fn(u8) -> bool) -> &'a [u8] {
        self.peek();
        let rest = self.rest();
        let length = rest.iter().position(|&byte| !test(byte)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    /// Reads a run of letters, digits, `_`, `.` and `$`, which may be empty.
    #[inline(always)]
    pub fn word(&mut self) -> &'a [u8] {
        self.peek();
        let start = self.at;
        self.at = scan::end_of_run(self.text, start, scan::in_name);
        self.text.get(start..self.at).unwrap_or_default()
    }

    /// Reads a symbol's name, which may be in quotes.
    pub fn name(&mut self) -> Result<Cow<'a, [u8]>> {
        match self.peek() {
            b'"' => self.string().map(Cow::Owned),
            byte if is_name_byte(byte) => Ok(self.word().into()),
            _ => Err(self.expected("a name")),
        }
    }

    /// Reads a string in double quotes.
    pub fn string(&mut self) -> Result<Vec<u8>> {
        if self.peek() != b'"' {
            return Err(self.expected("a string in double quotes"));
        }
        let (start, mut bytes) = (self.at, Vec::new());
        self.at += 1;
        while self.byte(0) != b'"' {
            if self.byte(0) == b'\n' {
                self.at = start;
                return Err(Diagnostic::new("the string has no closing quote").at(start..start + 1));
            }
            bytes.push(self.character());
        }
        self.at += 1;
        Ok(bytes)
    }

    /// Reads one character of a string, which may be an escape.
    pub(super) fn character(&mut self) -> u8 {
        let (first, second) = (self.byte(0), self.byte(1));
        self.at += 1;
        if first != b'\\' || second == b'\n' {
            return first;
        }
        self.at += usize::from(!matches!(second, b'0'..=b'7'));
        let mut digits = |radix: u32, most: usize| {
            let digits = self.rest().iter().take(most).map_while(|&digit| char::from(digit).to_digit(radix));
            self.at += digits.clone().count();
            digits.fold(0u8, |value, digit| value.wrapping_mul(radix as u8).wrapping_add(digit as u8))
        };
        match second {
            b'0'..=b'7' => digits(8, 3),
            b'x' | b'X' => digits(16, usize::MAX),
            b'a' => 7,
            b'b' => 8,
            b't' => b'\t',
            b'n' => b'\n',
            b'v' => 11,
            b'f' => 12,
            b'r' => b'\r',
            other => other,
        }
    }

    /// Where the next token is.
    pub fn next_span(&mut self) -> Range<usize> {
        let mut ahead = *self;
        let length = ahead.word().len();
        ahead.at - length..ahead.at + usize::from(length == 0)
    }

    /// The error for a token that is not what it should be.
    #[cold]
    pub fn expected(&mut self, what: &str) -> Diagnostic {
        let span = self.next_span();
        let found = match self.at_end() {
            true => "the end of the statement".to_owned(),
            false => format!("`{}`", String::from_utf8_lossy(&self.text[span.clone()])),
        };
        Diagnostic::new(format!("expected {what}, found {found}")).at(span)
    }
}
