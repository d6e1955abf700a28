//! Reads the attributes of parameters and functions, and the flags of instructions. Unknown attributes are hints, and
//! are skipped with whatever they have in parentheses.

use super::constants::is_constant_word;
use super::cursor::Cursor;
use super::types::is_type_word;
use super::{Parser, Scope};
use crate::ir::{AttributeGroup, Attributes, Flags, Parameter, Passing, Result, Type};

/// Reads any flags.
#[inline]
pub(super) fn flags(cursor: &mut Cursor) -> Flags {
    let mut flags = Flags::empty();
    while !begins_usual_type(cursor)
        && let Some(flag) = cursor.eat_keyword(flag)
    {
        flags |= flag;
    }
    flags
}

/// A quick test that spares looking for flags or attributes where most have none.
#[inline(always)]
fn begins_usual_type(cursor: &Cursor) -> bool {
    [b"ptr ", b"i32 ", b"i64 "].into_iter().any(|start| cursor.starts_with(start))
        || [b"ptr,", b"i32,", b"i64,"].into_iter().any(|start| cursor.starts_with(start))
        || cursor.starts_with(b"void ")
}

#[inline]
fn flag(word: &[u8]) -> Option<Flags> {
    Some(match word {
        b"nuw" => Flags::NO_UNSIGNED_WRAP,
        b"nsw" | b"nusw" => Flags::NO_SIGNED_WRAP,
        b"exact" => Flags::EXACT,
        b"disjoint" => Flags::DISJOINT,
        b"nneg" => Flags::NON_NEGATIVE,
        b"samesign" => Flags::SAME_SIGN,
        b"inbounds" => Flags::IN_BOUNDS,
        b"volatile" => Flags::VOLATILE,
        b"nnan" => Flags::NO_NANS,
        b"ninf" => Flags::NO_INFINITIES,
        b"nsz" => Flags::NO_SIGNED_ZEROS,
        b"arcp" => Flags::RECIPROCAL,
        b"contract" => Flags::CONTRACT,
        b"afn" => Flags::APPROXIMATE,
        b"reassoc" => Flags::REASSOCIATE,
        b"fast" => Flags::FAST,
        b"weak" | b"atomic" => Flags::empty(),
        _ => return None,
    })
}

impl<'a, S: Scope<'a>> Parser<'a, S> {
    /// Reads attributes up to a type, a value or punctuation. Calling conventions are among them.
    #[inline(always)]
    pub(super) fn parameter_attributes(&mut self, ty: Type) -> Result<Parameter> {
        self.cursor.eat_word("noundef");
        let mut parameter = Parameter::plain(ty);
        if matches!(self.cursor.peek(), b'a'..=b'z' | b'"') && !begins_usual_type(&self.cursor) {
            self.add_attributes(&mut parameter)?;
        }
        Ok(parameter)
    }

    fn add_attributes(&mut self, parameter: &mut Parameter) -> Result<()> {
        loop {
            if self.cursor.peek() == b'"' {
                self.string_attribute()?;
                continue;
            }
            if !self.cursor.peek().is_ascii_lowercase() || begins_usual_type(&self.cursor) {
                return Ok(());
            }
            let start = self.cursor;
            match self.cursor.word() {
                b"noundef" | b"nonnull" | b"fastcc" => {}
                b"signext" => parameter.passing = Passing::SignExtended,
                b"zeroext" => parameter.passing = Passing::ZeroExtended,
                b"nest" => parameter.passing = Passing::Nest,
                b"inreg" => parameter.in_register = true,
                b"byval" => parameter.passing = Passing::ByValue(self.type_argument()?),
                b"elementtype" => parameter.passing = Passing::Element(self.type_argument()?),
                b"sret" => parameter.passing = Passing::Result(self.type_argument()?),
                b"align" => {
                    let parenthesized = self.cursor.eat(b'(');
                    parameter.align = self.cursor.alignment()?;
                    if parenthesized {
                        self.cursor.expect(b')')?;
                    }
                }
                word if is_type_word(word)
                    || is_constant_word(word)
                    || (word == b"c" && self.cursor.peek() == b'"') =>
                {
                    self.cursor = start;
                    return Ok(());
                }
                b"ccc" | b"coldcc" | b"tailcc" | b"preserve_mostcc" => {}
                word if word.ends_with(b"cc") || matches!(word, b"inalloca" | b"preallocated" | b"swifterror") => {
                    return Err(start.error(format!("`{}` is not supported", word.escape_ascii())));
                }
                _ => self.skip_arguments()?,
            }
        }
    }

    fn type_argument(&mut self) -> Result<Type> {
        self.cursor.expect(b'(')?;
        let ty = self.data_type()?;
        self.cursor.expect(b')')?;
        Ok(ty)
    }

    pub(super) fn skip_arguments(&mut self) -> Result<()> {
        if self.cursor.peek() == b'(' { self.cursor.skip_brackets() } else { Ok(()) }
    }

    fn string_attribute(&mut self) -> Result<(&'a str, &'a str)> {
        let key = self.cursor.text_string()?;
        Ok((key, if self.cursor.eat(b'=') { self.cursor.text_string()? } else { "" }))
    }

    /// Reads one function attribute other than a reference to a group.
    pub(super) fn function_attribute(&mut self, group: &mut AttributeGroup<'a>) -> Result<()> {
        if self.cursor.peek() == b'"' {
            match self.string_attribute()? {
                ("target-cpu", cpu) => group.cpu = Some(cpu),
                ("target-features", features) => group.features = Some(features),
                ("disable-tail-calls", "true") => group.flags |= Attributes::NO_TAIL_CALLS,
                ("use-soft-float", "true") => group.flags |= Attributes::SOFT_FLOAT,

                ("interrupt", _) => group.flags |= Attributes::INTERRUPT,
                _ => {}
            }
            return Ok(());
        }
        group.flags |= match self.cursor.word() {
            [] => return Err(self.cursor.expected("an attribute")),
            b"nounwind" => Attributes::NO_UNWIND,
            b"returns_twice" => Attributes::RETURNS_TWICE,
            b"uwtable" => Attributes::UNWIND_TABLE,
            _ => Attributes::empty(),
        };
        if self.cursor.eat(b'=') {
            self.cursor.number()?;
        }
        self.skip_arguments()
    }
}
