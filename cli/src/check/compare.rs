//! Runs one call in the interpreter and in compiled code, and compares all that the two did.

use std::cell::RefCell;

use fourge_asm::{Machine, Result};
use fourge_emu::{Buffer, Engine, Outcome, Process};
use fourge_isel::interpret::{Byte, Datum, Interpreter, Program, Stop};
use fourge_isel::ir::{GlobalId, Module};
use fourge_isel::{Output, compile};

use super::Job;
use crate::arguments::{Argument, Call};
use crate::harness::{Effects, Subject, captured, interpreter_arguments, link_loosely};

/// Compiled code may run this many instructions for each that the interpreter may.
const INSTRUCTIONS_PER_STEP: u64 = 20;

/// One thing that the two sides disagree on.
#[derive(Clone)]
pub struct Difference {
    pub what: String,
    pub expected: String,
    pub actual: String,
}

impl Difference {
    /// What a difference in the result is called.
    pub const RESULT: &str = "the result";

    fn new(what: impl Into<String>, expected: impl Into<String>, actual: impl Into<String>) -> Option<Self> {
        Some(Self { what: what.into(), expected: expected.into(), actual: actual.into() })
    }
}

pub enum Verdict {
    Same,
    Differs(Difference),
    /// The input says nothing, for this reason.
    LeftOut(String),
}

/// What the interpreter saw.
#[derive(PartialEq)]
struct Expectation {
    /// The result, or the exit status; `None` for an abort.
    result: std::result::Result<Datum, Option<u8>>,
    output: Vec<u8>,
    /// The contents of each buffer and of each variable that was used, with its name and address.
    memory: Vec<(String, u64, Vec<Byte>)>,
}

pub struct Comparer<'m> {
    job: &'m Job<'m>,
    machine: Machine,
    pub module: &'m Module<'m>,
    pub program: &'m Program<'m>,
    subject: Subject<'m>,
    /// What the interpreter may still spend on the function in hand.
    pub steps_left: u64,
}

impl<'m> Comparer<'m> {
    pub fn new(
        job: &'m Job<'m>,
        module: &'m Module<'m>,
        program: &'m Program<'m>,
        machine: Machine,
        functions: &[GlobalId],
    ) -> Result<Self> {
        let settings = captured(Engine::Interpreter, job.effort.max_steps.saturating_mul(INSTRUCTIONS_PER_STEP) / 10);
        let options = job.translation.options(Output::Object);
        let subject = Subject::new(
            (job.source, module, machine),
            functions,
            &options,
            (job.against, !job.against.is_empty()),
            settings,
        )?;
        Ok(Self { job, machine, module, program, subject, steps_left: u64::MAX })
    }

    /// Whether the function is run as a whole program.
    pub fn is_main(&self, function: GlobalId) -> bool {
        *self.module.global(function).name == *b"main"
    }

    /// Compares one call, which may take `steps` in the interpreter.
    pub fn compare(&mut self, call: &Call, steps: u64) -> Result<Verdict> {
        let expected = match self.interpret(call, steps, 0)? {
            Ok(expected) => expected,
            Err(reason) => return Ok(Verdict::LeftOut(reason)),
        };
        let effects = if self.is_main(call.function) {
            self.run_whole()?
        } else {
            self.subject.call(call.function, &call.arguments, true)?
        };
        let Some(difference) = self.difference(call, &expected, &effects) else {
            let ty = call.result_type(self.module);
            let is_vacuous = expected
                .result
                .as_ref()
                .is_ok_and(|result| *result != Datum::VOID && !result.says_anything(self.module, ty));
            return Ok(if is_vacuous {
                Verdict::LeftOut("the result is poison or may be anything".into())
            } else {
                Verdict::Same
            });
        };
        // The stack and the heap are not where compiled code has them, so see whether that matters.
        Ok(match self.interpret(call, steps, 1)? {
            Ok(again)
                if self
                    .difference(call, &again, &effects)
                    .is_some_and(|other| other.expected == difference.expected) =>
            {
                Verdict::Differs(difference)
            }
            _ => Verdict::LeftOut("it depends on where objects lie".into()),
        })
    }

    /// The inner error says why the run shows nothing.
    fn interpret(&mut self, call: &Call, steps: u64, variant: u8) -> Result<std::result::Result<Expectation, String>> {
        let (module, subject, output) = (self.module, &self.subject, RefCell::new(Vec::new()));
        let mut interpreter = Interpreter::new(self.program, variant);
        interpreter.steps_left = steps;
        interpreter.output = Box::new(|stream, bytes| output.borrow_mut().extend(bytes.iter().filter(|_| stream == 1)));
        let (outcome, arguments) = if self.is_main(call.function) {
            (interpreter.run_main(&[b"program".to_vec()]).and_then(|status| Err(Stop::Exit(status))), Vec::new())
        } else {
            interpreter.placed.extend(subject.addresses.iter().copied());
            let arguments = interpreter_arguments(&mut interpreter, module, call.function, &call.arguments, |index| {
                Some(subject.buffer_address(call.function, index))
            });
            let constructed = interpreter.construct().inspect(|()| output.borrow_mut().clear());
            (constructed.and_then(|()| interpreter.call(call.function, arguments.clone())), arguments)
        };
        self.steps_left = self.steps_left.saturating_sub(steps - interpreter.steps_left);
        let line = || self.job.source.line_of(interpreter.position as usize);
        let result = match outcome {
            Err(Stop::Invalid(error)) => return Err(error),
            Err(Stop::Undefined(reason)) => return Ok(Err(format!("undefined on line {}: {reason}", line()))),
            Err(Stop::Unsupported(what)) => {
                return Ok(Err(format!("the interpreter does not support {what}, on line {}", line())));
            }
            Err(Stop::Limit) => return Ok(Err(format!("it takes more than {steps} steps"))),
            _ if interpreter.is_indeterminate => return Ok(Err("it depends on undefined bits".into())),
            Err(Stop::Exit(status)) => Err(Some(status)),
            Err(Stop::Abort) => Err(None),
            Ok(result) => Ok(result),
        };
        let buffers = call
            .arguments
            .iter()
            .zip(&arguments)
            .enumerate()
            .filter(|(_, (argument, _))| matches!(argument, Argument::Buffer(_)));
        let buffers = buffers.map(|(index, (_, pointer))| {
            (
                format!("the memory behind argument {}", index + 1),
                pointer.lane().low(),
                interpreter.contents(pointer.lane()).to_vec(),
            )
        });
        let variables = subject.variables.iter().map(|(id, address, first)| {
            let contents = interpreter
                .variable(*id)
                .map_or_else(|| first.iter().copied().map(Byte::known).collect(), <[Byte]>::to_vec);
            (format!("@{}", module.global(*id).display_name()), *address, contents)
        });
        let memory = if result.is_ok() { buffers.chain(variables).collect() } else { Vec::new() };
        Ok(Ok(Expectation { result, output: output.take(), memory }))
    }

    fn run_whole(&self) -> Result<Effects> {
        let own = || compile(self.job.source, &self.job.translation.options(Output::Object));
        let own = self
            .job
            .against
            .is_empty()
            .then(own)
            .transpose()?
            .map(|bytes| fourge_asm::link::Input { name: self.job.source.name.clone(), bytes: bytes.into() });
        let executable =
            link_loosely(self.module, own.as_ref().map_or(self.job.against, std::slice::from_ref), Vec::new())?;
        let settings = captured(Engine::Auto, self.job.effort.max_steps.saturating_mul(INSTRUCTIONS_PER_STEP));
        let mut process = Process::load_for(self.machine, executable, &settings)?;
        let outcome = process.run();
        let report = process.report(&outcome).unwrap_or_else(|| format!("exit status {}", outcome.status()));
        Ok(Effects {
            result: Err((outcome, report)),
            output: settings.streams[1].as_ref().map(Buffer::take).unwrap_or_default(),
            clobbered: None,
        })
    }

    fn difference(&self, call: &Call, expected: &Expectation, actual: &Effects) -> Option<Difference> {
        let show = |datum: &Datum| datum.show(self.module, call.result_type(self.module));
        let agrees = match (&expected.result, &actual.result) {
            (Ok(expected), Ok(actual)) => expected.allows(actual, self.module, call.result_type(self.module)),
            (Err(Some(status)), Err((outcome, _))) => *outcome == Outcome::Exited(*status),
            (Err(None), Err((outcome, _))) => !matches!(outcome, Outcome::Exited(0) | Outcome::LimitReached),
            _ => false,
        };
        if !agrees {
            let ending =
                |status: &Option<u8>| status.map_or("an abort".into(), |status| format!("exit status {status}"));
            let what = if expected.result.is_ok() { Difference::RESULT } else { "the ending" };
            return Difference::new(
                what,
                expected.result.as_ref().map_or_else(ending, show),
                actual.result.as_ref().map_or_else(|ended| ended.1.clone(), show),
            );
        }
        if expected.output != actual.output {
            let [expected, actual] = [&expected.output, &actual.output]
                .map(|output| output.split_inclusive(|&byte| byte == b'\n').chain([&b""[..]]));
            let (number, (expected, actual)) =
                (1..).zip(expected.zip(actual)).find(|(_, (expected, actual))| expected != actual)?;
            return Difference::new(
                format!("line {number} of the output"),
                format!("\"{}\"", expected.escape_ascii()),
                format!("\"{}\"", actual.escape_ascii()),
            );
        }
        for (name, address, bytes) in &expected.memory {
            let actual = self.subject.bytes(*address, bytes.len());
            if let Some(at) = bytes.iter().zip(actual).position(|(expected, &actual)| !expected.allows(actual)) {
                return Difference::new(
                    format!("byte {at} of {name}"),
                    format!("{:#04x}", bytes[at].value),
                    format!("{:#04x}", actual[at]),
                );
            }
        }
        actual.clobbered.and_then(|register| {
            Difference::new(format!("the callee-saved register {register}"), "unchanged", "changed")
        })
    }
}
