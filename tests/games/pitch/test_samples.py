"""Samples after the draw, against a count of the deals that fit. Seat 0 declares in spades."""

from itertools import combinations
from math import comb

import forehand as fh
import pytest
from enumeration import assert_samples_are_exact, discards, endings

RANKS = "23456789TJQKA"


def auction(game):
    return f"bid2 {'pass ' * (game.players - 1)} spades"


def draws(state):
    """How many cards each seat took from the stock, and how many it wanted."""
    game, left, taken = state.game, len(state.stock), {}
    for seat in (*range(1, game.players), 0):
        kept = len(state.dealt[seat]) - state.facts.set_aside[seat]
        wanted = left if game.points == 10 and seat == 0 else max(0, 6 - kept)
        taken[seat] = (min(wanted, left), wanted)
        left -= min(wanted, left)
    return taken


def counter(state):
    """The `ways` of a position: it counts what was dealt, drawn and left face down."""
    game, aside, drew = state.game, state.facts.set_aside, draws(state)
    dealt = len(state.dealt[0])
    trumps = fh.CardSet(card for card in game.deck if game.suit_of(card, "spades") == "spades")
    burnt = {seat: fh.CardSet(c for by, c in discards(state) if by == seat) for seat in drew}
    led_a_trump = state.tricks[0].plays[0][1] in trumps
    # The order in which cards are taken back. The sort is stable, so equal ranks keep theirs.
    order = sorted(game.deck - trumps, key=lambda card: -RANKS.index(card.rank))
    after = {card: fh.CardSet(order[at + 1 :]) for at, card in enumerate(order)}

    def passed_over(taken_back, rest, count):
        """The choices of `count` cards that lay beside those taken back and were left."""
        for card in taken_back:
            rest &= after[card]
        return comb(len(rest), count)

    def ways(hands, rest):
        total, plain, piles, passed = 1, rest - trumps, 0, 0
        for seat, hand in hands.items():
            if burnt[seat] and not hand <= trumps:
                return 0
            if seat == 0 and not led_a_trump and hand & trumps:
                return 0
            held, others = (hand | burnt[seat]) & trumps, hand - trumps
            kept, (drawn, wanted) = dealt - aside[seat], drew[seat]
            total *= comb(len(held), kept)
            if game.points == 10 and seat == 0:
                # The declarer's plain cards are one pile, of which any may have been dealt.
                left = dealt + drawn - len(hand | burnt[seat])
                total *= passed_over(others, plain, left) * comb(left + len(others), aside[seat])
            elif drawn < wanted:
                # The stock ran out, and this seat left face down as many cards as it drew.
                left = drawn
                choices = combinations(others, wanted - drawn)
                total *= sum(passed_over(taken_back, plain, left) for taken_back in choices)
            else:
                left = 0
                piles += aside[seat]
            if not total:
                return 0
            passed += left
        # The other seats set aside any of the plain cards, and all the rest is in the stock.
        return total * comb(len(plain) - passed, piles)

    return ways


def check(state):
    """The viewer has played to the last trick, and is not the declarer."""
    viewer = next(seat for seat, _ in state.trick if seat != 0)
    gone = state.dealt[viewer] | [card for _, card in discards(state)]
    assert_samples_are_exact(state, viewer, counter(state), gone)


@pytest.mark.parametrize("points", [4, 5])
def test_the_number_set_aside_counts_the_trumps_dealt(points):
    game = fh.Pitch(draw=True, points=points)
    for state in endings(game, auction(game), 2):
        check(state)


@pytest.mark.parametrize("players", [5, 6, 7])
def test_a_seat_that_takes_back_some_cards_takes_its_highest(players):
    def that_seat_has_a_card(state):
        return any(
            0 < drawn < wanted and state.hand(seat)
            for seat, (drawn, wanted) in draws(state).items()
        )

    game = fh.Pitch(draw=True, players=players)
    for state in endings(game, auction(game), 2, that_seat_has_a_card, count=3):
        check(state)


def test_a_ten_point_declarer_takes_back_the_highest_plain_cards():
    def declarer_has_a_plain_card(state):
        return any(game.suit_of(card, "spades") != "spades" for card in state.hand(0))

    game = fh.Pitch(points=10)
    for state in endings(game, auction(game), 2, declarer_has_a_plain_card):
        check(state)


def test_a_ten_point_declarer_who_burns_has_only_trumps():
    def declarer_burnt(state):
        return state.hand(0) and any(seat == 0 for seat, _ in discards(state))

    game = fh.Pitch(points=10)
    for state in endings(game, auction(game), 2, declarer_burnt):
        check(state)


@pytest.mark.parametrize("preset", ["draw", "ten_point"])
def test_a_view_that_has_been_sampled_gives_what_a_fresh_one_does(preset):
    state = fh.game("pitch", preset).deal(1)
    while not state.tricks:
        state.apply(state.legal_actions()[0])
    used = state.view()
    for seed in range(3):
        assert used.sample(seed) == state.view().samples(1, seed)[0]
        assert used.samples(4, seed) == state.view().samples(4, seed)
    assert used.sample(0) != used.sample(1)
    assert used == state.view()
    assert hash(used) == hash(state.view())
