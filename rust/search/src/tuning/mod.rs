//! Fitted numbers: constants in an ordinary build, which the `tuning` feature lets a fitter change.
//!
//! They are declared inside [`tunable!`] and read through [`tuned!`]. With the feature, each thread
//! has its own copy of them and counts the solver's nodes, which makes the search slower.

#[cfg(feature = "tuning")]
mod adjustable;

#[cfg(feature = "tuning")]
pub use self::adjustable::*;

/// Declares fitted numbers, or arrays of them, and with the feature lists them in `TUNABLES`.
macro_rules! tunable {
    ($($(#[$doc:meta])* pub $keyword:ident $name:ident: $type:ty = $value:expr;)*) => {
        $(
            $(#[$doc])*
            #[cfg(not(feature = "tuning"))]
            pub $keyword $name: $type = $value;

            #[cfg(feature = "tuning")]
            thread_local! {
                $(#[$doc])*
                pub static $name: $crate::tuning::Adjustable<$type> =
                    const { $crate::tuning::Adjustable::new($value) };
            }
        )*

        #[cfg(feature = "tuning")]
        pub const TUNABLES: &[$crate::tuning::Tunable] = &[$($crate::tuning::Tunable {
            name: stringify!($name),
            file: file!(),
            least: <$type as $crate::tuning::Numbers>::LEAST,
            shipped: || <$type as $crate::tuning::Numbers>::to_vec(&$value),
            set: |numbers| $name.with(|value| value.set(numbers)),
            was_read: |index| $name.with(|value| value.was_read(index)),
        }),*];
    };
}

/// The value of a name that [`tunable!`] declared. For a table, the one column to be used may follow.
#[cfg(not(feature = "tuning"))]
macro_rules! tuned {
    ($name:ident $(, $column:expr)?) => {
        $name
    };
}

/// The value of a name that [`tunable!`] declared.
#[cfg(feature = "tuning")]
macro_rules! tuned {
    ($name:ident) => {
        $name.with(|value| value.get(u8::MAX))
    };
    ($name:ident, $column:expr) => {
        $name.with(|value| value.get(1 << $column))
    };
}

pub(crate) use {tunable, tuned};
