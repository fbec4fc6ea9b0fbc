import csv
import dataclasses
import json
import re

import forehand as fh
import pytest
from forehand import egn

from games.euchre.egn_matches import expressible_match, notation

# Seat 3 deals and turns up 9h. With hearts as trump, seat 0 takes every trick.
HANDS = ["Jh Ah Kh As Ks", "Jd Ad Kd 9c Tc", "Qh Th Jc Qc Kc", "9s Ts Js Qs 9d"]
MARCH = "Jh Jd Th 9h, Ah 9c Qh 9s, Kh Tc Jc Ts, As Kd Qc Js, Ks Ad Kc Qs"
LONE_MARCH = "Jh Jd 9h, Ah 9c 9s, Kh Tc Ts, As Kd Js, Ks Ad Qs"


def deal(calls="Order", tricks=MARCH, hands=None, start=(), play=(), **bidding):
    state = {"dealer": 3, "upCard": "9h", **dict(start)}
    if hands:
        state["playerCards"] = [hand.split() for hand in hands]
    phases = [{"type": "EUCHRE_BIDDING", "calls": calls.split(), **bidding}]
    if tricks:
        lists = [trick.split() for trick in tricks.split(",")]
        phases.append({"type": "TRICK_PLAY", "tricks": lists, **dict(play)})
    return {"initialState": state, "phases": phases}


def game(*deals, metadata=(), **ruleset):
    head = {"players": list("SWNE"), "initialScore": [0, 0], "ruleset": ruleset, **dict(metadata)}
    return {"fileType": "Euchre Game Notation", "version": "1.4", "metadata": head, "deals": deals}


@pytest.fixture
def read(tmp_path):
    def read(data):
        path = tmp_path / "game.egn"
        path.write_text(json.dumps(data, indent=1))
        return egn.read(path)

    return read


@pytest.fixture
def refused(read):
    def refused(data, message):
        with pytest.raises(fh.RecordError, match=re.escape(message)):
            read(data)

    return refused


def actions(state):
    return " ".join(str(action) for _, action in state.history)


def test_games_that_people_played_replay_to_their_scores(data_dir):
    with open(data_dir / "egn" / "scores.tsv", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert len(rows) == 11
    for row in rows:
        (match,) = fh.load(data_dir / "egn" / row["file"])
        assert match.is_over, row
        assert len(match.deals) == int(row["deals"]), row
        assert match.scores == (int(row["seats_0_2"]), int(row["seats_1_3"])) * 2, row
        assert fh.from_dict(match.to_dict()) == match


def test_hands_are_rebuilt_from_the_tricks(read):
    result = read(game(deal(), metadata={"initialScore": [8, 3]}))
    (state,) = result.match.deals
    assert (result.match.scores, result.match.winners) == ((10, 3, 10, 3), (0, 2))
    assert state.dealt[:3] == tuple(map(fh.CardSet, HANDS[:3]))
    assert state.history[1] == (3, "9D")
    assert result.filled == (fh.CardSet("9D TD QD AC"),)
    assert result.guessed_discards == (True,)


@pytest.mark.parametrize("known", [{"discard": "Ac"}, {"hands": ["", "", "", "Ac"]}])
def test_a_discard_that_is_given_or_follows_is_no_guess(read, known):
    result = read(game(deal(**known)))
    assert result.match.deals[0].history[1] == (3, "AC")
    assert (result.filled, result.guessed_discards) == ((fh.CardSet("9D TD QD"),), (False,))


def test_partly_known_cards_are_honoured(read):
    state = read(game(deal(discard="Qx"))).match.deals[0]
    assert state.history[1] == (3, "QD")
    hands = ["Xx", "Jx Xd Xd Xc Xc", "", "Xc Xx Xs"]
    assert read(game(deal(hands=hands))).match.deals[0].history[1] == (3, "AC")


def test_a_dealers_hand_may_include_the_upcard(read):
    state = read(game(deal(hands=[*HANDS[:3], "9s Ts Js Qs 9h"], discard="9d"))).match.deals[0]
    assert state.dealt == tuple(map(fh.CardSet, HANDS))


def test_unseen_cards_respect_voids(read):
    # Three seats show out of trumps, so the maker and the kitty must have them all.
    result = read(game(deal("Pass Pass Pass Pass s", "Js 9c 9d Td")))
    state = result.match.snapshot()
    trumps = fh.CardSet("JC 9S TS QS KS AS")
    assert all(state.dealt[seat].isdisjoint(trumps) for seat in (1, 2, 3))
    assert len(result.filled[0]) == 19


def test_a_lone_defender_and_the_answers_before(read):
    tricks = "Jh 9h, Ah 9s, Kh Ts, As Js, Ks Qs"
    data = game(deal(tricks=tricks, isAlone=True, aloneDefender=3), defend_alone=True)
    state = read(data).match.deals[0]
    assert actions(state).startswith("order-alone partner alone ")
    assert (state.sitting_out, state.points()) == ((1, 2), (4, 0, 4, 0))
    data = game(deal(tricks=LONE_MARCH, isAlone=True, aloneDefender=-1), defend_alone=True)
    assert actions(read(data).match.deals[0]).startswith("order-alone partner partner ")


@pytest.mark.parametrize(("rule", "leader"), [("LEFT_OF_DEALER", 0), ("LEFT_OF_LONER", 2)])
def test_the_lone_lead_and_a_dealer_who_sits_out(read, rule, leader):
    data = game(deal("Pass Order", "As", isAlone=True, discard="9d"), loner_lead=rule)
    state = read(data).match.snapshot()
    assert state.history == ((0, "pass"), (1, "order-alone"), (leader, "AS"))
    assert "9D" in state.hand(3)


@pytest.mark.parametrize(
    ("ruleset", "options"),
    [
        ({}, {}),
        ({"std": False, "canadian": True}, {"stick_the_dealer": False, "canadian_loner": True}),
        ({"min_rank": 8}, {"deck_size": 28}),
        ({"min_rank": 7, "winning_score": 5}, {"deck_size": 32, "target": 5}),
        ({"winning_score": 5.0}, {"target": 5}),
        ({"num_deals": 8}, {"target": 10**9}),
        ({"num_deals": 8, "winning_score": 0}, {"target": 10**9}),
        ({"joker": True, "go_under": True}, {"joker": True, "go_under": True}),
        ({"partners_best": True}, {"partners_best": True}),
        ({"allow_no_trump": True}, {"no_trump": True}),
        ({"loner_march_score": 5}, {"loner_score": 5}),
        ({"loner_euchred_score": 4}, {"loner_euchred_score": 4}),
        ({"farmers": True, "fast_break": True, "four_trick_tokens": True}, {}),
        ({"joker": True, "allow_no_trump": True}, {"joker": True}),
        ({"joker": False, "num_players": 4, "loner_march_score": 4}, {}),
    ],
)
def test_rule_settings_become_options(read, ruleset, options):
    assert read(game(deal(), **ruleset)).match.deals[0].game == fh.Euchre(**options)


def test_a_fixed_number_of_deals_goes_past_ten_points(read):
    thrown_in = deal("Pass " * 8, "", start={"dealer": 0})
    data = game(deal(), thrown_in, metadata={"initialScore": [9, 12]}, num_deals=2, std=False)
    match = read(data).match
    assert (match.scores, match.winners) == ((11, 12, 11, 12), (1, 3))


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("num_players", 5),
        ("loner_march_score", 0),
        ("loner_euchred_score", 101),
        ("farmers", 1),
        ("min_rank", 6),
        ("loner_lead", "LONER"),
        ("winning_score", 0),
        ("num_deals", -1),
        ("std", "false"),
        ("blind_loner", False),
    ],
)
def test_settings_that_we_lack_are_refused_by_name(refused, setting, value):
    refused(game(deal(), **{setting: value}), setting)


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (deal("Pass Order Pass"), "call 3: "),
        (deal("Pass " * 4 + "h"), "call 5: "),
        (deal("Pass " * 8, ""), "call 8: "),
        (deal("Pass"), "nobody has made trump"),
        (deal("Pass " * 4 + "n"), "allow_no_trump"),
        (deal("x"), "cannot read the call 'x'"),
        (deal(tricks="Jh 9c Th 9h, Ah Jd"), "trick 1: seat 1 must follow"),
        (deal(tricks="Jh 9c", hands=HANDS), "trick 1: seat 1 must follow"),
        (deal(tricks="Jh Jd Th 9s", discard="9d"), "trick 1: seat 3 must follow"),
        (deal(tricks="Jh Jd Th 9h, Jh"), "trick 2: JH is played twice"),
        (deal(tricks="Jh Jd Th, Ah"), "trick 1: it has 3 cards, but 4 seats play"),
        (deal(isAlone=True), "trick 1: it has 4 cards, but 3 seats play"),
        (deal(tricks="9h"), "9H is the upcard"),
        (deal(discard="9h"), "discard: 9H is also played"),
        (deal(discard="Qs"), "discard: QS is also played"),
        (deal("Pass " * 4 + "s", "", discard="Qs"), "the dealer cannot discard"),
        (deal(tricks="Jh Xx"), "trick 1: the card must be known"),
        (deal(tricks="B"), "joker"),
        (deal(tricks="At"), "generic suit"),
        (deal(tricks="7h"), "'7h' is not in the deck"),
        (deal(hands=["Jd"]), "seat 0 and seat 1 both have JD"),
        (deal(hands=["Ac"]), "seat 0 has too many cards"),
        (deal(hands=["Jh Jh"]), "playerCards of seat 0: JH is there twice"),
        (deal(hands=["Xc"]), "no way of dealing"),
        (deal(start={"upCard": "R"}), "upCard: 'R' names a bower"),
        (deal(start={"dealer": 4}), "dealer must be a seat"),
        (deal(play={"initialLead": 1}), "initialLead is seat 1"),
        (deal(tricks=LONE_MARCH, isAlone=True, aloneDefender=1), "defend_alone"),
        (deal(cardExchanges=[{"receiver": 0, "cards": ["9c"]}]), "needs partners_best"),
        (deal(alone=True), "unknown field 'alone'"),
        (deal(callAnnotations={"first": ["?"]}), "callAnnotations"),
        ("AAEC", "condensed"),
    ],
)
def test_a_bad_deal_is_named_with_its_fault(refused, bad, message):
    first = deal("Pass " * 4 + "h", MARCH.replace("9h", "9d"), start={"dealer": 2, "upCard": "Ac"})
    refused(game(first, bad), message)
    refused(game(first, bad), "deal 2: ")


def test_faults_between_deals(refused):
    second = deal(tricks="", start={"dealer": 0}) | {"dealNumber": 1}
    refused(game(deal(), deal()), "deal 2: the dealer is seat 3, but the deal has passed to seat 0")
    refused(game(deal(tricks="Jh"), second), "deal 1: it is not finished")
    refused(game(deal(), second, winning_score=2), "deal 2 (dealNumber 1): the game was already")
    refused(game(metadata={"initialScore": [10, 0]}), "initialScore")
    refused(game(deal(), metadata={"finalScore": [2, 1]}, winning_score=2), "finalScore")


@pytest.mark.parametrize("final", [[10, 0], [11, 0]])
def test_a_final_score_may_stop_at_the_target(read, final):
    data = game(deal(), metadata={"initialScore": [9, 0], "finalScore": final})
    assert read(data).match.scores == (11, 0, 11, 0)


def test_other_files_are_refused(refused, tmp_path):
    refused(game() | {"version": "2.0", "new": 1}, "upgrade forehand")
    refused(game() | {"fileType": "Euchre Match Notation"}, "fileType")
    refused([game()], "must be an object")
    path = tmp_path / "other.EGN"
    for text, message in [("", "empty"), ("{}", "fileType"), ('{\n"a" 1}', "at line 2")]:
        path.write_text(text)
        for attempt in (egn.read, lambda path: list(fh.load(path))):
            with pytest.raises(fh.RecordError, match=message):
                attempt(path)
    path.write_text(f"{json.dumps(game())}\n{{}}")
    with pytest.raises(fh.RecordError, match="line 2: the file goes on"):
        egn.read(path)


def test_an_unfinished_game_stops_where_the_file_does(read):
    assert read(game()).match.snapshot().history == ()
    state = read(game(deal(hands=HANDS) | {"phases": []})).match.snapshot()
    assert (state.history, state.dealt) == ((), tuple(map(fh.CardSet, HANDS)))
    result = read(game(deal(tricks="")))
    assert (result.match.snapshot().phase, result.guessed_discards) == ("discard", (False,))
    assert actions(read(game(deal(tricks="Jh,", discard="Ac"))).match.snapshot()) == "order AC JH"
    result = read(game(deal()))
    assert (result.match.snapshot().dealer, result.match.to_act, len(result.filled)) == (0, 1, 1)


def test_other_spellings_and_older_versions_read_the_same(read):
    plain = read(game(deal(hands=HANDS[:1], discard="9d"))).match
    tricks = MARCH.replace("Jh Jd Th", "R L 10H").replace("9c", "Nc").replace("As", "as")
    start = {"player_cards": [HANDS[0].split(), [], [], []], "kitty": ["", "", ""]}
    old = deal("o", tricks, start=start, play={"initialLead": 0}, discard="9D")
    old["alternativeLines"] = [{"branchIndex": 0, "phases": []}]
    assert read(game(old, metadata={"matchId": "1"}) | {"version": "1.0.0"}).match == plain


@pytest.mark.parametrize("file", ["GAME.EGN", "game.json"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_load_yields_the_one_match(read, tmp_path, file, encoding):
    expected = read(game(deal())).match
    text = json.dumps(game(deal(), metadata={"title": "Café [1]"}), indent=2, ensure_ascii=False)
    (tmp_path / file).write_text(text, encoding, newline="\r\n")
    assert list(fh.load(tmp_path / file)) == [expected]


def test_names_and_comments(read):
    notes = {"playAnnotations": {"4": ["[!]Draws", "trumps"], "20": ["Done"]}}
    players = ["South", {"name": "West", "playerIds": []}, "N\ud800"]
    data = game(
        deal(play=notes, callAnnotations={"0": ["Bold"]}),
        metadata={"title": "Final", "players": players},
    )
    result = read(data)
    assert (result.title, result.description) == ("Final", "")
    assert result.players == ("South", "West", "N?", "")
    found = [(comment.deal, comment.action, comment.text) for comment in result.comments]
    assert found == [(0, 0, "Bold"), (0, 6, "[!]Draws"), (0, 6, "trumps"), (0, None, "Done")]
    assert result.match.deals[0].history[6] == (0, "AH")
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.title = ""


def test_what_a_spectator_saw_of_any_match_is_enough(read, rng):
    for _ in range(120):
        match = expressible_match(rng, 90)
        data = notation(match, open_hands=False)
        result = read(data)
        assert (result.match.scores, result.match.winners) == (match.scores, match.winners)
        ours = [*match.deals, match.snapshot()]
        theirs = [*result.match.deals, result.match.snapshot()]
        for state, rebuilt, filled in zip(ours, theirs, result.filled, strict=False):
            assert rebuilt.trick == state.trick
            assert [t.plays for t in rebuilt.tricks] == [t.plays for t in state.tricks]
            # A card that was seen may have come from the kitty or the partner.
            if not (state.game.go_under or state.game.partners_best):
                assert [h - filled for h in rebuilt.dealt] == [h - filled for h in state.dealt]
    assert read(data) == result


@pytest.mark.parametrize(
    ("tricks", "bidding"),
    [
        (MARCH, {}),
        (LONE_MARCH, {"isAlone": True}),
        ("Jh 9h, Ah 9s, Kh Ts, As Js, Ks Qs", {"isAlone": True, "aloneDefender": 3}),
    ],
)
def test_a_play_is_keyed_in_fours_however_many_seats_play(read, tricks, bidding):
    notes = {
        str(4 * number + place): [card.upper()]
        for number, trick in enumerate(tricks.split(","))
        for place, card in enumerate(trick.split())
    }
    data = deal(tricks=tricks, play={"playAnnotations": notes}, **bidding)
    result = read(game(data, defend_alone=True))
    history = result.match.deals[0].history
    assert len(result.comments) == len(notes)
    assert [history[c.action][1] for c in result.comments] == [c.text for c in result.comments]


def test_a_comment_on_an_empty_place_is_kept_and_is_on_no_card(read):
    notes = {"playAnnotations": {"3": ["Nobody"], "5": ["Not yet"], "8": ["Later"]}}
    result = read(game(deal(tricks="Jh Jd 9h, Ah", isAlone=True, play=notes)))
    assert [comment.action for comment in result.comments] == [None, None, None]


@pytest.mark.parametrize(
    ("data", "action"),
    [
        (deal(discard="9d"), 1),
        (deal(), 1),
        (deal("Pass Pass Order", "", discard="9d"), 3),
        # The defenders' two answers come between the call and the discard.
        (deal(tricks=LONE_MARCH, isAlone=True, discard="9d"), 3),
        (deal(tricks=""), None),
        (deal("Pass " * 4 + "s", "Js"), None),
        (deal("Pass Order", "As", isAlone=True), None),
    ],
)
def test_key_16_is_the_discard_if_there_is_one(read, data, action):
    data["phases"][0]["callAnnotations"] = {"16": ["Why?"]}
    result = read(game(data, defend_alone=True))
    assert result.comments == (egn.Comment(0, action, "Why?"),)
    if action is not None:
        state = (*result.match.deals, result.match.snapshot())[0]
        assert state.at(action).phase == "discard"


def test_an_empty_initial_score_is_nothing_each(read, refused):
    assert read(game(deal(), metadata={"initialScore": []})).match.scores == (2, 0, 2, 0)
    refused(game(deal(), metadata={"initialScore": [3]}), "initialScore must have 2 entries")


@pytest.mark.parametrize(
    ("file", "start", "form"),
    [
        ("game.egnb", b"\x00\x0a\x14Euchre Game Notation", ".egn"),
        ("game.egnb", b"\x01\x0a\x14Euchre Game Notation", ".egn"),
        ("game.bin", b"\x00\x12\x031.4\xff\x00", ".egn"),
        ("GAME.EGNB", b"\x00\x00\x00\x00", ".egn"),
        ("series.emnb", b"\x02\x0a\x15Euchre Match Notation", ".emn"),
    ],
)
def test_the_binary_form_is_named(tmp_path, file, start, form):
    (tmp_path / file).write_bytes(start)
    for attempt in (egn.read, egn.read_all, lambda path: list(fh.load(path))):
        with pytest.raises(fh.RecordError, match=f"binary form.*convert it to {form} first"):
            attempt(tmp_path / file)


@pytest.mark.parametrize("encoding", ["utf-16-be", "utf-32-be"])
@pytest.mark.parametrize("start", ["", "\n", "\ufeff"])
def test_text_that_starts_with_a_zero_byte_is_not_the_binary_form(read, tmp_path, encoding, start):
    (tmp_path / "wide.egn").write_text(start + json.dumps(game(deal())), encoding)
    assert egn.read(tmp_path / "wide.egn") == read(game(deal()))
