"""Who probably holds the cards that a seat has not seen."""

from __future__ import annotations

from forehand import Card, View
from forehand.games._guide import guide_of

from .table import group_by_suit

# With this few unseen cards they all matter. With more, the highest of each suit do.
_FEW = 12
_TOP_TRUMPS, _TOP_OF_A_SUIT = 7, 2


def unseen_odds(view: View, seed: int) -> dict[Card, list[float]]:
    """For each card that may be in a hand that is hidden, the chance that each seat holds it."""
    game, odds = view.game, view.odds(seed=seed)
    unseen = {card for seat in range(game.players) for card in view.possible(seat) - view.hand}
    cards = game.arrange(unseen, guide_of(game).likely_trump(view))
    return {card: odds[:, game.id(card)].tolist() for card in cards}


def cards_that_matter(view: View, unseen: list[Card]) -> list[Card]:
    """The highest of each suit, and any others that the game makes much of, in the same order."""
    if len(unseen) <= _FEW:
        return unseen
    game, guide = view.game, guide_of(view.game)
    trump = guide.likely_trump(view)
    wanted = set(guide.key_cards(view))
    for suit in group_by_suit(game, unseen, trump):
        is_trump = trump is not None and game.suit_of(suit[0], trump) == trump
        wanted.update(suit[: _TOP_TRUMPS if is_trump else _TOP_OF_A_SUIT])
    return [card for card in unseen if card in wanted]
