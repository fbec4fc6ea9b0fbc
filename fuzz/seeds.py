"""Valid inputs for each target to start from."""

import json
import random
from urllib.parse import urlencode

import forehand as fh
from games.euchre.egn_matches import expressible_match, notation
from harness import NAMES, play_on, random_game, random_match, random_state
from targets import GAMES, dotted


def text():
    cards = [
        *("JH", "10♠️", "♢9", "h10, AS 2c", "JHJDAH", "♠KJ109 ♥A ♦-", "S: A K, H: Q"),
        *("the ace and king of spades", "Herz Dame Pik-Ass Kreuzkönig", "♦B ♣D", "order alone"),
        *("order ? JH 9H QH KH", "pass, pass, order alone, ?"),
        *("AK4.Q973.J82.K65", "AKx.-.Jxx.Kxx", "♠A.K.Q.J", "♠Axx xH x", "big joker LJ 🃏"),
    ]
    calls = {str(action) for game in GAMES for action in game.actions[len(game.deck) :]}
    return [written.encode() for written in [*cards, *sorted(calls)]]


def records():
    rng = random.Random(0)
    for name in NAMES * 3:
        game = random_game(name, rng)
        match = play_on(game.match(**random_match(game, rng)), rng, rng.randrange(70))
        state = json.dumps(random_state(game, rng).to_dict())
        yield state.encode()
        for seat in (0, 1):
            yield json.dumps(random_state(game, rng).view(seat).to_dict()).encode()
        yield json.dumps(match.to_dict(), indent=rng.choice((None, 1))).encode()
        yield f"{state}\r\n\r\n{state}".encode(rng.choice(("utf-8-sig", "utf-16")))


def egn():
    rng = random.Random(0)
    for number in range(30):
        match = expressible_match(rng, 40)
        data = notation(match, open_hands=number % 2)
        if number % 3 == 0:
            data["metadata"] |= {"title": "Final", "finalScore": list(match.scores[:2])}
            data["metadata"]["players"][0] = {"name": "South", "id": "1"}
            data["deals"][0]["initialState"]["kitty"] = ["", "Xx", ""]
            data["deals"][0]["phases"][0]["callAnnotations"] = {"0": ["[!] Bold"]}
        if number % 5 == 0 and match.game.players == 4:
            data = {
                "fileType": "Euchre Match Notation",
                "version": "1.2",
                "metadata": {"players": [{"id": each, "name": each} for each in "ABCD"]},
                "games": [{"gameIndex": 0, "playersOverride": list("ABCD"), "gameData": data}],
            }
        yield json.dumps(data).encode()


def views():
    rng = random.Random(0)
    for name in NAMES * 20:
        game = random_game(name, rng)
        view = random_state(game, rng).view(rng.randrange(game.players))
        yield json.dumps(view.to_dict()).encode()


def _fields(view):
    """A view's record as text fields, in the way that an address or a command line has them."""
    record = view.to_dict()
    fields = {f"rule.{name}": str(value) for name, value in record.pop("options").items()}
    for name, value in record.items():
        if value is not None and name not in ("format", "kind"):
            fields[name] = " ".join(map(str, value)) if isinstance(value, list) else str(value)
    return fields


def typed():
    rng = random.Random(0)
    for game in GAMES * 3:
        view = random_state(game, rng).view(rng.randrange(game.players))
        fields = _fields(view)
        if rng.random() < 0.5:
            fields["seat"] = rng.choice(("dealer", "eldest", "second"))
            fields["actions"] = fields["actions"].replace("bid", "").replace("?", "")
        if "hand" in fields and "BJ" not in game.deck and rng.random() < 0.5:
            fields["hand"] = dotted(fh.CardSet(fields["hand"])).replace("4", "x")
        yield urlencode(fields).encode()


def query():
    rng = random.Random(0)
    for game in GAMES * 3:
        state = random_state(game, rng)
        fields = _fields(state.view(0))
        # The page has a number for each team, and is told which cards were passed to seat 0.
        for name in {"scores", "bags"} & set(fields):
            by_team = dict(zip(game.teams, fields[name].split(), strict=True))
            fields[name] = " ".join(by_team.values())
        if gifts := [each["card"] for each in state.table(0)["discards"] if each["to"] == 0]:
            fields["received"] = " ".join(filter(None, gifts))
            fields["actions"] = " ".join(
                str(action)
                for place, (seat, action) in enumerate(state.view(0).history)
                if action and (seat == 0 or state.at(place).phase != "discard")
            )
        yield urlencode(fields).encode()


SEEDS = {
    "text": text,
    "records": records,
    "egn": egn,
    "views": views,
    "typed": typed,
    "query": query,
}
