"""Préférence, case by case. Unless a case says otherwise, the last seat deals."""

import pytest
from forehand.errors import DealError
from table import act, facts, find_deal, legal, play, refuses, speakers, text

HANDS = [
    "7C 8C 9C TC JC QC KC AC 7D 7H",
    "8D 9D TD JD QD KD AD 8H 9H 7S",
    "TH JH QH KH AH 8S 9S TS JS QS",
]
CALLS = "pass bid1 bid2 bid3 bid4 hand clubs spades diamonds hearts play home"


def deal(engine, actions="", **options):
    """The talon is the king and ace of spades."""
    return act(engine.Preference(**options).deal(0, hands=HANDS), actions)


def find_hand_game(engine, trump, tricks, players=3):
    """Seat 0 declares. `tricks` has a count for each of the three, or None for staying home."""
    answers = text("home" if taken is None else "play" for taken in tricks[1:])
    calls = f"hand pass pass {trump} {answers}"
    won = (0, 0, 0) if tricks[1:] == (None, None) else tuple(taken or 0 for taken in tricks)
    idle = (0,) * (players - 3)
    return find_deal(engine.Preference(players=players), calls, tricks_won=won + idle)


def settle(engine, pot, trump, tricks, **options):
    game = engine.Preference(**options)
    seed, actions = find_hand_game(engine, trump, tricks, game.players)
    return act(game.deal(seed, pot=pot), actions)


def test_the_deck_the_calls_and_the_deal(engine):
    game = engine.Preference()
    assert text(game.deck) == text(rank + suit for suit in "CDHS" for rank in "789TJQKA")
    assert (text(game.actions[32:]), game.teams) == (CALLS, (0, 1, 2))
    state = game.deal(0)
    assert ([len(hand) for hand in state.dealt], len(state.stock)) == ([10, 10, 10], 2)
    assert facts(state) == {"pot": 10, "played_for": 10, "bid": None, "hand_game": False}


@pytest.mark.parametrize(
    ("calls", "seat", "allowed"),
    [
        ("", 0, "pass bid1 bid2 bid3 bid4 hand"),
        ("pass pass", 2, "pass bid1 bid2 bid3 bid4 hand"),
        ("bid1", 1, "pass bid2 bid3 bid4 hand"),
        ("bid3 pass", 2, "pass bid4 hand"),
        ("bid4", 1, "pass hand"),
        ("hand", 1, "pass hand"),
        ("bid1 hand", 2, "pass hand"),
        ("bid1 bid2 pass", 0, "pass bid3 bid4"),
        ("bid1 bid4 pass", 0, "pass"),
        ("pass bid1 bid2", 1, "pass bid3 bid4"),
        ("bid1 pass bid2 bid3", 2, "pass bid4"),
        ("bid1 bid2 bid3 pass", 1, "pass bid4"),
        ("bid1 bid2 bid3 bid4 pass", 2, "pass"),
    ],
)
def test_the_auction(engine, calls, seat, allowed):
    state = deal(engine, calls)
    assert (state.to_act, legal(state), state.declarer) == (seat, allowed, None)
    refuses(state, *set(CALLS.split()) - set(allowed.split()))


@pytest.mark.parametrize(
    ("calls", "seat", "allowed"),
    [
        ("bid1", 1, "pass bid2 bid3 bid4 hand"),
        ("bid1 bid2", 2, "pass bid3 bid4 hand"),
        ("bid1 bid2 pass", 0, "pass bid2 bid3 bid4"),
        ("bid1 bid4 pass", 0, "pass bid4"),
        ("pass bid1 bid2", 1, "pass bid2 bid3 bid4"),
        ("bid1 bid2 pass bid2", 1, "pass bid3 bid4"),
        ("bid1 bid2 bid3 bid3", 1, "pass bid4"),
        ("bid1 bid2 bid3 pass", 1, "pass bid3 bid4"),
    ],
)
def test_holding_a_later_players_bid(engine, calls, seat, allowed):
    state = deal(engine, calls, holding=True)
    assert (state.to_act, legal(state)) == (seat, allowed)


def test_a_held_bid_is_taken_over_and_earlier_is_counted_from_forehand(engine):
    state = act(engine.Preference(holding=True).deal(0, dealer=1), "bid1 bid2 pass bid2 pass")
    assert speakers(state) == [2, 0, 1, 2, 0]
    assert (state.declarer, state.facts.bid, state.phase) == (2, 2, "discard")


@pytest.mark.parametrize(
    ("calls", "declarer", "bid"),
    [
        ("bid1 pass pass", 0, 1),
        ("pass bid4 pass", 1, 4),
        ("pass pass bid2", 2, 2),
        ("bid1 bid2 pass pass", 1, 2),
        ("bid1 bid2 bid3 bid4 pass pass", 0, 4),
    ],
)
def test_the_last_bidder_left_takes_the_talon(engine, calls, declarer, bid):
    state = deal(engine, calls)
    assert (state.phase, state.to_act, state.declarer) == ("discard", declarer, declarer)
    assert (state.facts.bid, state.facts.hand_game, state.trump) == (bid, False, None)
    assert legal(state) == text(state.hand(declarer)) == HANDS[declarer] + " KS AS"


def test_three_passes_throw_the_deal_in(engine):
    state = deal(engine, "pass pass pass")
    assert (state.is_over, state.declarer, state.points()) == (True, None, (0, 0, 0))


@pytest.mark.parametrize(
    ("bid", "suits"),
    [
        ("bid1", "clubs spades diamonds hearts"),
        ("bid2", "spades diamonds hearts"),
        ("bid3", "diamonds hearts"),
        ("bid4", "hearts"),
    ],
)
def test_two_discards_and_then_a_suit_as_high_as_the_bid(engine, bid, suits):
    state = deal(engine, f"{bid} pass pass AS")
    assert (state.phase, state.to_act, len(state.hand(0))) == ("discard", 0, 11)
    refuses(state, "AS", "AD", "hearts")
    state.apply("7D")
    assert (state.phase, state.to_act, legal(state), state.trump) == ("call", 0, suits, None)
    assert text(state.hand(0)) == "7C 8C 9C TC JC QC KC AC 7H KS"
    state.apply(suits.split()[0])
    assert (state.trump, state.to_act, legal(state)) == (suits.split()[0], 1, "play home")


@pytest.mark.parametrize(
    ("calls", "seat", "allowed"),
    [
        ("hand pass pass", 0, "clubs spades diamonds hearts"),
        ("bid1 bid4 hand", 2, "clubs spades diamonds hearts"),
        ("bid2 hand hand", 1, "clubs spades diamonds hearts"),
        ("hand pass hand clubs", 2, "pass spades diamonds hearts"),
        ("hand hand pass spades", 1, "pass diamonds hearts"),
        ("hand hand hand diamonds pass", 2, "pass hearts"),
        ("hand hand hand clubs diamonds", 2, "pass hearts"),
        ("hand hand hand hearts", 1, "pass"),
    ],
)
def test_those_who_said_hand_name_suits(engine, calls, seat, allowed):
    state = deal(engine, calls)
    assert (state.to_act, legal(state), state.facts.hand_game) == (seat, allowed, True)
    assert (state.declarer, state.trump, state.side(1)) == (None, None, (1,))
    refuses(state, *set(CALLS.split()) - set(allowed.split()))


@pytest.mark.parametrize(
    ("calls", "declarer", "trump", "asked"),
    [
        ("bid4 hand pass clubs", 1, "clubs", 2),
        ("hand hand hand spades pass pass", 0, "spades", 1),
        ("hand hand hand clubs diamonds pass", 1, "diamonds", 2),
        ("hand hand hand clubs pass hearts", 2, "hearts", 0),
    ],
)
def test_the_last_suit_named_wins_without_the_talon(engine, calls, declarer, trump, asked):
    state = deal(engine, calls)
    assert (state.declarer, state.trump, state.to_act) == (declarer, trump, asked)
    assert (text(state.hand(declarer)), legal(state)) == (HANDS[declarer], "play home")


def test_hand_players_speak_from_forehand(engine):
    state = act(engine.Preference().deal(0, dealer=1), "hand pass hand clubs pass")
    assert (speakers(state), state.declarer) == ([2, 0, 1, 2, 1], 2)


def test_a_defender_who_stays_home_sits_out_but_is_still_on_the_side(engine):
    state = deal(engine, "pass hand pass diamonds home")
    assert (state.sitting_out, state.to_act, legal(state)) == ((2,), 0, "play home")
    assert (state.side(0), state.side(1), state.side(2)) == ((0, 2), (1,), (0, 2))
    assert act(state, "play").to_act == 1
    act(state, "AD 7D")
    assert state.tricks[0].plays == ((1, "AD"), (0, "7D"))


def test_both_stay_home(engine):
    state = deal(engine, "hand pass pass clubs home home")
    assert (state.is_over, state.sitting_out, state.tricks_won) == (True, (1, 2), (0, 0, 0))
    assert state.points() == (10, 0, 0)


@pytest.mark.parametrize(
    ("trick", "hand", "beating", "free"),
    [
        pytest.param("TH", "7H JH AH 7C 7S", "JH AH", "7H JH AH", id="beat the lead"),
        pytest.param("AH", "7H JH 7C 7S", "7H JH", "7H JH", id="cannot beat"),
        pytest.param("JH", "TH QH", "QH", "TH QH", id="the ten is under the jack"),
        pytest.param("8H QH", "9H JH KH", "KH", "9H JH KH", id="beat a fellow defender"),
        pytest.param("QH 8H", "9H JH KH", "KH", "9H JH KH", id="the best card, not the last"),
        pytest.param("TH", "7C AC 7S", "7C AC", "7C AC", id="must trump"),
        pytest.param("TH JC", "7C QC 7S", "QC", "7C QC", id="must overtrump"),
        pytest.param("TH JC", "7C 8C 7S", "7C 8C", "7C 8C", id="must undertrump"),
        pytest.param("TH 7C", "7H AH AC", "7H AH", "7H AH", id="trumped, so any heart"),
        pytest.param("TH AS", "7H JH", "JH", "7H JH", id="a discard beats nothing"),
        pytest.param("TC", "7C JC AH", "JC", "7C JC", id="beat a trump lead"),
        pytest.param("TH", "7D 7S AS", "7D 7S AS", "7D 7S AS", id="anything"),
    ],
)
def test_the_duty_to_beat_with_clubs_as_trump(engine, trick, hand, beating, free):
    assert text(engine.Preference().legal_plays(hand, trick, "clubs")) == beating
    assert text(engine.Preference(must_beat=False).legal_plays(hand, trick, "clubs")) == free


@pytest.mark.parametrize(
    ("must_beat", "second", "third"), [(True, "JH", "KH"), (False, "7H JH", "8H TH KH")]
)
def test_the_duty_to_beat_at_the_table(engine, must_beat, second, third):
    hands = ["9H QH AH", "7H JH", "8H TH KH"]
    state = engine.Preference(must_beat=must_beat).deal(0, hands=hands)
    assert legal(act(state, "hand pass pass clubs play play 9H")) == second
    assert legal(act(state, "JH")) == third


def test_a_whole_deal_with_the_talon(engine):
    played = [
        "AC KC QC JC TC 9C 8C AS 7D 7H",
        "8D 9D TD JD QD KD 8H 7S AD 9H",
        "TH JH 8S 9S TS QH KH JS QS AH",
    ]
    state = play(deal(engine, "bid1 pass pass 7C KS clubs play play"), played)
    assert state.tricks_won == (8, 1, 1)
    assert (state.points(), state.payoffs()) == ((8, -9, -9), (17, -8.5, -8.5))


@pytest.mark.parametrize(
    ("pot", "trump", "tricks", "points", "pot_after"),
    [
        (10, "clubs", (6, 2, 2), (6, 2, 2), 0),
        (30, "hearts", (5, 4, 1), (-55, 17, -22), 90),
        (20, "spades", (9, 1, None), (18, -18, 0), 20),
        (10, "hearts", (10, None, None), (20, -5, -5), 0),
        (150, "clubs", (5, 3, 2), (-150, 30, 20), 250),
        (10, "hearts", (6, 2, 2), (16, -3, -3), 0),
        (10, "diamonds", (6, 4, 0), (6, 4, -10), 10),
        (10, "spades", (8, None, 2), (8, 0, 2), 0),
        (10, "hearts", (5, None, 5), (-25, 5, 10), 20),
    ],
)
def test_settlements(engine, pot, trump, tricks, points, pot_after):
    assert settle(engine, pot, trump, tricks).points() == points

    # The dealer, seat 2, has paid for the whole pot, the last ten as this deal's stake.
    seed, actions = find_hand_game(engine, trump, tricks)
    match = engine.Preference().match(seed, pot=pot - 10, scores=(0, 0, 10 - pot), max_deals=1)
    act(match, actions)
    assert (match.pot, match.scores) == (pot_after, (points[0], points[1], points[2] - pot))


@pytest.mark.parametrize(
    ("options", "pot", "played_for"),
    [
        ({}, 90, 90),
        ({}, 100, 100),
        ({}, 110, 100),
        ({"stake": 20}, 250, 200),
        ({"pot_lock": 1}, 30, 10),
        ({"pot_lock": None}, 5000, 5000),
        ({"pot_lock": None}, 10**12 + 10, 10**12),
    ],
)
def test_the_pot_lock(engine, options, pot, played_for):
    state = settle(engine, pot, "clubs", (5, 3, 2), **options)
    assert (state.facts.pot, state.facts.played_for) == (pot, played_for)
    tenth = played_for // 10
    assert state.points() == (-15 * tenth, 3 * tenth, 2 * tenth)


@pytest.mark.parametrize(("premium", "points"), [(0, (6, 2, 2)), (7, (20, -5, -5))])
def test_the_premium(engine, premium, points):
    assert settle(engine, 10, "hearts", (6, 2, 2), premium=premium).points() == points


def test_the_stake(engine):
    game = engine.Preference(stake=50)
    assert game.deal(0).facts.pot == 50
    assert (game.match(0).pot, game.match(0).scores) == (50, (0, 0, -50))


def test_with_four_the_dealer_holds_no_cards_and_is_skipped(engine):
    state = engine.Preference(players=4).deal(0, dealer=1)
    assert ([len(hand) for hand in state.dealt], state.sitting_out) == ([10, 0, 10, 10], (1,))
    act(state, "bid1 pass bid2 pass")
    for _ in range(2):
        state.apply(state.legal_actions()[0])
    act(state, "hearts play play")
    for _ in range(3):
        state.apply(state.legal_actions()[0])
    assert speakers(state) == [2, 3, 0, 2, 0, 0, 0, 2, 3, 0, 2, 3]
    assert (state.side(1), state.side(3)) == ((1,), (2, 3))


def test_an_idle_dealer_has_no_part_in_the_premium_or_the_payoffs(engine):
    state = settle(engine, 10, "hearts", (10, None, None), players=4)
    assert (state.points(), state.payoffs()) == ((20, -5, -5, 0), (25, -12.5, -12.5, 0))
    assert state.sitting_out == (1, 2, 3)
    assert settle(engine, 30, "hearts", (5, 4, 1), players=4).points() == (-55, 17, -22, 0)


def test_after_three_passes_the_pot_stays_and_the_next_dealer_stakes(engine):
    match = engine.Preference().match(0)
    assert (match.pot, match.scores, match.snapshot().scores) == (10, (0, 0, -10), (0, 0, -10))
    act(match, "pass pass pass")
    assert (match.pot, match.scores, match.to_act) == (20, (-10, 0, -10), 1)
    act(match, "hand pass pass clubs home home")
    assert (match.pot, match.scores, match.snapshot().facts.pot) == (10, (-10, 10, -10), 10)


def test_a_match_lasts_twelve_deals_and_the_last_pot_goes_to_nobody(engine):
    match = act(engine.Preference().match(0), "pass pass pass " * 11)
    assert not match.is_over
    act(match, "pass pass pass")
    assert (match.pot, match.scores, match.winners) == (120, (-40, -40, -40), (0, 1, 2))


def test_an_idle_dealer_stakes_and_the_highest_score_wins(engine):
    match = engine.Preference(players=4).match(0, max_deals=2)
    act(match, "pass pass pass  pass hand pass spades home home")
    assert (match.pot, match.scores, match.winners) == (0, (-10, 0, 20, -10), (2,))


@pytest.mark.parametrize("pot", [0, -10, 15])
def test_a_deals_pot_is_a_positive_multiple_of_ten(engine, pot):
    with pytest.raises(DealError):
        engine.Preference().deal(0, pot=pot)


@pytest.mark.parametrize(("pot", "scores"), [(10, (0, 0, 0)), (0, (1, 0, 0)), (-10, (10, 0, 0))])
def test_a_matchs_pot_balances_its_scores(engine, pot, scores):
    with pytest.raises(DealError):
        engine.Preference().match(0, pot=pot, scores=scores)
