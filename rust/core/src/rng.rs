//! The generator behind every seeded result but the deals themselves.

/// What a generator is for. Each purpose has streams of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Playout,
    Simulate,
    Rollouts,
    Sample,
    Bot,
    Arena,
}

/// SplitMix64: one word of state, and any number of independent streams for a seed.
///
/// ```
/// # use forehand_core::{Purpose, Rng};
/// let draw = |stream| Rng::new(7, Purpose::Sample, stream).word();
/// assert!(draw(0) == draw(0) && draw(0) != draw(1));
/// ```
#[derive(Clone, Debug)]
pub struct Rng(u64);

const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// A bijection that lets every bit of `word` change every bit of the result.
#[inline]
pub const fn scramble(word: u64) -> u64 {
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

impl Rng {
    #[inline]
    pub const fn new(seed: u64, purpose: Purpose, stream: u64) -> Rng {
        let key = scramble(scramble(seed).wrapping_add(GOLDEN.wrapping_mul(purpose as u64 + 1)));
        Rng(scramble(key.wrapping_add(stream.wrapping_mul(GOLDEN))))
    }

    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN);
        scramble(self.0)
    }

    /// A generator whose words are unrelated to this one's.
    #[inline]
    pub fn fork(&mut self) -> Rng {
        Rng(self.word())
    }

    /// A number below `bound`, or 0 if that is 0. The bias, `bound` in 2**64, cannot be observed.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.word()) * bound as u128) >> 64) as usize
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.word() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// The place of one of `chances`, which sum to 1, drawn by its chance.
    pub fn weighted(&mut self, chances: impl IntoIterator<Item = f64>) -> usize {
        let mut left = self.unit();
        let is_reached = |chance| {
            left -= chance;
            left < 0.0
        };
        chances.into_iter().position(is_reached).unwrap_or(0)
    }
}
