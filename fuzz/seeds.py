"""Valid inputs for each target to start from."""

import json
import random

import forehand as fh
from games.euchre.egn_matches import expressible_match, notation
from harness import NAMES, play_on, random_game, random_match, random_state


def text():
    cards = [
        *("JH", "10♠️", "♢9", "h10, AS 2c", "JHJDAH", "♠KJ109 ♥A ♦-", "S: A K, H: Q"),
        *("the ace and king of spades", "Herz Dame Pik-Ass Kreuzkönig", "♦B ♣D", "order alone"),
        *("order ? JH 9H QH KH", "pass, pass, order alone, ?"),
    ]
    calls = {str(action) for name in NAMES for action in fh.game(name).actions[-13:]}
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
        yield json.dumps(data).encode()


def views():
    rng = random.Random(0)
    for name in NAMES * 20:
        game = random_game(name, rng)
        view = random_state(game, rng).view(rng.randrange(game.players))
        yield json.dumps(view.to_dict()).encode()


SEEDS = {"text": text, "records": records, "egn": egn, "views": views}
