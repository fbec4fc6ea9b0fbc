//! One player's turn: trying cards until one works, and skipping those that would do the same.

use super::ending::Ending;
use super::movepick::MovePicker;
use super::proof::Proof;

/// `card`, and the cards of `hand` that it stands for. If it fails and its rank mattered, they have to keep
/// touching it.
#[inline(always)]
pub fn touching(hand: u64, card: u64) -> u64 {
    hand & !(hand + card)
}

/// How a player's turn came out.
pub struct Choice {
    pub proof: Proof,
    /// The card that worked, or 0.
    pub card: u64,
    /// The cards that were tried in vain.
    pub failed: u64,
}

/// Tries the choices of `player` until one works.
#[inline(always)]
pub fn choose<const N: usize>(
    ending: &Ending<N>,
    player: usize,
    mut choices: MovePicker,
    mut play: impl FnMut(u64) -> Proof,
) -> Choice {
    let (hand, wanted) = (ending.hands[player], ending.is_ours(player));
    let (mut all, mut failed) = (Proof::new(!wanted, 0, 0), 0);
    while let Some(card) = choices.next() {
        let proof = play(card);
        if proof.reached() == wanted {
            return Choice { proof, card, failed };
        }
        failed |= card;
        all.word |= proof.word;
        all.marks |= proof.marks | touching(hand, proof.marks & card);
        choices.open &= !proof.alike(card);
    }
    Choice { proof: all, card: 0, failed }
}
