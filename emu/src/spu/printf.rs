//! The PS3's `spu_printf`, which the other processor formats from a block of quadwords in the local store.

use std::fmt::Write;

use super::ADDRESS_MASK;
use crate::memory::Memory;

/// The largest width or precision.
const WIDEST: usize = 4096;

#[derive(Default)]
struct Conversion {
    flags: Vec<u8>,
    width: usize,
    precision: Option<usize>,
    bits: u32,
}

/// The text for a block that holds the format's address and then one argument in each quadword.
pub fn format(memory: &Memory, mut block: u64) -> Result<Vec<u8>, String> {
    // The first doubleword of the next quadword, which has a word in its upper half.
    let mut next = || {
        block += 16;
        memory.read((block - 16) & ADDRESS_MASK & !15, 8).unwrap_or(0)
    };
    let string =
        |word: u64| memory.string(word >> 32 & ADDRESS_MASK, ADDRESS_MASK).ok_or("a string for spu_printf has no end");
    let (mut format, mut text) = (string(next())?.iter().copied().peekable(), Vec::new());
    while let Some(byte) = format.next() {
        if byte != b'%' || format.next_if_eq(&b'%').is_some() {
            text.push(byte);
            continue;
        }
        let mut conversion = Conversion { bits: 32, ..Conversion::default() };
        conversion.flags.extend(std::iter::from_fn(|| format.next_if(|byte| b"-+ #0".contains(byte))));
        let mut number = |format: &mut std::iter::Peekable<_>| match format.next_if_eq(&b'*') {
            Some(_) => next() as i64 >> 32,
            None => std::iter::from_fn(|| format.next_if(u8::is_ascii_digit))
                .fold(0, |number: i64, digit| (number * 10 + i64::from(digit - b'0')).min(WIDEST as i64)),
        };
        let width = number(&mut format);
        conversion.flags.extend((width < 0).then_some(b'-'));
        conversion.width = WIDEST.min(width.unsigned_abs() as usize);
        let precision = format.next_if_eq(&b'.').and_then(|_| usize::try_from(number(&mut format)).ok());
        conversion.precision = precision.map(|precision| precision.min(WIDEST));
        while let Some(length) = format.next_if(|byte| b"hljztL".contains(byte)) {
            conversion.bits = match length {
                b'h' => (conversion.bits / 2).max(8),
                _ if length == b'j' || length == b'l' && format.peek() == Some(&b'l') => 64,
                _ => conversion.bits,
            };
        }
        let (kind, argument) = (format.next().unwrap_or(b'%'), next());
        let (prefix, body, takes_zeros) = match kind {
            b'c' => (String::new(), vec![(argument >> 32) as u8], false),
            b's' => (
                String::new(),
                string(argument)?.iter().take(conversion.precision.unwrap_or(usize::MAX)).copied().collect(),
                false,
            ),
            b'd' | b'i' | b'o' | b'u' | b'x' | b'X' | b'p' => conversion.integer(kind, argument),
            b'e' | b'E' | b'f' | b'F' | b'g' | b'G' => conversion.float(kind, f64::from_bits(argument)),
            _ => return Err(format!("spu_printf's conversion `%{}` is not supported", kind.escape_ascii())),
        };
        let room = conversion.width.saturating_sub(prefix.len() + body.len());
        let padding = |byte, wanted: bool| std::iter::repeat_n(byte, if wanted { room } else { 0 });
        let (left, zeros) = (conversion.has(b'-'), takes_zeros && conversion.has(b'0') && !conversion.has(b'-'));
        text.extend(
            padding(b' ', !left && !zeros)
                .chain(prefix.bytes())
                .chain(padding(b'0', zeros))
                .chain(body)
                .chain(padding(b' ', left)),
        );
    }
    Ok(text)
}

impl Conversion {
    fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    fn sign(&self, is_negative: bool) -> String {
        let sign = [(is_negative, "-"), (self.has(b'+'), "+"), (self.has(b' '), " ")].into_iter().find(|sign| sign.0);
        sign.map_or("", |sign| sign.1).into()
    }

    /// The prefix, the digits, and whether zeros may pad between them.
    fn integer(&self, kind: u8, argument: u64) -> (String, Vec<u8>, bool) {
        let top = if self.bits == 64 { argument } else { argument >> 32 << (64 - self.bits) };
        let (unsigned, signed) = (top >> (64 - self.bits), top as i64 >> (64 - self.bits));
        let marked = |mark: &str| if self.has(b'#') && unsigned != 0 { mark.into() } else { String::new() };
        let (prefix, digits) = match kind {
            b'd' | b'i' => (self.sign(signed < 0), signed.unsigned_abs().to_string()),
            b'u' => (String::new(), unsigned.to_string()),
            b'o' => (String::new(), format!("{}{unsigned:o}", marked("0"))),
            b'X' => (marked("0X"), format!("{unsigned:X}")),
            _ => (marked("0x"), format!("{unsigned:x}")),
        };
        let digits = if unsigned == 0 { "" } else { &digits };
        (prefix, format!("{digits:0>0$}", self.precision.unwrap_or(1)).into(), self.precision.is_none())
    }

    fn float(&self, kind: u8, value: f64) -> (String, Vec<u8>, bool) {
        let (magnitude, precision) = (value.abs(), self.precision.unwrap_or(6));
        let scientific = |precision: usize| {
            let text = format!("{magnitude:.precision$e}");
            let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
            (digits.to_owned(), exponent.parse::<i32>().ok())
        };
        let is_general = kind.eq_ignore_ascii_case(&b'g');
        let (mut digits, exponent) = match (kind.to_ascii_lowercase(), scientific(precision.max(1) - 1).1.unwrap_or(0))
        {
            _ if !value.is_finite() => (magnitude.to_string().to_lowercase(), None),
            (b'e', _) => scientific(precision),
            (b'f', _) => (format!("{magnitude:.precision$}"), None),
            (_, exponent) if exponent < -4 || exponent >= precision.max(1) as i32 => scientific(precision.max(1) - 1),
            (_, exponent) => (format!("{magnitude:.0$}", (precision.max(1) as i32 - 1 - exponent) as usize), None),
        };
        if is_general && !self.has(b'#') && digits.contains('.') {
            digits.truncate(digits.trim_end_matches('0').trim_end_matches('.').len());
        } else if self.has(b'#') && value.is_finite() && !digits.contains('.') {
            digits.push('.');
        }
        if let Some(exponent) = exponent {
            let _ = write!(digits, "e{exponent:+03}");
        }
        let digits = if kind.is_ascii_uppercase() { digits.to_uppercase() } else { digits };
        (self.sign(value.is_sign_negative()), digits.into(), value.is_finite())
    }
}
