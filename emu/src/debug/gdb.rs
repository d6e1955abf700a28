//! A server for gdb's remote protocol. gdb sees the running thread, with the registers that the guest describes.

use std::collections::BTreeSet;
use std::fmt::Write as _;
use std::io::{self, BufReader, Read, Write};
use std::ops::{ControlFlow, Range};
use std::sync::mpsc::{self, Receiver, TryRecvError};

use fourge_asm::Endian;
use gdbstub::common::Signal;
use gdbstub::conn::{Connection, ConnectionExt};
use gdbstub::stub::run_blocking::{BlockingEventLoop, Event, WaitForStopReasonError};
use gdbstub::stub::{DisconnectReason, GdbStub, SingleThreadStopReason};
use gdbstub::target::ext::auxv::{Auxv, AuxvOps};
use gdbstub::target::ext::base::BaseOps;
use gdbstub::target::ext::base::singlethread::*;
use gdbstub::target::ext::breakpoints::*;
use gdbstub::target::ext::target_description_xml_override::*;
use gdbstub::target::{Target, TargetError, TargetResult};

use crate::core::{Core, Outcome};
use crate::guest::{Guest, Place};
use crate::memory::Rights;
use crate::process::{Hooks, Process, Progress, Stride};

/// How many instructions run between looks for an interrupt from gdb.
const SLICE: u64 = 1 << 20;

type Stop = SingleThreadStopReason<u64>;

impl Process {
    /// Lets gdb control the program until it ends, and runs it on if gdb detaches.
    ///
    /// A thread reads `input` until that ends, so that gdb can interrupt.
    pub fn serve_gdb(&mut self, input: impl Read + Send + 'static, output: impl Write) -> io::Result<Outcome> {
        let (sender, bytes) = mpsc::sync_channel(1 << 16);
        std::thread::spawn(move || {
            BufReader::new(input).bytes().map_while(Result::ok).try_for_each(|byte| sender.send(byte))
        });
        let mut output = io::BufWriter::new(output);
        let link = Link { bytes, next: None, output: &mut output };
        let mut session = Session { process: self, points: Points::default(), steps: false, outcome: None };
        let reason = GdbStub::new(link)
            .run_blocking::<Session<'_>>(&mut session)
            .map_err(|error| io::Error::other(error.to_string()))?;
        let outcome = session.outcome;
        if reason == DisconnectReason::Kill {
            // gdb waits for a reply to `vKill`, which the stub leaves out. It may also have gone already.
            let _ = output.write_all(b"$OK#9a").and_then(|()| output.flush());
        }
        Ok(match (outcome, reason) {
            (Some(outcome), _) => outcome,
            (None, DisconnectReason::Disconnect) => self.run(),
            (None, _) => Outcome::Killed(libc::SIGKILL as u8),
        })
    }
}

struct Link<'a> {
    bytes: Receiver<u8>,
    next: Option<u8>,
    output: &'a mut dyn Write,
}

impl Connection for Link<'_> {
    type Error = io::Error;

    fn write(&mut self, byte: u8) -> io::Result<()> {
        self.output.write_all(&[byte])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

impl ConnectionExt for Link<'_> {
    fn read(&mut self) -> io::Result<u8> {
        self.output.flush()?;
        self.next.take().or_else(|| self.bytes.recv().ok()).ok_or_else(|| io::ErrorKind::UnexpectedEof.into())
    }

    fn peek(&mut self) -> io::Result<Option<u8>> {
        self.output.flush()?;
        match self.next.map_or_else(|| self.bytes.try_recv(), Ok) {
            Ok(byte) => self.next = Some(byte),
            Err(TryRecvError::Empty) => {}
            Err(TryRecvError::Disconnected) => return Err(io::ErrorKind::UnexpectedEof.into()),
        }
        Ok(self.next)
    }
}

/// The breakpoints and watchpoints, as hooks that stop at them.
#[derive(Default)]
struct Points {
    breaks: BTreeSet<u64>,
    watches: Vec<(Range<u64>, WatchKind)>,
    /// Whether an instruction has run since gdb last resumed, so that a breakpoint here is a new one.
    has_moved: bool,
    hit: Option<Stop>,
}

impl Hooks for Points {
    fn stride(&self) -> Option<Stride> {
        (!self.breaks.is_empty() || !self.watches.is_empty()).then_some(Stride::Instruction)
    }

    fn before(&mut self, core: &mut Core) -> ControlFlow<()> {
        if std::mem::replace(&mut self.has_moved, true) && self.breaks.contains(&core.state.pc) {
            self.hit = Some(Stop::SwBreak(()));
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    fn after(&mut self, _: &mut Core, progress: Progress<'_>) -> ControlFlow<()> {
        for (touch, (range, kind)) in
            progress.touched.iter().flat_map(|touch| self.watches.iter().map(move |watch| (touch, watch)))
        {
            let ignored = if touch.is_store { WatchKind::Read } else { WatchKind::Write };
            if *kind != ignored
                && touch.address < range.end
                && range.start < touch.address.saturating_add(touch.size.into())
            {
                self.hit = Some(Stop::Watch { tid: (), kind: *kind, addr: touch.address.max(range.start) });
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }
}

struct Session<'a> {
    process: &'a mut Process,
    points: Points,
    steps: bool,
    /// How the program has ended. After a fault gdb may still look at it.
    outcome: Option<Outcome>,
}

/// gdb's number for the signal that stands for an outcome.
fn signal(outcome: &Outcome) -> Signal {
    match i32::from(outcome.status()) - 128 {
        libc::SIGBUS => Signal::SIGBUS,
        libc::SIGUSR1 => Signal::SIGUSR1,
        libc::SIGUSR2 => Signal::SIGUSR2,
        same @ 1..=libc::SIGTERM => Signal(same as u8),
        _ if *outcome == Outcome::LimitReached => Signal::SIGXCPU,
        _ => Signal::SIGABRT,
    }
}

impl Session<'_> {
    /// Runs for a step or a slice, and says why the program has stopped, if it has.
    fn advance(&mut self) -> Option<Stop> {
        if let Some(outcome) = &self.outcome {
            return Some(Stop::Terminated(signal(outcome)));
        }
        match self.process.run_for(if self.steps { 1 } else { SLICE }, &mut self.points) {
            None => self.steps.then_some(Stop::DoneStep),
            Some(Outcome::Interrupted) => self.points.hit.take(),
            Some(outcome) => Some(match self.outcome.insert(outcome) {
                Outcome::Exited(status) => Stop::Exited(*status),
                outcome => Stop::Signal(signal(outcome)),
            }),
        }
    }

    fn address(&self, address: u64) -> u64 {
        self.process.core.guest.address_width().extend(address)
    }
}

impl<'a> BlockingEventLoop for Session<'a> {
    type Target = Self;
    type Connection = Link<'a>;
    type StopReason = Stop;

    fn wait_for_stop_reason(
        session: &mut Self,
        link: &mut Link<'a>,
    ) -> Result<Event<Stop>, WaitForStopReasonError<&'static str, io::Error>> {
        loop {
            if let Some(stop) = session.advance() {
                return Ok(Event::TargetStopped(stop));
            } else if link.peek().map_err(WaitForStopReasonError::Connection)?.is_some() {
                return link.read().map(Event::IncomingData).map_err(WaitForStopReasonError::Connection);
            }
        }
    }

    fn on_interrupt(_: &mut Self) -> Result<Option<Stop>, &'static str> {
        Ok(Some(Stop::Signal(Signal::SIGINT)))
    }
}

/// Any of the architectures: its registers travel as bytes, which the target description explains.
#[derive(Clone, Debug, Default, PartialEq)]
struct Registers {
    bytes: Vec<u8>,
    pc: u64,
}

impl gdbstub::arch::Arch for Registers {
    type Usize = u64;
    type Registers = Self;
    type BreakpointKind = usize;
    type RegId = ();
}

impl gdbstub::arch::Registers for Registers {
    type ProgramCounter = u64;

    fn pc(&self) -> u64 {
        self.pc
    }

    fn gdb_serialize(&self, write_byte: impl FnMut(Option<u8>)) {
        self.bytes.iter().copied().map(Some).for_each(write_byte);
    }

    fn gdb_deserialize(&mut self, bytes: &[u8]) -> Result<(), ()> {
        self.bytes = bytes.to_vec();
        Ok(())
    }
}

impl Target for Session<'_> {
    type Arch = Registers;
    type Error = &'static str;

    fn base_ops(&mut self) -> BaseOps<'_, Registers, &'static str> {
        BaseOps::SingleThread(self)
    }

    fn support_breakpoints(&mut self) -> Option<BreakpointsOps<'_, Self>> {
        Some(self)
    }

    fn support_target_description_xml_override(&mut self) -> Option<TargetDescriptionXmlOverrideOps<'_, Self>> {
        Some(self)
    }

    fn support_auxv(&mut self) -> Option<AuxvOps<'_, Self>> {
        Some(self)
    }
}

/// Turns a register's bytes from little-endian order to the guest's, or back.
fn reorder(bytes: &mut [u8], endian: Endian) {
    if endian == Endian::Big {
        bytes.reverse();
    }
}

impl SingleThreadBase for Session<'_> {
    fn read_registers(&mut self, registers: &mut Registers) -> TargetResult<(), Self> {
        let Core { guest, state, .. } = &self.process.core;
        *registers = Registers { bytes: Vec::new(), pc: state.pc };
        for register in &guest.registers {
            let bytes = &mut register.read(state).to_le_bytes()[..register.size.into()];
            reorder(bytes, guest.machine.endian);
            registers.bytes.extend_from_slice(bytes);
        }
        Ok(())
    }

    fn write_registers(&mut self, registers: &Registers) -> TargetResult<(), Self> {
        let (Core { guest, state, .. }, mut rest) = (&mut self.process.core, &registers.bytes[..]);
        for register in &guest.registers {
            let (size, mut value) = (usize::from(register.size), [0; 16]);
            value[..size].copy_from_slice(rest.split_off(..size).ok_or(TargetError::NonFatal)?);
            reorder(&mut value[..size], guest.machine.endian);
            register.write(state, u128::from_le_bytes(value));
        }
        // The user may have mended what faulted.
        self.outcome.take_if(|outcome| matches!(outcome, Outcome::Faulted(_)));
        Ok(())
    }

    fn read_addrs(&mut self, address: u64, data: &mut [u8]) -> TargetResult<usize, Self> {
        let (memory, address, wanted) = (&self.process.core.memory, self.address(address), data.len() as u64);
        let size = memory.first_denied(address, wanted, Rights::READ).map_or(wanted, |denied| denied - address);
        let bytes = memory.bytes(address, size).filter(|_| size > 0).ok_or(TargetError::NonFatal)?;
        data[..bytes.len()].copy_from_slice(bytes);
        Ok(bytes.len())
    }

    fn write_addrs(&mut self, address: u64, data: &[u8]) -> TargetResult<(), Self> {
        let address = self.address(address);
        self.process.core.memory.patch(address, data).ok_or(TargetError::NonFatal)
    }

    fn support_resume(&mut self) -> Option<SingleThreadResumeOps<'_, Self>> {
        Some(self)
    }
}

impl SingleThreadResume for Session<'_> {
    fn resume(&mut self, _: Option<Signal>) -> Result<(), &'static str> {
        (self.steps, self.points.has_moved) = (false, false);
        Ok(())
    }

    fn support_single_step(&mut self) -> Option<SingleThreadSingleStepOps<'_, Self>> {
        Some(self)
    }
}

impl SingleThreadSingleStep for Session<'_> {
    fn step(&mut self, _: Option<Signal>) -> Result<(), &'static str> {
        (self.steps, self.points.has_moved) = (true, false);
        Ok(())
    }
}

impl Breakpoints for Session<'_> {
    fn support_sw_breakpoint(&mut self) -> Option<SwBreakpointOps<'_, Self>> {
        Some(self)
    }

    fn support_hw_watchpoint(&mut self) -> Option<HwWatchpointOps<'_, Self>> {
        Some(self)
    }
}

impl SwBreakpoint for Session<'_> {
    fn add_sw_breakpoint(&mut self, address: u64, _: usize) -> TargetResult<bool, Self> {
        self.points.breaks.insert(self.address(address));
        Ok(true)
    }

    fn remove_sw_breakpoint(&mut self, address: u64, _: usize) -> TargetResult<bool, Self> {
        Ok(self.points.breaks.remove(&self.address(address)))
    }
}

impl HwWatchpoint for Session<'_> {
    fn add_hw_watchpoint(&mut self, address: u64, size: u64, kind: WatchKind) -> TargetResult<bool, Self> {
        let start = self.address(address);
        self.points.watches.push((start..start.saturating_add(size), kind));
        Ok(true)
    }

    fn remove_hw_watchpoint(&mut self, address: u64, size: u64, kind: WatchKind) -> TargetResult<bool, Self> {
        let start = self.address(address);
        let found = self.points.watches.iter().position(|watch| *watch == (start..start.saturating_add(size), kind));
        Ok(found.map(|at| self.points.watches.remove(at)).is_some())
    }
}

/// Copies the part of an object that gdb asks for, and returns its size.
fn copy_part(whole: &[u8], offset: u64, length: usize, buffer: &mut [u8]) -> usize {
    let rest = whole.get(offset as usize..).unwrap_or_default();
    let size = rest.len().min(length).min(buffer.len());
    buffer[..size].copy_from_slice(&rest[..size]);
    size
}

impl Auxv for Session<'_> {
    fn get_auxv(&self, offset: u64, length: usize, buffer: &mut [u8]) -> TargetResult<usize, Self> {
        Ok(copy_part(self.process.system.auxiliary_vector(), offset, length, buffer))
    }
}

impl TargetDescriptionXmlOverride for Session<'_> {
    fn target_description_xml(
        &self,
        _: &[u8],
        offset: u64,
        length: usize,
        buffer: &mut [u8],
    ) -> TargetResult<usize, Self> {
        Ok(copy_part(describe(&self.process.core.guest).as_bytes(), offset, length, buffer))
    }
}

/// The target description. gdb takes the architecture itself from the executable.
fn describe(guest: &Guest) -> String {
    let features: BTreeSet<_> = guest.registers.iter().map(|register| (guest.gdb_feature)(register.name)).collect();
    let mut xml = String::from("<target>");
    for feature in features {
        let _ = write!(xml, r#"<feature name="{feature}">"#);
        for (number, register) in
            guest.registers.iter().enumerate().filter(|entry| (guest.gdb_feature)(entry.1.name) == feature)
        {
            let is_float = feature.ends_with("fpu") && register.name.ends_with(|last: char| last.is_ascii_digit());
            let kind = match (register.place, register.size) {
                (Place::Pc, _) => "code_ptr",
                (Place::Vector(_), _) => "uint128",
                (_, 4) if is_float => "ieee_single",
                _ if is_float => "ieee_double",
                _ => "int",
            };
            let (name, bits) = (register.name, 8 * u32::from(register.size));
            let _ = write!(xml, r#"<reg name="{name}" bitsize="{bits}" type="{kind}" regnum="{number}"/>"#);
        }
        xml.push_str("</feature>");
    }
    xml + "</target>"
}
