//! The data that translated code works on, and the routines through which it is entered, left and helped.
//!
//! While it runs, `rbp` points into the [`Frame`], and `rax` is scratch. The host's stack holds one return address for
//! each guest call in progress, so that the host predicts returns. Those are only hints, and are dropped at every exit.

use std::mem::offset_of;

use iced_x86::Code;

use super::assembler::{AND, Address, Arg, Assembler, CMP, Flags, Host, LEA, LOAD, STORE, Transfer, XOR};
use super::registers::Location;
use super::slots::{Roles, SlotSet};
use super::zones::Homes;
use crate::float::{Rounding, flag};
use crate::state::State;
use crate::uop::{Helpers, Op, Slot, Width, evaluate, evaluate_vector};

/// The entries in the table of indirect jump targets.
const TARGETS: usize = 8192;
/// The entries in the pool of constants.
pub const CONSTANTS: usize = 1 << 15;
/// How many words each count is spread over.
pub const TALLIES: usize = 16;
/// How far into the frame `rbp` points, so that the first 32 slots are within a one-byte displacement.
const BIAS: usize = 128;
/// How much of the host's stack return addresses may take.
const RETURN_STACK: i32 = 128 << 10;

#[repr(C, align(64))]
pub struct Frame {
    pub state: State,
    /// These sum to the instructions that may still be run, and to the bundles that have been.
    pub budget: [i64; TALLIES],
    pub bundles: [i64; TALLIES],
    /// The largest address that a check lets through.
    pub address_limit: u64,
    /// The detail of a request.
    pub detail: u64,
    /// The stack pointer with no return address on the stack, and the lowest that it may go.
    stack_base: u64,
    pub stack_limit: u64,
    /// The stack pointer before it was aligned for a call to Rust.
    caller_stack: u64,
    /// The address of the routine for a target that is not where it was first looked for.
    pub miss_routine: u64,
    /// The guest's and the host's `MXCSR`.
    pub control: u32,
    host_control: u32,
    /// Whether the guest was known to round freely when `control` was last reset.
    pub rounds_freely: u32,
    /// Whether the host is set for truncating arithmetic, and the `MXCSR` for when it is not and for when it is.
    pub is_truncating: u32,
    controls: [u32; 2],
    /// The host's registers at a slow operation or an exit from the middle of a region.
    pub hosts: [u128; Host::COUNT],
    /// The operands of a helper.
    pub arguments: [u64; 4],
    pub slow: Box<SlowOperations>,
    /// Guest addresses with the host addresses of their code.
    targets: [[u64; 2]; TARGETS],
    pub constants: [u128; CONSTANTS],
}

/// The address of a member of the frame.
macro_rules! member {
    ($($name:ident).+) => { $crate::jit::frame::in_frame(std::mem::offset_of!($crate::jit::frame::Frame, $($name).+)) };
}
pub(super) use member;

pub fn in_frame(offset: usize) -> Address {
    Address::new(Host::RBP, offset as i32 - BIAS as i32)
}

/// Where a slot is in memory.
pub fn slot_address(slot: Slot, roles: &Roles) -> Address {
    match roles.vectors.has(slot) {
        true => in_frame(offset_of!(Frame, state.vectors) + 16 * slot.index()),
        false => in_frame(offset_of!(Frame, state.slots) + 8 * slot.index()),
    }
}

/// An operation that is left to the shared evaluator.
pub struct SlowOperation {
    pub op: Op,
    pub width: Width,
    pub operands: [Location; 4],
    pub result: Host,
}

/// What the evaluator needs.
#[derive(Default)]
pub struct SlowOperations {
    pub list: Vec<SlowOperation>,
    pub helpers: Helpers,
    pub vectors: SlotSet,
}

/// What a routine returns in its upper half; the lower half is a detail.
pub mod exit {
    /// From the site with this number, or (with `FAULTED`) at this position. The registers are in the frame.
    pub const SITE: u64 = 0;
    /// Through the link with this number.
    pub const LINK: u64 = 2;
    /// To `pc`, which is not in the table.
    pub const JUMP: u64 = 3;
    /// With the request of this number, to go on at `pc`.
    pub const REQUEST: u64 = 4;
}

/// The positions of the shared routines.
#[derive(Clone, Copy)]
pub struct Routines {
    /// A C function of the frame and the code to run.
    pub enter: u32,
    /// Returns `rax`, from the pins.
    pub leave: u32,
    /// Leaves for the guest address in `rax`.
    pub leave_to: u32,
    /// Leaves through the link whose number is in `rax`.
    pub leave_by_link: u32,
    /// Leaves from the site whose number is in `rax`.
    pub leave_from_site: u32,
    /// Goes on at the guest address in `rax`, and does so when its first entry in the table has been tried.
    pub dispatch: u32,
    pub miss: u32,
    /// Does the slow operation whose number is in `rax`, and changes no other register than its result.
    pub slow: u32,
    /// Calls the helper whose number is in `rax`, for a result there. The second keeps the vector registers too.
    pub call_helper: [u32; 2],
    /// Drops all return addresses but the caller's own.
    pub clear_stack: u32,
    /// Goes from truncating arithmetic to IEEE's, or back.
    pub switch_rounding: u32,
}

fn first_entry(pc: u64) -> usize {
    (pc >> 1) as usize % TARGETS
}

fn second_entry(pc: u64) -> usize {
    first_entry(u64::from((pc as u32).swap_bytes() >> 7) ^ pc)
}

impl Frame {
    pub fn new(state: &State) -> Box<Self> {
        let mut frame = Box::<Self>::new_zeroed();
        // SAFETY: these two members are written here, and zero is a value of all the others, which are integers. They
        // stay untouched, and so cost nothing, until they are used.
        unsafe {
            (&raw mut (*frame.as_mut_ptr()).state).write(state.clone());
            (&raw mut (*frame.as_mut_ptr()).slow).write(Box::default());
            frame.assume_init()
        }
    }

    /// Empties the table of targets. An entry of zeros is empty, unless it is the one for address zero.
    pub fn forget_targets(&mut self, were_used: bool) {
        if were_used {
            self.targets.fill([0; 2]);
        }
        self.targets[0] = [2, 0];
    }

    /// Puts a target in its first entry, and what was there in its own second.
    pub fn remember_target(&mut self, pc: u64, code: usize) {
        let old = std::mem::replace(&mut self.targets[first_entry(pc)], [pc, code as u64]);
        if old[1] != 0 && old[0] != pc {
            self.targets[second_entry(old[0])] = old;
        }
    }

    /// Makes `control` round as the guest does, with no flags raised.
    pub fn reset_control(&mut self) {
        const ALL_MASKED: u32 = 0x1f80;
        const FLUSH_OPERANDS: u32 = 0x40;
        const FLUSH_RESULTS: u32 = 0x8000;
        let rounding = |mode| match mode {
            Rounding::NearestEven | Rounding::NearestAway => 0,
            Rounding::Down => 0x2000,
            Rounding::Up => 0x4000,
            Rounding::TowardZero => 0x6000,
        };
        let float = &self.state.float;
        self.control =
            ALL_MASKED | rounding(float.rounding) | if float.rules.flushes_operands { FLUSH_OPERANDS } else { 0 };
        self.controls = [self.control, ALL_MASKED | rounding(Rounding::TowardZero) | FLUSH_OPERANDS | FLUSH_RESULTS];
        (self.is_truncating, self.rounds_freely) = (0, float.rounds_freely().into());
    }

    /// Adds the flags in `control` to the guest's. An invalid operation is always done again in software, whose view of
    /// NaNs may differ, so the host's flag for that is ignored.
    pub fn collect_flags(&mut self) {
        // Vector arithmetic raises no flags, and a guest that has it has no other.
        self.control &= if self.slow.vectors == SlotSet::default() { !0 } else { 0 };
        for (host, guest) in
            [(4, flag::DIVISION_BY_ZERO), (8, flag::OVERFLOW), (16, flag::UNDERFLOW), (32, flag::INEXACT)]
        {
            self.state.float.flags |= if self.control & host == 0 { 0 } else { guest };
        }
    }

    /// An operand of a slow operation. Reading more of it than was just stored would wait for that store to drain.
    #[inline]
    fn scalar(&self, location: Location) -> u64 {
        match location {
            Location::Host(host) => self.hosts[host.index()] as u64,
            Location::Memory(slot) => self.state[slot],
            Location::Pooled(entry) => self.constants[usize::from(entry)] as u64,
            Location::Constant(number) => number,
        }
    }

    #[inline]
    fn vector(&self, location: Location) -> u128 {
        match location {
            Location::Host(host) => self.hosts[host.index()],
            Location::Memory(slot) if self.slow.vectors.has(slot) => self.state.vectors[slot.index()],
            Location::Pooled(entry) => self.constants[usize::from(entry)],
            _ => crate::uop::repeated(self.scalar(location)),
        }
    }
}

extern "sysv64" fn slow_operation(frame: &mut Frame, number: usize) {
    let SlowOperation { op, width, operands, result } = frame.slow.list[number];
    if op.uses_environment() {
        frame.collect_flags();
    }
    frame.hosts[result.index()] = if let Op::Vector(op) = op {
        evaluate_vector(op, operands.map(|operand| frame.vector(operand)), &frame.state.float, &frame.slow.helpers)
    } else {
        let operands = operands.map(|operand| frame.scalar(operand));
        evaluate(op, width, operands, &mut frame.state.float, &frame.slow.helpers).into()
    };
    if op.uses_environment() {
        frame.reset_control();
    }
}

extern "sysv64" fn helper(frame: &mut Frame, number: usize, a: u64, b: u64, c: u64, d: u64) -> u64 {
    frame.slow.helpers.scalar[number](&mut frame.state.float, [a, b, c, d])
}

/// Emits a routine that calls a function of the frame, `rax` and the arguments, and preserves these registers.
fn emit_caller(code: &mut Assembler, function: *const (), kept: impl Iterator<Item = Host> + Clone) -> u32 {
    let (position, rax, rsp) = (code.position(), Host::RAX.whole(), Host::RSP.whole());
    transfer_hosts(code, kept.clone(), true);
    code.emit(LEA.1, [Host::RDI.whole(), in_frame(0).into()]);
    code.emit(LOAD.1, [Host::RSI.whole(), rax]);
    // Rust would copy these sixteen bytes at a time, and so wait for the narrower stores to drain.
    for (index, host) in [Host::RDX, Host::RCX, Host(8), Host(9)].into_iter().enumerate() {
        code.emit(LOAD.1, [host.whole(), in_frame(offset_of!(Frame, arguments) + 8 * index).into()]);
    }
    code.emit(STORE.1, [member!(caller_stack).into(), rsp]);
    code.arithmetic(&AND, true, rsp, -16);
    code.constant(Host::RAX, function as u64);
    code.emit(Code::Call_rm64, [rax]);
    code.emit(LOAD.1, [rsp, member!(caller_stack).into()]);
    transfer_hosts(code, kept, false);
    code.emit(Code::Retnq, []);
    position
}

/// Moves a slot between memory and a register.
pub fn transfer_slot(code: &mut Assembler, roles: &Roles, host: Host, slot: Slot, stores: bool) {
    let wide = !roles.narrow.has(slot);
    let (load, store) = match host.is_vector() {
        true if roles.vectors.has(slot) => (Code::VEX_Vmovdqa_xmm_xmmm128, Code::VEX_Vmovdqa_xmmm128_xmm),
        true if wide => (Code::VEX_Vmovq_xmm_xmmm64, Code::VEX_Vmovq_xmmm64_xmm),
        true => (Code::VEX_Vmovd_xmm_rm32, Code::VEX_Vmovd_rm32_xmm),
        false => (LOAD.of(wide), STORE.of(wide)),
    };
    let (register, memory) = (host.arg(wide), slot_address(slot, roles).into());
    if stores { code.emit(store, [memory, register]) } else { code.emit(load, [register, memory]) }
}

/// Compares `rax` with its first entry in the table, and returns the address of the code in that entry. Uses `rdx`.
pub fn probe(code: &mut Assembler) -> Address {
    code.emit(LOAD.0, [Host::RDX.arg(false), Host::RAX.arg(false)]);
    probe_entry(code)
}

fn probe_entry(code: &mut Assembler) -> Address {
    let entry = Address::indexed(Host::RBP, Host::RDX, 3, member!(targets).offset);
    code.arithmetic(&AND, false, Host::RDX.arg(false), 2 * (TARGETS as i32 - 1));
    code.emit(CMP.from_memory.1, [Host::RAX.whole(), entry.into()]);
    entry.plus(8)
}

/// Moves these registers between the host and the frame.
fn transfer_hosts(code: &mut Assembler, hosts: impl Iterator<Item = Host>, saves: bool) {
    for host in hosts {
        let memory = in_frame(offset_of!(Frame, hosts) + 16 * host.index()).into();
        match (saves, host.is_vector()) {
            (true, false) => code.emit(STORE.1, [memory, host.whole()]),
            (true, true) => code.emit(Code::VEX_Vmovdqa_xmmm128_xmm, [memory, host.whole()]),
            (false, false) => code.emit(LOAD.1, [host.whole(), memory]),
            (false, true) => code.emit(Code::VEX_Vmovdqa_xmm_xmmm128, [host.whole(), memory]),
        }
    }
}

impl Routines {
    pub fn emit(code: &mut Assembler, pins: Homes, roles: &Roles) -> Self {
        use Host as H;
        const PRESERVED: [Host; 6] = [H(3), H::RBP, H(12), H(13), H(14), H(15)];
        let (rax, rdx, rsp) = (H::RAX.whole(), H::RDX.whole(), H::RSP.whole());
        let all = || (0..Host::COUNT as u8).map(Host).filter(|host| ![H::RSP, H::RBP].contains(host));
        let [finish, dispatch_label] = [code.label(), code.label()];

        let leave_from_site = code.position();
        transfer_hosts(code, all(), true);
        code.transfer(Transfer::Jump, finish);

        let leave_by_link = code.position();
        code.emit(Code::Bts_rm64_imm8, [rax, Arg::byte(32 + exit::LINK.ilog2() as u8)]);
        let leave = code.position();
        pins.iter().for_each(|(host, slot)| transfer_slot(code, roles, host, slot, true));
        code.place(finish);
        code.emit(Code::VEX_Vstmxcsr_m32, [member!(control).into()]);
        code.emit(Code::VEX_Vldmxcsr_m32, [member!(host_control).into()]);
        code.emit(LOAD.1, [rsp, member!(stack_base).into()]);
        PRESERVED.iter().rev().for_each(|host| code.emit(Code::Pop_r64, [host.whole()]));
        code.emit(Code::Retnq, []);

        let enter = code.position();
        PRESERVED.iter().for_each(|host| code.emit(Code::Push_r64, [host.whole()]));
        code.emit(LEA.1, [H::RBP.whole(), Address::new(H::RDI, BIAS as i32).into()]);
        code.emit(STORE.1, [member!(stack_base).into(), rsp]);
        code.emit(LEA.1, [rax, Address::new(H::RSP, -RETURN_STACK).into()]);
        code.emit(STORE.1, [member!(stack_limit).into(), rax]);
        code.emit(Code::VEX_Vstmxcsr_m32, [member!(host_control).into()]);
        code.emit(Code::VEX_Vldmxcsr_m32, [member!(control).into()]);
        pins.iter().for_each(|(host, slot)| transfer_slot(code, roles, host, slot, false));
        code.emit(Code::Call_rm64, [H::RSI.whole()]);
        // A return with no call to match comes here.
        let unmatched = code.position();
        code.transfer(Transfer::Call, dispatch_label);
        code.transfer_to(Transfer::Jump, unmatched);

        let dispatch = code.position();
        code.place(dispatch_label);
        let jump_if_found = |code: &mut Assembler, found: Address| {
            let missed = code.label();
            code.transfer(Transfer::When(!Flags::EQUAL), missed);
            code.emit(Code::Jmp_rm64, [found.into()]);
            code.place(missed);
        };
        let found = probe(code);
        jump_if_found(code, found);
        let miss = code.position();
        code.emit(LOAD.0, [H::RDX.arg(false), H::RAX.arg(false)]);
        code.emit(Code::Bswap_r32, [H::RDX.arg(false)]);
        code.emit(Code::Shr_rm32_imm8, [H::RDX.arg(false), Arg::byte(7)]);
        code.emit(XOR.from_memory.1, [rdx, rax]);
        let found = probe_entry(code);
        jump_if_found(code, found);
        let leave_to = code.position();
        code.emit(STORE.1, [member!(state.pc).into(), rax]);
        code.constant(H::RAX, exit::JUMP << 32);
        code.transfer_to(Transfer::Jump, leave);

        let clear_stack = code.position();
        code.emit(Code::Pop_r64, [H::RCX.whole()]);
        code.emit(LOAD.1, [rsp, member!(stack_base).into()]);
        code.emit(LEA.1, [rsp, Address::new(H::RSP, -8).into()]);
        code.emit(Code::Jmp_rm64, [H::RCX.whole()]);

        let switch_rounding = code.position();
        code.arithmetic(&XOR, false, member!(is_truncating).into(), 1);
        code.emit(LOAD.0, [H::RAX.arg(false), member!(is_truncating).into()]);
        code.emit(Code::VEX_Vldmxcsr_m32, [Address::indexed(H::RBP, H::RAX, 2, member!(controls).offset).into()]);
        code.emit(Code::Retnq, []);

        let slow = emit_caller(code, slow_operation as *const (), all());
        let call_helper = [false, true].map(|keeps_vectors| {
            let is_lost =
                move |host: &Host| !PRESERVED.contains(host) && *host != H::RAX && (keeps_vectors || !host.is_vector());
            emit_caller(code, helper as *const (), all().filter(is_lost))
        });

        Self {
            enter,
            leave,
            leave_to,
            leave_by_link,
            leave_from_site,
            dispatch,
            miss,
            slow,
            call_helper,
            clear_stack,
            switch_rounding,
        }
    }
}
