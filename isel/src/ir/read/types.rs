//! Reads types. Every pointer type becomes `ptr`.

use super::cursor::decimal;
use super::{Parser, Scope};
use crate::ir::types::Members;
use crate::ir::{MAX_INTEGER_BITS, MAX_LANES, Result, Scalar, Type, error_at};

/// What a function type says that a call's arguments do not.
pub(super) struct Signature {
    pub result: Type,
    /// The number of named parameters, if more may follow.
    pub named: Option<u32>,
}

/// The type that `word` spells, unless it is an integer type.
#[inline]
fn named_primitive(word: &[u8]) -> Option<Type> {
    Some(match word {
        b"ptr" => Type::PTR,
        b"void" => Type::Void,
        b"label" => Type::Label,
        b"float" => Type::Scalar(Scalar::Float),
        b"double" => Type::Scalar(Scalar::Double),
        b"half" => Type::Scalar(Scalar::Half),
        b"bfloat" => Type::Scalar(Scalar::BFloat),
        b"fp128" => Type::Scalar(Scalar::Fp128),
        b"x86_fp80" => Type::Scalar(Scalar::X86Fp80),
        b"ppc_fp128" => Type::Scalar(Scalar::PpcFp128),
        b"metadata" => Type::Metadata,
        b"token" => Type::Token,
        _ => return None,
    })
}

pub(super) fn is_type_word(word: &[u8]) -> bool {
    matches!(word, [b'i', b'0'..=b'9', ..]) || named_primitive(word).is_some()
}

impl<'a, S: Scope<'a>> Parser<'a, S> {
    #[inline(always)]
    pub(super) fn ty(&mut self) -> Result<Type> {
        let ty = self.simple_type()?;
        if matches!(self.cursor.peek(), b'*' | b'(' | b'a') { Ok(self.suffixes(ty)?.0) } else { Ok(ty) }
    }

    /// A type whose values can be in memory.
    #[inline]
    pub(super) fn data_type(&mut self) -> Result<Type> {
        let offset = self.cursor.offset();
        let ty = self.ty()?;
        if ty.is_data() { Ok(ty) } else { Err(error_at(offset, format!("{} has no size", self.show(ty)))) }
    }

    /// The type in a call: the result's, or the whole function's.
    pub(super) fn signature(&mut self) -> Result<Signature> {
        let ty = self.simple_type()?;
        if self.cursor.peek() == b'@' {
            return Ok(Signature { result: ty, named: None });
        }
        let (result, function) = self.suffixes(ty)?;
        Ok(function.unwrap_or(Signature { result, named: None }))
    }

    fn suffixes(&mut self, mut ty: Type) -> Result<(Type, Option<Signature>)> {
        let mut function = None;
        loop {
            if self.cursor.eat(b'*') {
                (ty, function) = (Type::PTR, None);
            } else if self.cursor.eat(b'(') {
                let (mut count, mut variadic) = (0, false);
                self.list(b')', |parser| {
                    variadic = parser.cursor.eat_word("...");
                    count += u32::from(!variadic);
                    if variadic { Ok(()) } else { parser.nested(Self::ty).map(drop) }
                })?;
                function = Some(Signature { result: ty, named: variadic.then_some(count) });
                ty = Type::Function;
            } else if !self.address_space()? {
                return Ok((ty, function));
            }
        }
    }

    /// Takes an `addrspace(0)`.
    pub(super) fn address_space(&mut self) -> Result<bool> {
        let start = self.cursor;
        if !self.cursor.eat_word("addrspace") {
            return Ok(false);
        }
        if self.cursor.eat(b'(') && self.cursor.eat_word("0") && self.cursor.eat(b')') {
            return Ok(true);
        }
        Err(start.error("an `addrspace` other than 0 is not supported"))
    }

    #[inline(always)]
    fn simple_type(&mut self) -> Result<Type> {
        if self.cursor.eat_word("ptr") {
            Ok(Type::PTR)
        } else if self.cursor.eat_word("i32") {
            Ok(Type::int(32))
        } else {
            self.rarer_type()
        }
    }

    #[inline(never)]
    fn rarer_type(&mut self) -> Result<Type> {
        for (word, bits) in [("i64", 64), ("i8", 8), ("i1", 1)] {
            if self.cursor.eat_word(word) {
                return Ok(Type::int(bits));
            }
        }
        let word = self.cursor.peek_word();
        let ty = match word {
            [b'i', digits @ ..] if let Some(bits) = decimal(digits) => {
                if !(1..=MAX_INTEGER_BITS.into()).contains(&bits) {
                    let limit = format!("an integer type has at least 1 bit and at most {MAX_INTEGER_BITS}");
                    return Err(self.cursor.error(format!("i{bits} is outside the limits")).help(limit));
                }
                Type::int(bits as u32)
            }
            [] => return self.nested(Self::compound_type),
            _ => named_primitive(word).ok_or_else(|| self.cursor.expected("a type"))?,
        };
        self.cursor.skip(word);
        Ok(ty)
    }

    fn compound_type(&mut self) -> Result<Type> {
        let offset = self.cursor.offset();
        let members = if self.cursor.eat(b'%') {
            let name = self.cursor.name()?;
            return self.scope.named_type(name, offset);
        } else if self.cursor.eat(b'[') {
            let length = self.cursor.number()?;
            self.cursor.expect_word("x")?;
            let element = self.data_type()?;
            self.cursor.expect(b']')?;
            Members::Array { element, length }
        } else if let Some(members) = self.struct_members()? {
            members
        } else if self.cursor.eat(b'<') {
            return self.vector_type();
        } else {
            return Err(self.cursor.expected("a type"));
        };
        let ty = self.scope.module().types.literal(members);
        self.scope.check_depth(ty, offset)?;
        Ok(ty)
    }

    /// Takes `{ ... }` or `<{ ... }>`.
    pub(super) fn struct_members(&mut self) -> Result<Option<Members>> {
        let mut after = self.cursor;
        let packed = after.eat(b'<');
        if !after.eat(b'{') {
            return Ok(None);
        }
        self.cursor = after;
        let mut fields = Vec::new();
        self.list(b'}', |parser| parser.data_type().map(|field| fields.push(field)))?;
        if packed {
            self.cursor.expect(b'>')?;
        }
        Ok(Some(Members::Struct { fields: fields.into(), packed }))
    }

    fn vector_type(&mut self) -> Result<Type> {
        let start = self.cursor;
        if self.cursor.eat_word("vscale") {
            return Err(start.error("scalable vectors (`vscale`) are not supported"));
        }
        let lanes = self.cursor.number()?;
        if !(1..=MAX_LANES.into()).contains(&lanes) {
            let limit = format!("a vector has at least 1 lane and at most {MAX_LANES}");
            return Err(start.error(format!("{lanes} lanes are outside the limits")).help(limit));
        }
        self.cursor.expect_word("x")?;
        let at_lane = self.cursor;
        let Type::Scalar(lane) = self.ty()? else { return Err(at_lane.expected("an integer, float or pointer type")) };
        self.cursor.expect(b'>')?;
        Ok(Type::Vector(lane, lanes as u16))
    }
}
