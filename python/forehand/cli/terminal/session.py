"""A match at the terminal: whose turn it is, what is said to them, and what they type."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING

import forehand as fh
from forehand._input.recorded import deals_of
from forehand._present.table import verb_of
from forehand._present.words import count, face, listing
from forehand.cli._advice import show_advice
from forehand.cli._options import BadInput
from forehand.cli._scoring import show_score
from forehand.cli._screen import Screen
from forehand.cli._words import (
    Names,
    game_title,
    has_calls,
    seat_names,
    standings,
    trick_series,
    who,
)
from forehand.games._guide import guide_of

from .prompt import numbered, offer, read_choice, read_discards, show_help
from .saving import Autosave
from .table import show_table

if TYPE_CHECKING:
    from forehand.bots import Bot

_CARD = re.compile(r"\b[2-9TJQKA][CDHS]\b")


class Session:
    """Plays `match` on until it ends or a person leaves. `autosave` hears of every change."""

    def __init__(
        self,
        match: fh.Match,
        humans: Sequence[int],
        bot: Bot,
        hint: Callable[[fh.View], Sequence[fh.Estimate]],
        autosave: Autosave,
    ) -> None:
        self.match = match
        self.has_changed = False
        """Whether a person has changed the match."""
        self._humans, self._bot, self._hint, self._autosave = humans, bot, hint, autosave
        self._screen = Screen()
        self._names = seat_names(match.game)
        if len(humans) == 1:
            self._names[humans[0]] = "You"
        self._at_keyboard = humans[0] if len(humans) == 1 else None
        self._finished_deals = len(match.deals)
        self._announcements: list[Callable[[], None]] = []
        self._announcements_seen = dict.fromkeys(humans, 0)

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
        limit = self.match.to_dict()["max_deals"]
        ends = [f"to {game.options['target']:,}"] if "target" in game.options else []
        if not ends or limit != game.match(0).to_dict()["max_deals"]:
            ends.append(f"for {count(limit, 'deal')}")
        goal = " or ".join(ends)
        if guide_of(game).counts_penalties:
            goal += ". The lowest score wins"
        seat = f" You are seat {self._humans[0]}." if len(self._humans) == 1 else ""
        self._screen.say(f"{game_title(game)}, {goal}.{seat}", "bold")
        if self.match.is_over:
            return
        if self._humans:
            what = "a card, a call" if has_calls(game) else "a card"
            self._screen.say(f"Type {what} or its number; or hint, undo, help or quit.")
        self._open_deal()
        view = self.match.view()
        for number, trick in enumerate(view.tricks, 1):
            series = trick_series(game, number, trick, view.trump, self._names)
            self._announce(partial(self._screen.series, series))

    def _open_deal(self) -> None:
        dealer = self._names[self.match.view().dealer]
        self._announce(
            partial(self._screen.heading, f"Deal {self._finished_deals + 1}, dealt by {dealer}")
        )

    def _announce(self, announcement: Callable[[], None]) -> None:
        """Shows something public, and keeps it for those who are looking away."""
        announcement()
        if len(self._humans) > 1:
            self._announcements.append(announcement)

    def _hide_hand(self, seat: int) -> None:
        """Hides the hand of `seat`, and shows again what the other people have missed."""
        self._announcements_seen[seat] = len(self._announcements)
        if len(self._humans) > 1 and self._screen.clear():
            for announcement in self._announcements[min(self._announcements_seen.values()) :]:
                announcement()

    def _bot_action(self, view: fh.View) -> fh.Action:
        try:
            return view.game.actions[view.game.id(self._bot(view))]
        except Exception as error:
            raise BadInput(f"the bot failed: {type(error).__name__}: {error}") from error

    def _apply(self, action: fh.Action) -> None:
        before = self.match.snapshot()
        after, seat = before.child(action), before.view().seat
        self.match.apply(action)
        self._autosave.note_change(self.match, self._finished_deals)
        if seat in self._humans:
            self._hide_hand(seat)
        self._announce(partial(_narrate, self._screen, before, after, self._names))
        if after.is_over:
            self._finished_deals += 1
            if not self.match.is_over:
                self._open_deal()

    def _ask(self) -> str:
        if sys.stdin.isatty():  # A person may take any time to answer, which a script does not.
            self._autosave.flush(self.match)
        return _read_line()

    def _hand_over(self, seat: int) -> None:
        """Only Enter alone shows the next hand, as whoever played last may still be typing."""
        self._screen.say(f"Pass the keyboard to {self._names[seat]}, and press Enter.", "bold")
        word = self._ask().lower()
        if not word:
            self._at_keyboard = seat
        elif "quit".startswith(word) or word == "exit":
            raise EOFError
        elif "undo".startswith(word):
            try:
                self.match = _undone(self.match, self._humans)
            except BadInput as error:
                self._screen.say(_in_symbols(error), "yellow")
            else:
                self.has_changed, self._at_keyboard = True, None
                self._after_undo()
        else:
            self._screen.say("Press Enter alone, or type undo or quit.", "yellow")

    def _take_turn(self, view: fh.View) -> None:
        if view.seat != self._at_keyboard:
            self._hand_over(view.seat)
            return
        choices = numbered(view)
        show_table(self._screen, view, self._names)
        if taken_up := _picked_up(self.match.snapshot(), view.seat):
            self._screen.say(f"You picked up {listing(map(face, taken_up))}.")
        while True:
            offer(self._screen, view, choices)
            try:
                text = self._ask()
                actions = read_discards(text, view, choices)
                choice = actions[0] if actions else read_choice(text, view, choices)
                if not isinstance(choice, str):
                    actions = actions or [choice]
                    _check_turn(self.match.snapshot(), actions)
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
                show_help(self._screen, view)
            else:
                break
        self.has_changed = True
        if isinstance(choice, str):
            self._hide_hand(view.seat)
            self._after_undo()
        else:
            for action in actions:
                self._apply(action)

    def _after_undo(self) -> None:
        self._autosave.note_change(self.match, self._finished_deals)
        self._announce(partial(self._screen.say, "Taken back."))
        if self._finished_deals != len(self.match.deals):
            self._finished_deals = len(self.match.deals)
            self._open_deal()


def _check_turn(state: fh.State, actions: Sequence[fh.Action]) -> None:
    """Refuses `actions` unless they are legal, and all of one seat in one phase."""
    turn = state.to_act, state.phase
    for done, action in enumerate(actions):
        if (state.to_act, state.phase) != turn:
            raise BadInput(f"type only {count(done, 'card')}, not {len(actions)}")
        state.apply(action)


def _hidden_run(state: fh.State) -> int:
    """How many cards the last seat to act has just parted with, face down and in one way."""
    seat, verb = state.history[-1][0], partial(guide_of(state.game).discard_verb, state)
    views, last = [state.view(each) for each in range(state.game.players)], len(state.history) - 1
    run = takewhile(
        lambda place: (
            (state.history[place][0], verb(place)) == (seat, verb(last))
            and any(view.history[place][1] is None for view in views)
        ),
        range(last, -1, -1),
    )
    return len(list(run))


def _narrate(screen: Screen, before: fh.State, after: fh.State, names: Names) -> None:
    """What everybody sees of one action."""
    seat, action = after.history[-1]
    if before.phase == "call":
        screen.say(f"{names[seat]}: {action}")
    elif before.phase == "discard":
        verb, hidden = verb_of(before), _hidden_run(after)
        if not hidden:
            screen.say(f"{names[seat]}: {verb}s {face(action)}")
        elif (after.to_act, verb_of(after)) != (seat, verb):
            screen.say(f"{names[seat]}: {verb}s {'a card' if hidden == 1 else f'{hidden} cards'}")
    elif not after.trick:
        tricks = after.tricks
        screen.series(trick_series(after.game, len(tricks), tricks[-1], after.trump, names))
    melds = guide_of(after.game).melds
    for other, name in enumerate(names):
        for meld in melds(after, other)[len(melds(before, other)) :]:
            screen.say(f"{name}: {meld}")
    if after.is_over:
        screen.say()
        show_score(screen, after, names)


def _picked_up(state: fh.State, seat: int) -> fh.CardSet:
    """The cards that have come to a seat since it last had a turn."""
    turns = [place for place, (actor, _) in enumerate(state.history) if actor == seat]
    if not turns:
        return state.hand(seat) - state.dealt[seat]
    # The card that the seat last parted with may have been given back.
    kept = state.at(turns[-1]).hand(seat) - [state.history[turns[-1]][1]]
    return state.hand(seat) - kept


def _read_line() -> str:
    line = input("> ")
    if not sys.stdin.isatty():  # No terminal has echoed it.
        Screen().say(line[:200])
    return line.strip()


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
