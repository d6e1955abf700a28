//! Reads constants: numbers, aggregates and constant expressions.

use super::attributes::flags;
use super::cursor::decimal;
use super::{Parser, Scope};
use crate::ir::{Binary, Cast, Flags, FloatPredicate, IntPredicate, Op, Result, Run, Scalar, Type, Value, error_at};

/// Whether a constant, rather than an attribute, can begin with `word`.
pub(super) fn is_constant_word(word: &[u8]) -> bool {
    matches!(word, b"null" | b"true" | b"false" | b"undef" | b"poison" | b"zeroinitializer" | b"none" | b"splat")
        || matches!(word, b"blockaddress" | b"dso_local_equivalent" | b"no_cfi" | [b'u' | b's', b'0', b'x', ..])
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

fn hexadecimal(digits: &[u8]) -> Option<u128> {
    u128::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
}

/// The bits of a double in a narrower format, if that holds it exactly.
fn narrow(double: u64, exponent_bits: u32, fraction_bits: u32) -> Option<u64> {
    let (exponent, fraction) = ((double >> 52 & 0x7ff) as i32, double & ((1 << 52) - 1));
    let infinite = (1 << exponent_bits) - 1;
    let rebiased = exponent - 1023 + infinite / 2;
    let dropped = 52 - fraction_bits;
    let (exponent, fraction, dropped) = match exponent {
        0x7ff => (infinite, fraction, dropped),
        0 => (0, fraction, 63),
        _ if rebiased >= infinite => return None,
        _ if rebiased <= 0 => (0, fraction | 1 << 52, (dropped + (1 - rebiased) as u32).min(63)),
        _ => (rebiased, fraction, dropped),
    };
    let sign_and_exponent = (double >> 63) << exponent_bits | exponent as u64;
    (fraction.trailing_zeros() >= dropped).then_some(sign_and_exponent << fraction_bits | fraction >> dropped)
}

/// The bits of a float constant. Decimal and plain hexadecimal ones are written as doubles, whatever their type.
fn float(word: &[u8], ty: Scalar) -> Option<u128> {
    let double = match (word, ty) {
        ([b'0', b'x', b'H', digits @ ..], Scalar::Half) | ([b'0', b'x', b'R', digits @ ..], Scalar::BFloat) => {
            return hexadecimal(digits).filter(|&bits| bits <= 0xffff);
        }
        ([b'0', b'x', b'K', digits @ ..], Scalar::X86Fp80) => return hexadecimal(digits),
        ([b'0', b'x', b'L', digits @ ..], Scalar::Fp128) | ([b'0', b'x', b'M', digits @ ..], Scalar::PpcFp128) => {
            return Some(hexadecimal(digits)?.rotate_left(64));
        }
        ([b'0', b'x', digits @ ..], _) => u64::try_from(hexadecimal(digits)?).ok()?,
        _ => str::from_utf8(word).ok()?.parse::<f64>().ok()?.to_bits(),
    };
    match ty {
        Scalar::Double => Some(double),
        Scalar::Float => narrow(double, 8, 23),
        Scalar::Half => narrow(double, 5, 10),
        Scalar::BFloat => narrow(double, 8, 7),
        _ => Some(0).filter(|_| double == 0),
    }
    .map(u128::from)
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
        let (start, base) = (self.cursor, self.stack.len());
        let offset = start.offset();
        let op = match (self.cursor.word(), ty) {
            (word @ ([b'0'..=b'9' | b'-' | b'+', ..] | [b'u' | b's', b'0', ..]), _) => self.number(word, ty, offset)?,
            (b"null", Type::PTR) | (b"none", Type::Token) => Op::Zero,
            (b"true", Type::BOOL) => Op::Bits(1),
            (b"false", Type::BOOL) => Op::Bits(0),
            (b"zeroinitializer", _) if ty.is_data() => Op::Zero,
            (b"undef", _) if ty.is_data() => Op::Undef,
            (b"poison", _) if ty.is_data() => Op::Poison,
            (b"" | b"dso_local_equivalent" | b"no_cfi", Type::PTR) if self.cursor.eat(b'@') => {
                let name = self.cursor.name()?;
                Op::Global(self.scope.global(name, offset)?)
            }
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
        };
        Ok(self.add_constant(op, ty, offset, base))
    }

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
                let value = decimal(word).or_else(|| integer(word, &mut words).map(|()| words[0]));
                value.map(|value| Op::Bits(value & u64::MAX >> (64 - bits)))
            }
            Type::Scalar(Scalar::Int(bits)) => {
                let end = start + usize::from(bits).div_ceil(64);
                self.graph.words.resize(end, 0);
                let valid = integer(word, &mut self.graph.words[start..]);
                self.graph.words[end - 1] &= u64::MAX >> (bits.wrapping_neg() % 64);
                valid.map(|()| Op::WideBits(Run::new(start, end)))
            }
            Type::Scalar(scalar) if scalar.is_float() => float(word, scalar).map(|bits| {
                if scalar.bits(0) <= 64 {
                    return Op::Bits(bits as u64);
                }
                self.graph.words.extend([bits as u64, (bits >> 64) as u64]);
                Op::WideBits(Run::new(start, start + 2))
            }),
            _ => None,
        };
        op.ok_or_else(|| {
            let error = error_at(offset, format!("`{}` is not a value of type {}", word.escape_ascii(), self.show(ty)));
            match (ty, float(word, Scalar::Double)) {
                (Type::Scalar(Scalar::Float), Some(double)) => {
                    let nearest = f64::from(f64::from_bits(double as u64) as f32).to_bits();
                    error.help(format!("a float constant must be exact; the nearest is 0x{nearest:016X}"))
                }
                _ => error,
            }
        })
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
