//! How a gradient moves the weights: by Muon in the dense layers, and by Adam elsewhere.

use forehand_core::Rng;
use forehand_search::net::layers::{CHOICE_ONE, WEIGHT_ONE};
use ndarray::{Array2, Zip};

use super::model::{
    BIASES, CHOICES, DENSE, FEATURES, MATRICES, Model, RACE, Weights, cells_mut, random,
};

/// How quickly Adam forgets the mean of a gradient, and the mean of its square.
const FORGETTING: (f32, f32) = (0.1, 0.002);
/// The share of the learning rate by which weights shrink at each step.
const WEIGHT_DECAY: f32 = 0.02;
/// How quickly Muon forgets the mean of a gradient.
const MUON_FORGETTING: f32 = 0.05;
/// The usual size of Adam's step at a rate of 1, and how many times that size Muon's is.
const ADAM_STEP: f32 = 0.2;
const MUON_RATE: f32 = 2.5;
/// Added to each slope, it keeps means from fading into slow, subnormal numbers.
const OFFSET: f32 = 1e-15;

impl Model {
    /// One step up `gradient`, which is left zero. A row without a gradient is left as it is.
    pub fn step(&mut self, gradient: &mut Weights, rate: f32, rng: &mut Rng) {
        let Model { weights, means, squares } = self;
        for (at, gradient) in gradient.0.iter_mut().enumerate() {
            let (rate, decay, limit) = match at % MATRICES {
                _ if at == RACE => (4.0 * rate, 0.0, f32::MAX),
                BIASES => (rate, 0.0, 8.0),
                CHOICES => (rate, WEIGHT_DECAY, 127.0 / CHOICE_ONE as f32),
                _ => (rate, WEIGHT_DECAY, 127.0 / WEIGHT_ONE as f32),
            };
            if DENSE.contains(&(at % MATRICES)) {
                let direction = muon_direction(&mut means.0[at], gradient);
                let scale = MUON_RATE * ADAM_STEP * (direction.nrows() as f32).sqrt();
                Zip::from(&mut weights.0[at]).and(&direction).for_each(|weight, slope| {
                    *weight =
                        (*weight + rate * (scale * slope - decay * *weight)).clamp(-limit, limit);
                });
                continue;
            }
            let width = gradient.ncols();
            let [weights, means, squares] =
                [&mut *weights, means, squares].map(|all| cells_mut(&mut all.0[at]));
            for (row, slopes) in cells_mut(gradient).chunks_mut(width).enumerate() {
                if is_zero(slopes) {
                    continue;
                }
                let [weights, means, squares] =
                    [&mut *weights, means, squares].map(|all| &mut all[row * width..]);
                // A feature gets its random start when it first comes up.
                if is_zero(&weights[..width]) && at % MATRICES == FEATURES {
                    weights[..width].fill_with(|| random(0.12, rng));
                }
                for (((slope, weight), mean), square) in
                    slopes.iter_mut().zip(weights).zip(means).zip(squares)
                {
                    let slope = std::mem::take(slope) + OFFSET;
                    *mean += FORGETTING.0 * (slope - *mean);
                    *square += FORGETTING.1 * (slope * slope - *square);
                    *weight = (*weight + rate * (*mean / (square.sqrt() + 1e-6) - decay * *weight))
                        .clamp(-limit, limit);
                }
            }
        }
    }
}

/// Takes `gradient` into its running `mean` and leaves it zero. Returns the mean, as it will be after
/// one more such gradient, with all its singular values brought near 1.
fn muon_direction(mean: &mut Array2<f32>, gradient: &mut Array2<f32>) -> Array2<f32> {
    Zip::from(mean).and(&mut *gradient).for_each(|mean, slope| {
        *mean += MUON_FORGETTING * (*slope + OFFSET - *mean);
        *slope += (1.0 - MUON_FORGETTING) * (*mean - *slope);
    });
    let norm = gradient.iter().map(|slope| slope * slope).sum::<f32>().sqrt();
    let mut direction = &*gradient / (norm + 1e-7);
    gradient.fill(0.0);
    // Each Newton–Schulz step applies a polynomial of degree five to the singular values.
    for _ in 0..5 {
        let gram = direction.t().dot(&direction);
        let mut factor = gram.dot(&gram) * 2.0315 - gram * 4.7750;
        factor.diag_mut().mapv_inplace(|cell| cell + 3.4445);
        direction = direction.dot(&factor);
    }
    direction
}

#[inline]
fn is_zero(row: &[f32]) -> bool {
    row.iter().fold(0, |any, number| any | number.to_bits()) == 0
}
