"""Matches against the bots, through the site's routes."""

import json
import re

import forehand as fh
import pytest
from forehand.web import limits


class Player:
    """Plays a match as the page does, and keeps all that it is sent."""

    def __init__(self, api, game, **query):
        self.api, self.sent = api, []
        self.path = f"matches/{api('POST', 'matches', game=game, level='easy', **query)['id']}"
        self.load()

    def load(self):
        self.sent.append(self.api("GET", self.path))
        self.table = dict(self.sent[-1]["table"])
        return self.sent[-1]

    def ask(self, what, **query):
        since = self.table["next_event"]
        self.sent.append(self.api("POST", f"{self.path}/{what}", since=since, **query))
        return self.sent[-1]

    def step(self):
        legal = self.table["legal"]
        for event in (self.ask("act", action=legal[0]) if legal else self.ask("advance"))["events"]:
            self.table.update(event["changes"])

    def play_until(self, is_done):
        while not is_done(self.table):
            self.step()

    def play_to_a_choice(self):
        self.play_until(lambda table: len(table["legal"]) > 1)


def test_every_preset_can_be_opened(api):
    for entry in api("GET", "games")["games"]:
        assert list(entry["presets"]) == list(fh.GAMES[entry["name"]].presets)
        for preset in ["", *entry["presets"]]:
            player = Player(api, entry["name"], preset=preset)
            player.step()
            assert len(player.table["teams"]) == fh.game(entry["name"], preset or None).players
            api("DELETE", player.path)
    assert api("GET", "matches") == []


def test_a_reload_gives_the_table_that_the_events_led_to(api):
    player = Player(api, "euchre", **{"rule.target": "3"})
    player.play_until(lambda table: table["winners"])
    followed, whole = player.table, player.load()
    assert whole["table"] == followed
    assert len(whole["sheet"]) == followed["deal"] + 1
    assert max(followed["scores"]) >= 3
    since = followed["next_event"]
    assert api.refusal(409, "POST", f"{player.path}/advance", since=since) == "the match is over"


def test_no_card_is_sent_that_the_player_has_not_seen(api):
    player = Player(api, "spades")
    dealt = player.table["hand"]
    player.play_until(lambda table: sum(table["tricks_won"]) >= 2 and table["legal"])
    player.ask("hint")
    events = player.load()["events"]
    sent = json.dumps([*player.sent, api("GET", "matches")])
    sent = re.sub(r'"deck": \[.*?\]', "", sent)
    played = [event["card"] for event in events if event["type"] == "play"]
    assert set(re.findall(r"\b[2-9TJQKA][CDHS]\b", sent)) == {*dealt, *played}
    assert "seed" not in sent
    assert "no deal is finished" in api.refusal(400, "POST", f"{player.path}/record")


def test_a_download_has_the_finished_deals_and_nothing_of_those_to_come(api):
    player = Player(api, "spades")
    first = player.table["hand"]
    player.play_until(lambda table: table["deal"] == 1 and len(table["calls"]) > 1)
    record = api("POST", f"{player.path}/record")["record"]
    match = fh.from_dict(record)
    assert len(record["deals"]) == len(match.deals) == 1
    assert match.deals[0].dealt[0] == set(first)
    assert list(match.scores) == player.table["scores"]
    assert match.snapshot().hand(0) != set(player.table["hand"])
    assert match.game.deal(int(record["seed"]), dealer=record["dealer"]).dealt[0] != set(first)


def test_undo_goes_back_to_the_last_choice_but_not_into_a_downloaded_deal(api):
    player = Player(api, "oh_hell", **{"rule.max_cards": "2"})
    assert "no choice" in api.refusal(400, "POST", f"{player.path}/undo")
    choices = []
    while player.table["deal"] == 0:
        if len(player.table["legal"]) > 1:
            choices.append(dict(player.table))
        player.step()
    for table in reversed(choices):
        api("POST", f"{player.path}/undo")
        assert player.load()["table"] == table
    assert player.load()["can_undo"] is False
    player.play_until(lambda table: table["deal"] == 1)
    assert api("POST", f"{player.path}/record")["can_undo"] is False
    assert "no choice" in api.refusal(400, "POST", f"{player.path}/undo")


def test_a_refused_action_changes_nothing(api):
    player = Player(api, "klabberjass")
    player.play_to_a_choice()
    since, act = player.table["next_event"], f"{player.path}/act"
    before = player.load()
    assert "legal" in api.refusal(400, "POST", act, since=since, action="AS")
    assert "cannot read" in api.refusal(400, "POST", act, since=since, action="<b>")
    assert "moved on" in api.refusal(409, "POST", act, since=since - 1, action="pass")
    assert "whole number" in api.refusal(400, "POST", act, action="pass")
    assert api.refusal(409, "POST", f"{player.path}/advance", since=since) == "it is your turn"
    assert player.load() == before
    player.play_until(lambda table: table["to_act"] == 1)
    for what in ("act", "hint"):
        reason = api.refusal(409, "POST", f"{player.path}/{what}", since=player.table["next_event"])
        assert reason == "it is not your turn"


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({}, "no game called"),
        ({"game": "euchre", "preset": "scottish"}, "preset"),
        ({"game": "euchre", "level": "expert"}, "level"),
        ({"game": "euchre", "rule.targt": "3"}, "did you mean 'target'"),
        ({"game": "euchre", "rule.target": "soon"}, "target"),
        ({"game": "euchre", "rule.target": "9" * 5000}, "target"),
        ({"game": "pitch", "rule.players": "9"}, "players"),
        ({"game": "pitch", "rule.self": "1"}, "no pitch option"),
    ],
)
def test_bad_settings_are_refused_with_their_cause(api, query, cause):
    assert cause in api.refusal(400, "POST", "matches", **query)
    assert api("GET", "matches") == []


def test_open_matches_have_a_limit(api):
    keys = [api("POST", "matches", game="hearts")["id"] for _ in range(limits.OPEN_MATCHES)]
    assert "close one" in api.refusal(429, "POST", "matches", game="hearts")
    api("DELETE", f"matches/{keys[0]}")
    assert "closed" in api.refusal(404, "GET", f"matches/{keys[0]}")
    api("POST", "matches", game="hearts")
    assert len(api("GET", "matches")) == limits.OPEN_MATCHES
