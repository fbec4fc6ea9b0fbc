"""Where the cards lay in a deal of Euchre Game Notation.

The engine says who is to play each card, which gives the cards that were seen their owners. The
rest are matched to the empty places, so that nobody holds a suit that they failed to follow. An
exchange moves places and not cards, so it need not say which cards it moved.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from hashlib import sha256

from forehand._native import Card, State
from forehand.errors import RecordError
from forehand.games import Euchre

from .egn_exchanges import CARDS_UNDER, Exchanges
from .egn_text import Deal, candidates, known_card
from .fields import at

_HAND = 5
_KITTY = 4
"""The pile, after the four seats', of the cards under the upcard. It is also their owner."""
_DRAW = 5
"""The pile of the cards that a seat takes from the kitty on going under."""
_UPCARD = 6
_RANKS = "789TJQKAB"
_LOW_RANKS = "789T"


class _Move(Enum):
    PUT_UNDER = auto()
    GIFT = auto()
    DROPPED = auto()


@dataclass(frozen=True)
class _Place:
    """Room for one card: the pile that it was dealt to, and who holds it after the exchanges."""

    pile: int
    holder: int | None
    fits: frozenset[Card]
    moves: tuple[tuple[_Move, int], ...] = ()
    """Each exchange that it took part in, with its position there."""


@dataclass(frozen=True)
class _Step:
    """One card of an exchange. It is put away if there is no `receiver`."""

    move: tuple[_Move, int]
    sender: int
    receiver: int | None
    fits: frozenset[Card]


@dataclass(frozen=True)
class Layout:
    """A way of dealing that fits the file, with the cards that then left their hands."""

    hands: list[list[Card]]
    stock: list[Card]
    put_under: list[Card]
    discard: Card | None
    partners_best: list[Card]
    """The partner's gift and the maker's discard, as far as the deal got."""


class Table:
    """All that is known of where the cards lay."""

    def __init__(self, game: Euchre, auction: State, exchanges: Exchanges) -> None:
        self.game = game
        self.deck = game.deck
        self.auction = auction
        self.exchanges = exchanges
        self.upcard: Card = auction.facts.upcard
        self.picks_up = auction.phase == "discard"
        self.trump_letter = None if auction.trump is None else str(auction.trump)[0].upper()
        # The maker who gets the partner's best card, if one does.
        self.maker = auction.declarer if game.partners_best and auction.facts.alone else None
        self.owners: dict[Card, int] = {}
        self.played: dict[Card, int] = {}
        self.steps: list[_Step] = []
        # For each seat, the cards that its play rules out.
        self.barred: dict[int | None, set[Card]] = {seat: set() for seat in range(game.players)}

        drawn = 0 if exchanges.under is None else CARDS_UNDER
        sizes = dict.fromkeys(range(game.players), _HAND)
        sizes |= {_DRAW: drawn, _KITTY: len(self.deck) - game.players * _HAND - 1 - drawn}
        anything = frozenset(self.deck) - {self.upcard}
        # For each pile, what each of its places may hold.
        self.piles = {pile: [anything] * size for pile, size in sizes.items()}

    @property
    def guesses_an_exchange(self) -> bool:
        return any(len(step.fits) > 1 for step in self.steps)

    def unseen(self) -> list[Card]:
        return [card for card in self.deck if card not in self.owners and card != self.upcard]

    def _candidates(self, text: str) -> frozenset[Card]:
        return candidates(text, self.deck, self.trump_letter)

    def _first_holder(self, pile: int) -> int | None:
        if pile == _UPCARD:
            return self.auction.dealer if self.picks_up else None
        return {_DRAW: self.exchanges.under, _KITTY: None}.get(pile, pile)

    def _owner(self, pile: int) -> int:
        """Who has a pile's cards. A maker who gets a card from the partner owns both hands."""
        holder = self._first_holder(pile)
        if holder is None:
            return _KITTY
        return self.maker if self.maker in (holder, (holder + 2) % 4) else holder

    def read_hands(self, deal: Deal) -> None:
        drawn = len(self.piles[_DRAW])
        for seat, texts in enumerate(deal.hands):
            with at(f"playerCards of seat {seat}"):
                self._read_pile(seat, texts)
        with at("cardExchanges"):
            self._read_pile(_DRAW, self.exchanges.drawn or deal.kitty[:drawn])
        with at("kitty"):
            self._read_pile(_KITTY, deal.kitty[drawn:])

    def _read_pile(self, pile: int, texts: Sequence[str]) -> None:
        places = [self._candidates(text) for text in texts]
        # Some files give the dealer's hand with the upcard already in it.
        if pile == self.auction.dealer and self.picks_up:
            places = [place for place in places if place != {self.upcard}]
        if len(places) > len(self.piles[pile]):
            raise RecordError(f"there are more than {len(self.piles[pile])} cards")
        self.piles[pile][: len(places)] = [place - {self.upcard} for place in places]
        for card in [card for place in places if len(place) == 1 for card in place]:
            if self.owners.get(card) == self._owner(pile):
                raise RecordError(f"{card} is there twice")
            self._give(card, pile)

    def read_tricks(self, deal: Deal) -> list[list[Card]]:
        if not deal.tricks:
            return []
        opening = self.auction.copy()
        if self.picks_up:
            opening.apply(opening.legal_actions()[0])
        leader, players = opening.to_act, self.game.players
        if opening.phase != "play" or leader is None:
            raise RecordError("there are tricks, but nobody has made trump")
        if deal.leader not in (None, leader):
            raise RecordError(f"initialLead is seat {deal.leader}, but seat {leader} is to lead")
        tricks = []
        for number, texts in enumerate(deal.tricks, 1):
            around = (seat % players for seat in range(leader, leader + players))
            seats = [seat for seat in around if seat not in opening.sitting_out]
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
            self.played[card] = seat
            self._show_in_hand(card, seat)
            if self.game.suit_of(card, trump) != led:
                self.barred[seat].update(c for c in self.deck if self.game.suit_of(c, trump) == led)

    def _show_in_hand(self, card: Card, seat: int) -> None:
        """Notes that a seat held a card after the bidding, when the dealer may have the upcard."""
        if card != self.upcard or seat != self._first_holder(_UPCARD):
            self._give(card, seat)

    def _give(self, card: Card, pile: int) -> None:
        owner = self._owner(pile)
        if card == self.upcard:
            raise RecordError(f"{card} is the upcard, so {_name(owner)} cannot have it")
        if self.owners.setdefault(card, owner) != owner:
            raise RecordError(f"{_name(self.owners[card])} and {_name(owner)} both have {card}")
        held = [c for c in self.deck if self.owners.get(c) == owner]
        room = sum(len(places) for p, places in self.piles.items() if self._owner(p) == owner)
        if len(held) > room:
            raise RecordError(f"{_name(owner)} has too many cards: {' '.join(map(str, held))}")

    def layouts(self, discard_text: str) -> Iterator[Layout]:
        """A layout for each discard by the dealer that fits, the likeliest first."""
        gift, dropped = self.exchanges.gift, self.exchanges.dropped
        if self.maker is not None and discard_text and not (self.picks_up or dropped):
            # The only discard in this deal is the maker's.
            dropped, discard_text = [discard_text], ""
        with at("cardExchanges"):
            self._read_going_under()
            self._read_partners_best(gift, dropped)
        with at("discard"):
            discards = self._read_discard(discard_text, is_due=bool(self.played or gift or dropped))

        places = [
            _Place(pile, self._first_holder(pile), fits)
            for pile, row in [*self.piles.items(), (_UPCARD, [frozenset([self.upcard])])]
            for fits in row
        ]
        # Outcomes that differ only in the order of the cards put under fit alike.
        outcomes: dict[object, list[_Place]] = {}
        for outcome in self._exchange(places, self.steps):
            outcomes.setdefault(tuple((place.holder, place.fits) for place in outcome), outcome)
        for discard in discards:
            order = self._dealing_order(discard)
            for outcome in outcomes.values():
                if cards := self._match(outcome, discard, order):
                    yield self._layout(list(zip(outcome, cards, strict=True)), discard)
                    break

    def _read_going_under(self) -> None:
        seat = self.exchanges.under
        if seat is None:
            return
        low = frozenset(card for card in self.deck if str(card)[0] in _LOW_RANKS)
        for position, text in enumerate(self.exchanges.put_under or [""] * CARDS_UNDER):
            fits = self._candidates(text) & low
            if not fits:
                raise RecordError(f"only cards below the jack may be put under, not {text.strip()}")
            self._add_step(_Step((_Move.PUT_UNDER, position), seat, None, fits))

    def _read_partners_best(self, gift: list[str], dropped: list[str]) -> None:
        if self.maker is None:
            return
        if gift or dropped or self.played:
            fits = self._candidates(gift[0] if gift else "")
            self._add_step(_Step((_Move.GIFT, 0), (self.maker + 2) % 4, self.maker, fits))
        if dropped or self.played:
            fits = self._candidates(dropped[0] if dropped else "")
            self._add_step(_Step((_Move.DROPPED, 0), self.maker, None, fits))

    def _add_step(self, step: _Step) -> None:
        if len(step.fits) == 1:
            (card,) = step.fits
            if step.receiver is None and card in self.played:
                raise RecordError(f"{card} is also played")
            self._show_in_hand(card, step.sender)
        self.steps.append(step)

    def _read_discard(self, text: str, *, is_due: bool) -> Sequence[Card | None]:
        """The discards to try, likeliest first: only `None` if the deal has none, or none yet."""
        dealer, trump = self.auction.dealer, self.auction.trump
        cards = self._candidates(text)
        named = next(iter(cards)) if len(cards) == 1 else None
        if not self.picks_up:
            if named is not None and (trump is None or trump != self.upcard.suit):
                raise RecordError("nobody ordered the upcard, so the dealer cannot discard")
            if named is not None and named != self.upcard:
                self._give(named, dealer)
            return [None]
        if named is not None:
            if named in self.played:
                raise RecordError(f"{named} is also played")
            self._show_in_hand(named, dealer)
        elif not is_due:
            return [None]
        free = cards - self.played.keys() - (set() if self.game.discard_upcard else {self.upcard})
        discards = sorted(
            (c for c in self.deck if c in free and self.owners.get(c, dealer) == dealer),
            key=lambda c: (
                c == self.upcard,
                self.game.suit_of(c, trump) == trump,
                _RANKS.index(str(c)[0]),
            ),
        )
        # A dealer who failed to follow with a known card can only have discarded it.
        known = {*self.owners, self.upcard}
        stranded = [card for card in discards if card in self.barred[dealer] and card in known]
        return stranded[:1] if stranded and not self.steps else discards

    def _exchange(self, places: list[_Place], steps: Sequence[_Step]) -> Iterator[list[_Place]]:
        """The places after the steps, for each choice of the places that they move."""
        if not steps:
            yield places
            return
        step, tried = steps[0], set()
        # Nothing need have changed hands, so the maker is first taken to discard the gift.
        for index, place in sorted(enumerate(places), key=lambda entry: not entry[1].moves):
            too_late = step.move[0] is _Move.PUT_UNDER and place.pile in (_DRAW, _UPCARD)
            if place.holder != step.sender or too_late or place in tried:
                continue
            tried.add(place)
            fits = place.fits & step.fits
            if step.receiver is None:
                fits = fits.difference(self.played)
            if fits:
                moved = _Place(place.pile, step.receiver, fits, (*place.moves, step.move))
                yield from self._exchange([*places[:index], moved, *places[index + 1 :]], steps[1:])

    def _allows(self, place: _Place, card: Card, discard: Card | None) -> bool:
        if card == discard:
            return place.holder == self.auction.dealer and not place.moves
        if card in self.played:
            return place.holder == self.played[card]
        if card in self.owners and self.owners[card] != self._owner(place.pile):
            return False
        # A known card that cannot have left the hand is a revoke, which the engine will name.
        if not self.steps and (card in self.owners or card == self.upcard):
            return True
        return card not in self.barred.get(place.holder, ())

    def _dealing_order(self, discard: Card | None) -> list[Card]:
        """Known cards first, and shuffled: in deck order, one unseen hand would get every club."""
        known = {*self.owners, discard} - {self.upcard}
        salt = " ".join(str(card) for card in self.deck if card in known) + str(self.upcard)
        return sorted(
            self.deck,
            key=lambda card: (card not in known, sha256(f"{salt}{card}".encode()).digest()),
        )

    def _match(self, places: list[_Place], discard: Card | None, order: list[Card]) -> list[Card]:
        """The card in each place, or nothing if some card has none.

        Each card in turn moves earlier ones aside as needed (Kuhn's algorithm).
        """
        rooms = []
        for place in places:
            rooms.append({card for card in place.fits if self._allows(place, card, discard)})
            if not rooms[-1]:
                return []
        holds: dict[int, Card] = {}

        def put(card: Card, tried: set[int]) -> bool:
            spots = [spot for spot, room in enumerate(rooms) if card in room]
            for spot in sorted(spots, key=lambda spot: spot in holds):
                if spot not in tried:
                    tried.add(spot)
                    if spot not in holds or put(holds[spot], tried):
                        holds[spot] = card
                        return True
            return False

        if not all(put(card, set()) for card in order):
            return []
        return [holds[spot] for spot in range(len(places))]

    def _layout(self, filled: list[tuple[_Place, Card]], discard: Card | None) -> Layout:
        def pile(wanted: int) -> list[Card]:
            return [card for place, card in filled if place.pile == wanted]

        moved = {move: card for place, card in filled for move in place.moves}
        cards = [moved[step.move] for step in self.steps]
        under = len(self.piles[_DRAW])
        hands = [pile(seat) for seat in range(self.game.players)]
        stock = [self.upcard, *pile(_DRAW), *pile(_KITTY)]
        return Layout(hands, stock, cards[:under], discard, cards[under:])


def _name(owner: int) -> str:
    return "the kitty" if owner == _KITTY else f"seat {owner}"
