"""The SVG that notebooks show."""

import re
from itertools import pairwise
from xml.etree import ElementTree

import forehand as fh
import pytest
from forehand._present.table import group_by_suit
from harness import cases, random_game, random_state

SVG = "{http://www.w3.org/2000/svg}"


def faces(item):
    """The cards that are drawn face up, in order. Each must lie inside the picture."""
    root = ElementTree.fromstring(item._repr_svg_())
    for group in root.iter(f"{SVG}g"):
        x, y = map(int, re.findall(r"\d+", group.get("transform")))
        card = group.find(f"{SVG}rect")
        assert x + int(card.get("width")) < int(root.get("width"))
        assert y + int(card.get("height")) < int(root.get("height"))
    return [title.text for title in root.iter(f"{SVG}title")]


def on_the_table(deal):
    plays = deal.trick + (deal.tricks[-1].plays if deal.tricks else ())
    return [card for _, card in plays]


def test_each_card_has_its_rank_and_colour():
    for card in fh.Spades().deck:
        assert faces(card) == [card]
        text = ElementTree.fromstring(card._repr_svg_()).find(f".//{SVG}text")
        assert text.text == str(card.rank).replace("T", "10")
        assert (text.get("fill") == "#c62828") == (card.suit in ("hearts", "diamonds"))


@pytest.mark.parametrize("cards", [fh.CardSet(), fh.CardSet("JH 9C TS"), fh.Spades().deck], ids=len)
def test_a_set_draws_its_cards(cards):
    assert faces(cards) == list(cards)


def test_a_state_draws_every_hand(name, rng):
    for _ in range(20):
        state = random_state(random_game(name, rng), rng)
        held = [card for seat in range(state.game.players) for card in state.hand(seat)]
        assert fh.CardSet(faces(state)) == fh.CardSet(held + on_the_table(state))


def test_a_view_draws_no_hidden_card(name, rng):
    for _ in range(20):
        state = random_state(random_game(name, rng), rng)
        seat = rng.randrange(state.game.players)
        view = state.view(seat)
        assert fh.CardSet(faces(view)) == view.hand | on_the_table(view)
        assert view._repr_svg_() == view.sample(1).view(seat)._repr_svg_()
        sizes = enumerate(state.table(seat)["hand_sizes"])
        uncounted = sum(len(state.hand(each)) for each, size in sizes if size is None)
        assert view._repr_svg_().count("<g ") == state._repr_svg_().count("<g ") - uncounted


def test_a_seats_words_stand_apart_from_the_next_seats():
    state = fh.Spades().deal(1)
    state.playout(1)
    texts = list(ElementTree.fromstring(state._repr_svg_()).iter(f"{SVG}text"))
    lines = [(int(text.get("y")), text.text) for text in texts if text.get("x") == "14"]
    gaps = [below - above for (above, _), (below, words) in pairwise(lines) if "Seat" in words]
    assert len(gaps) == 4 and min(gaps) >= 28


@pytest.mark.parametrize(
    ("name", "trump", "suits"),
    cases("sorted_hands"),
)
def test_hands_are_sorted_as_a_player_would(name, trump, suits):
    game = fh.game(name)
    cards = fh.CardSet("9H TH JH KH AH TD JD AD")
    assert group_by_suit(game, cards, trump and fh.Suit(trump)) == [suit.split() for suit in suits]


def test_the_jokers_are_drawn_and_can_be_told_apart():
    big, little = (ElementTree.fromstring(fh.Card(c)._repr_svg_()) for c in ("BJ", "LJ"))
    assert [root.find(f".//{SVG}text").text for root in (big, little)] == ["BJ", "LJ"]
    for cards in (fh.CardSet("BJ 2C LJ"), fh.Spades(top_trumps="jokers").deck):
        assert faces(cards) == list(cards)


def test_jokers_are_held_apart_until_there_is_a_trump():
    game, cards = fh.Spades(top_trumps="jokers_deuces"), fh.CardSet("AS AH LJ BJ")
    assert group_by_suit(game, cards, None) == [["BJ", "LJ"], ["AS"], ["AH"]]
    assert group_by_suit(game, cards | "2D", "spades") == [["BJ", "LJ", "2D", "AS"], ["AH"]]
    with pytest.raises(fh.DealError, match="top_trumps"):
        fh.Spades().arrange("BJ", None)


def test_a_blind_seat_sees_the_backs_of_its_own_cards():
    view = fh.Spades(blind_nil=True, blind_behind=None).deal(1).view()
    assert faces(view) == [] and view._repr_svg_().count("<g ") == 52
    assert "> seat 0: ?" in str(view)
