//! The weights of one network, in integers.
//!
//! The rows of a decision's features are added up, and go through two dense layers. A choice's logit
//! is the dot product of the result with the sum of the rows of its own features. Each layer's
//! output is clipped to 0..=127, so that no instruction on any CPU saturates.

/// The width of the first layer, and of the two after it.
pub const WIDE: usize = 256;
pub const NARROW: usize = 128;

/// The integers that stand for 1: in an activation, in a weight of a layer, and in a choice's row.
pub const ACTIVATION_ONE: i32 = 32;
pub const WEIGHT_ONE: i32 = 128;
pub const CHOICE_ONE: i32 = 64;
/// The integer that stands for 1 in a dense layer's bias, and in a logit.
pub const BIAS_ONE: i32 = ACTIVATION_ONE * WEIGHT_ONE;
pub const LOGIT_ONE: i32 = ACTIVATION_ONE * CHOICE_ONE;

/// The outputs of the three layers.
pub type Activations = ([i8; WIDE], [i8; NARROW], [i8; NARROW]);

/// Weights that begin on a cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Row<const N: usize>(pub [i8; N]);

/// A layer with [`NARROW`] outputs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dense {
    /// A row for each four inputs, with their four weights for each output in turn.
    pub(super) weights: Vec<Row<{ 4 * NARROW }>>,
    pub biases: [i32; NARROW],
}

impl Dense {
    /// `weight` takes an input and an output.
    pub fn new(inputs: usize, weight: impl Fn(usize, usize) -> i8, biases: [i32; NARROW]) -> Dense {
        let row = |four: usize| Row(std::array::from_fn(|at| weight(4 * four + at % 4, at / 4)));
        Dense { weights: (0..inputs / 4).map(row).collect(), biases }
    }

    pub fn weight(&self, input: usize, output: usize) -> i8 {
        self.weights[input / 4].0[4 * output + input % 4]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layers {
    /// A row for each feature of a decision.
    pub features: Vec<Row<WIDE>>,
    /// From [`WIDE`] inputs, and then from [`NARROW`].
    pub dense: [Dense; 2],
    /// A row for each feature of a choice.
    pub choices: Vec<Row<NARROW>>,
}
