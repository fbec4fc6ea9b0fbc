//! Means of independent batches, and the errors of them and of their differences.

/// Welford's running means and co-moments. An action left out of a batch is never added again.
pub struct BatchMeans {
    batches: u64,
    means: Vec<f64>,
    moments: Vec<Vec<f64>>,
    /// For each pair, the squared error of their difference when both were last tried.
    apart: Vec<Vec<f64>>,
}

impl BatchMeans {
    pub fn new(actions: usize) -> BatchMeans {
        let square = vec![vec![0.0; actions]; actions];
        BatchMeans { batches: 0, means: vec![0.0; actions], moments: square.clone(), apart: square }
    }

    /// Adds a batch, with the `values` of the `live` actions.
    pub fn add(&mut self, live: &[usize], values: &[f64]) {
        self.batches += 1;
        let (before, count) = (self.means.clone(), self.batches as f64);
        for &i in live {
            self.means[i] += (values[i] - before[i]) / count;
        }
        for &i in live {
            let (old, new) = (values[i] - before[i], values[i] - self.means[i]);
            self.moments[i][i] += old * new;
            for &j in live.iter().filter(|&&j| j != i) {
                self.moments[i][j] +=
                    (old - (values[j] - before[j])) * (new - (values[j] - self.means[j]));
                self.apart[i][j] = self.moments[i][j] / (count * (count - 1.0).max(1.0));
            }
        }
    }

    pub fn batches(&self) -> u64 {
        self.batches
    }

    pub fn mean(&self, i: usize) -> f64 {
        self.means[i]
    }

    /// The standard error of the mean of an action that was in every batch.
    pub fn error(&self, i: usize) -> f64 {
        let count = self.batches as f64;
        (self.moments[i][i].max(0.0) / (count * (count - 1.0).max(1.0))).sqrt()
    }

    /// The standard error of the difference of two means, which common samples make small.
    pub fn error_between(&self, i: usize, j: usize) -> f64 {
        self.apart[i][j].max(0.0).sqrt()
    }
}
