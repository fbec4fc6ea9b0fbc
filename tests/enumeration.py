"""Checks the samples of an ending against every way in which the unseen cards can lie.

The reference engine says which hands could have been played as they were. Each game's test counts,
from its rules, the deals that lead to those hands. Nothing expected comes from the sampler.
"""

import itertools
import math
import random
from collections import Counter

import forehand as fh
from forehand import reference
from harness import on

SAMPLES = 5000


def endings(game, calls, cards_left, wanted=lambda state: True, count=4):
    """Seeded deals that start with `calls` and go on at random until `cards_left` are unplayed."""
    rng, found = random.Random(0), []
    for seed in range(20_000):
        state = game.deal(seed)
        for call in calls.split():
            if call not in state.legal_actions():
                break
            state.apply(call)
        else:
            state.playout(rng.getrandbits(64))
            state = state.at(len(state.history) - cards_left)
            if wanted(state):
                found.append(state)
            if len(found) == count:
                return found
    raise AssertionError("too few deals end as wanted")


def tricks_so_far(state):
    return [*(trick.plays for trick in state.tricks), state.trick]


def played_by(state, seat):
    return fh.CardSet(card for plays in tricks_so_far(state) for by, card in plays if by == seat)


def discards(state):
    """`(seat, card)` for each card discarded or given."""
    before_play = state.history[: len(state.history) - sum(map(len, tricks_so_far(state)))]
    return [(seat, action) for seat, action in before_play if isinstance(action, fh.Card)]


def last_cards(state, seat, pool):
    """Each set of cards from `pool` that `seat` could hold now and have played as it did."""
    rules, turns = on(reference, state.game), []
    for plays in tricks_so_far(state):
        cards = [str(card) for _, card in plays]
        turns += [(cards[:at], cards[at]) for at, (by, _) in enumerate(plays) if by == seat]

    def allows(extra):
        # A card that the seat still holds can only forbid a play, whatever else it holds.
        return all(
            card in rules.legal_plays([card, str(extra)], trick, state.trump and str(state.trump))
            for trick, card in turns
        )

    held = itertools.combinations(filter(allows, pool), len(state.hand(seat)))
    return [fh.CardSet(cards) for cards in held]


def assert_in_proportion(counts, weights):
    """A chi-square test, which chance fails less than 1 time in 20,000 (Laurent and Massart)."""
    assert set(counts) <= set(weights)
    total, scale = sum(weights.values()), counts.total()
    cells, rare = [], [0, 0]
    for outcome, weight in weights.items():
        expected = scale * weight / total
        if expected >= 5:
            cells.append((counts[outcome], expected))
        else:
            rare = [rare[0] + counts[outcome], rare[1] + expected]
    if rare[1]:
        cells.append(rare)
    freedom = len(cells) - 1
    statistic = sum((seen - expected) ** 2 / expected for seen, expected in cells)
    assert statistic < freedom + 2 * math.sqrt(10 * freedom) + 20


def assert_samples_are_exact(state, viewer, ways, gone=()):
    """Compares the samples and `possible` of a view with all the hands that the others may hold.

    `gone` has the cards that the viewer knows to be out of play. `ways(hands, rest)` is in
    proportion to the number of deals that give the other players those hands at the first lead,
    by seat, and leave the `rest` of the cards unseen.
    """
    game, view = state.game, state.view(viewer)
    seats = [seat for seat in range(game.players) if seat not in (viewer, *state.sitting_out)]
    played = {seat: played_by(state, seat) for seat in range(game.players)}
    pool = game.deck - view.hand - fh.CardSet(gone) - fh.CardSet(itertools.chain(*played.values()))

    placings = [((), pool)]
    for seat in seats:
        choices = last_cards(state, seat, pool)
        placings = [
            ((*held, cards), rest - cards)
            for held, rest in placings
            for cards in choices
            if cards <= rest
        ]
    weights = {}
    for held, rest in placings:
        hands = {seat: cards | played[seat] for seat, cards in zip(seats, held, strict=True)}
        if weight := ways(hands, rest):
            weights[held] = weight
    assert tuple(map(state.hand, seats)) in weights

    counts = Counter(tuple(map(sample.hand, seats)) for sample in view.samples(SAMPLES, seed=1))
    assert_in_proportion(counts, weights)
    for at, seat in enumerate(seats):
        assert view.possible(seat) == fh.CardSet({card for held in weights for card in held[at]})
        # One hand alone has fewer outcomes, so a small bias in it shows sooner.
        assert_in_proportion(marginal(counts, at), marginal(weights, at))


def marginal(weights, at):
    totals = Counter()
    for outcome, weight in weights.items():
        totals[outcome[at]] += weight
    return totals
