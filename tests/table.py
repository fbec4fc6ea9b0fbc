"""Short ways to write a rule case. Expected results are always worked out from the rules."""

import functools
import random

import pytest
from forehand import reference
from forehand.errors import IllegalActionError
from harness import on, plain, play_on


def act(table, actions):
    """Takes each word of `actions` in turn, on a state or a match."""
    for action in actions.split():
        table.apply(action)
    return table


def legal(table):
    return " ".join(map(str, table.legal_actions()))


def text(cards):
    return " ".join(map(str, cards))


def speakers(state):
    return [seat for seat, _ in state.history]


def facts(state):
    return plain(state.facts)


def refuses(table, *actions):
    """Asserts that each action is refused and changes nothing."""
    before = table.copy()
    for action in actions:
        with pytest.raises(IllegalActionError):
            table.apply(action)
    assert table == before


def cannot_tell(state, other):
    """The seats with equal views of two native states. Their keys and tensors must agree too."""
    seats = []
    for seat in range(state.game.players):
        view, twin = state.view(seat), other.view(seat)
        same = view == twin
        assert (view.key() == twin.key()) == (view.to_dict() == twin.to_dict()) == same
        if same:
            assert (view.history, str(view), hash(view)) == (twin.history, str(twin), hash(twin))
            assert view.tensor().tolist() == twin.tensor().tolist()
            assert view.samples(3, 1) == twin.samples(3, 1)
            seats.append(seat)
    return seats


def play(state, hands):
    """Plays the deal out, each seat playing its cards in the order written."""
    cards = [iter((hand or "").split()) for hand in hands]
    while not state.is_over:
        state.apply(next(cards[state.to_act]))
    return state


def first_trick(state):
    """Plays the lowest legal cards until a trick is complete."""
    while not state.tricks:
        state.apply(state.legal_actions()[0])
    return state


def finish_deal(match):
    """Plays the current deal of a match to its end, anyhow."""
    deal = match.snapshot()
    done = len(deal.history)
    for _, action in play_on(deal, random.Random(0)).history[done:]:
        match.apply(action)
    return match


def find_deal(game, calls, **wanted):
    """A seed, and actions that start with `calls`, for a deal that ends as wanted.

    A match takes its cards from a seed, so a case cannot write them out. It says instead how the
    deal is to end (`tricks_won`, `points` or any fact) and works out what must follow from that.
    """
    return _search(on(reference, game), calls, tuple(wanted.items()))


@functools.cache
def _search(game, calls, wanted):
    rng = random.Random(0)
    for seed in range(20_000):
        state = act(game.deal(seed), calls)
        while not state.is_over:
            state.apply(rng.choice(state.legal_actions()))
        found = vars(state.facts) | {"tricks_won": state.tricks_won, "points": state.points()}
        if all(found[name] == value for name, value in wanted):
            return seed, text(action for _, action in state.history)
    raise AssertionError(f"no deal ends with {wanted}")
