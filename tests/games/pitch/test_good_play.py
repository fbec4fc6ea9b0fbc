"""Positions of Pitch in which the right action or its value is plain."""

import forehand as fh
from endings import outcomes, outcomes_reached


def test_high_low_and_a_guarded_jack_make_three():
    view = fh.Pitch().view(0, "AS KS QS JS TS 2S", actions="bid3 pass pass pass")
    assert [found for found, _ in outcomes(view).values()] == [{"we make the bid": 1}] * 6


def test_a_bid_of_four_is_set_back_by_another_players_ace_of_trumps():
    view = fh.Pitch().view(1, "AS 9H 8H 7D 6D 5C", actions="bid4 pass pass pass KS")
    assert outcomes(view)["AS"][0] == {"they are set back": 1}


def test_outcomes_follow_the_declarers_points(rng):
    def by_the_rules(end, seat):
        facts = end.facts
        earned = [facts.high, facts.low, facts.jack, facts.game_point].count(end.declarer)
        result = "make the bid" if earned >= facts.bid else "are set back"
        return f"{'we' if seat == end.declarer else 'they'} {result}"

    assert len(outcomes_reached(fh.Pitch(), rng, by_the_rules)) >= 3
