"""States, matches and views as plain JSON data, and the checked way back. See docs/records.md."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from forehand._native import Card, CardSet, Match, State, View
from forehand._pickles import public
from forehand._values import plain_text
from forehand.errors import DealError, ForehandError, ParseError, RecordError
from forehand.games import GAMES, Game
from forehand.games._guide import NUMBER, carried_into, guide_of

from . import fields as check
from .fields import at, show

Recorded: TypeAlias = State | Match | View
Record: TypeAlias = Mapping[str, object]

FORMAT = 1
MAX_DEALS = 100_000
MAX_ACTIONS = 1000
MAX_CARDS = 64

HEADER = ("format", "kind", "game", "options")
_DEAL = ("hands", "stock", "actions")


def header(kind: str, game: Game) -> dict[str, Any]:
    """The fields that every record starts with."""
    return {"format": FORMAT, "kind": kind, "game": game.name, "options": dict(game.options)}


def plain(context: Mapping[str, object]) -> dict[str, Any]:
    """`context` with lists for its tuples, as JSON would give it back."""
    return {k: list(v) if isinstance(v, tuple) else v for k, v in context.items()}


def _context(deal: State | View) -> dict[str, object]:
    """How a deal began. Each value is a number, or a tuple with a number for each seat."""
    return {"dealer": deal.dealer, "scores": deal.scores, **carried_into(deal)}


def _deal_to_dict(state: State) -> dict[str, Any]:
    return {
        "hands": [" ".join(map(str, hand)) for hand in state.dealt],
        "stock": [str(card) for card in state.stock],
        "actions": [str(action) for _, action in state.history],
    }


def state_to_dict(state: State) -> dict[str, Any]:
    """The record of one deal."""
    return header("state", state.game) | plain(_context(state)) | _deal_to_dict(state)


def match_to_dict(match: Match) -> dict[str, Any]:
    """The record of a match: how it began, and every deal with the unfinished one last."""
    origin = match._origin()
    current = match.snapshot()
    deals = match.deals if match.is_over else (*match.deals, current)
    return {
        **header("match", current.game),
        "seed": str(origin["seed"]),
        **plain({key: origin[key] for key in _match_keys(current.game)}),
        "max_deals": origin["max_deals"],
        "deals": [_deal_to_dict(deal) for deal in deals],
    }


def view_to_dict(view: View) -> dict[str, Any]:
    """The record of what one seat knows: the arguments of `game.view`."""
    return {
        **header("view", view.game),
        **plain(_context(view)),
        "deals_left": view.deals_left,
        "seat": view.seat,
        **{name: None if cards is None else str(cards) for name, cards in view._seen().items()},
        **plain(view._counts()),
        "actions": ["?" if action is None else str(action) for _, action in view.history],
    }


@public
def from_dict(record: Mapping[str, Any]) -> Any:
    """Checks and replays what `to_dict()` gave, and returns an equal object.

    Raises `RecordError`, naming the field, deal or action at fault, if the record is damaged or
    comes from a newer release.
    """
    if not isinstance(record, Mapping):
        raise TypeError(f"a record must be a dict, not {type(record).__name__}")
    version = check.integer(check.field(record, "format"), "format")
    if version > FORMAT:
        raise RecordError(
            f"format {version} is newer than this release reads ({FORMAT}); upgrade forehand"
        )
    if version != FORMAT:
        raise RecordError(f"format must be {FORMAT}, not {version}")
    read = _READERS[_one_of(record, "kind", _READERS)]
    return read(record, _read_game(record))


def _one_of(record: Record, key: str, names: Mapping[str, object]) -> str:
    value = check.text(check.field(record, key), key)
    if value.lower() not in names:
        raise RecordError(f"unknown {key} {show(value)}; known: {', '.join(names)}")
    return value.lower()


def _read_game(record: Record) -> Game:
    rules = GAMES[_one_of(record, "game", GAMES)]
    given = check.mapping(check.field(record, "options"), "options")
    with at("options"):
        check.check_keys(given, (), rules().options, noun="option")
        options = {name: _read_option(value, name) for name, value in given.items()}
        try:
            return rules(**options)
        except TypeError as error:
            raise RecordError(str(error)) from None


def _read_option(value: object, name: str) -> Any:
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return check.text(value, name).lower()
    if isinstance(value, int):
        return check.integer(value, name)
    raise RecordError(f"{name} cannot be {show(value)}")


def context_keys(game: Game) -> tuple[str, ...]:
    """The fields that say how a deal of `game` began."""
    return tuple(_context(game.deal(0)))


def _match_keys(game: Game) -> tuple[str, ...]:
    """The same for a match, whose first deal always has the first number."""
    return tuple(key for key in context_keys(game) if key != NUMBER.name)


def read_context(record: Record, game: Game) -> dict[str, Any]:
    """The fields among `context_keys`, as keyword arguments of `deal`, `match` or `view`."""
    return {
        key: check.integers(record[key], key, game.players)
        if isinstance(example, tuple)
        else check.integer(record[key], key)
        for key, example in _context(game.deal(0)).items()
        if key in record
    }


def _read_cards(deal: Record, game: Game) -> tuple[list[CardSet], list[Card]]:
    """The hands and the stock. Together they must name every card, or some would be made up."""
    hands = []
    for seat, hand in enumerate(check.texts(deal["hands"], "hands", game.players)):
        with at(f"hands, seat {seat}"):
            hands.append(CardSet(hand))
    if len(hands) != game.players:
        raise RecordError(f"hands must have {game.players} entries, not {len(hands)}")
    names = check.texts(deal["stock"], "stock", MAX_CARDS)
    with at("stock"):
        stock = [Card(name) for name in names]
    if sum(map(len, hands)) + len(stock) < len(game.deck):
        missing = set(game.deck).difference(stock, *hands)
        lost = " ".join(str(card) for card in game.deck if card in missing)
        raise RecordError(f"hands and stock leave out {lost}")
    return hands, stock


def _replay(state: State, actions: Sequence[str]) -> None:
    for number, action in enumerate(actions, 1):
        try:
            state.apply(action)
        except ForehandError as error:
            raise RecordError(f"action {number} ({show(action)}): {error}") from None


def _read_state(record: Record, game: Game) -> State:
    check.check_keys(record, (*HEADER, *context_keys(game), *_DEAL))
    context = read_context(record, game)
    with at(_listed(context)):
        game.deal(0, **context)
    hands, stock = _read_cards(record, game)
    with at("hands and stock"):
        state = game.deal(0, hands=hands, stock=stock, **context)
    _replay(state, check.texts(record["actions"], "actions", MAX_ACTIONS))
    return state


def _read_match(record: Record, game: Game) -> Match:
    check.check_keys(record, (*HEADER, "seed", *_match_keys(game), "max_deals", "deals"))
    seed = _read_seed(record["seed"])
    context = read_context(record, game)
    context["max_deals"] = check.integer(record["max_deals"], "max_deals")
    with at(_listed(context)):
        match = game.match(seed, **context)
    deals = check.sequence(record["deals"], "deals", MAX_DEALS)
    for number, deal in enumerate(deals, 1):
        with at(f"deal {number}"):
            if not _read_deal(match, game, deal) and number < len(deals):
                raise RecordError("it is not finished, yet another deal follows")
    return match


def _read_deal(match: Match, game: Game, value: object) -> bool:
    """Plays one recorded deal in `match`, and says whether it was played to its end."""
    if match.is_over:
        raise RecordError("the match was already over")
    deal = check.mapping(value, "a deal")
    check.check_keys(deal, _DEAL)
    hands, stock = _read_cards(deal, game)
    with at("hands and stock"):
        match._redeal(hands, stock)
    actions = check.texts(deal["actions"], "actions", MAX_ACTIONS)
    # A copy goes first: the match itself would take surplus actions as the next deal's.
    trial = match.snapshot()
    _replay(trial, actions)
    for _, action in trial.history:
        match.apply(action)
    return trial.is_over


def _read_view(record: Record, game: Game) -> View:
    example = game.deal(0).view(0)
    seen, counts = example._seen(), example._counts()
    check.check_keys(
        record, (*HEADER, *context_keys(game), "deals_left", "seat", *seen, *counts, "actions")
    )
    told = read_context(record, game)
    told["seat"] = check.integer(record["seat"], "seat")
    if record["deals_left"] is not None:
        told["deals_left"] = check.integer(record["deals_left"], "deals_left")
    told["hand"] = None
    for name in seen:
        if record[name] is not None:
            cards = check.text(record[name], name)
            with at(name):
                told[name] = CardSet(cards)
    for keyword in guide_of(game).seen:
        name = keyword.name
        if name in counts and record[name] is not None:
            if keyword.kind in ("seat", "number"):
                told[name] = check.integer(record[name], name)
            else:
                told[name] = check.integers(record[name], name, game.players)
    actions = check.texts(record["actions"], "actions", MAX_ACTIONS)
    try:
        return game.view(actions=actions, **told)
    except (DealError, ParseError) as error:
        raise RecordError(str(error)) from None


def _read_seed(value: object) -> int:
    text = plain_text(value) if isinstance(value, str) else ""
    if not (text.isascii() and text.isdigit() and len(text) <= 20 and int(text) < 2**64):
        raise RecordError(
            f'seed must be a decimal string such as "7", below 2**64, not {show(value)}'
        )
    return int(text)


def _listed(context: Mapping[str, object]) -> str:
    *first, last = context
    return f"{', '.join(first)} or {last}"


_READERS: dict[str, Callable[[Record, Game], Recorded]] = {
    "state": _read_state,
    "match": _read_match,
    "view": _read_view,
}
