//! Floating-point instructions in full, lane by lane, with their effect on FPSCR. Lanes go by the manual's numbers.

use fourge_asm::Opcode;
use fourge_asm::spu::op::*;

use super::FLOAT_RULES;
use crate::float::{Class, Environment, Finite, FloatOp, Format, Rounding, flag, relation, truncating};

/// The bits of FPSCR that exist.
pub const WRITABLE: u128 = 0x0000_0f07_0000_3f07_0000_3f07_0000_0f07;
/// Where, in bits that FPSCR lacks, [`execute`] is told which instruction it is.
pub const OPCODE_AT: u32 = 48;

/// In the word after each double's lane.
const SUBNORMAL_OPERAND: u32 = 0x100;
const NAN_OPERAND: u32 = 0x200;
const IEEE_FLAGS: [(u8, u32); 4] =
    [(flag::INVALID, 0x400), (flag::INEXACT, 0x800), (flag::UNDERFLOW, 0x1000), (flag::OVERFLOW, 0x2000)];
/// In the last word, for the first lane.
const ESTIMATE_OF_ZERO: u128 = 0x800;

/// The base and step that `frest` gives for the top five bits of a fraction.
#[rustfmt::skip]
const RECIPROCALS: [u32; 32] = [
    0x7ffbe0, 0x7f87a6, 0x70ef72, 0x708b40, 0x638b12, 0x633aea, 0x5792c4, 0x574aa0,
    0x4cca7e, 0x4c9262, 0x430a44, 0x42d62a, 0x3a2e12, 0x39fdfa, 0x3215e4, 0x31f1d2,
    0x2aa9be, 0x2a85ac, 0x23d59a, 0x23bd8e, 0x1d8576, 0x1d8576, 0x17ad5a, 0x17ad5a,
    0x124543, 0x124543, 0x0d392d, 0x0d392d, 0x08851a, 0x08851a, 0x041d07, 0x041d07,
];

/// Likewise for `frsqest`, with the exponent's lowest bit above those.
#[rustfmt::skip]
const RECIPROCAL_ROOTS: [u32; 64] = [
    0x350160, 0x34e954, 0x2f993d, 0x2f993d, 0x2aa523, 0x2aa523, 0x26190d, 0x26190d,
    0x21e4f9, 0x21e4f9, 0x1e00e9, 0x1e00e9, 0x1a5cd9, 0x1a5cd9, 0x16f8cb, 0x16f8cb,
    0x13ccc0, 0x13ccc0, 0x10ccb3, 0x10ccb3, 0x0e00aa, 0x0e00aa, 0x0b58a1, 0x0b58a1,
    0x08d498, 0x08d498, 0x067491, 0x067491, 0x043089, 0x043089, 0x020c83, 0x020c83,
    0x7ffdf4, 0x7fd1de, 0x7859c8, 0x783dba, 0x71559c, 0x71559c, 0x6ae57c, 0x6ae57c,
    0x64f561, 0x64f561, 0x5f7149, 0x5f7149, 0x5a4d33, 0x5a4d33, 0x55811f, 0x55811f,
    0x51050f, 0x51050f, 0x4cc8fe, 0x4cc8fe, 0x48d0f0, 0x48d0f0, 0x4510e4, 0x4510e4,
    0x4180d7, 0x4180d7, 0x3e24cc, 0x3e24cc, 0x3af4c3, 0x3af4c3, 0x37e8ba, 0x37e8ba,
];

/// What an arithmetic instruction computes. `dfnma` and `dfnms` then negate that.
pub fn operation(opcode: Opcode) -> FloatOp {
    match opcode {
        FA | DFA => FloatOp::Add,
        FS | DFS => FloatOp::Sub,
        FM | DFM => FloatOp::Mul,
        FMA | DFMA | DFNMA => FloatOp::MulAdd,
        FMS | DFMS | DFNMS => FloatOp::MulSub,
        FNMS => FloatOp::NegatedMulAdd,
        _ => FloatOp::Convert,
    }
}

/// The result of an instruction on three operands and FPSCR, and the new FPSCR.
pub fn execute([a, b, c, tagged]: [u128; 4]) -> (u128, u128) {
    let (opcode, mut status, mut result) = (Opcode((tagged >> OPCODE_AT) as u16), tagged & WRITABLE, 0);
    if matches!(opcode, FA | FS | FM | FMA | FMS | FNMS | FREST | FRSQEST | FI | CFLTS | CFLTU | CSFLT | CUFLT) {
        for lane in 0..4 {
            let shift = 96 - 32 * lane;
            let operands = [(a >> shift) as u32, (b >> shift) as u32, (c >> shift) as u32];
            let (value, flags) = single(opcode, operands);
            if matches!(opcode, FREST | FRSQEST) && Format::SINGLE.biased_exponent(operands[0].into()) == 0 {
                status |= ESTIMATE_OF_ZERO >> lane;
            }
            (result, status) = (result | u128::from(value) << shift, status | u128::from(flags) << shift);
        }
    } else {
        for lane in 0..2 {
            let (shift, modes) =
                (64 - 64 * lane, [Rounding::NearestEven, Rounding::TowardZero, Rounding::Up, Rounding::Down]);
            let rounding = modes[(status >> (106 - 2 * lane)) as usize % 4];
            let (value, flags) =
                double(opcode, rounding, [(a >> shift) as u64, (b >> shift) as u64, (c >> shift) as u64]);
            (result, status) = (result | u128::from(value) << shift, status | u128::from(flags) << (64 - 32 * lane));
        }
    }
    (result, status)
}

fn single(opcode: Opcode, [a, b, c]: [u32; 3]) -> (u32, u8) {
    let (exponent, index) = (Format::SINGLE.biased_exponent(a.into()) as u32, (a >> 18) as usize);
    let estimate = |biased: u32, entry: u32| if exponent == 0 { 255 } else { biased } << 23 | entry;
    let from_integer = |value: i128| truncating::pack(Finite { exponent: -(b as i32), ..Finite::from_integer(value) });
    let to_integer = |lowest: i128, highest: i128| {
        let number = truncating::unpack(a).0;
        let magnitude = (number.significand << 64 >> (64 - (number.exponent + b as i32).clamp(-63, 40))) as i128;
        (if number.negative { -magnitude } else { magnitude }.clamp(lowest, highest) as u32, 0)
    };
    match opcode {
        FREST => (a & 1 << 31 | estimate(253_u32.saturating_sub(exponent), RECIPROCALS[index % 32]), 0),
        FRSQEST => (estimate(190 - exponent.div_ceil(2), RECIPROCAL_ROOTS[index % 64]), 0),
        FI => {
            // The estimate is a 13-bit base and a 10-bit step; the low 19 bits of `a` say how much of the step to take.
            let (estimate, read_flags) = truncating::unpack(b);
            let (base, step) = (estimate.significand >> 10, estimate.significand & 0x3ff);
            let significand = (base << 19) - step * u128::from(a & 0x7ffff);
            let (value, flags) = truncating::pack(Finite { significand, exponent: estimate.exponent - 9, ..estimate });
            (value, flags | read_flags)
        }
        CFLTS => to_integer(i32::MIN.into(), i32::MAX.into()),
        CFLTU => to_integer(0, u32::MAX.into()),
        CSFLT => from_integer((a as i32).into()),
        CUFLT => from_integer(a.into()),
        _ => truncating::apply(operation(opcode), [a, b, c]),
    }
}

fn double(opcode: Opcode, rounding: Rounding, [a, b, c]: [u64; 3]) -> (u64, u32) {
    let mut environment = Environment::new(FLOAT_RULES);
    let (format, operands) =
        if opcode == FESD { (Format::SINGLE, [a >> 32, 0, 0]) } else { (Format::DOUBLE, [a, b, c]) };
    let mut holds = |wanted, a, b| (u64::from(environment.compare(format, a, b, false) == wanted).wrapping_neg(), 0);
    match opcode {
        DFCEQ => return holds(relation::EQUAL, a, b),
        DFCGT => return holds(relation::GREATER, a, b),
        DFCMEQ => return holds(relation::EQUAL, format.magnitude(a), format.magnitude(b)),
        DFCMGT => return holds(relation::GREATER, format.magnitude(a), format.magnitude(b)),
        DFTSV => {
            let bit = match format.class(a) {
                Class::Nan => 0x40,
                Class::Infinite => 0x20 >> (a >> 63),
                Class::Zero => 0x08 >> (a >> 63),
                Class::Subnormal => 0x02 >> (a >> 63),
                Class::Normal => 0,
            };
            return (u64::from(b & bit != 0).wrapping_neg(), 0);
        }
        _ => {}
    }
    let value = environment.apply(operation(opcode), format, rounding, operands);
    let has_operand = |class, flag| if operands.iter().any(|&bits| format.class(bits) == class) { flag } else { 0 };
    let raised: u32 = IEEE_FLAGS.iter().filter(|pair| environment.flags & pair.0 != 0).map(|pair| pair.1).sum();
    let flags = raised | has_operand(Class::Subnormal, SUBNORMAL_OPERAND) | has_operand(Class::Nan, NAN_OPERAND);
    (if opcode == FRDS { value << 32 } else { value }, flags)
}
