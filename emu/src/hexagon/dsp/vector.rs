//! Vector arithmetic, compares, shifts and permutes, as pure functions.

use fourge_asm::hexagon::{Operation, flag};

use super::lanes::{B, H, Inputs, Lane, UB, UH, UW, W, ones, shift_count, shift_left};

/// The first result of a vector instruction, or `None` if the instruction is of another kind.
#[inline]
pub(super) fn evaluate(i: &Inputs) -> Option<u64> {
    use Operation::*;
    let (a, b, c) = (i.a, i.b, i.c);
    let (add, sub) = (|x, y| x + y, |x, y| x - y);
    Some(match i.operation {
        Vaddub => i.zip(UB, add),
        Vaddh => i.zip(H, add),
        Vadduh => i.zip(UH, add),
        Vaddw => i.zip(W, add),
        Vsubub => i.zip(UB, sub),
        Vsubh => i.zip(H, sub),
        Vsubuh => i.zip(UH, sub),
        Vsubw => i.zip(W, sub),
        Vavgub => i.zip(UB, |x, y| halve(i, x + y)),
        Vavgh => i.zip(H, |x, y| halve(i, x + y)),
        Vavguh => i.zip(UH, |x, y| halve(i, x + y)),
        Vavgw => i.zip(W, |x, y| halve(i, x + y)),
        Vavguw => i.zip(UW, |x, y| halve(i, x + y)),
        Vnavgh => i.zip(H, |x, y| halve(i, x - y)),
        Vnavgw => i.zip(W, |x, y| halve(i, x - y)),
        Vminub => i.zip(UB, i64::min),
        Vminw => i.zip(W, i64::min),
        Vminuw => i.zip(UW, i64::min),
        Vmaxw => i.zip(W, i64::max),
        Vmaxuw => i.zip(UW, i64::max),
        // The absolute value is the distance from the absent second source.
        Vabsdiffb => i.zip(B, distance),
        Vabsdiffub => i.zip(UB, distance),
        Vabsdiffh | Vabsh => i.zip(H, distance),
        Vabsdiffw | Vabsw => i.zip(W, distance),
        Vclip => W.fill(|n| W.of(a, n).clamp(-1 << b, ones(b as u32) as i64)),
        Vaddhub => UB.pack(4, |n| i.saturate(UB, H.of(a, n) + H.of(b, n))),
        Vacsh => H.fill(|n| i.saturate(H, survivors(i, n).into_iter().fold(i64::MIN, i64::max))),

        Vraddub => i.accumulate_lanes(W, |n| (4 * n..4 * n + 4).map(|n| UB.of(a, n) + UB.of(b, n)).sum()),
        Vrsadub => i.accumulate_lanes(W, |n| (4 * n..4 * n + 4).map(|n| distance(UB.of(a, n), UB.of(b, n))).sum()),
        Vraddh => (0..4).map(|n| H.of(a, n) + H.of(b, n)).sum::<i64>() as u64,
        Vradduh => (0..4).map(|n| UH.of(a, n) + UH.of(b, n)).sum::<i64>() as u64,
        Vrmaxh => search(i, H, i64::gt),
        Vrmaxuh => search(i, UH, i64::gt),
        Vrmaxw => search(i, W, i64::gt),
        Vrmaxuw => search(i, UW, i64::gt),
        Vrminh => search(i, H, i64::lt),
        Vrminuh => search(i, UH, i64::lt),
        Vrminw => search(i, W, i64::lt),
        Vrminuw => search(i, UW, i64::lt),

        VcmpbEq => compare(i, UB, i64::eq),
        VcmpbGt => compare(i, B, i64::gt),
        VcmpbGtu => compare(i, UB, i64::gt),
        VcmphEq => compare(i, H, i64::eq),
        VcmphGt => compare(i, H, i64::gt),
        VcmphGtu => compare(i, UH, i64::gt),
        VcmpwEq => compare(i, W, i64::eq),
        VcmpwGt => compare(i, W, i64::gt),
        VcmpwGtu => compare(i, UW, i64::gt),
        Any8VcmpbEq => 0xff * u64::from(compare(i, UB, i64::eq) != 0),
        Mask if i.has(flag::WIDE) => byte_mask(a),

        Vasrh if i.has(flag::RAW) => H.fill(|n| ((H.of(a, n) >> b) + 1) >> 1),
        Vasrw if !i.has(flag::WIDE) => H.pack(2, |n| W.of(shift(i, W, -1), n)),
        Vasrhub if i.has(flag::RAW) => UB.pack(4, |n| i.saturate(UB, ((H.of(a, n) >> b) + 1) >> 1)),
        Vasrhub => UB.pack(4, |n| i.saturate(UB, H.of(a, n) >> b)),
        Vaslh => shift(i, H, 1),
        Vasrh => shift(i, H, -1),
        Vlslh => shift(i, UH, 1),
        Vlsrh => shift(i, UH, -1),
        Vaslw => shift(i, W, 1),
        Vasrw => shift(i, W, -1),
        Vlslw => shift(i, UW, 1),
        Vlsrw => shift(i, UW, -1),

        Vsathb => narrow(i, H, B),
        Vsathub => narrow(i, H, UB),
        Vsatwh => narrow(i, W, H),
        Vsatwuh => narrow(i, W, UH),
        Vrndwh => H.pack(2, |n| i.limit(W, W.of(a, n) + 0x8000) >> 16),
        Vsxtbh => H.fill(|n| B.of(a, n)),
        Vzxtbh => H.fill(|n| UB.of(a, n)),
        Vsxthw => W.fill(|n| H.of(a, n)),
        Vzxthw => W.fill(|n| UH.of(a, n)),
        Vtrunehb => alternate_lanes(i, B, 0),
        Vtrunohb => alternate_lanes(i, B, 1),
        Vtrunewh => alternate_lanes(i, H, 0),
        Vtrunowh => alternate_lanes(i, H, 1),
        Shuffeb => B.fill(|n| B.of([b, a][n as usize % 2], n & !1)),
        Shuffob => B.fill(|n| B.of([b, a][n as usize % 2], n | 1)),
        Shuffeh => H.fill(|n| H.of([b, a][n as usize % 2], n & !1)),
        Shuffoh => H.fill(|n| H.of([b, a][n as usize % 2], n | 1)),
        Packhl => H.fill(|n| H.of([b, a][n as usize % 2], n / 2)),
        Valignb => ((u128::from(a) << 64 | u128::from(b)) >> (c % 8 * 8)) as u64,
        Vspliceb => b << (c % 8 * 8) | a & ones(c as u32 % 8 * 8),
        _ => return None,
    })
}

/// The predicate that `vacsh` writes: which of each lane's two paths survived.
pub(super) fn survivor_choices(i: &Inputs) -> u64 {
    lane_bits(H, |n| survivors(i, n)[0] > survivors(i, n)[1])
}

/// The predicate of lanes in which the first source stands in `relation` to the second, or to the immediate.
#[inline]
pub(super) fn compare(i: &Inputs, lane: Lane, relation: fn(&i64, &i64) -> bool) -> u64 {
    let step = u32::from(!i.has(flag::IMMEDIATE));
    lane_bits(lane, |n| relation(&lane.of(i.a, n), &lane.of(i.b, n * step)))
}

/// A predicate has one bit for each byte of a pair.
#[inline]
fn lane_bits(lane: Lane, holds: impl Fn(u32) -> bool) -> u64 {
    let bytes = lane.bits / 8;
    (0..lane.count()).fold(0, |bits, n| bits | (u64::from(holds(n)) * ones(bytes)) << (n * bytes))
}

fn byte_mask(predicate: u64) -> u64 {
    B.fill(|n| -((predicate >> n & 1) as i64))
}

fn distance(x: i64, y: i64) -> i64 {
    (x - y).abs()
}

/// Half of `sum`: rounded down, up for `:rnd`, or to even for `:crnd`.
#[inline]
fn halve(i: &Inputs, sum: i64) -> i64 {
    (sum + i.rounding(1) + i64::from(i.has(flag::CRND) && sum & 3 == 3)) >> 1
}

/// The two candidates of a Viterbi add-compare-select.
fn survivors(i: &Inputs, n: u32) -> [i64; 2] {
    [H.of(i.old, n) + H.of(i.b, n), H.of(i.a, n) - H.of(i.b, n)]
}

/// The best value so far in the low word, and its address in the high word.
fn search(i: &Inputs, lane: Lane, better: fn(&i64, &i64) -> bool) -> u64 {
    let mut best = [lane.of(i.old, 0), W.of(i.old, 1)];
    for n in 0..lane.count() {
        if better(&lane.of(i.a, n), &best[0]) {
            best = [lane.of(i.a, n), i.b as i64 | i64::from(n * lane.bits / 8)];
        }
    }
    W.fill(|n| best[n as usize])
}

/// Shifts each lane left by the count times `direction`.
#[inline]
fn shift(i: &Inputs, lane: Lane, direction: i32) -> u64 {
    lane.fill(|n| shift_left(lane.of(i.a, n).into(), direction * shift_count(i.b)) as i64)
}

/// Saturates each lane to a narrower one; a word result packs them, a pair leaves them in place.
#[inline]
fn narrow(i: &Inputs, from: Lane, to: Lane) -> u64 {
    let place = if i.has(flag::WIDE) { from } else { to };
    place.pack(from.count(), |n| i.saturate(to, from.of(i.a, n)))
}

/// The even or the odd lanes of one source, or of two with the second's lowest.
#[inline]
fn alternate_lanes(i: &Inputs, lane: Lane, first: u32) -> u64 {
    let pick = |source| lane.pack(lane.count() / 2, |n| lane.of(source, 2 * n + first));
    if i.has(flag::WIDE) { pick(i.a) << 32 | pick(i.b) } else { pick(i.a) }
}
