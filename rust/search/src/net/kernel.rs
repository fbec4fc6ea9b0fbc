//! Runs [`Layers`] on vectors. All is done in exact integers, so every CPU gives the same logits.

#![allow(clippy::needless_range_loop, reason = "counted loops are unrolled into registers")]

use fearless_simd::prelude::*;
use fearless_simd::{Level, i8x64, i16x32, i32x16};

use super::Decisions;
use super::layers::{ACTIVATION_ONE, Activations, Dense, Layers, NARROW, WEIGHT_ONE, WIDE};
use crate::runtime::cpu::Cpu;

/// The decisions that go through a dense layer together, and so share its loads of weights.
const TOGETHER: usize = 4;

enum Output<'a> {
    Logits(&'a mut Vec<i32>),
    Activations(&'a mut Vec<Activations>),
}

impl Layers {
    /// Replaces `logits` with that of each choice of each decision.
    pub fn evaluate(&self, cpu: Cpu, decisions: &Decisions, logits: &mut Vec<i32>) {
        logits.clear();
        self.run_on(cpu, decisions, &mut Output::Logits(logits));
    }

    /// Replaces `activations` with those of each decision, which the trainer needs.
    pub fn activate(&self, cpu: Cpu, decisions: &Decisions, activations: &mut Vec<Activations>) {
        activations.clear();
        self.run_on(cpu, decisions, &mut Output::Activations(activations));
    }

    fn run_on(&self, cpu: Cpu, decisions: &Decisions, output: &mut Output<'_>) {
        match cpu {
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx512(_, simd) => self.run::<_, 4>(x86::Vnni(simd), decisions, output),
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(simd) => self.run::<_, 1>(x86::MultiplyAdd(simd), decisions, output),
            Cpu::Scalar => {
                #[cfg(target_arch = "x86_64")]
                let simd = Level::baseline().as_sse2().expect("x86-64 has SSE2");
                #[cfg(target_arch = "x86_64")]
                self.run::<_, 1>(Portable(simd), decisions, output);
                #[cfg(not(target_arch = "x86_64"))]
                fearless_simd::dispatch!(Level::baseline(), simd => self.run::<_, 1>(Portable(simd), decisions, output));
            }
        }
    }

    /// `VECTORS` of sixteen outputs are summed at a time, as many as the CPU has registers for.
    fn run<D: Dot, const VECTORS: usize>(
        &self,
        dot: D,
        decisions: &Decisions,
        output: &mut Output<'_>,
    ) {
        dot.simd().vectorize(
            #[inline(always)]
            || {
                let whole = decisions.len() / TOGETHER * TOGETHER;
                for first in (0..whole).step_by(TOGETHER) {
                    self.run_together::<D, TOGETHER, VECTORS>(dot, decisions, first, output);
                }
                for first in whole..decisions.len() {
                    self.run_together::<D, 1, VECTORS>(dot, decisions, first, output);
                }
            },
        );
    }

    #[inline(always)]
    fn run_together<D: Dot, const ROWS: usize, const VECTORS: usize>(
        &self,
        dot: D,
        decisions: &Decisions,
        first: usize,
        output: &mut Output<'_>,
    ) {
        let mut inputs = [[0; WIDE]; ROWS];
        for (row, input) in inputs.iter_mut().enumerate() {
            self.add_rows::<D, VECTORS>(dot, decisions.features(first + row), input);
        }
        let hidden = dense::<D, WIDE, ROWS, VECTORS>(dot, &self.dense[0], &inputs);
        let outputs = dense::<D, NARROW, ROWS, VECTORS>(dot, &self.dense[1], &hidden);
        let logits = match output {
            Output::Logits(logits) => logits,
            Output::Activations(all) => {
                return all.extend((0..ROWS).map(|row| (inputs[row], hidden[row], outputs[row])));
            }
        };
        for (row, output) in outputs.iter().enumerate() {
            for choice in decisions.choices(first + row) {
                let mut sums = i32x16::splat(dot.simd(), 0);
                for &feature in &choice.features {
                    let weights = self.choices[usize::from(feature)].0.as_chunks().0;
                    for (&output, &weights) in output.as_chunks::<64>().0.iter().zip(weights) {
                        sums = dot.add(sums, output.simd_into(dot.simd()), dot.load(weights));
                    }
                }
                logits.push(sums.reduce_sum());
            }
        }
    }

    /// The first layer, `VECTORS` of 64 outputs at a time.
    #[inline(always)]
    fn add_rows<D: Dot, const VECTORS: usize>(
        &self,
        dot: D,
        features: &[u16],
        output: &mut [i8; WIDE],
    ) {
        const STEP: i16 = (WEIGHT_ONE / ACTIVATION_ONE) as i16;
        let (simd, rows) = (dot.simd(), &self.features[..]);
        for first in (0..WIDE / 64).step_by(VECTORS) {
            // Widening is slow, so each two weights are added as one number, and the odd one again by
            // itself. A sum of the even ones is what is left, once they are made positive.
            let (mut pairs, mut odds) =
                ([i16x32::splat(simd, 0); VECTORS], [i16x32::splat(simd, 0); VECTORS]);
            for &feature in features {
                let row = rows[usize::from(feature)].0.as_chunks().0;
                for vector in 0..VECTORS {
                    let weights: i16x32<_> = dot.load(row[first + vector]).bitcast();
                    pairs[vector] += weights ^ 0x80;
                    odds[vector] += weights >> 8;
                }
            }
            for vector in 0..VECTORS {
                let evens = pairs[vector] - (odds[vector] << 8) - features.len() as i16 * 0x80;
                let even = ((evens + STEP / 2) >> STEP.ilog2()).max(0).min(127);
                let odd = ((odds[vector] + STEP / 2) >> STEP.ilog2()).max(0).min(127);
                let bytes: i8x64<_> = (even | odd << 8).bitcast();
                output.as_chunks_mut().0[first + vector] = bytes.into();
            }
        }
    }
}

#[inline(always)]
fn dense<D: Dot, const INPUTS: usize, const ROWS: usize, const VECTORS: usize>(
    dot: D,
    layer: &Dense,
    inputs: &[[i8; INPUTS]; ROWS],
) -> [[i8; NARROW]; ROWS] {
    let (simd, mut outputs) = (dot.simd(), [[0; NARROW]; ROWS]);
    for first in (0..NARROW / 16).step_by(VECTORS) {
        let mut sums = [[i32x16::splat(simd, 0); VECTORS]; ROWS];
        for (four, weights) in layer.weights[..INPUTS / 4].iter().enumerate() {
            for row in 0..ROWS {
                let [a, b, c, d] = inputs[row].as_chunks().0[four];
                let bytes = [a as u8, b as u8, c as u8, d as u8];
                let input = i32x16::splat(simd, i32::from_ne_bytes(bytes)).bitcast();
                for vector in 0..VECTORS {
                    let weights = dot.load(weights.0.as_chunks().0[first + vector]);
                    sums[row][vector] = dot.add(sums[row][vector], input, weights);
                }
            }
        }
        for row in 0..ROWS {
            for vector in 0..VECTORS {
                let biases: i32x16<_> =
                    layer.biases.as_chunks::<16>().0[first + vector].simd_into(simd);
                let scaled = (sums[row][vector] + biases + WEIGHT_ONE / 2) >> WEIGHT_ONE.ilog2();
                let (low, high) = scaled.max(0).min(127).split();
                let (low, high) = simd.narrow_i32x8(low, high).split();
                outputs[row].as_chunks_mut().0[first + vector] =
                    simd.narrow_i16x8(low, high).into();
            }
        }
    }
    outputs
}

/// The one operation that differs from CPU to CPU.
trait Dot: Copy {
    type Simd: Simd;

    fn simd(self) -> Self::Simd;

    /// Adds to each sum the products of four `inputs`, which are not negative, and four `weights`.
    fn add(
        self,
        sums: i32x16<Self::Simd>,
        inputs: i8x64<Self::Simd>,
        weights: i8x64<Self::Simd>,
    ) -> i32x16<Self::Simd>;

    #[inline(always)]
    fn load(self, weights: [i8; 64]) -> i8x64<Self::Simd> {
        weights.simd_into(self.simd())
    }
}

/// NEON on ARM64, and SSE2 on the oldest x86-64 CPUs.
#[derive(Clone, Copy)]
struct Portable<S>(S);

impl<S: Simd> Dot for Portable<S> {
    type Simd = S;

    #[inline(always)]
    fn simd(self) -> S {
        self.0
    }

    #[inline(always)]
    fn add(self, sums: i32x16<S>, inputs: i8x64<S>, weights: i8x64<S>) -> i32x16<S> {
        sums + self
            .0
            .pairwise_widening_add_i16x32(self.0.pairwise_dot_product_i8x64(inputs, weights))
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use fearless_simd::prelude::*;
    use fearless_simd::{Avx2, Avx512, i8x64, i32x8, i32x16, kernel};

    use super::Dot;

    #[derive(Clone, Copy)]
    pub struct Vnni(pub Avx512);

    kernel!(
        #[inline(always)]
        fn dot_512(_simd: Avx512, sums: __m512i, inputs: __m512i, weights: __m512i) -> __m512i {
            _mm512_dpbusd_epi32(sums, inputs, weights)
        }
    );

    impl Dot for Vnni {
        type Simd = Avx512;

        #[inline(always)]
        fn simd(self) -> Avx512 {
            self.0
        }

        #[inline(always)]
        fn add(
            self,
            sums: i32x16<Avx512>,
            inputs: i8x64<Avx512>,
            weights: i8x64<Avx512>,
        ) -> i32x16<Avx512> {
            dot_512(self.0, sums.into(), inputs.into(), weights.into()).simd_into(self.0)
        }
    }

    #[derive(Clone, Copy)]
    pub struct MultiplyAdd(pub Avx2);

    kernel!(
        #[inline(always)]
        fn dot_256(simd: Avx2, inputs: __m256i, weights: __m256i) -> i32x8<Avx2> {
            _mm256_madd_epi16(_mm256_maddubs_epi16(inputs, weights), _mm256_set1_epi16(1))
                .simd_into(simd)
        }
    );

    impl Dot for MultiplyAdd {
        type Simd = Avx2;

        #[inline(always)]
        fn simd(self) -> Avx2 {
            self.0
        }

        #[inline(always)]
        fn add(
            self,
            sums: i32x16<Avx2>,
            inputs: i8x64<Avx2>,
            weights: i8x64<Avx2>,
        ) -> i32x16<Avx2> {
            let (inputs, weights) = (inputs.split(), weights.split());
            let low = dot_256(self.0, inputs.0.into(), weights.0.into());
            sums + low.combine(dot_256(self.0, inputs.1.into(), weights.1.into()))
        }
    }
}

#[cfg(test)]
mod tests {
    use forehand_core::testing::random_deal;
    use forehand_core::{Purpose, Rng};

    use super::super::{DealPart, Line, Network, Situation};
    use super::*;
    use crate::bots::objective::Objective;
    use crate::toy::{Fast, Toy};

    /// The logits by the definition, one number at a time.
    fn plain_logits(layers: &Layers, decisions: &Decisions, decision: usize) -> Vec<i32> {
        let activate = |sum: i32, step: i32| (sum + step / 2).div_euclid(step).clamp(0, 127);
        let rows =
            decisions.features(decision).iter().map(|&at| &layers.features[usize::from(at)].0);
        let first = |at| activate(rows.clone().map(|row| i32::from(row[at])).sum(), 4);
        let mut values: Vec<i32> = (0..WIDE).map(first).collect();
        for layer in &layers.dense {
            let weight = |from: usize, to: usize| i32::from(layer.weight(from, to));
            let sum = |to| {
                values.iter().enumerate().map(|(from, value)| value * weight(from, to)).sum::<i32>()
            };
            values = (0..NARROW).map(|to| activate(sum(to) + layer.biases[to], 128)).collect();
        }
        let product = |&feature: &u16| {
            let weights = layers.choices[usize::from(feature)].0;
            weights
                .into_iter()
                .zip(&values)
                .map(|(weight, value)| i32::from(weight) * value)
                .sum::<i32>()
        };
        decisions
            .choices(decision)
            .iter()
            .map(|choice| choice.features.iter().map(product).sum())
            .collect()
    }

    #[test]
    fn every_path_gives_the_plain_logits() {
        let (game, mut rng) = (Toy::<Fast>::default(), Rng::new(3, Purpose::Bot, 0));
        let mut decisions = Decisions::default();
        while decisions.len() < 2 * TOGETHER + 3 {
            let state = random_deal(game, &mut rng);
            let situation = Situation::new(&Objective::payoff(game, state.position()));
            decisions.push(&Line::start(&situation, *state.position()));
        }
        // Small weights leave activations between their limits, and large ones would saturate a sum.
        for largest in [12, 127] {
            let network = Network::random::<Toy<Fast>>(largest, &mut rng);
            let layers = network.layers(DealPart::Opening);
            let plain: Vec<i32> =
                (0..decisions.len()).flat_map(|at| plain_logits(layers, &decisions, at)).collect();
            assert!(plain.iter().any(|&logit| logit != plain[0]));
            for cpu in Cpu::available() {
                let mut logits = Vec::new();
                layers.evaluate(cpu, &decisions, &mut logits);
                assert_eq!(logits, plain, "{cpu:?}");
            }
        }
    }
}
