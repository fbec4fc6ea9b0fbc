"""What each call, discard and gift did to the hands, as far as everybody at the table can tell."""

from __future__ import annotations

from dataclasses import dataclass

from forehand._native import Card, State
from forehand._values import Action, Phase
from forehand.games._guide import guide_of


@dataclass
class Move:
    """An action before the first lead. All but its card is common knowledge."""

    seat: int
    action: Action
    is_public: bool
    """Whether it is a call, or a card that was put down face up."""
    lookers: list[int]
    """The blind seats that saw their cards after it."""
    takers: list[int]
    """The seats that took up cards or set some aside after it."""
    receiver: int | None = None
    """The seat that the card was given to."""


def blind_seats(state: State) -> list[int]:
    seats = range(state.game.players)
    return [seat for seat in seats if state.hand(seat) and not state.view(seat).hand]


def opening_of(state: State) -> list[Move]:
    """A move for each action of `state` before the first lead."""
    seats, guide = range(state.game.players), guide_of(state.game)
    history, replay = state.history, state.at(0)
    hands, blind = list(replay.dealt), blind_seats(replay)
    moves: list[Move] = []
    put_down: dict[Card, Move] = {}
    # Where a gift is going shows only when it arrives, so an unfinished exchange is played on.
    while replay.phase == Phase.DISCARD or (
        replay.phase == Phase.CALL and len(moves) < len(history)
    ):
        seat = replay.to_act
        assert seat is not None
        action = history[len(moves)][1] if len(moves) < len(history) else replay.legal_actions()[0]
        was_secret = [guide.is_hand_size_secret(replay, each) for each in seats]
        replay.apply(action)
        move = Move(seat, action, is_public=True, lookers=[], takers=[])
        moves.append(move)
        if isinstance(action, Card):
            hands[seat] -= [action]
            put_down[action] = move
            move.is_public = all(replay.view(each).history[-1][1] for each in seats)
        if blind:
            still_blind = blind_seats(replay)
            move.lookers, blind = [each for each in blind if each not in still_blind], still_blind
        for each in seats:
            hand = replay.hand(each)
            # A hand whose size is a secret may have gained nothing, and that must not show.
            if hand != hands[each] or (
                guide.is_hand_size_secret(replay, each) and not was_secret[each]
            ):
                move.takers.append(each)
                for card in (hand - hands[each]) & list(put_down):
                    put_down.pop(card).receiver = each
                hands[each] = hand
    return moves[: len(history)]
