//! A random generator in every lane, so that no lane's play depends on its neighbours or its CPU.
//!
//! Each is Chris Doty-Humphrey's SFC16, which needs only shifts and additions of 16-bit words.

use fearless_simd::prelude::*;
use forehand_core::{Purpose, Rng};

use super::row::{Row, Strip};
use crate::runtime::cpu::Vector;

/// The generators at rest. Words are two lanes wide, so even and odd lanes have rows of their own.
#[derive(Clone, Default)]
pub struct Seeds([[Row; 3]; 2]);

impl Seeds {
    #[inline(always)]
    pub fn set(&mut self, lane: usize, seed: u64) {
        let bytes = seed.to_le_bytes();
        for (i, row) in self.0[lane % 2].iter_mut().enumerate() {
            (row[lane & !1], row[lane | 1]) = (bytes[2 * i], bytes[2 * i + 1]);
        }
    }
}

/// The generators of one strip.
pub struct LaneRng<S: Simd, V: Vector<S>> {
    even: Sfc<V::Pairs>,
    odd: Sfc<V::Pairs>,
    counter: V::Pairs,
}

#[derive(Clone, Copy)]
struct Sfc<P>(P, P, P);

impl<S: Simd, V: Vector<S>> LaneRng<S, V> {
    #[inline(always)]
    pub fn load(strip: Strip<S, V>, seeds: &Seeds) -> Self {
        let [[a, b, c], [d, e, f]] = &seeds.0;
        LaneRng {
            even: Sfc(strip.get(a).bitcast(), strip.get(b).bitcast(), strip.get(c).bitcast()),
            odd: Sfc(strip.get(d).bitcast(), strip.get(e).bitcast(), strip.get(f).bitcast()),
            counter: strip.splat(0_u8).bitcast(),
        }
    }

    /// Saves the generators, so that the next batch goes on from here.
    #[inline(always)]
    pub fn store(&self, strip: Strip<S, V>, seeds: &mut Seeds) {
        for (parity, rows) in seeds.0.iter_mut().enumerate() {
            let Sfc(a, b, c) = [self.even, self.odd][parity];
            strip.set(&mut rows[0], a.bitcast());
            strip.set(&mut rows[1], b.bitcast());
            strip.set(&mut rows[2], c.bitcast());
        }
    }

    /// In each lane, an exactly uniform number below its bound, which is from 1 to 18.
    #[inline(always)]
    pub fn below(&mut self, bounds: V) -> V {
        let pairs: V::Pairs = bounds.bitcast();
        let (even_bounds, odd_bounds) = (pairs & 0xff, pairs >> 8);
        self.counter += 1;
        let (even, odd) = (step(&mut self.even, self.counter), step(&mut self.odd, self.counter));
        let (mut even_draws, mut odd_draws) = (high(even, even_bounds), high(odd, odd_bounds));
        // Only a product whose low half is below its bound can be one of the unfair few.
        let (even_low, odd_low) = (even * even_bounds, odd * odd_bounds);
        let doubts = even_bounds.saturating_sub(even_low) | odd_bounds.saturating_sub(odd_low);
        if doubts.simd_eq(0).any_false() {
            even_draws = redraw(even_draws, even_low, even_bounds, self.even);
            odd_draws = redraw(odd_draws, odd_low, odd_bounds, self.odd);
        }
        (even_draws | odd_draws << 8).bitcast()
    }
}

#[inline(always)]
fn step<S: Simd, P: SimdInt<S, Element = u16>>(state: &mut Sfc<P>, counter: P) -> P {
    let Sfc(a, b, c) = *state;
    let word = a + b + counter;
    *state = Sfc(b ^ b >> 5, c + (c << 3), (c << 6 | c >> 10) + word);
    word
}

/// The high half of each product. The compiler makes one instruction of it.
#[inline(always)]
fn high<S: Simd, P: SimdInt<S, Element = u16>>(mut words: P, bounds: P) -> P {
    for i in 0..P::LEN {
        words[i] = ((u32::from(words[i]) * u32::from(bounds[i])) >> 16) as u16;
    }
    words
}

/// Replaces the draws that Lemire's method rejects, from a hash of the lane's own state.
#[cold]
#[inline(never)]
fn redraw<S: Simd, P: SimdInt<S, Element = u16>>(mut draws: P, low: P, bounds: P, at: Sfc<P>) -> P {
    for i in 0..P::LEN {
        if low[i] < bounds[i] && low[i] < bounds[i].wrapping_neg() % bounds[i] {
            let state = u64::from(at.0[i]) << 32 | u64::from(at.1[i]) << 16 | u64::from(at.2[i]);
            draws[i] = Rng::new(state, Purpose::Playout, 0).below(bounds[i].into()) as u16;
        }
    }
    draws
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::playouts::lanes::LANES;
    use crate::playouts::lanes::checks::assert_even;
    use crate::runtime::cpu::{Cpu, Wide};

    #[test]
    fn draws_are_independent_of_the_last_ones_and_of_their_neighbours() {
        struct Count<'a>(&'a mut [Vec<u64>; 2]);
        impl Wide for Count<'_> {
            #[inline(always)]
            fn run<S: Simd, V: Vector<S>>(self, simd: S) {
                let (strip, mut seeds) = (Strip::<S, V>::new(simd, 0), Seeds::default());
                let mut rng = Rng::new(4, Purpose::Playout, 0);
                (0..LANES).for_each(|lane| seeds.set(lane, rng.word()));
                let (mut rng, bound) = (LaneRng::load(strip, &seeds), strip.splat(13_u8));
                for _ in 0..20_000 {
                    let (a, b, c) = (rng.below(bound), rng.below(bound), rng.below(bound));
                    for i in 0..16 {
                        self.0[0][(a[i] as usize * 13 + b[i] as usize) * 13 + c[i] as usize] += 1;
                    }
                    for i in 0..8 {
                        self.0[1][a[2 * i] as usize * 13 + a[2 * i + 1] as usize] += 1;
                    }
                }
            }
        }
        let mut counts = [vec![0; 13 * 13 * 13], vec![0; 13 * 13]];
        Cpu::chosen().run_wide(Count(&mut counts));
        counts.iter().for_each(|counts| assert_even(counts));
    }

    #[test]
    fn the_words_that_are_not_redrawn_divide_evenly() {
        /// The first draw when the first word is `word`, if the rest of the state does not change it.
        struct Fixed<'a>(u16, u8, &'a mut Option<i8>);
        impl Wide for Fixed<'_> {
            #[inline(always)]
            fn run<S: Simd, V: Vector<S>>(self, simd: S) {
                let (Fixed(word, bound, draw), mut seeds) = (self, Seeds::default());
                (0..16).for_each(|lane| seeds.set(lane, (lane as u64) << 32 | u64::from(word)));
                let strip = Strip::<S, V>::new(simd, 0);
                let draws = LaneRng::load(strip, &seeds).below(strip.splat(bound));
                *draw = (0..16).all(|lane| draws[lane] == draws[0]).then_some(draws[0]);
            }
        }
        for bound in [3, 6, 8, 13] {
            let (mut counts, mut draw) = (vec![0; bound], None);
            for word in 0..=u16::MAX {
                Cpu::chosen().run_wide(Fixed(word, bound as u8, &mut draw));
                draw.inspect(|&draw| counts[draw as usize] += 1);
            }
            assert_eq!(counts, vec![65536 / bound; bound]);
        }
    }
}
