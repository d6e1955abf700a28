//! The ways of `run` that need the IR itself: `--call`, and `--engine ir`.

use std::io::{self, Write};

use fourge_asm::{Diagnostic, Result, Source};
use fourge_isel::Output;
use fourge_isel::interpret::{Datum, Interpreter, Program, Stop};
use fourge_isel::ir::{Module, Type, error_at};

use crate::arguments::{Argument, Call, find_function};
use crate::build::Inputs;
use crate::files;
use crate::harness::{Subject, interpreter_arguments};
use crate::run::{EmulatorOptions, EngineName};

/// The exit status of an abort, and of a run that reaches its limit.
const ABORTED: u8 = 134;
const LIMIT_REACHED: u8 = 124;

/// Runs the first input, which is IR, or calls the function that `words` names. Returns the exit status.
pub fn run(inputs: &Inputs, words: &[String], emulator: &EmulatorOptions) -> Result<u8> {
    let source = inputs.translation.read_ir(&inputs.paths[0])?;
    let run = || {
        let options = inputs.translation.options(Output::Object);
        let mut module = Module::read(&source.bytes)?;
        let machine = module.choose_machine(options.machine)?;
        let call = words
            .split_first()
            .map(|(name, words)| parse_call(&module, name, words).map_err(Diagnostic::new))
            .transpose()?;
        let (Some(call), false) = (&call, emulator.engine == EngineName::Ir) else {
            if inputs.paths.len() > 1 {
                return Err(
                    Diagnostic::new("the IR interpreter runs one module").help("join the modules with llvm-link -S")
                );
            }
            return interpret(&source, &module, &Program::new(&module, machine)?, call.as_ref(), emulator);
        };
        let others = inputs.translation.for_machine(&machine).objects(&inputs.paths[1..])?;
        let settings = emulator.settings(&inputs.paths[0])?;
        let mut subject =
            Subject::new((&source, &module, machine), &[call.function], &options, (&others, false), settings)?;
        let effects = subject.call(call.function, &call.arguments, false)?;
        emulator.print_statistics(&subject.process);
        match effects.result {
            Ok(result) => print_result(&module, call, &result),
            Err((outcome, report)) => {
                _ = writeln!(io::stderr(), "fourge: {report}");
                Ok(outcome.status())
            }
        }
    };
    run().map_err(|error| error.in_source(&source))
}

fn parse_call(module: &Module, name: &str, words: &[String]) -> std::result::Result<Call, String> {
    let (function, parameters) = find_function(module, name)?;
    if words.len() != parameters.len() {
        return Err(format!("`{name}` takes {} arguments, not {}", parameters.len(), words.len()));
    }
    let parse = |(parameter, word): (_, &String)| {
        let mut rest = word.as_str();
        let argument = Argument::parse(module, parameter, &mut rest)?;
        if rest.trim().is_empty() { Ok(argument) } else { Err(format!("unexpected `{rest}` in `{word}`")) }
    };
    Ok(Call { function, arguments: parameters.iter().zip(words).map(parse).collect::<std::result::Result<_, _>>()? })
}

fn print_result(module: &Module, call: &Call, result: &Datum) -> Result<u8> {
    let ty = call.result_type(module);
    if ty != Type::Void {
        files::print(format!("{}\n", result.show(module, ty)).as_bytes())?;
    }
    Ok(0)
}

fn interpret(
    source: &Source,
    module: &Module,
    program: &Program,
    call: Option<&Call>,
    emulator: &EmulatorOptions,
) -> Result<u8> {
    let settings = emulator.settings(source.name.as_ref())?;
    let mut interpreter = Interpreter::new(program, 0);
    let steps = settings.max_instructions.unwrap_or(u64::MAX);
    interpreter.steps_left = steps;
    interpreter.input = Box::new(io::stdin());
    interpreter.output = Box::new(|stream, bytes| {
        _ = if stream == 2 { io::stderr().write_all(bytes).ok() } else { files::print(bytes).ok() }
    });
    let outcome = match call {
        Some(call) => {
            let arguments = interpreter_arguments(&mut interpreter, module, call.function, &call.arguments, |_| None);
            interpreter
                .construct()
                .and_then(|()| interpreter.call(call.function, arguments))
                .map(|result| print_result(module, call, &result))
        }
        None => interpreter
            .run_main(&settings.arguments.iter().map(|word| word.as_encoded_bytes().to_vec()).collect::<Vec<_>>())
            .map(Ok),
    };
    if settings.count {
        _ = writeln!(io::stderr(), "instructions: {}", steps - interpreter.steps_left);
    }
    let (message, status) = match outcome {
        Ok(status) => return status,
        Err(Stop::Exit(status)) => return Ok(status),
        Err(Stop::Invalid(error)) => return Err(error),
        Err(Stop::Undefined(reason)) => {
            return Err(error_at(interpreter.position, format!("undefined behaviour: {reason}")));
        }
        Err(Stop::Unsupported(what)) => {
            return Err(error_at(interpreter.position, format!("the IR interpreter does not support {what}")));
        }
        Err(Stop::Abort) => ("the program aborted", ABORTED),
        Err(Stop::Limit) => ("the program reached the limit on instructions or on nested calls", LIMIT_REACHED),
    };
    _ = writeln!(io::stderr(), "{}", error_at(interpreter.position, message).in_source(source));
    Ok(status)
}
