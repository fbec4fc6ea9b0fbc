"""The fuzz targets. Each takes any bytes, and raises only if it has found a fault."""

import json
import tempfile
from contextlib import suppress
from pathlib import Path

import forehand as fh
from forehand import egn, from_dict, load, parse_cards

_FOLDER = tempfile.TemporaryDirectory()
_FILE = Path(_FOLDER.name, "input")


def _states():
    """Each game as it starts, and in play."""
    for name in fh.GAMES:
        state = fh.game(name).deal(1)
        state.playout(1)
        yield from (state.at(0), state.at(max(len(state.history) - 8, 0)))


_STATES = list(_states())


def text(data):
    written = data.decode(errors="surrogateescape")
    for kind in (fh.Card, fh.Call):
        with suppress(fh.ParseError):
            value = kind(written)
            assert kind(str(value)) is value
    for state in _STATES:
        trial = state.copy()
        try:
            trial.apply(written)
        except fh.ForehandError:
            assert trial == state
    with suppress(fh.ForehandError):
        fh.Euchre().view(0, "JH JD AH 9C TS", upcard="KH", actions=written)
    cards = None
    with suppress(fh.ParseError):
        cards = parse_cards(written)
    if cards is not None:
        assert parse_cards(" ".join(map(str, cards))) == cards
    try:
        strict = fh.CardSet(written)
    except fh.ForehandError:
        return
    assert cards is not None
    assert strict == fh.CardSet(cards)


def _check_record(item):
    assert from_dict(json.loads(json.dumps(item.to_dict()))) == item


def records(data):
    _FILE.write_bytes(data)
    items = []
    with suppress(fh.RecordError):
        items.extend(load(_FILE))
    # `from_dict` also gets what `load` holds back from it, such as huge numbers.
    try:
        value = json.loads(data)
    except (ValueError, RecursionError):
        value = None
    if isinstance(value, dict):
        with suppress(fh.RecordError):
            items.append(from_dict(value))
    for item in items:
        _check_record(item)
        if isinstance(item, fh.View):
            assert item.sample(1).view(item.seat).key() == item.key()


def notation(data):
    _FILE.write_bytes(data)
    try:
        transcript = egn.read(_FILE)
    except fh.RecordError:
        return
    assert list(load(_FILE)) == [transcript.match]
    _check_record(transcript.match)


def _check_view(view):
    _check_record(view)
    assert eval(repr(view), vars(fh)) == view
    possible = [view.possible(seat) for seat in range(view.game.players)]
    for sample in view.samples(2, seed=0):
        _check_record(sample)
        seen = sample.view(view.seat)
        assert seen.key() == view.key()
        assert seen.to_dict() == view.to_dict() | {"deals_left": None}
        assert all(sample.hand(seat) <= cards for seat, cards in enumerate(possible))


def views(data):
    try:
        record = json.loads(data)
    except (ValueError, RecursionError):
        return
    if not isinstance(record, dict) or record.get("kind") != "view":
        return
    read = told = None
    with suppress(fh.RecordError):
        read = from_dict(record)
    header = ("format", "kind", "game", "options")
    # Here values of any type reach `game.view`, which may refuse them as such.
    with suppress(fh.ForehandError, TypeError):
        game = fh.game(record.get("game"), **record.get("options"))
        told = game.view(**{key: value for key, value in record.items() if key not in header})
    if read is not None and told is not None:
        assert read == told
    for view in {read, told} - {None}:
        _check_view(view)


TARGETS = {"text": text, "records": records, "egn": notation, "views": views}
