"""What a game says of its calls, and how it sorts a hand."""

from dataclasses import fields
from itertools import pairwise

import forehand as fh
import pytest
from forehand.games._guide import guide_of
from games import SPECS
from harness import cases, random_game
from surface import parameters


@pytest.mark.parametrize(("name", "options"), cases("all_calls"))
def test_every_call_has_a_description_of_its_own(name, options):
    game = fh.game(name, **options)
    calls = game.actions[len(game.deck) :]
    descriptions = [game.describe(call) for call in calls]
    assert len(set(descriptions)) == len(calls)
    for call, text in zip(calls, descriptions, strict=True):
        assert text[0].isupper() and text.endswith(".")
        assert game.describe(str(call).upper()) == game.describe(game.id(call)) == text


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        ("JH", fh.IllegalActionError, "JH is a card"),
        ("nil", fh.IllegalActionError, "nil"),
        ("alone", fh.IllegalActionError, "alone"),
        ("shuffle", fh.ParseError, "shuffle"),
        (None, TypeError, "None"),
    ],
)
def test_only_the_games_own_calls_are_described(call, error, cause):
    with pytest.raises(error, match=cause):
        fh.Euchre().describe(call)


@pytest.mark.parametrize(("name", "trump", "suits"), cases("sorted_hands"))
def test_a_hand_is_arranged_as_a_player_would(name, trump, suits):
    arranged = fh.game(name).arrange("9H TH JH KH AH TD JD AD", trump)
    assert arranged == tuple(map(fh.Card, " ".join(suits).split()))


def test_an_arranged_deck_has_trumps_first_and_each_suit_falling(name, rng):
    for trump in SPECS[name].trumps:
        game = random_game(name, rng)
        cards = game.arrange(game.deck, trump)
        assert sorted(cards) == list(game.deck)
        assert game.suit_of(cards[0], trump) == (trump or "spades")
        changes = 0
        for one, other in pairwise(cards):
            if game.suit_of(one, trump) == game.suit_of(other, trump):
                assert game.trick_winner([other, one], trump) == 1
            else:
                changes += 1
        assert changes == 3


@pytest.mark.parametrize(
    ("cards", "trump", "error", "cause"),
    [
        ("JH 2C", "h", fh.DealError, "2C"),
        ("JH JH", "h", fh.ParseError, "JH"),
        ("", "stars", fh.ParseError, "stars"),
        ("JH", 3, TypeError, "int"),
        (None, "h", TypeError, "None"),
    ],
)
def test_arrange_names_what_is_wrong(cards, trump, error, cause):
    with pytest.raises(error, match=cause):
        fh.Euchre().arrange(cards, trump)


def test_a_game_lists_the_keywords_that_it_takes(name):
    game, guide = fh.game(name), guide_of(fh.game(name))

    def own(method):
        added = set(parameters(getattr(game, method))) - set(parameters(getattr(fh.Game, method)))
        return {parameter.lstrip("*").partition("=")[0] for parameter in added}

    assert own("deal") == {keyword.name for keyword in guide.carried}
    assert own("view") == {keyword.name for keyword in guide.carried + guide.seen}


def test_games_that_share_a_flag_agree_on_it():
    guides = [guide_of(kind) for kind in fh.GAMES.values()]
    keywords = {keyword for guide in guides for keyword in guide.seen + guide.carried}
    assert len({keyword.name for keyword in keywords}) == len(keywords)


def test_a_game_is_found_by_its_title_and_its_aliases(name):
    guide = guide_of(fh.game(name))
    assert {fh.game(other).name for other in (guide.title, *guide.aliases)} == {name}


def test_every_option_has_the_engines_default_limits_and_meaning(name):
    found = [
        (option.name, option.default, option.metadata["limits"], option.metadata["doc"])
        for option in fields(fh.GAMES[name])
    ]
    assert found == fh._native.option_specs(name)
    assert all(limits and meaning for _, _, limits, meaning in found)
