//! The functions of the C library that the interpreter does itself: those that talk to the system, make objects,
//! copy bytes without looking at them, or jump between frames.

use std::io::Read;

use rustc_hash::{FxHashMap, FxHashSet};

use super::datum::{Datum, Lane, State as LaneState, ones};
use super::execute::Place;
use super::memory::{Byte, bytes};
use super::{Interpreter, Result, Stop, Symbol, undefined};

#[derive(Default)]
pub(super) struct State {
    /// The program has called `exit`, so its handlers are still to run.
    pub is_exiting: bool,
    pub exit_handlers: Vec<(Symbol, Datum)>,
    /// The addresses that `free` may be given.
    allocated: FxHashSet<u64>,
    /// For each `jmp_buf`, the number of frames, the call of `setjmp`, and the top of the stack.
    jump_buffers: FxHashMap<u64, (usize, Place, u64)>,
}

impl Interpreter<'_, '_> {
    /// The result of the function `name`, if it is one of these.
    pub(super) fn library_call(&mut self, name: &[u8], arguments: &[Datum]) -> Result<Option<Datum>> {
        let Some(lanes) = arguments
            .iter()
            .map(|argument| if let Datum::Lane(lane) = argument { Some(lane) } else { None })
            .collect::<Option<Vec<_>>>()
        else {
            return Ok(None);
        };
        let result = match (name, &lanes[..]) {
            (b"exit" | b"_exit" | b"_Exit", [status]) => {
                self.library.is_exiting = name == b"exit";
                return Err(Stop::Exit(self.decided(&status.truncated(8), "the exit status")? as u8));
            }
            (b"__fourge_abort", []) => return Err(Stop::Abort),
            (b"atexit" | b"__cxa_atexit", [handler, ..]) => {
                let handler = self.function_at(handler)?;
                self.library.exit_handlers.push((handler, arguments.get(1).cloned().unwrap_or(Datum::VOID)));
                Lane::default()
            }
            (b"__fourge_write", [file, buffer, size]) => {
                let written = self.sized(buffer, size, false)?.to_vec();
                self.is_indeterminate |= written.iter().any(|byte| byte.unknown != 0 || byte.state != LaneState::Plain);
                (self.output)(file.low(), &written.iter().map(|byte| byte.value).collect::<Vec<_>>());
                (*size).clone()
            }
            (b"__fourge_read", [_, buffer, size]) => {
                let mut read = vec![0; self.sized(buffer, size, true)?.len()];
                let count = self.input.read(&mut read).ok();
                self.sized(buffer, size, true)?
                    .iter_mut()
                    .zip(&read[..count.unwrap_or(0)])
                    .for_each(|(byte, &value)| *byte = Byte::known(value));
                count.map_or(ones(self.program.module.layout.pointer_bits).into(), |count| Lane::from(count as u64))
            }
            (b"memcpy" | b"memmove", [to, from, size, ..]) => {
                let size = self.decided(size, "the size")?;
                self.copy(to, from, size).map(|()| (*to).clone())?
            }
            (b"memset", [to, value, size, ..]) => {
                let byte = value.truncated(8);
                self.sized(to, size, true)?.fill(Byte {
                    unknown: &byte.unknown & 0xffu8,
                    state: byte.state,
                    ..Byte::known(byte.low() as u8)
                });
                (*to).clone()
            }
            (b"malloc", [size]) => self.allocate(Byte::UNKNOWN, size.low(), 16)?,
            (b"calloc", [count, size]) => self.allocate(Byte::ZERO, count.low().saturating_mul(size.low()), 16)?,
            (b"aligned_alloc", [align, size]) => {
                self.allocate(Byte::UNKNOWN, size.low(), align.low().clamp(16, 1 << 16) as u32)?
            }
            (b"free", [old]) => self.release(old).map(|_| Lane::default())?,
            (b"realloc", [old, size]) => {
                let (contents, new) = (self.release(old)?, self.allocate(Byte::UNKNOWN, size.low(), 16)?);
                self.sized(&new, size, true)?.iter_mut().zip(contents).for_each(|(byte, old)| *byte = old);
                new
            }
            (b"setjmp" | b"_setjmp", [buffer]) => {
                let saved = (self.frames.len(), self.frame().place, self.memory.stack_top);
                self.library.jump_buffers.insert(buffer.low(), saved);
                Lane::default()
            }
            (b"longjmp" | b"_longjmp", [buffer, value]) => {
                let Some(&(depth, place, stack_top)) =
                    self.library.jump_buffers.get(&buffer.low()).filter(|saved| saved.0 <= self.frames.len())
                else {
                    return undefined("`longjmp` is given a buffer that no running function has set");
                };
                self.frames.truncate(depth);
                self.frame().place = place;
                self.memory.release_stack(stack_top);
                value.low().max(1).into()
            }
            _ => return Ok(None),
        };
        Ok(Some(result.into()))
    }

    fn sized(&mut self, pointer: &Lane, size: &Lane, writes: bool) -> Result<&mut [Byte]> {
        let size = self.decided(size, "the size")?;
        self.memory.access(pointer, size, 1, writes)
    }

    fn allocate(&mut self, fill: Byte, size: u64, align: u32) -> Result<Lane> {
        let pointer = self.memory.allocate(None, bytes(fill, size)?, align);
        self.library.allocated.insert(pointer.low());
        Ok(pointer)
    }

    fn release(&mut self, pointer: &Lane) -> Result<Vec<Byte>> {
        match self.decided(pointer, "the pointer")? {
            0 => Ok(Vec::new()),
            address if self.library.allocated.remove(&address) => Ok(self.memory.free(address).unwrap_or_default()),
            address => undefined(format!("{address:#x} is freed, and is no allocation")),
        }
    }
}
