"""Euchre matches in which OpenSpiel's ISMCTSBot plays one team, in its own copy of each deal."""

from __future__ import annotations

import time

import forehand as fh
import pyspiel
from games.euchre.spiel import ALONE, CARDS, FIRST_SUIT, PASS, SUITS, WITH_PARTNER, same_deal
from peers import EUCHRE


class Timed:
    """Counts a bot's time over the moves in which it has a choice."""

    def __init__(self, choose):
        self.choose, self.seconds, self.moves = choose, 0.0, 0

    def __call__(self, position):
        legal = position.legal_actions()
        if len(legal) == 1:
            return legal[0]
        start = time.process_time()
        action = self.choose(position)
        self.seconds += time.process_time() - start
        self.moves += 1
        return action

    @property
    def mean(self):
        return self.seconds / self.moves


def ismcts(simulations, seed):
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    # By default it would draw its move at random, in proportion to the visits.
    policy = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    bot = pyspiel.ISMCTSBot(seed, evaluator, 2.0, simulations, final_policy_type=policy)
    return Timed(bot.step)


def play_deal(match, team, ours, peer):
    """Plays the current deal, with `ours` on that team and `peer` on the other."""
    state = match.snapshot()
    theirs, turned = same_deal(EUCHRE, state), str(state.facts.upcard.suit)

    def act(action, their_action):
        theirs.apply_action_with_legality_check(their_action)
        match.apply(action)

    def next_call():
        if match.to_act % 2 == team:
            return str(ours(match.view()))
        return ("pass", *SUITS)[peer(theirs) - PASS]

    while (call := next_call()) == "pass":
        act(call, PASS)
    seat = match.to_act
    word = call.removesuffix("-alone").replace(turned, "order")
    theirs.apply_action_with_legality_check(FIRST_SUIT + SUITS.index(word.replace("order", turned)))

    # OpenSpiel has the dealer discard before the maker says whether it goes alone.
    discard = None
    if word == "order":
        if state.dealer % 2 != team:
            discard = CARDS[peer(theirs)]
        else:
            supposing = match.copy()
            supposing.apply("order")
            discard = ours(supposing.view())
        theirs.apply_action_with_legality_check(CARDS.index(discard))
    alone = call.endswith("-alone") if seat % 2 == team else peer(theirs) == ALONE
    act(f"{word}-alone" if alone else word, ALONE if alone else WITH_PARTNER)
    if match.view().phase == "discard":
        match.apply(discard)

    while not theirs.is_terminal():
        card = ours(match.view()) if match.to_act % 2 == team else CARDS[peer(theirs)]
        act(card, CARDS.index(card))
    assert tuple(theirs.returns()) == match.deals[-1].payoffs()


def share_won(seed, ours, peer):
    """The share that `ours` wins of one match played from each side."""
    won = 0
    for team in (0, 1):
        match = fh.Euchre().match(seed, dealer=seed % 4)
        while not match.is_over:
            play_deal(match, team, ours, peer)
        won += team in match.winners
    return won / 2
