"""All that a client draws of one deal.

Whatever could be secret is read from a `View`. A spectator gets only those parts of a view that
are the same for every seat.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from forehand._native import Call, Card, CardSet, State, View
from forehand._values import Phase, Suit, Trick
from forehand.games import Game
from forehand.games._guide import guide_of

from .opening import Move, blind_seats, opening_of

Data: TypeAlias = dict[str, Any]


def checked_seat(state: State, seat: int | None) -> int | None:
    """A seat of this game as a plain integer, or `None` for a spectator."""
    return None if seat is None else state.view(seat).seat


def state_table(state: State, seat: int | None) -> Data:
    return table_of(state, checked_seat(state, seat), opening_of(state))


def view_table(view: View) -> Data:
    # Every deal that fits a view gives its seat the same table.
    return state_table(view.sample(0), view.seat)


def table_of(state: State, seat: int | None, opening: Sequence[Move]) -> Data:
    """The table outside a match. `opening` may go on beyond the actions of `state`."""
    game, guide = state.game, guide_of(state.game)
    view, seats = state.view(seat or 0), range(game.players)
    history, tricks, facts = view.history, view.tricks, vars(view.facts)
    opening = opening[: len(history)]
    is_to_act = seat is not None and seat == view.to_act
    is_discarding = view.phase == Phase.DISCARD
    return {
        "game": game.name,
        "teams": list(game.teams),
        "seat": seat,
        "side": [] if seat is None else list(view.side(seat)),
        "dealer": view.dealer,
        "phase": str(view.phase),
        "verb": guide.discard_verb(view, len(history)) if is_discarding else str(view.phase),
        "to_act": view.to_act,
        "legal": [str(action) for action in view.legal_actions()] if is_to_act else [],
        "question": guide.question(view) if is_to_act else None,
        "hand": [] if seat is None else arranged(view, view.hand),
        "seen": {} if seat is None else _seen_privately(view, facts),
        "hand_sizes": [
            None
            if each != seat and guide.is_hand_size_secret(view, each)
            else len(state.hand(each))
            for each in seats
        ],
        "blind": blind_seats(state),
        "trump": _plain(view.trump),
        "declarer": view.declarer,
        "sitting_out": list(view.sitting_out),
        "calls": [
            {"seat": move.seat, "call": str(move.action)}
            for move in opening
            if isinstance(move.action, Call)
        ],
        "discards": [
            {
                "seat": move.seat,
                "card": _plain(known) if move.is_public or seat is not None else None,
                "to": move.receiver,
            }
            for move, (_, known) in zip(opening, history, strict=False)
            if isinstance(move.action, Card)
        ],
        "trick": plays_data(view.trick),
        "last_trick": trick_data(tricks[-1]) if tricks else None,
        "tricks_won": list(view.tricks_won),
        "facts": {name: _plain(value) for name, value in facts.items()},
        "notes": guide.notes(view),
        "melds": [guide.melds(view, each) for each in seats],
        "takings": [guide.takings(view, each) for each in seats],
        "scores": [sum(pair) for pair in zip(view.scores, view.points(), strict=True)],
        "last_score": score_data(view) if view.is_over else None,
        "deal": None,
        "winners": [],
        "next_event": None,
    }


def arranged(view: View, cards: CardSet) -> list[str]:
    """Cards as text, in the order in which the view's player would hold them."""
    places = _places(view.game, guide_of(view.game).likely_trump(view))
    return sorted(map(str, cards), key=places.__getitem__)


@lru_cache(maxsize=256)
def _places(game: Game, trump: Suit | None) -> dict[str, int]:
    return {str(card): place for place, card in enumerate(game.arrange(game.deck, trump))}


def plays_data(plays: Iterable[tuple[int, Card]]) -> list[Data]:
    return [{"seat": seat, "card": str(card)} for seat, card in plays]


def trick_data(trick: Trick) -> Data:
    return {"plays": plays_data(trick.plays), "winner": trick.winner}


def score_data(deal: State | View) -> Data:
    lines = [
        {"seats": list(line.seats), "text": line.text, "points": line.points}
        for line in deal.explain()
    ]
    return {"points": list(deal.points()), "lines": lines}


def _seen_privately(view: View, facts: Mapping[str, object]) -> Data:
    """Cards such as a talon, by their keyword in `game.view`."""
    return {
        name: arranged(view, cards)
        for name, cards in view._seen().items()
        if cards and name != "hand" and name not in facts
    }


def _plain(value: object) -> Any:
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, tuple | CardSet):
        return [_plain(item) for item in value]
    return str(value)
