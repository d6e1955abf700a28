//! Builds a constant in one register with as few instructions as can be found.
//!
//! The plain method peels off twelve bits at a time. Each trick then builds some other value plainly and turns it
//! into the wanted one with a last step or two; the shortest result wins.

use smallvec::SmallVec;

use super::{feature, kind, op, reg};
use crate::{Inst, Machine, Opcode, Reg, inst};

/// An opcode and its immediate. The first step reads `zero`, and each later one the result so far.
type Steps = SmallVec<(Opcode, i32), 8>;

/// The instructions that put `value` in `rd`, using no other register. RV32 takes the low 32 bits.
pub fn load(machine: &Machine, rd: Reg, value: i64) -> impl ExactSizeIterator<Item = Inst> + use<> {
    let value = if machine.is_64_bit() { value } else { (value as i32).into() };
    shortest(machine, value).into_iter().enumerate().map(move |(position, (opcode, immediate))| {
        let source = if position == 0 { reg::ZERO } else { rd };
        match opcode {
            op::LUI => inst!(opcode, rd, immediate),
            op::ADD_UW => inst!(opcode, rd, source, reg::ZERO),
            op::SH1ADD | op::SH2ADD | op::SH3ADD => inst!(opcode, rd, source, source),
            _ => inst!(opcode, rd, source, immediate),
        }
    })
}

fn low_part(value: i64) -> i64 {
    value << 52 >> 52
}

fn is_word(value: i64) -> bool {
    i32::try_from(value).is_ok()
}

fn plain(machine: &Machine, value: i64, steps: &mut Steps) {
    let low = low_part(value);
    if machine.has(feature::ZBS)
        && value.count_ones() == 1
        && (!is_word(value) || value == 0x800)
        && machine.is_64_bit()
    {
        return steps.push((op::BSETI, value.trailing_zeros() as i32));
    }
    if is_word(value) {
        let high = (value - low) >> 12 & 0xf_ffff;
        if high != 0 {
            steps.push((op::LUI, high as i32));
        }
        if low != 0 || high == 0 {
            // Just below 2^31, `lui` makes a negative number and only a 32-bit addition wraps back.
            steps.push((if machine.is_64_bit() && !is_word(value - low) { op::ADDIW } else { op::ADDI }, low as i32));
        }
        return;
    }
    let (mut rest, mut shift, mut shifter) = (value.wrapping_sub(low), 0, op::SLLI);
    if !is_word(rest) {
        shift = rest.trailing_zeros();
        rest >>= shift;
        let is_unsigned_word = |value| machine.has(feature::ZBA) && u32::try_from(value).is_ok();
        // `lui` supplies twelve of the zeros for nothing.
        if shift > 12 && !kind::SIMM12.fits(rest) && (is_word(rest << 12) || is_unsigned_word(rest << 12)) {
            (rest, shift) = (rest << 12, shift - 12);
        }
        if !is_word(rest) && is_unsigned_word(rest) {
            (rest, shifter) = ((rest as i32).into(), op::SLLI_UW);
        }
    }
    plain(machine, rest, steps);
    if shift != 0 {
        steps.push((shifter, shift as i32));
    }
    if low != 0 {
        steps.push((op::ADDI, low as i32));
    }
}

fn shortest(machine: &Machine, value: i64) -> Steps {
    let mut best = Steps::new();
    plain(machine, value, &mut best);
    let zeros = value.trailing_zeros();
    // As long, but both halves compress.
    if best.len() == 2 && low_part(value) != 0 && zeros > 0 && kind::SIMM6.fits(value >> zeros) {
        return Steps::from([(op::ADDI, (value >> zeros) as i32), (op::SLLI, zeros as i32)]);
    }
    if best.len() <= 2 {
        return best;
    }
    let mut offer = |start: Option<i64>, finish: &[(Opcode, i32)]| {
        let mut steps = Steps::new();
        start.inspect(|&start| plain(machine, start, &mut steps));
        steps.extend(finish);
        if steps.len() < best.len() {
            best = steps;
        }
    };
    offer(Some(value >> zeros), &[(op::SLLI, zeros as i32)]);
    if value & 0x1800 == 0x1000 {
        // Carrying into bit 12 can leave a longer run of zeros.
        let step = (value & 0xfff) - 0x800;
        offer(Some(value.wrapping_sub(step)), &[(op::ADDI, step as i32)]);
    }
    let (positive, invert) = if value < 0 { (!value, &[(op::XORI, -1)][..]) } else { (value, &[][..]) };
    let leading = positive.leading_zeros();
    for fill in [(1 << leading) - 1, 0] {
        offer(Some(positive << leading | fill), &[&[(op::SRLI, leading as i32)], invert].concat());
    }
    if machine.has(feature::ZBA) {
        if leading == 32 {
            offer(Some((positive as i32).into()), &[&[(op::ADD_UW, 0)], invert].concat());
        }
        let low = low_part(value);
        for (factor, opcode) in [(3, op::SH1ADD), (5, op::SH2ADD), (9, op::SH3ADD)] {
            if value % factor == 0 {
                offer(Some(value / factor), &[(opcode, 0)]);
            }
            if value.wrapping_sub(low) % factor == 0 {
                offer(Some(value.wrapping_sub(low) / factor), &[(opcode, 0), (op::ADDI, low as i32)]);
            }
        }
    }
    if machine.has(feature::ZBS) {
        for (start, opcode) in [(value & 0x7fff_ffff, op::BSETI), (value | !0x7fff_ffff, op::BCLRI)] {
            let bits: Steps = (31..64).filter(|bit| (value ^ start) >> bit & 1 != 0).map(|bit| (opcode, bit)).collect();
            offer(Some(start).filter(|&start| start != 0), &bits);
        }
    }
    if let Some(&(_, rotate)) =
        [(feature::ZBB, op::RORI), (feature::XTHEADBB, op::TH_SRRI)].iter().find(|way| machine.has(way.0))
        && let Some(count) = (1..64).find(|&count| kind::SIMM12.fits(value.rotate_left(count)))
    {
        offer(Some(value.rotate_left(count)), &[(rotate, count as i32)]);
    }
    best
}
