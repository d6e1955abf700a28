//! Integer operations, as the language reference defines them: on numbers, which are then cut to their width.

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};

use super::datum::{Lane, State, ones};
use super::{Result, undefined};
use crate::ir::{Binary, Flags, IntPredicate, Intrinsic};

/// The least and the greatest number of a width.
pub(super) fn limits(width: u32, is_signed: bool) -> (IBig, IBig) {
    let greatest = IBig::from(ones(width - u32::from(is_signed)));
    (if is_signed { !greatest.clone() } else { IBig::ZERO }, greatest)
}

pub(super) fn fits(number: &IBig, width: u32, is_signed: bool) -> bool {
    let (least, greatest) = limits(width, is_signed);
    (&least..=&greatest).contains(&number)
}

/// A shift count that is below the width.
fn count(lane: &Lane, width: u32) -> Option<usize> {
    (lane.bits < UBig::from(width)).then(|| lane.low() as usize)
}

/// The unbounded result of an operation that can overflow.
fn exact(op: Binary, width: u32, is_signed: bool, left: &Lane, right: &Lane) -> Option<IBig> {
    let (first, second) = (left.number(width, is_signed), right.number(width, is_signed));
    Some(match op {
        Binary::Add => first + second,
        Binary::Sub => first - second,
        Binary::Mul => first * second,
        _ => first << count(right, width)?,
    })
}

pub(super) fn binary(op: Binary, flags: Flags, width: u32, left: &Lane, right: &Lane) -> Result<Lane> {
    let wraps = |flag, is_signed| {
        flags.contains(flag)
            && exact(op, width, is_signed, left, right).is_some_and(|number| !fits(&number, width, is_signed))
    };
    let is_exact = flags.contains(Flags::EXACT);
    let result = match op {
        Binary::Add | Binary::Sub | Binary::Mul | Binary::Shl => {
            let number = exact(op, width, false, left, right)
                .filter(|_| !wraps(Flags::NO_SIGNED_WRAP, true) && !wraps(Flags::NO_UNSIGNED_WRAP, false));
            number.map(|number| Lane::wrapped(number, width))
        }
        Binary::LShr | Binary::AShr => count(right, width)
            .filter(|&count| !is_exact || left.truncated(count as u32).bits.is_zero())
            .map(|count| Lane::wrapped(left.number(width, op == Binary::AShr) >> count, width)),
        Binary::And => Some((&left.bits & &right.bits).into()),
        Binary::Or => (!flags.contains(Flags::DISJOINT) || (&left.bits & &right.bits).is_zero())
            .then(|| (&left.bits | &right.bits).into()),
        Binary::Xor => Some((&left.bits ^ &right.bits).into()),
        _ => {
            let is_signed = matches!(op, Binary::SDiv | Binary::SRem);
            let (dividend, divisor) = (left.number(width, is_signed), right.number(width, is_signed));
            if !right.is_known() || divisor.is_zero() {
                return undefined("the divisor is zero, poison or undefined");
            }
            if !fits(&(&dividend / &divisor), width, is_signed) || divisor == IBig::NEG_ONE && !left.is_known() {
                return undefined("the division overflows");
            }
            let number =
                if matches!(op, Binary::SDiv | Binary::UDiv) { &dividend / &divisor } else { &dividend % &divisor };
            (!is_exact || (dividend % divisor).is_zero()).then(|| Lane::wrapped(number, width))
        }
    };
    let mut result = Lane::tainted(result, width, &[left, right]);
    if !result.unknown.is_zero() && flags.is_empty() {
        result.unknown = unknown_bits(op, width, left, right).unwrap_or(result.unknown);
    }
    Ok(result)
}

/// Which bits of a bitwise operation's result are unknown. Bit fields in fresh memory need this much care.
fn unknown_bits(op: Binary, width: u32, left: &Lane, right: &Lane) -> Option<UBig> {
    let either = &left.unknown | &right.unknown;
    let can_be_one = |lane: &Lane| &lane.bits | &lane.unknown;
    let can_be_zero = |lane: &Lane| (&lane.bits ^ ones(width)) | &lane.unknown;
    let count = || count(right, width).filter(|_| right.is_known());
    Some(match op {
        Binary::And => either & can_be_one(left) & can_be_one(right),
        Binary::Or => either & can_be_zero(left) & can_be_zero(right),
        Binary::Xor => either,
        Binary::Shl => &left.unknown << count()? & ones(width),
        Binary::LShr | Binary::AShr => {
            Lane::wrapped(Lane::from(left.unknown.clone()).number(width, op == Binary::AShr) >> count()?, width).bits
        }
        _ => return None,
    })
}

pub(super) fn compare(predicate: IntPredicate, flags: Flags, width: u32, left: &Lane, right: &Lane) -> Lane {
    use IntPredicate::*;
    let is_signed = matches!(predicate, Sgt | Sge | Slt | Sle);
    let order = left.number(width, is_signed).cmp(&right.number(width, is_signed));
    let holds = match predicate {
        Eq => order.is_eq(),
        Ne => order.is_ne(),
        Ugt | Sgt => order.is_gt(),
        Uge | Sge => order.is_ge(),
        Ult | Slt => order.is_lt(),
        Ule | Sle => order.is_le(),
    };
    let signs_differ = (&left.bits ^ &right.bits).bit(width as usize - 1);
    Lane::tainted(
        (!flags.contains(Flags::SAME_SIGN) || !signs_differ).then(|| u64::from(holds).into()),
        1,
        &[left, right],
    )
}

/// Truncates or extends.
pub(super) fn resize(lane: &Lane, flags: Flags, from: u32, to: u32, is_signed: bool) -> Lane {
    let changes = |flag, is_signed| flags.contains(flag) && !fits(&lane.number(from, is_signed), to, is_signed);
    let is_negative = flags.contains(Flags::NON_NEGATIVE) && lane.bits.bit(from as usize - 1);
    match lane.is_known()
        && (is_negative || changes(Flags::NO_SIGNED_WRAP, true) || changes(Flags::NO_UNSIGNED_WRAP, false))
    {
        true => Lane::poison(),
        false => lane.moved(|bits| Lane::wrapped(Lane::from(bits.clone()).number(from, is_signed), to).bits),
    }
}

/// The operation and signedness of an intrinsic that detects or prevents overflow.
pub(super) fn overflowing(intrinsic: Intrinsic) -> Option<(Binary, bool)> {
    use Intrinsic::*;
    Some(match intrinsic {
        SAddOverflow | SAddSaturate => (Binary::Add, true),
        UAddOverflow | UAddSaturate => (Binary::Add, false),
        SSubOverflow | SSubSaturate => (Binary::Sub, true),
        USubOverflow | USubSaturate => (Binary::Sub, false),
        SMulOverflow => (Binary::Mul, true),
        UMulOverflow => (Binary::Mul, false),
        SShlSaturate => (Binary::Shl, true),
        UShlSaturate => (Binary::Shl, false),
        _ => return None,
    })
}

pub(super) fn overflows((op, is_signed): (Binary, bool), width: u32, left: &Lane, right: &Lane) -> Lane {
    let overflows =
        exact(op, width, is_signed, left, right).map(|number| u64::from(!fits(&number, width, is_signed)).into());
    Lane::tainted(overflows, 1, &[left, right])
}

/// An intrinsic on integers of `width` bits, whose result has `result_width`; `None` if it is not one.
pub(super) fn intrinsic(intrinsic: Intrinsic, width: u32, result_width: u32, inputs: &[&Lane]) -> Option<Lane> {
    use Intrinsic::*;
    let (bits, size) = (&inputs[0].bits, width as usize);
    let number = |index: usize, is_signed| inputs[index].number(width, is_signed);
    let flag = || inputs[1].low() != 0;
    let result = match intrinsic {
        Abs => Some(number(0, true).max(-number(0, true))).filter(|magnitude| !flag() || fits(magnitude, width, true)),
        SMax | UMax => Some(number(0, intrinsic == SMax).max(number(1, intrinsic == SMax))),
        SMin | UMin => Some(number(0, intrinsic == SMin).min(number(1, intrinsic == SMin))),
        SCmp | UCmp => Some((number(0, intrinsic == SCmp).cmp(&number(1, intrinsic == SCmp)) as i8).into()),
        CountOnes => Some(bits.count_ones().into()),
        LeadingZeros | TrailingZeros if bits.is_zero() => (!flag()).then(|| size.into()),
        LeadingZeros => Some((size - bits.bit_len()).into()),
        TrailingZeros => bits.trailing_zeros().map(IBig::from),
        ByteSwap | BitReverse => {
            let unit = if intrinsic == ByteSwap { 8 } else { 1 };
            return Some(inputs[0].moved(|bits| {
                (0..size).step_by(unit).fold(UBig::ZERO, |result, at| result << unit | bits >> at & ones(unit as u32))
            }));
        }
        FunnelLeft | FunnelRight => {
            let count = (&inputs[2].bits % width) as usize;
            Some(
                ((bits << size | &inputs[1].bits) >> if intrinsic == FunnelLeft { size - count } else { count }).into(),
            )
        }
        PointerMask => {
            let masked = Lane { object: inputs[0].object, ..(bits & &inputs[1].bits).into() };
            return Some(Lane::tainted(Some(masked), width, inputs));
        }
        _ => {
            let (op, is_signed) = overflowing(intrinsic)?;
            let (least, greatest) = limits(width, is_signed);
            exact(op, width, is_signed, inputs[0], inputs[1]).map(|number| number.clamp(least, greatest))
        }
    };
    Some(Lane::tainted(result.map(|number| Lane::wrapped(number, result_width)), result_width, inputs))
}

/// One of two lanes. If the condition is unknown, so is whatever differs between them.
pub(super) fn select(condition: &Lane, yes: &Lane, no: &Lane) -> Lane {
    let (chosen, other) = if condition.low() != 0 { (yes, no) } else { (no, yes) };
    match condition.state {
        State::Poison => Lane::poison(),
        _ if condition.is_known() => chosen.clone(),
        _ if [yes.state, no.state].contains(&State::Poison) => Lane::poison(),
        _ => Lane {
            unknown: (&chosen.bits ^ &other.bits) | &chosen.unknown | &other.unknown,
            ..chosen.bits.clone().into()
        },
    }
}
