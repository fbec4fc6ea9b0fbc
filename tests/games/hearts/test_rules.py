"""Hearts, case by case. Unless a case says otherwise, four play and seat 3 deals."""

import pytest
from forehand.errors import DealError
from table import act, facts, find_deal, legal, play, refuses, speakers, text


def suit(letter, ranks="23456789TJQKA"):
    return text(rank + letter for rank in ranks)


def held(state):
    return [text(state.hand(seat)) for seat in range(state.game.players)]


def unpassed(engine, hands, **options):
    return engine.Hearts(passing=False, **options).deal(0, hands=hands)


def give_lowest(state):
    while state.phase == "discard":
        state.apply(state.legal_actions()[0])
    return state


def play_lowest(table):
    while not table.is_over:
        table.apply(table.legal_actions()[0])
    return table


SUITS = [suit(letter) for letter in "CDHS"]


@pytest.mark.parametrize(
    ("players", "each", "left_out"), [(3, 17, {"2D"}), (4, 13, set()), (5, 10, {"2C", "2D"})]
)
def test_the_deal(engine, players, each, left_out):
    game = engine.Hearts(players=players)
    state = game.deal(0)
    assert [str(card) for card in game.actions] == [
        card for card in text(SUITS).split() if card not in left_out
    ]
    assert ([len(hand) for hand in state.dealt], state.stock) == ([each] * players, ())
    assert (state.trump, state.declarer, game.teams) == (None, None, tuple(range(players)))
    assert facts(state) == {
        "number": 0,
        "passing_to": "left",
        "hearts_broken": False,
        "penalties": (0,) * players,
    }


def test_four_get_the_cards_that_a_seed_deals_in_spades(engine):
    # This is a test vector of docs/shuffle.md.
    state = engine.Hearts().deal(0, index=1532)
    assert text(state.dealt[0]) == "3C JC QC 6D JD KD 2H JH KH 2S 4S TS KS"
    assert text(state.dealt[3]) == "4C 6C TC 2D 7D 3H 5H 7H 8H TH 8S 9S QS"


@pytest.mark.parametrize(
    ("players", "cycle"),
    [
        (3, ["left", "right", None]),
        (4, ["left", "right", "across", None]),
        (5, ["left", "right", None]),
    ],
)
def test_the_cycle_of_passes(engine, players, cycle):
    game = engine.Hearts(players=players)
    for place, (number, direction) in enumerate([*enumerate(cycle)] * 2):
        for state in game.deal(0, index=place), game.deal(0, index=1, number=place):
            assert (state.facts.number, state.facts.passing_to) == (number, direction)
            assert state.phase == ("discard" if direction else "play")


def test_the_number_leaves_the_cards_alone_and_is_never_negative(engine):
    game = engine.Hearts()
    assert game.deal(5, index=2, number=1).dealt == game.deal(5, index=2).dealt
    assert game.deal(5, number=1) == game.deal(5, number=5) != game.deal(5, number=2)
    with pytest.raises(DealError, match="number"):
        game.deal(5, number=-1)


def test_without_passing_the_deals_are_still_numbered(engine):
    game = engine.Hearts(passing=False)
    for index, number in enumerate([0, 1, 2, 3, 0]):
        state = game.deal(0, index=index)
        assert (state.facts.number, state.facts.passing_to, state.phase) == (number, None, "play")


def test_each_gives_three_from_eldest_and_none_arrives_until_all_have_given(engine):
    state = engine.Hearts().deal(0, dealer=1, hands=SUITS)
    assert legal(state) == suit("H")
    act(state, "AH 2H KH")
    assert legal(state) == suit("S")
    refuses(state, "AH", "2C")
    act(state, "QS KS AS  2C 3C 4C  2D 3D")
    assert [len(state.hand(seat)) for seat in range(4)] == [10, 11, 10, 10]
    assert (state.phase, legal(state)) == ("discard", suit("D", "456789TJQKA"))
    act(state, "4D")
    assert speakers(state) == [2, 2, 2, 3, 3, 3, 0, 0, 0, 1, 1, 1]
    assert [len(state.hand(seat)) for seat in range(4)] == [13] * 4
    # Giving a heart is not playing one.
    assert (state.phase, state.facts.hearts_broken) == ("play", False)


@pytest.mark.parametrize(
    ("players", "number", "givers"),
    [
        (4, 0, [3, 0, 1, 2]),
        (4, 1, [1, 2, 3, 0]),
        (4, 2, [2, 3, 0, 1]),
        (3, 0, [2, 0, 1]),
        (3, 1, [1, 2, 0]),
        (5, 0, [4, 0, 1, 2, 3]),
        (5, 1, [1, 2, 3, 4, 0]),
    ],
)
def test_who_gets_whose_cards(engine, players, number, givers):
    state = give_lowest(engine.Hearts(players=players).deal(0, number=number))
    dealt = [text(hand).split() for hand in state.dealt]
    for seat, giver in enumerate(givers):
        assert set(held(state)[seat].split()) == {*dealt[seat][3:], *dealt[giver][:3]}


def test_the_two_of_clubs_is_led_by_whoever_holds_it_after_the_pass(engine):
    state = give_lowest(engine.Hearts().deal(0, hands=SUITS, number=2))
    assert (state.to_act, legal(state)) == (2, "2C")
    refuses(state, "3C")


@pytest.mark.parametrize(("players", "lowest"), [(3, "2C"), (4, "2C"), (5, "3C")])
def test_the_lowest_club_in_the_deck_is_led(engine, players, lowest):
    hands = [None, lowest + " 4C"] + [None] * (players - 2)
    state = unpassed(engine, hands, players=players)
    assert (state.to_act, legal(state)) == (1, lowest)


# Seat 1 has no club, and seat 2 has only two.
MIXED = [
    suit("C", "23456789TJQ") + " 2D 2S",
    suit("D", "3456789TJ") + " 2H 3H QS KS",
    "KC AC QD " + suit("H", "456789TJ") + " 3S 4S",
    "KD AD QH KH AH " + suit("S", "56789TJA"),
]


def test_suit_is_followed_and_the_highest_of_it_wins(engine):
    state = act(unpassed(engine, MIXED), "2C JD")
    assert legal(state) == "KC AC"
    act(state, "KC AS")
    assert (state.to_act, state.tricks_won) == (2, (0, 0, 1, 0))


def test_no_penalty_card_is_played_to_the_first_trick(engine):
    state = act(unpassed(engine, MIXED, jack_bonus=10), "2C")
    assert legal(state) == suit("D", "3456789TJ") + " KS"
    refuses(state, "2H", "QS")
    act(state, "3D KC KD  AC AD 3C")
    assert legal(state) == suit("D", "456789TJ") + " 2H 3H QS KS"


def test_any_card_is_played_to_the_first_trick_without_that_rule(engine):
    state = act(unpassed(engine, MIXED, clean_first_trick=False), "2C")
    assert legal(state) == MIXED[1]
    assert legal(act(state, "QS")) == "KC AC"


@pytest.mark.parametrize("hand", [suit("H"), suit("H", "23456789TJQK") + " QS"])
def test_a_hand_of_only_penalty_cards_plays_any_to_the_first_trick(engine, hand):
    state = act(unpassed(engine, ["2C", hand, None, None]), "2C")
    assert legal(state) == hand
    assert act(state, "2H").facts.hearts_broken


def test_one_harmless_card_must_go_to_the_first_trick(engine):
    hand = "2D " + suit("H", "23456789TJQ") + " QS"
    assert legal(act(unpassed(engine, ["2C", hand, None, None]), "2C")) == "2D"


def test_a_heart_may_not_be_led_before_one_has_been_played(engine):
    state = act(unpassed(engine, MIXED), "2C 3D KC KD")
    assert (legal(state), state.facts.hearts_broken) == ("AC QD 3S 4S", False)
    refuses(state, "4H")


def test_a_discarded_heart_breaks_hearts_at_once_and_counts_when_taken(engine):
    state = act(unpassed(engine, MIXED), "2C 3D KC KD  AC QH")
    assert (state.facts.hearts_broken, state.facts.penalties) == (True, (0, 0, 0, 0))
    act(state, "3C QS")
    assert (legal(state), state.facts.penalties) == (held(state)[2], (0, 0, 14, 0))
    assert state.points() == (0, 0, 0, 0)


def test_hearts_need_no_breaking_without_that_rule(engine):
    state = unpassed(engine, MIXED, break_hearts=False)
    act(state, "2C 3D KC KD")
    assert (legal(state), state.facts.hearts_broken) == (held(state)[2], False)
    assert act(state, "4H").facts.hearts_broken


@pytest.mark.parametrize(
    ("queen_breaks", "leads"),
    [(False, "QD 3S 4S"), (True, "QD " + suit("H", "456789TJ") + " 3S 4S")],
)
def test_whether_the_queen_breaks_hearts(engine, queen_breaks, leads):
    state = act(unpassed(engine, MIXED, queen_breaks=queen_breaks), "2C 3D KC KD  AC AD 3C QS")
    assert (legal(state), state.facts.hearts_broken) == (leads, queen_breaks)


def after_the_ace_wins(engine, rest, **options):
    """Seat 1 takes the first trick with the ace of clubs, and is to lead from `rest`."""
    hands = ["2C", "AC " + rest, "3C", "4C"]
    return act(unpassed(engine, hands, **options), "2C AC 3C 4C")


def test_a_leader_with_only_hearts_leads_one_and_breaks_them(engine):
    hearts = suit("H", "23456789TJQK")
    state = after_the_ace_wins(engine, hearts)
    assert (legal(state), state.facts.hearts_broken) == (hearts, False)
    assert act(state, "2H").facts.hearts_broken


@pytest.mark.parametrize("queen_breaks", [False, True])
def test_a_leader_with_only_hearts_and_the_queen_must_lead_the_queen(engine, queen_breaks):
    state = after_the_ace_wins(engine, suit("H", "23456789TJQ") + " QS", queen_breaks=queen_breaks)
    assert legal(state) == "QS"


def test_the_rules_of_play_without_a_state(engine):
    game = engine.Hearts()
    assert text(game.legal_plays("2C 2H QS", "", None)) == "2C 2H QS"
    assert text(game.legal_plays("2C 2H QS", "", None, broken=False)) == "2C QS"
    assert text(game.legal_plays("2C 2H QS", "AD", None)) == "2C 2H QS"
    assert text(game.legal_plays("2C 2H QS", "AS", None)) == "QS"
    assert game.trick_winner("3D AH 4D AS", None) == 2


def scored(engine, hearts, queen, jack, **options):
    """The end of a deal in which all follow suit to every trick but the last.

    `hearts` has the takers of the three tricks of four hearts, and `queen` and `jack` those of the
    queen of spades and the jack of diamonds. Seat 0 takes the other tricks, and with the last of
    them the thirteenth heart.
    """
    tricks = [
        *(("2C 3C 4C 5C", 0), ("6C 7C 8C 9C", 0), ("TC JC QC KC", 0)),
        *(("3D 4D 5D 6D", 0), ("7D 8D 9D TD", 0), ("JD QD KD AD", jack)),
        *(("3S 4S 5S 6S", 0), ("JS QS KS AS", queen)),
        *zip(("3H 4H 5H 6H", "7H 8H 9H TH", "JH QH KH AH"), hearts, strict=True),
        *(("7S 8S 9S TS", 0), ("2D 2H 2S AC", 0)),
    ]
    rows = []
    for cards, taker in tricks:
        *row, best = cards.split()
        row.insert(taker, best)
        rows.append(row)
    hands = [text(row[seat] for row in rows) for seat in range(4)]
    return play(unpassed(engine, hands, break_hearts=False, **options), hands)


@pytest.mark.parametrize(
    ("hearts", "queen", "jack", "options", "points"),
    [
        ((1, 2, 2), 3, 1, {}, (-1, -4, -8, -13)),
        ((1, 2, 2), 3, 1, {"moon": "subtract"}, (-1, -4, -8, -13)),
        ((1, 2, 2), 3, 1, {"jack_bonus": 10}, (-1, 6, -8, -13)),
        ((1, 2, 2), 3, 3, {"jack_bonus": 100}, (-1, -4, -8, 87)),
        # All the hearts without the queen are no moon, and neither is all but one heart.
        ((0, 0, 0), 2, 0, {}, (-13, 0, -13, 0)),
        ((1, 1, 1), 1, 1, {}, (-1, -25, 0, 0)),
        # The moon, with the jack and without it.
        ((0, 0, 0), 0, 0, {}, (0, -26, -26, -26)),
        ((0, 0, 0), 0, 1, {}, (0, -26, -26, -26)),
        ((0, 0, 0), 0, 0, {"jack_bonus": 10}, (10, -26, -26, -26)),
        ((0, 0, 0), 0, 1, {"jack_bonus": 10}, (0, -16, -26, -26)),
        ((0, 0, 0), 0, 1, {"moon": "subtract"}, (26, 0, 0, 0)),
        ((0, 0, 0), 0, 0, {"moon": "subtract", "jack_bonus": 10}, (36, 0, 0, 0)),
        ((0, 0, 0), 0, 1, {"moon": "subtract", "jack_bonus": 10}, (26, 10, 0, 0)),
    ],
)
def test_the_points(engine, hearts, queen, jack, options, points):
    assert scored(engine, hearts, queen, jack, **options).points() == points


def test_the_penalties_leave_out_the_moon_and_the_jack(engine):
    state = scored(engine, (0, 0, 0), queen=0, jack=1, jack_bonus=10)
    assert (state.facts.penalties, state.tricks_won) == ((26, 0, 0, 0), (12, 1, 0, 0))


def test_a_payoff_is_the_points_less_the_mean_of_the_others(engine):
    state = scored(engine, (0, 0, 0), queen=0, jack=0)
    assert state.payoffs() == pytest.approx((26, -26 / 3, -26 / 3, -26 / 3))


@pytest.mark.parametrize(("moon", "points"), [("add", (0, -26, -26)), ("subtract", (26, 0, 0))])
def test_the_moon_with_three_players(engine, moon, points):
    # Seat 0 has every club and the top diamonds, and so takes every trick.
    state = unpassed(engine, [suit("C") + " JD QD KD AD", None, None], players=3, moon=moon)
    assert play_lowest(state).points() == points


def test_the_moon_with_five_players(engine):
    # Seat 1 takes the first trick with the ace, and then has all the clubs that are left.
    hands = ["3C", suit("C", "6789TJQKA") + " AD", "4C", "5C", "3D"]
    state = act(unpassed(engine, hands, players=5), "3C AC 4C 5C 3D")
    assert play_lowest(state).points() == (-26, 0, -26, -26, -26)


def match_after(engine, points, scores, **options):
    """A match from those scores, after a first deal that is worth `points`."""
    seed, actions = find_deal(engine.Hearts(), "", points=points)
    return act(engine.Hearts(**options).match(seed, scores=scores), actions)


@pytest.mark.parametrize(
    ("scores", "options", "winners"),
    [
        ((-86, -50, -40, -60), {}, ()),
        ((-87, -54, -40, -60), {}, (2,)),
        ((-99, -50, -99, -60), {}, (1,)),
        # Everybody with the highest score wins, and no further deal is played to part them.
        ((-87, -53, -40, -60), {}, (1, 2)),
        ((-87, -53, -40, -53), {}, (1, 2, 3)),
        ((-36, -10, 0, -20), {"target": 50}, ()),
        ((-37, -10, 0, -20), {"target": 50}, (1,)),
        # A high score ends nothing.
        ((0, 150, 0, 0), {}, ()),
    ],
)
def test_the_end_of_a_match(engine, scores, options, winners):
    match = match_after(engine, (-13, 0, -13, 0), scores, **options)
    assert match.scores == (scores[0] - 13, scores[1], scores[2] - 13, scores[3])
    assert (match.winners, match.is_over) == (winners, bool(winners))


def test_a_match_cannot_start_from_scores_that_end_it(engine):
    with pytest.raises(DealError):
        engine.Hearts().match(0, scores=(0, -100, 0, 0))


def test_a_match_goes_round_the_cycle(engine):
    match = engine.Hearts(target=1000).match(0, dealer=1, scores=(-5, 0, 0, 0), max_deals=5)
    play_lowest(match)
    assert [deal.dealer for deal in match.deals] == [1, 2, 3, 0, 1]
    passes = [deal.facts.passing_to for deal in match.deals]
    assert passes == ["left", "right", "across", None, "left"]


def test_omnibus(engine):
    assert engine.game("hearts", "omnibus") == engine.Hearts(jack_bonus=10)


def test_cards_that_are_being_passed_are_not_penalties(engine):
    state = act(engine.Hearts().deal(0, hands=["QS AH KH", None, None, None]), "QS AH KH")
    assert facts(state)["penalties"] == (0, 0, 0, 0)
