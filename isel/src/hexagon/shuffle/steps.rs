//! The ways to rearrange the bytes of two words, and the search for the cheapest. The build script runs the search.

/// For each byte of a result, which of the eight bytes of two words it is, or [`ANY`].
pub type Wanted = [u8; 4];

/// A byte whose value does not matter.
pub const ANY: u8 = 8;
/// How many values a [`Wanted`] can have.
pub const COUNT: usize = 9 * 9 * 9 * 9;

/// What makes a word from a left and a right one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Swap,
    Splat,
    /// Rotates by this many bytes.
    RotateLeft(u8),
    /// A half of the left word below a half of the right one; 1 is the high half.
    Halves(u8, u8),
    /// The left word with this many low bytes of the right one at an offset.
    Insert(u8, u8),
    /// The even or the odd bytes of the pair that has the left word lowest.
    Truncate(u8),
    /// The word that starts at this byte of that pair.
    Align(u8),
    /// The even or the odd bytes of the two words in turn.
    Interleave(u8),
}

/// The steps, with the simpler first.
pub const STEPS: [Step; 22] = {
    use Step::*;
    [
        Halves(0, 0),
        Halves(0, 1),
        Halves(1, 0),
        Halves(1, 1),
        Swap,
        Splat,
        RotateLeft(1),
        RotateLeft(2),
        RotateLeft(3),
        Insert(1, 0),
        Insert(1, 1),
        Insert(1, 2),
        Insert(1, 3),
        Insert(2, 1),
        Insert(3, 0),
        Insert(3, 1),
        Truncate(0),
        Truncate(1),
        Align(1),
        Align(3),
        Interleave(0),
        Interleave(1),
    ]
};

impl Step {
    /// Which byte of the two words it puts at `place`.
    fn source(self, place: u8) -> u8 {
        match self {
            Step::Swap => 3 - place,
            Step::Splat => 0,
            Step::RotateLeft(bytes) => (place + 4 - bytes) % 4,
            Step::Halves(left, right) => place % 2 + if place < 2 { 2 * left } else { 4 + 2 * right },
            Step::Insert(length, offset) if (offset..offset + length).contains(&place) => 4 + place - offset,
            Step::Insert(..) => place,
            Step::Truncate(odd) => 2 * place + odd,
            Step::Align(first) => first + place,
            Step::Interleave(odd) => place % 2 * 4 + place / 2 * 2 + odd,
        }
    }

    /// What the left and the right word must be, if the step can give what is wanted.
    pub fn operands(self, wanted: Wanted) -> Option<[Wanted; 2]> {
        let mut operands = [[ANY; 4]; 2];
        for (place, &byte) in (0..).zip(&wanted).filter(|entry| *entry.1 != ANY) {
            let earlier = std::mem::replace(&mut operands.as_flattened_mut()[usize::from(self.source(place))], byte);
            (earlier == ANY || earlier == byte).then_some(())?;
        }
        Some(operands)
    }
}

/// The position in the table.
pub fn index(wanted: Wanted) -> usize {
    wanted.iter().rfold(0, |index, &byte| 9 * index + usize::from(byte))
}

/// The one of the two words that is already what is wanted.
pub fn unchanged(wanted: Wanted) -> Option<usize> {
    (0..2).find(|&word| (4 * word as u8..).zip(wanted).all(|(place, byte)| byte == ANY || byte == place))
}
