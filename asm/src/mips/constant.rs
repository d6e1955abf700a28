//! Builds a constant in one register with as few instructions as can be found.

use smallvec::SmallVec;

use super::{kind, op, reg};
use crate::{Inst, Machine, Opcode, Reg, inst};

/// An opcode and its immediate. The first step reads `$zero`, and each later one the result so far.
type Steps = SmallVec<(Opcode, i32), 6>;

/// The instructions that put `value` in `rd`, using no other register. Without 64-bit registers, the low 32 bits.
pub fn load(machine: &Machine, rd: Reg, value: i64) -> impl ExactSizeIterator<Item = Inst> + use<> {
    let value = if machine.has(super::feature::MIPS3) { value } else { (value as i32).into() };
    let mut best = shortest(value);
    if let (3.., zeros @ 1..) = (best.len(), value.leading_zeros()) {
        // A mask of low bits is a negative number shifted right.
        let mut shifted = shortest(value << zeros | ((1 << zeros) - 1));
        shifted.push((op::DSRL_ANY, zeros as i32));
        best = if shifted.len() < best.len() { shifted } else { best };
    }
    best.into_iter().enumerate().map(move |(position, (opcode, immediate))| match opcode {
        op::LUI => inst!(opcode, rd, immediate),
        _ => inst!(opcode, rd, if position == 0 { reg::ZERO } else { rd }, immediate),
    })
}

fn shortest(value: i64) -> Steps {
    let then = |start: i64, last: (Opcode, i32)| {
        let mut steps = shortest(start);
        steps.push(last);
        steps
    };
    let (unsigned, signed) = (value & 0xffff, i64::from(value as i16));
    match (i32::try_from(value), unsigned) {
        (Ok(value), _) if kind::SIMM16.fits(value.into()) => Steps::from([(op::ADDIU, value)]),
        (Ok(value), _) if kind::UIMM16.fits(value.into()) => Steps::from([(op::ORI, value)]),
        (Ok(value), 0) => Steps::from([(op::LUI, value >> 16 & 0xffff)]),
        (Err(_), 0) => {
            let zeros = value.trailing_zeros();
            // Stopping sixteen bits short lets a `lui` do the work of a shift.
            let ways = [zeros, zeros - 16]
                .into_iter()
                .filter(|&shift| shift == zeros || (shift > 0 && i32::try_from(value >> shift).is_ok()));
            ways.map(|shift| then(value >> shift, (op::DSLL_ANY, shift as i32)))
                .min_by_key(Steps::len)
                .expect("there is a first way")
        }
        (Err(_), 0x8000..) => {
            let (by_or, by_add) = (
                then(value - unsigned, (op::ORI, unsigned as i32)),
                then(value.wrapping_sub(signed), (op::DADDIU, signed as i32)),
            );
            if by_add.len() < by_or.len() { by_add } else { by_or }
        }
        _ => then(value - unsigned, (op::ORI, unsigned as i32)),
    }
}
