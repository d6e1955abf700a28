//! Emits vector operations, most of them as one AVX instruction.

use iced_x86::Code::{self, *};

use super::assembler::{Arg, CMP, Flags, Host};
use super::emit::Emitter;
use super::frame::member;
use super::registers::Location;
use crate::float::FloatOp;
use crate::uop::{Lanes, Lanes::*, VectorOp, VectorOp::*, repeated};

/// The instruction for an operation that takes two vectors as they come.
fn binary(op: VectorOp) -> Option<Code> {
    let by_size = |lanes: Lanes, codes: &[Code]| codes[lanes.bits().ilog2() as usize - 3];
    macro_rules! sizes {
        ($lanes:expr, $($code:ident)*) => { by_size($lanes, &[$($code),*]) };
    }
    Some(match op {
        And => VEX_Vpand_xmm_xmm_xmmm128,
        Or => VEX_Vpor_xmm_xmm_xmmm128,
        Xor => VEX_Vpxor_xmm_xmm_xmmm128,
        Add(lanes) => sizes!(lanes, VEX_Vpaddb_xmm_xmm_xmmm128 VEX_Vpaddw_xmm_xmm_xmmm128
            VEX_Vpaddd_xmm_xmm_xmmm128 VEX_Vpaddq_xmm_xmm_xmmm128),
        Sub(lanes) => sizes!(lanes, VEX_Vpsubb_xmm_xmm_xmmm128 VEX_Vpsubw_xmm_xmm_xmmm128
            VEX_Vpsubd_xmm_xmm_xmmm128 VEX_Vpsubq_xmm_xmm_xmmm128),
        Equal(lanes) => sizes!(lanes, VEX_Vpcmpeqb_xmm_xmm_xmmm128 VEX_Vpcmpeqw_xmm_xmm_xmmm128
            VEX_Vpcmpeqd_xmm_xmm_xmmm128 VEX_Vpcmpeqq_xmm_xmm_xmmm128),
        Greater(lanes) => sizes!(lanes, VEX_Vpcmpgtb_xmm_xmm_xmmm128 VEX_Vpcmpgtw_xmm_xmm_xmmm128
            VEX_Vpcmpgtd_xmm_xmm_xmmm128 VEX_Vpcmpgtq_xmm_xmm_xmmm128),
        Max(lanes) => {
            sizes!(lanes, VEX_Vpmaxub_xmm_xmm_xmmm128 VEX_Vpmaxuw_xmm_xmm_xmmm128 VEX_Vpmaxud_xmm_xmm_xmmm128)
        }
        Min(lanes) => {
            sizes!(lanes, VEX_Vpminub_xmm_xmm_xmmm128 VEX_Vpminuw_xmm_xmm_xmmm128 VEX_Vpminud_xmm_xmm_xmmm128)
        }
        ShiftLeftEach(Words) => VEX_Vpsllvd_xmm_xmm_xmmm128,
        ShiftLeftEach(Doublewords) => VEX_Vpsllvq_xmm_xmm_xmmm128,
        ShiftRightEach(Words) => VEX_Vpsrlvd_xmm_xmm_xmmm128,
        ShiftRightEach(Doublewords) => VEX_Vpsrlvq_xmm_xmm_xmmm128,
        ShiftRightSignedEach => VEX_Vpsravd_xmm_xmm_xmmm128,
        Mul => VEX_Vpmulld_xmm_xmm_xmmm128,
        MulPairs => VEX_Vpmaddwd_xmm_xmm_xmmm128,
        Average => VEX_Vpavgb_xmm_xmm_xmmm128,
        Permute => VEX_Vpshufb_xmm_xmm_xmmm128,
        _ => return None,
    })
}

/// The instruction for a shift by a constant.
fn shift(op: VectorOp) -> Option<Code> {
    Some(match op {
        ShiftLeft(Halfwords) => VEX_Vpsllw_xmm_xmm_imm8,
        ShiftLeft(Words) => VEX_Vpslld_xmm_xmm_imm8,
        ShiftLeft(Doublewords) => VEX_Vpsllq_xmm_xmm_imm8,
        ShiftRight(Halfwords) => VEX_Vpsrlw_xmm_xmm_imm8,
        ShiftRight(Words) => VEX_Vpsrld_xmm_xmm_imm8,
        ShiftRight(Doublewords) => VEX_Vpsrlq_xmm_xmm_imm8,
        ShiftRightSigned(Halfwords) => VEX_Vpsraw_xmm_xmm_imm8,
        ShiftRightSigned(Words) => VEX_Vpsrad_xmm_xmm_imm8,
        _ => return None,
    })
}

/// The instruction for arithmetic on all lanes, and whether it adds to its destination.
fn float_lanes(op: FloatOp, doubles: bool) -> (Code, bool) {
    let (singles, wide) = match op {
        FloatOp::Add => (VEX_Vaddps_xmm_xmm_xmmm128, VEX_Vaddpd_xmm_xmm_xmmm128),
        FloatOp::Sub => (VEX_Vsubps_xmm_xmm_xmmm128, VEX_Vsubpd_xmm_xmm_xmmm128),
        FloatOp::Mul => (VEX_Vmulps_xmm_xmm_xmmm128, VEX_Vmulpd_xmm_xmm_xmmm128),
        FloatOp::MulAdd => (VEX_Vfmadd231ps_xmm_xmm_xmmm128, VEX_Vfmadd231pd_xmm_xmm_xmmm128),
        FloatOp::MulSub => (VEX_Vfmsub231ps_xmm_xmm_xmmm128, VEX_Vfmsub231pd_xmm_xmm_xmmm128),
        FloatOp::NegatedMulAdd => (VEX_Vfnmadd231ps_xmm_xmm_xmmm128, VEX_Vfnmadd231pd_xmm_xmm_xmmm128),
        _ => unreachable!("vectors have no {op:?}"),
    };
    (if doubles { wide } else { singles }, !matches!(op, FloatOp::Add | FloatOp::Sub | FloatOp::Mul))
}

impl Emitter<'_> {
    /// An operand as a vector register or memory.
    fn vector_arg(&mut self, index: usize) -> Arg {
        // A scalar's slot is only half a vector.
        let is_scalar = self.uop.operands[index].slot().is_some_and(|slot| !self.roles.vectors.has(slot));
        let location = if is_scalar { Location::Host(self.force(index, true)) } else { self.fetch(index, true) };
        self.arg(location, true)
    }

    /// An instruction whose first operand is the result, which is then finished.
    fn vector_result<const N: usize>(&mut self, code: Code, operands: impl FnOnce(Arg) -> [Arg; N]) {
        let result = self.destination(true);
        self.code.emit(code, operands(result.whole()));
        self.finish(result);
    }

    pub(super) fn vector(&mut self, op: VectorOp) {
        if let Some(code) = binary(op) {
            let (a, b) = (self.force(0, true).whole(), self.vector_arg(1));
            return self.vector_result(code, |result| [result, a, b]);
        } else if let Some(code) = shift(op) {
            let (a, count) = (self.force(0, true).whole(), Arg::byte(self.uop.number(1).min(255) as u8));
            return self.vector_result(code, |result| [result, a, count]);
        }
        match op {
            AndNot => {
                let (b, a) = (self.force(1, true).whole(), self.vector_arg(0));
                self.vector_result(VEX_Vpandn_xmm_xmm_xmmm128, |result| [result, b, a]);
            }
            Blend => {
                let (a, c, b) = (self.force(0, true).whole(), self.force(2, true).whole(), self.vector_arg(1));
                self.vector_result(VEX_Vpblendvb_xmm_xmm_xmmm128_xmm, |result| [result, a, b, c]);
            }
            Halves => self.finish_constant(u128::from(self.uop.number(0)) << 64 | u128::from(self.uop.number(1))),
            TopWord => {
                let (vector, result) = (self.locate(0), self.destination(false));
                match self.arg(vector, true) {
                    Arg::Memory(mut address) => {
                        address.offset += 12;
                        self.code.emit(Mov_r32_rm32, [result.arg(false), address.into()]);
                    }
                    vector => self.code.emit(VEX_Vpextrd_rm32_xmm_imm8, [result.arg(false), vector, Arg::byte(3)]),
                }
                self.finish(result);
            }
            Load => {
                let (address, result) = (self.address(), self.destination(true));
                self.site();
                self.code.emit(VEX_Vmovdqu_xmm_xmmm128, [result.whole(), address]);
                self.finish(result);
            }
            Store => {
                let (address, value) = (self.address(), self.force(2, true));
                self.site();
                self.code.emit(VEX_Vmovdqu_xmmm128_xmm, [address, value.whole()]);
                self.retire();
            }
            Doubles(_) | Widen | Narrow => self.doubles(op),
            Singles(op) => self.singles(op),
            _ => self.evaluate_slowly(),
        }
    }

    /// Makes the host round for truncating or for IEEE arithmetic. Switching is slow, so it stays as it was last left.
    fn select_rounding(&mut self, truncates: bool) {
        self.code.arithmetic(&CMP, false, member!(is_truncating).into(), truncates.into());
        self.call_when(!Flags::EQUAL, self.routines.switch_rounding);
    }

    /// Computes into the scratch register, and returns where the operands are.
    fn compute_lanes(&mut self, op: FloatOp, doubles: bool) -> [Location; 3] {
        let (first, (code, accumulates)) = (self.force(0, true), float_lanes(op, doubles));
        let operands = [Location::Host(first), self.fetch(1, true), self.fetch(2, true)];
        if accumulates {
            self.copy(Host::XMM15, operands[2], true);
        }
        let second = self.arg(operands[1], true);
        self.code.emit(code, [Host::XMM15.whole(), first.whole(), second]);
        operands
    }

    fn doubles(&mut self, op: VectorOp) {
        let (work, is_nan, rules) = (Host::XMM15.whole(), Host::XMM14.whole(), self.frame.state.float.rules);
        const UNORDERED: u8 = 3;
        self.select_rounding(false);
        let (compare, nan) = match op {
            Doubles(op) => {
                self.compute_lanes(op, true);
                (VEX_Vcmppd_xmm_xmm_xmmm128_imm8, rules.default_double_nan)
            }
            Widen => {
                let source = self.vector_arg(0);
                self.code.emit(VEX_Vpshufd_xmm_xmmm128_imm8, [work, source, Arg::byte(0b1101)]);
                self.code.emit(VEX_Vcvtps2pd_xmm_xmmm64, [work, work]);
                (VEX_Vcmppd_xmm_xmm_xmmm128_imm8, rules.default_double_nan)
            }
            _ => {
                let source = self.vector_arg(0);
                self.code.emit(VEX_Vcvtpd2ps_xmm_xmmm128, [work, source]);
                self.code.emit(VEX_Vpshufd_xmm_xmmm128_imm8, [work, work, Arg::byte(0b01_11_00_11)]);
                (VEX_Vcmpps_xmm_xmm_xmmm128_imm8, u64::from(rules.default_single_nan) << 32)
            }
        };
        // The lane that a scalar does not use holds anything, so NaNs are too common here for a slow path.
        let nan = self.pooled(repeated(nan));
        self.code.emit(compare, [is_nan, work, work, Arg::byte(UNORDERED)]);
        self.vector_result(VEX_Vblendvps_xmm_xmm_xmmm128_xmm, |result| [result, work, nan, is_nan]);
    }

    fn singles(&mut self, op: FloatOp) {
        let (work, test) = (Host::XMM15.whole(), Host::XMM14.whole());
        self.select_rounding(true);
        let operands = self.compute_lanes(op, false);
        // The host's largest number, infinity or NaN means that the wider range was needed. Adding zero turns -0 to +0.
        let [magnitude, largest, zero] =
            [0x7fff_ffff, 0x7f7f_fffe, 0].map(|word| self.pooled(repeated(word << 32 | word)));
        let result = self.destination(true);
        self.code.emit(VEX_Vpand_xmm_xmm_xmmm128, [test, work, magnitude]);
        self.code.emit(VEX_Vpcmpgtd_xmm_xmm_xmmm128, [test, test, largest]);
        self.code.emit(VEX_Vtestps_xmm_xmmm128, [test, test]);
        let done = self.slowly_when(!Flags::EQUAL, &operands, result);
        self.code.emit(VEX_Vaddps_xmm_xmm_xmmm128, [result.whole(), work, zero]);
        self.code.place(done);
        self.finish(result);
    }
}
