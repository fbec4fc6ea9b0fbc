//! Views of any game as tensors.

use forehand_search::learn::tensor;

use crate::{AnyGame, AnyView, dispatch};

/// The name and length of each part, in order.
pub fn layout(game: &AnyGame) -> Vec<(&'static str, usize)> {
    dispatch!(AnyGame, game, game => tensor::layout(game))
}

/// The length of `view`'s tensor.
pub fn size(view: &AnyView) -> usize {
    dispatch!(AnyView, view, view => tensor::length(&view.game))
}

/// Overwrites `cells`, if it has the view's [`size`].
#[inline]
pub fn write(view: &AnyView, cells: &mut [f32]) -> Option<()> {
    dispatch!(AnyView, view, view => tensor::encode(view, cells))
}
