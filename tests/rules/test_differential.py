"""The two engines step together, refusals and undo included, and must agree on everything."""

import json
import random

import forehand as fh
import pytest
from forehand import reference
from games import SPECS
from harness import (
    NAMES,
    any_options,
    cases,
    games,
    is_allowed,
    match_summary,
    on,
    plain,
    play_on,
    random_deal,
    random_game,
    random_match,
    steered_action,
    summary,
)
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

seeds = st.integers(0, 2**32)
# A smaller seed is no simpler a deal, so shrinking would only make a failure slow to report.
unshrunk = settings(phases=[Phase.generate], report_multiple_bugs=False)


class Pair:
    """One deal or match on both engines."""

    def __init__(self, game, kind, keywords):
        self.native = getattr(on(fh, game), kind)(**keywords)
        self.oracle = getattr(on(reference, game), kind)(**keywords)
        self.is_match = kind == "match"
        self.compare()

    def agree(self, native, oracle, doing=""):
        assert native == oracle, (
            f"the engines disagree{doing}; forehand.from_dict replays "
            f"{json.dumps(self.native.to_dict())}"
        )

    def compare(self):
        native, oracle = self.native, self.oracle
        if self.is_match:
            self.agree(match_summary(native), match_summary(oracle))
            native, oracle = native.snapshot(), oracle.snapshot()
        self.agree(summary(native), summary(oracle))

    def do(self, method, *args, **keywords):
        """Calls a method of both. Both must refuse it, or neither."""
        refusals = []
        for table in self.native, self.oracle:
            try:
                getattr(table, method)(*args, **keywords)
                refusals.append(None)
            except fh.ForehandError as error:
                refusals.append(type(error))
        self.agree(*refusals, doing=f" on {method}{args}")
        self.compare()

    def step(self, action, rng):
        """Takes an action by its text or its id, perhaps after trying one that is illegal."""
        game = self.oracle.game
        if rng.random() < 0.2:
            self.try_illegal(rng)
        self.do("apply", str(action) if rng.random() < 0.5 else game.id(action))

    def try_illegal(self, rng):
        game, legal = self.oracle.game, self.oracle.legal_actions()
        deal = self.oracle.snapshot() if self.is_match else self.oracle
        # The mistakes that come nearest to being legal are a card held and a call of this game.
        near = [*deal.hand(deal.to_act or 0), *game.actions[len(game.deck) :]]
        strangers = ["2C", "BJ", "nil", "swap", "alone", "under", "look", "bid0", "bid5", "1X"]
        others = [*game.actions, *strangers, -1, len(game.actions)]
        wrong = [action for action in rng.choice((near, near, others)) if action not in legal]
        action = rng.choice(wrong or [-1])
        self.do("apply", action if isinstance(action, int) else str(action))


def test_every_game_has_rare_phases_listed():
    assert tuple(name for name in NAMES if SPECS[name].rare) == NAMES


@settings(unshrunk, max_examples=20)
@given(data=st.data(), seed=seeds, undos=st.lists(st.integers(0, 40), max_size=6))
def test_whole_deals(name, data, seed, undos):
    game, rng = data.draw(games(name, engine=reference)), random.Random(seed)
    pair = Pair(game, "deal", random_deal(game, rng))
    steps = 0
    while not pair.oracle.is_over:
        for _ in range(undos.count(steps)):
            pair.do("undo")
        pair.step(steered_action(pair.oracle, rng), rng)
        steps += 1
    pair.try_illegal(rng)
    earlier = rng.randint(0, len(pair.oracle.history))
    pair.agree(summary(pair.native.at(earlier)), summary(pair.oracle.at(earlier)))
    pair.do("undo")


@pytest.mark.parametrize(("name", "phase"), cases("rare"))
@settings(unshrunk, max_examples=2)
@given(seed=seeds)
def test_rare_phases(name, phase, seed):
    rng = random.Random(seed)
    for _ in range(20_000):
        game = random_game(name, rng, reference)
        keywords = random_deal(game, rng)
        found = play_on(game.deal(**keywords), rng)
        if SPECS[name].rare[phase](found):
            break
    else:
        pytest.fail(f"steered play never came to: {phase}")
    pair = Pair(game, "deal", keywords)
    for _, action in found.history:
        pair.step(action, rng)
    for _ in found.history:
        pair.do("undo")


@settings(unshrunk, max_examples=10)
@given(data=st.data(), seed=seeds)
def test_whole_matches(name, data, seed):
    game, rng = data.draw(games(name, engine=reference)), random.Random(seed)
    pair = Pair(game, "match", random_match(game, rng))
    while not pair.oracle.is_over:
        action = steered_action(pair.oracle, rng)
        if rng.random() < 0.1:
            pair.do("apply", str(action), seat=rng.randrange(game.players))
        else:
            pair.step(action, rng)
    pair.try_illegal(rng)
    pair.agree(*([summary(deal) for deal in match.deals] for match in (pair.native, pair.oracle)))


@settings(max_examples=20)
@given(data=st.data())
def test_decks_teams_and_ids(name, data):
    oracle = data.draw(games(name, engine=reference))
    native = on(fh, oracle)
    for attribute in ("name", "players", "teams", "deck", "actions"):
        assert plain(getattr(native, attribute)) == plain(getattr(oracle, attribute))
    assert [native.id(str(action)) for action in oracle.actions] == list(range(len(oracle.actions)))


@given(data=st.data())
def test_the_rules_of_play_without_a_state(name, data):
    oracle = data.draw(games(name, engine=reference))
    native = on(fh, oracle)
    spec = SPECS[name]
    cards = data.draw(st.permutations([str(card) for card in oracle.deck]))
    at_the_table = spec.seats_in_play(oracle)
    trick = cards[: data.draw(st.integers(0, at_the_table - 1))]
    hand = cards[-data.draw(st.integers(1, 5)) :]
    trump = data.draw(st.sampled_from(spec.trumps))
    extra = {flag: data.draw(st.booleans()) for flag in spec.play_flags}
    answers = [
        (
            game.legal_plays(hand, trick, trump, **extra),
            game.trick_winner([*trick, hand[0]], trump),
            tuple(game.suit_of(card, trump) for card in hand),
        )
        for game in (native, oracle)
    ]
    assert plain(answers[0]) == plain(answers[1])


def test_the_same_combinations_of_options_are_refused(name, rng):
    for _ in range(300):
        options = any_options(name, rng)
        assert is_allowed(name, options, fh) == is_allowed(name, options, reference), options
