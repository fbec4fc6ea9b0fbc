"""What a seat or a spectator is sent does not change when the cards hidden from them do."""

import forehand as fh
import pytest
from games import SPECS
from harness import play_on, random_deal, random_game, random_match, steered_action


def as_match(state):
    """A match whose first deal is `state`, which may be over."""
    record = state.game.match(0, dealer=state.dealer, max_deals=1).to_dict()
    deal = {key: state.to_dict()[key] for key in ("hands", "stock", "actions")}
    return fh.from_dict(record | {"deals": [deal]})


def first_deal(game, rng):
    """The start of a match's first deal, often with stacked cards."""
    keywords = random_deal(game, rng)
    if SPECS[game.name].is_numbered:  # The stacked cards would fit only that number's hands.
        keywords = {"seed": keywords["seed"], "dealer": keywords["dealer"]}
    return as_match(game.deal(**keywords)).snapshot()


def stops(state, rng):
    """The deal at two points before the first lead, where most secrets are, and at one more."""
    opening = sum(state.at(n).phase != "play" for n in range(len(state.history)))
    return [state.at(rng.randint(0, most)) for most in (opening, opening, len(state.history))]


def assert_keeps_secrets(state, seeds=(1,)):
    match = as_match(state)
    watched = (state.table(None), match.table(None), match.events(None))
    for seat in range(state.game.players):
        view = state.view(seat)
        assert view.table() == state.table(seat)
        for seed in seeds:
            # Whatever a seat cannot tell apart, neither can a spectator.
            other = view.sample(seed)
            twin = as_match(other)
            assert other.table(seat) == state.table(seat)
            assert twin.table(seat) == match.table(seat)
            assert twin.events(seat) == match.events(seat)
            assert (other.table(None), twin.table(None), twin.events(None)) == watched


def test_hidden_cards_change_nothing_under_any_options(name, rng):
    for _ in range(12):
        game = random_game(name, rng)
        for state in stops(play_on(first_deal(game, rng), rng), rng):
            assert_keeps_secrets(state)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("euchre", {"go_under": True, "partners_best": True, "discard_upcard": True}),
        ("pitch", {"points": 10, "partnerships": True}),
        ("pitch", {"draw": True, "players": 6}),
        ("spades", {"blind_nil": True, "blind_behind": None, "blind_pass": 2}),
        ("preference", {"players": 4}),
        ("klabberjass", {}),
        ("hearts", {}),
    ],
)
def test_hidden_cards_change_nothing_at_any_step_of_an_exchange(name, options, rng):
    game = fh.game(name, **options)
    for _ in range(3):
        state = first_deal(game, rng)
        while state.phase in ("call", "discard"):
            state.apply(steered_action(state, rng))
            assert_keeps_secrets(state)


def test_a_blind_dealer_is_sent_no_cards_until_the_call():
    state = fh.Euchre(joker=True).deal(1, hands=[None, None, None, "9H TH JH QH KH"], stock="BJ")
    assert_keeps_secrets(state)
    match = as_match(state)
    assert (match.table(3)["hand"], match.table(0)["blind"]) == ([], [3])
    match.apply("hearts")
    look = match.events(3)[-1]
    assert (look["type"], look["cards"]) == ("look", ["JH", "KH", "QH", "TH", "9H"])
    assert match.events(1)[-1]["cards"] is None


@pytest.mark.parametrize("hand", ["AS KS QS 9S 8S 7S 6S 2H 3H", "AS KS QS 9S 8S 7S 6S 5S 4S"])
def test_the_trumps_that_a_ten_point_declarer_finds_are_not_counted_for_the_others(hand):
    game = fh.Pitch(points=10, partnerships=True)
    for seed in range(4):
        state = game.deal(seed, hands=[hand, None, None, None])
        for call in ("bid7", "pass", "pass", "pass", "spades"):
            state.apply(call)
        assert state.table(0)["hand_sizes"][0] == len(state.hand(0))
        assert state.table(1)["hand_sizes"][0] is None
        assert_keeps_secrets(state, seeds=range(4))


def test_a_gift_is_unknown_to_its_receiver_until_it_arrives():
    match = fh.Hearts().match(1)
    given = [str(card) for card in match.view(0).hand][2::-1]
    for card in given:
        match.apply(card)
    gifts = [event for event in match.events(1) if event["type"] == "give"]
    assert [(gift["card"], gift["to"]) for gift in gifts] == [(None, 1)] * 3
    assert [event["card"] for event in match.events(0)[1:]] == given
    while match.snapshot().phase == "discard":
        match.apply(match.legal_actions()[0])
    taken = {e["seat"]: e["cards"] for e in match.events(1) if e["type"] == "take"}
    assert sorted(taken.pop(1)) == sorted(given)
    assert taken == {0: None, 2: None, 3: None}


def test_the_seed_and_the_deals_to_come_change_nothing(name, rng):
    game = random_game(name, rng)
    match = play_on(game.match(**random_match(game, rng)), rng, steps=90)
    other = fh.from_dict(match.to_dict() | {"seed": "5"})
    for seat in (None, 0):
        assert (other.table(seat), other.events(seat)) == (match.table(seat), match.events(seat))
