"""Seats, scores, hands and actions as players type them."""

import forehand as fh
import pytest
from forehand._input.hands import complete_hands, read_hand
from forehand._input.seats import read_per_seat, read_seat, read_seats
from forehand._input.views import read_view
from forehand.games._guide import guide_of
from harness import cases, play_on, random_deal, seen_as_dealt, told
from hypothesis import given
from hypothesis import strategies as st

EUCHRE, PITCH, PREFERENCE = fh.Euchre(), fh.Pitch(), fh.Preference()
KH = fh.Card("KH")


@pytest.mark.parametrize(
    ("text", "dealer", "seat"),
    [
        ("2", 0, 2),
        ("Seat 1", None, 1),
        ("dealer", None, 3),
        (" The Dealer", 1, 1),
        ("eldest", None, 0),
        ("eldest hand", 1, 2),
        ("first", 0, 1),
        ("second", None, 1),
        ("3rd seat", 2, 1),
        ("fourth", 2, 2),
    ],
)
def test_a_seats_name_counts_from_the_dealer(text, dealer, seat):
    assert read_seat(EUCHRE, text, dealer) == seat


def test_the_names_of_seats_depend_on_the_game():
    assert read_seats(PREFERENCE, "rearhand and forehand") == [0, 2]
    assert read_seat(fh.Preference(players=4), "rearhand") == 2  # The dealer sits out.
    for text in ("fourth", "3", "-1", "", "south", "9" * 5000):
        with pytest.raises(fh.ParseError, match=r"0 to 2, dealer, eldest, or first to third$"):
            read_seat(PREFERENCE, text)


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        *((text, [9, 6]) for text in ("9,6", "9-6", "9–6", "9 - 6", "9:6", "9 to 6", "9 6 9 6")),
        *((text, [-9, -6]) for text in ("-9,-6", "-9 -6", "−9, −6")),
        ("us 9 them 6", [6, 9]),
        ("They: -9, we: 6", [-9, 6]),
    ],
)
def test_scores_as_seat_one_gives_them(text, scores):
    assert read_per_seat(EUCHRE, text, seat=1) == scores * 2


HANDS = {
    "euchre": ("JH JD AH 9C TS", {"upcard": KH}),
    "pitch": ("AS KS 2S 9H 4D 3C", {}),
    "preference": ("AKQ8.AK8.87.8", {}),
    "spades": ("A54.K654.J54.K54", {}),
    "oh_hell": ("AS 9H 4H", {"upcard": KH, "number": 7}),
    "klabberjass": ("JH 9H AS 8C 8D 8S", {"upcard": KH}),
}


def history(name, text, seat=0, preset=None, **keywords):
    hand, seen = HANDS[name]
    view = read_view(fh.game(name, preset), seat, read_hand(hand), text, **seen | keywords).view
    return " ".join(str(action or "?") for _, action in view.history)


@pytest.mark.parametrize(
    ("name", "text", "actions"),
    [
        ("euchre", "", ""),
        ("euchre", "pass order ? JH 10h", "pass order ? JH TH"),
        ("euchre", "Pass, order alone", "pass order-alone"),
        ("euchre", "p P pickup ?", "pass pass order ?"),
        ("euchre", "p I assist ?", "pass order ?"),
        ("euchre", "p; p; order it up? jack of hearts", "pass pass order ? JH"),
        ("euchre", "I pass. pick it up and go alone", "pass order-alone"),
        ("euchre", "alone ? JHQH, Herz Neun", "order-alone ? JH QH 9H"),
        ("euchre", "p p p turn it down next", "pass pass pass pass diamonds"),
        ("euchre", "p p p p next alone", "pass pass pass pass diamonds-alone"),
        ("euchre", "p p p p ♠ ♠ 10 ♠ A", "pass pass pass pass spades TS AS"),
        ("euchre", "p p p p spades ten of spades", "pass pass pass pass spades TS"),
        ("pitch", "bid 3 pass bid4", "bid3 pass bid4"),
        ("pitch", "2 0 three p 2 of hearts 3 h", "bid2 pass bid3 pass 2H 3H"),
        ("spades", "3 0 bid four 2 4 of hearts ♥ 3 2", "bid3 nil bid4 bid2 4H 3H 2H"),
        ("oh_hell", "0 one nil", "bid0 bid1 bid0"),
        ("preference", "one two three", "bid1 bid2 bid3"),
        ("preference", "p premium p ? ? premium p", "pass bid4 pass ? ? hearts play"),
        ("preference", "p four p ? ? 4 go home", "pass bid4 pass ? ? hearts home"),
        ("klabberjass", "p schmeiß", "pass schmeiss"),
        # The discards of others go without saying.
        ("euchre", "order JH 9H TH QH", "order ? JH 9H TH QH"),
        ("preference", "p 1 p two home", "pass bid1 pass ? ? spades home"),
    ],
)
def test_actions_as_they_are_said(name, text, actions):
    assert history(name, text) == actions


@pytest.mark.parametrize(("upcard", "suit"), [("9C", "spades"), ("9S", "clubs"), ("9D", "hearts")])
def test_next_is_the_other_suit_of_the_upcards_colour(upcard, suit):
    view = read_view(EUCHRE, 0, read_hand("♥AKQJ10"), "p p p p next", upcard=fh.Card(upcard)).view
    assert view.trump == suit


def test_a_number_after_cards_is_a_call_once_they_are_all_put_away():
    found = history("preference", "1 p p ♦ 8 7 2", talon=fh.parse_cards("AC AD"))
    assert found == "bid1 pass pass 8D 7D spades"


def test_two_words_are_two_calls_where_they_cannot_be_one():
    found = history("euchre", "hearts alone", preset="british", upcard=fh.Card("BJ"))
    assert found == "hearts alone"
    found = history("spades", "blind nil 3 look", 1, "online", scores=(0, 150, 0, 150))
    assert found == "blind-nil bid3 look"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("euchre", "p ordre", "action 2: 'ordre' .* seat 1 may say pass, order or order-alone$"),
        ("euchre", "p p p p p p p JH", "seat 3 may say clubs, clubs-alone, .* or spades-alone$"),
        ("spades", "3 14", "'14' .* seat 1 may say nil or bid1 to bid13$"),
        ("pitch", "3 lots", "may say pass or bid4$"),
        ("preference", "p 1 p ? ? 2 maybe", "may say play or home$"),
        ("preference", "p 1 p 2 maybe", "action 7: 'maybe' .* may say play or home$"),
        ("preference", "p 3 p dimonds", "may say diamonds or hearts$"),
        # Only the dealer's partner assists.
        ("euchre", "assist", "'assist' .* seat 0 may say pass, order or order-alone$"),
        ("euchre", "p " * 2000, "more words"),
    ],
)
def test_an_unknown_word_gets_the_calls_that_are_legal_there(name, text, message):
    with pytest.raises(fh.ParseError, match=message):
        history(name, text)


def test_an_illegal_call_is_blamed_and_not_the_words_after_it():
    with pytest.raises(fh.DealError, match=r"action 2 \('diamonds'\)"):
        history("euchre", "p next p p")


@pytest.mark.parametrize(
    ("name", "seat", "text", "actions"),
    [
        ("euchre", 3, "", "pass pass pass"),
        ("euchre", 2, "p", "pass pass"),
        ("euchre", 0, "", ""),
        ("euchre", 3, "order", "order"),
        ("pitch", 3, "2", "pass pass bid2"),
        ("pitch", 3, "2 p", "pass bid2 pass"),
        # Nobody can pass in Spades, and no call of this seat's own is made up.
        ("spades", 2, "", ""),
        ("euchre", 0, "p", "pass"),
    ],
)
def test_the_passes_before_a_first_call_are_implied(name, seat, text, actions):
    assert history(name, text, seat, implies_passes=True) == actions


def completed(game, text, *shown):
    return complete_hands(game, {0: read_hand(text)}, fh.parse_cards(" ".join(shown)))[0]


@pytest.mark.parametrize(
    "text", ["Axx.x..K", "♠Axx ♥x ♣K", "♠ A x X, hearts x, KC", "AS xS xs XH KC", "Axx♠ x♥ K♣"]
)
def test_x_is_a_small_card_of_its_suit(text):
    hand = completed(fh.Spades(), text)
    small = hand - "AS KC"
    assert len(hand) == 5 and sorted(card.suit for card in small) == ["hearts", "spades", "spades"]
    assert all(card.rank < "T" for card in small)


def test_x_is_no_card_that_is_named_elsewhere():
    assert completed(EUCHRE, "♥A10x", "9H") == fh.CardSet("AH TH QH")
    with pytest.raises(fh.DealError, match="too few small hearts"):
        completed(EUCHRE, "♥KQ10x", "9H")
    hands = complete_hands(fh.Spades(), dict.fromkeys(range(3), read_hand("xxx...")))
    assert hands[0] | hands[1] | hands[2] == fh.CardSet(fh.parse_cards("♠2345678910"))


@pytest.mark.parametrize("text", ["JH JD AH x x", "x JH, JD AH x", "JH JD AH xx"])
def test_x_without_a_suit_is_not_a_likely_trump(text):
    assert {card.suit for card in completed(EUCHRE, text, "KH") - "JH JD AH"} == {"clubs", "spades"}


def test_x_is_a_card_that_the_seat_plays_and_none_that_another_does():
    text = "3 3 3 4 2H 5H AH 4H 5C AC"
    reading = read_view(fh.Spades(), 0, read_hand("Axx.Kxxx.Jxx.Kxx"), text)
    assert len(reading.small_cards) == 9
    assert reading.small_cards & "2H 5H 4H 5C" == fh.CardSet("2H")


def typed_late(game, rng):
    """A seat's turn late in a deal, with its hand, its actions as text, and the other keywords."""
    while not (whole := play_on(game.deal(**random_deal(game, rng)), rng)).tricks:
        pass
    state = whole.at(len(whole.history) - 2)
    known = told(state, state.to_act)
    text = " ".join(map(str, known.pop("actions")))
    for keyword in guide_of(game).seen:
        if keyword.kind in ("card", "cards") and known.get(keyword.name) is not None:
            cards = known[keyword.name]
            known[keyword.name] = cards if keyword.kind == "card" else list(cards)
    return state, seen_as_dealt(state, state.to_act), text, known


@pytest.mark.parametrize(
    ("name", "preset"), [*cases("presets"), *((name, None) for name in fh.GAMES)]
)
def test_a_small_card_that_was_played_may_be_typed_as_x(name, preset, rng):
    game = fh.game(name, preset)
    state, hand, text, known = typed_late(game, rng)
    played = [card for seat, card in state.history if seat == state.to_act and card in hand]
    small = [card for card in played if str(card.rank) in guide_of(game).small_ranks][:1]
    typed = " ".join(f"x{card.suit[0]}" if card in small else str(card) for card in hand)
    reading = read_view(game, state.to_act, read_hand(typed), text, **known)
    assert (reading.view, reading.small_cards) == (state.view(), fh.CardSet(small))


WORDS = "p 2 two 10 x ? , of h hearts alone next order it up bid JH 9C ♠ premium nil . - \ud800"


@given(st.sampled_from(list(HANDS)), st.lists(st.sampled_from(WORDS.split()), max_size=10))
def test_any_words_give_a_view_or_a_short_error(name, words):
    try:
        found = history(name, " ".join(words), 1, implies_passes=True)
    except (fh.ParseError, fh.DealError) as error:
        assert 0 < len(str(error)) < 300
    else:
        assert history(name, found, 1) == found
