"""The jokers as cards, and in games that have none."""

import pickle

import forehand as fh
import pytest
from forehand.errors import DealError
from table import text


@pytest.mark.parametrize("spelling", ["BJ", "LJ"])
def test_a_joker_is_a_card_with_no_rank_or_suit(spelling):
    card = fh.Card(spelling)
    assert (str(card), card.is_joker, card.rank, card.suit) == (spelling, True, None, None)
    assert card == fh.Card(spelling.lower()) == pickle.loads(pickle.dumps(card)) == spelling
    assert eval(repr(card), vars(fh)) == card


def test_no_other_card_is_a_joker_and_there_is_no_new_rank_or_suit():
    assert not any(card.is_joker for card in fh.Spades().deck)
    assert (len(fh.Rank), len(fh.Suit)) == (13, 4)


def test_the_jokers_sort_after_the_ace_of_spades():
    assert text(fh.CardSet("BJ AS LJ 2C")) == "2C AS LJ BJ"
    assert fh.Card("AS") < fh.Card("LJ") < fh.Card("BJ")


@pytest.mark.parametrize(
    ("pasted", "cards"),
    [
        ("BJ, lj", "BJ LJ"),
        ("little joker, big joker", "LJ BJ"),
        ("JH joker AS", "JH BJ AS"),
        ("Benny", "BJ"),
        ("🃏 A♠", "BJ AS"),
    ],
)
def test_the_names_of_the_jokers(pasted, cards):
    assert text(fh.parse_cards(pasted)) == cards


@pytest.mark.parametrize(
    ("name", "joker", "option"),
    [("euchre", "BJ", "joker"), ("spades", "BJ", "top_trumps"), ("spades", "LJ", "top_trumps")],
)
def test_a_joker_in_a_game_without_one_names_the_option_that_adds_it(engine, name, joker, option):
    game = engine.game(name)
    with pytest.raises(DealError, match=option):
        game.deal(0, hands=[joker, None, None, None])
    with pytest.raises(DealError, match=option):
        game.trick_winner([joker], "spades")


@pytest.mark.parametrize(
    ("name", "options", "joker"),
    [("euchre", {"joker": True}, "LJ"), ("preference", {}, "BJ"), ("klabberjass", {}, "BJ")],
)
def test_a_joker_that_no_option_adds(engine, name, options, joker):
    with pytest.raises(DealError, match=joker):
        engine.game(name, **options).deal(0, stock=joker)


def test_a_joker_has_no_suit_until_there_is_a_trump(engine):
    game = engine.Euchre(joker=True)
    assert game.suit_of("JH", None) == "hearts"
    with pytest.raises(DealError):
        game.suit_of("BJ", None)
    with pytest.raises(DealError):
        game.legal_plays("9C BJ", "AC", None)
    with pytest.raises(DealError):
        game.legal_plays("9C", "BJ", None)
    with pytest.raises(DealError):
        game.trick_winner("AC BJ", None)


def test_the_shuffle_takes_the_joker_last(engine):
    """With only two places open, the joker goes where the later of any two cards would."""
    game = engine.Euchre(joker=True)
    ends = set()
    for seed in range(8):
        turned = []
        for first, last in (("KS", "AS"), ("AS", "BJ")):
            rest = [card for card in game.deck if card not in (first, last)]
            hands = [rest[start : start + 5] for start in range(0, 20, 5)]
            state = game.deal(seed, hands=hands, stock=[None, None, *rest[20:]])
            turned.append(state.stock[0] == last)
        ends.add(tuple(turned))
    assert ends == {(False, False), (True, True)}
