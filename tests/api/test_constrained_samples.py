"""Samples with `holds`, `lacks` and `lengths`, inferred samples, and batches of samples."""

from collections import Counter
from math import comb

import forehand as fh
import pytest
from enumerated import ENDINGS, enumerated
from enumeration import assert_in_proportion
from forehand import reference
from harness import on, random_game, random_state

# Hearts are trumps, the dealer has the nine, and seat 1 has shown that it has no spade.
VIEW = fh.Euchre().view(0, "AS AC JH KD QS", upcard="9H", actions="order ? AS 9C 9S TS")


def following_suits(view):
    """The suit that each card follows as, by the reference engine."""
    rules, trump = on(reference, view.game), view.trump and str(view.trump)
    cards = [card for card in view.game.deck if trump or not card.is_joker]
    # Until there is a trump, jokers count with the spades.
    jokers = dict.fromkeys(view.game.deck - cards, "spades")
    return {card: str(rules.suit_of(str(card), trump)) for card in cards} | jokers


def meets(hands, suits, holds=(), lacks=(), lengths=()):
    return (
        all(holds[seat] <= hands[seat] for seat in holds)
        and not any(lacks[seat] & hands[seat] for seat in lacks)
        and all(
            least <= sum(suits.get(card) == suit for card in hands[seat]) <= most
            for seat in lengths
            for suit, (least, most) in lengths[seat].items()
        )
    )


def true_constraints(view, hands, rng, share):
    """About that `share` of all that can truly be said of `hands`."""
    suits, wanted = following_suits(view), {"holds": {}, "lacks": {}, "lengths": {}}
    for seat, hand in hands.items():
        wanted["holds"][seat] = fh.CardSet(card for card in hand if rng.random() < share / 3)
        wanted["lacks"][seat] = fh.CardSet(c for c in view.game.deck - hand if rng.random() < share)
        lengths = Counter(map(suits.get, hand))
        wanted["lengths"][seat] = {
            str(suit): (max(0, lengths[suit] - rng.randrange(2)), lengths[suit] + rng.randrange(2))
            for suit in fh.Suit
            if rng.random() < share
        }
    return wanted


def hands_of(state):
    return {seat: state.hand(seat) for seat in range(state.game.players)}


@pytest.mark.parametrize("case", ENDINGS)
def test_constrained_samples_are_uniform_among_the_deals_that_fit(case, rng):
    for view, seats, weights in enumerated(case):
        suits = following_suits(view)
        for share in (0.15, 0.4):
            (some,) = rng.choices(list(weights), weights.values())
            wanted = true_constraints(view, dict(zip(seats, some, strict=True)), rng, share)
            fitting = {
                hands: weight
                for hands, weight in weights.items()
                if meets(dict(zip(seats, hands, strict=True)), suits, **wanted)
            }
            samples = view.samples(1500, seed=1, **wanted)
            assert_in_proportion(Counter(tuple(map(s.hand, seats)) for s in samples), fitting)


@pytest.mark.parametrize("case", ENDINGS)
def test_constraints_are_refused_just_when_no_deal_fits(case, rng):
    view, seats, weights = enumerated(case)[0]
    suits = following_suits(view)
    placings = [dict(zip(seats, hands, strict=True)) for hands in weights]
    for _ in range(4):
        # Each part is true of some deal, but they need not be true together.
        wanted = {
            kind: true_constraints(view, rng.choice(placings), rng, 0.6)[kind]
            for kind in ("holds", "lacks", "lengths")
        }
        if any(meets(hands, suits, **wanted) for hands in placings):
            assert meets(hands_of(view.sample(1, **wanted)), suits, **wanted)
        else:
            with pytest.raises(fh.DealError, match=r"no deal fits this view in which seat \d "):
                view.sample(1, **wanted)


def test_a_range_of_lengths_keeps_the_odds_of_each():
    view = fh.Spades().view(0, "AS KS QS 2C 3C 4C 5C 2D 3D 4D 2H 3H 4H")
    wanted = {"lengths": {1: {"spades": (4, 7)}}, "holds": {2: "JS"}, "lacks": {1: "2S AH"}}
    batch = view.sample_batch(5000, seed=1, **wanted)
    spades = [view.game.id(card) for card in view.game.deck if card.suit == "spades"]
    counts = Counter(batch.hands()[:, 1, spades].sum(axis=1).tolist())
    # Seat 1 chooses among eight spades and 28 other cards.
    assert_in_proportion(counts, {n: comb(8, n) * comb(28, 13 - n) for n in range(4, 8)})


def test_constraints_that_one_deal_in_billions_meets_are_met():
    clubs, diamonds, hearts, spades = (
        fh.CardSet(rank + suit for rank in "23456789TJQKA") for suit in "CDHS"
    )
    view = fh.Spades().view(0, clubs)
    sample = view.sample(1, lengths={1: {"diamonds": 13}}, lacks={2: spades})
    assert sample.dealt == (clubs, diamonds, hearts, spades)


def test_lengths_count_the_left_bower_as_a_trump():
    for sample in VIEW.samples(20, seed=1, holds={2: "JD"}, lengths={2: {"diamonds": 0, "h": 1}}):
        assert [card for card in sample.hand(2) if card.suit in ("diamonds", "hearts")] == ["JD"]


@pytest.mark.parametrize("inferred", [False, True])
def test_samples_fit_their_view_and_their_constraints(name, rng, inferred):
    for _ in range(8 if inferred else 25):
        game = random_game(name, rng)
        state = random_state(game, rng)
        view = state.view(rng.randrange(game.players))
        hands = {seat: state.hand(seat) for seat in rng.sample(range(game.players), 2)}
        # Where the stock can run out, constraints may not be counted, and tight ones refused.
        is_drawn = game.players > 4 and game.options.get("draw")
        wanted = true_constraints(view, hands, rng, 0.1 if is_drawn else rng.random())
        suits = following_suits(view)
        for sample in view.samples(3, seed=1, inferred=inferred, **wanted):
            assert sample.view(view.seat) == view
            assert fh.from_dict(sample.to_dict()) == sample
            assert meets(hands_of(sample), suits, **wanted)


@pytest.mark.parametrize(
    ("wanted", "named"),
    [
        ({"holds": {1: "KS"}}, "seat 1 holds KS"),
        ({"holds": {2: "AC"}}, "seat 2 holds AC"),
        ({"holds": {2: "9S"}}, "seat 2 holds 9S"),
        ({"holds": {0: "AH"}}, "seat 0 holds AH"),
        ({"lacks": {3: "9H"}}, "seat 3 lacks 9H"),
        ({"lacks": {0: "JH"}}, "seat 0 lacks JH"),
        ({"lengths": {1: {"spades": (1, 2)}}}, "seat 1 has 1 to 2 cards in spades"),
        ({"lengths": {3: {"hearts": 0}}}, "seat 3 has 0 cards in hearts"),
        ({"lengths": {2: {"clubs": 5}}}, "seat 2 has 5 cards in clubs"),
        ({"holds": {1: "AH", 2: "KS"}, "lacks": {1: "AD", 3: "9H"}}, "seat 3 lacks 9H"),
        ({"holds": {1: "AH", 2: "AH"}}, "seat 2 holds AH, beside the other constraints"),
        ({"holds": {1: "AH"}, "lacks": {1: "AH"}}, "seat 1 lacks AH, beside the other constraints"),
        ({"holds": {1: "TC JC QC KC AH"}}, "seat 1 holds AH, beside the other constraints"),
        (
            {"lengths": {1: {"clubs": 3}, 2: {"clubs": 2}}},
            "seat 2 has 2 cards in clubs, beside the other constraints",
        ),
    ],
    ids=str,
)
def test_a_refusal_names_a_constraint_that_cannot_hold(wanted, named):
    for draw in (
        lambda: VIEW.sample(**wanted),
        lambda: VIEW.samples(0, **wanted),
        lambda: VIEW.sample_batch(2, inferred=True, **wanted),
    ):
        with pytest.raises(fh.DealError) as caught:
            draw()
        assert str(caught.value) == f"no deal fits this view in which {named}"


@pytest.mark.parametrize(
    ("wanted", "error", "message"),
    [
        ({"holds": "JD"}, TypeError, "holds must be a dict by seat"),
        ({"lacks": [(1, "JD")]}, TypeError, "lacks must be a dict by seat"),
        ({"holds": {"1": "JD"}}, TypeError, "each key of holds"),
        ({"holds": {4: "JD"}}, fh.DealError, "seat"),
        ({"lacks": {-1: "JD"}}, fh.DealError, "seat"),
        ({"holds": {1: 7}}, TypeError, "cards"),
        ({"holds": {1: "ZZ"}}, fh.ForehandError, "ZZ"),
        ({"lacks": {1: "2C"}}, fh.DealError, "2C"),
        ({"lengths": {1: 3}}, TypeError, r"lengths\[1\] must be a dict by suit"),
        ({"lengths": {1: {"trumps": 3}}}, fh.ForehandError, "trumps"),
        ({"lengths": {1: {"clubs": -1}}}, fh.ForehandError, "length"),
        ({"lengths": {1: {"clubs": 10**30}}}, fh.ForehandError, "length"),
        ({"lengths": {1: {"clubs": 1.5}}}, TypeError, "length"),
        ({"lengths": {1: {"clubs": (3, 2)}}}, fh.ForehandError, "the least and the most"),
        ({"lengths": {1: {"clubs": (1, 2, 3)}}}, fh.ForehandError, "the least and the most"),
        ({"inferred": "yes"}, TypeError, "bool"),
    ],
    ids=str,
)
def test_bad_constraints(wanted, error, message):
    for draw in (VIEW.sample, VIEW.samples, VIEW.sample_batch):
        with pytest.raises(error, match=message):
            draw(1, **wanted)


@pytest.mark.parametrize(
    "arguments", [{"n": -1}, {"n": 10**6 + 1}, {"n": 1, "threads": 0}, {"n": 1, "seed": -1}]
)
def test_bad_arguments_for_a_batch(arguments):
    with pytest.raises(fh.ForehandError):
        VIEW.sample_batch(**arguments)


def test_constraints_may_be_written_in_any_usual_way():
    text = VIEW.samples(5, 1, holds={2: "JD AH"}, lengths={1: {"clubs": 2}})
    objects = {"holds": {2: [fh.Card("AH"), "jd"]}, "lengths": {1: {fh.Suit.CLUBS: [2, 2]}}}
    assert VIEW.samples(5, 1, **objects) == text
    assert VIEW.samples(5, 1, holds={}, lacks={1: ""}, lengths={2: {}}) == VIEW.samples(5, 1)


@pytest.mark.parametrize("inferred", [False, True])
@pytest.mark.parametrize("is_constrained", [False, True])
def test_a_seed_gives_one_list_whatever_its_length_and_threads(name, inferred, is_constrained):
    state = fh.game(name).deal(1)
    while len(state.history) < 3:
        state.apply(state.legal_actions()[-1])
    view, wanted = state.view(1), {"inferred": inferred}
    if is_constrained:
        wanted["lacks"] = {0: list(view.possible(0) - state.hand(0))[:2]}
    # Threads share the work in pieces of 512.
    longer = view.samples(530, seed=7, **wanted)
    assert len({sample.hand(0) for sample in longer}) > 50
    assert view.sample(7, **wanted) == longer[0] != view.sample(8, **wanted)
    for count in (0, 3, 20):
        assert view.samples(count, seed=7, **wanted) == longer[:count]
    for count, threads in ((515, 1), (530, 3)):
        assert list(view.sample_batch(count, 7, threads=threads, **wanted)) == longer[:count]


def test_ctrl_c_stops_inferred_samples(assert_interruptible):
    assert_interruptible(lambda: VIEW.sample_batch(200_000, inferred=True, threads=1))
