"""Klabberjass, case by case. A hand is nine cards in the order played; the last three are drawn."""

import pytest
from forehand.errors import DealError
from table import act, facts, find_deal, first_trick, legal, play, refuses, speakers, text

DECK = [rank + suit for suit in "CDHS" for rank in "789TJQKA"]
CALLS = "pass take schmeiss accept refuse clubs diamonds hearts spades swap"
STRONG, WEAK = "JH 9H AH AC TC AS TS AD TD", "8H QH TH 8C KC 8S KS 8D KD"


def deal(engine, actions="", hands=(STRONG, WEAK), upcard="7H", bottom=None, dealer=1, **options):
    """`hands` are eldest's and then the dealer's."""
    eldest, last = (hand.split() for hand in hands)
    stock = [upcard, *eldest[6:], *last[6:], *[None] * 12, bottom]
    dealt = [eldest[:6], last[:6]] if dealer else [last[:6], eldest[:6]]
    game = engine.Klabberjass(**options)
    return act(game.deal(0, dealer=dealer, hands=dealt, stock=stock), actions)


def scored(engine, calls, *hands):
    return play(deal(engine, calls, hands), hands).points()


def padded(*hands, upcard="7H"):
    """Fills the hands to nine with cards that touch no other in the same hand."""
    hands = [hand.split() for hand in hands]
    for hand in hands:
        for place, card in enumerate(DECK):
            near = {other for other in DECK[max(place - 1, 0) : place + 2] if other[1] == card[1]}
            used = card in (upcard, "7H") or any(card in held for held in hands)
            if len(hand) < 9 and not used and near.isdisjoint(hand):
                hand.append(card)
        assert len(hand) == 9
    return [text(hand) for hand in hands]


def test_the_deck_the_calls_and_the_deal(engine):
    game = engine.Klabberjass()
    assert (text(game.actions), game.teams) == (f"{text(DECK)} {CALLS}", (0, 1))
    state = deal(engine)
    assert ([len(hand) for hand in state.dealt], len(state.stock)) == ([6, 6], 20)
    hidden = {"bottom": None, "swapped": None, "runs": ((), ()), "bela": None}
    assert facts(state) == {"upcard": "7H", **hidden}


@pytest.mark.parametrize(
    ("calls", "seat", "allowed"),
    [
        ("", 0, "pass take schmeiss"),
        ("pass", 1, "pass take schmeiss"),
        ("schmeiss", 1, "accept refuse"),
        ("pass schmeiss", 0, "accept refuse"),
        ("pass pass", 0, "pass clubs diamonds spades"),
        ("pass pass pass", 1, "pass clubs diamonds spades"),
    ],
)
def test_the_auction(engine, calls, seat, allowed):
    state = deal(engine, calls)
    assert (state.to_act, legal(state)) == (seat, allowed)
    assert (state.trump, state.declarer, state.facts.bottom) == (None, None, None)
    assert (len(state.hand(0)), len(state.hand(1))) == (6, 6)
    refuses(state, *set(CALLS.split()) - set(allowed.split()))


def test_without_schmeiss(engine):
    state = deal(engine, schmeiss=False)
    assert text(state.game.actions[32:]) == "pass take clubs diamonds hearts spades swap"
    refuses(state, "schmeiss")
    assert legal(state) == legal(act(state, "pass")) == "pass take"


@pytest.mark.parametrize("calls", ["schmeiss accept", "pass schmeiss accept", "pass " * 4])
def test_thrown_in(engine, calls):
    state = deal(engine, calls)
    assert (state.is_over, state.points()) == (True, (0, 0))
    assert (state.declarer, state.trump, state.facts.bottom) == (None, None, None)
    assert len(state.hand(0)) == 6


@pytest.mark.parametrize("dealer", [0, 1])
@pytest.mark.parametrize(
    ("calls", "by_dealer", "trump"),
    [
        ("take", False, "hearts"),
        ("pass take", True, "hearts"),
        ("schmeiss refuse", False, "hearts"),
        ("pass schmeiss refuse", True, "hearts"),
        ("pass pass clubs", False, "clubs"),
        ("pass pass diamonds", False, "diamonds"),
        ("pass pass pass spades", True, "spades"),
    ],
)
def test_once_trump_is_made_each_draws_three(engine, dealer, calls, by_dealer, trump):
    state, eldest = deal(engine, calls, bottom="7C", dealer=dealer), 1 - dealer
    assert (state.declarer, state.trump) == (dealer if by_dealer else eldest, trump)
    assert text(state.hand(eldest)) == legal(state) == "TC AC TD AD 9H JH AH TS AS"
    assert text(state.hand(dealer)) == "8C KC 8D KD 8H TH QH 8S KS"
    assert (state.phase, state.to_act, state.facts.bottom) == ("play", eldest, "7C")


def with_the_dix(engine, calls, eldest="", dealer="", upcard="KH", bottom="AS"):
    hands = padded(eldest, dealer, upcard=upcard)
    return deal(engine, calls, hands, upcard, bottom)


@pytest.mark.parametrize("calls", ["take", "pass take", "schmeiss refuse"])
def test_eldest_swaps_the_dix_and_ends_the_asking(engine, calls):
    state = with_the_dix(engine, calls, eldest="7H")
    assert (state.phase, state.to_act, legal(state)) == ("call", 0, "pass swap")
    assert (len(state.hand(0)), state.facts.bottom) == (9, "AS")
    state.apply("swap")
    assert ("KH" in state.hand(0), "7H" in state.hand(0), len(state.hand(0))) == (True, False, 9)
    assert (state.phase, state.to_act) == ("play", 0)
    assert (state.facts.swapped, state.facts.upcard) == (0, "KH")


def test_the_dealer_swaps_a_dix_that_came_in_the_draw(engine):
    hands = (STRONG, "8H QH TH 8C KC 8S KS 8D 7H")
    state = deal(engine, "take", hands, upcard="KH", bottom="7C")
    assert (state.to_act, legal(state)) == (0, "pass")
    refuses(state, "swap")
    assert legal(act(state, "pass")) == "pass swap"
    state.apply("swap")
    assert (state.facts.swapped, state.to_act) == (1, 0)
    assert text(state.hand(1)) == "8C KC 8D 8H TH QH KH 8S KS"


@pytest.mark.parametrize("eldest", ["7H", ""])
def test_both_are_asked_for_the_dix_whatever_they_hold(engine, eldest):
    state = with_the_dix(engine, "take pass", eldest)
    assert (state.to_act, legal(state)) == (1, "pass")
    state.apply("pass")
    assert (speakers(state), state.phase, state.facts.swapped) == ([0, 0, 1], "play", None)
    assert ("7H" in state.hand(0)) == bool(eldest)


def test_nobody_is_asked_when_the_dix_is_on_show_or_another_suit_is_trump(engine):
    assert deal(engine, "take").phase == "play"
    assert with_the_dix(engine, "take", bottom="7H").phase == "play"
    assert with_the_dix(engine, "pass pass clubs", eldest="7H 7C").phase == "play"
    assert deal(engine, "take", upcard="KH", bottom="7S").phase == "call"


@pytest.mark.parametrize(
    ("held", "upcard", "kept", "swapped"),
    [("7H 9H TH", "8H", (), ("8H 9H TH",)), ("7H 8H 9H", "AH", ("7H 8H 9H",), ())],
)
def test_the_dix_makes_or_breaks_a_run(engine, held, upcard, kept, swapped):
    for calls, runs in ("take pass pass", kept), ("take swap", swapped):
        state = first_trick(with_the_dix(engine, calls, held, upcard=upcard))
        assert facts(state)["runs"] == (runs, ())


@pytest.mark.parametrize("dealer", [0, 1])
@pytest.mark.parametrize(
    ("eldest", "last", "dealer_wins"),
    [
        pytest.param("QC KC AC", "7S 8S 9S TS", True, id="fifty beats twenty"),
        pytest.param("7S 8S 9S TS", "QH KH AH", False, id="even twenty in trumps"),
        pytest.param("7C 8C 9C", "8S 9S TS", True, id="higher top"),
        pytest.param("8C 9C TC", "9S TS JS", True, id="the jack is over the ten"),
        pytest.param("9H TH JH", "TS JS QS", True, id="top card before trumps"),
        pytest.param("7C 8C 9C TC JC", "9S TS JS QS", True, id="five is no better than four"),
        pytest.param("8C 9C TC JC", "7S 8S 9S TS JS", False, id="nor with the same top"),
        pytest.param("8C 9C TC", "8H 9H TH", True, id="equal, so trumps"),
        pytest.param("8H 9H TH", "8S 9S TS", False, id="equal, so eldest's trumps"),
        pytest.param("8C 9C TC", "8S 9S TS", False, id="equal, so eldest"),
        pytest.param("8S 9S TS", "8C 9C TC", False, id="whatever the suits"),
        pytest.param("", "7S 8S 9S", True, id="the only run"),
        pytest.param("7C 8C 9C,QS KS AS", "JD QD KD", False, id="the best brings in the rest"),
        pytest.param("7C 8C 9C,9D TD JD", "TS JS QS", True, id="only the best is compared"),
        pytest.param("7C 8C 9C TC,QS KS AS", "8D 9D TD JD", True, id="a short run lends no top"),
        pytest.param("8C 9C TC", "8D 9D TD,8H 9H TH", True, id="the best is the one in trumps"),
        pytest.param("7C 8C 9C,JC QC KC AC", "", False, id="two in one suit"),
    ],
)
def test_whose_runs_count(engine, dealer, eldest, last, dealer_wins):
    hands = padded(eldest.replace(",", " "), last.replace(",", " "))
    state = first_trick(deal(engine, "take", hands, dealer=dealer))
    winner, shown = (dealer, last) if dealer_wins else (1 - dealer, eldest)
    assert facts(state)["runs"][winner] == tuple(shown.split(","))
    assert state.facts.runs[1 - winner] == ()
    state.undo()
    assert state.facts.runs == ((), ())


@pytest.mark.parametrize("cards", ["KC AC 7C", "KC AC 7D 8D", "TC KC AC", "7C 8D 9S", "7C 8C TC"])
def test_what_is_not_a_run(engine, cards):
    assert first_trick(deal(engine, "take", padded(cards, ""))).facts.runs == ((), ())


@pytest.mark.parametrize("order", ["JH 9H AH TH KH QH 8H 7H", "AC TC KC QC JC 9C 8C 7C"])
def test_cards_rank_from_high_to_low_with_hearts_as_trump(engine, order):
    game, cards = engine.Klabberjass(), order.split()
    for place, higher in enumerate(cards):
        for lower in cards[place + 1 :]:
            assert game.trick_winner([higher, lower], "hearts") == 0
            assert game.trick_winner([lower, higher], "hearts") == 1
    assert (game.trick_winner("AC 7H", "hearts"), game.trick_winner("7C AS", "hearts")) == (1, 0)


@pytest.mark.parametrize(
    ("led", "hand", "allowed"),
    [
        pytest.param("KC", "7C AC 7D 8D 9D 8H 7S 8S 9S", "7C AC", id="no duty to beat a club"),
        pytest.param("KC", "7D 8D 9D TD 8H JH 7S 8S 9S", "8H JH", id="must trump"),
        pytest.param("KC", "7D 8D 9D TD JD 7S 8S 9S TS", None, id="anything"),
        pytest.param("AH", "7C 8C 7D 8H 9H TH JH KH 7S", "9H JH", id="must beat a trump"),
        pytest.param("KH", "7C 8C 7D 8D 8H TH QH 7S 8S", "TH", id="the ten is over the king"),
        pytest.param("JH", "7C 8C 7D 8D 8H 9H AH 7S 8S", "8H 9H AH", id="cannot beat"),
        pytest.param("8H", "7D 8D 9D TD JD 7S 8S 9S TS", None, id="no trump to follow with"),
    ],
)
def test_following_with_hearts_as_trump(engine, led, hand, allowed):
    assert text(engine.Klabberjass().legal_plays(hand, led, "hearts")) == (allowed or hand)
    assert legal(deal(engine, f"take {led}", padded(led, hand))) == (allowed or hand)


@pytest.mark.parametrize(
    ("out", "instead", "total"),
    [("8C", "7C", 143), ("8C", "9C", 143), ("8C", "JC", 145), ("8C", "QC", 146), ("QH", "KH", 144)],
)
def test_card_points_and_the_last_trick(engine, out, instead, total):
    """Eldest takes every trick: 108 of its own, 25 of the dealer's and 10, but for one card."""
    assert scored(engine, "take", STRONG, WEAK.replace(out, instead)) == (total, 0)


def test_the_seven_of_trumps_is_worth_nothing(engine):
    hands = STRONG, WEAK.replace("8H", "7H")
    state = deal(engine, "take pass pass", hands, upcard="8H", bottom="7C")
    assert play(state, hands).points() == (143, 0)


@pytest.mark.parametrize(
    ("eldest", "dealer", "total"),
    [
        pytest.param("AC KC QC AS TS AD", "7D 9D JS 7S 9S KD", 124 + 20, id="three"),
        pytest.param("AC KC QC JC AS AD", "7S 9S 7D 9D KS KD", 118 + 50, id="four"),
        pytest.param("AC KC QC JC TC AS", "7S 9S KS 7D 9D KD", 117 + 50, id="five"),
        pytest.param("AC KC QC JC TC 9C", "7S 9S KS 7D 9D KD", 106 + 50, id="six is one run"),
        pytest.param("AC KC QC AS KS QS", "7D 9D KD 7S 9S JS", 110 + 40, id="two runs"),
        pytest.param("AC KC QC 9C 8C 7C", "7S 9S KS 7D 9D KD", 94 + 40, id="two in a suit"),
    ],
)
def test_what_runs_score(engine, eldest, dealer, total):
    assert scored(engine, "take", "JH 9H AH " + eldest, "8H QH TH " + dealer) == (total, 0)


def test_a_winner_of_runs_who_takes_no_trick_scores_none_and_nor_does_the_loser(engine):
    hands = "JH 9H AH AC TC AS 7D 8D 9D", "8H QH TH 8C KC JS QS KS 7S"
    state = play(deal(engine, "take", hands), hands)
    assert (facts(state)["runs"], state.tricks_won) == (((), ("JS QS KS",)), (9, 0))
    assert state.points() == (113, 0)


def test_one_trick_saves_the_runs_and_bete_hands_them_over(engine):
    """The dealer takes only the last trick: a king, 10 and a run of three."""
    hands = "JH 9H AH AC TC AS TS AD 7D", "8H QH TH KC 9S 7S 8S 8D KD"
    assert scored(engine, "take", *hands) == (115, 34)
    assert scored(engine, "pass take", *hands) == (149, 0)


@pytest.mark.parametrize(("first", "second"), [("KH", "QH"), ("QH", "KH")])
def test_bela_is_scored_on_its_second_card_and_needs_no_trick(engine, first, second):
    hands = STRONG, f"{first} 8H {second} 8C KC 8S KS 8D KD"
    state = deal(engine, f"take JH {first} 9H 8H AH", hands)
    assert state.facts.bela is None
    assert act(state, second).facts.bela == 1
    assert scored(engine, "take", *hands) == (137, 20)
    assert scored(engine, "pass take", *hands) == (157, 0)


def test_no_bela_from_two_hands_or_another_suit(engine):
    hands = "JH 9H KH AC TC AS TS AD TD", "8H TH QH QC KC 8S KS 8D KD"
    state = play(deal(engine, "take", hands), hands)
    assert (state.facts.bela, state.points()) == (None, (139, 0))


def test_the_upcard_can_make_bela_and_a_run_with_the_same_cards(engine):
    hands = "JH 9H 7H QH AC AS TS AD TD", "8H TH 8C KC JC 8S KS 8D KD"
    state = deal(engine, "take swap", hands, upcard="KH", bottom="7C")
    play(state, [hands[0].replace("7H", "KH"), hands[1]])
    assert (state.facts.bela, state.points()) == (0, (94 + 24 + 10 + 20 + 20, 0))


@pytest.mark.parametrize(
    ("spade", "club", "eldest_declares", "dealer_declares"),
    [
        pytest.param("JS", "JC", (55, 54), (109, 0), id="55 to 54"),
        pytest.param("JS", "QC", (0, 55), (55, 0), id="level"),
        pytest.param("QS", "QC", (0, 111), (55, 56), id="55 to 56"),
    ],
)
def test_made_level_and_bete(engine, spade, club, eldest_declares, dealer_declares):
    """Eldest takes the first three tricks and the dealer the rest."""
    hands = f"JH 9H AC 7S {spade} 7D 8D 7C 9C", f"8H TH 8C AS KS AD KD TC {club}"
    assert scored(engine, "take", *hands) == eldest_declares
    assert scored(engine, "pass take", *hands) == dealer_declares
    assert scored(engine, "pass schmeiss refuse", *hands) == dealer_declares


@pytest.mark.parametrize(
    ("target", "before", "after", "winners"),
    [
        pytest.param(500, (440, 0), (500, 40), (0,), id="exactly the target"),
        pytest.param(500, (439, 0), (499, 40), (), id="one short"),
        pytest.param(500, (450, 471), (510, 511), (1,), id="both past, and the declarer behind"),
        pytest.param(500, (450, 470), (510, 510), (), id="level, so play on"),
        pytest.param(500, (510, 510), (570, 550), (0,), id="having played on"),
        pytest.param(60, (0, 0), (60, 40), (0,), id="a lower target"),
    ],
)
def test_the_end_of_a_match(engine, target, before, after, winners):
    seed, actions = find_deal(engine.Klabberjass(), "take", points=(60, 40))
    match = act(engine.Klabberjass(target=target).match(seed, scores=before), actions)
    assert (match.scores, match.winners, match.is_over) == (after, winners, bool(winners))


def test_a_deal_thrown_in_passes_to_the_other(engine):
    match = act(engine.Klabberjass().match(0), "schmeiss accept")
    assert (match.snapshot().dealer, match.to_act, match.scores) == (0, 1, (0, 0))


@pytest.mark.parametrize("scores", [(500, 499), (0, 500), (-1, 0)])
def test_scores_that_no_match_in_play_could_have(engine, scores):
    with pytest.raises(DealError):
        engine.Klabberjass().match(0, scores=scores)
