//! Means of results on independent deals.

use std::fmt;

/// The mean and the standard deviation of two or more results.
#[derive(Clone, Copy, Debug)]
pub struct Summary {
    pub mean: f64,
    pub deviation: f64,
    count: f64,
}

impl Summary {
    pub fn of(values: &[f64]) -> Summary {
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        Summary { mean, deviation: (squares / (count - 1.0)).sqrt(), count }
    }

    /// Of how much each of `new` exceeds the result of the same deal in `old`.
    pub fn of_gains(new: &[f64], old: &[f64]) -> Summary {
        Summary::of(&new.iter().zip(old).map(|(new, old)| new - old).collect::<Vec<_>>())
    }

    /// Half the width of the mean's 95% interval, by the normal approximation.
    pub fn margin(&self) -> f64 {
        1.96 * self.deviation / self.count.sqrt()
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:+.4} ± {:.4}", self.mean, self.margin())
    }
}

/// Whether the total of `gains` is more than its standard error. A gain on one deal never is.
pub fn is_clear_gain(gains: impl Iterator<Item = f64>) -> bool {
    let (sum, squares) =
        gains.fold((0.0, 0.0), |(sum, squares), gain| (sum + gain, squares + gain * gain));
    sum > 0.0 && sum * sum > squares
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interval_comes_from_the_paired_differences() {
        // The gains are 1 and 3: their mean is 2, and its standard error is 1.
        assert_eq!(Summary::of_gains(&[11.0, 53.0], &[10.0, 50.0]).to_string(), "+2.0000 ± 1.9600");
    }

    #[test]
    fn one_lucky_deal_is_not_a_clear_gain() {
        assert!(is_clear_gain([1.0, 1.0].into_iter()));
        assert!(!is_clear_gain([100.0, 0.0].into_iter()));
        assert!(!is_clear_gain([-1.0, -1.0].into_iter()));
    }
}
