//! Shuffle masks: lane `i` of the result is lane `mask[i]` of the first input followed by the second, or anything if
//! that is negative. Undefined lanes match every pattern.

/// A lane whose value does not matter.
pub const UNDEFINED: i16 = -1;

/// A kind of mask that machines have instructions for. `n` is the lane count of each input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// The first input.
    Identity,
    /// Both inputs, one after the other.
    Concatenation,
    /// One lane everywhere.
    Splat(i16),
    /// Consecutive lanes from this one on, which may run from the first input into the second.
    Extraction(i16),
    /// The first input, with this lane first and those before it last.
    Rotation(i16),
    /// The first input backwards.
    Reversal,
    /// Every lane stays in its place, from either input.
    Blend,
    /// Lanes of the two inputs in turn, from this lane of each on.
    Interleaving(i16),
    /// Each lane of the first input this many times.
    Replication(i16),
}

/// Whether each defined lane is what `expected` gives for its place.
pub fn follows(mask: &[i16], expected: impl Fn(i16) -> i16) -> bool {
    (0..).zip(mask).all(|(place, &lane)| lane < 0 || lane == expected(place))
}

/// Whether the mask leaves the first input's lanes where they are.
pub fn is_identity(mask: &[i16]) -> bool {
    follows(mask, |place| place)
}

/// The first pattern that a mask over two inputs of `lanes` lanes follows.
pub fn recognize(mask: &[i16], lanes: i16) -> Option<Pattern> {
    let length = mask.len() as i16;
    let Some((place, &lane)) = (0i16..).zip(mask).find(|entry| *entry.1 >= 0) else { return Some(Pattern::Identity) };
    let (start, turn, pair) = (lane - place, (lane - place).rem_euclid(lanes), lane % lanes - place / 2);
    let is_same_size = length == lanes;
    Some(match () {
        () if is_same_size && is_identity(mask) => Pattern::Identity,
        () if length == 2 * lanes && is_identity(mask) => Pattern::Concatenation,
        () if start >= 0 && follows(mask, |place| start + place) => Pattern::Extraction(start),
        () if is_same_size && follows(mask, |place| (turn + place) % lanes) => Pattern::Rotation(turn),
        () if follows(mask, |_| lane) => Pattern::Splat(lane),
        () if is_same_size && follows(mask, |place| lanes - 1 - place) => Pattern::Reversal,
        () if is_same_size && (0..).zip(mask).all(|(place, &lane)| lane < 0 || lane % lanes == place) => Pattern::Blend,
        () if pair >= 0 && follows(mask, |place| pair + place / 2 + place % 2 * lanes) => Pattern::Interleaving(pair),
        () => Pattern::Replication((2..length).find(|&copies| follows(mask, |place| place / copies))?),
    })
}

/// The same shuffle on lanes that are `factor` times narrower.
pub fn narrow(mask: &[i16], factor: i16) -> Vec<i16> {
    let pieces = |&lane: &i16| (0..factor).map(move |piece| if lane < 0 { UNDEFINED } else { lane * factor + piece });
    mask.iter().flat_map(pieces).collect()
}

/// The same shuffle on lanes that are `factor` times wider, if it moves whole ones.
pub fn widen(mask: &[i16], factor: i16) -> Option<Vec<i16>> {
    let whole = |pieces: &[i16]| {
        let lane = pieces.iter().find(|&&piece| piece >= 0).map_or(UNDEFINED, |piece| piece / factor);
        (pieces.len() == factor as usize && follows(pieces, |place| lane * factor + place)).then_some(lane)
    };
    mask.chunks(factor as usize).map(whole).collect()
}

/// The same shuffle with its inputs, of `lanes` lanes each, exchanged.
pub fn commute(mask: &[i16], lanes: i16) -> Vec<i16> {
    mask.iter().map(|&lane| if lane < 0 { lane } else { (lane + lanes) % (2 * lanes) }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_are_recognized_through_undefined_lanes() {
        let cases: [(&[i16], _); 10] = [
            (&[-1, 1, 2, -1], Some(Pattern::Identity)),
            (&[0, 1, 2, 3, 4, -1, 6, 7], Some(Pattern::Concatenation)),
            (&[6, -1, 6, 6], Some(Pattern::Splat(6))),
            (&[-1, 3, 4, 5], Some(Pattern::Extraction(2))),
            (&[-1, 0, 1, 2], Some(Pattern::Rotation(3))),
            (&[3, -1, 1, 0], Some(Pattern::Reversal)),
            (&[0, 5, -1, 3], Some(Pattern::Blend)),
            (&[-1, 6, 3, 7], Some(Pattern::Interleaving(2))),
            (&[0, 0, -1, 1, 1, 1], Some(Pattern::Replication(3))),
            (&[2, 0, 7, 1], None),
        ];
        for (mask, pattern) in cases {
            assert_eq!(recognize(mask, 4), pattern, "{mask:?}");
        }
    }

    #[test]
    fn widening_undoes_narrowing() {
        let mask = [5, -1, 0, 2];
        assert_eq!(widen(&narrow(&mask, 4), 4).as_deref(), Some(&mask[..]));
        assert_eq!(widen(&[-1, 3, 0, -1], 2), Some(vec![1, 0]));
        assert_eq!(widen(&[1, 2, 4, 5], 2), None);
        assert_eq!(commute(&mask, 4), [1, -1, 4, 6]);
    }
}
