"""Writing Euchre Game Notation."""

import json
from dataclasses import replace

import forehand as fh
import pytest
from forehand import egn
from harness import play_on

from games.euchre.egn_matches import expressible_match, notation
from games.euchre.test_egn import HANDS, MARCH, actions, deal, game
from games.euchre.test_egn import read as read


@pytest.fixture
def path(tmp_path):
    return tmp_path / "out.egn"


def stacked(rules, moves, stock="9H TD QD AC"):
    state = rules.deal(0, hands=HANDS, stock=stock.split())
    for move in moves.split():
        state.apply(move)
    return state


def all_deals(match):
    return [*match.deals] if match.is_over else [*match.deals, match.snapshot()]


def test_a_deal_is_written_in_the_notations_own_terms(path):
    rules = fh.Euchre(go_under=True, partners_best=True, defend_alone=True, loner_score=5)
    moves = "pass pass pass under 9S 9D TS order-alone partner alone AC QH KS JH 9H AH"
    egn.write(path, stacked(rules, moves))
    data = json.loads(path.read_text())
    assert data["metadata"]["ruleset"] == {
        **dict.fromkeys(("std", "go_under", "partners_best", "defend_alone"), True),
        **dict.fromkeys(("canadian", "joker", "allow_no_trump"), False),
        "num_players": 4,
        "min_rank": 9,
        "winning_score": 10,
        "loner_lead": "LEFT_OF_DEALER",
        "loner_march_score": 5,
        "loner_euchred_score": 2,
    }
    (written,) = data["deals"]
    assert list(map(set, written["initialState"]["playerCards"])) == [set(h.split()) for h in HANDS]
    bidding, play = written["phases"]
    assert bidding == {
        "phaseNumber": 0,
        "type": "EUCHRE_BIDDING",
        "calls": ["Order"],
        "isAlone": True,
        "aloneDefender": 3,
        "discard": "Ac",
        "cardExchanges": [
            {"sender": 3, "receiver": 3, "cards": ["9s", "9d", "Ts"]},
            {"receiver": 3, "cards": ["Td", "Qd", "Ac"]},
            {"sender": 2, "receiver": 0, "cards": ["Qh"]},
            {"sender": 0, "receiver": 2, "cards": ["Ks"]},
        ],
    }
    assert play["tricks"] == [["Jh", "9h"], ["Ah"]]


def test_a_turned_joker_makes_the_dealer_the_fourth_to_call(path):
    egn.write(path, stacked(fh.Euchre(joker=True), "spades partner", stock="BJ"))
    (written,) = json.loads(path.read_text())["deals"]
    assert written["initialState"]["upCard"] == "B"
    assert written["phases"][0]["calls"] == ["Pass", "Pass", "Pass", "s"]


def test_any_match_that_it_can_express_reads_back_the_same(path, rng):
    for _ in range(150):
        match = expressible_match(rng, 90)
        egn.write(path, match)
        result = egn.read(path)
        again = result.match
        assert replace(again.game, discard_upcard=match.game.discard_upcard) == match.game
        assert again.game.discard_upcard <= match.game.discard_upcard
        assert (again.scores, again.winners) == (match.scores, match.winners)
        assert again.to_dict()["max_deals"] == match.to_dict()["max_deals"]
        assert not any(result.guessed_discards)
        for ours, theirs in zip(all_deals(match), all_deals(again), strict=True):
            assert (theirs.dealer, theirs.dealt) == (ours.dealer, ours.dealt)
            assert theirs.stock[0] == ours.stock[0]
            is_early = ours.declarer is None and ours.game.go_under and not ours.is_over
            if is_early or "partner" in ours.legal_actions():
                assert theirs.history == ours.history[: len(theirs.history)]
            else:
                assert theirs.history == ours.history


def test_what_is_written_fits_the_schema(path, rng, data_dir):
    jsonschema = pytest.importorskip("jsonschema")
    schema = json.loads((data_dir / "egn" / "egn-schema-v1.json").read_text(encoding="utf-8"))
    validator = jsonschema.Draft7Validator(schema)
    people = [egn.read(file) for file in sorted((data_dir / "egn").glob("*.egn"))]
    for item in [*people, *(expressible_match(rng, 90) for _ in range(60))]:
        egn.write(path, item)
        validator.validate(json.loads(path.read_text()))
        if isinstance(item, egn.Transcript):
            assert egn.read(path) == item


def test_a_transcript_keeps_its_words_and_its_unknown_cards(read, path):
    notes = {"playAnnotations": {"4": ["Draws", "trumps"], "20": ["Done"]}}
    first = deal(play=notes, callAnnotations={"0": ["Bold"], "16": ["Hm"]})
    result = read(game(first, metadata={"title": "Café", "description": "Final"}))
    egn.write(path, result)
    again = egn.read(path)
    assert replace(again, comments=()) == replace(result, comments=())
    assert set(again.comments) == set(result.comments)
    (written,) = json.loads(path.read_text())["deals"]
    assert "discard" not in written["phases"][0]
    assert sorted(written["initialState"]["playerCards"][3]) == ["9s", "Js", "Qs", "Ts"]


def test_a_spectators_transcript_gains_no_cards_by_being_written(read, path, rng):
    for _ in range(40):
        result = read(notation(expressible_match(rng, 60), open_hands=False))
        egn.write(path, result)
        again = egn.read(path)
        assert again.match.scores == result.match.scores
        assert all(old <= new for old, new in zip(result.filled, again.filled, strict=True))


@pytest.mark.parametrize(
    ("options", "moves", "kept"),
    [
        ({"defend_alone": True}, "pass order-alone partner", "pass"),
        ({"go_under": True}, "pass pass pass under 9S", ""),
        ({"go_under": True}, "pass pass pass under 9S 9D TS", "pass pass pass under 9S 9D TS"),
        ({"go_under": True}, "pass " * 5, "pass " * 5),
        ({"partners_best": True}, "order-alone 9D QH", "order-alone 9D QH"),
    ],
)
def test_no_answer_is_made_up_for_a_deal_that_stops_early(path, options, moves, kept):
    egn.write(path, stacked(fh.Euchre(**options), moves))
    assert actions(egn.read(path).match.snapshot()) == kept.strip()


@pytest.mark.parametrize(("target", "limit"), [(1, {"winning_score": 1}), (50, {"num_deals": 3})])
def test_a_match_with_two_limits_gets_the_one_that_ended_it(path, rng, target, limit):
    match = play_on(fh.Euchre(target=target).match(1, max_deals=3), rng, 1000)
    egn.write(path, match)
    ruleset = json.loads(path.read_text())["metadata"]["ruleset"]
    assert {key: ruleset[key] for key in ("winning_score", "num_deals") if key in ruleset} == limit
    assert egn.read(path).match.winners == match.winners != ()


def test_what_it_cannot_express_is_named_and_the_old_file_stays(read, path, rng):
    transcript = read(game(deal(tricks=MARCH)))
    cases = [
        (fh.game("euchre", "british").match(0), "defend_any"),
        (fh.Euchre().match(0, max_deals=3), "target=10 and max_deals=3"),
        (fh.Euchre(players=3).match(0, scores=[0, 0, 1]), "players=3"),
        (play_on(fh.Euchre(target=1000).match(0), rng, 3500), "at most 100 deals"),
        (fh.Spades().match(0), "spades"),
        (replace(transcript, title="x" * 129), "the title is longer than the 128"),
        (replace(transcript, comments=(egn.Comment(0, 0, "x" * 1025),)), "deal 1: a comment"),
        (replace(transcript, comments=(egn.Comment(0, 0, "x"),) * 51), "at most 50 comments"),
    ]
    path.write_text("old")
    for item, message in cases:
        with pytest.raises(fh.RecordError, match=message):
            egn.write(path, item)
    with pytest.raises(TypeError, match="not View"):
        egn.write(path, fh.Euchre().deal(0).view(0))
    assert path.read_text() == "old"
