"""The commands under every preset, and the table rules that they bring."""

import itertools
import re
import shlex

import forehand as fh
import pytest
from forehand.cli.terminal import session
from games import SPECS
from harness import carried_into, cases, play_on, random_deal, seen_as_dealt, told

QUICK = "--effort 0.01 --seed 1"
every_preset = pytest.mark.parametrize(("name", "preset"), cases("presets"))


def typed(value):
    if isinstance(value, tuple | list):
        return " ".join(map(str, value))
    return str(value) or "-"


def played(game, rng):
    """A finished deal that was not thrown in."""
    while not (state := play_on(game.deal(**random_deal(game, rng)), rng)).tricks:
        pass
    return state


def resume(state):
    """Saves a match that begins with the cards and scores of `state`, and gives its command."""
    record = state.game.match(1, scores=state.scores).to_dict()
    record["deals"] = [{key: state.to_dict()[key] for key in ("hands", "stock", "actions")}]
    fh.save("match.jsonl", fh.from_dict(record))
    return "play --resume match.jsonl --bot heuristic --effort 0.01"


def shown_cards(text):
    return fh.CardSet(set(re.findall(r"\w+[♣♦♥♠]|[BL]J", text)))


@every_preset
def test_rules_lists_a_preset_and_applies_it(cli, name, preset):
    options = SPECS[name].presets[preset]
    assert cli.json(f"rules {name}")["presets"][preset] == options
    assert re.search(rf"^{preset} +{next(iter(options))}=", cli(f"rules {name}"), re.M)
    found = cli.json(f"rules {name} --preset {preset}")["options"]
    assert {key: o["value"] for key, o in found.items() if o["value"] != o["default"]} == options


@pytest.mark.parametrize(
    "command", ["simulate {}", "arena {} random random", "bench {} --reference-deals 1"]
)
def test_a_rule_goes_over_a_preset(cli, command):
    data = cli.json(command.format("euchre") + " -n 2 -r target=5 --preset Two-Handed")
    assert data.get("games", [data])[0]["options"] == fh.Euchre(players=2, target=5).options


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play euchre --preset britsh", "did you mean 'british'"),
        ("play euchre --preset ''", "choose from british"),
        ("play euchre --rule preset=british", "no euchre option called 'preset'"),
        ("rules klabberjass --preset plain", "has no presets"),
        ("rules --preset plain", "--preset needs a GAME"),
        ("bench --preset plain", "--preset needs a GAME"),
        ("play --resume match.jsonl --preset plain", "keeps its own --preset"),
        ("solve --record match.jsonl --preset plain", "--preset cannot be used with --record"),
        ("advise spades", "--hand must be given"),
        ("advise euchre --hand 'joker JH JD AH KH' --upcard 9H", "joker"),
        ("advise euchre --hand 'QH JH JD AH KH' --upcard 9H --set-aside 1,2", "is for pitch"),
        (
            "advise pitch --preset draw --hand 'AS KS 2C 3C 4H 5H' --draw '8D 9D TD 2S' "
            "--actions 'bid2 pass pass pass spades'",
            "--set-aside must be given",
        ),
        ("solve pitch -r players=2 -r points=5 --hand AS --hand KS", "give --trump"),
        (
            "solve pitch -r players=2 -r draw=yes --hand '♠AK ♣2345' --hand '♠Q ♥23456' "
            "--actions 'bid2 pass spades'",
            "--stock must give the cards that are drawn",
        ),
    ],
)
def test_a_refusal_names_its_cause(cli, line, cause):
    assert cause in cli.refusal(line)


@every_preset
def test_people_can_play_a_match_and_replay_it(cli, name, preset, monkeypatch):
    keys = itertools.cycle(["", "help", *map(str, range(19, -1, -1))])
    monkeypatch.setattr(session, "_read_line", lambda: next(keys))
    line = f"play {name} --preset {preset} --bot random --deals 1 --seed 1 --save match.jsonl"
    assert "Won by" in cli(line)
    (match,) = fh.load("match.jsonl")
    assert match.is_over and match.game == fh.game(name, preset)
    assert cli("replay match.jsonl").count("won by") == len(match.deals[0].tricks)


@every_preset
def test_advise_is_the_librarys_late_in_a_deal(cli, name, preset, rng):
    whole = played(fh.game(name, preset), rng)
    state = whole.at(len(whole.history) - 5)
    seat = state.to_act
    known = told(state, seat) | {"seat": seat, "hand": seen_as_dealt(state, seat)}
    known["actions"] = ", ".join(map(str, known["actions"]))
    flags = shlex.join(
        f"--{key.replace('_', '-')}={typed(value)}"
        for key, value in known.items()
        if value is not None
    )
    line = f"advise {name} --preset {preset} {flags} {QUICK} --goal payoff"
    expected = [(str(e.action), e.value) for e in fh.advise(state.view(), seed=1, effort=0.01)]
    assert [(row["action"], row["value"]) for row in cli.json(line)["estimates"]] == expected
    assert shown_cards(re.search("Your hand: .*", cli(line))[0]) == state.hand(seat)


@every_preset
def test_solve_takes_a_typed_deal(cli, name, preset, rng):
    whole = played(fh.game(name, preset), rng)
    state = whole.at(len(whole.history) - 5)
    flags = [f"--hand={typed(hand)}" for hand in state.dealt]
    flags += [f"--stock={typed(state.stock)}", f"--dealer={state.dealer}"]
    flags += [f"--{key}={typed(value)}" for key, value in carried_into(state).items()]
    flags.append(f"--actions={', '.join(str(action) for _, action in state.history)}")
    line = f"solve {name} --preset {preset} {shlex.join(flags)} --goal tricks"
    assert cli.json(line)["moves"] == fh.solve_moves(state, goal="tricks")
    assert f"Trick {len(whole.tricks)}: " in cli(line)


def test_advise_on_a_blind_call_needs_no_hand(cli):
    text = cli(f"advise spades --preset online --scores 0,150 {QUICK}")
    assert "Your hand: not seen yet" in text
    assert set(re.findall(r"^(\S+) +\S+ +±", text, re.M)) == {"blind-nil", "look"}


def test_a_blind_player_sees_no_card_until_the_call(cli):
    state = fh.game("spades", "online").deal(1, scores=(0, 150, 0, 150))
    held, lacked = (next(iter(state.hand(seat))) for seat in (0, 1))
    text = cli(resume(state), ["hint", str(held), str(lacked), "look"])
    blind, seeing = text.split("You: look")
    assert "[1] blind-nil  [2] look" in blind and "hold" not in blind
    assert shown_cards(blind) <= fh.CardSet([held, lacked])
    assert shown_cards(seeing) == state.hand(0)


def test_only_the_partners_see_the_cards_that_they_exchange(cli):
    hands = [fh.CardSet(card for card in fh.Spades().deck if card.suit == suit) for suit in fh.Suit]
    state = fh.game("spades", "online").deal(hands=hands, scores=(0, 150, 0, 150))
    for action in ["blind-nil", "bid1", "look", "bid1", "bid13", "AC", "KC"]:
        state.apply(action)
    text = cli(f"{resume(state)} --seat 2", ["AC", "2H"])
    assert "You picked up K♣ and A♣." in text and "Give:  [1] A♥" in text
    assert text.count("You: gives") == text.count("You: gives 2 cards") == 1
    assert "Seat 0 gives A♣" in cli.prose("replay match.jsonl")


def test_cards_that_go_face_up_are_named(cli):
    state = fh.game("euchre", "farmers").deal(1, hands=["9C TC 9D AS KS"] + [None] * 3, stock="KH")
    text = cli(resume(state), ["under", "9C", "TC", "9D"])
    assert "You may go under" in text and "You: discards 10♣" in text
    assert "You picked up" in text


def test_the_upcard_stays_up_while_players_decline_to_go_under(cli):
    line = f"advise euchre --preset farmers --hand 'JH JD AH 9C TS' --upcard KH {QUICK} --actions"
    assert "turned down" not in cli(f"{line} '{'pass ' * 4}'")
    assert "upcard K♥ turned down" in cli(f"{line} '{'pass ' * 8}'")


def test_the_moon_is_offered_after_the_highest_bid(cli):
    text = cli.prose("play pitch --preset ten_point --bot random --seed 1", ["11"])
    assert "[10] bid10 [11] moon" in text and "You: moon" in text
