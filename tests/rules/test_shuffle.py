"""The shuffle is the one that docs/shuffle.md states, and it is fair."""

import struct
from itertools import islice
from math import perm

import numpy as np
import pytest
from forehand import reference
from forehand.reference._shuffle import chacha8
from harness import cases
from scipy.stats import chi2

# The first two blocks of ChaCha8 for (key, stream): cases 1, 2, 3 and 8 of
# draft-strombergson-chacha-test-vectors, with 256-bit keys.
PUBLISHED = {
    ("00" * 32, "00" * 8): (
        "3e00ef2f895f40d67f5bb8e81f09a5a12c840ec3ce9a7f3b181be188ef711a1e"
        "984ce172b9216f419f445367456d5619314a42a3da86b001387bfdb80e0cfe42"
        "d2aefa0deaa5c151bf0adb6c01f2a5adc0fd581259f9a2aadcf20f8fd566a26b"
        "5032ec38bbc5da98ee0c6f568b872a65a08abf251deb21bb4b56e5d8821e68aa"
    ),
    ("01" + "00" * 31, "00" * 8): (
        "cf5ee9a0494aa9613e05d5ed725b804b12f4a465ee635acc3a311de8740489ea"
        "289d04f43c7518db56eb4433e498a1238cd8464d3763ddbb9222ee3bd8fae3c8"
        "b4355a7d93dd8867089ee643558b95754efa2bd1a8a1e2d75bcdb32015542638"
        "291941feb49965587c4fdfe219cf0ec132a6cd4dc067392e67982fe53278c0b4"
    ),
    ("00" * 32, "01" + "00" * 7): (
        "2b8f4bb3798306ca5130d47c4f8d4ed13aa0edccc1be6942090faeeca0d7599b"
        "7ff0fe616bb25aa0153ad6fdc88b954903c22426d478b97b22b8f9b1db00cf06"
        "470bdffbc488a8b7c701ebf4061d75c5969186497c95367809afa80bd843b040"
        "a79abc6e73a91757f1db73c8eacfa543b38f289d065ab2f3032d377b8c37fe46"
    ),
    ("c46ec1b18ce8a878725a37e780dfb7351f68ed2e194c79fbc6aebee1a667975d", "1ada31d5cf688221"): (
        "838751b42d8ddd8a3d77f48825a2ba752cf4047cb308a5978ef274973be374c9"
        "6ad848065871417b08f034e681fe46a93f7d5c61d1306614d4aaf257a7cff08b"
        "16f2fda170cc18a4b58a2667ed962774af792a6e7f3c77992540711a7a136d7e"
        "8a2f8d3f93816709d45a3fa5f8ce72fde15be7b841acba3a2abd557228d9fe4f"
    ),
}


def words(hexadecimal):
    return [word for (word,) in struct.iter_unpack("<I", bytes.fromhex(hexadecimal))]


def number(hexadecimal):
    return int.from_bytes(bytes.fromhex(hexadecimal), "little")


def piles(state):
    """Each hand, and then each position in the stock."""
    hands = [[str(card) for card in hand] for hand in state.dealt]
    return hands + [[str(card)] for card in state.stock]


def deal_from(stream, state):
    """The piles that those words give, and how many were thrown away.

    Neither engine works like this: a word's four draws are taken as the digits of one number.
    """
    sizes = [len(pile) for pile in piles(state)]
    places = [pile for pile, size in enumerate(sizes) for _ in range(size)]
    cards, dealt, thrown_away = map(str, state.game.deck), [[] for _ in sizes], 0
    for word in stream:
        if not places:
            break
        count = min(len(places), 4)
        ways = perm(len(places), count)
        digits, left = divmod(word * ways, 2**32)
        if left < 2**32 % ways:
            thrown_away += 1
            continue
        for _ in range(count):
            ways //= len(places)
            draw, digits = divmod(digits, ways)
            dealt[places.pop(draw)].append(next(cards))
    return dealt, thrown_away


@pytest.mark.parametrize(("key", "stream"), PUBLISHED)
def test_chacha8_gives_the_published_words(key, stream):
    assert list(islice(chacha8(words(key), number(stream)), 32)) == words(PUBLISHED[key, stream])


@pytest.mark.parametrize(("key", "stream"), list(PUBLISHED)[:3])
def test_deals_follow_from_the_published_words(engine, name, key, stream):
    state = engine.game(name).deal(number(key), index=number(stream))
    assert (piles(state), 0) == deal_from(words(PUBLISHED[key, stream]), state)


@pytest.mark.parametrize(("name", "index"), cases("biased_indexes"))
def test_a_word_that_would_bias_the_deal_is_thrown_away(engine, name, index):
    state = engine.game(name).deal(0, index=index)
    assert (piles(state), 1) == deal_from(chacha8([0] * 8, index), state)


@pytest.mark.parametrize(("name", "options", "keywords", "expected"), cases("shuffles"))
def test_vectors(engine, name, options, keywords, expected):
    state = engine.game(name, **options).deal(**keywords)
    assert "|".join(" ".join(map(str, pile)) for pile in (*state.dealt, state.stock)) == expected


def test_the_dealer_makes_no_difference(engine, name):
    game = engine.game(name)
    assert piles(game.deal(9, dealer=0)) == piles(game.deal(9))


def test_without_a_seed_deals_differ(engine):
    assert piles(engine.Spades().deal()) != piles(engine.Spades().deal())


@pytest.mark.parametrize(
    ("name", "varied", "given"),
    [
        ("euchre", "index", {}),
        ("euchre", "seed", {}),
        ("pitch", "index", {}),
        ("euchre", "index", {"hands": ["JH JD", None, "AS", None]}),
    ],
)
def test_every_card_is_as_likely_in_every_place(engine, name, varied, given):
    game, deals = engine.game(name), 1500 if engine is reference else 10_000
    fixed = " ".join(filter(None, given.get("hands", ()))).split()
    free = [str(card) for card in game.deck if str(card) not in fixed]
    counts = {card: [0] * len(piles(game.deal(0))) for card in map(str, game.deck)}
    for each in range(deals):
        for place, pile in enumerate(piles(game.deal(**{"seed": 1, varied: each}, **given))):
            for card in pile:
                counts[card][place] += 1
    observed = np.array([counts[card] for card in free])
    expected = observed.mean(axis=0)
    # Each deal fills every place, which makes Pearson's statistic too large by n / (n − 1).
    statistic = ((observed - expected) ** 2 / expected).sum() * (len(free) - 1) / len(free)
    freedom = (len(free) - 1) * (len(expected) - 1)
    assert 0.001 < chi2.sf(statistic, freedom) < 0.999
