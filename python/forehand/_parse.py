"""`parse_cards`: cards as people type and paste them.

The text is cut into tokens, each a rank, a suit or a joker. A *run* is a joker, or one suit with
its ranks written before or after it. The text is accepted only if there is exactly one way to cut
it into runs.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from forehand._native import Card
from forehand._pickles import public
from forehand._records.fields import show
from forehand.errors import ParseError

_RANK_NAMES = {
    "2": "2 two deuce zwei",
    "3": "3 three drei",
    "4": "4 four vier",
    "5": "5 five fünf fu\u0308nf fuenf",
    "6": "6 six sechs",
    "7": "7 seven sieben siebener",
    "8": "8 eight acht achter",
    "9": "9 nine neun neuner",
    "T": "t 10 ten zehn zehner",
    "J": "j jack knave b bube bub",
    "Q": "q queen d dame",
    "K": "k king könig ko\u0308nig koenig",
    "A": "a ace ass",
    "X": "x",  # Any small card, in a typed hand.
}
_GERMAN_SUITS = {"kreuz": "C", "treff": "C", "karo": "D", "herz": "H", "pik": "S"}
_SUIT_NAMES = {
    "C": "c club clubs ♣ ♧",
    "D": "d diamond diamonds ♦ ♢",
    "H": "h heart hearts ♥ ♡ ❤",
    "S": "s spade spades ♠ ♤",
}
_RANKS = {name: rank for rank, names in _RANK_NAMES.items() for name in names.split()}
_SUITS = {name: suit for suit, names in _SUIT_NAMES.items() for name in names.split()}
_SUITS |= _GERMAN_SUITS
_JOKERS = {"bj": "BJ", "lj": "LJ", "joker": "BJ", "benny": "BJ", "🃏": "BJ"}
_JOKER_SIZES = {"big": "bj", "little": "lj"}
_SUIT_LETTERS = ("c", "d", "h", "s")
_GERMAN_LETTERS = ("b", "d")
_LINKS = {"of": "of", "the": " ", "and": ",", "und": ","}

_COMMAS = r",;/|.&+•·()\[\]{}"
_DASHES = r"\-‐‑–—−"
_SPACES = r"""\s:_'"‘’“”„\u200b\ufeff\ufe0e\ufe0f"""
_PIECE = re.compile(
    rf"(?P<comma>[{_COMMAS}]+)|(?P<dash>[{_DASHES}]+)|(?P<space>[{_SPACES}]+)"
    rf"|[^{_COMMAS}{_DASHES}{_SPACES}](?:[^{_COMMAS}{_DASHES}{_SPACES}]|[\ufe0e\ufe0f]){{0,999}}"
)
_GAPS = {"comma": ",", "dash": "-", "space": " "}
_ALL_NAMES = [*_RANKS, *_SUITS, *_JOKERS, *_JOKER_SIZES, *_LINKS]
_NAME = re.compile("|".join(sorted(_ALL_NAMES, key=len, reverse=True)))
_ARTICLE = re.compile(
    r"an?\s+(?:(?:two|deuce|three|four|five|six|seven|eight|nine|ten|jack|knave|queen|king|ace)"
    r"|joker|big|little|(?P<number>\d\d?\s+of))\b",
    re.IGNORECASE,
)
# A hand as bridge players write it: the ranks of each suit from spades to clubs, between dots.
_HOLDING = r"(?:[-–—]|(?:10|[2-9tjqkax]){0,20})"
_DOTTED = re.compile(rf"(?<![^\s,]){_HOLDING}(?: ?\. ?{_HOLDING}){{2,5}}(?![^\s,])", re.IGNORECASE)

# A whole deck takes 108 tokens, and a deal's history, in which given cards come twice, 130.
_MAX_TOKENS = 136


@dataclass(frozen=True)
class _Token:
    """A rank, a suit (`D` may be either) or a joker, and the gap since the token before."""

    name: str
    gap: frozenset[str]
    word: tuple[int, int]


@dataclass(frozen=True)
class _Run:
    """The tokens from `start` up to `end`, read as cards of one suit or as a joker."""

    start: int
    end: int
    cards: tuple[str, ...]
    suit_first: bool
    spaced: bool


_Reading = tuple[_Run, ...]


@public
def parse_cards(text: str) -> tuple[Card, ...]:
    """The cards in `text`, in the order written.

    Reads all that `CardSet` does, and also words (`jack of hearts`, `Herz Dame`), cards with
    nothing between them (`JHJDAH`), a suit with a run of ranks (`♠KJ109 ♥A`), a hand from spades to
    clubs (`AK4.Q973.J82.K65`) and the jokers' names (`little joker`, `benny`). Raises `ParseError`,
    quoting the piece at fault, if text is unreadable, could mean two things or repeats a card.
    """
    if not isinstance(text, str):
        raise TypeError(f"parse_cards takes text, not {type(text).__name__}")
    return tuple(map(Card, _parse_dotted(text)))


def parse_history(text: str) -> tuple[Card, ...]:
    """As `parse_cards`, but a card may come again, as one does that is given and then played."""
    return tuple(map(Card, _parse(text, may_repeat=True)))


def parse_hand(text: str) -> tuple[list[Card], list[str | None]]:
    """As `parse_cards`, and the letter of the suit of each `x`, or `None` if it has no suit."""
    found = _parse_dotted(text, has_small=True)
    cards = [Card(card) for card in found if card[0] != "X"]
    return cards, [card[1:] or None for card in found if card[0] == "X"]


def _parse_dotted(text: str, has_small: bool = False) -> list[str]:
    """Dots part suits only where they cannot be read as commas, as they can in `♠A.K.Q.J`.

    Likewise, an `x` is without a suit only if the text cannot be read in another way.
    """
    with suppress(ParseError):
        return _parse(text, has_small=has_small)
    text = _DOTTED.sub(_with_suits, text)
    with suppress(ParseError):
        return _parse(text, has_small=has_small)
    return _parse(text, has_small=has_small, lone_x=True)


def _with_suits(dotted: re.Match[str]) -> str:
    holdings = [holding.strip(" -–—") for holding in dotted[0].split(".")]
    if any(holdings) and len(holdings) != 4:
        raise _error("{} must have four suits between its dots, from spades to clubs", dotted[0])
    return "".join(f",{s}{ranks}," for s, ranks in zip("♠♥♦♣", holdings, strict=False) if ranks)


def _parse(
    text: str, *, may_repeat: bool = False, has_small: bool = False, lone_x: bool = False
) -> list[str]:
    tokens = _tokenize(text)

    def piece(start: int, end: int) -> str:
        return text[tokens[start].word[0] : tokens[end - 1].word[1]]

    names = [token.name for token in tokens]
    if "x" in names and not has_small:
        place = names.index("x")
        raise _error("cannot tell which card x is in {}; name it", piece(place, place + 1))
    readings = _readings(tokens, lone_x)
    reached = max(readings)
    if reached < len(tokens) - 1:
        raise _error(
            "cannot tell which cards {} means; give each card a rank and a suit, as in 'JH, 10S'",
            piece(reached, reached + 1),
        )
    first, *others = readings[reached]
    if others:
        ours = [run for run in first if run not in others[0]]
        theirs = [run for run in others[0] if run not in first]
        raise _error(
            f"{{}} could mean {_spell(ours)} or {_spell(theirs)}; write the one that you mean",
            piece(ours[0].start, ours[-1].end),
        )
    cards: list[str] = []
    for run in first:
        for card in run.cards:
            if card in cards and not may_repeat and card[0] != "X":
                raise _error(f"{card} is repeated in {{}}", piece(run.start, run.end))
            cards.append(card)
    return cards


def _error(message: str, piece: str) -> ParseError:
    """The error for a piece of text, which is quoted where `message` has `{}`."""
    error = ParseError(message.format(show(piece)))
    error.text = piece
    return error


def _spell(runs: list[_Run]) -> str:
    return repr(" ".join(card for run in runs for card in run.cards))


def _tokenize(text: str) -> list[_Token]:
    """The tokens in `text`, then a nameless one that holds the gap at its end."""
    tokens: list[_Token] = []
    gap = {" "}
    for piece in _PIECE.finditer(text):
        if piece.lastgroup:
            gap.add(_GAPS[piece.lastgroup])
            continue
        begins_a_card = not tokens or "," in gap or "of" in tokens[-1].gap
        if begins_a_card and (article := _ARTICLE.match(text, piece.start())):
            if article["number"]:
                raise _error("the 'a' of {} could mean an ace; leave it out", article[0])
            continue
        for name in _names(piece[0], after=tokens[-1].name if tokens and "," not in gap else ""):
            if name in _LINKS:
                if name == "of" and ("of" in gap or not tokens):
                    raise _error("{} must come between a rank and a suit", piece[0])
                gap.add(_LINKS[name])
                continue
            if name == "joker" and tokens and tokens[-1].name in _JOKER_SIZES and gap <= {" ", "-"}:
                size = tokens.pop()
                tokens.append(
                    _Token(_JOKER_SIZES[size.name], size.gap, (size.word[0], piece.end()))
                )
                gap.clear()
                continue
            if len(tokens) == _MAX_TOKENS:
                raise _error("cards are repeated: by {} there is over a deck", piece[0])
            tokens.append(_Token(name, frozenset(gap), piece.span()))
            gap.clear()
    if "of" in gap:
        raise _error("a suit is missing from {}", text[tokens[-1].word[0] :])
    return [*tokens, _Token("", frozenset({*gap, " "}), (len(text), len(text)))]


def _names(word: str, after: str) -> Iterator[str]:
    """The names that make up one word, which follows the name `after`."""
    rest = word.casefold().replace("\ufe0e", "").replace("\ufe0f", "")
    while rest:
        # After a German suit, "as" is the old spelling of Ass. Elsewhere it is the ace of spades.
        if rest == "as" and after in _GERMAN_SUITS:
            rest = "ass"
        found = _NAME.match(rest)
        if not found:
            raise _error("cannot read {} as cards", word)
        after, rest = found[0], rest[found.end() :]
        yield after


def _readings(tokens: list[_Token], lone_x: bool) -> dict[int, list[_Reading]]:
    """For each count of tokens that can be read, some ways to do so: two or more if there are.

    With `lone_x`, an `x` may stand without a suit.
    """
    readings: dict[int, list[_Reading]] = {0: [()]}
    for start in range(len(tokens) - 1):
        if start not in readings:
            continue
        runs = [*_joker(tokens, start), *_suit_first(tokens, start), *_suit_last(tokens, start)]
        if lone_x:
            runs += _lone_small_cards(tokens, start)
        for run in runs:
            # A run may end inside a word only if it has no gaps, as in JHJD.
            if run.spaced and not (tokens[run.start].gap and tokens[run.end].gap):
                continue
            before = [r for r in readings[start] if not r or _may_follow(r[-1], run, tokens)]
            for reading in before[:2]:
                readings.setdefault(run.end, []).append((*reading, run))
    return readings


def _may_follow(before: _Run, run: _Run, tokens: list[_Token]) -> bool:
    gap = tokens[run.start].gap
    if "of" in gap:
        return False
    has_joker = tokens[before.start].name in _JOKERS or tokens[run.start].name in _JOKERS
    has_lone_x = "X" in before.cards + run.cards
    if has_joker or has_lone_x or before.suit_first == run.suit_first or "," in gap:
        return True
    if not gap or run.suit_first:
        return bool(gap)
    # Ranks between two suits must plainly belong to one: not so in "♠A K Q♥" or "♠A K ♥".
    closed = not before.spaced or len(before.cards) == 1
    named = len(run.cards) == 1 and "of" in tokens[run.end - 1].gap
    return closed and (named or not run.spaced)


def _joker(tokens: list[_Token], start: int) -> Iterator[_Run]:
    if card := _JOKERS.get(tokens[start].name):
        yield _Run(start, start + 1, (card,), suit_first=False, spaced=False)


def _lone_small_cards(tokens: list[_Token], start: int) -> Iterator[_Run]:
    """A word of nothing but `x`."""
    word = [token.name for token in tokens if token.word == tokens[start].word]
    if set(word) == {"x"} and tokens[start].gap:
        yield _Run(start, start + len(word), ("X",) * len(word), suit_first=False, spaced=False)


def _suit_first(tokens: list[_Token], start: int) -> Iterator[_Run]:
    """The runs like `HJ`, `♠KJ109`, `Herz Dame`, `S: A K` and the void `♦ -`."""
    suit, first = tokens[start], tokens[start + 1]
    if suit.name not in _SUITS:
        return
    if "-" in first.gap and (not first.name or first.name in _SUITS or first.name in _JOKERS):
        yield _Run(start, start + 1, (), suit_first=True, spaced=True)
    if "," in first.gap:
        return
    lettered = suit.name in _SUIT_LETTERS
    for end in range(start + 2, len(tokens)):
        ranks = tokens[start + 1 : end]
        rank = ranks[-1]
        later_word = any(token.gap for token in ranks[1:])
        if (
            rank.name not in _RANKS
            or "of" in rank.gap
            or (rank.name in _GERMAN_LETTERS and lettered)
            # In "♠A KD" the D is a suit, and in "HJ 9" a suit was left out.
            or (rank.name == "d" and later_word and not (rank.gap and tokens[end].gap))
            or (lettered and later_word and not first.gap)
            or _is_range(ranks)
        ):
            return
        spaced = later_word or bool(first.gap)
        yield _Run(start, end, _cards(ranks, suit), suit_first=True, spaced=spaced)


def _suit_last(tokens: list[_Token], start: int) -> Iterator[_Run]:
    """The runs like `JH`, `KJ9♠`, `jack of hearts` and `ace and king of spades`."""
    for end in range(start + 1, len(tokens) - 1):
        ranks, suit = tokens[start:end], tokens[end]
        if ranks[-1].name not in _RANKS or "of" in ranks[-1].gap or _is_range(ranks):
            return
        if suit.name not in _SUITS or "," in suit.gap:
            continue
        lettered = suit.name in _SUIT_LETTERS
        if lettered and ranks[-1].name in _GERMAN_LETTERS:
            continue
        # Several ranks must not be what is left when a suit is dropped, as from "9H AS".
        if len(ranks) > 1 and (
            lettered
            or any(rank.name == "d" for rank in ranks)
            or not (ranks[0].gap and tokens[end + 1].gap)
            or (not suit.gap and any(rank.gap for rank in ranks[1:]))
        ):
            continue
        yield _Run(start, end + 1, _cards(ranks, suit), suit_first=False, spaced=bool(suit.gap))


def _is_range(ranks: list[_Token]) -> bool:
    """Whether a dash joins two ranks, as in `♠9-A`, which may or may not mean those between."""
    return any("-" in rank.gap for rank in ranks[1:])


def _cards(ranks: list[_Token], suit: _Token) -> tuple[str, ...]:
    return tuple(_RANKS[rank.name] + _SUITS[suit.name] for rank in ranks)
