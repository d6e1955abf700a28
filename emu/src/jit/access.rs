//! Emits loads and stores. A guest's address is used as it is, in the `gs` segment unless it is also the host's.

use fourge_asm::Endian;
use iced_x86::{Code::*, OpKind};

use super::assembler::{ADD, Address, Arg, CMP, Flags, Host, Sized, Transfer};
use super::bounds::SMALL_OFFSET;
use super::emit::Emitter;
use super::frame::member;
use super::probes::Probe;
use super::registers::Location;
use crate::uop::{Access, Op, Value, Width};

impl Emitter<'_> {
    pub(super) fn access(&mut self) {
        match self.uop.op {
            Op::Load(access) if self.note.is_floating && self.uop.can_float() => self.load_float(access.size()),
            Op::Load(access) => self.load(access),
            Op::Store(access) => self.store_value(access.size()),
            op => unreachable!("{op:?} is not an access"),
        }
    }

    /// The address in the first two operands, checked if it must be. It may use `rax`.
    pub(super) fn address(&mut self) -> Arg {
        let wide = self.roles.address_width == Width::W64;
        let blank = Address { base: None, index: None, offset: 0, wide, in_segment: self.settings.uses_segment };
        let is_small = |offset: u64| !wide || (offset as i64).unsigned_abs() <= SMALL_OFFSET;
        let address = match self.uop.operands {
            [Value::Constant(base), Value::Constant(offset), ..] if !wide || base.wrapping_add(offset) < 1 << 31 => {
                return Address { offset: base.wrapping_add(offset) as i32, ..blank }.into();
            }
            [Value::Slot(_), Value::Constant(offset), ..] if is_small(offset) => {
                Address { base: Some(self.register(0)), offset: offset as i32, ..blank }
            }
            [base, _, _, Value::Constant(scale)] if !wide => {
                let index = Some((self.register(1), scale as u8));
                match base {
                    Value::Constant(offset) => Address { index, offset: offset as i32, ..blank },
                    Value::Slot(_) => Address { base: Some(self.register(0)), index, ..blank },
                }
            }
            _ => {
                let (base, offset) = (self.locate(0), self.operand(1));
                self.copy(Host::RAX, base, true);
                self.apply(&ADD, true, Host::RAX, offset);
                Address { base: Some(Host::RAX), ..blank }
            }
        };
        if let Some(base) = address.base
            && self.note.checks_address
            && !self.note.is_proven
        {
            self.code.emit(CMP.from_memory.1, [base.whole(), member!(address_limit).into()]);
            self.leave_from_here(Transfer::When(Flags::ABOVE));
        }
        for probe in self.probes.before(self.cache.now.into()) {
            self.probe(address.plus(probe.offset as i32), probe);
        }
        address.into()
    }

    /// Faults if an access would, and changes nothing. It has the access's size, so that the host can forward stores.
    fn probe(&mut self, address: Address, Probe { size, is_store, .. }: Probe) {
        self.site();
        if is_store {
            let (code, kind) = [
                (Or_rm8_imm8, OpKind::Immediate8),
                (Or_rm16_imm8, OpKind::Immediate8to16),
                (Or_rm32_imm8, OpKind::Immediate8to32),
                (Or_rm64_imm8, OpKind::Immediate8to64),
            ][size.ilog2() as usize];
            self.code.emit(code, [address.into(), Arg::Immediate(kind, 0)]);
        } else {
            self.extend_into(Host::RAX, address.into(), size, false, false);
        }
    }

    /// Records that the next instruction may fault, unless it has been proved not to.
    fn site_unless_proven(&mut self) {
        if !self.note.is_proven {
            self.site();
        }
    }

    fn swaps(&self, size: u8) -> bool {
        self.roles.endian == Endian::Big && size > 1
    }

    fn load(&mut self, access: Access) {
        let (size, signed, wide) = (access.size(), access.is_signed(), self.uop.width != Width::W32);
        let (address, result) = (self.address(), self.destination(false));
        self.site_unless_proven();
        if !self.swaps(size) {
            self.extend_into(result, address, size, signed, wide);
            return self.finish(result);
        }
        let loaded = Arg::Register(result.sized(size));
        if size == 2 {
            self.code.emit(Movzx_r32_rm16, [result.arg(false), address]);
            self.code.emit(Rol_rm16_imm8, [loaded, Arg::byte(8)]);
        } else {
            self.code.emit(Sized(Movbe_r32_m32, Movbe_r64_m64).of(size == 8), [loaded, address]);
        }
        if signed && (wide || size == 2) {
            self.extend_into(result, loaded, size, true, wide);
        }
        self.finish(result);
    }

    /// Reverses the low bytes of a vector register into another, and clears the rest.
    fn swap_float(&mut self, target: Host, source: Host, size: u8) {
        let order = self.pooled(!0 << (8 * size) | 0x0001_0203_0405_0607 >> (8 * (8 - size)));
        self.code.emit(VEX_Vpshufb_xmm_xmm_xmmm128, [target.whole(), source.whole(), order]);
    }

    fn load_float(&mut self, size: u8) {
        let (address, result) = (self.address(), self.destination(true));
        self.site_unless_proven();
        self.code.emit(Sized(VEX_Vmovd_xmm_rm32, VEX_Vmovq_xmm_xmmm64).of(size == 8), [result.whole(), address]);
        if self.swaps(size) {
            self.swap_float(result, result, size);
        }
        self.finish(result);
    }

    fn store_value(&mut self, size: u8) {
        let (address, swaps) = (self.address(), self.swaps(size));
        let (code, value) = match self.locate(2) {
            Location::Host(mut host) if host.is_vector() && size >= 4 => {
                if swaps {
                    self.swap_float(Host::XMM15, host, size);
                    host = Host::XMM15;
                }
                (Sized(VEX_Vmovd_rm32_xmm, VEX_Vmovq_xmmm64_xmm).of(size == 8), host.whole())
            }
            Location::Constant(number) if size < 8 || number == 0 => {
                let number = if swaps { number.swap_bytes() >> (64 - 8 * size) } else { number };
                match size {
                    1 => (Mov_rm8_imm8, Arg::byte(number as u8)),
                    2 => (Mov_rm16_imm16, Arg::Immediate(OpKind::Immediate16, (number as u16).into())),
                    _ => (Sized(Mov_rm32_imm32, Mov_rm64_imm32).of(size == 8), Arg::word(number as i32, size == 8)),
                }
            }
            _ => {
                let codes = match swaps {
                    true => [Mov_rm8_r8, Movbe_m16_r16, Movbe_m32_r32, Movbe_m64_r64],
                    false => [Mov_rm8_r8, Mov_rm16_r16, Mov_rm32_r32, Mov_rm64_r64],
                };
                (codes[size.ilog2() as usize], Arg::Register(self.register(2).sized(size)))
            }
        };
        self.site_unless_proven();
        self.code.emit(code, [address, value]);
        self.retire();
    }
}
