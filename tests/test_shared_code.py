"""Shared code names no game. All that is known of a game lives in that game's own files."""

import re
from pathlib import Path

import forehand as fh
import pytest
from forehand.games._guide import guide_of

ROOT = Path(__file__).parents[1]
SOURCES = ("rust/**/*.rs", "python/**/*.py", "python/**/*.pyi")
LISTS = (
    "rust/engine/src/games.rs",
    "rust/games/src/lib.rs",
    "python/forehand/__init__.py",
    "python/forehand/games/__init__.py",
    "python/forehand/reference/__init__.py",
)
NOTATION = ("python/forehand/egn.py", "python/forehand/_records/egn_")
TOY = "rust/search/src/toy/"
SUITS = [str(suit) for suit in fh.Suit]


def own_files(name):
    """The starts of the paths of the files that belong to a game."""
    own = (
        f"rust/games/src/{name}/",
        f"python/forehand/games/{name}.py",
        f"python/forehand/reference/{name}.py",
    )
    return own + NOTATION if name == "euchre" else own


# In the files of any one game, the quoted name of a suit is a call or the value of an option.
RULES = (TOY, *(start for name in fh.GAMES for start in own_files(name)))


def names_suit_as_game(line, suit, in_rules):
    """Whether a line uses a suit's name for the game of that name.

    A game is written with a capital, as a module, or as quoted text. A suit is written as a member
    of `Suit`, in lower-case prose or names, or as quoted text beside another suit or a `Suit`.
    """
    title = suit.title()
    if re.search(rf"(?<!Suit::){title}", line):
        return True
    if re.search(rf"\b{suit}::|(\bmod |\bimport |\bfrom \S*\.|games[./]|games::){suit}\b", line):
        return True
    code = re.split(r"(?:^|\s)(?:#|//+!?) ", line)[0]
    others = "|".join(other for other in SUITS if other != suit)
    is_about_suits = in_rules or re.search(rf"{others}|\bSuit\b|\b{suit.upper()} = ", code)
    return bool(re.search(rf"[\"']{suit}[\"']", code)) and not is_about_suits


def mentions(text, names, in_rules=False):
    """The numbers and text of the lines that use any of a game's names."""
    # The enum of suits has a member called Spades, and the notation has Euchre in its name.
    harmless = re.compile(r"enum Suit \{.*?\}|Euchre\s+(Game|Match)\s+Notation", re.DOTALL)
    text = harmless.sub(lambda found: re.sub(".", "", found[0]), text)
    return [
        (number, line.strip())
        for number, line in enumerate(text.splitlines(), 1)
        if any(
            names_suit_as_game(line, name, in_rules) if name in SUITS else name in line.lower()
            for name in names
        )
    ]


def test_only_its_own_files_and_the_lists_name_a_game(name):
    kind = fh.GAMES[name]
    guide = guide_of(kind)
    names = {each.lower() for each in (name, kind.__name__, guide.title, *guide.aliases)}
    shared, own = [], set()
    for pattern in SOURCES:
        for path in ROOT.glob(pattern):
            place = path.relative_to(ROOT).as_posix()
            found = mentions(path.read_text(encoding="utf-8"), names, place.startswith(RULES))
            if not place.startswith(LISTS + own_files(name)):
                shared += [f"{place}:{number}: {line}" for number, line in found]
            elif found and place not in LISTS:
                own.add(path.suffix)
    assert shared == []
    # The search does find the name where it belongs, in both languages.
    assert own == {".rs", ".py"}


@pytest.mark.parametrize(
    "line",
    [
        'if game.name == "pitch":',
        "const PITCH_BIDS: usize = 5;",
        "# As in Préférence.",
        'self.has_declarer = game.name != "spades"',
        '    "spades": _score,',
        'match G::NAME { "hearts" => 13, _ => 0 }',
        "isinstance(game, fh.Spades)",
        "AnyState::Hearts(state) => state.points(),",
        "use forehand_games::spades::bags;",
        "let moon = hearts::MOON;",
        "from .spades import bags",
        "/// In Spades a nil scores apart.",
        "Suit::Spades if is::<Spades>(game) => 1,",
    ],
)
def test_a_game_is_noticed(line):
    assert mentions(line, {"pitch", "préférence", "spades", "hearts"}) == [(1, line.strip())]


@pytest.mark.parametrize(
    "text",
    [
        "Card::new(Rank::Ace, Suit::Spades)",
        "pub enum Suit {\n    Hearts,\n    Spades,\n}",
        '["clubs", "diamonds", "hearts", "spades"][self.index()]',
        '    SPADES = "spades"',
        "red = card.suit in (Suit.HEARTS, Suit.DIAMONDS)",
        "let hearts = hand & CardSet::suit(Suit::Hearts);",
        '# "hearts" is a call, but not in the ace of spades.',
        "Saved records, or Euchre Game\n    Notation.",
    ],
)
def test_a_suit_or_the_notation_is_not_taken_for_a_game(text):
    assert mentions(text, {"euchre", "spades", "hearts"}) == []
