//! What a fitter can change and count. All of it belongs to the calling thread.

use std::cell::Cell;

thread_local! {
    /// The nodes that this thread's solvers may still search. After that they time out.
    pub static NODES_LEFT: Cell<u64> = const { Cell::new(u64::MAX) };
}

/// Takes one from [`NODES_LEFT`], and says whether there was one to take.
#[inline]
pub(crate) fn spend_node() -> bool {
    let left = NODES_LEFT.get();
    NODES_LEFT.set(left.saturating_sub(1));
    left > 0
}

/// A fitted number or table, as a fitter sees it: a flat list in the order of the source.
#[derive(Clone, Copy)]
pub struct Tunable {
    pub name: &'static str,
    /// The file that declares it, from the top of the workspace.
    pub file: &'static str,
    /// The lowest number that its type holds.
    pub least: f64,
    /// The numbers in the source.
    pub shipped: fn() -> Vec<f64>,
    pub set: fn(&[f64]),
    /// Whether a search has used the number at this index since they were last set.
    pub was_read: fn(usize) -> bool,
}

/// One thread's copy of a fitted number or table.
pub struct Adjustable<T> {
    value: Cell<T>,
    /// A bit for each column.
    was_read: Cell<u8>,
}

impl<T: Numbers> Adjustable<T> {
    pub const fn new(value: T) -> Adjustable<T> {
        Adjustable { value: Cell::new(value), was_read: Cell::new(0) }
    }

    /// `columns` has a bit for each that is to be used.
    #[inline]
    pub fn get(&self, columns: u8) -> T {
        self.was_read.set(self.was_read.get() | columns);
        self.value.get()
    }

    /// Panics unless `numbers` are as many as the type holds, and it can hold each exactly.
    pub fn set(&self, numbers: &[f64]) {
        let value = T::from_slice(numbers);
        assert_eq!(value.to_vec(), numbers, "the numbers do not fit their type");
        self.value.set(value);
        self.was_read.set(0);
    }

    pub fn was_read(&self, index: usize) -> bool {
        self.was_read.get() >> T::row_and_column(index).1 & 1 == 1
    }
}

/// A number, or arrays of numbers to any depth.
pub trait Numbers: Copy {
    const LEAST: f64;
    const COUNT: usize = 1;

    /// The first two subscripts of the number at `index`, with 0 for any that it lacks.
    fn row_and_column(_index: usize) -> (usize, usize) {
        (0, 0)
    }

    fn to_vec(&self) -> Vec<f64>;
    fn from_slice(numbers: &[f64]) -> Self;
}

macro_rules! impl_numbers {
    ($($type:ty),*) => {$(
        impl Numbers for $type {
            const LEAST: f64 = <$type>::MIN as f64;

            fn to_vec(&self) -> Vec<f64> {
                vec![*self as f64]
            }

            fn from_slice(numbers: &[f64]) -> $type {
                numbers[0] as $type
            }
        }
    )*};
}

impl_numbers!(i8, i32, u64, f64);

impl<T: Numbers, const N: usize> Numbers for [T; N] {
    const LEAST: f64 = T::LEAST;
    const COUNT: usize = N * T::COUNT;

    fn row_and_column(index: usize) -> (usize, usize) {
        (index / T::COUNT, T::row_and_column(index % T::COUNT).0)
    }

    fn to_vec(&self) -> Vec<f64> {
        self.iter().flat_map(T::to_vec).collect()
    }

    fn from_slice(numbers: &[f64]) -> [T; N] {
        std::array::from_fn(|index| {
            T::from_slice(&numbers[index * numbers.len() / N..][..numbers.len() / N])
        })
    }
}
