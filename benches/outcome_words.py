"""How a finished deal ended for a seat, in the words that advice uses.

They are worked out from the rules and apart from the engine's own, for the default options only.
"""

from __future__ import annotations

import forehand as fh

THROWN_IN = "thrown in"


def outcome(deal: fh.State, seat: int) -> str:
    return _BY_GAME[deal.game.name](deal, seat)


def _side_tricks(deal: fh.State, seat: int) -> int:
    return sum(deal.tricks_won[member] for member in deal.side(seat))


def _euchre(deal: fh.State, seat: int) -> str:
    who = "we" if seat in deal.side(deal.declarer) else "they"
    tricks = _side_tricks(deal, deal.declarer)
    if tricks == 5:
        return f"{who} march alone" if deal.facts.alone else f"{who} march"
    return f"{who} make it" if tricks >= 3 else f"{who} are euchred"


def _pitch(deal: fh.State, seat: int) -> str:
    if deal.declarer is None:
        return THROWN_IN
    who = "we" if seat == deal.declarer else "they"
    return f"{who} make the bid" if deal.points()[deal.declarer] > 0 else f"{who} are set back"


def _preference(deal: fh.State, seat: int) -> str:
    if deal.declarer is None:
        return THROWN_IN
    if seat in deal.sitting_out:
        return "we stay home"
    tricks = deal.tricks_won[seat]
    if seat == deal.declarer:
        is_unopposed = not deal.tricks
        return "we declare and make it" if tricks >= 6 or is_unopposed else "we declare and fail"
    return "we defend and make two" if tricks >= 2 else "we defend and fall short"


def _spades(deal: fh.State, seat: int) -> str:
    bids, tricks = deal.facts.bids, deal.tricks_won
    if bids[seat] == 0:
        return "nil failed" if tricks[seat] else "nil made"

    def is_set(player: int) -> bool:
        return (
            sum(tricks[member] - bids[member] for member in deal.side(player) if bids[member]) < 0
        )

    are_they_set = is_set((seat + 1) % 4)
    if is_set(seat):
        return "both sides are set" if are_they_set else "we are set"
    return "we make it and set them" if are_they_set else "we make it"


def _klabberjass(deal: fh.State, seat: int) -> str:
    if deal.declarer is None:
        return THROWN_IN
    who = "we" if seat == deal.declarer else "they"
    return f"{who} declare and {'make it' if deal.points()[deal.declarer] else 'fail'}"


def _hearts(deal: fh.State, seat: int) -> str:
    penalties = deal.facts.penalties
    if 26 in penalties:
        return "we shoot the moon" if penalties[seat] else "they shoot the moon"
    if not penalties[seat]:
        return "we take no penalty"
    taken = [card for trick in deal.tricks if trick.winner == seat for _, card in trick.plays]
    return "we take the queen" if "QS" in taken else "we take only hearts"


def _oh_hell(deal: fh.State, seat: int) -> str:
    surplus = deal.tricks_won[seat] - deal.facts.bids[seat]
    if surplus == 0:
        return "bid made"
    return "too many tricks" if surplus > 0 else "too few tricks"


_BY_GAME = {
    "euchre": _euchre,
    "pitch": _pitch,
    "preference": _preference,
    "spades": _spades,
    "klabberjass": _klabberjass,
    "hearts": _hearts,
    "oh_hell": _oh_hell,
}
