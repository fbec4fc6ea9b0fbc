"""The words for a score agree with its points."""

from harness import played_deals


def test_the_words_fit_the_points(rng):
    for deal in played_deals("euchre", rng):
        for line in deal.explain():
            points, reason = line.points, line.text
            game, is_alone = deal.game, "alone" in reason
            euchre = game.loner_euchred_score if deal.facts.alone else 2
            worth = {
                "made": 1,
                "a march": game.loner_score if is_alone else {2: 2, 3: 3, 4: 2}[game.players],
                "euchred the makers": max(4, euchre) if is_alone else euchre,
            }
            assert points == worth.get(reason.split("; ")[-1], 0), reason
