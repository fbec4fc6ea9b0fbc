"""Spades."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from forehand.errors import RulesError

from ._cards import (
    BID_NUMBERS,
    BIDS,
    BIG_JOKER,
    CARDS,
    LITTLE_JOKER,
    RANKS,
    Call,
    Card,
    Cards,
    CardSet,
    Suit,
    define_call,
    pack,
    read_cards,
)
from ._checks import MAX_IN_DEAL, MAX_IN_MATCH, MAX_TARGET, conflict, one_of, per_seat, within
from ._game import Game, Hands, Stock, define_presets
from ._match import Match
from ._state import Deal, Phase, State

_NIL, _BLIND_NIL, _LOOK = define_call("nil"), define_call("blind-nil"), define_call("look")
# The tricks that each bid promises.
_TRICKS = {_NIL: 0, _BLIND_NIL: 0, **BID_NUMBERS}
_NUMBERS_IN_ID_ORDER = (*range(1, 14), 0, *range(14, 19))
_LEAST_SUICIDE_BID = 4
_BAG_PENALTY = 100
_DEUCES = {suit: CARDS["2", suit] for suit in Suit}
# The cards above the ace of spades, best first.
_TOP_TRUMPS: dict[str | None, tuple[Card, ...]] = {
    None: (),
    "jokers": (BIG_JOKER, LITTLE_JOKER),
    "jokers_deuce": (BIG_JOKER, LITTLE_JOKER, _DEUCES[Suit.SPADES]),
    "jokers_deuces": (BIG_JOKER, LITTLE_JOKER, _DEUCES[Suit.DIAMONDS], _DEUCES[Suit.SPADES]),
}


@dataclass(frozen=True)
class SpadesFacts:
    bids: tuple[int | None, ...]
    bags: tuple[int, ...]
    broken: bool
    blind_nils: tuple[int, ...] = ()


class SpadesState(State):
    game: Spades

    def __init__(self, game: Spades, deal: Deal, bags: tuple[int, ...]) -> None:
        super().__init__(game, deal)
        self._bags = bags

    def _start(self) -> None:
        super()._start()
        self.trump = Suit.SPADES
        self._bids: tuple[int | None, ...] = (None,) * self.game.players
        self._broken = False
        self._looked: int | None = None  # The last seat to say `look`.
        self._blind_nils: tuple[int, ...] = ()  # In the order bid.
        self._givers: tuple[int, ...] = ()  # The seats that have yet to give, in order.
        self._given: tuple[Card, ...] = ()  # The cards on their way to a partner.

    @property
    def facts(self) -> SpadesFacts:
        return SpadesFacts(self._bids, self._bags, self._broken, tuple(sorted(self._blind_nils)))

    def _legal_calls(self) -> Sequence[Call]:
        game, seat = self.game, self._turn
        partners_bid = self._bids[_partner(seat)] if game._has_partners else None
        least = 0 if partners_bid is None else game.min_team_bid - partners_bid
        if self._is_blind(seat):
            partner_is_blind = game._has_partners and _partner(seat) in self._blind_nils
            return [_LOOK] if partner_is_blind or least > 0 else [_BLIND_NIL, _LOOK]
        if game.bidding == "free":
            return game._bids_from(least)
        if game.bidding == "suicide":
            if partners_bid is None:
                return game._open_bids
            return [_NIL] if partners_bid else game._bids_from(_LEAST_SUICIDE_BID)
        held = len(game._following(self._hands[seat], Suit.SPADES))
        if not held:
            return [_NIL]
        return [_NIL, BIDS[held]] if game.bidding == "whiz" else [BIDS[held]]

    def _is_blind(self, seat: int) -> bool:
        """Whether the seat, at its turn to bid, has yet to see its cards."""
        game = self.game
        if not game.blind_nil or self._looked == seat:
            return False
        if game.blind_behind is None:
            return True
        own = self.side(seat)
        best_rival = max(score for other, score in enumerate(self.scores) if other not in own)
        return best_rival - self.scores[seat] >= game.blind_behind

    def _call(self, seat: int, call: Call) -> None:
        if call == _LOOK:
            self._looked = seat
            return
        if call == _BLIND_NIL:
            self._blind_nils += (seat,)
        self._bids = (*self._bids[:seat], _TRICKS[call], *self._bids[seat + 1 :])
        if seat != self.dealer:
            self._turn = self._next(seat)
            return
        if self.game._has_partners and self.game.blind_pass:
            for bidder in self._blind_nils:
                if self._bids[_partner(bidder)]:
                    self._givers += (bidder, _partner(bidder))
        self._give_or_lead()

    def _give_or_lead(self) -> None:
        if self._givers:
            self._give_turn(Phase.DISCARD, self._givers[0])
        else:
            self._give_turn(Phase.PLAY, self._eldest)

    def _discarded(self, seat: int, card: Card) -> None:
        self._given += (card,)
        if len(self._given) == self.game.blind_pass:
            self._take(_partner(seat), self._given)
            self._givers, self._given = self._givers[1:], ()
            self._give_or_lead()

    def _legal_cards(self) -> list[Card]:
        if self.trick:
            return super()._legal_cards()
        return self.game._leads(self._hands[self._turn], self._broken)

    def _play(self, seat: int, card: Card) -> None:
        if self.game._suits[card] is Suit.SPADES:
            self._broken = True
        super()._play(seat, card)

    def _result(self, team: int) -> tuple[int, int]:
        """A team's points, and the bags that it carries out of the deal."""
        game, tricks_won = self.game, self.tricks_won
        points = contract = towards_contract = bags = 0
        # A team's number is also its lowest seat.
        for seat in range(team, game.players, game._team_count()):
            bid, taken = self._bids[seat], tricks_won[seat]
            assert bid is not None
            contract += bid
            is_nil = bid == 0 and game.allow_nil
            if is_nil:
                bonus = 2 * game.nil_bonus if seat in self._blind_nils else game.nil_bonus
                points += -bonus if taken else bonus
            if is_nil and not game.nil_tricks_help:
                bags += taken
            else:
                towards_contract += taken
        worth = 200 if game.ten_for_200 and contract >= 10 else 10 * contract
        if towards_contract >= contract:
            points += worth
            bags += towards_contract - contract
        else:
            points -= worth
        points += bags
        bags += self._bags[team]
        if game.bag_limit is not None:
            penalties, bags = divmod(bags, game.bag_limit)
            points -= _BAG_PENALTY * penalties
        return points, bags

    def _score(self) -> list[int]:
        return [self._result(team)[0] for team in range(self.game._team_count())]


class SpadesMatch(Match):
    game: Spades

    def __init__(
        self,
        game: Spades,
        seed: int | None,
        dealer: int | None,
        scores: Iterable[int] | None,
        max_deals: int | None,
        bags: Iterable[int] | None,
    ) -> None:
        self.bags = game._read_bags(bags, MAX_IN_MATCH)
        super().__init__(game, seed, dealer, scores, max_deals)

    def _deal(self, dealer: int) -> State:
        return self.game.deal(
            self.seed, index=len(self._finished), dealer=dealer, scores=self.scores, bags=self.bags
        )

    def _settle(self, state: State) -> None:
        assert isinstance(state, SpadesState)
        super()._settle(state)
        self.bags = tuple(state._result(team)[1] for team in self.game.teams)

    def _outright(self) -> tuple[int, ...]:
        losing_score = self.game.losing_score
        if losing_score is not None and min(self.scores) <= losing_score:
            return self._sole_leaders()
        return self._ahead_at(self.game.target)


@dataclass(frozen=True, kw_only=True)
class Spades(Game):
    """Spades for two teams of two, or for three or four who each play for themselves."""

    break_spades: bool = True
    nil_tricks_help: bool = False
    nil_bonus: int = 100
    bag_limit: int | None = field(default=10, metadata={"optional": int})
    target: int = 500
    top_trumps: str | None = field(default=None, metadata={"optional": str})
    players: int = 4
    partnerships: bool = True
    allow_nil: bool = True
    blind_nil: bool = False
    blind_behind: int | None = field(default=100, metadata={"optional": int})
    blind_pass: int = 2
    min_team_bid: int = 0
    bidding: str = "free"
    ten_for_200: bool = False
    losing_score: int | None = field(default=None, metadata={"optional": int})

    name = "spades"
    presets = define_presets(
        online={"blind_nil": True, "losing_score": -200},
        jokers={"top_trumps": "jokers"},
        joker_joker_deuce_deuce={
            "top_trumps": "jokers_deuces",
            "allow_nil": False,
            "min_team_bid": 4,
            "ten_for_200": True,
        },
        solo={"partnerships": False},
        cutthroat={"players": 3},
        mirror={"bidding": "mirror", "losing_score": -200},
        whiz={"bidding": "whiz", "losing_score": -200},
        suicide={"bidding": "suicide", "losing_score": -200},
    )

    def _check_options(self) -> None:
        within("nil_bonus", self.nil_bonus, 0, 10**6, RulesError)
        if self.bag_limit is not None:
            within("bag_limit", self.bag_limit, 1, 10**6, RulesError)
        within("target", self.target, 1, MAX_TARGET, RulesError)
        one_of("top_trumps", self.top_trumps, list(_TOP_TRUMPS))
        one_of("players", self.players, (3, 4))
        if self.blind_behind is not None:
            within("blind_behind", self.blind_behind, 0, MAX_TARGET, RulesError)
        within("blind_pass", self.blind_pass, 0, 3, RulesError)
        within("min_team_bid", self.min_team_bid, 0, 13, RulesError)
        one_of("bidding", self.bidding, ("free", "mirror", "whiz", "suicide"))
        if self.losing_score is not None:
            within("losing_score", self.losing_score, -MAX_TARGET, -1, RulesError)
        self._check_combinations()

    def _check_combinations(self) -> None:
        bidding = f"bidding={self.bidding!r}"
        if self.blind_nil and not self.allow_nil:
            raise conflict("blind_nil", "allow_nil=False")
        if not self._has_partners:
            no_partners = "players=3" if self.players == 3 else "partnerships=False"
            if self.min_team_bid:
                raise conflict("min_team_bid", no_partners)
            if self.bidding == "suicide":
                raise conflict(bidding, no_partners)
        if self.bidding != "free":
            if self.blind_nil:
                raise conflict(bidding, "blind_nil")
            if self.min_team_bid:
                raise conflict(bidding, "min_team_bid")
            if not self.allow_nil:
                raise conflict(bidding, "allow_nil=False")

    @property
    def deck(self) -> CardSet:
        cards = pack("2").union(_TOP_TRUMPS[self.top_trumps])
        # Deuces leave the deck until it divides evenly among the players.
        spare = (_DEUCES[Suit.CLUBS], _DEUCES[Suit.HEARTS])[: len(cards) % self.players]
        return CardSet(cards.difference(spare))

    def _option_adding(self, card: Card) -> str | None:
        return "top_trumps" if card.is_joker else None

    @property
    def _has_partners(self) -> bool:
        return self.partnerships and self.players == 4

    def _team_count(self) -> int:
        return 2 if self._has_partners else self.players

    def _hand_sizes(self, dealer: int, number: int) -> list[int]:
        return [len(self._cards) // self.players] * self.players

    @cached_property
    def _open_bids(self) -> tuple[Call, ...]:
        """Every bid that a player who has seen the cards could make, in id order."""
        least = _LEAST_SUICIDE_BID if self.bidding == "suicide" else 1 if self.allow_nil else 0
        most = len(self._cards) // self.players
        numbers = [BIDS[number] for number in _NUMBERS_IN_ID_ORDER if least <= number <= most]
        return (_NIL, *numbers) if self.allow_nil else tuple(numbers)

    def _bids_from(self, least: int) -> Sequence[Call]:
        if least <= 0:
            return self._open_bids
        return [call for call in self._open_bids if _TRICKS[call] >= least]

    def _calls(self) -> Sequence[Call]:
        return (*self._open_bids, _BLIND_NIL, _LOOK) if self.blind_nil else self._open_bids

    def _read_bags(self, bags: Iterable[int] | None, most: int) -> tuple[int, ...]:
        return per_seat("bags", bags, self.teams, 0, self.bag_limit - 1 if self.bag_limit else most)

    def deal(
        self,
        seed: int | None = None,
        *,
        index: int = 0,
        dealer: int | None = None,
        hands: Hands | None = None,
        stock: Stock | None = None,
        scores: Iterable[int] | None = None,
        bags: Iterable[int] | None = None,
    ) -> SpadesState:
        """A new deal. `bags` are those that each seat's team brings to it."""
        carried = self._read_bags(bags, MAX_IN_DEAL)
        return SpadesState(self, self._deal(seed, index, dealer, hands, stock, scores), carried)

    def match(
        self,
        seed: int | None = None,
        *,
        dealer: int | None = None,
        scores: Iterable[int] | None = None,
        max_deals: int | None = None,
        bags: Iterable[int] | None = None,
    ) -> SpadesMatch:
        """A new match, or one resumed from `scores` and `bags`."""
        return SpadesMatch(self, seed, dealer, scores, max_deals, bags)

    def legal_plays(
        self, hand: Cards, trick: Cards, trump: str | None, *, broken: bool = True
    ) -> CardSet:
        """The cards of `hand` that may be played. `broken` says that a spade has been played."""
        played = read_cards(trick)
        legal = super().legal_plays(hand, played, trump)
        return legal if played else CardSet(self._leads(list(legal), broken))

    def _leads(self, hand: list[Card], broken: bool) -> list[Card]:
        if broken or not self.break_spades:
            return hand
        suits = self._suits
        return [card for card in hand if suits[card] is not Suit.SPADES] or hand

    @cached_property
    def _suits(self) -> dict[Card, Suit]:
        """The suit that each card follows as."""
        top = _TOP_TRUMPS[self.top_trumps]
        return {card: Suit.SPADES if card in top else card.suit for card in self._cards}

    def _suit(self, card: Card, trump: Suit | None) -> Suit:
        return self._suits[card]

    def _strength(self, card: Card, trump: Suit | None) -> int:
        top = _TOP_TRUMPS[self.top_trumps]
        return len(RANKS) + len(top) - top.index(card) if card in top else RANKS.index(card.rank)

    def _following(self, hand: list[Card], suit: Suit) -> list[Card]:
        suits = self._suits
        return [card for card in hand if suits[card] is suit]

    def _follows(self, hand: list[Card], trick: Sequence[Card], trump: Suit | None) -> list[Card]:
        return self._following(hand, self._suits[trick[0]]) or hand


def _partner(seat: int) -> int:
    return (seat + 2) % 4
