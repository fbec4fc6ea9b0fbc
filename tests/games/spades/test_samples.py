"""Samples after an exchange or a fixed bid, against enumeration. Seat 0 bids first."""

from collections import Counter
from math import comb

import forehand as fh
import pytest
from enumeration import assert_in_proportion, assert_samples_are_exact, discards, endings

BLIND_NIL = "blind-nil look bid3 look bid4 look bid3"


def blind_game(blind_pass):
    return fh.Spades(blind_nil=True, blind_behind=None, blind_pass=blind_pass)


def gifts(state, seat):
    return fh.CardSet(card for giver, card in discards(state) if giver == seat)


@pytest.mark.parametrize("blind_pass", [1, 2, 3])
@pytest.mark.parametrize(("viewer", "partner"), [(0, 2), (2, 0)])
def test_a_card_given_is_with_the_partner_unless_it_came_back(viewer, partner, blind_pass):
    def left_with_partner(state):
        return gifts(state, 0) - gifts(state, 2) if viewer == 0 else gifts(state, 2)

    def one_is_unplayed(state):
        return left_with_partner(state) & state.hand(partner)

    for state in endings(blind_game(blind_pass), BLIND_NIL, 10, one_is_unplayed, count=2):
        given = left_with_partner(state)
        assert_samples_are_exact(
            state, viewer, lambda hands, _, given=given: int(given <= hands[partner])
        )


def test_an_exchange_shows_the_other_team_nothing():
    for state in endings(blind_game(2), BLIND_NIL, 10, count=2):
        assert_samples_are_exact(state, 1, lambda hands, rest: 1)
        # The partner gives back any two of fifteen cards, of which two were the bidder's.
        samples = state.view(1).samples(1000, seed=1)
        came_back = Counter(len(gifts(sample, 0) & gifts(sample, 2)) for sample in samples)
        assert_in_proportion(came_back, {n: comb(2, n) * comb(13, 2 - n) for n in range(3)})


@pytest.mark.parametrize(
    ("options", "top_trumps"),
    [
        ({"bidding": "mirror"}, ""),
        ({"bidding": "mirror", "top_trumps": "jokers_deuces"}, "BJ LJ 2D"),
        ({"bidding": "mirror", "players": 3}, ""),
        ({"bidding": "whiz"}, ""),
    ],
    ids=str,
)
def test_a_fixed_bid_counts_the_bidders_spades(options, top_trumps):
    game = fh.Spades(**options)
    spades = fh.CardSet(card for card in game.deck if card.suit == "spades") | top_trumps

    def spades_are_unseen(state):
        unseen = fh.CardSet(card for seat in range(1, game.players) for card in state.hand(seat))
        return 2 <= len(unseen & spades) <= 4

    for state in endings(game, "", 10, spades_are_unseen):

        def ways(hands, rest, bids=state.facts.bids):
            # In whiz any hand may bid nil.
            bound = [seat for seat in hands if bids[seat] or game.bidding == "mirror"]
            return int(all(len(hands[seat] & spades) == bids[seat] for seat in bound))

        assert_samples_are_exact(state, 0, ways)
