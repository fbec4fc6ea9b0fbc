import copy
import json
import pickle
import re

import forehand as fh
import pytest
from harness import play_on, random_game, random_match, random_state

OPTIONS = {
    "stick_the_dealer": True,
    "canadian_loner": False,
    "defend_alone": False,
    "lone_lead": "left_of_maker",
    "deck_size": 24,
    "target": 10,
    "discard_upcard": False,
    "players": 4,
    "joker": False,
    "go_under": False,
    "partners_best": False,
    "no_trump": False,
    "defend_any": False,
    "loner_score": 4,
    "loner_euchred_score": 2,
}
HANDS = ["JH KH AH KS AS", "9C TC JD KD AD", "JC QC KC TH QH", "9D 9S TS JS QS"]
STOCK = ["9H", "AC", "TD", "QD"]
# Seat 0 orders, the dealer discards, and seat 0 takes every trick.
MARCH = "order 9D JH JD TH 9H AH 9C QH 9S KH TC JC TS AS KD QC JS KS AD KC QS"


def deal(count=22, **changes):
    return {"hands": HANDS, "stock": STOCK, "actions": MARCH.split()[:count]} | changes


def state_record(**changes):
    head = {"format": 1, "kind": "state", "game": "euchre", "options": OPTIONS}
    return head | {"dealer": 3, "scores": [4, 7, 4, 7]} | deal(5) | changes


def match_record(**changes):
    head = {"format": 1, "kind": "match", "game": "euchre", "options": OPTIONS}
    start = {"seed": str(2**64 - 1), "dealer": 3, "scores": [4, 7, 4, 7], "max_deals": 50}
    return head | start | {"deals": [deal(), deal(0, actions=["pass"])]} | changes


def refused(record, message):
    with pytest.raises(fh.RecordError, match=re.escape(message)):
        fh.from_dict(record)


def test_a_state_has_the_documented_record():
    game = fh.Euchre(lone_lead="left_of_maker")
    state = game.deal(hands=HANDS, stock=STOCK, scores=(4, 7, 4, 7))
    for action in MARCH.split()[:5]:
        state.apply(action)
    assert state.to_dict() == state_record()
    assert fh.from_dict(state_record()) == state


def test_a_match_plays_its_recorded_cards_and_then_its_seeds():
    match = fh.from_dict(match_record())
    assert match.scores == (6, 7, 6, 7)
    assert match.to_act == 2
    assert match.to_dict() == match_record()
    while len(match.deals) < 2:
        match.apply(match.legal_actions()[0])
    assert match.snapshot().dealt == fh.Euchre().deal(2**64 - 1, index=2).dealt


def test_states_and_matches_come_back_equal(name, rng):
    for _ in range(15):
        game = random_game(name, rng)
        steps = rng.choice((0, 3, 40, 90, None))
        match = play_on(game.match(**random_match(game, rng)), rng, steps)
        for item in (random_state(game, rng), match, match.snapshot()):
            record = item.to_dict()
            assert json.loads(json.dumps(record)) == record
            assert fh.from_dict(record) == item
            assert fh.from_dict(record).to_dict() == record
            assert pickle.loads(pickle.dumps(item)) == item


def test_a_restored_match_plays_on_like_the_original(name, rng):
    match = play_on(fh.game(name).match(5, max_deals=4), rng, 30)
    restored = fh.from_dict(match.to_dict())
    while not match.is_over:
        action = rng.choice(match.legal_actions())
        match.apply(action)
        restored.apply(action)
    assert restored == match
    assert restored.winners == match.winners


def test_a_match_records_the_pot_and_bags_that_it_began_with():
    record = fh.Preference().match(1, scores=(-30, 0, 0), pot=30).to_dict()
    assert (record["scores"], record["pot"], record["max_deals"]) == ([-30, 0, 0], 30, 12)
    assert fh.Spades().match(1, bags=(3, 9, 3, 9)).to_dict()["bags"] == [3, 9, 3, 9]
    assert fh.Preference().deal(1, pot=70).to_dict()["pot"] == 70


def test_other_spellings_read_the_same():
    def respell(texts):
        return [text.swapcase().replace("t", "10") for text in texts]

    record = state_record(kind="STATE", game="Euchre", options={"lone_lead": "LEFT_OF_MAKER"})
    record |= {key: respell(record[key]) for key in ("hands", "stock", "actions")}
    assert fh.from_dict(record) == fh.from_dict(state_record())


@pytest.mark.parametrize("make", [state_record, match_record])
def test_every_field_is_needed(make):
    for key in make():
        refused({k: v for k, v in make().items() if k != key}, f"{key!r} is missing")


@pytest.mark.parametrize("make", [state_record, match_record])
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2, "kind": "new", "more": 1}, "upgrade forehand"),
        ({"format": 0}, "format must be 1, not 0"),
        ({"format": True}, "format must be a whole number, not true"),
        ({"kind": "deal"}, "unknown kind 'deal'"),
        ({"game": "skat"}, "unknown game 'skat'"),
        ({"pot": 10}, "unknown field 'pot'"),
        ({"options": {"wild": True}}, "options: unknown option 'wild'"),
        ({"options": {"name": "pitch"}}, "options: unknown option 'name'"),
        ({"options": {"deck_size": 25}}, "deck_size"),
        ({"options": {"target": "10"}}, "target"),
        ({"options": {"target": 10.0}}, "target"),
        ({"options": {"defend_alone": 1}}, "defend_alone"),
        ({"dealer": 4}, "dealer"),
        ({"dealer": None}, "dealer must be a whole number, not null"),
        ({"scores": [0, 0]}, "scores must have 4 entries"),
        ({"scores": [1, 0, 2, 0]}, "scores"),
        ({"scores": [10**5000] * 4}, "scores is too large"),
    ],
)
def test_damage_to_the_rules_or_context_is_named(make, change, message):
    refused(make(**change), message)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hands": HANDS[:3]}, "hands must have 4 entries"),
        ({"hands": [None, *HANDS[1:]]}, "each entry of hands must be text"),
        ({"hands": ["JH KH AH KS", *HANDS[1:]]}, "hands and stock leave out AS"),
        ({"hands": ["JH KH AH KS ZZ", *HANDS[1:]]}, "hands, seat 0: "),
        ({"hands": ["JH KH AH KS 9C", *HANDS[1:]]}, "hands and stock: "),
        ({"hands": ["JH KH AH KS 2S", *HANDS[1:]]}, "hands and stock: "),
        ({"hands": ["JH KH AH KS", "AS " + HANDS[1], *HANDS[2:]]}, "hands and stock: "),
        ({"stock": STOCK[:3]}, "hands and stock leave out QD"),
        ({"stock": ["9H", None, "TD", "QD"]}, "each entry of stock must be text"),
        ({"stock": ["9H", "9H", "TD", "QD"]}, "hands and stock: "),
        ({"actions": ["order", "9D", "JH", "AD"]}, "action 4 ('AD'): seat 1 must follow"),
        ({"actions": ["order", "?"]}, "action 2 ('?'): "),
        ({"actions": [24]}, "each entry of actions must be text, not 24"),
        ({"actions": "order"}, "actions must be a list"),
        ({"actions": [*MARCH.split(), "pass"]}, "action 23 ('pass'): "),
        ({"trump": "hearts"}, "unknown field 'trump'"),
    ],
)
def test_damage_to_a_deal_is_named(change, message):
    refused(state_record(**change), message)
    refused(match_record(deals=[deal(**change)]), f"deal 1: {message}")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        *[({"seed": seed}, "seed must be") for seed in (7, "-1", "", "1_0", "٧", str(2**64))],
        ({"max_deals": 0}, "max_deals"),
        ({"max_deals": None}, "max_deals must be a whole number"),
        ({"max_deals": 1}, "deal 2: the match was already over"),
        ({"scores": [9, 0, 9, 0]}, "deal 2: the match was already over"),
        ({"scores": [10, 0, 10, 0]}, "scores"),
        ({"deals": [deal(21), deal(0)]}, "deal 1: it is not finished"),
        ({"deals": [deal(), deal(0, actions=["hearts"])]}, "deal 2: action 1 ('hearts')"),
        ({"deals": [deal(), []]}, "deal 2: a deal must be an object"),
        ({"deals": [deal()] * 100_001}, "at most 100,000"),
    ],
)
def test_damage_to_a_match_is_named(change, message):
    refused(match_record(**change), message)


def places(value, path=()):
    """The path to every value inside a record."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 2)):
            yield (*path, key)
            yield from places(value[key], (*path, key))


def test_junk_anywhere_is_a_short_record_error(name, rng):
    game = fh.game(name)
    junk = [1.5, float("nan"), "junk", "\ud800", "x" * 10**5, -(10**5000), [[1]], {1: 2}, b"JH"]
    match = play_on(game.match(1), rng, 9)
    for item in (match, match.snapshot(), match.view()):
        for *parents, key in places(item.to_dict()):
            for value in junk:
                record = inner = item.to_dict()
                for parent in parents:
                    inner = inner[parent]
                inner[key] = value
                with pytest.raises(fh.RecordError) as caught:
                    fh.from_dict(record)
                assert len(str(caught.value).encode()) < 400


@pytest.mark.parametrize("value", [None, "{}", [], fh.Euchre()])
def test_a_record_must_be_a_dict(value):
    with pytest.raises(TypeError, match="dict"):
        fh.from_dict(value)


def test_a_record_shares_nothing_with_its_object():
    record = copy.deepcopy(match_record())
    match = fh.from_dict(record)
    assert record == match_record()
    match.to_dict()["options"]["target"] = 1
    assert match.to_dict() == match_record()


def test_a_damaged_pickle_is_refused():
    data = pickle.dumps(fh.from_dict(state_record()))
    assert b"_records" not in data
    with pytest.raises(fh.RecordError, match="action 1"):
        pickle.loads(data.replace(b"order", b"clubs"))
