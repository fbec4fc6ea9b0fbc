"""The chance that each seat holds each card, exact and inferred."""

from fractions import Fraction
from math import comb

import forehand as fh
import numpy as np
import pytest
from enumerated import ENDINGS, enumerated
from harness import random_game, random_state

# After two passes, seat 2 orders up the nine of hearts. Seat 0 has no jack.
THIRD_SEAT_ORDER = fh.Euchre().view(0, "AS KS 9C TC QD", upcard="9H", actions="pass pass order ?")


def chance(view, seat, card, **options):
    return view.odds(**{"inferred": False} | options)[seat, view.game.id(card)]


def as_array(game, hands):
    return np.array([[card in hand for card in game.deck] for hand in hands])


def any_views(name, rng, count):
    """Views under random options, each with the state that it came from."""
    for _ in range(count):
        game = random_game(name, rng)
        state = random_state(game, rng)
        yield state.view(rng.randrange(game.players)), state


def assert_fit(odds, view, state):
    seats = range(view.game.players)
    assert (odds.dtype, odds.shape) == (np.float64, (len(seats), len(view.game.deck)))
    assert ((odds > 0) == as_array(view.game, map(view.possible, seats))).all()
    assert odds.sum(axis=1) == pytest.approx([len(state.hand(seat)) for seat in seats])
    assert odds.max() <= 1 and odds.sum(axis=0).max() < 1 + 1e-12
    assert (odds[view.seat, as_array(view.game, [view.hand])[0]] == 1).all()


@pytest.mark.parametrize("case", ENDINGS)
def test_exact_odds_are_those_of_enumeration(case):
    for view, seats, weights in enumerated(case):
        total = sum(weights.values())
        expected = sum(
            as_array(view.game, hands) * (weight / total) for hands, weight in weights.items()
        )
        assert view.odds(inferred=False)[seats] == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(
    ("game", "held", "unseen"),
    [
        (fh.Euchre(), 5, 18),
        (fh.Euchre(deck_size=32, players=3), 5, 26),
        (fh.Pitch(players=8), 6, 46),
        (fh.Pitch(points=10), 9, 45),
        (fh.Preference(), 10, 22),
        (fh.Spades(), 13, 39),
        (fh.Klabberjass(), 6, 25),
        (fh.Hearts(players=3), 17, 34),
        (fh.OhHell(), 10, 41),
    ],
    ids=str,
)
def test_a_fresh_deal_spreads_the_unseen_cards_evenly(game, held, unseen):
    view = game.deal(1).view(0)
    row = view.odds(inferred=False)[1]
    assert row[row > 0] == pytest.approx([held / unseen] * unseen, abs=1e-12)
    # Nobody has acted, so there is nothing to infer.
    assert (view.odds(seed=1) == view.odds(inferred=False)).all()


def test_a_void_moves_a_suit_to_the_other_hands():
    view = fh.Euchre().view(0, "AS AC JH KD QS", upcard="9H", actions="order ? AS 9C 9S TS")
    # Of 15 unseen cards, seat 1 has four, and neither of the spades KS and JS. Seat 2 has four of
    # the other eleven, and the dealer three beside the upcard.
    assert chance(view, 1, "KS") == 0
    assert chance(view, 2, "KS") == pytest.approx(4 / 11)
    assert chance(view, 3, "KS") == pytest.approx(3 / 11)
    assert chance(view, 1, "JD") == pytest.approx(4 / 13)
    assert chance(view, 2, "JD") == pytest.approx(9 / 13 * 4 / 11)
    assert chance(view, 3, "9H") == 1


def test_going_under_shows_cards_that_nobody_then_holds():
    game = fh.Euchre(go_under=True)
    view = game.view(0, "AS AC JH KD QS", upcard="AH", actions="pass under 9C 9D 9S")
    assert [chance(view, seat, "9C") for seat in range(4)] == [0] * 4
    assert [chance(view, seat, "TC") for seat in (1, 2, 3)] == pytest.approx([1 / 3] * 3)


def test_a_call_that_shows_at_least_three_low_cards_counts_each_hand_once():
    view = fh.Euchre(go_under=True).view(0, "AS AC JH KD QS", upcard="AH", actions="pass under")
    # The 18 unseen cards are eight low ones and ten others.
    hands = {low: comb(8, low) * comb(10, 5 - low) for low in (3, 4, 5)}
    mean_low = Fraction(sum(low * count for low, count in hands.items()), sum(hands.values()))
    assert chance(view, 1, "9C") == pytest.approx(mean_low / 8, abs=1e-12)
    assert chance(view, 1, "KC") == pytest.approx((5 - mean_low) / 10, abs=1e-12)


def test_a_dealer_who_gives_a_card_to_a_lone_partner_has_not_taken_the_upcard():
    game, hand = fh.Euchre(partners_best=True, discard_upcard=True), "AS AC JH KD QS"
    defender = game.view(0, hand, upcard="9H", actions="pass order-alone ? ?")
    assert [chance(defender, seat, "9H") for seat in range(4)] == [0] * 4
    assert chance(defender, 1, "KS") == pytest.approx(5 / 18, abs=1e-12)
    # The maker may have discarded any of six cards.
    dealer = game.view(3, hand, upcard="9H", actions="pass order-alone JH ?")
    assert chance(dealer, 1, "JH") == pytest.approx(5 / 6, abs=1e-12)
    assert chance(dealer, 1, "KS") == pytest.approx(5 / 18 * 5 / 6, abs=1e-12)


def test_exact_odds_fit_the_view_and_its_samples(name, rng):
    count = 2000
    for view, state in any_views(name, rng, 25):
        odds = view.odds(inferred=False)
        assert_fit(odds, view, state)
        shares = view.sample_batch(count, seed=1, threads=1).hands().mean(axis=0)
        # By Bernstein's inequality, chance fails a cell less than 1 time in 10 million.
        assert (abs(shares - odds) <= np.sqrt(34 * odds * (1 - odds) / count) + 12 / count).all()


def test_inferred_odds_are_above_zero_for_just_the_possible_cards(name, rng):
    """Random players make the odd calls that the network never would."""
    for view, state in any_views(name, rng, 6):
        assert_fit(view.odds(seed=1), view, state)


def test_a_third_seat_order_points_to_the_right_bower():
    view = THIRD_SEAT_ORDER
    assert chance(view, 2, "JH") == pytest.approx(5 / 18)
    assert chance(view, 2, "JH", inferred=True, seed=1) > 0.5
    held = view.sample_batch(1000, seed=1, inferred=True).hands()[:, 2, view.game.id("JH")]
    assert held.mean() > 0.5


def test_the_first_inferred_samples_at_the_last_trick_find_as_many_true_cards_as_later_ones():
    game, bot, found = fh.game("oh_hell"), fh.bots.Network(seed=1), []
    for seed in range(50):
        deal = game.deal(seed)
        while not deal.is_over:
            deal.apply(bot(deal.view()))
        state = deal.at(len(deal.history) - game.players)
        samples = state.view().sample_batch(128, seed=seed, inferred=True).hands()
        found.append((samples & fh.StateBatch([state]).hands()).sum(axis=(1, 2)))
    # The difference has a standard error of about 0.05.
    found = np.array(found)
    assert found[:, :8].mean() == pytest.approx(found[:, 64:].mean(), abs=0.15)


def test_inferred_odds_repeat_with_their_seed():
    first, again, other = (THIRD_SEAT_ORDER.odds(seed=seed) for seed in (1, 1, 2))
    assert (first == again).all() and (first != other).any()


@pytest.mark.parametrize(
    ("options", "error"),
    [({"seed": -1}, fh.DealError), ({"seed": "1"}, TypeError), ({"inferred": "no"}, TypeError)],
)
def test_bad_arguments(options, error):
    with pytest.raises(error):
        THIRD_SEAT_ORDER.odds(**options)
