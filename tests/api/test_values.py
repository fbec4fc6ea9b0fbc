import copy
import itertools
import pickle
import subprocess
import sys
from collections.abc import Set

import forehand as fh
import pytest
from hypothesis import given
from hypothesis import strategies as st

DECK = [rank + suit for suit in "CDHS" for rank in "23456789TJQKA"]
TEXT_VALUES = [fh.Suit.HEARTS, fh.Rank.TEN, fh.Phase.PLAY, fh.Card("JH"), fh.Call("order-alone")]


@pytest.mark.parametrize("value", [*TEXT_VALUES, fh.CardSet("JH 2C"), fh.CardSet(), fh.Pitch()])
def test_a_value_comes_back_from_its_repr_and_its_pickle(value):
    for again in (
        eval(repr(value), {name: getattr(fh, name) for name in fh.__all__}),
        pickle.loads(pickle.dumps(value)),
        copy.copy(value),
    ):
        assert again == value
        assert hash(again) == hash(value)
        assert type(again) is type(value)


@pytest.mark.parametrize(
    ("value", "text"),
    list(zip(TEXT_VALUES, ["hearts", "T", "play", "JH", "order-alone"], strict=True)),
)
def test_a_value_equals_its_text(value, text):
    assert (str(value), f"{value:>12}") == (text, f"{text:>12}")
    assert value == text
    assert text == value
    assert value != text + " "
    assert {text: 1}[value] == 1
    assert type(value)(text) is value


def test_a_call_that_names_a_suit_equals_that_suit():
    assert fh.Call("hearts") == fh.Suit.HEARTS == fh.Call("hearts")


@pytest.mark.parametrize(
    "text", ["TH", "th", "10H", "h10", "HT", "10♥", "♡t", "10♥️", "❤️10", " TH "]
)
def test_spellings_of_a_card(text):
    card = fh.Card(text)
    assert card is fh.Card("TH")
    assert (card.rank, card.suit) == (fh.Rank.TEN, fh.Suit.HEARTS)


@pytest.mark.parametrize(
    "text", ["", "J", "1H", "11H", "JHH", "JX", "JH JD", "HH", "\ud800", "Ｊh"]
)
def test_unreadable_cards(text):
    with pytest.raises(fh.ParseError, match="cannot read"):
        fh.Card(text)


def test_spellings_of_suits_ranks_and_calls():
    assert {fh.Suit(text) for text in ("spades", "SPADES", "s", "♠", "♤", "♠️")} == {"spades"}
    assert {fh.Rank(text) for text in ("10", "t", "ten")} == {"T"}
    assert [fh.Call(text) for text in ("PASS", "Order Alone", "bid 3", "♥ alone")] == [
        "pass",
        "order-alone",
        "bid3",
        "hearts-alone",
    ]
    for kind, text in [(fh.Suit, "x"), (fh.Rank, "1"), (fh.Call, "bid19"), (fh.Call, "bid -3")]:
        with pytest.raises(fh.ParseError, match=text):
            kind(text)


@pytest.mark.parametrize("kind", [fh.Card, fh.Call, fh.CardSet, fh.Suit, fh.Rank])
@pytest.mark.parametrize("value", [3, b"JH", 1.5])
def test_a_wrong_type(kind, value):
    with pytest.raises(TypeError):
        kind(value)


def test_a_card_set_iterates_in_order_and_refuses_a_repeat():
    assert list(fh.CardSet(reversed(DECK))) == sorted(map(fh.Card, reversed(DECK))) == DECK
    assert isinstance(fh.CardSet(), Set)
    assert "j♥" in fh.CardSet("JH,JD")
    assert None not in fh.CardSet("JH")
    for cards in ("JH jh", ["JH", fh.Card("JH")], itertools.repeat("JH")):
        with pytest.raises(fh.ParseError, match="JH is given twice"):
            fh.CardSet(cards)


@given(*[st.frozensets(st.sampled_from(DECK[::9]))] * 2)
def test_a_card_set_behaves_as_a_frozenset(one, two):
    for left, right in [
        (fh.CardSet(one), fh.CardSet(two)),
        (fh.CardSet(one), two),
        (one, fh.CardSet(two)),
    ]:
        assert [left & right, left | right, left ^ right, left - right] == [
            *(one & two, one | two, one ^ two, one - two)
        ]
        assert [left == right, left != right, left <= right, left < right, left >= right] == [
            *(one == two, one != two, one <= two, one < two, one >= two)
        ]
        assert (left > right, left.isdisjoint(right)) == (one > two, one.isdisjoint(two))
    assert (hash(fh.CardSet(one)), len(fh.CardSet(one))) == (hash(one), len(one))


def test_ranks_sort_from_two_to_ace():
    assert "".join(sorted(map(fh.Rank, "AT2K9Q3J87654"))) == "23456789TJQKA"
    assert max(fh.CardSet("AS KS TS"), key=lambda card: card.rank) == "AS"
    assert fh.Rank.NINE < "10" <= fh.Rank.TEN and "A" > fh.Rank.KING >= "k"


def test_a_hand_can_be_set_against_calls():
    hand, actions = fh.CardSet("JH JD"), (fh.Call("pass"), fh.Card("JH"))
    assert (hand & actions, actions & hand, hand - actions) == ({"JH"}, {"JH"}, {"JD"})
    assert hand.isdisjoint(actions[:1])
    with pytest.raises(TypeError, match="not Call"):
        hand | actions


def test_the_reference_takes_native_values():
    state = fh.Euchre().deal(1)
    twin = fh.reference.Euchre().deal(hands=state.dealt, stock=state.stock)
    for _ in range(3):
        twin.apply(action := state.legal_actions()[1])
        state.apply(action)
    assert twin.history == state.history


def test_a_repr_evaluates_in_the_package_before_its_names_were_used():
    program = """if True:
        import forehand as fh
        view = fh.game("spades").deal(1).view()
        assert eval(repr((view, view.trump)), vars(fh)) == (view, "spades")
    """
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
