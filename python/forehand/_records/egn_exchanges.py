"""What the entries of `cardExchanges` mean: going under, and partner's best.

The notation names no seat for the kitty. Cards from it have no sender, and cards that are put away
go from a seat to itself. A number that is no seat at the table is also taken for the kitty.
"""

from dataclasses import dataclass

from forehand._native import State
from forehand.errors import RecordError
from forehand.games import Euchre

from .egn_text import Deal, Exchange

CARDS_UNDER = 3


@dataclass
class Exchanges:
    """A deal's exchanges. Cards are still text, and a list is empty if the file leaves it out."""

    under: int | None
    """The seat that went under."""
    put_under: list[str]
    drawn: list[str]
    gift: list[str]
    """The card that a lone maker got from the partner."""
    dropped: list[str]
    """The card that the maker then discarded."""


def goes_under(deal: Deal) -> bool:
    return any(len(exchange.cards) == CARDS_UNDER for exchange in deal.exchanges)


def read_exchanges(game: Euchre, auction: State, deal: Deal) -> Exchanges:
    """Sorts a deal's entries by what they do, given the finished `auction`."""
    found = Exchanges(None, [], [], [], [])
    for exchange in deal.exchanges:
        if len(exchange.cards) == CARDS_UNDER:
            cards = _part_of_going_under(found, game, auction, exchange)
        elif len(exchange.cards) == 1:
            cards = _part_of_partners_best(found, game, auction, exchange)
        else:
            raise RecordError(
                f"an exchange has {len(exchange.cards)} cards, "
                f"but going under moves {CARDS_UNDER} and partner's best moves 1"
            )
        if cards:
            raise RecordError("the same exchange is made twice")
        cards += exchange.cards
    return found


def _part_of_going_under(
    found: Exchanges, game: Euchre, auction: State, exchange: Exchange
) -> list[str]:
    if not game.go_under:
        raise RecordError("going under needs go_under or farmers in the ruleset")
    if auction.facts.upcard.is_joker:
        raise RecordError("nobody goes under when the joker is turned up")
    seats = {exchange.sender, exchange.receiver} - {None}
    if len(seats) != 1:
        raise RecordError("three cards can be exchanged only between a seat and the kitty")
    if found.under not in (None, *seats):
        raise RecordError("forehand lets only one seat go under in a deal")
    (found.under,) = seats
    return found.drawn if exchange.sender is None else found.put_under


def _part_of_partners_best(
    found: Exchanges, game: Euchre, auction: State, exchange: Exchange
) -> list[str]:
    maker = auction.declarer
    if not game.partners_best:
        raise RecordError("passing one card needs partners_best in the ruleset")
    if maker is not None and auction.facts.alone:
        partner = (maker + 2) % 4
        if exchange.receiver == maker and exchange.sender in (None, partner):
            return found.gift
        if exchange.sender == maker and exchange.receiver in (None, maker, partner):
            return found.dropped
    raise RecordError("one card can be passed only between a lone maker and the partner")
