"""Endings of every game, with all the hands that the others may hold and their weights."""

from functools import cache

import forehand as fh
from enumeration import assert_samples_are_exact, discards, endings, played_by
from games.euchre.test_samples import held_or_discarded
from games.pitch.test_samples import auction, counter


def equally(hands, rest):
    return 1


def own_discards(state, viewer):
    return [card for seat, card in discards(state) if seat == viewer]


def plain(game, calls, cards_left, shown=0):
    """Every way is as likely. The first `shown` cards of the stock are out of play."""
    for state in endings(game, calls, cards_left, count=2):
        viewer = state.to_act
        yield state, viewer, equally, [*state.stock[:shown], *own_discards(state, viewer)]


def ordered_upcard():
    def upcard_is_held(state):
        return state.facts.upcard in state.hand(3)

    for state in endings(fh.Euchre(), "order", 6, upcard_is_held, count=2):
        yield state, 0, lambda hands, _, card=state.facts.upcard: int(card in hands[3]), ()


def partners_best():
    def upcard_is_unplayed(state):
        return state.facts.upcard not in played_by(state, 3)

    game = fh.Euchre(partners_best=True)
    for state in endings(game, "pass pass pass order-alone", 5, upcard_is_unplayed, count=2):
        yield state, 0, held_or_discarded(state.facts.upcard, maker=3), ()


def drawn(game):
    for state in endings(game, auction(game), 2, count=2):
        viewer = next(seat for seat, _ in state.trick if seat != 0)
        yield state, viewer, counter(state), state.dealt[viewer] | [c for _, c in discards(state)]


def mirror():
    for state in endings(fh.Spades(bidding="mirror", break_spades=False), "", 10, count=2):

        def ways(hands, rest, bids=state.facts.bids):
            spades = {seat: sum(card.suit == "spades" for card in hands[seat]) for seat in hands}
            return int(all(spades[seat] == bids[seat] for seat in hands))

        yield state, 0, ways, ()


def no_runs():
    runs = [
        fh.CardSet(r + suit for r in "789TJQKA"[at : at + 3]) for suit in "CDHS" for at in range(6)
    ]

    def nothing_is_shown(state):
        return not any(state.facts.runs) and state.facts.swapped is None

    for state in endings(fh.Klabberjass(), "pass pass", 6, nothing_is_shown, count=2):
        gone = [state.facts.upcard, state.facts.bottom]
        yield state, 0, lambda hands, _: int(not any(run <= hands[1] for run in runs)), gone


def passed_cards():
    game = fh.Hearts(break_hearts=False, clean_first_trick=False)
    for state in endings(game, "", 9, count=2):
        given = fh.CardSet(own_discards(state, 0))
        yield state, 0, lambda hands, _, given=given: int(given <= hands[1]), ()


# Each gives the arguments of `assert_samples_are_exact`, for a few endings.
ENDINGS = {
    "euchre": lambda: plain(fh.Euchre(), "pass pass pass pass spades", 7, shown=1),
    "euchre, ordered": ordered_upcard,
    "euchre, joker": lambda: plain(fh.Euchre(joker=True, players=2), "pass pass clubs", 5, shown=1),
    "euchre, no trump": lambda: plain(
        fh.Euchre(no_trump=True), "pass " * 4 + "notrump", 5, shown=1
    ),
    "euchre, partner's best": partners_best,
    "pitch": lambda: plain(fh.Pitch(players=3), "bid2", 3),
    "pitch, draw": lambda: drawn(fh.Pitch(draw=True, points=5)),
    "pitch, the stock runs out": lambda: drawn(fh.Pitch(draw=True, players=6)),
    "pitch, ten-point": lambda: drawn(fh.Pitch(points=10)),
    "preference": lambda: plain(fh.Preference(), "bid1 pass pass", 9),
    "spades": lambda: plain(fh.Spades(break_spades=False), "", 10),
    "spades, jokers": lambda: plain(fh.Spades(break_spades=False, top_trumps="jokers"), "", 10),
    "spades, mirror": mirror,
    "klabberjass": no_runs,
    "hearts": passed_cards,
    "oh_hell": lambda: plain(fh.OhHell(), "", 5, shown=1),
}


def weigh(state, viewer, ways, gone):
    """Notes each weight that the enumeration asks for, by the hands held now."""
    weights, seats = {}, []

    def noted(hands, rest):
        seats[:] = hands
        if weight := ways(hands, rest):
            weights[tuple(hands[seat] - played[seat] for seat in hands)] = weight
        return weight

    played = [played_by(state, seat) for seat in range(state.game.players)]
    assert_samples_are_exact(state, viewer, noted, gone)
    return state.view(viewer), seats, weights


@cache
def enumerated(case):
    """For each ending: a view, the other seats in play, and `{their hands: weight}`."""
    return [weigh(*ending) for ending in ENDINGS[case]()]
