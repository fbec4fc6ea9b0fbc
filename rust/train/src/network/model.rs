//! A network's weights as real numbers, and the gradient of the reward.
//!
//! The forward pass is that of the integer network which ships, so what is trained is what plays. The
//! gradient passes straight through the rounding.

use forehand_core::Rng;
use forehand_search::net::features::ALWAYS;
use forehand_search::net::layers::{
    ACTIVATION_ONE, Activations, BIAS_ONE, CHOICE_ONE, Dense, Layers, NARROW, Row, WEIGHT_ONE, WIDE,
};
use forehand_search::net::race::{RACE_WEIGHTS, RaceWeights};
use forehand_search::net::{DealPart, Decisions, Network};
use forehand_search::runtime::cpu::Cpu;
use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayViewMut1, Axis, Zip};

/// The share of a rise in reward that reaches a unit which is at zero. It is too small to sway the
/// others, but it brings back a unit that is never active.
const LEAK: f32 = 0.001;

/// The matrices of one part of a deal, in the order in which [`Weights`] has them.
pub(super) const FEATURES: usize = 0;
pub(super) const DENSE: [usize; 2] = [1, 2];
pub(super) const BIASES: usize = 3;
pub(super) const CHOICES: usize = 4;
pub(super) const MATRICES: usize = 5;
/// After those of both parts.
pub(super) const RACE: usize = 2 * MATRICES;

/// A number for each weight of a network.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights(pub Vec<Array2<f32>>);

impl Weights {
    /// `sizes` are the numbers of features of decisions and of choices.
    pub fn zeros((features, choices): (usize, usize)) -> Weights {
        let part =
            [(features, WIDE), (WIDE, NARROW), (NARROW, NARROW), (2, NARROW), (choices, NARROW)];
        Weights(
            [part, part]
                .concat()
                .into_iter()
                .chain([(1, RACE_WEIGHTS)])
                .map(Array2::zeros)
                .collect(),
        )
    }

    fn random(sizes: (usize, usize), rng: &mut Rng) -> Weights {
        let mut weights = Weights::zeros(sizes);
        // The rows of features start at zero, so one that never comes up does no harm and takes no room.
        let largest = [0.0, 0.15, 0.2, 0.0, 0.02].into_iter().cycle();
        for (matrix, largest) in weights.0[..RACE].iter_mut().zip(largest) {
            matrix.mapv_inplace(|_| random(largest, rng));
        }
        // A unit that is never above zero would never learn.
        for part in DealPart::ALL {
            weights.0[part as usize * MATRICES]
                .row_mut(ALWAYS)
                .mapv_inplace(|_| 0.1 + random(0.05, rng));
        }
        weights.0[RACE].iter_mut().zip(RaceWeights::default().0).for_each(|(to, from)| *to = from);
        weights
    }

    /// The real numbers that the integers of `network` stand for.
    fn of(network: &Network) -> Weights {
        fn rows<const N: usize>(rows: &[Row<N>], one: i32) -> Array2<f32> {
            Array2::from_shape_fn((rows.len(), N), |(row, at)| {
                f32::from(rows[row].0[at]) / one as f32
            })
        }
        let part = |layers: &Layers| {
            let dense = |layer: usize, inputs| {
                let weight = |(from, to)| {
                    f32::from(layers.dense[layer].weight(from, to)) / WEIGHT_ONE as f32
                };
                Array2::from_shape_fn((inputs, NARROW), weight)
            };
            let bias = |(layer, to): (usize, usize)| {
                layers.dense[layer].biases[to] as f32 / BIAS_ONE as f32
            };
            let biases = Array2::from_shape_fn((2, NARROW), bias);
            [
                rows(&layers.features, WEIGHT_ONE),
                dense(0, WIDE),
                dense(1, NARROW),
                biases,
                rows(&layers.choices, CHOICE_ONE),
            ]
        };
        Weights(network.parts.iter().flat_map(part).chain([vec![network.race.0].into()]).collect())
    }

    fn part(&self, part: DealPart) -> &[Array2<f32>] {
        &self.0[part as usize * MATRICES..][..MATRICES]
    }

    pub fn race_mut(&mut self) -> ArrayViewMut1<'_, f32> {
        self.0[RACE].row_mut(0)
    }

    /// Moves all of `other` into these, and leaves it zero.
    pub fn take_from(&mut self, other: &mut Weights) {
        for (own, other) in self.0.iter_mut().zip(&mut other.0) {
            Zip::from(own).and(other).for_each(|own, other| *own += std::mem::take(other));
        }
    }
}

/// Weights, with what the optimiser keeps of their gradients.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub weights: Weights,
    pub means: Weights,
    pub squares: Weights,
}

impl Model {
    /// With the weights of `start`, or random ones.
    pub fn new(sizes: (usize, usize), start: Option<&Network>, rng: &mut Rng) -> Model {
        let weights = start.map_or_else(|| Weights::random(sizes, rng), Weights::of);
        Model { weights, means: Weights::zeros(sizes), squares: Weights::zeros(sizes) }
    }

    /// The weights in integers.
    pub fn rounded(&self) -> Network {
        fn rows<const N: usize>(weights: &Array2<f32>, one: i32) -> Vec<Row<N>> {
            let mut rows = vec![Row([0; N]); weights.nrows()];
            for (Row(row), weights) in rows.iter_mut().zip(as_rows::<N>(weights)) {
                row.iter_mut()
                    .zip(weights)
                    .for_each(|(rounded, &weight)| *rounded = round(weight, one));
            }
            rows
        }
        let layers = |part| {
            let weights = self.weights.part(part);
            let dense = |layer: usize| {
                let matrix = as_rows::<NARROW>(&weights[DENSE[layer]]);
                let biases =
                    as_rows(&weights[BIASES])[layer].map(|bias| (bias * BIAS_ONE as f32) as i32);
                Dense::new(matrix.len(), |from, to| round(matrix[from][to], WEIGHT_ONE), biases)
            };
            Layers {
                features: rows(&weights[FEATURES], WEIGHT_ONE),
                dense: [0, 1].map(dense),
                choices: rows(&weights[CHOICES], CHOICE_ONE),
            }
        };
        Network {
            parts: DealPart::ALL.map(layers),
            race: RaceWeights(as_rows(&self.weights.0[RACE])[0]),
        }
    }

    /// Adds to `gradient` that of the sum of the logits of `decisions`, each times its `slope`.
    pub fn add_gradient(
        &self,
        network: &Network,
        part: DealPart,
        decisions: &Decisions,
        slopes: &[f32],
        gradient: &mut Weights,
    ) {
        let mut activations: Vec<Activations> = Vec::new();
        network.layers(part).activate(Cpu::chosen(), decisions, &mut activations);
        let (weights, gradient) =
            (self.weights.part(part), &mut gradient.0[part as usize * MATRICES..]);
        // A few hundred decisions at a time stay in the cache.
        for (number, activations) in activations.chunks(192).enumerate() {
            let (first, count) = (number * 192, activations.len());
            let outputs = [
                real(activations, |all| &all.0),
                real(activations, |all| &all.1),
                real(activations, |all| &all.2),
            ];
            let mut errors = Array2::zeros((count, NARROW));
            let (rows, row_gradients) = (
                as_rows::<NARROW>(&weights[CHOICES]),
                as_rows_mut::<NARROW>(&mut gradient[CHOICES]),
            );
            for (at, (error, output)) in
                as_rows_mut(&mut errors).iter_mut().zip(as_rows(&outputs[2])).enumerate()
            {
                for (choice, &slope) in
                    decisions.choices(first + at).iter().zip(&slopes[decisions.span(first + at)])
                {
                    for feature in choice.features.map(usize::from) {
                        add_scaled(error, slope, &rows[feature]);
                        add_scaled(&mut row_gradients[feature], slope, output);
                    }
                }
            }
            for layer in [1, 0] {
                stop_where_clipped(&mut errors, &outputs[layer + 1]);
                gradient[BIASES].row_mut(layer).scaled_add(1.0, &errors.sum_axis(Axis(0)));
                general_mat_mul(
                    1.0,
                    &outputs[layer].t(),
                    &errors,
                    1.0,
                    &mut gradient[DENSE[layer]],
                );
                let mut earlier = Array2::zeros(outputs[layer].dim());
                general_mat_mul(1.0, &errors, &weights[DENSE[layer]].t(), 0.0, &mut earlier);
                errors = earlier;
            }
            stop_where_clipped(&mut errors, &outputs[0]);
            let row_gradients = as_rows_mut::<WIDE>(&mut gradient[FEATURES]);
            for (at, error) in as_rows(&errors).iter().enumerate() {
                for &feature in decisions.features(first + at) {
                    add_scaled(&mut row_gradients[usize::from(feature)], 1.0, error);
                }
            }
        }
    }
}

pub(super) fn random(largest: f32, rng: &mut Rng) -> f32 {
    largest * (2.0 * rng.unit() as f32 - 1.0)
}

/// The nearest integer to `weight` times `one`, which must fit a byte.
#[inline]
fn round(weight: f32, one: i32) -> i8 {
    // Adding this leaves the integer in the lowest bits, which unlike a cast can be done on vectors.
    const SHIFT: f32 = (3 << 22) as f32;
    (weight * one as f32 + SHIFT).to_bits() as i8
}

/// One layer's activations, with a row for each decision.
fn real<const N: usize>(
    activations: &[Activations],
    layer: impl Fn(&Activations) -> &[i8; N],
) -> Array2<f32> {
    let mut matrix = Array2::zeros((activations.len(), N));
    for (row, all) in as_rows_mut::<N>(&mut matrix).iter_mut().zip(activations) {
        row.iter_mut()
            .zip(layer(all))
            .for_each(|(real, &value)| *real = f32::from(value) / ACTIVATION_ONE as f32);
    }
    matrix
}

fn stop_where_clipped(errors: &mut Array2<f32>, outputs: &Array2<f32>) {
    const HIGHEST: f32 = 127.0 / ACTIVATION_ONE as f32;
    cells_mut(errors).iter_mut().zip(as_rows(outputs)).for_each(|(error, &[output])| {
        // A unit at its highest may still be brought down.
        let is_free = (output > 0.0) & ((output < HIGHEST) | (*error < 0.0));
        *error = if is_free { *error } else { LEAK * error.max(0.0) * f32::from(output == 0.0) };
    });
}

#[inline]
fn add_scaled<const N: usize>(sums: &mut [f32; N], scale: f32, values: &[f32; N]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += scale * value);
}

fn as_rows<const N: usize>(matrix: &Array2<f32>) -> &[[f32; N]] {
    matrix.as_slice().expect("matrices are stored by rows").as_chunks().0
}

fn as_rows_mut<const N: usize>(matrix: &mut Array2<f32>) -> &mut [[f32; N]] {
    cells_mut(matrix).as_chunks_mut().0
}

pub(super) fn cells_mut(matrix: &mut Array2<f32>) -> &mut [f32] {
    matrix.as_slice_mut().expect("matrices are stored by rows")
}
