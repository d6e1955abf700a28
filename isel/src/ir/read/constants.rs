//! Reads constants: numbers, aggregates and constant expressions.

use super::attributes::flags;
use super::cursor::decimal;
use super::floats;
use super::{Parser, Scope};
use crate::ir::{Binary, Cast, Flags, FloatPredicate, IntPredicate, Op, Result, Run, Scalar, Type, Value, error_at};

/// Whether a constant, rather than an attribute, can begin with `word`.
pub(super) fn is_constant_word(word: &[u8]) -> bool {
    matches!(word, b"null" | b"true" | b"false" | b"undef" | b"poison" | b"zeroinitializer" | b"none" | b"splat")
        || matches!(word, b"blockaddress" | b"dso_local_equivalent" | b"no_cfi" | [b'u' | b's' | b'f', b'0', b'x', ..])
        || expression_operator(word).is_some()
}

/// The operator of a constant expression, with placeholders for what follows the word.
fn expression_operator(word: &[u8]) -> Option<Op> {
    match word {
        b"getelementptr" => Some(Op::GetElementPtr(Type::Void)),
        b"icmp" => Some(Op::ICmp(IntPredicate::Eq)),
        b"fcmp" => Some(Op::FCmp(FloatPredicate::False)),
        b"select" => Some(Op::Select),
        b"fneg" => Some(Op::FNeg),
        b"extractelement" => Some(Op::ExtractElement),
        b"insertelement" => Some(Op::InsertElement),
        b"shufflevector" => Some(Op::ShuffleVector),
        _ => Cast::from_word(word).map(Op::Cast).or_else(|| Binary::from_word(word).map(Op::Binary)),
    }
}

/// Fills `words` with an integer constant, modulo their width.
fn integer(word: &[u8], words: &mut [u64]) -> Option<()> {
    let (negative, radix, digits) = match word {
        [b'-', digits @ ..] => (true, 10, digits),
        [b'u' | b's', b'0', b'x', digits @ ..] => (false, 16, digits),
        _ => (false, 10, word),
    };
    digits.first()?;
    for &digit in digits {
        let digit = i128::from(char::from(digit).to_digit(radix)?);
        let mut carry = if negative { -digit } else { digit };
        for word in words.iter_mut() {
            carry += i128::from(*word) * i128::from(radix);
            *word = carry as u64;
            carry >>= 64;
        }
    }
    Some(())
}

impl<'a, S: Scope<'a>> Parser<'a, S> {
    pub(super) fn typed_constant(&mut self) -> Result<Value> {
        let ty = self.ty()?;
        self.constant(ty)
    }

    fn push_typed_constant(&mut self) -> Result<()> {
        let value = self.typed_constant()?;
        self.stack.push(value);
        Ok(())
    }

    /// Reads a constant of type `ty`. The verifier checks the types of its operands.
    pub(super) fn constant(&mut self, ty: Type) -> Result<Value> {
        let (offset, base) = (self.cursor.offset(), self.stack.len());
        let op = match ty {
            Type::Scalar(Scalar::Int(bits @ ..=64)) if let Some(value) = self.cursor.eat_keyword(decimal) => {
                Op::Bits(value & u64::MAX >> (64 - bits))
            }
            Type::PTR if self.cursor.eat(b'@') => self.global(offset)?,
            _ => self.rarer_constant(ty)?,
        };
        Ok(self.add_constant(op, ty, offset, base))
    }

    #[inline]
    fn global(&mut self, offset: u32) -> Result<Op> {
        let name = self.cursor.name()?;
        self.scope.global(name, offset).map(Op::Global)
    }

    #[inline(never)]
    fn rarer_constant(&mut self, ty: Type) -> Result<Op> {
        let (start, offset) = (self.cursor, self.cursor.offset());
        Ok(match (self.cursor.word(), ty) {
            (word @ ([b'0'..=b'9' | b'-' | b'+', ..] | [b'u' | b's' | b'f', b'0', ..]), _) => {
                self.number(word, ty, offset)?
            }
            (b"null", Type::PTR) | (b"none", Type::Token) => Op::Zero,
            (b"true", Type::BOOL) => Op::Bits(1),
            (b"false", Type::BOOL) => Op::Bits(0),
            (b"zeroinitializer", _) if ty.is_data() => Op::Zero,
            (b"undef", _) if ty.is_data() => Op::Undef,
            (b"poison", _) if ty.is_data() => Op::Poison,
            (b"dso_local_equivalent" | b"no_cfi", Type::PTR) if self.cursor.eat(b'@') => self.global(offset)?,
            (b"", Type::Aggregate(_) | Type::Vector(..)) => self.nested(Self::members)?,
            (b"c", Type::Aggregate(_)) => {
                let start = self.graph.bytes.len();
                self.graph.bytes.extend_from_slice(&self.cursor.string()?);
                Op::Bytes(Run::new(start, self.graph.bytes.len()))
            }
            (b"splat", Type::Vector(..)) => {
                self.cursor.expect(b'(')?;
                self.nested(Self::push_typed_constant)?;
                self.cursor.expect(b')')?;
                Op::Splat
            }
            (b"blockaddress", Type::PTR) => self.block_address()?,
            (word, _) if let Some(op) = expression_operator(word) => self.nested(|parser| parser.expression(op, ty))?,
            _ => return Err(start.expected(&format!("a value of type {}", self.show(ty)))),
        })
    }

    #[inline(always)]
    pub(super) fn add_constant(&mut self, op: Op, ty: Type, offset: u32, base: usize) -> Value {
        let node = self.node(op, ty, Flags::empty(), offset, base);
        self.graph.constants.push(node);
        Value::constant(self.graph.constants.len() - 1)
    }

    fn number(&mut self, word: &[u8], ty: Type, offset: u32) -> Result<Op> {
        let start = self.graph.words.len();
        let op = match ty {
            Type::Scalar(Scalar::Int(bits @ ..=64)) => {
                let mut words = [0];
                integer(word, &mut words).map(|()| Op::Bits(words[0] & u64::MAX >> (64 - bits)))
            }
            Type::Scalar(Scalar::Int(bits)) => {
                let end = start + usize::from(bits).div_ceil(64);
                self.graph.words.resize(end, 0);
                let valid = integer(word, &mut self.graph.words[start..]);
                self.graph.words[end - 1] &= u64::MAX >> (bits.wrapping_neg() % 64);
                valid.map(|()| Op::WideBits(Run::new(start, end)))
            }
            Type::Scalar(scalar) if scalar.is_float() => {
                floats::literal(word, self.nan_payload(word)?, scalar).map(|bits| {
                    if scalar.bits(0) <= 64 {
                        return Op::Bits(bits as u64);
                    }
                    self.graph.words.extend([bits as u64, (bits >> 64) as u64]);
                    Op::WideBits(Run::new(start, start + 2))
                })
            }
            _ => None,
        };
        op.ok_or_else(|| {
            error_at(offset, format!("`{}` is not a value of type {}", word.escape_ascii(), self.show(ty)))
        })
    }

    /// Takes the parentheses after a word such as `+snan`.
    fn nan_payload(&mut self, word: &[u8]) -> Result<Option<u128>> {
        if !word.ends_with(b"nan") || !self.cursor.eat(b'(') {
            return Ok(None);
        }
        let payload =
            self.cursor.keyword(|word| floats::hexadecimal(word.strip_prefix(b"0x")?), "a payload such as `0x1`")?;
        self.cursor.expect(b')').map(|()| Some(payload))
    }

    fn members(&mut self) -> Result<Op> {
        let angled = self.cursor.eat(b'<');
        let mut after = self.cursor;
        let close = match after.peek() {
            b'{' if after.eat(b'{') => b'}',
            _ if angled => b'>',
            b'[' if after.eat(b'[') => b']',
            _ => return Err(after.expected("a constant")),
        };
        self.cursor = after;
        self.list(close, Self::push_typed_constant)?;
        if angled && close == b'}' {
            self.cursor.expect(b'>')?;
        }
        Ok(Op::Members)
    }

    fn block_address(&mut self) -> Result<Op> {
        let offset = self.cursor.offset();
        let (function, label) = self.cursor.block_address()?;
        self.graph.block_addresses.push((self.scope.global(function, offset)?, label));
        Ok(Op::BlockAddress(self.graph.block_addresses.len() as u32 - 1))
    }

    fn expression(&mut self, mut op: Op, ty: Type) -> Result<Op> {
        flags(&mut self.cursor);
        match &mut op {
            Op::ICmp(predicate) => *predicate = self.cursor.keyword(IntPredicate::from_word, "a predicate")?,
            Op::FCmp(predicate) => *predicate = self.cursor.keyword(FloatPredicate::from_word, "a predicate")?,
            _ if self.cursor.eat_word("inrange") => self.skip_arguments()?,
            _ => {}
        }
        self.cursor.expect(b'(')?;
        if let Op::GetElementPtr(element) = &mut op {
            *element = self.data_type()?;
            self.cursor.expect(b',')?;
        }
        self.list(b')', |parser| {
            parser.cursor.eat_word("inrange");
            parser.push_typed_constant()?;
            let at_cast = parser.cursor;
            if parser.cursor.eat_word("to") && parser.ty()? != ty {
                return Err(at_cast.error(format!("this must be a cast to {}", parser.show(ty))));
            }
            Ok(())
        })?;
        Ok(op)
    }
}
