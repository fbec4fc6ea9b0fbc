"""What the rules say of every game, and the limits on options and deals."""

import dataclasses

import pytest
from forehand.errors import DealError, IllegalActionError, ParseError, RulesError
from games import SPECS
from harness import cases, play_on, random_deal, random_game
from table import act, finish_deal, refuses, text


def test_the_default_options(engine, name):
    assert dataclasses.astuple(engine.game(name)) == SPECS[name].defaults


@pytest.mark.parametrize(
    ("name", "option", "good", "bad"),
    cases("limits"),
)
def test_the_values_that_an_option_allows(engine, name, option, good, bad):
    for value in good:
        assert getattr(engine.game(name, **{option: value}), option) == value
    for value in bad:
        with pytest.raises(RulesError, match=option):
            engine.game(name, **{option: value})


@pytest.mark.parametrize(
    "options", [{"target": True}, {"target": 1.0}, {"target": None}, {"smudge": 1}, {"low_to": 1}]
)
def test_an_option_of_the_wrong_type(engine, options):
    with pytest.raises(TypeError):
        engine.Pitch(**options)


def test_an_unknown_name_suggests_the_nearest(engine):
    with pytest.raises(RulesError, match="euchre"):
        engine.game("eucher")
    with pytest.raises(RulesError, match="smudge"):
        engine.game("pitch", smuge=True)


@pytest.mark.parametrize(
    "deal",
    [
        {"seed": -1},
        {"seed": 2**64},
        {"index": 2**64},
        {"dealer": 4},
        {"dealer": -1},
        {"hands": ["9C", None, None]},
        {"hands": ["9C TC JC QC KC AC", None, None, None]},
        {"hands": ["9C", "9C", None, None]},
        {"hands": ["9C", None, None, None], "stock": "9C"},
        {"hands": ["8C", None, None, None]},
        {"stock": "9C TC JC QC KC"},
        {"scores": (0, 0)},
        {"scores": (1, 0, 0, 0)},
        {"scores": (10**18 + 1, 0) * 2},
    ],
)
def test_an_impossible_deal(engine, deal):
    with pytest.raises(DealError):
        engine.Euchre().deal(**deal)


def test_a_trick_that_is_empty_or_too_long(engine):
    game = engine.Euchre()
    for trick in ("", "9C TC JC QC KC"):
        with pytest.raises(DealError):
            game.trick_winner(trick, "hearts")
    with pytest.raises(DealError):
        game.legal_plays("AC", "9C TC JC QC", "hearts")


def test_an_action_is_taken_as_itself_its_text_or_its_id(engine):
    state = engine.Euchre().deal(0, hands=["TH", None, None, None], stock="9S")
    assert state.child("Order-Alone") == state.child(26) == state.child(state.game.actions[26])
    act(state, "pass pass pass pass hearts")
    for spelling in ("th", "10H", "H10", "T♥", "♡T", 13):
        assert state.child(spelling).trick == ((0, "TH"),)
    refuses(state, -1, 35, "2C", "nil")
    with pytest.raises(ParseError):
        state.apply("1H")
    with pytest.raises(TypeError):
        state.apply(1.0)


def test_nothing_is_undone_at_the_start_or_done_after_the_end(engine, name, rng):
    state = engine.game(name).deal(0)
    with pytest.raises(IllegalActionError):
        state.undo()
    play_on(state, rng)
    assert (state.to_act, state.phase, state.legal_actions()) == (None, "over", ())
    refuses(state, *state.game.actions)


def test_partners_share_their_points_and_payoffs_sum_to_zero(engine, name, rng):
    for _ in range(20):
        game = random_game(name, rng, engine)
        state = play_on(game.deal(**random_deal(game, rng)), rng)
        assert len(set(zip(game.teams, state.points(), strict=True))) == len(set(game.teams))
        assert sum(state.payoffs()) == pytest.approx(0)


def test_the_last_seat_deals_first_and_the_deal_passes_left(engine, name):
    game = engine.game(name)
    match = game.match(3, max_deals=2)
    for _ in range(2):
        finish_deal(act(match, SPECS[name].opening))
    assert [deal.dealer for deal in match.deals] == [game.players - 1, 0]
    for index, deal in enumerate(match.deals):
        fresh = game.deal(3, index=index)
        assert (deal.dealt, deal.stock) == (fresh.dealt, fresh.stock)
    assert (match.is_over, match.to_act, match.snapshot()) == (True, None, match.deals[-1])
    refuses(match, *game.actions)


@pytest.mark.parametrize(
    ("name", "options", "scores", "throw_in", "winners"),
    cases("thrown_in"),
)
def test_the_limit_counts_deals_thrown_in(engine, name, options, scores, throw_in, winners):
    match = act(engine.game(name, **options).match(0, scores=scores, max_deals=2), throw_in)
    assert (match.is_over, match.winners) == (False, ())
    act(match, throw_in)
    assert (match.is_over, match.winners, len(match.deals)) == (True, winners, 2)


def test_the_default_limit_is_a_thousand_deals(engine):
    match = act(engine.Klabberjass().match(0), "schmeiss accept " * 999)
    assert not match.is_over
    assert act(match, "schmeiss accept").winners == (0, 1)


def test_a_match_refuses_a_seat_out_of_turn(engine):
    match = engine.Euchre().match(0)
    with pytest.raises(IllegalActionError):
        match.apply("pass", seat=1)
    match.apply("pass", seat=0)
    assert text(action for _, action in match.snapshot().history) == "pass"


def test_a_simulated_row_depends_only_on_the_seed_and_its_index(engine, name):
    game = engine.game(name)
    whole, part = engine.simulate(game, 12, seed=4), engine.simulate(game, 5, seed=4, start=7)
    assert whole.points.shape == whole.tricks_won.shape == (12, game.players)
    assert whole.points.any()
    assert (whole.declarer == -1).all() == (not SPECS[name].has_declarer)
    for column in ("points", "tricks_won", "declarer"):
        assert getattr(whole, column)[7:].tolist() == getattr(part, column).tolist()
