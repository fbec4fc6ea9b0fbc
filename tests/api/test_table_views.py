"""`game.view`: views from what a player at a real table knows, and what they then show."""

import itertools

import forehand as fh
import pytest
from harness import random_game, random_state

EUCHRE = {"seat": 0, "hand": "AS AC JH KD QS", "upcard": "9H"}
PITCH = {"seat": 0, "hand": "AH KH AS KS 2C 3C"}
PREFERENCE = {"seat": 0, "hand": "7C 8C 9C TC JH QH KH AH 7D 8D"}
SPADES = {"seat": 0, "hand": "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC 2D"}
KLABBERJASS = {"seat": 0, "hand": "7C 9C JC 8D TD AS", "upcard": "KH"}
MADE = KLABBERJASS | {"draw": "QD 7S 9S", "bottom": "AC"}
HOLDING_A_RUN = MADE | {"draw": "9D 7S 9S"}


def told(state, seat):
    """The keywords of `game.view`, read from the cards as the rules lay them out."""
    name, stock = state.game.name, state.stock
    actions = [
        "?" if player != seat and state.at(count).phase == "discard" else action
        for count, (player, action) in enumerate(state.history)
    ]
    known = {"dealer": state.dealer, "scores": state.scores, "actions": actions}
    if name in ("euchre", "klabberjass"):
        known["upcard"] = stock[0]
    if name == "spades":
        known["bags"] = state.facts.bags
    if name == "preference":
        known["pot"] = state.facts.pot
        if state.declarer == seat and not state.facts.hand_game:
            known["talon"] = stock
    if name == "klabberjass" and state.trump:
        known["draw"] = stock[4:7] if seat == state.dealer else stock[1:4]
        known |= {"bottom": stock[-1], "runs": state.facts.runs[1 - seat]}
    return known


def test_a_real_table_gives_the_states_view(name, rng):
    for _ in range(100):
        game = random_game(name, rng)
        state, seat = random_state(game, rng), rng.randrange(game.players)
        known = told(state, seat)
        assert game.view(seat, state.dealt[seat], **known) == state.view(seat)
        known["actions"] = " ".join(map(str, known["actions"]))
        assert game.view(seat, str(state.dealt[seat]), **known) == state.view(seat)


def test_actions_may_be_spelt_in_any_way():
    game = fh.Euchre()
    view = game.view(**EUCHRE, actions="order-alone ? AS")
    assert view.history == ((0, "order-alone"), (3, None), (0, "AS"))
    assert game.view(**EUCHRE, actions="Order Alone, ?, ♠a") == view
    assert game.view(**EUCHRE, actions=[game.id("order-alone"), None, fh.Card("AS")]) == view


def suit(letter, game):
    return fh.CardSet(card for card in game.deck if str(card)[1] == letter)


def test_the_left_bower_is_a_trump_when_a_void_shows():
    view = fh.Euchre().view(**EUCHRE, actions="order ? KD 9C")
    assert view.possible(1) & suit("D", view.game) == fh.CardSet("JD")
    view = fh.Euchre().view(**EUCHRE, actions="order ? JH 9C")
    assert view.possible(1) & suit("D", view.game) == fh.CardSet("9D TD QD AD")


def test_only_a_dealer_who_plays_has_the_upcard():
    def holders(actions):
        view = fh.Euchre().view(**EUCHRE, actions=actions)
        return [seat for seat in range(4) if "9H" in view.possible(seat)]

    assert holders("") == holders("pass pass pass pass clubs") == holders("pass order-alone") == []
    assert holders("order") == holders("order ?") == [3]


def test_trumping_shows_no_void_in_pitch():
    actions = "bid2 pass pass pass AH 2H 3H 4H AS 5H 2D"
    view, spades = fh.Pitch().view(**PITCH, actions=actions), suit("S", fh.Pitch())
    assert len(view.possible(1) & spades) == 11
    assert not view.possible(2) & spades
    assert "QH" in view.possible(2)
    assert not fh.Pitch(must_follow=True).view(**PITCH, actions=actions).possible(1) & spades


def test_a_failure_to_beat_or_to_trump():
    actions = "hand pass pass hearts play play TC JC 7S"
    view = fh.Preference().view(**PREFERENCE, actions=actions)
    assert view.possible(2) <= suit("S", view.game) | suit("D", view.game)
    known = {"seat": 0, "hand": "7C 8C 9C QC JH QH KH AH 7D 8D"}
    actions = "hand pass pass hearts play play QC JC"
    assert "AC" in fh.Preference(must_beat=False).view(**known, actions=actions).possible(1)
    clubs = fh.Preference().view(**known, actions=actions).possible(1) & suit("C", view.game)
    assert clubs == fh.CardSet("TC")


def test_a_forced_spade_lead_places_every_spade():
    view = fh.Spades().view(**SPADES, dealer=0, actions="bid1 bid1 bid1 bid1 2S")
    assert view.possible(1) == suit("S", view.game) - fh.CardSet("2S")
    assert not view.possible(2) & suit("S", view.game)


def test_the_dix():
    game = fh.Klabberjass()
    assert "7H" in game.view(**MADE, actions="take pass pass").possible(1)
    view = game.view(**MADE, actions="take pass swap")
    assert "7H" not in view.possible(1)
    assert all("KH" in sample.hand(1) for sample in view.samples(20, 1))


def test_runs_shown_beaten_or_absent():
    def runs(hand):
        """The top card's place in each three in a row."""
        order = "789TJQKA"
        return {
            top
            for letter, top in itertools.product("CDHS", range(2, 8))
            if all(rank + letter in hand for rank in order[top - 2 : top + 1])
        }

    def others(known, **more):
        view = fh.Klabberjass().view(**known, actions="take pass pass AS 8S", **more)
        return [sample.hand(1) | fh.CardSet("8S") for sample in view.samples(400, 1)]

    assert set().union(*map(runs, others(MADE))) == set()
    # 8D 9D TD is beaten by any higher run, and by an equal one in trumps.
    assert set().union(*map(runs, others(HOLDING_A_RUN))) == {2}
    for hand in others(MADE, runs="TS JS QS"):
        assert fh.CardSet("TS JS QS") <= hand
        assert runs(hand) == {5}


@pytest.mark.parametrize(
    ("name", "known", "message"),
    [
        ("euchre", EUCHRE | {"seat": 4}, "no seat 4"),
        ("euchre", EUCHRE | {"hand": "AS AC"}, "seat 0 is dealt 5 cards, not 2"),
        ("euchre", EUCHRE | {"hand": "AS AC JH KD 2S"}, "2S is not in this game's deck"),
        ("euchre", EUCHRE | {"upcard": None}, "upcard must be given"),
        ("euchre", EUCHRE | {"upcard": "AS"}, "AS is given twice"),
        ("euchre", EUCHRE | {"upcard": "9H TH"}, "upcard must be 1 card, not 2"),
        ("euchre", EUCHRE | {"deals_left": -1}, "deals_left must be from 0 to 99999"),
        ("euchre", EUCHRE | {"scores": (1, 2, 3, 4)}, "partners"),
        ("euchre", EUCHRE | {"actions": "pass clubs"}, r"action 2 \('clubs'\): .* second round"),
        ("euchre", EUCHRE | {"actions": "pass nil"}, "action 2 .* euchre has no such call"),
        ("euchre", EUCHRE | {"actions": "pass ?"}, "action 2 .* only for another seat's discard"),
        ("euchre", EUCHRE | {"actions": "order 9C"}, r"action 2 .* write '\?', not 9C"),
        ("euchre", EUCHRE | {"actions": "order ? 9C"}, "action 3 .* seat 0 does not hold 9C"),
        ("euchre", EUCHRE | {"actions": "order ? AS QS"}, "action 4 .* seat 0 has it"),
        ("euchre", EUCHRE | {"actions": "order ? AS AS"}, "action 4 .* has been played"),
        ("euchre", EUCHRE | {"actions": "order ? AS 9H"}, "action 4 .* seat 3 has it"),
        ("euchre", EUCHRE | {"actions": "order ? AS 2S"}, "action 4 .* card of this deck"),
        ("euchre", EUCHRE | {"actions": "order ? AS pass"}, "action 4 .* must play a card"),
        ("euchre", EUCHRE | {"actions": "pass " * 4 + "clubs AS 9H"}, "action 7 .* out of play"),
        (
            "euchre",
            EUCHRE | {"actions": "order ? JH TH QH 9C"},
            "action 6 .* seat 3 holds 9H, so must follow hearts",
        ),
        (
            "euchre",
            EUCHRE | {"actions": "order ? AS 9C 9S TS QS KS"},
            r"action 8 \('KS'\): seat 1 cannot hold KS: it did not follow spades at action 4",
        ),
        ("pitch", PITCH | {"actions": "pass " * 200}, "action 5 .* the deal is over"),
        ("pitch", PITCH | {"actions": "pass " * 4 + "?"}, "action 5 .* the deal is over"),
        ("preference", PREFERENCE | {"actions": "bid1 pass pass"}, "action 3 .* talon must be"),
        ("preference", PREFERENCE | {"talon": "AS KS"}, "talon is given, but seat 0 sees"),
        ("preference", PREFERENCE | {"talon": "AS"}, "talon must be 2 cards, not 1"),
        ("preference", PREFERENCE | {"pot": 0}, "pot"),
        (
            "spades",
            SPADES | {"actions": "nil nil nil nil 2C 3D 4D 5D"},
            "action 8 .* cannot lie so that 5D is legal for seat 3: .* follow clubs",
        ),
        ("klabberjass", KLABBERJASS | {"actions": "take"}, "action 1 .* draw must be given"),
        ("klabberjass", MADE, "draw is given, but seat 0 sees that only when trump is made"),
        ("klabberjass", MADE | {"actions": "take swap"}, "action 2 .* needs the dix"),
        (
            "klabberjass",
            MADE | {"draw": "7H 7S 9S", "actions": "take pass swap"},
            "action 3 .* needs the dix",
        ),
        ("klabberjass", MADE | {"actions": "take", "runs": "TS JS QS"}, "runs is given, but"),
    ],
)
def test_an_impossible_account_says_where(name, known, message):
    with pytest.raises(fh.DealError, match=message):
        fh.game(name).view(**known)


@pytest.mark.parametrize(
    ("known", "reply", "runs", "message"),
    [
        (MADE, "8S", "TS JS", "TS is in no run"),
        (MADE, "8S", "QS KS AS", "seat 1 cannot have AS"),
        (MADE, "8S", "JH QH KH", "seat 1 cannot have KH"),
        (MADE, "8S", "7H 8H 9H TH JH QH TS JS QS", "more than 9 cards"),
        (MADE, "8H", "TS JS QS", "no hand fits"),
        (MADE, "KS", "TS JS QS", "no hand fits"),
        (HOLDING_A_RUN, "8S", "7H 8H 9H", "seat 0 has the better run"),
    ],
)
def test_impossible_runs(known, reply, runs, message):
    with pytest.raises(fh.DealError, match=f"action 5 .*{message}"):
        fh.Klabberjass().view(**known, actions=f"take pass pass AS {reply}", runs=runs)


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"seat": "0"}, TypeError),
        ({"hand": 5}, TypeError),
        ({"upcard": 5}, TypeError),
        ({"actions": 5}, TypeError),
        ({"actions": [1.5]}, TypeError),
        ({"talon": "9C TC"}, TypeError),
        ({"actions": "pas"}, fh.ParseError),
        ({"hand": "AS AS JH KD QS"}, fh.ParseError),
        ({"actions": [99]}, fh.IllegalActionError),
        ({"actions": itertools.repeat("pass")}, fh.DealError),
        ({"deals_left": 10**30}, fh.DealError),
    ],
)
def test_bad_arguments(change, error):
    with pytest.raises(error):
        fh.Euchre().view(**EUCHRE | change)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seat": True}, "seat must be a whole number"),
        ({"seat": 9}, "no seat 9"),
        ({"hand": ["AS"]}, "hand must be text"),
        ({"hand": "AS XX"}, "hand: cannot read 'XX'"),
        ({"upcard": 3}, "upcard must be text"),
        ({"upcard": None}, "upcard must be given"),
        ({"deals_left": "1"}, "deals_left must be a whole number"),
        ({"actions": [24]}, "each entry of actions must be text"),
        ({"actions": ["pass", "pas"]}, r"action 2 \('pas'\): cannot read"),
        ({"actions": ["order", "?", "AS", "QS"]}, r"action 4 \('QS'\): seat 1 cannot hold"),
        ({"stock": []}, "unknown field 'stock'"),
    ],
)
def test_a_damaged_record_is_refused(change, message):
    with pytest.raises(fh.RecordError, match=message):
        fh.from_dict(fh.Euchre().view(**EUCHRE).to_dict() | change)


def test_any_runs_are_either_refused_or_fit_a_legal_deal(rng):
    game, accepted = fh.Klabberjass(), 0
    for _ in range(600):
        state, seat = random_state(game, rng), rng.randrange(2)
        if not state.tricks:
            continue
        state = state.at(
            len(state.history) - 2 * rng.randrange(len(state.tricks)) - len(state.trick)
        )
        runs = fh.CardSet("")
        for letter in rng.sample("CDHS", rng.choice((0, 1, 1, 1, 2, 3))):
            ranks = "789TJQKA"[rng.randrange(6) :][: rng.choice((3, 3, 4))]
            runs |= fh.CardSet(rank + letter for rank in ranks)
        try:
            view = game.view(seat, state.dealt[seat], **told(state, seat) | {"runs": runs})
        except fh.DealError:
            continue
        replayed = fh.from_dict(view.sample(1).to_dict())
        assert replayed.view(seat) == view
        assert fh.CardSet(card for run in replayed.facts.runs[1 - seat] for card in run) == runs
        accepted += 1
    assert accepted >= 30
