//! Tokens. There is no token stream: the reader asks for what it expects, and the cursor always rests on the first
//! byte of the next token.

use std::borrow::Cow;
use std::num::NonZeroU32;

use fourge_asm::Diagnostic;
use memchr::{memchr, memchr2, memchr3, memrchr2};

use crate::ir::{MetadataId, Name, Result};

/// The bytes that can be in a keyword, a number or an unquoted name.
static IN_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$' | b'-' | b'+');
        byte += 1;
    }
    table
};

/// The bytes that can begin white space or a comment.
static BEGINS_SPACE: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = matches!(byte, b' ' | b'\n' | b'\t' | b'\r' | b';' | b'/');
        byte += 1;
    }
    table
};

/// A place in the text.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    text: &'a [u8],
    at: usize,
}

/// The value of a word that is all decimal digits and fits.
#[inline]
pub fn decimal(word: &[u8]) -> Option<u64> {
    word.first()?;
    word.iter().try_fold(0u64, |value, byte| {
        let digit = byte.wrapping_sub(b'0');
        if digit < 10 { value.checked_mul(10)?.checked_add(digit.into()) } else { None }
    })
}

fn unescape(raw: &[u8]) -> Name<'_> {
    if memchr(b'\\', raw).is_none() {
        return Cow::Borrowed(raw);
    }
    let digit = |byte: &u8| char::from(*byte).to_digit(16);
    let mut bytes = Vec::with_capacity(raw.len());
    let mut rest = raw;
    while let [first, after @ ..] = rest {
        let (byte, length) = match (first, after) {
            (b'\\', [b'\\', ..]) => (b'\\', 2),
            (b'\\', [high, low, ..]) if let (Some(high), Some(low)) = (digit(high), digit(low)) => {
                ((high << 4 | low) as u8, 3)
            }
            _ => (*first, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
    Cow::Owned(bytes)
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a [u8], offset: u32) -> Cursor<'a> {
        let mut cursor = Cursor { text, at: offset as usize };
        cursor.advance(0);
        cursor
    }

    #[inline]
    pub fn offset(&self) -> u32 {
        self.at as u32
    }

    pub fn at_end(&self) -> bool {
        self.at >= self.text.len()
    }

    /// The next byte, or 0 at the end.
    #[inline]
    pub fn peek(&self) -> u8 {
        self.byte(self.at)
    }

    #[inline]
    fn byte(&self, at: usize) -> u8 {
        self.text.get(at).copied().unwrap_or(0)
    }

    /// The start of the first token from `at` on.
    #[inline(never)]
    fn after_space(&self, mut at: usize) -> usize {
        loop {
            match self.text.get(at..).unwrap_or_default() {
                [b'\n', b' ', b' ', next, ..] if !BEGINS_SPACE[usize::from(*next)] => return at + 3,
                rest if let Some(b"        ") = rest.first_chunk() => at += 8,
                [b' ' | b'\n' | b'\t' | b'\r', ..] => at += 1,
                [b';', ..] => at = self.line_end(at),
                [b'/', b'*', rest @ ..] if let Some(length) = memchr::memmem::find(rest, b"*/") => at += length + 4,
                _ => return at,
            }
        }
    }

    fn line_end(&self, at: usize) -> usize {
        memchr2(b'\n', b'\r', &self.text[at..]).map_or(self.text.len(), |length| at + length)
    }

    /// Steps over a token. Each place that calls this gets its own tests for the usual spacing, which then predict well.
    #[inline(always)]
    fn advance(&mut self, length: usize) {
        let at = self.at + length;
        self.at = match self.text.get(at..at + 2) {
            Some(&[b' ', next]) if !BEGINS_SPACE[usize::from(next)] => at + 1,
            Some(&[next, _]) if !BEGINS_SPACE[usize::from(next)] => at,
            _ => self.after_space(at),
        };
    }

    #[inline(always)]
    pub fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        if found {
            self.advance(1);
        }
        found
    }

    /// Whether the text goes on with these bytes.
    #[inline(always)]
    pub fn starts_with<const LENGTH: usize>(&self, bytes: &[u8; LENGTH]) -> bool {
        self.text.get(self.at..self.at + LENGTH).is_some_and(|next| next == bytes)
    }

    /// Takes a sigil and the short number that follows it as a whole word, as in `%12`.
    #[inline(always)]
    pub fn eat_numbered(&mut self, sigil: u8) -> Option<u32> {
        let [_, digits @ ..] = self.text.get(self.at..)?.first_chunk::<9>().filter(|next| next[0] == sigil)?;
        let mut number = 0;
        for (length, &byte) in digits.iter().enumerate() {
            if !byte.is_ascii_digit() {
                return (length > 0 && !IN_WORD[usize::from(byte)]).then(|| self.advance(1 + length)).map(|()| number);
            }
            number = 10 * number + u32::from(byte - b'0');
        }
        None
    }

    #[inline(always)]
    pub fn expect(&mut self, byte: u8) -> Result<()> {
        if self.eat(byte) { Ok(()) } else { Err(self.expected_token(&[byte])) }
    }

    /// The next keyword, number or bare name; empty before anything else.
    #[inline]
    pub fn peek_word(&self) -> &'a [u8] {
        let (rest, ends) = (&self.text[self.at..], |&byte: &u8| !IN_WORD[usize::from(byte)]);
        // A search of known length is unrolled.
        let length = rest.first_chunk::<16>().and_then(|start| start.iter().position(ends));
        &rest[..length.or_else(|| rest.iter().position(ends)).unwrap_or(rest.len())]
    }

    /// Steps over the result of [`Cursor::peek_word`].
    #[inline]
    pub fn skip(&mut self, word: &[u8]) {
        self.advance(word.len());
    }

    #[inline]
    pub fn word(&mut self) -> &'a [u8] {
        let word = self.peek_word();
        self.skip(word);
        word
    }

    #[inline(always)]
    pub fn eat_word(&mut self, word: &str) -> bool {
        let end = self.at + word.len();
        let found = self.text.get(self.at..end) == Some(word.as_bytes()) && !IN_WORD[usize::from(self.byte(end))];
        if found {
            self.advance(word.len());
        }
        found
    }

    #[inline(always)]
    pub fn expect_word(&mut self, word: &str) -> Result<()> {
        if self.eat_word(word) { Ok(()) } else { Err(self.expected_token(word.as_bytes())) }
    }

    /// Takes the next word if `meaning` knows it.
    #[inline]
    pub fn eat_keyword<T>(&mut self, meaning: impl FnOnce(&[u8]) -> Option<T>) -> Option<T> {
        let word = self.peek_word();
        let keyword = meaning(word)?;
        self.skip(word);
        Some(keyword)
    }

    pub fn keyword<T>(&mut self, meaning: impl FnOnce(&[u8]) -> Option<T>, what: &str) -> Result<T> {
        self.eat_keyword(meaning).ok_or_else(|| self.expected(what))
    }

    #[inline]
    pub fn number(&mut self) -> Result<u64> {
        self.keyword(decimal, "a number below 2^64")
    }

    /// An alignment in bytes.
    pub fn alignment(&mut self) -> Result<u32> {
        let valid = |word: &[u8]| decimal(word).filter(|&align| align.is_power_of_two() && align <= 1 << 30);
        Ok(self.keyword(valid, "a power of two, at most 2^30")? as u32)
    }

    fn raw_string(&mut self) -> Result<&'a [u8]> {
        if self.peek() != b'"' {
            return Err(self.expected("a string"));
        }
        let rest = &self.text[self.at + 1..];
        let length = memchr(b'"', rest).ok_or_else(|| self.error("this string has no closing quote"))?;
        self.advance(length + 2);
        Ok(&rest[..length])
    }

    pub fn string(&mut self) -> Result<Name<'a>> {
        self.raw_string().map(unescape)
    }

    /// A string that names part of a machine, and so has no escapes. One that is not UTF-8 reads as empty.
    pub fn text_string(&mut self) -> Result<&'a str> {
        Ok(str::from_utf8(self.raw_string()?).unwrap_or_default())
    }

    /// A name after its sigil, or a label.
    #[inline]
    pub fn name(&mut self) -> Result<Name<'a>> {
        match self.word() {
            [] if self.peek() == b'"' => self.string(),
            [] => Err(self.expected("a name")),
            word => Ok(Cow::Borrowed(word)),
        }
    }

    #[inline]
    pub fn name_after(&mut self, sigil: u8) -> Result<Name<'a>> {
        self.expect(sigil)?;
        self.name()
    }

    /// The `(@function, %label)` of a `blockaddress`.
    pub fn block_address(&mut self) -> Result<(Name<'a>, Name<'a>)> {
        self.expect(b'(')?;
        let function = self.name_after(b'@')?;
        self.expect(b',')?;
        let label = self.name_after(b'%')?;
        self.expect(b')')?;
        Ok((function, label))
    }

    /// Takes a reference such as `!12`.
    pub fn metadata_id(&mut self) -> Option<MetadataId> {
        NonZeroU32::new(self.reference(b'!')?.wrapping_add(1)).map(MetadataId)
    }

    /// Takes a sigil and any number below 2^32.
    #[inline]
    pub fn reference(&mut self, sigil: u8) -> Option<u32> {
        self.eat_numbered(sigil).or_else(|| {
            let mut after = *self;
            after.eat(sigil).then_some(())?;
            let number = u32::try_from(after.eat_keyword(decimal)?).ok()?;
            *self = after;
            Some(number)
        })
    }

    /// Takes the `!{` that opens a metadata tuple.
    pub fn open_tuple(&mut self) -> Option<()> {
        self.eat_word("distinct");
        (self.eat(b'!') && self.eat(b'{')).then_some(())
    }

    /// Takes a comma if what follows continues a list of operands, rather than being a metadata attachment.
    #[inline]
    pub fn eat_list_comma(&mut self) -> bool {
        let mut after = *self;
        let continues = after.eat(b',') && after.peek() != b'!';
        if continues {
            *self = after;
        }
        continues
    }

    /// Skips to the next comma or closing bracket that is outside brackets and strings.
    pub fn skip_item(&mut self) -> Result<()> {
        let mut depth = 0usize;
        loop {
            match self.peek() {
                b',' | b')' | b']' | b'}' if depth == 0 => return Ok(()),
                b'(' | b'[' | b'{' | b'<' => depth += 1,
                b')' | b']' | b'}' | b'>' => depth = depth.saturating_sub(1),
                b'"' => {
                    self.raw_string()?;
                    continue;
                }
                _ if self.at_end() => return Err(self.expected("a closing bracket")),
                _ => {}
            }
            self.advance(1);
        }
    }

    /// Skips from an opening bracket past the one that closes it.
    pub fn skip_brackets(&mut self) -> Result<()> {
        loop {
            self.advance(1);
            self.skip_item()?;
            if self.peek() != b',' {
                self.advance(1);
                return Ok(());
            }
        }
    }

    /// Skips `!12`, `!"text"`, `!{...}` or `!DIKind(...)`.
    pub fn skip_metadata(&mut self) -> Result<()> {
        self.eat_word("distinct");
        self.expect(b'!')?;
        if self.peek() == b'"' {
            return self.raw_string().map(drop);
        }
        match (self.word(), self.peek()) {
            ([], b'{') | ([b'A'..=b'Z', ..], b'(') => self.skip_brackets(),
            ([], _) => Err(self.expected("metadata")),
            _ => Ok(()),
        }
    }

    /// Skips a metadata node or debug record that takes up the rest of its line, as those that LLVM prints do.
    pub fn skip_whole_line(&mut self) -> bool {
        let line = self.text[self.at..self.line_end(self.at)].trim_ascii_end();
        let whole = matches!(line.last(), Some(b')' | b'}'));
        if whole {
            self.advance(line.len());
        }
        whole
    }

    /// Skips a function body without reading it, and returns the offset of its closing brace.
    pub fn skip_body(&mut self) -> Result<u32> {
        let opening = *self;
        let mut depth = 0usize;
        while let Some(length) = memchr3(b'{', b'}', b'"', &self.text[self.at..]) {
            let passed = &self.text[self.at..self.at + length];
            self.at += length;
            if passed[memrchr2(b'\n', b'\r', passed).unwrap_or(0)..].contains(&b';') {
                self.at = self.line_end(self.at);
                continue;
            }
            let offset = self.offset();
            match self.peek() {
                b'"' => drop(self.raw_string()?),
                brace => {
                    depth = if brace == b'{' { depth + 1 } else { depth - 1 };
                    self.advance(1);
                    if depth == 0 {
                        return Ok(offset);
                    }
                }
            }
        }
        Err(opening.error("the file ends before this function body's closing `}`"))
    }

    #[cold]
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(self.at..self.at + self.peek_word().len().max(1))
    }

    #[cold]
    fn expected_token(&self, token: &[u8]) -> Diagnostic {
        self.expected(&format!("`{}`", token.escape_ascii()))
    }

    #[cold]
    pub fn expected(&self, what: &str) -> Diagnostic {
        let word = self.peek_word();
        self.error(match word {
            _ if self.at_end() => format!("expected {what}, but the file ends"),
            [] => format!("expected {what}, found `{}`", self.peek().escape_ascii()),
            _ => format!("expected {what}, found `{}`", word[..word.len().min(40)].escape_ascii()),
        })
    }
}
