//! The hook by which notebooks draw an object. The drawing is done in `forehand._present.svg`.

use pyo3::prelude::*;

use crate::convert::objects::{self, Object};
use crate::deal::state::PyState;
use crate::deal::view::PyView;
use crate::values::card::PyCard;
use crate::values::card_set::PyCardSet;

macro_rules! drawn_by {
    ($class:ty, $function:literal) => {
        #[pymethods]
        impl $class {
            /// An SVG picture, which notebooks show.
            fn _repr_svg_<'py>(slf: &Bound<'py, Self>) -> Object<'py> {
                objects::helper(slf.py(), "forehand._present.svg", $function)?.call1((slf,))
            }
        }
    };
}

drawn_by!(PyCard, "card_picture");
drawn_by!(PyCardSet, "card_set_picture");
drawn_by!(PyState, "state_picture");
drawn_by!(PyView, "view_picture");
