"""Spades, case by case. Unless a case says otherwise, seat 3 deals."""

import pytest
from forehand.errors import DealError
from table import act, facts, find_deal, legal, play, refuses, speakers, text

CALLS = "nil " + text(f"bid{number}" for number in range(1, 14))
THREES = "bid3 bid3 bid3 bid3 "


def suit(letter, ranks="23456789TJQKA"):
    return text(rank + letter for rank in ranks)


def hands_taking(tricks):
    """Hands, in the order played, with which each seat takes that many tricks.

    All follow to every trick but the tenth, which is the four deuces and so goes to the spade.
    """
    rows = [suit(letter, ranks).split() for letter in "CDHS" for ranks in ("3456", "789T", "JQKA")]
    rows.insert(9, ["2C", "2D", "2H", "2S"])
    winners = [seat for seat, count in enumerate(tricks) for _ in range(count)]
    # The spade cannot be led to the tenth trick, so another seat must take the ninth.
    winners.insert(9, winners.pop(0 if winners[0] != winners[9] else -1))
    for row, winner in zip(rows, winners, strict=True):
        row.insert(winner, row.pop())
    return [text(row[seat] for row in rows) for seat in range(4)]


def scored(engine, bids, tricks, bags=(0, 0), scores=(0, 0), **options):
    hands = hands_taking(tricks)
    state = engine.Spades(**options).deal(0, hands=hands, bags=bags * 2, scores=scores * 2)
    play(act(state, bids), hands)
    assert state.tricks_won == tricks
    assert state.points()[:2] == state.points()[2:]
    return state.points()[:2]


def match_after(engine, points, scores, bags=(0, 0), **options):
    """Each team bids six; without any penalty for bags the deal is worth `points`."""
    seed, actions = find_deal(engine.Spades(), THREES, points=points * 2)
    return act(engine.Spades(**options).match(seed, scores=scores * 2, bags=bags * 2), actions)


def test_the_deal(engine):
    state = engine.Spades().deal(0, bags=(1, 2, 1, 2))
    assert ([len(hand) for hand in state.dealt], state.stock) == ([13] * 4, ())
    assert (state.trump, state.declarer, state.game.teams) == ("spades", None, (0, 1, 0, 1))
    assert facts(state) == {
        "bids": (None,) * 4,
        "bags": (1, 2, 1, 2),
        "broken": False,
        "blind_nils": (),
    }
    assert text(state.game.actions[52:]) == CALLS


def test_each_bids_once_without_a_cap_and_eldest_leads(engine):
    state = engine.Spades().deal(0, dealer=1)
    for call in ("bid13", "nil", "bid13"):
        assert legal(state) == CALLS
        refuses(state, "pass", "2C")
        state.apply(call)
    assert (state.facts.bids, legal(state)) == ((13, None, 13, 0), CALLS)
    state.apply("bid1")
    assert (speakers(state), state.facts.bids) == ([2, 3, 0, 1], (13, 1, 13, 0))
    assert (state.phase, state.to_act, state.declarer) == ("play", 2, None)


BREAKING = [
    suit("C", "23456789TJQK") + " 2S",
    suit("D", "23456789TJQ") + " 3S 4S",
    suit("H", "23456789TJQ") + " AC 5S",
    "KD AD KH AH " + suit("S", "6789TJQKA"),
]


def test_a_spade_may_not_be_led_before_one_has_been_played(engine):
    state = act(engine.Spades().deal(0, hands=BREAKING), THREES)
    assert legal(state) == suit("C", "23456789TJQK")
    refuses(state, "2S")
    act(state, "2C 2D AC KD")
    assert (state.to_act, state.facts.broken) == (2, False)
    assert legal(state) == suit("H", "23456789TJQ")


def test_trumping_breaks_spades_for_good(engine):
    state = act(engine.Spades().deal(0, hands=BREAKING), THREES + "2C")
    assert legal(state) == BREAKING[1]
    assert act(state, "3S").facts.broken
    act(state, "AC KD")
    assert (state.to_act, legal(state)) == (1, suit("D", "23456789TJQ") + " 4S")
    act(state, "2D 2H AD 3C")
    assert legal(state) == "KH AH " + suit("S", "6789TJQKA")


def test_a_spade_played_last_to_a_trick_breaks_them(engine):
    state = act(engine.Spades().deal(0, hands=BREAKING), THREES + "2C 2D AC 6S")
    assert (state.to_act, legal(state)) == (3, text(state.hand(3)))


def test_a_hand_of_only_spades_may_lead_one(engine):
    state = act(engine.Spades().deal(0, hands=[suit(letter) for letter in "SCDH"]), THREES)
    assert (legal(state), state.facts.broken) == (suit("S"), False)
    assert act(state, "2S").facts.broken


def test_without_breaking_a_spade_may_be_led_at_once(engine):
    state = act(engine.Spades(break_spades=False).deal(0, hands=BREAKING), THREES)
    assert (legal(state), state.facts.broken) == (BREAKING[0], False)
    assert legal(act(state, "2S")) == "3S 4S"


def test_legal_plays_without_a_state(engine):
    plays = engine.Spades().legal_plays
    assert text(plays("2H 2S", "", "spades")) == "2H 2S"
    assert text(plays("2H 2S", "", "spades", broken=False)) == "2H"
    assert text(plays("2S AS", "", "spades", broken=False)) == "2S AS"
    assert text(plays("2H 2S", "9C", "spades", broken=False)) == "2H 2S"
    assert text(plays("2H AH 2S", "9H", "spades")) == "2H AH"
    free = engine.Spades(break_spades=False)
    assert text(free.legal_plays("2H 2S", "", "spades", broken=False)) == "2H 2S"


@pytest.mark.parametrize(
    ("trick", "winner"),
    [("AH KH 2S QH", 2), ("2H AC AD 3H", 3), ("AH 2S JS TS", 2), ("JS QS JC 2S", 1)],
)
def test_who_wins(engine, trick, winner):
    assert engine.Spades().trick_winner(trick, "spades") == winner


@pytest.mark.parametrize(
    ("bids", "tricks", "points"),
    [
        pytest.param("bid4 bid3 bid3 bid3", (4, 3, 3, 3), (70, 60), id="both exact"),
        pytest.param("bid4 bid3 bid3 bid3", (1, 6, 6, 0), (70, 60), id="partners pool"),
        pytest.param("bid4 bid3 bid3 bid3", (3, 4, 3, 3), (-70, 61), id="one short, one over"),
        pytest.param("bid1 bid1 bid1 bid1", (4, 3, 4, 2), (26, 23), id="bags"),
        pytest.param("bid7 bid1 bid7 bid1", (7, 0, 6, 0), (-140, -20), id="past thirteen"),
        pytest.param("nil bid3 bid5 bid3", (0, 4, 6, 3), (151, 61), id="nil made"),
        pytest.param("nil bid3 bid7 bid3", (0, 4, 6, 3), (30, 61), id="nil made, partner set"),
        pytest.param("nil bid3 bid5 bid3", (1, 4, 5, 3), (-49, 61), id="nil fails, contract made"),
        pytest.param("nil bid3 bid4 bid3", (2, 3, 5, 3), (-57, 60), id="bags from both"),
        pytest.param("nil bid3 bid5 bid3", (3, 3, 4, 3), (-147, 60), id="a nil's tricks no help"),
        pytest.param("bid3 bid5 bid3 nil", (3, 4, 3, 3), (60, -147), id="nor the dealer's"),
        pytest.param("nil bid5 nil bid5", (0, 6, 2, 5), (2, 101), id="one nil of two"),
        pytest.param("nil bid5 nil bid5", (1, 5, 2, 5), (-197, 100), id="neither nil"),
    ],
)
def test_scoring(engine, bids, tricks, points):
    assert scored(engine, bids, tricks) == points


def test_all_thirteen_and_a_team_with_two_nils(engine):
    hands = [suit(letter) for letter in "SCDH"]
    state = play(act(engine.Spades().deal(0, hands=hands), "bid13 nil nil nil"), hands)
    assert state.points() == (230, 200, 230, 200)


@pytest.mark.parametrize(
    ("bids", "tricks", "points"),
    [
        ("nil bid3 bid5 bid3", (3, 3, 4, 3), (-48, 60)),
        ("nil bid3 bid7 bid3", (3, 3, 4, 3), (-30, 60)),
        ("nil bid3 bid8 bid3", (3, 3, 4, 3), (-180, 60)),
        ("nil bid5 nil bid5", (0, 6, 2, 5), (2, 101)),
    ],
)
def test_nil_tricks_help(engine, bids, tricks, points):
    assert scored(engine, bids, tricks, nil_tricks_help=True) == points


@pytest.mark.parametrize(("bonus", "points"), [(50, (110, 11)), (0, (60, 61))])
def test_the_nil_bonus(engine, bonus, points):
    assert scored(engine, "nil nil bid6 bid6", (0, 1, 6, 6), nil_bonus=bonus) == points


@pytest.mark.parametrize(
    ("limit", "bags", "points"),
    [
        (10, (3, 6), (26, 23)),
        (10, (4, 6), (-74, 23)),
        (10, (0, 9), (26, -77)),
        (5, (3, 1), (-74, 23)),
        (5, (4, 2), (-174, -77)),
        (1, (0, 0), (-574, -277)),
        (None, (50, 9), (26, 23)),
    ],
)
def test_the_penalty_for_six_and_three_new_bags(engine, limit, bags, points):
    assert scored(engine, "bid1 bid1 bid1 bid1", (4, 3, 4, 2), bags, bag_limit=limit) == points


def test_two_penalties_in_one_deal(engine):
    assert scored(engine, "bid1 bid1 bid1 bid1", (7, 0, 6, 0), bags=(9, 0)) == (-169, -20)


def test_a_set_team_can_still_be_penalised_for_a_nils_bags(engine):
    assert scored(engine, "nil bid3 bid5 bid3", (3, 3, 4, 3), bags=(7, 0)) == (-247, 60)


def test_bags_are_not_read_from_the_score(engine):
    assert scored(engine, THREES, (4, 3, 3, 3), scores=(59, 0)) == (61, 60)
    match = match_after(engine, (61, 60), scores=(-123, -9), bags=(9, 9))
    assert (match.scores, match.bags) == ((-162, 51) * 2, (0, 9) * 2)


@pytest.mark.parametrize(
    ("limit", "before", "after", "score"),
    [(10, (1, 5), (4, 5), 63), (10, (9, 5), (2, 5), -37), (None, (9, 25), (12, 25), 63)],
)
def test_bags_carry_over_and_a_set_keeps_them(engine, limit, before, after, score):
    match = match_after(engine, (63, -60), (0, 0), before, bag_limit=limit)
    assert (match.scores, match.bags) == ((score, -60) * 2, after * 2)
    assert match.snapshot().facts.bags == after * 2


@pytest.mark.parametrize(
    ("before", "after", "winners"),
    [
        pytest.param((439, 0), (500, 60), (0, 2), id="exactly the target"),
        pytest.param((438, 439), (499, 499), (), id="one short"),
        pytest.param((0, 440), (61, 500), (1, 3), id="the other team"),
        pytest.param((450, 452), (511, 512), (1, 3), id="both past the target"),
        pytest.param((450, 451), (511, 511), (), id="level, so play on"),
        pytest.param((520, 520), (581, 580), (0, 2), id="having played on"),
    ],
)
def test_the_end_of_a_match(engine, before, after, winners):
    match = match_after(engine, (61, 60), before)
    assert (match.scores, match.winners, match.is_over) == (after * 2, winners, bool(winners))


def test_the_penalty_comes_before_the_target_is_looked_at(engine):
    match = match_after(engine, (61, 60), (490, 0), bags=(9, 0))
    assert (match.scores, match.is_over) == ((451, 60) * 2, False)


def test_the_target(engine):
    assert match_after(engine, (61, 60), (0, 0), target=61).winners == (0, 2)
    assert match_after(engine, (61, 60), (0, 0), target=62).winners == ()


@pytest.mark.parametrize("bags", [(10, 0, 10, 0), (-1, 0, -1, 0), (1, 0, 2, 0), (0, 0)])
def test_impossible_bags(engine, bags):
    for start in engine.Spades().deal, engine.Spades().match:
        with pytest.raises(DealError):
            start(0, bags=bags)


def test_a_match_already_won(engine):
    with pytest.raises(DealError):
        engine.Spades().match(0, scores=(500, 499, 500, 499))
