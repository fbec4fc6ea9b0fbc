"""Positions entered a click at a time, and advice on them."""

import forehand as fh
import pytest
from forehand.games._guide import as_counted, guide_of
from forehand.web.ask import Position
from harness import play_on, random_deal, random_game

EUCHRE = {"game": "euchre", "hand": "JH JD AH KH QH", "upcard": "9H"}


def text(value, kind, game):
    if kind == "number per team":
        value = value[: len(set(game.teams))]
    return " ".join(map(str, value)) if isinstance(value, tuple | list) else str(value)


def as_clicked(state, later):
    """The query for seat 0, which already has all that the seat sees by the time of `later`."""
    game, guide, record = state.game, guide_of(state.game), later.view(0).to_dict()
    query = {f"rule.{name}": str(value) for name, value in game.options.items()}
    scores = [as_counted(game, score) for score in state.scores]
    query |= {"game": game.name, "dealer": str(state.dealer), "hand": str(state.dealt[0])}
    query["scores"] = text(scores, "number per team", game)
    for keyword in (*guide.seen, *guide.carried):
        if record.get(keyword.name) is not None:
            query[keyword.name] = text(record[keyword.name], keyword.kind, game)
    gifts = [each["card"] for each in later.table(0)["discards"] if each["to"] == 0]
    opening = len(state.table(0)["calls"]) + len(state.table(0)["discards"])
    history = enumerate(state.view(0).history)
    seen = [
        str(action)
        for place, (seat, action) in history
        if action is not None and not (place < opening and seat != 0 and action in gifts)
    ]
    return query | {"actions": " ".join(seen), "received": " ".join(filter(None, gifts))}


def is_due_a_hidden_card(state):
    if state.phase != "discard" or state.to_act == 0:
        return False
    return state.child(state.legal_actions()[0]).table(None)["discards"][-1]["card"] is None


def test_any_position_can_be_entered_without_its_hidden_cards(name, rng):
    for _ in range(10):
        game = random_game(name, rng)
        end = play_on(game.deal(**random_deal(game, rng)), rng)
        for most in (min(12, len(end.history)), len(end.history)):
            place = rng.randint(0, most)
            while is_due_a_hidden_card(end.at(place)):
                place += 1
            state = end.at(place)
            data = Position(as_clicked(state, state)).data()
            assert (data["needed"], data["problem"]) == (None, None)
            assert data["table"] == state.table(0)
            if not state.is_over:
                assert end.history[place][1] in data["choices"]


def test_what_was_seen_later_does_not_stand_in_the_way_of_an_undo():
    end = fh.Klabberjass().deal(1)
    end.apply("take")
    data = Position(as_clicked(end.at(0), end)).data()
    assert data["table"] == end.at(0).table(0)
    assert [reason.split()[0] for reason in data["unused"]] == ["draw", "bottom"]


def test_each_thing_is_asked_for_when_the_rules_need_it(api):
    def needed(**query):
        data = api("POST", "position", **query)
        sizes = {keyword["name"]: keyword["size"] for keyword in data["keywords"]}
        return data["needed"], sizes.get(data["needed"])

    assert needed(game="euchre") == needed(game="euchre", hand="JH JD") == ("hand", 5)
    assert needed(game="euchre", hand=EUCHRE["hand"]) == ("upcard", 1)
    assert needed(**EUCHRE) == (None, None)
    assert needed(game="oh_hell", number=7) == ("hand", 3)
    assert needed(game="spades", preset="online", scores="0 150") == (None, None)
    assert needed(game="spades", preset="online", scores="0 150", actions="look") == ("hand", 13)
    hearts = {"game": "hearts", "hand": "3C 9C KC 4D 7D AD 3H JH QH AH 5S QS KS"}
    assert needed(**hearts, actions="QS KS AH") == ("received", 3)
    assert needed(**hearts, actions="QS KS AH", received="4C 5C 6C") == ("leader", None)


def test_a_dealer_who_turned_the_joker_calls_before_the_hand_counts():
    query = EUCHRE | {"preset": "british", "dealer": "0", "upcard": "BJ"}
    blind, seen = (Position(query | {"actions": actions}).data() for actions in ("", "hearts"))
    assert (blind["problem"], blind["table"]["hand"]) == (None, [])
    assert blind["choices"] == ["clubs", "diamonds", "hearts", "spades"]
    assert seen["table"]["hand"] == EUCHRE["hand"].split()


def test_a_match_of_a_fixed_length_takes_the_deals_that_are_left():
    query = {"game": "oh_hell", "number": "9", "hand": "AS", "upcard": "2S", "deals_left": "9"}
    assert Position(query).view.deals_left == 9


def test_others_are_offered_only_what_they_could_do(api):
    def choices(actions):
        return api("POST", "position", **EUCHRE, actions=actions)["choices"]

    assert choices("pass") == ["pass", "order", "order-alone"]
    assert choices("order") == choices("order ?") == ["JD", "JH", "QH", "KH", "AH"]
    assert set(choices("order JH")) == fh.Euchre().deck - "JH JD AH KH QH 9H"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"actions": "order JH AH"}, "AH"),
        ({"actions": "waffle"}, "waffle"),
        ({"actions": "pass " * 300}, "at most 255"),
        ({"hand": "JH JD AH KH 2C"}, "2C"),
        ({"hand": "a fine one"}, "fine"),
        ({"dealer": "7"}, "seat 7"),
        ({"scores": "1 2 3"}, "2 numbers"),
        ({"scores": "x y"}, "whole number"),
    ],
)
def test_an_impossible_position_is_explained(api, change, cause):
    assert cause in api("POST", "position", **EUCHRE | change)["problem"]
    assert cause in api.refusal(400, "POST", "advice", **EUCHRE | change)


@pytest.mark.parametrize("space", [" ", "\t", "\u00a0", "\x1c"])
def test_a_number_may_have_any_space_around_it(space):
    assert Position(EUCHRE | {"dealer": f"{space}2{space}"}).view.dealer == 2


def test_advice_on_the_five_best_trumps(api):
    data = api("POST", "advice", **EUCHRE, scores="6 9")
    alone = data["advice"]["estimates"][0]
    # The lone march is certain, and its four points win the match.
    assert (alone["action"], alone["win_chance"], alone["tricks"]) == ("order-alone", 1, 5)
    assert alone["payoffs"] == [[4, 1]]
    assert data["odds"][0] == dict.fromkeys(EUCHRE["hand"].split(), 1)
    assert [sum(odds.values()) for odds in data["odds"]] == pytest.approx([5] * 4)


def test_out_of_turn_there_are_odds_but_no_advice(api):
    data = api("POST", "advice", **EUCHRE, actions="order JH")
    assert data["advice"] is None
    assert data["odds"][3]["9H"] == 1
