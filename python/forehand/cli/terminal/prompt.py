"""What a person may type at their turn."""

from __future__ import annotations

import re
from contextlib import suppress

import forehand as fh
from forehand._input.calls import Turn, completions, spelt_call
from forehand._present.table import verb_of
from forehand._present.words import face
from forehand.cli._options import BadInput
from forehand.cli._screen import Screen
from forehand.cli._words import has_calls
from forehand.games._guide import guide_of

_COMMANDS = {
    "hint": "Rank your choices.",
    "undo": "Take back the last choice that a person made.",
    "help": "Show this.",
    "quit": "Save and leave. Ctrl-C does the same.",
}


def numbered(view: fh.View) -> dict[int, fh.Action]:
    """The legal actions by number: cards in the order of the hand, and each bid by its size."""
    legal = view.legal_actions()
    if isinstance(legal[0], fh.Card):
        held = view.game.arrange(view.hand, view.trump)
        return dict(enumerate((card for card in held if card in legal), 1))
    fixed = {number: call for number, call in _numbered_calls(view).items() if call in legal}
    return fixed or dict(enumerate(legal, 1))


def _numbered_calls(view: fh.View) -> dict[int, fh.Action]:
    """What each number means in an auction: 3 is a bid of three, whether or not that is legal."""
    return dict(guide_of(view.game).numbered_calls(view)) if view.phase == "call" else {}


def offer(screen: Screen, view: fh.View, choices: dict[int, fh.Action]) -> None:
    if question := guide_of(view.game).question(view):
        screen.say(question)
    verb = verb_of(view).title() if view.phase != "play" or view.trick else "Lead"
    offers = [f"[{number}] {face(action)}" for number, action in choices.items()]
    if len(offers) == 1:
        offers.append("(or just Enter)")
    screen.series([f"{verb}:", *offers], "  ")


def show_help(screen: Screen, view: fh.View) -> None:
    game = view.game
    rows = {"a card": "Such as jh, 10s, J♥ or jack of hearts."}
    if has_calls(game):
        call = game.actions[len(game.deck)]
        rows["a call"] = f"Such as {call}. Its first letters will do, if no other starts so."
    bids = " A bid's number is the bid." if has_calls(game) else ""
    rows["a number"] = f"The one before a choice.{bids}"
    if view.phase == "discard":
        rows["several"] = f"All the cards to {verb_of(view)}, or their numbers, on one line."
    screen.table(["", ""], [*rows.items(), *_COMMANDS.items(), *_call_help(view)])
    screen.say(f"For house rules, see: forehand rules {view.game.name}")


def _call_help(view: fh.View) -> list[tuple[str, str]]:
    """A row for each legal call or group of calls. A pass needs no explaining."""
    legal = [str(action) for action in view.legal_actions() if isinstance(action, fh.Call)]
    groups = [group for group in guide_of(view.game).groups(view) if set(legal) & set(group.calls)]
    explained = {"pass", *(call for group in groups for call in group.calls)}
    rows = [(call, view.game.describe(call)) for call in legal if call not in explained]
    return rows + [(group.label, group.help) for group in groups]


def read_discards(text: str, view: fh.View, choices: dict[int, fh.Action]) -> list[fh.Action]:
    """The cards that `text` names or numbers, if there are several and they are to be put away."""
    if view.phase != "discard":
        return []
    words = text.replace(",", " ").split()
    cards: list[fh.Action] = []
    if all(re.fullmatch("[0-9]{1,2}", word) and int(word) in choices for word in words):
        cards += [choices[int(word)] for word in words]
    else:
        with suppress(fh.ParseError):
            cards += fh.parse_cards(text)
    return cards if len(cards) > 1 else []


def read_choice(text: str, view: fh.View, choices: dict[int, fh.Action]) -> fh.Action | str:
    """An action, legal or not, or the name of a command."""
    word = {"?": "help", "exit": "quit"}.get(text.lower(), text.lower())
    if not word:
        if len(choices) > 1:
            raise BadInput("type one of the choices, or help")
        return next(iter(choices.values()))
    if re.fullmatch("[0-9]{1,9}", word):
        meanings = _numbered_calls(view) | choices
        if int(word) not in meanings:
            raise BadInput(f"no choice has the number {word}")
        return meanings[int(word)]

    turn = Turn(view) if view.phase == "call" else None
    # A suit's letter is left to the rest: it names only a legal suit, and else starts another word.
    if turn and (call := turn.named(text)) and (len(word) > 1 or call in turn.legal):
        return call
    known: list[fh.Call | str] = [*(turn.legal if turn else ()), *_COMMANDS]
    found = completions(word, known)
    if len(found) == 1:
        return found[0]
    if found:
        raise BadInput(f"{word!r} could be {' or '.join(map(str, found))}")
    if turn:
        raise turn.unknown(text)
    # The rules say best why a call cannot be made now. A suit is more likely half of a card.
    if (call := spelt_call(text)) and call not in list(fh.Suit):
        return call
    cards = fh.parse_cards(text)
    if len(cards) != 1:
        raise BadInput("type one card or call at a time")
    return cards[0]
