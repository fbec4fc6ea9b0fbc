"""The learned policy: its chances, and how well it plays."""

import collections
import math

import forehand as fh
import pytest
from forehand.bots import Heuristic, Network
from harness import cases, play_on, random_deal, random_game
from scipy import stats


def random_view(name, rng):
    game = random_game(name, rng)
    state = play_on(game.deal(**random_deal(game, rng)), rng)
    return state.at(rng.randrange(len(state.history))).view()


def test_the_chances_cover_the_legal_actions_and_the_first_is_taken(name, rng):
    for _ in range(100):
        view = random_view(name, rng)
        chances = Network().probabilities(view)
        assert set(chances) == set(view.legal_actions())
        assert sum(chances.values()) == pytest.approx(1)
        assert Network()(view) == next(iter(chances))
        assert chances[Network()(view)] == pytest.approx(max(chances.values()))


def test_a_temperature_divides_the_logarithms_of_the_chances(name, rng):
    for _ in range(20):
        view = random_view(name, rng)
        roots = {action: math.sqrt(p) for action, p in Network().probabilities(view).items()}
        wanted = {action: root / sum(roots.values()) for action, root in roots.items()}
        assert Network(temperature=2).probabilities(view) == pytest.approx(wanted)
        for extreme in 5e-324, 1e308:
            chances = Network(temperature=extreme).probabilities(view)
            assert sum(chances.values()) == pytest.approx(1)


def test_actions_are_drawn_by_their_chances():
    view, draws = fh.Spades().deal(seed=1).view(), 3000
    chances = Network(temperature=20).probabilities(view)
    counts = collections.Counter(Network(seed=seed, temperature=20)(view) for seed in range(draws))
    expected = [chance * draws for chance in chances.values()]
    assert stats.chisquare([counts[action] for action in chances], expected).pvalue > 0.001


def test_suits_that_the_rules_cannot_tell_apart_are_played_alike():
    def chances(hand, upcard):
        view = fh.Euchre().view(0, hand, upcard=upcard, actions="pass pass pass pass")
        return {str(call): chance for call, chance in Network().probabilities(view).items()}

    black, red = chances("JS AS 9C KH TD", "9H"), chances("JH AH 9D KC TS", "9C")
    names = {"spades": "hearts", "clubs": "diamonds", "diamonds": "spades", "pass": "pass"}
    assert [black[call] for call in names] == pytest.approx([red[call] for call in names.values()])
    assert black["spades"] != black["clubs"]


@pytest.mark.parametrize(
    ("name", "preset"), [*((name, None) for name in fh.GAMES), *cases("presets")]
)
def test_it_beats_the_heuristic(name, preset):
    result = fh.arena(fh.game(name, preset), Network(), Heuristic(), 2000, seed=1)
    assert result.interval[0] > 0


@pytest.mark.parametrize(
    ("temperature", "error"),
    [
        *[(bad, fh.ForehandError) for bad in (-1, math.nan, math.inf, 10**400)],
        *[(bad, TypeError) for bad in ("1", None, True)],
    ],
)
def test_a_bad_temperature_is_refused(temperature, error):
    with pytest.raises(error, match="temperature"):
        Network(temperature=temperature)


def test_chances_need_the_seat_to_act():
    with pytest.raises(fh.DealError, match="seat 0 is to act"):
        Network().probabilities(fh.Euchre().deal(seed=1).view(1))
