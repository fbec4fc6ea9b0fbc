"""Euchre Match Notation (`.emn`): a series of games, and who sat where in each."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from forehand.errors import RecordError

from . import fields as check
from .egn_text import place, prose, read_header, section
from .fields import at, show

FILE_TYPE = "Euchre Match Notation"
_MAX_GAMES = 1000
_MAX_PLAYERS = 10_000
_UNUSED_METADATA = ("matchId", "date", "teams", "matchFormat", "result")
# Version 1.0 has the first name for a game's four ids, and later versions the second.
_SEATINGS = ("players", "playersOverride")


@dataclass(frozen=True)
class SeriesGame:
    """One game, still in Euchre Game Notation, and what the series says of it."""

    place: str
    data: Mapping[str, object]
    players: tuple[str, ...]
    title: str
    description: str


def read_games(value: Mapping[str, object]) -> Iterator[SeriesGame]:
    """The games of a series, in the order of the file."""
    data = read_header(value, FILE_TYPE, "games")
    with at("metadata"):
        optional = ("title", "description", *_UNUSED_METADATA)
        metadata = section(data["metadata"], ("players",), optional)
        names = _read_names(metadata["players"])
        title = prose(metadata.get("title", ""), "title")
        description = prose(metadata.get("description", ""), "description")
    for index, entry in enumerate(check.sequence(data["games"], "games", _MAX_GAMES)):
        where = place("game", index, entry, "gameIndex")
        with at(where):
            game = section(entry, ("gameData",), ("gameIndex", *_SEATINGS))
            notation = check.mapping(game["gameData"], "gameData")
            players = _read_seating(game, names)
        yield SeriesGame(where, notation, players, title, description)


def _read_names(value: object) -> dict[str, str]:
    """Each player's name, by id."""
    names = {}
    for entry in check.sequence(value, "players", _MAX_PLAYERS):
        with at("players"):
            player = section(entry, ("id", "name"), ("playerIds",))
            player_id = check.text(player["id"], "id")
            if player_id in names:
                raise RecordError(f"two players have the id {show(player_id)}")
            names[player_id] = prose(player["name"], "name")
    return names


def _read_seating(game: Mapping[str, object], names: Mapping[str, str]) -> tuple[str, ...]:
    """The name at each seat."""
    keys = [key for key in _SEATINGS if key in game]
    if len(keys) != 1:
        raise RecordError(f"it must have just one of {' and '.join(_SEATINGS)}")
    ids = check.texts(game[keys[0]], keys[0], 4)
    if len(set(ids)) != 4:
        raise RecordError(f"{keys[0]} must have 4 different ids, one for each seat")
    for player_id in ids:
        if player_id not in names:
            raise RecordError(f"no player has the id {show(player_id)}")
    return tuple(names[player_id] for player_id in ids)
