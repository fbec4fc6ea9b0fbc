"""Tables and events say what happened, and a client can keep its table from the events alone."""

import json
import threading

import forehand as fh
import numpy as np
import pytest
from forehand._serving import matches
from harness import play_on, random_game, random_match, steered_action


class Client:
    """Keeps one table from the `changes`, and the main parts of another from the other fields."""

    def __init__(self, players):
        self.table, self.log, self.players = {}, [], players

    def read(self, events):
        assert json.loads(json.dumps(events)) == events
        for event in events:
            assert event["number"] == len(self.log)
            self.log.append(event)
            self.table.update(event["changes"])
            self.follow(event)
            # So the table is right after each event, and not only after each action.
            assert set(self.table["hand"]) == self.hand
            assert self.table["trick"] == self.trick
            assert self.table["tricks_won"] == self.tricks_won
            assert self.table["next_event"] == len(self.log)

    def follow(self, event):
        kind = event["type"]
        if kind == "deal":
            self.hand, self.trick, self.tricks_won = set(event["cards"]), [], [0] * self.players
        elif kind in ("look", "take") and event["seat"] == self.table["seat"]:
            self.hand = self.hand - set(event.get("set_aside", ())) | set(event["cards"])
        elif kind in ("discard", "give", "play") and event["seat"] == self.table["seat"]:
            self.hand.remove(event["card"])
        if kind == "play":
            self.trick = [*self.trick, {"seat": event["seat"], "card": event["card"]}]
        elif kind == "trick":
            assert event["plays"] == self.trick
            self.trick = []
            self.tricks_won[event["winner"]] += 1


def test_clients_keep_their_tables_from_the_events_alone(name, rng):
    for _ in range(4):
        game = random_game(name, rng)
        match = game.match(**random_match(game, rng) | {"max_deals": 2})
        clients = {seat: Client(game.players) for seat in (None, rng.randrange(game.players))}
        while True:
            for seat, client in clients.items():
                client.read(match.events(seat, since=len(client.log)))
                assert client.table == match.table(seat)
                assert client.table["scores"] == list(match.scores)
                assert client.table["to_act"] == match.to_act
                assert client.hand == (set() if seat is None else set(match.view(seat).hand))
                legal = () if seat is None else match.view(seat).legal_actions()
                assert client.table["legal"] == list(legal)
            if match.is_over:
                break
            match.apply(steered_action(match, rng))
        for seat, client in clients.items():
            # No event has changed since it was first sent.
            assert match.events(seat) == match.copy().events(seat) == client.log
        assert client.log[-1]["winners"] == client.table["winners"] == list(match.winners)
        scored = [event["points"] for event in client.log if event["type"] == "score"]
        assert scored == [list(deal.points()) for deal in match.deals]
        kinds = [event["type"] for event in client.log]
        for seat in range(game.players):
            assert [event["type"] for event in match.events(seat)] == kinds


def test_reading_may_begin_at_any_event(name, rng):
    game = random_game(name, rng)
    match = play_on(game.match(1, max_deals=2), rng)
    events = match.events(0)
    for since in [*rng.sample(range(len(events)), 4), *range(len(events) - 3, len(events) + 2)]:
        assert match.events(0, since) == match.copy().events(0, since) == events[since:]


def test_a_deal_of_euchre_as_a_defender_sees_it():
    hands = ["JH JD AH KH QH", "9C TC JC QC KC", "9S TS JS QS KS", "9D TD QD KD AD"]
    deal = {"hands": hands, "stock": ["9H", "TH", "AC", "AS"], "actions": []}
    match = fh.from_dict(fh.Euchre(target=4).match(1).to_dict() | {"deals": [deal]})
    for action in ("order-alone", "9D", "JH", "9C", "9H"):
        match.apply(action)
    plays = [{"seat": 0, "card": "JH"}, {"seat": 1, "card": "9C"}, {"seat": 3, "card": "9H"}]
    told = [{k: v for k, v in e.items() if k not in ("number", "changes")} for e in match.events(1)]
    assert told == [
        {"type": "deal", "deal": 0, "dealer": 3, "cards": ["KC", "QC", "JC", "TC", "9C"]},
        {"type": "call", "seat": 0, "call": "order-alone"},
        {"type": "take", "seat": 3, "cards": None, "set_aside": None},
        {"type": "discard", "seat": 3, "card": None},
        *({"type": "play", **play} for play in plays),
        {"type": "trick", "plays": plays, "winner": 0},
    ]
    table = match.table(0)
    assert table["hand"] == ["JD", "AH", "KH", "QH"]
    assert (table["trump"], table["declarer"], table["sitting_out"]) == ("hearts", 0, [2])
    assert (table["hand_sizes"], table["tricks_won"]) == ([4, 4, 5, 4], [1, 0, 0, 0])
    assert table["facts"] == {"upcard": "9H", "alone": True, "lone_defender": None, "under": None}
    assert table["discards"] == [{"seat": 3, "card": None, "to": None}]
    assert match.table(3)["discards"] == [{"seat": 3, "card": "9D", "to": None}]
    while not match.is_over:
        match.apply(match.legal_actions()[0])
    score, win = match.events(None)[-2:]
    assert (score["points"], score["scores"], win["winners"]) == (
        [4, 0, 4, 0],
        [4, 0, 4, 0],
        [0, 2],
    )


def test_cards_put_down_face_up_are_shown_to_a_spectator():
    state = fh.Euchre(go_under=True).deal(1, hands=["9C 9D 9H AS KS", None, None, None])
    for action in ("under", "9C", "9D", "9H"):
        state.apply(action)
    assert [each["card"] for each in state.table(None)["discards"]] == ["9C", "9D", "9H"]
    assert set(state.table(0)["seen"]["draw"]) == set(state.stock[1:4])
    assert state.table(None)["seen"] == state.table(1)["seen"] == {}


def test_a_new_deal_still_shows_the_last_trick_and_the_score():
    match = fh.Spades().match(1)
    while not match.deals:
        match.apply(match.legal_actions()[0])
    table, finished = match.table(None), match.deals[0].table(None)
    assert (table["deal"], table["trick"], finished["phase"]) == (1, [], "over")
    assert len(table["last_trick"]["plays"]) == 4
    assert table["last_trick"] == finished["last_trick"]
    assert table["last_score"] == finished["last_score"]


def test_late_events_are_found_without_reading_the_earlier_deals(monkeypatch):
    match = fh.Euchre(stick_the_dealer=False).match(1)
    for _ in range(8 * 200):
        match.apply("pass")
    since, read = match.table(0)["next_event"], []
    assert since == 200 * 10 + 1  # Each deal is dealt, passed eight times and scored.
    log = matches.DealLog
    monkeypatch.setattr(matches, "DealLog", lambda *deal: read.append(deal) or log(*deal))
    match.apply("pass")
    assert [event["type"] for event in match.events(0, since)] == ["call"]
    assert match.table(0)["deal"] == 200
    assert len(read) == 2


def test_readers_on_other_threads_get_the_same_events(rng):
    match, logs = fh.Euchre().match(1, max_deals=12), [[], []]

    def read(log):
        while not log or log[-1]["type"] != "win":
            log += match.events(0, len(log))

    readers = [threading.Thread(target=read, args=[log], daemon=True) for log in logs]
    for reader in readers:
        reader.start()
    while not match.is_over:
        match.apply(steered_action(match, rng))
        match.table(1)
    for reader in readers:
        reader.join(30)
    assert logs == [match.copy().events(0)] * 2


def test_the_seat_must_be_given_and_be_one_of_the_game():
    match = fh.Euchre().match(1)
    for read in (match.table, match.events, match.snapshot().table):
        assert json.dumps(read(np.int64(1))) == json.dumps(read(1))
        with pytest.raises(TypeError):
            read()
        with pytest.raises(TypeError, match="seat"):
            read("0")
        for seat in (-1, 4):
            with pytest.raises(fh.DealError, match="seat"):
                read(seat)
    with pytest.raises(fh.ForehandError, match="since"):
        match.events(0, -1)
    assert match.events(0, 10**30) == []
