"""What an `Estimate` holds, and how the list of them behaves and is drawn."""

import copy
import gzip
import pickle
import pprint
from math import hypot
from statistics import fmean
from xml.etree import ElementTree

import forehand as fh
import pytest
from fixtures.format1.make_objects import FOLDER
from forehand import bots
from forehand._present.advice import outcome_names, too_close, verdict
from forehand._present.words import percent
from harness import NAMES, play_on, random_deal, random_game

SVG = "{http://www.w3.org/2000/svg}"
A, B, C = map(fh.Call, ("pass", "order", "order-alone"))


@pytest.mark.parametrize("goal", ["payoff", "match"])
def test_the_parts_of_an_estimate_agree(name, goal, rng):
    for _ in range(4):
        game = random_game(name, rng)
        state = play_on(game.deal(**random_deal(game, rng)), rng)
        view = state.at(rng.randrange(len(state.history))).view()
        advice = fh.advise(view, seed=1, effort=0.01, goal=goal)
        for each in advice:
            assert sum(each.outcomes.values()) == pytest.approx(1) == sum(each.payoffs.values())
            assert sum(n * chance for n, chance in each.payoffs.items()) == pytest.approx(
                each.value
            )
            assert list(each.payoffs) == sorted(each.payoffs, reverse=True)
            assert 0 <= each.tricks <= max(map(len, state.dealt)) + 3
        chances = [each.win_chance for each in advice]
        if goal == "payoff":
            assert set(chances) == {each.win_error for each in advice} == {None}
        else:
            assert chances == sorted(chances, reverse=True) and 0 <= chances[-1] <= chances[0] <= 1
        assert len(bars(advice)) == len(advice)


def test_a_time_limit_that_is_not_reached_changes_nothing():
    view = decisions(fh.Klabberjass(), 4)[-1]
    assert fh.advise(view, seed=1, effort=0.2, time=100) == fh.advise(view, seed=1, effort=0.2)
    timed, untimed = (bots.strongest(view.game, seed=1, time=time) for time in (100, None))
    assert timed(view) == untimed(view)


def decisions(game, count):
    """Views spread through the first deal of a match, which the network plays."""
    match, views = game.match(5), []
    while not match.deals:
        views += [match.view()] if len(match.legal_actions()) > 1 else []
        match.apply(bots.Network()(match.view()))
    return views[:: -(-len(views) // count)]


def test_advice_and_the_strongest_bot_agree_within_the_noise():
    disagreements, by_chance = [], 0
    for game in map(fh.game, NAMES):
        for view in decisions(game, 7):
            best, *_ = advice = fh.advise(view, seed=2, effort=0.1, goal="match")
            trailing = [
                each.action
                for each in advice
                if best.win_chance - each.win_chance > 3 * hypot(best.win_error, each.win_error)
            ]
            by_chance += len(trailing) / len(advice)
            if trailing and bots.strongest(game, seed=1)(view) in trailing:
                disagreements.append(view)
    # The bot's search has noise of its own. Random choices would disagree `by_chance` times.
    assert len(disagreements) <= 1 < by_chance / 3, disagreements


def stored_estimates():
    return pickle.loads(gzip.decompress((FOLDER / "estimates.pickle.gz").read_bytes()))


def test_an_estimate_from_the_first_release_opens_with_the_new_fields_empty():
    for old in stored_estimates():
        assert old == fh.Estimate(old.action, old.value, old.error)
        assert (old.win_chance, old.tricks, old.payoffs, old.outcomes) == (None, None, {}, {})
        assert hash(old) == hash(pickle.loads(pickle.dumps(old)))
        assert list(bars(old)) == [old.action]


@pytest.fixture(scope="module")
def advice():
    view = fh.Euchre().view(0, "JH JD AH KH QH", upcard="9H")
    return fh.advise(view, seed=1, effort=0.01, goal="match")


def test_advice_is_a_list_in_every_other_way(advice):
    plain = list(advice)
    assert isinstance(advice, list) and advice == plain and advice[:] == plain
    for write in (repr, str, pprint.pformat):
        assert write(advice) == write(plain)
    for again in (pickle.loads(pickle.dumps(advice)), copy.copy(advice), copy.deepcopy(advice)):
        assert type(again) is list and again == plain


def test_a_list_that_no_longer_holds_estimates_is_not_drawn():
    advice = fh.advise(fh.Euchre().deal(1).view(), effort=0.01)
    advice.append("note")
    assert advice._repr_svg_() is None
    advice.clear()
    assert advice._repr_svg_() is None


def boxes(item):
    """The left and the width of each box that has a title. All must lie inside the picture."""
    root, found = ElementTree.fromstring(item._repr_svg_()), {}
    for box in root.iter(f"{SVG}rect"):
        x, width = float(box.get("x", 0)), float(box.get("width"))
        assert 0 <= x <= x + width <= float(root.get("width"))
        if len(box):
            found[box[0].text] = (x, width)
    return found


def bars(item):
    return {title: place for title, place in boxes(item).items() if ":" not in title}


def drawn(advice, *estimates):
    return bars(type(advice)(estimates))


def test_bars_are_as_long_as_their_figures(advice):
    found = drawn(advice, fh.Estimate(A, 1, 0.1, 0.5, 0.01), fh.Estimate(B, 2, 0.1, 0.25, 0.01))
    assert found[A][0] == found[B][0] and found[A][1] == 2 * found[B][1]
    found = drawn(advice, fh.Estimate(A, 3, 0.1), fh.Estimate(B, -1, 0.1))
    assert sum(found[B]) == found[A][0] and found[A][1] == 3 * found[B][1]


def test_payoffs_near_zero_have_short_bars(advice):
    even = fh.Estimate(A, 0.02, 0.01, payoffs={1: 0.51, -1: 0.49})
    assert drawn(advice, even)[A][1] < drawn(advice, fh.Estimate(A, 1, 0.01))[A][1] / 20


def test_a_picture_shows_the_outcomes_and_keeps_text_as_text(advice):
    assert "we march alone: 100%" in boxes(advice[0])
    odd = fh.Estimate(A, 1, 0.1, payoffs={1: 1.0}, outcomes={"<b>&": 1.0})
    assert "<b>&: 100%" in boxes(odd)


def test_outcomes_of_different_actions_are_put_in_one_order():
    safe = fh.Estimate(A, 0, 0, payoffs={1: 0.5, -1: 0.5}, outcomes={"made": 0.5, "set": 0.5})
    bold = fh.Estimate(B, 0, 0, payoffs={9: 0.1, -5: 0.9}, outcomes={"moon": 0.1, "crash": 0.9})
    assert outcome_names([safe, bold]) == ["moon", "made", "set", "crash"]


def chances(*figures, error=0.002):
    rows = zip((A, B, C), figures, range(3), strict=False)
    return [fh.Estimate(action, value, 0.01, chance, error) for action, chance, value in rows]


@pytest.mark.parametrize(
    ("estimates", "words"),
    [
        (chances(0.6, 0.5), "Best: pass, winning 60.0% of matches, against 50.0% for order."),
        (chances(0.6, 0.598, 0.5), "Too close to call between pass and order."),
        (chances(1, 0.999), "all but won whatever you do; order has the best payoff"),
        (chances(0.001, 0), "all but lost"),
        (chances(1, 1, 0.5), "Too close to call between pass and order."),
        (
            [fh.Estimate(A, 1, 0.1), fh.Estimate(B, 1, 0.1), fh.Estimate(C, 0, 0.1)],
            "Best: pass or order, by 1.00.",
        ),
    ],
)
def test_the_verdict(estimates, words):
    assert words in verdict(estimates)


def test_a_gap_too_small_to_show_is_too_close_however_exact():
    assert too_close(*chances(0.5005, 0.5, error=0))
    assert not too_close(*chances(0.502, 0.5, error=0))


def test_a_chance_is_never_rounded_to_a_certainty():
    found = [percent(chance) for chance in (0, 0.004, 0.005, 0.5, 0.995, 0.996, 1)]
    assert found == ["0%", "<1%", "<1%", "50%", ">99%", ">99%", "100%"]
    assert percent(0.9999, 1) == ">99.9%"


def among_networks(chance):
    """A leader's chance over two level rivals, without the allowance for players who search."""
    odds = (2 * chance / (1 - chance)) ** (1 / 0.8)
    return odds / (odds + 2)


@pytest.mark.parametrize(("premium", "lead"), [(5, 80), (30, 200)])
def test_a_lead_in_preference_wins_as_often_as_advice_says(premium, lead):
    """The pot is at its smallest, and later deals will be for more."""
    game, bot = fh.Preference(premium=premium), bots.Network(seed=1)
    foretold, won = [], []
    for seed in range(1500):
        match = game.match(seed, scores=[lead, -lead // 2, -lead // 2])
        if seed < 400:
            view = match.view()
            estimates = fh.advise(view, seed=1, effort=0.002, goal="match")
            foretold += [each.win_chance for each in estimates if each.action == bot(view)]
        while not match.is_over:
            match.apply(bot(match.view()))
        won.append(match.winners == (0,))
    # The share of wins has a standard error of about 0.01.
    assert fmean(map(among_networks, foretold)) == pytest.approx(fmean(won), abs=0.05)


def test_late_in_the_play_advice_hopes_for_less_than_its_samples_give():
    game, bot = fh.Klabberjass(), bots.Network(seed=1)
    gaps, spreads = [], []
    for seed in range(40):
        deal = game.deal(seed)
        while not deal.is_over:
            deal.apply(bot(deal.view()))
        view = deal.at(max(0, len(deal.history) - 6)).view()
        if view.phase == "play":
            best = fh.advise(view, seed=1, effort=1)[0]
            samples = view.sample_batch(256, seed=1, inferred=True)
            samples.apply(best.action)
            samples.play_out(bot)
            payoffs = samples.payoffs()[:, view.seat]
            gaps.append(best.value - payoffs.mean())
            spreads.append(payoffs.std())
    # Two thirds of the cards are played, for which the manual gives 0.11 standard deviations.
    assert sum(gaps) / sum(spreads) == pytest.approx(-0.11, abs=0.05)
