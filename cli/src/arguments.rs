//! The arguments of a call, as people write them.

use fourge_isel::interpret::Datum;
use fourge_isel::ir::{GlobalId, Module, Parameter, Type};

use crate::harness::{buffer_size, quoted};

/// One argument.
#[derive(Clone, PartialEq)]
pub enum Argument {
    Value(Datum),
    /// A pointer to memory that starts with these bytes and goes on with zeros. It is written as a string.
    Buffer(Vec<u8>),
}

impl Argument {
    /// Reads an argument from the start of `text`, and leaves the rest there. The error is a message.
    pub fn parse(module: &Module, parameter: &Parameter, text: &mut &str) -> Result<Self, String> {
        let Some(rest) = text.trim_start().strip_prefix('"').filter(|_| parameter.ty == Type::PTR) else {
            return Datum::parse(module, parameter.ty, text).map(Self::Value);
        };
        let (string, rest) = rest.split_once('"').ok_or("the string has no end")?;
        *text = rest;
        let mut pieces = string.split('\\');
        let mut bytes = pieces.next().unwrap_or_default().as_bytes().to_vec();
        for piece in pieces {
            bytes.push(
                piece
                    .get(..2)
                    .and_then(|digits| u8::from_str_radix(digits, 16).ok())
                    .ok_or("expected two hexadecimal digits after `\\`")?,
            );
            bytes.extend(piece[2..].bytes());
        }
        let most = buffer_size(module, parameter);
        if bytes.len() as u64 <= most {
            Ok(Self::Buffer(bytes))
        } else {
            Err(format!("a string can have at most {most} bytes"))
        }
    }

    fn show(&self, module: &Module, ty: Type) -> String {
        match self {
            Self::Value(datum) => datum.show(module, ty),
            Self::Buffer(bytes) => {
                quoted(&bytes[..bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)])
            }
        }
    }
}

/// A function with its arguments.
#[derive(Clone)]
pub struct Call {
    pub function: GlobalId,
    pub arguments: Vec<Argument>,
}

/// The function that the module defines under this name, with its parameters. The error is a message.
pub fn find_function<'m>(module: &'m Module, name: &str) -> Result<(GlobalId, &'m [Parameter]), String> {
    let name = name.trim().trim_start_matches('@').trim_matches('"');
    let found = module.defined_functions().find(|(id, _)| *module.global(*id).name == *name.as_bytes());
    found.map(|(id, function)| (id, &function.parameters[..])).ok_or_else(|| {
        let nearest =
            fourge_asm::nearest_name(name, module.defined_functions().map(|(id, _)| module.global(id).display_name()));
        format!(
            "the module defines no function `@{name}`{}",
            nearest.map_or(String::new(), |nearest| format!("; did you mean `@{nearest}`?"))
        )
    })
}

impl Call {
    /// Reads `@name(arguments)` from the start of `text`, and leaves the rest there. The error is a message.
    pub fn parse(module: &Module, text: &mut &str) -> Result<Self, String> {
        let name;
        (name, *text) = text.split_once('(').ok_or("expected `@function(arguments)`")?;
        let (function, parameters) = find_function(module, name)?;
        let expect = |text: &mut &str, separator: &str| {
            let rest = text.trim_start().strip_prefix(separator);
            rest.map(|rest| *text = rest)
                .ok_or_else(|| format!("`{}` takes {} arguments", name.trim(), parameters.len()))
        };
        let mut arguments = Vec::new();
        for parameter in parameters {
            expect(text, if arguments.is_empty() { "" } else { "," })?;
            arguments.push(Argument::parse(module, parameter, text)?);
        }
        expect(text, ")").map(|()| Self { function, arguments })
    }

    /// The call as [`Self::parse`] reads it.
    pub fn show(&self, module: &Module) -> String {
        let global = module.global(self.function);
        let parameters = global.function().map_or(&[][..], |function| &function.parameters);
        let arguments: Vec<String> = self
            .arguments
            .iter()
            .zip(parameters)
            .map(|(argument, parameter)| argument.show(module, parameter.ty))
            .collect();
        format!("@{}({})", global.display_name(), arguments.join(", "))
    }

    /// The type of the result.
    pub fn result_type(&self, module: &Module) -> Type {
        module.global(self.function).function().map_or(Type::Void, |function| function.result.ty)
    }
}
