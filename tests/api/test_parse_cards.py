import forehand as fh
import pytest
from hypothesis import given
from hypothesis import strategies as st

DECK = [rank + suit for suit in "CDHS" for rank in "23456789TJQKA"]
SYMBOLS = dict(zip("CDHS", "♣♦♥♠", strict=True))


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("", ""),
        (" , ", ""),
        ("JH JD AH", "JH JD AH"),
        ("as,9c , 10h", "AS 9C TH"),
        ("HJ d10 sA", "JH TD AS"),
        ("JH DJ 9C", "JH JD 9C"),
        ("KD D9 DT", "KD 9D TD"),
        ("J♥ ♢9 ♠️A 10♣️ Q❤️", "JH 9D AS TC QH"),
        ("J ♥ 10 ♠", "JH TS"),
        ("['JH', 'AS']", "JH AS"),
        ("\ufeffJH\u00a0JD\r\n9C\t9S.", "JH JD 9C 9S"),
        ("JH-JD/AH;9S", "JH JD AH 9S"),
        ("jack of hearts", "JH"),
        ("The Ace of Spades and the 10 of clubs, nine of diamonds", "AS TC 9D"),
        ("ace, king and queen of spades", "AS KS QS"),
        ("jack of hearts queen of hearts 9C", "JH QH 9C"),
        ("A king of hearts", "KH"),
        ("a jack of hearts and an ace of clubs, a nine of hearts a ten of clubs", "JH AC 9H TC"),
        ("a k q of hearts", "AH KH QH"),
        ("♠A king of hearts", "AS KH"),
        ("jack hearts", "JH"),
        ("spade ace", "AS"),
        ("JHJDAH", "JH JD AH"),
        ("10h10d9s", "TH TD 9S"),
        ("HJDJHA", "JH JD AH"),
        ("J♥J♦", "JH JD"),
        ("♠KJ109 ♥A", "KS JS TS 9S AH"),
        ("♠KJ109♥A", "KS JS TS 9S AH"),
        ("♠️KJ♥️A", "KS JS AH"),
        ("♠ K J 10 9 ♥ A", "KS JS TS 9S AH"),
        ("♠K J ♥A 2", "KS JS AH 2H"),
        ("S: AK, H: Q, D: T9", "AS KS QH TD 9D"),
        ("hearts: A, K; clubs: 9", "AH KH 9C"),
        ("♠AK ♥— ♦Q ♣-", "AS KS QD"),
        ("KJ9♠ A♥", "KS JS 9S AH"),
        ("♠KJ AD", "KS JS AD"),
        ("♠A D9", "AS 9D"),
        ("Herz Dame", "QH"),
        ("Pik-Ass", "AS"),
        ("Pik As, Karo 10, KREUZ KÖNIG, Treff Sieben", "AS TD KC 7C"),
        ("Herzdame Kreuzbube PikAs Karo-Ko\u0308nig", "QH JC AS KD"),
        ("Herz Dame AS", "QH AS"),
        ("Herz Dame jack of spades", "QH JS"),
        ("♦B ♣D", "JD QC"),
        ("B♦ D♣", "JD QC"),
        ("Karo D", "QD"),
        ("♦D", "QD"),
        ("♠AKDB", "AS KS QS JS"),
        ("♣D9", "QC 9C"),
        ("AK4.Q973.J82.K65", "AS KS 4S QH 9H 7H 3H JD 8D 2D KC 6C 5C"),
        ("a10..t9.-", "AS TS TD 9D"),
        ("...AK", "AC KC"),
        (" A. K. Q. J ", "AS KH QD JC"),
        ("BJ A.K.—.2, little joker", "BJ AS KH 2C LJ"),
        ("♠A.K.Q.J", "AS KS QS JS"),
        ("...", ""),
    ],
)
def test_reads_cards_in_the_order_written(text, cards):
    found = fh.parse_cards(text)
    assert found == tuple(cards.split())
    assert all(type(card) is fh.Card for card in found)


@pytest.mark.parametrize(
    ("text", "piece"),
    [
        ("JH XX AS", "'XX'"),
        ("JH 1S", "'1S'"),
        ("11H", "'11H'"),
        ("jack of herts", "'herts'"),
        ("JH jack", "'jack'"),
        ("JH hearts", "'hearts'"),
        ("JH jack of", "'jack of'"),
        ("of hearts", "'of'"),
        ("JH of AS", "'AS'"),
        ("J, H", "'J'"),
        # A suit was left out, and the next card's must not be borrowed.
        ("JH 9 AS", "'9'"),
        ("JH 9 A♠", "'9'"),
        ("HJ 9 SA", "'9'"),
        ("JH9AS", "'JH9AS'"),
        ("J♥9A♠", "'J♥9A♠'"),
        # The German letters need a symbol or a word.
        ("DH", "'DH'"),
        ("HD", "'HD'"),
        ("DD", "'DD'"),
        ("BH", "'BH'"),
        # Two meanings.
        ("JD and a 10 of clubs", "'a 10 of' could mean"),
        ("9C ♠KD9", "'♠KD9' could mean"),
        ("♠ A K D 9", "'♠ A K D 9' could mean"),
        ("♠A K Q♥", "'Q♥'"),
        ("♠A K ♥", "'♥'"),
        ("♠AK♥", "'♠AK♥'"),
        ("♠9-A", "'A'"),
        ("JH AS jack of hearts", "JH is repeated in 'jack of hearts'"),
        ("♠AKA", "AS is repeated in '♠AKA'"),
        ("AK4.Q973.J82", "'AK4.Q973.J82' must have four suits"),
        ("A.K.Q.J.T", "must have four suits"),
        ("AKA.2.3.4", "AS is repeated"),
        ("♠Axx", "which card x is in '♠Axx'"),
        ("JH \x1b[2J", r"'\x1b'"),
        ("\ud800", r"'\ud800'"),
    ],
)
def test_quotes_the_piece_at_fault(text, piece):
    with pytest.raises(fh.ParseError) as caught:
        fh.parse_cards(text)
    assert piece in str(caught.value)


@pytest.mark.parametrize("value", [None, b"JH", ["JH"], 7])
def test_takes_only_text(value):
    with pytest.raises(TypeError, match="text"):
        fh.parse_cards(value)


@pytest.mark.parametrize(
    "unit", ["JH", "JH ", "♠A", "D", "♦D", "A ", "x", "\u0308", "♠ - ", "A.", "A. "]
)
def test_a_flood_is_refused_in_a_short_message(unit):
    with pytest.raises(fh.ParseError) as caught:
        fh.parse_cards(unit * 1_000_000)
    assert len(str(caught.value)) < 400


@pytest.mark.parametrize("between", ["", " ", ", "])
@pytest.mark.parametrize("suit_first", [False, True])
@pytest.mark.parametrize("symbols", [False, True])
def test_a_whole_deck_in_each_style(between, suit_first, symbols, rng):
    deck = rng.sample(DECK, 52)
    parts = [
        (card[0].replace("T", "10"), SYMBOLS[card[1]] if symbols else card[1]) for card in deck
    ]
    text = between.join("".join(part[::-1] if suit_first else part) for part in parts)
    assert fh.parse_cards(text) == tuple(deck)


@given(st.lists(st.tuples(st.sampled_from(DECK), st.integers(0, 7)), unique_by=lambda c: c[0]))
def test_agrees_with_cardset_on_any_mix_of_its_styles(styled):
    words = []
    for (rank, suit), style in styled:
        word = rank + (SYMBOLS[suit] if style & 1 else suit)
        word = (word[::-1] if style & 2 else word).replace("T", "10")
        words.append(word.lower() if style & 4 else word)
    text = " ".join(words)
    assert fh.parse_cards(text) == tuple(card for card, _ in styled)
    assert fh.CardSet(fh.parse_cards(text)) == fh.CardSet(text)


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("♠AK BJ ♥Q", "AS KS BJ QH"),
        ("JHBJLJ", "JH BJ LJ"),
        ("♦ - Little-Joker", "LJ"),
        ("a joker and the ace of spades", "BJ AS"),
        ("Herz Bube, big joker", "JH BJ"),
    ],
)
def test_jokers_among_other_cards(text, cards):
    assert fh.parse_cards(text) == tuple(cards.split())


@pytest.mark.parametrize(
    "text", ["big", "little BJ", "big, joker", "joker benny", "ace of joker", "joker of hearts"]
)
def test_words_that_make_no_joker(text):
    with pytest.raises(fh.ParseError):
        fh.parse_cards(text)
