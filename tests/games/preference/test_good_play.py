"""Positions of Préférence in which the right action or its value is plain."""

import forehand as fh
from endings import outcomes, outcomes_reached
from forehand import bots
from harness import played_out

PREFERENCE = fh.Preference()


def test_a_defender_is_valued_by_its_own_payoff():
    """The defenders' mean is 110."""
    end = played_out(PREFERENCE.deal(2, pot=100))
    last = end.at(len(end.history) - 1)
    assert last.to_act != end.declarer
    assert [estimate.value for estimate in fh.advise(last.view(), seed=1)] == [132.5]


def endings(state):
    if state.is_over:
        return [state.payoffs()]
    return [end for action in state.legal_actions() for end in endings(state.child(action))]


def test_a_defenders_certain_payoff_is_not_moved_by_the_other_defenders():
    found = 0
    for seed in range(150):
        end = played_out(PREFERENCE.deal(seed, pot=100))
        view = end.at(len(end.history) - 4).view() if end.tricks else None
        if view and view.seat != end.declarer and not end.sitting_out:
            deals = {tuple(map(deal.hand, range(3))): deal for deal in view.samples(300, seed)}
            payoffs = {each for deal in deals.values() for each in endings(deal)}
            if len(own := {each[view.seat] for each in payoffs}) == 1 and len(payoffs) > 1:
                assert {each.value for each in fh.advise(view, seed=1, effort=0.01)} == own
                found += 1
    assert found >= 3


def test_a_safe_match_is_still_played_for_the_deal():
    hand, scores = "AH KH QH JH TH 9H AS KS AD AC", [600, -300, -300]
    view = PREFERENCE.view(0, hand, scores=scores, deals_left=0)
    assert bots.strongest(PREFERENCE, seed=1, effort=0.1)(view) != "pass"


def test_every_trump_and_two_aces_make_the_contract():
    hand = fh.parse_cards("A.AKQJT987..A")
    found = outcomes(PREFERENCE.view(0, hand, actions="hand pass pass hearts play play"))
    assert list(found.values()) == [({"we declare and make it": 1}, 10)] * 10


def test_an_unbeatable_hand_has_ten_tricks_even_if_both_defenders_go_home():
    view = PREFERENCE.view(0, fh.parse_cards("A.AKQJT987..A"), actions="hand pass pass")
    assert outcomes(view)["hearts"] == ({"we declare and make it": 1}, 10)


def test_a_defender_who_goes_home_stays_there():
    hand = fh.parse_cards("987.987.87.87")
    found = outcomes(PREFERENCE.view(1, hand, actions="hand pass pass hearts"))
    assert found["home"][0] == {"we stay home": 1}


def test_outcomes_follow_the_quotas_of_six_and_two(rng):
    def by_the_rules(end, seat):
        tricks = end.tricks_won[seat]
        if seat == end.declarer:
            return "we declare and make it" if tricks >= 6 else "we declare and fail"
        return "we defend and make two" if tricks >= 2 else "we defend and fall short"

    assert len(outcomes_reached(PREFERENCE, rng, by_the_rules)) == 4
