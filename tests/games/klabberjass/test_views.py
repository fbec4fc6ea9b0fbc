"""What a seat knows in Klabberjass."""

import itertools

import forehand as fh
import pytest
from harness import random_state, told

from games.klabberjass.positions import HOLDING_A_RUN, MADE


def test_the_dix():
    game = fh.Klabberjass()
    assert "7H" in game.view(**MADE, actions="take pass pass").possible(1)
    view = game.view(**MADE, actions="take pass swap")
    assert "7H" not in view.possible(1)
    assert all("KH" in sample.hand(1) for sample in view.samples(20, 1))


def test_runs_shown_beaten_or_absent():
    def runs(hand):
        """The top card's place in each three in a row."""
        order = "789TJQKA"
        return {
            top
            for letter, top in itertools.product("CDHS", range(2, 8))
            if all(rank + letter in hand for rank in order[top - 2 : top + 1])
        }

    def others(known, **more):
        view = fh.Klabberjass().view(**known, actions="take pass pass AS 8S", **more)
        return [sample.hand(1) | fh.CardSet("8S") for sample in view.samples(400, 1)]

    assert set().union(*map(runs, others(MADE))) == set()
    # 8D 9D TD is beaten by any higher run, and by an equal one in trumps.
    assert set().union(*map(runs, others(HOLDING_A_RUN))) == {2}
    for hand in others(MADE, runs="TS JS QS"):
        assert fh.CardSet("TS JS QS") <= hand
        assert runs(hand) == {5}


@pytest.mark.parametrize(
    ("known", "reply", "runs", "message"),
    [
        (MADE, "8S", "TS JS", "TS is in no run"),
        (MADE, "8S", "QS KS AS", "seat 1 cannot have AS"),
        (MADE, "8S", "JH QH KH", "seat 1 cannot have KH"),
        (MADE, "8S", "7H 8H 9H TH JH QH TS JS QS", "more than 9 cards"),
        (MADE, "8H", "TS JS QS", "no hand fits"),
        (MADE, "KS", "TS JS QS", "no hand fits"),
        (HOLDING_A_RUN, "8S", "7H 8H 9H", "seat 0 has the better run"),
    ],
)
def test_impossible_runs(known, reply, runs, message):
    with pytest.raises(fh.DealError, match=f"action 5 .*{message}"):
        fh.Klabberjass().view(**known, actions=f"take pass pass AS {reply}", runs=runs)


def test_any_runs_are_either_refused_or_fit_a_legal_deal(rng):
    game, accepted = fh.Klabberjass(), 0
    for _ in range(600):
        state, seat = random_state(game, rng), rng.randrange(2)
        if not state.tricks:
            continue
        state = state.at(
            len(state.history) - 2 * rng.randrange(len(state.tricks)) - len(state.trick)
        )
        runs = fh.CardSet("")
        for letter in rng.sample("CDHS", rng.choice((0, 1, 1, 1, 2, 3))):
            ranks = "789TJQKA"[rng.randrange(6) :][: rng.choice((3, 3, 4))]
            runs |= fh.CardSet(rank + letter for rank in ranks)
        try:
            view = game.view(seat, state.dealt[seat], **told(state, seat) | {"runs": runs})
        except fh.DealError:
            continue
        replayed = fh.from_dict(view.sample(1).to_dict())
        assert replayed.view(seat) == view
        assert fh.CardSet(card for run in replayed.facts.runs[1 - seat] for card in run) == runs
        accepted += 1
    assert accepted >= 30
