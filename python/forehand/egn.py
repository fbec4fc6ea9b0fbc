"""Reads Euchre Game Notation (`.egn`), a JSON format for games that people played.

`forehand.load` gives only the match. `read` also gives the names and comments, and says which
cards the file never showed. `read_all` does so for a series of games in Euchre Match Notation
(`.emn`). See docs/records.md.
"""

from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any

from forehand._native import CardSet, Match
from forehand._records import egn_series, egn_text, json_stream
from forehand._records import fields as check
from forehand._records.egn_deal import rebuild
from forehand._records.egn_text import section
from forehand._records.fields import at, show
from forehand._records.json_stream import StrPath
from forehand.errors import RecordError
from forehand.games import Euchre

__all__ = ["Comment", "Transcript", "read", "read_all"]

_FILE_TYPE = "Euchre Game Notation"
_MAX_DEALS = 1000
_NO_TARGET = 10**9
_DECK_SIZES = {9: 24, 8: 28, 7: 32}
_LONE_LEADS = {"LEFT_OF_DEALER": "left_of_dealer", "LEFT_OF_LONER": "left_of_maker"}
_SWITCHES = {
    "std": "stick_the_dealer",
    "canadian": "canadian_loner",
    "defend_alone": "defend_alone",
}
# Settings that have no option here, each with the one value that our rules play.
_FIXED: dict[str, int | bool] = {
    "num_players": 4,
    "loner_march_score": 4,
    "loner_euchred_score": 2,
    "farmers": False,
    "partners_best": False,
    "go_under": False,
    "joker": False,
    "allow_no_trump": False,
    "fast_break": False,
    "four_trick_tokens": False,
}
_SETTINGS = (*_SWITCHES, "min_rank", "loner_lead", "winning_score", "num_deals", *_FIXED)
_METADATA = ("players", "title", "description", "ruleset", "finalScore")
_UNUSED_METADATA = ("gameId", "matchId", "date", "teamNames")


@dataclass(frozen=True)
class Comment:
    """A remark on one action. Its text is as the file has it, control characters included."""

    deal: int
    """The position of the deal in the match, from 0."""
    action: int | None
    """The position in that deal's `history`, or `None` if the file has no such action."""
    text: str


@dataclass(frozen=True)
class Transcript:
    """What a file holds. `filled` and `guessed_discards` have an entry for each deal in it."""

    match: Match
    title: str
    description: str
    players: tuple[str, ...]
    """A name per seat; empty text where the file has none."""
    comments: tuple[Comment, ...]
    filled: tuple[CardSet, ...]
    """The cards that the file never showed, which were put wherever the play allows."""
    guessed_discards: tuple[bool, ...]
    """Whether the dealer's discard is only one of several that would fit."""


def read(path: StrPath) -> Transcript:
    """Reads a Euchre Game Notation file and replays it.

    Raises `RecordError` if the file is damaged or breaks the rules, naming the deal, or if it has
    a rule setting that forehand lacks, naming that.
    """
    data = _read_file(path)
    if egn_text.has_type(data, egn_series.FILE_TYPE):
        raise RecordError(
            f"the fileType is {egn_series.FILE_TYPE!r}, a series of games: use read_all"
        )
    return _from_json(data)


def read_all(path: StrPath) -> list[Transcript]:
    """As `read`, for every game of a Euchre Match Notation file, or the one game of a `.egn`."""
    return list(_transcripts(_read_file(path)))


def _read_file(path: StrPath) -> Mapping[str, object]:
    with closing(json_stream.values(json_stream.checked_path(path))) as values:
        first, second = next(values, None), next(values, None)
    if first is None:
        raise RecordError("the file is empty")
    data = check.mapping(first[1], "the file")
    # A file of some other kind is better refused for its type.
    if second is not None and _is_notation(data):
        raise RecordError(f"line {second[0]}: the file goes on after the end of the game")
    return data


def _is_notation(data: Mapping[str, object]) -> bool:
    return any(egn_text.fold(key) == "filetype" for key in data)


def _transcripts(value: Mapping[str, object]) -> Iterator[Transcript]:
    """The game in `value`, or each game if it is a series."""
    if not egn_text.has_type(value, egn_series.FILE_TYPE):
        yield _from_json(value)
        return
    for game in egn_series.read_games(value):
        with at(game.place):
            transcript = _from_json(game.data)
        yield replace(
            transcript,
            title=transcript.title or game.title,
            description=transcript.description or game.description,
            players=game.players,
        )


def _from_json(value: Mapping[str, object]) -> Transcript:
    data = egn_text.read_header(value, _FILE_TYPE, "deals")
    with at("metadata"):
        metadata = section(data["metadata"], ("initialScore",), _METADATA + _UNUSED_METADATA)
        with at("ruleset"):
            game, max_deals = _read_rules(metadata.get("ruleset", {}))
        start = metadata["initialScore"]
        scores = (0, 0) if start == [] else check.integers(start, "initialScore", 2)
        players = _read_players(metadata.get("players", []))
        title = egn_text.prose(metadata.get("title", ""), "title")
        description = egn_text.prose(metadata.get("description", ""), "description")

    deals = []
    for index, entry in enumerate(check.sequence(data["deals"], "deals", _MAX_DEALS)):
        place = egn_text.place("deal", index, entry, "dealNumber")
        with at(place):
            deals.append((place, egn_text.read_deal(entry)))
    with at("metadata: initialScore"):
        dealer = deals[0][1].dealer if deals else None
        match = game.match(0, dealer=dealer, scores=scores * 2, max_deals=max_deals)

    comments, filled, guessed = [], [], []
    for index, (place, deal) in enumerate(deals):
        with at(place):
            _check_turn(match, deal.dealer)
            result = rebuild(game, deal)
            if not result.state.is_over and index + 1 < len(deals):
                raise RecordError("it is not finished, yet another deal follows")
            match._redeal(result.state.dealt, result.state.stock)
            for _, action in result.state.history:
                match.apply(action)
        comments += [Comment(index, action, text) for action, text in result.comments]
        filled.append(result.filled)
        guessed.append(result.guessed_discard)
    if metadata.get("finalScore", []) != []:
        _check_final_score(match, game, metadata["finalScore"])
    return Transcript(
        match, title, description, players, tuple(comments), tuple(filled), tuple(guessed)
    )


def _read_rules(value: object) -> tuple[Euchre, int | None]:
    """The game, and its limit of deals if it has one."""
    rules = section(value, (), _SETTINGS, noun="rule setting")
    for name, played in _FIXED.items():
        read_value = check.boolean if isinstance(played, bool) else check.integer
        if read_value(rules.get(name, played), name) != played:
            raise RecordError(
                f"forehand cannot play {name} = {show(rules[name])}, only {show(played)}"
            )
    options: dict[str, Any] = {
        option: check.boolean(rules[name], name)
        for name, option in _SWITCHES.items()
        if name in rules
    }

    min_rank = check.integer(rules.get("min_rank", 9), "min_rank")
    if min_rank not in _DECK_SIZES:
        raise RecordError(f"forehand cannot play min_rank = {min_rank}, only 7, 8 or 9")
    lead = check.text(rules.get("loner_lead", "LEFT_OF_DEALER"), "loner_lead").upper()
    if lead not in _LONE_LEADS:
        raise RecordError(f"loner_lead must be {' or '.join(_LONE_LEADS)}, not {show(lead)}")
    options |= {"deck_size": _DECK_SIZES[min_rank], "lone_lead": _LONE_LEADS[lead]}

    deals = _read_limit(rules, "num_deals", 0, _MAX_DEALS)
    target = _read_limit(rules, "winning_score", 0 if deals else 10, _NO_TARGET)
    if not deals and not target:
        raise RecordError("winning_score and num_deals are both 0, so the game would never end")
    return Euchre(target=target or _NO_TARGET, **options), deals or None


def _read_limit(rules: Mapping[str, object], name: str, default: int, most: int) -> int:
    limit = check.integer(rules.get(name, default), name)
    if not 0 <= limit <= most:
        raise RecordError(f"{name} must be from 0 to {most:,}, not {limit}")
    return limit


def _read_players(value: object) -> tuple[str, ...]:
    names = []
    for player in check.sequence(value, "players", 4):
        if isinstance(player, Mapping):
            with at("players"):
                player = section(player, ("name",), ("id", "playerIds"))["name"]
        names.append(egn_text.prose(player, "each name in players"))
    return (*names, *[""] * (4 - len(names)))


def _check_turn(match: Match, dealer: int) -> None:
    if match.is_over:
        raise RecordError("the game was already over, at {} to {}".format(*match.scores))
    due = match.snapshot().dealer
    if dealer != due:
        raise RecordError(f"the dealer is seat {dealer}, but the deal has passed to seat {due}")


def _check_final_score(match: Match, game: Euchre, value: object) -> None:
    stated = check.integers(value, "metadata: finalScore", 2)
    reached = match.scores[:2]
    # Part of a game may carry the result of the whole, and a scorer may stop at the target.
    if match.is_over and stated not in (reached, tuple(min(s, game.target) for s in reached)):
        raise RecordError(
            f"metadata: finalScore is {list(stated)}, but the deals come to {list(reached)}"
        )
