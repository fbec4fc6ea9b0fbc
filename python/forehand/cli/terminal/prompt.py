"""What a person may type at their turn."""

from __future__ import annotations

import re
from collections.abc import Sequence

import forehand as fh
from forehand._present.table import SYMBOLS, arrange, face
from forehand.cli._options import BadInput, read_actions
from forehand.cli._screen import Screen

_COMMANDS = {
    "hint": "Rank your choices.",
    "undo": "Take back the last choice that a person made.",
    "help": "Show this.",
    "quit": "Save and leave. Ctrl-C does the same.",
}
_CALLS = {
    "order": "Make the upcard's suit trump. The dealer takes that card.",
    "order-alone": "The same, and play without your partner.",
    "alone": "Defend without your partner.",
    "partner": "Defend with your partner.",
    "hand": "Play without the talon. It beats every number.",
    "play": "Defend, and so undertake to win two tricks.",
    "home": "Sit this deal out.",
    "nil": "Undertake to win no trick.",
    "take": "Make the upcard's suit trump, and undertake to score the most.",
    "schmeiss": "Offer to throw the deal in. If that is refused, you have taken.",
    "accept": "Throw the deal in.",
    "refuse": "Make the other player declarer in the upcard's suit.",
    "swap": "Trade the seven of trumps for the upcard.",
}
_BIDS = {
    "pitch": "How many of High, Low, Jack and Game you undertake to win.",
    "preference": "The lowest trump you may name: 1 ♣, 2 ♠, 3 ♦, 4 ♥.",
    "spades": "How many tricks you undertake to win. Your partner's bid is added.",
}
_PREFERENCE_SUITS = ("clubs", "spades", "diamonds", "hearts")


def numbered(view: fh.View) -> dict[int, fh.Action]:
    """The legal actions by number: cards in the order of the hand, and each bid by its size."""
    legal = view.legal_actions()
    if isinstance(legal[0], fh.Card):
        held = (card for suit in arrange(view.game, view.hand, view.trump) for card in suit)
        return dict(enumerate((card for card in held if card in legal), 1))
    fixed = {number: call for number, call in _auction_numbers(view).items() if call in legal}
    return fixed or dict(enumerate(legal, 1))


def _auction_numbers(view: fh.View) -> dict[int, fh.Action]:
    """What each number means in an auction: 3 is a bid of three, whether or not that is legal."""
    actions, legal = view.game.actions, view.legal_actions()
    if "bid2" not in actions or view.phase != "call" or "home" in legal:
        return {}
    names = {0: "nil" if "nil" in actions else "pass"}
    if any(suit in legal for suit in _PREFERENCE_SUITS):
        names |= dict(enumerate(_PREFERENCE_SUITS, 1))
    else:
        names |= {int(str(call)[3:]): str(call) for call in actions if str(call).startswith("bid")}
        names |= {5: "hand"} if "hand" in actions else {}
    return {number: fh.Call(name) for number, name in names.items()}


def _question(view: fh.View) -> str | None:
    """What is being decided, where the choices alone would not tell."""
    if view.game.name == "pitch" and view.phase == "play" and view.trump is None:
        return "The suit that you lead will be trump."
    if view.game.name == "klabberjass" and view.phase == "call" and view.trump:
        seven = face(fh.Card(f"7{SYMBOLS[view.trump]}"))
        return f"Whoever holds {seven} may swap it for the upcard, {face(view.facts.upcard)}."
    return None


def offer(screen: Screen, view: fh.View, choices: dict[int, fh.Action]) -> None:
    if question := _question(view):
        screen.say(question)
    verb = view.phase.title() if view.phase != "play" or view.trick else "Lead"
    offers = [f"[{number}] {face(action)}" for number, action in choices.items()]
    screen.series([f"{verb}:", *offers, *["(or just Enter)"] * (len(offers) == 1)], "  ")


def show_help(screen: Screen, view: fh.View) -> None:
    legal = view.legal_actions()
    rows = [
        ("a card", "Such as jh, 10s, J♥ or jack of hearts."),
        ("a call", "Such as pass. Its first letters will do, if no other starts so."),
        ("a number", "The one before a choice. A bid's number is the bid."),
        *_COMMANDS.items(),
        *((call, text) for call, text in _CALLS.items() if call in legal),
    ]
    if any(str(call).startswith("bid") for call in legal):
        rows.append(("a bid", _BIDS[view.game.name]))
    if view.game.name == "pitch" and "bid5" in legal:
        rows.append(("bid5", "Smudge: undertake to win all four points and every trick."))
    if any(str(suit) in legal for suit in fh.Suit):
        alone = " With -alone, play without your partner." * (view.game.name == "euchre")
        rows.append(("a suit", f"Make it trump.{alone}"))
    screen.table(["", ""], rows)
    screen.say(f"For house rules, see: forehand rules {view.game.name}")


def read_choice(text: str, view: fh.View, choices: dict[int, fh.Action]) -> fh.Action | str:
    """An action, legal or not, or the name of a command."""
    word = {"?": "help", "exit": "quit"}.get(text.lower(), text.lower())
    if not word:
        if len(choices) > 1:
            raise BadInput("type one of the choices, or help")
        return next(iter(choices.values()))
    if re.fullmatch("[0-9]{1,9}", word):
        meanings = _auction_numbers(view) | choices
        if int(word) not in meanings:
            raise BadInput(f"no choice has the number {word}")
        return meanings[int(word)]

    calls = [action for action in choices.values() if isinstance(action, fh.Call)]
    known: list[fh.Call | str] = [*calls, *_COMMANDS]
    fits = [each for each in known if str(each).startswith(word)]
    # "ord" is "order", though "order-alone" starts so too; and "h" is hearts, if they can be named.
    plain = [each for each in fits if not any(each == f"{other}-alone" for other in fits)]
    exact = [each for each in plain if each == word or (word, each) == ("h", "hearts")]
    if len(found := exact or plain) == 1:
        return found[0]
    if found:
        raise BadInput(f"{word!r} could be {' or '.join(map(str, found))}")
    try:
        actions: Sequence[fh.Action | None] = fh.parse_cards(text)
    except fh.ParseError:
        try:
            actions = read_actions(text)
        except fh.ParseError:
            if calls:
                raise BadInput(f"{text[:40]!r} is not one of the calls") from None
            raise
    if len(actions) != 1 or actions[0] is None:
        raise BadInput("type one card or call at a time")
    return actions[0]
