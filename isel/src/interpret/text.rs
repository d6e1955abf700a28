//! Values as people write them: `-3`, `0xff`, `true`, `1.5`, `nan`, `<1, 2>`, `{1, 2.0}`.

use dashu_int::IBig;

use super::datum::{Datum, Lane, State, member_types};
use super::{float, integer};
use crate::ir::{Module, Scalar, Type};

impl Datum {
    /// Reads a value of type `ty` from the start of `text`, and leaves the rest there. The error is a message.
    pub fn parse(module: &Module, ty: Type, text: &mut &str) -> Result<Self, String> {
        let expect = |text: &mut &str, wanted: &[char]| {
            let rest = text.trim_start().strip_prefix(wanted);
            rest.map(|rest| *text = rest)
                .ok_or_else(|| format!("expected `{}` in a value of type {}", wanted[0], module.types.show(ty)))
        };
        let Type::Scalar(scalar) = ty else {
            expect(text, &[brackets(module, ty).0, '<', '{', '['])?;
            let members = member_types(module, ty).enumerate().map(|(index, member)| {
                if index > 0 {
                    expect(text, &[','])?;
                }
                Self::parse(module, member, text)
            });
            let members = members.collect::<Result<_, _>>()?;
            return expect(text, &[brackets(module, ty).1, '>', '}', ']']).map(|()| Self::Members(members));
        };
        let word;
        (word, *text) = text
            .trim_start()
            .split_at(text.trim_start().find([',', '>', '}', ']', ')', ' ']).unwrap_or(text.trim_start().len()));
        parse_scalar(scalar, module.bits_of(ty), word)
            .map(Self::from)
            .ok_or_else(|| format!("`{word}` is not a value of type {scalar}"))
    }

    /// The value as [`Self::parse`] reads it.
    pub fn show(&self, module: &Module, ty: Type) -> String {
        let (Self::Lane(lane), Type::Scalar(scalar)) = (self, ty) else {
            let members: Vec<String> = self
                .members()
                .iter()
                .zip(member_types(module, ty))
                .map(|(member, ty)| member.show(module, ty))
                .collect();
            let (open, close) = brackets(module, ty);
            return if ty == Type::Void { "void".into() } else { format!("{open}{}{close}", members.join(", ")) };
        };
        match scalar {
            _ if lane.state == State::Poison => "poison".into(),
            _ if lane.state == State::AnyNan && scalar.is_float() => "nan".into(),
            _ if !lane.is_known() => "undef".into(),
            Scalar::Int(1) => (lane.low() != 0).to_string(),
            Scalar::Int(width) => lane.number(width.into(), true).to_string(),
            _ if scalar == Scalar::Ptr || float::is_nan(scalar, lane) => format!("{:#x}", lane.bits),
            _ => float::show(scalar, lane),
        }
    }
}

fn brackets(module: &Module, ty: Type) -> (char, char) {
    match ty {
        Type::Vector(..) => ('<', '>'),
        _ if module.types.is_struct(ty) => ('{', '}'),
        _ => ('[', ']'),
    }
}

/// For a float, hexadecimal digits with no exponent are its bits.
fn parse_scalar(scalar: Scalar, width: u32, word: &str) -> Option<Lane> {
    let number = match word {
        "poison" => return Some(Lane::poison()),
        "undef" => return Some(Lane::any(width)),
        "true" if width == 1 => IBig::ONE,
        "false" | "null" => IBig::ZERO,
        _ if scalar.is_float() && (!word.starts_with("0x") || word.contains('p')) => return float::parse(scalar, word),
        _ => IBig::from_str_with_radix_prefix(word).ok()?.0,
    };
    (integer::fits(&number, width, true) || integer::fits(&number, width, false)).then(|| Lane::wrapped(number, width))
}
