//! What an SPU runs beside: the loader, its channels, and the services that Linux and the PS3 give at `stop` codes.
//!
//! Nothing else runs, so whatever the program would have to wait for can never come, and is reported instead.

use std::collections::VecDeque;
use std::ffi::OsStr;
use std::io::{Seek, SeekFrom};
use std::os::unix::ffi::OsStrExt;
use std::rc::Rc;

use fourge_asm::spu::{self, LOCAL_STORE_SIZE, op};
use fourge_asm::{Diagnostic, Result};

use super::dma::{Command, Controller};
use super::registers::{INTERRUPTS, LINK, SP, SRR0, mode};
use super::{ADDRESS_MASK, printf};
use crate::core::{Core, Outcome, System, say};
use crate::guest::Guest;
use crate::image::{Executable, Image, over_limit};
use crate::linux::{Errno, Sandbox, normalized};
use crate::memory::Rights;
use crate::options::Options;
use crate::state::State;
use crate::stream::Stream;
use crate::uop::Slot;

/// The decrementer runs at 79.8 MHz beside a clock of 3.2 GHz, and an instruction is taken to last a cycle.
const INSTRUCTIONS_PER_TICK: u64 = 40;
const FIRST_FRAME: u64 = 0x3ffd0;
const MOST_FILES: usize = 256;

/// Why the program cannot go on.
type Served<T = ()> = std::result::Result<T, Outcome>;

fn stuck<T>(cause: String) -> Served<T> {
    Err(Outcome::Stuck(cause))
}

#[derive(Clone)]
struct Host {
    sandbox: Rc<Sandbox>,
    files: Vec<Option<Stream>>,
    inbound: VecDeque<u32>,
    /// The last word in the outbound mailbox, until a service takes it.
    outbound: Option<u32>,
    /// The value that the decrementer was given, and the count of instructions then.
    decrementer: Option<(u32, u64)>,
    event_mask: u32,
    command: Command,
    controller: Controller,
    tag_mask: u32,
    /// The kind of tag status that was asked for: at once, when any is done, or when all are.
    tag_request: Option<u32>,
}

/// An SPU that is about to run the executable's first instruction, and its host.
pub fn start(guest: Guest, bytes: Vec<u8>, options: &Options) -> Result<(Core, Box<dyn System>)> {
    let bytes = Rc::new(bytes);
    let program = Executable::parse(&bytes)?;
    let mut core = Core::new(guest, 0..LOCAL_STORE_SIZE, options.max_memory)?;
    if program.span.end > LOCAL_STORE_SIZE {
        return Err(Diagnostic::new(format!(
            "the program ends at {:#x}, past the 256 KiB local store",
            program.span.end
        )));
    }
    core.memory.map(0..LOCAL_STORE_SIZE, Rights::ALL).map_err(|_| over_limit())?;
    let reads_status = |word: &[u8; 4]| u32::from_be_bytes(*word) & !0x7f == spu::TABLE.row(op::FSCRRD).bits;
    for segment in program.segments() {
        let contents = program.contents(segment).unwrap_or_default();
        core.memory.write_bytes(segment.p_vaddr, contents).expect("it fits");
        if segment.is_executable() && contents.as_chunks().0.iter().any(reads_status) {
            core.state[Slot::MODE] |= mode::TRACKS_STATUS;
        }
    }
    core.state[Slot::MODE] |= if options.count { mode::ESTIMATES_CYCLES } else { 0 };
    core.state.pc = program.header.e_entry & ADDRESS_MASK & !3;
    core.images.push(Image::loaded(Rc::clone(&bytes), 0..LOCAL_STORE_SIZE, 0));
    let host = Host {
        sandbox: Rc::new(Sandbox::new(options)?),
        files: Stream::standard(options).into(),
        inbound: options.mailbox.iter().copied().collect(),
        outbound: None,
        decrementer: None,
        event_mask: 0,
        command: Command::default(),
        controller: Controller::new(options.main_memory.clone(), options.max_memory),
        tag_mask: 0,
        tag_request: None,
    };
    Ok((core, Box::new(host)))
}

impl System for Host {
    fn serve(&mut self, core: &mut Core, word: u64) -> Option<Outcome> {
        let inst = spu::decode(word as u32, &core.guest.machine).expect("the lifter has decoded it");
        let (first, second) = (inst.values[0] as u32, inst.values[1] as u32);
        let read = match inst.opcode {
            op::STOP => self.stop(core, first).map(|()| None),
            op::WRCH => {
                self.write_channel(core, first, self.integer(&core.state, Slot(second as u8)) as u32).map(|()| None)
            }
            op::RCHCNT => Ok(Some(self.channel_count(second))),
            _ => self.read_channel(core, second).map(Some),
        };
        match read {
            Ok(value) => {
                value.into_iter().for_each(|value| self.set_integer(&mut core.state, Slot(first as u8), value.into()))
            }
            Err(_) => {
                core.state.pc = core.state.pc.wrapping_sub(4) & ADDRESS_MASK;
                self.post(None);
            }
        }
        read.err()
    }

    fn next_preemption(&self) -> Option<u64> {
        self.decrementer.and(Some(u64::MAX))
    }

    fn prepare_call(&mut self, core: &mut Core, function: u64) -> u64 {
        // The last word of the local store is above every stack, and as zero it is not an instruction.
        let return_address = ADDRESS_MASK & !3;
        if self.integer(&core.state, SP) == 0 {
            self.set_integer(&mut core.state, SP, FIRST_FRAME);
        }
        self.set_integer(&mut core.state, LINK, return_address);
        core.state.pc = function & ADDRESS_MASK & !3;
        return_address
    }

    fn integer(&self, state: &State, slot: Slot) -> u64 {
        (state.vectors[slot.index()] >> 96) as u64
    }

    fn set_integer(&self, state: &mut State, slot: Slot, value: u64) {
        state.vectors[slot.index()] = u128::from(value) << 96;
    }

    /// Follows the back chain. A function keeps its return address in its caller's frame, unless it is a leaf.
    fn backtrace(&self, core: &Core) -> Vec<u64> {
        let word = |address: u64| core.memory.read(address & ADDRESS_MASK & !15, 4).unwrap_or(0);
        let frames = std::iter::successors(Some(self.integer(&core.state, SP)), |&frame| {
            Some(word(frame)).filter(|&next| next > frame)
        });
        let mut saved = frames
            .skip(1)
            .take(64)
            .map(|frame| word(frame + 16))
            .take_while(|address| (1..=ADDRESS_MASK).contains(address))
            .peekable();
        let (pc, link) = (core.state.pc, self.integer(&core.state, LINK));
        let function = |address| core.function_at(address).map(|function| function.span.start);
        let is_leaf = link != 0 && saved.peek() != Some(&link) && function(link) != function(pc);
        [pc].into_iter().chain(is_leaf.then_some(link)).chain(saved).collect()
    }

    fn duplicate(&self) -> Box<dyn System> {
        Box::new(self.clone())
    }
}

impl Host {
    /// Replaces the word in the outbound mailbox, and shows one that no service took.
    fn post(&mut self, word: Option<u32>) {
        if let Some(unread) = std::mem::replace(&mut self.outbound, word) {
            say(format_args!("mailbox: {unread:#010x}"));
        }
    }

    /// The tags that are done, if the status that was asked for is ready.
    fn tag_status(&self) -> Option<u32> {
        let done = self.tag_mask & !self.controller.busy_tags();
        let is_ready = match self.tag_request? {
            1 => done != 0 || self.tag_mask == 0,
            2 => done == self.tag_mask,
            _ => true,
        };
        is_ready.then_some(done)
    }

    fn channel_count(&self, channel: u32) -> u32 {
        match channel {
            21 => 16,
            24 => self.tag_status().is_some().into(),
            25 => (self.controller.new_stalls != 0).into(),
            27 => self.controller.atomic_status.is_some().into(),
            29 => self.inbound.len().min(4) as u32,
            1 | 2 | 7..=9 | 11..=20 | 22 | 23 | 26 | 28 | 30 => 1,
            _ => 0,
        }
    }

    fn read_channel(&mut self, core: &Core, channel: u32) -> Served<u32> {
        let elapsed = |since: u64| (core.counts.instructions.wrapping_sub(since) / INSTRUCTIONS_PER_TICK) as u32;
        let (value, awaited) = match channel {
            0 => (None, "an event"),
            3 | 4 => (None, "a signal"),
            8 => return Ok(self.decrementer.map_or(0, |(value, since)| value.wrapping_sub(elapsed(since)))),
            11 => return Ok(self.event_mask),
            12 => return Ok(self.tag_mask),
            13 => return Ok(self.integer(&core.state, INTERRUPTS) as u32),
            15 => return Ok(self.integer(&core.state, SRR0) as u32),
            24 => (
                self.tag_status().inspect(|_| self.tag_request = None),
                "a tag status that was not asked for or cannot come",
            ),
            25 => (Some(std::mem::take(&mut self.controller.new_stalls)).filter(|&tags| tags != 0), "a list to stall"),
            27 => (self.controller.atomic_status.take(), "an atomic command"),
            29 => (self.inbound.pop_front(), "the empty mailbox, which --mailbox can fill"),
            _ => return stuck(format!("channel {channel} cannot be read")),
        };
        value.map_or_else(|| stuck(format!("reading channel {channel} would wait for ever for {awaited}")), Ok)
    }

    fn write_channel(&mut self, core: &mut Core, channel: u32, value: u32) -> Served {
        match channel {
            1 => self.event_mask = value,
            2 | 9 => {}
            7 => self.decrementer = Some((value, core.counts.instructions)),
            14 => self.set_integer(&mut core.state, SRR0, u64::from(value) & ADDRESS_MASK & !3),
            16 => self.command.local = value,
            17 => self.command.main_high = value,
            18 => self.command.main_low = value,
            19 => self.command.size = value,
            20 => self.command.tag = value,
            21 => self.controller.execute(&mut core.memory, value as u8, self.command).or_else(stuck)?,
            22 => self.tag_mask = value,
            23 => self.tag_request = Some(value),
            26 => self.controller.acknowledge(&mut core.memory, value).or_else(stuck)?,
            28 => self.post(Some(value)),
            // On the PS3, event port 1 is `spu_printf`. It replies that the event was delivered, and with its result.
            30 if value >> 24 == 1 && self.outbound.is_some() => {
                let text = printf::format(&core.memory, self.outbound.take().unwrap_or(0).into()).or_else(stuck)?;
                if self.file(1).is_ok_and(|output| output.write_all(&text).is_err()) {
                    return Err(Outcome::Killed(libc::SIGPIPE as u8));
                }
                self.inbound = [0, text.len() as u32].into();
            }
            30 => say(format_args!("interrupt mailbox: {value:#010x}")),
            _ => return stuck(format!("channel {channel} cannot be written")),
        }
        Ok(())
    }

    fn stop(&mut self, core: &mut Core, code: u32) -> Served {
        match code {
            // The PS3's yield, and its exits of a group and of a thread.
            0x100 => Ok(()),
            0x101 | 0x102 => Err(Outcome::Exited(self.outbound.take().unwrap_or(0) as u8)),
            0x2000..=0x20ff => Err(Outcome::Exited(code as u8)),
            0x2101 => self.assist(core),
            0x2100 => stuck("the assisted calls of C99 (stop 0x2100) are not supported; those of POSIX are".into()),
            _ => stuck(format!("the program stopped with code {code:#x}, which nothing serves")),
        }
    }

    fn file(&self, number: u64) -> std::result::Result<&Stream, Errno> {
        self.files.get(number as usize).and_then(Option::as_ref).ok_or(Errno(libc::EBADF))
    }

    /// Serves a POSIX.1 call. The word after the `stop` has its number and the address of its arguments.
    fn assist(&mut self, core: &mut Core) -> Served {
        let request = core.memory.read(core.state.pc, 4).unwrap_or(0);
        let block = request & ADDRESS_MASK & !15;
        let arguments = [0, 16, 32].map(|offset| core.memory.read((block + offset) & ADDRESS_MASK, 4).unwrap_or(0));
        let Some(reply) = self.posix_call(core, request >> 24, arguments).transpose() else {
            return stuck(format!("the assisted POSIX call {} is not supported", request >> 24));
        };
        if let Some(path) = self.sandbox.take_first_denial() {
            say(format_args!("fourge: {}", Sandbox::denial(&path)));
        } else if reply == Err(Errno(libc::EPIPE)) {
            return Err(Outcome::Killed(libc::SIGPIPE as u8));
        }
        let (result, error) = reply.map_or_else(|Errno(error)| (u32::MAX, error as u32), |result| (result as u32, 0));
        core.memory.write_bytes(block, &(u128::from(result) << 96 | u128::from(error)).to_be_bytes());
        core.state.pc = (core.state.pc + 4) & ADDRESS_MASK;
        Ok(())
    }

    /// The result of a call, if it is known.
    fn posix_call(
        &mut self,
        core: &mut Core,
        call: u64,
        [a, b, c]: [u64; 3],
    ) -> std::result::Result<Option<u64>, Errno> {
        let bad_address = Errno(libc::EFAULT);
        Ok(Some(match call {
            2 => self.files.get_mut(a as usize).and_then(Option::take).map(|_| 0).ok_or(Errno(libc::EBADF))?,
            9 => {
                let Stream::Host(file) = self.file(a)? else { return Err(Errno(libc::ESPIPE)) };
                let offset = i64::from(b as i32);
                let positions = [SeekFrom::Start(offset as u64), SeekFrom::Current(offset), SeekFrom::End(offset)];
                (&**file).seek(*positions.get(c as usize).ok_or(Errno(libc::EINVAL))?)?
            }
            15 => {
                let path = OsStr::from_bytes(core.memory.string(a & ADDRESS_MASK, 4096).ok_or(bad_address)?);
                let file =
                    self.sandbox.open(&normalized(&self.sandbox.start.join(path)), b as i32, c as u32 & 0o755)?;
                let is_free = |&number: &usize| self.files.get(number).is_none_or(Option::is_none);
                let number = (0..MOST_FILES).find(is_free).ok_or(Errno(libc::EMFILE))?;
                self.files.resize(self.files.len().max(number + 1), None);
                self.files[number] = Some(Stream::Host(Rc::new(file)));
                number as u64
            }
            16 => self.file(a)?.read(core.memory.bytes_mut(b & ADDRESS_MASK, c).ok_or(bad_address)?)? as u64,
            27 => self.file(a)?.write(core.memory.bytes(b & ADDRESS_MASK, c).ok_or(bad_address)?)? as u64,
            _ => return Ok(None),
        }))
    }
}
