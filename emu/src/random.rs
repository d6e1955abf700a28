//! A seeded source of numbers for tests (SplitMix64).

use crate::float::Format;

pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.bits() as usize % choices.len()]
    }

    /// A float that is often near a boundary of its exponent or fraction.
    pub fn awkward_float(&mut self, format: Format) -> u64 {
        let (bias, full, any) = (format.bias() as u64, format.smallest_normal() - 1, self.bits());
        let exponents = [0, 1, bias / 2, bias - 1, bias, bias + 1, bias + 31, bias + 63, 2 * bias, 2 * bias + 1];
        let exponent = if any & 3 == 0 { (any >> 8) % (2 * bias) } else { self.pick(&exponents) };
        let noise = self.bits();
        let fraction = self.pick(&[0, 1, full, full - 1, full / 2 + 1, noise & full, noise << (any >> 59) & full]);
        format.signed(any & 4 == 0, exponent << format.fraction_bits | fraction)
    }
}
