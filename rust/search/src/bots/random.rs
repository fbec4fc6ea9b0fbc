//! The bot that knows only the rules.

use forehand_core::{Action, ActionSet, Rng};

/// Any of `legal`, which is not empty, each as likely as the next.
pub fn choose(legal: ActionSet, rng: &mut Rng) -> Action {
    legal.nth(rng.below(legal.len())).expect("the seat to act has a legal action")
}
