"""Euchre's jokers, exchanges and small tables. Unless a case says otherwise the last seat deals."""

import pytest
from table import act, find_deal, legal, play, refuses, speakers, text

# Each hand is in `CardSet` order.
HANDS = ["JD JH QH KH AH", "TC JC QC KC AC", "TS JS QS KS AS", "9D TD QD KD AD"]
# Seats 1 and 2 hold three low cards each.
LOW_HANDS = ["JD JH QH KH AH", "9C TC KC AC 9D", "TD 9S TS KS AS", "JC QC QD KD AD"]
ROUND = "pass pass pass pass "
SUITS = "clubs diamonds hearts spades"
FOUR_HANDED = (
    "pass order order-alone clubs clubs-alone diamonds diamonds-alone "
    "hearts hearts-alone spades spades-alone"
)
ANY_DEFENDER = {"defend_alone": True, "defend_any": True}


def deal(engine, actions="", upcard="9H", **options):
    game = engine.Euchre(**options)
    return act(game.deal(0, hands=HANDS[: game.players], stock=upcard), actions)


def low_deal(engine, actions="", dealer=3, **options):
    game = engine.Euchre(go_under=True, **options)
    return act(game.deal(0, dealer=dealer, hands=LOW_HANDS, stock="9H TH JS QS"), actions)


def points(engine, tricks, calls, **options):
    """After a round of passes and `calls`, seat 0 takes that many tricks and seat 1 the rest."""
    game = engine.game("euchre", **options)
    first = ["JH", "JD", "AH", "KH", "QH"][:tricks] + ["9C", "TC", "JC"][: 5 - tricks]
    hands = [text(first), "KD AD QC KC AC", "TS JS QS KS AS", "9H TH 9D TD QD"][: game.players]
    state = play(act(game.deal(0, hands=hands, stock="9S"), "pass " * game.players + calls), hands)
    assert state.tricks_won[:2] == (tricks, 5 - tricks)
    return state.points()


@pytest.mark.parametrize(
    ("options", "after_the_ace_of_spades"),
    [
        ({"joker": True}, f"BJ {FOUR_HANDED} alone partner"),
        ({"no_trump": True}, f"{FOUR_HANDED} notrump notrump-alone"),
        ({"go_under": True}, f"{FOUR_HANDED} under"),
        ({"partners_best": True, "discard_upcard": True}, FOUR_HANDED),
        (
            {"no_trump": True, "go_under": True, **ANY_DEFENDER},
            f"{FOUR_HANDED} alone partner notrump notrump-alone under",
        ),
        ({"players": 2}, f"pass order {SUITS}"),
        ({"players": 3, "joker": True}, f"BJ pass order {SUITS}"),
        ({"players": 3, "no_trump": True, "go_under": True}, f"pass order {SUITS} notrump under"),
    ],
)
def test_ids(engine, options, after_the_ace_of_spades):
    assert text(engine.Euchre(**options).actions[23:]) == f"AS {after_the_ace_of_spades}"


def test_the_dealer_may_discard_the_upcard(engine):
    refuses(deal(engine, "order"), "9H")
    state = deal(engine, "order", discard_upcard=True)
    assert legal(state) == HANDS[3] + " 9H"
    act(state, "9H")
    assert (text(state.hand(3)), state.trump, state.phase) == (HANDS[3], "hearts", "play")


@pytest.mark.parametrize(("players", "stock"), [(2, 14), (3, 9)])
def test_two_or_three_play_each_for_themselves(engine, players, stock):
    state = deal(engine, players=players)
    assert (state.game.teams, state.dealer) == (tuple(range(players)), players - 1)
    assert ([len(hand) for hand in state.dealt], len(state.stock)) == ([5] * players, stock)
    for _ in range(players):
        assert legal(state) == "pass order"
        refuses(state, "order-alone")
        state.apply("pass")
    assert (state.to_act, legal(state)) == (0, "pass clubs diamonds spades")
    act(state, "pass " * (players - 1))
    assert (state.to_act, legal(state)) == (players - 1, "clubs diamonds spades")


@pytest.mark.parametrize("players", [2, 3])
def test_two_rounds_of_passes_throw_a_small_table_in(engine, players):
    state = deal(engine, "pass pass " * players, players=players, stick_the_dealer=False)
    assert (state.is_over, state.points()) == (True, (0,) * players)


def test_the_maker_of_three_plays_against_the_other_two(engine):
    state = deal(engine, "pass", players=3)
    assert [tuple(state.side(seat)) for seat in range(3)] == [(0,), (1,), (2,)]
    act(state, "order TS")
    assert [tuple(state.side(seat)) for seat in range(3)] == [(0, 2), (1,), (0, 2)]
    assert (state.to_act, state.sitting_out, state.facts.alone) == (0, (), False)


@pytest.mark.parametrize(
    ("tricks", "of_two", "of_three"),
    [
        (5, (2, 0), (3, 0, 0)),
        (4, (1, 0), (1, 0, 0)),
        (3, (1, 0), (1, 0, 0)),
        (2, (0, 2), (0, 2, 2)),
    ],
)
def test_scores_at_a_small_table(engine, tricks, of_two, of_three):
    assert points(engine, tricks, "hearts", players=2) == of_two
    assert points(engine, tricks, "hearts", players=3) == of_three


@pytest.mark.parametrize(
    ("before", "after", "winners"),
    [
        ((7, 8, 8), (7, 10, 10), ()),
        ((7, 8, 7), (7, 10, 9), (1,)),
        ((7, 8, 9), (7, 10, 11), (2,)),
        ((7, 7, 6), (7, 9, 8), ()),
    ],
)
def test_one_of_three_must_be_ahead_to_win(engine, before, after, winners):
    game = engine.Euchre(players=3)
    seed, actions = find_deal(game, "order", tricks_won=(2, 2, 1))
    match = act(game.match(seed, scores=before), actions)
    assert match.deals[0].points() == (0, 2, 2)
    assert (match.scores, match.winners, match.is_over) == (after, winners, bool(winners))


@pytest.mark.parametrize("trump", SUITS.split())
def test_the_joker_is_the_best_trump(engine, trump):
    game = engine.Euchre(joker=True)
    assert game.suit_of("BJ", trump) == trump
    for card in game.deck:
        if card != "BJ":
            assert game.trick_winner([card, "BJ"], trump) == 1
            assert game.trick_winner(["BJ", card], trump) == 0


@pytest.mark.parametrize(
    ("trick", "hand", "allowed"),
    [("AH", "9C BJ", "BJ"), ("AS", "9S BJ", "9S"), ("AS", "9C BJ", "9C BJ"), ("BJ", "JD AS", "JD")],
)
def test_the_joker_follows_as_a_heart(engine, trick, hand, allowed):
    assert text(engine.Euchre(joker=True).legal_plays(hand, trick, "hearts")) == allowed


def test_a_joker_that_is_not_turned_up_leaves_the_bidding_alone(engine):
    state = deal(engine, joker=True)
    assert (len(state.stock), state.to_act, legal(state)) == (5, 0, "pass order order-alone")
    assert act(state, "order-alone").phase == "discard"


@pytest.mark.parametrize(("call", "sitting_out"), [("partner", ()), ("alone", (1,))])
@pytest.mark.parametrize("go_under", [False, True])
def test_a_turned_joker_makes_the_dealer_name_trump(engine, call, sitting_out, go_under):
    state = deal(engine, upcard="BJ", joker=True, go_under=go_under, stick_the_dealer=False)
    assert (state.to_act, legal(state), state.facts.upcard) == (3, SUITS, "BJ")
    refuses(state, "pass", "order", "clubs-alone")
    act(state, "diamonds")
    assert (state.trump, state.declarer, state.facts.alone) == ("diamonds", 3, False)
    assert (state.to_act, legal(state)) == (3, "alone partner")
    act(state, call)
    assert (state.facts.alone, state.sitting_out) == (call == "alone", sitting_out)
    assert (state.phase, state.to_act, legal(state)) == ("discard", 3, HANDS[3])
    act(state, "9D")
    assert (state.phase, state.to_act, text(state.hand(3))) == ("play", 0, "TD QD KD AD BJ")


@pytest.mark.parametrize("players", [2, 3])
def test_a_turned_joker_has_no_lone_call_at_a_small_table(engine, players):
    state = deal(engine, "clubs", "BJ", joker=True, players=players, discard_upcard=True)
    assert (state.phase, state.declarer) == ("discard", players - 1)
    assert legal(state) == HANDS[players - 1] + " BJ"


@pytest.mark.parametrize(
    ("options", "calls", "asked", "lone_defender"),
    [
        ({"defend_alone": True}, "partner", [3], None),
        ({"defend_alone": True}, "alone partner alone", [3, 0, 2], 2),
        (ANY_DEFENDER, "partner alone", [3, 0], 0),
        (ANY_DEFENDER, "partner partner partner", [3, 0, 2], None),
    ],
)
def test_defenders_answer_a_turned_joker(engine, options, calls, asked, lone_defender):
    state = deal(engine, f"clubs {calls}", "BJ", joker=True, **options)
    assert (speakers(state)[1:], state.facts.lone_defender) == (asked, lone_defender)
    assert (state.phase, state.to_act) == ("discard", 3)


def test_everyone_is_asked_about_going_under_whatever_they_hold(engine):
    state = low_deal(engine)
    for seat, allowed in enumerate(["pass", "pass under", "pass under", "pass"]):
        assert (state.to_act, legal(state)) == (seat, allowed)
        state.apply("pass")
    assert (state.to_act, legal(state), state.facts.under) == (0, "pass order order-alone", None)
    assert legal(act(state, "pass pass pass")) == "pass order order-alone"


def test_going_under_trades_three_low_cards_of_any_ranks_for_the_stock(engine):
    state = low_deal(engine, "pass under")
    assert (state.phase, state.to_act, state.facts.under) == ("discard", 1, 1)
    assert legal(state) == "9C TC 9D"
    refuses(state, "KC", "TH", "pass")
    assert text(act(state, "9D TC").hand(1)) == "9C KC AC"
    assert text(act(state, "9C").hand(1)) == "KC AC TH JS QS"
    assert state.history[2:] == ((1, "9D"), (1, "TC"), (1, "9C"))
    assert (text(state.dealt[1]), state.facts.upcard) == (LOW_HANDS[1], "9H")


def test_only_the_first_claimant_goes_under(engine):
    state = low_deal(engine, "pass under 9C TC 9D")
    for seat in range(4):
        assert (state.to_act, legal(state)) == (seat, "pass order order-alone")
        state.apply("pass")


def test_sevens_and_eights_are_low_and_a_longer_stock_gives_the_same_three(engine):
    game = engine.Euchre(go_under=True, deck_size=32)
    state = game.deal(0, hands=["7C 8C TC JC 7D", None, None, None], stock="9H AS KS QS JS")
    assert legal(act(state, "under")) == "7C 8C TC 7D"
    assert text(act(state, "7C TC 7D").hand(0)) == "8C JC QS KS AS"


def test_neither_a_jack_nor_the_joker_is_low(engine):
    game = engine.Euchre(go_under=True, joker=True)
    assert legal(game.deal(0, hands=["9C TC JC JD BJ", None, None, None])) == "pass"


def test_partners_best_follows_the_dealers_discard_and_is_compulsory(engine):
    assert deal(engine, "order-alone 9D").phase == "play"
    state = deal(engine, "order-alone 9D", partners_best=True)
    assert (state.phase, state.to_act, legal(state)) == ("discard", 2, HANDS[2])
    refuses(state, "pass")
    act(state, "AS")
    assert (state.phase, state.to_act, legal(state)) == ("discard", 0, HANDS[0] + " AS")
    assert text(state.hand(2)) == "TS JS QS KS"
    assert text(state.child("AS").hand(0)) == HANDS[0]
    act(state, "QH")
    assert (state.phase, state.to_act, legal(state)) == ("play", 0, "JD JH KH AH AS")
    assert state.history[1:] == ((3, "9D"), (2, "AS"), (0, "QH"))


def test_only_a_lone_maker_gets_partners_best_in_either_round(engine):
    assert deal(engine, "order 9D", partners_best=True).phase == "play"
    state = deal(engine, ROUND + "pass clubs-alone", partners_best=True)
    assert (state.phase, state.to_act, legal(state)) == ("discard", 3, HANDS[3])


def test_after_partners_best_the_dealer_may_discard_the_upcard(engine):
    state = deal(engine, "pass pass pass order-alone", partners_best=True)
    refuses(state, "9H")
    assert legal(act(state, "9D AC")) == "AC TD QD KD AD 9H"


def test_a_dealer_who_sits_out_gives_without_the_upcard(engine):
    state = deal(engine, "pass order-alone", partners_best=True)
    assert (state.to_act, legal(state)) == (3, HANDS[3])
    under = "pass pass pass under 9S TS TD "
    state = low_deal(engine, under + "pass order-alone", dealer=2, partners_best=True)
    assert (state.to_act, legal(state)) == (2, "TH JS QS KS AS")


def test_a_lone_defender_gets_no_card(engine):
    options = {"partners_best": True, **ANY_DEFENDER}
    state = deal(engine, "order-alone partner alone 9D AS QH", **options)
    assert (speakers(state), state.phase) == ([0, 1, 3, 3, 2, 0], "play")
    assert deal(engine, "order partner alone 9D", **options).phase == "play"


def test_no_trump_is_a_call_of_the_second_round(engine):
    state = deal(engine, no_trump=True)
    refuses(state, "notrump", "notrump-alone")
    suits = "clubs clubs-alone diamonds diamonds-alone spades spades-alone"
    assert legal(act(state, ROUND)) == f"pass {suits} notrump notrump-alone"
    assert legal(act(state, "pass pass pass")) == f"{suits} notrump notrump-alone"
    act(state, "notrump-alone")
    assert (state.phase, state.trump, state.declarer, state.sitting_out) == ("play", None, 3, (1,))


@pytest.mark.parametrize(("diamond", "winner"), [("TD", 0), ("QD", 3)])
def test_without_trumps_a_jack_ranks_between_the_ten_and_the_queen(engine, diamond, winner):
    state = deal(engine, f"{ROUND} notrump JD JC JS {diamond}", no_trump=True)
    assert (state.tricks[0].winner, state.trump) == (winner, None)


def test_no_trump_scores_as_usual(engine):
    hands = ["JH QH KH AH JD", *HANDS[1:]]
    state = play(deal(engine, ROUND + "notrump", no_trump=True), hands)
    assert (state.tricks_won, state.points()) == ((4, 0, 0, 1), (1, 0, 1, 0))
    assert points(engine, 5, "hearts", no_trump=True) == (2, 0, 2, 0)


def test_defenders_may_be_asked_after_any_call(engine):
    assert deal(engine, "order", defend_alone=True).phase == "discard"
    state = deal(engine, "order", **ANY_DEFENDER)
    assert (state.to_act, legal(state)) == (1, "alone partner")
    assert act(state.child("partner"), "partner").phase == "discard"
    act(state, "alone")
    assert (state.phase, state.sitting_out, state.facts.alone) == ("play", (3,), False)


@pytest.mark.parametrize(
    ("options", "tricks", "calls", "score"),
    [
        ({"loner_score": 7}, 5, "hearts-alone", (7, 0)),
        ({"loner_score": 7}, 4, "hearts-alone", (1, 0)),
        ({"loner_score": 7}, 5, "hearts", (2, 0)),
        ({"loner_score": 7, "defend_alone": True}, 2, "hearts-alone alone", (0, 4)),
        ({"loner_euchred_score": 3}, 2, "hearts-alone", (0, 3)),
        ({"loner_euchred_score": 3}, 2, "hearts", (0, 2)),
        ({"loner_euchred_score": 3, "defend_alone": True}, 2, "hearts-alone alone", (0, 4)),
        ({"loner_euchred_score": 6, "defend_alone": True}, 2, "hearts-alone alone", (0, 6)),
        ({"loner_euchred_score": 6, **ANY_DEFENDER}, 2, "hearts alone", (0, 4)),
        ({"preset": "british"}, 2, "hearts alone", (0, 4)),
        ({"preset": "british"}, 2, "hearts partner partner", (0, 2)),
        ({"preset": "british"}, 5, "hearts alone", (2, 0)),
    ],
)
def test_lone_scores(engine, options, tricks, calls, score):
    assert points(engine, tricks, calls, **options) == score * 2
