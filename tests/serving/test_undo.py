"""`match.undo()` goes back through every position that the match has been in."""

import forehand as fh
import pytest
from games import SPECS
from harness import match_summary, random_game, random_match, steered_action


def test_undo_retraces_a_whole_match(name, rng):
    for _ in range(6):
        game = random_game(name, rng)
        match, earlier, actions = game.match(**random_match(game, rng)), [], []
        while not match.is_over:
            earlier.append(match.copy())
            actions.append(steered_action(match, rng))
            match.apply(actions[-1])
        end = match.copy()
        for copy in reversed(earlier):
            match.undo()
            assert match == copy
            assert match_summary(match) == match_summary(copy)
            assert match.view(0) == copy.view(0)
        for action in actions:
            match.apply(action)
        assert match == end


def test_a_new_match_has_nothing_to_undo(name):
    match = fh.game(name).match(1)
    with pytest.raises(fh.IllegalActionError, match="nothing to undo"):
        match.undo()
    assert match == fh.game(name).match(1)


def test_undo_takes_back_a_deal_that_was_thrown_in(name):
    for options, scores, calls, _ in SPECS[name].thrown_in:
        for max_deals in (1, 5):
            match = fh.game(name, **options).match(1, scores=scores, max_deals=max_deals)
            *first, last = calls.split()
            for call in first:
                match.apply(call)
            before = match.copy()
            match.apply(last)
            assert len(match.deals) == 1
            match.undo()
            assert (match, match.deals, match.winners) == (before, (), ())


def test_undo_after_a_redeal_takes_no_stake_back_twice():
    match = fh.Preference(redeal=True, stake=10).match(1, dealer=2)
    for _ in range(6):
        match.apply("pass")
    assert (len(match.deals), match.pot, match.scores) == (2, 10, (0, 0, -10))
    for _ in range(4):
        match.undo()
    assert (len(match.deals), match.pot, match.scores, match.to_act) == (0, 10, (0, 0, -10), 2)


def test_undo_keeps_the_cards_of_a_loaded_deal():
    played = fh.Euchre().match(1)
    while not played.deals:
        played.apply(played.legal_actions()[-1])
    loaded = fh.from_dict(played.to_dict() | {"seed": "2"})
    loaded.undo()
    assert loaded.snapshot().dealt == played.deals[0].dealt


def test_events_follow_an_undo_into_another_line_of_play(name, rng):
    game = random_game(name, rng)
    match = game.match(1, max_deals=4)
    for _ in range(8):
        for _ in range(rng.randint(20, 90)):
            if not match.is_over:
                match.apply(steered_action(match, rng))
        match.table(0)  # This counts the events of the finished deals.
        taken = sum(len(deal.history) for deal in match.deals)
        for _ in range(rng.randint(0, min(taken, 70))):
            match.undo()
        fresh = match.copy()
        since = max(fresh.table(0)["next_event"] - 30, 0)
        assert match.table(0) == fresh.table(0)
        assert match.events(0, since) == fresh.events(0, since)
