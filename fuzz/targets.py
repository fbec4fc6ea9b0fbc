"""The fuzz targets. Each takes any bytes, and raises only if it has found a fault."""

import json
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import parse_qsl

import forehand as fh
from forehand import egn, from_dict, load, parse_cards
from forehand._input.hands import read_hand
from forehand._input.seats import is_seat_name, read_per_seat, read_seat, read_seats
from forehand._input.views import read_view
from forehand.cli._games import CARRIED, SEEN, read_keywords
from forehand.web.ask import Position
from forehand.web.query import integer, read_game

GAMES = [fh.game(name, preset) for name in fh.GAMES for preset in (None, *fh.GAMES[name].presets)]

_FOLDER = tempfile.TemporaryDirectory()
_FILE = Path(_FOLDER.name, "input")


def _states():
    """Each game and preset as it starts, and in play."""
    for game in GAMES:
        state = game.deal(1)
        state.playout(1)
        yield from (state.at(0), state.at(max(len(state.history) - 8, 0)))


_STATES = list(_states())


def dotted(cards):
    """A hand with no jokers as bridge players write it, such as `AK4.Q973.J82.K65`."""
    names = list(map(str, cards))
    return ".".join("".join(name[0] for name in names if name[1] == suit) or "-" for suit in "SHDC")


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
        assert read_hand(written).named == fh.CardSet(cards)
        if plain := fh.CardSet(card for card in cards if not card.is_joker):
            assert fh.CardSet(parse_cards(dotted(plain))) == plain
    with suppress(fh.ParseError):
        read_hand(written)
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
        transcripts = egn.read_all(_FILE)
    except fh.RecordError:
        return
    assert list(load(_FILE)) == [transcript.match for transcript in transcripts]
    for transcript in transcripts:
        _check_record(transcript.match)
        try:
            egn.write(_FILE, transcript)
        except fh.RecordError:
            continue
        assert egn.read(_FILE).match.scores == transcript.match.scores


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


def _fields(data):
    return dict(parse_qsl(data.decode(errors="replace"), keep_blank_values=True))


def typed(data):
    """Reads the fields of a query string as `forehand advise` reads its flags."""
    fields = _fields(data)
    try:
        game, typed_seat = read_game(fields), fields.get("seat", "0")
        dealer = integer("dealer", fields["dealer"]) if "dealer" in fields else None
        seat = read_seat(game, typed_seat, dealer)
        given = {
            name: integer(name, fields[name]) if keyword.kind == "number" else fields[name]
            for name, keyword in (SEEN | CARRIED).items()
            if name in fields
        }
        known = read_keywords(game, given, dealer, seat)
        known |= {"dealer": dealer, "implies_passes": is_seat_name(typed_seat)}
        if "scores" in fields:
            known["scores"] = read_per_seat(game, fields["scores"], seat)
        hand = read_hand(fields["hand"]) if "hand" in fields else None
        reading = read_view(game, seat, hand, fields.get("actions", ""), **known)
        seats = read_seats(game, typed_seat, dealer)
    except fh.ForehandError:
        return
    assert seats == [seat] == [reading.view.seat]
    _check_view(reading.view)
    if hand:
        assert len(reading.small_cards) == len(hand.small)
        assert fh.CardSet(reading.view.to_dict()["hand"]) == hand.named | reading.small_cards


def query(data):
    """Reads the address of the browser table's Ask screen. No server is started."""
    try:
        position = Position(_fields(data))
    except fh.ForehandError:
        return
    sent = position.data()
    json.dumps(sent, allow_nan=False, ensure_ascii=False).encode()
    if position.is_complete:
        _check_view(position.view)
        assert bool(sent["choices"]) == (position.view.to_act is not None)


TARGETS = {
    "text": text,
    "records": records,
    "egn": notation,
    "views": views,
    "typed": typed,
    "query": query,
}
