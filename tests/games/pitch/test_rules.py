"""Auction Pitch, case by case. The last seat deals, and hands are written in the order played."""

import pytest
from forehand.errors import DealError, RulesError
from table import act, facts, find_deal, finish_deal, legal, play, refuses, speakers, text

SWEEP = ["AS KS JS 2S AH KH", "3S 4S 5S 2H 3H 4H"]
SWEEP_WITHOUT_THE_JACK = ["AS KS QS 2S AH KH", "3S 4S 5S 2H 3H 4H"]
LOW_IS_CAUGHT = ["AS JS 2S AH KH QH", "3S 4S 5S 2H 3H 4H"]
PARTNERS_SWEEP = [
    "AS 2H 3H 4H 5H 6H",
    "3S 2C 3C 4C 5C 6C",
    "2S AH KH QH JH TH",
    "JS 2D 3D 4D 5D 6D",
]


def auction(engine, calls, **options):
    return act(engine.Pitch(**options).deal(0), calls)


def pitched(engine, hands, bid, **options):
    """Seat 0 wins the auction with that bid, and the deal is played out."""
    state = engine.Pitch(players=len(hands), **options).deal(0, hands=hands)
    return play(act(state, bid + " pass" * (len(hands) - 1)), hands)


def earners(state):
    return state.facts.high, state.facts.low, state.facts.jack, state.facts.game_point


@pytest.mark.parametrize("players", range(2, 9))
def test_six_cards_each_and_everyone_alone(engine, players):
    state = engine.Pitch(players=players).deal(0)
    assert [len(hand) for hand in state.dealt] == [6] * players
    assert len(state.stock) == 52 - 6 * players
    assert state.game.teams == tuple(range(players))


@pytest.mark.parametrize(
    ("options", "calls"),
    [
        ({}, "pass bid2 bid3 bid4"),
        ({"min_bid": 1}, "pass bid1 bid2 bid3 bid4"),
        ({"smudge": True}, "pass bid2 bid3 bid4 bid5"),
        ({"min_bid": 1, "smudge": True}, "pass bid1 bid2 bid3 bid4 bid5"),
    ],
)
def test_the_calls_and_the_opening_bids(engine, options, calls):
    assert text(engine.Pitch(**options).actions[52:]) == calls
    assert legal(auction(engine, "", **options)) == calls


@pytest.mark.parametrize(
    ("options", "calls", "allowed"),
    [
        ({}, "bid2", "pass bid3 bid4"),
        ({}, "bid3 pass", "pass bid4"),
        ({}, "bid4", "pass"),
        ({}, "bid3 pass pass", "pass bid4"),
        ({}, "pass pass pass", "pass bid2 bid3 bid4"),
        ({"min_bid": 1}, "bid1", "pass bid2 bid3 bid4"),
        ({"smudge": True}, "bid4", "pass bid5"),
        ({"smudge": True}, "bid5", "pass"),
        ({"dealer_may_steal": True}, "bid3 pass pass", "pass bid3 bid4"),
        ({"dealer_may_steal": True}, "bid4 pass pass", "pass bid4"),
        ({"dealer_may_steal": True}, "bid3 pass", "pass bid4"),
        ({"dealer_may_steal": True}, "pass pass pass", "pass bid2 bid3 bid4"),
        ({"dealer_may_steal": True, "smudge": True}, "bid5 pass pass", "pass bid5"),
        ({"dealer_must_bid": True}, "pass pass pass", "bid2 bid3 bid4"),
        ({"dealer_must_bid": True}, "pass pass", "pass bid2 bid3 bid4"),
        ({"dealer_must_bid": True}, "bid2 pass pass", "pass bid3 bid4"),
        ({"dealer_must_bid": True, "min_bid": 1}, "pass pass pass", "bid1 bid2 bid3 bid4"),
    ],
)
def test_what_may_be_bid(engine, options, calls, allowed):
    state = auction(engine, calls, **options)
    assert legal(state) == allowed
    refuses(state, *{"pass", "bid1", "bid2", "bid3", "bid4", "bid5"} - set(allowed.split()))


def test_each_speaks_once_and_the_high_bidder_leads_any_card(engine):
    state = act(engine.Pitch().deal(0, dealer=1), "bid2 bid4 pass")
    assert (state.declarer, state.facts.bid, state.phase) == (None, 4, "call")
    state.apply("pass")
    assert speakers(state) == [2, 3, 0, 1]
    assert (state.declarer, state.to_act, state.trump, state.phase) == (3, 3, None, "play")
    assert legal(state) == text(state.hand(3))


def test_the_dealer_steals_the_bid(engine):
    state = auction(engine, "bid3 pass pass bid3", dealer_may_steal=True)
    assert (state.declarer, state.to_act, state.facts.bid) == (3, 3, 3)


def test_all_pass(engine):
    state = auction(engine, "pass pass pass pass")
    assert (state.is_over, state.declarer, state.points()) == (True, None, (0, 0, 0, 0))
    known = {name: value for name, value in facts(state).items() if value is not None}
    assert known == {"moon": False, "set_aside": ()}


@pytest.mark.parametrize(
    ("card", "suit"), [("2C", "clubs"), ("5D", "diamonds"), ("JH", "hearts"), ("AS", "spades")]
)
def test_the_first_lead_makes_trump(engine, card, suit):
    state = engine.Pitch(players=2).deal(0, hands=[card, None])
    assert act(state, f"bid2 pass {card}").trump == suit


@pytest.mark.parametrize(
    ("hand", "allowed", "when_made_to_follow"),
    [
        ("2C 3C 2H AH 3S", "2H AH 3S", "2H AH"),
        ("2C 3C 2D 2H AH", "2H AH", "2H AH"),
        ("2C 3C 2D 3S 4S", "2C 3C 2D 3S 4S", "2C 3C 2D 3S 4S"),
    ],
)
def test_follow_or_trump(engine, hand, allowed, when_made_to_follow):
    for must_follow, expected in (False, allowed), (True, when_made_to_follow):
        game = engine.Pitch(players=2, must_follow=must_follow)
        assert text(game.legal_plays(hand, "KH", "spades")) == expected
        state = act(game.deal(0, hands=["AS KH", hand + " 2S"]), "bid2 pass AS 2S KH")
        assert (legal(state), state.trump) == (expected, "spades")


def test_a_trump_lead_must_be_followed_but_not_beaten(engine):
    state = engine.Pitch(players=2).deal(0, hands=["9S", "2C 2D 2H AH 2S AS"])
    assert legal(act(state, "bid2 pass 9S")) == "2S AS"


def test_trumping_while_able_to_follow_takes_the_trick(engine):
    state = engine.Pitch(players=2).deal(0, hands=["AS AH", "2S 3S 2H"])
    act(state, "bid2 pass AS 2S AH 3S")
    assert (state.tricks_won, state.to_act) == ((1, 1), 1)


def test_jacks_are_not_bowers(engine):
    game = engine.Pitch()
    assert game.trick_winner("JS QS JC TS", "spades") == 1
    assert game.trick_winner("2H JC AD 3H", "spades") == 3


@pytest.mark.parametrize(
    ("hands", "bid", "points"),
    [
        (SWEEP, "bid1", (4, 0)),
        (SWEEP, "bid2", (4, 0)),
        (SWEEP, "bid4", (4, 0)),
        (SWEEP, "bid5", (5, 0)),
        (SWEEP_WITHOUT_THE_JACK, "bid3", (3, 0)),
        (SWEEP_WITHOUT_THE_JACK, "bid4", (-4, 0)),
        (SWEEP_WITHOUT_THE_JACK, "bid5", (-5, 0)),
        (LOW_IS_CAUGHT, "bid4", (4, 0)),
        (LOW_IS_CAUGHT, "bid5", (-5, 0)),
    ],
)
def test_making_the_bid_and_the_smudge(engine, hands, bid, points):
    assert pitched(engine, hands, bid, min_bid=1, smudge=True).points() == points


def test_low_goes_to_its_holder_or_to_its_taker(engine):
    state = pitched(engine, LOW_IS_CAUGHT, "bid3")
    assert (earners(state), state.points()) == ((0, 0, 0, 0), (4, 0))
    state = pitched(engine, LOW_IS_CAUGHT, "bid3", low_to="taker")
    assert (earners(state), state.points()) == ((0, 1, 0, 0), (3, 1))
    assert pitched(engine, LOW_IS_CAUGHT, "bid4", low_to="taker").points() == (-4, 1)


def test_nobody_has_a_point_until_the_deal_is_over(engine):
    state = pitched(engine, SWEEP, "bid2")
    state.undo()
    assert (earners(state), state.points()) == ((None,) * 4, (0, 0))


def test_the_jack_goes_to_its_taker_and_a_set_declarer_keeps_nothing(engine):
    hands = ["JS 2H 3H 4H 5H 6H", "QS 7H 8H 9H TH JH"]
    state = pitched(engine, hands, "bid2")
    assert (earners(state), state.points()) == ((1, 0, 1, 1), (-2, 3))
    assert pitched(engine, hands, "bid1", min_bid=1).points() == (1, 3)
    assert pitched(engine, hands, "bid1", min_bid=1, low_to="taker").points() == (-1, 4)


def test_only_the_jack_of_trumps_is_jack(engine):
    state = pitched(engine, ["2S JH 3H 4H 5H 6H", "JC 2C 3C 4C 5C JD"], "bid2")
    assert earners(state) == (0, 0, None, 0)


def test_one_card_can_earn_all_four(engine):
    hands = ["JS 2H 3H 4H 5H 6H", "2C 3C 4C 5C 6C 7C"]
    assert pitched(engine, hands, "bid4").points() == (4, 0)
    assert earners(pitched(engine, hands, "bid2", jack_counts=False)) == (0, 0, 0, None)


@pytest.mark.parametrize(
    ("hearts", "clubs", "diamonds", "game_point", "without_jacks"),
    [
        ("8H 9H", "8C 9C", "7D 8D 9D", None, None),
        ("8H JH", "8C 9C", "7D 8D 9D", 0, None),
        ("8H JH", "8C JC", "7D 8D QD", None, 1),
        ("8H KH", "8C 9C", "7D JD QD", None, 0),
        ("8H AH", "8C 9C", "7D JD KD", None, 0),
        ("AH QH", "8C AC", "7D 8D TD", None, None),
        ("AH KH", "8C AC", "7D 8D TD", 0, 0),
        ("AH JH", "8C AC", "7D 8D TD", 1, 1),
    ],
)
def test_counting_for_game(engine, hearts, clubs, diamonds, game_point, without_jacks):
    """Seat 0 takes the hearts and clubs, and seat 1 the diamonds."""
    hands = [f"2S {hearts} 2D 3D 4D", f"2C {clubs} {diamonds}"]
    state = pitched(engine, hands, "bid2")
    assert state.facts.game_point == game_point
    assert state.points() == {None: (2, 0), 0: (3, 0), 1: (2, 1)}[game_point]
    assert pitched(engine, hands, "bid2", jack_counts=False).facts.game_point == without_jacks


@pytest.mark.parametrize(("last", "game_point"), [("9C", None), ("TC", 2)])
def test_only_a_tie_for_most_gives_game_to_nobody(engine, last, game_point):
    """Seats 0 and 1 take an ace each, and seat 2 the last trick."""
    hands = ["2S AH 2D 3D 4D 5D", "2H 3H AD 7D 8D 2C", f"4C 5C 6C 7C 8C {last}"]
    assert pitched(engine, hands, "bid2").facts.game_point == game_point


def test_partners_pool_their_points_and_their_tricks(engine):
    state = pitched(engine, PARTNERS_SWEEP, "bid3")
    assert (earners(state), state.points()) == ((0, 2, 0, 2), (-3, 0, 2, 0))
    state = pitched(engine, PARTNERS_SWEEP, "bid3", partnerships=True)
    assert (earners(state), state.points()) == ((0, 2, 0, 0), (4, 0, 4, 0))
    state = pitched(engine, PARTNERS_SWEEP, "bid5", partnerships=True, smudge=True)
    assert state.points() == (5, 0, 5, 0)


def test_partners_count_for_game_together(engine):
    """Seats 0 and 2 take a king each, and seat 1 an ace."""
    hands = ["2S KH 2D 3D 4D 5D", "3C 4C 5C AC 8C 9C", "6D 7D KD 2C 8D 9D", "2H 3H 4H 5H 6H 7H"]
    assert pitched(engine, hands, "bid2").points() == (2, 1, 0, 0)
    assert pitched(engine, hands, "bid2", partnerships=True).points() == (3, 0, 3, 0)


def test_six_players_make_three_partnerships(engine):
    state = engine.Pitch(players=6, partnerships=True).deal(0)
    assert (state.game.teams, state.side(4)) == ((0, 1, 2, 0, 1, 2), (1, 4))


def test_eight_players_in_four_partnerships(engine):
    hands = [
        *("KS 2H 3H 4H 5H 6H", "2S 2C 3C 4C 5C 6C", "JS 2D 3D 4D 5D 6D", "3S 7C 8C 9C TC JC"),
        *("4S 7H 8H 9H TH JH", "5S 7D 8D 9D TD JD", "AS QH KH AH QC KC", "6S 7S 8S 9S TS QS"),
    ]
    state = pitched(engine, hands, "bid2", partnerships=True)
    assert state.tricks_won == (0, 0, 0, 0, 0, 0, 1, 5)
    assert (earners(state), state.side(7)) == ((6, 1, 6, 3), (3, 7))
    assert state.points() == (-2, 1, 2, 1) * 2
    assert state.payoffs() == pytest.approx((-10 / 3, 2 / 3, 2, 2 / 3) * 2)


def match_after(engine, scores, earned, max_deals=None, **options):
    """Seat 0 bids two, and High, Low, Jack and Game go to the seats in `earned`."""
    game = engine.Pitch(players=len(scores), **options)
    wanted = dict(zip(("high", "low", "jack", "game_point"), earned, strict=True))
    plain_game = engine.Pitch(players=len(scores), partnerships=game.partnerships)
    seed, actions = find_deal(plain_game, "bid2" + " pass" * (len(scores) - 1), **wanted)
    return act(game.match(seed, scores=scores, max_deals=max_deals), actions)


@pytest.mark.parametrize(
    ("before", "earned", "after", "winners"),
    [
        pytest.param((9, 10, 0), (1, 0, 1, 0), (11, 12, 0), (0,), id="the declarer goes out first"),
        pytest.param((8, 10, 0), (1, 0, 1, 0), (10, 12, 0), (1,), id="the declarer is one short"),
        pytest.param((8, 8, 0), (1, 0, 1, 0), (10, 10, 0), (), id="both are one short"),
        pytest.param((0, 10, 10), (1, 2, None, 2), (-2, 11, 12), (1,), id="high before low"),
        pytest.param((0, 10, 10), (2, 1, None, 1), (-2, 12, 11), (2,), id="whichever seat has it"),
        pytest.param((0, 9, 10), (1, 2, 1, 1), (-2, 12, 11), (2,), id="low before jack"),
        pytest.param((0, 10, 10), (0, 0, 2, 1), (2, 11, 11), (2,), id="jack before game"),
        pytest.param((0, 9, 0), (1, 2, None, 1), (-2, 11, 1), (1,), id="out on game"),
        pytest.param((10, 0, 0), (0, 1, None, 1), (8, 2, 0), (), id="set, so high is no use"),
    ],
)
def test_going_out(engine, before, earned, after, winners):
    match = match_after(engine, before, earned)
    assert (match.scores, match.winners, match.is_over) == (after, winners, bool(winners))


@pytest.mark.parametrize(
    ("before", "earned", "after", "winners"),
    [
        ((8, 10, 0), (1, 0, 1, 0), (10, 12, 0), ()),
        ((9, 15, 0), (1, 0, 1, 0), (11, 17, 0), (0,)),
        ((15, 0, 0), (0, 1, None, 1), (13, 2, 0), ()),
    ],
)
def test_must_bid_to_win(engine, before, earned, after, winners):
    match = match_after(engine, before, earned, must_bid_to_win=True)
    assert (match.scores, match.winners) == (after, winners)


def test_going_out_in_the_last_deal_beats_a_higher_score(engine):
    match = match_after(engine, (9, 10, 0), (1, 0, 1, 0), max_deals=1)
    assert (match.scores, match.winners) == ((11, 12, 0), (0,))


def test_the_target(engine):
    assert match_after(engine, (0, 0, 0), (1, 0, 1, 0), target=2).winners == (0,)
    assert match_after(engine, (0, 0, 0), (1, 0, 1, 0), target=3).winners == ()


def test_partners_go_out_together_on_points_that_each_earned(engine):
    match = match_after(engine, (0, 9, 0, 9), (1, 3, None, 0), partnerships=True)
    assert (match.scores, match.winners) == ((-2, 11, -2, 11), (1, 3))
    match = match_after(engine, (10, 0, 10, 0), (2, 1, None, 1), partnerships=True)
    assert (match.scores, match.winners) == ((8, 2, 8, 2), ())


def test_the_same_dealer_deals_new_cards_after_all_pass(engine):
    game = engine.Pitch(players=3)
    match = act(game.match(5, dealer=1), "pass pass pass")
    assert (match.snapshot().dealer, len(match.deals)) == (1, 1)
    assert match.snapshot().dealt == game.deal(5, index=1).dealt
    assert finish_deal(act(match, "bid2")).snapshot().dealer == 2


def test_scores_at_the_target_are_already_won_unless_one_must_bid(engine):
    with pytest.raises(DealError):
        engine.Pitch(players=2).match(0, scores=(11, 11))
    assert engine.Pitch(players=2).match(0, scores=(10, -30)).scores == (10, -30)
    assert not engine.Pitch(players=2, must_bid_to_win=True).match(0, scores=(11, 0)).is_over


@pytest.mark.parametrize("players", [2, 3, 5, 7])
def test_partnerships_need_four_six_or_eight(engine, players):
    with pytest.raises(RulesError, match="partnerships"):
        engine.Pitch(players=players, partnerships=True)
