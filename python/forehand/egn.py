"""Reads and writes Euchre Game Notation (`.egn`), a JSON format for games that people played.

`forehand.load` gives only the match. `read` also gives the names and comments, and says which
cards the file never showed. `read_all` does so for a series of games in Euchre Match Notation
(`.emn`). `write` writes one game. See docs/records.md.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, replace

from forehand._native import CardSet, Match, State
from forehand._records import egn_rules, egn_series, egn_text, egn_write, json_stream
from forehand._records import fields as check
from forehand._records.egn_deal import Rebuilt, rebuild
from forehand._records.egn_text import Deal, section
from forehand._records.fields import at
from forehand._records.json_stream import StrPath
from forehand._records.replacing import replacing
from forehand.errors import RecordError
from forehand.games import Euchre

__all__ = ["Comment", "Transcript", "read", "read_all", "write"]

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
    """Whether the dealer's discard is one of several that fit, or an exchange was not given."""


def read(path: StrPath) -> Transcript:
    """Reads a Euchre Game Notation file and replays it.

    Raises `RecordError` if the file is damaged or breaks the rules, naming the deal, or if it has
    a rule setting that forehand lacks, naming that.
    """
    data = check.mapping(_read_file(path), "the file")
    if egn_text.has_type(data, egn_series.FILE_TYPE):
        raise RecordError(
            f"the fileType is {egn_series.FILE_TYPE!r}, a series of games: use read_all"
        )
    return _from_json(data)


def read_all(path: StrPath) -> list[Transcript]:
    """As `read`, for every game of a `.emn` file, of a `.egn` file, or of a JSON list of them."""
    value = _read_file(path)
    if not isinstance(value, list):
        return list(_transcripts(check.mapping(value, "the file")))
    transcripts: list[Transcript] = []
    for number, entry in enumerate(value, 1):
        with at(f"entry {number}"):
            transcripts += _transcripts(check.mapping(entry, "a game"))
    return transcripts


def write(path: StrPath, item: Match | State | Transcript) -> None:
    """Writes a match or a deal of Euchre as a Euchre Game Notation file, with every hand.

    A `Transcript` keeps its names and comments, and the cards that were filled in stay unknown.
    Raises `RecordError`, naming the option, for a game that the notation cannot express. The file
    is replaced in one step, and is left as it was if anything fails.
    """
    name = json_stream.checked_path(path)
    if not isinstance(item, Match | State | Transcript):
        raise TypeError(f"item must be a Match, State or Transcript, not {type(item).__name__}")
    text = json.dumps(egn_write.notation(item), indent=2)
    with replacing(name) as file:
        file.write(f"{text}\n".encode())


def _read_file(path: StrPath) -> object:
    with closing(json_stream.values(json_stream.checked_path(path))) as values:
        first, second = next(values, None), next(values, None)
    if first is None:
        raise RecordError("the file is empty")
    _, data = first
    # A file of some other kind is better refused for its type.
    may_be_notation = _is_notation(data) if isinstance(data, Mapping) else isinstance(data, list)
    if second is not None and may_be_notation:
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
    data = egn_text.read_header(value, egn_text.FILE_TYPE, "deals")
    with at("metadata"):
        metadata = section(data["metadata"], ("initialScore",), _METADATA + _UNUSED_METADATA)
        with at("ruleset"):
            rules = egn_rules.read_ruleset(metadata.get("ruleset", {}))
        seats = rules.game.players
        scores = _read_start(metadata["initialScore"], rules.game)
        players = _read_players(metadata.get("players", []), seats)
        title = egn_text.prose(metadata.get("title", ""), "title")
        description = egn_text.prose(metadata.get("description", ""), "description")

    deals = []
    for index, entry in enumerate(check.sequence(data["deals"], "deals", egn_rules.MAX_DEALS)):
        place = egn_text.place("deal", index, entry, "dealNumber")
        with at(place):
            deals.append((place, egn_text.read_deal(entry, seats)))
    with at("metadata: ruleset"):
        game = rules.game_for([deal for _, deal in deals])
    game, results = _rebuild_all(game, deals)
    with at("metadata: initialScore"):
        dealer = deals[0][1].dealer if deals else None
        match = game.match(0, dealer=dealer, scores=scores, max_deals=rules.max_deals)

    comments = []
    for index, ((place, deal), result) in enumerate(zip(deals, results, strict=True)):
        with at(place):
            _check_turn(match, deal.dealer)
            if not result.state.is_over and index + 1 < len(deals):
                raise RecordError("it is not finished, yet another deal follows")
            rules.check_scoring(result.state)
            match._redeal(result.state.dealt, result.state.stock)
            for _, action in result.state.history:
                match.apply(action)
        comments += [Comment(index, action, text) for action, text in result.comments]
    if metadata.get("finalScore", []) != []:
        _check_final_score(match, game, metadata["finalScore"])
    filled = tuple(result.filled for result in results)
    guessed = tuple(result.guessed_discard for result in results)
    return Transcript(match, title, description, players, tuple(comments), filled, guessed)


def _rebuild_all(game: Euchre, deals: list[tuple[str, Deal]]) -> tuple[Euchre, list[Rebuilt]]:
    """The notation has no setting for `discard_upcard`, so a game gets it if a deal needs it."""
    results = []
    for place, deal in deals:
        try:
            with at(place):
                results.append(rebuild(game, deal))
        except RecordError:
            if game.discard_upcard:
                raise
            return _rebuild_all(replace(game, discard_upcard=True), deals)
    return game, results


def _read_start(value: object, game: Euchre) -> list[int]:
    """Each seat's score. The schema has room for only two, even with three players."""
    teams = len(set(game.teams))
    if value == [] or (teams == 3 and value == [0, 0]):
        return [0] * game.players
    scores = check.integers(value, "initialScore", teams)
    return [scores[team] for team in game.teams]


def _read_players(value: object, seats: int) -> tuple[str, ...]:
    names = []
    for player in check.sequence(value, "players", seats):
        if isinstance(player, Mapping):
            with at("players"):
                player = section(player, ("name",), ("id", "playerIds"))["name"]
        names.append(egn_text.prose(player, "each name in players"))
    return (*names, *[""] * (seats - len(names)))


def _check_turn(match: Match, dealer: int) -> None:
    if match.is_over:
        scores = match.scores[: len(set(match.game.teams))]
        raise RecordError(f"the game was already over, at {' to '.join(map(str, scores))}")
    due = match.snapshot().dealer
    if dealer != due:
        raise RecordError(f"the dealer is seat {dealer}, but the deal has passed to seat {due}")


def _check_final_score(match: Match, game: Euchre, value: object) -> None:
    # Three players may have all their scores stated, or the two that the schema has room for.
    given = check.sequence(value, "metadata: finalScore", len(set(game.teams)))
    stated = check.integers(value, "metadata: finalScore", max(len(given), 2))
    reached = match.scores[: len(stated)]
    # Part of a game may carry the result of the whole, and a scorer may stop at the target.
    if match.is_over and stated not in (reached, tuple(min(s, game.target) for s in reached)):
        raise RecordError(
            f"metadata: finalScore is {list(stated)}, but the deals come to {list(reached)}"
        )
