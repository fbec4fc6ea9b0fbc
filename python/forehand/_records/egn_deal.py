"""Rebuilds a whole deal from what Euchre Game Notation shows of it: calls, exchanges and tricks."""

from dataclasses import dataclass, replace
from itertools import islice

from forehand._native import Card, CardSet, State
from forehand.errors import RecordError
from forehand.games import Euchre

from .egn_exchanges import read_exchanges
from .egn_table import Table
from .egn_text import DISCARD_KEY, KEYS_PER_TRICK, Deal, known_card
from .fields import at


@dataclass(frozen=True)
class Rebuilt:
    """A deal played as far as the file goes, and what had to be made up for it."""

    state: State
    filled: CardSet
    guessed_discard: bool
    comments: list[tuple[int | None, str]]


def rebuild(game: Euchre, deal: Deal) -> Rebuilt:
    """Finds cards that fit `deal`, always the same ones, and replays it with them."""
    with at("upCard"):
        upcard = known_card(deal.upcard, game.deck, None)
    # Without exchanges the calls do not depend on the hands, so any deal can stand in for them.
    plain = replace(game, go_under=False, partners_best=False)
    auction = plain.deal(0, dealer=deal.dealer, stock=[upcard])
    call_keys = _bid(auction, deal)
    with at("cardExchanges"):
        exchanges = read_exchanges(game, auction, deal)

    table = Table(game, auction, exchanges)
    table.read_hands(deal)
    tricks = table.read_tricks(deal)
    layouts = list(islice(table.layouts(deal.discard), 2))
    if not layouts:
        raise RecordError("no way of dealing the unseen cards fits the hands and the play")
    layout = layouts[0]

    state = game.deal(0, dealer=deal.dealer, hands=layout.hands, stock=layout.stock)
    if game.go_under and not upcard.is_joker and (deal.calls or exchanges.under is not None):
        _ask_who_goes_under(state, exchanges.under, layout.put_under)
    # For each key that an annotation may have, the position of its action in the history.
    call_positions = {key: place for place, key in enumerate(call_keys, len(state.history))}
    for _, call in auction.history:
        state.apply(call)
    if layout.discard is not None:
        call_positions[DISCARD_KEY] = len(state.history)
        state.apply(layout.discard)
    for card in layout.partners_best:
        state.apply(card)
    play_positions = {}
    for index, trick in enumerate(tricks):
        with at(f"trick {index + 1}"):
            for key, card in enumerate(trick, KEYS_PER_TRICK * index):
                play_positions[key] = len(state.history)
                state.apply(card)

    comments = [(call_positions.get(key), text) for key, text in deal.call_notes]
    comments += [(play_positions.get(key), text) for key, text in deal.play_notes]
    guessed = len(layouts) > 1 or table.guesses_an_exchange
    return Rebuilt(state, CardSet(table.unseen()), guessed, comments)


def _ask_who_goes_under(state: State, under: int | None, cards: list[Card]) -> None:
    for _ in range(state.game.players):
        if state.to_act == under:
            state.apply("under")
            for card in cards:
                state.apply(card)
            return
        state.apply("pass")


def _bid(state: State, deal: Deal) -> range:
    """Makes the calls, and the answers that the file only implies.

    Returns the positions in `deal.calls` of those that became actions.
    """
    if state.facts.upcard.is_joker:
        keys = _name_trump_blind(state, deal)
    else:
        keys = range(len(deal.calls))
        for number, call in enumerate(deal.calls, 1):
            with at(f"call {number}"):
                if call == "notrump" and not state.game.options["no_trump"]:
                    raise RecordError("the call 'n' needs allow_no_trump in the ruleset")
                state.apply(f"{call}-alone" if deal.alone and call != "pass" else call)
    while "partner" in state.legal_actions():
        state.apply("alone" if state.to_act == deal.lone_defender else "partner")
    # The notation gives aloneDefender no meaning unless the maker is alone too.
    if deal.alone and deal.lone_defender not in (None, state.facts.lone_defender):
        raise RecordError(
            f"aloneDefender is seat {deal.lone_defender}, but only an opponent of a lone maker "
            "may defend alone, and only with defend_alone in the ruleset"
        )
    return keys


def _name_trump_blind(state: State, deal: Deal) -> range:
    """The notation finds the maker by counting calls, so the others may be shown as passing."""
    if not deal.calls:
        return range(0)
    *passes, suit = deal.calls
    if passes not in ([], ["pass"] * (state.game.players - 1)) or suit not in state.legal_actions():
        raise RecordError("the joker is turned up, so the dealer must name a suit: c, d, h or s")
    state.apply(suit)
    if deal.alone or state.game.players == 4:
        with at("isAlone"):
            state.apply("alone" if deal.alone else "partner")
    return range(len(passes), len(deal.calls))
