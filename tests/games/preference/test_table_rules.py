"""The plain Préférence of many rule sheets. The last seat deals."""

import pytest
from table import act, legal, text

PASSES = "pass pass pass "


@pytest.mark.parametrize(
    ("trick", "hand", "to_beat_the_trick", "to_beat_the_suit"),
    [
        ("9H 7C", "AD 8H KH", "8H KH", "KH"),
        ("9H 7C", "AC 7H 8H", "7H 8H", "7H 8H"),
        ("9H QC", "7C KC AD", "KC", "7C KC"),
        ("9H QH", "TH KH", "KH", "KH"),
        ("9H AS", "8H TH", "TH", "TH"),
        ("9C", "7C KC AD", "KC", "KC"),
        ("9H", "7C AD", "7C", "7C"),
        ("9H QC", "AD 7S", "AD 7S", "AD 7S"),
    ],
)
def test_what_must_be_beaten_with_clubs_as_trump(
    engine, trick, hand, to_beat_the_trick, to_beat_the_suit
):
    assert text(engine.Preference().legal_plays(hand, trick, "clubs")) == to_beat_the_trick
    plain = engine.Preference(beat="suit")
    assert text(plain.legal_plays(hand, trick, "clubs")) == to_beat_the_suit


@pytest.mark.parametrize(("beat", "allowed"), [("trick", "8H KH"), ("suit", "KH")])
def test_a_trumped_trick_at_the_table(engine, beat, allowed):
    hands = [
        "9C TC JC QC KC AC 7H 9H TH JH",
        "7C 8C 7D 8D 9D TD JD QD KD AD",
        "8H KH 7S 8S 9S TS JS QS KS AS",
    ]
    state = engine.Preference(beat=beat).deal(0, hands=hands)
    assert legal(act(state, "hand pass pass clubs play play 9H 7C")) == allowed


@pytest.mark.parametrize(
    ("calls", "declarer", "bid"),
    [("bid1 bid2 pass", 1, 2), ("bid1 bid2 bid3", 2, 3), ("bid1 pass bid4", 2, 4)],
)
def test_one_round_goes_to_the_highest_number(engine, calls, declarer, bid):
    usual = act(engine.Preference().deal(0), calls)
    assert (usual.phase, usual.to_act, usual.declarer) == ("call", 0, None)
    state = act(engine.Preference(one_round=True).deal(0), calls)
    assert (state.phase, state.to_act, state.declarer) == ("discard", declarer, declarer)
    assert (state.facts.bid, len(state.hand(declarer))) == (bid, 12)


def test_hand_outranks_the_numbers_of_one_round(engine):
    state = act(engine.Preference(one_round=True).deal(0), "bid1 bid4 hand")
    assert (state.to_act, legal(state)) == (2, "clubs spades diamonds hearts")


@pytest.mark.parametrize(
    ("redeal", "dealer", "pot", "scores"),
    [(False, 0, 20, (-10, 0, -10)), (True, 2, 10, (0, 0, -10))],
)
def test_who_deals_and_stakes_after_three_passes(engine, redeal, dealer, pot, scores):
    game = engine.Preference(redeal=redeal)
    match = act(game.match(5), PASSES)
    second = match.snapshot()
    assert (second.dealer, second.facts.pot, match.pot, match.scores) == (dealer, pot, pot, scores)
    assert second.dealt == game.deal(5, index=1).dealt


def test_the_deal_moves_on_once_a_redeal_has_been_played(engine):
    """Forehand wins the pot of 10 unopposed, and then stakes it as the next dealer."""
    match = engine.Preference(redeal=True).match(0)
    act(match, PASSES * 2 + "hand pass pass clubs home home")
    assert [deal.dealer for deal in match.deals] == [2, 2, 2]
    assert (match.snapshot().dealer, match.pot, match.scores) == (0, 10, (0, 0, -10))


def test_a_redeal_counts_towards_the_length_of_the_match(engine):
    match = act(engine.Preference(redeal=True, players=4).match(0), PASSES * 11)
    assert (match.is_over, match.snapshot().dealer) == (False, 3)
    act(match, PASSES)
    assert (match.is_over, match.scores, match.winners) == (True, (0, 0, 0, -10), (0, 1, 2))


def test_the_plain_game_has_the_usual_ids(engine):
    assert engine.game("preference", "plain").actions == engine.Preference().actions
