"""What a game tells the pictures and the command line about itself, so that they name no game."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, TypeAlias, TypeVar

from .._native import Call, Card, State, View
from .._values import ScoreLine, Suit

if TYPE_CHECKING:
    from ._base import Game

Facts = TypeVar("Facts")
_Points = TypeVar("_Points", int, float)
Deal: TypeAlias = "State[Facts] | View[Facts]"


@dataclass(frozen=True)
class Keyword:
    """A keyword argument that only some games take. The command line has a flag of its name.

    Games that share a name share the flag, so they must share the whole `Keyword`.
    """

    name: str
    kind: Literal["card", "cards", "seat", "number", "number per seat", "number per team"]
    help: str
    required_as: str | None = None
    """If it is needed from the start of a deal, the words in which to ask for it."""


DRAW: Keyword = Keyword("draw", "cards", "the cards that you took from the stock.")
NUMBER: Keyword = Keyword("number", "number", "the deal's place in the match, from 0.")


@dataclass(frozen=True)
class CallGroup:
    """Calls that one line of help explains together, such as all the bids."""

    label: str
    calls: Collection[str]
    help: str


class Guide(Generic[Facts]):
    """A game's subclass sets `title` and `calls`, and whatever else differs from these defaults."""

    title: ClassVar[str]
    aliases: ClassVar[tuple[str, ...]] = ()
    """Other names, in lower case, by which `forehand.game` finds the game."""

    calls: ClassVar[Mapping[str, str]]
    """What each call means, in a sentence, unless `meanings` says otherwise."""
    call_groups: ClassVar[tuple[CallGroup, ...]] = ()
    seat_names: ClassVar[Mapping[str, int]] = {}
    """The game's own names for seats, with how many steps to the dealer's left each is."""
    small_ranks: ClassVar[str] = "5463789T2"
    """The ranks that `x` may stand for in a typed hand, the most ordinary first."""

    seen: ClassVar[tuple[Keyword, ...]] = ()
    """The keywords of `view` for what a seat sees apart from its dealt hand and the actions."""
    carried: ClassVar[tuple[Keyword, ...]] = ()
    """The keywords of `deal` and `view` for what a deal takes over from the one before."""

    has_declarer: ClassVar[bool] = True
    has_trumps: ClassVar[bool] = True
    fixed_trump: ClassVar[Suit | None] = None
    counts_penalties: ClassVar[bool] = False
    """Whether players count the points against them, so that a score of -40 is "40" to them."""

    stock_name: ClassVar[str] = "stock"
    """What players call the stock, or the part of it that matters."""
    stock_in_replays: ClassVar[bool] = False
    """Whether a replay lists the stock beside the hands."""
    stock_order: ClassVar[str | None] = None
    """What the stock holds, in order, if the players draw cards that cannot be worked out."""

    solvable_cards: ClassVar[int | None] = None
    """With more cards than this in the hands, a review does not wait for the solver."""

    examples: ClassVar[Mapping[str, str]] = {}
    """By command, the arguments of an example for its `--help`. They follow the game's name."""

    def meanings(self, game: Any) -> Mapping[str, str]:
        """What each call that the options of `game` allow means under them."""
        return self.calls

    def groups(self, view: View[Facts]) -> tuple[CallGroup, ...]:
        """The calls that are explained together to the player who has `view`."""
        return self.call_groups

    def lead_names_trump(self, game: Any) -> bool:
        return False

    def discard_verb(self, deal: Deal[Facts], place: int) -> str:
        """The word for parting with the card at `place` in the history, which may be the next."""
        return "discard"

    def likely_trump(self, deal: Deal[Facts]) -> Suit | None:
        """The suit by which a player sorts a hand, even before trump is settled."""
        return deal.trump

    def notes(self, deal: Deal[Facts]) -> list[str]:
        """What everybody at the table knows, apart from trump."""
        return []

    def put_away(self, view: View[Facts]) -> dict[str, str]:
        """Cards that left the viewer's hand without being actions, by the game's name for them."""
        return {}

    def is_hand_size_secret(self, deal: Deal[Facts], seat: int) -> bool:
        """Whether the others cannot yet tell how many cards `seat` holds."""
        return False

    def melds(self, deal: Deal[Facts], seat: int) -> list[str]:
        """The combinations that a seat has shown. The list only grows as the deal goes on."""
        return []

    def takings(self, deal: Deal[Facts], seat: int) -> list[str]:
        """What players keep track of in a seat's tricks, apart from their number."""
        return []

    def score_text(self, deal: Deal[Facts], line: ScoreLine) -> str:
        """A line of `deal.explain()`, as it is shown beside its team's total."""
        return line.text

    def question(self, view: View[Facts]) -> str | None:
        """What is being decided, where the choices alone would not tell."""
        return None

    def numbered_calls(self, view: View[Facts]) -> dict[int, Call]:
        """The call, legal or not, that each number stands for when a player is to call.

        If none of them is legal, the legal calls are numbered from 1.
        """
        return {}

    def spoken_calls(self, view: View[Facts]) -> Mapping[str, str]:
        """Other words for calls, legal or not, when a player is to call.

        They are in lower case, with spaces for hyphens and digits for numbers.
        """
        return {}

    def key_cards(self, view: View[Facts]) -> Collection[Card]:
        """The cards whose place a player wants to know, apart from the highest of each suit."""
        return ()


def guide_of(game: Game | type[Game]) -> Guide[object]:
    return game._guide


def as_counted(game: Game, points: _Points) -> _Points:
    """Points or a score as the players count them. It turns what they say back again too."""
    return 0 - points if game._guide.counts_penalties else points


def carried_into(deal: Deal[Any]) -> dict[str, Any]:
    """The values of the game's `carried` keywords as `deal` began."""
    is_numbered = NUMBER in guide_of(deal.game).carried
    return deal._carry() | ({NUMBER.name: deal.facts.number} if is_numbered else {})


def bids(lowest: int, highest: int) -> dict[int, Call]:
    """The calls that bid a number, by that number."""
    return {number: Call(f"bid{number}") for number in range(lowest, highest + 1)}
