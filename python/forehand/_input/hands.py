"""Typed hands, in which `x` stands for a small card."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from forehand import Action, Card, CardSet, DealError, Game, IllegalActionError, Suit, View
from forehand._parse import parse_hand
from forehand.games._guide import guide_of

from .actions import History

Hands = dict[int, CardSet]


@dataclass(frozen=True)
class TypedHand:
    named: CardSet
    small: tuple[Suit | None, ...] = ()
    """The suit of each `x`, or `None` where none was given."""


def read_hand(text: str) -> TypedHand:
    """As `parse_cards`, but `x` is a small card: of a suit in `♠Axx` or `xS`, and alone of any."""
    cards, small = parse_hand(text)
    return TypedHand(CardSet(cards), tuple(Suit(suit) if suit else None for suit in small))


def complete_hands(
    game: Game,
    typed: Mapping[int, TypedHand],
    shown: Sequence[Card] = (),
    actions: History = (),
    view_after: Callable[[Hands, History], View] | None = None,
    trump: Suit | None = None,
) -> Hands:
    """Each seat's hand, with a card for every `x`.

    A small card that a seat parts with in `actions` is one of its own. The rest are cards that are
    named nowhere: not in a hand, nor among those `shown`, nor in `actions`. `view_after` gives a
    view of the deal with such hands, after some of its actions. The likely `trump` is by default
    the game's own, or the suit of the first card shown.
    """
    hands, elsewhere = dict(typed), CardSet(set(shown))
    hidden: list[Action | None] = []  # The actions, without the cards that other seats gave.
    trump = trump or guide_of(game).fixed_trump or next((card.suit for card in shown), None)
    for place, action in enumerate(actions):
        if view_after and any(hand.small for hand in hands.values()):
            named = [elsewhere, *(hand.named for hand in hands.values())]
            is_new = not any(action in cards for cards in named)
            so_far = _filled(game, hands, elsewhere, trump)
            # A card that is given to a seat cannot be named until it has arrived.
            view = _first_view(view_after, so_far, actions[:place], hidden)
            if view is None:
                view_after = None
            elif (seat := view.to_act) is not None and seat in hands:
                hands[seat] = _with_card(game, hands[seat], action) if is_new else hands[seat]
                hidden.append(action)
            else:
                hidden.append(None if view.phase == "discard" else action)
        if isinstance(action, Card):
            elsewhere |= [action]
    return _filled(game, hands, elsewhere, trump)


def _first_view(
    view_after: Callable[[Hands, History], View], hands: Hands, *histories: History
) -> View | None:
    for history in histories:
        try:
            return view_after(hands, history)
        except (DealError, IllegalActionError):
            continue
    return None


def _with_card(game: Game, hand: TypedHand, card: Action | None) -> TypedHand:
    """The hand with `card` in place of an `x`, if one can stand for it."""
    if not isinstance(card, Card) or card not in _small_cards(game):
        return hand
    small = list(hand.small)
    suit = card.suit if card.suit in small else None
    if suit not in small:
        return hand
    small.remove(suit)
    return TypedHand(hand.named | [card], tuple(small))


def _small_cards(game: Game) -> list[Card]:
    ranks = guide_of(game).small_ranks
    return [card for rank in ranks for card in game.deck if card.rank == rank]


def _filled(
    game: Game, typed: Mapping[int, TypedHand], elsewhere: CardSet, trump: Suit | None
) -> Hands:
    """An `x` with no suit avoids the likely `trump`, and goes to the hand's shortest suit."""
    hands = {seat: hand.named for seat, hand in typed.items()}
    taken = {*elsewhere, *(card for hand in hands.values() for card in hand)}
    free = [card for card in _small_cards(game) if card not in taken]
    wanted = [(seat, suit) for seat, hand in typed.items() for suit in hand.small]
    for seat, suit in sorted(wanted, key=lambda each: each[1] is None):
        fits = [card for card in free if suit in (None, card.suit)]
        if not fits:
            raise DealError(
                f"too few small {suit or 'cards'} are left for each x; name the cards instead"
            )
        held = [card.suit for card in hands[seat]]
        card = min(fits, key=lambda card: (card.suit == trump, held.count(card.suit)))
        free.remove(card)
        hands[seat] |= [card]
    return hands
