"""Euchre, case by case. Unless a case says otherwise, seat 3 deals."""

import pytest
from forehand.errors import DealError
from table import act, facts, find_deal, legal, play, refuses, speakers, text

HANDS = ["JH JD AH KH QH", "TC JC QC KC AC", "TS JS QS KS AS", "9D TD QD KD AD"]
ROUND = "pass pass pass pass "
BLACK_AND_DIAMONDS = "clubs clubs-alone diamonds diamonds-alone spades spades-alone"


def deal(engine, actions="", dealer=3, **options):
    """The nine of hearts is turned up, and seat 0 holds the five best hearts."""
    return act(engine.Euchre(**options).deal(0, dealer=dealer, hands=HANDS, stock="9H"), actions)


def seat_0_takes(engine, tricks, calls, **options):
    """Second-round calls for hearts; seat 0 then takes that many tricks, and seat 1 the rest."""
    first = ["JH", "JD", "AH", "KH", "QH"][:tricks] + ["9C", "TC", "JC"][: 5 - tricks]
    hands = [text(first), "KD AD QC KC AC", "TS JS QS KS AS", "9H TH 9D TD QD"]
    state = engine.Euchre(**options).deal(0, hands=hands, stock="9S")
    play(act(state, ROUND + calls), hands)
    assert state.tricks_won == (tricks, 5 - tricks, 0, 0)
    return state


@pytest.mark.parametrize(("size", "ranks"), [(24, "9TJQKA"), (28, "89TJQKA"), (32, "789TJQKA")])
def test_deck_size(engine, size, ranks):
    game = engine.Euchre(deck_size=size)
    assert text(game.deck) == text(rank + suit for suit in "CDHS" for rank in ranks)
    state = game.deal(1)
    assert [len(hand) for hand in state.dealt] == [5, 5, 5, 5]
    assert len(state.stock) == size - 20
    assert state.facts.upcard == state.stock[0]


def test_calls_in_id_order(engine):
    calls = (
        "pass order order-alone clubs clubs-alone diamonds diamonds-alone "
        "hearts hearts-alone spades spades-alone"
    )
    assert text(engine.Euchre().actions[24:]) == calls
    assert text(engine.Euchre(defend_alone=True).actions[24:]) == calls + " alone partner"
    assert engine.Euchre().teams == (0, 1, 0, 1)


@pytest.mark.parametrize("passes", range(4))
def test_anyone_may_order_in_the_first_round(engine, passes):
    state = deal(engine, "pass " * passes)
    assert (state.to_act, state.trump, state.declarer) == (passes, None, None)
    assert legal(state) == "pass order order-alone"
    refuses(state, "hearts", "clubs", "JH")
    state.apply("order")
    assert (state.trump, state.declarer, state.sitting_out) == ("hearts", passes, ())
    assert facts(state) == {"upcard": "9H", "alone": False, "lone_defender": None, "under": None}


@pytest.mark.parametrize(("dealer", "order"), [(0, [1, 2, 3, 0]), (2, [3, 0, 1, 2])])
def test_both_rounds_run_from_eldest_to_the_dealer(engine, dealer, order):
    state = deal(engine, ROUND + "pass pass pass clubs", dealer)
    assert speakers(state) == order * 2
    assert (state.declarer, state.to_act) == (dealer, order[0])


@pytest.mark.parametrize("passes", range(3))
def test_the_second_round_offers_the_other_suits(engine, passes):
    state = deal(engine, ROUND + "pass " * passes)
    assert legal(state) == "pass " + BLACK_AND_DIAMONDS
    refuses(state, "hearts", "hearts-alone", "order", "order-alone")


@pytest.mark.parametrize("suit", ["clubs", "diamonds", "hearts", "spades"])
@pytest.mark.parametrize("alone", [False, True])
def test_naming_a_suit_starts_play_with_the_upcard_dead(engine, suit, alone):
    state = engine.Euchre().deal(0, stock="9S" if suit == "clubs" else "9C")
    act(state, ROUND + "pass pass " + (f"{suit}-alone" if alone else suit))
    assert (state.phase, state.trump, state.declarer) == ("play", suit, 2)
    assert (state.facts.alone, state.sitting_out) == (alone, (0,) if alone else ())
    assert state.hand(3) == state.dealt[3]


def test_the_dealer_is_stuck(engine):
    state = deal(engine, ROUND + "pass pass pass")
    assert legal(state) == BLACK_AND_DIAMONDS
    refuses(state, "pass")


def test_a_dealer_who_is_not_stuck_may_throw_the_deal_in(engine):
    state = deal(engine, ROUND + "pass pass pass", stick_the_dealer=False)
    assert legal(state) == "pass " + BLACK_AND_DIAMONDS
    state.apply("pass")
    assert (state.phase, state.to_act, state.declarer, state.trump) == ("over", None, None, None)
    assert state.points() == (0, 0, 0, 0)


@pytest.mark.parametrize("calls", ["order", "pass order", "pass pass pass order-alone"])
def test_the_dealer_takes_the_upcard_and_discards_another_card(engine, calls):
    state = deal(engine, calls)
    assert (state.phase, state.to_act) == ("discard", 3)
    assert text(state.hand(3)) == "9D TD QD KD AD 9H"
    assert legal(state) == "9D TD QD KD AD"
    refuses(state, "9H", "JH", "pass")
    state.apply("QD")
    assert text(state.hand(3)) == "9D TD KD AD 9H"
    assert text(state.dealt[3]) == "9D TD QD KD AD"
    assert (state.phase, state.to_act, state.trick) == ("play", 0, ())


def test_a_dealer_who_sits_out_neither_takes_nor_discards(engine):
    state = deal(engine, "pass order-alone")
    assert (state.phase, state.to_act, state.sitting_out) == ("play", 0, (3,))
    assert text(state.hand(3)) == "9D TD QD KD AD"
    act(state, "JH TC TS")
    assert (state.tricks_won, state.to_act) == ((1, 0, 0, 0), 0)


@pytest.mark.parametrize(
    ("calls", "by_default", "left_of_maker"),
    [
        ("order-alone 9D", 0, 1),
        ("pass order-alone", 0, 2),
        ("pass pass order-alone 9D", 1, 3),
        ("pass pass pass order-alone 9D", 0, 0),
        ("pass order 9D", 0, 0),
        (ROUND + "pass clubs-alone", 0, 2),
        (ROUND + "pass clubs", 0, 0),
    ],
)
def test_who_leads(engine, calls, by_default, left_of_maker):
    assert deal(engine, calls).to_act == by_default
    assert deal(engine, calls, lone_lead="left_of_maker").to_act == left_of_maker


def test_the_lead_skips_a_lone_defenders_partner(engine):
    options = {"defend_alone": True, "lone_lead": "left_of_maker"}
    assert deal(engine, "order-alone partner alone 9D", **options).to_act == 3
    assert deal(engine, "pass order-alone alone", defend_alone=True).to_act == 1


@pytest.mark.parametrize("dealer", range(4))
def test_the_canadian_loner(engine, dealer):
    state = deal(engine, "pass", dealer, canadian_loner=True)
    assert (state.to_act, legal(state)) == ((dealer + 2) % 4, "pass order-alone")
    refuses(state, "order")


def test_the_canadian_loner_binds_nobody_else_and_no_second_round(engine):
    for passes in (0, 2, 3):
        state = deal(engine, "pass " * passes, canadian_loner=True)
        assert legal(state) == "pass order order-alone"
    state = deal(engine, ROUND + "pass", canadian_loner=True)
    assert legal(state) == "pass " + BLACK_AND_DIAMONDS


def test_defenders_answer_from_the_makers_left_before_the_discard(engine):
    state = deal(engine, "pass pass order-alone", defend_alone=True)
    assert (state.phase, state.to_act, legal(state)) == ("call", 3, "alone partner")
    assert (len(state.hand(3)), state.trump, state.sitting_out) == (5, "hearts", (0,))
    refuses(state, "pass", "9D")
    state.apply("partner")
    assert (state.to_act, legal(state)) == (1, "alone partner")
    state.apply("partner")
    assert (state.phase, state.to_act, state.facts.lone_defender) == ("discard", 3, None)


def test_the_first_alone_ends_the_asking_and_may_sit_the_dealer_out(engine):
    state = deal(engine, "order-alone alone", defend_alone=True)
    assert (state.phase, state.to_act, state.sitting_out) == ("play", 0, (2, 3))
    assert (state.facts.lone_defender, len(state.hand(3))) == (1, 5)
    act(state, "JH TC")
    assert state.tricks_won == (1, 0, 0, 0)


def test_a_dealer_who_defends_alone_takes_the_upcard(engine):
    state = deal(engine, "order-alone partner alone", defend_alone=True)
    assert (state.phase, state.to_act, state.sitting_out) == ("discard", 3, (1, 2))
    assert state.facts.lone_defender == 3


def test_defenders_are_asked_only_after_a_lone_call(engine):
    assert deal(engine, "order", defend_alone=True).phase == "discard"
    assert deal(engine, ROUND + "clubs", defend_alone=True).phase == "play"
    assert legal(deal(engine, ROUND + "clubs-alone", defend_alone=True)) == "alone partner"
    refuses(deal(engine, "order-alone"), "alone", "partner")


@pytest.mark.parametrize(
    ("trump", "order"),
    [
        ("clubs", "JC JS AC KC QC TC 9C 8C 7C"),
        ("diamonds", "JD JH AD KD QD TD 9D 8D 7D"),
        ("hearts", "JH JD AH KH QH TH 9H 8H 7H"),
        ("spades", "JS JC AS KS QS TS 9S 8S 7S"),
        ("hearts", "AC KC QC JC TC 9C 8C 7C"),
        ("hearts", "AD KD QD TD 9D 8D 7D"),
    ],
)
def test_cards_rank_from_high_to_low(engine, trump, order):
    game, cards = engine.Euchre(deck_size=32), order.split()
    for place, higher in enumerate(cards):
        for lower in cards[place + 1 :]:
            assert game.trick_winner([higher, lower], trump) == 0
            assert game.trick_winner([lower, higher], trump) == 1


@pytest.mark.parametrize(
    ("trick", "winner"),
    [("AC 9H KC QC", 1), ("9C AS AD TC", 3), ("9C AS AD KS", 0), ("AD JD 9H AH", 1)],
)
def test_who_wins_with_hearts_as_trump(engine, trick, winner):
    assert engine.Euchre().trick_winner(trick, "hearts") == winner


def test_only_the_other_jack_of_the_colour_changes_suit(engine):
    suits = [engine.Euchre().suit_of(card, "hearts") for card in ("JC", "JD", "JH", "JS", "AD")]
    assert text(suits) == "clubs hearts hearts spades diamonds"
    assert engine.Euchre().suit_of("JD", None) == "diamonds"


@pytest.mark.parametrize(
    ("led", "hand", "allowed"),
    [
        ("JD", "9C 9D AD TH AS", "TH"),
        ("JD", "9C 9D AD TS AS", "9C 9D AD TS AS"),
        ("AH", "9C 9D JD TS AS", "JD"),
        ("AH", "9C JD TH JH AS", "JD TH JH"),
        ("KD", "9C 9D JD TH AS", "9D"),
        ("KD", "9C JD TH TS AS", "9C JD TH TS AS"),
        ("KC", "9C AC JH TS AS", "9C AC"),
    ],
)
def test_following_with_hearts_as_trump(engine, led, hand, allowed):
    game = engine.Euchre()
    assert text(game.legal_plays(hand, led, "hearts")) == allowed
    state = act(game.deal(0, hands=[led, hand, None, None], stock="9S"), f"{ROUND} hearts {led}")
    assert legal(state) == allowed
    refuses(state, *set(hand.split()) - set(allowed.split()))


@pytest.mark.parametrize(
    ("calls", "tricks", "points"),
    [
        ("hearts", 5, (2, 0)),
        ("hearts", 4, (1, 0)),
        ("hearts", 3, (1, 0)),
        ("hearts", 2, (0, 2)),
        ("hearts-alone", 5, (4, 0)),
        ("hearts-alone", 4, (1, 0)),
        ("hearts-alone", 3, (1, 0)),
        ("hearts-alone", 2, (0, 2)),
        ("pass pass hearts", 3, (1, 0)),
        ("pass hearts", 2, (0, 1)),
        ("pass hearts", 3, (2, 0)),
        ("pass hearts", 5, (2, 0)),
        ("pass hearts-alone", 5, (2, 0)),
    ],
)
def test_scoring(engine, calls, tricks, points):
    assert seat_0_takes(engine, tricks, calls).points() == points * 2


@pytest.mark.parametrize(
    ("calls", "tricks", "points"),
    [
        ("hearts-alone alone", 2, (0, 4)),
        ("hearts-alone alone", 3, (1, 0)),
        ("hearts-alone alone", 5, (4, 0)),
        ("hearts-alone partner partner", 2, (0, 2)),
        ("pass hearts-alone partner alone", 3, (4, 0)),
        ("pass hearts-alone partner alone", 5, (4, 0)),
        ("pass hearts-alone partner alone", 2, (0, 1)),
    ],
)
def test_scoring_when_a_defender_may_go_alone(engine, calls, tricks, points):
    assert seat_0_takes(engine, tricks, calls, defend_alone=True).points() == points * 2


def test_partners_add_their_tricks_and_the_winner_leads(engine):
    hands = ["JH JD 9S 9C TC", "KD AD QC KC AC", "TS JS AS KS QS", "9H TH 9D TD QD"]
    state = play(act(engine.Euchre().deal(0, hands=hands, stock="JC"), ROUND + "hearts"), hands)
    assert [trick.winner for trick in state.tricks] == [0, 0, 2, 2, 2]
    assert state.tricks[3].plays == ((2, "KS"), (3, "TD"), (0, "9C"), (1, "KC"))
    assert (state.points(), state.payoffs()) == ((2, 0, 2, 0), (2, -2, 2, -2))
    assert (state.side(2), state.side(1)) == ((0, 2), (1, 3))


def test_every_trick_is_played_and_nothing_is_scored_before_the_last(engine):
    state = seat_0_takes(engine, 3, "hearts")
    state.undo()
    assert (state.is_over, state.points()) == (False, (0, 0, 0, 0))


@pytest.mark.parametrize(
    ("target", "before", "points", "after", "winners"),
    [
        (10, (9, 9), (1, 0), (10, 9), (0, 2)),
        (10, (8, 9), (1, 0), (9, 9), ()),
        (10, (9, 9), (0, 2), (9, 11), (1, 3)),
        (11, (9, 9), (1, 0), (10, 9), ()),
        (1, (0, 0), (1, 0), (1, 0), (0, 2)),
    ],
)
def test_the_first_team_to_the_target_wins(engine, target, before, points, after, winners):
    game = engine.Euchre(target=target)
    seed, actions = find_deal(engine.Euchre(), "order", points=points * 2)
    match = act(game.match(seed, scores=before * 2), actions)
    assert (match.scores, match.winners, match.is_over) == (after * 2, winners, bool(winners))


def test_a_deal_thrown_in_passes_left(engine):
    match = act(engine.Euchre(stick_the_dealer=False).match(1), ROUND * 2)
    assert (match.snapshot().dealer, match.to_act, match.scores) == (0, 1, (0, 0, 0, 0))


@pytest.mark.parametrize("scores", [(10, 0, 10, 0), (10, 10, 10, 10), (-1, 0, -1, 0), (1, 0, 2, 0)])
def test_scores_that_no_match_in_play_could_have(engine, scores):
    with pytest.raises(DealError):
        engine.Euchre().match(0, scores=scores)
