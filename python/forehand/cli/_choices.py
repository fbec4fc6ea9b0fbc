"""What a person may type at their turn."""

from __future__ import annotations

import re
from collections.abc import Sequence

import forehand as fh
from forehand._display import arrange, face

from ._options import BadInput, read_actions
from ._screen import Screen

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


def numbered(view: fh.View) -> dict[int, fh.Action]:
    """The legal actions by number: cards in the order of the hand, and each bid by its size."""
    legal = view.legal_actions()
    if isinstance(legal[0], fh.Card):
        held = (card for suit in arrange(view.game, view.hand, view.trump) for card in suit)
        return dict(enumerate((card for card in held if card in legal), 1))
    # Someone who types 3 in an auction means a bid of three, whether or not it is still legal.
    bids = {call: int(str(call)[3:]) for call in view.game.actions if str(call).startswith("bid")}
    if not bids or not any(call in bids or call in ("pass", "nil") for call in legal):
        return dict(enumerate(legal, 1))
    numbers = bids | {fh.Call("pass"): 0, fh.Call("nil"): 0}
    spare = iter(range(max(bids.values()) + 1, 100))
    return {numbers[call] if call in numbers else next(spare): call for call in legal}


def offer(screen: Screen, view: fh.View, choices: dict[int, fh.Action]) -> None:
    verb = view.phase.title() if view.phase != "play" or view.trick else "Lead"
    offers = [f"[{number}] {face(action)}" for number, action in choices.items()]
    screen.series([f"{verb}:", *offers, *["(or just Enter)"] * (len(offers) == 1)], "  ")


def show_help(screen: Screen, view: fh.View) -> None:
    rows = [
        ("a card", "Such as jh, 10s, J♥ or jack of hearts."),
        ("a call", "Such as pass. Its first letters will do, if no other starts so."),
        ("a number", "The one before a choice. A bid's number is the bid."),
        *_COMMANDS.items(),
        *((call, text) for call, text in _CALLS.items() if call in view.legal_actions()),
    ]
    if view.game.name == "preference" and "bid4" in view.legal_actions():
        rows.append(("a bid", "The lowest trump you may name: 1 ♣, 2 ♠, 3 ♦, 4 ♥."))
    screen.table(["", ""], rows)
    screen.say(f"For house rules, see: forehand rules {view.game.name}")


def read_choice(text: str, choices: dict[int, fh.Action]) -> fh.Action | str:
    """An action, legal or not, or the name of a command."""
    word = {"?": "help", "exit": "quit"}.get(text.lower(), text.lower())
    if not word:
        if len(choices) > 1:
            raise BadInput("type one of the choices, or help")
        return next(iter(choices.values()))
    if re.fullmatch("[0-9]{1,9}", word):
        if int(word) not in choices:
            raise BadInput(f"no choice has the number {word}")
        return choices[int(word)]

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
