"""Spades' jokers, blind nil and other ways to bid and win. The last seat deals."""

import pytest
from harness import play_on
from table import act, find_deal, legal, play, refuses, speakers, text

from games.spades.test_rules import THREES, hands_taking, match_after, scored, suit

# The seats hold three, no, five and five spades.
HANDS = [
    suit("C", "23456789TJ") + " QS KS AS",
    suit("D"),
    suit("H", "23456789") + " " + suit("S", "23456"),
    "QC KC AC TH JH QH KH AH " + suit("S", "789TJ"),
]
# With these scores seats 0 and 2 may bid blind, and with these calls seat 0 does.
BEHIND = (0, 100, 0, 100)
BLIND_NIL = "blind-nil bid3 look bid4 bid3 "


def bids(lowest, highest=13):
    return text(f"bid{number}" for number in range(lowest, highest + 1))


ANY_BID = "nil " + bids(1)


def deal(engine, actions="", **options):
    return act(engine.Spades(**options).deal(0, hands=HANDS), actions)


def blind_deal(engine, actions="", scores=BEHIND, **options):
    game = engine.Spades(blind_nil=True, **options)
    return act(game.deal(0, hands=HANDS, scores=scores), actions)


def solo_points(engine, calls, tricks, bags=(0, 0, 0, 0), **options):
    hands = hands_taking(tricks)
    state = engine.Spades(partnerships=False, **options).deal(0, hands=hands, bags=bags)
    assert play(act(state, calls), hands).tricks_won == tricks
    return state.points()


@pytest.mark.parametrize(
    ("options", "after_the_ace_of_spades"),
    [
        ({"top_trumps": "jokers"}, f"LJ BJ {ANY_BID}"),
        ({"players": 3}, f"nil {bids(1, 17)}"),
        ({"players": 3, "top_trumps": "jokers"}, f"LJ BJ nil {bids(1, 18)}"),
        ({"allow_nil": False}, f"{bids(1)} bid0"),
        ({"allow_nil": False, "players": 3}, f"{bids(1)} bid0 {bids(14, 17)}"),
        ({"blind_nil": True}, f"{ANY_BID} blind-nil look"),
        ({"blind_nil": True, "players": 3}, f"nil {bids(1, 17)} blind-nil look"),
        ({"bidding": "suicide"}, f"nil {bids(4)}"),
        ({"bidding": "mirror"}, ANY_BID),
        ({"min_team_bid": 13}, ANY_BID),
    ],
)
def test_ids(engine, options, after_the_ace_of_spades):
    game = engine.Spades(**options)
    assert text(game.actions[game.id("AS") + 1 :]) == after_the_ace_of_spades


@pytest.mark.parametrize(
    ("players", "top_trumps", "left_out", "each"),
    [
        (4, "jokers", "2C 2H", 13),
        (4, "jokers_deuce", "2C 2H", 13),
        (4, "jokers_deuces", "2C 2H", 13),
        (3, None, "2C LJ BJ", 17),
        (3, "jokers", "", 18),
        (3, "jokers_deuces", "", 18),
    ],
)
def test_the_deck_is_dealt_out(engine, players, top_trumps, left_out, each):
    game = engine.Spades(players=players, top_trumps=top_trumps)
    cards = [*text(suit(letter) for letter in "CDHS").split(), "LJ", "BJ"]
    assert text(game.deck) == text(card for card in cards if card not in left_out.split())
    state = game.deal(0)
    assert ([len(hand) for hand in state.dealt], state.stock) == ([each] * players, ())


@pytest.mark.parametrize(
    ("top_trumps", "best_first"),
    [
        ("jokers", "BJ LJ AS 3S 2S AD 2D"),
        ("jokers_deuce", "BJ LJ 2S AS 3S AD 2D"),
        ("jokers_deuces", "BJ LJ 2D 2S AS 3S AD"),
    ],
)
def test_the_order_of_the_top_trumps(engine, top_trumps, best_first):
    game, cards = engine.Spades(top_trumps=top_trumps), best_first.split()
    for place, better in enumerate(cards):
        for worse in cards[place + 1 :]:
            assert game.trick_winner([worse, better], "spades") == 1
            assert game.trick_winner([better, worse], "spades") == 0


@pytest.mark.parametrize(
    ("trick", "hand", "with_jokers", "with_deuces"),
    [
        ("AS", "2D 3H LJ", "LJ", "2D LJ"),
        ("AD", "2D 3H LJ", "2D", "2D 3H LJ"),
        ("2D", "3D 3S", "3D", "3S"),
        ("BJ", "3D 3S", "3S", "3S"),
        ("", "2D 3H BJ", "2D 3H", "3H"),
        ("", "2D 3S BJ", "2D", "2D 3S BJ"),
    ],
)
def test_top_trumps_follow_and_lead_as_spades(engine, trick, hand, with_jokers, with_deuces):
    for top_trumps, allowed in (("jokers", with_jokers), ("jokers_deuces", with_deuces)):
        game = engine.Spades(top_trumps=top_trumps)
        assert text(game.legal_plays(hand, trick, "spades", broken=False)) == allowed


@pytest.mark.parametrize(
    ("top_trumps", "card", "broken"),
    [("jokers", "BJ", True), ("jokers", "2D", False), ("jokers_deuces", "2D", True)],
)
def test_a_top_trump_breaks_spades(engine, top_trumps, card, broken):
    hands = ["3C", suit("D", "2456789TJQKA") + " BJ", None, None]
    state = engine.Spades(top_trumps=top_trumps).deal(0, hands=hands)
    assert act(state, f"{THREES} 3C {card}").facts.broken == broken


@pytest.mark.parametrize(
    ("top_trumps", "others", "tricks"),
    [(None, "JH QH KH AH", 17), ("jokers", "QH KH AH LJ BJ", 18)],
)
def test_one_of_three_takes_every_trick(engine, rng, top_trumps, others, tricks):
    game = engine.Spades(players=3, top_trumps=top_trumps)
    assert (game.teams, game.partnerships) == ((0, 1, 2), True)
    state = game.deal(0, hands=[f"{suit('S')} {others}", None, None])
    assert legal(state) == f"nil {bids(1, tricks)}"
    play_on(act(state, f"bid{tricks} bid2 nil"), rng)
    assert (state.tricks_won, state.points()) == ((tricks, 0, 0), (10 * tricks, -20, 100))


def test_without_partners_each_has_a_contract_and_bags(engine):
    assert engine.Spades(partnerships=False).teams == (0, 1, 2, 3)
    calls, tricks = "bid5 bid3 bid3 nil", (7, 3, 2, 1)
    assert solo_points(engine, calls, tricks) == (52, 30, -30, -99)
    assert solo_points(engine, calls, tricks, bags=(8, 9, 9, 0)) == (-48, 30, -30, -99)


def test_a_bid_of_zero_replaces_nil(engine):
    state = deal(engine, allow_nil=False)
    assert legal(state) == bids(1) + " bid0"
    refuses(state, "nil")
    assert act(state, "bid0").facts.bids == (0, None, None, None)


@pytest.mark.parametrize(
    ("calls", "tricks", "score"),
    [
        ("bid0 bid4 bid4 bid4", (0, 4, 4, 5), 40),
        ("bid0 bid4 bid4 bid4", (2, 4, 2, 5), 40),
        ("bid0 bid4 bid4 bid4", (1, 5, 2, 5), -40),
        ("bid0 bid4 bid0 bid4", (1, 5, 2, 5), 3),
    ],
)
def test_a_bid_of_zero_has_no_bonus_and_its_tricks_count(engine, calls, tricks, score):
    assert scored(engine, calls, tricks, allow_nil=False)[0] == score


@pytest.mark.parametrize(
    ("options", "scores", "blind"),
    [
        ({}, (0, 100, 0, 100), [0, 2]),
        ({}, (0, 99, 0, 99), []),
        ({}, (-20, -120, -20, -120), [1, 3]),
        ({"blind_behind": 99}, (0, 99, 0, 99), [0, 2]),
        ({"blind_behind": 0}, (5, 5, 5, 5), [0, 1, 2, 3]),
        ({"blind_behind": 0}, (6, 5, 6, 5), [1, 3]),
        ({"blind_behind": None}, (400, 0, 400, 0), [0, 1, 2, 3]),
        ({"partnerships": False}, (0, 50, 100, -1), [0, 3]),
        ({"players": 3}, (150, 51, 50), [2]),
    ],
)
def test_who_is_asked_blind(engine, options, scores, blind):
    state = engine.Spades(blind_nil=True, **options).deal(0, scores=scores)
    for seat in range(len(scores)):
        if seat in blind:
            assert (state.to_act, legal(state)) == (seat, "blind-nil look")
            refuses(state, "nil", "bid3")
            assert act(state, "look").facts.bids[seat] is None
        assert state.to_act == seat
        refuses(state, "blind-nil", "look")
        state.apply("bid3")
    assert (state.phase, state.facts.blind_nils) == ("play", ())


def test_a_blind_bidder_speaks_in_turn_after_the_earlier_bids(engine):
    state = blind_deal(engine, "bid5", scores=(100, 0, 100, 0))
    assert (state.to_act, state.facts.bids) == (1, (5, None, None, None))
    act(state, "blind-nil")
    assert (state.to_act, state.facts.bids) == (2, (5, 0, None, None))
    assert state.facts.blind_nils == (1,)


def test_the_blind_bid_follows_the_scores_of_a_match(engine):
    """Seats 0 and 2 fall from level to 122 behind."""
    seed, actions = find_deal(engine.Spades(), THREES, points=(-60, 62) * 2)
    match = act(engine.Spades(blind_nil=True).match(seed), actions)
    assert (match.to_act, legal(match)) == (1, ANY_BID)
    assert legal(act(match, "bid3")) == "blind-nil look"


@pytest.mark.parametrize(
    ("options", "calls", "allowed", "after_looking"),
    [
        ({}, "blind-nil bid3", "look", ANY_BID),
        ({}, "look nil bid3", "blind-nil look", ANY_BID),
        ({"partnerships": False}, "blind-nil bid3", "blind-nil look", ANY_BID),
        ({"min_team_bid": 4}, "", "blind-nil look", ANY_BID),
        ({"min_team_bid": 4}, "blind-nil bid3", "look", bids(4)),
        ({"min_team_bid": 4}, "look bid3 bid3", "look", bids(1)),
        ({"min_team_bid": 4}, "look bid4 bid3", "blind-nil look", ANY_BID),
    ],
)
def test_a_seat_that_cannot_bid_blind_is_still_asked(
    engine, options, calls, allowed, after_looking
):
    state = blind_deal(engine, calls, **options)
    assert legal(state) == allowed
    assert legal(act(state, "look")) == after_looking


@pytest.mark.parametrize(
    ("options", "tricks", "score"),
    [
        ({}, (0, 4, 5, 4), 241),
        ({}, (1, 4, 5, 3), -158),
        ({"nil_bonus": 50}, (0, 4, 5, 4), 141),
        ({}, (1, 4, 3, 5), -239),
        ({"nil_tricks_help": True}, (1, 4, 3, 5), -160),
    ],
)
def test_a_blind_nil_is_worth_double(engine, options, tricks, score):
    blind = {"blind_nil": True, "blind_pass": 0, "scores": (0, 100)}
    assert scored(engine, BLIND_NIL, tricks, **blind, **options)[0] == score


def test_the_cards_of_an_exchange_arrive_together(engine):
    state = blind_deal(engine, BLIND_NIL)
    assert (state.phase, state.to_act, legal(state)) == ("discard", 0, HANDS[0])
    act(state, "AS")
    assert (state.to_act, len(state.hand(0)), text(state.hand(2))) == (0, 12, HANDS[2])
    refuses(state, "AS")
    act(state, "KS")
    assert (state.phase, state.to_act, legal(state)) == ("discard", 2, HANDS[2] + " KS AS")
    act(state, "KS")
    assert (len(state.hand(0)), len(state.hand(2))) == (11, 14)
    act(state, "2H")
    assert text(state.hand(0)) == suit("C", "23456789TJ") + " 2H QS KS"
    assert text(state.hand(2)) == suit("H", "3456789") + " " + suit("S", "23456A")
    assert state.history[5:] == ((0, "AS"), (0, "KS"), (2, "KS"), (2, "2H"))
    assert (state.phase, state.to_act, state.facts.broken) == ("play", 0, False)


def givers(state):
    """Gives the lowest cards until play begins, and lists who gave each."""
    bidding = len(state.history)
    while state.phase == "discard":
        state.apply(state.legal_actions()[0])
    assert (state.phase, state.to_act) == ("play", (state.dealer + 1) % 4)
    return speakers(state)[bidding:]


@pytest.mark.parametrize("cards", range(4))
def test_how_many_cards_are_exchanged(engine, cards):
    assert givers(blind_deal(engine, BLIND_NIL, blind_pass=cards)) == [0] * cards + [2] * cards


@pytest.mark.parametrize(
    ("options", "calls", "seats"),
    [
        ({}, "blind-nil bid3 look nil bid3", []),
        ({}, "look nil bid3 blind-nil bid3", []),
        ({}, "look nil bid3 look bid4 bid3", []),
        ({}, "look bid4 nil blind-nil bid3", [2, 0]),
        ({"partnerships": False}, BLIND_NIL, []),
        ({"blind_behind": None}, "look bid3 blind-nil blind-nil look bid3", [1, 3, 2, 0]),
    ],
)
def test_who_exchanges_and_in_what_order(engine, options, calls, seats):
    assert givers(blind_deal(engine, calls, blind_pass=1, **options)) == seats


def test_the_team_that_bid_blind_first_exchanges_first(engine):
    state = engine.Spades(blind_nil=True, blind_behind=None, blind_pass=1).deal(0, dealer=1)
    assert givers(act(state, "blind-nil look bid3 look bid3 blind-nil")) == [2, 0, 1, 3]


def test_blind_nils_are_listed_by_seat(engine):
    state = engine.Spades(blind_nil=True, blind_behind=None).deal(0, dealer=2)
    assert act(state, "blind-nil blind-nil").facts.blind_nils == (0, 3)


@pytest.mark.parametrize(
    ("options", "calls", "allowed"),
    [
        ({}, "", ANY_BID),
        ({}, "bid1", ANY_BID),
        ({}, "bid1 bid9", bids(3)),
        ({}, "nil bid9", bids(4)),
        ({}, "bid4 bid1", ANY_BID),
        ({}, "bid4 bid2 nil", bids(2)),
        ({"allow_nil": False}, "bid0 bid1", bids(4)),
        ({"allow_nil": False}, "bid3 bid1", bids(1)),
        ({"allow_nil": False}, "bid4 bid1", bids(1) + " bid0"),
    ],
)
def test_the_second_partner_brings_the_contract_up_to_four(engine, options, calls, allowed):
    assert legal(deal(engine, calls, min_team_bid=4, **options)) == allowed


@pytest.mark.parametrize(
    ("bidding", "allowed"),
    [
        ("mirror", ["bid3", "nil", "bid5", "bid5"]),
        ("whiz", ["nil bid3", "nil", "nil bid5", "nil bid5"]),
    ],
)
def test_bidding_the_number_of_spades(engine, bidding, allowed):
    state = deal(engine, bidding=bidding)
    for calls in allowed:
        assert legal(state) == calls
        refuses(state, "bid4")
        state.apply(calls.split()[-1])
    assert state.phase == "play"


@pytest.mark.parametrize(("top_trumps", "bid"), [("jokers", "bid4"), ("jokers_deuces", "bid5")])
def test_a_mirror_bid_counts_the_top_trumps(engine, top_trumps, bid):
    hands = [suit("C", "3456789T") + " 2D 2S AS LJ BJ", None, None, None]
    assert legal(engine.Spades(bidding="mirror", top_trumps=top_trumps).deal(0, hands=hands)) == bid


@pytest.mark.parametrize(
    ("calls", "allowed"),
    [
        ("", "nil " + bids(4)),
        ("nil", "nil " + bids(4)),
        ("nil bid4", bids(4)),
        ("bid4 nil", "nil"),
        ("bid4 nil nil", bids(4)),
    ],
)
def test_in_suicide_one_of_each_team_bids_nil(engine, calls, allowed):
    assert legal(deal(engine, calls, bidding="suicide")) == allowed


@pytest.mark.parametrize(
    ("calls", "tricks", "usual", "for_200"),
    [
        ("bid6 bid1 bid4 bid1", (6, 1, 5, 1), 101, 201),
        ("bid6 bid1 bid4 bid1", (5, 2, 4, 2), -100, -200),
        ("bid6 bid1 bid5 bid1", (6, 1, 5, 1), 110, 200),
        ("bid5 bid1 bid4 bid1", (6, 1, 5, 1), 92, 92),
    ],
)
def test_ten_for_200(engine, calls, tricks, usual, for_200):
    assert scored(engine, calls, tricks)[0] == usual
    assert scored(engine, calls, tricks, ten_for_200=True)[0] == for_200


@pytest.mark.parametrize(
    ("losing_score", "before", "winners"),
    [(None, -140, ()), (-200, -140, (1, 3)), (-200, -139, ()), (-150, -100, (1, 3))],
)
def test_a_team_that_falls_to_the_losing_score_loses(engine, losing_score, before, winners):
    match = match_after(engine, (-60, 62), (before, 0), losing_score=losing_score)
    assert match.scores[:2] == (before - 60, 62)
    assert (match.winners, match.is_over) == (winners, bool(winners))


@pytest.mark.parametrize(
    ("before", "winners"),
    [
        ((-170, 0, 1, 0), (2,)),
        ((-170, 1, 1, 0), ()),
        ((0, 480, 0, 479), (1,)),
        ((0, 480, 0, 480), ()),
        ((0, 470, 470, 480), (3,)),
    ],
)
def test_one_player_alone_must_have_the_highest_score(engine, before, winners):
    seed, actions = find_deal(engine.Spades(), THREES, tricks_won=(1, 4, 4, 4))
    game = engine.Spades(partnerships=False, losing_score=-200)
    match = act(game.match(seed, scores=before), actions)
    assert match.deals[0].points() == (-30, 31, 31, 31)
    assert (match.winners, match.is_over) == (winners, bool(winners))
