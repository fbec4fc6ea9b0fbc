"""Mutators that know a little of each format, mixed with libFuzzer's own."""

import json
import random
import re
from urllib.parse import parse_qsl, urlencode

import atheris

_PIECES = [
    *"23456789TJQKABCDHS♣♦♥♠♧♢♡♤❤ ,-:\t\n\u00a0\u2003\x1c\ufe0e\ufe0fßſİ",
    *("10", " of ", " and ", "the ", "jack", "hearts", "Herz", "Dame", "As", "bid", "alone"),
    *(".", "x", "?", ";", "/", "−", "joker", "little ", "BJ", "LJ", "🃏", "nil", "blind", "moon"),
    *("pass", "pick it up", "next", "under", "three", "dealer", "us ", "them ", "none", "true"),
    *("0", "-1", "255", "9" * 18, "9" * 20, "9" * 40, "²", "٣"),
]
_VALUES = [
    *(None, True, False, [], {}, 1.5, -1, 0, 1, 2, 3, 4, 7, 10, 255, 256, 2**31, 2**63, 2**64),
    *(10**9, 10**12, 10**15, 10**18, -(10**18), 10**30, "", "\ud800", "\0", "?", "9" * 30),
    *("Xx", "Jx", "Xh", "R", "L", "B", "Nc", "7d", "At", "Pass", "Order", "h", "n"),
]
_KEYS = [
    *("discard", "isAlone", "aloneDefender", "initialLead", "playerCards", "kitty", "pot"),
    *("cardExchanges", "sender", "number", "leader", "draw", "set_aside", "burns", "bags"),
]


def text(data, max_size, seed):
    rng = random.Random(seed)
    if rng.random() < 0.3:
        return atheris.Mutate(data, max_size)
    return _spliced(data.decode(errors="ignore"), rng).encode()[:max_size]


def _spliced(written, rng):
    start = rng.randint(0, len(written))
    return written[:start] + rng.choice(_PIECES) + written[start + rng.randrange(3) :]


def fields(data, max_size, seed):
    """Changes one field of a query string: a few letters, a word, or the whole of it."""
    rng = random.Random(seed)
    query = dict(parse_qsl(data.decode(errors="ignore"), keep_blank_values=True))
    if not query or rng.random() < 0.05:
        return atheris.Mutate(data, max_size)
    # The many options would otherwise get most of the changes.
    weights = [1 if key.startswith("rule.") else 8 for key in query]
    (key,) = rng.choices(list(query), weights)
    words, move = query[key].split(), rng.randrange(6)
    place = rng.randint(0, len(words))
    if move == 0:
        del query[key]
    elif move == 1:
        query[key] = " ".join(words[:place])
    elif move < 4:
        word = rng.choice(rng.choice((_PIECES, " ".join(query.values()).split() or _PIECES)))
        words[place : place + rng.randrange(2)] = [word]
        query[key] = " ".join(words)
    else:
        query[key] = _spliced(query[key], rng)
    return urlencode(query).encode()[:max_size]


def _places(value):
    """Each list or object within `value`, with each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


def document(data, max_size, seed):
    rng = random.Random(seed)
    try:
        root = json.loads(data)
        places = list(_places(root))
    except (ValueError, RecursionError):
        places = []
    if not places or rng.random() < 0.2:
        return atheris.Mutate(data, max_size)
    (parent, key), (other, other_key) = rng.choice(places), rng.choice(places)
    value = json.loads(json.dumps(rng.choice((other[other_key], rng.choice(_VALUES)))))
    move = rng.randrange(5)
    if move == 0:
        del parent[key]
    elif move == 1 and isinstance(parent, list):
        parent.insert(key, value)
    elif move == 1:
        parent[rng.choice(_KEYS)] = value
    elif move == 2 and isinstance(parent, list):
        del parent[key:]
    else:
        parent[key] = value
    return json.dumps(root).encode()[:max_size]


def account(data, max_size, seed):
    """Changes the cards in a view's record, mostly keeping it well formed."""
    rng = random.Random(seed)
    written = data.decode(errors="ignore")
    found = list(re.finditer(r"\b[2-9TJQKA][CDHS]\b", written))
    if not found or rng.random() < 0.3:
        return document(data, max_size, seed)
    ranks, suit = rng.choice(("23456789TJQKA", "789TJQKA", "9TJQKA")), rng.choice("CDHS")
    old, card = rng.choice(found), rng.choice(ranks) + suit
    move = rng.randrange(4)
    if move == 0:
        written = written[: old.start()] + card + written[old.end() :]
    elif move == 1:
        trade = {old[0]: card, card: old[0]}
        written = re.sub(f"{old[0]}|{card}", lambda match: trade[match[0]], written)
    elif move == 2:
        action = rng.choice((card, card, card, card, "?", "pass", "swap", "bid1"))
        written = re.sub(r'"]}$', f'", "{action}"]}}', written)
    else:
        run = " ".join(rank + suit for rank in ranks[rng.randrange(6) :][: rng.randint(3, 5)])
        written = re.sub(r'"runs": "', f'"runs": "{run} ', written)
    return written.encode()[:max_size]
