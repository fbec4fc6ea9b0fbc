"""A match at the terminal: whose turn it is, what is said to them, and what they type."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import forehand as fh
from forehand._display import arrange, face, melds

from ._advice import show_advice
from ._options import BadInput, read_actions
from ._reading import deals_of
from ._scoring import show_score
from ._screen import Screen
from ._table import show_table
from ._words import game_title, listing, seat_names, standings, trick_series, who

if TYPE_CHECKING:
    from forehand.bots import Bot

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
_CARD = re.compile(r"\b[2-9TJQKA][CDHS]\b")


class Sitting:
    """Plays `match` on until it ends or a person leaves. `keep` is called after every change."""

    def __init__(
        self,
        match: fh.Match,
        humans: Sequence[int],
        bot: Bot,
        hint: Callable[[fh.View], Sequence[fh.Estimate]],
        keep: Callable[[fh.Match], None],
    ) -> None:
        self.match = match
        self.touched = False
        """Whether a person has changed the match."""
        self._humans, self._bot, self._hint, self._keep = humans, bot, hint, keep
        self._screen = Screen()
        self._names = seat_names(match.game)
        if len(humans) == 1:
            self._names[humans[0]] = "You"
        self._at_keyboard = humans[0] if len(humans) == 1 else None
        self._finished = len(match.deals)

    def run(self) -> None:
        """Returns when the match is over. `quit` and the end of input raise `EOFError`."""
        self._welcome()
        while (seat := self.match.to_act) is not None:
            if seat in self._humans:
                self._take_turn(self.match.view())
            else:
                self._apply(self._bot_action(self.match.view()))
        winners = self.match.winners
        self._screen.heading("The match is over")
        self._screen.say(f"Won by {who(winners, self._names)}.", "bold")
        self._screen.series(standings(self.match.game, self.match.scores, self._names))

    def _welcome(self) -> None:
        game = self.match.game
        target = game.options.get("target")
        goal = (
            f"to {target:,}"
            if target
            else f"to the end of deal {self.match.to_dict()['max_deals']}"
        )
        seat = f" You are seat {self._humans[0]}." if len(self._humans) == 1 else ""
        self._screen.say(f"{game_title(game)}, {goal}.{seat}", "bold")
        if self.match.is_over:
            return
        if self._humans:
            self._screen.say("Type a card, a call or its number; or hint, undo, help or quit.")
        self._open_deal()

    def _open_deal(self) -> None:
        dealer = self._names[self.match.view().dealer]
        self._screen.heading(f"Deal {self._finished + 1}, dealt by {dealer}")

    def _bot_action(self, view: fh.View) -> fh.Action:
        try:
            return view.game.actions[view.game.id(self._bot(view))]
        except Exception as error:
            raise BadInput(f"the bot failed: {type(error).__name__}: {error}") from error

    def _apply(self, action: fh.Action) -> None:
        before = self.match.snapshot()
        after, seat = before.child(action), before.view().seat
        self.match.apply(action)
        self._keep(self.match)
        if len(self._humans) > 1 and seat in self._humans:
            self._screen.clear()

        say, names = self._screen.say, self._names
        if before.phase == "call":
            say(f"{names[seat]}: {action}")
        elif before.phase == "discard":
            say(f"{names[seat]}: discards a card")
        elif not after.trick:
            self._screen.series(trick_series(len(after.tricks), after.tricks[-1], names))
        for other, name in enumerate(names):
            for meld in melds(after, other)[len(melds(before, other)) :]:
                say(f"{name}: {meld}")
        if after.is_over:
            say()
            show_score(self._screen, after, names)
            self._finished += 1
            if not self.match.is_over:
                self._open_deal()

    def _take_turn(self, view: fh.View) -> None:
        if view.seat != self._at_keyboard:
            self._screen.say(
                f"Pass the keyboard to {self._names[view.seat]}, and press Enter.", "bold"
            )
            if _read_line().lower() in ("q", "quit"):
                raise EOFError
            self._at_keyboard = view.seat
        choices = _numbered(view)
        show_table(self._screen, view, self._names)
        taken_up = view.hand - self.match.snapshot().dealt[view.seat]
        if taken_up and not view.tricks:
            self._screen.say(f"You picked up {listing(map(face, taken_up))}.")
        while True:
            self._offer(view, choices)
            try:
                choice = _read_choice(_read_line(), choices)
                if not isinstance(choice, str):
                    self.match.copy().apply(choice)
                elif choice == "undo":
                    self.match = _undone(self.match, self._humans)
            except fh.ForehandError as error:
                self._screen.say(_in_symbols(error), "yellow")
                continue
            if choice == "quit":
                raise EOFError
            if choice == "hint":
                show_advice(self._screen, self._hint(view))
            elif choice == "help":
                self._help(view)
            else:
                break
        self.touched = True
        if isinstance(choice, str):
            self._after_undo()
        else:
            self._apply(choice)

    def _offer(self, view: fh.View, choices: dict[int, fh.Action]) -> None:
        verb = {"call": "Call", "discard": "Discard"}.get(
            view.phase, "Play" if view.trick else "Lead"
        )
        offers = [f"[{number}] {face(action)}" for number, action in choices.items()]
        self._screen.series([f"{verb}:", *offers, *["(or just Enter)"] * (len(offers) == 1)], "  ")

    def _help(self, view: fh.View) -> None:
        rows = [
            ("a card", "Such as jh, 10s, J♥ or jack of hearts."),
            ("a call", "Such as pass. Its first letters will do, if no other starts so."),
            ("a number", "The one before a choice. A bid's number is the bid."),
            *_COMMANDS.items(),
            *((call, text) for call, text in _CALLS.items() if call in view.legal_actions()),
        ]
        self._screen.table(["", ""], rows)
        self._screen.say(f"For house rules, see: forehand rules {self.match.game.name}")

    def _after_undo(self) -> None:
        self._keep(self.match)
        if len(self._humans) > 1:
            self._screen.clear()
        self._screen.say("Taken back.")
        if self._finished != len(self.match.deals):
            self._finished = len(self.match.deals)
            self._open_deal()


def _read_line() -> str:
    line = input("> ")
    if not sys.stdin.isatty():  # No terminal has echoed it.
        Screen().say(line[:200])
    return line.strip()


def _numbered(view: fh.View) -> dict[int, fh.Action]:
    """The legal actions by number: cards in the order of the hand, and each bid by its size."""
    legal = view.legal_actions()
    if isinstance(legal[0], fh.Card):
        held = (card for suit in arrange(view.game, view.hand, view.trump) for card in suit)
        return dict(enumerate((card for card in held if card in legal), 1))
    # Someone who types 3 in an auction means a bid of three, whether or not it is still legal.
    bids = {call: int(str(call)[3:]) for call in view.game.actions if str(call).startswith("bid")}
    if not bids or not any(call in bids or call in ("pass", "nil") for call in legal):
        return dict(enumerate(legal, 1))
    numbers: dict[object, int] = {"pass": 0, "nil": 0, **bids}
    spare = iter(range(max(bids.values()) + 1, 100))
    return {numbers[call] if call in numbers else next(spare): call for call in legal}


def _read_choice(text: str, choices: dict[int, fh.Action]) -> fh.Action | str:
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
    try:
        actions = read_actions(text)
    except fh.ParseError as error:
        calls = [action for action in choices.values() if isinstance(action, fh.Call)]
        known: list[fh.Call | str] = [*calls, *_COMMANDS]
        fits = [each for each in known if str(each).startswith(word)]
        # "ord" is "order", though "order-alone" starts so too.
        fits = [
            each
            for each in fits
            if str(each).removesuffix("-alone") not in fits or "-" not in str(each)
        ]
        if len(fits) == 1:
            return fits[0]
        if fits:
            raise BadInput(f"{word!r} could be {' or '.join(map(str, fits))}") from None
        raise (BadInput(f"{text[:40]!r} is not one of the calls") if calls else error) from None
    if len(actions) != 1 or actions[0] is None:
        raise BadInput("type one card or call at a time")
    return actions[0]


def _undone(match: fh.Match, humans: Sequence[int]) -> fh.Match:
    """The match as it was before the last action of any of `humans`."""
    record = match.to_dict()
    for index, deal in reversed(list(enumerate(deals_of(match)))):
        places = [place for place, (seat, _) in enumerate(deal.history) if seat in humans]
        if places:
            del record["deals"][index + 1 :]
            del record["deals"][index]["actions"][places[-1] :]
            earlier = fh.from_dict(record)
            assert isinstance(earlier, fh.Match)
            return earlier
    raise BadInput("there is nothing to undo")


def _in_symbols(error: Exception) -> str:
    """An error as a sentence, with its cards written as the hand's are."""
    text = str(error)
    if isinstance(error, fh.IllegalActionError):
        text = _CARD.sub(lambda found: face(fh.Card(found[0])), text)
    return f"{text[0].upper()}{text[1:]}."
