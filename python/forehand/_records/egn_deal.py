"""Rebuilds a whole deal from what Euchre Game Notation shows of it: calls and tricks.

The engine says who is to play each card, which gives the cards that were seen their owners. The
rest are matched to the empty places, so that nobody holds a suit that they failed to follow.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from itertools import islice

from forehand._native import Card, CardSet, State
from forehand.errors import RecordError
from forehand.games import Euchre

from .egn_text import Deal, candidates, known_card
from .fields import at

_HAND = 5
_KITTY = 4
"""The owner of the cards under the upcard, after the four seats."""
_DISCARD_KEY = 16
"""The key of `callAnnotations` that the notation reserves for the discard."""
_KEYS_PER_TRICK = 4
"""Each trick takes four keys of `playAnnotations`, however many seats play."""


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
    # Calls do not depend on the hands, so any deal with this upcard can stand in for the auction.
    auction = game.deal(0, dealer=deal.dealer, stock=[upcard])
    _bid(auction, deal)
    calls = [action for _, action in auction.history]

    table = _Table(game, auction, upcard)
    table.read_hands(deal)
    tricks = table.read_tricks(deal)
    discards = table.read_discard(deal.discard, played=bool(tricks))
    layouts = list(islice(table.layouts(discards), 2))
    if not layouts:
        raise RecordError("no way of dealing the unseen cards fits the hands and the play")
    discard, piles = layouts[0]

    state = game.deal(0, dealer=deal.dealer, hands=piles[:_KITTY], stock=[upcard, *piles[_KITTY]])
    for action in [*calls, discard] if discard is not None else calls:
        state.apply(action)

    # For each key that an annotation may have, the position of its action in the history.
    call_positions = {key: key for key in range(len(deal.calls))}
    if discard is not None:
        call_positions[_DISCARD_KEY] = len(calls)
    play_positions = {}
    for index, trick in enumerate(tricks):
        with at(f"trick {index + 1}"):
            for key, card in enumerate(trick, _KEYS_PER_TRICK * index):
                play_positions[key] = len(state.history)
                state.apply(card)

    comments = [(call_positions.get(key), text) for key, text in deal.call_notes]
    comments += [(play_positions.get(key), text) for key, text in deal.play_notes]
    return Rebuilt(state, CardSet(table.unseen()), len(layouts) > 1, comments)


def _bid(state: State, deal: Deal) -> None:
    """Makes the calls, and the defenders' answers that the file only implies."""
    for number, call in enumerate(deal.calls, 1):
        with at(f"call {number}"):
            state.apply(f"{call}-alone" if deal.alone and call != "pass" else call)
    while "partner" in state.legal_actions():
        state.apply("alone" if state.to_act == deal.lone_defender else "partner")
    # The notation gives aloneDefender no meaning unless the maker is alone too.
    if deal.alone and deal.lone_defender not in (None, state.facts.lone_defender):
        raise RecordError(
            f"aloneDefender is seat {deal.lone_defender}, but only an opponent of a lone maker "
            "may defend alone, and only with defend_alone in the ruleset"
        )


class _Table:
    """All that is known of where the cards lay."""

    def __init__(self, game: Euchre, auction: State, upcard: Card) -> None:
        self.game = game
        self.deck = game.deck
        self.auction = auction
        self.upcard = upcard
        self.picks_up = auction.phase == "discard"
        self.trump_letter = None if auction.trump is None else str(auction.trump)[0].upper()
        self.owners: dict[Card, int] = {}
        self.played: set[Card] = set()
        # For each owner: what each of its places may hold, and the cards that its play rules out.
        anything = frozenset(self.deck)
        sizes = [_HAND] * 4 + [len(self.deck) - 4 * _HAND - 1]
        self.places = [[anything] * size for size in sizes]
        self.barred: list[set[Card]] = [set() for _ in sizes]

    def unseen(self) -> list[Card]:
        return [card for card in self.deck if card not in self.owners and card != self.upcard]

    def read_hands(self, deal: Deal) -> None:
        for owner, texts in [*enumerate(deal.hands), (_KITTY, deal.kitty)]:
            with at("kitty" if owner == _KITTY else f"playerCards of seat {owner}"):
                places = [candidates(text, self.deck, self.trump_letter) for text in texts]
                # Some files give the dealer's hand with the upcard already in it.
                if owner == deal.dealer and self.picks_up:
                    places = [place for place in places if place != {self.upcard}]
                if len(places) > len(self.places[owner]):
                    raise RecordError(f"there are more than {len(self.places[owner])} cards")
                self.places[owner][: len(places)] = places
                for card in [card for place in places if len(place) == 1 for card in place]:
                    if self.owners.get(card) == owner:
                        raise RecordError(f"{card} is there twice")
                    self._give(card, owner)

    def read_tricks(self, deal: Deal) -> list[list[Card]]:
        if not deal.tricks:
            return []
        opening = self.auction.copy()
        if self.picks_up:
            opening.apply(opening.legal_actions()[0])
        leader = opening.to_act
        if opening.phase != "play" or leader is None:
            raise RecordError("there are tricks, but nobody has made trump")
        if deal.leader not in (None, leader):
            raise RecordError(f"initialLead is seat {deal.leader}, but seat {leader} is to lead")
        tricks = []
        for number, texts in enumerate(deal.tricks, 1):
            seats = [s % 4 for s in range(leader, leader + 4) if s % 4 not in opening.sitting_out]
            with at(f"trick {number}"):
                is_open = len(texts) < len(seats) and number == len(deal.tricks)
                if len(texts) != len(seats) and not is_open:
                    raise RecordError(f"it has {len(texts)} cards, but {len(seats)} seats play")
                trick = [known_card(text, self.deck, self.trump_letter) for text in texts]
                self._play(trick, seats)
            leader = seats[self.game.trick_winner(trick, opening.trump)]
            tricks.append(trick)
        return tricks

    def _play(self, trick: list[Card], seats: list[int]) -> None:
        trump = self.auction.trump
        led = self.game.suit_of(trick[0], trump)
        for seat, card in zip(seats, trick, strict=False):
            if card in self.played:
                raise RecordError(f"{card} is played twice")
            self.played.add(card)
            if not (card == self.upcard and self.picks_up and seat == self.auction.dealer):
                self._give(card, seat)
            if self.game.suit_of(card, trump) != led:
                self.barred[seat].update(c for c in self.deck if self.game.suit_of(c, trump) == led)

    def read_discard(self, text: str, *, played: bool) -> list[Card | None]:
        """The discards to try, likeliest first: only `None` if the deal has none, or none yet."""
        dealer, trump = self.auction.dealer, self.auction.trump
        with at("discard"):
            cards = candidates(text, self.deck, self.trump_letter)
            named = next(iter(cards)) if len(cards) == 1 else None
            if not self.picks_up:
                if named is not None and not self._ordered():
                    raise RecordError("nobody ordered the upcard, so the dealer cannot discard")
                if named not in (None, self.upcard):
                    self._give(next(iter(cards)), dealer)
                return [None]
            kept = [card for card in self.played if self.owners.get(card) == dealer]
            if named == self.upcard or len(kept) == _HAND:
                raise RecordError(f"the dealer must keep the upcard {self.upcard}, and does not")
            if named is not None:
                if named in self.played:
                    raise RecordError(f"{named} is also played")
                self._give(named, dealer)
            elif not played:
                return [None]
        free = cards - self.played - {self.upcard}
        return [
            *sorted(
                (c for c in self.deck if c in free and self.owners.get(c, dealer) == dealer),
                key=lambda c: (self.game.suit_of(c, trump) == trump, "789TJQKA".index(str(c)[0])),
            )
        ]

    def _ordered(self) -> bool:
        return self.auction.trump == self.upcard.suit

    def _give(self, card: Card, owner: int) -> None:
        if card == self.upcard:
            raise RecordError(f"{card} is the upcard, so {_name(owner)} cannot have it")
        if self.owners.setdefault(card, owner) != owner:
            raise RecordError(f"{_name(self.owners[card])} and {_name(owner)} both have {card}")
        held = [c for c in self.deck if self.owners.get(c) == owner]
        if len(held) > len(self.places[owner]):
            raise RecordError(f"{_name(owner)} has too many cards: {' '.join(map(str, held))}")

    def layouts(
        self, discards: list[Card | None]
    ) -> Iterator[tuple[Card | None, list[list[Card]]]]:
        """For each discard that fits, the four hands and the kitty."""
        dealer = self.auction.dealer
        # A dealer who failed to follow with a known card can only have discarded it.
        stranded = [
            card
            for card in discards
            if card in self.barred[dealer] and card is not None and card in self.owners
        ]
        for discard in stranded[:1] or discards:
            owners = self.owners if discard is None else {**self.owners, discard: dealer}
            piles = self._match(owners)
            if piles is not None:
                yield discard, piles

    def _match(self, owners: dict[Card, int]) -> list[list[Card]] | None:
        """Gives every card a place, moving earlier ones aside as needed (Kuhn's algorithm)."""
        places = [(owner, fits) for owner, pile in enumerate(self.places) for fits in pile]
        holds: dict[int, Card] = {}

        def allowed(card: Card, owner: int) -> bool:
            return owners[card] == owner if card in owners else card not in self.barred[owner]

        def place(card: Card, tried: set[int]) -> bool:
            spots = [i for i, (o, fits) in enumerate(places) if card in fits and allowed(card, o)]
            for spot in sorted(spots, key=lambda spot: spot in holds):
                if spot not in tried:
                    tried.add(spot)
                    if spot not in holds or place(holds[spot], tried):
                        holds[spot] = card
                        return True
            return False

        # In deck order, an unseen hand would get all the clubs.
        salt = " ".join(str(card) for card in self.deck if card in owners) + str(self.upcard)
        cards = sorted(
            (card for card in self.deck if card != self.upcard),
            key=lambda card: (card not in owners, sha256(f"{salt}{card}".encode()).digest()),
        )
        if not all(place(card, set()) for card in cards):
            return None
        return [
            [holds[spot] for spot, (o, _) in enumerate(places) if o == owner]
            for owner in range(len(self.places))
        ]


def _name(owner: int) -> str:
    return "the kitty" if owner == _KITTY else f"seat {owner}"
