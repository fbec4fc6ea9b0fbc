"""The time that odds, inferred samples and constrained samples take, at their worst trick."""

import timeit
from collections import Counter
from functools import partial
from itertools import islice

import forehand as fh
import pytest
from positions import deals, turns
from timing import digits, duration, title

DEALS = 3
ROUNDS = 3
INFERRED = 1000
CONSTRAINED = 10_000


def one_turn_a_trick(game):
    """From a few deals: the last turn before the play, and the second turn of each trick."""
    played = (list(turns([deal])) for deal in deals(game))
    for states in islice((states for states in played if states[-1].tricks), DEALS):
        yield [state for state in states if state.phase != "play"][-1]
        yield from (state for state in states if len(state.trick) == 1)


def constraints_of(state):
    """Constraints that the true deal meets, from loose ones to those that hardly any other does."""
    game = state.game
    hands = {seat: state.hand(seat) for seat in range(game.players) if seat != state.to_act}
    hands = {seat: hand for seat, hand in hands.items() if hand}
    shapes = {}
    for seat, hand in hands.items():
        lengths = Counter(game.suit_of(card, state.trump) for card in hand)
        shapes[seat] = {suit: lengths[suit] for suit in fh.Suit}
    holds = {seat: list(hand)[:1] for seat, hand in hands.items()}
    lacks = {seat: list(game.deck - hand)[seat::3] for seat, hand in hands.items()}
    return [
        {"holds": holds},
        {"lacks": lacks},
        {"lengths": dict(islice(shapes.items(), 1))},
        {"lengths": shapes},
        {"holds": holds, "lacks": lacks, "lengths": shapes},
    ]


def test_the_worst_trick(block, clock):
    def seconds(work):
        # The worst of many figures would otherwise be whichever met a garbage collection.
        return min(timeit.repeat(work, timer=clock, repeat=ROUNDS, number=1))

    def refuse(view):
        # No hand has sixteen cards.
        seat = (view.seat + 1) % view.game.players
        with pytest.raises(fh.DealError):
            view.sample(1, lengths={seat: dict.fromkeys(fh.Suit, (4, 13))})

    lines = [
        f"| Game | Positions | `odds()` | {INFERRED:,} inferred samples "
        f"| {CONSTRAINED:,} constrained samples, against free ones | A refusal |",
        "|---|--:|--:|--:|--:|--:|",
    ]
    for name in fh.GAMES:
        odds, inferred, ratios, refusals = [], [], [], []
        for state in one_turn_a_trick(fh.game(name)):
            view = state.view()
            odds.append(seconds(partial(view.odds, seed=1)))
            inferred.append(seconds(partial(view.samples, INFERRED, 1, inferred=True)))
            free = seconds(partial(view.samples, CONSTRAINED, 1))
            for wanted in constraints_of(state):
                ratios.append(seconds(partial(view.samples, CONSTRAINED, 1, **wanted)) / free)
                assert view.sample(1, **wanted).view() == view
            refusals.append(seconds(partial(refuse, view)))
        worst = duration(max(odds)), duration(max(inferred)), f"{digits(max(ratios))}×"
        cells = title(name), str(len(odds)), *worst, duration(max(refusals))
        lines.append(f"| {' | '.join(cells)} |")
    block("calibration.md", "speed", "\n".join(lines))
