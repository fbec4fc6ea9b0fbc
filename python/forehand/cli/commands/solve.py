"""`forehand solve`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from time import monotonic
from typing import Annotated, Any, Literal

import forehand as fh
from forehand._input.actions import History, read_actions
from forehand._input.hands import Hands, TypedHand, complete_hands, read_hand
from forehand._input.seats import read_seat, read_seats
from forehand._present.table import actions_before_play, verb_of
from forehand._present.words import SYMBOLS, count, face, listing, signed
from forehand.cli import _options as opt
from forehand.cli._games import (
    CARRIED,
    SEEN,
    STOCK_NAMES,
    Given,
    examples,
    flag_of,
    missing,
    read_keywords,
    with_flags,
)
from forehand.cli._options import BadInput, option
from forehand.cli._reading import RecordedDeal, no_such_deal, read_file
from forehand.cli._screen import Screen, print_json
from forehand.cli._words import (
    game_title,
    hand_text,
    play_series,
    seat_names,
    small_cards_note,
    trick_series,
    who,
)
from forehand.games._guide import NUMBER, guide_of

EXAMPLES = [*examples("solve"), "solve --record club.egn --deal 1"]
# A card that must be known from the start is the stock's first, so its flag gives the stock too.
_STOCK_FLAGS = ["--stock", *(flag_of(keyword) for keyword in SEEN.values() if keyword.required_as)]
_STOCK_WORDS = listing([*(name for name in STOCK_NAMES if name != "stock"), "stock"], "or")
Goal = Literal["payoff", "tricks"]
Plays = list[tuple[int, fh.Card]]


@dataclass(frozen=True)
class _Position:
    """A position in play, whether of a real deal or of a puzzle."""

    game: fh.Game
    hands: Sequence[fh.CardSet]
    trump: fh.Suit | None
    to_act: int
    side: Sequence[int]
    state: fh.State | None = None
    filled: Sequence[fh.Card] = ()
    small_cards: Sequence[fh.Card] = ()
    """Those that were taken for each `x`."""

    @classmethod
    def of(cls, state: fh.State, seat: int | None, filled: Sequence[fh.Card] = ()) -> _Position:
        if state.to_act is None:
            raise BadInput("the deal is over, so there is nothing to solve")
        if state.phase != "play":
            raise BadInput(
                f"the play has not begun (seat {state.to_act} is to {verb_of(state)}), "
                "and only the play can be solved"
            )
        hands = [state.hand(each) for each in range(state.game.players)]
        side = state.side(state.to_act if seat is None else seat)
        unseen = [card for hand in hands for card in hand if card in filled]
        return cls(state.game, hands, state.trump, state.to_act, side, state, unseen)

    @property
    def trick(self) -> Plays:
        return list(self.state.trick) if self.state else []


@with_flags(carried=CARRIED)
def command(
    name: opt.AnyGameName = None,
    *,
    hand: Annotated[
        list[str] | None, option("CARDS", "A hand; give one for each seat, and - for an empty one.")
    ] = None,
    trump: Annotated[str | None, option("SUIT", "Puzzle: the trump suit, or none.")] = None,
    leader: Annotated[str | None, option("SEAT", "Puzzle: who leads; by default, seat 0.")] = None,
    side: Annotated[
        str | None, option("SEATS", "Whose result counts; by default, the side to play.")
    ] = None,
    actions: Annotated[
        str | None, option("TEXT", "Whole deal: every call and card so far.")
    ] = None,
    stock: Annotated[
        str | None,
        option("CARDS", f"Whole deal: the {_STOCK_WORDS}.", *_STOCK_FLAGS),
    ] = None,
    dealer: opt.Dealer = None,
    carried: Given,
    record: Annotated[str | None, option("FILE", "Take the deal from this file.")] = None,
    deal: Annotated[
        int | None, option("N", "Record: which deal; by default, the last played.")
    ] = None,
    after: Annotated[int | None, option("N", "Record: solve after this many actions.")] = None,
    goal: Annotated[
        str | None, option("GOAL", "payoff (the default, but for a puzzle) or tricks.")
    ] = None,
    timeout: Annotated[float | None, option("SECONDS", "Give up after this long.")] = None,
    preset: opt.Preset = None,
    rules: opt.Rules = None,
    as_json: opt.Json = False,
) -> None:
    """Find each card's value and the best line, with open hands.

    Give a puzzle (hands of any equal size, with --trump), a whole deal (the hands as dealt, with
    --actions), or a --record.
    """
    if goal not in (None, "payoff", "tricks"):
        raise BadInput(f"--goal must be payoff or tricks, not {goal!r:.40}")
    puzzle = {"trump": trump, "leader": leader}
    whole = {"actions": actions, "stock": stock, "dealer": dealer, **carried}
    from_record, source = {"deal": deal, "after": after}, []
    if record is not None:
        typed = {"hand": hand or None, "preset": preset, "rule": rules or None}
        _refuse("with --record", **typed, **puzzle, **whole)
        found = _find(record, deal)
        opt.check_same_game(name, found.deal.game, record)
        state = _rewound(found, after)
        seats = _side(state.game, side, state.dealer)
        position = _Position.of(state, _first(seats), list(found.filled))
        source = [f"deal {found.number}, after {count(len(state.history), 'action')}"]
    else:
        _refuse("without --record", **from_record)
        if name is None or not hand:
            raise BadInput("give a GAME and a --hand for each seat, or a --record")
        game = opt.read_game(name, preset, rules)
        if len(hand) != game.players:
            raise BadInput(
                f"give --hand once for each of the {game.players} seats, not {len(hand)}"
            )
        held, seats = _read_hands(hand), _side(game, side, dealer)
        if actions is None:
            _refuse("without --actions", **whole)
            if goal == "payoff":
                raise BadInput("a puzzle is solved for tricks: a payoff needs the deal's --actions")
            with opt.reading("--leader"):
                first = read_seat(game, leader or "0")
            position = _puzzle(game, held, trump, first, seats)
        else:
            _refuse("with --actions", **puzzle)
            context = read_keywords(game, carried, dealer) | {"dealer": dealer}
            position = _Position.of(_typed(game, held, stock, actions, context), _first(seats))
        dealt = position.state.dealt if position.state else position.hands
        small = [card for seat, cards in enumerate(dealt) for card in cards - held[seat].named]
        position = replace(position, small_cards=game.arrange(small, position.trump))
    if seats and position.state and not set(seats) <= set(position.side):
        raise BadInput(f"--side {side}: those seats do not play together in this deal")

    aim: Goal = "payoff" if position.state and goal != "tricks" else "tricks"
    try:
        value, moves, line = _solve(position, aim, timeout)
    except TimeoutError:
        raise BadInput(f"not solved within the --timeout of {timeout} seconds") from None
    if as_json:
        result = {
            "goal": aim,
            "side": position.side,
            "to_act": position.to_act,
            "value": value,
            "best": str(line[0]),
            "moves": {str(card): worth for card, worth in moves.items()},
            "line": [str(card) for card in line],
            "filled": " ".join(map(str, position.filled)),
            "small_cards": " ".join(map(str, position.small_cards)),
        }
        print_json(opt.about(position.game) | result)
    else:
        _show(position, source, aim, value, moves, line)


def _read_hands(texts: list[str]) -> dict[int, TypedHand]:
    hands = {}
    for seat, text in enumerate(texts):
        with opt.reading(f"seat {seat}'s --hand"):
            hands[seat] = read_hand(text)
    return hands


def _side(game: fh.Game, text: str | None, dealer: int | None) -> list[int] | None:
    with opt.reading("--side"):
        return None if text is None else read_seats(game, text, dealer)


def _first(seats: list[int] | None) -> int | None:
    return seats[0] if seats else None


def _refuse(when: str, **given: object) -> None:
    for flag, value in given.items():
        if value is not None:
            names = listing(_STOCK_FLAGS, "or") if flag == "stock" else f"--{flag}"
            raise BadInput(f"{names} cannot be used {when}")


def _find(path: str, number: int | None) -> RecordedDeal:
    chosen, last = None, 0
    for entry in read_file(path):
        for recorded in entry.deals:
            last = recorded.number
            if last == number:
                return recorded
            if chosen is None or recorded.deal.phase == "play" or recorded.deal.tricks:
                chosen = recorded
    if number is not None or chosen is None:
        raise no_such_deal(path, 1 if number is None else number, last)
    return chosen


def _rewound(recorded: RecordedDeal, after: int | None) -> fh.State:
    """By default, an unfinished deal as it stands and a finished one at its first lead."""
    state = recorded.deal
    if not isinstance(state, fh.State):
        raise BadInput("a view cannot be solved: it does not show every hand")
    if after is None:
        return state.at(actions_before_play(state)) if state.is_over else state
    opt.check_range("--after", after, 0, len(state.history))
    return state.at(after)


def _typed(
    game: fh.Game,
    typed: Mapping[int, TypedHand],
    stock: str | None,
    text: str,
    context: dict[str, Any],
) -> fh.State:
    top = opt.read_cards("--stock", stock or "")
    play = partial(_played, game, top, context)

    def view_with(hands: Hands, actions: History) -> fh.View:
        return play(hands, actions).view(0)

    def hands_for(actions: History) -> Hands:
        return complete_hands(game, typed, top, actions, view_with)

    with opt.reading("--actions"):
        actions = read_actions(text, lambda start: view_with(hands_for(start), start))
    return play(hands_for(actions), actions)


def _played(
    game: fh.Game, top: Sequence[fh.Card], context: dict[str, Any], hands: Hands, actions: History
) -> fh.State:
    """The deal with these hands and this `top` of the stock, after `actions`."""
    state, guide = game.deal(0, hands=list(hands.values()), stock=top, **context), guide_of(game)
    for seat, dealt in enumerate(state.dealt):
        if hands[seat] != dealt:
            hint = "; check --number" if NUMBER in guide.carried else ""
            size = len(hands[seat])
            raise BadInput(
                f"seat {seat} was dealt {len(dealt)} cards, but its --hand has {size}{hint}"
            )
    for keyword in guide.seen:
        if keyword.required_as and state.stock and not top:
            raise missing(game, keyword)
    given = {card for cards in (*hands.values(), top) for card in cards}
    for number, action in enumerate(actions, 1):
        if action is None:
            raise BadInput(f"action {number}: with open hands a discard must be named, not ?")
        try:
            state.apply(action)
        except fh.IllegalActionError as error:
            raise fh.IllegalActionError(f"action {number}: {error}") from None
        if guide.stock_order and any(state.hand(seat) - given for seat in range(game.players)):
            raise BadInput(f"--stock must give {guide.stock_order}")
    return state


def _puzzle(
    game: fh.Game,
    typed: Mapping[int, TypedHand],
    trump: str | None,
    leader: int,
    side: list[int] | None,
) -> _Position:
    guide = guide_of(game)
    if (
        trump is None
        and guide.has_trumps
        and not (guide.fixed_trump or guide.lead_names_trump(game))
    ):
        raise BadInput("give --trump for a puzzle, or --actions for a whole deal")
    trump = trump or guide.fixed_trump or "none"
    team = [seat for seat in range(game.players) if game.teams[seat] == game.teams[leader]]
    suit = None if trump.lower() == "none" else fh.Suit(trump)
    hands = list(complete_hands(game, typed, trump=suit).values())
    return _Position(game, hands, suit, leader, side or team)


def _solve(
    position: _Position, goal: Goal, timeout: float | None
) -> tuple[float, Mapping[fh.Card, float], Sequence[fh.Card]]:
    began = monotonic()

    def left() -> float | None:
        return None if timeout is None else max(0.0, timeout - (monotonic() - began))

    if position.state:
        solution = fh.solve(position.state, seat=position.side[0], goal=goal, timeout=timeout)
    else:
        solution = fh.solve_layout(
            position.game,
            position.hands,
            trump=position.trump,
            leader=position.to_act,
            side=position.side,
            timeout=timeout,
        )
    if solution.best is None:
        raise BadInput("the hands are empty, so there is nothing to solve")
    return solution.value, solution.moves(left()), solution.line(left())


def _tricks(position: _Position, line: Sequence[fh.Card]) -> Iterator[fh.Trick]:
    owners = {card: seat for seat, hand in enumerate(position.hands) for card in hand}
    plays = position.trick + [(owners[card], card) for card in line]
    size = len({seat for seat, _ in plays})
    trump = position.trump
    if trump is None and guide_of(position.game).lead_names_trump(position.game):
        trump = line[0].suit
    for start in range(0, len(plays), size):
        trick = plays[start : start + size]
        yield fh.Trick(tuple(trick), trick[position.game.trick_winner(trick, trump)][0])


def _show(
    position: _Position,
    source: list[str],
    goal: Goal,
    value: float,
    moves: Mapping[fh.Card, float],
    line: Sequence[fh.Card],
) -> None:
    screen, game, trump, names = Screen(), position.game, position.trump, seat_names(position.game)

    def figure(number: float) -> str:
        return str(number) if goal == "tricks" else signed(number, 0 if number % 1 == 0 else 2)

    trumps = [f"trump {SYMBOLS[trump]} {trump}"] if trump else []
    screen.say(" · ".join([game_title(game), *source, *trumps]), "bold")
    out = position.state.sitting_out if position.state else ()
    hands = (
        "sits out" if seat in out else hand_text(game, hand, trump, position.filled) or "-"
        for seat, hand in enumerate(position.hands)
    )
    screen.table(["", ""], zip(names, hands, strict=True))
    if position.filled:
        screen.say("* The file never showed this card. It was filled in to fit the play.")
    if position.small_cards:
        screen.say(small_cards_note(position.small_cards))
    if position.trick:
        screen.series(["On the table:", *play_series(game, position.trick, trump, names)])

    screen.say()
    result = count(int(value), "trick") if goal == "tricks" else f"a payoff of {figure(value)}"
    side = who(position.side, names)
    screen.say(f"{names[position.to_act]} to play. Best play gives {result} to {side}.", "bold")
    cards = list(game.arrange(moves.keys(), trump))
    cards.sort(key=moves.__getitem__, reverse=position.to_act in position.side)
    rows = [
        (face(card), figure(moves[card]), "best" if moves[card] == value else "") for card in cards
    ]
    screen.table(["Card", f">{goal.title()}", ""], rows)

    screen.say()
    screen.say("Best line", "bold")
    first = len(position.state.tricks) + 1 if position.state else 1
    for number, trick in enumerate(_tricks(position, line), first):
        screen.series(trick_series(game, number, trick, trump, names))
