import pickle

import forehand as fh
import numpy as np
import pytest
from harness import random_game, steered_action

pyspiel = pytest.importorskip("pyspiel")
algorithms = "open_spiel.python.algorithms"
ismcts = pytest.importorskip(f"{algorithms}.ismcts")
mcts = pytest.importorskip(f"{algorithms}.mcts")
mccfr = pytest.importorskip(f"{algorithms}.outcome_sampling_mccfr")

GAME = fh.Euchre()


def dealt(game, state):
    """The deal of `state` in the adapter: its number if need be, the hands, and the stock."""
    theirs = fh.openspiel.load(game).new_initial_state()
    if "number" in game.tensor_layout:
        theirs.apply_action_with_legality_check(state.facts.number)
    for card in [*(card for hand in state.dealt for card in hand), *state.stock]:
        assert theirs.is_chance_node()
        theirs.apply_action_with_legality_check(game.id(card))
    for _, action in state.history:
        theirs.apply_action_with_legality_check(game.id(action))
    return theirs


def knowledge(state, seat):
    return (
        state.information_state_string(seat),
        state.observation_string(seat),
        tuple(state.information_state_tensor(seat)),
        tuple(state.observation_tensor(seat)),
    )


def test_it_passes_openspiels_own_checks(name, rng):
    for game in fh.game(name), random_game(name, rng):
        pyspiel.random_sim_test(fh.openspiel.load(game), 1, serialize=True, verbose=False)


def test_it_plays_as_a_state_does_and_pays_nothing_in_all(name, rng):
    for _ in range(4):
        game = random_game(name, rng)
        state = game.deal(1, index=rng.randrange(99))
        theirs = dealt(game, state)
        while not state.is_over:
            assert (theirs.current_player(), theirs.view()) == (state.to_act, state.view())
            assert tuple(theirs.legal_actions()) == state.legal_ids()
            action = steered_action(state, rng)
            assert theirs.action_to_string(game.id(action)) == str(action)
            theirs.apply_action(game.id(action))
            state.apply(action)
        assert theirs.is_terminal() and tuple(theirs.returns()) == state.payoffs()
        assert sum(theirs.returns()) == pytest.approx(0, abs=1e-9)


def test_information_states_are_equal_just_when_views_are(name, rng):
    game = random_game(name, rng)
    state, known = game.deal(1, index=rng.randrange(99)), {}
    while not state.is_over:
        if len(state.history) < 3 or rng.random() < 0.15:
            seat = rng.randrange(game.players)
            view = state.view(seat)
            own, other = dealt(game, state), dealt(game, view.sample(rng.getrandbits(64)))
            assert knowledge(own, seat) == knowledge(other, seat)
            assert (own.information_state_tensor(seat) == view.tensor()).all()
            for each, viewer in ((each, s) for each in (own, other) for s in range(game.players)):
                text = each.information_state_string(viewer)
                assert known.setdefault(text, each.view(viewer)) == each.view(viewer)
        state.apply(steered_action(state, rng))


def test_nothing_is_seen_while_the_cards_are_dealt():
    one, other = (fh.openspiel.load(GAME).new_initial_state() for _ in range(2))
    for card in range(23):
        assert one.chance_outcomes() == [(id, 1 / (24 - card)) for id in range(card, 24)]
        one.apply_action(card)
        other.apply_action(23 - card)
        assert knowledge(one, card % 4) == knowledge(other, card % 4)
    again = one.resample_from_infostate(0, pyspiel.UniformProbabilitySampler(1, 0.0, 1.0))
    assert knowledge(again, 0) == knowledge(one, 0) and again.history() != one.history()


def test_a_resample_keeps_the_view_and_has_a_history_that_replays(name, rng):
    game, sampler = random_game(name, rng), pyspiel.UniformProbabilitySampler(1, 0.0, 1.0)
    state = game.deal(1, index=rng.randrange(99))
    for _ in range(8):
        if not state.child(action := steered_action(state, rng)).is_over:
            state.apply(action)
    theirs = dealt(game, state)
    samples = [theirs.resample_from_infostate(0, sampler) for _ in range(4)]
    assert len({tuple(sample.history()) for sample in samples}) == 4
    for sample in samples:
        again = theirs.get_game().new_initial_state()
        for action in sample.history():
            again.apply_action_with_legality_check(action)
        assert str(again) == str(sample) and sample.view(0) == state.view(0)


def test_mccfr_and_ismcts_run_on_it(name, rng):
    game = random_game(name, rng)
    adapted, state = fh.openspiel.load(game), dealt(game, game.deal(1))
    np.random.seed(1)  # The solver draws from this.
    solver, draws = mccfr.OutcomeSamplingSolver(adapted), np.random.RandomState(1)
    solver.iteration()
    chances = solver.average_policy().action_probabilities(state)
    assert list(chances) == state.legal_actions() and sum(chances.values()) == pytest.approx(1)
    bot = ismcts.ISMCTSBot(adapted, mcts.RandomRolloutEvaluator(1, draws), 2, 8, random_state=draws)
    for _ in range(3):
        if not state.is_terminal():
            state.apply_action_with_legality_check(bot.step(state))
    assert len(state.view(0).history) > 0


def test_ismcts_goes_alone_with_the_five_best_trumps():
    state = dealt(GAME, GAME.deal(1, hands=["JH JD AH KH QH", None, None, None], stock="9H"))
    draws, sampler = np.random.RandomState(1), pyspiel.UniformProbabilitySampler(1, 0.0, 1.0)
    evaluator = mcts.RandomRolloutEvaluator(1, draws)
    bot = ismcts.ISMCTSBot(state.get_game(), evaluator, 2, 60, random_state=draws)
    bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, sampler))
    assert bot.step(state) == GAME.id("order-alone")


def test_games_and_states_come_back_from_text_and_pickles():
    game = fh.Preference(stake=10**12, pot_lock=None, beat="suit")
    adapted, state = fh.openspiel.load(game), dealt(game, game.deal(1).child("pass"))
    for again in pyspiel.load_game(str(adapted)), pickle.loads(pickle.dumps(adapted)):
        assert (again.rules, str(again)) == (game, str(adapted))
    again = pickle.loads(pickle.dumps(state))
    assert (again.history(), again.view()) == (state.history(), state.view())
    assert again.child(again.legal_actions()[0]).history()[:-1] == state.history()


def test_what_cannot_be_is_refused_and_changes_nothing():
    adapted = fh.openspiel.load(GAME)
    dealing, bidding = adapted.new_initial_state().child(3), dealt(GAME, GAME.deal(1))
    for state, action in (dealing, 3), (dealing, 24), (dealing, -2), (bidding, 0), (bidding, 99):
        before = str(state), state.history()
        with pytest.raises(fh.IllegalActionError):
            state.apply_action(action)
        assert (str(state), state.history()) == before
    with pytest.raises(fh.DealError, match="no view"):
        dealing.view(0)
    public = pyspiel.IIGObservationType(True, False, pyspiel.PrivateInfoType.NONE)
    with pytest.raises(fh.ForehandError, match="one seat"):
        adapted.make_py_observer(public)
    with pytest.raises(TypeError, match="game must be"):
        fh.openspiel.load("euchre")
